/* Finding which of many boxes touch another, at a cost that follows how many do. */
#ifndef TW_DRAW_INDEX_H
#define TW_DRAW_INDEX_H

#include "base/arena.h"
#include "draw/affine.h"

typedef struct {
    uint32_t count;
    tw_box *nodes;     /* A binary tree: node n holds 2n and 2n + 1, and leaves start at `count`. */
    uint32_t *numbers; /* For each leaf, its box's place in the list that was given. */
    uint64_t *marks;
    uint32_t *found; /* The result of the last search, ascending. */
} tw_index;

bool tw_index_build(tw_arena *arena, const tw_box *boxes, uint32_t count, tw_index *index);

/* Fills `found` and returns how many there are. */
uint32_t tw_index_search(tw_index *index, tw_box box);

/* Whether a search would find any. */
bool tw_index_touches(const tw_index *index, tw_box box);

#endif
