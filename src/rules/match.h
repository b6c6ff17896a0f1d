/* Whether a rule applies at a cell. */
#ifndef TW_RULES_MATCH_H
#define TW_RULES_MATCH_H

#include "base/table.h"
#include "model/rules.h"

enum {
    TW_RULE_FLIP_X = 1,
    TW_RULE_FLIP_Y = 2
};

/* The values that rules read. */
typedef struct {
    const tw_layer *layer;
    tw_table groups; /* The layer's tw_value_def for each value. */
    tw_table blocks; /* Which values and groups occur in each block of cells. */
} tw_rule_grid;

bool tw_rule_grid_make(tw_arena *scratch, const tw_layer *values, tw_rule_grid *grid);

/* The flips with which the rule matches, as the bits 1 << flips. `seed` is the layer's. */
unsigned tw_rule_matches(const tw_rule *rule, const tw_rule_grid *grid, int32_t seed, int32_t x,
                         int32_t y);

#endif
