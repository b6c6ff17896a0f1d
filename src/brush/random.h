/* Random numbers that are the same on every platform. */
#ifndef TW_BRUSH_RANDOM_H
#define TW_BRUSH_RANDOM_H

#include <stdbool.h>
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

/* The seed that brushes pick among tiles with. */
#define TW_CHOICE_SEED 1000000

/* 31 bits for picking among tiles. They are those of LDtk's hash, so that a rule whose seed is the
 * same picks the same tiles. LDtk multiplies doubles, hence the rounding to 53 bits. */
static inline uint32_t tw_choice_at(uint32_t seed, int64_t x, int64_t y)
{
    uint32_t sum = seed + (uint32_t)x * 374761393U + (uint32_t)y * 668265263U;
    uint64_t product = (uint64_t)(sum ^ (sum >> 13 | (sum >> 31 ? ~0U << 19 : 0))) * 1274126177U;
    uint32_t low = (uint32_t)(int64_t)(double)(int64_t)product;
    return low ^ (low >> 16 | (low >> 31 ? ~0U << 16 : 0));
}

#endif
