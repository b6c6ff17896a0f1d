/* retile and info --usage. */
#include "program.h"

#include <ctype.h>
#include <stdio.h>

#include "image/png.h"
#include "model/project.h"

enum {
    SIDE = 16
};

/* A sheet of rows that are parted by "/". Each letter is a tile without any symmetry, its capital
 * is that tile mirrored, a digit is the tile of that letter from "a" = 0 turned, and "." is empty.
 */
static void write_sheet(const char *path, const char *rows)
{
    int columns = (int)strcspn(rows, "/");
    int count = (int)strlen(rows) + 1;
    tw_job job;
    tw_bitmap sheet;
    assert_true(tw_job_begin(&job, &(tw_options){.force = true}));
    assert_true(tw_bitmap_new(&job, (int64_t)columns * SIDE, (int64_t)count / (columns + 1) * SIDE,
                              &sheet));
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            int letter = (unsigned char)rows[y / SIDE * (columns + 1) + x / SIDE];
            int across = isupper(letter) ? SIDE - 1 - x % SIDE : x % SIDE;
            int down = y % SIDE;
            uint8_t pixel[4] = {(uint8_t)(across * SIDE), (uint8_t)(down * SIDE),
                                (uint8_t)tolower(letter), letter == '.' ? 0 : 255};
            if (isdigit(letter))
                memcpy(pixel,
                       (uint8_t[]){(uint8_t)(down * SIDE), (uint8_t)((SIDE - 1 - across) * SIDE),
                                   (uint8_t)(letter - '0' + 'a')},
                       3);
            memcpy(tw_pixel(&sheet, x, y), pixel, sizeof pixel);
        }
    }
    assert_true(tw_job_end(&job, tw_write_picture(&job, &(tw_string_list){0}, path, &sheet), NULL));
}

static void write_tileset(const char *path, const char *body)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<tileset name='Land' tilewidth='16' tileheight='16' tilecount='4' columns='2'>\n"
             "<image source='old.png' width='32' height='32'/>\n%s</tileset>\n",
             body);
    write_file(path, text);
}

static void write_level(const char *path, const char *cells, const char *more)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>\n"
             "<tileset firstgid='1' source='land.tsx'/>\n<layer id='1' width='3' height='1'>"
             "<data encoding='csv'>\n%s\n</data></layer>\n%s</map>\n",
             cells, more);
    write_file(path, text);
}

static void write_game(const char *sheet, const char *tile_data, const char *cells)
{
    write_sheet("old.png", sheet);
    write_tileset("land.tsx", tile_data);
    write_level("a.tmx", cells, "");
}

static tw_tile_ref cell(const char *path, int x)
{
    return tw_layer_tile(load(path)->maps.items[0]->layers.items[0], x, 0);
}

static const tw_tile *entry_of(tw_tile_ref tile)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    assert_non_null(entry);
    return entry;
}

static void assert_drawn_as(const char *map, const char *picture)
{
    size_t size = 0;
    assert_int_equal(RUN("render", map, "now.png", "--force"), 0);
    const char *bytes = read_file(picture, &size);
    assert_memory_equal(read_file("now.png", NULL), bytes, size);
}

static void all_that_names_a_tile_follows_it(void **state)
{
    write_game("ab/cd",
               "<tile id='0' type='Water'><animation><frame tileid='0' duration='9'/>"
               "<frame tileid='1' duration='9'/></animation></tile>",
               "1,3,2147483652");
    write_level("b.tmx", "3,0,0",
                "<objectgroup><object id='1' template='key.tx' x='16' y='16'/>"
                "<object id='2' gid='3' x='32' y='16' width='16' height='16'/></objectgroup>");
    const char *template = "<template><tileset firstgid='1' source='land.tsx'/>"
                           "<object gid='4' width='16' height='16'/></template>";
    write_file("key.tx", template);
    write_file("spare.tx", template);
    write_sheet("new.png", ".Db/2a.");
    assert_int_equal(RUN("render", "a.tmx", "a.png") + RUN("render", "b.tmx", "b.png"), 0);

    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    assert_contains(out, "4 tiles in use: 4 with a new id, 2 flipped or turned. 5 files changed.");
    assert_drawn_as("a.tmx", "a.png");
    assert_drawn_as("b.tmx", "b.png");
    assert_int_equal(entry_of(cell("a.tmx", 0))->frames.items[1].tile_id, 2);
    assert_string_equal(cell("a.tmx", 0).tileset->image->path, "new.png");
    assert_string_equal(cell("a.tmx", 0).tileset->path, "land.tsx");
    assert_contains(read_file("spare.tx", NULL), "2147483650");
}

