/* Writes the project's record, and adds the hidden fields and the tileset that hold the records. */
#include "ldtk/fit/trace.h"

#include "base/input.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "ldtk/fit/additions.h"
#include "ldtk/fit/field_builder.h"
#include "ldtk/fit/names.h"
#include "ldtk/fit/passes.h"
#include "ldtk/restore/field_values.h"
#include "model/tileset.h"
#include "model/walk.h"

static bool add_carrier_field(tw_fit *fit, tw_field_list *fields)
{
    tw_field *field = tw_ldtk_add_built_in_field(fit, fields, TW_CARRIER_NAME, TW_VALUE_STRING);
    return field && tw_ldtk_take_uid(fit, &field->uid);
}

/* Only generated definitions that have objects get the hidden field. */
static bool give_carrier_field(tw_fit *fit, tw_object *entity)
{
    tw_field_list *fields = &entity->definition->fields;
    const tw_ldtk_field_record *last =
        fields->count ? tw_ldtk_traced(fit, fields->items[fields->count - 1]) : 0;
    return !tw_ldtk_traced(fit, entity) || !tw_ldtk_traced(fit, entity->definition) ||
           (last && tw_equal(last->built_in, TW_CARRIER_NAME)) || add_carrier_field(fit, fields);
}

static tw_tile *add_carrier_tileset(tw_fit *fit)
{
    tw_tileset_list *tilesets = &fit->project->tilesets;
    tw_table taken = {0};
    for (uint32_t i = 0; i < tilesets->count; i++)
        TW_CHECK(tw_ldtk_reserve_name(fit, &taken, tilesets->items[i]->name));
    tw_tileset *carrier = TW_NEW(fit->arena, tw_tileset);
    TW_CHECK(carrier && tw_ldtk_unique_name(fit, &taken, &carrier->name, TW_CARRIER_NAME));
    carrier->tile_width = carrier->tile_height = tw_ldtk_usual_side(fit->project);
    carrier->image = TW_NEW(fit->arena, tw_image);
    TW_CHECK(carrier->image && tw_ldtk_take_uid(fit, &carrier->uid) &&
             TW_PUSH(fit->arena, *tilesets, carrier));
    return tw_tileset_entry(fit->arena, carrier, 0);
}

static bool is_plain_prototype(const tw_property *prototype, const tw_field *field)
{
    return tw_equal(prototype->name, field->name) && !*prototype->type_name &&
           prototype->type == (field->is_list ? TW_VALUE_LIST : field->type);
}

static bool record_fields(tw_fit *fit, const tw_ldtk_index *index, const tw_field_list *fields,
                          tw_ldtk_def_record *def_record)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const tw_field *field = fields->items[i];
        tw_ldtk_field_record *record = tw_ldtk_traced(fit, field);
        if (!record)
            continue;
        record->uid = field->uid;
        record->written_name = field->name;
        if (record->prototype && is_plain_prototype(record->prototype, field))
            record->prototype = NULL;
        TW_CHECK(tw_ldtk_hash_default(index, field, &record->written_default) &&
                 TW_PUSH(&fit->job->scratch, def_record->fields, record));
    }
    return true;
}

static bool record_types(tw_fit *fit, const tw_ldtk_index *index, tw_ldtk_project_record *record)
{
    tw_arena *scratch = &fit->job->scratch;
    const tw_project *project = fit->project;
    for (uint32_t i = 0; i < project->classes.count; i++) {
        const tw_class *definition = project->classes.items[i];
        tw_ldtk_def_record *def_record = tw_ldtk_traced(fit, definition);
        if (!def_record)
            continue;
        def_record->uid = definition->uid;
        def_record->written_name = definition->name;
        def_record->written_look = tw_ldtk_hash_entity_look(definition);
        TW_CHECK(record_fields(fit, index, &definition->fields, def_record) &&
                 TW_PUSH(scratch, record->entity_defs, def_record));
    }
    for (uint32_t i = 0; i < project->enums.count; i++) {
        const tw_enum *type = project->enums.items[i];
        tw_ldtk_enum_record *enum_record = tw_ldtk_traced(fit, type);
        if (!enum_record)
            continue;
        enum_record->uid = type->uid;
        enum_record->written_look = tw_ldtk_hash_enum_look(type, type->values.count);
        for (uint32_t j = 0; j < type->values.count; j++)
            TW_CHECK(TW_PUSH(scratch, enum_record->written_values, type->values.items[j]->name));
    }
    return record_fields(fit, index, &project->map_fields, &record->level_fields);
}

