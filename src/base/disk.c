#include "base/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/path.h"
#include "base/text.h"

/* A temporary file's name goes on with a hash of its file's name, and the process id. */
#define TEMPORARY_PREFIX ".tileweave-"

enum {
    MOST_LEFTOVERS = 100,
    LONGEST_SAVE_IN_SECONDS = 24 * 60 * 60
};

/* A pipe or a device could block or never end. */
static int refuse_unless_regular(const tw_file_status *status)
{
    if (status->is_regular)
        return 0;
    return status->is_folder ? EISDIR : ENODEV;
}

static int open_file(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    tw_file_status status;
    FILE *stream = NULL;
    int failure = tw_system_examine(path, &status);
    if (!failure)
        failure = refuse_unless_regular(&status);
    if (!failure)
        failure = tw_system_open(path, &stream);
    if (failure)
        return failure == ENOTDIR ? ENOENT : failure;
    setvbuf(stream, NULL, _IONBF, 0);
    *file = stream;
    *size = status.size;
    return 0;
}

static int read_file(void *user, void *file, void *buffer, size_t size)
{
    (void)user;
    return fread(buffer, 1, size, file) == size ? 0 : EIO;
}

static int seek_file(void *user, void *file, uint64_t offset)
{
    (void)user;
    return tw_system_seek(file, offset);
}

static void close_file(void *user, void *file)
{
    (void)user;
    fclose(file);
}

static int list_folder(void *user, const char *folder,
                       void (*visit)(void *context, const char *name), void *context)
{
    (void)user;
    return tw_system_list(folder, false, visit, context);
}

static int list_subfolders(void *user, const char *folder,
                           void (*visit)(void *context, const char *name), void *context)
{
    (void)user;
    return tw_system_list(folder, true, visit, context);
}

static int find_stamp(void *user, const char *path, uint64_t *when)
{
    (void)user;
    return tw_system_settled_stamp(path, when);
}

/* A file that is written under a temporary name. */
typedef struct {
    tw_arena arena;
    FILE *stream;
    char *path;
    const char *temporary_path;
    bool is_replacing;
} new_file;

/* Folders are made only on publishing, so that a failed save leaves none behind. */
static const char *nearest_existing_folder(tw_arena *arena, const char *path)
{
    tw_file_status status;
    const char *folder = tw_path_folder(arena, path);
    while (folder && strcmp(folder, path) != 0 && tw_system_examine(folder, &status) == ENOENT &&
           !tw_system_is_link(folder)) {
        path = folder;
        folder = tw_path_folder(arena, path);
    }
    return folder;
}

static uint32_t hash_name(const char *path)
{
    const char *name = tw_path_name(path);
    return (uint32_t)tw_hash_text(TW_HASH_START, name);
}

static const char *slash_after(const char *folder)
{
    return *tw_path_name(folder) ? "/" : "";
}

/* A killed program may have left a file of the same name, as process ids come round again. */
static int create_temporary(new_file *file, const char *folder)
{
    int failure = EEXIST;
    for (int attempt = 0; failure == EEXIST && attempt < MOST_LEFTOVERS; attempt++) {
        file->temporary_path =
            tw_sprintf(&file->arena, "%s%s" TEMPORARY_PREFIX "%08" PRIx32 "-%ld-%p-%d.tmp", folder,
                       slash_after(folder), hash_name(file->path), tw_system_process_id(),
                       (void *)file, attempt);
        if (!file->temporary_path)
            return ENOMEM;
        failure = tw_system_create(file->temporary_path, file->is_replacing ? file->path : NULL,
                                   &file->stream);
    }
    return failure;
}

/* Whatever would stop the rename is found here, before any file of the save is in its place. */
static int examine_place(new_file *file)
{
    tw_file_status old;
    int failure = tw_system_examine(file->path, &old);
    file->is_replacing = failure == 0;
    if (failure == ENOENT)
        return tw_system_is_link(file->path) ? ENODEV : 0;
    return failure ? failure : refuse_unless_regular(&old);
}

static int start_file(new_file *file, const char *path)
{
    /* Writing through a symbolic link must not replace the link. */
    path = tw_system_follow_links(&file->arena, path);
    file->path = path ? tw_sprintf(&file->arena, "%s", path) : NULL;
    const char *folder = file->path ? nearest_existing_folder(&file->arena, file->path) : NULL;
    int failure = folder ? examine_place(file) : ENOMEM;
    return failure ? failure : create_temporary(file, folder);
}

static void free_new_file(new_file *file)
{
    tw_arena_free(&file->arena);
    free(file);
}

static int create_file(void *user, const char *path, void **handle)
{
    (void)user;
    new_file *file = malloc(sizeof *file);
    if (!file)
        return ENOMEM;
    *file = (new_file){.arena = tw_arena_make(NULL)};
    int failure = start_file(file, path);
    if (failure)
        free_new_file(file);
    else
        *handle = file;
    return failure;
}

static int write_file(void *user, void *handle, const void *bytes, size_t size)
{
    (void)user;
    const new_file *file = handle;
    return fwrite(bytes, 1, size, file->stream) == size ? 0 : errno;
}

