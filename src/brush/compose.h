/* The tiles of a brush, cut from its block. */
#ifndef TW_BRUSH_COMPOSE_H
#define TW_BRUSH_COMPOSE_H

#include "brush/kinds.h"

/* Whether the brush's tiles are composed, rather than the sheet's own. */
bool tw_plan_is_composed(const tw_brush_plan *plan);

/* Adds a tile to `plan->composed` for each of `count` shapes, with its animation. Their ids count
 * up from the tileset's `tile_count` before the call; the tiles of later frames follow. */
bool tw_compose_tiles(tw_job *job, tw_arena *arena, const tw_brush_plan *plan,
                      const tw_quarters *shapes, uint32_t count);

/* The sheet's own tile at a place in the block; all zero, with a warning, if there is none. */
tw_tile_ref tw_block_tile(tw_job *job, const tw_brush_plan *plan, uint32_t column, uint32_t row);

#endif
