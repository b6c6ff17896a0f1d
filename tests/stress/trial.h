/* One run of a task, on a disk and an allocator of its own, summed up as a number that is the same
 * whenever the results are. */
#ifndef TESTS_STRESS_TRIAL_H
#define TESTS_STRESS_TRIAL_H

#include "memory_disk.h"

typedef struct trial trial;

/* What the library asks of its caller, who may refuse. */
typedef enum {
    FOR_MEMORY,
    FOR_A_FILE,
    TO_GO_ON,
    KINDS_OF_REQUEST
} request;

/* It is for one thread, and must stay where it is. */
struct trial {
    tw_options options; /* For every call of the task. */
    tw_error error;
    memory_disk disk;
    uint64_t digest; /* Of the notes, and of all that is given to the digest functions. */
    uint64_t warning_digest, loss_digest;
    uint64_t shown_digest; /* As `digest`, but without the hidden files that were saved. */

    tw_allocator allocator;
    size_t allocations, unreleased;
    bool (*refuses)(trial *run, request kind); /* May be NULL. */
};

void begin_trial(trial *run);

/* Digests the saved files too. Returns what the task has not given back, or NULL. */
const char *end_trial(trial *run);

void digest_bytes(trial *run, const void *bytes, size_t size);
void digest_text(trial *run, const char *text);

/* Frees the project too. False if it is NULL, or is unsound, which sets the trial's error. */
bool digest_project(trial *run, tw_project *project);

/* Whether to try every case rather than a sample, which $TILEWEAVE_THOROUGH=1 asks for. */
bool is_thorough(void);

#endif
