/* Laying a surveyed layer's squares on plies: layers of one sheet each.
 *
 * A square goes on the lowest ply of its sheet that is not under what the cell already shows, so
 * there is one ply for each sheet unless tiles of different sheets overlap both ways. */
#include <string.h>

#include "base/text.h"
#include "carry/free/stow.h"
#include "fit/define/names.h"
#include "fit/define/passes.h"
#include "fit/define/survey.h"
#include "model/cells.h"

typedef struct {
    tw_layer *layer;
    uint32_t *numbers;
    bool is_used;
} ply;

typedef struct {
    tw_fit *fit;
    const tw_survey *survey;
    const tw_stamp_use *uses;
    size_t use_count;

    tw_point offset;
    tw_rect area; /* The squares that are kept. */
    TW_LIST(ply) plies;
    uint32_t *top_plies; /* For each square of `area`. */
    size_t cut_off;
} laying;

typedef struct {
    int64_t start, end;
} span;

/* Along one axis: the layer's own squares and those that its offset brings into the map, as far as
 * they are `used`, and never fewer than cover the map. */
static span kept_span(span used, int64_t own_length, int32_t map_length, double offset,
                      int32_t side)
{
    int64_t start = TW_MIN(0, tw_divide_down(-(int64_t)offset, side));
    int64_t end = tw_divide_up(TW_MAX(own_length, map_length - (int64_t)offset), side);
    start = TW_MAX(start, used.start);
    end = TW_MIN(end, used.end);
    return (span){start, TW_MAX(end, tw_divide_up(map_length, side))};
}

/* The sheet that most stamps are from. It stays NULL if there are none. */
static bool find_main_sheet(const laying *work, tw_tileset **main_sheet)
{
    tw_tally tally = {0};
    for (size_t i = 0; i < work->use_count; i++) {
        tw_tileset *sheet = work->uses[i].stamp->sheet;
        TW_CHECK(!sheet || tw_tally_add(&work->fit->job->scratch, &tally, TW_KEY(sheet)));
        if (tally.winner == TW_KEY(sheet))
            *main_sheet = sheet;
    }
    return true;
}

static void find_area(laying *work)
{
    const tw_survey *survey = work->survey;
    const tw_layer *layer = survey->layer;
    span across = {0};
    span down = {0};
    for (size_t i = 0; i < work->use_count; i++) {
        const tw_stamp_use *use = &work->uses[i];
        if (!use->stamp->sheet)
            continue;
        across = (span){TW_MIN(across.start, use->x),
                        TW_MAX(across.end, (int64_t)use->x + use->stamp->columns)};
        down = (span){TW_MIN(down.start, use->y),
                      TW_MAX(down.end, (int64_t)use->y + use->stamp->rows)};
    }
    across = kept_span(across, (int64_t)layer->width * layer->cell_width, survey->map->pixel_width,
                       work->offset.x, survey->side);
    down = kept_span(down, (int64_t)layer->height * layer->cell_height, survey->map->pixel_height,
                     work->offset.y, survey->side);
    work->area = (tw_rect){(int32_t)across.start, (int32_t)down.start,
                           (int32_t)(across.end - across.start), (int32_t)(down.end - down.start)};
}

static tw_layer *new_ply_layer(const laying *work, tw_tileset *sheet)
{
    const tw_layer *original = work->survey->layer;
    int32_t side = work->survey->side;
    tw_layer *layer = tw_copy(work->fit->arena, original, 1, sizeof *layer);
    TW_CHECK(layer);
    memset(&layer->chunks, 0, sizeof layer->chunks);
    memset(&layer->placed, 0, sizeof layer->placed);
    layer->tileset = sheet;
    layer->tint = (tw_color){0};
    layer->tile_pivot = (tw_point){0, 0};
    layer->cell_width = layer->cell_height = side;
    layer->width = work->area.width;
    layer->height = work->area.height;
    layer->offset.x = tw_nearest_pixel(work->offset.x + (double)work->area.x * side);
    layer->offset.y = tw_nearest_pixel(work->offset.y + (double)work->area.y * side);
    TW_CHECK(tw_trace_ply(work->fit, original, layer, work->area, work->survey->shift_x,
                          work->survey->shift_y));
    return layer;
}

static size_t square_count(const laying *work)
{
    return (size_t)work->area.width * (size_t)work->area.height;
}

static bool add_ply(laying *work, tw_tileset *sheet)
{
    tw_fit *fit = work->fit;
    TW_CHECK(tw_take_cells(fit->job, work->area.width, work->area.height));
    ply added = {new_ply_layer(work, sheet),
                 tw_alloc(fit->arena, square_count(work), sizeof *added.numbers)};
    TW_CHECK(added.layer && added.numbers);
    return TW_PUSH(&fit->job->scratch, work->plies, added);
}

/* (x, y) counts from the top left of `area`. */
static bool lay_square(laying *work, tw_tile_ref tile, int32_t x, int32_t y)
{
    size_t cell = (size_t)y * (size_t)work->area.width + (size_t)x;
    uint32_t at = work->top_plies[cell];
    while (at < work->plies.count && work->plies.items[at].layer->tileset != tile.tileset)
        at++;
    TW_CHECK(at < work->plies.count || add_ply(work, tile.tileset));
    work->top_plies[cell] = at;

    ply *target = &work->plies.items[at];
    target->is_used = true;
    if (!target->numbers[cell])
        return tw_map_number(work->fit->arena, work->survey->map, tile, &target->numbers[cell]);
    int32_t side = work->survey->side;
    tw_placed_tile stacked = {tile,
                              tw_nearest_pixel((double)x * side),
                              tw_nearest_pixel((double)y * side),
                              1,
                              TW_NO_UID,
                              x,
                              y};
    return TW_PUSH(work->fit->arena, target->layer->placed, stacked);
}

