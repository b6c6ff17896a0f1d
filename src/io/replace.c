/* The rules by which a save writes a file, leaves it as it is, or refuses. */
#include "base/path.h"
#include "base/text.h"
#include "diff/fingerprint.h"
#include "io/folder.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/update.h"
#include "model/project.h"

/* What is known of the existing project as a whole. */
typedef struct {
    bool is_equal;       /* It means the same as the input. */
    bool is_redundant;   /* The input holds all that it does. */
    bool is_the_source;  /* It is the project that the input was made from. */
    bool is_unedited;    /* It is a conversion that was at most saved again by its editor. */
    bool is_in_inputs;   /* Each of its levels has been converted back to one of the inputs. */
    tw_ledger rewritten; /* What writing it anew would give. */
} findings;

static bool matches(const char *fingerprint, const char *other)
{
    return *fingerprint && other && tw_equal(fingerprint, other);
}

/* A merge writes edits that only the output has, so only another merge may replace its files. */
static bool trusts_ledger(const tw_replacement *save)
{
    return tw_protection_of_output(save) == TW_FREE_FOR_INPUT &&
           (!save->outputs->ledger.is_merged || save->merged);
}

/* Whether the output is what the input came from, rather than a mere product of it. */
static bool is_own_work(const tw_replacement *save)
{
    return save->outputs->may_be_in_place || save->outputs->ledger.is_original ||
           tw_is_output_a_source(save);
}

/* Before writing */

static bool check_former_format(tw_job *job, const tw_format *former, const tw_format *format)
{
    return job->options.to || !former || tw_equal(former->name, format->name) ||
           tw_are_of_one_editor(former, format) ||
           tw_fail(job, TW_ERROR_EXISTS,
                   "its format is %s, but by its extension it would be replaced with %s; name "
                   "another file, or the format with --to",
                   former->name, format->name);
}

static bool check_in_place(const tw_replacement *save)
{
    /* The first source of a project that was not loaded is a brush file or an image. */
    if (!*save->project->format)
        return tw_fail(save->job, TW_ERROR_EXISTS, TW_USED_BY_INPUT);
    return check_former_format(save->job, tw_find_format(save->project->format), save->format);
}

/* Without the ledger beside the input, the project's carried name or fingerprint must tell. */
static bool is_output_the_original(tw_replacement *save, bool *is_original)
{
    const tw_project *project = save->project;
    const char *path = save->outputs->path;
    const char *stem = tw_path_stem(&save->job->scratch, path);
    const char *fingerprint = tw_existing_fingerprint(save, path);
    TW_CHECK(stem && fingerprint);
    *is_original = matches(fingerprint, tw_project_origin(project)->fingerprint) ||
                   tw_is_output_a_source(save) || tw_equal(project->name, stem) ||
                   (save->outputs->ledger.is_original && tw_is_input_as_before(save));
    return true;
}

/* The next export would undo the arrangement, and so is refused. This gives notice of that. */
static void report_lost_arrangement(const tw_replacement *save)
{
    tw_report(save->job, TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS, "the world",
              tw_project_origin(save->project)->has_new_world && tw_is_output_a_source(save),
              "the places that levels were moved to, which only a .world can hold");
}

bool tw_replacement_begin(tw_replacement *save, tw_project *copy)
{
    TW_CHECK(tw_gather_evidence(save));
    if (save->outputs->may_be_in_place)
        return save->job->options.force || check_in_place(save);
    if (!tw_format_holds(save->format, TW_FEATURE_SEVERAL_MAPS)) {
        report_lost_arrangement(save);
        return true;
    }
    if (tw_stands_for_folder(save->outputs->path))
        return tw_load_existing(save) && tw_send_maps_to_their_files(save, copy) &&
               tw_offer_files_of_folder(save, copy);
    if (save->merged)
        return tw_load_existing(save) && tw_send_maps_to_their_files(save, copy);
    if (!tw_is_converting_back(save) && !save->outputs->ledger.is_original)
        return true;
    bool is_original = false;
    return tw_load_existing(save) && is_output_the_original(save, &is_original) &&
           (!is_original || tw_send_maps_to_their_files(save, copy));
}

/* Whether checksums leave a doubt */

