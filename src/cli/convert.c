#include <stdlib.h>
#include <string.h>

#include "task.h"
#include "watch.h"

enum {
    MOST_FILES_LISTED = 5
};

static const tw_note_kind outcomes[] = {TW_NOTE_BAKED, TW_NOTE_CARRIED, TW_NOTE_LOST, TW_NOTE_HINT};
#define OUTCOME_COUNT (sizeof outcomes / sizeof *outcomes)

/* What these warn of may be gone before any format can report it as lost. */
static bool has_warned_of_loss(const tw_cli_task *task)
{
    static const tw_warning losses[] = {TW_WARNING_ODD_VALUE, TW_WARNING_DAMAGED_CARRIED_DATA,
                                        TW_WARNING_MISSING_MAP, TW_WARNING_NEWER_VERSION,
                                        TW_WARNING_CUT_FILE};
    for (size_t i = 0; i < task->notes.count; i++) {
        for (size_t k = 0; k < sizeof losses / sizeof *losses; k++) {
            if (strcmp(task->notes.items[i].key, tw_warning_name(losses[k])) == 0)
                return true;
        }
    }
    return false;
}

/* A flattened level gets the layers of all levels of its project, so the save must see those. */
static tw_project *load(const char *const *inputs, size_t count, tw_options options,
                        tw_cli_task *task)
{
    /* Only by itself is a tileset loaded, and only some formats have a file to convert it to. */
    options.alone |= count == 1 && tw_cli_is_linked_file(inputs[0]) &&
                     tw_cli_is_tileset_of(tw_format_for_path(task->output), task->output);
    if (options.flatten && tw_format_holds(tw_format_for_path(inputs[0]), TW_FEATURE_DEFINITIONS))
        options.level = NULL;
    return tw_load_files(inputs, count, &options, &task->error);
}

/* Tiled's JSON does not say of which types the members of a class are. So a copy that lay outside
 * its Tiled project is read again with the one of the map that it replaces. Returns the path of
 * that, for the caller to free, or NULL. */
static char *read_with_types_of_output(tw_project **project, const char *const *inputs,
                                       size_t count, tw_options options, tw_cli_task *task)
{
    if (!*project || options.tiled_project || (*project)->classes.count || task->members.count ||
        strcmp((*project)->format, "tmj") != 0 || !tw_cli_exists(task->output) ||
        tw_cli_is_same_file(inputs[0], task->output))
        return NULL;
    tw_options plain = options;
    plain.on_note = options.on_note = NULL;
    plain.from = plain.level = NULL;
    tw_project *original = tw_load_file(task->output, &plain, NULL);
    const char *found = tw_found_tiled_project(original);
    char *types = *found ? tw_cli_copy(found) : NULL;
    tw_project_free(original);
    if (!types)
        return NULL;
    options.tiled_project = types;
    tw_project_free(*project);
    *project = load(inputs, count, options, task);
    return types;
}

static void convert(const tw_cli_request *request, const char *const *inputs, size_t count,
                    tw_cli_task *task)
{
    tw_options options = tw_cli_task_options(request, task);
    tw_project *project = task->project ? task->project : load(inputs, count, options, task);
    task->project = NULL;
    char *types = read_with_types_of_output(&project, inputs, count, options, task);
    if (types)
        options.tiled_project = types;
    if (project && options.strict && has_warned_of_loss(task))
        tw_cli_set_error(task, TW_ERROR_LOSS, "%s: not written, because of the warnings",
                         task->output);
    else if (project && task->members.count)
        tw_cli_save_members(project, options, task);
    else if (project && task->claims)
        tw_cli_save_maps(project, &options, task);
    else if (project && tw_cli_check_output(task, task->output))
        tw_cli_save(task, project, task->output, options);
    task->has_faults = task->conflicts.count && options.on_conflict == TW_CONFLICT_MARK;
    tw_project_free(project);
    free(types);
    tw_cli_erase_progress(task);
}

static bool has_merged(const tw_cli_task *task)
{
    return task->error.code == TW_OK && tw_cli_count_notes(task, TW_NOTE_MERGED);
}

static cJSON *to_json(const tw_cli_task *task)
{
    cJSON *json = tw_cli_task_json(task);
    cJSON_AddStringToObject(json, "output", task->output);
    cJSON *written = cJSON_AddArrayToObject(json, "written");
    if (task->plan)
        cJSON_AddItemToObject(json, "dry_run", cJSON_Duplicate(task->plan, true));
    for (size_t i = 0; !task->plan && i < task->written.count; i++)
        cJSON_AddItemToArray(written, cJSON_CreateString(task->written.items[i]));
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        tw_cli_add_notes_json(json, task, outcomes[i]);
    cJSON_AddBoolToObject(json, "merged", has_merged(task));
    tw_cli_add_conflicts_json(json, task);
    return json;
}

