#include "godot/read/map.h"

#include "base/path.h"
#include "base/text.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/geometry.h"
#include "model/project.h"

enum {
    CHUNK_SIDE = 16
};

typedef TW_LIST(const tw_godot_node *) node_list;

typedef struct {
    tw_rect area;
    uint32_t *numbers;
} chunk;

/* The cells of a layer whose tiles have one z index and one colour. */
typedef struct {
    tw_layer *layer;
    TW_LIST(chunk *) chunks;
    tw_table chunks_by_place;
} layer_part;

typedef struct {
    tw_godot_map *scene;
    const tw_godot_layer *source;
    tw_godot_look look;
    tw_affine to_map;
    bool fits_grid; /* If not, its tiles become objects. */
    TW_LIST(layer_part *) parts;
    tw_table parts_by_look;
} layer_builder;

tw_layer *tw_godot_add_layer(tw_godot_map *scene, tw_layer_kind kind, const char *name,
                             tw_godot_look look)
{
    tw_godot_reader *reader = scene->reader;
    tw_godot_drawn_layer entry = {tw_layer_new(reader->arena, scene->map, kind), look,
                                  scene->layers.count};
    tw_godot_drawn_layer *drawn = tw_copy(reader->scratch, &entry, 1, sizeof entry);
    tw_layer *layer = entry.layer;
    TW_CHECK(
        name && layer && drawn && tw_godot_spend(reader, 16) &&
        TW_PUSH(reader->scratch, scene->layers, drawn) &&
        tw_table_put_number(reader->scratch, &scene->top_layers, (uint64_t)look.z_index, drawn));
    layer->name = tw_copy_string(reader->arena, name);
    layer->is_visible = look.is_visible;
    layer->is_sorted_by_y = kind == TW_LAYER_OBJECTS && look.is_sorted_by_y;
    layer->parallax = look.parallax;
    layer->opacity = look.modulate.a / 255.0;
    if (tw_color_to_rgb(look.modulate) != 0xFFFFFF)
        layer->tint = tw_color_from_rgb(tw_color_to_rgb(look.modulate));
    return layer->name ? layer : NULL;
}

static bool is_near(tw_point a, tw_point b)
{
    return fabs(a.x - b.x) < 1e-6 && fabs(a.y - b.y) < 1e-6;
}

static bool fits_grid(const tw_map *map, const tw_godot_grid *grid, const tw_affine *to_map)
{
    bool has_same_cells = is_near(grid->cell, (tw_point){map->cell_width, map->cell_height}) &&
                          grid->hex_side == map->hex_side && grid->staggers_x == map->staggers_x &&
                          grid->staggers_even == map->staggers_even;
    return !grid->is_custom && grid->projection == map->projection &&
           (has_same_cells || map->projection == TW_ORTHOGONAL) &&
           is_near(to_map->right, (tw_point){1, 0}) && is_near(to_map->down, (tw_point){0, 1});
}

static bool describe_layer(const layer_builder *builder, tw_layer *layer)
{
    static const char *const shown[] = {"name", "tile_data", "enabled", "modulate", NULL};
    tw_godot_reader *reader = builder->scene->reader;
    const tw_godot_layer *source = builder->source;
    if (builder->fits_grid) {
        layer->cell_width = (int32_t)source->grid.cell.x;
        layer->cell_height = (int32_t)source->grid.cell.y;
        tw_point wanted = tw_move(&builder->to_map, source->grid.to_pixels.origin);
        tw_point plain = tw_cell_center(builder->scene->map, layer, 0, 0);
        layer->offset = (tw_point){wanted.x - plain.x, wanted.y - plain.y};
    } else {
        layer->class_name = "TileMapLayer";
    }
    return tw_godot_describe(reader, source->node, &layer->properties, &layer->extras) &&
           tw_godot_add_properties(reader, source->values, shown, &layer->properties,
                                   &layer->extras);
}

static const char *name_part(const layer_builder *builder, int32_t z_index, tw_color modulate)
{
    tw_arena *scratch = builder->scene->reader->scratch;
    const char *name = builder->source->name;
    char color[TW_NUMBER_SIZE];
    tw_format_color(color, modulate);
    if (z_index)
        name = tw_sprintf(scratch, "%s z%d", name, z_index);
    return !name || tw_color_equal(modulate, tw_godot_color(NULL))
               ? name
               : tw_sprintf(scratch, "%s %s", name, color);
}

