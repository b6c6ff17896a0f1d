/* RPG Map Editor's data tree, which is the same in its XML and in its Unity assets. */
#ifndef TW_COMMON_RPG_TREE_H
#define TW_COMMON_RPG_TREE_H

#include "common/rpg/art.h"
#include "io/format.h"
#include "model/schema.h"

#define TW_RPG_VERSION "1.2.4"

/* A layer's place in the editor's list, as a property where that is not its place in the picture.
 */
#define TW_RPG_LIST_INDEX "ListIndex"

typedef enum {
    TW_RPG_GROUND,
    TW_RPG_OVERLAY,
    TW_RPG_OBJECTS,
    TW_RPG_FOG
} tw_rpg_layer_type;

typedef struct {
    tw_int_list runs;
    const char *name;
    const char *sorting_layer;
    double depth;
    int32_t sorting_order;
    tw_rpg_layer_type type;
    bool is_visible;

    bool has_fields; /* Any besides `runs`, which is all that old files have. */
    uint32_t index;  /* In the editor's list. */
} tw_rpg_layer;

typedef struct {
    const char *version;
    int32_t width, height;
    TW_LIST(tw_rpg_layer *) layers;
} tw_rpg_tree;

extern const char tw_rpg_layer_types[];

/* The fields after `Tiles`, by the editor's names and in its order. In the model the last three are
 * layer properties of the same names. */
extern const tw_attribute tw_rpg_layer_fields[];

/* Adds a layer with the editor's defaults. */
tw_rpg_layer *tw_rpg_add_layer(tw_arena *arena, tw_rpg_tree *tree);

/* Negative if the editor draws `a` behind `b`, and 0 if their orders and depths do not say. */
int tw_rpg_compare_layers(const tw_rpg_layer *a, const tw_rpg_layer *b);

/* Adds the tree to the reader's project as a map that is named after the file. */
bool tw_rpg_add_map(tw_reader *reader, tw_rpg_art *art, tw_rpg_tree *tree);

#endif
