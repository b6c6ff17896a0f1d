/* The TileSet of Godot 3. */
#include "base/path.h"
#include "base/text.h"
#include "godot/read/shapes.h"
#include "godot/read/tiles.h"
#include "model/geometry.h"
#include "model/properties.h"

enum {
    AUTOTILE = 1,
    BITMASK_2X2 = 0,
    CENTER_BIT = 16,
    IGNORE_SHIFT = 16
};

/* One numbered tile of the set, which may have subtiles. */
typedef struct {
    tw_godot_reader *reader;
    tw_godot_tile_set *set;
    int32_t id;
    const tw_godot_value *values, *autotile; /* `autotile` is NULL for a single tile. */
} old_tile;

static tw_godot_tile *find_subtile(const old_tile *old, tw_point place)
{
    place = old->autotile ? place : (tw_point){0};
    return tw_godot_find_tile(old->set,
                              (tw_godot_tile_key){old->id, (int32_t)place.x, (int32_t)place.y});
}

static bool add_subtile(const old_tile *old, tw_godot_source *source, tw_godot_tile_key key,
                        tw_rect rect)
{
    static const char *const used[] = {"name",
                                       "texture",
                                       "tex_offset",
                                       "region",
                                       "tile_mode",
                                       "is_autotile",
                                       "autotile",
                                       "shapes",
                                       "shape",
                                       "shape_offset",
                                       "shape_transform",
                                       "shape_one_way",
                                       "shape_one_way_margin",
                                       "occluder",
                                       "occluder_offset",
                                       "navigation",
                                       "navigation_offset",
                                       "modulate",
                                       "z_index",
                                       NULL};
    tw_godot_reader *reader = old->reader;
    tw_godot_tile *tile = tw_godot_add_tile(reader, old->set, source, key);
    TW_CHECK(tile);
    tile->image = rect.width > 0 && rect.height > 0 ? source->image : NULL;
    tile->rect = rect;
    /* Godot 4 drops the offset of an old tile. */
    if (!old->set->is_in_godot_4)
        tile->shift = tw_godot_point(old->values, "tex_offset", (tw_point){0});
    tile->modulate = tw_godot_color(tw_godot_get(old->values, "modulate"));
    tile->z_index = tw_godot_int(old->values, "z_index", 0);
    if (!old->autotile)
        tile->data.class_name = tw_copy_string(reader->arena, tw_godot_string(old->values, "name"));
    uint64_t spent = reader->spent;
    TW_CHECK(tile->data.class_name && tw_godot_spend(reader, old->values->items.count / 16) &&
             tw_godot_spend_text(reader, strlen(tile->data.class_name)) &&
             tw_godot_add_properties(reader, old->values, used, &tile->data.properties,
                                     &tile->data.extras));
    tile->cost = reader->spent - spent;
    return true;
}

/* Single tiles share a source for each texture, whose grid is that of the first. */
static tw_godot_source *find_source(const old_tile *old, tw_table *shared, const tw_image *image,
                                    tw_rect first, int32_t spacing)
{
    tw_arena *scratch = old->reader->scratch;
    tw_godot_source *source =
        old->autotile ? tw_alloc(scratch, 1, sizeof *source)
                      : tw_table_entry_number(scratch, shared, TW_KEY(image), sizeof *source);
    if (!source || source->name)
        return source;
    const char *name = old->autotile ? tw_godot_string(old->values, "name") : "";
    *source = (tw_godot_source){*name || !image ? name : tw_path_stem(scratch, image->path), image,
                                first.width, first.height, .spacing = spacing};
    return source->name ? source : NULL;
}

static bool add_subtiles(const old_tile *old, tw_table *shared)
{
    tw_godot_texture texture;
    TW_CHECK(tw_godot_read_texture(old->reader, tw_godot_get(old->values, "texture"), &texture));
    tw_rect region = tw_godot_rect(old->values, "region");
    if (region.width == 0 && region.height == 0)
        region = (tw_rect){0, 0, texture.rect.width, texture.rect.height};
    tw_point size = {region.width, region.height};
    size = old->autotile ? tw_godot_point(old->autotile, "tile_size", (tw_point){64, 64}) : size;
    tw_rect first = {region.x + texture.rect.x, region.y + texture.rect.y, (int32_t)fmax(size.x, 1),
                     (int32_t)fmax(size.y, 1)};
    int32_t spacing = TW_MAX(tw_godot_int(old->autotile, "spacing", 0), 0);
    tw_godot_source *source = find_source(old, shared, texture.image, first, spacing);
    TW_CHECK(source);
    int32_t across = first.width + spacing;
    int32_t down = first.height + spacing;
    for (int32_t y = 0; y == 0 || y * down < region.height; y++) {
        for (int32_t x = 0; x == 0 || x * across < region.width; x++) {
            tw_rect rect = {first.x + x * across, first.y + y * down, first.width, first.height};
            TW_CHECK(add_subtile(old, source, (tw_godot_tile_key){old->id, x, y}, rect));
        }
    }
    return true;
}

