/* RPG Map Editor's collision types. */
#ifndef TW_QUERY_COLLISION_H
#define TW_QUERY_COLLISION_H

#include <tileweave/collision.h>

/* Whether the types of the layer's tiles count. */
bool tw_is_ground(const tw_layer *layer);

/* The type of one cell, whatever lies over it. */
tw_collision tw_own_collision(const tw_project *project, tw_tile_ref tile, tw_cell cell);

/* The layer whose tile makes the pixel solid, or NULL. */
const tw_layer *tw_blocking_layer(const tw_project *project, const tw_map *map, tw_point pixel);

/* RPG Maker's passage flags. A star tile has no say, and of the others the topmost decides. */
enum {
    TW_ALL_SIDES = 15
};

int64_t tw_blocked_sides(const tw_project *project, tw_tile_ref tile);
const tw_layer *tw_passage_layer(const tw_project *project, const tw_map *map, tw_point pixel);

#endif