/* `tile` may be NULL, for the layer itself. */
static layer_part *find_part(layer_builder *builder, const tw_godot_tile *tile)
{
    tw_arena *scratch = builder->scene->reader->scratch;
    int32_t z_index = tile ? tile->z_index : 0;
    tw_color modulate = tile ? tile->modulate : tw_godot_color(NULL);
    uint64_t key = (uint64_t)(uint32_t)z_index << 32 | tw_color_to_rgb(modulate) << 8 | modulate.a;
    layer_part *part = tw_table_entry_number(scratch, &builder->parts_by_look, key, sizeof *part);
    if (!part || part->layer)
        return part;
    tw_godot_look look = builder->look;
    look.z_index += z_index;
    look.modulate = tw_godot_modulate(look.modulate, modulate);
    part->layer =
        tw_godot_add_layer(builder->scene, builder->fits_grid ? TW_LAYER_TILES : TW_LAYER_OBJECTS,
                           name_part(builder, z_index, modulate), look);
    TW_CHECK(part->layer);
    tw_godot_drawn_layer *drawn = builder->scene->layers.items[builder->scene->layers.count - 1];
    drawn->source = builder->source;
    drawn->is_split_off = tile != NULL;
    return describe_layer(builder, part->layer) && TW_PUSH(scratch, builder->parts, part) ? part
                                                                                          : NULL;
}

static bool put_tile(tw_godot_map *scene, layer_part *part, tw_cell_position at, tw_tile_ref tile)
{
    tw_godot_reader *reader = scene->reader;
    int32_t left = (int32_t)tw_divide_down(at.x, CHUNK_SIDE) * CHUNK_SIDE;
    int32_t top = (int32_t)tw_divide_down(at.y, CHUNK_SIDE) * CHUNK_SIDE;
    chunk *piece =
        tw_table_entry_number(reader->scratch, &part->chunks_by_place,
                              (uint64_t)(uint32_t)top << 32 | (uint32_t)left, sizeof *piece);
    TW_CHECK(piece);
    if (!piece->numbers) {
        piece->area = (tw_rect){left, top, CHUNK_SIDE, CHUNK_SIDE};
        TW_CHECK(tw_take_cells(reader->job, CHUNK_SIDE, CHUNK_SIDE));
        piece->numbers = tw_alloc(reader->arena, tw_area_size(piece->area), sizeof *piece->numbers);
        TW_CHECK(piece->numbers && TW_PUSH(reader->scratch, part->chunks, piece));
    }
    /* There the flag stands for a turn of 60 degrees. */
    if (scene->map->projection == TW_HEXAGONAL && tile.flags & TW_ROTATE) {
        tw_pass_over(reader->job, scene->path, scene->path, 1,
                     "transposed tiles are not turned, as a hexagonal map has no quarter turns");
        tile.flags &= ~TW_ROTATE;
    }
    return tw_map_number(reader->arena, scene->map, tile,
                         &piece->numbers[(at.y - top) * CHUNK_SIDE + at.x - left]);
}

static bool add_cell(layer_builder *builder, tw_godot_cell cell)
{
    tw_godot_map *scene = builder->scene;
    const tw_godot_grid *grid = &builder->source->grid;
    scene->origin = (tw_godot_origin){.layer = builder->source, .cell = cell};
    tw_godot_tile *tile = tw_godot_cell_tile(builder->source, &cell);
    tw_affine in_cell = tw_godot_flip_transform(cell.flips);
    in_cell.origin = tw_godot_cell_center(grid, cell.at);
    if (tile && tile->scene) {
        tw_affine in_layer = tw_then(&tile->scene->transform, &in_cell);
        tw_affine transform = tw_then(&in_layer, &builder->to_map);
        return tw_godot_add_instance(scene, tile->scene, &transform, builder->look);
    }
    layer_part *part = find_part(builder, tile);
    TW_CHECK(part);
    if (builder->fits_grid) {
        tw_tile_ref shown = {0};
        TW_CHECK(tile ? tw_godot_show_tile(scene->reader, grid, tile, cell.flips, &shown)
                      : tw_godot_show_missing_tile(scene->reader, grid, builder->source->set,
                                                   cell.key, &shown));
        shown.flags = tile ? shown.flags : tw_godot_orientation(cell.flips);
        return put_tile(scene, part, cell.at, shown);
    }
    if (!tile) {
        tw_pass_over(scene->reader->job, scene->path, scene->path, 1,
                     "cells are left out that name no tile, and are not on the map's grid");
        return true;
    }
    tw_affine picture = tw_godot_flip_transform(tile->flips);
    picture = tw_then(&picture, &in_cell);
    tw_point center = tw_godot_tile_center(grid, tile, cell.flips);
    picture.origin = (tw_point){picture.origin.x + center.x, picture.origin.y + center.y};
    picture = tw_then(&picture, &builder->to_map);
    return tw_godot_add_tile_object(scene, part->layer, tile, &picture);
}

tw_godot_look tw_godot_look_of(const tw_godot_node *node)
{
    return (tw_godot_look){node->z_index, tw_godot_modulate(node->modulate, node->canvas->color),
                           node->is_visible, .canvas_layer = node->canvas->layer,
                           .parallax = node->parallax};
}

