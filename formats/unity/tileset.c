/* A tile is whatever rectangle of the atlas its `uv` says. One that lies on the atlas's grid is
 * that tile of the sheet, and any other is a composed tile of one part. */
#include "unity/tileset.h"

#include <math.h>

#include "base/path.h"
#include "common/rpg/stand_in.h"
#include "image/size.h"
#include "image/substitute.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/tileset.h"

enum {
    LARGEST_ATLAS = 1 << 16,
    STAND_IN_COLUMNS = 16
};

typedef struct {
    tw_point tile_size, offset, padding;
} slicing;

static const tw_attribute slicing_fields[] = {
    {"TilePxSize.x", TW_KIND_DOUBLE, offsetof(slicing, tile_size.x), .flags = TW_IS_REQUIRED},
    {"TilePxSize.y", TW_KIND_DOUBLE, offsetof(slicing, tile_size.y), .flags = TW_IS_REQUIRED},
    {"SliceOffset.x", TW_KIND_DOUBLE, offsetof(slicing, offset.x)},
    {"SliceOffset.y", TW_KIND_DOUBLE, offsetof(slicing, offset.y)},
    {"SlicePadding.x", TW_KIND_DOUBLE, offsetof(slicing, padding.x)},
    {"SlicePadding.y", TW_KIND_DOUBLE, offsetof(slicing, padding.y)},
    TW_END_OF_ROWS,
};

typedef struct {
    double x, y, width, height; /* In fractions of the atlas, from its bottom left. */
    uint32_t group;
} tile_record;

static const tw_attribute tile_fields[] = {
    {"uv.x", TW_KIND_DOUBLE, offsetof(tile_record, x), .flags = TW_IS_REQUIRED},
    {"uv.y", TW_KIND_DOUBLE, offsetof(tile_record, y), .flags = TW_IS_REQUIRED},
    {"uv.width", TW_KIND_DOUBLE, offsetof(tile_record, width), .flags = TW_IS_REQUIRED},
    {"uv.height", TW_KIND_DOUBLE, offsetof(tile_record, height), .flags = TW_IS_REQUIRED},
    {"autilingGroup", TW_KIND_UINT, offsetof(tile_record, group)},
    TW_END_OF_ROWS,
};

static int32_t to_pixels(double length)
{
    return (int32_t)lround(fmin(fmax(length, 0), LARGEST_ATLAS));
}

const tw_unity_tile *tw_unity_tile_of(const tw_unity_tileset *tileset, tw_cell word)
{
    uint32_t id = tw_cell_tile_id(word);
    return id < tileset->tiles.count ? &tileset->tiles.items[id] : NULL;
}

tw_tile_ref tw_unity_plain_tile(const tw_unity_tileset *tileset, tw_cell word)
{
    const tw_unity_tile *tile = tw_unity_tile_of(tileset, word);
    tw_tile_ref shown = {0};
    if (tile)
        shown = tile->shown;
    else if (tw_cell_tile_id(word) != TW_TILE_UNCHOSEN) /* It stays as far past the end. */
        shown = (tw_tile_ref){tileset->sheet, tileset->sheet->tile_count + tw_cell_tile_id(word) -
                                                  tileset->tiles.count};
    shown.flags = shown.tileset ? tw_cell_orientation(word) : 0;
    return shown;
}

static tw_tileset *composed_tileset(tw_unity_tileset *tileset, int32_t width, int32_t height)
{
    tw_arena *scratch = &tileset->reader->job->scratch;
    uint64_t key = (uint64_t)width << 32 | (uint32_t)height;
    tw_tileset *composed = tw_table_get_number(&tileset->composed_by_size, key);
    if (composed)
        return composed;
    const tw_tileset *sheet = tileset->sheet;
    const char *name = width == sheet->tile_width && height == sheet->tile_height
                           ? tw_sprintf(scratch, "%s_Composed", sheet->name)
                           : tw_sprintf(scratch, "%s_%dx%d", sheet->name, width, height);
    composed = name ? tw_project_add_tileset(tileset->reader->project, name, width, height) : NULL;
    TW_CHECK(composed && TW_PUSH(scratch, tileset->composed, composed));
    return tw_table_put_number(scratch, &tileset->composed_by_size, key, composed) ? composed
                                                                                   : NULL;
}

