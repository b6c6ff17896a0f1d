/* Godot's text resources, .tscn and .tres, as trees of values. All lie in the job's scratch memory.
 */
#ifndef TW_GODOT_TEXT_H
#define TW_GODOT_TEXT_H

#include "base/input.h"

typedef struct tw_godot_file tw_godot_file;
typedef struct tw_godot_value tw_godot_value;
typedef TW_LIST(tw_godot_value *) tw_godot_value_list;

typedef enum {
    TW_GODOT_NULL,
    TW_GODOT_BOOL,
    TW_GODOT_INT,
    TW_GODOT_FLOAT,
    TW_GODOT_STRING,
    TW_GODOT_ARRAY,
    TW_GODOT_DICTIONARY,
    TW_GODOT_CONSTRUCTOR, /* Such as Vector2(1, 2) or ExtResource("1"). */
    TW_GODOT_SECTION      /* A heading and the properties under it. */
} tw_godot_kind;

struct tw_godot_value {
    tw_godot_kind kind;
    const char *key;  /* Its name in a section, heading or dictionary, or "". */
    const char *text; /* A string, or the name of a constructor or a section; else "". */
    double number;    /* Of a bool or a number. It may be infinite or NaN. */
    tw_godot_value_list items;
    TW_LIST(double) numbers; /* A constructor's plain numbers, which are not among its items. */
    tw_godot_value *heading; /* Of a section: a dictionary of its attributes. */

    /* Its place among the file's bytes, without its key. A section ends with its last value. */
    const tw_godot_file *file;
    size_t start, end;
};

struct tw_godot_file {
    const char *path;
    const char *bytes;        /* As they are on disk, with any byte order mark and CRLF. */
    const char *project_file; /* The project.godot whose folder is res://, or NULL. */
    bool is_godot_3;
    tw_godot_value_list sections;   /* The header comes first. */
    tw_table external, internal;    /* The ext_resource and sub_resource sections, by id. */
    const tw_godot_value *resource; /* The [resource] of a .tres. */
};

bool tw_godot_is_text(const char *bytes);
bool tw_godot_is_binary(const char *bytes);

/* Reads the rest of the input. A binary file fails with TW_ERROR_UNSUPPORTED. */
tw_godot_file *tw_godot_parse(tw_input *input);
tw_godot_file *tw_godot_parse_text(tw_job *job, const char *path, const char *bytes, size_t size);

/* Puts the value's file and line before the cause of a failure. Returns false. */
bool tw_godot_locate(tw_job *job, const tw_godot_value *value);

/* A value as the file spells it, without carriage returns. */
const char *tw_godot_spelling(tw_arena *arena, const tw_godot_value *value);

/* The rest take NULL for a value, and treat one of the wrong kind as absent. */

/* The last item with that key, as Godot applies them in order. */
const tw_godot_value *tw_godot_get(const tw_godot_value *owner, const char *key);
const char *tw_godot_string(const tw_godot_value *owner, const char *key);
bool tw_godot_flag(const tw_godot_value *owner, const char *key, bool usual);

/* Numbers are made finite and kept within TW_FARTHEST, so that they can be used as they are. */
double tw_godot_bounded(double number);
double tw_godot_number(const tw_godot_value *owner, const char *key, double usual);
int32_t tw_godot_int(const tw_godot_value *owner, const char *key, int32_t usual);
double tw_godot_number_at(const tw_godot_value *constructor, uint32_t index, double usual);
tw_point tw_godot_point_at(const tw_godot_value *constructor, uint32_t index);
tw_point tw_godot_point(const tw_godot_value *owner, const char *key, tw_point usual);
tw_rect tw_godot_rect(const tw_godot_value *owner, const char *key);
tw_color tw_godot_color(const tw_godot_value *color); /* White if absent. */
tw_color tw_godot_modulate(tw_color a, tw_color b);

uint32_t tw_godot_count(const tw_godot_value *owner);

/* The N of a key that is `start` and then N, such as "layer_2", or -1. */
int32_t tw_godot_index(const char *key, const char *start);

/* Nests the items of `owner` by the slashes in their keys: "a/b" becomes item b of dictionary a.
 * A value whose key is also that of such a dictionary is its item "". */
const tw_godot_value *tw_godot_nest(tw_job *job, const tw_godot_value *owner);

#endif
