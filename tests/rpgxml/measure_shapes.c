/* Resolves the autotiles of RPG Maker maps afresh, and counts those that get the shape that the
 * editor stored. It needs real maps, so it is no part of the test suite.
 *
 * Usage: measure_shapes FOLDER
 */
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <tileweave/tileweave.h>

#include "brush/resolve.h"
#include "common/json_read.h"
#include "model/cells.h"
#include "model/project.h"

enum {
    PLANES = 6,
    OPEN_FOLDERS = 16
};

/* nftw passes no context. */
static struct {
    tw_job job;
    tw_table seen;
    size_t maps, cells, matches;
} tally;

static bool count_item(void *context, const tw_json *json, const cJSON *item)
{
    (void)json, (void)item;
    ++*(size_t *)context;
    return true;
}

/* Identical maps count once, and those whose `data` is not six planes long not at all. */
static bool check_if_counted(const char *path, const tw_map *map, bool *is_counted)
{
    tw_arena *scratch = &tally.job.scratch;
    tw_input input;
    tw_json json;
    TW_CHECK(tw_input_open(&tally.job, path, 0, &input));
    bool is_parsed = tw_json_parse(&input, scratch, NULL, &json);
    const cJSON *data = tw_json_get(json.root, "data");
    size_t count = 0;
    const char *text = is_parsed && tw_json_each(&json, data, count_item, &count)
                           ? tw_json_print(&json, data, scratch)
                           : NULL;
    tw_json_free(&json);
    tw_input_close(&input);
    char *key = text ? tw_sprintf(scratch, "%d %s", map->width, text) : NULL;
    TW_CHECK(key);
    *is_counted = count == (size_t)map->width * (size_t)map->height * PLANES &&
                  !tw_table_get(&tally.seen, key);
    return tw_table_put(scratch, &tally.seen, key, key);
}

static bool measure_layer(tw_project *project, tw_map *map, tw_layer *layer)
{
    tw_chunk stored = *layer->chunks.items[0];
    size_t count = tw_area_size(stored.area);
    stored.cells = tw_copy(tw_project_arena(project), stored.cells, count, sizeof *stored.cells);
    TW_CHECK(stored.cells && tw_resolve_afresh(&tally.job, project, map, layer));
    for (size_t i = 0; i < count; i++) {
        if (tw_cell_brush_id(stored.cells[i]) <= 0)
            continue;
        tw_tile_ref fresh =
            tw_layer_tile(layer, (int32_t)i % stored.area.width, (int32_t)i / stored.area.width);
        tally.cells++;
        tally.matches += fresh.id == tw_chunk_tile(&stored, stored.cells[i]).id;
    }
    return true;
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    if (type != FTW_F || fnmatch("Map[0-9]*.json", path + place->base, 0) != 0)
        return 0;
    tw_options options = {sizeof options, .tile_size = 2};
    tw_project *project = tw_load_file(path, &options, &tally.job.error);
    tw_map *map = project ? project->maps.items[0] : NULL;
    bool is_counted = false;
    bool succeeded = map && check_if_counted(path, map, &is_counted);
    for (uint32_t i = 0; succeeded && is_counted && i < map->layers.count; i++) {
        if (map->layers.items[i]->kind == TW_LAYER_TILES)
            succeeded = measure_layer(project, map, map->layers.items[i]);
    }
    tally.maps += is_counted;
    tw_project_free(project);
    return !succeeded;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "usage: measure_shapes FOLDER\n");
        return 2;
    }
    bool succeeded = tw_job_begin(&tally.job, NULL);
    int result = succeeded ? nftw(arguments[1], visit, OPEN_FOLDERS, FTW_PHYS) : 1;
    if (result < 0)
        tw_fail(&tally.job, TW_ERROR_IO, "cannot walk %s", arguments[1]);
    tw_error error;
    if (!tw_job_end(&tally.job, result == 0, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("%zu of %zu shapes reproduced, in %zu maps\n", tally.matches, tally.cells, tally.maps);
    return 0;
}
