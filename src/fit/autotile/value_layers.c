/* The brush cells of a tile layer move to a value layer for each host, which takes the layer's
 * place. Any other tiles stay on a layer just above. The new layers have their definitions, so the
 * passes that define free layers leave them alone and fit the others around them. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "brush/grid.h"
#include "brush/resolve.h"
#include "fit/autotile/rules.h"
#include "fit/define/names.h"
#include "fit/define/passes.h"
#include "model/cells.h"
#include "model/project.h"
#include "model/tileset.h"

enum {
    FEW_BRUSHES = 8 /* A host with no more has all of them on each layer, used or not. */
};

/* A new definition. */
typedef struct {
    tw_layer_def *definition;
    tw_host *host;
    tw_carried_layer *carried;
    tw_layer_list layers;
} brush_def;

typedef struct {
    tw_hosts *hosts;
    tw_fit *fit;
    TW_LIST(brush_def *) made;
    tw_table by_definition;
    tw_table names;

    tw_map *map;
    tw_layer_list layers; /* The map's new list. */
    uint32_t cursor;      /* The place in the project's definitions above the last of those. */

    const tw_layer *source;
    uint32_t first_part; /* Where the source's value layers start in `layers`. */
} splitter;

static bool is_alike(const splitter *work, const brush_def *made, const tw_host *host)
{
    const tw_layer_def *def = made->definition;
    const tw_layer *layer = work->source;
    return made->host == host && tw_equal(made->carried->name, layer->name) &&
           made->carried->continues == (work->layers.count > work->first_part) &&
           def->opacity == layer->opacity && def->offset.x == layer->offset.x &&
           def->offset.y == layer->offset.y && def->parallax.x == layer->parallax.x &&
           def->parallax.y == layer->parallax.y;
}

static tw_layer_def *new_definition(splitter *work, const tw_host *host, bool continues)
{
    tw_fit *fit = work->fit;
    const tw_layer *layer = work->source;
    tw_layer_def *def = TW_NEW(fit->arena, tw_layer_def);
    TW_CHECK(def && tw_next_uid(fit, &def->uid));
    def->name = continues ? tw_join_names(fit->arena, layer->name, host->name)
                          : tw_identifier(fit->arena, layer->name, "Layer");
    def->kind = TW_LAYER_VALUES;
    def->cell_size = layer->cell_width;
    def->opacity = layer->opacity;
    def->offset = layer->offset;
    def->parallax = layer->parallax;
    def->tileset = host->tileset;
    return def->name && tw_claim_name(fit, &work->names, &def->name, "Layer") ? def : NULL;
}

static brush_def *insert_def(splitter *work, tw_host *host)
{
    tw_arena *scratch = &work->fit->job->scratch;
    tw_project *project = work->fit->project;
    bool continues = work->layers.count > work->first_part;
    brush_def *made = tw_alloc(scratch, 1, sizeof *made);
    tw_carried_layer *carried = tw_alloc(scratch, 1, sizeof *carried);
    tw_layer_def *def = made && carried ? new_definition(work, host, continues) : NULL;
    TW_CHECK(def && TW_PUSH(scratch, work->made, made) &&
             TW_PUSH(scratch, host->carried.layers, carried) &&
             tw_table_put_number(scratch, &work->by_definition, TW_KEY(def), made) &&
             TW_PUSH(work->fit->arena, project->layer_defs, def));
    *carried = (tw_carried_layer){def->uid, work->source->name, def->name, continues};
    *made = (brush_def){def, host, carried};
    tw_layer_def **place = project->layer_defs.items + work->cursor++;
    memmove(place + 1, place, (project->layer_defs.count - work->cursor) * sizeof *place);
    *place = def;
    return made;
}

/* One that an earlier map made, as long as it is not above a definition that this map has too. */
static brush_def *find_def(splitter *work, tw_host *host)
{
    const tw_project *project = work->fit->project;
    for (uint32_t i = work->cursor; i < project->layer_defs.count; i++) {
        brush_def *made =
            tw_table_get_number(&work->by_definition, TW_KEY(project->layer_defs.items[i]));
        if (!made)
            break;
        if (is_alike(work, made, host)) {
            work->cursor = i + 1;
            return made;
        }
    }
    return insert_def(work, host);
}

