#ifndef TW_MODEL_GEOMETRY_H
#define TW_MODEL_GEOMETRY_H

#include <math.h>
#include <tileweave/project.h>

static inline bool tw_is_same_point(tw_point a, tw_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool tw_has_fraction(tw_point point)
{
    return point.x != floor(point.x) || point.y != floor(point.y);
}

/* Sets `pixel_width` and `pixel_height` from the map's cells and projection. */
void tw_map_measure(tw_map *map);

/* Where an image goes when it is fitted to a box. */
typedef struct {
    tw_point crop_start, crop_size; /* The part of the image that shows. */
    tw_point scale;
    tw_point top_left; /* Of that part, in the box. */
} tw_placement;

/* For a repeated image this is the placement of one copy. */
tw_placement tw_place_image(tw_fill fill, tw_point pivot, tw_point image_size, tw_point box_size);

#endif
