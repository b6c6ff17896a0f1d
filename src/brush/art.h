/* The generator's built-in art, drawn by code. */
#ifndef TW_BRUSH_ART_H
#define TW_BRUSH_ART_H

#include "image/bitmap.h"

typedef enum {
    TW_ART_CAVE,   /* Rock on earth. */
    TW_ART_ISLANDS /* Grass and beaches on water. */
} tw_art_theme;

/* A sheet has a floor block at its left. To the right of that are two rows of tiles for the
 * ground below, plainest first, and then a row of other middles for the block. */
enum {
    TW_ART_TILE = 32,
    TW_ART_COLUMNS = 4,
    TW_ART_ROWS = 3
};

/* Draws a sheet, scaled to tiles of the given size. */
bool tw_draw_art(tw_job *job, tw_art_theme theme, int32_t tile_width, int32_t tile_height,
                 tw_bitmap *sheet);

#endif
