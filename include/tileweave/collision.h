/* What a game collides with: shapes, solid cells, and a box that moves among them.
 *
 *     tw_slide moved = tw_slide_box(project, map, NULL, hero, step);
 *     hero = moved.box;
 *     may_jump = moved.hits_floor;
 *
 * As in query.h, positions are pixels of the map that count the offsets of layers but not parallax,
 * hidden layers count too, and `layer` may be a group, or NULL for the whole map. Only
 * tw_solids_new allocates or fails.
 */
#ifndef TILEWEAVE_COLLISION_H
#define TILEWEAVE_COLLISION_H

#include <tileweave/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shapes. Those of a tile are flipped, turned and scaled as the tile is drawn. */

/* A point (x, y) of the shape, counted from the shape's own position like its `points`, lies in
 * the map at origin + x * right + y * down. */
typedef struct tw_collider {
    const tw_object *shape; /* NULL only for a solid cell, which a tw_solid_filter may give. */
    const tw_layer *layer;
    tw_tile_ref tile;
    tw_point origin, right, down;
    const tw_object *object; /* On an object layer: the tile object, or else `shape` itself. */
    tw_cell_position cell;   /* On any other layer. */
    uint32_t value;          /* Of a solid cell of a value layer. */
} tw_collider;

/* Calls `visit` with each shape of the tiles on tile layers that touch `box`, bottom layer first.
 * It gives no objects, as those are often triggers and spawn areas. */
TW_API void tw_each_collider(const tw_map *map, const tw_layer *layer, tw_box box,
                             void (*visit)(void *user, const tw_collider *collider), void *user);

/* The topmost of those shapes that holds the pixel, or NULL. It may overhang its tile by up to a
 * cell. Points and polylines hold nothing. */
TW_API const tw_object *tw_shape_at(const tw_map *map, const tw_layer *layer, tw_point pixel);

/* The same for object layers: each shape whose bounds touch `box`. A tile object gives the shapes
 * of its tile, if it has any. A text gives none, and any other object or entity gives itself. */
TW_API void tw_each_object_collider(const tw_map *map, const tw_layer *layer, tw_box box,
                                    void (*visit)(void *user, const tw_collider *collider),
                                    void *user);

/* The last object with such a shape that holds the pixel, or NULL. */
TW_API const tw_object *tw_object_at(const tw_map *map, const tw_layer *layer, tw_point pixel);

/* Calls `visit` with each object whose bounds touch `box`, bottom layer first. The bounds are those
 * of a tile object's whole tile, with or without shapes, and else of the object itself. */
TW_API void tw_each_object(const tw_map *map, const tw_layer *layer, tw_box box,
                           void (*visit)(void *user, const tw_object *object, tw_box bounds),
                           void *user);

/* Stores the first `room` corners of the collider's shape, in the map, and returns how many there
 * are in all. An ellipse has 32 and a capsule 34. A flipped shape winds the other way. */
TW_API size_t tw_collider_points(const tw_collider *collider, tw_point *points, size_t room);

/* Collision by type, as in RPG Map Editor. The type is the property "collision_type" of a tile or
 * else of its brush: one of these numbers, or its name in any case. */
typedef enum {
    TW_COLLISION_PASSABLE, /* Also where the property is absent. */
    TW_COLLISION_BLOCK,
    TW_COLLISION_WALL,   /* Solid for a quarter of a cell along the borders of its area. */
    TW_COLLISION_FENCE,  /* Solid, but for the quarter at an open left or right end. */
    TW_COLLISION_OVERLAY /* Leaves it to the layers below. */
} tw_collision;

/* The type that makes the pixel solid, or TW_COLLISION_PASSABLE. Of the layers of class "Ground",
 * the topmost with a tile there that is no overlay decides. */
TW_API tw_collision tw_collision_at(const tw_project *project, const tw_map *map, tw_point pixel);

/* What is solid */

/* What the designer called a value of a value layer, such as "ladder", or "". */
TW_API const char *tw_value_name(const tw_layer *layer, uint32_t value);

enum {
    TW_SOLID_VALUES = 1,   /* Cells of value layers, such as an IntGrid, but not fog. */
    TW_SOLID_TILES = 2,    /* The whole cell of a tile, whatever its shapes. */
    TW_SOLID_SHAPES = 4,   /* What tw_each_collider gives. */
    TW_SOLID_TYPES = 8,    /* Where tw_collision_at finds a block, wall or fence. */
    TW_SOLID_OBJECTS = 16, /* What tw_each_object_collider gives. */
    TW_SOLID_SIDES = 32    /* RPG Maker's passage flags: a tile's property "blockedSides". */
};

