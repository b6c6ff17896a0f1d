/* Levels are sorted into a tree of bounding boxes, so that each is compared with few others. The
 * tree is implicit: the middle of any range of nodes is the root of that range. */
#include "query/neighbours.h"

#include <stdlib.h>

#include "model/validate.h"

enum {
    /* Levels that all lie in one place would each list all the others. */
    MOST_OVERLAPS = 32
};

typedef struct {
    int64_t left, top, right, bottom;
    int64_t front, back; /* A level is one deep, so that it touches the depths beside its own. */
} box;

typedef struct {
    const tw_map *map;
    uint32_t index;
    box own, subtree;
} node;

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int compare_lefts(const void *a, const void *b)
{
    return compare_numbers(((const node *)a)->own.left, ((const node *)b)->own.left);
}

static int compare_tops(const void *a, const void *b)
{
    return compare_numbers(((const node *)a)->own.top, ((const node *)b)->own.top);
}

static int compare_depths(const void *a, const void *b)
{
    return compare_numbers(((const node *)a)->own.front, ((const node *)b)->own.front);
}

static int compare_orders(const void *a, const void *b)
{
    return compare_numbers((int64_t)((const tw_near_map *)a)->order,
                           (int64_t)((const tw_near_map *)b)->order);
}

static void build_tree(node *nodes, size_t count)
{
    if (count == 0)
        return;
    box all = nodes[0].own;
    for (size_t i = 1; i < count; i++) {
        box own = nodes[i].own;
        all = (box){TW_MIN(all.left, own.left),   TW_MIN(all.top, own.top),
                    TW_MAX(all.right, own.right), TW_MAX(all.bottom, own.bottom),
                    TW_MIN(all.front, own.front), TW_MAX(all.back, own.back)};
    }
    bool is_wide = all.right - all.left > all.bottom - all.top;
    if (all.back - all.front > 1)
        qsort(nodes, count, sizeof *nodes, compare_depths);
    else
        qsort(nodes, count, sizeof *nodes, is_wide ? compare_lefts : compare_tops);
    size_t middle = count / 2;
    nodes[middle].subtree = all;
    build_tree(nodes, middle);
    build_tree(nodes + middle + 1, count - middle - 1);
}

static bool touch(box a, box b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom &&
           a.front <= b.back && b.front <= a.back;
}

static bool overlap(box a, box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* A large level may have any number of small ones inside it. */
static bool contains(box a, box b)
{
    return a.left <= b.left && a.top <= b.top && b.right <= a.right && b.bottom <= a.bottom &&
           2 * (b.right - b.left) <= a.right - a.left;
}

/* Where `other` lies from `level`, which it touches. False if their depths keep them apart. */
static bool find_side(const node *level, const node *other, tw_level_side *side)
{
    static const tw_level_side depths[] = {TW_SIDE_BELOW, TW_SIDE_OVERLAP, TW_SIDE_ABOVE};
    static const tw_level_side sides[3][3] = {
        {TW_SIDE_NORTH_WEST, TW_SIDE_NORTH, TW_SIDE_NORTH_EAST},
        {TW_SIDE_WEST, TW_SIDE_SOUTH, TW_SIDE_EAST},
        {TW_SIDE_SOUTH_WEST, TW_SIDE_SOUTH, TW_SIDE_SOUTH_EAST}};
    int64_t depth = (int64_t)other->map->world_depth - level->map->world_depth;
    box a = level->own;
    box b = other->own;
    int column = 1 + (b.left >= a.right) - (b.right <= a.left);
    int row = 1 + (b.top >= a.bottom) - (b.bottom <= a.top);
    *side = overlap(a, b) ? depths[depth + 1] : sides[row][column];
    return overlap(a, b) || depth == 0;
}

typedef struct {
    tw_arena *arena;
    const node *level;
    tw_near_map_list *found;
    uint32_t overlaps;
} searcher;

static bool search(searcher *state, const node *nodes, size_t count)
{
    size_t middle = count / 2;
    const node *level = state->level;
    const node *other = &nodes[middle];
    if (count == 0 || state->overlaps > MOST_OVERLAPS || !touch(other->subtree, level->own))
        return true;
    tw_level_side side = TW_SIDE_OVERLAP;
    if (other != level && touch(other->own, level->own) && find_side(level, other, &side)) {
        /* LDtk lists overlaps first, and each kind in the order of the levels. */
        bool overlaps = overlap(level->own, other->own);
        uint64_t order = (uint64_t)!overlaps << 32 | other->index;
        state->overlaps += overlaps && !contains(level->own, other->own);
        TW_CHECK(TW_PUSH(state->arena, *state->found, ((tw_near_map){other->map, side, order})));
    }
    return search(state, nodes, middle) && search(state, other + 1, count - middle - 1);
}

bool tw_find_neighbours(tw_job *job, const tw_world *world, const char *remark, tw_table *lists)
{
    tw_arena *arena = &job->scratch;
    uint32_t count = world->maps.count;
    node *nodes = tw_alloc(arena, count, sizeof *nodes);
    tw_near_map_list *found = tw_alloc(arena, count, sizeof *found);
    TW_CHECK(nodes && found);
    for (uint32_t i = 0; i < count; i++) {
        const tw_map *map = world->maps.items[i];
        int64_t x = map->world_x;
        int64_t y = map->world_y;
        nodes[i] = (node){map,
                          i,
                          {x, y, x + map->pixel_width, y + map->pixel_height, map->world_depth,
                           map->world_depth + INT64_C(1)}};
    }
    build_tree(nodes, count);
    for (uint32_t i = 0; i < count; i++) {
        searcher state = {arena, &nodes[i], &found[i]};
        TW_CHECK(search(&state, nodes, count));
        if (state.overlaps > MOST_OVERLAPS) {
            found[i].count = 0;
            tw_warn(job, TW_WARNING_ODD_VALUE, tw_place_name(job, nodes[i].map, NULL), 1,
                    "a level that overlaps more than %d others lists no neighbours%s",
                    MOST_OVERLAPS, remark);
        }
        TW_SORT(found[i], compare_orders);
        TW_CHECK(tw_table_put_number(arena, lists, TW_KEY(nodes[i].map), &found[i]));
    }
    return true;
}
