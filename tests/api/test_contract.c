/* What the headers promise of every function, given NULL or a struct that is not filled in. */
#include "building.h"

#include <math.h>
#include <stdio.h>

#include "base/disk.h"

static tw_error error;

#define assert_refused(call)                                                                       \
    do {                                                                                           \
        error.code = TW_OK;                                                                        \
        assert_false(call);                                                                        \
        assert_int_equal(error.code, TW_ERROR_ARGUMENT);                                           \
    } while (0)

static const tw_point origin = {0, 0};
static const tw_rect one_cell = {0, 0, 1, 1};

static void the_library_has_the_version_of_its_headers(void **state)
{
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", TW_VERSION_MAJOR, TW_VERSION_MINOR,
             TW_VERSION_PATCH);
    assert_string_equal(tw_version(), version);
}

static void loading_and_saving_refuse_null(void **state)
{
    const tw_project *project = make_site(1, 1).project;
    assert_refused(tw_load_file(NULL, NULL, &error));
    assert_refused(tw_load_files(NULL, 1, NULL, &error));
    assert_refused(tw_load_memory(NULL, 1, "a.tmx", NULL, &error));
    assert_refused(tw_load_memory("x", 1, NULL, NULL, &error));
    assert_refused(tw_list_maps(fixture("meadow.tmx"), NULL, NULL, NULL, &error));
    assert_refused(tw_save_file(NULL, "a.tmx", NULL, &error));
    assert_refused(tw_save_file(project, NULL, NULL, &error));
    assert_refused(tw_save_memory(NULL, "a.tmx", NULL, &error));
    assert_refused(tw_save_memory(project, NULL, NULL, &error));
    assert_refused(tw_diff(project, NULL, NULL, NULL, NULL, &error));
    assert_refused(tw_load_brushes(NULL, "a.json", NULL, &error));
}

static void drawing_refuses_null(void **state)
{
    site here = make_site(1, 1);
    assert_refused(tw_scene_new(NULL, NULL, &error));
    assert_refused(tw_scene_update(NULL, NULL, &error));
    assert_refused(tw_mesh_new(NULL, here.ground, 0, 0, NULL, &error));
    assert_refused(tw_mesh_new(here.map, NULL, 0, 0, NULL, &error));
    assert_refused(tw_minimap_new(NULL, NULL, &error));
    assert_refused(tw_minimap_update(NULL, NULL, one_cell, NULL, &error));
    assert_refused(tw_render_file(NULL, "a.png", 0, 1, NULL, &error));
    assert_refused(tw_render_file(here.project, NULL, 0, 1, NULL, &error));
    assert_refused(tw_render_file(here.project, "a.png", 1U << 30, 1, NULL, &error));
    assert_refused(tw_render_difference(here.project, NULL, "a.png", NULL, &error));
    assert_refused(tw_render_difference(here.project, here.project, NULL, NULL, &error));
}

static void editing_refuses_null(void **state)
{
    site here = make_site(1, 1);
    tw_project *project = here.project;
    assert_refused(tw_set_string(project, NULL, "", &error));
    assert_refused(tw_add_world(NULL, "a", &error));
    assert_refused(tw_add_map(project, "a", NULL, NULL, &error));
    assert_refused(tw_add_layer(project, NULL, NULL, TW_LAYER_TILES, "a", NULL, &error));
    assert_refused(tw_set_layer_image(project, NULL, "a.png", NULL, &error));
    assert_refused(tw_add_tileset(project, "a", &(tw_sheet){NULL, 8, 8}, NULL, &error));
    assert_refused(tw_add_tile(project, NULL, "a.png", NULL, &error));
    assert_refused(tw_edit_tile(project, NULL, 0, &error));
    assert_refused(tw_set_frames(project, NULL, NULL, 0, &error));
    assert_refused(tw_add_collision(project, NULL, &error));
    assert_refused(
        tw_set_tiles(project, here.map, here.ground, one_cell, NULL, NULL, NULL, &error));
    assert_refused(tw_set_values(project, here.map, NULL, one_cell, NULL, NULL, NULL, &error));
    assert_refused(tw_add_object(project, here.map, NULL, "", origin, &error));
    assert_refused(tw_set_object_tile(project, here.map, NULL, tile_of(&here, 0, 0), &error));
    assert_refused(tw_set_object_points(project, NULL, TW_SHAPE_POLYGON, &origin, 1, &error));
    assert_refused(tw_set_object_text(project, NULL, "", &error));
    assert_refused(tw_set_property(project, NULL, "a", INT_VALUE(1), &error));
    assert_refused(tw_add_item(project, NULL, INT_VALUE(1), &error));
    assert_refused(tw_paint(project, here.map, here.ground, 0, 0, NULL, NULL, NULL, &error));
    assert_refused(tw_erase(project, NULL, here.ground, 0, 0, NULL, NULL, &error));
    assert_refused(tw_resolve(NULL, here.map, here.ground, NULL, &error));
}

static void null_has_nothing_to_find(void **state)
{
    assert_null(tw_find_map(NULL, "a"));
    assert_null(tw_find_tileset(NULL, "a"));
    assert_null(tw_find_class(NULL, "a"));
    assert_null(tw_find_enum(NULL, "a"));
    assert_null(tw_find_brush(NULL, "a"));
    assert_null(tw_find_layer(NULL, "a"));
    assert_null(tw_find_object(NULL, "a"));
    assert_null(tw_find_tile(NULL, 0));
    assert_null(tw_find_property(NULL, "a"));
    assert_null(tw_find_target(NULL, NULL, NULL, NULL));
    assert_null(tw_object_property(NULL, NULL, "a"));
    assert_null(tw_tile_image(NULL, 0, NULL));
    assert_string_equal(tw_object_class(NULL), "");
    assert_false(tw_format_holds(NULL, TW_FEATURE_GROUPS));
    assert_null(tw_reader_context(NULL));
    assert_null(tw_reader_bytes(NULL, "a", NULL));
    assert_false(tw_writer_bytes(NULL, "a", 1));
}

