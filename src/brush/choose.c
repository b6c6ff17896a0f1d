#include "brush/choose.h"

#include <math.h>

#include "brush/make.h"
#include "brush/mask.h"
#include "brush/random.h"

enum {
    /* Brushes that hand a cell on more often than this name each other in a ring. */
    MOST_HANDOVERS = 16,
    HEAVIEST = 1024
};

bool tw_chooser_make(tw_arena *scratch, const tw_project *project, tw_chooser *chooser)
{
    *chooser = (tw_chooser){scratch};
    for (uint32_t i = 0; i < project->brushes.count; i++) {
        tw_brush *brush = project->brushes.items[i];
        if (brush->id >= 1 && brush->id <= TW_MOST_BRUSHES)
            TW_CHECK(tw_table_put_number(scratch, &chooser->brushes, brush->id, brush));
    }
    return true;
}

bool tw_chooser_enter(tw_chooser *chooser, const tw_map *map, const tw_layer *layer,
                      tw_bounds wanted)
{
    chooser->runs = (tw_table){0};
    return tw_chunk_finder_make(chooser->scratch, map, layer, wanted, &chooser->grid);
}

const tw_brush *tw_chooser_brush(const tw_chooser *chooser, uint32_t id)
{
    return tw_table_get_number(&chooser->brushes, id);
}

bool tw_brush_joins(const tw_brush *brush, uint32_t content)
{
    if (content == brush->id)
        return brush->joins & TW_JOIN_SAME;
    if (content == TW_EMPTY_CELL)
        return brush->joins & TW_JOIN_EMPTY;
    if (content == TW_OUTSIDE)
        return brush->joins & TW_JOIN_EDGE;
    if (content == TW_PLAIN_TILE)
        return brush->joins & TW_JOIN_TILES;
    for (uint32_t i = 0; i < brush->joined_brushes.count; i++) {
        if ((uint32_t)brush->joined_brushes.items[i] == content)
            return true;
    }
    return brush->joins & TW_JOIN_BRUSHES;
}

bool tw_find_run(tw_chooser *chooser, int64_t x, int64_t y, tw_run *run)
{
    tw_run *last = tw_table_get_number(&chooser->runs, (uint64_t)x);
    if (last && y >= last->top && y <= last->bottom) {
        *run = *last;
        return true;
    }
    uint32_t content = tw_find_content(&chooser->grid, x, y);
    *run = (tw_run){y, y};
    while (tw_find_content(&chooser->grid, x, run->top - 1) == content)
        run->top--;
    while (tw_find_content(&chooser->grid, x, run->bottom + 1) == content)
        run->bottom++;
    last = last ? last : tw_alloc(chooser->scratch, 1, sizeof *last);
    TW_CHECK(last);
    *last = *run;
    return tw_table_put_number(chooser->scratch, &chooser->runs, (uint64_t)x, last);
}

static bool part_uneven_columns(tw_chooser *chooser, const tw_brush *brush, int64_t x, int64_t y,
                                uint8_t *mask)
{
    for (int64_t dx = -1; dx <= 1; dx += 2) {
        if (tw_find_content(&chooser->grid, x + dx, y) != brush->id)
            continue;
        tw_run own;
        tw_run other;
        TW_CHECK(tw_find_run(chooser, x, y, &own) && tw_find_run(chooser, x + dx, y, &other));
        if (own.top != other.top || own.bottom != other.bottom)
            *mask &= (uint8_t) ~(dx < 0 ? TW_WEST : TW_EAST);
    }
    return true;
}

bool tw_find_mask(tw_chooser *chooser, const tw_brush *brush, int64_t x, int64_t y, uint8_t *mask)
{
    *mask = 0;
    for (unsigned i = 0; i < 8; i++) {
        tw_direction to = tw_directions[i];
        if (tw_brush_joins(brush, tw_find_content(&chooser->grid, x + to.dx, y + to.dy)))
            *mask |= to.bit;
    }
    return !(brush->joins & TW_JOIN_EVEN_COLUMNS) ||
           part_uneven_columns(chooser, brush, x, y, mask);
}

static double weight_of(const tw_brush_choice *choice)
{
    return isfinite(choice->weight) && choice->weight > 0 ? choice->weight : 0;
}

void tw_count_shares(const tw_brush_shape *shape, uint32_t *shares)
{
    double heaviest = 0;
    bool are_whole = true;
    for (uint32_t i = 0; i < shape->choices.count; i++) {
        double weight = weight_of(&shape->choices.items[i]);
        heaviest = fmax(heaviest, weight);
        are_whole &= weight == floor(weight) && weight <= HEAVIEST;
    }
    for (uint32_t i = 0; i < shape->choices.count; i++) {
        double weight = weight_of(&shape->choices.items[i]);
        if (heaviest == 0)
            shares[i] = 1;
        else
            shares[i] = (uint32_t)(are_whole ? weight : ceil(weight / heaviest * HEAVIEST));
    }
}

static const uint64_t *sum_weights(tw_chooser *chooser, const tw_brush_shape *shape)
{
    uint64_t *sums = tw_table_get_number(&chooser->sums, TW_KEY(shape));
    if (sums)
        return sums;
    uint32_t *shares = tw_alloc(chooser->scratch, shape->choices.count, sizeof *shares);
    sums = tw_alloc(chooser->scratch, shape->choices.count, sizeof *sums);
    TW_CHECK(shares && sums &&
             tw_table_put_number(chooser->scratch, &chooser->sums, TW_KEY(shape), sums));
    tw_count_shares(shape, shares);
    for (uint32_t i = 0; i < shape->choices.count; i++)
        sums[i] = (i ? sums[i - 1] : 0) + shares[i];
    return sums;
}

static const tw_brush_choice *pick(tw_chooser *chooser, const tw_brush_shape *shape, uint64_t bits)
{
    uint32_t low = 0;
    uint32_t high = shape->choices.count - 1;
    if (high == 0)
        return shape->choices.items;
    const uint64_t *sums = sum_weights(chooser, shape);
    TW_CHECK(sums);
    uint64_t drawn = bits % sums[high];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sums[middle] > drawn)
            high = middle;
        else
            low = middle + 1;
    }
    return &shape->choices.items[low];
}

bool tw_choose_tile(tw_chooser *chooser, const tw_brush *brush, uint8_t mask, int64_t x, int64_t y,
                    tw_tile_ref *tile)
{
    *tile = (tw_tile_ref){0};
    uint32_t outer = 0; /* How the brushes that handed the cell on turn it. */
    for (uint64_t handovers = 0; brush && handovers <= MOST_HANDOVERS; handovers++) {
        const tw_brush_shape *shape = tw_brush_mask_shape(brush, mask);
        if (!shape || shape->choices.count == 0)
            break;
        uint64_t bits = tw_random_at(handovers, x, y);
        const tw_brush_choice *choice =
            pick(chooser, shape, handovers ? bits >> 3 : tw_choice_at(TW_CHOICE_SEED, x, y));
        TW_CHECK(choice);
        uint32_t turn = (uint32_t)(bits << 29) & brush->random_flags;
        outer = tw_orientation_compose(tw_orientation_compose(choice->tile.flags, turn), outer);
        if (choice->brush_id) {
            brush = tw_chooser_brush(chooser, choice->brush_id);
            continue;
        }
        if (choice->tile.tileset)
            *tile = (tw_tile_ref){choice->tile.tileset, choice->tile.id,
                                  outer | (choice->tile.flags & TW_TURN_120)};
        break;
    }
    return true;
}
