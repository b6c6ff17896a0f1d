#include "drawing.h"

#include <stdlib.h>

#include "draw/pen.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/tileset.h"

#define ORTHOGONAL "orientation='orthogonal' width='2' height='2'"
#define CELLS(list) "<layer width='2' height='2'><data encoding='csv'>" list "</data></layer>"

static void cells_follow_the_render_order(void **state)
{
    assert_string_equal(all_quads(load_map(ORTHOGONAL, CELLS("2,3,4,0"))),
                        "16,0 > 0,0 > 16,16; 32,0 > 16,0 > 32,16; 48,0 > 0,16 > 16,32");
    assert_string_equal(all_quads(load_map(ORTHOGONAL " renderorder='left-up'", CELLS("2,3,4,0"))),
                        "48,0 > 0,16 > 16,32; 32,0 > 16,0 > 32,16; 16,0 > 0,0 > 16,16");
}

static void flips_and_turns_move_the_corners(void **state)
{
    /* Flipped horizontally, and turned a quarter clockwise. */
    assert_string_equal(all_quads(load_map(ORTHOGONAL, CELLS("2147483650,2684354562,0,0"))),
                        "16,0 > 16,0 > 0,16; 16,0 > 32,0 > 16,16");
    assert_number_equal(last_quad.corners[1].y, 16);
}

static void each_projection_has_its_own_places_and_order(void **state)
{
    assert_string_equal(
        all_quads(load_map("orientation='isometric' width='2' height='2'", CELLS("2,3,4,0"))),
        "16,0 > 8,0 > 24,16; 48,0 > 0,8 > 16,24; 32,0 > 16,8 > 32,24");
    assert_string_equal(all_quads(load_map("orientation='hexagonal' width='2' height='2' "
                                           "hexsidelength='8' staggeraxis='x' staggerindex='even'",
                                           CELLS("2,3,0,0"))),
                        "32,0 > 12,0 > 28,16; 16,0 > 0,8 > 16,24");
    assert_string_equal(
        all_quads(load_map("orientation='oblique' width='2' height='2' skewx='4' skewy='2'",
                           CELLS("0,0,0,2"))),
        "16,0 > 24,18 > 40,34");
}

static void a_hexagon_turns_by_sixty_and_a_hundred_and_twenty_degrees(void **state)
{
    assert_string_equal(all_quads(load_map("orientation='hexagonal' width='2' height='2'",
                                           CELLS("805306370,0,0,0"))),
                        "16,0 > 16,16 > 0,0");
}

static void a_large_tile_is_drawn_from_a_cell_outside_the_view(void **state)
{
    const tw_project *project = load_map(
        ORTHOGONAL,
        "<tileset firstgid='100' tilewidth='32' tileheight='64'>"
        "<tileoffset x='3' y='-2'/><image source='meadow.png'/></tileset>" CELLS("2,0,100,0"));
    assert_string_equal(quads_in(project->maps.items[0], (tw_view){{20, -30, 4, 4}}),
                        "0,0 > 3,-34 > 35,30");
}

static void groups_pass_on_offset_tint_opacity_and_parallax(void **state)
{
    const tw_project *project =
        load_map(ORTHOGONAL, "<group offsetx='5' opacity='0.5' tintcolor='#ff8000' parallaxx='0.5'>"
                             "<group offsety='1' opacity='0.5'>" CELLS(
                                 "2,0,0,0") "</group></group>"
                                            "<group visible='0'>" CELLS("3,0,0,0") "</group>");
    tw_view view = {{0, 0, 400, 100}};
    assert_string_equal(quads_in(project->maps.items[0], view), "16,0 > 105,1 > 121,17");
    assert_memory_equal(&last_quad.color, "\xFF\x80\x00\x40", 4);
    view.flags = TW_DRAW_NO_PARALLAX;
    assert_string_equal(quads_in(project->maps.items[0], view), "16,0 > 5,1 > 21,17");
}

static void time_picks_the_frame(void **state)
{
    const tw_map *map = load_map(ORTHOGONAL, CELLS("1,0,0,0"))->maps.items[0];
    assert_string_equal(quads_in(map, (tw_view){{0, 0, 9, 9}, 99}), "0,0 > 0,0 > 16,16");
    assert_string_equal(quads_in(map, (tw_view){{0, 0, 9, 9}, 100}), "16,16 > 0,0 > 16,16");
    assert_string_equal(quads_in(map, (tw_view){{0, 0, 9, 9}, 150}), "0,0 > 0,0 > 16,16");
}

