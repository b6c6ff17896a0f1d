/* The rules for saving onto a scene, and merges of its text. */
#include "home.h"

#define PLAIN_MAP                                                                                  \
    "<map version='1.10' orientation='orthogonal' width='2' height='1' tilewidth='16' "            \
    "tileheight='16' nextobjectid='2'>"                                                            \
    "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' tilecount='32' columns='8'>"  \
    "<image source='meadow.png' width='128' height='64'/></tileset>"                               \
    "<layer id='1' name='Floor' width='2' height='1'><data encoding='csv'>1,0</data></layer>"      \
    "<objectgroup id='2' name='Marks'><object id='1' name='Start' x='4' "                          \
    "y='4'><point/></object></objectgroup></map>"

static void begin(void)
{
    copy_project();
    convert(TOWN, MAP);
}

static void add_first_node(void)
{
    edit(TOWN, "[node name='Things'",
         "[node name='New' type='Marker2D' parent='.']\n\n[node name='Things'");
}

static void count_mark(void *count, const tw_note *note)
{
    *(size_t *)count += note->warning == TW_WARNING_CONFLICT_MARK;
}

/* What a check finds in a copy of the file. */
static size_t count_marks(const char *path, const char *copy)
{
    size_t count = 0;
    copy_file(path, copy);
    assert_true(tw_check_file(copy, &(tw_options){.on_note = count_mark, .user = &count}, NULL));
    return count;
}

/* A scene and its conversion */

static void edits_in_godot_and_in_tiled_are_both_kept(void **state)
{
    begin();
    add_first_node();
    edit(TOWN, "wait_time = 2.50", "wait_time = 9");
    edit(TOWN, "name='Flag'", "name='Banner'");
    edit(TOWN, "(65538, 65536, 0)", "(65538, 65536, 0, 7, 0, 0)");
    const char *old = read_file(TOWN, NULL);
    edit(MAP, "x='36' y='132'", "x='37' y='132'");
    paint(MAP, "Thatch", 8, 0, "meadow", 0, 0);
    convert(MAP, TOWN);
    assert_contains(changes(old, TOWN), "+position = Vector2(1, 100)\n+layer_0/tile_data = "
                                        "PackedInt32Array(65538, 65536, 0, 7, 0, 0, 8, 0, 0)\n");
    convert(TOWN, MAP);
    assert_non_null(tw_find_object(load(MAP)->maps.items[0], "Banner"));
}

static void conflicts_are_refused_until_they_are_settled(void **state)
{
    begin();
    edit(TOWN, "Vector2(0, 100)", "Vector2(0, 90)");
    edit(TOWN, "(65538, 65536, 0)", "(65538, 0, 0)");
    edit(TOWN, "push = Vector2(1, 0)", "push = Vector2(2, 0)");
    edit(TOWN, "8, 0, 8, 8)", "8, 0, 8, 9)");
    const char *old = read_file(TOWN, NULL);
    edit(MAP, "x='36' y='132'", "x='37' y='132'");
    edit(MAP, "Vector2(1, 0)", "Vector2(3, 0)");
    paint(MAP, "Thatch", 2, 1, "", 0, 0);
    tw_project *map = load(MAP);
    assert_true(tw_remove_object(tw_find_layer(map->maps.items[0], "Objects"),
                                 tw_find_object(map->maps.items[0], "Pond")));
    assert_contains(save_error(map, TOWN, NULL, TW_ERROR_EXISTS),
                    "conflict with the input's in 4 places");
    save_with(map, TOWN, &(tw_options){.on_conflict = TW_CONFLICT_OURS, .dry_run = true});
    assert_string_equal(read_file(TOWN, NULL), old);
    save_with(map, TOWN, &(tw_options){.on_conflict = TW_CONFLICT_THEIRS});
    assert_contains(changes(old, TOWN), "+push = Vector2(3, 0)\n+position = Vector2(1, "
                                        "100)\n+layer_0/tile_data = PackedInt32Array()\n");
    assert_lacks(read_file(TOWN, NULL), "Pond");
}

static void a_conflict_is_marked_in_the_scene(void **state)
{
    begin();
    edit(TOWN, "Vector2(0, 100)", "Vector2(0, 90)");
    edit(TOWN, "[node name='Roofs'",
         "[node name='MergeConflict' type='Node' parent='.']\n\n[node name='Roofs'");
    const char *old = read_file(TOWN, NULL);
    edit(MAP, "x='36' y='132'", "x='37' y='132'");
    save_with(load(MAP), TOWN, &(tw_options){.on_conflict = TW_CONFLICT_MARK});
    assert_contains(changes(old, TOWN), "+[node name='MergeConflict2' type='Marker2D' parent='.']\n"
                                        "+editor_description = 'object 3 \\'Flag");
}

static void deleting_a_node_that_has_got_a_script_is_a_conflict(void **state)
{
    begin();
    edit(TOWN, "polygon = ", "script = ExtResource('3')\npolygon = ");
    tw_project *map = load(MAP);
    assert_true(tw_remove_object(tw_find_layer(map->maps.items[0], "Objects"),
                                 tw_find_object(map->maps.items[0], "Pond")));
    assert_contains(save_error(map, TOWN, NULL, TW_ERROR_EXISTS), "conflict");
}

