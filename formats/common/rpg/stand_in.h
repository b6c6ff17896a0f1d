#ifndef TW_COMMON_RPG_STAND_IN_H
#define TW_COMMON_RPG_STAND_IN_H

#include "base/job.h"
#include "common/rpg/sheets.h"

/* An embedded picture for a sheet that is not at hand: a colour for each tile or block, with dark
 * borders where real art has them. With `has_strips`, waterfalls are laid out as RPG Maker's. */
tw_image *tw_rpg_stand_in(tw_job *job, tw_arena *arena, tw_rpg_sheet_id sheet, int32_t tile_size,
                          bool has_strips);

/* Gives `image`, which has only a size, an embedded picture with a coloured tile in each box. The
 * boxes lie within it. */
bool tw_stand_in_tiles(tw_job *job, tw_arena *arena, tw_image *image, const tw_rect *boxes,
                       uint32_t count);

#endif
