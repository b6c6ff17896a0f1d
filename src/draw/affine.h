/* Boxes, and the maps that move, scale and turn them. */
#ifndef TW_DRAW_AFFINE_H
#define TW_DRAW_AFFINE_H

#include <math.h>
#include <tileweave/draw.h>

/* Larger than any map, yet small enough to compute with. */
#define TW_EVERYWHERE ((tw_box){-0x1p50, -0x1p50, 0x1p51, 0x1p51})

/* Where the two unit steps and the origin go. */
typedef struct {
    tw_point right, down, origin;
} tw_affine;

static inline tw_affine tw_scaled_at(tw_point origin, double scale_x, double scale_y)
{
    return (tw_affine){{scale_x, 0}, {0, scale_y}, origin};
}

/* Clockwise. Quarter turns are exact. */
static inline tw_affine tw_turned_at(tw_point origin, double degrees)
{
    double radians = fmod(degrees, 360) * (M_PI / 180);
    tw_point right = {cos(radians), sin(radians)};
    if (fmod(degrees, 90) == 0)
        right = (tw_point){round(right.x), round(right.y)};
    return (tw_affine){right, {-right.y, right.x}, origin};
}

static inline tw_point tw_move_step(const tw_affine *map, tw_point step)
{
    return (tw_point){map->right.x * step.x + map->down.x * step.y,
                      map->right.y * step.x + map->down.y * step.y};
}

static inline tw_point tw_move(const tw_affine *map, tw_point point)
{
    tw_point step = tw_move_step(map, point);
    return (tw_point){map->origin.x + step.x, map->origin.y + step.y};
}

static inline tw_affine tw_then(const tw_affine *first, const tw_affine *second)
{
    return (tw_affine){tw_move_step(second, first->right), tw_move_step(second, first->down),
                       tw_move(second, first->origin)};
}

/* A map that flattens the plane has no inverse, and gives one that leads to the origin. */
static inline tw_affine tw_inverse(const tw_affine *map)
{
    double area = map->right.x * map->down.y - map->right.y * map->down.x;
    if (area == 0)
        return (tw_affine){{0}};
    tw_affine inverse = {{map->down.y / area, -map->right.y / area},
                         {-map->down.x / area, map->right.x / area}};
    inverse.origin = tw_move_step(&inverse, (tw_point){-map->origin.x, -map->origin.y});
    return inverse;
}

static inline void tw_move_corners(const tw_affine *map, tw_box box, tw_point *corners)
{
    corners[0] = tw_move(map, (tw_point){box.x, box.y});
    corners[1] = tw_move(map, (tw_point){box.x + box.width, box.y});
    corners[2] = tw_move(map, (tw_point){box.x + box.width, box.y + box.height});
    corners[3] = tw_move(map, (tw_point){box.x, box.y + box.height});
}

static inline tw_box tw_box_union(tw_box a, tw_box b)
{
    double x = a.x < b.x ? a.x : b.x;
    double y = a.y < b.y ? a.y : b.y;
    double right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    double bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    return (tw_box){x, y, right - x, bottom - y};
}

static inline tw_box tw_corner_bounds(const tw_point *corners)
{
    tw_box bounds = {corners[0].x, corners[0].y};
    for (int i = 1; i < 4; i++)
        bounds = tw_box_union(bounds, (tw_box){corners[i].x, corners[i].y});
    return bounds;
}

static inline tw_box tw_moved_bounds(const tw_affine *map, tw_box box)
{
    tw_point corners[4];
    tw_move_corners(map, box, corners);
    return tw_corner_bounds(corners);
}

static inline bool tw_boxes_overlap(tw_box a, tw_box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline bool tw_boxes_touch(tw_box a, tw_box b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

/* Its width or height is 0 or less if there is none. */
static inline tw_box tw_box_overlap(tw_box a, tw_box b)
{
    double x = fmax(a.x, b.x);
    double y = fmax(a.y, b.y);
    return (tw_box){x, y, fmin(a.x + a.width, b.x + b.width) - x,
                    fmin(a.y + a.height, b.y + b.height) - y};
}

static inline tw_box tw_box_grown(tw_box box, double margin)
{
    return (tw_box){box.x - margin, box.y - margin, box.width + 2 * margin,
                    box.height + 2 * margin};
}

static inline tw_box tw_box_of(tw_rect rect)
{
    return (tw_box){rect.x, rect.y, rect.width, rect.height};
}

/* Rounds down, and keeps any number within 32 bits. */
static inline int32_t tw_floor(double number)
{
    return (int32_t)fmin(fmax(floor(number), INT32_MIN), INT32_MAX);
}

#endif