static void delete_in_map(const char *path, const char *name)
{
    tw_project *project = load(path);
    tw_map *map = project->maps.items[0];
    tw_object *object = tw_find_object(map, name);
    bool is_removed = !object && tw_remove_layer(map, tw_find_layer(map, name));
    for (uint32_t i = 0; !is_removed && i < map->layers.count; i++)
        is_removed = tw_remove_object(map->layers.items[i], object);
    assert_true(is_removed);
    save(project, path);
}

static void assert_deletion_conflicts(const char *map, const char *scene, const char *name)
{
    const char *old = read_file(scene, NULL);
    assert_contains(save_error(load(map), scene, NULL, TW_ERROR_EXISTS), "conflict");
    save_with(load(map), scene, &(tw_options){.on_conflict = TW_CONFLICT_OURS, .dry_run = true});
    assert_string_equal(read_file(scene, NULL), old);
    save_with(load(map), scene, &(tw_options){.on_conflict = TW_CONFLICT_THEIRS});
    char quoted[64];
    snprintf(quoted, sizeof quoted, "\"%s\"", name);
    assert_lacks(read_file(scene, NULL), quoted);
}

#define SIGNAL(ends) "[connection", "[connection signal='ready' " ends " method='go']\n[connection"

/* What is deleted, and the edit that is made in Godot meanwhile. */
static const char *const unseen_edits[][3] = {
    {"Pond", "[node name='Roofs'",
     "[node name='Ripple' type='Timer' parent='Things/Pond']\n\n[node name='Roofs'"},
    {"Pond", SIGNAL("from='Things/Pond' to='.'")},
    {"Prize", SIGNAL("from='.' to='Things/Prize'")},
    {"Gate", "wait_time = 2.50", "wait_time = 9"},
    {"Gate", "method='shut'", "method='shut' flags=3"},
    {"Gate", "type='Timer'", "type='Node'"},
    {"Gate", "name='Clock'", "name='Bell'"},
    {"Gate", "Vector2(20, 10)", "Vector2(20, 10)\ncustom_solver_bias = 0.5"},
    {"Flag", "Vector2(0, 100)", "Vector2(0, 100)\nvisible = false"},
    {"Thatch", "layer_1/name", "layer_0/y_sort_origin = 3\nlayer_1/name"},
    {"Thatch", "(65538, 65536, 0)", "(7, 65536, 0)"}};

static void a_deletion_conflicts_with_what_the_map_does_not_show(void **state)
{
    for (size_t i = 0; i < sizeof unseen_edits / sizeof *unseen_edits; i++) {
        char map[32];
        snprintf(map, sizeof map, "out/%zu/town.%s", i, i == 1 ? "ldtk" : "tmx");
        copy_project();
        remove("game/levels/.town.tscn.tileweave");
        convert(TOWN, map);
        edit(TOWN, unseen_edits[i][1], unseen_edits[i][2]);
        delete_in_map(map, unseen_edits[i][0]);
        assert_deletion_conflicts(map, TOWN, unseen_edits[i][0]);
    }
}

static void so_does_that_of_a_layer_whose_node_has_got_a_signal(void **state)
{
    begin();
    edit(TOWN, SIGNAL("from='Ground' to='.'"));
    delete_in_map(MAP, "Ground");
    delete_in_map(MAP, "Ground z1");
    assert_deletion_conflicts(MAP, TOWN, "Ground");
}

static void so_does_one_that_has_waited_in_the_map_during_a_merge(void **state)
{
    begin();
    edit(TOWN, unseen_edits[0][1], unseen_edits[0][2]);
    edit(TOWN, "Vector2(0, 100)", "Vector2(0, 90)");
    delete_in_map(MAP, "Pond");
    convert(TOWN, MAP);
    assert_deletion_conflicts(MAP, TOWN, "Pond");
}

static void so_does_one_after_a_trip_that_kept_the_addition(void **state)
{
    begin();
    edit(TOWN, unseen_edits[0][1], unseen_edits[0][2]);
    edit(MAP, "name='Pond'", "name='Lake'");
    convert(MAP, TOWN);
    delete_in_map(MAP, "Lake");
    assert_deletion_conflicts(MAP, TOWN, "Lake");
}

static void edits_elsewhere_and_earlier_trips_are_no_conflict_with_a_deletion(void **state)
{
    begin();
    edit(MAP, "name='Gate'", "name='Door'");
    convert(MAP, TOWN);
    add_first_node();
    edit(TOWN, "wait_time = 2.50", "wait_time = 2.5");
    edit(TOWN, "type='Timer'", "type='Timer' unique_id=7");
    edit(TOWN, "layer_1/tile_data", "layer_1/y_sort_origin = 3\nlayer_1/tile_data");
    delete_in_map(MAP, "Door");
    delete_in_map(MAP, "Thatch");
    convert(MAP, TOWN);
    assert_lacks(read_file(TOWN, NULL), "Clock");
    assert_lacks(read_file(TOWN, NULL), "Thatch");
    assert_contains(read_file(TOWN, NULL), "layer_0/y_sort_origin = 3");
}

