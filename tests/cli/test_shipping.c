/* convert --pack, --trim, --extrude, --bundle, --flatten and --allow-loss. scripts/check-art holds
 * their pictures against Tiled's. */
#include "program.h"

#include <stdio.h>

#include "image/png.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"
#include "ship/ship.h"

#define LAND "<tileset firstgid='1' source='land.tsx'/>"
#define LAYER(cells)                                                                               \
    "<layer name='L' width='2' height='1'><data encoding='csv'>" cells "</data></layer>"
#define PROPERTY(attributes) "<properties><property " attributes "/></properties>"

/* A row of tiles of `side` pixels. Each letter is a tile without any symmetry. */
static void write_sheet(const char *path, const char *letters, int side)
{
    tw_job job;
    tw_bitmap sheet;
    assert_true(tw_job_begin(&job, &(tw_options){.force = true}));
    assert_true(tw_bitmap_new(&job, (int64_t)strlen(letters) * side, side, &sheet));
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++)
            memcpy(tw_pixel(&sheet, x, y),
                   (uint8_t[]){(uint8_t)(x % side), (uint8_t)y, (uint8_t)letters[x / side], 255},
                   4);
    }
    assert_true(tw_job_end(&job, tw_write_picture(&job, &(tw_string_list){0}, path, &sheet), NULL));
}

/* land.tsx, whose tiles are a, b, c, d, a and a. */
static void write_land(const char *body)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<tileset name='Land' tilewidth='8' tileheight='8' tilecount='6' columns='6'>"
             "<image source='land.png' width='48' height='8'/>%s</tileset>",
             body);
    write_file("land.tsx", text);
    write_sheet("land.png", "abcdaa", 8);
}

static void assert_same_picture(const char *first, const char *second)
{
    size_t sizes[2];
    assert_int_equal(RUN("render", first, "first.png", "--force"), 0);
    assert_int_equal(RUN("render", second, "second.png", "--force"), 0);
    const char *bytes[] = {read_file("first.png", sizes), read_file("second.png", sizes + 1)};
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(bytes[0], bytes[1], sizes[0]);
}

static tw_tile_ref tile_at(const tw_project *project, int32_t x)
{
    return tw_layer_tile(layer_named(project->maps.items[0], "L"), x, 0);
}

static void maps_share_an_atlas_of_the_tiles_in_use(void **state)
{
    write_land("<tile id='1'><animation><frame tileid='1' duration='5'/>"
               "<frame tileid='2' duration='7'/></animation></tile>"
               "<tile id='5' type='Wall'/>");
    write_map("maps/a.tmx", "<tileset firstgid='1' source='../land.tsx'/>" LAYER("1,2"));
    write_map("maps/deep/b.tmx", "<tileset firstgid='9' source='../../land.tsx'/>" LAYER("13,14"));
    assert_int_equal(RUN("convert", "maps", "--to=tmj", "-o", "out", "--trim", "--strict"), 0);
    const tw_project *a = load("out/a.tmj");
    const tw_project *b = load("out/deep/b.tmj");
    const tw_tileset *atlas = tile_at(a, 0).tileset;
    assert_string_equal(atlas->path, "out/assets/Atlas_8x8.tsj");
    assert_string_equal(tile_at(b, 0).tileset->path, atlas->path);
    assert_int_equal(atlas->tile_count, 4); /* a, b, its frame c, and the a that is a wall */
    assert_int_equal(tile_at(b, 0).id, tile_at(a, 0).id);
    assert_string_equal(tw_find_tile(atlas, tile_at(b, 1).id)->class_name, "Wall");
    assert_int_equal(tw_find_tile(atlas, tile_at(a, 1).id)->frames.items[1].tile_id, 2);
    assert_same_picture("maps/deep/b.tmx", "out/deep/b.tmj");

    assert_int_equal(RUN("convert", "maps", "--to=tmj", "-o", "out", "--trim"), 0);
    assert_contains(out, "up to date");
    /* The other map would show the wrong tiles. */
    assert_int_equal(RUN("convert", "maps/a.tmx", "--to=tmj", "-o", "out", "--trim"), 2);
    assert_contains(err, "out/deep/b.tmj: this map is from an earlier call");

    assert_int_equal(RUN("convert", "maps", "--to=lua", "-o", "love"), 0);
    assert_int_equal(RUN("convert", "maps", "--to=lua", "-o", "love", "--pack"), 0);
    assert_contains(read_file("love/deep/b.lua", NULL), "\"../assets/Atlas_8x8.png\"");
}

