#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "draw/raster.h"
#include "godot/write/polygons.h"
#include "godot/write/text.h"
#include "support.h"

/* The sheet has 8 by 4 tiles of 16 pixels. */
#define IMAGE "<image source='art.png' width='128' height='64'/>"
#define SHEET(more) "<tileset name='art' tilewidth='16' tileheight='16'>" IMAGE more "</tileset>"
#define SQUARES "orientation='orthogonal' tilewidth='16' tileheight='16'"
#define FRAME(id, time) "<frame tileid='" #id "' duration='" #time "'/>"
#define ANIMATED(id, frames) "<tile id='" #id "'><animation>" frames "</animation></tile>"
#define SHAPES(objects) SHEET("<tile id='0'><objectgroup>" objects "</objectgroup></tile>")
#define PROPERTIES(id, list) "<tile id='" #id "'><properties>" list "</properties></tile>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define TWO_COLORS                                                                                 \
    "<wangcolor name='Sand' color='#ff0000' probability='2'/>"                                     \
    "<wangcolor name='Sea' color='#0000ff' probability='1'/>"

/* Tile 1 with each of its eight flips, in cells that lie apart. */
#define ALL_FLIPS                                                                                  \
    "2,0,0,2147483650,0,0,1073741826,0,0,3221225474,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,"      \
    "536870914,0,0,2684354562,0,0,1610612738,0,0,3758096386"
#define TEN_TILES "1,2,3,4,5,6,7,8,9,10,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,2,0,3,0,4,0,5,0"
#define ONE_TILE(gid)                                                                              \
#gid ",0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"

enum {
    PATH_SIZE = 256
};

static void start_project(void)
{
    write_file("project.godot", "config_version=5\n");
    copy_file(fixture("godot/four/meadow.png"), "art.png");
}

/* A map of 10 by 4 cells, which links to art.tsx. */
static const tw_project *make_map(const char *path, const char *grid, const char *cells)
{
    char text[1024];
    snprintf(text, sizeof text,
             "<map %s width='10' height='4'><tileset firstgid='1' source='art.tsx'/>"
             "<layer name='Ground' width='10' height='4'><data encoding='csv'>%s</data></layer>"
             "</map>",
             grid, cells);
    write_file(path, text);
    return load(path);
}

static const char *tile_set_path(const char *scene)
{
    static char path[256];
    const char *start = strstr(read_file(scene, NULL), "res://tilesets/");
    assert_non_null(start);
    start += strlen("res://");
    snprintf(path, sizeof path, "%.*s", (int)strcspn(start, "\""), start);
    return path;
}

static const tw_project *source;

/* Converts a map with this tileset, and gives the text of the TileSet. */
static const char *convert(const char *tileset, const char *grid, const char *cells)
{
    tw_options options = TW_OPTIONS_INIT;
    options.force = true;
    start_project();
    write_file("art.tsx", tileset);
    source = make_map("map.tmx", grid, cells);
    save_with(source, "map.tscn", &options);
    return read_file(tile_set_path("map.tscn"), NULL);
}

/* Pictures */

enum {
    SIDE = 320,
    BORDER = 48
};

static uint64_t hash_picture(const tw_project *project, uint64_t milliseconds)
{
    tw_job job;
    tw_view view = {{-BORDER, -BORDER, SIDE, SIDE}, milliseconds};
    assert_true(tw_job_begin(&job, NULL));
    tw_canvas canvas = {&job, .from_map = tw_scaled_at((tw_point){BORDER, BORDER}, 1, 1),
                        .clip = {0, 0, SIDE, SIDE}};
    assert_true(tw_bitmap_new(&job, SIDE, SIDE, &canvas.bitmap));
    tw_scene *scene = tw_scene_new(project->maps.items[0], NULL, NULL);
    tw_scene_draw(scene, &view, tw_raster_quad, &canvas);
    tw_scene_free(scene);
    /* A scene that is read has an origin of its own, so only what is drawn is compared. */
    uint64_t hash = TW_HASH_START;
    int32_t first = -1;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *pixel = canvas.bitmap.pixels + (size_t)i * 4;
        first = first < 0 && pixel[3] ? i : first;
        hash = pixel[3] ? tw_hash(TW_HASH_NUMBERS(hash, i - first), pixel, 4) : hash;
    }
    assert_true(first >= 0);
    assert_true(tw_job_end(&job, !canvas.has_failed, NULL));
    return hash;
}

static void assert_same_picture(const tw_project *map, const char *scene, uint64_t milliseconds)
{
    assert_int_equal(hash_picture(load(scene), milliseconds), hash_picture(map, milliseconds));
}

static void a_sheet_stays_on_its_image(void **state)
{
    const char *text = convert("<tileset name='art' tilewidth='16' tileheight='16' margin='3' "
                               "spacing='2'>" IMAGE "</tileset>",
                               SQUARES, ALL_FLIPS);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_contains(text, "path=\"res://art.png\"");
    assert_contains(text, "margins = Vector2i(3, 3)\nseparation = Vector2i(2, 2)\n"
                          "texture_region_size = Vector2i(16, 16)\n0:0/0 = 0\n0:1/0 = 0\n");
    assert_contains(text, "6:2/0 = 0\n\n[resource]\ntile_size = Vector2i(16, 16)\nsources/");
    assert_same_picture(source, "map.tscn", 0);
}

