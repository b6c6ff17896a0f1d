#include "model/properties.h"

#include "base/table.h"
#include "base/text.h"

/* Up to this many names, searching a list beats building a table. */
enum {
    FEW_PROPERTIES = 16
};

void tw_reset_value(tw_property *property, tw_value_type type)
{
    property->type = type;
    memset(&property->as, 0, sizeof property->as);
    if (type == TW_VALUE_STRING || type == TW_VALUE_FILE)
        property->as.string = "";
    if (type == TW_VALUE_REFERENCE)
        property->as.reference.iid = "";
}

tw_property *tw_property_new(tw_arena *arena, const char *name, tw_value_type type)
{
    tw_property *property = name ? tw_alloc(arena, 1, sizeof *property) : NULL;
    TW_CHECK(property);
    property->name = name;
    property->type_name = "";
    tw_reset_value(property, type);
    return property;
}

tw_property *tw_add_property(tw_arena *arena, tw_property_list *properties, const char *name,
                             tw_property value)
{
    tw_property *property = tw_property_new(arena, name, value.type);
    TW_CHECK(property && TW_PUSH(arena, *properties, property));
    property->as = value.as;
    return property;
}

static tw_property **find_slot(const tw_property_list *properties, const char *name)
{
    for (uint32_t i = 0; i < properties->count; i++) {
        if (tw_equal(properties->items[i]->name, name))
            return &properties->items[i];
    }
    return NULL;
}

tw_property *tw_find_property(const tw_property_list *properties, const char *name)
{
    TW_CHECK(properties && name);
    tw_property **slot = find_slot(properties, name);
    return slot ? *slot : NULL;
}

tw_property *tw_take_property(tw_property_list *properties, const char *name)
{
    tw_property **slot = find_slot(properties, name);
    TW_CHECK(slot);
    tw_property *property = *slot;
    memmove(slot, slot + 1,
            (--properties->count - (size_t)(slot - properties->items)) * sizeof *slot);
    return property;
}

static bool has_repeats(const tw_property_list *properties)
{
    for (uint32_t i = 1; i < properties->count; i++) {
        if (find_slot(&(tw_property_list){properties->items, i}, properties->items[i]->name))
            return true;
    }
    return false;
}

bool tw_drop_repeated_properties(tw_arena *arena, tw_property_list *properties)
{
    uint32_t count = properties->count;
    if (count <= FEW_PROPERTIES && !has_repeats(properties))
        return true;
    tw_arena scratch = tw_arena_make(&arena->allocator);
    tw_table slots = {0};
    bool uses_table = count > FEW_PROPERTIES;
    bool succeeded = true;
    properties->count = 0;
    for (uint32_t i = 0; i < count && succeeded; i++) {
        tw_property *property = properties->items[i];
        tw_property **slot = uses_table ? tw_table_get(&slots, property->name)
                                        : find_slot(properties, property->name);
        slot = slot ? slot : &properties->items[properties->count++];
        *slot = property;
        succeeded = !uses_table || tw_table_put(&scratch, &slots, property->name, slot);
    }
    tw_arena_free(&scratch);
    return succeeded;
}

static const tw_object *template_object(const tw_object *object)
{
    return object->from_template ? object->from_template->object : NULL;
}

const char *tw_object_class(const tw_object *object)
{
    if (!object)
        return "";
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    return *object->class_name || !tile ? object->class_name : tile->class_name;
}

const tw_class *tw_class_for(const tw_project *project, const char *name, uint32_t use)
{
    for (uint32_t i = 0; project && *name && i < project->classes.count; i++) {
        const tw_class *type = project->classes.items[i];
        if (type->uses & use && tw_equal(type->name, name))
            return type;
    }
    return NULL;
}

const tw_property *tw_class_default(const tw_project *project, const char *class_name, uint32_t use,
                                    const char *member)
{
    const tw_class *type = tw_class_for(project, class_name, use);
    /* An entity's instances list every field themselves. */
    for (uint32_t i = 0; type && !type->is_entity && i < type->fields.count; i++) {
        if (tw_equal(type->fields.items[i]->name, member))
            return type->fields.items[i]->default_value;
    }
    return NULL;
}

const tw_property *tw_object_property(const tw_project *project, const tw_object *object,
                                      const char *name)
{
    TW_CHECK(object && name);
    const tw_object *base = template_object(object);
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    const tw_property *found = tw_find_property(&object->properties, name);
    if (!found && base)
        found = tw_find_property(&base->properties, name);
    if (!found && tile)
        found = tw_find_property(&tile->properties, name);
    return found ? found : tw_class_default(project, tw_object_class(object), TW_USE_OBJECT, name);
}

static bool add_all(tw_arena *arena, const tw_property_list *properties, tw_property_list *merged)
{
    for (uint32_t i = 0; i < properties->count; i++)
        TW_CHECK(TW_PUSH(arena, *merged, properties->items[i]));
    return true;
}

typedef struct indexed_class {
    const tw_class *type;
    const struct indexed_class *namesake;
} indexed_class;

bool tw_index_classes(tw_arena *arena, const tw_project *project, tw_table *classes)
{
    for (uint32_t i = project->classes.count; i-- > 0;) {
        const tw_class *type = project->classes.items[i];
        indexed_class entry = {type, tw_table_get(classes, type->name)};
        TW_CHECK(tw_table_put(arena, classes, type->name, tw_copy(arena, &entry, 1, sizeof entry)));
    }
    return true;
}

const tw_class *tw_indexed_class(const tw_table *classes, const char *name, uint32_t use)
{
    const indexed_class *entry = classes && *name ? tw_table_get(classes, name) : NULL;
    while (entry && (entry->type->uses & use) != use)
        entry = entry->namesake;
    return entry ? entry->type : NULL;
}

static bool add_defaults(tw_arena *arena, const tw_class *type, tw_property_list *merged)
{
    for (uint32_t i = 0; type && !type->is_entity && i < type->fields.count; i++) {
        tw_property *value = type->fields.items[i]->default_value;
        TW_CHECK(!value || TW_PUSH(arena, *merged, value));
    }
    return true;
}

bool tw_merge_object_properties(tw_arena *arena, const tw_table *classes, const tw_object *object,
                                tw_property_list *merged)
{
    const tw_object *base = template_object(object);
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    return add_defaults(arena, tw_indexed_class(classes, tw_object_class(object), TW_USE_OBJECT),
                        merged) &&
           (!tile || add_all(arena, &tile->properties, merged)) &&
           (!base || add_all(arena, &base->properties, merged)) &&
           add_all(arena, &object->properties, merged) &&
           tw_drop_repeated_properties(arena, merged);
}

bool tw_merge_class_properties(tw_arena *arena, const tw_table *classes, const char *class_name,
                               uint32_t use, const tw_property_list *own, tw_property_list *merged)
{
    return add_defaults(arena, tw_indexed_class(classes, class_name, use), merged) &&
           add_all(arena, own, merged) && tw_drop_repeated_properties(arena, merged);
}
