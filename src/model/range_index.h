/* Finding a tileset's place in a map that has many. The index hangs on the map's numbering, and
 * follows what is added to or removed from the ranges and the tilesets. Whoever replaces a tileset
 * in either list sets it to NULL. */
#ifndef TW_MODEL_RANGE_INDEX_H
#define TW_MODEL_RANGE_INDEX_H

#include <tileweave/project.h>

#include "base/arena.h"

/* Sets `*found` to the map's first range that has the tile, or to NULL. */
bool tw_find_range_with(tw_arena *arena, tw_map *map, tw_tile_ref tile, const tw_range **found);

bool tw_find_if_listed(tw_arena *arena, tw_map *map, const tw_tileset *tileset, bool *is_listed);

#endif
