/* All that is solid in a map, merged. The work is done in the plane that objects are placed in,
 * where the cells of isometric and oblique maps are upright rectangles too. */
#include "base/job.h"
#include "model/geometry.h"
#include "query/outlines.h"
#include "query/solids.h"

typedef struct {
    tw_solids solids;
    tw_arena arena;
} solids_storage;

typedef struct {
    tw_point corners[TW_HEXAGON_CORNERS];
} hexagon;

typedef struct {
    solids_storage *storage;
    tw_arena *scratch;
    tw_affine to_plane;
    tw_sides_list rectangles;
    TW_LIST(hexagon) hexagons;
    bool has_failed;
} collector;

/* Rounding makes sides equal that differ only by the errors of arithmetic. */
static tw_point corner_in_plane(const collector *state, const tw_solid *solid, uint32_t number)
{
    const double steps = 4096;
    tw_point point = tw_move(&state->to_plane, tw_solid_corner(solid, number));
    return (tw_point){floor(point.x * steps + 0.5) / steps, floor(point.y * steps + 0.5) / steps};
}

/* False unless the corners are those of an upright rectangle with an area. */
static bool find_sides(const tw_point *corners, tw_sides *sides)
{
    tw_point a = corners[0];
    tw_point c = corners[2];
    int level = corners[1].y == a.y ? 1 : 3;
    *sides = (tw_sides){TW_MIN(a.x, c.x), TW_MIN(a.y, c.y), TW_MAX(a.x, c.x), TW_MAX(a.y, c.y)};
    return tw_is_same_point(corners[level], (tw_point){c.x, a.y}) &&
           tw_is_same_point(corners[4 - level], (tw_point){a.x, c.y}) && a.x != c.x && a.y != c.y;
}

/* Cells come row by row, so joining each to the last saves most of the memory. */
static bool add_rectangle(collector *state, tw_sides added)
{
    tw_sides_list *all = &state->rectangles;
    if (all->count) {
        tw_sides *last = &all->items[all->count - 1];
        if (last->right == added.left && last->top == added.top && last->bottom == added.bottom) {
            last->right = added.right;
            return true;
        }
    }
    return TW_PUSH(state->scratch, *all, added);
}

static bool add_solid(collector *state, const tw_solid *solid)
{
    const tw_collider *collider = &solid->collider;
    hexagon cell = {{{0}}};
    for (uint32_t i = 0; i < TW_MIN(solid->corner_count, TW_HEXAGON_CORNERS); i++) {
        cell.corners[i] = corner_in_plane(state, solid, i);
        /* Such a number, from a damaged file, could not be sorted. */
        if (!isfinite(cell.corners[i].x + cell.corners[i].y))
            return true;
    }
    tw_sides sides;
    if (solid->corner_count == 4 && !tw_is_line(solid) && find_sides(cell.corners, &sides))
        return add_rectangle(state, sides);
    if (collider->shape)
        return TW_PUSH(&state->storage->arena, state->storage->solids.shapes, *collider);
    /* A cell that rounding has left askew is a hexagon with two sides of no length. */
    for (uint32_t i = solid->corner_count; i < TW_HEXAGON_CORNERS; i++)
        cell.corners[i] = cell.corners[0];
    return TW_PUSH(state->scratch, state->hexagons, cell);
}

static void collect(void *context, const tw_solid *solid)
{
    collector *state = context;
    state->has_failed = state->has_failed || !add_solid(state, solid);
}

static int compare_hexagons(const void *first, const void *second)
{
    const hexagon *a = first;
    const hexagon *b = second;
    int order = 0;
    for (int i = 0; order == 0 && i < TW_HEXAGON_CORNERS; i++)
        order = tw_compare_points(a->corners[i], b->corners[i]);
    return order;
}

/* A cell that is solid on several layers counts once. */
static bool add_hexagon_edges(collector *state, tw_edge_list *edges)
{
    TW_SORT(state->hexagons, compare_hexagons);
    for (uint32_t i = 0; i < state->hexagons.count; i++) {
        const hexagon *cell = &state->hexagons.items[i];
        if (i > 0 && compare_hexagons(cell - 1, cell) == 0)
            continue;
        for (int k = 0; k < TW_HEXAGON_CORNERS; k++) {
            tw_edge edge = {cell->corners[k], cell->corners[(k + 1) % TW_HEXAGON_CORNERS]};
            TW_CHECK(tw_is_same_point(edge.from, edge.to) || TW_PUSH(state->scratch, *edges, edge));
        }
    }
    tw_drop_inner_edges(edges);
    return true;
}

static bool keep_boxes(solids_storage *storage, tw_sides_list merged)
{
    tw_box_list *boxes = &storage->solids.boxes;
    TW_CHECK(TW_RESERVE(&storage->arena, *boxes, merged.count));
    for (; boxes->count < merged.count; boxes->count++) {
        tw_sides box = merged.items[boxes->count];
        boxes->items[boxes->count] =
            (tw_box){box.left, box.top, box.right - box.left, box.bottom - box.top};
    }
    return true;
}

static bool merge(tw_arena *scratch, const tw_solid_map *source, solids_storage *storage)
{
    tw_affine to_map = tw_object_plane(source->map);
    collector state = {storage, scratch, tw_inverse(&to_map)};
    tw_each_solid(source, TW_EVERYWHERE, collect, &state);

    tw_sides_list merged = {0};
    tw_edge_list edges = {0};
    tw_outline_list *outlines = &storage->solids.outlines;
    TW_CHECK(!state.has_failed && tw_merge_rectangles(scratch, state.rectangles, &merged));
    TW_CHECK(add_hexagon_edges(&state, &edges) && tw_add_border_edges(scratch, merged, &edges));
    TW_CHECK(tw_trace_outlines(&storage->arena, scratch, edges, outlines));
    for (uint32_t i = 0; i < outlines->count; i++) {
        tw_point_list points = outlines->items[i].points;
        for (uint32_t k = 0; k < points.count; k++)
            points.items[k] = tw_object_pixel(source->map, points.items[k]);
    }
    return keep_boxes(storage, merged);
}

static tw_solids *build(tw_job *job, const tw_solid_map *source)
{
    TW_CHECK(source->map || tw_fail(job, TW_ERROR_ARGUMENT, "solids need a map"));
    solids_storage storage = {.arena = tw_arena_make(job->options.allocator)};
    solids_storage *kept = tw_alloc(&storage.arena, 1, sizeof *kept);
    if (kept && merge(&job->scratch, source, &storage)) {
        *kept = storage;
        return &kept->solids;
    }
    tw_arena_free(&storage.arena);
    return NULL;
}

tw_solids *tw_solids_new(const tw_project *project, const tw_map *map,
                         const tw_solid_filter *filter, const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_solid_map source = {project, map, filter};
    tw_solids *solids = tw_job_begin(&job, options) ? build(&job, &source) : NULL;
    tw_job_end(&job, solids != NULL, error);
    return solids;
}

void tw_solids_free(tw_solids *solids)
{
    if (!solids)
        return;
    tw_arena arena = ((solids_storage *)solids)->arena; /* It lies in its own memory. */
    tw_arena_free(&arena);
}
