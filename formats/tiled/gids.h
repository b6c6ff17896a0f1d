/* Gids: a tile's number in a Tiled map, with its orientation in the top bits. */
#ifndef TW_TILED_GIDS_H
#define TW_TILED_GIDS_H

#include "base/job.h"
#include "model/cells.h"

enum {
    TW_TILED_ORIENTATION_SHIFT = 29
};

/* A cell's orientation bits for each value of a gid's top three. */
const uint32_t *tw_tiled_orientations(tw_projection projection);

/* Between gids and their bytes in base64 data, lowest first. It is its own reverse. */
void tw_tiled_swap_bytes(uint32_t *gids, size_t count);

/* A tileset of the file being written. */
typedef struct {
    const tw_tileset *tileset;
    uint32_t first_gid;
    uint64_t needed; /* One more than its highest id in use. */
    uint32_t index;
} tw_tiled_slot;

/* The gids of the file being written. Note every tile, settle, and then ask for gids. */
typedef struct {
    tw_job *job;
    TW_LIST(tw_tiled_slot *) slots;
    tw_table slots_by_tileset;
    uint32_t highest_stray; /* Of tiles without a tileset. */
    uint32_t flags[8];      /* A gid's top bits for each value of a cell's. */

    /* What each tile id of one numbering is, so that a cell costs one look-up. */
    const tw_numbering *numbering;
    uint32_t *known;
    uint16_t *known_ids;
    size_t known_count;
} tw_tiled_gids;

/* Starts on a map, or on a template if `map` is NULL. `gids` is zeroed or was used before. */
bool tw_tiled_gids_begin(tw_tiled_gids *gids, tw_job *job, const tw_map *map);
bool tw_tiled_note_tile(tw_tiled_gids *gids, tw_tile_ref tile);
bool tw_tiled_note_cells(tw_tiled_gids *gids, const tw_chunk *chunk);

/* Keeps the first gids of the map's numbering if every tile fits them, and else renumbers. */
bool tw_tiled_gids_settle(tw_tiled_gids *gids, const tw_map *map);

uint32_t tw_tiled_gid(const tw_tiled_gids *gids, tw_tile_ref tile);

/* The gids of `count` cells of a chunk, from the index `start`. */
void tw_tiled_cell_gids(tw_tiled_gids *gids, const tw_chunk *chunk, size_t start, size_t count,
                        uint32_t *result);

#endif
