/* tileweave: load, query, edit, draw and convert tile maps. This header is the whole API.
 *
 * Functions keep no state between calls, so threads may work on different projects at once, and
 * may share one that none of them edits or frees. `options` and `error` may always be NULL.
 */
#ifndef TILEWEAVE_H
#define TILEWEAVE_H

#include <tileweave/custom.h>
#include <tileweave/draw.h>
#include <tileweave/edit.h>
#include <tileweave/options.h>
#include <tileweave/paint.h>
#include <tileweave/project.h>
#include <tileweave/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
TW_API const char *tw_version(void);

/* Loads a map, world or project with the files that it links to. NULL on failure. */
TW_API tw_project *tw_load_file(const char *path, const tw_options *options, tw_error *error);

/* Loads several files into one project, in which linked tilesets are shared. */
TW_API tw_project *tw_load_files(const char *const *paths, size_t count, const tw_options *options,
                                 tw_error *error);

/* Loads `bytes` as if they were the file `path`, which gives the map its name and its links their
 * folder. Linked files come from options->files. The bytes are not kept. NULL on failure. */
TW_API tw_project *tw_load_memory(const void *bytes, size_t size, const char *path,
                                  const tw_options *options, tw_error *error);

/* Calls `visit` with the name of each map of a file, for options->level, and reads as little of
 * the maps as the format allows. It is not called at all on failure. */
TW_API bool tw_list_maps(const char *path, void (*visit)(void *user, const char *name), void *user,
                         const tw_options *options, tw_error *error);

/* Writes `path` and any companion files, making folders as needed. The project is left as it is.
 * If anything fails while they are written, no file is touched. */
TW_API bool tw_save_file(const tw_project *project, const char *path, const tw_options *options,
                         tw_error *error);

typedef struct {
    const char *path;
    const char *bytes; /* A 0 follows them. */
    size_t size;
} tw_saved_file;

typedef struct {
    TW_LIST(tw_saved_file *) files; /* The main file, then its companions. */
} tw_saved;

/* The files that tw_save_file would write, in memory. Nothing is written anywhere, and
 * options->files only serves images that are needed. NULL on failure. */
TW_API tw_saved *tw_save_memory(const tw_project *project, const char *path,
                                const tw_options *options, tw_error *error);
TW_API void tw_saved_free(tw_saved *saved);

/* One difference in meaning. The strings are valid during the callback only. */
typedef struct {
    const char *where;  /* Such as: map "cave", layer "Ground", cell (3, 4) */
    const char *what;   /* Such as: tile */
    const char *first;  /* The value in the first project, or "" if it is not there. */
    const char *second; /* The same in the second. */
    size_t count;       /* How many like it this one stands for, such as cells of one layer. */
} tw_difference;

/* Calls `visit` for each difference in meaning. How a file stores things (encodings, gids,
 * links, the order of properties) is not meaning. Returns false only on an error. */
TW_API bool tw_diff(const tw_project *first, const tw_project *second,
                    void (*visit)(void *user, const tw_difference *difference), void *user,
                    const tw_options *options, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
