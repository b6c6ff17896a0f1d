#include "base/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/input.h"
#include "base/path.h"
#include "base/text.h"

#define HEADING "# tileweave ledger "
#define VERSION "1"

enum {
    DIGITS = 8,
    LONGEST_SOURCE_KEY = 1024
};

/* Windows finds a file by its name in any case, and so must the ledger. NULL stays NULL. */
static const char *key_for(tw_job *job, const char *link)
{
    return TW_IS_WINDOWS && link ? tw_system_fold_case(&job->scratch, link) : link;
}

static bool set_entry(tw_job *job, tw_ledger_list *list, const char *key, tw_ledger_entry value)
{
    key = key_for(job, key);
    TW_CHECK(!TW_IS_WINDOWS || key);
    tw_ledger_entry *entry = tw_table_get(&list->entries_by_key, key);
    if (!entry) {
        entry = tw_alloc(&job->scratch, 1, sizeof *entry);
        TW_CHECK(entry && tw_table_put(&job->scratch, &list->entries_by_key, key, entry) &&
                 TW_PUSH(&job->scratch, list->entries, entry));
    }
    *entry = value;
    return true;
}

/* Maps in different folders may share a name, so the checksum is part of the key. */
static void make_source_key(char *key, const char *path, uint32_t checksum)
{
    snprintf(key, LONGEST_SOURCE_KEY, "%08" PRIx32 " %s", checksum, tw_path_name(path));
}

static bool add_by_name(tw_job *job, tw_ledger_list *list, const char *path, uint32_t checksum)
{
    char key[LONGEST_SOURCE_KEY];
    make_source_key(key, path, checksum);
    const char *kept = tw_copy_string(&job->scratch, key);
    return kept && set_entry(job, list, kept, (tw_ledger_entry){kept + DIGITS + 1, checksum});
}

static bool has_by_name(tw_job *job, const tw_ledger_list *list, const char *path,
                        uint32_t checksum)
{
    char key[LONGEST_SOURCE_KEY];
    make_source_key(key, path, checksum);
    const char *sought = key_for(job, key);
    return sought && tw_table_get(&list->entries_by_key, sought);
}

bool tw_ledger_add_source(tw_ledger *ledger, const char *path, uint32_t checksum)
{
    return add_by_name(ledger->job, &ledger->sources, path, checksum);
}

bool tw_ledger_has_source(const tw_ledger *ledger, const char *path, uint32_t checksum)
{
    return has_by_name(ledger->job, &ledger->sources, path, checksum);
}

bool tw_ledger_place(const tw_ledger *ledger, const char *path, uint32_t *place)
{
    const char *link = tw_path_link(&ledger->job->scratch, ledger->path, path);
    TW_CHECK(link);
    *place = tw_checksum(0, link, strlen(link));
    return true;
}

bool tw_ledger_add_input(tw_ledger *ledger, const char *path)
{
    uint32_t place = 0;
    return tw_ledger_place(ledger, path, &place) &&
           add_by_name(ledger->job, &ledger->inputs, path, place);
}

bool tw_ledger_has_input(const tw_ledger *ledger, const char *path, bool *has_it)
{
    uint32_t place = 0;
    TW_CHECK(tw_ledger_place(ledger, path, &place));
    *has_it = has_by_name(ledger->job, &ledger->inputs, path, place);
    return true;
}

bool tw_ledger_names_source(const tw_ledger *ledger, const char *path)
{
    for (uint32_t i = 0; i < ledger->sources.entries.count; i++) {
        if (tw_path_compare(ledger->sources.entries.items[i]->link, tw_path_name(path)) == 0)
            return true;
    }
    return false;
}

bool tw_ledger_find(const tw_ledger *ledger, const char *path, const tw_ledger_entry **entry)
{
    const char *key = key_for(ledger->job, tw_path_link(&ledger->job->scratch, ledger->path, path));
    TW_CHECK(key);
    *entry = tw_table_get(&ledger->written.entries_by_key, key);
    return true;
}

