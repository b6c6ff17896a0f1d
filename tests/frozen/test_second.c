/* What release 2.0 stored opens whole. If one of these fails, mend the code: the files under
 * fixtures/frozen/second/ and the values here never change. */
#include "frozen.h"

#include <stdio.h>
#include <string.h>
#include <tileweave/edit.h>

#include "config.h"

#define SECOND(name) fixture("frozen/second/" name)

enum {
    LONGEST_TEXT = 1 << 15
};

static void copy_tree(const char *from, const char *to)
{
    tw_string_list names = list_names(from);
    if (names.count == 0)
        copy_file(from, to);
    for (uint32_t i = 0; i < names.count; i++) {
        char inner[2][1024];
        snprintf(inner[0], sizeof inner[0], "%s/%s", from, names.items[i]);
        snprintf(inner[1], sizeof inner[1], "%s/%s", to, names.items[i]);
        copy_tree(inner[0], inner[1]);
    }
}

/* Puts a folder in the sandbox as "work", with the art that it links to. */
static void work_on(const char *folder)
{
    if (!TW_HAS_LIBPNG)
        skip();
    copy_tree(SECOND("art"), "art");
    copy_tree(folder, "work");
}

static void edit(const char *path, const char *old, const char *new)
{
    static char edited[LONGEST_TEXT];
    const char *text = read_file(path, NULL);
    const char *at = strstr(text, old);
    assert_non_null(at);
    assert_true(snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, new,
                         at + strlen(old)) < LONGEST_TEXT);
    write_file(path, edited);
}

static uint32_t ground_tile(const tw_project *project, int32_t x)
{
    return tw_layer_tile(layer_named(project->maps.items[0], "Ground"), x, 0).id;
}

static const tw_object *first_thing(const tw_project *project)
{
    return layer_named(project->maps.items[0], "Things")->objects.items[0];
}

/* .twm */

static void a_twm_of_several_maps_has_an_index(void **state)
{
    const tw_project *original = load(SECOND("from_ldtk/keep.ldtk"));
    const char *paths[] = {SECOND("twm/keep.twm"), SECOND("twm/keep_zlib.twm")};
    for (size_t i = 0; i < 2; i++) {
        assert_saved_alike(original, open_whole(paths[i], original), "keep.ldtk", NULL);
        tw_world_index *index = tw_world_index_new(paths[i], NULL, NULL);
        const tw_level *hall = tw_find_level(index, "00000000-0000-4000-8000-000000000014");
        assert_non_null(hall);
        assert_string_equal(hall->name, "Hall");
        assert_memory_equal(&hall->area, (&(tw_rect){128, 0, 96, 64}), sizeof hall->area);
        tw_world_index_free(index);
    }
}

/* Only a reader that follows the offsets gets past the damaged header of the first map. */
static void one_level_is_found_by_its_offset_and_knows_where_its_door_leads(void **state)
{
    static char bytes[LONGEST_TEXT];
    size_t size = 0;
    work_on(SECOND("twm"));
    const char *stored = read_file("work/keep.twm", &size);
    memcpy(bytes, stored, size);
    char *header = bytes;
    while (memcmp(header, "MAP ", 4) != 0)
        header++;
    *header = 'X';
    write_bytes("work/keep.twm", bytes, size);
    load_error("work/keep.twm", NULL, TW_ERROR_INVALID);

    const tw_project *project = load_with("work/keep.twm", &(tw_options){.level = "Hall"});
    const tw_map *hall = project->maps.items[0];
    const tw_object *door = layer_named(hall, "Entities")->objects.items[0];
    assert_string_equal(
        tw_target_level(project, hall, property_named(&door->properties, "leadsTo")),
        "00000000-0000-4000-8000-000000000009");
}

/* Carried data */

static void an_ldtk_project_comes_out_of_tiled(void **state)
{
    const tw_project *original = load(SECOND("from_ldtk/keep.ldtk"));
    const tw_project *project = open_whole(SECOND("from_ldtk/keep.world"), original);
    assert_saved_alike(original, project, "keep.ldtk", NULL);
    const tw_map *yard = project->maps.items[0];
    assert_number_equal(layer_named(yard, "Entities")->objects.items[0]->opacity, 1);
    assert_number_equal(layer_named(yard, "Shade")->tile_pivot.y, 1);
    assert_int_equal(project->tilesets.items[0]->wang_sets.count, 0);
    assert_false(project->tilesets.items[0]->may_flip_h);
}

static void a_terrain_that_is_painted_in_tiled_becomes_a_value(void **state)
{
    work_on(SECOND("from_ldtk"));
    edit("work/keep_files/Hall.tmx", "\n10,0,0,0,0,10,", "\n10,10,23,0,0,10,");
    const tw_layer *walls = layer_named(load("work/keep.world")->maps.items[1], "Walls");
    assert_int_equal(tw_layer_value(walls, 1, 1), 1);
    assert_int_equal(tw_layer_value(walls, 2, 1), 2);
}

