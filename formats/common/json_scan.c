#include "common/json_scan.h"

#include <string.h>

#include "base/names.h"
#include "common/json_skim.h"

/* `at` is at the opening quote. Returns the closing one, or the end of the text. */
static const char *string_end(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at;
}

/* If the string between these quotes is one of `keys` and has a value, where that starts. */
static const char *value_of_key(const char *open, const char *close, const char *const *keys)
{
    size_t length = (size_t)(close - open - 1);
    for (; *keys; keys++) {
        if (**keys == open[1] && strncmp(*keys, open + 1, length) == 0 && !(*keys)[length]) {
            const char *colon = tw_json_skip_space(close + 1);
            return *colon == ':' ? tw_json_skip_space(colon + 1) : NULL;
        }
    }
    return NULL;
}

const char *tw_json_skip_mark(const char *text)
{
    return text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}

bool tw_json_has_key(const char *text, const char *keys)
{
    text = tw_json_skip_space(tw_json_skip_mark(text));
    TW_CHECK(*text == '{');
    const char *end = text + strlen(text);
    for (const char *at = text + 1; at;) {
        at += strcspn(at, "\"[{}");
        if (*at == '[' || *at == '{') {
            at = tw_json_skim(at, end).end;
            continue;
        }
        TW_CHECK(*at == '"');
        const char *close = string_end(at);
        TW_CHECK(*close);
        if (tw_name_index_sized(keys, at + 1, (size_t)(close - at - 1)) >= 0 &&
            *tw_json_skip_space(close + 1) == ':')
            return true;
        at = close + 1;
    }
    return false;
}

/* Finds the value that starts at `at`, after any white space, and ends before `limit`. */
static bool find_value(const char *at, const char *limit, tw_span *value)
{
    at = tw_json_skip_space(at);
    TW_CHECK(at < limit);
    *value = (tw_span){at};
    if (*at == '[' || *at == '{')
        value->end = tw_json_skim(at, limit).end;
    else
        value->end = *at == '"' ? string_end(at) + 1 : at + strcspn(at, ",]} \t\r\n");
    return value->end && value->end > at && value->end < limit;
}

bool tw_json_next_item(const tw_span *container, tw_json_item *item)
{
    const char *at = item->value.end ? tw_json_skip_space(item->value.end) : container->start;
    tw_json_item next = {0};
    TW_CHECK(!item->value.end || *at == ',');
    if (*container->start == '{') {
        TW_CHECK(find_value(at + 1, container->end, &next.key) && *next.key.start == '"');
        at = tw_json_skip_space(next.key.end);
        TW_CHECK(*at == ':');
    }
    TW_CHECK(find_value(at + 1, container->end, &next.value));
    *item = next;
    return true;
}

bool tw_json_key_is(const tw_json_item *item, const char *key)
{
    size_t length = strlen(key);
    return item->key.start && (size_t)(item->key.end - item->key.start) == length + 2 &&
           memcmp(item->key.start + 1, key, length) == 0;
}

/* An array that is empty, or whose brackets do not match, is left for cJSON to judge. */
static tw_json_extent extent_of_liftable(const char *value, const char *text_end)
{
    if (!value || *value != '[' || *tw_json_skip_space(value + 1) == ']')
        return (tw_json_extent){0};
    tw_json_extent extent = tw_json_skim(value, text_end);
    return extent.end && extent.end[-1] == ']' ? extent : (tw_json_extent){0};
}

bool tw_json_lift(tw_arena *arena, const char *text, size_t size, const char *const *keys,
                  tw_buffer *slim, tw_span_list *lifted)
{
    const char *copied = text;
    size_t arrays = 0;
    for (const char *at = text + strcspn(text, "\"["); at < text + size; at += strcspn(at, "\"[")) {
        if (*at == '[') {
            arrays++;
            at++;
            continue;
        }
        const char *close = string_end(at);
        if (!*close)
            break;
        const char *value = value_of_key(at, close, keys);
        tw_json_extent extent = extent_of_liftable(value, text + size);
        at = extent.end ? extent.end : close + 1;
        if (!extent.end)
            continue;
        tw_span span = {value, extent.end, arrays, extent.is_ascii};
        TW_CHECK(TW_PUSH(arena, *lifted, span));
        TW_CHECK(tw_buffer_add(slim, copied, (size_t)(value + 1 - copied)));
        copied = extent.end - 1;
    }
    return tw_buffer_add(slim, copied, size - (size_t)(copied - text));
}
