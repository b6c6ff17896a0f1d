#include "model/far_references.h"

#include "base/text.h"
#include "model/extras.h"
#include "model/origin.h"
#include "model/project.h"
#include "model/walk.h"

bool tw_remember_target_level(tw_project *project, const char *target_iid, const char *level)
{
    return tw_add_extra(tw_project_arena(project), &tw_project_origin(project)->target_levels,
                        TW_EXTRA_SPELLING, TW_TARGET_FAMILY, target_iid, level);
}

static bool put_level(tw_arena *arena, tw_table *levels, const char *iid, const char *level)
{
    return !*iid || tw_table_put(arena, levels, iid, tw_get_pointer(&level));
}

bool tw_index_target_levels(tw_arena *arena, const tw_project *project, tw_table *levels)
{
    const tw_extra *known = tw_project_origin(project)->target_levels;
    for (; known; known = known->next)
        TW_CHECK(tw_table_get(levels, known->key) ||
                 put_level(arena, levels, known->key, known->value));
    for (tw_walk at = {0}; tw_next_project_object(project, &at);)
        TW_CHECK(put_level(arena, levels, at.object->iid, tw_level_in_reference(at.map)));
    return true;
}

typedef struct {
    tw_arena *arena;
    const tw_table *levels;
    const char *own_level;
    const tw_extra **extras;
} lister;

static bool list_target(void *context, const tw_type *type, void *item)
{
    (void)type;
    const lister *state = context;
    const tw_property *property = item;
    if (property->type != TW_VALUE_REFERENCE)
        return true;
    const char *iid = property->as.reference.iid;
    const char *level = tw_table_get(state->levels, iid);
    return !level || tw_equal(level, state->own_level) ||
           tw_add_extra(state->arena, state->extras, TW_EXTRA_SPELLING, TW_TARGET_FAMILY, iid,
                        level);
}

bool tw_list_target_levels(tw_arena *arena, const tw_table *levels, tw_map *map,
                           const tw_extra **extras)
{
    lister state = {arena, levels, tw_level_in_reference(map), extras};
    return !levels->count ||
           tw_each_owned(&tw_map_type, map, &tw_property_type, list_target, &state);
}