static int seal_file(void *user, void *handle)
{
    (void)user;
    new_file *file = handle;
    /* Else a power cut soon after the rename could leave neither the old file nor the new. */
    int failure = file->is_replacing ? tw_system_sync(file->stream) : 0;
    if (fclose(file->stream) != 0 && !failure)
        failure = errno;
    file->stream = NULL;
    return failure;
}

static int make_folders_for(char *path)
{
    char *slash = path + tw_path_root_length(path);
    for (; (slash = strpbrk(slash, TW_SLASHES)) != NULL; slash++) {
        tw_file_status status;
        char kept = *slash;
        *slash = '\0';
        int failure = tw_system_examine(path, &status) ? tw_system_make_folder(path) : 0;
        *slash = kept;
        if (failure && failure != EEXIST)
            return failure;
    }
    return 0;
}

static int publish_file(void *user, void *handle, bool keep)
{
    new_file *file = handle;
    file->is_replacing = file->is_replacing && keep;
    int failure = file->stream ? seal_file(user, file) : 0;
    if (keep && !failure)
        failure = make_folders_for(file->path);
    if (keep && !failure)
        failure = tw_system_replace(file->temporary_path, file->path);
    /* On Windows, a replacement that fails may already have removed the old file. */
    tw_file_status old;
    bool is_only_copy =
        failure && file->is_replacing && tw_system_examine(file->path, &old) == ENOENT;
    if ((!keep || failure) && !is_only_copy)
        tw_system_remove(file->temporary_path);
    free_new_file(file);
    return failure;
}

const tw_files tw_read_only_disk_files = {
    .open = open_file,
    .read = read_file,
    .close = close_file,
    .list = list_folder,
    .list_folders = list_subfolders,
    .seek = seek_file,
    .modified = find_stamp,
};

const tw_files tw_disk_files = {
    .open = open_file,
    .read = read_file,
    .close = close_file,
    .list = list_folder,
    .list_folders = list_subfolders,
    .seek = seek_file,
    .create = create_file,
    .write = write_file,
    .seal = seal_file,
    .publish = publish_file,
    .modified = find_stamp,
};

/* What a killed save left behind */

typedef struct {
    tw_arena *arena;
    tw_table saved_names; /* By their hashes. */
    const char *folder;
} leftovers;

/* A process id means nothing to another machine that shares the folder, and may be in use again. So
 * it is asked about only for the files of this save, and all others go by their age. */
static bool is_leftover(const leftovers *search, const char *path)
{
    char *rest = NULL;
    uint64_t hash = strtoul(tw_path_name(path) + strlen(TEMPORARY_PREFIX), &rest, 16);
    if (*rest == '-' && tw_table_get_number(&search->saved_names, hash) &&
        !tw_system_is_running(strtol(rest + 1, NULL, 10)))
        return true;
    tw_file_status status;
    return tw_system_examine(path, &status) == 0 &&
           time(NULL) - status.modified > LONGEST_SAVE_IN_SECONDS;
}

static void remove_if_leftover(void *context, const char *name)
{
    const leftovers *search = context;
    if (!tw_starts_with(name, TEMPORARY_PREFIX) || !tw_equal(tw_path_extension(name), "tmp"))
        return;
    const char *path =
        tw_sprintf(search->arena, "%s%s%s", search->folder, slash_after(search->folder), name);
    if (path && is_leftover(search, path))
        tw_system_remove(path);
}

void tw_remove_from_disk(const tw_job *job, const char *path)
{
    if (job->options.files->create == create_file)
        tw_system_remove(path);
}

bool tw_remove_leftovers(tw_job *job, const tw_string_list *paths)
{
    if (job->options.files->create != create_file)
        return true;
    leftovers search = {&job->scratch};
    tw_string_list folders = {0};
    tw_table seen = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = tw_system_follow_links(search.arena, paths->items[i]);
        const char *folder = path ? nearest_existing_folder(search.arena, path) : NULL;
        TW_CHECK(folder && tw_table_add_number(search.arena, &search.saved_names, hash_name(path)));
        TW_CHECK(tw_table_get(&seen, folder) || (tw_table_add(search.arena, &seen, folder) &&
                                                 TW_PUSH(search.arena, folders, folder)));
    }
    for (uint32_t i = 0; i < folders.count; i++) {
        search.folder = folders.items[i];
        tw_system_list(search.folder, false, remove_if_leftover, &search);
    }
    return true;
}

bool tw_is_disk(const tw_files *files)
{
    return files->list == list_folder;
}

bool tw_fail_on_file(tw_job *job, const char *path, const char *action, int failure)
{
    char reason[128] = "not a regular file";
    if (failure != ENODEV)
        tw_system_error_text(failure, reason, sizeof reason);
    if (failure == ENOENT && strcmp(action, "write") != 0)
        tw_fail(job, TW_ERROR_NOT_FOUND, "no such file");
    else if (failure != ENOMEM)
        tw_fail(job, TW_ERROR_IO, "cannot %s it: %s", action, reason);
    return tw_locate(job, "%s", path);
}
