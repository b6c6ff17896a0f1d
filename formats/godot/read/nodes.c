#include "godot/read/nodes.h"

#include "base/text.h"

enum {
    HIGHEST_Z_INDEX = 4096,
    PARALLAX_BACKGROUND_LAYER = -100,
    COST_OF_NODE = 4
};

/* The scenes that are being filled in, innermost first. */
typedef struct open_scene {
    const tw_godot_file *file;
    const struct open_scene *outer;
    size_t depth;
    size_t nesting; /* That of its nodes. */
} open_scene;

static bool fill_scene(tw_godot_reader *reader, tw_godot_node *root, const open_scene *scene);

bool tw_godot_is_tile_map(const tw_godot_node *node)
{
    return tw_equal(node->type, "TileMap") || tw_equal(node->type, "TileMapLayer");
}

tw_affine tw_godot_transform(const tw_godot_value *value)
{
    if (!value || value->numbers.count != 6)
        return tw_scaled_at((tw_point){0}, 1, 1);
    return (tw_affine){tw_godot_point_at(value, 0), tw_godot_point_at(value, 1),
                       tw_godot_point_at(value, 2)};
}

static tw_godot_node *add_node(tw_godot_reader *reader, tw_godot_node *parent, const char *name)
{
    tw_godot_node *node = tw_alloc(reader->scratch, 1, sizeof *node);
    TW_CHECK(node);
    *node = (tw_godot_node){name, "", ".", "", {TW_GODOT_ARRAY}, .parent = parent};
    if (!parent)
        return node;
    node->depth = parent->depth + 1;
    node->path = parent->parent ? tw_sprintf(reader->scratch, "%s/%s", parent->path, name) : name;
    TW_CHECK(node->path && tw_godot_spend(reader, COST_OF_NODE) &&
             tw_godot_spend_text(reader, strlen(node->path)) &&
             tw_check_depth(reader->job, node->depth) &&
             TW_PUSH(reader->scratch, parent->children, node) &&
             tw_table_put(reader->scratch, &parent->children_by_name, name, node));
    return node;
}

/* Moves `*node` along a path, or sets it to NULL if that leads nowhere. */
static bool follow_path(tw_godot_reader *reader, const char *path, tw_godot_node **node)
{
    while (*node && *path) {
        size_t length = strcspn(path, "/");
        const char *name = tw_copy_text(reader->scratch, path, length);
        TW_CHECK(name && tw_godot_spend(reader, 1) && tw_godot_spend_text(reader, length));
        if (!tw_equal(name, "."))
            *node = tw_table_get(&(*node)->children_by_name, name);
        path += length + (path[length] == '/');
    }
    return true;
}

static bool fill_instance(tw_godot_reader *reader, tw_godot_node *node, const tw_godot_value *link,
                          open_scene scene)
{
    TW_CHECK(tw_godot_load_link(reader, link, TW_WARNING_MISSING_TEMPLATE, &scene.file));
    for (const open_scene *outer = scene.outer; outer; outer = outer->outer) {
        if (outer->file == scene.file)
            return tw_fail(reader->job, TW_ERROR_INVALID,
                           "the scene %s holds an instance of itself", scene.file->path);
    }
    TW_CHECK(!scene.file ||
             (tw_check_depth(reader->job, scene.depth) && fill_scene(reader, node, &scene)));
    node->scene = tw_godot_string(tw_godot_external(link), "path");
    return true;
}

static bool add_groups(tw_godot_reader *reader, tw_godot_node *node, const tw_godot_value *groups)
{
    tw_godot_value_list *known = &node->groups.items;
    for (uint32_t i = 0; i < tw_godot_count(groups); i++) {
        tw_godot_value *group = groups->items.items[i];
        bool is_passed_over = group->kind != TW_GODOT_STRING;
        for (uint32_t k = 0; k < known->count; k++)
            is_passed_over |= tw_equal(known->items[k]->text, group->text);
        TW_CHECK(tw_godot_spend(reader, 1 + known->count / 16) &&
                 (is_passed_over || TW_PUSH(reader->scratch, *known, group)));
    }
    return true;
}

