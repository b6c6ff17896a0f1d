/* The records that carry an LDtk project through Tiled. Each lies in a string property of the
 * tileset, map, layer or object that it describes. docs/carried.md specifies them.
 *
 * "Original" means as in the LDtk project, "baked" as rewritten for Tiled, "written" as it was when
 * the record was made, and "shown" as Tiled has it now, with the user's edits. */
#ifndef TW_TILED_CARRIED_H
#define TW_TILED_CARRIED_H

#include "base/job.h"
#include "carry/data_tileset.h"
#include "model/schema.h"

#define TW_TILED_DATA_PROPERTY "tileweave.data"
/* A file property next to the project's record. Paths in records are relative to it, because Tiled
 * corrects a file property when it saves to another folder. */
#define TW_TILED_BASE_PROPERTY "tileweave.base"
/* On a tile or a Wang colour that stands for a value of an IntGrid. */
#define TW_TILED_VALUE_PROPERTY "value"

/* On a tileset without tiles, which every map refers to. */
typedef struct {
    tw_project project;               /* Its definitions, tilesets and worlds, without maps. */
    tw_string_list generated_types;   /* The classes and enums that baking added. */
    tw_string_list empty_worlds;      /* The names of worlds without levels. */
    tw_string_list recorded_tilesets; /* The names of tilesets with a record. */
} tw_tiled_project_record;

typedef enum {
    TW_SHOWS_NOTHING,
    TW_SHOWS_WHOLE_TILES, /* An original, without the tiles that its image's edge cuts. */
    TW_SHOWS_CUT_TILES,   /* Those cut tiles, padded to their full size. */
    TW_SHOWS_VALUES,
    TW_SHOWS_PICTURES
} tw_tiled_tileset_role;

/* A Wang set that stands for the rules of a layer. */
typedef struct {
    int32_t definition_uid;
    const char *name;
    uint32_t fingerprint;     /* With the original's tile ids. 0 if the original has the set. */
    tw_int_list border_tiles; /* For each tile of two colours: its id, and the value of its cell. */
} tw_tiled_terrain_set_record;

typedef struct {
    uint32_t tile_id; /* In the original, where its probability is 1. */
    double probability;
    bool had_entry;
} tw_tiled_probability_record;

/* What the option `terrains` added to a tileset. */
typedef struct {
    TW_LIST(tw_tiled_terrain_set_record) sets;
    TW_LIST(tw_tiled_probability_record) probabilities;
    uint32_t written_flips; /* TW_FLIP_H and TW_FLIP_V, if the original allows none. */
} tw_tiled_terrains_record;

typedef struct {
    tw_tiled_tileset_role role;
    int32_t uid; /* Of the original tileset, or of the IntGrid's definition. */
    int32_t columns;
    uint32_t tile_count;
    tw_int_list ids;          /* The original's id of each cut tile. */
    const char *stand_in;     /* The name of a generated image that replaces the original's. */
    tw_int_list pixel_hashes; /* Of its generated image, or of each tile's. */
    tw_tiled_terrains_record terrains;
} tw_tiled_tileset_record;

/* What a tileset in Tiled stands for. Tables of these are keyed by that tileset's address. */
typedef struct {
    tw_tiled_tileset_record record;
    tw_tileset *original; /* NULL unless it shows whole or cut tiles. */
} tw_tiled_baked_tileset;

/* The exact value of a field, where its property alone could not give it back. */
typedef struct {
    int32_t uid;
    tw_property value;
} tw_tiled_field_record;

typedef struct {
    const char *written_text; /* The "MAP#ID" of a reference to another map. */
    const char *iid;
} tw_tiled_link_record;

typedef struct {
    TW_LIST(tw_tiled_field_record) values;
    TW_LIST(tw_tiled_link_record) links;
} tw_tiled_fields_record;

typedef struct {
    const char *iid;
    uint32_t id; /* With `map_uid`, tells the object from its copies. */
    int32_t map_uid;
    int32_t picture_field; /* The uid of the field that gives its picture. */
    tw_tiled_fields_record fields;
    const tw_extra *extras;
    uint32_t written_tile; /* A hash of its tile, or 0 if the definition gives that. */
    bool is_faded;         /* Baking multiplied its opacity by its definition's tile opacity. */
} tw_tiled_object_record;

