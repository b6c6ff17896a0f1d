/* Tile data in every encoding, decoded straight into the array that becomes the cells. */
#include <inttypes.h>

#include "common/xml/read.h"
#include "tiled/gids.h"
#include "tiled/read/read.h"

bool tw_tiled_set_encoding(const tw_tiled_file *file, tw_layer *layer, const tw_tiled_aside *aside)
{
    if (!aside->encoding[0] || tw_equal(aside->encoding, "csv")) {
        layer->encoding = aside->encoding[0] || file->is_json ? TW_ENCODING_CSV : TW_ENCODING_XML;
        return true;
    }
    if (!tw_equal(aside->encoding, "base64"))
        return tw_tiled_invalid(file, "unknown encoding \"%s\"", aside->encoding);
    int compression = TW_INDEX_IN(tw_tiled_compressions, aside->compression);
    if (compression < 0)
        return tw_tiled_invalid(file, "unknown compression \"%s\"", aside->compression);
    layer->encoding = (tw_encoding)(TW_ENCODING_BASE64 + compression);
    return true;
}

static void begin_cells(tw_tiled_file *file, tw_layer *layer, tw_rect area)
{
    file->cells = (tw_tiled_cells){.layer = layer, .area = area};
    tw_buffer_cut(&file->text, 0);
}

/* Not before there is data, since the size of an infinite layer means nothing. */
static bool allocate_cells(tw_tiled_file *file)
{
    tw_tiled_cells *cells = &file->cells;
    tw_rect area = cells->area;
    if (cells->gids)
        return true;
    TW_CHECK(tw_take_cells(file->job, area.width, area.height));
    if ((int64_t)area.x + area.width > INT32_MAX || (int64_t)area.y + area.height > INT32_MAX)
        return tw_tiled_invalid(file, "a chunk of layer \"%s\" lies too far out",
                                cells->layer->name);
    cells->count = (size_t)area.width * (size_t)area.height;
    cells->gids = tw_alloc_uninitialised(file->arena, cells->count, sizeof *cells->gids);
    return cells->gids != NULL;
}

static bool add_gid(tw_tiled_file *file, uint32_t gid)
{
    tw_tiled_cells *cells = &file->cells;
    if (cells->filled == cells->count)
        return tw_tiled_invalid(file,
                                "layer \"%s\" has more than its %" PRId32 "x%" PRId32 " cells",
                                cells->layer->name, cells->area.width, cells->area.height);
    cells->gids[cells->filled++] = gid;
    return true;
}

/* CSV */

static bool fail_in_field(const tw_tiled_file *file, const char *cause)
{
    const tw_tiled_cells *cells = &file->cells;
    size_t width = (size_t)TW_MAX(cells->area.width, 1);
    return tw_tiled_invalid(file, "layer \"%s\", cell (%" PRId64 ", %" PRId64 "): %s",
                            cells->layer->name, cells->area.x + (int64_t)(cells->filled % width),
                            cells->area.y + (int64_t)(cells->filled / width), cause);
}

static bool end_field(tw_tiled_file *file)
{
    tw_tiled_cells *cells = &file->cells;
    if (!cells->has_digits)
        tw_tiled_warn(file, "layer \"%s\" has nothing between two commas, which is an empty cell",
                      cells->layer->name);
    uint32_t gid = (uint32_t)cells->number;
    cells->number = 0;
    cells->has_digits = cells->is_after_number = false;
    return add_gid(file, gid);
}

static bool read_csv_letter(tw_tiled_file *file, char letter)
{
    tw_tiled_cells *cells = &file->cells;
    if (letter == ',')
        return end_field(file);
    if (tw_xml_is_space(letter)) {
        cells->is_after_number = cells->has_digits;
        return true;
    }
    if (letter < '0' || letter > '9')
        return fail_in_field(file, "this is not a tile number");
    if (cells->is_after_number)
        return fail_in_field(file, "a comma is missing after the tile number");
    cells->number = cells->number * 10 + (uint64_t)(letter - '0');
    cells->has_digits = true;
    return cells->number <= UINT32_MAX || fail_in_field(file, "the tile number is too large");
}

static bool read_csv(tw_tiled_file *file, const char *at, const char *end)
{
    tw_tiled_cells *cells = &file->cells;
    while (at < end) {
        if (!cells->has_digits)
            cells->filled += tw_scan_numbers(&at, end, cells->gids + cells->filled,
                                             cells->count - cells->filled);
        if (at < end)
            TW_CHECK(read_csv_letter(file, *at++));
    }
    return true;
}

/* Base64 */

static bool read_base64(tw_tiled_file *file, const char *text, size_t length)
{
    tw_tiled_cells *cells = &file->cells;
    if (cells->layer->encoding == TW_ENCODING_BASE64)
        return tw_base64_decode(file->job, &cells->base64, text, length, (uint8_t *)cells->gids,
                                cells->count * sizeof *cells->gids, &cells->bytes_filled);
    tw_buffer *packed = &file->text;
    size_t size = packed->size;
    TW_CHECK(tw_buffer_extend(packed, TW_BASE64_BOUND(length)) &&
             tw_base64_decode(file->job, &cells->base64, text, length, (uint8_t *)packed->bytes,
                              packed->size, &size));
    tw_buffer_cut(packed, size);
    return true;
}

