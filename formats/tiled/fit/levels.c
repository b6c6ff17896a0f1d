/* Small passes for what Tiled's worlds and maps lack: layouts, partial cells, parallax scaling,
 * rules and iids. */
#include "tiled/fit/passes.h"

#include "model/geometry.h"
#include "model/walk.h"

static bool bake_world_depth(tw_fit *fit, tw_map *map)
{
    if (!map->world_depth)
        return true;
    TW_CHECK(tw_tiled_append_int(fit, &map->properties, "world depth", map->world_depth));
    map->world_depth = 0;
    /* Only a level's record makes a depth of that property again. */
    bool is_lost = map->uid == TW_NO_UID && !fit->job->options.no_carry;
    tw_report_in_map(fit, is_lost ? TW_NOTE_LOST : TW_NOTE_BAKED, TW_FEATURE_WORLD_LAYOUTS, map,
                     NULL, 1,
                     is_lost ? "world depths of maps from Tiled, which become a plain property"
                             : "world depths, as a map property");
    return true;
}

bool tw_tiled_bake_world_layouts(tw_fit *fit)
{
    const tw_project *project = fit->project;
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        tw_world *world = project->worlds.items[i];
        if (world->layout == TW_LAYOUT_FREE)
            continue;
        if (world->layout != TW_LAYOUT_GRID)
            world->grid_width = world->grid_height = 0;
        world->layout = TW_LAYOUT_FREE;
        tw_report_in_named(fit, TW_NOTE_BAKED, TW_FEATURE_WORLD_LAYOUTS, "world", world->name,
                           world->maps.count > 1, "world layouts, as fixed positions");
    }
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(bake_world_depth(fit, project->maps.items[i]));
    return true;
}

bool tw_tiled_bake_partial_cells(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->maps.count; i++) {
        tw_map *map = fit->project->maps.items[i];
        int32_t width = map->pixel_width;
        int32_t height = map->pixel_height;
        if (map->projection != TW_ORTHOGONAL || map->is_infinite)
            continue;
        tw_map_measure(map);
        tw_report_in_map(fit, TW_NOTE_BAKED, TW_FEATURE_PARTIAL_CELLS, map, NULL,
                         map->pixel_width != width || map->pixel_height != height,
                         "level sizes, rounded up to whole cells");
    }
    return true;
}

bool tw_tiled_bake_parallax_scaling(tw_fit *fit)
{
    /* In LDtk, a parallax layer that does not scale lines up with its level at the level's centre.
     */
    for (tw_walk at = {0}; tw_next_project_layer(fit->project, &at);) {
        if (at.layer->definition && !at.layer->definition->scales_with_parallax &&
            (at.layer->parallax.x != 1 || at.layer->parallax.y != 1))
            at.map->parallax_origin =
                (tw_point){at.map->pixel_width / 2.0, at.map->pixel_height / 2.0};
    }
    for (uint32_t i = 0; i < fit->project->layer_defs.count; i++) {
        tw_layer_def *definition = fit->project->layer_defs.items[i];
        /* The horizontal factor alone sets the scale. */
        if (definition->scales_with_parallax && definition->parallax.x != 1)
            tw_report_in_named(fit, TW_NOTE_DROPPED, TW_FEATURE_PARALLAX_SCALING, "layer",
                               definition->name, 1, "the scaling of parallax layers");
        definition->scales_with_parallax = false;
    }
    return true;
}

bool tw_tiled_bake_rules(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->layer_defs.count; i++) {
        tw_layer_def *definition = fit->project->layer_defs.items[i];
        size_t count = 0;
        for (uint32_t k = 0; k < definition->rule_groups.count; k++)
            count += definition->rule_groups.items[k]->rules.count;
        tw_report_in_named(fit, TW_NOTE_DROPPED, TW_FEATURE_RULES, "layer", definition->name, count,
                           "auto-layer rules, though not the tiles that they drew");
        definition->rule_groups.count = 0;
    }
    return true;
}

static size_t drop_iid(const char **iid)
{
    size_t count = **iid != 0;
    *iid = "";
    return count;
}

static bool drop_layer_iids(tw_site *site)
{
    size_t count = drop_iid(&site->layer->iid);
    for (uint32_t i = 0; i < site->layer->objects.count; i++)
        count += drop_iid(&site->layer->objects.items[i]->iid);
    tw_report_at(site, TW_NOTE_DROPPED, TW_FEATURE_IIDS, count, "iids");
    return true;
}

/* Iids do not become properties: those would clutter every object, and a copy would repeat them. */
bool tw_tiled_bake_iids(tw_fit *fit)
{
    tw_project *project = fit->project;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        tw_report_in_map(fit, TW_NOTE_DROPPED, TW_FEATURE_IIDS, map, NULL, drop_iid(&map->iid),
                         "iids");
    }
    TW_CHECK(tw_each_layer_site(fit, drop_layer_iids, NULL));
    size_t count = drop_iid(&project->iid);
    for (uint32_t i = 0; i < project->worlds.count; i++)
        count += drop_iid(&project->worlds.items[i]->iid);
    tw_report_fate(fit, TW_NOTE_DROPPED, TW_FEATURE_IIDS, "the project", count, "iids");
    return true;
}