static tw_rect area_of(const splitter *work)
{
    int32_t side = work->source->cell_width;
    return (tw_rect){0, 0, (int32_t)tw_divide_up(work->map->pixel_width, side),
                     (int32_t)tw_divide_up(work->map->pixel_height, side)};
}

/* The source's value layer for a host. Until its rules are made, its values are brush ids. */
static tw_layer *part_for(splitter *work, tw_host *host)
{
    tw_fit *fit = work->fit;
    for (uint32_t i = work->first_part; i < work->layers.count; i++) {
        if (work->layers.items[i]->tileset == host->tileset)
            return work->layers.items[i];
    }
    tw_rect area = area_of(work);
    brush_def *made = find_def(work, host);
    tw_layer *layer = tw_layer_new(fit->arena, work->map, TW_LAYER_VALUES);
    TW_CHECK(made && layer && tw_take_cells(fit->job, area.width, area.height));
    const tw_layer_def *def = layer->definition = made->definition;
    layer->name = def->name;
    layer->cell_width = layer->cell_height = def->cell_size;
    layer->width = area.width;
    layer->height = area.height;
    layer->opacity = def->opacity;
    layer->offset = def->offset;
    layer->parallax = def->parallax;
    layer->tile_pivot = def->tile_pivot;
    layer->tileset = def->tileset;
    layer->is_visible = work->source->is_visible;
    uint32_t *values = tw_alloc(fit->arena, tw_area_size(area), sizeof *values);
    TW_CHECK(values && tw_layer_add_values(fit->arena, layer, area, values) &&
             TW_PUSH(fit->arena, work->layers, layer) &&
             TW_PUSH(&fit->job->scratch, made->layers, layer));
    return layer;
}

/* Moves a cell to a value layer and empties it, if it is a brush's and a rule could draw it. */
static bool move_cell(splitter *work, const tw_chunk *chunk, int32_t x, int32_t y)
{
    tw_cell *cell = tw_chunk_cell(chunk, x, y);
    tw_host *host = tw_table_get_number(&work->hosts->by_brush_id, tw_cell_content(*cell));
    tw_tile_ref tile = tw_chunk_tile(chunk, *cell);
    int32_t side = work->source->cell_width;
    if (!host || !host->carried.has_rules || host->tileset->tile_width != side ||
        (tw_is_tile(tile) && tile.tileset != host->tileset) || tile.flags & TW_ROTATE)
        return true;
    tw_layer *part = part_for(work, host);
    TW_CHECK(part);
    *tw_chunk_cell(part->chunks.items[0], x, y) = tw_cell_content(*cell);
    *cell = TW_CELL_EMPTY;
    tw_placed_tile placed = {tile, x * side, y * side, 1, TW_NO_UID, x, y};
    return !tile.tileset || TW_PUSH(work->fit->arena, part->placed, placed);
}

static bool move_cells(splitter *work, tw_chunk *chunk, bool *has_rest)
{
    size_t count = tw_area_size(chunk->area);
    if (tw_chunk_has_brush_cells(chunk)) {
        chunk->cells = tw_copy(work->fit->arena, chunk->cells, count, sizeof *chunk->cells);
        TW_CHECK(chunk->cells);
        tw_bounds area = tw_bounds_cut(tw_bounds_of(chunk->area), tw_bounds_of(area_of(work)));
        for (int64_t y = area.top; y < area.bottom; y++) {
            for (int64_t x = area.left; x < area.right; x++)
                TW_CHECK(move_cell(work, chunk, (int32_t)x, (int32_t)y));
        }
    }
    for (size_t i = 0; i < count && !*has_rest; i++)
        *has_rest = chunk->cells[i] != TW_CELL_EMPTY;
    return true;
}

