/* The types of class members, which JSON leaves to the project. */
#ifndef TW_TILED_CLASSES_H
#define TW_TILED_CLASSES_H

#include <tileweave/project.h>

#include "base/table.h"

/* Fills an empty table for tw_tiled_member_default. */
bool tw_tiled_index_classes(tw_arena *arena, const tw_project *project, tw_table *classes);

/* The default of a member, which also tells its type. NULL if the project has no such member. */
const tw_property *tw_tiled_member_default(const tw_table *classes, const char *class_name,
                                           const char *member);

/* The type that a bare JSON number is taken for. */
tw_value_type tw_tiled_number_type(double number);

#endif
