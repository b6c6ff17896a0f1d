/* Cells get their brushes back by their tiles. */
#include "brush/grid.h"
#include "fit/autotile/restore.h"
#include "model/cells.h"
#include "model/walk.h"

typedef struct {
    tw_restorer *work;
    const tw_map *map;
} brander;

static tw_cell with_brush(tw_cell cell, uint32_t brush_id)
{
    if (cell == TW_CELL_EMPTY)
        return brush_id ? tw_cell_pack(TW_TILE_UNCHOSEN, brush_id, TW_CELL_UPDATED) : cell;
    return tw_cell_pack(cell, brush_id,
                        (cell & TW_ORIENTATION_BITS) | (brush_id ? TW_CELL_UPDATED : 0));
}

static void brand_chunk(const tw_owners *owners, const tw_chunk *chunk)
{
    tw_cell last = TW_CELL_EMPTY;
    tw_cell branded = TW_CELL_EMPTY;
    for (size_t i = 0; i < tw_area_size(chunk->area); i++) {
        if (chunk->cells[i] != last) {
            last = chunk->cells[i];
            uint32_t brush_id = tw_owner_of(owners, tw_chunk_tile(chunk, last));
            branded = brush_id ? with_brush(last, brush_id) : last;
        }
        chunk->cells[i] = branded;
    }
}

/* Which copy of a kit the map's own tilesets are of. */
static int64_t kit_in_map(const brander *state, int64_t saved)
{
    const tw_tileset_list *tilesets = &state->map->tilesets;
    for (uint32_t i = 0; i < tilesets->count; i++) {
        const int64_t *kit = tw_table_get_number(&state->work->kits, TW_KEY(tilesets->items[i]));
        if (kit && (*kit & UINT32_MAX) == saved)
            return *kit;
    }
    return saved;
}

/* A cell that shows another tile by now has been painted over. */
static bool restore_odd_cells(const brander *state, tw_layer *layer, const tw_carried_cells *odd)
{
    int64_t kit = kit_in_map(state, odd->kit);
    tw_chunk_finder grid;
    TW_CHECK(
        tw_chunk_finder_make(&state->work->job->scratch, state->map, layer, TW_ALL_CELLS, &grid));
    for (uint32_t i = 0; i < odd->cells.count; i++) {
        tw_odd_cell entry = odd->cells.items[i];
        const tw_chunk *chunk = tw_find_chunk(&grid, entry.x, entry.y);
        tw_cell *cell = chunk ? tw_chunk_cell(chunk, entry.x, entry.y) : NULL;
        if (cell && tw_shown_id(tw_chunk_tile(chunk, *cell)) == entry.shown)
            *cell = with_brush(*cell, tw_restored_id(state->work, kit, entry.brush_id));
    }
    return true;
}

static bool brand_layer(void *context, tw_layer *layer)
{
    const brander *state = context;
    if (layer->kind != TW_LAYER_TILES)
        return true;
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        brand_chunk(&state->work->owners, layer->chunks.items[i]);
    tw_carried_cells odd;
    bool is_found = false;
    TW_CHECK(tw_take_from_layer(state->work->job, state->map, layer, &tw_carried_cells_type, &odd,
                                &is_found));
    return !is_found || restore_odd_cells(state, layer, &odd);
}

bool tw_restore_cells(tw_restorer *work, tw_map *map)
{
    return work->owners.by_tileset.count == 0 ||
           tw_each_layer(&map->layers, brand_layer, &(brander){work, map});
}
