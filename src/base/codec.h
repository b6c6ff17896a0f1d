/* Base64 and compression. Failures record a cause and leave the place to the caller. */
#ifndef TW_BASE_CODEC_H
#define TW_BASE_CODEC_H

#include "base/buffer.h"
#include "base/stream.h"

/* Decodes text that arrives in pieces, skipping white space. Zeroed, it is at the start. */
typedef struct {
    uint32_t bits;
    uint32_t bit_count;
    bool is_padded;
} tw_base64;

/* The most that a piece of text can decode to. */
#define TW_BASE64_BOUND(length) ((length) / 4 * 3 + 3)

/* Writes at `bytes + *size` and advances `*size`, which must not pass `capacity`. */
bool tw_base64_decode(tw_job *job, tw_base64 *state, const char *text, size_t length,
                      uint8_t *bytes, size_t capacity, size_t *size);

/* Writes four characters for each three bytes begun, without a final 0. Returns how many. */
size_t tw_base64_encode(const void *bytes, size_t size, char *text);

/* For several calls on one text, every `size` but the last must be a multiple of 3. */
void tw_put_base64(tw_stream *stream, const void *bytes, size_t size);
/* The same with a backslash before each slash, as in Tiled's JSON. */
void tw_put_escaped_base64(tw_stream *stream, const void *bytes, size_t size);

typedef enum {
    TW_COMPRESSION_ZLIB,
    TW_COMPRESSION_GZIP,
    TW_COMPRESSION_ZSTD
} tw_compression;

/* Whether zlib data of that size can hold so much. Ask before making room for what a file claims.
 */
static inline bool tw_could_inflate(uint64_t packed_size, uint64_t size)
{
    const uint64_t best_ratio = 1032;
    return size / best_ratio <= packed_size;
}

/* Unpacks to exactly `size` bytes, or fails. zlib and gzip are told apart by their headers. */
bool tw_decompress(tw_job *job, tw_compression compression, const void *packed, size_t packed_size,
                   void *bytes, size_t size);

/* As zlib computes it. It goes on from `crc`, which is 0 at the start. */
uint32_t tw_crc32(uint32_t crc, const void *bytes, size_t size);

/* Adds to `packed`. A negative level is the default. */
bool tw_compress(tw_job *job, tw_compression compression, int level, const void *bytes, size_t size,
                 tw_buffer *packed);

#endif
