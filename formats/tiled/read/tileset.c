/* Tilesets, tiles and images. */
#include <inttypes.h>
#include <stdio.h>

#include "base/path.h"
#include "image/size.h"
#include "model/cells.h"
#include "model/properties.h"
#include "model/tileset.h"
#include "tiled/read/read.h"

/* Images */

static bool start_image_data(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_buffer_cut(&file->text, 0);
    return (tw_equal(frame->aside.encoding, "base64") && !frame->aside.compression[0]) ||
           tw_tiled_invalid(file, "an embedded image must be plain base64");
}

static bool finish_image_data(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_image *image = frame->target;
    if (image->path[0] || file->text.size == 0)
        return true;
    tw_base64 state = {0};
    size_t size = 0;
    TW_CHECK(TW_RESERVE(file->arena, image->bytes, TW_BASE64_BOUND(file->text.size)) &&
             tw_base64_decode(file->job, &state, file->text.bytes, file->text.size,
                              image->bytes.items, image->bytes.capacity, &size));
    image->bytes.count = (uint32_t)size;
    return true;
}

/* Leaves the image where JSON's keys would be. */
static bool open_image(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)file;
    tw_image *image = &frame->parent->aside.image;
    *image = tw_tiled_no_aside.image;
    frame->target = image;
    frame->extras = &image->extras;
    return true;
}

bool tw_tiled_measure_image(const tw_tiled_file *file, tw_image *image)
{
    if (file->load->deferred)
        return TW_PUSH(file->arena, file->load->deferred->images, image);
    TW_CHECK(tw_measure_image(file->job, image, file->path));
    const char *path = image->path;
    if (tw_tiled_has_map_extension(path) || strcasecmp(tw_path_extension(path), "json") == 0)
        tw_warn(file->job, TW_WARNING_UNREADABLE_IMAGE, file->path, 1,
                "image %s is a map, which only Tiled draws; render it to a PNG, and name that "
                "with --image %s=NEW.png",
                path, tw_path_name(path));
    return true;
}

bool tw_tiled_take_image(const tw_tiled_file *file, const tw_tiled_frame *frame, tw_image **image)
{
    const tw_image *stated = &frame->aside.image;
    if (!stated->path[0] && stated->bytes.count == 0)
        return true;
    if (stated->stated_width < 0 || stated->stated_height < 0)
        return tw_tiled_invalid(file, "the image has a negative size");
    *image = tw_copy(file->arena, stated, 1, sizeof *stated);
    return *image && tw_tiled_measure_image(file, *image);
}

static const tw_tiled_node image_data_node = {tw_tiled_data_rows, .start = start_image_data,
                                              .text = tw_tiled_gather_text,
                                              .finish = finish_image_data};
static const tw_tiled_child image_children[] = {{"data", "", .node = &image_data_node}, {""}};
const tw_tiled_node tw_tiled_image_node = {tw_tiled_image_rows, image_children,
                                           .extras_at = offsetof(tw_image, extras),
                                           .open = open_image};

/* Tiles */

static bool start_frame(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tile *tile = frame->target;
    tw_frame step = {frame->aside.tile_id, frame->aside.milliseconds};
    return TW_PUSH(file->arena, tile->frames, step);
}

static bool numbered_value(const tw_table *properties, const char *prefix, uint32_t number,
                           uint32_t *value)
{
    char name[64];
    snprintf(name, sizeof name, "%s%" PRIu32, prefix, number);
    const tw_property *property = tw_table_get(properties, name);
    TW_CHECK(property);
    int64_t integer = property->type == TW_VALUE_INT ? property->as.integer : 0;
    if (property->type == TW_VALUE_STRING && !tw_parse_int(property->as.string, &integer))
        integer = 0;
    *value = integer > 0 && integer <= TW_NUMBER_BITS ? (uint32_t)integer : 0;
    return true;
}

