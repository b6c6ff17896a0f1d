/* Loading or saving one map of many: options.level. */
#ifndef TW_IO_LEVELS_H
#define TW_IO_LEVELS_H

#include "base/job.h"
#include <tileweave/format.h>
#include <tileweave/project.h>

/* Whether a reader need not read such a map. It still adds one with its name, iid, path, place and
 * size. */
bool tw_may_skip_map(const tw_job *job, const char *name, const char *iid, const char *path);

/* Respells options.level as the map's name, with its number if others have that name too. The
 * copies, bases and checksum lists of a save know a map by no more. */
bool tw_settle_level(tw_job *job, const tw_project *project);

/* Leaves only `map`, which the options have chosen. */
bool tw_keep_map(tw_job *job, tw_project *project, tw_map *map, bool has_others);

/* Leaves only the map that the options name, if they name one. */
bool tw_keep_level(tw_job *job, tw_project *project);

/* The same, and refuses several maps for a format that holds one. */
bool tw_select_maps_to_save(tw_job *job, tw_project *project, const tw_format *format);

#endif
