/* What is saved: settings and unknown keys as they were, derived keys from the model. */
#include <stdio.h>
#include <string.h>

#include "sample.h"

#define HERO LAYER "entityInstances.0."
#define IID(end) "'00000000-0000-4000-8000-0000000000" end "'"

static tw_project *load_keep(void)
{
    return load(fixture("ldtk/keep.ldtk"));
}

static tw_object *entity_of(const tw_project *project, uint32_t map, uint32_t index)
{
    return project->maps.items[map]->layers.items[3]->objects.items[index];
}

static void a_project_is_saved_as_it_was(void **state)
{
    copy_file(fixture("art/meadow.png"), "art/meadow.png");
    copy_file(fixture("ldtk/keep.ldtk"), "a/keep.ldtk");
    save(load("a/keep.ldtk"), "a/again.ldtk");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_string_equal(read_file("a/again.ldtk", NULL), read_file("a/keep.ldtk", NULL));
}

static void unknown_keys_and_settings_survive(void **state)
{
    resave(SAMPLE(.root = "'mine':{'a':[1,null]},'backupLimit':3,", .defs = "'mine':2,",
                  .tileset = "'mine':3,'cachedPixelData':{'opaqueTiles':'01'},",
                  .layer_def = "'mine':4,'doc':'Hi',", .level = "'mine':5,'bgColor':'#696A79',",
                  .layer = "'mine':6,'overrideTilesetUid':1,"));
    assert_saved("mine", "{'a':[1,null]}");
    assert_saved("backupLimit", "3");
    assert_saved("defs.mine", "2");
    assert_saved("defs.tilesets.0.mine", "3");
    assert_saved("defs.tilesets.0.cachedPixelData", "{'opaqueTiles':'01'}");
    assert_saved("defs.layers.0.mine", "4");
    assert_saved("defs.layers.0.doc", "'Hi'");
    assert_saved("levels.0.mine", "5");
    assert_saved("levels.0.bgColor", "'#696A79'");
    assert_saved(LAYER "mine", "6");
    assert_saved(LAYER "overrideTilesetUid", "1");
}

static void a_moved_entity_updates_what_games_read(void **state)
{
    tw_project *project = load_keep();
    tw_object *hero = entity_of(project, 0, 0);
    hero->x = 70;
    hero->y = 32;
    hero->properties.items[0]->as.integer = 7;
    project->maps.items[0]->world_y = 100;
    save(project, "out.ldtk");
    assert_saved(HERO "__grid", "[4,1]");
    assert_saved(HERO "__worldY", "132");
    assert_saved(HERO "fieldInstances.0.__value", "7");
    assert_saved(HERO "fieldInstances.0.realEditorValues", "[{'id':'V_Int','params':[7]}]");
    assert_saved("toc.0.instancesData.0.worldY", "132");
    assert_saved("toc.0.instancesData.0.fields", "{'lives':7}");
    assert_saved("toc.0.instancesData.0.iids.levelIid", IID("09"));
    assert_saved("levels.0.__neighbours", "[]");
}

static void file_paths_are_rebased_in_the_toc_too(void **state)
{
    const char *path =
        SAMPLE(.defs = "'entities':[{'identifier':'Box','uid':6,'exportToToc':true,'fieldDefs':"
                       "[{'identifier':'file','uid':7,'type':'F_Path','exportToToc':true}]}],",
               .layer_def = "'type':'Entities',",
               .layer = "'entityInstances':[{'defUid':6,'px':[0,0],'fieldInstances':"
                        "[{'defUid':7,'realEditorValues':[{'params':['a.txt']}]}]}],");
    save(load(path), "new/out.ldtk");
    assert_json("new/out.ldtk", LAYER "entityInstances.0.fieldInstances.0.__value", "'../a.txt'");
    assert_json("new/out.ldtk", "toc.0.instancesData.0.fields", "{'file':'../a.txt'}");
}

static void an_enum_value_gives_its_tile_and_colour(void **state)
{
    tw_project *project = load_keep();
    tw_object *pickup = entity_of(project, 1, 1);
    pickup->properties.items[0]->as.string = "Flower";
    pickup->picture = NULL;
    save(project, "out.ldtk");
    assert_saved("levels.1.layerInstances.0.entityInstances.1.__tile",
                 "{'tilesetUid':1,'x':80,'y':16,'w':16,'h':16}");
    assert_saved("levels.1.layerInstances.0.entityInstances.1.__smartColor", "'#FF66AA'");
}

