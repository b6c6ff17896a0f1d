/* The keys of each kind of LDtk object, in the editor's order. The reader and the writer share
 * these tables, so one row upgrades old files and fills in projects from other formats. */
#ifndef TW_LDTK_KEYS_H
#define TW_LDTK_KEYS_H

#include "model/schema.h"

typedef enum {
    /* The model has a field for these, at the row's offset. */
    TW_LDTK_SCALAR,
    TW_LDTK_WHOLE,         /* A double of the model that the editor reads as a whole number. */
    TW_LDTK_OPTIONAL_NAME, /* null for "". */
    TW_LDTK_COLOR,         /* `usual` if it is not set. */
    TW_LDTK_PARALLAX,
    TW_LDTK_STRINGS,
    TW_LDTK_INTS,
    TW_LDTK_TILESET, /* By uid. */
    TW_LDTK_PICTURE,

    TW_LDTK_SETTING, /* An extra, if it differs from `usual`. */
    TW_LDTK_CACHE,   /* The same, but no loss if it is dropped. */
    TW_LDTK_CODED,   /* Derived, or read and written by code of its own. */
    TW_LDTK_OBSOLETE /* Never written. */
} tw_ldtk_role;

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name;
    tw_attribute attribute; /* Empty unless the model has a field for it. */
    tw_ldtk_role role;
    const char *usual;     /* As JSON. */
    const char *if_absent; /* What the editor assumes for an old file, if not `usual`. */
    const char *old_name;
} tw_ldtk_key;

extern const tw_ldtk_key tw_ldtk_project_keys[], tw_ldtk_defs_keys[], tw_ldtk_world_keys[],
    tw_ldtk_tileset_keys[], tw_ldtk_enum_keys[], tw_ldtk_enum_value_keys[],
    tw_ldtk_entity_def_keys[], tw_ldtk_field_def_keys[], tw_ldtk_layer_def_keys[],
    tw_ldtk_value_def_keys[], tw_ldtk_rule_group_keys[], tw_ldtk_rule_keys[], tw_ldtk_level_keys[],
    tw_ldtk_layer_keys[], tw_ldtk_entity_keys[], tw_ldtk_field_keys[];

/* Whether the table has that name, as a current or an old one. */
bool tw_ldtk_is_known_key(const tw_ldtk_key *keys, const char *name);

/* LDtk's names in the order of tw_layout and tw_fill. Each list ends with NULL. */
extern const char *const tw_ldtk_layouts[], *const tw_ldtk_entity_fills[],
                                                *const tw_ldtk_background_fills[];

/* The `type` of a layer definition. */
const char *tw_ldtk_layer_type(const tw_layer_def *definition);

typedef struct {
    const char *editor_name; /* In a definition's `type`. */
    const char *game_name;   /* In `__type`. */
    const char *wrapper;     /* The `id` in `realEditorValues`. */
} tw_ldtk_field_type;

/* By tw_value_type. Multi-line text and enums are strings under other names. */
extern const tw_ldtk_field_type tw_ldtk_field_types[TW_VALUE_PICTURE + 1];

#endif
