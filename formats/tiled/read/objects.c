/* Objects, their shapes, and templates. */
#include <math.h>
#include <stdlib.h>

#include "base/digits.h"
#include "base/speed.h"
#include "common/xml/read.h"
#include "model/tileset.h"
#include "tiled/gids.h"
#include "tiled/read/read.h"

/* Shapes */

static bool set_shape(const tw_tiled_frame *frame, tw_shape shape)
{
    tw_object *object = frame->target;
    object->shape = shape;
    object->points.count = 0;
    object->overrides |= TW_OVERRIDE_SHAPE;
    return true;
}

static const tw_attribute coordinate = {"a point", TW_KIND_DOUBLE};

/* Reads a number that ends at `separator`, at white space or with the text. Tiled refuses any other
 * word than nan and inf here. */
static bool read_coordinate(const tw_tiled_file *file, const char **text, char separator,
                            double *value)
{
    const char *plain_end = TW_TAKES_SHORTCUTS ? tw_scan_decimal(*text, value) : NULL;
    if (plain_end && (*plain_end == separator || !*plain_end)) {
        *text = plain_end;
        return true;
    }
    *value = 0;
    char number[64];
    size_t length = 0;
    for (const char *at = *text; *at && *at != separator && !tw_xml_is_space(*at); at++) {
        TW_CHECK(length + 1 < sizeof number);
        number[length++] = *at;
    }
    number[length] = 0;
    *text += length;
    if (tw_parse_double(number, value))
        return true;
    char *end = NULL;
    TW_CHECK(!isfinite(strtod(number, &end)) && !*end);
    tw_tiled_set_scalar(file, value, &coordinate, number);
    return true;
}

static bool read_points_text(const tw_tiled_file *file, const tw_tiled_frame *frame)
{
    tw_object *object = frame->target;
    size_t commas = 0;
    for (const char *at = frame->aside.text; (at = strchr(at, ',')) != NULL; at++)
        commas++;
    TW_CHECK(TW_RESERVE(file->arena, object->points, commas));
    for (const char *at = frame->aside.text; *at;) {
        if (tw_xml_is_space(*at)) {
            at++;
            continue;
        }
        tw_point point = {0, 0};
        if (!read_coordinate(file, &at, ',', &point.x) || *at++ != ',' ||
            !read_coordinate(file, &at, ' ', &point.y))
            return tw_tiled_invalid(file, "points must be pairs of numbers, like \"0,0 16,8\"");
        TW_CHECK(TW_PUSH(file->arena, object->points, point));
    }
    return true;
}

static bool start_shape(tw_tiled_file *file, tw_tiled_frame *frame)
{
    return set_shape(frame, (tw_shape)frame->node->variant) && read_points_text(file, frame);
}

static bool read_json_point(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *value)
{
    tw_object *object = frame->target;
    tw_point point = {0, 0};
    return tw_json_expect_object(json, value) &&
           tw_tiled_set_json(file, &point.x, &coordinate, json, tw_json_get(value, "x")) &&
           tw_tiled_set_json(file, &point.y, &coordinate, json, tw_json_get(value, "y")) &&
           TW_PUSH(file->arena, object->points, point);
}

static bool read_json_shape(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *value)
{
    tw_shape shape = (tw_shape)TW_INDEX_IN(tw_tiled_shapes, value->string);
    if (shape == TW_SHAPE_POLYGON || shape == TW_SHAPE_POLYLINE)
        return set_shape(frame, shape) && tw_tiled_each(file, frame, json, value, read_json_point);
    bool is_set = false;
    tw_attribute row = tw_make_row(value->string, TW_KIND_BOOL);
    TW_CHECK(tw_tiled_set_json(file, &is_set, &row, json, value));
    return !is_set || set_shape(frame, shape);
}

static bool start_text(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_object *object = frame->parent->target;
    object->shape = TW_SHAPE_TEXT;
    object->text = frame->target;
    object->overrides |= TW_OVERRIDE_TEXT;
    tw_buffer_cut(&file->text, 0);
    return true;
}

static bool finish_text(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_text *text = frame->target;
    if (file->text.size > 0)
        text->text = tw_copy_text(file->arena, file->text.bytes, file->text.size);
    return text->text != NULL;
}

