#include "io/load.h"

#include <string.h>
#include <tileweave/tileweave.h>

#include "base/mishap.h"
#include "base/path.h"
#include "base/root.h"
#include "brush/resolve.h"
#include "carry/restore.h"
#include "config.h"
#include "edit/changes.h"
#include "image/size.h"
#include "image/substitute.h"
#include "io/brush_files.h"
#include "io/custom.h"
#include "io/folder.h"
#include "io/levels.h"
#include "io/origin.h"
#include "io/registry.h"
#include "io/share.h"
#include "model/level_choice.h"
#include "model/numbering.h"
#include "model/project.h"
#include "model/sources.h"
#include "model/validate.h"

#define DECLARE(name) extern const tw_editor_restore name;
#define ADDRESS_OF(name) &(name),
TW_EACH_EDITOR_RESTORE(DECLARE)
static const tw_editor_restore *const editor_restores[] = {TW_EACH_EDITOR_RESTORE(ADDRESS_OF) NULL};

/* The extension only says which formats to ask first. */
static const tw_format *probe(const tw_input *input, bool is_extension_right)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_job_format(input->job, i)) != NULL; i++) {
        if (format->read && tw_format_has_extension(format, input->path) == is_extension_right &&
            (format->probe ? format->probe(format->user, input->held.bytes, input->held.size)
                           : is_extension_right))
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
    bool has_zeros = strlen(input->held.bytes) < input->held.size;
    const tw_format *format = tw_job_format_for_path(input->job, input->path, false);
    if (has_zeros && format && !tw_is_custom_format(format))
        return format;
    format = tw_job_format_for_path(input->job, input->path, true);
    TW_CHECK(format && format->read);
    bool is_usual = strcasecmp(format->extensions[0], tw_path_extension(input->path)) == 0;
    return is_usual || has_zeros ? format : NULL;
}

/* All kinds of programs write .json and .xml, so such a name says nothing. */
static bool has_common_extension(const tw_input *input)
{
    const char *extension = tw_path_extension(input->path);
    const tw_format *format = tw_job_format_for_path(input->job, input->path, false);
    return (strcasecmp(extension, "json") == 0 || strcasecmp(extension, "xml") == 0) &&
           !(format && tw_is_custom_format(format));
}

static const tw_format *format_of_damaged_file(const tw_input *input)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        const tw_built_in_format *built_in = tw_as_built_in(format);
        if (built_in->is_damaged && built_in->is_damaged(input->held.bytes, input->held.size))
            break;
    }
    return format;
}

static bool refuse_other_files(const tw_input *input)
{
    if (tw_is_image(input->held.bytes, input->held.size))
        return tw_fail(input->job, TW_ERROR_FORMAT, "this is an image, not a map");
    return !tw_is_brush_file(input->held.bytes) ||
           tw_fail(input->job, TW_ERROR_FORMAT,
                   "this is a brush file, not a map; `tileweave generate --brush` paints with one");
}

static const tw_format *detect_format(tw_input *input)
{
    tw_job *job = input->job;
    const tw_format *format = probe_all(input);
    if (!format && input->held.size < input->size) {
        TW_CHECK(tw_input_hold(input, input->size));
        format = probe_all(input);
    }
    if (format)
        return format;
    if (has_common_extension(input)) {
        TW_CHECK((tw_is_empty(input) || tw_expect_content(input)) && refuse_other_files(input));
        format = format_of_damaged_file(input);
        /* What is wrong with the file is still worth telling, though it is no map. */
        if (!format && !tw_expect_merged_content(input, "<>"))
            job->error.code = TW_ERROR_FORMAT;
    } else {
        /* In a file of any kind, a row of = may be only an ornament. */
        TW_CHECK(tw_expect_merged_content(input, "<>") && refuse_other_files(input));
        format = format_by_name_alone(input);
    }
    if (format)
        return format;

    const char *names = tw_format_names(job, false);
    if (names)
        tw_fail(job, TW_ERROR_FORMAT, "not a map in any format that tileweave reads (%s)", names);
    return NULL;
}

static bool read_input(tw_reader *reader)
{
    tw_job *job = reader->job;
    const char *from = tw_stands_for_folder(reader->input->path) ? "world" : job->options.from;
    const tw_format *format =
        from ? tw_require_format(job, from, false) : detect_format(reader->input);
    TW_CHECK(format && tw_run_reader(format, reader));
    tw_project *project = reader->project;
    if (*project->format)
        return true;
    const char *format_name = tw_copy_string(reader->arena, format->name);
    TW_CHECK(format_name);
    project->format = format_name;
    project->name = tw_path_stem(reader->arena, reader->input->path);
    return project->name != NULL;
}

static bool open_file(tw_job *job, const char *path, tw_input *input)
{
    const tw_format *named = tw_job_format_for_path(job, path, false);
    const tw_built_in_format *format = named ? tw_as_built_in(named) : NULL;
    bool seeks = format && format->seeks && !job->options.from && !job->options.formats;
    TW_CHECK(tw_input_open_anywhere(job, path, seeks ? TW_INPUT_START : TW_INPUT_PIECE, input));
    if (!seeks || named->probe(NULL, input->held.bytes, input->held.size) ||
        tw_input_hold(input, TW_INPUT_PIECE))
        return true;
    tw_input_close(input);
    return false;
}

