#include "godot/read/tiles.h"

#include "base/path.h"
#include "base/text.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/geometry.h"
#include "model/image_parts.h"
#include "model/project.h"
#include "model/tileset.h"
#include "model/wang_centers.h"

enum {
    LAST_ATLAS_PLACE = 0x3FFF, /* No texture is that large. */
    LAST_ALTERNATIVE = 0xFFF,
    MOST_SHEET_TILES = 1 << 20
};

static uint64_t pack_key(tw_godot_tile_key key)
{
    return (uint64_t)(key.source & 0xFFFFFF) << 40 |
           (uint64_t)TW_MIN((uint32_t)key.x, LAST_ATLAS_PLACE) << 26 |
           (uint64_t)TW_MIN((uint32_t)key.y, LAST_ATLAS_PLACE) << 12 |
           TW_MIN((uint32_t)key.alternative, LAST_ALTERNATIVE);
}

tw_godot_tile *tw_godot_find_tile(const tw_godot_tile_set *set, tw_godot_tile_key key)
{
    return tw_table_get_number(&set->tiles_by_key, pack_key(key));
}

tw_godot_tile *tw_godot_add_tile(tw_godot_reader *reader, tw_godot_tile_set *set,
                                 tw_godot_source *source, tw_godot_tile_key key)
{
    tw_godot_tile *tile = tw_alloc(reader->scratch, 1, sizeof *tile);
    TW_CHECK(tile && tw_godot_spend(reader, 4) && TW_PUSH(reader->scratch, set->tiles, tile) &&
             tw_table_put_number(reader->scratch, &set->tiles_by_key, pack_key(key), tile));
    tile->source = source;
    tile->key = key;
    tile->modulate = tw_godot_color(NULL);
    tile->data = *TW_DEFAULTS(tw_tile);
    return tile;
}

tw_godot_tile_set *tw_godot_read_tile_set(tw_godot_reader *reader, const tw_godot_value *resource,
                                          const char *name, bool is_in_godot_4)
{
    tw_godot_tile_set *set =
        tw_table_entry_number(reader->scratch, &reader->tile_sets, TW_KEY(resource), sizeof *set);
    if (!set || set->name)
        return set;
    bool has_file = resource && resource == resource->file->resource;
    set->name = has_file ? tw_path_stem(reader->scratch, resource->file->path) : name;
    if (!set->name || !resource)
        return set->name ? set : NULL;
    set->is_in_godot_4 = is_in_godot_4;
    set->values = tw_godot_nest(reader->job, resource);
    TW_CHECK(set->values);
    for (uint32_t i = 0; i < set->values->items.count; i++)
        set->is_godot_3 |= tw_godot_index(set->values->items.items[i]->key, "") >= 0;
    TW_CHECK((set->is_godot_3 ? tw_godot_read_tile_set_3(reader, set)
                              : tw_godot_read_tile_set_4(reader, set)) ||
             tw_godot_locate(reader->job, resource));
    return set;
}

tw_object_list *tw_godot_tile_shapes(tw_godot_reader *reader, tw_godot_tile *tile)
{
    if (!tile->data.collision) {
        tile->data.collision = TW_NEW(reader->arena, tw_layer);
        TW_CHECK(tile->data.collision);
        tile->data.collision->kind = TW_LAYER_OBJECTS;
    }
    return &tile->data.collision->objects;
}

tw_wang_set *tw_godot_new_terrains(tw_godot_reader *reader, const char *name, tw_wang_kind kind)
{
    tw_wang_set *terrains = TW_NEW(reader->arena, tw_wang_set);
    TW_CHECK(terrains);
    terrains->name = tw_copy_string(reader->arena, name);
    terrains->kind = kind;
    return terrains->name ? terrains : NULL;
}

bool tw_godot_add_terrain(tw_godot_reader *reader, tw_wang_set *terrains, const char *name,
                          tw_color color)
{
    tw_wang_color *terrain = TW_NEW(reader->arena, tw_wang_color);
    TW_CHECK(terrain);
    terrain->name = tw_copy_string(reader->arena, name);
    terrain->color = color;
    return terrain->name && TW_PUSH(reader->arena, terrains->colors, terrain);
}