static void only_the_lines_concerned_change(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_level("same.tmx", "3,3,3", "");
    write_level("expected.txt", "2,1,3", "");
    write_sheet("new.png", "ba/cd");
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--dry-run"), 0);
    assert_contains(out, "  0 -> 1  # Land\n");
    assert_contains(out, "would write: a.tmx\n");
    assert_int_equal(cell("a.tmx", 0).id, 0);
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    assert_lacks(out, "same.tmx");
    assert_string_equal(read_file("a.tmx", NULL), read_file("expected.txt", NULL));
}

static void a_second_run_moves_nothing(void **state)
{
    write_game("bc/da", "", "1,2,3");
    write_sheet("was.png", "ab/cd");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 0);
    assert_int_equal(cell("a.tmx", 0).id, 3);
    assert_int_equal(RUN("retile", "was.png", "old.png", ".", "--force"), 0);
    assert_contains(out, "Nothing to do");

    /* Not after further work either: an edit, a new map, and a stroke on the sheet. */
    write_level("a.tmx", "4,1,1", "");
    write_level("b.tmx", "1,1,1", "");
    write_sheet("old.png", "bc/ea");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 0);
    assert_int_equal(cell("a.tmx", 0).id, 3);
    assert_int_equal(cell("b.tmx", 0).id, 0);

    /* But a map that version control has put back is retiled again. */
    write_level("a.tmx", "1,2,3", "");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 0);
    assert_int_equal(cell("a.tmx", 0).id, 3);
}

static void the_stated_size_tells_without_the_history(void **state)
{
    write_game(".ab/.cd", "", "1,2,3");
    write_sheet("was.png", "ab/cd");
    assert_int_equal(RUN("retile", "was.png", "old.png", "a.tmx"), 0);
    assert_int_equal(remove(".old.png.retiled"), 0);
    assert_int_equal(RUN("retile", "was.png", "old.png", "a.tmx"), 0);
    assert_contains(err, "already counts by old.png");
    assert_int_equal(cell("a.tmx", 2).id, 4);
}

/* A sheet of 6 x 6 tiles that join as they lie, and one that has its rows and columns swapped. */
static void write_landscape(const char *path, bool is_swapped)
{
    tw_job job;
    tw_bitmap sheet;
    assert_true(tw_job_begin(&job, &(tw_options){.force = true}));
    assert_true(tw_bitmap_new(&job, (int64_t)6 * SIDE, (int64_t)6 * SIDE, &sheet));
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            int across = (is_swapped ? y : x) / SIDE * SIDE + x % SIDE;
            int down = (is_swapped ? x : y) / SIDE * SIDE + y % SIDE;
            memcpy(tw_pixel(&sheet, x, y),
                   (uint8_t[]){(uint8_t)(across * 2), (uint8_t)(down * 2), 0, 255}, 4);
        }
    }
    assert_true(tw_job_end(&job, tw_write_picture(&job, &(tw_string_list){0}, path, &sheet), NULL));
}

static void write_landscape_map(const char *name)
{
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='6' height='3' tilewidth='16' tileheight='16'>"
             "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='art.png'/>"
             "</tileset><layer name='%s' width='6' height='3'><data encoding='csv'>1,2,3,4,5,6,7,8,"
             "9,10,11,12,13,14,15,16,17,18</data></layer></map>",
             name);
    write_file("a.tmx", text);
}

static void seams_tell_what_the_history_cannot(void **state)
{
    write_landscape("was.png", false);
    write_landscape("art.png", true);
    write_landscape_map("First");
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 0);
    assert_int_equal(cell("a.tmx", 1).id, 6);

    write_landscape_map("Undone and edited");
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 2);
    assert_contains(err, "If that run was undone, delete .art.png.retiled");
    assert_int_equal(remove(".art.png.retiled"), 0);
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 0);

    assert_int_equal(remove(".art.png.retiled"), 0);
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 2);
    assert_contains(err, "seem to have been retiled already");
    assert_int_equal(cell("a.tmx", 1).id, 6);
}

