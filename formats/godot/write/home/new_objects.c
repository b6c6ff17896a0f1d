/* Objects that were added: copies of nodes, instances, and plain nodes for the rest. One that got
 * another class or picture is changed in the same terms. */
#include "base/path.h"
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/cells.h"
#include "model/geometry.h"

static const char *scene_of(const tw_object *object)
{
    return tw_as_string(tw_find_property(&object->properties, "scene"), "");
}

/* Copies */

/* How sure it is that `added` was made from `old`. 0 if it cannot have been. */
static int likeness(const tw_godot_home *home, const tw_object *old, const tw_object *added)
{
    tw_tile_ref tile = tw_godot_tile_before(home, added->tile);
    bool has_tile = tile.tileset && tile.tileset == old->tile.tileset && tile.id == old->tile.id;
    bool has_class = *added->class_name && tw_equal(old->class_name, added->class_name);
    TW_CHECK(old->shape == added->shape && (has_tile || (!tile.tileset && !old->tile.tileset)) &&
             (!*scene_of(added) || tw_equal(scene_of(added), scene_of(old))));
    if (has_class && tw_equal(old->name, added->name))
        return 4 + (old->width == added->width && old->points.count == added->points.count);
    /* Without the name, only an instance or a node with a script is worth a copy. */
    TW_CHECK(has_class || (has_tile && !*added->class_name));
    return *scene_of(old)
               ? 2
               : tw_find_property(&added->properties, "script") &&
                     tw_find_property(&old->properties, "script") &&
                     tw_equal(tw_as_string(tw_find_property(&added->properties, "script"), ""),
                              tw_as_string(tw_find_property(&old->properties, "script"), ""));
}

/* An object that is copied along with its parent's belongs below the parent's copy. */
static const tw_godot_node *copy_of_parent(tw_godot_home *home, const tw_godot_node *model)
{
    const tw_godot_node *copy = model->parent ? tw_godot_edit_of(home, model->parent)->copy : NULL;
    return copy && !tw_table_get(&copy->children_by_name, model->name) ? copy : NULL;
}

static const tw_object *find_model(tw_godot_home *home, const tw_object *added)
{
    const tw_object *best = NULL;
    int most = 0;
    for (uint32_t i = 0; i < home->before.objects.count; i++) {
        const tw_object *old = home->before.objects.items[i];
        const tw_godot_origin *origin = tw_godot_origin_of(home, old);
        int sureness = origin ? 2 * likeness(home, old, added) : 0;
        sureness += sureness && origin->node && copy_of_parent(home, tw_godot_owner_of(origin));
        if (sureness > most &&
            (!origin->node || (tw_godot_is_own(home, tw_godot_owner_of(origin)) &&
                               tw_godot_owner_of(origin)->parent))) {
            best = old;
            most = sureness;
        }
    }
    return best;
}

static void copy_signals(tw_godot_home *home, const tw_godot_node *model, const tw_godot_node *copy)
{
    static const char *const ends[] = {"from", "to"};
    tw_godot_sections found = {0};
    for (uint32_t i = 0; i < home->draft->sections.count; i++) {
        tw_godot_section *section = home->draft->sections.items[i];
        const char *key = tw_equal(section->kind, "editable") ? "path" : "from";
        if (!tw_ends_with(section->kind, "resource") &&
            tw_equal(tw_godot_attribute(section, key), model->path))
            TW_GODOT_PUSH(home->drafts, found, section);
    }
    for (uint32_t i = 0; i < found.count; i++) {
        tw_godot_section *section = tw_godot_copy_section(home->draft, found.items[i]);
        for (size_t k = 0; k <= TW_COUNT_OF(ends); k++) {
            const char *key = k < TW_COUNT_OF(ends) ? ends[k] : "path";
            const char *path = tw_godot_attribute(section, key);
            for (const tw_godot_node *old = model, *new = copy; old &&old != new;
                 old = old->parent, new = new->parent) {
                if (tw_equal(path, old->path))
                    tw_godot_set_attribute(section, key, tw_godot_quote(home->drafts, new->path));
            }
        }
    }
}

