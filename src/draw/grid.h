/* Where cells lie, in every projection. */
#ifndef TW_DRAW_GRID_H
#define TW_DRAW_GRID_H

#include "draw/affine.h"

typedef struct {
    const tw_map *map;
    tw_point cell; /* The size of a cell's box. */

    /* From cell coordinates to pixels. On a staggered grid, before the shift of every other line.
     */
    tw_affine to_pixels;
    bool is_staggered;
} tw_grid;

tw_grid tw_grid_of(const tw_map *map, const tw_layer *layer);

/* Whether a column or row of a staggered grid is one of those that are shifted. */
bool tw_is_shifted(const tw_grid *grid, int64_t line);

/* The box that a tile of the cell's own size fills. */
tw_box tw_cell_box(const tw_grid *grid, int64_t x, int64_t y);

/* The corners of a staggered or hexagonal cell, clockwise. */
#define TW_HEXAGON_CORNERS 6
void tw_staggered_corners(const tw_grid *grid, int64_t x, int64_t y, tw_point *corners);

/* What tw_object_pixel does. */
tw_affine tw_object_plane(const tw_map *map);

/* With an odd width or height, every other diagonal of an isometric map lies between two pixels.
 * This moves a cell's box to the pixels where Tiled draws a tile of that tileset. */
tw_box tw_round_isometric_box(tw_box box, const tw_tileset *tileset);

/* The cells that a map has or, if it is infinite, uses: in whole blocks of 16, as Tiled counts. */
tw_rect tw_map_cells(const tw_map *map);

#endif
