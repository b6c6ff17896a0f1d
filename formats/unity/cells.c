/* From a tilemap's words to a layer's cells. */
#include <string.h>

#include "brush/grid.h"
#include "brush/mask.h"
#include "brush/resolve.h"
#include "model/cells.h"
#include "model/validate.h"
#include "unity/tilemaps.h"

typedef struct {
    const tw_unity_tileset *tileset;
    tw_map *map;
    tw_rect area, bounds;
    /* Each has an entry for every cell of `area`. */
    tw_cell *words;
    uint32_t *numbers;
    uint16_t *brush_ids;
    size_t strays; /* Cells of brushes that are not at hand. */
} filler;

static size_t index_of(const filler *self, int32_t x, int32_t y)
{
    return (size_t)(y - self->area.y) * (size_t)self->area.width + (size_t)(x - self->area.x);
}

static void copy_chunk(filler *self, const tw_unity_tilemap *tilemap, const tw_unity_chunk *chunk)
{
    for (int32_t i = 0; i < (int32_t)chunk->words.count; i++) {
        if ((tw_cell)chunk->words.items[i] == TW_CELL_EMPTY)
            continue;
        int32_t x = self->bounds.x + (chunk->area.x + i % chunk->area.width - tilemap->min_x);
        int32_t y = self->bounds.y + (tilemap->max_y - chunk->area.y - i / chunk->area.width);
        self->words[index_of(self, x, y)] = (tw_cell)chunk->words.items[i];
    }
}

/* The model's resolver knows neither a tilemap's own bounds nor the groups of plain tiles. */
static uint8_t find_mask(const filler *self, const tw_unity_brush *brush, int32_t x, int32_t y)
{
    uint8_t mask = 0;
    for (unsigned i = 0; i < 8; i++) {
        tw_direction to = tw_directions[i];
        bool joins = brush->model->joins & TW_JOIN_EDGE;
        if (tw_bounds_have(tw_bounds_of(self->bounds), x + to.dx, y + to.dy))
            joins = tw_unity_joins(self->tileset, brush,
                                   self->words[index_of(self, x + to.dx, y + to.dy)]);
        mask |= joins ? to.bit : 0;
    }
    return mask;
}

/* The stored tile, unless the editor draws quarters or an animation in its place. */
static tw_tile_ref brush_tile(const filler *self, const tw_unity_brush *brush, int32_t x, int32_t y)
{
    tw_cell word = self->words[index_of(self, x, y)];
    if (brush->composed_shapes) {
        uint8_t shape = brush->model->table.items[find_mask(self, brush, x, y)];
        if (brush->composed_shapes >> shape & 1)
            return tw_brush_shape_tile(brush->model, shape);
    }
    const tw_unity_brush *animation =
        brush->frames.count ? brush
                            : tw_table_get_number(&brush->animated_tiles, tw_cell_tile_id(word));
    if (animation)
        return (tw_tile_ref){animation->animated.tileset, animation->animated.id,
                             tw_cell_orientation(word)};
    return tw_unity_plain_tile(self->tileset, word);
}

static bool number_cell(filler *self, int32_t x, int32_t y)
{
    size_t index = index_of(self, x, y);
    tw_cell word = self->words[index];
    const tw_unity_brush *brush = tw_unity_brush_of(self->tileset, word);
    self->brush_ids[index] = brush ? (uint16_t)brush->model->id : 0;
    self->strays += !brush && tw_cell_brush_id(word) > 0;
    if (brush && !(word & TW_CELL_UPDATED))
        return true;
    tw_tile_ref tile =
        brush ? brush_tile(self, brush, x, y) : tw_unity_plain_tile(self->tileset, word);
    return tw_map_number(self->tileset->reader->arena, self->map, tile, &self->numbers[index]);
}

static bool fill(filler *self, tw_layer *layer, const tw_unity_tilemap *tilemap)
{
    size_t count = tw_area_size(self->area);
    memset(self->words, 0xFF, count * sizeof *self->words);
    for (uint32_t i = 0; i < tilemap->chunks.count; i++)
        copy_chunk(self, tilemap, &tilemap->chunks.items[i]);
    for (int32_t y = self->bounds.y; y < self->bounds.y + self->bounds.height; y++) {
        for (int32_t x = self->bounds.x; x < self->bounds.x + self->bounds.width; x++)
            TW_CHECK(number_cell(self, x, y));
    }
    TW_CHECK(tw_layer_add_brush_cells(self->tileset->reader->arena, self->map, layer, self->area,
                                      self->numbers, self->brush_ids));
    /* The numbers are the cells now. A brush that chose no tile has chosen all the same. */
    for (size_t i = 0; i < count; i++)
        self->numbers[i] |= self->brush_ids[i] ? self->words[i] & TW_CELL_UPDATED : 0;
    return true;
}

bool tw_unity_fill_layer(tw_map *map, tw_layer *layer, const tw_unity_tilemap *tilemap,
                         tw_rect area, tw_rect bounds)
{
    const tw_reader *reader = tilemap->tileset->reader;
    TW_CHECK(tw_take_cells(reader->job, area.width, area.height));
    tw_arena brief = tw_arena_make(&reader->arena->allocator);
    filler self = {tilemap->tileset, map, area, bounds};
    self.words = tw_alloc_uninitialised(&brief, tw_area_size(area), sizeof *self.words);
    self.numbers = tw_alloc(reader->arena, tw_area_size(area), sizeof *self.numbers);
    self.brush_ids = tw_alloc(&brief, tw_area_size(area), sizeof *self.brush_ids);
    bool succeeded = self.words && self.numbers && self.brush_ids && fill(&self, layer, tilemap);
    tw_arena_free(&brief);
    if (self.strays && !tilemap->tileset->is_missing)
        tw_warn(reader->job, TW_WARNING_UNKNOWN_BRUSH, tw_place_name(reader->job, map, layer),
                self.strays,
                "cells of brushes that are missing, binary or of an unknown kind "
                "become their stored tiles");
    return succeeded;
}
