/* The TileSet of Godot 4. */
#include "base/path.h"
#include "base/text.h"
#include "godot/read/shapes.h"
#include "godot/read/tiles.h"
#include "model/geometry.h"
#include "model/properties.h"

enum {
    MOST_TERRAINS = 254,
    VARIANT_INT = 2,
    VARIANT_FLOAT = 3
};

typedef struct {
    tw_godot_reader *reader;
    tw_godot_tile_set *set;
    tw_table declared;               /* The set's own values, by key. */
    tw_table terrain_sets;           /* By number. */
    const char *const *peering_bits; /* NULL on a grid that Wang sets do not suit. */
    const tw_extra *extras;
    tw_table terrain_set_names;
} set_reader;

typedef struct {
    int32_t id;
    tw_godot_source *source;
    tw_godot_texture texture;
    tw_point margins, separation, region;
} atlas;

/* In the order of a Wang tile's colours. */
static const char *const square_bits[] = {
    "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
    "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner",
    NULL};
static const char *const isometric_bits[] = {
    "top_right_side", "right_corner",     "bottom_right_side",
    "bottom_corner",  "bottom_left_side", "left_corner",
    "top_left_side",  "top_corner",       NULL};

const char *const *tw_godot_peering_bits(int32_t shape)
{
    return shape == TW_GODOT_SQUARE      ? square_bits
           : shape == TW_GODOT_ISOMETRIC ? isometric_bits
                                         : NULL;
}

static bool read_terrain_set(set_reader *state, int32_t number, const tw_godot_value *values)
{
    static const tw_wang_kind kinds[] = {TW_WANG_MIXED, TW_WANG_CORNER, TW_WANG_EDGE};
    tw_godot_reader *reader = state->reader;
    /* Godot's terrain sets have no names, so the writer lists those in the metadata. */
    const tw_godot_value *listed =
        tw_godot_get(tw_godot_get(state->set->values, "metadata"), "terrain_sets");
    const char *name = (uint32_t)number < tw_godot_count(listed)
                           ? tw_godot_string(listed->items.items[number], "name")
                           : "";
    if (!*name || tw_table_get(&state->terrain_set_names, name))
        name = tw_sprintf(reader->scratch, "Terrain set %d", number);
    TW_CHECK(name && tw_table_add(reader->scratch, &state->terrain_set_names, name));
    tw_wang_kind kind = kinds[(uint32_t)tw_godot_int(values, "mode", 0) % TW_COUNT_OF(kinds)];
    tw_wang_set *terrains = tw_godot_new_terrains(reader, name, kind);
    TW_CHECK(terrains);
    for (uint32_t i = 0; i < values->items.count; i++) {
        const tw_godot_value *terrain = values->items.items[i];
        int32_t index = tw_godot_index(terrain->key, "terrain_");
        if (index >= MOST_TERRAINS)
            return tw_fail(reader->job, TW_ERROR_UNSUPPORTED,
                           "a terrain set has more than %d terrains", MOST_TERRAINS);
        while ((int32_t)terrains->colors.count <= index)
            TW_CHECK(tw_godot_spend(reader, 1) &&
                     tw_godot_add_terrain(reader, terrains, tw_godot_string(terrain, "name"),
                                          tw_godot_color(tw_godot_get(terrain, "color"))));
    }
    return tw_table_put_number(reader->scratch, &state->terrain_sets, (uint64_t)number, terrains);
}

static bool read_peering_bits(set_reader *state, tw_godot_tile *tile, const tw_godot_value *bits)
{
    for (int i = 0; i < 8; i++) {
        int32_t terrain = tw_godot_int(bits, state->peering_bits[i], -1);
        if (terrain >= 0 && (uint32_t)terrain < tile->terrains->colors.count)
            tile->colors[i] = (uint8_t)(terrain + 1);
    }
    return true;
}

/* Shapes lie about the middle of the cell, and an alternative's flips do not move them. The model
 * flips them with the picture, so they are flipped back first. */
