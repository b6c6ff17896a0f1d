#ifndef TW_DRAW_SCENE_H
#define TW_DRAW_SCENE_H

#include "base/table.h"
#include "draw/rows.h"

/* What finds the visible content of one layer. */
typedef struct {
    tw_arena arena;
    tw_cell_finder cells;
    tw_index placed;
    const tw_object **objects; /* Entities and those with a picture, in draw order. */
    tw_index object_index;
} tw_scene_layer;

struct tw_scene {
    tw_allocator allocator;
    const tw_map *map;
    tw_arena arena;
    TW_LIST(tw_scene_layer *) layers;
    tw_table layers_by_address;
    double reach; /* How far from its cell any tile can be drawn. */
    tw_known_tile_list known_tiles;
};

/* NULL if memory runs out. */
tw_scene *tw_scene_build(const tw_map *map, const tw_allocator *allocator);

/* As tw_scene_draw, but calls `draw_shape` before the quads of each object. */
void tw_scene_draw_with_shapes(tw_scene *scene, const tw_view *view,
                               void (*draw)(void *user, const tw_quad *quad),
                               void (*draw_shape)(const tw_pen *pen, const tw_object *object),
                               void *user);

#endif
