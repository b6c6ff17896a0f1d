/* Random numbers from integer arithmetic alone, so that every platform gets the same. */
#ifndef TW_BRUSH_RANDOM_H
#define TW_BRUSH_RANDOM_H

#include <stdint.h>

/* SplitMix64's finaliser. */
static inline uint64_t tw_scramble(uint64_t bits)
{
    bits += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* The random bits that belong to a position. */
static inline uint64_t tw_random_at(uint64_t seed, int64_t x, int64_t y)
{
    return tw_scramble(tw_scramble(seed) ^ ((uint64_t)y << 32 | (uint32_t)x));
}

#endif
