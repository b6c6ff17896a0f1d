#include "edits.h"

typedef struct {
    tw_project *project;
    tw_map *map;
    uint32_t kinds; /* It is also the new value of properties, so that two edits conflict. */
    const tw_options *options;
} editor;

static tw_tile_ref any_tile(const editor *self)
{
    const tw_tileset_list *tilesets = &self->project->tilesets;
    return tilesets->count ? (tw_tile_ref){tilesets->items[0], self->kinds % 3} : (tw_tile_ref){0};
}

static void edit_properties(const editor *self, tw_property_list *properties)
{
    tw_value value = {TW_VALUE_INT, .as.integer = self->kinds};
    if (!(self->kinds & EDIT_PROPERTIES))
        return;
    if (properties->count)
        tw_set_property(self->project, properties, properties->items[0]->name, value, NULL);
    tw_set_property(self->project, properties, "edited", value, NULL);
}

static void edit_object(const editor *self, tw_object *object)
{
    edit_properties(self, &object->properties);
    if (self->kinds & EDIT_NAMES)
        tw_set_string(self->project, &object->name, "Renamed", NULL);
    if (self->kinds & EDIT_PLACES) {
        object->x += self->kinds;
        object->height += 2;
        object->rotation = object->id % 2 * 90;
    }
}

static void edit_cells(const editor *self, tw_layer *layer)
{
    const tw_tile_ref tiles[] = {any_tile(self), {0}};
    const uint32_t values[] = {1, 0};
    tw_rect area = {0, 0, 2, 1};
    if (layer->kind == TW_LAYER_TILES)
        tw_set_tiles(self->project, self->map, layer, area, tiles, NULL, self->options, NULL);
    else
        tw_set_values(self->project, self->map, layer, area, values, NULL, self->options, NULL);
}

static void edit_layers(const editor *self, tw_layer_list *layers);

static void edit_layer(const editor *self, tw_layer *layer)
{
    edit_layers(self, &layer->layers);
    edit_properties(self, &layer->properties);
    for (uint32_t i = 0; i < layer->objects.count; i++)
        edit_object(self, layer->objects.items[i]);
    if (self->kinds & EDIT_CELLS)
        edit_cells(self, layer);
    if (self->kinds & EDIT_PLACES)
        layer->is_visible = !layer->is_visible;
    if (self->kinds & EDIT_NAMES && !layer->definition)
        tw_set_string(self->project, &layer->name, "Renamed", NULL);
    if (self->kinds & EDIT_REMOVALS && layer->objects.count)
        tw_remove_object(layer, layer->objects.items[0]);
    if (self->kinds & EDIT_ADDITIONS)
        tw_add_object(self->project, self->map, layer, "", (tw_point){4, 4}, NULL);
}

static void edit_layers(const editor *self, tw_layer_list *layers)
{
    for (uint32_t i = 0; i < layers->count; i++)
        edit_layer(self, layers->items[i]);
    if (self->kinds & EDIT_ORDER && layers->count > 1) {
        tw_layer *first = layers->items[0];
        layers->items[0] = layers->items[layers->count - 1];
        layers->items[layers->count - 1] = first;
    }
}

static void edit_map(const editor *self)
{
    tw_map *map = self->map;
    if (self->kinds & EDIT_REMOVALS && map->layers.count)
        tw_remove_layer(map, map->layers.items[0]);
    if (self->kinds & EDIT_ADDITIONS)
        tw_add_layer(self->project, map, NULL, TW_LAYER_TILES, "Added", self->options, NULL);
    edit_properties(self, &map->properties);
    edit_layers(self, &map->layers);
}

static void edit_tileset(const editor *self, tw_tileset *tileset)
{
    for (uint32_t id = 0; id < 2; id++) {
        tw_tile *tile = tw_edit_tile(self->project, tileset, id, NULL);
        if (!tile)
            continue;
        edit_properties(self, &tile->properties);
        tile->probability = 0.25;
        tw_set_frames(self->project, tile, (tw_frame[]){{id, 100}, {id + 1, 200}}, 2, NULL);
        tw_object *shape = tw_add_collision(self->project, tile, NULL);
        if (shape)
            shape->width = shape->height = 4;
    }
}

void edit_project(tw_project *project, uint32_t kinds, const tw_options *options)
{
    editor self = {project, NULL, kinds, options};
    for (uint32_t i = 0; kinds & EDIT_TILES && i < project->tilesets.count; i++)
        edit_tileset(&self, project->tilesets.items[i]);
    for (uint32_t i = 0; kinds && i < project->maps.count; i++) {
        self.map = project->maps.items[i];
        edit_map(&self);
    }
}