static void large_tiles_keep_their_place_under_all_flips(void **state)
{
    const char *tall = "<tileset name='art' tilewidth='16' tileheight='32'>" IMAGE "</tileset>";
    const char *text = convert(tall, SQUARES, ONE_TILE(2147483650));
    assert_contains(text, "1:0/0/texture_origin = Vector2i(0, 8)\n1:1/0 = 0");
    text = convert(tall, SQUARES, ALL_FLIPS);
    assert_contains(text, "1:0/2/flip_v = true\n1:0/2/texture_origin = Vector2i(0, 8)");
    assert_contains(text, "1:0/4/transpose = true\n1:0/4/texture_origin = Vector2i(-8, 0)");
    assert_same_picture(source, "map.tscn", 0);
    text = convert(SHEET("<tileoffset x='3' y='-2'/>"), SQUARES, ALL_FLIPS);
    assert_contains(text, "1:0/1/flip_h = true\n1:0/1/texture_origin = Vector2i(-3, 2)");
    assert_same_picture(source, "map.tscn", 0);
}

static void odd_and_scaled_tiles_get_a_new_image(void **state)
{
    convert("<tileset name='art' tilewidth='19' tileheight='21'>" IMAGE "</tileset>", SQUARES,
            ALL_FLIPS);
    assert_contains(notes_text(), "half a pixel off the middle, in a new image");
    assert_same_picture(source, "map.tscn", 0);
    const char *text = convert("<tileset name='art' tilewidth='8' tileheight='8' "
                               "tilerendersize='grid'>" IMAGE "</tileset>",
                               SQUARES, TEN_TILES);
    assert_contains(text, "texture_region_size = Vector2i(16, 16)");
    assert_same_picture(source, "map.tscn", 0);
}

static void parts_of_an_image_share_atlases(void **state)
{
    const char *text =
        convert("<tileset name='art' tilewidth='128' tileheight='64'>"
                "<tile id='0' x='4' y='2' width='16' height='16'>" IMAGE "</tile>"
                "<tile id='1' x='36' y='18' width='16' height='16'>" IMAGE "</tile>"
                "<tile id='2' x='36' y='18' width='16' height='16'>" IMAGE "</tile>"
                "<tile id='3' x='120' y='0' width='16' height='16'>" IMAGE "</tile>"
                "<tile id='9'>" IMAGE "</tile></tileset>",
                SQUARES,
                "1,2,3,4,5,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,"
                "0,0,0,10");
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_PARTIAL_TILES), 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_UNKNOWN_TILES), 1);
    assert_contains(text, "margins = Vector2i(4, 2)\ntexture_region_size = Vector2i(16, 16)\n"
                          "0:0/0 = 0\n2:1/0 = 0\n");
    assert_contains(text, "0:0/0/texture_origin = Vector2i(-56, 24)");
    assert_same_picture(source, "map.tscn", 0);
}

static void each_projection_gets_its_grid(void **state)
{
    static const char *const cases[][2] = {
        {"orientation='isometric' tilewidth='32' tileheight='16'",
         "tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)"},
        {"orientation='staggered' staggeraxis='x' staggerindex='even' tilewidth='32' "
         "tileheight='32'",
         "tile_shape = 1\ntile_layout = 1\ntile_offset_axis = 1\ntile_size = Vector2i(32, 32)"},
        {"orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='8' "
         "tilewidth='16' tileheight='16'",
         "tile_shape = 3\ntile_size = Vector2i(16, 16)"},
        {"orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='4' "
         "tilewidth='16' tileheight='20'",
         "tile_shape = 3\ntile_size = Vector2i(16, 16)"},
        {"orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='12' "
         "tilewidth='20' tileheight='16'",
         "tile_shape = 2\ntile_offset_axis = 1\ntile_size = Vector2i(16, 16)"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        assert_contains(convert(SHEET(""), cases[i][0], TEN_TILES), cases[i][1]);
        assert_same_picture(source, "map.tscn", 0);
    }
    convert(SHEET(""), cases[2][0], ONE_TILE(805306370));
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_ROTATED_TILES), 0);
    assert_same_picture(source, "map.tscn", 0);
    convert(SHEET("<wangsets><wangset name='a' type='corner'/></wangsets>"), cases[2][0],
            ONE_TILE(536870914));
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_ROTATED_TILES), 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_WANG_SETS), 1);
    assert_same_picture(source, "map.tscn", 0);
    convert(SHEET("<tileoffset x='3' y='1'/>"), cases[2][0], ALL_FLIPS);
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_ROTATED_TILES), 4);
    assert_same_picture(source, "map.tscn", 0);
}

static void animations_play_in_any_order(void **state)
{
    const char *text = convert(
        SHEET(ANIMATED(0, FRAME(0, 100) FRAME(2, 100) FRAME(16, 100) FRAME(18, 250))
                  ANIMATED(3, FRAME(5, 100) FRAME(4, 100) FRAME(5, 100))
                      ANIMATED(6, FRAME(6, 100) FRAME(7, 0) FRAME(1, 100))
                          ANIMATED(8, FRAME(8, 100) FRAME(9, 100) FRAME(1, 100) FRAME(99, 100))),
        SQUARES, TEN_TILES);
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_ANIMATION), 2);
    assert_contains(text, "0:0/animation_columns = 2\n0:0/animation_separation = Vector2i(1, 1)\n"
                          "0:0/animation_frame_0/duration = 0.1\n");
    assert_contains(text, "0:0/animation_frame_3/duration = 0.25\n0:0/0 = 0");
    assert_contains(text, "6:0/animation_frame_1/duration = 86400.0\n6:0/0 = 0");
    for (uint64_t time = 50; time < 500; time += 100)
        assert_same_picture(source, "map.tscn", time);
}

