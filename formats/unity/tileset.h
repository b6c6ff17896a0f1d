/* Super Tilemap Editor's tilesets and brushes. What is not the model's lives in the job's scratch
 * memory. A "word" is a cell as that editor stores it: laid out like ours, with its own ids. */
#ifndef TW_UNITY_TILESET_H
#define TW_UNITY_TILESET_H

#include "brush/kinds.h"
#include "common/yaml/guids.h"

#define TW_UNITY_TILESET "f0d98f5be51926f46bc797504da5ad22" /* Its script. */

enum {
    TW_UNITY_STAND_IN_TILE = 32 /* Pixels, where no tileset says. */
};

typedef struct {
    const tw_yaml *record; /* NULL in a stand-in for a missing tileset. */
    tw_rect rect;          /* In the atlas. */
    uint32_t group;
    tw_tile_ref shown;
} tw_unity_tile;

typedef struct {
    tw_cell word;
    tw_point shift; /* In fractions of the atlas, with y up. */
} tw_unity_frame;

typedef struct {
    tw_brush *model;
    const tw_brush_kind *kind;
    const tw_yaml *fields;
    int32_t mode;
    uint32_t group;

    /* Of an animated brush. */
    TW_LIST(tw_unity_frame) frames;
    double rate, last_frame_delay, stagger;
    tw_tile_ref animated;

    uint64_t composed_shapes; /* A bit for each shape that is put together from quarters. */
    tw_table animated_tiles;  /* The animated brushes among its entries, by their first tile. */
} tw_unity_brush;

typedef struct {
    tw_reader *reader;
    tw_unity_assets *assets;
    const char *path; /* For warnings. */
    bool is_missing;
    const char *atlas_fault; /* Why an atlas that is there has no picture, or NULL. */

    tw_tileset *sheet;
    tw_tileset_list composed; /* One for each size of tile that the sheet's grid does not have. */
    tw_table composed_by_size;
    TW_LIST(tw_unity_tile) tiles;
    tw_table brushes; /* By the ids in words. */
    tw_int_list group_matrix;
} tw_unity_tileset;

/* tileset.c */

/* The tileset with that GUID, read once. If it is missing, a stand-in of `count` tiles. */
tw_unity_tileset *tw_unity_load_tileset(tw_reader *reader, tw_unity_assets *assets,
                                        const char *guid, uint32_t count, const char *where);

/* The record of a word's tile, or NULL. */
const tw_unity_tile *tw_unity_tile_of(const tw_unity_tileset *tileset, tw_cell word);

/* What a word shows, if no brush has a say. */
tw_tile_ref tw_unity_plain_tile(const tw_unity_tileset *tileset, tw_cell word);

/* Adds a composed tile of that size with no parts yet, and sets `shown` to it. */
tw_tile *tw_unity_add_composed(tw_unity_tileset *tileset, int32_t width, int32_t height,
                               tw_tile_ref *shown);

/* tile_data.c */

/* Gives a tile of the model the collider, parameters and prefab of `source`. */
bool tw_unity_describe_tile(tw_unity_tileset *tileset, const tw_unity_tile *source,
                            tw_tile_ref target);

/* Adds the entries of a parameter container. */
bool tw_unity_add_parameters(tw_unity_tileset *tileset, const tw_yaml *container,
                             tw_property_list *properties);

/* Adds a property with the type and value of `value`. The name and a string are copied. */
bool tw_unity_add_property(tw_arena *arena, tw_property_list *properties, const char *name,
                           tw_property value);

/* brushes.c */

bool tw_unity_read_brushes(tw_unity_tileset *tileset, const tw_yaml *fields);

/* The brush of a word, or NULL. */
tw_unity_brush *tw_unity_brush_of(const tw_unity_tileset *tileset, tw_cell word);

/* Whether a brush joins a neighbour within the tilemap's bounds. */
bool tw_unity_joins(const tw_unity_tileset *tileset, const tw_unity_brush *brush, tw_cell word);

/* quarters.c */

/* Makes a tile whose four quarters, or whose whole if `count` is 1, come from `words`. It is
 * animated if the brush of any of them is, and has the collider and parameters of `stored`. */
bool tw_unity_compose(tw_unity_tileset *tileset, const tw_cell *words, unsigned count,
                      tw_cell stored, tw_tile_ref *shown);

#endif
