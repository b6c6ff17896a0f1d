#include "query/cells.h"

#include "base/check.h"
#include "brush/grid.h"

typedef struct {
    const tw_grid *grid;
    const tw_layer *layer;
    tw_bounds cells;
    tw_found_cell_visitor *visit;
    void *context;
} search;

static bool has_cells(tw_bounds cells)
{
    return cells.left < cells.right && cells.top < cells.bottom;
}

/* Whether a chunk from `first` on has any of the cells. */
static bool is_covered(const tw_layer *layer, uint32_t first, tw_bounds cells)
{
    for (uint32_t i = first; i < layer->chunks.count; i++) {
        if (has_cells(tw_bounds_cut(cells, tw_bounds_of(layer->chunks.items[i]->area))))
            return true;
    }
    return false;
}

/* Chunks in reading order, as Tiled stores them, cannot overlap. */
static bool has_chunks_in_order(const tw_layer *layer)
{
    for (uint32_t i = 1; i < layer->chunks.count; i++) {
        tw_bounds last = tw_bounds_of(layer->chunks.items[i - 1]->area);
        tw_bounds next = tw_bounds_of(layer->chunks.items[i]->area);
        TW_CHECK(next.top >= last.bottom ||
                 (next.top == last.top && next.bottom == last.bottom && next.left >= last.right));
    }
    return true;
}

/* Where chunks overlap, the later one counts. */
static void visit_chunk(const search *state, uint32_t number, bool may_overlap)
{
    const tw_layer *layer = state->layer;
    const tw_chunk *chunk = layer->chunks.items[number];
    tw_bounds cells = tw_bounds_cut(state->cells, tw_bounds_of(chunk->area));
    if (!has_cells(cells))
        return;
    may_overlap = may_overlap && is_covered(layer, number + 1, cells);
    tw_cell nothing = layer->kind == TW_LAYER_TILES ? TW_CELL_EMPTY : 0;
    for (int64_t y = cells.top; y < cells.bottom; y++) {
        for (int64_t x = cells.left; x < cells.right; x++) {
            tw_cell cell = *tw_chunk_cell(chunk, x, y);
            if (cell == nothing ||
                (may_overlap && is_covered(layer, number + 1, (tw_bounds){x, y, x + 1, y + 1})))
                continue;
            tw_found_cell found = {{(int32_t)x, (int32_t)y},
                                   tw_cell_box(state->grid, x, y),
                                   cell,
                                   tw_chunk_tile(chunk, cell)};
            state->visit(state->context, &found);
        }
    }
}

void tw_each_chunk_cell_near(const tw_grid *grid, const tw_layer *layer, tw_box box,
                             tw_found_cell_visitor *visit, void *context)
{
    tw_affine to_cells = tw_inverse(&grid->to_pixels);
    tw_box cells = tw_box_grown(tw_moved_bounds(&to_cells, box), 1);
    tw_bounds whole = {tw_floor(cells.x), tw_floor(cells.y),
                       (int64_t)tw_floor(cells.x + cells.width) + 1,
                       (int64_t)tw_floor(cells.y + cells.height) + 1};
    search state = {grid, layer, whole, visit, context};
    bool may_overlap = !has_chunks_in_order(layer);
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        visit_chunk(&state, i, may_overlap);
}

void tw_each_cell_near(const tw_grid *grid, const tw_layer *layer, tw_box box,
                       tw_found_cell_visitor *visit, void *context)
{
    tw_each_chunk_cell_near(grid, layer, box, visit, context);
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *placed = &layer->placed.items[i];
        tw_box place = {placed->x, placed->y, grid->cell.x, grid->cell.y};
        if (tw_boxes_touch(place, box))
            visit(context, &(tw_found_cell){
                               {placed->origin_x, placed->origin_y}, place, 0, placed->tile, true});
    }
}
