/* The nodes that are no tile maps, as objects. */
#include "base/path.h"
#include "base/text.h"
#include "godot/read/map.h"
#include "godot/read/shapes.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/geometry.h"
#include "model/properties.h"
#include "model/schema.h"

enum {
    ELLIPSE_CORNERS = 16
};

static const char *const sprite_types[] = {"Sprite2D", "Sprite", "AnimatedSprite2D",
                                           "AnimatedSprite", NULL};

#define PLACED "position", "rotation", "scale", "transform", "visible"

/* The values that the model shows in other ways. In other nodes, such names are a script's own. */
static const char *const *shown_values(const tw_godot_node *node)
{
    static const char *const any[] = {PLACED, NULL};
    static const char *const tile_map[] = {PLACED,          "tile_set", "tile_data",
                                           "tile_map_data", "format",   NULL};
    static const char *const old_tile_map[] = {PLACED,
                                               "tile_set",
                                               "tile_data",
                                               "format",
                                               "cell_size",
                                               "cell_half_offset",
                                               "cell_custom_transform",
                                               NULL};
    static const char *const sprite[] = {PLACED,           "texture",     "centered",
                                         "offset",         "flip_h",      "flip_v",
                                         "region_enabled", "region_rect", NULL};
    static const char *const polygon[] = {PLACED, "polygon", "offset", NULL};
    static const char *const line[] = {PLACED, "points", NULL};
    static const char *const shape[] = {PLACED, "shape", NULL};
    if (tw_godot_is_tile_map(node))
        return node->is_godot_3 ? old_tile_map : tile_map;
    if (tw_index_of(sprite_types, node->type) >= 0)
        return sprite;
    if (tw_equal(node->type, "Polygon2D") || tw_equal(node->type, "CollisionPolygon2D"))
        return polygon;
    if (tw_equal(node->type, "Line2D"))
        return line;
    return tw_equal(node->type, "CollisionShape2D") ? shape : any;
}

/* Whether a key is one of a TileMap's layer_N/... */
static bool is_of_layer(const tw_godot_node *node, const char *key)
{
    const char *number = tw_after(key, "layer_");
    return tw_godot_is_tile_map(node) && number && number[strspn(number, "0123456789")] == '/';
}

/* Adds what is none of the node's values. Should a script have taken the name, it gets `spare`. */
static bool add_fact(tw_godot_reader *reader, const tw_godot_node *node, const char *name,
                     const char *spare, const tw_godot_value *value, tw_property_list *properties)
{
    const char *metadata = tw_sprintf(reader->scratch, "metadata/%s", name);
    TW_CHECK(metadata);
    bool is_taken = tw_godot_get(&node->values, name) || tw_godot_get(&node->values, metadata) ||
                    tw_godot_get(tw_godot_get(&node->values, "__meta__"), name);
    return tw_godot_add_value(reader, is_taken ? spare : name, value, properties);
}

bool tw_godot_describe(tw_godot_reader *reader, const tw_godot_node *node,
                       tw_property_list *properties, const tw_extra **extras)
{
    tw_godot_value values = {TW_GODOT_DICTIONARY};
    TW_CHECK(
        tw_godot_spend(reader, node->values.items.count / 16) &&
        tw_godot_spend_text(reader, strlen(node->path) + strlen(node->name) + strlen(node->type)));
    for (uint32_t i = 0; i < node->values.items.count; i++) {
        tw_godot_value *item = node->values.items.items[i];
        TW_CHECK(is_of_layer(node, item->key) || TW_PUSH(reader->scratch, values.items, item));
    }
    if (node->groups.items.count)
        TW_CHECK(add_fact(reader, node, "groups", "node/groups", &node->groups, properties));
    if (*node->scene)
        TW_CHECK(add_fact(reader, node, "scene", "node/scene",
                          &(tw_godot_value){TW_GODOT_STRING, .text = node->scene}, properties));
    return tw_godot_add_properties(reader, &values, shown_values(node), properties, extras) &&
           tw_add_extra(reader->arena, extras, TW_EXTRA_SPELLING, TW_GODOT_FAMILY, "node",
                        node->path);
}