static void a_map_of_a_world_is_sent_to_that_world(void **state)
{
    copy_project();
    tw_project *both =
        tw_load_files((const char *[]){"game/levels/glade.tscn", TOWN}, 2, NULL, NULL);
    assert_non_null(both);
    save(both, "out/all.world");
    tw_project_free(both);
    assert_contains(save_error(load("out/all_files/town.tmx"), TOWN, NULL, TW_ERROR_ARGUMENT),
                    "the world all.world");
}

static void converting_out_again_merges_by_names_and_places(void **state)
{
    begin();
    for (int trip = 0; trip < 2; trip++) {
        edit(TOWN, "[node name='Things'",
             trip ? "[node name='B' type='Marker2D' parent='.']\n\n[node name='Things'"
                  : "[node name='A' type='Marker2D' parent='.']\n\n[node name='Things'");
        tw_project *edited = load(MAP);
        tw_find_object(edited->maps.items[0], "Flag")->x += 1;
        save(edited, MAP);
        convert(TOWN, MAP);
        const tw_map *map = load(MAP)->maps.items[0];
        assert_number_equal(tw_find_object(map, "Flag")->x, 37 + trip);
        assert_non_null(tw_find_object(map, trip ? "B" : "A"));
        const char *old = read_file(TOWN, NULL);
        convert(MAP, TOWN);
        assert_string_equal(changes(old, TOWN),
                            trip ? "-position = Vector2(1, 100)\n+position = Vector2(2, 100)\n"
                                 : "-position = Vector2(0, 100)\n+position = Vector2(1, 100)\n");
    }
}

static void a_scene_that_is_not_the_home_is_refused(void **state)
{
    begin();
    copy_file("game/levels/glade.tscn", "game/town.tscn");
    static const char *const others[] = {"game/town.tscn", "game/levels/glade.tscn",
                                         "game/chest.tscn"};
    for (size_t i = 0; i < 3; i++) {
        const char *old = read_file(others[i], NULL);
        save_error(load(MAP), others[i], &(tw_options){.bundle = i > 1}, TW_ERROR_EXISTS);
        assert_string_equal(read_file(others[i], NULL), old);
    }
}

static void a_changed_scene_needs_the_base_or_force(void **state)
{
    begin();
    add_first_node();
    assert_int_equal(remove("out/.town.tmx.tileweave-base"), 0);
    edit(MAP, "x='36' y='132'", "x='37' y='132'");
    save_error(load(MAP), TOWN, NULL, TW_ERROR_EXISTS);
    save_with(load(MAP), TOWN, &(tw_options){.force = true});
    assert_string_equal(changes(read_file(fixture("godot/four/levels/town.tscn"), NULL), TOWN),
                        "-position = Vector2(0, 100)\n+position = Vector2(1, 100)\n");
}

static void levels_of_one_project_go_home_one_by_one(void **state)
{
    copy_project();
    const char *scenes[] = {"game/levels/glade.tscn", TOWN};
    tw_project *both = tw_load_files(scenes, 2, NULL, NULL);
    assert_non_null(both);
    save(both, "out/game.ldtk");
    tw_project_free(both);
    tw_project *project = load("out/game.ldtk");
    tw_find_object(project->maps.items[0], "Start")->x += 1;
    tw_find_object(project->maps.items[1], "Flag")->x += 1;
    save(project, "out/game.ldtk");
    static const char *const wanted[] = {
        "-position = Vector2(8, 24)\n+position = Vector2(9, 24)\n",
        "-position = Vector2(0, 100)\n+position = Vector2(1, 100)\n"};
    for (size_t i = 0; i < 2; i++) {
        const char *old = read_file(scenes[i], NULL);
        convert("out/game.ldtk", scenes[i]);
        assert_string_equal(changes(old, scenes[i]), wanted[i]);
    }
}

static void edits_that_have_not_gone_home_outlast_the_next_conversion(void **state)
{
    copy_project();
    copy_file("game/meadow.png", "game/sand.png");
    copy_file(TILES, "game/sand.tres");
    edit("game/sand.tres", " uid='uid://bmeadow'", "");
    edit("game/sand.tres", "meadow.png", "sand.png");
    edit(TOWN, "meadow.tres", "sand.tres");
    const char *scenes[] = {"game/levels/glade.tscn", TOWN};
    for (int trip = 0; trip < 2; trip++) {
        tw_project *both = tw_load_files(scenes, 2, NULL, NULL);
        assert_non_null(both);
        save(both, "out/game.ldtk");
        tw_project_free(both);
        if (trip)
            break;
        tw_project *project = load("out/game.ldtk");
        tw_find_object(project->maps.items[0], "Start")->x += 1;
        tw_find_object(project->maps.items[1], "Flag")->x += 1;
        tw_find_tile(tw_find_tileset(project, "sand"), 0)->probability = 3;
        save(project, "out/game.ldtk");
        convert("out/game.ldtk", scenes[0]);
    }
    convert("out/game.ldtk", TOWN);
    assert_contains(read_file(TOWN, NULL), "position = Vector2(1, 100)");
    assert_contains(read_file("game/sand.tres", NULL), "probability = 3.0");
}

