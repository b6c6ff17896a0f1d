/* Which of the library's call sites a failed allocation has returned through. All the programs of a
 * run share that knowledge, in the file that $TILEWEAVE_CALL_SITES names. */
#ifndef TESTS_STRESS_RETRY_CALL_SITES_H
#define TESTS_STRESS_RETRY_CALL_SITES_H

#include <stdbool.h>

typedef struct {
    void *sites[256]; /* Return addresses, the innermost first. */
    int depth;
} call_stack;

/* False if no file is named. */
bool open_call_sites(void);

/* The calls between the caller and `outer_frame`, which is from __builtin_frame_address. */
void take_stack(call_stack *stack, const void *outer_frame);

bool has_untried_site(const call_stack *stack);

/* `next` is the stack of the first allocation after the failed one, and empty if there was none.
 * Where the two agree the failure was not passed on, so those sites get further tries. */
void count_try(const call_stack *failed, const call_stack *next);

/* For an allocation that its call did without. One with the same nearest callers is not tried. */
void mark_as_needless(const call_stack *failed);

/* Adds to the file whose name is that one's and ".faults". A signal handler may call it. */
void report_fault(const char *fault, const char *detail, const call_stack *failed);

#endif