static tw_affine to_tile_pixels(const tw_godot_tile *tile)
{
    tw_affine picture = tw_godot_flip_transform(tile->flips);
    picture.origin = tile->shift;
    tw_affine back = tw_inverse(&picture);
    back.origin.x += tile->rect.width / 2.0;
    back.origin.y += tile->rect.height / 2.0;
    return back;
}

static bool read_collision(tw_godot_reader *reader, tw_godot_tile *tile, const tw_godot_value *item,
                           const char *layer)
{
    static const char *const geometry[] = {"points", NULL};
    const tw_godot_value *points = tw_godot_get(item, "points");
    if (!points || points->numbers.count < 6)
        return true;
    tw_affine transform = to_tile_pixels(tile);
    tw_object_list *shapes = tw_godot_tile_shapes(reader, tile);
    tw_object *shape = shapes ? tw_godot_add_object(reader, shapes) : NULL;
    TW_CHECK(shape && tw_godot_set_points(reader, shape, TW_SHAPE_POLYGON, points, &transform));
    shape->name = tw_copy_string(reader->arena, layer);
    return shape->name &&
           tw_godot_add_properties(reader, item, geometry, &shape->properties, &shape->extras);
}

/* A navigation or occlusion layer has one `polygon`, or numbered ones. */
static bool read_outlines(tw_godot_reader *reader, tw_godot_tile *tile, const tw_godot_value *item,
                          const char *layer)
{
    tw_affine transform = to_tile_pixels(tile);
    bool is_link = item->kind == TW_GODOT_CONSTRUCTOR;
    bool is_first = is_link || tw_equal(item->key, "polygon_0");
    return tw_godot_add_outlines(reader, is_link ? item : tw_godot_get(item, "polygon"), &transform,
                                 is_first ? layer
                                          : tw_sprintf(reader->scratch, "%s/%s", layer, item->key),
                                 &tile->data.properties);
}

static bool read_shape_layer(tw_godot_reader *reader, tw_godot_tile *tile,
                             const tw_godot_value *layer, bool is_solid)
{
    for (uint32_t i = 0; i < layer->items.count; i++) {
        const tw_godot_value *item = layer->items.items[i];
        if (tw_equal(item->key, "polygon") || tw_godot_index(item->key, "polygon_") >= 0) {
            TW_CHECK(is_solid ? read_collision(reader, tile, item, layer->key)
                              : read_outlines(reader, tile, item, layer->key));
        } else if (item->number != 0 ||
                   !tw_is_same_point(tw_godot_point_at(item, 0), (tw_point){0})) {
            /* Older files give every tile velocities of zero. */
            const char *name = tw_sprintf(reader->scratch, "%s/%s", layer->key, item->key);
            TW_CHECK(name && tw_godot_add_property(reader, name, item, &tile->data.properties,
                                                   &tile->data.extras));
        }
    }
    return true;
}

static bool read_custom_data(set_reader *state, tw_tile *data, const tw_godot_value *value,
                             int32_t number)
{
    const char *key = tw_sprintf(state->reader->scratch, "custom_data_layer_%d", number);
    TW_CHECK(key);
    const tw_godot_value *layer = tw_table_get(&state->declared, key);
    const char *name = tw_godot_string(layer, "name");
    if (tw_equal(name, "class") && value->kind == TW_GODOT_STRING && *value->text) {
        data->class_name = tw_copy_string(state->reader->arena, value->text);
        return data->class_name && tw_godot_spend_text(state->reader, strlen(value->text));
    }
    tw_godot_value typed = *value;
    int32_t type = tw_godot_int(layer, "type", 0);
    if (type == VARIANT_FLOAT && typed.kind == TW_GODOT_INT)
        typed.kind = TW_GODOT_FLOAT;
    if (type == VARIANT_INT && typed.kind == TW_GODOT_FLOAT)
        typed.kind = TW_GODOT_INT;
    return tw_godot_add_property(state->reader, *name ? name : value->key, &typed,
                                 &data->properties, &data->extras);
}

