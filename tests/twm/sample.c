#include "sample.h"

#include "support.h"

#include "base/names.h"
#include "base/table.h"
#include "base/text.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/tileset.h"

typedef struct {
    tw_arena *arena;
    tw_table targets; /* For each linked type, the one struct that links lead to. */
    tw_table owned;   /* Those that have an owner by now. */
    uint32_t count;   /* Of values so far, so that neighbours differ. */
} builder;

static void fill(builder *state, const tw_type *type, void *item);

static void *target_of(builder *state, const tw_type *type)
{
    void *target = tw_table_get_number(&state->targets, TW_KEY(type));
    if (target)
        return target;
    target = tw_copy(state->arena, type->defaults, 1, type->size);
    assert_true(tw_table_put_number(state->arena, &state->targets, TW_KEY(type), target));
    if (type == &tw_numbering_type)
        fill(state, type, target);
    return target;
}

static void *make(builder *state, const tw_type *type)
{
    bool is_target = type->is_linked && !tw_table_get_number(&state->owned, TW_KEY(type));
    void *item =
        is_target ? target_of(state, type) : tw_copy(state->arena, type->defaults, 1, type->size);
    assert_true(tw_table_put_number(state->arena, &state->owned, TW_KEY(type), item));
    fill(state, type, item);
    return item;
}

static void fill_scalar(builder *state, const tw_attribute *row, void *owner)
{
    void *address = (char *)owner + row->offset;
    char room[TW_NUMBER_SIZE];
    uint32_t number = 17 + state->count++ % 200;
    if (row->kind == TW_KIND_BOOL)
        *(bool *)address = !*(bool *)address;
    else if (row->kind == TW_KIND_ENUM)
        assert_true(tw_set_named(owner, row, tw_name_at(row->names, 1, room)));
    else if (row->kind == TW_KIND_COLOR)
        *(tw_color *)address = (tw_color){(uint8_t)number, 2, 3, 4, true};
    else if (row->kind == TW_KIND_STRING)
        tw_set_pointer(address, tw_sprintf(state->arena, "%s\xC3\xA9%u", row->name, number));
    else if (row->kind == TW_KIND_PATH)
        tw_set_pointer(address, tw_sprintf(state->arena, "art/%u.png", number));
    else if (!tw_set_number(owner, row, -0.25 - number))
        assert_true(tw_set_number(owner, row, number));
}

static void fill_list(builder *state, const tw_attribute *row, void *owner)
{
    bool is_array = row->kind == TW_KIND_ARRAY;
    uint32_t count = is_array && !row->type->defaults ? 4 : 1;
    size_t size = is_array ? row->type->size : sizeof(void *);
    char *items = tw_alloc(state->arena, count, size);
    for (size_t i = 0; is_array && i < count; i++)
        fill(state, row->type, items + i * size);
    if (!is_array)
        tw_set_pointer(items, row->kind == TW_KIND_LINKS ? target_of(state, row->type)
                                                         : make(state, row->type));
    tw_set_list(owner, row, (tw_any_list){items, count, count});
}

static void fill_row(builder *state, const tw_attribute *row, void *owner)
{
    void *address = (char *)owner + row->offset;
    if (tw_is_scalar(row))
        fill_scalar(state, row, owner);
    else if (row->kind == TW_KIND_STRUCT)
        fill(state, row->type, address);
    else if (row->kind == TW_KIND_CHILD)
        tw_set_pointer(address, make(state, row->type));
    else if (row->kind == TW_KIND_LINK)
        tw_set_pointer(address, target_of(state, row->type));
    else if (row->kind == TW_KIND_VALUE)
        fill_row(state, tw_value_attribute(owner), owner);
    else if (row->kind == TW_KIND_EXTRAS)
        assert_true(tw_add_extra(state->arena, address, TW_EXTRA_TEXT, "ldtk", "key", "1"));
    else if (row->kind != TW_KIND_CELLS)
        fill_list(state, row, owner);
}

static void mend_chunk(builder *state, tw_chunk *chunk)
{
    chunk->area = (tw_rect){-16, 32, 20, 15};
    chunk->cells = tw_alloc(state->arena, 300, sizeof(tw_cell));
    memset(chunk->cells + 2, 0xFF, 290 * sizeof(tw_cell));
    chunk->cells[1] = 0x1234 | TW_FLIP_V | TW_ROTATE;
}

static void mend_brush(builder *state, tw_brush *brush)
{
    brush->table.items = tw_alloc(state->arena, 256, 1);
    brush->table.count = brush->table.capacity = 256;
    brush->table.items[255] = 1;
    assert_true(TW_PUSH(state->arena, brush->shapes, TW_NEW(state->arena, tw_brush_shape)));
    brush->random_flags = TW_FLIP_H;
}

