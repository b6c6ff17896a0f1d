/* Resolving whole layers. Most cells lie inside a chunk, where masks are worked out many at a time
 * and looked up in tables of finished cells. */
#include "brush/resolve.h"

#include "brush/choose.h"
#include "brush/random.h"
#include "brush/shortcuts.h"
#include "model/cells.h"
#include "model/project.h"
#include "model/validate.h"
#include "model/walk.h"

enum {
    BATCH = 64
};

typedef struct {
    tw_job *job;
    tw_chooser chooser;
    tw_store store;
    tw_shortcuts shortcuts;
    size_t unknown_count;
} resolver;

/* The general way. */
static bool resolve_cell(resolver *state, tw_chunk *chunk, int64_t x, int64_t y)
{
    tw_cell *cell = tw_chunk_cell(chunk, x, y);
    uint32_t before = tw_cell_state(*cell);
    if (state->shortcuts.by_state[before] == &state->shortcuts.keep)
        return true;
    const tw_brush *brush = tw_chooser_brush(&state->chooser, tw_cell_content(*cell));
    if (!brush) {
        state->unknown_count++;
        return true;
    }
    uint8_t mask = 0;
    TW_CHECK(tw_find_mask(&state->chooser, brush, x, y, &mask));
    tw_cell known = state->shortcuts.by_state[before]->cells[mask];
    if (known & TW_CELL_UPDATED) {
        *cell = known;
        return true;
    }
    tw_tile_ref tile;
    return tw_choose_tile(&state->chooser, brush, mask, x, y, &tile) &&
           tw_store_tile(&state->store, chunk, cell, brush->id, tile) &&
           tw_shortcuts_learn(&state->shortcuts, &state->store, brush, before, mask);
}

static inline uint32_t bit_if_same(tw_cell cell, tw_cell neighbour, uint32_t bit)
{
    return (cell ^ neighbour) & 0x0FFF0000U ? 0 : bit;
}

/* With a constant `count`, compilers make this loop word-wide. */
static inline void find_same_masks(const tw_cell *restrict cells, size_t stride, size_t count,
                                   uint8_t *restrict masks)
{
    const tw_cell *above = cells - stride - 1;
    const tw_cell *beside = cells - 1;
    const tw_cell *below = cells + stride - 1;
    for (size_t i = 0; i < count; i++) {
        tw_cell cell = cells[i];
        masks[i] = (uint8_t)(bit_if_same(cell, above[i], TW_NORTH_WEST) |
                             bit_if_same(cell, above[i + 1], TW_NORTH) |
                             bit_if_same(cell, above[i + 2], TW_NORTH_EAST) |
                             bit_if_same(cell, beside[i], TW_WEST) |
                             bit_if_same(cell, beside[i + 2], TW_EAST) |
                             bit_if_same(cell, below[i], TW_SOUTH_WEST) |
                             bit_if_same(cell, below[i + 1], TW_SOUTH) |
                             bit_if_same(cell, below[i + 2], TW_SOUTH_EAST));
    }
}

static uint32_t find_joined_mask(const uint8_t *joins, const tw_cell *cell, size_t stride)
{
    const tw_cell *above = cell - stride;
    const tw_cell *below = cell + stride;
    const tw_cell around[8] = {above[-1], above[0],  above[1], cell[-1],
                               cell[1],   below[-1], below[0], below[1]};
    uint32_t mask = 0;
    for (unsigned i = 0; i < 8; i++)
        mask |= (uint32_t)joins[tw_cell_content(around[i])] << i;
    return mask;
}

/* What the tables say of a cell in a chunk's inside, whose mask among its own kind is `mask`. */
static inline tw_cell look_up(const resolver *state, const tw_cell *cell, size_t stride,
                              uint8_t mask)
{
    const tw_shortcut *shortcut = state->shortcuts.by_state[tw_cell_state(*cell)];
    return shortcut
        ->cells[shortcut->joins ? find_joined_mask(shortcut->joins, cell, stride) : mask];
}

/* Up to BATCH cells of a row, whose neighbours are all in the chunk. Those that take more than a
 * look-up are listed and done afterwards, as a processor cannot guess which they are. */
static bool resolve_batch(resolver *state, tw_chunk *chunk, int64_t x, int64_t y, size_t count)
{
    tw_cell *cells = tw_chunk_cell(chunk, x, y);
    size_t stride = (size_t)chunk->area.width;
    uint8_t masks[BATCH];
    if (count == BATCH)
        find_same_masks(cells, stride, BATCH, masks);
    else
        find_same_masks(cells, stride, count, masks);
    uint8_t waiting[BATCH];
    size_t waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        tw_cell found = look_up(state, &cells[i], stride, masks[i]);
        uint32_t if_finished = 0U - ((found & TW_CELL_UPDATED) != 0);
        cells[i] = (found & if_finished) | (cells[i] & ~if_finished);
        waiting[waiting_count] = (uint8_t)i;
        waiting_count += ~if_finished & (found != TW_KEEP_CELL);
    }
    for (size_t k = 0; k < waiting_count; k++) {
        size_t i = waiting[k];
        tw_cell found = look_up(state, &cells[i], stride, masks[i]);
        if (found == TW_UNKNOWN_CELL || found & TW_CELL_UPDATED) {
            TW_CHECK(resolve_cell(state, chunk, x + (int64_t)i, y));
            continue;
        }
        tw_lottery lottery = state->shortcuts.lotteries.items[found - TW_FIRST_LOTTERY];
        cells[i] = lottery.items[tw_choice_at(TW_CHOICE_SEED, x + (int64_t)i, y) % lottery.count];
    }
    return true;
}