/* A level that the input has dropped may have been edited in its own file meanwhile. */
static bool has_edited_leftover(const tw_replacement *save, bool *has_one)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    for (uint32_t i = 0; !*has_one && i < ledger->written.entries.count; i++) {
        const tw_ledger_entry *entry = ledger->written.entries.items[i];
        const char *path = tw_path_resolve(&save->job->scratch, ledger->path, entry->link);
        tw_file_state state = {0};
        bool is_taken = false;
        TW_CHECK(path && tw_outputs_is_taken(save->outputs, path, &is_taken) &&
                 (is_taken || tw_examine_file(save->job, path, &state)));
        *has_one = state.exists && state.checksum != entry->checksum;
    }
    return true;
}

static bool needs_a_closer_look(const tw_replacement *save, bool *needs_one)
{
    const tw_outputs *outputs = save->outputs;
    bool replaces_any = false;
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        *needs_one |= staged->action == TW_SAVE_REFUSE;
        replaces_any |= staged->action == TW_SAVE_WRITE && staged->found.exists;
    }
    *needs_one |= replaces_any && (is_own_work(save) || save->merged);
    return !replaces_any || has_edited_leftover(save, needs_one);
}

/* The closer look */

static bool compare_with_input(const tw_replacement *save, findings *found)
{
    size_t differences = 0;
    TW_CHECK(
        tw_count_differences(save->job, save->existing, tw_project_to_write(save), &differences));
    found->is_equal = differences == 0 && tw_equal(save->existing->format, save->format->name);
    if (!found->is_equal)
        return true;
    /* The fingerprint also sees comments, and the diff does not. */
    const char *holder = save->outputs->path;
    const char *own = tw_project_fingerprint(&save->job->scratch, save->project, holder, NULL);
    const char *existing = tw_existing_fingerprint(save, holder);
    TW_CHECK(own && existing);
    found->is_redundant = matches(existing, own);
    return true;
}

/* The fingerprint that the input's source had, or NULL if the input does not hold all of that. */
static const char *source_fingerprint(const tw_replacement *save)
{
    const tw_ledger *of_input = &save->input_ledger;
    if (*of_input->fingerprint && tw_does_input_match_ledger(save))
        return of_input->is_lossy || save->reverted_file ? NULL : of_input->fingerprint;
    return tw_project_origin(save->project)->fingerprint;
}

/* Whether the existing output is an earlier conversion of this input, which may be replaced if
 * nobody has edited it. Its ledger says so. If it has none, the only sign is that it carries the
 * name of the input's project. */
static bool may_export_again(const tw_replacement *save)
{
    bool has_name_of_input =
        !tw_is_within_one_editor(save) && tw_equal(save->existing->name, save->project->name);
    return trusts_ledger(save) && (*save->outputs->ledger.fingerprint || has_name_of_input);
}

/* Whether the last save between the two went in this direction. A file that has given or taken
 * edits, and again means what it did before, has had them undone. That is an edit too. */
static bool last_went(const tw_replacement *save, bool other_way)
{
    return save->history.last && !save->history.rival && save->history.went_other_way == other_way;
}

/* These see through a file that its editor has saved again without an edit. */
static bool compare_fingerprints(const tw_replacement *save, findings *found)
{
    const tw_project *project = save->project;
    if (save->outputs->may_be_in_place || !project->sources.count || save->merged)
        return true;
    const char *as_source = tw_existing_fingerprint(save, save->outputs->path);
    const char *as_result = tw_existing_fingerprint(save, project->sources.items[0]);
    if (as_source && source_fingerprint(save) && !matches(as_source, source_fingerprint(save)))
        as_source = tw_existing_fingerprint_without_types(save);
    TW_CHECK(as_source && as_result);
    found->is_the_source = !last_went(save, false) && matches(as_source, source_fingerprint(save));
    found->is_unedited = !last_went(save, true) && may_export_again(save) &&
                         (matches(as_result, save->outputs->ledger.fingerprint) ||
                          matches(as_result, tw_project_origin(save->existing)->fingerprint));
    return tw_do_inputs_include_each_level(save, &found->is_in_inputs);
}

static bool study_existing(tw_replacement *save, findings *found)
{
    TW_CHECK(tw_load_existing(save) && tw_explain_gap(save) && tw_trace_history(save));
    if (!save->existing)
        return true;
    return (save->outputs->may_be_in_place ||
            check_former_format(save->job, tw_find_format(save->existing->format), save->format)) &&
           compare_with_input(save, found) && compare_fingerprints(save, found);
}

/* The table of docs/safety.md, with a function for each row */

