/* The model described as data, so that copying, comparing and the formats' own attribute tables
 * need no code per field. A new field of the model needs one row in schema.c. */
#ifndef TW_MODEL_SCHEMA_H
#define TW_MODEL_SCHEMA_H

#include "base/arena.h"
#include "model/rules.h"

typedef enum {
    TW_KIND_NONE, /* The end of a table. */

    /* Scalars. */
    TW_KIND_BOOL,
    TW_KIND_BYTE,
    TW_KIND_INT,  /* int32_t */
    TW_KIND_UINT, /* uint32_t */
    TW_KIND_INT64,
    TW_KIND_FLOAT,
    TW_KIND_DOUBLE,
    TW_KIND_ENUM,   /* A C enum, whose values index `names`. */
    TW_KIND_CHOICE, /* A bool that is spelled as the first or the second of `names`. */
    TW_KIND_COLOR,
    TW_KIND_STRING,
    TW_KIND_PATH,

    /* These lead to structs of the row's `type`. */
    TW_KIND_STRUCT,   /* Lies inside its owner. */
    TW_KIND_ARRAY,    /* A TW_LIST of the structs themselves. */
    TW_KIND_CHILD,    /* A pointer to one that it owns, or NULL. */
    TW_KIND_CHILDREN, /* A TW_LIST of those. */
    TW_KIND_LINK,     /* A pointer to one that is owned elsewhere, or NULL. */
    TW_KIND_LINKS,    /* A TW_LIST of those. */

    TW_KIND_VALUE, /* A property's union: see tw_value_attribute. */
    TW_KIND_CELLS, /* A chunk's cells. */
    TW_KIND_EXTRAS,
    TW_KIND_CUSTOM /* In a format's table: a known key that its code handles. */
} tw_kind;

enum {
    /* In the model's tables. */
    TW_IS_STORAGE = 1,  /* How or where it is stored, or derived from the rest: not meaning. */
    TW_IS_IDENTITY = 2, /* An id that only some formats have. */
    /* In a format's tables. Bits from TW_FIRST_FORMAT_FLAG up are the format's own. */
    TW_IS_REQUIRED = 4,       /* Reading fails without it. */
    TW_IS_ALWAYS_WRITTEN = 8, /* Even at its default. */
    TW_IS_TILE_NUMBER = 16,   /* With flips in its top bits. */
    TW_IS_KEY = 32,           /* It says what the rest of its element describes. */
    TW_FIRST_FORMAT_FLAG = 256
};

typedef struct tw_type tw_type;

/* One field of a struct. A game's loader has hundreds, so the small members share a word, and the
 * name is not a pointer, which would cost a relocation. */
typedef struct {
    char name[24];
    tw_kind kind : 8;
    unsigned offset : 16;
    unsigned tag : 8; /* In the model's tables: its number in stored records. */
    uint32_t flags;
    union {                /* `kind` says which of these it has, if any. */
        const char *names; /* As in base/names.h: "left|center|right". */
        const tw_type *type;
    };
} tw_attribute;

/* Every table of them ends with this. */
/* clang-format off */
#define TW_END_OF_ROWS {.kind = TW_KIND_NONE}
/* clang-format on */

struct tw_type {
    char name[24];
    uint32_t size;
    bool is_linked;       /* Links may point to it. */
    const void *defaults; /* What a new one starts as. */
    const tw_attribute *attributes;
};

extern const tw_type tw_project_type, tw_world_type, tw_map_type, tw_layer_type, tw_chunk_type,
    tw_numbering_type, tw_object_type, tw_text_type, tw_template_type, tw_tileset_type,
    tw_image_type, tw_tile_type, tw_wang_set_type, tw_wang_color_type, tw_property_type,
    tw_picture_type, tw_field_type, tw_class_type, tw_enum_type, tw_enum_value_type,
    tw_layer_def_type, tw_value_def_type, tw_rule_group_type, tw_rule_type, tw_rule_choice_type,
    tw_tile_ref_type, tw_placed_tile_type, tw_brush_type, tw_brush_shape_type;

/* Names of the model's enums that Tiled's files use too. */
extern const char tw_blend_names[], tw_projection_names[], tw_render_order_names[],
    tw_wang_kind_names[];

/* A struct of the model with its defaults, as in TW_NEW(arena, tw_layer). */
#define TW_NEW(arena, name) ((name *)tw_copy(arena, name##_type.defaults, 1, sizeof(name)))
#define TW_DEFAULTS(name) ((const name *)name##_type.defaults)

/* The row for the member of `as` that a property uses. */
const tw_attribute *tw_value_attribute(const tw_property *property);

tw_any_list tw_get_list(const void *owner, const tw_attribute *attribute);
void tw_set_list(void *owner, const tw_attribute *attribute, tw_any_list list);

/* The pointer at `address`, whatever it points to. */
void *tw_get_pointer(const void *address);
void tw_set_pointer(void *address, const void *pointer);

/* False at the end of a table. */
static inline bool tw_is_row(const tw_attribute *row)
{
    return row->kind != TW_KIND_NONE;
}

static inline bool tw_is_scalar(const tw_attribute *attribute)
{
    return attribute->kind < TW_KIND_STRUCT;
}

/* A row of that kind for a value by itself, which messages call `name`. A long name is cut. */
tw_attribute tw_make_row(const char *name, tw_kind kind);

/* The row of that name, or NULL. */
const tw_attribute *tw_find_attribute(const tw_attribute *table, const char *name);

size_t tw_scalar_size(const tw_attribute *attribute); /* 0 for what is no scalar. */
bool tw_scalars_equal(const void *owner, const void *other, const tw_attribute *attribute);

/* A scalar as text: its own string, or what is written to `room` (TW_NUMBER_SIZE bytes). A bool
 * is "true" or "false". */
const char *tw_scalar_text(const void *owner, const tw_attribute *attribute, char *room);

/* Sets a scalar of any numeric kind, or a bool. False if the number does not fit the kind. */
bool tw_set_number(void *owner, const tw_attribute *attribute, double number);

/* Sets an enum or a choice. False if `name` is not among its names. */
bool tw_set_named(void *owner, const tw_attribute *attribute, const char *name);

#endif