static bool read_tile_value(set_reader *state, tw_godot_tile *tile, const tw_godot_value *item)
{
    static const char *const used[] = {
        "",  "flip_h", "flip_v", "transpose", "texture_origin", "texture_offset", "probability",
        NULL};
    tw_godot_reader *reader = state->reader;
    const char *key = item->key;
    if (tw_index_of(used, key) >= 0 || (tile->terrains && tw_equal(key, "terrain_set")))
        return true;
    if (tile->terrains && tw_equal(key, "terrains_peering_bit"))
        return read_peering_bits(state, tile, item);
    if (tw_starts_with(key, "terrain"))
        return tw_godot_keep(reader, key, item, &tile->data.extras);
    if (tw_godot_index(key, "physics_layer_") >= 0)
        return read_shape_layer(reader, tile, item, true);
    if (tw_godot_index(key, "navigation_layer_") >= 0 ||
        tw_godot_index(key, "occlusion_layer_") >= 0)
        return read_shape_layer(reader, tile, item, false);
    int32_t number = tw_godot_index(key, "custom_data_");
    if (number >= 0)
        return read_custom_data(state, &tile->data, item, number);
    return tw_godot_add_property(reader, key, item, &tile->data.properties, &tile->data.extras);
}

static bool read_tile_data(set_reader *state, tw_godot_tile *tile, const tw_godot_value *values)
{
    tw_point origin = tw_godot_point(values, "texture_origin",
                                     tw_godot_point(values, "texture_offset", (tw_point){0}));
    tile->shift = (tw_point){-origin.x, -origin.y};
    tile->flips = (tw_godot_flag(values, "flip_h", false) ? TW_GODOT_FLIP_H : 0U) |
                  (tw_godot_flag(values, "flip_v", false) ? TW_GODOT_FLIP_V : 0U) |
                  (tw_godot_flag(values, "transpose", false) ? TW_GODOT_TRANSPOSE : 0U);
    tile->z_index = tw_godot_int(values, "z_index", 0);
    tile->modulate = tw_godot_color(tw_godot_get(values, "modulate"));
    tile->data.probability = fmax(tw_godot_number(values, "probability", 1), 0);
    /* The model's tile is not flipped, so the bits of a flipped alternative would not match it. */
    if (state->peering_bits && !tile->flips)
        tile->terrains = tw_table_get_number(&state->terrain_sets,
                                             (uint64_t)tw_godot_int(values, "terrain_set", -1));
    int32_t center = tw_godot_int(values, "terrain", -1);
    if (tile->terrains && center >= 0 && (uint32_t)center < tile->terrains->colors.count)
        tile->center = (uint8_t)(center + 1);
    if (!tile->terrains && tw_godot_get(values, "terrains_peering_bit"))
        tw_pass_over(state->reader->job, values->file->path, values->file->path, 1,
                     "tiles are in no Wang set, which cannot hold the terrains of hexagons, "
                     "half-offset squares or flipped alternatives");
    for (uint32_t i = 0; i < values->items.count; i++)
        TW_CHECK(read_tile_value(state, tile, values->items.items[i]));
    return tw_drop_repeated_properties(state->reader->scratch, &tile->data.properties);
}

static tw_rect rect_at(const atlas *from, tw_point place, tw_point span)
{
    tw_point step = {from->region.x + from->separation.x, from->region.y + from->separation.y};
    return (tw_rect){tw_nearest_pixel(from->texture.rect.x + from->margins.x + place.x * step.x),
                     tw_nearest_pixel(from->texture.rect.y + from->margins.y + place.y * step.y),
                     tw_nearest_pixel(span.x * step.x - from->separation.x),
                     tw_nearest_pixel(span.y * step.y - from->separation.y)};
}

