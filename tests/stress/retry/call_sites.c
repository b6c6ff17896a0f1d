#include "call_sites.h"

#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <tileweave/tileweave.h>
#include <unistd.h>

#include "base/table.h"

enum {
    CODE_SIZE = 16 << 20,
    NEEDLESS_SLOTS = 1 << 20,
    TABLE_SIZE = CODE_SIZE + NEEDLESS_SLOTS,
    NEAREST_CALLERS = 9,
    MOST_TRIES = 24
};

static unsigned char *tries; /* Of each site by its place, and then the slots. */
static char faults_path[PATH_MAX];

bool open_call_sites(void)
{
    const char *path = getenv("TILEWEAVE_CALL_SITES");
    if (tries || !path)
        return tries;
    int file = open(path, O_RDWR | O_CREAT, 0600);
    if (file < 0 || (lseek(file, 0, SEEK_END) < TABLE_SIZE && ftruncate(file, TABLE_SIZE) != 0) ||
        (tries = mmap(NULL, TABLE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)) ==
            MAP_FAILED) {
        perror(path);
        abort();
    }
    close(file);
    snprintf(faults_path, sizeof faults_path, "%s.faults", path);
    return true;
}

/* Each program links the whole library, so a site is as far from this function in all of them. */
static uintptr_t place_of(const void *site)
{
    return (uintptr_t)site - (uintptr_t)tw_version + CODE_SIZE / 2;
}

/* backtrace would take most of the run's time. This follows the frame pointers of an unoptimised
 * build, and ends early in the callback of a library that keeps none. */
void take_stack(call_stack *stack, const void *outer_frame)
{
    void **frame = __builtin_frame_address(0);
    stack->depth = 0;
    while (stack->depth < (int)TW_COUNT_OF(stack->sites)) {
        uintptr_t caller = (uintptr_t)frame[0];
        if (caller <= (uintptr_t)frame || caller >= (uintptr_t)outer_frame ||
            place_of(frame[1]) >= CODE_SIZE)
            return;
        stack->sites[stack->depth++] = frame[1];
        frame = frame[0];
    }
}

/* The first two sites are the allocator's, whose places differ between programs. */
static unsigned char *needless_slot(const call_stack *stack)
{
    uint64_t hash = TW_HASH_START;
    for (int i = 2; i < TW_MIN(stack->depth, NEAREST_CALLERS); i++)
        hash = tw_hash(hash, &(uintptr_t){place_of(stack->sites[i])}, sizeof(uintptr_t));
    return &tries[CODE_SIZE + hash % NEEDLESS_SLOTS];
}

void mark_as_needless(const call_stack *failed)
{
    *needless_slot(failed) = true;
}

bool has_untried_site(const call_stack *stack)
{
    for (int i = 0; i < stack->depth; i++) {
        if (tries[place_of(stack->sites[i])] < MOST_TRIES)
            return !*needless_slot(stack);
    }
    return false;
}

void count_try(const call_stack *failed, const call_stack *next)
{
    bool is_shared = true;
    for (int i = failed->depth - 1, j = next->depth - 1; i >= 0; i--, j--) {
        is_shared = is_shared && j >= 0 && failed->sites[i] == next->sites[j];
        unsigned char *count = &tries[place_of(failed->sites[i])];
        *count = is_shared ? TW_MIN(*count + 1, MOST_TRIES) : MOST_TRIES;
    }
}

void report_fault(const char *fault, const char *detail, const call_stack *failed)
{
    int file = open(faults_path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    dprintf(file, "Without this allocation, %s. %s\n", fault, detail);
    backtrace_symbols_fd(failed->sites, failed->depth, file);
    close(file);
}
