/* Saving onto the file that the input came from. */
#include "io/update.h"

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "io/alone.h"
#include "io/levels.h"
#include "io/likeness.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/write.h"
#include "model/project.h"

const tw_updater *tw_updater_of(const tw_format *format)
{
    const tw_built_in_format *built_in = format ? tw_as_built_in(format) : NULL;
    return built_in ? built_in->updater : NULL;
}

/* Every file that is staged has been judged already. */
static bool finish(tw_replacement *save, const tw_conflict_list *conflicts)
{
    tw_outputs *outputs = save->outputs;
    TW_CHECK(!conflicts->count || tw_report_merge(save, conflicts));
    TW_CHECK((!save->job->options.strict || tw_check_losses(save->job)) &&
             tw_outputs_examine(outputs, false));
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        tw_staged_file *staged = outputs->staged.items[i];
        staged->action = staged->action == TW_SAVE_REFUSE ? TW_SAVE_WRITE : staged->action;
    }
    return tw_update_ledger(save, false);
}

static bool is_input_of(const tw_ledger *ledger, const char *path)
{
    for (uint32_t i = 0; i < ledger->inputs.entries.count; i++) {
        if (tw_equal(ledger->inputs.entries.items[i]->link, tw_path_name(path)))
            return true;
    }
    return false;
}

/* Whether the output and all that it links to are as when the input was made or loaded. */
static bool is_output_unchanged(const tw_replacement *save, bool *has_been_saved)
{
    const tw_origin *origin = tw_project_origin(save->existing);
    for (uint32_t i = 0; i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        const tw_source_file *loaded =
            tw_find_source_file(save, file->path, &(tw_file_state){true, true, file->checksum});
        if (!save->outputs->may_be_in_place)
            TW_CHECK(tw_ledger_has_source(&save->input_ledger, file->path, file->checksum));
        /* An earlier save may have linked to a file that the load never read. */
        else if (!loaded && !*has_been_saved)
            return false;
        else
            *has_been_saved |= loaded && loaded->saved_checksum != loaded->checksum;
    }
    return true;
}

/* Whether each of them is as the input's last trip left it, with no edits that the input lacks. */
static bool has_only_edits_of_input(const tw_replacement *save, bool *has_only_those)
{
    const tw_origin *origin = tw_project_origin(save->existing);
    const tw_ledger *ledger = &save->outputs->ledger;
    *has_only_those = save->history.last && !save->history.went_other_way && !ledger->is_merged;
    for (uint32_t i = 0; *has_only_those && i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        const tw_ledger_entry *written = NULL;
        TW_CHECK(tw_ledger_find(ledger, file->path, &written));
        *has_only_those = (written && written->checksum == file->checksum) ||
                          (i > 0 && !written &&
                           tw_ledger_has_source(&save->input_ledger, file->path, file->checksum));
    }
    return true;
}

/* Narrows a project to the map that stands for the output. False if it has none such. */
static bool pick_map(const tw_project *project, const char *name, tw_project *part)
{
    *part = *project;
    part->worlds.count = 0;
    for (uint32_t i = 0; part->maps.count > 1 && i < project->maps.count; i++) {
        if (tw_equal(project->maps.items[i]->name, name))
            part->maps = (tw_map_list){project->maps.items + i, 1};
    }
    return part->maps.count <= 1;
}