static const tw_tiled_node ellipse_node = {tw_tiled_no_rows, .variant = TW_SHAPE_ELLIPSE,
                                           .start = start_shape};
static const tw_tiled_node capsule_node = {tw_tiled_no_rows, .variant = TW_SHAPE_CAPSULE,
                                           .start = start_shape};
static const tw_tiled_node point_node = {tw_tiled_no_rows, .variant = TW_SHAPE_POINT,
                                         .start = start_shape};
static const tw_tiled_node polygon_node = {tw_tiled_points_rows, .variant = TW_SHAPE_POLYGON,
                                           .start = start_shape};
static const tw_tiled_node polyline_node = {tw_tiled_points_rows, .variant = TW_SHAPE_POLYLINE,
                                            .start = start_shape};
static const tw_tiled_node text_node = {tw_tiled_text_rows, TW_MAKES(tw_text), .start = start_text,
                                        .text = tw_tiled_gather_text, .finish = finish_text};

/* Objects */

/* Some attributes override a template by being there, and others only by saying something. */
static uint32_t overrides_of(const tw_tiled_frame *frame)
{
    const tw_object *object = frame->target;
    uint32_t overrides = frame->seen / TW_MARK_FIRST_OVERRIDE &
                         (TW_OVERRIDE_ROTATION | TW_OVERRIDE_OPACITY | TW_OVERRIDE_VISIBLE);
    overrides |= object->name[0] ? TW_OVERRIDE_NAME : 0;
    overrides |= object->class_name[0] ? TW_OVERRIDE_CLASS : 0;
    overrides |= object->width > 0 && object->height > 0 ? TW_OVERRIDE_SIZE : 0;
    overrides |= frame->aside.gid & TW_NUMBER_BITS ? TW_OVERRIDE_TILE : 0;
    return overrides;
}

static bool add_to_map(tw_tiled_file *file, tw_object *object)
{
    const tw_map *map = file->root;
    file->has_odd_object_ids |= object->id == 0 || object->id >= map->next_object_id;
    if (object->tile.id || object->from_template)
        return TW_PUSH(&file->job->scratch, file->unresolved, object);
    object->overrides = 0;
    return true;
}

static bool start_object(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_object *object = frame->target;
    TW_CHECK(tw_tiled_take_class(file, frame, &object->class_name));
    object->overrides = overrides_of(frame);
    object->tile.id = frame->aside.gid; /* Until tw_tiled_resolve_object. */
    if (frame->parent->node == &tw_tiled_template_node) {
        file->template_object = object;
        if (!frame->aside.link[0])
            return true;
        TW_TILED_PASS_OVER(file, "a template's link to another template is passed over");
        return tw_tiled_link_template(file, frame->aside.link); /* It may close a circle. */
    }
    if (frame->aside.link[0]) {
        object->from_template = tw_tiled_link_template(file, frame->aside.link);
        TW_CHECK(object->from_template);
    }
    return TW_PUSH(file->arena, ((tw_layer *)frame->parent->target)->objects, object);
}

static void inherit(tw_object *object, const tw_object *base)
{
    uint32_t inherited = ~object->overrides;
    if (inherited & TW_OVERRIDE_NAME)
        object->name = base->name;
    if (inherited & TW_OVERRIDE_CLASS)
        object->class_name = base->class_name;
    if (inherited & TW_OVERRIDE_SIZE) {
        object->width = base->width;
        object->height = base->height;
    }
    if (inherited & TW_OVERRIDE_ROTATION)
        object->rotation = base->rotation;
    if (inherited & TW_OVERRIDE_OPACITY)
        object->opacity = base->opacity;
    if (inherited & TW_OVERRIDE_VISIBLE)
        object->is_visible = base->is_visible;
    if (inherited & TW_OVERRIDE_TILE)
        object->tile = base->tile;
}

/* An instance costs a few bytes of its file, but a save spells out all that it inherits. So beyond
 * what any template may have, that counts as the cells of the same size. */
