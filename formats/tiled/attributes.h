/* The attributes of Tiled's elements. One table for each serves XML and JSON, in and out.
 * The rows are in the order in which Tiled writes XML. */
#ifndef TW_TILED_ATTRIBUTES_H
#define TW_TILED_ATTRIBUTES_H

#include "model/schema.h"

/* Families of extras. */
#define TW_TILED_SETTINGS "tiled" /* Editor settings, which both syntaxes have. */
#define TW_TILED_XML "tmx"        /* Unknown attributes, and elements under keys like "<name>". */
#define TW_TILED_JSON "tmj"       /* Unknown keys. */
/* Keys among a world's settings. The first is followed by the map's x and y. */
#define TW_TILED_MISSING_MAP "missing map at "
/* A world's pattern: its six numbers and its regexp, with spaces between. Older stored projects
 * have
 * "" here. And the name of each map that one found, with the map's place after the key. */
#define TW_TILED_PATTERN "patterns"
#define TW_TILED_MATCHED_MAP "matched map at "

/* On a project without maps: the noun for the one file that it was loaded from. */
#define TW_TILED_KIND_OF_FILE "kind of file"

#define TW_TILED_WORLD "world" /* Unknown keys of a world. */

/* The flags of a row. TW_IS_REQUIRED marks those that no default can stand in for, as cells would
 * be lost: a value that cannot be read is an error there, and a warning elsewhere. */
enum {
    TW_TILED_ASIDE = TW_FIRST_FORMAT_FLAG, /* Its offset is in tw_tiled_aside, not in the model. */
    TW_TILED_SETTING = TW_FIRST_FORMAT_FLAG << 1,
    TW_TILED_XML_ONLY = TW_FIRST_FORMAT_FLAG << 2,
    TW_TILED_JSON_ONLY = TW_FIRST_FORMAT_FLAG << 3,
    TW_TILED_NOT_READ = TW_FIRST_FORMAT_FLAG << 4,
    TW_TILED_NOT_WRITTEN = TW_FIRST_FORMAT_FLAG << 5,
    TW_TILED_ALWAYS_IN_JSON = TW_FIRST_FORMAT_FLAG << 6,
    TW_TILED_TEXT_ONLY = TW_FIRST_FORMAT_FLAG << 7, /* A number in JSON counts as left out. */
    TW_TILED_NO_HASH = TW_FIRST_FORMAT_FLAG << 8    /* A colour that needs no '#' in Tiled. */
};

/* Marks are flags that name rows: a reader learns which it met, and a writer can insist on them. */
enum {
    TW_MARK_ID = 1 << 17,
    TW_MARK_POSITION = 1 << 18,
    TW_MARK_OFFSET_X = 1 << 19,
    TW_MARK_OFFSET_Y = 1 << 20,
    TW_MARK_FIRST_OVERRIDE = 1 << 21, /* An object's rows have TW_OVERRIDE bits from here up. */
    TW_MARK_ORIENTATION = 1 << 21,
    TW_MARK_STAGGER = 1 << 22,
    TW_MARK_HEXAGON = 1 << 23,
    TW_MARK_RECT = 1 << 24,
    TW_MARK_IMAGE = 1 << 25,
    TW_MARK_VALUE = 1 << 26,
    TW_MARK_COMPRESSION = 1 << 27,
    TW_MARK_CLASS = 1 << 30
};

#define TW_MARKS_OF(overrides) ((uint32_t)(overrides) * (uint32_t)TW_MARK_FIRST_OVERRIDE)

/* What a file says that is no field of the model. While reading, its strings (not its paths) are
 * borrowed from the parser, and last only until the element's `start` returns. */
typedef struct {
    /* Editor settings, which are kept as extras. */
    int32_t x, y;
    int32_t shift_x, shift_y; /* A tile layer's x and y, which the model's chunks have added. */
    int32_t compression_level;
    int32_t chunk_width, chunk_height;
    uint32_t next_layer_id, next_object_id; /* Stated counters that lag behind the ids in use. */
    const char *version, *tiled_version;
    bool has_long_lines; /* JSON arrays are not wrapped, as in older versions of Tiled. */
    int32_t gzip_system; /* The system that gzip data names as its origin, or -1. */
    bool shows_adjacent_only;
    bool is_filled;
    const char *export_target, *export_format;

    /* What the model holds in another form. */
    const char *type;
    const char *class_name;
    const char *link;
    const char *text;
    const char *encoding, *compression;
    uint32_t gid;
    uint32_t tile_id, tile_count;
    uint32_t milliseconds;
    bool is_flipped_h, is_flipped_v, is_flipped_d;
    tw_rect area;
    tw_image image;
} tw_tiled_aside;

extern const tw_tiled_aside tw_tiled_no_aside;

/* Adds the settings that are not at their default to `extras`. */
bool tw_tiled_keep_settings(tw_arena *arena, const tw_tiled_aside *aside, const tw_extra **extras);

/* The reverse. */
tw_tiled_aside tw_tiled_settings_of(const tw_extra *extras);

/* What a file states unless it had versions of its own. Tiled ignores both, but other loaders
 * insist on them. */
#define TW_TILED_VERSION "1.10"
#define TW_TILED_APP_VERSION "1.10.0"

enum {
    TW_TILED_GZIP_SYSTEM_AT = 9 /* The place of that byte in the header. */
};

/* The N of a version "1.N", or 0 for any other text. */
long tw_tiled_minor(const char *version);

/* Objects and tiles call their class `type`, except in files of Tiled 1.9, which say `class`.
 * Loaders made for those know no other spelling, so an extra of this key keeps it. */
#define TW_TILED_SAYS_CLASS "class"

/* Names, indexed by tw_layer_kind and tw_value_type. What Tiled lacks is "". */
extern const char tw_tiled_layer_elements[TW_LAYER_GROUP + 1][12];
extern const char tw_tiled_layer_types[TW_LAYER_GROUP + 1][12];
extern const char tw_tiled_value_types[TW_VALUE_LIST + 1][8];
extern const char tw_tiled_shapes[TW_SHAPE_TEXT + 1][12]; /* By tw_shape. */
extern const char tw_tiled_class_uses[9][12];             /* By the number of a TW_USE bit. */

/* The names of compressions, by tw_encoding from TW_ENCODING_BASE64 on. */
extern const char tw_tiled_compressions[4][8];

extern const tw_attribute tw_tiled_map_rows[], tw_tiled_chunk_size_rows[], tw_tiled_export_rows[],
    tw_tiled_tile_layer_rows[], tw_tiled_object_layer_rows[], tw_tiled_image_layer_rows[],
    tw_tiled_data_rows[], tw_tiled_chunk_rows[], tw_tiled_cell_rows[], tw_tiled_object_rows[],
    tw_tiled_points_rows[], tw_tiled_text_rows[], tw_tiled_template_rows[], tw_tiled_tileset_rows[],
    tw_tiled_link_rows[], tw_tiled_tile_offset_rows[], tw_tiled_grid_rows[],
    tw_tiled_transformation_rows[], tw_tiled_image_rows[], tw_tiled_tile_rows[],
    tw_tiled_frame_rows[], tw_tiled_wang_set_rows[], tw_tiled_wang_color_rows[],
    tw_tiled_wang_tile_rows[], tw_tiled_property_rows[], tw_tiled_class_rows[],
    tw_tiled_enum_rows[], tw_tiled_world_rows[], tw_tiled_world_map_rows[], tw_tiled_no_rows[];

/* A group has the attributes of an object layer, except its color and draworder. */
#define TW_TILED_GROUP_ROWS (tw_tiled_object_layer_rows + 2)

#endif
