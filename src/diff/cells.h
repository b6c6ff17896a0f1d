/* The cells in which two layers differ. */
#ifndef TW_DIFF_CELLS_H
#define TW_DIFF_CELLS_H

#include "diff/comparison.h"

/* All that one cell holds. */
typedef struct {
    const tw_layer *layer;
    int32_t x, y;
    uint32_t value, brush_id;
    tw_tile_ref tile;
    const struct tw_cell_run *placed;
    uint32_t placed_count;
} tw_cell_stack;

/* One of the tiles of a cell. One on the grid is the same whether it is a placed tile or the cell's
 * own. */
typedef struct {
    tw_tile_ref tile;
    int64_t shift_x, shift_y; /* From the cell's corner. */
    float alpha;
    const tw_placed_tile *placed;
} tw_stacked_tile;

uint32_t tw_stack_height(const tw_cell_stack *cell);
tw_stacked_tile tw_tile_in_stack(const tw_cell_stack *cell, uint32_t level); /* Bottom first. */
tw_stacked_tile tw_as_stacked(const tw_layer *layer, const tw_placed_tile *tile);

/* Fills in `cell`, without the tiles that rules have made. It lasts as long as `arena`. */
bool tw_stack_at(tw_arena *arena, const tw_layer *layer, tw_cell_position at, tw_cell_stack *cell);

/* Its tiles in words, bottom first. */
const char *tw_stack_text(tw_arena *arena, const tw_cell_stack *cell);

/* The cell that a placed tile starts in. */
tw_cell_position tw_cell_of_placed(const tw_layer *layer, const tw_placed_tile *tile);

typedef struct {
    tw_cell_stack first, second;
    bool has_other_tiles;
} tw_cell_change;

/* Visits them row by row, until `visit` gives false. The stacks last as long as `arena`. */
bool tw_diff_each_cell(const tw_comparison *diff, tw_arena *arena, const tw_layer *first,
                       const tw_layer *second,
                       bool (*visit)(void *user, const tw_cell_change *change), void *user);

#endif
