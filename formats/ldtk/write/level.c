/* Levels, with their layers and entities. */
#include <math.h>

#include "ldtk/write/write.h"
#include "model/geometry.h"
#include "query/neighbours.h"

/* An entity that stands on its right or bottom edge belongs to the cell before that edge. */
static double entity_cell(double position, double pivot, int32_t cell_size)
{
    return trunc((position - (pivot == 1 ? 1 : 0)) / cell_size);
}

static void put_entity(tw_ldtk_writer *writer, const tw_ldtk_place *place)
{
    tw_json_out *out = &writer->out;
    const tw_object *entity = place->entity;
    const tw_class *definition = entity->definition;
    int32_t cell_size = place->layer->definition->cell_size;
    tw_point pivot = definition->pivot;
    tw_color color =
        definition->color.is_set ? definition->color : tw_color_from_rgb(TW_LDTK_ENTITY_RGB);
    tw_json_layout layout = writer->has_tight_entities ? TW_JSON_TIGHT : TW_JSON_LINES;
    tw_ldtk_object object =
        tw_ldtk_begin(writer, NULL, layout, tw_ldtk_entity_keys, entity, entity->extras);
    tw_json_put_string(out, tw_ldtk_at(&object, "__identifier"), definition->name);
    tw_ldtk_put_pair(writer, tw_ldtk_at(&object, "__grid"),
                     entity_cell(entity->x, pivot.x, cell_size),
                     entity_cell(entity->y, pivot.y, cell_size));
    tw_ldtk_put_pair(writer, tw_ldtk_at(&object, "__pivot"), pivot.x, pivot.y);
    tw_json_put_strings(out, tw_ldtk_at(&object, "__tags"), &definition->tags);
    tw_ldtk_put_picture(writer, tw_ldtk_at(&object, "__tile"),
                        tw_ldtk_smart_tile(&writer->catalog, entity));
    tw_ldtk_put_color(
        writer, tw_ldtk_at(&object, "__smartColor"),
        tw_ldtk_smart_color(&writer->catalog, &definition->fields, &entity->properties, color));
    tw_json_put_int(out, tw_ldtk_at(&object, "defUid"), definition->uid);
    tw_ldtk_put_pair(writer, tw_ldtk_at(&object, "px"), entity->x, entity->y);
    tw_ldtk_put_fields(writer, tw_ldtk_at(&object, "fieldInstances"), &definition->fields,
                       &entity->properties);
    if (!tw_ldtk_is_linear(place->world)) {
        tw_json_put_double(out, tw_ldtk_at(&object, "__worldX"), entity->x + place->map->world_x);
        tw_json_put_double(out, tw_ldtk_at(&object, "__worldY"), entity->y + place->map->world_y);
    }
    tw_ldtk_end(&object);
}

static tw_ldtk_grid lay_out(const tw_map *map, const tw_layer *layer)
{
    const tw_layer_def *definition = layer->definition;
    tw_ldtk_grid grid = {
        .map = map,
        .layer = layer,
        .tileset = layer->tileset ? layer->tileset : definition->tileset,
        .offset_x = tw_ldtk_round(layer->offset.x - definition->offset.x),
        .offset_y = tw_ldtk_round(layer->offset.y - definition->offset.y),
        .cell_size = definition->cell_size,
    };
    grid.columns = tw_ldtk_cells_along(map->pixel_width, grid.offset_x, grid.cell_size);
    grid.rows = tw_ldtk_cells_along(map->pixel_height, grid.offset_y, grid.cell_size);
    return grid;
}

static void put_layer_summary(tw_ldtk_object *object, const tw_ldtk_grid *grid)
{
    tw_ldtk_writer *writer = object->writer;
    tw_json_out *out = &writer->out;
    const tw_layer_def *definition = grid->layer->definition;
    const tw_tileset *tileset = grid->tileset;
    tw_json_put_string(out, tw_ldtk_at(object, "__identifier"), definition->name);
    tw_json_put_string(out, tw_ldtk_at(object, "__type"), tw_ldtk_layer_type(definition));
    tw_json_put_int(out, tw_ldtk_at(object, "__cWid"), grid->columns);
    tw_json_put_int(out, tw_ldtk_at(object, "__cHei"), grid->rows);
    tw_json_put_int(out, tw_ldtk_at(object, "__gridSize"), grid->cell_size);
    tw_json_put_double(out, tw_ldtk_at(object, "__opacity"), definition->opacity);
    tw_json_put_double(out, tw_ldtk_at(object, "__pxTotalOffsetX"),
                       definition->offset.x + grid->offset_x);
    tw_json_put_double(out, tw_ldtk_at(object, "__pxTotalOffsetY"),
                       definition->offset.y + grid->offset_y);
    tw_ldtk_put_uid(writer, tw_ldtk_at(object, "__tilesetDefUid"), tileset ? &tileset->uid : NULL);
    tw_ldtk_put_path(writer, tw_ldtk_at(object, "__tilesetRelPath"),
                     tileset && tileset->image ? tileset->image->path : "");
}