/* One conversion */

/* A line for the files from `first` on that share its folder and extension. */
static void print_files_like(const tw_cli_strings *files, size_t first, bool *is_told)
{
    const char *path = files->items[first];
    size_t count = 0;
    for (size_t i = first; i < files->count; i++) {
        if (!is_told[i] && tw_cli_are_alike(path, files->items[i])) {
            is_told[i] = true;
            count++;
        }
    }
    if (count == 1)
        tw_cli_print(stdout, "wrote: %s", path);
    else
        tw_cli_print(stdout, "wrote: %.*s*%s (%zu files)", (int)(tw_cli_file_name(path) - path),
                     path, tw_cli_extension(path), count);
}

/* The file that was asked for comes first. */
static void print_written(const tw_cli_task *task)
{
    const tw_cli_strings *files = &task->changed;
    if (task->plan) {
        tw_cli_print_plan(task);
        return;
    }
    if (files->count == 0) {
        tw_cli_print(stdout, "up to date: %s", task->output);
        return;
    }
    bool *is_told = tw_cli_must(calloc(files->count + 1, sizeof *is_told));
    for (size_t i = 0; i < files->count; i++) {
        is_told[i] = strcmp(files->items[i], task->output) == 0;
        if (is_told[i])
            tw_cli_print(stdout, "wrote: %s", files->items[i]);
    }
    for (size_t i = 0; i < files->count; i++) {
        if (!is_told[i] && files->count <= MOST_FILES_LISTED)
            tw_cli_print(stdout, "wrote: %s", files->items[i]);
        else if (!is_told[i])
            print_files_like(files, i, is_told);
    }
    free(is_told);
}

static void print_result(const tw_cli_task *task)
{
    print_written(task);
    tw_cli_print_notes(stdout, "", task, TW_NOTE_MERGED);
    tw_cli_print_conflicts(stdout, "", task);
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        tw_cli_print_notes(stdout, "", task, outcomes[i]);
    if (task->has_faults)
        tw_cli_print(stdout, "The conflicts %s marked, for you to settle in the editor.",
                     task->plan ? "would be" : "are");
    else if (tw_cli_count_notes(task, TW_NOTE_LOST) == 0 && task->conflicts.count == 0)
        tw_cli_print(stdout, "Nothing %s lost%s.", task->plan ? "would be" : "was",
                     has_warned_of_loss(task) ? " but what the warnings name" : "");
}

int tw_cli_end_writing(const tw_cli_request *request, tw_cli_task *task, bool tells_of_losses)
{
    tw_cli_print_problems(task);
    if (request->wants_json)
        tw_cli_print_json(to_json(task));
    else if (task->error.code == TW_OK && tells_of_losses)
        print_result(task);
    else if (task->error.code == TW_OK)
        print_written(task);
    int status = tw_cli_task_status(task);
    tw_cli_free_task(task);
    return status;
}

/* The library reads a folder as one of Tiled's maps. One that has none stands for its scenes. */
static void add_inputs(const tw_cli_request *request, const char *path, tw_cli_strings *inputs)
{
    tw_cli_request of_folder = *request;
    of_folder.paths = (tw_cli_words){.items = &path, .count = 1};
    tw_cli_tasks found = tw_cli_is_folder(path) ? tw_cli_find_maps(&of_folder) : (tw_cli_tasks){0};
    bool has_tiled_map = false;
    size_t before = inputs->count;
    for (size_t i = 0; i < found.count; i++) {
        const tw_format *format = tw_format_for_path(found.items[i].input);
        has_tiled_map |= !format || tw_cli_is_tiled_map(format);
    }
    for (size_t i = 0; i < found.count; i++) {
        const char *input = found.items[i].input;
        if (!has_tiled_map && tw_traits_of(tw_format_for_path(input))->holds_more_than_maps)
            PUSH(*inputs, tw_cli_copy(input));
        tw_cli_free_task(&found.items[i]);
    }
    free(found.items);
    if (inputs->count == before)
        PUSH(*inputs, tw_cli_input_for(path));
}

static int convert_to_file(const tw_cli_request *request)
{
    size_t count = request->paths.count - 1;
    tw_cli_task task = {.output = tw_cli_copy(request->paths.items[count])};
    task.shows_progress = tw_cli_ships(&request->options) && tw_system_is_terminal(stderr);
    tw_cli_strings inputs = {0};
    for (size_t i = 0; i < count; i++)
        add_inputs(request, request->paths.items[i], &inputs);
    convert(request, (const char *const *)inputs.items, inputs.count, &task);
    tw_cli_free_strings(&inputs);
    return tw_cli_end_writing(request, &task, true);
}

