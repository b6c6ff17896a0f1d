/* The entry point of restoring: finds the project's record, and runs the steps in order. */
#include "carry/restore.h"

#include <inttypes.h>

#include "base/text.h"
#include "model/extras.h"
#include "model/identifier.h"
#include "model/origin.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/walk.h"
#include "tiled/restore/removed_records.h"
#include "tiled/restore/terrains.h"
#include "tiled/restore/wang_sets.h"

enum {
    MOST_TRIED_SUFFIX = 16
};

bool tw_tiled_unique_iid(tw_tiled_restorer *restorer, const char **iid, const char *owner,
                         int64_t number)
{
    char text[TW_NUMBER_SIZE];
    uint64_t low =
        tw_hash(tw_hash_terminated(TW_HASH_START, owner), text, tw_format_int(text, number));
    while (!**iid || tw_table_get(&restorer->iids, *iid)) {
        uint64_t high = tw_hash(low, "a copy", 6);
        low = tw_hash(high, "or a new one", 12);
        const char *made =
            tw_sprintf(restorer->arena,
                       "%08" PRIx64 "-%04" PRIx64 "-8%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64,
                       high >> 32, high >> 16 & 0xFFFF, high & 0xFFF, low >> 52, low << 16 >> 16);
        TW_CHECK(made);
        *iid = made;
    }
    return tw_table_add(restorer->scratch, &restorer->iids, *iid);
}

bool tw_tiled_unique_identifier(tw_tiled_restorer *restorer, tw_table *taken, const char **name,
                                const char *place)
{
    const char *stem = tw_identifier(restorer->arena, *name, "_");
    const char *unique = stem;
    for (size_t suffix = 2; unique && tw_table_get(taken, unique); suffix++) {
        /* Skip ahead, or many equal names would take quadratic time. */
        if (suffix == MOST_TRIED_SUFFIX)
            suffix = TW_MAX(suffix, taken->count);
        const char *number = tw_sprintf(restorer->scratch, "%zu", suffix);
        unique = number ? tw_join_names(restorer->arena, stem, number) : NULL;
    }
    TW_CHECK(unique);
    tw_warn(restorer->job, TW_WARNING_ODD_VALUE, place, !tw_equal(unique, *name),
            "the new name \"%s\" becomes %s, as it must be an identifier of its own", *name,
            unique);
    *name = unique;
    return tw_table_add(restorer->scratch, taken, unique);
}

static bool strip_record(void *count, const tw_type *type, void *item)
{
    const tw_attribute *row = tw_find_attribute(type->attributes, "properties");
    if (row &&
        tw_take_property((tw_property_list *)((char *)item + row->offset), TW_TILED_DATA_PROPERTY))
        ++*(size_t *)count;
    return true;
}

size_t tw_tiled_strip_records(const tw_type *type, void *item)
{
    size_t count = 0;
    tw_each_owned(type, item, NULL, strip_record, &count);
    return count;
}

/* The project's record */

static const tw_property *base_of(const tw_tileset *tileset)
{
    const tw_property *base = tw_find_property(&tileset->properties, TW_TILED_BASE_PROPERTY);
    return base && base->type == TW_VALUE_FILE ? base : NULL;
}

static bool is_data_tileset(const tw_tileset *tileset)
{
    return !tileset->image && !tileset->tiles.count &&
           (base_of(tileset) || (tw_equal(tileset->name, TW_TILED_DATA_TILESET) &&
                                 tw_tiled_has_record(&tileset->properties)));
}

static bool are_fields_valid(const tw_field_list *fields)
{
    for (uint32_t i = 0; i < fields->count; i++)
        TW_CHECK(fields->items[i]->type <= TW_VALUE_PICTURE);
    return true;
}

/* Checks what restoring relies on and decoding a record does not check. */
static bool is_valid(const tw_project *carried)
{
    for (uint32_t i = 0; i < carried->layer_defs.count; i++) {
        const tw_layer_def *definition = carried->layer_defs.items[i];
        TW_CHECK(definition->kind <= TW_LAYER_OBJECTS && definition->cell_size > 0);
    }
    for (uint32_t i = 0; i < carried->classes.count; i++)
        TW_CHECK(!carried->classes.items[i]->is_entity ||
                 are_fields_valid(&carried->classes.items[i]->fields));
    return are_fields_valid(&carried->map_fields);
}

static bool is_same_project(const tw_project *a, const tw_project *b)
{
    return tw_equal(a->iid, b->iid) && (*a->iid || tw_equal(a->name, b->name));
}

