/* A pixel's colour depends only on its place in the tile and on its distance from the shape's
 * outline, and all noise repeats with the tile. So any two pieces that can meet are seamless.
 * Colours are 0xAARRGGBB. */
#include "brush/art.h"

#include <math.h>
#include <string.h>

#include "brush/kinds.h"
#include "brush/random.h"

enum {
    TILE = TW_ART_TILE,
    HALF = TILE / 2,
    FINE = 16 /* Distances are in sixteenths of a pixel. */
};

typedef struct {
    int32_t x, y; /* In the tile. */
    tw_quarter_case quarter_case;
} spot;

static int32_t length_of(int32_t dx, int32_t dy)
{
    return (int32_t)sqrt(dx * dx + dy * dy);
}

/* 0 to 255 at each point of a lattice that repeats after `period` points. */
static int32_t lattice(uint64_t seed, int32_t x, int32_t y, int32_t period)
{
    return (int32_t)(tw_random_at(seed, (x + period) % period, (y + period) % period) & 255);
}

/* Smooth noise from 0 to 255, in blobs of about `width` by `height` pixels. */
static int32_t noise(uint64_t seed, spot at, int32_t width, int32_t height)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        int32_t column = (at.x / width + i % 2) % (TILE / width);
        int32_t row = (at.y / height + i / 2) % (TILE / height);
        sum += lattice(seed, column, row, TILE) * (i % 2 ? at.x % width : width - at.x % width) *
               (i / 2 ? at.y % height : height - at.y % height);
    }
    return sum / (width * height);
}

typedef struct {
    int32_t gap;   /* The distance to the next stone. */
    int32_t light; /* Positive on a stone's upper left. */
    int32_t tone;  /* 0 to 255, the same for the whole stone. */
} stone;

/* The nearest of three by three scattered points. */
static stone stone_at(uint64_t seed, spot at)
{
    const int32_t step = TILE * FINE / 3;
    int32_t nearest = INT32_MAX;
    int32_t second = INT32_MAX;
    stone found = {0};
    for (int32_t i = 0; i < 25; i++) {
        int32_t column = i % 5 - 1;
        int32_t row = i / 5 - 1;
        int32_t dx = column * step + lattice(seed, column, row, 3) * step / 256 - at.x * FINE;
        int32_t dy = row * step + lattice(seed + 1, column, row, 3) * step / 256 - at.y * FINE;
        int32_t distance = length_of(dx, dy);
        second = TW_MIN(second, TW_MAX(distance, nearest));
        if (distance < nearest) {
            nearest = distance;
            found = (stone){0, dx + 2 * dy, lattice(seed + 2, column, row, 3)};
        }
    }
    found.gap = second - nearest;
    return found;
}

/* How far a pixel lies inside the shape, if that ends `lift` pixels early in the south. */
static int32_t depth_at(spot at, int32_t lift)
{
    int32_t radius = (HALF - (at.y < HALF ? 0 : lift)) * FINE;
    int32_t across = (at.x < HALF ? at.x : TILE - 1 - at.x) * FINE + FINE / 2;
    int32_t down = (at.y < HALF ? at.y : TILE - 1 - at.y - lift) * FINE + FINE / 2;
    switch (at.quarter_case) {
    case TW_CASE_INNER_CORNER:
        return length_of(across, TW_MAX(down, 0));
    case TW_CASE_HORIZONTAL_EDGE:
        return down;
    case TW_CASE_VERTICAL_EDGE:
        return across;
    case TW_CASE_OUTER_CORNER:
        return across < radius ? radius - length_of(radius - across, radius - down) : down;
    default:
        return TILE * FINE;
    }
}

/* The same in whole pixels, from an outline that wanders by up to `wobble` of them. */
static int32_t rough_depth(spot at, int32_t lift, uint64_t seed, int32_t wobble)
{
    return (depth_at(at, lift) - noise(seed, at, 8, 8) * wobble * FINE / 256 + TILE * FINE) / FINE -
           TILE;
}

