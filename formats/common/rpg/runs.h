/* RPG Map Editor's run lists: an entry below -1 says how often the next one repeats. */
#ifndef TW_COMMON_RPG_RUNS_H
#define TW_COMMON_RPG_RUNS_H

#include "model/cell_grid.h"

enum {
    TW_RPG_EMPTY = -1
};

/* In a grid an entry is stored exclusive-or `nothing`, the entry of a cell that holds nothing, so
 * that those are the zeros. */

/* How many of a layer's cells hold something, at most. */
uint64_t tw_rpg_count_cells(const tw_int_list *runs, int32_t nothing);

/* Fills a grid as the editor would, with a warning for each irregularity. */
bool tw_rpg_unpack_runs(const tw_int_list *runs, int32_t nothing, tw_cell_grid *grid,
                        const char *where);

bool tw_rpg_pack_runs(tw_arena *arena, tw_cell_grid *grid, int32_t nothing, tw_int_list *runs);

/* Between a stored fog value and the model's. Storing drops the top left quarter's lowest bit. */
uint32_t tw_rpg_unpack_fog(int32_t stored);
int32_t tw_rpg_pack_fog(uint32_t value);

#endif
