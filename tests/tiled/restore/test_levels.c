/* Layers and levels that were edited in Tiled. */
#include "round_trip.h"

#include "model/project.h"

#define HALL_ENTRY ",\n        {\n            'fileName': 'keep_files/Hall"

static void list_map(const char *entry)
{
    edit(WORLD, "'maps'", "[", "[@,");
    edit(WORLD, "", "@", entry);
}

/* Adds a column on the left of every tile layer, as Tiled does when it resizes a map. */
static void widen_hall(void)
{
    tw_arena *arena = tw_project_arena(new_project());
    const char *text = read_file(HALL, NULL);
    const char *wider = "";
    for (; *text; text++) {
        bool starts_row = text[0] == '\n' && text[1] >= '0' && text[1] <= '9';
        wider = tw_sprintf(arena, "%s%c%s", wider, *text, starts_row ? "0," : "");
    }
    write_file(HALL, wider);
    for (int i = 0; i < 6; i++)
        edit(HALL, "", " width='6'", " width='7'");
}

static void a_layer_that_is_renamed_or_faded_is_so_in_every_level(void **state)
{
    convert_to_tiled();
    edit(HALL, "", "name='Ground'", "name='Old floor' opacity='0.5'");
    const tw_project *back = back_to_ldtk();
    assert_string_equal(layer_names(back->maps.items[0]), "Old_floor Walls Shade Entities");
    assert_int_equal(back->layer_defs.items[0]->uid, 83);
    assert_number_equal(back->layer_defs.items[0]->opacity, 0.5);
    assert_string_equal(stack_at(back->maps.items[1], "Old_floor", 2, 2), "5 24h");
}

static void of_two_names_for_a_layer_the_first_counts(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "name='Entities'", "name='Cast'");
    edit(HALL, "", "name='Entities'", "name='Crew'");
    assert_string_equal(layer_names(back_to_ldtk()->maps.items[1]), "Ground Walls Shade Cast");
    assert_contains(load_notes, "the first edit counts");
}

static void offsets_and_visibility_belong_to_one_level(void **state)
{
    convert_to_tiled();
    edit(HALL, "", "name='Ground'", "name='Ground' offsetx='3' visible='0'");
    edit(HALL, "name='Walls'", " visible='0'", "");
    edit(HALL, "", "name='Walls tiles'", "name='Walls tiles' visible='0'");
    const tw_project *back = back_to_ldtk();
    assert_number_equal(layer_named(back->maps.items[1], "Ground")->offset.x, 3);
    assert_number_equal(layer_named(back->maps.items[0], "Ground")->offset.x, 0);
    assert_false(layer_named(back->maps.items[1], "Ground")->is_visible);
    assert_false(layer_named(back->maps.items[1], "Walls")->is_visible);
}

static void layers_are_reordered(void **state)
{
    convert_to_tiled();
    const char *ground = cut(HALL, "<group", "</group>");
    edit(HALL, "", "</map>", "@</map>");
    edit(HALL, "", "@", ground);
    assert_string_equal(layer_names(back_to_ldtk()->maps.items[0]), "Walls Shade Entities Ground");
    assert_string_equal(load_notes, "");
}

static void layers_are_added_and_grouped(void **state)
{
    convert_to_tiled();
    edit(HALL, "", "<layer id='2'",
         "<layer id='20' name='Rugs' width='6' height='4'><data "
         "encoding='csv'>9,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer><group "
         "id='21' name='Built'><layer id='2'");
    edit(HALL, "", "<objectgroup draworder='index' id='4'",
         "</group><objectgroup draworder='index' id='4'");
    save(load(WORLD), "again.world");
    assert_string_equal(layer_names(load("again.world")->maps.items[1]),
                        "Ground Rugs Built Entities");
    const tw_project *back = back_to_ldtk_from("again.world");
    assert_string_equal(layer_named(back->maps.items[1], "Walls")->definition->name, "Walls");
    assert_contains(read_file("back.ldtk", NULL), "\"identifier\": \"Rugs\"");
    assert_string_equal(stack_at(back->maps.items[1], "Rugs", 0, 0), "8");
    assert_string_equal(stack_at(back->maps.items[1], "Walls", 0, 0), "6");
    assert_int_equal(back->tilesets.count, 1);
}

static void a_copied_layer_is_a_new_one(void **state)
{
    convert_to_tiled();
    const char *entities = excerpt(HALL, "<objectgroup draworder='index' id='4'", "</properties>");
    edit(HALL, "", "<group", "@</objectgroup><group");
    edit(HALL, "", "@", entities);
    edit(HALL, "", "id='4' name='Entities'", "id='20' name='Extras'");
    assert_string_equal(layer_names(back_to_ldtk()->maps.items[1]),
                        "Extras Ground Walls Shade Entities");
}

static void a_layer_goes_when_no_level_has_it(void **state)
{
    convert_to_tiled();
    cut(YARD, "<group", "</group>");
    assert_string_equal(stack_at(back_to_ldtk()->maps.items[0], "Ground", 0, 0), "");
    cut(HALL, "<group", "</group>");
    assert_string_equal(layer_names(back_to_ldtk()->maps.items[0]), "Walls Shade Entities");
}

