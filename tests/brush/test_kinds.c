/* All 256 neighbourhoods of every kind, against the editors' tables as their references state
 * them. Masks here are the editors' own: clockwise from north. */
#include <stdio.h>
#include <string.h>

#include "scene.h"

enum {
    N = 1,
    NE = 2,
    E = 4,
    SE = 8,
    S = 16,
    SW = 32,
    W = 64,
    NW = 128
};

enum {
    INTERIOR,
    INNER,
    TOP_OR_BOTTOM,
    SIDE,
    OUTER
};

static const int uprights[4] = {N, N, S, S};
static const int besides[4] = {W, E, W, E};
static const int diagonals[4] = {NW, NE, SW, SE};

typedef struct {
    int x, y;
} piece;

static int case_of(int mask, int quarter)
{
    bool upright = mask & uprights[quarter];
    bool beside = mask & besides[quarter];
    if (upright && beside)
        return mask & diagonals[quarter] ? INTERIOR : INNER;
    if (beside)
        return TOP_OR_BOTTOM;
    return upright ? SIDE : OUTER;
}

static int reduced(int mask)
{
    int result = mask & (N | E | S | W);
    for (int quarter = 0; quarter < 4; quarter++)
        result |= case_of(mask, quarter) == INTERIOR ? diagonals[quarter] : 0;
    return result;
}

static int road_index(int mask)
{
    return (mask & N ? 1 : 0) + (mask & E ? 2 : 0) + (mask & S ? 4 : 0) + (mask & W ? 8 : 0);
}

/* The tile in the middle of a 3x3 map whose other cells are painted as the mask says. */
static tw_tile_ref tile_among(const scene *here, const tw_brush *brush, int mask)
{
    static const int around[9] = {NW, N, NE, W, 0, E, SW, S, SE};
    for (int i = 0; i < 9; i++)
        paint(here, i % 3, i / 3, i == 4 || mask & around[i] ? brush : NULL);
    tw_tile_ref painted = tw_layer_tile(here->layer, 1, 1);
    assert_true(tw_resolve(here->project, here->map, here->layer, NULL, NULL));
    assert_int_equal(tw_layer_tile(here->layer, 1, 1).id, painted.id);
    return painted;
}

static void assert_pieces(tw_tile_ref tile, piece (*expect)(int, int), int mask, piece shift)
{
    char expected[100];
    int length = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        piece place = expect(mask, quarter);
        length += snprintf(expected + length, sizeof expected - (size_t)length, "%s%d,%d",
                           quarter ? " " : "", place.x + shift.x, place.y + shift.y);
    }
    if (strcmp(pieces_of(tile), expected) != 0)
        fail_msg("mask %d gives %s, not %s", mask, pieces_of(tile), expected);
}

/* The block is put at tile (2, 1), so its pieces start at (4, 2). */
static void check_kind(const char *kind, piece (*expect)(int mask, int quarter))
{
    scene here = make_scene(3, 3);
    const tw_brush *brush = add_brush(&here, kind, (tw_brush_plan){.column = 2, .row = 1});
    for (int mask = 0; mask < 256; mask++)
        assert_pieces(tile_among(&here, brush, mask), expect, mask, (piece){4, 2});
}

static piece floor_piece(int mask, int quarter)
{
    static const piece table[5][4] = {
        {{2, 4}, {1, 4}, {2, 3}, {1, 3}}, {{2, 0}, {3, 0}, {2, 1}, {3, 1}},
        {{2, 2}, {1, 2}, {2, 5}, {1, 5}}, {{0, 4}, {3, 4}, {0, 3}, {3, 3}},
        {{0, 2}, {3, 2}, {0, 5}, {3, 5}},
    };
    return table[case_of(mask, quarter)][quarter];
}

static void floor_blocks(void **state)
{
    check_kind("floor", floor_piece);
}

