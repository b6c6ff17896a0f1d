/* The shapes of objects, as collision shapes, paths and polygons. */
#include "base/text.h"
#include "draw/pen.h"
#include "godot/write/scene.h"
#include "model/geometry.h"

enum {
    ROUND_CORNERS = 24,
    MOST_CORNERS_CHECKED = 4096
};

static bool is_slanted(const tw_map *map)
{
    return map && (map->projection == TW_ISOMETRIC || map->projection == TW_OBLIQUE);
}

/* A capsule is a circle whose halves are pushed apart. */
static tw_point round_corner(const tw_object *object, tw_box box, int number)
{
    double angle = 2 * M_PI * number / ROUND_CORNERS;
    tw_point half = {box.width / 2, box.height / 2};
    double least = fmin(half.x, half.y);
    tw_point radius = object->shape == TW_SHAPE_CAPSULE ? (tw_point){least, least} : half;
    return (tw_point){
        box.x + half.x + radius.x * cos(angle) + copysign(half.x - radius.x, cos(angle)),
        box.y + half.y + radius.y * sin(angle) + copysign(half.y - radius.y, sin(angle))};
}

static bool add_corner(tw_arena *arena, const tw_map *map, tw_point corner, tw_point_list *points)
{
    if (is_slanted(map)) {
        tw_point start = tw_object_pixel(map, (tw_point){0, 0});
        tw_point end = tw_object_pixel(map, corner);
        corner = (tw_point){end.x - start.x, end.y - start.y};
    }
    return (points->count && tw_is_same_point(corner, points->items[points->count - 1])) ||
           TW_PUSH(arena, *points, corner);
}

bool tw_godot_outline(tw_arena *arena, const tw_map *map, const tw_object *object,
                      tw_point_list *points)
{
    tw_box box = tw_object_box(object);
    tw_point corners[4];
    tw_affine unmoved = tw_scaled_at((tw_point){0}, 1, 1);
    tw_move_corners(&unmoved, box, corners);
    *points = (tw_point_list){0};
    if (object->shape == TW_SHAPE_POLYGON || object->shape == TW_SHAPE_POLYLINE) {
        for (uint32_t i = 0; i < object->points.count; i++)
            TW_CHECK(add_corner(arena, map, object->points.items[i], points));
    } else if (object->shape == TW_SHAPE_ELLIPSE || object->shape == TW_SHAPE_CAPSULE) {
        for (int i = 0; i < ROUND_CORNERS; i++)
            TW_CHECK(add_corner(arena, map, round_corner(object, box, i), points));
    } else if (object->shape != TW_SHAPE_POINT) {
        for (int i = 0; i < 4; i++)
            TW_CHECK(add_corner(arena, map, corners[i], points));
    }
    if (object->shape != TW_SHAPE_POLYLINE && points->count > 1 &&
        tw_is_same_point(points->items[0], points->items[points->count - 1]))
        points->count--;
    return true;
}

static double side_of(tw_point from, tw_point to, tw_point point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/* Godot cannot fill a polygon that has no area, or whose sides cross. */
static bool can_be_filled(const tw_point_list *points)
{
    const tw_point *at = points->items;
    uint32_t count = points->count;
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        tw_point a = at[i];
        tw_point b = at[(i + 1) % count];
        area += side_of(at[0], a, b);
        for (uint32_t k = i + 2; count <= MOST_CORNERS_CHECKED && k < count; k++) {
            tw_point c = at[k];
            tw_point d = at[(k + 1) % count];
            TW_CHECK(side_of(a, b, c) * side_of(a, b, d) >= 0 ||
                     side_of(c, d, a) * side_of(c, d, b) >= 0);
        }
    }
    return area != 0;
}

static void set_points(tw_godot_scene *scene, const char *key, const tw_point_list *points)
{
    tw_godot_put_key(&scene->nodes, "%s", key);
    tw_godot_put_points(&scene->nodes, points->items, points->count);
}

/* Shapes of one size are one resource. */
static const char *use_box_shape(tw_godot_scene *scene, tw_shape shape, tw_point size)
{
    const char *type = shape == TW_SHAPE_RECTANGLE ? "RectangleShape2D"
                       : size.x == size.y          ? "CircleShape2D"
                                                   : "CapsuleShape2D";
    const char *key = tw_sprintf(scene->save->scratch, "%.9g %.9g", size.x, size.y);
    bool is_new = false;
    const char *id = key ? tw_godot_use_resource(scene, type, key, &is_new) : NULL;
    tw_godot_text *text = &scene->internals;
    if (is_new && shape == TW_SHAPE_RECTANGLE) {
        tw_godot_put_key(text, "size");
        tw_godot_put_vector(text, size);
    } else if (is_new) {
        tw_godot_put_key(text, "radius");
        tw_godot_put_float(text, fmin(size.x, size.y) / 2);
        if (size.x != size.y) {
            tw_godot_put_key(text, "height");
            tw_godot_put_float(text, fmax(size.x, size.y));
        }
    }
    return id;
}