/* As Godot duplicates a node, but without the children that are other objects. */
static const tw_godot_node *copy_branch(tw_godot_home *home, const tw_godot_node *parent,
                                        const char *name, const tw_godot_node *model,
                                        const tw_godot_node *shape,
                                        const tw_godot_node **shape_copy)
{
    tw_godot_node *copy = tw_godot_add_child(home, parent, name, model->type, model);
    TW_CHECK(copy);
    tw_godot_edit_of(home, model)->copy = copy;
    *shape_copy = model == shape ? copy : *shape_copy;
    copy_signals(home, model, copy);
    for (uint32_t i = 0; i < model->children.count; i++) {
        const tw_godot_node *child = model->children.items[i];
        const tw_godot_node_edit *edit = tw_godot_edit_of(home, child);
        bool is_other = edit->object_count || (shape != model && shape->parent == model &&
                                               tw_starts_with(child->type, "Collision"));
        if (edit->section && (child == shape || !is_other))
            copy_branch(home, copy, child->name, child, shape, shape_copy);
    }
    return copy;
}

static void add_copy(tw_godot_home *home, tw_godot_object_states object)
{
    tw_godot_origin origin = *tw_godot_origin_of(home, object.before);
    if (!origin.node) {
        tw_godot_edit_cell_object(home, object.where, origin.layer, &origin, object.before,
                                  object.after);
        return;
    }
    const tw_godot_node *model = tw_godot_owner_of(&origin);
    const tw_godot_node *shape = NULL;
    const tw_godot_node *parent = copy_of_parent(home, model);
    const tw_godot_node *copy = copy_branch(home, parent ? parent : model->parent,
                                            *object.after->name ? object.after->name : model->name,
                                            model, origin.node, &shape);
    origin.node = shape ? shape : copy;
    origin.is_shape &= shape != NULL;
    if (!copy)
        return;
    tw_godot_edit_of(home, copy)->object_count = 1;
    tw_godot_edit_object(home, &origin, object, true);
}

/* New nodes */

/* That of the other objects on its layer, so that it is drawn and sorted with them. */
static const tw_godot_node *choose_parent(tw_godot_home *home, const tw_layer *layer)
{
    const tw_godot_node *parent = NULL;
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_godot_origin *origin =
            tw_godot_origin_of(home, tw_godot_lookup(&home->partners, layer->objects.items[i]));
        const tw_godot_node *own =
            origin && origin->node ? tw_godot_owner_of(origin)->parent : NULL;
        if (own && own->is_visible && !own->nesting && !tw_godot_edit_of(home, own)->object_count &&
            (!parent || own->depth <= parent->depth))
            parent = own;
    }
    return parent ? parent : home->scene->root;
}

static bool is_in_project(tw_godot_home *home, const char *link)
{
    const tw_godot_file *file = home->draft->file;
    const char *within = tw_after(link, "res://");
    TW_CHECK(within && !strstr(within, "..") &&
             (tw_ends_with(link, ".tscn") || tw_ends_with(link, ".scn")));
    const char *path = tw_path_resolve(
        home->drafts->arena, file->project_file ? file->project_file : file->path, within);
    tw_file_state state = {0};
    home->drafts->has_failed |= !path || !tw_examine_file(home->update->job, path, &state);
    const char *own = tw_godot_link_in_project(home, file->path);
    return state.exists && !(own && tw_equal(own, link));
}

/* `scene` unless that is "", or else the one that the options give the class or that its other
 * objects have. */
static const char *find_scene(tw_godot_home *home, const char *class_name, const char *scene)
{
    for (const char *const *pair = home->update->job->options.class_scenes;
         !*scene && pair && *pair; pair++) {
        const char *named = tw_after(tw_after(*pair, class_name), "=");
        const char *link = named && !tw_starts_with(named, "res://")
                               ? tw_godot_link_in_project(home, named)
                               : named;
        scene = link ? link : "";
    }
    for (uint32_t i = 0; !*scene && *class_name && i < home->in_scene.objects.count; i++) {
        if (tw_equal(home->in_scene.objects.items[i]->class_name, class_name))
            scene = scene_of(home->in_scene.objects.items[i]);
    }
    return is_in_project(home, scene) ? scene : NULL;
}