/* `base` gets the picture and the animation that all alternatives at a place share. */
static bool read_pictures(tw_godot_reader *reader, const atlas *from, tw_point place,
                          const tw_godot_value *values, tw_godot_tile *base)
{
    tw_point span = tw_godot_point(values, "size_in_atlas", (tw_point){1, 1});
    tw_point gap = tw_godot_point(values, "animation_separation", (tw_point){0});
    int32_t columns = tw_godot_int(values, "animation_columns", 0);
    double speed = fmax(tw_godot_number(values, "animation_speed", 1), 1e-6);
    base->rect = rect_at(from, place, span);
    const tw_image *image = from->texture.image;
    /* Godot refuses a tile that is not within its texture. */
    if (image && base->rect.width > 0 && base->rect.height > 0 && base->rect.x >= 0 &&
        base->rect.y >= 0 &&
        (image->width == 0 || (base->rect.x + base->rect.width <= image->width &&
                               base->rect.y + base->rect.height <= image->height)))
        base->image = image;
    for (uint32_t i = 0; i < values->items.count; i++) {
        const tw_godot_value *item = values->items.items[i];
        int32_t last = tw_godot_index(item->key, "animation_frame_");
        for (int32_t n = (int32_t)base->frames.count; n <= last; n++) {
            int32_t column = columns > 0 ? n % columns : n;
            int32_t row = columns > 0 ? n / columns : 0;
            tw_point at = {place.x + column * (span.x + gap.x), place.y + row * (span.y + gap.y)};
            double seconds = (n == last ? tw_godot_number(item, "duration", 1) : 1) / speed;
            tw_godot_frame frame = {rect_at(from, at, span),
                                    (uint32_t)tw_nearest_pixel(fmax(seconds * 1000, 1))};
            TW_CHECK(tw_godot_spend(reader, 1) && TW_PUSH(reader->scratch, base->frames, frame));
        }
    }
    if (base->frames.count == 1)
        base->frames.count = 0;
    return true;
}

static bool read_place(set_reader *state, const atlas *from, const tw_godot_value *values)
{
    tw_godot_reader *reader = state->reader;
    char *end = NULL;
    tw_point place = {tw_godot_bounded((double)strtol(values->key, &end, 10)), 0};
    place.y = tw_godot_index(end, ":");
    tw_godot_tile base = {0};
    TW_CHECK(read_pictures(reader, from, place, values, &base));
    const tw_godot_value *mode = tw_godot_get(values, "animation_mode");
    /* The tile itself goes first, to have its place on the sheet. */
    for (uint32_t i = 0; i < 2 * values->items.count; i++) {
        const tw_godot_value *item = values->items.items[i % values->items.count];
        int32_t alternative = tw_godot_index(item->key, "");
        if (alternative < 0 || (alternative == 0) != (i < values->items.count))
            continue;
        tw_godot_tile_key key = {from->id, (int32_t)place.x, (int32_t)place.y, alternative};
        tw_godot_tile *tile = tw_godot_add_tile(reader, state->set, from->source, key);
        TW_CHECK(tile);
        tile->image = base.image;
        tile->rect = base.rect;
        tile->frames = base.frames;
        uint64_t spent = reader->spent;
        TW_CHECK(read_tile_data(state, tile, item) &&
                 (!mode || tw_godot_keep(reader, mode->key, mode, &tile->data.extras)));
        tile->cost = reader->spent - spent;
    }
    return true;
}

/* The writer puts a tileset's class and properties in the metadata of its atlases. */
static bool is_only_description(const tw_godot_value *item)
{
    uint32_t known = (uint32_t)(*tw_godot_string(item, "class") != 0) +
                     (tw_godot_count(tw_godot_get(item, "properties")) > 0);
    return tw_equal(item->key, "metadata") && known == item->items.count;
}