tw_affine tw_godot_flip_transform(uint32_t flips)
{
    double x = flips & TW_GODOT_FLIP_H ? -1 : 1;
    double y = flips & TW_GODOT_FLIP_V ? -1 : 1;
    return flips & TW_GODOT_TRANSPOSE ? (tw_affine){{0, y}, {x, 0}} : (tw_affine){{x, 0}, {0, y}};
}

uint32_t tw_godot_orientation(uint32_t flips)
{
    return tw_orientation_compose(flips & TW_GODOT_TRANSPOSE ? TW_FLIP_V | TW_ROTATE : 0,
                                  (flips & TW_GODOT_FLIP_H ? TW_FLIP_H : 0) |
                                      (flips & TW_GODOT_FLIP_V ? TW_FLIP_V : 0));
}

static tw_point old_flip_shift(tw_rect rect, uint32_t flips)
{
    bool is_tall = rect.height > rect.width;
    bool along = flips & (is_tall ? TW_GODOT_FLIP_V : TW_GODOT_FLIP_H);
    bool across = flips & (is_tall ? TW_GODOT_FLIP_H : TW_GODOT_FLIP_V);
    if (!(flips & TW_GODOT_TRANSPOSE ? across : along))
        return (tw_point){0};
    return is_tall ? (tw_point){0, rect.height - rect.width}
                   : (tw_point){rect.width - rect.height, 0};
}

/* Where Godot 3 has the top left corner of a picture, from that of its cell. */
static tw_point picture_corner(const tw_godot_grid *grid, tw_rect rect, uint32_t flips)
{
    tw_point cell = grid->cell;
    tw_point mirrored = {flips & TW_GODOT_FLIP_H ? -cell.x : cell.x,
                         flips & TW_GODOT_FLIP_V ? -cell.y : cell.y};
    if (grid->anchor == TW_GODOT_CENTERED_3_0)
        return (tw_point){(cell.x - rect.width) / 2, (cell.y - rect.height) / 2};
    if (grid->anchor == TW_GODOT_FROM_CENTER)
        return (tw_point){mirrored.x / 2, mirrored.y / 2};
    if (grid->anchor == TW_GODOT_FROM_BOTTOM_LEFT)
        return flips & TW_GODOT_TRANSPOSE ? (tw_point){mirrored.x, 0} : (tw_point){0, mirrored.y};
    return (tw_point){0};
}

tw_point tw_godot_tile_center(const tw_godot_grid *grid, const tw_godot_tile *tile, uint32_t flips)
{
    tw_affine flipped = tw_godot_flip_transform(
        grid->anchor == TW_GODOT_CENTERED_3_0 ? flips & TW_GODOT_TRANSPOSE : flips);
    tw_point old = grid->has_old_flips ? old_flip_shift(tile->rect, flips) : (tw_point){0};
    tw_point shift =
        tw_move_step(&flipped, (tw_point){tile->shift.x + old.x, tile->shift.y + old.y});
    if (grid->anchor == TW_GODOT_CENTERED)
        return shift;
    tw_point corner = picture_corner(grid, tile->rect, flips);
    bool is_transposed = flips & TW_GODOT_TRANSPOSE;
    double width = is_transposed ? tile->rect.height : tile->rect.width;
    double height = is_transposed ? tile->rect.width : tile->rect.height;
    return (tw_point){corner.x + shift.x + (width - grid->cell.x) / 2,
                      corner.y + shift.y + (height - grid->cell.y) / 2};
}

