/* What the parts of the LDtk reader share. */
#ifndef TW_LDTK_READ_READ_H
#define TW_LDTK_READ_READ_H

#include "base/text.h"
#include "common/json_read.h"
#include "io/format.h"
#include "ldtk/fields.h"
#include "ldtk/keys.h"
#include "ldtk/settings.h"

/* A version as one number that can be compared. */
#define TW_LDTK_RELEASE(major, minor, patch) ((major)*1000000L + (minor)*1000L + (patch))

typedef struct {
    tw_property *value;
    const tw_map *map;
} tw_ldtk_reference;

typedef struct {
    tw_job *job;
    tw_project *project;
    tw_arena *arena;
    const char *path;    /* Of the project. Paths in level files start from it too. */
    const tw_json *json; /* The project, or the level file at hand. */
    long version;

    /* By uid. Layers and fields are found as their place in the list that holds them. */
    tw_table tilesets, enums, entities, layer_slots, field_slots, fields;
    tw_ldtk_catalog catalog;
    int32_t cell_size; /* Of every map. */
    tw_color level_color;

    tw_table level_files;              /* Those read so far, by real path. */
    int32_t level_width, level_height; /* The defaults of the world at hand. */
    tw_map *map;                       /* The level at hand. */
    TW_LIST(tw_ldtk_reference) references;
} tw_ldtk_reader;

bool tw_ldtk_read(tw_reader *reader);

/* keys.c */

/* A member under its current or its old name; NULL if it is absent or null. */
const cJSON *tw_ldtk_get(const cJSON *object, const char *name, const char *old_name);
const cJSON *tw_ldtk_require(tw_ldtk_reader *reader, const cJSON *object, const char *name,
                             const char *old_name);

/* Visits the items of an array of objects; none for a NULL node. Those of a lifted array are gone
 * after the visit. */
typedef bool tw_ldtk_visitor(tw_ldtk_reader *reader, const cJSON *item, void *owner);
bool tw_ldtk_each(tw_ldtk_reader *reader, const cJSON *array, tw_ldtk_visitor *visit, void *owner);

/* Reads all that a table describes, and keeps unknown keys. */
bool tw_ldtk_read_keys(tw_ldtk_reader *reader, const cJSON *object, const tw_ldtk_key *keys,
                       void *target, const tw_extra **extras);
bool tw_ldtk_keep_unknown(tw_ldtk_reader *reader, const cJSON *object, const tw_ldtk_key *keys,
                          const char *prefix, const tw_extra **extras);

/* A node as JSON text in scratch memory, or `if_absent` for a NULL node. */
const char *tw_ldtk_text(tw_ldtk_reader *reader, const cJSON *node, const char *if_absent);

/* Each keeps a setting unless it is the usual one. A NULL `text` is a failure passed on. */
bool tw_ldtk_keep_text(tw_ldtk_reader *reader, const tw_extra **extras, const char *key,
                       const char *text, const char *usual);
bool tw_ldtk_keep(tw_ldtk_reader *reader, const tw_extra **extras, const cJSON *object,
                  const char *key, const char *usual);
bool tw_ldtk_keep_spelling(tw_ldtk_reader *reader, const tw_extra **extras, const char *key,
                           const char *text);

/* Each leaves its result alone for a NULL node. */
bool tw_ldtk_read_path(tw_ldtk_reader *reader, const cJSON *node, const char **path);
bool tw_ldtk_read_tileset(tw_ldtk_reader *reader, const cJSON *node, tw_tileset **tileset);
bool tw_ldtk_read_picture(tw_ldtk_reader *reader, const cJSON *node, tw_picture **picture);

/* What the uid in `node` stands for. If it is not in `table`, the first warns and gives NULL, and
 * the second fails. `what` is a noun such as "tileset". */
bool tw_ldtk_read_link(tw_ldtk_reader *reader, const cJSON *node, const tw_table *table,
                       const char *what, void **found);
void *tw_ldtk_read_definition(tw_ldtk_reader *reader, const cJSON *node, const tw_table *table,
                              const char *what);

/* Gives a thing that has no name the editor's: its noun and its uid, such as "Layer7". */
bool tw_ldtk_name_by_uid(tw_ldtk_reader *reader, const char **name, const char *noun, int32_t uid);

/* Enters a definition under its uid, which must be new. */
bool tw_ldtk_define(tw_ldtk_reader *reader, const cJSON *object, tw_table *table, int32_t uid,
                    void *definition);

/* Fails, naming `key`, if its value is under `least`. */
bool tw_ldtk_expect_least(tw_ldtk_reader *reader, const cJSON *object, const char *key,
                          double value, int least);

/* Warns once for each message, and finds the place only the first time. */
void tw_ldtk_warn(tw_ldtk_reader *reader, const cJSON *node, size_t count, const char *message);

