/* A folder, in which each map and each world goes to the file that it came from. Maps that were in
 * no world stay in none. */
#include "io/folder.h"
#include "base/text.h"
#include "tiled/write/replaced_types.h"

/* The link that `extras` hold if it has one of the extensions, which end with NULL. Else "". */
static const char *own_link(const tw_extra *extras, const char *const *extensions)
{
    const char *link = tw_file_in_folder(extras);
    while (*extensions && strcasecmp(*extensions, tw_path_extension(link)) != 0)
        extensions++;
    return *extensions ? link : "";
}

static const char *link_of_map(const tw_map *map)
{
    return own_link(map->extras, (const char *const[]){"tmx", "tmj", "json", "xml", NULL});
}

static const char *path_in_folder(tw_tiled_out *out, const char *link)
{
    const char *main_path = out->writer->outputs->path;
    return tw_sprintf(&out->job->scratch, "%.*s%s", (int)(tw_path_name(main_path) - main_path),
                      main_path, link);
}

static const char *subfolder_of(tw_tiled_out *out, const char *link)
{
    return strchr(link, '/') ? tw_path_folder(&out->job->scratch, link) : "";
}

/* Sets `*path` to that of the map's own file if the map still has its name, and the file is there.
 */
static bool reclaim_own_file(tw_tiled_out *out, const tw_map *map, const char **path)
{
    const char *link = link_of_map(map);
    const char *stem = tw_path_stem(&out->job->scratch, link);
    const char *own = path_in_folder(out, link);
    bool stays = false;
    TW_CHECK(stem && own);
    TW_CHECK(!*link || !tw_equal(stem, map->name) ||
             tw_output_reclaim(out->writer->outputs, own, &stays));
    *path = stays ? own : NULL;
    return true;
}

/* A renamed or copied map lies beside its former file. A new one joins the map nearest the top. */
static const char *new_file(tw_tiled_out *out, const tw_map *map, const char *usual_link)
{
    const char *link = *link_of_map(map) ? link_of_map(map) : usual_link;
    const char *subfolder = subfolder_of(out, link);
    TW_CHECK(subfolder);
    return tw_companion_path(out->writer->outputs, subfolder, *map->name ? map->name : "map",
                             *link ? tw_path_extension(link) : "tmx");
}

static size_t depth_of(const char *link)
{
    size_t depth = 0;
    for (; *link; link++)
        depth += *link == '/';
    return depth;
}

/* Each round goes through all maps, so that none takes the file of another with a better claim. */
static bool choose_map_files(tw_tiled_out *out, const tw_map_list *maps, const char **paths)
{
    const char *usual_link = "";
    bool are_placed = out->writer->outputs->has_placed_maps;
    for (uint32_t i = 0; are_placed && i < maps->count; i++)
        paths[i] = maps->items[i]->path;
    if (are_placed)
        return true;
    for (uint32_t i = 0; i < maps->count; i++) {
        const char *link = link_of_map(maps->items[i]);
        if (*link && (!*usual_link || depth_of(link) < depth_of(usual_link)))
            usual_link = link;
        TW_CHECK(reclaim_own_file(out, maps->items[i], &paths[i]));
    }
    for (uint32_t i = 0; i < maps->count; i++) {
        bool stays = false;
        TW_CHECK(paths[i] || tw_output_reclaim(out->writer->outputs, maps->items[i]->path, &stays));
        paths[i] = stays ? maps->items[i]->path : paths[i];
    }
    for (uint32_t i = 0; i < maps->count; i++) {
        paths[i] = paths[i] ? paths[i] : new_file(out, maps->items[i], usual_link);
        TW_CHECK(paths[i]);
    }
    return true;
}

static bool write_maps(tw_tiled_out *out, const tw_map_list *maps)
{
    const char **paths = tw_alloc(&out->job->scratch, maps->count, sizeof *paths);
    TW_CHECK(paths && choose_map_files(out, maps, paths));
    for (uint32_t i = 0; i < maps->count; i++) {
        maps->items[i]->path = paths[i];
        TW_CHECK(tw_tiled_write_map(out, maps->items[i], paths[i],
                                    tw_format_for_path(paths[i]) == tw_find_format("tmj")));
    }
    return true;
}

static bool write_world(tw_tiled_out *out, const tw_world *world, const char *usual_name)
{
    const char *link = own_link(world->extras, (const char *const[]){"world", NULL});
    const char *subfolder = subfolder_of(out, link);
    const char *name = *link ? tw_path_stem(&out->job->scratch, link) : world->name;
    TW_CHECK(subfolder && name);
    const char *path = tw_companion_path(out->writer->outputs, subfolder, *name ? name : usual_name,
                                         *link ? tw_path_extension(link) : "world");
    return path && tw_tiled_write_one_world(out, world, path);
}

static bool write_types(tw_tiled_out *out, const tw_project *project, const char *usual_name)
{
    const char *link = own_link(project->extras, (const char *const[]){"tiled-project", NULL});
    const char *path = *link ? path_in_folder(out, link) : "";
    bool has_all = false;
    const char *given = out->job->options.bundle ? NULL : out->job->options.tiled_project;
    TW_CHECK(path && tw_tiled_has_all_types(out, given, &has_all) &&
             (has_all || tw_tiled_has_all_types(out, path, &has_all)));
    bool needs_file = !has_all;
    TW_CHECK(tw_tiled_leave_types_to_project_above(out, &needs_file));
    if (!needs_file)
        return true;
    path = *path ? path : tw_companion_path(out->writer->outputs, "", usual_name, "tiled-project");
    return path && tw_tiled_write_project(out, path);
}

bool tw_tiled_write_folder(tw_tiled_out *out)
{
    const tw_project *project = out->writer->project;
    const char *name = tw_path_stem(&out->job->scratch, out->writer->outputs->path);
    bool is_json = out->writer->outputs->has_placed_maps && tw_tiled_wants_json(out);
    TW_CHECK(name && tw_tiled_write_companions(out, is_json, true) &&
             write_maps(out, &project->maps));
    for (uint32_t i = 0; i < project->worlds.count; i++)
        TW_CHECK(write_world(out, project->worlds.items[i], name));
    return write_types(out, project, name);
}
