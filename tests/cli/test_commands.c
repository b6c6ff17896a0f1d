#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "program.h"

static void convert_says_what_it_wrote(void **state)
{
    (void)state;
    copy_meadow();
    assert_int_equal(RUN("convert", "meadow.tmx", "out/m.tmj"), 0);
    assert_string_equal(out,
                        "wrote: out/m.tmj\nhint: Phaser cannot load external tilesets; add --embed "
                        "(in tileset \"Meadow\")\nNothing was lost.\n");
    assert_string_equal(err, "");
    assert_int_equal(RUN("convert", "meadow.tmx", "out/m.tmj", "--json"), 0);
    assert_string_equal(out, "{\"ok\":true,\"warnings\":[],\"output\":\"out/m.tmj\",\"written\":"
                             "[\"out/m.tmj\"],\"baked\":[],\"carried\":[],\"lost\":[],\"hints\":"
                             "[{\"key\":\"linked-tilesets\",\"message\":\"Phaser cannot load "
                             "external tilesets; add --embed\","
                             "\"where\":\"tileset \\\"Meadow\\\"\",\"count\":1}],"
                             "\"merged\":false,\"conflicts\":[]}\n");
}

static void convert_passes_its_flags_on(void **state)
{
    (void)state;
    copy_meadow();
    assert_int_equal(RUN("convert", "meadow.tmx", "m", "--to=tmx", "--encoding=gzip", "--embed"),
                     0);
    assert_contains(read_file("m", NULL), "compression=\"gzip\"");
    assert_lacks(read_file("m", NULL), "meadow.tsx");
    assert_int_equal(RUN("convert", fixture("ldtk/keep.ldtk"), "h.tmx"), 2);
    assert_contains(err, "pick one with --level");
    assert_int_equal(RUN("convert", fixture("ldtk/keep.ldtk"), "h.tmx", "--level", "Hall"), 0);
    assert_int_equal(RUN("check", "meadow.tmx", "--from", "ldtk"), 2);
    assert_contains(err, "line 1, column 1: expected a number");
    assert_int_equal(RUN("check", "meadow.tmx", "--max-cells", "479"), 2);
    assert_contains(err, "raise the limit");
    assert_int_equal(RUN("check", "meadow.tmx", "--max-cells", "480"), 0);
}

static void convert_merges_and_sums_up_many_files(void **state)
{
    (void)state;
    static const char *const maps[] = {"a.tmx", "b.tmx", "c.tmx", "d.tmx", "e.tmx", "f.tmx"};
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++)
        write_map(maps[i], "");
    assert_int_equal(
        RUN("convert", maps[0], maps[1], maps[2], maps[3], maps[4], maps[5], "o/w.world"), 0);
    assert_contains(out, "wrote: o/w.world\n");
    assert_contains(out, "*.tmx (6 files)\n");
    assert_int_equal(load("o/w.world")->maps.count, 6);
}

static void strict_writes_nothing_and_exits_1(void **state)
{
    (void)state;
    write_lossy_map("a.tmj");
    assert_int_equal(RUN("convert", "a.tmj", "b.tmx", "--strict"), 1);
    assert_string_equal(out, "");
    assert_contains(err, "\n  lost: ");
    assert_false(file_exists("b.tmx"));
    assert_int_equal(RUN("convert", "a.tmj", "b.tmx"), 0);
    assert_contains(out, "wrote: b.tmx\nlost: ");
    assert_lacks(out, "Nothing was lost");
}

static void bad_input_leaves_the_output_alone(void **state)
{
    (void)state;
    write_file("a.tmx", "<map");
    write_file("b.tmj", "mine");
    assert_int_equal(RUN("convert", "a.tmx", "b.tmj"), 2);
    assert_string_equal(out, "");
    assert_contains(err, "error: a.tmx: ");
    assert_string_equal(read_file("b.tmj", NULL), "mine");
}

static void warnings_go_to_stderr(void **state)
{
    (void)state;
    write_map("a.tmx", "<tileset firstgid='1' source='gone.tsx'/>");
    assert_int_equal(RUN("check", "a.tmx"), 0);
    assert_string_equal(out, "a.tmx: ok, with 1 warning\n");
    assert_contains(err, "warning: a.tmx: ");
    assert_contains(err, "gone.tsx");
    assert_int_equal(RUN("check", "a.tmx", "--json"), 0);
    assert_contains(out, "\"key\":\"missing-tileset\"");
}

