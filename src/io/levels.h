/* Loading one map of many: options.level. */
#ifndef TW_IO_LEVELS_H
#define TW_IO_LEVELS_H

#include <tileweave/project.h>

#include "base/job.h"

/* No map has this name, as it is not UTF-8. Asking for it reads only the names. */
#define TW_NO_LEVEL "\xFF"

/* Whether a reader need not read the map of that name. It still adds a map with the name. */
bool tw_may_skip_map(const tw_job *job, const char *name);

/* Leaves only the map that the options name, if they name one. */
bool tw_keep_level(tw_job *job, tw_project *project);

#endif
