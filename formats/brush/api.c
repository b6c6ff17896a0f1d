/* The public calls that read brush files. */
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "brush/file.h"
#include "brush/generate.h"
#include "edit/terrain.h"
#include "io/brush_files.h"
#include "io/links.h"
#include "model/project.h"

bool tw_is_brush_file(const char *text)
{
    return tw_json_has_key(text, "tile_size") && tw_json_has_key(text, "kind|brushes");
}

static bool find_if_tileset(tw_job *job, const char *path, bool *is_tileset)
{
    tw_input input;
    if (!tw_check_named_file(job, path) ||
        !tw_input_open_anywhere(job, path, TW_INPUT_PIECE, &input))
        return tw_locate(job, "%s", path);
    const char *text = input.held.bytes;
    /* With its keys sorted, the start of a large tileset shows only the first two of these. */
    static const char keys[] = "columns|imagewidth|tilewidth|wangsets";
    *is_tileset = text[strcspn(text, "<{")] == '<' ||
                  strcasecmp(tw_path_extension(path), "tsx") == 0 ||
                  (tw_json_has_key(text, keys) && !tw_is_brush_file(text));
    tw_input_close(&input);
    return true;
}

static tw_tileset *read_tileset(tw_job *job, tw_project *project, const char *path)
{
    const char *wanted = tw_real_path(job, path);
    TW_CHECK(wanted);
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        const char *known = *tileset->path ? tw_real_path(job, tileset->path) : "";
        TW_CHECK(known);
        if (tw_path_compare(known, wanted) == 0)
            return tileset;
    }
    tw_arena *arena = tw_project_arena(project);
    const char *kept = tw_copy_string(arena, path);
    tw_tileset *tileset = NULL;
    TW_CHECK(kept &&
             tw_read_linked_tileset(job, arena, kept, kept, project, &(tw_table){0}, &tileset));
    return tileset;
}

/* Gives the first brush of a brush file, or of a tileset the terrain of that name. */
static tw_brush *read_brushes(tw_job *job, tw_project *project, const char *path, const char *name)
{
    bool is_tileset = false;
    TW_CHECK(find_if_tileset(job, path, &is_tileset));
    if (!is_tileset) {
        uint32_t first = project->brushes.count;
        return tw_read_brush_file(job, project, path) ? project->brushes.items[first] : NULL;
    }
    const tw_tileset *tileset = read_tileset(job, project, path);
    tw_terrain *terrain = tileset ? tw_named_terrain(job, project, tileset, name) : NULL;
    TW_CHECK(terrain || tw_locate(job, "%s", path));
    return terrain ? &terrain->brush : NULL;
}

static tw_brush *read_file(tw_job *job, tw_project *project, const char *path, const char *name)
{
    tw_arena *arena = tw_project_arena(project);
    tw_brush *brush = read_brushes(job, project, path, name);
    TW_CHECK(brush);
    for (uint32_t i = 0; i < job->opened.count; i++) {
        const char *source = tw_copy_string(arena, job->opened.items[i]);
        TW_CHECK(source && TW_PUSH(arena, project->sources, source));
    }
    return tw_keep_named_files(job, arena, tw_project_named_files(project)) ? brush : NULL;
}

tw_brush *tw_load_brushes(tw_project *project, const char *path, const tw_options *options,
                          tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options);
    if (!project || !path || !*path) {
        tw_fail(&job, TW_ERROR_ARGUMENT, "loading brushes needs a project and a file name");
        tw_job_end(&job, false, error);
        return NULL;
    }
    const tw_project before = *project;
    tw_brush *brush = succeeded ? read_file(&job, project, path, NULL) : NULL;
    if (tw_job_end(&job, brush != NULL, error))
        return brush;
    project->templates.count = before.templates.count;
    project->brushes.count = before.brushes.count;
    project->tilesets.count = before.tilesets.count;
    project->sources.count = before.sources.count;
    return NULL;
}

static bool generate(tw_job *job, tw_project *project, const tw_generator *given)
{
    const tw_generator generator = given ? *given : (tw_generator)TW_GENERATOR_INIT;
    const tw_brush *brush =
        generator.brush ? read_file(job, project, generator.brush, generator.terrain) : NULL;
    TW_CHECK(brush || !generator.brush);
    const tw_terrain *terrain = tw_as_terrain(project, brush);
    if (!terrain && generator.terrain)
        return tw_fail(job, TW_ERROR_ARGUMENT, "--terrain needs a Tiled tileset as the --brush");
    if (!terrain)
        return tw_generate_map(job, project, &generator, NULL);
    bool is_chosen = generator.terrain && tw_equal(generator.terrain, terrain->brush.name);
    tw_generated_terrain colors =
        tw_choose_terrain_colors(&terrain->set->index, terrain->color, is_chosen);
    return tw_generate_map(job, project, &generator, &colors);
}

tw_project *tw_generate(const tw_generator *generator, const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL;
    if (tw_job_end(&job, project && generate(&job, project, generator), error))
        return project;
    tw_project_free(project);
    return NULL;
}
