#include "tiled/classes.h"

#include <math.h>

bool tw_tiled_index_classes(tw_arena *arena, const tw_project *project, tw_table *classes)
{
    for (uint32_t i = 0; i < project->classes.count; i++) {
        const tw_class *type = project->classes.items[i];
        /* An object type may share its name with a class of values. */
        if (!(type->uses & TW_USE_PROPERTY) && tw_table_get(classes, type->name))
            continue;
        tw_table *members = tw_alloc(arena, 1, sizeof *members);
        TW_CHECK(members && tw_table_put(arena, classes, type->name, members));
        for (uint32_t k = 0; k < type->fields.count; k++) {
            tw_field *field = type->fields.items[k];
            TW_CHECK(tw_table_put(arena, members, field->name, field));
        }
    }
    return true;
}

const tw_property *tw_tiled_member_default(const tw_table *classes, const char *class_name,
                                           const char *member)
{
    const tw_table *members = tw_table_get(classes, class_name);
    const tw_field *field = members ? tw_table_get(members, member) : NULL;
    return field ? field->default_value : NULL;
}

tw_value_type tw_tiled_number_type(double number)
{
    bool is_int = number >= INT32_MIN && number <= INT32_MAX && number == floor(number);
    return is_int ? TW_VALUE_INT : TW_VALUE_FLOAT;
}
