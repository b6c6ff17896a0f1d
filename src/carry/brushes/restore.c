#include "carry/brushes/restore.h"

#include "base/input.h"
#include "base/root.h"
#include "brush/make.h"
#include "config.h"
#include "image/bitmap.h"
#include "model/project.h"

static uint64_t brush_key(int64_t set_id, uint32_t id)
{
    return (uint64_t)set_id << 16 | (id & 0xFFFF);
}

uint32_t tw_restored_brush_id(const tw_brush_restore *work, int64_t set_id, uint32_t saved_id)
{
    const tw_brush *brush = tw_table_get_number(&work->brushes, brush_key(set_id, saved_id));
    return brush ? brush->id : 0;
}

/* A brush keeps its id unless a brush from another file has taken it. */
static bool add_brush(tw_brush_restore *work, int64_t set_id, tw_brush *brush, tw_table *taken)
{
    tw_arena *scratch = &work->job->scratch;
    TW_CHECK(tw_table_put_number(scratch, &work->brushes, brush_key(set_id, brush->id), brush));
    if (tw_table_get_number(taken, brush->id))
        brush->id = tw_free_brush_id(work->project);
    if (brush->id == 0)
        return tw_fail(work->job, TW_ERROR_LIMIT, "a project can have at most %d brushes",
                       TW_MOST_BRUSHES);
    return tw_table_put_number(scratch, taken, brush->id, brush) &&
           TW_PUSH(work->arena, work->project->brushes, brush);
}

/* Files that were saved from projects with the same brushes have the same set id. Stored ids have
 * 32 bits, so the bits above them tell such copies apart. */
static bool add_brushes(tw_brush_restore *work, tw_found_brushes *found, tw_table *taken)
{
    tw_brushes_record *record = &found->record;
    record->set_id &= UINT32_MAX;
    while (record->brushes.count &&
           tw_restored_brush_id(work, record->set_id, record->brushes.items[0]->id))
        record->set_id += INT64_C(1) << 32;
    for (uint32_t i = 0; i < record->brushes.count; i++)
        TW_CHECK(add_brush(work, record->set_id, record->brushes.items[i], taken));
    return tw_table_put_number(&work->job->scratch, &work->set_ids, TW_KEY(found->tileset),
                               &record->set_id);
}

/* This runs after all tilesets are restored, because they find their sheets by path. */
static bool embed_again(tw_brush_restore *work, const tw_found_brushes *found)
{
    tw_image *image = found->tileset->image;
    if (!found->record.was_embedded || !image || image->width == 0 || image->is_missing ||
        !*image->path)
        return true;
    /* A forged record could ask for any file. One outside the project folders stays a link. */
    bool is_in_project = false;
    TW_CHECK(tw_is_in_project_folders(work->job, image->path, &is_in_project));
    if (!is_in_project)
        return true;
    /* Decoding warns of a damaged file, before it becomes part of the map. */
    TW_CHECK(!TW_HAS_LIBPNG || tw_hash_image(work->job, image, &(uint64_t){0}));
    tw_input input;
    TW_CHECK(tw_input_open(work->job, image->path, SIZE_MAX, &input));
    uint32_t size = (uint32_t)TW_MIN(input.held.size, UINT32_MAX);
    image->bytes.items = tw_copy(work->arena, input.held.bytes, size, 1);
    tw_input_close(&input);
    TW_CHECK(image->bytes.items);
    image->bytes.count = size;
    image->path = "";
    return true;
}

static int compare_ids(const void *first, const void *second)
{
    uint32_t a = (*(tw_brush *const *)first)->id;
    uint32_t b = (*(tw_brush *const *)second)->id;
    return (a > b) - (a < b);
}

static bool add_all_brushes(tw_brush_restore *work)
{
    const tw_brush_list *brushes = &work->project->brushes;
    tw_table taken = {0};
    for (uint32_t i = 0; i < brushes->count; i++)
        TW_CHECK(tw_table_add_number(&work->job->scratch, &taken, brushes->items[i]->id));
    for (uint32_t i = 0; i < work->found.count; i++)
        TW_CHECK(add_brushes(work, work->found.items[i], &taken));
    TW_SORT(*brushes, compare_ids);
    return true;
}

static bool take_record(tw_brush_restore *work, tw_tileset *tileset)
{
    tw_found_brushes found = {tileset, *tileset};
    bool is_read = false;
    TW_CHECK(tw_take_from_tileset(work->job, work->arena, tileset, &tw_brushes_record_type,
                                  &found.record, &is_read));
    if (!is_read || !found.record.original)
        return true;
    tw_found_brushes *kept = tw_copy(&work->job->scratch, &found, 1, sizeof found);
    return kept && TW_PUSH(&work->job->scratch, work->found, kept);
}

bool tw_restore_brushes(tw_job *job, tw_project *project, const tw_editor_restore *const *editors)
{
    tw_brush_restore work = {job, project, tw_project_arena(project), editors};
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        TW_CHECK(take_record(&work, project->tilesets.items[i]));
    if (work.found.count == 0)
        return true;
    TW_CHECK(add_all_brushes(&work));
    for (uint32_t i = 0; i < work.found.count; i++)
        TW_CHECK(tw_restore_brush_tileset(&work, work.found.items[i]));
    for (uint32_t i = 0; i < work.found.count; i++)
        TW_CHECK(embed_again(&work, work.found.items[i]));
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(tw_restore_brush_cells(&work, project->maps.items[i]));
    for (size_t i = 0; editors[i]; i++)
        TW_CHECK(!editors[i]->brush_layers || editors[i]->brush_layers(&work));
    return true;
}
