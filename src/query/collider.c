#include "query/collider.h"

#include "base/check.h"
#include "draw/pen.h"

enum {
    CIRCLE_STEPS = 32
};

static bool has_points(const tw_object *shape)
{
    return shape->shape == TW_SHAPE_POLYGON || shape->shape == TW_SHAPE_POLYLINE;
}

static tw_affine frame_of(const tw_collider *collider)
{
    return (tw_affine){collider->right, collider->down, collider->origin};
}

uint32_t tw_count_corners(const tw_object *shape)
{
    if (has_points(shape))
        return shape->points.count;
    if (shape->shape == TW_SHAPE_TEXT)
        return 0;
    /* Older versions of Tiled mark a place with a rectangle of no size. */
    if (shape->shape == TW_SHAPE_POINT || (shape->width == 0 && shape->height == 0))
        return 1;
    if (shape->shape == TW_SHAPE_RECTANGLE)
        return 4;
    bool has_sides = shape->shape == TW_SHAPE_CAPSULE && shape->width != shape->height;
    return CIRCLE_STEPS + (has_sides ? 2 : 0);
}

/* A capsule is two halves of a circle that lie apart, each with both of its ends. */
static tw_point round_corner(const tw_object *shape, uint32_t number)
{
    tw_box box = tw_object_box(shape);
    tw_point radius = {box.width / 2, box.height / 2};
    tw_point center = {box.x + radius.x, box.y + radius.y};
    double step = number;
    if (tw_count_corners(shape) > CIRCLE_STEPS) {
        bool is_second_half = number > CIRCLE_STEPS / 2;
        double shorter = fmin(radius.x, radius.y);
        double side = is_second_half ? -1 : 1;
        step -= is_second_half + (radius.x > radius.y ? CIRCLE_STEPS / 4.0 : 0);
        center.x += side * (radius.x - shorter);
        center.y += side * (radius.y - shorter);
        radius = (tw_point){shorter, shorter};
    }
    tw_point out = tw_turned_at((tw_point){0}, step * 360 / CIRCLE_STEPS).right;
    return (tw_point){center.x + radius.x * out.x, center.y + radius.y * out.y};
}

static tw_point own_corner(const tw_object *shape, uint32_t number)
{
    if (has_points(shape))
        return shape->points.items[number];
    uint32_t count = tw_count_corners(shape);
    if (count != 4)
        return count == 1 ? (tw_point){0} : round_corner(shape, number);
    tw_box box = tw_object_box(shape);
    return (tw_point){number % 3 ? box.x + box.width : box.x,
                      number > 1 ? box.y + box.height : box.y};
}

tw_point tw_collider_corner(const tw_collider *collider, uint32_t number)
{
    tw_affine frame = frame_of(collider);
    return tw_move(&frame, own_corner(collider->shape, number));
}

size_t tw_collider_points(const tw_collider *collider, tw_point *points, size_t room)
{
    TW_CHECK(collider && collider->shape);
    uint32_t count = tw_count_corners(collider->shape);
    for (uint32_t i = 0; points && i < count && i < room; i++)
        points[i] = tw_collider_corner(collider, i);
    return count;
}

tw_box tw_collider_bounds(const tw_collider *collider)
{
    const tw_object *shape = collider->shape;
    tw_box bounds = tw_object_box(shape);
    for (uint32_t i = 0; has_points(shape) && i < shape->points.count; i++) {
        tw_box point = {shape->points.items[i].x, shape->points.items[i].y};
        bounds = i ? tw_box_union(bounds, point) : point;
    }
    tw_affine frame = frame_of(collider);
    return tw_moved_bounds(&frame, bounds);
}

static bool polygon_holds(const tw_point_list *points, tw_point at)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < points->count; i++)
        is_inside ^=
            tw_passes_right_of(points->items[i], points->items[(i + 1) % points->count], at);
    return is_inside;
}

static bool shape_holds(const tw_object *shape, tw_point at)
{
    if (shape->shape == TW_SHAPE_POLYGON)
        return polygon_holds(&shape->points, at);
    tw_box box = tw_object_box(shape);
    TW_CHECK(at.x >= box.x && at.x < box.x + box.width && at.y >= box.y &&
             at.y < box.y + box.height);
    tw_point half = {box.width / 2, box.height / 2};
    tw_point out = {fabs(at.x - box.x - half.x), fabs(at.y - box.y - half.y)};
    if (shape->shape == TW_SHAPE_ELLIPSE)
        return hypot(out.x / half.x, out.y / half.y) <= 1;
    double radius = fmin(half.x, half.y);
    if (shape->shape == TW_SHAPE_CAPSULE)
        return hypot(fmax(out.x - half.x + radius, 0), fmax(out.y - half.y + radius, 0)) <= radius;
    return shape->shape == TW_SHAPE_RECTANGLE;
}

bool tw_collider_holds(const tw_collider *collider, tw_point pixel)
{
    tw_affine frame = frame_of(collider);
    tw_affine to_shape = tw_inverse(&frame);
    bool is_flat = frame.right.x * frame.down.y == frame.right.y * frame.down.x;
    return !is_flat && shape_holds(collider->shape, tw_move(&to_shape, pixel));
}
