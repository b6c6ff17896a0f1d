/* Merging the cells of a layer one by one. */
#include "merge/merging.h"

#include "diff/cells.h"
#include "edit/setter.h"
#include "model/cells.h"

typedef struct {
    tw_cell_position at;
    bool is_painted; /* Otherwise a brush has only chosen another tile for it. */
} change;

/* The cells in which two versions differ, row by row. */
typedef struct {
    tw_arena *arena;
    TW_LIST(change) changes;
    uint32_t next; /* Where the last search stopped. */
} change_list;

static bool add_change(void *user, const tw_cell_change *cell)
{
    change_list *list = user;
    bool is_painted = !cell->first.brush_id || cell->first.brush_id != cell->second.brush_id;
    return TW_PUSH(list->arena, list->changes,
                   ((change){{cell->first.x, cell->first.y}, is_painted}));
}

static bool is_before(tw_cell_position a, tw_cell_position b)
{
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Cells must be asked for in their order. */
static const change *find_change(change_list *list, tw_cell_position at)
{
    while (list->next < list->changes.count && is_before(list->changes.items[list->next].at, at))
        list->next++;
    TW_CHECK(list->next < list->changes.count &&
             !is_before(at, list->changes.items[list->next].at));
    return &list->changes.items[list->next];
}

static uint64_t key_of(int64_t x, int64_t y)
{
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static bool index_cells(tw_arena *arena, const tw_cell_list *cells, tw_table *index)
{
    for (uint32_t i = 0; i < cells->count; i++)
        TW_CHECK(tw_table_put_number(arena, index, key_of(cells->items[i].x, cells->items[i].y),
                                     &cells->items[i]));
    return true;
}

typedef struct {
    tw_merging *merge;
    tw_match *match;
    tw_arena arena;
    tw_layer blank; /* The base of a layer that both sides have added. */
    change_list of_side[TW_VERSIONS], between_sides;
    tw_cell_list conflicts;
} layer_merge;

static const tw_layer *version_of(const layer_merge *state, tw_merge_side side)
{
    return state->match->items[side] ? state->match->items[side] : &state->blank;
}

static bool list_changes(layer_merge *state, tw_merge_side first, tw_merge_side second,
                         change_list *list)
{
    list->arena = &state->arena;
    return tw_diff_each_cell(&state->merge->diff, &state->arena, version_of(state, first),
                             version_of(state, second), add_change, list);
}

/* Conflicts */

static const char *cell_text(tw_arena *arena, const tw_layer *layer, tw_cell_position at)
{
    tw_cell_stack cell;
    TW_CHECK(tw_stack_at(arena, layer, at, &cell));
    return cell.value ? tw_sprintf(arena, "%u", cell.value) : tw_stack_text(arena, &cell);
}

static bool add_cell_conflict(const layer_merge *state, tw_cell_list cells)
{
    tw_merging *merge = state->merge;
    tw_cell_position at = cells.items[0];
    const char *layer = tw_place_of(merge, state->match);
    tw_conflict told = {
        layer ? tw_sprintf(merge->scratch, "%s, cell (%d, %d)", layer, at.x, at.y) : NULL,
        state->blank.kind == TW_LAYER_VALUES ? "value" : "tile",
        cell_text(merge->scratch, version_of(state, TW_BASE), at),
        cell_text(merge->scratch, version_of(state, TW_OURS), at),
        cell_text(merge->scratch, version_of(state, TW_THEIRS), at),
    };
    return tw_add_mark(merge, (tw_mark){state->match, told, cells});
}

/* Adds to `cells` all that touch them, and all that touch those. */
static bool gather_touching(layer_merge *state, const tw_table *index, bool *is_taken,
                            tw_cell_list *cells)
{
    for (uint32_t i = 0; i < cells->count; i++) {
        for (int around = 0; around < 9; around++) {
            const tw_cell_position *cell =
                tw_table_get_number(index, key_of((int64_t)cells->items[i].x + around % 3 - 1,
                                                  (int64_t)cells->items[i].y + around / 3 - 1));
            if (!cell || is_taken[cell - state->conflicts.items])
                continue;
            is_taken[cell - state->conflicts.items] = true;
            TW_CHECK(TW_PUSH(state->merge->scratch, *cells, *cell));
        }
    }
    return true;
}

/* Cells that touch are one conflict. */
static bool report_conflicts(layer_merge *state)
{
    tw_table index = {0};
    bool *is_taken = tw_alloc(&state->arena, state->conflicts.count, sizeof *is_taken);
    TW_CHECK(is_taken && index_cells(&state->arena, &state->conflicts, &index));
    for (uint32_t i = 0; i < state->conflicts.count; i++) {
        tw_cell_list cells = {0};
        if (is_taken[i])
            continue;
        is_taken[i] = true;
        TW_CHECK(TW_PUSH(state->merge->scratch, cells, state->conflicts.items[i]) &&
                 gather_touching(state, &index, is_taken, &cells) &&
                 add_cell_conflict(state, cells));
    }
    return true;
}

/* The cells of one grid say nothing about those of another. */
static bool check_grids(const layer_merge *state)
{
    const tw_layer *base = state->match->items[TW_BASE];
    const tw_layer *ours = state->match->items[TW_OURS];
    const tw_layer *theirs = state->match->items[TW_THEIRS];
    if (!base || !ours->definition || ours->cell_width == theirs->cell_width)
        return true;
    tw_merge_side painter = ours->cell_width == base->cell_width ? TW_OURS : TW_THEIRS;
    return !state->of_side[painter].changes.count ||
           tw_add_field_conflict(state->merge, state->match,
                                 tw_find_attribute(tw_layer_type.attributes, "cell_width"));
}

/* Comparing */

static bool choose_cell(layer_merge *state, const change *cell)
{
    tw_cell_edits *edits = state->match->cell_edits;
    const change *ours = find_change(&state->of_side[TW_OURS], cell->at);
    const change *theirs = find_change(&state->of_side[TW_THEIRS], cell->at);
    if (!tw_is_within_version(state->match, TW_THEIRS, cell->at))
        return true;
    bool takes_theirs = !ours || !tw_is_within_version(state->match, TW_OURS, cell->at);
    if (!takes_theirs && ours && theirs) {
        bool is_at_odds = cell->is_painted && ours->is_painted && theirs->is_painted;
        TW_CHECK(!is_at_odds || TW_PUSH(&state->arena, state->conflicts, cell->at));
        takes_theirs = is_at_odds ? tw_winner(state->merge) == TW_THEIRS : !ours->is_painted;
    }
    return !takes_theirs || TW_PUSH(state->merge->scratch, edits->to_take, cell->at);
}

/* The tile of a brush cell depends on its neighbours, so near both sides' edits neither has it
 * right. */
static bool find_shared_neighbours(layer_merge *state)
{
    tw_table near_ours = {0};
    for (tw_merge_side side = TW_OURS; side <= TW_THEIRS; side++) {
        for (uint32_t i = 0; i < state->of_side[side].changes.count; i++) {
            const change *cell = &state->of_side[side].changes.items[i];
            int reach = cell->is_painted ? 1 : 0;
            for (int64_t y = (int64_t)cell->at.y - reach; y <= (int64_t)cell->at.y + reach; y++) {
                for (int64_t x = (int64_t)cell->at.x - reach; x <= (int64_t)cell->at.x + reach;
                     x++) {
                    if (side == TW_OURS)
                        TW_CHECK(tw_table_add_number(&state->arena, &near_ours, key_of(x, y)));
                    else if (tw_table_get_number(&near_ours, key_of(x, y)))
                        TW_CHECK(TW_PUSH(state->merge->scratch,
                                         state->match->cell_edits->to_choose_again,
                                         ((tw_cell_position){(int32_t)x, (int32_t)y})));
                }
            }
        }
    }
    return true;
}

static bool compare_cells(layer_merge *state)
{
    tw_cell_edits *edits = state->match->cell_edits;
    for (tw_merge_side side = TW_OURS; side <= TW_THEIRS; side++) {
        const change_list *list = &state->of_side[side];
        TW_CHECK(list_changes(state, TW_BASE, side, &state->of_side[side]));
        for (uint32_t i = 0; i < list->changes.count; i++) {
            tw_cell_position at = list->changes.items[i].at;
            edits->changed[side] = tw_rect_union(edits->changed[side], (tw_rect){at.x, at.y, 1, 1});
        }
    }
    TW_CHECK(check_grids(state));
    bool is_resized = state->match->map->resize != NULL;
    if (!is_resized && (!edits->changed[TW_OURS].width || !edits->changed[TW_THEIRS].width)) {
        edits->takes_all = edits->changed[TW_THEIRS].width > 0;
        return true;
    }
    TW_CHECK(list_changes(state, TW_OURS, TW_THEIRS, &state->between_sides));
    for (uint32_t i = 0; i < state->between_sides.changes.count; i++)
        TW_CHECK(choose_cell(state, &state->between_sides.changes.items[i]));
    bool has_brushes = state->merge->projects[TW_OURS]->brushes.count && edits->to_take.count;
    return report_conflicts(state) && (!has_brushes || find_shared_neighbours(state));
}

bool tw_compare_cells(tw_merging *merge, tw_match *layer)
{
    tw_layer_kind kind = ((tw_layer *)layer->result)->kind;
    if (!tw_is_on_both_sides(layer) || kind > TW_LAYER_VALUES)
        return true;
    layer_merge state = {merge, layer, tw_arena_make(&merge->scratch->allocator), {kind}};
    layer->cell_edits = tw_alloc(merge->scratch, 1, sizeof *layer->cell_edits);
    bool succeeded = layer->cell_edits && compare_cells(&state);
    tw_arena_free(&state.arena);
    return succeeded;
}

/* Copying */

static tw_tile_ref relinked(const tw_merging *merge, tw_tile_ref tile)
{
    const tw_match *tileset = tw_match_of(merge, tile.tileset);
    tile.tileset = tileset ? tw_latest(tileset) : NULL;
    return tile;
}

/* Replaces the tiles that were stacked by hand on `cells`, or on all cells for NULL. */
static bool copy_stacks(tw_merging *merge, const tw_layer *from, tw_layer *to,
                        const tw_cell_list *cells)
{
    tw_table index = {0};
    tw_placed_tile_list merged = {0};
    TW_CHECK(!cells || !(from->placed.count + to->placed.count) ||
             index_cells(merge->scratch, cells, &index));
    for (int is_theirs = 0; is_theirs <= 1; is_theirs++) {
        const tw_layer *layer = is_theirs ? from : to;
        for (uint32_t i = 0; i < layer->placed.count; i++) {
            tw_placed_tile placed = layer->placed.items[i];
            tw_cell_position at = tw_cell_of_placed(layer, &placed);
            bool is_replaced = placed.rule_uid == TW_NO_UID &&
                               (!cells || tw_table_get_number(&index, key_of(at.x, at.y)));
            placed.tile = relinked(merge, placed.tile);
            TW_CHECK(is_replaced != is_theirs || TW_PUSH(merge->arena, merged, placed));
        }
    }
    to->placed = merged;
    return true;
}

static bool copy_cell(const tw_merging *merge, tw_setter *setter, tw_store *store,
                      tw_chunk_finder *from, tw_cell_position at)
{
    bool has_values = setter->layer->kind == TW_LAYER_VALUES;
    tw_cell nothing = has_values ? 0 : TW_CELL_EMPTY;
    const tw_chunk *source = tw_find_chunk(from, at.x, at.y);
    tw_cell cell = source ? *tw_chunk_cell(source, at.x, at.y) : nothing;
    tw_chunk *chunk = NULL;
    TW_CHECK(tw_setter_chunk(setter, at.x, at.y, cell != nothing, &chunk));
    if (chunk && has_values)
        *tw_chunk_cell(chunk, at.x, at.y) = cell;
    return !chunk || has_values ||
           tw_store_tile(store, chunk, tw_chunk_cell(chunk, at.x, at.y),
                         (uint32_t)TW_MAX(tw_cell_brush_id(cell), 0),
                         relinked(merge, tw_chunk_tile(source, cell)));
}

bool tw_copy_cells(tw_merging *merge, tw_map *map, const tw_layer *from, tw_layer *to,
                   const tw_cell_list *cells)
{
    static const tw_map boundless = {.is_infinite = true};
    tw_setter setter = {map, to, .edit = {merge->job, merge->projects[TW_OURS], merge->arena},
                        .scratch = tw_arena_make(&merge->scratch->allocator)};
    tw_store store = {merge->arena, &setter.scratch, map, to};
    tw_chunk_finder source;
    bool succeeded =
        tw_chunk_finder_make(&setter.scratch, &boundless, from, TW_ALL_CELLS, &source) &&
        tw_chunk_finder_make(&setter.scratch, map, to, TW_ALL_CELLS, &setter.chunks);
    tw_bounds bounds = tw_layer_bounds(map, to);
    for (uint32_t i = 0; succeeded && i < cells->count; i++)
        succeeded = !tw_bounds_have(bounds, cells->items[i].x, cells->items[i].y) ||
                    copy_cell(merge, &setter, &store, &source, cells->items[i]);
    succeeded = succeeded && tw_store_finish(&store);
    tw_arena_free(&setter.scratch);
    return succeeded && copy_stacks(merge, from, to, cells);
}

/* The end of the merge gives a tile to each brush cell that is not marked as updated. */
static bool ask_brushes_again(tw_merging *merge, const tw_map *map, const tw_layer *layer,
                              const tw_cell_list *cells)
{
    tw_chunk_finder finder;
    TW_CHECK(tw_chunk_finder_make(merge->scratch, map, layer, TW_ALL_CELLS, &finder));
    for (uint32_t i = 0; i < cells->count; i++) {
        const tw_chunk *chunk = tw_find_chunk(&finder, cells->items[i].x, cells->items[i].y);
        tw_cell *cell = chunk ? tw_chunk_cell(chunk, cells->items[i].x, cells->items[i].y) : NULL;
        if (cell && tw_cell_brush_id(*cell) > 0)
            *cell &= ~TW_CELL_UPDATED;
    }
    return true;
}

bool tw_take_their_cells(tw_merging *merge, tw_match *layer)
{
    const tw_cell_edits *edits = layer->cell_edits;
    const tw_layer *theirs = layer->items[TW_THEIRS];
    tw_layer *ours = layer->result;
    if (edits && edits->takes_all) {
        ours->chunks = theirs->chunks;
        return copy_stacks(merge, theirs, ours, NULL) && tw_relink(merge, &tw_layer_type, ours);
    }
    if (!edits || !edits->to_take.count)
        return true;
    return tw_copy_cells(merge, layer->map->result, theirs, ours, &edits->to_take) &&
           (ours->kind != TW_LAYER_TILES ||
            ask_brushes_again(merge, layer->map->result, ours, &edits->to_choose_again));
}
