#include "retry.h"

#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/table.h"
#include "call_sites.h"

/* A call that is slower than this is not repeated, since other tests reach its sites sooner. */
#define LONGEST_ATTEMPT (CLOCKS_PER_SEC / 4)

/* The threads of a batch take turns, so that each can tell who changed a file. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local const void *outer_frame; /* NULL between calls. */

static struct {
    tw_options options;
    tw_error error;
    tw_allocator allocator; /* Its `user` counts the blocks that the attempt holds. */
    uint64_t files;
    size_t passed; /* Allocations that earlier attempts have looked at. */
    size_t delivered_visits;
    bool is_spared;
    tw_error other_error; /* Of an attempt. It is right only if the last attempt gives it too. */
    call_stack other_stack;
} call;

static struct {
    size_t allocations, visits;
    clock_t start;
    bool has_failed, has_gone_on;
    call_stack failed, next;
    tw_arena arena;
    TW_LIST(tw_note) notes;
} attempt;

static bool refuses(void)
{
    if (!outer_frame || call.is_spared || attempt.has_gone_on ||
        attempt.allocations++ < call.passed)
        return false;
    call_stack *stack = attempt.has_failed ? &attempt.next : &attempt.failed;
    take_stack(stack, outer_frame);
    if (attempt.has_failed) {
        attempt.has_gone_on = true;
        return false;
    }
    call.passed = attempt.allocations;
    attempt.has_failed = has_untried_site(stack);
    return attempt.has_failed;
}

static void *allocate(void *held, size_t size)
{
    if (refuses())
        return NULL;
    __atomic_add_fetch((size_t *)held, 1, __ATOMIC_RELAXED);
    return malloc(size);
}

static void release(void *held, void *memory)
{
    __atomic_sub_fetch((size_t *)held, 1, __ATOMIC_RELAXED);
    free(memory);
}

bool is_failing_allocator(const tw_allocator *allocator)
{
    return allocator->allocate == allocate;
}

void spare_allocations(bool are_spared)
{
    call.is_spared = are_spared;
}

bool is_repeated_visit(void)
{
    if (attempt.visits++ < call.delivered_visits)
        return true;
    call.delivered_visits++;
    return false;
}

static void keep_text(const char **text)
{
    *text = tw_copy_string(&attempt.arena, *text);
}

static void keep_note(void *user, const tw_note *given)
{
    tw_note note = *given;
    keep_text(&note.message);
    keep_text(&note.where);
    if (given->conflict) {
        tw_conflict *conflict = tw_copy(&attempt.arena, given->conflict, 1, sizeof *conflict);
        const char **texts[] = {&conflict->where, &conflict->what, &conflict->base, &conflict->ours,
                                &conflict->theirs};
        for (size_t i = 0; i < TW_COUNT_OF(texts); i++)
            keep_text(texts[i]);
        note.conflict = conflict;
    }
    if (!TW_PUSH(&attempt.arena, attempt.notes, note))
        abort();
}

static uint64_t sum_of_files;

/* It passes over what the tests capture of the program's output. */
static int add_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    const char *name = path + place->base;
    if (strcmp(name, ".out") == 0 || strcmp(name, ".err") == 0)
        return 0;
    uint64_t hash = tw_hash(TW_HASH_START, path, strlen(path));
    sum_of_files += kind == FTW_F ? tw_hash(hash, &status->st_mtim, sizeof status->st_mtim) : hash;
    return 0;
}

/* The names and times of all in the working folder, if that is in a test's sandbox. */
static uint64_t digest_files(void)
{
    char folder[PATH_MAX];
    sum_of_files = 0;
    if (getcwd(folder, sizeof folder) && strstr(folder, "/tileweave-"))
        nftw(".", add_file, 16, FTW_PHYS);
    return sum_of_files;
}

static void report_crash(int signal_number)
{
    if (outer_frame && attempt.has_failed)
        report_fault("the call crashes", "", &attempt.failed);
    raise(signal_number);
}

/* The count of blocks is never freed, as a project may go on using it. */
static void begin_attempt(void)
{
    memset(&attempt, 0, sizeof attempt);
    attempt.arena = tw_arena_make(NULL);
    attempt.start = clock();
    call.allocator = (tw_allocator){calloc(1, sizeof(size_t)), allocate, release};
}

void begin_call(retried_call *self, const tw_options *options, tw_error *error, const void *frame)
{
    *self = (retried_call){options, error, false, options, error};
    if (outer_frame || (options && (options->allocator || options->files || options->formats)))
        return;
    pthread_mutex_lock(&turn);
    if (!open_call_sites()) {
        pthread_mutex_unlock(&turn);
        return;
    }
    memset(&call, 0, sizeof call);
    call.options = options ? *options : (tw_options)TW_OPTIONS_INIT;
    call.options.allocator = &call.allocator;
    call.options.on_note = call.options.on_note ? keep_note : NULL;
    call.files = digest_files();
    *self = (retried_call){&call.options, &call.error, true, options, error};
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = report_crash, .sa_flags = SA_RESETHAND},
              NULL);
    outer_frame = frame;
    begin_attempt();
}

static void judge_failure(void)
{
    /* A cache keeps what it has read. */
    if (*(const size_t *)call.allocator.user && !call.options.cache)
        report_fault("the call leaks memory", call.error.message, &attempt.failed);
    uint64_t files = digest_files();
    if (files != call.files)
        report_fault("the call fails, yet changes files", call.error.message, &attempt.failed);
    call.files = files;
    if (call.error.code != TW_ERROR_MEMORY) {
        call.other_error = call.error;
        call.other_stack = attempt.failed;
    }
}

static void end_call(const retried_call *self)
{
    if (call.other_stack.depth && call.other_error.code != call.error.code)
        report_fault("the call gives another error", call.other_error.message, &call.other_stack);
    if (self->given_error)
        *self->given_error = call.error;
    for (uint32_t i = 0; i < attempt.notes.count; i++)
        self->given_options->on_note(call.options.user, &attempt.notes.items[i]);
    tw_arena_free(&attempt.arena);
    outer_frame = NULL;
    pthread_mutex_unlock(&turn);
}

bool must_repeat(retried_call *self, bool succeeded)
{
    if (!self->is_retried)
        return false;
    if (attempt.has_failed && succeeded)
        mark_as_needless(&attempt.failed);
    else if (attempt.has_failed)
        count_try(&attempt.failed, &attempt.next);
    if (succeeded || !attempt.has_failed) {
        end_call(self);
        return false;
    }
    judge_failure();
    if (clock() - attempt.start > LONGEST_ATTEMPT)
        call.passed = SIZE_MAX;
    tw_arena_free(&attempt.arena);
    begin_attempt();
    return true;
}
