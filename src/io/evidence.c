/* What ledgers and checksums say about the files in a save's way, and what the save records. */
#include "base/path.h"
#include "base/text.h"
#include "io/fingerprints.h"
#include "io/folder.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/shipping.h"
#include "model/project.h"

static const tw_string_list *inputs_of(const tw_replacement *save)
{
    return &tw_project_origin(save->project)->inputs;
}

static const char *input_fingerprint(const tw_replacement *save)
{
    const char *fingerprint = tw_project_origin(save->project)->fingerprint;
    return fingerprint ? fingerprint : "";
}

static bool has_input_named(const tw_replacement *save, const char *name)
{
    for (uint32_t i = 0; i < inputs_of(save)->count; i++) {
        if (tw_equal(tw_path_name(inputs_of(save)->items[i]), name))
            return true;
    }
    return false;
}

/* The ledger names no folder, so an earlier input is looked for beside this input, beside the
 * output and in the working directory. */
static bool find_earlier_input(const tw_replacement *save, const char *name, bool *is_found)
{
    const char *neighbours[] = {inputs_of(save)->items[0], save->outputs->path, ""};
    for (size_t i = 0; !*is_found && i < TW_COUNT_OF(neighbours); i++) {
        const char *path = tw_path_resolve(&save->job->scratch, neighbours[i], name);
        tw_file_state state = {0};
        bool was_input = false;
        TW_CHECK(path && tw_ledger_has_input(&save->outputs->ledger, path, &was_input) &&
                 (!was_input || tw_examine_file(save->job, path, &state)));
        *is_found = state.exists;
    }
    return true;
}

static bool find_lost_source(tw_replacement *save)
{
    const tw_ledger_list *earlier = &save->outputs->ledger.inputs;
    for (uint32_t i = 0; !save->lost_source && i < earlier->entries.count; i++) {
        const char *name = earlier->entries.items[i]->link;
        bool is_found = has_input_named(save, name);
        TW_CHECK(find_earlier_input(save, name, &is_found));
        save->lost_source = is_found ? NULL : tw_path_to_show(save->job, name);
        TW_CHECK(is_found || save->lost_source);
    }
    return true;
}

bool tw_find_reverted_file(const tw_project *project, const tw_ledger *own, const tw_ledger *other,
                           const char **path)
{
    const tw_origin *origin = tw_project_origin(project);
    for (uint32_t i = 0; !*path && i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        const tw_ledger_entry *written = NULL;
        TW_CHECK(tw_ledger_find(own, file->path, &written));
        if (written && written->checksum != file->checksum &&
            tw_ledger_has_source(other, file->path, file->checksum))
            *path = file->path;
    }
    return true;
}

bool tw_gather_evidence(tw_replacement *save)
{
    const tw_outputs *outputs = save->outputs;
    tw_ledger *ledger = &save->input_ledger;
    if (!inputs_of(save)->count || outputs->may_be_in_place)
        return tw_ledger_begin(save->job, "", ledger);
    const char *input = inputs_of(save)->items[0];
    TW_CHECK(tw_ledger_load(save->job, input, ledger) &&
             tw_ledger_place(&outputs->ledger, input, &save->input_place) &&
             tw_ledger_has_input(ledger, outputs->path, &save->was_input_made_from_output));
    save->input_origin = tw_checksum(0, input_fingerprint(save), strlen(input_fingerprint(save)));
    for (uint32_t i = 0; i < ledger->sources.entries.count; i++)
        save->input_origin += ledger->sources.entries.items[i]->checksum;
    /* Otherwise the output has taken edits from the input since, rather than given them. */
    bool is_input_ledger_newer = save->input_origin != outputs->ledger.input_origin;
    return find_lost_source(save) &&
           (!tw_is_output_a_source(save) || !is_input_ledger_newer ||
            tw_find_reverted_file(save->project, ledger, &outputs->ledger, &save->reverted_file));
}

bool tw_is_within_one_editor(const tw_replacement *save)
{
    const tw_format *source = tw_find_format(save->project->format);
    return source && tw_are_of_one_editor(source, save->format);
}

bool tw_is_converting_back(const tw_replacement *save)
{
    return tw_is_output_a_source(save) ||
           (tw_project_origin(save->project)->was_carried && !tw_is_within_one_editor(save));
}