/* The first frame of the animation that an AnimatedSprite shows. */
static bool find_frame(tw_godot_reader *reader, const tw_godot_node *node,
                       const tw_godot_value **link)
{
    const tw_godot_value *frames = NULL;
    TW_CHECK(tw_godot_resource(
        reader, tw_godot_get(&node->values, node->is_godot_3 ? "frames" : "sprite_frames"),
        TW_WARNING_MISSING_IMAGE, &frames));
    const tw_godot_value *animations = tw_godot_get(frames, "animations");
    const char *name = tw_godot_string(&node->values, "animation");
    TW_CHECK(tw_godot_spend(reader, tw_godot_count(animations)));
    for (uint32_t i = 0; i < tw_godot_count(animations); i++) {
        const tw_godot_value *list = tw_godot_get(animations->items.items[i], "frames");
        if (!tw_godot_count(list) || !tw_equal(tw_godot_string(animations->items.items[i], "name"),
                                               *name ? name : "default"))
            continue;
        const tw_godot_value *frame = list->items.items[0];
        *link = frame->kind == TW_GODOT_DICTIONARY ? tw_godot_get(frame, "texture") : frame;
    }
    return true;
}

static bool read_sprite(tw_godot_reader *reader, const tw_godot_node *node,
                        tw_godot_texture *texture)
{
    const tw_godot_value *values = &node->values;
    const tw_godot_value *link = tw_godot_get(values, "texture");
    TW_CHECK((link || find_frame(reader, node, &link)) &&
             tw_godot_read_texture(reader, link, texture));
    tw_rect rect = texture->rect;
    if (tw_godot_flag(values, "region_enabled", false)) {
        tw_rect region = tw_godot_rect(values, "region_rect");
        rect = (tw_rect){rect.x + region.x, rect.y + region.y, region.width, region.height};
    }
    int32_t columns = TW_MAX(tw_godot_int(values, "hframes", 1), 1);
    int32_t rows = TW_MAX(tw_godot_int(values, "vframes", 1), 1);
    int32_t frame = TW_MAX(tw_godot_int(values, "frame", 0), 0);
    rect.width /= columns;
    rect.height /= rows;
    rect.x += frame % columns * rect.width;
    rect.y += frame / columns % rows * rect.height;
    texture->rect = rect;
    if (rect.width <= 0 || rect.height <= 0 || rect.x < 0 || rect.y < 0)
        texture->image = NULL;
    return true;
}

/* Sprites are the tiles of one collection, in which each picture is once. */
static bool make_sprite_tile(tw_godot_map *scene, tw_godot_texture texture, tw_tile_ref *made)
{
    tw_godot_reader *reader = scene->reader;
    if (!reader->sprites) {
        reader->sprites =
            tw_copy(reader->scratch, &(tw_godot_source){"sprites"}, 1, sizeof *reader->sprites);
        TW_CHECK(reader->sprites);
    }
    tw_rect rect = texture.rect;
    const char *key = tw_sprintf(reader->scratch, "%d %d %d %d %s", rect.x, rect.y, rect.width,
                                 rect.height, texture.image->path);
    tw_godot_tile *tile =
        key ? tw_table_entry(reader->scratch, &reader->sprite_tiles, key, sizeof *tile) : NULL;
    TW_CHECK(tile);
    if (!tile->image)
        *tile =
            (tw_godot_tile){reader->sprites, texture.image, rect, .data = *TW_DEFAULTS(tw_tile)};
    return tw_godot_make_tile(reader, tile, (tw_point){0}, made) &&
           tw_map_use_tileset(reader->arena, scene->map, made->tileset);
}

/* The object keeps its position, and gets the pivot that puts the sprite where it belongs. */
static bool set_sprite(tw_godot_map *scene, tw_object *object, const tw_godot_node *sprite,
                       tw_affine transform)
{
    const tw_godot_value *values = &sprite->values;
    tw_godot_texture texture;
    TW_CHECK(read_sprite(scene->reader, sprite, &texture));
    if (!texture.image)
        return true;
    tw_godot_texture shown = texture;
    if (texture.image->width) {
        shown.rect.width = TW_MAX(TW_MIN(shown.rect.width, texture.image->width - shown.rect.x), 1);
        shown.rect.height =
            TW_MAX(TW_MIN(shown.rect.height, texture.image->height - shown.rect.y), 1);
    }
    if (!tw_is_same_rect(shown.rect, texture.rect))
        tw_pass_over(
            scene->reader->job, scene->path, scene->path, 1,
            "sprites whose region passes the edge of their texture are stretched, not repeated");
    TW_CHECK(make_sprite_tile(scene, shown, &object->tile));
    object->tile.flags = (tw_godot_flag(values, "flip_h", false) ? TW_FLIP_H : 0) |
                         (tw_godot_flag(values, "flip_v", false) ? TW_FLIP_V : 0);
    tw_affine back = tw_inverse(&transform);
    tw_point position = tw_move(&back, (tw_point){object->x, object->y});
    tw_point start = tw_godot_point(values, "offset", (tw_point){0});
    double half = tw_godot_flag(values, "centered", true) ? 0.5 : 0;
    tw_box box = {start.x - half * texture.rect.width - tw_godot_bounded(position.x),
                  start.y - half * texture.rect.height - tw_godot_bounded(position.y),
                  texture.rect.width, texture.rect.height};
    transform.origin = (tw_point){object->x, object->y};
    tw_godot_set_box(object, box, &transform);
    return true;
}

