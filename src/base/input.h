/* Reading a file through the job's callbacks, whole or piece by piece. */
#ifndef TW_BASE_INPUT_H
#define TW_BASE_INPUT_H

#include "base/buffer.h"
#include "base/job.h"

enum {
    TW_INPUT_START = 256, /* Enough to tell a binary format by. */
    TW_INPUT_PIECE = 64 * 1024
};

typedef struct {
    tw_job *job;
    const char *path;
    uint64_t size;
    tw_buffer held;    /* At first the start of the file; a 0 follows it. */
    uint64_t offset;   /* Where the next read starts. */
    uint32_t checksum; /* Of all before that, unless `has_skipped`. */
    bool has_skipped;
    void *file;
    bool is_open;
    bool is_irregular; /* It failed to open for being a folder, a pipe, a loop of links or such. */
} tw_input;

/* Opens `path` and reads up to `head_size` bytes into `held`. On failure nothing is left to
 * close, and the error is TW_ERROR_NOT_FOUND if the file is missing. */
bool tw_input_open(tw_job *job, const char *path, size_t head_size, tw_input *input);
/* The same for a file that is no link, and so may lie outside options.root. */
bool tw_input_open_anywhere(tw_job *job, const char *path, size_t head_size, tw_input *input);
void tw_input_close(tw_input *input);

/* Says that nothing comes from this file, so that a change to it is no change to the project. */
void tw_input_disregard(const tw_input *input);

/* Reads on until `held` has the first `size` bytes of the file, or all that there are. */
bool tw_input_hold(tw_input *input, uint64_t size);

/* Replaces `held` with the next piece, which is empty at the end of the file. */
bool tw_input_advance(tw_input *input);

/* The same for the next `size` bytes, or all that are left. */
bool tw_input_advance_by(tw_input *input, size_t size);

/* Empties `held`, and goes on from `offset`. Only for files that have `seek`. */
bool tw_input_seek(tw_input *input, uint64_t offset);

/* The file names in a folder, sorted, in the job's scratch memory. */
bool tw_list_folder(tw_job *job, const char *folder, tw_string_list *names);
/* The same for its folders, of which there are none if the callbacks cannot list them. */
bool tw_list_subfolders(tw_job *job, const char *folder, tw_string_list *names);

/* Counts a file among those that the job has read. It fails past options.max_files. */
bool tw_record_opened(tw_job *job, const char *path);

/* An empty input that counts as read, though no file has its path. */
bool tw_input_stand_in(tw_job *job, const char *path, tw_input *input);

#endif
