/* Edits that are made in Tiled, and converted back onto the scene. */
#include <unistd.h>

#include "config.h"
#include "home.h"

static const char *scene_path, *map_path, *old_scene, *old_tiles;

static void convert_out(const char *scene, const char *map)
{
    scene_path = scene;
    map_path = map;
    old_scene = read_file(scene, NULL);
    old_tiles = file_exists(TILES) ? read_file(TILES, NULL) : "";
    convert(scene, map);
}

static void begin(void)
{
    copy_project();
    convert_out(TOWN, MAP);
}

static void copy_cave(void)
{
    copy_file(fixture("godot/three/project.godot"), "old/project.godot");
    copy_file(fixture("godot/three/meadow.png"), "old/meadow.png");
    copy_file(fixture("godot/three/cave.tscn"), "old/cave.tscn");
}

static void begin_cave(void)
{
    copy_cave();
    convert_out("old/cave.tscn", MAP);
}

/* The lines of the scene that have changed. */
static const char *go_home(size_t losses)
{
    convert(map_path, scene_path);
    if (reported(TW_NOTE_LOST, TW_FEATURE_NONE) != losses)
        fail_msg("%s", notes_text());
    return changes(old_scene, scene_path);
}

static void add_objects(const char *objects)
{
    char text[2048];
    snprintf(text, sizeof text, "%s</objectgroup>\n <layer", objects);
    edit(MAP, "</objectgroup>\n <layer", text);
}

static void remove_object(const char *name)
{
    tw_project *project = load(MAP);
    tw_map *map = project->maps.items[0];
    assert_true(tw_remove_object(tw_find_layer(map, "Objects"), tw_find_object(map, name)));
    save(project, MAP);
}

static void move_layer(const char *name, uint32_t index)
{
    tw_project *project = load(MAP);
    tw_layer **layers = project->maps.items[0]->layers.items;
    uint32_t at = 0;
    while (strcmp(layers[at]->name, name) != 0)
        at++;
    tw_layer *moved = layers[at];
    for (; at != index; at = at < index ? at + 1 : at - 1)
        layers[at] = layers[at < index ? at + 1 : at - 1];
    layers[index] = moved;
    save(project, MAP);
}

static void remove_layer(const char *name)
{
    tw_project *project = load(MAP);
    assert_true(
        tw_remove_layer(project->maps.items[0], tw_find_layer(project->maps.items[0], name)));
    save(project, MAP);
}

static void no_edit_changes_no_byte(void **state)
{
    static const char *const maps[] = {"a/town.tmx", "a/town.tmj", "a/town.ldtk", "a/town.twm"};
    copy_project();
    for (size_t i = 0; i < 4; i++) {
        convert_out(i % 2 ? TOWN : "game/levels/glade.tscn", maps[i]);
        go_home(0);
        assert_string_equal(read_file(scene_path, NULL), old_scene);
        assert_string_equal(read_file(TILES, NULL), old_tiles);
    }
    assert_false(file_exists("game/levels/.town.tscn.tileweave"));
}

/* Cells */

static void cells_keep_their_order_and_format(void **state)
{
    begin();
    paint(MAP, "Ground", 0, 0, "meadow", 1, TW_FLIP_H);
    paint(MAP, "Ground", 1, 0, "", 0, 0);
    paint(MAP, "Ground", -1, 3, "meadow (3)", 0, 0);
    paint(MAP, "Ground z1", 2, 0, "meadow (2)", 0, TW_FLIP_H | TW_FLIP_V);
    paint(MAP, "Thatch", 5, 0, "meadow", 0, TW_FLIP_V | TW_ROTATE);
    const char *changed = go_home(0);
    assert_contains(changed,
                    "+tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 16, "
                    "2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 32, 255, 255, 3, 0, 0, 0, 2, 0, 0, 0, 0, 0)\n"
                    "+layer_0/tile_data = PackedInt32Array(65538, 65536, 0, 5, 0, 1073741824)\n");
    assert_string_equal(read_file(TILES, NULL), old_tiles);
}

static void a_tile_moves_between_the_parts_of_a_layer(void **state)
{
    begin();
    paint(MAP, "Ground", 2, 0, "meadow", 0, 0);
    go_home(0);
    assert_int_equal(warned(TW_WARNING_MOVED_TILES), 1);
    assert_int_equal(tw_layer_tile(layer_named(load(TOWN)->maps.items[0], "Ground"), 2, 0).id, 0);
    assert_null(tw_find_layer(load(TOWN)->maps.items[0], "Ground z1"));
}

static void base64_and_missing_tiles_stay(void **state)
{
    copy_project();
    convert_out("game/levels/glade.tscn", MAP);
    edit(MAP, ",36,0,", ",36,36,");
    assert_contains(go_home(0), "+tile_map_data = PackedByteArray('AAD///7/AAABAAAAAAD///7/");
    const tw_layer *ground = layer_named(load(scene_path)->maps.items[0], "Ground");
    assert_string_equal(tw_layer_tile(ground, 6, 0).tileset->name, "meadow (missing tiles)");
}

static void cells_of_a_diamond_layout_get_their_own_numbers(void **state)
{
    copy_project();
    edit(TILES, "[resource]\n", "[resource]\ntile_shape = 1\ntile_layout = 4\n");
    convert_out(TOWN, MAP);
    paint(MAP, "Thatch", 3, -5, "meadow", 1, 0);
    assert_contains(go_home(0), "PackedInt32Array(65538, 65536, 0, 65542, 65536, 0)");
}

static void objects_that_are_cells_go_home_as_cells(void **state)
{
    copy_project();
    edit(TOWN, "[node name='Roofs' type='TileMap' parent='.']\n",
         "[node name='Roofs' type='TileMap' parent='.']\nscale = Vector2(2, 2)\n");
    convert_out(TOWN, MAP);
    edit(MAP, "gid='2' x='64' y='64'", "gid='2147483650' x='96' y='64'");
    tw_project *project = load(MAP);
    tw_find_object(project->maps.items[0], "Chest")->x += 64;
    save(project, MAP);
    const char *changed = go_home(0);
    assert_contains(changed, "+layer_0/tile_data = PackedInt32Array(65539, 65536, 268435456)\n");
    assert_contains(changed, "+layer_1/tile_data = PackedInt32Array(2, 3, 65536)\n");
}

static void an_inherited_layer_gets_an_override(void **state)
{
    copy_project();
    const char *base = read_file("game/levels/glade.tscn", NULL);
    convert_out("game/levels/winter.tscn", MAP);
    paint(MAP, "Thatch", 2, 1, "", 0, 0);
    edit(MAP, " visible='0'", "");
    edit(MAP, "name='Start' type='Marker2D' x='8'", "name='Begin' type='Marker2D' x='9'");
    edit(MAP, "width='20'", "width='30'");
    remove_object("Prize");
    assert_string_equal(
        go_home(2),
        "+[sub_resource type='RectangleShape2D' id='RectangleShape2D_1']\n+size = Vector2(30, 10)\n"
        "+[node name='Roof' parent='.']\n+layer_0/enabled = true\n+layer_0/tile_data = "
        "PackedInt32Array()\n"
        "+[node name='Shape' parent='Exit']\n+shape = SubResource('RectangleShape2D_1')\n"
        "+[node name='Start' parent='.']\n+position = Vector2(9, 24)\n"
        "+[node name='Exit' parent='.']\n+position = Vector2(105, 50)\n");
    assert_string_equal(read_file("game/levels/glade.tscn", NULL), base);
}

