#include "io/replace.h"

#include <tileweave/tileweave.h>

#include "base/mishap.h"
#include "base/text.h"
#include "io/levels.h"
#include "io/registry.h"
#include "model/project.h"
#include "model/walk.h"

static bool saves_a_part(const tw_job *job, const tw_project *project)
{
    return tw_project_is_partial(project) || (job->options.level && *job->options.level);
}

typedef struct {
    tw_table saved; /* The maps by their names. */
    size_t found, dropped;
} census;

static void count_map(void *user, const char *name)
{
    census *maps = user;
    maps->found++;
    maps->dropped += !tw_table_get(&maps->saved, name);
}

/* Reads the start of the file that the save would replace. `is_open` is false if there is none to
 * read. */
static bool open_existing(const tw_outputs *outputs, tw_input *input)
{
    tw_job *job = outputs->job;
    if (tw_input_open_anywhere(job, outputs->path, TW_INPUT_PIECE, input))
        return true;
    TW_CHECK(job->error.code != TW_OK && job->error.code != TW_ERROR_MEMORY &&
             job->error.code != TW_ERROR_CANCELLED);
    tw_forgive(job);
    return true;
}

static bool count_existing_maps(const tw_outputs *outputs, census *maps)
{
    tw_input input;
    TW_CHECK(open_existing(outputs, &input));
    bool has_content = input.is_open && !tw_explain_absent_content(&input);
    tw_input_close(&input);

    tw_options options = outputs->job->options;
    options.on_note = NULL;
    options.on_progress = NULL;
    options.from = options.tiled_project = options.root = NULL;
    tw_error error;
    if (!has_content || tw_list_maps(outputs->path, count_map, maps, &options, &error))
        return true;
    return error.code != TW_ERROR_MEMORY &&
           tw_fail(outputs->job, TW_ERROR_EXISTS,
                   "only a part of a project is being saved, and this file cannot be read to see "
                   "which levels that would drop; name another file, or use --force");
}

/* A part may replace an earlier save of that part, but not the whole that it came from. */
static bool check_part(const tw_outputs *outputs, const tw_project *project)
{
    tw_job *job = outputs->job;
    census maps = {0};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        TW_CHECK(tw_may_skip_map(job, map->name) ||
                 tw_table_put(&job->scratch, &maps.saved, map->name, map));
    }
    TW_CHECK(count_existing_maps(outputs, &maps));
    return maps.found < 2 || maps.dropped == 0 ||
           tw_fail(job, TW_ERROR_EXISTS,
                   "only a part of a project is being saved, which would drop %zu of the %zu "
                   "levels in this file; give all its worlds or maps, name another file, or use "
                   "--force",
                   maps.dropped, maps.found);
}

static bool check_former_format(tw_job *job, const tw_format *former, const tw_format *format)
{
    return job->options.to || !former || tw_equal(former->name, format->name) ||
           tw_are_of_one_editor(former, format) ||
           tw_fail(job, TW_ERROR_EXISTS,
                   "its format is %s, but by its extension it would be replaced with %s; name "
                   "another file, or the format with --to",
                   former->name, format->name);
}

/* Editors share extensions such as .json, so the name alone could take a file from its own. */
static bool check_other_editors(const tw_outputs *outputs, const tw_format *format)
{
    const tw_format *other = NULL;
    for (size_t i = 0; (other = tw_job_format(outputs->job, i)) != NULL; i++) {
        if (other == format || !other->probe || !tw_format_has_extension(other, outputs->path))
            continue;
        tw_input input;
        TW_CHECK(open_existing(outputs, &input));
        bool is_its_own =
            input.is_open && other->probe(other->user, input.held.bytes, input.held.size);
        tw_input_close(&input);
        TW_CHECK(!is_its_own || check_former_format(outputs->job, other, format));
    }
    return true;
}

static bool check_in_place(tw_job *job, const tw_project *project, const tw_format *format)
{
    /* The first source of a project that was not loaded is a brush file or an image. */
    return *project->format ? check_former_format(job, tw_find_format(project->format), format)
                            : tw_fail(job, TW_ERROR_EXISTS, TW_USED_BY_INPUT);
}

static bool check_main_file(const tw_outputs *outputs, const tw_project *project,
                            const tw_format *format)
{
    bool may_be_whole =
        outputs->may_be_in_place || tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS);
    if (may_be_whole && saves_a_part(outputs->job, project))
        TW_CHECK(check_part(outputs, project));
    return outputs->may_be_in_place ? check_in_place(outputs->job, project, format)
                                    : check_other_editors(outputs, format);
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

bool tw_guard_existing_files(tw_outputs *outputs, const tw_project *project,
                             const tw_format *format)
{
    const tw_options *options = &outputs->job->options;
    return (options->force || check_main_file(outputs, project, format)) &&
           (!options->tiled_project || tw_outputs_spare(outputs, options->tiled_project)) &&
           spare_linked_files(outputs, project) && spare_namesakes(outputs);
}