static void a_map_is_not_left_behind_a_tileset_that_was_put_back(void **state)
{
    const char *data = "<tile id='0' type='Wall'/>";
    write_game("bc/da", data, "1,2,3");
    write_sheet("was.png", "ab/cd");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 0);
    write_game("bc/da", data, "1,2,2");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 2);
    assert_contains(err, "a.tmx: it has changed since the sheet was retiled");
    assert_non_null(entry_of(cell("a.tmx", 0)));
}

static void an_old_map_gets_no_ids_and_no_overlapping_numbers(void **state)
{
    static const char map[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>\n"
        "<tileset firstgid='1' source='land.tsx'/>\n<tileset firstgid=\"%d\" name='Other' "
        "tilewidth='16' tileheight='16'><image source='other.png'/></tileset>\n"
        "<layer width='2' height='1'><data encoding='csv'>\n%d,%d\n</data></layer>\n</map>\n";
    char text[sizeof map];
    write_game("ab/cd", "", "1,2,3");
    write_sheet("other.png", "z");
    write_sheet("new.png", "ba./cd.");
    snprintf(text, sizeof text, map, 5, 1, 5);
    write_file("b.tmx", text);
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    snprintf(text, sizeof text, map, 7, 2, 7);
    assert_string_equal(read_file("b.tmx", NULL), text);
}

static void a_collection_that_is_cut_from_the_sheet_stops_the_run(void **state)
{
    write_game("ba/cd", "", "1,2,3");
    write_sheet("was.png", "ab/cd");
    write_map("sky.tmx", "<imagelayer><image source='old.png'/></imagelayer>");
    write_file("parts.tsx",
               "<tileset name='Parts' tilewidth='16' tileheight='16'><tile id='0' "
               "x='16' width='16' height='16'><image source='old.png'/></tile></tileset>");
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 2);
    assert_contains(err, "parts.tsx: a tile of a collection");
    assert_int_equal(remove("parts.tsx"), 0);
    assert_int_equal(RUN("retile", "was.png", "old.png", "."), 0);
    assert_contains(err, "shows the sheet too, as it is now (in sky.tmx)");
}

static void a_map_that_was_not_named_stops_the_run(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_level("b.tmx", "1,1,1", "");
    write_sheet("new.png", "ba/cd");
    assert_int_equal(RUN("retile", "old.png", "new.png", "a.tmx"), 2);
    assert_contains(err, "b.tmx was not named");
    assert_int_equal(cell("a.tmx", 0).id, 0);
    assert_int_equal(RUN("retile", "old.png", "new.png", "a.tmx", "--force"), 0);
    assert_contains(err, "shows the wrong tiles now");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "b.tmx: it still counts by the old sheet");
}

static void a_table_settles_tiles_without_a_match(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "xa/yd");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "2 tiles in use have no match");
    assert_contains(err, "tile 1 of \"Land\": no new tile looks like it");
    assert_true(file_exists("unmatched-tiles.png"));

    write_file("t.txt", "1 0\n2 9\n");
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--table", "t.txt"), 2);
    assert_contains(err, "t.txt: line 2: the new sheet has no tile 9");
    write_file("t.txt", "\xEF\xBB\xBF# redrawn\r\n1,0 -> 0 flip-h \r\n\r\n2 none");
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--table", "t.txt"), 0);
    assert_int_equal(cell("a.tmx", 1).id, 0);
    assert_int_equal(cell("a.tmx", 1).flags, TW_FLIP_H);
    assert_null(cell("a.tmx", 2).tileset);
}

static void lookalikes_with_other_data_stay_apart(void **state)
{
    write_game("aa/ab", "<tile id='2' type='Secret'/>", "1,2,3");
    write_sheet("new.png", "ba");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "tile 2 of \"Land\": it looks like tile 0 but has other data");
    write_sheet("new.png", "aab");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    assert_int_equal(cell("a.tmx", 0).id, cell("a.tmx", 1).id);
    assert_null(tw_find_tile(cell("a.tmx", 0).tileset, cell("a.tmx", 0).id));
    assert_string_equal(entry_of(cell("a.tmx", 2))->class_name, "Secret");
}

