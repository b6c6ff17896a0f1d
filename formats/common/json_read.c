/* From nodes to the model's values. */
#include "common/json_read.h"

#include "base/path.h"
#include "base/text.h"

const cJSON *tw_json_get(const cJSON *object, const char *key)
{
    TW_CHECK(object && cJSON_IsObject(object));
    for (const cJSON *member = object->child; member; member = member->next) {
        if (tw_equal(member->string, key))
            return cJSON_IsNull(member) ? NULL : member;
    }
    return NULL;
}

bool tw_json_is_array(const cJSON *node)
{
    return cJSON_IsArray(node) || cJSON_IsRaw(node);
}

static bool fail_on_type(const tw_json *json, const cJSON *node, const char *expected)
{
    if (node && cJSON_IsNumber(node))
        return tw_json_fail(json, node, "expected %s, not %.15g", expected, node->valuedouble);
    if (node && cJSON_IsString(node))
        return tw_json_fail(json, node, "expected %s, not \"%.60s\"", expected, node->valuestring);
    return tw_json_fail(json, node, "expected %s", expected);
}

bool tw_json_expect_object(const tw_json *json, const cJSON *node)
{
    return cJSON_IsObject(node) || fail_on_type(json, node, "an object");
}

static bool read_number(const tw_json *json, const cJSON *node, const tw_attribute *attribute,
                        void *target)
{
    static const char *const expectations[] = {
        [TW_KIND_BOOL] = "true or false",
        [TW_KIND_BYTE] = "a whole number from 0 to 255",
        [TW_KIND_INT] = "a whole number of 32 bits",
        [TW_KIND_UINT] = "a whole number from 0 to 4294967295",
        [TW_KIND_INT64] = "a whole number",
        [TW_KIND_FLOAT] = "a number",
        [TW_KIND_DOUBLE] = "a number",
    };
    if (attribute->kind == TW_KIND_BOOL && cJSON_IsBool(node))
        return tw_set_number(target, attribute, cJSON_IsTrue(node) ? 1 : 0);
    return (cJSON_IsNumber(node) && tw_set_number(target, attribute, node->valuedouble)) ||
           fail_on_type(json, node, expectations[attribute->kind]);
}

static bool read_color(const tw_json *json, const cJSON *node, tw_color *color)
{
    *color = (tw_color){0};
    if (*node->valuestring && !tw_parse_color(node->valuestring, color))
        tw_pass_over(json->job, json->path, tw_json_place(json, node), 1,
                     "\"%.60s\" is not a colour, and counts as none", node->valuestring);
    return true;
}

bool tw_json_read_scalar(const tw_json *json, const cJSON *node, const tw_attribute *attribute,
                         void *target)
{
    void *address = (char *)target + attribute->offset;
    if (!node)
        return true;
    if (attribute->kind <= TW_KIND_DOUBLE)
        return read_number(json, node, attribute, target);
    if (!cJSON_IsString(node))
        return fail_on_type(json, node, "text");
    if (attribute->kind == TW_KIND_COLOR)
        return read_color(json, node, address);
    if (attribute->kind == TW_KIND_ENUM || attribute->kind == TW_KIND_CHOICE)
        return tw_set_named(target, attribute, node->valuestring) ||
               tw_json_fail(json, node, "\"%.60s\" is not a known value", node->valuestring);

    const char *text = attribute->kind == TW_KIND_PATH
                           ? tw_path_resolve(json->arena, json->path, node->valuestring)
                           : tw_copy_string(json->arena, node->valuestring);
    TW_CHECK(text);
    tw_set_pointer(address, text);
    return true;
}

static bool read_as(const tw_json *json, const cJSON *node, tw_kind kind, void *value)
{
    return tw_json_read_scalar(json, node, &(tw_attribute){.kind = kind}, value);
}

bool tw_json_bool(const tw_json *json, const cJSON *node, bool *value)
{
    return read_as(json, node, TW_KIND_BOOL, value);
}

bool tw_json_int(const tw_json *json, const cJSON *node, int32_t *value)
{
    return read_as(json, node, TW_KIND_INT, value);
}

bool tw_json_uint(const tw_json *json, const cJSON *node, uint32_t *value)
{
    return read_as(json, node, TW_KIND_UINT, value);
}