tw_tile *tw_unity_add_composed(tw_unity_tileset *tileset, int32_t width, int32_t height,
                               tw_tile_ref *shown)
{
    tw_tileset *composed = composed_tileset(tileset, width, height);
    TW_CHECK(composed);
    *shown = (tw_tile_ref){composed, composed->tile_count++};
    return tw_tileset_entry(tileset->reader->arena, composed, shown->id);
}

static bool add_sheet(tw_unity_tileset *tileset, const char *name)
{
    tw_arena *arena = tileset->reader->arena;
    tw_tileset *sheet = tileset->sheet = TW_NEW(arena, tw_tileset);
    TW_CHECK(sheet && name && TW_PUSH(arena, tileset->reader->project->tilesets, sheet));
    sheet->name = tw_copy_string(arena, name);
    sheet->image = TW_NEW(arena, tw_image);
    return sheet->name && sheet->image;
}

/* Sets the atlas to its file, or to what `--image NAME=FILE` puts in its place. Without either,
 * its path stays "". */
static bool find_atlas(tw_unity_tileset *tileset, const char *guid, tw_point size)
{
    tw_job *job = tileset->reader->job;
    tw_image *image = tileset->sheet->image;
    const char *path = tw_unity_path(tileset->assets, guid);
    image->path = path ? tw_copy_string(tileset->reader->arena, path) : NULL;
    TW_CHECK(image->path && tw_substitute_image(job, image, tileset->sheet->name) &&
             tw_examine_image(job, image, tileset->path, &tileset->atlas_fault));
    if (image->is_missing)
        *image = *TW_DEFAULTS(tw_image);
    image->stated_width = image->width = image->width ? image->width : TW_MAX(to_pixels(size.x), 1);
    image->stated_height = image->height =
        image->height ? image->height : TW_MAX(to_pixels(size.y), 1);
    return true;
}

static bool draw_stand_in(tw_unity_tileset *tileset)
{
    tw_job *job = tileset->reader->job;
    tw_rect *boxes = tw_alloc(&job->scratch, tileset->tiles.count, sizeof *boxes);
    TW_CHECK(boxes);
    for (uint32_t i = 0; i < tileset->tiles.count; i++)
        boxes[i] = tileset->tiles.items[i].rect;
    return tw_stand_in_tiles(job, tileset->reader->arena, tileset->sheet->image, boxes,
                             tileset->tiles.count);
}

static void set_grid(tw_tileset *sheet)
{
    tw_tileset_set_grid(sheet, tw_whole_columns(sheet), tw_whole_rows(sheet));
}

/* Whether a tile of the sheet is exactly `rect`. */
static bool find_on_grid(const tw_tileset *sheet, tw_rect rect, uint32_t *id)
{
    int64_t column = (rect.x - sheet->margin) / (sheet->tile_width + sheet->spacing);
    int64_t row = (rect.y - sheet->margin) / (sheet->tile_height + sheet->spacing);
    *id = (uint32_t)(row * sheet->columns + column);
    tw_rect found;
    return tw_tile_image(sheet, *id, &found) && tw_is_same_rect(found, rect);
}

/* Two tiles may share a picture but not a collider, so only the first gets the sheet's tile. */
static bool place_tile(tw_unity_tileset *tileset, tw_unity_tile *tile, tw_table *taken)
{
    uint32_t id = 0;
    if (find_on_grid(tileset->sheet, tile->rect, &id) && !tw_table_get_number(taken, id)) {
        tile->shown = (tw_tile_ref){tileset->sheet, id};
        return tw_table_put_number(&tileset->reader->job->scratch, taken, id, tile);
    }
    bool is_blank = tile->rect.width == 0 || tile->rect.height == 0;
    tw_tile *entry = tw_unity_add_composed(
        tileset, is_blank ? tileset->sheet->tile_width : tile->rect.width,
        is_blank ? tileset->sheet->tile_height : tile->rect.height, &tile->shown);
    tw_tile_part part = {{tileset->sheet, tile->rect}};
    return entry && (is_blank || TW_PUSH(tileset->reader->arena, entry->parts, part));
}

static tw_rect rect_of(const tile_record *uv, const tw_image *image)
{
    int32_t x = TW_MIN(to_pixels(uv->x * image->width), image->width);
    int32_t y = TW_MIN(to_pixels((1 - uv->y - uv->height) * image->height), image->height);
    return (tw_rect){x, y, TW_MIN(to_pixels(uv->width * image->width), image->width - x),
                     TW_MIN(to_pixels(uv->height * image->height), image->height - y)};
}

