#include "base/project_folders.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"

typedef enum {
    ALL_FILES,
    DIRECT_FILES, /* Not those in its subfolders. */
    LEVEL_FILES   /* LDtk's separate levels. */
} folder_reach;

typedef struct {
    const char *path;
    folder_reach reach;
} project_folder;

/* All paths here are real paths. */
typedef struct tw_project_folders {
    tw_job *job;
    const char *home;
    const char *temporary[3];
    TW_LIST(project_folder) folders;
    project_folder first;
    uint32_t named_count; /* How many of the job's named files have their folders in the list. */
} tw_project_folders;

/* The home, temporary and root folders hold many unrelated things, so none is a project. */
static bool is_shared(const tw_project_folders *found, const char *folder)
{
    for (size_t i = 0; i < TW_COUNT_OF(found->temporary); i++) {
        if (tw_equal(folder, found->temporary[i]))
            return true;
    }
    return tw_equal(folder, found->home) || !*tw_path_name(folder) || tw_equal(folder, ".");
}

static bool examine_git(tw_job *job, const char *folder, tw_file_status *status)
{
    const char *path = tw_sprintf(&job->scratch, "%s/.git", folder);
    TW_CHECK(path);
    if (!tw_is_disk(job->options.files) || tw_system_examine(path, status) != 0)
        *status = (tw_file_status){0};
    return true;
}

/* Gives "" if `folder` is in no project. A worktree has a .git file in place of the directory. So
 * has a submodule, which is part of the project above it. */
static const char *find_project_folder(const tw_project_folders *found, const char *folder)
{
    const char *highest = "";
    const char *worktree = NULL;
    while (!is_shared(found, folder)) {
        tw_file_status git;
        TW_CHECK(examine_git(found->job, folder, &git));
        if (git.is_folder)
            return folder;
        if (git.is_regular)
            worktree = folder;
        /* A file in /home/shared must not reach into the home folder. */
        if (!tw_path_is_within(found->home, folder))
            highest = folder;
        folder = tw_path_folder(&found->job->scratch, folder);
        TW_CHECK(folder);
    }
    return worktree ? worktree : highest;
}

static bool add_folder(tw_project_folders *found, const char *path, folder_reach reach)
{
    return path && TW_PUSH(&found->job->scratch, found->folders, ((project_folder){path, reach}));
}

/* A file that lies directly in a shared folder has the files beside it, and the folders that
 * tileweave and LDtk name after it. Those of game_Cave.world, a second world, are named after
 * game.world. */
static bool add_surroundings(tw_project_folders *found, const char *folder, const char *file)
{
    tw_arena *scratch = &found->job->scratch;
    const char *stem = tw_path_stem(scratch, file);
    const char *slash = *tw_path_name(folder) ? "/" : "";
    const char *start = stem ? tw_sprintf(scratch, "%s%s%s", folder, slash, stem) : NULL;
    TW_CHECK(start && add_folder(found, start, LEVEL_FILES));
    bool is_world = tw_equal(tw_path_extension(file), "world");
    for (const char *end = tw_path_name(start); *end++;) {
        if (!*end || (is_world && *end == '_'))
            TW_CHECK(add_folder(found, tw_sprintf(scratch, "%.*s_files", (int)(end - start), start),
                                ALL_FILES));
    }
    return add_folder(found, folder, DIRECT_FILES);
}

/* What the caller names counts itself, even if it is a folder or a symbolic link. Its links start
 * from the folder where it was named, so that one decides the project. */
