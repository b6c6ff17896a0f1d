#include <stdio.h>
#include <string.h>

#include "model/project.h"
#include "support.h"

#define SCENE "[gd_scene format=3]\n"
#define LAYER "[node name=\"L\" type=\"TileMapLayer\"]\n"

static const tw_map *load_map(const char *name)
{
    return load(fixture(name))->maps.items[0];
}

static const char *text_of(const char *format, ...) TW_PRINTF(1, 2);
static const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = tw_vsprintf(tw_project_arena(new_project()), format, arguments);
    va_end(arguments);
    return text;
}

/* Its rectangle in the image, and its tileset's offset. */
static const char *picture_of(tw_tile_ref tile)
{
    tw_rect rect;
    assert_non_null(tw_tile_image(tile.tileset, tile.id, &rect));
    return text_of("%d,%d %dx%d at %d,%d", rect.x, rect.y, rect.width, rect.height,
                   tile.tileset->offset_x, tile.tileset->offset_y);
}

static const tw_tile *data_at(const tw_layer *layer, int32_t x, int32_t y)
{
    tw_tile_ref tile = tw_layer_tile(layer, x, y);
    const tw_tile *data = tw_find_tile(tile.tileset, tile.id);
    assert_non_null(data);
    return data;
}

static const char *corner_of(const tw_object *shape, uint32_t index)
{
    return text_of("%g,%g", shape->x + shape->points.items[index].x,
                   shape->y + shape->points.items[index].y);
}

static const tw_object *object_named(const tw_map *map, const char *name)
{
    const tw_object *object = TW_FIND_NAMED(tw_object, layer_named(map, "Objects")->objects, name);
    assert_non_null(object);
    return object;
}

static void cells_have_their_tiles_flips_and_origins(void **state)
{
    const tw_map *map = load_map("godot/four/levels/glade.tscn");
    const tw_layer *ground = layer_named(map, "Ground");
    assert_string_equal(picture_of(tw_layer_tile(ground, -1, -2)), "0,0 16x16 at 0,0");
    assert_int_equal(tw_layer_tile(ground, 0, 0).flags, TW_ROTATE);
    assert_string_equal(picture_of(tw_layer_tile(ground, 2, 0)), "32,0 16x32 at -2,0");
    assert_null(tw_layer_tile(ground, 6, 0).tileset);
    assert_non_null(tw_layer_tile(ground, 5, 0).tileset);
    assert_int_equal(warned(TW_WARNING_UNKNOWN_TILE), 1);
    tw_tile_ref alternative = tw_layer_tile(layer_named(map, "Ground z1"), 1, 0);
    assert_string_equal(picture_of(alternative), "16,0 16x16 at 0,0");
    assert_int_equal(alternative.flags, TW_FLIP_H);
}

static void layers_are_in_the_order_of_their_z_index(void **state)
{
    static const char *const names[] = {"Ground", "Objects", "Ground z1", "Thatch"};
    const tw_map *map = load_map("godot/four/levels/glade.tscn");
    assert_int_equal(map->layers.count, TW_COUNT_OF(names));
    for (size_t i = 0; i < TW_COUNT_OF(names); i++)
        assert_string_equal(map->layers.items[i]->name, names[i]);
    const tw_layer *thatch = layer_named(map, "Thatch");
    assert_int_equal(tw_layer_tile(thatch, 2, 1).id, 1);
    assert_false(thatch->is_visible);
    assert_string_equal(
        text_of("%g,%g %d,%d", thatch->offset.x, thatch->offset.y, thatch->tint.r, thatch->tint.g),
        "3,4 255,0");
}

