/* Maps and their layers. */
#include <stdlib.h>

#include "base/speed.h"
#include "model/counted_ids.h"
#include "model/geometry.h"
#include "tiled/gids.h"
#include "tiled/ids.h"
#include "tiled/read/read.h"

/* Editor settings */

static bool start_chunk_size(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)file;
    if (frame->aside.chunk_width == 0)
        frame->aside.chunk_width = tw_tiled_no_aside.chunk_width;
    if (frame->aside.chunk_height == 0)
        frame->aside.chunk_height = tw_tiled_no_aside.chunk_height;
    return true;
}

static const tw_tiled_node chunk_size_node = {tw_tiled_chunk_size_rows, .start = start_chunk_size};
static const tw_tiled_node export_node = {tw_tiled_export_rows};
static const tw_tiled_child settings_children[] = {
    {"chunksize", "chunksize", .node = &chunk_size_node},
    {"export", "export", .node = &export_node},
    {""},
};
const tw_tiled_node tw_tiled_settings_node = {tw_tiled_no_rows, settings_children};

/* Layers */

static const tw_tiled_node tile_layer_node, object_layer_node, image_layer_node, group_node;
static const tw_tiled_node *const layer_nodes[] = {
    [TW_LAYER_TILES] = &tile_layer_node,
    [TW_LAYER_OBJECTS] = &object_layer_node,
    [TW_LAYER_IMAGE] = &image_layer_node,
    [TW_LAYER_GROUP] = &group_node,
};

static bool open_layer(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_map *map = file->root;
    tw_layer *layer = frame->target;
    layer->kind = TW_LAYER_TILES;
    while (layer_nodes[layer->kind] != frame->node)
        layer->kind++;
    TW_CHECK(layer->kind != TW_LAYER_GROUP || tw_check_depth(file->job, frame->depth + 1));
    layer->cell_width = map->cell_width;
    layer->cell_height = map->cell_height;
    if (layer->kind == TW_LAYER_OBJECTS)
        layer->is_sorted_by_y = true;
    tw_layer_list *siblings =
        frame->parent->parent ? &((tw_layer *)frame->parent->target)->layers : &map->layers;
    return TW_PUSH(file->arena, *siblings, layer);
}

/* A tile layer's x and y move its cells by that many columns and rows. On a staggered map, no
 * offset in pixels would do the same. */
static bool shift_area(const tw_tiled_file *file, const tw_tiled_frame *frame, tw_rect *area)
{
    int64_t x = (int64_t)area->x + frame->aside.shift_x;
    int64_t y = (int64_t)area->y + frame->aside.shift_y;
    if (TW_MIN(x, y) < INT32_MIN || TW_MAX(x + area->width, y + area->height) > INT32_MAX)
        return tw_tiled_invalid(file, "the layer lies too far out");
    area->x = (int32_t)x;
    area->y = (int32_t)y;
    return true;
}

static bool start_tile_layer(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_map *map = file->root;
    tw_layer *layer = frame->target;
    tw_rect area = frame->aside.area;
    if (area.width < 0 || area.height < 0)
        return tw_tiled_invalid(file, "layer \"%s\" has a negative size", layer->name);
    tw_tiled_aside *aside = &frame->aside;
    aside->shift_x = aside->x;
    aside->shift_y = aside->y;
    aside->x = aside->y = 0;
    area.x = area.y = 0;
    TW_CHECK(shift_area(file, frame, &area));
    layer->width = map->is_infinite ? map->width : TW_MAX(area.x + area.width, 0);
    layer->height = map->is_infinite ? map->height : TW_MAX(area.y + area.height, 0);
    return !file->is_json || tw_tiled_set_encoding(file, layer, aside);
}

static bool finish_tile_layer(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tiled_cells *rectangles = file->rectangles.items;
    for (uint32_t i = file->rectangles.count; i-- > 0 && rectangles[i].layer == frame->target;)
        TW_CHECK(shift_area(file, frame, &rectangles[i].area));
    return true;
}

static bool finish_image_layer(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_layer *layer = frame->target;
    /* Before layers had offsets, an image layer's x and y were its place in pixels. */
    if (!file->is_json && !(frame->seen & (TW_MARK_OFFSET_X | TW_MARK_OFFSET_Y)))
        layer->offset = (tw_point){frame->aside.x, frame->aside.y};
    return tw_tiled_take_image(file, frame, &layer->image);
}

