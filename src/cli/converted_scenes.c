/* Scenes may lie beside the maps that they were made from. A batch that took both would convert
 * each map twice. */
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "git.h"
#include "task.h"

typedef struct {
    tw_arena arena;
    tw_table maps_by_name; /* The tasks of all inputs but scenes. */
    tw_table converted;    /* The paths of scenes that were made from those. */
} finder;

/* What a checksum list says. docs/carried.md specifies its lines. */
typedef struct {
    tw_cli_words written;
    tw_table found_stems; /* Of the inputs that it names and that are in the batch. */
    size_t inputs;
    bool is_original;
} checksum_list;

static bool is_scene(const char *path)
{
    return tw_traits_of(tw_format_for_path(path))->holds_more_than_maps;
}

static const char *stem_of(finder *work, const char *path)
{
    const char *name = tw_cli_file_name(path);
    int length = (int)(strlen(name) - strlen(tw_cli_extension(name)));
    return tw_cli_must(tw_sprintf(&work->arena, "%.*s", length, name));
}

/* The text after a checksum and its space, or NULL. */
static const char *after_checksum(const char *text)
{
    const size_t digits = 8;
    return strspn(text, "0123456789abcdef") == digits && text[digits] == ' ' ? text + digits + 1
                                                                             : NULL;
}

static void read_line(finder *work, const char *line, checksum_list *list)
{
    const char *written = after_checksum(line);
    const char *input = strncmp(line, "named ", 6) == 0 ? after_checksum(line + 6) : NULL;
    if (written && is_scene(written))
        PUSH(list->written, written);
    if (input && tw_table_get(&work->maps_by_name, input))
        tw_cli_must(tw_table_entry(&work->arena, &list->found_stems, stem_of(work, input), 1));
    list->inputs += input != NULL;
    list->is_original |= strcmp(line, "original") == 0;
}

/* Several inputs each have the scene of their name, and a lone one has all that were written. */
static void read_list(finder *work, const char *path)
{
    tw_cli_bytes text = {0};
    checksum_list list = {0};
    bool is_read = tw_cli_read_file(path, &text) == 0;
    for (char *line = text.bytes; is_read && line && *line;) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (*end != '\0');
        *end = '\0';
        read_line(work, line, &list);
        line = next;
    }
    for (size_t i = 0; !list.is_original && i < list.written.count; i++) {
        const char *link = list.written.items[i];
        if (list.inputs == 1 ? !list.found_stems.count
                             : !tw_table_get(&list.found_stems, stem_of(work, link)))
            continue;
        int length = (int)(tw_cli_file_name(path) - path);
        const char *scene = tw_cli_must(tw_sprintf(&work->arena, "%.*s%s", length, path, link));
        tw_cli_must(tw_table_entry(&work->arena, &work->converted, scene, 1));
    }
    free(list.written.items);
    free(text.bytes);
}

static bool is_named(const tw_cli_request *request, const char *path)
{
    for (size_t i = 0; i < request->paths.count; i++) {
        if (strcmp(request->paths.items[i], path) == 0)
            return true;
    }
    return false;
}

/* A scene that the batch writes again is not passed over, from the user's point of view. */
static bool is_output(const tw_cli_request *request, const tw_cli_task *task)
{
    char *output = tw_cli_join(request->output_folder, task->output);
    bool is_so = tw_format_for_path(output) == tw_find_format(request->options.to) &&
                 tw_cli_is_same_file(task->input, output);
    free(output);
    return is_so;
}

void tw_cli_drop_converted_scenes(const tw_cli_request *request, const tw_cli_strings *lists,
                                  tw_cli_tasks *tasks)
{
    finder work = {tw_arena_make(NULL)};
    for (size_t i = 0; i < tasks->count; i++) {
        const char *name = tw_cli_file_name(tasks->items[i].input);
        if (!is_scene(name))
            tw_cli_must(tw_table_entry(&work.arena, &work.maps_by_name, name, 1));
    }
    for (size_t i = 0; i < lists->count; i++)
        read_list(&work, lists->items[i]);
    tw_cli_note note = {TW_NOTE_WARNING, tw_warning_name(TW_WARNING_SKIPPED_FILE)};
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        tw_cli_task *task = &tasks->items[i];
        if (!tw_table_get(&work.converted, task->input) || is_named(request, task->input)) {
            tasks->items[kept++] = *task;
            continue;
        }
        if (!is_output(request, task) && note.count++ == 0)
            note.where = tw_cli_copy(task->input);
        tw_cli_free_task(task);
    }
    tasks->count = kept;
    if (note.count) {
        note.message = tw_cli_copy("scenes that were converted from other inputs are passed over "
                                   "unless you name their files");
        PUSH(tasks->items[0].notes, note);
    }
    tw_arena_free(&work.arena);
}
