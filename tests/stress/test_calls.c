/* Comparing, drawing, painting, generating and editing while memory runs out. */
#include "shortage.h"

#include <tileweave/rework.h>

#include "config.h"

/* A call that fails for memory must leave things so that it can be made again, to the same end.
 * Setting cells is excepted, as it may be left half done. */
#define TWICE(call) ((call) || (run->error.code == TW_ERROR_MEMORY && (call)))

#define SHEET "/fixtures/art/meadow.png"
#define BRUSHES "/fixtures/brush/garden.json"
#define TERRAINS "/fixtures/brush/dunes.tsx"

static const char *const varied_maps[] = {"/fixtures/meadow.tmx", "/fixtures/tiled/modern.tmx",
                                          "/fixtures/carry_defined/odd.ldtk",
                                          "/fixtures/rpgmaker/data/Map001.json"};

static void with_each_varied_map(task *work, bool has_second)
{
    for (size_t i = 0; i < TW_COUNT_OF(varied_maps); i++) {
        const char *second_path = varied_maps[(i + 1) % TW_COUNT_OF(varied_maps)];
        tw_project *project = load_fixture(varied_maps[i]);
        tw_project *second = has_second ? load_fixture(second_path) : NULL;
        fail_each_allocation(work, &(subject){.project = project, .second_project = second});
        tw_project_free(project);
        tw_project_free(second);
    }
}

