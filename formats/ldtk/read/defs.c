/* Tilesets, enums and entity definitions. */
#include "image/size.h"
#include "ldtk/read/read.h"
#include "model/cells.h"
#include "model/entity_style.h"
#include "model/tileset.h"

/* The editor takes an image that has shrunk both ways, by no more than its padding, for one whose
 * padding was cut off. */
static void trim_padding(tw_tileset *tileset)
{
    tw_image *image = tileset->image;
    int32_t lost_width = image->stated_width - image->width;
    int32_t lost_height = image->stated_height - image->height;
    int32_t least = TW_MIN(lost_width, lost_height);
    if (least <= 0 || TW_MAX(lost_width, lost_height) > 2 * (int64_t)tileset->margin ||
        image->width % 2 || image->height % 2)
        return;
    tileset->margin -= least / 2;
    image->stated_width = image->width;
    image->stated_height = image->height;
}

static bool read_sheet(tw_ldtk_reader *reader, const cJSON *object, tw_tileset *tileset)
{
    tw_image *image = tileset->image = TW_NEW(reader->arena, tw_image);
    TW_CHECK(image);
    TW_CHECK(tw_ldtk_read_path(reader, tw_ldtk_get(object, "relPath", "path"), &image->path));
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "pxWid"), &image->stated_width));
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "pxHei"), &image->stated_height));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "pxWid", image->stated_width, 0));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "pxHei", image->stated_height, 0));

    if (image->path[0]) {
        TW_CHECK(tw_measure_image(reader->job, image, reader->path));
        trim_padding(tileset);
    } else {
        image->is_missing = true;
        image->width = image->stated_width;
        image->height = image->stated_height;
    }

    /* Ids count by the stated size. If it is stale, the editor keeps each tile's column and row. */
    int32_t size = tileset->tile_width;
    tw_tileset_set_grid(
        tileset, tw_begun_tiles(image->stated_width, size, tileset->margin, tileset->spacing),
        tw_begun_tiles(image->stated_height, size, tileset->margin, tileset->spacing));
    return true;
}

typedef struct {
    tw_tileset *tileset;
    tw_table unsorted;
} tiles_reading;

static tw_tile *tile_entry(tw_ldtk_reader *reader, tiles_reading *reading, uint32_t id)
{
    return tw_tileset_unsorted_entry(reader->arena, &reader->job->scratch, reading->tileset,
                                     &reading->unsorted, id);
}

static bool read_tile_list(tw_ldtk_reader *reader, const cJSON *array, tw_ldtk_visitor *read,
                           tw_tileset *tileset)
{
    tiles_reading reading = {tileset};
    return tw_ldtk_each(reader, array, read, &reading) &&
           tw_tileset_sort(reader->arena, tileset, &reading.unsorted);
}

static bool read_custom_data(tw_ldtk_reader *reader, const cJSON *object, void *reading)
{
    static const char *const keys[] = {"tileId", "data", NULL};
    tw_ldtk_warn_of_unknown(reader, object, keys, "unknown keys in custom data, ignored");
    int32_t id = -1;
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "tileId"), &id));
    if ((uint32_t)id >= TW_NUMBER_BITS) {
        tw_ldtk_warn(reader, object, 1, "custom data on a tile id out of range, ignored");
        return true;
    }
    tw_tile *tile = tile_entry(reader, reading, (uint32_t)id);
    TW_CHECK(tile && tw_ldtk_read_string(reader, tw_json_get(object, "data"), &tile->custom_data));
    return tw_ldtk_keep_fragile_text(reader, &tile->extras, tile->custom_data, true);
}

static bool read_tileset(tw_ldtk_reader *reader, const cJSON *object, void *unused)
{
    (void)unused;
    tw_tileset *tileset = TW_NEW(reader->arena, tw_tileset);
    TW_CHECK(tileset && TW_PUSH(reader->arena, reader->project->tilesets, tileset));
    tileset->tile_width = TW_LDTK_GRID_SIZE;
    TW_CHECK(tw_ldtk_read_keys(reader, object, tw_ldtk_tileset_keys, tileset, &tileset->extras));
    tileset->tile_height = tileset->tile_width;
    TW_CHECK(tw_ldtk_name_by_uid(reader, &tileset->name, "Tileset", tileset->uid));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "uid", tileset->uid, 0));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "tileGridSize", tileset->tile_width, 1));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "spacing", tileset->spacing, 0));
    TW_CHECK(tw_ldtk_expect_least(reader, object, "padding", tileset->margin, 0));
    TW_CHECK(tw_ldtk_define(reader, object, &reader->tilesets, tileset->uid, tileset));
    TW_CHECK(read_sheet(reader, object, tileset));
    return read_tile_list(reader, tw_json_get(object, "customData"), read_custom_data, tileset);
}