static void additions_from_tiled_come_out_of_ldtk(void **state)
{
    work_on(SECOND("added"));
    const tw_project *project = load("work/hall.ldtk");
    assert_int_equal(warned(TW_WARNING_DAMAGED_CARRIED_DATA), 0);
    const tw_object *zone = layer_named(project->maps.items[0], "Entities")->objects.items[2];
    const tw_property *dig = property_named(&zone->properties, "dig");
    assert_int_equal(property_named(&dig->as.members, "depth")->as.integer, 3);
    assert_string_equal(property_named(&zone->properties, "save")->as.string, "C:\\new");
    const tw_tileset *meadow = project->tilesets.items[0];
    assert_int_equal(tw_find_tile(meadow, 30)->frames.count, 2);
    save(project, "again.tmx");
    assert_contains(read_file("again.tmx", NULL), "name=\"custom data\" value=\"1.5f\"");
}

static tw_project *load_both(const char *first, const char *second)
{
    tw_project *project = tw_load_files((const char *[]){first, second}, 2, NULL, NULL);
    assert_non_null(project);
    return project;
}

static void tiled_maps_come_out_of_a_steered_ldtk_project(void **state)
{
    work_on(SECOND("from_tiled"));
    tw_project *original = load_both("work/dunes.tmx", "work/cove.tmx");
    const tw_project *project = open_whole("work/shore.ldtk", original);
    assert_saved_alike(original, project, "dunes.tmx", "dunes");
    assert_saved_alike(original, project, "cove.tmx", "cove");
    tw_project_free(original);
    const tw_map *dunes = project->maps.items[0];
    assert_int_equal(project->worlds.count, 0);
    assert_int_equal(ground_tile(project, 2), 2);
    assert_int_equal(tw_layer_tile(layer_named(dunes, "Collision"), 3, 0).id, 7);
    assert_int_equal(tw_layer_tile(layer_named(dunes, "Notes"), 1, 0).id, 15);
    assert_string_equal(tw_layer_tile(layer_named(dunes, "Raised"), 2, 0).tileset->name, "Raised");
    assert_int_equal(tw_layer_tile(layer_named(dunes, "Before"), -1, -2).id, 11);
    assert_contains(layer_named(dunes, "Sky")->image->path, "art/dot.bmp");
    assert_string_equal(property_named(&first_thing(project)->properties, "act2")->as.string,
                        "C:\\new");
    assert_string_equal(project->maps.items[1]->layers.items[0]->name, "Things");
}

static void tiles_come_out_of_a_packed_atlas(void **state)
{
    const tw_project *project =
        open_whole(SECOND("from_tiled/packed.ldtk"), load(SECOND("from_tiled/cove.tmx")));
    tw_tile_ref tile = tw_layer_tile(layer_named(project->maps.items[0], "Ground"), 2, 2);
    assert_string_equal(tile.tileset->name, "Tall");
    assert_int_equal(tile.id, 9);
}

static void brushes_of_two_tilesets_come_out_of_one_layer_name(void **state)
{
    work_on(SECOND("brushes"));
    tw_project *original = load_both("work/a.tmx", "work/b.tmx");
    const tw_project *project = open_whole("work/both.ldtk", original);
    tw_project_free(original);
    assert_non_null(tw_find_brush(project, "hedge"));
    assert_non_null(tw_find_brush(project, "pool"));
    assert_int_equal(project->maps.items[1]->layers.count, 2);
}

static void level_files_that_were_chosen_for_size_are_no_setting(void **state)
{
    const tw_project *original = load(SECOND("level_files/hut.tmx"));
    const tw_project *project = open_whole(SECOND("level_files/game.ldtk"), original);
    assert_saved_alike(original, project, "hut.tmx", NULL);
    save(project, "small.ldtk");
    assert_contains(squeezed(read_file("small.ldtk", NULL)), "\"externalLevels\":false");
}

static void types_that_were_found_stay_in_their_own_project(void **state)
{
    work_on(SECOND("found_types"));
    const tw_project *project = open_whole("work/hut.ldtk", load("work/hut.tmx"));
    assert_non_null(tw_find_class(project, "Well"));
    edit("work/game.tiled-project", "\"value\":3", "\"value\":4");
    save(project, "work/back/land.world");
    assert_false(file_exists("work/back/land.tiled-project"));
}

/* The hidden files */

