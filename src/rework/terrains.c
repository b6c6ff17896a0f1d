/* Brushes for the blocks of a bare sheet, and a map that tries them. */
#include <ctype.h>
#include <tileweave/rework.h>

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "brush/kinds.h"
#include "brush/resolve.h"
#include "image/bitmap.h"
#include "image/size.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/tileset.h"

/* The top left quarter of a figure that has all 47 shapes. The rest is its mirror image. */
static const char *const figure[] = {
    "##.####.", "##..#.##", "...#.###", "#.#.####", "##.###.#", "#.######", "####.#.#", ".######.",
};

enum {
    FIGURE_SIDE = 2 * TW_COUNT_OF(figure) - 1,
    FIGURE_STEP = FIGURE_SIDE + 1,
    RPG_MAKER_COLUMNS = 16
};

typedef struct {
    tw_job *job;
    tw_project *project;
    tw_tileset *sheet, *composed;
    const tw_bitmap *pixels;
    int32_t rows;
    uint32_t blocks; /* Blank ones too. */
} cutter;

/* RPG Maker's sheets, by their height in tiles. A1 and A2 have the same. */
static const struct {
    const char *name;
    int32_t rows;
} rpg_maker_sheets[] = {{"a2", 12}, {"a1", 12}, {"a3", 8}, {"a4", 15}};

/* The tiles that a block takes with all its frames. */
static tw_rect block_size(const tw_brush_kind *kind)
{
    uint32_t frames = TW_MAX(kind->frame_count, 1);
    uint32_t across = kind->frame_layout == TW_FRAMES_ACROSS ? frames : 1;
    uint32_t down = kind->frame_layout == TW_FRAMES_DOWN ? frames : 1;
    return (tw_rect){0, 0, (int32_t)(kind->width * across), (int32_t)(kind->height * down)};
}

static bool is_autotile(const tw_brush_kind *kind)
{
    return kind->order->count > 1;
}

static bool is_blank(const cutter *cut, int32_t column, int32_t row, tw_rect size)
{
    const tw_tileset *sheet = cut->sheet;
    int64_t step_x = (int64_t)sheet->tile_width + sheet->spacing;
    int64_t step_y = (int64_t)sheet->tile_height + sheet->spacing;
    int64_t left = sheet->margin + column * step_x;
    int64_t top = sheet->margin + row * step_y;
    int64_t right = TW_MIN(left + size.width * step_x - sheet->spacing, cut->pixels->width);
    int64_t bottom = TW_MIN(top + size.height * step_y - sheet->spacing, cut->pixels->height);
    for (int64_t y = top; y < bottom; y++) {
        for (int64_t x = left; x < right; x++)
            TW_CHECK(tw_pixel(cut->pixels, (int32_t)x, (int32_t)y)[3] == 0);
    }
    return true;
}

static bool add_block(cutter *cut, const char *kind_name, int32_t column, int32_t row)
{
    static const uint32_t to_and_fro[] = {0, 1, 2, 1};
    const tw_brush_kind *kind = tw_find_brush_kind(kind_name);
    cut->blocks++;
    if (cut->pixels->pixels && is_blank(cut, column, row, block_size(kind)))
        return true;
    tw_brush_plan plan = {kind, .sheet = cut->sheet, .column = column, .row = row,
                          .composed = cut->composed};
    if (tw_equal(kind_name, "water")) {
        plan.frames = to_and_fro;
        plan.frame_count = TW_COUNT_OF(to_and_fro);
        plan.milliseconds = 500;
    }
    plan.name = tw_sprintf(&cut->job->scratch, "%s %u", cut->sheet->name, (unsigned)cut->blocks);
    return plan.name && tw_brush_make(cut->job, cut->project, &plan);
}

static bool add_row_of_blocks(cutter *cut, const char *kind, int32_t row)
{
    int32_t width = block_size(tw_find_brush_kind(kind)).width;
    for (int32_t column = 0; column + width <= cut->sheet->columns; column += width)
        TW_CHECK(add_block(cut, kind, column, row));
    return true;
}

static bool add_a1_blocks(cutter *cut)
{
    for (int32_t row = 0; row < cut->rows; row += 3) {
        for (int32_t column = 0; column < RPG_MAKER_COLUMNS; column += 8) {
            bool is_still = column == 0 && row < 6;
            TW_CHECK(add_block(cut, "water", column, row) &&
                     add_block(cut, is_still ? "floor" : "waterfall-strip", column + 6, row));
        }
    }
    return true;
}

static bool refuse_size(const cutter *cut, const char *advice)
{
    const tw_tileset *sheet = cut->sheet;
    return advice && tw_fail(cut->job, TW_ERROR_INVALID, "it is %d x %d tiles of %d pixels, %s",
                             sheet->columns, cut->rows, sheet->tile_width, advice);
}

