/* Every struct of the model, field by field. */
#include "model/schema.h"

/* Rows of the struct that OWNER names at the time. More designators may follow the kind. */
#define ROW(field, ...)                                                                            \
    {                                                                                              \
        .name = #field, .offset = offsetof(OWNER, field), .kind = __VA_ARGS__                      \
    }
#define TYPE(type_name, linked)                                                                    \
    {                                                                                              \
        .name = #type_name, .size = sizeof(tw_##type_name), .defaults = &type_name##_defaults,     \
        .attributes = type_name##_attributes, .is_linked = (linked)                                \
    }

static const char *const value_types[] = {"string",    "int",   "float",   "bool",  "color", "file",
                                          "reference", "point", "picture", "class", "list",  NULL};
static const char *const fills[] = {"stretch", "contain", "cover",      "repeat",
                                    "crop",    "none",    "nine-slice", NULL};
static const char *const wang_kinds[] = {"mixed", "corner", "edge", NULL};
static const char *const anchors[] = {"unspecified", "top-left",     "top",   "top-right",
                                      "left",        "center",       "right", "bottom-left",
                                      "bottom",      "bottom-right", NULL};
static const char *const aligns[] = {"start", "center", "end", "justify", NULL};
static const char *const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                     "polygon",   "polyline", "text",    NULL};
static const char *const layer_kinds[] = {"tiles", "values", "objects", "image", "group", NULL};
static const char *const blends[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};
static const char *const encodings[] = {"default", "csv",  "xml",  "base64",
                                        "zlib",    "gzip", "zstd", NULL};
static const char *const projections[] = {"orthogonal", "isometric", "staggered",
                                          "hexagonal",  "oblique",   NULL};
static const char *const render_orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
static const char *const checkers[] = {"none", "horizontal", "vertical", NULL};
static const char *const layouts[] = {"free", "grid", "row", "column", NULL};

/* The items of lists of plain values are structs of one nameless field. */
static const tw_attribute string_attributes[] = {{"", TW_KIND_STRING}, {0}};
static const tw_type string_type = {"string", sizeof(const char *), NULL, string_attributes};
static const tw_attribute int_attributes[] = {{"", TW_KIND_INT}, {0}};
static const tw_type int_type = {"int", sizeof(int32_t), NULL, int_attributes};
static const tw_attribute byte_attributes[] = {{"", TW_KIND_BYTE}, {0}};
static const tw_type byte_type = {"byte", sizeof(uint8_t), NULL, byte_attributes};

#define OWNER tw_point
static const OWNER point_defaults = {0};
static const tw_attribute point_attributes[] = {
    ROW(x, TW_KIND_DOUBLE),
    ROW(y, TW_KIND_DOUBLE),
    {0},
};
static const tw_type point_type = TYPE(point, false);
#undef OWNER

#define OWNER tw_rect
static const OWNER rect_defaults = {0};
static const tw_attribute rect_attributes[] = {
    ROW(x, TW_KIND_INT),
    ROW(y, TW_KIND_INT),
    ROW(width, TW_KIND_INT),
    ROW(height, TW_KIND_INT),
    {0},
};
static const tw_type rect_type = TYPE(rect, false);
#undef OWNER

#define OWNER tw_picture
static const OWNER picture_defaults = {0};
static const tw_attribute picture_attributes[] = {
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(rect, TW_KIND_STRUCT, .type = &rect_type),
    {0},
};
const tw_type tw_picture_type = TYPE(picture, false);
#undef OWNER

#define OWNER tw_reference
static const OWNER reference_defaults = {.iid = ""};
static const tw_attribute reference_attributes[] = {
    ROW(id, TW_KIND_UINT),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    {0},
};
static const tw_type reference_type = TYPE(reference, false);
#undef OWNER

#define OWNER tw_property
static const OWNER property_defaults = {.name = "", .type_name = "", .as.string = ""};
static const tw_attribute property_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(type_name, TW_KIND_STRING),
    ROW(type, TW_KIND_ENUM, .names = value_types),
    ROW(is_null, TW_KIND_BOOL),
    ROW(is_default, TW_KIND_BOOL, .flags = TW_IS_STORAGE),
    ROW(as, TW_KIND_VALUE),
    ROW(field, TW_KIND_LINK, .type = &tw_field_type, .flags = TW_IS_STORAGE),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_property_type = TYPE(property, false);
#undef OWNER