static void info_describes_a_map(void **state)
{
    (void)state;
    copy_meadow();
    assert_int_equal(RUN("info", "meadow.tmx"), 0);
    assert_string_equal(
        out,
        "meadow.tmx: format tmx, 1 map, 1 tileset\n"
        "map \"meadow\": orthogonal, 20x12 cells of 16x16 px, 1 property\n"
        "  layer \"Actors\": 5 objects\n"
        "  layer \"Scenery\": 27 tiles\n"
        "  layer \"Ground\": 240 tiles\n"
        "tileset \"Meadow\": 32 tiles of 16x16 px from art/meadow.png, linked as meadow.tsx\n");
    assert_int_equal(RUN("info", "meadow.tmx", "--json"), 0);
    assert_contains(out, "{\"name\":\"Scenery\",\"kind\":\"tiles\",\"visible\":true,\"tiles\":27,");
}

static void info_gives_the_index_of_a_world(void **state)
{
    (void)state;
    write_json("a.world", "{'maps':[{'fileName':'a/main.tmx','x':0,'y':0,'width':16,'height':8},"
                          "{'fileName':'b/main.tmx','x':16,'y':0,'width':8,'height':8}]}");
    assert_int_equal(RUN("info", "a.world", "--index"), 0);
    assert_string_equal(out, "a.world: 2 levels\n"
                             "level \"a/main.tmx\": 16x8 px at (0, 0), named \"main\", file "
                             "a/main.tmx\n  east: \"b/main.tmx\"\n"
                             "level \"b/main.tmx\": 8x8 px at (16, 0), named \"main\", file "
                             "b/main.tmx\n  west: \"a/main.tmx\"\n");
    assert_int_equal(RUN("info", "a.world", "--index", "--json"), 0);
    assert_contains(squeezed(out), "\"x\":16,\"y\":0,\"width\":8,\"height\":8,\"depth\":0,"
                                   "\"neighbours\":[{\"key\":\"a/main.tmx\",\"side\":\"west\"}]");
    assert_int_equal(RUN("info", fixture("ldtk/keep.ldtk"), "--index"), 0);
    assert_contains(out, ", iid ");
    assert_int_equal(RUN("info", "missing.world", "--index", "--json"), 2);
    assert_null(strstr(out, "levels"));
}

static void info_lists_the_layers_of_one_level(void **state)
{
    (void)state;
    assert_int_equal(RUN("info", fixture("ldtk/keep.ldtk")), 0);
    assert_contains(out, "map \"Yard\"");
    assert_lacks(out, "  layer");
    assert_int_equal(RUN("info", fixture("ldtk/keep.ldtk"), "--level", "Hall"), 0);
    assert_lacks(out, "map \"Yard\"");
    assert_contains(out, "  layer");
    assert_int_equal(RUN("info", fixture("ldtk/keep.ldtk"), "--level", "Attic"), 2);
    assert_contains(err, "\"Attic\"");
}

static void control_characters_are_spelled_out(void **state)
{
    if (TW_IS_WINDOWS) /* It has no such file names. */
        skip();
    (void)state;
    write_json("a\033.tmj", "{'type':'map','orientation':'orthogonal','width':1,'height':1,"
                            "'tilewidth':8,'tileheight':8,'layers':[{'type':'group',"
                            "'name':'\\u001b[2J\\n\\u009b\\u007f\\u00e9','layers':[]}]}");
    assert_int_equal(RUN("info", "a\033.tmj"), 0);
    assert_contains(out, "layer \"\\u001b[2J\\n\\u009b\\u007f\xc3\xa9\"");
    assert_null(strchr(out, '\033'));
    assert_int_equal(RUN("info", "a\033.tmj", "--json"), 0);
    assert_contains(out, "\"name\":\"\\u001b[2J\\n\\u009b\\u007f\xc3\xa9\"");
    assert_int_equal(RUN("check", "b\033.tmx"), 2);
    assert_string_equal(err, "error: b\\u001b.tmx: no such file\n");
}

static void diff_exits_1_for_differences(void **state)
{
    (void)state;
    write_map("a.tmx", "<group id='1' name='G'/><group id='2' name='Old'/>");
    write_map("b.tmx", "<group id='1' name='G' visible='0'/><group id='3' name='New'/>");
    assert_int_equal(RUN("diff", "a.tmx", "a.tmx"), 0);
    assert_string_equal(out, "No differences.\n");
    assert_int_equal(RUN("diff", "a.tmx", "b.tmx"), 1);
    assert_string_equal(out, "map \"a\", layer \"G\": visible: true -> false\n"
                             "map \"a\": layer removed: \"Old\"\n"
                             "map \"a\": layer added: \"New\"\n"
                             "3 differences.\n");
    assert_int_equal(RUN("diff", "a.tmx", "b.tmx", "--json"), 1);
    assert_contains(out,
                    "\"what\":\"visible\",\"first\":\"true\",\"second\":\"false\",\"count\":1}");
    assert_int_equal(RUN("diff", "a.tmx", "c.tmx"), 2);
}

