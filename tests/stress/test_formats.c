/* Loading and saving every format while memory runs out. */
#include "shortage.h"

#include <string.h>

#include "config.h"
#include "model/project.h"

typedef void failer(task *work, const subject *given);

static const char *const outputs[] = {"/out/a.twm",   "/out/a.tmx", "/out/a.tmj",
                                      "/out/a.world", "/out/a.xml", "/out/a.ldtk"};

/* Where a file has no art, small tiles keep its stand-in quick to draw. */
static const tw_options small_art = {.tile_size = 4};

static void load_with_failures(failer *fail_some, const char *path, tw_options settings)
{
    fail_some(load_task, &(subject){path, .settings = settings});
}

static bool lacks_libpng(const tw_error *error)
{
    return !TW_HAS_LIBPNG && error->code == TW_ERROR_UNSUPPORTED &&
           strstr(error->message, "libpng");
}

/* Returns why the input cannot be saved as the output even with memory to spare, or TW_OK. */
static tw_error try_trip(failer *fail_some, const char *input, const char *output,
                         tw_options settings)
{
    trial plain;
    begin_trial(&plain);
    subject there = {output, .settings = settings};
    tw_options options = options_for(&plain, &there);
    tw_project *project = tw_load_file(input, &options, &plain.error);
    there.project = project;
    if (project && save_task(&plain, &there)) {
        fail_some(save_task, &there);
        fail_some(load_task, &(subject){output, .files = plain.disk.saved, .settings = settings});
    }
    tw_project_free(project);
    assert_null(end_trial(&plain));
    return plain.error;
}

static void trip(failer *fail_some, const char *input, const char *output, tw_options settings)
{
    tw_error error = try_trip(fail_some, input, output, settings);
    if (error.code != TW_OK && !lacks_libpng(&error))
        fail_msg("%s to %s: %s", input, output, error.message);
}

