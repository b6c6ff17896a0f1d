/* Merging a map that a side has resized. */
#include "merge/merging.h"

#include "brush/grid.h"
#include "diff/cells.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/properties.h"
#include "model/walk.h"

/* A level's size is in pixels, and its count of cells follows from that. */
static bool have_same_size(const tw_map *a, const tw_map *b)
{
    if (a->is_infinite || b->is_infinite)
        return a->is_infinite == b->is_infinite;
    return a->uid != TW_NO_UID
               ? a->pixel_width == b->pixel_width && a->pixel_height == b->pixel_height
               : a->width == b->width && a->height == b->height;
}

bool tw_is_within_version(const tw_match *layer, tw_merge_side side, tw_cell_position cell)
{
    const tw_resize *resize = layer->map->resize;
    const tw_layer *version = layer->items[side];
    if (!resize)
        return true;
    tw_cell_position move;
    tw_shift_in_cells(version, resize->moves[side], &move);
    return tw_bounds_have(tw_layer_bounds(layer->map->items[side], version),
                          (int64_t)cell.x - move.x, (int64_t)cell.y - move.y);
}

/* Moving */

/* A sum such as 10.1 + 32 must equal the 42.1 that an editor wrote. */
static double add_exactly(double position, double shift)
{
    const double precision = 1e8;
    return shift == 0 ? position : round((position + shift) * precision) / precision;
}

static void move_points(const tw_property_list *properties, tw_cell_position cells)
{
    for (uint32_t i = 0; i < properties->count; i++) {
        tw_property *property = properties->items[i];
        if (tw_has_members(property))
            move_points(&property->as.members, cells);
        if (property->type == TW_VALUE_POINT && !property->is_null)
            property->as.point =
                (tw_point){property->as.point.x + cells.x, property->as.point.y + cells.y};
    }
}

static int32_t add_within_reach(int32_t position, int32_t shift)
{
    return tw_nearest_pixel((double)position + shift);
}

static void move_layer(const tw_map *map, tw_layer *layer, tw_cell_position shift)
{
    tw_cell_position cells;
    tw_shift_in_cells(layer, shift, &cells);
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        tw_rect *area = &layer->chunks.items[i]->area;
        area->x = add_within_reach(area->x, cells.x);
        area->y = add_within_reach(area->y, cells.y);
    }
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        tw_placed_tile *tile = &layer->placed.items[i];
        tile->x = add_within_reach(tile->x, shift.x);
        tile->y = add_within_reach(tile->y, shift.y);
        tile->origin_x = add_within_reach(tile->origin_x, cells.x);
        tile->origin_y = add_within_reach(tile->origin_y, cells.y);
    }
    tw_point step = tw_shift_of_objects(map, shift);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        tw_object *object = layer->objects.items[i];
        object->x = add_exactly(object->x, step.x);
        object->y = add_exactly(object->y, step.y);
        move_points(&object->properties, cells);
    }
    if (layer->kind == TW_LAYER_IMAGE && layer->image_fill == TW_FILL_NONE && map->uid == TW_NO_UID)
        layer->offset =
            (tw_point){add_exactly(layer->offset.x, step.x), add_exactly(layer->offset.y, step.y)};
}

/* Cells move only by whole cells. How far objects move on an oblique map is not known. */
static bool can_move(const tw_map *map, tw_cell_position shift)
{
    for (tw_walk at = {0}; (shift.x || shift.y) && tw_next_layer(map, &at);) {
        tw_cell_position cells;
        bool has_cells = at.layer->kind <= TW_LAYER_VALUES && !tw_layer_is_empty(at.layer);
        TW_CHECK((!has_cells || tw_shift_in_cells(at.layer, shift, &cells)) &&
                 (map->projection != TW_OBLIQUE || !at.layer->objects.count));
    }
    return true;
}

/* Lining up */

typedef struct {
    tw_bounds kept; /* The base's cells that the resize has kept. */
    bool is_cut;
} cut_search;

static bool look_for_cut_cell(void *user, const tw_cell_change *change)
{
    cut_search *search = user;
    const tw_cell_stack *cell = &change->second;
    search->is_cut |= (cell->value || cell->brush_id || tw_stack_height(cell)) &&
                      !tw_bounds_have(search->kept, cell->x, cell->y);
    return true;
}

