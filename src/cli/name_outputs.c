/* Choosing where each file of a batch goes. */
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "task.h"

/* Paths that differ by case alone count as one, as they are on many disks. */
typedef struct {
    void *tree;
    tw_cli_strings paths;
} path_set;

static int compare_paths(const void *first, const void *second)
{
    return strcasecmp(first, second);
}

static bool has_path(const path_set *set, const char *path)
{
    return tfind(path, &set->tree, compare_paths) != NULL;
}

static void add_path(path_set *set, const char *path)
{
    PUSH(set->paths, tw_cli_copy(path));
    tw_cli_must(tsearch(set->paths.items[set->paths.count - 1], &set->tree, compare_paths));
}

static void free_paths(path_set *set)
{
    for (size_t i = 0; i < set->paths.count; i++)
        tdelete(set->paths.items[i], &set->tree, compare_paths);
    tw_cli_free_strings(&set->paths);
}

typedef struct {
    path_set inputs; /* As real paths. */
    path_set outputs;
} claims;

/* A file may be converted onto itself, as to change its encoding. */
static bool is_other_input(const claims *taken, const tw_cli_task *task, const char *path)
{
    char *output = realpath(path, NULL);
    char *input = realpath(task->input, NULL);
    bool is_other =
        output && has_path(&taken->inputs, output) && (!input || strcmp(input, output) != 0);
    free(input);
    free(output);
    return is_other;
}

static bool claim(claims *taken, const tw_cli_task *task, const char *path)
{
    if (has_path(&taken->outputs, path) || is_other_input(taken, task, path))
        return false;
    add_path(&taken->outputs, path);
    return true;
}

static void add_number(claims *taken, tw_cli_task *task)
{
    char *usual = task->output;
    task->output = NULL;
    for (size_t number = 2; !task->output || !claim(taken, task, task->output); number++) {
        free(task->output);
        task->output = tw_cli_with_ending(usual, "");
        tw_cli_append(&task->output, "-%zu%s", number, tw_cli_extension(usual));
    }
    free(usual);
}

void tw_cli_name_outputs(tw_cli_tasks *tasks, const char *folder, const char *extension)
{
    claims taken = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        char *input = realpath(tasks->items[i].input, NULL);
        if (input)
            add_path(&taken.inputs, input);
        free(input);
    }
    /* Usual names first, so that a numbered one never takes another file's. */
    for (size_t i = 0; i < tasks->count; i++) {
        tw_cli_task *task = &tasks->items[i];
        char *name = tw_cli_with_ending(task->output, ".");
        free(task->output);
        task->output = tw_cli_join(folder, name);
        tw_cli_append(&task->output, "%s", extension);
        task->is_renamed = !claim(&taken, task, task->output);
        free(name);
    }
    for (size_t i = 0; i < tasks->count; i++) {
        if (tasks->items[i].is_renamed)
            add_number(&taken, &tasks->items[i]);
    }
    free_paths(&taken.inputs);
    free_paths(&taken.outputs);
}
