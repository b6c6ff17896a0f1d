/* From a fitted map to the editor's data tree. */

#include "base/names.h"
#include "base/text.h"
#include "common/rpg/runs.h"
#include "model/cells.h"
#include "model/validate.h"
#include "rpgxml/numbering.h"
#include "rpgxml/rpgxml.h"

/* Which fields a layer's properties gave. */
enum {
    HAS_SORTING_LAYER = 1,
    HAS_SORTING_ORDER = 2,
    HAS_DEPTH = 4,
    HAS_INDEX = 8
};

typedef struct {
    tw_job *job;
    const tw_map *map;
    tw_rpg_tree *tree;
    tw_rpg_numbering *numbering;
    uint8_t *given; /* For each layer. */
} maker;

static void report(const maker *self, const tw_layer *layer, tw_feature feature, size_t count,
                   const char *message)
{
    if (count)
        tw_report(self->job, TW_NOTE_LOST, feature, tw_place_name(self->job, self->map, layer),
                  count, "%s", message);
}

typedef struct {
    const char *where;
    size_t outside, rounded;
    int32_t nothing; /* The number of an empty cell. */
    tw_cell_grid grid;
} tally;

static bool number_cell(const maker *self, const tw_layer *layer, const tw_chunk *chunk,
                        tw_cell cell, tally *counts, int32_t *number)
{
    if (!layer->is_fog)
        return tw_rpg_number_cell(self->numbering, chunk, cell, counts->where, number);
    *number = tw_rpg_pack_fog(cell);
    counts->rounded += cell & 1;
    return true;
}

static bool number_chunk(const maker *self, const tw_layer *layer, const tw_chunk *chunk,
                         tally *counts)
{
    tw_rect area = chunk->area;
    tw_cell nothing = layer->is_fog ? 0 : TW_CELL_EMPTY;
    for (size_t i = 0; i < tw_area_size(area); i++) {
        int64_t x = area.x + (int64_t)(i % (size_t)area.width);
        int64_t y = area.y + (int64_t)(i / (size_t)area.width);
        if (!tw_cell_grid_has(&counts->grid, x, y)) {
            counts->outside += chunk->cells[i] != nothing;
            continue;
        }
        int32_t number = 0;
        uint32_t *stored = tw_cell_grid_at(&counts->grid, (int32_t)x, (int32_t)y);
        TW_CHECK(stored && number_cell(self, layer, chunk, chunk->cells[i], counts, &number));
        *stored = (uint32_t)number ^ (uint32_t)counts->nothing;
    }
    return true;
}

static bool pack_cells(const maker *self, const tw_layer *layer, tw_arena *room, tw_rpg_layer *made)
{
    int32_t width = self->tree->width;
    int32_t height = self->tree->height;
    uint64_t count = 0;
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        count += tw_area_size(layer->chunks.items[i]->area);
    tally counts = {tw_place_name(self->job, self->map, layer),
                    .nothing = layer->is_fog ? 0 : TW_RPG_EMPTY};
    TW_CHECK(tw_cell_grid_begin(&counts.grid, self->job, room, width, height,
                                tw_is_mostly_empty(width, height, count)));
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        TW_CHECK(number_chunk(self, layer, layer->chunks.items[i], &counts));
    report(self, layer, TW_FEATURE_INFINITE_MAPS, counts.outside, "cells outside the map");
    report(self, layer, TW_FEATURE_FOG, counts.rounded,
           "the lowest bit of the fog in top left quarters");
    return tw_rpg_pack_runs(&self->job->scratch, &counts.grid, counts.nothing, &made->runs);
}

/* A layer's grid is given back at once, so the layers do not add up towards the limit. */
static bool take_cells(const maker *self, const tw_layer *layer, tw_rpg_layer *made)
{
    uint64_t cells_taken = self->job->cells_taken;
    tw_arena room = tw_arena_make(self->job->options.allocator);
    self->job->cells_taken = 0;
    bool succeeded = pack_cells(self, layer, &room, made);
    self->job->cells_taken = cells_taken;
    tw_arena_free(&room);
    return succeeded;
}

static void take_type(const maker *self, const tw_layer *layer, tw_rpg_layer *made)
{
    int type = tw_name_index(tw_rpg_layer_types, layer->class_name);
    if (layer->is_fog)
        made->type = TW_RPG_FOG;
    else if (type >= 0 && type != TW_RPG_FOG)
        made->type = (tw_rpg_layer_type)type;
    report(self, layer, TW_FEATURE_PROPERTIES, *layer->class_name && type != (int)made->type,
           "layer classes");
}

/* A number counts in any type, since an editor may not keep floats and integers apart. */
static bool take_property(const tw_property *property, const tw_attribute *field,
                          tw_rpg_layer *made)
{
    TW_CHECK(property && !property->is_null);
    if (field->kind == TW_KIND_STRING) {
        TW_CHECK(property->type == TW_VALUE_STRING);
        tw_set_pointer((char *)made + field->offset, property->as.string);
        return true;
    }
    double number = 0;
    if (property->type == TW_VALUE_INT)
        number = (double)property->as.integer;
    else if (property->type == TW_VALUE_FLOAT)
        number = property->as.number;
    else
        TW_CHECK(property->type == TW_VALUE_STRING &&
                 tw_parse_double(property->as.string, &number));
    return tw_set_number(made, field, number);
}