static void a_scene_is_saved_in_place(void **state)
{
    copy_project();
    tw_project *project = load(TOWN);
    tw_map *map = project->maps.items[0];
    assert_true(tw_remove_object(tw_find_layer(map, "Objects"), tw_find_object(map, "Gate")));
    save(project, TOWN);
    assert_lacks(read_file(TOWN, NULL), "Clock");
    const char *old = read_file(TOWN, NULL);
    tw_find_object(map, "Flag")->y += 2;
    save_with(project, TOWN, &(tw_options){.alone = true});
    assert_string_equal(changes(old, TOWN),
                        "-position = Vector2(0, 100)\n+position = Vector2(0, 102)\n");
    add_first_node();
    assert_contains(save_error(project, TOWN, NULL, TW_ERROR_EXISTS),
                    "changed since it was loaded");
}

static void a_tile_set_is_saved_in_place(void **state)
{
    copy_project();
    const char *old = read_file(TILES, NULL);
    tw_project *project = load(TILES);
    tw_find_tile(project->tilesets.items[0], 0)->probability = 1;
    save(project, TILES);
    assert_string_equal(changes(old, TILES), "-0:0/0/probability = 0.5\n");
}

/* A map and the scene that was made from it */

static void a_scene_keeps_what_was_added_to_it(void **state)
{
    copy_project();
    write_json("game/room.tmx", PLAIN_MAP);
    convert("game/room.tmx", "game/room.tscn");
    edit("game/room.tscn", "[node ",
         "[ext_resource type='Script' path='res://start.gd' id='9_a']\n\n[node ");
    edit("game/room.tscn", "position = Vector2(4, 4)\n",
         "position = Vector2(4, 4)\nscript = ExtResource('9_a')\n\n[node name='Clock' type='Timer' "
         "parent='Marks/Start']\n");
    edit("game/room.tmx", ">1,0<", ">1,2<");
    edit("game/room.tmx", "name='Start'", "name='Begin'");
    for (int trip = 0; trip < 2; trip++) {
        convert("game/room.tmx", "game/room.tscn");
        assert_in_order("game/room.tscn", "name=\"Begin\"", "script = ExtResource(\"9_a\")");
        assert_contains(read_file("game/room.tscn", NULL),
                        "name=\"Clock\" type=\"Timer\" parent=\"Marks/Begin\"");
        assert_int_equal(
            tw_layer_tile(layer_named(load("game/room.tscn")->maps.items[0], "Floor"), 1, 0).id,
            1 + trip);
        edit("game/room.tmx", trip ? ">1,3<" : ">1,2<", ">1,3<");
    }
    edit("game/room.tmx", "<object id='1' name='Begin' x='4' y='4'><point/></object>", "");
    assert_contains(save_error(load("game/room.tmx"), "game/room.tscn", NULL, TW_ERROR_EXISTS),
                    "conflict");
    save_with(load("game/room.tmx"), "game/room.tscn",
              &(tw_options){.on_conflict = TW_CONFLICT_THEIRS});
    assert_lacks(read_file("game/room.tscn", NULL), "start.gd");
}

static void a_deletion_in_the_original_conflicts_with_additions(void **state)
{
    static const char *const cases[][2] = {
        {"Start", "[node name='Clock' type='Timer' parent='Marks/Start']"},
        {"Start", "[connection signal='ready' from='Marks/Start' to='.' method='go']"},
        {"Marks", "[connection signal='ready' from='.' to='Marks/Start' method='go']"},
        {"Floor", "[node name='Clock' type='Timer' parent='Floor']"}};
    copy_project();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[4096];
        write_json("game/room.tmx", PLAIN_MAP);
        save_with(load("game/room.tmx"), "game/room.tscn", &(tw_options){.force = true});
        snprintf(text, sizeof text, "%s\n%s\n", read_file("game/room.tscn", NULL), cases[i][1]);
        write_json("game/room.tscn", text);
        delete_in_map("game/room.tmx", cases[i][0]);
        assert_deletion_conflicts("game/room.tmx", "game/room.tscn", cases[i][0]);
    }
}

#define COIN(id) "<object id='" id "' name='Coin' x='" id "' y='0'><point/></object>"

static void additions_stay_with_an_object_whose_number_changes(void **state)
{
    copy_project();
    write_json("game/room.tmx", PLAIN_MAP);
    edit("game/room.tmx", "</objectgroup>", COIN("11") COIN("12") COIN("13") "</objectgroup>");
    convert("game/room.tmx", "game/room.tscn");
    edit("game/room.tscn", "Vector2(12, 0)\n", "Vector2(12, 0)\nz_index = 7\n");
    edit("game/room.tscn", "[node name='Coin_3'",
         "[node name='Spin' type='Timer' parent='Marks/Coin_2']\n\n[node name='Coin_3'");
    static const char *const trips[][3] = {
        {COIN("11"), "", "Marks/Coin\""},
        {COIN("12"), COIN("8") COIN("9") COIN("12"), "Marks/Coin_3\""}};
    for (size_t i = 0; i < 2; i++) {
        edit("game/room.tmx", trips[i][0], trips[i][1]);
        convert("game/room.tmx", "game/room.tscn");
        const char *text = read_file("game/room.tscn", NULL);
        assert_contains(text, trips[i][2]);
        assert_lacks(text, " was ");
        const tw_map *map = load("game/room.tscn")->maps.items[0];
        const tw_object *coin = tw_find_object(map, i ? "Coin_3" : "Coin");
        assert_number_equal(coin->x, 12);
        assert_non_null(tw_find_property(&coin->properties, "z_index"));
        assert_number_equal(tw_find_object(map, i ? "Coin_4" : "Coin_2")->x, 13);
    }
}