static bool read_json_layer(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *value)
{
    TW_CHECK(tw_json_expect_object(json, value));
    const char *type = cJSON_GetStringValue(tw_json_get(value, "type"));
    if (!type || !type[0])
        return tw_tiled_invalid(file, "the layer has no type");
    int kind = TW_INDEX_IN(tw_tiled_layer_types, type);
    if (kind < 0)
        return tw_tiled_invalid(file, "unknown layer type \"%s\"", type);
    return tw_tiled_visit(file, frame, layer_nodes[kind], json, value);
}

/* clang-format off */
#define LAYER_CHILDREN \
    {"layer", "layers", .node = &tile_layer_node, .is_list = true, .read_json = read_json_layer}, \
    {"objectgroup", "", .node = &object_layer_node}, \
    {"imagelayer", "", .node = &image_layer_node}, \
    {"group", "", .node = &group_node}
/* clang-format on */

static const tw_tiled_child tile_layer_children[] = {
    {"data", "data", .node = &tw_tiled_data_node, .read_json = tw_tiled_read_json_cells},
    {"", "chunks", .node = &tw_tiled_chunk_node, .is_list = true},
    {""},
};
static const tw_tiled_child object_layer_children[] = {
    {"object", "objects", .node = &tw_tiled_object_node, .is_list = true},
    {""},
};
static const tw_tiled_child image_layer_children[] = {
    {"image", "", .node = &tw_tiled_image_node},
    {""},
};
static const tw_tiled_child group_children[] = {LAYER_CHILDREN, {""}};

static const tw_tiled_node tile_layer_node = {
    tw_tiled_tile_layer_rows, tile_layer_children,       TW_MAKES_OWNER(tw_layer),
    .open = open_layer,       .start = start_tile_layer, .finish = finish_tile_layer};
static const tw_tiled_node object_layer_node = {tw_tiled_object_layer_rows, object_layer_children,
                                                TW_MAKES_OWNER(tw_layer), .open = open_layer};
static const tw_tiled_node image_layer_node = {tw_tiled_image_layer_rows, image_layer_children,
                                               TW_MAKES_OWNER(tw_layer), .open = open_layer,
                                               .finish = finish_image_layer};
static const tw_tiled_node group_node = {TW_TILED_GROUP_ROWS, group_children,
                                         TW_MAKES_OWNER(tw_layer), .open = open_layer};

/* A tile's collision shapes: an object layer outside any map. */

static bool open_collision(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)file;
    tw_layer *layer = frame->target;
    layer->kind = TW_LAYER_OBJECTS;
    layer->is_sorted_by_y = true;
    ((tw_tile *)frame->parent->target)->collision = layer;
    return true;
}

static bool finish_collision(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)file;
    tw_numbering no_tilesets = {0};
    tw_map nowhere = {.numbering = &no_tilesets};
    const tw_layer *layer = frame->target;
    for (uint32_t i = 0; i < layer->objects.count; i++)
        tw_tiled_resolve_object(&nowhere, layer->objects.items[i]);
    return true;
}

const tw_tiled_node tw_tiled_collision_node = {tw_tiled_object_layer_rows, object_layer_children,
                                               TW_MAKES_OWNER(tw_layer), .open = open_collision,
                                               .finish = finish_collision};

/* The map */

static int compare_listed(const void *first, const void *second)
{
    const tw_tiled_listed_tileset *a = first;
    const tw_tiled_listed_tileset *b = second;
    if (a->first_gid != b->first_gid)
        return a->first_gid < b->first_gid ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool list_tilesets_once(const tw_tiled_file *file, tw_map *map)
{
    tw_table listed = {0};
    for (uint32_t i = 0; i < file->tilesets.count; i++) {
        tw_tileset *tileset = file->tilesets.items[i].tileset;
        if (tw_table_get_number(&listed, TW_KEY(tileset)))
            continue;
        TW_CHECK(tw_table_put_number(&file->job->scratch, &listed, TW_KEY(tileset), tileset) &&
                 TW_PUSH(file->arena, map->tilesets, tileset));
    }
    return true;
}

bool tw_tiled_number_tilesets(tw_tiled_file *file, tw_map *map)
{
    tw_tiled_listed_tileset *listed = file->tilesets.items;
    uint32_t count = file->tilesets.count;
    if (count == 0)
        return true;
    TW_CHECK(list_tilesets_once(file, map));
    qsort(listed, count, sizeof *listed, compare_listed);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = listed[i].first_gid - 1;
        uint32_t size = TW_MIN(TW_MAX(listed[i].tileset->tile_count, 1), TW_NUMBER_BITS - first);
        if (i + 1 < count)
            size = listed[i + 1].first_gid - listed[i].first_gid;
        tw_range range = {.first = first, .count = size, .tileset = listed[i].tileset};
        TW_CHECK(TW_PUSH(file->arena, map->numbering->ranges, range));
    }
    return true;
}

