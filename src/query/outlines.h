/* Merging rectangles, and joining edges into outlines. */
#ifndef TW_QUERY_OUTLINES_H
#define TW_QUERY_OUTLINES_H

#include <tileweave/collision.h>

#include "base/arena.h"

/* Sides, not a size, so that neighbours have the very same numbers. */
typedef struct {
    double left, top, right, bottom;
} tw_sides;

/* What is solid lies to its right. */
typedef struct {
    tw_point from, to;
} tw_edge;

typedef TW_LIST(tw_sides) tw_sides_list;
typedef TW_LIST(tw_edge) tw_edge_list;

/* In reading order. */
static inline int tw_compare_points(tw_point a, tw_point b)
{
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

/* rectangles.c */

/* Covers the same area with rectangles that do not overlap, each as wide and then as tall as it can
 * be. So a floor has no seams. It reorders `given`. */
bool tw_merge_rectangles(tw_arena *arena, tw_sides_list given, tw_sides_list *merged);

/* Adds the edges around such rectangles. */
bool tw_add_border_edges(tw_arena *arena, tw_sides_list merged, tw_edge_list *edges);

/* outlines.c */

/* Drops each two edges that are each other's reverse, as they lie between two solid cells. */
void tw_drop_inner_edges(tw_edge_list *edges);

/* As many edges must leave each point as reach it. It reorders them. */
bool tw_trace_outlines(tw_arena *arena, tw_arena *scratch, tw_edge_list edges,
                       tw_outline_list *outlines);

#endif