/* An isometric map measures along its own axes, where a box would be a diamond. */
static bool make_polygon(tw_arena *arena, tw_object *object)
{
    static const tw_point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    tw_affine turned = tw_turned_at((tw_point){0}, object->rotation);
    bool is_box = object->shape == TW_SHAPE_RECTANGLE;
    for (int i = 0; i < (is_box ? 4 : ELLIPSE_CORNERS); i++) {
        double angle = 2 * M_PI * i / ELLIPSE_CORNERS;
        tw_point at = is_box ? corners[i] : (tw_point){(1 + cos(angle)) / 2, (1 + sin(angle)) / 2};
        TW_CHECK(TW_PUSH(
            arena, object->points,
            tw_move_step(&turned, (tw_point){at.x * object->width, at.y * object->height})));
    }
    object->shape = TW_SHAPE_POLYGON;
    object->width = object->height = object->rotation = 0;
    return true;
}

/* Adds an object that is measured in the map's pixels. */
static bool place(tw_godot_map *scene, tw_layer *layer, tw_object *object)
{
    tw_map *map = scene->map;
    object->id = map->next_object_id++;
    if (scene->reader->keeps_origins) {
        tw_arena *scratch = scene->reader->scratch;
        tw_godot_origin *origin = tw_copy(scratch, &scene->origin, 1, sizeof *origin);
        TW_CHECK(origin && tw_table_put_number(scratch, &scene->origins, TW_KEY(object), origin));
    }
    if (map->projection == TW_ISOMETRIC) {
        if (!object->tile.tileset && object->width > 0)
            TW_CHECK(make_polygon(scene->reader->arena, object));
        double slope = (double)map->cell_height / map->cell_width;
        tw_affine to_axes = {{slope, -slope}, {1, 1}};
        tw_point top = tw_object_pixel(map, (tw_point){0});
        tw_point position = tw_move(&to_axes, (tw_point){object->x - top.x, object->y - top.y});
        object->x = position.x;
        object->y = position.y;
        for (uint32_t i = 0; i < object->points.count; i++)
            object->points.items[i] = tw_move(&to_axes, object->points.items[i]);
    }
    return TW_PUSH(scene->reader->arena, layer->objects, object);
}

/* Objects share a layer for as long as nothing else is drawn between them. */
static bool place_with_look(tw_godot_map *scene, tw_object *object, tw_godot_look look)
{
    object->is_visible = look.is_visible;
    object->opacity = look.modulate.a / 255.0;
    look.is_visible = true;
    look.modulate.a = 255;
    const tw_godot_drawn_layer *top =
        tw_table_get_number(&scene->top_layers, (uint64_t)look.z_index);
    bool is_shared = top && top->layer->kind == TW_LAYER_OBJECTS && !*top->layer->class_name &&
                     top->look.canvas_layer == look.canvas_layer &&
                     tw_is_same_point(top->look.parallax, look.parallax) &&
                     (!object->tile.tileset || (top->look.is_sorted_by_y == look.is_sorted_by_y &&
                                                tw_color_equal(top->look.modulate, look.modulate)));
    tw_layer *layer =
        is_shared ? top->layer : tw_godot_add_layer(scene, TW_LAYER_OBJECTS, "Objects", look);
    return layer && place(scene, layer, object);
}

bool tw_godot_add_tile_object(tw_godot_map *scene, tw_layer *layer, tw_godot_tile *tile,
                              const tw_affine *transform)
{
    tw_godot_reader *reader = scene->reader;
    tw_object *object = TW_NEW(reader->arena, tw_object);
    TW_CHECK(object && tw_godot_spend(reader, 4) &&
             tw_godot_make_tile(reader, tile, (tw_point){0}, &object->tile) &&
             tw_map_use_tileset(reader->arena, scene->map, object->tile.tileset));
    tw_point size = {tile->rect.width, tile->rect.height};
    tw_godot_set_box(object, (tw_box){-size.x / 2, -size.y / 2, size.x, size.y}, transform);
    tw_move_pivot(object, (tw_point){scene->map->projection == TW_ISOMETRIC ? 0.5 : 0, 1});
    return place(scene, layer, object);
}

