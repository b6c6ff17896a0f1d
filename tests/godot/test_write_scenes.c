/* Maps as new scenes of Godot 4. */
#include "support.h"

#include <stdio.h>
#include <string.h>

#define SHEET                                                                                      \
    "<tileset firstgid='1' name='meadow' tilewidth='16' tileheight='16' tilecount='4' "            \
    "columns='4'><image source='meadow.png'/>"                                                     \
    "<tile id='1'><objectgroup><object id='1' x='0' y='8' width='4' height='8'/></objectgroup>"    \
    "</tile><tile id='2'><animation><frame tileid='2' duration='100'/>"                            \
    "<frame tileid='3' duration='250'/></animation></tile></tileset>"
#define SQUARE "orientation='orthogonal' tilewidth='16' tileheight='16'"
#define CELLS "<data encoding='csv'>1,2147483650</data>"
#define LAYER(attributes, content)                                                                 \
    "<layer width='2' height='1' " attributes ">" content CELLS "</layer>"
#define GROUND LAYER("name='Ground'", "")
#define OBJECTS(objects) GROUND "<objectgroup name='Things'>" objects "</objectgroup>"
#define PROPERTIES(properties) "<properties>" properties "</properties>"
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"

static const tw_options bundle = {.bundle = true};

static void write_map(const char *path, const char *grid, const char *body)
{
    static char text[8192];
    snprintf(text, sizeof text, "<map version='1.10' width='2' height='1' %s>%s%s</map>", grid,
             SHEET, body);
    write_file(path, text);
    write_file("game/project.godot", "");
    copy_file(fixture("godot/four/meadow.png"), "game/meadow.png");
}

static const char *convert_with(const char *grid, const char *body, const tw_options *options)
{
    write_map("game/cave.tmx", grid, body);
    save_with(load("game/cave.tmx"), "game/cave.tscn", options);
    return read_file("game/cave.tscn", NULL);
}

static const char *convert(const char *body)
{
    return convert_with(SQUARE, body, NULL);
}

/* The tests spell a scene's quotes as apostrophes. */
static const char *quoted(const char *text)
{
    static char copy[1024];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *at = copy; (at = strchr(at, '\'')) != NULL;)
        *at = '"';
    return copy;
}

#define assert_has(scene, part) assert_contains(scene, quoted(part))

/* Layers */

static void a_tile_layer_is_a_tile_map_layer(void **state)
{
    const char *scene = convert(GROUND);
    assert_has(scene, "[gd_scene format=4]\n\n[ext_resource type='TileSet' path='res://tilesets/");
    assert_has(scene, "]\n\n[node name='cave' type='Node2D']\ntexture_filter = 1\n\n"
                      "[node name='Ground' type='TileMapLayer' parent='.']\ntile_map_data = ");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    const tw_layer *ground = layer_named(load("game/cave.tscn")->maps.items[0], "Ground");
    assert_non_null(tw_layer_tile(ground, 0, 0).tileset);
    assert_int_equal(tw_layer_tile(ground, 1, 0).id, 1);
    assert_int_equal(tw_layer_tile(ground, 1, 0).flags, TW_FLIP_H);
}

static void layers_keep_their_looks(void **state)
{
    const char *scene = convert_with(
        SQUARE " backgroundcolor='#ff0000' class='Dungeon'",
        "<group name='A/B' offsetx='3' opacity='0.5' tintcolor='#00ff00' visible='0' "
        "locked='1'>" LAYER("name='Glow' mode='add' offsety='2'", "")
            LAYER("name='Glow' mode='multiply'", "") LAYER("name='' mode='screen'", "") "</group>",
        NULL);
    assert_has(scene, "[node name='A_B' type='Node2D' parent='.']\nvisible = false\n"
                      "modulate = Color(0, 1, 0, 0.5)\nposition = Vector2(3, 0)\n"
                      "metadata/name = 'A/B'\nmetadata/_edit_lock_ = true\n");
    assert_has(scene, "parent='A_B']\nmaterial = SubResource('1')\nposition = Vector2(0, 2)\n");
    assert_has(scene, "id='1']\nblend_mode = 1\n");
    assert_has(scene, "blend_mode = 3\n");
    assert_has(scene, "[node name='Glow_2' ");
    assert_has(scene, "[node name='Layer' ");
    assert_has(scene, "offset_right = 32.0\noffset_bottom = 16.0\nmouse_filter = 2\n"
                      "color = Color(1, 0, 0, 1)\n");
    assert_has(scene, "metadata/class = 'Dungeon'");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_BLEND_MODES), 1);
}

