#ifndef TW_IO_SHARE_H
#define TW_IO_SHARE_H

#include <tileweave/project.h>

#include "base/job.h"

/* Replaces each tileset of `project` by the equal one of options.tilesets_from, if there is one.
 * This is the last step of a load, so that nothing writes to the lender. */
bool tw_share_lent_tilesets(tw_job *job, tw_project *project);

#endif
