/* The merge command: its files, and their text. tests/merge has what a merge means. */
#include <stdio.h>
#include <string.h>

#include "model/project.h"
#include "program.h"

/* A copy of `text` with the first `part` replaced. In both, ' stands for ". */
static const char *with(const char *text, const char *part, const char *replacement)
{
    tw_arena *arena = tw_project_arena(new_project());
    char *both[] = {tw_sprintf(arena, "%s", part), tw_sprintf(arena, "%s", replacement)};
    for (size_t i = 0; i < 2; i++) {
        for (char *quote = strchr(both[i], '\''); quote; quote = strchr(quote, '\''))
            *quote = '"';
    }
    assert_contains(text, both[0]);
    const char *found = strstr(text, both[0]);
    return tw_sprintf(arena, "%.*s%s%s", (int)(found - text), text, both[1], found + strlen(part));
}

static const char *quoted(const char *text)
{
    return with("", "", text);
}

static void write_versions(const char *base, const char *ours, const char *theirs)
{
    write_file(".merge_o", base);
    write_file(".merge_a", ours);
    write_file(".merge_b", theirs);
}

#define DRIVER(...) RUN("merge", ".merge_o", ".merge_a", ".merge_b", "--path", __VA_ARGS__)
#define RESULT read_file(".merge_a", NULL)

typedef struct {
    const char *part, *replacement;
} edit;

/* In either order, the result must be the base's own text with just the two edits. */
static void expect_both_edits(const char *path, const char *base, edit first, edit second)
{
    const char *sides[] = {with(base, first.part, first.replacement),
                           with(base, second.part, second.replacement)};
    for (int ours = 0; ours < 2; ours++) {
        write_versions(base, sides[ours], sides[!ours]);
        assert_int_equal(DRIVER(path), 0);
        assert_string_equal(err, "");
        assert_string_equal(RESULT, with(sides[0], second.part, second.replacement));
    }
}

static const char *old_map(void)
{
    return quoted("<?xml version='1.0' ?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n"
                  "<map width='3' height='2' version='1.0' orientation='orthogonal' tilewidth='8' "
                  "tileheight='8'>\r\n"
                  "\t<tileset source='./art.tsx' firstgid='1' />\r\n"
                  "\t<layer name='Ground' width='3' height='2' opacity='1.0'>\r\n"
                  "\t\t<data encoding='csv'>1, 2, 3, 4, 5, 6</data>\r\n\t</layer>\r\n"
                  "\t<!-- by hand -->\r\n"
                  "\t<objectgroup name='Things' width='3' height='2'>\r\n"
                  "\t\t<object name='door' x='8.0' y='0'></object>\r\n"
                  "\t\t<object name='key' x='0' y='8' />\r\n"
                  "\t</objectgroup>\r\n</map>");
}

static void an_old_map_keeps_its_text(void **state)
{
    const char *path = "maps/cave.tmx";
    expect_both_edits(path, old_map(), (edit){"1, 2", "7, 2"}, (edit){"5, 6", "5, 40"});
    expect_both_edits(path, old_map(), (edit){"x='8.0'", "x='16.0'"}, (edit){"y='0'", "y='4'"});
    expect_both_edits(
        path, old_map(),
        (edit){"<object name='door'", "<object y='1' x='1'/>\r\n\t\t<object name='door'"},
        (edit){"\t\t<object name='key' x='0' y='8' />\r\n", ""});
    expect_both_edits(path, old_map(), (edit){"<!DOCTYPE map SYSTEM 'map.dtd'>\r\n", ""},
                      (edit){"opacity='1.0'", "opacity='.5'"});
    /* An edit that is no list, after one that is. */
    expect_both_edits(path, old_map(), (edit){"1, 2", "7, 2"},
                      (edit){"6</data>\r\n\t</layer>", "9</data>\r\n\t</layer><!-- 2 -->"});
    assert_int_equal(list_names(".").count, 5); /* With what the program printed. */
    assert_int_equal(DRIVER(path, "-o", "result.tmx"), 0);
    assert_string_equal(out, "result.tmx: merged.\n");
}

