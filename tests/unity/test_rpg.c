/* RPG Map Editor's map asset and AutoTileset. The atlas has 64 x 32 tiles of 4 pixels. */
#include <stdio.h>
#include <tileweave/query.h>

#include "project.h"

static const tw_project *load_on_coast(const char *path)
{
    tw_options options = TW_OPTIONS_INIT;
    options.tileset = COAST;
    return load_with(path, &options);
}

static int64_t collision_type(const tw_tile *tile)
{
    return property_named(&tile->properties, "collision_type")->as.integer;
}

static void a_map_asset_is_read_with_its_tileset(void **state)
{
    copy_project();
    const tw_project *project = load_on_coast(COVE);
    assert_string_equal(notes_text(), "");
    const tw_map *map = project->maps.items[0];
    assert_true(map->width == 4 && map->height == 3 && map->cell_width == 4);
    const tw_layer *trees = layer_named(map, "Tr\xC3\xA9"
                                             "es");
    assert_string_equal(trees->class_name, "Overlay");
    assert_string_equal(row_text(trees, 0, 0, 3), ". 1057 .");
    assert_string_equal(cell_text(trees, 3, 2), "1065");
    assert_int_equal(collision_type(tile_at(trees, 1, 0)), 1);
    assert_int_equal(collision_type(tw_find_tile(tw_layer_tile(trees, 1, 0).tileset, 1058)), 3);
    assert_int_equal(tw_layer_value(layer_named(map, "Fog"), 0, 0), 0xFFFFFFFE);

    /* The west end of a wall: two outer corners, and a top and a bottom border. */
    const tw_tile *wall = tile_at(layer_named(map, "Ground"), 1, 1);
    const int32_t pieces[4][2] = {{8, 36}, {10, 36}, {8, 42}, {10, 42}};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(wall->parts.items[i].picture.rect.x, pieces[i][0]);
        assert_int_equal(wall->parts.items[i].picture.rect.y, pieces[i][1]);
    }
    assert_int_equal(collision_type(wall), 2);
    assert_int_equal(tw_collision_at(project, map, (tw_point){4.5, 6}), TW_COLLISION_WALL);
    assert_int_equal(tw_collision_at(project, map, (tw_point){7, 6}), TW_COLLISION_PASSABLE);
}

static void the_tileset_serves_xml_too(void **state)
{
    copy_project();
    write_file("map.xml", "<AutoTileMap><TileMapWidth>1</TileMapWidth><TileMapHeight>1"
                          "</TileMapHeight><TileData><TileLayer><Tiles><int>17</int></Tiles>"
                          "</TileLayer></TileData></AutoTileMap>");
    const tw_brush *brush = load_on_coast("map.xml")->brushes.items[0];
    assert_int_equal(property_named(&brush->properties, "collision_type")->as.integer, 2);
}

static void without_its_atlas_the_collision_types_remain(void **state)
{
    copy_project();
    remove("Assets/Rpg/atlas.png");
    const tw_map *map = load_on_coast(COVE)->maps.items[0];
    assert_contains(notes_text(), "Coast.asset has no sheet for them");
    assert_int_equal(collision_type(tile_at(map->layers.items[1], 1, 0)), 1);
}

static void another_asset_is_no_tileset(void **state)
{
    copy_project();
    tw_options options = TW_OPTIONS_INIT;
    options.tileset = "Assets/Tiles/Garden.asset";
    assert_contains(load_error(COVE, &options, TW_ERROR_ARGUMENT), "is not an AutoTileset");
    edit(COVE, "LayerType: 3", "LayerType: 4");
    assert_contains(load_error(COVE, NULL, TW_ERROR_INVALID), "LayerType is \"4\"");
}

static void an_empty_atlas_gets_stand_in_art(void **state)
{
    copy_project();
    write_file("Assets/Rpg/atlas.png", "");
    load_on_coast(COVE);
    assert_contains(notes_text(), "atlas.png is empty");
    assert_contains(notes_text(), "tiles get stand-in art");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_map_asset_is_read_with_its_tileset),
        TEST(the_tileset_serves_xml_too),
        TEST(without_its_atlas_the_collision_types_remain),
        TEST(another_asset_is_no_tileset),
        TEST(an_empty_atlas_gets_stand_in_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
