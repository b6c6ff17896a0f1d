/* Visiting parts of the model. A visitor returns false to stop the walk, which then does too. */
#ifndef TW_MODEL_WALK_H
#define TW_MODEL_WALK_H

#include "model/schema.h"

/* Every layer of the tree, bottom first, each group before its children. */
bool tw_each_layer(const tw_layer_list *layers, bool (*visit)(void *context, tw_layer *layer),
                   void *context);

/* Every object on those layers. */
bool tw_each_object(const tw_layer_list *layers,
                    bool (*visit)(void *context, tw_layer *layer, tw_object *object),
                    void *context);

/* `root` and every struct that it owns through pointers, owners first. Only those of type
 * `wanted` are visited, or all if that is NULL. */
bool tw_each_owned(const tw_type *type, void *root, const tw_type *wanted,
                   bool (*visit)(void *context, const tw_type *type, void *item), void *context);

#endif
