#include "shortage.h"

#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#define backtrace(stack, most) CaptureStackBackTrace(0, most, stack, NULL)
#define backtrace_symbols_fd(stack, depth, file) (void)0
#else
#include <execinfo.h>
#endif

#include "base/table.h"

enum {
    DEEPEST_STACK = 64
};

static struct {
    tw_arena arena;
    tw_table tried_call_sites[KINDS_OF_REQUEST];
    size_t runs[KINDS_OF_REQUEST];

    /* Of the task in hand. Requests are known by their place in its order. */
    trial *running;
    TW_LIST(size_t) chosen;
    bool chooses_all;
    size_t requests, failing;
    request failed_kind;
    void *stack[DEEPEST_STACK]; /* Of the request that was last looked at. */
    int depth;
    bool is_parsing;
} shortage;

/* cJSON's memory does not come from the allocator, but it too can run out or be leaked. A parse
 * ends the same whichever allocation fails, so only the first of a row is offered for failing. */
static void *allocate_for_json(size_t size)
{
    trial *run = shortage.running;
    if (!run)
        return malloc(size);
    if (shortage.is_parsing) {
        run->unreleased++;
        return malloc(size);
    }
    void *memory = run->allocator.allocate(run, size);
    shortage.is_parsing = true;
    if (!memory)
        errno = ENOMEM;
    return memory;
}

static void release_for_json(void *memory)
{
    if (shortage.running && memory)
        shortage.running->unreleased--;
    free(memory);
}

int begin_shortages(void **state)
{
    shortage.arena = tw_arena_make(NULL);
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, release_for_json});
    return read_fixtures(state);
}

int end_shortages(void **state)
{
    printf("%zu allocations were made to fail, %zu files broken and %zu calls cancelled.\n",
           shortage.runs[FOR_MEMORY], shortage.runs[FOR_A_FILE], shortage.runs[TO_GO_ON]);
    tw_arena_free(&shortage.arena);
    return free_fixtures(state);
}

/* Whether the stack has a call site that is new. None of them is afterwards. */
static bool take_call_sites(tw_table *tried)
{
    size_t known = tried->count;
    shortage.depth = backtrace(shortage.stack, DEEPEST_STACK);
    for (int i = 0; i < shortage.depth; i++) {
        void *site = shortage.stack[i];
        tw_table_put_number(&shortage.arena, tried, TW_KEY(site), site);
    }
    return tried->count > known;
}

static bool choose_and_allow(trial *run, request kind)
{
    shortage.is_parsing = false;
    if (take_call_sites(&shortage.tried_call_sites[kind]) || shortage.chooses_all)
        assert_true(TW_PUSH(&shortage.arena, shortage.chosen, shortage.requests));
    shortage.requests++;
    return false;
}

static bool refuse_one(trial *run, request kind)
{
    shortage.is_parsing = false;
    if (shortage.requests++ != shortage.failing)
        return false;
    shortage.failed_kind = kind;
    shortage.runs[kind]++;
    shortage.depth = backtrace(shortage.stack, DEEPEST_STACK);
    return true;
}

/* Returns what went wrong, or NULL. */
static const char *run_task(task *work, const subject *given, bool (*refuses)(trial *, request),
                            trial *run)
{
    begin_trial(run);
    run->refuses = refuses;
    shortage.running = run;
    shortage.requests = 0;
    shortage.is_parsing = false;
    bool succeeded = work(run, given);
    shortage.running = NULL;
    const char *leak = end_trial(run);
    if (succeeded != (run->error.code == TW_OK))
        return "its result and its error disagree";
    return !succeeded && run->disk.saved.count ? "it fails, yet saves a file" : leak;
}

/* A file that cannot be read may also count as one that is missing, damaged or in the way. */
static bool is_right_error(request kind, tw_error_code code)
{
    if (kind == FOR_A_FILE)
        return code != TW_ERROR_MEMORY && code != TW_ERROR_CANCELLED;
    return code == (kind == FOR_MEMORY ? TW_ERROR_MEMORY : TW_ERROR_CANCELLED);
}

static const char *judge(const trial *run, const trial *plain)
{
    request kind = shortage.failed_kind;
    if (run->error.code != TW_OK)
        return is_right_error(kind, run->error.code) ? NULL : "it gives another error";
    if (kind == TO_GO_ON)
        return "it goes on";
    if (kind == FOR_MEMORY)
        return run->digest == plain->digest ? NULL : "it succeeds with another result";
    /* The checksum list leaves out a file that cannot be read. */
    bool has_told =
        run->warning_digest != plain->warning_digest || run->loss_digest != plain->loss_digest;
    return has_told || run->shown_digest == plain->shown_digest ? NULL : "it differs in silence";
}

static void fail_chosen(task *work, const subject *given, bool chooses_all)
{
    static const char *const mishaps[] = {"out of memory", "with a broken file", "cancelled"};
    const char *name = given->path ? given->path : "";
    const char *project_name = given->project ? given->project->name : "";
    shortage.chosen.count = 0;
    shortage.chooses_all = chooses_all;
    trial plain;
    const char *fault = run_task(work, given, choose_and_allow, &plain);
    if (fault || plain.error.code != TW_OK)
        fail_msg("%s %s: %s %s", project_name, name, fault ? fault : "", plain.error.message);
    assert_int_not_equal(plain.allocations, 0);

    for (uint32_t i = 0; i < shortage.chosen.count; i++) {
        trial run;
        shortage.failing = shortage.chosen.items[i];
        fault = run_task(work, given, refuse_one, &run);
        fault = fault ? fault : judge(&run, &plain);
        if (!fault)
            continue;
        backtrace_symbols_fd(shortage.stack, shortage.depth, STDERR_FILENO);
        fail_msg("%s %s, %s at request %zu: %s. %s", project_name, name,
                 mishaps[shortage.failed_kind], shortage.failing, fault, run.error.message);
    }
}

void fail_new_call_sites(task *work, const subject *given)
{
    fail_chosen(work, given, false);
}

void fail_each_allocation(task *work, const subject *given)
{
    fail_chosen(work, given, is_thorough());
}