static void so_does_one_that_was_bundled_or_is_in_a_folder(void **state)
{
    copy_project();
    copy_file("game/meadow.png", "maps/meadow.png");
    static const char *const outputs[][2] = {{"game/room.tscn", "game/room.tscn"},
                                             {"game/all/", "game/all/room.tscn"}};
    for (size_t i = 0; i < 2; i++) {
        const tw_options options = {.bundle = true, .to = "godot"};
        write_json("maps/room.tmx", PLAIN_MAP);
        save_with(load("maps/room.tmx"), outputs[i][0], &options);
        edit(outputs[i][1], "position = Vector2(4, 4)\n",
             "position = Vector2(4, 4)\nz_index = 3\n");
        for (int trip = 0; trip < 2; trip++) {
            const char *old = read_file(outputs[i][1], NULL);
            edit("maps/room.tmx", trip ? "x='5'" : "x='4'", trip ? "x='6'" : "x='5'");
            save_with(load("maps/room.tmx"), outputs[i][0], &options);
            assert_string_equal(changes(old, outputs[i][1]),
                                trip ? "-position = Vector2(5, 4)\n+position = Vector2(6, 4)\n"
                                     : "-position = Vector2(4, 4)\n+position = Vector2(5, 4)\n");
        }
    }
    assert_int_equal(remove("game/.room.tscn.tileweave-base"), 0);
    edit("maps/room.tmx", "x='6'", "x='7'");
    save_error(load("maps/room.tmx"), "game/room.tscn", &(tw_options){.bundle = true},
               TW_ERROR_EXISTS);
}

static void an_edited_tile_set_is_merged_too(void **state)
{
    copy_project();
    write_json("game/art.tsx",
               "<tileset name='art' tilewidth='16' tileheight='16' tilecount='32' columns='8'>"
               "<image source='meadow.png' width='128' height='64'/></tileset>");
    write_json("game/room.tmx", PLAIN_MAP);
    edit("game/room.tmx", "<layer", "<tileset firstgid='40' source='art.tsx'/><layer");
    convert("game/room.tmx", "game/room.tscn");
    char path[128];
    snprintf(path, sizeof path, "game/tilesets/%s",
             list_names("game/tilesets").items[list_names("game/tilesets").count - 1]);
    edit(path, "[resource]\n", "[resource]\nuv_clipping = true\n");
    const char *old = read_file(path, NULL);
    edit("game/art.tsx", "</tileset>", "<tile id='1' probability='2'/></tileset>");
    convert("game/room.tmx", "game/room.tscn");
    assert_string_equal(changes(old, path), "+1:0/0/probability = 2.0\n");
}

static void a_new_map_shares_a_tile_set_that_was_edited(void **state)
{
    copy_project();
    write_json("game/art.tsx",
               "<tileset name='art' tilewidth='16' tileheight='16' tilecount='32' columns='8'>"
               "<image source='meadow.png' width='128' height='64'/></tileset>");
    write_json("game/a.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1' source='art.tsx'/><layer id='1' name='Floor' width='1' "
               "height='1'><data encoding='csv'>1</data></layer></map>");
    copy_file("game/a.tmx", "game/b.tmx");
    convert("game/a.tmx", "game/a.tscn");
    char path[128];
    snprintf(path, sizeof path, "game/tilesets/%s",
             list_names("game/tilesets").items[list_names("game/tilesets").count - 1]);
    edit(path, "[resource]\n", "[resource]\nuv_clipping = true\n");
    edit("game/art.tsx", "</tileset>", "<tile id='1' probability='2'/></tileset>");
    /* Only a map that wrote it has a base to merge from. */
    save_error(load("game/b.tmx"), "game/b.tscn", NULL, TW_ERROR_EXISTS);
    convert("game/a.tmx", "game/a.tscn");
    const char *old = read_file(path, NULL);
    assert_contains(old, "uv_clipping");
    convert("game/b.tmx", "game/b.tscn");
    assert_string_equal(changes(old, path), "");
    edit("game/art.tsx", "'2'", "'3'");
    convert("game/b.tmx", "game/b.tscn");
    convert("game/a.tmx", "game/a.tscn");
    assert_string_equal(changes(old, path), "-1:0/0/probability = 2.0\n+1:0/0/probability = 3.0\n");
}

/* Merging files */

static void begin_merge(const char *base)
{
    copy_file(fixture(base), "base");
    copy_file("base", "ours");
    copy_file("base", "theirs");
}

static void count_conflict(void *count, const tw_conflict *conflict)
{
    ++*(size_t *)count;
}

