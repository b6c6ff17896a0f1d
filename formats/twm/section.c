#include "twm/section.h"

#include <inttypes.h>
#include <string.h>

#include "base/codec.h"

enum {
    VERSION = 1,
    WORD = 4,
    MAGIC_SIZE = sizeof TW_TWM_MAGIC - 1
};

/* Where the words of a section's header lie. */
enum {
    PACKING_AT = 4,
    STORED_SIZE_AT = 8,
    SIZE_AT = 12,
    CHECKSUM_AT = 16,
    OWN_CHECKSUM_AT = 20,
    HEADER_SIZE = 24
};

/* An entry of the section of offsets: where a map's section starts, and its header's checksum. */
enum {
    OFFSET_SIZE = 8,
    ENTRY_SIZE = OFFSET_SIZE + WORD
};

enum {
    PLAIN,
    ZLIB,
    ZSTD
};

static const char *const kind_names[] = {"PROJ", "MAP ", "CELL", "END ", "INDX", "SEEK"};

static uint32_t checksum_of(const void *bytes, size_t size)
{
    return tw_crc32(0, bytes, size);
}

static tw_compression compression_of(uint32_t packing)
{
    return packing == ZSTD ? TW_COMPRESSION_ZSTD : TW_COMPRESSION_ZLIB;
}

static bool add_entry(tw_buffer *offsets, uint64_t start, uint32_t own_checksum)
{
    uint8_t entry[ENTRY_SIZE];
    tw_store_little(entry, OFFSET_SIZE, start);
    tw_store_little(entry + OFFSET_SIZE, WORD, own_checksum);
    return tw_buffer_add(offsets, entry, sizeof entry);
}

void tw_twm_put_header(tw_twm_output *output)
{
    tw_stream *stream = output->stream;
    output->size = MAGIC_SIZE + WORD;
    uint8_t version[WORD];
    tw_store_little(version, WORD, VERSION);
    tw_put(stream, TW_TWM_MAGIC);
    tw_put_bytes(stream, version, WORD);
}

/* The default is zlib, since every build can read that. */
static uint32_t packing_for(tw_encoding encoding)
{
    if (encoding == TW_ENCODING_ZSTD)
        return ZSTD;
    bool is_text = encoding == TW_ENCODING_CSV || encoding == TW_ENCODING_XML ||
                   encoding == TW_ENCODING_BASE64;
    return is_text ? PLAIN : ZLIB;
}

bool tw_twm_put_section(tw_twm_output *output, tw_twm_kind kind, const tw_buffer *content)
{
    tw_job *job = output->stream->job;
    if (content->size > UINT32_MAX)
        return tw_fail(job, TW_ERROR_UNSUPPORTED, "a section of a .twm cannot pass 4 GiB");
    /* A reader works out where the offsets start from how many there are. */
    bool may_pack = content->size && kind != TW_TWM_OFFSETS;
    uint32_t packing = may_pack ? packing_for(job->options.encoding) : PLAIN;
    tw_buffer_cut(&output->packed, 0);
    TW_CHECK(packing == PLAIN || tw_compress(job, compression_of(packing), -1, content->bytes,
                                             content->size, &output->packed));
    packing = output->packed.size < content->size ? packing : PLAIN;
    const tw_buffer *stored = packing == PLAIN ? content : &output->packed;

    uint8_t header[HEADER_SIZE];
    memcpy(header, kind_names[kind], TW_TWM_NAME_SIZE);
    tw_store_little(header + PACKING_AT, WORD, packing);
    tw_store_little(header + STORED_SIZE_AT, WORD, stored->size);
    tw_store_little(header + SIZE_AT, WORD, content->size);
    tw_store_little(header + CHECKSUM_AT, WORD, checksum_of(stored->bytes, stored->size));
    uint32_t own_checksum = checksum_of(header, OWN_CHECKSUM_AT);
    tw_store_little(header + OWN_CHECKSUM_AT, WORD, own_checksum);
    TW_CHECK(kind != TW_TWM_MAP || add_entry(&output->offsets, output->size, own_checksum));
    output->size += sizeof header + stored->size;
    tw_put_bytes(output->stream, header, sizeof header);
    tw_put_bytes(output->stream, stored->bytes, stored->size);
    return !output->stream->has_failed;
}

static uint64_t position(const tw_twm_input *file)
{
    return file->input->offset - file->input->held.size + file->taken;
}

