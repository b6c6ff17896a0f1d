#include "query/solids.h"

#include "base/check.h"
#include "base/text.h"
#include "query/cells.h"
#include "query/collision.h"
#include "query/position.h"

typedef struct {
    const tw_project *project;
    const tw_map *map;
    tw_solid_filter filter; /* With its defaults filled in. */
    tw_box box;
    tw_solid_visitor *visit;
    void *context;

    /* The layer at hand. */
    const tw_layer *layer;
    tw_point offset;
    tw_grid grid;
} search;

const char *tw_value_name(const tw_layer *layer, uint32_t value)
{
    const tw_layer_def *definition = layer ? layer->definition : NULL;
    for (uint32_t i = 0; definition && i < definition->values.count; i++) {
        if (definition->values.items[i]->value == value)
            return definition->values.items[i]->name;
    }
    return "";
}

static bool has_tag(tw_tile_ref tile, const char *tag)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    for (uint32_t i = 0; entry && i < entry->tags.count; i++) {
        if (tw_equal(entry->tags.items[i], tag))
            return true;
    }
    return false;
}

static bool has_property(const search *state, const tw_collider *collider)
{
    const char *name = state->filter.property;
    const tw_property *property = collider->object
                                      ? tw_object_property(state->project, collider->object, name)
                                      : tw_tile_property(state->project, collider->tile, name);
    if (!property)
        return has_tag(collider->tile, name);
    return tw_as_bool(property, false) || tw_as_float(property, 0) != 0;
}

static bool is_listed(const uint32_t *values, uint32_t value)
{
    while (*values && *values != value)
        values++;
    return *values != 0;
}

static bool passes_filter(const search *state, const tw_collider *collider)
{
    const tw_solid_filter *filter = &state->filter;
    if (collider->value)
        TW_CHECK(!filter->values || is_listed(filter->values, collider->value));
    else
        TW_CHECK(!filter->property || has_property(state, collider));
    return !filter->is_solid || filter->is_solid(filter->user, collider);
}

static void visit_shape(void *context, const tw_collider *collider)
{
    const search *state = context;
    tw_solid solid = {*collider, tw_count_corners(collider->shape)};
    if (solid.corner_count > 1 && passes_filter(state, collider))
        state->visit(state->context, &solid);
}

/* From the share of a cell's width and height to the map. A placed tile may lie off the grid. */
static tw_affine cell_frame(const search *state, const tw_found_cell *found)
{
    tw_affine frame = state->grid.to_pixels;
    if (state->map->projection == TW_ORTHOGONAL || state->grid.is_staggered)
        frame = tw_scaled_at((tw_point){found->box.x, found->box.y}, found->box.width,
                             found->box.height);
    else
        frame.origin = tw_move(&frame, (tw_point){found->position.x, found->position.y});
    frame.origin = (tw_point){frame.origin.x + state->offset.x, frame.origin.y + state->offset.y};
    return frame;
}

static void visit_part(const search *state, tw_solid *solid, const tw_affine *frame, tw_box part)
{
    solid->corner_count = 4;
    tw_move_corners(frame, part, solid->cell_corners);
    state->visit(state->context, solid);
}

static void visit_whole(const search *state, tw_solid *solid, const tw_affine *frame)
{
    if (!state->grid.is_staggered) {
        visit_part(state, solid, frame, (tw_box){0, 0, 1, 1});
        return;
    }
    tw_point *corners = solid->cell_corners;
    solid->corner_count = TW_HEXAGON_CORNERS;
    tw_staggered_corners(&state->grid, solid->collider.cell.x, solid->collider.cell.y, corners);
    for (uint32_t i = 0; i < solid->corner_count; i++)
        corners[i] = (tw_point){corners[i].x + state->offset.x, corners[i].y + state->offset.y};
    state->visit(state->context, solid);
}

static bool blocks_part(const search *state, const tw_affine *frame, tw_box part)
{
    tw_point middle = tw_move(frame, (tw_point){part.x + part.width / 2, part.y + part.height / 2});
    return tw_blocking_layer(state->project, state->map, middle) == state->layer;
}

/* Walls and fences differ only between the outer quarters of a cell and its middle. */
static void visit_by_type(const search *state, tw_solid *solid, const tw_affine *frame,
                          tw_collision type)
{
    static const double cuts[] = {0, 0.25, 0.75, 1};
    if (type == TW_COLLISION_BLOCK || state->grid.is_staggered) {
        if (blocks_part(state, frame, (tw_box){0, 0, 1, 1}))
            visit_whole(state, solid, frame);
        return;
    }
    for (int i = 0; i < 9; i++) {
        const double *x = &cuts[i % 3];
        const double *y = &cuts[i / 3];
        tw_box part = {x[0], y[0], x[1] - x[0], y[1] - y[0]};
        if (blocks_part(state, frame, part))
            visit_part(state, solid, frame, part);
    }
}

