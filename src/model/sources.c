#include "model/sources.h"

#include <string.h>

#include "base/path.h"
#include "base/root.h"
#include "model/origin.h"
#include "model/project.h"

static bool add_sources(tw_project *project, const tw_string_list *paths)
{
    tw_arena *arena = tw_project_arena(project);
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *source = tw_copy_string(arena, paths->items[i]);
        TW_CHECK(source && TW_PUSH(arena, project->sources, source));
    }
    return true;
}

bool tw_keep_sources(const tw_job *job, tw_project *project)
{
    tw_origin *origin = tw_project_origin(project);
    TW_CHECK(add_sources(project, &job->opened));
    origin->first_missing = project->sources.count;
    origin->missing_count = job->missing.count;
    return add_sources(project, &job->missing);
}

const tw_string_list *tw_read_sources(tw_job *job, const tw_project *project)
{
    const tw_origin *origin = tw_project_origin(project);
    if (origin->missing_count == 0)
        return &project->sources;
    tw_string_list *read = tw_alloc(&job->scratch, 1, sizeof *read);
    TW_CHECK(read);
    for (uint32_t i = 0; i < project->sources.count; i++) {
        bool is_missing =
            i >= origin->first_missing && i - origin->first_missing < origin->missing_count;
        TW_CHECK(is_missing || TW_PUSH(&job->scratch, *read, project->sources.items[i]));
    }
    return read;
}

static bool has_extension(const char *path, const char *const *extensions)
{
    while (*extensions && strcasecmp(*extensions, tw_path_extension(path)) != 0)
        extensions++;
    return *extensions != NULL;
}

/* A forged map could link to a level file twice, once as an image or a tileset. So what a file is
 * follows from its real name, which no map can choose. */
static bool is_only_linked(const tw_project *project, const tw_kept_links *kept, const char *path,
                           const char *real_path)
{
    static const char *const images[] = {"png", "jpg",  "jpeg", "gif",      "bmp",  "webp",
                                         "svg", "svgz", "tga",  "tif",      "tiff", "psd",
                                         "dds", "qoi",  "ase",  "aseprite", NULL};
    static const char *const tilesets[] = {"tsx", "tsj", "xml", "json", NULL};
    static const char *const templates[] = {"tx", "tj", "xml", "json", NULL};
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(strcmp(project->maps.items[i]->path, path) != 0);
    return has_extension(real_path, images) ||
           (kept && tw_table_get(&kept->tilesets, path) && has_extension(real_path, tilesets)) ||
           (kept && tw_table_get(&kept->templates, path) && has_extension(real_path, templates));
}

static bool check_source(tw_job *job, const tw_project *project, tw_kept_links *kept,
                         const char *path)
{
    bool is_in = false;
    TW_CHECK(tw_is_in_project_folders(job, path, &is_in));
    if (is_in)
        return true;
    const char *real_path = tw_real_path(job, path);
    TW_CHECK(real_path);
    if (!is_only_linked(project, kept, path, real_path))
        return tw_check_copied_link(job, path);
    return !kept || tw_table_put(&job->scratch, &kept->outside, path, kept);
}

bool tw_check_copied_sources(tw_job *job, const tw_project *project, tw_kept_links *kept)
{
    const tw_string_list *read = tw_read_sources(job, project);
    TW_CHECK(read);
    for (uint32_t i = 0; i < read->count; i++)
        TW_CHECK(check_source(job, project, kept, read->items[i]));
    return true;
}