/* Tilesets of one name are numbered from the second on. */
static tw_tileset *add_tileset(tw_godot_reader *reader, const char *name)
{
    uint32_t *uses =
        name ? tw_table_entry(reader->scratch, &reader->tileset_names, name, sizeof *uses) : NULL;
    TW_CHECK(uses && tw_godot_spend(reader, 16));
    if (++*uses > 1)
        name = tw_sprintf(reader->scratch, "%s (%u)", name, *uses);
    tw_tileset *tileset = tw_project_add_tileset(reader->project, name, 1, 1);
    return tileset && TW_PUSH(reader->scratch, reader->tilesets, tileset) ? tileset : NULL;
}

static tw_tileset sheet_of(const tw_godot_source *source, tw_image *image)
{
    tw_tileset sheet = {.image = image,
                        .tile_width = source->tile_width,
                        .tile_height = source->tile_height,
                        .margin = source->margin,
                        .spacing = source->spacing};
    tw_tileset_set_grid(&sheet, tw_whole_columns(&sheet), tw_whole_rows(&sheet));
    return sheet;
}

/* The id of a rectangle on the source's sheet, or -1 if it is no tile of that. */
static int64_t find_on_sheet(const tw_godot_source *source, tw_rect rect)
{
    if (!source->image || source->margin < 0 || source->spacing < 0 ||
        rect.width != source->tile_width || rect.height != source->tile_height)
        return -1;
    tw_image image = *source->image;
    tw_tileset sheet = sheet_of(source, &image);
    int64_t id = ((int64_t)rect.y - sheet.margin) / (rect.height + sheet.spacing) * sheet.columns +
                 ((int64_t)rect.x - sheet.margin) / (rect.width + sheet.spacing);
    tw_rect found;
    bool is_there = id >= 0 && id < MOST_SHEET_TILES && tw_tile_image(&sheet, (uint32_t)id, &found);
    return is_there && tw_is_same_rect(found, rect) ? id : -1;
}

/* A place on the sheet belongs to the first tile that shows it, and so not to an alternative. */
static bool claim_place(tw_godot_reader *reader, tw_godot_tile *tile, int64_t *id)
{
    tw_godot_source *source = tile->source;
    *id = find_on_sheet(source, tile->rect);
    for (uint32_t i = 0; i < tile->frames.count; i++)
        *id = find_on_sheet(source, tile->frames.items[i].rect) < 0 ? -1 : *id;
    const tw_godot_tile *owner = tw_table_get_number(&source->owners, (uint64_t)*id);
    *id = owner && owner != tile ? -1 : *id;
    return *id < 0 || tw_table_put_number(reader->scratch, &source->owners, (uint64_t)*id, tile);
}

static uint64_t offset_key(tw_point offset)
{
    return (uint64_t)(uint32_t)tw_nearest_pixel(offset.x) << 32 |
           (uint32_t)tw_nearest_pixel(offset.y);
}

static tw_tileset *find_tileset(tw_godot_reader *reader, tw_godot_source *source, tw_point offset,
                                bool is_sheet)
{
    tw_table *table = is_sheet ? &source->tilesets : &source->collections;
    tw_tileset *tileset = tw_table_get_number(table, offset_key(offset));
    if (tileset)
        return tileset;
    tileset = add_tileset(reader, source->name);
    TW_CHECK(tileset && tw_table_put_number(reader->scratch, table, offset_key(offset), tileset));
    tileset->offset_x = tw_nearest_pixel(offset.x);
    tileset->offset_y = tw_nearest_pixel(offset.y);
    tileset->extras = source->extras;
    tileset->class_name = tw_copy_string(reader->arena, tw_godot_string(source->metadata, "class"));
    TW_CHECK(tileset->class_name &&
             tw_godot_add_properties(reader, tw_godot_get(source->metadata, "properties"),
                                     (const char *const[]){NULL}, &tileset->properties,
                                     &tileset->extras));
    if (!is_sheet)
        return tw_add_extra(reader->arena, &tileset->extras, TW_EXTRA_SPELLING, TW_GODOT_FAMILY,
                            TW_PARTS_OF_IMAGES, "")
                   ? tileset
                   : NULL;
    tileset->image = tw_copy(reader->arena, source->image, 1, sizeof *source->image);
    TW_CHECK(tileset->image);
    tileset->tile_width = source->tile_width;
    tileset->tile_height = source->tile_height;
    tileset->margin = source->margin;
    tileset->spacing = source->spacing;
    tw_tileset_set_grid(tileset, tw_whole_columns(tileset), tw_whole_rows(tileset));
    return tileset;
}

