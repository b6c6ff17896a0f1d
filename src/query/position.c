#include "query/position.h"

#include "base/check.h"
#include "model/cells.h"

typedef struct {
    tw_layer_order order;
    tw_offset_visitor *visit;
    void *context;
} walk;

static bool walk_layers(const walk *state, const tw_layer_list *layers, tw_point offset)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer =
            layers->items[state->order == TW_TOP_FIRST ? layers->count - 1 - i : i];
        tw_point sum = {offset.x + layer->offset.x, offset.y + layer->offset.y};
        TW_CHECK(state->visit(state->context, layer, sum) &&
                 walk_layers(state, &layer->layers, sum));
    }
    return true;
}

typedef struct {
    const tw_layer *layer;
    tw_point offset;
} placement;

static bool find_placement(void *context, const tw_layer *layer, tw_point offset)
{
    placement *wanted = context;
    if (layer == wanted->layer)
        wanted->offset = offset;
    return layer != wanted->layer;
}

tw_point tw_layer_offset(const tw_map *map, const tw_layer *layer)
{
    if (!map)
        return (tw_point){0};
    placement wanted = {layer, layer ? layer->offset : (tw_point){0}};
    walk_layers(&(walk){TW_BOTTOM_FIRST, find_placement, &wanted}, &map->layers, (tw_point){0});
    return wanted.offset;
}

void tw_each_layer_within(const tw_map *map, const tw_layer *root, tw_layer_order order,
                          tw_offset_visitor *visit, void *context)
{
    if (!map)
        return;
    tw_point offset = root ? tw_layer_offset(map, root) : (tw_point){0};
    if (!root || visit(context, root, offset))
        walk_layers(&(walk){order, visit, context}, root ? &root->layers : &map->layers, offset);
}

bool tw_is_layer_within(const tw_layer *layer, const tw_layer *root)
{
    walk search = {TW_BOTTOM_FIRST, find_placement, &(placement){layer}};
    return !root || layer == root || !walk_layers(&search, &root->layers, (tw_point){0});
}

tw_tile_ref tw_top_tile(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    for (uint32_t i = layer->placed.count; i-- > 0;) {
        const tw_placed_tile *placed = &layer->placed.items[i];
        tw_point inside = tw_relative_to((tw_point){placed->x, placed->y}, pixel);
        if (inside.x >= 0 && inside.x < layer->cell_width && inside.y >= 0 &&
            inside.y < layer->cell_height)
            return placed->tile;
    }
    tw_cell_position cell = tw_cell_at(map, layer, pixel);
    return tw_layer_tile(layer, cell.x, cell.y);
}

typedef struct {
    const tw_map *map;
    const tw_layer *root;
    tw_point pixel;
    tw_tile_ref tile;
    uint32_t value;
} probe;

static bool probe_tile(void *context, const tw_layer *layer, tw_point offset)
{
    probe *state = context;
    state->tile = tw_top_tile(state->map, layer, tw_relative_to(offset, state->pixel));
    return !tw_is_tile(state->tile);
}

tw_tile_ref tw_tile_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    probe state = {map, layer, pixel};
    tw_each_layer_within(map, layer, TW_TOP_FIRST, probe_tile, &state);
    return state.tile;
}

static bool probe_value(void *context, const tw_layer *layer, tw_point offset)
{
    probe *state = context;
    if (layer->kind != TW_LAYER_VALUES || (layer->is_fog && layer != state->root))
        return true;
    tw_cell_position cell = tw_cell_at(state->map, layer, tw_relative_to(offset, state->pixel));
    state->value = tw_layer_value(layer, cell.x, cell.y);
    return state->value == 0;
}

uint32_t tw_value_at(const tw_map *map, const tw_layer *layer, tw_point pixel)
{
    probe state = {map, layer, pixel};
    tw_each_layer_within(map, layer, TW_TOP_FIRST, probe_value, &state);
    return state.value;
}

tw_point tw_pixel_to_units(const tw_map *map, tw_point cell_size, tw_point pixel)
{
    if (!map)
        return (tw_point){0};
    return (tw_point){pixel.x * cell_size.x / TW_MAX(map->cell_width, 1),
                      (map->pixel_height - pixel.y) * cell_size.y / TW_MAX(map->cell_height, 1)};
}

tw_point tw_units_to_pixel(const tw_map *map, tw_point cell_size, tw_point units)
{
    if (!map || cell_size.x == 0 || cell_size.y == 0)
        return (tw_point){0};
    return (tw_point){units.x * TW_MAX(map->cell_width, 1) / cell_size.x,
                      map->pixel_height - units.y * TW_MAX(map->cell_height, 1) / cell_size.y};
}