static uint32_t earth(spot at)
{
    static const uint32_t tones[] = {0xFF8A6D50, 0xFF937657, 0xFF937657, 0xFF9B7E5D};
    int32_t speck = lattice(3, at.x, at.y, TILE);
    if (speck < 4)
        return speck < 2 ? 0xFF7A5F47 : 0xFFAB8F6B;
    return tones[(noise(4, at, 8, 4) + noise(5, at, 2, 2)) / 128];
}

static uint32_t cliff(spot at, int32_t height)
{
    static const uint32_t tones[] = {0xFF332E42, 0xFF433D54, 0xFF544D66, 0xFF675F79, 0xFF7A718B};
    int32_t column = noise(6, at, 2, 16);
    return tones[TW_MIN((column + height * 22) / 96, 4)];
}

static uint32_t rock(spot at)
{
    static const uint32_t tones[] = {0xFF211E2E, 0xFF282536, 0xFF2E2B3E, 0xFF363247,
                                     0xFF474259, 0xFF5D576F, 0xFF7B748C, 0xFF9D96AB};
    int32_t base = rough_depth(at, 0, 7, 3);
    if (base < 2)
        return base < 0 ? 0 : 0x40140F1E;
    int32_t top = TW_MIN(rough_depth(at, 7, 7, 2), base);
    if (base == 2)
        return 0xFF1B1826;
    if (top < 3)
        return cliff(at, base - 3);
    stone here = stone_at(20, at);
    int32_t tone = here.gap < FINE ? 0 : 1 + here.tone / 128 + (here.light > 5 * FINE);
    int32_t rim = top < 4 ? 5 : top < 5 ? 3 : top < 6 ? 1 : 0;
    return tones[TW_MIN(tone + rim, 7)];
}

static uint32_t water(spot at)
{
    stone ripple = stone_at(31, (spot){at.x, at.y * 2 % TILE});
    if (ripple.gap < FINE && noise(8, at, 8, 8) > 120)
        return 0xFF458FCB;
    return noise(9, at, 8, 4) > 128 ? 0xFF3A82C3 : 0xFF377DBE;
}

static uint32_t grass(spot at)
{
    static const uint32_t tones[] = {0xFF5AA646, 0xFF62AE4A, 0xFF62AE4A, 0xFF6BB750};
    if (lattice(10, at.x, at.y / 2, TILE) < 9)
        return at.y % 2 ? 0xFF4E9940 : 0xFF7FC65B;
    return tones[(noise(11, at, 8, 8) + noise(12, at, 2, 2)) / 128];
}

static uint32_t island(spot at)
{
    static const uint32_t shore[] = {0x407FDDE8, 0x887FDDE8, 0xE8F2FBFF, 0xFFCDB580};
    int32_t beach = rough_depth(at, 0, 13, 3);
    if (beach < 4)
        return beach < 0 ? 0 : shore[beach];
    int32_t turf = rough_depth(at, 2, 14, 3) - (lattice(15, at.x, at.y, TILE) < 70);
    if (turf > 8)
        return grass(at);
    if (turf >= 7)
        return turf == 7 ? 0xFF3F853C : 0xFF7FC65B;
    if (rough_depth(at, 0, 14, 3) >= 7)
        return 0xFFBFA26C;
    return lattice(16, at.x, at.y, TILE) < 24 ? 0xFFDEC890 : 0xFFEDDBA4;
}

/* Something small that lies on a tile. Digits index its colours. */
typedef struct {
    int32_t x, y;
    uint32_t colors[3];
    const char *rows[7];
} trinket;

