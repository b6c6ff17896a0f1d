/* Drawing rows of an orthogonal tile layer quickly. Most tiles are one quad that fills its cell, so
 * they need none of the pen's arithmetic. The others are left to the pen. */
#ifndef TW_DRAW_ROWS_H
#define TW_DRAW_ROWS_H

#include "base/arena.h"
#include "draw/cells.h"
#include "draw/pen.h"

/* What a tile id shows. It is looked up when it is first drawn. */
typedef struct {
    const tw_image *image;
    tw_rect source; /* Empty if it is left to the pen. */
    bool is_known, is_still;
    uint64_t milliseconds; /* The time that an animated one was looked up for. */
} tw_known_tile;

/* By tile id, in the map's numbering. */
typedef TW_LIST(tw_known_tile) tw_known_tile_list;

/* Forgets all, and makes room for the ids that the map has now. */
bool tw_reset_known_tiles(tw_arena *arena, const tw_map *map, tw_known_tile_list *known);

bool tw_can_draw_rows(const tw_pen *pen);

/* `seen` is the view in the layer, and `near` holds every cell whose tile may reach into it. */
void tw_draw_rows(const tw_pen *pen, tw_known_tile_list known, tw_cell_finder *finder, tw_box seen,
                  tw_box near);

/* Draws those of the layer's placed tiles, such as LDtk's rules make, on any kind of map. */
void tw_draw_placed_tiles(const tw_pen *pen, const uint32_t *numbers, uint32_t count);

#endif