static void a_bundle_gets_rebuilt_images_too(void **state)
{
    tw_options options = TW_OPTIONS_INIT;
    options.bundle = true;
    convert(SHEET(ANIMATED(0, FRAME(5, 100) FRAME(4, 100))), SQUARES, TEN_TILES);
    write_file("game/project.godot", "");
    save_with(source, "game/map.tscn", &options);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_same_picture(source, "game/map.tscn", 150);
}

static void a_missing_image_gets_a_placeholder(void **state)
{
    const char *text =
        convert("<tileset name='art' tilewidth='16' tileheight='16'><image source='gone.png' "
                "width='32' height='16'/>" ANIMATED(0, FRAME(1, 9) FRAME(0, 9))
                    PROPERTIES(7, PROPERTY("a", "int", "1")) "</tileset>",
                SQUARES, ONE_TILE(1));
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_TILESETS), 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_ANIMATION), 1);
    assert_contains(notes_text(), "the data of tiles that have no picture");
    assert_contains(text, "resource_name = \"gone.png\"\nsize = Vector2(32, 16)");
    assert_lacks(text, "ext_resource");
}

#define EMBEDDED(id, data)                                                                         \
    "<tile id='" #id "'><image format='png' width='2' height='2'><data encoding='base64'>" data    \
    "</data></image></tile>"
#define RED_PNG                                                                                    \
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4"                                     \
    "nGP4////fwYGxv8MDAwMDAAz4QT9kJgUKQAAAABJRU5ErkJggg=="
#define BLUE_PNG                                                                                   \
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAFklEQVR4"                                     \
    "nGP4//8/A8N/RgaG/wwMDAAv5QT9C2lsGAAAAABJRU5ErkJggg=="
#define CUT_PNG "iVBORw0KGgoAAAAN"

static void embedded_images_of_tiles_become_files(void **state)
{
    const char *text =
        convert("<tileset name='art' tilewidth='2' tileheight='2'>" EMBEDDED(0, RED_PNG)
                    EMBEDDED(1, BLUE_PNG) EMBEDDED(2, RED_PNG) "</tileset>",
                SQUARES, TEN_TILES);
    assert_lacks(text, "Placeholder");
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_EMBEDDED_IMAGES), 3);
    assert_same_picture(source, "map.tscn", 0);
    text = convert(
        "<tileset name='art' tilewidth='2' tileheight='2'>" EMBEDDED(0, CUT_PNG) "</tileset>",
        SQUARES, ONE_TILE(1));
    assert_contains(text, "Placeholder");
    assert_contains(notes_text(), "images that Godot cannot import");
}

/* Shapes and data */

/* The pixels of the first cell that are solid, less those that were in the source. */
static int count_changed_pixels(void)
{
    const tw_map *read = load("map.tscn")->maps.items[0];
    int changed = 0;
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            tw_point at = {x + 0.4, y + 0.55};
            changed +=
                !tw_shape_at(read, NULL, at) != !tw_shape_at(source->maps.items[0], NULL, at);
        }
    }
    return changed;
}

static void collision_shapes_become_polygons(void **state)
{
    const char *text = convert(
        SHAPES("<object x='0' y='8' width='16' height='8'><properties>" PROPERTY(
            "one_way", "bool", "true") PROPERTY("one_way_margin", "float",
                                                "2") "</properties></object>"
                                                     "<object name='physics_layer_2' x='2' y='2'>"
                                                     "<polyline points='0,0 8,0 8,0'/></object>"),
        SQUARES, ONE_TILE(1));
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_contains(text, "0:0/0/physics_layer_0/polygon_0/points = "
                          "PackedVector2Array(-8, 0, 8, 0, 8, 8, -8, 8)\n"
                          "0:0/0/physics_layer_0/polygon_0/one_way = true\n"
                          "0:0/0/physics_layer_0/polygon_0/one_way_margin = 2.0\n"
                          "0:0/0/physics_layer_2/polygon_0/points = "
                          "PackedVector2Array(-6, -6.5, 2, -6.5, 2, -5.5, -6, -5.5)\n0:1/0");
    assert_contains(text, "physics_layer_1/collision_layer = 1\nphysics_layer_2/collision_layer");
    convert(SHAPES("<object x='1' y='1'><point/></object><object x='1' y='1'/>"
                   "<object name='door' width='4' height='4'/>"),
            SQUARES, ONE_TILE(1));
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_COLLISION_SHAPES), 3);
}

static void the_same_pixels_are_solid(void **state)
{
    static const char *const exact[] = {
        SHAPES("<object x='6' y='1' width='9' height='5' rotation='40'/>"),
        SHAPES("<object><polygon points='0,0 8,0 16,0 16,16 16,20 16,16 8,4 0,16 0,0'/></object>"),
        SHAPES("<object><polygon points='0,0 16,16 16,0 0,16'/></object>"),
        SHAPES("<object><polygon points='8,0 13,16 0,6 16,6 3,16'/></object>"),
        SHEET("<tileoffset x='2' y='1'/><grid orientation='isometric' width='16' height='8'/>"
              "<tile id='0'><objectgroup><object width='8' height='5'/></objectgroup></tile>"),
    };
    for (size_t i = 0; i < TW_COUNT_OF(exact); i++) {
        convert(exact[i], SQUARES, ONE_TILE(2684354561));
        assert_int_equal(count_changed_pixels(), 0);
    }
    convert(SHAPES("<object x='1' y='3' width='14' height='10'><ellipse/></object>"), SQUARES,
            ONE_TILE(1));
    assert_in_range(count_changed_pixels(), 0, 4);
    convert(SHAPES("<object x='1' y='3' width='14' height='8'><capsule/></object>"), SQUARES,
            ONE_TILE(1));
    assert_in_range(count_changed_pixels(), 0, 4);
}