static bool read_file(tw_reader *reader, const char *path)
{
    if (!path || !*path)
        return tw_fail(reader->job, TW_ERROR_ARGUMENT, "no file name was given");
    /* A reader may keep the path in the model. */
    const char *main_path = TW_CAN_SAVE ? tw_main_path(reader->job, path) : path;
    const char *kept_path = main_path ? tw_copy_string(reader->arena, main_path) : NULL;
    TW_CHECK(kept_path && tw_check_named_file(reader->job, path));
    TW_CHECK(tw_stands_for_folder(kept_path)
                 ? tw_input_stand_in(reader->job, kept_path, reader->input)
                 : open_file(reader->job, kept_path, reader->input));
    bool succeeded = read_input(reader) || tw_blame_numbering(reader->job, reader->project);
    tw_input_close(reader->input);
    return succeeded || tw_locate(reader->job, "%s", path);
}

bool tw_read_files(tw_job *job, tw_project *project, const char *const *paths, size_t count)
{
    tw_input input;
    tw_reader reader = {job, project, tw_project_arena(project), &input,
                        .has_several_inputs = count > 1};
    if (!paths || count == 0)
        return tw_fail(job, TW_ERROR_ARGUMENT, "no file name was given");
    if (job->options.alone && (!TW_CAN_SAVE || count > 1))
        return tw_fail(job, TW_ERROR_ARGUMENT, "`alone` needs one file, and a build that saves");
    for (size_t i = 0; i < count; i++)
        TW_CHECK(read_file(&reader, paths[i]));
    return true;
}

/* A reference by iid may lead to a map that was left out. */
static void excuse_far_references(tw_job *job, const tw_project *project)
{
    const char *level = job->options.level;
    if (level && *level && *project->maps.items[0]->iid)
        TW_KEEP_IF(job->notes, i, job->notes.items[i]->warning != TW_WARNING_BROKEN_REFERENCE);
}

/* A file that is taken alone is not to blame for the state of any other, but in a check. */
static bool is_about_other_files(const tw_note *note)
{
    return note->warning == TW_WARNING_STAND_IN_ART ||
           (note->warning >= TW_WARNING_MISSING_IMAGE &&
            note->warning <= TW_WARNING_BROKEN_REFERENCE);
}

static bool complete(tw_job *job, tw_project *project)
{
    tw_arena *arena = tw_project_arena(project);
    /* Carried data may name images of its own, which can be substituted too. */
    TW_CHECK((TW_IS_ALONE(job) || tw_restore_carried(job, project, editor_restores)) &&
             tw_finish_substitutions(job, project));
    return tw_keep_sources(job, project) &&
           tw_keep_named_files(job, arena, tw_project_named_files(project));
}

static bool finish(tw_job *job, tw_project *project)
{
    TW_CHECK(tw_resolve_project(job, project) && tw_validate(job, project));
    excuse_far_references(job, project);
    return tw_share_lent_tilesets(job, project) && (!TW_CAN_SAVE || tw_watch_changes(project));
}

static bool start_over(tw_job *job, tw_project **project)
{
    tw_project_free(*project);
    tw_job_start_over(job);
    *project = tw_project_make(job->options.allocator);
    return *project != NULL;
}

/* Carried data can give a map back a name or an iid that its file does not show. So one that is not
 * among those shown takes a second reading, in full. */
static bool load_again_for_level(tw_job *job, tw_project **project, const char *const *paths,
                                 size_t count)
{
    const char *level = job->options.level;
    job->options.level = NULL;
    TW_CHECK(start_over(job, project) && tw_read_files(job, *project, paths, count) &&
             complete(job, *project));
    job->options.level = level;
    return tw_keep_level(job, *project);
}

static bool load_once(tw_job *job, tw_project **project, const char *const *paths, size_t count,
                      tw_inspector *inspect)
{
    const char *level = job->options.level;
    TW_CHECK(tw_read_files(job, *project, paths, count) && (!inspect || inspect(job, *project)));
    tw_map *shown = NULL;
    bool wants_all = !level || !*level;
    bool is_complete = (wants_all || tw_look_for_level(job, *project, &shown)) &&
                       (wants_all || shown ? tw_keep_level(job, *project) && complete(job, *project)
                                           : load_again_for_level(job, project, paths, count));
    if (is_complete && finish(job, *project) &&
        (!TW_CAN_SAVE || tw_record_origin(job, *project, paths, count)) && !job->lacks_notes) {
        if (TW_IS_ALONE(job) && !inspect)
            TW_KEEP_IF(job->notes, i, !is_about_other_files(job->notes.items[i]));
        return true;
    }
    if (*project)
        tw_blame_numbering(job, *project);
    return tw_locate(job, "%s", paths[0]);
}

/* A cache keeps no line numbers. If a link of a cached file fails, the job loses its cache, and a
 * second reading gives the error its place. */
bool tw_load(tw_job *job, tw_project **project, const char *const *paths, size_t count,
             tw_inspector *inspect)
{
    tw_options options = job->options;
    if (load_once(job, project, paths, count, inspect))
        return true;
    TW_CHECK(options.cache && !job->options.cache && tw_forgive_bad_file(job));
    job->options = options;
    job->options.cache = NULL;
    return start_over(job, project) && load_once(job, project, paths, count, inspect);
}

tw_project *tw_load_files(const char *const *paths, size_t count, const tw_options *options,
                          tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL;
    if (tw_job_end(&job, project && tw_load(&job, &project, paths, count, NULL), error))
        return project;
    tw_project_free(project);
    return NULL;
}

tw_project *tw_load_file(const char *path, const tw_options *options, tw_error *error)
{
    return tw_load_files(&path, 1, options, error);
}
