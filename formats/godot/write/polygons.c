#include "godot/write/polygons.h"

#include <string.h>

#include "base/hash.h"
#include "base/table.h"
#include "draw/pen.h"
#include "model/geometry.h"

enum {
    ARC_STEPS = 4,     /* In a quarter of an ellipse. */
    MOST_POINTS = 128, /* Beyond these, outlines are taken as they are: cutting takes cubic time. */
    MOST_LEVELS = 512,
    GRAINS = 1024 /* Points are rounded to this part of a pixel, which a float holds exactly. */
};

#define LINE_WIDTH 1.0

static double snap(double value)
{
    return round(fmax(fmin(value, TW_FARTHEST), -TW_FARTHEST) * GRAINS) / GRAINS;
}

static bool add_point(tw_arena *arena, tw_point_list *points, tw_point point)
{
    point = (tw_point){snap(point.x), snap(point.y)};
    return (points->count && tw_is_same_point(point, points->items[points->count - 1])) ||
           TW_PUSH(arena, *points, point);
}

static tw_point corner(const tw_point_list *polygon, uint32_t index)
{
    return polygon->items[index % polygon->count];
}

/* Positive if the way from `a` over `b` to `c` turns clockwise, and 0 if it is straight. */
static double turn(tw_point a, tw_point b, tw_point c)
{
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

static double turn_at(const tw_point_list *polygon, uint32_t index)
{
    return turn(corner(polygon, index + polygon->count - 1), corner(polygon, index),
                corner(polygon, index + 1));
}

/* Godot fails to divide a polygon that has repeated points or spikes. */
static void drop_straight_corners(tw_point_list *polygon)
{
    for (uint32_t i = 0; polygon->count >= 3 && i < polygon->count;) {
        if (turn_at(polygon, i) != 0) {
            i++;
            continue;
        }
        memmove(polygon->items + i, polygon->items + i + 1,
                (--polygon->count - i) * sizeof *polygon->items);
        i = i > 0 && i < polygon->count ? i - 1 : 0;
    }
}

/* Cutting into trapezoids */

typedef struct {
    tw_point top, bottom;
} edge;

typedef TW_LIST(edge) edge_list;
typedef TW_LIST(double) number_list;

static bool list_edges(tw_arena *arena, const tw_godot_polygons *outlines, edge_list *edges)
{
    for (uint32_t i = 0; i < outlines->count; i++) {
        for (uint32_t k = 0; k < outlines->items[i].count; k++) {
            tw_point a = corner(&outlines->items[i], k);
            tw_point b = corner(&outlines->items[i], k + 1);
            TW_CHECK(TW_PUSH(arena, *edges, (a.y < b.y ? (edge){a, b} : (edge){b, a})));
        }
    }
    return true;
}

/* Whether they cross or touch, and at which height. Parallel edges do neither. */
static bool meet(edge a, edge b, double *y)
{
    double from = turn(b.top, b.bottom, a.top);
    double to = turn(b.top, b.bottom, a.bottom);
    TW_CHECK(from != to && from * to <= 0 &&
             turn(a.top, a.bottom, b.top) * turn(a.top, a.bottom, b.bottom) <= 0);
    *y = snap(a.top.y + (a.bottom.y - a.top.y) * from / (from - to));
    return true;
}

static double x_at(edge line, double y)
{
    return snap(line.top.x +
                (line.bottom.x - line.top.x) * (y - line.top.y) / (line.bottom.y - line.top.y));
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int compare_middles(const void *first, const void *second)
{
    const edge *a = first;
    const edge *b = second;
    return compare_numbers(&(double){a->top.x + a->bottom.x}, &(double){b->top.x + b->bottom.x});
}

/* Every height at which an edge ends or meets another, from the top. */
static bool list_levels(tw_arena *arena, const edge_list *edges, number_list *levels)
{
    for (uint32_t i = 0; i < edges->count; i++) {
        TW_CHECK(TW_PUSH(arena, *levels, edges->items[i].top.y) &&
                 TW_PUSH(arena, *levels, edges->items[i].bottom.y));
        double y = 0;
        for (uint32_t k = 0; k < i; k++)
            TW_CHECK(!meet(edges->items[i], edges->items[k], &y) || TW_PUSH(arena, *levels, y));
    }
    TW_SORT(*levels, compare_numbers);
    return true;
}

/* Goes from one end of a trapezoid's top or bottom to the other, by way of each point at which a
 * neighbour's may end. */
static bool add_side(tw_arena *arena, const edge_list *edges, tw_point from, tw_point to,
                     tw_point_list *piece)
{
    double direction = from.x < to.x ? 1 : -1;
    for (double x = from.x; x != to.x;) {
        TW_CHECK(add_point(arena, piece, (tw_point){x, from.y}));
        double next = to.x;
        for (uint32_t i = 0; i < edges->count; i++) {
            edge line = edges->items[i];
            if (line.top.y > from.y || line.bottom.y < from.y || line.top.y == line.bottom.y)
                continue;
            double other = x_at(line, from.y);
            next = (other - x) * direction > 0 && (next - other) * direction > 0 ? other : next;
        }
        x = next;
    }
    return add_point(arena, piece, to);
}

static bool cut_band(tw_arena *arena, const edge_list *edges, double top, double bottom,
                     edge_list *band, tw_godot_polygons *pieces)
{
    band->count = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        edge line = edges->items[i];
        if (line.top.y <= top && line.bottom.y >= bottom)
            TW_CHECK(TW_PUSH(arena, *band,
                             ((edge){{x_at(line, top), top}, {x_at(line, bottom), bottom}})));
    }
    TW_SORT(*band, compare_middles);
    for (uint32_t i = 0; i + 1 < band->count; i += 2) {
        edge left = band->items[i];
        edge right = band->items[i + 1];
        /* Where two edges meet, rounding may have put them past each other. */
        right.top.x = fmax(right.top.x, left.top.x);
        right.bottom.x = fmax(right.bottom.x, left.bottom.x);
        tw_point_list piece = {0};
        TW_CHECK(add_side(arena, edges, left.top, right.top, &piece) &&
                 add_side(arena, edges, right.bottom, left.bottom, &piece) &&
                 (piece.count < 3 || TW_PUSH(arena, *pieces, piece)));
    }
    return true;
}

static bool cut_into_trapezoids(tw_arena *arena, const tw_godot_polygons *outlines,
                                const edge_list *edges, tw_godot_polygons *pieces)
{
    number_list levels = {0};
    edge_list band = {0};
    TW_CHECK(list_levels(arena, edges, &levels));
    if (levels.count > MOST_LEVELS) {
        *pieces = *outlines;
        return true;
    }
    for (uint32_t i = 1; i < levels.count; i++)
        TW_CHECK(levels.items[i - 1] == levels.items[i] ||
                 cut_band(arena, edges, levels.items[i - 1], levels.items[i], &band, pieces));
    return true;
}

/* `edges` are those of one outline, in their order. */
static bool crosses_itself(const edge_list *edges)
{
    double y = 0;
    for (uint32_t i = 2; i < edges->count; i++) {
        for (uint32_t k = i + 1 == edges->count; k + 1 < i; k++) {
            if (meet(edges->items[i], edges->items[k], &y))
                return true;
        }
    }
    return false;
}

static bool is_convex(const tw_point_list *polygon)
{
    bool turns_left = false;
    bool turns_right = false;
    for (uint32_t i = 0; i < polygon->count; i++) {
        turns_left |= turn_at(polygon, i) < 0;
        turns_right |= turn_at(polygon, i) > 0;
    }
    return turns_left != turns_right;
}

bool tw_godot_mesh_outlines(tw_arena *arena, const tw_godot_polygons *outlines,
                            tw_godot_polygons *mesh)
{
    edge_list edges = {0};
    TW_CHECK(list_edges(arena, outlines, &edges));
    if (edges.count <= MOST_POINTS &&
        (outlines->count != 1 || !is_convex(outlines->items) || crosses_itself(&edges)))
        return cut_into_trapezoids(arena, outlines, &edges, mesh);
    *mesh = *outlines;
    return true;
}

/* Shapes */

static bool add_polygon(tw_arena *arena, tw_point_list outline, tw_godot_polygons *polygons)
{
    drop_straight_corners(&outline);
    tw_godot_polygons whole = {&outline, outline.count >= 3};
    tw_godot_polygons cut = {0};
    edge_list edges = {0};
    TW_CHECK(list_edges(arena, &whole, &edges));
    bool is_cut = edges.count <= MOST_POINTS && crosses_itself(&edges);
    TW_CHECK(!is_cut || cut_into_trapezoids(arena, &whole, &edges, &cut));
    const tw_godot_polygons *pieces = is_cut ? &cut : &whole;
    for (uint32_t i = 0; i < pieces->count; i++) {
        drop_straight_corners(&pieces->items[i]);
        TW_CHECK(pieces->items[i].count < 3 || TW_PUSH(arena, *polygons, pieces->items[i]));
    }
    return true;
}

static bool add_segments(tw_arena *arena, const tw_point_list *line, tw_godot_polygons *polygons)
{
    for (uint32_t i = 1; i < line->count; i++) {
        tw_point a = line->items[i - 1];
        tw_point b = line->items[i];
        double scale = LINE_WIDTH / hypot(b.x - a.x, b.y - a.y);
        tw_affine along = {{b.x - a.x, b.y - a.y}, {(a.y - b.y) * scale, (b.x - a.x) * scale}, a};
        tw_point corners[4];
        tw_move_corners(&along, (tw_box){0, -0.5, 1, 1}, corners);
        tw_point_list outline = {0};
        for (size_t k = 0; k < TW_COUNT_OF(corners); k++)
            TW_CHECK(add_point(arena, &outline, corners[k]));
        TW_CHECK(add_polygon(arena, outline, polygons));
    }
    return true;
}

/* A rectangle, an ellipse and a capsule are boxes whose corners are more or less round. */
static bool trace_box(tw_arena *arena, const tw_object *shape, const tw_affine *frame,
                      tw_point_list *outline)
{
    tw_box box = tw_object_box(shape);
    tw_point half = {box.width / 2, box.height / 2};
    double end = shape->shape == TW_SHAPE_CAPSULE ? fmin(half.x, half.y) : 0;
    tw_point radius = shape->shape == TW_SHAPE_ELLIPSE ? half : (tw_point){end, end};
    for (int quarter = 0; quarter < 4; quarter++) {
        tw_point center = {box.x + (quarter % 3 ? box.width - radius.x : radius.x),
                           box.y + (quarter / 2 ? box.height - radius.y : radius.y)};
        for (int step = 0; step <= ARC_STEPS; step++) {
            double angle = (quarter + (double)step / ARC_STEPS) * M_PI / 2;
            tw_point at = {center.x - radius.x * cos(angle), center.y - radius.y * sin(angle)};
            TW_CHECK(add_point(arena, outline, tw_move(frame, at)));
        }
    }
    return true;
}

bool tw_godot_shape_polygons(tw_arena *arena, const tw_object *shape, const tw_affine *frame,
                             tw_godot_polygons *polygons)
{
    tw_point_list outline = {0};
    if (shape->shape == TW_SHAPE_POINT || shape->shape == TW_SHAPE_TEXT)
        return true;
    if (shape->shape != TW_SHAPE_POLYGON && shape->shape != TW_SHAPE_POLYLINE)
        return trace_box(arena, shape, frame, &outline) && add_polygon(arena, outline, polygons);
    for (uint32_t i = 0; i < shape->points.count; i++)
        TW_CHECK(add_point(arena, &outline, tw_move(frame, shape->points.items[i])));
    return shape->shape == TW_SHAPE_POLYGON ? add_polygon(arena, outline, polygons)
                                            : add_segments(arena, &outline, polygons);
}

static bool scan_point(const char **text, tw_point *point)
{
    char *end = NULL;
    point->x = strtod(*text, &end);
    TW_CHECK(end != *text && *end == ',');
    const char *second = end + 1;
    point->y = strtod(second, &end);
    TW_CHECK(end != second && isfinite(point->x) && isfinite(point->y));
    *text = end + strspn(end, " \t\r\n");
    return true;
}

bool tw_godot_parse_outlines(tw_arena *arena, const char *text, const tw_affine *frame,
                             tw_godot_polygons *outlines)
{
    for (bool has_more = true; has_more; has_more = *text++ == ';') {
        tw_point_list outline = {0};
        for (tw_point point; scan_point(&text, &point);)
            TW_CHECK(add_point(arena, &outline, tw_move(frame, point)));
        TW_CHECK(TW_PUSH(arena, *outlines, outline));
        if (outline.count < 2 || (*text && *text != ';')) {
            outlines->count = 0;
            break;
        }
    }
    return true;
}

bool tw_godot_navigation_mesh(tw_arena *arena, const tw_godot_polygons *outlines,
                              tw_godot_mesh *mesh)
{
    tw_godot_polygons convex = {0};
    tw_table indices = {0};
    TW_CHECK(tw_godot_mesh_outlines(arena, outlines, &convex));
    for (uint32_t i = 0; i < convex.count; i++) {
        tw_int_list polygon = {0};
        for (uint32_t k = 0; k < convex.items[i].count; k++) {
            tw_point at = convex.items[i].items[k];
            uint64_t key = tw_hash_double(tw_hash_double(TW_HASH_START, at.x + 0.0), at.y + 0.0);
            int32_t *place = tw_table_entry_number(arena, &indices, key, sizeof *place);
            TW_CHECK(place && (*place || TW_PUSH(arena, mesh->vertices, at)));
            *place = *place ? *place : (int32_t)mesh->vertices.count;
            TW_CHECK(TW_PUSH(arena, polygon, *place - 1));
        }
        TW_CHECK(TW_PUSH(arena, mesh->polygons, polygon));
    }
    return true;
}