static void tiles_have_their_data(void **state)
{
    const tw_map *map = load_map("godot/four/levels/glade.tscn");
    const tw_layer *ground = layer_named(map, "Ground");
    const tw_tile *grass = data_at(ground, -1, -2);
    assert_number_equal(grass->probability, 0.5);
    assert_number_equal(property_named(&grass->properties, "cost")->as.number, 2);
    const tw_wang_set *terrains = tw_layer_tile(ground, -1, -2).tileset->wang_sets.items[0];
    assert_int_equal(terrains->kind, TW_WANG_CORNER);
    assert_string_equal(terrains->colors.items[1]->name, "Sand");
    assert_memory_equal(terrains->tiles.items[0].colors, "\0\2\0\0\0\1\0", 8);

    const tw_object_list *shapes = &data_at(ground, 0, 0)->collision->objects;
    assert_int_equal(shapes->count, 1);
    assert_string_equal(corner_of(shapes->items[0], 0), "0,0");
    assert_true(property_named(&shapes->items[0]->properties, "one_way")->as.boolean);
    /* A game would collide with these if they were shapes. */
    const tw_property_list *outlines = &data_at(ground, 0, 0)->properties;
    assert_string_equal(property_named(outlines, "navigation_layer_0")->as.string,
                        "0,0 16,0 16,16");
    assert_string_equal(property_named(outlines, "occlusion_layer_0")->as.string, "0,0 16,0 8,16");
    const tw_tile *flipped = data_at(layer_named(map, "Ground z1"), 1, 0);
    assert_string_equal(corner_of(flipped->collision->objects.items[0], 0), "16,0");

    const tw_frame frames[] = {{12, 500}, {13, 250}, {20, 500}};
    assert_int_equal(data_at(ground, 3, 0)->frames.count, 3);
    assert_memory_equal(data_at(ground, 3, 0)->frames.items, frames, sizeof frames);
}

static void nodes_and_scene_tiles_are_objects(void **state)
{
    const tw_map *map = load_map("godot/four/levels/glade.tscn");
    assert_string_equal(property_named(&map->properties, "motto")->as.string,
                        "caf\xC3\xA9 \"one\"\n[node name=\"two\"]");
    const tw_object *prize = object_named(map, "Prize");
    assert_string_equal(text_of("%s %g,%g %g,%g", prize->class_name, prize->x, prize->y,
                                prize->pivot.x, prize->pivot.y),
                        "chest 40,48 0.5,1");
    assert_string_equal(picture_of(prize->tile), "16,16 16x16 at 0,0");
    assert_true(property_named(&prize->properties, "gold")->as.integer == 9007199254740993);
    assert_int_equal(property_named(&prize->properties, "is_locked")->type, TW_VALUE_BOOL);
    assert_number_equal(object_named(map, "Chest")->x, 72);
    const tw_object *start = object_named(map, "Start");
    assert_int_equal(start->shape, TW_SHAPE_POINT);
    assert_int_equal(property_named(&start->properties, "keys")->as.members.count, 2);
    const tw_object *area = object_named(map, "Exit");
    assert_string_equal(
        text_of("%s %g,%g %gx%g", area->class_name, area->x, area->y, area->width, area->height),
        "Area2D 90,45 20x10");
}

static void an_inherited_scene_replaces_the_cells_of_its_base(void **state)
{
    const tw_map *map = load_map("godot/four/levels/winter.tscn");
    assert_int_equal(tw_layer_tile(layer_named(map, "Ground"), 7, 1).id, 1);
    assert_null(tw_layer_tile(layer_named(map, "Ground"), 0, 0).tileset);
    assert_number_equal(object_named(map, "Start")->y, 24);
}

static void godot_3_has_autotiles_and_hangs_tiles_from_the_top_left(void **state)
{
    const tw_layer *cave = layer_named(load_map("godot/three/cave.tscn"), "Cave");
    tw_tile_ref rock = tw_layer_tile(cave, -1, -1);
    assert_string_equal(picture_of(rock), "32,16 16x16 at 0,0");
    assert_int_equal(rock.flags, TW_FLIP_H);
    assert_number_equal(data_at(cave, -1, -1)->probability, 3);
    assert_string_equal(corner_of(data_at(cave, -1, -1)->collision->objects.items[0], 2), "16,12");
    const tw_wang_set *terrains = rock.tileset->wang_sets.items[0];
    assert_memory_equal(terrains->tiles.items[0].colors, "\0\0\1\1\1\0\0", 8);
    assert_memory_equal(terrains->tiles.items[1].colors, "\0\0\0\0\0\0\1", 8);
    assert_string_equal(picture_of(tw_layer_tile(cave, 2, 1)), "64,0 16x32 at 0,12");
}

