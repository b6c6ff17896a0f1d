/* Auto-layer rules, as LDtk defines them. */
#ifndef TW_MODEL_RULES_H
#define TW_MODEL_RULES_H

#include <tileweave/project.h>

typedef enum {
    TW_CHECKER_NONE,
    TW_CHECKER_HORIZONTAL,
    TW_CHECKER_VERTICAL
} tw_checker;

/* One outcome of a rule: a tile, or the tiles of a stamp. */
typedef struct {
    tw_int_list tile_ids;
} tw_rule_choice;

typedef struct {
    int32_t uid;
    bool is_active;
    int32_t size;
    tw_int_list pattern; /* size x size, row by row. */
    bool has_outside_value;
    int32_t outside_value; /* What cells outside the layer count as. */
    bool flips_x, flips_y;
    bool breaks_on_match;
    double chance;

    int32_t modulo_x, modulo_y;
    int32_t modulo_offset_x, modulo_offset_y;
    tw_checker checker;

    bool uses_noise;
    double noise_seed, noise_scale, noise_octaves;

    TW_LIST(tw_rule_choice *) choices;
    bool is_stamp;
    tw_point pivot;
    double alpha;
    int32_t offset_x, offset_y;
    int32_t random_x_min, random_x_max, random_y_min, random_y_max;
    const tw_extra *extras;
} tw_rule;

struct tw_rule_group {
    const char *name;
    int32_t uid;
    bool is_active, is_optional;
    tw_string_list biomes;
    bool needs_all_biomes;
    TW_LIST(tw_rule *) rules;
    const tw_extra *extras;
};

#endif