static bool read_tag(tw_ldtk_reader *reader, const cJSON *object, void *reading)
{
    static const char *const keys[] = {"enumValueId", "tileIds", NULL};
    tw_ldtk_warn_of_unknown(reader, object, keys, "unknown keys in tile tags, ignored");
    const cJSON *ids = tw_json_get(object, "tileIds");
    const char *name = NULL;
    TW_CHECK(tw_ldtk_read_string(reader, tw_json_get(object, "enumValueId"), &name));
    TW_CHECK(tw_ldtk_expect_array(reader, ids));
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, ids) {
        int32_t id = -1;
        TW_CHECK(cJSON_IsNull(item) || tw_ldtk_read_int(reader, item, &id));
        if (!name || (uint32_t)id >= TW_NUMBER_BITS) {
            tw_ldtk_warn_of_value(
                reader, item, name ? "tag on a tile id out of range" : "tile with a nameless tag",
                "ignored");
            continue;
        }
        tw_tile *tile = tile_entry(reader, reading, (uint32_t)id);
        TW_CHECK(tile && TW_PUSH(reader->arena, tile->tags, name));
    }
    return true;
}

/* Tilesets and enums refer to each other, so tags wait until both are read. */
static bool read_tags(tw_ldtk_reader *reader, const cJSON *object, void *unused)
{
    (void)unused;
    tw_tileset *tileset = NULL;
    void *type = NULL;
    TW_CHECK(tw_ldtk_read_tileset(reader, tw_json_get(object, "uid"), &tileset) && tileset);
    TW_CHECK(tw_ldtk_read_link(reader, tw_ldtk_get(object, "tagsSourceEnumUid", "metaDataEnumUid"),
                               &reader->enums, "enum", &type));
    tileset->tag_enum = type;
    const cJSON *tags = tw_ldtk_get(object, "enumTags", "metaDataEnumValues");
    return read_tile_list(reader, tags, read_tag, tileset);
}

/* Old files name a single tile where new ones have a rectangle. */
static bool read_old_picture(tw_ldtk_reader *reader, const cJSON *object, tw_tileset *tileset,
                             tw_picture **picture)
{
    int32_t id = -1;
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "tileId"), &id));
    if (id < 0 || !tileset || *picture)
        return true;
    int64_t source[2];
    tw_ldtk_tile_source(tileset, (uint32_t)id, source);
    if (source[0] > INT32_MAX || source[1] > INT32_MAX)
        return tw_json_fail(reader->json, object, "tile %d is far outside its tileset", id);
    int32_t size = tileset->tile_width;
    tw_picture read = {tileset, {(int32_t)source[0], (int32_t)source[1], size, size}};
    *picture = tw_copy(reader->arena, &read, 1, sizeof read);
    return *picture != NULL;
}

typedef struct {
    tw_enum *type;
    tw_tileset *icons;
} enum_reading;

static bool read_enum_value(tw_ldtk_reader *reader, const cJSON *object, void *context)
{
    enum_reading *reading = context;
    if (!tw_json_get(object, "id")) {
        tw_ldtk_warn(reader, object, 1, "enum value without an \"id\", ignored");
        return true;
    }
    tw_enum_value *value = TW_NEW(reader->arena, tw_enum_value);
    TW_CHECK(value && TW_PUSH(reader->arena, reading->type->values, value));
    TW_CHECK(tw_ldtk_read_keys(reader, object, tw_ldtk_enum_value_keys, value, &value->extras));
    TW_CHECK(read_old_picture(reader, object, reading->icons, &value->picture));

    /* No colour is 0, or -1 if the editor is to take one from the picture. */
    const cJSON *color = tw_json_get(object, "color");
    double none = value->picture ? -1 : 0;
    if (color && cJSON_IsNumber(color) && color->valuedouble <= none)
        return color->valuedouble == none ||
               tw_ldtk_keep_spelling(reader, &value->extras, "color", "-1");
    tw_ldtk_read_color(reader, color, &value->color);
    return true;
}

