/* What the parts of the LDtk writer share. Failures stick to the stream, so few return any. */
#ifndef TW_LDTK_WRITE_WRITE_H
#define TW_LDTK_WRITE_WRITE_H

#include "base/text.h"
#include "common/json_write.h"
#include "io/format.h"
#include "ldtk/fields.h"
#include "ldtk/keys.h"
#include "ldtk/settings.h"

/* An entity with all that holds it. */
typedef struct {
    const tw_world *world;
    const tw_map *map;
    const tw_layer *layer;
    const tw_object *entity;
} tw_ldtk_place;

typedef TW_LIST(const tw_ldtk_place *) tw_ldtk_place_list;

typedef struct {
    tw_job *job;
    tw_project *project;
    tw_arena *scratch;
    tw_outputs *outputs;
    const char *project_path; /* Links start from it. */
    tw_json_out out;

    tw_ldtk_catalog catalog;
    tw_table places;     /* tw_ldtk_place by the entity's iid. */
    tw_table listed;     /* tw_ldtk_place_list by address, for each class in the `toc`. */
    tw_table uids;       /* A table of those that are taken, by the address of each list. */
    tw_table rules;      /* By uid. */
    tw_table neighbours; /* tw_near_map_list by the address of a map. */
    tw_table links;      /* What to write for a path. */
    tw_table files;      /* The path of a level file by the address of its map. */

    /* LDtk's layout swells these by a half, so a large converted project gives each one line. */
    bool has_tight_rules, has_tight_entities;
} tw_ldtk_writer;

bool tw_ldtk_write(tw_writer *writer);

extern const tw_split_files tw_ldtk_split_files;

/* check.c: checks that the model has LDtk's shape, fills the tables above and reports losses. */
bool tw_ldtk_check_project(tw_ldtk_writer *writer);

/* Fails because the model lacks that shape. `map` and `layer` may be NULL. Returns false. */
bool tw_ldtk_refuse(tw_ldtk_writer *writer, const tw_map *map, const tw_layer *layer,
                    const char *cause);

/* The image layer that is the level's background, or NULL. */
const tw_layer *tw_ldtk_background(const tw_map *map);

/* The size to state for a sheet, which gives its tiles their ids. False if there is none. */
bool tw_ldtk_sheet_size(const tw_tileset *tileset, int32_t *width, int32_t *height);

/* keys.c */

/* A JSON object that is being written by its table of keys. */
typedef struct {
    tw_ldtk_writer *writer;
    const tw_ldtk_key *keys, *next;
    const void *source;
    const tw_extra *extras;
} tw_ldtk_object;

/* Only what can be large is streamed, in the layout that LDtk gives an object of so many keys. */
tw_ldtk_object tw_ldtk_begin(tw_ldtk_writer *writer, const char *key, tw_json_layout layout,
                             const tw_ldtk_key *keys, const void *source, const tw_extra *extras);

/* Writes what the table describes before the coded key `name`, and returns that name for the
 * caller to write its value under. Coded keys must come in the table's order. */
const char *tw_ldtk_at(tw_ldtk_object *object, const char *name);

/* Writes the rest, then the unknown keys whose extras start with `prefix`. */
void tw_ldtk_end(tw_ldtk_object *object);
void tw_ldtk_end_with(tw_ldtk_object *object, const char *prefix);

void tw_ldtk_put_setting(tw_ldtk_object *object, const char *name, const char *usual);
void tw_ldtk_put_uid(tw_ldtk_writer *writer, const char *key, const int32_t *uid); /* Or null. */
void tw_ldtk_put_color(tw_ldtk_writer *writer, const char *key, tw_color color);
void tw_ldtk_put_picture(tw_ldtk_writer *writer, const char *key, const tw_picture *picture);
void tw_ldtk_put_pair(tw_ldtk_writer *writer, const char *key, double x, double y);
void tw_ldtk_put_path(tw_ldtk_writer *writer, const char *key, const char *path); /* "" is null. */
void tw_ldtk_put_header(tw_ldtk_object *object);

/* A path as seen from the project file, which is how level files hold them too. */
const char *tw_ldtk_link(tw_ldtk_writer *writer, const char *path);

/* The nearest whole number of 32 bits. */
int32_t tw_ldtk_round(double number);

/* Fails the open file if `text` is NULL; the result can always be written. */
const char *tw_ldtk_checked(tw_ldtk_writer *writer, const char *text);

/* defs.c, layer_defs.c */
void tw_ldtk_put_defs(tw_ldtk_writer *writer, const char *key);
void tw_ldtk_put_layer_def(tw_ldtk_writer *writer, const tw_layer_def *definition);

/* fields.c */
void tw_ldtk_put_field_defs(tw_ldtk_writer *writer, const char *key, const tw_field_list *fields);
void tw_ldtk_put_fields(tw_ldtk_writer *writer, const char *key, const tw_field_list *fields,
                        const tw_property_list *properties);
void tw_ldtk_put_game_value(tw_ldtk_writer *writer, const char *key, const tw_ldtk_field *field,
                            const tw_property *property);

/* level.c. With a `file`, only the stub that points there is written. */
void tw_ldtk_put_level(tw_ldtk_writer *writer, const tw_world *world, const tw_map *map,
                       const char *file);

/* cells.c */

/* A layer as the editor will lay it out. */
typedef struct {
    const tw_map *map;
    const tw_layer *layer;
    const tw_tileset *tileset;
    int32_t offset_x, offset_y; /* The instance's own. */
    int32_t columns, rows, cell_size;
} tw_ldtk_grid;

void tw_ldtk_put_values(tw_ldtk_writer *writer, const char *key, const tw_ldtk_grid *grid);
void tw_ldtk_put_sparse_values(tw_ldtk_writer *writer, const char *key, const tw_ldtk_grid *grid);
void tw_ldtk_put_auto_tiles(tw_ldtk_writer *writer, const char *key, const tw_ldtk_grid *grid);
void tw_ldtk_put_grid_tiles(tw_ldtk_writer *writer, const char *key, const tw_ldtk_grid *grid);

#endif
