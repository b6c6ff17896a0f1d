#include "model/walk.h"

bool tw_each_layer(const tw_layer_list *layers, bool (*visit)(void *context, tw_layer *layer),
                   void *context)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *layer = layers->items[i];
        TW_CHECK(visit(context, layer) && tw_each_layer(&layer->layers, visit, context));
    }
    return true;
}

bool tw_each_object(const tw_layer_list *layers,
                    bool (*visit)(void *context, tw_layer *layer, tw_object *object), void *context)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *layer = layers->items[i];
        for (uint32_t j = 0; j < layer->objects.count; j++)
            TW_CHECK(visit(context, layer, layer->objects.items[j]));
        TW_CHECK(tw_each_object(&layer->layers, visit, context));
    }
    return true;
}

bool tw_each_owned(const tw_type *type, void *root, const tw_type *wanted,
                   bool (*visit)(void *context, const tw_type *type, void *item), void *context)
{
    if (!root)
        return true;
    TW_CHECK((wanted && wanted != type) || visit(context, type, root));
    for (const tw_attribute *row = type->attributes; row->name; row++) {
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
