/* Getting and setting fields through their rows in a table. */
#include <math.h>
#include <stdio.h>

#include "base/names.h"
#include "base/text.h"
#include "model/schema.h"

/* A copy of any scalar. */
typedef union {
    bool boolean;
    uint8_t byte;
    int32_t integer;
    uint32_t natural;
    int64_t wide;
    float single;
    double number;
    tw_color color;
    const char *string;
} scalar;

_Static_assert(sizeof(tw_fill) == sizeof(int32_t), "enums are read and written as int32_t");

static const uint8_t scalar_sizes[] = {
    [TW_KIND_BOOL] = sizeof(bool),     [TW_KIND_BYTE] = sizeof(uint8_t),
    [TW_KIND_INT] = sizeof(int32_t),   [TW_KIND_UINT] = sizeof(uint32_t),
    [TW_KIND_INT64] = sizeof(int64_t), [TW_KIND_FLOAT] = sizeof(float),
    [TW_KIND_DOUBLE] = sizeof(double), [TW_KIND_ENUM] = sizeof(int32_t),
    [TW_KIND_CHOICE] = sizeof(bool),   [TW_KIND_COLOR] = sizeof(tw_color),
    [TW_KIND_STRING] = sizeof(char *), [TW_KIND_PATH] = sizeof(char *),
};

size_t tw_scalar_size(const tw_attribute *attribute)
{
    return (size_t)attribute->kind < TW_COUNT_OF(scalar_sizes) ? scalar_sizes[attribute->kind] : 0;
}

static scalar get_scalar(const void *owner, const tw_attribute *attribute)
{
    scalar value = {.wide = 0};
    memcpy(&value, (const char *)owner + attribute->offset, scalar_sizes[attribute->kind]);
    return value;
}

/* The sizes are spelled out, so that no call of memcpy is left. */
static bool set_scalar(void *owner, const tw_attribute *attribute, scalar value)
{
    char *field = (char *)owner + attribute->offset;
    size_t size = scalar_sizes[attribute->kind];
    if (size == sizeof(double))
        memcpy(field, &value, sizeof(double));
    else if (size == sizeof(int32_t))
        memcpy(field, &value, sizeof(int32_t));
    else
        memcpy(field, &value, size);
    return true;
}

tw_any_list tw_get_list(const void *owner, const tw_attribute *attribute)
{
    tw_any_list list;
    memcpy(&list, (const char *)owner + attribute->offset, sizeof list);
    return list;
}

void tw_set_list(void *owner, const tw_attribute *attribute, tw_any_list list)
{
    memcpy((char *)owner + attribute->offset, &list, sizeof list);
}

void *tw_get_pointer(const void *address)
{
    void *pointer = NULL;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

void tw_set_pointer(void *address, const void *pointer)
{
    memcpy(address, &pointer, sizeof pointer);
}

tw_attribute tw_make_row(const char *name, tw_kind kind)
{
    tw_attribute row = {.kind = kind};
    memcpy(row.name, name, TW_MIN(strlen(name), sizeof row.name - 1));
    return row;
}

const tw_attribute *tw_find_attribute(const tw_attribute *table, const char *name)
{
    for (; tw_is_row(table); table++) {
        if (tw_equal(table->name, name))
            return table;
    }
    return NULL;
}

bool tw_scalars_equal(const void *owner, const void *other, const tw_attribute *attribute)
{
    if (memcmp((const char *)owner + attribute->offset, (const char *)other + attribute->offset,
               scalar_sizes[attribute->kind]) == 0 &&
        attribute->kind != TW_KIND_FLOAT && attribute->kind != TW_KIND_DOUBLE)
        return true;
    scalar a = get_scalar(owner, attribute);
    scalar b = get_scalar(other, attribute);
    switch (attribute->kind) {
    case TW_KIND_FLOAT:
        return a.single == b.single;
    case TW_KIND_DOUBLE:
        return a.number == b.number;
    case TW_KIND_COLOR:
        return tw_color_equal(a.color, b.color);
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        return tw_equal(a.string, b.string);
    default:
        return a.wide == b.wide;
    }
}

static int64_t whole_number(scalar value, tw_kind kind)
{
    if (kind == TW_KIND_BYTE || kind == TW_KIND_UINT)
        return kind == TW_KIND_BYTE ? value.byte : value.natural;
    return kind == TW_KIND_INT ? value.integer : value.wide;
}

const char *tw_scalar_text(const void *owner, const tw_attribute *attribute, char *room)
{
    scalar value = get_scalar(owner, attribute);
    switch (attribute->kind) {
    case TW_KIND_BOOL:
        return value.boolean ? "true" : "false";
    case TW_KIND_CHOICE:
        return tw_name_at(attribute->names, value.boolean, room);
    case TW_KIND_ENUM:
        /* A format may have fewer names than the model has values. The first is its default. */
        return tw_name_at(attribute->names, value.natural, room);
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        return value.string;
    case TW_KIND_COLOR:
        tw_format_color(room, value.color);
        return room;
    case TW_KIND_FLOAT:
        snprintf(room, TW_NUMBER_SIZE, "%.7g", value.single);
        return room;
    case TW_KIND_DOUBLE:
        tw_format_double(room, value.number);
        return room;
    default:
        tw_format_int(room, whole_number(value, attribute->kind));
        return room;
    }
}

static bool is_whole_within(double number, double least, double most)
{
    return number >= least && number <= most && number == trunc(number);
}

bool tw_set_number(void *owner, const tw_attribute *attribute, double number)
{
    switch (attribute->kind) {
    case TW_KIND_BOOL:
        return is_whole_within(number, 0, 1) &&
               set_scalar(owner, attribute, (scalar){.boolean = number == 1});
    case TW_KIND_BYTE:
        return is_whole_within(number, 0, UINT8_MAX) &&
               set_scalar(owner, attribute, (scalar){.byte = (uint8_t)number});
    case TW_KIND_INT:
        return is_whole_within(number, INT32_MIN, INT32_MAX) &&
               set_scalar(owner, attribute, (scalar){.integer = (int32_t)number});
    case TW_KIND_UINT:
        return is_whole_within(number, 0, UINT32_MAX) &&
               set_scalar(owner, attribute, (scalar){.natural = (uint32_t)number});
    case TW_KIND_INT64:
        return is_whole_within(number, -0x1p53, 0x1p53) &&
               set_scalar(owner, attribute, (scalar){.wide = (int64_t)number});
    case TW_KIND_FLOAT:
        return fabs(number) < 1e38 &&
               set_scalar(owner, attribute, (scalar){.single = (float)number});
    case TW_KIND_DOUBLE:
        return isfinite(number) && set_scalar(owner, attribute, (scalar){.number = number});
    default:
        return false;
    }
}

bool tw_set_named(void *owner, const tw_attribute *attribute, const char *name)
{
    int index = tw_name_index(attribute->names, name);
    TW_CHECK(index >= 0);
    if (attribute->kind == TW_KIND_CHOICE)
        return set_scalar(owner, attribute, (scalar){.boolean = index == 1});
    return set_scalar(owner, attribute, (scalar){.integer = index});
}
