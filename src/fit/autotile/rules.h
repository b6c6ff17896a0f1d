/* Auto-layer rules that draw what brushes draw. */
#ifndef TW_AUTOTILE_RULES_H
#define TW_AUTOTILE_RULES_H

#include "fit/autotile/hosts.h"

enum {
    TW_MOST_VALUES = 999 /* Above this, rules take a value for a group. */
};

/* A new definition of a value layer. */
typedef struct {
    tw_layer_def *definition;
    tw_host *host;
    tw_carried_layer *carried;
    bool has_settings; /* Those of one layer, so that no other can share it. */
    tw_layer_list layers;
} tw_brush_def;

/* rule_tiles.c: defines the rules, and turns the brush ids on the layers into values. */
bool tw_finish_brush_def(tw_hosts *hosts, const tw_brush_def *made);

/* A uid that nothing in the project has. */
bool tw_next_uid(tw_fit *fit, int32_t *uid);

/* Gives the definition a value and a group of rules for each brush, in their order. `*seed` is the
 * one with which the first rule that picks among tiles picks as its brush does. */
bool tw_define_brush_rules(tw_hosts *hosts, tw_layer_def *definition, const tw_brush_list *brushes,
                           int32_t *seed);

/* A hash of the values and rules, without what an editor tidies when it saves. */
int64_t tw_rules_fingerprint(const tw_layer_def *definition);

/* A hash of what the values look like in the editor, which their rules do not depend on. */
uint32_t tw_hash_value_looks(const tw_layer_def *definition);

#endif
