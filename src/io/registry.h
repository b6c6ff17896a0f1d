#ifndef TW_IO_REGISTRY_H
#define TW_IO_REGISTRY_H

#include "base/job.h"
#include "io/format.h"

bool tw_format_has_extension(const tw_format *format, const char *path);

/* The caller's own formats in turn, then the built-in ones, then NULL. */
const tw_format *tw_job_format(const tw_job *job, size_t index);
bool tw_is_custom_format(const tw_format *format);

/* The first of those that has the extension of `path` and can read, or write. */
const tw_format *tw_job_format_for_path(const tw_job *job, const char *path, bool is_for_writing);

/* The format that the options name, which must be able to read, or to write. */
const tw_format *tw_require_format(tw_job *job, const char *name, bool is_for_writing);

/* The names of those that read, or write, with commas between them. */
const char *tw_format_names(tw_job *job, bool is_for_writing);

/* NULL for a format of one's own. */
const tw_built_in_format *tw_as_built_in(const tw_format *format);

/* Whether it is built in, can be read, and keeps one editor's settings. It can then carry data. */
bool tw_is_editor_format(const tw_format *format);

/* Whether both are built in, and keep the settings of the same editor. */
bool tw_are_of_one_editor(const tw_format *first, const tw_format *second);

/* Whether the format, which may be NULL, writes only tilesets to a file of this name. */
bool tw_is_tileset_file(const tw_format *format, const char *path);

#endif
