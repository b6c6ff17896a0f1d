/* Elements, lists and attributes in each syntax. */
#include "base/path.h"
#include "model/validate.h"
#include "tiled/write/write.h"

static bool open_file(tw_tiled_out *out, const char *path, bool is_json)
{
    out->stream = tw_output_open_text(out->writer->outputs, path);
    TW_CHECK(out->stream);
    out->is_json = is_json;
    out->is_lua = false;
    out->family = is_json ? TW_TILED_JSON : TW_TILED_XML;
    out->links = (tw_table){0};
    out->map = NULL;
    out->layer = NULL;
    out->says_class = false;
    out->tiled_minor = 0;
    return true;
}

bool tw_tiled_open_lua_file(tw_tiled_out *out, const char *path)
{
    TW_CHECK(open_file(out, path, false));
    out->is_lua = true;
    out->lua = (tw_lua_out){out->stream};
    return true;
}

bool tw_tiled_open_file(tw_tiled_out *out, const char *path, bool is_json)
{
    TW_CHECK(open_file(out, path, is_json));
    if (is_json)
        tw_json_out_start(&out->json, out->stream, TW_JSON_TILED);
    else
        out->xml = tw_xml_out_make(out->stream);
    return true;
}

bool tw_tiled_open_qt_file(tw_tiled_out *out, const char *path)
{
    TW_CHECK(tw_tiled_open_file(out, path, true));
    out->json.style = TW_JSON_QT;
    return true;
}

bool tw_tiled_close_file(tw_tiled_out *out)
{
    if (tw_tiled_is_xml(out))
        tw_report(out->job, TW_NOTE_LOST, TW_FEATURE_ANY_TEXT, tw_tiled_place(out),
                  out->xml.replaced, "control characters in text, which XML cannot hold");
    return tw_output_close(out->writer->outputs);
}

const char *tw_tiled_place(const tw_tiled_out *out)
{
    return out->map ? tw_place_name(out->job, out->map, out->layer) : out->stream->path;
}

void tw_tiled_refuse(tw_tiled_out *out, const char *what)
{
    if (out->stream->has_failed)
        return;
    tw_fail(out->job, TW_ERROR_UNSUPPORTED, "Tiled cannot hold %s", what);
    tw_locate(out->job, "%s: %s", out->writer->outputs->path, tw_tiled_place(out));
    out->stream->has_failed = true;
}

const char *tw_tiled_link(tw_tiled_out *out, const char *path)
{
    tw_arena *scratch = &out->job->scratch;
    const char **link = tw_table_entry(scratch, &out->links, path, sizeof *link);
    if (link && !*link)
        *link = tw_path_link(scratch, out->stream->path, path);
    out->stream->has_failed |= !link || !*link;
    return link && *link ? *link : "";
}

void tw_tiled_begin(tw_tiled_out *out, const char *element, const char *key)
{
    if (out->is_json)
        tw_json_begin_object(&out->json, key, TW_JSON_HELD);
    else if (out->is_lua)
        tw_lua_begin(&out->lua, key);
    else
        tw_xml_begin(&out->xml, element);
}

void tw_tiled_begin_large(tw_tiled_out *out, const char *element, const char *key)
{
    if (out->is_json)
        tw_json_begin_object(&out->json, key, TW_JSON_LINES);
    else
        tw_tiled_begin(out, element, key);
}

void tw_tiled_begin_large_list(tw_tiled_out *out, const char *key)
{
    if (out->is_json)
        tw_json_begin_array(&out->json, key, TW_JSON_LINES);
    else if (out->is_lua)
        tw_lua_begin(&out->lua, key);
}

void tw_tiled_end(tw_tiled_out *out, const char *element)
{
    if (out->is_json)
        tw_json_end(&out->json);
    else if (out->is_lua)
        tw_lua_end(&out->lua);
    else
        tw_xml_end(&out->xml, element);
}

void tw_tiled_begin_list(tw_tiled_out *out, const char *wrapper, const char *key)
{
    if (out->is_json)
        tw_json_begin_array(&out->json, key, TW_JSON_HELD);
    else if (out->is_lua)
        tw_lua_begin(&out->lua, key);
    else if (wrapper)
        tw_xml_begin(&out->xml, wrapper);
}

void tw_tiled_end_list(tw_tiled_out *out, const char *wrapper)
{
    if (out->is_json)
        tw_json_end(&out->json);
    else if (out->is_lua)
        tw_lua_end(&out->lua);
    else if (wrapper)
        tw_xml_end(&out->xml, wrapper);
}

/* Colours are lists of numbers there, but for the transparent one. */
static void put_lua_row(tw_tiled_out *out, const tw_attribute *row, const void *owner)
{
    char room[TW_NUMBER_SIZE];
    const char *text = tw_scalar_text(owner, row, room);
    tw_color color = {0};
    if (row->kind == TW_KIND_COLOR && !tw_equal(row->name, "transparentcolor"))
        tw_lua_put_color(&out->lua, row->name,
                         tw_parse_color(text, &color) ? color : (tw_color){0});
    else if (row->kind == TW_KIND_PATH)
        tw_lua_put_string(&out->lua, row->name, tw_tiled_link(out, text));
    else if (row->kind >= TW_KIND_ENUM)
        tw_lua_put_string(&out->lua, row->name, text);
    else
        tw_lua_put_raw(&out->lua, row->name, text);
}

