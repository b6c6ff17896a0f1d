/* Edits to layers and levels as wholes. */
#include "config.h"
#include "editor.h"

#define A LAYER("id='1' name='A'", "1,0,0,0")
#define B LAYER("id='2' name='B'", "2,0,0,0")
#define C LAYER("id='3' name='C c'", "3,0,0,0")
#define GROUPED(attributes) SMALL "<group id='4' name='G' " attributes ">" A B "</group>" C

static void renamed_and_removed_layers_are_restored(void **state)
{
    convert_and_open("", GROUPED(""));
    set("defs/layers/A", "identifier", "'Floor'");
    drop("defs/layers/B");
    drop(IN("B"));
    assert_string_equal(tree_of(restored_map()), "G(Floor) C c");
}

static void reordered_layers_keep_their_groups(void **state)
{
    convert_and_open("nextlayerid='5'", GROUPED(""));
    duplicate("defs/layers", "B");
    drop("defs/layers/1");
    assert_string_equal(tree_of(restored_map()), "G(B A) C c");
    duplicate("defs/layers", "C_c");
    duplicate("defs/layers", "A");
    drop("defs/layers/0");
    drop("defs/layers/0");
    const tw_map *map = restored_map();
    assert_string_equal(tree_of(map), "G(A) C c G(B)");
    assert_int_equal(map->layers.items[2]->id, 5);
}

static void looks_are_taken_relative_to_the_group(void **state)
{
    convert_and_open("", GROUPED("opacity='0.5' offsetx='1.25' visible='0'"));
    set("defs/layers/A", "displayOpacity", "0.25");
    set("defs/layers/A", "pxOffsetX", "3");
    set(IN("A"), "visible", "true");
    const tw_map *map = restored_map();
    assert_number_equal(layer_named(map, "A")->opacity, 0.5);
    assert_number_equal(layer_named(map, "A")->offset.x, 2);
    assert_true(layer_named(map, "G")->is_visible && layer_named(map, "A")->is_visible);
    assert_false(layer_named(map, "B")->is_visible);
}

static void a_part_of_a_layer_that_is_set_apart_is_a_layer(void **state)
{
    convert_and_open("", SMALL CAPITAL LAYER("id='1' name='A'", "1,2,11,0"));
    set(IN("A_capital"), "visible", "false");
    const tw_map *map = restored_map();
    assert_string_equal(tree_of(map), "A A_capital");
    assert_string_equal(cells_of(map->layers.items[1]), ". ./c0 .");
    assert_false(map->layers.items[1]->is_visible);
}

static void images_are_moved_and_replaced(void **state)
{
    convert_and_open(
        "",
        "<imagelayer id='1' name='Sky'><image source='small.png'/></imagelayer>"
        "<imagelayer id='2' name='Things' offsetx='0.5'><image source='small.png'/></imagelayer>");
    set(LEVEL, "bgRelPath", "'capital.png'");
    set(ENTITY(0), "px", "[2, 1]");
    const tw_map *map = restored_map();
    assert_string_equal(layer_named(map, "Sky")->image->path, "capital.png");
    assert_int_equal(layer_named(map, "Sky")->image_fill, TW_FILL_NONE);
    assert_number_equal(layer_named(map, "Things")->offset.x, 2.5);
    assert_number_equal(layer_named(map, "Things")->offset.y, 1);
}

static void an_added_layer_uses_the_tileset_of_the_map(void **state)
{
    convert_and_open("nextlayerid='5'", GROUPED(""));
    set("", "nextUid", "91");
    insert("defs/layers", 2,
           "{'identifier': 'New', 'uid': 90, 'type': 'Tiles', 'gridSize': 2, 'tilesetDefUid': 1}");
    insert(LEVEL "/layerInstances", 2,
           "{'__identifier': 'New', 'layerDefUid': 90, 'iid': 'new', 'gridTiles': []}");
    paint(IN("New"), 3, 1, 0);
    const tw_project *project = restored_project();
    assert_string_equal(tree_of(project->maps.items[0]), "G(A New B) C c");
    assert_int_equal(layer_named(project->maps.items[0], "New")->id, 5);
    assert_int_equal(project->tilesets.count, 1);
    save(project, "back.tmx");
    assert_string_equal(cells_of(layer_named(load("back.tmx")->maps.items[0], "New")), ". ./. s1");

    open_in_ldtk(load("back.tmx"));
    assert_int_equal(node(IN("New") "/gridTiles/0/t")->valueint, 1);
    assert_int_equal(node("defs/layers/New/tilesetDefUid")->valueint,
                     node("defs/layers/A/tilesetDefUid")->valueint);
    assert_string_equal(tree_of(restored_map()), "G(A New B) C c");
}

