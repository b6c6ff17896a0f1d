/* A map and its layers as nodes. */
#include "base/text.h"
#include "draw/pen.h"
#include "godot/write/scene.h"
#include "godot/write/values.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/properties.h"
#include "model/validate.h"

enum {
    VERSION_SIZE = 2,
    WORDS_PER_CELL = 6,
    HIGHEST_Z_INDEX = 4096,
    MOST_REPEATS = 256
};

/* A layer that scrolls or repeats lies in a Parallax2D, which stands for it among its siblings. The
 * factors of groups are not written, but counted into those of their layers. */
typedef struct {
    tw_godot_place place;
    const tw_godot_place *scroller; /* Or NULL. */
    tw_point parallax;
    tw_property_list properties;
} layer_node;

/* Names */

static const char *name_of(const tw_layer *layer)
{
    return *layer->name ? layer->name : "Layer";
}

static bool name_layer(tw_godot_scene *scene, const tw_godot_place *parent, const tw_layer *layer,
                       tw_point outer)
{
    tw_godot_save *save = scene->save;
    layer_node *node = tw_alloc(save->scratch, 1, sizeof *node);
    TW_CHECK(node &&
             tw_merge_class_properties(save->scratch, &save->classes, layer->class_name,
                                       TW_USE_LAYER, &layer->properties, &node->properties));
    if (tw_godot_is_on(&node->properties, "tilesetOnly") && layer->kind == TW_LAYER_TILES)
        return true;
    node->parallax = (tw_point){outer.x * layer->parallax.x, outer.y * layer->parallax.y};
    if (layer->kind != TW_LAYER_GROUP && !tw_is_same_point(node->parallax, (tw_point){1, 1})) {
        parent = node->scroller = tw_godot_add_place(
            scene, parent, tw_sprintf(save->scratch, "%s parallax", name_of(layer)));
        TW_CHECK(parent);
    }
    const tw_godot_place *place = tw_godot_add_place(scene, parent, name_of(layer));
    TW_CHECK(place && tw_table_put_number(save->scratch, &save->nodes, TW_KEY(layer), node));
    node->place = *place;
    for (uint32_t i = 0; i < layer->objects.count; i++)
        TW_CHECK(tw_godot_name_object(scene, &node->place, layer->objects.items[i]));
    for (uint32_t i = 0; i < layer->layers.count; i++)
        TW_CHECK(name_layer(scene, &node->place, layer->layers.items[i], node->parallax));
    return true;
}

bool tw_godot_name_layer(tw_godot_scene *scene, const tw_godot_place *parent, const tw_layer *layer)
{
    return name_layer(scene, parent, layer, (tw_point){1, 1});
}

bool tw_godot_name_map(tw_godot_scene *scene)
{
    for (uint32_t i = 0; i < scene->map->layers.count; i++)
        TW_CHECK(tw_godot_name_layer(scene, scene->root, scene->map->layers.items[i]));
    return true;
}

/* Tile layers */

static bool overhangs(const tw_layer *layer, tw_tile_ref tile)
{
    tw_point size = tw_tile_size(tile.tileset, tile.id);
    if (tile.flags & TW_ROTATE)
        size = (tw_point){size.y, size.x};
    return size.x > layer->cell_width || size.y > layer->cell_height || tile.tileset->offset_x ||
           tile.tileset->offset_y;
}

static bool refuse_far_cell(const tw_godot_scene *scene, int32_t x, int32_t y)
{
    tw_job *job = scene->save->job;
    return tw_fail(job, TW_ERROR_UNSUPPORTED,
                   "%s: there is a tile at cell %d, %d, and Godot stores only cells from -32768 to "
                   "32767; move it nearer to 0, 0",
                   tw_place_name(job, scene->map, scene->layer), x, y);
}

static bool encode_cells(const tw_godot_scene *scene, const tw_godot_set_plan *set,
                         tw_buffer *bytes, bool *do_overlap)
{
    for (tw_cell_walk at = {scene->layer}; tw_next_cell(&at);) {
        tw_godot_cell_value cell;
        if (!tw_godot_find_cell(set, at.tile, &cell))
            continue;
        if (at.x < INT16_MIN || at.x > INT16_MAX || at.y < INT16_MIN || at.y > INT16_MAX)
            return refuse_far_cell(scene, at.x, at.y);
        *do_overlap = *do_overlap || (at.tile.tileset && overhangs(scene->layer, at.tile));
        const uint16_t words[WORDS_PER_CELL] = {(uint16_t)at.x, (uint16_t)at.y, cell.source,
                                                cell.x,         cell.y,         cell.alternative};
        TW_CHECK(bytes->size || tw_buffer_add(bytes, "\0", VERSION_SIZE));
        uint8_t *record = (uint8_t *)tw_buffer_extend(bytes, sizeof words);
        TW_CHECK(record);
        for (size_t i = 0; i < sizeof words; i++)
            record[i] = (uint8_t)(words[i / 2] >> i % 2 * 8);
    }
    return true;
}