static void json_on_one_line_keeps_its_text(void **state)
{
    const char *base = quoted(
        "{'width':2,'height':1,'orientation':'orthogonal','tilewidth':8,'tileheight':8,'layers':["
        "{'type':'tilelayer','name':'A','width':2,'height':1,'data':[1,2]},"
        "{'type':'objectgroup','name':'B','objects':[{'id':1,'x':1e1,'y':0}]}],"
        "'tilesets':[{'source':'a/b.tsj','firstgid':1}]}");
    expect_both_edits("a.tmj", base, (edit){"[1,", "[3,"}, (edit){",2]", ",4]"});
    expect_both_edits("a.json", base, (edit){"[{'id':1", "[{'id':2,'x':0,'y':0},{'id':1"},
                      (edit){"'name':'A'", "'name':'A','visible':false"});
}

static void linked_files_may_be_broken_or_behind(void **state)
{
    edit cells[] = {{"1, 2", "7, 2"}, {"5, 6", "5, 40"}};
    write_file("maps/art.tsx", "<<<<<<< ours\n<tileset");
    expect_both_edits("maps/cave.tmx", old_map(), cells[0], cells[1]);
    write_file("maps/art.tsx", "<tileset name='art' tilewidth='8' tileheight='8'>"
                               "<image source='gone.png' width='32' height='16'/></tileset>");
    expect_both_edits("maps/cave.tmx", old_map(), cells[0], cells[1]);
    expect_both_edits("maps/cave.tmx", old_map(), cells[0],
                      (edit){"firstgid='1' />", "firstgid='1' />\r\n\t<tileset firstgid='90' "
                                                "source='new.tsx'/>"});
}

static void tilesets_that_both_added_do_not_overlap(void **state)
{
    const char *link = "firstgid='1' />";
    write_file("ours.tsx", "<tileset name='ours' tilewidth='8' tileheight='8'>"
                           "<image source='gone.png' width='32' height='16'/></tileset>");
    write_versions(
        old_map(),
        with(with(old_map(), link, "firstgid='1' /><tileset firstgid='21' source='ours.tsx'/>"),
             "1, 2", "22, 2"),
        with(with(old_map(), link, "firstgid='1' /><tileset firstgid='21' source='theirs.tsx'/>"),
             "5, 6", "5, 23"));
    assert_int_equal(DRIVER("cave.tmx"), 0);
    assert_contains(RESULT, quoted("firstgid='29' source='theirs.tsx'"));
    assert_contains(RESULT, "22, 2, 3, 4, 5, 31");
}

static void one_unchanged_side_gives_the_other(void **state)
{
    const char *other = with(old_map(), "<!-- by hand -->", "<odd   thing='1'/>");
    write_versions(old_map(), old_map(), other);
    assert_int_equal(RUN("merge", ".merge_o", ".merge_a", ".merge_b"), 0);
    assert_string_equal(RESULT, other);
}

static void conflicts_are_listed_or_settled(void **state)
{
    const char *ours = with(old_map(), "1, 2", "7, 2");
    const char *theirs = with(old_map(), "1, 2", "8, 9");
    write_versions(old_map(), ours, theirs);
    assert_int_equal(DRIVER("maps/cave.tmx", "--json"), 1);
    assert_contains(out, quoted("'ok':false"));
    assert_contains(out, quoted("'where':'map \\'cave\\', layer \\'Ground\\', cell (0, 0)'"));
    assert_contains(RESULT, "7, 9, 3");
    assert_contains(RESULT, "MergeConflict");
    assert_contains(RESULT, quoted("x='8.0' y='0'></object>\r\n"));

    write_versions(old_map(), ours, theirs);
    assert_int_equal(DRIVER("cave.tmx", "--ours"), 0);
    assert_string_equal(RESULT, with(old_map(), "1, 2", "7, 9"));
    write_versions(old_map(), ours, theirs);
    assert_int_equal(DRIVER("cave.tmx", "--theirs"), 0);
    assert_string_equal(RESULT, theirs);
    assert_int_equal(DRIVER("cave.tmx", "--theirs", "--ours"), 2);
}

static void an_empty_base_is_no_ancestor(void **state)
{
    const char *theirs = with(old_map(), "name='Ground'", "name='Ground' class='soil'");
    write_versions("", old_map(), theirs);
    assert_int_equal(DRIVER("cave.tmx", "--theirs"), 0);
    assert_contains(RESULT, "soil");
    write_versions("", old_map(), with(old_map(), "1, 2", "7, 2"));
    assert_int_equal(DRIVER("cave.tmx"), 1);
}

