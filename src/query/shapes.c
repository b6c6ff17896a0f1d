/* The collision shapes of tiles, where they lie in the map. */
#include "base/check.h"
#include "draw/pen.h"
#include "query/position.h"

typedef struct {
    const tw_map *map;
    tw_box box;
    void (*visit)(void *user, const tw_collider *collider);
    void *user;

    /* The tile at hand. */
    tw_tile_ref tile;
    const tw_layer *shapes;
} sweep;

/* From a shape's own pixels to its tile's. An isometric grid stands on the tile's bottom edge. */
static tw_affine shape_frame(const tw_tileset *tileset, double tile_height, const tw_object *shape)
{
    tw_affine grid = tw_scaled_at((tw_point){0}, 1, 1);
    if (tileset->is_grid_isometric) {
        double width = tileset->grid_width ? tileset->grid_width : tileset->tile_width;
        double height = tileset->grid_height ? tileset->grid_height : tileset->tile_height;
        double slant = width / fmax(height, 1) / 2;
        grid = (tw_affine){{slant, 0.5}, {-slant, 0.5}, {width / 2, tile_height - height}};
    }
    tw_affine turn = tw_turned_at(tw_move(&grid, (tw_point){shape->x, shape->y}), shape->rotation);
    grid.origin = (tw_point){0};
    return tw_then(&grid, &turn);
}

static void visit_shapes(void *user, const tw_quad *quad)
{
    const sweep *state = user;
    tw_point right = tw_relative_to(quad->corners[0], quad->corners[1]);
    tw_point down = tw_relative_to(quad->corners[0], quad->corners[3]);
    tw_affine to_map = {{right.x / quad->source.width, right.y / quad->source.width},
                        {down.x / quad->source.height, down.y / quad->source.height},
                        quad->corners[0]};
    for (uint32_t i = 0; i < state->shapes->objects.count; i++) {
        const tw_object *shape = state->shapes->objects.items[i];
        tw_affine frame = shape_frame(state->tile.tileset, quad->source.height, shape);
        frame = tw_then(&frame, &to_map);
        tw_collider collider = {shape,        quad->layer, state->tile,
                                frame.origin, frame.right, frame.down};
        state->visit(state->user, &collider);
    }
}

/* The pen decides where the tile lies, so that shapes and pictures cannot disagree. It is given a
 * plain tile of the same size, which makes one quad even if the real one is composed or animated.
 */
static void visit_tile(const tw_pen *pen, tw_tile_ref tile, tw_box cell)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    if (!entry || !entry->collision)
        return;
    tw_point size = tw_tile_size(tile.tileset, tile.id);
    tw_image blank = {0};
    tw_tileset plain = *tile.tileset;
    plain.image = &blank;
    plain.tile_width = size.x > 0 ? (int32_t)size.x : plain.tile_width;
    plain.tile_height = size.y > 0 ? (int32_t)size.y : plain.tile_height;
    plain.columns = 1;
    plain.tile_count = 1;
    plain.tiles_by_id.count = 0;

    sweep *state = pen->user;
    state->tile = tile;
    state->shapes = entry->collision;
    tw_draw_cell_tile(pen, (tw_tile_ref){&plain, 0, tile.flags}, cell, 1);
}

/* How far a tile may lie outside its cell. */
static double farthest_reach(const tw_map *map)
{
    double reach = 0;
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_tileset *tileset = map->tilesets.items[i];
        reach =
            fmax(reach, fmax(tileset->tile_width, tileset->tile_height) +
                            fmax(fabs((double)tileset->offset_x), fabs((double)tileset->offset_y)));
    }
    return reach;
}

