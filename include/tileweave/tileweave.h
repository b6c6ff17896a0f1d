/* tileweave: load, query, edit, draw and convert tile maps. This header is the whole API; include
 * it, and not its parts.
 *
 * - A function that takes a `tw_error` returns false or NULL if it fails, and fills that in either
 *   way. Any of them can fail with TW_ERROR_MEMORY, or with TW_ERROR_ARGUMENT for a NULL or a value
 *   that it cannot use. "Errors:" lists its other causes. `options` and `error` may be NULL.
 * - No other function can fail, except in custom.h. Given NULL it does nothing, and returns NULL,
 *   zero, "" or its fallback.
 * - Free what tw_load_file, tw_load_files, tw_load_memory and tw_generate return with
 *   tw_project_free, and what tw_X_new returns with tw_X_free. Any other result belongs to the
 *   thing that it came from, unless its function says otherwise.
 * - Functions keep no state between calls, so threads may work on different projects at once, and
 *   may share one that none of them edits or frees. Callbacks run on the caller's thread, and must
 *   return: no longjmp and no C++ exception may leave one.
 */
#ifndef TILEWEAVE_H
#define TILEWEAVE_H

#include <tileweave/cache.h>
#include <tileweave/collision.h>
#include <tileweave/custom.h>
#include <tileweave/draw.h>
#include <tileweave/edit.h>
#include <tileweave/index.h>
#include <tileweave/merge.h>
#include <tileweave/options.h>
#include <tileweave/paint.h>
#include <tileweave/pixels.h>
#include <tileweave/project.h>
#include <tileweave/query.h>
#include <tileweave/rework.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers. */
#define TW_VERSION_MAJOR 2
#define TW_VERSION_MINOR 0
#define TW_VERSION_PATCH 0

/* The version of the library that is running, such as "2.0.0". */
TW_API const char *tw_version(void);

/* For languages without C's macros: each sets a struct as its INIT macro does, unless it is given
 * NULL, and returns the struct's size. */
TW_API size_t tw_options_init(tw_options *options);
TW_API size_t tw_map_grid_init(tw_map_grid *grid, int32_t columns, int32_t rows, int32_t cell_size);
TW_API size_t tw_generator_init(tw_generator *generator);

/* Loads a map, world or project with the files that it links to. A linked file that is missing
 * is only a warning.
 * Errors: NOT_FOUND, IO, FORMAT, INVALID, UNSUPPORTED, LIMIT and CANCELLED; ARGUMENT if the options
 * name a format or level that is not there. */
TW_API tw_project *tw_load_file(const char *path, const tw_options *options, tw_error *error);

/* Loads several files into one project, in which linked tilesets are shared.
 * Errors: as tw_load_file. */
TW_API tw_project *tw_load_files(const char *const *paths, size_t count, const tw_options *options,
                                 tw_error *error);

/* Loads `bytes` as if they were the file `path`, which gives the map its name and its links their
 * folder. Linked files come from options->files. The bytes are not kept.
 * Errors: as tw_load_file. */
TW_API tw_project *tw_load_memory(const void *bytes, size_t size, const char *path,
                                  const tw_options *options, tw_error *error);

/* Calls `visit` with the name of each map of a file, as tw_world_index_new lists them. A name is
 * valid during the call only. On failure there is no call.
 * Errors: as tw_load_file. */
TW_API bool tw_list_maps(const char *path, void (*visit)(void *user, const char *name), void *user,
                         const tw_options *options, tw_error *error);

/* Loads a file only for its warnings, which go to options->on_note. Beyond those of a load, it
 * warns of repeated ids, of file properties that lead nowhere, and of the marks of a merge's
 * conflicts. A warning is no failure.
 * Errors: as tw_load_file. */
TW_API bool tw_check_file(const char *path, const tw_options *options, tw_error *error);

/* Writes `path` and any companion files, making folders as needed. The project is left as it is.
 * If anything fails while they are written, no file is touched. A file that holds work which exists
 * nowhere else is not replaced: that is EXISTS. To tell, a hidden list of checksums is kept beside
 * `path`; docs/safety.md has the rules.
 * Errors: IO, EXISTS, LOSS, LIMIT and CANCELLED; UNSUPPORTED if the format or this build cannot
 * store the project at all; INVALID if edits have left it unsound; ARGUMENT if nothing names a
 * format to write, or if it holds one map and options->level does not choose among several. */
TW_API bool tw_save_file(const tw_project *project, const char *path, const tw_options *options,
                         tw_error *error);

typedef struct tw_saved_file {
    const char *path;
    const char *bytes; /* A 0 follows them. */
    size_t size;
} tw_saved_file;

typedef TW_LIST(tw_saved_file *) tw_saved_file_list;

typedef struct tw_saved {
    tw_saved_file_list files; /* The main file, then its companions. */
} tw_saved;

/* The files that tw_save_file would write, in memory. Nothing is written anywhere, and
 * options->files only serves images that are needed. Free the result with tw_saved_free.
 * Errors: as tw_save_file, but never EXISTS. */
TW_API tw_saved *tw_save_memory(const tw_project *project, const char *path,
                                const tw_options *options, tw_error *error);
TW_API void tw_saved_free(tw_saved *saved);

typedef enum {
    TW_FIELD_CHANGED,
    TW_ITEM_ADDED,
    TW_ITEM_REMOVED,
    TW_ITEMS_REORDERED,
    TW_CELL_CHANGED
} tw_difference_kind;

/* One difference in meaning. The strings are valid during the callback only. */
typedef struct tw_difference {
    const char *where;  /* Such as: map "cave", layer "Ground", cell (3, 4) */
    const char *what;   /* Such as: tile */
    const char *first;  /* The value in the first project, or "" if it is not there. */
    const char *second; /* The same in the second. */
    size_t count;       /* How many like it this one stands for, such as cells of one layer. */

    /* The same for a program. The items are the structs that differ, such as the two layers of a
     * cell. One that was added has no first, and one that was removed no second. */
    tw_difference_kind kind;
    const char *type; /* That of the items, without tw_: "layer" for a tw_layer. */
    const void *first_item, *second_item;
    const char *field; /* The member that differs, or the list that an item joined or left. */
    int32_t x, y;      /* Of a cell. */
} tw_difference;

/* Calls `visit` for each difference in meaning. How a file stores things (encodings, gids,
 * links, the order of properties) is not meaning. A difference is no failure. */
TW_API bool tw_diff(const tw_project *first, const tw_project *second,
                    void (*visit)(void *user, const tw_difference *difference), void *user,
                    const tw_options *options, tw_error *error);

#ifdef __cplusplus
}
#endif

#endif