static void parallax_multiplies_and_rests_in_the_middle_of_the_view(void **state)
{
    write_map("game/cave.tmx", SQUARE " parallaxoriginx='10'",
              "<group name='Far' parallaxx='0.5'>" LAYER(
                  "name='Hills' parallaxx='0.5'",
                  "") "<imagelayer name='Sky' repeatx='1' offsety='5'><image source='meadow.png'/>"
                      "</imagelayer></group>");
    write_file("game/project.godot", "[display]\r\nwindow/size/viewport_width=100\r\n");
    save(load("game/cave.tmx"), "game/cave.tscn");
    const char *scene = read_file("game/cave.tscn", NULL);
    assert_has(scene, "[node name='Hills parallax' type='Parallax2D' parent='Far']\n"
                      "scroll_scale = Vector2(0.25, 1)\nscroll_offset = Vector2(30, 0)\n\n"
                      "[node name='Hills' type='TileMapLayer' parent='Far/Hills parallax']");
    assert_has(scene, "scroll_offset = Vector2(20, 5)\nrepeat_size = Vector2(128, 0)\n"
                      "repeat_times = 3\n");
}

static void an_image_repeats_over_the_map(void **state)
{
    const char *scene =
        convert("<imagelayer name='Sky' repeatx='1' offsetx='5'><image source='meadow.png'/>"
                "</imagelayer><imagelayer name='Gone'><image source='gone.png'/></imagelayer>");
    assert_has(scene, "texture_repeat = 2\noffset = Vector2(-128, 0)\nregion_enabled = true\n"
                      "region_rect = Rect2(0, 0, 256, 64)\n");
    assert_lacks(scene, "gone.png");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_IMAGE_LAYERS), 1);
    /* Without tiles it still has its grid. */
    assert_int_equal(load("game/cave.tscn")->maps.items[0]->cell_width, 16);
}

static void tiles_that_overlap_are_sorted(void **state)
{
    const tw_options force = {.force = true};
    const char *small =
        "orientation='orthogonal' tilewidth='8' tileheight='8' renderorder='left-up'";
    assert_has(convert_with(small, GROUND, NULL),
               "y_sort_enabled = true\nx_draw_order_reversed = true\n");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_RENDER_ORDERS), 1);
    assert_lacks(convert_with(SQUARE " renderorder='left-up'", GROUND, &force), "y_sort");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
}

static void the_properties_of_tileds_exporter_steer(void **state)
{
    const char *scene = convert(
        LAYER("name='Notes'", PROPERTIES(PROPERTY("noExport", "bool", "true")))
            LAYER("name='Palette'", PROPERTIES(PROPERTY("tilesetOnly", "bool", "true")))
                LAYER("name='Roof'", PROPERTIES(PROPERTY("noExport", "bool", "false")
                                                    PROPERTY("zIndex", "int", "9999")
                                                        PROPERTY("ySortEnabled", "bool", "true")))
                    LAYER("name='Pit'", PROPERTIES(PROPERTY("zIndex", "string", "-2"))));
    assert_lacks(scene, "Notes");
    assert_lacks(scene, "Palette");
    assert_has(scene, "z_index = 4096\ny_sort_enabled = true\n");
    assert_has(scene, "z_index = -2\ntile_map_data");
}

static void a_switch_may_be_text_a_number_or_a_default(void **state)
{
#define SWITCHED(name, type, value)                                                                \
    LAYER("name='" name "'", PROPERTIES(PROPERTY("noExport", type, value)))
    write_json("game/game.tiled-project",
               "{'propertyTypes':[{'id':1,'name':'Notes','type':'class','useAs':['layer'],"
               "'members':[{'name':'noExport','type':'bool','value':true}]}]}");
    write_map("game/cave.tmx", SQUARE,
              SWITCHED("A", "string", "False") SWITCHED("B", "string", "") SWITCHED("C", "int", "0")
                  SWITCHED("D", "float", "0") SWITCHED("Gone", "string", "true")
                      SWITCHED("Gone", "int", "1") LAYER("name='Gone' class='Notes'", ""));
    save(load_with("game/cave.tmx", &(tw_options){.tiled_project = "game/game.tiled-project"}),
         "game/cave.tscn");
    assert_lacks(read_file("game/cave.tscn", NULL), "Gone");
    assert_int_equal(load("game/cave.tscn")->maps.items[0]->layers.count, 4);
}

