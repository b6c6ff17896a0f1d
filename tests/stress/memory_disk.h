/* File callbacks that serve fixtures/ from memory as "/fixtures", and keep what is saved. */
#ifndef TESTS_STRESS_MEMORY_DISK_H
#define TESTS_STRESS_MEMORY_DISK_H

#include "support.h"

#include "base/arena.h"

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} memory_file;

typedef TW_LIST(const memory_file *) memory_file_list;

/* It is for one thread, and must stay where it is. */
typedef struct {
    tw_files files;
    tw_arena arena;
    memory_file_list saved; /* Each hides the fixture or the earlier file of its path. */
    size_t unfinished;      /* Files opened and not closed, or created and not published. */

    void *user;
    void (*on_close)(void *user, const memory_file *file, size_t bytes_read); /* May be NULL. */

    /* Asked at each use of a file or a folder, which if it says so gives EIO from then on. */
    bool (*breaks)(void *user); /* May be NULL. */
    const char *broken_path;
} memory_disk;

/* A group's setup and teardown. They pass over the inputs that fuzzing found. */
int read_fixtures(void **state);
int free_fixtures(void **state);

/* Sorted by path. */
memory_file_list all_fixtures(void);

/* With the default options. It must load, and the caller frees it. */
tw_project *load_fixture(const char *path);

/* Returns options that use the disk. */
tw_options begin_disk(memory_disk *disk);
void end_disk(memory_disk *disk);

#endif