static void an_added_int_grid_keeps_its_rules(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    convert_and_open("", SMALL A);
    set("", "nextUid", "93");
    insert(
        "defs/layers", 0,
        "{'identifier': 'Walls', 'uid': 90, 'type': 'IntGrid', 'gridSize': 2, 'tilesetDefUid': 1,"
        "'intGridValues': [{'value': 1, 'identifier': 'wall'}], 'autoRuleGroups': [{'uid': 91, "
        "'rules': [{'uid': 92, 'size': 1, 'pattern': [1], 'tileRectsIds': [[2]]}]}]}");
    insert(LEVEL "/layerInstances", 0,
           "{'layerDefUid': 90, 'iid': 'walls', 'intGridCsv': [0, 1, 0, 0], "
           "'autoLayerTiles': [{'px': [2, 0], 't': 2, 'd': [92, 1]}]}");
    const tw_project *project = restored_project();
    assert_int_equal(tw_layer_value(layer_named(project->maps.items[0], "Walls"), 1, 0), 1);
    save(project, "back.tmx");
    const tw_project *trips[] = {project, load("back.tmx")};
    for (int i = 0; i < 2; i++) {
        open_in_ldtk(trips[i]);
        assert_int_equal(node("defs/layers/Walls/autoRuleGroups/0/rules/0/uid")->valueint, 92);
        assert_int_equal(node(IN("Walls") "/intGridCsv/1")->valueint, 1);
        assert_int_equal(node(IN("Walls") "/autoLayerTiles/0/t")->valueint, 2);
    }
}

static void level_fields_and_colour_are_restored(void **state)
{
    convert_and_open("class='Cave'",
                     "<properties><property name='max depth' type='int' value='1'/></properties>");
    set("", "nextUid", "91");
    set_field(LEVEL, "max_depth", "4");
    set_field(LEVEL, "class", "'Mine'");
    set(LEVEL, "bgColor", "'#102030'");
    insert("defs/levelFields", 0, "{'identifier': 'music', 'uid': 90, 'type': 'F_String'}");
    insert(LEVEL "/fieldInstances", 0, "{'defUid': 90, 'realEditorValues': [{'params': ['hum']}]}");
    const tw_project *project = restored_project();
    const tw_map *map = project->maps.items[0];
    assert_string_equal(map->class_name, "Mine");
    assert_int_equal(map->background.g, 0x20);
    assert_int_equal(property_named(&map->properties, "max depth")->as.integer, 4);
    open_in_ldtk(project);
    assert_int_equal(node("defs/levelFields/music/uid")->valueint, 90);
    assert_string_equal(node(LEVEL "/fieldInstances/music/__value")->valuestring, "hum");
}

static void settings_of_generated_definitions_are_not_dropped_silently(void **state)
{
    convert_and_open("", SMALL A "<objectgroup id='2'><object id='1' type='Door'/></objectgroup>");
    restored_map();
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    set("defs/layers/A", "doc", "'Mine'");
    set("defs/entities/Door", "color", "'#123456'");
    restored_map();
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS), 2);
}

static void open_world(void)
{
    write_map("one a.tmx", "",
              SMALL A "<objectgroup id='2' name='Things'><object id='5'/></objectgroup>");
    write_map("two.tmx", "", SMALL B);
    write_map("three.tmx", "", SMALL C);
    write_json("all.world", "{'type': 'world', 'maps': [{'fileName': 'one a.tmx', 'x': 0, 'y': 0}, "
                            "{'fileName': 'two.tmx', 'x': 4, 'y': 0}, "
                            "{'fileName': 'three.tmx', 'x': 8, 'y': 0}]}");
    open_in_ldtk(load("all.world"));
}

static void levels_are_renamed_reordered_moved_and_removed(void **state)
{
    open_world();
    duplicate("levels", "0");
    drop("levels/0");
    drop("levels/three");
    set("levels/two", "identifier", "'Second'");
    set("levels/Second", "worldY", "-8");
    const tw_project *project = restored_project();
    const tw_map_list *maps = &project->worlds.items[0]->maps;
    assert_string_equal(project->worlds.items[0]->name, "all");
    assert_int_equal(maps->count, 2);
    assert_string_equal(maps->items[0]->name, "Second");
    assert_int_equal(maps->items[0]->world_y, -8);
    assert_string_equal(tree_of(maps->items[0]), "B");
    assert_string_equal(maps->items[1]->name, "one a");
    assert_ptr_not_equal(maps->items[0]->tilesets.items[0], maps->items[1]->tilesets.items[0]);
}

static void a_layer_of_another_level_counts_once_it_is_painted(void **state)
{
    open_world();
    paint("levels/two/layerInstances/A", 3, 3, 0);
    const tw_map *two = tw_find_map(restored_project(), "two");
    assert_string_equal(tree_of(two), "A B");
    assert_string_equal(cells_of(layer_named(two, "A")), ". ./. s3");
    assert_int_equal(two->tilesets.count, 1);
}