static void place(tw_godot_home *home, const tw_godot_node *node, tw_affine in_map)
{
    tw_affine to_scene = tw_inverse(&home->scene->to_map);
    tw_godot_node_edit *edit = tw_godot_edit_of(home, node);
    edit->transform = tw_then(&in_map, &to_scene);
    edit->is_placed = true;
}

typedef struct {
    const char *where;
    const tw_object *object;
    const tw_godot_node *parent;
    const char *name; /* "" to take that of its type. */
    tw_affine frame;
} addition;

static tw_godot_node *add_typed(tw_godot_home *home, const addition *added, const char *type,
                                const char *old_type)
{
    type = home->draft->file->is_godot_3 ? old_type : type;
    return tw_godot_add_child(home, added->parent, *added->name ? added->name : type, type, NULL);
}

/* A node that has no size of its own keeps the scene's scale. */
static tw_affine at_scene_scale(const tw_godot_home *home, tw_point at, double degrees)
{
    tw_affine scale =
        tw_scaled_at((tw_point){0}, home->scene->to_map.right.x, home->scene->to_map.down.y);
    tw_affine turned = tw_turned_at(at, degrees);
    return tw_then(&scale, &turned);
}

static const tw_godot_node *add_instance(tw_godot_home *home, const addition *added,
                                         const char *scene)
{
    tw_godot_node *node = tw_godot_add_child(home, added->parent, added->name, "", NULL);
    TW_CHECK(node);
    node->scene = scene;
    tw_godot_set_attribute(
        tw_godot_section_for(home, node), "instance",
        tw_godot_link_to(tw_godot_use_external(home->draft, "PackedScene", scene)));
    place(home, node,
          at_scene_scale(home,
                         tw_move(&added->frame,
                                 added->object->width > 0 ? added->object->pivot : (tw_point){0}),
                         added->object->rotation));
    return node;
}

static void set_picture(tw_godot_home *home, const tw_godot_node *node, const char *link,
                        const tw_image *image, tw_rect rect)
{
    const char *type = home->draft->file->is_godot_3 ? "Texture" : "Texture2D";
    bool is_part = rect.width != image->width || rect.height != image->height;
    tw_godot_set_value(home, node, "texture",
                       tw_godot_link_to(tw_godot_use_external(home->draft, type, link)), "");
    tw_godot_set_value(home, node, "hframes", "1", "1");
    tw_godot_set_value(home, node, "vframes", "1", "1");
    tw_godot_set_value(home, node, "frame", "0", "0");
    tw_godot_set_value(home, node, "region_enabled", is_part ? "true" : "false", "false");
    const double region[] = {rect.x, rect.y, rect.width, rect.height};
    tw_godot_set_value(home, node, "region_rect",
                       is_part ? tw_godot_spell_numbers(home->draft, "Rect2", region, 4) : NULL,
                       "");
}

static const tw_godot_node *add_sprite(tw_godot_home *home, const addition *added)
{
    tw_rect rect;
    const tw_image *image = tw_godot_picture_of(home, added->object->tile, &rect);
    const char *link = tw_godot_link_to_art(home, added->where, image);
    const tw_godot_node *node = link ? add_typed(home, added, "Sprite2D", "Sprite") : NULL;
    TW_CHECK(node);
    tw_affine picture = tw_scaled_at((tw_point){0.5, 0.5}, 1.0 / rect.width, 1.0 / rect.height);
    place(home, node, tw_then(&picture, &added->frame));
    set_picture(home, node, link, image, rect);
    tw_godot_set_value(home, node, "flip_h", added->object->tile.flags & TW_FLIP_H ? "true" : NULL,
                       NULL);
    tw_godot_set_value(home, node, "flip_v", added->object->tile.flags & TW_FLIP_V ? "true" : NULL,
                       NULL);
    return node;
}

