#include "base/check.h"
#include "program.h"

#define NAMED(name) "<group id='1' name='" name "'/>"

static void keeps_the_folders_and_finds_only_maps(void **state)
{
    (void)state;
    write_map("in/a.tmx", "");
    write_map("in/deep/b.TMX", "");
    write_map("in/.hidden/c.tmx", "");
    assert_int_equal(RUN("convert", "in/a.tmx", "in/deep/d.json"), 0);
    write_json("in/tiles.json", "{'type':'tileset','name':'t','tilewidth':8,'tileheight':8}");
    write_json("in/package.json", "{'name':'game'}");
    write_file("in/notes.txt", "hello");

    assert_int_equal(RUN("convert", "in", "--to", "tmj", "-o", "out", "-j", "3"), 0);
    assert_string_equal(out, "in/a.tmx -> out/a.tmj\n"
                             "in/deep/b.TMX -> out/deep/b.tmj\n"
                             "in/deep/d.json -> out/deep/d.tmj\n"
                             "Converted 3 of 3 files.\n");
    assert_string_equal(err, "");
    assert_string_equal(load("out/deep/b.tmj")->format, "tmj");
}

static void passes_over_the_files_of_other_programs(void **state)
{
    static const char *const strangers[][2] = {
        {"in/empty.json", ""},
        {"in/blank.xml", "\n"},
        {"in/list.json", "[{'id':1,'parentId':0}]"},
        {"in/manifest.json", "{'name':'Game','orientation':'landscape'}"},
        {"in/commented.json", "// Settings\n{'orientation':'any','folders':[],}"},
        {"in/animation.json", "{'width':8,'height':8,'layers':[{'name':'a'}]}"},
        {"in/progress.json", "{'levels':[1],'worlds':[2],'maps':['a.tmx'],'tilesetId':1}"},
        {"in/package.json", "{\n<<<<<<< HEAD\n'a':1\n=======\n'a':2\n>>>>>>> b\n}"},
        {"in/pom.xml", "<project><name>game</name></project>"},
        {"in/settings.xml", "<map><string name='a'>b</string></map>"},
        {"in/tiles.xml", "<tileset name='t' tilewidth='8' tileheight='8'/>"},
        {"in/notes.xml", "<a>cut short"},
        {"in/slider.json", "{'infinite':true,}"},
        {"in/gazebo.world", "<?xml version='1.0'?><sdf version='1.6'><world/></sdf>"},
        {"in/stage.world", "floorplan(size [16 16 1])"},
        {"in/voxels.world", "{'seed':1}"},
        {"in/a.tmx.meta", "fileFormatVersion: 2\n"},
        {"in/._a.tmx", "\x05\x16\x07"},
    };
    write_map("in/a.tmx", "");
    for (size_t i = 0; i < TW_COUNT_OF(strangers); i++)
        write_json(strangers[i][0], strangers[i][1]);
    assert_int_equal(RUN("check", "in"), 0);
    assert_string_equal(out, "in/a.tmx: ok\n");
    assert_int_equal(RUN("roundtrip", "in", "--via", "tmj"), 0);
    assert_int_equal(RUN("convert", "in", "--to", "tmj", "-o", "out"), 0);
    assert_string_equal(out, "in/a.tmx -> out/a.tmj\n");
}