/* A marker stands where Godot has the middle of cell (3, 1), on cells of 32 x 16. */
static void each_shape_and_layout_puts_a_cell_where_godot_does(void **state)
{
    static const struct {
        int shape, layout, axis, x, y;
    } grids[] = {{0, 0, 0, 112, 24}, {1, 0, 0, 128, 16}, {1, 1, 0, 112, 16}, {1, 2, 0, 128, 16},
                 {1, 3, 0, 64, 48},  {1, 4, 0, 80, -8},  {1, 5, 0, 48, 40},  {1, 5, 1, 48, 40},
                 {2, 0, 1, 112, 32}, {3, 0, 0, 128, 20}, {3, 1, 1, 88, 24},  {3, 2, 1, 184, 16},
                 {3, 3, 1, 88, 48},  {3, 4, 1, 112, -8}, {3, 5, 1, 64, 40}};
    for (size_t i = 0; i < TW_COUNT_OF(grids); i++) {
        write_file(
            "a.tscn",
            text_of(
                SCENE
                "[sub_resource type=\"TileSet\" id=\"1\"]\ntile_shape = %d\n"
                "tile_layout = %d\ntile_offset_axis = %d\ntile_size = Vector2i(32, 16)\n" LAYER
                "tile_set = SubResource(\"1\")\n"
                "tile_map_data = PackedByteArray(0, 0, 3, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0)\n"
                "[node name=\"M\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(%d, %d)\n",
                grids[i].shape, grids[i].layout, grids[i].axis, grids[i].x, grids[i].y));
        const tw_map *map = load("a.tscn")->maps.items[0];
        const tw_object *marker = object_named(map, "M");
        tw_point pixel = tw_object_pixel(map, (tw_point){marker->x, marker->y});
        tw_cell_position cell = tw_cell_at(map, NULL, pixel);
        assert_non_null(tw_layer_tile(layer_named(map, "L"), cell.x, cell.y).tileset);
        assert_number_equal(tw_cell_center(map, NULL, cell.x, cell.y).x, pixel.x);
        assert_number_equal(tw_cell_center(map, NULL, cell.x, cell.y).y, pixel.y);
    }
}

static void a_moved_file_is_found_by_its_uid(void **state)
{
    write_file("project.godot", "");
    copy_file(fixture("art/meadow.png"), "art/new.png");
    write_file("art/new.png.import", "[remap]\nuid=\"uid://b1\"\n");
    write_file(
        "a.tscn", SCENE
        "[ext_resource type=\"Texture2D\" uid=\"uid://b1\" path=\"res://old.png\" id=\"1\"]\n" LAYER
        "[node name=\"S\" type=\"Sprite2D\" parent=\".\"]\ntexture = ExtResource(\"1\")\n");
    assert_string_equal(picture_of(object_named(load("a.tscn")->maps.items[0], "S")->tile),
                        "0,0 128x64 at 0,0");
}

static void a_uid_beats_a_path_that_another_file_has_taken(void **state)
{
    write_file("project.godot", "");
    write_file("old.tscn",
               "[gd_scene format=3 uid=\"uid://b2\"]\n[node name=\"Wrong\" type=\"Node2D\"]\n");
    write_file("moved/new.tscn", "[gd_scene format=3 uid=\"uid://b1\"]\n" LAYER);
    write_file("a.tscn", SCENE "[ext_resource uid=\"uid://b1\" path=\"res://old.tscn\" id=\"1\"]\n"
                               "[node name=\"Right\" instance=ExtResource(\"1\")]\n");
    assert_int_equal(layer_named(load("a.tscn")->maps.items[0], "Right")->kind, TW_LAYER_TILES);
}

