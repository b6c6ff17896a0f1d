/* Comparing what lies in the cells of two layers, whatever their chunks. Each layer is read in
 * the order of rows, cell by cell, passing over what is empty. */
#include "diff/cells.h"

#include "model/cells.h"
#include "model/geometry.h"

enum {
    KNOWN_PAIRS = 4096
};

/* A cell's coordinates as one number that sorts by row, then column. */
typedef uint64_t position;
#define PAST_THE_END UINT64_MAX

static position position_of(int64_t x, int64_t y)
{
    return (position)(uint32_t)(y - INT32_MIN) << 32 | (uint32_t)(x - INT32_MIN);
}

/* A row of a chunk, or a placed tile. */
typedef struct tw_cell_run {
    position start;
    uint32_t order; /* Among those that start at one position. */
    uint32_t length;
    const tw_chunk *chunk;
    const tw_cell *cells;
} run;

typedef TW_LIST(run) run_list;

typedef struct {
    const tw_layer *layer;
    run_list rows, placed;
    uint32_t row, column, next_placed;
} cursor;

static int compare_runs(const void *first, const void *second)
{
    const run *a = first;
    const run *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

tw_cell_position tw_cell_of_placed(const tw_layer *layer, const tw_placed_tile *tile)
{
    return (tw_cell_position){(int32_t)tw_divide_down(tile->x, TW_MAX(layer->cell_width, 1)),
                              (int32_t)tw_divide_down(tile->y, TW_MAX(layer->cell_height, 1))};
}

static bool start_cursor(const tw_comparison *diff, tw_arena *arena, const tw_layer *layer,
                         cursor *reading)
{
    *reading = (cursor){layer};
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        const tw_chunk *chunk = layer->chunks.items[i];
        tw_rect area = chunk->area;
        for (int32_t y = 0; area.width > 0 && y < area.height; y++) {
            run row = {position_of(area.x, (int64_t)area.y + y), i, (uint32_t)area.width, chunk,
                       chunk->cells + (size_t)y * (size_t)area.width};
            TW_CHECK(TW_PUSH(arena, reading->rows, row));
        }
    }
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *tile = &layer->placed.items[i];
        tw_cell_position at = tw_cell_of_placed(layer, tile);
        TW_CHECK((diff->ignores_made_tiles && tile->rule_uid != TW_NO_UID) ||
                 TW_PUSH(arena, reading->placed, ((run){position_of(at.x, at.y), i})));
    }
    TW_SORT(reading->rows, compare_runs);
    TW_SORT(reading->placed, compare_runs);
    return true;
}

/* Moves to the next cell of the chunks that is not empty, and returns its row, or NULL. */
static const run *skip_empty(cursor *reading)
{
    tw_cell nothing = reading->layer->kind == TW_LAYER_VALUES ? 0 : TW_CELL_EMPTY;
    for (; reading->row < reading->rows.count; reading->row++, reading->column = 0) {
        const run *row = &reading->rows.items[reading->row];
        for (; reading->column < row->length; reading->column++) {
            if (row->cells[reading->column] != nothing)
                return row;
        }
    }
    return NULL;
}

/* Lowers `*at` to the cursor's next position. False if it has none. */
static bool look_ahead(cursor *reading, position *at)
{
    const run *row = skip_empty(reading);
    bool has_placed = reading->next_placed < reading->placed.count;
    if (row)
        *at = TW_MIN(*at, row->start + reading->column);
    if (has_placed)
        *at = TW_MIN(*at, reading->placed.items[reading->next_placed].start);
    return row || has_placed;
}

static tw_cell_stack take(cursor *reading, position at)
{
    tw_cell_stack cell = {reading->layer, (int32_t)((int64_t)(at & UINT32_MAX) + INT32_MIN),
                          (int32_t)((int64_t)(at >> 32) + INT32_MIN)};
    const run *row = skip_empty(reading);
    if (row && row->start + reading->column == at) {
        tw_cell raw = row->cells[reading->column++];
        if (reading->layer->kind == TW_LAYER_VALUES) {
            cell.value = raw;
        } else {
            cell.tile = tw_chunk_tile(row->chunk, raw);
            cell.brush_id = (uint32_t)tw_cell_brush_id(raw);
        }
    }
    uint32_t first = reading->next_placed;
    while (reading->next_placed < reading->placed.count &&
           reading->placed.items[reading->next_placed].start == at)
        reading->next_placed++;
    cell.placed_count = reading->next_placed - first;
    cell.placed = cell.placed_count ? &reading->placed.items[first] : NULL;
    return cell;
}

bool tw_stack_at(tw_arena *arena, const tw_layer *layer, tw_cell_position at, tw_cell_stack *cell)
{
    run_list placed = {0};
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *tile = &layer->placed.items[i];
        tw_cell_position start = tw_cell_of_placed(layer, tile);
        if (tile->rule_uid == TW_NO_UID && start.x == at.x && start.y == at.y)
            TW_CHECK(TW_PUSH(arena, placed, ((run){position_of(at.x, at.y), i})));
    }
    *cell = (tw_cell_stack){layer,
                            at.x,
                            at.y,
                            .value = tw_layer_value(layer, at.x, at.y),
                            .tile = tw_layer_tile(layer, at.x, at.y),
                            .placed = placed.items,
                            .placed_count = placed.count};
    return true;
}

uint32_t tw_stack_height(const tw_cell_stack *cell)
{
    return cell->placed_count + tw_is_tile(cell->tile);
}

