/* With the option `terrains`, the rules of a layer also become a Wang set of its tileset. The rules
 * are studied before any pass drops them, and the sets are added once the maps have their grids. */
#include <tileweave/cell.h>

#include "base/text.h"
#include "brush/wang_missing.h"
#include "model/tileset.h"
#include "model/validate.h"
#include "model/walk.h"
#include "model/wang_centers.h"
#include "rules/terrains.h"
#include "tiled/fit/passes.h"
#include "tiled/restore/wang_sets.h"

typedef struct {
    const tw_layer_def *definition;
    tw_rule_outcomes outcomes;
    tw_rule_terrains terrains;
    bool is_on_grid; /* Of some map. */
    bool has_set;
} studied_layer;

typedef TW_LIST(studied_layer *) studied_layers;

static studied_layer *find_studied(const tw_fit *fit, const tw_layer_def *definition)
{
    const tw_table *studied = &tw_tiled_trace_of(fit)->studied_rules;
    return definition ? tw_table_get_number(studied, (uint32_t)definition->uid) : NULL;
}

bool tw_tiled_study_rules(tw_fit *fit)
{
    tw_arena *scratch = &fit->job->scratch;
    const tw_layer_def_list *definitions = &fit->project->layer_defs;
    for (uint32_t i = 0; tw_fit_holds(fit, TW_FEATURE_WANG_SETS) && i < definitions->count; i++) {
        studied_layer *layer =
            tw_table_entry_number(scratch, &tw_tiled_trace_of(fit)->studied_rules,
                                  (uint32_t)definitions->items[i]->uid, sizeof *layer);
        TW_CHECK(layer &&
                 tw_find_rule_outcomes(fit->job, scratch, definitions->items[i], &layer->outcomes));
        layer->definition = definitions->items[i];
    }
    return true;
}

bool tw_tiled_may_get_terrains(const tw_fit *fit, const tw_layer *layer)
{
    const studied_layer *studied = find_studied(fit, layer->definition);
    return fit->job->options.terrains && studied && studied->outcomes.values.count &&
           layer->tileset == layer->definition->tileset;
}

bool tw_tiled_has_terrains(const tw_fit *fit, const tw_layer *original, const tw_layer *baked)
{
    const studied_layer *studied = find_studied(fit, original->definition);
    return studied && studied->has_set && baked->cell_width == original->cell_width &&
           original->tileset == original->definition->tileset;
}

/* One tileset */

typedef struct {
    tw_fit *fit;
    tw_tileset *tileset;
    studied_layers layers;
    bool has_own_sets; /* Then its flips and probabilities are the user's, and stay. */
    uint32_t flips;
    tw_tiled_terrains_record *record;
} tileset_work;

static bool find_sets(const tileset_work *work, tw_arena *arena, uint32_t flips, double *likeness)
{
    *likeness = 0;
    for (uint32_t i = 0; i < work->layers.count; i++) {
        studied_layer *layer = work->layers.items[i];
        TW_CHECK(tw_find_rule_terrains(arena, &layer->outcomes, flips, &layer->terrains));
        *likeness += layer->terrains.likeness;
    }
    return true;
}

/* Tiled allows flips for a whole tileset, so all its sets must agree on them. */
static bool choose_flips(tileset_work *work)
{
    static const uint32_t choices[] = {0, TW_FLIP_H, TW_FLIP_V, TW_FLIP_H | TW_FLIP_V};
    tw_tileset *tileset = work->tileset;
    work->flips = (tileset->may_flip_h ? TW_FLIP_H : 0) | (tileset->may_flip_v ? TW_FLIP_V : 0);
    if (work->has_own_sets || work->flips || tileset->may_rotate || tileset->prefers_unturned)
        return true;
    double best = 0;
    for (size_t i = 0; i < TW_COUNT_OF(choices); i++) {
        double likeness = 0;
        TW_CHECK(find_sets(work, &work->fit->job->scratch, choices[i], &likeness));
        if (likeness > best + TW_LEAST_LIKENESS) {
            best = likeness;
            work->flips = choices[i];
        }
    }
    tileset->may_flip_h = work->flips & TW_FLIP_H;
    tileset->may_flip_v = work->flips & TW_FLIP_V;
    tileset->prefers_unturned = work->flips != 0;
    work->record->written_flips = work->flips;
    return true;
}

/* The sheet has lost the tiles that its image's edge cuts since the rules were studied. */
static uint32_t shown_id(const tileset_work *work, uint32_t id)
{
    return tw_resized_tile_id(work->tileset, work->layers.items[0]->outcomes.sheet.columns, id);
}

