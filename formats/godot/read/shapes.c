#include "godot/read/shapes.h"

#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"
#include "model/geometry.h"
#include "model/schema.h"

tw_object *tw_godot_add_object(tw_godot_reader *reader, tw_object_list *objects)
{
    tw_object *object = TW_NEW(reader->arena, tw_object);
    TW_CHECK(object && tw_godot_spend(reader, 4) && TW_PUSH(reader->arena, *objects, object));
    object->shape = TW_SHAPE_POINT;
    return object;
}

bool tw_godot_set_points(tw_godot_reader *reader, tw_object *object, tw_shape shape,
                         const tw_godot_value *points, const tw_affine *transform)
{
    uint32_t count = points ? points->numbers.count / 2 : 0;
    TW_CHECK(object && tw_godot_spend(reader, count));
    object->x = transform->origin.x;
    object->y = transform->origin.y;
    object->shape = count ? shape : TW_SHAPE_POINT;
    for (uint32_t i = 0; i < count; i++)
        TW_CHECK(TW_PUSH(reader->arena, object->points,
                         tw_move_step(transform, tw_godot_point_at(points, i))));
    return true;
}

static bool is_mirrored(const tw_affine *transform)
{
    return transform->right.x * transform->down.y < transform->right.y * transform->down.x;
}

void tw_godot_set_box(tw_object *object, tw_box box, const tw_affine *transform)
{
    tw_point right = transform->right;
    if (is_mirrored(transform)) {
        right = (tw_point){-right.x, -right.y};
        box.x = -box.x - box.width;
        object->tile.flags ^= object->tile.tileset ? TW_FLIP_H : 0;
    }
    object->shape = TW_SHAPE_RECTANGLE;
    object->x = transform->origin.x;
    object->y = transform->origin.y;
    object->width = box.width * hypot(right.x, right.y);
    object->height = box.height * hypot(transform->down.x, transform->down.y);
    /* Godot stores angles as 32-bit radians, in which no quarter turn is exact. */
    object->rotation = round(atan2(right.y, right.x) * 180 / M_PI * 1000) / 1000 + 0.0;
    if (box.width > 0 && box.height > 0)
        object->pivot = (tw_point){-box.x / box.width + 0.0, -box.y / box.height + 0.0};
}

/* The size of a shape that lies about its origin, or zero for any other. */
static tw_point size_of(const tw_godot_value *resource, tw_shape *shape)
{
    const char *type = tw_godot_resource_type(resource);
    bool is_godot_3 = resource->file->is_godot_3;
    double diameter = 2 * tw_godot_number(resource, "radius", 10);
    if (tw_equal(type, "CircleShape2D")) {
        *shape = TW_SHAPE_ELLIPSE;
        return (tw_point){diameter, diameter};
    }
    if (tw_equal(type, "CapsuleShape2D")) {
        *shape = TW_SHAPE_CAPSULE; /* Godot 3 leaves the caps out of the height. */
        return (tw_point){diameter, is_godot_3 ? tw_godot_number(resource, "height", 20) + diameter
                                               : tw_godot_number(resource, "height", 30)};
    }
    *shape = TW_SHAPE_RECTANGLE;
    tw_point half = tw_godot_point(resource, "extents", (tw_point){10, 10});
    return tw_equal(type, "RectangleShape2D")
               ? tw_godot_point(resource, "size", (tw_point){2 * half.x, 2 * half.y})
               : (tw_point){0};
}

/* A ConcavePolygonShape2D lists both ends of each segment. Those that join are one line. */
static bool add_segments(tw_godot_reader *reader, const tw_godot_value *ends,
                         const tw_affine *transform, tw_object_list *objects)
{
    tw_object *line = NULL;
    TW_CHECK(tw_godot_spend(reader, ends->numbers.count / 4));
    for (uint32_t i = 0; i + 1 < ends->numbers.count / 2; i += 2) {
        tw_point from = tw_move_step(transform, tw_godot_point_at(ends, i));
        tw_point to = tw_move_step(transform, tw_godot_point_at(ends, i + 1));
        if (!line || !tw_is_same_point(from, line->points.items[line->points.count - 1])) {
            line = tw_godot_add_object(reader, objects);
            TW_CHECK(line && tw_godot_set_points(reader, line, TW_SHAPE_POINT, NULL, transform) &&
                     TW_PUSH(reader->arena, line->points, from));
        }
        line->shape =
            tw_is_same_point(to, line->points.items[0]) ? TW_SHAPE_POLYGON : TW_SHAPE_POLYLINE;
        TW_CHECK(line->shape == TW_SHAPE_POLYGON || TW_PUSH(reader->arena, line->points, to));
        line = line->shape == TW_SHAPE_POLYGON ? NULL : line;
    }
    return true;
}

