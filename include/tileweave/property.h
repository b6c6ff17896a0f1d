/* Typed values (Tiled's properties, LDtk's fields) and the classes and enums that define them. */
#ifndef TILEWEAVE_PROPERTY_H
#define TILEWEAVE_PROPERTY_H

#include <tileweave/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TW_VALUE_STRING,    /* as.string; with a type_name, the value of an enum */
    TW_VALUE_INT,       /* as.integer; with a type_name, an index or bit mask into an enum */
    TW_VALUE_FLOAT,     /* as.number */
    TW_VALUE_BOOL,      /* as.boolean */
    TW_VALUE_COLOR,     /* as.color */
    TW_VALUE_FILE,      /* as.string, a path */
    TW_VALUE_REFERENCE, /* as.reference */
    TW_VALUE_POINT,     /* as.point, in cells of the owner's layer */
    TW_VALUE_PICTURE,   /* as.picture */
    TW_VALUE_CLASS,     /* as.members: those that differ from the class `type_name` */
    TW_VALUE_LIST       /* as.members: the items, which have no names */
} tw_value_type;

typedef TW_LIST(tw_property *) tw_property_list;

typedef struct {
    uint32_t id;     /* An object of the same map, or 0. */
    const char *iid; /* An object of any map, or "". */
} tw_reference;

struct tw_property {
    const char *name;
    const char *type_name; /* The enum or class, if any. */
    tw_value_type type;
    bool is_null;    /* It has a type but no value; `as` is zero or "". */
    bool is_default; /* The designer never set it; `as` repeats the field's default. */
    union {
        const char *string;
        int64_t integer;
        double number;
        bool boolean;
        tw_color color;
        tw_reference reference;
        tw_point point;
        tw_picture *picture;
        tw_property_list members;
    } as;
    tw_field *field; /* Its definition, in a format where every value has one. */
    const tw_extra *extras;
};

/* One member of a class. */
struct tw_field {
    const char *name;
    int32_t uid;
    tw_value_type type; /* For a list of one type, that of the items. */
    const char *type_name;
    bool is_list;
    bool is_nullable;
    bool is_multiline;
    tw_tileset *tileset;        /* Where pictures come from. */
    tw_property *default_value; /* For a list of one type, that of an item. */
    const tw_extra *extras;
};

typedef TW_LIST(tw_field *) tw_field_list;

typedef struct tw_enum_value {
    const char *name;
    tw_color color;
    tw_picture *picture;
    const tw_extra *extras;
} tw_enum_value;

typedef TW_LIST(tw_enum_value *) tw_enum_value_list;

struct tw_enum {
    const char *name;
    int32_t uid;
    tw_enum_value_list values;
    bool is_flags;    /* Several values may be set at once. */
    bool is_numbered; /* Properties hold numbers, not names. */
    const char *path; /* The source file that the editor takes the values from. */
    tw_string_list tags;
    const tw_extra *extras;
};

/* What a class may be used for, as bits. */
enum {
    TW_USE_PROPERTY = 1,
    TW_USE_MAP = 2,
    TW_USE_LAYER = 4,
    TW_USE_OBJECT = 8,
    TW_USE_TILE = 16,
    TW_USE_TILESET = 32,
    TW_USE_WANG_COLOR = 64,
    TW_USE_WANG_SET = 128,
    TW_USE_PROJECT = 256
};

/* How a picture fills a box of another size. */
typedef enum {
    TW_FILL_STRETCH,
    TW_FILL_CONTAIN,   /* Scaled evenly to lie inside the box. */
    TW_FILL_COVER,     /* Scaled evenly to fill the box, and cut to it. */
    TW_FILL_REPEAT,    /* Tiled over the box. */
    TW_FILL_CROP,      /* At its own size, and cut to the box. */
    TW_FILL_NONE,      /* At its own size. */
    TW_FILL_NINE_SLICE /* Corners kept, edges and middle repeated. */
} tw_fill;

/* A Tiled class or an LDtk entity definition. */
struct tw_class {
    const char *name;
    int32_t uid;
    uint32_t uses;
    tw_color color;
    tw_field_list fields;
    tw_string_list tags;

    /* A class that is an entity also says what a new object of it looks like. */
    bool is_entity;
    bool is_ellipse;
    int32_t width, height;
    tw_point pivot;
    tw_picture *picture;
    tw_fill fill;
    tw_int_list nine_slice; /* Borders: top, right, bottom, left. */

    const tw_extra *extras;
};

/* The property of that name in `properties` itself, or NULL. */
TW_API tw_property *tw_find_property(const tw_property_list *properties, const char *name);

#ifdef __cplusplus
}
#endif

#endif