static void an_instanced_layer_becomes_editable(void **state)
{
    copy_project();
    write_json("game/outer.tscn", "[gd_scene format=3]\n\n[ext_resource type='PackedScene' "
                                  "path='res://levels/town.tscn' id='1']\n\n"
                                  "[node name='Outer' type='Node2D']\n\n[node name='Town' "
                                  "parent='.' instance=ExtResource('1')]\n");
    convert_out("game/outer.tscn", MAP);
    edit(MAP, "name='Ground' ", "name='Ground' visible='0' ");
    assert_string_equal(
        go_home(0),
        "+[node name='Ground' parent='Town']\n+visible = false\n+[editable path='Town']\n");
}

/* Layers */

static void layers_are_renamed_hidden_moved_and_tinted(void **state)
{
    begin();
    edit(MAP, "name='Ground' ",
         "name='Soil/1' visible='0' offsetx='3' offsety='4' tintcolor='#ff0000' ");
    edit(MAP, "name='Thatch' ", "name='Straw' visible='0' opacity='0.2' ");
    assert_string_equal(
        go_home(0),
        "-[node name='Ground' type='TileMapLayer' parent='.']\n-layer_0/name = 'Thatch'\n"
        "+[node name='Soil_1' type='TileMapLayer' parent='.']\n+visible = false\n+modulate = "
        "Color(1, 0, 0, 1)\n+position = Vector2(3, 4)\n"
        "+layer_0/name = 'Straw'\n+layer_0/enabled = false\n+layer_0/modulate = Color(1, 1, 1, "
        "0.2)\n");
    edit(MAP, "name='Soil/1' visible='0' offsetx='3' offsety='4' tintcolor='#ff0000' ",
         "name='Ground' ");
    edit(MAP, "name='Straw' visible='0' opacity='0.2' ", "name='Thatch' ");
    go_home(0);
    assert_string_equal(read_file(TOWN, NULL), old_scene);
}

static void layers_are_added_where_they_lie(void **state)
{
    begin();
    edit(MAP, " <objectgroup draworder='index' id='2'",
         " <layer id='20' name='Grass'/>\n <objectgroup draworder='index' id='2'");
    edit(MAP, " <layer id='4'", " <layer id='21' name='Moss'/>\n <layer id='4'");
    paint(MAP, "Grass", 1, 1, "meadow", 0, 0);
    paint(MAP, "Moss", 0, 0, "meadow", 0, 0);
    const char *changed = go_home(0);
    assert_contains(changed, "+[node name='Grass' type='TileMapLayer' parent='.']\n"
                             "+tile_map_data = PackedByteArray(0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, "
                             "0, 0)\n+tile_set = ExtResource('1')\n");
    assert_in_order(TOWN, "\"Grass\"", "\"Things\"");
    assert_contains(changed, "+layer_2/name = 'Smoke'");
    assert_contains(changed,
                    "+layer_1/name = 'Moss'\n+layer_1/tile_data = PackedInt32Array(0, 0, 0)\n");
    paint(MAP, "Grass", 2, 1, "meadow", 0, 0);
    assert_contains(go_home(0), "0, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0)\n");
}

static void layers_are_reordered(void **state)
{
    begin();
    move_layer("Smoke", 2);
    move_layer("Ground", 1);
    assert_contains(go_home(0), "+layer_1/name = 'Thatch'");
    assert_in_order(TOWN, "name=\"Pond\"", "name=\"Ground\"");
    assert_in_order(TOWN, "name=\"Ground\"", "name=\"Roofs\"");
}

static void a_layer_passes_one_of_another_z_index(void **state)
{
    copy_project();
    convert_out("game/levels/glade.tscn", MAP);
    move_layer("Thatch", 0);
    assert_contains(go_home(0), "+layer_0/z_index = -2\n");
    assert_string_equal(load(scene_path)->maps.items[0]->layers.items[0]->name, "Thatch");
}

static void layers_are_removed(void **state)
{
    begin();
    remove_layer("Thatch");
    remove_layer("Ground");
    const char *changed = go_home(0);
    assert_contains(changed, "+tile_map_data = PackedByteArray(0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, "
                             "1, 0)\n+layer_0/name = 'Smoke'");
    remove_layer("Ground z1");
    paint(MAP, "Smoke", 1, 0, "meadow", 0, 0);
    go_home(0);
    assert_lacks(read_file(TOWN, NULL), "Ground");
}

/* Objects */

static void objects_are_moved_turned_and_resized(void **state)
{
    begin();
    edit(MAP, "x='100' y='45' width='20' height='10'", "x='100' y='45' width='40' height='10'");
    edit(MAP, "x='132' y='48' width='16' height='16'",
         "x='132' y='48' width='32' height='32' rotation='90'");
    edit(MAP, "gid='36'", "gid='2147483684' visible='0'");
    edit(MAP, "points='0,0 8,0 8,8'", "points='0,0 8,0 8,9 0,8'");
    assert_string_equal(
        go_home(0), "-size = Vector2(20, 10)\n-position = Vector2(10, 50) ; by the well\n-position "
                    "= Vector2(40, 48)\n"
                    "-polygon = PackedVector2Array(0, 0, 8, 0, 8, 8)\n"
                    "+size = Vector2(40, 10)\n+position = Vector2(20, 50) ; by the well\n"
                    "+position = Vector2(32, 64)\n+rotation = 1.570796\n+scale = Vector2(2, 2)\n"
                    "+flip_h = true\n+visible = false\n+polygon = PackedVector2Array(0, 0, 8, 0, "
                    "8, 9, 0, 8)\n");
}

/* Gives the scene a node named It, with a built-in resource that has the id 9. */
static tw_project *begin_with_node(bool is_godot_3, const char *resource, const char *node)
{
    const char *scene = is_godot_3 ? "old/cave.tscn" : TOWN;
    char text[4096];
    if (is_godot_3)
        copy_cave();
    else
        copy_project();
    snprintf(text, sizeof text, "[sub_resource id=%s %s\n\n[node ", is_godot_3 ? "9" : "'9'",
             resource);
    edit(scene, "[node ", text);
    snprintf(text, sizeof text, "[node name='It' parent='.' %s\n\n%s", node,
             is_godot_3 ? "" : "[connection");
    if (is_godot_3) {
        char more[4200];
        snprintf(more, sizeof more, "5, 77 )\n\n%s", text);
        edit(scene, "5, 77 )\n", more);
    } else {
        edit(scene, "[connection", text);
    }
    scene_path = scene;
    map_path = MAP;
    old_scene = read_file(scene, NULL);
    save_with(load(scene), MAP, &(tw_options){.force = true});
    return load(MAP);
}