static bool split_layer(splitter *work, tw_layer *layer)
{
    const tw_project *project = work->fit->project;
    work->source = layer;
    work->first_part = work->layers.count;
    bool is_plain_grid = work->map->projection == TW_ORTHOGONAL && layer->kind == TW_LAYER_TILES &&
                         layer->cell_width == layer->cell_height && !layer->tint.is_set;
    bool has_rest = layer->definition || layer->placed.count;
    for (uint32_t i = 0; is_plain_grid && i < layer->chunks.count; i++)
        TW_CHECK(move_cells(work, layer->chunks.items[i], &has_rest));

    if (work->layers.count > work->first_part && !layer->definition) {
        tw_layer *first = work->layers.items[work->first_part];
        first->id = layer->id;
        first->iid = layer->iid;
        first->extras = layer->extras;
        if (!has_rest)
            return true;
        layer->name = tw_join_names(work->fit->arena, first->name, "tiles");
        layer->id = 0;
        layer->iid = "";
        layer->extras = NULL;
    }
    while (layer->definition && work->cursor < project->layer_defs.count &&
           project->layer_defs.items[work->cursor++] != layer->definition)
        continue;
    return layer->name && TW_PUSH(work->fit->arena, work->layers, layer);
}

/* Last rule first, and then by cell. Later rules have higher uids. */
static int compare_draw_order(const void *first, const void *second)
{
    const tw_placed_tile *a = first;
    const tw_placed_tile *b = second;
    if (a->rule_uid != b->rule_uid)
        return a->rule_uid > b->rule_uid ? -1 : 1;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* The first rule of a value that draws a tile, by value << 32 | tile id. */
static bool index_rules(tw_arena *scratch, const tw_layer_def *definition, tw_table *by_tile)
{
    for (uint64_t value = 1; value <= definition->rule_groups.count; value++) {
        const tw_rule_group *group = definition->rule_groups.items[value - 1];
        for (uint32_t i = group->rules.count; i-- > 0;) {
            tw_rule *rule = group->rules.items[i];
            for (uint32_t j = 0; j < rule->choices.count; j++) {
                uint32_t id = (uint32_t)rule->choices.items[j]->tile_ids.items[0];
                TW_CHECK(tw_table_put_number(scratch, by_tile, value << 32 | id, rule));
            }
        }
    }
    return true;
}

/* The cells keep the tiles that they have, even where the rules would now draw others. */
static void finish_layer(tw_layer *layer, const uint16_t *values, const tw_table *rules_by_tile)
{
    const tw_chunk *chunk = layer->chunks.items[0];
    for (size_t i = 0; i < tw_area_size(chunk->area); i++)
        chunk->cells[i] = values[chunk->cells[i]];
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        tw_placed_tile *placed = &layer->placed.items[i];
        uint64_t value = *tw_chunk_cell(chunk, placed->origin_x, placed->origin_y);
        const tw_rule *rule = tw_table_get_number(rules_by_tile, value << 32 | placed->tile.id);
        placed->rule_uid =
            (rule ? rule : layer->definition->rule_groups.items[value - 1]->rules.items[0])->uid;
    }
    if (layer->placed.count)
        qsort(layer->placed.items, layer->placed.count, sizeof(tw_placed_tile), compare_draw_order);
}

