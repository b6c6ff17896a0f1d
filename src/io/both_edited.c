/* A save whose output has edits that the input lacks. Ours is the output, and theirs the input. */
#include "base/root.h"
#include "base/text.h"
#include "io/align_ids.h"
#include "io/alone.h"
#include "io/folder.h"
#include "io/levels.h"
#include "io/likeness.h"
#include "io/merge_files.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/update.h"
#include "model/project.h"

/* Whether the two can be merged */

static size_t count_missing_links(const tw_project *project)
{
    return tw_count_load_warnings(project, TW_WARNING_MISSING_TILESET) +
           tw_count_load_warnings(project, TW_WARNING_MISSING_TEMPLATE);
}

/* What could not be read would seem deleted. The gap says the same of the input. */
static bool is_output_whole(const tw_replacement *save)
{
    const tw_project *existing = save->existing;
    return !tw_first_load_loss(existing) &&
           !tw_first_load_warning(existing, TW_WARNING_MISSING_MAP) &&
           count_missing_links(existing) <= count_missing_links(save->project);
}

/* A file that has gone back to before the base would seem to undo all that came after. */
static bool has_output_gone_back(const tw_replacement *save, bool *has_gone)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    const char *carried = tw_project_origin(save->existing)->fingerprint;
    const char *reverted = NULL;
    bool is_input_ledger_newer = save->history.went_other_way || save->history.levels.count;
    TW_CHECK(is_input_ledger_newer ||
             tw_find_reverted_file(save->existing, ledger, &save->input_ledger, &reverted));
    *has_gone = reverted || (*ledger->carried_fingerprint &&
                             !tw_equal(ledger->carried_fingerprint, carried ? carried : ""));
    return true;
}

/* The model of such a file is only a view of it, whose ids are counted at each load. */
static bool is_input_a_view(const tw_replacement *save)
{
    return tw_updater_of(tw_find_format(save->project->format)) != NULL;
}

static bool can_merge(const tw_replacement *save)
{
    const tw_ledger *last = save->history.last;
    TW_CHECK(last && save->existing && tw_equal(save->existing->format, save->format->name));
    /* A view lacks much of a map that it was made from, and that would seem deleted. */
    TW_CHECK(!tw_updater_of(save->format) &&
             (!is_input_a_view(save) || !save->history.went_other_way ||
              (last->is_original && !last->is_lossy)));
    /* One level that went back to its map says nothing of the other levels. */
    TW_CHECK(!*last->lone_level || !save->history.went_other_way ||
             save->existing->maps.count == 1);
    /* There is no telling what a folder could not take; see convert_base. */
    TW_CHECK(!last->is_lossy || !save->history.went_other_way ||
             !tw_stands_for_folder(last->main_path));
    return !save->gap && is_output_whole(save) && !save->reverted_file &&
           tw_does_input_match_ledger(save);
}

/* The base. Where it cannot be had, these leave NULL in its place. */

static bool lists_tileset(const tw_project *level, const char *name)
{
    return level->maps.count && TW_FIND_NAMED(tw_tileset, level->maps.items[0]->tilesets, name);
}

/* The base of a scene has the input's whole project, of which it took only its own part. */
static void keep_own_tilesets(tw_project *earlier, tw_project *later)
{
    tw_project *const both[] = {earlier, later};
    for (size_t side = 0; side < TW_COUNT_OF(both); side++) {
        tw_tileset_list *all = &both[side]->tilesets;
        TW_KEEP_IF(*all, i,
                   lists_tileset(earlier, all->items[i]->name) ||
                       lists_tileset(later, all->items[i]->name));
    }
}

/* Brings one level of the base up to the state in which it went back to its map. */
static bool catch_up(const tw_replacement *save, const tw_ledger *of_level, tw_project **base)
{
    tw_project *earlier = NULL;
    tw_project *later = NULL;
    tw_options options = tw_plain_options(save->job);
    options.on_conflict = TW_CONFLICT_THEIRS;
    bool succeeded = tw_load_base(save->job, save->history.last, of_level->lone_level, &earlier) &&
                     tw_load_base(save->job, of_level,
                                  is_input_a_view(save) ? of_level->lone_level : NULL, &later);
    if (earlier && later && is_input_a_view(save))
        keep_own_tilesets(earlier, later);
    succeeded = succeeded && (!earlier || !later ||
                              tw_merge_and_list(save->job, *base, earlier, later, &options,
                                                &(tw_conflict_list){0}));
    if (!earlier || !later) {
        tw_project_free(*base);
        *base = NULL;
    }
    tw_project_free(earlier);
    tw_project_free(later);
    return succeeded;
}