#define AREA "type='Area2D']\n\n[node name='Shape' type='CollisionShape2D' parent='It']\n"
#define SHAPE_4 AREA "shape = SubResource('9')"
#define SHAPE_3 AREA "shape = SubResource( 9 )"
#define TRIANGLE "PackedVector2Array(0, 0, 8, 0, 8, 8)"

static void each_kind_of_outline_takes_a_new_point(void **state)
{
    static const char *const cases[][3] = {
        {"type='ConvexPolygonShape2D']\npoints = " TRIANGLE, SHAPE_4,
         "+points = PackedVector2Array(0, 0, 9, 0, 8, 8)\n"},
        {"type='SegmentShape2D']\nb = Vector2(8, 0)", SHAPE_4, "+b = Vector2(9, 0)\n"},
        {"type='OccluderPolygon2D']\npolygon = " TRIANGLE,
         "type='LightOccluder2D']\noccluder = SubResource('9')",
         "+polygon = PackedVector2Array(0, 0, 9, 0, 8, 8)\n"},
        {"type='Gradient']", "type='Line2D']\npoints = " TRIANGLE,
         "+points = PackedVector2Array(0, 0, 9, 0, 8, 8)\n"},
        {"type='Gradient']", "type='Polygon2D']\noffset = Vector2(3, 3)\npolygon = " TRIANGLE,
         "+polygon = PackedVector2Array(0, 0, 9, 0, 8, 8)\n"},
        {"type='NavigationPolygon']\noutlines = [" TRIANGLE "]",
         "type='NavigationRegion2D']\nnavigation_polygon = SubResource('9')", NULL}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tw_project *project = begin_with_node(false, cases[i][0], cases[i][1]);
        tw_find_object(project->maps.items[0], "It")->points.items[1].x += 1;
        save(project, MAP);
        if (cases[i][2])
            assert_contains(go_home(0), cases[i][2]);
        else
            assert_string_equal(go_home(1), "");
    }
}

static void each_kind_of_shape_is_resized_or_else_scaled(void **state)
{
    static const struct {
        bool is_godot_3;
        const char *resource;
        double width, height;
        const char *wanted;
    } cases[] = {{false, "type='CircleShape2D']\nradius = 4.0", 12, 12, "+radius = 6.0\n"},
                 {false, "type='CircleShape2D']\nradius = 4.0", 16, 8, "+scale = Vector2(2, 1)\n"},
                 {true, "type='CircleShape2D']\nradius = 4.0", 12, 12, "+radius = 6.0\n"},
                 {true, "type='RectangleShape2D']\nextents = Vector2( 4, 4 )", 12, 8,
                  "+extents = Vector2( 6, 4 )\n"},
                 {false, "type='CapsuleShape2D']\nradius = 4.0\nheight = 20.0", 10, 30,
                  "+radius = 5.0\n+height = 30.0\n"},
                 {true, "type='CapsuleShape2D']\nradius = 4.0\nheight = 12.0", 10, 30,
                  "+radius = 5.0\n+height = 20.0\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tw_project *project = begin_with_node(cases[i].is_godot_3, cases[i].resource,
                                              cases[i].is_godot_3 ? SHAPE_3 : SHAPE_4);
        tw_object *object = tw_find_object(project->maps.items[0], "It");
        object->width = cases[i].width;
        object->height = cases[i].height;
        save(project, MAP);
        assert_contains(go_home(0), cases[i].wanted);
    }
}

static void a_box_that_became_an_ellipse_is_reported(void **state)
{
    tw_project *project = begin_with_node(false, "type='RectangleShape2D']", SHAPE_4);
    tw_find_object(project->maps.items[0], "It")->shape = TW_SHAPE_ELLIPSE;
    save(project, MAP);
    assert_string_equal(go_home(1), "");
    assert_contains(notes_text(), "another kind of shape");
}

static void a_node_that_has_a_transform_keeps_that_form(void **state)
{
    tw_project *project = begin_with_node(
        false, "type='Gradient']", "type='Marker2D']\ntransform = Transform2D(1, 0, 0, 1, 5, 6)");
    tw_find_object(project->maps.items[0], "It")->x += 2;
    save(project, MAP);
    assert_contains(go_home(0), "+transform = Transform2D(1, 0, 0, 1, 7, 6)\n");
}

static void an_instance_is_mirrored_by_its_scale(void **state)
{
    begin();
    edit(MAP, "name='Prize' type='chest' gid='35'", "name='Prize' type='chest' gid='2147483683'");
    assert_string_equal(go_home(0), "+scale = Vector2(-1, 1)\n");
}

static void objects_move_on_an_isometric_map(void **state)
{
    copy_project();
    edit(TILES, "[resource]\n",
         "[resource]\ntile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)\n");
    convert_out(TOWN, MAP);
    tw_project *project = load(MAP);
    tw_find_object(project->maps.items[0], "Flag")->x += 16;
    save(project, MAP);
    assert_string_equal(go_home(0), "-position = Vector2(0, 100)\n+position = Vector2(16, 108)\n");
}

static void a_new_name_is_followed_by_all_that_names_the_node(void **state)
{
    begin();
    edit(MAP, "name='Gate'", "name='Door'");
    edit(MAP, "name='Prize'", "name='Flag'");
    assert_contains(
        go_home(0),
        "+tracks/0/path = NodePath('Things/Door:rotation')\n"
        "+[node name='Door' type='Area2D' parent='Things' groups=['doors']]\n+key = "
        "NodePath('../Flag2')\n"
        "+[node name='Shape' type='CollisionShape2D' parent='Things/Door']\n+[node name='Clock' "
        "type='Timer' parent='Things/Door']\n"
        "+[node name='Flag2' parent='Things' instance=ExtResource('2')]\n"
        "+[connection signal='timeout' from='Things/Door/Clock' to='Things/Door' method='shut']\n"
        "+[connection signal='body_entered' from='Things/Flag2' to='Things/Door' method='open']\n");
}

static void the_name_of_a_deleted_node_is_free(void **state)
{
    begin();
    remove_object("Pond");
    edit(MAP, "name='Flag'", "name='Pond'");
    assert_contains(go_home(0), "+[node name='Pond' type='Sprite2D' parent='Things']\n");
    assert_lacks(read_file(TOWN, NULL), "Polygon2D");
}

static void a_deleted_node_takes_along_what_only_it_needed(void **state)
{
    begin();
    remove_object("Prize");
    assert_contains(go_home(0),
                    "+[gd_scene load_steps=6 format=3 uid='uid://btown']\n+key = NodePath('')\n");
    assert_lacks(read_file(TOWN, NULL), "body_entered");
    remove_object("Gate");
    go_home(0);
    static const char *const gone[] = {"Clock", "gate.gd", "box", "connection", "chest"};
    for (size_t i = 0; i < 5; i++)
        assert_lacks(read_file(TOWN, NULL), gone[i]);
    assert_contains(read_file(TOWN, NULL), "id=\"4\"]\n\n[sub_resource type=\"Animation\"");
}