/* The lines of ours that have changed. */
static const char *merge(tw_on_conflict on_conflict, size_t conflicts)
{
    tw_error error;
    size_t count = 0;
    if (!tw_merge_files(&(tw_merge_paths){"base", "ours", "theirs", "merged", "a.tscn"},
                        count_conflict, &count, NULL, &(tw_options){.on_conflict = on_conflict},
                        &error))
        fail_msg("%s", error.message);
    assert_int_equal(count, conflicts);
    return changes(read_file("ours", NULL), "merged");
}

static void both_sides_add_a_node_of_one_name(void **state)
{
    begin_merge("godot/four/levels/town.tscn");
    edit("ours", "[node name='Roofs'",
         "[node name='Coin1' type='Area2D' parent='Things']\nposition = Vector2(1, 1)\n\n"
         "[node name='Roofs'");
    edit("theirs", "[node name='Roofs'",
         "[node name='Coin1' type='Area2D' parent='Things']\nposition = Vector2(2, 2)\n\n"
         "[node name='Spin' type='Timer' parent='Things/Coin1']\n\n[node name='Roofs'");
    assert_string_equal(
        merge(TW_CONFLICT_DEFAULT, 0),
        "+[node name='Coin2' type='Area2D' parent='Things']\n+position = Vector2(2, "
        "2)\n+[node name='Spin' type='Timer' parent='Things/Coin2']\n");
}

static void cells_follow_a_layer_that_got_another_number(void **state)
{
    static const char *const sides[] = {"ours", "theirs"};
    for (size_t i = 0; i < 2; i++) {
        begin_merge("godot/four/levels/town.tscn");
        edit(sides[i], "layer_1/name = 'Smoke'\nlayer_1/",
             "layer_1/name = 'Moss'\nlayer_2/name = 'Smoke'\nlayer_2/");
        edit(sides[!i], "(0, 3, 65536)\n", "(0, 3, 65536, 7, 0, 0)\nlayer_2/name = 'Sky'\n");
        edit(sides[!i], "'Thatch'", "'Straw'");
        merge(TW_CONFLICT_DEFAULT, 0);
        static const char *const lines[] = {
            "layer_0/name = \"Straw\"", "layer_1/name = \"Moss\"", "layer_2/name = \"Smoke\"",
            "layer_2/tile_data = PackedInt32Array(0, 3, 65536, 7, 0, 0)", "layer_3/name = \"Sky\""};
        for (size_t k = 0; k < 5; k++)
            assert_contains(read_file("merged", NULL), lines[k]);
        assert_int_equal(remove("merged"), 0);
    }
    begin_merge("godot/four/levels/town.tscn");
    edit("theirs",
         "'Thatch'\nlayer_0/tile_data = PackedInt32Array(65538, 65536, 0)\nlayer_1/name = "
         "'Smoke'\nlayer_1/",
         "'Smoke'\nlayer_0/");
    edit("ours", "(0, 3, 65536)", "(0, 3, 65536, 7, 0, 0)");
    assert_contains(
        merge(TW_CONFLICT_DEFAULT, 0),
        "+layer_0/name = 'Smoke'\n+layer_0/tile_data = PackedInt32Array(0, 3, 65536, 7, "
        "0, 0)\n");
    assert_lacks(read_file("merged", NULL), "layer_1");
}

static void tile_sets_and_scenes_of_godot_3_are_marked_too(void **state)
{
    begin_merge("godot/four/meadow.tres");
    edit("ours", "probability = 0.5", "probability = 0.1");
    edit("theirs", "probability = 0.5", "probability = 0.2");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 1), "+metadata/merge_conflict = '");
    assert_int_equal(count_marks("merged", "game/marked.tres"), 1);
    assert_int_equal(remove("merged"), 0);
    begin_merge("godot/three/cave.tscn");
    edit("ours", "65538, 5, 77", "65538, 0, 0");
    edit("theirs", "65538, 5, 77", "65538, 0, 1");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 1),
                    "+[node name='MergeConflict' type='Position2D' parent='.']\n");
    assert_int_equal(count_marks("merged", "game/marked.tscn"), 1);
    assert_int_equal(remove("merged"), 0);
    static const char *const sides[] = {"base", "ours", "theirs"};
    for (size_t i = 0; i < 3; i++) {
        write_json(sides[i], "[gd_resource type='TileSet' format=2]\n\n[resource]\nresource_name = "
                             "'Rock'\n0/name = 'N'\n");
        edit(sides[i], "'N'", (const char *[]){"'a'", "'b'", "'c'"}[i]);
    }
    assert_contains(merge(TW_CONFLICT_DEFAULT, 1), "+resource_name = 'merge_conflict: ");
    assert_contains(read_file("merged", NULL), "\\nRock\"\n");
}