static void tile_objects_are_sorted_scaled_and_turned(void **state)
{
    const tw_project *project =
        load_map(ORTHOGONAL, "<objectgroup><object gid='2' x='0' y='50' width='32' height='8'/>"
                             "<object gid='3' x='0' y='20' rotation='90'/>"
                             "<object gid='4' visible='0'/><object width='9' height='9'/>"
                             "</objectgroup>");
    assert_string_equal(all_quads(project), "32,0 > 16,20 > 0,36; 16,0 > 0,42 > 32,50");
    assert_string_equal(quads_in(project->maps.items[0], (tw_view){{0, 45, 9, 9}}),
                        "16,0 > 0,42 > 32,50");
}

static void an_image_layer_repeats_over_the_view_only(void **state)
{
    const tw_project *project =
        load_map(ORTHOGONAL,
                 "<imagelayer repeatx='1' offsetx='8'><image source='meadow.png'/></imagelayer>");
    assert_string_equal(quads_in(project->maps.items[0], (tw_view){{0, 0, 100, 500}}),
                        "0,0 > -120,0 > 8,64; 0,0 > 8,0 > 136,64");
}

static void chunks_far_apart_are_found_by_the_view(void **state)
{
    const tw_project *project =
        load_map(ORTHOGONAL " infinite='1'",
                 "<layer><data encoding='csv'><chunk x='-1' y='-1' width='1' height='1'>2</chunk>"
                 "<chunk x='5000' y='5000' width='1' height='1'>3</chunk></data></layer>");
    assert_string_equal(all_quads(project), "16,0 > -16,-16 > 0,0");
    assert_string_equal(quads_in(project->maps.items[0], (tw_view){{80000, 80000, 1, 1}}),
                        "32,0 > 80000,80000 > 80016,80016");
}

static void composed_placed_and_fogged_cells_are_quads_too(void **state)
{
    tw_project *project = load_map(ORTHOGONAL, CELLS("0,0,0,0"));
    tw_arena *arena = tw_project_arena(project);
    tw_map *map = project->maps.items[0];
    tw_tileset *composed = TW_NEW(arena, tw_tileset);
    composed->tile_width = composed->tile_height = 16;
    tw_tile *tile = tw_tileset_entry(arena, composed, 0);
    tw_tile_part part = {{map->tilesets.items[0], {40, 8, 8, 8}}, 8, 0};
    tw_placed_tile placed = {{composed, 0, TW_FLIP_H}, 3, 4, 0.2F};
    assert_true(TW_PUSH(arena, tile->parts, part));
    assert_true(TW_PUSH(arena, map->layers.items[0]->placed, placed));
    assert_string_equal(all_quads(project), "40,8 > 11,4 > 3,12");
    assert_int_equal(last_quad.color.a, 51);

    tw_layer *fog = map->layers.items[0] = tw_layer_new(arena, map, TW_LAYER_VALUES);
    uint32_t values[] = {0xFFFFFFFF, 0x00400000};
    fog->is_fog = true;
    assert_true(tw_layer_add_values(arena, fog, (tw_rect){0, 0, 2, 1}, values));
    assert_string_equal(all_quads(project), "0,0 > 0,0 > 16,16; 0,0 > 16,8 > 24,16");
    assert_null(last_quad.image);
    assert_int_equal(last_quad.color.a, 0x40);
}

static void an_entitys_picture_fills_its_box_as_defined(void **state)
{
    tw_project *project =
        load_map(ORTHOGONAL, "<objectgroup><object width='32' height='16'/></objectgroup>");
    tw_map *map = project->maps.items[0];
    tw_object *object = map->layers.items[0]->objects.items[0];
    tw_class type = {.fill = TW_FILL_CONTAIN};
    object->definition = &type;
    object->picture = &(tw_picture){map->tilesets.items[0], {16, 32, 16, 16}};
    object->pivot = (tw_point){0.5, 1};
    assert_string_equal(all_quads(project), "16,32 > -8,-16 > 8,0");
    type.fill = TW_FILL_COVER;
    assert_string_equal(all_quads(project), "16,40 > -16,-16 > 16,0");
    type.fill = TW_FILL_REPEAT;
    assert_string_equal(all_quads(project), "16,32 > -16,-16 > 0,0; 16,32 > 0,-16 > 16,0");
    type = (tw_class){.fill = TW_FILL_NINE_SLICE, .nine_slice = {(int32_t[]){0, 2, 0, 0}, 4}};
    assert_string_equal(all_quads(project), "16,32 > -16,-16 > -2,0; 16,32 > -2,-16 > 12,0; "
                                            "16,32 > 12,-16 > 14,0; 30,32 > 14,-16 > 16,0");
}

