#include "common/rpg/tree.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include "common/rpg/runs.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/validate.h"

const char tw_rpg_layer_types[] = "Ground|Overlay|Objects|FogOfWar";

const tw_attribute tw_rpg_layer_fields[] = {
    {"Visible", TW_KIND_BOOL, offsetof(tw_rpg_layer, is_visible)},
    {"Name", TW_KIND_STRING, offsetof(tw_rpg_layer, name)},
    {"LayerType", TW_KIND_ENUM, offsetof(tw_rpg_layer, type), .names = tw_rpg_layer_types},
    {"SortingLayer", TW_KIND_STRING, offsetof(tw_rpg_layer, sorting_layer)},
    {"SortingOrder", TW_KIND_INT, offsetof(tw_rpg_layer, sorting_order)},
    {"Depth", TW_KIND_DOUBLE, offsetof(tw_rpg_layer, depth)},
    TW_END_OF_ROWS,
};

tw_rpg_layer *tw_rpg_add_layer(tw_arena *arena, tw_rpg_tree *tree)
{
    tw_rpg_layer fresh = {
        .is_visible = true, .name = "", .sorting_layer = "Default", .index = tree->layers.count};
    tw_rpg_layer *layer = tw_copy(arena, &fresh, 1, sizeof fresh);
    return layer && TW_PUSH(arena, tree->layers, layer) ? layer : NULL;
}