static void an_unreadable_input_changes_nothing(void **state)
{
    write_versions(old_map(), old_map(), with(old_map(), "</map>", ""));
    assert_int_equal(DRIVER("cave.tmx"), 2);
    assert_contains(err, "cave.tmx (theirs): ");
    assert_int_equal(RUN("merge", "gone", ".merge_a", ".merge_o"), 2);
    assert_string_equal(RESULT, old_map());
}

#define MERGE_TO(...) RUN("merge", ".merge_o", ".merge_a", ".merge_b", "-o", __VA_ARGS__)

static void an_output_with_other_work_stays(void **state)
{
    const char *ours = with(old_map(), "1, 2", "7, 2");
    write_versions(old_map(), ours, with(old_map(), "1, 2", "8, 2"));
    assert_int_equal(MERGE_TO("out.tmx"), 1);
    assert_int_equal(MERGE_TO("out.tmx", "--theirs"), 0);
    assert_false(file_exists(".out.tmx.tileweave"));
    const char *edited = with(read_file("out.tmx", NULL), "5, 6", "5, 5");
    write_file("out.tmx", edited);
    assert_int_equal(MERGE_TO("out.tmx", "--ours"), 2);
    assert_string_equal(read_file("out.tmx", NULL), edited);
    assert_int_equal(MERGE_TO("out.tmx", "--ours", "--force"), 0);
    assert_string_equal(read_file("out.tmx", NULL), ours);
    assert_int_equal(MERGE_TO("out.tmj", "--ours"), 0);
    assert_string_equal(load("out.tmj")->format, "tmj");
    assert_string_equal(RESULT, ours);
}

static void copies_of_a_game_share_their_tilesets(void **state)
{
    const char *near = with(old_map(), "firstgid='1' />",
                            "firstgid='1' /><tileset firstgid='50' source='../all.tsx'/>");
    write_file("a/base.tmx", near);
    write_file("b/ours.tmx", with(near, "1, 2", "50, 2"));
    write_file("c/d/theirs.tmx", with(with(near, "../all", "../../all"), "5, 6", "7, 51"));
    assert_int_equal(RUN("merge", "a/base.tmx", "b/ours.tmx", "c/d/theirs.tmx"), 0);
    assert_string_equal(read_file("b/ours.tmx", NULL),
                        with(near, "1, 2, 3, 4, 5, 6", "50, 2, 3, 4, 7, 51"));
}

static void tilesets_and_templates(void **state)
{
    const char *tileset = quoted("<tileset name='a' tilewidth='8' tileheight='8'>\n"
                                 "<image source='a.png' width='16' height='16'/>\n"
                                 "<tile id='0' type='x'/>\n<tile id='1'/>\n</tileset>");
    expect_both_edits("a.tsx", tileset, (edit){"height='16'", "height='32'"},
                      (edit){"</tileset>", "<tile id='3' type='y'/>\n</tileset>"});
    write_versions(tileset, with(tileset, "'x'", "'y'"), with(tileset, "'x'", "'z'"));
    assert_int_equal(DRIVER("a.tsx"), 1);
    assert_contains(RESULT, "merge_conflict");
    expect_both_edits("a.tsj", read_file(fixture("tiled/props.tsj"), NULL),
                      (edit){"'name':", "'class': 'c',\n 'name':"},
                      (edit){"'tilecount'", "'odd': 1,\n 'tilecount'"});
    expect_both_edits("a.tx",
                      quoted("<template><tileset firstgid='1' source='a.tsx'/>"
                             "<object name='a' gid='9' width='8' height='8'/></template>"),
                      (edit){"name='a'", "name='b'"}, (edit){"gid='9'", "gid='12'"});
    expect_both_edits("a.tj", quoted("{'object':{'name':'a','width':8},'type':'template'}"),
                      (edit){"'a'", "'b'"}, (edit){"8", "9"});
}

static void a_world_needs_none_of_its_maps(void **state)
{
    const char *world = quoted("{'maps':[{'fileName':'a/m.tmx','x':0,'y':0,'width':8,'height':8},"
                               "{'fileName':'b/m.tmx','x':8,'y':0}],"
                               "'patterns':[{'regexp':'(\\\\d+)_(\\\\d+)','multiplierX':8}]}");
    expect_both_edits("a.world", world, (edit){"'x':8", "'x':9"},
                      (edit){"[{", "[{'fileName':'new.tmx','x':1,'y':1,'width':4,'height':4},{"});
    expect_both_edits("a.world", world, (edit){"'width':8", "'width':16"},
                      (edit){"'multiplierX':8", "'multiplierX':16"});
    write_versions(world, with(world, "'x':8", "'x':9"), with(world, "'x':8", "'x':10"));
    assert_int_equal(DRIVER("a.world"), 1);
    assert_contains(RESULT, "ours 9, theirs 10");
}

