/* Tables of finished cells, so that resolving a layer seldom needs the general way of choosing a
 * tile and finding its id. They fill as that meets each mask for the first time. */
#ifndef TW_BRUSH_SHORTCUTS_H
#define TW_BRUSH_SHORTCUTS_H

#include "brush/mask.h"
#include "brush/store.h"

/* A finished cell has the Updated bit, so these can stand in place of one. */
enum {
    TW_UNKNOWN_CELL = 0,
    TW_KEEP_CELL = 1,
    TW_FIRST_LOTTERY = 2 /* From here on, an index into `lotteries`. */
};

/* A finished cell for each share of a shape's choices. */
typedef TW_LIST(tw_cell) tw_lottery;

typedef struct {
    tw_cell cells[TW_MASK_COUNT];
    const uint8_t *joins; /* By content; NULL if the brush joins only itself inside a layer. */
} tw_shortcut;

enum {
    TW_CELL_STATES = 0x2000
};

/* A cell's brush id with its Updated bit. */
static inline uint32_t tw_cell_state(tw_cell cell)
{
    return cell >> 16 & (TW_CELL_STATES - 1);
}

typedef struct {
    tw_shortcut *by_state[TW_CELL_STATES];
    tw_shortcut unknown, keep;
    TW_LIST(tw_shortcut *) learnt;
    TW_LIST(tw_lottery) lotteries;
    tw_table lotteries_by_shape;
    tw_numbering *numbering; /* The one that the cells are in. */
} tw_shortcuts;

/* Forgets the cells if they are in another numbering. */
void tw_shortcuts_renumber(tw_shortcuts *shortcuts, tw_numbering *numbering);

/* Learns what becomes of cells in that state with that mask, if a table can say. */
bool tw_shortcuts_learn(tw_shortcuts *shortcuts, tw_store *store, const tw_brush *brush,
                        uint32_t state, uint8_t mask);

#endif
