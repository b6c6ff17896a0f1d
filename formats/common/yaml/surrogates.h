/* Unity escapes an emoji as JSON does, as "\uD83D\uDE00", which YAML does not allow. */
#ifndef TW_COMMON_YAML_SURROGATES_H
#define TW_COMMON_YAML_SURROGATES_H

#include "base/arena.h"

/* `text`, or a copy in which each such pair within double quotes is one escape, "\U0001F600". */
const char *tw_yaml_join_surrogates(tw_arena *arena, const char *text);

#endif
