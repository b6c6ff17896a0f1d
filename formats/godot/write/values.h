/* Properties, as a game in Godot needs them. */
#ifndef TW_GODOT_WRITE_VALUES_H
#define TW_GODOT_WRITE_VALUES_H

#include <tileweave/property.h>

#include "base/job.h"

/* A class value holds only the members that differ from its class, which a game does not know. This
 * gives one with all of them. `classes` is from tw_index_classes. */
const tw_property *tw_godot_with_defaults(tw_job *job, const tw_table *classes,
                                          const tw_property *value);

/* For text such as "Vector2(1, 2)", as the reader gives it. `property` may be NULL. */
bool tw_godot_parse_vector(const tw_property *property, tw_point *vector);

#endif
