/* Projects with files missing, binary or broken. */
#include <stdio.h>

#include "../cli/program.h"
#include "project.h"

static void missing_art_gets_a_stand_in(void **state)
{
    copy_project();
    rename("Assets/Art/garden.png.meta", "elsewhere");
    const tw_image *image = load_map(GARDEN)->tilesets.items[0]->image;
    assert_true(image->width == 64 && image->height == 40 && image->bytes.count > 0);
    assert_int_equal(warned(TW_WARNING_STAND_IN_ART), 1);

    tw_options options = TW_OPTIONS_INIT;
    options.images = (const char *[]){"Garden=Assets/Art/garden.png", NULL};
    image = load_with(GARDEN, &options)->tilesets.items[0]->image;
    assert_string_equal(image->path, "Assets/Art/garden.png");
    assert_string_equal(notes_text(), "");
}

static void missing_tilesets_and_brushes_leave_the_stored_tiles(void **state)
{
    copy_project();
    remove("Assets/Tiles/Brushes/Hedge.asset");
    assert_string_equal(cell_text(layer_named(load_map(GARDEN), "Brushes"), 8, 0), "13");
    assert_int_equal(warned(TW_WARNING_UNKNOWN_BRUSH), 9);
    assert_contains(notes_text(), "of an unknown kind are left out (Assets/Tiles/Garden.asset)");
    remove("Assets/Tiles/Garden.asset");
    assert_string_equal(row_text(layer_named(load_map(GARDEN), "Signs"), 7, 8, 4), "7 40 41 42");
    assert_int_equal(warned(TW_WARNING_MISSING_TILESET), 1);
}

static void a_missing_prefab_means_missing_cells(void **state)
{
    copy_project();
    remove("Assets/Prefabs/Shed.prefab");
    const tw_map *map = load_map(VILLAGE);
    assert_contains(notes_text(), "cells are missing");
    assert_int_equal(map->layers.count, 1);
    assert_string_equal(row_text(map->layers.items[0], 0, 0, 2), "22 .");
}

static void what_is_approximated_is_told(void **state)
{
    copy_project();
    remove("ProjectSettings/TagManager.asset");
    edit(GARDEN, "{x: 2, y: 2, z: 1}", "{x: -2.1, y: 2, z: 1}");
    edit(GARDEN, "  m_width: 8", "  m_tileColorList:\n  - {c0: 1}\n  m_width: 8");
    load(GARDEN);
    assert_contains(notes_text(), "may be in the wrong order");
    assert_contains(notes_text(), "\"Cloud\" is turned or mirrored");
    assert_contains(notes_text(), "16.80 x 16.00 pixels are rounded to 17 x 16");
    assert_contains(notes_text(), "colours painted on cells of tilemap \"Brushes\"");
}

static void binary_and_mapless_files_are_refused(void **state)
{
    const char binary[96] = "\0\0\0\x40\0\0\0\x60\0\0\0\x11\0\0\0\x50\0\0\0\0"
                            "5.6.2f1\0TileMapWidth";
    write_bytes("map.asset", binary, sizeof binary);
    assert_contains(load_error("map.asset", NULL, TW_ERROR_UNSUPPORTED),
                    "Asset Serialization to Force Text");
    write_bytes("light.asset", (const char[64]){[11] = 22, [48] = '6', '.'}, 64);
    assert_contains(load_error("light.asset", NULL, TW_ERROR_FORMAT), "Force Text");
    assert_contains(load_error(fixture("unity/Assets/Tiles/Garden.asset"), NULL, TW_ERROR_FORMAT),
                    "has no map in it");
}

static void a_folder_passes_over_files_without_a_map(void **state)
{
    copy_project();
    write_bytes("Assets/light.asset", (const char[64]){[11] = 22, [48] = '6', '.'}, 64);
    assert_int_equal(RUN("check", "Assets"), 0);
    assert_contains(out, "Yard.prefab: ok");
    assert_contains(out, "Cove.asset: ok");
    assert_lacks(out, "Garden.asset");
}

