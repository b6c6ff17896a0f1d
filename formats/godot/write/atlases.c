/* The atlas sources of a tileset. A tile stays on the user's own image wherever Godot can show it
 * from there, and is drawn into a new one otherwise. */
#include "base/path.h"
#include "draw/pen.h"
#include "draw/raster.h"
#include "fit/packer.h"
#include "godot/fit/origins.h"
#include "godot/write/tile_plan.h"
#include "model/geometry.h"
#include "model/validate.h"

enum {
    SOURCE_IDS = 30000,  /* A cell has 15 bits for one. */
    LAST_PLACE = 0x7FFF, /* And for each of its atlas coordinates. */
    LONGEST_SIDE = 4096, /* Of a rebuilt image, so that any device can show it. */
    CELLS_PER_TILE = 64  /* What a planned tile counts against the limit of cells. */
};

typedef struct {
    tw_godot_member *member;
    tw_arena *scratch;
    tw_table atlases_by_grid;
    TW_LIST(tw_godot_planned_tiles *) rebuilt; /* A list for each size. */
    tw_table rebuilt_by_size;
} placer;

void tw_godot_report_lost(const tw_godot_member *member, tw_feature feature, size_t count,
                          const char *what)
{
    tw_job *job = member->set->job;
    if (count)
        tw_report(job, TW_NOTE_LOST, feature, tw_named_place(job, "tileset", member->tileset->name),
                  count, "%s", what);
}

tw_godot_alternative *tw_godot_flipped_alternative(tw_godot_planned_tile *tile, uint32_t flips)
{
    for (uint32_t i = 0; i < tile->alternatives.count; i++) {
        if (tile->alternatives.items[i].id == flips)
            return &tile->alternatives.items[i];
    }
    TW_CHECK(TW_PUSH(&tile->member->set->job->scratch, tile->alternatives,
                     ((tw_godot_alternative){flips, flips})));
    tile->own_flips |= (uint8_t)(1U << flips);
    return &tile->alternatives.items[tile->alternatives.count - 1];
}

/* Its id comes from `key`, so that it is the same in every TileSet that has this atlas. */
static tw_godot_atlas *add_atlas(tw_godot_member *member, tw_godot_atlas atlas, uint64_t key)
{
    tw_godot_set_plan *set = member->set;
    tw_arena *scratch = &set->job->scratch;
    if (set->atlases.count == SOURCE_IDS) {
        tw_fail(set->job, TW_ERROR_LIMIT, "a Godot TileSet cannot hold more than %d images",
                SOURCE_IDS);
        return NULL;
    }
    atlas.member = member;
    atlas.id = (uint16_t)(tw_fold_hash(tw_hash_text(key, member->tileset->name)) % SOURCE_IDS);
    for (; tw_table_get_number(&set->atlas_ids, atlas.id); atlas.has_usual_id = false)
        atlas.id = (uint16_t)((atlas.id + 1) % SOURCE_IDS);
    tw_godot_atlas *added = tw_copy(scratch, &atlas, 1, sizeof atlas);
    TW_CHECK(added && TW_PUSH(scratch, set->atlases, added) &&
             tw_table_add_number(scratch, &set->atlas_ids, atlas.id));
    return added;
}

static bool add_to_atlas(tw_godot_atlas *atlas, tw_godot_planned_tile *tile)
{
    tile->atlas = atlas;
    atlas->columns = TW_MAX(atlas->columns, tile->place.x + tile->place.width);
    atlas->rows = TW_MAX(atlas->rows, tile->place.y + tile->place.height);
    return TW_PUSH(&atlas->member->set->job->scratch, atlas->tiles, tile);
}

/* Tiles on the user's images */

static uint32_t frame_id(const tw_godot_planned_tile *tile, uint32_t frame)
{
    return tile->frame_count ? tile->entry->frames.items[frame].tile_id : tile->id;
}

/* Where a frame lies, in cells of a grid on which it lies. */
typedef struct {
    const tw_image *image;
    tw_rect first;
    int32_t x, y;
} spot;