/* From before Tiled had animations. It still honours these properties in XML. */
static bool animate_by_properties(const tw_tiled_file *file, tw_tile *tile)
{
    if (file->is_json || tile->frames.count > 0 ||
        !tw_find_property(&tile->properties, "animation-frame0"))
        return true;
    tw_table properties = {0};
    for (uint32_t i = 0; i < tile->properties.count; i++) {
        tw_property *property = tile->properties.items[i];
        TW_CHECK(tw_table_put(&file->job->scratch, &properties, property->name, property));
    }
    tw_frame step;
    while (numbered_value(&properties, "animation-frame", tile->frames.count, &step.tile_id) &&
           numbered_value(&properties, "animation-delay", tile->frames.count, &step.milliseconds)) {
        step.milliseconds *= 10;
        TW_CHECK(TW_PUSH(file->arena, tile->frames, step));
    }
    return true;
}

/* Moves `weaker` into the tile's properties, under those that it has. */
static bool merge_properties(tw_arena *arena, tw_tile *tile, tw_property_list *weaker)
{
    if (weaker->count == 0)
        return true;
    for (uint32_t i = 0; i < tile->properties.count; i++)
        TW_CHECK(TW_PUSH(arena, *weaker, tile->properties.items[i]));
    tile->properties = *weaker;
    *weaker = (tw_property_list){0};
    return tw_drop_repeated_properties(arena, &tile->properties);
}

static bool check_tile_id(const tw_tiled_file *file, int64_t id)
{
    return (id >= 0 && id < TW_NUMBER_BITS) ||
           tw_tiled_invalid(file, "tile id %" PRId64 " is out of range", id);
}

/* In old JSON a tile's id is its key, which waits in the tileset's frame. */
static bool open_tile(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)file;
    ((tw_tile *)frame->target)->id = frame->parent->aside.tile_id;
    return true;
}

static bool start_tile(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tile *tile = frame->target;
    if (tile->rect.width < 0 || tile->rect.height < 0)
        return tw_tiled_invalid(file, "the tile has a negative size");
    return check_tile_id(file, (int32_t)tile->id) &&
           tw_tiled_take_class(file, frame, &tile->class_name) &&
           tw_tiled_read_terrain_text(file, frame);
}

static tw_tile *tile_entry(tw_tiled_file *file, tw_tileset *tileset, uint32_t id)
{
    return tw_tileset_unsorted_entry(file->arena, &file->job->scratch, tileset,
                                     &file->unsorted_tiles, id);
}

static bool finish_tile(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tile *tile = frame->target;
    tw_tile *entry = tile_entry(file, frame->parent->target, tile->id);
    TW_CHECK(entry && tw_tiled_take_image(file, frame, &tile->image));
    if (tile->collision)
        TW_CHECK(merge_properties(file->arena, tile, &tile->collision->properties));

    /* A second entry for one tile adds to the first. */
    TW_CHECK(merge_properties(file->arena, tile, &entry->properties));
    tile->image = tile->image ? tile->image : entry->image;
    tile->collision = tile->collision ? tile->collision : entry->collision;
    if (tile->frames.count == 0)
        tile->frames = entry->frames;
    *entry = *tile;
    return animate_by_properties(file, entry);
}

static const tw_tiled_node frame_node = {tw_tiled_frame_rows, .start = start_frame};
static const tw_tiled_child tile_children[] = {
    {"image", "", .node = &tw_tiled_image_node},
    {"objectgroup", "objectgroup", .node = &tw_tiled_collision_node},
    {"frame", "animation", .node = &frame_node, .is_list = true, .wrapper = "animation"},
    {"", "terrain", .read_json = tw_tiled_read_terrain_json},
    {""},
};
static const tw_tiled_node tile_node = {tw_tiled_tile_rows,      tile_children,
                                        TW_MAKES_OWNER(tw_tile), .open = open_tile,
                                        .start = start_tile,     .finish = finish_tile};

/* JSON before Tiled 1.2 keys tiles by their id, and keeps their properties apart. */

static bool read_key_as_id(const tw_tiled_file *file, const tw_json *json, const cJSON *member,
                           uint32_t *id)
{
    int64_t number = 0;
    if (!tw_parse_int(member->string, &number))
        return tw_json_fail(json, member, "the key is not a tile id");
    TW_CHECK(check_tile_id(file, number));
    *id = (uint32_t)number;
    return true;
}