static void references_name_their_layer_level_and_world(void **state)
{
    resave(fixture("ldtk/keep.ldtk"));
    assert_saved(LAYER "entityInstances.2.fieldInstances.0.__value",
                 "{'entityIid':" IID("06") ",'layerIid':" IID("15") ",'levelIid':" IID(
                     "14") ",'worldIid':" IID("02") "}");
}

static void neighbours_follow_the_levels(void **state)
{
    /* Where the hall goes, which is 96 x 64, and where that is from the yard, which is 128 x 80. */
    const struct {
        int32_t x, y, depth;
        const char *direction;
    } cases[] = {{128, 79, 0, "'e'"},   {-96, 0, 0, "'w'"},    {0, -64, 0, "'n'"},
                 {0, 80, 0, "'s'"},     {128, 80, 0, "'se'"},  {-96, -64, 0, "'nw'"},
                 {128, -64, 0, "'ne'"}, {-96, 80, 0, "'sw'"},  {9, 9, 0, "'o'"},
                 {9, 9, 1, "'>'"},      {9, 9, -1, "'<'"},     {9, 9, 2, "absent"},
                 {128, 0, 1, "absent"}, {129, 0, 0, "absent"}, {0}};
    tw_project *project = load_keep();
    tw_map *hall = project->maps.items[1];
    for (size_t i = 0; cases[i].direction; i++) {
        hall->world_x = cases[i].x;
        hall->world_y = cases[i].y;
        hall->world_depth = cases[i].depth;
        save(project, "out.ldtk");
        assert_saved("levels.0.__neighbours.0.dir", cases[i].direction);
    }
}

static void neighbours_among_many_levels_are_in_level_order(void **state)
{
    char levels[4096] = "'levels':[";
    for (int i = 0; i < 25; i++) {
        size_t used = strlen(levels);
        snprintf(levels + used, sizeof levels - used,
                 "{'identifier':'L%d','iid':'%d','uid':%d,'worldX':%d,'worldY':%d,'pxWid':16,"
                 "'pxHei':16,'layerInstances':[]}%s",
                 i, i, 10 + i, i % 5 * 16, i / 5 * 16, i < 24 ? "," : "],");
    }
    resave(SAMPLE(.root = levels));
    assert_saved("levels.13.__neighbours",
                 "[{'levelIid':'7','dir':'nw'},{'levelIid':'8','dir':'n'},"
                 "{'levelIid':'9','dir':'ne'},{'levelIid':'12','dir':'w'},"
                 "{'levelIid':'14','dir':'e'},{'levelIid':'17','dir':'sw'},"
                 "{'levelIid':'18','dir':'s'},{'levelIid':'19','dir':'se'}]");
}

static void a_wider_level_renumbers_its_cells(void **state)
{
    tw_project *project = load(SAMPLE(.layer_def = "'type':'IntGrid',",
                                      .layer = "'intGridCsv':[1,2,3,4,5,6],'autoLayerTiles':"
                                               "[{'px':[0,16],'t':1,'d':[9,3],'a':0.3}],"));
    project->maps.items[0]->pixel_width = 50;
    save(project, "out.ldtk");
    assert_saved(LAYER "__cWid", "4");
    assert_saved(LAYER "intGridCsv", "[1,2,3,0,4,5,6,0]");
    assert_saved(LAYER "autoLayerTiles",
                 "[{'px':[0,16],'src':[16,0],'f':0,'t':1,'d':[9,4],'a':0.3}]");
}

static void stacks_are_saved_cell_by_cell_from_the_bottom(void **state)
{
    resave(SAMPLE(.layer = "'gridTiles':[{'t':1,'d':[4]},{'t':2,'d':[0]},{'t':3,'d':[4]},"
                           "{'t':4,'d':[0]}],"));
    assert_saved(LAYER "gridTiles.0.t", "2");
    assert_saved(LAYER "gridTiles.1.t", "4");
    assert_saved(LAYER "gridTiles.2.t", "1");
    assert_saved(LAYER "gridTiles.3.t", "3");
}

static void a_hand_placed_tile_cannot_leave_the_grid(void **state)
{
    tw_project *project = load_keep();
    project->maps.items[0]->layers.items[0]->placed.items[0].x += 3;
    save(project, "out.ldtk");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_PLACED_TILES), 1);
    assert_saved("levels.0.layerInstances.3.gridTiles.10.px", "[16,16]");
}

