#ifndef TW_BASE_PREFETCH_H
#define TW_BASE_PREFETCH_H

#include <stddef.h>

/* How many items ahead a loop should ask for. */
#define TW_PREFETCH_DISTANCE 8

/* Asks the processor for memory that is about to be read. It need not all belong to anything. */
static inline void tw_prefetch(const void *start, size_t size)
{
#ifdef __GNUC__
    const size_t line = 64;
    for (size_t at = 0; at < size; at += line)
        __builtin_prefetch((const void *)((size_t)start + at));
#endif
    (void)start, (void)size;
}

#endif
