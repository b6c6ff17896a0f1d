/* Chooses the squares that show a tile: from its own image if it can, or else from an atlas. */
#include "ldtk/fit/tile_blocks.h"

#include "config.h"
#include "ldtk/fit/packing.h"
#include "ldtk/fit/passes.h"
#include "ldtk/fit/trace.h"

#define FLIPS (TW_FLIP_H | TW_FLIP_V)

void tw_ldtk_report_blocks(tw_fit *fit, const tw_map *map, const tw_layer *layer,
                           const size_t *counts)
{
    static const struct {
        tw_note_kind kind;
        tw_feature feature;
        const char *message;
    } reports[TW_BLOCK_KINDS] = {
        [TW_BLOCK_SLICED] = {TW_NOTE_BAKED, TW_FEATURE_OBLONG_TILES,
                             "tiles larger than the grid, as slices of their image"},
        [TW_BLOCK_COLLECTED] = {TW_NOTE_BAKED, TW_FEATURE_COLLECTIONS,
                                "tiles of image collections, in an atlas"},
        [TW_BLOCK_KEYED] = {TW_NOTE_BAKED, TW_FEATURE_COLOR_KEYS,
                            "tiles with a transparent colour, in an atlas"},
        [TW_BLOCK_TINTED] = {TW_NOTE_BAKED, TW_FEATURE_TINTS, "tinted tiles, in an atlas"},
        [TW_BLOCK_ROTATED] = {TW_NOTE_BAKED, TW_FEATURE_ROTATED_TILES,
                              "rotated tiles, in an atlas"},
        [TW_BLOCK_REDRAWN] = {TW_NOTE_BAKED, TW_FEATURE_OBLONG_TILES,
                              "tiles that do not fit the grid, in an atlas"},
        [TW_BLOCK_UNREADABLE] = {TW_NOTE_HIDDEN, TW_FEATURE_UNKNOWN_TILES,
                                 "the look of tiles whose image cannot be read; their cells are "
                                 "kept, and --image OLD=NEW can supply a PNG"},
        [TW_BLOCK_UNKNOWN] = {TW_NOTE_HIDDEN, TW_FEATURE_UNKNOWN_TILES,
                              "tiles that no tileset has"},
    };
    /* The plain tiles of a layer with brushes lie on one without an id, which has no record. */
    bool lacks_record = layer && layer->kind == TW_LAYER_TILES && !layer->id;
    for (int kind = TW_BLOCK_SLICED; kind < TW_BLOCK_KINDS; kind++) {
        const char *message = reports[kind].message;
        if (kind == TW_BLOCK_UNREADABLE)
            tw_warn_of_look(fit, TW_WARNING_UNREADABLE_IMAGE, map, layer, counts[kind], message);
        bool is_lost = kind == TW_BLOCK_UNKNOWN && lacks_record;
        tw_report_in_map(fit, is_lost ? TW_NOTE_LOST : reports[kind].kind, reports[kind].feature,
                         map, layer, counts[kind], message);
    }
}

static bool fills_squares(tw_rect box, int32_t side)
{
    return box.x == 0 && box.y == 0 && box.width % side == 0 && box.height % side == 0;
}

static tw_ldtk_block_kind classify(const tw_look *look, int32_t side)
{
    const tw_tileset *tileset = look->tile.tileset;
    tw_rect box = look->box;
    if (!tileset->image)
        return TW_BLOCK_COLLECTED;
    if (tileset->image->color_key.is_set)
        return TW_BLOCK_KEYED;
    if (look->tint.is_set)
        return TW_BLOCK_TINTED;
    if (look->tile.flags & TW_ROTATE)
        return TW_BLOCK_ROTATED;
    if (!tw_ldtk_can_cut(tileset, side) || !fills_squares(box, side) ||
        box.width != tileset->tile_width || box.height != tileset->tile_height)
        return TW_BLOCK_REDRAWN;
    return box.width == side && box.height == side ? TW_BLOCK_PLAIN : TW_BLOCK_SLICED;
}

/* Refers to the original image: to all of the tile if squares cover it, else to its corner. */
static bool cut_from_sheet(tw_ldtk_sheets *sheets, tw_ldtk_block *block, int32_t side)
{
    tw_tileset *original = block->tile.tileset;
    bool is_exact = tw_ldtk_can_cut(original, side);
    block->sheet = tw_ldtk_cut_sheet(sheets, original, is_exact ? side : 0);
    TW_CHECK(block->sheet);
    block->first = tw_ldtk_first_square(block->sheet, original, block->tile.id);
    if (block->kind <= TW_BLOCK_SLICED || (is_exact && !original->is_scaled_to_cell)) {
        block->columns = original->tile_width / side;
        block->rows = original->tile_height / side;
    }
    return true;
}

/* A block of whole squares can be flipped where it is used, so all its flips share one entry. */
static bool bake(tw_ldtk_sheets *sheets, tw_ldtk_block *block, tw_look look, int32_t side)
{
    uint32_t turn = look.tile.flags & TW_ROTATE;
    if (!fills_squares(look.box, side)) {
        block->flips = 0;
    } else {
        look.tile.flags = turn;
        if (turn && block->flips != 0 && block->flips != FLIPS)
            block->flips ^= FLIPS;
    }
    tw_ldtk_atlas *atlas = tw_ldtk_tile_atlas(sheets, side);
    block->entry = sheets->fit->job->options.pack ? tw_ldtk_pack_look(sheets, atlas, &look)
                                                  : tw_ldtk_bake_look(sheets, atlas, &look);
    TW_CHECK(block->entry);
    block->atlas = atlas;
    block->sheet = atlas->tileset;
    tw_rect squares = tw_ldtk_atlas_block(block->entry, look.tile.id);
    block->columns = squares.width;
    block->rows = squares.height;
    return true;
}

