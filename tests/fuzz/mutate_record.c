/* Changes under the checksums of carried data, .twm sections and PNG chunks, which are then made
 * right again. docs/twm.md describes the first two. */
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/codec.h"
#include "mutate.h"
#include "record/record.h"
#include "record/wire.h"

enum {
    WORD = 4,
    MOST_TAGS = 40,
    LARGEST_RECORD = 40000, /* Its base64 must fit a stream's buffer. */
    TWM_HEADER_SIZE = 12,
    SECTION_HEADER_SIZE = 24,
    OFFSET_SIZE = 8,
    PNG_HEADER_SIZE = 8
};

static const uint8_t *raw(const char *bytes)
{
    return (const uint8_t *)bytes;
}

/* Moves the buffer's bytes to the arena. */
static stretch kept(mutator *self, tw_buffer *buffer)
{
    stretch bytes = joined(self, stretch_of(buffer->bytes, buffer->size), stretch_of("", 0));
    tw_buffer_free(buffer);
    return bytes;
}

static uint64_t unusual_number(mutator *self, uint64_t old)
{
    /* A signed field stores twice its size, less 1 if it is negative. */
    static const uint64_t numbers[] = {255,        4094,       65535,      65536,
                                       2000000,    0x0FFFFFFF, 0x7FFFFFFF, 0x80000000,
                                       0xFFFFFFF0, 0xFFFFFFFE, 0xFFFFFFFF, UINT64_MAX};
    size_t choice = pick(self, 3);
    return choice == 0   ? PICK_FROM(self, numbers)
           : choice == 1 ? pick(self, 12)
                         : old + pick(self, 5) - 2;
}

static stretch mutate_record(mutator *self, stretch record);

static stretch content_of(const tw_wire_field *field)
{
    return field->form == TW_WIRE_BYTES
               ? stretch_of((const char *)field->bytes.at, tw_span_size(field->bytes))
               : stretch_of("", 0);
}

/* A field like `old`, with another value. */
static stretch mutate_field(mutator *self, const tw_wire_field *old)
{
    static const double doubles[] = {0, -1, 0.5, 3, 1e-300, 1e9, -3e9, 1e18, 1e308, INFINITY, NAN};
    tw_buffer out = tw_buffer_make(self->arena);
    uint32_t tag = (uint32_t)old->tag;
    if (old->form == TW_WIRE_BYTES) {
        stretch content = mutate_record(self, content_of(old));
        MUST(tw_wire_add_bytes(&out, tag, content.start, size_of(content)));
    } else if (old->form == TW_WIRE_DOUBLE) {
        MUST(tw_wire_add_double(&out, tag, PICK_FROM(self, doubles)));
    } else if (old->form == TW_WIRE_NUMBER) {
        MUST(tw_wire_add_number(&out, tag, unusual_number(self, old->number)));
    } else {
        MUST(tw_wire_add_nothing(&out, tag));
    }
    return kept(self, &out);
}

/* Picks the field at a random byte, so that a large one gets its share, or else any. False if the
 * bytes are no record. */
static bool pick_field(mutator *self, stretch record, tw_wire_field *field, stretch *place)
{
    const char *wanted = pick(self, 3) ? record.start + pick(self, size_of(record)) : NULL;
    tw_job job = {0};
    tw_span rest = tw_span_of(record.start, size_of(record));
    for (size_t count = 1; rest.at < rest.end; count++) {
        const char *start = (const char *)rest.at;
        tw_wire_field next;
        TW_CHECK(tw_wire_take_field(&job, &rest, &next));
        if (wanted ? start <= wanted : pick(self, count) == 0) {
            *field = next;
            *place = (stretch){start, (const char *)rest.at};
        }
    }
    return true;
}

static stretch mutate_record(mutator *self, stretch record)
{
    tw_wire_field field = {0};
    stretch place = {record.end, record.end};
    if (!pick_field(self, record, &field, &place))
        return pick(self, 2) ? mutate_bytes(self, record) : unusual_text(self);
    size_t choice = pick(self, size_of(content_of(&field)) > 8 ? 24 : 8);
    if (choice == 0)
        return replaced(self, record, place, stretch_of("", 0));
    if (choice == 1)
        return replaced(self, record, place, joined(self, place, place));
    if (choice > 3 && size_of(place))
        return replaced(self, record, place, mutate_field(self, &field));

    /* Defaults are not stored, so most fields can only be reached by adding them. */
    field.tag = 1 + pick(self, 1 + pick(self, MOST_TAGS));
    field.form = pick(self, 2) ? TW_WIRE_NUMBER : (tw_wire_form)pick(self, TW_WIRE_NOTHING + 1);
    field.bytes = tw_span_of("", 0);
    return replaced(self, record, (stretch){place.end, place.end}, mutate_field(self, &field));
}

