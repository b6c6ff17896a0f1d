/* A tile layer that shows nothing but fog tiles is fog again. */
#include "fit/autotile/restore.h"
#include "model/cells.h"
#include "model/walk.h"

typedef struct {
    tw_restorer *work;
    size_t fog_cells;
    tw_table in_use; /* The tilesets that anything else still shows. */
} fog_finder;

static const uint32_t *value_of(const tw_restorer *work, tw_tile_ref tile)
{
    const tw_carried_fog *fog = tw_table_get_number(&work->fog, TW_KEY(tile.tileset));
    TW_CHECK(fog && fog->columns == tile.tileset->columns && tile.id < fog->values.count);
    return &fog->values.items[tile.id];
}

/* Quarters are bytes: top left, top right, bottom left, bottom right. */
static uint32_t orient(uint32_t value, uint32_t flags)
{
    if (flags & TW_FLIP_H)
        value = (value & 0x00FF00FFU) << 8 | (value >> 8 & 0x00FF00FFU);
    if (flags & TW_FLIP_V)
        value = value << 16 | value >> 16;
    if (flags & TW_ROTATE)
        value = (value >> 16 & 0xFFU) | (value & 0xFFU) << 8 | (value >> 8 & 0xFF0000U) |
                (value & 0xFF00U) << 16;
    return value;
}

static bool count_fog(void *context, int32_t x, int32_t y, tw_tile_ref tile)
{
    fog_finder *state = context;
    (void)x;
    (void)y;
    state->fog_cells++;
    return value_of(state->work, tile);
}

static bool restore_layer(void *context, tw_layer *layer)
{
    fog_finder *state = context;
    tw_restorer *work = state->work;
    state->fog_cells = 0;
    if (layer->kind != TW_LAYER_TILES || layer->placed.count ||
        tw_definition_is_read(work->project, layer->definition) ||
        !tw_each_cell(layer, count_fog, state) || state->fog_cells == 0)
        return true;
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        tw_chunk *chunk = layer->chunks.items[i];
        for (size_t j = 0; j < tw_area_size(chunk->area); j++) {
            tw_tile_ref tile = tw_chunk_tile(chunk, chunk->cells[j]);
            const uint32_t *value = value_of(work, tile);
            chunk->cells[j] = value ? orient(*value, tile.flags) : 0;
        }
        chunk->numbering = NULL;
    }
    layer->kind = TW_LAYER_VALUES;
    layer->is_fog = true;
    return tw_free_layer(work, layer);
}

static bool note_use(fog_finder *state, tw_tileset *tileset)
{
    return !tw_table_get_number(&state->work->fog, TW_KEY(tileset)) ||
           tw_table_put_number(&state->work->job->scratch, &state->in_use, TW_KEY(tileset),
                               tileset);
}

static bool note_tile(void *context, const tw_layer *layer, tw_tile_ref *tile)
{
    (void)layer;
    return note_use(context, tile->tileset);
}

static bool note_uses(fog_finder *state, tw_map *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const tw_layer *layer = map->layers.items[i];
        TW_CHECK(note_use(state, layer->tileset) &&
                 (!layer->definition || note_use(state, layer->definition->tileset)));
    }
    return tw_rewrite_tiles(state->work->arena, map, note_tile, state);
}

static bool is_spare(const fog_finder *state, const tw_tileset *tileset)
{
    return tw_table_get_number(&state->work->fog, TW_KEY(tileset)) &&
           !tw_table_get_number(&state->in_use, TW_KEY(tileset));
}

static void drop_tilesets(const fog_finder *state, tw_tileset_list *tilesets)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tilesets->count; i++) {
        if (!is_spare(state, tilesets->items[i]))
            tilesets->items[kept++] = tilesets->items[i];
    }
    tilesets->count = kept;
}

static void drop_ranges(const fog_finder *state, tw_numbering *numbering)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < numbering->ranges.count; i++) {
        if (!is_spare(state, numbering->ranges.items[i].tileset))
            numbering->ranges.items[kept++] = numbering->ranges.items[i];
    }
    numbering->ranges.count = kept;
}

bool tw_restore_fog(tw_restorer *work)
{
    const tw_map_list *maps = &work->project->maps;
    fog_finder state = {work};
    for (uint32_t i = 0; i < maps->count; i++)
        TW_CHECK(tw_each_layer(&maps->items[i]->layers, restore_layer, &state) &&
                 note_uses(&state, maps->items[i]));
    for (uint32_t i = 0; i < maps->count; i++) {
        drop_tilesets(&state, &maps->items[i]->tilesets);
        drop_ranges(&state, maps->items[i]->numbering);
    }
    drop_tilesets(&state, &work->project->tilesets);
    return true;
}
