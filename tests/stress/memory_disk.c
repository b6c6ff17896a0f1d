#include "memory_disk.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/text.h"

static struct {
    tw_arena arena;
    size_t root_length;
    memory_file_list files;
} fixtures;

static int add_fixture(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    const char *name = path + fixtures.root_length;
    if (kind != FTW_F || strstr(name, "fuzz/found/") == name)
        return 0;
    memory_file *file = tw_alloc(&fixtures.arena, 1, sizeof *file);
    const char *bytes = read_file(path, &file->size);
    file->bytes = tw_copy_text(&fixtures.arena, bytes, file->size);
    file->path = tw_sprintf(&fixtures.arena, "/fixtures/%s", name);
    return !TW_PUSH(&fixtures.arena, fixtures.files, file);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(const memory_file *const *)a)->path, (*(const memory_file *const *)b)->path);
}

int read_fixtures(void **state)
{
    if (enter_sandbox(state) != 0)
        return -1;
    fixtures.arena = tw_arena_make(NULL);
    fixtures.root_length = strlen(fixture(""));
    int failure = nftw(fixture(""), add_fixture, 16, 0);
    qsort(fixtures.files.items, fixtures.files.count, sizeof *fixtures.files.items, compare_paths);
    return leave_sandbox(state) || failure;
}

int free_fixtures(void **state)
{
    tw_arena_free(&fixtures.arena);
    return 0;
}

memory_file_list all_fixtures(void)
{
    return fixtures.files;
}

static const memory_file *find_file(const memory_disk *disk, const char *path)
{
    for (uint32_t i = disk->saved.count; i-- > 0;) {
        if (tw_equal(disk->saved.items[i]->path, path))
            return disk->saved.items[i];
    }
    const memory_file *key = &(memory_file){path};
    const memory_file *const *found =
        bsearch(&key, fixtures.files.items, fixtures.files.count, sizeof key, compare_paths);
    return found ? *found : NULL;
}

static bool is_broken(memory_disk *disk, const char *path)
{
    if (disk->breaks && disk->breaks(disk->user))
        disk->broken_path = tw_copy_string(&disk->arena, path);
    return disk->broken_path && tw_equal(disk->broken_path, path);
}

typedef struct {
    const memory_file *file;
    size_t offset;
} reading;

static int open_file(void *user, const char *path, void **handle, uint64_t *size)
{
    memory_disk *disk = user;
    const memory_file *file = find_file(disk, path);
    if (!file)
        return ENOENT;
    if (is_broken(disk, path))
        return EIO;
    *handle = tw_copy(&disk->arena, &(reading){file}, 1, sizeof(reading));
    *size = file->size;
    disk->unfinished++;
    return 0;
}

static int read_from_file(void *user, void *handle, void *buffer, size_t size)
{
    reading *from = handle;
    assert_true(size <= from->file->size - from->offset);
    if (is_broken(user, from->file->path))
        return EIO;
    memcpy(buffer, from->file->bytes + from->offset, size);
    from->offset += size;
    return 0;
}

static int seek_in_file(void *user, void *handle, uint64_t offset)
{
    reading *from = handle;
    assert_true(offset <= from->file->size);
    from->offset = (size_t)offset;
    return 0;
}

static void close_file(void *user, void *handle)
{
    memory_disk *disk = user;
    const reading *from = handle;
    disk->unfinished--;
    if (disk->on_close)
        disk->on_close(disk->user, from->file, from->offset);
}

/* Only fixtures are listed. */
static int list(memory_disk *disk, const char *folder, bool wants_folders,
                void (*visit)(void *context, const char *name), void *context)
{
    if (is_broken(disk, folder))
        return EIO;
    size_t length = strlen(folder);
    const char *last = NULL;
    for (uint32_t i = 0; i < fixtures.files.count; i++) {
        const char *path = fixtures.files.items[i]->path;
        if (strncmp(path, folder, length) != 0 || path[length] != '/')
            continue;
        const char *name = path + length + 1;
        size_t name_length = strcspn(name, "/");
        bool is_new = !last || strncmp(last, name, name_length + 1) != 0;
        if (is_new && wants_folders == (name[name_length] == '/'))
            visit(context, tw_copy_text(&disk->arena, name, name_length));
        last = name;
    }
    return last ? 0 : ENOENT;
}

static int list_files(void *disk, const char *folder,
                      void (*visit)(void *context, const char *name), void *context)
{
    return list(disk, folder, false, visit, context);
}

static int list_folders(void *disk, const char *folder,
                        void (*visit)(void *context, const char *name), void *context)
{
    return list(disk, folder, true, visit, context);
}

typedef struct {
    memory_file file;
    tw_buffer content;
} writing;

static int create_file(void *user, const char *path, void **handle)
{
    memory_disk *disk = user;
    if (is_broken(disk, path))
        return EIO;
    writing created = {{tw_copy_string(&disk->arena, path)}, tw_buffer_make(&disk->arena)};
    *handle = tw_copy(&disk->arena, &created, 1, sizeof created);
    disk->unfinished++;
    return 0;
}

static int write_to_file(void *user, void *handle, const void *bytes, size_t size)
{
    writing *to = handle;
    if (is_broken(user, to->file.path))
        return EIO;
    return tw_buffer_add(&to->content, bytes, size) ? 0 : ENOMEM;
}

static int seal_file(void *user, void *handle)
{
    writing *to = handle;
    if (is_broken(user, to->file.path))
        return EIO;
    to->file.size = to->content.size;
    to->file.bytes = tw_copy_text(&((memory_disk *)user)->arena, to->content.bytes, to->file.size);
    return 0;
}

static int publish_file(void *user, void *handle, bool keep)
{
    memory_disk *disk = user;
    writing *to = handle;
    tw_buffer_free(&to->content);
    disk->unfinished--;
    return !keep || TW_PUSH(&disk->arena, disk->saved, &to->file) ? 0 : ENOMEM;
}

tw_options begin_disk(memory_disk *disk)
{
    *disk = (memory_disk){.arena = tw_arena_make(NULL)};
    disk->files = (tw_files){.size = sizeof(tw_files),
                             .user = disk,
                             .seek = seek_in_file,
                             .open = open_file,
                             .read = read_from_file,
                             .close = close_file,
                             .list = list_files,
                             .list_folders = list_folders,
                             .create = create_file,
                             .write = write_to_file,
                             .seal = seal_file,
                             .publish = publish_file};
    tw_options options = TW_OPTIONS_INIT;
    options.files = &disk->files;
    return options;
}

void end_disk(memory_disk *disk)
{
    tw_arena_free(&disk->arena);
}

tw_project *load_fixture(const char *path)
{
    memory_disk disk;
    tw_options options = begin_disk(&disk);
    tw_error error;
    tw_project *project = tw_load_file(path, &options, &error);
    end_disk(&disk);
    if (!project)
        fail_msg("%s", error.message);
    return project;
}