static void a_url_is_not_opened(void **state)
{
    write_file("a.tscn", SCENE "[ext_resource path=\"user://b.tres\" id=\"1\"]\n" LAYER
                               "tile_set = ExtResource(\"1\")\n");
#ifndef _WIN32
    write_file("user:/b.tres", "This would fail to load.");
#endif
    load("a.tscn");
    assert_int_equal(warned(TW_WARNING_MISSING_TILESET), 1);
}

#define LINKS_B "[ext_resource path=\"b.tscn\" id=\"b\"]\n"
#define LINKS_ART "[ext_resource path=\"art.png\" id=\"art\"]\n"
#define SHOWS_PART(side)                                                                           \
    "texture = ExtResource(\"art\")\nregion_enabled = true\nregion_rect = Rect2(16, 0, " side      \
    ", " side ")\n"

static void an_inherited_scene_adds_groups_and_inserts_nodes(void **state)
{
    write_file(
        "b.tscn", SCENE
        "[node name=\"R\" type=\"Node2D\" groups=[\"a\", \"b\"]]\nscene = 1\nsize = 2\n"
        "[node name=\"Top\" type=\"TileMapLayer\" parent=\".\"]\nlayer_kind = 3\noffset = 4\n");
    write_file("a.tscn", SCENE LINKS_B
               "[node name=\"R\" groups=[\"b\", \"c\"] instance=ExtResource(\"b\")]\n"
               "metadata/size = 5\n__meta__ = {\"old\": 6}\n"
               "[node name=\"Bottom\" type=\"TileMapLayer\" parent=\".\" index=\"0\"]\n");
    const tw_map *map = load("a.tscn")->maps.items[0];
    assert_string_equal(map->layers.items[0]->name, "Bottom");
    const tw_property_list *own = &map->properties;
    assert_int_equal(property_named(own, "groups")->as.members.count, 3);
    assert_string_equal(property_named(own, "node/scene")->as.string, "b.tscn");
    assert_int_equal(property_named(own, "scene")->as.integer, 1);
    assert_int_equal(property_named(own, "size")->as.integer, 2);
    assert_int_equal(property_named(own, "metadata/size")->as.integer, 5);
    assert_int_equal(property_named(own, "old")->as.integer, 6);
    own = &layer_named(map, "Top")->properties;
    assert_int_equal(property_named(own, "layer_kind")->as.integer, 3);
    assert_int_equal(property_named(own, "offset")->as.integer, 4);
}

static void an_instanced_level_has_the_objects_that_it_has_alone(void **state)
{
    copy_file(fixture("art/meadow.png"), "art.png");
    write_file("hero.tscn", SCENE LINKS_ART
               "[node name=\"H\" type=\"Node2D\"]\n"
               "[node name=\"Body\" type=\"Sprite2D\" parent=\".\"]\nmodulate = Color(1, 1, 1, "
               "0.2)\n" SHOWS_PART(
                   "4") "[node name=\"Hud\" type=\"CanvasLayer\" parent=\".\"]\n"
                        "[node name=\"Fade\" type=\"Sprite2D\" parent=\"Hud\"]\n" SHOWS_PART("64"));
    write_file("b.tscn",
               SCENE LINKS_ART "[ext_resource path=\"hero.tscn\" id=\"h\"]\n" LAYER
                               "[node name=\"Pot\" type=\"Sprite2D\" parent=\".\"]\n" SHOWS_PART(
                                   "8") "[node name=\"Tree\" type=\"Sprite2D\" "
                                        "parent=\"Pot\"]\n" SHOWS_PART("32") "[node name=\"Hero\" "
                                                                             "parent=\".\" "
                                                                             "instance=ExtResource("
                                                                             "\"h\")]\n"
                                                                             "[node name=\"Goal\" "
                                                                             "type=\"Marker2D\" "
                                                                             "parent=\"Hero\"]\n");
    write_file("a.tscn",
               SCENE LINKS_B "[node name=\"Game\" type=\"Node\"]\n"
                             "[node name=\"Level\" parent=\".\" instance=ExtResource(\"b\")]\n");
    for (int i = 0; i < 2; i++) {
        const tw_map *map = load(i ? "a.tscn" : "b.tscn")->maps.items[0];
        assert_int_equal(layer_named(map, "Objects")->objects.count, 4);
        assert_number_equal(object_named(map, "Pot")->width, 8);
        assert_number_equal(object_named(map, "Hero")->width, 4);
        assert_number_equal(object_named(map, "Hero")->opacity, 0.2);
    }
}

