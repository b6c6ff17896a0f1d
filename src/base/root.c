#include "base/root.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "base/project_folders.h"
#include "base/text.h"

const char *tw_real_path(tw_job *job, const char *path)
{
    /* As a link to itself it loses its "..", which could lead out of a folder unseen. */
    if (path && tw_path_scheme_root_length(path) && !tw_is_disk(job->options.files))
        return tw_path_resolve_as_text(&job->scratch, path, path);
    return tw_is_disk(job->options.files) ? tw_path_on_disk(&job->scratch, path)
                                          : tw_path_absolute(&job->scratch, path);
}

bool tw_is_on_web(const char *path)
{
    return tw_starts_with_any_case(path, "http") || tw_starts_with_any_case(path, "ftp");
}

static bool opens_scheme(const char *named, const char *path)
{
    return named && tw_path_scheme_root_length(named) &&
           (tw_paths_share_scheme(named, path) || !tw_is_on_web(path));
}

bool tw_is_url(const tw_job *job, const char *path)
{
    if (!tw_path_scheme_root_length(path) || tw_is_disk(job->options.files))
        return tw_path_is_url(path);
    for (uint32_t i = 0; i < job->named_files.count; i++)
        TW_CHECK(!opens_scheme(job->named_files.items[i], path));
    return !opens_scheme(job->options.root, path);
}

/* Sets `*is_in` if `real_path` is `place` or lies in it, and else leaves it. */
static bool look_in(tw_job *job, const char *real_path, const char *place, bool *is_in)
{
    if (*is_in || !place || !*place)
        return true;
    /* No folder holds all the drives of Windows, so "/" stands for them. */
    bool is_everywhere = TW_IS_WINDOWS && strcmp(place, "/") == 0;
    place = tw_real_path(job, place);
    TW_CHECK(place);
    *is_in = is_everywhere || tw_path_is_within(real_path, place);
    return true;
}

/* Links can lead to a file whose real path is longer than the system will tell. */
static bool is_untraceable(tw_job *job, const char *path)
{
    tw_file_status status;
    return tw_is_disk(job->options.files) && tw_system_examine(path, &status) == 0 &&
           tw_system_follow_links(&job->scratch, path) == path;
}

static bool has_root(const tw_job *job)
{
    return job->options.root && *job->options.root;
}

bool tw_root_allows(tw_job *job, const char *path, bool *is_allowed)
{
    const tw_options *options = &job->options;
    *is_allowed = !has_root(job);
    if (*is_allowed || is_untraceable(job, path))
        return true;
    const char *real_path = tw_real_path(job, path);
    TW_CHECK(real_path && look_in(job, real_path, options->root, is_allowed) &&
             look_in(job, real_path, options->tiled_project, is_allowed) &&
             look_in(job, real_path, options->tileset, is_allowed));
    for (const char *const *pair = options->images; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        TW_CHECK(!equals || look_in(job, real_path, equals + 1, is_allowed));
    }
    return true;
}

bool tw_check_link(tw_job *job, const char *path)
{
    bool is_allowed = false;
    TW_CHECK(tw_root_allows(job, path, &is_allowed));
    if (is_allowed)
        return true;
    tw_fail(job, TW_ERROR_LIMIT, "it leads out of the folder %s (root)", job->options.root);
    return tw_locate(job, "%s", path);
}

bool tw_add_named_file(tw_job *job, const char *path)
{
    if (!path || !*path)
        return true;
    const char *kept = tw_copy_string(&job->scratch, path);
    return kept && TW_PUSH(&job->scratch, job->named_files, kept);
}

bool tw_add_named_files(tw_job *job, const tw_string_list *paths)
{
    job->makes_output = true;
    for (uint32_t i = 0; i < paths->count; i++)
        TW_CHECK(tw_add_named_file(job, paths->items[i]));
    return true;
}

bool tw_keep_named_files(tw_job *job, tw_arena *arena, tw_string_list *kept)
{
    const tw_options *options = &job->options;
    TW_CHECK(tw_add_named_file(job, options->tiled_project) &&
             tw_add_named_file(job, options->tileset));
    for (const char *const *pair = options->images; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        TW_CHECK(!equals || tw_add_named_file(job, equals + 1));
    }
    for (uint32_t i = 0; i < job->named_files.count; i++) {
        const char *path = tw_copy_string(arena, job->named_files.items[i]);
        TW_CHECK(path && TW_PUSH(arena, *kept, path));
    }
    return true;
}

bool tw_check_named_file(tw_job *job, const char *path)
{
    TW_CHECK(tw_add_named_file(job, path));
    if (!has_root(job))
        return true;
    const char *spelled = tw_path_absolute(&job->scratch, path);
    const char *root = tw_path_absolute(&job->scratch, job->options.root);
    TW_CHECK(spelled && root);
    bool seems_inside = tw_path_is_within(spelled, root);
    return look_in(job, spelled, root, &seems_inside) &&
           (!seems_inside || tw_check_link(job, path));
}

bool tw_is_in_project_folders(tw_job *job, const char *path, bool *is_in)
{
    *is_in = false;
    if (is_untraceable(job, path))
        return true;
    const char *real_path = tw_real_path(job, path);
    TW_CHECK(real_path);
    if (!has_root(job))
        return tw_look_in_project_folders(job, real_path, is_in);
    TW_CHECK(tw_root_allows(job, path, is_in));
    for (uint32_t i = 0; i < job->named_files.count; i++)
        TW_CHECK(look_in(job, real_path, job->named_files.items[i], is_in));
    return true;
}

/* `deed` says what would be done with the file. */
static bool check_in_project(tw_job *job, const char *path, const char *deed)
{
    bool is_in = false;
    TW_CHECK(tw_is_in_project_folders(job, path, &is_in));
    if (is_in)
        return true;
    const char *real_path = tw_real_path(job, path);
    const char *folder = has_root(job) ? job->options.root : tw_first_project_folder(job);
    TW_CHECK(real_path && folder);
    tw_fail(job, TW_ERROR_LIMIT,
            "%s would be %s, but lies outside the project folder %s; if you trust the map, give "
            "--root a folder that holds both",
            real_path, deed, folder);
    return false;
}

bool tw_check_written_link(tw_job *job, const char *path)
{
    return check_in_project(job, path, "written");
}

bool tw_check_written_companion(tw_job *job, const char *output, const char *path)
{
    const char *folder = tw_path_folder(&job->scratch, output);
    const char *real_path = tw_real_path(job, path);
    bool is_beside = false;
    TW_CHECK(folder && real_path && look_in(job, real_path, folder, &is_beside));
    return (is_beside && !is_untraceable(job, path)) || tw_check_written_link(job, path) ||
           tw_locate(job, "%s", path);
}

bool tw_check_copied_link(tw_job *job, const char *path)
{
    return check_in_project(job, path, "copied into the output");
}