static void levels_are_copied_and_added(void **state)
{
    open_world();
    duplicate("levels", "0");
    set("levels/3", "identifier", "'Copy'");
    set("levels/3", "iid", "'copy'");
    set("levels/3", "uid", "90");
    set("levels/3/layerInstances/Things/entityInstances/0", "iid", "'copied thing'");
    insert("levels", 4,
           "{'identifier': 'New', 'iid': 'new', 'uid': 91, 'pxWid': 2, 'pxHei': 4, "
           "'worldX': 20, 'layerInstances': []}");
    const tw_project *project = restored_project();
    assert_string_equal(tree_of(tw_find_map(project, "Copy")), "A Things");
    assert_int_equal(layer_named(tw_find_map(project, "Copy"), "Things")->objects.items[0]->id, 5);
    assert_string_equal(cells_of(layer_named(tw_find_map(project, "New"), "B")), "./.");
    save(project, "back.world");
    assert_int_equal(tw_find_map(load("back.world"), "New")->world_x, 20);
    open_in_ldtk(project);
    assert_string_equal(node("levels/New/iid")->valuestring, "new");
}

static void maps_of_one_name_keep_it(void **state)
{
    write_map("a/cave.tmx", "", "");
    write_map("b/cave.tmx", "", "");
    const char *paths[] = {"a/cave.tmx", "b/cave.tmx"};
    tw_project *both = tw_load_files(paths, 2, NULL, NULL);
    open_in_ldtk(both);
    tw_project_free(both);
    assert_non_null(node("levels/b_cave"));
    const tw_project *project = restored_project();
    assert_string_equal(project->maps.items[1]->name, "cave");
    assert_int_equal(project->worlds.count, 0);
}

static void an_entity_that_changes_level_takes_no_id_that_is_there(void **state)
{
    write_map(
        "a.tmx", "infinite='1'",
        "<objectgroup id='1' name='Things'><object id='1' x='-20' y='0' width='2.5' height='2'/>"
        "</objectgroup>");
    write_map("b.tmx", "",
              "<objectgroup id='1' name='Things'><object id='1' name='native'/></objectgroup>");
    write_json("all.world", "{'type': 'world', 'maps': [{'fileName': 'a.tmx', 'x': 0, 'y': 0}, "
                            "{'fileName': 'b.tmx', 'x': 40, 'y': 0}]}");
    open_in_ldtk(load("all.world"));
    cJSON_AddItemToArray(node("levels/b/layerInstances/Things/entityInstances"),
                         cJSON_DetachItemFromArray(node(IN("Things") "/entityInstances"), 0));
    const tw_layer *things = layer_named(tw_find_map(restored_project(), "b"), "Things");
    assert_int_equal(things->objects.items[0]->id, 1);
    assert_int_equal(things->objects.items[1]->id, 2);
    assert_number_equal(things->objects.items[1]->x, 0);
    assert_number_equal(things->objects.items[1]->width, 2.5);
}

static void edits_that_a_tiled_layer_cannot_hold_are_reported(void **state)
{
    convert_and_open("", SMALL A
                     "<imagelayer id='2' name='Cloud'><image source='small.png'/></imagelayer>");
    set("defs/layers/A", "parallaxScaling", "true");
    set(IN("Cloud") "/entityInstances/0", "width", "8");
    restored_map();
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS), 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_IMAGE_LAYERS), 1);
}

#define TWO_IMAGES                                                                                 \
    "<imagelayer id='1' name='Sky'><image source='small.png'/></imagelayer>"                       \
    "<imagelayer id='2' name='Things'><image source='small.png'/></imagelayer>"

static void a_copy_of_an_images_entity_is_an_object(void **state)
{
    convert_and_open("", TWO_IMAGES);
    duplicate(IN("Things") "/entityInstances", "0");
    set(ENTITY(1), "iid", "'copy'");
    set(ENTITY(1), "px", "[2, 1]");
    const tw_layer_list *layers = &restored_map()->layers;
    assert_int_equal(layers->count, 3);
    assert_string_equal(layers->items[1]->image->path, "small.png");
    assert_int_equal(layers->items[2]->objects.count, 1);
    assert_number_equal(layers->items[2]->objects.items[0]->x, 2);
}

static void an_image_goes_with_its_entity(void **state)
{
    convert_and_open("", TWO_IMAGES);
    drop(ENTITY(0));
    assert_null(layer_named(restored_map(), "Things")->image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(renamed_and_removed_layers_are_restored),
        TEST(reordered_layers_keep_their_groups),
        TEST(looks_are_taken_relative_to_the_group),
        TEST(a_part_of_a_layer_that_is_set_apart_is_a_layer),
        TEST(images_are_moved_and_replaced),
        TEST(an_added_layer_uses_the_tileset_of_the_map),
        TEST(an_added_int_grid_keeps_its_rules),
        TEST(level_fields_and_colour_are_restored),
        TEST(settings_of_generated_definitions_are_not_dropped_silently),
        TEST(levels_are_renamed_reordered_moved_and_removed),
        TEST(a_layer_of_another_level_counts_once_it_is_painted),
        TEST(levels_are_copied_and_added),
        TEST(maps_of_one_name_keep_it),
        TEST(an_entity_that_changes_level_takes_no_id_that_is_there),
        TEST(edits_that_a_tiled_layer_cannot_hold_are_reported),
        TEST(a_copy_of_an_images_entity_is_an_object),
        TEST(an_image_goes_with_its_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
