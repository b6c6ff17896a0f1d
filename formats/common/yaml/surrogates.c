#include "common/yaml/surrogates.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/check.h"

enum {
    DIGITS = 4,
    HALF_LENGTH = sizeof "\\uD83D" - 1,
    PAIR_LENGTH = 2 * HALF_LENGTH,
    FIRST_HIGH = 0xD800,
    FIRST_LOW = 0xDC00,
    HALVES = 0x400 /* Of each of the two kinds. */
};

/* Which of the halves from `first` on the escape at `at` stands for, or else HALVES. */
static unsigned read_half(const char *at, unsigned first)
{
    char digits[DIGITS + 1] = "";
    if (strncmp(at, "\\u", 2) == 0)
        memcpy(digits, at + 2, strnlen(at + 2, DIGITS));
    unsigned half = (unsigned)strtoul(digits, NULL, 16) - first;
    return half < HALVES ? half : HALVES;
}

typedef struct {
    const char *from;
    char *to;
} copier;

static void copy(copier *text, size_t length)
{
    memcpy(text->to, text->from, length);
    text->from += length;
    text->to += length;
}

static void copy_escape(copier *text)
{
    unsigned high = read_half(text->from, FIRST_HIGH);
    unsigned low = high < HALVES ? read_half(text->from + HALF_LENGTH, FIRST_LOW) : HALVES;
    if (low == HALVES) {
        copy(text, strnlen(text->from, 2));
        return;
    }
    text->to += snprintf(text->to, PAIR_LENGTH, "\\U%08X", 0x10000 + high * HALVES + low);
    text->from += PAIR_LENGTH;
}

/* From the opening quote to the closing one. Within single quotes, two stand for one. */
static void copy_quoted(copier *text)
{
    char quote = *text->from;
    do {
        copy(text, 1);
        while (*text->from && *text->from != quote) {
            if (quote == '"' && *text->from == '\\')
                copy_escape(text);
            else
                copy(text, 1);
        }
        copy(text, *text->from != '\0');
    } while (quote == '\'' && *text->from == quote);
}

static bool is_quote(char letter)
{
    return letter == '"' || letter == '\'';
}

/* Unity starts a line for each string, with its key or with the dash of a list. */
static void copy_entry(copier *text)
{
    copy(text, strspn(text->from, " -"));
    if (!is_quote(*text->from)) {
        copy(text, strcspn(text->from, ":\n"));
        if (strncmp(text->from, ": ", 2) == 0)
            copy(text, 2);
    }
    if (is_quote(*text->from))
        copy_quoted(text);
    copy(text, strcspn(text->from, "\n"));
    copy(text, *text->from != '\0');
}

const char *tw_yaml_join_surrogates(tw_arena *arena, const char *text)
{
    if (!strstr(text, "\\uD") && !strstr(text, "\\ud"))
        return text;
    char *joined = tw_alloc(arena, strlen(text) + 1, 1);
    TW_CHECK(joined);
    for (copier rest = {text, joined}; *rest.from;)
        copy_entry(&rest);
    return joined;
}