static void a_damaged_map_is_not_passed_over(void **state)
{
    static const char *const maps[][3] = {
        {"json/a.json", "// Mine\n{'layers':[],'tilewidth':8}", "line 1, column 1: "},
        {"json/a.json", "{layers:[],tilewidth:8}", "line 1, column 2: "},
        {"json/a.json", "{'height':1,'layers':[{'data':[1,", "cut short"},
        {"json/a.json", "{'layers':[],'tilewidth':8,'tileheight':8}", "orientation"},
        {"json/a.json", "{'autoplayBgm':false,'bgm':{", "cut short"},
        {"json/a.json", "{'iid:'a','appBuildId':1}", "colon"},
        {"json/a.json", "{'type': 'map', 'version': '1.8', 'orien", "cut short"},
        {"json/a.json", "{'orientation':'isometric','wid", "cut short"},
        {"json/a.json", "{'height':1,'infinite':false,'lay", "cut short"},
        {"xml/a.xml", "<map version='1.8' orien", "line 1"},
        {"xml/a.xml", "<AutoTileMap", "line 1"},
        {"xml/a.xml", "<map orientation='orthogonal' tilewidth=8>", "line 1"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(maps); i++) {
        write_json(maps[i][0], maps[i][1]);
        assert_int_equal(RUN("check", *maps[i][0] == 'j' ? "json" : "xml"), 2);
        assert_contains(err, maps[i][0]);
        assert_contains(err, maps[i][2]);
    }
}

static void several_folders_keep_their_names(void **state)
{
    (void)state;
    write_map("x/a.tmx", "");
    write_map("y/a.tmx", "");
    assert_int_equal(RUN("convert", "x/", "y", "--to=tmj", "-oout/"), 0);
    assert_contains(out, "x/a.tmx -> out/x/a.tmj\ny/a.tmx -> out/y/a.tmj\n");
}

static void inputs_never_share_an_output(void **state)
{
    (void)state;
    write_map("x/a.tmx", NAMED("first"));
    write_map("y/A.tmx", NAMED("second"));
    write_map("z/a-2.tmx", NAMED("third"));
    assert_int_equal(RUN("convert", "x/a.tmx", "y/A.tmx", "z/a-2.tmx", "--to", "tmj", "-o", "o"),
                     0);
    assert_contains(out, "y/A.tmx -> o/A-3.tmj (numbered, as another file has the name)\n");
    assert_contains(read_file("o/a.tmj", NULL), "first");
    assert_contains(read_file("o/A-3.tmj", NULL), "second");
    assert_contains(read_file("o/a-2.tmj", NULL), "third");
}

static void an_output_never_replaces_another_input(void **state)
{
    (void)state;
    write_map("in/a.tmx", NAMED("first"));
    assert_int_equal(RUN("convert", "in/a.tmx", "in/a.tmj"), 0);
    write_map("in/a.tmx", NAMED("second"));
    assert_int_equal(RUN("convert", "in", "--to", "tmx", "-o", "./in"), 0);
    assert_contains(read_file("in/a.tmx", NULL), "second");
    assert_contains(read_file("in/a-2.tmx", NULL), "first");
}

static void an_output_never_replaces_a_map_of_a_world(void **state)
{
    write_map("b.tmx", NAMED("first"));
    write_map("x/b.tmx", NAMED("second"));
    write_json("g.world", "{'maps':[{'fileName':'b.tmx'}]}");
    assert_int_equal(RUN("convert", "x/b.tmx", "g.world", "--to", "tmx", "-o", "."), 0);
    assert_contains(read_file("b.tmx", NULL), "first");
    assert_contains(read_file("b-2.tmx", NULL), "second");
}

static void names_that_differ_by_case_are_numbered_in_any_script(void **state)
{
    write_map("x/Öl.tmx", "");
    write_map("y/öl.tmx", "");
    assert_int_equal(RUN("convert", "x/Öl.tmx", "y/öl.tmx", "--to", "tmj", "-o", "o"), 0);
    assert_contains(out, "y/öl.tmx -> o/öl-2.tmj");
}

static void a_companion_is_never_the_output_of_another_input(void **state)
{
    write_map("m.tmx", NAMED("first"));
    write_map("n.tmx", "");
    write_json("in/w.world", "{'maps':[{'fileName':'../m.tmx'},{'fileName':'../n.tmx'}]}");
    write_map("in/w_files/m.tmx", NAMED("second"));
    assert_int_equal(RUN("convert", "in", "--to", "tmx", "-o", "o", "--force"), 2);
    assert_contains(err, "in/w.world: it would write a file that belongs to in/w_files/m.tmx");
    assert_contains(read_file("o/w_files/m.tmx", NULL), "second");
    assert_false(file_exists("o/w.world"));
}

static void several_maps_go_to_tiled_as_a_world(void **state)
{
    write_map("m.tmx", "<!-- mine -->");
    write_map("n.tmx", "");
    write_json("w.world", "{'maps':[{'fileName':'m.tmx'},{'fileName':'n.tmx'}]}");
    assert_int_equal(RUN("convert", "w.world", "--to", "tmj", "-o", "o"), 0);
    assert_string_equal(out, "w.world -> o/w.world and 2 more files\n");
    assert_string_equal(load("o/w_files/n.tmj")->format, "tmj");
    assert_int_equal(RUN("diff", "w.world", "o/w.world"), 0);
    assert_int_equal(RUN("convert", "w.world", "o/w.world", "--to", "tmj"), 0);

    assert_int_equal(RUN("convert", "w.world", "--to", "tmj", "-o", "."), 0);
    assert_contains(out, "w.world -> ./w-2.world");
    assert_contains(read_file("m.tmx", NULL), "mine");
}

static void earlier_results_are_not_inputs(void **state)
{
    (void)state;
    write_map("a.tmx", "");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(RUN("convert", ".", "--to", "tmj", "-o", "out"), 0);
        assert_string_equal(out, "./a.tmx -> out/a.tmj\n");
    }
}

