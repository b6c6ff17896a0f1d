/* Events as objects, and settings as properties. */
#include <math.h>

#include "base/text.h"
#include "model/cells.h"
#include "model/properties.h"
#include "model/tileset.h"
#include "rpgmaker/rpgmaker.h"

/* The editor writes every setting. One that is off, such as music without a name, says nothing. */
static bool has_value(const tw_json *json, const cJSON *node)
{
    tw_span lifted;
    const cJSON *name = tw_json_get(node, "name");
    if (name && tw_json_get(node, "volume"))
        return has_value(json, name);
    if (cJSON_IsString(node))
        return *node->valuestring != 0;
    if (cJSON_IsNumber(node))
        return node->valuedouble != 0;
    return cJSON_IsTrue(node) || node->child || tw_json_lifted_text(json, node, &lifted);
}

static bool set_value(const tw_json *json, const cJSON *node, tw_property *property)
{
    if (cJSON_IsBool(node)) {
        property->type = TW_VALUE_BOOL;
        return tw_json_bool(json, node, &property->as.boolean);
    }
    if (cJSON_IsString(node))
        return tw_json_string(json, node, &property->as.string);
    if (!cJSON_IsNumber(node)) {
        property->as.string = tw_json_print(json, node, json->arena);
        return property->as.string != NULL;
    }
    bool is_whole = node->valuedouble == trunc(node->valuedouble) && fabs(node->valuedouble) < 1e15;
    property->type = is_whole ? TW_VALUE_INT : TW_VALUE_FLOAT;
    return tw_json_read_scalar(json, node, tw_value_attribute(property), property);
}

static bool add_property(const tw_json *json, const cJSON *member, tw_property_list *properties)
{
    if (!member || !has_value(json, member))
        return true;
    const char *name = tw_copy_string(json->arena, member->string);
    tw_property *property = name ? tw_property_new(json->arena, name, TW_VALUE_STRING) : NULL;
    return property && set_value(json, member, property) &&
           TW_PUSH(json->arena, *properties, property);
}

bool tw_rpgmaker_read_properties(const tw_json *json, const cJSON *object, const char *const *known,
                                 tw_property_list *properties)
{
    for (const cJSON *member = object->child; member; member = member->next)
        TW_CHECK(tw_index_of(known, member->string) >= 0 || add_property(json, member, properties));
    return tw_drop_repeated_properties(json->arena, properties);
}

typedef struct {
    tw_reader *reader;
    tw_rpg_art *art;
    tw_map *map;
    tw_layer *layer;
    tw_table ids;
} event_reader;

/* The editor shows an event as its first page does. */
static bool read_look(const event_reader *self, const tw_json *json, const cJSON *event,
                      tw_object *object)
{
    const cJSON *page = cJSON_GetArrayItem(tw_json_get(event, "pages"), 0);
    const cJSON *image = tw_json_get(page, "image");
    int32_t id = 0;
    uint8_t shape = 0;
    TW_CHECK(tw_json_warn_of_repeats(json, page, NULL) &&
             tw_json_warn_of_repeats(json, image, NULL) &&
             tw_json_int(json, tw_json_get(image, "tileId"), &id));
    int32_t number = tw_rpgmaker_number(id, &shape);
    if (number < 0) {
        TW_CHECK(add_property(json, tw_json_get(image, "characterName"), &object->properties) &&
                 tw_rpgmaker_read_sprite(self->reader, json, image, &object->tile));
    } else {
        const tw_rpg_paint *paint = tw_rpg_art_paint(self->art, (uint32_t)number, json->path);
        TW_CHECK(paint);
        object->tile = paint->brush ? tw_brush_shape_tile(paint->brush, shape) : paint->tile;
    }
    return !object->tile.tileset ||
           tw_map_use_tileset(json->arena, self->map, object->tile.tileset);
}

static bool take_id(event_reader *self, const tw_json *json, const cJSON *event, tw_object *object)
{
    if (object->id == 0 || object->id >= INT32_MAX || tw_table_get_number(&self->ids, object->id))
        return tw_json_fail(json, event, "the event's id %u is out of range or taken", object->id);
    self->map->next_object_id = TW_MAX(self->map->next_object_id, object->id + 1);
    return tw_table_put_number(&json->job->scratch, &self->ids, object->id, object);
}

/* A sprite of any size stands on the middle of its cell's lower edge. */
static void place(tw_object *object, double column, double row, int32_t side)
{
    const tw_tileset *sheet = object->tile.tileset;
    object->width = sheet ? sheet->tile_width : side;
    object->height = sheet ? sheet->tile_height : side;
    object->pivot = tw_implied_pivot(object, TW_ORTHOGONAL);
    object->x = column * side + trunc((side - object->width) / 2) + object->pivot.x * object->width;
    object->y = (row + 1) * side + (object->pivot.y - 1) * object->height;
}

static bool read_event(void *context, const tw_json *json, const cJSON *event)
{
    static const tw_attribute fields[] = {
        {"id", TW_KIND_UINT, offsetof(tw_object, id), .flags = TW_IS_REQUIRED},
        {"name", TW_KIND_STRING, offsetof(tw_object, name)},
        TW_END_OF_ROWS,
    };
    static const char *const known[] = {"id", "name", "x", "y", NULL};
    event_reader *self = context;
    if (cJSON_IsNull(event))
        return true;
    tw_object *object = TW_NEW(json->arena, tw_object);
    int32_t column = 0;
    int32_t row = 0;
    TW_CHECK(object && tw_json_read_attributes(json, event, fields, object, NULL, NULL) &&
             tw_json_warn_of_repeats(json, event, fields) &&
             tw_json_int(json, tw_json_get(event, "x"), &column) &&
             tw_json_int(json, tw_json_get(event, "y"), &row) &&
             take_id(self, json, event, object) && read_look(self, json, event, object));
    object->class_name = "Event";
    place(object, column, row, self->map->cell_width);
    return tw_rpgmaker_read_properties(json, event, known, &object->properties) &&
           TW_PUSH(json->arena, self->layer->objects, object);
}

bool tw_rpgmaker_read_events(tw_reader *reader, const tw_json *json, tw_rpg_art *art, tw_map *map,
                             tw_layer *layer)
{
    event_reader self = {reader, art, map, layer};
    return tw_json_each(json, tw_json_get(json->root, "events"), read_event, &self);
}

void tw_rpgmaker_mark_low_tile_events(const tw_json *json, const tw_map *map, bool *cells)
{
    const double above_characters = 2;
    const cJSON *events = tw_json_get(json->root, "events");
    for (const cJSON *event = events ? events->child : NULL; event; event = event->next) {
        const cJSON *page = cJSON_GetArrayItem(tw_json_get(event, "pages"), 0);
        double x = cJSON_GetNumberValue(tw_json_get(event, "x"));
        double y = cJSON_GetNumberValue(tw_json_get(event, "y"));
        if (x >= 0 && x < map->width && y >= 0 && y < map->height &&
            cJSON_GetNumberValue(tw_json_get(tw_json_get(page, "image"), "tileId")) > 0 &&
            cJSON_GetNumberValue(tw_json_get(page, "priorityType")) != above_characters)
            cells[(size_t)y * (size_t)map->width + (size_t)x] = true;
    }
}
