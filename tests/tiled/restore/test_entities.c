/* Objects and their properties that were edited in Tiled. Yard has a Hero, a Chest and a Door. */
#include "round_trip.h"

#include "config.h"
#include "image/bitmap.h"
#include "model/extras.h"
#include "model/project.h"

static const tw_map *yard(void)
{
    return back_to_ldtk()->maps.items[0];
}

static void add_object(const char *path, const char *text)
{
    edit(path, "name='Entities'", "</properties>", "</properties>@");
    edit(path, "name='Entities'", "@", text);
}

static void entities_are_moved_and_resized_about_their_pivot(void **state)
{
    convert_to_tiled();
    edit(YARD, "type='Hero'", "x='16' y='48' width='16'", "x='20' y='50' width='32'");
    const tw_object *hero = entity(yard(), 0);
    assert_string_equal(load_notes, "");
    assert_number_equal(hero->x, 36);
    assert_number_equal(hero->y, 50);
    assert_number_equal(hero->width, 32);
    assert_string_equal(hero->iid, IID("03"));
}

static void fractions_are_rounded_with_a_warning(void **state)
{
    convert_to_tiled();
    edit(YARD, "type='Hero'", "x='16'", "x='16.75'");
    assert_number_equal(entity(yard(), 0)->x, 25);
    assert_contains(load_notes, "rounded to whole pixels");
}

static void a_copy_gets_a_new_iid(void **state)
{
    convert_to_tiled();
    add_object(YARD, excerpt(YARD, "<object id='2'", "</object>"));
    edit(YARD, "", "<object id='2'", "<object id='9'");
    const tw_map *map = yard();
    assert_string_equal(entity(map, 2)->iid, IID("04"));
    assert_string_not_equal(entity(map, 0)->iid, IID("04"));
    assert_string_equal(field_of(entity(map, 0), "label")->as.string, "Old \"oak\" chest");
    assert_string_equal(field_of(entity(map, 0), "opens")->as.reference.iid, IID("05"));
}

static void an_entity_that_moves_to_another_level_keeps_its_iid(void **state)
{
    convert_to_tiled();
    add_object(HALL, cut(YARD, "<object id='1'", "</object>"));
    edit(HALL, "", "<object id='1'", "<object id='9'");
    assert_string_equal(entity(back_to_ldtk()->maps.items[1], 0)->iid, IID("03"));
}

static void a_deleted_entity_empties_the_references_to_it(void **state)
{
    convert_to_tiled();
    cut(YARD, "<object id='3'", "</object>");
    const tw_map *map = yard();
    assert_int_equal(layer_named(map, "Entities")->objects.count, 2);
    assert_true(field_of(entity(map, 1), "opens")->is_null);
    assert_contains(load_notes, "refers to an object that is gone");
}

static void an_object_from_a_template_is_an_entity(void **state)
{
    convert_to_tiled();
    add_object(YARD, "<object id='9' template='Hero.tx' x='32' y='64'/>");
    edit(YARD, "name='opens'", "value='3'", "value='9'");
    const tw_map *map = yard();
    const tw_object *hero = entity(map, 0);
    assert_string_equal(hero->definition->name, "Hero");
    assert_number_equal(hero->x, 40);
    assert_int_equal(hero->properties.count, 1);
    assert_int_equal(field_of(hero, "lives")->as.integer, 3);
    assert_string_equal(field_of(entity(map, 2), "opens")->as.reference.iid, hero->iid);
}

static void an_entity_on_a_new_layer_keeps_its_definition(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "</map>",
         "<objectgroup id='20' name='More'><object id='9' template='Hero.tx' x='32' "
         "y='64'/></objectgroup></map>");
    const tw_project *back = back_to_ldtk();
    assert_int_equal(back->classes.count, 5);
    const tw_object *added = layer_named(back->maps.items[0], "More")->objects.items[0];
    assert_ptr_equal(added->definition, entity(back->maps.items[0], 0)->definition);
}

