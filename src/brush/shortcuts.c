#include "brush/shortcuts.h"

#include <string.h>

#include "brush/choose.h"
#include "brush/make.h"

enum {
    MOST_CHOICES = 64
};

void tw_shortcuts_renumber(tw_shortcuts *shortcuts, tw_numbering *numbering)
{
    if (numbering == shortcuts->numbering)
        return;
    for (uint32_t i = 0; i < shortcuts->learnt.count; i++)
        memset(shortcuts->learnt.items[i]->cells, 0, sizeof shortcuts->unknown.cells);
    shortcuts->lotteries.count = 0;
    shortcuts->lotteries_by_shape = (tw_table){0};
    shortcuts->numbering = numbering;
}

static tw_shortcut *shortcut_for(tw_shortcuts *shortcuts, tw_arena *scratch, const tw_brush *brush,
                                 uint32_t state)
{
    if (shortcuts->by_state[state] != &shortcuts->unknown)
        return shortcuts->by_state[state];
    tw_shortcut *added = tw_alloc(scratch, 1, sizeof *added);
    TW_CHECK(added && TW_PUSH(scratch, shortcuts->learnt, added));
    if ((brush->joins & ~(uint32_t)TW_JOIN_EDGE) != TW_JOIN_SAME || brush->joined_brushes.count) {
        uint8_t *joins = tw_alloc(scratch, TW_OUTSIDE, 1);
        TW_CHECK(joins);
        for (uint32_t content = 0; content < TW_OUTSIDE; content++)
            joins[content] = tw_brush_joins(brush, content);
        added->joins = joins;
    }
    shortcuts->by_state[state] = added;
    return added;
}

/* Leaves the lottery empty if a choice is not simply a tile that the numbering has room for. */
static bool fill_lottery(const tw_shortcuts *shortcuts, tw_store *store, const tw_brush *brush,
                         const tw_brush_shape *shape, tw_lottery *lottery)
{
    uint32_t shares[MOST_CHOICES] = {1};
    if (shape->choices.count > 1)
        tw_count_shares(shape, shares);
    for (uint32_t i = 0; i < shape->choices.count; i++) {
        tw_tile_ref tile = shape->choices.items[i].tile;
        uint32_t id = TW_TILE_UNCHOSEN;
        TW_CHECK(!tile.tileset || tw_store_find_id(store, shortcuts->numbering, tile, &id));
        if (shape->choices.items[i].brush_id || id >= TW_TILE_UNCHOSEN) {
            lottery->count = 0;
            break;
        }
        tw_cell cell = tw_cell_pack(id, brush->id, tile.flags | TW_CELL_UPDATED);
        for (uint32_t j = 0; j < shares[i]; j++)
            TW_CHECK(TW_PUSH(store->scratch, *lottery, cell));
    }
    return true;
}

/* What a table says for a shape. */
static const tw_cell *find_entry(tw_shortcuts *shortcuts, tw_store *store, const tw_brush *brush,
                                 const tw_brush_shape *shape)
{
    tw_cell *entry = tw_table_get_number(&shortcuts->lotteries_by_shape, TW_KEY(shape));
    if (entry)
        return entry;
    tw_lottery lottery = {0};
    entry = tw_alloc(store->scratch, 1, sizeof *entry);
    TW_CHECK(
        entry && fill_lottery(shortcuts, store, brush, shape, &lottery) &&
        tw_table_put_number(store->scratch, &shortcuts->lotteries_by_shape, TW_KEY(shape), entry));
    if (lottery.count == 1) {
        *entry = lottery.items[0];
    } else if (lottery.count > 1) {
        *entry = TW_FIRST_LOTTERY + shortcuts->lotteries.count;
        TW_CHECK(TW_PUSH(store->scratch, shortcuts->lotteries, lottery));
    }
    return entry;
}

bool tw_shortcuts_learn(tw_shortcuts *shortcuts, tw_store *store, const tw_brush *brush,
                        uint32_t state, uint8_t mask)
{
    const tw_brush_shape *shape = tw_brush_mask_shape(brush, mask);
    if (!shape || shape->choices.count > MOST_CHOICES || brush->random_flags ||
        brush->joins & TW_JOIN_EVEN_COLUMNS)
        return true;
    tw_shortcut *shortcut = shortcut_for(shortcuts, store->scratch, brush, state);
    const tw_cell *entry = shortcut ? find_entry(shortcuts, store, brush, shape) : NULL;
    TW_CHECK(entry);
    shortcut->cells[mask] = *entry;
    return true;
}
