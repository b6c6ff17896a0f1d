/* What the benchmarks share. Any failure in here ends the program. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/check.h"

/* measure.c */

typedef struct {
    int status;
    double process_ms;  /* CPU time, user and system. */
    double reported_ms; /* The number that it printed, if any. */
    double megabytes;   /* Peak resident memory, in units of 2^20 bytes. */
} measurement;

/* Runs a program `runs` times, each in a new process, and keeps the best of each figure. */
#define MEASURE(runs, ...) measure(runs, (const char *[]){__VA_ARGS__, NULL})
measurement measure(int runs, const char **arguments);

/* Runs a program that must succeed. */
#define RUN(...) require(MEASURE(1, __VA_ARGS__).status == 0, "a step that prepares an input")

static inline void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "failed: %s\n", what);
    exit(2);
}

/* A string that lasts until the program ends. */
const char *text(const char *format, ...) TW_PRINTF(1, 2);

const char *absolute(const char *path);

/* Makes a temporary folder the current one. It is removed when the program ends. */
void enter_temporary_folder(void);

/* inputs.c: each writes a Tiled file, the same each time, that is `size` large in one respect. */

void write_sheet(const char *fixtures);       /* The image that all of them use. */
void write_cells(const char *path, int size); /* About `size` cells on each of four layers. */
void write_objects(const char *path, int size);

/* A map of 40 x 40 cells, and a tileset of terrains in a file of its own, as Tiled's desert has. */
void write_small_map(const char *path, const char *tileset_path);

/* A game like Tuxemon, in `folder`: 215 maps, which link to 25 MB of tilesets in all. */
void write_game(const char *folder);

/* An LDtk project of about 30 MB, whose levels have tiles and entities. */
void write_levels(const char *path, const char *first_name);

enum {
    TILE_COUNT = 32 /* Of the sheet. */
};

/* A square of CSV: runs of one tile, of which `percent` are not empty and a few are flipped. */
void put_cells(FILE *file, int side, int percent);

/* pattern.c */

/* Writes the files that a pattern describes. It is their text, with ' for ", and with:
 *
 *   %>NAME>    what follows goes to this file
 *   `A|B`      A for each i from 1 to `size`, with B between them; |B may be left out
 *   %i %n %r   i, `size`, and i counted from the other end
 *   %g         the first gid of the i-th tileset
 *   %t         the gid of some tile of the first
 *   %u         a uid that goes with i
 *   %x %y      a place for the i-th thing in a square of them, 64 apart
 *   %d         32 times i
 *   %c %C      4 x 4 and 16 x 16 cells of CSV
 */
void write_pattern(const char *pattern, int size);

/* dimensions.c */

/* A way in which an input can grow. */
typedef struct {
    const char *name;
    int size; /* The smaller one. */
    const char *input;
    const char *pattern;
    void (*write)(const char *path, int size); /* In place of a pattern. */
    const char *scale; /* The flag for render, if the usual one would draw mostly emptiness. */
} dimension;

extern const dimension dimensions[]; /* Ends with a NULL name. */

/* Two chunks that lie `size` cells apart. */
extern const dimension far_chunks[];

#endif