static uint32_t count_on_grid(const tw_tileset *sheet, const tile_record *records, uint32_t count)
{
    uint32_t found = 0;
    for (uint32_t i = 0, id = 0; i < count; i++)
        found += find_on_grid(sheet, rect_of(&records[i], sheet->image), &id);
    return found;
}

/* The gap between two tiles that follow each other in a row or a column, or else a negative. */
static int32_t gap_between(tw_rect first, tw_rect second)
{
    if (first.y == second.y)
        return second.x - first.x - first.width;
    return first.x == second.x ? second.y - first.y - first.height : -1;
}

/* Takes that grid if more tiles lie on it. */
static void try_grid(tw_tileset *sheet, int32_t margin, int32_t spacing, const tile_record *records,
                     uint32_t count)
{
    tw_tileset guess = *sheet;
    guess.margin = margin;
    guess.spacing = spacing;
    set_grid(&guess);
    if (count_on_grid(&guess, records, count) > count_on_grid(sheet, records, count))
        *sheet = guess;
}

/* The slice settings are only what was typed last, and the tiles may have been cut with others. So
 * some of the tiles each suggest a grid, together with the tile that follows. */
static void follow_tiles(tw_tileset *sheet, const tile_record *records, uint32_t count)
{
    const uint32_t most_tries = 16;
    for (uint32_t i = 0; i < count; i += count / most_tries + 1) {
        tw_rect rect = rect_of(&records[i], sheet->image);
        int32_t gap =
            i + 1 < count ? gap_between(rect, rect_of(&records[i + 1], sheet->image)) : -1;
        int32_t spacing = gap < 0 ? sheet->spacing : gap;
        try_grid(sheet, TW_MIN(rect.x, rect.y), spacing, records, count);
        try_grid(sheet, rect.x % (sheet->tile_width + spacing), spacing, records, count);
    }
}

static bool add_tiles(tw_unity_tileset *tileset, tw_yaml_list nodes, const tile_record *records)
{
    tw_table taken = {0};
    follow_tiles(tileset->sheet, records, nodes.count);
    for (uint32_t i = 0; i < nodes.count; i++) {
        tw_unity_tile tile = {nodes.items[i], rect_of(&records[i], tileset->sheet->image),
                              records[i].group};
        TW_CHECK(place_tile(tileset, &tile, &taken) &&
                 tw_unity_describe_tile(tileset, &tile, tile.shown) &&
                 TW_PUSH(&tileset->reader->job->scratch, tileset->tiles, tile));
    }
    return true;
}

/* The size that most tiles have, found by letting each that differs cancel one that agrees. */
static tw_point usual_size(const tile_record *records, uint32_t count)
{
    tw_point size = {1, 1};
    for (uint32_t i = 0, lead = 0; i < count; i++) {
        if (records[i].width <= 0 || records[i].height <= 0)
            continue;
        if (lead == 0)
            size = (tw_point){records[i].width, records[i].height};
        lead = records[i].width == size.x && records[i].height == size.y ? lead + 1 : lead - 1;
    }
    return size;
}

static bool read_sheet(tw_unity_tileset *tileset, const tw_yaml *fields, tw_point uv_size)
{
    slicing cut = {0};
    TW_CHECK(tw_yaml_read(tileset->reader->job, fields, slicing_fields, &cut));
    tw_point atlas_size = {cut.tile_size.x / uv_size.x, cut.tile_size.y / uv_size.y};
    TW_CHECK(find_atlas(tileset, tw_yaml_text(fields, "AtlasTexture.guid"), atlas_size));

    /* Unity may have scaled the picture down on import, and sliced that. */
    tw_tileset *sheet = tileset->sheet;
    double scale = sheet->image->width / fmax(atlas_size.x, 1);
    sheet->tile_width = TW_MAX(to_pixels(uv_size.x * sheet->image->width), 1);
    sheet->tile_height = TW_MAX(to_pixels(uv_size.y * sheet->image->height), 1);
    sheet->margin = cut.offset.x == cut.offset.y ? to_pixels(cut.offset.x * scale) : 0;
    sheet->spacing = cut.padding.x == cut.padding.y ? to_pixels(cut.padding.x * scale) : 0;
    set_grid(sheet);
    return true;
}

