/* A project as new files: its tile sets, a scene for each map, and one for each world. */
#include "godot/write/write.h"

#include "base/text.h"
#include "godot/fit/passes.h"
#include "godot/write/scene.h"
#include "io/shipping.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/walk.h"

enum {
    GAP_BETWEEN_MAPS = 64
};

static bool add_class_scene(tw_godot_save *save, const char *pair)
{
    const char *path = strchr(pair, '=');
    if (!path || path == pair)
        return tw_fail(save->job, TW_ERROR_ARGUMENT, "\"%s\" is not of the form CLASS=SCENE", pair);
    const char *class_name = tw_copy_text(save->scratch, pair, (size_t)(path++ - pair));
    const char *link = NULL;
    TW_CHECK(class_name && tw_godot_find_scene(&save->project, path, &link));
    if (!link)
        return tw_fail(save->job, TW_ERROR_ARGUMENT,
                       "the scene for the class %s must be a .tscn or .scn file in the Godot "
                       "project, and %s is none",
                       class_name, path);
    char *kept = tw_sprintf(save->scratch, "%s", link);
    return kept && tw_table_put(save->scratch, &save->class_scenes, class_name, kept);
}

/* A class that no object has is most likely misspelled. */
static bool warn_of_unused_classes(tw_godot_save *save)
{
    tw_table used = {0};
    for (tw_walk at = {0}; tw_next_project_object(save->writer->project, &at);)
        TW_CHECK(tw_table_add(save->scratch, &used, tw_object_class(at.object)));
    for (const char *const *pair = save->job->options.class_scenes; *pair; pair++) {
        const char *name = tw_copy_text(save->scratch, *pair, strcspn(*pair, "="));
        TW_CHECK(name);
        tw_warn(save->job, TW_WARNING_UNUSED_OPTION, "", !tw_table_get(&used, name),
                "--scene names the class \"%s\", which no object has", name);
    }
    return true;
}

bool tw_godot_begin_save(tw_writer *writer, tw_godot_save *save)
{
    tw_job *job = writer->job;
    *save = (tw_godot_save){writer, job, &job->scratch, .tile_sets = {writer, &save->project}};
    TW_CHECK(tw_godot_find_project(writer->outputs, &save->project) &&
             tw_index_classes(save->scratch, writer->project, &save->classes));
    for (const char *const *pair = job->options.class_scenes; pair && *pair; pair++)
        TW_CHECK(add_class_scene(save, *pair));
    return !save->class_scenes.count || warn_of_unused_classes(save);
}

/* Maps */

/* A scene of objects alone gets an empty tile layer, which keeps the map's grid. */
static bool keep_grid(tw_writer *writer, tw_map *map)
{
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        if (at.layer->kind == TW_LAYER_TILES &&
            !tw_godot_is_on(&at.layer->properties, "tilesetOnly"))
            return true;
    }
    tw_layer *layer = tw_layer_new(writer->arena, map, TW_LAYER_TILES);
    TW_CHECK(layer);
    layer->name = "Tiles";
    return TW_PUSH(writer->arena, map->layers, layer);
}

static bool write_maps(tw_godot_save *save)
{
    const tw_project *project = save->writer->project;
    const tw_outputs *outputs = save->writer->outputs;
    bool is_alone = tw_godot_saves_one_scene(outputs, project);
    tw_godot_scene *scenes = tw_alloc(save->scratch, project->maps.count, sizeof *scenes);
    TW_CHECK(scenes);
    /* A scene holds no text until it is put. */
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        TW_CHECK(
            tw_godot_begin_scene(save, map, is_alone ? outputs->path : map->path, &scenes[i]) &&
            tw_godot_name_map(&scenes[i]));
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        bool succeeded = tw_godot_put_map(&scenes[i]) && tw_godot_save_scene(&scenes[i]);
        tw_godot_free_scene(&scenes[i]);
        TW_CHECK(succeeded);
    }
    return true;
}

