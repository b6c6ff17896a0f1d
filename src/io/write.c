#include "io/write.h"

#include "base/text.h"
#include "config.h"
#include "edit/changes.h"
#include "fit/fit.h"
#include "io/custom.h"
#include "io/fingerprints.h"
#include "io/folder.h"
#include "io/levels.h"
#include "io/linked_maps.h"
#include "io/registry.h"
#include "io/shipping.h"
#include "model/numbering.h"
#include "model/origin.h"
#include "model/project.h"
#include "model/scalars.h"
#include "ship/ship.h"

#define DECLARE(name) extern const tw_editor_fit name;
#define ADDRESS_OF(name) &(name),
TW_EACH_EDITOR_FIT(DECLARE)
static const tw_editor_fit *const editor_fits[] = {TW_EACH_EDITOR_FIT(ADDRESS_OF) NULL};

static void aim_fit(tw_fit *fit, const tw_format *format)
{
    static const char *const every_family[] = {"*", NULL};
    for (int feature = 0; feature < TW_FEATURE_COUNT; feature++)
        fit->lacks[feature] = !tw_format_holds(format, (tw_feature)feature);
    const tw_built_in_format *built_in = tw_as_built_in(format);
    if (!built_in) {
        fit->extras = fit->lacks[TW_FEATURE_EDITOR_SETTINGS] ? NULL : every_family;
        /* Carried data comes back only through a writer and a reader that keep every detail. */
        fit->job->options.no_carry = true;
        return;
    }
    /* Nor from a format that cannot be read. */
    fit->job->options.no_carry |= !format->read;
    fit->extras = built_in->extras;
    fit->passes = built_in->passes;
    fit->left_to_writer = built_in->left_to_writer;
}

/* Brings the copy in line with what the caller has done to `project` since it was loaded. */
static bool settle_edits(const tw_fit *fit, const tw_project *project)
{
    TW_CHECK(tw_check_scalars(fit->job, fit->project));
    if (fit->job->options.alone)
        return true;
    if (tw_fit_holds(fit, TW_FEATURE_TILESETS))
        tw_unlink_changed(fit->job, project, fit->project);
    else
        tw_report_changed_art(fit->job, project);
    return tw_fit_holds(fit, TW_FEATURE_DEFINITIONS) ||
           tw_use_added_tilesets(fit->job, project, fit->project);
}

/* The format that stored the numberings takes them back as they are. */
static bool number_cells(const tw_fit *fit, const tw_format *format, const tw_project *project)
{
    return !tw_project_origin(project)->has_stored_numberings ||
           tw_equal(format->name, project->format) || tw_number_all_cells(fit->project);
}

static bool fit_maps(tw_fit *fit, const tw_format *format)
{
    /* A folder holds several maps, whatever their format. */
    bool is_folder = tw_stands_for_folder(fit->outputs->path);
    TW_CHECK((is_folder && fit->project->maps.count) ||
                     tw_is_tileset_file(format, fit->outputs->path)
                 ? tw_keep_level(fit->job, fit->project)
                 : tw_select_maps_to_save(fit->job, fit->project, format));
    /* Only for the passes: to the rest of a save, this option says that no edit will come back. */
    const tw_built_in_format *built_in = tw_as_built_in(format);
    bool no_carry = fit->job->options.no_carry;
    fit->job->options.no_carry |= built_in && built_in->carries_nothing;
    bool succeeded = tw_fit_run(fit, editor_fits);
    fit->job->options.no_carry = no_carry;
    return succeeded;
}

static bool fit_and_ship(tw_fit *fit, const tw_format *format, const tw_project *project,
                         tw_bundle *bundle)
{
    tw_shipping shipping = {fit, project, bundle, .move_settings = tw_move_tiles_in_settings};
    tw_table unwritten_images = {0};
    fit->unwritten_images = tw_redraws_tiles(fit) ? &unwritten_images : NULL;
    bool succeeded =
        tw_place_shipped_maps(fit->outputs, format, fit->project, bundle) &&
        fit_maps(fit, format) &&
        tw_list_layers_of_all_levels(fit->outputs, format, project, &shipping.example_layers) &&
        tw_ship(&shipping);
    fit->unwritten_images = NULL;
    return succeeded;
}