static bool add_to_collection(tw_godot_reader *reader, tw_tileset *collection, tw_tile *entry,
                              const tw_image *image, tw_rect rect)
{
    TW_CHECK(entry && tw_godot_spend(reader, 4));
    entry->id = collection->tile_count++;
    entry->image = tw_copy(reader->arena, image, 1, sizeof *image);
    if (!tw_is_same_rect(rect, (tw_rect){0, 0, image->width, image->height}))
        entry->rect = rect;
    collection->tile_width = TW_MAX(collection->tile_width, rect.width);
    collection->tile_height = TW_MAX(collection->tile_height, rect.height);
    return entry->image && TW_PUSH(reader->arena, collection->tiles, entry);
}

static bool add_frames(tw_godot_reader *reader, const tw_godot_tile *tile, tw_tileset *tileset,
                       tw_tile *entry)
{
    for (uint32_t i = 0; i < tile->frames.count; i++) {
        tw_godot_frame frame = tile->frames.items[i];
        uint32_t id = entry->id;
        if (tileset->image) {
            id = (uint32_t)find_on_sheet(tile->source, frame.rect);
        } else if (i > 0) {
            id = tileset->tile_count;
            TW_CHECK(add_to_collection(reader, tileset, TW_NEW(reader->arena, tw_tile), tile->image,
                                       frame.rect));
        }
        TW_CHECK(TW_PUSH(reader->arena, entry->frames, ((tw_frame){id, frame.milliseconds})));
    }
    return true;
}

static bool has_colors(const tw_godot_tile *tile)
{
    static const uint8_t none[sizeof tile->colors];
    return memcmp(tile->colors, none, sizeof none) != 0;
}

static bool add_wang_tile(tw_godot_reader *reader, const tw_godot_tile *tile, tw_tile_ref made)
{
    tw_wang_tile wang_tile = {made.id};
    if (!tile->terrains || !(has_colors(tile) || tile->center))
        return true;
    memcpy(wang_tile.colors, tile->colors, sizeof tile->colors);
    tw_wang_set *set = TW_FIND_NAMED(tw_wang_set, made.tileset->wang_sets, tile->terrains->name);
    if (!set) {
        set = tw_duplicate(reader->arena, &tw_wang_set_type, tile->terrains);
        TW_CHECK(set && tw_godot_spend(reader, 16 + set->colors.count) &&
                 TW_PUSH(reader->arena, made.tileset->wang_sets, set));
    }
    return !has_colors(tile) || TW_PUSH(reader->arena, set->tiles, wang_tile);
}

static bool add_entry(tw_godot_reader *reader, tw_godot_tile *tile, tw_point offset,
                      tw_tile_ref *made)
{
    int64_t id = 0;
    TW_CHECK(claim_place(reader, tile, &id));
    tw_tileset *tileset = find_tileset(reader, tile->source, offset, id >= 0);
    tw_tile *entry = tileset ? tw_duplicate(reader->arena, &tw_tile_type, &tile->data) : NULL;
    TW_CHECK(entry && tw_godot_spend(reader, 4 + (uint64_t)tile->frames.count +
                                                 (tile->made.count > 1 ? tile->cost : 0)));
    entry->id = (uint32_t)id;
    if (tile->terrains && tile->center && !has_colors(tile))
        TW_CHECK(tw_set_wang_center(reader->arena, entry, tile->terrains, tile->center));
    if (entry->collision && entry->collision->objects.count == 0)
        entry->collision = NULL;
    for (uint32_t i = 0; entry->collision && i < entry->collision->objects.count; i++)
        entry->collision->objects.items[i]->id = i + 1;
    TW_CHECK(id >= 0 || add_to_collection(reader, tileset, entry, tile->image, tile->rect));
    TW_CHECK(add_frames(reader, tile, tileset, entry));
    if (id >= 0 && tw_tile_has_data(entry))
        TW_CHECK(TW_PUSH(reader->arena, tileset->tiles, entry));
    *made = (tw_tile_ref){tileset, entry->id};
    return add_wang_tile(reader, tile, *made);
}

