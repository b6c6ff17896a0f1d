#include "base/input.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/checksum.h"
#include "base/disk.h"
#include "base/root.h"
#include "base/sort.h"
#include "config.h"

bool tw_record_opened(tw_job *job, const char *path)
{
    if (tw_table_get(&job->opened_by_path, path))
        return true;
    if (job->opened.count >= job->options.max_files)
        return tw_fail(job, TW_ERROR_LIMIT,
                       "it passes the limit of %" PRIu32 " files in a project (max-files)",
                       job->options.max_files);
    tw_opened_file *file = tw_alloc(&job->scratch, 1, sizeof *file);
    TW_CHECK(file);
    file->path = tw_copy_text(&job->scratch, path, strlen(path));
    return file->path && tw_table_put(&job->scratch, &job->opened_by_path, file->path, file) &&
           TW_PUSH(&job->scratch, job->opened, file->path);
}

static bool record_missing(tw_job *job, const char *path)
{
    if (tw_table_get(&job->missing_by_path, path))
        return true;
    const char *kept = tw_copy_string(&job->scratch, path);
    return kept && tw_table_add(&job->scratch, &job->missing_by_path, kept) &&
           TW_PUSH(&job->scratch, job->missing, kept);
}

static bool check_size(const tw_input *input)
{
    uint64_t limit = input->job->options.max_file_size;
    return input->size <= limit ||
           tw_fail(input->job, TW_ERROR_LIMIT,
                   "its %" PRIu64 " bytes pass the limit of %" PRIu64 " (max-file-size)",
                   input->size, limit);
}

bool tw_input_open(tw_job *job, const char *path, size_t head_size, tw_input *input)
{
    *input = (tw_input){.job = job, .path = path, .held = tw_buffer_make(&job->scratch)};
    if (tw_check_link(job, path) && tw_input_open_anywhere(job, path, head_size, input))
        return true;
    if (job->error.code == TW_ERROR_NOT_FOUND && !record_missing(job, path)) {
        tw_forgive(job);
        tw_fail(job, TW_ERROR_MEMORY, "out of memory");
    }
    /* It is the link that needs mending, so the file that has it is still to be named. */
    job->is_error_located = job->error.code == TW_ERROR_CANCELLED;
    return false;
}

bool tw_input_open_anywhere(tw_job *job, const char *path, size_t head_size, tw_input *input)
{
    const tw_files *files = job->options.files;
    *input = (tw_input){.job = job, .path = path, .held = tw_buffer_make(&job->scratch)};
    TW_CHECK(tw_progress(job, path, 0, 0));
    int failure = files->open ? files->open(files->user, path, &input->file, &input->size) : ENOENT;
    input->is_irregular = failure == EISDIR || failure == ENODEV || failure == ELOOP;
    if (failure)
        return tw_fail_on_file(job, path, "read", failure);
    input->is_open = true;
    if (check_size(input) && tw_record_opened(job, path) && tw_input_hold(input, head_size))
        return true;
    tw_input_close(input);
    return tw_locate(job, "%s", path);
}

void tw_input_close(tw_input *input)
{
    if (input->is_open)
        input->job->options.files->close(input->job->options.files->user, input->file);
    input->is_open = false;
    tw_buffer_free(&input->held);
}

void tw_input_disregard(const tw_input *input)
{
    tw_opened_file *file = tw_table_get(&input->job->opened_by_path, input->path);
    file->is_read_whole = false;
}

static bool read_more(tw_input *input, uint64_t wanted)
{
    const tw_files *files = input->job->options.files;
    size_t size = (size_t)TW_MIN(wanted, input->size - input->offset);
    char *bytes = tw_buffer_extend(&input->held, size);
    TW_CHECK(bytes);
    int failure = size ? files->read(files->user, input->file, bytes, size) : 0;
    if (failure)
        return tw_fail_on_file(input->job, input->path, "read", failure);
    input->offset += size;
    if (TW_CAN_SAVE)
        input->checksum = tw_checksum(input->checksum, bytes, size);
    if (input->offset == input->size && !input->has_skipped) {
        tw_opened_file *file = tw_table_get(&input->job->opened_by_path, input->path);
        *file = (tw_opened_file){file->path, true, input->checksum};
    }
    return size == 0 || tw_progress(input->job, input->path, input->offset, input->size);
}

bool tw_input_hold(tw_input *input, uint64_t size)
{
    return read_more(input, size > input->offset ? size - input->offset : 0);
}

bool tw_input_advance(tw_input *input)
{
    return tw_input_advance_by(input, TW_INPUT_PIECE);
}

bool tw_input_advance_by(tw_input *input, size_t size)
{
    tw_buffer_cut(&input->held, 0);
    return read_more(input, size);
}

bool tw_input_seek(tw_input *input, uint64_t offset)
{
    const tw_files *files = input->job->options.files;
    tw_buffer_cut(&input->held, 0);
    input->offset = offset;
    input->has_skipped = true;
    int failure = files->seek(files->user, input->file, offset);
    return !failure || tw_fail_on_file(input->job, input->path, "read", failure);
}

typedef struct {
    tw_arena *arena;
    tw_string_list *names;
    bool has_failed;
} listing;

static void add_name(void *context, const char *name)
{
    listing *list = context;
    const char *kept = tw_copy_string(list->arena, name);
    list->has_failed |= !kept || !TW_PUSH(list->arena, *list->names, kept);
}

static bool list_names(tw_job *job, const char *folder, bool wants_folders, tw_string_list *names)
{
    const tw_files *files = job->options.files;
    listing list = {&job->scratch, names, false};
    *names = (tw_string_list){0};
    TW_CHECK(tw_check_link(job, folder) && tw_progress(job, folder, 0, 0));
    int failure = wants_folders ? 0 : ENOSYS;
    if (wants_folders ? files->list_folders : files->list)
        failure = (wants_folders ? files->list_folders : files->list)(files->user, folder, add_name,
                                                                      &list);
    if (failure)
        return tw_fail_on_file(job, folder, "list", failure);
    TW_SORT(*names, tw_compare_strings);
    return !list.has_failed;
}

bool tw_list_folder(tw_job *job, const char *folder, tw_string_list *names)
{
    return list_names(job, folder, false, names);
}

bool tw_list_subfolders(tw_job *job, const char *folder, tw_string_list *names)
{
    return list_names(job, folder, true, names);
}

bool tw_input_stand_in(tw_job *job, const char *path, tw_input *input)
{
    *input = (tw_input){.job = job, .path = path, .held = tw_buffer_make(&job->scratch)};
    return tw_record_opened(job, path) && tw_input_hold(input, 0);
}
