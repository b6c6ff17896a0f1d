/* Merging files: which way they are merged, and what the result may replace. */
#include "io/merge_files.h"

#include "base/checksum.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "io/registry.h"
#include "io/update.h"

/* Formats */

/* Many formats use .json and .xml, so those say nothing unless the caller has changed to them. */
static const tw_format *choose_format(const tw_file_merge *merge)
{
    const char *extension = tw_path_extension(merge->place);
    const tw_format *named = tw_job_format_for_path(merge->job, merge->place, true);
    bool is_common = strcasecmp(extension, "json") == 0 || strcasecmp(extension, "xml") == 0;
    bool is_as_ours = strcasecmp(extension, tw_path_extension(merge->versions[TW_OURS].place)) == 0;
    return named && !(is_common && is_as_ours) ? named : tw_format_of_version(merge, TW_OURS);
}

static bool are_of_one_kind(const tw_format *a, const tw_format *b)
{
    return a == b || (tw_are_of_one_editor(a, b) && !tw_format_holds(a, TW_FEATURE_SEVERAL_MAPS) &&
                      !tw_format_holds(b, TW_FEATURE_SEVERAL_MAPS));
}

/* Whether each side has files of its own for a map, as copies of a game do. */
static bool has_own_maps(const tw_file_merge *merge, bool *has_them)
{
    const tw_map_list *theirs = &merge->versions[TW_THEIRS].project->maps;
    const tw_project *ours = merge->versions[TW_OURS].project;
    for (uint32_t i = 0; !*has_them && i < theirs->count; i++) {
        const tw_map *our_map = tw_find_map(ours, theirs->items[i]->name);
        const char *our_file = our_map ? tw_split_files_of(merge)->file_of_map(our_map) : NULL;
        const char *their_file = tw_split_files_of(merge)->file_of_map(theirs->items[i]);
        if (!our_file || !their_file)
            continue;
        tw_file_state state;
        const char *paths[] = {tw_real_path(merge->job, our_file),
                               tw_real_path(merge->job, their_file)};
        TW_CHECK(paths[0] && paths[1] && tw_examine_file(merge->job, their_file, &state));
        *has_them = state.exists && !tw_equal(paths[0], paths[1]);
    }
    return true;
}

/* The output */

static bool has_text(const tw_file_state *file, tw_slice text)
{
    return file->is_readable && file->checksum == tw_checksum(0, text.start, text.size);
}

/* No checksum list vouches for the output, so it must be what these inputs give in some way. */
static bool is_earlier_result(const tw_file_merge *merge, const tw_file_state *file, bool *is_one)
{
    tw_file_merge again = tw_unloaded_copy(merge);
    for (int side = 0; side < TW_VERSIONS; side++)
        *is_one |= has_text(file, merge->versions[side].spelling.text);
    bool succeeded = true;
    for (int way = TW_CONFLICT_MARK;
         succeeded && !*is_one && merge->conflicts.count && way <= TW_CONFLICT_THEIRS; way++) {
        tw_slice text;
        succeeded = tw_load_versions(&again, NULL, false) &&
                    tw_merge_texts(&again, (tw_on_conflict)way, &text);
        *is_one = succeeded && has_text(file, text);
    }
    tw_free_versions(&again);
    return succeeded;
}

static bool refuse_output(tw_job *job)
{
    return tw_fail(job, TW_ERROR_EXISTS,
                   "not replaced, as it is neither one of the three files nor a merge of them. "
                   "Name another file, or replace it with --force");
}

/* An output that already means the result keeps its own text. */
static bool check_output(const tw_file_merge *merge, tw_slice *result)
{
    tw_job *job = merge->job;
    tw_file_state file = {0};
    TW_CHECK(job->options.force || !merge->paths->output ||
             tw_examine_file(job, merge->output, &file));
    bool may_go = !file.exists || has_text(&file, *result);
    TW_CHECK(may_go || is_earlier_result(merge, &file, &may_go));
    if (may_go)
        return true;
    tw_spelling found = {0};
    tw_spelling own = {*result};
    if (file.is_readable)
        TW_CHECK(tw_read_text(job, merge->output, &found.text) &&
                 tw_study_spelling(job, merge->place, &found) &&
                 tw_study_spelling(job, merge->place, &own));
    *result = found.text;
    return (found.written.size && tw_slices_equal(found.written, own.written)) ||
           refuse_output(job);
}

/* The call */

static bool merge_one_file(tw_file_merge *merge)
{
    tw_job *job = merge->job;
    const char *project_path = tw_project_of_part(merge, merge->output);
    /* The links of a part start from its project, and so are the same wherever it is put. */
    if (project_path)
        merge->place = merge->versions[TW_OURS].place;
    const char *real_paths[] = {
        tw_real_path(job, merge->output),
        tw_real_path(job, merge->paths->path ? merge->place : merge->output)};
    tw_slice result;
    TW_CHECK((!project_path || *project_path) && real_paths[0] && real_paths[1] &&
             tw_merge_texts(merge, job->options.on_conflict, &result) &&
             (check_output(merge, &result) || tw_locate(job, "%s", merge->output)));
    bool wants_marks = merge->conflicts.count && tw_wants_marks(job->options.on_conflict);
    if (project_path && wants_marks && merge->versions[TW_BASE].spelling.text.size &&
        tw_equal(real_paths[0], real_paths[1]))
        TW_CHECK(tw_mark_in_project(merge, project_path, &result));
    return tw_put_text(job, merge->output, result);
}

