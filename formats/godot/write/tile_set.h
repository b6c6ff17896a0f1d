/* The TileSets that a project's maps need, and what a cell must hold to show a tile.
 *
 * A TileSet owns its grid, so there is one for each grid that a tile layer has, and in a large game
 * for each group of maps. Its file is shared with the scenes of other saves, which must stay
 * right. So the file's name holds a hash of all that cells depend on: the grid, which tilesets it
 * has, and where their tiles lie. Saves that agree on those write the same file, and no save can
 * renumber the tiles of a file that is there.
 */
#ifndef TW_GODOT_WRITE_TILE_SET_H
#define TW_GODOT_WRITE_TILE_SET_H

#include "godot/write/project.h"
#include "io/format.h"

/* In the alternative of a cell. */
enum {
    TW_GODOT_CELL_FLIP_H = 0x1000,
    TW_GODOT_CELL_FLIP_V = 0x2000,
    TW_GODOT_CELL_TRANSPOSE = 0x4000
};

typedef struct {
    uint16_t source, x, y, alternative;
} tw_godot_cell_value;

typedef struct tw_godot_set_plan tw_godot_set_plan;

typedef struct {
    tw_writer *writer; /* The caller sets these two. */
    const tw_godot_project *project;

    TW_LIST(tw_godot_set_plan *) sets;
    tw_table sets_by_layer;
    tw_table first_copies, groups_by_map; /* See tile_plan.h. */
} tw_godot_tile_sets;

/* Plans for every tile layer of the writer's project, and writes the .tres files and their images.
 * So no output may be open. A project without maps gets one TileSet, as the save's main file. */
bool tw_godot_write_tile_sets(tw_godot_tile_sets *sets);

/* NULL only if the layer is no tile layer of the project. */
const tw_godot_set_plan *tw_godot_tile_set_of(const tw_godot_tile_sets *sets,
                                              const tw_layer *layer);

/* The path of its .tres file. */
const char *tw_godot_tile_set_path(const tw_godot_set_plan *set);

/* Cells keep the model's numbers. This is what to add to the position of a TileMapLayer, so that
 * they lie at the model's pixels too. */
tw_point tw_godot_layer_origin(const tw_map *map, const tw_layer *layer);

/* For a tile of the layer's cells or placed tiles. False if the set has no such tile, as for one
 * that has no picture: the caller leaves the cell empty, and the plan has reported the loss. */
bool tw_godot_find_cell(const tw_godot_set_plan *set, tw_tile_ref tile, tw_godot_cell_value *cell);

#endif
