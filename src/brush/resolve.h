/* Brush cells: adding them to layers, and choosing their tiles. */
#ifndef TW_BRUSH_RESOLVE_H
#define TW_BRUSH_RESOLVE_H

#include <tileweave/project.h>

#include "base/job.h"

/* Like tw_layer_add_numbers, with a brush id for each cell, 0 for none. A brush cell whose number
 * is 0 is resolved at the end of the load; any other keeps that tile. `brush_ids` is not kept. */
bool tw_layer_add_brush_cells(tw_arena *arena, tw_map *map, tw_layer *layer, tw_rect area,
                              uint32_t *numbers, const uint16_t *brush_ids);

/* Chooses a tile for every brush cell without TW_CELL_UPDATED, or for all of them under the
 * `resolve` option, and warns of unknown brushes. Every load ends with this. */
bool tw_resolve_project(tw_job *job, tw_project *project);

/* The same for every brush cell of one layer, whatever it has stored. */
bool tw_resolve_afresh(tw_job *job, tw_project *project, tw_map *map, tw_layer *layer);

bool tw_chunk_has_brush_cells(const tw_chunk *chunk);

#endif
