/* What each kind of node, shape and value of a scene becomes. */
#include "base/text.h"
#include "model/project.h"
#include "model/walk.h"
#include "support.h"

static const tw_map *load_map(const char *name)
{
    return load(fixture(name))->maps.items[0];
}

static const char *outline_of(const tw_object *object)
{
    static const char *const shapes[] = {
        [TW_SHAPE_RECTANGLE] = "box", [TW_SHAPE_ELLIPSE] = "ellipse",
        [TW_SHAPE_POINT] = "point",   [TW_SHAPE_POLYGON] = "polygon",
        [TW_SHAPE_POLYLINE] = "line", [TW_SHAPE_CAPSULE] = "capsule"};
    tw_arena *arena = tw_project_arena(new_project());
    const char *text =
        tw_sprintf(arena, "%s at %g,%g", shapes[object->shape], object->x, object->y);
    if (object->width > 0)
        text = tw_sprintf(arena, "%s %gx%g", text, object->width, object->height);
    for (uint32_t i = 0; i < object->points.count; i++)
        text = tw_sprintf(arena, "%s %g,%g", text, object->points.items[i].x + 0.0,
                          object->points.items[i].y + 0.0);
    return text;
}

/* The one after `skipped` others of that name. */
static const tw_object *nth_object(const tw_map *map, const char *name, int skipped)
{
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        for (uint32_t i = 0; i < at.layer->objects.count; i++) {
            if (tw_equal(at.layer->objects.items[i]->name, name) && skipped-- == 0)
                return at.layer->objects.items[i];
        }
    }
    fail_msg("no object is named %s", name);
    return NULL;
}

static const tw_object *object_named(const tw_map *map, const char *name)
{
    return nth_object(map, name, 0);
}

static void expect_picture(tw_tile_ref tile, tw_rect wanted, uint32_t flags)
{
    tw_rect rect;
    assert_non_null(tw_tile_image(tile.tileset, tile.id, &rect));
    assert_memory_equal(&rect, &wanted, sizeof rect);
    assert_int_equal(tile.flags, flags);
}

static void each_shape_is_an_object_of_its_body(void **state)
{
    static const char *const cases[][2] = {
        {"Well", "ellipse at 6,16 8x8"},
        {"Post", "capsule at 27,10 6x20"},
        {"Rail", "line at 0,0 1,2 5,2"},
        {"Walls", "polygon at 0,0 0,0 8,0 8,8"},
        {"Floor", "point at 0,64"},
        {"Ramp", "polygon at 2,2 0,0 4,0 4,4"},
        {"Rug", "polygon at 2,2 0,0 8,0 8,8"},
        {"Rope", "line at 0,0 0,0 9,3"},
        {"Awning", "line at 0,0 0,0 4,4"},
        {"Aisle", "polygon at 0,0 0,0 6,0 6,6"},
        {"Stall", "point at 0,0"},
    };
    const tw_map *map = load_map("godot/four/levels/market.tscn");
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++)
        assert_string_equal(outline_of(object_named(map, cases[i][0])), cases[i][1]);
    assert_string_equal(outline_of(nth_object(map, "Walls", 1)), "line at 0,0 20,0 24,0");
    assert_string_equal(outline_of(nth_object(map, "Walls", 2)), "line at 0,0 30,0 34,4");
    assert_string_equal(object_named(map, "Well")->class_name, "StaticBody2D");
}

static void a_sprite_shows_its_frame(void **state)
{
    const tw_map *map = load_map("godot/four/levels/market.tscn");
    assert_contains(notes_text(), "are stretched, not repeated");
    expect_picture(object_named(map, "Walker")->tile, (tw_rect){32, 16, 32, 16}, TW_FLIP_V);
    expect_picture(object_named(map, "Idler")->tile, (tw_rect){0, 0, 128, 64}, 0);
    assert_number_equal(object_named(map, "Idler")->pivot.x, 0);
    expect_picture(object_named(map, "Mirrored")->tile, (tw_rect){32, 16, 16, 16}, TW_FLIP_H);
    assert_string_equal(outline_of(object_named(map, "Mirrored")), "box at 16,16 32x16");
    expect_picture(object_named(map, "Banner")->tile, (tw_rect){120, 0, 8, 8}, TW_FLIP_H);
    assert_number_equal(object_named(map, "Banner")->width, 32);
    const tw_object *blank = object_named(map, "Blank");
    assert_null(blank->tile.tileset);
    assert_number_equal(property_named(&blank->properties, "rotation")->as.number, 0.5);
}

