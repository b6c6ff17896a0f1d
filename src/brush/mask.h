/* Masks of joined neighbours. */
#ifndef TW_BRUSH_MASK_H
#define TW_BRUSH_MASK_H

#include <tileweave/brush.h>

enum {
    TW_MASK_COUNT = 256,
    TW_SIDES = TW_NORTH | TW_EAST | TW_SOUTH | TW_WEST
};

typedef struct {
    uint8_t bit;
    int32_t dx, dy;
} tw_direction;

/* The eight neighbours, clockwise from north: the order of the editors' own tables. */
extern const tw_direction tw_directions[8];

/* The three neighbours that touch a quarter of a cell. */
typedef struct {
    uint8_t upright, beside, diagonal;
} tw_corner;

/* Top left, top right, bottom left, bottom right. */
extern const tw_corner tw_corners[4];

/* From and to a mask whose bits run clockwise from north. */
uint8_t tw_mask_from_clockwise(uint8_t clockwise);
uint8_t tw_mask_to_clockwise(uint8_t mask);

/* Without the diagonals that lack a side next to them, which leaves 47 different masks. */
uint8_t tw_mask_reduce(uint8_t mask);

#endif
