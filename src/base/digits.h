/* Most numbers in maps are a few plain digits. These read such a one quickly, and leave any other
 * to the functions of text.h. */
#ifndef TW_BASE_DIGITS_H
#define TW_BASE_DIGITS_H

#include <tileweave/types.h>

#include "base/check.h"

/* For a text that is one to nine digits, and nothing else. */
static inline bool tw_parse_digits(const char *text, int32_t *value)
{
    const size_t most_digits = 9;
    uint32_t number = 0;
    size_t length = 0;
    for (unsigned digit = 0; (digit = (unsigned)(text[length] - '0')) < 10; length++)
        number = number * 10 + digit;
    TW_CHECK(!text[length] && length - 1 < most_digits);
    *value = (int32_t)number;
    return true;
}

/* For a text that starts as "-12.5" does. Returns where the number ends, or NULL. A double holds
 * the digits and the power of ten exactly, so the one division rounds as strtod does. */
static inline const char *tw_scan_decimal(const char *text, double *value)
{
    const ptrdiff_t most_digits = 15;
    const bool is_negative = *text == '-';
    const char *first = text + is_negative;
    const char *at = first;
    uint64_t digits = 0;
    uint64_t divisor = is_negative ? UINT64_MAX : 1; /* It has the sign. */
    unsigned digit = 0;
    for (; (digit = (unsigned)(*at - '0')) < 10; at++)
        digits = digits * 10 + digit;
    TW_CHECK(at > first);
    if (*at == '.') {
        for (at++; (digit = (unsigned)(*at - '0')) < 10; at++, divisor *= 10)
            digits = digits * 10 + digit;
    }
    TW_CHECK(at - first <= most_digits);
    *value = (double)(int64_t)digits / (double)(int64_t)divisor;
    return at;
}

#endif
