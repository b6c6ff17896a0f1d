/* What a tileset says about a tile besides its picture. */
#include "base/text.h"
#include "model/properties.h"
#include "model/tileset.h"
#include "unity/tileset.h"

typedef enum {
    COLLIDER_NONE,
    COLLIDER_FULL,
    COLLIDER_POLYGON
} collider_type;

static const char collider_types[] = "none|full|polygon";

/* By _paramType, from 1 on. */
static const struct {
    tw_value_type type;
    tw_attribute field;
} parameter_types[] = {
    {TW_VALUE_BOOL, {"_boolValue", TW_KIND_BOOL, offsetof(tw_property, as.boolean)}},
    {TW_VALUE_INT, {"_intValue", TW_KIND_INT64, offsetof(tw_property, as.integer)}},
    {TW_VALUE_FLOAT, {"_floatValue", TW_KIND_DOUBLE, offsetof(tw_property, as.number)}},
    {TW_VALUE_FILE, {"_objectValue.guid", TW_KIND_STRING, offsetof(tw_property, as.string)}},
    {TW_VALUE_STRING, {"_stringValue", TW_KIND_STRING, offsetof(tw_property, as.string)}},
};

static bool holds_text(tw_value_type type)
{
    return type == TW_VALUE_STRING || type == TW_VALUE_FILE;
}

bool tw_unity_add_property(tw_arena *arena, tw_property_list *properties, const char *name,
                           tw_property value)
{
    if (holds_text(value.type)) {
        value.as.string = tw_copy_string(arena, value.as.string ? value.as.string : "");
        TW_CHECK(value.as.string);
    }
    return tw_add_property(arena, properties, tw_copy_string(arena, name), value);
}

/* The file with that GUID, or else the GUID itself as text. */
static bool add_link(tw_unity_tileset *tileset, tw_property_list *properties, const char *name,
                     const char *guid)
{
    const char *path = tw_unity_path(tileset->assets, guid);
    TW_CHECK(path);
    tw_property link = {.type = *path || !*guid ? TW_VALUE_FILE : TW_VALUE_STRING,
                        .as.string = *path ? path : guid};
    return tw_unity_add_property(tileset->reader->arena, properties, name, link);
}

static bool add_parameter(tw_unity_tileset *tileset, const tw_yaml *entry,
                          tw_property_list *properties)
{
    tw_job *job = tileset->reader->job;
    const char *name = tw_yaml_text(entry, "name");
    int64_t number = 0;
    if (!tw_parse_int(tw_yaml_text(entry, "_paramType"), &number) || number < 1 ||
        number > (int64_t)TW_COUNT_OF(parameter_types)) {
        tw_warn(job, TW_WARNING_ODD_VALUE, tileset->path, 1,
                "the parameter \"%s\" is of no known type, and is left out", name);
        return true;
    }
    const tw_attribute *field = &parameter_types[number - 1].field;
    tw_property value = {.type = parameter_types[number - 1].type};
    if (value.type == TW_VALUE_FILE)
        return add_link(tileset, properties, name, tw_yaml_text(entry, field->name));
    return tw_yaml_set(job, tw_yaml_get(entry, field->name), field, &value) &&
           tw_unity_add_property(tileset->reader->arena, properties, name, value);
}

bool tw_unity_add_parameters(tw_unity_tileset *tileset, const tw_yaml *container,
                             tw_property_list *properties)
{
    tw_yaml_list entries = tw_yaml_items(container, "m_paramList");
    for (uint32_t i = 0; i < entries.count; i++)
        TW_CHECK(add_parameter(tileset, entries.items[i], properties));
    return tw_drop_repeated_properties(tileset->reader->arena, properties);
}

static bool add_prefab(tw_unity_tileset *tileset, const tw_yaml *data, tw_property_list *properties)
{
    const char *guid = tw_yaml_text(data, "prefab.guid");
    tw_property shows = {.type = TW_VALUE_BOOL,
                         .as.boolean = tw_equal(tw_yaml_text(data, "showTileWithPrefab"), "1")};
    return !*guid ||
           (add_link(tileset, properties, "prefab", guid) &&
            tw_unity_add_property(tileset->reader->arena, properties, "showTileWithPrefab", shows));
}

/* Vertices are in fractions of the tile, with y up. */
static bool read_polygon(tw_reader *reader, tw_yaml_list vertices, tw_point size, tw_object *shape)
{
    static const tw_attribute fields[] = {
        {"x", TW_KIND_DOUBLE, offsetof(tw_point, x), .flags = TW_IS_REQUIRED},
        {"y", TW_KIND_DOUBLE, offsetof(tw_point, y), .flags = TW_IS_REQUIRED},
        TW_END_OF_ROWS,
    };
    shape->shape = TW_SHAPE_POLYGON;
    for (uint32_t i = 0; i < vertices.count; i++) {
        tw_point at = {0};
        TW_CHECK(tw_yaml_read(reader->job, vertices.items[i], fields, &at));
        if (TW_MAX(at.x, at.y) > INT16_MAX || TW_MIN(at.x, at.y) < INT16_MIN)
            return tw_yaml_fail(reader->job, vertices.items[i], "lies far outside its tile");
        at = (tw_point){at.x * size.x, (1 - at.y) * size.y};
        TW_CHECK(TW_PUSH(reader->arena, shape->points, at));
    }
    return true;
}

static bool read_collider(tw_reader *reader, const tw_yaml *data, const tw_tileset *owner,
                          tw_layer **collision)
{
    static const tw_attribute type_field = {"type", TW_KIND_ENUM, .names = collider_types};
    collider_type type = COLLIDER_NONE;
    tw_yaml_list vertices = tw_yaml_items(data, "vertices");
    TW_CHECK(tw_yaml_set(reader->job, tw_yaml_get(data, "type"), &type_field, &type));
    if (type == COLLIDER_NONE || (type == COLLIDER_POLYGON && vertices.count == 0))
        return true;
    tw_layer *layer = *collision = TW_NEW(reader->arena, tw_layer);
    tw_object *shape = TW_NEW(reader->arena, tw_object);
    TW_CHECK(layer && shape && TW_PUSH(reader->arena, layer->objects, shape));
    layer->kind = TW_LAYER_OBJECTS;
    shape->id = 1;
    if (type == COLLIDER_POLYGON)
        return read_polygon(reader, vertices, (tw_point){owner->tile_width, owner->tile_height},
                            shape);
    shape->width = owner->tile_width;
    shape->height = owner->tile_height;
    return true;
}

bool tw_unity_describe_tile(tw_unity_tileset *tileset, const tw_unity_tile *source,
                            tw_tile_ref target)
{
    const tw_yaml *record = source ? source->record : NULL;
    tw_layer *collision = NULL;
    tw_property_list properties = {0};
    TW_CHECK(read_collider(tileset->reader, tw_yaml_get(record, "collData"), target.tileset,
                           &collision) &&
             add_prefab(tileset, tw_yaml_get(record, "prefabData"), &properties) &&
             tw_unity_add_parameters(tileset, tw_yaml_get(record, "paramContainer"), &properties));
    if (!collision && properties.count == 0)
        return true;
    tw_tile *tile = tw_tileset_entry(tileset->reader->arena, target.tileset, target.id);
    TW_CHECK(tile);
    tile->collision = collision;
    tile->properties = properties;
    return true;
}
