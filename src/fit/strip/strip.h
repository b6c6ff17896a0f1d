/* The passes of tw_strip_passes, which leave flat layers of unturned cells on one grid. All of them
 * rely on groups being gone. */
#ifndef TW_FIT_STRIP_STRIP_H
#define TW_FIT_STRIP_STRIP_H

#include "fit/define/passes.h"

bool tw_strip_objects_and_images(tw_fit *fit); /* layers.c */
bool tw_strip_values(tw_fit *fit);
bool tw_strip_other_grids(tw_fit *fit);
bool tw_strip_looks(tw_fit *fit);
bool tw_unstack_tiles(tw_fit *fit); /* cells.c */
bool tw_strip_orientations(tw_fit *fit);
bool tw_strip_properties(tw_fit *fit); /* project.c */
bool tw_strip_definitions(tw_fit *fit);
bool tw_strip_tilesets(tw_fit *fit);

/* Visits each layer of each map. */
typedef bool tw_layer_stripper(tw_fit *fit, tw_map *map, tw_layer *layer);
bool tw_strip_each_layer(tw_fit *fit, tw_layer_stripper *strip);

#endif