static bool add_rpg_maker_blocks(cutter *cut, const char *name, int32_t rows)
{
    if (cut->sheet->columns != RPG_MAKER_COLUMNS || cut->rows != rows)
        return refuse_size(cut, tw_sprintf(&cut->job->scratch, "but a sheet of kind %s is %d x %d",
                                           name, RPG_MAKER_COLUMNS, rows));
    if (tw_equal(name, "a1"))
        return add_a1_blocks(cut);
    for (int32_t row = 0; row < rows;) {
        bool is_wall = tw_equal(name, "a3") || (tw_equal(name, "a4") && row % 5 == 3);
        TW_CHECK(add_row_of_blocks(cut, is_wall ? "wall" : "floor", row));
        row += is_wall ? 2 : 3;
    }
    return true;
}

static const char *list_kinds(tw_arena *arena)
{
    const char *names = "";
    for (const tw_brush_kind *kind = tw_brush_kinds; names && kind->name; kind++)
        names = is_autotile(kind) ? tw_sprintf(arena, "%s%s, ", names, kind->name) : names;
    return names ? tw_sprintf(arena, "%sa1, a2, a3, a4", names) : NULL;
}

static bool add_blocks(cutter *cut, const char *name)
{
    tw_arena *scratch = &cut->job->scratch;
    for (size_t i = 0; i < TW_COUNT_OF(rpg_maker_sheets); i++) {
        if (tw_equal(name, rpg_maker_sheets[i].name))
            return add_rpg_maker_blocks(cut, name, rpg_maker_sheets[i].rows);
    }
    const tw_brush_kind *kind = tw_find_brush_kind(name);
    if (!kind || !is_autotile(kind)) {
        const char *known = list_kinds(scratch);
        return known && tw_fail(cut->job, TW_ERROR_ARGUMENT, "unknown kind \"%s\"; use one of %s",
                                name, known);
    }
    tw_rect size = block_size(kind);
    if (cut->sheet->columns < size.width || cut->rows < size.height)
        return refuse_size(cut, tw_sprintf(scratch, "but a block of kind %s is %d x %d", name,
                                           size.width, size.height));
    if (cut->sheet->columns % size.width || cut->rows % size.height)
        tw_warn(cut->job, TW_WARNING_ODD_VALUE, cut->sheet->image->path, 1,
                "%d x %d tiles are no whole number of blocks of %d x %d; the rest get no terrain",
                cut->sheet->columns, cut->rows, size.width, size.height);
    for (int32_t row = 0; row + size.height <= cut->rows; row += size.height)
        TW_CHECK(add_row_of_blocks(cut, name, row));
    return true;
}

/* RPG Maker's own sheets have names such as Outside_A1. */
static bool is_named_a1(const char *name)
{
    for (; *name; name++) {
        if ((*name == 'A' || *name == 'a') && name[1] == '1' && !isdigit((unsigned char)name[2]))
            return true;
    }
    return false;
}

/* Of kinds with one size, the usual one comes first. */
static const char *guess_kind(const cutter *cut)
{
    for (const tw_brush_kind *kind = tw_brush_kinds; kind->name; kind++) {
        tw_rect size = block_size(kind);
        if (is_autotile(kind) && size.width == cut->sheet->columns && size.height == cut->rows)
            return kind->name;
    }
    for (size_t i = 0; i < TW_COUNT_OF(rpg_maker_sheets); i++) {
        const char *name = rpg_maker_sheets[i].name;
        if (cut->sheet->columns == RPG_MAKER_COLUMNS && cut->rows == rpg_maker_sheets[i].rows)
            return tw_equal(name, "a2") && is_named_a1(cut->sheet->name) ? "a1" : name;
    }
    const char *known = list_kinds(&cut->job->scratch);
    refuse_size(cut, known ? tw_sprintf(&cut->job->scratch,
                                        "which is no layout that tileweave knows; check "
                                        "--tile-size, or give --kind one of %s",
                                        known)
                           : NULL);
    return NULL;
}

static bool add_sheet(cutter *cut, const tw_sheet *given)
{
    tw_job *job = cut->job;
    tw_arena *arena = tw_project_arena(cut->project);
    const char *name = tw_path_stem(arena, given->path);
    tw_tileset *sheet =
        tw_project_add_tileset(cut->project, name, given->tile_width, given->tile_height);
    tw_image *image = TW_NEW(arena, tw_image);
    TW_CHECK(sheet && image);
    cut->sheet = sheet;
    image->path = tw_copy_string(arena, given->path);
    const char *absence = NULL;
    TW_CHECK(image->path && tw_check_named_file(job, image->path) &&
             TW_PUSH(arena, *tw_project_named_files(cut->project), image->path) &&
             TW_PUSH(arena, cut->project->sources, image->path) &&
             tw_examine_image(job, image, image->path, &absence));
    if (image->width == 0) {
        job->notes.count = 0; /* The warning would say it twice. */
        bool is_gone = image->is_missing && !absence;
        tw_error_code code = image->is_missing ? TW_ERROR_IO : TW_ERROR_INVALID;
        const char *fault = absence ? absence : "is no image that tileweave can read";
        tw_fail(job, is_gone ? TW_ERROR_NOT_FOUND : code, "it %s", is_gone ? "is missing" : fault);
        return false;
    }
    sheet->image = image;
    sheet->margin = given->margin;
    sheet->spacing = given->spacing;
    cut->rows = tw_whole_rows(sheet);
    tw_tileset_set_grid(sheet, tw_whole_columns(sheet), cut->rows);
    cut->pixels = tw_inspect_image(job, image);
    cut->composed =
        tw_project_add_tileset(cut->project, tw_sprintf(&job->scratch, "%s autotiles", name),
                               sheet->tile_width, sheet->tile_height);
    return cut->pixels && cut->composed;
}

