/* Saving the tileset of a map as a file of its own. */
#include <tileweave/rework.h>

#include "base/root.h"
#include "io/links.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/write.h"
#include "model/project.h"
#include "model/sources.h"

static bool stage(tw_outputs *outputs, const tw_project *project, tw_project *copy)
{
    tw_job *job = outputs->job;
    const tw_format *format = tw_require_format(job, "tmx", true);
    TW_CHECK(format && tw_spare_used_files(outputs, project) &&
             tw_fit_for_format(format, project, copy, outputs));
    if (copy->tilesets.count != 1)
        return tw_fail(job, TW_ERROR_ARGUMENT, "the project has %u tilesets, and not one",
                       (unsigned)copy->tilesets.count);
    tw_tileset *tileset = copy->tilesets.items[0];
    tileset->path = outputs->path;
    tw_writer writer = {job, copy, tw_project_arena(copy), outputs};
    return tw_write_linked_file(&writer, tileset, NULL);
}

static bool save_tileset(tw_job *job, const tw_project *project, const char *path)
{
    tw_outputs outputs;
    job->options.no_carry = true;
    TW_CHECK(tw_add_named_files(job, tw_project_named_files(project)) &&
             tw_outputs_begin(&outputs, job, path, tw_read_sources(job, project)));
    tw_project *copy = tw_project_copy(project, job->options.allocator);
    bool succeeded = tw_outputs_end(&outputs, copy && stage(&outputs, project, copy));
    tw_project_free(copy);
    return succeeded;
}

bool tw_save_tileset(const tw_project *project, const char *path, const tw_options *options,
                     tw_error *error)
{
    if (tw_is_tileset_file(tw_format_for_path(path), path))
        return tw_save_file(project, path, options, error);
    tw_job job;
    bool succeeded = tw_job_begin(&job, options);
    if (!project || !path || !*path)
        succeeded = tw_fail(&job, TW_ERROR_ARGUMENT, "saving needs a project and a file name");
    else if (succeeded)
        succeeded = save_tileset(&job, project, path) || tw_locate(&job, "%s", path);
    return tw_job_end(&job, succeeded, error);
}
