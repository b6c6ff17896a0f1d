#include "base/outputs.h"

#include <inttypes.h>

#include "base/disk.h"
#include "base/root.h"
#include "base/text.h"

static int create_nothing(void *user, const char *path, void **file)
{
    (void)user, (void)path;
    *file = NULL;
    return 0;
}

static int write_nothing(void *user, void *file, const void *bytes, size_t size)
{
    (void)user, (void)file, (void)bytes, (void)size;
    return 0;
}

static int seal_nothing(void *user, void *file)
{
    (void)user, (void)file;
    return 0;
}

static int publish_nothing(void *user, void *file, bool keep)
{
    (void)keep;
    return seal_nothing(user, file);
}

/* A dry run reads as any save does, and throws away what it writes. */
static bool write_nowhere(tw_job *job)
{
    tw_files *files = tw_copy(&job->scratch, job->options.files, 1, sizeof *files);
    TW_CHECK(files);
    files->create = create_nothing;
    files->write = write_nothing;
    files->seal = seal_nothing;
    files->publish = publish_nothing;
    job->options.files = files;
    return true;
}

bool tw_outputs_begin_in_memory(tw_outputs *outputs, tw_job *job, const char *path,
                                const tw_string_list *inputs)
{
    if (job->options.files == &tw_read_only_disk_files)
        job->options.files = &tw_disk_files;
    *outputs = (tw_outputs){.job = job, .path = path, .ignores_existing = true};
    TW_CHECK(!job->options.dry_run || write_nowhere(job));
    const tw_files *files = job->options.files;
    if (!files->create || !files->write || !files->seal || !files->publish)
        return tw_fail(job, TW_ERROR_ARGUMENT, "the file callbacks cannot write");
    outputs->stream = tw_alloc_uninitialised(&job->scratch, 1, sizeof *outputs->stream);
    return outputs->stream && tw_outputs_take_main_path(outputs, inputs);
}

bool tw_outputs_begin(tw_outputs *outputs, tw_job *job, const char *path,
                      const tw_string_list *inputs)
{
    TW_CHECK(tw_outputs_begin_in_memory(outputs, job, path, inputs));
    outputs->ignores_existing = false;
    return tw_ledger_load(job, path, &outputs->ledger);
}

/* Staging */

static tw_staged_file *last_staged(const tw_outputs *outputs)
{
    return outputs->staged.items[outputs->staged.count - 1];
}

/* Sealing waits for the disk. So it is put off until the next file or the end of the save, when
 * a file may have turned out not to be needed. */
static bool seal_last(tw_outputs *outputs)
{
    const tw_files *files = outputs->job->options.files;
    if (!outputs->has_unsealed_file || last_staged(outputs)->action != TW_SAVE_WRITE)
        return true;
    int failure = files->seal(files->user, last_staged(outputs)->file);
    return !failure || tw_fail_on_file(outputs->job, last_staged(outputs)->path, "write", failure);
}

tw_stream *tw_output_open(tw_outputs *outputs, const char *path)
{
    tw_job *job = outputs->job;
    const tw_files *files = job->options.files;
    TW_CHECK(seal_last(outputs));
    outputs->has_unsealed_file = false;
    tw_staged_file *staged = tw_alloc(&job->scratch, 1, sizeof *staged);
    TW_CHECK(staged && TW_RESERVE(&job->scratch, outputs->staged, outputs->staged.count + 1U));
    staged->path = tw_copy_string(&job->scratch, path);
    staged->is_main = tw_equal(path, outputs->path);
    staged->action = TW_SAVE_WRITE;
    TW_CHECK(staged->path && (staged->is_main || outputs->ignores_existing ||
                              tw_check_written_companion(job, outputs->path, path)));
    int failure = files->create(files->user, path, &staged->file);
    TW_CHECK(!failure || tw_fail_on_file(job, path, "write", failure));
    outputs->staged.items[outputs->staged.count++] = staged;

    tw_stream *stream = outputs->stream;
    memset(stream, 0, offsetof(tw_stream, bytes));
    stream->job = job;
    stream->path = staged->path;
    stream->file = staged->file;
    return stream;
}

tw_stream *tw_output_open_text(tw_outputs *outputs, const char *path)
{
    tw_stream *stream = tw_output_open(outputs, path);
    if (stream && !outputs->ignores_existing)
        TW_CHECK(tw_find_windows_line_ends(outputs->job, path, &stream->has_windows_line_ends));
    return stream;
}

bool tw_output_close(tw_outputs *outputs)
{
    tw_staged_file *staged = last_staged(outputs);
    TW_CHECK(tw_stream_flush(outputs->stream) || tw_locate(outputs->job, "%s", staged->path));
    staged->checksum = outputs->stream->checksum;
    staged->size = outputs->stream->flushed;
    outputs->has_unsealed_file = true;
    return true;
}

