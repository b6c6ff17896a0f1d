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

static bool has_plain_grid(const tw_pen *pen)
{
    return pen->grid.map->projection == TW_ORTHOGONAL && pen->grid.cell.x > 0 &&
           pen->grid.cell.y > 0 && !tw_has_ldtk_pivot(pen->layer);
}

bool tw_can_draw_rows(const tw_pen *pen)
{
    return pen->layer->kind == TW_LAYER_TILES && has_plain_grid(pen);
}

static tw_known_tile look_up(tw_tile_ref tile, uint64_t milliseconds)
{
    const tw_tileset *tileset = tile.tileset;
    const tw_tile *entry = tw_find_tile(tileset, tile.id);
    tw_known_tile known = {NULL, {0}, true, !entry || !entry->frames.count, milliseconds};
    if (!tileset || tileset->offset_x || tileset->offset_y)
        return known;
    /* A frame of another size is fitted to the size of the tile itself. */
    tw_point size = tw_tile_size(tileset, tile.id);
    tw_rect source;
    known.image = tw_tile_image(tileset, tw_frame_at(tile, milliseconds), &source);
    if (known.image && tw_has_content(known.image) && size.x == source.width &&
        size.y == source.height)
        known.source = source;
    return known;
}

typedef struct {
    const tw_pen *pen;
    tw_known_tile_list known;
    tw_point step; /* The size of a cell in the map. */
    tw_point view_end;
    tw_cell turned; /* TW_ROTATE if a turned tile does not fill a cell. */
    tw_quad quad;   /* With all that the layer's quads share. */
} rows;

/* NULL unless the cell shows one quad of its own size. */
static const tw_known_tile *filling_tile(const rows *state, const tw_chunk *chunk, tw_cell cell)
{
    const tw_pen *pen = state->pen;
    tw_known_tile *known = &state->known.items[tw_cell_tile_id(cell)];
    if (!known->is_still && (!known->is_known || known->milliseconds != pen->milliseconds))
        *known = look_up(tw_chunk_tile(chunk, cell), pen->milliseconds);
    bool fills = known->source.width == pen->layer->cell_width &&
                 known->source.height == pen->layer->cell_height && !(cell & state->turned);
    return fills ? known : NULL;
}

/* `start` and `end` are the cell's top left and bottom right. */
static void place_corners(tw_point *corners, tw_cell cell, tw_point start, tw_point end)
{
    /* For each orientation, the corner of the source that goes to each corner of the cell. */
    static const uint8_t sources[8][4] = {{0, 1, 2, 3}, {3, 0, 1, 2}, {1, 0, 3, 2}, {2, 1, 0, 3},
                                          {3, 2, 1, 0}, {0, 3, 2, 1}, {2, 3, 0, 1}, {1, 2, 3, 0}};
    const uint8_t *source = sources[cell / TW_ROTATE];
    corners[source[0]] = start;
    corners[source[1]] = (tw_point){end.x, start.y};
    corners[source[2]] = end;
    corners[source[3]] = (tw_point){start.x, end.y};
}

static void draw_row(void *context, const tw_chunk *chunk, const tw_cell_row *row)
{
    rows *state = context;
    const tw_pen *pen = state->pen;
    uint32_t known_ids = chunk->numbering == pen->grid.map->numbering ? state->known.count : 0;
    tw_point start = {0, pen->to_map.origin.y + (double)row->y * state->step.y};
    tw_point end = {0, pen->to_map.origin.y + (double)(row->y + 1) * state->step.y};
    bool is_seen = start.y < state->view_end.y && end.y > pen->view.y;

    const tw_cell *cells = chunk->cells + (row->y - chunk->area.y) * chunk->area.width;
    int64_t left = chunk->area.x;
    for (int64_t x = row->first; x != row->end; x += row->step) {
        tw_cell cell = cells[x - left];
        if (cell == TW_CELL_EMPTY)
            continue;
        const tw_known_tile *known =
            tw_cell_tile_id(cell) < known_ids ? filling_tile(state, chunk, cell) : NULL;
        if (!known) {
            tw_draw_cell_tile(pen, tw_chunk_tile(chunk, cell), tw_cell_box(&pen->grid, x, row->y),
                              1);
            continue;
        }
        start.x = pen->to_map.origin.x + (double)x * state->step.x;
        end.x = pen->to_map.origin.x + (double)(x + 1) * state->step.x;
        if (is_seen && start.x < state->view_end.x && end.x > pen->view.x) {
            state->quad.image = known->image;
            state->quad.source = tw_box_of(known->source);
            place_corners(state->quad.corners, cell, start, end);
            pen->draw(pen->user, &state->quad);
        }
    }
}

/* Whether no tile can stick out of its cell, however it is turned. */
static bool keeps_within_cells(const tw_map *map, const tw_layer *layer)
{
    TW_CHECK(layer->cell_width == layer->cell_height);
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_tileset *tileset = map->tilesets.items[i];
        TW_CHECK(tileset->image && !tileset->offset_x && !tileset->offset_y &&
                 tileset->tile_width == layer->cell_width &&
                 tileset->tile_height == layer->cell_height);
    }
    return true;
}

void tw_draw_rows(const tw_pen *pen, tw_known_tile_list known, tw_cell_finder *finder, tw_box seen,
                  tw_box near)
{
    const tw_layer *layer = pen->layer;
    rows state = {pen,
                  known,
                  tw_move_step(&pen->to_map, pen->grid.cell),
                  {pen->view.x + pen->view.width, pen->view.y + pen->view.height},
                  layer->cell_width == layer->cell_height ? 0 : TW_ROTATE,
                  {.color = pen->color, layer->blend, layer}};
    tw_visit_rows_in(finder, keeps_within_cells(pen->grid.map, layer) ? seen : near, draw_row,
                     &state);
}

/* The image of a still tile that is one quad of its cell's size, else NULL. */
static const tw_image *filling_image(const tw_layer *layer, tw_tile_ref tile, tw_rect *source)
{
    TW_CHECK(tile.tileset && !tile.tileset->offset_x && !tile.tileset->offset_y);
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    const tw_image *image = tw_tile_image(tile.tileset, tile.id, source);
    TW_CHECK(image && tw_has_content(image) && !(entry && entry->frames.count));
    TW_CHECK(source->width == layer->cell_width && source->height == layer->cell_height);
    return source->width == source->height || !(tile.flags & TW_ROTATE) ? image : NULL;
}

void tw_draw_placed_tiles(const tw_pen *pen, const uint32_t *numbers, uint32_t count)
{
    const tw_layer *layer = pen->layer;
    bool is_plain = has_plain_grid(pen);
    tw_point size = tw_move_step(&pen->to_map, pen->grid.cell);
    tw_quad quad = {.blend = layer->blend, layer};
    for (uint32_t i = 0; i < count && numbers[i] < layer->placed.count; i++) {
        const tw_placed_tile *placed = &layer->placed.items[numbers[i]];
        tw_rect source;
        quad.image = is_plain ? filling_image(layer, placed->tile, &source) : NULL;
        if (!quad.image) {
            tw_draw_placed_tile(pen, placed);
            continue;
        }
        tw_point start = tw_move(&pen->to_map, (tw_point){placed->x, placed->y});
        if (!tw_boxes_overlap((tw_box){start.x, start.y, size.x, size.y}, pen->view))
            continue;
        quad.source = tw_box_of(source);
        quad.color = tw_faded(pen->color, placed->alpha);
        place_corners(quad.corners, placed->tile.flags, start,
                      (tw_point){start.x + size.x, start.y + size.y});
        pen->draw(pen->user, &quad);
    }
}