static void a_copy_has_the_children_and_signals_of_its_node(void **state)
{
    begin();
    add_objects(
        "<object id='30' name='Gate' type='Area2D' x='0' y='0' width='8' height='8'><properties>"
        "<property name='script' value='res://gate.gd'/><property name='push' value='Vector2(0, "
        "1)'/></properties></object>");
    assert_string_equal(
        go_home(0),
        "-[gd_scene load_steps=7 format=3 uid='uid://btown']\n+[gd_scene load_steps=8 format=3 "
        "uid='uid://btown']\n"
        "+[sub_resource type='RectangleShape2D' id='RectangleShape2D_1']\n+size = Vector2(8, 8)\n"
        "+[node name='Gate2' type='Area2D' parent='Things']\n+position = Vector2(-96, 4)\n+script "
        "= ExtResource('3')\n+push = Vector2(0, 1)\n"
        "+[node name='Shape' type='CollisionShape2D' parent='Things/Gate2']\n+shape = "
        "SubResource('RectangleShape2D_1')\n"
        "+[node name='Clock' type='Timer' parent='Things/Gate2']\n+wait_time = 2.50\n"
        "+[connection signal='timeout' from='Things/Gate2/Clock' to='Things/Gate2' "
        "method='shut']\n");
}

static void new_objects_become_fitting_nodes(void **state)
{
    begin();
    add_objects("<object id='30' gid='35' x='92' y='8' width='16' height='16'/>"
                "<object id='31' type='chest' x='101' y='2'><properties><property name='gold' "
                "type='int' value='9'/></properties><point/></object>"
                "<object id='32' type='Spawn' x='103' y='4' visible='0'><point/></object>"
                "<object id='33' name='Pit' x='100' y='0' width='6' height='6'><ellipse/></object>"
                "<object id='34' name='Way' x='100' y='0'><polyline points='0,0 5,5'/></object>"
                "<object id='35' name='Bog' x='100' y='0'><polygon points='0,0 5,5 0,5'/></object>"
                "<object id='36' name='Rock' gid='2' x='100' y='16' width='16' height='16'/>"
                "<object id='37' x='0' y='0' width='9' height='9'><text>Hi</text></object>");
    const char *changed = go_home(1);
    assert_contains(changed, "+[node name='chest' parent='Things' "
                             "instance=ExtResource('2')]\n+gold = 9\n+position = Vector2(1, 2)\n");
    assert_contains(changed, "+[node name='Spawn' type='Marker2D' parent='Things']\n+visible = "
                             "false\n+position = Vector2(3, 4)\n+metadata/class = 'Spawn'\n");
    assert_contains(changed, "+radius = 3.0\n");
    assert_contains(changed, "+[node name='Way' type='Line2D' parent='Things']\n+points = "
                             "PackedVector2Array(0, 0, 5, 5)\n");
    assert_contains(changed, "type='CollisionPolygon2D' parent='Things/Bog']\n+polygon = "
                             "PackedVector2Array(0, 0, 5, 5, 0, 5)\n");
    assert_contains(changed, "+texture = ExtResource('4')\n+region_enabled = true\n+region_rect = "
                             "Rect2(16, 0, 16, 16)\n+position = Vector2(8, 8)\n");
    /* They are found again, though they have other names and ids in the scene. */
    old_scene = read_file(TOWN, NULL);
    edit(MAP, "type='Spawn' x='103'", "name='Hero' type='Spawn' x='105'");
    edit(MAP, "width='6' height='6'", "width='8' height='8'");
    changed = go_home(0);
    assert_contains(
        changed,
        "+[node name='Hero' type='Marker2D' parent='Things']\n+position = Vector2(5, 4)\n");
    assert_contains(changed, "+radius = 4.0\n");
}

static void a_point_that_became_an_instance_is_found_again(void **state)
{
    begin();
    add_objects("<object id='31' type='chest' x='201' y='2'><point/></object>");
    go_home(0);
    edit(TOWN, "wait_time = 2.50", "wait_time = 3");
    old_scene = read_file(TOWN, NULL);
    edit(MAP, "x='201'", "x='205'");
    assert_string_equal(go_home(0), "-position = Vector2(101, 2)\n+position = Vector2(105, 2)\n");
    edit(MAP, "<object id='31' type='chest' x='205' y='2'><point/></object>", "");
    go_home(0);
    assert_lacks(read_file(TOWN, NULL), "name=\"chest\"");
}

static void a_scene_tile_that_went_to_the_nearest_cell_is_found_again(void **state)
{
    begin();
    edit(MAP, "name='Chest' type='chest' gid='35' x='0'", "name='' type='chest' gid='35' x='35'");
    go_home(1);
    edit(MAP, "gid='35' x='35'", "gid='35' x='67'");
    assert_contains(go_home(0), "+layer_1/tile_data = PackedInt32Array(4, 3, 65536)\n");
}

#define KNOB(parent) "[node name='Knob' type='Marker2D' parent='Things/" parent "']\n\n"

static void children_that_followed_their_parents_are_edited_without_a_conflict(void **state)
{
    copy_project();
    edit(TOWN, "[node name='Prize'", KNOB("Gate") "[node name='Prize'");
    edit(TOWN, "[node name='Pond'", KNOB("Flag") "[node name='Pond'");
    convert_out(TOWN, MAP);
    edit(MAP, "x='100' y='45'", "x='300' y='45'");
    edit(MAP, "x='36' y='132'", "x='46' y='132'");
    go_home(0);
    old_scene = read_file(TOWN, NULL);
    edit(MAP, "x='110' y='50'", "x='311' y='50'");
    assert_string_equal(go_home(0), "+position = Vector2(1, 0)\n");
    /* An edit in Godot still counts as one after a trip that kept it. */
    edit(TOWN, "Vector2(40, 48)", "Vector2(40, 49)");
    edit(MAP, "x='46'", "x='47'");
    go_home(0);
    edit(MAP, "x='132' y='48'", "x='133' y='48'");
    assert_contains(save_error(load(MAP), TOWN, NULL, TW_ERROR_EXISTS), "conflict");
}

static void a_child_is_copied_along_with_its_parent(void **state)
{
    copy_project();
    edit(TOWN, "[node name='Prize'", KNOB("Gate") "[node name='Prize'");
    edit(TOWN, "[node name='Pond'", KNOB("Flag") "[node name='Pond'");
    convert_out(TOWN, MAP);
    add_objects("<object id='30' name='Flag' type='Sprite2D' gid='36' x='46' y='132' width='128' "
                "height='64'/>"
                "<object id='31' name='Knob' type='Marker2D' x='110' y='100'><point/></object>");
    assert_string_equal(go_home(0),
                        "+[node name='Flag2' type='Sprite2D' parent='Things']\n+position "
                        "= Vector2(10, 100)\n+texture = ExtResource('4')\n"
                        "+[node name='Knob' type='Marker2D' parent='Things/Flag2']\n");
}

