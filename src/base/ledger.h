/* The record of which companion files a save made, so that the next one can tell them from files
 * that somebody has edited or put there. It is a hidden file beside the main one, with a line
 * "checksum path" for each. */
#ifndef TW_BASE_LEDGER_H
#define TW_BASE_LEDGER_H

#include "base/stream.h"

typedef struct {
    const char *link; /* Relative to the ledger. */
    uint32_t checksum;
} tw_ledger_entry;

typedef struct {
    tw_job *job;
    const char *path;
    TW_LIST(tw_ledger_entry *) entries;
    tw_table entries_by_link;
} tw_ledger;

/* Reads the ledger that belongs to `main_path`; it is empty if there is none. */
bool tw_ledger_load(tw_job *job, const char *main_path, tw_ledger *ledger);

/* Sets `*is_free` if `path` is absent, untouched since the last save, or already has the content
 * with that checksum. */
bool tw_ledger_check(tw_ledger *ledger, const char *path, uint32_t checksum, bool *is_free);

bool tw_ledger_set(tw_ledger *ledger, const char *path, uint32_t checksum);
void tw_put_ledger(tw_stream *stream, const tw_ledger *ledger);

#endif