static void a_cell_past_16_bits_is_refused(void **state)
{
    write_map("game/cave.tmx", SQUARE " infinite='1'",
              "<layer name='Far'><data encoding='csv'><chunk x='32767' y='0' width='2' "
              "height='1'>1,1</chunk></data></layer>");
    assert_contains(save_error(load("game/cave.tmx"), "game/cave.tscn", NULL, TW_ERROR_UNSUPPORTED),
                    "layer \"Far\": there is a tile at cell 32768, 0");
    assert_false(file_exists("game/cave.tscn"));
}

static void what_godot_has_no_place_for_is_told(void **state)
{
    const tw_options options = {.class_scenes = (const char *const[]){"Bta=game/bat.tscn", NULL}};
    write_file("game/bat.tscn", "");
    convert_with("orientation='oblique' skewx='4' tilewidth='16' tileheight='16'",
                 PROPERTIES(PROPERTY("tilesetResPath", "string", "res://tiles.tres")) GROUND,
                 &options);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_PROJECTIONS), 1);
    assert_int_equal(warned(TW_WARNING_UNUSED_OPTION), 2);
    assert_false(file_exists("game/tiles.tres"));
}

/* Objects */

static void shapes_are_areas_paths_and_markers(void **state)
{
    const char *scene = convert(OBJECTS(
        "<object id='1' name='Box' x='1' y='2' width='8' height='4' rotation='90' visible='0'/>"
        "<object id='2' type='StaticBody2D' width='6' height='6'><ellipse/></object>"
        "<object id='3' width='6' height='2'><ellipse/></object>"
        "<object id='4' width='10' height='4'><capsule/></object>"
        "<object id='5' type='Spawn' x='3'><point/></object>"
        "<object id='6'><polyline points='0,0 4,2'/></object>"
        "<object id='7'><polygon points='0,0 4,0 4,0 0,4 0,0'/></object>"
        "<object id='8'><polygon points='0,0 4,4 6,0 0,4'/></object>"));
    assert_has(scene, "[node name='Box' type='Area2D' parent='Things']\nvisible = false\n"
                      "position = Vector2(1, 2)\nrotation = 1.57079");
    assert_has(scene, "parent='Things/Box']\nposition = Vector2(4, 2)\nshape = SubResource");
    assert_has(scene, "size = Vector2(8, 4)\n");
    assert_has(scene, "[node name='StaticBody2D2' type='StaticBody2D' parent='Things']\n\n");
    assert_has(scene, "radius = 3.0\n");
    assert_has(scene, "parent='Things/Object3']\npolygon = PackedVector2Array(6, 1, ");
    assert_has(scene, "radius = 2.0\nheight = 10.0\n");
    assert_has(scene, "type='Marker2D' parent='Things']\nposition = Vector2(3, 0)\n"
                      "metadata/class = 'Spawn'\n");
    assert_has(scene, "PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 2)\n}\npoint_count = 2");
    assert_has(scene, "Object7']\npolygon = PackedVector2Array(0, 0, 4, 0, 0, 4)\n");
    assert_has(scene, "Object8']\nbuild_mode = 1\n");
}

static void a_class_may_name_the_type(void **state)
{
#define TRIANGLE(type) "<object type='" type "'><polygon points='0,0 4,0 0,4'/></object>"
    const char *scene = convert(
        OBJECTS(TRIANGLE("Line2D") TRIANGLE("Polygon2D") TRIANGLE("LightOccluder2D")
                    TRIANGLE("Path2D") TRIANGLE("NavigationPolygonInstance")
                        TRIANGLE("GDScript") "<object type='KinematicBody2D'><polyline points='0,0 "
                                             "4,0 4,4'/></object>"
                                             "<object type='Camera2D'/><object type='Area2D' "
                                             "gid='1' width='16' height='16'/>"));
    assert_has(scene, "points = PackedVector2Array(0, 0, 4, 0, 0, 4)\nclosed = true\n");
    assert_has(scene, "type='Polygon2D' parent='Things']\npolygon = ");
    assert_has(scene, "closed = true\npolygon = PackedVector2Array(0, 0, 4, 0, 0, 4)\n");
    assert_has(scene, "point_count = 4\n");
    assert_has(scene, "type='NavigationRegion2D'");
    assert_has(scene, "type='CharacterBody2D'");
    assert_has(scene, "segments = PackedVector2Array(0, 0, 4, 0, 4, 0, 4, 4)\n");
    assert_has(scene, "type='Camera2D'");
    assert_has(scene, "[node name='Sprite2D' type='Sprite2D' parent='Things/Area2D");
    assert_lacks(scene, quoted("type='GDScript'"));
}