static void visit_chunk(const tw_pen *pen, const tw_chunk *chunk, tw_box cells)
{
    tw_box shared = tw_box_overlap(tw_box_of(chunk->area), cells);
    for (int32_t y = tw_floor(shared.y); shared.width > 0 && y < shared.y + shared.height; y++) {
        const tw_cell *row = chunk->cells + ((int64_t)y - chunk->area.y) * chunk->area.width;
        for (int32_t x = tw_floor(shared.x); x < shared.x + shared.width; x++)
            visit_tile(pen, tw_chunk_tile(chunk, row[x - chunk->area.x]),
                       tw_cell_box(&pen->grid, x, y));
    }
}

static bool visit_layer(void *context, const tw_layer *layer, tw_point offset)
{
    sweep *state = context;
    tw_pen pen = tw_plain_pen(state->map, layer, visit_shapes, state);
    pen.to_map.origin = offset;
    pen.view = state->box;

    tw_box near = tw_box_grown(state->box, farthest_reach(state->map));
    near.x -= offset.x;
    near.y -= offset.y;
    tw_affine to_cells = tw_inverse(&pen.grid.to_pixels);
    tw_box cells = tw_box_grown(tw_moved_bounds(&to_cells, near), 1);
    for (uint32_t i = 0; layer->kind == TW_LAYER_TILES && i < layer->chunks.count; i++)
        visit_chunk(&pen, layer->chunks.items[i], cells);
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *placed = &layer->placed.items[i];
        visit_tile(&pen, placed->tile,
                   (tw_box){placed->x, placed->y, pen.grid.cell.x, pen.grid.cell.y});
    }
    return true;
}

void tw_each_collider(const tw_map *map, const tw_layer *layer, tw_box box,
                      void (*visit)(void *user, const tw_collider *collider), void *user)
{
    sweep state = {map, tw_box_overlap(box, tw_box_grown((tw_box){0}, 0x1p50)), visit, user};
    if (visit)
        tw_each_layer_within(map, layer, TW_BOTTOM_FIRST, visit_layer, &state);
}

static bool polygon_holds(const tw_point_list *points, tw_point at)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < points->count; i++) {
        tw_point a = points->items[i];
        tw_point b = points->items[(i + 1) % points->count];
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

static bool shape_holds(const tw_object *shape, tw_point at)
{
    if (shape->shape == TW_SHAPE_POLYGON)
        return polygon_holds(&shape->points, at);
    tw_box box = tw_object_box(shape);
    TW_CHECK(at.x >= box.x && at.x < box.x + box.width && at.y >= box.y &&
             at.y < box.y + box.height);
    tw_point half = {box.width / 2, box.height / 2};
    tw_point out = {fabs(at.x - box.x - half.x), fabs(at.y - box.y - half.y)};
    if (shape->shape == TW_SHAPE_ELLIPSE)
        return hypot(out.x / half.x, out.y / half.y) <= 1;
    double radius = fmin(half.x, half.y);
    if (shape->shape == TW_SHAPE_CAPSULE)
        return hypot(fmax(out.x - half.x + radius, 0), fmax(out.y - half.y + radius, 0)) <= radius;
    return shape->shape == TW_SHAPE_RECTANGLE;
}

typedef struct {
    tw_point pixel;
    const tw_object *shape;
} hit;

static void try_collider(void *user, const tw_collider *collider)
{
    hit *found = user;
    tw_affine to_shape =
        tw_inverse(&(tw_affine){collider->right, collider->down, collider->origin});
    if (shape_holds(collider->shape, tw_move(&to_shape, found->pixel)))
        found->shape = collider->shape;
}

const tw_object *tw_shape_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    /* A pixel on the edge between two cells belongs to the later one, however they are flipped. */
    const double nudge = 0x1p-16;
    hit found = {{pixel.x + nudge, pixel.y + nudge}};
    double overhang = map ? fmax(map->cell_width, map->cell_height) : 0;
    tw_box near = tw_box_grown((tw_box){found.pixel.x, found.pixel.y}, overhang);
    tw_each_collider(map, layer, near, try_collider, &found);
    return found.shape;
}
