/* Every struct of the model, field by field. Stored records rest on the tags, the defaults and the
 * order of enum names, so those never change, and a tag is never used again. */
#include "model/row.h"

#define TYPE(type_name, linked)                                                                    \
    {                                                                                              \
        .name = #type_name, .size = sizeof(tw_##type_name), .defaults = &type_name##_defaults,     \
        .attributes = type_name##_attributes, .is_linked = (linked)                                \
    }

static const char value_types[] =
    "string|int|float|bool|color|file|reference|point|picture|class|list";
const char tw_fill_names[] = "stretch|contain|cover|repeat|crop|none|nine-slice";
const char tw_wang_kind_names[] = "mixed|corner|edge";
static const char anchors[] =
    "unspecified|top-left|top|top-right|left|center|right|bottom-left|bottom|bottom-right";
static const char aligns[] = "start|center|end|justify";
const char tw_shape_names[] = "rectangle|ellipse|capsule|point|polygon|polyline|text";
static const char layer_kinds[] = "tiles|values|objects|image|group";
const char tw_blend_names[] = "normal|add|multiply|screen|overlay|darken|lighten|color-dodge|"
                              "color-burn|hard-light|soft-light|difference|exclusion";
static const char encodings[] = "default|csv|xml|base64|zlib|gzip|zstd";
const char tw_projection_names[] = "orthogonal|isometric|staggered|hexagonal|oblique";
const char tw_render_order_names[] = "right-down|right-up|left-down|left-up";
static const char checkers[] = "none|horizontal|vertical";
static const char layouts[] = "free|grid|row|column";

static const tw_attribute string_attributes[] = {{"", TW_KIND_STRING}, TW_END_OF_ROWS};
const tw_type tw_string_item_type = {"string", sizeof(const char *),
                                     .attributes = string_attributes};
static const tw_attribute int_attributes[] = {{"", TW_KIND_INT}, TW_END_OF_ROWS};
const tw_type tw_int_item_type = {"int", sizeof(int32_t), .attributes = int_attributes};
static const tw_attribute byte_attributes[] = {{"", TW_KIND_BYTE}, TW_END_OF_ROWS};
const tw_type tw_byte_item_type = {"byte", sizeof(uint8_t), .attributes = byte_attributes};

#define OWNER tw_point
static const OWNER point_defaults = {0};
static const tw_attribute point_attributes[] = {
    ROW(1, x, TW_KIND_DOUBLE),
    ROW(2, y, TW_KIND_DOUBLE),
    TW_END_OF_ROWS,
};
const tw_type tw_point_type = TYPE(point, false);
#undef OWNER

#define OWNER tw_rect
static const OWNER rect_defaults = {0};
static const tw_attribute rect_attributes[] = {
    ROW(1, x, TW_KIND_INT),      ROW(2, y, TW_KIND_INT), ROW(3, width, TW_KIND_INT),
    ROW(4, height, TW_KIND_INT), TW_END_OF_ROWS,
};
const tw_type tw_rect_type = TYPE(rect, false);
#undef OWNER

