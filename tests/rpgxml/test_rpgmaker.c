#include <stdio.h>
#include <stdlib.h>

#include "brush/resolve.h"
#include "maps.h"
#include "model/project.h"

static tw_project *load_shore(void)
{
    return load(fixture("rpgmaker/data/Map001.json"));
}

static const tw_layer *ground(const tw_project *project)
{
    return layer_named(project->maps.items[0], "Layer 1");
}

static const tw_property_list *flags_at(const tw_layer *layer, int32_t x, int32_t y)
{
    tw_tile_ref tile = tw_layer_tile(layer, x, y);
    return &tw_find_tile(tile.tileset, tile.id)->properties;
}

static void write_row(const char *path, int width, const char *data, const char *more)
{
    write_json(path, tw_sprintf(tw_project_arena(new_project()),
                                "{'width':%d,'height':1,'data':[%s],%s'tilesetId':1}", width, data,
                                more));
}

static void keeps_the_stored_shapes(void **state)
{
    const tw_project *project = load_shore();
    assert_string_equal(notes_text(), "");
    const tw_layer *layer = ground(project);
    assert_string_equal(cell_text(layer, 0, 0), "Coast_A1 2,10 1,10 2,9 1,9");
    assert_string_equal(cell_text(layer, 1, 0), "Coast_A1 30,0 29,0 30,1 29,1");
    assert_string_equal(cell_text(layer, 3, 1), "Coast_A2 0,4 1,4 0,5 1,5");
    assert_string_equal(cell_text(layer, 5, 0), "Coast_A2 0,2 3,2 0,5 3,5");
    assert_string_equal(cell_text(layer, 0, 2), "Coast_A4 0,6 1,6 0,7 1,7");
    assert_string_equal(cell_text(layer, 3, 2), "Coast_A4 0,2 1,2 0,5 1,5");
    assert_string_equal(cell_text(layer, 5, 2), "Coast_A5 9");
    assert_string_equal(cell_text(layer, 5, 3), "");
    assert_string_equal(cell_text(layer_named(project->maps.items[0], "Layer 3"), 4, 0),
                        "Coast_B 9");
    tw_tile_ref water = tw_layer_tile(layer, 0, 0);
    const tw_tile *tile = tw_find_tile(water.tileset, water.id);
    assert_int_equal(tile->frames.count, 4);
    assert_int_equal(tile->frames.items[3].tile_id, tile->frames.items[1].tile_id);
    assert_int_equal(tile->frames.items[3].milliseconds, 500);
}

static void joins_as_the_editor_does(void **state)
{
    tw_project *project = load_shore();
    tw_map *map = project->maps.items[0];
    tw_job job;
    assert_true(tw_job_begin(&job, NULL));
    assert_true(tw_resolve_afresh(&job, project, map, map->layers.items[0]));
    assert_true(tw_job_end(&job, true, NULL));
    const tw_layer *fresh = ground(project);
    assert_string_equal(cell_text(fresh, 5, 0), "Coast_A2 2,4 1,4 2,3 1,3");
    /* The rest has water by a waterfall, and walls at the edge and at a step. */
    const tw_layer *stored = ground(load_shore());
    for (int32_t i = 0; i < 24; i++) {
        if (i != 5)
            assert_string_equal(cell_text(fresh, i % 6, i / 6), cell_text(stored, i % 6, i / 6));
    }
}

static void reads_shadows_and_regions(void **state)
{
    const tw_map *map = load_shore()->maps.items[0];
    const tw_layer *shadows = map->layers.items[2];
    assert_true(shadows->is_fog);
    assert_int_equal(tw_layer_value(shadows, 3, 0), 0x00800080);
    assert_int_equal(tw_layer_value(shadows, 3, 1), 0x00008000);
    assert_int_equal(tw_layer_value(layer_named(map, "Regions"), 5, 0), 7);
    assert_int_equal(tw_layer_value(layer_named(map, "Regions"), 5, 1), 255);
}

