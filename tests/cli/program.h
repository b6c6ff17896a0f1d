#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "support.h"

/* What the last run printed. */
extern const char *out, *err;

/* Runs tileweave with these arguments, and returns its exit status. */
#define RUN(...) run_program((const char *[]){"tileweave", __VA_ARGS__, NULL})
int run_program(const char **arguments);

/* A map of 2 x 1 cells with `body` inside. */
void write_map(const char *path, const char *body);

/* Copies meadow.tmx and what it needs into the test's folder. */
void copy_meadow(void);

/* A JSON map with a name that XML cannot spell. */
void write_lossy_map(const char *path);

#endif
