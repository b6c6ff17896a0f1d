/* Objects that were moved, turned, resized or reshaped. */
#include "model/geometry.h"
#include "base/text.h"
#include "godot/write/home/home.h"

enum {
    ELLIPSE_CORNERS = 16
};

static bool has_box(const tw_object *object)
{
    return !object->points.count && object->width > 0 && object->height > 0;
}

static tw_point to_pixels(const tw_godot_home *home, const tw_flat_map *flat, tw_point position)
{
    return flat ? tw_object_pixel(home->scene->map, position) : position;
}

/* The same for a distance, which an isometric map measures along its own axes. */
static tw_point step_in_pixels(const tw_godot_home *home, const tw_flat_map *flat, tw_point step)
{
    tw_point from = to_pixels(home, flat, (tw_point){0});
    tw_point to = to_pixels(home, flat, step);
    return (tw_point){to.x - from.x, to.y - from.y};
}

static tw_affine anchor_of(const tw_godot_home *home, const tw_flat_map *flat,
                           const tw_object *object)
{
    tw_point at = to_pixels(home, flat, (tw_point){object->x, object->y});
    tw_point offset = flat ? tw_shown_layer(flat, object)->offset : (tw_point){0};
    return tw_turned_at((tw_point){at.x + offset.x, at.y + offset.y}, object->rotation);
}

tw_affine tw_godot_frame_of(const tw_godot_home *home, const tw_flat_map *flat,
                            const tw_object *object)
{
    tw_affine anchor = anchor_of(home, flat, object);
    if (!has_box(object))
        return anchor;
    tw_affine box = tw_scaled_at(
        (tw_point){-object->pivot.x * object->width, -object->pivot.y * object->height},
        object->width, object->height);
    if (!object->tile.tileset)
        box =
            (tw_affine){step_in_pixels(home, flat, box.right), step_in_pixels(home, flat, box.down),
                        step_in_pixels(home, flat, box.origin)};
    return tw_then(&box, &anchor);
}

tw_point_list tw_godot_outline_of(tw_godot_home *home, const tw_flat_map *flat,
                                  const tw_object *object, const tw_affine *then)
{
    static const tw_point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    tw_affine frame = tw_godot_frame_of(home, flat, object);
    frame = tw_then(&frame, then);
    bool is_round = object->shape == TW_SHAPE_ELLIPSE;
    uint32_t count =
        has_box(object) ? (is_round ? ELLIPSE_CORNERS : 4) : TW_MAX(object->points.count, 1U);
    tw_point_list points = {0};
    for (uint32_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * i / ELLIPSE_CORNERS;
        tw_point at = object->points.count ? step_in_pixels(home, flat, object->points.items[i])
                      : is_round && count > 1
                          ? (tw_point){(1 + cos(angle)) / 2, (1 + sin(angle)) / 2}
                          : corners[i];
        at = tw_move(&frame, at);
        TW_GODOT_PUSH(home->drafts, points,
                      ((tw_point){round(at.x * 1e4) / 1e4, round(at.y * 1e4) / 1e4}));
    }
    return points;
}

/* Tiled keeps six digits of each number, so the larger of them sets how near two corners can be. */
static bool are_near(const tw_point_list *a, const tw_point_list *b)
{
    double reach = 0;
    TW_CHECK(a->count == b->count);
    for (uint32_t i = 0; i < a->count; i++)
        reach = fmax(reach, fabs(a->items[i].x) + fabs(a->items[i].y));
    for (uint32_t i = 0; i < a->count; i++)
        TW_CHECK(hypot(a->items[i].x - b->items[i].x, a->items[i].y - b->items[i].y) <=
                 5e-3 + 2e-5 * reach);
    return true;
}

bool tw_godot_have_same_geometry(tw_godot_home *home, const tw_flat_map *flat,
                                 const tw_object *object, const tw_flat_map *other_flat,
                                 const tw_object *other)
{
    tw_affine same = tw_scaled_at((tw_point){0}, 1, 1);
    tw_point_list first = tw_godot_outline_of(home, flat, object, &same);
    tw_point_list second = tw_godot_outline_of(home, other_flat, other, &same);
    return are_near(&first, &second) &&
           (object->shape == TW_SHAPE_POLYLINE) == (other->shape == TW_SHAPE_POLYLINE);
}

/* Shapes that are resources */

