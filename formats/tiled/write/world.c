/* Worlds, with a file for each map. */
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "io/folder.h"
#include "model/project.h"
#include "tiled/carried.h"
#include "tiled/write/patterns.h"
#include "tiled/write/replaced_types.h"

bool tw_tiled_wants_json(const tw_tiled_out *out)
{
    return out->job->options.to && tw_find_format(out->job->options.to) == tw_find_format("tmj");
}

/* Tiled knows a map only by its file's name, unless the map carries its own. */
static bool name_file(tw_tiled_out *out, const char *folder, tw_map *map)
{
    map->path = tw_companion_path(out->writer->outputs, folder, map->name[0] ? map->name : "map",
                                  tw_tiled_wants_json(out) ? "tmj" : "tmx");
    const char *stem = map->path ? tw_path_stem(&out->job->scratch, map->path) : NULL;
    TW_CHECK(stem);
    if (!*map->name || tw_equal(stem, map->name) ||
        tw_find_property(&map->properties, TW_TILED_DATA_PROPERTY))
        return true;
    const char *where = tw_sprintf(&out->job->scratch, "\"%s\", now %s", map->name, stem);
    TW_CHECK(where);
    tw_report(out->job, TW_NOTE_LOST, TW_FEATURE_FREE_NAMES, where, 1,
              "the spelling of map names that a file cannot have");
    return true;
}

/* A new map joins one that stays, if that lies in or below the world's folder. */
static bool take_folder_of(tw_tiled_out *out, const char *path, const char **folder)
{
    const char *link = tw_path_link(&out->job->scratch, out->writer->outputs->path, path);
    TW_CHECK(link);
    if (strncmp(link, "../", 3) == 0 || tw_path_root_length(link))
        return true;
    size_t length = (size_t)(tw_path_name(link) - link);
    *folder = tw_copy_text(&out->job->scratch, link, length ? length - 1 : 0);
    return *folder != NULL;
}

/* A world that is saved in place or over its original keeps its maps where they are, in their own
 * syntax. */
static bool write_maps(tw_tiled_out *out, const tw_project *project)
{
    const char *folder = NULL;
    for (uint32_t i = 0; !out->writer->outputs->has_placed_maps && i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        bool stays = false;
        TW_CHECK(tw_output_reclaim(out->writer->outputs, map->path, &stays) &&
                 (!stays || folder || take_folder_of(out, map->path, &folder)));
        map->path = stays ? map->path : "";
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        TW_CHECK(map->path[0] || name_file(out, folder, map));
        bool is_json = tw_format_for_path(map->path) == tw_find_format("tmj");
        TW_CHECK(tw_tiled_write_map(out, map, map->path, is_json));
    }
    return true;
}

static void put_missing_maps(tw_tiled_out *out, const tw_world *world)
{
    tw_extra_list settings;
    if (!tw_list_extras(&out->job->scratch, world->extras, TW_TILED_SETTINGS, &settings))
        out->stream->has_failed = true;
    for (uint32_t i = 0; i < settings.count; i++) {
        const tw_extra *extra = settings.items[i];
        if (!tw_starts_with(extra->key, TW_TILED_MISSING_MAP))
            continue;
        tw_tiled_aside aside = tw_tiled_no_aside;
        char *rest = NULL;
        aside.link = extra->value;
        aside.area.x = (int32_t)strtol(extra->key + strlen(TW_TILED_MISSING_MAP), &rest, 10);
        aside.area.y = (int32_t)strtol(rest, NULL, 10);
        tw_tiled_put_leaf(out, "map", NULL,
                          &(tw_tiled_values){tw_tiled_world_map_rows, .aside = &aside});
    }
}

/* A converted world is read with the .tiled-project of its own name, though no option names it. */
static bool has_all_types_beside(tw_tiled_out *out, bool *has_all)
{
    const tw_outputs *outputs = out->writer->outputs;
    int length = (int)(strlen(outputs->path) - strlen(tw_path_extension(outputs->path)));
    const char *path = tw_sprintf(&out->job->scratch, "%.*stiled-project", length, outputs->path);
    bool was_read = false;
    return path && tw_outputs_is_input(outputs, path, &was_read) &&
           (!was_read || tw_tiled_has_all_types(out, path, has_all));
}