static void a_navigation_mesh_is_convex_and_has_holes(void **state)
{
    tw_arena arena = tw_arena_make(NULL);
    tw_affine same = tw_scaled_at((tw_point){0}, 1, 1);
    tw_godot_polygons outlines = {0};
    tw_godot_polygons mesh = {0};
    assert_true(
        tw_godot_parse_outlines(&arena, "0,0 9,0 9,9 0,9; 3,3 6,3 6,6 3,6", &same, &outlines));
    assert_true(tw_godot_mesh_outlines(&arena, &outlines, &mesh));
    assert_int_equal(mesh.count, 4);
    /* The band above the hole has the points at which the two beside it start. */
    assert_int_equal(mesh.items[0].count, 6);
    assert_number_equal(mesh.items[0].items[3].x, 6);
    assert_number_equal(mesh.items[2].items[0].x, 6);
    static const char *const other_texts[] = {"", "yes", "1,2", "1,2 3,", "1,2 3,4;", "1,2 inf,1"};
    for (size_t i = 0; i < TW_COUNT_OF(other_texts); i++) {
        outlines.count = 0;
        assert_true(tw_godot_parse_outlines(&arena, other_texts[i], &same, &outlines));
        assert_int_equal(outlines.count, 0);
    }
    tw_arena_free(&arena);
}

static const tw_tile *first_tile_read_back(void)
{
    tw_tile_ref tile = tw_layer_tile(layer_named(load("map.tscn")->maps.items[0], "Ground"), 0, 0);
    assert_non_null(tw_find_tile(tile.tileset, tile.id));
    return tw_find_tile(tile.tileset, tile.id);
}

static void navigation_and_occlusion_come_back(void **state)
{
    /* clang-format off */
    const char *text = convert(
        SHEET(PROPERTIES(0,
            PROPERTY("navigation", "string", "0,0 16,0 8,16")
            PROPERTY("navigation_layer_1", "string", "0,0 16,0 16,16 8,4 0,16")
            PROPERTY("navigation_layer_2", "string", "by boat")
            PROPERTY("occlusion_layer_0", "string", "0,0 4,0 4,4; 8,8 9,8 9,9")
            PROPERTY("physics_layer_0/linear_velocity", "string", "Vector2(3, 0)")
            PROPERTY("physics_layer_0/angular_velocity", "float", "2"))),
        SQUARES, ONE_TILE(1));
    /* clang-format on */
    assert_contains(text, "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2)])\n"
                          "vertices = PackedVector2Array(-8, -8, 8, -8, 0, 8)");
    assert_contains(text, "0:0/0/physics_layer_0/linear_velocity = Vector2(3, 0)\n");
    assert_contains(text, "custom_data_layer_0/name = \"navigation_layer_2\"");
    assert_lacks(text, "custom_data_layer_1");
    const tw_property_list *read = &first_tile_read_back()->properties;
    assert_string_equal(property_named(read, "navigation_layer_0")->as.string, "0,0 16,0 8,16");
    assert_string_equal(property_named(read, "navigation_layer_1")->as.string,
                        "0,0 16,0 16,16 8,4 0,16");
    assert_string_equal(property_named(read, "occlusion_layer_0/polygon_1")->as.string,
                        "8,8 9,8 9,9");
}

static void properties_are_typed_custom_data(void **state)
{
    /* clang-format off */
    const char *text = convert(
        SHEET("<properties>" PROPERTY("biome", "string", "wet") "</properties>"
            "<tile id='0' type='Wall' probability='0.5'><properties>"
            PROPERTY("any", "int", "1")
            PROPERTY("cost", "float", "2")
            PROPERTY("says &quot;", "string", "a&#10;[node]\\")
            PROPERTY("sound", "file", "step.ogg")
            PROPERTY("target", "object", "7")
            PROPERTY("y_sort_origin", "int", "4")
            "</properties></tile>"
            PROPERTIES(1, PROPERTY("any", "bool", "true") PROPERTY("z_index", "int", "-2"))
            PROPERTIES(2, PROPERTY("cost", "int", "3") PROPERTY("z_index", "int", "9999"))
            "<tile id='3' type='Door'><properties>" PROPERTY("class", "color", "#ff0000")
            "</properties></tile>"),
        SQUARES, ONE_TILE(1));
    /* clang-format on */
    assert_contains(text, "\"any\"\ncustom_data_layer_1/type = 4\n");
    assert_contains(text, "0:0/0/custom_data_1 = \"1\"\n");
    assert_contains(text, "1:0/0/custom_data_1 = \"true\"\n");
    assert_contains(text, "\"cost\"\ncustom_data_layer_2/type = 3\n");
    assert_contains(text, "0:0/0/custom_data_4 = \"res://step.ogg\"\n0:0/0/custom_data_5 = 7\n"
                          "0:0/0/y_sort_origin = 4\n");
    assert_contains(text, "1:0/0/z_index = -2\n1:1/0 = 0\n");
    assert_contains(text, "2:0/0 = 0\n2:0/0/custom_data_2 = 3\n"
                          "2:0/0/custom_data_6 = 9999");
    assert_contains(text, "custom_data_layer_7/name = \"tile_class\"");
    const tw_tile *tile = first_tile_read_back();
    assert_string_equal(tile->class_name, "Wall");
    assert_number_equal(tile->probability, 0.5);
    assert_string_equal(property_named(&tile->properties, "says \"")->as.string, "a\n[node]\\");
    const tw_tileset *tileset = load("map.tscn")->tilesets.items[0];
    assert_string_equal(property_named(&tileset->properties, "biome")->as.string, "wet");
}

