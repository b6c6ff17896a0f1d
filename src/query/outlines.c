/* Joining edges into closed loops. */
#include "query/outlines.h"

#include <math.h>

#include "query/position.h"

static bool is_backward(const tw_edge *edge)
{
    return tw_compare_points(edge->from, edge->to) > 0;
}

static tw_edge forward(const tw_edge *edge)
{
    return is_backward(edge) ? (tw_edge){edge->to, edge->from} : *edge;
}

static int compare_edges(const void *first, const void *second)
{
    const tw_edge *a = first;
    const tw_edge *b = second;
    int order = tw_compare_points(a->from, b->from);
    return order ? order : tw_compare_points(a->to, b->to);
}

static int compare_either_way(const void *first, const void *second)
{
    tw_edge a = forward(first);
    tw_edge b = forward(second);
    return compare_edges(&a, &b);
}

void tw_drop_inner_edges(tw_edge_list *edges)
{
    TW_SORT(*edges, compare_either_way);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        tw_edge edge = edges->items[i];
        if (kept && compare_edges(&edges->items[kept - 1], &(tw_edge){edge.to, edge.from}) == 0)
            kept--;
        else
            edges->items[kept++] = edge;
    }
    edges->count = kept;
}

typedef struct {
    tw_arena *arena;
    tw_edge_list edges; /* Sorted. A point is known by the first edge that leaves it. */
    bool *is_used;
    uint32_t *places; /* For each point, one more than its place in the path, or 0. */
    uint32_t *path;   /* The points that are passed and in no outline yet. */
    uint32_t length;
    tw_outline_list *outlines;
} tracer;

static uint32_t find_point(const tracer *state, tw_point point)
{
    uint32_t low = 0;
    for (uint32_t high = state->edges.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (tw_compare_points(state->edges.items[middle].from, point) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Above 0 if `b` points to the right of `a`. */
static double cross(tw_point a, tw_point b)
{
    return a.x * b.y - a.y * b.x;
}

/* The unused edge that goes on from `last`, or NULL. The sharpest right turn keeps to the same
 * area where two touch at a corner. */
static const tw_edge *next_edge(const tracer *state, const tw_edge *last, uint32_t point)
{
    const tw_edge *best = NULL;
    double best_turn = -INFINITY;
    tw_point heading = tw_relative_to(last->from, last->to);
    for (uint32_t i = point; i < state->edges.count; i++) {
        const tw_edge *edge = &state->edges.items[i];
        if (tw_compare_points(edge->from, last->to) != 0)
            break;
        tw_point step = tw_relative_to(edge->from, edge->to);
        double turn = atan2(cross(heading, step), heading.x * step.x + heading.y * step.y);
        if (!state->is_used[i] && turn > best_turn) {
            best = edge;
            best_turn = turn;
        }
    }
    return best;
}

/* Takes the end of the path, from `start` on, for an outline. */
static bool close_loop(tracer *state, uint32_t start)
{
    const tw_edge *edges = state->edges.items;
    const uint32_t *loop = state->path + start;
    size_t count = state->length - start;
    tw_outline outline = {{tw_alloc(state->arena, count, sizeof(tw_point))}};
    TW_CHECK(outline.points.items);
    tw_point origin = edges[loop[0]].from;
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        tw_point before = edges[loop[(i + count - 1) % count]].from;
        tw_point here = edges[loop[i]].from;
        tw_point after = edges[loop[(i + 1) % count]].from;
        area += cross(tw_relative_to(origin, here), tw_relative_to(origin, after));
        if (cross(tw_relative_to(before, here), tw_relative_to(here, after)) != 0)
            outline.points.items[outline.points.count++] = here;
        state->places[loop[i]] = 0;
    }
    state->length = start;
    outline.is_hole = area < 0;
    return area == 0 || TW_PUSH(state->arena, *state->outlines, outline);
}

/* A walk that comes back to any of its points closes a loop there, so that none touches itself. */
static bool trace_from(tracer *state, const tw_edge *edge)
{
    uint32_t point = find_point(state, edge->from);
    while (edge) {
        state->is_used[edge - state->edges.items] = true;
        state->path[state->length++] = point;
        state->places[point] = state->length;
        point = find_point(state, edge->to);
        TW_CHECK(!state->places[point] || close_loop(state, state->places[point] - 1));
        edge = state->length ? next_edge(state, edge, point) : NULL;
    }
    return true;
}

bool tw_trace_outlines(tw_arena *arena, tw_arena *scratch, tw_edge_list edges,
                       tw_outline_list *outlines)
{
    TW_SORT(edges, compare_edges);
    tracer state = {arena,
                    edges,
                    tw_alloc(scratch, edges.count, sizeof *state.is_used),
                    tw_alloc(scratch, edges.count, sizeof *state.places),
                    tw_alloc(scratch, edges.count, sizeof *state.path),
                    0,
                    outlines};
    TW_CHECK(state.is_used && state.places && state.path);
    for (uint32_t i = 0; i < edges.count; i++)
        TW_CHECK(state.is_used[i] || trace_from(&state, &edges.items[i]));
    return true;
}