static void godot_3_has_navigation_nodes_and_a_mesh_is_its_polygons(void **state)
{
    write_file("a.tscn", "[gd_scene format=2]\n[sub_resource type=\"NavigationPolygon\" id=1]\n"
                         "vertices = PoolVector2Array( 0, 0, 9, 9, 9, 0, 0, 9 )\n"
                         "polygons = [ PoolIntArray( 3, 0, 2 ), PoolIntArray( 2, 1, 3 ) ]\n"
                         "[node name=\"L\" type=\"TileMap\"]\n"
                         "[node name=\"N\" type=\"NavigationPolygonInstance\" "
                         "parent=\".\"]\nnavpoly = SubResource( 1 )\n");
    const tw_map *map = load("a.tscn")->maps.items[0];
    assert_int_equal(layer_named(map, "Objects")->objects.count, 2);
    assert_string_equal(corner_of(object_named(map, "N"), 0), "0,9");
}

/* A picture of 16 x 32 with a tex_offset of (1, 2), in a cell of 20 x 10. The corners are worked
 * out from the drawing code of Godot 3.0 and 3.2. */
static void godot_3_places_flipped_pictures_by_its_mode(void **state)
{
    static const struct {
        const char *settings;
        uint32_t flips;
        int left, top;
    } cases[] = {
        {"", 2, 1, -2},
        {"centered_textures = true", 5, -8, -2},
        {"compatibility_mode = true", 2, 1, -18},
        {"compatibility_mode = true", 5, -18, 1},
        {"compatibility_mode = true", 6, 2, -1},
        {"compatibility_mode = true\ncell_tile_origin = 1", 4, 12, 6},
        {"compatibility_mode = true\ncell_tile_origin = 2", 4, 22, 1},
        {"cell_clip_uv = false\ncell_tile_origin = 1", 1, 3, -9},
        {"cell_clip_uv = false\ncell_tile_origin = 1", 4, 4, -10},
    };
    copy_file(fixture("art/meadow.png"), "art.png");
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        write_file("a.tscn",
                   text_of("[gd_scene format=2]\n[ext_resource path=\"art.png\" id=1]\n"
                           "[sub_resource type=\"TileSet\" id=1]\n0/texture = ExtResource( 1 )\n"
                           "0/tex_offset = Vector2( 1, 2 )\n0/region = Rect2( 0, 0, 16, 32 )\n"
                           "[node name=\"L\" type=\"TileMap\"]\ntile_set = SubResource( 1 )\n"
                           "cell_size = Vector2( 20, 10 )\n%s\ntile_data = PoolIntArray( 0, %u )\n",
                           cases[i].settings, cases[i].flips << 29));
        tw_tile_ref tile = tw_layer_tile(layer_named(load("a.tscn")->maps.items[0], "L"), 0, 0);
        assert_int_equal(tile.tileset->offset_x, cases[i].left);
        assert_int_equal(10 + tile.tileset->offset_y - (cases[i].flips & 4 ? 16 : 32),
                         cases[i].top);
    }
}