static void shapes_on_an_isometric_map_are_diamonds(void **state)
{
    const char *scene =
        convert_with("orientation='isometric' tilewidth='32' tileheight='16'",
                     OBJECTS("<object id='1' x='16' y='0' width='16' height='16'/>"), NULL);
    assert_has(scene, "type='Area2D' parent='Things']\nposition = Vector2(32, 8)\n");
    assert_has(scene, "polygon = PackedVector2Array(0, 0, 16, 8, 0, 16, -16, 8)\n");
}

static void tile_objects_are_sprites(void **state)
{
    const char *scene = convert(
        OBJECTS("<object id='1' name='Rock' gid='2147483650' x='8' y='32' width='32' height='16'/>"
                "<object id='2' name='Fire' gid='1073741827' width='16' height='16'/>"
                "<object id='3' name='Lost' gid='999' width='16' height='16'/>"));
    assert_has(scene, "position = Vector2(8, 32)\nscale = Vector2(2, 1)\n");
    assert_has(scene, "region_rect = Rect2(16, 0, 16, 16)\ncentered = false\n"
                      "offset = Vector2(0, -16)\nflip_h = true\n");
    /* The shape is at the left of the tile, and so at the right of its mirror image. */
    assert_has(scene, "parent='Things/Rock/StaticBody2D']\nposition = Vector2(14, -4)\n");
    assert_has(scene, "[node name='Fire' type='AnimatedSprite2D'");
    assert_has(scene, "'duration': 0.25,");
    assert_has(scene, "autoplay = 'default'\ncentered = false\noffset = Vector2(0, -16)\nflip_v");
    assert_has(scene, "[node name='Lost' type='Area2D'");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_UNKNOWN_TILES), 1);
}

static void text_is_a_label(void **state)
{
    const char *scene = convert(OBJECTS(
        "<object id='1' x='2' y='4' width='30' height='10' rotation='180'><text wrap='1' bold='1' "
        "underline='1' halign='right' pixelsize='9'>Say \"hi\"\n[node]</text></object>"));
    assert_has(scene, "offset_left = 2.0\noffset_top = 4.0\noffset_right = 32.0\n");
    assert_has(scene, "font_size = 9\ntext = 'Say \\'hi\\'");
    assert_has(scene, "horizontal_alignment = 2\nvertical_alignment = 0\nautowrap_mode = 3\n");
    assert_has(scene, "font_weight = 700\n");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_TEXT), 1);
}

/* Properties */

static void properties_are_metadata(void **state)
{
    const char *scene = convert(OBJECTS("<object id='1' name='Door'>" PROPERTIES(
        PROPERTY("hit points", "int", "3") PROPERTY("hit_points", "float", "1")
            PROPERTY("_custom_type_script", "string", "uid://a") PROPERTY("key", "object", "2")
                PROPERTY("self", "object", "1") PROPERTY("far", "object", "3") PROPERTY(
                    "gone", "object", "77") PROPERTY("art", "file", "meadow.png")
                    PROPERTY("notes", "file", "../notes.txt") PROPERTY(
                        "next", "file",
                        "cave.tmx")) "</object>"
                                     "<object id='2' name='Door'/>") "<objectgroup "
                                                                     "name='More'><object id='3' "
                                                                     "name='Key'/></objectgroup>");
    assert_has(scene, "metadata/hit_points = 1.0\n");
    assert_has(scene, "metadata/hit_points_2 = 3\n");
    assert_has(scene, "'hit_points_2': 'hit points'");
    assert_has(scene, "metadata/meta__custom_type_script = 'uid://a'\n");
    assert_has(scene, "metadata/key = NodePath('../Door_2')\n");
    assert_has(scene, "metadata/self = NodePath('.')\n");
    assert_has(scene, "metadata/far = NodePath('../../More/Key')\n");
    assert_has(scene, "metadata/gone = NodePath('')\n");
    assert_has(scene, "metadata/art = 'res://meadow.png'\n");
    assert_has(scene, "metadata/notes = '../notes.txt'\n");
    assert_has(scene, "metadata/next = 'res://cave.tscn'\n");
    assert_has(scene, "name='Door_2' type='Marker2D' parent='Things']\nmetadata/name = 'Door'\n");
}

