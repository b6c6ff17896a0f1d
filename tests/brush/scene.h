/* A small project to paint in. */
#ifndef TESTS_BRUSH_SCENE_H
#define TESTS_BRUSH_SCENE_H

#include <tileweave/paint.h>

#include "brush/make.h"
#include "support.h"

typedef struct {
    tw_project *project;
    tw_map *map;
    tw_layer *layer;
    tw_tileset *sheet; /* 16 by 16 tiles of 16 pixels, with no pixels. */
} scene;

/* An empty layer of that size, or an infinite one for a width of 0. */
scene make_scene(int32_t width, int32_t height);

/* A brush cut from the scene's sheet. */
tw_brush *add_brush(const scene *here, const char *kind, tw_brush_plan plan);

/* Paints rows of characters: 'a' is the project's first brush, 'b' its second, '.' nothing. */
void paint_rows(const scene *here, const char *const *rows, int32_t count);

tw_rect paint(const scene *here, int32_t x, int32_t y, const tw_brush *brush); /* NULL erases. */

/* TW_CELL_EMPTY where there is no chunk. */
tw_cell cell_at(const tw_layer *layer, int32_t x, int32_t y);

/* Where the quarters of a composed tile lie in the sheet, in half tiles: "2,4 1,4 2,3 1,3". The
 * text lasts until the next call. */
const char *pieces_of(tw_tile_ref tile);

#endif