static void *count_allocation(void *count, size_t size)
{
    ++*(size_t *)count;
    return malloc(size);
}

static void release(void *user, void *memory)
{
    free(memory);
}

static void count_quad(void *count, const tw_quad *quad)
{
    ++*(size_t *)count;
}

static void drawing_allocates_nothing(void **state)
{
    size_t allocations = 0;
    size_t quads = 0;
    tw_options options = TW_OPTIONS_INIT;
    options.allocator = &(tw_allocator){&allocations, count_allocation, release};
    tw_scene *scene = tw_scene_new(load(fixture("meadow.tmx"))->maps.items[0], &options, NULL);
    assert_int_not_equal(allocations, 0);
    allocations = 0;
    tw_scene_draw(scene, &(tw_view){{0, 0, 320, 192}}, count_quad, &quads);
    assert_int_equal(quads, 240 + 27 + 4);
    assert_int_equal(allocations, 0);
    tw_scene_free(scene);
}

static void an_animation_stops_at_a_frame_of_duration_zero(void **state)
{
    const tw_map *map = load_map(ORTHOGONAL, CELLS("1,0,0,0"))->maps.items[0];
    tw_tile *tile = map->tilesets.items[0]->tiles.items[0];
    for (uint32_t stop = 0; stop < 3; stop++) {
        tw_frame frames[] = {{0, 100}, {1, 100}, {2, 100}};
        frames[stop].milliseconds = 0;
        tile->frames.items = frames;
        tile->frames.count = 3;
        for (uint32_t step = 0; step < 6; step++) {
            quads_in(map, (tw_view){{0, 0, 9, 9}, (uint64_t)step * 100});
            assert_number_equal(last_quad.source.x, 16 * TW_MIN(step, stop));
        }
    }
}

static void top_down_order_follows_the_screen(void **state)
{
    static const char objects[] = "<objectgroup><object gid='2' x='40' y='8'/>"
                                  "<object gid='3' x='0' y='16'/></objectgroup>";
    all_quads(load_map("orientation='isometric' width='2' height='2'", objects));
    assert_number_equal(last_quad.source.x, 16);
    all_quads(load_map("orientation='oblique' width='2' height='2' skewy='8'", objects));
    assert_number_equal(last_quad.source.x, 16);
    all_quads(load_map("orientation='staggered' width='2' height='2'", objects));
    assert_number_equal(last_quad.source.x, 32);
}

/* The places are those where tmxrasterizer 1.8.2 draws the tiles. */
static void odd_isometric_cells_are_rounded_as_in_tiled(void **state)
{
    static const struct {
        int32_t width, height;
        const char *quads;
    } cases[] = {
        {16, 7, "16,0 > 8,-8 > 24,8; 32,0 > 16,-5 > 32,11"},
        {15, 8, "16,0 > 8,-8 > 24,8; 32,0 > 16,-4 > 32,12"},
        {9, 4, "16,0 > 6,-12 > 22,4; 32,0 > 10,-10 > 26,6"},
    };
    tw_project *project =
        load_map("orientation='isometric' width='2' height='2'", CELLS("2,3,0,0"));
    tw_layer *layer = project->maps.items[0]->layers.items[0];
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        layer->cell_width = cases[i].width;
        layer->cell_height = cases[i].height;
        assert_string_equal(all_quads(project), cases[i].quads);
    }
}

static void a_staggered_cell_of_odd_height_is_rounded_down(void **state)
{
    tw_project *project =
        load_map("orientation='staggered' width='2' height='2'", CELLS("2,0,0,0"));
    project->maps.items[0]->layers.items[0]->cell_height = 9;
    assert_string_equal(all_quads(project), "16,0 > 0,-8 > 16,8");
}

