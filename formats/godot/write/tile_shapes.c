/* The collision, navigation and occlusion polygons of a tile. */
#include <ctype.h>
#include <tileweave/collision.h>

#include "base/text.h"
#include "draw/pen.h"
#include "godot/write/polygons.h"
#include "godot/write/tile_data.h"
#include "model/geometry.h"

int32_t tw_godot_layer_number(const char *name, const char *start, const char **rest)
{
    const char *digits = tw_after(name, start);
    if (!digits || !isdigit((unsigned char)*digits))
        return -1;
    char *end = NULL;
    long number = strtol(digits, &end, 10);
    *rest = end;
    return number < TW_GODOT_MOST_LAYERS ? (int32_t)number : -1;
}

/* Collision */

/* Each alternative has the same shapes, so only the first reports. */
static void report_lost(const tw_godot_tile_keys *keys, size_t count, const char *what)
{
    if (keys->alternative->id == 0)
        tw_godot_report_lost(keys->tile->member, TW_FEATURE_COLLISION_SHAPES, count, what);
}

static bool put_shape(tw_godot_tile_keys *keys, const tw_object *shape, const tw_affine *frame)
{
    tw_godot_text *text = &keys->file->sources;
    tw_godot_polygons polygons = {0};
    TW_CHECK(tw_godot_shape_polygons(keys->file->scratch, shape, frame, &polygons));
    const char *rest = "";
    int32_t named = tw_godot_layer_number(shape->name, "physics_layer_", &rest);
    int32_t layer = *rest ? 0 : TW_MAX(named, 0);
    const tw_property *one_way = tw_find_property(&shape->properties, "one_way");
    const tw_property *margin = tw_find_property(&shape->properties, "one_way_margin");
    one_way = one_way && one_way->type == TW_VALUE_BOOL ? one_way : NULL;
    margin =
        margin && (margin->type == TW_VALUE_FLOAT || margin->type == TW_VALUE_INT) ? margin : NULL;
    for (uint32_t i = 0; i < polygons.count; i++) {
        uint32_t number = keys->polygons[layer]++;
        keys->file->physics_layers = TW_MAX(keys->file->physics_layers, layer + 1);
        tw_godot_put_key(text, "%s/physics_layer_%d/polygon_%u/points", keys->key, layer, number);
        tw_godot_put_points(text, polygons.items[i].items, polygons.items[i].count);
        const tw_property *settings[] = {one_way, margin};
        for (size_t k = 0; k < TW_COUNT_OF(settings); k++) {
            if (!settings[k] || settings[k]->is_null)
                continue;
            tw_godot_put_key(text, "%s/physics_layer_%d/polygon_%u/%s", keys->key, layer, number,
                             settings[k]->name);
            tw_godot_put_value(text, settings[k]);
        }
    }
    report_lost(keys, polygons.count == 0, "collision shapes without an area, such as points");
    report_lost(keys,
                (*shape->name && (named < 0 || *rest)) || *shape->class_name ||
                    shape->properties.count > (uint32_t)(one_way != NULL) + (margin != NULL),
                "the names, classes and properties of collision shapes");
    return true;
}

typedef struct {
    tw_godot_tile_keys *keys;
    bool has_failed;
} shape_visit;

static void put_collider(void *user, const tw_collider *collider)
{
    shape_visit *visit = user;
    tw_affine frame = tw_then(&(tw_affine){collider->right, collider->down, collider->origin},
                              &visit->keys->to_cell);
    visit->has_failed = visit->has_failed || !put_shape(visit->keys, collider->shape, &frame);
}

/* In a map that it fills, a tile's colliders are in its own pixels. */
bool tw_godot_put_collision(tw_godot_tile_keys *keys)
{
    const tw_layer *shapes = keys->tile->entry->collision;
    if (!shapes)
        return true;
    tw_tileset tileset = *keys->tile->member->tileset;
    tw_point size = tw_tile_size(&tileset, keys->tile->id);
    tileset.offset_x = tileset.offset_y = 0;
    tileset.is_scaled_to_cell = false;
    tw_layer layer = *TW_DEFAULTS(tw_layer);
    tw_map map = *TW_DEFAULTS(tw_map);
    map.cell_width = layer.cell_width = (int32_t)size.x;
    map.cell_height = layer.cell_height = (int32_t)size.y;
    layer.placed = (tw_placed_tile_list){&(tw_placed_tile){{&tileset, keys->tile->id}}, 1};
    map.layers = (tw_layer_list){(tw_layer *[]){&layer}, 1};
    map.tilesets = (tw_tileset_list){(tw_tileset *[]){&tileset}, 1};
    shape_visit visit = {keys};
    tw_each_collider(&map, NULL, tw_box_grown((tw_box){0}, TW_FARTHEST), put_collider, &visit);
    report_lost(keys, shapes->properties.count, "the properties of a tile's collision");
    return !visit.has_failed;
}

