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
void write_properties(const char *path, int size);
void write_layers(const char *path, int size);
void write_tilesets(const char *path, int size);
void write_levels(const char *path, int size);
void write_chunks(const char *path, int size);
void write_far_chunks(const char *path, int size); /* Two, `size` cells apart. */

#endif