static void an_entitys_picture_has_its_definitions_opacity(void **state)
{
    tw_project *project =
        load_map(ORTHOGONAL, "<objectgroup><object width='16' height='16'/></objectgroup>");
    tw_map *map = project->maps.items[0];
    tw_object *object = map->layers.items[0]->objects.items[0];
    object->definition =
        &(tw_class){.extras = &(tw_extra){NULL, TW_EXTRA_TEXT, "ldtk", "tileOpacity", "0.2"}};
    assert_string_equal(all_quads(project), "");
    object->picture = &(tw_picture){map->tilesets.items[0], {16, 32, 16, 16}};
    assert_string_equal(all_quads(project), "16,32 > 0,0 > 16,16");
    assert_int_equal(last_quad.color.a, 51);
}

static void pivoted_tiles_lie_where_ldtk_draws_them(void **state)
{
    tw_project *project = load_map(ORTHOGONAL, CELLS("0,0,2,2147483650"));
    tw_layer *layer = project->maps.items[0]->layers.items[0];
    layer->definition = &(tw_layer_def){.kind = TW_LAYER_TILES};
    layer->cell_width = layer->cell_height = 8;
    layer->tile_pivot = (tw_point){0, 1};
    assert_string_equal(all_quads(project), "16,0 > 0,-8 > 16,8; 16,0 > 16,-8 > 0,8");
    layer->tile_pivot = (tw_point){0.5, 0.5};
    assert_string_equal(all_quads(project), "16,0 > -4,4 > 12,20; 16,0 > 28,4 > 12,20");
    layer->definition->is_automatic = true;
    assert_string_equal(all_quads(project), "16,0 > 4,12 > 20,28; 16,0 > 20,12 > 4,28");
}

static void a_quad_names_its_object(void **state)
{
    tw_project *project =
        load_map(ORTHOGONAL,
                 CELLS("2,0,0,0") "<objectgroup><object name='coin' "
                                  "gid='3' x='50' y='50' width='16' height='16'/></objectgroup>");
    const tw_map *map = project->maps.items[0];
    assert_string_equal(quads_in(map, (tw_view){{50, 40, 1, 1}}), "32,0 > 50,34 > 66,50");
    assert_ptr_equal(last_quad.object, tw_find_object(map, "coin"));
    assert_string_equal(quads_in(map, (tw_view){{0, 0, 1, 1}}), "16,0 > 0,0 > 16,16");
    assert_null(last_quad.object);
}

static void an_image_without_a_file_is_drawn_only_on_request(void **state)
{
    tw_project *project = load_map(ORTHOGONAL, CELLS("2,0,0,0"));
    const tw_map *map = project->maps.items[0];
    map->tilesets.items[0]->image->path = "";
    assert_string_equal(all_quads(project), "");
    assert_string_equal(quads_in(map, (tw_view){{0, 0, 9, 9}, 0, TW_DRAW_STAND_INS}),
                        "16,0 > 0,0 > 16,16");
    tw_mesh *mesh = tw_mesh_new(map, map->layers.items[0], 0, 0, NULL, NULL);
    assert_int_equal(mesh->batches.count, 0);
    tw_mesh_free(mesh);
}

static void keep_quad(void *kept, const tw_quad *quad)
{
    *(tw_quad *)kept = *quad;
}

/* One scene serves throughout, as it remembers the tiles that it has drawn. */
static void rows_are_drawn_as_the_pen_would(void **state)
{
    tw_project *project = load_map(ORTHOGONAL, CELLS("0,0,0,0"));
    tw_map *map = project->maps.items[0];
    tw_layer *layer = map->layers.items[0];
    tw_tileset *sheet = map->tilesets.items[0];
    tw_scene *scene = tw_scene_new(map, NULL, NULL);
    layer->offset = (tw_point){0.5, -3};
    for (uint32_t i = 0; i < 32; i++) {
        tw_tile_ref tile = {sheet, 0, i % 8 * TW_ROTATE};
        sheet->offset_x = i / 8 == 1;
        sheet->offset_y = i / 8 == 2;
        sheet->tile_height = layer->cell_height = i / 8 == 3 ? 8 : 16;
        assert_true(
            tw_set_tiles(project, map, layer, (tw_rect){1, 1, 1, 1}, &tile, NULL, NULL, NULL));
        assert_true(tw_scene_update(scene, i % 8 ? layer : NULL, NULL));
        for (uint64_t time = 0; time < 200; time += 60) {
            tw_quad drawn = {0};
            tw_quad expected = {0};
            tw_scene_draw(scene, &(tw_view){{0, 0, 64, 64}, time}, keep_quad, &drawn);
            tw_pen pen = tw_plain_pen(map, layer, keep_quad, &expected);
            pen.to_map.origin = layer->offset;
            pen.milliseconds = time;
            tw_draw_cell_tile(&pen, tile, tw_cell_box(&pen.grid, 1, 1), 1);
            assert_ptr_equal(drawn.image, sheet->image);
            assert_memory_equal(&drawn.source, &expected.source, sizeof drawn.source);
            assert_memory_equal(drawn.corners, expected.corners, sizeof drawn.corners);
        }
    }
    tw_scene_free(scene);
}

