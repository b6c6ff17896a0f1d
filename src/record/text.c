/* The envelope of a carried record. Under the base64 lie the record's size if it is deflated or
 * else 0, the record, and a checksum. */
#include <string.h>
#include <zlib.h>

#include "base/codec.h"
#include "record/codec.h"

enum {
    PREFIX_LENGTH = sizeof TW_RECORD_PREFIX - 1,
    CHECKSUM_SIZE = 4,
    LEAST_TO_DEFLATE = 48,                /* Below this, zlib's own bytes outweigh any saving. */
    BASE64_PIECE = TW_STREAM_SIZE / 4 * 3 /* What fills a stream without making it flush. */
};

/* The memory of one call, so that many calls do not add up in the job's. */
typedef struct {
    tw_arena scratch;
    tw_buffer record;
    tw_buffer envelope;
} workspace;

static void begin(workspace *work, const tw_job *job)
{
    work->scratch = tw_arena_make(job->options.allocator);
    work->record = work->envelope = tw_buffer_make(&work->scratch);
}

static void end(workspace *work)
{
    tw_buffer_free(&work->record);
    tw_buffer_free(&work->envelope);
    tw_arena_free(&work->scratch);
}

static bool encode(const tw_record_options *options, workspace *work, const tw_type *type,
                   const void *item, const void *base)
{
    tw_encoder encoder = {*options, &work->scratch, &work->record};
    return tw_survey_record(&encoder, type, item, base) &&
           tw_encode_record(&encoder, type, item, base);
}

/* It covers the type's name, so that text pasted on another kind of thing is not misread. */
static uint32_t checksum(const tw_type *type, const void *bytes, size_t size)
{
    uLong start = crc32_z(0, (const Bytef *)type->name, strlen(type->name));
    return (uint32_t)crc32_z(start, bytes, size);
}

static bool wrap(tw_job *job, const tw_type *type, const tw_buffer *record, tw_buffer *envelope)
{
    if (record->size >= LEAST_TO_DEFLATE)
        TW_CHECK(tw_wire_add_varint(envelope, record->size) &&
                 tw_compress(job, TW_COMPRESSION_ZLIB, -1, record->bytes, record->size, envelope));
    if (envelope->size == 0 || envelope->size > record->size) {
        tw_buffer_cut(envelope, 0);
        TW_CHECK(tw_wire_add_varint(envelope, 0) &&
                 tw_buffer_add(envelope, record->bytes, record->size));
    }
    uint8_t sum[CHECKSUM_SIZE];
    tw_store_little(sum, sizeof sum, checksum(type, envelope->bytes, envelope->size));
    return tw_buffer_add(envelope, sum, sizeof sum);
}

static const char *spell(tw_arena *arena, workspace *work)
{
    const tw_buffer *envelope = &work->envelope;
    char *text = tw_alloc(arena, PREFIX_LENGTH + (envelope->size + 2) / 3 * 4 + 1, 1);
    tw_stream *stream = tw_alloc_uninitialised(&work->scratch, 1, sizeof *stream);
    TW_CHECK(text && stream);
    memcpy(text, TW_RECORD_PREFIX, sizeof TW_RECORD_PREFIX);
    for (size_t at = 0; at < envelope->size; at += BASE64_PIECE) {
        stream->used = 0;
        tw_put_base64(stream, envelope->bytes + at,
                      TW_MIN(envelope->size - at, (size_t)BASE64_PIECE));
        memcpy(text + PREFIX_LENGTH + at / 3 * 4, stream->bytes, stream->used);
    }
    return text;
}

const char *tw_record_to_text(const tw_record_options *options, tw_arena *arena,
                              const tw_type *type, const void *item, const void *base)
{
    workspace work;
    begin(&work, options->job);
    const char *text = encode(options, &work, type, item, base) ? "" : NULL;
    if (text && work.record.size)
        text = wrap(options->job, type, &work.record, &work.envelope) ? spell(arena, &work) : NULL;
    end(&work);
    return text;
}