static void each_format_loads(void **state)
{
    const tw_options typed = {.tiled_project = "/fixtures/tiled/game.tiled-project"};
    load_with_failures(fail_each_allocation, "/fixtures/tiled/modern.tmx", typed);
    load_with_failures(fail_each_allocation, "/fixtures/tiled/old.tmx", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/tiled/old.json", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/ldtk/keep.ldtk", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/frozen/first/twm/everything_zlib.twm",
                       small_art);
    load_with_failures(fail_each_allocation, "/fixtures/rpgmaker/data/Map002.json", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/rpgxml/isle.xml",
                       (tw_options){.tileset = "/fixtures/rpgxml/sheets"});
    load_with_failures(fail_new_call_sites, "/fixtures/godot/four/levels/winter.tscn", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/godot/four/levels/glade.tscn", small_art);
    load_with_failures(fail_each_allocation, "/fixtures/godot/three/cave.tscn", small_art);
    if (!TW_HAS_LIBYAML)
        return;
    load_with_failures(fail_each_allocation, "/fixtures/unity/Assets/Prefabs/Shed.prefab",
                       small_art);
    load_with_failures(fail_each_allocation, "/fixtures/unity/Assets/Rpg/Cove.asset", small_art);
    load_with_failures(fail_new_call_sites, "/fixtures/unity/Assets/Rpg/Cove.asset",
                       (tw_options){.tileset = "/fixtures/unity/Assets/Rpg/Coast.asset"});
}

static void a_tiled_map_goes_to_each_format_and_back(void **state)
{
    for (size_t i = 0; i < TW_COUNT_OF(outputs); i++)
        trip(fail_each_allocation, "/fixtures/carry_free/keepsake.tmx", outputs[i], small_art);
}

static void an_ldtk_project_goes_to_tiled_and_back(void **state)
{
    trip(fail_each_allocation, "/fixtures/carry_defined/odd.ldtk", "/out/a.world", small_art);
}

static void brushes_go_to_both_editors_and_back(void **state)
{
    trip(fail_each_allocation, "/fixtures/rpgmaker/data/hut.json", "/out/a.tmx", small_art);
    trip(fail_new_call_sites, "/fixtures/rpgmaker/data/hut.json", "/out/a.ldtk", small_art);
}

static void terrains_go_to_both_editors_and_back(void **state)
{
    const char *dunes = "/fixtures/brush/dunes.tmx";
    trip(fail_new_call_sites, dunes, "/out/a.ldtk", (tw_options){.terrains = true});
    trip(fail_new_call_sites, dunes, "/out/a.ldtk", (tw_options){.terrains = true, .pack = true});
    trip(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk", "/out/a.world",
         (tw_options){.terrains = true});
}

static void maps_go_to_godot_and_back(void **state)
{
    static const char *const inputs[] = {"/fixtures/carry_free/keepsake.tmx",
                                         "/fixtures/tiled/modern.tmx", "/fixtures/ldtk/keep.ldtk",
                                         "/fixtures/godot/tile_data.tmx",
                                         "/fixtures/godot/four/levels/glade.tscn"};
    const tw_options settings = {
        .bundle = true, .class_scenes = (const char *const[]){"Chest=res://chest.tscn", NULL}};
    for (size_t i = 0; i < TW_COUNT_OF(inputs); i++)
        trip(fail_new_call_sites, inputs[i], "/fixtures/godot/four/new.tscn", settings);
}

/* Every layer and object is edited in some way, and one of each is added. */
static void edit_everything(tw_project *project)
{
    tw_map *map = project->maps.items[0];
    for (uint32_t i = 0; i < map->layers.count; i++) {
        tw_layer *layer = map->layers.items[i];
        layer->name = i % 2 ? layer->name : "Renamed";
        layer->opacity = 0.5;
        for (uint32_t k = 0; k < layer->objects.count; k++) {
            tw_object *object = layer->objects.items[k];
            object->name = k % 2 ? "Other" : object->name;
            object->x += 16;
            object->width *= 2;
            object->class_name = k % 3 ? object->class_name : "chest";
            if (object->tile.tileset && k % 2 == 0)
                object->tile = (tw_tile_ref){project->tilesets.items[0], 1};
            assert_non_null(tw_set_property(project, &object->properties, "new",
                                            (tw_value){TW_VALUE_LIST}, NULL));
        }
        if (layer->objects.count > 1)
            assert_true(tw_remove_object(layer, layer->objects.items[1]));
    }
    tw_tileset *sheet = project->tilesets.items[0];
    tw_layer *tiles = tw_add_layer(project, map, NULL, TW_LAYER_TILES, "New", NULL, NULL);
    assert_true(tw_set_tiles(project, map, tiles, (tw_rect){0, 0, 2, 1},
                             (tw_tile_ref[]){{sheet, 1}, {sheet, 7}}, NULL, NULL, NULL));
    tw_layer *objects = tw_add_layer(project, map, NULL, TW_LAYER_OBJECTS, "More", NULL, NULL);
    tw_object *box = tw_add_object(project, map, objects, "Box", (tw_point){0}, NULL);
    box->shape = TW_SHAPE_RECTANGLE;
    box->width = box->height = 8;
    tw_tile *tile = tw_edit_tile(project, sheet, 9, NULL);
    tile->probability = 2;
    assert_non_null(tw_set_property(project, &tile->properties, "navigation_layer_0",
                                    (tw_value){TW_VALUE_STRING, .as.string = "0,0 8,0 8,8"}, NULL));
    box = tw_add_collision(project, tile, NULL);
    box->width = box->height = 8;
}

/* `project` as `path`, with `files` on the disk. */
static bool go_home(trial *run, const subject *given)
{
    memory_file_list *files = &run->disk.saved;
    for (uint32_t i = 0; i < given->files.count; i++)
        assert_true(TW_PUSH(&run->disk.arena, *files, given->files.items[i]));
    bool succeeded = tw_save_file(given->project, given->path, &run->options, &run->error);
    for (uint32_t k = 0; k < given->files.count; k++)
        TW_KEEP_IF(*files, i, files->items[i] != given->files.items[k]);
    return succeeded;
}

static bool merge_scenes(trial *run, const subject *given)
{
    tw_merge_paths paths = {given->path, given->second_path,
                            "/fixtures/godot/four/levels/town.tscn", "/out/a.tscn"};
    return tw_merge_files(&paths, NULL, NULL, NULL, &run->options, &run->error);
}

static void edits_go_home_to_godot(void **state)
{
    static const char *const scenes[] = {"/fixtures/godot/four/levels/town.tscn",
                                         "/fixtures/godot/four/levels/winter.tscn",
                                         "/fixtures/godot/three/cave.tscn"};
    for (size_t i = 0; i < TW_COUNT_OF(scenes); i++) {
        trial plain;
        begin_trial(&plain);
        plain.options.tiled_minor = 9;
        tw_project *scene = load_fixture(scenes[i]);
        assert_true(tw_save_file(scene, "/fixtures/godot/a.tmx", &plain.options, NULL));
        tw_project *map = tw_load_file("/fixtures/godot/a.tmx", &plain.options, NULL);
        edit_everything(map);
        fail_new_call_sites(go_home,
                            &(subject){scenes[i], .project = map, .files = plain.disk.saved});
        tw_project_free(map);
        tw_project_free(scene);
        assert_null(end_trial(&plain));
    }
    trip(fail_new_call_sites, scenes[0], "/fixtures/godot/a.tmx", (tw_options){0});
    fail_new_call_sites(merge_scenes,
                        &(subject){"/fixtures/godot/four/levels/glade.tscn", scenes[1]});
}

static void a_save_judges_the_files_in_its_way(void **state)
{
    static const char *const pairs[][2] = {
        {"/fixtures/frozen/first/from_tiled/wood.ldtk",
         "/fixtures/frozen/first/from_tiled/wood.world"},
        {"/fixtures/frozen/first/from_ldtk/odd.world", "/fixtures/frozen/first/from_ldtk/odd.ldtk"},
        {"/fixtures/meadow.tmx", "/fixtures/meadow.tmx"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++)
        trip(fail_new_call_sites, pairs[i][0], pairs[i][1], (tw_options){0});
}

static void each_option_of_saving(void **state)
{
    static const tw_options settings[] = {
        {.embed = true, .encoding = TW_ENCODING_GZIP},
        {.no_carry = true, .encoding = TW_HAS_ZSTD ? TW_ENCODING_ZSTD : TW_ENCODING_BASE64},
        {.resolve = true, .tiled_minor = 12, .encoding = TW_ENCODING_ZLIB},
    };
    for (size_t i = 0; i < TW_COUNT_OF(settings); i++) {
        trip(fail_new_call_sites, "/fixtures/tiled/modern.tmx", "/out/a.tmj", settings[i]);
        trip(fail_new_call_sites, "/fixtures/tiled/modern.tmx", "/out/a.ldtk", settings[i]);
        trip(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk", "/out/a.world", settings[i]);
        trip(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk", "/out/a.twm", settings[i]);
    }
    trip(fail_new_call_sites, "/fixtures/tiled/modern.tmx", "/fixtures/tiled/under.world",
         (tw_options){0});
    trip(fail_new_call_sites, "/fixtures/rpgmaker/data/Map001.json", "/out/a.twm",
         (tw_options){.unresolved = true});
    trip(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk", "/fixtures/meadow.tmx",
         (tw_options){.level = "Hall", .to = "twm", .force = true});
}

static void shipping(void **state)
{
    static const char *const pairs[][2] = {
        {"/fixtures/tiled/modern.tmx", "/out/a.tmj"},
        {"/fixtures/ldtk/keep.ldtk", "/out/a.world"},
        {"/fixtures/ldtk/keep.ldtk", "/out/a.ldtk"},
    };
    const tw_options all = {.trim = true, .extrude = 1, .bundle = true, .flatten = true};
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++) {
        trip(fail_new_call_sites, pairs[i][0], pairs[i][1], all);
        trip(fail_new_call_sites, pairs[i][0], pairs[i][1], (tw_options){.extrude = 1});
    }
    trip(fail_new_call_sites, pairs[0][0], pairs[0][1], (tw_options){.pack = true});
    if (!TW_HAS_LIBPNG)
        return;

    /* One level of several, with a link to another map. */
    trial plain;
    begin_trial(&plain);
    subject level = {"/out/a.lua", .settings = all};
    tw_options options = options_for(&plain, &level);
    tw_project *project = tw_load_file("/fixtures/ldtk/keep.ldtk", &options, NULL);
    assert_non_null(project);
    tw_property door = {.name = "door", .type = TW_VALUE_FILE};
    door.type_name = "";
    door.as.string = "/fixtures/meadow.tmx";
    assert_true(TW_PUSH(tw_project_arena(project), project->maps.items[0]->properties, &door));
    level.project = project;
    level.settings.level = project->maps.items[0]->name;
    assert_true(save_task(&plain, &level));
    fail_new_call_sites(save_task, &level);
    tw_project_free(project);
    assert_null(end_trial(&plain));
}

static bool write_with_a_companion(tw_writer *writer)
{
    const char *path = tw_writer_companion(writer, "size", "txt", "4", 1);
    const char *link = path ? tw_writer_link(writer, path) : NULL;
    return link && tw_writer_bytes(writer, link, strlen(link));
}

static bool read_the_companion(tw_reader *reader)
{
    const tw_context *context = tw_reader_context(reader);
    const char *link = tw_reader_bytes(reader, context->path, NULL);
    const char *path = link ? tw_reader_path(reader, link) : NULL;
    const char *size = path ? tw_reader_bytes(reader, path, NULL) : NULL;
    return size &&
           tw_add_map(context->project, "Level", &(tw_map_grid)TW_MAP_GRID_INIT(*size - '0', 1, 8),
                      context->options, context->error);
}

static void a_custom_format(void **state)
{
    const tw_format custom = {sizeof custom,
                              .name = "own",
                              .extensions = (const char *const[]){"own", NULL},
                              .holds =
                                  (const tw_feature[]){TW_FEATURE_SEVERAL_MAPS, TW_FEATURE_TILESETS,
                                                       TW_FEATURE_VALUE_LAYERS, TW_FEATURE_NONE},
                              .read = read_the_companion,
                              .write = write_with_a_companion};
    const tw_options settings = {.formats = (const tw_format *const[]){&custom, NULL}};
    trip(fail_new_call_sites, "/fixtures/tiled/modern.tmx", "/out/a.own", settings);
    trip(fail_new_call_sites, "/fixtures/carry_free/keepsake.tmx", "/out/a.own", settings);
    trip(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk", "/out/a.own", settings);
}

static void each_option_of_loading(void **state)
{
    const char *const images[] = {"meadow.png=/fixtures/brush/garden.png", NULL};
    load_with_failures(fail_new_call_sites, "/fixtures/meadow.tmx", (tw_options){.images = images});
    load_with_failures(fail_new_call_sites, "/fixtures/ldtk/keep.ldtk",
                       (tw_options){.level = "Hall"});
    load_with_failures(fail_new_call_sites, "/fixtures/frozen/first/from_ldtk/odd.world",
                       (tw_options){.level = "Hall"});
    load_with_failures(fail_new_call_sites, "/fixtures/rpgmaker/data/Map001.json",
                       (tw_options){.tileset = "/nowhere", .tile_size = 4});
}

static void files_are_merged(void **state)
{
    static const char *const pairs[][2] = {
        {"/fixtures/meadow.tmx", "/fixtures/tiled/modern.tmx"},
        {"/fixtures/meadow.tmx", "/fixtures/frozen/first/twm/everything.twm"},
        {"/fixtures/frozen/first/from_ldtk/odd_files/Hall.tmx",
         "/fixtures/frozen/first/from_ldtk/odd_files/Yard.tmx"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++)
        fail_new_call_sites(load_task, &(subject){pairs[i][0], pairs[i][1]});
}

static bool is_map(const char *path)
{
    trial run;
    begin_trial(&run);
    bool succeeded = load_task(&run, &(subject){path, .settings = small_art});
    end_trial(&run);
    return succeeded;
}

/* The everything.twm files have a value in every field, which makes tilesets that no editor has. */
static bool is_rightly_refused(const char *input, const tw_error *error)
{
    return lacks_libpng(error) || strstr(error->message, "this format holds one map") ||
           (strstr(input, "/everything") && strstr(error->message, "cannot be saved as LDtk"));
}

/* RPG Maker's maps are saved as parts of their game, and each save makes a whole tileset of
 * autotiles. The frozen files are many, and matter for what reads them. */
static bool is_only_loaded(const char *path)
{
    return strstr(path, "/rpgmaker/data/Map0") || strstr(path, "/frozen/second/");
}

static void every_fixture_goes_to_each_format_and_back(void **state)
{
    size_t trips = 0;
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        const char *path = all_fixtures().items[i]->path;
        if (!is_map(path))
            continue;
        load_with_failures(fail_new_call_sites, path, small_art);
        for (size_t to = 0; !is_only_loaded(path) && to < TW_COUNT_OF(outputs); to++) {
            tw_error error = try_trip(fail_new_call_sites, path, outputs[to], small_art);
            trips += error.code == TW_OK;
            if (error.code != TW_OK && !is_rightly_refused(path, &error))
                fail_msg("%s to %s: %s", path, outputs[to], error.message);
        }
    }
    assert_true(trips > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_loads),
        cmocka_unit_test(a_tiled_map_goes_to_each_format_and_back),
        cmocka_unit_test(an_ldtk_project_goes_to_tiled_and_back),
        cmocka_unit_test(brushes_go_to_both_editors_and_back),
        cmocka_unit_test(terrains_go_to_both_editors_and_back),
        cmocka_unit_test(maps_go_to_godot_and_back),
        cmocka_unit_test(edits_go_home_to_godot),
        cmocka_unit_test(a_save_judges_the_files_in_its_way),
        cmocka_unit_test(each_option_of_saving),
        cmocka_unit_test(shipping),
        cmocka_unit_test(a_custom_format),
        cmocka_unit_test(each_option_of_loading),
        cmocka_unit_test(files_are_merged),
        cmocka_unit_test(every_fixture_goes_to_each_format_and_back),
    };
    return cmocka_run_group_tests(tests, begin_shortages, end_shortages);
}
