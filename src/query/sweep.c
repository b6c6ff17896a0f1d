/* Moving a box among solids. It is tested against each of their edges, so they may be concave.
 *
 * Whether and in which order edges are hit is decided by the box's core: the box without a skin of
 * TW_CONTACT_DEPTH. The core passes over the seams of a floor that the box stands on. The time of
 * a hit is then that of the whole box. */
#include "base/check.h"
#include "query/position.h"
#include "query/solids.h"

enum {
    MOST_PUSHES = 16, /* In one direction, each of which clears at least one solid. */
    MOST_SLIDES = 8
};

/* A smaller box would have no core. */
#define LEAST_SIDE (4 * TW_CONTACT_DEPTH)

/* When a moving box and an edge overlap, in shares of the motion. */
typedef struct {
    double enter, leave; /* Of the core. */
    double touch, part;  /* Of the whole box. */
    tw_point normal;
    double plane; /* How far along the normal the edge reaches. */
} meeting;

typedef struct {
    const tw_solid_map *items;
    size_t count;
} map_list;

typedef struct {
    tw_point center, half, motion;

    meeting first; /* Its `enter` is 1 while nothing is hit. */
    tw_collider collider;
    const tw_map *map;
    bool is_inside;
    double clear; /* When the box has left the edges that it starts on. Infinite if it is buried. */

    const tw_solid_map *at_hand;
} sweep;

static double dot(tw_point a, tw_point b)
{
    return a.x * b.x + a.y * b.y;
}

static tw_point advanced(tw_point start, tw_point motion, double time)
{
    return (tw_point){start.x + motion.x * time, start.y + motion.y * time};
}

/* Narrows the meeting to the times when the two overlap along one axis. False if none is left. */
static bool meet_along(const sweep *state, tw_point axis, tw_point a, tw_point b, meeting *times)
{
    if (dot(axis, state->motion) > 0)
        axis = (tw_point){0 - axis.x, 0 - axis.y};
    double speed = -dot(axis, state->motion);
    double near = TW_MAX(dot(axis, a), dot(axis, b));
    double far = TW_MIN(dot(axis, a), dot(axis, b));
    double center = dot(axis, state->center);
    double reach = fabs(axis.x) * state->half.x + fabs(axis.y) * state->half.y;
    double skin = (fabs(axis.x) + fabs(axis.y)) * TW_CONTACT_DEPTH;
    double to_touch = center - reach - near;
    double to_part = center + reach - far;
    if (speed == 0)
        return to_touch + skin < 0 && to_part - skin > 0;

    double enter = (to_touch + skin) / speed;
    if (enter > times->enter) {
        times->enter = enter;
        times->touch = to_touch / speed;
        times->normal = axis;
        times->plane = near;
    }
    times->leave = TW_MIN(times->leave, (to_part - skin) / speed);
    times->part = TW_MIN(times->part, to_part / speed);
    return times->enter < times->leave && times->leave > 0;
}

/* Upright axes go first, so that they win a tie: a box that lands on a corner stands on it. */
static bool meet_edge(const sweep *state, tw_point a, tw_point b, meeting *times)
{
    *times = (meeting){-INFINITY, INFINITY, -INFINITY, INFINITY};
    TW_CHECK(meet_along(state, (tw_point){0, 1}, a, b, times) &&
             meet_along(state, (tw_point){1, 0}, a, b, times));
    if (a.x == b.x || a.y == b.y)
        return true;
    double length = hypot(b.x - a.x, b.y - a.y);
    return meet_along(state, (tw_point){(b.y - a.y) / length, (a.x - b.x) / length}, a, b, times);
}

static void note_overlap(sweep *state, const tw_solid *solid, double clear)
{
    state->is_inside = true;
    state->collider = solid->collider;
    state->map = state->at_hand->map;
    state->clear = TW_MAX(state->clear, clear);
}

static tw_point corner_in_world(const sweep *state, const tw_solid *solid, uint32_t number)
{
    return advanced(tw_solid_corner(solid, number), state->at_hand->origin, 1);
}

static void meet_solid(void *context, const tw_solid *solid)
{
    sweep *state = context;
    bool is_line = tw_is_line(solid);
    bool holds_center = false;
    bool starts_on_edge = false;
    tw_point from = corner_in_world(state, solid, is_line ? 0 : solid->corner_count - 1);
    for (uint32_t i = is_line; i < solid->corner_count; i++) {
        tw_point to = corner_in_world(state, solid, i);
        meeting times;
        bool meets = meet_edge(state, from, to, &times);
        if (meets && times.enter < 0) {
            starts_on_edge = true;
            note_overlap(state, solid, times.part);
        } else if (meets && !state->is_inside && times.enter < state->first.enter) {
            state->first = times;
            state->collider = solid->collider;
            state->map = state->at_hand->map;
        }
        holds_center ^= tw_passes_right_of(from, to, state->center);
        from = to;
    }
    if (holds_center && !is_line && !starts_on_edge)
        note_overlap(state, solid, INFINITY);
}

