#include <stdlib.h>
#include <string.h>

#include "task.h"

enum {
    MOST_DIFFERENCES_LISTED = 10
};

typedef struct {
    const tw_format **items;
    size_t count;
} format_list;

/* Prints the mistake, if there is one. The caller frees route->items. */
static bool parse_route(const char *via, format_list *route)
{
    for (const char *rest = via; rest;) {
        const char *comma = strchr(rest, ',');
        char *name = tw_cli_format("%.*s", (int)strcspn(rest, ","), rest);
        const tw_format *format = tw_find_format(name);
        bool is_usable = format && format->read && format->write;
        if (!is_usable) {
            char *names = tw_cli_format_names(true, true);
            tw_cli_fail("--via takes some of %s, not \"%s\"", names, name);
            free(names);
        }
        free(name);
        if (!is_usable)
            return false;
        PUSH(*route, format);
        rest = comma ? comma + 1 : NULL;
    }
    return true;
}

/* A project of several worlds is saved as several files, side by side. */
static tw_project *load_written(const tw_cli_strings *written, const char *path,
                                const tw_options *options, tw_error *error)
{
    struct {
        const char **items;
        size_t count;
    } files = {0};
    for (size_t i = 0; i < written->count; i++) {
        const char *file = written->items[i];
        if (tw_cli_are_alike(file, path))
            PUSH(files, file);
    }
    tw_project *project = tw_load_files(files.items, files.count, options, error);
    free(files.items);
    return project;
}

/* If this fails, the save says that there is no project. */
static void start_project(const char *folder, const char *project_file)
{
    char *path = tw_cli_join(folder, project_file);
    FILE *stream = NULL;
    if (tw_system_make_folder(folder) == 0 && tw_system_create(path, NULL, &stream) == 0)
        fclose(stream);
    free(path);
}

/* Saves `project` in a folder of its own, under the input's name, and loads it again. */
static tw_project *pass_through(const tw_cli_request *request, tw_cli_task *task,
                                const tw_project *project, const tw_format *format,
                                const char *folder)
{
    if (project->maps.count != 1 && !tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS))
        format = tw_find_format("world");
    tw_cli_append(&task->route, " > %s", format->name);

    char *stem = tw_cli_with_ending(tw_cli_file_name(task->input), "");
    char *path = tw_cli_format("%s/%s.%s", folder, stem, format->extensions[0]);
    tw_options options = tw_cli_task_options(request, task);
    options.to = format->name;
    options.from = NULL;
    tw_project *result = NULL;
    /* A stop on the way is outside the input's project folder, and nothing in it is kept. */
    tw_options saving = options;
    saving.root = options.root ? options.root : "/";
    if (tw_traits_of(format)->project_file) {
        start_project(folder, tw_traits_of(format)->project_file);
        saving.bundle = true;
    }
    if (tw_save_file(project, path, &saving, &task->error)) {
        options.on_note = NULL; /* It would repeat the input's warnings. */
        result = load_written(&task->written, path, &options, &task->error);
    }
    free(path);
    free(stem);
    return result;
}

static void travel(const tw_cli_request *request, tw_cli_task *task, const tw_project *original,
                   const char *folder)
{
    format_list route = {0};
    parse_route(request->via, &route);
    const tw_format *original_format = tw_find_format(original->format);
    /* A new scene lacks all that is no map, so a scene is compared with the last stop. */
    bool can_return =
        original_format->write && !tw_traits_of(original_format)->holds_more_than_maps;
    if (!route.count || (can_return && route.items[route.count - 1] != original_format))
        PUSH(route, original_format);

    task->route = tw_cli_copy(original_format->name);
    tw_project *latest = NULL;
    for (size_t i = 0; i < route.count && task->error.code == TW_OK; i++) {
        char *stop = tw_cli_format("%s/%zu", folder, i + 1);
        tw_project *next =
            pass_through(request, task, latest ? latest : original, route.items[i], stop);
        tw_project_free(latest);
        latest = next;
        free(stop);
    }
    tw_options options = tw_cli_task_options(request, task);
    if (latest)
        tw_cli_compare(original, latest, &options, task);
    tw_project_free(latest);
    free(route.items);
}

