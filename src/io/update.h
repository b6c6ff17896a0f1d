/* Saving onto a file that holds much more than the model does, as a Godot scene has scripts and
 * signals. Such a file is never written anew. If the input came from it, the input's edits are made
 * in its text. If it came from the input, its own edits are merged into the new text. */
#ifndef TW_IO_UPDATE_H
#define TW_IO_UPDATE_H

#include "base/outputs.h"
#include "io/conflicts.h"

/* The edits that turn `before` into `after`. Both are in the input's terms, and have one map, or
 * none if the output is a tileset. */
typedef struct {
    tw_job *job;
    tw_outputs *outputs;
    const tw_project *before, *after;
    bool shares_ids; /* An id means the same layer or object in both. */
    tw_on_conflict on_conflict;
    /* The file has had no edits of its own. Where it differs from `before`, that is what earlier
     * saves made of the input's edits, as when a child node followed its parent. */
    bool is_output_unedited;
    const tw_ledger *input_ledger; /* It lists the images that were made for the input. */
    tw_conflict_list conflicts;    /* With what has changed in the file meanwhile, which is ours. */
} tw_update;

typedef struct {
    tw_job *job;
    const char *path;
    const char *base, *ours, *theirs; /* The base may be "". */
    tw_on_conflict on_conflict;
    tw_conflict_list conflicts;
    const char *result;
} tw_text_merge;

typedef struct tw_updater {
    /* Writes the output and the linked files that change, and reports what it cannot do as lost. */
    bool (*apply_edits)(tw_update *update);
    bool (*merge_texts)(tw_text_merge *merge);
    bool (*is_shared)(const char *path); /* Whether its writer would call tw_output_share. */
    /* Adds a checksum for each part of the file that the deletion of an object could take along. */
    bool (*list_parts)(tw_job *job, const char *path, tw_checksum_list *parts);
} tw_updater;

/* NULL for a format whose files are written anew, and for NULL. */
const tw_updater *tw_updater_of(const tw_format *format);

#endif