static void floor_shapes_have_rpg_makers_numbers(void **state)
{
    static const int masks[47] = {255, 127, 253, 125, 247, 119, 245, 117, 223, 95,  221, 93,
                                  215, 87,  213, 85,  31,  29,  23,  21,  124, 116, 92,  84,
                                  241, 209, 113, 81,  199, 71,  197, 69,  17,  68,  28,  20,
                                  112, 80,  193, 65,  7,   5,   16,  4,   1,   64,  0};
    scene here = make_scene(3, 3);
    const tw_brush *brush = add_brush(&here, "floor", (tw_brush_plan){0});
    for (uint32_t shape = 0; shape < 47; shape++)
        assert_int_equal(tile_among(&here, brush, masks[shape]).id,
                         tw_brush_shape_tile(brush, shape).id);
    assert_string_equal(pieces_of(tw_brush_shape_tile(brush, 47)), "0,0 1,0 0,1 1,1");
    assert_null(tw_brush_shape_tile(brush, 48).tileset);
}

static piece island_piece(int mask, int quarter)
{
    return mask & (N | E | S | W) ? floor_piece(mask, quarter) : (piece){quarter % 2, quarter / 2};
}

static void a_lone_cell_may_show_the_island_tile(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *brush = add_brush(&here, "floor", (tw_brush_plan){.has_island = true});
    for (int mask = 0; mask < 256; mask++)
        assert_pieces(tile_among(&here, brush, mask), island_piece, mask, (piece){0, 0});
}

static piece wall_piece(int mask, int quarter)
{
    static const int columns[2][2] = {{0, 2}, {3, 1}}; /* Bordered, joined. */
    return (piece){columns[quarter % 2][(mask & besides[quarter]) != 0],
                   columns[quarter / 2][(mask & uprights[quarter]) != 0]};
}

static piece a3_piece(int mask, int quarter)
{
    return case_of(mask, quarter) == INNER ? (piece){2 + quarter % 2, 0}
                                           : wall_piece(mask, quarter);
}

static piece a4_piece(int mask, int quarter)
{
    static const piece inner[4] = {{2, 0}, {1, 0}, {2, 3}, {1, 3}};
    return case_of(mask, quarter) == INNER ? inner[quarter] : wall_piece(mask, quarter);
}

static void walls(void **state)
{
    check_kind("wall", wall_piece);
    check_kind("wall-a3", a3_piece);
    check_kind("wall-a4", a4_piece);
}

static void wall_and_strip_shapes_sum_their_borders(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *wall = add_brush(&here, "wall", (tw_brush_plan){0});
    const tw_brush *strip = add_brush(&here, "waterfall-strip", (tw_brush_plan){0});
    for (int mask = 0; mask < 256; mask++) {
        uint32_t shape = !(mask & W) + 2U * !(mask & N) + 4U * !(mask & E) + 8U * !(mask & S);
        assert_int_equal(tile_among(&here, wall, mask).id, tw_brush_shape_tile(wall, shape).id);
        shape = !(mask & W) + 2U * !(mask & E);
        assert_int_equal(tile_among(&here, strip, mask).id, tw_brush_shape_tile(strip, shape).id);
    }
}

static tw_tile_ref frame_of(tw_tile_ref tile, uint32_t step, uint32_t steps, uint32_t milliseconds)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    assert_int_equal(entry->frames.count, steps);
    assert_int_equal(entry->frames.items[step].milliseconds, milliseconds);
    return (tw_tile_ref){tile.tileset, entry->frames.items[step].tile_id};
}

static void water_has_three_frames_side_by_side(void **state)
{
    static const uint32_t swing[] = {0, 1, 2, 1};
    scene here = make_scene(3, 3);
    const tw_brush *water = add_brush(&here, "water", (tw_brush_plan){0});
    const tw_brush *slow = add_brush(
        &here, "water", (tw_brush_plan){.frames = swing, .frame_count = 4, .milliseconds = 500});
    for (int mask = 0; mask < 256; mask++) {
        tw_tile_ref tile = tile_among(&here, water, mask);
        assert_pieces(tile, floor_piece, mask, (piece){0, 0});
        for (uint32_t step = 0; step < 3; step++)
            assert_pieces(frame_of(tile, step, 3, 167), floor_piece, mask,
                          (piece){4 * (int)step, 0});
        tile = tile_among(&here, slow, mask);
        for (uint32_t step = 0; step < 4; step++)
            assert_pieces(frame_of(tile, step, 4, 500), floor_piece, mask,
                          (piece){4 * (int)swing[step], 0});
    }
}

/* The step is passed above the mask's eight bits. */
static piece scrolled_piece(int mask, int quarter)
{
    static const int rows[4][6] = {
        {0, 1, 2, 3, 4, 5}, {0, 1, 5, 2, 3, 4}, {0, 1, 4, 5, 2, 3}, {0, 1, 3, 4, 5, 2}};
    piece still = floor_piece(mask, quarter);
    return (piece){still.x, rows[mask >> 8][still.y]};
}

