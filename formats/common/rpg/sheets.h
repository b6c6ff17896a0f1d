/* Where tiles and autotile blocks lie on RPG Maker-style sheets, and what the sheets are called.
 *
 * Tiles go by RPG Map Editor's numbers: 256 to a sub-tileset, which is either one plain sheet or
 * the five sheets A1 to A5. Positions are in tiles.
 */
#ifndef TW_COMMON_RPG_SHEETS_H
#define TW_COMMON_RPG_SHEETS_H

#include "base/arena.h"

enum {
    TW_RPG_SUBSET_SIZE = 256,
    TW_RPG_MOST_SUBSETS = 1024, /* What the largest texture holds. */
    TW_RPG_NUMBER_LIMIT = TW_RPG_SUBSET_SIZE * TW_RPG_MOST_SUBSETS,
    TW_RPG_PLAIN_SIDE = 16,
    TW_RPG_SLOT_SIDE = 32
};

typedef enum {
    TW_RPG_PLAIN,
    TW_RPG_A1,
    TW_RPG_A2,
    TW_RPG_A3,
    TW_RPG_A4,
    TW_RPG_A5,
    TW_RPG_SHEET_KINDS
} tw_rpg_sheet_kind;

typedef struct {
    uint32_t subset; /* The sub-tileset's position. */
    tw_rpg_sheet_kind kind;
} tw_rpg_sheet_id;

typedef struct {
    uint32_t first, count; /* Its numbers within the sub-tileset. */
    tw_rect in_slot;       /* Its size, and its place from the top left of an atlas slot. */
} tw_rpg_layout;

extern const tw_rpg_layout tw_rpg_layouts[TW_RPG_SHEET_KINDS];

typedef enum {
    TW_RPG_TILE, /* No autotile. */
    TW_RPG_FLOOR,
    TW_RPG_WATER,
    TW_RPG_WATERFALL,
    TW_RPG_BUILDING, /* A3's roofs and walls. */
    TW_RPG_WALL_SIDE,
    TW_RPG_ROLES
} tw_rpg_role;

typedef struct {
    tw_rpg_role role;
    tw_rect area; /* With all its frames. */
} tw_rpg_block;

static inline bool tw_rpg_has_blocks(tw_rpg_sheet_kind kind)
{
    return kind != TW_RPG_PLAIN && kind != TW_RPG_A5;
}

static inline uint32_t tw_rpg_number(tw_rpg_sheet_id sheet, uint32_t index)
{
    return sheet.subset * TW_RPG_SUBSET_SIZE + tw_rpg_layouts[sheet.kind].first + index;
}

/* The sheet that a number is on, if its sub-tileset has autotiles. */
tw_rpg_sheet_kind tw_rpg_autotile_sheet(uint32_t number);

/* The tile or block of that index on a sheet. */
tw_rpg_block tw_rpg_block_at(tw_rpg_sheet_kind kind, uint32_t index);

/* The reverse, for a plain sheet or A5. */
uint32_t tw_rpg_tile_index(uint32_t column, uint32_t row);

/* Where a sheet lies in an atlas that has autotiles in its first slot only. False if it has no
 * such sheet. */
bool tw_rpg_atlas_area(int32_t columns, int32_t rows, tw_rpg_sheet_id sheet, tw_rect *area);

/* Names carry the numbers through other editors. A sheet's name ends in its code: "Cave_B" is the
 * plain sub-tileset 1 and "Cave_A2" is the second sheet of sub-tileset 0. After Z come S26, S27 and
 * so on, or "S26A2". A brush adds its block's index, as in "Cave_A2_5". */
#define TW_RPG_ATLAS_SUFFIX "_RpgAtlas"
#define TW_RPG_COMPOSED_SUFFIX "_Autotiles"
#define TW_RPG_STAND_IN "StandIn"

const char *tw_rpg_sheet_code(tw_arena *arena, tw_rpg_sheet_id sheet);

/* Each is false for a name of another form. `length` is how much of `name` counts. */
bool tw_rpg_parse_sheet_name(const char *name, size_t length, tw_rpg_sheet_id *sheet);
bool tw_rpg_parse_brush_name(const char *name, uint32_t *number);

#endif
