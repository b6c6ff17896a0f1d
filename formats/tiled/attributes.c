#include "tiled/attributes.h"

#define ALWAYS TW_IS_ALWAYS_WRITTEN
#define IN_JSON TW_TILED_ALWAYS_IN_JSON
#define XML TW_TILED_XML_ONLY
#define JSON TW_TILED_JSON_ONLY
#define REQUIRED TW_IS_REQUIRED
#define OLD TW_TILED_NOT_WRITTEN
#define OVERRIDES(field) TW_MARKS_OF(TW_OVERRIDE_##field)

/* clang-format off */
#define ROW(name, kind, owner, field, bits) \
    {name, TW_KIND_##kind, offsetof(owner, field), .flags = (bits)}
#define NAMED(name, kind, owner, field, bits, list) \
    {name, TW_KIND_##kind, offsetof(owner, field), .flags = (bits), .names = (list)}
#define ASIDE(name, kind, field, flags) \
    ROW(name, kind, tw_tiled_aside, field, TW_TILED_ASIDE | (flags))
#define SETTING(name, kind, field, flags) ASIDE(name, kind, field, TW_TILED_SETTING | (flags))
#define IGNORED(name, bits) {name, TW_KIND_CUSTOM, .flags = TW_TILED_NOT_READ | OLD | (bits)}
#define END TW_END_OF_ROWS

#define TYPE_ROW ASIDE("type", STRING, type, JSON | TW_TILED_NOT_READ)
#define FILE_ROWS \
    TYPE_ROW, \
    ASIDE("version", STRING, version, TW_TILED_TEXT_ONLY), \
    ASIDE("tiledversion", STRING, tiled_version, TW_TILED_TEXT_ONLY)

/* JSON has no image element: these are keys of the image's owner. Sizes that Tiled does not need
 * are read without a sign, so that the -1 of an unknown size counts as left out. */
#define IMAGE_ROWS \
    ASIDE("image", PATH, image.path, JSON | TW_MARK_IMAGE), \
    ASIDE("imagewidth", UINT, image.stated_width, JSON), \
    ASIDE("imageheight", UINT, image.stated_height, JSON), \
    ASIDE("transparentcolor", COLOR, image.color_key, JSON)

#define LAYER_NAME_ROWS \
    TYPE_ROW, \
    ROW("id", UINT, tw_layer, id, 0), \
    ROW("name", STRING, tw_layer, name, IN_JSON), \
    ROW("class", STRING, tw_layer, class_name, 0), \
    SETTING("x", INT, x, IN_JSON), \
    SETTING("y", INT, y, IN_JSON)
#define LAYER_LOOK_ROWS \
    ROW("visible", BOOL, tw_layer, is_visible, IN_JSON), \
    ROW("locked", BOOL, tw_layer, is_locked, 0), \
    ROW("opacity", DOUBLE, tw_layer, opacity, IN_JSON), \
    ROW("tintcolor", COLOR, tw_layer, tint, 0), \
    ROW("offsetx", DOUBLE, tw_layer, offset.x, TW_MARK_OFFSET_X), \
    ROW("offsety", DOUBLE, tw_layer, offset.y, TW_MARK_OFFSET_Y), \
    ROW("parallaxx", DOUBLE, tw_layer, parallax.x, 0), \
    ROW("parallaxy", DOUBLE, tw_layer, parallax.y, 0), \
    NAMED("mode", ENUM, tw_layer, blend, 0, tw_blend_names)

/* Old files give every layer a size. */
#define UNSIZED_LAYER_ROWS LAYER_NAME_ROWS, LAYER_LOOK_ROWS, IGNORED("width", 0), IGNORED("height", 0)
/* clang-format on */

const char tw_tiled_layer_elements[][12] = {"layer", "", "objectgroup", "imagelayer", "group"};
const char tw_tiled_layer_types[][12] = {"tilelayer", "", "objectgroup", "imagelayer", "group"};
const char tw_tiled_value_types[][8] = {"string", "int", "float", "bool",  "color", "file",
                                        "object", "",    "",      "class", "list"};
const char tw_tiled_shapes[][12] = {"",        "ellipse",  "capsule", "point",
                                    "polygon", "polyline", "text"};
const char tw_tiled_class_uses[][12] = {"property", "map",       "layer",   "object", "tile",
                                        "tileset",  "wangcolor", "wangset", "project"};
const char tw_tiled_compressions[][8] = {"", "zlib", "gzip", "zstd"};

static const char stagger_axes[] = "y|x";
static const char stagger_indexes[] = "odd|even";
static const char draw_orders[] = "index|topdown";
static const char horizontal_aligns[] = "left|center|right|justify";
static const char vertical_aligns[] = "top|center|bottom";
static const char anchors[] =
    "unspecified|topleft|top|topright|left|center|right|bottomleft|bottom|bottomright";
static const char render_sizes[] = "tile|grid";
static const char fill_modes[] = "stretch|preserve-aspect-fit";
static const char grid_orientations[] = "orthogonal|isometric";
static const char storage_types[] = "string|int";

const tw_attribute tw_tiled_no_rows[] = {END};

/* Maps and layers */

const tw_attribute tw_tiled_map_rows[] = {
    FILE_ROWS,
    ROW("class", STRING, tw_map, class_name, 0),
    NAMED("orientation", ENUM, tw_map, projection, ALWAYS | REQUIRED | TW_MARK_ORIENTATION,
          tw_projection_names),
    NAMED("renderorder", ENUM, tw_map, render_order, ALWAYS, tw_render_order_names),
    SETTING("compressionlevel", INT, compression_level, IN_JSON),
    ROW("width", INT, tw_map, width, ALWAYS | TW_MARK_RECT),
    ROW("height", INT, tw_map, height, ALWAYS | TW_MARK_RECT),
    ROW("tilewidth", INT, tw_map, cell_width, ALWAYS | REQUIRED),
    ROW("tileheight", INT, tw_map, cell_height, ALWAYS | REQUIRED),
    ROW("infinite", BOOL, tw_map, is_infinite, ALWAYS),
    ROW("hexsidelength", INT, tw_map, hex_side, TW_MARK_HEXAGON),
    NAMED("staggeraxis", CHOICE, tw_map, staggers_x, TW_MARK_STAGGER, stagger_axes),
    NAMED("staggerindex", CHOICE, tw_map, staggers_even, TW_MARK_STAGGER, stagger_indexes),
    ROW("skewx", INT, tw_map, skew_x, 0),
    ROW("skewy", INT, tw_map, skew_y, 0),
    ROW("parallaxoriginx", DOUBLE, tw_map, parallax_origin.x, TW_MARK_POSITION),
    ROW("parallaxoriginy", DOUBLE, tw_map, parallax_origin.y, TW_MARK_POSITION),
    ROW("backgroundcolor", COLOR, tw_map, background, 0),
    ROW("nextlayerid", UINT, tw_map, next_layer_id, ALWAYS),
    ROW("nextobjectid", UINT, tw_map, next_object_id, ALWAYS),
    END,
};

const tw_attribute tw_tiled_chunk_size_rows[] = {
    SETTING("width", INT, chunk_width, ALWAYS),
    SETTING("height", INT, chunk_height, ALWAYS),
    END,
};

const tw_attribute tw_tiled_export_rows[] = {
    SETTING("target", PATH, export_target, 0),
    SETTING("format", STRING, export_format, 0),
    END,
};

const tw_attribute tw_tiled_tile_layer_rows[] = {
    LAYER_NAME_ROWS,
    ASIDE("width", INT, area.width, ALWAYS),
    ASIDE("height", INT, area.height, ALWAYS),
    LAYER_LOOK_ROWS,
    ASIDE("startx", INT, area.x, JSON | TW_MARK_POSITION),
    ASIDE("starty", INT, area.y, JSON | TW_MARK_POSITION),
    ASIDE("encoding", STRING, encoding, JSON),
    ASIDE("compression", STRING, compression, JSON | TW_MARK_COMPRESSION),
    END,
};

/* TW_TILED_GROUP_ROWS is the end of this table. */
const tw_attribute tw_tiled_object_layer_rows[] = {
    ROW("color", COLOR, tw_layer, color, 0),
    NAMED("draworder", CHOICE, tw_layer, is_sorted_by_y, IN_JSON, draw_orders),
    UNSIZED_LAYER_ROWS,
    END,
};

const tw_attribute tw_tiled_image_layer_rows[] = {
    UNSIZED_LAYER_ROWS,
    IMAGE_ROWS,
    ROW("repeatx", BOOL, tw_layer, repeats_x, 0),
    ROW("repeaty", BOOL, tw_layer, repeats_y, 0),
    END,
};

const tw_attribute tw_tiled_data_rows[] = {
    ASIDE("encoding", STRING, encoding, 0),
    ASIDE("compression", STRING, compression, 0),
    END,
};

const tw_attribute tw_tiled_chunk_rows[] = {
    ASIDE("x", INT, area.x, ALWAYS | REQUIRED),
    ASIDE("y", INT, area.y, ALWAYS | REQUIRED),
    ASIDE("width", INT, area.width, ALWAYS),
    ASIDE("height", INT, area.height, ALWAYS),
    END,
};

const tw_attribute tw_tiled_cell_rows[] = {ASIDE("gid", UINT, gid, REQUIRED | TW_IS_TILE_NUMBER),
                                           END};

/* Objects */

const tw_attribute tw_tiled_object_rows[] = {
    ROW("id", UINT, tw_object, id, TW_MARK_ID),
    ASIDE("template", STRING, link, 0),
    ROW("name", STRING, tw_object, name, OVERRIDES(NAME)),
    ROW("type", STRING, tw_object, class_name, OVERRIDES(CLASS)),
    ASIDE("class", STRING, class_name, TW_MARK_CLASS),
    ASIDE("gid", UINT, gid, TW_IS_TILE_NUMBER),
    ROW("x", DOUBLE, tw_object, x, TW_MARK_POSITION),
    ROW("y", DOUBLE, tw_object, y, TW_MARK_POSITION),
    ROW("width", DOUBLE, tw_object, width, OVERRIDES(SIZE)),
    ROW("height", DOUBLE, tw_object, height, OVERRIDES(SIZE)),
    ROW("rotation", DOUBLE, tw_object, rotation, OVERRIDES(ROTATION)),
    ROW("opacity", DOUBLE, tw_object, opacity, OVERRIDES(OPACITY)),
    ROW("visible", BOOL, tw_object, is_visible, OVERRIDES(VISIBLE)),
    END,
};

const tw_attribute tw_tiled_points_rows[] = {ASIDE("points", STRING, text, ALWAYS), END};

const tw_attribute tw_tiled_text_rows[] = {
    ROW("text", STRING, tw_text, text, JSON | ALWAYS),
    ROW("fontfamily", STRING, tw_text, font_family, 0),
    ROW("pixelsize", INT, tw_text, pixel_size, 0),
    ROW("wrap", BOOL, tw_text, is_wrapped, 0),
    ROW("color", COLOR, tw_text, color, 0),
    ROW("bold", BOOL, tw_text, is_bold, 0),
    ROW("italic", BOOL, tw_text, is_italic, 0),
    ROW("underline", BOOL, tw_text, is_underlined, 0),
    ROW("strikeout", BOOL, tw_text, is_struck_out, 0),
    ROW("kerning", BOOL, tw_text, is_kerned, 0),
    NAMED("halign", ENUM, tw_text, horizontal_align, 0, horizontal_aligns),
    NAMED("valign", ENUM, tw_text, vertical_align, 0, vertical_aligns),
    END,
};

const tw_attribute tw_tiled_template_rows[] = {FILE_ROWS, END};

/* Tilesets */

const tw_attribute tw_tiled_link_rows[] = {
    ASIDE("firstgid", UINT, gid, REQUIRED),
    ASIDE("source", PATH, link, 0),
    END,
};

const tw_attribute tw_tiled_tileset_rows[] = {
    FILE_ROWS,
    ASIDE("firstgid", UINT, gid, REQUIRED),
    ASIDE("source", PATH, link, OLD),
    ROW("name", STRING, tw_tileset, name, ALWAYS),
    ROW("class", STRING, tw_tileset, class_name, 0),
    ROW("tilewidth", INT, tw_tileset, tile_width, ALWAYS),
    ROW("tileheight", INT, tw_tileset, tile_height, ALWAYS),
    ROW("spacing", INT, tw_tileset, spacing, IN_JSON),
    ROW("margin", INT, tw_tileset, margin, IN_JSON),
    ASIDE("tilecount", UINT, tile_count, ALWAYS),
    ROW("columns", UINT, tw_tileset, columns, ALWAYS),
    IMAGE_ROWS,
    ROW("backgroundcolor", COLOR, tw_tileset, background, 0),
    NAMED("objectalignment", ENUM, tw_tileset, object_anchor, 0, anchors),
    NAMED("tilerendersize", CHOICE, tw_tileset, is_scaled_to_cell, 0, render_sizes),
    NAMED("fillmode", ENUM, tw_tileset, fill, 0, fill_modes),
    END,
};

const tw_attribute tw_tiled_tile_offset_rows[] = {
    ROW("x", INT, tw_tileset, offset_x, ALWAYS),
    ROW("y", INT, tw_tileset, offset_y, ALWAYS),
    END,
};

const tw_attribute tw_tiled_grid_rows[] = {
    NAMED("orientation", CHOICE, tw_tileset, is_grid_isometric, ALWAYS, grid_orientations),
    ROW("width", INT, tw_tileset, grid_width, ALWAYS),
    ROW("height", INT, tw_tileset, grid_height, ALWAYS),
    END,
};

const tw_attribute tw_tiled_transformation_rows[] = {
    ROW("hflip", BOOL, tw_tileset, may_flip_h, ALWAYS),
    ROW("vflip", BOOL, tw_tileset, may_flip_v, ALWAYS),
    ROW("rotate", BOOL, tw_tileset, may_rotate, ALWAYS),
    ROW("preferuntransformed", BOOL, tw_tileset, prefers_unturned, ALWAYS),
    END,
};

const tw_attribute tw_tiled_image_rows[] = {
    ASIDE("format", STRING, type, TW_TILED_NOT_READ),
    ROW("source", PATH, tw_image, path, 0),
    ROW("trans", COLOR, tw_image, color_key, TW_TILED_NO_HASH),
    ROW("width", UINT, tw_image, stated_width, 0),
    ROW("height", UINT, tw_image, stated_height, 0),
    END,
};

const tw_attribute tw_tiled_tile_rows[] = {
    ROW("id", INT, tw_tile, id, ALWAYS | TW_IS_KEY),
    ROW("x", INT, tw_tile, rect.x, TW_MARK_RECT),
    ROW("y", INT, tw_tile, rect.y, TW_MARK_RECT),
    ROW("width", UINT, tw_tile, rect.width, TW_MARK_RECT),
    ROW("height", UINT, tw_tile, rect.height, TW_MARK_RECT),
    ROW("type", STRING, tw_tile, class_name, 0),
    ASIDE("class", STRING, class_name, 0),
    ROW("probability", DOUBLE, tw_tile, probability, 0),
    IMAGE_ROWS,
    ASIDE("terrain", STRING, text, XML | OLD),
    END,
};

const tw_attribute tw_tiled_frame_rows[] = {
    ASIDE("tileid", UINT, tile_id, ALWAYS | TW_IS_KEY),
    ASIDE("duration", UINT, milliseconds, ALWAYS),
    END,
};

const tw_attribute tw_tiled_wang_set_rows[] = {
    ROW("name", STRING, tw_wang_set, name, ALWAYS),
    ROW("class", STRING, tw_wang_set, class_name, 0),
    NAMED("type", ENUM, tw_wang_set, kind, ALWAYS, tw_wang_kind_names),
    ROW("tile", INT, tw_wang_set, icon_tile, ALWAYS),
    END,
};

const tw_attribute tw_tiled_wang_color_rows[] = {
    ROW("name", STRING, tw_wang_color, name, ALWAYS),
    ROW("class", STRING, tw_wang_color, class_name, 0),
    ROW("color", COLOR, tw_wang_color, color, ALWAYS),
    ROW("tile", INT, tw_wang_color, icon_tile, ALWAYS),
    ROW("probability", DOUBLE, tw_wang_color, probability, ALWAYS),
    END,
};

const tw_attribute tw_tiled_wang_tile_rows[] = {
    ASIDE("tileid", UINT, tile_id, ALWAYS | TW_IS_KEY),
    ASIDE("wangid", STRING, text, XML),
    ASIDE("hflip", BOOL, is_flipped_h, OLD),
    ASIDE("vflip", BOOL, is_flipped_v, OLD),
    ASIDE("dflip", BOOL, is_flipped_d, OLD),
    END,
};

/* Properties and their types */

const tw_attribute tw_tiled_property_rows[] = {
    ROW("name", STRING, tw_property, name, TW_MARK_ID),
    ASIDE("type", STRING, type, 0),
    ROW("propertytype", STRING, tw_property, type_name, 0),
    ASIDE("value", STRING, text, XML | TW_MARK_VALUE),
    ROW("propertyType", STRING, tw_property, type_name, JSON | OLD), /* In a project's types. */
    ASIDE("default", STRING, text, XML | OLD),                       /* In object types. */
    END,
};

const tw_attribute tw_tiled_class_rows[] = {
    TYPE_ROW,
    ASIDE("id", UINT, gid, TW_TILED_NOT_READ),
    ROW("name", STRING, tw_class, name, ALWAYS),
    ROW("color", COLOR, tw_class, color, 0),
    SETTING("drawFill", BOOL, is_filled, ALWAYS),
    END,
};

const tw_attribute tw_tiled_enum_rows[] = {
    TYPE_ROW,
    ASIDE("id", UINT, gid, TW_TILED_NOT_READ),
    ROW("name", STRING, tw_enum, name, ALWAYS),
    NAMED("storageType", CHOICE, tw_enum, is_numbered, ALWAYS, storage_types),
    ROW("valuesAsFlags", BOOL, tw_enum, is_flags, ALWAYS),
    END,
};

/* Worlds */

const tw_attribute tw_tiled_world_rows[] = {
    TYPE_ROW,
    SETTING("onlyShowAdjacentMaps", BOOL, shows_adjacent_only, ALWAYS),
    ROW("gridWidth", INT, tw_world, grid_width, 0),
    ROW("gridHeight", INT, tw_world, grid_height, 0),
    END,
};

const tw_attribute tw_tiled_world_map_rows[] = {
    ASIDE("fileName", PATH, link, ALWAYS),     ASIDE("x", INT, area.x, ALWAYS),
    ASIDE("y", INT, area.y, ALWAYS),           ASIDE("width", INT, area.width, ALWAYS),
    ASIDE("height", INT, area.height, ALWAYS), END,
};