static void placed_tiles_are_drawn_as_the_pen_would(void **state)
{
    tw_project *project = load_map(ORTHOGONAL, CELLS("0,0,0,0"));
    tw_map *map = project->maps.items[0];
    tw_layer *layer = map->layers.items[0];
    tw_tileset *sheet = map->tilesets.items[0];
    layer->offset = (tw_point){0.5, -3};
    assert_true(TW_PUSH(tw_project_arena(project), layer->placed, (tw_placed_tile){0}));
    for (uint32_t i = 0; i < 48; i++) {
        /* Tile 0 is animated. */
        layer->placed.items[0] = (tw_placed_tile){{sheet, i >= 8, i % 8 * TW_ROTATE}, 3, 20, 0.5F};
        sheet->offset_x = i / 8 == 2;
        sheet->tile_height = i / 8 == 3 || i / 8 == 4 ? 8 : 16;
        layer->cell_height = i / 8 == 4 ? 8 : 16;
        tw_quad drawn = {0};
        tw_quad expected = {0};
        tw_scene *scene = tw_scene_new(map, NULL, NULL);
        tw_scene_draw(scene, &(tw_view){{30, 0, 8, 64}}, keep_quad, &drawn);
        assert_null(drawn.image);
        tw_scene_draw(scene, &(tw_view){{0, 0, 64, 64}, 100}, keep_quad, &drawn);
        tw_scene_free(scene);
        tw_pen pen = tw_plain_pen(map, layer, keep_quad, &expected);
        pen.to_map.origin = layer->offset;
        pen.milliseconds = 100;
        tw_draw_placed_tile(&pen, &layer->placed.items[0]);
        assert_ptr_equal(drawn.image, sheet->image);
        assert_int_equal(drawn.color.a, 128);
        assert_memory_equal(&drawn.source, &expected.source, sizeof drawn.source);
        assert_memory_equal(drawn.corners, expected.corners, sizeof drawn.corners);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(cells_follow_the_render_order),
        TEST(flips_and_turns_move_the_corners),
        TEST(each_projection_has_its_own_places_and_order),
        TEST(a_hexagon_turns_by_sixty_and_a_hundred_and_twenty_degrees),
        TEST(a_large_tile_is_drawn_from_a_cell_outside_the_view),
        TEST(groups_pass_on_offset_tint_opacity_and_parallax),
        TEST(time_picks_the_frame),
        TEST(tile_objects_are_sorted_scaled_and_turned),
        TEST(an_image_layer_repeats_over_the_view_only),
        TEST(chunks_far_apart_are_found_by_the_view),
        TEST(composed_placed_and_fogged_cells_are_quads_too),
        TEST(an_entitys_picture_fills_its_box_as_defined),
        TEST(drawing_allocates_nothing),
        TEST(an_animation_stops_at_a_frame_of_duration_zero),
        TEST(top_down_order_follows_the_screen),
        TEST(odd_isometric_cells_are_rounded_as_in_tiled),
        TEST(a_staggered_cell_of_odd_height_is_rounded_down),
        TEST(an_entitys_picture_has_its_definitions_opacity),
        TEST(pivoted_tiles_lie_where_ldtk_draws_them),
        TEST(a_quad_names_its_object),
        TEST(an_image_without_a_file_is_drawn_only_on_request),
        TEST(rows_are_drawn_as_the_pen_would),
        TEST(placed_tiles_are_drawn_as_the_pen_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