static void keys_and_numbers_are_spelled_for_godot(void **state)
{
    tw_arena arena = tw_arena_make(NULL);
    tw_godot_text text = tw_godot_text_make(&arena);
    tw_godot_put_key(&text, "a/%s", "b = c\x01");
    tw_godot_put_float(&text, 1e30);
    tw_godot_put_key(&text, "%0130d", 1);
    tw_godot_put_vector(&text, (tw_point){0.1, -1e-17});
    tw_godot_put_bytes(&text, (const uint8_t *)"abcd", 4);
    tw_godot_put_bytes(&text, NULL, 0);
    tw_godot_put_color(&text, (tw_color){0});
    assert_contains(text.buffer.bytes, "\"a/b = c\\u0001\" = 1e+30\n000");
    assert_contains(text.buffer.bytes, "01 = Vector2(0.1, 0)PackedByteArray(\"YWJjZA==\")"
                                       "PackedByteArray()Color(0, 0, 0, 0)");
    tw_property *items[] = {
        &(tw_property){.is_null = true},
        &(tw_property){.type = TW_VALUE_POINT, .as.point = {1, 2}},
        &(tw_property){.type = TW_VALUE_FILE, .as.string = "a.png"},
        &(tw_property){.type = TW_VALUE_REFERENCE, .as.reference = {0, "b"}},
        &(tw_property){.type = TW_VALUE_PICTURE, .as.picture = &(tw_picture){NULL, {1, 2, 3, 4}}},
    };
    tw_godot_put_value(&text, &(tw_property){.type = TW_VALUE_LIST, .as.members = {items, 5}});
    assert_contains(text.buffer.bytes,
                    "[null, Vector2(1, 2), \"a.png\", \"b\", Rect2i(1, 2, 3, 4)]");
    assert_false(text.has_failed);
    tw_godot_put_string(&text, NULL);
    assert_true(text.has_failed);
    tw_godot_text_free(&text);
}

/* Terrains */

static void a_border_tile_has_each_of_its_colors_as_a_center(void **state)
{
    const char *text =
        convert(SHEET("<wangsets><wangset name='Coast' type='corner'>" TWO_COLORS
                      "<wangtile tileid='0' wangid='0,1,0,2,0,2,0,2'/></wangset>"
                      "<wangset name='Road' type='edge'><wangcolor name='' color='#00ff00' "
                      "probability='2'><properties>" PROPERTY(
                          "speed", "int", "3") "</properties></wangcolor>"
                                               "<wangtile tileid='0' wangid='1,0,0,0,0,0,0,0'/>"
                                               "</wangset></wangsets>"),
                SQUARES, ONE_TILE(1));
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_WANG_SETS), 1);
    assert_contains(text, "0:0/0/terrain_set = 0\n0:0/0/terrain = 1\n");
    assert_contains(text, "0:0/8/terrain_set = 0\n0:0/8/terrain = 0\n");
    assert_contains(text, "0:0/8/terrains_peering_bit/top_right_corner = 0\n");
    assert_contains(text, "0:0/9/terrain_set = 1\n0:0/9/terrain = 0\n"
                          "0:0/9/terrains_peering_bit/top_side = 0\n");
    assert_contains(text, "terrain_set_1/mode = 2\nterrain_set_1/terrain_0/name = \"Road\"");
    assert_contains(text, "\"terrains\": [{\"properties\": {\"speed\": 3}}]");
    const tw_wang_set *set = load("map.tscn")->tilesets.items[0]->wang_sets.items[0];
    assert_string_equal(set->name, "Coast");
    assert_memory_equal(set->tiles.items[0].colors, "\0\1\0\2\0\2\0\2", 8);
}

static void allowed_flips_become_alternatives(void **state)
{
    const char *text =
        convert(SHEET("<transformations hflip='1' vflip='0' rotate='0' preferuntransformed='1'/>"
                      "<wangsets><wangset name='Road' type='edge'>" TWO_COLORS
                      "<wangtile tileid='0' wangid='0,0,1,0,0,0,0,0'/>"
                      "<wangtile tileid='1' wangid='1,0,0,0,1,0,0,0'/>"
                      "<wangtile tileid='2' wangid='0,0,2,0,0,0,0,0'/>"
                      "<wangtile tileid='3' wangid='0,0,0,0,0,0,2,0'/></wangset></wangsets>"),
                "orientation='isometric' tilewidth='16' tileheight='16'", ONE_TILE(2147483649));
    assert_contains(text, "0:0/1/flip_h = true\n0:0/1/terrain_set = 0\n0:0/1/terrain = 0\n"
                          "0:0/1/terrains_peering_bit/top_left_side = 0\n0:1/0 = 0");
    assert_lacks(text, "1:0/1");
    assert_lacks(text, "2:0/1");
    assert_same_picture(source, "map.tscn", 0);
}

static void an_autotile_keeps_the_tile_of_a_lone_cell(void **state)
{
    start_project();
    write_json("old.tres",
               "[gd_resource type='TileSet' format=2]\n"
               "[ext_resource path='res://art.png' type='Texture' id=1]\n[resource]\n"
               "0/name = 'Grass'\n0/texture = ExtResource( 1 )\n0/region = Rect2( 0, 0, 32, 16 )\n"
               "0/tile_mode = 1\n0/autotile/bitmask_mode = 1\n"
               "0/autotile/tile_size = Vector2( 16, 16 )\n"
               "0/autotile/bitmask_flags = [ Vector2( 0, 0 ), 16, Vector2( 1, 0 ), 48 ]\n");
    save(load("old.tres"), "new.tres");
    const char *text = read_file("new.tres", NULL);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_contains(text, "0:0/0/terrain = 0\n0:1/0 = 0\n");
    assert_contains(text, "1:0/0 = 0\n1:0/0/terrain_set = 0\n"
                          "1:0/0/terrain = 0\n1:0/0/terrains_peering_bit/right_side = 0\n1:1/0");
    assert_contains(text, "terrain_set_0/mode = 0\nterrain_set_0/terrain_0/name = \"Grass\"");
}

