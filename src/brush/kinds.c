#include "brush/kinds.h"

#include "base/text.h"
#include "brush/mask.h"

/* In an order of shapes: a mask that cannot occur, for a tile that is not used. */
#define UNUSED 2

/* RPG Maker's shape numbers. */
static const tw_shape_order floor_order = {
    255, 47, {255, 127, 253, 125, 247, 119, 245, 117, 223, 95,  221, 93, 215, 87, 213, 85,
              31,  29,  23,  21,  124, 116, 92,  84,  241, 209, 113, 81, 199, 71, 197, 69,
              17,  68,  28,  20,  112, 80,  193, 65,  7,   5,   16,  4,  1,   64, 0}};
static const tw_shape_order wall_order = {
    85, 16, {85, 21, 84, 20, 81, 17, 80, 16, 69, 5, 68, 4, 65, 1, 64, 0}};
static const tw_shape_order strip_order = {68, 4, {68, 4, 64, 0}};

/* Super Tilemap Editor's grids. */
static const tw_shape_order road_order = {
    85, 16, {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85}};
/* clang-format off */
static const tw_shape_order blob_order = {255, 49, {
     28,    124, 112,  20,  84,  80,     16,
     31,    255, 241,  21,  85,  81,     17,
      7,    199, 193,   5,  69,  65,      1,
    247,    215, 223,   4,  68,  64,      0,
    245, UNUSED,  95,  23, 209, 116,     92,
    253,    125, 127,  29, 113, 197,     71,
    213,     87, 119, 221, 117,  93, UNUSED}};
/* clang-format on */

static const tw_shape_order single_order = {0, 1, {0}};

static const tw_quarters floor_cases[TW_CASE_COUNT] = {
    [TW_CASE_INTERIOR] = {{{2, 4}, {1, 4}, {2, 3}, {1, 3}}},
    [TW_CASE_INNER_CORNER] = {{{2, 0}, {3, 0}, {2, 1}, {3, 1}}},
    [TW_CASE_HORIZONTAL_EDGE] = {{{2, 2}, {1, 2}, {2, 5}, {1, 5}}},
    [TW_CASE_VERTICAL_EDGE] = {{{0, 4}, {3, 4}, {0, 3}, {3, 3}}},
    [TW_CASE_OUTER_CORNER] = {{{0, 2}, {3, 2}, {0, 5}, {3, 5}}},
};

/* Walls differ only in their inner corners. */
#define WALL_CASES(...)                                                                            \
    {                                                                                              \
        [TW_CASE_INTERIOR] = {{{2, 2}, {1, 2}, {2, 1}, {1, 1}}},                                   \
        [TW_CASE_INNER_CORNER] = {{__VA_ARGS__}},                                                  \
        [TW_CASE_HORIZONTAL_EDGE] = {{{2, 0}, {1, 0}, {2, 3}, {1, 3}}},                            \
        [TW_CASE_VERTICAL_EDGE] = {{{0, 2}, {3, 2}, {0, 1}, {3, 1}}},                              \
        [TW_CASE_OUTER_CORNER] = {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}},                               \
    }
static const tw_quarters wall_cases[] = WALL_CASES({2, 2}, {1, 2}, {2, 1}, {1, 1});
static const tw_quarters wall_a3_cases[] = WALL_CASES({2, 0}, {3, 0}, {2, 0}, {3, 0});
static const tw_quarters wall_a4_cases[] = WALL_CASES({2, 0}, {1, 0}, {2, 3}, {1, 3});

/* What lies above and below never counts, so only these two cases occur. */
static const tw_quarters strip_cases[TW_CASE_COUNT] = {
    [TW_CASE_HORIZONTAL_EDGE] = {{{2, 0}, {1, 0}, {2, 1}, {1, 1}}},
    [TW_CASE_OUTER_CORNER] = {{{0, 0}, {3, 0}, {0, 1}, {3, 1}}},
};

static const tw_quarters thirteen_cases[TW_CASE_COUNT] = {
    [TW_CASE_INTERIOR] = {{{1, 1}, {1, 1}, {1, 1}, {1, 1}}},
    [TW_CASE_INNER_CORNER] = {{{4, 1}, {3, 1}, {4, 0}, {3, 0}}},
    [TW_CASE_HORIZONTAL_EDGE] = {{{1, 0}, {1, 0}, {1, 2}, {1, 2}}},
    [TW_CASE_VERTICAL_EDGE] = {{{0, 1}, {2, 1}, {0, 1}, {2, 1}}},
    [TW_CASE_OUTER_CORNER] = {{{0, 0}, {2, 0}, {0, 2}, {2, 2}}},
};

