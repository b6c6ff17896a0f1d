/* Tilesets, and what they say about single tiles. */
#ifndef TILEWEAVE_TILESET_H
#define TILEWEAVE_TILESET_H

#include <tileweave/property.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_image {
    const char *path;
    int32_t width, height;               /* From the image itself if it could be read. */
    int32_t stated_width, stated_height; /* What the map file says, or 0. */
    tw_color color_key;                  /* Pixels of this colour are transparent. */
    bool is_missing;
    tw_byte_list bytes; /* The image file itself, where it is embedded and has no path. */
    const tw_extra *extras;
} tw_image;

typedef struct {
    uint32_t tile_id;
    uint32_t milliseconds;
} tw_frame;

/* A piece of a composed tile, and where it lies in the tile. */
typedef struct {
    tw_picture picture;
    int32_t x, y;
} tw_tile_part;

typedef TW_LIST(tw_tile_part) tw_tile_part_list;
typedef TW_LIST(tw_frame) tw_frame_list;

typedef struct tw_tile {
    uint32_t id;
    const char *class_name;
    double probability;      /* A relative weight for random choice. */
    tw_image *image;         /* In a collection only. */
    tw_rect rect;            /* The part of `image` that is the tile; all zero for the whole. */
    tw_tile_part_list parts; /* In place of `image`: pieces of other tilesets' sheets. */
    tw_frame_list frames;
    tw_layer *collision;     /* An object layer, in the tile's own pixels. */
    tw_string_list tags;     /* Values of the tileset's `tag_enum`. */
    const char *custom_data; /* Free text. */
    tw_property_list properties;
    const tw_extra *extras;
} tw_tile;

typedef struct tw_wang_color {
    const char *name;
    const char *class_name;
    tw_color color;
    int32_t icon_tile; /* -1 for none. */
    double probability;
    tw_property_list properties;
    const tw_extra *extras;
} tw_wang_color;

typedef struct {
    uint32_t tile_id;
    uint8_t colors[8]; /* Clockwise from the top edge. One-based, 0 for none. */
} tw_wang_tile;

typedef enum {
    TW_WANG_MIXED,
    TW_WANG_CORNER,
    TW_WANG_EDGE
} tw_wang_kind;

typedef TW_LIST(tw_wang_color *) tw_wang_color_list;
typedef TW_LIST(tw_wang_tile) tw_wang_tile_list;

typedef struct tw_wang_set {
    const char *name;
    const char *class_name;
    tw_wang_kind kind;
    int32_t icon_tile;
    tw_wang_color_list colors;
    tw_wang_tile_list tiles;
    tw_property_list properties;
    const tw_extra *extras;
} tw_wang_set;

/* Where tile objects are anchored. Every object's `pivot` already says the same. */
typedef enum {
    TW_ANCHOR_UNSPECIFIED,
    TW_ANCHOR_TOP_LEFT,
    TW_ANCHOR_TOP,
    TW_ANCHOR_TOP_RIGHT,
    TW_ANCHOR_LEFT,
    TW_ANCHOR_CENTER,
    TW_ANCHOR_RIGHT,
    TW_ANCHOR_BOTTOM_LEFT,
    TW_ANCHOR_BOTTOM,
    TW_ANCHOR_BOTTOM_RIGHT
} tw_anchor;

typedef TW_LIST(tw_tile *) tw_tile_list;
typedef TW_LIST(tw_wang_set *) tw_wang_set_list;

struct tw_tileset {
    const char *name;
    const char *class_name;
    int32_t uid;
    const char *path; /* Its own file, if it is linked. */
    bool is_missing;  /* That file is not there, so nothing else is known. */

    tw_image *image; /* The sheet; NULL for a collection of images or of composed tiles. */
    int32_t tile_width, tile_height;
    int32_t margin, spacing;
    int32_t columns;     /* Tile `id` of a sheet is in column id % columns, row id / columns. */
    uint32_t tile_count; /* One more than the highest id that has a picture. */

    int32_t offset_x, offset_y; /* Added when a tile is drawn. */
    bool is_scaled_to_cell;     /* Tile layers draw tiles at the cell's size, not their own. */
    tw_fill fill;
    tw_anchor object_anchor;

    /* The grid that collision shapes and Wang colours are drawn on; 0 for the tile's size. */
    bool is_grid_isometric;
    int32_t grid_width, grid_height;

    /* What a terrain brush may do to find a fitting tile. */
    bool may_flip_h, may_flip_v, may_rotate, prefers_unturned;

    tw_color background;
    tw_tile_list tiles; /* Only tiles with something to say, in the editor's order. */
    tw_wang_set_list wang_sets;
    tw_enum *tag_enum;
    tw_string_list tags;
    tw_property_list properties;
    const tw_extra *extras;

    tw_tile_list tiles_by_id; /* The library's own: see tw_find_tile. */
};

typedef TW_LIST(tw_tileset *) tw_tileset_list;

/* In tw_tile_ref.flags on a hexagonal map: a further turn of 120 degrees. It is no flag of a
 * tw_cell, where that bit is TW_CELL_UPDATED. */
#define TW_TURN_120 0x10000000U

/* A tile as it is shown. Without a tileset there is nothing to draw: `id` is then 0, or the
 * number in the file if that points nowhere. */
typedef struct {
    tw_tileset *tileset;
    uint32_t id;
    uint32_t flags; /* TW_FLIP_H, TW_FLIP_V, TW_ROTATE, TW_TURN_120. */
} tw_tile_ref;

/* What the tileset says about a tile, or NULL if it says nothing. */
TW_API tw_tile *tw_find_tile(const tw_tileset *tileset, uint32_t id);

/* The image that holds a tile, with its place there in `rect`. NULL if it has no picture, or is
 * composed of parts. `rect` may be NULL. */
TW_API const tw_image *tw_tile_image(const tw_tileset *tileset, uint32_t id, tw_rect *rect);

#ifdef __cplusplus
}
#endif

#endif