/* A file in the save's way. */
typedef struct {
    const tw_replacement *save;
    const findings *found;
    const char *path;
    tw_file_state state;
    const tw_source_file *loaded;     /* NULL unless it is part of the existing project. */
    const tw_ledger_entry *listed;    /* How tileweave wrote it, or NULL. */
    const tw_ledger_entry *rewritten; /* How tileweave would write what it holds now, or NULL. */
} obstacle;

static bool describe_obstacle(const tw_replacement *save, const findings *found, const char *path,
                              tw_file_state state, obstacle *file)
{
    *file = (obstacle){save, found, path, state, tw_find_read_file(save->existing, path, &state)};
    return tw_ledger_find(&save->outputs->ledger, path, &file->listed) &&
           tw_ledger_find(&found->rewritten, path, &file->rewritten);
}

/* Whether it differs from a file with this checksum at most in how it is spelled. */
static bool is_equal_in_meaning(const obstacle *file, uint32_t checksum)
{
    return file->loaded && file->rewritten && file->rewritten->checksum == checksum;
}

static bool is_untouched_output(const obstacle *file)
{
    if (file->loaded && file->found->is_unedited)
        return true;
    /* A baked picture serves only the maps that show it, and those are judged by themselves. */
    bool is_picture = tw_equal(tw_path_extension(file->path), "png");
    TW_CHECK(file->listed && file->state.is_readable && (is_picture || trusts_ledger(file->save)));
    return file->listed->checksum == file->state.checksum ||
           (is_equal_in_meaning(file, file->listed->checksum) && !file->found->rewritten.is_lossy &&
            !last_went(file->save, true));
}

/* Also a conversion whose edits have been converted back to the input. */
static bool is_input_or_its_unchanged_source(const obstacle *file)
{
    bool is_main = tw_equal(file->path, file->save->outputs->path);
    /* The maps of a world that cannot be read would be left behind, whatever they hold now. */
    TW_CHECK(file->save->existing || !is_main || !tw_equal(file->save->format->name, "world"));
    return tw_does_input_include(file->save, file->path, &file->state) ||
           (file->loaded && file->found->is_the_source) ||
           (file->loaded && is_main && file->found->is_in_inputs);
}

static bool holds_nothing_of_its_own(const obstacle *file)
{
    /* Such a file holds more than its project shows, so only its checksum can vouch for it. */
    if (file->state.exists && tw_updater_of(file->save->format))
        return file->listed && file->listed->checksum == file->state.checksum &&
               (tw_equal(tw_path_extension(file->path), "png") ||
                (trusts_ledger(file->save) && !is_own_work(file->save)));
    if (!file->state.exists || (file->loaded && file->found->is_redundant))
        return true;
    if (file->save->merged &&
        tw_find_read_file(file->save->merged->output, file->path, &file->state))
        return true;
    /* The input lacks something, so it may not hold all that this file does. Then only a conversion
     * that nobody has edited may be replaced, and never an original. */
    if (file->save->gap)
        return is_untouched_output(file) && !is_own_work(file->save);
    return is_untouched_output(file) || is_input_or_its_unchanged_source(file);
}

/* Whether the file has content that its reader skipped with a warning. Comparing the loaded
 * projects cannot show that replacing the file would destroy it. */
static bool holds_unread_content(const obstacle *file)
{
    bool is_as_written = file->listed && file->listed->checksum == file->state.checksum;
    return file->loaded && file->loaded->passed_over && !is_as_written;
}

/* Choosing the actions */

static bool asks_for_another_form(const tw_options *options)
{
    return options->encoding || options->embed || options->no_carry || options->unresolved ||
           options->int_grid_layers || options->renamed_layers || options->dropped_layers ||
           options->resolve || options->terrains;
}

static bool has_refusal(const tw_outputs *outputs)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (outputs->staged.items[i]->action == TW_SAVE_REFUSE)
            return true;
    }
    return false;
}

/* Within one editor's formats, how things are stored is an edit too. It gets through if it may,
 * but is not worth a refusal. */
static bool is_all_up_to_date(const tw_replacement *save, const findings *found)
{
    TW_CHECK(found->is_equal && !asks_for_another_form(&save->job->options));
    return !tw_is_within_one_editor(save) ||
           (has_refusal(save->outputs) && !save->outputs->may_be_in_place);
}

/* A file that the ledger lists and that has gone since is wanted again. */
static bool leave_all(const tw_replacement *save)
{
    for (uint32_t i = 0; i < save->outputs->staged.count; i++) {
        tw_staged_file *staged = save->outputs->staged.items[i];
        const tw_ledger_entry *listed = NULL;
        TW_CHECK(tw_ledger_find(&save->outputs->ledger, staged->path, &listed));
        if (staged->found.exists || !listed)
            staged->action = TW_SAVE_LEAVE;
        staged->is_listed &= staged->found.exists || listed;
    }
    return true;
}

