/* Writes the records of a level and its entities. Each record is first tried without what LDtk
 * shows: the restoring code reads that back, and only what then differs is carried. */
#include "base/text.h"
#include "ldtk/fit/additions.h"
#include "ldtk/fit/field_builder.h"
#include "ldtk/fit/passes.h"
#include "ldtk/fit/trace.h"
#include "ldtk/restore/field_values.h"
#include "model/cells.h"
#include "model/numbering.h"
#include "model/project.h"
#include "model/walk.h"
#include "record/rows.h"

typedef struct {
    tw_fit *fit;
    tw_ldtk_level level;
    tw_ldtk_level_record *record;
} level_writer;

/* Restoring drops a reference's iid once it has found the id, so the comparison must too. */
static bool forget_iid(void *context, const tw_type *type, void *item)
{
    tw_property *property = item;
    (void)context, (void)type;
    if (property->type == TW_VALUE_REFERENCE && property->as.reference.id)
        property->as.reference.iid = "";
    return true;
}

static bool is_restored(const level_writer *work, const tw_type *type, void *read,
                        const void *original, bool *is_same)
{
    const tw_attribute whole = {"", TW_KIND_STRUCT, .type = type};
    return tw_each_owned(type, read, &tw_property_type, forget_iid, NULL) &&
           tw_rows_equal(&work->level.index->carrier.options, &whole, read, original, is_same);
}

static bool hash_values(const tw_ldtk_index *index, const tw_property_list *values,
                        bool only_points, tw_ldtk_hash_list *written)
{
    for (uint32_t i = 0; i < values->count; i++) {
        const tw_property *value = values->items[i];
        const tw_ldtk_field_record *field = tw_ldtk_field_record_of(index, value->field);
        if (field && (!only_points || (*field->built_in && value->type == TW_VALUE_LIST)))
            TW_CHECK(tw_ldtk_add_value_hash(index, value, written));
    }
    return true;
}

static bool add_carrier_value(tw_fit *fit, const tw_field_list *fields, tw_property_list *values,
                              const char *text)
{
    tw_property *value = tw_ldtk_null_value(fit->arena, fields->items[fields->count - 1]);
    TW_CHECK(text && value && TW_PUSH(fit->arena, *values, value));
    value->as.string = text;
    value->is_null = value->is_default = !*text;
    return true;
}

/* Objects */

static bool leave_out_shown(tw_arena *scratch, tw_object *object)
{
    object->name = "";
    object->is_visible = true;
    object->rotation = object->points.count ? object->rotation : 0;
    object->tile = (tw_tile_ref){0};
    object->pivot = (tw_point){0, 0};
    object->picture = NULL;
    object->properties = (tw_property_list){0};
    if (!object->text)
        return true;
    object->text = tw_copy(scratch, object->text, 1, sizeof *object->text);
    TW_CHECK(object->text);
    object->text->text = "";
    return true;
}

static bool is_enough(const level_writer *work, const tw_layer *layer, const tw_object *entity,
                      const tw_ldtk_entity_record *record, const tw_object *original, bool *is_same)
{
    tw_ldtk_entity_record trial = *record;
    return tw_ldtk_entity_to_object(&work->level, layer, entity, &trial) &&
           is_restored(work, &tw_object_type, &trial.object, original, is_same);
}

static bool fill_entity_record(const level_writer *work, const tw_layer *layer,
                               const tw_object *entity, const tw_object *original,
                               tw_ldtk_entity_record *record)
{
    const tw_ldtk_index *index = work->level.index;
    tw_arena *scratch = index->scratch;
    bool is_same = false;
    record->object = *original;
    record->written_box = tw_ldtk_entity_box(&work->level, entity);
    TW_CHECK(leave_out_shown(scratch, &record->object) &&
             hash_values(index, &entity->properties, true, &record->written) &&
             is_enough(work, layer, entity, record, original, &is_same));
    if (!is_same) {
        tw_ldtk_value_hash picture = {0,
                                      tw_ldtk_hash_picture(tw_ldtk_entity_picture(index, entity))};
        record->object = *original;
        record->written.count = 0;
        TW_CHECK((!picture.hash || TW_PUSH(scratch, record->written, picture)) &&
                 hash_values(index, &entity->properties, false, &record->written));
    }
    tw_ldtk_entity_record boxless = *record;
    boxless.written_box = (tw_rect){0};
    boxless.object.x = boxless.object.y = boxless.object.width = boxless.object.height = 0;
    TW_CHECK(is_enough(work, layer, entity, &boxless, original, &is_same));
    *record = is_same ? boxless : *record;
    return true;
}