/* Returns the HAS_ bits, which follow the order of the fields. */
static uint8_t take_properties(const maker *self, const tw_layer *layer, tw_rpg_layer *made)
{
    static const tw_attribute index = {TW_RPG_LIST_INDEX, TW_KIND_UINT,
                                       offsetof(tw_rpg_layer, index)};
    const tw_attribute *first = tw_find_attribute(tw_rpg_layer_fields, "SortingLayer");
    const tw_attribute *fields[] = {first, first + 1, first + 2, &index};
    uint8_t given = 0;
    size_t lost = layer->properties.count;
    for (size_t i = 0; i < TW_COUNT_OF(fields); i++) {
        if (take_property(tw_find_property(&layer->properties, fields[i]->name), fields[i], made)) {
            given |= (uint8_t)(1U << i);
            lost--;
        }
    }
    report(self, layer, TW_FEATURE_PROPERTIES, lost, "layer properties");
    return given;
}

/* A layer that says nothing sorts with the one below, or at the bottom with the one above. */
static void inherit_sorting(const maker *self, uint8_t bit)
{
    tw_rpg_layer **layers = self->tree->layers.items;
    uint32_t model = 0;
    while (model < self->tree->layers.count && !(self->given[model] & bit))
        model++;
    for (uint32_t i = 0; i < self->tree->layers.count && model < self->tree->layers.count; i++) {
        model = self->given[i] & bit ? i : model;
        if (bit == HAS_SORTING_LAYER)
            layers[i]->sorting_layer = layers[model]->sorting_layer;
        else
            layers[i]->sorting_order = layers[model]->sorting_order;
    }
}

/* Spreads layers without a depth between their neighbours. The editor's characters walk at depth
 * 0, so layers stay behind that unless one below them is in front already. */
static void spread_depths(const maker *self)
{
    tw_rpg_layer **layers = self->tree->layers.items;
    uint32_t count = self->tree->layers.count;
    for (uint32_t start = 0, end = 0; start < count; start = ++end) {
        while (end < count && !(self->given[end] & HAS_DEPTH))
            end++;
        double steps = end - start + 1;
        double front = end < count ? layers[end]->depth : 0;
        double back = start ? layers[start - 1]->depth : front + steps;
        if (end == count && back <= 0)
            front = back - steps;
        for (uint32_t i = start; i < end; i++)
            layers[i]->depth = back - (back / steps - front / steps) * (i - start + 1);
    }
}

static void check_order(const maker *self)
{
    tw_rpg_layer **layers = self->tree->layers.items;
    for (uint32_t i = 1; i < self->tree->layers.count; i++) {
        bool is_behind = tw_equal(layers[i]->sorting_layer, layers[i - 1]->sorting_layer) &&
                         tw_rpg_compare_layers(layers[i], layers[i - 1]) < 0;
        report(self, self->map->layers.items[i], TW_FEATURE_FREE_LAYERS, is_behind,
               "the order of layers whose Depth or SortingOrder says otherwise");
    }
}

/* Puts the layers in the editor's list order, if their indexes still give one. */
static bool restore_list(const maker *self)
{
    uint32_t count = self->tree->layers.count;
    tw_rpg_layer **list = tw_alloc(&self->job->scratch, count, sizeof *list);
    TW_CHECK(list);
    for (uint32_t i = 0; i < count; i++) {
        tw_rpg_layer *layer = self->tree->layers.items[i];
        if (!(self->given[i] & HAS_INDEX) || layer->index >= count || list[layer->index])
            return true;
        list[layer->index] = layer;
    }
    self->tree->layers.items = list;
    return true;
}

static bool take_layer(const maker *self, uint32_t index)
{
    const tw_layer *layer = self->map->layers.items[index];
    tw_rpg_layer *made = tw_rpg_add_layer(&self->job->scratch, self->tree);
    TW_CHECK(made);
    made->name = layer->name;
    made->is_visible = layer->is_visible;
    take_type(self, layer, made);
    self->given[index] = take_properties(self, layer, made);
    return take_cells(self, layer, made);
}

bool tw_rpgxml_make_tree(tw_writer *writer, const tw_map *map, tw_rpg_tree *tree)
{
    tw_job *job = writer->job;
    *tree = (tw_rpg_tree){TW_RPG_VERSION, TW_MAX(map->width, 1), TW_MAX(map->height, 1)};
    TW_CHECK(tw_take_cells(job, tree->width, tree->height));
    maker self = {job, map, tree, tw_rpg_numbering_new(job, writer->project, map)};
    self.given = tw_alloc(&job->scratch, map->layers.count, 1);
    TW_CHECK(self.numbering && self.given);
    for (uint32_t i = 0; i < map->layers.count; i++)
        TW_CHECK(take_layer(&self, i));
    inherit_sorting(&self, HAS_SORTING_LAYER);
    inherit_sorting(&self, HAS_SORTING_ORDER);
    spread_depths(&self);
    check_order(&self);
    return restore_list(&self) && tw_rpg_report_numbering(self.numbering);
}
