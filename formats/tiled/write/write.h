/* Writing Tiled's files. One writer serves XML and JSON, and asks which only where they differ in
 * shape. Lua shares their elements and cells; see lua.h. Failures stick to the stream and show when
 * the file is closed. */
#ifndef TW_TILED_WRITE_H
#define TW_TILED_WRITE_H

#include "base/buffer.h"
#include "base/text.h"
#include "common/json_write.h"
#include "common/xml/write.h"
#include "io/format.h"
#include "tiled/attributes.h"
#include "tiled/gids.h"
#include "tiled/write/lua_syntax.h"

typedef struct {
    tw_writer *writer;
    tw_job *job;
    tw_table classes;
    tw_tiled_gids gids;
    tw_buffer text, numbers, packed; /* Room to work in. */

    /* The open file. */
    tw_stream *stream;
    bool is_json, is_lua; /* Or else it is XML. */
    const char *family;   /* Of the unknown attributes that it keeps. */
    tw_xml_out xml;
    tw_json_out json;
    tw_lua_out lua;
    tw_table links; /* By the path that they lead to. */
    const tw_map *map;
    const tw_layer *layer;
    int compression_level;
    int gzip_system;
    long tiled_minor; /* Of the Tiled that it names as its writer. */
    bool says_class;  /* It is in the format of Tiled 1.9. */
    bool is_in_types; /* In a project's propertyTypes, which spell a key differently. */
} tw_tiled_out;

static inline bool tw_tiled_is_xml(const tw_tiled_out *out)
{
    return !out->is_json && !out->is_lua;
}

/* The values for a table of attributes. */
typedef struct {
    const tw_attribute *rows;
    const void *source;
    const void *defaults; /* What is left out. */
    const tw_tiled_aside *aside;
    const tw_extra *extras;
    uint32_t marks; /* Rows that are written even at their default. */
} tw_tiled_values;

/* files.c and world.c */

bool tw_tiled_write_xml(tw_writer *writer);
bool tw_tiled_write_json(tw_writer *writer);
bool tw_tiled_write_lua(tw_writer *writer);
bool tw_tiled_write_world(tw_writer *writer);

/* Runs `write` with an `out` that is freed after it. */
bool tw_tiled_write_with(tw_writer *writer, bool (*write)(tw_tiled_out *out));

/* Gives a path to what the maps link to but has no file yet, and writes those files. In a world,
 * that is also what its maps share and what they do not use. */
bool tw_tiled_write_companions(tw_tiled_out *out, bool is_json, bool is_world);

/* alone.c: the tileset, template or .tiled-project that the project was loaded from. */
bool tw_tiled_write_without_map(tw_tiled_out *out, bool is_json);
extern const tw_split_files tw_tiled_split_files;

/* out.c */

bool tw_tiled_open_file(tw_tiled_out *out, const char *path, bool is_json);
bool tw_tiled_open_qt_file(tw_tiled_out *out, const char *path); /* A world or a project. */
bool tw_tiled_open_lua_file(tw_tiled_out *out, const char *path);
bool tw_tiled_close_file(tw_tiled_out *out);

/* An element, or a JSON object under `key`, which is NULL in a list. */
void tw_tiled_begin(tw_tiled_out *out, const char *element, const char *key);
void tw_tiled_end(tw_tiled_out *out, const char *element);

/* The same for a map, layer or chunk, and for the one list that makes it large. JSON has sorted
 * keys and holds all else back, so that list must come after the keys that precede it. */
void tw_tiled_begin_large(tw_tiled_out *out, const char *element, const char *key);
void tw_tiled_begin_large_list(tw_tiled_out *out, const char *key);

/* A JSON array. XML has a `wrapper` element for it, unless that is NULL. */
void tw_tiled_begin_list(tw_tiled_out *out, const char *wrapper, const char *key);
void tw_tiled_end_list(tw_tiled_out *out, const char *wrapper);

void tw_tiled_put_attributes(tw_tiled_out *out, const tw_tiled_values *values);

/* Only the rows of these names, which end with NULL. */
void tw_tiled_put_named(tw_tiled_out *out, const tw_tiled_values *values, bool states_defaults,
                        const char *const *names);

/* A whole element that has only attributes. */
void tw_tiled_put_leaf(tw_tiled_out *out, const char *element, const char *key,
                       const tw_tiled_values *values);

/* Adds the type and version that the root of a file states. */
void tw_tiled_sign(tw_tiled_out *out, tw_tiled_aside *aside, const char *type);
void tw_tiled_put_settings(tw_tiled_out *out, const tw_tiled_aside *aside);

/* Moves an object's or tile's class into `aside`, if its file spells it that way. False if not. */
bool tw_tiled_spell_class(const tw_tiled_out *out, const tw_extra *extras, const char **class_name,
                          tw_tiled_aside *aside);

/* What to write to reach `path` from the open file. */
const char *tw_tiled_link(tw_tiled_out *out, const char *path);

