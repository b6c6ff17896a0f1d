#include "drawing.h"

static tw_map make_map(tw_projection projection, bool staggers_x, bool staggers_even)
{
    return (tw_map){.projection = projection,
                    .width = 4,
                    .height = 3,
                    .cell_width = 32,
                    .cell_height = 16,
                    .hex_side = 8,
                    .staggers_x = staggers_x,
                    .staggers_even = staggers_even,
                    .skew_x = 4,
                    .skew_y = -2};
}

static void expect_center(tw_projection projection, double x, double y)
{
    tw_map map = make_map(projection, false, false);
    tw_point center = tw_cell_center(&map, NULL, 2, 1);
    assert_number_equal(center.x, x);
    assert_number_equal(center.y, y);
}

static void a_cells_middle_follows_the_projection(void **state)
{
    expect_center(TW_ORTHOGONAL, 80, 24);
    expect_center(TW_ISOMETRIC, 64, 32);
    expect_center(TW_STAGGERED, 96, 16);
    expect_center(TW_HEXAGONAL, 96, 20);
    expect_center(TW_OBLIQUE, 86, 19);
}

static void pixels_about_a_middle_lead_back_to_its_cell(void **state)
{
    for (int kind = 0; kind < 5 * 4; kind++) {
        tw_map map = make_map((tw_projection)(kind / 4), kind & 1, kind & 2);
        for (int i = 0; i < 25 * 4; i++) {
            int32_t x = i / 4 % 5 - 2;
            int32_t y = i / 20 - 2;
            tw_point pixel = tw_cell_center(&map, NULL, x, y);
            pixel.x += i & 1 ? 7 : -7;
            pixel.y += i & 2 ? 3 : -3;
            tw_cell_position found = tw_cell_at(&map, NULL, pixel);
            assert_int_equal(found.x, x);
            assert_int_equal(found.y, y);
        }
    }
}

static void the_corner_of_a_hexagons_box_is_its_neighbours(void **state)
{
    tw_map map = make_map(TW_HEXAGONAL, false, false);
    assert_int_equal(tw_cell_at(&map, NULL, (tw_point){33, 3}).y, -1);
    assert_int_equal(tw_cell_at(&map, NULL, (tw_point){33, 5}).y, 0);
}

static void isometric_objects_count_in_cell_heights(void **state)
{
    tw_map map = make_map(TW_ISOMETRIC, false, false);
    tw_point pixel = tw_object_pixel(&map, (tw_point){32, 16});
    assert_number_equal(pixel.x, 64);
    assert_number_equal(pixel.y, 24);
}

static void expect_bounds(tw_map map, tw_box expected)
{
    tw_box bounds = tw_map_bounds(&map);
    assert_number_equal(bounds.x, expected.x);
    assert_number_equal(bounds.y, expected.y);
    assert_number_equal(bounds.width, expected.width);
    assert_number_equal(bounds.height, expected.height);
}

static void bounds_take_in_shifted_lines(void **state)
{
    expect_bounds(make_map(TW_STAGGERED, false, false), (tw_box){0, 0, 144, 32});
    expect_bounds(make_map(TW_STAGGERED, true, true), (tw_box){0, 0, 80, 56});
    expect_bounds(make_map(TW_HEXAGONAL, false, true), (tw_box){0, 0, 144, 40});
}

static void an_infinite_map_is_bounded_by_the_blocks_in_use(void **state)
{
    const char *endless = "orientation='orthogonal' width='1' height='1' infinite='1'";
    const tw_project *project =
        load_map(endless, "<layer><data encoding='csv'>"
                          "<chunk x='-1' y='17' width='1' height='1'>1</chunk>"
                          "<chunk x='64' y='64' width='1' height='1'>0</chunk></data></layer>");
    expect_bounds(*project->maps.items[0], (tw_box){-256, 256, 256, 256});
    expect_bounds(*load_map(endless, "")->maps.items[0], (tw_box){0, 0, 16, 16});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_cells_middle_follows_the_projection),
        TEST(pixels_about_a_middle_lead_back_to_its_cell),
        TEST(the_corner_of_a_hexagons_box_is_its_neighbours),
        TEST(isometric_objects_count_in_cell_heights),
        TEST(bounds_take_in_shifted_lines),
        TEST(an_infinite_map_is_bounded_by_the_blocks_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