static bool set_single_shape(tw_godot_reader *reader, tw_object *object,
                             const tw_godot_value *resource, const tw_affine *transform)
{
    const char *type = tw_godot_resource_type(resource);
    tw_shape shape = TW_SHAPE_POINT;
    tw_point size = size_of(resource, &shape);
    if (size.x > 0 && size.y > 0) {
        tw_godot_set_box(object, (tw_box){-size.x / 2, -size.y / 2, size.x, size.y}, transform);
        tw_move_pivot(object, (tw_point){0, 0});
        object->shape = shape;
        return true;
    }
    if (tw_equal(type, "SegmentShape2D")) {
        tw_point a = tw_godot_point(resource, "a", (tw_point){0});
        tw_point b = tw_godot_point(resource, "b", (tw_point){0, 10});
        tw_godot_value ends = {.numbers = {(double[]){a.x, a.y, b.x, b.y}, 4}};
        return tw_godot_set_points(reader, object, TW_SHAPE_POLYLINE, &ends, transform);
    }
    const tw_godot_value *points = tw_godot_get(resource, "points");
    points = points ? points : tw_godot_get(resource, "polygon");
    shape = tw_godot_flag(resource, "closed", true) ? TW_SHAPE_POLYGON : TW_SHAPE_POLYLINE;
    /* A shape that the model lacks, such as an endless boundary, is a point that remembers it. */
    return tw_godot_set_points(reader, object, shape, points, transform) &&
           (points || tw_godot_keep(reader, "shape", resource, &object->extras));
}

/* A NavigationPolygon that was not drawn by hand has only its mesh. */
static bool add_mesh(tw_godot_reader *reader, const tw_godot_value *resource,
                     const tw_affine *transform, tw_object_list *objects)
{
    const tw_godot_value *vertices = tw_godot_get(resource, "vertices");
    const tw_godot_value *polygons = tw_godot_get(resource, "polygons");
    for (uint32_t i = 0; i < tw_godot_count(polygons); i++) {
        const tw_godot_value *indices = polygons->items.items[i];
        tw_godot_value points = {TW_GODOT_CONSTRUCTOR};
        for (uint32_t k = 0; k < indices->numbers.count; k++) {
            tw_point at =
                tw_godot_point_at(vertices, (uint32_t)fmax(tw_godot_number_at(indices, k, 0), 0));
            TW_CHECK(TW_PUSH(reader->scratch, points.numbers, at.x) &&
                     TW_PUSH(reader->scratch, points.numbers, at.y));
        }
        TW_CHECK(tw_godot_set_points(reader, tw_godot_add_object(reader, objects), TW_SHAPE_POLYGON,
                                     &points, transform));
    }
    return true;
}

bool tw_godot_add_shapes(tw_godot_reader *reader, const tw_godot_value *link,
                         const tw_affine *transform, tw_object_list *objects)
{
    const tw_godot_value *resource = NULL;
    TW_CHECK(tw_godot_resource(reader, link, TW_WARNING_MISSING_TEMPLATE, &resource));
    if (!resource)
        return true;
    const tw_godot_value *segments = tw_godot_get(resource, "segments");
    if (segments)
        return add_segments(reader, segments, transform, objects);
    const tw_godot_value *outlines = tw_godot_get(resource, "outlines");
    for (uint32_t i = 0; i < tw_godot_count(outlines); i++)
        TW_CHECK(tw_godot_set_points(reader, tw_godot_add_object(reader, objects), TW_SHAPE_POLYGON,
                                     outlines->items.items[i], transform));
    if (tw_godot_count(outlines))
        return true;
    if (tw_godot_get(resource, "vertices"))
        return add_mesh(reader, resource, transform, objects);
    tw_object *object = tw_godot_add_object(reader, objects);
    return object && set_single_shape(reader, object, resource, transform);
}

static bool spell_points(tw_buffer *text, const tw_object *shape)
{
    for (uint32_t i = 0; i < shape->points.count; i++) {
        char pair[2 * TW_NUMBER_SIZE];
        const char *gap = i > 0 ? " " : text->size ? "; " : "";
        snprintf(pair, sizeof pair, "%s%.9g,%.9g", gap, shape->x + shape->points.items[i].x + 0.0,
                 shape->y + shape->points.items[i].y + 0.0);
        TW_CHECK(tw_buffer_add_text(text, pair));
    }
    return true;
}

bool tw_godot_add_outlines(tw_godot_reader *reader, const tw_godot_value *link,
                           const tw_affine *transform, const char *name,
                           tw_property_list *properties)
{
    tw_object_list shapes = {0};
    tw_buffer text = tw_buffer_make(reader->scratch);
    bool succeeded = name && tw_godot_add_shapes(reader, link, transform, &shapes);
    for (uint32_t i = 0; succeeded && i < shapes.count; i++)
        succeeded = spell_points(&text, shapes.items[i]);
    if (succeeded && text.size) {
        tw_godot_value value = {TW_GODOT_STRING, .text = text.bytes};
        succeeded = tw_godot_add_value(reader, name, &value, properties);
    }
    tw_buffer_free(&text);
    return succeeded;
}