static bool apply_edits(tw_replacement *save, const tw_project *before, bool shares_ids)
{
    tw_options *options = &save->job->options;
    const char *name = tw_path_stem(&save->job->scratch, save->outputs->path);
    TW_CHECK(name);
    name = options->level && *options->level ? options->level : name;
    tw_project parts[2];
    if (!pick_map(before, name, &parts[0]) || !pick_map(save->project, name, &parts[1]) ||
        parts[0].maps.count != parts[1].maps.count)
        return tw_fail(save->job, TW_ERROR_ARGUMENT,
                       "the input has no map \"%s\" that came from it; pick one with --level",
                       name);
    /* The ledger then says that the other maps have not come back. */
    options->level = save->project->maps.count > 1 ? name : options->level;
    bool input_wins = options->force || !save->has_own_edits;
    tw_update update = {save->job,
                        save->outputs,
                        &parts[0],
                        &parts[1],
                        shares_ids,
                        input_wins ? TW_CONFLICT_THEIRS : options->on_conflict,
                        !save->has_own_edits,
                        &save->input_ledger};
    save->update = TW_CAME_HOME;
    /* Edits that an earlier save lost are in the base now, and still only in the input. */
    const tw_ledger *ledger = &save->outputs->ledger;
    save->outputs->is_one_way = save->history.last && !save->history.went_other_way &&
                                ledger->is_lossy && !*ledger->lone_level && !options->force;
    TW_CHECK(tw_updater_of(save->format)->apply_edits(&update));
    return finish(save, input_wins ? &(tw_conflict_list){0} : &update.conflicts);
}

/* As the input would be if it had just been made from `project`. */
static bool convert_out(const tw_replacement *save, const tw_project *project, tw_project **result)
{
    return tw_read_back(save->job, project, tw_project_origin(save->project)->inputs.items[0],
                        save->project->format, false, result);
}

/* Leaves `*before` NULL if nothing tells what the input was like before its edits. */
static bool find_state_before(tw_replacement *save, bool is_unchanged, tw_project **before)
{
    const tw_history *history = &save->history;
    if (!is_unchanged && !history->last)
        return true;
    if (!is_unchanged && !history->went_other_way)
        return tw_load_base(save->job, history->last, NULL, before);
    tw_project *base = NULL;
    TW_CHECK(
        tw_load_base(save->job, is_unchanged ? &save->input_ledger : history->last, NULL, &base));
    const tw_project *source = base || !is_unchanged ? base : save->existing;
    bool succeeded = !source || convert_out(save, source, before);
    tw_project_free(base);
    return succeeded;
}

static bool can_tell_edits(const tw_replacement *save)
{
    const tw_format *source = tw_find_format(save->project->format);
    return source && !save->gap && !save->reverted_file && tw_does_input_match_ledger(save) &&
           (!tw_is_editor_format(source) || !tw_format_holds(source, TW_FEATURE_DEFINITIONS) ||
            tw_project_origin(save->project)->was_carried);
}

static bool go_home(tw_replacement *save)
{
    bool is_forced = save->job->options.force;
    bool has_been_saved = false;
    bool is_unchanged = is_output_unchanged(save, &has_been_saved);
    if (save->outputs->may_be_in_place)
        return is_unchanged || is_forced
                   ? apply_edits(save, save->existing, is_unchanged && !has_been_saved)
                   : tw_refuse(save, save->outputs->path, 0);
    /* A file that has only the name of the input's source is another one. */
    if (!is_unchanged && !save->was_input_made_from_output && !save->history.last)
        return is_forced || tw_refuse(save, save->outputs->path, 0);
    /* The map may lie far from the Godot project, whose art is needed to convert the base. */
    TW_CHECK(tw_add_named_files(save->job, tw_project_named_files(save->existing)));
    bool is_unedited = is_unchanged;
    TW_CHECK(is_unchanged || has_only_edits_of_input(save, &is_unedited));
    /* A deletion that was in the input before a merge has not seen what the file had by then. */
    save->has_own_edits = !is_unedited || save->input_ledger.is_merged;
    tw_project *before = NULL;
    TW_CHECK(is_forced ? convert_out(save, save->existing, &before)
                       : !can_tell_edits(save) || find_state_before(save, is_unchanged, &before));
    bool succeeded = before ? apply_edits(save, before, is_unchanged || !is_forced)
                            : is_forced || tw_refuse(save, save->outputs->path, 0);
    tw_project_free(before);
    return succeeded;
}

