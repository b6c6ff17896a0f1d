#ifndef TW_DRAW_SCENE_H
#define TW_DRAW_SCENE_H

#include "base/table.h"
#include "draw/cells.h"

/* What finds the visible content of one layer. */
typedef struct {
    tw_arena arena;
    tw_cell_finder cells;
    tw_index placed;
    const tw_object **objects; /* Those with a picture, in draw order. */
    tw_index object_index;
} tw_scene_layer;

struct tw_scene {
    tw_allocator allocator;
    const tw_map *map;
    tw_arena arena;
    TW_LIST(tw_scene_layer *) layers;
    tw_table layers_by_address;
    double reach; /* How far from its cell any tile can be drawn. */
};

/* NULL if memory runs out. */
tw_scene *tw_scene_build(const tw_map *map, const tw_allocator *allocator);

#endif
