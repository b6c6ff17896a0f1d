#include "model/walk.h"

static const tw_layer_list *siblings(const tw_map *map, const tw_walk *at)
{
    const tw_layer_list *layers = &map->layers;
    for (uint32_t i = 0; i < at->depth; i++)
        layers = &layers->items[at->layers_passed[i] - 1]->layers;
    return layers;
}

bool tw_next_layer(const tw_map *map, tw_walk *at)
{
    if (at->layer && at->layer->layers.count && at->depth < TW_DEEPEST_GROUP)
        at->layers_passed[++at->depth] = 0;
    while (at->depth > 0 && at->layers_passed[at->depth] >= siblings(map, at)->count)
        at->depth--;
    const tw_layer_list *layers = siblings(map, at);
    uint32_t *passed = &at->layers_passed[at->depth];
    at->layer = *passed < layers->count ? layers->items[(*passed)++] : NULL;
    at->objects_passed = 0;
    return at->layer != NULL;
}

bool tw_next_object(const tw_map *map, tw_walk *at)
{
    while (!at->layer || at->objects_passed >= at->layer->objects.count)
        TW_CHECK(tw_next_layer(map, at));
    at->object = at->layer->objects.items[at->objects_passed++];
    return true;
}

static bool next_map(const tw_project *project, tw_walk *at)
{
    at->map = at->maps_passed < project->maps.count ? project->maps.items[at->maps_passed++] : NULL;
    at->layers_passed[0] = 0;
    return at->map != NULL;
}

bool tw_next_project_layer(const tw_project *project, tw_walk *at)
{
    while (!at->map || !tw_next_layer(at->map, at))
        TW_CHECK(next_map(project, at));
    return true;
}

bool tw_next_project_object(const tw_project *project, tw_walk *at)
{
    while (!at->map || !tw_next_object(at->map, at))
        TW_CHECK(next_map(project, at));
    return true;
}

bool tw_each_owned(const tw_type *type, void *root, const tw_type *wanted,
                   bool (*visit)(void *context, const tw_type *type, void *item), void *context)
{
    if (!root)
        return true;
    TW_CHECK((wanted && wanted != type) || visit(context, type, root));
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        const tw_attribute *attribute = row->kind == TW_KIND_VALUE ? tw_value_attribute(root) : row;
        tw_any_list children = {(char *)root + attribute->offset, 1};
        if (attribute->kind == TW_KIND_CHILDREN)
            children = tw_get_list(root, attribute);
        else if (attribute->kind != TW_KIND_CHILD)
            continue;
        for (uint32_t i = 0; i < children.count; i++) {
            void *child = tw_get_pointer((void **)children.items + i);
            TW_CHECK(tw_each_owned(attribute->type, child, wanted, visit, context));
        }
    }
    return true;
}

bool tw_each_pointer(const tw_type *type, void *item, tw_pointer_visitor *visit, void *context)
{
    for (const tw_attribute *next = type->attributes; tw_is_row(next); next++) {
        const tw_attribute *row = next->kind == TW_KIND_VALUE ? tw_value_attribute(item) : next;
        if (tw_is_scalar(row) || row->kind > TW_KIND_LINKS)
            continue;
        tw_any_list list = {(char *)item + row->offset, 1};
        if (row->kind == TW_KIND_ARRAY || row->kind == TW_KIND_CHILDREN ||
            row->kind == TW_KIND_LINKS)
            list = tw_get_list(item, row);
        bool is_within = row->kind == TW_KIND_STRUCT || row->kind == TW_KIND_ARRAY;
        size_t size = is_within ? row->type->size : sizeof(void *);
        /* The bytes of an embedded image are many, and lead nowhere. */
        for (uint32_t i = 0; size > 1 && i < list.count; i++) {
            void *address = (char *)list.items + i * size;
            TW_CHECK(is_within ? tw_each_pointer(row->type, address, visit, context)
                               : visit(context, row, address));
        }
    }
    return true;
}
