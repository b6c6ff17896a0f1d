#include "record/runs.h"

#include <string.h>

enum {
    PLANES = 5,
    LONGEST_RUN = 256,
    BLOCK_CELLS = 64 * 1024, /* The most that a block is given here; readers take any. */
    STRIDE = 16              /* Cells that are filled at once. */
};

static size_t run_length(const tw_cell *cells, size_t count)
{
    size_t most = TW_MIN(count, (size_t)LONGEST_RUN);
    size_t length = 1;
    while (length < most && cells[length] == cells[0])
        length++;
    return length;
}

bool tw_pack_runs(tw_buffer *out, const tw_cell *cells, size_t count, size_t *done)
{
    cells += *done;
    count = TW_MIN(count - *done, (size_t)BLOCK_CELLS);
    *done += count;
    size_t runs = 0;
    for (size_t at = 0; at < count; at += run_length(cells + at, count - at))
        runs++;
    TW_CHECK(tw_wire_add_varint(out, runs));
    uint8_t *planes = (uint8_t *)tw_buffer_extend(out, runs * PLANES);
    TW_CHECK(planes);
    for (size_t at = 0; at < count; planes++) {
        size_t length = run_length(cells + at, count - at);
        planes[0] = (uint8_t)(length - 1);
        for (size_t byte = 0; byte < sizeof(tw_cell); byte++)
            planes[runs * (byte + 1)] = (uint8_t)(cells[at] >> byte * 8);
        at += length;
    }
    return true;
}

static tw_cell run_cell(const uint8_t *run, size_t runs)
{
    return run[runs] | (tw_cell)run[runs * 2] << 8 | (tw_cell)run[runs * 3] << 16 |
           (tw_cell)run[runs * 4] << 24;
}

/* Writes up to a stride too many cells, which the next run then covers. */
static void fill_strides(tw_cell *at, size_t length, tw_cell cell)
{
    const tw_cell four[4] = {cell, cell, cell, cell};
    const tw_cell *end = at + length;
    do {
        memcpy(at, four, sizeof four);
        memcpy(at + 4, four, sizeof four);
        memcpy(at + 8, four, sizeof four);
        memcpy(at + 12, four, sizeof four);
        at += STRIDE;
    } while (at < end);
}

bool tw_unpack_runs(tw_job *job, tw_span *span, tw_cell *cells, size_t count, size_t *done)
{
    uint64_t stated = 0;
    TW_CHECK(tw_wire_take_varint(job, span, &stated));
    if (stated > tw_span_size(*span) / PLANES)
        return tw_fail(job, TW_ERROR_INVALID, "a block of cells is cut short");
    if (stated == 0)
        return tw_fail(job, TW_ERROR_INVALID, "a block of cells is empty");
    size_t runs = (size_t)stated;
    const uint8_t *run = span->at;
    const uint8_t *end = run + runs;
    span->at += runs * PLANES;

    size_t at = *done;
    for (; run < end && at + LONGEST_RUN <= count; run++) {
        size_t length = *run + 1U;
        fill_strides(cells + at, length, run_cell(run, runs));
        at += length;
    }
    for (; run < end; run++) {
        size_t stop = at + *run + 1;
        if (stop > count)
            return tw_fail(job, TW_ERROR_INVALID, "a run of cells passes the end of its chunk");
        for (tw_cell cell = run_cell(run, runs); at < stop; at++)
            cells[at] = cell;
    }
    *done = at;
    return true;
}
