#include <stdlib.h>

#include "files.h"
#include "task.h"

static void keep_difference(void *user, const tw_difference *difference)
{
    tw_cli_task *task = user;
    tw_cli_difference copy = {tw_cli_copy(difference->where), tw_cli_copy(difference->what),
                              tw_cli_copy(difference->first), tw_cli_copy(difference->second),
                              difference->count};
    PUSH(task->differences, copy);
}

void tw_cli_compare(const tw_project *first, const tw_project *second, const tw_options *options,
                    tw_cli_task *task)
{
    tw_diff(first, second, keep_difference, task, options, &task->error);
}

size_t tw_cli_count_differences(const tw_cli_task *task)
{
    size_t count = 0;
    for (size_t i = 0; i < task->differences.count; i++)
        count += task->differences.items[i].count;
    return count;
}

void tw_cli_print_difference(const char *indent, const tw_cli_difference *difference)
{
    char *line = tw_cli_format("%s%s%s", indent, difference->where, *difference->where ? ": " : "");
    if (!*difference->first)
        tw_cli_append(&line, "%s added: %s", difference->what, difference->second);
    else if (!*difference->second)
        tw_cli_append(&line, "%s removed: %s", difference->what, difference->first);
    else
        tw_cli_append(&line, "%s: %s -> %s", difference->what, difference->first,
                      difference->second);
    if (difference->count > 1)
        tw_cli_append(&line, " (and %zu more)", difference->count - 1);
    tw_cli_print(stdout, "%s", line);
    free(line);
}

void tw_cli_add_differences_json(cJSON *json, const tw_cli_task *task)
{
    cJSON *differences = cJSON_AddArrayToObject(json, "differences");
    for (size_t i = 0; i < task->differences.count; i++) {
        const tw_cli_difference *difference = &task->differences.items[i];
        cJSON *item = tw_cli_add_object(differences);
        cJSON_AddStringToObject(item, "where", difference->where);
        cJSON_AddStringToObject(item, "what", difference->what);
        cJSON_AddStringToObject(item, "first", difference->first);
        cJSON_AddStringToObject(item, "second", difference->second);
        cJSON_AddNumberToObject(item, "count", (double)difference->count);
    }
}

static void print_result(const tw_cli_task *task)
{
    for (size_t i = 0; i < task->differences.count; i++)
        tw_cli_print_difference("", &task->differences.items[i]);
    size_t count = tw_cli_count_differences(task);
    if (count)
        printf("%zu difference%s.\n", PLURAL(count));
    else
        puts("No differences.");
}

static void draw_difference(const tw_project *first, const tw_project *second, const char *path,
                            tw_options options, tw_cli_task *task)
{
    size_t earlier_notes = task->notes.count;
    while (tw_cli_check_output(task, path) &&
           !tw_render_difference(first, second, path, &options, &task->error) &&
           tw_cli_ask_to_force(task, path, &options))
        tw_cli_drop_notes(task, earlier_notes);
}

/* Tiled's JSON does not say of which types the members of a class are. So a copy that lies outside
 * the other's project is read again with that. */
static void lend_types(const tw_project *lender, tw_project **copy, const char *path,
                       tw_options options, tw_cli_task *task)
{
    options.tiled_project = tw_found_tiled_project(lender);
    options.on_note = NULL;
    if (!*copy || !*options.tiled_project || (*copy)->classes.count)
        return;
    tw_project_free(*copy);
    *copy = tw_cli_load(path, &options, &task->error);
}

static int run(const tw_cli_request *request)
{
    if (request->picture && !tw_cli_check_picture_name(request->picture))
        return STATUS_ERROR;
    tw_cli_task task = {0};
    tw_options options = tw_cli_task_options(request, &task);
    tw_project *first = tw_cli_load(request->paths.items[0], &options, &task.error);
    tw_project *second = first ? tw_cli_load(request->paths.items[1], &options, &task.error) : NULL;
    lend_types(first, &second, request->paths.items[1], options, &task);
    lend_types(second, &first, request->paths.items[0], options, &task);
    if (first && second)
        tw_cli_compare(first, second, &options, &task);
    if (second && request->picture && task.error.code == TW_OK)
        draw_difference(first, second, request->picture, options, &task);
    tw_project_free(second);
    tw_project_free(first);

    tw_cli_print_problems(&task);
    if (request->wants_json) {
        cJSON *json = tw_cli_task_json(&task);
        tw_cli_add_differences_json(json, &task);
        tw_cli_print_json(json);
    } else if (task.error.code == TW_OK) {
        print_result(&task);
    }
    int status = tw_cli_task_status(&task);
    tw_cli_free_task(&task);
    return status;
}

const tw_cli_command tw_cli_diff = {
    .name = "diff",
    .summary = "Show how two maps differ in meaning",
    .usage = "  tileweave diff A B\n",
    .description =
        "A and B may be of different formats. How a file stores things is no difference:\n"
        "encodings, tile numbering, linked or embedded tilesets, the order of properties.\n"
        "Each line says where, what, and the value in A -> the value in B. The exit\n"
        "status is 1 if they differ. --picture draws B, with what looks different framed.\n",
    .examples = "  tileweave diff old/level.tmx level.tmx\n"
                "  tileweave diff level.tmx level.ldtk\n"
                "  tileweave diff old/level.tmx level.tmx --picture changes.png\n",
    .flag_sets = FLAGS_DIFF | FLAGS_FORCE | FLAGS_LOADING | FLAGS_LIMITS,
    .min_paths = 2,
    .max_paths = 2,
    .run = run,
};
