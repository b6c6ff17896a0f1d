#include "draw/index.h"

#include <stdlib.h>

/* Interleaving the bits of x and y puts boxes that lie together next to each other. */
static uint64_t place_on_curve(tw_box box, tw_box all)
{
    double side = fmax(fmax(all.width, all.height), 1);
    uint32_t x = (uint32_t)tw_floor((box.x - all.x) / side * 0xFFFF);
    uint32_t y = (uint32_t)tw_floor((box.y - all.y) / side * 0xFFFF);
    uint64_t place = 0;
    for (int bit = 0; bit < 16; bit++)
        place |= (uint64_t)((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    return place;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void fill_tree(tw_index *index, const tw_box *boxes, uint64_t *keys)
{
    size_t count = index->count;
    tw_box all = boxes[0];
    for (size_t i = 1; i < count; i++)
        all = tw_box_union(all, boxes[i]);
    for (size_t i = 0; i < count; i++)
        keys[i] = place_on_curve(boxes[i], all) << 32 | i;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        index->numbers[i] = (uint32_t)keys[i];
        index->nodes[count + i] = boxes[index->numbers[i]];
    }
    for (size_t node = count - 1; node > 0; node--)
        index->nodes[node] = tw_box_union(index->nodes[2 * node], index->nodes[2 * node + 1]);
}

bool tw_index_build(tw_arena *arena, const tw_box *boxes, uint32_t count, tw_index *index)
{
    *index = (tw_index){0};
    if (count == 0)
        return true;
    tw_arena scratch = tw_arena_make(&arena->allocator);
    uint64_t *keys = tw_alloc(&scratch, count, sizeof *keys);
    tw_index built = {count, tw_alloc(arena, count, 2 * sizeof(tw_box)),
                      tw_alloc(arena, count, sizeof(uint32_t)),
                      tw_alloc(arena, count / 64 + 1, sizeof(uint64_t)),
                      tw_alloc(arena, count, sizeof(uint32_t))};
    bool succeeded = keys && built.nodes && built.numbers && built.marks && built.found;
    if (succeeded) {
        fill_tree(&built, boxes, keys);
        *index = built;
    }
    tw_arena_free(&scratch);
    return succeeded;
}

typedef struct {
    tw_index *index;
    tw_box box;
    uint32_t first_word, end_word; /* Of the marks that are set. */
} search;

static void mark_within(search *state, size_t node)
{
    const tw_index *index = state->index;
    if (!tw_boxes_overlap(index->nodes[node], state->box))
        return;
    if (node < index->count) {
        mark_within(state, 2 * node);
        mark_within(state, 2 * node + 1);
        return;
    }
    uint32_t number = index->numbers[node - index->count];
    index->marks[number / 64] |= UINT64_C(1) << number % 64;
    state->first_word = TW_MIN(state->first_word, number / 64);
    state->end_word = TW_MAX(state->end_word, number / 64 + 1);
}

/* Reading the marks back sorts the result, where qsort might allocate. */
uint32_t tw_index_search(tw_index *index, tw_box box)
{
    search state = {index, box, UINT32_MAX, 0};
    if (index->count)
        mark_within(&state, 1);
    uint32_t count = 0;
    for (uint32_t word = state.first_word; word < state.end_word; word++) {
        for (uint32_t number = word * 64; index->marks[word]; number++, index->marks[word] >>= 1) {
            if (index->marks[word] & 1)
                index->found[count++] = number;
        }
    }
    return count;
}

static bool touches_within(const tw_index *index, size_t node, tw_box box)
{
    return tw_boxes_overlap(index->nodes[node], box) &&
           (node >= index->count || touches_within(index, 2 * node, box) ||
            touches_within(index, 2 * node + 1, box));
}

bool tw_index_touches(const tw_index *index, tw_box box)
{
    return index->count && touches_within(index, 1, box);
}