static void cells_values_nodes_and_resources_merge(void **state)
{
    begin_merge("godot/four/levels/town.tscn");
    edit("ours", "(65538, 65536, 0)", "(7, 0, 0, 65538, 65536, 0)");
    edit("theirs", "(65538, 65536, 0)", "(8, 0, 0)");
    edit("ours", "name='Pond'", "name='Lake'");
    edit("theirs", "8, 0, 8, 8)", "8, 0, 8, 9)");
    edit("ours", "\n[sub_resource",
         "[ext_resource type='Script' path='res://a.gd' id='5']\n\n[sub_resource");
    edit("ours", "wait_time = 2.50", "wait_time = 2.5\nscript = ExtResource('5')");
    edit("theirs", "\n[sub_resource",
         "[ext_resource type='Script' path='res://b.gd' id='5']\n\n[sub_resource");
    edit("theirs", "wait_time = 2.50", "wait_time = 3.0");
    edit("theirs", "[node name='Things'",
         "[node name='New' type='Node' parent='.']\nscript = ExtResource('5')\n\n[node "
         "name='Things'");
    edit("theirs", "size = Vector2(20, 10)", "size = Vector2(20, 12)");
    edit("theirs", "push = Vector2(1, 0)\n", "");
    edit("theirs", "[connection signal='timeout'", "[connection signal='ready'");
    const char *changed = merge(TW_CONFLICT_DEFAULT, 0);
    assert_contains(changed, "-push = Vector2(1, 0)\n");
    assert_contains(changed, "-[connection signal='timeout'");
    assert_contains(
        changed,
        "+[ext_resource type='Script' path='res://b.gd' id='6']\n+size = Vector2(20, 12)\n"
        "+[node name='New' type='Node' parent='.']\n+script = ExtResource('6')\n+wait_time = 3.0\n"
        "+polygon = PackedVector2Array(0, 0, 8, 0, 8, 9)\n+layer_0/tile_data = PackedInt32Array(7, "
        "0, 0, 8, 0, 0)\n+[connection signal='ready'");
    assert_in_order("merged", "\"New\"", "\"Things\"");
}

static void conflicts_are_marked_or_settled(void **state)
{
    begin_merge("godot/four/levels/town.tscn");
    edit("ours", "(65538, 65536, 0)", "(65538, 0, 0)");
    edit("theirs", "(65538, 65536, 0)", "(65538, 131072, 0)");
    edit("ours", "wait_time = 2.50", "wait_time = 1.0");
    edit("theirs", "wait_time = 2.50", "wait_time = 3.0");
    edit("ours",
         "[node name='Pond' type='Polygon2D' parent='Things']\npolygon = PackedVector2Array(0, 0, "
         "8, 0, 8, 8)\n",
         "");
    edit("theirs", "8, 0, 8, 8)", "8, 0, 8, 9)");
    edit("ours", "name='Flag'", "name='Banner'");
    edit("theirs", "name='Flag'", "name='Sign'");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 4),
                    "node \\'Things/Gate/Clock\\', wait_time: ours 1.0, theirs 3.0");
    assert_int_equal(count_marks("merged", "game/levels/marked.tscn"), 1);
    assert_string_equal(merge(TW_CONFLICT_OURS, 4), "");
    assert_string_equal(merge(TW_CONFLICT_THEIRS, 4), changes(read_file("ours", NULL), "theirs"));
    assert_string_equal(changes(read_file("theirs", NULL), "merged"), "");
    write_file("merged", "other");
    assert_false(tw_merge_files(&(tw_merge_paths){"base", "ours", "theirs", "merged", "a.tscn"},
                                NULL, NULL, NULL, NULL, NULL));
    assert_string_equal(read_file("merged", NULL), "other");
}

static void renumbered_resources_are_known_by_their_use(void **state)
{
    begin_merge("godot/three/cave.tscn");
    edit("ours", "type='ConvexPolygonShape2D' id=1", "type='ConvexPolygonShape2D' id=7");
    edit("ours", "SubResource( 1 )", "SubResource( 7 )");
    edit("ours", "65538, 5, 77 )", "65538, 5, 77, 3, 5, 0 )");
    edit("theirs", "16, 0, 16, 8 )", "16, 0, 16, 9 )");
    edit("theirs", "-1, 536870912, 1, ", "");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 0),
                    "+points = PoolVector2Array( 0, 0, 16, 0, 16, 9 )\n+tile_data = PoolIntArray( "
                    "65538, 5, 77, 3, 5, 0 )\n");
}

static void nodes_are_moved_and_deleted(void **state)
{
    begin_merge("godot/four/levels/glade.tscn");
    edit("ours", "gold = 9007199254740993", "gold = 9007199254740992");
    edit("theirs", "\n[node name='Clock' type='Timer' parent='.']\n", "");
    edit("theirs", "[node name='Roof'",
         "[node name='Clock' type='Timer' parent='.']\n\n[node name='Roof'");
    edit("theirs",
         "[node name='Exit' type='Area2D' parent='.']\nposition = Vector2(100, 50)\n\n"
         "[node name='Shape' type='CollisionShape2D' parent='Exit']\nshape = SubResource('box')\n",
         "");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 0), "-size = Vector2(20, 10)\n-[node name='Exit'");
    assert_in_order("merged", "\"Clock\"", "\"Roof\"");
    assert_int_equal(remove("merged"), 0);
    edit("ours", "size = Vector2(20, 10)", "size = Vector2(20, 11)");
    assert_string_equal(merge(TW_CONFLICT_OURS, 1), "");
}

