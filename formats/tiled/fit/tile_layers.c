/* Tile layers are rebuilt as Tiled has them: on the map's grid, with one tile in a cell, aligned to
 * its bottom left. A layer that needs several sub-layers ("parts") for that becomes a group of
 * them, named "NAME 1", "NAME 2" and so on. */
#include <math.h>
#include <string.h>

#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/walk.h"
#include "tiled/fit/passes.h"
#include "tiled/fit/sub_layers.h"

enum {
    MAX_REFINEMENT = 4 /* A map's grid is made at most this many times finer. */
};

typedef struct {
    const tw_site *site;
    tw_arena work;
    tw_tiled_loose_tiles tiles;
    tw_tiled_tile_styles parts;
    uint32_t next_placed;
    size_t outside_count, blank_count;
} rebuild;

static int32_t clamp(int64_t number, int32_t low, int32_t high)
{
    return (int32_t)TW_MAX(low, TW_MIN(number, high));
}

static bool is_in_sight(const tw_site *site, const tw_tiled_loose_tile *tile)
{
    double left = (double)tile->left + site->layer->offset.x;
    double top = (double)tile->top + site->layer->offset.y;
    return left + tile->width > 0 && left < site->map->pixel_width && top + tile->height > 0 &&
           top < site->map->pixel_height;
}

/* Adds a tile whose box starts at (x, y), in the cell of the map that is nearest to the bottom left
 * of that box. */
static bool add_tile(rebuild *state, tw_tile_ref ref, int64_t x, int64_t y, double alpha)
{
    const tw_map *map = state->site->map;
    const tw_layer *layer = state->site->layer;
    tw_tiled_loose_tile tile = {ref};
    tile.width = ref.tileset ? ref.tileset->tile_width : layer->cell_width;
    tile.height = ref.tileset ? ref.tileset->tile_height : layer->cell_height;
    tw_point start = tw_tile_start(layer, (tw_point){tile.width, tile.height}, ref.flags);
    tile.left = x + tw_nearest_pixel(floor(start.x));
    tile.top = y + tw_nearest_pixel(floor(start.y));

    int64_t bottom = y + layer->cell_height;
    int64_t column =
        tw_divide_down(x + TW_MIN(layer->cell_width, map->cell_width) / 2, map->cell_width);
    int64_t row = tw_divide_down(
        bottom - 1 - (TW_MIN(layer->cell_height, map->cell_height) - 1) / 2, map->cell_height);
    tile.column = clamp(column, 0, map->width - 1);
    tile.row = clamp(row, 0, map->height - 1);
    if ((tile.column != column || tile.row != row) && !is_in_sight(state->site, &tile)) {
        state->outside_count++;
        return true;
    }

    int64_t cell_left = (int64_t)tile.column * map->cell_width;
    int64_t cell_bottom = ((int64_t)tile.row + 1) * map->cell_height;
    tile.is_on_grid = x == cell_left && bottom == cell_bottom;
    tile.style.is_scattered = !map->width || !map->height;
    tile.style.shift_x = clamp(tile.left - cell_left, INT32_MIN, INT32_MAX);
    tile.style.shift_y = clamp(tile.top + tile.height - cell_bottom, INT32_MIN, INT32_MAX);
    tile.style.alpha = (uint32_t)lround(fmin(fmax(alpha, 0), 1) * TW_OPAQUE);
    return TW_PUSH(&state->work, state->tiles, tile);
}

static bool add_next_placed(rebuild *state)
{
    const tw_placed_tile *tile = &state->site->layer->placed.items[state->next_placed++];
    /* Without a tileset it draws nothing, and its number would pass for some other tile's. */
    state->blank_count += !tile->tile.tileset;
    return !tile->tile.tileset || add_tile(state, tile->tile, tile->x, tile->y, tile->alpha);
}

/* Hand-placed tiles are drawn right after their cell, which matters where large tiles overlap. */
static bool add_cell(rebuild *state, int32_t x, int32_t y, tw_tile_ref tile)
{
    const tw_layer *layer = state->site->layer;
    while (state->next_placed < layer->placed.count) {
        const tw_placed_tile *next = &layer->placed.items[state->next_placed];
        if (next->rule_uid != TW_NO_UID || next->origin_y > y ||
            (next->origin_y == y && next->origin_x >= x))
            break;
        TW_CHECK(add_next_placed(state));
    }
    return add_tile(state, tile, (int64_t)x * layer->cell_width, (int64_t)y * layer->cell_height,
                    1);
}

static bool gather_tiles(rebuild *state)
{
    for (tw_cell_walk at = {state->site->layer}; tw_next_cell(&at);)
        TW_CHECK(add_cell(state, at.x, at.y, at.tile));
    while (state->next_placed < state->site->layer->placed.count)
        TW_CHECK(add_next_placed(state));
    return true;
}