static void atlases_keep_to_their_size_and_animations_to_one_atlas(void **state)
{
    write_land("<tile id='1'><animation><frame tileid='2' duration='5'/></animation></tile>");
    write_map("a.tmx", LAND LAYER("1,4"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--trim", "--max-atlas=15"), 0);
    assert_int_equal(load("b.tmx")->tilesets.count, 2);
    assert_same_picture("a.tmx", "b.tmx");
    assert_int_equal(RUN("convert", "a.tmx", "c.ldtk", "--trim", "--max-atlas=16"), 0);
    assert_same_picture("a.tmx", "c.ldtk");
    assert_int_equal(RUN("convert", "a.tmx", "d.tmx", "--pack", "--max-atlas=16"), 0);
    assert_int_equal(load("d.tmx")->tilesets.count, 2);

    write_map("a.tmx", LAND LAYER("1,2"));
    assert_int_equal(RUN("convert", "a.tmx", "e.tmx", "--trim", "--max-atlas=15"), 2);
    assert_contains(err, "the frames of an animation do not fit in an atlas of 15");
    assert_false(file_exists("e.tmx"));
}

static void atlases_that_are_no_longer_needed_go_unless_edited(void **state)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("1,2"));
    write_map("b.tmx", LAND LAYER("3,4"));
#define SHIP(...) RUN("convert", "--to=tmj", "-o", "out", "--trim", __VA_ARGS__)
    assert_int_equal(SHIP("a.tmx", "b.tmx", "--max-atlas=8"), 0);
    assert_int_equal(SHIP("a.tmx", "--max-atlas=8"), 0);
    assert_same_picture("b.tmx", "out/b.tmj"); /* A map that is left out keeps its art. */
    write_file("out/assets/Atlas_8x8_3.png", "edited");
    assert_int_equal(SHIP("a.tmx", "b.tmx", "--dry-run"), 0);
    assert_true(file_exists("out/assets/Atlas_8x8_2.png"));
    assert_int_equal(SHIP("a.tmx", "b.tmx"), 0);
    assert_false(file_exists("out/assets/Atlas_8x8_2.png"));
    assert_false(file_exists("out/assets/Atlas_8x8_4.tsj"));
    assert_true(file_exists("out/assets/Atlas_8x8_3.png"));
    assert_same_picture("b.tmx", "out/b.tmj");
}

static void a_batch_ships_the_maps_that_are_sound(void **state)
{
    write_land("");
    write_map("maps/assets/a.tmx", "<tileset firstgid='1' source='../../land.tsx'/>" LAYER("1,2"));
    write_map("b.tmx", LAND LAYER("3,4"));
    assert_int_equal(RUN("convert", "b.tmx", "maps/0/packed.twm"), 0);
    write_file("maps/bad.tmx", "<map");
    assert_int_equal(SHIP("maps"), 2);
    assert_contains(err, "maps/bad.tmx");
    assert_contains(out, "Converted 2 of 3 files; 1 failed");
    assert_string_equal(tile_at(load("out/0/packed.tmj"), 0).tileset->path,
                        tile_at(load("out/assets/a.tmj"), 0).tileset->path);
    assert_same_picture("b.tmx", "out/0/packed.tmj");

    /* One that was shipped before must not be left with the wrong tiles. */
    write_file("maps/assets/a.tmx", "<map");
    assert_int_equal(SHIP("maps"), 2);
    assert_contains(err, "out/assets/a.tmj: this map is from an earlier call");
}

static void write_two_projects_and_a_map(void)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("1,2"));
    write_map("b.tmx", LAND LAYER("3,1"));
    write_map("c.tmx", LAND LAYER("2,3"));
    write_map("game/town.tmx", "<tileset firstgid='1' source='../land.tsx'/>" LAYER("4,1"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "game/two.ldtk", "--no-carry"), 0);
    assert_int_equal(RUN("convert", "c.tmx", "game/deep/one.ldtk", "--no-carry"), 0);
}

