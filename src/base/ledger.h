/* The checksum list: a hidden file beside each output. It says which files the save wrote and which
 * it was made from, so that a later save can tell what has been edited since. It names no folder
 * outside the output's, so it holds in a copy or a clone. docs/carried.md specifies it. */
#ifndef TW_BASE_LEDGER_H
#define TW_BASE_LEDGER_H

#include "base/stream.h"

typedef struct {
    const char *link; /* Relative to the ledger. Of a source or an input, its name alone. */
    uint32_t checksum;
} tw_ledger_entry;

typedef struct {
    TW_LIST(tw_ledger_entry *) entries;
    tw_table entries_by_key;
} tw_ledger_list;

/* What the input held when the output was saved, which a later merge of the two starts from. */
typedef struct {
    uint32_t id;       /* It stands for that save. 0 if there is no base. */
    uint32_t checksum; /* Of the base's file. */
    uint32_t follows;  /* The id of the base of the save before it, in the other direction; or 0. */
} tw_ledger_base;

typedef TW_LIST(uint32_t) tw_checksum_list;

typedef struct {
    tw_job *job;
    const char *path, *main_path, *base_path;
    bool has_file; /* A checksum list lies at that path, rather than nothing or another file. */
    tw_ledger_list written;
    tw_ledger_list sources;
    tw_ledger_list inputs;   /* The sources that the caller named, each with its tw_ledger_place. */
    const char *fingerprint; /* Of the project that was saved, or "". */
    const char *carried_fingerprint; /* That which the output carries, or "". */
    uint32_t input_place;            /* That of the first input. */
    uint32_t input_origin;           /* A checksum of what that input had been made from. */
    bool is_lossy;                   /* The output lacks some of what its sources hold. */
    const char *lone_level; /* The output's level, if it lacks nothing but the others; or "". */
    bool is_original;       /* The output is somebody's own file, to which edits came back. */
    bool was_found_equal;   /* Somebody else wrote a file of it, which needed no change. */
    bool is_merged;         /* The output has edits that its sources lack. */
    tw_ledger_base base;
    TW_LIST(uint32_t) outdated_bases; /* The ids of those that the output has moved on from. */
    /* The parts of a source that holds more than the model does, such as a scene's nodes and
     * signals. In that file's own ledger, the parts that edits which came back have made. */
    tw_checksum_list parts;
} tw_ledger;

/* An empty ledger for the output at `main_path`. */
bool tw_ledger_begin(tw_job *job, const char *main_path, tw_ledger *ledger);

/* The same, filled from its file if there is one. */
bool tw_ledger_load(tw_job *job, const char *main_path, tw_ledger *ledger);

/* Sets `*entry` to that of a written file, or to NULL. */
bool tw_ledger_find(const tw_ledger *ledger, const char *path, const tw_ledger_entry **entry);
bool tw_ledger_set(tw_ledger *ledger, const char *path, uint32_t checksum);

bool tw_ledger_add_source(tw_ledger *ledger, const char *path, uint32_t checksum);
/* Whether a file of this name was a source, with this checksum or with any. */
bool tw_ledger_has_source(const tw_ledger *ledger, const char *path, uint32_t checksum);
bool tw_ledger_names_source(const tw_ledger *ledger, const char *path);

/* A checksum of the way from the output to `path`. It tells a file from its namesakes. */
bool tw_ledger_place(const tw_ledger *ledger, const char *path, uint32_t *place);
bool tw_ledger_add_input(tw_ledger *ledger, const char *path);
/* Whether this very file was an input. */
bool tw_ledger_has_input(const tw_ledger *ledger, const char *path, bool *has_it);

bool tw_ledger_outdates(const tw_ledger *ledger, uint32_t base_id);

void tw_put_ledger(tw_stream *stream, const tw_ledger *ledger);

#endif