/* The editor finds an enum by its uid, but the model needs a name that no other has. */
static bool name_enum(tw_ldtk_reader *reader, const cJSON *object, tw_enum *type)
{
    while (!type->name[0] || tw_table_get(&reader->catalog.enums, type->name)) {
        tw_ldtk_warn(reader, object, 1, "enum without a name of its own, named after its uid");
        type->name =
            tw_sprintf(reader->arena, "%s%d", type->name[0] ? type->name : "Enum", type->uid);
        TW_CHECK(type->name);
    }
    return true;
}

static bool read_enum(tw_ldtk_reader *reader, const cJSON *object, void *unused)
{
    (void)unused;
    tw_enum *type = TW_NEW(reader->arena, tw_enum);
    TW_CHECK(type && TW_PUSH(reader->arena, reader->project->enums, type));
    TW_CHECK(tw_ldtk_read_keys(reader, object, tw_ldtk_enum_keys, type, &type->extras));
    TW_CHECK(tw_ldtk_define(reader, object, &reader->enums, type->uid, type));
    TW_CHECK(name_enum(reader, object, type));
    TW_CHECK(tw_ldtk_read_path(reader, tw_json_get(object, "externalRelPath"), &type->path));

    enum_reading reading = {.type = type};
    const cJSON *icons = tw_json_get(object, "iconTilesetUid");
    TW_CHECK(tw_ldtk_read_tileset(reader, icons, &reading.icons));
    TW_CHECK(tw_ldtk_each(reader, tw_json_get(object, "values"), read_enum_value, &reading));
    char room[TW_NUMBER_SIZE];
    TW_CHECK(tw_ldtk_keep(reader, &type->extras, object, "iconTilesetUid",
                          tw_ldtk_usual_icon_tileset(type, room)));
    return tw_ldtk_catalog_enum(&reader->catalog, type);
}

/* The editor draws `tileRect` only while `tilesetId` is set. */
static bool read_entity_picture(tw_ldtk_reader *reader, const cJSON *object, tw_class *entity)
{
    tw_picture sheet = {0};
    const cJSON *rect = tw_json_get(object, "tileRect");
    TW_CHECK(tw_ldtk_read_tileset(reader, tw_json_get(object, "tilesetId"), &sheet.tileset));
    tw_picture *picture = rect ? &sheet : NULL;
    TW_CHECK(tw_ldtk_read_picture(reader, rect, &picture));
    if (sheet.tileset)
        entity->picture = picture;
    else if (picture)
        TW_CHECK(tw_ldtk_keep(reader, &entity->extras, object, "tileRect", "null"));
    TW_CHECK(read_old_picture(reader, object, sheet.tileset, &entity->picture));
    char room[TW_NUMBER_SIZE];
    return tw_ldtk_keep(reader, &entity->extras, object, "tilesetId",
                        tw_ldtk_usual_tileset_id(entity, room));
}

static bool is_named(const cJSON *node, const char *name)
{
    return tw_equal(tw_ldtk_name_of(node), name);
}

static bool read_entity_fill(tw_ldtk_reader *reader, const cJSON *object, tw_class *entity)
{
    const cJSON *mode = tw_json_get(object, "tileRenderMode");
    int fill = TW_FILL_CONTAIN;
    if (is_named(mode, "Crop"))
        fill = TW_FILL_COVER;
    else
        tw_ldtk_read_named(reader, mode, tw_ldtk_entity_fills, &fill);
    entity->fill = (tw_fill)fill;
    if (entity->nine_slice.count == 4)
        return true;
    if (entity->nine_slice.count > 0)
        tw_ldtk_warn_of_value(reader, tw_json_get(object, "nineSliceBorders"),
                              "borders that are not four", "ignored as LDtk does");
    entity->nine_slice.count = 0;
    for (int side = 0; side < 4 && fill == TW_FILL_NINE_SLICE; side++)
        TW_CHECK(TW_PUSH(reader->arena, entity->nine_slice, 2));
    return true;
}

