/* Writing maps as scenes. All nodes of a save are named before any is put, so that a reference can
 * lead to a node that comes later, or to one in another scene. */
#ifndef TW_GODOT_WRITE_SCENE_H
#define TW_GODOT_WRITE_SCENE_H

#include "draw/affine.h"
#include "godot/write/project.h"
#include "godot/write/text.h"
#include "godot/write/tile_set.h"

/* What the scenes of one save share. It must stay where it is. */
typedef struct {
    tw_writer *writer;
    tw_job *job;
    tw_arena *scratch;
    tw_godot_project project;
    tw_godot_tile_sets tile_sets;
    tw_table classes;      /* For tw_indexed_class. */
    tw_table class_scenes; /* The res:// path of each, by the name of its class. */
    tw_table named_scenes; /* The same by the text of a property; "" if that names no scene. */
    tw_table nodes;        /* By the address of their layer or object. */
    tw_table nodes_by_iid;
} tw_godot_save;

typedef struct tw_godot_scene tw_godot_scene;

/* A node's place in its scene. */
typedef struct tw_godot_place {
    const tw_godot_scene *scene;
    const struct tw_godot_place *parent; /* NULL for the root. */
    const char *name;
    const char *path; /* From the root, which is ".". */
    unsigned depth;
    unsigned last_number; /* The last that was put after this name for a sibling. */
} tw_godot_place;

/* It must stay where it is. */
struct tw_godot_scene {
    tw_godot_save *save;
    const tw_map *map; /* NULL for a scene that places maps. */
    const char *path;
    const tw_godot_place *root;
    /* The three parts of the file, which the functions below add to. Resources get numbers as their
     * ids, after `id_start`. */
    tw_godot_text externals, internals, nodes;
    const char *id_start;
    unsigned last_id;

    tw_table places; /* By path. */
    tw_table objects_by_id;
    tw_table resource_ids;
    const tw_godot_place *current; /* The node that is being put. */
    const tw_layer *layer;         /* Its layer, or NULL. */
};

/* write.c */

/* Finds the project and the scenes of classes. It leaves tw_godot_write_tile_sets to the caller. */
bool tw_godot_begin_save(tw_writer *writer, tw_godot_save *save);

/* scene.c */

/* Call tw_godot_free_scene even if this fails. */
bool tw_godot_begin_scene(tw_godot_save *save, const tw_map *map, const char *path,
                          tw_godot_scene *scene);
void tw_godot_free_scene(tw_godot_scene *scene);
bool tw_godot_save_scene(tw_godot_scene *scene);

/* A place for a new child, with a valid name like `wanted` that no sibling has. For a scene that is
 * there already, first add a place for each of its nodes. */
tw_godot_place *tw_godot_add_place(tw_godot_scene *scene, const tw_godot_place *parent,
                                   const char *wanted);

/* Starts a node in `nodes`. The caller may add attributes, and ends the heading. `type` is NULL for
 * an instance of the scene with the res:// path `link`. */
void tw_godot_begin_node(tw_godot_scene *scene, const tw_godot_place *place, const char *type,
                         const char *link);

/* Puts the whole heading of a new child that is named after its type. */
const tw_godot_place *tw_godot_put_child(tw_godot_scene *scene, const tw_godot_place *parent,
                                         const char *type);

/* The id of an ext_resource, which is added if it is new. It fails outside the project. */
const char *tw_godot_use_file(tw_godot_scene *scene, const char *type, const char *path);

/* The id of the sub_resource that `key` stands for. If `*is_new`, its heading has been put in
 * `internals`, and the caller puts its values there. With a NULL key it is always new. */
const char *tw_godot_use_resource(tw_godot_scene *scene, const char *type, const char *key,
                                  bool *is_new);

