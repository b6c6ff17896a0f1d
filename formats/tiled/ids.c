#include "tiled/ids.h"

#include "model/walk.h"

typedef struct {
    tw_arena *arena;
    uint32_t next, highest;
    bool has_unnumbered;
    tw_table taken;
} counter;

typedef bool id_visitor(counter *ids, uint32_t *id);

typedef struct {
    counter layers, objects;
    bool skips_objects;
} id_walk;

static bool survey(counter *ids, uint32_t *id)
{
    ids->highest = TW_MAX(ids->highest, *id);
    ids->has_unnumbered |= *id == 0;
    return true;
}

static bool reserve(counter *ids, uint32_t *id)
{
    return !ids->has_unnumbered || *id < ids->next ||
           tw_table_add_number(ids->arena, &ids->taken, *id);
}

static bool assign(counter *ids, uint32_t *id)
{
    while (*id == 0 && ids->next < UINT32_MAX) {
        if (!tw_table_get_number(&ids->taken, ids->next))
            *id = ids->next;
        ids->next++;
    }
    return true;
}

static bool visit_ids(id_walk *walk, const tw_map *map, id_visitor *visit)
{
    for (tw_walk at = {0}; tw_next_layer(map, &at);)
        TW_CHECK(visit(&walk->layers, &at.layer->id));
    for (tw_walk at = {0}; !walk->skips_objects && tw_next_object(map, &at);)
        TW_CHECK(visit(&walk->objects, &at.object->id));
    return true;
}

/* Returns the counter if it lagged. */
static uint32_t settle(const counter *ids, uint32_t *next)
{
    bool lags = ids->next <= ids->highest && ids->highest < UINT32_MAX;
    *next = lags ? ids->highest + 1 : ids->next;
    return lags ? ids->next : 0;
}

bool tw_tiled_assign_ids(tw_job *job, tw_map *map, bool skips_objects, tw_tiled_counters *lagging)
{
    id_walk walk = {.layers = {&job->scratch, TW_MAX(map->next_layer_id, 1)},
                    .objects = {&job->scratch, TW_MAX(map->next_object_id, 1)},
                    .skips_objects = skips_objects};
    TW_CHECK(visit_ids(&walk, map, survey));
    lagging->first_given_layer = walk.layers.has_unnumbered ? walk.layers.next : 0;
    lagging->first_given_object = walk.objects.has_unnumbered ? walk.objects.next : 0;
    if (walk.layers.has_unnumbered || walk.objects.has_unnumbered)
        TW_CHECK(visit_ids(&walk, map, reserve) && visit_ids(&walk, map, assign));
    lagging->layer = settle(&walk.layers, &map->next_layer_id);
    lagging->object = settle(&walk.objects, &map->next_object_id);
    return true;
}
