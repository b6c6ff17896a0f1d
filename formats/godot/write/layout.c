/* Where Godot has cells and pictures, and what puts them where the model has them. */
#include "draw/pen.h"
#include "godot/read/tiles.h"
#include "godot/write/tile_plan.h"
#include "model/geometry.h"
#include "model/tileset.h"

enum {
    STACKED_OFFSET = 1,
    DIAMOND_DOWN = 5
};

/* The lines of Godot's hexagons are three quarters of a tile apart, so the tile is made as long as
 * that takes. If that is no whole number, half-offset squares have the same places and neighbours.
 */
tw_godot_tile_grid tw_godot_grid_for(const tw_map *map, const tw_layer *layer)
{
    tw_grid cells = tw_grid_of(map, layer);
    tw_godot_tile_grid grid = {TW_GODOT_SQUARE, .width = tw_nearest_pixel(fmax(cells.cell.x, 1)),
                               .height = tw_nearest_pixel(fmax(cells.cell.y, 1))};
    if (map->projection == TW_ISOMETRIC) {
        grid.shape = TW_GODOT_ISOMETRIC;
        grid.layout = DIAMOND_DOWN;
    }
    if (!cells.is_staggered)
        return grid;
    grid.layout = map->staggers_even ? STACKED_OFFSET : 0;
    grid.offset_axis = map->staggers_x;
    int32_t *length = map->staggers_x ? &grid.width : &grid.height;
    int32_t step = tw_nearest_pixel(
        fmax(map->staggers_x ? cells.to_pixels.right.x : cells.to_pixels.down.y, 1));
    if (2 * step == *length) {
        grid.shape = TW_GODOT_ISOMETRIC;
    } else if (step < *length && step % 3 == 0) {
        grid.shape = TW_GODOT_HEXAGON;
        *length = step / 3 * 4;
    } else {
        grid.shape = TW_GODOT_HALF_OFFSET_SQUARE;
        *length = step;
    }
    return grid;
}

tw_point tw_godot_layer_origin(const tw_map *map, const tw_layer *layer)
{
    tw_grid cells = tw_grid_of(map, layer);
    tw_godot_tile_grid grid = tw_godot_grid_for(map, layer);
    /* Godot has the first cell that is not shifted at the node's origin. */
    tw_box box = tw_cell_box(&cells, 0, 0);
    if (cells.is_staggered)
        box.x = box.y = 0;
    return (tw_point){box.x + (box.width - grid.width) / 2, box.y + (box.height - grid.height) / 2};
}

bool tw_godot_lacks_turn(const tw_map *map, uint32_t flags)
{
    return map->projection == TW_HEXAGONAL && !(flags & TW_ROTATE) != !(flags & TW_TURN_120);
}

uint32_t tw_godot_flips_for(const tw_map *map, uint32_t flags)
{
    if (map->projection == TW_HEXAGONAL) {
        bool is_half_turn = flags & TW_ROTATE && flags & TW_TURN_120;
        flags = (flags ^ (is_half_turn ? TW_FLIP_H | TW_FLIP_V : 0)) & ~TW_ROTATE;
    }
    uint32_t flips = 0;
    while (tw_godot_orientation(flips) != (flags & TW_ORIENTATION_BITS))
        flips++;
    return flips;
}

tw_point tw_godot_shown_size(const tw_godot_planned_tile *tile)
{
    const tw_godot_member *member = tile->member;
    return member->tileset->is_scaled_to_cell
               ? (tw_point){member->set->layer.cell_width, member->set->layer.cell_height}
               : tw_tile_size(member->tileset, tile->id);
}

static void take_frame(void *user, const tw_quad *quad)
{
    const tw_point *at = quad->corners;
    tw_box from = quad->source;
    *(tw_affine *)user =
        (tw_affine){{(at[1].x - at[0].x) / from.width, (at[1].y - at[0].y) / from.width},
                    {(at[3].x - at[0].x) / from.height, (at[3].y - at[0].y) / from.height},
                    at[0]};
}

/* The pen decides, so that Godot's picture and ours cannot disagree. */
tw_affine tw_godot_tile_to_cell(const tw_godot_planned_tile *tile, uint32_t flips)
{
    const tw_godot_set_plan *set = tile->member->set;
    tw_affine frame = {{0}};
    tw_pen pen = tw_plain_pen(&set->map, &set->layer, take_frame, &frame);
    tw_point cell = pen.grid.cell;
    /* Godot does not round each cell of an isometric map to whole pixels. */
    pen.grid.map = tile->turn ? &set->map : TW_DEFAULTS(tw_map);
    tw_tileset plain = *tile->member->tileset;
    tw_point size = tw_tile_size(&plain, tile->id);
    plain.image = &(tw_image){0};
    plain.tile_width = (int32_t)size.x;
    plain.tile_height = (int32_t)size.y;
    tw_tileset_set_grid(&plain, 1, 1);
    plain.margin = 0;
    plain.tiles_by_id.count = 0; /* So it makes one quad of that size, even if it is animated. */
    tw_draw_cell_tile(&pen, (tw_tile_ref){&plain, 0, tile->turn | tw_godot_orientation(flips)},
                      (tw_box){-cell.x / 2, -cell.y / 2, cell.x, cell.y}, 1);
    return frame;
}

tw_point tw_godot_texture_origin(const tw_godot_planned_tile *tile, uint32_t flips)
{
    tw_affine frame = tw_godot_tile_to_cell(tile, flips);
    tw_affine flipped = tw_godot_flip_transform(flips);
    tw_point size = tw_tile_size(tile->member->tileset, tile->id);
    tw_point middle = tw_move(&frame, (tw_point){size.x / 2, size.y / 2});
    tw_point more =
        tw_move_step(&flipped, (tw_point){tile->padding_x / 2.0, tile->padding_y / 2.0});
    /* Scaling leaves errors in the last digits. */
    return (tw_point){round((middle.x + more.x) * -1024) / 1024,
                      round((middle.y + more.y) * -1024) / 1024};
}

/* Up to 4.4 a cell's flags leave the origin as it is, and later they flip it. */
bool tw_godot_flips_in_place(const tw_godot_planned_tile *tile, uint32_t flips)
{
    tw_point origin = tw_godot_texture_origin(tile, 0);
    tw_affine flipped = tw_godot_flip_transform(flips);
    return tw_is_same_point(origin, tw_move_step(&flipped, origin)) &&
           tw_is_same_point(origin, tw_godot_texture_origin(tile, flips));
}
