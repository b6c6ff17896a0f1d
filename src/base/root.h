/* Where a path really leads, and whether a file may send us there. Links are read anywhere unless
 * options.root confines them. But content is copied into an output, and a path that a file names is
 * written, only within the project folders: options.root, or else those of the working directory
 * and of the files that the caller named. docs/links.md has the rule. */
#ifndef TW_BASE_ROOT_H
#define TW_BASE_ROOT_H

#include "base/job.h"

/* An absolute path that is the same for all ways to a file, which need not exist. Symbolic links
 * count only on the disk: the paths of a caller's own files are just text. */
const char *tw_real_path(tw_job *job, const char *path);

/* Whether it is a URL, and so not a file to open. A scheme that the caller has used is no such
 * thing. Callers whose own files take one scheme are asked for others too, but for the web's. */
bool tw_is_url(const tw_job *job, const char *path);
bool tw_is_on_web(const char *path);

/* Whether a linked file or folder may be read. The art and the project that the options name may be
 * wherever they are. */
bool tw_root_allows(tw_job *job, const char *path, bool *is_allowed);

/* The same, but it fails on one that may not. */
bool tw_check_link(tw_job *job, const char *path);

/* For a file that the caller names. It may lie outside the root, but not lead out from within. Its
 * project folder counts from then on. */
bool tw_check_named_file(tw_job *job, const char *path);

/* Makes the project folder of a file that the caller named count in this job. Never pass a path
 * that was read from a file. */
bool tw_add_named_file(tw_job *job, const char *path);

/* The same for those of a project. A job that makes an output from one starts with this. */
bool tw_add_named_files(tw_job *job, const tw_string_list *paths);

/* Adds what the caller named in this job, by its options too, to a list that outlives it. */
bool tw_keep_named_files(tw_job *job, tw_arena *arena, tw_string_list *kept);

bool tw_is_in_project_folders(tw_job *job, const char *path, bool *is_in);

/* These fail if `path`, which a file names, leads out of the project folders. */
bool tw_check_written_link(tw_job *job, const char *path);
bool tw_check_copied_link(tw_job *job, const char *path);

/* Fails if a symbolic link leads `path` out of both the real folder of `output` and the project
 * folders. The caller named the output, but none of the files that go with it. */
bool tw_check_written_companion(tw_job *job, const char *output, const char *path);

#endif
