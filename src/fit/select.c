/* Choosing which maps are saved. */
#include <inttypes.h>

#include "base/text.h"
#include "fit/steps.h"
#include "model/project.h"

enum {
    MOST_NAMES_SHOWN = 6
};

static const char *list_names(tw_fit *fit)
{
    const tw_map_list *maps = &fit->project->maps;
    const char *names = "";
    for (uint32_t i = 0; names && i < TW_MIN(maps->count, MOST_NAMES_SHOWN); i++)
        names =
            tw_sprintf(&fit->job->scratch, "%s%s%.60s", names, i ? ", " : "", maps->items[i]->name);
    if (names && maps->count > MOST_NAMES_SHOWN)
        names = tw_sprintf(&fit->job->scratch, "%s, ...", names);
    return names;
}

static void keep_named(tw_map_list *maps, const char *name)
{
    uint32_t count = maps->count;
    maps->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tw_equal(maps->items[i]->name, name))
            maps->items[maps->count++] = maps->items[i];
    }
}

static bool keep_level(tw_fit *fit, const char *name)
{
    tw_project *project = fit->project;
    if (!tw_find_map(project, name)) {
        const char *names = list_names(fit);
        return names && tw_fail(fit->job, TW_ERROR_ARGUMENT,
                                "no map is named \"%s\"; there are: %s", name, names);
    }
    TW_CHECK(project->maps.count == 1 || tw_project_mark_partial(project));
    keep_named(&project->maps, name);
    uint32_t world_count = project->worlds.count;
    project->worlds.count = 0;
    for (uint32_t i = 0; i < world_count; i++) {
        tw_world *world = project->worlds.items[i];
        keep_named(&world->maps, name);
        if (world->maps.count)
            project->worlds.items[project->worlds.count++] = world;
    }
    return project->maps.count == 1 ||
           tw_fail(fit->job, TW_ERROR_ARGUMENT, "%" PRIu32 " maps are named \"%s\"",
                   project->maps.count, name);
}

/* Asking for one level is asking for the map alone, so then this is no loss. */
static void report_world_properties(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->worlds.count; i++) {
        const tw_world *world = fit->project->worlds.items[i];
        tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS, world->name,
                  world->properties.count, "properties of the world");
    }
}

bool tw_fit_select_maps(tw_fit *fit)
{
    const char *level = fit->job->options.level;
    if (fit->project->maps.count == 0)
        return tw_fail(fit->job, TW_ERROR_ARGUMENT, "there is no map to save");
    if (level && *level)
        return keep_level(fit, level);
    if (tw_fit_holds(fit, TW_FEATURE_SEVERAL_MAPS))
        return true;
    if (fit->project->maps.count == 1) {
        report_world_properties(fit);
        return true;
    }
    const char *names = list_names(fit);
    return names && tw_fail(fit->job, TW_ERROR_ARGUMENT,
                            "this format holds one map, and there are %" PRIu32
                            ": write a .world to get them all, or pick one with --level (%s)",
                            fit->project->maps.count, names);
}
