/* From the files and folders of a command line to a list of maps. */
#include <stdlib.h>
#include <string.h>

#include "task.h"
#include "watch.h"

typedef struct {
    const tw_options *limits;
    tw_cli_tasks tasks;
    const char *output_folder; /* Earlier results in it are not inputs. */
    tw_cli_strings checksum_lists;
} search;

static tw_cli_task *add_task(search *found, const char *path, const char *name)
{
    PUSH(found->tasks, ((tw_cli_task){.input = tw_cli_copy(path), .output = tw_cli_copy(name)}));
    return &found->tasks.items[found->tasks.count - 1];
}

static void add_failure(search *found, const char *path, tw_error_code code, const char *cause)
{
    tw_cli_set_error(add_task(found, path, ""), code, "%s: %s", path, cause);
}

bool tw_cli_is_linked_file(const char *path)
{
    const char *dot = tw_cli_extension(path);
    return strcasecmp(dot, ".tsx") == 0 || strcasecmp(dot, ".tsj") == 0 ||
           strcasecmp(dot, ".tx") == 0 || strcasecmp(dot, ".tj") == 0;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = tw_cli_extension(path);
    return *dot && extension && strcasecmp(dot + 1, extension) == 0;
}

bool tw_cli_is_tileset_of(const tw_format *format, const char *path)
{
    return has_extension(path, tw_traits_of(format)->tileset_extension);
}

/* The limits stop the loading of a real map early. A damaged one counts too, and fails later. */
static bool has_map_inside(const search *found, const char *path, bool follows_links)
{
    tw_options options = TW_OPTIONS_INIT;
    options.root = found->limits->root;
    options.max_file_size = found->limits->max_file_size;
    options.max_cells = 1;
    options.max_files = follows_links ? 0 : 1;
    options.alone = tw_cli_is_linked_file(path);
    tw_error error;
    tw_cli_watch_path(path);
    tw_project_free(tw_load_file(path, &options, &error));
    return error.code != TW_ERROR_FORMAT;
}

static bool is_map(const search *found, const char *path)
{
    const char *dot = tw_cli_extension(path);
    if (strcasecmp(dot, ".json") == 0 || strcasecmp(dot, ".xml") == 0 ||
        strcasecmp(dot, ".world") == 0)
        return has_map_inside(found, path, false);
    /* TypeScript has .tsx files too. */
    if (tw_cli_is_linked_file(path))
        return found->limits->alone && has_map_inside(found, path, false);
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        bool may_lack_map = tw_traits_of(format)->holds_more_than_maps;
        for (const char *const *known = format->extensions; may_lack_map && *known; known++) {
            if (has_extension(path, *known))
                return !tw_cli_is_tileset_of(format, path) && has_map_inside(found, path, true);
        }
        if (format->read && has_extension(path, format->extensions[0]))
            return true;
    }
    return false;
}

static void search_folder(search *found, const char *folder, const char *prefix);

/* Links to folders are not followed, as they may form a loop. */
static void search_entry(search *found, const char *path, const char *name)
{
    tw_file_status status;
    bool exists = tw_system_examine(path, &status) == 0;
    if (exists && status.is_folder && !tw_system_is_link(path)) {
        if (!found->output_folder || !tw_cli_is_same_file(path, found->output_folder))
            search_folder(found, path, name);
    } else if ((!exists || status.is_regular) && is_map(found, path)) {
        add_task(found, path, name);
    }
}

static void search_folder(search *found, const char *folder, const char *prefix)
{
    tw_cli_strings names = {0};
    tw_cli_watch_path(folder);
    int failure = tw_cli_list_folder(folder, &names);
    if (failure)
        add_failure(found, folder, TW_ERROR_IO, strerror(failure));
    for (size_t i = 0; i < names.count; i++) {
        char *path = tw_cli_join(folder, names.items[i]);
        char *name = tw_cli_join(prefix, names.items[i]);
        if (*names.items[i] != '.')
            search_entry(found, path, name);
        else if (has_extension(names.items[i] + 1, "tileweave"))
            PUSH(found->checksum_lists, tw_cli_copy(path));
        free(name);
        free(path);
    }
    tw_cli_free_strings(&names);
}

static void search_named_folder(search *found, const char *folder, bool keeps_name)
{
    size_t before = found->tasks.count;
    char *full_path = keeps_name ? tw_cli_real_path(folder) : NULL;
    search_folder(found, folder, full_path ? tw_cli_file_name(full_path) : "");
    free(full_path);
    if (found->tasks.count == before)
        add_failure(found, folder, TW_ERROR_NOT_FOUND, "there are no maps in this folder");
}

tw_cli_tasks tw_cli_find_maps(const tw_cli_request *request)
{
    search found = {.limits = &request->options, .output_folder = request->output_folder};

    size_t folders = 0;
    for (size_t i = 0; i < request->paths.count; i++)
        folders += tw_cli_is_folder(request->paths.items[i]);
    for (size_t i = 0; i < request->paths.count; i++) {
        const char *path = request->paths.items[i];
        if (tw_cli_is_folder(path))
            search_named_folder(&found, path, folders > 1);
        else
            add_task(&found, path, tw_cli_file_name(path));
    }
    if (request->output_folder)
        tw_cli_drop_converted_scenes(request, &found.checksum_lists, &found.tasks);
    tw_cli_free_strings(&found.checksum_lists);
    return found.tasks;
}
