/* In a build for coverage, the calls that any test or the program makes are first made short of
 * memory. A call fails at the first allocation that is reached through an untried call site, and is
 * then made again, until it meets no more of those. Each failure must give TW_ERROR_MEMORY, leak
 * nothing and change no file. The test sees only the last attempt, and judges that itself,
 * also if it succeeds without the allocation. */
#ifndef TESTS_STRESS_RETRY_RETRY_H
#define TESTS_STRESS_RETRY_RETRY_H

#include <tileweave/tileweave.h>

typedef struct {
    const tw_options *options; /* Give these two to each attempt. */
    tw_error *error;

    bool is_retried; /* Not if it is nested, or the test brings memory or files of its own. */
    const tw_options *given_options;
    tw_error *given_error;
} retried_call;

void begin_call(retried_call *self, const tw_options *options, tw_error *error, const void *frame);

/* After each attempt. False ends the call, and hands out its notes and its error. */
bool must_repeat(retried_call *self, bool succeeded);

/* For a callback: whether an earlier attempt has made this call of it already. */
bool is_repeated_visit(void);

/* While this is set, no allocation fails. */
void spare_allocations(bool are_spared);

/* Whether arenas with this allocator must ask it for each item. */
bool is_failing_allocator(const tw_allocator *allocator);

#endif
