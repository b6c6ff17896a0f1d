#include "base/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/input.h"
#include "base/path.h"

#define HEADING "# tileweave ledger "
#define VERSION "1"

/* Opens a file that need not be there. */
static bool open_if_present(tw_job *job, const char *path, size_t head_size, tw_input *input)
{
    if (tw_input_open_anywhere(job, path, head_size, input))
        return true;
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND);
    tw_forgive(job);
    return true;
}

static bool set_entry(tw_ledger *ledger, const char *link, uint32_t checksum)
{
    tw_arena *scratch = &ledger->job->scratch;
    tw_ledger_entry *entry = tw_table_get(&ledger->entries_by_link, link);
    if (!entry) {
        entry = tw_alloc(scratch, 1, sizeof *entry);
        TW_CHECK(entry && tw_table_put(scratch, &ledger->entries_by_link, link, entry) &&
                 TW_PUSH(scratch, ledger->entries, entry));
    }
    *entry = (tw_ledger_entry){link, checksum};
    return true;
}

/* A damaged line is passed over: its file then counts as somebody else's, which is safe. */
static bool read_entries(tw_ledger *ledger, const char *text)
{
    if (strncmp(text, HEADING, strlen(HEADING)) == 0 &&
        strtoul(text + strlen(HEADING), NULL, 10) > strtoul(VERSION, NULL, 10)) {
        tw_warn(ledger->job, TW_WARNING_NEWER_VERSION, ledger->path, 1,
                "a newer version of tileweave made the companion files, so they count as edited");
        return true;
    }
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        if (strspn(text, "0123456789abcdef") == 8 && text[8] == ' ') {
            const char *link = tw_copy_text(&ledger->job->scratch, text + 9, length - 9);
            TW_CHECK(link && set_entry(ledger, link, (uint32_t)strtoul(text, NULL, 16)));
        }
        text += length + strspn(text + length, "\r\n");
    }
    return true;
}

bool tw_ledger_load(tw_job *job, const char *main_path, tw_ledger *ledger)
{
    const char *name = tw_path_name(main_path);
    *ledger = (tw_ledger){.job = job};
    ledger->path =
        tw_sprintf(&job->scratch, "%.*s.%s.tileweave", (int)(name - main_path), main_path, name);
    tw_input input;
    TW_CHECK(ledger->path && open_if_present(job, ledger->path, SIZE_MAX, &input));
    bool succeeded = !input.is_open || read_entries(ledger, input.held.bytes);
    tw_input_close(&input);
    return succeeded;
}

bool tw_ledger_check(tw_ledger *ledger, const char *path, uint32_t checksum, bool *is_free)
{
    const char *link = tw_path_link(&ledger->job->scratch, ledger->path, path);
    tw_input input;
    TW_CHECK(link && open_if_present(ledger->job, path, TW_INPUT_PIECE, &input));
    uint32_t found = 0;
    bool succeeded = true;
    while (succeeded && input.held.size) {
        found = tw_checksum(found, input.held.bytes, input.held.size);
        succeeded = tw_input_advance(&input);
    }
    const tw_ledger_entry *entry = tw_table_get(&ledger->entries_by_link, link);
    *is_free = !input.is_open || found == checksum || (entry && entry->checksum == found);
    tw_input_close(&input);
    return succeeded;
}

bool tw_ledger_set(tw_ledger *ledger, const char *path, uint32_t checksum)
{
    const char *link = tw_path_link(&ledger->job->scratch, ledger->path, path);
    return link && set_entry(ledger, link, checksum);
}

void tw_put_ledger(tw_stream *stream, const tw_ledger *ledger)
{
    tw_put(stream, HEADING VERSION "\n");
    tw_put(stream, "# Files that tileweave made, and may replace while they are unchanged.\n");
    for (uint32_t i = 0; i < ledger->entries.count; i++) {
        char checksum[16];
        snprintf(checksum, sizeof checksum, "%08" PRIx32 " ", ledger->entries.items[i]->checksum);
        tw_put(stream, checksum);
        tw_put(stream, ledger->entries.items[i]->link);
        tw_put(stream, "\n");
    }
}