static piece strip_piece(int mask, int quarter)
{
    return (piece){wall_piece(mask, quarter).x, quarter / 2};
}

static void waterfalls(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *scrolling = add_brush(&here, "waterfall", (tw_brush_plan){0});
    const tw_brush *strip = add_brush(&here, "waterfall-strip", (tw_brush_plan){0});
    for (int mask = 0; mask < 256; mask++) {
        tw_tile_ref tile = tile_among(&here, scrolling, mask);
        for (int step = 0; step < 4; step++)
            assert_pieces(frame_of(tile, step, 4, 167), scrolled_piece, mask | step << 8,
                          (piece){0, 0});
        tile = tile_among(&here, strip, mask);
        for (int step = 0; step < 3; step++)
            assert_pieces(frame_of(tile, step, 3, 500), strip_piece, mask, (piece){0, 2 * step});
    }
}

static int xp_line(int mask, int own, int opposite, int own_line)
{
    if (!(mask & own))
        return own_line;
    return mask & opposite ? 1 : 2 - own_line;
}

static piece xp_piece(int mask, int quarter)
{
    if (case_of(mask, quarter) == INNER)
        return (piece){4 + quarter % 2, quarter / 2};
    int column = quarter % 2 ? xp_line(mask, E, W, 2) : xp_line(mask, W, E, 0);
    int row = quarter / 2 ? xp_line(mask, S, N, 2) : xp_line(mask, N, S, 0);
    return (piece){2 * column + quarter % 2, 2 + 2 * row + quarter / 2};
}

static void xp_blocks(void **state)
{
    check_kind("xp", xp_piece);
}

static piece thirteen_piece(int mask, int quarter)
{
    int right = quarter % 2;
    int bottom = quarter / 2;
    if (case_of(mask, quarter) == INNER)
        return (piece){4 - right, 1 - bottom};
    return (piece){mask & besides[quarter] ? 1 : 2 * right,
                   mask & uprights[quarter] ? 1 : 2 * bottom};
}

static void thirteen_pieces(void **state)
{
    check_kind("pieces", thirteen_piece);
}

static piece a2x2_piece(int mask, int quarter)
{
    int tile = case_of(mask, quarter) == INTERIOR ? 3 - quarter : quarter;
    return (piece){tile % 2 * 2 + quarter % 2, tile / 2 * 2 + quarter / 2};
}

static void a2x2_blocks(void **state)
{
    check_kind("a2x2", a2x2_piece);
}

static int carpet_entry(int mask, int quarter, int missing)
{
    static const int entries[16][4] = {
        {6, 12, 3, 9},    {3, 9, 3, 9},    {6, 6, 3, 3},     {3, 3, 3, 3},
        {6, 12, 6, 12},   {7, 13, 7, 13},  {6, 6, 6, 6},     {7, 3, 7, 6},
        {12, 12, 9, 9},   {9, 9, 9, 9},    {14, 14, 11, 11}, {9, 3, 11, 11},
        {12, 12, 12, 12}, {9, 13, 12, 13}, {14, 14, 12, 6},  {9, 3, 12, 6},
    };
    static const int pairs[][2] = {{SW | SE, 11}, {NW | NE, 14}, {NW | SW, 7}, {NE | SE, 13}};
    int index = road_index(mask);
    if (!missing && (index == 7 || index == 11 || index >= 13))
        return index;
    for (int i = 0; index == 15 && i < 4; i++) {
        if (missing == pairs[i][0])
            return pairs[i][1];
    }
    return entries[index][quarter];
}

static piece carpet_piece(int mask, int quarter)
{
    static const piece patch[16] = {
        [6] = {0, 0},  [14] = {1, 0}, [12] = {2, 0}, [7] = {0, 1}, [15] = {1, 1},
        [13] = {2, 1}, [3] = {0, 2},  [11] = {1, 2}, [9] = {2, 2}};
    static const piece corners[4] = {{4, 1}, {3, 1}, {4, 0}, {3, 0}};
    int missing = 0;
    for (int i = 0; i < 4; i++)
        missing |= case_of(mask, i) == INNER ? diagonals[i] : 0;
    piece tile = patch[carpet_entry(mask, quarter, missing)];
    for (int i = 0; i < 4; i++) {
        bool is_whole = road_index(mask) == 15 && missing == diagonals[i];
        if (is_whole || (i == quarter && missing & diagonals[i]))
            tile = corners[i];
    }
    return (piece){tile.x * 2 + quarter % 2, tile.y * 2 + quarter / 2};
}

