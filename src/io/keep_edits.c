/* Saving again onto files that were made from the input, and have been edited since. The base is
 * written once more, for the text that both sides started from, and the three are merged. */
#include "base/path.h"
#include "base/text.h"
#include "io/alone.h"
#include "io/folder.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/update.h"
#include "io/write.h"
#include "model/project.h"

typedef struct {
    tw_replacement *save;
    tw_saved *old, *new;
    tw_table old_files, new_files; /* By their absolute paths. */
    tw_conflict_list conflicts;
} rewrite;

static bool is_edited(const tw_replacement *save, const tw_ledger_entry *listed, const char *path,
                      bool *is_so)
{
    tw_file_state state = {0};
    TW_CHECK(!listed || !tw_format_has_extension(save->format, path) ||
             tw_examine_file(save->job, path, &state));
    bool differs = state.exists && listed && listed->checksum != state.checksum;
    bool is_from_other_save = false;
    TW_CHECK(!differs || tw_is_as_shared(save->job, path, &state, &is_from_other_save));
    *is_so = differs && !is_from_other_save;
    return true;
}

static bool list_edited_files(const tw_replacement *save, tw_string_list *paths)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    for (uint32_t i = 0; i < ledger->written.entries.count; i++) {
        const tw_ledger_entry *listed = ledger->written.entries.items[i];
        const char *path = tw_path_resolve(&save->job->scratch, ledger->path, listed->link);
        bool is_so = false;
        TW_CHECK(path && is_edited(save, listed, path, &is_so) &&
                 (!is_so || TW_PUSH(&save->job->scratch, *paths, path)));
    }
    return true;
}

/* A base embeds all, but a writer may name its files after those that things came from. */
static void give_paths(tw_project *base, const tw_project *input)
{
    base->sources = input->sources;
    for (uint32_t i = 0; i < base->tilesets.count; i++) {
        tw_tileset *tileset = base->tilesets.items[i];
        const tw_tileset *placed = i < input->tilesets.count ? input->tilesets.items[i] : NULL;
        const tw_tileset *like = placed && tw_equal(placed->name, tileset->name)
                                     ? placed
                                     : tw_find_tileset(input, tileset->name);
        tileset->path = like ? like->path : tileset->path;
    }
    for (uint32_t i = 0; i < base->maps.count; i++) {
        const tw_map *like = tw_find_map(input, base->maps.items[i]->name);
        base->maps.items[i]->path = like ? like->path : base->maps.items[i]->path;
    }
}

/* The base's maps go to the files of their namesakes. */
static bool place_maps(const tw_replacement *save, const tw_project *base, tw_options *options)
{
    const tw_map_list *maps = &save->project->maps;
    const char **files = tw_alloc(&save->job->scratch, base->maps.count + 1U, sizeof *files);
    TW_CHECK(files);
    for (uint32_t i = 0; i < base->maps.count; i++) {
        files[i] = "";
        for (uint32_t k = 0; options->map_files && k < maps->count && options->map_files[k]; k++) {
            if (tw_equal(base->maps.items[i]->name, maps->items[k]->name) && (!*files[i] || k == i))
                files[i] = options->map_files[k];
        }
    }
    options->map_files = options->map_files ? files : NULL;
    return true;
}

/* If the base can no longer be written, `*saved` stays NULL. */
static bool write_to_memory(tw_replacement *save, const tw_project *project, tw_saved **saved,
                            tw_table *files)
{
    tw_error error;
    bool is_base = project != save->project;
    tw_options options = tw_inner_options(save->job, !is_base);
    options.strict = options.dry_run = false;
    options.to = save->format->name;
    TW_CHECK(!is_base || place_maps(save, project, &options));
    *saved = tw_save_memory(project, save->outputs->path, &options, &error);
    if (!*saved)
        return is_base ? tw_pass_on_stop(save->job, &error) : tw_take_error(save->job, &error);
    for (uint32_t i = 0; i < (*saved)->files.count; i++) {
        const char *path = tw_path_absolute(&save->job->scratch, (*saved)->files.items[i]->path);
        TW_CHECK(path && tw_table_put(&save->job->scratch, files, path, (*saved)->files.items[i]));
    }
    return true;
}

