#ifndef TW_IO_LOAD_H
#define TW_IO_LOAD_H

#include <tileweave/project.h>

#include "base/job.h"

/* Sees a project as its files show it, before carried data is restored. */
typedef bool tw_inspector(tw_job *job, tw_project *project);

/* Only runs the readers. */
bool tw_read_files(tw_job *job, tw_project *project, const char *const *paths, size_t count);

/* The work of tw_load_files. `*project` starts empty, and is the caller's to free either way.
 * `inspect` may be NULL. */
bool tw_load(tw_job *job, tw_project **project, const char *const *paths, size_t count,
             tw_inspector *inspect);

#endif
