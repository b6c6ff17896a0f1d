/* Editing single cells. */
#include <tileweave/paint.h>

#include "base/text.h"
#include "brush/choose.h"
#include "brush/resolve.h"
#include "brush/store.h"
#include "model/cells.h"
#include "model/project.h"

enum {
    NEW_CHUNK_SIZE = 16, /* As in Tiled. */
    FARTHEST_CELL = 1 << 30
};

typedef struct {
    tw_job job;
    tw_project *project;
    tw_store store;
    tw_chooser chooser;
    tw_bounds changed;
} painter;

const tw_brush *tw_find_brush(const tw_project *project, const char *name)
{
    for (uint32_t i = 0; i < project->brushes.count; i++) {
        if (tw_equal(project->brushes.items[i]->name, name))
            return project->brushes.items[i];
    }
    return NULL;
}

static tw_rect rect_of(tw_bounds bounds)
{
    return (tw_rect){(int32_t)bounds.left, (int32_t)bounds.top,
                     (int32_t)(bounds.right - bounds.left), (int32_t)(bounds.bottom - bounds.top)};
}

/* Cuts `room` back from a chunk that reaches into it, on a side that keeps the cell. */
static tw_bounds keep_clear(tw_bounds room, tw_bounds taken, int64_t x, int64_t y)
{
    tw_bounds shared = tw_bounds_cut(room, taken);
    if (shared.left >= shared.right || shared.top >= shared.bottom)
        return room;
    if (taken.bottom <= y)
        room.top = taken.bottom;
    else if (taken.top > y)
        room.bottom = taken.top;
    else if (taken.right <= x)
        room.left = taken.right;
    else
        room.right = taken.left;
    return room;
}

/* Adds an empty chunk for a cell that no chunk has. */
static bool add_chunk(painter *state, int64_t x, int64_t y)
{
    tw_map *map = state->store.map;
    tw_layer *layer = state->store.layer;
    tw_bounds room = tw_layer_bounds(map, layer);
    if (map->is_infinite) {
        int64_t left = x & -(int64_t)NEW_CHUNK_SIZE;
        int64_t top = y & -(int64_t)NEW_CHUNK_SIZE;
        room = (tw_bounds){left, top, left + NEW_CHUNK_SIZE, top + NEW_CHUNK_SIZE};
    }
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        room = keep_clear(room, tw_bounds_of(layer->chunks.items[i]->area), x, y);
    tw_rect area = rect_of(room);
    TW_CHECK(tw_take_cells(&state->job, area.width, area.height));
    uint32_t *numbers = tw_alloc(state->store.arena, tw_area_size(area), sizeof *numbers);
    return numbers && tw_layer_add_numbers(state->store.arena, map, layer, area, numbers, NULL);
}

static void note_change(painter *state, int64_t x, int64_t y)
{
    tw_bounds old = state->changed;
    state->changed = old.left == old.right
                         ? (tw_bounds){x, y, x + 1, y + 1}
                         : (tw_bounds){TW_MIN(old.left, x), TW_MIN(old.top, y),
                                       TW_MAX(old.right, x + 1), TW_MAX(old.bottom, y + 1)};
}

static bool choose_again(painter *state, int64_t x, int64_t y)
{
    tw_chooser *chooser = &state->chooser;
    const tw_brush *brush = tw_chooser_brush(chooser, tw_grid_content(&chooser->grid, x, y));
    if (!brush)
        return true;
    tw_chunk *chunk = tw_grid_chunk(&chooser->grid, x, y);
    tw_cell *cell = tw_chunk_cell(chunk, x, y);
    tw_cell before = *cell;
    uint8_t mask = 0;
    tw_tile_ref tile;
    TW_CHECK(tw_find_mask(chooser, brush, x, y, &mask) &&
             tw_choose_tile(chooser, brush, mask, x, y, &tile) &&
             tw_store_tile(&state->store, chunk, cell, brush->id, tile));
    if (*cell != before || (tile.tileset && tw_cell_tile_id(*cell) == TW_TILE_UNCHOSEN))
        note_change(state, x, y);
    return true;
}

/* A wall that needs even columns changes along the whole run above and below an edit. */
static bool follow_run(painter *state, int64_t x, int64_t y, tw_bounds *area)
{
    tw_chooser *chooser = &state->chooser;
    const tw_brush *brush = tw_chooser_brush(chooser, tw_grid_content(&chooser->grid, x, y));
    tw_run run = {y, y};
    TW_CHECK(!brush || !(brush->joins & TW_JOIN_EVEN_COLUMNS) || tw_find_run(chooser, x, y, &run));
    area->top = TW_MIN(area->top, run.top);
    area->bottom = TW_MAX(area->bottom, run.bottom + 1);
    return true;
}

