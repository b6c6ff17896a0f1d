#include "common/rpg/runs.h"

typedef struct {
    size_t filled, surplus, oversized, doubled;
    bool is_dangling;
} outcome;

static outcome unpack(const tw_int_list *runs, int32_t *cells, size_t count)
{
    outcome result = {0};
    size_t repeats = 1;
    for (uint32_t i = 0; i < runs->count; i++) {
        int32_t entry = runs->items[i];
        if (entry < TW_RPG_EMPTY) {
            result.doubled += repeats > 1;
            repeats = (size_t)(-(int64_t)entry);
            continue;
        }
        if (repeats > count) {
            result.oversized++;
            repeats = 0;
        }
        for (; repeats && result.filled < count; repeats--)
            cells[result.filled++] = entry;
        result.surplus += repeats;
        repeats = 1;
    }
    result.is_dangling = repeats > 1;
    return result;
}

static void warn(tw_job *job, const char *where, size_t count, const char *message)
{
    if (count)
        tw_warn(job, TW_WARNING_ODD_VALUE, where, count, "%s", message);
}

void tw_rpg_unpack_runs(tw_job *job, const tw_int_list *runs, int32_t *cells, size_t count,
                        const char *where)
{
    outcome result = unpack(runs, cells, count);
    for (size_t i = result.filled; i < count; i++)
        cells[i] = TW_RPG_EMPTY;
    warn(job, where, result.oversized,
         "a run that is longer than the whole layer, and so past its end, is skipped");
    warn(job, where, result.surplus, "cells of a run past the layer's end are dropped");
    warn(job, where, result.doubled, "of two run counts in a row, the first is passed over");
    warn(job, where, result.is_dangling,
         "a dangling run count, with no value after it, is passed over");
    warn(job, where, count - result.filled,
         "the tile list is too short; the cells that it does not reach are empty, or dark in fog");
}

bool tw_rpg_pack_runs(tw_arena *arena, const int32_t *cells, size_t count, tw_int_list *runs)
{
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && cells[end] == cells[start] && end - start < INT32_MAX)
            end++;
        TW_CHECK(end - start == 1 || TW_PUSH(arena, *runs, -(int32_t)(end - start)));
        TW_CHECK(TW_PUSH(arena, *runs, cells[start]));
    }
    return true;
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