/* Tiled's exporter takes the first name, and the reader gives the other two. */
static bool asks_for_y_sort(const tw_property_list *properties)
{
    return tw_godot_is_on(properties, "ySortEnabled") ||
           tw_godot_is_on(properties, "y_sort_enabled") ||
           tw_godot_is_on(properties, "cell_y_sort");
}

/* Only with y-sort does Godot draw row by row, which matters where tiles overlap. */
static void set_draw_order(tw_godot_scene *scene, const layer_node *node, bool do_overlap)
{
    tw_render_order order =
        scene->map->projection == TW_ORTHOGONAL ? scene->map->render_order : TW_RIGHT_DOWN;
    bool goes_up = order == TW_RIGHT_UP || order == TW_LEFT_UP;
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_RENDER_ORDERS, do_overlap && goes_up,
                    "that overlapping tiles are drawn from the bottom up");
    if (!do_overlap && !asks_for_y_sort(&node->properties))
        return;
    tw_godot_set(scene, "y_sort_enabled", "true");
    if (order == TW_LEFT_DOWN || order == TW_LEFT_UP)
        tw_godot_set(scene, "x_draw_order_reversed", "true");
}

static bool set_tiles(tw_godot_scene *scene, const layer_node *node)
{
    const tw_layer *layer = scene->layer;
    const tw_godot_set_plan *set = tw_godot_tile_set_of(&scene->save->tile_sets, layer);
    tw_point origin = tw_godot_layer_origin(scene->map, layer);
    tw_buffer bytes = tw_buffer_make(scene->save->scratch);
    bool do_overlap = scene->map->projection != TW_ORTHOGONAL;
    bool succeeded = encode_cells(scene, set, &bytes, &do_overlap);
    set_draw_order(scene, node, do_overlap);
    tw_godot_set_vector(scene, "position",
                        (tw_point){origin.x + layer->offset.x, origin.y + layer->offset.y},
                        (tw_point){0, 0});
    if (succeeded && bytes.size) {
        tw_godot_put_key(&scene->nodes, "tile_map_data");
        tw_godot_put_bytes(&scene->nodes, (const uint8_t *)bytes.bytes, bytes.size);
    }
    tw_buffer_free(&bytes);
    const char *id =
        succeeded ? tw_godot_use_file(scene, "TileSet", tw_godot_tile_set_path(set)) : NULL;
    tw_godot_set_link(scene, "tile_set", "ExtResource", id);
    return id != NULL;
}

/* Image layers */

static const tw_image *image_of(const tw_layer *layer)
{
    const tw_image *image = layer->image;
    return image && *image->path && !image->is_missing ? image : NULL;
}

/* Where a repeated image starts along one axis, and how long it is, to cover the map. */
static tw_point cover(double start, double length, double offset, double image_length)
{
    double first = floor((start - offset) / image_length) * image_length;
    return (tw_point){first, ceil((start + length - offset - first) / image_length) * image_length};
}

/* A Parallax2D repeats its image without end. Any other layer does so as far as the map goes. */
static bool set_image(tw_godot_scene *scene, const layer_node *node)
{
    const tw_layer *layer = scene->layer;
    const tw_image *image = image_of(layer);
    tw_point offset = node->scroller ? (tw_point){0, 0} : layer->offset;
    tw_godot_set_vector(scene, "position", offset, (tw_point){0, 0});
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_IMAGE_LAYERS, layer->image && !image,
                    "images of layers that are missing or that Godot cannot load");
    if (!image)
        return true;
    const char *id = tw_godot_use_file(scene, "Texture2D", image->path);
    tw_godot_set_link(scene, "texture", "ExtResource", id);
    tw_godot_set(scene, "centered", "false");
    if (node->scroller || !(layer->repeats_x || layer->repeats_y) || image->width <= 0 ||
        image->height <= 0)
        return id != NULL;
    tw_box map = tw_map_bounds(scene->map);
    tw_point x = layer->repeats_x ? cover(map.x, map.width, offset.x, image->width)
                                  : (tw_point){0, image->width};
    tw_point y = layer->repeats_y ? cover(map.y, map.height, offset.y, image->height)
                                  : (tw_point){0, image->height};
    tw_godot_set(scene, "texture_repeat", "2");
    tw_godot_set_vector(scene, "offset", (tw_point){x.x, y.x}, (tw_point){0, 0});
    tw_godot_set(scene, "region_enabled", "true");
    tw_godot_put_key(&scene->nodes, "region_rect");
    tw_godot_put_numbers(&scene->nodes, "Rect2", (double[]){0, 0, x.y, y.y}, 4);
    return id != NULL;
}