static bool carry_object(const level_writer *work, const tw_layer *layer,
                         const tw_ldtk_layer_record *layer_record, tw_object *entity)
{
    tw_fit *fit = work->fit;
    const tw_ldtk_index *index = work->level.index;
    const tw_ldtk_def_record *def_record = tw_ldtk_def_record_of(index, entity->definition);
    const tw_field_list *fields = &entity->definition->fields;
    tw_object **original = tw_ldtk_traced(fit, entity);
    if (!def_record || fields->count == entity->properties.count)
        return true;
    if (!original)
        return add_carrier_value(fit, fields, &entity->properties, "");
    tw_ldtk_entity_record blank = tw_ldtk_blank_entity_record(def_record);
    tw_ldtk_entity_record record = {.iid_hash = tw_ldtk_hash_entity_iid(work->level.shown, entity)};
    if (layer_record->is_sorted)
        record.place = (uint32_t)(original - layer_record->layer.objects.items) + 1;
    TW_CHECK(fill_entity_record(work, layer, entity, *original, &record) &&
             TW_PUSH(&fit->job->scratch, work->record->recorded_entities,
                     (int32_t)tw_ldtk_hash_name(entity->iid)));
    return add_carrier_value(fit, fields, &entity->properties,
                             tw_record_to_text(&index->carrier.options, fit->arena,
                                               &tw_ldtk_entity_record_type, &record, &blank));
}

static bool carry_objects(const level_writer *work, const tw_layer *shown,
                          tw_ldtk_layer_record *record)
{
    for (uint32_t i = 0; record->layer.objects.count && i < shown->objects.count; i++)
        record->is_sorted |=
            tw_ldtk_traced(work->fit, shown->objects.items[i]) != &record->layer.objects.items[i];
    for (uint32_t i = 0; i < shown->objects.count; i++)
        TW_CHECK(carry_object(work, shown, record, shown->objects.items[i]));
    if (record->layer.kind == TW_LAYER_IMAGE && shown->objects.count) {
        record->entity_uid = shown->objects.items[0]->definition->uid;
        record->written_box = tw_ldtk_entity_box(&work->level, shown->objects.items[0]);
    }
    return true;
}

/* Cells */

typedef struct {
    const tw_ldtk_level *level;
    tw_cell_grid *read;
    int32_t left, top; /* Where both grids start. */
    tw_cell_grid original;
    size_t outside;
} numberer;

/* Copies an original cell, and makes `read` cover it so that the two are compared. */
static bool number_cell(numberer *state, int32_t x, int32_t y, tw_tile_ref tile)
{
    const tw_ldtk_level *level = state->level;
    int64_t column = (int64_t)x - level->record->origin_x - state->left;
    int64_t row = (int64_t)y - level->record->origin_y - state->top;
    if (!tw_cell_grid_has(state->read, column, row)) {
        state->outside++;
        return true;
    }
    uint32_t *number = tw_cell_grid_at(&state->original, (int32_t)column, (int32_t)row);
    return number && tw_cell_grid_at(state->read, (int32_t)column, (int32_t)row) &&
           tw_map_number(level->index->arena, level->map, tile, number);
}

static bool patch_piece(numberer *state, const tw_grid_piece *piece, tw_ldtk_layer_record *record)
{
    const tw_ldtk_level *level = state->level;
    const uint32_t *read = piece->numbers;
    for (int32_t y = piece->area.y; y < piece->area.y + piece->area.height; y++) {
        for (int32_t x = piece->area.x; x < piece->area.x + piece->area.width; x++, read++) {
            uint32_t original = tw_cell_grid_get(&state->original, x, y);
            if (original == *read)
                continue;
            tw_ldtk_patch patch = {x + state->left, y + state->top,
                                   tw_map_tile(level->map, original),
                                   tw_map_tile(level->map, *read)};
            TW_CHECK(TW_PUSH(level->index->scratch, record->patches, patch));
        }
    }
    return true;
}