/* Maps that were converted one at a time each bring the project, with their own world. */
static bool add_worlds(tw_tiled_restorer *restorer, const tw_project *other)
{
    tw_project *carried = &restorer->carried.project;
    for (uint32_t i = 0; i < other->worlds.count; i++) {
        tw_world *world = other->worlds.items[i];
        TW_CHECK(TW_FIND_NAMED(tw_world, carried->worlds, world->name) ||
                 TW_PUSH(restorer->arena, carried->worlds, world));
    }
    return true;
}

/* Sets `*fault` if the record is damaged, or belongs to another project than those before it. */
static bool read_project_record(tw_tiled_restorer *restorer, tw_tileset *tileset,
                                const char **fault)
{
    const tw_property *base = base_of(tileset);
    tw_tiled_record_context records = {restorer->job, restorer->arena, base ? base->as.string : ""};
    tw_tiled_project_record record;
    bool is_found = false;
    TW_CHECK(tw_tiled_take_record(&records, &tw_tiled_project_record_type, &tileset->properties,
                                  "tileset \"" TW_TILED_DATA_TILESET "\"", &record, &is_found));
    if (!is_found || !*records.base || !is_valid(&record.project)) {
        *fault = "the definitions that it needs cannot be read";
    } else if (!restorer->records.base) {
        restorer->records.base = records.base;
        restorer->carried = record;
        restorer->data_tileset_path = tileset->path;
    } else if (!is_same_project(&restorer->carried.project, &record.project)) {
        *fault = "the maps come from different projects, whose definitions cannot be merged";
    } else {
        return add_worlds(restorer, &record.project);
    }
    return true;
}

static void unlist_data_tilesets(tw_tileset_list *tilesets, const tw_table *data_tilesets)
{
    TW_KEEP_IF(*tilesets, i, !tw_table_get_number(data_tilesets, TW_KEY(tilesets->items[i])));
}

static bool unlink_data_tileset(void *data_tilesets, const tw_type *type, void *item)
{
    (void)type;
    const tw_numbering *numbering = ((tw_chunk *)item)->numbering;
    for (uint32_t i = 0; numbering && i < numbering->ranges.count; i++) {
        if (tw_table_get_number(data_tilesets, TW_KEY(numbering->ranges.items[i].tileset)))
            numbering->ranges.items[i].tileset = NULL;
    }
    return true;
}

static bool unlink_object(void *data_tilesets, const tw_type *type, void *item)
{
    (void)type;
    tw_object *object = item;
    if (tw_table_get_number(data_tilesets, TW_KEY(object->tile.tileset)))
        object->tile.tileset = NULL;
    return true;
}

/* Removes the data tilesets from a map, and lists it as a possible level. */
static bool add_level(tw_tiled_restorer *restorer, tw_map *map, tw_table *data_tilesets)
{
    tw_tiled_level level = {map, restorer->records.base};
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_property *base = base_of(map->tilesets.items[i]);
        level.base = base ? base->as.string : level.base;
        level.has_data_tileset |= base != NULL;
    }
    unlist_data_tilesets(&map->tilesets, data_tilesets);
    tw_range_list *ranges = &map->numbering->ranges;
    TW_KEEP_IF(*ranges, i, !tw_table_get_number(data_tilesets, TW_KEY(ranges->items[i].tileset)));
    tw_each_owned(&tw_map_type, map, &tw_chunk_type, unlink_data_tileset, data_tilesets);
    return TW_PUSH(restorer->scratch, restorer->levels, level);
}

static bool read_project_records(tw_tiled_restorer *restorer, const char **fault)
{
    tw_project *project = restorer->project;
    tw_table data_tilesets = {0};
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        if (is_data_tileset(tileset))
            TW_CHECK(tw_table_add_number(restorer->scratch, &data_tilesets, TW_KEY(tileset)) &&
                     read_project_record(restorer, tileset, fault));
    }
    if (!data_tilesets.count)
        *fault = "the tileset \"" TW_TILED_DATA_TILESET "\", which has its definitions, is gone";
    if (project->layer_defs.count || project->map_fields.count)
        *fault = "another of the files brings definitions of its own";
    unlist_data_tilesets(&project->tilesets, &data_tilesets);
    tw_each_owned(&tw_project_type, project, &tw_object_type, unlink_object, &data_tilesets);
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(add_level(restorer, project->maps.items[i], &data_tilesets));
    return true;
}