static void classes_give_their_defaults(void **state)
{
    write_json("game/game.tiled-project",
               "{'propertyTypes':[{'id':1,'name':'Stats','type':'class','useAs':['property'],"
               "'members':[{'name':'speed','type':'int','value':2}]},"
               "{'id':2,'name':'Bat','type':'class','useAs':['object'],'members':"
               "[{'name':'stats','type':'class','propertyType':'Stats','value':{}}]}]}");
    write_map("game/cave.tmx", SQUARE, OBJECTS("<object id='1' type='Bat'/>"));
    save(load_with("game/cave.tmx", &(tw_options){.tiled_project = "game/game.tiled-project"}),
         "game/cave.tscn");
    assert_has(squeezed(read_file("game/cave.tscn", NULL)), "metadata/stats={'speed':2}");
}

/* Instances */

#define BAT "[gd_scene format=3]\n[node name=\"Bat\" type=\"Node2D\"]\n"

static void a_class_can_be_the_users_scene(void **state)
{
    const tw_options options = {
        .class_scenes = (const char *const[]){"Bat=game/bat.tscn", "Zone=res://bat.tscn", NULL}};
    write_file("game/bat.tscn", BAT);
    const char *scene = convert_with(
        SQUARE,
        OBJECTS("<object id='1' type='Bat' gid='2147483649' x='8' y='16' width='32' "
                "height='16'>" PROPERTIES(
                    PROPERTY("speed", "int", "3") PROPERTY("script", "string", "res://evil.gd")
                        PROPERTY("aim", "string",
                                 "Vector2( 1, 2 )")) "</object><object id='2' type='Zone'><polygon "
                                                     "points='0,0 4,0 0,4'/></object>"),
        &options);
    assert_has(scene, "[ext_resource type='PackedScene' path='res://bat.tscn' id='2']");
    assert_has(scene, "[node name='Bat1' parent='Things' instance=ExtResource('2')]\n"
                      "position = Vector2(40, 16)\nscale = Vector2(-2, 1)\n");
    assert_has(scene, "\nspeed = 3\n");
    assert_has(scene, "\naim = Vector2(1, 2)\n");
    assert_has(scene, "metadata/script = 'res://evil.gd'\n");
    assert_lacks(scene, "\nscript");
    assert_has(scene, "metadata/size = Vector2(32, 16)\n");
    assert_has(scene, "metadata/points = [Vector2(0, 0), Vector2(4, 0), Vector2(0, 4)]\n");
}

static void the_scene_of_a_class_must_be_in_the_project(void **state)
{
    static const char *const wrong[] = {"Bat=game/gone.tscn", "Bat=bat.tscn", "Bat=game/bat.gd",
                                        "Bat=res://../bat.tscn", "Bat"};
    write_file("bat.tscn", BAT);
    write_file("game/bat.gd", "");
    write_map("game/cave.tmx", SQUARE, GROUND);
    const tw_project *project = load("game/cave.tmx");
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        const tw_options options = {.class_scenes = (const char *const[]){wrong[i], NULL}};
        assert_contains(save_error(project, "game/cave.tscn", &options, TW_ERROR_ARGUMENT), "Bat");
    }
}

