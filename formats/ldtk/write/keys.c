/* Writing by the key tables, and the small values that many objects have. */
#include <math.h>
#include <stdio.h>

#include "base/path.h"
#include "ldtk/escape.h"
#include "ldtk/write/write.h"

const char *tw_ldtk_checked(tw_ldtk_writer *writer, const char *text)
{
    if (!text)
        writer->out.stream->has_failed = true;
    return text ? text : "";
}

int32_t tw_ldtk_round(double number)
{
    return (int32_t)fmax(INT32_MIN, fmin(round(number), INT32_MAX));
}

void tw_ldtk_put_uid(tw_ldtk_writer *writer, const char *key, const int32_t *uid)
{
    if (uid)
        tw_json_put_int(&writer->out, key, *uid);
    else
        tw_json_put_null(&writer->out, key);
}

void tw_ldtk_put_color(tw_ldtk_writer *writer, const char *key, tw_color color)
{
    char text[TW_NUMBER_SIZE];
    snprintf(text, sizeof text, "#%02X%02X%02X", color.r, color.g, color.b);
    tw_json_put_string(&writer->out, key, text);
}

void tw_ldtk_put_picture(tw_ldtk_writer *writer, const char *key, const tw_picture *picture)
{
    tw_json_out *out = &writer->out;
    if (!picture || !picture->tileset) {
        tw_json_put_null(out, key);
        return;
    }
    tw_json_begin_object(out, key, TW_JSON_HELD);
    tw_json_put_int(out, "tilesetUid", picture->tileset->uid);
    tw_json_put_int(out, "x", picture->rect.x);
    tw_json_put_int(out, "y", picture->rect.y);
    tw_json_put_int(out, "w", picture->rect.width);
    tw_json_put_int(out, "h", picture->rect.height);
    tw_json_end(out);
}

void tw_ldtk_put_pair(tw_ldtk_writer *writer, const char *key, double x, double y)
{
    tw_json_begin_array(&writer->out, key, TW_JSON_HELD);
    tw_json_put_double(&writer->out, NULL, x + 0.0); /* Adding 0 turns -0 into 0. */
    tw_json_put_double(&writer->out, NULL, y + 0.0);
    tw_json_end(&writer->out);
}

static const char *find_link(tw_ldtk_writer *writer, const char *path)
{
    const char **link = tw_table_entry(writer->scratch, &writer->links, path, sizeof *link);
    if (link && !*link) {
        *link = tw_path_link(writer->scratch, writer->project_path, path);
        if (*link && tw_ldtk_is_saved_as_number(*link))
            *link = tw_sprintf(writer->scratch, "./%s", *link);
    }
    return link ? *link : NULL;
}

const char *tw_ldtk_link(tw_ldtk_writer *writer, const char *path)
{
    return tw_ldtk_checked(writer, find_link(writer, path));
}

void tw_ldtk_put_path(tw_ldtk_writer *writer, const char *key, const char *path)
{
    tw_json_put_string(&writer->out, key, path[0] ? tw_ldtk_link(writer, path) : NULL);
}

/* The editor and the games' loaders recognise a file by these. */
void tw_ldtk_put_header(tw_ldtk_object *object)
{
    tw_json_out *out = &object->writer->out;
    tw_json_begin_object(out, tw_ldtk_at(object, "__header__"), TW_JSON_LINES);
    tw_json_put_string(out, "fileType", "LDtk Project JSON");
    tw_json_put_string(out, "app", "LDtk");
    tw_json_put_string(out, "doc", "https://ldtk.io/json");
    tw_json_put_string(out, "schema", "https://ldtk.io/files/JSON_SCHEMA.json");
    tw_json_put_string(out, "appAuthor", "Sebastien 'deepnight' Benard");
    tw_json_put_string(out, "appVersion", TW_LDTK_VERSION);
    tw_json_put_string(out, "url", "https://ldtk.io");
    tw_json_end(out);
}

static void put_member(const tw_ldtk_object *object, const tw_ldtk_key *key)
{
    tw_ldtk_writer *writer = object->writer;
    const char *name = key->name;
    const void *member = (const char *)object->source + key->attribute.offset;
    switch (key->role) {
    case TW_LDTK_OPTIONAL_NAME: {
        const char *text = tw_get_pointer(member);
        tw_json_put_string(&writer->out, name, text[0] ? text : NULL);
        break;
    }
    case TW_LDTK_COLOR:
        if (((const tw_color *)member)->is_set)
            tw_ldtk_put_color(writer, name, *(const tw_color *)member);
        else
            tw_json_put_raw(&writer->out, name, key->usual);
        break;
    case TW_LDTK_PARALLAX:
        tw_json_put_double(&writer->out, name, tw_ldtk_flip_parallax(*(const double *)member));
        break;
    case TW_LDTK_STRINGS:
        tw_json_put_strings(&writer->out, name, member);
        break;
    case TW_LDTK_INTS:
        tw_json_put_ints(&writer->out, name, member);
        break;
    case TW_LDTK_TILESET: {
        const tw_tileset *tileset = tw_get_pointer(member);
        tw_ldtk_put_uid(writer, name, tileset ? &tileset->uid : NULL);
        break;
    }
    case TW_LDTK_PICTURE:
        tw_ldtk_put_picture(writer, name, tw_get_pointer(member));
        break;
    default:
        tw_json_put_scalar(&writer->out, &key->attribute, object->source);
    }
}

tw_ldtk_object tw_ldtk_begin(tw_ldtk_writer *writer, const char *key, tw_json_layout layout,
                             const tw_ldtk_key *keys, const void *source, const tw_extra *extras)
{
    tw_json_begin_object(&writer->out, key, layout);
    return (tw_ldtk_object){writer, keys, keys, source, extras};
}

const char *tw_ldtk_at(tw_ldtk_object *object, const char *name)
{
    while (object->next->name) {
        const tw_ldtk_key *key = object->next++;
        if (key->role == TW_LDTK_CODED && tw_equal(key->name, name))
            break;
        if (key->role < TW_LDTK_SETTING)
            put_member(object, key);
        else if (key->role < TW_LDTK_CODED)
            tw_json_put_raw(&object->writer->out, key->name,
                            tw_ldtk_setting(object->extras, key->name, key->usual));
    }
    return name;
}

void tw_ldtk_put_setting(tw_ldtk_object *object, const char *name, const char *usual)
{
    tw_json_put_raw(&object->writer->out, tw_ldtk_at(object, name),
                    tw_ldtk_setting(object->extras, name, usual));
}

void tw_ldtk_end_with(tw_ldtk_object *object, const char *prefix)
{
    tw_ldtk_writer *writer = object->writer;
    tw_ldtk_at(object, "");
    tw_extra_list extras = {0};
    if (object->extras && !tw_list_extras(writer->scratch, object->extras, TW_LDTK, &extras))
        writer->out.stream->has_failed = true;
    for (uint32_t i = 0; i < extras.count; i++) {
        const tw_extra *extra = extras.items[i];
        bool is_of_defs =
            object->keys == tw_ldtk_project_keys && tw_starts_with(extra->key, TW_LDTK_DEFS_PREFIX);
        if (extra->kind != TW_EXTRA_TEXT || is_of_defs || !tw_starts_with(extra->key, prefix))
            continue;
        const char *name = extra->key + strlen(prefix);
        if (!tw_ldtk_is_known_key(object->keys, name))
            tw_json_put_raw(&writer->out, name, extra->value);
    }
    tw_json_end(&writer->out);
}

void tw_ldtk_end(tw_ldtk_object *object)
{
    tw_ldtk_end_with(object, "");
}