static bool apply_section(tw_godot_reader *reader, tw_godot_node *node,
                          const tw_godot_value *section, const open_scene *scene)
{
    const tw_godot_value *heading = section->heading;
    const tw_godot_value *link = tw_godot_get(heading, "instance");
    /* The nodes of an inherited scene are this scene's own. */
    size_t nesting = scene->nesting + (tw_godot_get(heading, "parent") != NULL);
    if (link)
        TW_CHECK(fill_instance(reader, node, link,
                               (open_scene){NULL, scene, scene->depth + 1, nesting}));
    if (*tw_godot_string(heading, "instance_placeholder"))
        node->scene = tw_godot_string(heading, "instance_placeholder");
    if (*tw_godot_string(heading, "type")) {
        node->type = tw_godot_string(heading, "type");
        node->is_godot_3 = scene->file->is_godot_3;
    }
    if (section->items.count)
        node->set_at = TW_MIN(node->set_at, scene->nesting);
    TW_CHECK(add_groups(reader, node, tw_godot_get(heading, "groups")) &&
             tw_godot_spend(reader, 1 + (uint64_t)section->items.count) &&
             tw_godot_spend_text(reader, heading->end - heading->start));
    for (uint32_t i = 0; i < section->items.count; i++)
        TW_CHECK(tw_godot_spend_text(reader, strlen(section->items.items[i]->key)) &&
                 TW_PUSH(reader->scratch, node->values.items, section->items.items[i]));
    return true;
}

/* A new node is the last child, unless its index puts it among those of a base scene. */
static bool move_to_index(tw_godot_reader *reader, tw_godot_node *node,
                          const tw_godot_value *heading)
{
    tw_godot_node **children = node->parent->children.items;
    int64_t last = (int64_t)node->parent->children.count - 1;
    int64_t index = tw_godot_index(tw_godot_string(heading, "index"), "");
    if (index < 0 || index >= last)
        return true;
    for (int64_t i = last; i > index; i--)
        children[i] = children[i - 1];
    children[index] = node;
    return tw_godot_spend(reader, (uint64_t)(last - index) / 256);
}

static bool add_section(tw_godot_reader *reader, tw_godot_node *root, const tw_godot_value *section,
                        const open_scene *scene)
{
    const tw_godot_value *heading = section->heading;
    const char *name = tw_godot_string(heading, "name");
    if (!tw_godot_get(heading, "parent")) {
        /* Last, so that an inherited scene has its own name and not its base's. */
        TW_CHECK(apply_section(reader, root, section, scene));
        root->name = root->parent ? root->name : name;
        return true;
    }
    tw_godot_node *parent = root;
    TW_CHECK(follow_path(reader, tw_godot_string(heading, "parent"), &parent));
    if (!parent) {
        tw_warn(reader->job, TW_WARNING_BROKEN_REFERENCE, scene->file->path, 1,
                "nodes whose parent is not there are put under the root, as in Godot");
        parent = root;
    }
    bool is_new = tw_godot_get(heading, "type") || tw_godot_get(heading, "instance");
    tw_godot_node *node = is_new ? NULL : tw_table_get(&parent->children_by_name, name);
    if (!node) {
        node = add_node(reader, parent, name);
        TW_CHECK(node && move_to_index(reader, node, heading));
        node->nesting = node->set_at = scene->nesting;
        node->is_godot_3 = scene->file->is_godot_3;
    }
    return apply_section(reader, node, section, scene);
}

static bool fill_scene(tw_godot_reader *reader, tw_godot_node *root, const open_scene *scene)
{
    const tw_godot_value_list *sections = &scene->file->sections;
    bool has_nodes = false;
    TW_CHECK(tw_godot_spend(reader, sections->count / 16));
    for (uint32_t i = 0; i < sections->count; i++) {
        if (!tw_equal(sections->items[i]->text, "node"))
            continue;
        has_nodes = true;
        if (!add_section(reader, root, sections->items[i], scene))
            return tw_godot_locate(reader->job, sections->items[i]);
    }
    if (has_nodes)
        return true;
    tw_fail(reader->job, TW_ERROR_INVALID, "the scene has no nodes, so it may be cut short");
    return tw_locate(reader->job, "%s", scene->file->path);
}

static tw_point bounded(tw_point point)
{
    return (tw_point){tw_godot_bounded(point.x), tw_godot_bounded(point.y)};
}

tw_affine tw_godot_own_transform(const tw_godot_value *values)
{
    if (tw_godot_get(values, "transform"))
        return tw_godot_transform(tw_godot_get(values, "transform"));
    double turn = tw_godot_number(values, "rotation", 0);
    double skewed = turn + tw_godot_number(values, "skew", 0);
    tw_point scale = tw_godot_point(values, "scale", (tw_point){1, 1});
    return (tw_affine){{cos(turn) * scale.x, sin(turn) * scale.x},
                       {-sin(skewed) * scale.y, cos(skewed) * scale.y},
                       tw_godot_point(values, "position", (tw_point){0})};
}

