/* Shapes as the polygons that Godot's tiles can have. */
#ifndef TW_GODOT_WRITE_POLYGONS_H
#define TW_GODOT_WRITE_POLYGONS_H

#include <tileweave/map.h>

#include "base/arena.h"
#include "draw/affine.h"

typedef TW_LIST(tw_point_list) tw_godot_polygons;

/* Adds polygons that cover the shape and do not cross themselves. A line gets a thin one for each
 * of its segments. A shape without an area, such as a point, gets none. */
bool tw_godot_shape_polygons(tw_arena *arena, const tw_object *shape, const tw_affine *frame,
                             tw_godot_polygons *polygons);

/* Reads "0,0 16,0 8,16; ...". There are no outlines if the text is anything else. */
bool tw_godot_parse_outlines(tw_arena *arena, const char *text, const tw_affine *frame,
                             tw_godot_polygons *outlines);

/* Convex polygons that fill the outlines, of which an inner one is a hole. Neighbours share whole
 * edges, as those of a navigation mesh must. */
bool tw_godot_mesh_outlines(tw_arena *arena, const tw_godot_polygons *outlines,
                            tw_godot_polygons *mesh);

/* A mesh as a NavigationPolygon has it. Polygons that share a point name it by one index. */
typedef struct {
    tw_point_list vertices;
    TW_LIST(tw_int_list) polygons;
} tw_godot_mesh;

bool tw_godot_navigation_mesh(tw_arena *arena, const tw_godot_polygons *outlines,
                              tw_godot_mesh *mesh);

#endif
