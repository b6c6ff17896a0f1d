/* From world units to a map. The tilemap with the most cells sets the grid and the scale, so that
 * its tiles keep their size in pixels; the others are placed against it. */
#include <math.h>

#include "base/path.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/validate.h"
#include "unity/tilemaps.h"

enum {
    FARTHEST_PIXEL = 1 << 30,
    /* Layers that would have more cells than this, and mostly for padding, make an infinite map. */
    MANY_CELLS = 1 << 22,
    MOST_PADDING = 4
};

/* A tilemap's bounds in pixels from the leading tilemap's origin, with y down. */
typedef struct {
    double left, top, right, bottom;
} extent;

typedef struct {
    tw_reader *reader;
    const tw_unity_tilemap *leader;
    tw_point scale; /* Pixels in a world unit. */
    extent whole;
    tw_map *map;
} layout;

static double columns_of(const tw_unity_tilemap *tilemap)
{
    return (double)tilemap->max_x - tilemap->min_x + 1;
}

static double rows_of(const tw_unity_tilemap *tilemap)
{
    return (double)tilemap->max_y - tilemap->min_y + 1;
}

/* Unity keeps 7 digits, which is no reason for a layer to lie a hair off the grid. */
static double snap(double pixels)
{
    return round(pixels * 16) / 16;
}

static tw_point exact_cell(const layout *self, const tw_unity_tilemap *tilemap)
{
    return (tw_point){tilemap->cell_size.x * self->scale.x, tilemap->cell_size.y * self->scale.y};
}

static tw_point whole_cell(const layout *self, const tw_unity_tilemap *tilemap)
{
    tw_point exact = exact_cell(self, tilemap);
    return (tw_point){fmax(round(exact.x), 1), fmax(round(exact.y), 1)};
}

static extent extent_of(const layout *self, const tw_unity_tilemap *tilemap)
{
    tw_point cell = whole_cell(self, tilemap);
    double x = snap((tilemap->origin.x - self->leader->origin.x) * self->scale.x);
    double y = snap((self->leader->origin.y - tilemap->origin.y) * self->scale.y);
    return (extent){x + tilemap->min_x * cell.x, y - (tilemap->max_y + 1.0) * cell.y,
                    x + (tilemap->max_x + 1.0) * cell.x, y - tilemap->min_y * cell.y};
}

static bool check_extent(tw_job *job, const tw_unity_tilemap *tilemap, extent box)
{
    /* Written so that a NaN fails too. */
    double limit = FARTHEST_PIXEL / 4.0;
    if (fabs(box.left) < limit && fabs(box.top) < limit && fabs(box.right) < limit &&
        fabs(box.bottom) < limit && box.left < box.right && box.top < box.bottom)
        return true;
    return tw_fail(job, TW_ERROR_INVALID,
                   "tilemap \"%s\" has bounds, a place or a cell size that cannot be right",
                   tilemap->name);
}

/* Empty tilemaps, such as the one that the editor keeps for its brush, take no room. */
static bool measure(layout *self, tw_unity_tilemap_list list)
{
    tw_map *map = self->map;
    extent whole = extent_of(self, self->leader);
    double own_cells = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (!list.items[i]->cell_count && list.items[i] != self->leader)
            continue;
        extent box = extent_of(self, list.items[i]);
        TW_CHECK(check_extent(self->reader->job, list.items[i], box));
        whole = (extent){fmin(whole.left, box.left), fmin(whole.top, box.top),
                         fmax(whole.right, box.right), fmax(whole.bottom, box.bottom)};
        own_cells += columns_of(list.items[i]) * rows_of(list.items[i]);
    }
    whole.left = floor(whole.left / map->cell_width) * map->cell_width;
    whole.top = floor(whole.top / map->cell_height) * map->cell_height;
    self->whole = whole;
    map->width = (int32_t)ceil((whole.right - whole.left) / map->cell_width);
    map->height = (int32_t)ceil((whole.bottom - whole.top) / map->cell_height);
    double padded_cells = (double)map->width * map->height * list.count;
    map->is_infinite = padded_cells > MANY_CELLS && padded_cells > MOST_PADDING * own_cells;
    return true;
}