static void turns_flags_into_tile_properties(void **state)
{
    const tw_project *project = load_shore();
    const tw_layer *top = layer_named(project->maps.items[0], "Layer 4");
    assert_int_equal(flags_at(top, 4, 1)->count, 2);
    assert_int_equal(property_named(flags_at(top, 4, 1), "blockedSides")->as.integer, 15);
    assert_int_equal(property_named(flags_at(top, 4, 1), "terrainTag")->as.integer, 3);
    assert_true(property_named(flags_at(ground(project), 5, 2), "ladder")->as.boolean);
    assert_int_equal(property_named(flags_at(ground(project), 2, 0), "blockedSides")->as.integer,
                     4);
    assert_int_equal(flags_at(ground(project), 0, 0)->count, 0);

    const tw_tile *unused = tw_find_tile(tw_layer_tile(top, 4, 1).tileset, 3);
    assert_int_equal(unused->properties.count, 6);
    assert_int_equal(property_named(&unused->properties, "blockedVehicles")->as.integer, 3);
}

static void reads_events_and_settings(void **state)
{
    const tw_map *map = load_shore()->maps.items[0];
    assert_string_equal(map->name, "Shore");
    assert_int_equal(map->properties.count, 7);
    assert_string_equal(property_named(&map->properties, "displayName")->as.string, "\xC3\x8Ele");
    assert_int_equal(property_named(&map->properties, "scrollType")->as.integer, 2);
    assert_int_equal(property_named(&map->properties, "parentId")->as.integer, 2);
    assert_contains(property_named(&map->properties, "bgm")->as.string, "\"name\":\"Waves\"");

    const tw_layer *events = layer_named(map, "Events");
    assert_int_equal(events->objects.count, 2);
    const tw_object *keeper = events->objects.items[0];
    assert_string_equal(keeper->name, "Keeper");
    assert_number_equal(keeper->x, 48);
    assert_number_equal(keeper->y, 32);
    assert_string_equal(property_named(&keeper->properties, "note")->as.string, "<shy>");
    assert_string_equal(property_named(&keeper->properties, "characterName")->as.string, "People1");
    assert_contains(property_named(&keeper->properties, "pages")->as.string, "\"code\":0");
    const tw_object *chest = events->objects.items[1];
    assert_int_equal(chest->id, 3);
    assert_string_equal(tile_text(chest->tile), "Coast_B 2");
    assert_number_equal(chest->y - chest->pivot.y * chest->height, 16);
    assert_int_equal(map->next_object_id, 4);
}

static void reads_a_whole_game(void **state)
{
    const tw_project *project = load(fixture("rpgmaker/data/MapInfos.json"));
    const tw_map_list *maps = &project->worlds.items[0]->maps;
    assert_int_equal(maps->count, 2);
    assert_string_equal(maps->items[0]->name, "Overworld");
    assert_int_equal(maps->items[1]->world_x, 64);
    assert_int_equal(maps->items[1]->world_y, 0);
    assert_int_equal(project->tilesets.count, 8);
    assert_string_equal(cell_text(ground(project), 1, 0), "Coast_A3 0,0 3,0 0,3 3,3");

    tw_options options = {sizeof options, .level = "Shore"};
    assert_int_equal(load_with(fixture("rpgmaker/data/MapInfos.json"), &options)->maps.count, 1);
}

static void tells_maps_apart_and_names_missing_ones(void **state)
{
    write_json("MapInfos.json", "\xEF\xBB\xBF[null,null,{'id':2,'name':'Inn','parentId':0},"
                                "{'id':3,'name':'Inn'},{'id':4,'name':''},{'id':5,'name':'Gone'}]");
    assert_contains(load_error("MapInfos.json", NULL, TW_ERROR_INVALID), "none of its maps");
    write_row("Map002.json", 1, "0,0,0,0,0,0", "");
    copy_file("Map002.json", "Map003.json");
    copy_file("Map002.json", "Map004.json");
    const tw_project *project = load("MapInfos.json");
    assert_int_equal(warned(TW_WARNING_MISSING_MAP), 1);
    assert_int_equal(warned(TW_WARNING_MISSING_TILESET), 1);
    assert_string_equal(project->maps.items[1]->name, "Inn Map003");
    assert_string_equal(project->maps.items[2]->name, "Map004");
}

