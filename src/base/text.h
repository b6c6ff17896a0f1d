/* Numbers and colours as text. Within a job these do not depend on the caller's locale. */
#ifndef TW_BASE_TEXT_H
#define TW_BASE_TEXT_H

#include <string.h>
#include <tileweave/types.h>

enum {
    TW_NUMBER_SIZE = 32 /* Room for any number or colour and its final 0. */
};

/* For the short names that readers look up, this takes less time than a call of strcmp. */
static inline bool tw_equal(const char *a, const char *b)
{
    for (; *a == *b; a++, b++) {
        if (!*a)
            return true;
    }
    return false;
}

static inline bool tw_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool tw_starts_with_any_case(const char *text, const char *start);

/* What follows `start` in the text. NULL if it starts otherwise, or is NULL itself. */
static inline const char *tw_after(const char *text, const char *start)
{
    return text && tw_starts_with(text, start) ? text + strlen(start) : NULL;
}

static inline bool tw_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    return length >= strlen(end) && tw_equal(text + length - strlen(end), end);
}

static inline bool tw_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The place of `name` in a list that ends with NULL, or -1. */
int tw_index_of(const char *const *names, const char *name);

/* The same for an array of arrays of char, which has no NULL. */
#define TW_INDEX_IN(names, name)                                                                   \
    tw_index_in((const char *)(names), sizeof(names), sizeof *(names), name)
int tw_index_in(const char *names, size_t size, size_t name_size, const char *name);

/* Each takes the whole text, with spaces around it or not, and is false for anything else. */
bool tw_parse_int(const char *text, int64_t *value);
bool tw_parse_double(const char *text, double *value);  /* Finite only. */
bool tw_parse_color(const char *text, tw_color *color); /* RGB, RRGGBB or AARRGGBB; '#' optional. */

/* Reads up to `most` numbers of 32 bits from `*text`, for as long as each is plain digits followed
 * by a comma, with at most one space before it. Returns how many, and moves `*text` past them. It
 * may stop at any field, so the caller reads the next one by other means and calls again. */
size_t tw_scan_numbers(const char **text, const char *end, uint32_t *numbers, size_t most);

/* Each writes to `text`, adds a 0 and returns the length. A double reads back exactly. */
size_t tw_format_int(char *text, int64_t value);
size_t tw_format_double(char *text, double value);
size_t tw_format_color(char *text, tw_color color); /* #rrggbb, #aarrggbb, or "" if unset. */

tw_color tw_color_from_rgb(uint32_t rgb);
uint32_t tw_color_to_rgb(tw_color color);
bool tw_color_equal(tw_color a, tw_color b);

#endif
