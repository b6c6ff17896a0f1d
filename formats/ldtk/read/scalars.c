/* Numbers, names and lists of them, read as leniently as LDtk's JsonTools reads them. */
#include <math.h>
#include <stdio.h>

#include "ldtk/read/read.h"

void tw_ldtk_warn_of_value(tw_ldtk_reader *reader, const cJSON *node, const char *what,
                           const char *outcome)
{
    const char *key = node->string ? node->string : "";
    tw_warning_group group = {reader->job, TW_WARNING_ODD_VALUE, what, key, 1};
    if (tw_warn_again(&group))
        return;
    const char *value = tw_ldtk_text(reader, node, NULL);
    reader->job->lacks_notes |= !value;
    if (value)
        tw_warn_first(&group, tw_json_place(reader->json, node), "%s, such as %.60s, %s", what,
                      value, outcome);
}

/* Old releases wrote floats as "0.5f". */
static bool parse_quoted_number(const char *text, double *number)
{
    char digits[64];
    int length = snprintf(digits, sizeof digits, "%s", text);
    TW_CHECK(length > 0 && length < (int)sizeof digits);
    if (digits[length - 1] == 'f')
        digits[length - 1] = 0;
    return tw_parse_double(digits, number);
}

bool tw_ldtk_read_double(tw_ldtk_reader *reader, const cJSON *node, double *value)
{
    double number = 0;
    if (cJSON_IsNull(node)) {
        tw_ldtk_warn(reader, node, 1, "null in a list of numbers, read as 0 as LDtk does");
    } else if (cJSON_IsString(node) && parse_quoted_number(node->valuestring, &number)) {
        tw_ldtk_warn_of_value(reader, node, "number in quotes", "read as a number");
    } else if (cJSON_IsNumber(node) && isfinite(node->valuedouble)) {
        number = node->valuedouble;
    } else {
        const char *text = tw_ldtk_text(reader, node, NULL);
        return !node ||
               (text && tw_json_fail(reader->json, node, "expected a number, not %.60s", text));
    }
    *value = number;
    return true;
}

bool tw_ldtk_read_whole(tw_ldtk_reader *reader, const cJSON *node, double *value)
{
    const double first_ignored_fraction = 32767;
    double number = 0;
    if (!node)
        return true;
    TW_CHECK(tw_ldtk_read_double(reader, node, &number));
    bool is_whole = number == trunc(number);
    if (number < INT32_MIN || number > INT32_MAX ||
        (!is_whole && number >= first_ignored_fraction)) {
        tw_ldtk_warn_of_value(reader, node, "number too large for LDtk", "ignored");
        return true;
    }
    if (!is_whole)
        tw_ldtk_warn_of_value(reader, node, "fraction where LDtk has whole numbers",
                              "cut off as LDtk does");
    *value = trunc(number) + 0.0; /* Adding 0 turns -0 into 0. */
    return true;
}

bool tw_ldtk_read_int(tw_ldtk_reader *reader, const cJSON *node, int32_t *value)
{
    double number = *value;
    TW_CHECK(tw_ldtk_read_whole(reader, node, &number));
    *value = (int32_t)number;
    return true;
}

/* The editor saves text such as "2f" as a number, and its author meant text. */
bool tw_ldtk_read_string(tw_ldtk_reader *reader, const cJSON *node, const char **value)
{
    if (!cJSON_IsNumber(node) && !cJSON_IsBool(node))
        return tw_json_string(reader->json, node, value);
    tw_ldtk_warn_of_value(reader, node, "text without quotes", "read as text");
    *value = tw_json_print(reader->json, node, reader->arena);
    return *value != NULL;
}

bool tw_ldtk_expect_array(tw_ldtk_reader *reader, const cJSON *node)
{
    return !node || cJSON_IsArray(node) || tw_json_fail(reader->json, node, "expected an array");
}

