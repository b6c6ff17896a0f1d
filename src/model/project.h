/* Making and copying projects. */
#ifndef TW_MODEL_PROJECT_H
#define TW_MODEL_PROJECT_H

#include "base/table.h"
#include "model/schema.h"

/* An empty project with an arena of its own. */
tw_project *tw_project_make(const tw_allocator *allocator);
tw_arena *tw_project_arena(tw_project *project);

/* The files that the caller named to make it, as against those that links led to. They decide its
 * project folders; see base/root.h. A copy has none. */
tw_string_list *tw_project_named_files(const tw_project *project);

/* The file that its classes and enums came from, if the load found that by itself; else NULL. Those
 * belong to the place where the maps lie, not to the maps. A copy has none. */
const char **tw_project_found_types(const tw_project *project);

/* Whether it is one level of a project, or some of its worlds, so that the original may hold more.
 */
bool tw_project_is_partial(const tw_project *project);
bool tw_project_mark_partial(tw_project *project);

/* A copy that may be changed freely, with two exceptions that it shares with the original and so
 * must replace rather than write to: cells, and the bytes of embedded images. Strings and extras
 * are shared too, so the original must outlive it. */
tw_project *tw_project_copy(const tw_project *project, const tw_allocator *allocator);

/* A copy of a struct and all that it owns, in the same project: links stay as they are. */
void *tw_duplicate(tw_arena *arena, const tw_type *type, const void *original);

/* A new map with an empty numbering, added to the project's list. */
tw_map *tw_project_add_map(tw_project *project);

/* A new tileset without tiles, added likewise. `name` is copied; NULL is a failed allocation. */
tw_tileset *tw_project_add_tileset(tw_project *project, const char *name, int32_t tile_width,
                                   int32_t tile_height);

/* A new layer with the map's grid and size. The caller adds it to a list. */
tw_layer *tw_layer_new(tw_arena *arena, const tw_map *map, tw_layer_kind kind);

/* The same with the settings of a definition. The caller sets its width and height. */
tw_layer *tw_layer_from_definition(tw_arena *arena, const tw_map *map, tw_layer_def *definition);

/* Gives an object the class, shape, size and pivot of an entity's definition. */
void tw_make_entity(tw_object *object, tw_class *definition);

/* The first item of a list of pointers to `type` that has this name, or NULL. */
#define TW_FIND_NAMED(type, list, wanted)                                                          \
    ((type *)tw_find_named((list).items, (list).count, offsetof(type, name), wanted))
void *tw_find_named(const void *items, uint32_t count, size_t name_offset, const char *name);

/* Adds to `used` the address of each tileset that a map lists. */
bool tw_index_used_tilesets(tw_arena *arena, const tw_project *project, tw_table *used);

/* Maps the address of each map that is in a world to that world. */
bool tw_index_worlds(tw_arena *arena, const tw_project *project, tw_table *worlds);

/* A uid that nothing in the project has yet. */
int32_t tw_take_uid(tw_project *project);

#endif
