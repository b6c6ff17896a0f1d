#ifndef TW_MODEL_NUMBERING_H
#define TW_MODEL_NUMBERING_H

#include <tileweave/project.h>

#include "base/job.h"

/* tw_map_number has no job to tell that a map's numbers have run out. So this follows a failure,
 * and records that cause if it applies and no other is known. Returns false. */
bool tw_blame_numbering(tw_job *job, const tw_project *project);

/* A range is added where the last one ends, and would take over any cell whose id lies past that.
 * This widens each map's last range over such cells, which only a stored numbering can have. */
void tw_number_all_cells(tw_project *project);

#endif
