#include "draw/cells.h"

#include <stdlib.h>

enum {
    MOST_BAND_ROWS = 16 /* The height of Tiled's chunks. */
};

typedef struct {
    tw_cell_finder *finder;
    tw_box cells; /* No cell outside it is visited. */
    tw_box lines; /* Nor any outside this, in line space. */
    tw_cell_visitor *visit;
    void *context;
    bool goes_by_rows; /* Then `visit_row` takes the place of `visit`. */
    tw_row_visitor *visit_row;
} sweep;

static bool is_diagonal(const tw_grid *grid)
{
    return grid->map->projection == TW_ISOMETRIC;
}

static tw_box to_line_space(const tw_grid *grid, tw_box cells)
{
    double both = cells.width + cells.height;
    if (!is_diagonal(grid))
        return cells;
    return (tw_box){cells.x - cells.y - cells.height, cells.x + cells.y, both, both};
}

static int compare_chunks(const void *first, const void *second)
{
    tw_rect a = (*(const tw_chunk *const *)first)->area;
    tw_rect b = (*(const tw_chunk *const *)second)->area;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y < b.y) - (a.y > b.y);
}

bool tw_cell_finder_build(tw_arena *arena, const tw_map *map, const tw_layer *layer,
                          tw_cell_finder *finder)
{
    uint32_t count = layer->chunks.count;
    *finder = (tw_cell_finder){tw_grid_of(map, layer)};
    finder->chunks = tw_copy(arena, layer->chunks.items, count, sizeof *finder->chunks);
    tw_box *boxes = tw_alloc(arena, count, sizeof *boxes);
    TW_CHECK(finder->chunks && boxes);
    qsort(finder->chunks, count, sizeof *finder->chunks, compare_chunks);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = to_line_space(&finder->grid, tw_box_of(finder->chunks[i]->area));
    return tw_index_build(arena, boxes, count, &finder->index);
}

/* Render orders apply to these projections only. */
static bool has_order(const tw_map *map, tw_render_order one, tw_render_order other)
{
    return (map->projection == TW_ORTHOGONAL || map->projection == TW_OBLIQUE) &&
           (map->render_order == one || map->render_order == other);
}

/* `shift` picks the plain (0) or shifted (1) columns only, or is -1 for all. */
static void visit_line_of_chunk(const sweep *state, const tw_chunk *chunk, int64_t line, int shift)
{
    const tw_grid *grid = &state->finder->grid;
    tw_box area = tw_box_overlap(tw_box_of(chunk->area), state->cells);
    double at = (double)line;
    double from = fmax(area.x, state->lines.x);
    double to = fmin(area.x + area.width, state->lines.x + state->lines.width);
    if (is_diagonal(grid)) {
        from = fmax(fmax(area.x, at - area.y - area.height + 1), floor((state->lines.x + at) / 2));
        to = fmin(fmin(area.x + area.width, at - area.y + 1),
                  ceil((state->lines.x + state->lines.width + at) / 2));
    }
    bool is_leftward = has_order(grid->map, TW_LEFT_DOWN, TW_LEFT_UP);
    int64_t count = to > from ? (int64_t)(to - from) : 0;
    for (int64_t i = 0; i < count; i++) {
        int64_t x = (int64_t)from + (is_leftward ? count - 1 - i : i);
        int64_t y = is_diagonal(grid) ? line - x : line;
        tw_cell cell = chunk->cells[(y - chunk->area.y) * chunk->area.width + x - chunk->area.x];
        if (cell != (chunk->numbering ? TW_CELL_EMPTY : 0) &&
            (shift < 0 || tw_is_shifted(grid, x) == shift))
            state->visit(state->context, chunk, cell, tw_cell_box(grid, x, y));
    }
}

/* Where columns are staggered, those of a row that lie higher are drawn first. */
static void visit_line(const sweep *state, int64_t line)
{
    tw_cell_finder *finder = state->finder;
    const tw_map *map = finder->grid.map;
    uint32_t count = tw_index_search(&finder->index,
                                     (tw_box){state->lines.x, (double)line, state->lines.width, 1});
    bool is_leftward = has_order(map, TW_LEFT_DOWN, TW_LEFT_UP);
    int passes = finder->grid.is_staggered && map->staggers_x ? 2 : 1;
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t number = finder->index.found[is_leftward ? count - 1 - i : i];
            visit_line_of_chunk(state, finder->chunks[number], line, passes == 2 ? pass : -1);
        }
    }
}