static void put_row(tw_tiled_out *out, const tw_attribute *row, const void *owner)
{
    if (out->is_lua) {
        put_lua_row(out, row, owner);
        return;
    }
    char room[TW_NUMBER_SIZE];
    bool is_text = row->kind == TW_KIND_PATH || row->kind == TW_KIND_COLOR;
    if (out->is_json && !is_text) {
        tw_json_put_scalar(&out->json, row, owner);
        return;
    }
    const char *text = tw_scalar_text(owner, row, room);
    if (row->kind == TW_KIND_PATH)
        text = tw_tiled_link(out, text);
    else if (row->kind == TW_KIND_BOOL)
        text = text[0] == 't' ? "1" : "0";
    else if (row->flags & TW_TILED_NO_HASH && text[0] == '#')
        text++;
    if (out->is_json)
        tw_json_put_string(&out->json, row->name, text);
    else
        tw_xml_put_attribute(&out->xml, row->name, text);
}

static void put_unknown_xml(tw_tiled_out *out, const tw_extra *extras)
{
    tw_extra_list list = {0};
    if (!tw_list_extras(&out->job->scratch, extras, out->family, &list))
        out->stream->has_failed = true;
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i]->key[0] != '<')
            tw_xml_put_attribute(&out->xml, list.items[i]->key, list.items[i]->value);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i]->key[0] == '<')
            tw_xml_put_markup(&out->xml, list.items[i]->value);
    }
}

static void put_value(tw_tiled_out *out, const tw_tiled_values *values, const tw_attribute *row,
                      bool states_default)
{
    bool is_aside = row->flags & TW_TILED_ASIDE;
    const void *owner = is_aside ? values->aside : values->source;
    const void *defaults = is_aside ? &tw_tiled_no_aside : values->defaults;
    if (states_default || !tw_scalars_equal(owner, defaults, row))
        put_row(out, row, owner);
}

void tw_tiled_put_named(tw_tiled_out *out, const tw_tiled_values *values, bool states_defaults,
                        const char *const *names)
{
    for (; *names; names++)
        put_value(out, values, tw_find_attribute(values->rows, *names), states_defaults);
}

void tw_tiled_put_attributes(tw_tiled_out *out, const tw_tiled_values *values)
{
    uint32_t never =
        TW_TILED_NOT_WRITTEN | (tw_tiled_is_xml(out) ? TW_TILED_JSON_ONLY : TW_TILED_XML_ONLY);
    uint32_t always =
        TW_IS_ALWAYS_WRITTEN | values->marks | (out->is_json ? TW_TILED_ALWAYS_IN_JSON : 0);
    for (const tw_attribute *row = values->rows; tw_is_row(row); row++) {
        if (!(row->flags & never))
            put_value(out, values, row, row->flags & always);
    }
    if (values->extras && out->is_json)
        tw_json_put_extras(&out->json, values->extras, out->family);
    else if (values->extras)
        put_unknown_xml(out, values->extras);
}

void tw_tiled_put_leaf(tw_tiled_out *out, const char *element, const char *key,
                       const tw_tiled_values *values)
{
    tw_tiled_begin(out, element, key);
    tw_tiled_put_attributes(out, values);
    tw_tiled_end(out, element);
}

void tw_tiled_sign(tw_tiled_out *out, tw_tiled_aside *aside, const char *type)
{
    aside->type = type;
    aside->version = aside->version[0] ? aside->version : TW_TILED_VERSION;
    aside->tiled_version = aside->tiled_version[0] ? aside->tiled_version : TW_TILED_APP_VERSION;
    out->says_class = tw_tiled_minor(aside->version) == 9;
    out->tiled_minor = tw_tiled_minor(aside->tiled_version);
}

bool tw_tiled_spell_class(const tw_tiled_out *out, const tw_extra *extras, const char **class_name,
                          tw_tiled_aside *aside)
{
    TW_CHECK(out->says_class || tw_find_extra(extras, TW_TILED_SETTINGS, TW_TILED_SAYS_CLASS));
    aside->class_name = *class_name;
    *class_name = "";
    return true;
}

void tw_tiled_put_settings(tw_tiled_out *out, const tw_tiled_aside *aside)
{
    bool has_chunk_size = aside->chunk_width != tw_tiled_no_aside.chunk_width ||
                          aside->chunk_height != tw_tiled_no_aside.chunk_height;
    bool has_export = aside->export_target[0] || aside->export_format[0];
    if (!has_chunk_size && !has_export)
        return;
    tw_tiled_begin(out, "editorsettings", "editorsettings");
    if (has_chunk_size)
        tw_tiled_put_leaf(out, "chunksize", "chunksize",
                          &(tw_tiled_values){tw_tiled_chunk_size_rows, .aside = aside});
    if (has_export)
        tw_tiled_put_leaf(out, "export", "export",
                          &(tw_tiled_values){tw_tiled_export_rows, .aside = aside});
    tw_tiled_end(out, "editorsettings");
}
