#include "io/likeness.h"

#include "diff/comparison.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/geometry.h"

static tw_color multiply(tw_color a, tw_color b)
{
    if (!a.is_set || !b.is_set)
        return a.is_set ? a : b;
    return (tw_color){(uint8_t)(a.r * b.r / 255), (uint8_t)(a.g * b.g / 255),
                      (uint8_t)(a.b * b.b / 255), (uint8_t)(a.a * b.a / 255), true};
}

static bool add_layers(tw_arena *arena, const tw_layer *group, tw_flat_map *flat)
{
    for (uint32_t i = 0; i < group->layers.count; i++) {
        tw_layer *layer = group->layers.items[i];
        tw_layer *shown = tw_copy(arena, layer, 1, sizeof *layer);
        TW_CHECK(shown);
        shown->offset =
            (tw_point){layer->offset.x + group->offset.x, layer->offset.y + group->offset.y};
        shown->is_visible &= group->is_visible;
        shown->opacity *= group->opacity;
        shown->tint = multiply(layer->tint, group->tint);
        TW_CHECK(layer->kind == TW_LAYER_GROUP
                     ? add_layers(arena, shown, flat)
                     : TW_PUSH(arena, flat->layers, layer) &&
                           tw_table_put_number(arena, &flat->shown_layers, TW_KEY(layer), shown));
        for (uint32_t k = 0; k < layer->objects.count; k++)
            TW_CHECK(TW_PUSH(arena, flat->objects, layer->objects.items[k]) &&
                     tw_table_put_number(arena, &flat->shown_layers,
                                         TW_KEY(layer->objects.items[k]), shown));
    }
    return true;
}

bool tw_flatten_map(tw_arena *arena, const tw_map *map, tw_flat_map *flat)
{
    *flat = (tw_flat_map){map};
    return add_layers(arena, &(tw_layer){.is_visible = true, .opacity = 1, .layers = map->layers},
                      flat);
}

/* Pairing */

/* What two things must share in one round. */
enum {
    IID = 1,
    ID = 2,
    NAME = 4,
    CLASS = 8,
    PLACE = 16, /* Of an object, or the places of a layer's cells. */
    ALONE = 32  /* No other that is left has those too. */
};

static const int rounds[] = {IID,           ID | NAME, NAME | CLASS | PLACE,
                             NAME | PLACE,  ID,        NAME | ALONE,
                             CLASS | PLACE, PLACE,     NAME | CLASS | ALONE};

static uint64_t add_identity(uint64_t key, int traits, const tw_extra *extras, const char *own_iid,
                             uint32_t id)
{
    /* What was added in LDtk has its iid in an extra, and an id that is only counted. */
    const char *kept = tw_find_extra(extras, "tileweave", "iid");
    if (traits & IID)
        return tw_diff_key_with_text(key, kept ? kept : own_iid);
    return traits & ID ? tw_diff_key_with_number(tw_hash_terminated(key, kept ? kept : ""), id)
                       : key;
}

/* An isometric map has positions along its own axes, from a corner that moves with its size. */
static tw_point corner_of(const tw_map *map, const tw_object *object)
{
    tw_point corner = tw_diff_object_corner(object);
    tw_point at = tw_object_pixel(map, (tw_point){object->x, object->y});
    tw_point top = tw_object_pixel(map, (tw_point){0});
    return (tw_point){corner.x - object->x + at.x - top.x, corner.y - object->y + at.y - top.y};
}

static uint64_t key_of_object(const tw_flat_map *flat, const tw_object *object, int traits)
{
    uint64_t key = add_identity(TW_HASH_START, traits, object->extras, object->iid, object->id);
    if (key && traits & NAME)
        key = traits & (ID | PLACE) ? tw_hash_terminated(key, object->name)
                                    : tw_diff_key_with_text(key, object->name);
    if (key && traits & CLASS)
        key = tw_hash_terminated(key, object->class_name);
    if (!key || !(traits & PLACE))
        return key;
    /* Rounding must not part two numbers that differ by a hair, and no usual number is near this.
     */
    const double edge = 0.2371;
    tw_point corner = corner_of(flat->map, object);
    tw_point offset = tw_shown_layer(flat, object)->offset;
    return TW_HASH_NUMBERS(key, tw_nearest_pixel(corner.x + offset.x + edge),
                           tw_nearest_pixel(corner.y + offset.y + edge));
}

static uint64_t key_of_layer(const tw_layer *layer, int traits)
{
    uint64_t key = add_identity(TW_HASH_NUMBERS(TW_HASH_START, layer->kind), traits, layer->extras,
                                layer->iid, layer->id);
    if (key && traits & NAME)
        key = tw_hash_terminated(key, layer->name);
    if (!key || !(traits & PLACE) || layer->kind != TW_LAYER_TILES)
        return traits & PLACE && !(traits & NAME) ? 0 : key;
    uint64_t places = 0;
    for (tw_cell_walk at = {layer}; tw_next_cell(&at);)
        places += TW_HASH_NUMBERS(TW_HASH_START, at.x, at.y);
    return key + places;
}