static void a_level_is_renamed_moved_and_reordered(void **state)
{
    convert_to_tiled();
    copy_file(HALL, "out/keep_files/Vault.tmx");
    cut(WORLD, HALL_ENTRY, "}");
    list_map("{'fileName':'keep_files/Vault.tmx','x':-96,'y':16}");
    const tw_project *back = back_to_ldtk();
    const tw_map *vault = back->maps.items[0];
    assert_string_equal(vault->name, "Vault");
    assert_int_equal(vault->uid, 101);
    assert_int_equal(vault->world_x, -96);
    assert_string_equal(field_of(entity(back->maps.items[1], 2), "leadsTo")->as.reference.iid,
                        entity(vault, 0)->iid);
}

static void a_copied_level_gets_new_ids(void **state)
{
    convert_to_tiled();
    copy_file(HALL, "out/keep_files/Attic.tmx");
    list_map("{'fileName':'keep_files/Attic.tmx','x':0,'y':-64}");
    const tw_project *back = back_to_ldtk();
    const tw_map *attic = tw_find_map(back, "Attic");
    const tw_map *hall = tw_find_map(back, "Hall");
    assert_int_equal(hall->uid, 101);
    assert_int_equal(attic->uid, back->next_uid - 1);
    assert_string_equal(entity(hall, 1)->iid, IID("07"));
    assert_string_not_equal(entity(attic, 1)->iid, IID("07"));
    assert_string_not_equal(attic->iid, hall->iid);
    assert_string_not_equal(attic->layers.items[0]->iid, hall->layers.items[0]->iid);
    assert_int_equal(layer_named(attic, "Walls")->placed.count, 15);
}

static void a_new_map_joins_the_layers_that_it_names(void **state)
{
    convert_to_tiled();
    write_json("out/keep_files/Shed.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='16' "
               "tileheight='16'><tileset firstgid='1' source='Walls values.tsx'/><layer id='1' "
               "name='Walls' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>");
    list_map("{'fileName':'keep_files/Shed.tmx','x':0,'y':-16}");
    const tw_map *shed = back_to_ldtk()->maps.items[0];
    assert_string_equal(layer_names(shed), "Ground Walls Shade Entities");
    assert_int_equal(tw_layer_value(layer_named(shed, "Walls"), 1, 0), 1);
    assert_string_equal(stack_at(shed, "Walls", 1, 0), "6");
}

static void a_level_is_removed(void **state)
{
    convert_to_tiled();
    cut(WORLD, HALL_ENTRY, "}");
    const tw_project *back = back_to_ldtk();
    assert_int_equal(back->maps.count, 1);
    assert_int_equal(back->classes.count, 5);
}

static void a_level_is_resized(void **state)
{
    convert_to_tiled();
    widen_hall();
    const tw_map *hall = back_to_ldtk()->maps.items[1];
    assert_string_equal(load_notes, "");
    assert_int_equal(hall->pixel_width, 112);
    assert_string_equal(layer_names(hall), "Ground Walls Shade Entities");
    assert_string_equal(stack_at(hall, "Ground", 3, 2), "5 24h");
    assert_string_equal(stack_at(hall, "Walls", 0, 0), "");
    assert_string_equal(stack_at(hall, "Walls", 6, 0), "6");
}

static void a_level_that_leaves_a_row_frees_the_layout(void **state)
{
    convert_to_tiled();
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    project->worlds.items[0]->layout = TW_LAYOUT_ROW;
    save(project, WORLD);
    assert_int_equal(load(WORLD)->worlds.items[0]->layout, TW_LAYOUT_ROW);
    edit(WORLD, "Hall.tmx", "'y': 0", "'y': 32");
    assert_int_equal(back_to_ldtk()->worlds.items[0]->layout, TW_LAYOUT_FREE);
    assert_contains(load_notes, "moved out of its world's layout");
}

static void a_plain_map_among_the_levels_stays_plain(void **state)
{
    convert_to_tiled();
    const char *paths[] = {fixture("ldtk/keep.ldtk"), fixture("meadow.tmx")};
    tw_project *both = tw_load_files(paths, 2, NULL, NULL);
    save(both, "both.world");
    tw_project_free(both);
    const tw_project *back = load("both.world");
    assert_string_equal(notes_text(), "");
    assert_null(layer_named(tw_find_map(back, "meadow"), "Ground")->definition);
    assert_non_null(layer_named(tw_find_map(back, "Yard"), "Ground")->definition);
}

static void an_isometric_map_is_converted_as_a_plain_one(void **state)
{
    convert_to_tiled();
    edit(HALL, "", "orthogonal", "isometric");
    const tw_project *back = load(WORLD);
    assert_int_equal(warned(TW_WARNING_DAMAGED_CARRIED_DATA), 1);
    assert_string_equal(layer_names(back->maps.items[1]),
                        "Ground Walls Walls tiles Shade Entities");
    assert_int_equal(back_to_ldtk()->maps.count, 2);
}

