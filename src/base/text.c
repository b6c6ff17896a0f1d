#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/check.h"
#include "base/digits.h"
#include "base/system.h"

#define SPACES " \t\r\n"

bool tw_starts_with_any_case(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

int tw_index_in(const char *names, size_t size, size_t name_size, const char *name)
{
    int index = 0;
    for (size_t at = 0; at < size; at += name_size, index++) {
        if (tw_equal(names + at, name))
            return index;
    }
    return -1;
}

int tw_index_of(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++) {
        if (tw_equal(names[i], name))
            return i;
    }
    return -1;
}

static bool is_all_read(const char *text, const char *end)
{
    return end != text && (*end == '\0' || end[strspn(end, SPACES)] == '\0');
}

bool tw_parse_int(const char *text, int64_t *value)
{
    const size_t most_digits = 18;
    uint64_t digits = 0;
    size_t length = 0;
    for (unsigned digit = 0; (digit = (unsigned)(text[length] - '0')) < 10; length++)
        digits = digits * 10 + digit;
    if (!text[length] && length - 1 < most_digits) {
        *value = (int64_t)digits;
        return true;
    }
    char *end = NULL;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    TW_CHECK(errno == 0 && is_all_read(text, end));
    *value = number;
    return true;
}

bool tw_parse_double(const char *text, double *value)
{
    double plain = 0;
    const char *plain_end = tw_scan_decimal(text, &plain);
    if (plain_end && !*plain_end) {
        *value = plain;
        return true;
    }
    char *end = NULL;
    double number = strtod(text, &end);
    TW_CHECK(isfinite(number) && is_all_read(text, end));
    *value = number;
    return true;
}

/* The length of the field with its comma, or 0 if it is not plain. It reads at most 12 bytes. */
static size_t scan_field(const char *at, uint32_t *number)
{
    const size_t first = *at == ' ';
    size_t length = first;
    uint64_t sum = 0;
    for (unsigned digit = 0; length < first + 10 && (digit = (unsigned)(at[length] - '0')) < 10;
         length++)
        sum = sum * 10 + digit;
    *number = (uint32_t)sum;
    return length > first && at[length] == ',' && sum <= UINT32_MAX ? length + 1 : 0;
}

static uint64_t word_at(const char *at)
{
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return word;
}

size_t tw_scan_numbers(const char **text, const char *end, uint32_t *numbers, size_t most)
{
    /* Read from the right place, this is a mask of a word's first bytes in any byte order. */
    static const char ones_then_zeros[16] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    const ptrdiff_t lookahead = 24;
    const char *at = *text;
    size_t count = 0;
    while (count < most && end - at >= lookahead) {
        uint32_t number = 0;
        size_t length = scan_field(at, &number);
        if (length == 0)
            break;
        /* A map is mostly runs of one tile, and a repeat takes one comparison. */
        uint64_t mask = word_at(ones_then_zeros + 8 - TW_MIN(length, 8));
        uint64_t field = word_at(at);
        do {
            numbers[count++] = number;
            at += length;
        } while (((word_at(at) ^ field) & mask) == 0 && length <= 8 && count < most &&
                 end - at >= lookahead);
    }
    *text = at;
    return count;
}

tw_color tw_color_from_rgb(uint32_t rgb)
{
    return (tw_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255, true};
}

uint32_t tw_color_to_rgb(tw_color color)
{
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

bool tw_color_equal(tw_color a, tw_color b)
{
    return a.is_set == b.is_set &&
           (!a.is_set || (a.a == b.a && tw_color_to_rgb(a) == tw_color_to_rgb(b)));
}

bool tw_parse_color(const char *text, tw_color *color)
{
    text += strspn(text, SPACES);
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    TW_CHECK((digits == 3 || digits == 6 || digits == 8) && is_all_read(text, text + digits));
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 3)
        bits = ((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11;
    *color = tw_color_from_rgb(bits);
    if (digits == 8)
        color->a = (uint8_t)(bits >> 24);
    return true;
}

size_t tw_format_int(char *text, int64_t value)
{
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t length = value < 0 ? 2 : 1;
    for (uint64_t higher = rest / 10; higher; higher /= 10)
        length++;
    text[0] = '-';
    text[length] = '\0';
    char *at = text + length;
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    return length;
}

size_t tw_format_double(char *text, double value)
{
    if (fabs(value) < 1e15 && value == trunc(value))
        return tw_format_int(text, (int64_t)value);
    int length = 0;
    for (int digits = 15; digits <= 17; digits++) {
        length = snprintf(text, TW_NUMBER_SIZE, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return (size_t)length;
}

size_t tw_format_color(char *text, tw_color color)
{
    unsigned rgb = tw_color_to_rgb(color);
    text[0] = '\0';
    if (!color.is_set)
        return 0;
    if (color.a == 255)
        return (size_t)snprintf(text, TW_NUMBER_SIZE, "#%06x", rgb);
    return (size_t)snprintf(text, TW_NUMBER_SIZE, "#%02x%06x", (unsigned)color.a, rgb);
}