static bool end_base64(tw_tiled_file *file)
{
    tw_tiled_cells *cells = &file->cells;
    if (cells->layer->encoding != TW_ENCODING_BASE64)
        return tw_tiled_take_packed(file);
    cells->filled = cells->bytes_filled / sizeof *cells->gids;
    tw_tiled_swap_bytes(cells->gids, cells->filled);
    return true;
}

/* Any encoding */

static bool read_text(tw_tiled_file *file, const char *text, size_t length)
{
    const char *end = text + length;
    tw_encoding encoding = file->cells.layer->encoding;
    if (!file->cells.gids || encoding == TW_ENCODING_XML) {
        while (text < end && tw_xml_is_space(*text))
            text++;
        if (text == end)
            return true;
        if (encoding == TW_ENCODING_XML)
            return tw_tiled_invalid(file, "layer \"%s\" has data but does not name its encoding",
                                    file->cells.layer->name);
        TW_CHECK(allocate_cells(file));
    }
    return encoding == TW_ENCODING_CSV ? read_csv(file, text, end)
                                       : read_base64(file, text, (size_t)(end - text));
}

static bool end_cells(tw_tiled_file *file)
{
    tw_tiled_cells *cells = &file->cells;
    if (!cells->gids)
        return true;
    if (cells->layer->encoding == TW_ENCODING_XML) {
        file->has_packed_cells |= cells->filled < cells->count; /* The rest are empty. */
    } else if (cells->layer->encoding == TW_ENCODING_CSV) {
        TW_CHECK(!cells->has_digits || end_field(file));
    } else {
        TW_CHECK(end_base64(file));
    }
    if (cells->filled < cells->count && cells->layer->encoding != TW_ENCODING_XML)
        return tw_tiled_invalid(
            file, "layer \"%s\" has only %zu of its %" PRId32 "x%" PRId32 " cells",
            cells->layer->name, cells->filled, cells->area.width, cells->area.height);
    TW_CHECK(cells->count == 0 || TW_PUSH(&file->job->scratch, file->rectangles, *cells));
    begin_cells(file, cells->layer, (tw_rect){0});
    return true;
}

static bool read_json_cell(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                           const cJSON *value)
{
    (void)frame;
    static const tw_attribute cell = {"a cell", TW_KIND_UINT,
                                      .flags = TW_IS_REQUIRED | TW_IS_TILE_NUMBER};
    uint32_t gid = 0;
    return tw_tiled_set_json(file, &gid, &cell, json, value) && add_gid(file, gid);
}

bool tw_tiled_read_json_cells(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                              const cJSON *value)
{
    tw_layer *layer = frame->target;
    begin_cells(file, layer, frame->aside.area);
    if (layer->encoding == TW_ENCODING_CSV) {
        tw_span text;
        bool is_lifted = tw_json_lifted_text(json, value, &text);
        TW_CHECK(allocate_cells(file));
        if (is_lifted && tw_json_scan_numbers(text, file->cells.gids, file->cells.count))
            file->cells.filled = file->cells.count;
        else
            TW_CHECK(tw_tiled_each(file, frame, json, value, read_json_cell));
        if (is_lifted && frame->aside.area.height > 1)
            file->spelling.has_long_lines =
                !memchr(text.start, '\n', (size_t)(text.end - text.start));
    } else if (cJSON_IsString(value)) {
        TW_CHECK(read_text(file, value->valuestring, strlen(value->valuestring)));
    } else {
        return tw_tiled_invalid(file, "base64 data must be a string");
    }
    return end_cells(file);
}

static bool start_cell(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_layer *layer = frame->target;
    if (layer->encoding != TW_ENCODING_XML)
        return tw_tiled_invalid(file, "layer \"%s\" has <tile> elements in encoded data",
                                layer->name);
    return allocate_cells(file) && add_gid(file, frame->aside.gid);
}

static bool start_data(tw_tiled_file *file, tw_tiled_frame *frame)
{
    begin_cells(file, frame->target, frame->parent->aside.area);
    return tw_tiled_set_encoding(file, frame->target, &frame->aside);
}

static bool start_chunk(tw_tiled_file *file, tw_tiled_frame *frame)
{
    TW_CHECK(end_cells(file));
    begin_cells(file, frame->target, frame->aside.area);
    return true;
}

static bool finish_cells(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)frame;
    return end_cells(file);
}

static const tw_tiled_node cell_node = {tw_tiled_cell_rows, .start = start_cell};

static const tw_tiled_child chunk_children[] = {
    {"tile", "", .node = &cell_node},
    {"", "data", .read_json = tw_tiled_read_json_cells},
    {""},
};
const tw_tiled_node tw_tiled_chunk_node = {tw_tiled_chunk_rows, chunk_children,
                                           .start = start_chunk, .text = read_text,
                                           .finish = finish_cells};

static const tw_tiled_child data_children[] = {
    {"tile", "", .node = &cell_node},
    {"chunk", "", .node = &tw_tiled_chunk_node},
    {""},
};
const tw_tiled_node tw_tiled_data_node = {tw_tiled_data_rows, data_children, .start = start_data,
                                          .text = read_text, .finish = finish_cells};