static void several_projects_share_their_atlases(void **state)
{
    static const char *const pairs[][2] = {{"a.tmx", "out/two_files/a.tmj"},
                                           {"b.tmx", "out/two_files/b.tmj"},
                                           {"c.tmx", "out/deep/one.tmj"},
                                           {"game/town.tmx", "out/town.tmj"}};
    write_two_projects_and_a_map();
    assert_int_equal(RUN("convert", "game", "--to=tmj", "-o", "out"), 0);
    assert_int_equal(SHIP("game"), 0);
    for (size_t i = 0; i < TW_COUNT_OF(pairs); i++) {
        const tw_tileset *atlas = tile_at(load(pairs[i][1]), 0).tileset;
        assert_string_equal(atlas->image->path, "out/assets/Atlas_8x8.png");
        assert_int_equal(atlas->tile_count, 4);
        assert_same_picture(pairs[i][0], pairs[i][1]);
    }
    assert_int_equal(load("out/two.world")->maps.count, 2);
    assert_int_equal(SHIP("game"), 0);
    assert_contains(out, "up to date");

    assert_int_equal(
        RUN("convert", "game/two.ldtk", "game/deep", "--to=lua", "-o", "love", "--trim"), 0);
    assert_contains(read_file("love/two_files/2-b.lua", NULL), "\"../assets/Atlas_8x8.png\"");
    assert_contains(read_file("love/one.lua", NULL), "\"assets/Atlas_8x8.png\"");

    assert_int_equal(RUN("convert", "game", "--to=world", "-o", "worlds", "--trim"), 0);
    assert_string_equal(tile_at(load("worlds/town.world"), 0).tileset->path,
                        tile_at(load("worlds/deep/one.world"), 0).tileset->path);
    assert_int_equal(RUN("convert", "game", "--to=twm", "-o", "packed", "--trim"), 0);
    assert_contains(out, "each twm file has atlases of its own");
}

static void a_further_project_spares_sources_and_may_be_bad(void **state)
{
    write_two_projects_and_a_map();
    write_file("game/bad.ldtk", "{");
    assert_int_equal(SHIP("game"), 2);
    assert_contains(out, "Converted 3 of 4 files; 1 failed");
    assert_int_equal(RUN("convert", "game/two.ldtk", "town.ldtk", "--no-carry"), 0);
    assert_int_equal(RUN("convert", "town.ldtk", "game/town.world"), 0);
    const char *world = read_file("game/town.world", NULL);
    assert_int_equal(RUN("convert", "town.ldtk", "game/town.world", "--to=tmj", "-o", "game",
                         "--trim", "--force"),
                     2);
    assert_contains(err, "one of the sources");
    assert_string_equal(read_file("game/town.world", NULL), world);
}

static void the_library_ships_further_projects(void **state)
{
    write_two_projects_and_a_map();
    tw_further_project further[] = {
        {"game/two.ldtk", (const char *const[]){"both.world", NULL}},
        {"game/deep/one.ldtk", (const char *const[]){"caves/c.tmj", NULL}},
        {NULL},
    };
    tw_options options = {.to = "tmj", .trim = true, .further_projects = further};
    options.map_files = (const char *const[]){"village.tmj", NULL};
    save_with(load("game/town.tmx"), "out/", &options);
    assert_same_picture("game/town.tmx", "out/village.tmj");
    assert_same_picture("b.tmx", "out/both_files/b.tmj");
    assert_same_picture("c.tmx", "out/caves/c.tmj");
    assert_string_equal(tile_at(load("out/village.tmj"), 0).tileset->image->path,
                        tile_at(load("out/caves/c.tmj"), 0).tileset->image->path);

    options.map_files = NULL;
    save_with(new_project(), "only/", &options);
    assert_int_equal(load("only/both.world")->maps.count, 2);

    further[1].files = NULL;
    assert_contains(save_error(new_project(), "bad/", &options, TW_ERROR_ARGUMENT), "needs a file");
    further[0].path = "gone.ldtk";
    assert_contains(save_error(new_project(), "bad/", &options, TW_ERROR_NOT_FOUND), "gone.ldtk");
    assert_false(file_exists("bad"));
}

