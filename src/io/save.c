#include <tileweave/tileweave.h>

#include "base/text.h"
#include "edit/changes.h"
#include "fit/fit.h"
#include "io/custom.h"
#include "io/registry.h"
#include "model/numbering.h"
#include "model/project.h"
#include "model/scalars.h"
#include "model/walk.h"

static bool are_of_one_editor(const tw_format *first, const tw_format *second)
{
    const tw_built_in_format *a = tw_as_built_in(first);
    const tw_built_in_format *b = tw_as_built_in(second);
    return a && b && a->extras && b->extras && tw_equal(*a->extras, *b->extras);
}

/* Whether a file of one format lists files of the other, as a world does maps. */
static bool gathers(const tw_format *outer, const tw_format *inner)
{
    return tw_format_holds(outer, TW_FEATURE_SEVERAL_MAPS) &&
           !tw_format_holds(inner, TW_FEATURE_SEVERAL_MAPS) && are_of_one_editor(outer, inner);
}

static const tw_format *choose_format(tw_job *job, const char *path)
{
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

static bool check_in_place(tw_job *job, const tw_project *project, const tw_format *format)
{
    const tw_options *options = &job->options;
    if (options->force)
        return true;
    /* The first source of a project that was not loaded is a brush file or an image. */
    if (!*project->format)
        return tw_fail(job, TW_ERROR_EXISTS, TW_USED_BY_INPUT);
    if (tw_project_is_partial(project) || (options->level && *options->level))
        return tw_fail(job, TW_ERROR_EXISTS,
                       "saving one level in place would drop the others; name another file, or "
                       "use --force");
    /* Editors share extensions such as .json, so the name alone could take a file from its own. */
    const tw_format *former = tw_find_format(project->format);
    if (options->to || !former || tw_equal(former->name, format->name) ||
        are_of_one_editor(former, format))
        return true;
    return tw_fail(job, TW_ERROR_EXISTS,
                   "its format is %s, but by its extension it would be replaced with %s; name "
                   "another file, or the format with --to",
                   former->name, format->name);
}

static bool spare_image(void *outputs, const tw_type *type, void *image)
{
    (void)type;
    return tw_outputs_spare(outputs, ((const tw_image *)image)->path);
}

static bool spare_layer_image(void *outputs, tw_layer *layer)
{
    return !layer->image || tw_outputs_spare(outputs, layer->image->path);
}

/* The files that were read do not tell: a .twm links to files that it does not need to open, and a
 * baked picture is read, but no part of the project once that is restored. */
static bool spare_linked_files(tw_outputs *outputs, const tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(tw_outputs_spare(outputs, tileset->path) &&
                 tw_each_owned(&tw_tileset_type, tileset, &tw_image_type, spare_image, outputs));
    }
    for (uint32_t i = 0; i < project->templates.count; i++)
        TW_CHECK(tw_outputs_spare(outputs, project->templates.items[i]->path));
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(tw_each_layer(&project->maps.items[i]->layers, spare_layer_image, outputs));
    return true;
}

static bool spare_namesakes(tw_outputs *outputs)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_job_format(outputs->job, i)) != NULL; i++) {
        for (size_t k = 0; format->write && format->extensions && format->extensions[k]; k++)
            TW_CHECK(tw_outputs_spare_namesake(outputs, format->extensions[k]));
    }
    return true;
}

static void aim_fit(tw_fit *fit, const tw_format *format)
{
    static const char *const every_family[] = {"*", NULL};
    for (int feature = 0; feature < TW_FEATURE_COUNT; feature++)
        fit->lacks[feature] = !tw_format_holds(format, (tw_feature)feature);
    const tw_built_in_format *built_in = tw_as_built_in(format);
    if (!built_in) {
        fit->extras = fit->lacks[TW_FEATURE_EDITOR_SETTINGS] ? NULL : every_family;
        return;
    }
    fit->extras = built_in->extras;
    fit->lacks[TW_FEATURE_EMBEDDED_IMAGES] &= !built_in->extracts_images;
}

static bool fit_and_write(const tw_format *format, const tw_project *project, tw_project *copy,
                          tw_outputs *outputs)
{
    tw_job *job = outputs->job;
    tw_fit fit = {job, copy, tw_project_arena(copy), outputs};
    aim_fit(&fit, format);
    TW_CHECK(tw_check_scalars(job, copy));
    tw_unlink_changed(job, project, copy);
    TW_CHECK(tw_fit_holds(&fit, TW_FEATURE_DEFINITIONS) ||
             tw_use_added_tilesets(job, project, copy));
    tw_writer writer = {job, copy, fit.arena, outputs};
    TW_CHECK((tw_fit_run(&fit) && tw_run_writer(format, &writer)) || tw_blame_numbering(job, copy));
    if (job->options.strict && tw_job_has_losses(job))
        return tw_fail(job, TW_ERROR_LOSS, "not written, because something would be lost");
    return true;
}

static bool save(tw_job *job, const tw_project *project, const char *path)
{
    if ((unsigned)job->options.encoding > TW_ENCODING_ZSTD)
        return tw_fail(job, TW_ERROR_ARGUMENT, "the options name no known encoding");
    const tw_format *format = choose_format(job, path);
    tw_outputs outputs;
    TW_CHECK(format && tw_outputs_begin(&outputs, job, path, &project->sources) &&
             (!outputs.may_be_in_place || check_in_place(job, project, format)) &&
             spare_linked_files(&outputs, project) && spare_namesakes(&outputs));
    tw_project *copy = tw_project_copy(project, job->options.allocator);
    bool succeeded =
        tw_outputs_end(&outputs, copy && fit_and_write(format, project, copy, &outputs));
    tw_project_free(copy);
    return succeeded;
}

bool tw_save_file(const tw_project *project, const char *path, const tw_options *options,
                  tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options);
    if (!project || !path || !*path)
        succeeded = tw_fail(&job, TW_ERROR_ARGUMENT, "saving needs a project and a file name");
    else if (succeeded)
        succeeded = save(&job, project, path) || tw_locate(&job, "%s", path);
    return tw_job_end(&job, succeeded, error);
}
