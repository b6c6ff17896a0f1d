/* The files of one save: the main file and its companions. All are written out of sight, one at
 * a time, and take their places together. */
#ifndef TW_BASE_OUTPUTS_H
#define TW_BASE_OUTPUTS_H

#include "base/stream.h"

#define TW_USED_BY_INPUT "the input uses this file; name another, or replace it with --force"

typedef struct tw_staged_file tw_staged_file;

typedef struct {
    tw_job *job;
    const char *path; /* The main file. */
    tw_table inputs;
    tw_table spared;
    bool is_in_place;     /* The main file is the first of the inputs. */
    bool may_be_in_place; /* Or it would be, on a disk that ignores case. */
    tw_stream *stream;
    TW_LIST(tw_staged_file *) staged;
    tw_table taken_paths; /* Each with the last number that was tried after its name. */
} tw_outputs;

/* `inputs` are the files that were read, the main one first. Only saving in place replaces any. */
bool tw_outputs_begin(tw_outputs *outputs, tw_job *job, const char *path,
                      const tw_string_list *inputs);

/* Keeps companions from taking the path of a file that the result refers to. */
bool tw_outputs_spare(tw_outputs *outputs, const char *path);

/* The same for the companions of the main file's namesake with this extension, as they share a
 * folder with ours. */
bool tw_outputs_spare_namesake(tw_outputs *outputs, const char *extension);

/* Puts every file in its place if `keep` is set, or else throws them away. */
bool tw_outputs_end(tw_outputs *outputs, bool keep);

/* A free path for a companion, made from any `name`, in `folder` beside the main file. The folder
 * is "" for none, or NULL for the usual "<main file's stem>_files". The same calls give the same
 * paths, and no two differ by case alone. */
const char *tw_companion_path(tw_outputs *outputs, const char *folder, const char *name,
                              const char *extension);

/* When saving in place, takes the path of an input for the companion that replaces it. */
bool tw_output_reclaim(tw_outputs *outputs, const char *path, bool *is_reclaimed);

/* Close one file before opening the next. After a failure it may be left open. */
tw_stream *tw_output_open(tw_outputs *outputs, const char *path);
bool tw_output_close(tw_outputs *outputs);

#endif