/* What is in the way */

bool tw_output_declare_part(tw_outputs *outputs, const char *name, const uint32_t *old,
                            uint32_t new)
{
    if (outputs->ignores_existing)
        return true;
    tw_staged_file *staged = last_staged(outputs);
    /* The name is the user's, and need not be fit for a path. */
    const char *part = tw_sprintf(&outputs->job->scratch, "%s#%08" PRIx32, staged->path,
                                  tw_checksum(0, name, strlen(name)));
    const tw_ledger_entry *entry = NULL;
    TW_CHECK(part && tw_ledger_find(&outputs->ledger, part, &entry));
    staged->is_in_parts = true;
    bool is_as_written = old && entry && entry->checksum == *old && !outputs->ledger.is_merged;
    if (!staged->edited_part && old && *old != new && !is_as_written)
        staged->edited_part = name;
    /* A part that somebody else put there stays theirs. */
    return (old && *old == new && !entry) || tw_ledger_set(&outputs->ledger, part, new);
}

static bool holds(const tw_file_state *file, uint32_t checksum)
{
    return file->is_readable && file->checksum == checksum;
}

bool tw_output_close_hidden(tw_outputs *outputs)
{
    tw_staged_file *staged = last_staged(outputs);
    staged->is_hidden = true;
    TW_CHECK(tw_output_close(outputs) &&
             tw_examine_file(outputs->job, staged->path, &staged->found));
    staged->action = holds(&staged->found, staged->checksum) ? TW_SAVE_LEAVE : TW_SAVE_WRITE;
    return true;
}

void tw_output_share(tw_outputs *outputs)
{
    last_staged(outputs)->is_shared = true;
}

bool tw_is_as_shared(tw_job *job, const char *path, const tw_file_state *found, bool *is_so)
{
    tw_ledger own;
    const tw_ledger_entry *entry = NULL;
    TW_CHECK(tw_ledger_load(job, path, &own) && tw_ledger_find(&own, path, &entry));
    /* The ledger of a main file names its sources. */
    *is_so = entry && holds(found, entry->checksum) && !own.sources.entries.count;
    return true;
}

/* What another save has written counts as written by this one. */
static bool adopt_shared(tw_outputs *outputs, const tw_staged_file *staged)
{
    bool is_so = false;
    return tw_is_as_shared(outputs->job, staged->path, &staged->found, &is_so) &&
           (!is_so || tw_ledger_set(&outputs->ledger, staged->path, staged->found.checksum));
}

/* A shared file that has been edited can stay so, if this save has nothing new for it. It is then
 * listed as it would be without the edits. */
static bool join_edited_shared(tw_outputs *outputs, tw_staged_file *staged)
{
    tw_file_state unedited = {true, true, staged->checksum};
    bool is_so = false;
    TW_CHECK(tw_is_as_shared(outputs->job, staged->path, &unedited, &is_so));
    if (!is_so)
        return true;
    staged->action = TW_SAVE_LEAVE;
    staged->is_listed = false;
    return tw_ledger_set(&outputs->ledger, staged->path, staged->checksum);
}

static bool examine(tw_outputs *outputs, tw_staged_file *staged, bool trusts_ledger)
{
    const tw_ledger_entry *entry = NULL;
    staged->is_listed = !staged->is_in_parts;
    TW_CHECK(tw_examine_file(outputs->job, staged->path, &staged->found) &&
             (!staged->is_shared || adopt_shared(outputs, staged)) &&
             tw_ledger_find(&outputs->ledger, staged->path, &entry));
    if (outputs->job->options.force)
        return true;
    bool is_untouched = trusts_ledger && entry && holds(&staged->found, entry->checksum);
    is_untouched |= staged->is_in_parts && !staged->edited_part;
    if (holds(&staged->found, staged->checksum))
        staged->action = TW_SAVE_LEAVE;
    else if (staged->found.exists && !is_untouched)
        staged->action = TW_SAVE_REFUSE;
    return staged->action != TW_SAVE_REFUSE || !staged->is_shared || entry ||
           join_edited_shared(outputs, staged);
}

bool tw_outputs_examine(tw_outputs *outputs, bool trusts_ledger)
{
    outputs->is_examined = true;
    for (uint32_t i = 0; i < outputs->staged.count; i++)
        TW_CHECK(examine(outputs, outputs->staged.items[i], trusts_ledger));
    return true;
}