static void types_that_both_added_get_ids_of_their_own(void **state)
{
    const char *base = quoted("{'folders':['.'],'propertyTypes':[{'id':1,'name':'A','type':'enum',"
                              "'values':['x']}]}");
    expect_both_edits("a.tiled-project", base, (edit){"'.'", "'maps'"}, (edit){"'x'", "'x','y'"});
    write_versions(base, with(base, "]}]", "]},{'id':2,'name':'B','type':'class','members':[]}]"),
                   with(base, "]}]", "]},{'id':2,'name':'C','type':'enum','values':[]}]"));
    assert_int_equal(DRIVER("a.tiled-project"), 0);
    assert_contains(RESULT, quoted("{'id':2,'name':'B'"));
    assert_contains(RESULT, quoted("{'id':3,'name':'C'"));
}

static void packed_maps_and_rpg_map_editor(void **state)
{
    const char *const texts[] = {old_map(), with(old_map(), "1, 2", "7, 2"),
                                 with(old_map(), "5, 6", "5, 9")};
    const char *const files[] = {".merge_o", ".merge_a", ".merge_b"};
    for (int i = 0; i < 3; i++) {
        write_file("cave.tmx", texts[i]);
        save_with(load("cave.tmx"), files[i], &(tw_options){.to = "twm"});
    }
    assert_int_equal(DRIVER("cave.twm"), 0);
    write_file("cave.tmx", with(texts[1], "5, 6", "5, 9"));
    assert_string_equal(differences(load("cave.tmx"), load(".merge_a")), "");
    expect_both_edits("isle.xml", read_file(fixture("rpgxml/isle.xml"), NULL),
                      (edit){"<int>80<", "<int>88<"}, (edit){"<int>137<", "<int>138<"});
}

/* LDtk, with a file for each level */

static const char *project_text(void)
{
    return quoted(
        "{'jsonVersion':'1.5.3','iid':'p','nextUid':10,'externalLevels':true,'dummyWorldIid':'w',"
        "'toc':[{'identifier':'Hero','instancesData':[{'worldX':1}]}],'defs':{"
        "'tilesets':[{'identifier':'Art','uid':1,'relPath':'a.png','pxWid':32,'pxHei':32,"
        "'tileGridSize':16}],"
        "'entities':[{'identifier':'Hero','uid':2}],"
        "'layers':[{'identifier':'Things','uid':3,'type':'Entities'},"
        "{'identifier':'Ground','uid':4,'type':'Tiles','tilesetDefUid':1}]},"
        "'levels':[{'identifier':'Cave','iid':'c','uid':5,'worldX':0,'pxWid':32,'pxHei':16,"
        "'layerInstances':null,'externalRelPath':'game/Cave.ldtkl'}]}");
}

static const char *level_text(void)
{
    return quoted(
        "{'identifier':'Cave','iid':'c','uid':5,'worldX':0,'pxWid':32,'pxHei':16,'layerInstances':["
        "{'__identifier':'Things','__type':'Entities','__gridSize':16,'iid':'t','layerDefUid':3,"
        "'entityInstances':[{'__identifier':'Hero','iid':'h','defUid':2,'px':[0,0]}]},"
        "{'__identifier':'Ground','__type':'Tiles','__gridSize':16,'__tilesetDefUid':1,'iid':'g',"
        "'layerDefUid':4,'gridTiles':[{'px':[0,0],'src':[0,16],'t':2,'d':[0]}]}],"
        "'__neighbours':[{'levelIid':'x','dir':'e'}]}");
}

static const edit painted = {"'d':[0]}", "'d':[0]},{'px':[16,0],'src':[16,16],'t':3,'d':[1]}"};
static const edit moved = {"'defUid':2,'px':[0,0]", "'defUid':2,'px':[16,0]"};

