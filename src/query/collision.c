#include "query/collision.h"

#include "base/system.h"
#include "base/text.h"
#include "brush/choose.h"
#include "model/cells.h"
#include "query/position.h"

#define TYPE_PROPERTY "collision_type"

typedef struct {
    const tw_project *project;
    const tw_map *map;
    tw_point pixel;
    tw_collision result;

    /* On the layer at hand. */
    const tw_layer *layer;
    tw_cell_position cell;
    const tw_brush *brush;
} probe;

static uint32_t content_at(const probe *state, int64_t x, int64_t y)
{
    if (!tw_bounds_have(tw_layer_bounds(state->map, state->layer), x, y))
        return TW_OUTSIDE;
    for (uint32_t i = state->layer->chunks.count; i-- > 0;) {
        const tw_chunk *chunk = state->layer->chunks.items[i];
        if (tw_bounds_have(tw_bounds_of(chunk->area), x, y))
            return tw_cell_content(*tw_chunk_cell(chunk, x, y));
    }
    return TW_EMPTY_CELL;
}

static const tw_brush *brush_with_id(const tw_project *project, uint32_t id)
{
    for (uint32_t i = 0; i < project->brushes.count; i++) {
        if (project->brushes.items[i]->id == id)
            return project->brushes.items[i];
    }
    return NULL;
}

/* The name of the value, if the property is a name or the index of one. */
static const char *value_name(const tw_project *project, const tw_property *property)
{
    const tw_enum *type = *property->type_name ? tw_find_enum(project, property->type_name) : NULL;
    uint64_t index = (uint64_t)tw_as_int(property, -1);
    return type && index < type->values.count ? type->values.items[index]->name
                                              : tw_as_string(property, "");
}

static tw_collision type_in(const tw_project *project, const tw_property *property)
{
    static const char *const names[] = {"passable", "block", "wall", "fence", "overlay"};
    const char *name = property ? value_name(project, property) : "";
    for (size_t i = 0; i < TW_COUNT_OF(names); i++) {
        if (strcasecmp(name, names[i]) == 0)
            return (tw_collision)i;
    }
    uint64_t number = (uint64_t)tw_as_int(property, 0);
    return number < TW_COUNT_OF(names) ? (tw_collision)number : TW_COLLISION_PASSABLE;
}

static tw_collision type_of(const tw_project *project, tw_tile_ref tile, const tw_brush *brush)
{
    const tw_property *property = tw_tile_property(project, tile, TYPE_PROPERTY);
    if (!property && brush)
        property = tw_find_property(&brush->properties, TYPE_PROPERTY);
    return type_in(project, property);
}

bool tw_is_ground(const tw_layer *layer)
{
    return layer->kind == TW_LAYER_TILES && tw_equal(layer->class_name, "Ground");
}

tw_collision tw_own_collision(const tw_project *project, tw_tile_ref tile, tw_cell cell)
{
    return type_of(project, tile, brush_with_id(project, tw_cell_content(cell)));
}

/* A tile that no brush placed continues into the same tile. */
static bool continues(const probe *state, int dx, int dy)
{
    int64_t x = (int64_t)state->cell.x + dx;
    int64_t y = (int64_t)state->cell.y + dy;
    uint32_t content = content_at(state, x, y);
    if (dx == 0 && dy == 0)
        return true;
    if (state->brush)
        return tw_brush_joins(state->brush, content);
    TW_CHECK(content != TW_OUTSIDE);
    tw_tile_ref own = tw_layer_tile(state->layer, state->cell.x, state->cell.y);
    tw_tile_ref other = tw_layer_tile(state->layer, (int32_t)x, (int32_t)y);
    return own.tileset == other.tileset && own.id == other.id;
}

/* -1 in the first quarter of a cell, 1 in the last, and 0 between. */
static int outer_quarter(double from_middle, int32_t length)
{
    return (from_middle >= length / 4.0) - (from_middle < -length / 4.0);
}

static bool is_solid(const probe *state, tw_collision type, tw_point pixel)
{
    tw_point middle = tw_cell_center(state->map, state->layer, state->cell.x, state->cell.y);
    int dx = outer_quarter(pixel.x - middle.x, state->layer->cell_width);
    int dy = outer_quarter(pixel.y - middle.y, state->layer->cell_height);
    if (type == TW_COLLISION_WALL)
        return !(continues(state, dx, 0) && continues(state, 0, dy) && continues(state, dx, dy));
    return type == TW_COLLISION_FENCE ? continues(state, dx, 0) : type == TW_COLLISION_BLOCK;
}

static bool probe_layer(void *context, const tw_layer *layer, tw_point offset)
{
    probe *state = context;
    if (!tw_is_ground(layer))
        return true;
    tw_point pixel = tw_relative_to(offset, state->pixel);
    state->layer = layer;
    state->cell = tw_cell_at(state->map, layer, pixel);
    state->brush = brush_with_id(state->project, content_at(state, state->cell.x, state->cell.y));
    tw_tile_ref tile = tw_top_tile(state->map, layer, pixel);
    if (!state->brush && !tw_is_tile(tile))
        return true;

    tw_collision type = type_of(state->project, tile, state->brush);
    if (is_solid(state, type, pixel))
        state->result = type;
    return type == TW_COLLISION_OVERLAY;
}

const tw_layer *tw_blocking_layer(const tw_project *project, const tw_map *map, tw_point pixel)
{
    probe state = {project, map, pixel, TW_COLLISION_PASSABLE};
    tw_each_layer_within(map, NULL, TW_TOP_FIRST, probe_layer, &state);
    return state.result == TW_COLLISION_PASSABLE ? NULL : state.layer;
}

tw_collision tw_collision_at(const tw_project *project, const tw_map *map, tw_point pixel)
{
    probe state = {project, map, pixel, TW_COLLISION_PASSABLE};
    if (project)
        tw_each_layer_within(map, NULL, TW_TOP_FIRST, probe_layer, &state);
    return state.result;
}

int64_t tw_blocked_sides(const tw_project *project, tw_tile_ref tile)
{
    return tw_as_int(tw_tile_property(project, tile, "blockedSides"), 0) & TW_ALL_SIDES;
}

static bool probe_passage(void *context, const tw_layer *layer, tw_point offset)
{
    probe *state = context;
    tw_tile_ref tile = tw_top_tile(state->map, layer, tw_relative_to(offset, state->pixel));
    bool is_star = tw_as_bool(tw_tile_property(state->project, tile, "aboveCharacters"), false);
    if (tw_is_tile(tile) && !is_star)
        state->layer = layer;
    return !state->layer;
}

const tw_layer *tw_passage_layer(const tw_project *project, const tw_map *map, tw_point pixel)
{
    probe state = {project, map, pixel};
    tw_each_layer_within(map, NULL, TW_TOP_FIRST, probe_passage, &state);
    return state.layer;
}