bool tw_fit_to_ship(const tw_format *format, const tw_shipping *shipping)
{
    tw_fit *fit = shipping->fit;
    aim_fit(fit, format);
    return number_cells(fit, format, shipping->source) && settle_edits(fit, shipping->source) &&
           tw_place_shipped_maps(fit->outputs, format, fit->project, shipping->bundle) &&
           (!fit->project->maps.count || fit_maps(fit, format));
}

static bool is_allowed(const tw_feature *allowed, tw_feature feature)
{
    while (allowed && *allowed && *allowed != feature)
        allowed++;
    return allowed && *allowed;
}

/* The error names the features, as `allowed_losses` takes them. */
bool tw_check_losses(tw_job *job)
{
    bool is_named[TW_FEATURE_COUNT] = {false};
    const char *names = NULL;
    for (uint32_t i = 0; i < job->notes.count; i++) {
        const tw_note *note = job->notes.items[i];
        if (note->kind != TW_NOTE_LOST || is_named[note->feature] ||
            is_allowed(job->options.allowed_losses, note->feature))
            continue;
        is_named[note->feature] = true;
        names = tw_sprintf(&job->scratch, "%s%s%s", names ? names : "", names ? "," : "",
                           tw_feature_name(note->feature));
        TW_CHECK(names);
    }
    if (is_named[TW_FEATURE_NONE])
        return tw_fail(job, TW_ERROR_LOSS, "not written, because something would be lost");
    return !names || tw_fail(job, TW_ERROR_LOSS,
                             "not written, because something would be lost; to accept that, add "
                             "--allow-loss %s",
                             names);
}

static bool fit_copy(tw_fit *fit, const tw_format *format, const tw_project *project,
                     tw_bundle *bundle)
{
    aim_fit(fit, format);
    /* Without its maps, a file has nothing that could be fitted. */
    if (fit->job->options.alone && (!project->maps.count || tw_equal(format->name, "world")))
        return tw_check_scalars(fit->job, fit->project);
    TW_CHECK(number_cells(fit, format, project) && settle_edits(fit, project));
    TW_CHECK(tw_is_shipping(fit->job, format) ? fit_and_ship(fit, format, project, bundle)
                                              : fit_maps(fit, format));
    /* Moving a huge number may have made it infinite. */
    return tw_check_scalars(fit->job, fit->project);
}

bool tw_fit_for_format(const tw_format *format, const tw_project *project, tw_project *copy,
                       tw_outputs *outputs)
{
    tw_job *job = outputs->job;
    tw_fit fit = {job, copy, tw_project_arena(copy), outputs};
    return fit_copy(&fit, format, project, &(tw_bundle){0}) &&
           (!job->options.strict || tw_check_losses(job));
}

bool tw_write_copy(const tw_format *format, const tw_project *project, tw_project *copy,
                   tw_outputs *outputs, tw_bundle *bundle)
{
    tw_fit fit = {outputs->job, copy, tw_project_arena(copy), outputs};
    tw_writer writer = {outputs->job, copy, fit.arena, outputs};
    return (fit_copy(&fit, format, project, bundle) && tw_run_writer(format, &writer)) ||
           tw_blame_numbering(outputs->job, copy);
}

bool tw_fit_and_write(const tw_format *format, const tw_project *project, tw_project *copy,
                      const tw_carried_fingerprints *fingerprints, tw_outputs *outputs)
{
    tw_job *job = outputs->job;
    tw_bundle bundle = {0};
    TW_CHECK(tw_attach_fingerprints(fingerprints, project, copy) &&
             tw_write_copy(format, project, copy, outputs, &bundle) &&
             tw_write_linked_maps(outputs, &bundle));
    if (job->options.on_fitted)
        job->options.on_fitted(job->options.user, copy);
    return !job->options.strict || tw_check_losses(job);
}

bool tw_move_tiles_in_settings(tw_arena *arena, const tw_project *project,
                               const tw_tile_move *moves, uint32_t count)
{
    for (const tw_editor_fit *const *editor = editor_fits; *editor; editor++) {
        for (uint32_t i = 0; (*editor)->move_tiles && i < count; i++)
            TW_CHECK((*editor)->move_tiles(arena, project, &moves[i]));
    }
    return true;
}
