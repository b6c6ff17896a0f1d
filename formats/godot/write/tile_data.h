/* What tiles say about themselves: shapes and custom data, and the layers that a TileSet must
 * declare for those. */
#ifndef TW_GODOT_WRITE_TILE_DATA_H
#define TW_GODOT_WRITE_TILE_DATA_H

#include "godot/write/tile_plan.h"

enum {
    TW_GODOT_MOST_LAYERS = 64 /* Of one kind. A name with a higher number is only a name. */
};

typedef struct {
    const char *name;
    uint32_t number;
    int32_t type; /* Godot's Variant.Type. */
} tw_godot_custom_layer;

/* One TileSet's file, while it is written. */
typedef struct {
    const tw_godot_set_plan *set;
    tw_arena *scratch;
    tw_table classes;
    tw_godot_text shapes, sources; /* The sub-resources. Sources use shapes, so these go first. */
    uint32_t shape_count;
    int32_t physics_layers, navigation_layers, occlusion_layers; /* How many the tiles use. */
    TW_LIST(tw_godot_custom_layer *) custom_layers;
    tw_table custom_layers_by_name;
} tw_godot_set_file;

/* The alternative whose keys are being written. */
typedef struct {
    tw_godot_set_file *file;
    const tw_godot_planned_tile *tile;
    const tw_godot_alternative *alternative;
    const char *key; /* Such as "3:1/0". */
    tw_affine to_cell;
    uint32_t polygons[TW_GODOT_MOST_LAYERS], occluders[TW_GODOT_MOST_LAYERS]; /* So far. */
    bool has_navigation[TW_GODOT_MOST_LAYERS];
} tw_godot_tile_keys;

/* tile_shapes.c */

/* The N of a name that is `start` and N, or -1. `*rest` is what follows N. */
int32_t tw_godot_layer_number(const char *name, const char *start, const char **rest);

bool tw_godot_put_collision(tw_godot_tile_keys *keys);

/* For a property in which the reader keeps navigation or occlusion. `*is_one` says if it is. */
bool tw_godot_put_outlines(tw_godot_tile_keys *keys, const tw_property *property, bool *is_one);

/* tile_data.c */

/* Call it for the tiles of every atlas, before any are put. */
bool tw_godot_choose_custom_types(tw_godot_set_file *file, const tw_godot_planned_tiles *tiles);
bool tw_godot_put_tile_data(tw_godot_tile_keys *keys);
void tw_godot_put_data_layers(tw_godot_text *text, const tw_godot_set_file *file);

/* Reports the settings of a Godot tile set that were read, and that are not written again. */
void tw_godot_report_settings(const tw_godot_member *member, const tw_extra *extras);

#endif