static void goes_on_past_a_bad_file(void **state)
{
    (void)state;
    write_file("in/a.tmx", "<map");
    write_map("in/b.tmx", "");
    assert_int_equal(RUN("convert", "in", "--to", "tmj", "-o", "out"), 2);
    assert_string_equal(out, "in/b.tmx -> out/b.tmj\nConverted 1 of 2 files; 1 failed.\n");
    assert_contains(err, "error: in/a.tmx: ");
    assert_contains(err, "\nfailed: in/a.tmx\n");
    assert_false(file_exists("out/a.tmj"));

    assert_int_equal(RUN("check", "in"), 2);
    assert_string_equal(out, "in/b.tmx: ok\nChecked 2 files: 1 ok, 1 failed.\n");
    assert_int_equal(RUN("check", "in", "--json"), 2);
    assert_contains(out,
                    "{\"ok\":false,\"files\":[{\"input\":\"in/a.tmx\",\"ok\":false,\"error\":");
    assert_contains(out, "{\"input\":\"in/b.tmx\",\"ok\":true,\"warnings\":[]}]}\n");
}

static void a_folder_without_maps_is_an_error(void **state)
{
    (void)state;
    write_file("in/notes.txt", "hello");
    assert_int_equal(RUN("check", "in"), 2);
    assert_string_equal(err, "error: in: there are no maps in this folder\n");
}

static void the_search_for_maps_reads_no_file_past_the_limit(void **state)
{
    (void)state;
    write_json("in/package.json", "{'name':'game'}");
    assert_int_equal(RUN("check", "in", "--max-file-size", "10"), 2);
    assert_contains(err, "in/package.json: its 15 bytes pass the limit of 10");
}

static void adds_up_losses(void **state)
{
    (void)state;
    write_lossy_map("in/a.tmj");
    write_lossy_map("in/b.tmj");
    write_map("in/c.tmx", "");
    assert_int_equal(RUN("convert", "in", "--to", "tmx", "-o", "out"), 0);
    assert_contains(out, "in/b.tmj -> out/b.tmx (with losses)\nin/c.tmx -> out/c.tmx\nlost: ");
    assert_contains(out, " (2 in 2 files, first in in/a.tmj)\nConverted 3 of 3 files.\n");

    assert_int_equal(RUN("convert", "in", "--to", "tmx", "-o", "strict", "--strict"), 1);
    assert_contains(out, "Converted 1 of 3 files; 2 would lose something.\n");
    assert_false(file_exists("strict/a.tmx"));
}

