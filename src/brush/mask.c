#include "brush/mask.h"

const tw_direction tw_directions[8] = {
    {TW_NORTH, 0, -1}, {TW_NORTH_EAST, 1, -1}, {TW_EAST, 1, 0},  {TW_SOUTH_EAST, 1, 1},
    {TW_SOUTH, 0, 1},  {TW_SOUTH_WEST, -1, 1}, {TW_WEST, -1, 0}, {TW_NORTH_WEST, -1, -1},
};

const tw_corner tw_corners[4] = {
    {TW_NORTH, TW_WEST, TW_NORTH_WEST},
    {TW_NORTH, TW_EAST, TW_NORTH_EAST},
    {TW_SOUTH, TW_WEST, TW_SOUTH_WEST},
    {TW_SOUTH, TW_EAST, TW_SOUTH_EAST},
};

uint8_t tw_mask_from_clockwise(uint8_t clockwise)
{
    uint8_t mask = 0;
    for (unsigned i = 0; i < 8; i++) {
        if (clockwise >> i & 1)
            mask |= tw_directions[i].bit;
    }
    return mask;
}

uint8_t tw_mask_to_clockwise(uint8_t mask)
{
    uint8_t clockwise = 0;
    for (unsigned i = 0; i < 8; i++) {
        if (mask & tw_directions[i].bit)
            clockwise |= (uint8_t)(1U << i);
    }
    return clockwise;
}

uint8_t tw_mask_reduce(uint8_t mask)
{
    for (unsigned i = 0; i < 4; i++) {
        if (!(mask & tw_corners[i].upright && mask & tw_corners[i].beside))
            mask &= (uint8_t)~tw_corners[i].diagonal;
    }
    return mask;
}