static void an_object_in_the_place_of_a_deleted_one_is_new(void **state)
{
    begin();
    edit(MAP, "id='4' name='Pond' type='Polygon2D'", "id='40' name='Trap'");
    assert_contains(go_home(0), "+[node name='Trap' type='Area2D' parent='Things']\n");
    assert_lacks(read_file(TOWN, NULL), "\"Polygon2D");
}

static void objects_get_other_classes(void **state)
{
    copy_project();
    copy_file("game/chest.tscn", "game/crate.tscn");
    convert_out(TOWN, MAP);
    edit(MAP, "type='Polygon2D'", "type='Lake'");
    edit(MAP, "name='Prize' type='chest'", "name='Prize' type='Crate'");
    save_with(load(MAP), TOWN,
              &(tw_options){.class_scenes = (const char *[]){"Crate=res://crate.tscn", NULL}});
    assert_contains(changes(old_scene, TOWN),
                    "+[ext_resource type='PackedScene' path='res://crate.tscn' id='5']\n"
                    "+[node name='Prize' parent='Things' instance=ExtResource('5')]\n"
                    "+metadata/class = 'Lake'\n");
    edit(MAP, "type='Lake'", "type='Polygon2D'");
    assert_lacks(go_home(0), "Lake");
}

static void a_sprite_gets_another_picture(void **state)
{
    begin();
    edit(MAP, "gid='36' x='36' y='132' width='128' height='64'",
         "gid='2' x='36' y='132' width='16' height='16'");
    edit(MAP, "type='chest' gid='35'", "type='chest' gid='2'");
    assert_string_equal(go_home(1),
                        "-position = Vector2(0, 100)\n+position = Vector2(-56, 124)\n"
                        "+region_enabled = true\n+region_rect = Rect2(16, 0, 16, 16)\n");
}

#define MORE_NODES                                                                                 \
    "[node name='Wall' type='StaticBody2D' parent='Things']\ntransform = Transform2D(1, 0, 0, 1, " \
    "0, 200)\n"                                                                                    \
    "metadata/loot = {1: &'gem', 'at': Vector2(1, 2), 'art': ExtResource('4')}\n\n"                \
    "[node name='A' type='CollisionShape2D' parent='Things/Wall']\nshape = "                       \
    "SubResource('hull')\n\n"                                                                      \
    "[node name='B' type='CollisionShape2D' parent='Things/Wall']\nshape = "                       \
    "SubResource('edge')\n\n"                                                                      \
    "[node name='C' type='CollisionShape2D' parent='Things/Wall']\nshape = "                       \
    "SubResource('pill')\n\n"                                                                      \
    "[node name='Mark' type='Marker2D' parent='Things']\nunique_name_in_owner = true\n"            \
    "transform = Transform2D(1, 0, 0, 1, 0, 300)\n\n"                                              \
    "[node name='Eye' type='Node' parent='.']\nsees = [NodePath('%Mark'), "                        \
    "NodePath('/root/Mark')]\n\n"

static void begin_with_more_nodes(void)
{
    copy_project();
    edit(TOWN, "[sub_resource",
         "[sub_resource type='ConvexPolygonShape2D' id='hull']\npoints = PackedVector2Array(0, 0, "
         "4, 0, 4, 4)\n\n"
         "[sub_resource type='SegmentShape2D' id='edge']\n\n[sub_resource type='CapsuleShape2D' "
         "id='pill']\n\n[sub_resource");
    edit(TOWN, "[node name='Roofs'", MORE_NODES "[node name='Roofs'");
    convert_out(TOWN, MAP);
}

static void each_shape_of_a_body_is_edited_by_itself(void **state)
{
    begin_with_more_nodes();
    edit(MAP, "points='0,0 4,0 4,4'", "points='0,0 5,0 4,4'");
    edit(MAP, "points='0,0 0,10'", "points='0,0 0,12'");
    edit(MAP, "width='20' height='30'", "width='20' height='40'");
    edit(MAP, "name='Mark' type='Marker2D' x='100'", "name='Spot' type='Marker2D' x='101'");
    assert_contains(
        go_home(0),
        "+points = PackedVector2Array(0, 0, 5, 0, 4, 4)\n+a = Vector2(0, 0)\n+b = Vector2(0, 12)\n"
        "+radius = 10.0\n+height = 40.0\n+position = Vector2(0, 5)\n+[node name='Spot' "
        "type='Marker2D' parent='Things']\n"
        "+transform = Transform2D(1, 0, 0, 1, 1, 300)\n+sees = [NodePath('%Spot'), "
        "NodePath('/root/Mark')]\n");
    remove_object("Wall");
    go_home(0);
    assert_lacks(read_file(TOWN, NULL), "hull");
    assert_contains(read_file(TOWN, NULL), "name=\"B\"");
}

static void a_dictionary_keeps_its_keys_and_links(void **state)
{
    begin_with_more_nodes();
    edit(MAP, "value='gem'", "value='coin'");
    assert_contains(
        go_home(0),
        "+metadata/loot = {1: &'coin', 'at': Vector2(1, 2), 'art': ExtResource('4')}\n");
}

static void a_dictionary_that_old_tiled_has_emptied_stays(void **state)
{
    begin_with_more_nodes();
    tw_project *project = load(MAP);
    tw_find_property(&tw_find_object(project->maps.items[0], "Wall")->properties, "loot")
        ->as.members.count = 0;
    save(project, MAP);
    assert_string_equal(go_home(0), "");
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 1);
}

static void what_an_instance_sets_cannot_be_removed(void **state)
{
    begin();
    tw_project *project = load(MAP);
    tw_object *prize = tw_find_object(project->maps.items[0], "Prize");
    assert_true(tw_remove_property(&prize->properties, "gold") &&
                tw_remove_property(&prize->properties, "groups"));
    assert_true(
        tw_remove_property(&tw_find_object(project->maps.items[0], "Gate")->properties, "groups"));
    prize->opacity = 0.2;
    tw_object **objects = tw_find_layer(project->maps.items[0], "Objects")->objects.items;
    objects[1] = objects[0];
    objects[0] = prize;
    save(project, MAP);
    assert_contains(
        go_home(2),
        "+modulate = Color(1, 1, 1, 0.2)\n+[node name='Gate' type='Area2D' parent='Things']\n");
    assert_in_order(TOWN, "name=\"Prize\"", "name=\"Gate\"");
    assert_in_order(TOWN, "name=\"Clock\"", "name=\"Flag\"");
}

static void edits_come_home_from_ldtk(void **state)
{
    copy_project();
    convert_out(TOWN, "out/town.ldtk");
    paint(map_path, "Thatch", 1, 1, "meadow", 0, TW_FLIP_H);
    assert_string_equal(
        go_home(0),
        "-layer_0/tile_data = PackedInt32Array(65538, 65536, 0)\n"
        "+layer_0/tile_data = PackedInt32Array(65538, 65536, 0, 65537, 0, 268435456)\n");
}

/* Properties */

