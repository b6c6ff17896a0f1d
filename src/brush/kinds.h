/* The kinds of brush, as data. brush/make.h lists them. */
#ifndef TW_BRUSH_KINDS_H
#define TW_BRUSH_KINDS_H

#include "brush/make.h"

/* A place in a block, in half tiles from its top left. */
typedef struct {
    uint8_t x, y;
} tw_piece;

/* What a tile is made of, in the order of tw_corners. */
typedef struct {
    tw_piece pieces[4];
} tw_quarters;

/* What the three neighbours of a quarter make of it. */
typedef enum {
    TW_CASE_INTERIOR,
    TW_CASE_INNER_CORNER,
    TW_CASE_HORIZONTAL_EDGE,
    TW_CASE_VERTICAL_EDGE,
    TW_CASE_OUTER_CORNER,
    TW_CASE_COUNT
} tw_quarter_case;

typedef enum {
    TW_FRAMES_ACROSS,
    TW_FRAMES_DOWN,
    TW_FRAMES_SCROLL /* One block, whose piece rows 2 to 5 move down a row in each frame. */
} tw_frame_layout;

/* The mask that each shape is for, with bits clockwise from north. */
typedef struct {
    uint8_t counted; /* The neighbours that matter. */
    uint32_t count;
    uint8_t masks[49];
} tw_shape_order;

struct tw_brush_kind {
    const char *name;
    uint32_t width, height; /* Of a block, in tiles. */
    const tw_shape_order *order;

    /* Quarters come from the pieces for each case, or from a function. With neither, shape n is
     * the block's tile n. */
    const tw_quarters *cases;
    tw_piece (*find_piece)(uint8_t mask, unsigned quarter);

    bool has_palette_tile; /* The block's top left tile is a last shape, which no mask gives. */
    bool is_random;        /* Its one shape is a choice among all the tiles. */
    uint32_t frame_count;  /* 0 if it is still, unless the plan has frames. */
    uint32_t milliseconds;
    tw_frame_layout frame_layout;
};

/* Ends with a NULL name. */
extern const tw_brush_kind tw_brush_kinds[];

static inline bool tw_kind_has_quarters(const tw_brush_kind *kind)
{
    return kind->cases || kind->find_piece;
}

/* The shape that a mask gives. */
uint8_t tw_kind_shape(const tw_brush_kind *kind, uint8_t mask);

tw_quarters tw_kind_quarters(const tw_brush_kind *kind, uint32_t shape);

/* The four quarters of one tile of the block. */
tw_quarters tw_whole_tile(uint32_t column, uint32_t row);

#endif