static tw_godot_look look_of(const tw_godot_layer *source)
{
    const tw_godot_node *node = source->node;
    tw_color own = tw_godot_modulate(tw_godot_color(tw_godot_get(&node->values, "self_modulate")),
                                     tw_godot_color(tw_godot_get(source->values, "modulate")));
    const tw_godot_value *values = source->values ? source->values : &node->values;
    tw_godot_look look = tw_godot_look_of(node);
    look.z_index += tw_godot_int(source->values, "z_index", 0);
    look.modulate = tw_godot_modulate(look.modulate, own);
    look.is_visible &= tw_godot_flag(values, "enabled", true);
    look.is_sorted_by_y =
        tw_godot_flag(values, node->is_godot_3 ? "cell_y_sort" : "y_sort_enabled", false);
    return look;
}

static bool add_tile_layer(tw_godot_map *scene, const tw_godot_layer *source)
{
    tw_godot_reader *reader = scene->reader;
    layer_builder builder = {scene, source, look_of(source),
                             tw_then(&source->node->transform, &scene->to_map)};
    builder.fits_grid = fits_grid(scene->map, &source->grid, &builder.to_map);
    if (builder.fits_grid)
        TW_CHECK(tw_godot_show_tile_set(reader, &source->grid, source->set, scene->map));
    else
        tw_warn(reader->job, TW_WARNING_MOVED_TILES, scene->path, source->cells.count,
                "cells are tile objects, as their layer has another shape, scale or angle than the "
                "map's grid");
    TW_CHECK(find_part(&builder, NULL));
    for (uint32_t i = 0; i < source->cells.count; i++)
        TW_CHECK(add_cell(&builder, source->cells.items[i]));
    for (uint32_t i = 0; i < builder.parts.count; i++) {
        const layer_part *part = builder.parts.items[i];
        for (uint32_t k = 0; k < part->chunks.count; k++)
            TW_CHECK(tw_layer_add_numbers(reader->arena, scene->map, part->layer,
                                          part->chunks.items[k]->area,
                                          part->chunks.items[k]->numbers, NULL));
    }
    return true;
}

static bool is_behind_parent(const tw_godot_node *node)
{
    return tw_godot_flag(&node->values, "show_behind_parent", false);
}

/* Lists the nodes in the order that Godot draws them, without going into those that have no tile
 * map in them. */
static bool list_nodes(tw_arena *scratch, const tw_godot_node *node, node_list *nodes)
{
    uint32_t count = node->has_tile_map ? node->children.count : 0;
    for (uint32_t i = 0; i < count; i++)
        TW_CHECK(!is_behind_parent(node->children.items[i]) ||
                 list_nodes(scratch, node->children.items[i], nodes));
    TW_CHECK(TW_PUSH(scratch, *nodes, node));
    for (uint32_t i = 0; i < count; i++)
        TW_CHECK(is_behind_parent(node->children.items[i]) ||
                 list_nodes(scratch, node->children.items[i], nodes));
    return true;
}

static bool find_layers(tw_godot_map *scene, const node_list *nodes, tw_godot_layer_list *layers)
{
    for (uint32_t i = 0; i < nodes->count; i++)
        TW_CHECK(!tw_godot_is_tile_map(nodes->items[i]) ||
                 tw_godot_read_layers(scene->reader, nodes->items[i], scene->map->name, layers));
    return true;
}

/* `layers` are in the order of the nodes. */
static bool add_nodes(tw_godot_map *scene, const node_list *nodes, tw_godot_layer_list layers)
{
    for (uint32_t i = 0, next = 0; i < nodes->count; i++) {
        const tw_godot_node *node = nodes->items[i];
        for (; next < layers.count && layers.items[next]->node == node; next++)
            TW_CHECK(add_tile_layer(scene, layers.items[next]));
        if (!node->has_tile_map)
            TW_CHECK(tw_godot_add_node(scene, node));
        else if (node->parent && !tw_godot_is_tile_map(node))
            TW_CHECK(tw_add_extra(scene->reader->arena, &scene->map->extras, TW_EXTRA_TEXT,
                                  TW_GODOT_FAMILY, node->path, node->type));
    }
    return true;
}