static const tw_godot_node *add_shape(tw_godot_home *home, const addition *added)
{
    const tw_object *object = added->object;
    bool is_line = object->shape == TW_SHAPE_POLYLINE;
    bool is_box = !object->points.count && home->scene->map->projection != TW_ISOMETRIC &&
                  (object->shape == TW_SHAPE_ELLIPSE
                       ? object->width == object->height
                       : object->shape == TW_SHAPE_RECTANGLE || object->height >= object->width);
    const tw_godot_node *node = is_line ? add_typed(home, added, "Line2D", "Line2D")
                                        : add_typed(home, added, "Area2D", "Area2D");
    const char *type = is_box ? "CollisionShape2D" : "CollisionPolygon2D";
    const tw_godot_node *shape =
        is_line || !node ? node : tw_godot_add_child(home, node, type, type, NULL);
    TW_CHECK(shape);
    tw_affine frame =
        at_scene_scale(home, tw_move(&added->frame, is_box ? (tw_point){0.5, 0.5} : (tw_point){0}),
                       object->rotation);
    tw_affine back = tw_inverse(&frame);
    place(home, node, frame);
    if (is_box) {
        tw_point size = {object->width / home->scene->to_map.right.x,
                         object->height / home->scene->to_map.down.y};
        tw_godot_set_value(home, shape, "shape",
                           tw_godot_add_box_shape(home->draft, object->shape, size), NULL);
    } else {
        tw_point_list points = tw_godot_outline_of(home, &home->after, object, &back);
        tw_godot_set_value(home, shape, is_line ? "points" : "polygon",
                           tw_godot_spell_points(home->draft, &points), NULL);
    }
    return node;
}

static void add_node(tw_godot_home *home, const char *where, const tw_object *object)
{
    const tw_layer *layer = tw_shown_layer(&home->after, object);
    const char *class_name = tw_object_class(object);
    addition added = {where, object, choose_parent(home, layer),
                      *object->name ? object->name : class_name,
                      tw_godot_frame_of(home, &home->after, object)};
    const char *scene = find_scene(home, class_name, scene_of(object));
    const tw_godot_node *node = NULL;
    if (scene) {
        node = add_instance(home, &added, scene);
    } else if (object->shape == TW_SHAPE_TEXT) {
        tw_godot_lose(home, TW_FEATURE_TEXT, where, "new text objects");
    } else if (object->tile.tileset) {
        node = add_sprite(home, &added);
    } else if (object->points.count || (object->width > 0 && object->height > 0)) {
        node = add_shape(home, &added);
    } else if ((node = add_typed(home, &added, "Marker2D", "Position2D")) != NULL) {
        place(home, node, at_scene_scale(home, added.frame.origin, object->rotation));
    }
    if (!node)
        return;
    tw_property_list none = {0};
    tw_property_list properties = tw_godot_object_properties(home, object);
    tw_property class_property = {"class", "", TW_VALUE_STRING, .as.string = class_name};
    if (scene)
        TW_KEEP_IF(properties, i, !tw_equal(properties.items[i]->name, "scene"));
    else if (*class_name && !tw_equal(class_name, node->type))
        TW_GODOT_PUSH(home->drafts, properties, &class_property);
    tw_color color = tw_godot_color(NULL);
    color.a = (uint8_t)lround(255 * fmin(fmax(object->opacity, 0), 1));
    tw_godot_edit_color(home, where, (tw_godot_value_owner){node}, tw_godot_color(NULL),
                        tw_godot_color(NULL), color);
    if (!object->is_visible || !layer->is_visible)
        tw_godot_set_visible(home, where, node, false);
    tw_godot_edit_properties(home, (tw_godot_property_states){where, &none, &properties, &none},
                             tw_godot_set_node_property, &(tw_godot_value_owner){node});
}

void tw_godot_add_new_object(tw_godot_home *home, const char *where, const tw_object *object)
{
    const tw_godot_drawn_layer *drawn = NULL;
    for (uint32_t i = 0; i < home->after.layers.count; i++) {
        if (tw_shown_layer(&home->after, home->after.layers.items[i]) ==
            tw_shown_layer(&home->after, object))
            drawn = tw_godot_drawn_layer_of(home, home->after.layers.items[i]);
    }
    bool is_cell = drawn && drawn->source && object->tile.tileset;
    const tw_object *model = is_cell ? NULL : find_model(home, object);
    if (is_cell)
        tw_godot_edit_cell_object(home, where, drawn->source, NULL, NULL, object);
    else if (model)
        add_copy(home, (tw_godot_object_states){where, model, object,
                                                tw_godot_lookup(&home->likes, model)});
    else
        add_node(home, where, object);
}

