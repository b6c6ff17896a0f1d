/* Godot 4's text, put into a buffer: a whole file, or a piece to splice into one.
 *
 * No call says whether it failed. Once memory has run out the rest do nothing, and `has_failed`
 * tells. So does a string argument that is NULL, which lets the result of tw_sprintf be passed on.
 *
 *     tw_godot_begin_heading(text, "node");          [node
 *     tw_godot_put_attribute(text, "name", "Cave");   name="Cave"
 *     tw_godot_end_heading(text);                    ]
 *     tw_godot_put_key(text, "position");            position =
 *     tw_godot_put_vector(text, position);           Vector2(8, 0.5)
 *
 * A key or a heading starts its own line, so a value needs no end. */
#ifndef TW_GODOT_WRITE_TEXT_H
#define TW_GODOT_WRITE_TEXT_H

#include <tileweave/property.h>

#include "base/buffer.h"
#include "base/outputs.h"

typedef struct tw_godot_text tw_godot_text;

struct tw_godot_text {
    tw_buffer buffer;
    bool has_failed;
    /* If set, it puts the values that are files, references or pictures, which depend on where the
     * text lies. Without it they are the path, the object's id or iid, and a Rect2i. */
    void (*put_link)(tw_godot_text *text, const tw_property *value);
    void *user;
};

tw_godot_text tw_godot_text_make(const tw_arena *arena);
void tw_godot_text_free(tw_godot_text *text);

/* Ends the last line, writes the file, and frees the text even after a failure. */
bool tw_godot_text_save(tw_godot_text *text, tw_outputs *outputs, const char *path);

/* As it is, so never a user's text. */
void tw_godot_put(tw_godot_text *text, const char *format, ...) TW_PRINTF(2, 3);
void tw_godot_put_text(tw_godot_text *text, const tw_godot_text *other);
void tw_godot_put_blank_line(tw_godot_text *text);

/* A blank line goes before a heading, unless it is the first or both are an ext_resource. */
void tw_godot_begin_heading(tw_godot_text *text, const char *name);
void tw_godot_put_attribute(tw_godot_text *text, const char *name, const char *string);
void tw_godot_end_heading(tw_godot_text *text);
void tw_godot_put_external(tw_godot_text *text, const char *type, const char *path, const char *id);
void tw_godot_put_internal(tw_godot_text *text, const char *type, const char *id);

/* Any text may be part of a key, which is quoted if it must be. */
void tw_godot_put_key(tw_godot_text *text, const char *format, ...) TW_PRINTF(2, 3);

void tw_godot_put_string(tw_godot_text *text, const char *string);
void tw_godot_put_bool(tw_godot_text *text, bool value);
void tw_godot_put_int(tw_godot_text *text, int64_t value);
void tw_godot_put_float(tw_godot_text *text, double value); /* 1.0, as 1 would be an int. */

/* Such as Rect2(0, 0, 8, 8). The numbers have 32 bits, as Godot's have. */
void tw_godot_put_numbers(tw_godot_text *text, const char *type, const double *numbers,
                          size_t count);
void tw_godot_put_vector(tw_godot_text *text, tw_point point);
void tw_godot_put_int_vector(tw_godot_text *text, int32_t x, int32_t y);
void tw_godot_put_color(tw_godot_text *text, tw_color color); /* Transparent black if unset. */
void tw_godot_put_points(tw_godot_text *text, const tw_point *points, size_t count);
void tw_godot_put_ints(tw_godot_text *text, const int32_t *numbers, size_t count);

/* As base64, which Godot reads from 4.3 on. The file's header should say format=4. */
void tw_godot_put_bytes(tw_godot_text *text, const uint8_t *bytes, size_t size);

/* A list is an Array, a class a Dictionary, a point a Vector2, and no value null. */
void tw_godot_put_value(tw_godot_text *text, const tw_property *value);

#endif
