/* Visiting the cells and placed tiles of a layer about a box, without an index. */
#ifndef TW_QUERY_CELLS_H
#define TW_QUERY_CELLS_H

#include "draw/grid.h"

typedef struct {
    tw_cell_position position;
    tw_box box;   /* In the layer. */
    tw_cell cell; /* As the chunk has it; 0 for a placed tile. */
    tw_tile_ref tile;
    bool is_placed;
} tw_found_cell;

typedef void tw_found_cell_visitor(void *context, const tw_found_cell *found);

/* Visits all that is not empty and touches `box`, which is in the layer, and some cells about it.
 */
void tw_each_cell_near(const tw_grid *grid, const tw_layer *layer, tw_box box,
                       tw_found_cell_visitor *visit, void *context);

/* The same without placed tiles, which take a pass over all of them. */
void tw_each_chunk_cell_near(const tw_grid *grid, const tw_layer *layer, tw_box box,
                             tw_found_cell_visitor *visit, void *context);

#endif