bool tw_twm_is_at_end(const tw_twm_input *file)
{
    return position(file) == file->input->size;
}

static bool reject(const tw_twm_input *file, const char *cause)
{
    return tw_fail(file->input->job, TW_ERROR_INVALID, "%s", cause);
}

static bool has_left(const tw_twm_input *file, size_t size)
{
    return size <= file->input->size - position(file) || reject(file, "the file is cut short");
}

/* `into` is NULL to skip them. */
static bool take_bytes(tw_twm_input *file, void *into, size_t size)
{
    tw_input *input = file->input;
    TW_CHECK(has_left(file, size));
    for (size_t done = 0; done < size;) {
        if (file->taken == input->held.size) {
            file->taken = 0;
            size_t wanted = file->is_sparing ? size - done : TW_INPUT_PIECE;
            TW_CHECK(tw_input_advance_by(input, TW_MIN(wanted, (size_t)TW_INPUT_PIECE)));
        }
        size_t part = TW_MIN(size - done, input->held.size - file->taken);
        if (into)
            memcpy((char *)into + done, input->held.bytes + file->taken, part);
        file->taken += part;
        done += part;
    }
    return true;
}

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)tw_load_little(bytes, WORD);
}

static bool check_header(tw_twm_input *file)
{
    uint8_t header[MAGIC_SIZE + WORD] = {0};
    TW_CHECK(take_bytes(file, header, sizeof header));
    if (memcmp(header, TW_TWM_MAGIC, TW_TWM_NAME_SIZE) != 0)
        return reject(file, "it does not start as a .twm does");
    if (memcmp(header, TW_TWM_MAGIC, MAGIC_SIZE) != 0)
        return reject(file, "it is damaged, as if its line endings were converted; "
                            "mark .twm files as binary in version control");
    uint32_t version = word_at(header + MAGIC_SIZE);
    return version == VERSION ||
           tw_fail(file->input->job, TW_ERROR_UNSUPPORTED,
                   "it is of version %" PRIu32 ", and this tileweave reads version %d", version,
                   VERSION);
}

bool tw_twm_take_header(tw_twm_input *file)
{
    return check_header(file) || tw_locate(file->input->job, "%s: header", file->input->path);
}

/* `*is_sound` is whether the header's checksum matches. */
static bool try_section_header(tw_twm_input *file, bool *is_sound)
{
    uint8_t header[HEADER_SIZE] = {0};
    file->start = position(file);
    file->kind = TW_TWM_UNKNOWN;
    TW_CHECK(take_bytes(file, header, sizeof header));
    file->own_checksum = word_at(header + OWN_CHECKSUM_AT);
    *is_sound = checksum_of(header, OWN_CHECKSUM_AT) == file->own_checksum;
    for (size_t kind = 0; *is_sound && kind < TW_COUNT_OF(kind_names); kind++) {
        if (memcmp(header, kind_names[kind], TW_TWM_NAME_SIZE) == 0)
            file->kind = (tw_twm_kind)kind;
    }
    file->packing = word_at(header + PACKING_AT);
    file->stored_size = word_at(header + STORED_SIZE_AT);
    file->size = word_at(header + SIZE_AT);
    file->checksum = word_at(header + CHECKSUM_AT);
    return true;
}

static bool take_section_header(tw_twm_input *file)
{
    bool is_sound = false;
    TW_CHECK(try_section_header(file, &is_sound));
    if (!is_sound)
        return reject(file, "the checksum of its header does not match");
    return has_left(file, file->stored_size) &&
           (file->kind != TW_TWM_MAP || add_entry(&file->offsets, file->start, file->own_checksum));
}

static bool can_seek(const tw_twm_input *file)
{
    return file->is_sparing && file->input->job->options.files->seek;
}

static bool seek(tw_twm_input *file, uint64_t offset)
{
    file->taken = 0;
    return tw_input_seek(file->input, offset);
}

bool tw_twm_skip_content(tw_twm_input *file)
{
    return can_seek(file) ? seek(file, position(file) + file->stored_size)
                          : take_bytes(file, NULL, file->stored_size);
}

bool tw_twm_next_section(tw_twm_input *file)
{
    TW_CHECK(take_section_header(file));
    while (file->kind == TW_TWM_UNKNOWN) {
        tw_warn(file->input->job, TW_WARNING_NEWER_VERSION, file->input->path, 1,
                "sections from a newer version of tileweave are left out");
        TW_CHECK(tw_twm_skip_content(file) && take_section_header(file));
    }
    return true;
}

