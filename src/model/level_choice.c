#include "model/level_choice.h"

#include <inttypes.h>

#include "base/path.h"
#include "base/text.h"
#include "model/origin.h"
#include "model/project.h"

enum {
    MOST_NAMES_SHOWN = 6
};

/* How a map fits. A later way wins over an earlier one. */
typedef enum {
    NO_FIT,
    BY_END_OF_PATH,
    BY_PATH,
    BY_LINK, /* A path from the folder of the file that lists it. */
    BY_NUMBER,
    BY_IID,
    BY_NAME
} level_fit;

static const char *after_dots(const char *path)
{
    while (tw_starts_with(path, "./") || tw_starts_with(path, "../"))
        path = strchr(path, '/') + 1;
    return path;
}

static bool ends_with_path(const char *path, const char *end)
{
    size_t length = strlen(path);
    size_t end_length = strlen(end);
    if (end_length == 0 || end_length > length)
        return false;
    const char *at = path + length - end_length;
    return (at == path || at[-1] == '/') && tw_path_compare(at, end) == 0;
}

static bool may_be_path(const char *level, const char *path)
{
    return ends_with_path(path, after_dots(level)) || ends_with_path(level, after_dots(path));
}

/* The number of "NAME#2", or 0. */
static int64_t number_after(const char *level, const char *name)
{
    size_t length = strlen(name);
    int64_t number = 0;
    bool has_number = strncmp(level, name, length) == 0 && level[length] == '#' &&
                      tw_parse_int(level + length + 1, &number);
    return has_number ? number : 0;
}

bool tw_may_be_level(const char *level, const char *name, const char *iid, const char *path)
{
    return tw_equal(level, name) || tw_equal(level, iid) || number_after(level, name) ||
           may_be_path(level, path);
}

const char *tw_file_of_level(const tw_project *project, const tw_map *map)
{
    const char *path = tw_table_get_number(&tw_project_origin(project)->level_files, TW_KEY(map));
    return path ? path : map->path;
}

/* The file that the project was loaded from, or is being loaded from. */
static const char *main_file(const tw_job *job, const tw_project *project)
{
    const tw_string_list *named = tw_project_named_files(project);
    named = named->count ? named : &job->named_files;
    return named->count ? named->items[0] : "";
}

static bool fit_by_path(tw_job *job, const tw_project *project, const char *path, level_fit *fit)
{
    tw_arena *scratch = &job->scratch;
    const char *level = job->options.level;
    const char *linked = tw_path_resolve_as_text(scratch, main_file(job, project), level);
    const char *full_link = linked ? tw_path_absolute(scratch, linked) : NULL;
    const char *full_level = tw_path_absolute(scratch, level);
    const char *full_path = tw_path_absolute(scratch, path);
    TW_CHECK(full_link && full_level && full_path);
    if (tw_path_compare(full_path, full_link) == 0)
        *fit = BY_LINK;
    else if (tw_path_compare(full_path, full_level) == 0)
        *fit = BY_PATH;
    else if (ends_with_path(path, level))
        *fit = BY_END_OF_PATH;
    return true;
}

uint32_t tw_number_among_namesakes(const tw_project *project, const tw_map *map)
{
    uint32_t count = 0;
    uint32_t number = 0;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        count += tw_equal(project->maps.items[i]->name, map->name);
        number = project->maps.items[i] == map ? count : number;
    }
    return count > 1 ? number : 0;
}

const char *tw_other_level_key(tw_job *job, const tw_project *project, const tw_map *map,
                               uint32_t number)
{
    const char *path = tw_file_of_level(project, map);
    if (*path)
        return tw_path_link_as_text(&job->scratch, main_file(job, project), path);
    return *map->iid ? map->iid : tw_sprintf(&job->scratch, "%s#%" PRIu32, map->name, number);
}

/* Adds the entry at `place` to a list that is cut off after a few. */
static const char *add_to_list(tw_job *job, const char *list, uint32_t place, const char *entry)
{
    TW_CHECK(list && entry);
    return tw_sprintf(&job->scratch, "%s%s%.120s", list, place ? ", " : "",
                      place < MOST_NAMES_SHOWN ? entry : "...");
}

const char *tw_list_map_names(tw_job *job, const tw_project *project)
{
    const char *names = "";
    for (uint32_t i = 0; i < project->maps.count && i <= MOST_NAMES_SHOWN; i++)
        names = add_to_list(job, names, i, project->maps.items[i]->name);
    return names;
}

static bool refuse_several(tw_job *job, const tw_project *project, const tw_map_list *maps)
{
    const char *keys = "";
    for (uint32_t i = 0; i < maps->count && i <= MOST_NAMES_SHOWN; i++) {
        const tw_map *map = maps->items[i];
        uint32_t number = tw_number_among_namesakes(project, map);
        keys = add_to_list(job, keys, i, tw_other_level_key(job, project, map, number));
    }
    return keys &&
           tw_fail(job, TW_ERROR_ARGUMENT, "%" PRIu32 " maps are named \"%s\"; choose one of: %s",
                   maps->count, job->options.level, keys);
}

bool tw_look_for_level(tw_job *job, const tw_project *project, tw_map **map)
{
    const char *level = job->options.level;
    const char *earlier = tw_project_origin(project)->level;
    tw_map_list found = {0};
    level_fit best = BY_END_OF_PATH;
    int64_t namesakes = 0;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *other = project->maps.items[i];
        const char *path = tw_file_of_level(project, other);
        int64_t number = number_after(level, other->name);
        level_fit fit = NO_FIT;
        if (tw_equal(level, other->name))
            fit = BY_NAME;
        else if (tw_equal(level, other->iid))
            fit = BY_IID;
        else if (number && number == ++namesakes)
            fit = BY_NUMBER;
        else if (may_be_path(level, path))
            TW_CHECK(fit_by_path(job, project, path, &fit));
        found.count = fit > best ? 0 : found.count;
        best = TW_MAX(best, fit);
        TW_CHECK(fit < best || TW_PUSH(&job->scratch, found, other));
    }
    /* What has chosen the only map goes on meaning it, though the others are gone. */
    if (earlier && tw_equal(earlier, level) && project->maps.count == 1)
        found = project->maps;
    *map = found.count ? found.items[0] : NULL;
    return found.count < 2 || refuse_several(job, project, &found);
}

tw_map *tw_choose_level(tw_job *job, const tw_project *project)
{
    tw_map *map = NULL;
    TW_CHECK(tw_look_for_level(job, project, &map));
    const char *names = map ? NULL : tw_list_map_names(job, project);
    if (names)
        tw_fail(job, TW_ERROR_ARGUMENT, "no map is named \"%s\"; there are: %s", job->options.level,
                names);
    return map;
}