/* Carried data */

/* The checksum starts from that of a type's name. Running it backwards finds that without knowing
 * the type. */
static uint32_t checksum_start(stretch bytes, uint32_t checksum)
{
    uint32_t state = ~checksum;
    for (const char *at = bytes.end; at > bytes.start;) {
        for (int bit = 0; bit < 8; bit++)
            state = state >> 31 ? (state ^ 0xEDB88320) << 1 | 1 : state << 1;
        state ^= *raw(--at);
    }
    return ~state;
}

static stretch any_carried(mutator *self, stretch text)
{
    stretch found = {text.end, text.end};
    size_t total = 0;
    for (const char *at = text.start;
         (at = find_part(at, text.end, TW_RECORD_PREFIX)) < text.end;) {
        const char *start = at + strlen(TW_RECORD_PREFIX);
        for (at = start; at < text.end && (isalnum(*raw(at)) || strchr("+/=", *at));)
            at++;
        /* Each gets a share by its length. */
        total += (size_t)(at - start);
        if (pick(self, total) < (size_t)(at - start))
            found = (stretch){start, at};
    }
    return found;
}

static bool unwrap(mutator *self, stretch base64, stretch *record, uint32_t *start)
{
    tw_job job = {0};
    size_t size = 0;
    size_t room = TW_BASE64_BOUND(size_of(base64));
    uint8_t *bytes = tw_alloc(self->arena, room, 1);
    TW_CHECK(bytes && tw_base64_decode(&job, &(tw_base64){0}, base64.start, size_of(base64), bytes,
                                       room, &size));
    TW_CHECK(size > WORD);
    size -= WORD;
    *start = checksum_start(stretch_of((char *)bytes, size),
                            (uint32_t)tw_load_little(bytes + size, WORD));

    tw_span rest = tw_span_of(bytes, size);
    uint64_t stated = 0;
    TW_CHECK(tw_wire_take_varint(&job, &rest, &stated) && stated <= LARGEST_RECORD);
    *record = stretch_of((const char *)rest.at, tw_span_size(rest));
    if (stated == 0)
        return true;
    uLongf unpacked_size = (uLongf)stated;
    uint8_t *unpacked = tw_alloc(self->arena, unpacked_size, 1);
    TW_CHECK(unpacked && uncompress(unpacked, &unpacked_size, rest.at, tw_span_size(rest)) == Z_OK);
    *record = stretch_of((char *)unpacked, unpacked_size);
    return true;
}

stretch mutate_carried(mutator *self, stretch text)
{
    static tw_stream spelled;
    stretch base64 = any_carried(self, text);
    stretch record;
    uint32_t start = 0;
    if (!unwrap(self, base64, &record, &start))
        return mutate_text(self, text);
    stretch envelope = joined(self, stretch_of("", 1), mutate_record(self, record));
    if (size_of(envelope) > LARGEST_RECORD)
        return mutate_text(self, text);
    if (pick(self, 30) == 0)
        envelope = mutate_bytes(self, envelope);
    uint8_t sum[WORD];
    tw_store_little(sum, WORD, crc32_z(start, raw(envelope.start), size_of(envelope)));
    envelope = joined(self, envelope, stretch_of((char *)sum, WORD));
    spelled.used = 0;
    tw_put_base64(&spelled, envelope.start, size_of(envelope));
    return replaced(self, text, base64, stretch_of(spelled.bytes, spelled.used));
}

/* .twm */

typedef enum {
    KIND,
    PACKING,
    STORED_SIZE,
    SIZE,
    CHECKSUM,
    OWN_CHECKSUM
} section_word;

static void set_word(uint8_t *header, section_word word, uint64_t number)
{
    tw_store_little(header + (size_t)word * WORD, WORD, number);
}

static size_t word_of(const uint8_t *header, section_word word)
{
    return (size_t)tw_load_little(header + (size_t)word * WORD, WORD);
}

