/* What is carried so that brushes, fog and plain values can be restored, and where it rides: in a
 * string property if the target has them everywhere, or else in the custom data of a tile. */
#ifndef TW_AUTOTILE_CARRIED_H
#define TW_AUTOTILE_CARRIED_H

#include "fit/fit.h"
#include "model/schema.h"

/* A layer definition whose values stand for brushes. */
typedef struct {
    int32_t uid;
    const char *name;       /* Of the tile layer that it was made from. */
    const char *shown_name; /* Its own. */
    bool continues;         /* The definition below it was made from the same layer. */
    bool has_no_rest;       /* No map had other tiles on the layer, which would lie above. */
    tw_int_list brush_ids;  /* For the values from 1 on. */
    int64_t fingerprint;    /* Of its rules. */
    uint32_t seen_look;     /* A hash of the names and colours of its values. */

    /* Of the tile layer. One that has any of these shares its definition with no other. */
    const char *class_name;
    tw_property_list properties;
    bool is_locked;
} tw_carried_layer;

/* On a tileset that is composed, or that brushes take their tiles from. */
typedef struct {
    int64_t kit;          /* The same in all records of one project, which share brush ids. */
    tw_tileset *original; /* Only what the target does not show of the tileset. */
    int32_t columns;      /* That tile ids count by. */
    bool is_composed, was_embedded;
    int64_t pixels;         /* The hash of the baked picture. */
    tw_tileset_list sheets; /* The other tilesets that its tiles and brushes refer to. */
    tw_brush_list brushes;
    bool has_rules; /* Brush cells are on `layers`, and not told by their tiles. */
    TW_LIST(tw_carried_layer *) layers;
    tw_int_list wang_sets;  /* The fingerprints of those that were made for the brushes. */
    const char *shown_name; /* The tileset's, or "" if that is the original's as an identifier. */
} tw_carried_brushes;

/* A cell whose tile suggests another brush than it has. */
typedef struct {
    int32_t x, y;
    uint32_t brush_id; /* 0 for none. */
    uint32_t shown;    /* Its tile's id plus 1, or 0. */
} tw_odd_cell;

/* On a tile layer that has any. */
typedef struct {
    int64_t kit;
    TW_LIST(tw_odd_cell) cells;
} tw_carried_cells;

/* On the tileset that shows fog. */
typedef struct {
    int32_t columns;
    TW_LIST(uint32_t) values; /* By tile id. */
} tw_carried_fog;

/* On a value layer without a definition, and on the tileset that shows it. Each tile of that has
 * its number in the property "value". */
typedef struct {
    int32_t cell_width, cell_height;
} tw_carried_values;

extern const tw_type tw_carried_brushes_type, tw_carried_cells_type, tw_carried_fog_type,
    tw_carried_values_type;

bool tw_can_carry(const tw_fit *fit);

/* The tileset must have its image, which carried paths are relative to. */
bool tw_carry_on_tileset(tw_fit *fit, tw_tileset *tileset, const tw_type *type, const void *item);

/* For a record without paths or links. */
bool tw_carry_in(tw_fit *fit, tw_property_list *properties, const tw_type *type, const void *item);

/* These take the record off its owner and into `item`. They warn of a damaged one, and then leave
 * `*is_found` false. */
bool tw_take_from_tileset(tw_job *job, tw_arena *arena, tw_tileset *tileset, const tw_type *type,
                          void *item, bool *is_found);
bool tw_take_from_layer(tw_job *job, const tw_map *map, tw_layer *layer, const tw_type *type,
                        void *item, bool *is_found);

uint64_t tw_hash_pixels(const tw_bitmap *bitmap);

#endif