/* The name of the only map that is saved, if the base may have more. */
static const char *level_to_merge(const tw_replacement *save)
{
    const char *level = save->job->options.level;
    if (level && *level)
        return level;
    return tw_project_origin(save->project)->is_one_level ? save->project->maps.items[0]->name
                                                          : NULL;
}

static bool load_common_base(const tw_replacement *save, tw_project **base)
{
    const tw_history *history = &save->history;
    bool has_gone_back = false;
    TW_CHECK(has_output_gone_back(save, &has_gone_back) &&
             (has_gone_back || tw_load_base(save->job, history->last, level_to_merge(save), base)));
    for (uint32_t i = 0; *base && i < history->levels.count; i++)
        TW_CHECK(catch_up(save, &history->levels.items[i], base));
    return true;
}

/* Merging */

static bool copy_input(const tw_replacement *save, tw_merged *merged)
{
    tw_project *input = merged->input =
        tw_project_copy(save->project, save->job->options.allocator);
    TW_CHECK(input);
    *tw_project_named_files(input) = *tw_project_named_files(save->project);
    return tw_keep_level(save->job, input);
}

/* The projects of one merge. */
typedef struct {
    const tw_replacement *save;
    tw_merged *merged;
    tw_project *base;
    tw_project *converted_input; /* Merged in place of the input, unless it is NULL. */
    bool is_output_the_conversion;
    tw_changed_ids changed_in_input;
} merging;

/* Between the editors, the original is the one in whose terms both files are loaded. */
static bool is_output_the_conversion(const tw_replacement *save, const tw_project *base)
{
    bool is_from_ldtk = base->maps.items[0]->uid != TW_NO_UID;
    if (is_input_a_view(save))
        return true;
    return tw_is_within_one_editor(save)
               ? tw_is_output_the_copy(save)
               : tw_format_holds(save->format, TW_FEATURE_IIDS) != is_from_ldtk;
}

static bool is_base_of_conversion(const merging *state)
{
    return state->is_output_the_conversion == state->save->history.went_other_way;
}

static bool align_view(const merging *state)
{
    return !is_input_a_view(state->save) ||
           tw_take_ids_of_likes(&state->save->job->scratch, state->merged->input, state->base,
                                state->merged->output);
}

static bool align_ids(merging *state)
{
    tw_job *job = state->save->job;
    tw_merged *merged = state->merged;

    if (state->is_output_the_conversion)
        return tw_align_ids(job, merged->output, merged->input, state->base,
                            is_base_of_conversion(state), &(tw_changed_ids){0});
    return tw_align_ids(job, merged->input, merged->output, state->base,
                        is_base_of_conversion(state), &state->changed_in_input);
}

/* As the last save wrote its input. */
static bool convert_again(const tw_replacement *save, const tw_project *project, bool is_strict,
                          tw_project **result)
{
    const char *format = save->history.went_other_way ? save->project->format : save->format->name;
    return tw_read_back(save->job, project, save->history.last->main_path, format, is_strict,
                        result);
}

/* The file that the base was made from, so that what is in both has one form in all three. */
static bool convert_source_of_base(merging *state, const tw_project *former_base)
{
    const tw_replacement *save = state->save;
    tw_merged *merged = state->merged;
    bool is_output = save->history.went_other_way;
    const tw_project *source = is_output ? merged->output : merged->input;
    size_t differences = 0;
    tw_project *converted = NULL;
    TW_CHECK(tw_count_differences(save->job, former_base, state->base, &differences) &&
             (!differences || convert_again(save, source, true, &converted)));
    if (!converted)
        return true;
    *(is_output ? &merged->result : &state->converted_input) = converted;
    return tw_align_new_uids(save->job, (tw_project *[]){state->base, converted},
                             (int32_t[]){former_base->next_uid, source->next_uid},
                             is_output ? merged->input : merged->output);
}

/* The last save may have written something else than it was given. What it lost must not count as
 * deleted. And what was added in the other editor took a new form in the original, as when a
 * property becomes a field, which must not count as an edit. */
