#include "tasks.h"

tw_options options_for(const trial *run, const subject *given)
{
    tw_options options = given->settings;
    options.allocator = run->options.allocator;
    options.files = run->options.files;
    options.user = run->options.user;
    options.on_note = run->options.on_note;
    options.on_progress = run->options.on_progress;
    return options;
}

bool load_task(trial *run, const subject *given)
{
    tw_options options = options_for(run, given);
    const char *paths[] = {given->path, given->second_path};
    run->disk.saved = given->files;
    tw_project *project = tw_load_files(paths, paths[1] ? 2 : 1, &options, &run->error);
    bool succeeded = digest_project(run, project);
    run->disk.saved = (memory_file_list){0};
    return succeeded;
}

bool save_task(trial *run, const subject *given)
{
    tw_options options = options_for(run, given);
    return tw_save_file(given->project, given->path, &options, &run->error);
}

static void digest_difference(void *run, const tw_difference *difference)
{
    digest_text(run, difference->where);
    digest_text(run, difference->what);
    digest_text(run, difference->first);
    digest_text(run, difference->second);
    digest_bytes(run, &difference->count, sizeof difference->count);
}

bool diff_task(trial *run, const subject *given)
{
    return tw_diff(given->project, given->second_project, digest_difference, run, &run->options,
                   &run->error);
}

static void digest_quad(void *run, const tw_quad *quad)
{
    digest_text(run, quad->image ? quad->image->path : "");
    digest_bytes(run, &quad->source, sizeof quad->source);
    digest_bytes(run, quad->corners, sizeof quad->corners);
}

static bool draw_map(trial *run, const tw_map *map)
{
    tw_scene *scene = tw_scene_new(map, &run->options, &run->error);
    TW_CHECK(scene);
    /* A scene must recover from an update that failed. */
    bool succeeded =
        tw_scene_update(scene, NULL, &run->error) ||
        (run->error.code == TW_ERROR_MEMORY && tw_scene_update(scene, NULL, &run->error));
    tw_scene_draw(scene, &(tw_view){tw_map_bounds(map), 250, TW_DRAW_VALUES}, digest_quad, run);
    tw_scene_free(scene);
    return succeeded;
}

static bool make_meshes(trial *run, const tw_map *map)
{
    tw_layer *layers[16];
    size_t count = tw_find_layers(map, (tw_filter){0}, layers, TW_COUNT_OF(layers));
    for (size_t i = 0; i < TW_MIN(count, TW_COUNT_OF(layers)); i++) {
        if (layers[i]->kind != TW_LAYER_TILES && layers[i]->kind != TW_LAYER_VALUES)
            continue;
        tw_mesh *mesh = tw_mesh_new(map, layers[i], 0, 0, &run->options, &run->error);
        TW_CHECK(mesh);
        tw_mesh_animate(mesh, 250);
        digest_bytes(run, mesh->vertices.items, mesh->vertices.count * sizeof(tw_vertex));
        digest_bytes(run, mesh->indexes.items, mesh->indexes.count * sizeof(uint16_t));
        tw_mesh_free(mesh);
    }
    return true;
}

static bool make_minimap(trial *run, const tw_map *map)
{
    tw_minimap *minimap = tw_minimap_new(map, &run->options, &run->error);
    TW_CHECK(minimap);
    tw_rect area = minimap->area;
    bool succeeded = tw_minimap_update(minimap, NULL, area, &run->options, &run->error);
    digest_bytes(run, minimap->pixels, (size_t)area.width * (size_t)area.height * 4);
    tw_minimap_free(minimap);
    return succeeded;
}

static bool merge_solids(trial *run, const tw_map *map)
{
    tw_solid_filter filter = {.kinds = TW_SOLID_VALUES | TW_SOLID_TILES | TW_SOLID_SHAPES |
                                       TW_SOLID_OBJECTS};
    tw_solids *solids = tw_solids_new(NULL, map, &filter, &run->options, &run->error);
    TW_CHECK(solids);
    for (uint32_t i = 0; i < solids->boxes.count; i++)
        digest_bytes(run, &solids->boxes.items[i], sizeof(tw_box));
    for (uint32_t i = 0; i < solids->outlines.count; i++) {
        tw_point_list points = solids->outlines.items[i].points;
        digest_bytes(run, points.items, points.count * sizeof(tw_point));
    }
    digest_bytes(run, &solids->shapes.count, sizeof solids->shapes.count);
    tw_solids_free(solids);
    return true;
}

static bool decode_sheets(trial *run, const tw_map *map)
{
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_image *image = map->tilesets.items[i]->image;
        if (!image)
            continue;
        tw_pixels *pixels = tw_pixels_new(image, &run->options, &run->error);
        TW_CHECK(pixels);
        digest_bytes(run, pixels->rgba, (size_t)pixels->width * 4);
        tw_pixels_free(pixels);
    }
    return true;
}

static bool for_each_map(trial *run, const subject *given, bool (*work)(trial *, const tw_map *))
{
    for (uint32_t i = 0; i < given->project->maps.count; i++)
        TW_CHECK(work(run, given->project->maps.items[i]));
    return true;
}

bool scene_task(trial *run, const subject *given)
{
    return for_each_map(run, given, draw_map);
}

bool mesh_task(trial *run, const subject *given)
{
    return for_each_map(run, given, make_meshes);
}

bool minimap_task(trial *run, const subject *given)
{
    return for_each_map(run, given, make_minimap);
}

bool solids_task(trial *run, const subject *given)
{
    return for_each_map(run, given, merge_solids);
}

bool pixels_task(trial *run, const subject *given)
{
    return for_each_map(run, given, decode_sheets);
}

bool render_task(trial *run, const subject *given)
{
    const char *path = "/out/map.png";
    if (given->second_project)
        return tw_render_difference(given->second_project, given->project, path, &run->options,
                                    &run->error);
    return tw_render_file(given->project, path, 0, 0.25, &run->options, &run->error);
}

bool generate_task(trial *run, const subject *given)
{
    tw_generator generator = TW_GENERATOR_INIT;
    generator.width = generator.height = 6;
    generator.brush = given->path;
    return digest_project(run, tw_generate(&generator, &run->options, &run->error));
}