static bool pair_lists(tw_arena *arena, const tw_flat_map *const maps[2], bool are_objects,
                       bool shares_ids, tw_table *partners)
{
    tw_pairing pairing = {0};
    tw_entry_list *lists[] = {&pairing.first, &pairing.second};
    for (int side = 0; side < 2; side++) {
        const tw_flat_map *map = maps[side];
        for (uint32_t i = 0; i < (are_objects ? map->objects.count : map->layers.count); i++)
            TW_CHECK(tw_diff_add_entry(arena, lists[side],
                                       are_objects ? (void *)map->objects.items[i]
                                                   : (void *)map->layers.items[i]));
    }
    for (size_t round = 0; round < TW_COUNT_OF(rounds); round++) {
        int traits = rounds[round];
        /* Where ids tell, what has only the place of another has replaced it. */
        if (shares_ids ? traits == PLACE : traits & ID)
            continue;
        for (int side = 0; side < 2; side++) {
            for (uint32_t i = 0; i < lists[side]->count; i++) {
                tw_entry *entry = &lists[side]->items[i];
                entry->key = entry->partner != TW_UNPAIRED ? 0
                             : are_objects ? key_of_object(maps[side], entry->item, traits)
                                           : key_of_layer(entry->item, traits);
            }
        }
        TW_CHECK(
            (traits & ALONE ? tw_diff_pair_by_unique_key : tw_diff_pair_by_key)(arena, &pairing));
    }
    for (uint32_t i = 0; i < pairing.first.count; i++) {
        const void *item = pairing.first.items[i].item;
        const void *partner = tw_diff_partner(&pairing, &pairing.first.items[i]);
        TW_CHECK(!partner ||
                 (tw_table_put_number(arena, partners, TW_KEY(item), tw_get_pointer(&partner)) &&
                  tw_table_put_number(arena, partners, TW_KEY(partner), tw_get_pointer(&item))));
    }
    return true;
}

bool tw_pair_alike(tw_arena *arena, const tw_flat_map *first, const tw_flat_map *second,
                   bool shares_ids, tw_table *partners)
{
    const tw_flat_map *const maps[] = {first, second};
    return pair_lists(arena, maps, false, shares_ids, partners) &&
           pair_lists(arena, maps, true, shares_ids, partners);
}

/* Taking ids */

/* Another pivot, or the rounding of a scene's numbers, is no edit. */
static void take_place(const tw_map *map, tw_object *object, const tw_object *like)
{
    tw_point own = corner_of(map, object);
    tw_point known = corner_of(map, like);
    if (hypot(own.x - known.x, own.y - known.y) + fabs(object->width - like->width) +
            fabs(object->height - like->height) + fabs(object->rotation - like->rotation) >
        0.02)
        return;
    object->x = like->x;
    object->y = like->y;
    object->width = like->width;
    object->height = like->height;
    object->rotation = like->rotation;
    object->pivot = like->pivot;
}

static bool take_ids(tw_arena *arena, tw_map *map, const tw_map *base, const tw_map *other)
{
    tw_flat_map own;
    tw_flat_map known;
    tw_table partners = {0};
    TW_CHECK(tw_flatten_map(arena, map, &own) && tw_flatten_map(arena, base, &known) &&
             tw_pair_alike(arena, &own, &known, false, &partners));
    map->next_layer_id = TW_MAX(base->next_layer_id, other->next_layer_id);
    map->next_object_id = TW_MAX(base->next_object_id, other->next_object_id);
    for (uint32_t i = 0; i < own.layers.count; i++) {
        const tw_layer *like = tw_table_get_number(&partners, TW_KEY(own.layers.items[i]));
        own.layers.items[i]->id = like ? like->id : map->next_layer_id++;
    }
    for (uint32_t i = 0; i < own.objects.count; i++) {
        const tw_object *like = tw_table_get_number(&partners, TW_KEY(own.objects.items[i]));
        own.objects.items[i]->id = like ? like->id : map->next_object_id++;
        if (like)
            take_place(map, own.objects.items[i], like);
    }
    return true;
}

static const tw_map *counterpart(const tw_project *project, const tw_map *map)
{
    return project->maps.count == 1 ? project->maps.items[0] : tw_find_map(project, map->name);
}

bool tw_take_ids_of_likes(tw_arena *arena, tw_project *project, const tw_project *base,
                          const tw_project *other)
{
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        const tw_map *known = counterpart(base, map);
        const tw_map *rival = counterpart(other, map);
        TW_CHECK(!known || take_ids(arena, map, known, rival ? rival : known));
    }
    return true;
}
