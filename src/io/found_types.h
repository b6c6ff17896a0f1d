/* Types that a load found by itself belong to the .tiled-project that the maps lie under. A
 * conversion holds only copies of them, and remembers which those are. On the way back they then
 * need no new project file, even if their own has changed them since. */
#ifndef TW_IO_FOUND_TYPES_H
#define TW_IO_FOUND_TYPES_H

#include <tileweave/project.h>

#define TW_FOUND_TYPE "found type" /* A family of the project's extras. */

/* Notes in `copy` the names of the classes, enums and properties that `project` has found. */
bool tw_remember_found_types(const tw_project *project, tw_project *copy);

bool tw_remembers_found_types(const tw_project *project);

/* Whether a type or property of that name was found in a file with the name of `path`. */
bool tw_was_type_found_in(const tw_project *project, const char *name, const char *path);

#endif
