/* Finding what a tw_solid_filter calls solid. */
#ifndef TW_QUERY_SOLIDS_H
#define TW_QUERY_SOLIDS_H

#include "draw/grid.h"
#include "query/collider.h"

/* A shape, a cell or a part of a cell. It has at least two corners. */
typedef struct {
    tw_collider collider;
    uint32_t corner_count;
    tw_point cell_corners[TW_HEXAGON_CORNERS]; /* In the map, if it is no shape. */
} tw_solid;

static inline tw_point tw_solid_corner(const tw_solid *solid, uint32_t number)
{
    return solid->collider.shape ? tw_collider_corner(&solid->collider, number)
                                 : solid->cell_corners[number];
}

static inline bool tw_is_line(const tw_solid *solid)
{
    return solid->collider.shape && solid->collider.shape->shape == TW_SHAPE_POLYLINE;
}

typedef void tw_solid_visitor(void *context, const tw_solid *solid);

/* Visits all that touches `box`, and some about it. All is in the map, without its origin. */
void tw_each_solid(const tw_solid_map *source, tw_box box, tw_solid_visitor *visit, void *context);

#endif