/* A blocked side is a thin wall within the cell, so that the cell can still be entered. */
static void visit_sides(const search *state, tw_solid *solid, const tw_affine *frame, int64_t sides)
{
    const double thin = 1.0 / 16;
    const tw_box down_left_right_up[] = {
        {0, 1 - thin, 1, thin}, {0, 0, thin, 1}, {1 - thin, 0, thin, 1}, {0, 0, 1, thin}};
    if (sides == TW_ALL_SIDES) {
        visit_whole(state, solid, frame);
        return;
    }
    for (size_t i = 0; i < TW_COUNT_OF(down_left_right_up); i++) {
        if (sides >> i & 1)
            visit_part(state, solid, frame, down_left_right_up[i]);
    }
}

static void visit_cell_sides(void *context, const tw_found_cell *found)
{
    const search *state = context;
    int64_t sides = tw_blocked_sides(state->project, found->tile);
    if (!sides)
        return;
    tw_affine frame = cell_frame(state, found);
    tw_solid solid = {{NULL, state->layer, found->tile, frame.origin, frame.right, frame.down, NULL,
                       found->position}};
    tw_point middle = tw_move(&frame, (tw_point){0.5, 0.5});
    if (tw_passage_layer(state->project, state->map, middle) == state->layer &&
        passes_filter(state, &solid.collider))
        visit_sides(state, &solid, &frame, sides);
}

static bool counts_types(const search *state)
{
    return state->filter.kinds & TW_SOLID_TYPES && state->project && tw_is_ground(state->layer);
}

/* RPG Maker's region numbers say where things happen, and are walls only on request. */
static bool counts_values(const search *state)
{
    const tw_layer *layer = state->layer;
    return state->filter.kinds & TW_SOLID_VALUES && layer->kind == TW_LAYER_VALUES &&
           (state->filter.values || state->filter.layer == layer ||
            !tw_equal(layer->name, "Regions"));
}

static void visit_cell(void *context, const tw_found_cell *found)
{
    const search *state = context;
    bool is_value = state->layer->kind == TW_LAYER_VALUES && !found->is_placed;
    bool is_whole = is_value ? counts_values(state) : state->filter.kinds & TW_SOLID_TILES;
    tw_collision type = !is_whole && counts_types(state)
                            ? tw_own_collision(state->project, found->tile, found->cell)
                            : TW_COLLISION_PASSABLE;
    if (!is_whole && (type == TW_COLLISION_PASSABLE || type == TW_COLLISION_OVERLAY))
        return;

    tw_affine frame = cell_frame(state, found);
    tw_solid solid = {{NULL, state->layer, found->tile, frame.origin, frame.right, frame.down, NULL,
                       found->position, is_value ? found->cell : 0}};
    if (!passes_filter(state, &solid.collider))
        return;
    if (is_whole)
        visit_whole(state, &solid, &frame);
    else
        visit_by_type(state, &solid, &frame, type);
}

static bool visit_layer(void *context, const tw_layer *layer, tw_point offset)
{
    search *state = context;
    state->layer = layer;
    state->offset = offset;
    state->grid = tw_grid_of(state->map, layer);
    if (layer->is_fog)
        return true;
    uint32_t kinds = state->filter.kinds;
    tw_box box = tw_box_relative_to(offset, state->box);
    if (kinds & TW_SOLID_TILES || counts_types(state))
        tw_each_cell_near(&state->grid, layer, box, visit_cell, state);
    else if (counts_values(state))
        tw_each_chunk_cell_near(&state->grid, layer, box, visit_cell, state);
    if (kinds & TW_SOLID_SIDES && !(kinds & TW_SOLID_TILES) && layer->kind == TW_LAYER_TILES)
        tw_each_chunk_cell_near(&state->grid, layer, box, visit_cell_sides, state);
    return true;
}

static tw_solid_filter with_defaults(const tw_solid_filter *given)
{
    tw_solid_filter filter = given ? *given : (tw_solid_filter){0};
    if (!filter.kinds)
        filter.kinds = filter.property
                           ? TW_SOLID_TILES
                           : TW_SOLID_VALUES | TW_SOLID_SHAPES | TW_SOLID_TYPES | TW_SOLID_SIDES;
    if (filter.layer && filter.layer->kind == TW_LAYER_OBJECTS)
        filter.kinds |= TW_SOLID_OBJECTS;
    return filter;
}

/* One of two layers of objects may lie within the other, and no object must be visited twice. */
static void visit_objects(search *state)
{
    const tw_layer *layer = state->filter.layer;
    const tw_layer *further = state->filter.object_layer;
    bool counts_layer = state->filter.kinds & TW_SOLID_OBJECTS;
    if (counts_layer && further) {
        if (tw_is_layer_within(further, layer))
            further = NULL;
        else
            counts_layer = !tw_is_layer_within(layer, further);
    }
    if (counts_layer)
        tw_each_object_collider(state->map, layer, state->box, visit_shape, state);
    if (further)
        tw_each_object_collider(state->map, further, state->box, visit_shape, state);
}

void tw_each_solid(const tw_solid_map *source, tw_box box, tw_solid_visitor *visit, void *context)
{
    const tw_map *map = source->map;
    search state = {source->project, map, with_defaults(source->filter), box, visit, context};
    tw_each_layer_within(map, state.filter.layer, TW_BOTTOM_FIRST, visit_layer, &state);
    if (state.filter.kinds & TW_SOLID_SHAPES)
        tw_each_collider(map, state.filter.layer, tw_box_grown(box, tw_shape_overhang(map)),
                         visit_shape, &state);
    visit_objects(&state);
}
