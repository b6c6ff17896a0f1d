/* The draw list of a full 1080p view, against the loop that a game would write for such a map. */
#include <math.h>
#include <string.h>
#include <tileweave/tileweave.h>
#include <time.h>

#include "bench.h"

enum {
    LAYERS = 4,
    SIDE = 256, /* Of the map, in cells. */
    CELL = 16,
    COLUMNS = 32, /* Of the square sheet. */
    CHUNK = 16,
    VIEW_WIDTH = 1920,
    VIEW_HEIGHT = 1080,
    FRAMES = 100,
    RUNS = 9
};

#define TARGET 2.0
#define FLIPPED_H 0x80000000U
#define FLIPPED_V 0x40000000U

typedef struct {
    const char *name;
    int percent; /* Of the cells above the first layer that have a tile. */
    bool is_infinite;
} workload;

/* The map as a game would keep it: Tiled's gids, and one sheet. */
static uint32_t gids[LAYERS][SIDE][SIDE];

static uint32_t next_random(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

/* One tile in 16 is flipped. */
static void choose_gids(int percent)
{
    for (int i = 0; i < LAYERS * SIDE * SIDE; i++) {
        int layer = i / (SIDE * SIDE);
        uint32_t flips = next_random() % 16 ? 0 : next_random() % 4 * FLIPPED_V;
        uint32_t gid = 1 + next_random() % (COLUMNS * COLUMNS);
        bool has_tile = layer == 0 || (int)(next_random() % 100) < percent;
        gids[layer][i / SIDE % SIDE][i % SIDE] = has_tile ? gid | flips : 0;
    }
}

static void put_layer(FILE *file, int layer, bool is_infinite)
{
    int side = is_infinite ? CHUNK : SIDE;
    fprintf(file, "<layer width='%d' height='%d'><data encoding='csv'>", SIDE, SIDE);
    for (int top = 0; top < SIDE; top += side) {
        for (int left = 0; left < SIDE; left += side) {
            if (is_infinite)
                fprintf(file, "<chunk x='%d' y='%d' width='%d' height='%d'>", left, top, side,
                        side);
            for (int i = 0; i < side * side; i++)
                fprintf(file, "%s%u", i ? "," : "", gids[layer][top + i / side][left + i % side]);
            fputs(is_infinite ? "</chunk>" : "", file);
        }
    }
    fputs("</data></layer>", file);
}

static tw_project *load_gids(bool is_infinite)
{
    FILE *file = fopen("view.tmx", "w");
    require(file != NULL, "writing the map");
    fprintf(file,
            "<map orientation='orthogonal' width='%d' "
            "height='%d' tilewidth='%d' tileheight='%d' infinite='%d'>"
            "<tileset firstgid='1' name='Art' tilewidth='%d' tileheight='%d'>"
            "<image source='art.png' width='%d' height='%d'/></tileset>",
            SIDE, SIDE, CELL, CELL, is_infinite, CELL, CELL, COLUMNS * CELL, COLUMNS * CELL);
    for (int layer = 0; layer < LAYERS; layer++)
        put_layer(file, layer, is_infinite);
    fputs("</map>", file);
    require(fclose(file) == 0, "writing the map");
    tw_error error;
    tw_project *project = tw_load_file("view.tmx", NULL, &error);
    require(project != NULL, error.message);
    return project;
}

typedef void quad_taker(void *user, const tw_quad *quad);

static void draw_plainly(const tw_map *map, tw_box view, quad_taker *take, void *user)
{
    const tw_tileset *sheet = map->tilesets.items[0];
    uint32_t columns = (uint32_t)sheet->columns;
    int right = (int)ceil((view.x + view.width) / CELL);
    int bottom = (int)ceil((view.y + view.height) / CELL);
    for (int layer = 0; layer < LAYERS; layer++) {
        tw_quad quad = {sheet->image,
                        {0, 0, CELL, CELL},
                        .color = {255, 255, 255, 255, true},
                        .layer = map->layers.items[layer]};
        for (int y = (int)view.y / CELL; y < bottom; y++) {
            for (int x = (int)view.x / CELL; x < right; x++) {
                uint32_t gid = gids[layer][y][x];
                if (gid == 0)
                    continue;
                uint32_t id = (gid & ~(FLIPPED_H | FLIPPED_V)) - 1;
                uint32_t row = id / columns;
                quad.source.x = id % columns * CELL;
                quad.source.y = row * CELL;
                int flip_x = (gid & FLIPPED_H) != 0;
                int flip_y = (gid & FLIPPED_V) != 0;
                tw_point start = {(x + flip_x) * CELL, (y + flip_y) * CELL};
                tw_point end = {(x + 1 - flip_x) * CELL, (y + 1 - flip_y) * CELL};
                quad.corners[0] = start;
                quad.corners[1] = (tw_point){end.x, start.y};
                quad.corners[2] = end;
                quad.corners[3] = (tw_point){start.x, end.y};
                take(user, &quad);
            }
        }
    }
}

/* The least that a game could do with a quad, so that it hides none of the difference. */
static void count_quad(void *count, const tw_quad *quad)
{
    ++*(uint64_t *)count;
}

static void add_number(uint64_t *digest, double number)
{
    *digest = *digest * 1000003 + (uint64_t)(number * 256);
}

static void digest_quad(void *digest, const tw_quad *quad)
{
    const double numbers[] = {quad->source.x,      quad->source.y, quad->source.width,
                              quad->source.height, quad->color.a,  quad->blend};
    for (size_t i = 0; i < TW_COUNT_OF(numbers); i++)
        add_number(digest, numbers[i]);
    for (int i = 0; i < 4; i++) {
        add_number(digest, quad->corners[i].x);
        add_number(digest, quad->corners[i].y);
    }
    *(uint64_t *)digest += (uintptr_t)quad->image + (uintptr_t)quad->layer;
}

/* Draws the frames of a moving view, with the scene or else plainly. Returns the time of one. */
static double time_frames(const tw_map *map, tw_scene *scene, quad_taker *take, uint64_t *result)
{
    quad_taker *volatile unknown_to_compiler = take;
    *result = 0;
    clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        tw_view view = {{100 + frame * 7.5, 100 + frame * 5.25, VIEW_WIDTH, VIEW_HEIGHT},
                        (uint64_t)frame * 16};
        if (scene)
            tw_scene_draw(scene, &view, unknown_to_compiler, result);
        else
            draw_plainly(map, view.box, unknown_to_compiler, result);
    }
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / FRAMES;
}

