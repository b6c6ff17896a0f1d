/* A scene as a map. */
#ifndef TW_GODOT_MAP_H
#define TW_GODOT_MAP_H

#include "godot/read/tiles.h"

typedef struct {
    tw_cell_position at; /* In the model's numbers. */
    tw_godot_tile_key key;
    uint32_t flips;
    uint32_t order; /* In the file. */
} tw_godot_cell;

/* A TileMapLayer, a layer of Godot 4's TileMap, or Godot 3's TileMap. */
typedef struct {
    const tw_godot_node *node;
    const tw_godot_value *values; /* Those of a layer_N, or NULL. */
    const char *name;
    tw_godot_tile_set *set;
    tw_godot_grid grid;
    bool has_old_cells;
    TW_LIST(tw_godot_cell) cells; /* Row by row, and one for each place. */
    int32_t format; /* Of its records, as a TileMap numbers them. Only if it has any. */
} tw_godot_layer;

typedef TW_LIST(tw_godot_layer *) tw_godot_layer_list;

/* How something is drawn. A layer of the model has one look. */
typedef struct {
    int32_t z_index;
    tw_color modulate;
    bool is_visible, is_sorted_by_y;
    int32_t canvas_layer;
    tw_point parallax;
} tw_godot_look;

/* That of a node, but for its sorting and self_modulate. */
tw_godot_look tw_godot_look_of(const tw_godot_node *node);

typedef struct {
    tw_layer *layer;
    tw_godot_look look;
    uint32_t order;
    const tw_godot_layer *source; /* NULL for a layer of nodes. */
    bool is_split_off;            /* From the source, for its tiles' own z index or colour. */
} tw_godot_drawn_layer;

/* What an object was made from: a node, or else a cell. */
typedef struct {
    const tw_godot_node *node;
    bool is_shape; /* One that the node has itself. */
    const tw_godot_layer *layer;
    tw_godot_cell cell;
} tw_godot_origin;

typedef struct tw_godot_map {
    tw_godot_reader *reader;
    const char *path;
    tw_map *map;
    tw_affine to_map; /* From the scene's pixels to the map's. */
    TW_LIST(tw_godot_drawn_layer *) layers;
    tw_table top_layers; /* The last of them at each z index. */
    const tw_godot_node *root;
    tw_godot_origin origin; /* Of the objects that are being added. */
    tw_table origins;       /* By an object's address, if the reader keeps them. */
} tw_godot_map;

bool tw_godot_read_map(tw_godot_reader *reader, const tw_godot_file *file);

/* The same for a scene, and the tilesets of a TileSet. */
bool tw_godot_read_content(tw_godot_reader *reader, const tw_godot_file *file);

/* Adds the layers of a TileMap or TileMapLayer to the list. */
bool tw_godot_read_layers(tw_godot_reader *reader, const tw_godot_node *node, const char *map_name,
                          tw_godot_layer_list *layers);

/* The bytes of a packed array. An integer gives four, lowest first. */
bool tw_godot_decode_array(tw_job *job, const tw_godot_value *data, tw_byte_list *bytes);

/* The tile of a cell, or NULL. It adds to the cell's flips any that its key stands for. */
tw_godot_tile *tw_godot_cell_tile(const tw_godot_layer *layer, tw_godot_cell *cell);

tw_layer *tw_godot_add_layer(tw_godot_map *scene, tw_layer_kind kind, const char *name,
                             tw_godot_look look);

/* Adds the objects for a node that has no tile map in it, and for the nodes below it. */
bool tw_godot_add_node(tw_godot_map *scene, const tw_godot_node *node);

/* Adds an instance as one object. `transform` leads from its root's pixels to the map's. */
bool tw_godot_add_instance(tw_godot_map *scene, const tw_godot_node *node,
                           const tw_affine *transform, tw_godot_look look);

/* Adds a tile object to the layer. `transform` leads from the middle of its picture to the map. */
bool tw_godot_add_tile_object(tw_godot_map *scene, tw_layer *layer, tw_godot_tile *tile,
                              const tw_affine *transform);

/* Gives a map, layer or object the node's values, groups and scene. */
bool tw_godot_describe(tw_godot_reader *reader, const tw_godot_node *node,
                       tw_property_list *properties, const tw_extra **extras);

#endif
