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

static void maps_and_tilesets_refuse_each_value_out_of_range(void **state)
{
    site here = make_site(1, 1);
    tw_project *project = here.project;
    static const tw_map_grid grids[] = {
        {0, 1, 0, 8, 8},
        {0, 1, 1, 0, 8},
        {0, 1, 1, 8, 0},
        {0, 1, 1, 8, 8, TW_OBLIQUE + 1},
        {0, 1, 1, 8, 8, TW_HEXAGONAL, -1},
    };
    for (size_t i = 0; i < TW_COUNT_OF(grids); i++)
        assert_refused(tw_add_map(project, "a", &grids[i], NULL, &error));
    tw_map_grid grid = TW_MAP_GRID_INIT(1, 1, 8);
    assert_refused(tw_add_map(project, NULL, &grid, NULL, &error));
    assert_refused(tw_add_map(project, "", &grid, NULL, &error));
    assert_refused(tw_add_map(NULL, "a", &grid, NULL, &error));
    assert_refused(tw_add_world(project, NULL, &error));
    assert_refused(tw_add_world(project, "", &error));
    assert_refused(tw_add_layer(project, here.map, NULL, TW_LAYER_GROUP + 1, "a", NULL, &error));
    assert_refused(tw_add_layer(NULL, here.map, NULL, TW_LAYER_TILES, "a", NULL, &error));
    assert_refused(tw_set_layer_image(project, here.ground, "a.png", NULL, &error));
    assert_refused(tw_set_layer_image(NULL, here.ground, "a.png", NULL, &error));
    assert_int_equal(project->maps.count, 1);

    tw_project *defined = load(fixture("ldtk/keep.ldtk"));
    grid.is_infinite = true;
    assert_refused(tw_add_map(defined, "a", &grid, NULL, &error));
    assert_refused(
        tw_add_map(defined, "a", &(tw_map_grid){0, 1, 1, 8, 8, TW_ISOMETRIC}, NULL, &error));

    static const tw_sheet sheets[] = {
        {"", 8, 8}, {"a.png", 0, 8}, {"a.png", 8, 0}, {"a.png", 8, 8, -1}, {"a.png", 8, 8, 0, -1}};
    for (size_t i = 0; i < TW_COUNT_OF(sheets); i++)
        assert_refused(tw_add_tileset(project, "a", &sheets[i], NULL, &error));
    assert_refused(tw_add_tileset(NULL, "a", NULL, NULL, &error));
    assert_refused(tw_add_tile(project, here.sheet, "a.png", NULL, &error));
    assert_refused(tw_add_tile(NULL, here.sheet, "a.png", NULL, &error));
    assert_refused(tw_edit_tile(NULL, here.sheet, 0, &error));
    assert_refused(tw_edit_tile(project, here.sheet, 32, &error));
    assert_refused(tw_set_frames(project, edit_tile(&here, 0), NULL, 1, &error));
    assert_refused(tw_set_frames(NULL, edit_tile(&here, 0), NULL, 0, &error));
    assert_true(tw_set_frames(project, edit_tile(&here, 0), NULL, 0, &error));
    assert_refused(tw_add_collision(NULL, edit_tile(&here, 0), &error));
    assert_int_equal(project->tilesets.count, 1);

    tw_tileset *unseen = tw_add_tileset(project, "a", &(tw_sheet){"gone.png", 8, 8}, NULL, NULL);
    assert_non_null(tw_edit_tile(project, unseen, 5000, &error));
    assert_refused(tw_edit_tile(project, unseen, UINT32_MAX, &error));
}