bool tw_godot_make_tile(tw_godot_reader *reader, tw_godot_tile *tile, tw_point offset,
                        tw_tile_ref *made)
{
    tw_tile_ref *known =
        tw_table_entry_number(reader->scratch, &tile->made, offset_key(offset), sizeof *known);
    TW_CHECK(known && (known->tileset || add_entry(reader, tile, offset, known)));
    *made = *known;
    return true;
}

bool tw_godot_show_tile(tw_godot_reader *reader, const tw_godot_grid *grid, tw_godot_tile *tile,
                        uint32_t flips, tw_tile_ref *shown)
{
    uint32_t flags =
        tw_orientation_compose(tw_godot_orientation(tile->flips), tw_godot_orientation(flips));
    tw_point center = tw_godot_tile_center(grid, tile, flips);
    /* The model stands a tile on the bottom left of its cell, whether it is turned or not. */
    double width = flags & TW_ROTATE ? tile->rect.height : tile->rect.width;
    double height = flags & TW_ROTATE ? tile->rect.width : tile->rect.height;
    tw_point offset = {center.x + (grid->cell.x - width) / 2,
                       center.y + (height - grid->cell.y) / 2};
    TW_CHECK(tw_godot_make_tile(reader, tile, offset, shown));
    shown->flags = flags;
    return true;
}

bool tw_godot_show_tile_set(tw_godot_reader *reader, const tw_godot_grid *grid,
                            const tw_godot_tile_set *set, tw_map *map)
{
    tw_tileset_list used = {0};
    TW_CHECK(tw_godot_spend(reader, set->tiles.count / 16));
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        tw_tile_ref shown;
        if (!set->tiles.items[i]->image)
            continue;
        TW_CHECK(tw_godot_show_tile(reader, grid, set->tiles.items[i], 0, &shown));
        if (used.count == 0 || used.items[used.count - 1] != shown.tileset)
            TW_CHECK(TW_PUSH(reader->scratch, used, shown.tileset));
    }
    /* Only now is it known how many numbers each collection needs. */
    for (uint32_t i = 0; map && i < used.count; i++)
        TW_CHECK(tw_map_use_tileset(reader->arena, map, used.items[i]));
    return true;
}

bool tw_godot_show_missing_tile(tw_godot_reader *reader, const tw_godot_grid *grid,
                                tw_godot_tile_set *set, tw_godot_tile_key key, tw_tile_ref *shown)
{
    if (!set->missing) {
        set->missing =
            add_tileset(reader, tw_sprintf(reader->scratch, "%s (missing tiles)", set->name));
        TW_CHECK(set->missing);
        set->missing->tile_width = (int32_t)grid->cell.x;
        set->missing->tile_height = (int32_t)grid->cell.y;
    }
    tw_tile_ref *known =
        tw_table_entry_number(reader->scratch, &set->missing_by_key, pack_key(key), sizeof *known);
    TW_CHECK(known);
    if (!known->tileset) {
        *known = (tw_tile_ref){set->missing, set->missing->tile_count++};
        const char *name = tw_sprintf(reader->scratch, "tile %u", known->id);
        const char *text =
            tw_sprintf(reader->scratch, "%d/%d:%d/%d", key.source, key.x, key.y, key.alternative);
        TW_CHECK(name && text && tw_godot_spend(reader, 4) &&
                 tw_add_extra(reader->arena, &set->missing->extras, TW_EXTRA_TEXT, TW_GODOT_FAMILY,
                              name, text));
    }
    *shown = *known;
    return true;
}
