/* The tile sets and images that an earlier save shared, and that nothing uses any more. Their names
 * hold a hash, so each change of one leaves the former file behind. */
#include "base/input.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "godot/fit/origins.h"
#include "godot/write/project.h"
#include "godot/write/write.h"

enum {
    DEEPEST_FOLDER = 32
};

typedef struct {
    tw_job *job;
    TW_LIST(const char *) unused; /* So far. One that has turned out to be used is NULL. */
    tw_table passed_over;         /* By real path: those, and the files that the save replaces. */
} search;

static bool is_untouched_shared_file(tw_job *job, const char *path, bool *is_so)
{
    tw_file_state state = {0};
    return !tw_godot_is_shared_file(path) ||
           (tw_examine_file(job, path, &state) && tw_is_as_shared(job, path, &state, is_so));
}

static bool pass_over(search *work, const char *path)
{
    const char *real_path = tw_real_path(work->job, path);
    return real_path && tw_table_add(&work->job->scratch, &work->passed_over, real_path);
}

static bool list_left_behind(search *work, const tw_outputs *outputs)
{
    tw_arena *scratch = &work->job->scratch;
    tw_table staged = {0};
    for (uint32_t i = 0; i < outputs->staged.count; i++)
        TW_CHECK(tw_table_add(scratch, &staged, tw_path_name(outputs->staged.items[i]->path)));
    for (uint32_t i = 0; i < outputs->ledger.written.entries.count; i++) {
        const char *link = outputs->ledger.written.entries.items[i]->link;
        if (tw_table_get(&staged, tw_path_name(link)) || strstr(link, "../"))
            continue;
        const char *path = tw_path_resolve(scratch, outputs->ledger.path, link);
        bool is_needed = true;
        bool is_shared = false;
        TW_CHECK(path && tw_outputs_is_needed(outputs, path, &is_needed) &&
                 (is_needed || is_untouched_shared_file(work->job, path, &is_shared)));
        TW_CHECK(!is_shared || (tw_check_written_companion(work->job, outputs->path, path) &&
                                pass_over(work, path) && TW_PUSH(scratch, work->unused, path)));
    }
    return true;
}

/* What cannot be searched may use any of them. */
static bool give_up(search *work)
{
    work->unused.count = 0;
    return true;
}

static bool has_text(const tw_buffer *bytes, const char *text)
{
    for (size_t at = 0; at < bytes->size; at += strlen(bytes->bytes + at) + 1) {
        if (strstr(bytes->bytes + at, text))
            return true;
    }
    return false;
}

/* A tile set that turns out to be used is searched in its turn, for its images. */
static bool search_file(search *work, const char *path)
{
    static const char *const extensions[] = {"tscn", "tres", "scn",  "res",   "gd",
                                             "cs",   "cfg",  "json", "godot", NULL};
    if (!tw_godot_has_extension(extensions, path))
        return true;
    tw_input input;
    if (!tw_input_open(work->job, path, SIZE_MAX, &input))
        return tw_forgive_bad_file(work->job) && give_up(work);
    tw_input_disregard(&input);
    bool is_compressed = input.held.size && tw_starts_with(input.held.bytes, "RSCC");
    bool succeeded = !is_compressed || give_up(work);
    for (uint32_t i = 0; succeeded && i < work->unused.count; i++) {
        const char *file = work->unused.items[i];
        if (file && has_text(&input.held, tw_path_name(file))) {
            work->unused.items[i] = NULL;
            succeeded = search_file(work, file);
        }
    }
    tw_input_close(&input);
    return succeeded;
}

/* `folder` ends with a slash. Godot, too, passes over hidden folders. */
static bool search_folder(search *work, const char *folder, int depth)
{
    tw_job *job = work->job;
    tw_string_list files = {0};
    tw_string_list folders = {0};
    TW_CHECK(folder);
    if (depth > DEEPEST_FOLDER)
        return give_up(work);
    if (!tw_list_folder(job, folder, &files) || !tw_list_subfolders(job, folder, &folders))
        return tw_forgive_bad_file(job) && give_up(work);
    for (uint32_t i = 0; work->unused.count && i < files.count; i++) {
        const char *path = tw_sprintf(&job->scratch, "%s%s", folder, files.items[i]);
        const char *real_path = path ? tw_real_path(job, path) : NULL;
        TW_CHECK(real_path &&
                 (tw_table_get(&work->passed_over, real_path) || search_file(work, path)));
    }
    for (uint32_t i = 0; work->unused.count && i < folders.count; i++)
        TW_CHECK(*folders.items[i] == '.' ||
                 search_folder(work, tw_sprintf(&job->scratch, "%s%s/", folder, folders.items[i]),
                               depth + 1));
    return true;
}

bool tw_godot_list_unused_files(tw_outputs *outputs, bool has_kept_edits, tw_string_list *paths)
{
    tw_job *job = outputs->job;
    search work = {job};
    TW_CHECK(list_left_behind(&work, outputs));
    if (!work.unused.count)
        return true;
    for (uint32_t i = 0; !has_kept_edits && i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        TW_CHECK(staged->action != TW_SAVE_WRITE || pass_over(&work, staged->path));
    }
    tw_godot_project project;
    TW_CHECK(tw_godot_find_project(outputs, &project));
    size_t length = (size_t)(tw_path_name(project.file) - project.file);
    uint32_t opened = job->opened.count;
    TW_CHECK(search_folder(&work, tw_copy_text(&job->scratch, project.file, length), 0));
    /* The search must not use up the files that the rest of the save may open. */
    job->options.max_files +=
        TW_MIN(job->opened.count - opened, UINT32_MAX - job->options.max_files);
    for (uint32_t i = 0; i < work.unused.count; i++) {
        tw_ledger own;
        const char *path = work.unused.items[i];
        TW_CHECK(!path ||
                 (tw_ledger_begin(job, path, &own) && TW_PUSH(&job->scratch, *paths, path) &&
                  TW_PUSH(&job->scratch, *paths, own.path)));
    }
    return true;
}