static void edits_of_both_editors_are_merged_from_the_base(void **state)
{
    const char *ways[][2] = {{"work/hut.tmx", "work/hut.ldtk"}, {"work/hut.ldtk", "work/hut.tmx"}};
    for (size_t i = 0; i < 2; i++) {
        work_on(SECOND("base"));
        edit("work/hut.tmx", ">4,4,", ">4,6,");
        edit("work/hut.ldtk", "\"__value\": \"well\"", "\"__value\": \"spring\"");
        edit("work/hut.ldtk", "[\"well\"]", "[\"spring\"]");
        tw_system_remove("work/.hut.ldtk.tileweave-base");
        save_error(load(ways[i][0]), ways[i][1], NULL, TW_ERROR_EXISTS);
        copy_file(SECOND("base/.hut.ldtk.tileweave-base"), "work/.hut.ldtk.tileweave-base");
        save(load(ways[i][0]), ways[i][1]);
        const tw_project *merged = load(ways[i][1]);
        assert_int_equal(ground_tile(merged, 1), 5);
        assert_string_equal(first_thing(merged)->name, "spring");
    }
}

/* From the outdated base, the second new name would conflict with the first. */
static void after_a_trip_back_the_later_base_counts(void **state)
{
    work_on(SECOND("base_back"));
    edit("work/hut.tmj", "\"spring\"", "\"fountain\"");
    save(load("work/hut.tmj"), "work/hut.tmx");
    const tw_project *merged = load("work/hut.tmx");
    assert_int_equal(ground_tile(merged, 0), 4);
    assert_string_equal(first_thing(merged)->name, "fountain");
}

static void without_its_list_a_copy_is_known_by_its_fingerprints(void **state)
{
    work_on(SECOND("base"));
    tw_system_remove("work/.hut.ldtk.tileweave");
    edit("work/hut.ldtk", "\"__value\": \"well\"", "\"__value\": \"spring\"");
    edit("work/hut.ldtk", "[\"well\"]", "[\"spring\"]");
    edit("work/hut.tmx", ">4,4,", ">4,6,");
    save_error(load("work/hut.ldtk"), "work/hut.tmx", NULL, TW_ERROR_EXISTS);
    copy_file(SECOND("base/hut.tmx"), "work/hut.tmx");
    save(load("work/hut.ldtk"), "work/hut.tmx");
    assert_string_equal(first_thing(load("work/hut.tmx"))->name, "spring");
}

static void a_second_retile_moves_only_what_was_put_back(void **state)
{
    work_on(SECOND("retiled"));
    const char *sheet = "work/sheet.png";
    const char *paths[] = {"work/hut.tmx", "work/lawn.tmx", "work/put_back.tmx"};
    assert_int_equal(ground_tile(load(paths[2]), 0), 3);
    assert_true(tw_retile(&(tw_retiling){"work/old.png", &sheet, 1, paths, 3}, NULL, NULL));
    assert_int_equal(ground_tile(load(paths[0]), 0), 5);
    assert_int_equal(ground_tile(load(paths[1]), 0), 4);
    assert_int_equal(ground_tile(load(paths[2]), 0), 5);
}

/* Conflict marks */

static void count_mark(void *count, const tw_note *note)
{
    *(size_t *)count += note->warning == TW_WARNING_CONFLICT_MARK;
}

static size_t marks_in(const char *path)
{
    size_t count = 0;
    assert_true(tw_check_file(path, &(tw_options){.user = &count, .on_note = count_mark}, NULL));
    return count;
}

static void the_marks_of_conflicts_are_still_found(void **state)
{
    assert_int_equal(marks_in(SECOND("marks/hut.tmx")), 2);
    assert_int_equal(marks_in(SECOND("marks/hut.ldtk")), 2);
    assert_int_equal(marks_in(SECOND("marks/game.ldtk")), 1);
    assert_int_equal(marks_in(SECOND("marks/field.tmx")), 1);
    assert_int_equal(marks_in(SECOND("godot/levels/marked.tscn")), 1);
    const tw_map *hut = load(SECOND("marks/hut.tmx"))->maps.items[0];
    const tw_object *mark = layer_named(hut, "Merge conflicts")->objects.items[0];
    assert_string_equal(property_named(&mark->properties, "theirs")->as.string, "Meadow #5");
    assert_int_equal(tw_layer_tile(layer_named(hut, "Ground (theirs)"), 0, 0).id, 5);
}

/* Godot */

/* The scene has changed too, so only the base can tell what the map's edits are. */
static void edits_go_back_to_a_godot_scene(void **state)
{
    const char *maps[] = {"work/edited/town.tmx", "work/edited/town.ldtk"};
    for (size_t i = 0; i < 2; i++) {
        work_on(SECOND("godot"));
        tw_system_remove("work/levels/.town.tscn.tileweave");
        edit("work/levels/town.tscn", "Vector2(0, 100)", "Vector2(0, 90)");
        tw_project *project = load(maps[i]);
        assert_int_equal(warned(TW_WARNING_DAMAGED_CARRIED_DATA), 0);
        assert_int_equal(ground_tile(project, 1), 1);
        tw_object *prize = layer_named(project->maps.items[0], "Objects")->objects.items[1];
        assert_string_equal(prize->name, "Prize");
        prize->x += 5;
        save(project, "work/levels/town.tscn");

        copy_file(SECOND("godot/levels/town.tscn"), "expected.tscn");
        edit("expected.tscn", "Vector2(0, 100)", "Vector2(0, 90)");
        edit("expected.tscn", "Vector2(40, 48)", "Vector2(45, 48)");
        assert_string_equal(read_file("work/levels/town.tscn", NULL),
                            read_file("expected.tscn", NULL));
    }
}

