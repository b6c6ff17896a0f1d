#include "common/rpg/sheets.h"

#include <inttypes.h>
#include <string.h>

enum {
    LETTERS = 26,
    BLOCKS_ACROSS = 8, /* Also the width of A5, and of each half of a plain sheet. */
    PLAIN_PER_SLOT = 4
};

const tw_rpg_layout tw_rpg_layouts[TW_RPG_SHEET_KINDS] = {
    [TW_RPG_PLAIN] = {0, 256, {0, 0, 16, 16}}, [TW_RPG_A1] = {0, 16, {0, 20, 16, 12}},
    [TW_RPG_A2] = {16, 32, {0, 8, 16, 12}},    [TW_RPG_A3] = {48, 32, {0, 0, 16, 8}},
    [TW_RPG_A4] = {80, 48, {16, 17, 16, 15}},  [TW_RPG_A5] = {128, 128, {16, 0, 8, 16}},
};

tw_rpg_sheet_kind tw_rpg_autotile_sheet(uint32_t number)
{
    tw_rpg_sheet_kind kind = TW_RPG_A5;
    while (number % TW_RPG_SUBSET_SIZE < tw_rpg_layouts[kind].first)
        kind--;
    return kind;
}

static tw_rpg_block liquid_block(int32_t index)
{
    int32_t x = index % 4 / 2 * 8;
    int32_t y = index / 4 * 3;
    if (index % 2 == 0)
        return (tw_rpg_block){TW_RPG_WATER, {x, y, 6, 3}};
    bool is_still = index == 1 || index == 5;
    return (tw_rpg_block){is_still ? TW_RPG_FLOOR : TW_RPG_WATERFALL, {x + 6, y, 2, 3}};
}

tw_rpg_block tw_rpg_block_at(tw_rpg_sheet_kind kind, uint32_t index)
{
    int32_t x = (int32_t)(index % BLOCKS_ACROSS);
    int32_t y = (int32_t)(index / BLOCKS_ACROSS);
    switch (kind) {
    case TW_RPG_A1:
        return liquid_block((int32_t)index);
    case TW_RPG_A2:
        return (tw_rpg_block){TW_RPG_FLOOR, {2 * x, 3 * y, 2, 3}};
    case TW_RPG_A3:
        return (tw_rpg_block){TW_RPG_BUILDING, {2 * x, 2 * y, 2, 2}};
    case TW_RPG_A4:
        return y % 2 ? (tw_rpg_block){TW_RPG_WALL_SIDE, {2 * x, y / 2 * 5 + 3, 2, 2}}
                     : (tw_rpg_block){TW_RPG_FLOOR, {2 * x, y / 2 * 5, 2, 3}};
    default:
        /* The left half of the sheet comes first. */
        x += y / TW_RPG_PLAIN_SIDE * BLOCKS_ACROSS;
        return (tw_rpg_block){TW_RPG_TILE, {x, y % TW_RPG_PLAIN_SIDE, 1, 1}};
    }
}

uint32_t tw_rpg_tile_index(uint32_t column, uint32_t row)
{
    return (column / BLOCKS_ACROSS * TW_RPG_PLAIN_SIDE + row) * BLOCKS_ACROSS +
           column % BLOCKS_ACROSS;
}

bool tw_rpg_atlas_area(int32_t columns, int32_t rows, tw_rpg_sheet_id sheet, tw_rect *area)
{
    int32_t slots_across = columns / TW_RPG_SLOT_SIDE;
    TW_CHECK(slots_across > 0 && (sheet.subset == 0) == (sheet.kind != TW_RPG_PLAIN));
    *area = tw_rpg_layouts[sheet.kind].in_slot;
    int32_t slot = 0;
    if (sheet.subset > 0) {
        int32_t plain = (int32_t)sheet.subset - 1;
        slot = 1 + plain / PLAIN_PER_SLOT;
        area->x = plain % PLAIN_PER_SLOT / 2 * TW_RPG_PLAIN_SIDE;
        area->y = plain % 2 ? 0 : TW_RPG_PLAIN_SIDE;
    }
    /* Slots count from the bottom left. */
    area->x += slot % slots_across * TW_RPG_SLOT_SIDE;
    area->y += rows - (slot / slots_across + 1) * TW_RPG_SLOT_SIDE;
    return slot / slots_across < rows / TW_RPG_SLOT_SIDE;
}

const char *tw_rpg_sheet_code(tw_arena *arena, tw_rpg_sheet_id sheet)
{
    char digit[] = {(char)(sheet.kind ? '0' + sheet.kind : 0), 0};
    if (sheet.subset < LETTERS)
        return tw_sprintf(arena, "%c%s", (char)('A' + sheet.subset), digit);
    return tw_sprintf(arena, "S%" PRIu32 "%s%s", sheet.subset, sheet.kind ? "A" : "", digit);
}

/* Reads up to four digits, and returns how many. */
static size_t read_digits(const char *text, const char *end, uint32_t *value)
{
    size_t count = 0;
    for (*value = 0; count < 4 && text + count < end && (unsigned)(text[count] - '0') < 10; count++)
        *value = *value * 10 + (uint32_t)(text[count] - '0');
    return count;
}

bool tw_rpg_parse_sheet_name(const char *name, size_t length, tw_rpg_sheet_id *sheet)
{
    const char *end = name + length;
    const char *at = end;
    while (at > name && at[-1] != '_')
        at--;
    TW_CHECK(at > name && at < end && *at >= 'A' && *at <= 'Z');
    *sheet = (tw_rpg_sheet_id){(uint32_t)(*at++ - 'A'), TW_RPG_PLAIN};
    uint32_t far_subset = 0;
    size_t digits = read_digits(at, end, &far_subset);
    if (at[-1] == 'S' && far_subset >= LETTERS && far_subset < TW_RPG_MOST_SUBSETS) {
        sheet->subset = far_subset;
        at += digits;
        at += end - at == 2 && *at == 'A';
    }
    if (at < end && *at >= '1' && *at <= '5')
        sheet->kind = (tw_rpg_sheet_kind)(*at++ - '0');
    return at == end;
}

bool tw_rpg_parse_brush_name(const char *name, uint32_t *number)
{
    const char *mark = strrchr(name, '_');
    tw_rpg_sheet_id sheet;
    TW_CHECK(mark && tw_rpg_parse_sheet_name(name, (size_t)(mark - name), &sheet));
    uint32_t index = 0;
    size_t digits = read_digits(mark + 1, mark + strlen(mark), &index);
    TW_CHECK(digits && !mark[1 + digits] && tw_rpg_has_blocks(sheet.kind) &&
             index < tw_rpg_layouts[sheet.kind].count);
    *number = tw_rpg_number(sheet, index);
    return true;
}