static void what_a_level_has_no_place_for_is_carried(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "right-down", "left-up");
    edit(YARD, "", "name='Entities'", "name='Entities' offsetx='1.5' tintcolor='#ff0000'");
    edit(YARD, "name='Walls tiles'", "<property ", "<property name='z' value='high'/><property ");
    const tw_map *map = back_to_ldtk()->maps.items[0];
    assert_int_equal(map->render_order, TW_LEFT_UP);
    assert_number_equal(layer_named(map, "Entities")->offset.x, 1.5);
    assert_int_equal(layer_named(map, "Entities")->tint.r, 255);
    assert_string_equal(property_named(&layer_named(map, "Walls")->properties, "z")->as.string,
                        "high");
}

static void a_background_keeps_the_look_that_it_was_given(void **state)
{
    convert_to_tiled();
    save(load(fixture("carry_defined/odd.ldtk")), "odd.world");
    edit("odd_files/Yard.tmx", "", "name='Background'", "name='Sky' opacity='0.5' offsetx='8'");
    const tw_layer *sky = layer_named(back_to_ldtk_from("odd.world")->maps.items[0], "Sky");
    assert_number_equal(sky->opacity, 0.5);
    assert_number_equal(sky->offset.x, 8);
}

static void a_tinted_part_stays_a_layer(void **state)
{
    convert_to_tiled();
    edit(YARD, "", "name='Ground 2'", "name='Ground 2' tintcolor='#ff0000'");
    assert_int_equal(layer_named(back_to_ldtk()->maps.items[0], "Ground 2")->tint.r, 255);
}

static void rule_tiles_that_were_saved_without_values_are_restored(void **state)
{
    convert_to_tiled();
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    tw_map *yard = project->maps.items[0];
    assert_true(tw_remove_layer(yard, layer_named(yard, "Walls")));
    save(project, "bare.world");
    const tw_layer *shade = layer_named(load("bare.world")->maps.items[0], "Shade");
    assert_string_equal(notes_text(), "");
    assert_non_null(shade->definition);
    assert_int_equal(shade->placed.count, 2);
}

static void rule_tiles_that_lose_their_values_are_warned_of(void **state)
{
    convert_to_tiled();
    cut(YARD, "<layer id='2' name='Walls'", "</layer>");
    assert_null(layer_named(load(WORLD)->maps.items[0], "Shade")->definition);
    assert_int_not_equal(warned(TW_WARNING_ODD_VALUE), 0);
    assert_contains(notes_text(), "rule-made tiles whose IntGrid is gone");
}

static void a_level_that_leaves_the_grid_frees_its_world(void **state)
{
    static const struct {
        const char *x, *y;
        tw_layout layout;
    } places[] = {{"'x': 192", "'y': 32", TW_LAYOUT_GRID},
                  {"'x': 130", "'y': 0", TW_LAYOUT_FREE},
                  {"'x': 128", "'y': 7", TW_LAYOUT_FREE}};
    convert_to_tiled();
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    tw_world *world = project->worlds.items[0];
    world->layout = TW_LAYOUT_GRID;
    world->grid_width = 32;
    world->grid_height = 16;
    for (size_t i = 0; i < TW_COUNT_OF(places); i++) {
        save_with(project, WORLD, &(tw_options){.force = true});
        edit(WORLD, "Hall", "'x': 128", places[i].x);
        edit(WORLD, "Hall", "'y': 0", places[i].y);
        assert_int_equal(load(WORLD)->worlds.items[0]->layout, places[i].layout);
        assert_int_equal(warned(TW_WARNING_ODD_VALUE), places[i].layout == TW_LAYOUT_FREE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_layer_that_is_renamed_or_faded_is_so_in_every_level),
        TEST(of_two_names_for_a_layer_the_first_counts),
        TEST(offsets_and_visibility_belong_to_one_level),
        TEST(layers_are_reordered),
        TEST(layers_are_added_and_grouped),
        TEST(a_copied_layer_is_a_new_one),
        TEST(a_layer_goes_when_no_level_has_it),
        TEST(a_level_is_renamed_moved_and_reordered),
        TEST(a_copied_level_gets_new_ids),
        TEST(a_new_map_joins_the_layers_that_it_names),
        TEST(a_level_is_removed),
        TEST(a_level_is_resized),
        TEST(a_level_that_leaves_a_row_frees_the_layout),
        TEST(a_plain_map_among_the_levels_stays_plain),
        TEST(an_isometric_map_is_converted_as_a_plain_one),
        TEST(what_a_level_has_no_place_for_is_carried),
        TEST(a_background_keeps_the_look_that_it_was_given),
        TEST(a_tinted_part_stays_a_layer),
        TEST(rule_tiles_that_were_saved_without_values_are_restored),
        TEST(rule_tiles_that_lose_their_values_are_warned_of),
        TEST(a_level_that_leaves_the_grid_frees_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
