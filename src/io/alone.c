#include "io/alone.h"

#include "base/input.h"
#include "base/outputs.h"
#include "base/root.h"
#include "base/text.h"
#include "edit/edit.h"
#include "io/patch.h"
#include "model/origin.h"

bool tw_read_text(tw_job *job, const char *path, tw_slice *text)
{
    tw_input input;
    TW_CHECK(tw_check_named_file(job, path) && tw_input_open_anywhere(job, path, 0, &input));
    bool is_read = tw_input_hold(&input, input.size);
    *text = (tw_slice){NULL, input.held.size};
    if (is_read)
        text->start = tw_copy_text(&job->scratch, input.held.bytes, input.held.size);
    tw_input_close(&input);
    return text->start || tw_locate(job, "%s", path);
}

/* Calls within a job */

static void pass_warning_or_loss_on(void *user, const tw_note *note)
{
    if (note->kind == TW_NOTE_LOST ||
        (note->kind == TW_NOTE_WARNING && note->warning != TW_WARNING_MISSING_MAP))
        tw_pass_note_on(user, note);
}

/* What is written within a job goes to memory, and is of no interest but for a cancel. */
static bool pass_reading_on(void *user, const char *path, uint64_t done, uint64_t total)
{
    return tw_pass_progress_on(user, path, total ? done : 0, total);
}

tw_options tw_inner_options(tw_job *job, bool is_told)
{
    tw_options options = tw_options_within(job);
    options.on_note = is_told ? pass_warning_or_loss_on : NULL;
    options.on_progress = pass_reading_on;
    return options;
}

bool tw_take_error(tw_job *job, const tw_error *error)
{
    job->error = *error;
    job->is_error_located = true;
    return false;
}

bool tw_write_alone(tw_job *job, const tw_project *project, const char *path, bool is_told,
                    tw_slice *written)
{
    tw_error error;
    tw_options options = tw_inner_options(job, is_told);
    options.to = options.to ? options.to : project->format;
    tw_saved *saved = tw_save_memory(project, path, &options, &error);
    TW_CHECK(saved || tw_take_error(job, &error));
    const tw_saved_file *file = saved->files.items[0];
    *written = (tw_slice){tw_copy_text(&job->scratch, file->bytes, file->size), file->size};
    tw_saved_free(saved);
    return written->start != NULL;
}

/* Spelling */

bool tw_study_spelling(tw_job *job, const char *path, tw_spelling *spelling)
{
    tw_error error;
    tw_options options = tw_inner_options(job, false);
    spelling->written = (tw_slice){0};
    tw_project *project =
        tw_load_memory(spelling->text.start, spelling->text.size, path, &options, &error);
    bool succeeded = project ? tw_write_alone(job, project, path, false, &spelling->written)
                             : tw_take_error(job, &error);
    tw_project_free(project);
    return succeeded || tw_forgive_bad_file(job);
}

static bool take_line_ends(tw_job *job, tw_slice model, tw_slice *text)
{
    const char *line_end = tw_is_text(model) ? strchr(model.start, '\n') : NULL;
    if (!line_end || line_end == model.start || line_end[-1] != '\r' || !tw_is_text(*text))
        return true;
    size_t size = text->size;
    for (const char *at = strchr(text->start, '\n'); at; at = strchr(at + 1, '\n'))
        size++;
    char *next = tw_alloc_uninitialised(&job->scratch, size + 1, 1);
    TW_CHECK(next);
    tw_slice result = {next, size};
    const char *line = text->start;
    for (const char *end = strchr(line, '\n'); end; end = strchr(end + 1, '\n')) {
        memcpy(next, line, (size_t)(end - line));
        next += end - line;
        *next++ = '\r';
        line = end;
    }
    memcpy(next, line, strlen(line) + 1);
    *text = result;
    return true;
}

bool tw_respell(tw_job *job, const tw_spelling *model, tw_slice written, tw_slice *result)
{
    tw_patch patch = {model->text, model->written, written};
    *result = tw_slices_equal(model->written, written) ? model->text : written;
    return !tw_is_text(model->text) || !tw_is_text(model->written) ||
           (take_line_ends(job, model->text, &patch.from) &&
            take_line_ends(job, model->text, &patch.to) &&
            tw_apply_patch(&job->scratch, patch, result));
}

bool tw_choose_spelling(tw_job *job, const char *path, tw_slice written, const tw_slice *candidates,
                        size_t count, tw_slice *result)
{
    *result = written;
    TW_CHECK(take_line_ends(job, candidates[0], result));
    /* A load settles some things, such as counters, and does so for a candidate too. */
    tw_spelling plain = {written};
    for (size_t i = 0; i < count && !tw_slices_equal(candidates[i], *result); i++) {
        tw_spelling candidate = {candidates[i]};
        TW_CHECK(tw_study_spelling(job, path, &candidate));
        if (!candidate.written.size)
            continue;
        bool is_same = tw_slices_equal(candidate.written, written);
        TW_CHECK(is_same || plain.written.size || tw_study_spelling(job, path, &plain));
        if (is_same || tw_slices_equal(candidate.written, plain.written)) {
            *result = candidates[i];
            break;
        }
    }
    return true;
}

/* Saving */

bool tw_put_text(tw_job *job, const char *path, tw_slice text)
{
    tw_outputs outputs;
    tw_file_state found;
    tw_slice old = {0};
    TW_CHECK(tw_examine_file(job, path, &found));
    /* Checksums pass over line ends. */
    if (found.is_readable && found.checksum == tw_checksum(0, text.start, text.size))
        TW_CHECK(tw_read_text(job, path, &old));
    TW_CHECK(tw_outputs_begin_in_memory(&outputs, job, path, &(tw_string_list){0}));
    tw_stream *stream = tw_output_open(&outputs, path);
    if (stream) {
        tw_put_bytes(stream, text.start, text.size);
        outputs.staged.items[0]->found = found;
        if (tw_slices_equal(old, text))
            outputs.staged.items[0]->action = TW_SAVE_LEAVE;
    }
    return tw_outputs_end(&outputs, stream && tw_output_close(&outputs));
}

bool tw_save_alone(tw_job *job, const tw_project *project, const char *path)
{
    tw_origin *origin = tw_project_origin(project);
    tw_file_state found;
    tw_spelling old = {0};
    tw_slice written;
    TW_CHECK(tw_write_alone(job, project, path, true, &written) &&
             tw_examine_file(job, path, &found));
    if (found.exists && found.is_readable)
        TW_CHECK(tw_read_text(job, path, &old.text) && tw_study_spelling(job, path, &old));
    tw_source_file *source = origin->files.count ? &origin->files.items[0] : NULL;
    bool is_source =
        source && found.is_readable &&
        (found.checksum == source->checksum || found.checksum == source->saved_checksum);
    if (found.exists && !is_source && !job->options.force && !tw_slices_equal(old.written, written))
        return tw_fail(job, TW_ERROR_EXISTS, "not replaced, as it is not the file that was loaded");
    tw_slice respelled;
    tw_slice text;
    TW_CHECK(tw_respell(job, &old, written, &respelled) &&
             tw_choose_spelling(job, path, written, &respelled, 1, &text) &&
             tw_put_text(job, path, text));
    if (is_source)
        source->saved_checksum = tw_checksum(0, text.start, text.size);
    return true;
}
