/* One level of a large .twm against one of a small one, in time and in bytes read. */
#include <math.h>
#include <tileweave/tileweave.h>
#include <time.h>

#include "base/disk.h"
#include "bench.h"
#include "record/wire.h"

enum {
    SIDE = 64,
    LAYERS = 4,
    RUNS = 200
};

static size_t bytes_read;

static int read_and_count(void *user, void *file, void *buffer, size_t size)
{
    bytes_read += size;
    return tw_read_only_disk_files.read(user, file, buffer, size);
}

static void add_level(tw_project *project, int number)
{
    tw_map_grid grid = {.width = SIDE, .height = SIDE, .cell_width = 16, .cell_height = 16};
    tw_map *map = tw_add_map(project, text("Level_%d", number), &grid, NULL, NULL);
    uint32_t random = (uint32_t)number;
    require(map &&
                tw_set_string(project, &map->iid,
                              text("%08x-66b0-11ec-9cd7-c721746049b9", random * 2654435761U), NULL),
            "adding a level");
    map->world_x = number % 32 * SIDE * 16;
    map->world_y = number / 32 * SIDE * 16;
    for (int i = 0; i < LAYERS; i++) {
        tw_layer *layer = tw_add_layer(project, map, NULL, TW_LAYER_VALUES, "Ground", NULL, NULL);
        require(layer != NULL, "adding a layer");
        tw_cell *cells = layer->chunks.items[0]->cells;
        for (int k = 0; k < SIDE * SIDE; k++) {
            random = random * 1664525 + 1013904223;
            cells[k] = k && random >> 30 ? cells[k - 1] : (random >> 16) % TILE_COUNT;
        }
    }
}

static void write_world(const char *path, int count)
{
    tw_project *project = tw_project_new(NULL, NULL);
    require(tw_add_world(project, "World", NULL) != NULL, "adding a world");
    for (int i = 0; i < count; i++)
        add_level(project, i);
    require(tw_save_file(project, path, NULL, NULL), path);
    tw_project_free(project);
}

typedef struct {
    const char *path, *level; /* Without a level, the index is made. */
    double ms;
    size_t bytes;
} work;

static void time_once(work *best)
{
    tw_files files = tw_read_only_disk_files;
    files.read = read_and_count;
    tw_options options = {.files = &files, .level = best->level};
    bytes_read = 0;
    clock_t start = clock();
    tw_project *project = best->level ? tw_load_file(best->path, &options, NULL) : NULL;
    tw_world_index *index = best->level ? NULL : tw_world_index_new(best->path, &options, NULL);
    require(project || index, best->path);
    tw_project_free(project);
    tw_world_index_free(index);
    best->ms = fmin(best->ms, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    best->bytes = bytes_read;
}

/* What one level reads of the index: the project's section, which here has only the names of the
 * maps, and 12 bytes of offset for each. */
static size_t index_bytes(const char *path, size_t count)
{
    uint8_t start[24];
    FILE *file = fopen(path, "rb");
    require(file && fread(start, 1, sizeof start, file) == sizeof start && fclose(file) == 0, path);
    return (size_t)tw_load_little(start + 20, 4) + 12 * count;
}

int main(void)
{
    enter_temporary_folder();
    write_world("10.twm", 10);
    write_world("1000.twm", 1000);
    work small = {"10.twm", "Level_9", INFINITY};
    work large = {"1000.twm", "Level_999", INFINITY};
    work index = {"1000.twm", NULL, INFINITY};
    for (int i = 0; i < RUNS; i++) {
        time_once(&small);
        time_once(&large);
        time_once(&index);
    }
    double times = large.ms / small.ms;
    double bytes = (double)(large.bytes - index_bytes(large.path, 1000)) /
                   (double)(small.bytes - index_bytes(small.path, 10));
    printf("one level of 10     %7.3f ms %7zu bytes\n", small.ms, small.bytes);
    printf("one level of 1,000  %7.3f ms %7zu bytes\n", large.ms, large.bytes);
    printf("the index of 1,000  %7.3f ms %7zu bytes\n", index.ms, index.bytes);
    printf("%.2f times the time, and without the index %.2f times the bytes; the target is 2\n",
           times, bytes);
    return times > 2 || bytes > 2;
}