static bool find_patches(const level_writer *work, const tw_layer_list *parts,
                         tw_ldtk_layer_record *record, tw_arena *arena)
{
    const tw_ldtk_level *level = &work->level;
    tw_ldtk_cells joined;
    TW_CHECK(tw_ldtk_begin_cells(level, record, &record->layer, arena, &joined) &&
             tw_ldtk_join_squares(level, parts, &joined));
    numberer state = {level, &joined.cells, joined.left, joined.top};
    work->fit->job->cells_taken = 0;
    TW_CHECK(tw_cell_grid_begin(&state.original, work->fit->job, arena, joined.cells.width,
                                joined.cells.height,
                                level->map->is_infinite || joined.left || joined.top));
    for (tw_cell_walk at = {&record->layer}; tw_next_cell(&at);)
        TW_CHECK(number_cell(&state, at.x, at.y, at.tile));
    tw_report_in_map(work->fit, TW_NOTE_LOST, TW_FEATURE_PLACED_TILES, level->map, &record->layer,
                     state.outside, "tiles beyond the map's edge");
    tw_cell_grid_sort(&joined.cells);
    for (uint32_t i = 0; i < joined.cells.pieces.count; i++)
        TW_CHECK(patch_piece(&state, joined.cells.pieces.items[i], record));
    record->written_loose = tw_ldtk_hash_loose_tiles(&joined);
    return true;
}

/* A layer's negative x or y puts tiles there. */
static void measure_cells_before_map(tw_ldtk_layer_record *record)
{
    for (tw_cell_walk at = {&record->layer}; tw_next_cell(&at);) {
        record->columns_before = (uint32_t)TW_MAX(record->columns_before, -(int64_t)at.x);
        record->rows_before = (uint32_t)TW_MAX(record->rows_before, -(int64_t)at.y);
    }
}

static bool carry_cells(const level_writer *work, const tw_layer_list *parts,
                        tw_ldtk_layer_record *record)
{
    tw_job *job = work->fit->job;
    const tw_layer *layer = &record->layer;
    for (uint32_t i = 0; work->level.map->is_infinite && i < layer->chunks.count; i++)
        TW_CHECK(TW_PUSH(&job->scratch, record->chunks, layer->chunks.items[i]->area));
    if (layer->kind != TW_LAYER_TILES)
        return true;
    if (!work->level.map->is_infinite)
        measure_cells_before_map(record);
    /* This memory is freed at once, so these cells do not add up towards the limit. */
    uint64_t cells_taken = job->cells_taken;
    tw_arena arena = tw_arena_make(job->options.allocator);
    job->cells_taken = 0;
    bool succeeded = find_patches(work, parts, record, &arena);
    job->cells_taken = cells_taken;
    tw_arena_free(&arena);
    return succeeded;
}

/* Layers */

static bool record_part(tw_fit *fit, const tw_layer *part, tw_ldtk_layer_record *record)
{
    tw_arena *scratch = &fit->job->scratch;
    const tw_ldtk_sheet_record *former =
        tw_table_get_number(&tw_ldtk_trace_of(fit)->former_sheets, TW_KEY(part));
    int32_t uid = part->definition->uid;
    return TW_PUSH(scratch, record->uids, uid) &&
           (!former || TW_PUSH(scratch, record->part_sources,
                               ((tw_ldtk_part_source){uid, part->tileset->uid, former->source})));
}

static bool carry_layer(const level_writer *work, const tw_layer_list *parts,
                        tw_ldtk_layer_record *record)
{
    const tw_layer *shown = parts->items[0];
    record->written_name = tw_equal(shown->name, record->layer.name) ? "" : shown->name;
    record->is_background = !shown->definition;
    const tw_layer *look = record->is_background ? TW_DEFAULTS(tw_layer) : shown;
    record->was_hidden = !look->is_visible;
    record->written_opacity = look->opacity;
    record->written_offset = look->offset;
    record->written_parallax = look->parallax;
    record->iid_hash = record->layer.kind <= TW_LAYER_VALUES ? tw_ldtk_hash_name(shown->iid) : 0;
    if (record->is_background)
        return tw_ldtk_hash_background(work->level.index, shown, &record->written_image);
    record->written_values = shown->definition->values.count;
    record->written_look = record->had_definition
                               ? 0
                               : tw_ldtk_hash_layer_look(shown->definition, record->written_values);
    for (uint32_t i = 0; i < parts->count; i++)
        TW_CHECK(record_part(work->fit, parts->items[i], record));
    return carry_objects(work, shown, record) &&
           (record->had_definition || carry_cells(work, parts, record));
}