static void comparing(void **state)
{
    static const char *const pairs[][2] = {
        {"/fixtures/ldtk/keep.ldtk", "/fixtures/carry_defined/odd.ldtk"},
        {"/fixtures/tiled/old.tmx", "/fixtures/tiled/old.json"},
        {"/fixtures/frozen/first/twm/everything.twm",
         "/fixtures/frozen/first/twm/everything_zlib.twm"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++) {
        tw_project *first = load_fixture(pairs[i][0]);
        tw_project *second = load_fixture(pairs[i][1]);
        fail_each_allocation(diff_task, &(subject){.project = first, .second_project = second});
        tw_project_free(first);
        tw_project_free(second);
    }
    with_each_varied_map(diff_task, true);
}

static void drawing(void **state)
{
    with_each_varied_map(scene_task, false);
    with_each_varied_map(mesh_task, false);
    with_each_varied_map(pixels_task, false);
}

static void colliding(void **state)
{
    with_each_varied_map(solids_task, false);
    tw_project *project = load_fixture(varied_maps[0]);
    project->maps.items[0]->projection = TW_STAGGERED;
    fail_each_allocation(solids_task, &(subject){.project = project});
    tw_project_free(project);
}

static void rendering(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    with_each_varied_map(minimap_task, false);
    with_each_varied_map(render_task, false);
    with_each_varied_map(render_task, true);
}

static void generating(void **state)
{
    fail_each_allocation(generate_task, &(subject){BRUSHES});
    fail_new_call_sites(generate_task, &(subject){TERRAINS});
    if (TW_HAS_LIBPNG) /* For the built-in art. */
        fail_new_call_sites(generate_task, &(subject){NULL});
}

typedef bool editor(trial *run, tw_project *project);

static bool edit_with(trial *run, tw_project *project, editor *edit)
{
    if (project && edit(run, project))
        return digest_project(run, project);
    tw_project_free(project);
    return false;
}

static tw_map *add_endless_map(trial *run, tw_project *project)
{
    tw_map_grid grid = TW_MAP_GRID_INIT(3, 2, 16);
    grid.is_infinite = true;
    tw_map *map = NULL;
    TW_CHECK(TWICE(tw_add_world(project, "Land", &run->error)));
    return TWICE(map = tw_add_map(project, "Site", &grid, &run->options, &run->error)) ? map : NULL;
}

static tw_layer *add_layer(trial *run, tw_project *project, tw_map *map, tw_layer_kind kind)
{
    tw_layer *layer = NULL;
    TW_CHECK(map);
    return TWICE(layer = tw_add_layer(project, map, NULL, kind, "New", &run->options, &run->error))
               ? layer
               : NULL;
}

static bool paint_a_map(trial *run, tw_project *project)
{
    tw_error *error = &run->error;
    tw_map *map = add_endless_map(run, project);
    tw_layer *layer = add_layer(run, project, map, TW_LAYER_TILES);
    TW_CHECK(layer && TWICE(tw_load_brushes(project, BRUSHES, &run->options, error)));
    for (int32_t i = 0; i < (int32_t)project->brushes.count; i++)
        TW_CHECK(TWICE(tw_paint(project, map, layer, i - 2, 0, project->brushes.items[i], NULL,
                                &run->options, error)));
    const tw_tile_ref plain = {project->tilesets.items[0], 1};
    TW_CHECK(tw_set_tiles(project, map, layer, (tw_rect){-1, 1, 1, 1}, &plain, NULL, &run->options,
                          error));
    return TWICE(tw_erase(project, map, layer, 0, 0, NULL, &run->options, error)) &&
           TWICE(tw_resolve(project, map, layer, &run->options, error));
}

static bool paint(trial *run, const subject *given)
{
    return edit_with(run, tw_project_new(&run->options, &run->error), paint_a_map);
}

static void digest_missing(void *run, const uint8_t *colors, const char *text)
{
    digest_text(run, text);
}

/* The area has so many chunks that the project keeps a finder for them. */
static bool paint_with_terrains(trial *run, tw_project *project)
{
    tw_error *error = &run->error;
    tw_map *map = add_endless_map(run, project);
    tw_layer *layer = add_layer(run, project, map, TW_LAYER_TILES);
    const tw_brush *brush = NULL;
    TW_CHECK(layer && TWICE(brush = tw_load_brushes(project, TERRAINS, &run->options, error)));
    TW_CHECK(TWICE(tw_paint_area(project, map, layer, (tw_rect){0, 0, 1100, 5}, brush, NULL,
                                 &run->options, error)));
    return TWICE(brush = tw_find_terrain(project, "Rock", error)) &&
           tw_paint(project, map, layer, 9, 2, brush, NULL, &run->options, error) &&
           tw_list_missing_terrain(project, project->tilesets.items[0]->wang_sets.items[0],
                                   digest_missing, run, error);
}

static bool paint_terrains(trial *run, const subject *given)
{
    return edit_with(run, tw_project_new(&run->options, &run->error), paint_with_terrains);
}

static bool make_terrains(trial *run, const subject *given)
{
    tw_sheet sheet = {given->path, 32, 16};
    return digest_project(run, tw_make_terrains(&sheet, "floor", &run->options, &run->error));
}

static void terrains(void **state)
{
    fail_new_call_sites(paint_terrains, &(subject){"painting terrains"});
    fail_new_call_sites(make_terrains, &(subject){"/fixtures/brush/garden.png"});
}

static void painting(void **state)
{
    fail_each_allocation(paint, &(subject){"painting"});
}

static tw_tileset *add_tilesets(trial *run, tw_project *project)
{
    const tw_frame frames[] = {{1, 100}, {2, 200}};
    const tw_sheet cut = {SHEET, 16, 16};
    tw_error *error = &run->error;
    tw_tileset *sheet = NULL;
    tw_tileset *props = NULL;
    tw_tile *tile = NULL;
    TW_CHECK(TWICE(sheet = tw_add_tileset(project, "Meadow", &cut, &run->options, error)));
    TW_CHECK(TWICE(tile = tw_edit_tile(project, sheet, 1, error)));
    TW_CHECK(TWICE(tw_set_frames(project, tile, frames, 2, error)));
    TW_CHECK(TWICE(tw_add_collision(project, tile, error)));
    TW_CHECK(TWICE(props = tw_add_tileset(project, "Props", NULL, &run->options, error)));
    TW_CHECK(TWICE(tw_add_tile(project, props, SHEET, &run->options, error)));
    return sheet;
}

static bool add_objects(trial *run, tw_project *project, tw_map *map, tw_tileset *sheet)
{
    const tw_point points[] = {{0, 0}, {8, 0}, {0, 8}};
    const tw_value bag = {TW_VALUE_CLASS, .type_name = "Bag"};
    const tw_value word = {TW_VALUE_STRING, .as.string = "rope"};
    tw_error *error = &run->error;
    tw_layer *layer = add_layer(run, project, map, TW_LAYER_OBJECTS);
    tw_object *hero = NULL;
    tw_property *held = NULL;
    TW_CHECK(layer && TWICE(hero = tw_add_object(project, map, layer, "Hero", points[1], error)));
    TW_CHECK(TWICE(tw_set_string(project, &hero->name, "Ada", error)));
    TW_CHECK(TWICE(tw_set_object_text(project, hero, "Hello", error)));
    TW_CHECK(TWICE(tw_set_object_points(project, hero, TW_SHAPE_POLYGON, points, 3, error)));
    TW_CHECK(TWICE(tw_set_object_tile(project, map, hero, (tw_tile_ref){sheet, 20}, error)));
    TW_CHECK(TWICE(held = tw_set_property(project, &hero->properties, "held", bag, error)));
    return TWICE(tw_set_property(project, &held->as.members, "first", word, error));
}

static bool build_a_map(trial *run, tw_project *project)
{
    tw_tileset *sheet = add_tilesets(run, project);
    tw_map *map = sheet ? add_endless_map(run, project) : NULL;
    tw_layer *ground = add_layer(run, project, map, TW_LAYER_TILES);
    tw_layer *sky = ground ? add_layer(run, project, map, TW_LAYER_IMAGE) : NULL;
    const tw_tile_ref tiles[] = {{sheet, 1}, {sheet, 9, TW_FLIP_H}};
    const tw_rect area = {-1, 1, 2, 1};
    TW_CHECK(sky && TWICE(tw_set_layer_image(project, sky, SHEET, &run->options, &run->error)));
    TW_CHECK(tw_set_tiles(project, map, ground, area, tiles, NULL, &run->options, &run->error));
    return add_objects(run, project, map, sheet);
}

static bool build(trial *run, const subject *given)
{
    return edit_with(run, tw_project_new(&run->options, &run->error), build_a_map);
}

static void building(void **state)
{
    fail_each_allocation(build, &(subject){"building"});
}

/* It gets a layer for each definition, an entity with its fields, and tiles from rules. */
static bool add_a_level(trial *run, tw_project *project)
{
    const tw_map_grid grid = TW_MAP_GRID_INIT(3, 2, 16);
    const uint32_t values[] = {1, 1, 0, 1, 0, 1};
    tw_error *error = &run->error;
    tw_map *map = NULL;
    TW_CHECK(TWICE(map = tw_add_map(project, "Attic", &grid, &run->options, error)));
    for (uint32_t i = 0; i < map->layers.count; i++) {
        tw_layer *layer = map->layers.items[i];
        if (layer->kind == TW_LAYER_OBJECTS)
            TW_CHECK(TWICE(tw_add_object(project, map, layer, "Chest", (tw_point){8, 8}, error)));
        if (layer->kind == TW_LAYER_VALUES)
            TW_CHECK(tw_set_values(project, map, layer, (tw_rect){0, 0, 3, 2}, values, NULL,
                                   &run->options, error));
    }
    return true;
}

static bool extend(trial *run, const subject *given)
{
    return edit_with(run, tw_load_file(given->path, &run->options, &run->error), add_a_level);
}

static void editing_a_project_with_definitions(void **state)
{
    fail_each_allocation(extend, &(subject){"/fixtures/ldtk/keep.ldtk"});
}

static void digest_name(void *run, const char *name)
{
    digest_text(run, name);
}

static bool list_maps(trial *run, const subject *given)
{
    return tw_list_maps(given->path, digest_name, run, &run->options, &run->error);
}

static bool stream_last_level(trial *run, const subject *given)
{
    tw_world_index *index = tw_world_index_new(given->path, &run->options, &run->error);
    TW_CHECK(index);
    const tw_level *last = index->levels.items[index->levels.count - 1];
    digest_bytes(run, &last->neighbours.count, sizeof last->neighbours.count);
    tw_options options = run->options;
    options.level = *last->path ? last->path : last->key;
    tw_project *project = tw_load_file(given->path, &options, &run->error);
    bool succeeded = project != NULL;
    tw_project_free(project);
    tw_world_index_free(index);
    return succeeded;
}

static bool stream_from_given_files(trial *run, const subject *given)
{
    run->disk.saved = given->files;
    bool succeeded = stream_last_level(run, given);
    run->disk.files.seek = NULL;
    succeeded = succeeded && stream_last_level(run, given) && load_task(run, given);
    run->disk.saved = (memory_file_list){0};
    return succeeded;
}

static void streaming_a_twm_with_an_index(void **state)
{
    tw_project *project = load_fixture("/fixtures/ldtk/keep.ldtk");
    memory_disk disk;
    tw_options options = begin_disk(&disk);
    assert_true(tw_save_file(project, "/out/keep.twm", &options, NULL));
    fail_each_allocation(stream_from_given_files, &(subject){"/out/keep.twm", .files = disk.saved});
    end_disk(&disk);
    tw_project_free(project);
}

static void listing_maps(void **state)
{
    fail_new_call_sites(stream_last_level, &(subject){"/fixtures/ldtk/keep.ldtk"});
    fail_new_call_sites(stream_last_level,
                        &(subject){"/fixtures/frozen/first/from_ldtk/odd.world"});
    fail_new_call_sites(stream_last_level, &(subject){"/fixtures/frozen/first/twm/everything.twm"});
    fail_each_allocation(list_maps, &(subject){"/fixtures/frozen/first/from_ldtk/odd.world"});
    fail_each_allocation(list_maps, &(subject){"/fixtures/frozen/first/twm/everything.twm"});
    fail_new_call_sites(list_maps, &(subject){"/fixtures/ldtk/keep.ldtk"});
    fail_new_call_sites(list_maps, &(subject){"/fixtures/rpgmaker/data/MapInfos.json"});
}

static bool check_file(trial *run, const subject *given)
{
    return tw_check_file(given->path, &run->options, &run->error);
}

static void checking(void **state)
{
    fail_new_call_sites(check_file, &(subject){"/fixtures/tiled/modern.tmx"});
    fail_new_call_sites(check_file, &(subject){"/fixtures/ldtk/keep.ldtk"});
}

static bool count_usage(trial *run, const subject *given)
{
    tw_usage *usage = tw_usage_new(&given->path, 1, &run->options, &run->error);
    TW_CHECK(usage);
    for (uint32_t i = 0; i < usage->tilesets.count; i++)
        digest_bytes(run, &usage->tilesets.items[i]->count, sizeof(uint64_t));
    bool succeeded =
        tw_render_usage(usage, usage->tilesets.items[0], "/out/a.png", &run->options, &run->error);
    tw_usage_free(usage);
    return succeeded;
}

static memory_file copy_of_sheet(const char *path)
{
    const memory_file *const *file = all_fixtures().items;
    while (strcmp((*file)->path, SHEET) != 0)
        file++;
    return (memory_file){path, (*file)->bytes, (*file)->size};
}

/* The sheets are alike, and a table moves the tiles. The old one is at `second_path`: either the
 * fixtures' own, which is then split, or a copy of it, as if that had been overwritten. */
static bool retile(trial *run, const subject *given)
{
    static const char table[] = "0 1\n1 0\n";
    const memory_file files[] = {copy_of_sheet("/fixtures/art/a.png"),
                                 copy_of_sheet("/fixtures/art/b.png"),
                                 {"/table.txt", table, sizeof table - 1}};
    for (size_t i = 0; i < TW_COUNT_OF(files); i++)
        assert_true(TW_PUSH(&run->disk.arena, run->disk.saved,
                            tw_copy(&run->disk.arena, &files[i], 1, sizeof *files)));
    bool is_split = strcmp(given->second_path, SHEET) == 0;
    const char *const sheets[] = {is_split ? files[0].path : SHEET, files[1].path};
    tw_retiling retiling = {given->second_path, sheets, is_split ? 2 : 1,
                            &given->path,       1,      .table = files[2].path};
    tw_options options = options_for(run, given);
    bool succeeded = tw_retile(&retiling, &options, &run->error);
    run->disk.saved.items += TW_COUNT_OF(files);
    run->disk.saved.count -= TW_COUNT_OF(files);
    return succeeded;
}

static void reworking_art(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    const char *const maps[] = {"/fixtures/meadow.tmx", "/fixtures/ldtk/keep.ldtk"};
    for (size_t i = 0; i < TW_COUNT_OF(maps); i++) {
        fail_new_call_sites(count_usage, &(subject){maps[i]});
        fail_new_call_sites(retile, &(subject){maps[i], SHEET, .settings.force = true});
        fail_new_call_sites(retile,
                            &(subject){maps[i], "/fixtures/art/b.png", .settings.force = true});
    }
}

static void digest_conflict(void *run, const tw_conflict *conflict)
{
    digest_text(run, conflict->where);
}

static bool merge_into_loaded(trial *run, const subject *given)
{
    tw_project *ours = tw_load_file(given->path, &run->options, &run->error);
    TW_CHECK(ours);
    if (tw_merge(ours, given->project, given->second_project, digest_conflict, run, &run->options,
                 &run->error))
        return digest_project(run, ours);
    tw_project_free(ours);
    return false;
}

/* Unrelated maps make for every kind of conflict. */
static void merging(void **state)
{
    static const char *const versions[][3] = {
        {"/fixtures/tiled/old.tmx", "/fixtures/tiled/modern.tmx", "/fixtures/meadow.tmx"},
        {"/fixtures/tiled/old.tmx", "/fixtures/meadow.tmx", "/fixtures/tiled/old.json"},
        {"/fixtures/ldtk/keep.ldtk", "/fixtures/frozen/pivots/pivots.ldtk",
         "/fixtures/carry_defined/odd.ldtk"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(versions); i++) {
        tw_project *base = load_fixture(versions[i][0]);
        tw_project *theirs = load_fixture(versions[i][2]);
        fail_new_call_sites(merge_into_loaded,
                            &(subject){versions[i][1], .project = base, .second_project = theirs});
        tw_project_free(base);
        tw_project_free(theirs);
    }
}

static bool pass_through_memory(trial *run, const subject *given)
{
    tw_saved *saved = tw_save_memory(given->project, given->path, &run->options, &run->error);
    TW_CHECK(saved);
    const tw_saved_file *file = saved->files.items[0];
    tw_project *back =
        tw_load_memory(file->bytes, file->size, file->path, &run->options, &run->error);
    tw_saved_free(saved);
    return digest_project(run, back);
}

static void saving_to_memory_and_loading_from_it(void **state)
{
    tw_project *project = load_fixture("/fixtures/meadow.tmx");
    fail_each_allocation(pass_through_memory, &(subject){"/out/a.tmj", .project = project});
    tw_project_free(project);
}

static int tell_one_time(void *user, const char *path, uint64_t *when)
{
    *when = 1;
    return 0;
}

/* A load that fails must leave the cache fit for the next. */
static bool load_through_cache(trial *run, const subject *given)
{
    run->disk.files.modified = tell_one_time;
    tw_options options = options_for(run, given);
    options.on_note = NULL;
    options.cache = tw_cache_new(&options, &run->error);
    TW_CHECK(options.cache);
    tw_project_free(tw_load_file(given->path, &options, &run->error));
    options.on_note = run->options.on_note;
    bool succeeded = (run->error.code == TW_OK || run->error.code == TW_ERROR_MEMORY) &&
                     digest_project(run, tw_load_file(given->path, &options, &run->error));
    tw_cache_free(options.cache);
    return succeeded;
}

static void caching(void **state)
{
    const tw_options with_types = {.tiled_project = "/fixtures/tiled/game.tiled-project"};
    fail_each_allocation(load_through_cache,
                         &(subject){"/fixtures/tiled/modern.tmx", .settings = with_types});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparing),
        cmocka_unit_test(drawing),
        cmocka_unit_test(colliding),
        cmocka_unit_test(rendering),
        cmocka_unit_test(generating),
        cmocka_unit_test(painting),
        cmocka_unit_test(terrains),
        cmocka_unit_test(building),
        cmocka_unit_test(editing_a_project_with_definitions),
        cmocka_unit_test(listing_maps),
        cmocka_unit_test(streaming_a_twm_with_an_index),
        cmocka_unit_test(checking),
        cmocka_unit_test(caching),
        cmocka_unit_test(reworking_art),
        cmocka_unit_test(merging),
        cmocka_unit_test(saving_to_memory_and_loading_from_it),
    };
    return cmocka_run_group_tests(tests, begin_shortages, end_shortages);
}