#define OLD_TILES                                                                                  \
    "[gd_resource type=\"TileSet\" format=2]\n[ext_resource path=\"art.png\" id=1]\n"              \
    "[sub_resource type=\"ConvexPolygonShape2D\" id=1]\n"                                          \
    "points = PoolVector2Array( 0, 0, 8, 0, 0, 4 )\n[resource]\n"                                  \
    "0/texture = ExtResource( 1 )\n0/region = Rect2( 0, 0, 8, 8 )\n"

static void an_old_tile_gives_its_place_to_shapes_that_have_none(void **state)
{
    static const struct {
        const char *values, *corner;
    } cases[] = {
        {"0/shapes = [ SubResource( 1 ) ]", "3,5"},
        {"0/shape = SubResource( 1 )", "3,5"},
        {"0/shapes = [ {\"shape\": SubResource( 1 ), \"shape_offset\": Vector2( 1, 2 )} ]", "1,2"},
        {"0/shape_transform = Transform2D( 1, 0, 0, 1, 6, 7 )\n0/shapes = [ SubResource( 1 ) ]",
         "6,7"},
    };
    copy_file(fixture("art/meadow.png"), "art.png");
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        write_file("a.tres",
                   text_of(OLD_TILES "0/shape_offset = Vector2( 3, 5 )\n%s\n", cases[i].values));
        const tw_tile *tile = tw_find_tile(load("a.tres")->tilesets.items[0], 0);
        assert_string_equal(corner_of(tile->collision->objects.items[0], 0), cases[i].corner);
    }
}

static void godot_4_takes_the_usual_size_of_old_tiles_as_its_grid(void **state)
{
    copy_file(fixture("art/meadow.png"), "art.png");
    write_file("b.tres",
               OLD_TILES "1/texture = ExtResource( 1 )\n1/tex_offset = Vector2( 3, 5 )\n"
                         "1/region = Rect2( 0, 0, 32, 24 )\n"
                         "2/texture = ExtResource( 1 )\n2/region = Rect2( 32, 0, 32, 24 )\n");
    write_file("a.tscn", SCENE "[ext_resource path=\"b.tres\" id=\"1\"]\n" LAYER
                               "tile_set = ExtResource(\"1\")\n"
                               "tile_map_data = PackedByteArray(\"AAAAAAAAAQAAAAAAAAA=\")\n");
    const tw_map *map = load("a.tscn")->maps.items[0];
    assert_string_equal(text_of("%dx%d", map->cell_width, map->cell_height), "32x24");
    assert_string_equal(picture_of(tw_layer_tile(layer_named(map, "L"), 0, 0)), "0,0 32x24 at 0,0");
}

#define NODE(name, type, parent)                                                                   \
    "[node name=\"" name "\" type=\"" type "\" parent=\"" parent "\"]\n"

static const tw_map *load_nodes(const char *const *nodes, size_t count)
{
    const char *text = SCENE LINKS_ART LAYER;
    for (size_t i = 0; i < count; i++)
        text = text_of("%s%s", text, nodes[i]);
    write_file("a.tscn", text);
    return load("a.tscn")->maps.items[0];
}

static void canvas_layers_stack_scroll_and_colour_what_is_in_them(void **state)
{
    static const char *const nodes[] = {
        NODE("Hud", "CanvasLayer", "."),
        NODE("Frame", "TileMapLayer", "Hud") "z_index = -9\n",
        NODE("Near", "CanvasLayer", ".") "layer = 2\nfollow_viewport_enabled = true\n",
        NODE("Fog", "TileMapLayer", "Near"),
        NODE("Drift", "Parallax2D", ".") "scroll_scale = Vector2(2, 1)\n",
        NODE("Clouds", "TileMapLayer", "Drift"),
        NODE("Shade", "TileMapLayer", ".") "show_behind_parent = true\n",
        NODE("Sky", "ParallaxBackground", "."),
        NODE("Far", "ParallaxLayer", "Sky") "motion_scale = Vector2(0.5, 0.25)\n",
        NODE("Hills", "TileMapLayer", "Sky/Far") "z_index = 9\n",
        NODE("Dusk", "CanvasModulate", ".") "color = Color(0.2, 1, 1, 1)\n",
        NODE("Night", "CanvasModulate", ".") "visible = false\ncolor = Color(0, 0, 0, 1)\n",
    };
    static const char *const layers[] = {"Hills 0.5,0.25 255", "Shade 1,1 51",  "L 1,1 51",
                                         "Clouds 2,1 51",      "Frame 0,0 255", "Fog 1,1 255"};
    const tw_map *map = load_nodes(nodes, TW_COUNT_OF(nodes));
    assert_int_equal(map->layers.count, TW_COUNT_OF(layers));
    for (size_t i = 0; i < TW_COUNT_OF(layers); i++) {
        const tw_layer *layer = map->layers.items[i];
        assert_string_equal(text_of("%s %g,%g %d", layer->name, layer->parallax.x,
                                    layer->parallax.y, layer->tint.is_set ? layer->tint.r : 255),
                            layers[i]);
    }
}