static void *count_allocation(void *count, size_t size)
{
    ++*(size_t *)count;
    return malloc(size);
}

static void release(void *count, void *memory)
{
    free(memory);
}

static bool meets_target(const workload *work)
{
    choose_gids(work->percent);
    tw_project *project = load_gids(work->is_infinite);
    const tw_map *map = project->maps.items[0];
    size_t allocations = 0;
    tw_options options = {.allocator = &(tw_allocator){&allocations, count_allocation, release}};
    tw_scene *scene = tw_scene_new(map, &options, NULL);
    require(scene != NULL && allocations > 0, "making the scene");
    allocations = 0;

    uint64_t ours = 0;
    uint64_t plain = 0;
    time_frames(map, scene, digest_quad, &ours);
    time_frames(map, NULL, digest_quad, &plain);
    require(ours == plain, "both give the same quads");
    double our_time = INFINITY;
    double plain_time = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        our_time = fmin(our_time, time_frames(map, scene, count_quad, &ours));
        plain_time = fmin(plain_time, time_frames(map, NULL, count_quad, &plain));
    }
    bool holds = our_time <= TARGET * plain_time && allocations == 0;
    printf("%-26s %6d quads  %.3f ms  plain loop %.3f ms  %.2f times as long (target %.0f)  "
           "%zu allocations%s\n",
           work->name, (int)(ours / FRAMES), our_time, plain_time, our_time / plain_time, TARGET,
           allocations, holds ? "" : "  MISSED");
    tw_scene_free(scene);
    tw_project_free(project);
    return holds;
}

int main(void)
{
    static const workload workloads[] = {{"Four full layers", 100, false},
                                         {"Three layers a fifth full", 20, false},
                                         {"Four full layers, infinite", 100, true}};
    enter_temporary_folder();
    bool all_hold = true;
    for (size_t i = 0; i < TW_COUNT_OF(workloads); i++)
        all_hold &= meets_target(&workloads[i]);
    return !all_hold;
}