static bool put_box_shape(tw_godot_scene *scene, const tw_godot_place *body,
                          const tw_object *object, const tw_affine *frame)
{
    tw_box box = tw_object_box(object);
    bool lies_flat = object->shape == TW_SHAPE_CAPSULE && box.width > box.height;
    tw_affine middle =
        tw_turned_at((tw_point){box.x + box.width / 2, box.y + box.height / 2}, lies_flat ? 90 : 0);
    tw_affine transform = tw_then(&middle, frame);
    TW_CHECK(tw_godot_put_child(scene, body, "CollisionShape2D"));
    tw_godot_set_transform(scene, &transform);
    tw_godot_set_link(scene, "shape", "SubResource",
                      use_box_shape(scene, object->shape, (tw_point){box.width, box.height}));
    return true;
}

static bool put_segments(tw_godot_scene *scene, const tw_godot_place *body,
                         const tw_point_list *points, const tw_affine *frame)
{
    tw_point *ends = tw_alloc(scene->save->scratch, points->count, 2 * sizeof *ends);
    bool is_new = false;
    TW_CHECK(ends && tw_godot_put_child(scene, body, "CollisionShape2D"));
    size_t count = 2 * ((size_t)points->count - 1);
    for (size_t i = 0; i < count; i++)
        ends[i] = points->items[(i + 1) / 2];
    tw_godot_set_transform(scene, frame);
    tw_godot_set_link(scene, "shape", "SubResource",
                      tw_godot_use_resource(scene, "ConcavePolygonShape2D", NULL, &is_new));
    tw_godot_put_key(&scene->internals, "segments");
    tw_godot_put_points(&scene->internals, ends, count);
    return true;
}

bool tw_godot_put_shape_node(tw_godot_scene *scene, const tw_godot_place *body, const tw_map *map,
                             const tw_object *object, const tw_affine *frame)
{
    tw_shape shape = object->shape;
    bool is_built_in = shape == TW_SHAPE_RECTANGLE || shape == TW_SHAPE_CAPSULE ||
                       (shape == TW_SHAPE_ELLIPSE && object->width == object->height);
    if (is_built_in && !is_slanted(map) && object->width > 0 && object->height > 0)
        return put_box_shape(scene, body, object, frame);
    tw_point_list points;
    TW_CHECK(tw_godot_outline(scene->save->scratch, map, object, &points));
    if (points.count < 2)
        return true;
    if (shape == TW_SHAPE_POLYLINE || points.count == 2)
        return put_segments(scene, body, &points, frame);
    TW_CHECK(tw_godot_put_child(scene, body, "CollisionPolygon2D"));
    tw_godot_set_transform(scene, frame);
    if (!can_be_filled(&points)) {
        tw_godot_set(scene, "build_mode", "1");
        tw_godot_report(scene, TW_NOTE_BAKED, TW_FEATURE_SHAPES, 1,
                        "polygons that are flat or cross themselves, as outlines");
    }
    set_points(scene, "polygon", &points);
    return true;
}

/* Each point of a curve comes after its two handles. */
static bool put_curve(tw_godot_scene *scene, const tw_point_list *points, bool is_closed)
{
    size_t count = points->count + (size_t)(is_closed && points->count);
    tw_point *data = tw_alloc(scene->save->scratch, count, 3 * sizeof *data);
    TW_CHECK(data);
    for (size_t i = 0; i < count; i++)
        data[3 * i + 2] = points->items[i % points->count];
    tw_godot_put_key(&scene->internals, "_data");
    tw_godot_put(&scene->internals, "{\n\"points\": ");
    tw_godot_put_points(&scene->internals, data, 3 * count);
    tw_godot_put(&scene->internals, "\n}");
    tw_godot_put_key(&scene->internals, "point_count");
    tw_godot_put_int(&scene->internals, (int64_t)count);
    return true;
}

/* Only the outline, from which Godot bakes the mesh. */
static void put_navigation(tw_godot_text *text, const tw_point_list *points)
{
    tw_godot_put_key(text, "outlines");
    tw_godot_put(text, "Array[PackedVector2Array]([");
    tw_godot_put_points(text, points->items, points->count);
    tw_godot_put(text, "])");
}

bool tw_godot_set_shape(tw_godot_scene *scene, const char *type, const tw_object *object)
{
    bool is_closed = object->shape != TW_SHAPE_POLYLINE;
    bool is_new = false;
    tw_point_list points;
    TW_CHECK(tw_godot_outline(scene->save->scratch, scene->map, object, &points));
    if (tw_equal(type, "Path2D")) {
        tw_godot_set_link(scene, "curve", "SubResource",
                          tw_godot_use_resource(scene, "Curve2D", NULL, &is_new));
        return put_curve(scene, &points, is_closed);
    }
    if (tw_equal(type, "Line2D")) {
        set_points(scene, "points", &points);
        if (is_closed)
            tw_godot_set(scene, "closed", "true");
    } else if (tw_equal(type, "Polygon2D")) {
        set_points(scene, "polygon", &points);
    } else if (tw_equal(type, "LightOccluder2D")) {
        tw_godot_set_link(scene, "occluder", "SubResource",
                          tw_godot_use_resource(scene, "OccluderPolygon2D", NULL, &is_new));
        tw_godot_put_key(&scene->internals, "closed");
        tw_godot_put_bool(&scene->internals, is_closed);
        tw_godot_put_key(&scene->internals, "polygon");
        tw_godot_put_points(&scene->internals, points.items, points.count);
    } else if (tw_equal(type, "NavigationRegion2D")) {
        tw_godot_set_link(scene, "navigation_polygon", "SubResource",
                          tw_godot_use_resource(scene, "NavigationPolygon", NULL, &is_new));
        put_navigation(&scene->internals, &points);
    }
    return true;
}
