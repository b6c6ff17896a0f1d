/* The union of rectangles, found band by band from the top. A band ends where any rectangle starts
 * or ends. */
#include <math.h>

#include "query/outlines.h"

typedef struct {
    tw_arena *arena;
    tw_sides_list crossing; /* The given rectangles that cross the band. */
    tw_sides_list open;     /* The merged ones that reach down to it, from left to right. */
    tw_sides_list spare;
    tw_sides_list *merged;
} merger;

static int compare_tops(const void *first, const void *second)
{
    const tw_sides *a = first;
    const tw_sides *b = second;
    return tw_compare_points((tw_point){a->left, a->top}, (tw_point){b->left, b->top});
}

static int compare_lefts(const void *first, const void *second)
{
    const tw_sides *a = first;
    const tw_sides *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

/* The runs of the band that starts at `top`. */
static bool find_runs(merger *state, double top, tw_sides_list *runs)
{
    TW_SORT(state->crossing, compare_lefts);
    for (uint32_t i = 0; i < state->crossing.count; i++) {
        tw_sides next = state->crossing.items[i];
        tw_sides *last = runs->count ? &runs->items[runs->count - 1] : NULL;
        if (last && next.left <= last->right)
            last->right = TW_MAX(last->right, next.right);
        else
            TW_CHECK(TW_PUSH(state->arena, *runs, ((tw_sides){next.left, top, next.right})));
    }
    return true;
}

/* An open rectangle goes on if the band has a run with the same ends, and else is finished. */
static bool enter_band(merger *state, double top)
{
    tw_sides_list runs = state->spare;
    runs.count = 0;
    TW_CHECK(find_runs(state, top, &runs));
    uint32_t at = 0;
    for (uint32_t i = 0; i < state->open.count; i++) {
        tw_sides above = state->open.items[i];
        while (at < runs.count && runs.items[at].left < above.left)
            at++;
        above.bottom = top;
        if (at < runs.count && runs.items[at].left == above.left &&
            runs.items[at].right == above.right)
            runs.items[at].top = above.top;
        else
            TW_CHECK(TW_PUSH(state->arena, *state->merged, above));
    }
    state->spare = state->open;
    state->open = runs;
    return true;
}

bool tw_merge_rectangles(tw_arena *arena, tw_sides_list given, tw_sides_list *merged)
{
    merger state = {arena, .merged = merged};
    TW_SORT(given, compare_tops);
    for (uint32_t next = 0; next < given.count || state.crossing.count;) {
        double top = next < given.count ? given.items[next].top : INFINITY;
        for (uint32_t i = 0; i < state.crossing.count; i++)
            top = TW_MIN(top, state.crossing.items[i].bottom);
        TW_KEEP_IF(state.crossing, i, state.crossing.items[i].bottom > top);
        for (; next < given.count && given.items[next].top == top; next++)
            TW_CHECK(TW_PUSH(arena, state.crossing, given.items[next]));
        TW_CHECK(enter_band(&state, top));
    }
    TW_SORT(*merged, compare_tops);
    return true;
}

/* To its right, being solid below the line rather than above it changes by `change`. */
typedef struct {
    tw_point at;
    int change;
} corner;

static int compare_corners(const void *first, const void *second)
{
    return tw_compare_points(((const corner *)first)->at, ((const corner *)second)->at);
}

/* The sides of merged rectangles are all on the border. Their tops and bottoms are where they do
 * not meet another. */
bool tw_add_border_edges(tw_arena *arena, tw_sides_list merged, tw_edge_list *edges)
{
    size_t count = 4 * (size_t)merged.count;
    corner *corners = tw_alloc(arena, count, sizeof *corners);
    TW_CHECK(corners);
    for (size_t i = 0; i < merged.count; i++) {
        tw_sides box = merged.items[i];
        corner *own = &corners[4 * i];
        own[0] = (corner){{box.left, box.top}, 1};
        own[1] = (corner){{box.right, box.top}, -1};
        own[2] = (corner){{box.right, box.bottom}, 1};
        own[3] = (corner){{box.left, box.bottom}, -1};
        TW_CHECK(TW_PUSH(arena, *edges, ((tw_edge){own[1].at, own[2].at})) &&
                 TW_PUSH(arena, *edges, ((tw_edge){own[3].at, own[0].at})));
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    int solid_side = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        solid_side += corners[i].change;
        tw_point left = corners[i].at;
        tw_point right = corners[i + 1].at;
        tw_edge edge = solid_side > 0 ? (tw_edge){left, right} : (tw_edge){right, left};
        TW_CHECK(solid_side == 0 || left.x == right.x || TW_PUSH(arena, *edges, edge));
    }
    return true;
}
