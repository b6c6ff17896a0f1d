/* An object as a node: an instance of the user's scene, or else the kind of node that fits it. */
#include <inttypes.h>

#include "base/path.h"
#include "base/text.h"
#include "draw/pen.h"
#include "godot/files.h"
#include "godot/write/scene.h"
#include "model/extras.h"
#include "model/properties.h"
#include "model/validate.h"

static const char *const bodies[] = {"Area2D",          "StaticBody2D",     "RigidBody2D",
                                     "CharacterBody2D", "AnimatableBody2D", NULL};
static const char *const outlines[] = {
    "Path2D", "Line2D", "Polygon2D", "LightOccluder2D", "NavigationRegion2D", NULL};
static const char *const points[] = {"Marker2D", "Node2D", "Camera2D", NULL};

typedef struct {
    tw_godot_scene *scene;
    const tw_object *object;
    const tw_godot_place *place;
    tw_godot_description description;
    tw_affine frame;
} object_node;

bool tw_godot_name_object(tw_godot_scene *scene, const tw_godot_place *parent,
                          const tw_object *object)
{
    tw_godot_save *save = scene->save;
    const char *class_name = tw_object_class(object);
    const char *name = *object->name ? object->name
                                     : tw_sprintf(save->scratch, "%s%" PRIu32,
                                                  *class_name ? class_name : "Object", object->id);
    tw_godot_place *place = tw_godot_add_place(scene, parent, name);
    return place && tw_table_put_number(save->scratch, &save->nodes, TW_KEY(object), place) &&
           tw_table_put_number(save->scratch, &scene->objects_by_id, object->id, place) &&
           (!*object->iid || tw_table_put(save->scratch, &save->nodes_by_iid, object->iid, place));
}

/* The type that a class stands for in Godot 4, which is mostly the class itself. */
static const char *type_of_class(const char *class_name)
{
    static const char *const old[] = {
        "KinematicBody2D", "Position2D",     "NavigationPolygonInstance",
        "Sprite",          "AnimatedSprite", NULL};
    static const char *const new[] = {"CharacterBody2D", "Marker2D", "NavigationRegion2D",
                                      "Sprite2D", "AnimatedSprite2D"};
    int index = tw_index_of(old, class_name);
    return index < 0 ? class_name : new[index];
}

static bool has_extent(const tw_object *object)
{
    if (object->shape == TW_SHAPE_POLYGON || object->shape == TW_SHAPE_POLYLINE)
        return object->points.count > 1;
    return object->shape != TW_SHAPE_POINT && (object->width > 0 || object->height > 0);
}

static const char *choose_type(const tw_object *object)
{
    const char *named = type_of_class(tw_object_class(object));
    const char *sprite = tw_godot_sprite_type(object);
    if (object->text && object->shape == TW_SHAPE_TEXT)
        return "Label";
    if (tw_index_of(bodies, named) >= 0)
        return named;
    if (sprite)
        return sprite;
    if (!has_extent(object))
        return tw_index_of(points, named) >= 0 ? named : "Marker2D";
    if (tw_index_of(outlines, named) >= 0)
        return named;
    return object->shape == TW_SHAPE_POLYLINE ? "Path2D" : "Area2D";
}

/* The res:// path of the scene that a property names. It is "" for anything but a scene of the
 * project, as Godot would then refuse the whole level. */
static const char *find_named_scene(const object_node *node, const tw_property *property)
{
    tw_godot_save *save = node->scene->save;
    const char *text = property->as.string;
    const char **link = tw_table_entry(save->scratch, &save->named_scenes, text, sizeof *link);
    TW_CHECK(link && (*link || tw_godot_find_scene(&save->project, text, link)));
    *link = *link ? *link : "";
    if (!**link)
        tw_warn(save->job, TW_WARNING_MISSING_TEMPLATE,
                tw_place_name(save->job, node->scene->map, node->scene->layer), 1,
                "%s is no scene of the Godot project, so its objects are plain nodes", text);
    return *link;
}