static void values_keep_their_types(void **state)
{
    const tw_property_list *values = &load_map("godot/four/levels/market.tscn")->properties;
    assert_int_equal(property_named(values, "tint")->as.color.r, 255);
    assert_string_equal(property_named(values, "cry")->as.string, "tab\there \\ \xF0\x9F\x98\x80");
    const tw_property_list *stock = &property_named(values, "stock")->as.members;
    assert_int_equal(property_named(stock, "apples")->as.integer, 3);
    assert_number_equal(property_named(stock, "prices")->as.members.items[1]->as.number, -2000);
}

static void an_isometric_map_has_polygons_for_boxes_and_circles(void **state)
{
    const tw_map *map = load_map("godot/four/levels/slope.tscn");
    assert_int_equal(map->projection, TW_ISOMETRIC);
    assert_contains(outline_of(object_named(map, "Slope")), " 0,0 16,-16 32,0 16,16");
    assert_int_equal(object_named(map, "Pond")->points.count, 16);
    assert_string_equal(property_named(&map->properties, "scale")->as.string, "Vector2(2, 2)");
}

static void tinted_tiles_get_a_layer_and_those_off_the_grid_are_objects(void **state)
{
    const tw_map *map = load_map("godot/four/levels/slope.tscn");
    assert_int_equal(warned(TW_WARNING_MOVED_TILES), 2);
    assert_contains(notes_text(), "cells are left out that name no tile");
    const tw_layer *tinted = map->layers.items[1];
    assert_contains(tinted->name, "Ground #");
    assert_true(tinted->tint.r == 255 && tinted->tint.g == 0);
    const tw_object_list *turned = &layer_named(map, "Turned")->objects;
    assert_int_equal(turned->count, 1);
    assert_number_equal(turned->items[0]->rotation, 90);
    expect_picture(turned->items[0]->tile, (tw_rect){0, 0, 32, 16}, 0);
}

static void godot_3_gives_subtiles_their_shapes_and_z_index(void **state)
{
    const tw_map *map = load_map("godot/three/mine.tscn");
    assert_contains(notes_text(), "bitmasks have ignored bits");
    const tw_layer *shaft = layer_named(map, "Shaft");
    tw_tile_ref ore = tw_layer_tile(shaft, 0, 0);
    assert_int_equal(ore.tileset->wang_sets.items[0]->kind, TW_WANG_CORNER);
    const tw_tile *data = tw_find_tile(ore.tileset, ore.id);
    assert_string_equal(property_named(&data->properties, "occluder")->as.string, "1,1 9,1 9,9");
    assert_string_equal(property_named(&data->properties, "navigation")->as.string, "0,0 4,0 4,4");
    const tw_object *ledge = data->collision->objects.items[0];
    assert_string_equal(outline_of(ledge), "box at 4,6 8x4");
    assert_true(property_named(&ledge->properties, "one_way")->as.boolean);
    expect_picture(tw_layer_tile(layer_named(map, "Shaft z2"), 1, 0), (tw_rect){16, 0, 16, 16}, 0);
    expect_picture(tw_layer_tile(shaft, 2, 0), (tw_rect){16, 16, 16, 16}, 0);
    expect_picture(tw_layer_tile(shaft, 3, 0), (tw_rect){0, 0, 128, 64}, 0);
}

static void godot_3_has_its_own_names_and_measures(void **state)
{
    const tw_map *map = load_map("godot/three/mine.tscn");
    assert_int_equal(property_named(&map->properties, "depth")->as.integer, 3);
    assert_string_equal(outline_of(object_named(map, "Miner")), "capsule at -2,-5 4x10");
    expect_picture(object_named(map, "Bat")->tile, (tw_rect){0, 0, 128, 64}, 0);
    assert_string_equal(outline_of(layer_named(map, "Skewed")->objects.items[0]),
                        "box at 16,20 16x16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_shape_is_an_object_of_its_body),
        TEST(a_sprite_shows_its_frame),
        TEST(values_keep_their_types),
        TEST(an_isometric_map_has_polygons_for_boxes_and_circles),
        TEST(tinted_tiles_get_a_layer_and_those_off_the_grid_are_objects),
        TEST(godot_3_gives_subtiles_their_shapes_and_z_index),
        TEST(godot_3_has_its_own_names_and_measures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
