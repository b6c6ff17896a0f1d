/* Which map options.level means. It is a name, an iid, a path, or "NAME#2" for the second map of a
 * name. */
#ifndef TW_MODEL_LEVEL_CHOICE_H
#define TW_MODEL_LEVEL_CHOICE_H

#include <tileweave/project.h>

#include "base/job.h"

/* False only if `level` cannot mean such a map, whichever others there are. */
bool tw_may_be_level(const char *level, const char *name, const char *iid, const char *path);

/* `*map` is NULL if there is none. Fails if there are several, and lists what tells them apart. */
bool tw_look_for_level(tw_job *job, const tw_project *project, tw_map **map);

/* The same, but it fails if there is none. */
tw_map *tw_choose_level(tw_job *job, const tw_project *project);

/* The names of the first few maps, for a message. */
const char *tw_list_map_names(tw_job *job, const tw_project *project);

/* The map's own file, or "". LDtk's level files count, though they are no part of the model. */
const char *tw_file_of_level(const tw_project *project, const tw_map *map);

/* What chooses a map whose name others have too: its path, its iid, or else "NAME#`number`". */
const char *tw_other_level_key(tw_job *job, const tw_project *project, const tw_map *map,
                               uint32_t number);

/* Where the map comes among those of its name, from 1. 0 if it is the only one. */
uint32_t tw_number_among_namesakes(const tw_project *project, const tw_map *map);

#endif
