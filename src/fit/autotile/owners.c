#include "fit/autotile/owners.h"

bool tw_add_owners(tw_arena *scratch, tw_owners *owners, const tw_tileset *host,
                   const tw_brush_list *brushes)
{
    tw_table *by_id = tw_alloc(scratch, 1, sizeof *by_id);
    TW_CHECK(by_id && tw_table_put_number(scratch, &owners->by_tileset, TW_KEY(host), by_id));
    for (uint32_t i = brushes->count; i-- > 0;) {
        tw_brush *brush = brushes->items[i];
        for (uint32_t j = 0; j < brush->shapes.count; j++) {
            const tw_brush_shape *shape = brush->shapes.items[j];
            for (uint32_t k = 0; k < shape->choices.count; k++) {
                tw_tile_ref tile = shape->choices.items[k].tile;
                TW_CHECK(tile.tileset != host ||
                         tw_table_put_number(scratch, by_id, tile.id, brush));
            }
        }
    }
    return true;
}

uint32_t tw_owner_of(const tw_owners *owners, tw_tile_ref tile)
{
    const tw_table *by_id = tw_table_get_number(&owners->by_tileset, TW_KEY(tile.tileset));
    const tw_brush *brush = by_id ? tw_table_get_number(by_id, tile.id) : NULL;
    return brush ? brush->id : 0;
}
