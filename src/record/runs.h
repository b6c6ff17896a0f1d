/* Cells as runs. A block is a count of runs and then five planes of a byte for each: the lengths,
 * and the four bytes of the cells. Planes compress well, and unpack almost without branches. */
#ifndef TW_RECORD_RUNS_H
#define TW_RECORD_RUNS_H

#include <tileweave/cell.h>

#include "record/wire.h"

/* Adds one block for the cells from `*done` on, and advances `*done`. */
bool tw_pack_runs(tw_buffer *out, const tw_cell *cells, size_t count, size_t *done);

/* Takes one block into the cells from `*done` on, and advances `*done`. */
bool tw_unpack_runs(tw_job *job, tw_span *span, tw_cell *cells, size_t count, size_t *done);

#endif