static void a_split_sheet_gets_a_second_tileset(void **state)
{
    write_game("ab/cd", "<tile id='2' type='Wall'/>", "1,2,3");
    write_sheet("new.png", "ab");
    write_sheet("walls.png", "dc");
    assert_int_equal(RUN("render", "a.tmx", "a.png"), 0);
    assert_int_equal(RUN("retile", "old.png", "new.png", "walls.png", "."), 0);
    assert_drawn_as("a.tmx", "a.png");
    assert_string_equal(cell("a.tmx", 2).tileset->path, "walls.tsx");
    assert_string_equal(entry_of(cell("a.tmx", 2))->class_name, "Wall");
}

static void the_lines_of_a_dry_run_make_a_table(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "ab");
    write_sheet("wall #2.png", "dC");
    assert_int_equal(RUN("retile", "old.png", "new.png", "wall #2.png", ".", "--dry-run"), 0);
    assert_contains(out, "  2 -> \"wall #2.png:1\" flip-h  # Land\n");
    write_file("t.txt", "  2 -> \"wall #2.png:0\" flip-h  # Land\n");
    assert_int_equal(RUN("retile", "old.png", "new.png", "wall #2.png", ".", "--table", "t.txt"),
                     0);
    assert_int_equal(cell("a.tmx", 2).id, 0);
}

static void merged_sheets_are_retiled_in_turn(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("other.png", "ef");
    write_map("b.tmx", "<tileset firstgid='1' tilewidth='16' tileheight='16'><image "
                       "source='other.png'/></tileset><layer width='2' height='1'>"
                       "<data encoding='csv'>1,2</data></layer>");
    write_sheet("all.png", "fedcba");
    for (int round = 0; round < 2; round++) {
        assert_int_equal(RUN("retile", "old.png", "all.png", "."), 0);
        assert_int_equal(RUN("retile", "other.png", "all.png", "."), 0);
        assert_int_equal(cell("a.tmx", 0).id, 5);
        assert_int_equal(cell("b.tmx", 0).id, 1);
    }
}

static void bad_input_changes_nothing(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    const char *before = read_file("a.tmx", NULL);
    write_sheet("new.png", "ba/cd");
    write_file("text.png", "version https://git-lfs.github.com/spec/v1");
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--margin", "3"), 2);
    assert_contains(err, "has none of the tiles");
    write_sheet("large.png", "efgh/ijkl/mnop/qrst");
    write_file("t.txt", "others same");
    assert_int_equal(RUN("retile", "old.png", "large.png", ".", "--table", "t.txt"), 2);
    assert_contains(err, "at another scale");
    assert_int_equal(RUN("retile", "old.png", "text.png", "."), 2);
    assert_contains(err, "text.png: not a whole PNG");
    assert_int_equal(RUN("retile", "old.png", "./old.png", "."), 2);
    assert_contains(err, "are one file");
    assert_int_equal(RUN("retile", "new.png", fixture("art/meadow.png"), "."), 2);
    assert_contains(err, "no tileset of these files is cut from");

    /* This map comes after a.tmx, and holds something that a save would lose. */
    write_level(
        "z.tmx", "1,2,3",
        "<properties><property name='a' value='1'/><property name='a' value='2'/></properties>");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "z.tmx");
    assert_string_equal(read_file("a.tmx", NULL), before);
    assert_false(file_exists(".new.png.retiled"));
}

/* keep.ldtk with a saved selection, an icon, and a stamp of tiles 13 and 14. */
static void write_keep(void)
{
    static const char *const edits[][2] = {
        {"\"savedSelections\": []", "\"savedSelections\": [{\"ids\":[1,9],\"mode\":\"Random\"}]"},
        {"\"uiTileRect\": null",
         "\"uiTileRect\": {\"tilesetUid\":1,\"x\":0,\"y\":0,\"w\":16,\"h\":16}"},
        {"[[13]]", "[[13,14]]"},
        {"\"Single\"", "\"Stamp\""}};
    const char *text = read_file(fixture("ldtk/keep.ldtk"), NULL);
    for (size_t i = 0; i < TW_COUNT_OF(edits); i++) {
        const char *at = strstr(text, edits[i][0]);
        assert_non_null(at);
        text = tw_sprintf(tw_project_arena(new_project()), "%.*s%s%s", (int)(at - text), text,
                          edits[i][1], at + strlen(edits[i][0]));
    }
    write_file("ldtk/keep.ldtk", text);
    write_sheet("art/meadow.png", "abcdefgh/ijklmnop/qrstuvwx/yz......");
}

