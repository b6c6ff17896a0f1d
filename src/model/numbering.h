#ifndef TW_MODEL_NUMBERING_H
#define TW_MODEL_NUMBERING_H

#include <tileweave/project.h>

#include "base/job.h"

/* tw_map_number has no job to tell that a map's numbers have run out. So this follows a failure,
 * and records that cause if it applies and no other is known. Returns false. */
bool tw_blame_numbering(tw_job *job, const tw_project *project);
bool tw_blame_map_numbering(tw_job *job, const tw_map *map);

/* A range is added where the last one ends, and would take over any cell whose id lies past that.
 * So this makes the ranges reach a number that a cell has, which is its id plus one. */
bool tw_widen_numbering(tw_arena *arena, tw_numbering *numbering, uint32_t highest_number);

/* The same for every cell. Only a numbering that was stored can need it. */
bool tw_number_all_cells(tw_project *project);

#endif
