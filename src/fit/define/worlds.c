/* Every map in exactly one world. */
#include "fit/define/names.h"
#include "fit/define/passes.h"
#include "model/project.h"

enum {
    GAP_IN_CELLS = 2 /* Between loose maps, so that they do not count as neighbours. */
};

static bool has_free_map(const tw_world *world)
{
    for (uint32_t i = 0; i < world->maps.count; i++)
        if (world->maps.items[i]->uid == TW_NO_UID)
            return true;
    return false;
}

static bool drop_repeated_maps(tw_fit *fit, tw_world *world, tw_table *housed)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        tw_map *map = world->maps.items[i];
        if (tw_table_get_number(housed, TW_KEY(map))) {
            tw_report_in_map(fit, TW_NOTE_LOST, TW_FEATURE_WORLD_LAYOUTS, map, NULL, 1,
                             "further places of a map that worlds show more than once");
            continue;
        }
        TW_CHECK(tw_table_put_number(&fit->job->scratch, housed, TW_KEY(map), world));
        world->maps.items[kept++] = map;
    }
    world->maps.count = kept;
    return true;
}

static void lay_side_by_side(const tw_map_list *maps)
{
    for (uint32_t i = 1; i < maps->count; i++) {
        const tw_map *left = maps->items[i - 1];
        double cells = (double)left->width + GAP_IN_CELLS;
        maps->items[i]->world_x = tw_nearest_pixel(left->world_x + cells * left->cell_width);
        maps->items[i]->world_y = left->world_y;
    }
}

static bool house_loose_maps(tw_fit *fit, const tw_table *housed)
{
    tw_project *project = fit->project;
    tw_map_list loose = {0};
    for (uint32_t i = 0; i < project->maps.count; i++)
        if (!tw_table_get_number(housed, TW_KEY(project->maps.items[i])))
            TW_CHECK(TW_PUSH(fit->arena, loose, project->maps.items[i]));
    if (!loose.count)
        return true;

    tw_world *world = TW_NEW(fit->arena, tw_world);
    TW_CHECK(world);
    world->name = "World";
    world->layout = TW_LAYOUT_FREE;
    world->maps = loose;
    lay_side_by_side(&loose);
    return TW_PUSH(fit->arena, project->worlds, world);
}

static bool name_worlds(tw_fit *fit)
{
    tw_project *project = fit->project;
    tw_table taken = {0};
    for (uint32_t i = 0; i < project->worlds.count; i++)
        if (!has_free_map(project->worlds.items[i]))
            TW_CHECK(tw_reserve_name(fit, &taken, project->worlds.items[i]->name));
    for (uint32_t i = 0; i < project->worlds.count; i++)
        if (has_free_map(project->worlds.items[i]))
            TW_CHECK(tw_claim_name(fit, &taken, &project->worlds.items[i]->name, "World"));
    return true;
}

bool tw_gather_worlds(tw_fit *fit)
{
    tw_project *project = fit->project;
    tw_table housed = {0};
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        tw_world *world = project->worlds.items[i];
        TW_CHECK(drop_repeated_maps(fit, world, &housed));
        tw_report_in_named(fit, TW_NOTE_HIDDEN, TW_FEATURE_PROPERTIES_ANYWHERE, "world",
                           world->name, world->properties.count, "world properties");
        world->properties.count = 0;
    }
    tw_report_in_named(fit, TW_NOTE_HIDDEN, TW_FEATURE_PROPERTIES_ANYWHERE, "project",
                       project->name, project->properties.count, "project properties");
    project->properties.count = 0;
    return house_loose_maps(fit, &housed) && name_worlds(fit);
}