static void properties_keep_their_kinds(void **state)
{
    begin();
    edit(MAP, "value='../Prize'", "value='../Flag'");
    edit(MAP, "value='Vector2(1, 0)'", "value='Vector2(2.5,0)'");
    edit(MAP, "<item type='int' value='2'/>", "");
    edit(MAP, "<item value='doors'/>", "<item value='walls'/>");
    edit(MAP, "<property name='key'",
         "<property name='2 tint' type='color' value='#ff00ff00'/><property name='key'");
    edit(MAP, " <tileset ",
         "<properties><property name='song' value='a&quot;]&#10;[node'/></properties><tileset ");
    assert_contains(go_home(0), "+metadata/song = 'a\\']\\n[node'\n+[node name='Gate' "
                                "type='Area2D' parent='Things' groups=['walls']]\n"
                                "+key = NodePath('../Flag')\n+push = Vector2(2.5, 0)\n+codes = "
                                "Array[int]([1])\n+metadata/meta_2_tint = Color(0, 1, 0, 1)\n");
}

static void text_never_becomes_a_link(void **state)
{
    begin();
    edit(MAP, "value='res://gate.gd'", "value='res://other.gd'");
    edit(MAP, "value='Vector2(1, 0)'",
         "value='Vector2(1, 0)&#10;script = ExtResource(&quot;3&quot;)'");
    add_objects("<object id='30' name='N' x='100' y='0'><properties><property name='scene' "
                "value='res://gate.gd'/>"
                "<property name='script' "
                "value='ExtResource(&quot;3&quot;)'/></properties><point/></object>");
    assert_string_equal(
        go_home(2),
        "+[node name='N' type='Marker2D' parent='Things']\n+metadata/scene = 'res://gate.gd'\n"
        "+metadata/script = 'ExtResource(\\'3\\')'\n");
}

/* Godot's editor loads the script that _custom_type_script names. */
static void properties_never_become_the_metadata_of_the_editor(void **state)
{
    copy_project();
    edit(TOWN, "push =", "metadata/_custom_type_script = 'uid://a'\npush =");
    convert_out(TOWN, MAP);
    edit(MAP, "<property name='key'",
         "<property name='_custom_type_script' value='uid://b'/><property name='\xC3\xA4' "
         "value='a'/>"
         "<property name='\xC3\xB6' value='o'/><property name='key'");
    assert_string_equal(go_home(0), "+metadata/meta__custom_type_script = 'uid://b'\n"
                                    "+metadata/meta_c3a4 = 'a'\n+metadata/meta_c3b6 = 'o'\n");
}

static void a_list_that_old_tiled_has_emptied_stays(void **state)
{
    begin();
    edit(MAP,
         "<property name='codes' type='list'>\n     <item type='int' value='1'/>\n     <item "
         "type='int' value='2'/>\n    </property>",
         "<property name='codes' value=''/>");
    assert_string_equal(go_home(0), "");
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 1);
}

static void edits_without_a_place_are_reported(void **state)
{
    begin();
    edit(MAP, "name='Ground' ", "name='Ground' parallaxx='2' ");
    edit(MAP, "name='Smoke' ", "name='Smoke' parallaxx='1.0000001' ");
    edit(MAP, "name='Thatch' ", "name='Thatch' offsetx='2' ");
    edit(MAP, "type='Polygon2D'", "type='Line2D'");
    edit(MAP, "</map>", "<imagelayer id='9' name='Sky'/></map>");
    assert_string_equal(go_home(4), "");
    assert_contains(notes_text(), "parallax");
    /* They are only in the map, which the scene must then not replace. */
    paint(MAP, "Ground", 9, 9, "meadow", 0, 0);
    go_home(4);
    paint(MAP, "Ground", 9, 8, "meadow", 0, 0);
    go_home(0);
    save_error(load(TOWN), MAP, NULL, TW_ERROR_EXISTS);
}

/* Tile sets */

static void tile_data_is_edited_in_the_tile_set(void **state)
{
    begin();
    edit(MAP, "probability='0.5'", "type='Grass' probability='0.25'");
    edit(MAP, "<property name='cost' type='float' value='2'/>",
         "<property name='cost' type='float' value='3.5'/><property name='wet' type='bool' "
         "value='true'/>");
    edit(MAP, "<polygon points='-8,-8 0,-8 0,8'/>\n    </object>",
         "<polygon points='-8,-8 0,-8 0,4'/></object><object id='2' x='0' y='0' width='4' "
         "height='4'/>");
    edit(MAP, "duration='250'", "duration='100'");
    edit(MAP, "wangid='0,2,0,0,0,1,0,0'/>", "wangid='0,1,0,0,0,1,0,0'/>");
    edit(MAP, "name='Sand' color='#ffff00'", "name='Dune' color='#ff00ff'");
    assert_string_equal(go_home(0), "");
    assert_contains(
        changes(old_tiles, TILES),
        "+0:0/0/terrain = 0\n+0:0/0/terrains_peering_bit/top_right_corner = 0\n+0:0/0/probability "
        "= 0.25\n"
        "+0:0/0/custom_data_0 = 3.5\n+0:0/0/custom_data_1 = 'Grass'\n+0:0/0/custom_data_2 = true\n"
        "+1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 0, -8, 0, 4)\n"
        "+1:0/0/physics_layer_0/polygon_1/points = PackedVector2Array(-8, -8, -4, -8, -4, -4, -8, "
        "-4)\n"
        "+4:1/animation_frame_1/duration = 0.2\n+terrain_set_0/terrain_1/name = "
        "'Dune'\n+terrain_set_0/terrain_1/color = Color(1, 0, 1, 1)\n"
        "+custom_data_layer_1/name = 'class'\n+custom_data_layer_1/type = "
        "4\n+custom_data_layer_2/name = 'wet'\n+custom_data_layer_2/type = 1\n");
}

static void new_tiles_are_declared(void **state)
{
    begin();
    copy_file(fixture("godot/four/meadow.png"), "game/more.png");
    edit(MAP, "  <wangsets>",
         "<tile id='24'><animation><frame tileid='24' duration='100'/><frame tileid='25' "
         "duration='200'/></animation></tile>"
         "<tile id='7'><animation><frame tileid='7' duration='100'/><frame tileid='0' "
         "duration='200'/></animation></tile>"
         "<wangsets><wangset name='Roads' type='edge' tile='-1'><wangcolor name='Road' "
         "color='#000000' tile='-1' probability='1'/>"
         "<wangtile tileid='6' wangid='1,0,0,0,0,0,0,0'/></wangset>");
    edit(MAP, " <layer ",
         "<tileset firstgid='100' name='more' tilewidth='32' tileheight='32' tilecount='8' "
         "columns='4'>"
         "<image source='../game/more.png' width='128' height='64'/><tile id='1' "
         "probability='2'/></tileset><layer ");
    paint(MAP, "Ground", 5, 5, "meadow", 5, 0);
    paint(MAP, "Ground", 6, 5, "more", 2, 0);
    assert_contains(go_home(1),
                    "5, 0, 5, 0, 0, 0, 5, 0, 0, 0, 0, 0, 6, 0, 5, 0, 4, 0, 2, 0, 0, 0, 0, 0)");
    const char *changed = changes(old_tiles, TILES);
    assert_contains(changed, "+0:3/animation_frame_0/duration = "
                             "0.1\n+0:3/animation_frame_1/duration = 0.2\n+0:3/0 = 0\n");
    assert_contains(changed, "+6:0/0 = 0\n+6:0/0/terrain_set = 1\n+6:0/0/terrain = "
                             "0\n+6:0/0/terrains_peering_bit/top_side = 0\n+5:0/0 = 0\n");
    assert_contains(changed, "+texture_region_size = Vector2i(32, 32)\n+2:0/0 = "
                             "0\n+2:0/0/texture_origin = Vector2i(-8, 8)\n");
    assert_contains(changed, "+1:0/0/probability = 2.0\n");
    assert_contains(changed, "+terrain_set_1/mode = 2\n+terrain_set_1/terrain_0/name = 'Road'\n");
    assert_contains(changed, "+sources/4 = SubResource('TileSetAtlasSource_1')\n");
}

