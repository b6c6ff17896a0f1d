/* What the read and write functions of a format of one's own can call. Name the tw_format in
 * options.formats. A reader builds with edit.h; a writer reads the model's structs.
 *
 * A function here that fails returns false or NULL, and has recorded why in the context's `error`,
 * so the format need only return false. Any of them can run out of memory. A NULL path or link
 * gives NULL, so calls can be nested. All that they return lasts until the load or save ends.
 */
#ifndef TILEWEAVE_CUSTOM_H
#define TILEWEAVE_CUSTOM_H

#include <tileweave/options.h>
#include <tileweave/project.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_context {
    /* A reader adds to it, and it may have the maps of other files. A writer's is a copy, in which
     * each feature that the format does not hold has been baked into others or reported as lost.
     * What is lost may still be there: the writer ignores it. */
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

/* Records a failure as "file: place: cause", and returns false. `place` may be NULL. A format that
 * returns false with nothing recorded fails with TW_ERROR_INVALID. */
TW_API bool tw_context_fail(const tw_context *context, tw_error_code code, const char *place,
                            const char *cause);

/* Each adds a tw_note, whose strings are copied. Equal ones are counted together, and a count of 0
 * adds nothing. `kind` is TW_NOTE_BAKED, TW_NOTE_CARRIED or TW_NOTE_LOST. */
TW_API void tw_context_warn(const tw_context *context, tw_warning warning, const char *where,
                            size_t count, const char *message);
TW_API void tw_context_report(const tw_context *context, tw_note_kind kind, tw_feature feature,
                              const char *where, size_t count, const char *message);

/* The path, ready to open, of a link that is written in the main file. */
TW_API const char *tw_reader_path(tw_reader *reader, const char *link);

/* The whole of the main file or of any other, with a 0 after it. `size` may be NULL.
 * Errors: IO, LIMIT and CANCELLED; NOT_FOUND, after which a reader may go on without the file. */
TW_API const char *tw_reader_bytes(tw_reader *reader, const char *path, size_t *size);

/* What to write in the main file to link to `path`. */
TW_API const char *tw_writer_link(tw_writer *writer, const char *path);

/* Appends to the main file. If this or tw_writer_companion fails, so does the save. */
TW_API bool tw_writer_bytes(tw_writer *writer, const void *bytes, size_t size);

/* Writes a whole companion file, named after `name`, and returns its path.
 * Errors: IO, LIMIT and CANCELLED. */
TW_API const char *tw_writer_companion(tw_writer *writer, const char *name, const char *extension,
                                       const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
