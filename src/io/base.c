/* The hidden file that holds a base: a line of text, and then the input as a .twm. */
#include "base/input.h"
#include "base/text.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/update.h"
#include "model/project.h"

/* It tells the file from any that a symbolic link of its name might lead to. */
#define HEADING "# tileweave base\n"
#define FORMAT "twm"

/* Any other failure means that the file is of no use. */
static bool open_base(tw_job *job, const char *path, size_t head_size, tw_input *file,
                      bool *is_base)
{
    *is_base = tw_input_open_anywhere(job, path, head_size, file) && file->held.size &&
               tw_starts_with(file->held.bytes, HEADING);
    if (!file->is_open) {
        TW_CHECK(job->error.code != TW_ERROR_MEMORY && job->error.code != TW_ERROR_CANCELLED);
        tw_forgive(job);
    }
    return true;
}

/* Keeping */

/* Both ends are files that somebody edits, and nothing says that the output is for a game only.
 * From LDtk to LDtk is a mere copy, in which any uid could clash with the original's. */
static bool could_come_back(const tw_replacement *save)
{
    const tw_options *options = &save->job->options;
    const tw_format *source = tw_find_format(save->project->format);
    return tw_project_origin(save->project)->inputs.count && source && source->write &&
           !(source == save->format && tw_format_holds(source, TW_FEATURE_IIDS)) &&
           tw_is_editor_format(source) && tw_is_editor_format(save->format) &&
           /* Such an output is edited even if it was shipped, and its edits are kept from the base.
            */
           (tw_updater_of(save->format) || (!options->no_carry && !options->embed));
}

/* A save to memory obeys the project folders, so `*saved` stays NULL rather than have a copy of a
 * tileset that the output may only link to. */
static bool encode(const tw_replacement *save, tw_saved **saved)
{
    tw_options options = tw_plain_options(save->job);
    options.to = FORMAT;
    options.formats = NULL;
    options.on_progress = NULL;
    /* Not compressed: zlib is too slow for each save, not every build has zstd, and version control
     * packs it anyway. */
    options.encoding = TW_ENCODING_CSV;
    tw_error error;
    *saved = tw_save_memory(save->merged ? save->merged->input : save->project,
                            save->outputs->ledger.base_path, &options, &error);
    return tw_pass_on_stop(save->job, &error);
}

/* File callbacks cannot delete, so a base that is no longer wanted is left with its heading. */
static bool stage_base(tw_outputs *outputs, const tw_saved *saved)
{
    tw_stream *stream = tw_output_open(outputs, outputs->ledger.base_path);
    TW_CHECK(stream);
    tw_put(stream, HEADING);
    if (saved)
        tw_put_bytes(stream, saved->files.items[0]->bytes, saved->files.items[0]->size);
    return tw_output_close_hidden(outputs);
}

static bool examine_place(tw_job *job, const char *path, bool *has_base, bool *is_free)
{
    tw_input file;
    tw_file_state state = {0};
    TW_CHECK(open_base(job, path, strlen(HEADING), &file, has_base));
    tw_input_close(&file);
    TW_CHECK(*has_base || tw_examine_file(job, path, &state));
    *is_free = !state.exists;
    return true;
}

bool tw_keep_base(tw_replacement *save)
{
    tw_outputs *outputs = save->outputs;
    const char *path = outputs->ledger.base_path;
    bool is_wanted = could_come_back(save);
    bool has_base = false;
    bool is_free = false;
    tw_saved *saved = NULL;
    if (!is_wanted && !outputs->ledger.base.id)
        return tw_record_history(save, NULL);
    TW_CHECK(examine_place(save->job, path, &has_base, &is_free) &&
             (!is_wanted || !is_free || encode(save, &saved)));
    tw_warn(save->job, TW_WARNING_BROKEN_REFERENCE, path, is_wanted && !is_free,
            "later edits cannot be merged, as another file has the base's name; move that away");
    bool succeeded = ((!saved && !has_base) || stage_base(outputs, saved)) &&
                     tw_record_history(save, saved ? &outputs->stream->checksum : NULL);
    tw_saved_free(saved);
    return succeeded;
}

/* Loading */

bool tw_load_base(tw_job *job, const tw_ledger *ledger, const char *level, tw_project **base)
{
    tw_input file;
    bool is_base = false;
    *base = NULL;
    TW_CHECK(open_base(job, ledger->base_path, SIZE_MAX, &file, &is_base));
    tw_options options = tw_plain_options(job);
    options.from = FORMAT;
    options.formats = NULL;
    options.level = level;
    /* It has the images that were in use when it was saved. */
    options.images = NULL;
    tw_error error = {TW_OK};
    if (is_base && file.checksum == ledger->base.checksum)
        *base = tw_load_memory(file.held.bytes + strlen(HEADING), file.held.size - strlen(HEADING),
                               ledger->base_path, &options, &error);
    tw_input_close(&file);
    return tw_pass_on_stop(job, &error);
}