static void a_level_file_may_use_what_its_project_lacks(void **state)
{
    const edit entity = {
        "'entityInstances':[",
        "'entityInstances':[{'__identifier':'Bat','iid':'b','defUid':10,'px':[1,1],"
        "'fieldInstances':[{'__identifier':'kind','__type':'LocalEnum.Kind',"
        "'__value':'Big','defUid':11,"
        "'realEditorValues':[{'id':'V_String','params':['Big']}]}]},"};
    const edit layer = {"'layerInstances':[",
                        "'layerInstances':[{'__identifier':'Walls','__type':'IntGrid',"
                        "'__gridSize':16,'iid':'i','layerDefUid':12,'intGridCsv':[0,2]},"};
    for (int has_project = 0; has_project < 2; has_project++) {
        if (has_project)
            write_file("game.ldtk", project_text());
        expect_both_edits("game/Cave.ldtkl", level_text(), painted, entity);
        expect_both_edits("game/Cave.ldtkl", level_text(), moved, layer);
        expect_both_edits("game/Cave.ldtkl", level_text(), painted, (edit){"'e'", "'w'"});
    }
}

static void tiles_of_unknown_rules_are_merged_as_they_stand(void **state)
{
    const char *base = with(
        level_text(), "'layerInstances':[",
        "'layerInstances':[{'__identifier':'Walls','__type':'IntGrid','__gridSize':16,'iid':'i',"
        "'__tilesetDefUid':1,'layerDefUid':12,'seed':1,'autoLayerTiles':["
        "{'px':[0,0],'src':[0,0],'t':0,'d':[13,0]},{'px':[16,0],'src':[0,0],'t':0,'d':[13,1]}]},");
    write_file("game.ldtk", project_text());
    expect_both_edits("game/Cave.ldtkl", base,
                      (edit){"[0,0],'t':0,'d':[13,0]", "[16,0],'t':1,'d':[14,0]"},
                      (edit){"[0,0],'t':0,'d':[13,1]", "[0,16],'t':2,'d':[15,1]"});
    expect_both_edits("game/Cave.ldtkl", base, (edit){"'seed':1", "'seed':2"}, moved);
}

static void tiles_follow_a_sheet_that_theirs_widened(void **state)
{
    write_file("game.ldtk", project_text());
    const char *ours = with(level_text(), painted.part, painted.replacement);
    write_versions(level_text(), ours, with(level_text(), "'t':2", "'t':4"));
    assert_int_equal(DRIVER("game/Cave.ldtkl"), 0);
    assert_string_equal(RESULT, with(with(ours, "'t':2", "'t':4"), "'t':3", "'t':5"));
}

static void a_level_file_gets_marks_only_with_its_project(void **state)
{
    const char *path = "game/Cave.ldtkl";
    const char *ours = with(level_text(), moved.part, moved.replacement);
    write_file("game.ldtk", project_text());
    write_versions(level_text(), ours, with(level_text(), moved.part, "'defUid':2,'px':[8,0]"));
    assert_int_equal(DRIVER(path, "-o", "temporary"), 1);
    assert_string_equal(read_file("game.ldtk", NULL), project_text());
    assert_contains(read_file("temporary", NULL), "ours 16, theirs 8");
    write_file(path, read_file("temporary", NULL));
    assert_int_equal(load("game.ldtk")->maps.items[0]->layers.count, 2);

    assert_int_equal(DRIVER(path, "-o", path), 1);
    const tw_map *marked = load("game.ldtk")->maps.items[0];
    assert_number_equal(layer_named(marked, "Things")->objects.items[0]->x, 16);
    assert_number_equal(layer_named(marked, "Things_theirs")->objects.items[0]->x, 8);
    assert_lacks(read_file(path, NULL), "mergeConflicts");
}

static const edit new_level = {
    "Cave.ldtkl'}", "Cave.ldtkl'},{'identifier':'Lake','iid':'l','uid':10,'pxWid':16,'pxHei':16,"
                    "'layerInstances':null,'externalRelPath':'game/Lake.ldtkl'}"};

static void a_project_needs_none_of_its_level_files(void **state)
{
    expect_both_edits("game.ldtk", project_text(), new_level, (edit){"'worldX':1", "'worldX':2"});
    expect_both_edits("game.ldtk", project_text(),
                      (edit){"'pxWid':32,'pxHei':16", "'pxWid':48,'pxHei':16"},
                      (edit){"'Hero','uid'", "'Knight','uid'"});
    assert_false(file_exists("game"));
}