static bool read_atlas(set_reader *state, int32_t id, const tw_godot_value *values)
{
    static const char *const used[] = {
        "texture", "margins", "separation", "texture_region_size", "resource_name", NULL};
    tw_godot_reader *reader = state->reader;
    atlas from = {id, tw_alloc(reader->scratch, 1, sizeof *from.source),
                  .margins = tw_godot_point(values, "margins", (tw_point){0}),
                  .separation = tw_godot_point(values, "separation", (tw_point){0}),
                  .region = tw_godot_point(values, "texture_region_size", (tw_point){16, 16})};
    TW_CHECK(from.source &&
             tw_godot_read_texture(reader, tw_godot_get(values, "texture"), &from.texture));
    const tw_image *image = from.texture.image;
    const char *name = tw_godot_string(values, "resource_name");
    /* A sheet has one margin. Two that differ by whole tiles can still share it. */
    double step = fmax(from.region.x + from.separation.x, 1);
    double margin = from.margins.x == from.margins.y ? from.margins.x : fmod(from.margins.x, step);
    *from.source =
        (tw_godot_source){*name || !image ? name : tw_path_stem(reader->scratch, image->path),
                          image,
                          (int32_t)from.region.x,
                          (int32_t)from.region.y,
                          (int32_t)margin,
                          (int32_t)from.separation.x,
                          state->extras,
                          tw_godot_get(values, "metadata")};
    TW_CHECK(from.source->name);
    for (uint32_t i = 0; i < values->items.count; i++) {
        const tw_godot_value *item = values->items.items[i];
        if (strchr(item->key, ':'))
            TW_CHECK(read_place(state, &from, item));
        else if (tw_index_of(used, item->key) < 0 && !is_only_description(item))
            TW_CHECK(tw_godot_keep(reader, item->key, item, &from.source->extras));
    }
    return true;
}

static bool read_source(set_reader *state, const tw_godot_value *link)
{
    tw_godot_reader *reader = state->reader;
    int32_t id = tw_godot_index(link->key, "");
    const tw_godot_value *resource = NULL;
    TW_CHECK(tw_godot_resource(reader, link, TW_WARNING_MISSING_TILESET, &resource));
    if (!resource || id < 0)
        return true;
    const tw_godot_value *values =
        tw_godot_spend(reader, resource->items.count) ? tw_godot_nest(reader->job, resource) : NULL;
    TW_CHECK(values);
    if (!tw_equal(tw_godot_resource_type(resource), "TileSetScenesCollectionSource"))
        return read_atlas(state, id, values);
    const tw_godot_value *scenes = tw_godot_get(values, "scenes");
    for (uint32_t i = 0; i < tw_godot_count(scenes); i++) {
        const tw_godot_value *scene = tw_godot_get(scenes->items.items[i], "scene");
        if (!tw_godot_external(scene))
            continue;
        tw_godot_tile_key key = {id,
                                 .alternative = tw_godot_index(scenes->items.items[i]->key, "")};
        tw_godot_tile *tile = tw_godot_add_tile(reader, state->set, NULL, key);
        TW_CHECK(tile);
        tile->scene = tw_godot_instantiate(reader, scene);
        TW_CHECK(tile->scene);
    }
    return true;
}

bool tw_godot_read_tile_set_4(tw_godot_reader *reader, tw_godot_tile_set *set)
{
    static const char *const used[] = {"sources",     "tile_size",        "tile_shape",
                                       "tile_layout", "tile_offset_axis", NULL};
    set_reader state = {reader, set};
    state.peering_bits =
        tw_godot_peering_bits(tw_godot_int(set->values, "tile_shape", TW_GODOT_SQUARE));
    for (uint32_t i = 0; i < set->values->items.count; i++) {
        tw_godot_value *item = set->values->items.items[i];
        int32_t terrain_set = tw_godot_index(item->key, "terrain_set_");
        TW_CHECK(tw_table_put(reader->scratch, &state.declared, item->key, item));
        if (terrain_set >= 0 && state.peering_bits)
            TW_CHECK(read_terrain_set(&state, terrain_set, item));
        else if (tw_index_of(used, item->key) < 0)
            TW_CHECK(tw_godot_keep(reader, item->key, item, &state.extras));
    }
    const tw_godot_value *sources = tw_godot_get(set->values, "sources");
    for (uint32_t i = 0; i < tw_godot_count(sources); i++)
        TW_CHECK(read_source(&state, sources->items.items[i]));
    return true;
}