bool tw_is_output_a_source(const tw_replacement *save)
{
    return tw_ledger_names_source(&save->input_ledger, save->outputs->path);
}

/* An original takes edits only from the very copy that it took them from before, and not from
 * another that has been put in its place. */
bool tw_is_input_as_before(const tw_replacement *save)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    return ledger->input_place == save->input_place && ledger->input_origin == save->input_origin;
}

static bool has_names_of_earlier_inputs(const tw_replacement *save)
{
    const tw_ledger_list *earlier = &save->outputs->ledger.inputs;
    for (uint32_t i = 0; i < earlier->entries.count; i++)
        TW_CHECK(has_input_named(save, earlier->entries.items[i]->link));
    return true;
}

/* Whether the files that were read have the same bytes as those that the output was last made from.
 * This recognises an input that has only been renamed. */
static bool has_bytes_of_earlier_sources(const tw_replacement *save)
{
    const tw_ledger_list *earlier = &save->outputs->ledger.sources;
    const tw_origin *origin = tw_project_origin(save->project);
    TW_CHECK(origin->files.count && origin->files.count == earlier->entries.count);
    for (uint32_t i = 0; i < origin->files.count; i++)
        TW_CHECK(origin->files.items[i].checksum == earlier->entries.items[i]->checksum);
    return true;
}

bool tw_is_source_as_before(const tw_replacement *save)
{
    /* Generated maps have no inputs, and all count as one source. */
    if (!save->outputs->ledger.inputs.entries.count)
        return save->outputs->ledger.input_place == save->input_place;
    return has_names_of_earlier_inputs(save) || has_bytes_of_earlier_sources(save);
}

tw_protection tw_protection_of_output(const tw_replacement *save)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    if (save->outputs->may_be_in_place)
        return TW_FREE_FOR_INPUT;
    if (ledger->is_original)
        return tw_is_input_as_before(save) ? TW_FREE_FOR_INPUT : TW_KEPT_AS_ORIGINAL;
    if (tw_is_source_as_before(save))
        return TW_FREE_FOR_INPUT;
    if (tw_is_output_a_source(save))
        return TW_KEPT_AS_ORIGINAL;
    /* Such a ledger lists only companions, as after a save in place or by version 1.0.0. */
    if (!*ledger->fingerprint)
        return TW_FREE_FOR_INPUT;
    if (ledger->was_found_equal)
        return TW_KEPT_AS_FOUND;
    if (!inputs_of(save)->count || tw_equal(save->project->format, save->format->name))
        return TW_KEPT_FROM_OTHER_MAP;
    bool has_all_sources = ledger->inputs.entries.count && !save->lost_source;
    return has_all_sources ? TW_FREE_FOR_INPUT : TW_KEPT_AS_ONLY_COPY;
}

/* An editor that had the file open may save an earlier conversion over a later one. */
bool tw_does_input_match_ledger(const tw_replacement *save)
{
    const char *listed = save->input_ledger.carried_fingerprint;
    return !*listed || tw_equal(listed, input_fingerprint(save));
}

tw_source_file *tw_find_source_file(const tw_replacement *save, const char *path,
                                    const tw_file_state *state)
{
    const tw_origin *origin = tw_project_origin(save->project);
    bool is_main = tw_equal(path, save->outputs->path);
    for (uint32_t i = 0; state->is_readable && i < origin->files.count; i++) {
        tw_source_file *file = &origin->files.items[i];
        if (file->saved_checksum == state->checksum &&
            (is_main ? i == 0 : tw_equal(tw_path_name(file->path), tw_path_name(path))))
            return file;
    }
    return NULL;
}

bool tw_does_input_include(const tw_replacement *save, const char *path, const tw_file_state *state)
{
    if (save->outputs->may_be_in_place)
        return tw_find_source_file(save, path, state) != NULL;
    return state->is_readable && !save->input_ledger.is_lossy && !save->reverted_file &&
           tw_does_input_match_ledger(save) &&
           tw_ledger_has_source(&save->input_ledger, path, state->checksum);
}

