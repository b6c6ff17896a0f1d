/* Restores the sources, and brings them up to date with their files and with edits to their
 * sheets. */
#include "base/path.h"
#include "base/root.h"
#include "carry/drawing.h"
#include "image/size.h"
#include "io/links.h"
#include "ldtk/restore/restore.h"
#include "model/cells.h"
#include "model/project.h"
#include "model/tileset.h"
#include "model/validate.h"
#include "model/walk.h"

static const char *place_of(tw_job *job, const tw_tileset *tileset)
{
    return tw_named_place(job, "tileset", tileset->name);
}

/* A collection's tile size is only that of its largest image. */
static bool is_cut_alike(const tw_tileset *a, const tw_tileset *b)
{
    return a->image && b->image ? tw_ldtk_hash_grid(a) == tw_ldtk_hash_grid(b)
                                : !a->image && !b->image;
}

/* As Tiled does when it is told to adjust the tiles to their image. */
static bool adjust_to_image(tw_ldtk_index *index, tw_tileset *sheet)
{
    sheet->image->stated_width = sheet->image->width;
    sheet->image->stated_height = sheet->image->height;
    return tw_regrid_tileset(index->job, index->arena, TW_DEFAULTS(tw_project), sheet,
                             tw_whole_columns(sheet), tw_whole_rows(sheet));
}

/* The image may have been enlarged, and the editor has then renumbered its own tiles already. */
static bool follow_image(tw_ldtk_index *index, tw_tileset *tileset)
{
    tw_image *image = tileset->image;
    if (!image || !*image->path)
        return true;
    tw_image now = *image;
    now.is_missing = false;
    now.stated_width = now.stated_height = 0;
    TW_CHECK(tw_measure_image(index->job, &now, index->carrier.options.holder));
    image->path = now.path;
    image->is_missing = now.is_missing;
    if (now.width <= 0 || (now.width == image->width && now.height == image->height))
        return true;
    image->width = now.width;
    image->height = now.height;
    return adjust_to_image(index, tileset);
}

static bool index_templates(const tw_ldtk_index *index, tw_table *by_path)
{
    tw_arena *scratch = index->scratch;
    const tw_project *carried = &index->record->project;
    *by_path = (tw_table){0};
    for (uint32_t i = 0; i < carried->templates.count; i++) {
        const char *key = tw_path_absolute(scratch, carried->templates.items[i]->path);
        TW_CHECK(key && tw_table_put(scratch, by_path, key, carried->templates.items[i]));
    }
    return true;
}

static bool read_again(tw_ldtk_index *index, tw_table *templates, tw_tileset *tileset)
{
    tw_tileset *fresh = NULL;
    tw_project others = *TW_DEFAULTS(tw_project);

    TW_CHECK(tw_read_linked_tileset(index->job, index->arena, index->carrier.options.holder,
                                    tileset->path, &others, templates, &fresh));
    if (fresh->is_missing)
        return follow_image(index, tileset);
    if (!is_cut_alike(tileset, fresh)) {
        tw_report(index->job, TW_NOTE_LOST, TW_FEATURE_LINKED_TILESETS,
                  place_of(index->job, tileset), 1,
                  "the link to %s, which is now cut into other tiles than those that LDtk shows; "
                  "the map has a copy of it as it was",
                  tileset->path);
        tileset->path = "";
        /* Reading the file added the templates of its collision shapes to `templates`. They are
         * dropped along with `fresh`, so rebuild the table before another tileset finds them
         * there. */
        return !others.templates.count || index_templates(index, templates);
    }
    /* Release 1.0.0 counted ids by the image's real columns, so they must be read that way. */
    if (fresh->image && fresh->image->width > 0 && fresh->columns != tileset->columns &&
        tw_whole_columns(fresh) == tileset->columns)
        tw_tileset_set_grid(fresh, tw_whole_columns(fresh), tw_whole_rows(fresh));
    *tileset = *fresh;
    /* The templates of its collision shapes, and their tilesets. */
    for (uint32_t i = 0; i < others.templates.count; i++)
        TW_CHECK(TW_PUSH(index->arena, index->shown->templates, others.templates.items[i]));
    for (uint32_t i = 1; i < others.tilesets.count; i++)
        TW_CHECK(TW_PUSH(index->arena, index->shown->tilesets, others.tilesets.items[i]));
    return true;
}