static void a_null_name_finds_nothing(void **state)
{
    const tw_project *project = load(fixture("tiled/modern.tmx"));
    const tw_map *map = project->maps.items[0];
    assert_null(tw_find_map(project, NULL));
    assert_null(tw_find_tileset(project, NULL));
    assert_null(tw_find_layer(map, NULL));
    assert_null(tw_find_object(map, NULL));
    assert_null(tw_map_property(project, map, NULL));
    assert_null(tw_find_format(NULL));
    assert_null(tw_format_for_path(NULL));
}

static void null_has_nothing_anywhere(void **state)
{
    assert_null(tw_chunk_tile(NULL, 0).tileset);
    assert_null(tw_layer_tile(NULL, 0, 0).tileset);
    assert_int_equal(tw_layer_value(NULL, 0, 0), 0);
    assert_null(tw_tile_at(NULL, NULL, origin).tileset);
    assert_int_equal(tw_value_at(NULL, NULL, origin), 0);
    assert_null(tw_shape_at(NULL, NULL, origin));
    assert_int_equal(tw_collision_at(NULL, NULL, origin), TW_COLLISION_PASSABLE);
    assert_int_equal(tw_cell_at(NULL, NULL, (tw_point){99, 99}).x, 0);
    assert_number_equal(tw_cell_center(NULL, NULL, 1, 1).x, 0);
    assert_number_equal(tw_object_pixel(NULL, (tw_point){1, 1}).x, 0);
    assert_number_equal(tw_map_bounds(NULL).width, 0);
    assert_number_equal(tw_layer_offset(NULL, NULL).x, 0);
    assert_number_equal(tw_pixel_to_units(NULL, origin, origin).x, 0);
    assert_number_equal(tw_units_to_pixel(NULL, origin, origin).x, 0);
    assert_int_equal(tw_reveal_fog(NULL, NULL, origin, 1, 1).width, 0);
    assert_false(tw_mesh_animate(NULL, 0));
    tw_scene_draw(NULL, NULL, NULL, NULL);
}

static void the_size_of_a_struct_may_be_set_or_left_out(void **state)
{
    const char *path = fixture("meadow.tmx");
    load_error(path, &(tw_options){.size = sizeof(tw_options), .max_cells = 1}, TW_ERROR_LIMIT);
    load_error(path, &(tw_options){.max_cells = 1}, TW_ERROR_LIMIT);
}

static void structs_that_are_not_filled_in_are_refused(void **state)
{
    assert_refused(tw_project_new(&(tw_options){.allocator = &(tw_allocator){0}}, &error));
    const tw_options unreadable = {.files = &(tw_files){.open = tw_disk_files.open}};
    assert_refused(tw_project_new(&unreadable, &error));
    assert_string_equal(error.message, "the tw_files has open, but lacks read or close");
    assert_refused(tw_load_memory("", 0, "a.tmx", &unreadable, &error));
    const tw_format *nameless[] = {&(tw_format){0}, NULL};
    assert_refused(tw_project_new(&(tw_options){.formats = nameless}, &error));
    assert_refused(tw_add_map(new_project(), "a", &(tw_map_grid){0}, NULL, &error));
    assert_refused(tw_generate(&(tw_generator){0}, NULL, &error));
}

static void a_save_refuses_numbers_that_no_file_can_hold(void **state)
{
    tw_project *project = load(fixture("meadow.tmx"));
    tw_layer *layer = tw_find_layer(project->maps.items[0], "Ground");
    layer->offset.x = NAN;
    assert_contains(save_error(project, "a.tmx", NULL, TW_ERROR_INVALID), "is not a finite number");
    layer->offset.x = 0;
    layer->blend = TW_BLEND_EXCLUSION + 1;
    assert_string_equal(save_error(project, "a.tmx", NULL, TW_ERROR_INVALID),
                        "a.tmx: layer: blend is out of range");
    assert_false(file_exists("a.tmx"));
}

static void initialisers_are_functions_too(void **state)
{
    tw_options options = {.strict = true};
    tw_map_grid grid = {.is_infinite = true};
    tw_generator generator = {0};
    assert_int_equal(tw_options_init(&options), sizeof options);
    assert_false(options.strict);
    assert_int_equal(tw_map_grid_init(&grid, 3, 4, 16), tw_map_grid_init(NULL, 0, 0, 0));
    assert_true(grid.width == 3 && grid.height == 4 && grid.cell_height == 16 && !grid.is_infinite);
    assert_int_equal(tw_generator_init(&generator), tw_generator_init(NULL));
    assert_int_equal(generator.width, 64);
    assert_int_equal(tw_options_init(NULL), sizeof options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_library_has_the_version_of_its_headers),
        TEST(loading_and_saving_refuse_null),
        TEST(drawing_refuses_null),
        TEST(editing_refuses_null),
        TEST(null_has_nothing_to_find),
        TEST(a_null_name_finds_nothing),
        TEST(null_has_nothing_anywhere),
        TEST(the_size_of_a_struct_may_be_set_or_left_out),
        TEST(a_save_refuses_numbers_that_no_file_can_hold),
        TEST(structs_that_are_not_filled_in_are_refused),
        TEST(initialisers_are_functions_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
