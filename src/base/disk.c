#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

/* A pipe or a device could block or never end. */
static int refuse_unless_regular(const struct stat *status)
{
    if (S_ISREG(status->st_mode))
        return 0;
    return S_ISDIR(status->st_mode) ? EISDIR : ENODEV;
}

static int open_file(void *user, const char *path, void **file, uint64_t *size)
{
    (void)user;
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOTDIR ? ENOENT : errno;
    int refusal = refuse_unless_regular(&status);
    if (refusal)
        return refusal;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    setvbuf(stream, NULL, _IONBF, 0);
    *file = stream;
    *size = (uint64_t)status.st_size;
    return 0;
}

static int read_file(void *user, void *file, void *buffer, size_t size)
{
    (void)user;
    return fread(buffer, 1, size, file) == size ? 0 : EIO;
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
    DIR *listing = opendir(folder);
    if (!listing)
        return errno;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            visit(context, entry->d_name);
    }
    closedir(listing);
    return 0;
}

/* A file that is written under a temporary name. */
typedef struct {
    tw_arena arena;
    FILE *stream;
    char *path;
    const char *temporary_path;
} new_file;

/* Folders are made only on publishing, so that a failed save leaves none behind. */
static const char *nearest_existing_folder(tw_arena *arena, const char *path)
{
    struct stat status;
    const char *folder = tw_path_folder(arena, path);
    while (folder && strcmp(folder, path) != 0 && stat(folder, &status) != 0 && errno == ENOENT) {
        path = folder;
        folder = tw_path_folder(arena, path);
    }
    return folder;
}

static int start_file(new_file *file, const char *path)
{
    /* Writing through a symbolic link must not replace the link. */
    char *real_path = realpath(path, NULL);
    file->path = tw_sprintf(&file->arena, "%s", real_path ? real_path : path);
    free(real_path);
    const char *folder = file->path ? nearest_existing_folder(&file->arena, file->path) : NULL;
    if (!folder)
        return ENOMEM;

    struct stat old;
    bool is_replacing = stat(file->path, &old) == 0;
    if (is_replacing && refuse_unless_regular(&old))
        return refuse_unless_regular(&old);
    if (is_replacing && access(file->path, W_OK) != 0)
        return errno;

    file->temporary_path =
        tw_sprintf(&file->arena, "%s/.tileweave-%ld-%p.tmp", folder, (long)getpid(), (void *)file);
    if (!file->temporary_path)
        return ENOMEM;
    file->stream = fopen(file->temporary_path, "wbx");
    if (!file->stream)
        return errno;
    if (is_replacing)
        fchmod(fileno(file->stream), old.st_mode & 0777);
    return 0;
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
    int failure = file->stream && fclose(file->stream) != 0 ? errno : 0;
    file->stream = NULL;
    return failure;
}

static int make_folders_for(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        *slash = '\0';
        bool is_there = stat(path, &status) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!is_there)
            return errno;
    }
    return 0;
}

static int publish_file(void *user, void *handle, bool keep)
{
    new_file *file = handle;
    int failure = seal_file(user, file);
    if (keep && !failure)
        failure = make_folders_for(file->path);
    if (keep && !failure && rename(file->temporary_path, file->path) != 0)
        failure = errno;
    if (!keep || failure)
        remove(file->temporary_path);
    free_new_file(file);
    return failure;
}

const tw_files tw_disk_files = {
    .open = open_file,
    .read = read_file,
    .close = close_file,
    .list = list_folder,
    .create = create_file,
    .write = write_file,
    .seal = seal_file,
    .publish = publish_file,
};

bool tw_fail_on_file(tw_job *job, const char *path, const char *action, int failure)
{
    char reason[128] = "not a regular file";
    if (failure != ENODEV)
        strerror_r(failure, reason, sizeof reason);
    if (failure == ENOENT)
        tw_fail(job, TW_ERROR_NOT_FOUND, "no such file");
    else if (failure != ENOMEM)
        tw_fail(job, TW_ERROR_IO, "cannot %s it: %s", action, reason);
    return tw_locate(job, "%s", path);
}