/* These put a line of the current node. */
void tw_godot_set_link(tw_godot_scene *scene, const char *key, const char *kind, const char *id);
void tw_godot_set_vector(tw_godot_scene *scene, const char *key, tw_point value, tw_point usual);
void tw_godot_set_transform(tw_godot_scene *scene, const tw_affine *transform);
void tw_godot_set_edges(tw_godot_scene *scene, tw_box box); /* Of a Control. */
void tw_godot_set(tw_godot_scene *scene, const char *key, const char *spelling);

/* Reports at the current layer. */
void tw_godot_report(const tw_godot_scene *scene, tw_note_kind kind, tw_feature feature,
                     size_t count, const char *message);

/* layer_nodes.c */

/* Gives places to a layer and to all that is in it, and then puts their nodes. A tile layer needs
 * the save's tile sets. */
bool tw_godot_name_layer(tw_godot_scene *scene, const tw_godot_place *parent,
                         const tw_layer *layer);
bool tw_godot_put_layer(tw_godot_scene *scene, const tw_layer *layer);

/* The same for the scene's map, with its root. */
bool tw_godot_name_map(tw_godot_scene *scene);
bool tw_godot_put_map(tw_godot_scene *scene);

/* object_nodes.c */

/* The same for one object. Its position is put as the pixel that it has in its layer. */
bool tw_godot_name_object(tw_godot_scene *scene, const tw_godot_place *parent,
                          const tw_object *object);
bool tw_godot_put_object(tw_godot_scene *scene, const tw_object *object);

/* shape_nodes.c */

/* The corners of an object's shape, from its position and before its rotation. `map` gives the
 * projection, and may be NULL. */
bool tw_godot_outline(tw_arena *arena, const tw_map *map, const tw_object *object,
                      tw_point_list *points);

/* Puts the object's shape as a child of an area or a body. `frame` leads from the object's own
 * pixels to that node's. */
bool tw_godot_put_shape_node(tw_godot_scene *scene, const tw_godot_place *body, const tw_map *map,
                             const tw_object *object, const tw_affine *frame);

/* Puts the values that give a node of that type the object's shape, if it is a type that has one.
 */
bool tw_godot_set_shape(tw_godot_scene *scene, const char *type, const tw_object *object);

/* sprite_nodes.c */

/* "Sprite2D" or "AnimatedSprite2D", or NULL if the object has no picture that Godot can load. */
const char *tw_godot_sprite_type(const tw_object *object);

/* Puts the values of such a node. `frame` leads from the object's own pixels to its parent's. */
bool tw_godot_set_sprite(tw_godot_scene *scene, const tw_object *object, const tw_affine *frame);

/* Puts the collision shapes of the object's tile. They go in a new StaticBody2D below `parent` if
 * that is the sprite, and else straight into it. */
bool tw_godot_put_tile_collision(tw_godot_scene *scene, const tw_godot_place *parent,
                                 const tw_object *object, bool is_sprite);

/* metadata.c */

typedef struct {
    const char *name; /* That which the node should have had, or "". */
    const char *class_name, *iid;
    tw_property_list properties; /* With the defaults of the class. */
    const tw_extra *extras;
} tw_godot_description;

/* Ends the heading of the current node, with the groups that the properties list. */
void tw_godot_end_node_heading(tw_godot_scene *scene, const tw_property_list *properties);

bool tw_godot_put_metadata(tw_godot_scene *scene, const tw_godot_description *description);

/* Puts the properties of an instance as its values too, which sets its exported variables. */
bool tw_godot_put_exported_values(tw_godot_scene *scene, const tw_property_list *properties);

/* The `put_link` of a scene's nodes. */
void tw_godot_put_link(tw_godot_text *text, const tw_property *value);

/* Whether there is a property of that name that is not false, zero or empty. */
bool tw_godot_is_on(const tw_property_list *properties, const char *name);

/* With _ for each character that Godot allows in no node's name. NULL stays NULL. */
const char *tw_godot_valid_name(tw_arena *arena, const char *wanted);

#endif
