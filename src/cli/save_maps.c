/* In a batch, a project of several maps gives a result even if the format holds only one. */
#include "save_maps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "task.h"

enum {
    LONGEST_NAME = 120
};

/* The number keeps names apart, and none can be a hidden one or a device's. */
char *tw_cli_path_for_map(const char *output, uint32_t index, const char *name)
{
    size_t length = strnlen(name, LONGEST_NAME);
    while (length && ((unsigned char)name[length] & 0xC0) == 0x80)
        length--;
    char *safe = tw_cli_format("%.*s", (int)length, name);
    for (char *at = safe; *at; at++) {
        if ((unsigned char)*at < 0x80 && !isalnum((unsigned char)*at))
            *at = '_';
    }
    char *path = tw_cli_with_ending(output, "_files/");
    tw_cli_append(&path, "%u-%s%s", index + 1, safe, tw_cli_extension(output));
    free(safe);
    return path;
}

/* How many of the first `count` maps have that name. */
static unsigned count_named(const tw_project *project, const char *name, uint32_t count)
{
    unsigned named = 0;
    for (uint32_t i = 0; i < count; i++)
        named += strcmp(project->maps.items[i]->name, name) == 0;
    return named;
}

static void save_each_map(const tw_project *project, tw_options options, tw_cli_task *task)
{
    char *usual = task->output;
    task->output = tw_cli_path_for_map(usual, 0, project->maps.items[0]->name);
    for (uint32_t i = 0; i < project->maps.count && task->error.code == TW_OK; i++) {
        const char *name = project->maps.items[i]->name;
        char *level = tw_cli_format("%s#%u", name, count_named(project, name, i + 1));
        char *path = tw_cli_path_for_map(usual, i, name);
        options.level = level;
        tw_cli_save(task, project, path, options);
        free(level);
        free(path);
    }
    free(usual);
}

/* The same files, but from one save, so that they share their art and the names of their layers. */
static void ship_all_maps(const tw_project *project, tw_options options, tw_cli_task *task)
{
    tw_cli_strings files = {0};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        char *path = tw_cli_path_for_map(task->output, i, project->maps.items[i]->name);
        PUSH(files, tw_cli_copy(tw_cli_file_name(path)));
        free(path);
    }
    PUSH(files, NULL);
    options.map_files = (const char *const *)files.items;
    char *usual = task->output;
    task->output = tw_cli_with_ending(usual, "_files/");
    tw_cli_save(task, project, task->output, options);
    tw_cli_free_strings(&files);
    free(usual);
}

bool tw_cli_is_tiled_map(const tw_format *format)
{
    return format == tw_find_format("tmx") || format == tw_find_format("tmj");
}

/* NULL if the map's name is no plain name of a file. */
static char *scene_for(const char *output, const tw_map *map)
{
    return !*map->name || strpbrk(map->name, "/\\:")
               ? NULL
               : tw_cli_format("%.*s%s.tscn", (int)(tw_cli_file_name(output) - output), output,
                               map->name);
}

/* Scenes that were converted to one project go back to their own files. The rules for saving judge
 * each of those. A new level may have been added, so not all need be there. */
static bool has_scenes_of_levels(const tw_project *project, const char *output)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        char *path = scene_for(output, project->maps.items[i]);
        if (!path)
            return false;
        found += tw_cli_exists(path);
        free(path);
    }
    return found * 2 > project->maps.count && project->maps.count > 1;
}

static void save_to_own_scenes(const tw_project *project, tw_options options, tw_cli_task *task)
{
    char *usual = task->output;
    task->output = scene_for(usual, project->maps.items[0]);
    for (uint32_t i = 0; i < project->maps.count && task->error.code == TW_OK; i++) {
        char *path = scene_for(usual, project->maps.items[i]);
        options.level = project->maps.items[i]->name;
        tw_cli_save(task, project, path, options);
        free(path);
    }
    free(usual);
}

void tw_cli_save_maps(const tw_project *project, const tw_options *options, tw_cli_task *task)
{
    const tw_format *format = tw_find_format(options->to);
    bool fits = project->maps.count <= 1 || (options->level && *options->level) ||
                tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS);
    bool is_tiled = tw_cli_is_tiled_map(format);
    if (!fits && is_tiled)
        tw_cli_change_ending(task, ".world");
    if (tw_traits_of(format)->holds_more_than_maps && !(options->level && *options->level) &&
        has_scenes_of_levels(project, task->output))
        save_to_own_scenes(project, *options, task);
    else if (fits || is_tiled)
        tw_cli_save(task, project, task->output, *options);
    else if (format == tw_find_format("lua") && tw_cli_ships(options))
        ship_all_maps(project, *options, task);
    else
        save_each_map(project, *options, task);
}
