/* Reading and writing a file that a map links to, apart from any map. The Tiled family provides
 * this; in a build without it, a stand-in fails with that cause. */
#ifndef TW_IO_LINKS_H
#define TW_IO_LINKS_H

#include <tileweave/custom.h>
#include <tileweave/project.h>

#include "base/job.h"

/* Reads a Tiled tileset that the file `holder` names, or warns and sets its `is_missing`. It is
 * added to `project`, and after it whatever it links to. `templates` has those that
 * need no reading, by their absolute paths, and gets the others. */
bool tw_read_linked_tileset(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                            tw_project *project, tw_table *templates, tw_tileset **tileset);

/* The same for a template. `tilesets` is for tilesets what `templates` is above. */
bool tw_read_linked_template(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                             tw_project *project, tw_table *tilesets);

/* Adds the enums, classes and properties of a .tiled-project to `project`. */
bool tw_read_linked_types(tw_job *job, tw_arena *arena, const char *path, tw_project *project);

/* The `read_tiled_link` of a cache. */
struct tw_tiled_linked_file;
bool tw_read_cached_link(struct tw_tiled_linked_file *link);

/* Writes the tileset, or else the template, to its own path, in the syntax of the file that is the
 * writer's main output. */
bool tw_write_linked_file(const tw_writer *writer, const tw_tileset *tileset,
                          const tw_template *template);

#endif