static void a_deleted_node_conflicts_with_any_edit_of_its_branch(void **state)
{
    static const char *const sides[] = {"ours", "theirs"};
    for (size_t i = 0; i < sizeof unseen_edits / sizeof *unseen_edits; i++) {
        if (strcmp(unseen_edits[i][0], "Thatch") == 0)
            continue;
        char map[32];
        snprintf(map, sizeof map, "out/%zu/town.tmx", i);
        copy_project();
        remove("game/levels/.town.tscn.tileweave");
        convert(TOWN, map);
        delete_in_map(map, unseen_edits[i][0]);
        convert(map, TOWN);
        for (size_t side = 0; side < 2; side++) {
            begin_merge("godot/four/levels/town.tscn");
            copy_file(TOWN, sides[side]);
            edit(sides[!side], unseen_edits[i][1], unseen_edits[i][2]);
            merge(side ? TW_CONFLICT_OURS : TW_CONFLICT_THEIRS, 1);
            assert_lacks(changes(read_file(sides[!side], NULL), "merged"), "-[");
            assert_int_equal(remove("merged"), 0);
        }
    }
}

static void overrides_merge_and_the_base_may_be_empty(void **state)
{
    begin_merge("godot/four/levels/winter.tscn");
    edit("ours", "name='Winter'", "name='Frost'");
    edit("theirs",
         "\n[node name='Ground' parent='.' index='1']\ntile_map_data = PackedByteArray(0, 0, 7, 0, "
         "1, 0, 0, 0, 1, 0, 0, 0, 0, 0)\n",
         "");
    edit("theirs", "format=3", "format=4");
    assert_contains(merge(TW_CONFLICT_DEFAULT, 0), "-[node name='Ground' parent='.' index='1']\n");
    assert_contains(read_file("merged", NULL), "format=4");
    assert_int_equal(remove("merged"), 0);
    write_file("base", "");
    assert_contains(merge(TW_CONFLICT_THEIRS, 1), "+[node name='Winter'");
    copy_file(fixture("godot/three/cave.tscn"), "theirs");
    tw_error error;
    assert_false(tw_merge_files(&(tw_merge_paths){"base", "ours", "theirs", NULL, "a.tscn"}, NULL,
                                NULL, NULL, NULL, &error));
    assert_contains(error.message, "Godot 3");
}

static void tile_sets_merge(void **state)
{
    begin_merge("godot/four/meadow.tres");
    edit("ours", "4:1/0 = 0\n", "4:1/0 = 0\n6:0/0 = 0\n");
    edit("theirs", "4:1/0 = 0\n",
         "4:1/0 = 0\n7:0/0 = 0\n7:0/0/occlusion_layer_0/polygon = SubResource('new')\n");
    edit("theirs", "[sub_resource",
         "[sub_resource type='OccluderPolygon2D' id='new']\n\n[sub_resource");
    assert_string_equal(merge(TW_CONFLICT_DEFAULT, 0),
                        "+[sub_resource type='OccluderPolygon2D' id='new']\n+7:0/0 = 0\n"
                        "+7:0/0/occlusion_layer_0/polygon = SubResource('new')\n");
    assert_in_order("merged", "id=\"new\"", "id=\"atlas\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(edits_in_godot_and_in_tiled_are_both_kept),
        TEST(conflicts_are_refused_until_they_are_settled),
        TEST(a_conflict_is_marked_in_the_scene),
        TEST(deleting_a_node_that_has_got_a_script_is_a_conflict),
        TEST(a_deletion_conflicts_with_what_the_map_does_not_show),
        TEST(so_does_that_of_a_layer_whose_node_has_got_a_signal),
        TEST(so_does_one_that_has_waited_in_the_map_during_a_merge),
        TEST(so_does_one_after_a_trip_that_kept_the_addition),
        TEST(edits_elsewhere_and_earlier_trips_are_no_conflict_with_a_deletion),
        TEST(a_deletion_in_the_original_conflicts_with_additions),
        TEST(a_deleted_node_conflicts_with_any_edit_of_its_branch),
        TEST(a_map_of_a_world_is_sent_to_that_world),
        TEST(converting_out_again_merges_by_names_and_places),
        TEST(a_scene_that_is_not_the_home_is_refused),
        TEST(a_changed_scene_needs_the_base_or_force),
        TEST(levels_of_one_project_go_home_one_by_one),
        TEST(edits_that_have_not_gone_home_outlast_the_next_conversion),
        TEST(a_scene_is_saved_in_place),
        TEST(a_tile_set_is_saved_in_place),
        TEST(a_scene_keeps_what_was_added_to_it),
        TEST(an_edited_tile_set_is_merged_too),
        TEST(a_new_map_shares_a_tile_set_that_was_edited),
        TEST(additions_stay_with_an_object_whose_number_changes),
        TEST(so_does_one_that_was_bundled_or_is_in_a_folder),
        TEST(both_sides_add_a_node_of_one_name),
        TEST(cells_follow_a_layer_that_got_another_number),
        TEST(tile_sets_and_scenes_of_godot_3_are_marked_too),
        TEST(cells_values_nodes_and_resources_merge),
        TEST(conflicts_are_marked_or_settled),
        TEST(renumbered_resources_are_known_by_their_use),
        TEST(nodes_are_moved_and_deleted),
        TEST(overrides_merge_and_the_base_may_be_empty),
        TEST(tile_sets_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