/* Whether the other side has painted where this side's resize has cut the map off. */
static bool cuts_off_edits(tw_merging *merge, const tw_match *map, tw_merge_side side,
                           tw_cell_position shift, bool *cuts_off)
{
    const tw_map *resized = map->items[side];
    cut_search search = {0};
    for (tw_walk at = {0}; tw_next_layer(map->items[tw_other_side(side)], &at);) {
        const tw_layer *base = tw_match_of(merge, at.layer)->items[TW_BASE];
        tw_layer sized = {.kind = at.layer->kind,
                          .definition = at.layer->definition,
                          .cell_width = at.layer->cell_width,
                          .cell_height = at.layer->cell_height};
        tw_cell_position cells;
        tw_shift_in_cells(at.layer, shift, &cells);
        TW_CHECK(tw_size_layer(merge, resized, &sized));
        tw_bounds all = tw_layer_bounds(resized, &sized);
        search.kept = (tw_bounds){all.left - cells.x, all.top - cells.y, all.right - cells.x,
                                  all.bottom - cells.y};
        TW_CHECK(tw_diff_each_cell(&merge->diff, merge->scratch, base ? base : &sized, at.layer,
                                   look_for_cut_cell, &search));
    }
    *cuts_off = search.is_cut;
    return true;
}

static const char *size_text(tw_arena *arena, const tw_map *map)
{
    if (!map || map->is_infinite)
        return map ? "infinite" : "";
    return map->uid != TW_NO_UID
               ? tw_sprintf(arena, "%d x %d pixels", map->pixel_width, map->pixel_height)
               : tw_sprintf(arena, "%d x %d cells", map->width, map->height);
}

static bool add_size_conflict(tw_merging *merge, tw_match *map, const char *what)
{
    tw_arena *scratch = merge->scratch;
    tw_mark mark = {map,
                    {tw_place_of(merge, map), what, size_text(scratch, map->items[TW_BASE]),
                     size_text(scratch, map->items[TW_OURS]),
                     size_text(scratch, map->items[TW_THEIRS])}};
    mark.their_map = tw_duplicate(merge->arena, &tw_map_type, map->items[TW_THEIRS]);
    return mark.their_map && tw_add_mark(merge, mark);
}

/* What is known of the two sides' resizes. */
typedef struct {
    bool is_resized[TW_VERSIONS];
    tw_cell_position shifts[TW_VERSIONS];
    bool are_shifts_known;
    bool has_other_edits; /* Without a shift: whether the side that did not resize has any. */
} resizes;

static bool study_resizes(tw_merging *merge, tw_match *map, resizes *found)
{
    const tw_map *base = map->items[TW_BASE];
    found->are_shifts_known = base != NULL;
    for (tw_merge_side side = TW_OURS; side <= TW_THEIRS; side++) {
        const tw_map *version = map->items[side];
        found->is_resized[side] = !base || !have_same_size(base, version);
        if (found->is_resized[side] && !version->is_infinite && found->are_shifts_known)
            TW_CHECK(
                tw_find_shift(merge, map, side, &found->shifts[side], &found->are_shifts_known));
    }
    for (int side = 0; found->are_shifts_known && side < TW_VERSIONS; side++)
        found->are_shifts_known = can_move(map->items[side], found->shifts[TW_OURS]) &&
                                  can_move(map->items[side], found->shifts[TW_THEIRS]);
    if (found->are_shifts_known || found->is_resized[TW_OURS] == found->is_resized[TW_THEIRS])
        return true;
    /* Edits to properties belong where they are, whatever the shift was. */
    bool needs_shift = false;
    TW_CHECK(tw_are_layers_edited(merge, map, found->is_resized[TW_OURS] ? TW_THEIRS : TW_OURS,
                                  &found->has_other_edits, &needs_shift));
    found->are_shifts_known = found->has_other_edits && !needs_shift;
    memset(found->shifts, 0, sizeof found->shifts);
    return true;
}

/* The side whose size the map gets. */
static bool choose_size(tw_merging *merge, tw_match *map, const resizes *found, tw_merge_side *side)
{
    const char *conflict = NULL;
    bool is_at_odds = false;
    *side = found->is_resized[TW_OURS] ? TW_OURS : TW_THEIRS;
    if (found->is_resized[TW_OURS] && found->is_resized[TW_THEIRS]) {
        is_at_odds =
            !have_same_size(map->items[TW_OURS], map->items[TW_THEIRS]) ||
            memcmp(&found->shifts[TW_OURS], &found->shifts[TW_THEIRS], sizeof *found->shifts) != 0;
        conflict = "size";
    } else if (found->are_shifts_known) {
        TW_CHECK(cuts_off_edits(merge, map, *side, found->shifts[*side], &is_at_odds));
        conflict = "size, which cuts off cells that the other side painted";
    } else {
        is_at_odds = found->has_other_edits;
        conflict = "size, with no way to tell where the other side's edits belong";
    }
    *side = is_at_odds ? tw_winner(merge) : *side;
    return !is_at_odds || add_size_conflict(merge, map, conflict);
}

