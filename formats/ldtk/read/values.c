/* Single field values, in the form that the editor reads. */
#include <math.h>
#include <stdlib.h>

#include "base/path.h"
#include "ldtk/escape.h"
#include "ldtk/read/read.h"
#include "model/far_references.h"

bool tw_ldtk_keep_fragile_text(tw_ldtk_reader *reader, const tw_extra **extras, const char *text,
                               bool is_multiline)
{
    return !tw_ldtk_is_fragile(text, is_multiline) ||
           tw_ldtk_keep_spelling(reader, extras, TW_LDTK_OWN_TEXT, text);
}

static bool read_number(tw_ldtk_reader *reader, const cJSON *node, const tw_ldtk_field *field,
                        tw_property *value)
{
    double given = 0;
    TW_CHECK(tw_ldtk_read_double(reader, node, &given));
    if (value->type == TW_VALUE_INT && given != trunc(given)) {
        tw_ldtk_warn_of_value(reader, node, "fraction in an integer field", "cut off");
        given = trunc(given);
    }
    double number = tw_ldtk_clamp(field, given);
    if (value->type == TW_VALUE_FLOAT)
        value->as.number = number;
    else if (fabs(number) < 0x1p63)
        value->as.integer = (int64_t)number;
    else
        return tw_json_fail(reader->json, node, "expected a whole number of at most 64 bits");
    return number == given || tw_ldtk_keep_spelling(reader, &value->extras, TW_LDTK_UNCLAMPED,
                                                    tw_ldtk_text(reader, node, NULL));
}

static bool keep_wrapping(tw_ldtk_reader *reader, const cJSON *shown, tw_property *value)
{
    double number = value->as.number;
    if (!shown || !cJSON_IsNumber(shown) || fabs(number) < TW_LDTK_FIRST_WRAPPED_FLOAT ||
        fabs(shown->valuedouble) > TW_LDTK_FIRST_WRAPPED_FLOAT + 1)
        return true;
    tw_ldtk_warn(reader, shown, 1, "float so large that LDtk gives games a wrong \"__value\"");
    return tw_ldtk_keep_spelling(reader, &value->extras, TW_LDTK_WRAPPED,
                                 tw_ldtk_text(reader, shown, NULL));
}

/* Exactly `count` whole numbers with commas between them. */
static bool parse_ints(const char *text, int32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        long long number = strtoll(text, &end, 10);
        TW_CHECK(end != text && number >= INT32_MIN && number <= INT32_MAX);
        TW_CHECK(*end == (i + 1 < count ? ',' : '\0'));
        numbers[i] = (int32_t)number;
        text = end + 1;
    }
    return true;
}

static bool read_point(tw_ldtk_reader *reader, const cJSON *node, tw_property *value)
{
    int32_t cell[2];
    value->is_null = !parse_ints(node->valuestring, cell, 2);
    if (value->is_null)
        tw_ldtk_pass_over(reader, node, 1, "point that is not \"x,y\", ignored");
    else
        value->as.point = (tw_point){cell[0], cell[1]};
    return true;
}

static bool read_tile(tw_ldtk_reader *reader, const cJSON *node, tw_tileset *tileset,
                      tw_property *value)
{
    int32_t box[4];
    value->is_null = !tileset || !parse_ints(node->valuestring, box, 4);
    if (value->is_null) {
        tw_ldtk_pass_over(reader, node, 1,
                          tileset ? "incomplete tile rectangle, ignored"
                                  : "tile in a field that has no tileset, ignored");
        return true;
    }
    tw_picture picture = {tileset, {box[0], box[1], box[2], box[3]}};
    value->as.picture = tw_copy(reader->arena, &picture, 1, sizeof picture);
    return value->as.picture != NULL;
}

/* Some releases escape this text once more and some do not; what games see tells which. */
static const char *plain_text(tw_ldtk_reader *reader, const cJSON *node, const cJSON *shown)
{
    if (shown && cJSON_IsString(shown) && tw_equal(shown->valuestring, node->valuestring))
        return tw_copy_string(reader->arena, node->valuestring);
    return tw_ldtk_unescape(reader->arena, node->valuestring);
}