static bool sort_tiles(tw_tiled_file *file, tw_tileset *tileset)
{
    TW_CHECK(tw_tileset_sort(file->arena, tileset, &file->unsorted_tiles));
    for (uint32_t i = 0; i < tileset->tiles.count; i++)
        tileset->tiles.items[i] = tileset->tiles_by_id.items[i];
    return true;
}

static bool read_json_tile(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                           const cJSON *value)
{
    return tw_tiled_visit(file, frame, &tile_node, json, value) || tw_json_locate(json, value);
}

static bool read_json_tiles(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *value)
{
    if (!cJSON_IsObject(value))
        return tw_tiled_each(file, frame, json, value, read_json_tile);
    for (const cJSON *member = value->child; member; member = member->next)
        TW_CHECK(read_key_as_id(file, json, member, &frame->aside.tile_id) &&
                 read_json_tile(file, frame, json, member));
    return sort_tiles(file, frame->target);
}

static bool index_tile_property_types(tw_tiled_file *file, tw_tiled_frame *frame,
                                      const tw_json *json, const cJSON *value)
{
    (void)frame;
    TW_CHECK(tw_json_expect_object(json, value));
    for (cJSON *member = value->child; member; member = member->next)
        TW_CHECK(
            tw_table_put(&file->job->scratch, &file->tile_property_types, member->string, member));
    return true;
}

static bool read_tile_properties(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                                 const cJSON *value)
{
    TW_CHECK(tw_json_expect_object(json, value));
    for (const cJSON *member = value->child; member; member = member->next) {
        uint32_t id = 0;
        TW_CHECK(read_key_as_id(file, json, member, &id));
        tw_tile *tile = tile_entry(file, frame->target, id);
        TW_CHECK(tile);
        tw_tiled_frame owner = {&tile_node, frame, tile, &tile->properties};
        const cJSON *types = tw_table_get(&file->tile_property_types, member->string);
        TW_CHECK(tw_tiled_read_json_properties(file, &owner, json, member, types) &&
                 tw_drop_repeated_properties(file->arena, &tile->properties));
    }
    return sort_tiles(file, frame->target);
}

/* Tilesets */

/* If the image has gained or lost columns since the tileset was saved, Tiled offers to adjust the
 * tiles so that each keeps its column and row. Counting by the old columns shows the same tiles.
 * It also changes no id, so the other maps that use the tileset stay in step with this one, and
 * Tiled can still make its offer. An image whose height has changed too may be another picture
 * altogether, so there we count as Tiled does until somebody has answered. */
static int32_t columns_of_ids(const tw_tileset *sheet, int32_t rows)
{
    const tw_image *image = sheet->image;
    int32_t old_columns =
        tw_whole_tiles(image->stated_width, sheet->tile_width, sheet->margin, sheet->spacing);
    int32_t columns = tw_whole_columns(sheet);
    bool is_same_sheet =
        old_columns > 0 && old_columns == sheet->columns && image->height == image->stated_height;
    return is_same_sheet && columns > 0 && rows > 1 ? old_columns : columns;
}

bool tw_tiled_measure_sheet(const tw_tiled_file *file, tw_tileset *tileset, uint32_t stated_count)
{
    const tw_image *image = tileset->image;
    if (tileset->tile_width == 0 || tileset->tile_height == 0)
        return tw_tiled_invalid(file, "tileset \"%s\" has an image but no tile size",
                                tileset->name);
    /* A negative spacing makes tiles overlap. With this much, Tiled never stops cutting them. */
    if (tileset->spacing <= -TW_MIN(tileset->tile_width, tileset->tile_height))
        return tw_tiled_invalid(file,
                                "tileset \"%s\" has a spacing of %" PRId32
                                ", which leaves no step from one tile to the next",
                                tileset->name, tileset->spacing);
    if (image->width == 0 || image->height == 0) {
        tileset->tile_count = TW_MIN(stated_count, TW_NUMBER_BITS);
        return true;
    }
    int32_t rows = tw_whole_rows(tileset);
    tw_tileset_set_grid(tileset, columns_of_ids(tileset, rows), rows);
    return true;
}