static void flags_that_are_missing_are_named(void **state)
{
    write_land("");
    write_map("maps/deep/a.tmx", "<tileset firstgid='1' source='../../land.tsx'/>" LAYER("1,2"));
    assert_int_equal(SHIP("maps"), 0);
    assert_int_equal(RUN("convert", "maps", "--to=tmj", "-o", "out"), 2);
    assert_contains(err, "it was shipped with the other maps of out/ by --pack");
    assert_int_equal(RUN("convert", "maps/deep/a.tmx", "b.tmx", "--max-atlas=64"), 2);
    assert_contains(err, "--max-atlas limits the atlases of --pack or --trim");
    assert_int_equal(RUN("convert", "maps/deep/a.tmx", "b.ldtk", "--max-atlas=64"), 0);
}

static void collections_become_sheets_and_templates_follow(void **state)
{
    write_sheet("small.png", "x", 8);
    write_sheet("large.png", "y", 12);
    write_file("things.tsx",
               "<tileset name='Things' tilewidth='12' tileheight='12' objectalignment='center'>"
               "<tileoffset x='1' y='2'/><tile id='3'><image source='small.png'/></tile>"
               "<tile id='7'><image source='large.png' trans='000079'/><objectgroup>"
               "<object id='1' width='4' height='5'/></objectgroup></tile></tileset>");
    write_file("t.tx", "<template><tileset firstgid='1' source='things.tsx'/>"
                       "<object gid='8' width='12' height='12'/></template>");
    write_map("a.tmx", "<tileset firstgid='1' source='things.tsx'/>" LAYER(
                           "4,0") "<objectgroup><object id='1' template='t.tx' x='9' y='3'/>"
                                  "</objectgroup>");
    assert_int_equal(RUN("convert", "a.tmx", "out/b.tmx", "--trim", "--strict"), 0);
    assert_same_picture("a.tmx", "out/b.tmx");
    const tw_project *project = load("out/b.tmx");
    tw_tile_ref tile = project->templates.items[0]->object->tile;
    assert_string_equal(project->templates.items[0]->path, "out/b_files/t.tx");
    assert_int_equal(tile.tileset->tile_width, 12);
    assert_int_equal(tw_find_tile(tile.tileset, tile.id)->collision->objects.count, 1);
    assert_int_equal(tile_at(project, 0).tileset->tile_width, 8);
    assert_string_equal(tile.tileset->image->path, "out/b_files/Atlas.png");
    assert_string_equal(tile_at(project, 0).tileset->image->path, "out/b_files/Atlas.png");
    assert_lacks(read_file("out/b.tmx", NULL), "<tile id");

    for (char flag[] = "--extrude=1"; flag[10] <= '4'; flag[10]++) {
        assert_int_equal(RUN("convert", "a.tmx", "out/b.tmx", "--trim", flag), 0);
        assert_same_picture("a.tmx", "out/b.tmx");
        const tw_tileset *small = tile_at(load("out/b.tmx"), 0).tileset;
        int32_t cell = small->tile_width + small->spacing;
        /* As Phaser counts. */
        assert_int_equal(small->tile_count,
                         (small->image->width / cell) * (small->image->height / cell));
    }
    assert_int_equal(RUN("convert", "a.tmx", "out/b.tmx", "--trim", "--max-atlas=20"), 0);
    assert_same_picture("a.tmx", "out/b.tmx");
    assert_true(file_exists("out/b_files/Atlas_8x8.png"));
}