/* Adds the types of the Tiled project that the user made, as against carried or generated ones. */
static bool add_user_types(tw_tiled_restorer *restorer)
{
    tw_project *project = restorer->project;
    tw_project *carried = &restorer->carried.project;
    tw_table *generated = &restorer->generated_types;
    restorer->shown_types.enums = project->enums;
    restorer->shown_types.classes = project->classes;
    for (uint32_t i = 0; i < restorer->carried.generated_types.count; i++)
        TW_CHECK(
            tw_table_add(restorer->scratch, generated, restorer->carried.generated_types.items[i]));
    tw_table enums = {0};
    tw_table classes = {0};
    for (uint32_t i = 0; i < carried->enums.count; i++)
        TW_CHECK(tw_table_add(restorer->scratch, &enums, carried->enums.items[i]->name));
    for (uint32_t i = 0; i < carried->classes.count; i++)
        TW_CHECK(tw_table_add(restorer->scratch, &classes, carried->classes.items[i]->name));
    for (uint32_t i = 0; i < project->enums.count; i++) {
        tw_enum *type = project->enums.items[i];
        if (!tw_table_get(generated, type->name) && !tw_table_get(&enums, type->name))
            TW_CHECK(TW_PUSH(restorer->arena, carried->enums, type) &&
                     tw_table_add(restorer->scratch, &enums, type->name));
    }
    for (uint32_t i = 0; i < project->classes.count; i++) {
        tw_class *type = project->classes.items[i];
        if (!tw_table_get(generated, type->name) && !tw_table_get(&classes, type->name))
            TW_CHECK(TW_PUSH(restorer->arena, carried->classes, type) &&
                     tw_table_add(restorer->scratch, &classes, type->name));
    }
    return true;
}

static bool restore_project(tw_tiled_restorer *restorer)
{
    tw_project *project = restorer->project;
    const tw_project *carried = &restorer->carried.project;
    project->name = carried->name;
    project->iid = carried->iid;
    project->enums = carried->enums;
    project->classes = carried->classes;
    project->layer_defs = carried->layer_defs;
    project->map_fields = carried->map_fields;
    project->next_uid = carried->next_uid;
    return tw_join_extras(restorer->arena, &project->extras, carried->extras);
}

/* Only a tileset's own file says which original it shows, or that its tiles are values. */
static void warn_of_missing_tilesets(const tw_tiled_restorer *restorer)
{
    const tw_tileset_list *tilesets = &restorer->project->tilesets;
    for (uint32_t i = 0; i < tilesets->count; i++) {
        if (tilesets->items[i]->is_missing)
            tw_warn(restorer->job, TW_WARNING_DAMAGED_CARRIED_DATA, tilesets->items[i]->path, 1,
                    "the tiles or values of a missing tileset cannot be restored as they were");
    }
}

/* A converted project has its own types, wherever its files were put. */
static void forget_found_types(tw_project *project)
{
    const char **path = tw_project_found_types(project);
    if (*path)
        project->classes.count = project->enums.count = project->properties.count = 0;
    *path = NULL;
}

static bool restore(tw_tiled_restorer *restorer)
{
    forget_found_types(restorer->project);
    warn_of_missing_tilesets(restorer);
    /* Entities come before layers because rules read the fields of their level. */
    TW_CHECK(tw_tiled_read_types_beside_world(restorer) && add_user_types(restorer) &&
             restore_project(restorer) && tw_tiled_index_layer_defs(restorer) &&
             tw_tiled_restore_tilesets(restorer) && tw_tiled_take_terrain_sets(restorer) &&
             tw_tiled_take_definition_edits(restorer) && tw_tiled_find_levels(restorer) &&
             tw_tiled_restore_worlds(restorer) && tw_tiled_restore_entities(restorer));
    for (uint32_t i = 0; i < restorer->levels.count; i++)
        TW_CHECK(tw_tiled_restore_layers(restorer, &restorer->levels.items[i]));
    return tw_tiled_apply_layer_edits(restorer) && tw_tiled_list_tilesets(restorer);
}

static bool has_records(const tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        if (is_data_tileset(project->tilesets.items[i]))
            return true;
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_property *record =
            tw_find_property(&project->maps.items[i]->properties, TW_TILED_DATA_PROPERTY);
        if ((record && !record->field) ||
            (!project->layer_defs.count && tw_tiled_has_layer_records(project->maps.items[i])))
            return true;
    }
    return false;
}

static bool restore_carried(tw_job *job, tw_project *project)
{
    if (!has_records(project))
        return true;
    tw_arena *arena = tw_project_arena(project);
    tw_tiled_restorer restorer = {job, project, arena, &job->scratch, {job, arena}};
    const char *fault = NULL;
    TW_CHECK(read_project_records(&restorer, &fault));
    tw_project_origin(project)->was_carried = !fault;
    if (!fault)
        return restore(&restorer);
    tw_tiled_strip_records(&tw_project_type, project);
    tw_tiled_warn_of_damage(job, project->name, fault);
    return true;
}

const tw_editor_restore tw_tiled_restore_steps = {
    .before_brushes = restore_carried,
    .brush_tileset = tw_tiled_remove_wang_sets,
};