static void a_godot_tile_set_keeps_its_centers_and_layers(void **state)
{
    start_project();
    write_json("old.tres",
               "[gd_resource type='TileSet' format=3]\n"
               "[ext_resource path='res://art.png' type='Texture2D' id='1']\n"
               "[sub_resource type='TileSetAtlasSource' id='a']\ntexture = ExtResource('1')\n"
               "0:0/0 = 0\n0:0/0/terrain_set = 0\n0:0/0/terrain = 1\n"
               "0:0/0/terrains_peering_bit/top_side = 0\n"
               "0:0/1 = 1\n0:0/1/terrain_set = 0\n0:0/1/terrain = 0\n"
               "1:0/animation_mode = 1\n1:0/animation_frame_1/duration = 1.0\n1:0/0 = 0\n"
               "[resource]\nphysics_layer_0/collision_layer = 6\n"
               "physics_layer_0/collision_mask = 0\nuv_clipping = true\n"
               "terrain_set_0/mode = 0\nterrain_set_0/terrain_0/name = 'a'\n"
               "terrain_set_0/terrain_1/name = 'b'\nsources/0 = SubResource('a')\n");
    save(load("old.tres"), "new.tres");
    const char *text = read_file("new.tres", NULL);
    assert_contains(notes_text(), "settings of a Godot tile set");
    assert_contains(text, "0:0/0/terrain = 1\n0:0/0/terrains_peering_bit/top_side = 0\n0:1/0");
    assert_contains(text, "0:0/0/terrain_set = 0\n0:0/0/terrain = 0\n");
    assert_contains(text, "1:0/animation_mode = 1\n");
    assert_contains(text,
                    "physics_layer_0/collision_layer = 6\nphysics_layer_0/collision_mask = 0");
    assert_lacks(text, "terrain_set_1");
}

