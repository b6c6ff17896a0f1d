/* Edits that a loaded project's links and definitions do not allow for must survive a save. */
#include "building.h"

static site loaded(const char *name)
{
    tw_project *project = load(fixture(name));
    tw_map *map = project->maps.items[0];
    return (site){project, map, project->tilesets.items[0], tw_find_layer(map, "Ground")};
}

static tw_tileset *add_garden(const site *here)
{
    tw_sheet sheet = {fixture("brush/garden.png"), 16, 16};
    return tw_add_tileset(here->project, "Garden", &sheet, NULL, NULL);
}

static void a_linked_tileset_is_copied_in_only_once_it_has_changed(void **state)
{
    site here = loaded("meadow.tmx");
    put_tile(&here, here.ground, 0, 0, tile_of(&here, 5, 0));
    save(here.project, "a.tmx");
    assert_contains(read_file("a.tmx", NULL), "meadow.tsx");

    set_property(&here, &edit_tile(&here, 30)->properties, "mana", INT_VALUE(3));
    save(here.project, "a.tmx");
    assert_contains(notes_text(), "edited tilesets, as copies in place of their links");
    assert_string_equal(differences(here.project, load("a.tmx")), "");
    assert_contains(here.sheet->path, "meadow.tsx");
}

static void assignment_alone_changes_a_linked_tileset_or_template(void **state)
{
    site here = loaded("meadow.tmx");
    here.sheet->offset_x = 3;
    save(here.project, "a.tmx");
    assert_int_equal(load("a.tmx")->tilesets.items[0]->offset_x, 3);
    here.sheet->offset_x = 0;
    save(here.project, "a.tmx");
    assert_contains(read_file("a.tmx", NULL), "meadow.tsx");

    here = loaded("carry_free/keepsake.tmx");
    here.project->templates.items[0]->object->rotation = 45;
    save(here.project, "b.tmx");
    assert_true(load("b.tmx")->templates.items[0]->object->rotation == 45);
}

static void an_edited_template_gets_a_file_of_its_own(void **state)
{
    site here = loaded("carry_free/keepsake.tmx");
    tw_object *sign = here.project->templates.items[0]->object;
    set_property(&here, &sign->properties, "mana", INT_VALUE(3));
    save(here.project, "a.tmx");
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_TEMPLATES), 1);
    sign = load("a.tmx")->templates.items[0]->object;
    assert_int_equal(property_named(&sign->properties, "mana")->as.integer, 3);
}

static void a_new_tileset_is_saved_before_any_map_uses_it(void **state)
{
    site here = loaded("meadow.tmx");
    add_garden(&here);
    save(here.project, "a.tmx");
    assert_non_null(tw_find_tileset(load("a.tmx"), "Garden"));
    assert_int_equal(here.map->tilesets.count, 1);
}

static void a_defined_layer_keeps_tiles_that_its_definition_does_not_allow(void **state)
{
    static const char *const paths[] = {"a.ldtk", "b.world"};
    site here = loaded("ldtk/keep.ldtk");
    put_tile(&here, here.ground, 1, 1, (tw_tile_ref){add_garden(&here), 2});
    for (size_t i = 0; i < 2; i++) {
        save(here.project, paths[i]);
        assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
        tw_tile_ref tile = tw_tile_at(load(paths[i])->maps.items[0], NULL, (tw_point){24, 24});
        assert_int_equal(warned(TW_WARNING_NONE), 0);
        assert_string_equal(tile.tileset->name, "Garden");
        assert_int_equal(tile.id, 2);
    }
}

static void a_setting_that_differs_from_the_definition_is_reported(void **state)
{
    site here = loaded("ldtk/keep.ldtk");
    here.ground->opacity = 0.5;
    save(here.project, "a.ldtk");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_FREE_LAYERS), 1);
    save(here.project, "a.twm");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
}

static void a_plain_object_among_entities_is_saved_as_ldtk(void **state)
{
    site here = loaded("ldtk/keep.ldtk");
    add_object(&here, tw_find_layer(here.map, "Entities"), "Ghost", 32, 16)->width = 8;
    save(here.project, "a.ldtk");
    assert_string_equal(differences(here.project, load("a.ldtk")), "");
}

static void a_list_field_takes_only_items_of_its_type_and_enum(void **state)
{
    site here = loaded("ldtk/keep.ldtk");
    tw_object *chest = add_object(&here, tw_find_layer(here.map, "Entities"), "Chest", 32, 16);
    tw_property *loot = tw_find_property(&chest->properties, "loot");
    tw_error error;
    assert_null(tw_add_item(here.project, loot, INT_VALUE(1), &error));
    assert_string_equal(error.message, "field \"loot\" is defined with another type");
    assert_null(tw_add_item(here.project, loot, STRING_VALUE("Sword"), &error));
    assert_string_equal(error.message, "enum \"Item\" has no value \"Sword\"");
    assert_null(
        tw_set_property(here.project, &chest->properties, "prize", STRING_VALUE("Sword"), NULL));
    assert_null(tw_add_item(here.project, tw_find_property(&chest->properties, "coins"),
                            INT_VALUE(1), NULL));
    assert_string_equal(tw_add_item(here.project, loot, STRING_VALUE("Key"), NULL)->type_name,
                        "Item");
    save(here.project, "a.ldtk");
    assert_string_equal(differences(here.project, load("a.ldtk")), "");
}

static void what_no_format_could_store_is_refused_at_once(void **state)
{
    site here = make_site(1, 1);
    site other = make_site(1, 1);
    tw_error error;
    assert_false(tw_set_string(here.project, &here.map->name, "caf\xE9", &error));
    assert_string_equal(error.message, "text must be UTF-8");
    assert_null(tw_set_property(here.project, &here.map->properties, "", INT_VALUE(1), &error));
    assert_string_equal(error.message, "a property needs a list and a name");
    assert_false(tw_erase(here.project, here.map, other.ground, 0, 0, NULL, NULL, &error));
    assert_string_equal(error.message, "the layer is not one of this map");
    assert_null(tw_add_layer(here.project, other.map, NULL, TW_LAYER_TILES, "", NULL, &error));
    assert_string_equal(error.message, "the map is not one of this project");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_linked_tileset_is_copied_in_only_once_it_has_changed),
        TEST(assignment_alone_changes_a_linked_tileset_or_template),
        TEST(an_edited_template_gets_a_file_of_its_own),
        TEST(a_new_tileset_is_saved_before_any_map_uses_it),
        TEST(a_defined_layer_keeps_tiles_that_its_definition_does_not_allow),
        TEST(a_setting_that_differs_from_the_definition_is_reported),
        TEST(a_plain_object_among_entities_is_saved_as_ldtk),
        TEST(a_list_field_takes_only_items_of_its_type_and_enum),
        TEST(what_no_format_could_store_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
