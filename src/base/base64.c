#include "base/codec.h"

#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* In the table below, anything from 64 up is not a digit. */
enum {
    SP = 64, /* White space. */
    EQ = 65, /* Padding. */
    NO = 66
};

/* clang-format off */
static const uint8_t digit_values[128] = {
    NO, NO, NO, NO, NO, NO, NO, NO, NO, SP, SP, NO, NO, SP, NO, NO,
    NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO,
    SP, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, 62, NO, NO, NO, 63,
    52, 53, 54, 55, 56, 57, 58, 59, 60, 61, NO, NO, NO, EQ, NO, NO,
    NO,  0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14,
    15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, NO, NO, NO, NO, NO,
    NO, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40,
    41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, NO, NO, NO, NO, NO,
};
/* clang-format on */

static uint32_t digit_value(char character)
{
    return digit_values[(unsigned char)character & 127U] | ((unsigned char)character & 128U);
}

/* Decodes whole groups of four digits for as long as they come, and returns how many. */
static size_t decode_groups(const char *text, size_t most, uint8_t *bytes)
{
    size_t groups = 0;
    for (; groups < most; groups++, text += 4, bytes += 3) {
        /* Sixteen digits are three cells, so a run of one tile repeats at that distance. */
        for (; groups >= 4 && most - groups > 4 && memcmp(text, text - 16, 16) == 0; groups += 4) {
            memcpy(bytes, bytes - 12, 12);
            text += 16;
            bytes += 12;
        }
        uint32_t a = digit_value(text[0]);
        uint32_t b = digit_value(text[1]);
        uint32_t c = digit_value(text[2]);
        uint32_t d = digit_value(text[3]);
        if ((a | b | c | d) >= 64)
            break;
        uint32_t bits = a << 18 | b << 12 | c << 6 | d;
        bytes[0] = (uint8_t)(bits >> 16);
        bytes[1] = (uint8_t)(bits >> 8);
        bytes[2] = (uint8_t)bits;
    }
    return groups;
}

bool tw_base64_decode(tw_job *job, tw_base64 *state, const char *text, size_t length,
                      uint8_t *bytes, size_t capacity, size_t *size)
{
    for (const char *end = text + length; text < end; text++) {
        if (state->bit_count == 0 && !state->is_padded && *size < capacity) {
            size_t most = TW_MIN((size_t)(end - text) / 4, (capacity - *size) / 3);
            size_t groups = decode_groups(text, most, bytes + *size);
            *size += groups * 3;
            text += groups * 4;
            if (text == end)
                break;
        }
        uint32_t value = digit_value(*text);
        state->is_padded |= value == EQ;
        if (value == SP || value == EQ)
            continue;
        if (value >= 64 || state->is_padded)
            return tw_fail(job, TW_ERROR_INVALID, "the data is not valid base64");
        state->bits = state->bits << 6 | value;
        state->bit_count += 6;
        if (state->bit_count < 8)
            continue;
        if (*size == capacity)
            return tw_fail(job, TW_ERROR_INVALID, "the data is longer than its stated size");
        state->bit_count -= 8;
        bytes[(*size)++] = (uint8_t)(state->bits >> state->bit_count);
    }
    return true;
}

void tw_put_base64(tw_stream *stream, const void *bytes, size_t size)
{
    const uint8_t *at = bytes;
    char text[1024];
    while (size) {
        size_t length = 0;
        for (; size && length < sizeof text; length += 4) {
            size_t taken = TW_MIN(size, 3);
            uint32_t bits = (uint32_t)at[0] << 16 | (taken > 1 ? (uint32_t)at[1] << 8 : 0) |
                            (taken > 2 ? at[2] : 0U);
            text[length] = alphabet[bits >> 18];
            text[length + 1] = alphabet[bits >> 12 & 63];
            text[length + 2] = (char)(taken > 1 ? alphabet[bits >> 6 & 63] : '=');
            text[length + 3] = (char)(taken > 2 ? alphabet[bits & 63] : '=');
            at += taken;
            size -= taken;
        }
        tw_put_bytes(stream, text, length);
    }
}