static void an_rpg_maker_game_is_named_by_its_folder(void **state)
{
    copy_file(fixture("rpgmaker/data/hut.json"), "Game/www/data/Map001.json");
    write_file("Game/www/data/MapInfos.json", "[null,{\"id\":1,\"name\":\"Hut\",\"parentId\":0}]");
    assert_int_equal(RUN("convert", "Game", "game.twm", "--tile-size", "4"), 0);
    assert_int_equal(RUN("diff", "Game", "game.twm", "--tile-size", "4"), 0);
    assert_int_equal(RUN("info", "Game", "--level", "Hut", "--tile-size", "4"), 0);
}

static void roundtrip_goes_there_and_back(void **state)
{
    (void)state;
    copy_meadow();
    assert_int_equal(RUN("roundtrip", "meadow.tmx"), 0);
    assert_string_equal(out, "meadow.tmx: same (tmx > tmx)\n");
    assert_int_equal(RUN("roundtrip", "meadow.tmx", "--via", "tmj"), 0);
    assert_string_equal(out, "meadow.tmx: same (tmx > tmj > tmx)\n");
    assert_int_equal(RUN("roundtrip", fixture("ldtk/keep.ldtk"), "--via", "tmx"), 0);
    assert_contains(out, "same (ldtk > world > ldtk)\n");
}

static void a_copy_outside_its_tiled_project_is_compared_with_its_types(void **state)
{
    (void)state;
    write_json("game/game.tiled-project", "{'propertyTypes':[{'type':'class','name':'Door',"
                                          "'members':[{'name':'to','type':'file','value':''}]}]}");
    write_json("game/a.tmj", "{'orientation':'orthogonal','tilewidth':8,'tileheight':8,'layers':[],"
                             "'properties':[{'name':'d','type':'class','propertytype':'Door',"
                             "'value':{'to':'b.tmj'}}]}");
    assert_int_equal(RUN("roundtrip", "game/a.tmj"), 0);
    assert_int_equal(RUN("convert", "game/a.tmj", "out/a.tmj"), 0);
    assert_int_equal(RUN("diff", "game/a.tmj", "out/a.tmj"), 0);
    assert_int_equal(RUN("diff", "out/a.tmj", "game/a.tmj"), 0);
    assert_int_equal(RUN("diff", "out/a.tmj", "game/a.tmj", "--no-project"), 1);
    assert_int_equal(RUN("convert", "out/a.tmj", "game/a.tmj"), 0);
    assert_contains(read_file("game/a.tmj", NULL), "\"b.tmj\"");
}

static void roundtrip_shows_a_loss_and_leaves_nothing_behind(void **state)
{
    (void)state;
    write_lossy_map("a.tmj");
    const char *usual = getenv("TMPDIR");
    char *kept = strdup(usual ? usual : "/tmp");
    setenv("TMPDIR", "scratch", 1);
    int without_folder = RUN("roundtrip", "a.tmj");
    mkdir("scratch", 0700);
    int status = RUN("roundtrip", "a.tmj", "--via", "tmx");
    setenv("TMPDIR", kept ? kept : "/tmp", 1);
    free(kept);

    assert_int_equal(without_folder, 2);
    assert_int_equal(status, 1);
    assert_contains(
        out, "a.tmj: 1 difference (tmj > tmx > tmj)\n  map \"a\", layer \"x\\u0001\": name: ");
    assert_contains(out, "\n  lost: ");
    assert_int_equal(rmdir("scratch"), 0);
}

static void formats_lists_what_each_holds(void **state)
{
    (void)state;
    assert_int_equal(RUN("formats"), 0);
    assert_contains(out, "\ntmj       read, write   Tiled map (JSON) (.tmj, .json)\n");
    assert_contains(out, "  several maps in one project\n");
    assert_int_equal(RUN("formats", "--json"), 0);
    assert_contains(
        out,
        "\"extensions\":[\"ldtk\"],\"reads\":true,\"writes\":true,\"holds\":[\"several-maps\",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(convert_says_what_it_wrote),
        TEST(convert_passes_its_flags_on),
        TEST(convert_merges_and_sums_up_many_files),
        TEST(strict_writes_nothing_and_exits_1),
        TEST(bad_input_leaves_the_output_alone),
        TEST(warnings_go_to_stderr),
        TEST(info_describes_a_map),
        TEST(info_gives_the_index_of_a_world),
        TEST(info_lists_the_layers_of_one_level),
        TEST(control_characters_are_spelled_out),
        TEST(diff_exits_1_for_differences),
        TEST(an_rpg_maker_game_is_named_by_its_folder),
        TEST(roundtrip_goes_there_and_back),
        TEST(a_copy_outside_its_tiled_project_is_compared_with_its_types),
        TEST(roundtrip_shows_a_loss_and_leaves_nothing_behind),
        TEST(formats_lists_what_each_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