static bool name_object(tw_godot_reader *reader, tw_object *object, const tw_godot_node *node)
{
    object->name = tw_copy_string(reader->arena, node->name);
    object->class_name = *node->scene ? tw_path_stem(reader->arena, node->scene)
                                      : tw_copy_string(reader->arena, node->type);
    return object->name && object->class_name &&
           tw_godot_describe(reader, node, &object->properties, &object->extras);
}

/* Whether it has a place in the level, as sounds, timers and the interface have not. */
static bool is_in_level(const tw_godot_node *node)
{
    static const char *const others[] = {"YSort", "NavigationPolygonInstance", "", NULL};
    const char *type = node->type;
    return !tw_equal(type, "Parallax2D") &&
           (strstr(type, "2D") || tw_index_of(sprite_types, type) >= 0 ||
            tw_index_of(others, type) >= 0);
}

/* Whether the node came with that instance, whose object stands for it. `instance` may be NULL. */
static bool came_with(const tw_godot_node *node, const tw_godot_node *instance)
{
    return instance && *instance->scene && node->nesting > instance->nesting;
}

/* The largest sprite stands for an instance, as the first is often only its shadow. */
static bool find_sprite(tw_godot_reader *reader, const tw_godot_node *instance,
                        const tw_godot_node *node, const tw_godot_node **largest, double *area)
{
    tw_godot_texture texture = {0};
    TW_CHECK(tw_godot_spend(reader, 1) &&
             (tw_index_of(sprite_types, node->type) < 0 || read_sprite(reader, node, &texture)));
    if (texture.image && (double)texture.rect.width * texture.rect.height > *area) {
        *area = (double)texture.rect.width * texture.rect.height;
        *largest = node;
    }
    for (uint32_t i = 0; i < node->children.count; i++) {
        const tw_godot_node *child = node->children.items[i];
        if (came_with(child, instance) && (is_in_level(child) || tw_equal(child->type, "Node")) &&
            tw_godot_flag(&child->values, "visible", true))
            TW_CHECK(find_sprite(reader, instance, child, largest, area));
    }
    return true;
}

bool tw_godot_add_instance(tw_godot_map *scene, const tw_godot_node *node,
                           const tw_affine *transform, tw_godot_look look)
{
    tw_object_list made = {0};
    tw_object *object = tw_godot_add_object(scene->reader, &made);
    TW_CHECK(object && name_object(scene->reader, object, node));
    object->x = transform->origin.x;
    object->y = transform->origin.y;
    const tw_godot_node *sprite = NULL;
    double area = 0;
    TW_CHECK(find_sprite(scene->reader, node, node, &sprite, &area));
    if (sprite) {
        tw_affine back = tw_inverse(&node->transform);
        tw_affine within = tw_then(&sprite->transform, &back);
        TW_CHECK(set_sprite(scene, object, sprite, tw_then(&within, transform)));
        look.modulate = tw_godot_modulate(
            look.modulate, tw_godot_color(tw_godot_get(&sprite->values, "self_modulate")));
        for (const tw_godot_node *at = sprite; at != node; at = at->parent)
            look.modulate = tw_godot_modulate(
                look.modulate, tw_godot_color(tw_godot_get(&at->values, "modulate")));
    }
    /* The object has the angle and scale of the sprite, and a writer needs the instance's. */
    const char *axes =
        *node->scene ? tw_sprintf(scene->reader->scratch, "%.9g %.9g %.9g %.9g", transform->right.x,
                                  transform->right.y, transform->down.x, transform->down.y)
                     : "";
    TW_CHECK(axes && (!*axes || tw_add_extra(scene->reader->arena, &object->extras,
                                             TW_EXTRA_SPELLING, TW_GODOT_FAMILY, "axes", axes)));
    /* A point has no size or angle to show these. */
    static const char *const keys[] = {"rotation", "scale"};
    for (size_t i = 0; !object->tile.tileset && i < TW_COUNT_OF(keys); i++) {
        const tw_godot_value *value = tw_godot_get(&node->values, keys[i]);
        TW_CHECK(!value || tw_godot_add_property(scene->reader, keys[i], value, &object->properties,
                                                 &object->extras));
    }
    return place_with_look(scene, object, look);
}