static bool take_image(tw_ldtk_index *index, const tw_ldtk_sheet_record *record,
                       const tw_tileset *shown, tw_tileset *source)
{
    uint32_t shown_hash = 0;
    uint32_t own_hash = 0;
    TW_CHECK(tw_ldtk_hash_path(index, shown->image->path, &shown_hash) &&
             tw_ldtk_hash_path(index, source->image->path, &own_hash));
    if (shown_hash == record->written_image || shown_hash == own_hash || !*shown->image->path)
        return true;
    tw_warn(index->job, TW_WARNING_ODD_VALUE, place_of(index->job, source), *source->path != 0,
            "a linked tileset was given another image in LDtk, so the map has a copy of it");
    source->path = "";
    source->image->path = shown->image->path;
    source->image->bytes.count = 0;
    return follow_image(index, source);
}

typedef struct {
    const tw_tileset *shown;
    int64_t first_new_x;
    bool is_found;
} new_column_search;

static bool find_new_column(void *context, tw_tile_ref *tile)
{
    new_column_search *search = context;
    tw_rect rect;
    if (tile->tileset == search->shown && tw_tile_image(tile->tileset, tile->id, &rect))
        search->is_found |= rect.x >= search->first_new_x;
    return true;
}

/* LDtk offers all of a widened image, but a tileset that is not adjusted to it has no ids for the
 * new columns. A linked one is not adjusted in place, as other maps may use it. */
static bool take_new_columns(tw_ldtk_index *index, const tw_tileset *shown, tw_tileset *source)
{
    if (tw_whole_columns(source) <= source->columns)
        return true;
    int64_t step = (int64_t)source->tile_width + source->spacing;
    new_column_search search = {shown, source->margin + source->columns * step};
    const tw_map_list *levels = &index->shown->maps;
    for (uint32_t i = 0; i < levels->count; i++)
        TW_CHECK(tw_rewrite_tiles(index->arena, levels->items[i], find_new_column, &search));
    if (!search.is_found)
        return true;
    tw_warn(index->job, TW_WARNING_STALE_IMAGE_SIZE, place_of(index->job, source),
            *source->path != 0,
            "%s lacks the new columns of its image, which are in use, so the map has a copy of "
            "it; to keep the link, first let Tiled adjust it and save it",
            source->path);
    source->path = "";
    return adjust_to_image(index, source);
}

static bool take_sheet_edits(tw_ldtk_index *index, const tw_tileset *shown)
{
    tw_job *job = index->job;
    const tw_ldtk_sheet_record *record = tw_ldtk_sheet_record_of(index, shown);
    if (!record)
        return true;
    const tw_ldtk_source_record *source = tw_ldtk_source_at(index, record->source);
    bool is_cut = source && record->kind == TW_SHEET_CUT && source->tileset->image && shown->image;
    bool is_renamed = tw_ldtk_hash_name(shown->name) != record->written_name;
    bool has_other_file =
        record->written_file && shown->image &&
        tw_ldtk_hash_name(tw_path_name(shown->image->path)) != record->written_file;
    tw_report(job, TW_NOTE_LOST, TW_FEATURE_TILE_TAGS, place_of(job, shown),
              shown->tag_enum || shown->tags.count ||
                  tw_ldtk_hash_tile_data(shown) != record->written_data,
              "tags and custom data that were edited in LDtk on a tileset from Tiled");
    TW_CHECK(has_other_file || tw_report_drawing(job, shown->image, record->written_pixels));
    TW_CHECK(!is_cut || take_image(index, record, shown, source->tileset));
    bool takes_name = is_cut && !*source->tileset->path;
    if (is_renamed && takes_name)
        source->tileset->name = shown->name;
    tw_report(job, TW_NOTE_LOST, TW_FEATURE_TILESETS, place_of(job, shown),
              (is_renamed && !takes_name) || (has_other_file && !is_cut),
              "the new name of a linked or generated tileset, or the new image of a generated one");
    return !is_cut || take_new_columns(index, shown, source->tileset);
}

static void set_gone(tw_ldtk_source_record *source, bool is_gone)
{
    if (source)
        source->is_gone = is_gone;
}

