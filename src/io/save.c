#include "io/save.h"

#include "base/disk.h"
#include "base/root.h"
#include "base/text.h"
#include "io/alone.h"
#include "io/fingerprints.h"
#include "io/folder.h"
#include "io/found_types.h"
#include "io/levels.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/ship_together.h"
#include "io/shipping.h"
#include "io/update.h"
#include "io/write.h"
#include "model/project.h"
#include "model/sources.h"
#include "model/validate.h"

/* Whether a file of one format lists files of the other, as a world does maps. */
static bool gathers(const tw_format *outer, const tw_format *inner)
{
    return tw_format_holds(outer, TW_FEATURE_SEVERAL_MAPS) &&
           !tw_format_holds(inner, TW_FEATURE_SEVERAL_MAPS) && tw_are_of_one_editor(outer, inner);
}

static const tw_format *choose_format(tw_job *job, const char *path)
{
    if (tw_stands_for_folder(path))
        return tw_ships_folders(job) ? tw_format_of_shipped_folder(job)
                                     : tw_require_format(job, "world", true);
    const tw_format *format = tw_job_format_for_path(job, path, true);
    if (job->options.to) {
        const tw_format *named = tw_require_format(job, job->options.to, true);
        return named && format && gathers(format, named) ? format : named;
    }
    const char *names = format ? NULL : tw_format_names(job, true);
    if (names)
        tw_fail(job, TW_ERROR_ARGUMENT,
                "its extension names no format to write; use one of these, or --to: %s", names);
    return format;
}

static bool may_carry(const tw_job *job, const tw_format *format)
{
    return !job->options.no_carry && tw_is_editor_format(format);
}

/* A file in another editor's format carries the fingerprints of its source. Copies of it in that
 * format keep those that it has, as long as they are whole. */
static bool take_fingerprints(tw_replacement *save)
{
    if (save->outputs->ignores_existing && !may_carry(save->job, save->format))
        return true;
    const tw_project *project = save->project;
    const char *holder = project->sources.count ? project->sources.items[0] : save->outputs->path;
    save->fingerprint = tw_make_fingerprints(&save->job->scratch, project, holder, &save->to_carry);
    bool is_copy = tw_is_within_one_editor(save);
    bool is_whole =
        !tw_first_load_loss(project) && !tw_first_load_warning(project, TW_WARNING_MISSING_MAP);
    if (!may_carry(save->job, save->format) ||
        (is_copy && !is_whole && !save->outputs->is_in_place))
        save->to_carry = (tw_carried_fingerprints){0};
    else if (is_copy)
        save->to_carry = tw_project_origin(project)->carried;
    return save->fingerprint &&
           (!save->merged || tw_move_fingerprints(&save->job->scratch, &save->to_carry, project,
                                                  save->merged->result));
}

static bool should_carry_lossy_mark(const tw_replacement *save)
{
    return save->to_carry.of_project && !save->outputs->is_in_place &&
           (save->is_known_lossy || tw_is_save_lossy(save));
}

/* A merge is of the level that the options name already, and may have given it another name. */
static bool write_files(tw_replacement *save, tw_project *copy)
{
    tw_options *options = &save->job->options;
    const char *level = options->level;
    options->level = save->merged ? NULL : level;
    bool succeeded = tw_fit_and_write(save->format, tw_project_to_write(save), copy,
                                      &save->to_carry, save->outputs);
    options->level = level;
    return succeeded;
}

static bool stage_shipped(tw_replacement *save, tw_project *copy)
{
    save->job->options.no_carry = true;
    save->job->options.pack |= save->job->options.trim;
    TW_CHECK(tw_shipping_begin(save) && tw_spare_used_files(save->outputs, save->project) &&
             take_fingerprints(save));
    if (tw_ships_further_projects(save))
        return tw_ship_together(save, copy);
    TW_CHECK(save->outputs->ignores_existing || tw_keep_own_edits(save));
    return (save->update != TW_NOT_UPDATED || write_files(save, copy)) &&
           (save->outputs->ignores_existing || tw_shipping_decide(save, &(tw_shipped_inputs){0}));
}

/* Some losses show only once the fingerprints are written. This then fails without an error, and
 * sets `is_known_lossy` for another attempt. */
static bool stage(tw_replacement *save, tw_project *copy)
{
    tw_outputs *outputs = save->outputs;
    if (save->job->options.alone)
        return tw_fit_and_write(save->format, save->project, copy, &save->to_carry, outputs) &&
               (outputs->staged.count == 1 ||
                tw_fail(save->job, TW_ERROR_UNSUPPORTED, "this needs more than the one file"));
    if (tw_is_shipping(save->job, save->format) ||
        (tw_stands_for_folder(outputs->path) && tw_ships_folders(save->job)))
        return stage_shipped(save, copy);
    TW_CHECK((!save->merged || tw_report_merge(save, &save->merged->conflicts)) &&
             tw_spare_used_files(outputs, tw_project_to_write(save)) && take_fingerprints(save) &&
             (outputs->ignores_existing ||
              (tw_replacement_begin(save, copy) && tw_update_output(save))));
    if (save->update != TW_NOT_UPDATED)
        return save->update == TW_CAME_HOME || tw_replacement_decide(save);
    bool is_marked = should_carry_lossy_mark(save);
    TW_CHECK((!is_marked || tw_mark_fingerprints_lossy(&save->job->scratch, &save->to_carry)) &&
             write_files(save, copy));
    save->is_known_lossy = !is_marked && outputs->carries_project && should_carry_lossy_mark(save);
    return !save->is_known_lossy && (outputs->ignores_existing || tw_replacement_decide(save));
}