bool tw_ldtk_read_ints(tw_ldtk_reader *reader, const cJSON *array, tw_int_list *values)
{
    const cJSON *item = NULL;
    TW_CHECK(tw_ldtk_expect_array(reader, array));
    cJSON_ArrayForEach (item, array) {
        int32_t value = 0;
        TW_CHECK(tw_ldtk_read_int(reader, item, &value) && TW_PUSH(reader->arena, *values, value));
    }
    return true;
}

bool tw_ldtk_read_strings(tw_ldtk_reader *reader, const cJSON *array, tw_string_list *values)
{
    const cJSON *item = NULL;
    TW_CHECK(tw_ldtk_expect_array(reader, array));
    cJSON_ArrayForEach (item, array) {
        const char *value = "";
        if (cJSON_IsNull(item))
            tw_ldtk_warn(reader, item, 1, "null in a list of names, ignored");
        else
            TW_CHECK(tw_ldtk_read_string(reader, item, &value) &&
                     TW_PUSH(reader->arena, *values, value));
    }
    return true;
}

void tw_ldtk_warn_of_length(tw_ldtk_reader *reader, const cJSON *array, size_t found, size_t wanted)
{
    if (found == wanted)
        return;
    const char *message =
        tw_sprintf(&reader->job->scratch,
                   "\"%s\" should list %zu numbers, not %zu; the rest are %s as in LDtk",
                   array->string, wanted, found, found < wanted ? "0" : "ignored");
    reader->job->lacks_notes |= !message;
    tw_ldtk_warn(reader, array, message != NULL, message);
}

const char *tw_ldtk_name_of(const cJSON *node)
{
    const char *name = cJSON_GetStringValue(cJSON_IsObject(node) ? tw_json_get(node, "id") : node);
    return name ? name : "";
}

static void warn_of_choice(tw_ldtk_reader *reader, const cJSON *node)
{
    if (node)
        tw_ldtk_warn_of_value(reader, node, "choice that LDtk does not know",
                              "read as the default");
}

void tw_ldtk_read_named(tw_ldtk_reader *reader, const cJSON *node, const char *const *names,
                        int *index)
{
    int found = tw_index_of(names, tw_ldtk_name_of(node));
    if (found >= 0)
        *index = found;
    else
        warn_of_choice(reader, node);
}

void tw_ldtk_read_color(tw_ldtk_reader *reader, const cJSON *node, tw_color *color)
{
    tw_color read = {0};
    if (cJSON_IsNumber(node) && node->valuedouble >= INT32_MIN && node->valuedouble <= UINT32_MAX)
        *color = tw_color_from_rgb((uint32_t)(int64_t)node->valuedouble & 0xFFFFFFU);
    else if (cJSON_IsString(node) && tw_parse_color(node->valuestring, &read))
        *color = read;
    else if (node)
        tw_ldtk_warn_of_value(reader, node, "value that is not a colour", "ignored");
}

static bool read_unsigned(tw_ldtk_reader *reader, const cJSON *node, const tw_attribute *attribute,
                          void *target)
{
    double number = 0;
    TW_CHECK(tw_ldtk_read_double(reader, node, &number));
    if (node && !tw_set_number(target, attribute, number))
        tw_ldtk_warn_of_value(reader, node, "number that is negative or not whole", "ignored");
    return true;
}

bool tw_ldtk_read_scalar(tw_ldtk_reader *reader, const cJSON *node, const tw_attribute *attribute,
                         void *target)
{
    void *member = (char *)target + attribute->offset;
    switch (attribute->kind) {
    case TW_KIND_INT:
        return tw_ldtk_read_int(reader, node, member);
    case TW_KIND_UINT:
        return read_unsigned(reader, node, attribute, target);
    case TW_KIND_DOUBLE:
        return tw_ldtk_read_double(reader, node, member);
    case TW_KIND_STRING:
        return tw_ldtk_read_string(reader, node, member);
    case TW_KIND_ENUM:
    case TW_KIND_CHOICE:
        if (!tw_set_named(target, attribute, tw_ldtk_name_of(node)))
            warn_of_choice(reader, node);
        return true;
    default:
        return tw_json_read_scalar(reader->json, node, attribute, target);
    }
}
