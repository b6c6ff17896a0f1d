/* Finding layers and objects. */
#include <tileweave/index.h>
#include <tileweave/query.h>

#include "base/text.h"
#include "model/extras.h"
#include "model/far_references.h"
#include "model/origin.h"
#include "model/schema.h"
#include "model/walk.h"

static bool is_met(const char *wanted, const char *actual)
{
    return !wanted || tw_equal(wanted, actual);
}

static bool matches(const tw_filter *wanted, tw_filter actual)
{
    return (!wanted->id || wanted->id == actual.id) && is_met(wanted->name, actual.name) &&
           is_met(wanted->class_name, actual.class_name) && is_met(wanted->iid, actual.iid);
}

static bool next_layer(const tw_map *map, const tw_filter *filter, tw_walk *at)
{
    while (map && tw_next_layer(map, at)) {
        const tw_layer *layer = at->layer;
        if (matches(filter, (tw_filter){layer->name, layer->class_name, layer->iid, layer->id}))
            return true;
    }
    return false;
}

static bool next_object(const tw_map *map, const tw_filter *filter, tw_walk *at)
{
    while (map && tw_next_object(map, at)) {
        const tw_object *object = at->object;
        if (matches(filter,
                    (tw_filter){object->name, tw_object_class(object), object->iid, object->id}))
            return true;
    }
    return false;
}

size_t tw_find_layers(const tw_map *map, tw_filter filter, tw_layer **found, size_t room)
{
    size_t count = 0;
    for (tw_walk at = {0}; next_layer(map, &filter, &at); count++) {
        if (found && count < room)
            found[count] = at.layer;
    }
    return count;
}

size_t tw_find_objects(const tw_map *map, tw_filter filter, tw_object **found, size_t room)
{
    size_t count = 0;
    for (tw_walk at = {0}; next_object(map, &filter, &at); count++) {
        if (found && count < room)
            found[count] = at.object;
    }
    return count;
}

tw_layer *tw_find_layer(const tw_map *map, const char *name)
{
    tw_walk at = {0};
    return name && next_layer(map, &(tw_filter){name}, &at) ? at.layer : NULL;
}

static tw_object *first_object(const tw_map *map, tw_filter filter)
{
    tw_walk at = {0};
    return next_object(map, &filter, &at) ? at.object : NULL;
}

tw_object *tw_find_object(const tw_map *map, const char *name)
{
    return name ? first_object(map, (tw_filter){name}) : NULL;
}

static tw_object *follow(const tw_project *project, tw_reference reference, tw_map **map)
{
    if (!*reference.iid)
        return reference.id ? first_object(*map, (tw_filter){.id = reference.id}) : NULL;
    tw_filter filter = {.iid = reference.iid};
    tw_object *found = first_object(*map, filter);
    for (uint32_t i = 0; !found && project && i < project->maps.count; i++) {
        *map = project->maps.items[i];
        found = first_object(*map, filter);
    }
    return found;
}

tw_object *tw_find_target(const tw_project *project, const tw_map *map, const tw_property *property,
                          tw_map **target_map)
{
    tw_map *searched = tw_get_pointer(&map);
    bool is_reference = property && property->type == TW_VALUE_REFERENCE;
    tw_object *found = is_reference ? follow(project, property->as.reference, &searched) : NULL;
    if (target_map)
        *target_map = found ? searched : NULL;
    return found;
}

const char *tw_target_level(const tw_project *project, const tw_map *map,
                            const tw_property *property)
{
    tw_map *holder = NULL;
    if (tw_find_target(project, map, property, &holder))
        return tw_level_in_reference(holder);
    if (!project || !property || property->type != TW_VALUE_REFERENCE)
        return "";
    const char *level = tw_find_extra(tw_project_origin(project)->target_levels, TW_TARGET_FAMILY,
                                      property->as.reference.iid);
    return level ? level : "";
}
