/* Reporting the cells in which two layers differ, a few of each kind. */
#include "diff/cells.h"

enum {
    MOST_EXAMPLES = 5,
    MOST_TILES_NAMED = 8 /* Of one cell. */
};

static const char *stacked_text(tw_arena *arena, tw_stacked_tile tile)
{
    const char *text = tw_diff_tile_text(arena, tile.tile);
    if (text && (tile.shift_x || tile.shift_y))
        text = tw_sprintf(arena, "%s shifted by (%lld, %lld)", text, (long long)tile.shift_x,
                          (long long)tile.shift_y);
    if (text && tile.alpha != 1)
        text = tw_sprintf(arena, "%s at opacity %g", text, tile.alpha);
    if (text && tile.placed && tile.placed->rule_uid != TW_NO_UID)
        text = tw_sprintf(arena, "%s by rule %d at (%d, %d)", text, tile.placed->rule_uid,
                          tile.placed->origin_x, tile.placed->origin_y);
    return text;
}

const char *tw_stack_text(tw_arena *arena, const tw_cell_stack *cell)
{
    const char *text = "";
    for (uint32_t i = 0; text && i < tw_stack_height(cell); i++) {
        if (i == MOST_TILES_NAMED)
            return tw_sprintf(arena, "%s + %u more", text, tw_stack_height(cell) - i);
        const char *tile = stacked_text(arena, tw_tile_in_stack(cell, i));
        text = tile ? tw_sprintf(arena, "%s%s%s", text, i ? " + " : "", tile) : NULL;
    }
    return text;
}

static const char *number_text(tw_arena *arena, uint32_t number)
{
    return number ? tw_sprintf(arena, "%u", number) : "";
}

static const char *value_text(tw_arena *arena, const tw_cell_stack *cell)
{
    return number_text(arena, cell->value);
}

static const char *brush_text(tw_arena *arena, const tw_cell_stack *cell)
{
    return number_text(arena, cell->brush_id);
}

/* The cells of a layer that differ in one way. The last example stands for all after it too. */
typedef struct {
    const char *what;
    const char *(*text)(tw_arena *arena, const tw_cell_stack *cell);
    size_t count;
    tw_cell_stack first[MOST_EXAMPLES], second[MOST_EXAMPLES];
} tally;

static void count(tally *changes, const tw_cell_stack *first, const tw_cell_stack *second)
{
    if (changes->count < MOST_EXAMPLES) {
        changes->first[changes->count] = *first;
        changes->second[changes->count] = *second;
    }
    changes->count++;
}

/* One number is two tiles in sheets of different widths. */
static const char *with_columns(tw_arena *arena, const char *text, const tw_cell_stack *cell)
{
    const tw_tileset *tileset =
        tw_stack_height(cell) ? tw_tile_in_stack(cell, 0).tile.tileset : NULL;
    return tileset ? tw_sprintf(arena, "%s of %d columns", text, tileset->columns) : text;
}

static bool report_tally(tw_comparison *diff, const tw_subject *layers, const tally *changes)
{
    for (size_t i = 0; i < TW_MIN(changes->count, MOST_EXAMPLES); i++) {
        const char *layer = tw_diff_where(diff->arena, layers);
        const tw_cell_stack *at = &changes->first[i];
        TW_CHECK(layer);
        tw_difference difference = {
            tw_sprintf(diff->arena, "%s, cell (%d, %d)", layer, at->x, at->y),
            changes->what,
            changes->text(diff->arena, &changes->first[i]),
            changes->text(diff->arena, &changes->second[i]),
            i + 1 == MOST_EXAMPLES ? changes->count - i : 1,
            TW_CELL_CHANGED,
            .x = at->x,
            .y = at->y,
        };
        TW_CHECK(difference.first && difference.second);
        if (tw_equal(difference.first, difference.second)) {
            difference.first = with_columns(diff->arena, difference.first, &changes->first[i]);
            difference.second = with_columns(diff->arena, difference.second, &changes->second[i]);
        }
        TW_CHECK(tw_diff_report_at(diff, layers, difference));
    }
    return true;
}

static bool overlaps_neighbours(const tw_layer *layer, const tw_placed_tile *placed)
{
    tw_stacked_tile tile = tw_as_stacked(layer, placed);
    const tw_tileset *tileset = tile.tile.tileset;
    return tile.shift_x || tile.shift_y ||
           (tileset &&
            (tileset->tile_width > layer->cell_width || tileset->tile_height > layer->cell_height));
}

/* With equal cells, the order between cells still shows where tiles overlap. */
static bool compare_drawing_order(tw_comparison *diff, const tw_subject *layers)
{
    const tw_layer *first = layers->first;
    const tw_layer *second = layers->second;
    bool has_overlaps = false;
    for (uint32_t i = 0; i < first->placed.count && !has_overlaps; i++)
        has_overlaps = overlaps_neighbours(first, &first->placed.items[i]);
    if (!has_overlaps || diff->ignores_made_tiles || first->placed.count != second->placed.count)
        return true;
    for (uint32_t i = 0; i < first->placed.count; i++) {
        const tw_placed_tile *a = &first->placed.items[i];
        const tw_placed_tile *b = &second->placed.items[i];
        if (a->x != b->x || a->y != b->y) {
            return tw_diff_report(diff, layers, "order of overlapping tiles",
                                  tw_sprintf(diff->arena, "first the one at (%d, %d)", a->x, a->y),
                                  tw_sprintf(diff->arena, "first the one at (%d, %d)", b->x, b->y));
        }
    }
    return true;
}

typedef struct {
    bool ignores_made_tiles;
    tally values, brushes, tiles;
} tallies;

static bool count_change(void *user, const tw_cell_change *change)
{
    tallies *all = user;
    const tw_cell_stack *a = &change->first;
    const tw_cell_stack *b = &change->second;
    if (a->value != b->value)
        count(&all->values, a, b);
    if (a->brush_id != b->brush_id)
        count(&all->brushes, a, b);
    if (change->has_other_tiles && !(all->ignores_made_tiles && a->brush_id))
        count(&all->tiles, a, b);
    return true;
}

bool tw_diff_cells(tw_comparison *diff, const tw_subject *subject, const tw_attribute *attribute)
{
    (void)attribute;
    tw_arena arena = tw_arena_make(&diff->arena->allocator);
    tallies all = {diff->ignores_made_tiles,
                   {"value", value_text},
                   {"brush", brush_text},
                   {"tile", tw_stack_text}};
    bool succeeded =
        tw_diff_each_cell(diff, &arena, subject->first, subject->second, count_change, &all) &&
        report_tally(diff, subject, &all.values) && report_tally(diff, subject, &all.brushes) &&
        (all.tiles.count ? report_tally(diff, subject, &all.tiles)
                         : compare_drawing_order(diff, subject));
    tw_arena_free(&arena);
    return succeeded;
}