static void put_layer(tw_ldtk_writer *writer, tw_ldtk_place place)
{
    tw_json_out *out = &writer->out;
    const tw_layer *layer = place.layer;
    tw_ldtk_grid grid = lay_out(place.map, layer);
    bool is_overridden = grid.tileset != layer->definition->tileset ||
                         tw_ldtk_setting(layer->extras, TW_LDTK_EXPLICIT, NULL);
    tw_ldtk_object object =
        tw_ldtk_begin(writer, NULL, TW_JSON_LINES, tw_ldtk_layer_keys, layer, layer->extras);
    put_layer_summary(&object, &grid);
    tw_json_put_int(out, tw_ldtk_at(&object, "levelId"), place.map->uid);
    tw_json_put_int(out, tw_ldtk_at(&object, "layerDefUid"), layer->definition->uid);
    tw_json_put_int(out, tw_ldtk_at(&object, "pxOffsetX"), grid.offset_x);
    tw_json_put_int(out, tw_ldtk_at(&object, "pxOffsetY"), grid.offset_y);
    tw_ldtk_put_values(writer, tw_ldtk_at(&object, "intGridCsv"), &grid);
    tw_ldtk_put_auto_tiles(writer, tw_ldtk_at(&object, "autoLayerTiles"), &grid);
    tw_ldtk_put_uid(writer, tw_ldtk_at(&object, "overrideTilesetUid"),
                    is_overridden && grid.tileset ? &grid.tileset->uid : NULL);
    tw_ldtk_put_grid_tiles(writer, tw_ldtk_at(&object, "gridTiles"), &grid);
    tw_json_begin_array(out, tw_ldtk_at(&object, "entityInstances"), TW_JSON_LINES);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        place.entity = layer->objects.items[i];
        put_entity(writer, &place);
    }
    tw_json_end(out);
    if (tw_ldtk_has_flag(writer->project, "ExportPreCsvIntGridFormat"))
        tw_ldtk_put_sparse_values(writer, tw_ldtk_at(&object, "intGrid"), &grid);
    tw_ldtk_end(&object);
}

static void put_layers(tw_ldtk_writer *writer, const char *key, const tw_world *world,
                       const tw_map *map)
{
    tw_json_begin_array(&writer->out, key, TW_JSON_LINES);
    for (uint32_t i = map->layers.count; i-- > 0;)
        if (map->layers.items[i]->definition)
            put_layer(writer, (tw_ldtk_place){world, map, map->layers.items[i], NULL});
    tw_json_end(&writer->out);
}

static tw_fill background_fill(const tw_layer *layer)
{
    return layer->image_fill < TW_FILL_CROP ? layer->image_fill : TW_FILL_CROP;
}

static void put_background_image(tw_ldtk_object *object, const tw_layer *layer)
{
    tw_json_out *out = &object->writer->out;
    tw_ldtk_put_path(object->writer, tw_ldtk_at(object, "bgRelPath"),
                     layer ? layer->image->path : "");
    if (!layer) {
        tw_ldtk_put_setting(object, "bgPos", "null");
        tw_ldtk_put_setting(object, "bgPivotX", "0.5");
        tw_ldtk_put_setting(object, "bgPivotY", "0.5");
        return;
    }
    tw_json_put_string(out, tw_ldtk_at(object, "bgPos"),
                       tw_ldtk_background_fills[background_fill(layer)]);
    tw_json_put_double(out, tw_ldtk_at(object, "bgPivotX"), layer->image_pivot.x);
    tw_json_put_double(out, tw_ldtk_at(object, "bgPivotY"), layer->image_pivot.y);
}