/* Where the writer is, for a note. */
const char *tw_tiled_place(const tw_tiled_out *out);

/* Fails the file for something that Tiled has no form for, which fitting should have removed. */
void tw_tiled_refuse(tw_tiled_out *out, const char *what);

/* The parts of a file. */

bool tw_tiled_write_map(tw_tiled_out *out, tw_map *map, const char *path, bool is_json);
void tw_tiled_put_layer(tw_tiled_out *out, const tw_layer *layer, const char *key);
bool tw_tiled_write_lua_map(tw_tiled_out *out, tw_map *map, const char *path);

/* Gives the map its ids and its tilesets their first gids, once its file is open. */
bool tw_tiled_begin_map(tw_tiled_out *out, tw_map *map);

/* The map with the id counters that its file had, even if they lag. */
tw_map tw_tiled_stated_map(const tw_map *map, const tw_tiled_aside *aside);

/* Tells what the usual loader of the open map's syntax could not use. */
void tw_tiled_hint_at_loaders(const tw_tiled_out *out);

/* The layer to write, with what else its file states in `aside`. NULL if the file has failed. */
const tw_layer *tw_tiled_prepare_layer(tw_tiled_out *out, const tw_layer *layer,
                                       tw_tiled_aside *aside);
const tw_attribute *tw_tiled_layer_rows(const tw_layer *layer);

/* A tile layer that had an x and a y gets them back in `aside`. The result is the layer with its
 * cells counted from there. */
const tw_layer *tw_tiled_unshifted(const tw_tiled_out *out, const tw_layer *layer,
                                   tw_tiled_aside *aside);

tw_encoding tw_tiled_encoding_of(const tw_tiled_out *out, const tw_layer *layer);

/* Sets a tile layer's size and encoding in `aside`, ahead of its cells. */
void tw_tiled_describe_cells(const tw_tiled_out *out, const tw_layer *layer, tw_tiled_aside *aside);
void tw_tiled_put_cells(tw_tiled_out *out, const tw_layer *layer);

/* Holds the empty cells that the finite layers will be filled up with to the limit. */
bool tw_tiled_take_sparse_cells(const tw_tiled_out *out);

bool tw_tiled_states_tile(const tw_object *object);
void tw_tiled_check_object(tw_tiled_out *out, const tw_object *object); /* May refuse it. */
void tw_tiled_put_object(tw_tiled_out *out, const tw_object *object);
bool tw_tiled_write_template(tw_tiled_out *out, const tw_template *template, bool is_json);
bool tw_tiled_write_tileset(tw_tiled_out *out, const tw_tileset *tileset, const char *path,
                            bool is_json);

/* As the root of its own file if `first_gid` is 0. */
void tw_tiled_put_tileset(tw_tiled_out *out, const tw_tileset *tileset, uint32_t first_gid,
                          const char *key);

void tw_tiled_put_grid(tw_tiled_out *out, const tw_tileset *tileset);
void tw_tiled_put_animation(tw_tiled_out *out, const tw_tile *tile);
bool tw_tiled_is_part_of_image(const tw_tile *tile);

/* JSON has an image among its owner's attributes, and XML as an element after them. */
void tw_tiled_describe_image(const tw_image *image, tw_tiled_aside *aside);
void tw_tiled_put_image(tw_tiled_out *out, const tw_image *image);
const char *tw_tiled_image_format(const tw_image *image);

/* A value that is not nested, as text. `room` has TW_NUMBER_SIZE bytes. */
const char *tw_tiled_value_text(tw_tiled_out *out, const tw_property *property, char *room);
bool tw_tiled_is_text(const tw_property *property); /* Whether JSON and Lua quote that. */
void tw_tiled_put_properties(tw_tiled_out *out, const tw_property_list *properties);
void tw_tiled_put_property(tw_tiled_out *out, const tw_property *property);
const char *tw_tiled_color_with_alpha(tw_color color, char *room); /* Of TW_NUMBER_SIZE bytes. */

/* These write the members of the open object. */
void tw_tiled_put_enum(tw_tiled_out *out, const tw_enum *type, uint32_t id);
bool tw_tiled_put_class(tw_tiled_out *out, const tw_class *type, uint32_t id);
/* A field as the member that Tiled stores for it. */
const tw_property *tw_tiled_member_of(tw_arena *arena, const tw_field *field);
bool tw_tiled_is_type_key(const char *key); /* Whether either of them writes it. */

bool tw_tiled_wants_json(const tw_tiled_out *out); /* For the maps of a world or a folder. */
bool tw_tiled_write_one_world(tw_tiled_out *out, const tw_world *world, const char *path);
bool tw_tiled_write_folder(tw_tiled_out *out);

/* Clears `*needs_file` if the .tiled-project that the output lies under will do. */
bool tw_tiled_leave_types_to_project_above(tw_tiled_out *out, bool *needs_file);

/* Starts from the file at `path`, or else from the one that the types were read from. */
bool tw_tiled_write_project(tw_tiled_out *out, const char *path);

#endif
