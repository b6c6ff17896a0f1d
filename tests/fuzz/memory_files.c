#include "memory_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tileweave/tileweave.h>

#include "base/system.h"

void give_up(const char *what)
{
    fprintf(stderr, "the fuzzing harness failed: %s\n", what);
    abort();
}

void add_file(memory_files *self, const char *path, const char *bytes, size_t size)
{
    while (*path && !tw_table_get(&self->by_path, path)) {
        memory_file *file =
            tw_copy(self->arena, &(memory_file){path, bytes, size}, 1, sizeof *file);
        MUST(file && TW_PUSH(self->arena, self->files, file) &&
             tw_table_put(self->arena, &self->by_path, path, file));

        /* Then the folders that lead to it. */
        const char *slash = strrchr(path, '/');
        path = slash ? tw_copy_text(self->arena, path, (size_t)(slash - path)) : "";
        MUST(path);
        bytes = NULL;
        size = 0;
    }
}

void add_saved_files(memory_files *self, const tw_saved *saved)
{
    for (uint32_t i = 0; i < saved->files.count; i++) {
        const tw_saved_file *file = saved->files.items[i];
        add_file(self, file->path, file->bytes, file->size);
    }
}

static void add_real_file(memory_files *self, const char *real_path, const char *path);

typedef struct {
    tw_arena *arena;
    tw_string_list names;
} listing;

static void add_name(void *context, const char *name)
{
    listing *found = context;
    MUST(TW_PUSH(found->arena, found->names, tw_copy_string(found->arena, name)));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_children(memory_files *self, const char *real_path, const char *prefix)
{
    listing found = {self->arena};
    MUST(tw_system_list(real_path, false, add_name, &found) == 0 &&
         tw_system_list(real_path, true, add_name, &found) == 0);
    TW_SORT(found.names, compare_names);
    for (uint32_t i = 0; i < found.names.count; i++)
        add_real_file(self, tw_sprintf(self->arena, "%s/%s", real_path, found.names.items[i]),
                      tw_sprintf(self->arena, "%s%s", prefix, found.names.items[i]));
}

static void add_real_file(memory_files *self, const char *real_path, const char *path)
{
    struct stat status;
    MUST(real_path && path && stat(real_path, &status) == 0);
    if (S_ISDIR(status.st_mode)) {
        add_children(self, real_path, tw_sprintf(self->arena, "%s/", path));
        return;
    }
    size_t size = (size_t)status.st_size;
    char *bytes = tw_alloc(self->arena, size + 1, 1);
    FILE *stream = fopen(real_path, "rb");
    MUST(bytes && stream && fread(bytes, 1, size, stream) == size);
    fclose(stream);
    add_file(self, path, bytes, size);
}

void add_folder(memory_files *self, const char *folder)
{
    add_children(self, folder, MEMORY_ROOT);
}

const memory_file *find_file(const memory_files *self, const char *path)
{
    const memory_file *file = NULL;
    for (; self && !file; self = self->under)
        file = tw_table_get(&self->by_path, path);
    return file;
}

typedef struct {
    memory_file entry;
    size_t offset;
} reading;

static int open_file(void *user, const char *path, void **file, uint64_t *size)
{
    const memory_file *found = find_file(user, path);
    if (!found || !found->bytes)
        return found ? EISDIR : ENOENT;
    reading *opened = malloc(sizeof *opened);
    MUST(opened);
    *opened = (reading){*found};
    *file = opened;
    *size = found->size;
    return 0;
}

static int read_file(void *user, void *file, void *buffer, size_t size)
{
    reading *opened = file;
    MUST(size <= opened->entry.size - opened->offset);
    memcpy(buffer, opened->entry.bytes + opened->offset, size);
    opened->offset += size;
    return 0;
}

static int seek_file(void *user, void *file, uint64_t offset)
{
    reading *opened = file;
    MUST(offset <= opened->entry.size);
    opened->offset = (size_t)offset;
    return 0;
}

static void close_file(void *user, void *file)
{
    free(file);
}

typedef void visitor(void *context, const char *name);

static int list(const memory_files *top, const char *folder, bool wants_folders, visitor *visit,
                void *context)
{
    const memory_file *found = find_file(top, folder);
    if (!found || found->bytes)
        return found ? ENOTDIR : ENOENT;
    size_t length = strlen(folder);
    for (const memory_files *self = top; self; self = self->under) {
        for (uint32_t i = 0; i < self->files.count; i++) {
            const memory_file *file = self->files.items[i];
            if (!file->bytes == wants_folders && strncmp(file->path, folder, length) == 0 &&
                strrchr(file->path, '/') == file->path + length &&
                find_file(top, file->path) == file)
                visit(context, file->path + length + 1);
        }
    }
    return 0;
}

static int list_files(void *user, const char *folder, visitor *visit, void *context)
{
    return list(user, folder, false, visit, context);
}

static int list_folders(void *user, const char *folder, visitor *visit, void *context)
{
    return list(user, folder, true, visit, context);
}

typedef struct {
    const char *path;
    tw_buffer content;
} writing;

static int create_file(void *user, const char *path, void **file)
{
    tw_arena *arena = ((memory_files *)user)->arena;
    writing created = {tw_copy_string(arena, path), tw_buffer_make(arena)};
    *file = tw_copy(arena, &created, 1, sizeof created);
    MUST(created.path && *file);
    return 0;
}

static int write_file(void *user, void *file, const void *bytes, size_t size)
{
    MUST(size == 0 || tw_buffer_add(&((writing *)file)->content, bytes, size));
    return 0;
}

static int seal_file(void *user, void *file)
{
    return 0;
}

static int publish_file(void *user, void *file, bool keep)
{
    memory_files *self = user;
    writing *written = file;
    if (keep && self->keeps_writes) {
        size_t size = written->content.size;
        const char *bytes = tw_copy_text(self->arena, size ? written->content.bytes : "", size);
        MUST(bytes);
        add_file(self, written->path, bytes, size);
        memory_file *entry = tw_table_get(&self->by_path, written->path);
        *entry = (memory_file){entry->path, bytes, size};
    }
    tw_buffer_free(&written->content);
    return 0;
}

tw_files files_of(memory_files *self)
{
    return (tw_files){.size = sizeof(tw_files),
                      .user = self,
                      .open = open_file,
                      .read = read_file,
                      .seek = seek_file,
                      .close = close_file,
                      .list = list_files,
                      .list_folders = list_folders,
                      .create = create_file,
                      .write = write_file,
                      .seal = seal_file,
                      .publish = publish_file};
}