static void a_plain_object_gets_a_layer_of_its_own(void **state)
{
    convert_to_tiled();
    add_object(YARD, "<object id='9' type='Trap' x='8' y='8' width='4' height='6'/>");
    save(load(WORLD), "again.world");
    const tw_map *map = back_to_ldtk_from("again.world")->maps.items[0];
    assert_string_equal(layer_named(map, "Entities_objects")->objects.items[0]->class_name, "Trap");
    assert_int_equal(layer_named(map, "Entities")->objects.count, 3);
    save(load(WORLD), "back.ldtk");
    assert_contains(read_file("back.ldtk", NULL), "\"identifier\": \"Entities_objects\"");
    assert_contains(read_file("back.ldtk", NULL), "\"__identifier\": \"Trap\"");
}

static void fields_are_changed(void **state)
{
    convert_to_tiled();
    edit(YARD, "name='coins'", "25", "26");
    edit(YARD, "name='weight'", "1.23456", "2.5");
    edit(YARD, "name='locked'", "true", "false");
    edit(YARD, "name='glow'", "#ffff8800", "#ff0000ff");
    edit(YARD, "name='drop'", "5,3", "1, 2");
    edit(YARD, "name='badge'", "96,32", "16,0");
    edit(YARD, "name='leadsTo'", "Hall#1", "Hall#2");
    edit(YARD, "name='music'", "birdsong", "rain");
    cut(YARD, "<property name='label'", "/>");
    const tw_map *map = yard();
    const tw_object *chest = entity(map, 1);
    assert_string_equal(load_notes, "");
    assert_int_equal(field_of(chest, "coins")->as.integer, 26);
    assert_number_equal(field_of(chest, "weight")->as.number, 2.5);
    assert_false(field_of(chest, "locked")->as.boolean);
    assert_int_equal(field_of(chest, "glow")->as.color.b, 255);
    assert_number_equal(field_of(chest, "drop")->as.point.y, 2);
    assert_int_equal(field_of(chest, "badge")->as.picture->rect.x, 16);
    assert_true(field_of(chest, "label")->is_default);
    assert_string_equal(field_of(entity(map, 2), "leadsTo")->as.reference.iid, IID("07"));
    assert_string_equal(property_named(&map->properties, "music")->as.string, "rain");
}

static void array_items_are_added_and_removed(void **state)
{
    convert_to_tiled();
    cut(YARD, "<property name='loot[0]'", "/>");
    edit(YARD, "", "<property name='odds[0]'",
         "<property name='odds[10]' value='7'/><property name='odds[0]'");
    const tw_object *chest = entity(yard(), 1);
    assert_int_equal(field_of(chest, "loot")->as.members.count, 1);
    assert_string_equal(field_of(chest, "loot")->as.members.items[0]->as.string, "Key");
    assert_int_equal(field_of(chest, "odds")->as.members.count, 4);
    assert_true(field_of(chest, "odds")->as.members.items[1]->is_null);
    assert_int_equal(field_of(chest, "odds")->as.members.items[3]->as.integer, 7);
}

static void a_field_that_gives_the_picture_changes_it(void **state)
{
    convert_to_tiled();
    edit(HALL, "name='item'", "Key", "Flower");
    const tw_project *back = load(WORLD);
    assert_int_equal(entity(back->maps.items[1], 1)->picture->rect.x,
                     tw_find_enum(back, "Item")->values.items[1]->picture->rect.x);
    save(back, "back.ldtk");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
}

static void a_value_of_the_wrong_kind_is_a_loss(void **state)
{
    convert_to_tiled();
    edit(YARD, "name='drop'", "5,3", "here");
    assert_true(field_of(entity(yard(), 1), "drop")->is_null);
    load(WORLD);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_FIELD_VALUES), 1);
    assert_contains(load_notes, "\"here\", which is no value for the field \"drop\"");
}

