/* The geometry of one collider's shape. */
#ifndef TW_QUERY_COLLIDER_H
#define TW_QUERY_COLLIDER_H

#include <math.h>
#include <tileweave/collision.h>

/* How far outside its tile a shape is looked for. */
static inline double tw_shape_overhang(const tw_map *map)
{
    return map ? fmax(map->cell_width, map->cell_height) : 0;
}

/* A polygon holds a point if this is true for an odd number of its edges. */
static inline bool tw_passes_right_of(tw_point a, tw_point b, tw_point at)
{
    return (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
}

/* As tw_collider_points gives them. */
uint32_t tw_count_corners(const tw_object *shape);
tw_point tw_collider_corner(const tw_collider *collider, uint32_t number);

/* It holds the shape, and may be larger. */
tw_box tw_collider_bounds(const tw_collider *collider);

bool tw_collider_holds(const tw_collider *collider, tw_point pixel);

#endif
