/* Brush files. */
#include <stdio.h>

#include "scene.h"

static tw_tile_ref tile_for_mask(const tw_brush *brush, uint8_t mask)
{
    return tw_brush_shape_tile(brush, brush->table.items[mask]);
}

/* A file of these keys, on the garden's sheet of 12 by 4 tiles. */
static const tw_brush *read_keys(const scene *here, const char *keys, tw_error *error)
{
    char text[1000];
    snprintf(text, sizeof text, "{'image': 'garden.png', 'tile_size': 16, %s}", keys);
    copy_file(fixture("brush/garden.png"), "garden.png");
    write_json("moss.json", text);
    return tw_load_brushes(here->project, "moss.json", NULL, error);
}

static const tw_brush *brush_of(const scene *here, const char *keys)
{
    tw_error error;
    const tw_brush *brush = read_keys(here, keys, &error);
    assert_string_equal(error.message, "");
    return brush;
}

static void a_file_of_several_brushes(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *pond = tw_load_brushes(here.project, fixture("brush/garden.json"), NULL, NULL);
    assert_string_equal(pond->name, "pond");
    assert_string_equal(pond->kind, "water");
    assert_int_equal(pond->color.b, 0xC3);
    tw_tile_ref middle = tile_for_mask(pond, 255);
    const tw_tile *tile = tw_find_tile(middle.tileset, middle.id);
    static const tw_frame frames[] = {{0, 250}, {48, 250}, {96, 250}, {48, 250}};
    assert_int_equal(tile->frames.count, 4);
    assert_memory_equal(tile->frames.items, frames, sizeof frames);

    const tw_brush *hedge = tw_find_brush(here.project, "hedge");
    assert_int_equal(hedge->joins, TW_JOIN_SAME);
    assert_ptr_equal(tile_for_mask(hedge, 0).tileset, middle.tileset);
    assert_string_equal(middle.tileset->name, "garden autotiles");
    assert_string_equal(pieces_of(tile_for_mask(hedge, 0)), "12,2 15,2 12,5 15,5");

    const tw_brush *path = tw_find_brush(here.project, "path");
    assert_int_equal(path->joined_brushes.items[0], 2);
    assert_int_equal(tile_for_mask(path, TW_SOUTH).id, 20);
    const tw_brush_shape *lawn = tw_find_brush(here.project, "ground")->shapes.items[0];
    assert_int_equal(lawn->choices.items[2].tile.id, 38);
    assert_number_equal(lawn->choices.items[0].weight, 10);
}

static void a_lone_brush_is_named_after_its_file(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *brush = brush_of(&here, "'kind': 'random', 'random': {'flip_h': true}");
    assert_string_equal(brush->name, "moss");
    assert_int_equal(brush->random_flags, TW_FLIP_H);
    assert_int_equal(here.project->tilesets.count, 2);
}

static void pieces_can_be_overridden(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *brush = brush_of(&here, "'kind': 'floor', 'island': true, 'block_size': [3, 3],"
                                            "'pieces': {'interior': [[4,0],[5,0],[4,1],[5,1]]}");
    assert_string_equal(pieces_of(tile_for_mask(brush, 254)), "2,0 5,0 4,1 5,1");
    assert_string_equal(pieces_of(tile_for_mask(brush, 0)), "0,0 1,0 0,1 1,1");
}

static void the_first_matching_row_of_a_table_wins(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *brush =
        brush_of(&here, "'brushes': [{'name': 'a', 'kind': 'floor', 'table': ["
                        "{'when': '### #o# ###', 'tiles': [36, 37], 'weights': [0, 2]},"
                        "{'when': '?.? .o# ?.?', 'pieces': [[0,0],[0,0],[1,1],[1,1]]},"
                        "{'when': '?.? .o. ?.?', 'brush': 'b'},"
                        "{'when': '??? ?o# ??\?', 'shape': 47}]},"
                        "{'name': 'b', 'kind': 'random', 'tiles': [38]}]");
    assert_string_equal(pieces_of(tile_for_mask(brush, TW_EAST | TW_NORTH_WEST)),
                        "0,0 0,0 1,1 1,1");
    assert_string_equal(pieces_of(tile_for_mask(brush, 254)), "0,0 1,0 0,1 1,1");
    assert_string_equal(pieces_of(tile_for_mask(brush, TW_WEST)), "2,2 3,2 2,5 3,5");
    paint(&here, 1, 1, brush);
    assert_int_equal(tw_layer_tile(here.layer, 1, 1).id, 38);
    paint_rows(&here, (const char *[]){"aaa", "aaa", "aaa"}, 3);
    assert_string_equal(pieces_of(tw_layer_tile(here.layer, 1, 1)), "2,6 3,6 2,7 3,7");
}

