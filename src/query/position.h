/* Asking layers about a position. */
#ifndef TW_QUERY_POSITION_H
#define TW_QUERY_POSITION_H

#include <tileweave/collision.h>

typedef enum {
    TW_BOTTOM_FIRST,
    TW_TOP_FIRST
} tw_layer_order;

/* `offset` includes those of the layer's groups. Returns false to end the walk. */
typedef bool tw_offset_visitor(void *context, const tw_layer *layer, tw_point offset);

/* Visits `root` and the layers in it, or all of the map's if it is NULL. */
void tw_each_layer_within(const tw_map *map, const tw_layer *root, tw_layer_order order,
                          tw_offset_visitor *visit, void *context);

/* Whether that walk from `root` visits `layer`. */
bool tw_is_layer_within(const tw_layer *layer, const tw_layer *root);

static inline tw_point tw_relative_to(tw_point origin, tw_point pixel)
{
    return (tw_point){pixel.x - origin.x, pixel.y - origin.y};
}

static inline tw_box tw_box_relative_to(tw_point origin, tw_box box)
{
    return (tw_box){box.x - origin.x, box.y - origin.y, box.width, box.height};
}

/* The topmost tile of one layer at a pixel of that layer. */
tw_tile_ref tw_top_tile(const tw_map *map, const tw_layer *layer, tw_point pixel);

#endif