static void stands_in_for_missing_sheets(void **state)
{
    write_json(
        "data/Tilesets.json",
        "[null,{'name':'T','flags':[0,64],'tilesetNames':['','Isle_A2','','','','Isle_B']}]");
    write_row("data/cave.json", 3, "2816,1,256,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0", "");
    const tw_project *project = load("data/cave.json");
    assert_int_equal(warned(TW_WARNING_STAND_IN_ART), 3);
    assert_contains(notes_text(), "sheet img/tilesets/Isle_B.png is missing");
    assert_contains(notes_text(), "the tileset has no sheet C");
    assert_int_equal(project->maps.items[0]->cell_width, 48);
    assert_string_equal(cell_text(ground(project), 1, 0), "T_StandIn_B 1");
    assert_true(property_named(flags_at(ground(project), 1, 0), "bush")->as.boolean);

    project = load_with_art("data/cave.json", fixture("rpgmaker/img/tilesets"), 16);
    assert_string_equal(cell_text(ground(project), 1, 0), "T_B 1");
}

static void puts_a_parallax_behind(void **state)
{
    write_picture("img/parallaxes/Sky.png", 8, 8);
    write_row("data/a.json", 1, "0,0,0,0,0,0", "'parallaxName':'Sky','parallaxLoopX':true,");
    const tw_layer *sky = load("data/a.json")->maps.items[0]->layers.items[0];
    assert_string_equal(sky->image->path, "img/parallaxes/Sky.png");
    assert_number_equal(sky->parallax.x, 0.5);
    assert_number_equal(sky->parallax.y, 0);
}