static void put_background_place(tw_ldtk_writer *writer, const char *key, const tw_map *map)
{
    tw_json_out *out = &writer->out;
    const tw_layer *layer = tw_ldtk_background(map);
    if (!layer || layer->image->width <= 0 || layer->image->height <= 0) {
        tw_json_put_raw(out, key, tw_ldtk_setting(layer ? layer->extras : NULL, key, "null"));
        return;
    }
    tw_placement place = tw_place_image(background_fill(layer), layer->image_pivot,
                                        (tw_point){layer->image->width, layer->image->height},
                                        (tw_point){map->pixel_width, map->pixel_height});
    tw_json_begin_object(out, key, TW_JSON_HELD);
    tw_ldtk_put_pair(writer, "topLeftPx", trunc(place.top_left.x), trunc(place.top_left.y));
    tw_ldtk_put_pair(writer, "scale", place.scale.x, place.scale.y);
    tw_json_begin_array(out, "cropRect", TW_JSON_HELD);
    tw_json_put_double(out, NULL, place.crop_start.x);
    tw_json_put_double(out, NULL, place.crop_start.y);
    tw_json_put_double(out, NULL, place.crop_size.x);
    tw_json_put_double(out, NULL, place.crop_size.y);
    tw_json_end(out);
    tw_json_end(out);
}

static uint8_t lighten(uint8_t channel)
{
    return (uint8_t)lround(channel + (255 - channel) * 0.45);
}

static void put_background(tw_ldtk_object *object, const tw_map *map)
{
    tw_ldtk_writer *writer = object->writer;
    tw_color usual = tw_ldtk_default_level_color(writer->project);
    tw_color color = map->background.is_set ? map->background : usual;
    tw_ldtk_put_color(writer, tw_ldtk_at(object, "__bgColor"), color);
    if (!tw_color_equal(color, usual) || tw_ldtk_setting(map->extras, TW_LDTK_EXPLICIT, NULL))
        tw_ldtk_put_color(writer, tw_ldtk_at(object, "bgColor"), color);
    else
        tw_json_put_null(&writer->out, tw_ldtk_at(object, "bgColor"));
    put_background_image(object, tw_ldtk_background(map));

    color = tw_ldtk_smart_color(&writer->catalog, &writer->project->map_fields, &map->properties,
                                color);
    tw_ldtk_put_color(writer, tw_ldtk_at(object, "__smartColor"),
                      (tw_color){lighten(color.r), lighten(color.g), lighten(color.b), 255, true});
    put_background_place(writer, tw_ldtk_at(object, "__bgPos"), map);
}

static void put_neighbours(tw_ldtk_writer *writer, const char *key, const tw_map *map)
{
    static const char *const directions[] = {"n", "ne", "e", "se", "s", "sw",
                                             "w", "nw", "o", "<",  ">"};
    tw_json_out *out = &writer->out;
    const tw_near_map_list *list = tw_table_get_number(&writer->neighbours, TW_KEY(map));
    uint32_t count = list ? list->count : 0;
    tw_json_begin_array(out, key, TW_JSON_HELD);
    for (uint32_t i = 0; i < count; i++) {
        tw_json_begin_object(out, NULL, TW_JSON_HELD);
        tw_json_put_string(out, "levelIid", list->items[i].map->iid);
        tw_json_put_string(out, "dir", directions[list->items[i].side]);
        tw_json_end(out);
    }
    tw_json_end(out);
}

void tw_ldtk_put_level(tw_ldtk_writer *writer, const tw_world *world, const tw_map *map,
                       const char *file)
{
    tw_json_out *out = &writer->out;
    bool is_whole_file = out->streamed.size == 0;
    bool is_linear = tw_ldtk_is_linear(world);
    tw_ldtk_object object =
        tw_ldtk_begin(writer, NULL, TW_JSON_LINES, tw_ldtk_level_keys, map, map->extras);
    if (is_whole_file)
        tw_ldtk_put_header(&object);
    tw_json_put_int(out, tw_ldtk_at(&object, "worldX"), is_linear ? -1 : map->world_x);
    tw_json_put_int(out, tw_ldtk_at(&object, "worldY"), is_linear ? -1 : map->world_y);
    put_background(&object, map);
    tw_ldtk_put_path(writer, tw_ldtk_at(&object, "externalRelPath"), file ? file : "");
    tw_ldtk_put_fields(writer, tw_ldtk_at(&object, "fieldInstances"), &writer->project->map_fields,
                       &map->properties);
    if (file)
        tw_json_put_null(out, tw_ldtk_at(&object, "layerInstances"));
    else
        put_layers(writer, tw_ldtk_at(&object, "layerInstances"), world, map);
    put_neighbours(writer, tw_ldtk_at(&object, "__neighbours"), map);
    tw_ldtk_end(&object);
}
