/* Memory that is freed all at once, and lists that grow in it. */
#ifndef TW_BASE_ARENA_H
#define TW_BASE_ARENA_H

#include <stdarg.h>
#include <stdlib.h>
#include <tileweave/options.h>

#include "base/check.h"

typedef struct tw_arena_block tw_arena_block;

typedef struct {
    tw_allocator allocator;
    tw_arena_block *blocks;
    char *next;
    size_t room;
    size_t next_block_size;
} tw_arena;

/* An empty arena. A NULL allocator means malloc. */
tw_arena tw_arena_make(const tw_allocator *allocator);
void tw_arena_free(tw_arena *arena);

/* `count` items, zeroed or not. Never NULL on success, even for none. */
void *tw_alloc(tw_arena *arena, size_t count, size_t item_size);
void *tw_alloc_uninitialised(tw_arena *arena, size_t count, size_t item_size);
void *tw_copy(tw_arena *arena, const void *items, size_t count, size_t item_size);

const char *tw_copy_string(tw_arena *arena, const char *text);
char *tw_copy_text(tw_arena *arena, const char *text, size_t length); /* Adds the final 0. */
char *tw_sprintf(tw_arena *arena, const char *format, ...) TW_PRINTF(2, 3);
char *tw_vsprintf(tw_arena *arena, const char *format, va_list arguments) TW_PRINTF(2, 0);

/* Any TW_LIST, whatever its items. */
typedef struct {
    void *items;
    uint32_t count;
    uint32_t capacity;
} tw_any_list;

/* For the macros below. A list whose capacity is under its count only borrows its items, and
 * gets a copy before it grows. */
bool tw_list_reserve(tw_arena *arena, void *list, size_t wanted, size_t item_size);
bool tw_list_grow(tw_arena *arena, void *list, size_t item_size); /* For one more item. */

/* These take any TW_LIST, name it more than once, and give false if memory runs out. */
#define TW_RESERVE(arena, list, wanted)                                                            \
    tw_list_reserve(arena, &(list), wanted, sizeof *(list).items)
#define TW_PUSH(arena, list, item)                                                                 \
    (((list).count < (list).capacity || tw_list_grow(arena, &(list), sizeof *(list).items)) &&     \
     ((list).items[(list).count] = (item), ++(list).count, true))

/* Keeps the items for which `condition` is true, in their order. It sees their index as `i`. */
#define TW_KEEP_IF(list, i, condition)                                                             \
    do {                                                                                           \
        uint32_t kept_count = 0;                                                                   \
        for (uint32_t i = 0; (i) < (list).count; (i)++) {                                          \
            if (condition)                                                                         \
                (list).items[kept_count++] = (list).items[i];                                      \
        }                                                                                          \
        (list).count = kept_count;                                                                 \
    } while (0)

/* Unlike qsort, this takes an empty list, whose items may be NULL. */
#define TW_SORT(list, compare)                                                                     \
    ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)

#endif
