/* What a load asks of options.cache. It goes through these pointers, so that a program which makes
 * no cache links none of its code. io/cache.h has the rest. Where the cache cannot help with a
 * file, the caller reads it as it does without one, and so gives the same warnings and errors. */
#ifndef TW_BASE_CACHE_H
#define TW_BASE_CACHE_H

#include "base/job.h"

struct tw_image_size;
struct tw_tiled_linked_file;

struct tw_cache {
    /* Leaves `size` as it is if it cannot help. */
    bool (*measure_image)(tw_job *job, const char *path, struct tw_image_size *size);
    /* As tw_list_folder. */
    bool (*list_folder)(tw_job *job, const char *folder, tw_string_list *names);
    /* Sets the link's `is_read` if it can help. */
    bool (*read_tiled_link)(struct tw_tiled_linked_file *link);
};

/* Tells the `modified` of two archives apart, which may give one number for different files. */
static inline uint64_t tw_stamp_of(const tw_files *files, uint64_t when)
{
    return TW_HASH_NUMBERS(when, (intptr_t)files->modified, (intptr_t)files->user);
}

#endif
