/* Saving and loading whole files. */
#include "support.h"

#include <string.h>

#include "config.h"
#include "dump.h"
#include "model/project.h"
#include "model/properties.h"
#include "sample.h"
#include "sections.h"

static tw_options with_encoding(tw_encoding encoding)
{
    return (tw_options){.size = sizeof(tw_options), .encoding = encoding};
}

static size_t size_of(const char *path)
{
    size_t size = 0;
    read_file(path, &size);
    return size;
}

static void every_field_comes_back(void **state)
{
    tw_project *project = project_with_everything();
    save(project, "deep/er/all.twm");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_NONE), 0);
    tw_project *back = load("deep/er/all.twm");
    assert_string_equal(back->format, "twm");
    /* The files that maps were read from are left out on purpose. */
    for (uint32_t i = 0; i < project->maps.count; i++)
        project->maps.items[i]->path = "";
    assert_string_equal(dump_project(back, "x"), dump_project(project, "x"));

    save(back, "deep/er/again.twm");
    size_t size = 0;
    const char *again = read_file("deep/er/again.twm", &size);
    assert_int_equal(size, size_of("deep/er/all.twm"));
    assert_memory_equal(again, read_file("deep/er/all.twm", NULL), size);
}

/* Long runs, single cells, and more of both than one section takes. */
static void many_cells_come_back_in_each_encoding(void **state)
{
    static const tw_encoding encodings[] = {TW_ENCODING_CSV, TW_ENCODING_DEFAULT, TW_ENCODING_ZSTD};
    tw_project *project = new_project();
    tw_cell *cells = cells_of(add_plain_map(project, "big", 701, 503));
    for (uint32_t i = 0; i < 701 * 503; i++)
        cells[i] = i % 150000 < 80000 ? (i % 251) | i << 29 : i / 1000 % 256;
    for (int i = 0; i < 2 + TW_HAS_ZSTD; i++) {
        tw_options options = with_encoding(encodings[i]);
        save_with(project, "big.twm", &options);
        assert_int_equal(size_of("big.twm") > 1000000, encodings[i] == TW_ENCODING_CSV);
        assert_memory_equal(cells_of(load("big.twm")->maps.items[0]), cells,
                            sizeof(tw_cell) * 701 * 503);
    }
}

static void one_map_loads_alone(void **state)
{
    save(project_with_three_maps(), "world.twm");
    twm_file file;
    read_twm("world.twm", &file);
    file.bytes[section_start(&file, 2) + SECTION_HEADER_SIZE] ^= 1; /* Map "a" is never decoded, */
    write_bytes("world.twm", file.bytes, section_start(&file, 7));  /* and "c" is not reached. */

    tw_options options = {.size = sizeof options, .level = "b"};
    tw_project *project = load_with("world.twm", &options);
    assert_int_equal(project->maps.count, 1);
    assert_int_equal(cells_of(project->maps.items[0])[0], 2);
    assert_int_equal(project->worlds.items[0]->maps.count, 1);
    assert_ptr_equal(project->worlds.items[0]->maps.items[0], project->maps.items[0]);

    options.level = "d";
    assert_string_equal(load_error("world.twm", &options, TW_ERROR_ARGUMENT),
                        "world.twm: no map is named \"d\"; there are: a, b, c");
}

static void save_with_image(void)
{
    tw_project *project = project_with_three_maps();
    *project->tilesets.items[0]->image = (tw_image){.path = "art/a.png", .width = 7, .height = 9};
    save(project, "maps/m.twm");
}

static void images_are_checked_but_stay_as_stored(void **state)
{
    save_with_image();
    copy_file("maps/m.twm", "moved/maps/m.twm");
    const tw_image *image = load("moved/maps/m.twm")->tilesets.items[0]->image;
    assert_string_equal(notes_text(), "image moved/art/a.png is missing (moved/maps/m.twm)\n");
    assert_int_equal(image->width, 7);
    assert_false(image->is_missing);

    copy_file(fixture("art/meadow.png"), "art/a.png");
    assert_int_equal(load("maps/m.twm")->tilesets.items[0]->image->height, 9);
    assert_int_equal(warned(TW_WARNING_STALE_IMAGE_SIZE), 1);
    assert_contains(notes_text(), "but was 7 x 9 when this file was saved");
}

static void an_image_can_be_substituted(void **state)
{
    save_with_image();
    copy_file(fixture("art/meadow.png"), "new.png");
    tw_options options = {.size = sizeof options, .images = (const char *[]){"a.png=new.png", 0}};
    assert_string_equal(load_with("maps/m.twm", &options)->tilesets.items[0]->image->path,
                        "new.png");
    assert_int_equal(warned(TW_WARNING_MISSING_IMAGE), 0);
}