/* The same for content that the project will lack, as against a dead link or a derived value. */
void tw_ldtk_pass_over(tw_ldtk_reader *reader, const cJSON *node, size_t count,
                       const char *message);

/* Warns of the members of `object` that are not among `keys`, which ends with NULL. */
void tw_ldtk_warn_of_unknown(tw_ldtk_reader *reader, const cJSON *object, const char *const *keys,
                             const char *message);

/* Counts something that the file implies without spelling it out against the cell limit. */
bool tw_ldtk_take_implied(tw_ldtk_reader *reader, const cJSON *node);

/* scalars.c. Each reader leaves its result alone for a NULL node, and for a value that the editor
 * replaces with its default. A JSON null, which only a list can give, is the number 0. */
bool tw_ldtk_read_double(tw_ldtk_reader *reader, const cJSON *node, double *value);
bool tw_ldtk_read_whole(tw_ldtk_reader *reader, const cJSON *node, double *value);
bool tw_ldtk_read_int(tw_ldtk_reader *reader, const cJSON *node, int32_t *value);
bool tw_ldtk_read_string(tw_ldtk_reader *reader, const cJSON *node, const char **value);
bool tw_ldtk_read_ints(tw_ldtk_reader *reader, const cJSON *array, tw_int_list *values);
bool tw_ldtk_read_strings(tw_ldtk_reader *reader, const cJSON *array, tw_string_list *values);
void tw_ldtk_read_named(tw_ldtk_reader *reader, const cJSON *node, const char *const *names,
                        int *index);
void tw_ldtk_read_color(tw_ldtk_reader *reader, const cJSON *node, tw_color *color);
bool tw_ldtk_read_scalar(tw_ldtk_reader *reader, const cJSON *node, const tw_attribute *attribute,
                         void *target);
bool tw_ldtk_expect_array(tw_ldtk_reader *reader, const cJSON *node); /* NULL passes. */

/* The name of a choice, which old files wrap in an object; "" if there is none. */
const char *tw_ldtk_name_of(const cJSON *node);

/* Warns "`what`, such as VALUE, `outcome`". Later values of the same key only add to its count. */
void tw_ldtk_warn_of_value(tw_ldtk_reader *reader, const cJSON *node, const char *what,
                           const char *outcome);

/* Warns if the list of numbers under a key is too short or too long. */
void tw_ldtk_warn_of_length(tw_ldtk_reader *reader, const cJSON *array, size_t found,
                            size_t wanted);

/* defs.c, layer_defs.c */
bool tw_ldtk_read_defs(tw_ldtk_reader *reader, const cJSON *defs);
bool tw_ldtk_read_layer_defs(tw_ldtk_reader *reader, const cJSON *array);

/* fields.c; `entity` is NULL for the fields of levels. */
bool tw_ldtk_read_field_defs(tw_ldtk_reader *reader, const cJSON *array, tw_class *entity);
tw_field **tw_ldtk_field_slot(const tw_ldtk_reader *reader, const tw_field_list *fields,
                              int32_t uid);
bool tw_ldtk_read_fields(tw_ldtk_reader *reader, const cJSON *owner, const tw_field_list *fields,
                         tw_property_list *properties);

/* values.c: one entry of `realEditorValues`, or a `defaultOverride`, into a null `value`.
 * `shown` is the same value as games see it, or NULL. */
bool tw_ldtk_read_value(tw_ldtk_reader *reader, const cJSON *wrapper, const cJSON *shown,
                        const tw_ldtk_field *field, tw_property *value);
bool tw_ldtk_read_default(tw_ldtk_reader *reader, const cJSON *wrapper, const tw_ldtk_field *field,
                          tw_property *value);

/* Remembers that fragile text was in an LDtk file already, so that saving leaves it as it is. */
bool tw_ldtk_keep_fragile_text(tw_ldtk_reader *reader, const tw_extra **extras, const char *text,
                               bool is_multiline);

/* skipped_levels.c: reads the rest of a project's file, without the layers of the levels that
 * tw_may_skip_map names. If a level's iid follows its layers, it may turn out too late that it is
 * wanted. */
bool tw_ldtk_hold_wanted_levels(tw_input *input, bool *has_dropped_wanted);

/* level.c, layer.c, tiles.c */
extern const char *const tw_ldtk_bulk_keys[];
bool tw_ldtk_read_level(tw_ldtk_reader *reader, const cJSON *level, void *world);
bool tw_ldtk_read_layers(tw_ldtk_reader *reader, const cJSON *level);
bool tw_ldtk_read_grid_tiles(tw_ldtk_reader *reader, const cJSON *array, tw_layer *layer);
/* If a tile lacks its place or its rule, none is added and `*needs_rules` is set. */
bool tw_ldtk_read_auto_tiles(tw_ldtk_reader *reader, const cJSON *array, tw_layer *layer,
                             bool *needs_rules);

#endif