static void objects_and_properties_refuse_each_value_out_of_range(void **state)
{
    site here = make_site(1, 1);
    tw_project *project = here.project;
    tw_layer *layer = add_layer(&here, NULL, TW_LAYER_OBJECTS, "Things");
    tw_object *object = add_object(&here, layer, "", 0, 0);
    tw_property_list *properties = &object->properties;
    const tw_point endless[] = {{INFINITY, 0}, {0, NAN}};
    for (size_t i = 0; i < TW_COUNT_OF(endless); i++) {
        const tw_value point = {TW_VALUE_POINT, .as.point = endless[i]};
        assert_refused(tw_add_object(project, here.map, layer, "", endless[i], &error));
        assert_refused(
            tw_set_object_points(project, object, TW_SHAPE_POLYGON, &endless[i], 1, &error));
        assert_refused(tw_set_property(project, properties, "a", point, &error));
    }
    assert_refused(tw_add_object(project, NULL, layer, "", origin, &error));
    assert_refused(tw_add_object(NULL, here.map, layer, "", origin, &error));
    assert_refused(tw_add_object(project, here.map, here.ground, "", origin, &error));
    assert_refused(tw_set_object_points(project, object, TW_SHAPE_POINT, &origin, 1, &error));
    assert_refused(tw_set_object_points(project, object, TW_SHAPE_POLYGON, NULL, 1, &error));
    assert_refused(tw_set_object_points(project, object, TW_SHAPE_POLYGON, &origin, 0, &error));
    assert_refused(tw_set_object_points(NULL, object, TW_SHAPE_POLYGON, &origin, 1, &error));
    assert_refused(tw_set_object_text(NULL, object, "", &error));
    assert_refused(tw_set_object_tile(project, NULL, object, tile_of(&here, 0, 0), &error));
    assert_refused(tw_set_object_tile(NULL, here.map, object, tile_of(&here, 0, 0), &error));
    assert_refused(tw_set_object_tile(project, here.map, object, (tw_tile_ref){0}, &error));
    assert_refused(tw_set_object_tile(project, here.map, object, tile_of(&here, 32, 0), &error));
    assert_refused(tw_set_string(NULL, &object->name, "", &error));
    assert_refused(tw_set_property(NULL, properties, "a", INT_VALUE(1), &error));
    assert_refused(tw_set_property(project, properties, NULL, INT_VALUE(1), &error));
    assert_refused(tw_set_property(project, properties, "a", (tw_value){99}, &error));
    assert_int_equal(properties->count, 0);
    assert_int_equal(object->shape, TW_SHAPE_RECTANGLE);

    tw_property *list = set_property(&here, properties, "a", (tw_value){TW_VALUE_LIST});
    assert_refused(tw_add_item(project, list, (tw_value){99}, &error));
    assert_refused(tw_add_item(NULL, list, INT_VALUE(1), &error));
    assert_false(tw_remove_property(properties, NULL) || tw_remove_property(properties, ""));
    assert_false(tw_remove_object(NULL, object) || tw_remove_object(here.ground, object));
    assert_false(tw_remove_layer(NULL, layer) || tw_remove_layer(here.map, NULL));
}

static void ignore_missing(void *user, const uint8_t *colors, const char *text)
{
}

static void painting_refuses_each_value_out_of_range(void **state)
{
    site here = make_site(2, 2);
    tw_project *project = here.project;
    const tw_brush *brush = tw_load_brushes(project, fixture("brush/garden.json"), NULL, NULL);
    const tw_brush *terrain = tw_load_brushes(project, fixture("brush/dunes.tsx"), NULL, NULL);
    static const tw_rect areas[] = {{0, 0, -1, 1}, {0, 0, 1, -1}, {0, -1, 1, 2}, {0, 0, 1, 3}};
    for (size_t i = 0; i < TW_COUNT_OF(areas); i++)
        assert_refused(
            tw_paint_area(project, here.map, here.ground, areas[i], brush, NULL, NULL, &error));
    static const tw_rect empty_areas[] = {{0, 0, 0, 1}, {0, 0, 1, 0}};
    for (size_t i = 0; i < TW_COUNT_OF(empty_areas); i++) {
        tw_rect changed = one_cell;
        assert_true(tw_paint_area(project, here.map, here.ground, empty_areas[i], terrain, &changed,
                                  NULL, &error));
        assert_int_equal(changed.width, 0);
    }
    assert_refused(tw_paint(NULL, here.map, here.ground, 0, 0, brush, NULL, NULL, &error));
    assert_refused(
        tw_paint_place(project, here.map, here.ground, 0, 0, TW_EAST, brush, NULL, NULL, &error));
    assert_refused(
        tw_paint_place(project, here.map, here.ground, 0, 0, 0, terrain, NULL, NULL, &error));
    tw_layer *values = add_layer(&here, NULL, TW_LAYER_VALUES, "Values");
    assert_refused(tw_set_values(project, here.map, values, one_cell, NULL, NULL, NULL, &error));
    assert_int_equal(tw_reveal_fog(here.map, NULL, origin, 1, 1).width, 0);
    assert_int_equal(tw_reveal_fog(here.map, here.ground, origin, 1, 1).width, 0);

    const tw_wang_set *set =
        project->tilesets.items[project->tilesets.count - 1]->wang_sets.items[0];
    assert_refused(tw_terrain_brush(NULL, set, 1, &error));
    assert_refused(tw_find_terrain(NULL, "Sand", &error));
    assert_refused(tw_find_terrain(project, NULL, &error));
    assert_refused(tw_list_missing_terrain(project, set, NULL, NULL, &error));
    assert_refused(tw_list_missing_terrain(NULL, set, ignore_missing, NULL, &error));
    assert_refused(tw_list_missing_terrain(new_project(), set, ignore_missing, NULL, &error));
    assert_refused(tw_load_brushes(project, NULL, NULL, &error));
}