static void a_damaged_world_is_not_passed_over(void **state)
{
    static const char *const worlds[] = {"", "{'ma", "x{'maps':[{'fileName':'a.tmx'}]}",
                                         "{'maps':[{'fileName':'b.txt'}]}"};
    write_map("in/a.tmx", "");
    write_file("in/b.txt", "<notes/>");
    for (size_t i = 0; i < TW_COUNT_OF(worlds); i++) {
        write_json("in/a.world", worlds[i]);
        assert_int_equal(RUN("check", "in"), 2);
        assert_contains(err, "failed: in/a.world");
    }
}

static void a_warning_names_its_file_once(void **state)
{
    write_map("a.tmx", "<group name='g' opacity='x'/>");
    RUN("check", "a.tmx");
    assert_contains(err, "warning: a.tmx: opacity cannot be \"x\", and is read as 1 (in line ");
}

static void maps_for_godot_share_a_tile_set(void **state)
{
    (void)state;
    write_file("project.godot", "");
    copy_meadow();
    copy_file("meadow.tmx", "field.tmx");
    assert_int_equal(RUN("convert", "meadow.tmx", "field.tmx", "--to", "godot", "-o", "out"), 0);
    const char *field = read_file("out/field.tscn", NULL);
    const char *link = strstr(field, "res://out/tilesets/");
    assert_non_null(link);
    assert_memory_equal(link, strstr(read_file("out/meadow.tscn", NULL), "res://out/tilesets/"),
                        strcspn(link, "\""));

    /* A later batch of other maps leaves those as they are. */
    write_map("in/a.tmx", "");
    assert_int_equal(RUN("convert", "in", "--to", "godot", "-o", "out"), 0);
    assert_int_equal(RUN("convert", "meadow.tmx", "--to", "godot", "-o", "out"), 0);
    assert_int_equal(RUN("check", "out"), 0);
    assert_string_equal(err, "");

    assert_int_equal(RUN("convert", "in/a.tmx", "a.tscn", "--scene", "Bat"), 2);
    assert_contains(err, "CLASS=SCENE");
    assert_int_equal(RUN("convert", "in/a.tmx", "a.tscn", "--scene", "Bat=out/a.tscn"), 0);
    assert_int_equal(RUN("roundtrip", "meadow.tmx", "--via", "godot"), 1);
    assert_contains(out, "(tmx > godot > tmx)");
    write_file("lone.tsx", "<tileset name='t' tilewidth='8' tileheight='8'>"
                           "<image source='art/meadow.png'/></tileset>");
    assert_int_equal(RUN("convert", "lone.tsx", "lone.tres"), 0);
    assert_contains(read_file("lone.tres", NULL), "res://art/meadow.png");
}

static void the_levels_of_a_project_go_back_to_their_scenes(void **state)
{
    static const char *const names[] = {"project.godot", "meadow.png", "meadow.tres", "chest.tscn"};
    for (size_t i = 0; i < 4; i++) {
        char path[64];
        snprintf(path, sizeof path, "godot/four/%s", names[i]);
        copy_file(fixture(path), names[i]);
    }
    copy_file(fixture("godot/four/levels/town.tscn"), "levels/a.tscn");
    copy_file("levels/a.tscn", "levels/b.tscn");
    assert_int_equal(RUN("convert", "levels/a.tscn", "levels/b.tscn", "out/all.ldtk"), 0);
    tw_project *project = load("out/all.ldtk");
    for (uint32_t i = 0; i < 2; i++)
        tw_find_object(project->maps.items[i], "Flag")->x += i + 1;
    save(project, "out/all.ldtk");
    assert_int_equal(RUN("convert", "out/all.ldtk", "--to", "godot", "-o", "levels"), 0);
    assert_contains(read_file("levels/a.tscn", NULL), "Vector2(1, 100)");
    assert_contains(read_file("levels/b.tscn", NULL), "Vector2(2, 100)");
    assert_false(file_exists("levels/all.tscn"));
    assert_int_equal(RUN("convert", "out/all.ldtk", "--to", "godot", "-o", "other"), 0);
    assert_true(file_exists("other/all.tscn"));

    assert_int_equal(RUN("convert", "levels/a.tscn", "levels/b.tscn", "tiled/all.world"), 0);
    project = load("tiled/all.world");
    tw_find_object(project->maps.items[1], "Flag")->x += 1;
    save(project, "tiled/all.world");
    assert_int_equal(RUN("convert", "tiled/all.world", "--to", "godot", "-o", "levels"), 0);
    assert_contains(read_file("levels/b.tscn", NULL), "Vector2(3, 100)");
    assert_int_equal(
        RUN("convert", "tiled/all.world", "--to", "godot", "-o", "levels", "--bundle", "--force"),
        2);
    assert_contains(err, "leave out --bundle");
    assert_contains(read_file("levels/a.tscn", NULL), "gate.gd");
}

