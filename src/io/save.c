#include <tileweave/tileweave.h>

#include "fit/fit.h"
#include "io/custom.h"
#include "io/registry.h"
#include "model/project.h"

static const tw_format *choose_format(tw_job *job, const char *path)
{
    if (job->options.to)
        return tw_require_format(job, job->options.to, true);
    const tw_format *format = tw_job_format_for_path(job, path, true);
    const char *names = format ? NULL : tw_format_names(job, true);
    if (names)
        tw_fail(job, TW_ERROR_ARGUMENT,
                "its extension names no format to write; use one of these, or --to: %s", names);
    return format;
}

static bool fit_and_write(const tw_format *format, tw_project *copy, tw_outputs *outputs)
{
    tw_job *job = outputs->job;
    tw_fit fit = {job, copy, tw_project_arena(copy), outputs, format->holds, format->extras};
    tw_writer writer = {job, copy, fit.arena, outputs};
    TW_CHECK(tw_fit_run(&fit) && tw_run_writer(format, &writer));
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
    TW_CHECK(format && tw_outputs_begin(&outputs, job, path, &project->sources));
    tw_project *copy = tw_project_copy(project, job->options.allocator);
    bool succeeded = tw_outputs_end(&outputs, copy && fit_and_write(format, copy, &outputs));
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