static void only_whole_terrains_stay_and_a_loss_can_be_allowed(void **state)
{
#define TERRAIN(name, id)                                                                          \
    "<wangset name='" name "' type='corner'><wangcolor name='c' color='#ff0000'/>"                 \
    "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/>"                                              \
    "<wangtile tileid='" id "' wangid='0,1,0,0,0,0,0,0'/></wangset>"
    write_land("<wangsets>" TERRAIN("Whole", "3") TERRAIN("Torn", "2") "</wangsets>");
    write_map("a.tmx", LAND LAYER("2,4"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--trim", "--strict", "--allow-loss=iids"),
                     1);
    assert_contains(err, "add --allow-loss wang-sets");
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--allow-loss=wang"), 2);
    assert_int_equal(
        RUN("convert", "a.tmx", "b.tmx", "--trim", "--strict", "--allow-loss=iids,wang-sets"), 0);
    assert_contains(out, "lost: terrains");
    const tw_wang_set_list *sets = &load("b.tmx")->tilesets.items[0]->wang_sets;
    assert_int_equal(sets->count, 1);
    assert_string_equal(sets->items[0]->name, "Whole");
    assert_int_equal(sets->items[0]->tiles.items[1].tile_id, 1);
}

static void extruding_repeats_edges_and_keeps_ids(void **state)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("2,6"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--extrude=2"), 0);
    assert_same_picture("a.tmx", "b.tmx");
    tw_tile_ref tile = tile_at(load("b.tmx"), 1);
    assert_int_equal(tile.id, 5);
    assert_string_equal(tile.tileset->name, "Land");
    tw_job job;
    tw_bitmap sheet = {0};
    assert_true(tw_job_begin(&job, NULL));
    assert_true(tw_bitmap_load(&job, tile.tileset->image, &sheet));
    assert_int_equal(sheet.width, 6 * 12);
    assert_memory_equal(tw_pixel(&sheet, 11, 11), ((uint8_t[]){7, 7, 'a', 255}), 4);
    assert_memory_equal(tw_pixel(&sheet, 12, 5), ((uint8_t[]){0, 3, 'b', 255}), 4);
    tw_job_end(&job, true, NULL);
}

static void pictures_of_several_tiles_stay_whole(void **state)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("4,0") "<objectgroup><object id='1' gid='2' y='8' width='8' "
                                         "height='8'/></objectgroup>");
    assert_int_equal(RUN("convert", "a.tmx", "a.ldtk", "--no-carry"), 0);
    tw_project *project = load("a.ldtk");
    tw_picture picture = {project->tilesets.items[0], {4, 0, 16, 8}};
    project->classes.items[0]->picture = &picture;
    for (tw_walk at = {0}; tw_next_project_object(project, &at);)
        at.object->picture = &picture;
    const char *icon = tw_sprintf(tw_project_arena(project),
                                  "{\"h\":8,\"tilesetUid\":%d,\"w\":8,\"x\":40,\"y\":0}",
                                  (int)picture.tileset->uid);
    assert_true(tw_add_extra(tw_project_arena(project), &project->classes.items[0]->extras,
                             TW_EXTRA_TEXT, "ldtk", "uiTileRect", icon));
    save(project, "wide.ldtk");
    assert_contains(squeezed(read_file("wide.ldtk", NULL)), "\"uiTileRect\":{");
    assert_int_equal(RUN("convert", "wide.ldtk", "b.twm", "--extrude=1"), 0);
    assert_same_picture("wide.ldtk", "b.twm");
    assert_int_equal(RUN("convert", "wide.ldtk", "c.ldtk", "--extrude=1", "--trim"), 0);
    assert_same_picture("wide.ldtk", "c.ldtk");
    assert_int_equal(load("c.ldtk")->classes.items[0]->picture->rect.width, 16);
    /* The tile of the editor's icon is gone, and so is its tileset. */
    assert_contains(squeezed(read_file("c.ldtk", NULL)), "\"uiTileRect\":null");
}

static void a_bundle_can_be_moved(void **state)
{
    write_land(PROPERTY("name='notes' type='file' value='docs/NOTES'"));
    write_file("docs/NOTES", "first");
    write_file("NOTES", "second");
    write_map("a.tmx", PROPERTY("name='door' type='file' value='b.tmx'") LAND LAYER("1,2"));
    write_map("b.tmx", PROPERTY("name='notes' type='file' value='NOTES'") LAND LAYER("3,4"));
    assert_int_equal(
        RUN("convert", "a.tmx", "b.tmx", "--to=tmj", "-o", "out", "--bundle", "--strict"), 0);
    assert_int_equal(rename("out", "moved"), 0);
    const tw_project *a = load("moved/a.tmj");
    const tw_tileset *land = a->tilesets.items[0];
    assert_string_equal(land->path, "moved/assets/land.tsx");
    assert_string_equal(land->image->path, "moved/assets/land.png");
    assert_string_equal(a->maps.items[0]->properties.items[0]->as.string, "moved/b.tmj");
    assert_string_equal(read_file(land->properties.items[0]->as.string, NULL), "first");
    const tw_map *b = load("moved/b.tmj")->maps.items[0];
    assert_string_equal(read_file(b->properties.items[0]->as.string, NULL), "second");
}