static bool read_tileset(tw_unity_tileset *tileset, const tw_yaml *fields)
{
    tw_job *job = tileset->reader->job;
    tw_yaml_list nodes = tw_yaml_items(fields, "m_tiles");
    nodes.count = TW_MIN(nodes.count, TW_TILE_UNCHOSEN); /* No cell can name any more. */
    tile_record *records = tw_alloc(&job->scratch, nodes.count, sizeof *records);
    TW_CHECK(records && add_sheet(tileset, tw_path_stem(&job->scratch, tileset->path)));
    for (uint32_t i = 0; i < nodes.count; i++)
        TW_CHECK(tw_yaml_read(job, nodes.items[i], tile_fields, &records[i]));
    TW_CHECK(read_sheet(tileset, fields, usual_size(records, nodes.count)) &&
             add_tiles(tileset, nodes, records) && tw_unity_read_brushes(tileset, fields));
    if (*tileset->sheet->image->path)
        return true;
    tw_warn(job, TW_WARNING_STAND_IN_ART, tileset->path, 1,
            "the atlas of tileset \"%s\" %s, so it gets stand-in art; put the picture and "
            "its .meta file under %s, or pass --image \"%s=FILE\"",
            tileset->sheet->name, tileset->atlas_fault ? tileset->atlas_fault : "is missing",
            tileset->assets->root, tileset->sheet->name);
    return draw_stand_in(tileset);
}

static bool make_stand_in(tw_unity_tileset *tileset, const char *guid, uint32_t count)
{
    tw_job *job = tileset->reader->job;
    tileset->is_missing = true;
    TW_CHECK(
        add_sheet(tileset, tw_sprintf(&job->scratch, "Missing%s%.8s", *guid ? "_" : "", guid)));
    tw_tileset *sheet = tileset->sheet;
    int32_t side =
        job->options.tile_size ? to_pixels(job->options.tile_size) : TW_UNITY_STAND_IN_TILE;
    uint32_t rows = (TW_MAX(count, 1) + STAND_IN_COLUMNS - 1) / STAND_IN_COLUMNS;
    TW_CHECK(find_atlas(tileset, "", (tw_point){side * STAND_IN_COLUMNS, (double)side * rows}));
    sheet->tile_width = sheet->tile_height = side;
    set_grid(sheet);
    for (uint32_t id = 0; id < TW_MIN(sheet->tile_count, TW_TILE_UNCHOSEN); id++) {
        tw_unity_tile tile = {.shown = {sheet, id}};
        tw_tile_image(sheet, id, &tile.rect);
        TW_CHECK(TW_PUSH(&job->scratch, tileset->tiles, tile));
    }
    return *sheet->image->path || draw_stand_in(tileset);
}

static void warn_of_missing(const tw_unity_tileset *tileset, const tw_unity_file *file,
                            const char *guid)
{
    tw_job *job = tileset->reader->job;
    if (file->is_binary)
        tw_warn(job, TW_WARNING_MISSING_TILESET, tileset->path, 1,
                "tileset %s is binary, so it gets a stand-in; " TW_UNITY_FORCE_TEXT, file->path);
    else if (*guid)
        tw_warn(job, TW_WARNING_MISSING_TILESET, tileset->path, 1,
                "no tileset under %s has the GUID %s, so it gets the stand-in \"%s\", without "
                "colliders or brushes",
                tileset->assets->root, guid, tileset->sheet->name);
    else
        tw_warn(job, TW_WARNING_MISSING_TILESET, tileset->path, 1,
                "a tilemap names no tileset, so it gets the stand-in \"%s\"", tileset->sheet->name);
}

tw_unity_tileset *tw_unity_load_tileset(tw_reader *reader, tw_unity_assets *assets,
                                        const char *guid, uint32_t count, const char *where)
{
    tw_arena *scratch = &reader->job->scratch;
    const char *key = tw_sprintf(scratch, "<Unity tileset>%s", guid);
    TW_CHECK(key);
    tw_unity_tileset *tileset = tw_table_get(&reader->linked, key);
    if (tileset && (!tileset->is_missing || count <= tileset->tiles.count))
        return tileset;
    const tw_unity_file *file = tw_unity_load(assets, guid);
    tileset = tw_copy(scratch, &(tw_unity_tileset){reader, assets, where}, 1, sizeof *tileset);
    TW_CHECK(file && tileset && tw_table_put(scratch, &reader->linked, key, tileset));
    tw_unity_document *document = tw_unity_find_script(file, TW_UNITY_TILESET);
    if (!document) {
        TW_CHECK(make_stand_in(tileset, guid, count));
        warn_of_missing(tileset, file, guid);
        return tileset;
    }
    tileset->path = file->path;
    const tw_yaml *fields = tw_unity_fields(reader->job, document);
    return fields && read_tileset(tileset, fields) ? tileset : NULL;
}
