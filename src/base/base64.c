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

/* A build that asks for small code, with -Os, does without. */
#if defined(__SSE2__) && defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#include <emmintrin.h>

/* For the letters from `first` to `last`, what to add to get digits from `value` on. Else 0. */
static __m128i shift_of(__m128i letters, char first, char last, int value)
{
    __m128i inside = _mm_and_si128(_mm_cmpgt_epi8(letters, _mm_set1_epi8((char)(first - 1))),
                                   _mm_cmplt_epi8(letters, _mm_set1_epi8((char)(last + 1))));
    return _mm_and_si128(inside, _mm_set1_epi8((char)(value - first)));
}

/* Sixteen digits make twelve bytes. False if there is anything else among them. */
static bool decode_block(const char *text, uint8_t *bytes)
{
    __m128i letters = _mm_loadu_si128((const void *)text);
    __m128i shifts = shift_of(letters, 'A', 'Z', 0) | shift_of(letters, 'a', 'z', 26) |
                     shift_of(letters, '0', '9', 52) | shift_of(letters, '+', '+', 62) |
                     shift_of(letters, '/', '/', 63);
    TW_CHECK(!_mm_movemask_epi8(_mm_cmpeq_epi8(shifts, _mm_setzero_si128())));
    __m128i digits = _mm_add_epi8(letters, shifts);
    __m128i pairs = _mm_srli_epi16(_mm_slli_epi16(digits, 8), 2) | _mm_srli_epi16(digits, 8);
    __m128i groups = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 1 << 12));
    uint64_t halves[2];
    _mm_storeu_si128((void *)halves,
                     _mm_slli_epi64(groups, 40) | _mm_slli_epi64(_mm_srli_epi64(groups, 32), 16));
    for (size_t i = 0; i < 2; i++) {
        uint64_t in_order = __builtin_bswap64(halves[i]);
        memcpy(bytes + 6 * i, &in_order, 6);
    }
    return true;
}

static size_t decode_blocks(const char *text, size_t most, uint8_t *bytes)
{
    size_t groups = 0;
    while (most - groups >= 4 && decode_block(text + 4 * groups, bytes + 3 * groups))
        groups += 4;
    return groups;
}
#else
#define decode_blocks(text, most, bytes) 0
#endif

/* Decodes whole groups of four digits for as long as they come, and returns how many. */
static size_t decode_groups(const char *text, size_t most, uint8_t *bytes)
{
    size_t groups = decode_blocks(text, most, bytes);
    text += 4 * groups;
    bytes += 3 * groups;
    for (; groups < most; groups++, text += 4, bytes += 3) {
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

static void put_with_escaped_slashes(tw_stream *stream, const void *text, size_t length)
{
    const char *at = text;
    const char *end = at + length;
    for (const char *slash; (slash = memchr(at, '/', (size_t)(end - at))); at = slash + 1) {
        tw_put_bytes(stream, at, (size_t)(slash - at));
        tw_put(stream, "\\/");
    }
    tw_put_bytes(stream, at, (size_t)(end - at));
}

size_t tw_base64_encode(const void *bytes, size_t size, char *text)
{
    size_t length = 0;
    for (const uint8_t *at = bytes; size; length += 4) {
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
    return length;
}

static void put_base64(tw_stream *stream, const void *bytes, size_t size,
                       void (*put)(tw_stream *, const void *, size_t))
{
    char text[1024];
    const size_t piece = sizeof text / 4 * 3;
    for (size_t done = 0; done < size; done += piece)
        put(stream, text,
            tw_base64_encode((const char *)bytes + done, TW_MIN(size - done, piece), text));
}

void tw_put_base64(tw_stream *stream, const void *bytes, size_t size)
{
    put_base64(stream, bytes, size, tw_put_bytes);
}

void tw_put_escaped_base64(tw_stream *stream, const void *bytes, size_t size)
{
    put_base64(stream, bytes, size, put_with_escaped_slashes);
}