static bool is_collision_shape(const tw_godot_node *node)
{
    return tw_equal(node->type, "CollisionShape2D") || tw_equal(node->type, "CollisionPolygon2D");
}

/* The shapes that a node has itself. */
static bool read_shapes(tw_godot_map *scene, const tw_godot_node *node, tw_object_list *shapes)
{
    tw_godot_reader *reader = scene->reader;
    const tw_godot_value *values = &node->values;
    tw_affine transform = tw_then(&node->transform, &scene->to_map);
    bool is_line = tw_equal(node->type, "Line2D");
    if (is_line || tw_equal(node->type, "Polygon2D") ||
        tw_equal(node->type, "CollisionPolygon2D")) {
        transform.origin = tw_move(&transform, tw_godot_point(values, "offset", (tw_point){0}));
        return tw_godot_set_points(reader, tw_godot_add_object(reader, shapes),
                                   is_line ? TW_SHAPE_POLYLINE : TW_SHAPE_POLYGON,
                                   tw_godot_get(values, is_line ? "points" : "polygon"),
                                   &transform);
    }
    const char *key = is_collision_shape(node)                  ? "shape"
                      : tw_equal(node->type, "LightOccluder2D") ? "occluder"
                      : node->is_godot_3                        ? "navpoly"
                                                                : "navigation_polygon";
    bool has_shape = is_collision_shape(node) || tw_equal(node->type, "LightOccluder2D") ||
                     tw_starts_with(node->type, "Navigation");
    return !has_shape || tw_godot_add_shapes(reader, tw_godot_get(values, key), &transform, shapes);
}

static tw_godot_look look_of(const tw_godot_node *node)
{
    tw_godot_look look = tw_godot_look_of(node);
    look.is_sorted_by_y = node->parent && node->parent->sorts_children;
    return look;
}

static bool has_collision_shape(const tw_godot_node *node)
{
    for (uint32_t i = 0; i < node->children.count; i++) {
        if (is_collision_shape(node->children.items[i]))
            return true;
    }
    return false;
}

/* An area or a body is an object for each of its shapes. A plain group is none. */
static bool add_own_objects(tw_godot_map *scene, const tw_godot_node *node)
{
    tw_godot_reader *reader = scene->reader;
    tw_object_list shapes = {0};
    TW_CHECK(read_shapes(scene, node, &shapes));
    scene->origin = (tw_godot_origin){node, shapes.count > 0};
    for (uint32_t i = 0; i < shapes.count; i++) {
        tw_object *shape = shapes.items[i];
        bool is_parents = is_collision_shape(node) && node->parent;
        TW_CHECK(
            (!is_parents || tw_godot_describe(reader, node, &shape->properties, &shape->extras)) &&
            name_object(reader, shape, is_parents ? node->parent : node) &&
            place_with_look(scene, shape, look_of(node)));
    }
    bool is_group = (tw_equal(node->type, "Node2D") || tw_equal(node->type, "YSort")) &&
                    node->children.count && !tw_godot_get(&node->values, "script") &&
                    !node->groups.items.count;
    if (shapes.count || (!*node->scene && (is_group || has_collision_shape(node))))
        return true;
    tw_affine transform = tw_then(&node->transform, &scene->to_map);
    return tw_godot_add_instance(scene, node, &transform, look_of(node));
}

static bool keep_name(tw_godot_map *scene, const tw_godot_node *node)
{
    return tw_add_extra(scene->reader->arena, &scene->map->extras, TW_EXTRA_TEXT, TW_GODOT_FAMILY,
                        node->path, node->type);
}

/* `instance` is the nearest one above the node, or NULL. */
static bool add_nodes(tw_godot_map *scene, const tw_godot_node *node, const tw_godot_node *instance)
{
    if (instance && came_with(node, instance)) {
        TW_CHECK(node->set_at > instance->nesting || keep_name(scene, node));
    } else if (is_in_level(node)) {
        TW_CHECK(add_own_objects(scene, node));
        instance = *node->scene ? node : instance;
    } else {
        TW_CHECK(keep_name(scene, node));
        if (!tw_equal(node->type, "Node") && !tw_starts_with(node->type, "Parallax"))
            return true;
    }
    for (uint32_t i = 0; i < node->children.count; i++)
        TW_CHECK(add_nodes(scene, node->children.items[i], instance));
    return true;
}

bool tw_godot_add_node(tw_godot_map *scene, const tw_godot_node *node)
{
    return add_nodes(scene, node, NULL);
}
