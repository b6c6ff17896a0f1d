/* What the first release stored opens whole. If one of these fails, mend the code: the files under
 * fixtures/frozen/first/ and the values here never change. */
#include "frozen.h"

#include <tileweave/edit.h>
#include <tileweave/paint.h>

#include "config.h"

#define FIRST(name) fixture("frozen/first/" name)

static void an_ldtk_project_comes_out_of_tiled(void **state)
{
    const tw_project *original = load(FIRST("from_ldtk/odd.ldtk"));
    const tw_project *project = open_whole(FIRST("from_ldtk/odd.world"), original);
    assert_saved_alike(original, project, "odd.ldtk", NULL);
    const tw_map *yard = project->maps.items[0];
    assert_int_equal(yard->pixel_width, 124);
    assert_int_equal(yard->layers.items[0]->image_fill, TW_FILL_COVER);
    assert_int_equal(layer_named(yard, "Walls")->placed.count, 22);
    const tw_object *chest = layer_named(yard, "Entities")->objects.items[1];
    assert_string_equal(chest->iid, "00000000-0000-4000-8000-000000000004");
    assert_int_equal(property_named(&chest->properties, "coins")->as.integer, 5000000000);
    assert_string_equal(project->tilesets.items[1]->image->path, FIRST("art/moss.aseprite"));
}

static void a_tiled_world_comes_out_of_ldtk(void **state)
{
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = FIRST("from_tiled/wood.tiled-project");
    const tw_project *original = load_with(FIRST("from_tiled/wood.world"), &options);
    const tw_project *project = open_whole(FIRST("from_tiled/wood.ldtk"), original);
    assert_saved_alike(original, project, "glade.tmx", "glade");
    assert_saved_alike(original, project, "hive.tmx", "hive");
    const tw_layer *things = layer_named(project->maps.items[0], "Things");
    assert_string_equal(things->objects.items[0]->from_template->name, "sign");
    assert_number_equal(things->objects.items[1]->x, 0.25);
    assert_string_equal(things->objects.items[3]->text->text, "C:\\new");
    const tw_map *hive = project->maps.items[1];
    assert_true(hive->is_infinite && hive->projection == TW_HEXAGONAL);
    assert_int_equal(tw_layer_tile(layer_named(hive, "Comb"), -2, -1).flags, TW_TURN_120);
}

static void expect_garden(const char *path)
{
    const tw_project *project = open_whole(path, load(FIRST("from_twm/garden.twm")));
    const tw_map *map = project->maps.items[0];
    const tw_cell *cells = layer_named(map, "Ground cover")->chunks.items[0]->cells;
    static const int32_t brush_ids[] = {1, 1, 2, 0, 1, 1, 2, 2, 2, 2, 2, 2};
    for (size_t i = 0; i < sizeof brush_ids / sizeof *brush_ids; i++)
        assert_int_equal(tw_cell_brush_id(cells[i]), brush_ids[i]);
    assert_string_equal(project->brushes.items[0]->name, "hedge");
    assert_int_equal(project->tilesets.count, 2);
    assert_int_equal(tw_layer_value(layer_named(map, "Regions"), 2, 1), 250);
    assert_true(layer_named(map, "Fog")->is_fog);
    assert_int_equal(tw_layer_value(layer_named(map, "Fog"), 1, 0), 0x80402010);
}

static void brushes_fog_and_values_come_out_of_both_editors(void **state)
{
    expect_garden(FIRST("from_twm/garden.tmx"));
    expect_garden(FIRST("from_twm/ldtk/garden.ldtk"));
}

static void unresolved_cells_choose_the_same_tiles(void **state)
{
    expect_garden(FIRST("from_twm/unresolved.twm"));
}

static void additions_to_an_entity_come_out_of_ldtk(void **state)
{
    const tw_project *project =
        open_whole(FIRST("from_twm/porch.ldtk"), load(FIRST("from_twm/porch.twm")));
    const tw_layer *folk = layer_named(project->maps.items[0], "Folk");
    assert_string_equal(folk->class_name, "Pets");
    assert_string_equal(folk->objects.items[0]->name, "Tom");
    assert_number_equal(folk->objects.items[0]->rotation, 30);
}

static void brush_files_give_the_same_brushes(void **state)
{
    tw_project *expected = load(FIRST("brushes/both.twm"));
    tw_project *project = new_project();
    assert_non_null(tw_load_brushes(project, FIRST("brushes/kinds.json"), NULL, NULL));
    assert_non_null(tw_load_brushes(project, FIRST("brushes/lone.json"), NULL, NULL));
    expected->maps.count = 0;
    assert_int_equal(project->brushes.count, 17);
    assert_string_equal(differences(expected, project), "");
}

static void the_ledger_still_lets_its_companions_be_replaced(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    tw_project *project = load(FIRST("from_ldtk/odd.ldtk"));
    project->maps.items[1]->background.r++;
    write_file("odd_files/Hall.tmx", read_file(FIRST("from_ldtk/odd_files/Hall.tmx"), NULL));
    save_error(project, "odd.world", NULL, TW_ERROR_EXISTS);
    copy_file(FIRST("from_ldtk/.odd.world.tileweave"), ".odd.world.tileweave");
    save(project, "odd.world");
    assert_int_equal(warned(TW_WARNING_NEWER_VERSION), 0);
}

static void nobody_has_written_the_files_again(void **state)
{
    assert_int_equal(sum_checksums(fixture("frozen/first")), 0xEFC55265);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_ldtk_project_comes_out_of_tiled),
        TEST(a_tiled_world_comes_out_of_ldtk),
        TEST(brushes_fog_and_values_come_out_of_both_editors),
        TEST(unresolved_cells_choose_the_same_tiles),
        TEST(additions_to_an_entity_come_out_of_ldtk),
        TEST(brush_files_give_the_same_brushes),
        TEST(the_ledger_still_lets_its_companions_be_replaced),
        TEST(nobody_has_written_the_files_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