static void ldtk_keeps_its_rules_tags_and_settings(void **state)
{
    write_keep();
    assert_int_equal(RUN("convert", "ldtk/keep.ldtk", "keep.twm"), 0);
    assert_int_equal(RUN("render", "ldtk/keep.ldtk", "before.png"), 0);
    write_sheet("torn.png", "abcdefgh/ijklmonp/qrstuvwx/yz......");
    assert_int_equal(RUN("retile", "art/meadow.png", "torn.png", "."), 2);
    assert_contains(err, "tile 14 of tileset \"Meadow\" is used by a rule");

    write_sheet("new.png", "........./.abcdefgh/.ijklmnop/.qrstuvwx/.yz......");
    assert_int_equal(RUN("retile", "art/meadow.png", "new.png", "."), 0);
    assert_drawn_as("ldtk/keep.ldtk", "before.png");
    assert_int_equal(RUN("diff", "ldtk/keep.ldtk", "keep.twm"), 0);
    const char *text = squeezed(read_file("ldtk/keep.ldtk", NULL));
    assert_contains(text, "\"tileRectsIds\":[[24,25]]");
    assert_contains(text, "\"Wet\",\"tileIds\":[17]");
    assert_contains(text, "\"ids\":[11,20]");
    assert_contains(text, "\"uiTileRect\":{\"tilesetUid\":1,\"x\":16,\"y\":16,");
}

static void a_split_ldtk_sheet_takes_its_selections_along(void **state)
{
    write_keep();
    assert_int_equal(RUN("render", "ldtk/keep.ldtk", "before.png"), 0);
    write_sheet("few.png", "..");
    write_sheet("rest.png", "abcdefgh./ijklmnop./qrstuvwx./yz.......");
    assert_int_equal(RUN("retile", "art/meadow.png", "few.png", "rest.png", "."), 0);
    assert_drawn_as("ldtk/keep.ldtk", "before.png");
    const char *text = squeezed(read_file("ldtk/keep.ldtk", NULL));
    assert_contains(strstr(text, "rest.png"), "\"ids\":[1,10]");
    assert_lacks(text, "\"ids\":[]");
}

static void a_converted_world_follows_a_sheet_that_was_widened_in_place(void **state)
{
    write_keep();
    write_sheet("was.png", "abcdefgh/ijklmnop/qrstuvwx/yz......");
    assert_int_equal(RUN("convert", "ldtk/keep.ldtk", "out/keep.world"), 0);
    write_sheet("art/meadow.png", "abcdefgh./ijklmnop./qrstuvwx./yz.......");
    assert_int_equal(RUN("retile", "was.png", "art/meadow.png", "."), 0);
    assert_lacks(out, "tiled-project");
    assert_contains(read_file("out/keep_files/Meadow.tsx", NULL), "columns=\"9\"");
    assert_int_equal(RUN("diff", "ldtk/keep.ldtk", "out/keep.world"), 0);
    assert_int_equal(RUN("retile", "was.png", "art/meadow.png", "."), 0);
    assert_contains(out, "Nothing to do");
    assert_int_equal(remove("art/.meadow.png.retiled"), 0);
    assert_int_equal(RUN("retile", "was.png", "art/meadow.png", "."), 0);
    assert_contains(out, "Nothing to do");
}

static void usage_counts_each_map_once(void **state)
{
    write_game("ab/cd",
               "<tile id='0'><animation><frame tileid='2' duration='9'/></animation></tile>",
               "1,1,2");
    write_level("b.tmx", "1,0,0", "");
    write_json("all.world", "{'maps':[{'fileName':'a.tmx','x':0,'y':0}],'type':'world'}");
    write_file("spare.tsx", "<tileset name='Spare' tilewidth='8' tileheight='8'>"
                            "<image source='old.png'/></tileset>");
    assert_int_equal(RUN("info", "--usage", ".", "all.world", "--picture", "usage.png"), 0);
    assert_string_equal(out, "tileset \"Land\" (old.png): 3 of 4 tiles used, 4 times in 2 maps\n"
                             "  tile 0: 3 times in a (2), b (1)\n"
                             "  tile 1: 1 time in a\n"
                             "  tile 2: by an animation\n"
                             "  unused: 3\n"
                             "tileset \"Spare\" (old.png): unused\n"
                             "wrote: usage.png\n"
                             "2 maps, 2 tilesets, 1 unused.\n");
    assert_int_equal(RUN("info", "--usage", "b.tmx", "--json"), 0);
    assert_contains(out, "{\"id\":0,\"users\":[\"layer\"],\"count\":1,"
                         "\"maps\":[{\"file\":\"b.tmx\",\"map\":\"b\",\"count\":1}]}");
    assert_contains(out, "\"unused\":[1,3]");
    assert_int_equal(RUN("info", "--usage", "b.tmx", "--picture", "old.png"), 2);
}