static void a_property_links_only_to_a_scene_that_is_there(void **state)
{
#define NAMING(name, key, value)                                                                   \
    "<object type='Bat' name='" name "'>" PROPERTIES(PROPERTY(key, "string", value)) "</object>"
    write_file("game/bat.tscn", BAT);
    write_file("game/bat.gd", "");
    write_file("game/cave.tscn", "");
    const char *scene = convert(
        OBJECTS(NAMING("A", "scene", "res://bat.tscn") NAMING("B", "resPath", "res://bat.tscn")
                    NAMING("C", "scene", "res://bat.gd") NAMING("D", "resPath", "res://gone.tscn")
                        NAMING("E", "resPath", "res://cave.tscn")));
    assert_has(scene, "[node name='A' parent='Things' instance=ExtResource('2')]\nmetadata/class");
    assert_has(scene, "[node name='B' parent='Things' instance=ExtResource('2')]\nmetadata/class");
    assert_has(scene, "[node name='C' type='Marker2D'");
    assert_has(scene, "[node name='D' type='Marker2D' parent='Things']\nmetadata/resPath = ");
    assert_has(scene, "[node name='E' type='Marker2D'");
    assert_int_equal(warned(TW_WARNING_MISSING_TEMPLATE), 1);
}

static void a_door_is_no_instance_of_the_level_that_it_leads_to(void **state)
{
    write_file("game/bat.tscn", BAT);
    const char *scene = convert(OBJECTS("<object type='Door'>" PROPERTIES(
        PROPERTY("scene", "string", "res://bat.tscn")) "</object>"));
    assert_lacks(scene, "instance=");
    assert_has(scene, "metadata/scene = 'res://bat.tscn'");
}

static void a_scene_of_godot_3_keeps_its_instances(void **state)
{
    write_file("game/project.godot", "");
    write_file("game/bat.tscn", BAT);
    write_file("game/old.tscn",
               quoted("[gd_scene format=2]\n[ext_resource path='res://bat.tscn' type='PackedScene' "
                      "id=1]\n[node name='Old' type='Node2D']\n"
                      "[node name='Map' type='TileMap' parent='.']\ncell_y_sort = true\n"
                      "scale = Vector2( 2, 2 )\n"
                      "[node name='Bat' parent='.' groups=['foes'] instance=ExtResource( 1 )]\n"
                      "position = Vector2( 8, 4 )\nscale = Vector2( -2, 2 )\nspeed = 3\n"
                      "[node name='Pit' type='Area2D' parent='.']\ncollision_mask = 6\nscript = "
                      "ExtResource( 1 )\n"
                      "[connection signal='hit' from='Bat' to='.' method='on_hit']\n"));
    save(load("game/old.tscn"), "game/new.tscn");
    const char *scene = read_file("game/new.tscn", NULL);
    assert_has(scene, "texture_filter = 1\nscale = Vector2(2, 2)\n");
    assert_has(scene, "type='TileMapLayer' parent='.']\ny_sort_enabled = true\n");
    assert_has(scene, " groups=['foes']]\nposition = Vector2(4, 2)\nscale = Vector2(-1, 1)\n"
                      "speed = 3\n");
    assert_has(scene, "type='Area2D' parent='Objects']\ncollision_mask = 6\n");
    assert_lacks(scene, "\nscript");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS), 2);
}

/* The project */

static void the_output_must_lie_in_a_project(void **state)
{
    assert_string_equal(tw_traits_of(tw_find_format("godot"))->project_file, "project.godot");
    assert_null(tw_traits_of(tw_find_format("tmx"))->project_file);
    assert_false(tw_traits_of(NULL)->fills_folders);
    write_map("game/cave.tmx", SQUARE, GROUND);
    const tw_project *project = load("game/cave.tmx");
    assert_contains(save_error(project, "out/cave.tscn", NULL, TW_ERROR_ARGUMENT), "project.godot");
    save_to_memory(project, "game/deep/cave.tscn", NULL);
    save_to_memory(project, "cave.tscn", NULL);
}

static void art_outside_needs_a_bundle_which_copies_no_script(void **state)
{
    write_map("game/cave.tmx", SQUARE,
              PROPERTIES(PROPERTY("code", "file", "evil.gd") PROPERTY("song", "file", "a.ogg"))
                  GROUND "<imagelayer name='Evil'><image source='evil.gd'/></imagelayer>");
    write_file("game/evil.gd", "extends Node\n");
    write_file("game/a.ogg", "");
    write_file("other/project.godot", "");
    const tw_project *project = load("game/cave.tmx");
    assert_contains(save_error(project, "other/cave.tscn", NULL, TW_ERROR_ARGUMENT), "--bundle");
    save_with(project, "other/cave.tscn", &bundle);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_PROPERTIES), 1);
    assert_int_equal(list_names("other/cave_files").count, 2);
    assert_true(file_exists("other/cave_files/meadow.png"));
    assert_has(read_file("other/cave.tscn", NULL), "metadata/song = 'res://cave_files/a.ogg'");

    write_map("game/cave.tmx", SQUARE, LAYER("name='Floor'", ""));
    save_with(load("game/cave.tmx"), "other/cave.tscn", &bundle);
    assert_contains(read_file("other/cave.tscn", NULL), "Floor");
}

