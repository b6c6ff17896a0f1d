/* Files from before Tiled 1.5, and before 1.0. */
#include "maps.h"

static void check_old_tileset(const tw_tileset *tileset)
{
    assert_int_equal(tileset->columns, 8);
    assert_int_equal(tileset->tile_count, 32);

    const tw_wang_set *terrains = tileset->wang_sets.items[0];
    assert_string_equal(terrains->name, "Terrains");
    assert_int_equal(terrains->kind, TW_WANG_CORNER);
    assert_string_equal(terrains->colors.items[1]->name, "Sand");
    assert_int_equal(terrains->tiles.items[0].tile_id, 1);
    assert_memory_equal(terrains->tiles.items[0].colors, "\0\2\0\1\0\0\0\1", 8);

    const tw_wang_set *both = tileset->wang_sets.items[1];
    assert_int_equal(both->kind, TW_WANG_MIXED);
    assert_string_equal(both->colors.items[1]->name, "Lawn");
    assert_memory_equal(both->tiles.items[0].colors, "\1\2\0\0\0\0\0\2", 8);
}

static void check_old_xml(const tw_map *map)
{
    check_old_tileset(map->tilesets.items[0]);
    const tw_tile *tile = tw_find_tile(map->tilesets.items[0], 1);
    assert_int_equal(tile->frames.count, 1);
    assert_int_equal(tile->frames.items[0].tile_id, 4);
    assert_int_equal(tile->frames.items[0].milliseconds, 120);
    assert_string_equal(property_named(&tile->properties, "slope")->as.string, "up");
    assert_string_equal(property_named(&tile->properties, "solid")->as.string, "tile");

    assert_tile(tw_layer_tile(layer_named(map, "Ground"), 0, 1), "ground", 31, 0);
    assert_tile(tw_layer_tile(layer_named(map, "Ground"), 1, 1), "", 0, 0);
    assert_number_equal(layer_named(map, "Sky")->offset.y, 7);
    const tw_layer *things = layer_named(map, "Things");
    assert_int_equal(things->id, 3);
    assert_true(things->is_sorted_by_y);
    assert_number_equal(things->objects.items[0]->height, 16);
    assert_int_equal(things->objects.items[1]->id, 2);
    assert_int_equal(map->next_object_id, 3);
}

static void old_xml_loads_and_converts(void **state)
{
    tw_project *project = load(fixture("tiled/old.tmx"));
    assert_string_equal(notes_text(), "");
    check_old_xml(project->maps.items[0]);
    save(project, "out.tmj");
    save(load("out.tmj"), "out.tmx");
    check_old_xml(load_map("out.tmx"));
}

static void old_json_loads(void **state)
{
    const tw_map *map = load_map(fixture("tiled/old.json"));
    assert_string_equal(notes_text(), "");
    const tw_tileset *tileset = map->tilesets.items[0];
    check_old_tileset(tileset);
    assert_int_equal(tileset->tiles.items[1]->id, 3);
    assert_number_equal(property_named(&tileset->tiles.items[1]->properties, "cost")->as.number, 2);
    assert_number_equal(tw_find_tile(tileset, 10)->probability, 0.5);
    assert_int_equal(property_named(&map->properties, "depth")->as.integer, 3);
    assert_number_equal(property_named(&map->properties, "speed")->as.number, 2);
    assert_int_equal(property_named(&map->properties, "tint")->as.color.r, 0x10);

    const tw_layer *things = layer_named(map, "Things");
    assert_true(things->is_visible);
    assert_number_equal(things->opacity, 1);
    assert_int_equal(things->objects.items[0]->shape, TW_SHAPE_RECTANGLE);
    assert_string_equal(things->objects.items[0]->properties.items[0]->as.string, "cave");
}

static void missing_ids_avoid_those_in_use(void **state)
{
    const tw_map *map =
        load_tmx(
            TMX("<objectgroup name='O'><object/><object id='1'/><object id='7'/></objectgroup>"))
            ->maps.items[0];
    assert_int_equal(layer_named(map, "O")->objects.items[0]->id, 2);
    assert_int_equal(map->next_object_id, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(old_xml_loads_and_converts),
        TEST(old_json_loads),
        TEST(missing_ids_avoid_those_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