/* One search serves all rows of a band. */
static void visit_rows(const sweep *state, tw_box band)
{
    tw_cell_finder *finder = state->finder;
    uint32_t count = tw_index_search(&finder->index, band);
    bool is_leftward = has_order(finder->grid.map, TW_LEFT_DOWN, TW_LEFT_UP);
    bool is_upward = has_order(finder->grid.map, TW_RIGHT_UP, TW_LEFT_UP);
    int64_t left = (int64_t)band.x;
    int64_t right = (int64_t)(band.x + band.width);
    int64_t height = (int64_t)band.height;
    for (int64_t line = 0; line < height; line++) {
        int64_t y = (int64_t)band.y + (is_upward ? height - 1 - line : line);
        for (uint32_t i = 0; i < count; i++) {
            const tw_chunk *chunk =
                finder->chunks[finder->index.found[is_leftward ? count - 1 - i : i]];
            tw_rect area = chunk->area;
            if (y < area.y || y - area.y >= area.height)
                continue;
            int64_t from = TW_MAX(area.x, left);
            int64_t to = TW_MIN((int64_t)area.x + area.width, right);
            tw_cell_row row = is_leftward ? (tw_cell_row){y, to - 1, from - 1, -1}
                                          : (tw_cell_row){y, from, to, 1};
            state->visit_row(state->context, chunk, &row);
        }
    }
}

/* Halving passes over the gap between two far chunks in a few steps. */
static void visit_band(const sweep *state, int64_t first, int64_t count)
{
    tw_box band = {state->lines.x, (double)first, state->lines.width, (double)count};
    if (count <= (state->goes_by_rows ? MOST_BAND_ROWS : 1)) {
        if (state->goes_by_rows)
            visit_rows(state, band);
        else
            visit_line(state, first);
    } else if (tw_index_touches(&state->finder->index, band)) {
        bool is_upward = has_order(state->finder->grid.map, TW_RIGHT_UP, TW_LEFT_UP);
        int64_t half = count / 2;
        visit_band(state, is_upward ? first + count - half : first, half);
        visit_band(state, is_upward ? first : first + half, count - half);
    }
}

static void visit_lines(sweep state)
{
    if (state.finder->index.count == 0)
        return;
    state.lines = tw_box_overlap(state.lines, state.finder->index.nodes[1]);
    if (state.lines.width > 0 && state.lines.height >= 1)
        visit_band(&state, (int64_t)state.lines.y, (int64_t)state.lines.height);
}

void tw_visit_cells_in(tw_cell_finder *finder, tw_box cells, tw_cell_visitor *visit, void *context)
{
    visit_lines((sweep){finder, cells, to_line_space(&finder->grid, cells), visit, context});
}

static tw_box whole_cover(tw_box box)
{
    double x = floor(box.x);
    double y = floor(box.y);
    return (tw_box){x, y, floor(box.x + box.width) + 1 - x, floor(box.y + box.height) + 1 - y};
}

/* `margin` is in cells. */
static void visit_near(sweep state, tw_box pixels, double margin)
{
    const tw_grid *grid = &state.finder->grid;
    const tw_affine diagonals = {{1, 1}, {-1, 1}};
    pixels = tw_box_overlap(pixels, TW_EVERYWHERE);
    tw_affine to_cells = tw_inverse(&grid->to_pixels);
    tw_affine to_lines = is_diagonal(grid) ? tw_then(&to_cells, &diagonals) : to_cells;
    state.cells = tw_box_grown(whole_cover(tw_moved_bounds(&to_cells, pixels)), margin);
    state.lines = tw_box_grown(whole_cover(tw_moved_bounds(&to_lines, pixels)), margin);
    visit_lines(state);
}

void tw_visit_cells_near(tw_cell_finder *finder, tw_box pixels, tw_cell_visitor *visit,
                         void *context)
{
    /* Room for the shift and the overlap of staggered and diagonal lines. */
    visit_near((sweep){finder, .visit = visit, context}, pixels, 2);
}

void tw_visit_rows_in(tw_cell_finder *finder, tw_box pixels, tw_row_visitor *visit, void *context)
{
    visit_near((sweep){finder, .context = context, true, visit}, pixels, 0);
}