static bool names_scene(const tw_property *property)
{
    TW_CHECK(property && (property->type == TW_VALUE_STRING || property->type == TW_VALUE_FILE));
    const char *extension = tw_path_extension(property->as.string);
    return (property->type == TW_VALUE_FILE || tw_starts_with(property->as.string, "res://")) &&
           (tw_equal(extension, "tscn") || tw_equal(extension, "scn"));
}

/* `scene` is as likely to name the level that a door leads to. The reader gives an instance the
 * name of its scene as its class, which tells the two apart. */
static bool is_class_of_scene(const object_node *node, const char *path)
{
    const char *class_name = node->description.class_name;
    const char *name = tw_path_name(path);
    size_t length = (size_t)(tw_path_extension(name) - name) - 1;
    return strlen(class_name) == length && strncasecmp(class_name, name, length) == 0;
}

/* The scene to instance, or "". `resPath` is what Tiled's own exporter takes. */
static const char *choose_scene(object_node *node)
{
    static const char *const keys[] = {"node/scene", "scene", "resPath"};
    tw_godot_scene *scene = node->scene;
    const char *link = tw_table_get(&scene->save->class_scenes, node->description.class_name);
    const char *key = NULL;
    for (size_t i = 0; !link && i < TW_COUNT_OF(keys); i++) {
        const tw_property *property = tw_find_property(&node->description.properties, keys[i]);
        if (!names_scene(property) ||
            (tw_equal(keys[i], "scene") && !is_class_of_scene(node, property->as.string)))
            continue;
        key = keys[i];
        link = find_named_scene(node, property);
        TW_CHECK(link);
    }
    if (!link || !*link)
        return "";
    const char *own = tw_godot_res_path(&scene->save->project, scene->path);
    TW_CHECK(own);
    if (tw_equal(link, own))
        return "";
    if (key)
        tw_take_property(&node->description.properties, key);
    return link;
}

static void begin_object(object_node *node, const char *type, const char *link)
{
    tw_godot_scene *scene = node->scene;
    const tw_object *object = node->object;
    tw_godot_begin_node(scene, node->place, type, link);
    tw_godot_end_node_heading(scene, &node->description.properties);
    if (!object->is_visible)
        tw_godot_set(scene, "visible", "false");
    if (object->opacity != 1) {
        tw_godot_put_key(&scene->nodes, "modulate");
        tw_godot_put_numbers(&scene->nodes, "Color", (double[]){1, 1, 1, object->opacity}, 4);
    }
    if (scene->layer && scene->layer->blend != TW_BLEND_NORMAL && type)
        tw_godot_set(scene, "use_parent_material", "true");
}

/* Instances */

/* An object that came from an instance shows that scene's sprite, at the sprite's own scale and
 * angle. So the reader has kept those of the instance. */
static bool turn_as_in_godot(object_node *node)
{
    const char *kept = tw_find_extra(node->object->extras, TW_GODOT_FAMILY, "axes");
    double axes[4];
    TW_CHECK(kept);
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        axes[i] = tw_godot_bounded(strtod(kept, &end));
        kept = end;
    }
    node->frame.right = (tw_point){axes[0], axes[1]};
    node->frame.down = (tw_point){axes[2], axes[3]};
    return true;
}

/* A tile object mirrors its instance, and scales it if that is the scene of its class. */
static void turn_like_object(object_node *node, bool is_scaled)
{
    const tw_object *object = node->object;
    tw_point scale = {1, 1};
    tw_point size =
        object->tile.tileset ? tw_tile_size(object->tile.tileset, object->tile.id) : (tw_point){0};
    if (is_scaled && size.x > 0 && size.y > 0 && object->width > 0 && object->height > 0)
        scale = (tw_point){object->width / size.x, object->height / size.y};
    /* The mirror is about the middle of the box, and Godot's is about the position. */
    tw_affine within = tw_scaled_at((tw_point){0, 0}, scale.x, scale.y);
    if (object->tile.flags & TW_FLIP_H) {
        within.right.x = -scale.x;
        within.origin.x = (1 - 2 * object->pivot.x) * object->width;
    }
    if (object->tile.flags & TW_FLIP_V) {
        within.down.y = -scale.y;
        within.origin.y = (1 - 2 * object->pivot.y) * object->height;
    }
    node->frame = tw_then(&within, &node->frame);
}

