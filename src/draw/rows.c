#include "draw/rows.h"

#include <string.h>

#include "image/bitmap.h"
#include "model/geometry.h"

bool tw_reset_known_tiles(tw_arena *arena, const tw_map *map, tw_known_tile_list *known)
{
    tw_range_list ranges = map->numbering ? map->numbering->ranges : (tw_range_list){0};
    const tw_range *last = ranges.count ? &ranges.items[ranges.count - 1] : NULL;
    uint64_t count = last ? TW_MIN((uint64_t)last->first + last->count, TW_TILE_UNCHOSEN) : 0;
    known->count = 0;
    if (count == 0)
        return true;
    TW_CHECK(TW_RESERVE(arena, *known, (size_t)count));
    known->count = (uint32_t)count;
    memset(known->items, 0, known->count * sizeof *known->items);
    return true;
}

bool tw_can_draw_rows(const tw_pen *pen)
{
    return pen->layer->kind == TW_LAYER_TILES && pen->grid.map->projection == TW_ORTHOGONAL &&
           pen->grid.cell.x > 0 && pen->grid.cell.y > 0 && !tw_has_ldtk_pivot(pen->layer);
}

static tw_known_tile look_up(tw_tile_ref tile, uint64_t milliseconds)
{
    const tw_tileset *tileset = tile.tileset;
    const tw_tile *entry = tw_find_tile(tileset, tile.id);
    tw_known_tile known = {NULL, {0}, true, entry && entry->frames.count, milliseconds};
    if (!tileset || tileset->offset_x || tileset->offset_y)
        return known;
    /* A frame of another size is fitted to the size of the tile itself. */
    tw_point size = tw_tile_size(tileset, tile.id);
    const tw_image *image = tw_tile_image(tileset, tw_frame_at(tile, milliseconds), &known.source);
    if (image && tw_has_content(image) && size.x == known.source.width &&
        size.y == known.source.height)
        known.image = image;
    return known;
}

typedef struct {
    const tw_pen *pen;
    tw_known_tile_list known;
} rows;

/* NULL unless the cell shows one quad of its own size. */
static const tw_known_tile *filling_tile(const rows *state, const tw_chunk *chunk, tw_cell cell)
{
    const tw_pen *pen = state->pen;
    uint32_t id = tw_cell_tile_id(cell);
    TW_CHECK(id < state->known.count);
    tw_known_tile *known = &state->known.items[id];
    if (!known->is_known || (known->is_animated && known->milliseconds != pen->milliseconds))
        *known = look_up(tw_chunk_tile(chunk, cell), pen->milliseconds);
    int32_t width = pen->layer->cell_width;
    int32_t height = pen->layer->cell_height;
    bool fills = known->image && known->source.width == width && known->source.height == height;
    return fills && (!(cell & TW_ROTATE) || width == height) ? known : NULL;
}

/* `start` and `end` are the cell's top left and bottom right. */
static void place_corners(tw_point *corners, tw_cell cell, tw_point start, tw_point end)
{
    /* For each orientation, the corner of the cell that each corner of the source goes to. */
    static const uint8_t places[8][4] = {{0, 1, 2, 3}, {1, 2, 3, 0}, {1, 0, 3, 2}, {2, 1, 0, 3},
                                         {3, 2, 1, 0}, {0, 3, 2, 1}, {2, 3, 0, 1}, {3, 0, 1, 2}};
    const tw_point own[] = {start, {end.x, start.y}, end, {start.x, end.y}};
    const uint8_t *place = places[cell / TW_ROTATE];
    for (int i = 0; i < 4; i++)
        corners[i] = own[place[i]];
}

static void draw_row(void *context, const tw_chunk *chunk, const tw_cell_row *row)
{
    rows state = *(const rows *)context;
    const tw_pen *pen = state.pen;
    if (chunk->numbering != pen->grid.map->numbering)
        state.known.count = 0;
    tw_point origin = pen->to_map.origin;
    tw_point step = tw_move_step(&pen->to_map, pen->grid.cell);
    tw_point start = {0, origin.y + (double)row->y * step.y};
    tw_point end = {0, origin.y + (double)(row->y + 1) * step.y};
    tw_box view = pen->view;
    double view_right = view.x + view.width;
    bool is_seen = start.y < view.y + view.height && end.y > view.y;

    tw_quad quad = {.color = pen->color, pen->layer->blend, pen->layer};
    const tw_cell *cells = chunk->cells + (row->y - chunk->area.y) * chunk->area.width;
    for (int64_t x = row->first; x != row->end; x += row->step) {
        tw_cell cell = cells[x - chunk->area.x];
        if (cell == TW_CELL_EMPTY)
            continue;
        const tw_known_tile *known = filling_tile(&state, chunk, cell);
        if (!known) {
            tw_draw_cell_tile(pen, tw_chunk_tile(chunk, cell), tw_cell_box(&pen->grid, x, row->y),
                              1);
            continue;
        }
        start.x = origin.x + (double)x * step.x;
        end.x = origin.x + (double)(x + 1) * step.x;
        if (!is_seen || !(start.x < view_right && end.x > view.x))
            continue;
        quad.image = known->image;
        quad.source = tw_box_of(known->source);
        place_corners(quad.corners, cell, start, end);
        pen->draw(pen->user, &quad);
    }
}

void tw_draw_rows(const tw_pen *pen, tw_known_tile_list known, tw_cell_finder *finder, tw_box near)
{
    tw_visit_rows_near(finder, near, draw_row, &(rows){pen, known});
}