static void numbers_that_tiled_rounds_are_restored_exactly(void **state)
{
    convert_to_tiled();
    save(load(fixture("carry_defined/odd.ldtk")), "odd.world");
    edit("odd_files/Yard.tmx", "", "5000000000", "0");
    edit("odd_files/Yard.tmx", "", "0.30000000000000004", "0.3");
    assert_same_project(load("odd.world"), load(fixture("carry_defined/odd.ldtk")));
    edit("odd_files/Yard.tmx", "name='coins'", "'0'", "'705032704'");
    assert_same_project(load("odd.world"), load(fixture("carry_defined/odd.ldtk")));
}

static void added_properties_become_fields(void **state)
{
    convert_to_tiled();
    add_object(HALL, "<object id='9' x='8' y='8'><polygon points='0,0 4,0 0,4'/></object>");
    edit(YARD, "type='Door'", "<property",
         "<property name='key count' type='int' value='2'/><property");
    edit(HALL, "", "<property", "<property name='wet' type='bool' value='true'/><property");
    const tw_project *back = back_to_ldtk();
    assert_int_equal(field_of(entity(back->maps.items[0], 2), "key_count")->as.integer, 2);
    assert_true(field_of(entity(back->maps.items[1], 0), "key_count")->is_null);
    assert_true(property_named(&back->maps.items[1]->properties, "wet")->as.boolean);
}

static void what_an_entity_has_no_place_for_is_carried(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "type='Door'", "type='Door' name='Back door' rotation='90' visible='0'");
    save(back_to_ldtk(), "again.world");
    assert_contains(save_notes, "the names, rotation, opacity and visibility of entities");
    const tw_object *door = entity(load("again.world")->maps.items[0], 2);
    assert_string_equal(door->iid, IID("05"));
    assert_string_equal(door->name, "Back door");
    assert_number_equal(door->rotation, 90);
    assert_false(door->is_visible);

    save_with(load(WORLD), "bare.ldtk", &(tw_options){sizeof(tw_options), .no_carry = true});
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_FREE_OBJECTS), 1);
}

static void a_plain_object_keeps_its_target_among_entities(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "template='Chest.tx' type='Chest'", "type='Box'");
    const tw_map *map = yard();
    const tw_object *box = layer_named(map, "Entities_objects")->objects.items[0];
    assert_string_equal(entity(map, 1)->class_name, "Door");
    assert_int_equal(field_of(box, "opens")->as.reference.id, entity(map, 1)->id);
}

static void what_a_definition_rules_out_is_a_loss(void **state)
{
    convert_to_tiled();
    edit(YARD, "type='Hero'", "gid='21'", "gid='2'");
    edit(YARD, "name='prize'", "Key", "Sword");
    edit(YARD, "name='badge'", "Meadow:", "Walls values:");
    assert_true(field_of(entity(yard(), 1), "badge")->is_null);
    assert_contains(load_notes, "tiles that were given to entities");
    assert_contains(load_notes, "the enum Item has no value \"Sword\"");
    assert_contains(load_notes, "is no value for the field \"badge\"");
    load(WORLD);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 3);
}

static void a_value_that_its_enum_lacked_before_is_no_edit(void **state)
{
    convert_to_tiled();
    edit(YARD, "name='prize'", "Key", "Sword");
    save(load(WORLD), "again.world");
    const tw_object *chest = entity(load("again.world")->maps.items[0], 1);
    assert_string_equal(notes_text(), "");
    assert_string_equal(field_of(chest, "prize")->as.string, "Sword");
}

static void a_number_beyond_its_field_is_reported(void **state)
{
    convert_to_tiled();
    edit(YARD, "name='lives'", "value='3'", "value='50'");
    back_to_ldtk();
    assert_contains(save_notes, "numbers beyond their field's minimum or maximum");
}

