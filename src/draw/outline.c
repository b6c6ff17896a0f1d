/* The shapes of objects, as lines. */
#include "draw/entity_shape.h"
#include "draw/look.h"
#include "draw/pen.h"
#include "draw/raster.h"

enum {
    ARC_STEPS = 12, /* In a quarter of a circle. */
    MARKER_RADIUS = 3
};

typedef struct {
    tw_canvas *canvas;
    const tw_map *map;
    tw_affine to_map; /* From the object's own coordinates. */
    tw_color color;
    tw_point first, last;
    bool has_begun;
} tracer;

static void line_to(tracer *state, tw_point point)
{
    point = tw_move(&state->to_map, point);
    if (state->has_begun)
        tw_raster_line(state->canvas, state->last, point, state->color);
    else
        state->first = point;
    state->has_begun = true;
    state->last = point;
}

/* Rectangles, capsules and ellipses differ only in how round their corners are. */
static void trace_box(tracer *state, tw_box box, tw_point radius)
{
    int steps = radius.x > 0 ? ARC_STEPS : 0;
    for (int corner = 0; corner < 4; corner++) {
        tw_point center = {corner % 3 == 0 ? box.x + box.width - radius.x : box.x + radius.x,
                           corner < 2 ? box.y + box.height - radius.y : box.y + radius.y};
        for (int step = 0; step <= steps; step++) {
            double angle = (corner + (double)step / ARC_STEPS) * M_PI / 2;
            line_to(state,
                    (tw_point){center.x + radius.x * cos(angle), center.y + radius.y * sin(angle)});
        }
    }
}

static void trace(tracer *state, const tw_object *object)
{
    tw_box box = tw_object_box(object);
    double shorter = fmin(box.width, box.height) / 2;
    for (uint32_t i = 0; i < object->points.count; i++)
        line_to(state, object->points.items[i]);
    if (object->points.count) {
        if (object->shape == TW_SHAPE_POLYLINE)
            return;
    } else if (object->shape == TW_SHAPE_POINT || (box.width == 0 && box.height == 0)) {
        trace_box(state, tw_box_grown((tw_box){0}, MARKER_RADIUS),
                  (tw_point){MARKER_RADIUS, MARKER_RADIUS});
    } else if (object->shape == TW_SHAPE_ELLIPSE) {
        trace_box(state, box, (tw_point){box.width / 2, box.height / 2});
    } else {
        trace_box(state, box,
                  object->shape == TW_SHAPE_CAPSULE ? (tw_point){shorter, shorter} : (tw_point){0});
    }
    tw_raster_line(state->canvas, state->last, state->first, state->color);
}

static void outline_layer(void *context, const tw_layer *layer, const tw_look *look)
{
    const tracer *shared = context;
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        tw_color color = object->definition ? object->definition->color : layer->color;
        tracer state = {shared->canvas, shared->map,
                        tw_shape_frame(shared->map, object, look->offset),
                        color.is_set ? color : (tw_color){255, 224, 64, 255, true}};
        if (object->is_visible && !object->tile.tileset && !tw_has_entity_shape(object))
            trace(&state, object);
    }
}

void tw_outline_objects(tw_canvas *canvas, const tw_map *map)
{
    tw_each_shown_layer(map, outline_layer, &(tracer){canvas, map});
}