static bool check_actions(tw_outputs *outputs)
{
    /* Only a picture gets here unexamined, and it must not replace a saved project. */
    TW_CHECK(outputs->is_examined || tw_outputs_examine(outputs, !*outputs->ledger.fingerprint));
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (outputs->staged.items[i]->action != TW_SAVE_REFUSE)
            continue;
        tw_fail(outputs->job, TW_ERROR_EXISTS,
                "not replaced, as tileweave did not write it, or it has been edited since. "
                "Name another file, or replace it with --force");
        return tw_locate(outputs->job, "%s", outputs->staged.items[i]->path);
    }
    return true;
}

/* Publishing */

static bool write_ledger(tw_outputs *outputs, const tw_ledger *ledger)
{
    tw_stream *stream = tw_output_open_text(outputs, ledger->path);
    TW_CHECK(stream);
    tw_put_ledger(stream, ledger);
    TW_CHECK(tw_output_close_hidden(outputs));
    /* Not even by force: whoever forces a save has the output in mind, not this hidden file. */
    if (last_staged(outputs)->found.exists && !ledger->has_file) {
        tw_fail(outputs->job, TW_ERROR_IO,
                "cannot write the checksum list, as another file has its name; move that away");
        return tw_locate(outputs->job, "%s", ledger->path);
    }
    return true;
}

static bool stage_ledger(tw_outputs *outputs)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        uint32_t checksum =
            staged->action == TW_SAVE_LEAVE ? staged->found.checksum : staged->checksum;
        const tw_ledger_entry *entry = NULL;
        tw_ledger own;
        TW_CHECK((!staged->is_listed || tw_ledger_set(&outputs->ledger, staged->path, checksum)) &&
                 (!staged->is_shared || tw_ledger_find(&outputs->ledger, staged->path, &entry)));
        if (entry)
            TW_CHECK(tw_ledger_load(outputs->job, staged->path, &own) &&
                     tw_ledger_set(&own, staged->path, entry->checksum) &&
                     write_ledger(outputs, &own));
    }
    return write_ledger(outputs, &outputs->ledger);
}

static void report_file(tw_job *job, const tw_staged_file *staged)
{
    bool is_left = staged->action == TW_SAVE_LEAVE;
    uint32_t earlier = job->notes.count;
    tw_report(job, TW_NOTE_WROTE, TW_FEATURE_NONE, is_left ? "unchanged" : "",
              !is_left || staged->found.exists, "%s", staged->path);
    if (job->notes.count > earlier)
        job->notes.items[earlier]->size = staged->size;
}

static bool is_companion(const tw_staged_file *staged)
{
    return !staged->is_main && !staged->is_hidden;
}

/* The main file comes first. */
static void report_files(const tw_outputs *outputs)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (outputs->staged.items[i]->is_main)
            report_file(outputs->job, outputs->staged.items[i]);
    }
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (is_companion(outputs->staged.items[i]))
            report_file(outputs->job, outputs->staged.items[i]);
    }
}

static bool publish(tw_job *job, const tw_staged_file *staged, bool keep)
{
    const tw_files *files = job->options.files;
    bool is_written = keep && staged->action == TW_SAVE_WRITE;
    int failure = files->publish(files->user, staged->file, is_written);
    return is_written && failure ? tw_fail_on_file(job, staged->path, "write", failure) : keep;
}

/* The main file follows its companions, so that it never refers to one that is not there. The
 * ledger goes last, so that it never lists a save that did not happen. */
static bool publish_all(const tw_outputs *outputs, bool keep)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (is_companion(outputs->staged.items[i]))
            keep = publish(outputs->job, outputs->staged.items[i], keep);
    }
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (!is_companion(outputs->staged.items[i]))
            keep = publish(outputs->job, outputs->staged.items[i], keep);
    }
    return keep;
}

static bool remove_leftovers(const tw_outputs *outputs)
{
    tw_arena *scratch = &outputs->job->scratch;
    tw_string_list paths = {0};
    TW_CHECK(TW_PUSH(scratch, paths, outputs->ledger.path));
    for (uint32_t i = 0; i < outputs->staged.count; i++)
        TW_CHECK(TW_PUSH(scratch, paths, outputs->staged.items[i]->path));
    return tw_remove_leftovers(outputs->job, &paths);
}

bool tw_outputs_end(tw_outputs *outputs, bool keep)
{
    tw_job *job = outputs->job;
    if (keep && !outputs->ignores_existing)
        keep = check_actions(outputs) && remove_leftovers(outputs) &&
               (outputs->keeps_ledger || stage_ledger(outputs));
    keep = keep && seal_last(outputs);

    /* These notes are made first because nothing may fail once files are in place. */
    uint32_t earlier_notes = job->notes.count;
    if (keep)
        report_files(outputs);
    keep = publish_all(outputs, keep && !job->lacks_notes);
    if (!keep)
        job->notes.count = earlier_notes;
    return keep;
}