static char *resize(tw_buffer *buffer, size_t size)
{
    tw_buffer_cut(buffer, 0);
    return tw_buffer_extend(buffer, size);
}

bool tw_twm_take_content(tw_twm_input *file, tw_span *content)
{
    tw_job *job = file->input->job;
    char *stored = resize(&file->stored, file->stored_size);
    TW_CHECK(stored && take_bytes(file, stored, file->stored_size));
    if (checksum_of(stored, file->stored_size) != file->checksum)
        return reject(file, "its checksum does not match");
    if (file->packing > ZSTD)
        return tw_fail(job, TW_ERROR_UNSUPPORTED, "it is compressed in an unknown way");
    if (file->packing == PLAIN && file->size != file->stored_size)
        return reject(file, "it is not of its stated size");
    if (file->packing == ZLIB && !tw_could_inflate(file->stored_size, file->size))
        return reject(file, "it is too short for its stated size");

    char *bytes = file->packing == PLAIN ? stored : resize(&file->unpacked, file->size);
    TW_CHECK(bytes);
    *content = tw_span_of(bytes, file->size);
    return file->packing == PLAIN || tw_decompress(job, compression_of(file->packing), stored,
                                                   file->stored_size, bytes, file->size);
}

static uint64_t offset_at(tw_span offsets, uint32_t number)
{
    return tw_load_little(offsets.at + (size_t)number * ENTRY_SIZE, OFFSET_SIZE);
}

/* At the section of offsets. The maps lie between `first` and that. */
static bool follow_offset(tw_twm_input *file, uint32_t number, uint32_t count, uint64_t first)
{
    tw_span offsets = {0};
    TW_CHECK(tw_twm_take_content(file, &offsets));
    uint64_t offset = offset_at(offsets, number);
    uint32_t own_checksum = word_at(offsets.at + (size_t)number * ENTRY_SIZE + OFFSET_SIZE);
    bool is_in_order = (number == 0 || offset > offset_at(offsets, number - 1)) &&
                       (number + 1 == count || offset < offset_at(offsets, number + 1));
    if (offset < first || offset >= file->start || !is_in_order)
        return reject(file, "the map's offset is out of order, or outside the maps");
    bool is_sound = false;
    TW_CHECK(seek(file, offset) && try_section_header(file, &is_sound));
    if (file->kind != TW_TWM_MAP || file->own_checksum != own_checksum)
        return reject(file, "the map's offset leads here, but its section is not here");
    return has_left(file, file->stored_size);
}

bool tw_twm_seek_map(tw_twm_input *file, uint32_t number, uint32_t count, bool *has_moved)
{
    uint64_t here = position(file);
    uint64_t size = (uint64_t)count * ENTRY_SIZE;
    uint64_t from_end = size + 2 * (uint64_t)HEADER_SIZE;
    *has_moved = false;
    if (!can_seek(file) || count < 2 || from_end > file->input->size - here)
        return true;
    bool is_sound = false;
    TW_CHECK(seek(file, file->input->size - from_end) && try_section_header(file, &is_sound));
    *has_moved = file->kind == TW_TWM_OFFSETS && file->stored_size == size && file->size == size;
    return *has_moved ? follow_offset(file, number, count, here) : seek(file, here);
}

bool tw_twm_check_offsets(tw_twm_input *file)
{
    tw_span offsets = tw_span_of(NULL, 0);
    TW_CHECK(tw_twm_take_content(file, &offsets));
    return (tw_span_size(offsets) == file->offsets.size &&
            memcmp(offsets.at, file->offsets.bytes, file->offsets.size) == 0) ||
           reject(file, "it does not lead to the maps' sections");
}

bool tw_twm_locate(const tw_twm_input *file, const tw_map *map)
{
    static const char *const nouns[] = {"project ", "map ",    "cell ", "end ",
                                        "index ",   "offset ", ""};
    tw_job *job = file->input->job;
    const char *path = file->input->path;
    if (map)
        return tw_locate(job, "%s: %ssection at byte %" PRIu64 " (map \"%s\")", path,
                         nouns[file->kind], file->start, map->name);
    return tw_locate(job, "%s: %ssection at byte %" PRIu64, path, nouns[file->kind], file->start);
}