bool tw_ledger_set(tw_ledger *ledger, const char *path, uint32_t checksum)
{
    const char *link = tw_path_link(&ledger->job->scratch, ledger->path, path);
    link = link ? tw_copy_string(&ledger->job->scratch, link) : NULL;
    return link &&
           set_entry(ledger->job, &ledger->written, link, (tw_ledger_entry){link, checksum});
}

bool tw_ledger_outdates(const tw_ledger *ledger, uint32_t base_id)
{
    for (uint32_t i = 0; i < ledger->outdated_bases.count; i++) {
        if (ledger->outdated_bases.items[i] == base_id)
            return true;
    }
    return false;
}

/* Reading */

/* These two step past what they find. */
static bool take_word(const char **text, const char *word)
{
    TW_CHECK(strncmp(*text, word, strlen(word)) == 0);
    *text += strlen(word);
    return true;
}

static bool take_checksum(const char **text, uint32_t *checksum)
{
    TW_CHECK(strspn(*text, "0123456789abcdef") == DIGITS);
    *checksum = (uint32_t)strtoul(*text, NULL, 16);
    *text += DIGITS;
    return !**text || take_word(text, " ");
}

static void read_base(tw_ledger *ledger, const char *line)
{
    tw_ledger_base base = {0};
    if (take_checksum(&line, &base.id) && take_checksum(&line, &base.checksum) &&
        take_checksum(&line, &base.follows))
        ledger->base = base;
}

static bool read_parts(tw_ledger *ledger, const char *line)
{
    for (uint32_t checksum = 0; take_checksum(&line, &checksum);)
        TW_CHECK(TW_PUSH(&ledger->job->scratch, ledger->parts, checksum));
    return true;
}

/* A damaged line is passed over: its file then counts as somebody else's, which is safe. */
static bool read_line(tw_ledger *ledger, const char *line)
{
    uint32_t checksum = 0;
    if (take_word(&line, "source "))
        return !take_checksum(&line, &checksum) || tw_ledger_add_source(ledger, line, checksum);
    if (take_word(&line, "named "))
        return !take_checksum(&line, &checksum) ||
               add_by_name(ledger->job, &ledger->inputs, line, checksum);
    if (take_word(&line, "outdates "))
        return !take_checksum(&line, &checksum) ||
               TW_PUSH(&ledger->job->scratch, ledger->outdated_bases, checksum);
    if (take_word(&line, "parts "))
        return read_parts(ledger, line);
    if (take_word(&line, "base "))
        read_base(ledger, line);
    else if (take_word(&line, "merged"))
        ledger->is_merged = true;
    else if (take_word(&line, "fingerprint "))
        ledger->fingerprint = line;
    else if (take_word(&line, "carries "))
        ledger->carried_fingerprint = line;
    else if (take_word(&line, "input ") && take_checksum(&line, &ledger->input_place))
        take_checksum(&line, &ledger->input_origin);
    else if (take_word(&line, "lossy"))
        ledger->is_lossy = true;
    else if (take_word(&line, "level "))
        ledger->lone_level = line;
    else if (take_word(&line, "found"))
        ledger->was_found_equal = true;
    else if (take_word(&line, "original"))
        ledger->is_original = true;
    else if (take_checksum(&line, &checksum))
        return set_entry(ledger->job, &ledger->written, line, (tw_ledger_entry){line, checksum});
    return true;
}

static bool read_lines(tw_ledger *ledger, const char *text)
{
    /* Version control may have put a conflict marker before the heading. */
    ledger->has_file = strncmp(text, HEADING, strlen(HEADING)) == 0 || strstr(text, "\n" HEADING);
    /* After a conflict, neither side's lines can be trusted. */
    if (!ledger->has_file || *text == '<' || strstr(text, "\n<<<<<<<"))
        return true;
    const char *version = text;
    if (take_word(&version, HEADING) && strtoul(version, NULL, 10) > strtoul(VERSION, NULL, 10)) {
        tw_warn(ledger->job, TW_WARNING_NEWER_VERSION, ledger->path, 1,
                "a newer version of tileweave made the files, so they count as edited");
        return true;
    }
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        const char *line = tw_copy_text(&ledger->job->scratch, text, length);
        TW_CHECK(line && read_line(ledger, line));
        text += length + strspn(text + length, "\r\n");
    }
    return true;
}