static void warns_of_irregular_data(void **state)
{
    static const struct {
        const char *data, *warning;
    } cases[] = {
        {"1,0", "\"data\" is too short"},
        {"1,0,0,0,0,0,0,9", "past its six planes"},
        {"1200,0,0,0,0,0", "belong to no sheet"},
        {"8192,0,0,0,0,0", "belong to no sheet"},
        {"4372,0,0,0,0,0", "a shape that their block lacks"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        write_row("a.json", 1, cases[i].data, "");
        load_with_art("a.json", NULL, 4);
        assert_contains(notes_text(), cases[i].warning);
    }
    write_row("a.json", 1, "-1,null,0,0,0,0,0,0", "");
    assert_string_equal(cell_text(ground(load("a.json")), 0, 0), "");
    assert_int_equal(warned(TW_WARNING_ODD_VALUE) + warned(TW_WARNING_UNKNOWN_TILE), 0);
}

static void names_what_is_invalid(void **state)
{
    write_row("a.json", 1, "0,'x'", "");
    assert_contains(load_error("a.json", NULL, TW_ERROR_INVALID), "a.json: data[1]: expected");
    write_row("a.json", 0, "", "");
    assert_contains(load_error("a.json", NULL, TW_ERROR_INVALID), "a map cannot be 0 x 1");
    write_row("a.json", 2000000000, "", "");
    load_error("a.json", NULL, TW_ERROR_LIMIT);
    write_row("a.json", 1, "", "'events':[{'id':1},{'id':1}],");
    assert_contains(load_error("a.json", NULL, TW_ERROR_INVALID), "events[1]");
    write_file("Tilesets.json", "[null,");
    assert_contains(load_error("a.json", NULL, TW_ERROR_INVALID), "Tilesets.json: line 1");
}

static void gives_rpg_map_editor_its_own_numbers(void **state)
{
    save(load_shore(), "shore.xml");
    assert_contains(runs_in("shore.xml"),
                    "[4 3 4 -3 16 -3 4 -3 16 -3 88 -2 80 137 -2 88 -1 -2 88 -1]");
}

/* Tile 1 has the star. Cell by cell it lies under a plain tile, over one, under a shadow, under an
 * event, and under an event that is above characters. */
static void raises_star_tiles_that_would_be_covered(void **state)
{
    write_json("Tilesets.json", "[null,{'name':'T','flags':[16,16],'tilesetNames':[]}]");
    write_row(
        "a.json", 5, "0,0,0,0,0, 1,0,1,0,0, 2,2,0,1,1, 1,1,0,0,0, 0,0,5,0,0, 0,0,0,0,0",
        "'events':[null,{'id':1,'x':3,'y':0,'pages':[{'priorityType':1,'image':{'tileId':2}}]},"
        "{'id':2,'x':4,'y':0,'pages':[{'priorityType':2,'image':{'tileId':2}}]}],");
    const tw_map *map = load_with_art("a.json", NULL, 4)->maps.items[0];
    static const char *const expected[][2] = {
        {"Layer 2", "....."},       {"Layer 3", "22..1"},       {"Layer 4", ".1..."},
        {"Layer 2 stars", "1.1.."}, {"Layer 3 stars", "...1."}, {"Layer 4 stars", "1...."},
    };
    for (size_t i = 0; i < TW_COUNT_OF(expected); i++) {
        char row[6] = "";
        for (int32_t x = 0; x < 5; x++) {
            tw_tile_ref tile = tw_layer_tile(layer_named(map, expected[i][0]), x, 0);
            row[x] = (char)(tile.tileset ? '0' + tile.id : '.');
        }
        assert_string_equal(row, expected[i][1]);
    }
    assert_int_equal(map->layers.count, 10);
    assert_string_equal(map->layers.items[6]->name, "Events");
    assert_string_equal(map->layers.items[9]->name, "Layer 4 stars");
}

static void writes_only_real_shadows(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    const tw_project *game = load(fixture("rpgmaker/data/MapInfos.json"));
    static const char *const files[] = {"game.ldtk", "tiled/game.world"};
    for (size_t i = 0; i < TW_COUNT_OF(files); i++) {
        save(game, files[i]);
        assert_contains(notes_text(), "shadows, as tiles");
        assert_lacks(notes_text(), "fog");
        assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_FOG), 1);
        const tw_project *back = load(files[i]);
        /* This map has none, so no tile tells what its layer is. */
        assert_true(layer_named(tw_find_map(back, "Overworld"), "Shadows")->is_fog);
        assert_int_equal(tw_layer_value(layer_named(tw_find_map(back, "Shore"), "Shadows"), 3, 1),
                         0x00008000);
    }
    save_with(load_shore(), "plain.tmx", &(tw_options){sizeof(tw_options), .no_carry = true});
    const tw_layer *shadows = layer_named(load("plain.tmx")->maps.items[0], "Shadows");
    assert_string_equal(tile_text(tw_layer_tile(shadows, 3, 0)), "shadows 5");
    assert_string_equal(tile_text(tw_layer_tile(shadows, 0, 0)), "");
}

static void write_tilesets(void)
{
    write_json("data/System.json", "{'tileSize':2}");
    write_json("data/Tilesets.json", "[null,{'name':'Out','mode':1,'tilesetNames':['a1','','a3']},"
                                     "{'name':'In','mode':1,'tilesetNames':['a1']}]");
    write_picture("img/tilesets/a1.png", 32, 24);
    write_picture("img/tilesets/a3.png", 32, 4);
    write_row("data/Map001.json", 2, "2048,1,0,0,1,0,0,0,0,0,3,0", "");
}

static void names_every_autotile_of_a_sheet(void **state)
{
    write_tilesets();
    write_file("img/tilesets/a1.txt", "\xEF\xBB\xBFSea|\xE6\xB5\xB7\r\nDeep sea \r\n\r\nIce");
    write_file("img/tilesets/a3.txt", "\xFF\xFE");
    const tw_brush_list *brushes = &load("data/Map001.json")->brushes;
    assert_contains(notes_text(), "their file is not UTF-8");
    static const char *const expected[][2] = {
        {"Sea Out_A1_0", "Layer 1"}, {"Deep sea Out_A1_4", "Layer 2"}, {"Out_A1_1", "Layer 2"},
        {"Ice Out_A1_5", "Layer 2"}, {"Out_A1_2", "Layer 1"},
    };
    assert_int_equal(brushes->count, 16 + 8); /* The A3 sheet has only its first row. */
    for (size_t i = 0; i < TW_COUNT_OF(expected); i++) {
        assert_string_equal(brushes->items[i]->name, expected[i][0]);
        assert_string_equal(property_named(&brushes->items[i]->properties, "layer")->as.string,
                            expected[i][1]);
    }
}

