#include "common/json_write.h"

#include <math.h>
#include <stdio.h>

#include "base/path.h"
#include "base/text.h"

size_t tw_json_next_escape(const char *text, char *escape)
{
    static const char escaped[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    const char *at = text;
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    const char *known = *at ? strchr(escaped, *at) : NULL;
    *escape = '\0';
    if (known)
        snprintf(escape, TW_JSON_ESCAPE_SIZE, "\\%c", letters[known - escaped]);
    else if (*at)
        snprintf(escape, TW_JSON_ESCAPE_SIZE, "\\u%04x", (unsigned)(unsigned char)*at);
    return (size_t)(at - text);
}

static void put_quoted(tw_stream *stream, const char *text)
{
    tw_expect_text(stream, text);
    tw_put_bytes(stream, "\"", 1);
    while (*text) {
        char escape[TW_JSON_ESCAPE_SIZE];
        size_t plain = tw_json_next_escape(text, escape);
        tw_put_bytes(stream, text, plain);
        tw_put(stream, escape);
        text += plain + (*escape != '\0');
    }
    tw_put_bytes(stream, "\"", 1);
}

tw_json_out tw_json_out_make(tw_stream *stream, const char *indent)
{
    return (tw_json_out){.stream = stream, .indent = indent};
}

static void break_line(tw_json_out *out)
{
    if (!out->indent || out->inline_depth)
        return;
    tw_put_bytes(out->stream, "\n", 1);
    for (size_t i = 0; i < out->depth; i++)
        tw_put(out->stream, out->indent);
}

static void start_item(tw_json_out *out, const char *key)
{
    if (out->has_items)
        tw_put(out->stream, out->indent && out->inline_depth && key ? ", " : ",");
    if (out->depth)
        break_line(out);
    out->has_items = true;
    if (key) {
        put_quoted(out->stream, key);
        tw_put(out->stream, out->indent ? ": " : ":");
    }
}

static void begin(tw_json_out *out, const char *key, tw_json_layout layout, const char *bracket)
{
    tw_json_put_raw(out, key, bracket);
    out->depth++;
    out->inline_depth += out->inline_depth || layout == TW_JSON_INLINE;
    out->has_items = false;
}

static void end(tw_json_out *out, const char *bracket)
{
    out->depth--;
    if (out->has_items)
        break_line(out);
    tw_put(out->stream, bracket);
    out->inline_depth -= out->inline_depth > 0;
    out->has_items = true;
    if (out->depth == 0)
        break_line(out);
}

void tw_json_begin_object(tw_json_out *out, const char *key, tw_json_layout layout)
{
    begin(out, key, layout, "{");
}

void tw_json_end_object(tw_json_out *out)
{
    end(out, "}");
}

void tw_json_begin_array(tw_json_out *out, const char *key, tw_json_layout layout)
{
    begin(out, key, layout, "[");
}

void tw_json_end_array(tw_json_out *out)
{
    end(out, "]");
}

void tw_json_put_raw(tw_json_out *out, const char *key, const char *text)
{
    start_item(out, key);
    tw_put(out->stream, text);
}

void tw_json_put_null(tw_json_out *out, const char *key)
{
    tw_json_put_raw(out, key, "null");
}

void tw_json_put_bool(tw_json_out *out, const char *key, bool value)
{
    tw_json_put_raw(out, key, value ? "true" : "false");
}

void tw_json_put_int(tw_json_out *out, const char *key, int64_t value)
{
    start_item(out, key);
    tw_put_int(out->stream, value);
}

void tw_json_put_double(tw_json_out *out, const char *key, double value)
{
    if (!isfinite(value)) {
        tw_fail(out->stream->job, TW_ERROR_INVALID, "%s is too large to write",
                key ? key : "a number");
        out->stream->has_failed = true;
    }
    start_item(out, key);
    tw_put_double(out->stream, value);
}

void tw_json_put_string(tw_json_out *out, const char *key, const char *value)
{
    start_item(out, key);
    if (value)
        put_quoted(out->stream, value);
    else
        tw_put(out->stream, "null");
}

void tw_json_put_path(tw_json_out *out, const char *key, const char *path)
{
    const char *link = tw_path_link(&out->stream->job->scratch, out->stream->path, path);
    out->stream->has_failed |= !link;
    tw_json_put_string(out, key, link);
}

void tw_json_put_strings(tw_json_out *out, const char *key, const tw_string_list *values)
{
    tw_json_begin_array(out, key, TW_JSON_INLINE);
    for (uint32_t i = 0; i < values->count; i++)
        tw_json_put_string(out, NULL, values->items[i]);
    tw_json_end_array(out);
}

void tw_json_put_ints(tw_json_out *out, const char *key, const tw_int_list *values)
{
    tw_json_begin_array(out, key, TW_JSON_INLINE);
    for (uint32_t i = 0; i < values->count; i++)
        tw_json_put_int(out, NULL, values->items[i]);
    tw_json_end_array(out);
}

void tw_json_put_row(tw_json_out *out, const uint32_t *numbers, size_t count)
{
    if (count == 0)
        return;
    start_item(out, NULL);
    tw_put_numbers(out->stream, numbers, count, ",");
}

void tw_json_put_scalar(tw_json_out *out, const tw_attribute *attribute, const void *source)
{
    char room[TW_NUMBER_SIZE];
    const char *text = tw_scalar_text(source, attribute, room);
    if (attribute->kind == TW_KIND_PATH)
        tw_json_put_path(out, attribute->name, text);
    else if (attribute->kind > TW_KIND_DOUBLE)
        tw_json_put_string(out, attribute->name, text);
    else
        tw_json_put_raw(out, attribute->name, text);
}

void tw_json_put_extras(tw_json_out *out, const tw_extra *extras, const char *family)
{
    tw_extra_list list;
    out->stream->has_failed |= !tw_list_extras(&out->stream->job->scratch, extras, family, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_extra *extra = list.items[i];
        if (extra->kind == TW_EXTRA_PATH)
            tw_json_put_path(out, extra->key, extra->value);
        else if (extra->kind == TW_EXTRA_TEXT)
            tw_json_put_raw(out, extra->key, extra->value);
    }
}
