/* Checksums, by which a save tells whether a file has been edited. */
#ifndef TW_BASE_CHECKSUM_H
#define TW_BASE_CHECKSUM_H

#include "base/job.h"

/* CRC-32 without carriage returns, so that version control's line endings are not an edit. It goes
 * on from `checksum`, which is 0 at the start. */
uint32_t tw_checksum(uint32_t checksum, const char *bytes, size_t size);

typedef struct {
    bool exists; /* An empty file does not count, as it holds nothing to keep. */
    bool is_readable;
    uint32_t checksum;
} tw_file_state;

/* Reads the file whatever the job's limits are. Fails only if memory runs out. */
bool tw_examine_file(tw_job *job, const char *path, tw_file_state *state);

/* Whether there is a file whose first line ends as on Windows. Fails only if memory runs out. */
bool tw_find_windows_line_ends(const tw_job *job, const char *path, bool *has_them);

#endif
