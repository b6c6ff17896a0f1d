#include "io/linked_maps.h"

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "io/replacement.h"
#include "model/project.h"
#include "model/sources.h"

/* The options that say how to read and write the save's own maps do not apply to a linked one. */
static tw_options options_for_linked_map(const tw_options *own)
{
    return (tw_options){.allocator = own->allocator,
                        .files = own->files,
                        .user = own->user,
                        .on_progress = own->on_progress,
                        .max_cells = own->max_cells,
                        .max_file_size = own->max_file_size,
                        .max_pixels = own->max_pixels,
                        .max_depth = own->max_depth,
                        .max_files = own->max_files,
                        .max_atlas = own->max_atlas,
                        .root = own->root,
                        .dry_run = own->dry_run,
                        .tiled_minor = own->tiled_minor,
                        .encoding = own->encoding,
                        .embed = own->embed,
                        .no_carry = true,
                        .bundle = true};
}

/* A writer takes the main file for its own, so the map's new file stands in for that meanwhile. Its
 * companions go beside it. */
static bool write_as_companion(tw_outputs *outputs, tw_bundle *bundle, const tw_project *project,
                               tw_project *copy, const char *path)
{
    tw_job *job = outputs->job;
    const tw_options options = job->options;
    const char *main_path = outputs->path;
    const char *companion_folder = outputs->companion_folder;
    uint32_t first = outputs->staged.count;
    job->options = options_for_linked_map(&options);
    outputs->path = path;
    outputs->companion_folder = "";
    bool succeeded = tw_write_copy(tw_find_format(project->format), project, copy, outputs, bundle);
    job->options = options;
    outputs->path = main_path;
    outputs->companion_folder = companion_folder;
    for (uint32_t i = first; i < outputs->staged.count; i++)
        outputs->staged.items[i]->is_main = false;
    return succeeded;
}

static bool rewrite(tw_outputs *outputs, tw_bundle *bundle, const tw_project *project,
                    const char *path)
{
    tw_job *job = outputs->job;
    const tw_string_list *read = tw_read_sources(job, project);
    TW_CHECK(read);
    for (uint32_t i = 0; i < read->count; i++)
        TW_CHECK(tw_check_copied_link(job, read->items[i]) &&
                 tw_outputs_spare(outputs, read->items[i]));
    TW_CHECK(tw_spare_used_files(outputs, project) &&
             (outputs->ignores_existing || tw_check_written_companion(job, outputs->path, path)));
    tw_project *copy = tw_project_copy(project, job->options.allocator);
    bool succeeded = copy && write_as_companion(outputs, bundle, project, copy, path);
    tw_project_free(copy);
    return succeeded;
}

/* Most JSON files are a game's own data, and have no links that anybody could know of. */
static bool copy_as_it_is(tw_outputs *outputs, tw_linked_map file, tw_error_code cause)
{
    bool is_data = cause == TW_ERROR_FORMAT && tw_equal(tw_path_extension(file.path), "json");
    tw_report(outputs->job, TW_NOTE_LOST, TW_FEATURE_PROPERTIES, file.path, !is_data,
              "the links in files that a property names, and that cannot be converted as maps");
    return tw_copy_to_bundle(outputs, file.path, file.new_path);
}

static bool write_linked_map(tw_outputs *outputs, tw_bundle *bundle, tw_linked_map file)
{
    static const char *const formats[] = {"tmx", "tmj", "world", "ldtk", "twm", NULL};
    tw_options options = options_for_linked_map(&outputs->job->options);
    tw_error error = {0};
    tw_project *project = tw_load_file(file.path, &options, &error);
    TW_CHECK(tw_pass_on_stop(outputs->job, &error));
    bool succeeded = project && tw_index_of(formats, project->format) >= 0
                         ? rewrite(outputs, bundle, project, file.new_path)
                         : copy_as_it_is(outputs, file, error.code);
    tw_project_free(project);
    return succeeded || tw_locate(outputs->job, "%s", file.path);
}

bool tw_write_linked_maps(tw_outputs *outputs, tw_bundle *bundle)
{
    /* The list grows meanwhile. */
    for (uint32_t i = 0; i < bundle->linked_maps.count; i++)
        TW_CHECK(write_linked_map(outputs, bundle, bundle->linked_maps.items[i]));
    return true;
}
