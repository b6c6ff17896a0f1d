/* Most numbers in maps are a few plain digits. These read such a one quickly, and leave any other
 * to the functions of text.h. */
#ifndef TW_BASE_DIGITS_H
#define TW_BASE_DIGITS_H

#include <tileweave/types.h>

#include "base/check.h"

#define TW_IN_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The first letter is the lowest byte. Compilers make one load of this. */
static inline uint64_t tw_eight_letters(const char *text)
{
    const uint8_t *at = (const uint8_t *)text;
    return at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* For up to eight letters that are digits, with at most one point after the first. Eight bytes of
 * `text` must be readable. It has no loop, whose end a processor would guess wrong for most
 * numbers. The number is `*digits` with the point `*decimals` places from the right. */
static inline bool tw_parse_short_number(const char *text, size_t length, uint32_t *digits,
                                         size_t *decimals)
{
    TW_CHECK(length - 1 < 8);
    uint64_t word =
        (tw_eight_letters(text) ^ TW_IN_EACH_BYTE('0')) & UINT64_MAX >> (64 - 8 * length);
    /* The lowest bit of each byte that is no digit. */
    uint64_t other = ((word + TW_IN_EACH_BYTE(128 - 10)) | word) >> 7 & TW_IN_EACH_BYTE(1);
    uint64_t before = other - 1;
    TW_CHECK(!(other & before) && other != 1 && (word & other * 0xFF) == other * ('.' ^ '0'));
    size_t count = length - (other != 0);
    size_t whole_count = (size_t)((before & TW_IN_EACH_BYTE(1)) * TW_IN_EACH_BYTE(1) >> 56);
    *decimals = count - TW_MIN(whole_count, count);
    /* Without the point, neighbours are joined in pairs, fours and eights. */
    word = ((word & before) | (word >> 8 & ~before)) << (64 - 8 * count);
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *digits = (uint32_t)(word * 10000 + (word >> 32));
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