bool tw_record_fingerprint(const tw_record_options *options, const tw_type *type, const void *item,
                           uint64_t *fingerprint)
{
    workspace work;
    begin(&work, options->job);
    bool succeeded = encode(options, &work, type, item, NULL);
    *fingerprint = tw_hash(TW_HASH_START, work.record.bytes, work.record.size);
    end(&work);
    return succeeded;
}

/* The number in the prefix is the version. */
static bool check_prefix(tw_job *job, const char *text)
{
    if (strncmp(text, TW_RECORD_PREFIX, PREFIX_LENGTH) == 0)
        return true;
    size_t digits = strncmp(text, "tw", 2) == 0 ? strspn(text + 2, "0123456789") : 0;
    if (digits && text[2 + digits] == ':')
        return tw_fail(job, TW_ERROR_INVALID, "it is from a newer version of tileweave");
    return tw_fail(job, TW_ERROR_INVALID, "it does not start with \"" TW_RECORD_PREFIX "\"");
}

/* Gives the envelope without its checksum. */
static bool unspell(tw_job *job, workspace *work, const tw_type *type, const char *text,
                    tw_span *envelope)
{
    TW_CHECK(check_prefix(job, text));
    size_t length = strlen(text) - PREFIX_LENGTH;
    size_t size = 0;
    uint8_t *bytes = (uint8_t *)tw_buffer_extend(&work->envelope, TW_BASE64_BOUND(length));
    TW_CHECK(bytes && tw_base64_decode(job, &(tw_base64){0}, text + PREFIX_LENGTH, length, bytes,
                                       work->envelope.size, &size));
    if (size <= CHECKSUM_SIZE)
        return tw_fail(job, TW_ERROR_INVALID, "it is cut short");
    size -= CHECKSUM_SIZE;
    *envelope = tw_span_of(bytes, size);
    return checksum(type, bytes, size) == tw_load_little(bytes + size, CHECKSUM_SIZE) ||
           tw_fail(job, TW_ERROR_INVALID, "its checksum does not match");
}

static bool unwrap(tw_decoder *decoder, tw_buffer *unpacked, tw_span *span)
{
    tw_job *job = decoder->options.job;
    uint64_t size = 0;
    TW_CHECK(tw_wire_take_varint(job, span, &size));
    if (size == 0)
        return true;
    if (!tw_could_inflate(tw_span_size(*span), size))
        return tw_fail(job, TW_ERROR_INVALID, "it is too short for its stated size");
    TW_CHECK(tw_decoder_take_memory(decoder, size) && tw_buffer_extend(unpacked, (size_t)size) &&
             tw_decompress(job, TW_COMPRESSION_ZLIB, span->at, tw_span_size(*span), unpacked->bytes,
                           unpacked->size));
    *span = tw_span_of(unpacked->bytes, unpacked->size);
    return true;
}

static bool decode(tw_decoder *decoder, workspace *work, const tw_type *type, const char *text,
                   void *item)
{
    tw_span record = {0};
    void *before = tw_copy(&work->scratch, item, 1, type->size);
    TW_CHECK(before && unspell(decoder->options.job, work, type, text, &record) &&
             unwrap(decoder, &work->record, &record));

    decoder->before = before;
    if (tw_decode_record(decoder, type, record, item))
        return true;
    memcpy(item, before, type->size);
    return false;
}

bool tw_record_from_text(const tw_record_options *options, tw_arena *arena, const tw_type *type,
                         const char *text, void *item, const char **damage)
{
    tw_job *job = options->job;
    uint64_t cells_taken = job->cells_taken;
    workspace work;
    begin(&work, job);
    tw_decoder decoder = {*options, arena, &work.scratch};
    bool succeeded = !*text || decode(&decoder, &work, type, text, item);
    end(&work);

    *damage = NULL;
    if (succeeded || (job->error.code != TW_ERROR_INVALID && job->error.code != TW_ERROR_LIMIT))
        return succeeded;
    *damage = tw_copy_string(&job->scratch, job->error.message);
    job->cells_taken = cells_taken;
    tw_forgive(job);
    return *damage != NULL;
}