/* The maps of `all.world` lie in `all_files`, and only the world has a ledger. */
static bool check_world_of_input(const tw_replacement *save)
{
    tw_arena *scratch = &save->job->scratch;
    const tw_string_list *inputs = &tw_project_origin(save->project)->inputs;
    const char *map = inputs->count ? tw_path_absolute(scratch, inputs->items[0]) : "";
    TW_CHECK(map);
    int length = (int)(tw_path_name(map) - map) - (int)strlen("_files/");
    if (length <= 0 || !tw_starts_with(map + length, "_files"))
        return true;
    const char *world = tw_sprintf(scratch, "%.*s.world", length, map);
    tw_ledger ledger;
    bool is_from_output = false;
    TW_CHECK(world && tw_ledger_load(save->job, world, &ledger) &&
             tw_ledger_has_input(&ledger, save->outputs->path, &is_from_output));
    return !is_from_output ||
           tw_fail(save->job, TW_ERROR_ARGUMENT,
                   "not changed, as it was converted to the world %s. Name that as the input, and "
                   "the scene takes the edits of its own map",
                   tw_path_name(world));
}

/* A map that came from one scene is no way to edit another. That is said before a writer asks for
 * the map's art. */
static bool check_other_output(tw_replacement *save)
{
    const tw_ledger_list *sources = &save->input_ledger.inputs;
    TW_CHECK(check_world_of_input(save));
    if (save->job->options.force || save->outputs->ledger.has_file || !sources->entries.count ||
        !tw_format_has_extension(save->format, sources->entries.items[0]->link))
        return true;
    TW_CHECK(tw_load_existing(save));
    return !save->existing || tw_refuse(save, save->outputs->path, 0);
}

/* Whether a merge has left out a layer or an object of its input, as the output had deleted it. */
static bool has_kept_deletion(tw_arena *scratch, const tw_merged *merged, bool *has_one)
{
    for (uint32_t i = 0; !*has_one && i < merged->input->maps.count; i++) {
        const tw_map *map = merged->input->maps.items[i];
        const tw_map *result = tw_find_map(merged->result, map->name);
        tw_flat_map whole;
        tw_flat_map kept;
        tw_table partners = {0};
        if (!result)
            continue;
        TW_CHECK(tw_flatten_map(scratch, map, &whole) && tw_flatten_map(scratch, result, &kept) &&
                 tw_pair_alike(scratch, &whole, &kept, true, &partners));
        for (uint32_t k = 0; k < whole.layers.count; k++)
            *has_one |= !tw_table_get_number(&partners, TW_KEY(whole.layers.items[k]));
        for (uint32_t k = 0; k < whole.objects.count; k++)
            *has_one |= !tw_table_get_number(&partners, TW_KEY(whole.objects.items[k]));
    }
    return true;
}

bool tw_record_parts(const tw_replacement *save)
{
    const tw_updater *updater = tw_updater_of(tw_find_format(save->project->format));
    const tw_string_list *inputs = &tw_project_origin(save->project)->inputs;
    tw_ledger *ledger = &save->outputs->ledger;
    /* A deletion that has yet to go back is judged by the parts that there were before it. */
    bool keeps_parts = save->update == TW_CAME_HOME;
    TW_CHECK(!updater || !save->merged ||
             has_kept_deletion(&save->job->scratch, save->merged, &keeps_parts));
    if (keeps_parts)
        return true;
    ledger->parts = (tw_checksum_list){0};
    for (uint32_t i = 0; updater && ledger->base.id && i < inputs->count; i++)
        TW_CHECK(updater->list_parts(save->job, inputs->items[i], &ledger->parts));
    return true;
}

bool tw_update_output(tw_replacement *save)
{
    const tw_outputs *outputs = save->outputs;
    if (!tw_updater_of(save->format))
        return true;
    TW_CHECK(tw_trace_history(save));
    if (!outputs->may_be_in_place && tw_is_output_the_copy(save) && !save->history.went_other_way)
        return tw_keep_own_edits(save);
    if (outputs->may_be_in_place && !tw_is_within_one_editor(save))
        return true;
    if (!outputs->may_be_in_place && !is_input_of(&save->input_ledger, outputs->path))
        return check_other_output(save);
    TW_CHECK(tw_load_existing(save) && tw_explain_gap(save));
    return !save->existing || !tw_equal(save->existing->format, save->format->name) ||
           go_home(save);
}