/* All layers */

/* The editors measure parallax from the middle of the view, and Godot from its top left. */
static void put_scroller(tw_godot_scene *scene, const layer_node *node)
{
    const tw_layer *layer = scene->layer;
    const tw_image *image = image_of(layer);
    tw_point view = scene->save->project.viewport;
    tw_point rest = scene->map->parallax_origin;
    tw_point shift = layer->kind == TW_LAYER_IMAGE ? layer->offset : (tw_point){0, 0};
    tw_godot_begin_node(scene, node->scroller, "Parallax2D", NULL);
    tw_godot_end_heading(&scene->nodes);
    tw_godot_set_vector(scene, "scroll_scale", node->parallax, (tw_point){1, 1});
    tw_godot_set_vector(scene, "scroll_offset",
                        (tw_point){shift.x + (view.x / 2 - rest.x) * (1 - node->parallax.x),
                                   shift.y + (view.y / 2 - rest.y) * (1 - node->parallax.y)},
                        (tw_point){0, 0});
    tw_point size = {image && layer->repeats_x ? image->width : 0,
                     image && layer->repeats_y ? image->height : 0};
    if (size.x <= 0 && size.y <= 0)
        return;
    /* The copies lie on both sides of the first. */
    double across = fmax(size.x > 0 ? view.x / size.x : 0, size.y > 0 ? view.y / size.y : 0);
    tw_godot_set_vector(scene, "repeat_size", size, (tw_point){0, 0});
    tw_godot_put_key(&scene->nodes, "repeat_times");
    tw_godot_put_int(&scene->nodes, (int64_t)fmin(2 * ceil(across) + 1, MOST_REPEATS));
}

static void set_blend(tw_godot_scene *scene, tw_blend blend)
{
    const char *mode = blend == TW_BLEND_ADD ? "1" : blend == TW_BLEND_MULTIPLY ? "3" : NULL;
    bool is_new = false;
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_BLEND_MODES, !mode && blend != TW_BLEND_NORMAL,
                    "blend modes other than add and multiply");
    if (!mode)
        return;
    tw_godot_set_link(scene, "material", "SubResource",
                      tw_godot_use_resource(scene, "CanvasItemMaterial", mode, &is_new));
    if (is_new) {
        tw_godot_put_key(&scene->internals, "blend_mode");
        tw_godot_put(&scene->internals, "%s", mode);
    }
}

static void set_z_index(tw_godot_scene *scene, const tw_property *z_index)
{
    double z = 0;
    if (z_index && z_index->type == TW_VALUE_INT)
        z = (double)z_index->as.integer;
    else if (z_index && z_index->type == TW_VALUE_FLOAT)
        z = z_index->as.number;
    else if (!z_index || z_index->type != TW_VALUE_STRING ||
             !tw_parse_double(z_index->as.string, &z))
        return;
    tw_godot_put_key(&scene->nodes, "z_index");
    tw_godot_put_int(&scene->nodes, (int64_t)fmax(fmin(z, HIGHEST_Z_INDEX), -HIGHEST_Z_INDEX));
}

static void set_look(tw_godot_scene *scene, const layer_node *node)
{
    const tw_layer *layer = scene->layer;
    tw_color tint = layer->tint.is_set ? layer->tint : TW_WHITE;
    if (!layer->is_visible)
        tw_godot_set(scene, "visible", "false");
    if (layer->opacity != 1 || !tw_color_equal(tint, TW_WHITE)) {
        double color[] = {tint.r / 255.0, tint.g / 255.0, tint.b / 255.0,
                          tint.a / 255.0 * layer->opacity};
        tw_godot_put_key(&scene->nodes, "modulate");
        tw_godot_put_numbers(&scene->nodes, "Color", color, 4);
    }
    set_z_index(scene, tw_find_property(&node->properties, "zIndex"));
    set_blend(scene, layer->blend);
}