static bool resolve_chunk(resolver *state, tw_chunk *chunk)
{
    tw_shortcuts_renumber(&state->shortcuts, chunk->numbering);
    tw_bounds all = tw_bounds_of(chunk->area);
    tw_bounds known = tw_bounds_cut(all, state->chooser.grid.bounds);
    tw_bounds inner = {known.left + 1, known.top + 1, known.right - 1, known.bottom - 1};
    for (int64_t y = all.top; y < all.bottom; y++) {
        for (int64_t x = all.left; x < all.right;) {
            bool is_inner = tw_bounds_have(inner, x, y);
            int64_t count = is_inner ? TW_MIN(inner.right - x, BATCH) : 1;
            TW_CHECK(is_inner ? resolve_batch(state, chunk, x, y, (size_t)count)
                              : resolve_cell(state, chunk, x, y));
            x += count;
        }
    }
    return true;
}

bool tw_chunk_has_brush_cells(const tw_chunk *chunk)
{
    size_t count = tw_area_size(chunk->area);
    const tw_cell *cells = chunk->cells;
    uint32_t bits = 0;
    size_t i = 0;
    for (; i + BATCH <= count && !(bits & 0x0FFF0000U); i += BATCH) {
        for (size_t j = 0; j < BATCH; j++)
            bits |= cells[i + j] == TW_CELL_EMPTY ? 0 : cells[i + j];
    }
    for (; i < count && !(bits & 0x0FFF0000U); i++)
        bits |= cells[i] == TW_CELL_EMPTY ? 0 : cells[i];
    return bits & 0x0FFF0000U;
}

static bool resolve_layer(resolver *state, tw_map *map, tw_layer *layer)
{
    state->store.map = map;
    state->store.layer = layer;
    state->unknown_count = 0;
    bool has_entered = false;
    for (uint32_t i = 0; layer->kind == TW_LAYER_TILES && i < layer->chunks.count; i++) {
        if (!tw_chunk_has_brush_cells(layer->chunks.items[i]))
            continue;
        TW_CHECK(has_entered || tw_chooser_enter(&state->chooser, map, layer, TW_ALL_CELLS));
        has_entered = true;
        TW_CHECK(resolve_chunk(state, layer->chunks.items[i]));
    }
    if (state->unknown_count)
        tw_warn(state->job, TW_WARNING_UNKNOWN_BRUSH, tw_place_name(state->job, map, layer),
                state->unknown_count, "cells of brushes that are not defined keep their tiles");
    return tw_store_finish(&state->store);
}

static resolver *make_resolver(tw_job *job, tw_project *project, bool is_afresh)
{
    resolver *state = tw_alloc(&job->scratch, 1, sizeof *state);
    TW_CHECK(state && tw_chooser_make(&job->scratch, project, &state->chooser));
    tw_shortcuts *shortcuts = &state->shortcuts;
    state->job = job;
    state->store = (tw_store){tw_project_arena(project), &job->scratch};
    for (size_t i = 0; i < TW_MASK_COUNT; i++)
        shortcuts->keep.cells[i] = TW_KEEP_CELL;
    for (uint32_t i = 0; i < TW_CELL_STATES; i++) {
        uint32_t id = i & TW_EMPTY_CELL;
        bool is_done = i != id && !is_afresh && tw_chooser_brush(&state->chooser, id);
        bool is_kept = is_done || id == TW_PLAIN_TILE || i == tw_cell_state(TW_CELL_EMPTY);
        shortcuts->by_state[i] = is_kept ? &shortcuts->keep : &shortcuts->unknown;
    }
    return state;
}

bool tw_resolve_project(tw_job *job, tw_project *project)
{
    /* Most formats cannot have brush cells, and are spared a look at every cell. */
    const tw_format *format = tw_find_format(project->format);
    if (project->brushes.count == 0 && format && !tw_format_holds(format, TW_FEATURE_BRUSHES))
        return true;
    resolver *state = make_resolver(job, project, job->options.resolve);
    TW_CHECK(state);
    for (tw_walk at = {0}; tw_next_project_layer(project, &at);)
        TW_CHECK(resolve_layer(state, at.map, at.layer));
    return true;
}

bool tw_resolve_afresh(tw_job *job, tw_project *project, tw_map *map, tw_layer *layer)
{
    resolver *state = make_resolver(job, project, true);
    return state && resolve_layer(state, map, layer);
}