static void mistakes_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"'name': 'x'", "\"kind\" is missing"},
        {"'kind': 'flor'", "moss.json: kind: unknown kind \"flor\"; use one of floor, water,"},
        {"'kind': 'floor', 'islands': true", "islands: unknown key; the keys here are image,"},
        {"'kind': 'floor', 'joins': {'edges': 1}", "joins.edges: unknown key"},
        {"'kind': 'floor', 'block': [1]", "block: expected two numbers, as [x, y]"},
        {"'kind': 'floor', 'cut': [8, 16]", "the cut of brush \"moss\" lies outside its tiles"},
        {"'kind': 'floor', 'fps': 0", "fps: must be from 0.01 to 1000"},
        {"'kind': 'floor', 'tiles': [1]", "tiles: kind \"floor\" needs 6 tiles for each frame"},
        {"'kind': 'random', 'tiles': [48]", "tiles[0]: must be from 0 to 47"},
        {"'kind': 'random', 'tiles': [1], 'weights': [1, 2]", "a number for each of the 1 tiles"},
        {"'kind': 'random', 'tiles': [1], 'weights': [-1]", "a weight cannot be negative"},
        {"'kind': 'random', 'frames': 2", "kind \"random\" has no frames"},
        {"'kind': 'xp', 'pieces': {}", "kind \"xp\" has no pieces by case"},
        {"'kind': 'wall', 'pieces': {'interior': [[0,0],[0,0],[0,0],[0,4]]}",
         "pieces.interior[3]: lies outside the block, which has 4 x 4 pieces"},
        {"'kind': 'floor', 'group': ['sand']", "group[0]: this file has no brush named \"sand\""},
        {"'kind': 'floor', 'table': [{'when': '###', 'shape': 1}]",
         "table[0].when: \"when\" must be three rows"},
        {"'kind': 'floor', 'table': [{'when': '### #o# ###'}]",
         "table[0]: a row needs exactly one"},
        {"'brushes': [{'kind': 'xp'}, {'kind': 'xp'}]",
         "brushes[1]: another brush is named \"xp\""},
        {"'brushes': []", "brushes: expected a list of one or more brushes"},
    };
    scene here = make_scene(3, 3);
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        tw_error error;
        assert_null(read_keys(&here, cases[i][0], &error));
        assert_int_equal(error.code, TW_ERROR_INVALID);
        assert_contains(error.message, "moss.json: ");
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(here.project->brushes.count, 0);
        assert_int_equal(here.project->tilesets.count, 1);
    }
}

static void a_missing_image_is_an_error(void **state)
{
    scene here = make_scene(3, 3);
    tw_error error;
    write_json("a.json", "{'image': 'gone.png', 'tile_size': [8, 16], 'kind': 'floor'}");
    assert_null(tw_load_brushes(here.project, "a.json", NULL, &error));
    assert_string_equal(error.message, "a.json: image: \"gone.png\" is missing");
}

static void count_repeats(void *user, const tw_note *note)
{
    assert_contains(note->message, "the key \"kind\" is given twice");
    *(size_t *)user += note->count;
}

static void a_repeated_key_is_a_warning(void **state)
{
    scene here = make_scene(3, 3);
    size_t count = 0;
    tw_options options = {sizeof options, .on_note = count_repeats, .user = &count};
    copy_file(fixture("brush/garden.png"), "a.png");
    write_json("a.json", "{'image': 'a.png', 'tile_size': 16, 'kind': 'floor', 'kind': 'wall'}");
    assert_non_null(tw_load_brushes(here.project, "a.json", &options, NULL));
    assert_int_equal(count, 1);
}

static void a_short_sheet_is_a_warning(void **state)
{
    scene here = make_scene(3, 3);
    tw_job job;
    tw_brush_plan plan = {tw_find_brush_kind("floor"), .sheet = here.sheet, .row = 14};
    assert_true(tw_job_begin(&job, NULL));
    tw_tile_ref lone = tile_for_mask(tw_brush_make(&job, here.project, &plan), 0);
    assert_int_equal(tw_find_tile(lone.tileset, lone.id)->parts.count, 2);
    assert_int_equal(job.notes.count, 1);
    assert_contains(job.notes.items[0]->message, "sheet \"sheet\" is too small");
    tw_job_end(&job, true, NULL);
}

static void a_newer_version_is_refused_before_its_keys(void **state)
{
    scene here = make_scene(3, 3);
    tw_error error;
    assert_string_equal(brush_of(&here, "'version': 1, 'kind': 'floor'")->kind, "floor");
    assert_null(read_keys(&here, "'sparkle': true, 'version': 2", &error));
    assert_int_equal(error.code, TW_ERROR_UNSUPPORTED);
    assert_string_equal(error.message,
                        "moss.json: it is of version 2, and this tileweave reads version 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_of_several_brushes),
        TEST(a_lone_brush_is_named_after_its_file),
        TEST(pieces_can_be_overridden),
        TEST(the_first_matching_row_of_a_table_wins),
        TEST(mistakes_are_named),
        TEST(a_missing_image_is_an_error),
        TEST(a_repeated_key_is_a_warning),
        TEST(a_short_sheet_is_a_warning),
        TEST(a_newer_version_is_refused_before_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