/* Zero is the default in every field, and NULL stands for all defaults. */
typedef struct {
    const tw_layer *layer;
    /* Any of the TW_SOLID bits. By default values, shapes, types and sides; or, with a `property`,
     * tiles. */
    uint32_t kinds;
    /* An object layer or group whose objects count too, whatever `layer` and `kinds` say. So do
     * those of `layer`, if it is an object layer. */
    const tw_layer *object_layer;

    /* Each of these narrows what counts. */
    const uint32_t *values; /* Only these values; ends with 0. */
    /* Only tiles and objects for which this property is true or not 0, or tiles with this tag. */
    const char *property;
    bool (*is_solid)(void *user, const tw_collider *collider);
    void *user;
} tw_solid_filter;

/* Moving a box. To touch is not to overlap, so a box moves freely along or away from what it
 * touches. An overlap of up to TW_CONTACT_DEPTH pixels counts as touching. */

#define TW_CONTACT_DEPTH (1.0 / 1024)

typedef struct {
    double time;     /* The share of the motion before the hit, from 0 to 1. */
    tw_box box;      /* Where the box is then. */
    tw_point normal; /* Of length 1, away from what was hit. */
    /* The box overlaps `collider` from the start, so `time` is 0. If a push up, down, left or right
     * by at most its own size frees it, `normal` is the way of the shortest and `box` its end.
     * Else `normal` is zero. */
    bool starts_inside;
    tw_collider collider;
    const tw_map *map; /* The one that `collider` lies in. */
} tw_hit;

/* Whether the box hits something solid on its way, however long that is. `hit` may be NULL; with no
 * hit it gets the time 1 and the end of the way. `project` gives the defaults of properties, and
 * types need it. */
TW_API bool tw_sweep_box(const tw_project *project, const tw_map *map,
                         const tw_solid_filter *filter, tw_box box, tw_point motion, tw_hit *hit);

typedef struct {
    tw_box box;
    /* A slope of up to 45 degrees is a floor or a ceiling. */
    bool hits_floor, hits_ceiling, hits_left, hits_right;
    bool is_stuck; /* It starts too deep inside something to be pushed out, and has not moved. */
} tw_slide;

/* Moves the box as far as it can go, sliding along what it hits. */
TW_API tw_slide tw_slide_box(const tw_project *project, const tw_map *map,
                             const tw_solid_filter *filter, tw_box box, tw_point motion);

/* One of several maps that a box moves among, such as the loaded levels of a world. */
typedef struct {
    const tw_project *project;
    const tw_map *map;
    const tw_solid_filter *filter; /* May be NULL. */
    tw_point origin;               /* Where the map's pixel (0, 0) lies in the world. */
} tw_solid_map;

/* The same two calls for several maps, whose solids join across their borders. Boxes are in the
 * world, and colliders in their own maps. */
TW_API bool tw_sweep_box_among(const tw_solid_map *maps, size_t count, tw_box box, tw_point motion,
                               tw_hit *hit);
TW_API tw_slide tw_slide_box_among(const tw_solid_map *maps, size_t count, tw_box box,
                                   tw_point motion);

/* For a physics engine */

/* A closed loop that never meets itself, with no three points in line and the first not repeated.
 * With y down, what is solid lies to its right: it runs clockwise, or the other way for a hole. */
typedef struct {
    tw_point_list points;
    bool is_hole;
} tw_outline;

typedef TW_LIST(tw_box) tw_box_list;
typedef TW_LIST(tw_outline) tw_outline_list;
typedef TW_LIST(tw_collider) tw_collider_list;

/* Solid cells, and shapes that are upright rectangles, merged across layers and given in two forms.
 * Take `boxes` or `outlines`, and `shapes` too. The map must outlive it. */
typedef struct tw_solids {
    /* They do not overlap. They are placed like objects, so on an isometric or oblique map
     * tw_object_pixel gives their corners. Staggered and hexagonal cells are only in `outlines`. */
    tw_box_list boxes;
    tw_outline_list outlines; /* Areas that touch only at a corner have one each. */
    tw_collider_list shapes;  /* All that is not merged, such as slopes. */
} tw_solids;

TW_API tw_solids *tw_solids_new(const tw_project *project, const tw_map *map,
                                const tw_solid_filter *filter, const tw_options *options,
                                tw_error *error);
TW_API void tw_solids_free(tw_solids *solids);

#ifdef __cplusplus
}
#endif

#endif