static bool list_level_of_input(const tw_replacement *save, const char *input, tw_table *levels)
{
    const tw_source_file *existing = &tw_project_origin(save->existing)->files.items[0];
    const char *reverted = NULL;
    tw_ledger ledger;
    TW_CHECK(tw_ledger_load(save->job, input, &ledger) &&
             tw_find_reverted_file(save->project, &ledger, &save->outputs->ledger, &reverted));
    return reverted || !*ledger.lone_level ||
           !tw_ledger_has_source(&ledger, existing->path, existing->checksum) ||
           tw_table_put(&save->job->scratch, levels, ledger.lone_level, levels);
}

/* No map holds its place in a world, so a project with one has more than its levels. */
bool tw_do_inputs_include_each_level(const tw_replacement *save, bool *do_include)
{
    const tw_project *existing = save->existing;
    tw_table levels = {0};
    *do_include = false;
    if (existing->worlds.count || !tw_project_origin(existing)->files.count)
        return true;
    for (uint32_t i = 0; i < inputs_of(save)->count; i++)
        TW_CHECK(list_level_of_input(save, inputs_of(save)->items[i], &levels));
    *do_include = levels.count && levels.count == existing->maps.count;
    return true;
}

/* Recording */

/* A save in place is an edit like any other, so the files that were read stay unlisted. */
static bool list_new_companions(tw_replacement *save)
{
    tw_outputs *outputs = save->outputs;
    outputs->keeps_ledger = true;
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        tw_staged_file *staged = outputs->staged.items[i];
        bool is_input = false;
        TW_CHECK(tw_outputs_is_input(outputs, staged->path, &is_input));
        staged->is_listed &= staged->action == TW_SAVE_WRITE &&
                             (!is_input || tw_equal(tw_path_extension(staged->path), "png"));
        outputs->keeps_ledger &= !staged->is_listed;
    }
    return true;
}

static bool is_input_untouched(const tw_replacement *save, bool *is_untouched)
{
    const tw_origin *origin = tw_project_origin(save->project);
    *is_untouched = origin->files.count > 0;
    for (uint32_t i = 0; *is_untouched && i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        const tw_ledger_entry *entry = NULL;
        TW_CHECK(tw_ledger_find(&save->input_ledger, file->path, &entry));
        *is_untouched = entry ? entry->checksum == file->checksum : i > 0;
    }
    return true;
}

/* A trip without edits tells nothing new, and so leaves no trace. */
static bool has_nothing_to_record(const tw_replacement *save, bool *has_nothing)
{
    *has_nothing = false;
    for (uint32_t i = 0; i < save->outputs->staged.count; i++) {
        const tw_staged_file *staged = save->outputs->staged.items[i];
        if (staged->action != TW_SAVE_LEAVE ||
            (staged->is_main && save->update != TW_CAME_HOME &&
             !tw_does_input_include(save, staged->path, &staged->found)))
            return true;
    }
    return is_input_untouched(save, has_nothing);
}

static bool saves_one_level(const tw_replacement *save)
{
    const char *level = save->job->options.level;
    return tw_project_origin(save->project)->is_one_level ||
           (level && *level && save->project->maps.count > 1);
}

/* Patterns that the input only carried are nothing that its editor's user could miss there. */
static bool has_reported_loss(const tw_replacement *save)
{
    size_t count = 0;
    for (uint32_t i = 0; i < save->job->notes.count; i++)
        count += save->job->notes.items[i]->kind == TW_NOTE_LOST;
    bool drops_carried_patterns = save->outputs->drops_patterns && !tw_is_within_one_editor(save) &&
                                  tw_project_origin(save->project)->was_carried;
    return count > (drops_carried_patterns ? 1 : 0) || tw_first_load_loss(save->project) ||
           tw_is_shipping(save->job, save->format) || save->outputs->is_one_way;
}

bool tw_is_save_lossy(const tw_replacement *save)
{
    return saves_one_level(save) || has_reported_loss(save);
}

static const char *lone_level(const tw_replacement *save)
{
    if (!saves_one_level(save) || has_reported_loss(save))
        return "";
    const tw_map_list *maps = &save->project->maps;
    return maps->count == 1 ? maps->items[0]->name : save->job->options.level;
}

/* The files that were in the save's way. */
typedef struct {
    bool has_main, is_main_listed;
    bool has_edited;      /* One of them is not as tileweave wrote it. */
    bool has_left;        /* One stays as it is, */
    bool has_left_edited; /* and is not as tileweave wrote it. */
} former_files;

