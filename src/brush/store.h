/* Putting tiles into the cells of a layer, whose chunks may have no tile id for them yet. */
#ifndef TW_BRUSH_STORE_H
#define TW_BRUSH_STORE_H

#include <tileweave/project.h>

#include "base/table.h"

typedef struct {
    tw_arena *arena; /* The project's. */
    tw_arena *scratch;
    tw_map *map;
    tw_layer *layer;
    tw_table ids;     /* For each numbering, the tile ids found so far. */
    tw_table waiting; /* For each chunk that is out of tile ids, the tiles that it is owed. */
} tw_store;

/* `*id` is TW_TILE_UNCHOSEN or more if the numbering has no room for the tile. */
bool tw_store_find_id(tw_store *store, tw_numbering *numbering, tw_tile_ref tile, uint32_t *id);

/* Sets a cell of `chunk` to a tile, which may be all zero, as chosen by a brush, or by none for a
 * `brush_id` of 0. If the chunk is out of tile ids, the cell's is TW_TILE_UNCHOSEN for now. */
bool tw_store_tile(tw_store *store, tw_chunk *chunk, tw_cell *cell, uint32_t brush_id,
                   tw_tile_ref tile);

/* Replaces each chunk that ran out of tile ids with some that have numberings of their own. */
bool tw_store_finish(tw_store *store);

#endif
