/* Which layers and objects of two maps are the same, where ids cannot tell. A Godot scene has none:
 * its reader counts them off, so one more node changes all that follow. */
#ifndef TW_IO_LIKENESS_H
#define TW_IO_LIKENESS_H

#include <tileweave/project.h>

#include "base/table.h"

/* The layers that are no groups, bottom first, and their objects. */
typedef struct {
    const tw_map *map;
    tw_layer_list layers;
    tw_object_list objects;
    /* By the address of one of those: a copy of its layer, with the offsets and looks of the groups
     * around it counted in. */
    tw_table shown_layers;
} tw_flat_map;

bool tw_flatten_map(tw_arena *arena, const tw_map *map, tw_flat_map *flat);

static inline const tw_layer *tw_shown_layer(const tw_flat_map *flat, const void *item)
{
    return tw_table_get_number(&flat->shown_layers, TW_KEY(item));
}

/* Puts each pair in `partners`, by the address of either. They are told by name and place, and
 * with `shares_ids` by id too. */
bool tw_pair_alike(tw_arena *arena, const tw_flat_map *first, const tw_flat_map *second,
                   bool shares_ids, tw_table *partners);

/* Gives the layers and objects of each map the ids of their likes in `base`. An object that has not
 * moved also gets its like's numbers. The rest get ids that neither `base` nor `other` has used. */
bool tw_take_ids_of_likes(tw_arena *arena, tw_project *project, const tw_project *base,
                          const tw_project *other);

#endif