static bool record_sheets(tw_fit *fit, const tw_ldtk_index *index, tw_ldtk_project_record *record)
{
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        const tw_tileset *shown = fit->project->tilesets.items[i];
        tw_ldtk_sheet_record *sheet =
            tw_table_get_number(&tw_ldtk_trace_of(fit)->sheets, TW_KEY(shown));
        if (!sheet)
            continue;
        sheet->uid = shown->uid;
        sheet->columns = sheet->clear.count ? shown->columns : 0;
        sheet->written_name = tw_ldtk_hash_name(shown->name);
        sheet->written_grid = tw_ldtk_hash_grid(shown);
        sheet->written_data = tw_ldtk_hash_tile_data(shown);
        sheet->written_file = tw_ldtk_hash_name(tw_path_name(shown->image->path));
        const tw_image *own =
            sheet->source ? record->sources.items[sheet->source - 1]->tileset->image : NULL;
        if (!own || !tw_equal(own->path, shown->image->path))
            sheet->written_pixels = tw_made_image_hash(fit, shown->image);
        TW_CHECK(tw_ldtk_hash_path(index, shown->image->path, &sheet->written_image) &&
                 TW_PUSH(&fit->job->scratch, record->sheets, sheet));
    }
    return true;
}

static bool record_layer_names(tw_fit *fit, tw_ldtk_project_record *record)
{
    for (uint32_t i = 0; i < fit->project->layer_defs.count; i++) {
        const tw_layer_def *definition = fit->project->layer_defs.items[i];
        tw_ldtk_value_hash name = {definition->uid, tw_ldtk_hash_name(definition->name)};
        TW_CHECK(definition->uid < record->first_uid ||
                 TW_PUSH(&fit->job->scratch, record->layer_names, name));
    }
    return true;
}

static bool record_entity(tw_fit *fit, tw_object *entity)
{
    tw_object **slot = tw_ldtk_traced(fit, entity);
    if (!slot || !(*slot)->definition || !tw_ldtk_entity_has_additions(*slot))
        return true;
    const tw_object *original = *slot;
    tw_ldtk_entity_addition record = {entity->iid, original->name, original->rotation,
                                      original->opacity, original->is_visible};
    for (uint32_t i = 0; i < original->properties.count; i++)
        TW_CHECK(!tw_ldtk_is_carried_addition(original->properties.items[i]) ||
                 TW_PUSH(&fit->job->scratch, record.properties, original->properties.items[i]));
    return TW_PUSH(&fit->job->scratch, tw_ldtk_trace_of(fit)->record.entities, record);
}

/* Copies a tileset without its tags and custom data, which LDtk shows. */
static tw_tileset *copy_additions(tw_arena *scratch, const tw_tileset *tileset)
{
    tw_tileset *copy = tw_copy(scratch, tileset, 1, sizeof *copy);
    TW_CHECK(copy);
    copy->tag_enum = NULL;
    copy->tags.count = 0;
    copy->extras = NULL;
    memset(&copy->tiles, 0, sizeof copy->tiles);
    memset(&copy->tiles_by_id, 0, sizeof copy->tiles_by_id);
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        if (!tw_ldtk_tile_has_additions(tileset->tiles.items[i]))
            continue;
        tw_tile *tile = tw_copy(scratch, tileset->tiles.items[i], 1, sizeof *tile);
        TW_CHECK(tile && TW_PUSH(scratch, copy->tiles, tile));
        tile->custom_data = "";
        tile->tags.count = 0;
    }
    return tw_tileset_reindex(scratch, copy) ? copy : NULL;
}

static bool record_tileset_additions(tw_fit *fit, tw_ldtk_project_record *record)
{
    tw_arena *scratch = &fit->job->scratch;
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        const tw_tileset *tileset = fit->project->tilesets.items[i];
        if (tileset->uid >= record->first_uid || !tw_ldtk_count_tileset_additions(tileset))
            continue;
        tw_tileset *copy = copy_additions(scratch, tileset);
        TW_CHECK(copy && TW_PUSH(scratch, record->tileset_additions, copy));
    }
    return true;
}