static bool open_map(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_map *map = frame->target;
    file->spelling = tw_tiled_no_aside;
    map->cell_width = map->cell_height = 0;
    return true;
}

/* A map that is upgraded on loading cannot go on stating its old version. */
static void choose_versions_to_keep(tw_tiled_frame *frame)
{
    enum {
        FIRST_MINOR_WITHOUT_UPGRADES = 5
    };
    tw_tiled_aside *aside = &frame->aside;
    bool is_upgraded = tw_tiled_minor(aside->version) < FIRST_MINOR_WITHOUT_UPGRADES;
    if (is_upgraded || tw_equal(aside->version, TW_TILED_VERSION))
        aside->version = "";
    if (is_upgraded || tw_equal(aside->tiled_version, TW_TILED_APP_VERSION))
        aside->tiled_version = "";
    frame->seen |= TW_TILED_SETTING;
}

static bool start_map(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_map *map = frame->target;
    if (!(frame->seen & TW_MARK_ORIENTATION))
        return tw_tiled_invalid(file, "the map has no orientation");
    if (map->width < 0 || map->height < 0)
        return tw_tiled_invalid(file, "the map has a negative size");
    if (map->cell_width <= 0 || map->cell_height <= 0)
        return tw_tiled_invalid(file, "the map's tilewidth and tileheight must be above 0");
    choose_versions_to_keep(frame);
    return true;
}

static bool note_counted_ids(const tw_tiled_file *file, tw_map *map, const char *key,
                             uint32_t first)
{
    char text[TW_NUMBER_SIZE];
    tw_format_int(text, first);
    return !first ||
           tw_add_extra(file->arena, &map->extras, TW_EXTRA_SPELLING, TW_COUNTED_IDS, key, text);
}

/* The model's counters are always safe to use; the file's are written back as they were. */
static bool number_layers_and_objects(const tw_tiled_file *file, tw_map *map)
{
    tw_tiled_counters lagging;
    TW_CHECK(tw_tiled_assign_ids(file->job, map, !file->has_odd_object_ids, &lagging));
    tw_tiled_aside stated = file->spelling;
    stated.next_layer_id = lagging.layer;
    stated.next_object_id = lagging.object;
    return tw_tiled_keep_settings(file->arena, &stated, &map->extras) &&
           note_counted_ids(file, map, TW_COUNTED_LAYERS, lagging.first_given_layer) &&
           note_counted_ids(file, map, TW_COUNTED_OBJECTS, lagging.first_given_object);
}

static bool finish_map(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_map *map = frame->target;
    if (frame->unread & TW_MARK_RECT && !map->is_infinite && file->rectangles.count > 0)
        return tw_tiled_invalid(
            file, "the map's width or height cannot be read, so its cells would lie outside it");
    tw_map_measure(map);
    TW_CHECK(tw_tiled_number_tilesets(file, map));
    TW_CHECK(tw_tiled_add_cells(file));
    for (uint32_t i = 0; i < file->unresolved.count; i++) {
        if (i + TW_PREFETCH_DISTANCE < file->unresolved.count)
            tw_prefetch(file->unresolved.items[i + TW_PREFETCH_DISTANCE], sizeof(tw_object));
        tw_tiled_resolve_object(map, file->unresolved.items[i]);
    }
    return number_layers_and_objects(file, map);
}

static const tw_tiled_child map_children[] = {
    {"editorsettings", "editorsettings", .node = &tw_tiled_settings_node},
    {"tileset", "tilesets", .node = &tw_tiled_tileset_node, .is_list = true},
    LAYER_CHILDREN,
    {""},
};
const tw_tiled_node tw_tiled_map_node = {tw_tiled_map_rows,      map_children,
                                         TW_MAKES_OWNER(tw_map), .open = open_map,
                                         .start = start_map,     .finish = finish_map};