/* Corrects the values that would break a rule of the model. */
static void mend(builder *state, const tw_type *type, void *item)
{
    if (type == &tw_tile_ref_type)
        ((tw_tile_ref *)item)->flags = TW_FLIP_H | TW_TURN_120;
    if (tw_equal(type->name, "range"))
        ((tw_range *)item)->flags = TW_TURN_120;
    if (tw_equal(type->name, "wang_tile"))
        memset(((tw_wang_tile *)item)->colors, 1, 8);
    if (type == &tw_rule_type)
        ((tw_rule *)item)->size = 2;
    if (type == &tw_template_type)
        ((tw_template *)item)->object->from_template = NULL;
    if (type == &tw_tileset_type)
        assert_true(tw_tileset_reindex(state->arena, item));
    if (type == &tw_chunk_type)
        mend_chunk(state, item);
    if (type == &tw_brush_type)
        mend_brush(state, item);
}

/* Layers are left out here: see add_layers. */
static void fill(builder *state, const tw_type *type, void *item)
{
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        if (row->type != &tw_layer_type)
            fill_row(state, row, item);
    }
    mend(state, type, item);
}

/* Shares out what one full layer has among layers of the kinds that may have it. */
static void add_layers(builder *state, tw_project *project)
{
    tw_arena *arena = state->arena;
    tw_map *map = project->maps.items[0];
    tw_layer *full = make(state, &tw_layer_type);
    tw_layer *group = tw_layer_new(arena, map, TW_LAYER_GROUP);
    tw_layer *tiles = tw_layer_new(arena, map, TW_LAYER_TILES);
    tw_layer *image = tw_layer_new(arena, map, TW_LAYER_IMAGE);
    tw_layer *objects = tw_layer_new(arena, map, TW_LAYER_OBJECTS);
    tw_chunk *own = make(state, &tw_chunk_type);
    own->numbering = TW_NEW(arena, tw_numbering);
    fill(state, &tw_numbering_type, own->numbering);
    assert_true(TW_PUSH(arena, tiles->chunks, own) &&
                TW_PUSH(arena, tiles->chunks, make(state, &tw_chunk_type)));
    image->image = full->image;
    objects->objects = full->objects;
    full->image = NULL;
    full->objects.count = 0;
    full->chunks.items[0]->numbering = NULL;
    assert_true(TW_PUSH(arena, group->layers, tiles) && TW_PUSH(arena, group->layers, image) &&
                TW_PUSH(arena, map->layers, group) && TW_PUSH(arena, map->layers, full) &&
                TW_PUSH(arena, map->layers, objects));
    project->tilesets.items[0]->tiles.items[0]->collision =
        tw_layer_new(arena, map, TW_LAYER_OBJECTS);
}

static void add_values(builder *state, tw_project *project)
{
    tw_arena *arena = state->arena;
    for (tw_value_type type = TW_VALUE_STRING; type <= TW_VALUE_LIST; type++) {
        tw_property *property = tw_property_new(arena, tw_sprintf(arena, "v%d", type), type);
        fill_row(state, tw_value_attribute(property), property);
        if (type == TW_VALUE_INT)
            property->as.integer = INT64_MIN;
        assert_true(TW_PUSH(arena, project->properties, property));
    }
    assert_true(tw_add_extra(arena, &project->extras, TW_EXTRA_PATH, "tiled", "to", "out/a.lua") &&
                tw_add_extra(arena, &project->extras, TW_EXTRA_SPELLING, "other", "case", ""));
}

tw_project *project_with_everything(void)
{
    tw_project *project = new_project();
    builder state = {.arena = tw_project_arena(project)};
    fill(&state, &tw_project_type, project);
    project->sources.count = 0;
    add_layers(&state, project);
    add_values(&state, project);
    return project;
}

tw_map *add_plain_map(tw_project *project, const char *name, int32_t width, int32_t height)
{
    tw_arena *arena = tw_project_arena(project);
    if (project->tilesets.count == 0) {
        tw_tileset *tileset = TW_NEW(arena, tw_tileset);
        tileset->name = "grass";
        tileset->image = TW_NEW(arena, tw_image);
        tileset->tile_width = tileset->tile_height = 8;
        tw_tileset_set_grid(tileset, 16, 16);
        assert_true(TW_PUSH(arena, project->tilesets, tileset));
    }
    tw_map *map = tw_project_add_map(project);
    map->name = name;
    map->width = width;
    map->height = height;
    map->cell_width = map->cell_height = 8;
    tw_layer *layer = tw_layer_new(arena, map, TW_LAYER_TILES);
    tw_rect area = {0, 0, width, height};
    assert_true(TW_PUSH(arena, map->layers, layer) &&
                tw_map_use_tileset(arena, map, project->tilesets.items[0]) &&
                tw_layer_add_numbers(arena, map, layer, area,
                                     tw_alloc(arena, tw_area_size(area), sizeof(tw_cell)), NULL));
    return map;
}

tw_cell *cells_of(const tw_map *map)
{
    return map->layers.items[0]->chunks.items[0]->cells;
}

tw_project *project_with_three_maps(void)
{
    static const char *const names[] = {"a", "b", "c"};
    tw_project *project = new_project();
    tw_arena *arena = tw_project_arena(project);
    tw_world *world = TW_NEW(arena, tw_world);
    assert_true(TW_PUSH(arena, project->worlds, world));
    for (uint32_t i = 0; i < 3; i++) {
        tw_map *map = add_plain_map(project, names[i], 4, 3);
        cells_of(map)[0] = i + 1;
        assert_true(TW_PUSH(arena, world->maps, map));
    }
    return project;
}