/* A world that stays where it was still has the .tiled-project that its types were read from. */
static bool needs_project_file(tw_tiled_out *out, const tw_project *project, bool *needs_one)
{
    const char *given = out->job->options.tiled_project;
    const tw_outputs *outputs = out->writer->outputs;
    bool has_all = given && outputs->is_in_place;
    if (given && *given && outputs->offered.count)
        TW_CHECK(tw_tiled_has_all_types(out, given, &has_all));
    else if (!given && outputs->is_in_place)
        TW_CHECK(has_all_types_beside(out, &has_all));
    *needs_one =
        !has_all && (project->enums.count || project->classes.count || project->properties.count);
    return tw_tiled_leave_types_to_project_above(out, needs_one);
}

bool tw_tiled_write_one_world(tw_tiled_out *out, const tw_world *world, const char *path)
{
    tw_tiled_aside aside = tw_tiled_settings_of(world->extras);
    aside.type = "world";
    tw_tiled_patterns patterns;
    TW_CHECK(tw_tiled_keep_patterns(out, world, path, &patterns) &&
             tw_tiled_open_qt_file(out, path));
    out->family = TW_TILED_WORLD;
    tw_json_begin_object(&out->json, NULL, TW_JSON_HELD);
    tw_tiled_put_attributes(out, &(tw_tiled_values){tw_tiled_world_rows, world,
                                                    TW_DEFAULTS(tw_world), &aside, world->extras});
    tw_json_begin_array(&out->json, "maps", TW_JSON_HELD);
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const tw_map *map = world->maps.items[i];
        if (tw_table_get_number(&patterns.matched_maps, TW_KEY(map)))
            continue;
        aside.link = map->path;
        aside.area = (tw_rect){map->world_x, map->world_y, map->pixel_width, map->pixel_height};
        tw_tiled_put_leaf(out, "map", NULL,
                          &(tw_tiled_values){tw_tiled_world_map_rows, .aside = &aside});
    }
    put_missing_maps(out, world);
    tw_json_end(&out->json);
    tw_tiled_put_patterns(out, &patterns);
    tw_tiled_put_properties(out, &world->properties);
    tw_json_end(&out->json);
    return tw_tiled_close_file(out);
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
    TW_CHECK(tw_index_worlds(&out->job->scratch, project, &placed));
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

/* Like maps, worlds that are saved in place or over their originals keep their own files. The
 * first one that has none goes to the output, and any others get new files beside it. */
static const char *path_of_world(tw_tiled_out *out, const char *stem, const tw_world *world,
                                 bool *has_main)
{
    tw_arena *scratch = &out->job->scratch;
    tw_outputs *outputs = out->writer->outputs;
    int folder_length = (int)(tw_path_name(outputs->path) - outputs->path);
    const char *own = tw_sprintf(scratch, "%.*s%s.world", folder_length, outputs->path,
                                 tw_path_name(world->name));
    const tw_world_list *worlds = &out->writer->project->worlds;
    bool must_be_main = !*has_main && world == worlds->items[worlds->count - 1];
    bool stays = false;
    TW_CHECK(own && (must_be_main || tw_output_reclaim(outputs, own, &stays)));
    if (stays)
        return own;
    if (!*has_main) {
        *has_main = true;
        return outputs->path;
    }
    const char *name = tw_sprintf(scratch, "%s_%s", stem, world->name);
    return name ? tw_companion_path(outputs, "", name, "world") : NULL;
}

static bool write_worlds(tw_tiled_out *out)
{
    tw_project *project = out->writer->project;
    tw_outputs *outputs = out->writer->outputs;
    if (out->job->options.alone && project->worlds.count == 1)
        return tw_tiled_write_one_world(out, project->worlds.items[0], outputs->path);
    const char *stem = tw_path_stem(&out->job->scratch, outputs->path);
    TW_CHECK(stem && place_loose_maps(out, project) &&
             tw_tiled_write_companions(out, tw_tiled_wants_json(out), true) &&
             write_maps(out, project));
    bool has_main = false;
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        const char *path = path_of_world(out, stem, world, &has_main);
        TW_CHECK(path && tw_tiled_write_one_world(out, world, path));
    }
    bool needs_one = false;
    TW_CHECK(needs_project_file(out, project, &needs_one));
    if (!needs_one)
        return true;
    const char *path = tw_companion_path(outputs, "", stem, "tiled-project");
    return path && tw_tiled_write_project(out, path);
}

bool tw_tiled_write_world(tw_writer *writer)
{
    bool is_folder = tw_stands_for_folder(writer->outputs->path);
    return tw_tiled_write_with(writer, is_folder ? tw_tiled_write_folder : write_worlds);
}
