/* Files in memory, so that no path in a fuzzed map can reach the disk. */
#ifndef TESTS_FUZZ_MEMORY_FILES_H
#define TESTS_FUZZ_MEMORY_FILES_H

#include <tileweave/tileweave.h>

#include "base/buffer.h"
#include "base/table.h"

/* The folder that the library is told everything lies in. */
#define MEMORY_ROOT "/maps/"

typedef struct {
    const char *path;
    const char *bytes; /* NULL for a folder. */
    size_t size;
} memory_file;

typedef struct memory_files {
    tw_arena *arena;
    const struct memory_files *under; /* It serves what this one lacks. May be NULL. */
    TW_LIST(memory_file *) files;
    tw_table by_path;
    bool keeps_writes; /* Else they are thrown away. */
} memory_files;

/* Neither the path nor the bytes are copied. Of two files with one path, the first stays. */
void add_file(memory_files *self, const char *path, const char *bytes, size_t size);
void add_saved_files(memory_files *self, const tw_saved *saved);

/* Reads a real folder and all below it into MEMORY_ROOT, in order of name. */
void add_folder(memory_files *self, const char *folder);

const memory_file *find_file(const memory_files *self, const char *path);

tw_files files_of(memory_files *self);

/* For what cannot fail unless the harness itself is broken or out of memory. */
#define MUST(condition) ((condition) ? (void)0 : give_up(#condition))
_Noreturn void give_up(const char *what);

#endif
