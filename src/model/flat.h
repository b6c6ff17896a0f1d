/* A struct with all that it leads to, laid out in one block of bytes. A copy of it takes one memcpy
 * and an addition for each pointer, where a copy by the schema visits every field. */
#ifndef TW_MODEL_FLAT_H
#define TW_MODEL_FLAT_H

#include "model/schema.h"

typedef struct {
    const char *bytes; /* The struct comes first. A pointer holds its target's offset. */
    size_t size;
    const size_t *pointers; /* The offset of each. */
    size_t pointer_count;
} tw_flat;

/* Links are followed, and what several pointers lead to is kept once. `item` must hold no cells.
 * The result lies in `scratch`. */
bool tw_flatten(tw_arena *scratch, const tw_type *type, const void *item, tw_flat *flat);

/* The struct again. It shares nothing with `flat`. */
void *tw_unflatten(tw_arena *arena, const tw_flat *flat);

#endif