/* No map shows the timer, so only the checksums of the scene's parts tell that it has changed. */
static void a_deletion_spares_later_work_in_the_scene(void **state)
{
    work_on(SECOND("godot"));
    tw_project *project = load("work/edited/town.tmx");
    tw_layer *objects = project->maps.items[0]->layers.items[1];
    assert_string_equal(objects->objects.items[0]->name, "Gate");
    tw_remove_object(objects, objects->objects.items[0]);
    edit("work/levels/town.tscn", "wait_time = 2.50", "wait_time = 3");
    save_error(project, "work/levels/town.tscn", NULL, TW_ERROR_EXISTS);
    edit("work/levels/town.tscn", "wait_time = 3", "wait_time = 2.50");
    edit("work/levels/town.tscn", "Vector2(0, 100)", "Vector2(0, 90)");
    save(project, "work/levels/town.tscn");
    assert_lacks(read_file("work/levels/town.tscn", NULL), "[node name=\"Gate\"");
}

static void a_written_scene_keeps_its_edits_when_its_map_changes(void **state)
{
    static const char timer[] = "[node name=\"Clock\" type=\"Timer\" parent=\".\"]\n\n"
                                "[node name=\"Things\"";
    work_on(SECOND("godot"));
    assert_int_equal(ground_tile(load("work/scenes/hut.tscn"), 1), 3);
    edit("work/scenes/hut.tscn", "[node name=\"Things\"", timer);
    edit("work/maps/hut.tmx", ">4,4,", ">4,6,");
    save(load("work/maps/hut.tmx"), "work/scenes/hut.tscn");
    assert_contains(read_file("work/scenes/hut.tscn", NULL), timer);
    assert_int_equal(ground_tile(load("work/scenes/hut.tscn"), 1), 5);
}

static int64_t cost_in(const char *scene)
{
    const tw_tile *tile = tw_find_tile(load(scene)->tilesets.items[0], 3);
    assert_non_null(tile);
    return property_named(&tile->properties, "cost")->as.integer;
}

static void each_map_may_update_the_tile_set_that_it_shares(void **state)
{
    work_on(SECOND("godot"));
    assert_int_equal(cost_in("work/scenes/lawn.tscn"), 2);
    edit("work/maps/grass.tsx", "value=\"2\"", "value=\"7\"");
    save(load("work/maps/hut.tmx"), "work/scenes/hut.tscn");
    assert_int_equal(cost_in("work/scenes/lawn.tscn"), 7);
    edit("work/maps/grass.tsx", "value=\"7\"", "value=\"9\"");
    save(load("work/maps/lawn.tmx"), "work/scenes/lawn.tscn");
    assert_int_equal(cost_in("work/scenes/hut.tscn"), 9);
}

static void nobody_has_written_the_files_again(void **state)
{
    assert_int_equal(sum_checksums(fixture("frozen/second")), 0xA3EC2F34);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_twm_of_several_maps_has_an_index),
        TEST(one_level_is_found_by_its_offset_and_knows_where_its_door_leads),
        TEST(an_ldtk_project_comes_out_of_tiled),
        TEST(a_terrain_that_is_painted_in_tiled_becomes_a_value),
        TEST(additions_from_tiled_come_out_of_ldtk),
        TEST(tiled_maps_come_out_of_a_steered_ldtk_project),
        TEST(tiles_come_out_of_a_packed_atlas),
        TEST(brushes_of_two_tilesets_come_out_of_one_layer_name),
        TEST(level_files_that_were_chosen_for_size_are_no_setting),
        TEST(types_that_were_found_stay_in_their_own_project),
        TEST(edits_of_both_editors_are_merged_from_the_base),
        TEST(after_a_trip_back_the_later_base_counts),
        TEST(without_its_list_a_copy_is_known_by_its_fingerprints),
        TEST(a_second_retile_moves_only_what_was_put_back),
        TEST(the_marks_of_conflicts_are_still_found),
        TEST(edits_go_back_to_a_godot_scene),
        TEST(a_deletion_spares_later_work_in_the_scene),
        TEST(a_written_scene_keeps_its_edits_when_its_map_changes),
        TEST(each_map_may_update_the_tile_set_that_it_shares),
        TEST(nobody_has_written_the_files_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
