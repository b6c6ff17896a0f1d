/* Bad input is refused with its file, place and cause. */

#include "sample.h"

#define assert_invalid(path, message)                                                              \
    assert_string_equal(load_error(path, NULL, TW_ERROR_INVALID), "in.ldtk: " message)
#define AT_LAYER "levels[0].layerInstances[0]"

static void bad_definitions(void **state)
{
    assert_invalid(SAMPLE(.layer_def = "'gridSize':0,"),
                   "defs.layers[0].gridSize: must be at least 1");
    assert_invalid(SAMPLE(.layer_def = "'type':'Hex',"),
                   "defs.layers[0].type: unknown value \"Hex\"");
    assert_invalid(SAMPLE(.tileset = "'spacing':-16,"),
                   "defs.tilesets[0].spacing: must be at least 0");
    assert_invalid(SAMPLE(.tileset = "'uid':null,"), "defs.tilesets[0]: \"uid\" is missing");
    assert_invalid(SAMPLE(.defs = "'layers':[{'uid':2,'type':'Tiles'},{'uid':2,'type':'Tiles'}],"),
                   "defs.layers[1]: uid 2 is used twice");
    assert_invalid(
        SAMPLE(.layer_def = "'autoRuleGroups':[{'rules':[{'uid':5,'size':11,'pattern':[1]}]}],"),
        "defs.layers[0].autoRuleGroups[0].rules[0]: a rule of size 11 has a pattern of 1 cells");
    assert_invalid(write_field("'type':'F_Sound'", "'__value':null"),
                   "defs.levelFields[0].type: unknown field type \"F_Sound\"");
}

static void bad_levels(void **state)
{
    assert_invalid(SAMPLE(.level = "'uid':-1,"), "levels[0].uid: must be at least 0");
    assert_invalid(SAMPLE(.level = "'pxWid':-1,"), "levels[0].pxWid: must be at least 0");
    assert_invalid(write_field("'type':'F_Int'", "'defUid':9,'realEditorValues':[null]"),
                   "levels[0].fieldInstances[0].defUid: no field has the uid 9");
    assert_invalid(SAMPLE(.layer = "'layerDefUid':9,"),
                   AT_LAYER ".layerDefUid: no layer has the uid 9");
    assert_invalid(SAMPLE(.layer_def = "'type':'Entities',",
                          .layer = "'entityInstances':[{'defUid':9,'px':[0,0]}],"),
                   AT_LAYER ".entityInstances[0].defUid: no entity has the uid 9");
    assert_invalid(write_field("'type':'F_Point'", "'realEditorValues':[{'params':[3]}]"),
                   "levels[0].fieldInstances[0].realEditorValues[0].params[0]: expected a string");
}

static void bad_cells(void **state)
{
    assert_invalid(SAMPLE(.layer_def = "'type':'IntGrid',", .layer = "'intGridCsv':[1,'x'],"),
                   AT_LAYER ".intGridCsv[1]: expected a number, not \"x\"");
    assert_invalid(SAMPLE(.layer = "'gridTiles':[{'t':1,'d':[0]},{'t':1}],"),
                   AT_LAYER ".gridTiles[1]: \"d\" must hold a cell");
    assert_invalid(SAMPLE(.layer = "'gridTiles':[{'d':[0]}],"),
                   AT_LAYER ".gridTiles[0]: \"t\" is missing");
    assert_invalid(SAMPLE(.layer = "'gridTiles':[{'t':4294967297,'d':[0]}],"),
                   AT_LAYER ".gridTiles[0].t: expected a whole number of 32 bits, not 4294967297");
    assert_contains(
        load_error(SAMPLE(.layer = "'gridTiles':[{'t':1,'d':[0]},],"), NULL, TW_ERROR_INVALID),
        "trailing comma");
}

static void a_huge_level_meets_the_limit(void **state)
{
    const char *huge = "'pxWid':2000000000,'pxHei':2000000000,";
    assert_contains(load_error(SAMPLE(.level = huge, .layer = "'gridTiles':[{'t':1,'d':[0]}],"),
                               NULL, TW_ERROR_LIMIT),
                    AT_LAYER ".gridTiles");
    assert_contains(
        load_error(SAMPLE(.level = huge, .layer_def = "'type':'IntGrid',"), NULL, TW_ERROR_LIMIT),
        AT_LAYER);
}

static void two_projects_are_not_merged(void **state)
{
    const char *paths[] = {fixture("ldtk/keep.ldtk"), SAMPLE(0)};
    tw_error error;
    assert_null(tw_load_files(paths, 2, NULL, &error));
    assert_int_equal(error.code, TW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "in.ldtk: two LDtk projects cannot be merged");
}

/* JsonTools.readBool and readInt throw for these. */
static void a_word_is_no_bool_and_a_bool_is_no_number(void **state)
{
    assert_invalid(SAMPLE(.layer = "'visible':'true',"),
                   AT_LAYER ".visible: expected true or false, not \"true\"");
    assert_invalid(SAMPLE(.level = "'worldDepth':true,"),
                   "levels[0].worldDepth: expected a number, not true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bad_definitions),
        TEST(bad_levels),
        TEST(bad_cells),
        TEST(a_huge_level_meets_the_limit),
        TEST(two_projects_are_not_merged),
        TEST(a_word_is_no_bool_and_a_bool_is_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
