/* Visiting the cells of a layer that lie in a region, in draw order. */
#ifndef TW_DRAW_CELLS_H
#define TW_DRAW_CELLS_H

#include "draw/grid.h"
#include "draw/index.h"

/* Cells are drawn line by line: in rows, or on an isometric map in diagonals. "Line space" has
 * the place along a line as its x and the line as its y. */
typedef struct {
    tw_grid grid;
    const tw_chunk **chunks; /* In the order that a line meets them. */
    tw_index index;          /* Their boxes in line space. */
} tw_cell_finder;

typedef void tw_cell_visitor(void *context, const tw_chunk *chunk, tw_cell cell, tw_box box);

bool tw_cell_finder_build(tw_arena *arena, const tw_map *map, const tw_layer *layer,
                          tw_cell_finder *finder);

/* Every cell whose box touches `pixels`, and a few about them. */
void tw_visit_cells_near(tw_cell_finder *finder, tw_box pixels, tw_cell_visitor *visit,
                         void *context);

/* The cells of one row from `first` to just before `end`, in steps of 1 or -1. */
typedef struct {
    int64_t y, first, end, step;
} tw_cell_row;

typedef void tw_row_visitor(void *context, const tw_chunk *chunk, const tw_cell_row *row);

/* The cells of an orthogonal map that touch `pixels`, empty or not. */
void tw_visit_rows_in(tw_cell_finder *finder, tw_box pixels, tw_row_visitor *visit, void *context);

/* Exactly the cells of a rectangle. */
void tw_visit_cells_in(tw_cell_finder *finder, tw_box cells, tw_cell_visitor *visit, void *context);

#endif
