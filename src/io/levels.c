#include "io/levels.h"
#include "model/far_references.h"
#include "model/level_choice.h"
#include "model/origin.h"
#include "model/project.h"
#include <inttypes.h>

bool tw_may_skip_map(const tw_job *job, const char *name, const char *iid, const char *path)
{
    const char *level = job->options.level;
    return job->lists_maps || (level && *level && !tw_may_be_level(level, name, iid, path));
}

static void keep_only(tw_map_list *maps, const tw_map *map)
{
    TW_KEEP_IF(*maps, i, maps->items[i] == map);
}

bool tw_keep_map(tw_job *job, tw_project *project, tw_map *map, bool has_others)
{
    tw_origin *origin = tw_project_origin(project);
    tw_arena *arena = tw_project_arena(project);
    tw_table levels = {0};
    TW_CHECK(!has_others || (tw_project_mark_partial(project) &&
                             tw_index_target_levels(&job->scratch, project, &levels) &&
                             tw_list_target_levels(arena, &levels, map, &origin->target_levels)));
    keep_only(&project->maps, map);
    for (uint32_t i = 0; i < project->worlds.count; i++)
        keep_only(&project->worlds.items[i]->maps, map);
    TW_KEEP_IF(project->worlds, i, project->worlds.items[i]->maps.count);
    origin->level = tw_copy_string(arena, job->options.level);
    return origin->level != NULL;
}

bool tw_keep_level(tw_job *job, tw_project *project)
{
    const char *level = job->options.level;
    if (!level || !*level)
        return true;
    tw_map *map = tw_choose_level(job, project);
    return map && tw_keep_map(job, project, map, project->maps.count > 1);
}

bool tw_settle_level(tw_job *job, const tw_project *project)
{
    const char *level = job->options.level;
    if (!level || !*level || project->maps.count == 0)
        return true;
    const tw_map *map = tw_choose_level(job, project);
    TW_CHECK(map);
    uint32_t number = tw_number_among_namesakes(project, map);
    job->options.level = number || !*map->name ? tw_sprintf(&job->scratch, "%s#%" PRIu32, map->name,
                                                            TW_MAX(number, 1))
                                               : map->name;
    return job->options.level != NULL;
}

/* Asking for one level is asking for the map alone, so then this is no loss. */
static void report_world_properties(tw_job *job, const tw_project *project)
{
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        tw_report(job, TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS, world->name, world->properties.count,
                  "properties of the world");
    }
}

bool tw_select_maps_to_save(tw_job *job, tw_project *project, const tw_format *format)
{
    const char *level = job->options.level;
    if (project->maps.count == 0)
        return tw_fail(job, TW_ERROR_ARGUMENT, "there is no map to save");
    if ((level && *level) || tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS))
        return tw_keep_level(job, project);
    if (project->maps.count == 1) {
        report_world_properties(job, project);
        return true;
    }
    const char *names = tw_list_map_names(job, project);
    return names && tw_fail(job, TW_ERROR_ARGUMENT,
                            "this format holds one map, and there are %" PRIu32
                            ": write a .world to get them all, or pick one with --level (%s)",
                            project->maps.count, names);
}
