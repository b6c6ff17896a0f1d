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
#include <tmmintrin.h>

/* Sixteen digits make twelve bytes, but sixteen are written. The two halves of a letter each look
 * up a set of these classes, and it is a digit if the sets meet: 1 for + and /, 2 for 0 to 9, 4 for
 * A to O and 8 for P to Z, in either case. */
__attribute__((target("ssse3"))) static size_t decode_with_ssse3(const char *text, size_t most,
                                                                 uint8_t *bytes)
{
    const __m128i by_high_half = _mm_setr_epi8(0, 0, 1, 2, 4, 8, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0);
    const __m128i by_low_half =
        _mm_setr_epi8(10, 14, 14, 14, 14, 14, 14, 14, 14, 14, 12, 5, 4, 4, 4, 5);
    /* By the high half too, less one for a slash. */
    const __m128i shifts = _mm_setr_epi8(0, 63 - '/', 62 - '+', 52 - '0', -'A', -'A', 26 - 'a',
                                         26 - 'a', 0, 0, 0, 0, 0, 0, 0, 0);
    const __m128i order = _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 3, 3, 3, 3);
    size_t groups = 0;
    for (; most - groups >= 6; groups += 4) {
        __m128i letters = _mm_loadu_si128((const void *)(text + 4 * groups));
        __m128i high = _mm_srli_epi16(letters, 4) & _mm_set1_epi8(15);
        __m128i classes =
            _mm_shuffle_epi8(by_high_half, high) & _mm_shuffle_epi8(by_low_half, letters);
        if (_mm_movemask_epi8(_mm_cmpeq_epi8(classes, _mm_setzero_si128())))
            break;
        high = _mm_add_epi8(high, _mm_cmpeq_epi8(letters, _mm_set1_epi8('/')));
        __m128i digits = _mm_add_epi8(letters, _mm_shuffle_epi8(shifts, high));
        __m128i pairs = _mm_maddubs_epi16(digits, _mm_set1_epi16(1 << 8 | 1 << 6));
        __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 1 << 12));
        _mm_storeu_si128((void *)(bytes + 3 * groups), _mm_shuffle_epi8(fours, order));
    }
    return groups;
}

static size_t decode_blocks(const char *text, size_t most, uint8_t *bytes)
{
    return __builtin_cpu_supports("ssse3") ? decode_with_ssse3(text, most, bytes) : 0;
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