static bool finish_def(splitter *work, const brush_def *made)
{
    tw_arena *scratch = &work->fit->job->scratch;
    uint16_t values[TW_EMPTY_CELL] = {0}; /* By brush id; at first 1 for each in use. */
    for (uint32_t i = 0; i < made->layers.count; i++) {
        const tw_chunk *chunk = made->layers.items[i]->chunks.items[0];
        for (size_t j = 0; j < tw_area_size(chunk->area); j++)
            values[chunk->cells[j]] = chunk->cells[j] != 0;
    }
    const tw_brush_list *all = &made->host->carried.brushes;
    tw_brush_list brushes = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        tw_brush *brush = all->items[i];
        if (!values[brush->id] && all->count > FEW_BRUSHES)
            continue;
        TW_CHECK(TW_PUSH(scratch, brushes, brush) &&
                 TW_PUSH(scratch, made->carried->brush_ids, (int32_t)brush->id));
        values[brush->id] = (uint16_t)brushes.count;
    }
    int32_t seed = 0;
    tw_table rules_by_tile = {0};
    TW_CHECK(tw_define_brush_rules(work->hosts, made->definition, &brushes, &seed) &&
             index_rules(scratch, made->definition, &rules_by_tile));
    made->carried->fingerprint = tw_rules_fingerprint(made->definition);
    for (uint32_t i = 0; i < made->layers.count; i++) {
        made->layers.items[i]->seed = seed;
        finish_layer(made->layers.items[i], values, &rules_by_tile);
    }
    return true;
}

/* Whether the target can take the sheet as it is, with the same tile ids. */
static bool suits_rules(const tw_host *host)
{
    const tw_tileset *sheet = host->tileset;
    const tw_image *image = sheet->image;
    int32_t side = sheet->tile_width;
    TW_CHECK(image && *image->path && host->carried.brushes.count <= TW_MOST_VALUES);
    return sheet->uid != TW_NO_UID ||
           (side > 0 && side == sheet->tile_height && !image->color_key.is_set &&
            !sheet->offset_x && !sheet->offset_y &&
            sheet->columns == tw_begun_tiles(image->width, side, sheet->margin, sheet->spacing));
}

/* A tileset with a uid is one that later passes keep as it is. */
static bool number_hosts(tw_hosts *hosts)
{
    tw_fit *fit = hosts->fit;
    tw_table taken = {0};
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        const tw_tileset *tileset = fit->project->tilesets.items[i];
        TW_CHECK(tileset->uid == TW_NO_UID || tw_reserve_name(fit, &taken, tileset->name));
    }
    for (uint32_t i = 0; i < hosts->list.count; i++) {
        tw_host *host = hosts->list.items[i];
        tw_tileset *tileset = host->tileset;
        host->carried.has_rules = suits_rules(host);
        if (!host->carried.has_rules)
            continue;
        tileset->name = tw_identifier(fit->arena, tileset->name, "Tileset");
        TW_CHECK(tileset->name);
        TW_CHECK(tileset->uid != TW_NO_UID ||
                 (tw_claim_name(fit, &taken, &tileset->name, "Tileset") &&
                  tw_next_uid(fit, &tileset->uid)));
    }
    return true;
}

/* Definitions need a flat list of finite layers. These passes keep cells as they are, and find
 * nothing left to do when their own turn comes. */
static bool prepare_layers(tw_fit *fit)
{
    return (tw_fit_holds(fit, TW_FEATURE_GROUPS) || tw_flatten_groups(fit)) &&
           (tw_fit_holds(fit, TW_FEATURE_FREE_LAYERS) || tw_drop_layer_settings(fit)) &&
           (tw_fit_holds(fit, TW_FEATURE_INFINITE_MAPS) || tw_bound_maps(fit));
}

bool tw_make_value_layers(tw_hosts *hosts)
{
    tw_fit *fit = hosts->fit;
    tw_project *project = fit->project;
    splitter work = {hosts, fit};
    TW_CHECK(number_hosts(hosts) && prepare_layers(fit));
    for (uint32_t i = 0; i < project->layer_defs.count; i++)
        TW_CHECK(tw_reserve_name(fit, &work.names, project->layer_defs.items[i]->name));
    for (uint32_t i = 0; i < project->maps.count; i++) {
        work.map = project->maps.items[i];
        work.layers = (tw_layer_list){0};
        work.cursor = 0;
        for (uint32_t j = 0; j < work.map->layers.count; j++)
            TW_CHECK(split_layer(&work, work.map->layers.items[j]));
        work.map->layers = work.layers;
    }
    for (uint32_t i = 0; i < work.made.count; i++)
        TW_CHECK(finish_def(&work, work.made.items[i]));
    return true;
}