/* Only what games see of a reference says which level it leads to. "?" is for one that is lost. */
static bool remember_level(const tw_ldtk_reader *reader, const char *iid, const cJSON *shown)
{
    const char *target = cJSON_GetStringValue(tw_json_get(shown, "entityIid"));
    const char *level = cJSON_GetStringValue(tw_json_get(shown, "levelIid"));
    return !target || !level || !tw_equal(target, iid) || tw_equal(level, "?") ||
           tw_equal(level, reader->map->iid) ||
           tw_remember_target_level(reader->project, iid, level);
}

static bool read_text(tw_ldtk_reader *reader, const cJSON *node, const cJSON *shown,
                      const tw_field *field, tw_property *value)
{
    if (!cJSON_IsString(node))
        return tw_json_fail(reader->json, node, "expected a string");
    if (value->type == TW_VALUE_POINT)
        return read_point(reader, node, value);
    if (value->type == TW_VALUE_PICTURE)
        return read_tile(reader, node, field->tileset, value);
    const char *text = plain_text(reader, node, shown);
    TW_CHECK(text);
    if (value->type == TW_VALUE_REFERENCE) {
        value->as.reference.iid = text;
        return remember_level(reader, text, shown) &&
               TW_PUSH(&reader->job->scratch, reader->references,
                       ((tw_ldtk_reference){value, reader->map}));
    }
    if (value->type == TW_VALUE_FILE) {
        value->as.string = tw_path_resolve(reader->arena, reader->path, text);
        return value->as.string != NULL;
    }
    value->as.string = text;
    return tw_ldtk_keep_fragile_text(reader, &value->extras, text, field->is_multiline);
}

/* The one parameter of a wrapper; it may be a JSON null. */
static const cJSON *unwrap(tw_ldtk_reader *reader, const cJSON *wrapper)
{
    static const char *const keys[] = {"id", "params", NULL};
    tw_ldtk_warn_of_unknown(reader, wrapper, keys, "unknown keys in field values, ignored");
    const cJSON *parameters = tw_json_get(wrapper, "params");
    if (parameters && cJSON_IsArray(parameters) && parameters->child)
        return parameters->child;
    tw_json_fail(reader->json, wrapper, "expected null, or an object with one value in \"params\"");
    return NULL;
}

bool tw_ldtk_read_value(tw_ldtk_reader *reader, const cJSON *wrapper, const cJSON *shown,
                        const tw_ldtk_field *field, tw_property *value)
{
    if (!wrapper || cJSON_IsNull(wrapper))
        return true;
    const cJSON *node = unwrap(reader, wrapper);
    TW_CHECK(node);
    value->is_null = cJSON_IsNull(node);
    if (value->is_null)
        return tw_ldtk_keep_spelling(reader, &value->extras, TW_LDTK_SET_TO_NULL, "");
    switch (value->type) {
    case TW_VALUE_INT:
        return read_number(reader, node, field, value);
    case TW_VALUE_FLOAT:
        return read_number(reader, node, field, value) && keep_wrapping(reader, shown, value);
    case TW_VALUE_BOOL:
        return tw_json_bool(reader->json, node, &value->as.boolean);
    case TW_VALUE_COLOR:
        tw_ldtk_read_color(reader, node, &value->as.color);
        value->is_null = !value->as.color.is_set;
        return true;
    default:
        if (value->type == TW_VALUE_STRING && cJSON_IsNumber(node))
            return tw_ldtk_read_string(reader, node, &value->as.string);
        return read_text(reader, node, shown, field->field, value);
    }
}

bool tw_ldtk_read_default(tw_ldtk_reader *reader, const cJSON *wrapper, const tw_ldtk_field *field,
                          tw_property *value)
{
    /* A field whose type was changed may still have a default of the old type. */
    const char *kind = tw_ldtk_name_of(wrapper);
    if (kind[0] && !tw_equal(kind, tw_ldtk_field_types[value->type].wrapper)) {
        tw_ldtk_warn_of_value(reader, wrapper, "default of another type than its field",
                              "ignored as LDtk does");
        wrapper = NULL;
    }
    /* A default has no second level of escaping, so it is its own plain text. */
    const cJSON *plain = cJSON_GetArrayItem(tw_json_get(wrapper, "params"), 0);
    TW_CHECK(tw_ldtk_read_value(reader, wrapper, plain, field, value));
    if (!field->implied)
        return true;
    if (value->is_null) {
        value->is_null = false;
        value->as = field->implied->as;
        return true;
    }
    return !tw_ldtk_values_equal(value, field->implied) ||
           tw_ldtk_keep_spelling(reader, &value->extras, TW_LDTK_EXPLICIT, "");
}
