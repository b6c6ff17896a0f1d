/* In a batch that ships, maps share their art, and some formats share files in any batch. So they
 * are one task, which writes the folder. */
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "git.h"
#include "save_maps.h"
#include "task.h"

static bool shares_art(const tw_options *options)
{
    return options->pack || options->trim || options->extrude || options->bundle;
}

bool tw_cli_ships(const tw_options *options)
{
    return shares_art(options) || options->flatten;
}

static bool is_twm(const char *path)
{
    return tw_format_for_path(path) == tw_find_format("twm");
}

/* A project with definitions of its own cannot be loaded along with others. Nor can a bad file,
 * whose own task then tells what is wrong with it. A .twm of several maps becomes a world. */
static bool loads_with_others(const tw_cli_request *request, const char *path)
{
    tw_options options = request->options;
    options.level = NULL;
    tw_project *project = tw_load_file(path, &options, NULL);
    bool is_so =
        project && !project->layer_defs.count && (project->maps.count == 1 || !is_twm(path));
    tw_project_free(project);
    return is_so;
}

/* Whether a world was made from a scene of this folder, by the text of its checksum list. */
static bool names_scene_in(const char *list, const char *folder)
{
    bool is_so = false;
    for (const char *line = list; !is_so && (line = strstr(line, "\nnamed ")) != NULL;) {
        line += strlen("\nnamed ");
        line += strcspn(line, " ");
        line += *line == ' ';
        char *name = tw_cli_format("%.*s", (int)strcspn(line, "\r\n"), line);
        char *path = tw_cli_join(folder, name);
        is_so = tw_traits_of(tw_format_for_path(name))->holds_more_than_maps && tw_cli_exists(path);
        free(path);
        free(name);
    }
    return is_so;
}

/* Whether the input is the scene in its output's place, or was converted from it, as its checksum
 * list tells. That scene keeps its own tile set. */
static bool goes_back_to_scene(const tw_cli_request *request, const tw_cli_task *task)
{
    const tw_format *format = tw_find_format(request->options.to);
    if (!tw_traits_of(format)->holds_more_than_maps)
        return false;
    const char *name = tw_cli_file_name(task->input);
    char *link = tw_cli_with_ending(task->output, ".");
    tw_cli_append(&link, "%s", format->extensions[0]);
    char *scene = tw_cli_join(request->output_folder, link);
    char *list = tw_cli_format("%.*s.%s.tileweave", (int)(name - task->input), task->input, name);
    tw_cli_bytes text = {0};
    bool is_so = tw_cli_is_same_file(task->input, scene);
    if (!is_so && tw_cli_read_file(list, &text) == 0 && text.bytes)
        is_so = (tw_cli_exists(scene) && strstr(text.bytes, tw_cli_file_name(scene))) ||
                (tw_format_for_path(name) == tw_find_format("world") &&
                 names_scene_in(text.bytes, request->output_folder));
    free(text.bytes);
    free(list);
    free(scene);
    free(link);
    return is_so;
}

/* Loading each file by itself is slow, so only a second attempt does that for all. */
static bool can_join(const tw_cli_request *request, const tw_cli_task *task, bool is_wary)
{
    if (task->error.code != TW_OK || tw_format_for_path(task->input) == tw_find_format("ldtk") ||
        tw_find_format(request->options.to) == tw_find_format("world") ||
        goes_back_to_scene(request, task))
        return false;
    return (!is_wary && !is_twm(task->input)) || loads_with_others(request, task->input);
}

static void add_members(tw_cli_task *joint, const tw_cli_tasks *tasks, const bool *joins,
                        bool takes_twm)
{
    for (size_t i = 0; i < tasks->count; i++) {
        if (joins[i] && is_twm(tasks->items[i].input) == takes_twm) {
            PUSH(joint->members, tw_cli_copy(tasks->items[i].input));
            PUSH(joint->member_files, tw_cli_copy(tasks->items[i].output));
        }
    }
}

/* A task that has loaded the inputs that `joins` then marks. */
static tw_cli_task load_together(const tw_cli_request *request, const tw_cli_tasks *tasks,
                                 bool is_wary, bool *joins)
{
    tw_cli_task joint = {.shows_progress = tw_system_is_terminal(stderr)};
    for (size_t i = 0; i < tasks->count; i++)
        joins[i] = !tw_system_is_interrupted() && can_join(request, &tasks->items[i], is_wary);
    /* The map in a .twm does not have that file's path. These go last, to be found by their order.
     */
    add_members(&joint, tasks, joins, false);
    add_members(&joint, tasks, joins, true);
    tw_options options = tw_cli_task_options(request, &joint);
    if (joint.members.count)
        joint.project = tw_load_files((const char *const *)joint.members.items, joint.members.count,
                                      &options, &joint.error);
    tw_cli_erase_progress(&joint);
    return joint;
}

/* The file of each map, as the task would name it by itself. */
static void add_files_of_project(const tw_cli_request *request, const tw_cli_task *task,
                                 const tw_project *project, tw_cli_strings *files)
{
    if (project->maps.count == 1 || tw_find_format(request->options.to) != tw_find_format("lua")) {
        PUSH(*files, tw_cli_copy(task->output));
        return;
    }
    for (uint32_t i = 0; i < project->maps.count; i++)
        PUSH(*files, tw_cli_path_for_map(task->output, i, project->maps.items[i]->name));
}