static bool survey_former_files(const tw_outputs *outputs, former_files *former)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        const tw_ledger_entry *listed = NULL;
        if (!staged->found.exists || staged->is_in_parts)
            continue;
        TW_CHECK(tw_ledger_find(&outputs->ledger, staged->path, &listed));
        bool is_edited = !listed || listed->checksum != staged->found.checksum;
        bool is_left = staged->action == TW_SAVE_LEAVE;
        bool is_main = staged->is_main || tw_stands_for_folder(outputs->path);
        former->has_main |= is_main;
        former->is_main_listed |= is_main && listed;
        former->has_edited |= is_edited;
        former->has_left |= is_left;
        former->has_left_edited |= is_left && is_edited;
    }
    return true;
}

static bool is_from_outside_the_trip(const tw_replacement *save)
{
    return !tw_is_converting_back(save) && !tw_is_input_as_before(save);
}

/* A file becomes an original when it is converted back to, whoever wrote it first. Its conversion
 * does not, when the original is exported over it again. */
static bool is_original_from_now(const tw_replacement *save, const former_files *former)
{
    if (save->update == TW_CAME_HOME)
        return true;
    if (save->outputs->ledger.is_original)
        return former->has_main && !is_from_outside_the_trip(save);
    TW_CHECK(former->has_main && tw_is_converting_back(save));
    return !former->is_main_listed || (former->has_edited && !tw_is_source_as_before(save)) ||
           (save->was_input_made_from_output && !save->input_ledger.is_original);
}

static bool record_sources(const tw_replacement *save, tw_ledger *ledger)
{
    const tw_origin *origin = tw_project_origin(save->project);
    ledger->input_place = save->input_place;
    ledger->input_origin = save->input_origin;
    ledger->sources = ledger->inputs = (tw_ledger_list){0};
    for (uint32_t i = 0; i < origin->files.count; i++)
        TW_CHECK(tw_ledger_add_source(ledger, origin->files.items[i].path,
                                      origin->files.items[i].checksum));
    for (uint32_t i = 0; i < origin->inputs.count; i++)
        TW_CHECK(tw_ledger_add_input(ledger, origin->inputs.items[i]));
    return true;
}

static const char *carried_fingerprint(const tw_replacement *save, bool is_all_left)
{
    const char *outdated_map = NULL;
    if (!is_all_left && save->outputs->carries_project && save->to_carry.of_project)
        return tw_sum_up_fingerprints(&save->job->scratch, &save->to_carry,
                                      tw_project_to_write(save), &outdated_map);
    const char *kept = is_all_left ? tw_project_origin(save->existing)->fingerprint : NULL;
    return kept ? kept : "";
}

bool tw_update_ledger(tw_replacement *save, bool is_all_left)
{
    tw_outputs *outputs = save->outputs;
    tw_ledger *ledger = &outputs->ledger;
    former_files former = {0};
    if (outputs->may_be_in_place)
        return list_new_companions(save);
    TW_CHECK(tw_list_unmerged_files(save) && has_nothing_to_record(save, &outputs->keeps_ledger) &&
             survey_former_files(outputs, &former));
    /* An input that merely equals an original gains no right to it. */
    outputs->keeps_ledger |= ledger->is_original && former.has_main && !save->job->options.force &&
                             is_from_outside_the_trip(save);
    if (outputs->keeps_ledger)
        return true;

    bool is_original = is_original_from_now(save, &former);
    TW_CHECK(tw_keep_base(save) && tw_record_parts(save));
    /* What another input may not replace must not become free by a change of the input. */
    if (ledger->is_original && !tw_is_input_as_before(save))
        ledger->written = (tw_ledger_list){0};
    ledger->is_original = is_original;
    ledger->was_found_equal =
        !is_original && (former.has_left_edited || (ledger->was_found_equal && former.has_left));
    ledger->is_merged = save->merged || save->has_own_edits;
    ledger->is_lossy = tw_is_save_lossy(save);
    ledger->lone_level = lone_level(save);
    ledger->fingerprint = save->fingerprint;
    ledger->carried_fingerprint = carried_fingerprint(save, is_all_left);
    return ledger->carried_fingerprint && record_sources(save, ledger);
}
