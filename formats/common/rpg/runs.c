#include "common/rpg/runs.h"

#include "model/cells.h"

uint64_t tw_rpg_count_cells(const tw_int_list *runs, int32_t nothing)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        int64_t before = i ? runs->items[i - 1] : 0;
        if (runs->items[i] >= TW_RPG_EMPTY && runs->items[i] != nothing)
            count += before < TW_RPG_EMPTY ? (uint64_t)-before : 1;
    }
    return count;
}

typedef struct {
    tw_cell_grid *grid;
    int32_t nothing;
    uint64_t count, filled;
    size_t surplus, oversized, doubled;
    bool is_dangling;
} unpacker;

static bool fill(unpacker *state, int32_t entry, uint64_t repeats)
{
    uint64_t width = (uint64_t)state->grid->width;
    uint64_t end = TW_MIN(state->filled + repeats, state->count);
    state->surplus += (size_t)(state->filled + repeats - end);
    for (uint64_t at = state->filled; entry != state->nothing && at < end; at++) {
        uint32_t *cell = tw_cell_grid_at(state->grid, (int32_t)(at % width), (int32_t)(at / width));
        TW_CHECK(cell);
        *cell = (uint32_t)entry ^ (uint32_t)state->nothing;
    }
    state->filled = end;
    return true;
}

static bool unpack(unpacker *state, const tw_int_list *runs)
{
    uint64_t repeats = 1;
    for (uint32_t i = 0; i < runs->count; i++) {
        int32_t entry = runs->items[i];
        if (entry < TW_RPG_EMPTY) {
            state->doubled += repeats > 1;
            repeats = (uint64_t)(-(int64_t)entry);
            continue;
        }
        state->oversized += repeats > state->count;
        TW_CHECK(repeats > state->count || fill(state, entry, repeats));
        repeats = 1;
    }
    state->is_dangling = repeats > 1;
    return true;
}

static void warn(tw_job *job, const char *where, size_t count, const char *message)
{
    if (count)
        tw_warn(job, TW_WARNING_ODD_VALUE, where, count, "%s", message);
}

bool tw_rpg_unpack_runs(const tw_int_list *runs, int32_t nothing, tw_cell_grid *grid,
                        const char *where)
{
    tw_job *job = grid->job;
    unpacker result = {grid, nothing, (uint64_t)grid->width * (uint64_t)grid->height};
    TW_CHECK(unpack(&result, runs));
    warn(job, where, result.oversized,
         "a run that is longer than the whole layer, and so past its end, is skipped");
    warn(job, where, result.surplus, "cells of a run past the layer's end are dropped");
    warn(job, where, result.doubled, "of two run counts in a row, the first is passed over");
    warn(job, where, result.is_dangling,
         "a dangling run count, with no value after it, is passed over");
    warn(job, where, (size_t)(result.count - result.filled),
         "the tile list is too short; the cells that it does not reach are empty, or dark in fog");
    return fill(&result, TW_RPG_EMPTY, result.count - result.filled);
}

typedef struct {
    tw_arena *arena;
    tw_int_list *runs;
    int32_t entry;       /* Of the run that is open. */
    uint64_t start, end; /* Its cells, counted row by row. */
} packer;

static bool close_run(packer *state)
{
    while (state->start < state->end) {
        int32_t length = (int32_t)TW_MIN(state->end - state->start, INT32_MAX);
        TW_CHECK(length == 1 || TW_PUSH(state->arena, *state->runs, -length));
        TW_CHECK(TW_PUSH(state->arena, *state->runs, state->entry));
        state->start += (uint64_t)length;
    }
    return true;
}

static bool fill_up_to(packer *state, uint64_t end, int32_t entry)
{
    if (end == state->end)
        return true;
    TW_CHECK(entry == state->entry || close_run(state));
    state->entry = entry;
    state->end = end;
    return true;
}

bool tw_rpg_pack_runs(tw_arena *arena, tw_cell_grid *grid, int32_t nothing, tw_int_list *runs)
{
    packer state = {arena, runs};
    uint64_t width = (uint64_t)grid->width;
    tw_cell_grid_sort(grid);
    for (uint32_t i = 0; i < grid->pieces.count; i++) {
        const tw_grid_piece *piece = grid->pieces.items[i];
        TW_CHECK(
            fill_up_to(&state, (uint64_t)piece->area.y * width + (uint64_t)piece->area.x, nothing));
        for (size_t k = 0; k < tw_area_size(piece->area); k++)
            TW_CHECK(fill_up_to(&state, state.end + 1,
                                (int32_t)(piece->numbers[k] ^ (uint32_t)nothing)));
    }
    return fill_up_to(&state, width * (uint64_t)grid->height, nothing) && close_run(&state);
}

/* The editor's quarters go down the columns, and the model's along the rows. */
static uint32_t swap_middle_bytes(uint32_t word)
{
    return (word & 0xFF0000FFU) | (word & 0xFF00U) << 8 | (word >> 8 & 0xFF00U);
}

uint32_t tw_rpg_unpack_fog(int32_t stored)
{
    return swap_middle_bytes((uint32_t)stored << 1);
}

int32_t tw_rpg_pack_fog(uint32_t value)
{
    return (int32_t)(swap_middle_bytes(value) >> 1);
}
