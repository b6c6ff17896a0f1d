#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/table.h"

static bool refuses(trial *run, request kind)
{
    return run->refuses && run->refuses(run, kind);
}

static bool breaks(void *run)
{
    return refuses(run, FOR_A_FILE);
}

static bool goes_on(void *run, const char *path, uint64_t done, uint64_t total)
{
    return !refuses(run, TO_GO_ON);
}

static void *allocate(void *user, size_t size)
{
    trial *run = user;
    bool is_refused = refuses(run, FOR_MEMORY);
    run->allocations++;
    run->unreleased += !is_refused;
    return is_refused ? NULL : malloc(size);
}

static void release(void *user, void *memory)
{
    ((trial *)user)->unreleased--;
    free(memory);
}

void digest_bytes(trial *run, const void *bytes, size_t size)
{
    run->digest = tw_hash(run->digest, bytes, size);
}

void digest_text(trial *run, const char *text)
{
    digest_bytes(run, text, strlen(text) + 1);
}

static void digest_note(void *user, const tw_note *note)
{
    trial *run = user;
    digest_text(run, note->message);
    digest_text(run, note->where);
    digest_bytes(run, &note->count, sizeof note->count);
    if (note->kind == TW_NOTE_WARNING)
        run->warning_digest = tw_hash(run->warning_digest, note->message, strlen(note->message));
    if (note->kind == TW_NOTE_LOST)
        run->loss_digest = tw_hash(run->loss_digest, note->message, strlen(note->message));
}

bool digest_project(trial *run, tw_project *project)
{
    TW_CHECK(project);
    tw_options options = TW_OPTIONS_INIT;
    options.files = run->options.files;
    tw_saved *saved = tw_save_memory(project, "/digest.twm", &options, &run->error);
    tw_project_free(project);
    TW_CHECK(saved);
    digest_bytes(run, saved->files.items[0]->bytes, saved->files.items[0]->size);
    tw_saved_free(saved);
    return true;
}

void begin_trial(trial *run)
{
    *run = (trial){.digest = TW_HASH_START, .allocator = {run, allocate, release}};
    run->options = begin_disk(&run->disk);
    run->options.allocator = &run->allocator;
    run->options.user = run;
    run->options.on_note = digest_note;
    run->options.on_progress = goes_on;
    run->disk.user = run;
    run->disk.breaks = breaks;
}

static void digest_saved(trial *run, bool are_hidden)
{
    for (uint32_t i = 0; i < run->disk.saved.count; i++) {
        const memory_file *file = run->disk.saved.items[i];
        if ((*tw_path_name(file->path) == '.') != are_hidden)
            continue;
        digest_text(run, file->path);
        digest_bytes(run, file->bytes, file->size);
    }
}

const char *end_trial(trial *run)
{
    digest_saved(run, false);
    run->shown_digest = run->digest;
    digest_saved(run, true);
    end_disk(&run->disk);
    if (run->unreleased)
        return "it leaks memory";
    return run->disk.unfinished ? "it leaves a file open" : NULL;
}

bool is_thorough(void)
{
    const char *choice = getenv("TILEWEAVE_THOROUGH");
    return choice && *choice == '1';
}