static void a_bundle_follows_the_maps_that_properties_name(void **state)
{
    write_land("");
    write_map("a.tmx", PROPERTY("name='door' type='file' value='b.tmx'"));
    write_map("b.tmx", PROPERTY("name='door' type='file' value='c.tmx'") LAND LAYER("1,2"));
    write_map("c.tmx", PROPERTY("name='door' type='file' value='a.tmx'"));
    assert_int_equal(RUN("convert", "a.tmx", "out/a.tmj", "--bundle", "--strict"), 0);
    assert_int_equal(rename("out", "moved"), 0);
    assert_int_equal(RUN("check", "moved/a_files/b.tmx", "--root=moved"), 0);
    assert_same_picture("b.tmx", "moved/a_files/b.tmx");
    const tw_map *c = load("moved/a_files/c.tmx")->maps.items[0];
    assert_string_equal(c->properties.items[0]->as.string, "moved/a.tmj");

    write_file("c.tmx", "<map");
    assert_int_equal(RUN("convert", "a.tmx", "out/a.tmj", "--bundle"), 0);
    assert_contains(out, "lost: the links in files");
    assert_string_equal(read_file("out/a_files/c.tmx", NULL), "<map");
}

static void a_bundle_takes_nothing_from_outside_and_tells_what_it_lacks(void **state)
{
    write_file("secret.txt", "private");
    write_map("game/a.tmx", PROPERTY("name='f' type='file' value='../secret.txt'"));
    assert_int_equal(RUN("convert", "game/a.tmx", "out/a.tmx", "--bundle", "--root=game"), 2);
    assert_contains(err, "secret.txt");
    assert_false(file_exists("out/a.tmx"));
    write_map("game/hub.tmx", PROPERTY("name='door' type='file' value='a.tmx'"));
    assert_int_equal(RUN("convert", "game/hub.tmx", "out/a.tmx", "--bundle", "--root=game"), 2);
    assert_contains(err, "secret.txt");
    write_map("b.tmx", PROPERTY("name='f' type='file' value='gone.txt'"));
    assert_int_equal(RUN("convert", "b.tmx", "out/b.tmx", "--bundle", "--strict"), 1);
    assert_contains(err, "gone.txt");
}

static void shipping_never_replaces_its_sources(void **state)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("1,2"));
    const char *original = read_file("a.tmx", NULL);
    assert_int_equal(RUN("convert", "a.tmx", "a.tmx", "--trim", "--force"), 2);
    assert_contains(err, "one of the sources");
    assert_int_equal(RUN("convert", "a.tmx", "--to=tmx", "-o", ".", "--trim", "--force"), 2);
    assert_contains(err, "one of the sources");

    /* Neither on the way home, nor by coming home afterwards. */
    assert_int_equal(RUN("convert", "a.tmx", "whole.ldtk"), 0);
    assert_int_equal(RUN("convert", "whole.ldtk", "a.tmx", "--trim"), 2);
    assert_int_equal(RUN("convert", "a.tmx", "a.ldtk", "--trim"), 0);
    assert_int_equal(RUN("convert", "a.ldtk", "a.tmx"), 2);
    assert_int_equal(RUN("convert", "a.tmx", "out/a.tmx", "--trim"), 0);
    assert_int_equal(RUN("convert", "out/a.tmx", "a.tmx"), 2);
    assert_string_equal(read_file("a.tmx", NULL), original);

    write_map("a.tmx", LAND LAYER("3,4"));
    assert_int_equal(RUN("convert", "a.tmx", "out/a.tmx", "--trim"), 0);
    assert_same_picture("a.tmx", "out/a.tmx");
    write_map("out/a.tmx", "");
    assert_int_equal(RUN("convert", "a.tmx", "out/a.tmx", "--trim"), 2);
}

