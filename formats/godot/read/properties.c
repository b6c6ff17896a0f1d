/* Godot's values as properties and extras. */
#include <math.h>

#include "base/text.h"
#include "godot/files.h"
#include "model/extras.h"
#include "model/properties.h"

static bool is_branch(const tw_godot_value *value)
{
    return value->kind == TW_GODOT_DICTIONARY && value->start == value->end;
}

bool tw_godot_keep(tw_godot_reader *reader, const char *key, const tw_godot_value *value,
                   const tw_extra **extras)
{
    TW_CHECK(key && tw_godot_spend(reader, 1) &&
             tw_godot_spend_text(reader, strlen(key) + value->end - value->start));
    if (!is_branch(value)) {
        const char *text = tw_godot_spelling(reader->scratch, value);
        return text &&
               tw_add_extra(reader->arena, extras, TW_EXTRA_TEXT, TW_GODOT_FAMILY, key, text);
    }
    for (uint32_t i = 0; i < value->items.count; i++) {
        const tw_godot_value *item = value->items.items[i];
        TW_CHECK(tw_godot_keep(reader, tw_sprintf(reader->scratch, "%s/%s", key, item->key), item,
                               extras));
    }
    return true;
}

static bool fits_property(const tw_godot_value *value, size_t depth_left)
{
    if (value->kind == TW_GODOT_CONSTRUCTOR)
        return !tw_equal(value->text, "SubResource") && !tw_equal(value->text, "Object");
    for (uint32_t i = 0; i < value->items.count; i++)
        TW_CHECK(depth_left > 1 && fits_property(value->items.items[i], depth_left - 1));
    return true;
}

static bool set_string(tw_godot_reader *reader, tw_property *property, const char *text)
{
    TW_CHECK(text && tw_godot_spend_text(reader, strlen(text)));
    property->as.string = tw_copy_string(reader->arena, text);
    return property->as.string != NULL;
}

static bool set_constructed(tw_godot_reader *reader, tw_property *property,
                            const tw_godot_value *value)
{
    const tw_godot_value *external = tw_godot_external(value);
    if (external)
        return set_string(reader, property, tw_godot_string(external, "path"));
    if (tw_equal(value->text, "NodePath") && value->items.count == 1)
        return set_string(reader, property, value->items.items[0]->text);
    bool is_color = tw_equal(value->text, "Color");
    for (uint32_t i = 0; is_color && i < value->numbers.count; i++)
        is_color = value->numbers.items[i] >= 0 && value->numbers.items[i] <= 1;
    if (!is_color)
        return set_string(reader, property, tw_godot_spelling(reader->scratch, value));
    tw_reset_value(property, TW_VALUE_COLOR);
    property->as.color = tw_godot_color(value);
    return true;
}

static bool set_members(tw_godot_reader *reader, tw_property *property, const tw_godot_value *value)
{
    bool is_list = value->kind == TW_GODOT_ARRAY;
    tw_reset_value(property, is_list ? TW_VALUE_LIST : TW_VALUE_CLASS);
    for (uint32_t i = 0; i < value->items.count; i++) {
        const tw_godot_value *item = value->items.items[i];
        TW_CHECK(tw_godot_add_value(reader, item->key, item, &property->as.members));
    }
    return is_list || tw_drop_repeated_properties(reader->scratch, &property->as.members);
}

static bool set_value(tw_godot_reader *reader, tw_property *property, const tw_godot_value *value)
{
    if (value->kind == TW_GODOT_ARRAY || value->kind == TW_GODOT_DICTIONARY)
        return set_members(reader, property, value);
    if (value->kind == TW_GODOT_CONSTRUCTOR)
        return set_constructed(reader, property, value);
    if (value->kind == TW_GODOT_STRING || value->kind == TW_GODOT_NULL)
        return set_string(reader, property, value->text);
    if (!isfinite(value->number))
        return set_string(reader, property, tw_godot_spelling(reader->scratch, value));
    if (value->kind == TW_GODOT_BOOL) {
        tw_reset_value(property, TW_VALUE_BOOL);
        property->as.boolean = value->number != 0;
    } else if (value->kind == TW_GODOT_INT) {
        /* A double does not hold all 64 bits. */
        tw_reset_value(property, TW_VALUE_INT);
        property->as.integer = strtoll(value->file->bytes + value->start, NULL, 10);
    } else {
        tw_reset_value(property, TW_VALUE_FLOAT);
        property->as.number = value->number;
    }
    return true;
}

bool tw_godot_add_value(tw_godot_reader *reader, const char *name, const tw_godot_value *value,
                        tw_property_list *properties)
{
    TW_CHECK(tw_godot_spend(reader, 1) && tw_godot_spend_text(reader, strlen(name)));
    name = tw_copy_string(reader->arena, name);
    tw_property *property = name ? tw_property_new(reader->arena, name, TW_VALUE_STRING) : NULL;
    return property && set_value(reader, property, value) &&
           TW_PUSH(reader->arena, *properties, property);
}

bool tw_godot_add_property(tw_godot_reader *reader, const char *name, const tw_godot_value *value,
                           tw_property_list *properties, const tw_extra **extras)
{
    if (!*name || !fits_property(value, reader->job->options.max_depth))
        return tw_godot_keep(reader, name, value, extras);
    return tw_godot_add_value(reader, name, value, properties);
}

static bool add_item(tw_godot_reader *reader, const char *name, const tw_godot_value *item,
                     tw_property_list *properties, const tw_extra **extras)
{
    /* The editor's own state has names that start so. */
    return name && (*name == '_' ? tw_godot_keep(reader, item->key, item, extras)
                                 : tw_godot_add_property(reader, name, item, properties, extras));
}

/* Metadata has its bare name, unless one of the owner's values has that too. */
static const char *name_metadata(tw_godot_reader *reader, const tw_table *values, const char *name)
{
    return tw_table_get(values, name) ? tw_sprintf(reader->scratch, "metadata/%s", name) : name;
}

bool tw_godot_add_properties(tw_godot_reader *reader, const tw_godot_value *owner,
                             const char *const *skipped, tw_property_list *properties,
                             const tw_extra **extras)
{
    /* A scene's value replaces that of its base. */
    tw_table last = {0};
    for (uint32_t i = 0; i < tw_godot_count(owner); i++) {
        tw_godot_value *item = owner->items.items[i];
        TW_CHECK(tw_index_of(skipped, item->key) >= 0 ||
                 tw_table_put(reader->scratch, &last, item->key, item));
    }
    for (uint32_t i = 0; i < tw_godot_count(owner); i++) {
        const tw_godot_value *item = owner->items.items[i];
        if (tw_table_get(&last, item->key) != item)
            continue;
        const char *metadata = tw_after(item->key, "metadata/");
        /* Godot 3 has all metadata in one dictionary. */
        bool is_all = tw_equal(item->key, "__meta__") && item->kind == TW_GODOT_DICTIONARY;
        for (uint32_t k = 0; is_all && k < item->items.count; k++)
            TW_CHECK(add_item(reader, name_metadata(reader, &last, item->items.items[k]->key),
                              item->items.items[k], properties, extras));
        TW_CHECK(is_all ||
                 add_item(reader, metadata ? name_metadata(reader, &last, metadata) : item->key,
                          item, properties, extras));
    }
    return tw_drop_repeated_properties(reader->scratch, properties);
}
