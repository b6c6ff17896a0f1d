/* Files in memory, so that no path in a fuzzed map can reach the disk. */
#ifndef TESTS_FUZZ_SHELF_H
#define TESTS_FUZZ_SHELF_H

#include <tileweave/tileweave.h>

#include "base/buffer.h"
#include "base/table.h"

/* The folder that the library is told everything lies in. */
#define SHELF_ROOT "/maps/"

typedef struct {
    const char *path;
    const char *bytes; /* NULL for a folder. */
    size_t size;
} shelf_file;

typedef struct shelf {
    tw_arena *arena;
    const struct shelf *under; /* It serves what this one lacks. May be NULL. */
    TW_LIST(shelf_file *) files;
    tw_table by_path;
} shelf;

/* Neither the path nor the bytes are copied. Of two files with one path, the first stays. */
void shelve(shelf *self, const char *path, const char *bytes, size_t size);
void shelve_saved(shelf *self, const tw_saved *saved);

/* Reads a real folder and all below it into SHELF_ROOT, in order of name. */
void shelve_folder(shelf *self, const char *folder);

const shelf_file *find_file(const shelf *self, const char *path);

/* What is written through these is thrown away. */
tw_files files_of(shelf *self);

/* For what cannot fail unless the harness itself is broken or out of memory. */
#define MUST(condition) ((condition) ? (void)0 : give_up(#condition))
_Noreturn void give_up(const char *what);

#endif