static bool set_probability(const tileset_work *work, uint32_t id, double probability)
{
    bool had_entry = tw_find_tile(work->tileset, shown_id(work, id)) != NULL;
    if (probability == 1 || work->has_own_sets)
        return true;
    tw_tile *tile = tw_tileset_entry(work->fit->arena, work->tileset, shown_id(work, id));
    TW_CHECK(tile);
    if (tile->probability != 1)
        return true;
    tile->probability = probability;
    return TW_PUSH(&work->fit->job->scratch, work->record->probabilities,
                   ((tw_tiled_probability_record){id, probability, had_entry}));
}

/* A tile has one probability for all sets. The first set that paints it decides. */
static bool set_probabilities(const tileset_work *work, bool of_painted_tiles, tw_table *decided)
{
    for (uint32_t i = 0; i < work->layers.count; i++) {
        const tw_rule_terrains *terrains = &work->layers.items[i]->terrains;
        for (uint32_t k = 0; k < terrains->set->tiles.count; k++) {
            uint32_t id = terrains->set->tiles.items[k].tile_id;
            double probability = terrains->probabilities.items[k];
            if ((probability > 0) == of_painted_tiles && !tw_table_get_number(decided, id))
                TW_CHECK(tw_table_add_number(&work->fit->job->scratch, decided, id) &&
                         set_probability(work, id, probability));
        }
    }
    return true;
}

/* Whether Tiled would paint a tile that is only there to be joined. */
static bool is_painted_by_mistake(const tileset_work *work, const tw_rule_terrains *terrains,
                                  uint32_t index)
{
    const tw_tile *tile =
        tw_find_tile(work->tileset, shown_id(work, terrains->set->tiles.items[index].tile_id));
    return terrains->probabilities.items[index] == 0 && (!tile || tile->probability > 0);
}

/* The middle of a tile has the colour of the cells that show it. */
static bool note_centers(const tileset_work *work, const tw_rule_terrains *terrains)
{
    tw_arena *arena = work->fit->arena;
    const tw_wang_set *set = terrains->set;
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        uint8_t color = 1;
        while (terrains->values.items[color - 1] != terrains->tile_values.items[i])
            color++;
        uint32_t id = shown_id(work, set->tiles.items[i].tile_id);
        TW_CHECK(is_painted_by_mistake(work, terrains, i) ||
                 tw_set_wang_center(arena, tw_tileset_entry(arena, work->tileset, id), set, color));
    }
    return true;
}

static bool add_set(const tileset_work *work, const tw_rule_terrains *terrains,
                    tw_tiled_terrain_set_record *record)
{
    tw_wang_set *set = terrains->set;
    set->name = record->name;
    TW_CHECK(!tw_wants_wang_centers(work->fit->extras) || note_centers(work, terrains));
    TW_KEEP_IF(set->tiles, i, !is_painted_by_mistake(work, terrains, i));
    for (uint32_t i = 0; i < set->colors.count; i++) {
        tw_wang_color *color = set->colors.items[i];
        color->color = color->color.is_set ? color->color : tw_distinct_color(i);
        color->icon_tile = (int32_t)shown_id(work, (uint32_t)color->icon_tile);
        TW_CHECK(tw_tiled_append_int(work->fit, &color->properties, TW_TILED_VALUE_PROPERTY,
                                     terrains->values.items[i]));
    }
    set->icon_tile = set->colors.items[0]->icon_tile;
    record->fingerprint = tw_tiled_wang_set_fingerprint(set);
    for (uint32_t i = 0; i < set->tiles.count; i++)
        set->tiles.items[i].tile_id = shown_id(work, set->tiles.items[i].tile_id);
    tw_job *job = work->fit->job;
    tw_wang_index index;
    return TW_PUSH(work->fit->arena, work->tileset->wang_sets, set) &&
           tw_wang_index_make(&job->scratch, work->tileset, set, &index) &&
           tw_wang_report_missing(job, &index);
}

static bool list_border_tiles(tw_arena *scratch, const tw_rule_terrains *terrains,
                              tw_int_list *list)
{
    for (uint32_t i = 0; i < terrains->set->tiles.count; i++) {
        const tw_wang_tile *tile = &terrains->set->tiles.items[i];
        uint32_t value = terrains->tile_values.items[i];
        bool is_border = false;
        for (size_t place = 0; place < sizeof tile->colors; place++)
            is_border |=
                tile->colors[place] && terrains->values.items[tile->colors[place] - 1] != value;
        TW_CHECK(!is_border || (TW_PUSH(scratch, *list, (int32_t)tile->tile_id) &&
                                TW_PUSH(scratch, *list, (int32_t)value)));
    }
    return true;
}

static bool stands_for_values(const tw_wang_set *set)
{
    return set->colors.count &&
           tw_find_property(&set->colors.items[0]->properties, TW_TILED_VALUE_PROPERTY);
}

