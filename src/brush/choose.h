/* What a brush makes of one cell: which neighbours join, and which tile that gives. */
#ifndef TW_BRUSH_CHOOSE_H
#define TW_BRUSH_CHOOSE_H

#include <tileweave/project.h>

#include "brush/grid.h"

typedef struct {
    tw_arena *scratch;
    tw_table brushes; /* By id. */
    tw_table sums;    /* The running sums of the weights, by shape. */

    /* Of the layer at hand. */
    tw_chunk_finder grid;
    tw_table runs; /* The vertical run that was measured last, by column. */
} tw_chooser;

bool tw_chooser_make(tw_arena *scratch, const tw_project *project, tw_chooser *chooser);

/* Turns to the part of a layer that cells will be looked at in. */
bool tw_chooser_enter(tw_chooser *chooser, const tw_map *map, const tw_layer *layer,
                      tw_bounds wanted);

/* The brush with that id, or NULL. */
const tw_brush *tw_chooser_brush(const tw_chooser *chooser, uint32_t id);

/* Whether a neighbour with that content joins the brush; see brush/grid.h. */
bool tw_brush_joins(const tw_brush *brush, uint32_t content);

/* The rows from `top` to `bottom` of one column, which all have the same content. */
typedef struct {
    int64_t top, bottom;
} tw_run;

/* The run that a brush cell is part of. */
bool tw_find_run(tw_chooser *chooser, int64_t x, int64_t y, tw_run *run);

bool tw_find_mask(tw_chooser *chooser, const tw_brush *brush, int64_t x, int64_t y, uint8_t *mask);

/* The weights of a shape's choices as whole numbers, so that no rounding can differ between
 * platforms. At least one is above 0. */
void tw_count_shares(const tw_brush_shape *shape, uint32_t *shares);

/* `*tile` is all zero if the cell is to show nothing. */
bool tw_choose_tile(tw_chooser *chooser, const tw_brush *brush, uint8_t mask, int64_t x, int64_t y,
                    tw_tile_ref *tile);

#endif
