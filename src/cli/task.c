#include "task.h"

#include <stdarg.h>
#include <stdlib.h>

#include "watch.h"

void tw_cli_erase_progress(const tw_cli_task *task)
{
    if (task->shows_progress) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
}

/* A file is written in pieces, each of which is told with the same `path`. */
static void show_progress(tw_cli_task *task, const char *path, bool is_writing, uint64_t done)
{
    if (!task->shows_progress || (is_writing ? path == task->last_written : done > 0))
        return;
    task->last_written = is_writing ? path : NULL;
    ++*(is_writing ? &task->files_written : &task->files_read);
    fprintf(stderr, "\r\033[KShipping: %zu read, %zu written", task->files_read,
            task->files_written);
    fflush(stderr);
}

/* Ctrl-C and its like cancel the library's work, so that no temporary file stays behind. */
static bool may_go_on(void *user, const char *path, uint64_t done, uint64_t total)
{
    bool is_writing = done > 0 && total == 0;
    show_progress(user, path, is_writing, done);
    if (is_writing)
        tw_cli_ignore_output(path);
    else if (done == 0)
        tw_cli_watch_path(path);
    return !tw_system_is_interrupted() && (!is_writing || tw_cli_may_write(user, path));
}

static void keep_note(void *user, const tw_note *note)
{
    tw_cli_task *task = user;
    if (note->kind == TW_NOTE_WROTE) {
        PUSH(task->written, tw_cli_copy(note->message));
        if (!*note->where)
            PUSH(task->changed, tw_cli_copy(note->message));
        if (task->plan)
            tw_cli_plan_file(task, note);
        return;
    }
    if (note->conflict) {
        tw_cli_keep_conflict(task, note->conflict);
        return;
    }
    tw_cli_note copy = {
        .kind = note->kind,
        .key = note->kind == TW_NOTE_WARNING ? tw_warning_name(note->warning)
                                             : tw_feature_name(note->feature),
        .message = tw_cli_copy(note->message),
        .where = tw_cli_copy(note->where),
        .count = note->count,
    };
    PUSH(task->notes, copy);
}

tw_options tw_cli_task_options(const tw_cli_request *request, tw_cli_task *task)
{
    tw_options options = request->options;
    options.user = task;
    options.on_note = keep_note;
    options.on_progress = may_go_on;
    if (options.dry_run) {
        options.on_fitted = tw_cli_plan_project;
        task->plan = task->plan ? task->plan : tw_cli_must(cJSON_CreateObject());
    }
    return options;
}

/* Saving replaces a file, so with /dev/stdout redirected to one, all else in it would be gone. */
bool tw_cli_check_output(tw_cli_task *task, const char *path)
{
    if (!tw_system_is_stream(path, stdout) && !tw_system_is_stream(path, stderr))
        return true;
    tw_cli_set_error(task, TW_ERROR_IO,
                     "%s: cannot write it: messages go there; name a file of its own", path);
    return false;
}

void tw_cli_drop_notes(tw_cli_task *task, size_t kept)
{
    for (size_t i = kept; i < task->notes.count; i++) {
        free(task->notes.items[i].message);
        free(task->notes.items[i].where);
    }
    task->notes.count = kept;
}

void tw_cli_free_task(tw_cli_task *task)
{
    tw_cli_drop_notes(task, 0);
    for (size_t i = 0; i < task->differences.count; i++) {
        tw_cli_difference *difference = &task->differences.items[i];
        free(difference->where);
        free(difference->what);
        free(difference->first);
        free(difference->second);
    }
    tw_cli_free_conflicts(task);
    free(task->notes.items);
    free(task->differences.items);
    tw_project_free(task->project);
    tw_cli_free_strings(&task->members);
    tw_cli_free_strings(&task->member_files);
    for (size_t i = 0; i < task->further_files.count; i++)
        tw_cli_free_strings(&task->further_files.items[i]);
    free(task->further_files.items);
    tw_cli_free_strings(&task->written);
    tw_cli_free_strings(&task->changed);
    cJSON_Delete(task->plan);
    free(task->input);
    free(task->output);
    free(task->route);
}

void tw_cli_free_tasks(tw_cli_tasks *tasks)
{
    for (size_t i = 0; i < tasks->count; i++)
        tw_cli_free_task(&tasks->items[i]);
    free(tasks->items);
}

void tw_cli_set_error(tw_cli_task *task, tw_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(task->error.message, sizeof task->error.message, format, arguments);
    va_end(arguments);
    task->error.code = code;
}

int tw_cli_task_status(const tw_cli_task *task)
{
    if (task->error.code == TW_OK)
        return task->differences.count || task->has_faults ? STATUS_DIFFERENT : STATUS_OK;
    return task->error.code == TW_ERROR_LOSS ? STATUS_DIFFERENT : STATUS_ERROR;
}