/* With all their maps and carried data, and by the rules of any save. */
static bool merge_whole_projects(tw_file_merge *merge)
{
    tw_job *job = merge->job;
    job->options.alone = false;
    tw_job_start_over(job);
    TW_CHECK(tw_load_versions(merge, NULL, true) && tw_match_links(merge) &&
             tw_merge_versions(merge, job->options.on_conflict));
    tw_error error;
    tw_options options = job->options;
    options.on_conflict = TW_CONFLICT_DEFAULT;
    return tw_save_file(merge->versions[TW_OURS].project, merge->output, &options, &error) ||
           tw_take_error(job, &error);
}

/* The format that merges these files by itself, or NULL. */
static const tw_updater *find_text_merger(const tw_file_merge *merge)
{
    const tw_format *format = tw_job_format_for_path(merge->job, merge->place, true);
    TW_CHECK(tw_updater_of(format));
    for (int side = TW_OURS; side < TW_VERSIONS; side++) {
        tw_slice text = merge->versions[side].spelling.text;
        TW_CHECK(format->probe(format->user, text.start, text.size));
    }
    return tw_updater_of(format);
}

static bool merge_by_format(tw_file_merge *merge, const tw_updater *updater)
{
    tw_job *job = merge->job;
    const tw_file_version *versions = merge->versions;
    tw_file_state file = {0};
    TW_CHECK(job->options.force || !merge->paths->output ||
             tw_examine_file(job, merge->output, &file));
    tw_text_merge texts = {job,
                           merge->place,
                           versions[TW_BASE].spelling.text.start,
                           versions[TW_OURS].spelling.text.start,
                           versions[TW_THEIRS].spelling.text.start,
                           job->options.on_conflict};
    tw_text_merge result = texts;
    TW_CHECK(updater->merge_texts(&result));
    bool may_go = !file.exists;
    for (int side = 0; side < TW_VERSIONS; side++)
        may_go |= has_text(&file, versions[side].spelling.text);
    for (int way = TW_CONFLICT_MARK; !may_go && way <= TW_CONFLICT_THEIRS; way++) {
        tw_text_merge again = texts;
        again.on_conflict = (tw_on_conflict)way;
        TW_CHECK(updater->merge_texts(&again));
        may_go = has_text(&file, (tw_slice){again.result, strlen(again.result)});
    }
    merge->conflicts = result.conflicts;
    return may_go
               ? tw_put_text(job, merge->output, (tw_slice){result.result, strlen(result.result)})
               : refuse_output(job) || tw_locate(job, "%s", merge->output);
}

static bool merge_files(tw_file_merge *merge)
{
    tw_job *job = merge->job;
    job->options.alone = true;
    job->options.level = job->options.to = NULL;
    TW_CHECK(tw_read_versions(merge));
    const tw_updater *updater = find_text_merger(merge);
    if (updater)
        return merge_by_format(merge, updater);
    TW_CHECK(tw_load_versions(merge, NULL, true));
    const tw_format *format = choose_format(merge);
    bool needs_whole = false;
    for (int side = 0; side < TW_VERSIONS; side++)
        needs_whole |= !are_of_one_kind(format, tw_format_of_version(merge, side));
    if (needs_whole && merge->paths->path) {
        tw_fail(job, TW_ERROR_UNSUPPORTED, "its versions are not all of the format %s",
                format->name);
        return tw_locate(job, "%s", merge->place);
    }
    TW_CHECK(needs_whole || merge->paths->path || !tw_lists_map_files(merge) ||
             has_own_maps(merge, &needs_whole));
    job->options.to = format->name;
    return needs_whole ? merge_whole_projects(merge) : merge_one_file(merge);
}

static bool is_named(const char *path)
{
    return path && *path;
}

bool tw_merge_files(const tw_merge_paths *paths,
                    void (*visit)(void *user, const tw_conflict *conflict), void *user,
                    bool *is_settled, const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_file_merge merge = {&job, paths};
    bool succeeded = tw_job_begin(&job, options);
    if (!paths || !is_named(paths->base) || !is_named(paths->ours) || !is_named(paths->theirs))
        succeeded = tw_fail(&job, TW_ERROR_ARGUMENT, "merging needs the names of three files");
    else if (succeeded)
        succeeded = merge_files(&merge) || tw_locate(&job, "%s", paths->ours);
    tw_free_versions(&merge);
    bool is_all_settled = succeeded;
    for (uint32_t i = 0; succeeded && i < merge.conflicts.count; i++) {
        is_all_settled &= tw_is_settled_by(job.options.on_conflict, &merge.conflicts.items[i]);
        if (visit)
            visit(user, &merge.conflicts.items[i]);
    }
    if (is_settled)
        *is_settled = is_all_settled;
    return tw_job_end(&job, succeeded, error);
}
