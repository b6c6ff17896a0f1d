#include <string.h>
#include <tileweave/tileweave.h>

#include "base/path.h"
#include "brush/resolve.h"
#include "carry/restore.h"
#include "fit/autotile/restore.h"
#include "image/substitute.h"
#include "io/format.h"
#include "io/registry.h"
#include "io/syntax.h"
#include "model/project.h"
#include "model/validate.h"

/* The extension only says which formats to ask first. */
static const tw_format *probe(const tw_input *input, bool is_extension_right)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        if (format->read && tw_format_has_extension(format, input->path) == is_extension_right &&
            format->probe(input->held.bytes, input->held.size))
            break;
    }
    return format;
}

static const tw_format *probe_all(const tw_input *input)
{
    const tw_format *format = probe(input, true);
    return format ? format : probe(input, false);
}

/* A file that is damaged near its start fails every probe. The format that its name suggests
 * can then say where. */
static const tw_format *format_by_name_alone(const tw_input *input)
{
    const tw_format *format = tw_format_for_path(input->path);
    bool is_usual = format && strcmp(format->extensions[0], tw_path_extension(input->path)) == 0;
    return is_usual && format->read ? format : NULL;
}

static const tw_format *detect_format(tw_input *input)
{
    tw_job *job = input->job;
    const tw_format *format = probe_all(input);
    if (!format && input->held.size < input->size) {
        TW_CHECK(tw_input_hold(input, input->size));
        format = probe_all(input);
    }
    const char *cause = format ? NULL : tw_explain_syntax_error(input->held.bytes);
    if (!format && !cause)
        format = format_by_name_alone(input);
    if (format)
        return format;

    const char *names = tw_format_names(&job->scratch, false);
    if (cause)
        tw_fail(job, TW_ERROR_FORMAT, "%s", cause);
    else if (names)
        tw_fail(job, TW_ERROR_FORMAT, "not a map in any format that tileweave reads (%s)", names);
    return NULL;
}

static bool read_input(tw_reader *reader)
{
    tw_job *job = reader->job;
    const tw_format *format = job->options.from ? tw_require_format(job, job->options.from, false)
                                                : detect_format(reader->input);
    TW_CHECK(format && format->read(reader));
    tw_project *project = reader->project;
    if (*project->format)
        return true;
    project->format = format->name;
    project->name = tw_path_stem(reader->arena, reader->input->path);
    return project->name != NULL;
}

static bool read_file(tw_reader *reader, const char *path)
{
    if (!path || !*path)
        return tw_fail(reader->job, TW_ERROR_ARGUMENT, "no file name was given");
    /* A reader may keep the path in the model. */
    const char *kept_path = tw_copy_string(reader->arena, path);
    TW_CHECK(kept_path && tw_input_open(reader->job, kept_path, TW_INPUT_PIECE, reader->input));
    bool succeeded = read_input(reader);
    tw_input_close(reader->input);
    return succeeded || tw_locate(reader->job, "%s", path);
}

static bool read_files(tw_job *job, tw_project *project, const char *const *paths, size_t count)
{
    tw_input input;
    tw_reader reader = {job, project, tw_project_arena(project), &input};
    if (count == 0)
        return tw_fail(job, TW_ERROR_ARGUMENT, "no file name was given");
    for (size_t i = 0; i < count; i++)
        TW_CHECK(read_file(&reader, paths[i]));
    /* Brushes are restored from layer definitions, and may bring images of their own. */
    TW_CHECK(tw_restore_defined(job, project) && tw_restore_autotiles(job, project) &&
             tw_restore_free(job, project) && tw_finish_substitutions(job, project));
    for (uint32_t i = 0; i < job->opened.count; i++) {
        const char *source = tw_copy_string(reader.arena, job->opened.items[i]);
        TW_CHECK(source && TW_PUSH(reader.arena, project->sources, source));
    }
    return tw_resolve_project(job, project) && tw_validate(job, project);
}

tw_project *tw_load_files(const char *const *paths, size_t count, const tw_options *options,
                          tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_new(job.options.allocator) : NULL;
    if (tw_job_end(&job, project && read_files(&job, project, paths, count), error))
        return project;
    tw_project_free(project);
    return NULL;
}

tw_project *tw_load_file(const char *path, const tw_options *options, tw_error *error)
{
    return tw_load_files(&path, 1, options, error);
}
