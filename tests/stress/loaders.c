#include "loaders.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"

static tw_project *open_map(trial *run, const char *path)
{
    run->options.tile_size = 4; /* It keeps stand-in art quick to draw. */
    return tw_load_file(path, &run->options, &run->error);
}

static tw_project *open_map_with_sheets(trial *run, const char *path)
{
    TW_CHECK(tw_equal(tw_path_extension(path), "xml"));
    run->options.tileset = "/fixtures/rpgxml/sheets";
    return tw_load_file(path, &run->options, &run->error);
}

static tw_project *open_auto_tileset(trial *run, const char *path)
{
    TW_CHECK(tw_equal(tw_path_extension(path), "asset"));
    run->options.tileset = path;
    return tw_load_file("/fixtures/unity/Assets/Rpg/Cove.asset", &run->options, &run->error);
}

static tw_project *open_types(trial *run, const char *path)
{
    TW_CHECK(tw_equal(tw_path_extension(path), "tiled-project"));
    run->options.tiled_project = path;
    return tw_load_file("/fixtures/tiled/old.json", &run->options, &run->error);
}

static tw_project *open_brushes(trial *run, const char *path)
{
    tw_project *project = tw_project_new(&run->options, &run->error);
    if (tw_load_brushes(project, path, &run->options, &run->error))
        return project;
    tw_project_free(project);
    return NULL;
}

/* For each fixture, one more than the bytes that were read, or 0 if it was not opened. */
static void record_reading(void *reach, const memory_file *file, size_t bytes_read)
{
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        if (all_fixtures().items[i] == file)
            ((size_t *)reach)[i] = TW_MAX(((size_t *)reach)[i], bytes_read + 1);
    }
}

static bool is_better(const loader *candidate, const loader *best)
{
    if (!best->open || candidate->bytes_read != best->bytes_read)
        return candidate->bytes_read >= best->bytes_read;
    return candidate->allocations < best->allocations;
}

static void consider(loader candidate, loaders *found)
{
    memory_file_list files = all_fixtures();
    trial run;
    begin_trial(&run);
    size_t *reach = tw_alloc(&run.disk.arena, files.count, sizeof *reach);
    run.disk.user = reach;
    run.disk.breaks = NULL;
    run.disk.on_close = record_reading;
    tw_project *project = candidate.open(&run, candidate.path);
    candidate.allocations = run.allocations;
    for (uint32_t i = 0; project && i < files.count; i++) {
        loader *best = files.items[i]->path == candidate.path ? &found[i].own : &found[i].linking;
        candidate.bytes_read = reach[i] - 1;
        if (reach[i] && is_better(&candidate, best))
            *best = candidate;
    }
    tw_project_free(project);
    assert_null(end_trial(&run));
}

loaders *find_loaders(void)
{
    const loader ways[] = {
        {open_map}, {open_map_with_sheets}, {open_auto_tileset}, {open_types}, {open_brushes}};
    loaders *found = calloc(all_fixtures().count, sizeof *found);
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        for (size_t way = 0; way < TW_COUNT_OF(ways); way++)
            consider((loader){ways[way].open, all_fixtures().items[i]->path}, found);
    }
    return found;
}