/* For each theme: four tiles of ground, then two middles. */
static const trinket trinkets[2][6] = {
    {
        {0},
        {7, 18, {0xFF6B523E, 0xFF8B8490, 0xFFB4ADB6}, {" 22    ", "2111   ", "1111 21", " 000 00"}},
        {14, 6, {0xFF6B523E, 0xFF7A5F47}, {"10      ", "  00   1", "    000 ", "    0   ", "   1"}},
        {17,
         15,
         {0xFF6B523E, 0xFFF0E4CC, 0xFFD9543F},
         {" 222    ", "21222   ", "22212   ", "  1  222", "  1   1 ", " 000 000"}},
        {9,
         10,
         {0xFF2C6E8F, 0xFF4FC3DC, 0xFFC9F6FF},
         {"  2   ", " 210  ", " 210 2", "1110210", "0110110", " 00000"}},
        {16, 16, {0xFF8A6420, 0xFFD9A63A, 0xFFFFE48A}, {" 21   ", " 10  2", "     0", "21", "10"}},
    },
    {
        {0},
        {6, 9, {0xFF2F70B0, 0xFF8CC7EC}, {"  111   ", "11 0 111", "0     0"}},
        {16, 20, {0xFF2F70B0, 0xFF69AEDF}, {" 11   11", "1  111  ", "0   0"}},
        {12,
         12,
         {0xFF2F70B0, 0xFF4C9C4A, 0xFF7FC65B},
         {" 2221  ", "221111 ", "2111   ", "1111111", "011111 ", " 00000"}},
        {8,
         9,
         {0xFF3F853C, 0xFFFFFFFF, 0xFFF7C948},
         {" 1      ", "121     ", " 1    1 ", " 0   121", "      1 ", "      0"}},
        {15,
         15,
         {0xFF2F6E35, 0xFF46923F, 0xFF86CC60},
         {"  2221  ", " 221111 ", "22112110", "21111110", "11121100", " 000000"}},
    },
};

static uint32_t with_trinket(const trinket *item, spot at, uint32_t below)
{
    int32_t x = at.x - item->x;
    int32_t y = at.y - item->y;
    const char *row = y >= 0 && y < (int32_t)TW_COUNT_OF(item->rows) ? item->rows[y] : NULL;
    if (!row || x < 0 || (size_t)x >= strlen(row) || row[x] == ' ')
        return below;
    return item->colors[row[x] - '0'];
}

/* The case that a piece of a floor block is for. The palette tile has four outer corners. */
static tw_quarter_case case_of_piece(int32_t x, int32_t y)
{
    const tw_quarters *cases = tw_find_brush_kind("floor")->cases;
    for (unsigned i = 0; i < TW_CASE_COUNT * 4; i++) {
        tw_piece piece = cases[i / 4].pieces[i % 4];
        if (piece.x == x && piece.y == y)
            return (tw_quarter_case)(i / 4);
    }
    return TW_CASE_OUTER_CORNER;
}

static uint32_t sheet_color(tw_art_theme theme, int32_t x, int32_t y)
{
    uint32_t (*top)(spot) = theme == TW_ART_CAVE ? rock : island;
    uint32_t (*ground)(spot) = theme == TW_ART_CAVE ? earth : water;
    spot at = {x % TILE, y % TILE, TW_CASE_INTERIOR};
    if (x < 2 * TILE)
        return top((spot){at.x, at.y, case_of_piece(x / HALF, y / HALF)});
    int32_t index = y / TILE * 2 + x / TILE - 2;
    return with_trinket(&trinkets[theme][index], at, index < 4 ? ground(at) : top(at));
}

bool tw_draw_art(tw_job *job, tw_art_theme theme, int32_t tile_width, int32_t tile_height,
                 tw_bitmap *sheet)
{
    TW_CHECK(tw_bitmap_new(job, (int64_t)tile_width * TW_ART_COLUMNS,
                           (int64_t)tile_height * TW_ART_ROWS, sheet));
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            uint32_t color = sheet_color(theme, (int32_t)((int64_t)x * TILE / tile_width),
                                         (int32_t)((int64_t)y * TILE / tile_height));
            const uint8_t pixel[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                                      (uint8_t)(color >> 24)};
            memcpy(tw_pixel(sheet, x, y), pixel, sizeof pixel);
        }
    }
    return true;
}