static spot find_spot(const tw_godot_planned_tile *tile, uint32_t frame)
{
    const tw_tileset *tileset = tile->member->tileset;
    uint32_t id = frame_id(tile, frame);
    tw_rect rect;
    const tw_image *image = tw_tile_image(tileset, id, &rect);
    if (!image || rect.x < 0 || rect.y < 0 || rect.width <= 0 || rect.height <= 0)
        return (spot){0};
    if (tw_godot_can_load(image) && image->width > 0 &&
        ((int64_t)rect.x + rect.width > image->width ||
         (int64_t)rect.y + rect.height > image->height))
        return (spot){0};
    spot found = {image,
                  {rect.x % rect.width, rect.y % rect.height, rect.width, rect.height},
                  rect.x / rect.width,
                  rect.y / rect.height};
    if (tileset->image) {
        found.first.x = found.first.y = tileset->margin;
        found.x = (int32_t)(id % (uint32_t)tileset->columns);
        found.y = (int32_t)(id / (uint32_t)tileset->columns);
    }
    bool has_grid = !tileset->image || (tileset->margin >= 0 && tileset->spacing >= 0);
    return has_grid && found.x < LAST_PLACE && found.y < LAST_PLACE ? found : (spot){0};
}

/* Godot's frames go right in even steps, and may then wrap to further rows. */
static bool find_frame_steps(tw_godot_planned_tile *tile, spot start)
{
    uint32_t columns = 1;
    while (columns < tile->frame_count && find_spot(tile, columns).y == start.y)
        columns++;
    int64_t across = columns > 1 ? find_spot(tile, 1).x - start.x : 1;
    int64_t down = columns < tile->frame_count ? find_spot(tile, columns).y - start.y : 1;
    TW_CHECK(across > 0 && down > 0);
    for (uint32_t i = 1; i < tile->frame_count; i++) {
        spot at = find_spot(tile, i);
        TW_CHECK(at.image && strcmp(at.image->path, start.image->path) == 0 &&
                 tw_is_same_rect(at.first, start.first) && at.x == start.x + i % columns * across &&
                 at.y == start.y + i / columns * down);
    }
    tile->frame_columns = columns < tile->frame_count ? (int32_t)columns : 0;
    tile->frame_gap_x = (int32_t)across - 1;
    tile->frame_gap_y = (int32_t)down - 1;
    return true;
}

static uint64_t cell_key(spot at)
{
    return (uint64_t)at.x << 32 | (uint32_t)at.y;
}

static bool has_room(const tw_godot_atlas *atlas, const tw_godot_planned_tile *tile)
{
    for (uint32_t i = 0; i < TW_MAX(tile->frame_count, 1); i++)
        TW_CHECK(!tw_table_get_number(&atlas->taken, cell_key(find_spot(tile, i))));
    return true;
}

/* A frame cannot be a tile too, so an image may need several atlases. */
static bool place_on_image(placer *work, tw_godot_planned_tile *tile, spot start)
{
    const tw_tileset *tileset = work->member->tileset;
    tw_rect first = start.first;
    uint64_t key = TW_HASH_NUMBERS(TW_HASH_START, first.x, first.y, first.width, first.height);
    tw_godot_atlas **atlas = tw_table_entry_number(
        work->scratch, &work->atlases_by_grid, tw_hash_text(key, start.image->path), sizeof *atlas);
    TW_CHECK(atlas);
    key = tileset->image ? TW_HASH_START : TW_HASH_NUMBERS(TW_HASH_START, tile->id);
    int64_t passed = 0;
    for (; *atlas && !has_room(*atlas, tile); passed++)
        atlas = &(*atlas)->next;
    if (!*atlas)
        *atlas = add_atlas(work->member,
                           (tw_godot_atlas){.image = start.image,
                                            first,
                                            tileset->image ? tileset->spacing : 0,
                                            .has_usual_id = passed == 0},
                           TW_HASH_NUMBERS(key, passed));
    TW_CHECK(*atlas);
    spot last = start;
    for (uint32_t i = 0; i < TW_MAX(tile->frame_count, 1); i++) {
        spot at = find_spot(tile, i);
        last = (spot){.x = TW_MAX(last.x, at.x), at.y};
        TW_CHECK(tw_table_add_number(work->scratch, &(*atlas)->taken, cell_key(at)));
    }
    tile->place = (tw_rect){start.x, start.y, last.x - start.x + 1, last.y - start.y + 1};
    return add_to_atlas(*atlas, tile);
}