static bool choose_around(painter *state, int64_t x, int64_t y)
{
    tw_bounds area = {x - 1, y, x + 2, y + 1};
    TW_CHECK(follow_run(state, x, y - 1, &area) && follow_run(state, x, y + 1, &area));
    for (int64_t row = area.top; row < area.bottom; row++) {
        for (int64_t column = area.left; column < area.right; column++)
            TW_CHECK(choose_again(state, column, row));
    }
    return tw_store_finish(&state->store);
}

/* Turns the chooser to the cells that an edit can depend on. */
static bool look_around(painter *state, int64_t x, int64_t y)
{
    tw_bounds wanted = {x - 2, y - 2, x + 3, y + 3};
    for (uint32_t i = 0; i < state->project->brushes.count; i++) {
        if (state->project->brushes.items[i]->joins & TW_JOIN_EVEN_COLUMNS)
            wanted = (tw_bounds){wanted.left, INT32_MIN, wanted.right, INT32_MAX};
    }
    return tw_chooser_enter(&state->chooser, state->store.map, state->store.layer, wanted);
}

static bool check_position(painter *state, int32_t x, int32_t y)
{
    const tw_bounds reach = {-FARTHEST_CELL, -FARTHEST_CELL, FARTHEST_CELL, FARTHEST_CELL};
    const tw_layer *layer = state->store.layer;
    return tw_bounds_have(tw_bounds_cut(tw_layer_bounds(state->store.map, layer), reach), x, y) ||
           tw_fail(&state->job, TW_ERROR_ARGUMENT, "cell (%d, %d) lies outside layer \"%s\"", x, y,
                   layer->name);
}

/* Erases for a NULL brush. */
static bool edit(painter *state, int32_t x, int32_t y, const tw_brush *brush)
{
    tw_chooser *chooser = &state->chooser;
    TW_CHECK(check_position(state, x, y) &&
             tw_chooser_make(&state->job.scratch, state->project, chooser));
    if (brush && tw_chooser_brush(chooser, brush->id) != brush)
        return tw_fail(&state->job, TW_ERROR_ARGUMENT, "brush \"%s\" is not of this project",
                       brush->name);
    TW_CHECK(look_around(state, x, y));
    if (!tw_grid_chunk(&chooser->grid, x, y)) {
        if (!brush)
            return true;
        TW_CHECK(add_chunk(state, x, y) && look_around(state, x, y));
    }
    tw_cell *cell = tw_chunk_cell(tw_grid_chunk(&chooser->grid, x, y), x, y);
    if (tw_cell_content(*cell) != (brush ? brush->id : TW_EMPTY_CELL)) {
        *cell = brush ? tw_cell_pack(TW_TILE_UNCHOSEN, brush->id, 0) : TW_CELL_EMPTY;
        note_change(state, x, y);
    }
    return choose_around(state, x, y);
}

/* Call tw_job_end even if this fails. */
static bool begin(painter *state, tw_project *project, tw_map *map, tw_layer *layer)
{
    tw_options options = TW_OPTIONS_INIT;
    tw_arena *arena = project ? tw_project_arena(project) : NULL;
    options.allocator = arena ? &arena->allocator : NULL;
    *state = (painter){.project = project, .store = {arena, &state->job.scratch, map, layer}};
    TW_CHECK(tw_job_begin(&state->job, &options));
    if (project && map && layer && layer->kind == TW_LAYER_TILES)
        return true;
    tw_fail(&state->job, TW_ERROR_ARGUMENT, "brushes need a project, a map and a tile layer");
    return false;
}

static bool end(painter *state, bool succeeded, tw_rect *changed, tw_error *error)
{
    if (changed)
        *changed = rect_of(state->changed);
    return tw_job_end(&state->job, succeeded, error);
}

bool tw_paint(tw_project *project, tw_map *map, tw_layer *layer, int32_t x, int32_t y,
              const tw_brush *brush, tw_rect *changed, tw_error *error)
{
    painter state;
    bool succeeded = begin(&state, project, map, layer) &&
                     (brush || tw_fail(&state.job, TW_ERROR_ARGUMENT, "painting needs a brush")) &&
                     edit(&state, x, y, brush);
    return end(&state, succeeded, changed, error);
}

bool tw_erase(tw_project *project, tw_map *map, tw_layer *layer, int32_t x, int32_t y,
              tw_rect *changed, tw_error *error)
{
    painter state;
    bool succeeded = begin(&state, project, map, layer) && edit(&state, x, y, NULL);
    return end(&state, succeeded, changed, error);
}

bool tw_resolve(tw_project *project, tw_map *map, tw_layer *layer, tw_error *error)
{
    painter state;
    bool succeeded =
        begin(&state, project, map, layer) && tw_resolve_afresh(&state.job, project, map, layer);
    return end(&state, succeeded, NULL, error);
}