/* Navigation and occlusion */

/* Starts the resource, and makes it the value of the key that was just put. */
static bool begin_resource(tw_godot_set_file *file, const char *type)
{
    const char *id = tw_sprintf(file->scratch, "%s_%u", type, ++file->shape_count);
    TW_CHECK(id);
    tw_godot_put(&file->sources, "SubResource(\"%s\")", id);
    tw_godot_put_internal(&file->shapes, type, id);
    return true;
}

static bool put_occluders(tw_godot_tile_keys *keys, int32_t layer, tw_godot_polygons outlines)
{
    tw_godot_set_file *file = keys->file;
    file->occlusion_layers = TW_MAX(file->occlusion_layers, layer + 1);
    for (uint32_t i = 0; i < outlines.count; i++) {
        /* Godot 4.3 has one occluder for a layer, and later versions still read its key. */
        uint32_t number = keys->occluders[layer]++;
        if (number == 0)
            tw_godot_put_key(&file->sources, "%s/occlusion_layer_%d/polygon", keys->key, layer);
        else
            tw_godot_put_key(&file->sources, "%s/occlusion_layer_%d/polygon_%u/polygon", keys->key,
                             layer, number);
        TW_CHECK(begin_resource(file, "OccluderPolygon2D"));
        tw_godot_put_key(&file->shapes, "polygon");
        tw_godot_put_points(&file->shapes, outlines.items[i].items, outlines.items[i].count);
    }
    return true;
}

static void put_mesh(tw_godot_text *text, const tw_godot_mesh *mesh)
{
    tw_godot_put_key(text, "polygons");
    tw_godot_put(text, "Array[PackedInt32Array]([");
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        tw_godot_put(text, "%s", i ? ", " : "");
        tw_godot_put_ints(text, mesh->polygons.items[i].items, mesh->polygons.items[i].count);
    }
    tw_godot_put(text, "])");
    tw_godot_put_key(text, "vertices");
    tw_godot_put_points(text, mesh->vertices.items, mesh->vertices.count);
}

static bool put_navigation(tw_godot_tile_keys *keys, int32_t layer, tw_godot_polygons outlines)
{
    tw_godot_set_file *file = keys->file;
    tw_godot_mesh mesh = {0};
    keys->has_navigation[layer] = true;
    file->navigation_layers = TW_MAX(file->navigation_layers, layer + 1);
    tw_godot_put_key(&file->sources, "%s/navigation_layer_%d/polygon", keys->key, layer);
    TW_CHECK(begin_resource(file, "NavigationPolygon") &&
             tw_godot_navigation_mesh(file->scratch, &outlines, &mesh));
    put_mesh(&file->shapes, &mesh);
    tw_godot_put_key(&file->shapes, "outlines");
    tw_godot_put(&file->shapes, "Array[PackedVector2Array]([");
    for (uint32_t i = 0; i < outlines.count; i++) {
        tw_godot_put(&file->shapes, "%s", i ? ", " : "");
        tw_godot_put_points(&file->shapes, outlines.items[i].items, outlines.items[i].count);
    }
    tw_godot_put(&file->shapes, "])");
    /* As in the tile editor. With any other, editing the outline would shrink the mesh. */
    tw_godot_put_key(&file->shapes, "agent_radius");
    tw_godot_put_float(&file->shapes, 0);
    return true;
}

/* The layer of a property that is called `old_name`, as in Godot 3, or `start` and a number. */
static int32_t find_layer(const char *name, const char *old_name, const char *start)
{
    const char *rest = "";
    int32_t layer = tw_equal(name, old_name) ? 0 : tw_godot_layer_number(name, start, &rest);
    return !*rest || tw_starts_with(rest, "/polygon_") ? layer : -1;
}

bool tw_godot_put_outlines(tw_godot_tile_keys *keys, const tw_property *property, bool *is_one)
{
    int32_t navigation = find_layer(property->name, "navigation", "navigation_layer_");
    int32_t occlusion = find_layer(property->name, "occluder", "occlusion_layer_");
    bool is_free = navigation >= 0 ? !keys->has_navigation[navigation] : occlusion >= 0;
    tw_godot_polygons outlines = {0};
    if (is_free && property->type == TW_VALUE_STRING)
        TW_CHECK(tw_godot_parse_outlines(keys->file->scratch, property->as.string, &keys->to_cell,
                                         &outlines));
    *is_one = outlines.count > 0;
    return !*is_one || (navigation >= 0 ? put_navigation(keys, navigation, outlines)
                                        : put_occluders(keys, occlusion, outlines));
}