/* The content of the section that starts at `at`, if the file has all of it. */
static bool section_at(stretch file, size_t at, stretch *content)
{
    TW_CHECK(at + SECTION_HEADER_SIZE <= size_of(file));
    size_t size = word_of(raw(file.start + at), STORED_SIZE);
    TW_CHECK(size <= size_of(file) - at - SECTION_HEADER_SIZE);
    content->start = file.start + at + SECTION_HEADER_SIZE;
    content->end = content->start + size;
    return true;
}

/* With `mends_offsets`, a SEEK section of the right size leads to the maps again. */
static stretch mend_sections(mutator *self, stretch file, bool mends_offsets)
{
    uint8_t *bytes = tw_copy(self->arena, file.start, size_of(file), 1);
    MUST(bytes);
    file = stretch_of((char *)bytes, size_of(file));
    tw_buffer offsets = tw_buffer_make(self->arena);
    stretch content;
    for (size_t at = TWM_HEADER_SIZE; section_at(file, at, &content);
         at = (size_t)(content.end - file.start)) {
        if (mends_offsets && memcmp(bytes + at, "SEEK", WORD) == 0 && offsets.size &&
            offsets.size == size_of(content))
            memcpy(bytes + at + SECTION_HEADER_SIZE, offsets.bytes, offsets.size);
        set_word(bytes + at, CHECKSUM, crc32_z(0, raw(content.start), size_of(content)));
        set_word(bytes + at, OWN_CHECKSUM, crc32_z(0, bytes + at, SECTION_HEADER_SIZE - WORD));
        uint8_t entry[OFFSET_SIZE + WORD];
        tw_store_little(entry, OFFSET_SIZE, at);
        tw_store_little(entry + OFFSET_SIZE, WORD, word_of(bytes + at, OWN_CHECKSUM));
        if (memcmp(bytes + at, "MAP ", WORD) == 0)
            add_bytes(&offsets, entry, sizeof entry);
    }
    tw_buffer_free(&offsets);
    return file;
}

stretch mutate_twm(mutator *self, stretch file)
{
    size_t wanted = pick(self, size_of(file));
    stretch content = {0};
    for (size_t at = TWM_HEADER_SIZE; at <= wanted && section_at(file, at, &content);)
        at = (size_t)(content.end - file.start);
    const char *start = content.start ? content.start - SECTION_HEADER_SIZE : NULL;
    if (!start || word_of(raw(start), PACKING) != 0 || pick(self, 20) == 0)
        return mend_sections(self, mutate_bytes(self, file), pick(self, 2));
    stretch old = {start, content.end};
    if (pick(self, 50) == 0) {
        stretch copies = pick(self, 2) ? joined(self, old, old) : stretch_of("", 0);
        return mend_sections(self, replaced(self, file, old, copies), true);
    }

    bool is_offsets = *start == 'S';
    stretch changed =
        *start == 'C' || is_offsets ? mutate_binary(self, content) : mutate_record(self, content);
    uint8_t header[SECTION_HEADER_SIZE];
    memcpy(header, start, sizeof header);
    set_word(header, STORED_SIZE, size_of(changed));
    set_word(header, SIZE, size_of(changed));
    stretch section = joined(self, stretch_of((char *)header, sizeof header), changed);
    return mend_sections(self, replaced(self, file, old, section), !is_offsets);
}

/* PNG: each chunk is its size, its kind, its content and a checksum of the last two. */

stretch mutate_png(mutator *self, stretch file)
{
    file = mutate_bytes(self, file);
    uint8_t *bytes = tw_copy(self->arena, file.start, size_of(file), 1);
    MUST(bytes);
    const size_t frame = (size_t)3 * WORD;
    for (size_t at = PNG_HEADER_SIZE, size = 0; at + frame <= size_of(file); at += frame + size) {
        size = 0;
        for (size_t i = 0; i < WORD; i++)
            size = size << 8 | bytes[at + i];
        if (size > size_of(file) - at - frame)
            break;
        uLong sum = crc32_z(0, bytes + at + WORD, WORD + size);
        for (size_t i = 1; i <= WORD; i++, sum >>= 8)
            bytes[at + frame + size - i] = (uint8_t)sum;
    }
    return stretch_of((char *)bytes, size_of(file));
}