/* What cannot be loaded with the others is left to the save, as a further project. */
static void add_further_projects(const tw_cli_request *request, const tw_cli_tasks *tasks,
                                 bool *joins, tw_cli_task *joint)
{
    tw_options options = tw_cli_task_options(request, joint);
    for (size_t i = 0; i < tasks->count; i++) {
        const tw_cli_task *task = &tasks->items[i];
        if (joins[i] || task->error.code != TW_OK)
            continue;
        size_t earlier_notes = joint->notes.count;
        tw_project *project = tw_load_file(task->input, &options, NULL);
        joins[i] = project && project->maps.count;
        if (joins[i]) {
            PUSH(joint->members, tw_cli_copy(task->input));
            tw_cli_strings files = {0};
            add_files_of_project(request, task, project, &files);
            PUSH(files, NULL);
            PUSH(joint->further_files, files);
        } else {
            tw_cli_drop_notes(joint, earlier_notes);
        }
        tw_project_free(project);
    }
    tw_cli_erase_progress(joint);
    if (!joint->project)
        joint->project = tw_cli_must(tw_project_new(&options, NULL));
}

static void tell_of_own_atlases(const tw_options *options, tw_cli_tasks *tasks)
{
    for (size_t i = 0; (options->pack || options->trim) && i < tasks->count; i++) {
        tw_cli_note note = {TW_NOTE_HINT, tw_feature_name(TW_FEATURE_TILESETS),
                            tw_cli_format("each %s file has atlases of its own; only maps that are "
                                          "converted into one file share them",
                                          options->to),
                            tw_cli_copy(""), 1};
        PUSH(tasks->items[i].notes, note);
    }
}

static void absorb(tw_cli_task *joint, tw_cli_task *member)
{
    for (size_t i = 0; i < member->notes.count; i++)
        PUSH(joint->notes, member->notes.items[i]);
    member->notes.count = 0;
    tw_cli_free_task(member);
}

void tw_cli_join_tasks(const tw_cli_request *request, tw_cli_tasks *tasks)
{
    const tw_format *format = tw_find_format(request->options.to);
    bool is_world = format == tw_find_format("world");
    bool fills_folders = tw_traits_of(format)->fills_folders;
    if (!fills_folders && !shares_art(&request->options))
        return;
    if (!fills_folders && !is_world && !tw_cli_is_tiled_map(format) &&
        format != tw_find_format("lua")) {
        if (tasks->count > 1 && tw_format_holds(format, TW_FEATURE_TILESETS))
            tell_of_own_atlases(&request->options, tasks);
        return;
    }
    bool *joins = tw_cli_must(calloc(tasks->count + 1, sizeof *joins));
    tw_cli_task joint = load_together(request, tasks, false, joins);
    if (joint.error.code != TW_OK) {
        tw_cli_free_task(&joint);
        joint = load_together(request, tasks, true, joins);
    }
    if (joint.error.code == TW_OK && tasks->count > TW_MAX(joint.members.count, 1U) &&
        !request->options.level && !fills_folders)
        add_further_projects(request, tasks, joins, &joint);
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        if (joins[i])
            absorb(&joint, &tasks->items[i]);
        else
            tasks->items[kept++] = tasks->items[i];
    }
    tasks->count = kept;
    free(joins);
    if (!joint.members.count) {
        tw_cli_free_task(&joint);
        return;
    }
    joint.input =
        tw_cli_copy(request->paths.count == 1 ? request->paths.items[0] : joint.members.items[0]);
    joint.output = tw_cli_join(request->output_folder, "");
    joint.shows_progress &= !kept;
    PUSH(*tasks, joint);
}

static const char *real_path_in(tw_arena *arena, const char *path)
{
    char *real_path = tw_cli_real_path(path);
    const char *copy = tw_cli_must(tw_sprintf(arena, "%s", real_path ? real_path : path));
    free(real_path);
    return copy;
}

static const tw_further_project *further_projects(tw_arena *arena, const tw_cli_task *task)
{
    size_t count = task->further_files.count;
    tw_further_project *further = tw_cli_must(tw_alloc(arena, count + 1, sizeof *further));
    for (size_t i = 0; i < count; i++)
        further[i] = (tw_further_project){task->members.items[task->member_files.count + i],
                                          (const char *const *)task->further_files.items[i].items};
    return further;
}

/* Each map gets the file that it would have in any batch. */
void tw_cli_save_members(const tw_project *project, tw_options options, tw_cli_task *task)
{
    tw_arena arena = tw_arena_make(NULL);
    tw_table files = {0};
    size_t loaded = task->member_files.count;
    for (size_t i = 0; i < loaded; i++) {
        const char **file = tw_cli_must(tw_table_entry(
            &arena, &files, real_path_in(&arena, task->members.items[i]), sizeof *file));
        *file = task->member_files.items[i];
    }
    tw_cli_words map_files = {0};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const char **file =
            tw_table_get(&files, real_path_in(&arena, project->maps.items[i]->path));
        PUSH(map_files, file ? *file : "");
    }
    size_t member = loaded;
    for (size_t map = map_files.count;
         !options.level && map && member && is_twm(task->members.items[member - 1]);)
        map_files.items[--map] = task->member_files.items[--member];
    PUSH(map_files, NULL);
    options.map_files = map_files.items;
    options.further_projects = further_projects(&arena, task);
    tw_cli_save(task, project, task->output, options);
    free(map_files.items);
    tw_arena_free(&arena);
}
