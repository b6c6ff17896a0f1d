/* Taking in the structs of a caller, whose headers may be older or newer than the library.
 *
 * A field that is added to one of them must have zero for its default, and leave no padding: an
 * older library takes any byte past its own fields that is not zero for a setting. */
#ifndef TW_BASE_OPTIONS_H
#define TW_BASE_OPTIONS_H

#include "base/arena.h"

/* Copies a struct that starts with its size over `own`, which keeps the fields that it lacks.
 * `type` names it in an error. */
bool tw_copy_sized(void *own, size_t own_size, const void *given, const char *type,
                   tw_error *error);

/* Checks `given`, which may be NULL, and copies it in today's layout. `files` is room for a copy of
 * its files, if they need one. After a failure `own` has only defaults. */
bool tw_adopt_options(tw_options *own, tw_files *files, const tw_options *given, tw_error *error);

/* The same for the formats that adopted options name. */
bool tw_adopt_formats(tw_arena *arena, tw_options *own, tw_error *error);

#endif
