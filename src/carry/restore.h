/* The way back: turning what a file shows, and the data that it carries, into the model that was
 * fitted to it. What is shown always wins. Each leaves a project that carries nothing as it is. */
#ifndef TW_CARRY_RESTORE_H
#define TW_CARRY_RESTORE_H

#include <tileweave/project.h>

#include "base/job.h"

/* Undoes tw_bake_passes: definitions, value layers, placed tiles, entities and fields. */
bool tw_restore_defined(tw_job *job, tw_project *project);

/* Undoes tw_define_passes: free-form layers, tilesets, objects and properties. */
bool tw_restore_free(tw_job *job, tw_project *project);

#endif
