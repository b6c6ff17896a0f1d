/* Worlds, with a TMX file for each map. */
#include "base/path.h"
#include "tiled/write/write.h"

static bool write_maps(tw_tiled_out *out, const tw_project *project)
{
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        map->path =
            tw_companion_path(out->writer->outputs, NULL, map->name[0] ? map->name : "map", "tmx");
        TW_CHECK(map->path && tw_tiled_write_map(out, map, map->path, false));
    }
    return true;
}

static bool write_world(tw_tiled_out *out, const tw_world *world, const char *path)
{
    tw_tiled_aside aside = tw_tiled_settings_of(world->extras);
    aside.type = "world";
    TW_CHECK(tw_tiled_open_file(out, path, true));
    out->family = TW_TILED_WORLD;
    tw_json_begin_object(&out->json, NULL, TW_JSON_LINES);
    tw_tiled_put_attributes(out, &(tw_tiled_values){tw_tiled_world_rows, world,
                                                    TW_DEFAULTS(tw_world), &aside, world->extras});
    tw_json_begin_array(&out->json, "maps", TW_JSON_LINES);
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const tw_map *map = world->maps.items[i];
        aside.link = map->path;
        aside.area = (tw_rect){map->world_x, map->world_y, map->pixel_width, map->pixel_height};
        tw_tiled_put_leaf(out, "map", NULL,
                          &(tw_tiled_values){tw_tiled_world_map_rows, .aside = &aside});
    }
    tw_json_end_array(&out->json);
    tw_tiled_put_properties(out, &world->properties);
    tw_json_end_object(&out->json);
    return tw_tiled_close_file(out);
}

static bool list_placed_maps(tw_arena *arena, const tw_project *project, tw_table *placed)
{
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_map_list *maps = &project->worlds.items[i]->maps;
        for (uint32_t k = 0; k < maps->count; k++)
            TW_CHECK(tw_table_put_number(arena, placed, TW_KEY(maps->items[k]), maps->items[k]));
    }
    return true;
}

/* Lays the maps that are in no world out in a row, to the right of the first world's. */
static bool place_loose_maps(const tw_tiled_out *out, tw_project *project)
{
    tw_arena *arena = out->writer->arena;
    tw_table placed = {0};
    if (project->worlds.count == 0) {
        tw_world *made = TW_NEW(arena, tw_world);
        TW_CHECK(made && TW_PUSH(arena, project->worlds, made));
    }
    TW_CHECK(list_placed_maps(&out->job->scratch, project, &placed));
    tw_world *world = project->worlds.items[0];
    int64_t right = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const tw_map *map = world->maps.items[i];
        right = TW_MAX(right, (int64_t)map->world_x + map->pixel_width);
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        if (tw_table_get_number(&placed, TW_KEY(map)))
            continue;
        map->world_x = (int32_t)TW_MIN(right, INT32_MAX);
        map->world_y = 0;
        right += map->pixel_width;
        TW_CHECK(TW_PUSH(arena, world->maps, map));
    }
    return true;
}

static bool write_worlds(tw_tiled_out *out)
{
    tw_project *project = out->writer->project;
    tw_outputs *outputs = out->writer->outputs;
    const char *stem = tw_path_stem(&out->job->scratch, outputs->path);
    TW_CHECK(stem && place_loose_maps(out, project) &&
             tw_tiled_write_companions(out, false, true) && write_maps(out, project));
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        const char *name = tw_sprintf(&out->job->scratch, "%s_%s", stem, world->name);
        TW_CHECK(name);
        const char *path = i == 0 ? outputs->path : tw_companion_path(outputs, "", name, "world");
        TW_CHECK(path && write_world(out, world, path));
    }
    if (project->enums.count == 0 && project->classes.count == 0 && project->properties.count == 0)
        return true;
    const char *path = tw_companion_path(outputs, "", stem, "tiled-project");
    return path && tw_tiled_write_project(out, path);
}

bool tw_tiled_write_world(tw_writer *writer)
{
    return tw_tiled_write_with(writer, write_worlds);
}