static bool is_unknown(tw_tile_ref tile)
{
    tw_rect rect;
    if (!tile.tileset)
        return true;
    if (tw_ldtk_is_sheet(tile.tileset) || (!tile.tileset->image && !tile.tileset->is_missing))
        return !tw_tile_image(tile.tileset, tile.id, &rect);
    return false;
}

static bool choose_squares(tw_ldtk_sheets *sheets, tw_ldtk_block *block, const tw_look *look,
                           int32_t side)
{
    block->kind = is_unknown(look->tile) ? TW_BLOCK_UNKNOWN : classify(look, side);
    if (block->kind == TW_BLOCK_UNKNOWN)
        return true;
    bool can_be_cut = block->kind <= TW_BLOCK_SLICED;
    bool is_packed = sheets->fit->job->options.pack && look->tile.tileset->uid == TW_NO_UID;
    bool is_baked = false;
    if (is_packed)
        TW_CHECK(tw_ldtk_probe_tile_to_pack(sheets->fit, look->tile, &is_baked));
    else if (!can_be_cut)
        TW_CHECK(tw_ldtk_probe_tile(sheets->fit, look->tile, &is_baked));
    if (is_baked)
        return bake(sheets, block, *look, side);
    if (can_be_cut)
        return cut_from_sheet(sheets, block, side);
    block->kind = TW_BLOCK_UNREADABLE;
    if (tw_ldtk_is_sheet(look->tile.tileset))
        return cut_from_sheet(sheets, block, side);
    if (look->tile.id < TW_STAND_IN_TILES && look->tile.tileset->uid == TW_NO_UID) {
        block->first = look->tile.id;
        block->sheet = tw_ldtk_stand_in(sheets, look->tile.tileset, look->tile.id, side);
        return block->sheet;
    }
    block->kind = TW_BLOCK_UNKNOWN;
    return true;
}

tw_ldtk_block *tw_ldtk_block_new(tw_ldtk_sheets *sheets, const tw_look *look, int32_t side)
{
    tw_ldtk_block *block = tw_alloc(&sheets->fit->job->scratch, 1, sizeof *block);
    TW_CHECK(block);
    block->box = look->box;
    block->tile = look->tile;
    block->flips = look->tile.flags & FLIPS;
    block->columns = block->rows = 1;
    TW_CHECK(choose_squares(sheets, block, look, side));
    return block;
}

static uint32_t square_id(const tw_ldtk_block *block, int32_t column, int32_t row)
{
    return block->first + (uint32_t)row * (uint32_t)block->sheet->columns + (uint32_t)column;
}

/* Transparent squares are not placed, as they would only cause stacks and extra layers. A wholly
 * transparent tile keeps its bottom left square, because such tiles serve as markers. */
static bool find_clear_squares(tw_fit *fit, tw_ldtk_block *block, const tw_bitmap *bitmap)
{
    size_t count = (size_t)block->columns * (size_t)block->rows;
    size_t clear = 0;
    block->is_clear = tw_alloc(&fit->job->scratch, count, sizeof *block->is_clear);
    TW_CHECK(block->is_clear);
    for (size_t i = 0; i < count; i++) {
        tw_rect rect = {0};
        size_t columns = (size_t)block->columns;
        tw_tile_image(block->sheet,
                      square_id(block, (int32_t)(i % columns), (int32_t)(i / columns)), &rect);
        block->is_clear[i] = tw_is_clear(bitmap, rect);
        clear += block->is_clear[i];
    }
    if (clear == count)
        block->is_clear[count - (size_t)block->columns] = false;
    for (int32_t row = 0; row < block->rows; row++)
        for (int32_t column = 0; column < block->columns; column++)
            TW_CHECK(!block->is_clear[(size_t)row * (size_t)block->columns + (size_t)column] ||
                     tw_ldtk_trace_clear_square(fit, block->sheet, square_id(block, column, row)));
    return true;
}

bool tw_ldtk_block_prepare(tw_fit *fit, tw_ldtk_block *block)
{
    if (block->is_ready)
        return true;
    block->is_ready = true;
    if (block->atlas)
        block->first = tw_ldtk_atlas_first_tile(block->atlas,
                                                tw_ldtk_atlas_block(block->entry, block->tile.id));
    /* Slicing alone needs no pixels, so it works in a build that cannot read them. */
    if (!TW_HAS_LIBPNG || (block->columns == 1 && block->rows == 1))
        return true;
    const tw_bitmap *bitmap = block->atlas ? &block->atlas->bitmap
                                           : tw_image_bitmap(fit->job, block->tile.tileset->image);
    TW_CHECK(bitmap);
    return !bitmap->pixels || find_clear_squares(fit, block, bitmap);
}

tw_tile_ref tw_ldtk_block_square(const tw_ldtk_block *block, int32_t column, int32_t row)
{
    column = block->flips & TW_FLIP_H ? block->columns - 1 - column : column;
    row = block->flips & TW_FLIP_V ? block->rows - 1 - row : row;
    if (block->is_clear && block->is_clear[(size_t)row * (size_t)block->columns + (size_t)column])
        return (tw_tile_ref){0};
    return (tw_tile_ref){block->sheet, square_id(block, column, row), block->flips};
}