static void rules_run_for_a_layer_without_stored_tiles(void **state)
{
    tw_project *project =
        load(SAMPLE(.layer_def =
                        "'type':'IntGrid','intGridValues':[{'value':1}],'autoRuleGroups':[{'uid':5,"
                        "'rules':[{'uid':6,'size':1,'pattern':[1],'chance':1,"
                        "'tileRectsIds':[[9]]}]}],",
                    .layer = "'intGridCsv':[0,0,0,0,1,0],'autoLayerTiles':null,"));
    tw_layer *layer = project->maps.items[0]->layers.items[0];
    assert_int_equal(layer->placed.count, 1);
    assert_int_equal(layer->placed.items[0].tile.id, 9);
    assert_int_equal(layer->placed.items[0].y, 16);
    save(project, "out.ldtk");
    assert_saved(LAYER "autoLayerTiles", "null");

    tw_options resolving = {.size = sizeof resolving, .resolve = true};
    save_with(project, "out.ldtk", &resolving);
    assert_saved(LAYER "autoLayerTiles.0.px", "[16,16]");
    layer->placed.count = 0;
    save(project, "out.ldtk");
    assert_saved(LAYER "autoLayerTiles", "[]");
}

static void unknown_keys_that_cannot_be_kept_are_warned_of(void **state)
{
    load(SAMPLE(.tileset = "'customData':[{'tileId':1,'data':'a','by':'me'}],"
                           "'enumTags':[{'enumValueId':'A','tileIds':[],'by':'me'}],",
                .layer_def = "'type':'IntGrid','intGridValues':[{'value':1,"
                             "'tile':{'tilesetUid':1,'x':0,'y':0,'w':16,'h':16,'z':1}}],"));
    assert_contains(notes_text(), "unknown keys in custom data");
    assert_contains(notes_text(), "unknown keys in tile tags");
    assert_contains(notes_text(), "unknown keys in tile rectangles");
    load(write_field("'type':'F_Int'", "'realEditorValues':[{'id':'V_Int','params':[1],'z':1}]"));
    assert_contains(notes_text(), "unknown keys in field values");
}

static void flags_choose_what_is_exported(void **state)
{
    resave(SAMPLE(.root = "'flags':['ExportPreCsvIntGridFormat','UseMultilinesType'],",
                  .defs = "'levelFields':[{'identifier':'a','uid':4,'type':'F_Text'}],",
                  .layer_def = "'type':'IntGrid',", .layer = "'intGridCsv':[0,0,0,0,2,0],"));
    assert_saved(LAYER "intGrid", "[{'coordId':4,'v':1}]");
    assert_saved(FIELD "__type", "'Multilines'");
}

static void minified_projects_stay_on_one_line(void **state)
{
    resave(SAMPLE(.root = "'minifyJson':true,", .layer = "'gridTiles':[{'t':1,'d':[0]}],"));
    assert_lacks(read_file("out.ldtk", NULL), "\n");
    assert_contains(read_file("out.ldtk", NULL),
                    "[{\"px\":[0,0],\"src\":[16,0],\"f\":0,\"t\":1,\"d\":[0],\"a\":1}]");
}

static tw_property *field_of_chest(tw_project *project, const char *name)
{
    const tw_object *chest = layer_named(project->maps.items[0], "Entities")->objects.items[1];
    tw_property *field = tw_find_property(&chest->properties, name);
    assert_non_null(field);
    field->is_default = field->is_null = false;
    return field;
}

static void values_that_a_field_cannot_hold_are_reported(void **state)
{
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    field_of_chest(project, "glow")->as.color = (tw_color){1, 2, 3, 4, true};
    field_of_chest(project, "opens")->as.reference = (tw_reference){999, ""};
    save_to_memory(project, "a.ldtk", &(tw_options){.no_carry = true});
    assert_contains(notes_text(), "opacity of colours");
    assert_contains(notes_text(), "references to objects that do not exist");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_project_is_saved_as_it_was),
        TEST(unknown_keys_and_settings_survive),
        TEST(a_moved_entity_updates_what_games_read),
        TEST(file_paths_are_rebased_in_the_toc_too),
        TEST(an_enum_value_gives_its_tile_and_colour),
        TEST(references_name_their_layer_level_and_world),
        TEST(neighbours_follow_the_levels),
        TEST(neighbours_among_many_levels_are_in_level_order),
        TEST(a_wider_level_renumbers_its_cells),
        TEST(stacks_are_saved_cell_by_cell_from_the_bottom),
        TEST(a_hand_placed_tile_cannot_leave_the_grid),
        TEST(rules_run_for_a_layer_without_stored_tiles),
        TEST(unknown_keys_that_cannot_be_kept_are_warned_of),
        TEST(flags_choose_what_is_exported),
        TEST(minified_projects_stay_on_one_line),
        TEST(values_that_a_field_cannot_hold_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
