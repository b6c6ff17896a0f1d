/* git-diff: the diff driver and the difftool. Any other exit status than 0 would stop git, so a
 * file that cannot be read is compared as text. */
#include <stdlib.h>
#include <string.h>

#include "git.h"

typedef struct {
    const char *path; /* Where it lives, or lived. */
    const char *copy; /* What git made of it. */
    const char *mode;
    tw_cli_bytes content;
    tw_project *project;
} version;

/* Git's shell for Windows turns the first name into the second. */
static bool is_absent(const version *file)
{
    return strcmp(file->copy, "/dev/null") == 0 ||
           (TW_IS_WINDOWS && strcmp(file->copy, "nul") == 0);
}

static size_t count_missing_files(const tw_project *project)
{
    size_t count = 0;
    for (uint32_t i = 0; project && i < project->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        count += tileset->is_missing ||
                 (tileset->image && tileset->image->is_missing && !tw_is_built_in_tileset(tileset));
        for (uint32_t k = 0; k < tileset->tiles.count; k++)
            count += tileset->tiles.items[k]->image && tileset->tiles.items[k]->image->is_missing;
    }
    for (uint32_t i = 0; project && i < project->templates.count; i++)
        count += !project->templates.items[i]->object;
    return count;
}

static tw_project *load_at(const version *file, const char *path, const tw_options *options,
                           tw_error *error)
{
    return tw_load_memory(file->content.bytes, file->content.size, path, options, error);
}

static void count_difference(void *count, const tw_difference *difference)
{
    *(size_t *)count += difference->count;
}

static size_t count_differences(const tw_project *first, const tw_project *second,
                                const tw_options *options)
{
    size_t count = 0;
    tw_diff(first, second, count_difference, &count, options, NULL);
    return count;
}

/* A file may have moved together with what it links to. Its old links then lead nowhere from its
 * old place, and all would seem changed. */
static void follow_move(version *older, const version *newer, const tw_options *options)
{
    tw_project *moved = load_at(older, newer->path, options, NULL);
    tw_project *spare = moved;
    if (moved && count_missing_files(moved) <= count_missing_files(older->project) &&
        count_differences(moved, newer->project, options) <
            count_differences(older->project, newer->project, options)) {
        spare = older->project;
        older->project = moved;
    }
    tw_project_free(spare);
}

static bool load_versions(version *files, tw_options options, tw_cli_task *task)
{
    for (size_t i = 0; i < 2; i++) {
        int failure = is_absent(&files[i]) ? 0 : tw_cli_read_file(files[i].copy, &files[i].content);
        if (failure) {
            tw_cli_set_error(task, TW_ERROR_IO, "%s: %s", files[i].path, strerror(failure));
            return false;
        }
    }
    const char *first = files[0].content.bytes;
    const char *second = files[1].content.bytes;
    options.other_versions = (const char *const[]){first ? first : second, second, NULL};
    for (size_t i = 0; i < 2; i++) {
        if (is_absent(&files[i]))
            continue;
        files[i].project = load_at(&files[i], files[i].path, &options, &task->error);
        TW_CHECK(files[i].project);
    }
    if (files[0].project && files[1].project && !tw_cli_are_alike(files[0].path, files[1].path))
        follow_move(&files[0], &files[1], &options);
    return true;
}

/* Text */

static void print_text_diff(const version *files)
{
    tw_cli_bytes output = {0};
    GIT(&output, "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--",
        is_absent(&files[0]) ? "/dev/null" : files[0].copy,
        is_absent(&files[1]) ? "/dev/null" : files[1].copy);
    /* Its heading names the temporary copies. */
    const char *changes = output.bytes ? strstr(output.bytes, "\n@@ ") : NULL;
    if (changes)
        fwrite(changes + 1, 1, output.size - (size_t)(changes + 1 - output.bytes), stdout);
    else if (output.bytes)
        puts("  There are no lines to compare.");
    free(output.bytes);
}

static void print_heading(const version *files)
{
    tw_cli_print(stdout, "diff --tileweave a/%s b/%s", files[0].path, files[1].path);
    if (!is_absent(&files[0]) && !is_absent(&files[1]) && strcmp(files[0].mode, files[1].mode) != 0)
        tw_cli_print(stdout, "  mode: %s -> %s", files[0].mode, files[1].mode);
}

static void print_whole_file(const tw_project *project, const char *verb)
{
    printf("  file %s: format %s, %zu map%s, %zu tileset%s\n", verb, project->format,
           PLURAL(project->maps.count), PLURAL(project->tilesets.count));
}