/* Before 1.0, `fillOpacity` applied to the tile too. */
static bool read_entity_opacities(tw_ldtk_reader *reader, const cJSON *object, tw_class *entity)
{
    const char *tile = tw_ldtk_text(reader, tw_json_get(object, "tileOpacity"), "1");
    const char *fill = tw_ldtk_text(reader, tw_json_get(object, "fillOpacity"), "1");
    const char *line = tw_ldtk_text(reader, tw_json_get(object, "lineOpacity"), "1");
    bool is_old = !tw_json_get(object, "tileOpacity");
    if (is_old && tw_ldtk_is_on(entity->extras, "hollow")) {
        tile = "0.25";
        fill = "0.15";
    } else if (is_old && is_named(tw_json_get(object, "renderMode"), "Tile")) {
        tile = fill;
        fill = TW_USUAL_FILL_OPACITY;
        line = "0";
    }
    const tw_extra **extras = &entity->extras;
    return tw_ldtk_keep_text(reader, extras, "tileOpacity", tile, "1") &&
           tw_ldtk_keep_text(reader, extras, "fillOpacity", fill, TW_USUAL_FILL_OPACITY) &&
           tw_ldtk_keep_text(reader, extras, "lineOpacity", line, tw_usual_line_opacity(entity));
}

static bool read_entity_def(tw_ldtk_reader *reader, const cJSON *object, void *unused)
{
    (void)unused;
    tw_class *entity = TW_NEW(reader->arena, tw_class);
    TW_CHECK(entity && TW_PUSH(reader->arena, reader->project->classes, entity));
    entity->is_entity = true;
    entity->uses = TW_USE_OBJECT;
    entity->color = tw_color_from_rgb(0);
    entity->width = entity->height = TW_LDTK_GRID_SIZE;
    entity->is_ellipse = is_named(tw_json_get(object, "renderMode"), "Ellipse");
    const tw_extra **extras = &entity->extras;
    TW_CHECK(tw_ldtk_read_keys(reader, object, tw_ldtk_entity_def_keys, entity, extras));
    TW_CHECK(tw_ldtk_name_by_uid(reader, &entity->name, "Entity", entity->uid));
    TW_CHECK(tw_ldtk_define(reader, object, &reader->entities, entity->uid, entity));
    TW_CHECK(read_entity_picture(reader, object, entity));
    TW_CHECK(read_entity_fill(reader, object, entity));
    TW_CHECK(read_entity_opacities(reader, object, entity));
    TW_CHECK(tw_ldtk_keep(reader, extras, object, "renderMode", tw_ldtk_usual_render_mode(entity)));
    if (cJSON_IsFalse(tw_json_get(object, "discardExcess")))
        TW_CHECK(tw_ldtk_keep_text(reader, extras, "limitBehavior", "\"PreventAdding\"", ""));
    return tw_ldtk_read_field_defs(reader, tw_json_get(object, "fieldDefs"), entity);
}

bool tw_ldtk_read_defs(tw_ldtk_reader *reader, const cJSON *defs)
{
    const cJSON *tilesets = tw_json_get(defs, "tilesets");
    return tw_json_expect_object(reader->json, defs) &&
           tw_ldtk_each(reader, tilesets, read_tileset, NULL) &&
           tw_ldtk_each(reader, tw_json_get(defs, "enums"), read_enum, NULL) &&
           tw_ldtk_each(reader, tw_json_get(defs, "externalEnums"), read_enum, NULL) &&
           tw_ldtk_each(reader, tilesets, read_tags, NULL) &&
           tw_ldtk_each(reader, tw_json_get(defs, "entities"), read_entity_def, NULL) &&
           tw_ldtk_read_field_defs(reader, tw_json_get(defs, "levelFields"), NULL) &&
           tw_ldtk_read_layer_defs(reader, tw_json_get(defs, "layers")) &&
           tw_ldtk_keep_unknown(reader, defs, tw_ldtk_defs_keys, TW_LDTK_DEFS_PREFIX,
                                &reader->project->extras);
}