static void unresolved_cells_keep_tiles_that_the_brush_would_not_choose(void **state)
{
    tw_project *project = new_project();
    tw_arena *arena = tw_project_arena(project);
    tw_cell *cells = cells_of(add_plain_map(project, "m", 4, 1));
    tw_brush *brush = TW_NEW(arena, tw_brush);
    tw_brush_shape *shape = TW_NEW(arena, tw_brush_shape);
    brush->id = 1;
    brush->table.items = tw_alloc(arena, 256, 1);
    brush->table.count = 256;
    tw_brush_choice choice = {{project->tilesets.items[0], 5, 0}, 0, 1};
    assert_true(TW_PUSH(arena, shape->choices, choice) && TW_PUSH(arena, brush->shapes, shape) &&
                TW_PUSH(arena, project->brushes, brush));
    /* The brush's own choice, another tile, an unknown brush, and no brush. */
    const tw_cell painted[] = {0x10010005, 0x10010006, 0x10020005, 0x00000005};
    memcpy(cells, painted, sizeof painted);

    tw_options options = with_encoding(TW_ENCODING_CSV);
    options.unresolved = true;
    save_with(project, "m.twm", &options);
    twm_file file;
    read_twm("m.twm", &file);
    assert_memory_equal(file.bytes + section_start(&file, 2) + SECTION_HEADER_SIZE,
                        "\4\0\0\0\0\xFF\6\5\5\xFF\0\0\0\1\1\2\0\0\x10\x10\0", 21);
    assert_memory_equal(cells, painted, sizeof painted);
    assert_memory_equal(cells_of(load("m.twm")->maps.items[0]), painted, sizeof painted);
}

static tw_project *merge(const char *first, const char *second, tw_error *error)
{
    return tw_load_files((const char *[]){first, second}, 2, NULL, error);
}

static void merging_shares_what_is_alike(void **state)
{
    save(load(fixture("meadow.tmx")), "meadow.twm");
    tw_project *merged = merge(fixture("meadow.tmx"), "meadow.twm", NULL);
    assert_non_null(merged);
    assert_int_equal(merged->maps.count, 2);
    assert_int_equal(merged->tilesets.count, 1);
    assert_ptr_equal(merged->maps.items[1]->tilesets.items[0], merged->tilesets.items[0]);
    tw_project_free(merged);

    tw_project *other = project_with_three_maps();
    save(other, "a.twm");
    other->tilesets.items[0]->margin = 1;
    save(other, "b.twm");
    merged = merge("a.twm", "b.twm", NULL);
    assert_non_null(merged);
    assert_int_equal(merged->worlds.count, 2);
    assert_int_equal(merged->tilesets.count, 2);
    assert_int_equal(merged->maps.items[5]->tilesets.items[0]->margin, 1);
    assert_int_equal(cells_of(merged->maps.items[5])[0], 3);
    tw_project_free(merged);
}

static void merging_refuses_definitions_that_clash(void **state)
{
    tw_project *project = project_with_three_maps();
    tw_arena *arena = tw_project_arena(project);
    tw_class *door = TW_NEW(arena, tw_class);
    door->name = "Door";
    assert_true(TW_PUSH(arena, project->classes, door));
    save(project, "a.twm");
    door->width = 2;
    save(project, "b.twm");
    tw_error error;
    assert_null(merge("a.twm", "b.twm", &error));
    assert_string_equal(
        error.message,
        "b.twm: it cannot be merged, as an earlier file has a different class \"Door\"");

    save(project_with_everything(), "c.twm");
    assert_null(merge("c.twm", "c.twm", &error));
    assert_contains(error.message, "it defines its own layers and so does an earlier file");
}

static void limits_apply(void **state)
{
    tw_project *project = project_with_three_maps();
    tw_arena *arena = tw_project_arena(project);
    tw_property_list *list = &project->properties;
    for (int depth = 0; depth < 9; depth++) {
        assert_true(TW_PUSH(arena, *list, tw_property_new(arena, "p", TW_VALUE_CLASS)));
        list = &list->items[0]->as.members;
    }
    save(project, "m.twm");
    tw_options options = {.size = sizeof options, .max_depth = 8, .max_cells = 36};
    load_with("m.twm", &options);
    options.max_cells = 35;
    assert_contains(load_error("m.twm", &options, TW_ERROR_LIMIT), "(map \"c\"): 4 x 3 more cells");
    options.max_depth = 7;
    assert_contains(load_error("m.twm", &options, TW_ERROR_LIMIT), "(max-depth)");
}

static void a_model_that_would_not_load_is_not_saved(void **state)
{
    tw_project *project = project_with_three_maps();
    project->maps.items[1]->layers.items[0]->kind = TW_LAYER_GROUP;
    assert_string_equal(save_error(project, "m.twm", NULL, TW_ERROR_INVALID),
                        "m.twm: map \"b\": one layer holds what belongs on another kind of layer");
    project->tilesets.count = 0;
    assert_contains(save_error(project, "m.twm", NULL, TW_ERROR_INVALID),
                    "it links to something that is not stored with it");
    assert_false(file_exists("m.twm"));
}

static void merging_shares_a_template_with_its_tileset(void **state)
{
    const tw_project *project = load(fixture("carry_free/keepsake.tmx"));
    save(project, "a.twm");
    save(project, "b.twm");
    tw_project *merged = merge("a.twm", "b.twm", NULL);
    assert_non_null(merged);
    assert_int_equal(merged->maps.count, 2);
    assert_int_equal(merged->templates.count, 1);
    assert_int_equal(merged->tilesets.count, project->tilesets.count);
    tw_project_free(merged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_field_comes_back),
        TEST(many_cells_come_back_in_each_encoding),
        TEST(one_map_loads_alone),
        TEST(images_are_checked_but_stay_as_stored),
        TEST(an_image_can_be_substituted),
        TEST(unresolved_cells_keep_tiles_that_the_brush_would_not_choose),
        TEST(merging_shares_what_is_alike),
        TEST(merging_refuses_definitions_that_clash),
        TEST(limits_apply),
        TEST(a_model_that_would_not_load_is_not_saved),
        TEST(merging_shares_a_template_with_its_tileset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