static void a_refusal_gives_advice_for_retile(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "dc/ba");
    write_level("a.tmx", "1,2,3", "stray text\n");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "run retile again, or retile it with --force");
    assert_lacks(err, "another file");
    assert_int_equal(cell("a.tmx", 0).id, 0);
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--force"), 0);
    assert_int_equal(cell("a.tmx", 0).id, 3);
}

static void a_split_sheet_in_a_map_gets_its_second_tileset_there(void **state)
{
    write_sheet("old.png", "ab/cd");
    write_sheet("first.png", "ba");
    write_sheet("second.png", "dc");
    write_file("a.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1' name='Land' tilewidth='16' tileheight='16'>"
               "<image source='old.png'/><tile id='3' type='Lava'/></tileset>"
               "<layer width='2' height='1'><data encoding='csv'>1,2</data></layer></map>");
    assert_int_equal(RUN("retile", "old.png", "first.png", "second.png", "a.tmx"), 0);
    const tw_tileset_list *tilesets = &load("a.tmx")->maps.items[0]->tilesets;
    assert_int_equal(tilesets->count, 2);
    assert_string_equal(entry_of((tw_tile_ref){tilesets->items[1], 0})->class_name, "Lava");
    assert_int_equal(cell("a.tmx", 0).id, 1);
}

static void a_damaged_map_stops_the_run_but_other_files_do_not(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "ba/cd");
    write_file("package.json", "{\"name\": \"game\"}");
    write_file("strings.xml", "<strings/>");
    write_file("broken.world", "{\"type\": \"world\", \"maps\": [");
    write_file("broken.tmx", "<map orientation='orthogonal' width='3'");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 2);
    assert_contains(err, "broken.tmx");
    assert_int_equal(RUN("retile", "old.png", "new.png", "a.tmx", "broken.tmx", "--force"), 2);
    assert_int_equal(RUN("retile", "old.png", "new.png", "a.tmx", "package.json", "--force"), 2);
    assert_contains(err, "package.json");
    assert_int_equal(cell("a.tmx", 0).id, 0);
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--force"), 0);
    assert_int_equal(cell("a.tmx", 0).id, 1);
}

static void the_tiles_of_a_collection_are_counted(void **state)
{
    write_sheet("a.png", "a");
    write_sheet("b.png", "b");
    write_file("land.tsx", "<tileset name='Props' tilewidth='16' tileheight='16'>"
                           "<tile id='0'><image source='a.png'/></tile>"
                           "<tile id='4'><image source='b.png'/></tile><tile id='5'/></tileset>");
    write_level("a.tmx", "5,0,5", "");
    assert_int_equal(RUN("info", "--usage", "a.tmx", "--picture", "usage.png"), 0);
    assert_contains(out, "tile 4: 2 times in a\n");
    assert_contains(out, "unused: 0");
    assert_true(file_exists("usage.png"));
}

#define FRAMES(first, second)                                                                      \
    "<tile id='0'><animation><frame tileid='" #first "' duration='9'/><frame tileid='" #second     \
    "' duration='9'/></animation></tile>"

static void frames_and_isometric_shapes_that_cannot_follow_stop_the_run(void **state)
{
    write_game("ab/cd", FRAMES(0, 1), "1,0,0");
    write_sheet("flipped.png", "aB/cd");
    write_sheet("left.png", "a/c");
    write_sheet("right.png", "b/d");
    assert_int_equal(RUN("retile", "old.png", "flipped.png", "."), 2);
    assert_contains(err, "its frames are not all flipped or turned as it is");
    assert_int_equal(RUN("retile", "old.png", "left.png", "right.png", "."), 2);
    assert_contains(err, "its frames would lie in several tilesets");

    write_game("ab/cd",
               "<grid orientation='isometric' width='16' height='8'/><tile id='1'><objectgroup>"
               "<object id='1' width='4' height='4'/></objectgroup></tile>",
               "2,0,0");
    write_file("table.txt", "1 1 flip-h\n");
    assert_int_equal(RUN("retile", "old.png", "flipped.png", ".", "--table=table.txt"), 2);
    assert_contains(err, "has isometric collision shapes");
}

