/* For code that is there only to be fast. */
#ifndef TW_BASE_SPEED_H
#define TW_BASE_SPEED_H

#include <stdbool.h>
#include <stddef.h>

/* A build that asks for small code, with -Os, does without. */
#ifdef __OPTIMIZE_SIZE__
#define TW_TAKES_SHORTCUTS false
#else
#define TW_TAKES_SHORTCUTS true
#endif

/* How many items ahead a loop should ask for. */
#define TW_PREFETCH_DISTANCE 8

/* Asks the processor for memory that is about to be read. It need not all belong to anything. */
static inline void tw_prefetch(const void *start, size_t size)
{
#ifdef __GNUC__
    const size_t line = 64;
    for (size_t at = 0; TW_TAKES_SHORTCUTS && at < size; at += line)
        __builtin_prefetch((const char *)start + at);
#endif
    (void)start, (void)size;
}

#endif