#define OWNER tw_picture
static const OWNER picture_defaults = {0};
static const tw_attribute picture_attributes[] = {
    ROW(1, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(2, rect, TW_KIND_STRUCT, .type = &tw_rect_type),
    TW_END_OF_ROWS,
};
const tw_type tw_picture_type = TYPE(picture, false);
#undef OWNER

#define OWNER tw_reference
static const OWNER reference_defaults = {.iid = ""};
static const tw_attribute reference_attributes[] = {
    ROW(1, id, TW_KIND_UINT),
    ROW(2, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    TW_END_OF_ROWS,
};
static const tw_type reference_type = TYPE(reference, false);
#undef OWNER

#define OWNER tw_property
static const OWNER property_defaults = {.name = "", .type_name = "", .as.string = ""};
static const tw_attribute property_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, type_name, TW_KIND_STRING),
    ROW(3, type, TW_KIND_ENUM, .names = value_types),
    ROW(4, is_null, TW_KIND_BOOL),
    ROW(5, is_default, TW_KIND_BOOL, .flags = TW_IS_STORAGE),
    ROW(6, as, TW_KIND_VALUE),
    ROW(7, field, TW_KIND_LINK, .type = &tw_field_type, .flags = TW_IS_STORAGE),
    ROW(8, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_property_type = TYPE(property, false);
#undef OWNER

#define OWNER tw_field
static const OWNER field_defaults = {.name = "", .type_name = "", .uid = TW_NO_UID};
static const tw_attribute field_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(3, type, TW_KIND_ENUM, .names = value_types),
    ROW(4, type_name, TW_KIND_STRING),
    ROW(5, is_list, TW_KIND_BOOL),
    ROW(6, is_nullable, TW_KIND_BOOL),
    ROW(7, is_multiline, TW_KIND_BOOL),
    ROW(8, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(9, default_value, TW_KIND_CHILD, .type = &tw_property_type),
    ROW(10, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_field_type = TYPE(field, true);
#undef OWNER

#define OWNER tw_enum_value
static const OWNER enum_value_defaults = {.name = ""};
static const tw_attribute enum_value_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, color, TW_KIND_COLOR),
    ROW(3, picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(4, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_enum_value_type = TYPE(enum_value, false);
#undef OWNER

#define OWNER tw_enum
static const OWNER enum_defaults = {.name = "", .path = "", .uid = TW_NO_UID};
static const tw_attribute enum_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(3, values, TW_KIND_CHILDREN, .type = &tw_enum_value_type),
    ROW(4, is_flags, TW_KIND_BOOL),
    ROW(5, is_numbered, TW_KIND_BOOL),
    ROW(6, path, TW_KIND_PATH),
    ROW(7, tags, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(8, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_enum_type = TYPE(enum, true);
#undef OWNER

#define OWNER tw_class
static const OWNER class_defaults = {.name = "", .uid = TW_NO_UID};
static const tw_attribute class_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(3, uses, TW_KIND_UINT),
    ROW(4, color, TW_KIND_COLOR),
    ROW(5, fields, TW_KIND_CHILDREN, .type = &tw_field_type),
    ROW(6, tags, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(7, is_entity, TW_KIND_BOOL),
    ROW(8, is_ellipse, TW_KIND_BOOL),
    ROW(9, width, TW_KIND_INT),
    ROW(10, height, TW_KIND_INT),
    ROW(11, pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(12, picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(13, fill, TW_KIND_ENUM, .names = tw_fill_names),
    ROW(14, nine_slice, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(15, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_class_type = TYPE(class, true);
#undef OWNER

#define OWNER tw_image
static const OWNER image_defaults = {.path = ""};
static const tw_attribute image_attributes[] = {
    ROW(1, path, TW_KIND_PATH),
    ROW(2, width, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(3, height, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(4, stated_width, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(5, stated_height, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(6, color_key, TW_KIND_COLOR),
    ROW(7, is_missing, TW_KIND_BOOL, .flags = TW_IS_STORAGE),
    ROW(8, bytes, TW_KIND_ARRAY, .type = &tw_byte_item_type),
    ROW(9, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_image_type = TYPE(image, false);
#undef OWNER

#define OWNER tw_frame
static const OWNER frame_defaults = {0};
static const tw_attribute frame_attributes[] = {
    ROW(1, tile_id, TW_KIND_UINT),
    ROW(2, milliseconds, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
static const tw_type frame_type = TYPE(frame, false);
#undef OWNER

#define OWNER tw_tile_part
static const OWNER tile_part_defaults = {0};
static const tw_attribute tile_part_attributes[] = {
    ROW(1, picture, TW_KIND_STRUCT, .type = &tw_picture_type),
    ROW(2, x, TW_KIND_INT),
    ROW(3, y, TW_KIND_INT),
    TW_END_OF_ROWS,
};
static const tw_type tile_part_type = TYPE(tile_part, false);
#undef OWNER

#define OWNER tw_tile
static const OWNER tile_defaults = {.class_name = "", .custom_data = "", .probability = 1};
static const tw_attribute tile_attributes[] = {
    ROW(1, id, TW_KIND_UINT),
    ROW(2, class_name, TW_KIND_STRING),
    ROW(3, probability, TW_KIND_DOUBLE),
    ROW(4, image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(5, rect, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(6, parts, TW_KIND_ARRAY, .type = &tile_part_type),
    ROW(7, frames, TW_KIND_ARRAY, .type = &frame_type),
    ROW(8, collision, TW_KIND_CHILD, .type = &tw_layer_type),
    ROW(9, tags, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(10, custom_data, TW_KIND_STRING),
    ROW(11, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(12, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_tile_type = TYPE(tile, true);
#undef OWNER

#define OWNER tw_wang_color
static const OWNER wang_color_defaults = {
    .name = "", .class_name = "", .icon_tile = -1, .probability = 1};
static const tw_attribute wang_color_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, class_name, TW_KIND_STRING),
    ROW(3, color, TW_KIND_COLOR),
    ROW(4, icon_tile, TW_KIND_INT),
    ROW(5, probability, TW_KIND_DOUBLE),
    ROW(6, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(7, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_wang_color_type = TYPE(wang_color, false);
#undef OWNER

#define OWNER tw_wang_tile
static const OWNER wang_tile_defaults = {0};
static const tw_attribute wang_tile_attributes[] = {
    ROW(1, tile_id, TW_KIND_UINT),   ROW(2, colors[0], TW_KIND_BYTE),
    ROW(3, colors[1], TW_KIND_BYTE), ROW(4, colors[2], TW_KIND_BYTE),
    ROW(5, colors[3], TW_KIND_BYTE), ROW(6, colors[4], TW_KIND_BYTE),
    ROW(7, colors[5], TW_KIND_BYTE), ROW(8, colors[6], TW_KIND_BYTE),
    ROW(9, colors[7], TW_KIND_BYTE), TW_END_OF_ROWS,
};
static const tw_type wang_tile_type = TYPE(wang_tile, false);
#undef OWNER

#define OWNER tw_wang_set
static const OWNER wang_set_defaults = {.name = "", .class_name = "", .icon_tile = -1};
static const tw_attribute wang_set_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, class_name, TW_KIND_STRING),
    ROW(3, kind, TW_KIND_ENUM, .names = tw_wang_kind_names),
    ROW(4, icon_tile, TW_KIND_INT),
    ROW(5, colors, TW_KIND_CHILDREN, .type = &tw_wang_color_type),
    ROW(6, tiles, TW_KIND_ARRAY, .type = &wang_tile_type),
    ROW(7, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(8, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_wang_set_type = TYPE(wang_set, false);
#undef OWNER

#define OWNER tw_tileset
static const OWNER tileset_defaults = {.name = "", .class_name = "", .path = "", .uid = TW_NO_UID};
static const tw_attribute tileset_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, class_name, TW_KIND_STRING),
    ROW(3, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(4, path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(5, is_missing, TW_KIND_BOOL),
    ROW(6, image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(7, tile_width, TW_KIND_INT),
    ROW(8, tile_height, TW_KIND_INT),
    ROW(9, margin, TW_KIND_INT),
    ROW(10, spacing, TW_KIND_INT),
    ROW(11, columns, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(12, tile_count, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(13, offset_x, TW_KIND_INT),
    ROW(14, offset_y, TW_KIND_INT),
    ROW(15, is_scaled_to_cell, TW_KIND_BOOL),
    ROW(16, fill, TW_KIND_ENUM, .names = tw_fill_names),
    ROW(17, object_anchor, TW_KIND_ENUM, .names = anchors),
    ROW(18, is_grid_isometric, TW_KIND_BOOL),
    ROW(19, grid_width, TW_KIND_INT),
    ROW(20, grid_height, TW_KIND_INT),
    ROW(21, may_flip_h, TW_KIND_BOOL),
    ROW(22, may_flip_v, TW_KIND_BOOL),
    ROW(23, may_rotate, TW_KIND_BOOL),
    ROW(24, prefers_unturned, TW_KIND_BOOL),
    ROW(25, background, TW_KIND_COLOR),
    ROW(26, tiles, TW_KIND_CHILDREN, .type = &tw_tile_type),
    ROW(27, wang_sets, TW_KIND_CHILDREN, .type = &tw_wang_set_type),
    ROW(28, tag_enum, TW_KIND_LINK, .type = &tw_enum_type),
    ROW(29, tags, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(30, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(31, extras, TW_KIND_EXTRAS),
    ROW(32, tiles_by_id, TW_KIND_LINKS, .type = &tw_tile_type, .flags = TW_IS_STORAGE),
    TW_END_OF_ROWS,
};
const tw_type tw_tileset_type = TYPE(tileset, true);
#undef OWNER

#define OWNER tw_tile_ref
static const OWNER tile_ref_defaults = {0};
static const tw_attribute tile_ref_attributes[] = {
    ROW(1, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(2, id, TW_KIND_UINT),
    ROW(3, flags, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
const tw_type tw_tile_ref_type = TYPE(tile_ref, false);
#undef OWNER

#define OWNER tw_text
static const OWNER text_defaults = {.text = "",
                                    .font_family = "sans-serif",
                                    .pixel_size = 16,
                                    .color = {0, 0, 0, 255, true},
                                    .is_kerned = true};
static const tw_attribute text_attributes[] = {
    ROW(1, text, TW_KIND_STRING),
    ROW(2, font_family, TW_KIND_STRING),
    ROW(3, pixel_size, TW_KIND_INT),
    ROW(4, color, TW_KIND_COLOR),
    ROW(5, is_wrapped, TW_KIND_BOOL),
    ROW(6, is_bold, TW_KIND_BOOL),
    ROW(7, is_italic, TW_KIND_BOOL),
    ROW(8, is_underlined, TW_KIND_BOOL),
    ROW(9, is_struck_out, TW_KIND_BOOL),
    ROW(10, is_kerned, TW_KIND_BOOL),
    ROW(11, horizontal_align, TW_KIND_ENUM, .names = aligns),
    ROW(12, vertical_align, TW_KIND_ENUM, .names = aligns),
    ROW(13, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_text_type = TYPE(text, false);
#undef OWNER

#define OWNER tw_template
static const OWNER template_defaults = {.name = "", .path = ""};
static const tw_attribute template_attributes[] = {
    ROW(1, name, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(2, path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(3, object, TW_KIND_CHILD, .type = &tw_object_type),
    ROW(4, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_template_type = TYPE(template, true);
#undef OWNER

#define OWNER tw_object
static const OWNER object_defaults = {
    .iid = "", .name = "", .class_name = "", .opacity = 1, .is_visible = true};
static const tw_attribute object_attributes[] = {
    ROW(1, id, TW_KIND_UINT),
    ROW(2, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(3, name, TW_KIND_STRING),
    ROW(4, class_name, TW_KIND_STRING),
    ROW(5, x, TW_KIND_DOUBLE),
    ROW(6, y, TW_KIND_DOUBLE),
    ROW(7, width, TW_KIND_DOUBLE),
    ROW(8, height, TW_KIND_DOUBLE),
    ROW(9, pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(10, rotation, TW_KIND_DOUBLE),
    ROW(11, opacity, TW_KIND_DOUBLE),
    ROW(12, is_visible, TW_KIND_BOOL),
    ROW(13, shape, TW_KIND_ENUM, .names = tw_shape_names),
    ROW(14, points, TW_KIND_ARRAY, .type = &tw_point_type),
    ROW(15, text, TW_KIND_CHILD, .type = &tw_text_type),
    ROW(16, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(17, picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(18, definition, TW_KIND_LINK, .type = &tw_class_type, .flags = TW_IS_STORAGE),
    ROW(19, from_template, TW_KIND_LINK, .type = &tw_template_type, .flags = TW_IS_STORAGE),
    ROW(20, overrides, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(21, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(22, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_object_type = TYPE(object, false);
#undef OWNER

#define OWNER tw_range
static const OWNER range_defaults = {0};
static const tw_attribute range_attributes[] = {
    ROW(1, first, TW_KIND_UINT),
    ROW(2, count, TW_KIND_UINT),
    ROW(3, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(4, first_local_id, TW_KIND_UINT),
    ROW(5, flags, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
static const tw_type range_type = TYPE(range, false);
#undef OWNER

#define OWNER tw_numbering
static const OWNER numbering_defaults = {0};
static const tw_attribute numbering_attributes[] = {
    ROW(1, ranges, TW_KIND_ARRAY, .type = &range_type),
    TW_END_OF_ROWS,
};
const tw_type tw_numbering_type = TYPE(numbering, true);
#undef OWNER

#define OWNER tw_chunk
static const OWNER chunk_defaults = {0};
static const tw_attribute chunk_attributes[] = {
    ROW(1, area, TW_KIND_STRUCT, .type = &tw_rect_type),
    ROW(2, cells, TW_KIND_CELLS),
    ROW(3, numbering, TW_KIND_LINK, .type = &tw_numbering_type, .flags = TW_IS_STORAGE),
    TW_END_OF_ROWS,
};
const tw_type tw_chunk_type = TYPE(chunk, false);
#undef OWNER

#define OWNER tw_placed_tile
static const OWNER placed_tile_defaults = {.alpha = 1, .rule_uid = TW_NO_UID};
static const tw_attribute placed_tile_attributes[] = {
    ROW(1, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(2, x, TW_KIND_INT),
    ROW(3, y, TW_KIND_INT),
    ROW(4, alpha, TW_KIND_FLOAT),
    ROW(5, rule_uid, TW_KIND_INT),
    ROW(6, origin_x, TW_KIND_INT),
    ROW(7, origin_y, TW_KIND_INT),
    TW_END_OF_ROWS,
};
const tw_type tw_placed_tile_type = TYPE(placed_tile, false);
#undef OWNER

#define OWNER tw_layer
static const OWNER layer_defaults = {.iid = "",
                                     .name = "",
                                     .class_name = "",
                                     .is_visible = true,
                                     .opacity = 1,
                                     .parallax = {1, 1},
                                     .tile_pivot = {0, 1},
                                     .image_fill = TW_FILL_NONE};
static const tw_attribute layer_attributes[] = {
    ROW(1, kind, TW_KIND_ENUM, .names = layer_kinds),
    ROW(2, id, TW_KIND_UINT),
    ROW(3, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(4, name, TW_KIND_STRING),
    ROW(5, class_name, TW_KIND_STRING),
    ROW(6, is_visible, TW_KIND_BOOL),
    ROW(7, is_locked, TW_KIND_BOOL),
    ROW(8, opacity, TW_KIND_DOUBLE),
    ROW(9, tint, TW_KIND_COLOR),
    ROW(10, blend, TW_KIND_ENUM, .names = tw_blend_names),
    ROW(11, offset, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(12, parallax, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(13, cell_width, TW_KIND_INT),
    ROW(14, cell_height, TW_KIND_INT),
    ROW(15, width, TW_KIND_INT),
    ROW(16, height, TW_KIND_INT),
    ROW(17, chunks, TW_KIND_CHILDREN, .type = &tw_chunk_type),
    ROW(18, placed, TW_KIND_ARRAY, .type = &tw_placed_tile_type),
    ROW(19, tile_pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(20, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(21, encoding, TW_KIND_ENUM, .names = encodings, .flags = TW_IS_STORAGE),
    ROW(22, is_fog, TW_KIND_BOOL),
    ROW(23, objects, TW_KIND_CHILDREN, .type = &tw_object_type),
    ROW(24, is_sorted_by_y, TW_KIND_BOOL),
    ROW(25, color, TW_KIND_COLOR),
    ROW(26, image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(27, repeats_x, TW_KIND_BOOL),
    ROW(28, repeats_y, TW_KIND_BOOL),
    ROW(29, image_fill, TW_KIND_ENUM, .names = tw_fill_names),
    ROW(30, image_pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(31, layers, TW_KIND_CHILDREN, .type = &tw_layer_type),
    ROW(32, definition, TW_KIND_LINK, .type = &tw_layer_def_type, .flags = TW_IS_STORAGE),
    ROW(33, seed, TW_KIND_INT),
    ROW(34, optional_rules, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(35, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(36, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_layer_type = TYPE(layer, false);
#undef OWNER

#define OWNER tw_map
static const OWNER map_defaults = {.name = "",
                                   .class_name = "",
                                   .iid = "",
                                   .path = "",
                                   .uid = TW_NO_UID,
                                   .next_layer_id = 1,
                                   .next_object_id = 1};
static const tw_attribute map_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, class_name, TW_KIND_STRING),
    ROW(3, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(4, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(5, path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(6, projection, TW_KIND_ENUM, .names = tw_projection_names),
    ROW(7, render_order, TW_KIND_ENUM, .names = tw_render_order_names),
    ROW(8, is_infinite, TW_KIND_BOOL),
    ROW(9, width, TW_KIND_INT),
    ROW(10, height, TW_KIND_INT),
    ROW(11, cell_width, TW_KIND_INT),
    ROW(12, cell_height, TW_KIND_INT),
    ROW(13, pixel_width, TW_KIND_INT),
    ROW(14, pixel_height, TW_KIND_INT),
    ROW(15, hex_side, TW_KIND_INT),
    ROW(16, staggers_x, TW_KIND_BOOL),
    ROW(17, staggers_even, TW_KIND_BOOL),
    ROW(18, skew_x, TW_KIND_INT),
    ROW(19, skew_y, TW_KIND_INT),
    ROW(20, parallax_origin, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(21, background, TW_KIND_COLOR),
    ROW(22, world_x, TW_KIND_INT),
    ROW(23, world_y, TW_KIND_INT),
    ROW(24, world_depth, TW_KIND_INT),
    ROW(25, tilesets, TW_KIND_LINKS, .type = &tw_tileset_type),
    ROW(26, numbering, TW_KIND_LINK, .type = &tw_numbering_type, .flags = TW_IS_STORAGE),
    ROW(27, layers, TW_KIND_CHILDREN, .type = &tw_layer_type),
    ROW(28, next_layer_id, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(29, next_object_id, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(30, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(31, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_map_type = TYPE(map, true);
#undef OWNER

#define OWNER tw_value_def
static const OWNER value_def_defaults = {.name = ""};
static const tw_attribute value_def_attributes[] = {
    ROW(1, value, TW_KIND_UINT),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, color, TW_KIND_COLOR),
    ROW(4, picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(5, group_uid, TW_KIND_INT),
    ROW(6, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_value_def_type = TYPE(value_def, false);
#undef OWNER

#define OWNER tw_rule_choice
static const OWNER rule_choice_defaults = {0};
static const tw_attribute rule_choice_attributes[] = {
    ROW(1, tile_ids, TW_KIND_ARRAY, .type = &tw_int_item_type),
    TW_END_OF_ROWS,
};
const tw_type tw_rule_choice_type = TYPE(rule_choice, false);
#undef OWNER

#define OWNER tw_rule
static const OWNER rule_defaults = {.uid = TW_NO_UID,
                                    .is_active = true,
                                    .size = 1,
                                    .chance = 1,
                                    .modulo_x = 1,
                                    .modulo_y = 1,
                                    .noise_scale = 0.2,
                                    .noise_octaves = 2,
                                    .alpha = 1};
static const tw_attribute rule_attributes[] = {
    ROW(1, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(2, is_active, TW_KIND_BOOL),
    ROW(3, size, TW_KIND_INT),
    ROW(4, pattern, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(5, has_outside_value, TW_KIND_BOOL),
    ROW(6, outside_value, TW_KIND_INT),
    ROW(7, flips_x, TW_KIND_BOOL),
    ROW(8, flips_y, TW_KIND_BOOL),
    ROW(9, breaks_on_match, TW_KIND_BOOL),
    ROW(10, chance, TW_KIND_DOUBLE),
    ROW(11, modulo_x, TW_KIND_INT),
    ROW(12, modulo_y, TW_KIND_INT),
    ROW(13, modulo_offset_x, TW_KIND_INT),
    ROW(14, modulo_offset_y, TW_KIND_INT),
    ROW(15, checker, TW_KIND_ENUM, .names = checkers),
    ROW(16, uses_noise, TW_KIND_BOOL),
    ROW(17, noise_seed, TW_KIND_DOUBLE),
    ROW(18, noise_scale, TW_KIND_DOUBLE),
    ROW(19, noise_octaves, TW_KIND_DOUBLE),
    ROW(20, choices, TW_KIND_CHILDREN, .type = &tw_rule_choice_type),
    ROW(21, is_stamp, TW_KIND_BOOL),
    ROW(22, pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(23, alpha, TW_KIND_DOUBLE),
    ROW(24, offset_x, TW_KIND_INT),
    ROW(25, offset_y, TW_KIND_INT),
    ROW(26, random_x_min, TW_KIND_INT),
    ROW(27, random_x_max, TW_KIND_INT),
    ROW(28, random_y_min, TW_KIND_INT),
    ROW(29, random_y_max, TW_KIND_INT),
    ROW(30, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_rule_type = TYPE(rule, false);
#undef OWNER

#define OWNER tw_rule_group
static const OWNER rule_group_defaults = {.name = "", .uid = TW_NO_UID, .is_active = true};
static const tw_attribute rule_group_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(3, is_active, TW_KIND_BOOL),
    ROW(4, is_optional, TW_KIND_BOOL),
    ROW(5, biomes, TW_KIND_ARRAY, .type = &tw_string_item_type),
    ROW(6, needs_all_biomes, TW_KIND_BOOL),
    ROW(7, rules, TW_KIND_CHILDREN, .type = &tw_rule_type),
    ROW(8, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_rule_group_type = TYPE(rule_group, false);
#undef OWNER

#define OWNER tw_layer_def
static const OWNER layer_def_defaults = {
    .name = "", .uid = TW_NO_UID, .opacity = 1, .parallax = {1, 1}};
static const tw_attribute layer_def_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(3, kind, TW_KIND_ENUM, .names = layer_kinds),
    ROW(4, is_automatic, TW_KIND_BOOL),
    ROW(5, cell_size, TW_KIND_INT),
    ROW(6, opacity, TW_KIND_DOUBLE),
    ROW(7, offset, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(8, parallax, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(9, scales_with_parallax, TW_KIND_BOOL),
    ROW(10, tile_pivot, TW_KIND_STRUCT, .type = &tw_point_type),
    ROW(11, tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(12, values, TW_KIND_CHILDREN, .type = &tw_value_def_type),
    ROW(13, rule_groups, TW_KIND_CHILDREN, .type = &tw_rule_group_type),
    ROW(14, rule_source, TW_KIND_LINK, .type = &tw_layer_def_type),
    ROW(15, rule_blocker, TW_KIND_LINK, .type = &tw_layer_def_type),
    ROW(16, biome_field, TW_KIND_LINK, .type = &tw_field_type),
    ROW(17, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_layer_def_type = TYPE(layer_def, true);
#undef OWNER

#define OWNER tw_brush_choice
static const OWNER brush_choice_defaults = {.weight = 1};
static const tw_attribute brush_choice_attributes[] = {
    ROW(1, tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(2, brush_id, TW_KIND_UINT),
    ROW(3, weight, TW_KIND_DOUBLE),
    TW_END_OF_ROWS,
};
static const tw_type brush_choice_type = TYPE(brush_choice, false);
#undef OWNER

#define OWNER tw_brush_shape
static const OWNER brush_shape_defaults = {0};
static const tw_attribute brush_shape_attributes[] = {
    ROW(1, choices, TW_KIND_ARRAY, .type = &brush_choice_type),
    TW_END_OF_ROWS,
};
const tw_type tw_brush_shape_type = TYPE(brush_shape, false);
#undef OWNER

#define OWNER tw_brush
static const OWNER brush_defaults = {.name = "", .kind = "", .joins = TW_JOIN_SAME | TW_JOIN_EDGE};
static const tw_attribute brush_attributes[] = {
    ROW(1, id, TW_KIND_UINT),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, kind, TW_KIND_STRING),
    ROW(4, color, TW_KIND_COLOR),
    ROW(5, joins, TW_KIND_UINT),
    ROW(6, joined_brushes, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(7, table, TW_KIND_ARRAY, .type = &tw_byte_item_type),
    ROW(8, shapes, TW_KIND_CHILDREN, .type = &tw_brush_shape_type),
    ROW(9, random_flags, TW_KIND_UINT),
    ROW(10, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(11, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_brush_type = TYPE(brush, false);
#undef OWNER

#define OWNER tw_world
static const OWNER world_defaults = {.name = "", .iid = ""};
static const tw_attribute world_attributes[] = {
    ROW(1, name, TW_KIND_STRING),
    ROW(2, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(3, layout, TW_KIND_ENUM, .names = layouts),
    ROW(4, grid_width, TW_KIND_INT),
    ROW(5, grid_height, TW_KIND_INT),
    ROW(6, maps, TW_KIND_LINKS, .type = &tw_map_type),
    ROW(7, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(8, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_world_type = TYPE(world, false);
#undef OWNER

#define OWNER tw_project
static const OWNER project_defaults = {.name = "", .iid = "", .format = ""};
static const tw_attribute project_attributes[] = {
    ROW(1, name, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(2, iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(3, format, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(4, maps, TW_KIND_CHILDREN, .type = &tw_map_type),
    ROW(5, worlds, TW_KIND_CHILDREN, .type = &tw_world_type),
    ROW(6, tilesets, TW_KIND_CHILDREN, .type = &tw_tileset_type),
    ROW(7, templates, TW_KIND_CHILDREN, .type = &tw_template_type, .flags = TW_IS_STORAGE),
    ROW(8, brushes, TW_KIND_CHILDREN, .type = &tw_brush_type),
    ROW(9, enums, TW_KIND_CHILDREN, .type = &tw_enum_type),
    ROW(10, classes, TW_KIND_CHILDREN, .type = &tw_class_type),
    ROW(11, layer_defs, TW_KIND_CHILDREN, .type = &tw_layer_def_type),
    ROW(12, map_fields, TW_KIND_CHILDREN, .type = &tw_field_type),
    ROW(13, next_uid, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(14, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(15, sources, TW_KIND_ARRAY, .type = &tw_string_item_type, .flags = TW_IS_STORAGE),
    ROW(16, extras, TW_KIND_EXTRAS),
    TW_END_OF_ROWS,
};
const tw_type tw_project_type = TYPE(project, false);
#undef OWNER

const tw_attribute *tw_value_attribute(const tw_property *property)
{
#define VALUE(...)                                                                                 \
    {                                                                                              \
        .name = "value", .offset = offsetof(tw_property, as), .kind = __VA_ARGS__                  \
    }
    static const tw_attribute values[] = {
        [TW_VALUE_STRING] = VALUE(TW_KIND_STRING),
        [TW_VALUE_INT] = VALUE(TW_KIND_INT64),
        [TW_VALUE_FLOAT] = VALUE(TW_KIND_DOUBLE),
        [TW_VALUE_BOOL] = VALUE(TW_KIND_BOOL),
        [TW_VALUE_COLOR] = VALUE(TW_KIND_COLOR),
        [TW_VALUE_FILE] = VALUE(TW_KIND_PATH),
        [TW_VALUE_REFERENCE] = VALUE(TW_KIND_STRUCT, .type = &reference_type),
        [TW_VALUE_POINT] = VALUE(TW_KIND_STRUCT, .type = &tw_point_type),
        [TW_VALUE_PICTURE] = VALUE(TW_KIND_CHILD, .type = &tw_picture_type),
        [TW_VALUE_CLASS] = VALUE(TW_KIND_CHILDREN, .type = &tw_property_type),
        [TW_VALUE_LIST] = VALUE(TW_KIND_CHILDREN, .type = &tw_property_type),
    };
#undef VALUE
    return &values[property->type];
}