static void flattening_gives_every_level_the_same_layers(void **state)
{
    write_land("");
    write_map("a.tmx", LAND "<group name='G' offsetx='2'>" LAYER("1,2") "</group>");
    assert_int_equal(RUN("convert", "a.tmx", "flat.tmx", "--flatten", "--strict"), 0);
    assert_lacks(read_file("flat.tmx", NULL), "<group");
    assert_same_picture("a.tmx", "flat.tmx");

    write_map("a.tmx", LAND LAYER("1,2"));
    write_map("b.tmx", LAND LAYER("3,4"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "game.ldtk", "--no-carry"), 0);
    tw_project *project = load("game.ldtk");
    tw_layer *layer = project->maps.items[0]->layers.items[0];
    tw_placed_tile stacked = {tw_layer_tile(layer, 1, 0), .alpha = 1, .rule_uid = TW_NO_UID};
    layer->placed = (tw_placed_tile_list){&stacked, 1};
    save_with(project, "out/", &(tw_options){.to = "tmj", .flatten = true});
    for (int i = 0; i < 2; i++) {
        const tw_layer_list *layers = &load(i ? "out/b.tmj" : "out/a.tmj")->maps.items[0]->layers;
        assert_int_equal(layers->count, 2);
        assert_string_equal(layers->items[0]->name, "L");
        assert_string_equal(layers->items[1]->name, "L 2");
    }
    save(project, "stacked.ldtk");
    assert_int_equal(RUN("convert", "stacked.ldtk", "one.tmx", "--flatten", "--level=b"), 0);
    assert_int_equal(load("one.tmx")->maps.items[0]->layers.count, 2);
    assert_int_equal(RUN("convert", "game.ldtk", "--to=lua", "-o", "love", "--trim"), 0);
    assert_contains(read_file("love/game_files/2-b.lua", NULL), "\"assets/Atlas_8x8.png\"");
}

static void flattened_layers_have_one_order(void **state)
{
    static const char *const levels[] = {"ab", "ac", "abc", "d"};
    tw_job job;
    assert_true(tw_job_begin(&job, NULL));
    tw_project project = {0};
    tw_fit fit = {&job, &project, &job.scratch};
    for (size_t i = 0; i < TW_COUNT_OF(levels); i++) {
        tw_map *map = TW_NEW(fit.arena, tw_map);
        assert_true(TW_PUSH(fit.arena, project.maps, map));
        for (const char *name = levels[i]; *name; name++) {
            tw_layer *layer = tw_layer_new(fit.arena, map, TW_LAYER_OBJECTS);
            layer->name = tw_copy_text(fit.arena, name, 1);
            assert_true(TW_PUSH(fit.arena, map->layers, layer));
        }
    }
    assert_true(tw_give_maps_the_same_layers(&fit, (tw_layer_list){0}));
    for (uint32_t i = 0; i < project.maps.count; i++) {
        const tw_layer_list *layers = &project.maps.items[i]->layers;
        assert_int_equal(layers->count, 4);
        for (uint32_t k = 0; k < layers->count; k++)
            assert_int_equal(*layers->items[k]->name, 'a' + k);
    }
    tw_job_end(&job, true, NULL);
}

static void stamps_stay_whole_and_those_that_overlap_move_together(void **state)
{
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    const tw_layer *walls = layer_named(project->maps.items[0], "Walls");
    static const int32_t stamps[][2] = {{6, 7}, {7, 15}, {20, 28}};
    const tw_rule_group *groups[] = {
        walls->definition->rule_groups.items[0],
        layer_named(project->maps.items[0], "Shade")->definition->rule_groups.items[0]};
    for (size_t i = 0; i < TW_COUNT_OF(stamps); i++) {
        tw_rule *rule = groups[i / 2]->rules.items[i % 2];
        rule->is_stamp = true;
        rule->choices.items[0]->tile_ids =
            (tw_int_list){tw_copy(tw_project_arena(project), stamps[i], 2, sizeof **stamps), 2};
    }
    copy_file(fixture("art/meadow.png"), "meadow.png");
    project->tilesets.items[0]->image->path = "meadow.png";
    save_with(project, "a.ldtk", &(tw_options){.resolve = true});
    assert_int_equal(RUN("convert", "a.ldtk", "b.ldtk", "--trim"), 0);
    assert_true(load("b.ldtk")->tilesets.items[0]->tile_count < 32);
    assert_int_equal(RUN("convert", "b.ldtk", "c.ldtk", "--resolve"), 0);
    assert_same_picture("a.ldtk", "c.ldtk");
}

