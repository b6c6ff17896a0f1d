/* A brush tileset gets its brushes back, and a baked sheet its composed tiles. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "carry/brushes/restore.h"
#include "config.h"
#include "image/bitmap.h"
#include "image/size.h"
#include "model/tileset.h"

typedef struct {
    tw_brush_restore *work;
    tw_tileset *tileset;
    tw_brushes_record *record;
    tw_table sheets; /* For each carried sheet, the project's tileset that it is. */
} tileset_restore;

static bool has_same_grid_and_file_name(const tw_tileset *a, const tw_tileset *b)
{
    return a->image && b->image &&
           tw_equal(tw_path_name(a->image->path), tw_path_name(b->image->path)) &&
           a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->margin == b->margin && a->spacing == b->spacing;
}

static bool is_same_sheet(tw_arena *scratch, const tw_tileset *a, const tw_tileset *b,
                          bool *is_same)
{
    /* A collection has only its name to go by. */
    *is_same = !a->image && !b->image && tw_equal(a->name, b->name);
    if (!a->image || !b->image || !has_same_grid_and_file_name(a, b))
        return true;
    if (!*a->image->path) {
        uint32_t size = a->image->bytes.count;
        *is_same = size && size == b->image->bytes.count && tw_equal(a->name, b->name) &&
                   memcmp(a->image->bytes.items, b->image->bytes.items, size) == 0;
        return true;
    }
    const char *first = tw_path_absolute(scratch, a->image->path);
    const char *second = tw_path_absolute(scratch, b->image->path);
    TW_CHECK(first && second);
    *is_same = tw_equal(first, second);
    return true;
}

/* An image that the save wrote moves with the output. A record's path to it may start from the
 * user's art, which does not, so such a sheet is also found without its folder. */
static tw_tileset *find_saved_sheet(const tileset_restore *state, const tw_tileset *sheet)
{
    for (uint32_t i = 0; i < state->work->found.count; i++) {
        const tw_found_brushes *other = state->work->found.items[i];
        if (other->tileset != state->tileset && other->record.set_id == state->record->set_id &&
            (other->record.is_composed || other->record.was_embedded) &&
            other->record.columns == sheet->columns &&
            has_same_grid_and_file_name(sheet, &other->as_read))
            return other->tileset;
    }
    return NULL;
}

/* The project's tileset for a carried sheet. If the project has none, the sheet is added to it. */
static tw_tileset *find_or_add_sheet(tileset_restore *state, tw_tileset *sheet)
{
    tw_brush_restore *work = state->work;
    tw_tileset_list *tilesets = &work->project->tilesets;
    tw_tileset *found = tw_table_get_number(&state->sheets, TW_KEY(sheet));
    if (found || sheet == state->tileset)
        return found ? found : sheet;
    for (uint32_t i = 0; !found && i < tilesets->count; i++) {
        bool is_same = false;
        TW_CHECK(is_same_sheet(&work->job->scratch, sheet, tilesets->items[i], &is_same));
        found = is_same ? tilesets->items[i] : NULL;
    }
    found = found ? found : find_saved_sheet(state, sheet);
    if (!found) {
        found = sheet;
        sheet->uid = TW_NO_UID;
        TW_CHECK(TW_PUSH(work->arena, *tilesets, sheet));
    }
    return tw_table_put_number(&work->job->scratch, &state->sheets, TW_KEY(sheet), found) ? found
                                                                                          : NULL;
}

/* A brush whose tileset is gone is no longer joined. */
static void relink_joined_brushes(const tileset_restore *state, tw_int_list *joined)
{
    for (uint32_t i = 0; i < joined->count; i++)
        joined->items[i] = (int32_t)tw_restored_brush_id(state->work, state->record->set_id,
                                                         (uint32_t)joined->items[i]);
    TW_KEEP_IF(*joined, i, joined->items[i] != 0);
}

static bool relink_choice(tileset_restore *state, tw_brush_choice *choice)
{
    tw_tile_ref *tile = &choice->tile;
    choice->brush_id = tw_restored_brush_id(state->work, state->record->set_id, choice->brush_id);
    if (!tile->tileset)
        return true;
    int32_t columns =
        tile->tileset == state->tileset ? state->record->columns : tile->tileset->columns;
    tile->tileset = find_or_add_sheet(state, tile->tileset);
    TW_CHECK(tile->tileset);
    tile->id = tw_resized_tile_id(tile->tileset, columns, tile->id);
    return true;
}

static bool relink_brush(tileset_restore *state, tw_brush *brush)
{
    relink_joined_brushes(state, &brush->joined_brushes);
    for (uint32_t i = 0; i < brush->shapes.count; i++) {
        tw_brush_shape *shape = brush->shapes.items[i];
        for (uint32_t j = 0; j < shape->choices.count; j++)
            TW_CHECK(relink_choice(state, &shape->choices.items[j]));
    }
    return true;
}

/* The baked picture stays if somebody has drawn on it or made a colour of it transparent, or if its
 * sheets are no longer there. */
static bool find_if_composable(tileset_restore *state, bool *is_composable)
{
    tw_job *job = state->work->job;
    const tw_brushes_record *record = state->record;
    const tw_tileset *tileset = state->tileset;
    *is_composable = record->is_composed && tileset->image && tileset->columns == record->columns;
    if (*is_composable && TW_HAS_LIBPNG) {
        uint64_t hash = 0;
        TW_CHECK(tw_hash_image(job, tileset->image, &hash));
        *is_composable =
            !hash || ((int64_t)hash == record->pixels && !tileset->image->color_key.is_set);
    }
    for (uint32_t i = 0; *is_composable && i < record->sheets.count; i++) {
        tw_image *image = record->sheets.items[i]->image;
        if (!image || image->is_missing)
            continue;
        TW_CHECK(tw_measure_image(job, image, tileset->image->path));
        *is_composable = !image->is_missing;
    }
    return true;
}

static bool compose_again(tileset_restore *state)
{
    const tw_tileset *original = state->record->original;
    tw_tileset *tileset = state->tileset;
    tileset->image = NULL;
    tileset->columns = 0;
    tileset->tile_count = 0;
    for (uint32_t i = 0; i < original->tiles_by_id.count; i++) {
        tw_tile *carried = original->tiles_by_id.items[i];
        tw_tile *tile = tw_tileset_entry(state->work->arena, tileset, carried->id);
        TW_CHECK(tile);
        for (uint32_t j = 0; j < carried->parts.count; j++) {
            tw_picture *picture = &carried->parts.items[j].picture;
            picture->tileset = find_or_add_sheet(state, picture->tileset);
            TW_CHECK(picture->tileset);
        }
        tile->parts = carried->parts;
        tileset->tile_count = carried->id + 1;
    }
    return true;
}

bool tw_restore_brush_tileset(tw_brush_restore *work, tw_found_brushes *found)
{
    tw_brushes_record *record = &found->record;
    tileset_restore state = {work, found->tileset, record};
    for (uint32_t i = 0; i < record->brushes.count; i++)
        TW_CHECK(relink_brush(&state, record->brushes.items[i]));
    for (const tw_editor_restore *const *editor = work->editors; *editor; editor++)
        TW_CHECK(!(*editor)->brush_tileset || (*editor)->brush_tileset(work, found));
    found->tileset->path = ""; /* It no longer matches its file. */
    bool is_composable = false;
    TW_CHECK(find_if_composable(&state, &is_composable) &&
             (!is_composable || compose_again(&state)));
    return record->has_rules || tw_index_brush_tiles(&work->job->scratch, &work->by_tile,
                                                     found->tileset, &record->brushes);
}