/* Tiles that are drawn anew */

static tw_rect rebuilt_cell(const tw_godot_planned_tile *tile)
{
    tw_point size = tw_godot_shown_size(tile);
    if (tile->turn) {
        /* Room on all sides, so that its middle stays where it is. */
        double reach = hypot(size.x, size.y);
        size = (tw_point){size.x + 2 * ceil((reach - size.x) / 2),
                          size.y + 2 * ceil((reach - size.y) / 2)};
    }
    return (tw_rect){0, 0, tw_nearest_pixel(fmax(size.x, 1) + tile->padding_x),
                     tw_nearest_pixel(fmax(size.y, 1) + tile->padding_y)};
}

static bool can_draw(const tw_godot_planned_tile *tile, bool *can)
{
    *can = true;
    for (uint32_t i = 0; *can && i < TW_MAX(tile->frame_count, 1); i++) {
        const tw_image *image = tw_tile_image(tile->member->tileset, frame_id(tile, i), NULL);
        const tw_bitmap *bitmap =
            image ? tw_godot_image_bitmap(tile->member->set->job, image) : NULL;
        TW_CHECK(bitmap || !image);
        *can = !image || bitmap->pixels;
    }
    return true;
}

static bool rebuild_later(placer *work, tw_godot_planned_tile *tile)
{
    tw_rect cell = rebuilt_cell(tile);
    int32_t frames = (int32_t)TW_MAX(tile->frame_count, 1);
    int32_t columns = TW_MIN(frames, TW_MAX(LONGEST_SIDE / cell.width, 1));
    tile->place = (tw_rect){0, 0, columns, (int32_t)tw_divide_up(frames, columns)};
    tile->frame_columns = columns < frames ? columns : 0;
    tile->frame_gap_x = tile->frame_gap_y = 0;
    tw_godot_planned_tiles *alike =
        tw_table_entry_number(work->scratch, &work->rebuilt_by_size,
                              (uint64_t)cell.width << 32 | (uint32_t)cell.height, sizeof *alike);
    return alike && (alike->count || TW_PUSH(work->scratch, work->rebuilt, alike)) &&
           TW_PUSH(work->scratch, *alike, tile);
}

static bool pack_rebuilt(placer *work, tw_godot_planned_tiles tiles)
{
    tw_rect cell = rebuilt_cell(tiles.items[0]);
    tw_rect **blocks = tw_alloc(work->scratch, tiles.count, sizeof *blocks);
    TW_CHECK(blocks);
    for (int64_t number = -1; tiles.count; number--) {
        tw_packing packing = {TW_MAX(LONGEST_SIDE / cell.width, 1),
                              TW_MAX(LONGEST_SIDE / cell.height, 1)};
        for (uint32_t i = 0; i < tiles.count; i++) {
            blocks[i] = &tiles.items[i]->place;
            packing.most_rows = TW_MAX(packing.most_rows, blocks[i]->height);
        }
        tw_godot_atlas *atlas =
            add_atlas(work->member, (tw_godot_atlas){.first = cell},
                      TW_HASH_NUMBERS(TW_HASH_START, cell.width, cell.height, number));
        TW_CHECK(atlas && tw_pack_blocks(&work->scratch->allocator, blocks, tiles.count, &packing));
        for (uint32_t i = 0; i < tiles.count; i++)
            TW_CHECK(blocks[i]->x < 0 || add_to_atlas(atlas, tiles.items[i]));
        TW_KEEP_IF(tiles, i, !tiles.items[i]->atlas);
    }
    return true;
}

static void draw_frames(tw_canvas *canvas, const tw_godot_planned_tile *tile)
{
    tw_rect cell = tile->atlas->first;
    tw_tileset filling = *tile->member->tileset;
    filling.offset_x = filling.offset_y = 0;
    filling.is_scaled_to_cell = true;
    tw_layer layer = *TW_DEFAULTS(tw_layer);
    tw_point size = tw_godot_shown_size(tile);
    layer.cell_width = (int32_t)size.x;
    layer.cell_height = (int32_t)size.y;
    tw_point start = {(cell.width - tile->padding_x - size.x) / 2,
                      (cell.height - tile->padding_y - size.y) / 2};
    tw_pen pen = tw_plain_pen(tile->turn ? &tile->member->set->map : TW_DEFAULTS(tw_map), &layer,
                              tw_raster_quad, canvas);
    for (uint32_t i = 0; i < TW_MAX(tile->frame_count, 1); i++) {
        div_t step = div((int)i, tile->place.width);
        tw_box box = {start.x + (double)(tile->place.x + step.rem) * cell.width,
                      start.y + (double)(tile->place.y + step.quot) * cell.height, size.x, size.y};
        tw_draw_cell_tile(&pen, (tw_tile_ref){&filling, tile->id, tile->turn}, box, 1);
        pen.milliseconds += tile->frame_count ? tile->entry->frames.items[i].milliseconds : 0;
    }
}

