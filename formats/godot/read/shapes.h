/* Godot's 2D shapes as objects. */
#ifndef TW_GODOT_SHAPES_H
#define TW_GODOT_SHAPES_H

#include "draw/affine.h"
#include "godot/files.h"

/* Gives the object the points of a PackedVector2Array, moved by `transform`. */
bool tw_godot_set_points(tw_godot_reader *reader, tw_object *object, tw_shape shape,
                         const tw_godot_value *points, const tw_affine *transform);

/* Gives the object a box, whose origin becomes its position and its pivot. */
void tw_godot_set_box(tw_object *object, tw_box box, const tw_affine *transform);

/* Adds the objects for a Shape2D, an OccluderPolygon2D or a NavigationPolygon, which may have
 * several outlines. `link` may be NULL. */
bool tw_godot_add_shapes(tw_godot_reader *reader, const tw_godot_value *link,
                         const tw_affine *transform, tw_object_list *objects);

/* Adds the polygons of a tile that are not solid as a property: "x,y x,y x,y; x,y ...". */
bool tw_godot_add_outlines(tw_godot_reader *reader, const tw_godot_value *link,
                           const tw_affine *transform, const char *name,
                           tw_property_list *properties);

/* Adds a point without a position yet. */
tw_object *tw_godot_add_object(tw_godot_reader *reader, tw_object_list *objects);

#endif
