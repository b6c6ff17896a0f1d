#include "common/json_scan.h"

#include <string.h>

/* `at` is at the opening quote. Returns the closing one, or the end of the text. */
static const char *string_end(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at;
}

/* `at` is at an opening bracket. Returns what follows its partner, or NULL if it has none. */
static const char *skip_container(const char *at)
{
    for (size_t depth = 0; *at; at += strcspn(at, "\"[]{}")) {
        if (*at == '"')
            at = string_end(at);
        else if (*at == '[' || *at == '{')
            depth++;
        else if (--depth == 0)
            return at + 1;
        at += *at != '\0';
    }
    return NULL;
}

bool tw_json_is_closed(const char *text)
{
    const char *start = strpbrk(text, "[{");
    return !start || skip_container(start);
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

bool tw_json_has_key(const char *text, const char *const *keys)
{
    text = tw_json_skip_space(text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    TW_CHECK(*text == '{');
    for (const char *at = text + 1; at;) {
        at += strcspn(at, "\"[{}");
        if (*at == '[' || *at == '{') {
            at = skip_container(at);
            continue;
        }
        TW_CHECK(*at == '"');
        const char *close = string_end(at);
        TW_CHECK(*close);
        if (value_of_key(at, close, keys))
            return true;
        at = close + 1;
    }
    return false;
}

/* An array that is empty, or whose brackets do not match, is left for cJSON to judge. */
static const char *end_of_liftable(const char *value)
{
    TW_CHECK(value && *value == '[' && *tw_json_skip_space(value + 1) != ']');
    const char *end = skip_container(value);
    return end && end[-1] == ']' ? end : NULL;
}

bool tw_json_lift(tw_arena *arena, const char *text, size_t size, const char *const *keys,
                  tw_buffer *slim, tw_span_list *lifted)
{
    const char *copied = text;
    size_t arrays = 0;
    for (const char *at = text + strcspn(text, "\"["); *at; at += strcspn(at, "\"[")) {
        if (*at == '[') {
            arrays++;
            at++;
            continue;
        }
        const char *close = string_end(at);
        if (!*close)
            break;
        const char *value = value_of_key(at, close, keys);
        const char *end = end_of_liftable(value);
        at = end ? end : close + 1;
        if (!end)
            continue;
        tw_span span = {value, end, arrays};
        TW_CHECK(TW_PUSH(arena, *lifted, span));
        TW_CHECK(tw_buffer_add(slim, copied, (size_t)(value + 1 - copied)));
        copied = end - 1;
    }
    return tw_buffer_add(slim, copied, size - (size_t)(copied - text));
}
