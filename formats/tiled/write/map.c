/* Maps and their layers. */
#include "model/cells.h"
#include "model/counted_ids.h"
#include "model/walk.h"
#include "tiled/ids.h"
#include "tiled/write/write.h"

static void put_layers(tw_tiled_out *out, const tw_layer_list *layers)
{
    tw_tiled_begin_large_list(out, "layers");
    for (uint32_t i = 0; i < layers->count && !out->stream->has_failed; i++) {
        out->layer = layers->items[i];
        tw_tiled_put_layer(out, layers->items[i], NULL);
    }
    out->layer = NULL;
    tw_tiled_end_list(out, NULL);
}

static void put_objects(tw_tiled_out *out, const tw_layer *layer)
{
    tw_tiled_begin_large_list(out, "objects");
    for (uint32_t i = 0; i < layer->objects.count; i++)
        tw_tiled_put_object(out, layer->objects.items[i]);
    tw_tiled_end_list(out, NULL);
}

const tw_attribute *tw_tiled_layer_rows(const tw_layer *layer)
{
    static const tw_attribute *const tables[] = {[TW_LAYER_TILES] = tw_tiled_tile_layer_rows,
                                                 [TW_LAYER_OBJECTS] = tw_tiled_object_layer_rows,
                                                 [TW_LAYER_IMAGE] = tw_tiled_image_layer_rows,
                                                 [TW_LAYER_GROUP] = TW_TILED_GROUP_ROWS};
    return tables[layer->kind];
}

static void put_layer_attributes(tw_tiled_out *out, const tw_layer *layer, tw_tiled_aside aside)
{
    tw_layer defaults = *TW_DEFAULTS(tw_layer);
    defaults.is_sorted_by_y = true;
    tw_tiled_values values = {
        tw_tiled_layer_rows(layer), layer, &defaults, &aside, layer->extras, TW_MARK_IMAGE};
    /* Without offsetx, Tiled takes an image layer's offset from x and y. */
    bool has_place = layer->kind == TW_LAYER_IMAGE && (aside.x != 0 || aside.y != 0);
    if (layer->offset.x != 0 || layer->offset.y != 0 || has_place)
        values.marks |= TW_MARK_OFFSET_X | TW_MARK_OFFSET_Y;
    if (layer->kind == TW_LAYER_TILES) {
        values.marks |= out->map->is_infinite ? TW_MARK_POSITION : 0;
        values.marks |= aside.encoding[0] ? TW_MARK_COMPRESSION : 0;
    }
    /* JSON states the size of a layer's image only since Tiled 1.11. */
    if (layer->image && !layer->image->stated_width)
        aside.image.stated_width = aside.image.stated_height = 0;
    tw_tiled_put_attributes(out, &values);
}

/* What keeps the layer from being one of Tiled's, or NULL. */
static const char *unsupported_part_of(const tw_map *map, const tw_layer *layer)
{
    if (layer->kind == TW_LAYER_VALUES)
        return "a layer of values";
    if (layer->kind == TW_LAYER_IMAGE && layer->image && layer->image_fill != TW_FILL_NONE)
        return "an image that is fitted to the map";
    if (layer->kind != TW_LAYER_TILES)
        return NULL;
    if (layer->placed.count > 0)
        return "stacked or off-grid tiles";
    return tw_has_own_grid(map, layer) && layer->chunks.count > 0 ? "a layer with a grid of its own"
                                                                  : NULL;
}

const tw_layer *tw_tiled_prepare_layer(tw_tiled_out *out, const tw_layer *layer,
                                       tw_tiled_aside *aside)
{
    const char *unsupported = unsupported_part_of(out->map, layer);
    if (unsupported) {
        tw_tiled_refuse(out, unsupported);
        return NULL;
    }
    *aside = tw_tiled_settings_of(layer->extras);
    layer = tw_tiled_unshifted(out, layer, aside);
    out->stream->has_failed |= !layer;
    TW_CHECK(layer);
    aside->type = tw_tiled_layer_types[layer->kind];
    if (layer->kind == TW_LAYER_TILES)
        tw_tiled_describe_cells(out, layer, aside);
    tw_tiled_describe_image(layer->image, aside);
    return layer;
}

void tw_tiled_put_layer(tw_tiled_out *out, const tw_layer *layer, const char *key)
{
    tw_tiled_aside aside;
    layer = tw_tiled_prepare_layer(out, layer, &aside);
    if (!layer)
        return;
    const char *element = tw_tiled_layer_elements[layer->kind];
    tw_tiled_begin_large(out, element, key);
    put_layer_attributes(out, layer, aside);
    if (layer->kind == TW_LAYER_IMAGE)
        tw_tiled_put_image(out, layer->image);
    tw_tiled_put_properties(out, &layer->properties);
    if (layer->kind == TW_LAYER_TILES)
        tw_tiled_put_cells(out, layer);
    else if (layer->kind == TW_LAYER_OBJECTS)
        put_objects(out, layer);
    else if (layer->kind == TW_LAYER_GROUP)
        put_layers(out, &layer->layers);
    tw_tiled_end(out, element);
}

static bool note_tiles(tw_tiled_gids *gids, tw_layer *layer)
{
    for (uint32_t i = 0; layer->kind == TW_LAYER_TILES && i < layer->chunks.count; i++)
        TW_CHECK(tw_tiled_note_cells(gids, layer->chunks.items[i]));
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        TW_CHECK(!tw_tiled_states_tile(object) || tw_tiled_note_tile(gids, object->tile));
    }
    return true;
}