/* Another class or picture */

void tw_godot_edit_class(tw_godot_home *home, const tw_godot_node *node,
                         tw_godot_object_states object)
{
    const char *class_name = object.after->class_name;
    const char *scene = find_scene(home, class_name, "");
    if (!*node->scene && !tw_ends_with(class_name, "2D")) {
        tw_property value = {"class", "", TW_VALUE_STRING, .as.string = class_name};
        tw_godot_set_node_property(home, &(tw_godot_value_owner){node}, object.where, value.name,
                                   *class_name ? &value : NULL);
    } else if (!*node->scene && tw_equal(class_name, node->type)) {
        tw_godot_set_node_property(home, &(tw_godot_value_owner){node}, object.where, "class",
                                   NULL);
    } else if (*node->scene && scene && node->parent && tw_godot_is_own(home, node) &&
               tw_godot_end_of_branch(home->draft, node->path) ==
                   tw_godot_section_index(tw_godot_section_for(home, node)) + 1) {
        if (tw_godot_is_due(home, object.where, "class", object.before->class_name,
                            object.in_scene->class_name, class_name))
            tw_godot_set_attribute(
                tw_godot_section_for(home, node), "instance",
                tw_godot_link_to(tw_godot_use_external(home->draft, "PackedScene", scene)));
    } else {
        tw_godot_lose(home, TW_FEATURE_TYPES, object.where,
                      "a new type of a node, and a class of an instance that has children or that "
                      "names no scene");
    }
}

static const char *describe_picture(tw_godot_home *home, const tw_image *image, tw_rect rect)
{
    return tw_godot_format_text(home->drafts, "%s at (%d, %d)",
                                image ? tw_path_name(image->path) : "", rect.x, rect.y);
}

/* The reader's tilesets have no index of their tiles yet. */
static const tw_image *picture_in_scene(tw_tile_ref tile, tw_rect *rect)
{
    for (uint32_t i = 0; tile.tileset && i < tile.tileset->tiles.count; i++) {
        const tw_tile *own = tile.tileset->tiles.items[i];
        if (own->id != tile.id || !own->image)
            continue;
        *rect =
            own->rect.width ? own->rect : (tw_rect){0, 0, own->image->width, own->image->height};
        return own->image;
    }
    return NULL;
}

void tw_godot_edit_picture(tw_godot_home *home, const tw_godot_node *node,
                           tw_godot_object_states object)
{
    const tw_object *states[] = {object.before, object.in_scene, object.after};
    const tw_image *images[3];
    const char *texts[3];
    tw_rect rects[3] = {{0}};
    for (size_t i = 0; i < TW_COUNT_OF(states); i++) {
        images[i] = i == 1 ? picture_in_scene(states[i]->tile, &rects[i])
                           : tw_godot_picture_of(home, states[i]->tile, &rects[i]);
        texts[i] = describe_picture(home, images[i], rects[i]);
    }
    if (*node->scene || !tw_starts_with(node->type, "Sprite") || !images[1] || rects[2].width < 1 ||
        rects[2].height < 1) {
        tw_godot_lose(home, TW_FEATURE_OBJECTS, object.where,
                      "a new picture of an instance or an animated sprite");
        return;
    }
    const char *link =
        tw_equal(texts[0], texts[1]) ||
                tw_godot_is_due(home, object.where, "picture", texts[0], texts[1], texts[2])
            ? tw_godot_link_to_art(home, object.where, images[2])
            : NULL;
    if (!link)
        return;
    set_picture(home, node, link, images[2], rects[2]);
    /* The node was placed so that its old picture would fill the object. */
    tw_point offset = tw_godot_point(&node->values, "offset", (tw_point){0});
    tw_point scale = {(double)rects[1].width / rects[2].width,
                      (double)rects[1].height / rects[2].height};
    tw_affine refit = tw_scaled_at((tw_point){offset.x * (1 - scale.x), offset.y * (1 - scale.y)},
                                   scale.x, scale.y);
    tw_affine to_map = tw_godot_node_to_map(home, node);
    place(home, node, tw_then(&refit, &to_map));
}
