#include "godot/write/text.h"

#include <math.h>
#include <stdio.h>

#include "base/codec.h"
#include "base/text.h"

tw_godot_text tw_godot_text_make(const tw_arena *arena)
{
    return (tw_godot_text){tw_buffer_make(arena)};
}

void tw_godot_text_free(tw_godot_text *text)
{
    tw_buffer_free(&text->buffer);
}

static void add(tw_godot_text *text, const char *bytes, size_t size)
{
    text->has_failed = text->has_failed || (size && !tw_buffer_add(&text->buffer, bytes, size));
}

static void add_text(tw_godot_text *text, const char *bytes)
{
    add(text, bytes, strlen(bytes));
}

static void start_line(tw_godot_text *text)
{
    if (text->buffer.size && text->buffer.bytes[text->buffer.size - 1] != '\n')
        add_text(text, "\n");
}

bool tw_godot_text_save(tw_godot_text *text, tw_outputs *outputs, const char *path)
{
    start_line(text);
    tw_stream *stream = text->has_failed ? NULL : tw_output_open_text(outputs, path);
    if (stream && text->buffer.size) {
        tw_expect_text(stream, text->buffer.bytes);
        tw_put(stream, text->buffer.bytes);
    }
    tw_godot_text_free(text);
    return stream && tw_output_close(outputs);
}

TW_PRINTF(2, 0) static void add_formatted(tw_godot_text *text, const char *format, va_list list)
{
    char usual[128];
    va_list again;
    va_copy(again, list);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, list);
    if (size < sizeof usual) {
        add(text, usual, size);
    } else {
        char *room = text->has_failed ? NULL : tw_buffer_extend(&text->buffer, size);
        text->has_failed = !room || vsnprintf(room, size + 1, format, again) < 0;
    }
    va_end(again);
}

void tw_godot_put(tw_godot_text *text, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    add_formatted(text, format, list);
    va_end(list);
}

void tw_godot_put_text(tw_godot_text *text, const tw_godot_text *other)
{
    text->has_failed |= other->has_failed;
    add(text, other->buffer.bytes, other->buffer.size);
}

static bool is_in_external(const tw_buffer *buffer)
{
    size_t start = buffer->size - 1;
    while (start > 0 && buffer->bytes[start - 1] != '\n')
        start--;
    return tw_starts_with(buffer->bytes + start, "[ext_resource ");
}

void tw_godot_put_blank_line(tw_godot_text *text)
{
    start_line(text);
    add_text(text, "\n");
}

void tw_godot_begin_heading(tw_godot_text *text, const char *name)
{
    start_line(text);
    if (text->buffer.size && !(tw_equal(name, "ext_resource") && is_in_external(&text->buffer)))
        tw_godot_put_blank_line(text);
    tw_godot_put(text, "[%s", name);
}

void tw_godot_put_attribute(tw_godot_text *text, const char *name, const char *string)
{
    tw_godot_put(text, " %s=", name);
    tw_godot_put_string(text, string);
}

void tw_godot_end_heading(tw_godot_text *text)
{
    add_text(text, "]\n");
}

void tw_godot_put_external(tw_godot_text *text, const char *type, const char *path, const char *id)
{
    tw_godot_begin_heading(text, "ext_resource");
    tw_godot_put_attribute(text, "type", type);
    tw_godot_put_attribute(text, "path", path);
    tw_godot_put_attribute(text, "id", id);
    tw_godot_end_heading(text);
}

void tw_godot_put_internal(tw_godot_text *text, const char *type, const char *id)
{
    tw_godot_begin_heading(text, "sub_resource");
    tw_godot_put_attribute(text, "type", type);
    tw_godot_put_attribute(text, "id", id);
    tw_godot_end_heading(text);
}

static bool is_plain_key(const char *key)
{
    for (; *key; key++)
        TW_CHECK(*key > ' ' && *key < 0x7F && !strchr("=\";[]\\#", *key));
    return true;
}

void tw_godot_put_key(tw_godot_text *text, const char *format, ...)
{
    start_line(text);
    size_t start = text->buffer.size;
    va_list list;
    va_start(list, format);
    add_formatted(text, format, list);
    va_end(list);
    if (!text->has_failed && text->buffer.size > start &&
        !is_plain_key(text->buffer.bytes + start)) {
        tw_godot_text quoted = {{text->buffer.allocator}};
        tw_godot_put_string(&quoted, text->buffer.bytes + start);
        tw_buffer_cut(&text->buffer, start);
        tw_godot_put_text(text, &quoted);
        tw_godot_text_free(&quoted);
    }
    add_text(text, " = ");
}

/* Line ends are escaped too, so that they stay as they are in a file with CRLF. */
void tw_godot_put_string(tw_godot_text *text, const char *string)
{
    static const char special[] = "\"\\\n\r\t";
    text->has_failed |= !string;
    add_text(text, "\"");
    while (string && *string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && !strchr(special, string[plain]))
            plain++;
        add(text, string, plain);
        string += plain;
        if (!*string)
            break;
        const char *found = strchr(special, *string);
        if (found)
            tw_godot_put(text, "\\%c", "\"\\nrt"[found - special]);
        else
            tw_godot_put(text, "\\u%04x", (unsigned)*string);
        string++;
    }
    add_text(text, "\"");
}