static void a_uid_that_level_files_may_use_stays_a_conflict(void **state)
{
    const char *next = with(project_text(), "'nextUid':10", "'nextUid':11");
    write_versions(project_text(), with(next, new_level.part, new_level.replacement),
                   with(next, "'uid':2}", "'uid':2},{'identifier':'Bat','uid':10}"));
    assert_int_equal(DRIVER("game.ldtk", "--ours"), 1);
    assert_contains(out, "uid");
    assert_contains(RESULT, "mergeConflicts");
    assert_contains(RESULT, quoted("'Bat','uid':10"));
}

static void copies_of_a_project_merge_with_their_levels(void **state)
{
    write_file("a/game.ldtk", project_text());
    write_file("b/game.ldtk", project_text());
    write_file("c/game.ldtk", project_text());
    write_file("a/game/Cave.ldtkl", level_text());
    write_file("b/game/Cave.ldtkl", with(level_text(), moved.part, moved.replacement));
    write_file("c/game/Cave.ldtkl", with(level_text(), painted.part, painted.replacement));
    assert_int_equal(RUN("merge", "a/game.ldtk", "b/game.ldtk", "c/game.ldtk"), 0);
    const tw_map *cave = load("b/game.ldtk")->maps.items[0];
    assert_number_equal(layer_named(cave, "Things")->objects.items[0]->x, 16);
    assert_int_equal(tw_layer_tile(layer_named(cave, "Ground"), 1, 0).id, 3);
}

static void a_file_that_is_saved_alone_keeps_its_text(void **state)
{
    const tw_options alone = {.alone = true};
    write_file("cave.tmx", old_map());
    tw_project *project = load_with("cave.tmx", &alone);
    project->maps.items[0]->layers.items[0]->name = "Floor";
    save_with(project, "cave.tmx", &alone);
    assert_string_equal(read_file("cave.tmx", NULL), with(old_map(), "Ground", "Floor"));
    assert_false(file_exists(".cave.tmx.tileweave"));
    write_file("cave.tmx", with(old_map(), "1, 2", "7, 2"));
    save_error(project, "cave.tmx", &alone, TW_ERROR_EXISTS);
}

static void the_only_side_with_edits_is_taken_with_links_for_the_output(void **state)
{
    const char *theirs = with(old_map(), "1, 2", "7, 2");
    write_file("base/a.tmx", old_map());
    write_file("ours/a.tmx", old_map());
    write_file("theirs/a.tmx", theirs);
    assert_int_equal(RUN("merge", "base/a.tmx", "ours/a.tmx", "theirs/a.tmx"), 0);
    assert_string_equal(read_file("ours/a.tmx", NULL), theirs);
    write_file("ours/a.tmx", old_map());
    assert_int_equal(RUN("merge", "base/a.tmx", "ours/a.tmx", "theirs/a.tmx", "-o", "b.tmj"), 0);
    assert_contains(squeezed(read_file("b.tmj", NULL)), "[7,2,3,4,5,6]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_old_map_keeps_its_text),
        TEST(json_on_one_line_keeps_its_text),
        TEST(linked_files_may_be_broken_or_behind),
        TEST(tilesets_that_both_added_do_not_overlap),
        TEST(one_unchanged_side_gives_the_other),
        TEST(conflicts_are_listed_or_settled),
        TEST(an_empty_base_is_no_ancestor),
        TEST(an_unreadable_input_changes_nothing),
        TEST(an_output_with_other_work_stays),
        TEST(copies_of_a_game_share_their_tilesets),
        TEST(tilesets_and_templates),
        TEST(a_world_needs_none_of_its_maps),
        TEST(types_that_both_added_get_ids_of_their_own),
        TEST(packed_maps_and_rpg_map_editor),
        TEST(a_level_file_may_use_what_its_project_lacks),
        TEST(tiles_of_unknown_rules_are_merged_as_they_stand),
        TEST(tiles_follow_a_sheet_that_theirs_widened),
        TEST(a_level_file_gets_marks_only_with_its_project),
        TEST(a_project_needs_none_of_its_level_files),
        TEST(a_uid_that_level_files_may_use_stays_a_conflict),
        TEST(copies_of_a_project_merge_with_their_levels),
        TEST(a_file_that_is_saved_alone_keeps_its_text),
        TEST(the_only_side_with_edits_is_taken_with_links_for_the_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