static bool choose_action(const tw_replacement *save, const findings *found, tw_staged_file *staged)
{
    obstacle file;
    if (staged->action == TW_SAVE_LEAVE || (staged->is_in_parts && !staged->edited_part))
        return true;
    TW_CHECK(describe_obstacle(save, found, staged->path, staged->found, &file));
    bool may_go = holds_nothing_of_its_own(&file) && !holds_unread_content(&file);
    bool is_equal = is_equal_in_meaning(&file, staged->checksum);
    /* The file may then hold more than it seems to, such as a form that the options would change.
     */
    bool is_equality_unsure = found->rewritten.is_lossy || holds_unread_content(&file);
    staged->is_listed &= may_go || (is_equal && !is_equality_unsure);

    bool is_wanted_anew =
        may_go && is_equality_unsure && asks_for_another_form(&save->job->options);
    if (is_equal && !is_wanted_anew)
        staged->action = TW_SAVE_LEAVE;
    else
        staged->action = may_go ? TW_SAVE_WRITE : TW_SAVE_REFUSE;
    return true;
}

static bool is_level_file(const tw_project *project, const char *path)
{
    for (uint32_t i = 0; i < project->maps.count; i++) {
        if (tw_equal(project->maps.items[i]->path, path))
            return true;
    }
    return tw_equal(tw_path_extension(path), "ldtkl");
}

/* A level in a file of its own is as good as lost once the main file no longer lists it. */
static bool check_dropped_levels(tw_replacement *save, const findings *found)
{
    const tw_origin *origin = tw_project_origin(save->existing);
    for (uint32_t i = 1; i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        bool is_kept = !is_level_file(save->existing, file->path);
        TW_CHECK(is_kept || tw_outputs_is_taken(save->outputs, file->path, &is_kept));
        if (is_kept)
            continue;
        obstacle dropped;
        TW_CHECK(describe_obstacle(save, found, file->path,
                                   (tw_file_state){true, true, file->checksum}, &dropped) &&
                 (holds_nothing_of_its_own(&dropped) || tw_refuse(save, file->path, 0)));
    }
    return true;
}

static bool check_refusals(tw_replacement *save, const findings *found)
{
    const tw_staged_file *first = NULL;
    size_t count = 0;
    bool replaces_main = false;
    for (uint32_t i = 0; i < save->outputs->staged.count; i++) {
        const tw_staged_file *staged = save->outputs->staged.items[i];
        replaces_main |= staged->is_main && staged->action == TW_SAVE_WRITE;
        if (staged->action == TW_SAVE_REFUSE && (count++ == 0 || staged->is_main))
            first = staged;
    }
    if (first)
        return tw_refuse(save, first->path, count - 1);
    return !replaces_main || !save->existing || check_dropped_levels(save, found);
}

static bool look_closer(tw_replacement *save, bool *is_all_left)
{
    findings found = {0};
    TW_CHECK(study_existing(save, &found) && tw_rewrite_existing(save, &found.rewritten));
    for (uint32_t i = 0; i < save->outputs->staged.count; i++)
        TW_CHECK(choose_action(save, &found, save->outputs->staged.items[i]));
    *is_all_left = is_all_up_to_date(save, &found);
    return *is_all_left ? leave_all(save) : check_refusals(save, &found);
}

bool tw_replacement_decide(tw_replacement *save)
{
    bool needs_look = false;
    bool is_all_left = false;
    TW_CHECK(tw_outputs_examine(save->outputs, trusts_ledger(save)) &&
             (save->job->options.force || needs_a_closer_look(save, &needs_look)) &&
             (!needs_look || look_closer(save, &is_all_left)));
    return tw_update_ledger(save, is_all_left) &&
           (!tw_stands_for_folder(save->outputs->path) || tw_warn_of_maps_left_in_folder(save));
}

void tw_replacement_done(const tw_replacement *save)
{
    const tw_outputs *outputs = save->outputs;
    for (uint32_t i = 0; outputs->may_be_in_place && i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        tw_source_file *file = tw_find_source_file(save, staged->path, &staged->found);
        if (file && staged->action == TW_SAVE_WRITE)
            file->saved_checksum = staged->checksum;
    }
}
