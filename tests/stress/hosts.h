/* Finding the calls that read each fixture. */
#ifndef TESTS_STRESS_HOSTS_H
#define TESTS_STRESS_HOSTS_H

#include "trial.h"

/* A call that succeeds, and reads a fixture on its way. */
typedef struct {
    tw_project *(*open)(trial *run, const char *path); /* NULL if there is none. */
    const char *path;
    size_t bytes_read; /* Of the fixture. A later cut cannot change what the call sees. */
    size_t allocations;
} host;

typedef struct {
    host own;     /* It has the fixture as its main file. */
    host linking; /* Of those that link to it and read most of it, the quickest. */
} hosts;

/* One for each of all_fixtures. The caller frees them. */
hosts *find_hosts(void);

#endif