static void gives_tilesets_one_list_of_ldtk_layers(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    write_tilesets();
    assert_int_equal(remove("img/tilesets/a1.png") | remove("img/tilesets/a3.png"), 0);
    write_json("data/Map002.json",
               "{'width':2,'height':1,'tilesetId':2,'data':[2048,1,2096,0,0,1,0,0,0,0,4,0]}");
    write_row("data/Map003.json", 1, "1,0,0,0,0,0", ""); /* Without any autotile. */
    write_json("data/MapInfos.json",
               "[null,{'id':1,'name':'A','parentId':0},{'id':2,'name':'B'},{'id':3,'name':'C'}]");
    const tw_project *game = load("data/MapInfos.json");
    save_with(game, "plain.ldtk", &(tw_options){sizeof(tw_options), .no_carry = true});
    const tw_project *shown = load("plain.ldtk");
    const char *list = "";
    for (uint32_t i = 0; i < shown->layer_defs.count; i++) {
        const tw_layer_def *def = shown->layer_defs.items[i];
        list = tw_sprintf(tw_project_arena(new_project()), "%s%s:%u ", list, def->name,
                          def->values.count);
    }
    assert_string_equal(list, "Layer_1_Out_Autotiles:45 Layer_1_In_Autotiles:13 Layer_1:0 "
                              "Layer_2_Out_Autotiles:3 Layer_2_In_Autotiles:3 Shadows:0 Layer_3:0 "
                              "Layer_4:0 Regions:2 Events:0 ");
    assert_non_null(shown->layer_defs.items[0]->values.items[0]->picture);
    save(game, "game.ldtk");
    assert_string_equal(differences(game, load("game.ldtk")), "");
}

static void offers_empty_layers_a_sheet_to_paint_with(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    write_tilesets();
    write_row("data/Map001.json", 1, "2048,0,0,1,0,0", "");
    save_with(load("data/Map001.json"), "plain.ldtk",
              &(tw_options){sizeof(tw_options), .no_carry = true});
    const tw_map *level = load("plain.ldtk")->maps.items[0];
    assert_string_equal(layer_named(level, "Shadows")->tileset->name, "shadows");
    assert_string_equal(layer_named(level, "Layer_3")->tileset->name, "Out_StandIn_B");
}

static void shows_events_with_their_sprites(void **state)
{
    write_picture("img/characters/People.png", 12 * 48, 8 * 48);
    write_picture("img/characters/!$Gate.png", 3 * 144, 4 * 96);
    write_row("data/a.json", 1, "0,0,0,0,0,0",
              "'events':[{'id':1,'x':2,'y':3,'pages':[{'image':{'characterName':'People',"
              "'characterIndex':5,'direction':6,'pattern':2}}]},"
              "{'id':2,'x':2,'y':3,'pages':[{'image':{'characterName':'!$Gate',"
              "'characterIndex':3,'direction':4,'pattern':0}}]},"
              "{'id':3,'pages':[{'image':{'characterName':'Gone'}}]}],");
    tw_object *const *events =
        layer_named(load("data/a.json")->maps.items[0], "Events")->objects.items;
    assert_int_equal(warned(TW_WARNING_MISSING_IMAGE), 1);
    assert_string_equal(tile_text(events[0]->tile), "People 77");
    assert_number_equal(events[0]->x, 96);
    assert_number_equal(events[0]->y, 192);
    assert_string_equal(tile_text(events[1]->tile), "!$Gate 3");
    assert_number_equal(events[1]->x, 48);
    assert_number_equal(events[1]->y, 192);
    assert_number_equal(events[1]->height, 96);
    assert_null(events[2]->tile.tileset);
}