static void art_outside_the_project_must_be_moved_in(void **state)
{
    begin();
    copy_file(fixture("godot/four/meadow.png"), "out/far.png");
    edit(MAP, " <layer ",
         "<tileset firstgid='100' name='far' tilewidth='16' tileheight='16' tilecount='32' "
         "columns='8'>"
         "<image source='far.png' width='128' height='64'/></tileset><layer ");
    paint(MAP, "Ground", 0, 0, "far", 2, 0);
    edit(MAP, "x='36' y='132'", "x='37' y='132'");
    assert_contains(save_error(load(MAP), TOWN, NULL, TW_ERROR_UNSUPPORTED),
                    "far.png, which is not in the Godot project");
    copy_file("out/far.png", "game/far.png");
    edit(MAP, "'far.png", "'../game/far.png");
    assert_contains(go_home(0), "0, 0, 0, 0, 4, 0, 2, 0, 0, 0, 0, 0");
}

static void navigation_and_occluders_are_edited(void **state)
{
    begin();
    edit(MAP, "0,0 16,0 8,16", "0,0 16,0 8,8");
    edit(MAP, "<property name='navigation_layer_0' value='0,0 16,0 16,16'/>", "");
    edit(MAP, "<property name='cost'",
         "<property name='navigation_layer_1' value='0,0 16,0 16,8'/><property name='cost'");
    edit(MAP, "<property name='z_index'",
         "<property name='occlusion_layer_0' value='0,0 16,0 16,8'/><property name='z_index'");
    go_home(0);
    const char *changed = changes(old_tiles, TILES);
    assert_contains(changed, "-[sub_resource type='NavigationPolygon' id='walk']\n");
    assert_contains(changed, "+polygons = [PackedInt32Array(0, 1, 2)]\n+outlines = "
                             "[PackedVector2Array(-8, -8, 8, -8, 8, 0)]\n");
    assert_contains(changed, "+navigation_layer_0/layers = 1\n+navigation_layer_1/layers = 1\n");
    const tw_project *scene = load(TOWN);
    static const struct {
        const char *tileset, *name, *points;
        uint32_t id;
    } wanted[] = {{"meadow", "navigation_layer_1", "0,0 16,0 16,8", 0},
                  {"meadow", "navigation_layer_0", "", 1},
                  {"meadow", "occlusion_layer_0", "0,0 16,0 8,8", 1},
                  {"meadow (2)", "occlusion_layer_0", "0,0 16,0 16,8", 0}};
    for (size_t i = 0; i < 4; i++) {
        const tw_tile *tile = tw_find_tile(tw_find_tileset(scene, wanted[i].tileset), wanted[i].id);
        assert_string_equal(tw_as_string(tw_find_property(&tile->properties, wanted[i].name), ""),
                            wanted[i].points);
    }
}

static void navigation_and_occluders_of_godot_3_are_edited(void **state)
{
    static const char *const names[] = {"navigation", "occluder"};
    begin_cave();
    for (size_t i = 0; i < 2; i++) {
        tw_project *project = load(MAP);
        tw_tileset *rock = tw_find_tileset(project, "Rock");
        tw_property points = {names[i], "", TW_VALUE_STRING, .as.string = "0,0 16,0 16,8"};
        tw_tile *tile = rock->tiles.items[0];
        tw_property_list own = tile->properties;
        tile->properties = (tw_property_list){(tw_property *[]){&points}, 1, 1};
        save(project, MAP);
        tile->properties = own;
        assert_contains(go_home(0),
                        i ? "/occluder_map = [ Vector2(" : "[ PoolIntArray( 0, 1, 2 ) ]");
        const tw_tile *read = tw_find_tile(tw_find_tileset(load(scene_path), "Rock"), tile->id);
        assert_int_equal(read->properties.count, 1);
        assert_string_equal(property_named(&read->properties, names[i])->as.string,
                            "0,0 16,0 16,8");
    }
}

static void settings_of_tiles_and_groups_are_reported(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    begin();
    edit(MAP, "town_files/meadow_32_0.png", "town_files/meadow_16_0.png");
    edit(MAP, "<property name='one_way' type='bool' value='true'/>",
         "<property name='bounce' type='int' value='1'/>");
    edit(MAP, "<wangcolor name='Grass'",
         "<properties><property name='a' value='b'/></properties><wangcolor name='Grass'");
    edit(MAP, "0,0 16,0 16,16", "all of it");
    edit(MAP, "</map>", "<group id='40' name='Far' parallaxx='2'/></map>");
    assert_string_equal(go_home(5), "");
    assert_string_equal(changes(old_tiles, TILES),
                        "-1:0/0/physics_layer_0/polygon_0/one_way = true\n");
}

/* Godot 3 */

static void godot_3_stays_godot_3(void **state)
{
    begin_cave();
    paint(MAP, "Cave", 1, 0, "Rock", 9, TW_FLIP_V);
    paint(MAP, "Cave", 2, 0, "Rock", 0, 0);
    edit(MAP, "probability='3'", "probability='5'");
    edit(MAP, "wangid='0,0,1,1,1,0,0,0'", "wangid='1,0,0,0,0,0,0,0'");
    edit(MAP, "points='0,0 16,0 16,8'", "points='0,0 16,0 16,4'");
    edit(
        MAP, "</map>",
        "<layer id='8' name='Top'/><objectgroup id='9' name='More'><object id='9' name='Exit' "
        "x='0' y='0' width='8' height='4'>"
        "<properties><property name='to' value='town'/></properties></object></objectgroup></map>");
    paint(MAP, "Top", 0, 0, "Rock", 10, 0);
    const char *changed = go_home(0);
    assert_contains(changed, "+0/autotile/bitmask_flags = [ Vector2( 0, 0 ), 18, Vector2( 1, 0 ), "
                             "24 ]\n+0/autotile/priority_map = [ Vector3( 1, 0, 5 ) ]\n");
    assert_contains(changed, "+points = PoolVector2Array( 0, 4, 16, 4, 16, 8 )\n");
    assert_contains(changed, "+6/texture = ExtResource( 1 )\n+6/tex_offset = Vector2( 0, 0 "
                             ")\n+6/region = Rect2( 0, 0, 16, 16 )\n");
    assert_contains(
        changed,
        "+tile_data = PoolIntArray( -1, 536870912, 1, 65538, 5, 77, 1, 1073741824, 0, 2, 6, 0 )\n");
    assert_contains(
        changed,
        "+[node name='Top' type='TileMap' parent='.']\n+tile_set = SubResource( 2 )\n+cell_size = "
        "Vector2( 16, 16 )\n+format = 1\n+tile_data = PoolIntArray( 0, 0, 1 )\n");
    assert_contains(changed, "+extents = Vector2( 4, 2 )\n");
    assert_contains(changed, "+position = Vector2( 4, 2 )\n+__meta__ = {\n+'to': 'town'\n+}\n");
    assert_string_equal(
        property_named(&tw_find_object(load(scene_path)->maps.items[0], "Exit")->properties, "to")
            ->as.string,
        "town");
}