#define OWNER tw_field
static const OWNER field_defaults = {.name = "", .type_name = "", .uid = TW_NO_UID};
static const tw_attribute field_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(type, TW_KIND_ENUM, .names = value_types),
    ROW(type_name, TW_KIND_STRING),
    ROW(is_list, TW_KIND_BOOL),
    ROW(is_nullable, TW_KIND_BOOL),
    ROW(is_multiline, TW_KIND_BOOL),
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(default_value, TW_KIND_CHILD, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_field_type = TYPE(field, true);
#undef OWNER

#define OWNER tw_enum_value
static const OWNER enum_value_defaults = {.name = ""};
static const tw_attribute enum_value_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(color, TW_KIND_COLOR),
    ROW(picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_enum_value_type = TYPE(enum_value, false);
#undef OWNER

#define OWNER tw_enum
static const OWNER enum_defaults = {.name = "", .path = "", .uid = TW_NO_UID};
static const tw_attribute enum_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(values, TW_KIND_CHILDREN, .type = &tw_enum_value_type),
    ROW(is_flags, TW_KIND_BOOL),
    ROW(is_numbered, TW_KIND_BOOL),
    ROW(path, TW_KIND_PATH),
    ROW(tags, TW_KIND_ARRAY, .type = &string_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_enum_type = TYPE(enum, true);
#undef OWNER

#define OWNER tw_class
static const OWNER class_defaults = {.name = "", .uid = TW_NO_UID};
static const tw_attribute class_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(uses, TW_KIND_UINT),
    ROW(color, TW_KIND_COLOR),
    ROW(fields, TW_KIND_CHILDREN, .type = &tw_field_type),
    ROW(tags, TW_KIND_ARRAY, .type = &string_type),
    ROW(is_entity, TW_KIND_BOOL),
    ROW(is_ellipse, TW_KIND_BOOL),
    ROW(width, TW_KIND_INT),
    ROW(height, TW_KIND_INT),
    ROW(pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(fill, TW_KIND_ENUM, .names = fills),
    ROW(nine_slice, TW_KIND_ARRAY, .type = &int_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_class_type = TYPE(class, true);
#undef OWNER

#define OWNER tw_image
static const OWNER image_defaults = {.path = ""};
static const tw_attribute image_attributes[] = {
    ROW(path, TW_KIND_PATH),
    ROW(width, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(height, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(stated_width, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(stated_height, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(color_key, TW_KIND_COLOR),
    ROW(is_missing, TW_KIND_BOOL, .flags = TW_IS_STORAGE),
    ROW(bytes, TW_KIND_ARRAY, .type = &byte_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_image_type = TYPE(image, false);
#undef OWNER

#define OWNER tw_frame
static const OWNER frame_defaults = {0};
static const tw_attribute frame_attributes[] = {
    ROW(tile_id, TW_KIND_UINT),
    ROW(milliseconds, TW_KIND_UINT),
    {0},
};
static const tw_type frame_type = TYPE(frame, false);
#undef OWNER

#define OWNER tw_tile
static const OWNER tile_defaults = {.class_name = "", .custom_data = "", .probability = 1};
static const tw_attribute tile_attributes[] = {
    ROW(id, TW_KIND_UINT),
    ROW(class_name, TW_KIND_STRING),
    ROW(probability, TW_KIND_DOUBLE),
    ROW(image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(rect, TW_KIND_STRUCT, .type = &rect_type),
    ROW(frames, TW_KIND_ARRAY, .type = &frame_type),
    ROW(collision, TW_KIND_CHILD, .type = &tw_layer_type),
    ROW(tags, TW_KIND_ARRAY, .type = &string_type),
    ROW(custom_data, TW_KIND_STRING),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_tile_type = TYPE(tile, true);
#undef OWNER

#define OWNER tw_wang_color
static const OWNER wang_color_defaults = {
    .name = "", .class_name = "", .icon_tile = -1, .probability = 1};
static const tw_attribute wang_color_attributes[] = {
    ROW(name, TW_KIND_STRING),        ROW(class_name, TW_KIND_STRING),
    ROW(color, TW_KIND_COLOR),        ROW(icon_tile, TW_KIND_INT),
    ROW(probability, TW_KIND_DOUBLE), ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),      {0},
};
const tw_type tw_wang_color_type = TYPE(wang_color, false);
#undef OWNER

#define OWNER tw_wang_tile
static const OWNER wang_tile_defaults = {0};
static const tw_attribute wang_tile_attributes[] = {
    ROW(tile_id, TW_KIND_UINT),   ROW(colors[0], TW_KIND_BYTE),
    ROW(colors[1], TW_KIND_BYTE), ROW(colors[2], TW_KIND_BYTE),
    ROW(colors[3], TW_KIND_BYTE), ROW(colors[4], TW_KIND_BYTE),
    ROW(colors[5], TW_KIND_BYTE), ROW(colors[6], TW_KIND_BYTE),
    ROW(colors[7], TW_KIND_BYTE), {0},
};
static const tw_type wang_tile_type = TYPE(wang_tile, false);
#undef OWNER

#define OWNER tw_wang_set
static const OWNER wang_set_defaults = {.name = "", .class_name = "", .icon_tile = -1};
static const tw_attribute wang_set_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(class_name, TW_KIND_STRING),
    ROW(kind, TW_KIND_ENUM, .names = wang_kinds),
    ROW(icon_tile, TW_KIND_INT),
    ROW(colors, TW_KIND_CHILDREN, .type = &tw_wang_color_type),
    ROW(tiles, TW_KIND_ARRAY, .type = &wang_tile_type),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_wang_set_type = TYPE(wang_set, false);
#undef OWNER

#define OWNER tw_tileset
static const OWNER tileset_defaults = {.name = "", .class_name = "", .path = "", .uid = TW_NO_UID};
static const tw_attribute tileset_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(class_name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(is_missing, TW_KIND_BOOL),
    ROW(image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(tile_width, TW_KIND_INT),
    ROW(tile_height, TW_KIND_INT),
    ROW(margin, TW_KIND_INT),
    ROW(spacing, TW_KIND_INT),
    ROW(columns, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(tile_count, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(offset_x, TW_KIND_INT),
    ROW(offset_y, TW_KIND_INT),
    ROW(is_scaled_to_cell, TW_KIND_BOOL),
    ROW(fill, TW_KIND_ENUM, .names = fills),
    ROW(object_anchor, TW_KIND_ENUM, .names = anchors),
    ROW(is_grid_isometric, TW_KIND_BOOL),
    ROW(grid_width, TW_KIND_INT),
    ROW(grid_height, TW_KIND_INT),
    ROW(may_flip_h, TW_KIND_BOOL),
    ROW(may_flip_v, TW_KIND_BOOL),
    ROW(may_rotate, TW_KIND_BOOL),
    ROW(prefers_unturned, TW_KIND_BOOL),
    ROW(background, TW_KIND_COLOR),
    ROW(tiles, TW_KIND_CHILDREN, .type = &tw_tile_type),
    ROW(wang_sets, TW_KIND_CHILDREN, .type = &tw_wang_set_type),
    ROW(tag_enum, TW_KIND_LINK, .type = &tw_enum_type),
    ROW(tags, TW_KIND_ARRAY, .type = &string_type),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    ROW(tiles_by_id, TW_KIND_LINKS, .type = &tw_tile_type, .flags = TW_IS_STORAGE),
    {0},
};
const tw_type tw_tileset_type = TYPE(tileset, true);
#undef OWNER

#define OWNER tw_tile_ref
static const OWNER tile_ref_defaults = {0};
static const tw_attribute tile_ref_attributes[] = {
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(id, TW_KIND_UINT),
    ROW(flags, TW_KIND_UINT),
    {0},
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
    ROW(text, TW_KIND_STRING),
    ROW(font_family, TW_KIND_STRING),
    ROW(pixel_size, TW_KIND_INT),
    ROW(color, TW_KIND_COLOR),
    ROW(is_wrapped, TW_KIND_BOOL),
    ROW(is_bold, TW_KIND_BOOL),
    ROW(is_italic, TW_KIND_BOOL),
    ROW(is_underlined, TW_KIND_BOOL),
    ROW(is_struck_out, TW_KIND_BOOL),
    ROW(is_kerned, TW_KIND_BOOL),
    ROW(horizontal_align, TW_KIND_ENUM, .names = aligns),
    ROW(vertical_align, TW_KIND_ENUM, .names = aligns),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_text_type = TYPE(text, false);
#undef OWNER

#define OWNER tw_template
static const OWNER template_defaults = {.name = "", .path = ""};
static const tw_attribute template_attributes[] = {
    ROW(name, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(object, TW_KIND_CHILD, .type = &tw_object_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_template_type = TYPE(template, true);
#undef OWNER

#define OWNER tw_object
static const OWNER object_defaults = {
    .iid = "", .name = "", .class_name = "", .opacity = 1, .is_visible = true};
static const tw_attribute object_attributes[] = {
    ROW(id, TW_KIND_UINT),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(name, TW_KIND_STRING),
    ROW(class_name, TW_KIND_STRING),
    ROW(x, TW_KIND_DOUBLE),
    ROW(y, TW_KIND_DOUBLE),
    ROW(width, TW_KIND_DOUBLE),
    ROW(height, TW_KIND_DOUBLE),
    ROW(pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(rotation, TW_KIND_DOUBLE),
    ROW(opacity, TW_KIND_DOUBLE),
    ROW(is_visible, TW_KIND_BOOL),
    ROW(shape, TW_KIND_ENUM, .names = shapes),
    ROW(points, TW_KIND_ARRAY, .type = &point_type),
    ROW(text, TW_KIND_CHILD, .type = &tw_text_type),
    ROW(tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(definition, TW_KIND_LINK, .type = &tw_class_type, .flags = TW_IS_STORAGE),
    ROW(from_template, TW_KIND_LINK, .type = &tw_template_type, .flags = TW_IS_STORAGE),
    ROW(overrides, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_object_type = TYPE(object, false);
#undef OWNER

#define OWNER tw_range
static const OWNER range_defaults = {0};
static const tw_attribute range_attributes[] = {
    ROW(first, TW_KIND_UINT),
    ROW(count, TW_KIND_UINT),
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(first_local_id, TW_KIND_UINT),
    ROW(flags, TW_KIND_UINT),
    {0},
};
static const tw_type range_type = TYPE(range, false);
#undef OWNER

#define OWNER tw_numbering
static const OWNER numbering_defaults = {0};
static const tw_attribute numbering_attributes[] = {
    ROW(ranges, TW_KIND_ARRAY, .type = &range_type),
    {0},
};
const tw_type tw_numbering_type = TYPE(numbering, true);
#undef OWNER

#define OWNER tw_chunk
static const OWNER chunk_defaults = {0};
static const tw_attribute chunk_attributes[] = {
    ROW(area, TW_KIND_STRUCT, .type = &rect_type),
    ROW(cells, TW_KIND_CELLS),
    ROW(numbering, TW_KIND_LINK, .type = &tw_numbering_type, .flags = TW_IS_STORAGE),
    {0},
};
const tw_type tw_chunk_type = TYPE(chunk, false);
#undef OWNER

#define OWNER tw_placed_tile
static const OWNER placed_tile_defaults = {.alpha = 1, .rule_uid = TW_NO_UID};
static const tw_attribute placed_tile_attributes[] = {
    ROW(tile, TW_KIND_STRUCT, .type = &tw_tile_ref_type),
    ROW(x, TW_KIND_INT),
    ROW(y, TW_KIND_INT),
    ROW(alpha, TW_KIND_FLOAT),
    ROW(rule_uid, TW_KIND_INT),
    ROW(origin_x, TW_KIND_INT),
    ROW(origin_y, TW_KIND_INT),
    {0},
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
    ROW(kind, TW_KIND_ENUM, .names = layer_kinds),
    ROW(id, TW_KIND_UINT),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(name, TW_KIND_STRING),
    ROW(class_name, TW_KIND_STRING),
    ROW(is_visible, TW_KIND_BOOL),
    ROW(is_locked, TW_KIND_BOOL),
    ROW(opacity, TW_KIND_DOUBLE),
    ROW(tint, TW_KIND_COLOR),
    ROW(blend, TW_KIND_ENUM, .names = blends),
    ROW(offset, TW_KIND_STRUCT, .type = &point_type),
    ROW(parallax, TW_KIND_STRUCT, .type = &point_type),
    ROW(cell_width, TW_KIND_INT),
    ROW(cell_height, TW_KIND_INT),
    ROW(width, TW_KIND_INT),
    ROW(height, TW_KIND_INT),
    ROW(chunks, TW_KIND_CHILDREN, .type = &tw_chunk_type),
    ROW(placed, TW_KIND_ARRAY, .type = &tw_placed_tile_type),
    ROW(tile_pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(encoding, TW_KIND_ENUM, .names = encodings, .flags = TW_IS_STORAGE),
    ROW(objects, TW_KIND_CHILDREN, .type = &tw_object_type),
    ROW(is_sorted_by_y, TW_KIND_BOOL),
    ROW(color, TW_KIND_COLOR),
    ROW(image, TW_KIND_CHILD, .type = &tw_image_type),
    ROW(repeats_x, TW_KIND_BOOL),
    ROW(repeats_y, TW_KIND_BOOL),
    ROW(image_fill, TW_KIND_ENUM, .names = fills),
    ROW(image_pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(layers, TW_KIND_CHILDREN, .type = &tw_layer_type),
    ROW(definition, TW_KIND_LINK, .type = &tw_layer_def_type, .flags = TW_IS_STORAGE),
    ROW(seed, TW_KIND_INT),
    ROW(optional_rules, TW_KIND_ARRAY, .type = &int_type),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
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
    ROW(name, TW_KIND_STRING),
    ROW(class_name, TW_KIND_STRING),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(path, TW_KIND_PATH, .flags = TW_IS_STORAGE),
    ROW(projection, TW_KIND_ENUM, .names = projections),
    ROW(render_order, TW_KIND_ENUM, .names = render_orders),
    ROW(is_infinite, TW_KIND_BOOL),
    ROW(width, TW_KIND_INT),
    ROW(height, TW_KIND_INT),
    ROW(cell_width, TW_KIND_INT),
    ROW(cell_height, TW_KIND_INT),
    ROW(pixel_width, TW_KIND_INT),
    ROW(pixel_height, TW_KIND_INT),
    ROW(hex_side, TW_KIND_INT),
    ROW(staggers_x, TW_KIND_BOOL),
    ROW(staggers_even, TW_KIND_BOOL),
    ROW(skew_x, TW_KIND_INT),
    ROW(skew_y, TW_KIND_INT),
    ROW(parallax_origin, TW_KIND_STRUCT, .type = &point_type),
    ROW(background, TW_KIND_COLOR),
    ROW(world_x, TW_KIND_INT),
    ROW(world_y, TW_KIND_INT),
    ROW(world_depth, TW_KIND_INT),
    ROW(tilesets, TW_KIND_LINKS, .type = &tw_tileset_type),
    ROW(numbering, TW_KIND_LINK, .type = &tw_numbering_type, .flags = TW_IS_STORAGE),
    ROW(layers, TW_KIND_CHILDREN, .type = &tw_layer_type),
    ROW(next_layer_id, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(next_object_id, TW_KIND_UINT, .flags = TW_IS_STORAGE),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_map_type = TYPE(map, true);
#undef OWNER

#define OWNER tw_value_def
static const OWNER value_def_defaults = {.name = ""};
static const tw_attribute value_def_attributes[] = {
    ROW(value, TW_KIND_UINT),
    ROW(name, TW_KIND_STRING),
    ROW(color, TW_KIND_COLOR),
    ROW(picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(group_uid, TW_KIND_INT),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_value_def_type = TYPE(value_def, false);
#undef OWNER

#define OWNER tw_rule_choice
static const OWNER rule_choice_defaults = {0};
static const tw_attribute rule_choice_attributes[] = {
    ROW(tile_ids, TW_KIND_ARRAY, .type = &int_type),
    {0},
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
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(is_active, TW_KIND_BOOL),
    ROW(size, TW_KIND_INT),
    ROW(pattern, TW_KIND_ARRAY, .type = &int_type),
    ROW(has_outside_value, TW_KIND_BOOL),
    ROW(outside_value, TW_KIND_INT),
    ROW(flips_x, TW_KIND_BOOL),
    ROW(flips_y, TW_KIND_BOOL),
    ROW(breaks_on_match, TW_KIND_BOOL),
    ROW(chance, TW_KIND_DOUBLE),
    ROW(modulo_x, TW_KIND_INT),
    ROW(modulo_y, TW_KIND_INT),
    ROW(modulo_offset_x, TW_KIND_INT),
    ROW(modulo_offset_y, TW_KIND_INT),
    ROW(checker, TW_KIND_ENUM, .names = checkers),
    ROW(uses_noise, TW_KIND_BOOL),
    ROW(noise_seed, TW_KIND_DOUBLE),
    ROW(noise_scale, TW_KIND_DOUBLE),
    ROW(noise_octaves, TW_KIND_DOUBLE),
    ROW(choices, TW_KIND_CHILDREN, .type = &tw_rule_choice_type),
    ROW(is_stamp, TW_KIND_BOOL),
    ROW(pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(alpha, TW_KIND_DOUBLE),
    ROW(offset_x, TW_KIND_INT),
    ROW(offset_y, TW_KIND_INT),
    ROW(random_x_min, TW_KIND_INT),
    ROW(random_x_max, TW_KIND_INT),
    ROW(random_y_min, TW_KIND_INT),
    ROW(random_y_max, TW_KIND_INT),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_rule_type = TYPE(rule, false);
#undef OWNER

#define OWNER tw_rule_group
static const OWNER rule_group_defaults = {.name = "", .uid = TW_NO_UID, .is_active = true};
static const tw_attribute rule_group_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(is_active, TW_KIND_BOOL),
    ROW(is_optional, TW_KIND_BOOL),
    ROW(biomes, TW_KIND_ARRAY, .type = &string_type),
    ROW(needs_all_biomes, TW_KIND_BOOL),
    ROW(rules, TW_KIND_CHILDREN, .type = &tw_rule_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_rule_group_type = TYPE(rule_group, false);
#undef OWNER

#define OWNER tw_layer_def
static const OWNER layer_def_defaults = {
    .name = "", .uid = TW_NO_UID, .opacity = 1, .parallax = {1, 1}};
static const tw_attribute layer_def_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(uid, TW_KIND_INT, .flags = TW_IS_IDENTITY),
    ROW(kind, TW_KIND_ENUM, .names = layer_kinds),
    ROW(is_automatic, TW_KIND_BOOL),
    ROW(cell_size, TW_KIND_INT),
    ROW(opacity, TW_KIND_DOUBLE),
    ROW(offset, TW_KIND_STRUCT, .type = &point_type),
    ROW(parallax, TW_KIND_STRUCT, .type = &point_type),
    ROW(scales_with_parallax, TW_KIND_BOOL),
    ROW(tile_pivot, TW_KIND_STRUCT, .type = &point_type),
    ROW(tileset, TW_KIND_LINK, .type = &tw_tileset_type),
    ROW(values, TW_KIND_CHILDREN, .type = &tw_value_def_type),
    ROW(rule_groups, TW_KIND_CHILDREN, .type = &tw_rule_group_type),
    ROW(rule_source, TW_KIND_LINK, .type = &tw_layer_def_type),
    ROW(rule_blocker, TW_KIND_LINK, .type = &tw_layer_def_type),
    ROW(biome_field, TW_KIND_LINK, .type = &tw_field_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_layer_def_type = TYPE(layer_def, true);
#undef OWNER

#define OWNER tw_world
static const OWNER world_defaults = {.name = "", .iid = ""};
static const tw_attribute world_attributes[] = {
    ROW(name, TW_KIND_STRING),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(layout, TW_KIND_ENUM, .names = layouts),
    ROW(grid_width, TW_KIND_INT),
    ROW(grid_height, TW_KIND_INT),
    ROW(maps, TW_KIND_LINKS, .type = &tw_map_type),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
};
const tw_type tw_world_type = TYPE(world, false);
#undef OWNER

#define OWNER tw_project
static const OWNER project_defaults = {.name = "", .iid = "", .format = ""};
static const tw_attribute project_attributes[] = {
    ROW(name, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(iid, TW_KIND_STRING, .flags = TW_IS_IDENTITY),
    ROW(format, TW_KIND_STRING, .flags = TW_IS_STORAGE),
    ROW(maps, TW_KIND_CHILDREN, .type = &tw_map_type),
    ROW(worlds, TW_KIND_CHILDREN, .type = &tw_world_type),
    ROW(tilesets, TW_KIND_CHILDREN, .type = &tw_tileset_type),
    ROW(templates, TW_KIND_CHILDREN, .type = &tw_template_type, .flags = TW_IS_STORAGE),
    ROW(enums, TW_KIND_CHILDREN, .type = &tw_enum_type),
    ROW(classes, TW_KIND_CHILDREN, .type = &tw_class_type),
    ROW(layer_defs, TW_KIND_CHILDREN, .type = &tw_layer_def_type),
    ROW(map_fields, TW_KIND_CHILDREN, .type = &tw_field_type),
    ROW(next_uid, TW_KIND_INT, .flags = TW_IS_STORAGE),
    ROW(properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(sources, TW_KIND_ARRAY, .type = &string_type, .flags = TW_IS_STORAGE),
    ROW(extras, TW_KIND_EXTRAS),
    {0},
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
        [TW_VALUE_POINT] = VALUE(TW_KIND_STRUCT, .type = &point_type),
        [TW_VALUE_PICTURE] = VALUE(TW_KIND_CHILD, .type = &tw_picture_type),
        [TW_VALUE_CLASS] = VALUE(TW_KIND_CHILDREN, .type = &tw_property_type),
        [TW_VALUE_LIST] = VALUE(TW_KIND_CHILDREN, .type = &tw_property_type),
    };
#undef VALUE
    return &values[property->type];
}
