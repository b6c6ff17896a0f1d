/* Autotile brushes. Every kind is the same data: the neighbours that join make a mask, a table
 * turns the mask into a shape, and the shape gives a tile. */
#ifndef TILEWEAVE_BRUSH_H
#define TILEWEAVE_BRUSH_H

#include <tileweave/tileset.h>

/* The bits of a mask. */
enum {
    TW_NORTH_WEST = 1,
    TW_NORTH = 2,
    TW_NORTH_EAST = 4,
    TW_WEST = 8,
    TW_EAST = 16,
    TW_SOUTH_WEST = 32,
    TW_SOUTH = 64,
    TW_SOUTH_EAST = 128
};

/* Which neighbours join, as bits. */
enum {
    TW_JOIN_SAME = 1,     /* Cells of the same brush. */
    TW_JOIN_EDGE = 2,     /* What lies outside the layer. */
    TW_JOIN_EMPTY = 4,    /* Empty cells. */
    TW_JOIN_TILES = 8,    /* Tiles that no brush placed. */
    TW_JOIN_BRUSHES = 16, /* Cells of any other brush. */
    /* Cells side by side join only if their columns of this brush start and end together. */
    TW_JOIN_EVEN_COLUMNS = 32
};

typedef struct {
    tw_tile_ref tile;  /* All zero to draw nothing. */
    uint32_t brush_id; /* If not 0, that brush chooses instead. */
    double weight;
} tw_brush_choice;

typedef TW_LIST(tw_brush_choice) tw_brush_choice_list;

/* Of several choices, the cell's position picks one. */
typedef struct tw_brush_shape {
    tw_brush_choice_list choices;
} tw_brush_shape;

typedef TW_LIST(tw_brush_shape *) tw_brush_shape_list;

typedef struct tw_brush {
    uint32_t id; /* As in cells: 1 to 4094, unique in the project. */
    const char *name;
    const char *kind; /* What it was made as, such as "floor". */
    tw_color color;

    uint32_t joins;
    tw_int_list joined_brushes; /* The ids of others that it joins too. */
    tw_byte_list table;         /* 256 indexes into `shapes`, by mask. */
    tw_brush_shape_list shapes;
    uint32_t random_flags; /* The orientation bits that the position picks too. */

    tw_property_list properties;
    const tw_extra *extras;
} tw_brush;

#endif