static void comes_back_from_packed_atlases(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    const tw_project *game = load(fixture("rpgmaker/data/MapInfos.json"));
    save_with(game, "game.ldtk", &(tw_options){sizeof(tw_options), .pack = true});
    assert_string_equal(differences(game, load("game.ldtk")), "");
}

typedef struct {
    size_t total, largest;
} memory_use;

static void *allocate_counted(void *user, size_t size)
{
    memory_use *use = user;
    use->total += size;
    use->largest = TW_MAX(use->largest, size);
    return malloc(size);
}

static void release_counted(void *user, void *memory)
{
    free(memory);
}

/* Of reading a project of that many levels, each with one autotile. */
static memory_use memory_to_read(int count)
{
    static memory_use use;
    static const tw_allocator allocator = {&use, allocate_counted, release_counted};
    tw_arena *arena = tw_project_arena(new_project());
    const char *list = "[null";
    for (int id = 1; id <= count; id++) {
        write_row(tw_sprintf(arena, "data/Map%03d.json", id), 1, "2816,0,0,0,0,0", "");
        list = tw_sprintf(arena, "%s,{'id':%d,'name':'M%d','parentId':0}", list, id, id);
    }
    write_json("data/MapInfos.json", tw_sprintf(arena, "%s]", list));
    const char *path = tw_sprintf(arena, "game%d.ldtk", count);
    save(load("data/MapInfos.json"), path);
    use = (memory_use){0};
    load_with(path, &(tw_options){sizeof(tw_options), .allocator = &allocator});
    return use;
}

static void reads_back_without_whole_sheets_or_rules_for_each_level(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    write_json("data/System.json", "{'tileSize':24}");
    write_json("data/Tilesets.json", "[null,{'name':'Out','mode':1,'tilesetNames':['','a2']}]");
    memory_use few = memory_to_read(2);
    assert_in_range(few.largest, 1,
                    (size_t)32 * 47 * 24 * 24 * 4); /* The pixels of the autotiles. */
    assert_in_range(memory_to_read(22).total, 1, few.total + (size_t)20 * 120000);
}

static void a_map_that_is_named_and_listed_is_read_once(void **state)
{
    write_row("data/Map001.json", 1, "0,0,0,0,0,0", "");
    write_row("data/Map002.json", 1, "0,0,0,0,0,0", "");
    write_json("data/Tilesets.json", "[null,{'name':'Out','mode':1,'tilesetNames':[]}]");
    write_json("data/MapInfos.json", "[null,{'id':1,'name':'A','parentId':0},{'id':2,'name':'B'}]");
    const char *paths[] = {"data/Map001.json", "data/MapInfos.json", "data/Map002.json"};
    tw_project *game = tw_load_files(paths, 3, NULL, NULL);
    assert_non_null(game);
    assert_int_equal(game->maps.count, 2);
    assert_ptr_equal(game->worlds.items[0]->maps.items[0], game->maps.items[0]);
    tw_project_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keeps_the_stored_shapes),
        TEST(joins_as_the_editor_does),
        TEST(reads_shadows_and_regions),
        TEST(turns_flags_into_tile_properties),
        TEST(reads_events_and_settings),
        TEST(reads_a_whole_game),
        TEST(a_map_that_is_named_and_listed_is_read_once),
        TEST(tells_maps_apart_and_names_missing_ones),
        TEST(stands_in_for_missing_sheets),
        TEST(puts_a_parallax_behind),
        TEST(warns_of_irregular_data),
        TEST(names_what_is_invalid),
        TEST(gives_rpg_map_editor_its_own_numbers),
        TEST(raises_star_tiles_that_would_be_covered),
        TEST(writes_only_real_shadows),
        TEST(names_every_autotile_of_a_sheet),
        TEST(gives_tilesets_one_list_of_ldtk_layers),
        TEST(comes_back_from_packed_atlases),
        TEST(reads_back_without_whole_sheets_or_rules_for_each_level),
        TEST(offers_empty_layers_a_sheet_to_paint_with),
        TEST(shows_events_with_their_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