/* The layer with the most cells gives the map its grid and the scale of its pixels. */
static void choose_grid(tw_godot_map *scene, const tw_godot_layer_list *layers)
{
    const tw_godot_layer *fullest = layers->items[0];
    for (uint32_t i = 1; i < layers->count; i++)
        fullest = layers->items[i]->cells.count > fullest->cells.count ? layers->items[i] : fullest;
    tw_map *map = scene->map;
    const tw_godot_grid *grid = &fullest->grid;
    map->is_infinite = true;
    map->cell_width = (int32_t)grid->cell.x;
    map->cell_height = (int32_t)grid->cell.y;
    map->width = map->height = 1;
    for (uint32_t i = 0; i < fullest->cells.count; i++) {
        map->width = TW_MAX(map->width, fullest->cells.items[i].at.x + 1);
        map->height = TW_MAX(map->height, fullest->cells.items[i].at.y + 1);
    }
    if (!grid->is_custom) {
        map->projection = grid->projection;
        map->hex_side = grid->hex_side;
        map->staggers_x = grid->staggers_x;
        map->staggers_even = grid->staggers_even;
    }
    tw_map_measure(map);

    tw_affine scaled = fullest->node->transform;
    bool is_upright =
        scaled.right.y == 0 && scaled.down.x == 0 && scaled.right.x > 1e-3 && scaled.down.y > 1e-3;
    tw_point first = tw_cell_center(map, NULL, 0, 0);
    scene->to_map = tw_scaled_at(
        (tw_point){first.x - grid->to_pixels.origin.x, first.y - grid->to_pixels.origin.y},
        is_upright ? 1 / scaled.right.x : 1, is_upright ? 1 / scaled.down.y : 1);
    tw_point far = tw_cell_center(map, NULL, 2, 2);
    tw_point step = tw_move_step(&grid->to_pixels, (tw_point){2, 2});
    if (!grid->is_custom && !is_near(step, (tw_point){far.x - first.x, far.y - first.y}))
        tw_warn(scene->reader->job, TW_WARNING_MOVED_TILES, scene->path, 1,
                "cells of %d x %d lie a whole number of pixels apart, where Godot has fractions",
                map->cell_width, map->cell_height);
}

static int compare_layers(const void *first, const void *second)
{
    const tw_godot_drawn_layer *a = *(tw_godot_drawn_layer *const *)first;
    const tw_godot_drawn_layer *b = *(tw_godot_drawn_layer *const *)second;
    if (a->look.canvas_layer != b->look.canvas_layer)
        return a->look.canvas_layer < b->look.canvas_layer ? -1 : 1;
    if (a->look.z_index != b->look.z_index)
        return a->look.z_index < b->look.z_index ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Signals and the scene's scale have no place in the model. */
static bool keep_rest(tw_godot_map *scene, const tw_godot_file *file)
{
    tw_godot_reader *reader = scene->reader;
    tw_point scale = {1 / scene->to_map.right.x, 1 / scene->to_map.down.y};
    if (!is_near(scale, (tw_point){1, 1})) {
        const char *text = tw_sprintf(reader->scratch, "Vector2(%g, %g)", scale.x, scale.y);
        TW_CHECK(text && tw_godot_add_property(reader, "scale",
                                               &(tw_godot_value){TW_GODOT_STRING, .text = text},
                                               &scene->map->properties, &scene->map->extras));
    }
    for (uint32_t i = 0, count = 0; i < file->sections.count; i++) {
        if (tw_equal(file->sections.items[i]->text, "connection"))
            TW_CHECK(tw_godot_keep(reader, tw_sprintf(reader->scratch, "connection:%u", count++),
                                   file->sections.items[i], &scene->map->extras));
    }
    return true;
}

bool tw_godot_read_map(tw_godot_reader *reader, const tw_godot_file *file)
{
    const tw_godot_node *root = tw_godot_read_nodes(reader, file);
    TW_CHECK(root);
    if (!root->has_tile_map)
        return tw_fail(reader->job, TW_ERROR_FORMAT,
                       "this Godot scene has no map in it: no TileMapLayer and no TileMap");
    tw_godot_map scene = {reader, file->path, tw_project_add_map(reader->project)};
    tw_map *map = scene.map;
    TW_CHECK(map);
    map->path = tw_copy_string(reader->arena, file->path);
    map->name = tw_path_stem(reader->arena, file->path);
    map->next_object_id = map->next_layer_id = 1;
    tw_godot_layer_list layers = {0};
    node_list nodes = {0};
    TW_CHECK(map->path && map->name && list_nodes(reader->scratch, root, &nodes) &&
             find_layers(&scene, &nodes, &layers) && layers.count);
    choose_grid(&scene, &layers);
    TW_CHECK(keep_rest(&scene, file) && add_nodes(&scene, &nodes, layers) &&
             (tw_godot_is_tile_map(root) ||
              tw_godot_describe(reader, root, &map->properties, &map->extras)));
    TW_SORT(scene.layers, compare_layers);
    for (uint32_t i = 0; i < scene.layers.count; i++) {
        scene.layers.items[i]->layer->id = map->next_layer_id++;
        TW_CHECK(TW_PUSH(reader->arena, map->layers, scene.layers.items[i]->layer));
    }
    scene.root = root;
    reader->scene = tw_copy(reader->scratch, &scene, 1, sizeof scene);
    return reader->scene != NULL;
}
