/* How the records are stored. Tags, defaults, the order of enum names and the names of the
 * outermost types never change. */
#include "tiled/carried.h"

#include "base/text.h"
#include "carry/carrier.h"
#include "model/row.h"

static const char tileset_roles[] = "none|whole|edges|values|pictures";
static const char layer_roles[] = "none|layer|rule-tiles|background";

#define OWNER tw_tiled_project_record
static const tw_attribute project_rows[] = {
    ROW(1, project, TW_KIND_STRUCT, .type = &tw_project_type),
    ROW(2, generated_types, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(3, empty_worlds, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(4, recorded_tilesets, TW_KIND_ARRAY, .type = &tw_string_item_type),
    TW_END_OF_ROWS,
};
const tw_type tw_tiled_project_record_type = {"defined project", sizeof(OWNER),
                                              .attributes = project_rows};
#undef OWNER

#define OWNER tw_tiled_terrain_set_record
static const OWNER terrain_set_defaults = {.name = ""};
static const tw_attribute terrain_set_rows[] = {
    ROW(1, definition_uid, TW_KIND_INT),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, fingerprint, TW_KIND_UINT),
    ROW(4, border_tiles, TW_KIND_ARRAY, .type = &tw_int_item_type),
    TW_END_OF_ROWS,
};
static const tw_type terrain_set_type = {"rule terrains", sizeof(OWNER),
                                         .defaults = &terrain_set_defaults,
                                         .attributes = terrain_set_rows};
#undef OWNER

#define OWNER tw_tiled_probability_record
static const tw_attribute probability_rows[] = {
    ROW(1, tile_id, TW_KIND_UINT),
    ROW(2, probability, TW_KIND_DOUBLE),
    ROW(3, had_entry, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
static const tw_type probability_type = {"tile probability", sizeof(OWNER),
                                         .attributes = probability_rows};
#undef OWNER

#define OWNER tw_tiled_tileset_record
static const tw_attribute tileset_rows[] = {
    ROW(1, role, TW_KIND_ENUM, .names = tileset_roles),
    ROW(2, uid, TW_KIND_INT),
    ROW(3, columns, TW_KIND_INT),
    ROW(4, tile_count, TW_KIND_UINT),
    ROW(5, ids, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(6, stand_in, TW_KIND_STRING),
    ROW(7, pixel_hashes, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(8, terrains.sets, TW_KIND_ARRAY, .type = &terrain_set_type),
    ROW(9, terrains.probabilities, TW_KIND_ARRAY, .type = &probability_type),
    ROW(10, terrains.written_flips, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_tiled_tileset_record_type = {"defined tileset", sizeof(OWNER),
                                              .attributes = tileset_rows};
#undef OWNER

#define OWNER tw_tiled_field_record
static const tw_attribute field_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, value, TW_KIND_STRUCT, .type = &tw_property_type),
    TW_END_OF_ROWS,
};
static const tw_type field_type = {"field value", sizeof(OWNER), .attributes = field_rows};
#undef OWNER

#define OWNER tw_tiled_link_record
static const tw_attribute link_rows[] = {
    ROW(1, written_text, TW_KIND_STRING),
    ROW(2, iid, TW_KIND_STRING),
    TW_END_OF_ROWS,
};
static const tw_type link_type = {"link", sizeof(OWNER), .attributes = link_rows};
#undef OWNER

#define OWNER tw_tiled_object_record
static const OWNER object_defaults = {.iid = "", .picture_field = TW_NO_UID};
static const tw_attribute object_rows[] = {
    ROW(1, iid, TW_KIND_STRING),
    ROW(2, id, TW_KIND_UINT),
    ROW(3, map_uid, TW_KIND_INT),
    ROW(4, picture_field, TW_KIND_INT),
    ROW(5, fields.values, TW_KIND_ARRAY, .type = &field_type),
    ROW(6, fields.links, TW_KIND_ARRAY, .type = &link_type),
    ROW(7, extras, TW_KIND_EXTRAS),
    ROW(8, written_tile, TW_KIND_UINT),
    ROW(9, is_faded, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
const tw_type tw_tiled_object_record_type = {
    "defined object", sizeof(OWNER), .defaults = &object_defaults, .attributes = object_rows};
#undef OWNER

#define OWNER tw_tiled_map_record
static const tw_attribute map_rows[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, file, TW_KIND_STRING),
    ROW(3, iid, TW_KIND_STRING),
    ROW(4, uid, TW_KIND_INT),
    ROW(5, world, TW_KIND_STRING),
    ROW(6, world_x, TW_KIND_INT),
    ROW(7, world_y, TW_KIND_INT),
    ROW(8, pixel_width, TW_KIND_INT),
    ROW(9, pixel_height, TW_KIND_INT),
    ROW(10, cell_size, TW_KIND_INT),
    ROW(11, written_width, TW_KIND_INT),
    ROW(12, written_height, TW_KIND_INT),
    ROW(13, fields.values, TW_KIND_ARRAY, .type = &field_type),
    ROW(14, fields.links, TW_KIND_ARRAY, .type = &link_type),
    ROW(15, extras, TW_KIND_EXTRAS),
    ROW(16, is_plain, TW_KIND_BOOL),
    ROW(17, recorded_layers, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(18, recorded_objects, TW_KIND_ARRAY, .type = &tw_int_item_type),
    TW_END_OF_ROWS,
};
const tw_type tw_tiled_map_record_type = {"defined map", sizeof(OWNER), .attributes = map_rows};
#undef OWNER

#define OWNER tw_tiled_cell_entry
static const tw_attribute entry_rows[] = {
    ROW(1, x, TW_KIND_INT),   ROW(2, y, TW_KIND_INT),      ROW(3, order, TW_KIND_UINT),
    ROW(4, id, TW_KIND_UINT), ROW(5, flags, TW_KIND_UINT), TW_END_OF_ROWS,
};
static const tw_type entry_type = {"mark", sizeof(OWNER), .attributes = entry_rows};
#undef OWNER

#define OWNER tw_tiled_layer_record
static const OWNER layer_defaults = {.fade = 1, .iid = "", .stand_in = ""};
static const tw_attribute layer_rows[] = {
    ROW(1, role, TW_KIND_ENUM, .names = layer_roles),
    ROW(2, id, TW_KIND_UINT),
    ROW(3, definition_uid, TW_KIND_INT),
    ROW(4, shift, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(5, fade, TW_KIND_DOUBLE),
    ROW(6, extras, TW_KIND_EXTRAS),
    ROW(7, iid, TW_KIND_STRING),
    ROW(8, seed, TW_KIND_INT),
    ROW(9, optional_rules, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(10, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(11, was_hidden_by_baking, TW_KIND_BOOL),
    ROW(12, has_rule_tiles_layer, TW_KIND_BOOL),
    ROW(13, unshown, TW_KIND_ARRAY, .type = &entry_type),
    ROW(14, patch.fingerprint, TW_KIND_INT64),
    ROW(15, patch.steps, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(16, patch.tiles, TW_KIND_ARRAY, .type = &tw_placed_tile_type),
    ROW(17, written_tiles.whole, TW_KIND_INT64),
    ROW(18, written_tiles.lines, TW_KIND_ARRAY, .type = &tw_byte_item_type),
    ROW(19, image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(20, image_fill, TW_KIND_ENUM, .names = tw_fill_names),
    ROW(21, image_pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(22, stand_in, TW_KIND_STRING),
    ROW(23, first_part_id, TW_KIND_UINT),
    ROW(24, part_count, TW_KIND_UINT),
    ROW(25, pixel_hash, TW_KIND_UINT),
    ROW(26, follows_ldtk_pivot, TW_KIND_BOOL),
    ROW(27, written_values.whole, TW_KIND_INT64),
    ROW(28, written_values.lines, TW_KIND_ARRAY, .type = &tw_byte_item_type),
    TW_END_OF_ROWS,
};
const tw_type tw_tiled_layer_record_type = {"defined layer", sizeof(OWNER),
                                            .defaults = &layer_defaults, .attributes = layer_rows};
#undef OWNER

/* Leaves out what Tiled shows itself, and what the records of maps and objects hold. */
static bool omits(void *user, const tw_type *type, const tw_attribute *row)
{
    static const char *const shown[] = {"maps", "templates", "brushes", "properties", NULL};
    (void)user;
    if (type == &tw_project_type || type == &tw_world_type)
        return tw_index_of(shown, row->name) >= 0;
    return type == &tw_property_type && row->offset == offsetof(tw_property, field);
}

static const char *key_of(void *user, const tw_type *type, const void *thing)
{
    const tw_tiled_record_context *records = user;
    if (type != &tw_tileset_type)
        return "";
    return tw_sprintf(&records->job->scratch, "%d", ((const tw_tileset *)thing)->uid);
}

static bool find(void *user, const tw_type *type, const char *key, void **thing)
{
    const tw_tiled_record_context *records = user;
    int64_t uid = 0;
    if (type == &tw_tileset_type && tw_parse_int(key, &uid))
        *thing = tw_table_get_number(&records->tilesets, (uint32_t)uid);
    return true;
}

static tw_carrier carrier_of(tw_tiled_record_context *records)
{
    return (tw_carrier){
        {records->job, records->base, records, omits, key_of, find},
        records->arena,
        TW_TILED_DATA_PROPERTY,
        .warning_start =
            "the data in a \"" TW_TILED_DATA_PROPERTY "\" property is left out, because ",
        .warning_end = "",
        .empty_cause = "it holds no text",
    };
}

bool tw_tiled_attach_record(tw_tiled_record_context *records, const tw_type *type,
                            const void *record, tw_property_list *properties)
{
    tw_carrier carrier = carrier_of(records);
    return tw_carrier_attach(&carrier, type, record, properties);
}

bool tw_tiled_take_record(tw_tiled_record_context *records, const tw_type *type,
                          tw_property_list *properties, const char *place, void *record,
                          bool *is_found)
{
    tw_carrier carrier = carrier_of(records);
    return tw_carrier_take(&carrier, type, properties, place, record, is_found);
}

void tw_tiled_warn_of_damage(tw_job *job, const char *place, const char *cause)
{
    tw_carrier carrier = carrier_of(&(tw_tiled_record_context){job});
    tw_carrier_warn(&carrier, place, cause);
}