tw_stacked_tile tw_as_stacked(const tw_layer *layer, const tw_placed_tile *tile)
{
    tw_cell_position cell = tw_cell_of_placed(layer, tile);
    return (tw_stacked_tile){tile->tile, tile->x - (int64_t)cell.x * layer->cell_width,
                             tile->y - (int64_t)cell.y * layer->cell_height, tile->alpha, tile};
}

tw_stacked_tile tw_tile_in_stack(const tw_cell_stack *cell, uint32_t level)
{
    if (tw_is_tile(cell->tile) && level-- == 0)
        return (tw_stacked_tile){cell->tile, .alpha = 1};
    return tw_as_stacked(cell->layer, &cell->layer->placed.items[cell->placed[level].order]);
}

/* Which rule made a tile is known only where both layers have a definition. */
static bool have_same_maker(const tw_placed_tile *a, const tw_placed_tile *b)
{
    if (a && b)
        return a->rule_uid == b->rule_uid && a->origin_x == b->origin_x &&
               a->origin_y == b->origin_y;
    return (!a || a->rule_uid == TW_NO_UID) && (!b || b->rule_uid == TW_NO_UID);
}

static bool are_same_stacks(const tw_comparison *diff, const tw_cell_stack *first,
                            const tw_cell_stack *second)
{
    bool knows_makers = !first->layer->definition == !second->layer->definition;
    bool is_same = tw_stack_height(first) == tw_stack_height(second);
    for (uint32_t i = 0; is_same && i < tw_stack_height(first); i++) {
        tw_stacked_tile a = tw_tile_in_stack(first, i);
        tw_stacked_tile b = tw_tile_in_stack(second, i);
        is_same = tw_diff_is_same_tile(diff, a.tile, b.tile) && a.shift_x == b.shift_x &&
                  a.shift_y == b.shift_y && a.alpha == b.alpha &&
                  (!knows_makers || have_same_maker(a.placed, b.placed));
    }
    return is_same;
}

/* Pairs of cells that have been found to mean the same, in chunks with these numberings. */
typedef struct {
    const tw_numbering *first_numbering, *second_numbering;
    tw_cell first[KNOWN_PAIRS], second[KNOWN_PAIRS];
} known_pairs;

static bool are_same_cells(const tw_comparison *diff, const run *first, tw_cell a,
                           const run *second, tw_cell b)
{
    return tw_cell_brush_id(a) == tw_cell_brush_id(b) &&
           tw_diff_is_same_tile(diff, tw_chunk_tile(first->chunk, a),
                                tw_chunk_tile(second->chunk, b));
}

static void forget_other_numberings(known_pairs *known, const run *first, const run *second)
{
    if (known->first_numbering == first->chunk->numbering &&
        known->second_numbering == second->chunk->numbering)
        return;
    memset(known, 0xFF, sizeof *known); /* Two empty cells are the same. */
    known->first_numbering = first->chunk->numbering;
    known->second_numbering = second->chunk->numbering;
}

/* The cells from a cursor to the end of its row, or to its next placed tile. */
static uint64_t plain_cells_ahead(const cursor *reading, const run *row)
{
    uint64_t count = row->length - reading->column;
    if (reading->next_placed == reading->placed.count)
        return count;
    position at = row->start + reading->column;
    position placed = reading->placed.items[reading->next_placed].start;
    return placed <= at ? 0 : TW_MIN(count, placed - at);
}

/* Nearly all cells are the same in both layers, so those get a loop of their own. */
static void skip_same(const tw_comparison *diff, cursor *first, cursor *second, known_pairs *known)
{
    const run *a = skip_empty(first);
    const run *b = skip_empty(second);
    if (!a || !b || a->start + first->column != b->start + second->column ||
        first->layer->kind != second->layer->kind)
        return;
    uint64_t count = TW_MIN(plain_cells_ahead(first, a), plain_cells_ahead(second, b));
    const tw_cell *a_cells = a->cells + first->column;
    const tw_cell *b_cells = b->cells + second->column;
    bool has_values = first->layer->kind == TW_LAYER_VALUES;
    forget_other_numberings(known, a, b);
    uint32_t i = 0;
    while (has_values && i < count && a_cells[i] == b_cells[i])
        i++;
    for (; !has_values && i < count; i++) {
        uint32_t slot = (a_cells[i] ^ a_cells[i] >> 20) % KNOWN_PAIRS;
        if (known->first[slot] == a_cells[i] && known->second[slot] == b_cells[i])
            continue;
        if (!are_same_cells(diff, a, a_cells[i], b, b_cells[i]))
            break;
        known->first[slot] = a_cells[i];
        known->second[slot] = b_cells[i];
    }
    first->column += i;
    second->column += i;
}

bool tw_diff_each_cell(const tw_comparison *diff, tw_arena *arena, const tw_layer *first,
                       const tw_layer *second,
                       bool (*visit)(void *user, const tw_cell_change *change), void *user)
{
    cursor a;
    cursor b;
    known_pairs known;
    known.first_numbering = known.second_numbering = NULL;
    TW_CHECK(start_cursor(diff, arena, first, &a) && start_cursor(diff, arena, second, &b));
    for (;;) {
        position at = PAST_THE_END;
        skip_same(diff, &a, &b, &known);
        bool has_first = look_ahead(&a, &at);
        if (!look_ahead(&b, &at) && !has_first)
            return true;
        tw_cell_change change = {take(&a, at), take(&b, at)};
        change.has_other_tiles = !are_same_stacks(diff, &change.first, &change.second);
        if (change.has_other_tiles || change.first.value != change.second.value ||
            change.first.brush_id != change.second.brush_id)
            TW_CHECK(visit(user, &change));
    }
}