static void take_map_grid(tw_layer *layer, const tw_map *map)
{
    layer->cell_width = map->cell_width;
    layer->cell_height = map->cell_height;
    layer->width = map->width;
    layer->height = map->height;
    layer->tile_pivot = TW_DEFAULTS(tw_layer)->tile_pivot;
}

/* A part while it is being filled. */
typedef struct {
    tw_layer *layer;
    uint32_t *numbers; /* NULL if it is scattered. */
} part;

static tw_layer *add_sub_layer(const tw_site *site)
{
    tw_arena *arena = site->fit->arena;
    tw_layer *group = site->layer;
    tw_layer *layer = tw_layer_new(arena, site->map, TW_LAYER_TILES);
    TW_CHECK(layer && TW_PUSH(arena, group->layers, layer));
    group->kind = TW_LAYER_GROUP;
    layer->id = site->map->next_layer_id++;
    /* Games find an IntGrid by its name, so each of its parts keeps that name. */
    layer->name = tw_tiled_shows_values(group)
                      ? group->name
                      : tw_sprintf(arena, "%s %u", group->name, group->layers.count);
    return layer->name ? layer : NULL;
}

static bool begin_part(const rebuild *state, const tw_tiled_tile_style *style, part *begun)
{
    const tw_site *site = state->site;
    tw_layer *layer = state->parts.count == 1 ? site->layer : add_sub_layer(site);
    TW_CHECK(layer);
    begun->layer = layer;
    layer->opacity *= (double)style->alpha / TW_OPAQUE;
    if (style->is_scattered) {
        layer->kind = TW_LAYER_OBJECTS;
        layer->is_sorted_by_y = false;
        return true;
    }
    layer->offset.x += style->shift_x;
    layer->offset.y += style->shift_y;
    TW_CHECK(tw_take_cells(site->fit->job, layer->width, layer->height));
    begun->numbers = tw_alloc(site->fit->arena, (size_t)layer->width * (size_t)layer->height,
                              sizeof *begun->numbers);
    return begun->numbers != NULL;
}

static bool put_tile(const tw_site *site, const part *into, const tw_tiled_loose_tile *tile)
{
    uint32_t number = 0;
    TW_CHECK(tw_map_number(site->fit->arena, site->map, tile->tile, &number));
    if (into->numbers) {
        into->numbers[(size_t)tile->row * (size_t)site->map->width + (size_t)tile->column] = number;
        return true;
    }
    tw_object *object = tw_tiled_add_tile_object(site, into->layer, tile->tile,
                                                 (tw_point){tile->width, tile->height});
    TW_CHECK(object);
    object->x = (double)tile->left + object->pivot.x * object->width;
    object->y = (double)tile->top + object->pivot.y * object->height;
    return true;
}

/* A name then says nothing of how many parts a level needs, and always stands for one kind of
 * layer and one place. The order is "NAME" with cells, "NAME objects" with tile objects, "NAME 2",
 * "NAME objects 2" and so on, and each part takes the next name of its kind. */
static bool name_for_flattening(const rebuild *state, const part *parts)
{
    const char *name = state->site->layer->name;
    for (uint32_t i = 0, place = 0; i < state->parts.count; i++, place++) {
        bool is_scattered = !parts[i].numbers;
        place += place % 2 != is_scattered;
        uint32_t number = place / 2 + 1;
        const char *kind = is_scattered ? " objects" : "";
        tw_arena *arena = state->site->fit->arena;
        parts[i].layer->name = number == 1 ? tw_sprintf(arena, "%s%s", name, kind)
                                           : tw_sprintf(arena, "%s%s %u", name, kind, number);
        TW_CHECK(parts[i].layer->name);
    }
    return true;
}

static bool build_parts(rebuild *state)
{
    const tw_site *site = state->site;
    part *parts = tw_alloc(&state->work, state->parts.count, sizeof *parts);
    TW_CHECK(parts);
    memset(&site->layer->chunks, 0, sizeof site->layer->chunks);
    memset(&site->layer->placed, 0, sizeof site->layer->placed);
    take_map_grid(site->layer, site->map);
    for (uint32_t i = 0; i < state->parts.count; i++)
        TW_CHECK(begin_part(state, &state->parts.items[i], &parts[i]));
    TW_CHECK(!site->fit->job->options.flatten || name_for_flattening(state, parts));
    for (uint32_t i = 0; i < state->tiles.count; i++)
        TW_CHECK(put_tile(site, &parts[state->tiles.items[i].part], &state->tiles.items[i]));
    tw_rect area = {0, 0, site->map->width, site->map->height};
    for (uint32_t i = 0; i < state->parts.count; i++)
        TW_CHECK(!parts[i].numbers ||
                 tw_layer_add_numbers(site->fit->arena, site->map, parts[i].layer, area,
                                      parts[i].numbers, NULL));
    return true;
}

