/* The hash and the noise that rules draw on. They must equal LDtk's to the last bit. */
#ifndef TW_RULES_CHANCE_H
#define TW_RULES_CHANCE_H

#include <stdint.h>

/* From 0 to just under `count`; 0 if `count` is 0. */
int64_t tw_rule_hash(int64_t seed, int32_t x, int32_t y, int64_t count);

/* Perlin noise about 0. */
double tw_rule_noise(double seed, double x, double y, double octaves);

#endif
