#ifndef TW_TILED_READ_FIND_TYPES_H
#define TW_TILED_READ_FIND_TYPES_H

#include "base/job.h"

/* The .tiled-project, or else the list of object types, that `file` lies under. NULL for none. */
bool tw_tiled_find_types_file(tw_job *job, const char *file, const char **path);

#endif