/* The ledger then lists the file as it is, so that the usual rules let it be replaced. */
static bool merge_file(rewrite *state, const tw_saved_file *old, const tw_saved_file *file,
                       tw_slice *text)
{
    tw_replacement *save = state->save;
    tw_job *job = save->job;
    tw_slice ours = {0};
    TW_CHECK(tw_read_text(job, file->path, &ours));
    tw_text_merge merge = {job,        file->path,  old->bytes,
                           ours.start, file->bytes, job->options.on_conflict};
    TW_CHECK(tw_updater_of(save->format)->merge_texts(&merge));
    *text = (tw_slice){merge.result, strlen(merge.result)};
    for (uint32_t i = 0; i < merge.conflicts.count; i++)
        TW_CHECK(TW_PUSH(&job->scratch, state->conflicts, merge.conflicts.items[i]));
    tw_ledger_entry plain = {tw_copy_string(&job->scratch, file->path),
                             tw_checksum(0, file->bytes, file->size)};
    return plain.link && TW_PUSH(&job->scratch, save->unmerged, plain) &&
           tw_ledger_set(&save->outputs->ledger, file->path, tw_checksum(0, ours.start, ours.size));
}

static bool stage_file(rewrite *state, const tw_saved_file *file)
{
    tw_replacement *save = state->save;
    tw_slice text = {file->bytes, file->size};
    const char *path = tw_path_absolute(&save->job->scratch, file->path);
    const tw_ledger_entry *listed = NULL;
    bool has_edits = false;
    TW_CHECK(path && tw_ledger_find(&save->outputs->ledger, file->path, &listed) &&
             is_edited(save, listed, file->path, &has_edits));
    const tw_saved_file *old = has_edits ? tw_table_get(&state->old_files, path) : NULL;
    tw_stream *stream = !old || merge_file(state, old, file, &text)
                            ? tw_output_open(save->outputs, file->path)
                            : NULL;
    TW_CHECK(stream);
    tw_put_bytes(stream, text.start, text.size);
    TW_CHECK(tw_output_close(save->outputs));
    if (!tw_equal(file->path, save->outputs->path) && tw_updater_of(save->format)->is_shared(path))
        tw_output_share(save->outputs);
    return true;
}

static bool stage_files(rewrite *state, const tw_string_list *edited)
{
    tw_replacement *save = state->save;
    save->update = TW_KEPT_EDITS;
    save->outputs->is_one_way = true;
    for (uint32_t i = 0; i < state->new->files.count; i++)
        TW_CHECK(stage_file(state, state->new->files.items[i]));
    for (uint32_t i = 0; i < edited->count; i++) {
        const char *path = tw_path_absolute(&save->job->scratch, edited->items[i]);
        TW_CHECK(path);
        tw_warn(save->job, TW_WARNING_BROKEN_REFERENCE, save->outputs->path,
                tw_table_get(&state->old_files, path) && !tw_table_get(&state->new_files, path) &&
                    (!tw_stands_for_folder(save->outputs->path) ||
                     tw_is_tileset_file(save->format, path)),
                "%s has edits and is kept, but the output no longer uses it", tw_path_name(path));
    }
    return (!save->unmerged.count || tw_report_merge(save, &state->conflicts)) &&
           (!save->job->options.strict || tw_check_losses(save->job));
}

bool tw_keep_own_edits(tw_replacement *save)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    tw_string_list edited = {0};
    tw_project *base = NULL;
    if (!tw_updater_of(save->format) || save->job->options.force || !ledger->base.id ||
        ledger->is_original || save->was_input_made_from_output ||
        (!tw_stands_for_folder(ledger->main_path) && !tw_is_output_the_copy(save)))
        return true;
    TW_CHECK(tw_explain_gap(save) && list_edited_files(save, &edited) &&
             (!edited.count || save->gap || tw_load_base(save->job, ledger, NULL, &base)));
    if (!base)
        return true;
    *tw_project_named_files(base) = save->job->named_files;
    give_paths(base, save->project);
    rewrite state = {save};
    bool succeeded =
        write_to_memory(save, base, &state.old, &state.old_files) &&
        (!state.old || (write_to_memory(save, save->project, &state.new, &state.new_files) &&
                        stage_files(&state, &edited)));
    tw_saved_free(state.old);
    tw_saved_free(state.new);
    tw_project_free(base);
    return succeeded;
}

bool tw_list_unmerged_files(const tw_replacement *save)
{
    for (uint32_t i = 0; i < save->unmerged.count; i++) {
        const tw_ledger_entry *plain = &save->unmerged.items[i];
        for (uint32_t k = 0; k < save->outputs->staged.count; k++)
            save->outputs->staged.items[k]->is_listed &=
                !tw_equal(save->outputs->staged.items[k]->path, plain->link);
        TW_CHECK(tw_ledger_set(&save->outputs->ledger, plain->link, plain->checksum));
    }
    return true;
}