bool tw_ledger_begin(tw_job *job, const char *main_path, tw_ledger *ledger)
{
    const char *name = tw_path_name(main_path);
    *ledger =
        (tw_ledger){.job = job, .fingerprint = "", .carried_fingerprint = "", .lone_level = ""};
    ledger->path =
        tw_sprintf(&job->scratch, "%.*s.%s.tileweave", (int)(name - main_path), main_path, name);
    ledger->main_path = main_path;
    ledger->base_path = ledger->path ? tw_sprintf(&job->scratch, "%s-base", ledger->path) : NULL;
    return ledger->base_path != NULL;
}

bool tw_ledger_load(tw_job *job, const char *main_path, tw_ledger *ledger)
{
    tw_input input;
    TW_CHECK(tw_ledger_begin(job, main_path, ledger));
    if (!tw_input_open_anywhere(job, ledger->path, SIZE_MAX, &input)) {
        /* Without it files count as somebody else's, which is safe. */
        TW_CHECK(job->error.code != TW_ERROR_MEMORY && job->error.code != TW_ERROR_CANCELLED);
        tw_forgive(job);
        return true;
    }
    bool succeeded = read_lines(ledger, input.held.bytes);
    tw_input_close(&input);
    return succeeded;
}

/* Writing */

static void put_checksum(tw_stream *stream, const char *before, uint32_t checksum,
                         const char *after)
{
    char digits[DIGITS + 1];
    snprintf(digits, sizeof digits, "%08" PRIx32, checksum);
    tw_put(stream, before);
    tw_put(stream, digits);
    tw_put(stream, after);
}

static void put_entries(tw_stream *stream, const char *word, const tw_ledger_list *list)
{
    for (uint32_t i = 0; i < list->entries.count; i++) {
        const tw_ledger_entry *entry = list->entries.items[i];
        /* The rest of such a name would be read as a line of its own. */
        if (strpbrk(entry->link, "\r\n"))
            continue;
        put_checksum(stream, word, entry->checksum, " ");
        tw_put(stream, entry->link);
        tw_put(stream, "\n");
    }
}

static void put_text(tw_stream *stream, const char *word, const char *text)
{
    if (!*text || strpbrk(text, "\r\n"))
        return;
    tw_put(stream, word);
    tw_put(stream, text);
    tw_put(stream, "\n");
}

static void put_bases(tw_stream *stream, const tw_ledger *ledger)
{
    if (ledger->base.id) {
        put_checksum(stream, "base ", ledger->base.id, " ");
        put_checksum(stream, "", ledger->base.checksum, " ");
        put_checksum(stream, "", ledger->base.follows, "\n");
    }
    for (uint32_t i = 0; i < ledger->outdated_bases.count; i++)
        put_checksum(stream, "outdates ", ledger->outdated_bases.items[i], "\n");
}

void tw_put_ledger(tw_stream *stream, const tw_ledger *ledger)
{
    tw_put(stream, HEADING VERSION "\n");
    tw_put(stream, "# Keep this with the files that it lists. It shows which have been edited.\n");
    put_entries(stream, "", &ledger->written);
    put_entries(stream, "source ", &ledger->sources);
    put_entries(stream, "named ", &ledger->inputs);
    put_checksum(stream, "input ", ledger->input_place, " ");
    put_checksum(stream, "", ledger->input_origin, "\n");
    put_text(stream, "fingerprint ", ledger->fingerprint);
    put_text(stream, "carries ", ledger->carried_fingerprint);
    tw_put(stream, ledger->is_lossy ? "lossy\n" : "");
    put_text(stream, "level ", ledger->lone_level);
    tw_put(stream, ledger->was_found_equal ? "found\n" : "");
    tw_put(stream, ledger->is_original ? "original\n" : "");
    tw_put(stream, ledger->is_merged ? "merged\n" : "");
    put_bases(stream, ledger);
    for (uint32_t i = 0; i < ledger->parts.count; i++)
        put_checksum(stream, i ? " " : "parts ", ledger->parts.items[i],
                     i + 1 < ledger->parts.count ? "" : "\n");
}