/* Many conversions */

static void convert_task(const tw_cli_request *request, tw_cli_task *task)
{
    const char *input = task->input;
    convert(request, &input, 1, task);
    if (task->rival)
        tw_cli_set_error(task, TW_ERROR_EXISTS,
                         "%s: it would write a file that belongs to %s; convert the two into "
                         "different folders",
                         input, task->rival);
}

static void print_line(const tw_cli_task *task)
{
    if (task->members.count) {
        print_written(task);
        return;
    }
    char *line = tw_cli_format("%s -> %s", task->input, task->output);
    if (task->written.count > 1)
        tw_cli_append(&line, " and %zu more file%s", PLURAL(task->written.count - 1));
    if (task->is_renamed)
        tw_cli_append(&line, " (numbered, as another file has the name)");
    if (has_merged(task))
        tw_cli_append(&line, " (merged with its edits)");
    if (tw_cli_count_notes(task, TW_NOTE_LOST))
        tw_cli_append(&line, " (with losses)");
    tw_cli_print(stdout, "%s", line);
    tw_cli_print_conflicts(stdout, "  ", task);
    free(line);
    if (task->plan)
        tw_cli_print_plan(task);
}

/* One file gets no summary, which is where the hints of many are. */
static void print_only_line(const tw_cli_task *task)
{
    print_line(task);
    tw_cli_print_notes(stdout, "", task, TW_NOTE_HINT);
}

static void print_summary(const tw_cli_tasks *tasks, const size_t *tasks_by_status)
{
    bool is_dry_run = false;
    for (size_t i = 0; i < tasks->count; i++)
        is_dry_run |= tasks->items[i].plan != NULL;
    for (size_t i = 0; i < OUTCOME_COUNT; i++)
        tw_cli_print_note_totals(tasks, outcomes[i]);
    /* A task that writes a folder counts for all of its inputs. */
    size_t count_by_status[STATUS_ERROR + 1];
    memcpy(count_by_status, tasks_by_status, sizeof count_by_status);
    size_t total = tasks->count;
    size_t marked = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        const tw_cli_task *task = &tasks->items[i];
        size_t more = task->members.count ? task->members.count - 1 : 0;
        count_by_status[tw_cli_task_status(task)] += more;
        total += more;
        marked += task->has_faults && task->error.code == TW_OK;
    }
    printf("%s %zu of %zu file%s", is_dry_run ? "Would convert" : "Converted",
           count_by_status[STATUS_OK] + marked, PLURAL(total));
    if (marked)
        printf("; %zu with marked conflicts", marked);
    if (count_by_status[STATUS_DIFFERENT] > marked)
        printf("; %zu would lose something", count_by_status[STATUS_DIFFERENT] - marked);
    if (count_by_status[STATUS_ERROR])
        printf("; %zu failed", count_by_status[STATUS_ERROR]);
    puts(".");
}

static int convert_to_folder(const tw_cli_request *request)
{
    tw_cli_tasks tasks = tw_cli_find_maps(request);
    tw_cli_join_tasks(request, &tasks);
    tw_cli_batch batch = {"Converting", convert_task, print_line, print_summary, to_json};
    if (tasks.count == 1)
        batch.print = tasks.items[0].members.count ? print_result : print_only_line;
    tw_cli_claims *claims = tw_cli_name_outputs(request, &tasks);
    int status = tw_cli_run_batch(request, &batch, tasks);
    tw_cli_free_claims(claims);
    return status;
}

/* As in "convert *.tmx --to ldtk", where the last map was not meant as the output. */
static bool would_replace_other_format(const tw_options *options, const char *output)
{
    const tw_format *named = tw_format_for_path(output);
    const tw_format *written = options->to ? tw_find_format(options->to) : named;
    bool is_world_of_maps = named == tw_find_format("world") && tw_cli_is_tiled_map(written);
    return !options->force && named && named != written && !is_world_of_maps &&
           strcmp(tw_cli_extension(output) + 1, named->extensions[0]) == 0 && tw_cli_exists(output);
}

static bool names_folder(const char *path)
{
    return tw_cli_is_folder(path) || (*path && !*tw_cli_file_name(path));
}

/* Folders may go into one project, and one project from another editor may go to a folder. */
static bool may_be_folder(const tw_cli_request *request, size_t index)
{
    const tw_cli_words *paths = &request->paths;
    const char *to = request->options.to;
    bool is_output = index == paths->count - 1;
    const char *other = paths->items[is_output ? 0 : paths->count - 1];
    const tw_format *format = tw_format_for_path(other);
    if (names_folder(other))
        return false;
    if (is_output)
        return paths->count == 2 && !to && !tw_cli_is_tiled_map(format) &&
               format != tw_find_format("world");
    return tw_format_holds(format ? format : tw_find_format(to), TW_FEATURE_SEVERAL_MAPS) ||
           request->options.level;
}