static void the_sprites_of_a_parallax_background_lie_behind_the_level(void **state)
{
    static const char *const nodes[] = {
        NODE("Sky", "ParallaxBackground", ".") "scroll_base_scale = Vector2(0.5, 0)\n",
        NODE("Far", "ParallaxLayer", "Sky") "motion_scale = Vector2(0.5, 1)\n",
        NODE("Cloud", "Sprite2D", "Sky/Far") SHOWS_PART("8"),
        NODE("Near", "ParallaxLayer", "Sky"),
        NODE("Hill", "Sprite2D", "Sky/Near") SHOWS_PART("8"),
    };
    copy_file(fixture("art/meadow.png"), "art.png");
    const tw_layer_list *layers = &load_nodes(nodes, TW_COUNT_OF(nodes))->layers;
    assert_int_equal(layers->count, 3);
    assert_string_equal(layers->items[0]->objects.items[0]->name, "Cloud");
    assert_number_equal(layers->items[0]->parallax.x, 0.25);
    assert_number_equal(layers->items[1]->parallax.x, 0.5);
    assert_number_equal(layers->items[1]->parallax.y, 0);
    assert_string_equal(layers->items[2]->name, "L");
}

static void scenes_that_are_loaded_together_share_their_tilesets(void **state)
{
    const char *paths[] = {fixture("godot/four/levels/glade.tscn"),
                           fixture("godot/four/levels/winter.tscn")};
    tw_project *project = tw_load_files(paths, 2, NULL, NULL);
    assert_non_null(project);
    assert_ptr_equal(project->maps.items[0]->tilesets.items[0],
                     project->maps.items[1]->tilesets.items[0]);
    tw_project_free(project);
}

