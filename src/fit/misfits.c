/* Layers and entities that edits have taken away from their definitions. */
#include "base/text.h"
#include "carry/defined/carry.h"
#include "fit/steps.h"
#include "model/cells.h"
#include "model/validate.h"

static bool suits(void *layer, int32_t x, int32_t y, tw_tile_ref tile)
{
    (void)x, (void)y;
    return !tile.tileset ||
           (tile.tileset == ((const tw_layer *)layer)->tileset && !(tile.flags & TW_ROTATE));
}

static bool has_brush_cells(const tw_layer *layer)
{
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        const tw_chunk *chunk = layer->chunks.items[i];
        for (size_t k = 0; k < tw_area_size(chunk->area); k++) {
            if (tw_cell_brush_id(chunk->cells[k]) > 0)
                return true;
        }
    }
    return false;
}

/* As a free layer it is baked and carried like any other. */
static void free_misfit(tw_fit *fit, const tw_map *map, tw_layer *layer)
{
    if (tw_each_cell(layer, suits, layer) &&
        !(fit->project->brushes.count && has_brush_cells(layer)))
        return;
    tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_DEFINITIONS, tw_place_name(fit->job, map, layer),
              1, "layers with tiles that their definition does not allow, as layers of their own");
    layer->definition = NULL;
    layer->tileset = NULL;
}

/* Fog is baked into a tile layer, which would take the values away from their rules. */
static void drop_fog(tw_fit *fit, const tw_map *map, tw_layer *layer)
{
    tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_FOG, tw_place_name(fit->job, map, layer), 1,
              "that a defined layer is fog, but not its values");
    layer->is_fog = false;
}

static bool has_own_look(const tw_layer *layer)
{
    const tw_layer_def *definition = layer->definition;
    return !tw_equal(layer->name, definition->name) || layer->opacity != definition->opacity ||
           layer->parallax.x != definition->parallax.x ||
           layer->parallax.y != definition->parallax.y;
}

static void report_own_settings(tw_fit *fit, const tw_map *map, const tw_layer *layer)
{
    size_t count = has_own_look(layer);
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        count += object->definition && !tw_equal(object->class_name, object->definition->name);
    }
    if (count)
        tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_FREE_LAYERS,
                  tw_place_name(fit->job, map, layer), count,
                  "names, classes, opacities and parallax that differ from their definition's");
}

/* Restoring takes these for edits of the definition, and a lock for the one that baking sets. */
static void report_uncarried(tw_fit *fit, const tw_map *map, const tw_layer *layer)
{
    if (fit->project->maps.count > 1 && has_own_look(layer))
        tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_FREE_LAYERS,
                  tw_place_name(fit->job, map, layer), 1,
                  "that a layer's name, opacity or parallax is for one level only");
    if (layer->is_locked && layer->definition->is_automatic)
        tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS,
                  tw_place_name(fit->job, map, layer), 1,
                  "locks on layers that only rules draw on");
}

void tw_fit_settle_misfits(tw_fit *fit)
{
    bool holds_definitions = tw_fit_holds(fit, TW_FEATURE_DEFINITIONS);
    if (holds_definitions && tw_fit_holds(fit, TW_FEATURE_FREE_LAYERS))
        return;
    bool carries = !holds_definitions && tw_carries_definitions(fit);
    const tw_map_list *maps = &fit->project->maps;
    for (uint32_t i = 0; i < maps->count; i++) {
        const tw_map *map = maps->items[i];
        for (uint32_t k = 0; k < map->layers.count; k++) {
            tw_layer *layer = map->layers.items[k];
            if (layer->definition && layer->kind == TW_LAYER_TILES)
                free_misfit(fit, map, layer);
            if (layer->definition && layer->is_fog && !tw_fit_holds(fit, TW_FEATURE_FOG))
                drop_fog(fit, map, layer);
            if (layer->definition && holds_definitions)
                report_own_settings(fit, map, layer);
            if (layer->definition && carries)
                report_uncarried(fit, map, layer);
        }
    }
}