/* The scene has its own shapes, but its script may want to know the object's. */
static bool describe_extent(object_node *node)
{
    tw_arena *scratch = node->scene->save->scratch;
    const tw_object *object = node->object;
    tw_property_list *properties = &node->description.properties;
    const char *name = object->points.count ? "points" : "size";
    if (!has_extent(object) || tw_find_property(properties, name))
        return true;
    tw_property value = {.type = TW_VALUE_POINT, .as.point = {object->width, object->height}};
    if (!object->points.count)
        return tw_add_property(scratch, properties, name, value);
    tw_point_list corners;
    tw_property list = {.type = TW_VALUE_LIST, .as.members = {0}};
    TW_CHECK(tw_godot_outline(scratch, node->scene->map, object, &corners));
    for (uint32_t i = 0; i < corners.count; i++) {
        value.as.point = corners.items[i];
        TW_CHECK(tw_add_property(scratch, &list.as.members, "", value));
    }
    return tw_add_property(scratch, properties, name, list);
}

static bool put_instance(object_node *node, const char *link)
{
    tw_godot_scene *scene = node->scene;
    tw_godot_description *description = &node->description;
    const char *stem = tw_path_stem(scene->save->scratch, link);
    TW_CHECK(stem);
    bool is_from_godot = turn_as_in_godot(node);
    if (!is_from_godot)
        turn_like_object(node, tw_table_get(&scene->save->class_scenes, description->class_name));
    if (tw_equal(description->class_name, stem))
        description->class_name = "";
    begin_object(node, NULL, link);
    tw_godot_set_transform(scene, &node->frame);
    return tw_godot_put_exported_values(scene, &description->properties) &&
           (is_from_godot || describe_extent(node)) && tw_godot_put_metadata(scene, description);
}

/* Labels */

static bool set_font(tw_godot_scene *scene, const tw_text *text)
{
    if (tw_equal(text->font_family, "sans-serif") && !text->is_bold && !text->is_italic)
        return true;
    const char *key = tw_sprintf(scene->save->scratch, "%d %d %s", text->is_bold, text->is_italic,
                                 text->font_family);
    bool is_new = false;
    TW_CHECK(key);
    tw_godot_set_link(scene, "theme_override_fonts/font", "SubResource",
                      tw_godot_use_resource(scene, "SystemFont", key, &is_new));
    if (!is_new)
        return true;
    tw_godot_text *font = &scene->internals;
    tw_godot_put_key(font, "font_names");
    tw_godot_put(font, "PackedStringArray(");
    tw_godot_put_string(font, text->font_family);
    tw_godot_put(font, ")");
    tw_godot_put_key(font, "font_italic");
    tw_godot_put_bool(font, text->is_italic);
    tw_godot_put_key(font, "font_weight");
    tw_godot_put_int(font, text->is_bold ? 700 : 400);
    return true;
}

static bool set_label(const object_node *node)
{
    tw_godot_scene *scene = node->scene;
    tw_godot_text *nodes = &scene->nodes;
    const tw_object *object = node->object;
    const tw_text *text = object->text;
    tw_box box = tw_object_box(object);
    tw_point start = tw_move(&node->frame, (tw_point){box.x, box.y});
    tw_godot_set_edges(scene, (tw_box){start.x, start.y, box.width, box.height});
    if (object->rotation != 0) {
        tw_godot_put_key(nodes, "rotation");
        tw_godot_put_float(nodes, object->rotation * M_PI / 180);
    }
    tw_godot_put_key(nodes, "theme_override_colors/font_color");
    tw_godot_put_color(nodes, text->color.is_set ? text->color : tw_color_from_rgb(0));
    tw_godot_put_key(nodes, "theme_override_font_sizes/font_size");
    tw_godot_put_int(nodes, TW_MAX(text->pixel_size, 1));
    tw_godot_put_key(nodes, "text");
    tw_godot_put_string(nodes, text->text);
    /* Godot numbers these as the model does. */
    tw_godot_put_key(nodes, "horizontal_alignment");
    tw_godot_put_int(nodes, text->horizontal_align);
    tw_godot_put_key(nodes, "vertical_alignment");
    tw_godot_put_int(nodes, text->vertical_align);
    if (text->is_wrapped)
        tw_godot_set(scene, "autowrap_mode", "3");
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_TEXT,
                    text->is_underlined || text->is_struck_out || !text->is_kerned,
                    "that text is underlined, struck out or not kerned");
    return set_font(scene, text);
}

