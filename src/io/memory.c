/* Loading from memory and saving to it, as file callbacks in front of the caller's. */
#include "io/memory.h"

#include <errno.h>

#include "base/buffer.h"
#include "base/cache.h"
#include "base/disk.h"
#include "base/options.h"
#include "base/text.h"
#include "io/save.h"

typedef struct {
    tw_saved saved;
    tw_arena arena;
} saved_storage;

typedef struct {
    tw_options options;
    tw_files files;
    const tw_files *outer;
    const char *path; /* The file that is loaded from memory, or the main one of a save. */

    /* Loading. Its one open file is told from the caller's by its address. */
    const char *bytes;
    size_t size, offset;
    bool is_taken;

    /* Saving. */
    saved_storage *storage;
    tw_buffer written;
} memory;

static int open_file(void *user, const char *path, void **file, uint64_t *size)
{
    memory *state = user;
    if (state->bytes && !state->is_taken && tw_equal(path, state->path)) {
        state->is_taken = true;
        state->offset = 0;
        *file = state;
        *size = state->size;
        return 0;
    }
    const tw_files *outer = state->outer;
    return outer->open ? outer->open(outer->user, path, file, size) : ENOENT;
}

static int read_file(void *user, void *file, void *buffer, size_t size)
{
    memory *state = user;
    if (file != state)
        return state->outer->read(state->outer->user, file, buffer, size);
    memcpy(buffer, state->bytes + state->offset, size);
    state->offset += size;
    return 0;
}

static int seek_file(void *user, void *file, uint64_t offset)
{
    memory *state = user;
    if (file != state)
        return state->outer->seek(state->outer->user, file, offset);
    state->offset = (size_t)offset;
    return 0;
}

static void close_file(void *user, void *file)
{
    memory *state = user;
    if (file == state)
        state->is_taken = false;
    else
        state->outer->close(state->outer->user, file);
}

static int list_files(void *user, const char *folder,
                      void (*visit)(void *context, const char *name), void *context)
{
    const tw_files *outer = ((memory *)user)->outer;
    return outer->list ? outer->list(outer->user, folder, visit, context) : ENOSYS;
}

static int list_folders(void *user, const char *folder,
                        void (*visit)(void *context, const char *name), void *context)
{
    const tw_files *outer = ((memory *)user)->outer;
    return outer->list_folders(outer->user, folder, visit, context);
}

static int find_stamp(void *user, const char *path, uint64_t *when)
{
    const memory *state = user;
    const tw_files *outer = state->outer;
    if (!outer->modified || tw_equal(path, state->path))
        return ENOSYS;
    int failure = outer->modified(outer->user, path, when);
    *when = tw_stamp_of(outer, *when);
    return failure;
}

static int create_file(void *user, const char *path, void **file)
{
    memory *state = user;
    tw_arena *arena = &state->storage->arena;
    tw_saved_file *created = tw_alloc(arena, 1, sizeof *created);
    *file = created;
    tw_buffer_cut(&state->written, 0);
    if (created)
        created->path = tw_copy_string(arena, path);
    return created && created->path ? 0 : ENOMEM;
}

static int write_file(void *user, void *file, const void *bytes, size_t size)
{
    (void)file;
    return tw_buffer_add(&((memory *)user)->written, bytes, size) ? 0 : ENOMEM;
}

static int seal_file(void *user, void *file)
{
    memory *state = user;
    tw_saved *saved = &state->storage->saved;
    tw_arena *arena = &state->storage->arena;
    tw_saved_file *sealed = file;
    bool is_main = tw_equal(sealed->path, state->path);
    sealed->size = state->written.size;
    sealed->bytes = tw_copy_text(arena, state->written.bytes, sealed->size);
    if (!sealed->bytes || !TW_PUSH(arena, saved->files, sealed))
        return ENOMEM;
    if (is_main) {
        memmove(saved->files.items + 1, saved->files.items,
                (saved->files.count - 1) * sizeof *saved->files.items);
        saved->files.items[0] = sealed;
    }
    return 0;
}

static int publish_file(void *user, void *file, bool keep)
{
    (void)user;
    (void)file;
    (void)keep;
    return 0;
}

static bool stand_in(memory *state, const char *path, const tw_options *options, tw_error *failure)
{
    *state = (memory){.path = path};
    TW_CHECK(tw_copy_options(&state->options, options, failure));
    state->outer = state->options.files ? state->options.files : &tw_read_only_disk_files;
    state->files = (tw_files){.user = state,
                              .open = open_file,
                              .read = read_file,
                              .close = close_file,
                              .list = tw_is_disk(state->outer) ? state->outer->list : list_files,
                              .create = create_file,
                              .write = write_file,
                              .seal = seal_file,
                              .publish = publish_file,
                              .modified = find_stamp,
                              .list_folders = state->outer->list_folders ? list_folders : NULL,
                              .seek = state->outer->seek ? seek_file : NULL};
    state->options.files = &state->files;
    return true;
}

static void *refuse(tw_error *error, tw_error failure)
{
    if (error)
        *error = failure;
    return NULL;
}

tw_project *tw_load_with_part(const char *path, const void *bytes, size_t size, const char *part,
                              const tw_options *options, tw_error *error)
{
    if (!bytes && size)
        return refuse(error, (tw_error){TW_ERROR_ARGUMENT, "no bytes were given"});
    memory state;
    tw_error failure;
    if (!stand_in(&state, part, options, &failure))
        return refuse(error, failure);
    state.bytes = bytes ? bytes : "";
    state.size = size;
    return tw_load_file(path, &state.options, error);
}

tw_project *tw_load_memory(const void *bytes, size_t size, const char *path,
                           const tw_options *options, tw_error *error)
{
    return tw_load_with_part(path, bytes, size, path, options, error);
}

tw_saved *tw_save_memory(const tw_project *project, const char *path, const tw_options *options,
                         tw_error *error)
{
    memory state;
    tw_error failure;
    if (!stand_in(&state, path, options, &failure))
        return refuse(error, failure);
    state.options.force = true; /* What lies on the disk is in nobody's way. */
    tw_arena arena = tw_arena_make(state.options.allocator);
    state.storage = tw_alloc(&arena, 1, sizeof *state.storage);
    if (!state.storage)
        return refuse(error, (tw_error){TW_ERROR_MEMORY, "out of memory"});
    state.storage->arena = arena;
    state.written = tw_buffer_make(&arena);
    bool succeeded = tw_save(project, path, &state.options, true, error);
    tw_buffer_free(&state.written);
    if (succeeded)
        return &state.storage->saved;
    tw_saved_free(&state.storage->saved);
    return NULL;
}

void tw_saved_free(tw_saved *saved)
{
    if (saved)
        tw_arena_free(&((saved_storage *)saved)->arena);
}