/* A set that the user edited on an earlier trip has stayed in the tileset, and serves again. */
static bool give_set(const tileset_work *work, studied_layer *layer)
{
    tw_arena *scratch = &work->fit->job->scratch;
    tw_tiled_terrain_set_record record = {layer->definition->uid, layer->definition->name};
    const tw_wang_set *known = TW_FIND_NAMED(tw_wang_set, work->tileset->wang_sets, record.name);
    while (known && !stands_for_values(known)) {
        record.name = tw_sprintf(work->fit->arena, "%s rules", record.name);
        TW_CHECK(record.name);
        known = TW_FIND_NAMED(tw_wang_set, work->tileset->wang_sets, record.name);
    }
    layer->has_set = true;
    return tw_mark_expressed_rules(scratch, &layer->outcomes, work->flips, &layer->terrains) &&
           list_border_tiles(scratch, &layer->terrains, &record.border_tiles) &&
           (known || add_set(work, &layer->terrains, &record)) &&
           TW_PUSH(scratch, work->record->sets, record);
}

static bool give_sets(tw_fit *fit, tw_tileset *tileset, studied_layers layers)
{
    tw_tiled_baked_tileset *baked =
        tw_table_get_number(&tw_tiled_trace_of(fit)->baked_tilesets, TW_KEY(tileset));
    tw_tiled_terrains_record uncarried = {0};
    tileset_work work = {fit, tileset, layers, tileset->wang_sets.count > 0,
                         .record = baked ? &baked->record.terrains : &uncarried};
    tw_table decided = {0};
    double likeness = 0;
    TW_CHECK(choose_flips(&work) && find_sets(&work, fit->arena, work.flips, &likeness) &&
             set_probabilities(&work, true, &decided) && set_probabilities(&work, false, &decided));
    for (uint32_t i = 0; i < layers.count; i++)
        TW_CHECK(!layers.items[i]->terrains.set->tiles.count || give_set(&work, layers.items[i]));
    return true;
}

/* The project */

static void report_rules(tw_fit *fit, const studied_layer *layer)
{
    const char *place = tw_named_place(fit->job, "layer", layer->definition->name);
    for (uint32_t i = 0; i < layer->outcomes.rules.count; i++) {
        tw_obstacle obstacle = layer->outcomes.values.count && !layer->is_on_grid
                                   ? TW_OBSTACLE_GRID
                                   : layer->outcomes.rules.items[i].obstacle;
        if (obstacle == TW_OBSTACLE_NONE)
            tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_RULES, place, 1,
                      "auto-layer rules, as terrain sets");
        else /* Without carrying, all rules have been reported as lost. */
            tw_report(fit->job, fit->carries ? TW_NOTE_CARRIED : TW_NOTE_HINT, TW_FEATURE_RULES,
                      place, 1, "rules that terrains cannot express, as %s",
                      tw_describe_obstacle(obstacle));
    }
}

static bool can_have_set(const studied_layer *layer)
{
    return layer && layer->outcomes.values.count && layer->is_on_grid;
}

static bool bring_terrains(tw_fit *fit)
{
    const tw_project *project = fit->project;
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        studied_layers layers = {0};
        for (uint32_t k = 0; k < project->layer_defs.count; k++) {
            studied_layer *layer = find_studied(fit, project->layer_defs.items[k]);
            if (can_have_set(layer) && layer->definition->tileset == project->tilesets.items[i])
                TW_CHECK(TW_PUSH(&fit->job->scratch, layers, layer));
        }
        TW_CHECK(!layers.count || give_sets(fit, project->tilesets.items[i], layers));
    }
    for (uint32_t i = 0; i < project->layer_defs.count; i++) {
        const studied_layer *layer = find_studied(fit, project->layer_defs.items[i]);
        if (layer)
            report_rules(fit, layer);
    }
    return true;
}

bool tw_tiled_add_terrains(tw_fit *fit)
{
    for (tw_walk at = {0}; tw_next_project_layer(fit->project, &at);) {
        studied_layer *layer = find_studied(fit, at.layer->definition);
        if (layer)
            layer->is_on_grid |= at.map->cell_width == layer->definition->cell_size;
    }
    /* Tilesets that are saved without maps have no other grid than their own. */
    for (uint32_t i = 0; !fit->project->maps.count && i < fit->project->layer_defs.count; i++) {
        studied_layer *layer = find_studied(fit, fit->project->layer_defs.items[i]);
        if (layer)
            layer->is_on_grid = true;
    }
    if (fit->job->options.terrains)
        return bring_terrains(fit);
    /* An export that carries nothing is for a game to load, not for painting in. */
    for (uint32_t i = 0; !fit->job->options.no_carry && i < fit->project->layer_defs.count; i++) {
        const tw_layer_def *definition = fit->project->layer_defs.items[i];
        tw_report_in_named(fit, TW_NOTE_HINT, TW_FEATURE_RULES, "layer", definition->name,
                           can_have_set(find_studied(fit, definition)),
                           "layers have rules, which --terrains would make paintable in Tiled");
    }
    return true;
}
