#include "edit/edit.h"

#include <string.h>

#include "base/utf8.h"
#include "edit/changes.h"
#include "model/numbering.h"
#include "model/origin.h"

void tw_pass_note_on(void *user, const tw_note *note)
{
    if (note->kind == TW_NOTE_WARNING)
        tw_warn(user, note->warning, note->where, note->count, "%s", note->message);
    else
        tw_report(user, note->kind, note->feature, note->where, note->count, "%s", note->message);
}

bool tw_pass_progress_on(void *user, const char *path, uint64_t done, uint64_t total)
{
    const tw_options *outer = &((tw_job *)user)->options;
    return !outer->on_progress || outer->on_progress(outer->user, path, done, total);
}

tw_options tw_options_within(tw_job *job)
{
    tw_options options = job->options;
    options.user = job;
    options.on_note = tw_pass_note_on;
    options.on_progress = tw_pass_progress_on;
    options.on_fitted = NULL; /* It would get the wrong `user`. */
    return options;
}

bool tw_edit_begin(tw_edit *edit, tw_project *project, const tw_options *options)
{
    edit->job = &edit->own;
    edit->project = project;
    edit->arena = project ? tw_project_arena(project) : NULL;
    tw_options usual = TW_OPTIONS_INIT;
    usual.allocator = project ? &edit->arena->allocator : NULL;
    if (options && options->on_note == tw_pass_note_on) {
        edit->job = options->user;
        tw_forgive(edit->job);
    } else {
        TW_CHECK(tw_job_begin(edit->job, options ? options : &usual));
    }
    TW_CHECK(tw_edit_expect(edit, project != NULL, "editing needs a project"));
    TW_CHECK(!tw_project_origin(project)->has_stored_numberings || tw_number_all_cells(project));
    return edit->job != &edit->own || tw_watch_changes(project);
}

bool tw_edit_end(tw_edit *edit, bool succeeded, tw_error *error)
{
    tw_job *job = edit->job;
    if (job == &edit->own)
        return tw_job_end(job, succeeded, error);
    if (!succeeded)
        tw_fail(job, TW_ERROR_MEMORY, "out of memory");
    job->is_error_located = false;
    if (error)
        *error = succeeded ? (tw_error){TW_OK} : job->error;
    return succeeded;
}

tw_project *tw_project_new(const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL;
    tw_job_end(&job, project != NULL, error);
    return project;
}

bool tw_edit_string(tw_edit *edit, const char **field, const char *text)
{
    TW_CHECK(tw_edit_expect(edit, !text || tw_is_utf8(text), "text must be UTF-8"));
    const char *copy = text && *text ? tw_copy_string(edit->arena, text) : "";
    TW_CHECK(copy);
    *field = copy;
    return true;
}

bool tw_set_string(tw_project *project, const char **field, const char *text, tw_error *error)
{
    tw_edit edit;
    bool succeeded = tw_edit_begin(&edit, project, NULL) &&
                     tw_edit_expect(&edit, field != NULL, "no string to set was given") &&
                     tw_edit_string(&edit, field, text);
    return tw_edit_end(&edit, succeeded, error);
}

bool tw_has_pointer(const void *items, uint32_t count, const void *item)
{
    while (count && tw_get_pointer((void *const *)items + count - 1) != item)
        count--;
    return count != 0;
}

bool tw_remove_pointer(void *items, uint32_t *count, const void *item)
{
    for (uint32_t i = *count; i-- > 0;) {
        void **slot = (void **)items + i;
        if (tw_get_pointer(slot) == item) {
            memmove(slot, slot + 1, (--*count - i) * sizeof *slot);
            return true;
        }
    }
    return false;
}

tw_rect tw_rect_union(tw_rect a, tw_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int32_t x = TW_MIN(a.x, b.x);
    int32_t y = TW_MIN(a.y, b.y);
    int64_t width = TW_MAX((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = TW_MAX((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return (tw_rect){x, y, (int32_t)TW_MIN(width, INT32_MAX), (int32_t)TW_MIN(height, INT32_MAX)};
}