static bool convert_base(merging *state)
{
    const tw_replacement *save = state->save;
    const tw_ledger *last = save->history.last;
    bool came_home = is_base_of_conversion(state) && !tw_is_within_one_editor(save);
    if (came_home ? is_input_a_view(save) : !last->is_lossy || *last->lone_level)
        return true;
    /* Only the disk has folders. What one could not take is lost again if it is the output. */
    if (tw_stands_for_folder(last->main_path))
        return true;
    tw_project *former = state->base;
    state->base = NULL;
    bool succeeded = convert_again(save, former, false, &state->base) &&
                     (!state->base || !came_home || convert_source_of_base(state, former));
    tw_project_free(former);
    return succeeded;
}

static bool merge_sides(merging *state)
{
    tw_job *job = state->save->job;
    tw_merged *merged = state->merged;
    state->is_output_the_conversion = is_output_the_conversion(state->save, state->base);
    TW_CHECK(copy_input(state->save, merged) && align_view(state) && align_ids(state) &&
             convert_base(state));
    if (!state->base)
        return true;
    tw_project *theirs = state->converted_input ? state->converted_input : merged->input;
    /* Again, for the form that things have in the converted base. */
    TW_CHECK(align_view(state) &&
             tw_spell_paths_alike(&job->scratch,
                                  (tw_project *[]){merged->result, state->base, theirs}, 3));
    tw_options options = tw_plain_options(job);
    return tw_merge_and_list(job, merged->result, state->base, theirs, &options,
                             &merged->conflicts) &&
           tw_remember_former_ids(merged->input, &state->changed_in_input);
}

/* Takes the existing project over. */
static bool merge_with_base(tw_replacement *save, tw_merged *merged, bool *is_merged)
{
    *is_merged = false;
    if (!can_merge(save))
        return true;
    merging state = {save, merged};
    merged->result = merged->output = save->existing;
    bool succeeded = tw_add_named_files(save->job, tw_project_named_files(save->existing)) &&
                     load_common_base(save, &state.base) && (!state.base || merge_sides(&state));
    *is_merged = state.base != NULL;
    save->existing = NULL;
    tw_project_free(state.base);
    tw_project_free(state.converted_input);
    return succeeded;
}

/* If both bases lead to one result, it does not matter which of them is the later. */
static bool compare_with_rival(const tw_replacement *save, const tw_merged *merged, bool *agrees)
{
    tw_replacement other = *save;
    other.history.last = save->history.rival;
    other.history.went_other_way = !save->history.went_other_way;
    other.is_existing_tried = false;
    tw_merged second = {0};
    size_t differences = 0;
    bool succeeded =
        tw_load_existing(&other) && merge_with_base(&other, &second, agrees) &&
        (!*agrees || tw_count_differences(save->job, merged->result, second.result, &differences));
    *agrees &= !differences && second.conflicts.count == merged->conflicts.count;
    tw_project_free(other.existing);
    tw_free_merged(&second);
    return succeeded;
}

bool tw_merge_refused_save(tw_replacement *save, tw_merged *merged)
{
    tw_job *job = save->job;
    const tw_error refusal = job->error;
    TW_CHECK(refusal.code == TW_ERROR_EXISTS);
    tw_forgive(job);
    bool is_merged = false;
    TW_CHECK(merge_with_base(save, merged, &is_merged) &&
             (!is_merged || !save->history.rival || compare_with_rival(save, merged, &is_merged)));
    return is_merged || tw_take_error(job, &refusal);
}

void tw_free_merged(tw_merged *merged)
{
    if (merged->result != merged->output)
        tw_project_free(merged->result);
    tw_project_free(merged->output);
    tw_project_free(merged->input);
}

/* Reporting */

static bool report_conflict(tw_job *job, const tw_conflict *conflict)
{
    uint32_t earlier_notes = job->notes.count;
    const char *line = tw_describe_conflict(job, conflict);
    TW_CHECK(line);
    tw_report(job, TW_NOTE_CONFLICT, TW_FEATURE_NONE, conflict->where, conflict->count, "%s", line);
    if (job->notes.count > earlier_notes)
        job->notes.items[earlier_notes]->conflict = conflict;
    return true;
}

bool tw_report_merge(const tw_replacement *save, const tw_conflict_list *conflicts)
{
    for (uint32_t i = 0; i < conflicts->count; i++)
        TW_CHECK(report_conflict(save->job, &conflicts->items[i]));
    if (conflicts->count && save->job->options.on_conflict == TW_CONFLICT_DEFAULT)
        return tw_refuse_conflicts(save, conflicts);
    const char *output = tw_path_to_show(save->job, save->outputs->path);
    TW_CHECK(output);
    tw_report(save->job, TW_NOTE_MERGED, TW_FEATURE_NONE, output, 1,
              "the input with the output's own edits");
    return true;
}