static const tw_quarters a2x2_cases[TW_CASE_COUNT] = {
    [TW_CASE_INTERIOR] = {{{2, 2}, {1, 2}, {2, 1}, {1, 1}}},
    [TW_CASE_INNER_CORNER] = {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}},
    [TW_CASE_HORIZONTAL_EDGE] = {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}},
    [TW_CASE_VERTICAL_EDGE] = {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}},
    [TW_CASE_OUTER_CORNER] = {{{0, 0}, {3, 0}, {0, 3}, {3, 3}}},
};

static tw_quarter_case case_of(uint8_t mask, unsigned quarter)
{
    tw_corner corner = tw_corners[quarter];
    if (!(mask & corner.upright))
        return mask & corner.beside ? TW_CASE_HORIZONTAL_EDGE : TW_CASE_OUTER_CORNER;
    if (!(mask & corner.beside))
        return TW_CASE_VERTICAL_EDGE;
    return mask & corner.diagonal ? TW_CASE_INTERIOR : TW_CASE_INNER_CORNER;
}

tw_quarters tw_whole_tile(uint32_t column, uint32_t row)
{
    tw_quarters quarters;
    for (unsigned i = 0; i < 4; i++)
        quarters.pieces[i] = (tw_piece){(uint8_t)(column * 2 + i % 2), (uint8_t)(row * 2 + i / 2)};
    return quarters;
}

/* The column or row of a 3x3 patch: a border on the quarter's own side wins over one opposite. */
static uint32_t patch_line(bool joins_before, bool joins_after, bool is_second_half)
{
    if (!joins_after && (is_second_half || joins_before))
        return 2;
    return joins_before ? 1 : 0;
}

static tw_piece find_patch_piece(uint8_t mask, unsigned quarter, uint32_t first_row)
{
    uint32_t column = patch_line(mask & TW_WEST, mask & TW_EAST, quarter % 2);
    uint32_t row = patch_line(mask & TW_NORTH, mask & TW_SOUTH, quarter / 2);
    return tw_whole_tile(column, first_row + row).pieces[quarter];
}

static tw_piece find_xp_piece(uint8_t mask, unsigned quarter)
{
    if (case_of(mask, quarter) == TW_CASE_INNER_CORNER)
        return tw_whole_tile(2, 0).pieces[quarter];
    return find_patch_piece(mask, quarter, 1);
}

/* The tiles of a carpet's block, in reading order. */
enum {
    TOP_LEFT,
    TOP,
    TOP_RIGHT,
    LACKS_SOUTH_EAST,
    LACKS_SOUTH_WEST,
    LEFT,
    MIDDLE,
    RIGHT,
    LACKS_NORTH_EAST,
    LACKS_NORTH_WEST,
    BOTTOM_LEFT,
    BOTTOM,
    BOTTOM_RIGHT
};

/* The tile that each quarter of a carpet cell with inner corners copies, unless it is one of them.
 * The first row whose `counted` bits equal the mask's applies. */
static const struct {
    uint8_t counted, mask;
    uint8_t tiles[4];
} carpet_rows[] = {
#define LACKING(bits) 255, 255 - (bits)
#define WHOLE(tile)                                                                                \
    {                                                                                              \
        tile, tile, tile, tile                                                                     \
    }
    {LACKING(TW_NORTH_WEST), WHOLE(LACKS_NORTH_WEST)},
    {LACKING(TW_NORTH_EAST), WHOLE(LACKS_NORTH_EAST)},
    {LACKING(TW_SOUTH_WEST), WHOLE(LACKS_SOUTH_WEST)},
    {LACKING(TW_SOUTH_EAST), WHOLE(LACKS_SOUTH_EAST)},
    {LACKING(TW_SOUTH_WEST + TW_SOUTH_EAST), WHOLE(BOTTOM)},
    {LACKING(TW_NORTH_WEST + TW_NORTH_EAST), WHOLE(TOP)},
    {LACKING(TW_NORTH_WEST + TW_SOUTH_WEST), WHOLE(LEFT)},
    {LACKING(TW_NORTH_EAST + TW_SOUTH_EAST), WHOLE(RIGHT)},
    {TW_SIDES, TW_SIDES, {BOTTOM_RIGHT, BOTTOM_LEFT, TOP_RIGHT, TOP_LEFT}},
    {TW_SIDES, TW_SIDES - TW_WEST, {LEFT, BOTTOM_LEFT, LEFT, TOP_LEFT}},
    {TW_SIDES, TW_SIDES - TW_SOUTH, {BOTTOM_RIGHT, BOTTOM_LEFT, BOTTOM, BOTTOM}},
    {TW_SIDES, TW_SIDES - TW_EAST, {BOTTOM_RIGHT, RIGHT, TOP_RIGHT, RIGHT}},
    {TW_SIDES, TW_SIDES - TW_NORTH, {TOP, TOP, TOP_RIGHT, TOP_LEFT}},
#undef LACKING
#undef WHOLE
};

