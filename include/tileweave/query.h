/* Asking a map what a game needs to know. Nothing here allocates, fails or changes anything.
 *
 * A `pixel` is a position in the map, with y down. Queries count the offsets of layers and their
 * groups, but not parallax, and they see hidden layers too.
 */
#ifndef TILEWEAVE_QUERY_H
#define TILEWEAVE_QUERY_H

#include <tileweave/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Layers and objects. Groups are searched too, bottom first. */

/* The first of that name, or NULL. */
TW_API tw_layer *tw_find_layer(const tw_map *map, const char *name);
TW_API tw_object *tw_find_object(const tw_map *map, const char *name);

/* A match has all that is given here. NULL or 0 stands for any. */
typedef struct {
    const char *name;
    const char *class_name; /* An object without one has its tile's. */
    const char *iid;
    uint32_t id;
} tw_filter;

/* Stores the first `room` matches in `found`, and returns how many there are in all. `found` may
 * be NULL, to count them. */
TW_API size_t tw_find_layers(const tw_map *map, tw_filter filter, tw_layer **found, size_t room);
TW_API size_t tw_find_objects(const tw_map *map, tw_filter filter, tw_object **found, size_t room);

/* Properties. Like tw_object_property, each gives the owner's own property of that name, else the
 * default of its class, else NULL. The owner may be NULL, so calls can be nested. The result is
 * const, as many may share a default. */

TW_API const tw_property *tw_map_property(const tw_project *project, const tw_map *map,
                                          const char *name);
TW_API const tw_property *tw_layer_property(const tw_project *project, const tw_layer *layer,
                                            const char *name);
TW_API const tw_property *tw_tileset_property(const tw_project *project, const tw_tileset *tileset,
                                              const char *name);
TW_API const tw_property *tw_tile_property(const tw_project *project, tw_tile_ref tile,
                                           const char *name);
TW_API const tw_property *tw_member_property(const tw_project *project, const tw_property *value,
                                             const char *name);

/* All that tw_object_property finds, each name once: the object's own, then those that its
 * template, its tile and its class add. Stores the first `room`, and returns how many there are. */
TW_API size_t tw_object_properties(const tw_project *project, const tw_object *object,
                                   const tw_property **found, size_t room);

/* The .tiled-project or list of object types that the load found by itself, or "". */
TW_API const char *tw_found_tiled_project(const tw_project *project);

/* The value, or `fallback` if the property is NULL, null or of another type. An int serves as a
 * float, a whole float as an int, and a file's path as a string. */
TW_API int64_t tw_as_int(const tw_property *property, int64_t fallback);
TW_API double tw_as_float(const tw_property *property, double fallback);
TW_API bool tw_as_bool(const tw_property *property, bool fallback);
TW_API const char *tw_as_string(const tw_property *property, const char *fallback);
TW_API tw_color tw_as_color(const tw_property *property, tw_color fallback);
TW_API tw_point tw_as_point(const tw_property *property, tw_point fallback);

/* The object that a property of something in `map` refers to, or NULL. `target_map` may be NULL; it
 * gets the map that the object lies in. */
TW_API tw_object *tw_find_target(const tw_project *project, const tw_map *map,
                                 const tw_property *property, tw_map **target_map);

/* World units: y is up, the map's bottom left is the origin, and a cell has `cell_size`. */

TW_API tw_point tw_pixel_to_units(const tw_map *map, tw_point cell_size, tw_point pixel);
TW_API tw_point tw_units_to_pixel(const tw_map *map, tw_point cell_size, tw_point units);

/* Positions. `layer` may be a group, or NULL for the whole map: then the topmost layer that has
 * something there answers. */

/* The layer's offset with those of its groups. */
TW_API tw_point tw_layer_offset(const tw_map *map, const tw_layer *layer);

/* The topmost tile, placed or not, whose cell has the pixel. All zero for none. */
TW_API tw_tile_ref tw_tile_at(const tw_map *map, const tw_layer *layer, tw_point pixel);

/* 0 for none. Fog counts only if `layer` is the fog layer itself. */
TW_API uint32_t tw_value_at(const tw_map *map, const tw_layer *layer, tw_point pixel);

#ifdef __cplusplus
}
#endif

#endif