static void a_generator_refuses_each_setting_out_of_range(void **state)
{
    static const tw_generator generators[] = {
        {0, INT32_MAX, 1},      {0, 1, 0},
        {0, 1, INT32_MAX},      {0, 1, 1, .birth = 9},
        {0, 1, 1, .death = 10}, {0, 1, 1, .steps = 1001},
    };
    for (size_t i = 0; i < TW_COUNT_OF(generators); i++)
        assert_refused(tw_generate(&generators[i], NULL, &error));
}

static void merging_and_reworking_refuse_null(void **state)
{
    tw_project *project = make_site(1, 1).project;
    const tw_project *other = make_site(1, 1).project;
    assert_refused(tw_merge(NULL, other, other, NULL, NULL, NULL, &error));
    assert_refused(tw_merge(project, NULL, other, NULL, NULL, NULL, &error));
    assert_refused(tw_merge(project, other, NULL, NULL, NULL, NULL, &error));
    assert_refused(
        tw_merge(project, other, other, NULL, NULL, &(tw_options){.on_conflict = 9}, &error));
    const tw_merge_paths versions[] = {{NULL, "b", "c"}, {"a", NULL, "c"}, {"a", "b", NULL}};
    for (size_t i = 0; i < TW_COUNT_OF(versions); i++)
        assert_refused(tw_merge_files(&versions[i], NULL, NULL, NULL, NULL, &error));
    assert_refused(tw_merge_files(NULL, NULL, NULL, NULL, NULL, &error));
    assert_refused(tw_check_file(NULL, NULL, &error));
    assert_refused(tw_diff(NULL, other, NULL, NULL, NULL, &error));
    assert_refused(tw_diff(project, other, NULL, NULL, NULL, &error));
    assert_refused(tw_list_maps(NULL, NULL, NULL, NULL, &error));

    const char *sheet = fixture("carry_defined/moss.aseprite"); /* It needs no libpng. */
    const char *const names[] = {sheet, NULL};
    const tw_retiling retilings[] = {
        {NULL, names, 1, names, 1},
        {sheet, NULL, 1, names, 1},
        {sheet, names, 0, names, 1},
        {sheet, names + 1, 1, names, 1},
    };
    for (size_t i = 0; i < TW_COUNT_OF(retilings); i++)
        assert_refused(tw_retile(&retilings[i], NULL, &error));
    assert_refused(tw_retile(NULL, NULL, &error));
    assert_refused(tw_usage_new(NULL, 1, NULL, &error));
    assert_refused(tw_usage_new(names + 1, 1, NULL, &error));
    assert_refused(tw_load_files(names + 1, 1, NULL, &error));
    assert_refused(tw_load_files(names, 0, NULL, &error));
    assert_refused(tw_render_usage(NULL, NULL, "a.png", NULL, &error));
    assert_refused(tw_make_terrains(NULL, NULL, NULL, &error));
    assert_refused(tw_save_tileset(NULL, "a.tsx", NULL, &error));
    assert_refused(tw_save_tileset(project, NULL, NULL, &error));
    assert_refused(tw_render_difference(NULL, other, "a.png", NULL, &error));
    assert_refused(tw_render_file(new_project(), "a.png", 0, 1, NULL, &error));
    assert_refused(tw_render_file(project, "a.png", 0, 1, &(tw_options){.level = "gone"}, &error));
    assert_int_equal(list_names(".").count, 0);
}

#define assert_options_refused(call)                                                               \
    do {                                                                                           \
        assert_refused(call);                                                                      \
        assert_contains(error.message, "the tw_allocator lacks");                                  \
    } while (0)

static void every_call_looks_at_its_options_first(void **state)
{
    const tw_options *bad = &(tw_options){.allocator = &(tw_allocator){0}};
    site here = make_site(1, 1);
    tw_project *project = here.project;
    const char *path = fixture("meadow.tmx");
    const tw_sheet sheet = {fixture("art/meadow.png"), 16, 16};
    assert_options_refused(tw_load_file(path, bad, &error));
    assert_options_refused(tw_load_files(&path, 1, bad, &error));
    assert_options_refused(tw_check_file(path, bad, &error));
    assert_options_refused(tw_save_file(project, "a.tmx", bad, &error));
    assert_options_refused(tw_save_memory(project, "a.tmx", bad, &error));
    assert_options_refused(tw_save_tileset(project, "a.tsx", bad, &error));
    assert_options_refused(tw_diff(project, project, NULL, NULL, bad, &error));
    assert_options_refused(tw_merge(project, project, project, NULL, NULL, bad, &error));
    assert_options_refused(
        tw_merge_files(&(tw_merge_paths){"a", "b", "c"}, NULL, NULL, NULL, bad, &error));
    assert_options_refused(tw_scene_new(here.map, bad, &error));
    assert_options_refused(tw_mesh_new(here.map, here.ground, 0, 0, bad, &error));
    assert_options_refused(tw_minimap_new(here.map, bad, &error));
    assert_options_refused(tw_render_file(project, "a.png", 0, 1, bad, &error));
    assert_options_refused(tw_render_difference(project, project, "a.png", bad, &error));
    assert_options_refused(tw_generate(NULL, bad, &error));
    assert_options_refused(tw_usage_new(&path, 1, bad, &error));
    assert_options_refused(tw_render_usage(NULL, NULL, "a.png", bad, &error));
    assert_options_refused(tw_retile(&(tw_retiling){0}, bad, &error));
    assert_options_refused(tw_make_terrains(&sheet, NULL, bad, &error));
    assert_options_refused(tw_add_tileset(project, "a", &sheet, bad, &error));
    assert_options_refused(tw_load_brushes(project, path, bad, &error));
}

