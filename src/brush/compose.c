#include "brush/compose.h"

#include "model/tileset.h"

enum {
    DEFAULT_MILLISECONDS = 167 /* Six frames a second. */
};

/* The length of the animation, in which a frame may play more than once. */
static uint32_t count_steps(const tw_brush_plan *plan)
{
    if (plan->frame_count)
        return plan->frame_count;
    const tw_brush_kind *kind = plan->kind;
    bool lists_frames =
        kind->frame_count && plan->tile_ids && kind->frame_layout != TW_FRAMES_SCROLL;
    uint32_t count =
        lists_frames ? plan->tile_id_count / (kind->width * kind->height) : kind->frame_count;
    return TW_MAX(count, 1);
}

static uint32_t frame_at(const tw_brush_plan *plan, uint32_t step)
{
    return plan->frames && plan->frame_count ? plan->frames[step] : step;
}

bool tw_plan_is_composed(const tw_brush_plan *plan)
{
    return tw_kind_has_quarters(plan->kind) || count_steps(plan) > 1 || frame_at(plan, 0) != 0;
}

static void warn_of_short_sheet(tw_job *job, const tw_brush_plan *plan)
{
    const tw_tileset *sheet = plan->sheet;
    tw_warn(job, TW_WARNING_UNKNOWN_TILE, *sheet->image->path ? sheet->image->path : sheet->name, 1,
            "sheet \"%s\" is too small for its autotiles; the pieces that it lacks draw nothing",
            sheet->name);
}

/* The column and row in the sheet of a tile of the block. False if the plan lists none for it. */
static bool find_in_sheet(const tw_brush_plan *plan, uint32_t frame, int64_t *column, int64_t *row)
{
    const tw_brush_kind *kind = plan->kind;
    if (!plan->tile_ids) {
        bool is_down = kind->frame_layout == TW_FRAMES_DOWN;
        *column += plan->column + (is_down ? 0 : (int64_t)frame * kind->width);
        *row += plan->row + (is_down ? (int64_t)frame * kind->height : 0);
        return *column >= 0 && *row >= 0;
    }
    int64_t index = ((int64_t)frame * kind->height + *row) * kind->width + *column;
    TW_CHECK(index < plan->tile_id_count && plan->sheet->columns > 0);
    *column = plan->tile_ids[index] % (uint32_t)plan->sheet->columns;
    *row = plan->tile_ids[index] / (uint32_t)plan->sheet->columns;
    return true;
}

tw_tile_ref tw_block_tile(tw_job *job, const tw_brush_plan *plan, uint32_t column, uint32_t row)
{
    tw_tileset *sheet = plan->sheet;
    int64_t x = column;
    int64_t y = row;
    if (find_in_sheet(plan, 0, &x, &y) && x < sheet->columns && y < sheet->tile_count &&
        y * sheet->columns + x < sheet->tile_count)
        return (tw_tile_ref){sheet, (uint32_t)(y * sheet->columns + x)};
    warn_of_short_sheet(job, plan);
    return (tw_tile_ref){0};
}

/* Where a quarter lies in its tile. */
static tw_rect quarter_rect(const tw_brush_plan *plan, unsigned quarter)
{
    int32_t width = plan->sheet->tile_width;
    int32_t height = plan->sheet->tile_height;
    int32_t cut_x = plan->cut_x ? plan->cut_x : width / 2;
    int32_t cut_y = plan->cut_y ? plan->cut_y : height / 2;
    return (tw_rect){quarter % 2 ? cut_x : 0, quarter / 2 ? cut_y : 0,
                     quarter % 2 ? width - cut_x : cut_x, quarter / 2 ? height - cut_y : cut_y};
}

/* Moves `rect` to a piece of the sheet. A second half ends where its tile does, whatever its size.
 * False if the sheet does not reach that far. */
