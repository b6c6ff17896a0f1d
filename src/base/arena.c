#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_SIZE = 8 * 1024,
    LARGEST_BLOCK_SIZE = 2 * 1024 * 1024 /* With its header. It is a huge page. */
};

/* Under AddressSanitizer each allocation is a block of its own, so that overruns show. */
#if defined(__SANITIZE_ADDRESS__) || defined(TW_SEPARATE_ALLOCATIONS)
#define SHARES_BLOCKS false
#elif defined(__has_feature)
#define SHARES_BLOCKS (!__has_feature(address_sanitizer))
#else
#define SHARES_BLOCKS true
#endif

struct tw_arena_block {
    tw_arena_block *next;
    alignas(long double) char bytes[];
};

static void *allocate_with_malloc(void *user, size_t size)
{
    (void)user;
#ifdef MADV_HUGEPAGE
    /* Otherwise first touching the cells of a large map takes longer than decoding them, and the
     * faults of many objects take a tenth of their load. */
    const size_t huge_page = LARGEST_BLOCK_SIZE;
    char *memory = size == huge_page ? aligned_alloc(huge_page, size) : malloc(size);
    size_t skipped = -(uintptr_t)memory % huge_page;
    if (memory && (size == huge_page || size >= 2 * huge_page))
        madvise(memory + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    /* Where there are no huge pages, one call still costs less than a fault a page. */
    if (memory && size == huge_page)
        madvise(memory, size, MADV_POPULATE_WRITE);
#endif
    return memory;
#else
    return malloc(size);
#endif
}

static void release_with_free(void *user, void *memory)
{
    (void)user;
    free(memory);
}

tw_arena tw_arena_make(const tw_allocator *allocator)
{
    tw_allocator standard = {NULL, allocate_with_malloc, release_with_free};
    return (tw_arena){.allocator = allocator ? *allocator : standard,
                      .next_block_size = FIRST_BLOCK_SIZE};
}

void tw_arena_free(tw_arena *arena)
{
    tw_arena_block *block = arena->blocks;
    tw_allocator allocator = arena->allocator;
    *arena = tw_arena_make(&allocator);
    while (block) {
        tw_arena_block *next = block->next;
        allocator.release(allocator.user, block);
        block = next;
    }
}

static char *add_block(tw_arena *arena, size_t size)
{
    tw_arena_block *block = arena->allocator.allocate(arena->allocator.user, sizeof *block + size);
    TW_CHECK(block);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *tw_alloc_uninitialised(tw_arena *arena, size_t count, size_t item_size)
{
    const size_t small = 1 << 15; /* Their product needs no division to check it. */
    TW_CHECK((count | item_size) < small || item_size == 0 || count <= SIZE_MAX / 2 / item_size);
    size_t exact_size = count * item_size;
    size_t size = (TW_MAX(exact_size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->room) {
        if (!SHARES_BLOCKS || size > arena->next_block_size / 4)
            return add_block(arena, exact_size);
        size_t room = arena->next_block_size - sizeof(tw_arena_block);
        char *bytes = add_block(arena, room);
        TW_CHECK(bytes);
        arena->next = bytes;
        arena->room = room;
        arena->next_block_size = TW_MIN(arena->next_block_size * 2, (size_t)LARGEST_BLOCK_SIZE);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *tw_alloc(tw_arena *arena, size_t count, size_t item_size)
{
    void *memory = tw_alloc_uninitialised(arena, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *tw_copy(tw_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *memory = tw_alloc_uninitialised(arena, count, item_size);
    return memory && count ? memcpy(memory, items, count * item_size) : memory;
}

char *tw_copy_text(tw_arena *arena, const char *text, size_t length)
{
    char *copy = tw_alloc_uninitialised(arena, length + 1, 1);
    TW_CHECK(copy);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

const char *tw_copy_string(tw_arena *arena, const char *text)
{
    return *text ? tw_copy_text(arena, text, strlen(text)) : "";
}

char *tw_vsprintf(tw_arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    TW_CHECK(length >= 0);
    char *text = tw_alloc_uninitialised(arena, (size_t)length + 1, 1);
    TW_CHECK(text);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *tw_sprintf(tw_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = tw_vsprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool tw_list_reserve(tw_arena *arena, void *list, size_t wanted, size_t item_size)
{
    tw_any_list old;
    memcpy(&old, list, sizeof old);
    if (wanted <= old.capacity && old.count <= old.capacity)
        return true;
    size_t doubled = TW_MAX((size_t)old.count * 2, 4);
    size_t grown = wanted > (size_t)old.count + 1 ? wanted : doubled;
    TW_CHECK(grown <= UINT32_MAX);
    void *items = tw_alloc_uninitialised(arena, grown, item_size);
    TW_CHECK(items);
    if (old.count)
        memcpy(items, old.items, old.count * item_size);
    tw_any_list larger = {items, old.count, (uint32_t)grown};
    memcpy(list, &larger, sizeof larger);
    return true;
}

bool tw_list_grow(tw_arena *arena, void *list, size_t item_size)
{
    tw_any_list old;
    memcpy(&old, list, sizeof old);
    return tw_list_reserve(arena, list, (size_t)old.count + 1, item_size);
}
