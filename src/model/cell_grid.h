/* A layer's worth of numbers while they are filled in, in any order. They start as 0.
 *
 * A dense grid is one array. A sparse one has only short strips of the rows that are written to,
 * so that a few tiles far apart cost a few tiles.
 */
#ifndef TW_MODEL_CELL_GRID_H
#define TW_MODEL_CELL_GRID_H

#include <tileweave/project.h>

#include "base/job.h"

typedef struct {
    tw_rect area;
    uint32_t *numbers;
} tw_grid_piece;

typedef struct {
    tw_job *job;
    tw_arena *arena;
    int32_t width, height;
    TW_LIST(tw_grid_piece *) pieces;
    tw_table strips;
    tw_grid_piece *recent;
} tw_cell_grid;

/* Whether a grid in which `used` cells will be written is better sparse. */
bool tw_is_mostly_empty(int32_t width, int32_t height, uint64_t used);

/* Engines expect a finite layer to be one chunk. So a reader leaves gaps only in a map whose
 * layers together are this large. */
bool tw_is_vast(int32_t width, int32_t height, uint32_t layer_count);

/* Its cells count against the job's limit as they come to be. */
bool tw_cell_grid_begin(tw_cell_grid *grid, tw_job *job, tw_arena *arena, int32_t width,
                        int32_t height, bool is_sparse);

static inline bool tw_cell_grid_has(const tw_cell_grid *grid, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* 0 outside the grid. */
uint32_t tw_cell_grid_get(tw_cell_grid *grid, int64_t x, int64_t y);

/* The place of a cell that lies in the grid, or NULL if the job must stop. */
uint32_t *tw_cell_grid_at(tw_cell_grid *grid, int32_t x, int32_t y);

/* Orders `pieces` so that they give the cells row by row. */
void tw_cell_grid_sort(tw_cell_grid *grid);

/* Makes the pieces the chunks of a tile layer or a value layer: see tw_layer_add_numbers. */
bool tw_layer_add_grid(tw_map *map, tw_layer *layer, tw_cell_grid *grid);

#endif
