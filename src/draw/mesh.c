/* Vertex and index buffers for a block of a layer. */
#include "base/job.h"
#include "draw/cells.h"
#include "draw/pen.h"

/* The quads of one animated tile. They are batches of their own if its frames change image. */
typedef struct {
    tw_tile_ref tile;
    uint32_t frame;
    uint32_t first_vertex, quad_count;
    uint32_t first_batch;
    bool owns_batches;
} animated_tile;

typedef struct {
    tw_mesh mesh;
    tw_arena arena;
    const tw_map *map;
    const tw_layer *layer;
    TW_LIST(animated_tile) animated;
} mesh_storage;

typedef struct {
    mesh_storage *storage;
    tw_pen pen;
    uint32_t fresh_batches; /* How many of the next quads each start a batch. */
    bool has_failed;
} builder;

static void set_texture_corners(tw_vertex *vertices, const tw_quad *quad)
{
    const tw_image *image = quad->image;
    tw_point corners[4] = {{0}};
    if (image && image->width > 0 && image->height > 0) {
        tw_affine to_unit = tw_scaled_at((tw_point){0}, 1.0 / image->width, 1.0 / image->height);
        tw_move_corners(&to_unit, quad->source, corners);
    }
    for (int i = 0; i < 4; i++) {
        vertices[i].u = (float)corners[i].x;
        vertices[i].v = (float)corners[i].y;
    }
}

static tw_batch *batch_for(builder *state, const tw_image *image)
{
    tw_mesh *mesh = &state->storage->mesh;
    tw_batch *last = mesh->batches.count ? &mesh->batches.items[mesh->batches.count - 1] : NULL;
    bool has_room = last && mesh->vertices.count - last->first_vertex < UINT16_MAX - 4;
    if (has_room && last->image == image && state->fresh_batches == 0)
        return last;
    state->fresh_batches -= state->fresh_batches > 0;
    tw_batch batch = {image, has_room ? last->first_vertex : mesh->vertices.count,
                      mesh->indexes.count, 0};
    TW_CHECK(TW_RESERVE(&state->storage->arena, mesh->batches, mesh->batches.count + 1U) &&
             mesh->batches.items);
    mesh->batches.items[mesh->batches.count] = batch;
    return &mesh->batches.items[mesh->batches.count++];
}

static bool add_quad(builder *state, const tw_quad *quad)
{
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    tw_mesh *mesh = &state->storage->mesh;
    tw_arena *arena = &state->storage->arena;
    tw_batch *batch = batch_for(state, quad->image);
    TW_CHECK(batch);
    uint32_t first = mesh->vertices.count;
    for (size_t i = 0; i < TW_COUNT_OF(triangles); i++)
        TW_CHECK(
            TW_PUSH(arena, mesh->indexes, (uint16_t)(first - batch->first_vertex + triangles[i])));
    batch->index_count += TW_COUNT_OF(triangles);
    for (int i = 0; i < 4; i++) {
        tw_color color = quad->color;
        tw_vertex vertex = {(float)quad->corners[i].x,
                            (float)quad->corners[i].y,
                            0,
                            0,
                            color.r,
                            color.g,
                            color.b,
                            color.a};
        TW_CHECK(TW_PUSH(arena, mesh->vertices, vertex));
    }
    set_texture_corners(mesh->vertices.items + first, quad);
    return true;
}

static void collect_quad(void *context, const tw_quad *quad)
{
    builder *state = context;
    state->has_failed = state->has_failed || !add_quad(state, quad);
}

static bool changes_image(const tw_tileset *tileset, const tw_tile *entry)
{
    for (uint32_t i = 0; i < entry->frames.count; i++) {
        const tw_tile *frame = tw_find_tile(tileset, entry->frames.items[i].tile_id);
        if (frame && frame->image)
            return true;
    }
    return false;
}

static void add_tile(builder *state, tw_tile_ref tile, tw_box cell, double opacity)
{
    mesh_storage *storage = state->storage;
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    bool is_animated = entry && entry->frames.count > 1;
    animated_tile record = {
        tile, tw_frame_at(tile, 0),        storage->mesh.vertices.count,
        0,    storage->mesh.batches.count, is_animated && changes_image(tile.tileset, entry)};
    if (record.owns_batches)
        state->fresh_batches = 2;
    tw_draw_cell_tile(&state->pen, tile, cell, opacity);
    record.quad_count = (storage->mesh.vertices.count - record.first_vertex) / 4;
    if (is_animated && record.quad_count)
        state->has_failed |= !TW_PUSH(&storage->arena, storage->animated, record);
}

