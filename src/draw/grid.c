#include "draw/grid.h"

#include "model/walk.h"

enum {
    FRAME_BLOCK = 16
};

/* Hexagons interlock by their slopes. A staggered map is the same with no flat side. */
static void stagger(tw_grid *grid)
{
    const tw_map *map = grid->map;
    double side = map->projection == TW_HEXAGONAL ? map->hex_side : 0;
    tw_point sides = {map->staggers_x ? side : 0, map->staggers_x ? 0 : side};
    tw_point slope = {trunc((grid->cell.x - sides.x) / 2), trunc((grid->cell.y - sides.y) / 2)};
    grid->cell = (tw_point){2 * slope.x + sides.x, 2 * slope.y + sides.y};
    grid->to_pixels = map->staggers_x ? tw_scaled_at((tw_point){0}, slope.x + side, grid->cell.y)
                                      : tw_scaled_at((tw_point){0}, grid->cell.x, slope.y + side);
    grid->is_staggered = true;
}

tw_grid tw_grid_of(const tw_map *map, const tw_layer *layer)
{
    tw_point cell = {layer ? layer->cell_width : map->cell_width,
                     layer ? layer->cell_height : map->cell_height};
    tw_grid grid = {map, cell, tw_scaled_at((tw_point){0}, cell.x, cell.y)};
    if (map->projection == TW_ISOMETRIC)
        grid.to_pixels = (tw_affine){{cell.x / 2, cell.y / 2},
                                     {-cell.x / 2, cell.y / 2},
                                     {trunc(map->height * cell.x / 2), 0}};
    if (map->projection == TW_OBLIQUE)
        grid.to_pixels = (tw_affine){{cell.x, map->skew_y}, {map->skew_x, cell.y}};
    if (map->projection == TW_STAGGERED || map->projection == TW_HEXAGONAL)
        stagger(&grid);
    return grid;
}

bool tw_is_shifted(const tw_grid *grid, int64_t line)
{
    return (line % 2 != 0) != grid->map->staggers_even;
}

tw_box tw_cell_box(const tw_grid *grid, int64_t x, int64_t y)
{
    const tw_map *map = grid->map;
    tw_point start = tw_move(&grid->to_pixels, (tw_point){(double)x, (double)y});
    if (map->projection == TW_ISOMETRIC)
        start.x -= trunc(grid->cell.x / 2);
    if (map->projection == TW_OBLIQUE) /* The box stands on the cell's bottom left corner. */
        start.x += map->skew_x;
    if (grid->is_staggered && map->staggers_x && tw_is_shifted(grid, x))
        start.y += grid->cell.y / 2;
    if (grid->is_staggered && !map->staggers_x && tw_is_shifted(grid, y))
        start.x += grid->cell.x / 2;
    return (tw_box){start.x, start.y, grid->cell.x, grid->cell.y};
}

void tw_staggered_corners(const tw_grid *grid, int64_t x, int64_t y, tw_point *corners)
{
    /* The first two are a flat side, which has no length on a staggered map. */
    tw_box box = tw_cell_box(grid, x, y);
    tw_point step = {grid->to_pixels.right.x, grid->to_pixels.down.y};
    const tw_point flat_top[] = {{box.width - step.x, 0}, {step.x, 0}, {box.width, box.height / 2}};
    const tw_point flat_left[] = {{0, step.y}, {0, box.height - step.y}, {box.width / 2, 0}};
    const tw_point *half = grid->map->staggers_x ? flat_top : flat_left;
    for (int i = 0; i < 3; i++) {
        corners[i] = (tw_point){box.x + half[i].x, box.y + half[i].y};
        corners[i + 3] = (tw_point){box.x + box.width - half[i].x, box.y + box.height - half[i].y};
    }
}

/* Tiled steps by rounded half cells from a corner outside the layer, as far out as its tiles can
 * reach. The quarter of a cell that this corner lies in decides how all cells are rounded. */
tw_box tw_round_isometric_box(tw_box box, const tw_tileset *tileset)
{
    bool is_width_odd = (int32_t)box.width % 2 != 0;
    bool is_height_odd = (int32_t)box.height % 2 != 0;
    if (!is_width_odd && !is_height_odd)
        return box;
    double side =
        tileset->is_scaled_to_cell ? box.width : fmax(tileset->tile_width, tileset->tile_height);
    tw_point corner = {(box.width - side - fmax(tileset->offset_x, 0)) / box.width,
                       -fmax(tileset->offset_y, 0) / box.height};
    double column = floor(corner.y + corner.x);
    double row = floor(corner.y - corner.x);
    bool is_odd_diagonal = fmod(column + row, 2) != 0;
    bool is_left = corner.x < (column - row) / 2;
    bool is_upper = corner.y <= (column + row + 1) / 2;
    if (is_width_odd)
        box.x = floor(box.x + 0.5 * is_odd_diagonal + 0.5 * is_left);
    if (is_height_odd)
        box.y = floor(box.y + 0.5 + 0.5 * is_upper);
    return box;
}

static tw_point center_of(const tw_grid *grid, int64_t x, int64_t y)
{
    if (!grid->is_staggered)
        return tw_move(&grid->to_pixels, (tw_point){(double)x + 0.5, (double)y + 0.5});
    tw_box box = tw_cell_box(grid, x, y);
    return (tw_point){box.x + box.width / 2, box.y + box.height / 2};
}

tw_point tw_cell_center(const tw_map *map, const tw_layer *layer, int32_t x, int32_t y)
{
    if (!map)
        return (tw_point){0};
    tw_grid grid = tw_grid_of(map, layer);
    return center_of(&grid, x, y);
}