bool tw_json_double(const tw_json *json, const cJSON *node, double *value)
{
    return read_as(json, node, TW_KIND_DOUBLE, value);
}

bool tw_json_color(const tw_json *json, const cJSON *node, tw_color *value)
{
    return read_as(json, node, TW_KIND_COLOR, value);
}

bool tw_json_string(const tw_json *json, const cJSON *node, const char **value)
{
    return read_as(json, node, TW_KIND_STRING, value);
}

bool tw_json_path(const tw_json *json, const cJSON *node, const char **value)
{
    return read_as(json, node, TW_KIND_PATH, value);
}

static bool add_string(void *context, const tw_json *json, const cJSON *item)
{
    tw_string_list *values = context;
    const char *value = "";
    return tw_json_string(json, item, &value) && TW_PUSH(json->arena, *values, value);
}

bool tw_json_strings(const tw_json *json, const cJSON *node, tw_string_list *values)
{
    return tw_json_each(json, node, add_string, values);
}

/* The quick way through a lifted array, for plain digits. It gives up on anything else.
 * Without it the benchmark's big.json takes ten times as long. */
bool tw_json_scan_numbers(tw_span span, uint32_t *numbers, size_t count)
{
    const char *at = span.start;
    for (size_t i = 0; i < count; i++) {
        TW_CHECK(*at++ == (i ? ',' : '['));
        i += tw_scan_numbers(&at, span.end, numbers + i, count - 1 - i);
        const char *first = at = tw_json_skip_space(at);
        uint64_t number = 0;
        for (unsigned digit = 0; (digit = (unsigned)(*at - '0')) < 10; at++)
            number = number * 10 + digit;
        TW_CHECK(at != first && at - first <= 10 && number <= UINT32_MAX);
        numbers[i] = (uint32_t)number;
        at = *at == ',' ? at : tw_json_skip_space(at);
    }
    return at + 1 == span.end;
}

static bool check_required(const tw_json *json, const cJSON *object, const tw_attribute *table)
{
    for (; tw_is_row(table); table++) {
        if (table->flags & TW_IS_REQUIRED && !tw_json_get(object, table->name))
            return tw_json_fail(json, object, "\"%s\" is missing", table->name);
    }
    return true;
}

static void warn_of_repeat(const tw_json *json, const cJSON *member)
{
    tw_pass_over(json->job, json->path, json->path, 1,
                 "the key \"%s\" is given twice in one object, and only one counts",
                 member->string);
}

void tw_json_warn_if_repeated(const tw_json *json, const cJSON *member, size_t place, uint64_t *met)
{
    uint64_t bit = place < 64 ? UINT64_C(1) << place : 0;
    if (*met & bit)
        warn_of_repeat(json, member);
    *met |= bit;
}

bool tw_json_warn_of_repeats(const tw_json *json, const cJSON *object, const tw_attribute *table)
{
    if (!object || !cJSON_IsObject(object))
        return true;
    tw_arena brief = tw_arena_make(&json->job->scratch.allocator);
    tw_table met = {0};
    bool succeeded = true;
    for (cJSON *member = object->child; member && succeeded; member = member->next) {
        if (!tw_table_get(&met, member->string))
            succeeded = tw_table_add(&brief, &met, member->string);
        else if (!table || !tw_find_attribute(table, member->string))
            warn_of_repeat(json, member);
    }
    tw_arena_free(&brief);
    return succeeded;
}

bool tw_json_read_attributes(const tw_json *json, const cJSON *object, const tw_attribute *table,
                             void *target, const char *family, const tw_extra **extras)
{
    TW_CHECK(tw_json_expect_object(json, object) && check_required(json, object, table));
    uint64_t met = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        const tw_attribute *attribute = tw_find_attribute(table, member->string);
        if (attribute)
            tw_json_warn_if_repeated(json, member, (size_t)(attribute - table), &met);
        if (attribute && tw_is_scalar(attribute) && !cJSON_IsNull(member))
            TW_CHECK(tw_json_read_scalar(json, member, attribute, target));
        if (!attribute && extras)
            TW_CHECK(tw_add_extra(json->arena, extras, TW_EXTRA_TEXT, family, member->string,
                                  tw_json_print(json, member, &json->job->scratch)));
    }
    return true;
}
