#include "base/checksum.h"

#include <errno.h>
#include <string.h>

#include "base/codec.h"
#include "base/input.h"

uint32_t tw_checksum(uint32_t checksum, const char *bytes, size_t size)
{
    for (const char *end = bytes + size; bytes < end;) {
        const char *skipped = memchr(bytes, '\r', (size_t)(end - bytes));
        const char *stop = skipped ? skipped : end;
        checksum = tw_crc32(checksum, bytes, (size_t)(stop - bytes));
        bytes = skipped ? skipped + 1 : end;
    }
    return checksum;
}

static int open_file(const tw_files *files, const char *path, void **file, uint64_t *size)
{
    return files->open ? files->open(files->user, path, file, size) : ENOENT;
}

static int sum_file(const tw_files *files, void *file, uint64_t size, char *room, uint32_t *sum)
{
    while (size) {
        size_t piece = (size_t)TW_MIN(size, (uint64_t)TW_INPUT_PIECE);
        int failure = files->read(files->user, file, room, piece);
        if (failure)
            return failure;
        *sum = tw_checksum(*sum, room, piece);
        size -= piece;
    }
    return 0;
}

bool tw_examine_file(tw_job *job, const char *path, tw_file_state *state)
{
    const tw_files *files = job->options.files;
    void *file = NULL;
    uint64_t size = 0;
    int failure = open_file(files, path, &file, &size);
    *state = (tw_file_state){.exists = failure ? failure != ENOENT : size > 0};
    if (failure)
        return failure != ENOMEM;
    tw_buffer buffer = tw_buffer_make(&job->scratch);
    char *room = tw_buffer_extend(&buffer, TW_INPUT_PIECE);
    failure = room ? sum_file(files, file, size, room, &state->checksum) : ENOMEM;
    state->is_readable = failure == 0 && size > 0;
    tw_buffer_free(&buffer);
    files->close(files->user, file);
    return failure != ENOMEM;
}

bool tw_find_windows_line_ends(const tw_job *job, const char *path, bool *has_them)
{
    const tw_files *files = job->options.files;
    char start[1024];
    void *file = NULL;
    uint64_t size = 0;
    int failure = open_file(files, path, &file, &size);
    *has_them = false;
    if (failure)
        return failure != ENOMEM;
    size_t length = (size_t)TW_MIN(size, (uint64_t)sizeof start);
    bool is_read = length && files->read(files->user, file, start, length) == 0;
    files->close(files->user, file);
    const char *line_end = is_read ? memchr(start, '\n', length) : NULL;
    *has_them = line_end && line_end > start && line_end[-1] == '\r';
    return true;
}