static void set_size(tw_godot_section *resource, tw_shape shape, tw_point size)
{
    const tw_godot_draft *draft = resource->draft;
    bool is_godot_3 = draft->file->is_godot_3;
    if (shape == TW_SHAPE_RECTANGLE)
        tw_godot_set_line(
            resource, is_godot_3 ? "extents" : "size",
            tw_godot_spell_vector(draft, is_godot_3 ? (tw_point){size.x / 2, size.y / 2} : size));
    else
        tw_godot_set_line(resource, "radius", tw_godot_spell_float(draft, size.x / 2));
    if (shape == TW_SHAPE_CAPSULE)
        tw_godot_set_line(resource, "height",
                          tw_godot_spell_float(draft, is_godot_3 ? size.y - size.x : size.y));
}

const char *tw_godot_add_box_shape(tw_godot_draft *draft, tw_shape shape, tw_point size)
{
    tw_godot_section *resource =
        tw_godot_add_internal(draft, shape == TW_SHAPE_RECTANGLE ? "RectangleShape2D"
                                     : shape == TW_SHAPE_ELLIPSE ? "CircleShape2D"
                                                                 : "CapsuleShape2D");
    set_size(resource, shape, size);
    return tw_godot_link_to(resource);
}

/* One that other nodes use too, or that lies in another file, is copied for this node. */
static tw_godot_section *own_resource(tw_godot_home *home, const tw_godot_node *node,
                                      const char *key, const tw_godot_value *resource)
{
    tw_godot_section *section =
        resource->file == home->draft->file ? tw_godot_section_of(home->drafts, resource) : NULL;
    if (section && tw_godot_count_links(section) <= 1)
        return section;
    section = tw_godot_add_internal(home->draft, tw_godot_resource_type(resource));
    for (uint32_t i = 0; i < resource->items.count; i++) {
        const tw_godot_value *value = resource->items.items[i];
        if (!strstr(value->text, "Resource"))
            tw_godot_set_line(section, value->key, tw_godot_spelling(home->drafts->arena, value));
    }
    tw_godot_set_value(home, node, key, tw_godot_link_to(section), "");
    return section;
}

static bool reshape(tw_godot_home *home, const tw_godot_node *node, const tw_object *after,
                    const tw_affine *to_map)
{
    bool is_line = tw_equal(node->type, "Line2D");
    const char *key = tw_equal(node->type, "LightOccluder2D") ? "occluder" : "shape";
    const tw_godot_value *resource = tw_godot_follow(home, tw_godot_get(&node->values, key));
    const char *type = tw_godot_resource_type(resource);
    tw_affine shifted = *to_map;
    shifted.origin = tw_move(
        to_map, resource ? (tw_point){0} : tw_godot_point(&node->values, "offset", (tw_point){0}));
    tw_affine back = tw_inverse(&shifted);
    tw_point_list points = tw_godot_outline_of(home, &home->after, after, &back);
    const char *text = tw_godot_spell_points(home->draft, &points);
    if (is_line || tw_ends_with(node->type, "Polygon2D")) {
        tw_godot_set_value(home, node, is_line ? "points" : "polygon", text, "");
    } else if (tw_equal(type, "ConvexPolygonShape2D") || tw_equal(type, "OccluderPolygon2D")) {
        tw_godot_set_line(own_resource(home, node, key, resource),
                          *type == 'O' ? "polygon" : "points", text);
    } else {
        TW_CHECK(tw_equal(type, "SegmentShape2D") && points.count == 2);
        tw_godot_section *segment = own_resource(home, node, key, resource);
        tw_godot_set_line(segment, "a", tw_godot_spell_vector(home->draft, points.items[0]));
        tw_godot_set_line(segment, "b", tw_godot_spell_vector(home->draft, points.items[1]));
    }
    return true;
}

/* A shape is resized rather than scaled, as physics wants. False if it cannot have that size. */
static bool resize(tw_godot_home *home, const tw_godot_node *node, const tw_object *from,
                   const tw_object *after)
{
    const tw_godot_value *resource = tw_godot_follow(home, tw_godot_get(&node->values, "shape"));
    tw_affine to_map = tw_then(&node->transform, &home->scene->to_map);
    tw_point size = {after->width / hypot(to_map.right.x, to_map.right.y),
                     after->height / hypot(to_map.down.x, to_map.down.y)};
    if (tw_godot_are_close((tw_point){from->width, from->height},
                           (tw_point){after->width, after->height}))
        return true;
    TW_CHECK(resource && (from->shape == TW_SHAPE_ELLIPSE
                              ? tw_godot_is_close(size.x, size.y)
                              : from->shape == TW_SHAPE_RECTANGLE || size.y >= size.x));
    set_size(own_resource(home, node, "shape", resource), from->shape, size);
    return true;
}

