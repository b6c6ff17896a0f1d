#include "godot/write/project.h"

#include "base/input.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"

#define RES "res://"

enum {
    USUAL_VIEWPORT_WIDTH = 1152,
    USUAL_VIEWPORT_HEIGHT = 648
};

static double setting(const char *settings, const char *key, double usual)
{
    const char *line = settings ? strstr(settings, key) : NULL;
    double number = line ? strtod(line + strlen(key), NULL) : 0;
    return number >= 1 && number <= UINT16_MAX ? number : usual;
}

static bool try_project_file(tw_godot_project *project, const char *path)
{
    tw_input input;
    if (!tw_input_open_anywhere(project->job, path, TW_INPUT_PIECE, &input))
        return tw_forgive_bad_file(project->job);
    const char *settings = input.held.bytes;
    project->file = path;
    project->viewport =
        (tw_point){setting(settings, "\nwindow/size/viewport_width=", USUAL_VIEWPORT_WIDTH),
                   setting(settings, "\nwindow/size/viewport_height=", USUAL_VIEWPORT_HEIGHT)};
    tw_input_disregard(&input);
    tw_input_close(&input);
    return true;
}

bool tw_godot_find_project(tw_outputs *outputs, tw_godot_project *project)
{
    tw_job *job = outputs->job;
    const char *main_path = tw_path_absolute(&job->scratch, outputs->path);
    TW_CHECK(main_path);
    *project = (tw_godot_project){job, NULL, {USUAL_VIEWPORT_WIDTH, USUAL_VIEWPORT_HEIGHT}};
    for (size_t length = strlen(main_path); !project->file && length > 0; length--) {
        if (main_path[length - 1] != '/')
            continue;
        const char *path = tw_sprintf(&job->scratch, "%.*sproject.godot", (int)length, main_path);
        TW_CHECK(path && try_project_file(project, path));
    }
    if (!project->file && outputs->ignores_existing) {
        project->file = tw_path_resolve(&job->scratch, main_path, "project.godot");
        return project->file != NULL;
    }
    return project->file ||
           tw_fail(job, TW_ERROR_ARGUMENT,
                   "it must lie in a Godot project, and no folder above it has a project.godot. "
                   "Write into your project, or make an empty file of that name to start one");
}

/* What follows the folder of `file` in `path`, or NULL. */
static const char *below(const char *file, const char *path)
{
    size_t length = (size_t)(tw_path_name(file) - file);
    bool is_below =
        TW_IS_WINDOWS ? strncasecmp(file, path, length) == 0 : strncmp(file, path, length) == 0;
    return is_below ? path + length : NULL;
}

/* Godot follows symbolic links, so either the path as it is spelled or the real one may lead in. */
const char *tw_godot_res_path(const tw_godot_project *project, const char *path)
{
    tw_job *job = project->job;
    if (tw_is_url(job, path))
        return "";
    const char *spelled = tw_path_absolute(&job->scratch, path);
    TW_CHECK(spelled);
    const char *rest = below(project->file, spelled);
    if (!rest) {
        const char *real_file = tw_real_path(job, project->file);
        const char *real_path = tw_real_path(job, path);
        TW_CHECK(real_file && real_path);
        rest = below(real_file, real_path);
    }
    return rest ? tw_sprintf(&job->scratch, RES "%s", rest) : "";
}

const char *tw_godot_name_file(const tw_godot_project *project, const char *holder,
                               const char *path)
{
    const char *link = *path ? tw_godot_res_path(project, path) : "";
    return link && !*link && *path ? tw_path_link(&project->job->scratch, holder, path) : link;
}

const char *tw_godot_link(const tw_godot_project *project, const char *path)
{
    tw_job *job = project->job;
    const char *link = tw_godot_res_path(project, path);
    if (!link || *link)
        return link;
    const char *folder = tw_path_folder(&job->scratch, project->file);
    if (folder)
        tw_fail(job, TW_ERROR_ARGUMENT,
                "%s lies outside the Godot project %s, where Godot cannot load it. Add --bundle to "
                "copy the art into the project, or move it there",
                path, folder);
    return NULL;
}

bool tw_godot_find_scene(const tw_godot_project *project, const char *path, const char **link)
{
    tw_job *job = project->job;
    const char *extension = tw_path_extension(path);
    *link = NULL;
    if (!tw_equal(extension, "tscn") && !tw_equal(extension, "scn"))
        return true;
    const char *within = tw_after(path, RES);
    if (within)
        path = tw_path_resolve(&job->scratch, project->file, within + strspn(within, "/"));
    const char *found = path ? tw_godot_res_path(project, path) : NULL;
    if (!found || !*found)
        return found != NULL;
    tw_input input;
    if (!tw_input_open(job, path, 0, &input))
        return tw_forgive_bad_file(job);
    tw_input_disregard(&input);
    tw_input_close(&input);
    *link = found;
    return true;
}
