#include "model/identifier.h"
#include "base/check.h"
#include "base/text.h"

static bool is_letter_or_digit(char c)
{
    return tw_is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

const char *tw_identifier(tw_arena *arena, const char *name, const char *fallback)
{
    char *clean = tw_alloc(arena, strlen(name) + 2, 1);
    TW_CHECK(clean);
    size_t length = 0;
    size_t kept = 0; /* Without the underscore that signs at the end would leave. */
    for (const char *c = name; *c; c++) {
        bool is_plain = is_letter_or_digit(*c);
        if (length ? !is_plain && clean[length - 1] != '_' : *c == '_' || tw_is_digit(*c))
            clean[length++] = '_';
        if (is_plain)
            clean[length++] = *c;
        if (is_plain || *c == '_')
            kept = length;
    }
    clean[kept] = 0;
    return kept ? clean : fallback;
}

const char *tw_join_names(tw_arena *arena, const char *name, const char *addition)
{
    const char *joined = tw_sprintf(arena, "%s_%s", name, addition);
    TW_CHECK(joined);
    return tw_identifier(arena, joined, "_");
}