/* A save to LDtk also bakes sheets, for layers that mix tilesets. */
static bool makes_atlases(const tw_cli_request *request)
{
    const tw_options *options = &request->options;
    const char *last = request->paths.items[request->paths.count - 1];
    const tw_format *format = options->to ? tw_find_format(options->to) : tw_format_for_path(last);
    return options->pack || options->trim || format == tw_find_format("ldtk");
}

/* Prints what is wrong, if the arguments are of none of the forms. */
static bool is_well_formed(const tw_cli_request *request)
{
    if (request->wants_watch && request->options.force) {
        tw_cli_fail("--watch never forces, as that would destroy later edits too; convert once "
                    "with --force, and then watch");
        return false;
    }
    if (request->options.max_atlas && !makes_atlases(request)) {
        tw_cli_fail("--max-atlas limits the atlases of --pack or --trim; add one of those");
        return false;
    }
    if (request->output_folder) {
        if (!request->options.to)
            tw_cli_fail("-o names a folder, so --to must name the format to write there");
        return request->options.to != NULL;
    }
    for (size_t i = 0; i < request->paths.count; i++) {
        const char *path = request->paths.items[i];
        if (names_folder(path) && !may_be_folder(request, i)) {
            tw_cli_fail("%s is a folder; folders go with --to FORMAT -o DIR, or to and from one "
                        "project, as in \"convert maps game.ldtk\" and \"convert game.ldtk maps\"",
                        path);
            return false;
        }
    }
    const char *output = request->paths.items[request->paths.count - 1];
    bool is_named_twice = strcmp(request->paths.items[0], output) == 0;
    if (request->paths.count < 2)
        tw_cli_fail("convert needs a file to write, or --to FORMAT -o DIR");
    else if (!is_named_twice && would_replace_other_format(&request->options, output))
        tw_cli_fail("this would overwrite %s with a file of format %s; add -o DIR to convert it "
                    "too, or --force",
                    output, request->options.to);
    else
        return true;
    return false;
}

static int convert_once(const tw_cli_request *request)
{
    return request->output_folder ? convert_to_folder(request) : convert_to_file(request);
}

static int run(const tw_cli_request *request)
{
    if (!is_well_formed(request))
        return tw_cli_print_usage(&tw_cli_convert);
    return request->wants_watch ? tw_cli_watch(request, convert_once) : convert_once(request);
}

const tw_cli_command tw_cli_convert = {
    .name = "convert",
    .summary = "Convert maps from one format to another",
    .usage = "  tileweave convert IN OUT\n"
             "  tileweave convert IN... OUT                 (merge into a .ldtk, .twm or .world)\n"
             "  tileweave convert FOLDER game.ldtk          (a whole game; swap them to go back)\n"
             "  tileweave convert IN... --to FORMAT -o DIR  (many files or folders)\n",
    .description =
        "The content of IN decides how it is read, and the extension of OUT how it is\n"
        "written. A project of several maps goes to Tiled as a .world, or one map of it\n"
        "with --level. Afterwards it lists the files written, and what was:\n"
        "  baked    rebuilt from what the format has, so that it looks the same\n"
        "  carried  stored out of sight, and restored on the way back\n"
        "  lost     left out\n"
        "If OUT was converted from IN or IN from OUT, and OUT has been edited since, its\n"
        "edits are kept. Where they conflict with IN's, ours is OUT and theirs is IN.\n",
    .examples = "  tileweave convert level.tmx level.ldtk\n"
                "  tileweave convert game.ldtk tiled/game.world\n"
                "  tileweave convert game.ldtk cave.tmx --level Cave\n"
                "  tileweave convert town.tmx cave.tmx game.ldtk\n"
                "  tileweave convert maps game.ldtk --int-grid Collision --dry-run\n"
                "  tileweave convert game.ldtk maps\n"
                "  tileweave convert maps --to tmj -o export --embed\n"
                "  tileweave convert maps --to lua -o export --pack --trim --bundle\n"
                "  tileweave convert game.ldtk game.twm --watch\n",
    .flag_sets = FLAGS_LOADING | FLAGS_SAVING | FLAGS_CONVERT | FLAGS_WRITING | FLAGS_FORCE |
                 FLAGS_DRY_RUN | FLAGS_SIDES | FLAGS_MARK_CONFLICTS | FLAGS_LEVEL | FLAGS_BATCH |
                 FLAGS_LIMITS,
    .min_paths = 1,
    .max_paths = SIZE_MAX,
    .run = run,
};