static void a_layer_of_ldtk_takes_no_turned_tile_and_no_second_sheet(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    assert_int_equal(RUN("convert", "a.tmx", "a.ldtk", "--no-carry"), 0);
    assert_int_equal(remove("a.tmx") + remove("land.tsx"), 0);
    write_sheet("turned.png", "a1/cd");
    write_sheet("left.png", "a/c");
    write_sheet("right.png", "b/d");
    write_file("table.txt", "1 1 turn\n");
    assert_int_equal(RUN("retile", "old.png", "turned.png", ".", "--table=table.txt"), 2);
    assert_contains(err, "of map \"a\", and cannot be turned there");
    assert_int_equal(RUN("retile", "old.png", "left.png", "right.png", "."), 2);
    assert_contains(err, "where only one is allowed");
}

static void each_fault_of_a_table_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"x 1", "expected the old tile"},
        {"0 1,x", "expected the new tile"},
        {"others 1", "expected the old tile"},
        {"-1 0", "the old sheet has no tile -1"},
        {"2,0 0", "the old sheet has no tile 2,0"},
        {"0,-1 0", "the old sheet has no tile 0,-1"},
        {"0,9 0", "the old sheet has no tile 0,9"},
        {"0 1 spin", "expected flip-h, flip-v or turn"},
        {"0 gone.png:1", "gone.png"},
        {"0 = 1\n0 2", "tile 0 has a line already"},
        {"3 same", "lacks the column or row of tile 3"},
        {"0 none at all", "expected the end of the line"},
    };
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "dcba");
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        write_file("table.txt", cases[i][0]);
        assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--table=table.txt"), 2);
        assert_contains(err, cases[i][1]);
    }
    assert_int_equal(cell("a.tmx", 0).id, 0);
}

static void a_table_may_join_tiles_and_erase_frames(void **state)
{
    write_game("ab/cd", FRAMES(1, 3) "<tile id='2' type='Wall'/>", "1,2,3");
    write_sheet("new.png", "ab/cd");
    write_file("table.txt", "1 same\n2 1\n3 none\n");
    assert_int_equal(RUN("retile", "old.png", "new.png", ".", "--table=table.txt"), 0);
    assert_contains(err, "tiles with different data to tile 1");
    assert_int_equal(cell("a.tmx", 2).id, 1);
    assert_int_equal(entry_of(cell("a.tmx", 0))->frames.count, 1);
}

static void tiles_that_look_alike_keep_their_own_terrains(void **state)
{
    write_game("aa/cd",
               "<wangsets><wangset name='Soil' type='corner' tile='1'>"
               "<wangcolor name='Mud' color='#ff0000' tile='0'/>"
               "<wangtile tileid='0' wangid='0,1,0,0,0,0,0,0'/>"
               "<wangtile tileid='1' wangid='0,1,0,1,0,0,0,0'/>"
               "<wangtile tileid='2' wangid='0,1,0,0,0,0,0,0'/></wangset></wangsets>",
               "1,2,3");
    write_sheet("few.png", "a./cd");
    assert_int_equal(RUN("retile", "old.png", "few.png", "."), 2);
    write_sheet("new.png", "Cd/aa");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    assert_int_equal(cell("a.tmx", 0).id + cell("a.tmx", 1).id, 2 + 3);
    const tw_wang_set *soil = cell("a.tmx", 0).tileset->wang_sets.items[0];
    assert_int_equal(soil->tiles.count, 3);
    for (uint32_t i = 0; i < soil->tiles.count; i++) {
        bool is_mirrored = soil->tiles.items[i].tile_id == 0;
        assert_int_equal(soil->tiles.items[i].colors[7], is_mirrored);
    }
}

static void strict_keeps_the_data_of_a_tile_that_is_gone(void **state)
{
    write_game("ab/cd", "<tile id='3' type='Lava'/>", "1,2,3");
    write_sheet("new.png", "ba/c.");
    assert_int_not_equal(RUN("retile", "old.png", "new.png", ".", "--strict"), 0);
    assert_contains(err, "something would be lost");
    assert_int_equal(cell("a.tmx", 0).id, 0);
    assert_int_equal(RUN("retile", "old.png", "old.png", "."), 2);
    assert_contains(err, "the old and the new sheet are one file");
}