static bool add_number(tw_arena *arena, tw_property_list *properties, const char *name,
                       double number)
{
    tw_property value = {.type = TW_VALUE_FLOAT, .as.number = round(number * 1e5) / 1e5 + 0.0};
    return !isfinite(value.as.number) || tw_unity_add_property(arena, properties, name, value);
}

static bool set_grid(layout *self, tw_unity_tilemap_list list)
{
    tw_map *map = self->map;
    const tw_unity_tilemap *leader = list.items[0];
    for (uint32_t i = 1; i < list.count; i++)
        leader = list.items[i]->cell_count > leader->cell_count ? list.items[i] : leader;
    self->leader = leader;
    map->cell_width = leader->tileset->sheet->tile_width;
    map->cell_height = leader->tileset->sheet->tile_height;
    self->scale =
        (tw_point){map->cell_width / leader->cell_size.x, map->cell_height / leader->cell_size.y};
    TW_CHECK(measure(self, list));

    tw_arena *arena = self->reader->arena;
    tw_point corner = {leader->origin.x + self->whole.left / self->scale.x,
                       leader->origin.y - self->whole.top / self->scale.y};
    return add_number(arena, &map->properties, "WorldLeft", corner.x) &&
           add_number(arena, &map->properties, "WorldTop", corner.y) &&
           add_number(arena, &map->properties, "WorldCellWidth", leader->cell_size.x) &&
           add_number(arena, &map->properties, "WorldCellHeight", leader->cell_size.y);
}

/* Unity stretches every tile to its cell. */
static bool use_tileset(const layout *self, tw_tileset *tileset, const tw_layer *layer)
{
    tileset->is_scaled_to_cell |=
        tileset->tile_width != layer->cell_width || tileset->tile_height != layer->cell_height;
    return tw_map_use_tileset(self->reader->arena, self->map, tileset);
}

static bool add_cells(const layout *self, tw_layer *layer, const tw_unity_tilemap *tilemap)
{
    extent box = extent_of(self, tilemap);
    tw_point cell = whole_cell(self, tilemap);
    tw_point exact = exact_cell(self, tilemap);
    tw_point start = {box.left - self->whole.left, box.top - self->whole.top};
    tw_rect bounds = {(int32_t)floor(start.x / cell.x), (int32_t)floor(start.y / cell.y),
                      (int32_t)columns_of(tilemap), (int32_t)rows_of(tilemap)};
    layer->offset = (tw_point){start.x - bounds.x * cell.x, start.y - bounds.y * cell.y};
    layer->cell_width = (int32_t)cell.x;
    layer->cell_height = (int32_t)cell.y;
    layer->width = (int32_t)ceil((double)self->map->width * self->map->cell_width / cell.x);
    layer->height = (int32_t)ceil((double)self->map->height * self->map->cell_height / cell.y);
    if (fabs(exact.x - cell.x) + fabs(exact.y - cell.y) > 0.01)
        tw_warn(self->reader->job, TW_WARNING_MOVED_TILES,
                tw_place_name(self->reader->job, self->map, layer), 1,
                "cells of %.2f x %.2f pixels are rounded to %d x %d", exact.x, exact.y,
                layer->cell_width, layer->cell_height);

    const tw_unity_tileset *tileset = tilemap->tileset;
    TW_CHECK(use_tileset(self, tileset->sheet, layer));
    for (uint32_t i = 0; i < tileset->composed.count; i++)
        TW_CHECK(use_tileset(self, tileset->composed.items[i], layer));
    tw_rect area = self->map->is_infinite ? bounds : (tw_rect){0, 0, layer->width, layer->height};
    return tw_unity_fill_layer(self->map, layer, tilemap, area, bounds);
}