/* A tile size that is a little wrong may still give the right number of tiles. */
static void warn_of_spare_pixels(const cutter *cut)
{
    const tw_tileset *sheet = cut->sheet;
    const tw_image *image = sheet->image;
    /* Some sheets end with a margin or a spacing. */
    int64_t around = (int64_t)sheet->margin + TW_MAX(sheet->margin - sheet->spacing, 0);
    int64_t width = around + sheet->columns * ((int64_t)sheet->tile_width + sheet->spacing);
    int64_t height = around + cut->rows * ((int64_t)sheet->tile_height + sheet->spacing);
    tw_warn(cut->job, TW_WARNING_ODD_VALUE, image->path,
            image->width > width || image->height > height,
            "%d x %d pixels are no whole number of tiles of %d; check --tile-size", image->width,
            image->height, sheet->tile_width);
}

static void draw_figure(tw_cell *corner, size_t stride, const tw_brush *brush)
{
    for (size_t y = 0; y < FIGURE_SIDE; y++) {
        for (size_t x = 0; x < FIGURE_SIDE; x++) {
            if (figure[TW_MIN(y, FIGURE_SIDE - 1 - y)][TW_MIN(x, FIGURE_SIDE - 1 - x)] == '#')
                corner[y * stride + x] = tw_cell_pack(TW_TILE_UNCHOSEN, brush->id, 0);
        }
    }
}

static bool add_test_map(const cutter *cut)
{
    tw_arena *arena = tw_project_arena(cut->project);
    const tw_brush_list *brushes = &cut->project->brushes;
    uint32_t across = 1;
    while (across * across < brushes->count)
        across++;
    tw_rect area = {0, 0, (int32_t)(across * FIGURE_STEP + 1),
                    (int32_t)((brushes->count + across - 1) / across * FIGURE_STEP + 1)};
    tw_map *map = tw_project_add_map(cut->project);
    TW_CHECK(map && tw_take_cells(cut->job, area.width, area.height));
    cut->project->name = cut->sheet->name;
    map->name = "Test";
    map->width = area.width;
    map->height = area.height;
    map->cell_width = cut->sheet->tile_width;
    map->cell_height = cut->sheet->tile_height;
    map->background = tw_color_from_rgb(0x40465B);
    map->next_layer_id = 2;
    tw_map_measure(map);
    tw_layer *layer = tw_layer_new(arena, map, TW_LAYER_TILES);
    tw_cell *cells = tw_alloc(arena, tw_area_size(area), sizeof *cells);
    TW_CHECK(layer && cells && TW_PUSH(arena, map->layers, layer) &&
             tw_layer_add_numbers(arena, map, layer, area, cells, NULL));
    layer->name = "Terrain";
    layer->id = 1;
    for (size_t i = 0; i < brushes->count; i++) {
        size_t x = i % across * FIGURE_STEP + 1;
        size_t y = i / across * FIGURE_STEP + 1;
        draw_figure(cells + y * (size_t)area.width + x, (size_t)area.width, brushes->items[i]);
    }
    return tw_resolve_project(cut->job, cut->project);
}

static bool make_terrains(cutter *cut, const tw_sheet *sheet, const char *kind)
{
    if (sheet->tile_width < 2 || sheet->tile_height < 2 || sheet->margin < 0 || sheet->spacing < 0)
        return tw_fail(cut->job, TW_ERROR_ARGUMENT,
                       "tiles need a size of 2 or more, and no negative margin or spacing");
    TW_CHECK(add_sheet(cut, sheet));
    kind = kind ? kind : guess_kind(cut);
    TW_CHECK(kind && add_blocks(cut, kind));
    warn_of_spare_pixels(cut);
    tw_project *project = cut->project;
    if (project->brushes.count == 0)
        return tw_fail(cut->job, TW_ERROR_INVALID, "all its blocks are transparent");
    if (project->brushes.count == 1)
        project->brushes.items[0]->name = cut->sheet->name;
    project->tilesets.count -= cut->composed->tile_count == 0;
    return add_test_map(cut);
}

tw_project *tw_make_terrains(const tw_sheet *sheet, const char *kind, const tw_options *options,
                             tw_error *error)
{
    tw_job job;
    cutter cut = {&job,
                  tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL};
    bool succeeded = false;
    if (!sheet || !sheet->path || !*sheet->path)
        tw_fail(&job, TW_ERROR_ARGUMENT, "making terrains needs a sheet");
    else if (cut.project)
        succeeded = make_terrains(&cut, sheet, kind) || tw_locate(&job, "%s", sheet->path);
    if (tw_job_end(&job, succeeded, error))
        return cut.project;
    tw_project_free(cut.project);
    return NULL;
}