static bool take_inherited(tw_job *job, const tw_object *base)
{
    const size_t allowance = 4096;
    size_t size = base->points.count * sizeof *base->points.items +
                  base->properties.count * sizeof(tw_property) + strlen(base->name) +
                  strlen(base->class_name) + (base->text ? strlen(base->text->text) : 0);
    return size <= allowance || tw_take_cells(job, (int64_t)(size / sizeof(tw_cell)), 1);
}

static bool finish_object(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_object *object = frame->target;
    const tw_object *base = object->from_template ? object->from_template->object : NULL;
    TW_CHECK(!base || take_inherited(file->job, base));
    if (base && !(object->overrides & TW_OVERRIDE_SHAPE)) {
        object->shape = base->shape;
        object->points = base->points;
        object->points.capacity = 0; /* Borrowed. */
    }
    if (object->shape != TW_SHAPE_TEXT) {
        object->text = NULL;
    } else if (base && !object->text) {
        object->text = tw_copy(file->arena, base->text, 1, sizeof *object->text);
        TW_CHECK(object->text);
    }
    bool is_in_map = file->kind == TW_TILED_MAP && frame->parent->node != &tw_tiled_collision_node;
    return !is_in_map || add_to_map(file, object);
}

static void take_tile_size(tw_object *object)
{
    tw_rect rect;
    const tw_image *image = tw_tile_image(object->tile.tileset, object->tile.id, &rect);
    if (!image || image->is_missing)
        return;
    if (object->width == 0)
        object->width = rect.width;
    if (object->height == 0)
        object->height = rect.height;
}

void tw_tiled_resolve_object(const tw_map *map, tw_object *object)
{
    uint32_t gid = object->tile.id;
    object->tile = (tw_tile_ref){0};
    if (gid & TW_NUMBER_BITS) {
        const uint32_t *orientations = tw_tiled_orientations(map->projection);
        object->tile = tw_map_tile(map, (gid & ~TW_ORIENTATION_BITS) |
                                            orientations[gid >> TW_TILED_ORIENTATION_SHIFT]);
    }
    if (!object->from_template)
        object->overrides = 0;
    else if (object->from_template->object)
        inherit(object, object->from_template->object);
    /* The size of an instance may be in its missing template. */
    bool is_sized_elsewhere = object->from_template && !object->from_template->object;
    if (object->tile.tileset && !is_sized_elsewhere && (object->width == 0 || object->height == 0))
        take_tile_size(object);
    object->pivot = tw_implied_pivot(object, map->projection);
}

static const tw_tiled_child object_children[] = {
    {"polygon", "polygon", .node = &polygon_node, .read_json = read_json_shape},
    {"polyline", "polyline", .node = &polyline_node, .read_json = read_json_shape},
    {"ellipse", "ellipse", .node = &ellipse_node, .read_json = read_json_shape},
    {"capsule", "capsule", .node = &capsule_node, .read_json = read_json_shape},
    {"point", "point", .node = &point_node, .read_json = read_json_shape},
    {"text", "text", .node = &text_node},
    {""},
};
const tw_tiled_node tw_tiled_object_node = {tw_tiled_object_rows, object_children,
                                            TW_MAKES_OWNER(tw_object), .start = start_object,
                                            .finish = finish_object};

/* Templates */

bool tw_tiled_complete_template(tw_tiled_file *file, tw_template *template, tw_object *object)
{
    template->object = object;
    if (file->load->deferred)
        return true;
    /* A template numbers its tile like a map of its own. */
    tw_numbering numbering = {0};
    tw_map map = {.numbering = &numbering};
    TW_CHECK(tw_tiled_number_tilesets(file, &map));
    tw_tiled_resolve_object(&map, object);
    object->id = 0;
    object->x = object->y = 0;
    return true;
}

static bool finish_template(tw_tiled_file *file, tw_tiled_frame *frame)
{
    return file->template_object
               ? tw_tiled_complete_template(file, frame->target, file->template_object)
               : tw_tiled_invalid(file, "the template has no object");
}

static const tw_tiled_child template_children[] = {
    {"tileset", "tileset", .node = &tw_tiled_tileset_node},
    {"object", "object", .node = &tw_tiled_object_node},
    {""},
};
const tw_tiled_node tw_tiled_template_node = {tw_tiled_template_rows, template_children,
                                              TW_MAKES(tw_template), .finish = finish_template};
