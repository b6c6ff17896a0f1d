/* Building and merging lists of properties. */
#ifndef TW_MODEL_PROPERTIES_H
#define TW_MODEL_PROPERTIES_H

#include <tileweave/project.h>

#include "base/table.h"

/* A property with the empty value of its type. `name` is kept, not copied. */
tw_property *tw_property_new(tw_arena *arena, const char *name, tw_value_type type);

/* Gives a property another type, and the empty value of that. */
void tw_reset_value(tw_property *property, tw_value_type type);

/* Adds a new property with the type and the value of `value`. No string is copied. */
tw_property *tw_add_property(tw_arena *arena, tw_property_list *properties, const char *name,
                             tw_property value);

static inline bool tw_has_members(const tw_property *property)
{
    return property->type == TW_VALUE_CLASS || property->type == TW_VALUE_LIST;
}

/* Takes the property of that name out of the list and returns it, or NULL. */
tw_property *tw_take_property(tw_property_list *properties, const char *name);

/* Of properties with one name, leaves the last in the place of the first. */
bool tw_drop_repeated_properties(tw_arena *arena, tw_property_list *properties);

/* The first class of that name that is for `use`, a TW_USE bit; and the default of its member. */
const tw_class *tw_class_for(const tw_project *project, const char *name, uint32_t use);
const tw_property *tw_class_default(const tw_project *project, const char *class_name, uint32_t use,
                                    const char *member);

/* The project's classes, for tw_indexed_class. Those for different uses may share a name. */
bool tw_index_classes(tw_arena *arena, const tw_project *project, tw_table *classes);

/* The first class of that name that is for `use`, or for anything if that is 0. */
const tw_class *tw_indexed_class(const tw_table *classes, const char *name, uint32_t use);

/* Adds to `merged` what an object has when all is counted in: the defaults of its class (unless
 * `classes` is NULL), then its tile's, its template's and its own. Properties are not copied. */
bool tw_merge_object_properties(tw_arena *arena, const tw_table *classes, const tw_object *object,
                                tw_property_list *merged);

/* The same for any other owner: the defaults of the class, then `own`. */
bool tw_merge_class_properties(tw_arena *arena, const tw_table *classes, const char *class_name,
                               uint32_t use, const tw_property_list *own, tw_property_list *merged);

#endif