static bool read_bitmasks(const old_tile *old)
{
    /* The bits of a 3 x 3 mask, in the order of a Wang tile's colours. */
    static const uint32_t bits[8] = {2, 4, 32, 256, 128, 64, 8, 1};
    const tw_godot_value *flags = tw_godot_get(old->autotile, "bitmask_flags");
    bool has_sides = tw_godot_int(old->autotile, "bitmask_mode", BITMASK_2X2) != BITMASK_2X2;
    const char *name = tw_godot_string(old->values, "name");
    tw_wang_set *terrains =
        tw_godot_new_terrains(old->reader, name, has_sides ? TW_WANG_MIXED : TW_WANG_CORNER);
    TW_CHECK(terrains &&
             tw_godot_add_terrain(old->reader, terrains, name, tw_color_from_rgb(0xFF0000)));
    for (uint32_t i = 0; i + 1 < tw_godot_count(flags); i += 2) {
        tw_godot_tile *tile = find_subtile(old, tw_godot_point_at(flags->items.items[i], 0));
        uint32_t mask = (uint32_t)fmax(tw_godot_bounded(flags->items.items[i + 1]->number), 0);
        if (!tile)
            continue;
        tile->terrains = terrains;
        tile->center = has_sides && mask & CENTER_BIT;
        for (int k = 0; k < 8; k++)
            tile->colors[k] = (mask & bits[k]) && (has_sides || k % 2);
        if (mask >> IGNORE_SHIFT)
            tw_pass_over(old->reader->job, flags->file->path, flags->file->path, 1,
                         "bitmasks have ignored bits, which count as empty in a Wang set");
    }
    return true;
}

/* Both lists have a Vector3 of a subtile and its value. */
static void read_subtile_values(const old_tile *old, bool is_priority)
{
    const tw_godot_value *list =
        tw_godot_get(old->autotile, is_priority ? "priority_map" : "z_index_map");
    for (uint32_t i = 0; i < tw_godot_count(list); i++) {
        tw_godot_tile *tile = find_subtile(old, tw_godot_point_at(list->items.items[i], 0));
        double value = tw_godot_number_at(list->items.items[i], 2, 0);
        if (tile && is_priority)
            tile->data.probability = fmax(value, 0);
        else if (tile)
            tile->z_index = tw_nearest_pixel(tile->z_index + value);
    }
}

/* Shapes are measured from the top left, and tex_offset moves only the picture. */
static tw_affine to_tile_pixels(const tw_godot_tile *tile, tw_affine transform)
{
    transform.origin =
        (tw_point){transform.origin.x - tile->shift.x, transform.origin.y - tile->shift.y};
    return transform;
}

/* Before 3.1 the shapes of a tile shared one place, which later ones still fall back on. */
static tw_affine shape_transform(const old_tile *old, const tw_godot_value *item)
{
    const tw_godot_value *owner =
        tw_godot_get(item, "shape_transform") || tw_godot_get(item, "shape_offset") ? item
                                                                                    : old->values;
    const tw_godot_value *stated = tw_godot_get(owner, "shape_transform");
    return stated ? tw_godot_transform(stated)
                  : tw_scaled_at(tw_godot_point(owner, "shape_offset", (tw_point){0}), 1, 1);
}

static bool read_collision(const old_tile *old, const tw_godot_value *item)
{
    static const char *const used[] = {"autotile_coord", "shape", "shape_offset", "shape_transform",
                                       NULL};
    tw_godot_tile *tile = find_subtile(old, tw_godot_point(item, "autotile_coord", (tw_point){0}));
    if (!tile)
        return true;
    tw_object_list *shapes = tw_godot_tile_shapes(old->reader, tile);
    TW_CHECK(shapes);
    uint32_t first = shapes->count;
    uint64_t spent = old->reader->spent;
    tw_affine transform = to_tile_pixels(tile, shape_transform(old, item));
    TW_CHECK(tw_godot_add_shapes(
        old->reader, item->kind == TW_GODOT_DICTIONARY ? tw_godot_get(item, "shape") : item,
        &transform, shapes));
    for (uint32_t i = first; tw_godot_flag(item, "one_way", false) && i < shapes->count; i++)
        TW_CHECK(tw_godot_add_properties(old->reader, item, used, &shapes->items[i]->properties,
                                         &shapes->items[i]->extras));
    tile->cost += old->reader->spent - spent;
    return true;
}