/* The whole */

static tw_affine motion_between(const tw_affine *from, const tw_affine *to)
{
    tw_affine back = tw_inverse(from);
    return tw_then(&back, to);
}

static tw_affine about_center(const tw_affine *frame, const tw_object *object)
{
    return tw_turned_at(tw_move(frame, (tw_point){0.5, 0.5}), object->rotation);
}

/* A sprite has flips of its own. Any other node is mirrored. */
static void edit_flips(tw_godot_home *home, const tw_godot_node *node, uint32_t changed,
                       tw_affine *frame)
{
    static const char *const keys[] = {"flip_h", "flip_v"};
    bool flips[] = {changed & TW_FLIP_H, changed & TW_FLIP_V};
    if (!strstr(node->type, "Sprite")) {
        tw_affine mirror =
            tw_scaled_at((tw_point){flips[0], flips[1]}, flips[0] ? -1 : 1, flips[1] ? -1 : 1);
        *frame = tw_then(&mirror, frame);
        return;
    }
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        if (flips[i])
            tw_godot_set_value(home, node, keys[i],
                               tw_godot_flag(&node->values, keys[i], false) ? "false" : "true",
                               "false");
    }
}

void tw_godot_edit_geometry(tw_godot_home *home, const tw_godot_origin *origin,
                            tw_godot_object_states object, bool is_copy)
{
    const tw_object *from = object.in_scene;
    const tw_object *after = object.after;
    uint32_t flipped =
        object.before->tile.flags == from->tile.flags ? from->tile.flags ^ after->tile.flags : 0;
    bool is_turned = !tw_godot_is_close(object.before->rotation, after->rotation);
    bool is_unmoved =
        tw_godot_have_same_geometry(home, &home->before, object.before, &home->after, after);
    if (!flipped && !is_turned &&
        (is_unmoved ||
         tw_godot_have_same_geometry(home, &home->in_scene, from, &home->after, after)))
        return;
    /* The scene may have another form of what the input added, such as a point for a box. */
    const tw_flat_map *flat = &home->in_scene;
    bool has_other_form = has_box(from) != has_box(object.before) ||
                          !from->tile.tileset != !object.before->tile.tileset;
    if (has_other_form && !(from->points.count && has_box(after))) {
        from = object.before;
        flat = &home->before;
    } else if (!is_copy &&
               !tw_godot_have_same_geometry(home, &home->before, object.before, flat, from) &&
               !tw_godot_overrules(home, object.where, "place and shape", "edited", "edited")) {
        return;
    }
    const tw_godot_node *owner = tw_godot_owner_of(origin);
    const tw_godot_node *moved =
        tw_godot_edit_of(home, owner)->object_count > 1 ? origin->node : owner;
    tw_affine old = tw_godot_frame_of(home, flat, from);
    tw_affine new = tw_godot_frame_of(home, &home->after, after);
    if (from->points.count) {
        old = anchor_of(home, flat, from);
        new = anchor_of(home, &home->after, after);
    } else if (has_box(from) != has_box(after) ||
               (object.before->shape == TW_SHAPE_ELLIPSE) != (after->shape == TW_SHAPE_ELLIPSE)) {
        tw_godot_lose(home, TW_FEATURE_SHAPES, object.where, "a change to another kind of shape");
        return;
    } else if (origin->is_shape && has_box(from) && resize(home, origin->node, from, after)) {
        old = about_center(&old, from);
        new = about_center(&new, after);
    } else if (!has_box(from) && flat == &home->in_scene) {
        /* The angle of a point is among its properties, so only a change of it counts here. */
        new = tw_turned_at(new.origin, after->rotation - object.before->rotation);
    }
    edit_flips(home, origin->node, flipped, &new);
    tw_affine motion = motion_between(&old, &new);
    tw_godot_move_node(home, moved, &motion);
    if (!from->points.count)
        return;
    tw_point_list carried = tw_godot_outline_of(home, flat, from, &motion);
    tw_point_list wanted =
        tw_godot_outline_of(home, &home->after, after, &(tw_affine){{1, 0}, {0, 1}});
    tw_affine to_map = tw_then(&origin->node->transform, &home->scene->to_map);
    to_map = tw_then(&to_map, &motion);
    if (!are_near(&carried, &wanted) && !reshape(home, origin->node, after, &to_map))
        tw_godot_lose(home, TW_FEATURE_SHAPES, object.where,
                      "new points of navigation regions, concave shapes, and boxes or circles on "
                      "an isometric map");
}