static void add_cell(void *context, const tw_chunk *chunk, tw_cell cell, tw_box box)
{
    builder *state = context;
    if (chunk->numbering)
        add_tile(state, tw_chunk_tile(chunk, cell), box, 1);
    else if (state->pen.layer->is_fog)
        tw_draw_value(&state->pen, cell, box);
}

static int32_t block_of(int64_t cell)
{
    return tw_floor((double)cell / TW_BLOCK_SIZE);
}

tw_rect tw_blocks_of(tw_rect cells)
{
    if (cells.width <= 0 || cells.height <= 0)
        return (tw_rect){0};
    int32_t x = block_of(cells.x);
    int32_t y = block_of(cells.y);
    return (tw_rect){x, y, block_of((int64_t)cells.x + cells.width - 1) - x + 1,
                     block_of((int64_t)cells.y + cells.height - 1) - y + 1};
}

static bool build(tw_job *job, mesh_storage *storage, int32_t block_x, int32_t block_y)
{
    const tw_layer *layer = storage->layer;
    builder state = {storage};
    state.pen = tw_plain_pen(storage->map, layer, collect_quad, &state);
    state.pen.omits_stand_ins = true;
    tw_cell_finder finder;
    TW_CHECK(tw_cell_finder_build(&job->scratch, storage->map, layer, &finder));
    tw_box cells = {(double)block_x * TW_BLOCK_SIZE, (double)block_y * TW_BLOCK_SIZE, TW_BLOCK_SIZE,
                    TW_BLOCK_SIZE};
    tw_visit_cells_in(&finder, cells, add_cell, &state);
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *placed = &layer->placed.items[i];
        if (block_of(placed->origin_x) == block_x && block_of(placed->origin_y) == block_y)
            add_tile(&state, placed->tile,
                     (tw_box){placed->x, placed->y, layer->cell_width, layer->cell_height},
                     placed->alpha);
    }
    return !state.has_failed;
}

tw_mesh *tw_mesh_new(const tw_map *map, const tw_layer *layer, int32_t block_x, int32_t block_y,
                     const tw_options *options, tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options);
    if (!map || !layer) {
        tw_fail(&job, TW_ERROR_ARGUMENT, "a mesh needs a map and a layer");
        succeeded = false;
    }
    tw_arena arena = tw_arena_make(job.options.allocator);
    mesh_storage *storage = succeeded ? tw_alloc(&arena, 1, sizeof *storage) : NULL;
    if (storage)
        *storage = (mesh_storage){.arena = arena, .map = map, .layer = layer};
    if (tw_job_end(&job, storage && build(&job, storage, block_x, block_y), error))
        return (tw_mesh *)storage;
    tw_mesh_free((tw_mesh *)storage);
    return NULL;
}

void tw_mesh_free(tw_mesh *mesh)
{
    if (mesh)
        tw_arena_free(&((mesh_storage *)mesh)->arena);
}

typedef struct {
    tw_mesh *mesh;
    const animated_tile *record;
    uint32_t done;
} animator;

static void retexture_quad(void *context, const tw_quad *quad)
{
    animator *state = context;
    const animated_tile *record = state->record;
    if (state->done == record->quad_count)
        return;
    set_texture_corners(&state->mesh->vertices.items[record->first_vertex + 4 * state->done++],
                        quad);
    if (record->owns_batches)
        state->mesh->batches.items[record->first_batch].image = quad->image;
}

bool tw_mesh_animate(tw_mesh *mesh, uint64_t milliseconds)
{
    TW_CHECK(mesh);
    mesh_storage *storage = (mesh_storage *)mesh;
    animator state = {mesh};
    tw_pen pen = tw_plain_pen(storage->map, storage->layer, retexture_quad, &state);
    pen.milliseconds = milliseconds;
    pen.omits_stand_ins = true;
    bool has_changed = false;
    for (uint32_t i = 0; i < storage->animated.count; i++) {
        animated_tile *record = &storage->animated.items[i];
        uint32_t frame = tw_frame_at(record->tile, milliseconds);
        if (frame == record->frame)
            continue;
        record->frame = frame;
        state = (animator){mesh, record};
        tw_draw_cell_tile(&pen, record->tile, tw_cell_box(&pen.grid, 0, 0), 1);
        has_changed = true;
    }
    return has_changed;
}
