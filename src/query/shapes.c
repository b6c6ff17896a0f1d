/* The collision shapes of tiles and objects, where they lie in the map. */
#include "draw/pen.h"
#include "model/cells.h"
#include "query/cells.h"
#include "query/collider.h"
#include "query/position.h"

typedef struct {
    const tw_map *map;
    tw_box box;
    void (*visit)(void *user, const tw_collider *collider);
    void *user;

    /* The tile or object at hand. */
    tw_collider collider;
    const tw_layer *shapes;
} search;

/* From a shape's own pixels to its tile's. An isometric grid stands on the tile's bottom edge. */
static tw_affine tile_shape_frame(const tw_tileset *tileset, double tile_height,
                                  const tw_object *shape)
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

static void visit_shape(search *state, const tw_object *shape, tw_affine frame)
{
    tw_collider *collider = &state->collider;
    collider->shape = shape;
    collider->origin = frame.origin;
    collider->right = frame.right;
    collider->down = frame.down;
    if (!collider->object || tw_boxes_touch(tw_collider_bounds(collider), state->box))
        state->visit(state->user, collider);
}

static void visit_tile_shapes(void *user, const tw_quad *quad)
{
    search *state = user;
    tw_point right = tw_relative_to(quad->corners[0], quad->corners[1]);
    tw_point down = tw_relative_to(quad->corners[0], quad->corners[3]);
    tw_affine to_map = {{right.x / quad->source.width, right.y / quad->source.width},
                        {down.x / quad->source.height, down.y / quad->source.height},
                        quad->corners[0]};
    for (uint32_t i = 0; i < state->shapes->objects.count; i++) {
        const tw_object *shape = state->shapes->objects.items[i];
        tw_affine frame =
            tile_shape_frame(state->collider.tile.tileset, quad->source.height, shape);
        visit_shape(state, shape, tw_then(&frame, &to_map));
    }
}

/* The pen decides where a tile lies, so that shapes and pictures cannot disagree. It is given a
 * plain tile of the same size, which makes one quad even if the real one is composed or animated.
 * The tile fills `object` if there is one, and else stands in `cell`. */
static void visit_tile(const tw_pen *pen, tw_tile_ref tile, const tw_object *object, tw_box cell)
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

    search *state = pen->user;
    state->collider.tile = tile;
    state->shapes = entry->collision;
    tw_tile_ref plain_tile = {&plain, 0, tile.flags};
    if (object) {
        tw_object plain_object = *object;
        plain_object.tile = plain_tile;
        tw_draw_object(pen, &plain_object);
    } else {
        tw_draw_cell_tile(pen, plain_tile, cell, 1);
    }
}

static void visit_cell(void *context, const tw_found_cell *found)
{
    const tw_pen *pen = context;
    search *state = pen->user;
    state->collider = (tw_collider){.layer = pen->layer, .cell = found->position};
    visit_tile(pen, found->tile, NULL, found->box);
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

static bool has_tile_shapes(const tw_map *map)
{
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_tileset *tileset = map->tilesets.items[i];
        for (uint32_t j = 0; j < tileset->tiles.count; j++) {
            if (tileset->tiles.items[j]->collision)
                return true;
        }
    }
    return false;
}

static bool visit_tiles(void *context, const tw_layer *layer, tw_point offset)
{
    search *state = context;
    /* LDtk's layers have thousands of placed tiles, and no shapes. */
    if (layer->placed.count && !has_tile_shapes(state->map))
        return true;
    tw_pen pen = tw_plain_pen(state->map, layer, visit_tile_shapes, state);
    pen.to_map.origin = offset;
    pen.view = state->box;
    /* LDtk's pivot can move a tile by two further cells of its layer. */
    double reach = farthest_reach(state->map) + (layer->definition ? 2.0 * layer->cell_width : 0);
    if (layer->kind == TW_LAYER_TILES || layer->placed.count)
        tw_each_cell_near(&pen.grid, layer,
                          tw_box_grown(tw_box_relative_to(offset, state->box), reach), visit_cell,
                          &pen);
    return true;
}

/* A quick test that passes over most of a layer's objects. `box` is in the layer. */
static bool is_clear_of(const tw_map *map, const tw_object *object, tw_box box)
{
    return map->projection == TW_ORTHOGONAL && object->rotation == 0 && !object->tile.tileset &&
           !object->points.count && object->width >= 0 && object->height >= 0 &&
           !tw_boxes_touch(tw_box_grown(box, 1),
                           (tw_box){object->x - object->pivot.x * object->width,
                                    object->y - object->pivot.y * object->height, object->width,
                                    object->height});
}

