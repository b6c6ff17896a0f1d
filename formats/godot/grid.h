/* Where a tile map's cells lie, and the model's projection that matches. */
#ifndef TW_GODOT_GRID_H
#define TW_GODOT_GRID_H

#include <tileweave/query.h>

#include "godot/read/nodes.h"

/* The values of a TileSet's tile_shape. */
enum {
    TW_GODOT_SQUARE,
    TW_GODOT_ISOMETRIC,
    TW_GODOT_HALF_OFFSET_SQUARE,
    TW_GODOT_HEXAGON
};

/* Where a picture is in its cell. Godot 4 has only the first. */
typedef enum {
    TW_GODOT_CENTERED,
    TW_GODOT_FROM_TOP_LEFT, /* Its top left corner is there. */
    TW_GODOT_FROM_CENTER,
    TW_GODOT_FROM_BOTTOM_LEFT,
    TW_GODOT_CENTERED_3_0 /* Centred as if it were neither flipped nor transposed. */
} tw_godot_anchor;

typedef struct {
    tw_projection projection;
    tw_point cell;
    int32_t hex_side;
    bool staggers_x, staggers_even;
    bool is_custom; /* No projection has its cells. */
    int32_t layout; /* Godot 4's tile_layout, if it needs its cells renumbered; else 0. */

    /* From the model's cell numbers to the middle of that cell in the node's own pixels. Every odd
     * line lies `odd_shift` further on. */
    tw_affine to_pixels;
    tw_point odd_shift;

    tw_godot_anchor anchor;
    bool has_old_flips; /* As before Godot 3.2, where flips also move a picture that is oblong. */
} tw_godot_grid;

tw_godot_grid tw_godot_square_grid(tw_point cell);

/* From the values of a TileSet, and from those of a TileMap. Either may be NULL. */
tw_godot_grid tw_godot_grid_4(const tw_godot_value *tile_set);
tw_godot_grid tw_godot_grid_3(const tw_godot_value *tile_map);

/* The model's numbers for a cell. They differ from Godot's only in its stairs and diamonds. */
tw_cell_position tw_godot_renumber(const tw_godot_grid *grid, int32_t x, int32_t y);

tw_point tw_godot_cell_center(const tw_godot_grid *grid, tw_cell_position cell);

#endif
