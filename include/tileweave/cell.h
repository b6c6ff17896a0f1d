/* The 32-bit cell. Its layout is fixed for good:
 *
 *   bits  0-15  tile id, which the chunk's numbering turns into a tileset and a local id
 *   bits 16-27  brush id, 0 for none
 *   bit     28  the brush has resolved this cell
 *   bits 29-31  rotate, flip horizontally, flip vertically
 */
#ifndef TILEWEAVE_CELL_H
#define TILEWEAVE_CELL_H

#include <stdint.h>

/* C and C++ get these functions inline. The library also exports them, for other languages. */
#ifndef TW_CELL_API
#define TW_CELL_API static inline
#endif

typedef uint32_t tw_cell;

#define TW_CELL_EMPTY 0xFFFFFFFFU
#define TW_CELL_UPDATED 0x10000000U
/* The tile id of a cell whose brush has not chosen yet. */
#define TW_TILE_UNCHOSEN 0xFFFFU

/* Flips apply first. The turn is clockwise: 90 degrees, or 60 on a hexagonal map. */
#define TW_ROTATE 0x20000000U
#define TW_FLIP_H 0x40000000U
#define TW_FLIP_V 0x80000000U
#define TW_ORIENTATION_BITS (TW_ROTATE | TW_FLIP_H | TW_FLIP_V)

/* `flags` is any of TW_ROTATE, TW_FLIP_H, TW_FLIP_V and TW_CELL_UPDATED. */
TW_CELL_API tw_cell tw_cell_pack(uint32_t tile_id, uint32_t brush_id, uint32_t flags)
{
    return (tile_id & 0xFFFFU) | (brush_id & 0xFFFU) << 16 | (flags & 0xF0000000U);
}

TW_CELL_API uint32_t tw_cell_tile_id(tw_cell cell)
{
    return cell & 0xFFFFU;
}

/* -1 for an empty cell, 0 for a tile that no brush placed. */
TW_CELL_API int32_t tw_cell_brush_id(tw_cell cell)
{
    return cell == TW_CELL_EMPTY ? -1 : (int32_t)(cell >> 16 & 0xFFFU);
}

TW_CELL_API uint32_t tw_cell_orientation(tw_cell cell)
{
    return cell == TW_CELL_EMPTY ? 0 : cell & TW_ORIENTATION_BITS;
}

/* The one orientation of a square tile that looks like `first` followed by `second`. */
TW_CELL_API uint32_t tw_orientation_compose(uint32_t first, uint32_t second)
{
    uint32_t flips = second & (TW_FLIP_H | TW_FLIP_V);
    if (first & TW_ROTATE) {
        /* Moving a flip ahead of a quarter turn swaps its axis; two quarter turns flip both. */
        flips = (flips & TW_FLIP_H) << 1 | (flips & TW_FLIP_V) >> 1;
        flips ^= second & TW_ROTATE ? TW_FLIP_H | TW_FLIP_V : 0;
    }
    return (first & TW_ORIENTATION_BITS) ^ flips ^ (second & TW_ROTATE);
}

/* `cell` flipped or turned once more. An empty cell stays empty. */
TW_CELL_API tw_cell tw_cell_orient(tw_cell cell, uint32_t orientation)
{
    if (cell == TW_CELL_EMPTY)
        return cell;
    return (cell & ~TW_ORIENTATION_BITS) | tw_orientation_compose(cell, orientation);
}

#endif
