/* Telling a cell's brush by its tile. Saving and loading must guess alike, since only the cells
 * that the guess gets wrong are carried. */
#ifndef TW_AUTOTILE_OWNERS_H
#define TW_AUTOTILE_OWNERS_H

#include "fit/autotile/carried.h"

typedef struct {
    tw_table by_tileset; /* Each a table of brushes, by tile id. */
} tw_owners;

/* Each tile of the host goes to the first of its brushes that has it. */
bool tw_add_owners(tw_arena *scratch, tw_owners *owners, const tw_tileset *host,
                   const tw_brush_list *brushes);

/* The id of the brush, or 0. */
uint32_t tw_owner_of(const tw_owners *owners, tw_tile_ref tile);

/* As in tw_odd_cell. */
static inline uint32_t tw_shown_id(tw_tile_ref tile)
{
    return tile.tileset ? tile.id + 1 : 0;
}

#endif
