/* How a project's levels, layers and definitions appear in the model. */
#include "model/rules.h"
#include "sample.h"

static const tw_layer *first_layer(const char *path)
{
    return load(path)->maps.items[0]->layers.items[0];
}

static void levels_are_maps_in_one_world(void **state)
{
    const tw_project *project = load(fixture("ldtk/keep.ldtk"));
    assert_string_equal(notes_text(), "");
    assert_string_equal(project->format, "ldtk");
    assert_int_equal(project->worlds.count, 1);
    assert_int_equal(project->worlds.items[0]->maps.count, 2);
    const tw_map *hall = project->maps.items[1];
    assert_string_equal(hall->name, "Hall");
    assert_int_equal(hall->world_x, 128);
    assert_int_equal(hall->width, 6);
    assert_int_equal(hall->pixel_height, 64);
    assert_int_equal(hall->background.b, 0x30);
    assert_int_equal(project->maps.items[0]->background.b, 0x79);
    assert_string_equal(hall->layers.items[0]->name, "Ground");
    assert_string_equal(hall->layers.items[3]->name, "Entities");
    assert_int_equal(hall->layers.items[3]->id, 4);
    assert_int_equal(hall->next_layer_id, 5);
    assert_int_equal(hall->next_object_id, 4);
}

static void stacked_tiles_are_placed_over_the_cells(void **state)
{
    const tw_layer *ground = first_layer(fixture("ldtk/keep.ldtk"));
    assert_int_equal(tw_layer_tile(ground, 2, 3).id, 3);
    assert_int_equal(ground->placed.count, 3);
    assert_int_equal(ground->placed.items[1].tile.id, 13);
    tw_placed_tile top = ground->placed.items[2];
    assert_int_equal(top.tile.id, 15);
    assert_int_equal(top.tile.flags, TW_FLIP_H);
    assert_int_equal(top.x, 32);
    assert_int_equal(top.y, 48);
    assert_int_equal(top.rule_uid, TW_NO_UID);
}

static void rules_and_their_tiles(void **state)
{
    const tw_map *yard = load(fixture("ldtk/keep.ldtk"))->maps.items[0];
    const tw_layer *walls = layer_named(yard, "Walls");
    assert_int_equal(walls->kind, TW_LAYER_VALUES);
    assert_int_equal(tw_layer_value(walls, 0, 0), 1);
    assert_int_equal(tw_layer_value(walls, 3, 2), 2);
    assert_int_equal(tw_layer_value(walls, 1, 1), 0);
    assert_int_equal(walls->placed.count, 23);
    assert_string_equal(walls->definition->values.items[1]->name, "water");

    const tw_layer *shade = layer_named(yard, "Shade");
    assert_true(shade->definition->is_automatic);
    assert_ptr_equal(shade->definition->rule_source, walls->definition);
    assert_int_equal(shade->definition->rule_groups.items[0]->rules.items[0]->offset_y, -2);
    tw_placed_tile moss = shade->placed.items[0];
    assert_int_equal(moss.x, 51);
    assert_int_equal(moss.y, 30);
    assert_int_equal(moss.origin_x, 3);
    assert_int_equal(moss.origin_y, 2);
    assert_int_equal(moss.rule_uid, 91);
    assert_number_equal(moss.alpha, 0.6F);
}

static void entities_are_objects(void **state)
{
    const tw_project *project = load(fixture("ldtk/keep.ldtk"));
    const tw_object *hero = layer_named(project->maps.items[0], "Entities")->objects.items[0];
    assert_string_equal(hero->class_name, "Hero");
    assert_number_equal(hero->y, 48);
    assert_number_equal(hero->pivot.x, 0.5);
    assert_int_equal(hero->picture->rect.x, 64);
    assert_string_equal(hero->definition->tags.items[0], "actor");

    const tw_layer *hall = layer_named(project->maps.items[1], "Entities");
    assert_null(hall->objects.items[1]->definition->picture);
    assert_int_equal(hall->objects.items[1]->picture->rect.x, 96); /* From its enum value. */
    assert_int_equal(hall->objects.items[2]->shape, TW_SHAPE_ELLIPSE);
    assert_number_equal(hall->objects.items[2]->width, 40);
}

