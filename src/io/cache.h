/* What a cache holds: for each file an entry, with what was read from it. An entry depends on
 * nothing but the file's path and bytes and a `setting`, so it has none of the file's links. Loads
 * follow those each time. An entry never changes, and outlives its replacement while it is used. */
#ifndef TW_IO_CACHE_H
#define TW_IO_CACHE_H

#include "base/cache.h"
#include "base/input.h"
#include "model/flat.h"

typedef enum {
    TW_CACHED_IMAGE,
    TW_CACHED_FOLDER,
    TW_CACHED_TILED_FILE,
    TW_CACHED_KIND_COUNT
} tw_cached_kind;

typedef struct {
    uint64_t setting;
    uint64_t file_size;
    bool is_read_whole;
    uint32_t checksum; /* As a job keeps it. */
    const char *text;  /* The bytes that were read. */
    size_t text_size;
    tw_flat content; /* Of size 0 for a file that every load must read for itself. */
} tw_cache_entry;

/* One use of the cache, for one file. The caller sets the first four members. */
typedef struct {
    tw_job *job;
    tw_cached_kind kind;
    const char *path;
    uint64_t setting; /* A hash of all else that decides what is read from the file. */

    uint64_t stamp;              /* Changes with the file. 0 if there is none to be had. */
    const tw_cache_entry *entry; /* Or NULL. */
    bool is_current;             /* The stamp shows that the file is still as the entry has it. */
    struct tw_cache_block *held; /* Where the entry lies. */
} tw_cache_use;

void tw_cache_begin(tw_cache_use *use);
void tw_cache_end(tw_cache_use *use);

/* For a current entry: does all that opening and reading the file would, such as adding it to the
 * sources. It fails where they would, but not with their message. */
bool tw_cache_count_as_read(const tw_cache_use *use);

/* Opens the file as tw_input_open does. If that fails, its entry is dropped. */
bool tw_cache_open(const tw_cache_use *use, size_t head_size, tw_input *input);

/* Whether `input` holds the very bytes of the entry. If so, that is current from now on. */
bool tw_cache_confirm(const tw_cache_use *use, const tw_input *input);

/* Makes a new entry the one of the file, and of `use`. It gets a copy of what `input` holds. */
bool tw_cache_keep(tw_cache_use *use, const tw_input *input, const tw_flat *content);

#endif
