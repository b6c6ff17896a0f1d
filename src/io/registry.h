#ifndef TW_IO_REGISTRY_H
#define TW_IO_REGISTRY_H

#include "base/job.h"

bool tw_format_has_extension(const tw_format *format, const char *path);

/* The format that the options name, which must be able to read, or to write. */
const tw_format *tw_require_format(tw_job *job, const char *name, bool is_for_writing);

/* The names of those that read, or write, with commas between them. */
const char *tw_format_names(tw_arena *arena, bool is_for_writing);

#endif
