/* Skimming JSON text without parsing it. Every text here has a 0 after its last byte. */
#ifndef TW_COMMON_JSON_SCAN_H
#define TW_COMMON_JSON_SCAN_H

#include "base/buffer.h"

typedef struct {
    const char *start, *end;
    size_t array_number; /* How many arrays that were not lifted begin before this one. */
    bool is_ascii;
} tw_span;

typedef TW_LIST(tw_span) tw_span_list;

static inline const char *tw_json_skip_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

/* The text after its byte order mark, if it has one. */
const char *tw_json_skip_mark(const char *text);

/* For probes: whether the text is an object with one of `keys` (as in "a|b") at its top
 * level. The text may be cut short. */
bool tw_json_has_key(const char *text, const char *keys);

/* An item of an array, or a member of an object. The key has its quotes. */
typedef struct {
    tw_span key, value;
} tw_json_item;

/* Steps through the text of an array or object, from a zeroed `item`. It stops at the end, and at
 * anything that cannot be an item. */
bool tw_json_next_item(const tw_span *container, tw_json_item *item);
bool tw_json_key_is(const tw_json_item *item, const char *key);

/* Copies `text` to `slim` with each array under one of `keys` emptied, and lists those arrays. */
bool tw_json_lift(tw_arena *arena, const char *text, size_t size, const char *const *keys,
                  tw_buffer *slim, tw_span_list *lifted);

#endif
