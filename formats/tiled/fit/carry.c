/* Whether an LDtk project is carried through Tiled, and the steps that do so. */
#include "tiled/fit/carry.h"
#include "fit/passes.h"
#include "model/walk.h"

static bool is_in_a_map(const tw_project *project, const tw_tileset *tileset)
{
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_tileset_list *tilesets = &project->maps.items[i]->tilesets;
        for (uint32_t k = 0; k < tilesets->count; k++) {
            if (tilesets->items[k] == tileset)
                return true;
        }
    }
    return false;
}

/* Whether somebody added an entity, enum, level field or tileset in LDtk to maps from Tiled. */
static bool has_added_definitions(const tw_project *project)
{
    bool has_any = project->map_fields.count > 0;
    for (uint32_t i = 0; i < project->classes.count; i++)
        has_any |= project->classes.items[i]->uid != TW_NO_UID;
    for (uint32_t i = 0; i < project->enums.count; i++)
        has_any |= project->enums.items[i]->uid != TW_NO_UID;
    for (uint32_t i = 0; !has_any && i < project->tilesets.count; i++)
        has_any = project->tilesets.items[i]->uid != TW_NO_UID &&
                  !is_in_a_map(project, project->tilesets.items[i]);
    return has_any;
}

static bool should_carry(const tw_fit *fit)
{
    const tw_project *project = fit->project;
    TW_CHECK(!fit->job->options.no_carry && tw_fit_holds(fit, TW_FEATURE_PROPERTIES_ANYWHERE));
    bool can_be_levels = true;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        if (map->uid != TW_NO_UID)
            return true;
        can_be_levels &= !map->is_infinite && map->projection == TW_ORTHOGONAL;
    }
    return project->layer_defs.count > 0 || (can_be_levels && has_added_definitions(project));
}

/* Restoring would take a layer's own name, opacity or parallax for an edit of its definition, and a
 * lock on an auto-layer for the one that baking sets. */
static bool report_uncarried(tw_site *site)
{
    const tw_layer *layer = site->layer;
    if (!layer->definition)
        return true;
    tw_report_at(site, TW_NOTE_LOST, TW_FEATURE_FREE_LAYERS,
                 site->fit->project->maps.count > 1 && tw_differs_from_definition(layer),
                 "that a layer's name, opacity or parallax is for one level only");
    tw_report_at(site, TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS,
                 layer->is_locked && layer->definition->is_automatic,
                 "locks on layers that only rules draw on");
    return true;
}

/* Restoring takes an empty choice for the field's default. */
static bool report_empty_choice(void *context, const tw_type *type, void *item)
{
    (void)type;
    const tw_property *value = item;
    const tw_field *field = value->field;
    if (field && *field->type_name && value->type == TW_VALUE_STRING && !value->is_null &&
        !*value->as.string && field->default_value && !field->default_value->is_null)
        tw_report_in_named(context, TW_NOTE_LOST, TW_FEATURE_FIELD_VALUES, "field", field->name,
                           !value->is_default, "empty values in fields that have a default");
    return true;
}

bool tw_tiled_run_and_carry(tw_fit *fit, const tw_fit_pass *passes)
{
    if (!should_carry(fit))
        return tw_run_passes(fit, passes);
    tw_tiled_carrier state = {fit, &fit->job->scratch, {fit->job, fit->arena, fit->outputs->path}};
    return tw_begin_carrying(fit) && tw_each_layer_site(fit, report_uncarried, NULL) &&
           tw_each_owned(&tw_project_type, fit->project, &tw_property_type, report_empty_choice,
                         fit) &&
           tw_tiled_begin_records(&state) && tw_run_passes(fit, passes) &&
           tw_tiled_finish_records(&state);
}