int tw_rpg_compare_layers(const tw_rpg_layer *a, const tw_rpg_layer *b)
{
    if (a->sorting_order != b->sorting_order)
        return a->sorting_order < b->sorting_order ? -1 : 1;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

static int compare_in_picture(const void *first, const void *second)
{
    const tw_rpg_layer *a = *(tw_rpg_layer *const *)first;
    const tw_rpg_layer *b = *(tw_rpg_layer *const *)second;
    int order = tw_rpg_compare_layers(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* Puts the layers back to front, and returns whether that moved any. The order of sorting layers is
 * a setting of the Unity project, so between different ones the list's order has to do. */
static bool sort_layers(tw_rpg_tree *tree)
{
    tw_rpg_layer **layers = tree->layers.items;
    for (uint32_t start = 0, end = 0; start < tree->layers.count; start = end) {
        while (end < tree->layers.count &&
               tw_equal(layers[end]->sorting_layer, layers[start]->sorting_layer))
            end++;
        qsort(layers + start, end - start, sizeof *layers, compare_in_picture);
    }
    bool has_moved = false;
    for (uint32_t i = 0; i < tree->layers.count; i++)
        has_moved |= layers[i]->index != i;
    return has_moved;
}

/* Early releases keep the version on saving, so old files are known by their lack of fields. */
static void complete_old_layers(const tw_rpg_tree *tree)
{
    static const tw_rpg_layer old[] = {
        {.name = "Ground", .type = TW_RPG_GROUND, .depth = 1},
        {.name = "Ground Overlay", .type = TW_RPG_GROUND, .depth = 0.5},
        {.name = "Overlay", .type = TW_RPG_OVERLAY, .depth = -1},
    };
    for (uint32_t i = 0; i < tree->layers.count; i++) {
        if (tree->layers.items[i]->has_fields)
            return;
    }
    for (uint32_t i = 0; i < tree->layers.count && i < TW_COUNT_OF(old); i++) {
        tree->layers.items[i]->name = old[i].name;
        tree->layers.items[i]->type = old[i].type;
        tree->layers.items[i]->depth = old[i].depth;
    }
}

static bool is_newer(const char *version, const char *known)
{
    char *rest = NULL;
    char *known_rest = NULL;
    unsigned long part = strtoul(version, &rest, 10);
    unsigned long known_part = strtoul(known, &known_rest, 10);
    if (part != known_part || *rest != '.' || *known_rest != '.')
        return part > known_part;
    return is_newer(rest + 1, known_rest + 1);
}

static bool add_properties(tw_arena *arena, tw_layer *layer, const tw_rpg_layer *source,
                           bool needs_index)
{
    tw_property sorting = {.as.string = tw_copy_string(arena, source->sorting_layer)};
    tw_property order = {.type = TW_VALUE_INT, .as.integer = source->sorting_order};
    tw_property depth = {.type = TW_VALUE_FLOAT, .as.number = source->depth};
    tw_property index = {.type = TW_VALUE_INT, .as.integer = source->index};
    return sorting.as.string &&
           tw_add_property(arena, &layer->properties, "SortingLayer", sorting) &&
           tw_add_property(arena, &layer->properties, "SortingOrder", order) &&
           tw_add_property(arena, &layer->properties, "Depth", depth) &&
           (!needs_index || tw_add_property(arena, &layer->properties, TW_RPG_LIST_INDEX, index));
}

static bool add_layer(tw_arena *arena, tw_map *map, const tw_rpg_layer *source, bool needs_index)
{
    bool is_fog = source->type == TW_RPG_FOG;
    tw_layer *layer = tw_layer_new(arena, map, is_fog ? TW_LAYER_VALUES : TW_LAYER_TILES);
    TW_CHECK(layer && TW_PUSH(arena, map->layers, layer));
    layer->id = map->next_layer_id++;
    layer->name = tw_copy_string(arena, source->name);
    char room[TW_NUMBER_SIZE];
    layer->class_name = tw_copy_string(arena, tw_name_at(tw_rpg_layer_types, source->type, room));
    layer->is_visible = source->is_visible;
    layer->is_fog = is_fog;
    return layer->name && layer->class_name && add_properties(arena, layer, source, needs_index);
}

static bool prepare_tiles(tw_rpg_art *art, const tw_int_list *runs, const char *where)
{
    for (uint32_t i = 0; i < runs->count; i++) {
        if (runs->items[i] >= TW_RPG_NUMBER_LIMIT)
            return tw_fail(art->job, TW_ERROR_INVALID,
                           "%s: tile number %d is past any tileset; the highest is %d", where,
                           runs->items[i], TW_RPG_NUMBER_LIMIT - 1);
    }
    return tw_rpg_art_prepare(art, runs->items, runs->count, where);
}

static bool add_piece(tw_rpg_art *art, tw_map *map, tw_layer *layer, tw_grid_piece piece)
{
    size_t count = tw_area_size(piece.area);
    if (!layer->is_fog) {
        for (size_t i = 0; i < count; i++)
            piece.numbers[i] ^= (uint32_t)TW_RPG_EMPTY;
        return tw_rpg_art_fill(art, map, layer, piece.area, (const int32_t *)piece.numbers, NULL);
    }
    tw_arena *arena = tw_project_arena(art->project);
    uint32_t *values = tw_alloc_uninitialised(arena, count, sizeof *values);
    TW_CHECK(values);
    for (size_t i = 0; i < count; i++)
        values[i] = tw_rpg_unpack_fog((int32_t)piece.numbers[i]);
    return tw_layer_add_values(arena, layer, piece.area, values);
}

static bool fill_layer(tw_rpg_art *art, tw_map *map, tw_layer *layer, const tw_int_list *runs,
                       tw_arena *room)
{
    int32_t nothing = layer->is_fog ? 0 : TW_RPG_EMPTY;
    bool is_sparse = tw_is_vast(map->width, map->height, map->layers.count) &&
                     tw_is_mostly_empty(map->width, map->height, tw_rpg_count_cells(runs, nothing));
    tw_cell_grid grid;
    TW_CHECK(tw_cell_grid_begin(&grid, art->job, room, map->width, map->height, is_sparse) &&
             tw_rpg_unpack_runs(runs, nothing, &grid, tw_place_name(art->job, map, layer)));
    for (uint32_t i = 0; i < grid.pieces.count; i++)
        TW_CHECK(add_piece(art, map, layer, *grid.pieces.items[i]));
    return true;
}

/* The editor holds every cell of every layer, so all count against the limit, and before any is
 * made. */
static bool add_cells(tw_rpg_art *art, tw_map *map, const tw_rpg_tree *tree)
{
    tw_job *job = art->job;
    uint64_t cells_before = job->cells_taken;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const tw_layer *layer = map->layers.items[i];
        TW_CHECK(tw_take_cells(job, map->width, map->height));
        TW_CHECK(layer->is_fog ||
                 prepare_tiles(art, &tree->layers.items[i]->runs, tw_place_name(job, map, layer)));
    }
    job->cells_taken = cells_before;
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < map->layers.count; i++) {
        tw_arena room = tw_arena_make(job->options.allocator);
        succeeded = fill_layer(art, map, map->layers.items[i], &tree->layers.items[i]->runs, &room);
        tw_arena_free(&room);
    }
    return succeeded;
}

bool tw_rpg_add_map(tw_reader *reader, tw_rpg_art *art, tw_rpg_tree *tree)
{
    const char *path = reader->input->path;
    if (tree->width < 1 || tree->height < 1)
        return tw_fail(reader->job, TW_ERROR_INVALID,
                       "TileMapWidth and TileMapHeight must be at least 1, and are %d and %d",
                       tree->width, tree->height);
    if (tree->version && is_newer(tree->version, TW_RPG_VERSION))
        tw_warn(reader->job, TW_WARNING_NEWER_VERSION, path, 1,
                "data version %.20s is newer than " TW_RPG_VERSION ", the last that is known",
                tree->version);
    tw_map *map = tw_project_add_map(reader->project);
    TW_CHECK(map);
    map->name = tw_path_stem(reader->arena, path);
    TW_CHECK(map->name);
    map->width = tree->width;
    map->height = tree->height;
    map->cell_width = map->cell_height = art->tile_size;
    tw_map_measure(map);

    complete_old_layers(tree);
    bool needs_index = sort_layers(tree);
    for (uint32_t i = 0; i < tree->layers.count; i++)
        TW_CHECK(add_layer(reader->arena, map, tree->layers.items[i], needs_index));
    return add_cells(art, map, tree);
}