static void damage_is_located(void **state)
{
    static const char *const cases[][3] = {
        {"GridPosX: -8", "GridPosX: west", "line 61: GridPosX is \"west\", which is not a number"},
        {"m_tileDataList: ff", "m_tileDataList: ", "line 65: m_tileDataList must be hex digits"},
        {"m_tileDataList: ffffffff", "m_tileDataList: ", "does not have m_width x m_height cells"},
        {"GridPosX: -8", "GridPosX: [", "invalid YAML"},
        {"--- !u!1 &10", "--- !u!1", "line 6: an object must start with"},
        {"m_Father: {fileID: 0}", "m_Father: {fileID: 101}", "form a ring"},
        {"m_cellSize: {x: 0.5", "m_cellSize: {x: 1e300", "cannot be right"},
        {"\n--- ", "\r--- ", "lines end in CR alone"},
        {"  m_Name: Lawn", "<<<<<<< HEAD", "merge-conflict"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        copy_project();
        edit(GARDEN, cases[i][0], cases[i][1]);
        assert_contains(load_error(GARDEN, NULL, TW_ERROR_INVALID), cases[i][2]);
    }
}

static void a_prefab_within_itself_is_refused(void **state)
{
    copy_project();
    copy_file("Assets/Prefabs/Yard.prefab", "Assets/Prefabs/Shed.prefab");
    edit("Assets/Prefabs/Shed.prefab", "--- ",
         "--- !u!114 &7\nMonoBehaviour:\n  m_Script: {guid: "
         "4dec3ca0fe88506448df84e8bf55b2dc}\n--- ");
    assert_contains(load_error(VILLAGE, NULL, TW_ERROR_INVALID), "this prefab contains itself");
}

static void other_scripts_may_be_invalid_yaml(void **state)
{
    copy_project();
    edit(GARDEN, "--- ", "--- !u!114 &7\r\nMonoBehaviour:\r\n  text: \"\\uD83D\" a: b\r\n--- ");
    edit(GARDEN, "%YAML", "\xEF\xBB\xBF%YAML");
    assert_int_equal(load_map(GARDEN)->layers.count, 3);
}

static void a_file_that_ends_within_a_line_may_be_cut(void **state)
{
    copy_project();
    size_t size = 0;
    const char *text = read_file(GARDEN, &size);
    write_bytes(GARDEN, text, size - 1);
    assert_int_equal(load_map(GARDEN)->layers.count, 3);
    assert_int_equal(warned(TW_WARNING_CUT_FILE), 1);
    assert_contains(notes_text(), GARDEN " ends in the middle of a line, so it may be cut short");
}

static void two_files_with_one_guid_are_named_if_it_is_used(void **state)
{
    copy_project();
    copy_file(GARDEN ".meta", "Assets/Art/Unused.unity.meta");
    load(GARDEN);
    assert_string_equal(notes_text(), "");
    copy_file("Assets/Tiles/Garden.asset", "Assets/Old.asset");
    copy_file("Assets/Tiles/Garden.asset.meta", "Assets/Old.asset.meta");
    load(GARDEN);
    assert_contains(notes_text(),
                    "Assets/Old.asset.meta and Assets/Tiles/Garden.asset.meta have the same GUID");
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 1);
}

static void a_file_that_a_wider_search_passes_again_is_no_copy(void **state)
{
    copy_project();
    write_file("Outer/Assets/Pack/notes.txt", "");
    assert_int_equal(rename("Assets", "Outer/Assets/Pack/Assets"), 0);
    assert_int_equal(rename("Outer/Assets/Pack/Assets/Art", "Outer/Assets/Art"), 0);
    load("Outer/Assets/Pack/" GARDEN);
    assert_int_equal(warned(TW_WARNING_STAND_IN_ART), 0);
    assert_lacks(notes_text(), "GUID");
}

static void a_repeated_key_is_a_warning(void **state)
{
    copy_project();
    edit(GARDEN, "  m_Name: Lawn", "  m_Name: Mine\n  other: {m_Name: 1}\n  m_Name: Theirs");
    layer_named(load_map(GARDEN), "Mine");
    assert_string_equal(
        notes_text(),
        "the key \"m_Name\" is given twice in one object, and only one counts (" GARDEN ")\n");
}

static void a_file_in_utf16_is_told_to_be_saved_as_utf8(void **state)
{
    static const char *const paths[] = {"bad/a.unity", "bad/b.prefab", "bad/c.asset"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        write_bytes(paths[i], "\xFF\xFE%\0Y\0A\0M\0L\0", 12);
        assert_contains(load_error(paths[i], NULL, TW_ERROR_INVALID), "must be saved as UTF-8");
    }
    assert_int_equal(RUN("check", "bad"), 2);
    assert_contains(err, "b.prefab: the file has zero bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(missing_art_gets_a_stand_in),
        TEST(missing_tilesets_and_brushes_leave_the_stored_tiles),
        TEST(a_missing_prefab_means_missing_cells),
        TEST(what_is_approximated_is_told),
        TEST(binary_and_mapless_files_are_refused),
        TEST(a_folder_passes_over_files_without_a_map),
        TEST(damage_is_located),
        TEST(a_prefab_within_itself_is_refused),
        TEST(other_scripts_may_be_invalid_yaml),
        TEST(a_file_that_ends_within_a_line_may_be_cut),
        TEST(two_files_with_one_guid_are_named_if_it_is_used),
        TEST(a_file_that_a_wider_search_passes_again_is_no_copy),
        TEST(a_repeated_key_is_a_warning),
        TEST(a_file_in_utf16_is_told_to_be_saved_as_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