static void bad_files_name_the_place_and_the_cause(void **state)
{
    static const struct {
        const char *text;
        tw_error_code code;
        const char *message;
    } files[] = {
        {"RSRC\1", TW_ERROR_UNSUPPORTED, "a.tscn: this Godot file is binary; open it in Godot"},
        {SCENE "[node name=\"N\" type=\"Node\"]\n", TW_ERROR_FORMAT, "has no map in it"},
        {SCENE LAYER "a = [1 2]\n", TW_ERROR_INVALID, "a.tscn: line 3: a comma or a closing"},
        {SCENE LAYER "a = \"b\n", TW_ERROR_INVALID, "line 3: a string has no closing quote"},
        {SCENE LAYER "a = \"\xE9\"\n", TW_ERROR_INVALID, "line 3: this is not UTF-8"},
        {SCENE LAYER "tile_set = SubResource(\"x\")\n", TW_ERROR_INVALID,
         "line 3: \"tile_set\" names"},
        {SCENE LAYER "tile_map_data = PackedByteArray(0, 0, 1)\n", TW_ERROR_INVALID,
         "line 3: the 3 bytes"},
        {SCENE
         "[ext_resource path=\"a.tscn\" id=\"1\"]\n[node name=\"N\" instance=ExtResource(\"1\")]\n",
         TW_ERROR_INVALID, "line 3: the scene a.tscn holds an instance of itself"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(files); i++) {
        write_file("a.tscn", files[i].text);
        assert_contains(load_error("a.tscn", NULL, files[i].code), files[i].message);
    }
}

/* The tile has 40,000 points, and each of 60 grids needs a copy of it at another offset. */
static void copies_of_a_tile_count_against_the_limit(void **state)
{
    static char points[4 * 40000];
    for (size_t i = 0; i + 2 < sizeof points; i++)
        points[i] = "0,"[i % 2];
    copy_file(fixture("art/meadow.png"), "art.png");
    const char *nodes = "";
    for (int i = 1; i <= 60; i++)
        nodes = text_of("%s[node name=\"L%d\" type=\"TileMap\" parent=\".\"]\n"
                        "tile_set = SubResource( 2 )\ncell_size = Vector2( 8, %d )\n",
                        nodes, i, i);
    write_file("a.tscn",
               text_of("[gd_scene format=2]\n[ext_resource path=\"art.png\" id=1]\n"
                       "[sub_resource id=1]\npoints = PoolVector2Array(%s)\n[sub_resource id=2]\n"
                       "0/texture = ExtResource( 1 )\n0/shapes = [ SubResource( 1 ) ]\n"
                       "[node name=\"R\" type=\"Node2D\"]\n%s",
                       points, nodes));
    assert_contains(load_error("a.tscn", NULL, TW_ERROR_LIMIT), "too many cells, nodes");
}

static void the_limits_hold(void **state)
{
    tw_options options = TW_OPTIONS_INIT;
    options.max_cells = 100;
    assert_contains(load_error(fixture("godot/three/cave.tscn"), &options, TW_ERROR_LIMIT),
                    "max-cells");
    char brackets[3000] = "";
    memset(brackets, '[', sizeof brackets - 1);
    write_file("a.tscn", text_of(SCENE LAYER "a = %s\n", brackets));
    assert_contains(load_error("a.tscn", NULL, TW_ERROR_LIMIT), "max-depth");
    write_file(
        "a.tres",
        "[gd_resource type=\"TileSet\" format=3]\n[sub_resource id=\"1\"]\n"
        "0:0/animation_frame_99999999/duration = 1\n[resource]\nsources/0 = SubResource(\"1\")\n");
    assert_contains(load_error("a.tres", NULL, TW_ERROR_LIMIT), "nodes, tiles and values");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cells_have_their_tiles_flips_and_origins),
        TEST(layers_are_in_the_order_of_their_z_index),
        TEST(tiles_have_their_data),
        TEST(nodes_and_scene_tiles_are_objects),
        TEST(an_inherited_scene_replaces_the_cells_of_its_base),
        TEST(godot_3_has_autotiles_and_hangs_tiles_from_the_top_left),
        TEST(each_shape_and_layout_puts_a_cell_where_godot_does),
        TEST(a_moved_file_is_found_by_its_uid),
        TEST(a_uid_beats_a_path_that_another_file_has_taken),
        TEST(a_url_is_not_opened),
        TEST(an_inherited_scene_adds_groups_and_inserts_nodes),
        TEST(an_instanced_level_has_the_objects_that_it_has_alone),
        TEST(godot_3_has_navigation_nodes_and_a_mesh_is_its_polygons),
        TEST(godot_3_places_flipped_pictures_by_its_mode),
        TEST(an_old_tile_gives_its_place_to_shapes_that_have_none),
        TEST(godot_4_takes_the_usual_size_of_old_tiles_as_its_grid),
        TEST(canvas_layers_stack_scroll_and_colour_what_is_in_them),
        TEST(the_sprites_of_a_parallax_background_lie_behind_the_level),
        TEST(scenes_that_are_loaded_together_share_their_tilesets),
        TEST(bad_files_name_the_place_and_the_cause),
        TEST(copies_of_a_tile_count_against_the_limit),
        TEST(the_limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
