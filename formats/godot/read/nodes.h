/* A scene's tree of nodes, with the scenes that it inherits and instances filled in. */
#ifndef TW_GODOT_NODES_H
#define TW_GODOT_NODES_H

#include "draw/affine.h"
#include "godot/files.h"

typedef struct tw_godot_node tw_godot_node;

/* The level, or a CanvasLayer or ParallaxBackground, which is drawn apart from it. */
typedef struct {
    int32_t layer;  /* They are stacked by this. The level has 0. */
    tw_color color; /* Of its CanvasModulate. */
    tw_point scroll_scale;
} tw_godot_canvas;

struct tw_godot_node {
    const char *name, *type;
    const char *path;      /* From the root, which is ".". */
    const char *scene;     /* The res:// path of the scene that it is an instance of, or "". */
    tw_godot_value groups; /* An array, with those of base scenes. */
    tw_godot_value values; /* Those of base scenes come first. */
    bool is_godot_3;
    size_t nesting;    /* How many instances it lies within. Their roots lie outside them. */
    size_t set_at;     /* The same for the outermost scene that sets values of it. */
    bool has_tile_map; /* It or a node below it is a TileMap or a TileMapLayer. */
    tw_godot_node *parent;
    TW_LIST(tw_godot_node *) children;
    tw_table children_by_name;
    size_t depth;

    /* With those of its ancestors counted in. */
    tw_affine transform;
    tw_color modulate;
    int32_t z_index;
    bool is_visible;
    tw_point parallax;
    tw_godot_canvas *canvas; /* That of the nearest canvas layer, or else of the root. */

    tw_godot_canvas own_canvas;
    bool sorts_children; /* By y. */
};

/* The root of a scene. */
tw_godot_node *tw_godot_read_nodes(tw_godot_reader *reader, const tw_godot_file *file);

/* The root of an instance of the scene that an ExtResource(...) names. */
tw_godot_node *tw_godot_instantiate(tw_godot_reader *reader, const tw_godot_value *link);

bool tw_godot_is_tile_map(const tw_godot_node *node);

/* A Transform2D, or no change for anything else. */
tw_affine tw_godot_transform(const tw_godot_value *value);

/* That which a node's values give it within its parent. */
tw_affine tw_godot_own_transform(const tw_godot_value *values);

#endif