static bool carry_layers(const level_writer *work, const tw_map *shown)
{
    tw_fit *fit = work->fit;
    tw_layer_list parts = {0};
    /* The parts of one layer may have others between them, which are empty or out of order. */
    for (uint32_t i = 0; i <= shown->layers.count; i++) {
        tw_layer *layer = i < shown->layers.count ? shown->layers.items[i] : NULL;
        tw_ldtk_layer_record *open = parts.count ? tw_ldtk_traced(fit, parts.items[0]) : NULL;
        tw_ldtk_layer_record *own = layer ? tw_ldtk_traced(fit, layer) : NULL;
        if (own && own->is_out_of_order)
            TW_CHECK(carry_layer(work, &(tw_layer_list){&layer, 1}, own));
        if (layer && (!own || own->is_out_of_order))
            continue;
        if (open && own != open) {
            TW_CHECK(carry_layer(work, &parts, open));
            parts.count = 0;
        }
        TW_CHECK(!layer || TW_PUSH(&fit->job->scratch, parts, layer));
    }
    for (uint32_t i = 0; i < work->record->layers.count; i++) {
        tw_ldtk_layer_record *record = work->record->layers.items[i];
        tw_layer *layer = &record->layer;
        layer->chunks.count = layer->objects.count = layer->layers.count = 0;
        layer->placed.count = record->had_definition ? 0 : layer->placed.count;
        TW_CHECK(tw_fit_keep_foreign(fit, &layer->extras));
    }
    return true;
}

/* Levels */

static bool carry_properties(const level_writer *work, const tw_map *original)
{
    const tw_ldtk_level *level = &work->level;
    tw_map *own = &work->record->map;
    tw_map read = *TW_DEFAULTS(tw_map);
    tw_map wanted = read;
    tw_map shown = *level->shown;
    tw_ldtk_level generated = *level;
    shown.properties = (tw_property_list){0};
    generated.shown = &shown;
    wanted.class_name = original->class_name;
    for (uint32_t i = 0; i < original->properties.count; i++) {
        tw_property *value = original->properties.items[i];
        /* In a level that came from LDtk, new plain properties have become ordinary fields. */
        bool is_ours =
            original->uid == TW_NO_UID ? !value->field : tw_ldtk_is_carried_addition(value);
        TW_CHECK(!is_ours || TW_PUSH(level->index->arena, wanted.properties, value));
    }
    for (uint32_t i = 0; i < level->shown->properties.count; i++) {
        tw_property *value = level->shown->properties.items[i];
        TW_CHECK(!tw_ldtk_field_record_of(level->index, value->field) ||
                 TW_PUSH(level->index->arena, shown.properties, value));
    }
    bool is_same = false;
    TW_CHECK(tw_ldtk_merge_level_values(&generated, &work->record->written, &read) &&
             is_restored(work, &tw_map_type, &read, &wanted, &is_same));
    own->class_name = is_same ? "" : wanted.class_name;
    own->properties = is_same ? (tw_property_list){0} : wanted.properties;
    return is_same || hash_values(level->index, &shown.properties, false, &work->record->written);
}

bool tw_ldtk_carry_level(tw_fit *fit, const tw_ldtk_index *index, tw_map *shown,
                         const tw_map *original)
{
    level_writer work = {fit, .record = tw_ldtk_traced(fit, shown)};
    tw_ldtk_level_record *record = work.record;
    TW_CHECK(record);
    record->map = *original;
    record->map.layers.count = 0;
    record->map.path = "";
    record->iid_hash = tw_ldtk_hash_name(shown->iid);
    record->written_name = tw_equal(shown->name, original->name) ? "" : shown->name;
    record->written_box =
        (tw_rect){shown->world_x, shown->world_y, shown->pixel_width, shown->pixel_height};

    /* The trial may add to the map's tilesets and numbering, so it works on a copy. */
    tw_map trial = record->map;
    trial.tilesets.capacity = 0;
    trial.numbering = tw_duplicate(index->arena, &tw_numbering_type, original->numbering);
    TW_CHECK(trial.numbering && tw_ldtk_level_begin(&work.level, index, record, shown, &trial));
    TW_CHECK((carry_layers(&work, shown) || tw_blame_map_numbering(fit->job, &trial)) &&
             carry_properties(&work, original) && tw_fit_keep_foreign(fit, &record->map.extras));
    return add_carrier_value(fit, &fit->project->map_fields, &shown->properties,
                             tw_record_to_text(&index->carrier.options, fit->arena,
                                               &tw_ldtk_level_record_type, record, NULL));
}
