/* The frame of a .twm: a header, then sections that are checked and compressed one by one. */
#ifndef TW_TWM_SECTION_H
#define TW_TWM_SECTION_H

#include "base/input.h"
#include "base/stream.h"
#include "record/wire.h"

#define TW_TWM_MAGIC "\x89TWM\r\n\x1A\n"

enum {
    TW_TWM_NAME_SIZE = 4, /* Of a section's kind, and of the part of the magic that names it. */
    TW_TWM_LARGEST_CELL_SECTION = 1 << 20
};

typedef enum {
    TW_TWM_PROJECT,
    TW_TWM_MAP,
    TW_TWM_CELLS,
    TW_TWM_END,
    TW_TWM_INDEX,
    TW_TWM_OFFSETS,
    TW_TWM_UNKNOWN
} tw_twm_kind;

typedef struct {
    tw_stream *stream;
    tw_buffer packed;
    tw_buffer offsets; /* The content of the section of offsets, so far. */
    uint64_t size;     /* Of the file so far. */
} tw_twm_output;

void tw_twm_put_header(tw_twm_output *output);

/* Compresses as the job's options say, unless that would not make it smaller. */
bool tw_twm_put_section(tw_twm_output *output, tw_twm_kind kind, const tw_buffer *content);

/* A file being read, and the section that it is at. */
typedef struct {
    tw_input *input;
    size_t taken; /* Of the bytes that the input holds. */
    tw_buffer stored, unpacked;
    tw_buffer offsets; /* What the section of offsets should say of the maps met so far. */
    bool is_sparing;   /* It reads no byte before it is needed, and seeks past what it skips. */

    uint64_t start;
    tw_twm_kind kind;
    uint32_t packing, stored_size, size, checksum, own_checksum;
} tw_twm_input;

bool tw_twm_take_header(tw_twm_input *file);

/* Moves to the next section of a known kind. Follow it with one of the two calls below. */
bool tw_twm_next_section(tw_twm_input *file);
bool tw_twm_take_content(tw_twm_input *file, tw_span *content); /* Valid until the next call. */
bool tw_twm_skip_content(tw_twm_input *file);

/* Moves to the section of the map at `number` among `count`, if the file has offsets and can seek.
 * Else it stays where it is. */
bool tw_twm_seek_map(tw_twm_input *file, uint32_t number, uint32_t count, bool *has_moved);

/* At the section of offsets, after all maps: fails unless it leads to each of them. */
bool tw_twm_check_offsets(tw_twm_input *file);

bool tw_twm_is_at_end(const tw_twm_input *file);

/* Names the section as the place of the failure. `map` may be NULL. Returns false. */
bool tw_twm_locate(const tw_twm_input *file, const tw_map *map);

#endif