static void a_pair_of_images_needs_both_names(void **state)
{
    static const char *const pairs[] = {"meadow.png", "=a.png", "meadow.png="};
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++) {
        const tw_options options = {.images = (const char *const[]){pairs[i], NULL}};
        assert_contains(load_error(fixture("meadow.tmx"), &options, TW_ERROR_ARGUMENT), "OLD=NEW");
    }
}

static void tools_for_art_refuse_each_value_out_of_range(void **state)
{
    const char *path = fixture("carry_defined/moss.aseprite");
    const tw_sheet sheets[] = {{NULL, 8, 8}, {"", 8, 8},       {path, 1, 8},
                               {path, 8, 1}, {path, 8, 8, -1}, {path, 8, 8, 0, -1}};
    for (size_t i = 0; i < TW_COUNT_OF(sheets); i++)
        assert_refused(tw_make_terrains(&sheets[i], NULL, NULL, &error));
    assert_null(tw_make_terrains(&(tw_sheet){path, 2, 2}, "a2", NULL, &error));
    assert_contains(error.message, "but a sheet of kind a2 is 16 x 12");

    const int32_t negative = -1;
    tw_retiling retiling = {path, &path, 1, &path, 1, .margin = &negative};
    assert_refused(tw_retile(&retiling, NULL, &error));
    assert_contains(error.message, "cannot be negative");
    retiling = (tw_retiling){path, &path, 1, &path, 1, .spacing = &negative};
    assert_refused(tw_retile(&retiling, NULL, &error));
    assert_contains(error.message, "cannot be negative");
    const tw_options replacing = {.images = (const char *const[]){"a=b", NULL}};
    assert_refused(tw_retile(&retiling, &replacing, &error));
    assert_contains(error.message, "--image");

    const char *map = fixture("meadow.tmx");
    tw_usage *usage = tw_usage_new(&map, 1, NULL, NULL);
    assert_refused(tw_render_usage(usage, NULL, "a.png", NULL, &error));
    assert_refused(tw_render_usage(usage, usage->tilesets.items[0], NULL, NULL, &error));
    assert_refused(tw_render_usage(usage, usage->tilesets.items[0], "", NULL, &error));
    tw_usage_free(usage);
}

static void a_format_or_a_name_that_cannot_be_is_refused(void **state)
{
    const tw_project *project = load(fixture("meadow.tmx"));
    assert_contains(
        load_error(fixture("meadow.tmx"), &(tw_options){.from = "lua"}, TW_ERROR_ARGUMENT),
        "is not a format that can be read; these are: ");
    assert_contains(save_error(project, "a", &(tw_options){.to = "bmp"}, TW_ERROR_ARGUMENT),
                    "is not a format that can be written; these are: ");
    assert_contains(
        save_error(project, "out/", &(tw_options){.to = "ldtk", .bundle = true}, TW_ERROR_ARGUMENT),
        "name a file for ldtk");
    assert_refused(tw_save_file(project, "", NULL, &error));
    assert_refused(tw_save_tileset(project, "", NULL, &error));
    assert_refused(tw_load_file("", NULL, &error));
    assert_int_equal(list_names(".").count, 0);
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
        TEST(maps_and_tilesets_refuse_each_value_out_of_range),
        TEST(objects_and_properties_refuse_each_value_out_of_range),
        TEST(painting_refuses_each_value_out_of_range),
        TEST(a_generator_refuses_each_setting_out_of_range),
        TEST(merging_and_reworking_refuse_null),
        TEST(every_call_looks_at_its_options_first),
        TEST(a_pair_of_images_needs_both_names),
        TEST(tools_for_art_refuse_each_value_out_of_range),
        TEST(a_format_or_a_name_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