void tw_godot_put_bool(tw_godot_text *text, bool value)
{
    add_text(text, value ? "true" : "false");
}

void tw_godot_put_int(tw_godot_text *text, int64_t value)
{
    char digits[TW_NUMBER_SIZE];
    add(text, digits, tw_format_int(digits, value));
}

void tw_godot_put_float(tw_godot_text *text, double value)
{
    char digits[TW_NUMBER_SIZE];
    add(text, digits, tw_format_double(digits, value));
    if (!strpbrk(digits, ".en"))
        add_text(text, ".0");
}

/* The fewest digits that give the same float. What is left of a sine of 0 is 0. */
static void add_single(tw_godot_text *text, double value, bool is_first)
{
    char digits[TW_NUMBER_SIZE];
    float single = fabs(value) < 1e-9 ? 0 : (float)fmax(fmin(value, 3e38), -3e38);
    for (int precision = 6; precision <= 9; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, (double)single);
        if (strtof(digits, NULL) == single)
            break;
    }
    add_text(text, is_first ? "" : ", ");
    add_text(text, digits);
}

void tw_godot_put_numbers(tw_godot_text *text, const char *type, const double *numbers,
                          size_t count)
{
    tw_godot_put(text, "%s(", type);
    for (size_t i = 0; i < count; i++)
        add_single(text, numbers[i], i == 0);
    add_text(text, ")");
}

void tw_godot_put_vector(tw_godot_text *text, tw_point point)
{
    tw_godot_put_numbers(text, "Vector2", (double[]){point.x, point.y}, 2);
}

void tw_godot_put_int_vector(tw_godot_text *text, int32_t x, int32_t y)
{
    tw_godot_put(text, "Vector2i(%d, %d)", x, y);
}

void tw_godot_put_color(tw_godot_text *text, tw_color color)
{
    double scale = color.is_set ? 1 / 255.0 : 0;
    tw_godot_put_numbers(
        text, "Color",
        (double[]){color.r * scale, color.g * scale, color.b * scale, color.a * scale}, 4);
}

void tw_godot_put_points(tw_godot_text *text, const tw_point *points, size_t count)
{
    add_text(text, "PackedVector2Array(");
    for (size_t i = 0; i < count; i++) {
        add_single(text, points[i].x, i == 0);
        add_single(text, points[i].y, false);
    }
    add_text(text, ")");
}

void tw_godot_put_ints(tw_godot_text *text, const int32_t *numbers, size_t count)
{
    add_text(text, "PackedInt32Array(");
    for (size_t i = 0; i < count; i++)
        tw_godot_put(text, "%s%d", i ? ", " : "", numbers[i]);
    add_text(text, ")");
}

void tw_godot_put_bytes(tw_godot_text *text, const uint8_t *bytes, size_t size)
{
    add_text(text, size ? "PackedByteArray(\"" : "PackedByteArray(");
    char *room = text->has_failed ? NULL : tw_buffer_extend(&text->buffer, (size + 2) / 3 * 4);
    text->has_failed = !room;
    if (room)
        tw_base64_encode(bytes, size, room);
    add_text(text, size ? "\")" : ")");
}

static void put_members(tw_godot_text *text, const tw_property_list *members, bool is_list)
{
    add_text(text, is_list ? "[" : "{");
    for (uint32_t i = 0; i < members->count; i++) {
        add_text(text, i ? ", " : "");
        if (!is_list) {
            tw_godot_put_string(text, members->items[i]->name);
            add_text(text, ": ");
        }
        tw_godot_put_value(text, members->items[i]);
    }
    add_text(text, is_list ? "]" : "}");
}

static void put_link(tw_godot_text *text, const tw_property *value)
{
    if (text->put_link) {
        text->put_link(text, value);
    } else if (value->type == TW_VALUE_FILE) {
        tw_godot_put_string(text, value->as.string);
    } else if (value->type == TW_VALUE_PICTURE) {
        tw_rect rect = value->as.picture ? value->as.picture->rect : (tw_rect){0};
        tw_godot_put(text, "Rect2i(%d, %d, %d, %d)", rect.x, rect.y, rect.width, rect.height);
    } else if (!value->as.reference.id && *value->as.reference.iid) {
        tw_godot_put_string(text, value->as.reference.iid);
    } else {
        tw_godot_put_int(text, value->as.reference.id);
    }
}

void tw_godot_put_value(tw_godot_text *text, const tw_property *value)
{
    if (value->is_null)
        add_text(text, "null");
    else if (value->type == TW_VALUE_STRING)
        tw_godot_put_string(text, value->as.string);
    else if (value->type == TW_VALUE_INT)
        tw_godot_put_int(text, value->as.integer);
    else if (value->type == TW_VALUE_FLOAT)
        tw_godot_put_float(text, value->as.number);
    else if (value->type == TW_VALUE_BOOL)
        tw_godot_put_bool(text, value->as.boolean);
    else if (value->type == TW_VALUE_COLOR)
        tw_godot_put_color(text, value->as.color);
    else if (value->type == TW_VALUE_POINT)
        tw_godot_put_vector(text, value->as.point);
    else if (value->type == TW_VALUE_CLASS || value->type == TW_VALUE_LIST)
        put_members(text, &value->as.members, value->type == TW_VALUE_LIST);
    else
        put_link(text, value);
}