static void the_frames_of_a_collection_go_to_a_sheet_together_or_not_at_all(void **state)
{
    write_sheet("a.png", "a", 8);
    write_sheet("b.png", "b", 8);
    write_sheet("c.png", "c", 8);
    write_sheet("small.png", "d", 4);
    write_map("a.tmx", "<tileset firstgid='1' name='Props' tilewidth='8' tileheight='8'>"
                       "<tile id='0'><image source='a.png'/><animation>"
                       "<frame tileid='0' duration='5'/><frame tileid='1' duration='5'/>"
                       "</animation></tile><tile id='1'><image source='b.png'/></tile>"
                       "<tile id='2'><image source='c.png'/><animation>"
                       "<frame tileid='2' duration='5'/><frame tileid='3' duration='5'/>"
                       "</animation></tile><tile id='3'><image source='small.png'/></tile>"
                       "</tileset>" LAYER("1,3"));
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--trim"), 0);
    const tw_project *shipped = load("b.tmx");
    for (int32_t x = 0; x < 2; x++) {
        tw_tile_ref tile = tile_at(shipped, x);
        assert_int_equal(tile.tileset->image != NULL, x == 0);
        assert_int_equal(tw_find_tile(tile.tileset, tile.id)->frames.count, 2);
    }
    assert_same_picture("a.tmx", "b.tmx");
}

static void a_number_past_the_end_of_a_sheet_stays_so(void **state)
{
    write_land("");
    write_map("a.tmx", LAND LAYER("2,9"));
    static const char *const flags[][2] = {{"b.tmx", "--trim"}, {"c.tmx", "--extrude=1"}};
    for (size_t i = 0; i < TW_COUNT_OF(flags); i++) {
        assert_int_equal(RUN("convert", "a.tmx", flags[i][0], flags[i][1]), 0);
        tw_tile_ref tile = tile_at(load(flags[i][0]), 1);
        assert_true(tile.id >= tile.tileset->tile_count);
        assert_same_picture("a.tmx", flags[i][0]);
    }
}

static void projects_that_ship_together_can_be_bundled(void **state)
{
    write_land("");
    write_file("key.tx", "<template>" LAND "<object gid='2' width='8' height='8'/></template>");
    write_map("a.tmx", LAND LAYER("1,2"));
    write_map("b.tmx", LAND LAYER("3,4") "<objectgroup><object id='1' template='key.tx' y='8'/>"
                                         "</objectgroup>");
    assert_int_equal(RUN("convert", "a.tmx", "first.ldtk"), 0);
    const tw_project *first = load("first.ldtk");
    tw_options options = {.to = "tmx", .trim = true, .bundle = true, .strict = true};
    tw_further_project further[] = {{"b.tmx", (const char *const[]){NULL}}, {NULL}};
    options.further_projects = further;
    assert_contains(save_error(first, "out/", &options, TW_ERROR_ARGUMENT), "needs a file");
    further[0] = (tw_further_project){"gone.tmx", (const char *const[]){"b", NULL}};
    assert_contains(save_error(first, "out/", &options, TW_ERROR_NOT_FOUND), "gone.tmx");
    further[0].path = "b.tmx";
    save_with(first, "out/", &options);
    assert_contains(tile_at(load("out/b.tmx"), 0).tileset->image->path, "out/assets/");
    assert_same_picture("b.tmx", "out/b.tmx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(maps_share_an_atlas_of_the_tiles_in_use),
        TEST(atlases_keep_to_their_size_and_animations_to_one_atlas),
        TEST(atlases_that_are_no_longer_needed_go_unless_edited),
        TEST(a_batch_ships_the_maps_that_are_sound),
        TEST(several_projects_share_their_atlases),
        TEST(a_further_project_spares_sources_and_may_be_bad),
        TEST(the_library_ships_further_projects),
        TEST(flags_that_are_missing_are_named),
        TEST(collections_become_sheets_and_templates_follow),
        TEST(only_whole_terrains_stay_and_a_loss_can_be_allowed),
        TEST(extruding_repeats_edges_and_keeps_ids),
        TEST(pictures_of_several_tiles_stay_whole),
        TEST(a_bundle_can_be_moved),
        TEST(a_bundle_follows_the_maps_that_properties_name),
        TEST(a_bundle_takes_nothing_from_outside_and_tells_what_it_lacks),
        TEST(shipping_never_replaces_its_sources),
        TEST(flattening_gives_every_level_the_same_layers),
        TEST(flattened_layers_have_one_order),
        TEST(stamps_stay_whole_and_those_that_overlap_move_together),
        TEST(the_frames_of_a_collection_go_to_a_sheet_together_or_not_at_all),
        TEST(a_number_past_the_end_of_a_sheet_stays_so),
        TEST(projects_that_ship_together_can_be_bundled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
