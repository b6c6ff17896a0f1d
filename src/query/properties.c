/* Properties with their defaults, and as plain values. */
#include <math.h>
#include <tileweave/query.h>

#include "base/check.h"
#include "model/project.h"
#include "model/properties.h"

static const tw_property *own_or_default(const tw_project *project, const tw_property_list *own,
                                         const char *class_name, uint32_t use, const char *name)
{
    TW_CHECK(name);
    const tw_property *found = tw_find_property(own, name);
    return found ? found : tw_class_default(project, class_name, use, name);
}

const tw_property *tw_map_property(const tw_project *project, const tw_map *map, const char *name)
{
    return map ? own_or_default(project, &map->properties, map->class_name, TW_USE_MAP, name)
               : NULL;
}

const tw_property *tw_layer_property(const tw_project *project, const tw_layer *layer,
                                     const char *name)
{
    return layer
               ? own_or_default(project, &layer->properties, layer->class_name, TW_USE_LAYER, name)
               : NULL;
}

const tw_property *tw_tileset_property(const tw_project *project, const tw_tileset *tileset,
                                       const char *name)
{
    TW_CHECK(tileset);
    return own_or_default(project, &tileset->properties, tileset->class_name, TW_USE_TILESET, name);
}

const tw_property *tw_tile_property(const tw_project *project, tw_tile_ref tile, const char *name)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    return entry ? own_or_default(project, &entry->properties, entry->class_name, TW_USE_TILE, name)
                 : NULL;
}

typedef struct {
    const tw_project *project;
    const tw_object *object;
    const tw_property **found;
    size_t room, count;
} property_listing;

static void list_if_it_counts(property_listing *list, const tw_property *property)
{
    if (!property || tw_object_property(list->project, list->object, property->name) != property)
        return;
    if (list->found && list->count < list->room)
        list->found[list->count] = property;
    list->count++;
}

static void list_those_that_count(property_listing *list, const tw_property_list *properties)
{
    for (uint32_t i = 0; i < properties->count; i++)
        list_if_it_counts(list, properties->items[i]);
}

size_t tw_object_properties(const tw_project *project, const tw_object *object,
                            const tw_property **found, size_t room)
{
    if (!object)
        return 0;
    property_listing list = {project, object, found, room};
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    const tw_class *type = tw_class_for(project, tw_object_class(object), TW_USE_OBJECT);
    list_those_that_count(&list, &object->properties);
    if (object->from_template && object->from_template->object)
        list_those_that_count(&list, &object->from_template->object->properties);
    if (tile)
        list_those_that_count(&list, &tile->properties);
    for (uint32_t i = 0; type && !type->is_entity && i < type->fields.count; i++)
        list_if_it_counts(&list, type->fields.items[i]->default_value);
    return list.count;
}

const char *tw_found_tiled_project(const tw_project *project)
{
    const char *path = project ? *tw_project_found_types(project) : NULL;
    return path ? path : "";
}

static bool has_value(const tw_property *property, tw_value_type type)
{
    return property && property->type == type && !property->is_null;
}

const tw_property *tw_member_property(const tw_project *project, const tw_property *value,
                                      const char *name)
{
    TW_CHECK(has_value(value, TW_VALUE_CLASS));
    return own_or_default(project, &value->as.members, value->type_name, TW_USE_PROPERTY, name);
}

int64_t tw_as_int(const tw_property *property, int64_t fallback)
{
    if (!has_value(property, TW_VALUE_FLOAT))
        return has_value(property, TW_VALUE_INT) ? property->as.integer : fallback;
    double number = property->as.number;
    return number == trunc(number) && fabs(number) < 0x1p63 ? (int64_t)number : fallback;
}

double tw_as_float(const tw_property *property, double fallback)
{
    if (has_value(property, TW_VALUE_INT))
        return (double)property->as.integer;
    return has_value(property, TW_VALUE_FLOAT) ? property->as.number : fallback;
}

bool tw_as_bool(const tw_property *property, bool fallback)
{
    return has_value(property, TW_VALUE_BOOL) ? property->as.boolean : fallback;
}

const char *tw_as_string(const tw_property *property, const char *fallback)
{
    bool is_text = has_value(property, TW_VALUE_STRING) || has_value(property, TW_VALUE_FILE);
    return is_text ? property->as.string : fallback;
}

tw_color tw_as_color(const tw_property *property, tw_color fallback)
{
    bool is_set = has_value(property, TW_VALUE_COLOR) && property->as.color.is_set;
    return is_set ? property->as.color : fallback;
}

tw_point tw_as_point(const tw_property *property, tw_point fallback)
{
    return has_value(property, TW_VALUE_POINT) ? property->as.point : fallback;
}