static void a_folder_without_tiled_maps_stands_for_its_scenes(void **state)
{
    copy_file(fixture("godot/three/project.godot"), "game/project.godot");
    copy_file(fixture("godot/three/meadow.png"), "game/meadow.png");
    copy_file(fixture("godot/three/cave.tscn"), "game/a.tscn");
    copy_file("game/a.tscn", "game/deep/b.tscn");
    write_json("game/menu.tscn", "[gd_scene format=2]\n\n[node name='Menu' type='Control']\n");
    /* The second time, the folder has the project too. */
    for (int i = 0; i < 2; i++) {
        assert_int_equal(RUN("convert", "game", "game/all.ldtk"), 0);
        const tw_project *project = load("game/all.ldtk");
        assert_int_equal(project->maps.count, 2);
        assert_string_equal(project->maps.items[1]->name, "b");
    }
    write_map("game/c.tmx", "");
    assert_int_equal(RUN("convert", "game", "tiled.ldtk"), 0);
    assert_int_equal(load("tiled.ldtk")->maps.count, 1);
}

static void scenes_beside_their_maps_are_not_inputs(void **state)
{
    write_file("project.godot", "");
    write_map("in/a.tmx", "");
    write_map("in/deep/b.tmx", "");
    write_map("in/gone.tmx", "");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(RUN("convert", "in", "--to", "godot", "-o", "in"), 0);
        assert_string_equal(err, "");
    }
    assert_int_equal(RUN("convert", "in/a.tmx", "in/copy.tscn"), 0);
    assert_int_equal(remove("in/gone.tmx"), 0);
    assert_int_equal(RUN("convert", "in", "--to", "godot", "-o", "out"), 0);
    assert_contains(err, "passed over unless you name their files (3, first in in/a.tscn)");
    assert_contains(out, "out/a.tscn");
    assert_contains(out, "out/deep/b.tscn");
    assert_contains(out, "out/gone.tscn");
    assert_lacks(out, "_2.tscn");
    assert_lacks(out, "copy.tscn");

    assert_int_equal(RUN("convert", "in", "in/copy.tscn", "--to", "tmj", "-o", "named"), 0);
    assert_contains(out, "named/copy.tmj");
    assert_lacks(out, "a-2.tmj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keeps_the_folders_and_finds_only_maps),
        TEST(passes_over_the_files_of_other_programs),
        TEST(a_damaged_map_is_not_passed_over),
        TEST(several_folders_keep_their_names),
        TEST(inputs_never_share_an_output),
        TEST(an_output_never_replaces_another_input),
        TEST(earlier_results_are_not_inputs),
        TEST(goes_on_past_a_bad_file),
        TEST(a_folder_without_maps_is_an_error),
        TEST(the_search_for_maps_reads_no_file_past_the_limit),
        TEST(the_levels_of_a_project_go_back_to_their_scenes),
        TEST(a_folder_without_tiled_maps_stands_for_its_scenes),
        TEST(adds_up_losses),
        TEST(an_output_never_replaces_a_map_of_a_world),
        TEST(names_that_differ_by_case_are_numbered_in_any_script),
        TEST(a_companion_is_never_the_output_of_another_input),
        TEST(several_maps_go_to_tiled_as_a_world),
        TEST(a_damaged_world_is_not_passed_over),
        TEST(a_warning_names_its_file_once),
        TEST(maps_for_godot_share_a_tile_set),
        TEST(scenes_beside_their_maps_are_not_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