/* Saves the fixture as WORLD, with a tile opacity of a half for the Hero. */
static const tw_project *convert_faint_hero(const tw_options *options)
{
    if (!TW_HAS_LIBPNG)
        skip();
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    assert_true(tw_add_extra(tw_project_arena(project), &tw_find_class(project, "Hero")->extras,
                             TW_EXTRA_TEXT, "ldtk", "tileOpacity", "0.5"));
    save_with(project, WORLD, options);
    return project;
}

static void a_tile_opacity_is_painted_into_the_picture(void **state)
{
    const tw_project *original = convert_faint_hero(NULL);
    assert_lacks(excerpt(YARD, "type='Hero'", ">"), "opacity");
    assert_same_project(back_to_ldtk(), original);
    assert_string_equal(load_notes, "");

    tw_job job;
    tw_bitmap picture;
    uint8_t most_alpha = 0;
    assert_true(tw_job_begin(&job, NULL));
    assert_true(
        tw_bitmap_load(&job, &(tw_image){.path = "out/keep_files/Hero_16x16.png"}, &picture));
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        most_alpha = TW_MAX(most_alpha, picture.pixels[4 * i + 3]);
    tw_job_end(&job, true, NULL);
    assert_int_equal(most_alpha, 128);
}

static void a_tile_opacity_is_that_of_the_object_in_a_newer_tiled(void **state)
{
    const tw_project *original = convert_faint_hero(&(tw_options){.tiled_minor = 12});
    assert_contains(excerpt(YARD, "type='Hero'", ">"), "opacity=\"0.5\"");
    assert_same_project(back_to_ldtk(), original);
    assert_string_equal(load_notes, "");

    add_object(HALL, "<object id='9' template='Hero.tx' x='8' y='24'/>");
    edit(YARD, "type='Hero'", "opacity='0.5'", "opacity='0.15'");
    const tw_project *edited = load(WORLD);
    assert_string_equal(notes_text(), "");
    assert_number_equal(entity(edited->maps.items[0], 0)->opacity, 0.3);
    assert_number_equal(entity(edited->maps.items[1], 0)->opacity, 1);

    edit(YARD, "type='Hero'", "opacity='0.15'", "opacity='0.8'");
    assert_number_equal(entity(load(WORLD)->maps.items[0], 0)->opacity, 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_PICTURES), 1);
}

static void an_object_may_show_a_tile_of_the_data_tileset(void **state)
{
    convert_to_tiled();
    edit(YARD, "name='Entities'", "<object ", "<object id='90' gid='70000' x='1' y='1'/><object ");
    const tw_project *project = load(WORLD);
    save(project, "a.twm");
    assert_string_equal(differences(project, load("a.twm")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(entities_are_moved_and_resized_about_their_pivot),
        TEST(fractions_are_rounded_with_a_warning),
        TEST(a_copy_gets_a_new_iid),
        TEST(an_entity_that_moves_to_another_level_keeps_its_iid),
        TEST(a_deleted_entity_empties_the_references_to_it),
        TEST(an_object_from_a_template_is_an_entity),
        TEST(an_entity_on_a_new_layer_keeps_its_definition),
        TEST(a_plain_object_gets_a_layer_of_its_own),
        TEST(fields_are_changed),
        TEST(array_items_are_added_and_removed),
        TEST(a_field_that_gives_the_picture_changes_it),
        TEST(a_value_of_the_wrong_kind_is_a_loss),
        TEST(numbers_that_tiled_rounds_are_restored_exactly),
        TEST(added_properties_become_fields),
        TEST(what_an_entity_has_no_place_for_is_carried),
        TEST(a_plain_object_keeps_its_target_among_entities),
        TEST(what_a_definition_rules_out_is_a_loss),
        TEST(a_value_that_its_enum_lacked_before_is_no_edit),
        TEST(a_number_beyond_its_field_is_reported),
        TEST(a_tile_opacity_is_painted_into_the_picture),
        TEST(a_tile_opacity_is_that_of_the_object_in_a_newer_tiled),
        TEST(an_object_may_show_a_tile_of_the_data_tileset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