/* Worlds */

static bool put_world(tw_godot_scene *scene, const tw_world *world)
{
    tw_godot_begin_node(scene, scene->root, "Node2D", NULL);
    tw_godot_end_node_heading(scene, &world->properties);
    TW_CHECK(tw_godot_put_metadata(scene,
                                   &(tw_godot_description){"", "", world->iid, world->properties}));
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const tw_map *map = world->maps.items[i];
        const tw_godot_place *place =
            tw_godot_add_place(scene, scene->root, tw_path_stem(scene->save->scratch, map->path));
        const char *link = tw_godot_link(&scene->save->project, map->path);
        TW_CHECK(place && link);
        tw_godot_begin_node(scene, place, NULL, link);
        tw_godot_end_heading(&scene->nodes);
        tw_godot_set_vector(scene, "position", (tw_point){map->world_x, map->world_y},
                            (tw_point){0, 0});
    }
    return true;
}

static bool write_world(tw_godot_save *save, const tw_world *world, const char *path)
{
    TW_CHECK(path);
    tw_godot_scene scene;
    bool succeeded = tw_godot_begin_scene(save, NULL, path, &scene) && put_world(&scene, world) &&
                     tw_godot_save_scene(&scene);
    tw_godot_free_scene(&scene);
    return succeeded;
}

/* Maps that are in no world still need a main scene, which shows them side by side. */
static bool write_row(tw_godot_save *save)
{
    tw_world row = {"", "", .maps = save->writer->project->maps};
    double left = 0;
    for (uint32_t i = 0; i < row.maps.count; i++) {
        tw_map *map = row.maps.items[i];
        tw_box bounds = tw_map_bounds(map);
        map->world_x = tw_floor(left - bounds.x);
        map->world_y = tw_floor(-bounds.y);
        left += bounds.width + GAP_BETWEEN_MAPS;
    }
    return write_world(save, &row, save->writer->outputs->path);
}

/* The first world that has maps is the main scene. */
static const char *path_of_world(tw_outputs *outputs, const tw_world *world, bool *has_main)
{
    const char *name = *world->name ? world->name : "world";
    if (tw_stands_for_folder(outputs->path))
        return tw_path_in_shipped_folder(outputs, tw_file_in_folder(world->extras), name, "tscn");
    if (*has_main || !world->maps.count)
        return tw_companion_path(outputs, NULL, name, "tscn");
    *has_main = true;
    return outputs->path;
}

static bool write_worlds(tw_godot_save *save)
{
    const tw_project *project = save->writer->project;
    tw_outputs *outputs = save->writer->outputs;
    bool has_one_scene = tw_godot_saves_one_scene(outputs, project);
    bool has_main = project->maps.count < 2 || tw_stands_for_folder(outputs->path);
    size_t unwritten = project->properties.count;
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        unwritten += has_one_scene ? world->properties.count : 0;
        TW_CHECK(has_one_scene ||
                 write_world(save, world, path_of_world(outputs, world, &has_main)));
    }
    tw_report(save->job, TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS, "the project", unwritten,
              "properties of the project, or of the world of a lone map");
    return has_main || write_row(save);
}

bool tw_godot_write(tw_writer *writer)
{
    tw_godot_save save;
    tw_outputs *outputs = writer->outputs;
    if (outputs->may_be_in_place && !outputs->ignores_existing && !writer->job->options.force)
        return tw_fail(writer->job, TW_ERROR_EXISTS,
                       "a new file would lack all of this one that is no map; name another, or "
                       "replace it with --force");
    outputs->is_one_way = true;
    for (uint32_t i = 0; i < writer->project->maps.count; i++)
        TW_CHECK(keep_grid(writer, writer->project->maps.items[i]));
    return tw_godot_begin_save(writer, &save) && tw_godot_write_tile_sets(&save.tile_sets) &&
           write_maps(&save) && write_worlds(&save);
}
