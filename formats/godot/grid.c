#include "godot/grid.h"

#include "model/geometry.h"

/* The values of tile_layout. */
enum {
    STACKED,
    STACKED_OFFSET,
    STAIRS_RIGHT,
    STAIRS_DOWN,
    DIAMOND_RIGHT,
    DIAMOND_DOWN
};

/* Those of Godot 3's mode, cell_half_offset and cell_tile_origin. */
enum {
    MODE_ISOMETRIC = 1,
    MODE_CUSTOM = 2,
    HALF_OFFSET_Y = 1,
    HALF_OFFSET_NONE = 2,
    HALF_OFFSET_NEGATIVE_X = 3,
    HALF_OFFSET_NEGATIVE_Y = 4,
    ORIGIN_CENTER = 1,
    ORIGIN_BOTTOM_LEFT = 2
};

tw_godot_grid tw_godot_square_grid(tw_point cell)
{
    cell = (tw_point){fmax(cell.x, 1), fmax(cell.y, 1)};
    return (tw_godot_grid){TW_ORTHOGONAL,
                           {round(cell.x), round(cell.y)},
                           .is_custom = tw_has_fraction(cell),
                           .to_pixels =
                               tw_scaled_at((tw_point){cell.x / 2, cell.y / 2}, cell.x, cell.y)};
}

static void make_diamonds(tw_godot_grid *grid)
{
    grid->projection = TW_ISOMETRIC;
    grid->to_pixels.right = (tw_point){grid->cell.x / 2, grid->cell.y / 2};
    grid->to_pixels.down = (tw_point){-grid->cell.x / 2, grid->cell.y / 2};
}

/* `side` is the part of a cell that does not interlock with the next line. */
static void stagger(tw_godot_grid *grid, double side, bool staggers_x, bool staggers_even)
{
    grid->projection = side > 0 ? TW_HEXAGONAL : TW_STAGGERED;
    grid->hex_side = (int32_t)(side * (staggers_x ? grid->cell.x : grid->cell.y));
    grid->staggers_x = staggers_x;
    grid->staggers_even = staggers_even;
    double half = staggers_even ? -0.5 : 0.5;
    tw_affine *steps = &grid->to_pixels;
    grid->odd_shift = tw_move_step(steps, staggers_x ? (tw_point){0, half} : (tw_point){half, 0});
    *(staggers_x ? &steps->right.x : &steps->down.y) *= (1 + side) / 2;
}

tw_godot_grid tw_godot_grid_4(const tw_godot_value *tile_set)
{
    tw_godot_grid grid =
        tw_godot_square_grid(tw_godot_point(tile_set, "tile_size", (tw_point){16, 16}));
    int32_t shape = tw_godot_int(tile_set, "tile_shape", TW_GODOT_SQUARE);
    int32_t layout = tw_godot_int(tile_set, "tile_layout", STACKED);
    if (shape == TW_GODOT_ISOMETRIC && layout == DIAMOND_DOWN) {
        make_diamonds(&grid);
    } else if (shape >= TW_GODOT_ISOMETRIC && shape <= TW_GODOT_HEXAGON) {
        double side = shape == TW_GODOT_ISOMETRIC ? 0 : shape == TW_GODOT_HEXAGON ? 0.5 : 1;
        stagger(&grid, side, tw_godot_flag(tile_set, "tile_offset_axis", false),
                layout == STACKED_OFFSET);
        /* Here the even lines move on, where in Godot 3 the odd ones move back. */
        if (layout == STACKED_OFFSET) {
            grid.to_pixels.origin.x -= grid.odd_shift.x;
            grid.to_pixels.origin.y -= grid.odd_shift.y;
        }
        grid.layout = layout >= STAIRS_RIGHT && layout <= DIAMOND_DOWN ? layout : STACKED;
    }
    return grid;
}

static void place_pictures(tw_godot_grid *grid, const tw_godot_value *tile_map)
{
    int32_t origin = tw_godot_int(tile_map, "cell_tile_origin", 0);
    /* Only 3.0 writes a value that is the default. There the origin always moves the picture. */
    bool is_3_0 = !tw_godot_flag(tile_map, "cell_clip_uv", true);
    if (tw_godot_flag(tile_map, "centered_textures", false))
        return;
    grid->has_old_flips = is_3_0 || tw_godot_flag(tile_map, "compatibility_mode", false);
    grid->anchor = TW_GODOT_FROM_TOP_LEFT;
    if (grid->has_old_flips && origin == ORIGIN_CENTER)
        grid->anchor = is_3_0 ? TW_GODOT_CENTERED_3_0 : TW_GODOT_FROM_CENTER;
    if (grid->has_old_flips && origin == ORIGIN_BOTTOM_LEFT)
        grid->anchor = TW_GODOT_FROM_BOTTOM_LEFT;
}

tw_godot_grid tw_godot_grid_3(const tw_godot_value *tile_map)
{
    tw_godot_grid grid =
        tw_godot_square_grid(tw_godot_point(tile_map, "cell_size", (tw_point){64, 64}));
    int32_t mode = tw_godot_int(tile_map, "mode", 0);
    int32_t half = tw_godot_int(tile_map, "cell_half_offset", HALF_OFFSET_NONE);
    if (mode == MODE_ISOMETRIC) {
        make_diamonds(&grid);
        grid.to_pixels.origin.x = 0;
    } else if (mode == MODE_CUSTOM) {
        const tw_godot_value *stated = tw_godot_get(tile_map, "cell_custom_transform");
        tw_affine custom =
            stated ? tw_godot_transform(stated) : tw_scaled_at((tw_point){0}, 64, 64);
        grid.to_pixels.origin.x += fmin(0, fmin(custom.right.x, custom.down.x));
        grid.to_pixels.origin.y += fmin(0, fmin(custom.right.y, custom.down.y));
        grid.to_pixels.right = custom.right;
        grid.to_pixels.down = custom.down;
        grid.is_custom = true;
    }
    if (half != HALF_OFFSET_NONE) {
        grid.is_custom |= mode == MODE_ISOMETRIC;
        stagger(&grid, 1, half == HALF_OFFSET_Y || half == HALF_OFFSET_NEGATIVE_Y,
                half >= HALF_OFFSET_NEGATIVE_X);
    }
    place_pictures(&grid, tile_map);
    return grid;
}

tw_cell_position tw_godot_renumber(const tw_godot_grid *grid, int32_t x, int32_t y)
{
    /* What x and y add to the half cells along a line, and to the line. For rows, then columns. */
    static const int8_t factors[2][4][4] = {
        {{2, 1, 0, 1}, {1, 0, 1, 2}, {1, 1, -1, 1}, {1, -1, 1, 1}},
        {{0, 1, 2, 1}, {1, 2, 1, 0}, {-1, 1, 1, 1}, {1, 1, 1, -1}},
    };
    if (grid->layout == STACKED)
        return (tw_cell_position){x, y};
    const int8_t *by = factors[grid->staggers_x][grid->layout - STAIRS_RIGHT];
    int32_t along = (int32_t)tw_divide_down(by[0] * x + by[1] * y, 2);
    int32_t line = by[2] * x + by[3] * y;
    return grid->staggers_x ? (tw_cell_position){line, along} : (tw_cell_position){along, line};
}

tw_point tw_godot_cell_center(const tw_godot_grid *grid, tw_cell_position cell)
{
    tw_point center = tw_move(&grid->to_pixels, (tw_point){cell.x, cell.y});
    if ((grid->staggers_x ? cell.x : cell.y) % 2 == 0)
        return center;
    return (tw_point){center.x + grid->odd_shift.x, center.y + grid->odd_shift.y};
}