static bool list_unused_files(tw_replacement *save)
{
    const tw_built_in_format *built_in = tw_as_built_in(save->format);
    if (!built_in || !built_in->list_unused_files || save->outputs->ignores_existing ||
        save->update == TW_CAME_HOME || !tw_is_disk(save->job->options.files))
        return true;
    return built_in->list_unused_files(save->outputs, save->update == TW_KEPT_EDITS,
                                       &save->unused_files);
}

/* What the attempts at one save have found out. Each of these calls for another attempt. */
typedef struct {
    bool is_known_lossy;
    tw_merged merged;
    bool is_worth_repeating;
} attempts;

static bool attempt_save(tw_job *job, const tw_project *project, const char *path,
                         bool is_to_memory, attempts *so_far)
{
    tw_outputs outputs;
    tw_replacement save = {job,
                           &outputs,
                           project,
                           choose_format(job, path),
                           so_far->is_known_lossy,
                           so_far->merged.result ? &so_far->merged : NULL};
    so_far->is_worth_repeating = false;
    TW_CHECK(save.format);
    TW_CHECK(is_to_memory
                 ? tw_outputs_begin_in_memory(&outputs, job, path, tw_read_sources(job, project))
                 : tw_outputs_begin(&outputs, job, path, tw_read_sources(job, project)));
    tw_project *copy = tw_project_copy(tw_project_to_write(&save), job->options.allocator);
    bool succeeded = tw_outputs_end(&outputs, copy && tw_remember_found_types(project, copy) &&
                                                  stage(&save, copy) && list_unused_files(&save));
    if (succeeded && !is_to_memory && !job->options.dry_run) {
        tw_replacement_done(&save);
        for (uint32_t i = 0; i < save.unused_files.count; i++)
            tw_remove_from_disk(job, save.unused_files.items[i]);
    }
    tw_project_free(copy);
    so_far->is_worth_repeating = save.is_refused
                                     ? !save.merged && tw_merge_refused_save(&save, &so_far->merged)
                                     : save.is_known_lossy && !so_far->is_known_lossy;
    so_far->is_known_lossy = save.is_known_lossy;
    tw_project_free(save.existing);
    return succeeded;
}

static bool save_project(tw_job *job, const tw_project *project, const char *path,
                         bool is_to_memory)
{
    if ((unsigned)job->options.encoding > TW_ENCODING_ZSTD)
        return tw_fail(job, TW_ERROR_ARGUMENT, "the options name no known encoding");
    if (!job->options.tiled_project)
        job->options.tiled_project = *tw_project_found_types(project);
    job->options.no_carry |= job->options.alone; /* What it carries was never taken out. */
    /* Where something names a format, a folder is only in the way of the file. */
    bool is_file = is_to_memory || job->options.to || tw_job_format_for_path(job, path, true);
    path = is_file && !tw_ships_to_folder(job, path) ? path : tw_main_path(job, path);
    TW_CHECK(path && tw_check_group_depth(job, project) && tw_settle_level(job, project) &&
             tw_add_named_files(job, tw_project_named_files(project)) &&
             (!tw_stands_for_folder(path) || tw_check_save_to_folder(job, project, path)));
    attempts so_far = {0};
    bool succeeded = attempt_save(job, project, path, is_to_memory, &so_far);
    while (so_far.is_worth_repeating) {
        tw_job_start_over(job);
        succeeded = attempt_save(job, project, path, is_to_memory, &so_far);
    }
    tw_free_merged(&so_far.merged);
    return succeeded;
}

bool tw_save(const tw_project *project, const char *path, const tw_options *options,
             bool is_to_memory, tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options);
    /* Such a file keeps its text in any save. */
    if (succeeded && path && !is_to_memory &&
        tw_updater_of(tw_job_format_for_path(&job, path, true)) && project &&
        tw_updater_of(tw_find_format(project->format)))
        job.options.alone = false;
    if (!project || !path || !*path)
        succeeded = tw_fail(&job, TW_ERROR_ARGUMENT, "saving needs a project and a file name");
    else if (succeeded && job.options.alone && !is_to_memory)
        succeeded = tw_save_alone(&job, project, path) || tw_locate(&job, "%s", path);
    else if (succeeded)
        succeeded = save_project(&job, project, path, is_to_memory) || tw_locate(&job, "%s", path);
    return tw_job_end(&job, succeeded, error);
}

bool tw_save_file(const tw_project *project, const char *path, const tw_options *options,
                  tw_error *error)
{
    return tw_save(project, path, options, false, error);
}