static void a_layer_with_larger_cells_is_edited_as_objects(void **state)
{
    begin_cave();
    static char text[LONGEST_TEXT];
    snprintf(
        text, sizeof text,
        "%s\n[node name='Cliff' type='TileMap' parent='.']\ntile_set = SubResource( 2 )\n"
        "cell_size = Vector2( 32, 32 )\nformat = 1\ntile_data = PoolIntArray( 0, 0, 0, 1, 0, 0 )\n",
        old_scene);
    write_json("old/cliff.tscn", text);
    edit("old/cliff.tscn", "65538, 5, 77", "65538, 5, 77, 7, 0, 0");
    convert_out("old/cliff.tscn", "out/cliff.tmx");
    for (int trip = 0; trip < 2; trip++) {
        tw_project *project = load(map_path);
        tw_layer *cliff = tw_find_layer(project->maps.items[0], "Cliff");
        assert_int_equal(cliff->objects.count, 2 - trip);
        assert_true(trip || tw_remove_object(cliff, cliff->objects.items[0]));
        cliff->objects.items[0]->x += 32;
        save(project, map_path);
        assert_string_equal(go_home(0), trip ? "-tile_data = PoolIntArray( 0, 0, 0, 1, 0, 0 )\n"
                                               "+tile_data = PoolIntArray( 3, 0, 0 )\n"
                                             : "-tile_data = PoolIntArray( 0, 0, 0, 1, 0, 0 )\n"
                                               "+tile_data = PoolIntArray( 2, 0, 0 )\n");
    }
}

static void the_map_may_lie_in_another_project_folder(void **state)
{
    copy_project();
    write_file("game/.git/HEAD", "");
    write_file("out/.git/HEAD", "");
    assert_int_equal(chdir("out"), 0);
    convert_out("../" TOWN, "town.tmx");
    edit(map_path, "x='36' y='132'", "x='37' y='132'");
    assert_string_equal(go_home(0), "-position = Vector2(0, 100)\n+position = Vector2(1, 100)\n");
}

static void line_ends_and_the_byte_order_mark_stay(void **state)
{
    static char text[LONGEST_TEXT] = "\xEF\xBB\xBF";
    copy_project();
    char *end = text + 3;
    for (const char *at = read_file(TOWN, NULL); *at; *end++ = *at++) {
        if (*at == '\n')
            *end++ = '\r';
    }
    write_file(TOWN, text);
    convert_out(TOWN, MAP);
    edit(MAP, "x='100' y='45'", "x='101' y='45'");
    add_objects("<object id='30' name='N' x='101' y='0'><point/></object>");
    assert_string_equal(
        go_home(0),
        "-position = Vector2(10, 50) ; by the well\r\n+position = Vector2(11, 50) ; by the well\r\n"
        "+[node name='N' type='Marker2D' parent='Things']\r\n+position = Vector2(1, 0)\r\n+\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_edit_changes_no_byte),
        TEST(cells_keep_their_order_and_format),
        TEST(a_tile_moves_between_the_parts_of_a_layer),
        TEST(base64_and_missing_tiles_stay),
        TEST(cells_of_a_diamond_layout_get_their_own_numbers),
        TEST(objects_that_are_cells_go_home_as_cells),
        TEST(an_inherited_layer_gets_an_override),
        TEST(an_instanced_layer_becomes_editable),
        TEST(layers_are_renamed_hidden_moved_and_tinted),
        TEST(layers_are_added_where_they_lie),
        TEST(layers_are_reordered),
        TEST(a_layer_passes_one_of_another_z_index),
        TEST(layers_are_removed),
        TEST(objects_are_moved_turned_and_resized),
        TEST(each_kind_of_outline_takes_a_new_point),
        TEST(each_kind_of_shape_is_resized_or_else_scaled),
        TEST(a_box_that_became_an_ellipse_is_reported),
        TEST(a_node_that_has_a_transform_keeps_that_form),
        TEST(an_instance_is_mirrored_by_its_scale),
        TEST(objects_move_on_an_isometric_map),
        TEST(a_new_name_is_followed_by_all_that_names_the_node),
        TEST(the_name_of_a_deleted_node_is_free),
        TEST(a_deleted_node_takes_along_what_only_it_needed),
        TEST(a_copy_has_the_children_and_signals_of_its_node),
        TEST(new_objects_become_fitting_nodes),
        TEST(a_point_that_became_an_instance_is_found_again),
        TEST(a_scene_tile_that_went_to_the_nearest_cell_is_found_again),
        TEST(children_that_followed_their_parents_are_edited_without_a_conflict),
        TEST(a_child_is_copied_along_with_its_parent),
        TEST(an_object_in_the_place_of_a_deleted_one_is_new),
        TEST(objects_get_other_classes),
        TEST(a_sprite_gets_another_picture),
        TEST(each_shape_of_a_body_is_edited_by_itself),
        TEST(a_dictionary_keeps_its_keys_and_links),
        TEST(a_dictionary_that_old_tiled_has_emptied_stays),
        TEST(what_an_instance_sets_cannot_be_removed),
        TEST(edits_come_home_from_ldtk),
        TEST(properties_keep_their_kinds),
        TEST(text_never_becomes_a_link),
        TEST(properties_never_become_the_metadata_of_the_editor),
        TEST(a_list_that_old_tiled_has_emptied_stays),
        TEST(edits_without_a_place_are_reported),
        TEST(tile_data_is_edited_in_the_tile_set),
        TEST(new_tiles_are_declared),
        TEST(art_outside_the_project_must_be_moved_in),
        TEST(navigation_and_occluders_are_edited),
        TEST(navigation_and_occluders_of_godot_3_are_edited),
        TEST(settings_of_tiles_and_groups_are_reported),
        TEST(godot_3_stays_godot_3),
        TEST(a_layer_with_larger_cells_is_edited_as_objects),
        TEST(the_map_may_lie_in_another_project_folder),
        TEST(line_ends_and_the_byte_order_mark_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