bool tw_godot_rebuild_atlas(tw_godot_atlas *atlas)
{
    const tw_godot_set_plan *set = atlas->member->set;
    const tw_writer *writer = set->sets->writer;
    tw_canvas canvas = {set->job, .from_map = tw_scaled_at((tw_point){0}, 1, 1)};
    TW_CHECK(tw_bitmap_new(set->job, (int64_t)atlas->columns * atlas->first.width,
                           (int64_t)atlas->rows * atlas->first.height, &canvas.bitmap));
    canvas.clip = (tw_box){0, 0, canvas.bitmap.width, canvas.bitmap.height};
    for (uint32_t i = 0; i < atlas->tiles.count; i++)
        draw_frames(&canvas, atlas->tiles.items[i]);
    const char *stem = tw_path_stem(&set->job->scratch, set->path);
    const char *name = stem ? tw_sprintf(&set->job->scratch, "%s_%u", stem, atlas->id) : NULL;
    TW_CHECK(name && !canvas.has_failed);
    tw_fit fit = {set->job, writer->project, writer->arena, writer->outputs};
    atlas->image = tw_godot_save_shared_image(&fit, name, &canvas.bitmap);
    return atlas->image != NULL;
}

/* Choosing between the two */

typedef struct {
    tw_feature feature;
    const char *what;
} hindrance;

/* Why the tile cannot stay on its image; `what` is NULL if it can. This sets its padding. */
static hindrance find_hindrance(tw_godot_planned_tile *tile)
{
    const tw_godot_member *member = tile->member;
    tw_point size = tw_tile_size(member->tileset, tile->id);
    tw_point origin = tw_godot_texture_origin(tile, 0);
    /* Most collections are only for objects, and not worth a copy. */
    bool must_be_exact = member->tileset->image || member->used_flips;
    tile->padding_x = must_be_exact && origin.x != floor(origin.x);
    tile->padding_y = must_be_exact && origin.y != floor(origin.y);
    spot start = find_spot(tile, 0);
    if (tile->turn)
        return (hindrance){TW_FEATURE_ROTATED_TILES, "hexagons turned by 60 or 120 degrees"};
    if (!tw_is_same_point(size, tw_godot_shown_size(tile)))
        return (hindrance){TW_FEATURE_TILE_OFFSETS, "tiles that are scaled to the cell"};
    if (tile->frame_count && (!start.image || start.first.width != size.x ||
                              start.first.height != size.y || !find_frame_steps(tile, start)))
        return (hindrance){TW_FEATURE_ANIMATION, "animations whose frames are not in a row"};
    if (!start.image)
        return (hindrance){TW_FEATURE_PARTIAL_TILES, "tiles that reach beyond their image"};
    if (tile->padding_x || tile->padding_y)
        return (hindrance){TW_FEATURE_TILE_OFFSETS, "tiles that lie half a pixel off the middle"};
    return (hindrance){0};
}

static bool place_tile(placer *work, tw_godot_planned_tile *tile)
{
    tw_job *job = work->member->set->job;
    hindrance found = find_hindrance(tile);
    if (!found.what)
        return place_on_image(work, tile, find_spot(tile, 0));
    bool is_readable = false;
    TW_CHECK(can_draw(tile, &is_readable));
    tw_report(job, is_readable ? TW_NOTE_BAKED : TW_NOTE_LOST, found.feature,
              tw_named_place(job, "tileset", work->member->tileset->name), 1,
              is_readable ? "%s, in a new image" : "%s, as the image cannot be read", found.what);
    if (is_readable)
        return rebuild_later(work, tile);
    tile->frame_count = 0;
    tile->padding_x = tile->padding_y = 0;
    spot still = find_spot(tile, 0);
    return !still.image || tile->turn || place_on_image(work, tile, still);
}