static void tiles_have_tags_and_custom_data(void **state)
{
    const tw_tileset *meadow = load(fixture("ldtk/keep.ldtk"))->tilesets.items[0];
    assert_string_equal(meadow->tag_enum->name, "Surface");
    assert_string_equal(tw_find_tile(meadow, 7)->tags.items[0], "Wet");
    assert_string_equal(tw_find_tile(meadow, 15)->custom_data, "Keep out!\nThis means you.");
}

static void partial_tiles_of_a_sheet_count(void **state)
{
    const tw_tileset *sheet =
        load(SAMPLE(.tileset = "'spacing':2,'padding':0,"))->tilesets.items[0];
    assert_int_equal(sheet->columns, 8);
    assert_int_equal(sheet->tile_count, 32);
}

static void a_tileset_may_have_no_image(void **state)
{
    const char *path = SAMPLE(.tileset = "'relPath':null,'embedAtlas':'LdtkIcons',");
    const tw_tileset *icons = load(path)->tilesets.items[0];
    const tw_image *image = icons->image;
    assert_string_equal(notes_text(), "");
    assert_true(tw_is_built_in_tileset(icons));
    assert_true(image->is_missing);
    assert_string_equal(image->path, "");
    resave(path);
    assert_saved("defs.tilesets.0.embedAtlas", "'LdtkIcons'");
    assert_saved("defs.tilesets.0.relPath", "null");
    assert_saved("defs.tilesets.0.__cWid", "8");

    char substitute[64];
    snprintf(substitute, sizeof substitute, "%s=icons.png", icons->name);
    tw_options options = {.images = (const char *[]){substitute, NULL}};
    assert_false(tw_is_built_in_tileset(load_with(path, &options)->tilesets.items[0]));
    path = SAMPLE(.tileset = "'relPath':null,'embedAtlas':null,");
    assert_false(tw_is_built_in_tileset(load(path)->tilesets.items[0]));
    assert_false(tw_is_built_in_tileset(NULL));
}

static void only_the_instance_offset_changes_the_stride(void **state)
{
    const char *path =
        SAMPLE(.layer_def = "'pxOffsetX':40,'parallaxFactorX':0.9,'displayOpacity':0.5,",
               .layer = "'pxOffsetX':-8,'gridTiles':[{'t':5,'d':[5]}],");
    const tw_layer *layer = first_layer(path);
    assert_int_equal(layer->width, 4);
    assert_int_equal(tw_layer_tile(layer, 1, 1).id, 5);
    assert_number_equal(layer->offset.x, 32);
    assert_number_equal(layer->parallax.x, 0.1);
    assert_number_equal(layer->opacity, 0.5);
    resave(path);
    assert_saved(LAYER "pxOffsetX", "-8");
    assert_saved(LAYER "__pxTotalOffsetX", "32");
    assert_saved(LAYER "gridTiles", "[{'px':[16,16],'src':[80,0],'f':0,'t':5,'d':[5],'a':1}]");
    assert_saved("defs.layers.0.parallaxFactorX", "0.9");
}

static void the_commonest_grid_is_the_maps(void **state)
{
    const char *path = SAMPLE(.defs = "'layers':[{'uid':5,'type':'IntGrid','gridSize':20},"
                                      "{'uid':2,'type':'Tiles','gridSize':32},"
                                      "{'uid':6,'type':'Tiles','gridSize':32},"
                                      "{'uid':7,'type':'Tiles','gridSize':8}],");
    assert_int_equal(load(path)->maps.items[0]->cell_width, 32);
}

static void the_smallest_grid_wins_a_tie_and_entities_do_not_count(void **state)
{
    const tw_map *map = load(SAMPLE(.defs = "'layers':[{'uid':2,'type':'Tiles','gridSize':32},"
                                            "{'uid':5,'type':'IntGrid','gridSize':20},"
                                            "{'uid':6,'type':'Entities','gridSize':32}],"))
                            ->maps.items[0];
    assert_int_equal(map->cell_width, 20);
    assert_int_equal(map->width, 3);
    assert_int_equal(map->layers.count, 3); /* The level lists only one. */
    assert_int_equal(map->layers.items[2]->cell_width, 32);
}

