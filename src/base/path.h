/* Paths as text. Like the editors, these collapse ".." without asking the disk, but for the three
 * in symlinks.c. */
#ifndef TW_BASE_PATH_H
#define TW_BASE_PATH_H

#include "base/system.h"

/* What parts the names in a path of this system. */
#define TW_SLASHES (TW_IS_WINDOWS ? "/\\" : "/")

/* As strcmp, but on Windows A is a. */
static inline int tw_path_compare(const char *a, const char *b)
{
    return TW_IS_WINDOWS ? strcasecmp(a, b) : strcmp(a, b);
}

/* The length of a leading "res://" or "romfs:/"; else 0. */
size_t tw_path_scheme_root_length(const char *path);
bool tw_paths_share_scheme(const char *a, const char *b);

/* The length of that or of a leading "/", or on Windows of "C:/" or "//server/share/"; else 0. */
size_t tw_path_root_length(const char *path);

/* The path of `link` as written in the file `holder`; backslashes count as slashes. "" stays "",
 * and so do URLs of another scheme than the holder's, Tiled's ":/" resources and, outside Windows,
 * drive paths. */
const char *tw_path_resolve_as_text(tw_arena *arena, const char *holder, const char *link);

/* The reverse: what to write in the file `holder` to reach `path`. */
const char *tw_path_link_as_text(tw_arena *arena, const char *holder, const char *path);

/* Readers and writers use these two. They differ from those above only for a link that goes up out
 * of a folder that is a symbolic link. */
const char *tw_path_resolve(tw_arena *arena, const char *holder, const char *link);
const char *tw_path_link(tw_arena *arena, const char *holder, const char *path);

/* Absolute, with symbolic links followed in as much of it as exists. NULL stays NULL. */
const char *tw_path_on_disk(tw_arena *arena, const char *path);

/* A spelling that is the same for equal paths. */
const char *tw_path_absolute(tw_arena *arena, const char *path);

/* Whether `path` is `folder` or lies in it. Both are absolute and tidy. */
bool tw_path_is_within(const char *path, const char *folder);

/* Whether it is a URL or a resource inside an editor, by its spelling. See tw_is_url. */
bool tw_path_is_url(const char *path);

/* The path that a "file:/" URL names. Any other link is returned as it is. */
const char *tw_path_from_file_url(tw_arena *arena, const char *link);

const char *tw_path_name(const char *path);                    /* "a/b.tmx" gives "b.tmx". */
const char *tw_path_extension(const char *path);               /* "tmx", or "". */
const char *tw_path_stem(tw_arena *arena, const char *path);   /* "b". */
const char *tw_path_folder(tw_arena *arena, const char *path); /* "a", or ".". */

/* Whether all of `name` fits `pattern`, in which * stands for any text and ? for one character. */
bool tw_matches_wildcards(const char *pattern, const char *name);

#endif