static bool place_some(placer *work, bool are_animated)
{
    const tw_godot_planned_tiles *tiles = &work->member->tiles;
    for (uint32_t i = 0; i < tiles->count; i++)
        TW_CHECK((tiles->items[i]->entry->frames.count > 0) != are_animated ||
                 place_tile(work, tiles->items[i]));
    return true;
}

/* As in Tiled, an animation ends at a frame that has no duration. */
static uint32_t count_frames(const tw_frame_list *frames)
{
    for (uint32_t i = 0; i < frames->count; i++) {
        if (frames->items[i].milliseconds == 0)
            return i + 1;
    }
    return frames->count;
}

static bool add_tile(tw_godot_member *member, uint32_t id, uint32_t turn)
{
    tw_job *job = member->set->job;
    const tw_tile *entry = tw_find_tile(member->tileset, id);
    tw_point size = tw_tile_size(member->tileset, id);
    if (size.x <= 0 || size.y <= 0)
        return true;
    tw_godot_planned_tile *tile = tw_alloc(&job->scratch, 1, sizeof *tile);
    TW_CHECK(tile && tw_take_cells(job, CELLS_PER_TILE, 1));
    *tile = (tw_godot_planned_tile){member, id, entry ? entry : TW_DEFAULTS(tw_tile), turn};
    tile->frame_count = count_frames(&tile->entry->frames);
    return tw_godot_flipped_alternative(tile, 0) && TW_PUSH(&job->scratch, member->tiles, tile);
}

static bool add_flipped_alternatives(tw_godot_planned_tile *tile)
{
    for (uint32_t flips = 1; !tile->turn && flips < TW_GODOT_FLIP_COUNT; flips++) {
        if (tile->member->used_flips >> flips & 1 && !tw_godot_flips_in_place(tile, flips))
            TW_CHECK(tw_godot_flipped_alternative(tile, flips));
    }
    return true;
}

static int compare_turned(const void *first, const void *second)
{
    const tw_tile_ref *a = first;
    const tw_tile_ref *b = second;
    uint64_t key = tw_godot_key_of(a->id, a->flags);
    uint64_t other = tw_godot_key_of(b->id, b->flags);
    return (key > other) - (key < other);
}

bool tw_godot_place_tiles(tw_godot_member *member)
{
    const tw_tileset *tileset = member->tileset;
    const tw_tile_list *entries = &tileset->tiles_by_id;
    placer work = {member, &member->set->job->scratch};
    for (uint32_t i = 0; i < (tileset->image ? tileset->tile_count : entries->count); i++)
        TW_CHECK(add_tile(member, tileset->image ? i : entries->items[i]->id, 0));
    TW_SORT(member->turned, compare_turned);
    for (uint32_t i = 0; i < member->turned.count; i++) {
        const tw_tile_ref *tile = &member->turned.items[i];
        TW_CHECK((i > 0 && compare_turned(tile - 1, tile) == 0) ||
                 add_tile(member, tile->id, tile->flags));
    }
    /* Still tiles go first, so that no animation moves one from its place on the sheet. */
    TW_CHECK(place_some(&work, false) && place_some(&work, true));
    for (uint32_t i = 0; i < work.rebuilt.count; i++)
        TW_CHECK(pack_rebuilt(&work, *work.rebuilt.items[i]));
    TW_KEEP_IF(member->tiles, i, member->tiles.items[i]->atlas);
    for (uint32_t i = 0; i < member->tiles.count; i++) {
        tw_godot_planned_tile *tile = member->tiles.items[i];
        TW_CHECK(tw_table_put_number(work.scratch, &member->tiles_by_id,
                                     tw_godot_key_of(tile->id, tile->turn), tile) &&
                 add_flipped_alternatives(tile));
    }
    size_t blank = 0;
    for (uint32_t i = 0; i < entries->count; i++)
        blank += !tw_table_get_number(&member->tiles_by_id, entries->items[i]->id);
    tw_godot_report_lost(member, TW_FEATURE_UNKNOWN_TILES, blank,
                         "the data of tiles that have no picture");
    return true;
}