static bool visit_objects(void *context, const tw_layer *layer, tw_point offset)
{
    search *state = context;
    tw_pen pen = tw_plain_pen(state->map, layer, visit_tile_shapes, state);
    pen.to_map.origin = offset;
    tw_box in_layer = tw_box_relative_to(offset, state->box);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        if (is_clear_of(state->map, object, in_layer))
            continue;
        state->collider = (tw_collider){.layer = layer, .object = object};
        if (tw_is_tile(object->tile))
            visit_tile(&pen, object->tile, object, (tw_box){0});
        else if (object->shape != TW_SHAPE_TEXT)
            visit_shape(state, object, tw_shape_frame(state->map, object, offset));
    }
    return true;
}

static void visit_layers(search state, const tw_layer *layer, tw_offset_visitor *visit_layer)
{
    state.box = tw_box_overlap(state.box, TW_EVERYWHERE);
    if (state.visit)
        tw_each_layer_within(state.map, layer, TW_BOTTOM_FIRST, visit_layer, &state);
}

void tw_each_collider(const tw_map *map, const tw_layer *layer, tw_box box,
                      void (*visit)(void *user, const tw_collider *collider), void *user)
{
    visit_layers((search){map, box, visit, user}, layer, visit_tiles);
}

void tw_each_object_collider(const tw_map *map, const tw_layer *layer, tw_box box,
                             void (*visit)(void *user, const tw_collider *collider), void *user)
{
    visit_layers((search){map, box, visit, user}, layer, visit_objects);
}

typedef struct {
    const tw_map *map;
    tw_box box;
    void (*visit)(void *user, const tw_object *object, tw_box bounds);
    void *user;
} object_search;

static tw_box object_bounds(const tw_map *map, const tw_layer *layer, const tw_object *object,
                            tw_point offset)
{
    tw_box drawn = tw_tile_object_bounds(map, layer, object);
    if (drawn.width > 0)
        return (tw_box){drawn.x + offset.x, drawn.y + offset.y, drawn.width, drawn.height};
    tw_affine frame = tw_shape_frame(map, object, offset);
    return tw_collider_bounds(
        &(tw_collider){object, .origin = frame.origin, frame.right, frame.down});
}

static bool visit_whole_objects(void *context, const tw_layer *layer, tw_point offset)
{
    const object_search *state = context;
    tw_box in_layer = tw_box_relative_to(offset, state->box);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        if (is_clear_of(state->map, object, in_layer))
            continue;
        tw_box bounds = object_bounds(state->map, layer, object, offset);
        if (tw_boxes_touch(bounds, state->box))
            state->visit(state->user, object, bounds);
    }
    return true;
}

void tw_each_object(const tw_map *map, const tw_layer *layer, tw_box box,
                    void (*visit)(void *user, const tw_object *object, tw_box bounds), void *user)
{
    object_search state = {map, tw_box_overlap(box, TW_EVERYWHERE), visit, user};
    if (visit)
        tw_each_layer_within(map, layer, TW_BOTTOM_FIRST, visit_whole_objects, &state);
}

typedef struct {
    tw_point pixel;
    tw_collider collider;
} probe;

static void try_collider(void *user, const tw_collider *collider)
{
    probe *found = user;
    if (tw_collider_holds(collider, found->pixel))
        found->collider = *collider;
}

static tw_collider collider_at(const tw_map *map, const tw_layer *layer, tw_point pixel,
                               tw_offset_visitor *visit_layer)
{
    /* A pixel on the edge between two cells belongs to the later one, however they are flipped. */
    const double nudge = 0x1p-16;
    probe found = {{pixel.x + nudge, pixel.y + nudge}};
    tw_box near = tw_box_grown((tw_box){found.pixel.x, found.pixel.y}, tw_shape_overhang(map));
    visit_layers((search){map, near, try_collider, &found}, layer, visit_layer);
    return found.collider;
}

const tw_object *tw_shape_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    return collider_at(map, layer, pixel, visit_tiles).shape;
}

const tw_object *tw_object_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    return collider_at(map, layer, pixel, visit_objects).object;
}
