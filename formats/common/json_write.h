/* Writing JSON to a stream. Failures stick to the stream and show when it is closed.
 * `key` is NULL for the root and for the items of an array. */
#ifndef TW_COMMON_JSON_WRITE_H
#define TW_COMMON_JSON_WRITE_H

#include "base/stream.h"
#include "model/extras.h"
#include "model/schema.h"

typedef struct {
    tw_stream *stream;
    const char *indent; /* One level of it; NULL for no white space at all. */
    size_t depth;
    size_t inline_depth; /* How many of the open containers are kept on one line. */
    bool has_items;      /* The innermost open container does. */
} tw_json_out;

typedef enum {
    TW_JSON_LINES, /* A line for each item. */
    TW_JSON_INLINE /* One line for it and all that is in it. */
} tw_json_layout;

enum {
    TW_JSON_ESCAPE_SIZE = 8
};

/* How many bytes of `text` need no escape. `escape` gets that of the next one, "" at the end. */
size_t tw_json_next_escape(const char *text, char *escape);

tw_json_out tw_json_out_make(tw_stream *stream, const char *indent);

void tw_json_begin_object(tw_json_out *out, const char *key, tw_json_layout layout);
void tw_json_end_object(tw_json_out *out);
void tw_json_begin_array(tw_json_out *out, const char *key, tw_json_layout layout);
void tw_json_end_array(tw_json_out *out);

void tw_json_put_null(tw_json_out *out, const char *key);
void tw_json_put_bool(tw_json_out *out, const char *key, bool value);
void tw_json_put_int(tw_json_out *out, const char *key, int64_t value);
void tw_json_put_double(tw_json_out *out, const char *key, double value);
void tw_json_put_string(tw_json_out *out, const char *key, const char *value); /* NULL is null. */
void tw_json_put_path(tw_json_out *out, const char *key, const char *path);    /* Rebased. */
void tw_json_put_strings(tw_json_out *out, const char *key, const tw_string_list *values);
void tw_json_put_ints(tw_json_out *out, const char *key, const tw_int_list *values);

/* Writes `text`, which is JSON already. With "" it only starts an item, whose value the caller
 * then puts on the stream. */
void tw_json_put_raw(tw_json_out *out, const char *key, const char *text);

/* Adds `count` numbers to the open array as one line. */
void tw_json_put_row(tw_json_out *out, const uint32_t *numbers, size_t count);

void tw_json_put_scalar(tw_json_out *out, const tw_attribute *attribute, const void *source);

/* The extras of a family that are JSON text or paths, as members of the open object. */
void tw_json_put_extras(tw_json_out *out, const tw_extra *extras, const char *family);

#endif