static bool record_project(tw_fit *fit, tw_ldtk_project_record *record)
{
    tw_arena *scratch = &fit->job->scratch;
    const tw_project *original = fit->original;
    tw_project *own = &record->project;
    own->name = original->name;
    own->iid = original->iid;
    own->next_uid = original->next_uid;
    own->templates = original->templates;
    own->properties = original->properties;
    own->extras = original->extras;
    for (uint32_t i = 0; i < original->classes.count; i++)
        TW_CHECK(original->classes.items[i]->uid != TW_NO_UID ||
                 TW_PUSH(scratch, own->classes, original->classes.items[i]));
    for (uint32_t i = 0; i < fit->project->worlds.count; i++) {
        const tw_world *shown = fit->project->worlds.items[i];
        tw_ldtk_world_record *world = tw_ldtk_traced(fit, shown);
        if (!world) {
            world = tw_ldtk_new_record(scratch, &tw_ldtk_world_record_type);
            TW_CHECK(world);
            world->is_generated = true;
        }
        world->world.maps = (tw_map_list){0};
        world->written_name = shown->name;
        world->written_iid = shown->iid;
        TW_CHECK(tw_fit_keep_foreign(fit, &world->world.extras) &&
                 TW_PUSH(scratch, record->worlds, world));
    }
    record->end_uid = fit->project->next_uid;
    for (tw_walk at = {0}; tw_next_project_object(fit->project, &at);)
        TW_CHECK(record_entity(fit, at.object));
    return tw_ldtk_list_brush_sheets(scratch, original, &record->brush_sheets) &&
           tw_fit_keep_foreign(fit, &own->extras);
}

static bool look_for_file(tw_job *job, tw_ldtk_source_record *source)
{
    const tw_tileset *tileset = source->tileset;
    tw_input input;
    if (!*tileset->path || tileset->is_missing || tw_is_url(job, tileset->path))
        return true;
    if (!tw_input_open(job, tileset->path, 1, &input)) {
        TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND || job->error.code == TW_ERROR_IO);
        source->has_file = job->error.code == TW_ERROR_IO;
        tw_forgive(job);
        return true;
    }
    tw_input_close(&input);
    source->has_file = true;
    return true;
}

static tw_tile *add_carriers(tw_fit *fit)
{
    fit->project->next_uid =
        TW_MAX(fit->project->next_uid, tw_ldtk_trace_of(fit)->record.first_uid);
    for (tw_walk at = {0}; tw_next_project_object(fit->project, &at);)
        TW_CHECK(give_carrier_field(fit, at.object));
    TW_CHECK(add_carrier_field(fit, &fit->project->map_fields));
    return add_carrier_tileset(fit);
}

bool tw_ldtk_write_carried(tw_fit *fit)
{
    if (!fit->trace)
        return true;
    tw_arena *scratch = &fit->job->scratch;
    tw_ldtk_trace *trace = fit->trace;
    tw_ldtk_project_record *record = &trace->record;
    tw_ldtk_index *index = &trace->index;
    trace->carrier = add_carriers(fit);
    TW_CHECK(trace->carrier &&
             tw_ldtk_begin_index(index, fit->job, scratch, fit->project, fit->outputs->path));
    TW_CHECK(record_types(fit, index, record) && record_sheets(fit, index, record) &&
             record_layer_names(fit, record) && record_tileset_additions(fit, record) &&
             record_project(fit, record) && tw_ldtk_fill_index(index, record));
    for (uint32_t i = 0; i < fit->project->maps.count; i++)
        TW_CHECK(tw_ldtk_carry_level(fit, index, fit->project->maps.items[i],
                                     fit->original->maps.items[i]));

    for (uint32_t i = 0; i < record->sources.count; i++)
        TW_CHECK(look_for_file(fit->job, record->sources.items[i]));
    return true;
}

bool tw_ldtk_attach_project_record(tw_fit *fit)
{
    tw_ldtk_trace *trace = fit->trace;
    if (!trace)
        return true;
    trace->index.carrier.arena = fit->arena;
    trace->carrier->custom_data =
        tw_carrier_wrap(&trace->index.carrier, &tw_ldtk_project_record_type, &trace->record);
    tw_report(fit->job, TW_NOTE_CARRIED, TW_FEATURE_FREE_LAYERS, "the project", 1,
              "ids, the order of objects and links to files, in hidden \"" TW_CARRIER_NAME
              "\" fields");
    return trace->carrier->custom_data;
}