static void a_transparent_colour_is_baked_once(void **state)
{
#define KEYED "<imagelayer><image source='meadow.png' trans='ff00ff'/></imagelayer>"
    const char *scene = convert(KEYED KEYED);
    assert_has(scene, "type='Texture2D' path='res://tilesets/meadow_");
    assert_int_equal(reported(TW_NOTE_BAKED, TW_FEATURE_COLOR_KEYS), 1);
}

static void a_scene_never_replaces_its_original(void **state)
{
    convert(GROUND);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    const char *original = read_file("game/cave.tmx", NULL);
    save_error(load("game/cave.tscn"), "game/cave.tmx", NULL, TW_ERROR_EXISTS);
    assert_string_equal(read_file("game/cave.tmx", NULL), original);
}

static void a_scene_that_was_edited_is_kept(void **state)
{
    static char edited[4096];
    snprintf(edited, sizeof edited, "%s\n[node name=\"Timer\" type=\"Timer\" parent=\".\"]\n",
             convert(GROUND));
    write_file("game/cave.tscn", edited);
    write_map("game/cave.tmx", SQUARE, LAYER("name='Floor'", ""));
    tw_save_file(load("game/cave.tmx"), "game/cave.tscn", NULL, NULL);
    assert_contains(read_file("game/cave.tscn", NULL), "Timer");
}

static void a_tile_set_is_saved_alone(void **state)
{
    write_map("game/cave.tmx", SQUARE, GROUND);
    save(load("game/cave.tmx"), "game/tiles.tres");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS), 1);
    const tw_project *tiles = load("game/tiles.tres");
    assert_int_equal(tiles->maps.count, 0);
    assert_true(tw_save_tileset(tiles, "game/copy.tres", NULL, NULL));
    assert_contains(read_file("game/copy.tres", NULL), "res://meadow.png");
}

/* Several maps */

static void a_world_places_the_scenes_of_its_maps(void **state)
{
    write_map("game/a.tmx", SQUARE, PROPERTIES(PROPERTY("next", "file", "b.tmx")) GROUND);
    write_map("game/b.tmx", SQUARE, GROUND);
    write_json("game/land.world", "{'type':'world','maps':[{'fileName':'a.tmx','x':0,'y':0},"
                                  "{'fileName':'b.tmx','x':32,'y':-16}]}");
    save(load("game/land.world"), "game/land.tscn");
    const char *scene = read_file("game/land.tscn", NULL);
    assert_has(scene, "path='res://land_files/b.tscn' id='2']");
    assert_has(scene, "[node name='b' parent='.' instance=ExtResource('2')]\n"
                      "position = Vector2(32, -16)\n");
    assert_has(read_file("game/land_files/a.tscn", NULL), "next = 'res://land_files/b.tscn'");
    const tw_map *whole = load("game/land.tscn")->maps.items[0];
    assert_int_equal(whole->layers.count, 2);
    assert_number_equal(whole->layers.items[1]->offset.x, 32);
}

static void maps_of_one_name_are_named_after_their_folders(void **state)
{
    write_file("game/project.godot", "");
    write_file("game/east/main.tmx", "<map width='1' height='1' " SQUARE "/>");
    copy_file("game/east/main.tmx", "game/west/main.tmx");
    write_json("game/land.world", "{'type':'world','maps':[{'fileName':'east/main.tmx'},"
                                  "{'fileName':'west/main.tmx'}]}");
    save(load("game/land.world"), "game/land.tscn");
    const char *scene = read_file("game/land.tscn", NULL);
    assert_has(scene, "path='res://land_files/west_main.tscn' id='2']");
    assert_has(scene, "[node name='west_main' parent='.' instance=ExtResource('2')]");
}

