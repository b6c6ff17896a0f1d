#include "fit/define/survey.h"

#include <stdlib.h>

#include "fit/define/passes.h"
#include "model/cells.h"

typedef struct {
    const tw_tileset *first;
    bool is_shared;
} offset_search;

static bool compare_offset(void *context, int32_t x, int32_t y, tw_tile_ref tile)
{
    offset_search *search = context;
    (void)x;
    (void)y;
    if (!tile.tileset)
        return true;
    search->first = search->first ? search->first : tile.tileset;
    search->is_shared = !tile.tileset->is_scaled_to_cell &&
                        tile.tileset->offset_x == search->first->offset_x &&
                        tile.tileset->offset_y == search->first->offset_y;
    return search->is_shared;
}

static void find_shift(tw_survey *survey)
{
    offset_search search = {0};
    tw_each_cell(survey->layer, compare_offset, &search);
    if (search.is_shared) {
        survey->shift_x = tw_nearest_pixel(search.first->offset_x);
        survey->shift_y = tw_nearest_pixel(search.first->offset_y);
    }
}

static tw_stamp *find_stamp(tw_survey *survey, const tw_look *look)
{
    const tw_source *source = tw_source_of(survey->sheets, look->tile.tileset);
    TW_CHECK(source);
    uint64_t key =
        (uint64_t)source->serial << 32 | look->tile.flags | (look->tile.id & TW_NUMBER_BITS);
    tw_stamp *first = tw_table_get_number(&survey->stamps, key);
    for (tw_stamp *stamp = first; stamp; stamp = stamp->next)
        if (stamp->box.x == look->box.x && stamp->box.y == look->box.y)
            return stamp;

    tw_stamp *stamp = tw_stamp_new(survey->sheets, look, survey->side);
    TW_CHECK(stamp);
    stamp->next = first;
    TW_CHECK(tw_table_put_number(&survey->sheets->fit->job->scratch, &survey->stamps, key, stamp));
    return stamp;
}

/* For a tile whose cell starts at the pixel (x, y). */
static bool add_use(tw_survey *survey, tw_tile_ref tile, int64_t x, int64_t y, int64_t order)
{
    const tw_layer *layer = survey->layer;
    tile.flags &= TW_ORIENTATION_BITS;
    tw_look look = {tile, tw_tile_box(layer, tile), layer->tint};
    int64_t left = x + look.box.x - survey->shift_x;
    int64_t top = y + look.box.y - survey->shift_y;
    int64_t column = tw_divide_down(left, survey->side);
    int64_t row = tw_divide_down(top, survey->side);
    look.box.x = (int32_t)(left - column * survey->side);
    look.box.y = (int32_t)(top - row * survey->side);

    tw_stamp *stamp = find_stamp(survey, &look);
    TW_CHECK(stamp);
    if (stamp->kind == TW_STAMP_UNREADABLE && stamp->columns == 1 && stamp->rows == 1) {
        column = tw_divide_down(x, survey->side);
        row = tw_divide_down(y, survey->side);
    }
    survey->has_overlaps |= column * survey->side != x || row * survey->side != y ||
                            (int64_t)stamp->columns * survey->side > layer->cell_width ||
                            (int64_t)stamp->rows * survey->side > layer->cell_height;
    tw_stamp_use use = {stamp, tw_nearest_pixel((double)column), tw_nearest_pixel((double)row),
                        order};
    return tw_buffer_add(&survey->uses, &use, sizeof use);
}

static bool add_cell(void *context, int32_t x, int32_t y, tw_tile_ref tile)
{
    tw_survey *survey = context;
    tw_render_order way = survey->map->render_order;
    int64_t across = way == TW_LEFT_DOWN || way == TW_LEFT_UP ? -(int64_t)x : x;
    int64_t down = way == TW_RIGHT_UP || way == TW_LEFT_UP ? -(int64_t)y : y;
    return add_use(survey, tile, (int64_t)x * survey->layer->cell_width,
                   (int64_t)y * survey->layer->cell_height, down * INT32_MAX + across);
}

static bool gather_uses(tw_survey *survey)
{
    const tw_layer *layer = survey->layer;
    survey->uses = tw_buffer_make(survey->sheets->fit->arena);
    TW_CHECK(tw_each_cell(layer, add_cell, survey));
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        const tw_placed_tile *placed = &layer->placed.items[i];
        TW_CHECK(add_use(survey, placed->tile, placed->x, placed->y, INT64_MAX - UINT32_MAX + i));
    }
    return true;
}

static void report(const tw_survey *survey)
{
    tw_fit *fit = survey->sheets->fit;
    const tw_layer *layer = survey->layer;
    const tw_stamp_use *uses = (const void *)survey->uses.bytes;
    size_t counts[TW_STAMP_KINDS] = {0};
    for (size_t i = 0; i < survey->uses.size / sizeof *uses; i++)
        counts[uses[i].stamp->kind]++;
    for (int kind = 0; kind < TW_STAMP_KINDS; kind++)
        tw_report_stamps(fit, survey->map, layer, (tw_stamp_kind)kind, counts[kind]);

    size_t translucent = 0;
    for (uint32_t i = 0; i < layer->placed.count; i++)
        translucent += layer->placed.items[i].alpha != 1;
    tw_report_in_map(fit, TW_NOTE_HIDDEN, TW_FEATURE_PLACED_TILES, survey->map, layer, translucent,
                     "the opacity of single tiles");
    tw_report_in_map(fit, TW_NOTE_BAKED, TW_FEATURE_TILE_OFFSETS, survey->map, layer,
                     survey->shift_x || survey->shift_y, "tile offsets, as the layer's offset");
}

bool tw_survey_layer(tw_survey *survey, tw_sheets *sheets, tw_map *map, tw_layer *layer)
{
    *survey =
        (tw_survey){sheets, map, layer, tw_square_side(layer->cell_width, layer->cell_height)};
    find_shift(survey);
    bool succeeded = gather_uses(survey);
    if (succeeded)
        report(survey);
    tw_buffer_free(&survey->uses);
    return succeeded;
}

static int compare_uses(const void *first, const void *second)
{
    const tw_stamp_use *a = first;
    const tw_stamp_use *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

bool tw_list_stamp_uses(tw_survey *survey)
{
    TW_CHECK(gather_uses(survey));
    if (survey->has_overlaps && survey->uses.bytes)
        qsort(survey->uses.bytes, survey->uses.size / sizeof(tw_stamp_use), sizeof(tw_stamp_use),
              compare_uses);
    return true;
}