static void linked_files_are_found_under_plain_extensions(void **state)
{
    write_game("ab/cd", "", "1,2,3");
    write_sheet("new.png", "ba/cd");
    write_file("key.xml", "<template><tileset firstgid='1' source='land.tsx'/>"
                          "<object gid='1' width='16' height='16'/></template>");
    write_json("spare.json", "{'type':'tileset','name':'Spare','tilewidth':16,'tileheight':16,"
                             "'image':'old.png','tiles':[{'id':0,'type':'Sand'}]}");
    assert_int_equal(RUN("retile", "old.png", "new.png", "a.tmx", "gone.tsx"), 2);
    assert_contains(err, "gone.tsx");
    assert_int_equal(RUN("retile", "old.png", "new.png", "."), 0);
    assert_contains(read_file("key.xml", NULL), "gid=\"2\"");
    assert_contains(squeezed(read_file("spare.json", NULL)), "\"id\":1");
}

static void the_seams_of_placed_tiles_tell_too(void **state)
{
    write_landscape("was.png", false);
    write_landscape("art.png", true);
    write_landscape_map("Ground");
    assert_int_equal(RUN("convert", "a.tmx", "a.ldtk", "--no-carry"), 0);
    tw_project *project = load("a.ldtk");
    assert_int_equal(remove("a.tmx"), 0);
    tw_layer *ground = tw_find_layer(project->maps.items[0], "Ground");
    for (int32_t i = 0; i < 18; i++) {
        tw_placed_tile copy = {.x = i % 6 * SIDE, .y = i / 6 * SIDE, .rule_uid = TW_NO_UID};
        copy.tile = (tw_tile_ref){project->tilesets.items[0], 18 + (uint32_t)i};
        copy.alpha = 1;
        assert_true(TW_PUSH(tw_project_arena(project), ground->placed, copy));
    }
    save(project, "a.ldtk");
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 0);
    assert_int_equal(remove(".art.png.retiled"), 0);
    assert_int_equal(RUN("retile", "was.png", "art.png", "."), 2);
    assert_contains(err, "seem to have been retiled already");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(all_that_names_a_tile_follows_it),
        TEST(only_the_lines_concerned_change),
        TEST(a_second_run_moves_nothing),
        TEST(the_stated_size_tells_without_the_history),
        TEST(a_map_that_was_not_named_stops_the_run),
        TEST(a_table_settles_tiles_without_a_match),
        TEST(lookalikes_with_other_data_stay_apart),
        TEST(a_split_sheet_gets_a_second_tileset),
        TEST(merged_sheets_are_retiled_in_turn),
        TEST(bad_input_changes_nothing),
        TEST(ldtk_keeps_its_rules_tags_and_settings),
        TEST(seams_tell_what_the_history_cannot),
        TEST(a_map_is_not_left_behind_a_tileset_that_was_put_back),
        TEST(an_old_map_gets_no_ids_and_no_overlapping_numbers),
        TEST(a_collection_that_is_cut_from_the_sheet_stops_the_run),
        TEST(the_lines_of_a_dry_run_make_a_table),
        TEST(a_split_ldtk_sheet_takes_its_selections_along),
        TEST(a_converted_world_follows_a_sheet_that_was_widened_in_place),
        TEST(a_refusal_gives_advice_for_retile),
        TEST(usage_counts_each_map_once),
        TEST(a_split_sheet_in_a_map_gets_its_second_tileset_there),
        TEST(a_damaged_map_stops_the_run_but_other_files_do_not),
        TEST(the_tiles_of_a_collection_are_counted),
        TEST(frames_and_isometric_shapes_that_cannot_follow_stop_the_run),
        TEST(a_layer_of_ldtk_takes_no_turned_tile_and_no_second_sheet),
        TEST(each_fault_of_a_table_is_named),
        TEST(a_table_may_join_tiles_and_erase_frames),
        TEST(tiles_that_look_alike_keep_their_own_terrains),
        TEST(strict_keeps_the_data_of_a_tile_that_is_gone),
        TEST(linked_files_are_found_under_plain_extensions),
        TEST(the_seams_of_placed_tiles_tell_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