static void carpets(void **state)
{
    check_kind("carpet", carpet_piece);
}

static void whole_tile_kinds_use_the_sheet(void **state)
{
    static const int blob[7][7] = {
        {28, 124, 112, 20, 84, 80, 16},   {31, 255, 241, 21, 85, 81, 17},
        {7, 199, 193, 5, 69, 65, 1},      {247, 215, 223, 4, 68, 64, 0},
        {245, -1, 95, 23, 209, 116, 92},  {253, 125, 127, 29, 113, 197, 71},
        {213, 87, 119, 221, 117, 93, -1},
    };
    scene here = make_scene(3, 3);
    const tw_brush *road = add_brush(&here, "16-tile", (tw_brush_plan){.column = 8});
    const tw_brush *full = add_brush(&here, "47-tile", (tw_brush_plan){0});
    for (int mask = 0; mask < 256; mask++) {
        tw_tile_ref tile = tile_among(&here, road, mask);
        assert_ptr_equal(tile.tileset, here.sheet);
        assert_int_equal(tile.id, 8 + road_index(mask) % 4 + road_index(mask) / 4 * 16);
        tile = tile_among(&here, full, mask);
        assert_true(tile.id / 16 < 7 && tile.id % 16 < 7);
        assert_int_equal(blob[tile.id / 16][tile.id % 16], reduced(mask));
    }
    assert_int_equal(here.project->tilesets.count, 1);
}

static void random_and_animated_brushes_ignore_their_neighbours(void **state)
{
    static const uint32_t ids[] = {17, 3, 40};
    tw_brush_plan plan = {.tile_ids = ids, .tile_id_count = 3};
    scene here = make_scene(3, 3);
    const tw_brush *random = add_brush(&here, "random", plan);
    const tw_brush *animated = add_brush(&here, "animated", plan);
    for (int mask = 0; mask < 256; mask++) {
        assert_int_equal(tile_among(&here, random, mask).id, 17); /* On every platform. */
        tw_tile_ref tile = tile_among(&here, animated, mask);
        assert_string_equal(pieces_of(tile), "2,2 3,2 2,3 3,3");
        assert_string_equal(pieces_of(frame_of(tile, 1, 3, 167)), "6,0 7,0 6,1 7,1");
        assert_string_equal(pieces_of(frame_of(tile, 2, 3, 167)), "16,4 17,4 16,5 17,5");
    }
}

static void quarters_may_be_cut_off_centre(void **state)
{
    scene here = make_scene(3, 3);
    const tw_brush *brush = add_brush(&here, "floor", (tw_brush_plan){.cut_x = 6, .cut_y = 12});
    tw_tile_ref tile = tile_among(&here, brush, 255);
    const tw_tile_part *parts = tw_find_tile(tile.tileset, tile.id)->parts.items;
    static const int32_t expected[4][6] = {
        {16, 32, 6, 12, 0, 0}, {6, 32, 10, 12, 6, 0}, {16, 28, 6, 4, 0, 12}, {6, 28, 10, 4, 6, 12}};
    for (int i = 0; i < 4; i++) {
        tw_rect rect = parts[i].picture.rect;
        const int32_t actual[6] = {rect.x, rect.y, rect.width, rect.height, parts[i].x, parts[i].y};
        assert_memory_equal(actual, expected[i], sizeof actual);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(floor_blocks),
        TEST(floor_shapes_have_rpg_makers_numbers),
        TEST(a_lone_cell_may_show_the_island_tile),
        TEST(walls),
        TEST(wall_and_strip_shapes_sum_their_borders),
        TEST(water_has_three_frames_side_by_side),
        TEST(waterfalls),
        TEST(xp_blocks),
        TEST(thirteen_pieces),
        TEST(a2x2_blocks),
        TEST(carpets),
        TEST(whole_tile_kinds_use_the_sheet),
        TEST(random_and_animated_brushes_ignore_their_neighbours),
        TEST(quarters_may_be_cut_off_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
