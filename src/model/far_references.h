/* Which level holds the target of a reference, where that level may not be loaded. A project
 * remembers it beside the model, as a list of extras whose keys are the iids of the targets. */
#ifndef TW_MODEL_FAR_REFERENCES_H
#define TW_MODEL_FAR_REFERENCES_H

#include <tileweave/project.h>

#include "base/table.h"

#define TW_TARGET_FAMILY "target level"

/* How a reference names a level. One that is a file is known by its name, since that chooses
 * it without reading the others. */
static inline const char *tw_level_in_reference(const tw_map *map)
{
    return *map->iid && !*map->path ? map->iid : map->name;
}

bool tw_remember_target_level(tw_project *project, const char *target_iid, const char *level);

/* By the iid of each object that the project has or remembers, its level. */
bool tw_index_target_levels(tw_arena *arena, const tw_project *project, tw_table *levels);

/* Adds to `*extras` the level of each target of the map's references that is in another. */
bool tw_list_target_levels(tw_arena *arena, const tw_table *levels, tw_map *map,
                           const tw_extra **extras);

#endif