/* How many times a cell would have to grow about its middle to reach the pixel. */
static double growth_to_reach(const tw_grid *grid, int64_t x, int64_t y, tw_point pixel)
{
    bool is_x = grid->map->staggers_x;
    tw_point center = center_of(grid, x, y);
    double across = fabs(is_x ? pixel.x - center.x : pixel.y - center.y);
    double along = fabs(is_x ? pixel.y - center.y : pixel.x - center.x);
    double to_tip = (is_x ? grid->cell.x : grid->cell.y) / 2;
    double to_flank = (is_x ? grid->cell.y : grid->cell.x) / 2;
    double slope = 2 * to_tip - (is_x ? grid->to_pixels.right.x : grid->to_pixels.down.y);
    return fmax(along / to_flank, (across + slope * along / to_flank) / to_tip);
}

tw_cell_position tw_cell_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    if (!map)
        return (tw_cell_position){0};
    tw_grid grid = tw_grid_of(map, layer);
    tw_affine to_cells = tw_inverse(&grid.to_pixels);
    tw_point guess = tw_move(&to_cells, pixel);
    tw_cell_position best = {tw_floor(guess.x), tw_floor(guess.y)};

    /* On a staggered grid the guess may be one too far along each axis. */
    for (int step = 1; grid.is_staggered && step < 4; step++) {
        tw_cell_position other = {tw_floor(guess.x - (step & 1)), tw_floor(guess.y - (step >> 1))};
        if (growth_to_reach(&grid, other.x, other.y, pixel) <
            growth_to_reach(&grid, best.x, best.y, pixel))
            best = other;
    }
    return best;
}

tw_point tw_object_pixel(const tw_map *map, tw_point position)
{
    if (!map)
        return (tw_point){0};
    if ((map->projection != TW_ISOMETRIC && map->projection != TW_OBLIQUE) ||
        map->cell_width == 0 || map->cell_height == 0)
        return position;
    /* On an isometric map a cell is its height long on both axes. */
    double cell_width = map->projection == TW_ISOMETRIC ? map->cell_height : map->cell_width;
    tw_grid grid = tw_grid_of(map, NULL);
    return tw_move(&grid.to_pixels,
                   (tw_point){position.x / cell_width, position.y / map->cell_height});
}

tw_affine tw_object_plane(const tw_map *map)
{
    tw_point origin = tw_object_pixel(map, (tw_point){0, 0});
    tw_point right = tw_object_pixel(map, (tw_point){1, 0});
    tw_point down = tw_object_pixel(map, (tw_point){0, 1});
    return (tw_affine){
        {right.x - origin.x, right.y - origin.y}, {down.x - origin.x, down.y - origin.y}, origin};
}

static void add_chunk(tw_box *used, const tw_chunk *chunk, tw_cell nothing)
{
    const tw_cell *cell = chunk->cells;
    for (int32_t y = 0; y < chunk->area.height; y++) {
        for (int32_t x = 0; x < chunk->area.width; x++) {
            tw_box box = {(double)chunk->area.x + x, (double)chunk->area.y + y, 1, 1};
            if (*cell++ != nothing)
                *used = used->width > 0 ? tw_box_union(*used, box) : box;
        }
    }
}

tw_rect tw_map_cells(const tw_map *map)
{
    if (!map->is_infinite)
        return (tw_rect){0, 0, map->width, map->height};
    tw_box used = {0};
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        for (uint32_t i = 0; i < at.layer->chunks.count; i++)
            add_chunk(&used, at.layer->chunks.items[i],
                      at.layer->kind == TW_LAYER_TILES ? TW_CELL_EMPTY : 0);
    }
    if (used.width == 0)
        return (tw_rect){0, 0, 1, 1};
    double x = floor(used.x / FRAME_BLOCK) * FRAME_BLOCK;
    double y = floor(used.y / FRAME_BLOCK) * FRAME_BLOCK;
    return (tw_rect){tw_floor(x), tw_floor(y),
                     tw_floor(ceil((used.x + used.width) / FRAME_BLOCK) * FRAME_BLOCK - x),
                     tw_floor(ceil((used.y + used.height) / FRAME_BLOCK) * FRAME_BLOCK - y)};
}

/* Two lines on each side cover both the shifted and the plain ones. */
static tw_box staggered_bounds(const tw_grid *grid, tw_rect cells)
{
    int64_t right = (int64_t)cells.x + cells.width - 1;
    int64_t bottom = (int64_t)cells.y + cells.height - 1;
    tw_box bounds =
        tw_box_union(tw_cell_box(grid, cells.x, cells.y), tw_cell_box(grid, right, bottom));
    int64_t step_x = grid->map->staggers_x && cells.width > 1;
    int64_t step_y = !grid->map->staggers_x && cells.height > 1;
    bounds = tw_box_union(bounds, tw_cell_box(grid, cells.x + step_x, cells.y + step_y));
    return tw_box_union(bounds, tw_cell_box(grid, right - step_x, bottom - step_y));
}

tw_box tw_map_bounds(const tw_map *map)
{
    if (!map)
        return (tw_box){0};
    tw_grid grid = tw_grid_of(map, NULL);
    tw_rect cells = tw_map_cells(map);
    if (grid.is_staggered)
        return staggered_bounds(&grid, cells);
    tw_box bounds = tw_moved_bounds(&grid.to_pixels, tw_box_of(cells));

    /* A map may end within its last cells. */
    if (map->projection == TW_ORTHOGONAL && !map->is_infinite &&
        map->pixel_width > bounds.width - grid.cell.x && map->pixel_width <= bounds.width &&
        map->pixel_height > bounds.height - grid.cell.y && map->pixel_height <= bounds.height)
        return (tw_box){0, 0, map->pixel_width, map->pixel_height};
    return bounds;
}