bool tw_line_up_maps(tw_merging *merge, tw_match *map, tw_merge_side *only)
{
    resizes found = {0};
    tw_merge_side winner = TW_OURS;
    TW_CHECK(!tw_is_on_both_sides(map) || study_resizes(merge, map, &found));
    if (!found.is_resized[TW_OURS] && !found.is_resized[TW_THEIRS])
        return true;
    /* Two maps of one size with no shift to go by are compared as they lie. */
    if (!found.are_shifts_known && have_same_size(map->items[TW_OURS], map->items[TW_THEIRS]))
        return true;
    map->resize = tw_alloc(merge->scratch, 1, sizeof *map->resize);
    TW_CHECK(map->resize && choose_size(merge, map, &found, &winner));
    map->resize->winner = *(tw_map *)map->items[winner];
    if (!found.are_shifts_known) {
        *only = winner;
        return true;
    }
    for (int side = 0; side < TW_VERSIONS; side++) {
        tw_map *version = map->items[side];
        tw_cell_position move = {found.shifts[winner].x - found.shifts[side].x,
                                 found.shifts[winner].y - found.shifts[side].y};
        map->resize->moves[side] = move;
        for (tw_walk at = {0}; (move.x || move.y) && tw_next_layer(version, &at);)
            move_layer(version, at.layer, move);
        move_points(&version->properties,
                    (tw_cell_position){move.x / TW_MAX(version->cell_width, 1),
                                       move.y / TW_MAX(version->cell_height, 1)});
    }
    return true;
}

/* The merged size */

static bool reshape_chunk(tw_merging *merge, const tw_layer *layer, tw_chunk *chunk,
                          tw_bounds bounds)
{
    tw_rect area = {(int32_t)bounds.left, (int32_t)bounds.top,
                    (int32_t)TW_MAX(bounds.right - bounds.left, 0),
                    (int32_t)TW_MAX(bounds.bottom - bounds.top, 0)};
    if (tw_is_same_rect(area, chunk->area))
        return true;
    TW_CHECK(tw_take_cells(merge->job, area.width, area.height));
    tw_chunk reshaped = {area, tw_alloc(merge->arena, tw_area_size(area), sizeof(tw_cell)),
                         chunk->numbering};
    TW_CHECK(reshaped.cells);
    if (layer->kind == TW_LAYER_TILES)
        memset(reshaped.cells, 0xFF, tw_area_size(area) * sizeof(tw_cell));
    tw_bounds shared = tw_bounds_cut(bounds, tw_bounds_of(chunk->area));
    for (int64_t y = shared.top; shared.left < shared.right && y < shared.bottom; y++)
        memcpy(tw_chunk_cell(&reshaped, shared.left, y), tw_chunk_cell(chunk, shared.left, y),
               (size_t)(shared.right - shared.left) * sizeof(tw_cell));
    *chunk = reshaped;
    return true;
}

bool tw_size_layer(tw_merging *merge, const tw_map *map, tw_layer *layer)
{
    if (layer->definition) {
        layer->width = (int32_t)tw_divide_up(map->pixel_width, TW_MAX(layer->cell_width, 1));
        layer->height = (int32_t)tw_divide_up(map->pixel_height, TW_MAX(layer->cell_height, 1));
    } else if (layer->kind <= TW_LAYER_VALUES) {
        layer->width = map->width;
        layer->height = map->height;
    }
    tw_bounds all = tw_layer_bounds(map, layer);
    for (uint32_t i = 0; !map->is_infinite && i < layer->chunks.count; i++) {
        tw_chunk *chunk = layer->chunks.items[i];
        TW_CHECK(reshape_chunk(
            merge, layer, chunk,
            layer->chunks.count == 1 ? all : tw_bounds_cut(all, tw_bounds_of(chunk->area))));
    }
    TW_KEEP_IF(layer->chunks, i, tw_area_size(layer->chunks.items[i]->area));
    TW_KEEP_IF(
        layer->placed, i,
        tw_bounds_have(all, layer->placed.items[i].origin_x, layer->placed.items[i].origin_y));
    return true;
}

static bool apply_size(tw_merging *merge, tw_map *map, const tw_map *sized)
{
    map->is_infinite = sized->is_infinite;
    map->width = sized->width;
    map->height = sized->height;
    if (map->uid == TW_NO_UID) {
        tw_map_measure(map);
    } else {
        map->pixel_width = sized->pixel_width;
        map->pixel_height = sized->pixel_height;
    }
    for (tw_walk at = {0}; tw_next_layer(map, &at);)
        TW_CHECK(tw_size_layer(merge, map, at.layer));
    return true;
}

bool tw_apply_sizes(tw_merging *merge)
{
    const tw_map_list *maps = &merge->projects[TW_OURS]->maps;
    for (uint32_t i = 0; i < maps->count; i++) {
        const tw_resize *resize = tw_match_of(merge, maps->items[i])->resize;
        TW_CHECK(!resize || apply_size(merge, maps->items[i], &resize->winner));
    }
    return true;
}