/* Other nodes */

static bool has_tile_collision(const tw_object *object)
{
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    return tile && tile->collision && tile->collision->objects.count;
}

static bool fill_body(const object_node *node)
{
    tw_godot_scene *scene = node->scene;
    const tw_object *object = node->object;
    const char *sprite = tw_godot_sprite_type(object);
    tw_affine unmoved = tw_scaled_at((tw_point){0, 0}, 1, 1);
    TW_CHECK(!sprite || (tw_godot_put_child(scene, node->place, sprite) &&
                         tw_godot_set_sprite(scene, object, &unmoved)));
    if (sprite && has_tile_collision(object))
        return tw_godot_put_tile_collision(scene, node->place, object, false);
    /* The box of a tile object is upright on any map. */
    return tw_godot_put_shape_node(scene, node->place, object->tile.tileset ? NULL : scene->map,
                                   object, &unmoved);
}

static void set_collision_bits(const object_node *node)
{
    static const char *const keys[] = {"collision_layer", "collision_mask"};
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        const tw_property *bits = tw_find_property(&node->description.properties, keys[i]);
        if (!bits || bits->type != TW_VALUE_INT || bits->is_null)
            continue;
        tw_godot_put_key(&node->scene->nodes, "%s", keys[i]);
        tw_godot_put_int(&node->scene->nodes, (uint32_t)bits->as.integer);
    }
}

static bool put_plain_node(object_node *node)
{
    tw_godot_scene *scene = node->scene;
    const tw_object *object = node->object;
    const char *type = choose_type(object);
    const char *sprite = tw_godot_sprite_type(object);
    bool is_sprite = type == sprite;
    if (tw_equal(type, type_of_class(node->description.class_name)))
        node->description.class_name = "";
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_UNKNOWN_TILES,
                    !sprite && (object->tile.tileset || object->tile.id),
                    "the tiles of objects that have no picture to show");
    begin_object(node, type, NULL);
    if (is_sprite) {
        TW_CHECK(tw_godot_set_sprite(scene, object, &node->frame));
    } else if (tw_equal(type, "Label")) {
        TW_CHECK(set_label(node));
    } else {
        tw_godot_set_transform(scene, &node->frame);
        TW_CHECK(tw_index_of(outlines, type) < 0 || tw_godot_set_shape(scene, type, object));
    }
    if (tw_index_of(bodies, type) >= 0)
        set_collision_bits(node);
    TW_CHECK(tw_godot_put_metadata(scene, &node->description));
    if (is_sprite)
        return tw_godot_put_tile_collision(scene, node->place, object, true);
    return tw_index_of(bodies, type) < 0 || fill_body(node);
}

bool tw_godot_put_object(tw_godot_scene *scene, const tw_object *object)
{
    tw_godot_save *save = scene->save;
    object_node node = {
        scene,
        object,
        tw_table_get_number(&save->nodes, TW_KEY(object)),
        {object->name, tw_object_class(object), object->iid, .extras = object->extras},
        tw_object_frame(scene->map, object)};
    TW_CHECK(tw_merge_object_properties(save->scratch, &save->classes, object,
                                        &node.description.properties));
    const char *link = choose_scene(&node);
    TW_CHECK(link);
    return *link ? put_instance(&node, link) : put_plain_node(&node);
}