/* LDtk's sheets are numbered by the size that its project lists, which may be stale. Tiled would
 * not mind that their gids then overlap the next tileset's, but Phaser takes the wrong tiles. */
static void make_room_for_grown_sheets(const tw_tiled_gids *gids)
{
    for (uint32_t i = 0; i < gids->slots.count; i++) {
        tw_tiled_slot *slot = gids->slots.items[i];
        if (slot->tileset->uid != TW_NO_UID)
            slot->needed = TW_MAX(slot->needed, slot->tileset->tile_count);
    }
}

tw_map tw_tiled_stated_map(const tw_map *map, const tw_tiled_aside *aside)
{
    tw_map stated = *map;
    stated.next_layer_id = aside->next_layer_id ? aside->next_layer_id : map->next_layer_id;
    stated.next_object_id = aside->next_object_id ? aside->next_object_id : map->next_object_id;
    return stated;
}

static void put_map_attributes(tw_tiled_out *out, const tw_map *map, const tw_tiled_aside *aside)
{
    tw_map stated = tw_tiled_stated_map(map, aside);
    tw_tiled_values values = {tw_tiled_map_rows, &stated, TW_DEFAULTS(tw_map), aside, map->extras};
    if (map->projection == TW_HEXAGONAL)
        values.marks = TW_MARK_STAGGER | TW_MARK_HEXAGON;
    else if (map->projection == TW_STAGGERED)
        values.marks = TW_MARK_STAGGER;
    if (map->parallax_origin.x != 0 || map->parallax_origin.y != 0)
        values.marks |= TW_MARK_POSITION;
    tw_tiled_put_attributes(out, &values);
}

static void put_map(tw_tiled_out *out, const tw_map *map)
{
    tw_tiled_aside aside = tw_tiled_settings_of(map->extras);
    tw_tiled_sign(out, &aside, "map");
    if (!aside.has_long_lines)
        out->json.wrap = (size_t)TW_MAX(map->is_infinite ? aside.chunk_width : map->width, 0);
    tw_tiled_begin_large(out, "map", NULL);
    put_map_attributes(out, map, &aside);
    tw_tiled_put_settings(out, &aside);
    tw_tiled_put_properties(out, &map->properties);
    tw_tiled_begin_list(out, NULL, "tilesets");
    for (uint32_t i = 0; i < out->gids.slots.count; i++) {
        const tw_tiled_slot *slot = out->gids.slots.items[i];
        tw_tiled_put_tileset(out, slot->tileset, slot->first_gid, NULL);
    }
    tw_tiled_end_list(out, NULL);
    put_layers(out, &map->layers);
    tw_tiled_end(out, "map");
}

/* A file that is saved alone keeps its text, so an old one that has no ids gets none. */
static void leave_out_counted_ids(tw_map *map, bool of_layers)
{
    bool (*next)(const tw_map *, tw_walk *) = of_layers ? tw_next_layer : tw_next_object;
    const char *text = tw_find_extra(map->extras, TW_COUNTED_IDS,
                                     of_layers ? TW_COUNTED_LAYERS : TW_COUNTED_OBJECTS);
    int64_t first = 0;
    if (!text || !tw_parse_int(text, &first))
        return;
    for (tw_walk at = {0}; next(map, &at);) {
        if ((of_layers ? at.layer->id : at.object->id) < first)
            return;
    }
    for (tw_walk at = {0}; next(map, &at);)
        *(of_layers ? &at.layer->id : &at.object->id) = 0;
    *(of_layers ? &map->next_layer_id : &map->next_object_id) = (uint32_t)first;
}

bool tw_tiled_begin_map(tw_tiled_out *out, tw_map *map)
{
    tw_tiled_counters lagging;
    TW_CHECK(tw_tiled_assign_ids(out->job, map, false, &lagging) &&
             tw_tiled_gids_begin(&out->gids, out->job, map));
    if (out->job->options.alone ||
        tw_find_extra(map->extras, TW_COUNTED_IDS, TW_COUNTED_LEFT_OUT)) {
        leave_out_counted_ids(map, true);
        leave_out_counted_ids(map, false);
    }
    for (tw_walk at = {0}; tw_next_layer(map, &at);)
        TW_CHECK(note_tiles(&out->gids, at.layer));
    make_room_for_grown_sheets(&out->gids);
    TW_CHECK(tw_tiled_gids_settle(&out->gids, map) || tw_locate(out->job, "%s", out->stream->path));
    tw_tiled_aside aside = tw_tiled_settings_of(map->extras);
    out->map = map;
    /* Tiled takes 0 for the fastest level, and not for no compression. */
    out->compression_level = aside.compression_level == 0 ? 1 : aside.compression_level;
    out->gzip_system = aside.gzip_system;
    return true;
}

bool tw_tiled_write_map(tw_tiled_out *out, tw_map *map, const char *path, bool is_json)
{
    TW_CHECK(tw_tiled_open_file(out, path, is_json) && tw_tiled_begin_map(out, map));
    put_map(out, map);
    if (is_json)
        tw_tiled_hint_at_loaders(out);
    return tw_tiled_close_file(out);
}