static bool add_no_cells(const layout *self, tw_layer *layer)
{
    tw_rect area = {0, 0, layer->width, layer->height};
    if (self->map->is_infinite)
        return true;
    TW_CHECK(tw_take_cells(self->reader->job, area.width, area.height));
    uint32_t *numbers = tw_alloc(self->reader->arena, tw_area_size(area), sizeof *numbers);
    return numbers &&
           tw_layer_add_numbers(self->reader->arena, self->map, layer, area, numbers, NULL);
}

static uint8_t to_byte(double fraction)
{
    return (uint8_t)lround(fmin(fmax(fraction, 0), 1) * UINT8_MAX);
}

static bool describe_layer(tw_arena *arena, tw_layer *layer, const tw_unity_tilemap *tilemap)
{
    tw_color tint = {to_byte(tilemap->tint[0]), to_byte(tilemap->tint[1]),
                     to_byte(tilemap->tint[2]), UINT8_MAX, true};
    if ((tint.r & tint.g & tint.b) != UINT8_MAX)
        layer->tint = tint;
    layer->opacity = fmin(fmax(tilemap->tint[3], 0), 1);
    layer->is_visible = tilemap->is_visible;
    layer->parallax = tilemap->parallax;

    tw_property name = {.type = TW_VALUE_STRING, .as.string = tilemap->sorting_name};
    tw_property order = {.type = TW_VALUE_INT, .as.integer = tilemap->order};
    tw_property colliders = {.type = TW_VALUE_INT, .as.integer = tilemap->collider_type};
    tw_property_list *properties = &layer->properties;
    return (!name.as.string || tw_unity_add_property(arena, properties, "SortingLayer", name)) &&
           tw_unity_add_property(arena, properties, "SortingOrder", order) &&
           tw_unity_add_property(arena, properties, "ColliderType", colliders);
}

static tw_layer *add_layer(const layout *self, tw_layer_list *siblings, tw_layer_kind kind,
                           const char *name)
{
    tw_arena *arena = self->reader->arena;
    tw_layer *layer = tw_layer_new(arena, self->map, kind);
    TW_CHECK(layer && TW_PUSH(arena, *siblings, layer));
    layer->id = self->map->next_layer_id++;
    layer->name = tw_copy_string(arena, name);
    return layer->name ? layer : NULL;
}

/* The order of drawing comes first, so a group that others cut through becomes several. */
static bool add_layers(const layout *self, tw_unity_tilemap_list list)
{
    tw_layer_list *siblings = &self->map->layers;
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_unity_tilemap *tilemap = list.items[i];
        if (i == 0 || tilemap->group != list.items[i - 1]->group)
            siblings = &self->map->layers;
        if (tilemap->group && siblings == &self->map->layers) {
            tw_layer *group = add_layer(self, siblings, TW_LAYER_GROUP, tilemap->group_name);
            TW_CHECK(group);
            siblings = &group->layers;
        }
        tw_layer *layer = add_layer(self, siblings, TW_LAYER_TILES, tilemap->name);
        TW_CHECK(layer && describe_layer(self->reader->arena, layer, tilemap));
        TW_CHECK(tilemap->cell_count ? add_cells(self, layer, tilemap) : add_no_cells(self, layer));
    }
    return true;
}

bool tw_unity_add_map(tw_reader *reader, tw_unity_tilemap_list list)
{
    tw_map *map = tw_project_add_map(reader->project);
    TW_CHECK(map);
    layout self = {reader, .map = map};
    map->name = tw_path_stem(reader->arena, reader->input->path);
    map->width = map->height = 1;
    map->cell_width = map->cell_height = TW_UNITY_STAND_IN_TILE;
    TW_CHECK(map->name && (list.count == 0 || (set_grid(&self, list) && add_layers(&self, list))));
    tw_map_measure(map);
    return true;
}
