/* The second half of making the records: adding what baking did, and attaching each to its owner.
 */
#include "base/path.h"
#include "base/text.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "record/record.h"
#include "tiled/fit/carry.h"
#include "tiled/restore/removed_records.h"
#include "tiled/restore/terrains.h"

static const char *stand_in_name(const tw_image *shown, const tw_image *original)
{
    return shown && original && !tw_equal(shown->path, original->path) ? tw_path_name(shown->path)
                                                                       : "";
}

static bool record_pixel_hashes(const tw_tiled_carrier *state, const tw_tileset *tileset,
                                tw_int_list *pixels)
{
    uint32_t hash = tw_made_image_hash(state->fit, tileset->image);
    if (tileset->image)
        return !hash || TW_PUSH(state->scratch, *pixels, (int32_t)hash);
    for (uint32_t id = 0; id < tileset->tiles.count; id++) {
        const tw_tile *tile = tw_find_tile(tileset, id);
        hash = tw_made_image_hash(state->fit, tile ? tile->image : NULL);
        TW_CHECK(TW_PUSH(state->scratch, *pixels, (int32_t)hash));
    }
    return true;
}

static bool finish_tileset(tw_tiled_carrier *state, tw_tileset *tileset)
{
    tw_tiled_baked_tileset *baked =
        tw_table_get_number(&tw_tiled_trace_of(state->fit)->baked_tilesets, TW_KEY(tileset));
    if (!baked)
        return true;
    tw_tiled_tileset_record *record = &baked->record;
    if (record->role <= TW_SHOWS_CUT_TILES)
        baked->original = tw_table_get_number(&state->records.tilesets, (uint32_t)record->uid);
    if (record->role == TW_SHOWS_WHOLE_TILES) {
        record->columns = tileset->columns;
        record->tile_count = tileset->tile_count;
        record->stand_in = stand_in_name(tileset->image, baked->original->image);
    }
    if (record->role != TW_SHOWS_WHOLE_TILES || *record->stand_in)
        TW_CHECK(record_pixel_hashes(state, tileset, &record->pixel_hashes));
    return TW_PUSH(state->scratch, state->record.recorded_tilesets, tileset->name) &&
           tw_tiled_attach_record(&state->records, &tw_tiled_tileset_record_type, record,
                                  &tileset->properties);
}

static tw_tiled_layer_record new_layer_record(tw_tiled_layer_role role, const tw_layer *baked,
                                              const tw_layer *original)
{
    tw_tiled_layer_record record;
    tw_record_reset(&tw_tiled_layer_record_type, &record);
    record.role = role;
    record.id = baked->id;
    record.part_count = baked->layers.count;
    record.first_part_id = baked->layers.count ? baked->layers.items[0]->id : 0;
    record.definition_uid = original->definition ? original->definition->uid : 0;
    record.follows_ldtk_pivot = tw_has_ldtk_pivot(original);
    record.shift =
        (tw_point){baked->offset.x - original->offset.x, baked->offset.y - original->offset.y};
    /* Tiles of no opacity fade their layer wholly, but restoring divides by this. */
    const double least_fade = 1e-9;
    record.fade =
        original->opacity > 0 ? TW_MAX(baked->opacity / original->opacity, least_fade) : 1;
    return record;
}

/* Hashes a layer of rule-made tiles, so that restoring can tell if they were edited. It is locked
 * unless it is to be painted with terrains. */
static bool hash_and_lock(const tw_tiled_carrier *state, tw_arena *work,
                          const tw_tiled_layer_pair *pair, tw_layer *baked,
                          tw_tiled_layer_record *record)
{
    tw_tiled_shown_layer shown = {work, &tw_tiled_trace_of(state->fit)->baked_tilesets,
                                  pair->original};
    const tw_layer *values = tw_table_get_number(
        &pair->among->layers_by_definition, TW_KEY(tw_rule_source(pair->original->definition)));
    bool has_terrains = values && tw_tiled_has_terrains(state->fit, pair->original, baked);
    TW_CHECK(!has_terrains || tw_tiled_hash_values(work, values, &record->written_values));
    baked->is_locked = !has_terrains;
    for (uint32_t i = 0; i < baked->layers.count; i++)
        baked->layers.items[i]->is_locked = !has_terrains;
    return tw_tiled_list_shown_tiles(&shown, baked, record) &&
           tw_tiled_hash_tiles(&shown, &record->written_tiles);
}

static bool record_cells(tw_tiled_carrier *state, tw_arena *work, const tw_tiled_layer_pair *pair,
                         tw_tiled_layer_record *record)
{
    const tw_layer *original = pair->original;
    TW_CHECK(tw_tiled_make_patch(state->fit->job, work, pair->among, original, &record->patch));
    if (original->definition->is_automatic)
        return hash_and_lock(state, work, pair, pair->baked, record);
    tw_tiled_shown_layer shown = {work, &tw_tiled_trace_of(state->fit)->baked_tilesets, original};
    TW_CHECK(tw_tiled_list_shown_tiles(&shown, pair->baked, record) &&
             (original->kind == TW_LAYER_VALUES || tw_tiled_take_rule_tiles(&shown)) &&
             tw_tiled_find_unshown(&shown, &record->unshown));

    tw_layer *tiles =
        tw_table_get_number(&tw_tiled_trace_of(state->fit)->rule_tiles, TW_KEY(pair->baked));
    record->has_rule_tiles_layer = tiles != NULL;
    record->was_hidden_by_baking = original->is_visible && !pair->baked->is_visible;
    if (!tiles)
        return true;
    tw_tiled_layer_record tiles_record = new_layer_record(TW_ROLE_RULE_TILES, tiles, original);
    return hash_and_lock(state, work, pair, tiles, &tiles_record) &&
           tw_tiled_attach_record(&state->records, &tw_tiled_layer_record_type, &tiles_record,
                                  &tiles->properties);
}