static bool complete_tileset(const tw_tiled_file *file, const tw_tiled_frame *frame)
{
    tw_tileset *tileset = frame->target;
    bool is_tile_sized =
        tileset->grid_width == tileset->tile_width && tileset->grid_height == tileset->tile_height;
    if (is_tile_sized || tileset->grid_width <= 0 || tileset->grid_height <= 0)
        tileset->grid_width = tileset->grid_height = 0;
    TW_CHECK(tw_tiled_take_image(file, frame, &tileset->image));
    if (tileset->image)
        return tw_tiled_measure_sheet(file, tileset, frame->aside.tile_count);
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        const tw_tile *tile = tileset->tiles.items[i];
        if (tile->image)
            tileset->tile_count = TW_MAX(tileset->tile_count, tile->id + 1);
    }
    return true;
}

static bool start_tileset(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_tileset *tileset = frame->target;
    file->terrains = NULL;
    file->tile_property_types = (tw_table){0};
    if (tileset->tile_width < 0 || tileset->tile_height < 0 || tileset->columns < 0)
        return tw_tiled_invalid(file, "tileset \"%s\" has a negative size", tileset->name);
    if (frame->parent && (frame->aside.gid == 0 || frame->aside.gid > TW_NUMBER_BITS))
        return tw_tiled_invalid(file, "the tileset needs a firstgid from 1 to %u", TW_NUMBER_BITS);
    return true;
}

bool tw_tiled_list_tileset(tw_tiled_file *file, tw_tileset *tileset, uint32_t first_gid)
{
    tw_tiled_listed_tileset listed = {tileset, first_gid, file->tilesets.count};
    return TW_PUSH(&file->job->scratch, file->tilesets, listed);
}

static bool finish_tileset(tw_tiled_file *file, tw_tiled_frame *frame)
{
    TW_CHECK(tw_tileset_sort(file->arena, frame->target, &file->unsorted_tiles));
    if (!frame->parent && frame->aside.link[0])
        return tw_tiled_invalid(file, "a tileset's own file cannot be a link to a tileset");
    if (!frame->parent)
        return complete_tileset(file, frame);
    tw_tileset *tileset = frame->target;
    if (frame->aside.link[0]) {
        for (const tw_extra *extra = tileset->extras; extra; extra = extra->next)
            TW_CHECK(tw_tiled_keep_unknown(file, NULL, extra->key, extra->value));
        tw_tiled_tileset_link link = {frame->aside.link, frame->aside.gid};
        if (file->load->deferred)
            return TW_PUSH(file->arena, file->load->deferred->tilesets, link);
        tileset = tw_tiled_link_tileset(file, link.path);
        TW_CHECK(tileset);
    } else {
        TW_CHECK(complete_tileset(file, frame) &&
                 TW_PUSH(file->arena, file->load->reader->project->tilesets, tileset));
    }
    return tw_tiled_list_tileset(file, tileset, frame->aside.gid);
}

static const tw_tiled_node tile_offset_node = {tw_tiled_tile_offset_rows};
static const tw_tiled_node grid_node = {tw_tiled_grid_rows};
static const tw_tiled_node transformations_node = {tw_tiled_transformation_rows};
static const tw_tiled_child tileset_children[] = {
    {"terrain", "terrains", .node = &tw_tiled_terrain_node, .is_list = true,
     .wrapper = "terraintypes"},
    {"tile", "tiles", .node = &tile_node, .read_json = read_json_tiles},
    {"image", "", .node = &tw_tiled_image_node},
    {"tileoffset", "tileoffset", .node = &tile_offset_node},
    {"grid", "grid", .node = &grid_node},
    {"transformations", "transformations", .node = &transformations_node},
    {"editorsettings", "editorsettings", .node = &tw_tiled_settings_node},
    {"wangset", "wangsets", .node = &tw_tiled_wang_set_node, .is_list = true,
     .wrapper = "wangsets"},
    {"", "tilepropertytypes", .read_json = index_tile_property_types},
    {"", "tileproperties", .read_json = read_tile_properties},
    {""},
};
const tw_tiled_node tw_tiled_tileset_node = {tw_tiled_tileset_rows, tileset_children,
                                             TW_MAKES_OWNER(tw_tileset), .start = start_tileset,
                                             .finish = finish_tileset};