static void print_result(const version *files, const tw_cli_task *task)
{
    const tw_cli_bytes *first = &files[0].content;
    const tw_cli_bytes *second = &files[1].content;
    print_heading(files);
    if (task->error.code != TW_OK) {
        tw_cli_print(stdout, "  Compared as text: %s", task->error.message);
        print_text_diff(files);
    } else if (!files[0].project || !files[1].project) {
        print_whole_file(files[files[0].project ? 0 : 1].project,
                         files[0].project ? "removed" : "added");
    } else if (task->differences.count) {
        for (size_t i = 0; i < task->differences.count; i++)
            tw_cli_print_difference("  ", &task->differences.items[i]);
    } else if (first->size == second->size &&
               memcmp(first->bytes, second->bytes, first->size) == 0) {
        puts("  The content is the same.");
    } else {
        puts("  The file changed, but not its meaning. To see how, add --no-ext-diff.");
    }
}

/* The picture */

static void show_picture(const version *files, tw_options options)
{
    const tw_project *shown = files[files[1].project ? 1 : 0].project;
    if (shown->maps.count == 0)
        return;
    tw_cli_bytes output = {0};
    GIT(&output, "rev-parse", "--absolute-git-dir");
    char *picture = tw_cli_take_line(&output);
    if (!*picture) {
        free(picture);
        return;
    }
    /* `git difftool --no-index` may name any path, so only the file's name is used. */
    tw_cli_append(&picture, "/tileweave/%s.png", tw_cli_file_name(files[1].path));
    tw_error error;
    options.force = true;
    options.alone = false;
    if (files[0].project && files[1].project
            ? tw_render_difference(files[0].project, files[1].project, picture, &options, &error)
            : tw_render_file(shown, picture, 0, 1, &options, &error)) {
        tw_cli_print(stdout, "  picture: %s", picture);
        GIT(NULL, "web--browse", "--config=tileweave.viewer", picture);
    } else {
        tw_cli_print(stdout, "  There is no picture: %s", error.message);
    }
    free(picture);
}

static int run(const tw_cli_request *request)
{
    const char *const *words = request->paths.items;
    if (request->paths.count == 1) {
        tw_cli_print(stdout, "* Unmerged path %s", words[0]);
        return STATUS_OK;
    }
    if (request->paths.count < 7) {
        tw_cli_fail("git-diff needs the arguments that git gives a diff driver");
        return tw_cli_print_usage(&tw_cli_git_diff);
    }
    version files[] = {{words[0], words[1], words[3]},
                       {words[request->paths.count > 7 ? 7 : 0], words[4], words[6]}};
    if (is_absent(&files[0]) && is_absent(&files[1]))
        return STATUS_OK;
    tw_cli_task task = {0};
    tw_options options = tw_cli_task_options(request, &task);
    /* Taken alone, a world has only the boxes of its maps, and nothing to draw. */
    options.alone = !request->wants_shown || strcasecmp(tw_cli_extension(words[0]), ".world") != 0;
    if (load_versions(files, options, &task) && files[0].project && files[1].project)
        tw_cli_compare(files[0].project, files[1].project, &options, &task);

    if (request->wants_json) {
        cJSON *json = tw_cli_task_json(&task);
        tw_cli_add_differences_json(json, &task);
        tw_cli_print_json(json);
    } else {
        print_result(files, &task);
    }
    if (request->wants_shown && task.error.code == TW_OK)
        show_picture(files, options);
    for (size_t i = 0; i < 2; i++) {
        tw_project_free(files[i].project);
        free(files[i].content.bytes);
    }
    tw_cli_free_task(&task);
    return STATUS_OK;
}

const tw_cli_command tw_cli_git_diff = {
    .name = "git-diff",
    .summary = "Compare two versions of a map for git, which runs this itself",
    .usage = "  tileweave git-diff PATH OLD HASH MODE NEW HASH MODE [NEW_PATH NOTE]\n",
    .description =
        "This is the diff driver that git-setup registers. OLD and NEW are read as if\n"
        "they lay at PATH, and either may be /dev/null. A file that cannot be read is\n"
        "compared as text. The exit status is 0 even then, as any other would stop git.\n",
    .examples = "  tileweave git-diff maps/cave.tmx /tmp/old.tmx . . maps/cave.tmx . .\n",
    .flag_sets = FLAGS_GIT_DIFF | FLAGS_LIMITS,
    .min_paths = 1,
    .max_paths = 9,
    .run = run,
};