typedef struct {
    const char *name;
    const char *file; /* The stem of its file, if that differs from its name. */
    const char *iid;
    int32_t uid;
    const char *world;
    int32_t world_x, world_y;
    int32_t pixel_width, pixel_height, cell_size;
    int32_t written_width, written_height; /* In pixels. */
    bool is_plain;                         /* Nothing in it has a definition. */
    tw_tiled_fields_record fields;
    const tw_extra *extras;
    /* The ids of the layers and objects that have records, as the first and last of each run. */
    tw_int_list recorded_layers, recorded_objects;
} tw_tiled_map_record;

/* A hand-placed tile, or a value, in a cell. */
typedef struct {
    int32_t x, y;
    uint32_t order; /* Within the cell. */
    uint32_t id, flags;
} tw_tiled_cell_entry;

typedef TW_LIST(tw_tiled_cell_entry) tw_tiled_cell_entries;

/* The difference between the tiles that the rules give and those that the level had. */
typedef struct {
    int64_t fingerprint; /* Of the rules' tiles that the patch applies to. */
    /* Each step is three counts: take from `tiles`, skip the rules' tiles, take the rules' tiles.
     */
    tw_int_list steps;
    TW_LIST(tw_placed_tile) tiles; /* Without a tileset, and positioned relative to their cell. */
} tw_tiled_rule_patch;

/* Tells whether, and roughly where, the tiles that a layer shows were edited. */
typedef struct {
    int64_t whole;          /* Stays the same if all of them move together. */
    TW_LIST(uint8_t) lines; /* Two bytes for each column, then for each row. */
} tw_tiled_tile_hashes;

typedef enum {
    TW_ROLE_NONE,
    TW_ROLE_LAYER,
    TW_ROLE_RULE_TILES, /* The tiles that rules drew on an IntGrid. */
    TW_ROLE_BACKGROUND
} tw_tiled_layer_role;

typedef struct {
    tw_tiled_layer_role role;
    uint32_t id; /* Tells the layer from its copies. */
    int32_t definition_uid;
    tw_point shift; /* What baking added to the offset. */
    double fade;    /* What baking multiplied the opacity by. */
    const tw_extra *extras;

    const char *iid;
    int32_t seed;
    tw_int_list optional_rules;
    tw_tileset *tileset; /* If it is not the definition's. */
    bool was_hidden_by_baking;
    bool has_rule_tiles_layer;
    tw_tiled_cell_entries unshown; /* Tiles and values that Tiled cannot show. */
    /* The sub-layers ("parts") have consecutive ids. Version 1.0.0 left both fields at 0. */
    uint32_t first_part_id, part_count;
    /* Version 1.0.0 left it false, and placed tiles about the pivot otherwise than LDtk does. */
    bool follows_ldtk_pivot;
    tw_tiled_rule_patch patch;
    tw_tiled_tile_hashes written_tiles;
    tw_tiled_tile_hashes written_values; /* Of the IntGrid, if the tiles have terrains. */

    tw_image *image; /* Of a background. */
    tw_fill image_fill;
    tw_point image_pivot;
    const char *stand_in;
    uint32_t pixel_hash; /* Of the stand-in. */
} tw_tiled_layer_record;

extern const tw_type tw_tiled_project_record_type, tw_tiled_tileset_record_type,
    tw_tiled_object_record_type, tw_tiled_map_record_type, tw_tiled_layer_record_type;

/* What writing and reading records needs. */
typedef struct {
    tw_job *job;
    tw_arena *arena;
    const char *base;  /* The file that paths are relative to. */
    tw_table tilesets; /* The originals by uid, for reading. */
} tw_tiled_record_context;

bool tw_tiled_attach_record(tw_tiled_record_context *records, const tw_type *type,
                            const void *record, tw_property_list *properties);

/* Removes the record from `properties` and reads it. If there is none, or it is damaged (which
 * gives a warning), `*is_found` is false and `record` has its defaults. */
bool tw_tiled_take_record(tw_tiled_record_context *records, const tw_type *type,
                          tw_property_list *properties, const char *place, void *record,
                          bool *is_found);

void tw_tiled_warn_of_damage(tw_job *job, const char *place, const char *cause);

static inline bool tw_tiled_has_record(const tw_property_list *properties)
{
    return tw_find_property(properties, TW_TILED_DATA_PROPERTY) != NULL;
}

#endif
