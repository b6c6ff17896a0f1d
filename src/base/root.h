/* Where a path really leads, and the folder that options.root confines reading to. */
#ifndef TW_BASE_ROOT_H
#define TW_BASE_ROOT_H

#include "base/job.h"

/* An absolute path that is the same for all ways to a file, which need not exist. Symbolic links
 * count only on the disk: the paths of a caller's own files are just text. */
const char *tw_real_path(tw_job *job, const char *path);

/* Whether a linked file or folder may be read. The art and the project that the options name may be
 * wherever they are. */
bool tw_root_allows(tw_job *job, const char *path, bool *is_allowed);

/* The same, but it fails on one that may not. */
bool tw_check_link(tw_job *job, const char *path);

/* For a file that the caller names. It may lie outside the root, but not lead out from within. */
bool tw_check_named_file(tw_job *job, const char *path);

#endif