static void maps_without_a_world_lie_in_a_row_or_fill_a_folder(void **state)
{
    write_map("game/a.tmx", SQUARE, GROUND);
    write_map("game/b.tmx", SQUARE, GROUND);
    tw_project *both =
        tw_load_files((const char *const[]){"game/a.tmx", "game/b.tmx"}, 2, NULL, NULL);
    save(both, "game/all.tscn");
    assert_has(read_file("game/all.tscn", NULL), "position = Vector2(96, 0)\n");
    save_with(both, "game/levels/", &(tw_options){.to = "godot"});
    assert_int_equal(load("game/levels/b.tscn")->maps.count, 1);
    write_file("game/levels/a.tscn", BAT);
    save_with(both, "game/levels/", &(tw_options){.to = "godot"});
    assert_string_equal(read_file("game/levels/a.tscn", NULL), BAT);
    assert_int_equal(remove("game/levels/.levels.folder.tileweave-base"), 0);
    save_with(both, "game/levels/", &(tw_options){.to = "godot"});
    assert_string_equal(read_file("game/levels/a.tscn", NULL), BAT);
    assert_int_equal(remove("game/levels/.levels.folder.tileweave-base"), 0);
    both->maps.items[0]->layers.items[0]->name = "Floor";
    assert_contains(save_error(both, "game/levels/", &(tw_options){.to = "godot"}, TW_ERROR_EXISTS),
                    "a.tscn: not replaced, as it has been edited");
    tw_project_free(both);
}

static void an_ldtk_project_keeps_its_values_and_references(void **state)
{
    write_file("game/project.godot", "");
    save_with(load(fixture("ldtk/keep.ldtk")), "game/keep.tscn", &bundle);
    const char *hall = read_file("game/keep_files/Hall.tscn", NULL);
    assert_has(hall, "metadata/leadsTo = {\n'node': NodePath('Entities/Door3'),\n"
                     "'scene': 'res://keep_files/Yard.tscn'\n}\nmetadata/class = 'Door'\n"
                     "metadata/iid = '");
    assert_has(hall, "[node name='Ground 2' type='TileMapLayer' parent='Ground']");
    const tw_layer *walls = layer_named(load("game/keep_files/Hall.tscn")->maps.items[0], "Walls");
    tw_tile_ref wall = tw_layer_tile(walls, 0, 0);
    assert_int_equal(
        property_named(&tw_find_tile(wall.tileset, wall.id)->properties, "value")->as.integer, 1);
    save_with(load(fixture("ldtk/keep.ldtk")), "game/hall.tscn",
              &(tw_options){.bundle = true, .level = "Hall"});
    assert_has(read_file("game/hall.tscn", NULL), "metadata/leadsTo = {\n'iid': '");
    assert_lacks(hall, "tileweave");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_tile_layer_is_a_tile_map_layer),
        TEST(layers_keep_their_looks),
        TEST(parallax_multiplies_and_rests_in_the_middle_of_the_view),
        TEST(an_image_repeats_over_the_map),
        TEST(tiles_that_overlap_are_sorted),
        TEST(the_properties_of_tileds_exporter_steer),
        TEST(a_switch_may_be_text_a_number_or_a_default),
        TEST(a_cell_past_16_bits_is_refused),
        TEST(what_godot_has_no_place_for_is_told),
        TEST(shapes_are_areas_paths_and_markers),
        TEST(a_class_may_name_the_type),
        TEST(shapes_on_an_isometric_map_are_diamonds),
        TEST(tile_objects_are_sprites),
        TEST(text_is_a_label),
        TEST(properties_are_metadata),
        TEST(classes_give_their_defaults),
        TEST(a_class_can_be_the_users_scene),
        TEST(the_scene_of_a_class_must_be_in_the_project),
        TEST(a_property_links_only_to_a_scene_that_is_there),
        TEST(a_door_is_no_instance_of_the_level_that_it_leads_to),
        TEST(a_scene_of_godot_3_keeps_its_instances),
        TEST(the_output_must_lie_in_a_project),
        TEST(art_outside_needs_a_bundle_which_copies_no_script),
        TEST(a_transparent_colour_is_baked_once),
        TEST(a_scene_never_replaces_its_original),
        TEST(a_scene_that_was_edited_is_kept),
        TEST(a_tile_set_is_saved_alone),
        TEST(a_world_places_the_scenes_of_its_maps),
        TEST(maps_of_one_name_are_named_after_their_folders),
        TEST(maps_without_a_world_lie_in_a_row_or_fill_a_folder),
        TEST(an_ldtk_project_keeps_its_values_and_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