/* A source is gone if the user has deleted all its sheets. */
static void find_gone_sources(const tw_ldtk_index *index)
{
    const tw_ldtk_project_record *record = index->record;
    for (uint32_t i = 0; i < record->sheets.count; i++)
        set_gone(tw_ldtk_source_at(index, record->sheets.items[i]->source), true);
    for (uint32_t i = 0; i < record->sheets.count; i++) {
        const tw_ldtk_sheet_record *sheet = record->sheets.items[i];
        if (!tw_ldtk_shown_tileset(index, sheet->uid))
            continue;
        set_gone(tw_ldtk_source_at(index, sheet->source), false);
        for (uint32_t j = 0; j < sheet->baked.count; j++)
            set_gone(tw_ldtk_source_record_of(index, sheet->baked.items[j].tile.tileset), false);
    }
    /* Templates are always restored, and need their tilesets. */
    for (uint32_t i = 0; i < record->project.templates.count; i++) {
        const tw_object *object = record->project.templates.items[i]->object;
        if (object)
            set_gone(tw_ldtk_source_record_of(index, object->tile.tileset), false);
    }
}

/* Giving a sheet another image ends its source's link, and copies that file's content into the map.
 * So a file outside the project folders is not read, and the carried copy is used. */
static bool keep_outside_files_unread(tw_ldtk_index *index)
{
    for (uint32_t i = 0; i < index->shown->tilesets.count; i++) {
        const tw_tileset *shown = index->shown->tilesets.items[i];
        const tw_ldtk_sheet_record *record = tw_ldtk_sheet_record_of(index, shown);
        tw_ldtk_source_record *source = record ? tw_ldtk_source_at(index, record->source) : NULL;
        uint32_t hash = 0;
        if (!source || !source->has_file || record->kind != TW_SHEET_CUT || !shown->image)
            continue;
        TW_CHECK(tw_ldtk_hash_path(index, shown->image->path, &hash));
        TW_CHECK(hash == record->written_image ||
                 tw_is_in_project_folders(index->job, source->tileset->path, &source->has_file));
    }
    return true;
}

bool tw_ldtk_refresh_sources(tw_ldtk_index *index)
{
    const tw_ldtk_project_record *record = index->record;
    uint32_t shown_count = index->shown->tilesets.count;
    tw_table templates;
    find_gone_sources(index);
    TW_CHECK(keep_outside_files_unread(index) && index_templates(index, &templates));
    for (uint32_t i = 0; i < record->sources.count; i++) {
        const tw_ldtk_source_record *source = record->sources.items[i];
        if (source->is_gone)
            continue;
        TW_CHECK(source->has_file ? read_again(index, &templates, source->tileset)
                                  : follow_image(index, source->tileset));
    }
    for (uint32_t i = 0; i < shown_count; i++)
        TW_CHECK(take_sheet_edits(index, index->shown->tilesets.items[i]));
    for (uint32_t i = 0; i < record->project.templates.count; i++) {
        tw_object *object = record->project.templates.items[i]->object;
        if (object)
            object->tile = tw_ldtk_current_tile(index, object->tile);
    }
    return true;
}

typedef struct {
    const tw_ldtk_index *index;
    tw_table used;
} usage;

static bool mark_links(void *context, const tw_type *type, void *item)
{
    usage *uses = context;
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        bool is_link = row->kind == TW_KIND_LINK && row->type == &tw_tileset_type;
        tw_tileset *tileset = is_link ? tw_get_pointer((char *)item + row->offset) : NULL;
        TW_CHECK(!tileset ||
                 tw_table_add_number(uses->index->scratch, &uses->used, TW_KEY(tileset)));
    }
    return true;
}

bool tw_ldtk_replace_sheets(tw_ldtk_index *index)
{
    tw_project *project = index->shown;
    const tw_ldtk_project_record *record = index->record;
    usage uses = {index};
    TW_CHECK(tw_each_owned(&tw_project_type, project, NULL, mark_links, &uses));
    TW_CHECK(tw_index_used_tilesets(index->scratch, project, &uses.used));

    tw_tileset_list shown = project->tilesets;
    project->tilesets = (tw_tileset_list){0};
    uint32_t next = 0;
    for (; next < shown.count && shown.items[next]->uid < record->first_uid; next++)
        TW_CHECK(TW_PUSH(index->arena, project->tilesets, shown.items[next]));
    for (uint32_t i = 0; i < record->sources.count; i++)
        TW_CHECK(record->sources.items[i]->is_gone ||
                 TW_PUSH(index->arena, project->tilesets, record->sources.items[i]->tileset));
    for (; next < shown.count; next++) {
        tw_tileset *tileset = shown.items[next];
        if (!tw_ldtk_is_generated(index, tileset->uid) ||
            tw_table_get_number(&uses.used, TW_KEY(tileset)))
            TW_CHECK(TW_PUSH(index->arena, project->tilesets, tileset));
    }
    return true;
}