static bool add_named_file(tw_project_folders *found, const char *file)
{
    tw_job *job = found->job;
    const char *folder = tw_path_folder(&job->scratch, file);
    folder = folder ? tw_real_path(job, folder) : NULL;
    const char *project = folder ? find_project_folder(found, folder) : NULL;
    /* A scheme such as res:// stands for one game's files. */
    size_t root_length = tw_is_disk(job->options.files) ? 0 : tw_path_scheme_root_length(file);
    if (project && root_length && !tw_is_on_web(file) && !tw_starts_with_any_case(file, "file:"))
        project = tw_copy_text(&job->scratch, file, root_length);
    return project && add_folder(found, tw_real_path(job, file), ALL_FILES) &&
           (*project ? add_folder(found, project, ALL_FILES)
                     : add_surroundings(found, folder, file));
}

/* With a caller's own files, relative paths need not start from the working directory on the disk,
 * so all that stay below their start count. */
static bool add_working_directory(tw_project_folders *found)
{
    const char *folder = tw_real_path(found->job, ".");
    const char *project = folder ? find_project_folder(found, folder) : NULL;
    TW_CHECK(project);
    found->first =
        (project_folder){*project ? project : folder, *project ? ALL_FILES : DIRECT_FILES};
    if (!*project && tw_is_disk(found->job->options.files))
        return true;
    return add_folder(found, found->first.path, ALL_FILES);
}

static const char *real_path_or_none(tw_job *job, const char *path)
{
    return path && *path ? tw_real_path(job, path) : path;
}

static tw_project_folders *start_list(tw_job *job)
{
    tw_project_folders *found = tw_alloc(&job->scratch, 1, sizeof *found);
    TW_CHECK(found);
    *found = (tw_project_folders){job,
                                  tw_system_home_folder(&job->scratch),
                                  {tw_system_temporary_folder(&job->scratch), "/tmp", "/var/tmp"}};
    found->home = real_path_or_none(job, found->home);
    for (size_t i = 0; i < TW_COUNT_OF(found->temporary); i++) {
        found->temporary[i] = real_path_or_none(job, found->temporary[i]);
        TW_CHECK(found->temporary[i]);
    }
    return found->home && add_working_directory(found) ? found : NULL;
}

static const tw_project_folders *project_folders(tw_job *job)
{
    if (!job->project_folders)
        job->project_folders = start_list(job);
    tw_project_folders *found = job->project_folders;
    TW_CHECK(found);
    for (; found->named_count < job->named_files.count; found->named_count++) {
        TW_CHECK(add_named_file(found, job->named_files.items[found->named_count]));
        if (found->named_count == 0)
            found->first = found->folders.items[found->folders.count - 1];
    }
    return found;
}

static bool holds(project_folder folder, const char *real_path)
{
    TW_CHECK(tw_path_is_within(real_path, folder.path));
    if (folder.reach == LEVEL_FILES)
        return tw_equal(tw_path_extension(real_path), "ldtkl");
    size_t length = strlen(folder.path);
    return folder.reach == ALL_FILES || !real_path[length] || !strchr(real_path + length + 1, '/');
}

bool tw_look_in_project_folders(tw_job *job, const char *real_path, bool *is_in)
{
    const tw_project_folders *found = project_folders(job);
    TW_CHECK(found);
    *is_in = false;
    for (uint32_t i = 0; i < found->folders.count && !*is_in; i++)
        *is_in = holds(found->folders.items[i], real_path);
    return true;
}

const char *tw_first_project_folder(tw_job *job)
{
    const tw_project_folders *found = project_folders(job);
    TW_CHECK(found);
    return tw_sprintf(&job->scratch, "%s%s", found->first.path,
                      found->first.reach == ALL_FILES ? "" : " (without its subfolders)");
}

const char *tw_project_folder_of(tw_job *job, const char *real_path, bool *is_whole)
{
    *is_whole = job->options.root && *job->options.root;
    if (*is_whole)
        return job->options.root;
    const tw_project_folders *found = project_folders(job);
    const char *folder = found ? tw_path_folder(&job->scratch, real_path) : NULL;
    const char *project = folder ? find_project_folder(found, folder) : NULL;
    TW_CHECK(project);
    *is_whole = *project;
    return *project ? project : folder;
}