static bool lay_stamp(laying *work, const tw_stamp_use *use)
{
    bool is_cut_off = false;
    /* Slices can pile up without end on a small map, so they count against the cell limit. */
    if (use->stamp->columns > 1 || use->stamp->rows > 1)
        TW_CHECK(tw_take_cells(work->fit->job, use->stamp->columns, use->stamp->rows));
    TW_CHECK(tw_stamp_prepare(work->fit, use->stamp));
    for (int32_t row = 0; row < use->stamp->rows; row++) {
        for (int32_t column = 0; column < use->stamp->columns; column++) {
            tw_tile_ref tile = tw_stamp_square(use->stamp, column, row);
            int64_t x = (int64_t)use->x + column - work->area.x;
            int64_t y = (int64_t)use->y + row - work->area.y;
            if (!tile.tileset)
                continue;
            if (x < 0 || y < 0 || x >= work->area.width || y >= work->area.height)
                is_cut_off = true;
            else
                TW_CHECK(lay_square(work, tile, (int32_t)x, (int32_t)y));
        }
    }
    work->cut_off += is_cut_off;
    return true;
}

static bool fill_plies(laying *work, tw_tileset *main_sheet, tw_buffer *memory)
{
    TW_CHECK(add_ply(work, main_sheet));
    size_t size = square_count(work) * sizeof *work->top_plies;
    work->top_plies = (void *)tw_buffer_extend(memory, size);
    TW_CHECK(work->top_plies);
    memset(work->top_plies, 0, size);
    for (size_t i = 0; i < work->use_count; i++)
        TW_CHECK(!work->uses[i].stamp->sheet || lay_stamp(work, &work->uses[i]));
    return true;
}

/* Among several maps a ply goes by its number, so that maps with different sheets share it. */
static const char *name_ply(const laying *work, const tw_layer *layer, uint32_t number)
{
    char digits[TW_NUMBER_SIZE];
    tw_format_int(digits, number);
    bool is_alone = work->fit->project->maps.count == 1;
    return tw_join_names(work->fit->arena, layer->name, is_alone ? layer->tileset->name : digits);
}

/* The lowest ply takes the layer's place. The others are named after it, and have no id. */
static bool hand_over_plies(const laying *work, tw_layer_list *layers)
{
    tw_arena *arena = work->fit->arena;
    uint32_t lowest = layers->count;
    for (uint32_t i = 0; i < work->plies.count; i++) {
        const ply *made = &work->plies.items[i];
        tw_layer *layer = made->layer;
        if (!made->is_used)
            continue;
        if (layers->count > lowest) {
            layer->name = name_ply(work, layer, layers->count - lowest + 1);
            layer->id = 0;
            layer->iid = "";
            layer->extras = NULL;
        }
        tw_rect all = {0, 0, layer->width, layer->height};
        TW_CHECK(layer->name && TW_PUSH(arena, *layers, layer));
        TW_CHECK(tw_layer_add_numbers(arena, work->survey->map, layer, all, made->numbers, NULL));
    }
    if (layers->count > lowest)
        return true;
    tw_layer *empty = new_ply_layer(work, NULL);
    return empty && TW_PUSH(arena, *layers, empty);
}

static bool lay_uses(const tw_survey *survey, tw_layer_list *layers, tw_buffer *memory)
{
    tw_fit *fit = survey->sheets->fit;
    const tw_layer *layer = survey->layer;
    laying work = {fit, survey, (const void *)survey->uses.bytes,
                   survey->uses.size / sizeof(tw_stamp_use)};
    work.offset.x = tw_nearest_pixel(layer->offset.x + survey->shift_x);
    work.offset.y = tw_nearest_pixel(layer->offset.y + survey->shift_y);
    uint32_t before = layers->count;
    tw_tileset *main_sheet = NULL;
    find_area(&work);
    TW_CHECK(find_main_sheet(&work, &main_sheet));
    TW_CHECK(!main_sheet || fill_plies(&work, main_sheet, memory));
    TW_CHECK(hand_over_plies(&work, layers));
    tw_report_in_map(fit, TW_NOTE_BAKED, TW_FEATURE_MIXED_TILESETS, survey->map, layer,
                     layers->count - before - 1, "layers with several tilesets, as extra layers");
    tw_report_in_map(fit, TW_NOTE_HIDDEN, TW_FEATURE_OBLONG_TILES, survey->map, layer, work.cut_off,
                     "the parts of tiles that hang over the map's edge");
    return true;
}

bool tw_lay_stamps(tw_survey *survey, tw_layer_list *layers)
{
    tw_buffer memory = tw_buffer_make(survey->sheets->fit->arena);
    bool succeeded = tw_list_stamp_uses(survey) && lay_uses(survey, layers, &memory);
    tw_buffer_free(&memory);
    tw_buffer_free(&survey->uses);
    return succeeded;
}