static bool move_to_piece(const tw_brush_plan *plan, tw_piece piece, uint32_t frame, tw_rect *rect)
{
    const tw_tileset *sheet = plan->sheet;
    if (plan->kind->frame_layout == TW_FRAMES_SCROLL) {
        piece.y = piece.y < 2 ? piece.y : (uint8_t)(2 + ((piece.y - 2U - frame) & 3));
        frame = 0;
    }
    int64_t column = piece.x / 2;
    int64_t row = piece.y / 2;
    TW_CHECK(find_in_sheet(plan, frame, &column, &row) && column < INT32_MAX && row < INT32_MAX);
    int64_t x = sheet->margin + column * ((int64_t)sheet->tile_width + sheet->spacing);
    int64_t y = sheet->margin + row * ((int64_t)sheet->tile_height + sheet->spacing);
    x += piece.x % 2 ? sheet->tile_width - rect->width : 0;
    y += piece.y % 2 ? sheet->tile_height - rect->height : 0;
    /* The size of a missing image is unknown. */
    const tw_image *image = sheet->image;
    TW_CHECK(x >= 0 && x + rect->width <= (image->width ? image->width : INT32_MAX));
    TW_CHECK(y >= 0 && y + rect->height <= (image->height ? image->height : INT32_MAX));
    rect->x = (int32_t)x;
    rect->y = (int32_t)y;
    return true;
}

static bool add_parts(tw_job *job, tw_arena *arena, const tw_brush_plan *plan,
                      const tw_quarters *shape, uint32_t frame, tw_tile *tile)
{
    TW_CHECK(TW_RESERVE(arena, tile->parts, 4));
    for (unsigned i = 0; i < 4; i++) {
        tw_rect place = quarter_rect(plan, i);
        tw_tile_part part = {{plan->sheet, place}, place.x, place.y};
        if (move_to_piece(plan, shape->pieces[i], frame, &part.picture.rect))
            TW_CHECK(TW_PUSH(arena, tile->parts, part));
        else
            warn_of_short_sheet(job, plan);
    }
    return true;
}

/* The frame that plays first is the one that cells show, so it changes places with frame 0. */
static uint32_t swap_with_first(const tw_brush_plan *plan, uint32_t frame)
{
    uint32_t first = frame_at(plan, 0);
    if (frame == first)
        return 0;
    return frame ? frame : first;
}

/* The tile of each further frame is `stride` ids on. */
static bool animate(tw_arena *arena, const tw_brush_plan *plan, tw_tile *tile, uint32_t stride)
{
    uint32_t milliseconds = plan->milliseconds ? plan->milliseconds : plan->kind->milliseconds;
    uint32_t steps = count_steps(plan);
    for (uint32_t i = 0; steps > 1 && i < steps; i++) {
        tw_frame step = {tile->id + swap_with_first(plan, frame_at(plan, i)) * stride,
                         milliseconds ? milliseconds : DEFAULT_MILLISECONDS};
        TW_CHECK(TW_PUSH(arena, tile->frames, step));
    }
    return true;
}

bool tw_compose_tiles(tw_job *job, tw_arena *arena, const tw_brush_plan *plan,
                      const tw_quarters *shapes, uint32_t count)
{
    uint32_t last = 0;
    for (uint32_t i = 0; i < count_steps(plan) && last < TW_MOST_FRAMES; i++)
        last = TW_MAX(last, frame_at(plan, i));
    if (last >= TW_MOST_FRAMES)
        return tw_fail(job, TW_ERROR_LIMIT, "a brush can have at most %d frames", TW_MOST_FRAMES);

    tw_tileset *composed = plan->composed;
    for (uint32_t place = 0; place <= last; place++) {
        uint32_t frame = swap_with_first(plan, place);
        for (uint32_t i = 0; i < count; i++) {
            tw_tile *tile = tw_tileset_entry(arena, composed, composed->tile_count++);
            TW_CHECK(tile && add_parts(job, arena, plan, &shapes[i], frame, tile));
            TW_CHECK(place > 0 || animate(arena, plan, tile, count));
        }
    }
    return true;
}