static void tiles_read_alike_in_any_spelling(void **state)
{
    const tw_layer *layer = first_layer(
        SAMPLE(.layer = "'gridTiles':[ {\r\n'd' : [ 0 ] ,\t't':1, 'a':1.0, 'f':2},{'d':[0],'t':2},"
                        "{'d':[1e0],'\\u0074':3.0},{'d':[0],'t':4,'px':null} ],"));
    assert_string_equal(notes_text(), "");
    assert_int_equal(tw_layer_tile(layer, 0, 0).id, 1);
    assert_int_equal(tw_layer_tile(layer, 0, 0).flags, TW_FLIP_V);
    assert_int_equal(tw_layer_tile(layer, 1, 0).id, 3);
    assert_int_equal(layer->placed.count, 2);
    assert_int_equal(layer->placed.items[1].tile.id, 4);
}

static void the_editors_keys_win_with_a_warning(void **state)
{
    const tw_layer *layer = first_layer(
        SAMPLE(.layer =
                   "'gridTiles':[{'px':[5,5],'src':[0,0],'t':9,'d':[1],'f':5,'a':0.5,'z':1}],"));
    assert_int_equal(tw_layer_tile(layer, 1, 0).id, 9);
    assert_int_equal(tw_layer_tile(layer, 1, 0).flags, TW_FLIP_H);
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 5);
    assert_contains(notes_text(), "in.ldtk: levels[0].layerInstances[0].gridTiles");
}

static void data_on_impossible_tiles_is_ignored_with_a_warning(void **state)
{
    const tw_project *project =
        load(SAMPLE(.tileset = "'customData':[{'tileId':268435455,'data':'far'}],"
                               "'enumTags':[{'enumValueId':'Wet','tileIds':[-1,2,268435455]}],"));
    assert_int_equal(project->tilesets.items[0]->tiles.count, 1);
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 3);
}

static void a_setting_of_the_wrong_type_warns(void **state)
{
    load(SAMPLE(.layer_def = "'inactiveOpacity':'n/a','hideInList':true,'doc':'Hi',"));
    assert_string_equal(notes_text(), "the setting \"inactiveOpacity\" should be a value such as "
                                      "1; it is kept as it is (in.ldtk)\n");
}

static void a_background_is_the_bottom_layer(void **state)
{
    const char *path = SAMPLE(.level = "'bgRelPath':'meadow.png','bgPos':'Cover','bgPivotX':1,");
    const tw_layer *layer = first_layer(path);
    assert_string_equal(layer->name, "Background");
    assert_int_equal(layer->image_fill, TW_FILL_COVER);
    assert_int_equal(layer->image->width, 128);
    assert_null(layer->definition);
    resave(path);
    assert_saved("levels.0.__bgPos",
                 "{'topLeftPx':[0,0],'scale':[0.5,0.5],'cropRect':[32,0,96,64]}");
}

static void a_missing_background_keeps_its_place(void **state)
{
    resave(SAMPLE(.level = "'bgRelPath':'gone.png','bgPos':'CoverDirty',"
                           "'__bgPos':{'topLeftPx':[0,0],'scale':[2,3],'cropRect':[0,0,24,9]},"));
    assert_saved("levels.0.bgPos", "'CoverDirty'");
    assert_saved("levels.0.__bgPos.scale", "[2,3]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(levels_are_maps_in_one_world),
        TEST(stacked_tiles_are_placed_over_the_cells),
        TEST(rules_and_their_tiles),
        TEST(entities_are_objects),
        TEST(tiles_have_tags_and_custom_data),
        TEST(partial_tiles_of_a_sheet_count),
        TEST(a_tileset_may_have_no_image),
        TEST(only_the_instance_offset_changes_the_stride),
        TEST(the_commonest_grid_is_the_maps),
        TEST(the_smallest_grid_wins_a_tie_and_entities_do_not_count),
        TEST(tiles_read_alike_in_any_spelling),
        TEST(the_editors_keys_win_with_a_warning),
        TEST(data_on_impossible_tiles_is_ignored_with_a_warning),
        TEST(a_setting_of_the_wrong_type_warns),
        TEST(a_background_is_the_bottom_layer),
        TEST(a_missing_background_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