static const char *save_as_tile_set(const tw_project *project)
{
    tw_options options = TW_OPTIONS_INIT;
    options.bundle = true;
    write_file("project.godot", "");
    save_with(project, "all.tres", &options);
    return read_file("all.tres", NULL);
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void a_brush_paints_a_lone_cell_too(void **state)
{
    const char *text = save_as_tile_set(load(fixture("frozen/first/from_twm/garden.twm")));
    /* Three tiles of ground, and the hedge's 16, of which one has no side. */
    assert_int_equal(count_of(text, "/terrain = 0"), 19);
}

static void rules_give_each_tile_one_center(void **state)
{
    tw_options options = TW_OPTIONS_INIT;
    options.terrains = options.no_carry = true;
    convert(SHEET("<wangsets><wangset name='Road' type='edge'>" TWO_COLORS
                  "<wangtile tileid='0' wangid='1,0,1,0,1,0,1,0'/>"
                  "<wangtile tileid='1' wangid='0,0,1,0,1,0,1,0'/>"
                  "<wangtile tileid='2' wangid='2,0,2,0,2,0,2,0'/></wangset></wangsets>"),
            SQUARES, TEN_TILES);
    save_with(source, "road.ldtk", &options);
    const char *text = save_as_tile_set(load("road.ldtk"));
    assert_true(reported(TW_NOTE_BAKED, TW_FEATURE_RULES) > 0);
    assert_contains(text, "1:0/0/terrain = 0\n1:0/0/terrains_peering_bit/right_side = 0\n");
    assert_contains(text, "2:0/0/terrain = 1\n");
    assert_lacks(text, "/8 = 8");
}

/* Sharing */

static void maps_with_one_tileset_share_a_file_that_each_may_update(void **state)
{
    char first[256];
    convert(SHEET(""), SQUARES, TEN_TILES);
    const tw_project *map = source;
    snprintf(first, sizeof first, "%s", tile_set_path("map.tscn"));
    write_file("art.tsx", SHAPES("<object width='4' height='4'/>"));
    save(make_map("other.tmx", SQUARES, ALL_FLIPS), "other.tscn");
    assert_string_equal(tile_set_path("other.tscn"), first);
    assert_contains(read_file(first, NULL), "physics_layer_0");
    assert_same_picture(map, "map.tscn", 0);

    write_file("art.tsx", SHEET(PROPERTIES(0, PROPERTY("a", "int", "1"))));
    save(load("map.tmx"), "map.tscn");
    assert_contains(read_file(first, NULL), "custom_data_0");

    char edited[4096];
    snprintf(edited, sizeof edited, "%suv_clipping = true\n", read_file(first, NULL));
    write_file(first, edited);
    write_file("art.tsx", SHEET(""));
    assert_contains(save_error(load("other.tmx"), "third.tscn", NULL, TW_ERROR_EXISTS), first);
    assert_string_equal(read_file(first, NULL), edited);
    save(load("map.tmx"), "map.tscn");
    assert_contains(read_file(first, NULL), "uv_clipping");
    assert_lacks(read_file(first, NULL), "custom_data_0");
}

static void a_save_that_moves_tiles_writes_another_file(void **state)
{
    char first[256];
    const char *text = convert(SHEET(""), SQUARES, TEN_TILES);
    snprintf(first, sizeof first, "%s", tile_set_path("map.tscn"));
    write_file("art.tsx", SHEET(ANIMATED(0, FRAME(0, 100) FRAME(1, 100))));
    save(make_map("other.tmx", SQUARES, TEN_TILES), "other.tscn");
    assert_string_not_equal(tile_set_path("other.tscn"), first);
    assert_string_equal(read_file(first, NULL), text);
    /* The sheet has the same source id in both. */
    assert_contains(read_file(tile_set_path("other.tscn"), NULL), strstr(text, "sources/"));
}

/* Each number gives the TileSet and its rebuilt image other names. */
static void convert_animation_of(int tile_id, const tw_options *options, char *tile_set)
{
    char text[512];
    snprintf(text, sizeof text,
             SHEET("<tile id='%d'><animation>" FRAME(9, 100) FRAME(2, 100) "</animation></tile>"),
             tile_id);
    write_file("art.tsx", text);
    save_with(make_map("map.tmx", SQUARES, TEN_TILES), "map.tscn", options);
    snprintf(tile_set, PATH_SIZE, "%s", tile_set_path("map.tscn"));
}

/* A TileSet, its image, and their checksum lists. */
#define assert_tile_sets(sets) assert_int_equal(list_names("tilesets").count, 4 * (sets))

static void a_former_tile_set_goes_once_nothing_uses_it(void **state)
{
    char first[PATH_SIZE];
    char latest[PATH_SIZE];
    start_project();
    convert_animation_of(0, NULL, first);
    convert_animation_of(1, &(tw_options){.dry_run = true}, latest);
    assert_true(file_exists(first));
    convert_animation_of(1, NULL, first);
    assert_tile_sets(1);

    write_file("mine/painted.tscn", first);
    convert_animation_of(2, NULL, latest);
    assert_tile_sets(2);
    write_file("mine/painted.tscn", "");
    write_file("mine/packed.scn", "RSCC");
    convert_animation_of(2, NULL, latest);
    assert_tile_sets(2);
    write_file("mine/packed.scn", "RSRC");
    write_file(".godot/recent.cfg", first);
    convert_animation_of(2, NULL, latest);
    assert_tile_sets(1);
    assert_same_picture(load("map.tmx"), "map.tscn", 100);
}

static void *allocate_few(void *left, size_t size)
{
    return (*(int *)left)-- > 0 ? malloc(size) : NULL;
}

static void release(void *left, void *memory)
{
    (void)left;
    free(memory);
}

static void a_save_that_fails_deletes_nothing(void **state)
{
    char first[PATH_SIZE];
    tw_error error;
    int left = 0;
    const tw_options options = {.allocator = &(tw_allocator){&left, allocate_few, release}};
    convert(SHEET(""), SQUARES, TEN_TILES);
    snprintf(first, sizeof first, "%s", tile_set_path("map.tscn"));
    write_file("art.tsx", SHEET(ANIMATED(0, FRAME(0, 100) FRAME(1, 100))));
    const tw_project *map = load("map.tmx");
    for (int most = 1; !tw_save_file(map, "map.tscn", &options, &error); left = most++) {
        assert_int_equal(error.code, TW_ERROR_MEMORY);
        assert_true(file_exists(first));
    }
    assert_false(file_exists(first));
}

static void edit_scene(void)
{
    char edited[4096];
    snprintf(edited, sizeof edited, "%s\n[node name=\"Me\" type=\"Node\" parent=\".\"]\n",
             read_file("map.tscn", NULL));
    write_file("map.tscn", edited);
}

static void an_edited_scene_shares_its_tile_set_as_before(void **state)
{
    char path[PATH_SIZE];
    start_project();
    convert_animation_of(0, NULL, path);
    edit_scene();
    convert_animation_of(1, NULL, path);
    convert_animation_of(1, NULL, path);
    assert_contains(read_file("map.tscn", NULL), "\"Me\"");
    assert_tile_sets(1);
}

static void what_another_save_wrote_is_no_edit(void **state)
{
    convert(SHAPES("<object width='4' height='4'/>"), SQUARES, TEN_TILES);
    write_file("art.tsx", SHAPES("<object width='5' height='5'/>"));
    save(make_map("other.tmx", SQUARES, TEN_TILES), "other.tscn");
    write_file("art.tsx", SHAPES("<object width='6' height='6'/>"));
    edit_scene();
    save(load("map.tmx"), "map.tscn");
    assert_contains(read_file(tile_set_path("map.tscn"), NULL), "-2, -2");
    write_file("art.tsx", SHAPES("<object width='7' height='7'/>"));
    save(load("other.tmx"), "other.tscn");
    assert_contains(read_file(tile_set_path("map.tscn"), NULL), "-1, -1");
}

static void a_former_tile_set_stays_if_it_was_edited(void **state)
{
    char first[PATH_SIZE];
    char latest[PATH_SIZE];
    char edited[4096];
    start_project();
    convert_animation_of(0, NULL, first);
    snprintf(edited, sizeof edited, "%suv_clipping = true\n", read_file(first, NULL));
    write_file(first, edited);
    convert_animation_of(1, &(tw_options){.force = true}, latest);
    assert_string_equal(read_file(first, NULL), edited);
    assert_tile_sets(2);
}

static void a_tile_of_a_collection_keeps_its_source_with_another_image(void **state)
{
    const char *text =
        convert("<tileset name='art' tilewidth='128' tileheight='64'><tile id='4'>" IMAGE
                "</tile></tileset>",
                SQUARES, ONE_TILE(5));
    copy_file(fixture("brush/garden.png"), "wide.png");
    write_file("art.tsx",
               "<tileset name='art' tilewidth='192' tileheight='64'><tile id='2'>" IMAGE "</tile>"
               "<tile id='4'><image source='wide.png'/></tile></tileset>");
    save(make_map("other.tmx", SQUARES, ONE_TILE(3)), "other.tscn");
    assert_string_not_equal(read_file(tile_set_path("map.tscn"), NULL), text);
    assert_same_picture(load("map.tmx"), "map.tscn", 0);
}

/* The number of TileSets for four maps, of which two have another tileset of the same name. */
static uint32_t count_sets_of_game(const char *folder, const char *other_tileset)
{
    const char *paths[] = {"a.tmx", "b.tmx", "sub/c.tmx", "sub/d.tmx"};
    char path[64];
    write_file("art.tsx", SHEET(""));
    write_file("sub/art.tsx", other_tileset);
    for (size_t i = 0; i < TW_COUNT_OF(paths); i++)
        make_map(paths[i], SQUARES, TEN_TILES);
    tw_project *game = tw_load_files(paths, TW_COUNT_OF(paths), NULL, NULL);
    assert_non_null(game);
    snprintf(path, sizeof path, "%s/game.tscn", folder);
    save(game, path);
    tw_project_free(game);
    snprintf(path, sizeof path, "%s/tilesets", folder);
    return list_names(path).count / 2; /* Each has its checksum list. */
}

static void only_a_small_game_has_one_tile_set_for_all_maps(void **state)
{
    start_project();
    assert_int_equal(count_sets_of_game("small",
                                        "<tileset name='art' tilewidth='16' tileheight='16'>"
                                        "<image source='../art.png'/></tileset>"),
                     1);
    assert_int_equal(
        count_sets_of_game("large",
                           "<tileset name='art' tilewidth='16' tileheight='16'>"
                           "<image source='gone.png' width='2048' height='2048'/></tileset>"),
        2);
}

static void equal_embedded_tilesets_are_one_atlas(void **state)
{
#define EMBEDDING(image, tiles)                                                                    \
    "<map " SQUARES " width='1' height='1'><tileset firstgid='1' name='art' tilewidth='16' "       \
    "tileheight='16'><image source='" image "'/>" tiles "</tileset>"                               \
    "<layer width='1' height='1'><data encoding='csv'>2</data></layer></map>"
    const char *paths[] = {"a.tmx", "b.tmx", "c.tmx", "d.tmx"};
    start_project();
    copy_file("art.png", "other.png");
    write_file("a.tmx", EMBEDDING("art.png", ""));
    write_file("b.tmx", EMBEDDING("art.png", ""));
    write_file("c.tmx", EMBEDDING("other.png", ""));
    write_file("d.tmx", EMBEDDING("art.png", PROPERTIES(0, PROPERTY("a", "int", "1"))));
    tw_project *game = tw_load_files(paths, TW_COUNT_OF(paths), NULL, NULL);
    save(game, "game.tscn");
    tw_project_free(game);
    assert_int_equal(count_of(read_file(tile_set_path("game_files/b.tscn"), NULL), "sources/"), 3);
    assert_same_picture(load("b.tmx"), "game_files/b.tscn", 0);
}

static void a_map_without_tile_layers_keeps_the_data_of_its_tiles(void **state)
{
    start_project();
    write_file("map.tmx",
               "<map " SQUARES " width='1' height='1'>"
               "<tileset firstgid='1' name='plain' tilewidth='8' tileheight='8'>" IMAGE "</tileset>"
               "<tileset firstgid='200' name='art' class='Art' tilewidth='8' tileheight='8'>" IMAGE
                   PROPERTIES(0, PROPERTY("a", "int", "1")) "</tileset></map>");
    save(load("map.tmx"), "map.tscn");
    char path[256];
    snprintf(path, sizeof path, "tilesets/%s", list_names("tilesets").items[1]);
    assert_contains(read_file(path, NULL), "0:0/0/custom_data_0 = 1");
    assert_contains(read_file(path, NULL), "metadata/class = \"Art\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sheet_stays_on_its_image),
        TEST(large_tiles_keep_their_place_under_all_flips),
        TEST(odd_and_scaled_tiles_get_a_new_image),
        TEST(parts_of_an_image_share_atlases),
        TEST(each_projection_gets_its_grid),
        TEST(animations_play_in_any_order),
        TEST(a_bundle_gets_rebuilt_images_too),
        TEST(a_missing_image_gets_a_placeholder),
        TEST(embedded_images_of_tiles_become_files),
        TEST(collision_shapes_become_polygons),
        TEST(the_same_pixels_are_solid),
        TEST(a_navigation_mesh_is_convex_and_has_holes),
        TEST(navigation_and_occlusion_come_back),
        TEST(properties_are_typed_custom_data),
        TEST(keys_and_numbers_are_spelled_for_godot),
        TEST(a_border_tile_has_each_of_its_colors_as_a_center),
        TEST(allowed_flips_become_alternatives),
        TEST(an_autotile_keeps_the_tile_of_a_lone_cell),
        TEST(a_godot_tile_set_keeps_its_centers_and_layers),
        TEST(maps_with_one_tileset_share_a_file_that_each_may_update),
        TEST(a_save_that_moves_tiles_writes_another_file),
        TEST(a_former_tile_set_goes_once_nothing_uses_it),
        TEST(a_save_that_fails_deletes_nothing),
        TEST(an_edited_scene_shares_its_tile_set_as_before),
        TEST(what_another_save_wrote_is_no_edit),
        TEST(a_former_tile_set_stays_if_it_was_edited),
        TEST(equal_embedded_tilesets_are_one_atlas),
        TEST(only_a_small_game_has_one_tile_set_for_all_maps),
        TEST(a_map_without_tile_layers_keeps_the_data_of_its_tiles),
        TEST(a_tile_of_a_collection_keeps_its_source_with_another_image),
        TEST(a_brush_paints_a_lone_cell_too),
        TEST(rules_give_each_tile_one_center),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
