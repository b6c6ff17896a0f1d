/* What a layer inherits through its groups. */
#ifndef TW_DRAW_LOOK_H
#define TW_DRAW_LOOK_H

#include <tileweave/map.h>

typedef struct {
    tw_point offset, parallax;
    double red, green, blue, alpha;
} tw_look;

/* Visits each layer that is visible and no group, bottom first, with what it comes to. */
typedef void tw_look_visitor(void *context, const tw_layer *layer, const tw_look *look);
void tw_each_shown_layer(const tw_map *map, tw_look_visitor *visit, void *context);

#endif
