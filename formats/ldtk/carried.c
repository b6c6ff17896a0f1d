/* The tags of the records. Tags, type names and the order of enum names are stored in users' files,
 * and never change. */
#include "ldtk/carried.h"

#include "model/row.h"

static const char sheet_kinds[] = "other|cut|stand-in|atlas";

#define OWNER tw_ldtk_value_hash
static const tw_attribute value_hash_rows[] = {ROW(1, uid, TW_KIND_INT), ROW(2, hash, TW_KIND_UINT),
                                               TW_END_OF_ROWS};
static const tw_type value_hash_type = {"seen value", sizeof(OWNER), .attributes = value_hash_rows};
#undef OWNER

#define OWNER tw_ldtk_entity_record
static const tw_attribute entity_rows[] = {
    ROW(1, object, TW_KIND_STRUCT, .type = &tw_object_type),
    ROW(2, iid_hash, TW_KIND_UINT),
    ROW(3, written_box, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(4, written, TW_KIND_ARRAY, .type = &value_hash_type),
    ROW(5, place, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_entity_record_type = {"free object", sizeof(OWNER),
                                            .attributes = entity_rows};
#undef OWNER

#define OWNER tw_ldtk_patch
static const tw_attribute patch_rows[] = {
    ROW(1, x, TW_KIND_INT),
    ROW(2, y, TW_KIND_INT),
    ROW(3, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(4, written, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    TW_END_OF_ROWS,
};
static const tw_type patch_type = {"patch", sizeof(OWNER), .attributes = patch_rows};
#undef OWNER

#define OWNER tw_ldtk_part_source
static const tw_attribute part_source_rows[] = {ROW(1, layer_uid, TW_KIND_INT),
                                                ROW(2, sheet_uid, TW_KIND_INT),
                                                ROW(3, source, TW_KIND_UINT), TW_END_OF_ROWS};
static const tw_type part_source_type = {"part source", sizeof(OWNER),
                                         .attributes = part_source_rows};
#undef OWNER

#define OWNER tw_ldtk_layer_record
static const tw_attribute layer_rows[] = {
    ROW(1, layer, TW_KIND_STRUCT, .type = &tw_layer_type),
    ROW(2, parent, TW_KIND_UINT),
    ROW(3, uids, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(4, had_definition, TW_KIND_BOOL),
    ROW(5, written_name, TW_KIND_STRING),
    ROW(6, was_hidden, TW_KIND_BOOL),
    ROW(7, written_opacity, TW_KIND_DOUBLE),
    ROW(8, written_offset, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(9, written_parallax, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(10, area, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(11, shift_x, TW_KIND_INT),
    ROW(12, shift_y, TW_KIND_INT),
    ROW(13, chunks, TW_KIND_ARRAY, .type = &tw_rect_type),
    ROW(14, patches, TW_KIND_ARRAY, .type = &patch_type),
    ROW(15, written_loose, TW_KIND_UINT),
    ROW(16, is_sorted, TW_KIND_BOOL),
    ROW(17, is_background, TW_KIND_BOOL),
    ROW(18, entity_uid, TW_KIND_INT),
    ROW(19, written_box, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(20, written_image, TW_KIND_UINT),
    ROW(21, iid_hash, TW_KIND_UINT),
    ROW(22, written_look, TW_KIND_UINT),
    ROW(23, written_values, TW_KIND_UINT),
    ROW(24, columns_before, TW_KIND_UINT),
    ROW(25, rows_before, TW_KIND_UINT),
    ROW(26, is_out_of_order, TW_KIND_BOOL),
    ROW(30, part_sources, TW_KIND_ARRAY, .type = &part_source_type),
    ROW(31, dropped, TW_KIND_CHILD, .type = &tw_layer_type),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_layer_record_type = {"free layer", sizeof(OWNER), .attributes = layer_rows};
#undef OWNER

#define OWNER tw_ldtk_level_record
static const tw_attribute level_rows[] = {
    ROW(1, map, TW_KIND_STRUCT, .type = &tw_map_type),
    ROW(2, iid_hash, TW_KIND_UINT),
    ROW(3, written_name, TW_KIND_STRING),
    ROW(4, written_box, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(5, written, TW_KIND_ARRAY, .type = &value_hash_type),
    ROW(6, layers, TW_KIND_CHILDREN, .type = &tw_ldtk_layer_record_type),
    ROW(7, origin_x, TW_KIND_INT),
    ROW(8, origin_y, TW_KIND_INT),
    ROW(9, side, TW_KIND_INT),
    ROW(10, scale, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(11, recorded_entities, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(12, is_loose, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_level_record_type = {"free map", sizeof(OWNER), .attributes = level_rows};
#undef OWNER

#define OWNER tw_ldtk_field_record
static const tw_attribute field_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, written_name, TW_KIND_STRING),
    ROW(3, built_in, TW_KIND_STRING),
    ROW(4, prototype, TW_KIND_CHILD, .type = &tw_property_type),
    ROW(5, written_default, TW_KIND_UINT),
    ROW(6, is_numbered, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_field_record_type = {"made field", sizeof(OWNER), .attributes = field_rows};
#undef OWNER

#define OWNER tw_ldtk_def_record
static const tw_attribute entity_def_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, written_name, TW_KIND_STRING),
    ROW(3, class_name, TW_KIND_STRING),
    ROW(4, shape, TW_KIND_ENUM, .names = tw_shape_names),
    ROW(5, fields, TW_KIND_CHILDREN, .type = &tw_ldtk_field_record_type),
    ROW(6, written_look, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_def_record_type = {"made entity", sizeof(OWNER),
                                         .attributes = entity_def_rows};
#undef OWNER

#define OWNER tw_ldtk_enum_record
static const tw_attribute enum_rows[] = {
    ROW(1, original, TW_KIND_CHILD, .type = &tw_enum_type),
    ROW(2, uid, TW_KIND_INT),
    ROW(3, written_values, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(4, written_look, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_enum_record_type = {"free enum", sizeof(OWNER), .attributes = enum_rows};
#undef OWNER

#define OWNER tw_ldtk_source_record
static const tw_attribute source_rows[] = {
    ROW(1, tileset, TW_KIND_CHILD, .type = &tw_tileset_type),
    ROW(2, has_file, TW_KIND_BOOL),
    ROW(3, is_shrunk, TW_KIND_BOOL),
    ROW(4, equal_source, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_source_record_type = {"free tileset", sizeof(OWNER),
                                            .attributes = source_rows};
#undef OWNER

#define OWNER tw_ldtk_baked_tile
static const tw_attribute baked_rows[] = {
    ROW(1, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(2, block, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(3, width, TW_KIND_INT),
    ROW(4, height, TW_KIND_INT),
    ROW(5, columns, TW_KIND_INT),
    ROW(6, rows, TW_KIND_INT),
    TW_END_OF_ROWS,
};
static const tw_type baked_type = {"baked tile", sizeof(OWNER), .attributes = baked_rows};
#undef OWNER

#define OWNER tw_ldtk_sheet_record
static const tw_attribute sheet_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, kind, TW_KIND_ENUM, .names = sheet_kinds),
    ROW(3, source, TW_KIND_UINT),
    ROW(4, baked, TW_KIND_ARRAY, .type = &baked_type),
    ROW(5, clear, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(6, columns, TW_KIND_INT),
    ROW(7, written_name, TW_KIND_UINT),
    ROW(8, written_grid, TW_KIND_UINT),
    ROW(9, written_image, TW_KIND_UINT),
    ROW(10, written_data, TW_KIND_UINT),
    ROW(11, written_file, TW_KIND_UINT),
    ROW(12, written_pixels, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_sheet_record_type = {"made sheet", sizeof(OWNER), .attributes = sheet_rows};
#undef OWNER

#define OWNER tw_ldtk_world_record
static const tw_attribute world_rows[] = {
    ROW(1, world, TW_KIND_STRUCT, .type = &tw_world_type),
    ROW(2, written_name, TW_KIND_STRING),
    ROW(3, written_iid, TW_KIND_STRING),
    ROW(4, is_generated, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_world_record_type = {"free world", sizeof(OWNER), .attributes = world_rows};
#undef OWNER

#define OWNER tw_ldtk_entity_addition
static const OWNER addition_defaults = {.iid = "", .name = "", .opacity = 1, .is_visible = true};
static const tw_attribute addition_rows[] = {
    ROW(1, iid, TW_KIND_STRING),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, rotation, TW_KIND_DOUBLE),
    ROW(4, opacity, TW_KIND_DOUBLE),
    ROW(5, is_visible, TW_KIND_BOOL),
    ROW(6, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    TW_END_OF_ROWS,
};
static const tw_type addition_type = {"entity addition", sizeof(OWNER),
                                      .defaults = &addition_defaults, .attributes = addition_rows};
#undef OWNER

#define OWNER tw_ldtk_exact_text
static const tw_attribute exact_text_rows[] = {
    ROW(1, place.iid, TW_KIND_STRING), ROW(2, place.uid, TW_KIND_INT),
    ROW(3, place.index, TW_KIND_UINT), ROW(4, written_hash, TW_KIND_UINT),
    ROW(5, text, TW_KIND_STRING),      TW_END_OF_ROWS,
};
static const tw_type exact_text_type = {"exact text", sizeof(OWNER), .attributes = exact_text_rows};
#undef OWNER

#define OWNER tw_ldtk_image_copy
static const tw_attribute image_copy_rows[] = {
    ROW(1, written_link, TW_KIND_STRING),
    ROW(2, original, TW_KIND_STRING),
    ROW(3, written_pixels, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
static const tw_type image_copy_type = {"image copy", sizeof(OWNER), .attributes = image_copy_rows};
#undef OWNER

#define OWNER tw_ldtk_value_tile
static const tw_attribute value_tile_rows[] = {
    ROW(1, value, TW_KIND_UINT), ROW(2, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    TW_END_OF_ROWS};
static const tw_type value_tile_type = {"value tile", sizeof(OWNER), .attributes = value_tile_rows};
#undef OWNER

#define OWNER tw_ldtk_int_grid
static const tw_attribute int_grid_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, tiles, TW_KIND_ARRAY, .type = &value_tile_type),
    ROW(3, written_names, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_int_grid_type = {"int grid", sizeof(OWNER), .attributes = int_grid_rows};
#undef OWNER

#define OWNER tw_ldtk_terrain_layer
static const tw_attribute terrain_layer_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, written_rules, TW_KIND_UINT),
    ROW(3, written_look, TW_KIND_UINT),
    ROW(4, written_values, TW_KIND_ARRAY, .type = &tw_int_item_type),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_terrain_layer_type = {"terrain layer", sizeof(OWNER),
                                            .attributes = terrain_layer_rows};
#undef OWNER

#define OWNER tw_ldtk_project_record
static const tw_attribute project_rows[] = {
    ROW(1, project, TW_KIND_STRUCT, .type = &tw_project_type),
    ROW(2, first_uid, TW_KIND_INT),
    ROW(3, end_uid, TW_KIND_INT),
    ROW(4, has_generated_levels, TW_KIND_BOOL),
    ROW(5, sources, TW_KIND_CHILDREN, .type = &tw_ldtk_source_record_type),
    ROW(6, sheets, TW_KIND_CHILDREN, .type = &tw_ldtk_sheet_record_type),
    ROW(7, enums, TW_KIND_CHILDREN, .type = &tw_ldtk_enum_record_type),
    ROW(8, entity_defs, TW_KIND_CHILDREN, .type = &tw_ldtk_def_record_type),
    ROW(9, level_fields, TW_KIND_STRUCT, .type = &tw_ldtk_def_record_type),
    ROW(10, worlds, TW_KIND_CHILDREN, .type = &tw_ldtk_world_record_type),
    ROW(11, entities, TW_KIND_ARRAY, .type = &addition_type),
    ROW(12, layer_names, TW_KIND_ARRAY, .type = &value_hash_type),
    ROW(13, brush_sheets, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(14, tileset_additions, TW_KIND_CHILDREN, .type = &tw_tileset_type),
    ROW(15, texts, TW_KIND_ARRAY, .type = &exact_text_type),
    ROW(16, has_shown_backslashes, TW_KIND_BOOL),
    ROW(17, image_copies, TW_KIND_ARRAY, .type = &image_copy_type),
    ROW(20, int_grids, TW_KIND_CHILDREN, .type = &tw_ldtk_int_grid_type),
    ROW(21, has_level_files, TW_KIND_BOOL),
    ROW(25, terrain_layers, TW_KIND_CHILDREN, .type = &tw_ldtk_terrain_layer_type),
    TW_END_OF_ROWS,
};
const tw_type tw_ldtk_project_record_type = {"free project", sizeof(OWNER),
                                             .attributes = project_rows};
#undef OWNER

void *tw_ldtk_new_record(tw_arena *arena, const tw_type *type)
{
    void *record = tw_alloc(arena, 1, type->size);
    TW_CHECK(record);
    tw_record_reset(type, record);
    return record;
}

tw_carrier tw_ldtk_carrier(tw_job *job, tw_arena *arena)
{
    return (tw_carrier){
        {job},
        arena,
        TW_CARRIER_NAME,
        .warning_start = "\"" TW_CARRIER_NAME "\" data cannot be read (",
        .warning_end = "), so only what LDtk shows is converted",
    };
}

void tw_ldtk_warn_of_damage(tw_job *job, const char *where, const char *cause)
{
    tw_carrier carrier = tw_ldtk_carrier(job, NULL);
    tw_carrier_warn(&carrier, where, cause);
}
