/* Turning one tile, picture or object into quads. */
#ifndef TW_DRAW_PEN_H
#define TW_DRAW_PEN_H

#include "draw/grid.h"

typedef struct {
    void (*draw)(void *user, const tw_quad *quad);
    void *user;
    tw_grid grid;
    const tw_layer *layer;
    tw_affine to_map; /* From the layer: its offset and parallax. */
    tw_box view;      /* In the map. Quads outside it are left out. */
    tw_color color;
    uint64_t milliseconds;
    bool omits_stand_ins; /* Quads of an image that has neither a path nor bytes. */
} tw_pen;

#define TW_WHITE ((tw_color){255, 255, 255, 255, true})

/* A pen for a layer by itself: no offset, no tint, and everything in view. */
tw_pen tw_plain_pen(const tw_map *map, const tw_layer *layer,
                    void (*draw)(void *user, const tw_quad *quad), void *user);

tw_color tw_faded(tw_color color, double opacity);

/* The id that an animated tile shows at that time. As in Tiled, it stops for good at a frame of
 * duration 0. */
uint32_t tw_frame_at(tw_tile_ref tile, uint64_t milliseconds);

/* Zero for a tile that has no picture. */
tw_point tw_tile_size(const tw_tileset *tileset, uint32_t id);

/* `cell` is the cell-sized box that the tile is placed in. */
void tw_draw_cell_tile(const tw_pen *pen, tw_tile_ref tile, tw_box cell, double opacity);
void tw_draw_placed_tile(const tw_pen *pen, const tw_placed_tile *placed);

/* Fog, or the colour of a value. */
void tw_draw_value(const tw_pen *pen, uint32_t value, tw_box cell);

/* From an object's own pixels, which start at its position, to the layer. */
tw_affine tw_object_frame(const tw_map *map, const tw_object *object);
/* The same for its shape, and on to the map. A shape is projected, but text stands upright. */
tw_affine tw_shape_frame(const tw_map *map, const tw_object *object, tw_point offset);
tw_box tw_object_box(const tw_object *object);
void tw_draw_object(const tw_pen *pen, const tw_object *object);
/* Where its tile is drawn in the layer. All zero if it shows none. */
tw_box tw_tile_object_bounds(const tw_map *map, const tw_layer *layer, const tw_object *object);

void tw_draw_image_layer(const tw_pen *pen);

#endif