static bool set_content(tw_godot_scene *scene, const layer_node *node)
{
    const tw_layer *layer = scene->layer;
    if (layer->kind == TW_LAYER_TILES)
        return set_tiles(scene, node);
    if (layer->kind == TW_LAYER_IMAGE)
        return set_image(scene, node);
    if ((layer->kind == TW_LAYER_OBJECTS && layer->is_sorted_by_y) ||
        asks_for_y_sort(&node->properties))
        tw_godot_set(scene, "y_sort_enabled", "true");
    tw_godot_set_vector(scene, "position", layer->offset, (tw_point){0, 0});
    return true;
}

bool tw_godot_put_layer(tw_godot_scene *scene, const tw_layer *layer)
{
    const layer_node *node = tw_table_get_number(&scene->save->nodes, TW_KEY(layer));
    if (!node)
        return true;
    const char *type = layer->kind == TW_LAYER_TILES   ? "TileMapLayer"
                       : layer->kind == TW_LAYER_IMAGE ? "Sprite2D"
                                                       : "Node2D";
    scene->layer = layer;
    if (node->scroller)
        put_scroller(scene, node);
    tw_godot_begin_node(scene, &node->place, type, NULL);
    tw_godot_end_node_heading(scene, &node->properties);
    set_look(scene, node);
    TW_CHECK(set_content(scene, node) &&
             tw_godot_put_metadata(scene, &(tw_godot_description){layer->name, layer->class_name,
                                                                  layer->iid, node->properties,
                                                                  layer->extras}));
    if (layer->is_locked)
        tw_godot_set(scene, "metadata/_edit_lock_", "true");
    for (uint32_t i = 0; i < layer->objects.count; i++)
        TW_CHECK(tw_godot_put_object(scene, layer->objects.items[i]));
    for (uint32_t i = 0; i < layer->layers.count; i++)
        TW_CHECK(tw_godot_put_layer(scene, layer->layers.items[i]));
    return true;
}

/* Maps */

/* It lies behind any layer, and lets the mouse through. */
static bool put_background(tw_godot_scene *scene)
{
    const tw_godot_place *place = tw_godot_add_place(scene, scene->root, "Background color");
    tw_box box = tw_map_bounds(scene->map);
    TW_CHECK(place);
    tw_godot_begin_node(scene, place, "ColorRect", NULL);
    tw_godot_end_heading(&scene->nodes);
    tw_godot_put_key(&scene->nodes, "z_index");
    tw_godot_put_int(&scene->nodes, -HIGHEST_Z_INDEX);
    tw_godot_set_edges(scene, box);
    tw_godot_set(scene, "mouse_filter", "2");
    tw_godot_put_key(&scene->nodes, "color");
    tw_godot_put_color(&scene->nodes, scene->map->background);
    return true;
}

bool tw_godot_put_map(tw_godot_scene *scene)
{
    const tw_map *map = scene->map;
    tw_godot_save *save = scene->save;
    tw_godot_description root = {"", map->class_name, map->iid, .extras = map->extras};
    TW_CHECK(tw_merge_class_properties(save->scratch, &save->classes, map->class_name, TW_USE_MAP,
                                       &map->properties, &root.properties));
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_PROJECTIONS,
                    map->projection == TW_OBLIQUE && (map->skew_x || map->skew_y),
                    "the slant of oblique maps, whose tiles now lie on a square grid");
    tw_warn(save->job, TW_WARNING_UNUSED_OPTION, tw_place_name(save->job, map, NULL),
            tw_find_property(&root.properties, "tilesetResPath") != NULL,
            "tilesetResPath is passed over, as replacing that file could break other scenes");
    tw_godot_begin_node(scene, scene->root, "Node2D", NULL);
    tw_godot_end_node_heading(scene, &root.properties);
    /* The editors do not blur pixels, and Godot does unless it is told. */
    tw_godot_set(scene, "texture_filter", "1");
    if (asks_for_y_sort(&root.properties))
        tw_godot_set(scene, "y_sort_enabled", "true");
    tw_point scale;
    if (tw_godot_parse_vector(tw_find_property(&root.properties, "scale"), &scale)) {
        tw_godot_set_vector(scene, "scale", scale, (tw_point){1, 1});
        tw_take_property(&root.properties, "scale");
    }
    TW_CHECK(tw_godot_put_metadata(scene, &root) &&
             (!map->background.is_set || put_background(scene)));
    for (uint32_t i = 0; i < map->layers.count; i++)
        TW_CHECK(tw_godot_put_layer(scene, map->layers.items[i]));
    return true;
}