static void travel_in_temporary_folder(const tw_cli_request *request, tw_cli_task *task,
                                       const tw_project *original)
{
    /* What is written there links to its companions, which the root must allow. */
    char *folder = tw_cli_make_temporary_folder(request->options.root, &task->error);
    if (!folder)
        return;
    travel(request, task, original, folder);
    tw_cli_remove_folder(folder);
    free(folder);
}

static void round_trip(const tw_cli_request *request, tw_cli_task *task)
{
    tw_options options = tw_cli_task_options(request, task);
    tw_project *original = tw_load_file(task->input, &options, &task->error);
    /* The stops on the way lie outside the Tiled project that the input may lie in. */
    tw_cli_request with_types = *request;
    if (*tw_found_tiled_project(original))
        with_types.options.tiled_project = tw_found_tiled_project(original);
    if (original)
        travel_in_temporary_folder(&with_types, task, original);
    tw_project_free(original);
}

static void print_result(const tw_cli_task *task)
{
    size_t left = tw_cli_count_differences(task);
    if (left)
        tw_cli_print(stdout, "%s: %zu difference%s (%s)", task->input, PLURAL(left), task->route);
    else
        tw_cli_print(stdout, "%s: same (%s)", task->input, task->route);
    for (size_t i = 0; i < task->differences.count && i < MOST_DIFFERENCES_LISTED; i++) {
        tw_cli_print_difference("  ", &task->differences.items[i]);
        left -= task->differences.items[i].count;
    }
    if (left)
        printf("  and %zu more, which --json lists\n", left);
    tw_cli_print_notes(stdout, "  ", task, TW_NOTE_LOST);
}

static void print_summary(const tw_cli_tasks *tasks, const size_t *count_by_status)
{
    printf("Of %zu files, %zu came back the same, %zu changed and %zu failed.\n", tasks->count,
           count_by_status[STATUS_OK], count_by_status[STATUS_DIFFERENT],
           count_by_status[STATUS_ERROR]);
}

static cJSON *to_json(const tw_cli_task *task)
{
    cJSON *json = tw_cli_task_json(task);
    cJSON_AddStringToObject(json, "route", task->route ? task->route : "");
    tw_cli_add_differences_json(json, task);
    tw_cli_add_notes_json(json, task, TW_NOTE_LOST);
    return json;
}

static int run(const tw_cli_request *request)
{
    static const tw_cli_batch batch = {"Converting there and back", round_trip, print_result,
                                       print_summary, to_json};
    format_list route = {0};
    bool is_good = parse_route(request->via, &route);
    free(route.items);
    if (!is_good)
        return tw_cli_print_usage(&tw_cli_roundtrip);
    return tw_cli_run_batch(request, &batch, tw_cli_find_maps(request));
}

const tw_cli_command tw_cli_roundtrip = {
    .name = "roundtrip",
    .summary = "Convert maps there and back, and show what changed",
    .usage = "  tileweave roundtrip FILE_OR_FOLDER... [--via FORMAT,...]\n",
    .description =
        "Each map is converted to the formats of --via in turn and back to its own, in a\n"
        "temporary folder, and then compared with the original as by \"diff\". A project of\n"
        "several maps goes through Tiled as a world. The exit status is 1 if any changed.\n",
    .examples = "  tileweave roundtrip level.tmx\n"
                "  tileweave roundtrip game.ldtk --via tmx\n"
                "  tileweave roundtrip maps --via tmj,ldtk\n",
    .flag_sets = FLAGS_LOADING | FLAGS_SAVING | FLAGS_ROUNDTRIP | FLAGS_BATCH | FLAGS_LIMITS,
    .min_paths = 1,
    .max_paths = SIZE_MAX,
    .run = run,
};