static tw_piece carpet_tile_piece(uint32_t tile, unsigned quarter)
{
    return tw_whole_tile(tile % 5, tile / 5).pieces[quarter];
}

static tw_piece find_carpet_piece(uint8_t mask, unsigned quarter)
{
    static const uint8_t inner_corners[4] = {LACKS_NORTH_WEST, LACKS_NORTH_EAST, LACKS_SOUTH_WEST,
                                             LACKS_SOUTH_EAST};
    if (case_of(mask, quarter) == TW_CASE_INNER_CORNER)
        return carpet_tile_piece(inner_corners[quarter], quarter);
    bool has_inner_corners = false;
    for (unsigned i = 0; i < 4; i++)
        has_inner_corners |= case_of(mask, i) == TW_CASE_INNER_CORNER;
    for (size_t i = 0; has_inner_corners && i < TW_COUNT_OF(carpet_rows); i++) {
        if ((mask & carpet_rows[i].counted) == carpet_rows[i].mask)
            return carpet_tile_piece(carpet_rows[i].tiles[quarter], quarter);
    }
    return find_patch_piece(mask, quarter, 0);
}

const tw_brush_kind tw_brush_kinds[] = {
    {"floor", 2, 3, &floor_order, floor_cases, .has_palette_tile = true},
    {"water", 2, 3, &floor_order, floor_cases, .has_palette_tile = true, .frame_count = 3},
    {"waterfall", 2, 3, &floor_order, floor_cases, .has_palette_tile = true, .frame_count = 4,
     .frame_layout = TW_FRAMES_SCROLL},
    {"waterfall-strip", 2, 1, &strip_order, strip_cases, .frame_count = 3, .milliseconds = 500,
     .frame_layout = TW_FRAMES_DOWN},
    {"wall", 2, 2, &wall_order, wall_cases},
    {"wall-a3", 2, 2, &floor_order, wall_a3_cases},
    {"wall-a4", 2, 2, &floor_order, wall_a4_cases},
    {"xp", 3, 4, &floor_order, .find_piece = find_xp_piece, .has_palette_tile = true},
    {"pieces", 3, 2, &floor_order, thirteen_cases},
    {"a2x2", 2, 2, &floor_order, a2x2_cases},
    {"carpet", 5, 3, &floor_order, .find_piece = find_carpet_piece},
    {"16-tile", 4, 4, &road_order},
    {"47-tile", 7, 7, &blob_order},
    {"random", 1, 1, &single_order, .is_random = true},
    {"animated", 1, 1, &single_order, .frame_count = 1},
    {0},
};

const tw_brush_kind *tw_find_brush_kind(const char *name)
{
    const tw_brush_kind *kind = tw_brush_kinds;
    while (kind->name && !tw_equal(kind->name, name))
        kind++;
    return kind->name ? kind : NULL;
}

uint8_t tw_kind_shape(const tw_brush_kind *kind, uint8_t mask)
{
    const tw_shape_order *order = kind->order;
    uint8_t clockwise = tw_mask_to_clockwise(tw_mask_reduce(mask)) & order->counted;
    const uint8_t *found = memchr(order->masks, clockwise, order->count);
    return (uint8_t)(found - order->masks);
}

tw_quarters tw_kind_quarters(const tw_brush_kind *kind, uint32_t shape)
{
    tw_quarters quarters = tw_whole_tile(shape % kind->width, shape / kind->width);
    uint8_t mask = tw_mask_from_clockwise(kind->order->masks[shape]);
    for (unsigned i = 0; i < 4 && tw_kind_has_quarters(kind); i++)
        quarters.pieces[i] =
            kind->cases ? kind->cases[case_of(mask, i)].pieces[i] : kind->find_piece(mask, i);
    return quarters;
}