static bool finish_layer(tw_tiled_carrier *state, const tw_tiled_layer_pair *pair)
{
    const tw_layer *original = pair->original;
    const tw_layer_def *definition = original->definition;
    tw_tiled_layer_record record =
        new_layer_record(definition ? TW_ROLE_LAYER : TW_ROLE_BACKGROUND, pair->baked, original);
    record.extras = original->extras;
    record.iid = original->iid;
    record.seed = original->seed;
    record.optional_rules = original->optional_rules;
    if (definition) {
        record.tileset = original->tileset == definition->tileset ? NULL : original->tileset;
    } else {
        record.image = original->image;
        record.image_fill = original->image_fill;
        record.image_pivot = original->image_pivot;
        record.stand_in = stand_in_name(pair->baked->image, original->image);
        record.pixel_hash = tw_made_image_hash(state->fit, pair->baked->image);
    }
    tw_arena work = tw_arena_make(&state->scratch->allocator);
    bool succeeded = (!definition || original->kind > TW_LAYER_VALUES ||
                      record_cells(state, &work, pair, &record)) &&
                     tw_tiled_attach_record(&state->records, &tw_tiled_layer_record_type, &record,
                                            &pair->baked->properties);
    tw_arena_free(&work);
    return succeeded;
}

static bool finish_objects(tw_tiled_carrier *state)
{
    for (uint32_t i = 0; i < state->links.count; i++) {
        const tw_tiled_pending_link *link = &state->links.items[i];
        if (link->baked->type == TW_VALUE_STRING && !tw_equal(link->baked->as.string, link->iid))
            TW_CHECK(TW_PUSH(state->scratch, link->owner->links,
                             ((tw_tiled_link_record){link->baked->as.string, link->iid})));
    }
    for (uint32_t i = 0; i < state->objects.count; i++) {
        tw_tiled_object_pair *pair = state->objects.items[i];
        tw_tile_ref tile = pair->baked->tile;
        const tw_tiled_baked_tileset *baked = tw_table_get_number(
            &tw_tiled_trace_of(state->fit)->baked_tilesets, TW_KEY(tile.tileset));
        if (baked &&
            (baked->record.role != TW_SHOWS_WHOLE_TILES || pair->record.picture_field != TW_NO_UID))
            pair->record.written_tile = tw_tiled_hash_shown_tile(tile);
        pair->record.is_faded = pair->baked->opacity != pair->original->opacity;
        TW_CHECK(tw_tiled_attach_record(&state->records, &tw_tiled_object_record_type,
                                        &pair->record, &pair->baked->properties));
    }
    return true;
}

/* The types that baking generated are those after the original ones in each list. */
static bool list_generated_types(tw_tiled_carrier *state)
{
    const tw_project *baked = state->fit->project;
    tw_string_list *names = &state->record.generated_types;
    for (uint32_t i = state->fit->original->enums.count; i < baked->enums.count; i++)
        TW_CHECK(TW_PUSH(state->scratch, *names, baked->enums.items[i]->name));
    for (uint32_t i = state->fit->original->classes.count; i < baked->classes.count; i++)
        TW_CHECK(TW_PUSH(state->scratch, *names, baked->classes.items[i]->name));
    return true;
}

static bool finish_project(tw_tiled_carrier *state)
{
    tw_fit *fit = state->fit;
    tw_tileset *data_tileset =
        tw_tiled_add_tileset(fit, TW_TILED_DATA_TILESET, tw_take_uid(fit->project), 1, 1);
    TW_CHECK(data_tileset);
    tw_property *base = tw_tiled_append_string(fit, &data_tileset->properties,
                                               TW_TILED_BASE_PROPERTY, state->records.base);
    TW_CHECK(base && list_generated_types(state) &&
             tw_tiled_attach_record(&state->records, &tw_tiled_project_record_type, &state->record,
                                    &data_tileset->properties));
    base->type = TW_VALUE_FILE;
    for (uint32_t i = 0; i < fit->project->maps.count; i++) {
        tw_tiled_map_pair *pair = &state->maps[i];
        pair->record.written_width = pair->baked->pixel_width;
        pair->record.written_height = pair->baked->pixel_height;
        TW_CHECK(tw_tiled_list_recorded_ids(state->scratch, pair->baked, &pair->record) &&
                 tw_tiled_attach_record(&state->records, &tw_tiled_map_record_type, &pair->record,
                                        &pair->baked->properties) &&
                 tw_map_use_tileset(fit->arena, pair->baked, data_tileset));
    }
    tw_report(fit->job, TW_NOTE_CARRIED, TW_FEATURE_DEFINITIONS, "the project", 1,
              "definitions, rules, iids and editor settings, in \"" TW_TILED_DATA_PROPERTY
              "\" properties");
    return true;
}

bool tw_tiled_finish_records(tw_tiled_carrier *state)
{
    const tw_project *baked = state->fit->project;
    for (uint32_t i = 0; i < baked->tilesets.count; i++)
        TW_CHECK(finish_tileset(state, baked->tilesets.items[i]));
    for (uint32_t i = 0; i < state->layers.count; i++)
        TW_CHECK(finish_layer(state, &state->layers.items[i]));
    return finish_objects(state) && finish_project(state);
}