static bool add_outlines(const old_tile *old, tw_point subtile, const tw_godot_value *link,
                         tw_point offset, const char *name)
{
    tw_godot_tile *tile = find_subtile(old, subtile);
    if (!tile)
        return true;
    tw_affine transform = to_tile_pixels(tile, tw_scaled_at(offset, 1, 1));
    uint64_t spent = old->reader->spent;
    TW_CHECK(tw_godot_add_outlines(old->reader, link, &transform, name, &tile->data.properties));
    tile->cost += old->reader->spent - spent;
    return true;
}

/* A single tile has one such shape, and an autotile a list of subtiles and their shapes. */
static bool read_outlines(const old_tile *old, const char *key, const char *offset_key,
                          const char *list_key)
{
    tw_point offset = tw_godot_point(old->values, offset_key, (tw_point){0});
    if (!old->autotile)
        return add_outlines(old, (tw_point){0}, tw_godot_get(old->values, key), offset, key);
    /* Godot moves a subtile's occluder, but not its navigation. */
    offset = tw_equal(key, "navigation") ? (tw_point){0} : offset;
    const tw_godot_value *list = tw_godot_get(old->autotile, list_key);
    for (uint32_t i = 0; i + 1 < tw_godot_count(list); i += 2)
        TW_CHECK(add_outlines(old, tw_godot_point_at(list->items.items[i], 0),
                              list->items.items[i + 1], offset, key));
    return true;
}

/* How an autotile chooses has no place in a Wang set. The first subtile keeps it. */
static bool keep_settings(const old_tile *old)
{
    static const char *const keys[] = {"bitmask_mode", "icon_coordinate", "fallback_mode", NULL};
    tw_godot_tile *first = find_subtile(old, (tw_point){0});
    for (uint32_t i = 0; first && old->autotile && i < old->autotile->items.count; i++) {
        const tw_godot_value *item = old->autotile->items.items[i];
        if (tw_index_of(keys, item->key) >= 0)
            TW_CHECK(tw_godot_keep(old->reader, item->key, item, &first->data.extras));
    }
    return true;
}

static bool read_tile(old_tile *old, tw_table *shared)
{
    int32_t mode =
        tw_godot_int(old->values, "tile_mode", tw_godot_int(old->values, "is_autotile", 0));
    old->autotile = mode ? tw_godot_get(old->values, "autotile") : NULL;
    TW_CHECK(TW_PUSH(old->reader->scratch, old->set->old_ids, old->id) &&
             add_subtiles(old, shared) && keep_settings(old) &&
             (mode != AUTOTILE || read_bitmasks(old)));
    read_subtile_values(old, true);
    read_subtile_values(old, false);
    const tw_godot_value *shapes = tw_godot_get(old->values, "shapes");
    for (uint32_t i = 0; i < tw_godot_count(shapes); i++)
        TW_CHECK(read_collision(old, shapes->items.items[i]));
    if (!shapes && tw_godot_get(old->values, "shape"))
        TW_CHECK(read_collision(old, tw_godot_get(old->values, "shape")));
    /* The cells of a single tile may hold any subtile. */
    return (old->autotile ||
            tw_table_add_number(old->reader->scratch, &old->set->single_ids, (uint64_t)old->id)) &&
           read_outlines(old, "occluder", "occluder_offset", "occluder_map") &&
           read_outlines(old, "navigation", "navigation_offset", "navpoly_map");
}

/* The size that most tiles have. Autotiles do not count, as Godot 4 empties them. */
static bool find_usual_size(tw_godot_reader *reader, tw_godot_tile_set *set)
{
    tw_table counts = {0};
    uint32_t most = 0;
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        const tw_godot_tile *tile = set->tiles.items[i];
        uint64_t size = (uint64_t)tile->rect.width << 32 | (uint32_t)tile->rect.height;
        uint32_t *count = tw_table_entry_number(reader->scratch, &counts, size, sizeof *count);
        TW_CHECK(count);
        if (!tile->terrains && ++*count > most) {
            most = *count;
            set->usual_size = (tw_point){tile->rect.width, tile->rect.height};
        }
    }
    return true;
}

bool tw_godot_read_tile_set_3(tw_godot_reader *reader, tw_godot_tile_set *set)
{
    tw_table shared = {0};
    const tw_extra *extras = NULL;
    for (uint32_t i = 0; i < set->values->items.count; i++) {
        const tw_godot_value *item = set->values->items.items[i];
        old_tile old = {reader, set, tw_godot_index(item->key, ""), item};
        TW_CHECK(old.id >= 0 ? read_tile(&old, &shared)
                             : tw_godot_keep(reader, item->key, item, &extras));
    }
    for (uint32_t i = 0; i < set->tiles.count; i++)
        set->tiles.items[i]->source->extras = extras;
    return !set->is_in_godot_4 || find_usual_size(reader, set);
}
