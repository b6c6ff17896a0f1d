/* What the read and write functions of a format of one's own can call. Name the tw_format in
 * options.formats. A reader builds with edit.h; a writer reads the model's structs.
 *
 * A function here that fails has recorded why, so the format need only return false. All that they
 * return lasts until the load or save ends.
 */
#ifndef TILEWEAVE_CUSTOM_H
#define TILEWEAVE_CUSTOM_H

#include <tileweave/options.h>
#include <tileweave/project.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* A reader adds to it, and it may have the maps of other files. A writer's is a copy, rewritten
     * to have only the features that the format holds. */
    tw_project *project;
    const char *path; /* The main file. */
    void *user;       /* The format's. */

    /* Pass these two to the library's other functions, whose limits, notes and failures then count
     * as those of this load or save. */
    const tw_options *options;
    tw_error *error;
} tw_context;

TW_API const tw_context *tw_reader_context(tw_reader *reader);
TW_API const tw_context *tw_writer_context(tw_writer *writer);

/* Records a failure as "file: place: cause", and returns false. `place` may be NULL. */
TW_API bool tw_context_fail(const tw_context *context, tw_error_code code, const char *place,
                            const char *cause);

/* Adds a note, such as a warning or a loss. Equal ones are counted together, and a count of 0 adds
 * nothing. */
TW_API void tw_context_note(const tw_context *context, const tw_note *note);

/* The path, ready to open, of a link that is written in the main file. NULL on failure. */
TW_API const char *tw_reader_path(tw_reader *reader, const char *link);

/* The whole of the main file or of any other, with a 0 after it. `size` may be NULL. NULL on
 * failure; a reader may go on without a file after TW_ERROR_NOT_FOUND. */
TW_API const char *tw_reader_bytes(tw_reader *reader, const char *path, size_t *size);

/* What to write in the main file to link to `path`. NULL on failure. */
TW_API const char *tw_writer_link(tw_writer *writer, const char *path);

/* Appends to the main file. */
TW_API bool tw_writer_bytes(tw_writer *writer, const void *bytes, size_t size);

/* Writes a whole companion file, named after `name`, and returns its path. NULL on failure. */
TW_API const char *tw_writer_companion(tw_writer *writer, const char *name, const char *extension,
                                       const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
