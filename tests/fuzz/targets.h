/* What is done with an input, the same under libFuzzer and when the test suite replays it. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <tileweave/tileweave.h>

#include "bundle.h"

typedef struct trial trial;

typedef struct {
    const char *name;
    void (*run)(trial *self);
    const char *format; /* Of a reader's target. */
    /* Whether it follows the settings "to" and "onto". That is for inputs which can make models
     * that no editor would, and for readers so small that they leave time over. */
    bool converts;
} fuzz_target;

/* Ends with a row of NULLs. */
extern const fuzz_target fuzz_targets[];
const fuzz_target *find_target(const char *name);

typedef struct {
    bool is_loaded;
    bool is_saved_onto; /* The file that the setting "onto" names. */
    char finding[1200]; /* "" unless the library broke a promise that no sanitizer watches. */
} verdict;

verdict run_target(const fuzz_target *target, const memory_files *fixtures, const void *bytes,
                   size_t size);

/* The options that the bundle's settings ask for, with small limits. */
tw_options options_of(tw_arena *arena, const bundle *input, const tw_files *files);

/* Where conversions to that format are saved. */
const char *output_path(tw_arena *arena, const tw_format *format);

#endif