static bool is_canvas_layer(const tw_godot_node *node)
{
    return tw_equal(node->type, "CanvasLayer") || tw_equal(node->type, "ParallaxBackground");
}

static tw_godot_canvas canvas_of(const tw_godot_node *node)
{
    tw_godot_canvas canvas = {0, tw_godot_color(NULL), {1, 1}};
    if (!is_canvas_layer(node))
        return canvas;
    int32_t usual = tw_equal(node->type, "CanvasLayer") ? 1 : PARALLAX_BACKGROUND_LAYER;
    canvas.layer = tw_godot_int(&node->values, "layer", usual);
    canvas.scroll_scale = tw_godot_point(&node->values, "scroll_base_scale", canvas.scroll_scale);
    return canvas;
}

static tw_point parallax_of(const tw_godot_node *node)
{
    const tw_point usual = {1, 1};
    if (tw_equal(node->type, "Parallax2D"))
        return tw_godot_point(&node->values, "scroll_scale", usual);
    if (tw_equal(node->type, "ParallaxLayer")) {
        tw_point own = tw_godot_point(&node->values, "motion_scale", usual);
        tw_point base = node->canvas->scroll_scale;
        return (tw_point){own.x * base.x, own.y * base.y};
    }
    if (!is_canvas_layer(node))
        return node->parent ? node->parent->parallax : usual;
    const char *key = node->is_godot_3 ? "follow_viewport_enable" : "follow_viewport_enabled";
    return tw_godot_flag(&node->values, key, false) ? usual : (tw_point){0, 0};
}

static void inherit(tw_godot_node *node)
{
    const tw_godot_value *values = &node->values;
    /* A plain Node has no place and hands none on, and a canvas layer starts afresh. */
    bool is_cut_off =
        !node->parent || tw_equal(node->parent->type, "Node") || is_canvas_layer(node);
    const tw_godot_node *parent = is_cut_off ? NULL : node->parent;
    tw_affine moved = tw_godot_own_transform(values);
    node->modulate = tw_godot_color(tw_godot_get(values, "modulate"));
    node->z_index = tw_godot_int(values, "z_index", 0);
    node->is_visible = tw_godot_flag(values, "visible", true) && (!parent || parent->is_visible);
    if (parent && !tw_godot_flag(values, "top_level", false)) {
        moved = tw_then(&moved, &parent->transform);
        node->modulate = tw_godot_modulate(node->modulate, parent->modulate);
        node->z_index += tw_godot_flag(values, "z_as_relative", true) ? parent->z_index : 0;
    }
    node->transform = (tw_affine){bounded(moved.right), bounded(moved.down), bounded(moved.origin)};
    node->z_index = TW_MAX(-HIGHEST_Z_INDEX, TW_MIN(node->z_index, HIGHEST_Z_INDEX));
    node->own_canvas = canvas_of(node);
    node->canvas =
        node->parent && !is_canvas_layer(node) ? node->parent->canvas : &node->own_canvas;
    node->sorts_children = tw_equal(node->type, "YSort") ||
                           tw_godot_flag(values, "y_sort_enabled", false) ||
                           tw_godot_flag(values, "cell_y_sort", false);
    node->parallax = parallax_of(node);
    if (node->is_visible && tw_equal(node->type, "CanvasModulate"))
        node->canvas->color = tw_godot_color(tw_godot_get(values, "color"));
    node->has_tile_map = tw_godot_is_tile_map(node);
    for (uint32_t i = 0; i < node->children.count; i++) {
        inherit(node->children.items[i]);
        node->has_tile_map |= node->children.items[i]->has_tile_map;
    }
}

tw_godot_node *tw_godot_read_nodes(tw_godot_reader *reader, const tw_godot_file *file)
{
    tw_godot_node *root = add_node(reader, NULL, "");
    TW_CHECK(root && fill_scene(reader, root, &(open_scene){file}));
    inherit(root);
    return root;
}

tw_godot_node *tw_godot_instantiate(tw_godot_reader *reader, const tw_godot_value *link)
{
    tw_godot_node *root = add_node(reader, NULL, "");
    TW_CHECK(root && fill_instance(reader, root, link, (open_scene){.nesting = 1}));
    inherit(root);
    return root;
}