static void report_rebuild(const rebuild *state)
{
    size_t moved = 0;
    size_t scattered = 0;
    for (uint32_t i = 0; i < state->tiles.count; i++) {
        const tw_tiled_loose_tile *tile = &state->tiles.items[i];
        scattered += tile->style.is_scattered;
        moved += !tile->style.is_scattered && (tile->part > 0 || tile->style.alpha != TW_OPAQUE);
    }
    tw_report_at(state->site, TW_NOTE_BAKED, TW_FEATURE_PLACED_TILES, moved,
                 "stacked, shifted or translucent tiles, as sub-layers");
    tw_report_at(state->site, TW_NOTE_BAKED, TW_FEATURE_PLACED_TILES, scattered,
                 "tiles scattered off the grid, as tile objects");
    tw_report_at(state->site, TW_NOTE_DROPPED, TW_FEATURE_PLACED_TILES, state->outside_count,
                 "tiles out of sight beyond the level's edge");
    tw_report_at(state->site, TW_NOTE_DROPPED, TW_FEATURE_PLACED_TILES, state->blank_count,
                 "tiles of a layer that has no tileset");
}

static bool rebuild_layer(const tw_site *site)
{
    rebuild state = {site, tw_arena_make(&site->fit->arena->allocator)};
    bool ok = gather_tiles(&state) &&
              tw_tiled_sort_into_parts(&state.work, &state.tiles, &state.parts) &&
              build_parts(&state);
    if (ok)
        report_rebuild(&state);
    site->layer->tileset = NULL; /* Its tiles are now aligned, whatever their size. */
    tw_arena_free(&state.work);
    return ok;
}

/* Whether the layer or its tiles differ in size from the map and its cells, or leave them. */
static bool needs_new_cells(const tw_layer *layer, const tw_map *map)
{
    const tw_tileset *tileset = layer->tileset;
    return tw_has_own_grid(map, layer) || layer->width != map->width ||
           layer->height != map->height ||
           (tileset && (tw_has_ldtk_pivot(layer) || tileset->tile_width != map->cell_width ||
                        tileset->tile_height != map->cell_height));
}

static bool bake_on_map_grid(const tw_site *site)
{
    tw_layer *layer = site->layer;
    if (layer->placed.count || (layer->definition && needs_new_cells(layer, site->map)))
        return rebuild_layer(site);
    if (layer->definition)
        take_map_grid(layer, site->map);
    return true;
}

/* Where a layer may keep its own grid, the map has that grid for as long as the layer is baked. */
static bool bake_placed_tiles(tw_site *site)
{
    tw_map *map = site->map;
    const tw_layer *layer = site->layer;
    if (layer->kind != TW_LAYER_TILES)
        return true;
    if (!tw_fit_holds(site->fit, TW_FEATURE_LAYER_GRIDS) || !tw_has_own_grid(map, layer))
        return bake_on_map_grid(site);
    const tw_map former = *map;
    map->cell_width = layer->cell_width;
    map->cell_height = layer->cell_height;
    map->width = layer->width;
    map->height = layer->height;
    bool succeeded = bake_on_map_grid(site);
    map->cell_width = former.cell_width;
    map->cell_height = former.cell_height;
    map->width = former.width;
    map->height = former.height;
    return succeeded;
}

bool tw_tiled_bake_placed_tiles(tw_fit *fit)
{
    return tw_each_layer_site(fit, bake_placed_tiles, NULL);
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Large tiles on a fine grid need one layer, but small tiles on a coarse grid need a layer for each
 * position in a cell. So the map takes the coarsest grid that all its tiles lie on. */
static void refine_grid(tw_map *map)
{
    int32_t cell_size = map->cell_width;
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        if (at.layer->kind != TW_LAYER_TILES || !at.layer->definition ||
            (!at.layer->placed.count && !tw_layer_has_tile_cells(at.layer)))
            continue;
        int32_t finer = common_divisor(cell_size, at.layer->cell_width);
        if ((int64_t)finer * MAX_REFINEMENT >= map->cell_width)
            cell_size = finer;
    }
    if (cell_size == map->cell_width)
        return;
    map->cell_width = map->cell_height = cell_size;
    map->width = (map->pixel_width - 1) / cell_size + 1;
    map->height = (map->pixel_height - 1) / cell_size + 1;
}

static bool bake_layer_grid(tw_site *site)
{
    tw_layer *layer = site->layer;
    if (!layer->definition || !tw_has_own_grid(site->map, layer) || layer->kind == TW_LAYER_VALUES)
        return true;
    tw_report_at(site, TW_NOTE_BAKED, TW_FEATURE_LAYER_GRIDS, 1,
                 "layers with a grid of their own, on the map's grid");
    if (layer->kind == TW_LAYER_TILES)
        return rebuild_layer(site);
    take_map_grid(layer, site->map);
    return true;
}

bool tw_tiled_bake_layer_grids(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->maps.count; i++)
        refine_grid(fit->project->maps.items[i]);
    return tw_each_layer_site(fit, bake_layer_grid, NULL);
}