/* Looks only as far as `share` of the motion. */
static sweep run_sweep(map_list maps, tw_box box, tw_point motion, double share)
{
    sweep state = {{box.x + box.width / 2, box.y + box.height / 2},
                   {fmax(box.width, LEAST_SIDE) / 2, fmax(box.height, LEAST_SIDE) / 2},
                   motion,
                   {1}};
    tw_point end = advanced((tw_point){box.x, box.y}, motion, share);
    tw_box passed = tw_box_union(box, (tw_box){end.x, end.y, box.width, box.height});
    for (size_t i = 0; i < maps.count; i++) {
        state.at_hand = &maps.items[i];
        tw_box in_map = tw_box_relative_to(state.at_hand->origin, tw_box_grown(passed, LEAST_SIDE));
        tw_each_solid(state.at_hand, tw_box_overlap(in_map, TW_EVERYWHERE), meet_solid, &state);
    }
    return state;
}

static tw_box moved_box(tw_box box, tw_point motion, double time)
{
    tw_point start = advanced((tw_point){box.x, box.y}, motion, time);
    return (tw_box){start.x, start.y, box.width, box.height};
}

/* How far the box must go that way to be free; more than `most` if that is not enough. */
static double distance_out(map_list maps, tw_box box, tw_point way, double most)
{
    double distance = 0;
    for (int i = 0; i < MOST_PUSHES && distance <= most; i++) {
        sweep state = run_sweep(maps, moved_box(box, way, distance), way, 0);
        if (!state.is_inside)
            return distance;
        distance += state.clear;
    }
    return INFINITY;
}

static void push_out(map_list maps, tw_box box, tw_hit *hit)
{
    static const tw_point ways[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    double shortest = INFINITY;
    for (size_t i = 0; i < TW_COUNT_OF(ways); i++) {
        double most = fmax(ways[i].x == 0 ? box.height : box.width, LEAST_SIDE);
        double distance = distance_out(maps, box, ways[i], most);
        if (distance < shortest) {
            shortest = distance;
            hit->normal = ways[i];
            hit->box = moved_box(box, ways[i], distance);
        }
    }
}

/* Against an upright or level edge, the box is put there exactly, without rounding errors. */
static tw_box box_at_contact(tw_box box, tw_point motion, const meeting *first)
{
    if (first->touch <= 0)
        return box;
    box = moved_box(box, motion, first->touch);
    if (first->normal.y == 0 && box.width >= LEAST_SIDE)
        box.x = first->normal.x > 0 ? first->plane : -first->plane - box.width;
    if (first->normal.x == 0 && box.height >= LEAST_SIDE)
        box.y = first->normal.y > 0 ? first->plane : -first->plane - box.height;
    return box;
}

static bool find_hit(map_list maps, tw_box box, tw_point motion, tw_hit *hit)
{
    *hit = (tw_hit){1, moved_box(box, motion, 1)};
    TW_CHECK(isfinite(box.x + box.y + box.width + box.height + motion.x + motion.y));
    sweep state = run_sweep(maps, box, motion, 1);
    if (state.is_inside) {
        *hit = (tw_hit){0, box, {0, 0}, true, state.collider, state.map};
        push_out(maps, box, hit);
        return true;
    }
    TW_CHECK(state.first.enter < 1);
    *hit = (tw_hit){fmax(state.first.touch, 0),
                    box_at_contact(box, motion, &state.first),
                    state.first.normal,
                    false,
                    state.collider,
                    state.map};
    return true;
}

bool tw_sweep_box_among(const tw_solid_map *maps, size_t count, tw_box box, tw_point motion,
                        tw_hit *hit)
{
    tw_hit unwanted;
    return find_hit((map_list){maps, maps ? count : 0}, box, motion, hit ? hit : &unwanted);
}

bool tw_sweep_box(const tw_project *project, const tw_map *map, const tw_solid_filter *filter,
                  tw_box box, tw_point motion, tw_hit *hit)
{
    return tw_sweep_box_among(&(tw_solid_map){project, map, filter}, 1, box, motion, hit);
}

static void note_side(tw_slide *slide, tw_point normal)
{
    bool is_level = fabs(normal.y) > fabs(normal.x) - 1e-9;
    slide->hits_floor |= is_level && normal.y < 0;
    slide->hits_ceiling |= is_level && normal.y > 0;
    slide->hits_left |= !is_level && normal.x > 0;
    slide->hits_right |= !is_level && normal.x < 0;
}

tw_slide tw_slide_box_among(const tw_solid_map *maps, size_t count, tw_box box, tw_point motion)
{
    tw_slide slide = {box};
    tw_point left = motion;
    for (int i = 0; i < MOST_SLIDES; i++) {
        tw_hit hit;
        bool is_hit = tw_sweep_box_among(maps, count, slide.box, left, &hit);
        slide.box = hit.box;
        slide.is_stuck = hit.starts_inside && dot(hit.normal, hit.normal) == 0;
        if (!is_hit || slide.is_stuck)
            break;
        /* A box that is pushed out of the floor as it jumps has not landed. */
        double inward = fmin(dot(left, hit.normal), 0);
        if (inward < 0)
            note_side(&slide, hit.normal);
        left = advanced((tw_point){0}, advanced(left, hit.normal, -inward), 1 - hit.time);
        /* In a sharp corner, sliding on would lead back out. */
        if (dot(left, motion) <= 0)
            break;
    }
    return slide;
}

tw_slide tw_slide_box(const tw_project *project, const tw_map *map, const tw_solid_filter *filter,
                      tw_box box, tw_point motion)
{
    return tw_slide_box_among(&(tw_solid_map){project, map, filter}, 1, box, motion);
}
