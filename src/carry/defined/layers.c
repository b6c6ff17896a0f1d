/* The layers of one level. Each that stands for a definition is replaced by the original, made
 * from what it shows. Tiles that the original cannot hold stay behind, in free layers above it. */
#include <math.h>

#include "base/path.h"
#include "base/text.h"
#include "carry/defined/home.h"
#include "carry/defined/rule_tiles.h"
#include "fit/bake/bake.h"
#include "model/cells.h"
#include "model/project.h"
#include "model/validate.h"
#include "model/walk.h"

/* A shown layer that stands for a defined one, or for what rules drew on it. */
typedef struct claim {
    tw_layer *shown;
    tw_layer_note note;
    tw_layer_def *definition;
    struct claim *rule_tiles; /* Of a value layer. */
    tw_layer *original;       /* NULL for rule tiles. */
    tw_shown tiles;
} claim;

typedef struct {
    tw_home *home;
    tw_level *level;
    tw_map *map;
    tw_arena work;
    TW_LIST(claim *) claims;
    tw_table by_role[TW_ROLE_RULE_TILES + 1]; /* By the definition's address. */
    tw_table by_layer;
    bool has_free_cells;
} restorer;

static const char *place_of(const restorer *state, const tw_layer *layer)
{
    return tw_place_name(state->home->job, state->map, layer);
}

/* Finding the layers */

static bool restore_background(const restorer *state, tw_layer *layer, const tw_layer_note *note)
{
    if (!layer->image || !note->image)
        return true;
    bool is_stand_in =
        *note->stand_in && tw_equal(tw_path_name(layer->image->path), note->stand_in);
    layer->image = is_stand_in ? note->image : layer->image;
    layer->image->stated_width = note->image->stated_width;
    layer->image->stated_height = note->image->stated_height;
    layer->image_fill = note->image_fill;
    layer->image_pivot = note->image_pivot;
    layer->repeats_x = layer->repeats_y = false;
    /* The shift may have a fraction, of which TMX keeps six digits. */
    layer->offset = (tw_point){round(layer->offset.x - note->shift.x) + 0.0,
                               round(layer->offset.y - note->shift.y) + 0.0};
    return tw_join_extras(state->home->arena, &layer->extras, note->extras);
}

static bool can_show(const tw_layer *layer, const tw_layer_def *definition)
{
    return definition->kind == TW_LAYER_OBJECTS ? layer->kind == TW_LAYER_OBJECTS
                                                : layer->kind != TW_LAYER_IMAGE;
}

/* Of a layer and its copies, the one with the noted id counts, or else the first. */
static bool add_claim(restorer *state, claim made)
{
    tw_table *table = &state->by_role[made.note.role];
    const claim *other = tw_table_get_number(table, TW_KEY(made.definition));
    if (other && (other->shown->id == other->note.id || made.shown->id != made.note.id))
        return true;
    claim *added = tw_copy(&state->work, &made, 1, sizeof made);
    return added && TW_PUSH(&state->work, state->claims, added) &&
           tw_table_put_number(&state->work, table, TW_KEY(made.definition), added);
}

static bool read_layer_note(void *context, tw_layer *layer)
{
    restorer *state = context;
    tw_home *home = state->home;
    claim made = {layer};
    bool is_found = false;
    TW_CHECK(tw_take_note(&home->book, &tw_layer_note_type, &layer->properties,
                          place_of(state, layer), &made.note, &is_found));
    if (!is_found || made.note.role == TW_ROLE_BACKGROUND)
        return restore_background(state, layer, &made.note);
    made.definition = tw_table_get_number(&home->defs_by_uid, (uint32_t)made.note.definition_uid);
    if (made.definition && can_show(layer, made.definition))
        return add_claim(state, made);
    tw_warn_of_damage(home->job, place_of(state, layer), "the project has no such layer");
    return true;
}

static claim *claim_for(const restorer *state, tw_layer_role role, const tw_layer_def *definition)
{
    return tw_table_get_number(&state->by_role[role], TW_KEY(definition));
}

/* A layer that was made anew, such as in a new map, is known by its name. */
static bool claim_by_name(restorer *state, tw_layer *layer)
{
    claim made = {layer, *TW_DEFAULTS(tw_layer_note),
                  tw_table_get(&state->home->defs_by_name, layer->name)};
    made.note.role = TW_ROLE_LAYER;
    made.note.fade = 0;
    if (!made.definition || claim_for(state, TW_ROLE_LAYER, made.definition) ||
        layer->kind !=
            (made.definition->kind == TW_LAYER_OBJECTS ? TW_LAYER_OBJECTS : TW_LAYER_TILES))
        return true;
    return add_claim(state, made);
}

/* Without the values that they were made from, rule-made tiles stay as a free layer. */
static bool counts(const restorer *state, const claim *found)
{
    const tw_layer_def *definition = found->definition;
    TW_CHECK(claim_for(state, found->note.role, definition) == found);
    if (found->note.role == TW_ROLE_RULE_TILES)
        return definition->kind == TW_LAYER_VALUES && claim_for(state, TW_ROLE_LAYER, definition);
    return found->note.role == TW_ROLE_LAYER &&
           (!definition->is_automatic || !definition->rule_source ||
            claim_for(state, TW_ROLE_LAYER, definition->rule_source));
}

static bool find_claims(restorer *state)
{
    const tw_layer_list *layers = &state->map->layers;
    tw_table noted = {0};
    TW_CHECK(tw_each_layer(layers, read_layer_note, state));
    for (uint32_t i = 0; i < state->claims.count; i++)
        TW_CHECK(tw_table_put_number(&state->work, &noted, TW_KEY(state->claims.items[i]->shown),
                                     state));
    for (uint32_t i = 0; i < layers->count; i++)
        TW_CHECK(tw_table_get_number(&noted, TW_KEY(layers->items[i])) ||
                 claim_by_name(state, layers->items[i]));
    uint32_t count = state->claims.count;
    state->claims.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        claim *found = state->claims.items[i];
        if (!counts(state, found))
            continue;
        state->claims.items[state->claims.count++] = found;
        found->shown->definition = found->definition;
        if (found->note.role == TW_ROLE_RULE_TILES)
            claim_for(state, TW_ROLE_LAYER, found->definition)->rule_tiles = found;
        TW_CHECK(tw_table_put_number(&state->work, &state->by_layer, TW_KEY(found->shown), found));
    }
    return true;
}

/* Making the originals */

static int32_t count_cells(int32_t pixels, double own_offset, int32_t cell_size)
{
    return (int32_t)fmin(fmax(ceil((pixels - own_offset) / cell_size), 0), INT32_MAX);
}

static tw_point offset_of(const claim *found)
{
    return (tw_point){found->shown->offset.x - found->note.shift.x,
                      found->shown->offset.y - found->note.shift.y};
}

static void restore_look(const restorer *state, const claim *found, tw_layer *layer)
{
    tw_home *home = state->home;
    const claim *tiles = found->rule_tiles;
    layer->offset = offset_of(found);
    layer->is_locked &= !found->definition->is_automatic;
    layer->is_visible |= found->note.was_hidden_by_baking;
    tw_note_look(home, state->map, found->shown, found->shown->name, found->note.fade);
    if (!tiles)
        return;
    layer->is_visible = tiles->shown->is_visible;
    tw_warn(home->job, TW_WARNING_ODD_VALUE, place_of(state, tiles->shown),
            offset_of(tiles).x != layer->offset.x || offset_of(tiles).y != layer->offset.y,
            "rule-made tiles take the offset of the layer that has their values");
    tw_note_look(home, state->map, tiles->shown, NULL, tiles->note.fade);
}

static bool make_original(const restorer *state, claim *found)
{
    tw_home *home = state->home;
    const tw_map *map = state->map;
    tw_layer_def *definition = found->definition;
    tw_layer *layer = found->original = tw_copy(home->arena, found->shown, 1, sizeof *layer);
    TW_CHECK(layer);
    restore_look(state, found, layer);
    layer->kind = definition->kind;
    memset(&layer->chunks, 0, sizeof layer->chunks);
    layer->layers = (tw_layer_list){0};
    if (layer->kind != TW_LAYER_OBJECTS) {
        memset(&layer->objects, 0, sizeof layer->objects);
        layer->is_sorted_by_y = false;
    }
    layer->cell_width = layer->cell_height = definition->cell_size;
    layer->width = count_cells(map->pixel_width, layer->offset.x - definition->offset.x,
                               definition->cell_size);
    layer->height = count_cells(map->pixel_height, layer->offset.y - definition->offset.y,
                                definition->cell_size);
    layer->tile_pivot = definition->tile_pivot;
    layer->tileset = found->note.tileset ? found->note.tileset : definition->tileset;
    layer->seed = found->note.seed;
    layer->optional_rules = found->note.optional_rules;
    layer->iid = state->level->is_copy ? "" : found->note.iid;
    return tw_join_extras(home->arena, &layer->extras, found->note.extras);
}

static bool list_tiles(restorer *state, claim *found, const tw_layer *original)
{
    found->tiles = (tw_shown){&state->work, &state->home->sheets, original};
    return original->kind == TW_LAYER_OBJECTS ||
           tw_list_shown(&found->tiles, found->shown, found->note.shift);
}

/* A layer that is painted from one other tileset only takes that as its own. */
static void follow_tileset(const claim *found)
{
    tw_tileset *only = NULL;
    for (uint32_t i = 0; i < found->tiles.tiles.count; i++) {
        tw_tileset *tileset = found->tiles.tiles.items[i].tile.tileset;
        if (!tileset || tileset->uid == TW_NO_UID || (only && tileset != only))
            return;
        only = tileset;
    }
    if (only && !found->note.unseen.count && !found->note.patch.steps.count)
        found->original->tileset = only;
}

/* A part that was hidden or faded can only stay so as a layer of its own. */
static void spare_altered_parts(const claim *found)
{
    for (uint32_t i = 0; i < found->tiles.tiles.count; i++) {
        tw_shown_tile *tile = &found->tiles.tiles.items[i];
        if (tile->part != found->shown && (!tile->part->is_visible || tile->part->opacity != 1))
            tile->is_plain = false;
    }
}

static bool restore_cells(restorer *state, claim *found)
{
    tw_home *home = state->home;
    tw_layer *layer = found->original;
    tw_mark_list marks = {0};
    if (layer->kind == TW_LAYER_TILES) {
        bool is_as_stored = false;
        TW_CHECK(tw_remake_tiles(home->job, home->arena, state->map, layer, &found->note.patch,
                                 &is_as_stored) &&
                 tw_take_rule_tiles(&found->tiles));
        spare_altered_parts(found);
    }
    TW_CHECK(tw_take_marks(&found->tiles, &marks));
    /* After a resize there is no telling where these would lie. */
    const tw_mark_list *unseen = &found->note.unseen;
    tw_warn(home->job, TW_WARNING_ODD_VALUE, place_of(state, layer),
            state->level->is_resized ? unseen->count : 0,
            "cells that could not be shown are left out of a level that was resized");
    for (uint32_t i = 0; !state->level->is_resized && i < unseen->count; i++)
        TW_CHECK(TW_PUSH(&state->work, marks, unseen->items[i]));
    return tw_put_marks(home->job, home->arena, state->map, layer, &marks);
}

static bool restore_layer(restorer *state, claim *found)
{
    TW_CHECK(make_original(state, found) && list_tiles(state, found, found->original));
    tw_layer *layer = found->original;
    if (layer->kind == TW_LAYER_TILES && !found->definition->is_automatic)
        follow_tileset(found);
    TW_CHECK(!layer->tileset || tw_map_use_tileset(state->home->arena, state->map, layer->tileset));
    return layer->kind == TW_LAYER_OBJECTS || found->definition->is_automatic ||
           restore_cells(state, found);
}

static bool restore_rule_tiles(restorer *state, const tw_map *flat, claim *found)
{
    tw_home *home = state->home;
    tw_layer *layer = found->original;
    claim *shows = layer->kind == TW_LAYER_VALUES ? found->rule_tiles : found;
    tw_rule_history history = {.is_resized = state->level->is_resized};
    TW_CHECK(tw_remake_tiles(home->job, home->arena, flat, layer, &found->note.patch,
                             &history.is_as_stored));
    if (!shows) {
        if (found->note.has_rule_tiles_layer && history.is_as_stored)
            layer->placed.count = 0; /* It was deleted. */
        return true;
    }
    history.print = &shows->note.print;
    history.is_locked = shows->shown->is_locked;
    return (shows == found || list_tiles(state, shows, layer)) &&
           tw_settle_rule_tiles(&shows->tiles, layer, &history);
}

static bool restore_originals(restorer *state)
{
    tw_map flat = *state->map;
    flat.layers = (tw_layer_list){0};
    for (uint32_t i = 0; i < state->claims.count; i++) {
        claim *found = state->claims.items[i];
        if (found->note.role == TW_ROLE_LAYER)
            TW_CHECK(restore_layer(state, found) &&
                     TW_PUSH(&state->work, flat.layers, found->original));
    }
    for (uint32_t i = 0; i < state->claims.count; i++) {
        claim *found = state->claims.items[i];
        if (found->original && tw_is_rule_made(found->definition))
            TW_CHECK(restore_rule_tiles(state, &flat, found));
    }
    return true;
}

/* Rebuilding the tree */

/* A child that leaves its group takes the group's look along. */
static void leave_group(tw_layer *child, const tw_layer *group)
{
    child->offset.x += group->offset.x;
    child->offset.y += group->offset.y;
    child->parallax.x *= group->parallax.x;
    child->parallax.y *= group->parallax.y;
    child->opacity *= group->opacity;
}

static tw_layer *new_free_layer(const restorer *state, const claim *found, const tw_layer *part)
{
    tw_layer *layer = tw_layer_new(state->home->arena, state->map, part->kind);
    TW_CHECK(layer);
    layer->name = tw_sprintf(state->home->arena, "%s_painted", found->definition->name);
    layer->offset = part->offset;
    layer->parallax = part->parallax;
    layer->opacity = part->opacity;
    layer->is_visible = part->is_visible;
    layer->is_sorted_by_y = part->is_sorted_by_y;
    if (part != found->shown)
        leave_group(layer, found->shown);
    return layer->name ? layer : NULL;
}

/* Moves what is left of one part, which starts at `*next`, to a free layer. */
static bool move_leftovers(restorer *state, const claim *found, uint32_t *next, tw_layer_list *into)
{
    tw_home *home = state->home;
    const tw_shown *shown = &found->tiles;
    const tw_layer *part = shown->tiles.items[*next].part;
    tw_layer *layer = new_free_layer(state, found, part);
    tw_rect area = {0, 0, part->width, part->height};
    TW_CHECK(layer && TW_PUSH(home->arena, *into, layer) &&
             tw_take_cells(home->job, area.width, area.height));
    uint32_t *numbers = tw_alloc(home->arena, tw_area_size(area), sizeof *numbers);
    TW_CHECK(numbers);
    size_t count = 0;
    for (; *next < shown->tiles.count && shown->tiles.items[*next].part == part; ++*next) {
        const tw_shown_tile *tile = &shown->tiles.items[*next];
        size_t cell = (size_t)tile->row * (size_t)area.width + (size_t)tile->column;
        count += !tile->is_taken;
        if (!tile->is_taken && tile->object)
            TW_CHECK(TW_PUSH(home->arena, layer->objects, tile->object));
        else if (!tile->is_taken && cell < tw_area_size(area))
            TW_CHECK(tw_map_number(home->arena, state->map, tile->tile, &numbers[cell]));
    }
    tw_warn(home->job, TW_WARNING_MOVED_TILES, place_of(state, found->shown), count,
            "tiles that were painted %s move to a layer of their own",
            found->definition->is_automatic || !found->original
                ? "on a rule-made layer"
                : "turned, off their layer's grid or from another tileset");
    state->has_free_cells |= layer->kind == TW_LAYER_TILES;
    return layer->kind != TW_LAYER_TILES ||
           tw_layer_add_numbers(home->arena, state->map, layer, area, numbers, NULL);
}

static bool rebuild(restorer *state, tw_layer_list *layers);

static bool add_claimed(restorer *state, const claim *found, tw_layer_list *into)
{
    tw_arena *arena = state->home->arena;
    TW_CHECK(!found->original || TW_PUSH(arena, *into, found->original));
    for (uint32_t next = 0; next < found->tiles.tiles.count;) {
        if (found->tiles.tiles.items[next].is_taken)
            next++;
        else
            TW_CHECK(move_leftovers(state, found, &next, into));
    }
    tw_layer_list others = {0};
    for (uint32_t i = 0; i < found->shown->layers.count; i++) {
        tw_layer *child = found->shown->layers.items[i];
        TW_CHECK(tw_is_part(&found->tiles, child) || TW_PUSH(arena, others, child));
    }
    TW_CHECK(rebuild(state, &others));
    for (uint32_t i = 0; i < others.count; i++) {
        leave_group(others.items[i], found->shown);
        TW_CHECK(TW_PUSH(arena, *into, others.items[i]));
    }
    return true;
}

static bool rebuild(restorer *state, tw_layer_list *layers)
{
    tw_layer_list rebuilt = {0};
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *layer = layers->items[i];
        const claim *found = tw_table_get_number(&state->by_layer, TW_KEY(layer));
        state->has_free_cells |= !found && layer->kind == TW_LAYER_TILES;
        TW_CHECK(found ? add_claimed(state, found, &rebuilt)
                       : rebuild(state, &layer->layers) &&
                             TW_PUSH(state->home->arena, rebuilt, layer));
    }
    *layers = rebuilt;
    return true;
}

/* Baking gave its own layers and objects the next ids, and will again. */
static bool count_ids(void *context, tw_layer *layer)
{
    tw_map *map = context;
    map->next_layer_id = TW_MAX(map->next_layer_id, layer->id + 1);
    for (uint32_t i = 0; i < layer->objects.count; i++)
        map->next_object_id = TW_MAX(map->next_object_id, layer->objects.items[i]->id + 1);
    return true;
}

static bool give_ids(void *context, tw_layer *layer)
{
    const restorer *state = context;
    tw_map *map = state->map;
    layer->id = layer->id ? layer->id : map->next_layer_id++;
    if (!layer->definition && !state->has_free_cells) {
        layer->cell_width = map->cell_width;
        layer->cell_height = map->cell_height;
    }
    return !layer->definition || *layer->iid || !state->level->is_copy ||
           tw_claim_iid(state->home, &layer->iid, map->iid, -(int64_t)layer->id);
}

static bool finish_map(restorer *state)
{
    tw_map *map = state->map;
    int32_t cell_size = state->level->note.cell_size;
    /* Free tile layers lie on the grid that was shown, which may be a finer one. */
    if (!state->has_free_cells && cell_size > 0) {
        map->cell_width = map->cell_height = cell_size;
        map->width = count_cells(map->pixel_width, 0, cell_size);
        map->height = count_cells(map->pixel_height, 0, cell_size);
    }
    map->next_layer_id = map->next_object_id = 1;
    return tw_each_layer(&map->layers, count_ids, map) &&
           tw_each_layer(&map->layers, give_ids, state);
}

bool tw_restore_layers(tw_home *home, tw_level *level)
{
    restorer state = {home, level, level->map, tw_arena_make(&home->arena->allocator)};
    tw_tileset_list shown;
    home->book.base = level->base;
    bool succeeded = find_claims(&state) && tw_begin_numbering(home, state.map, &shown) &&
                     restore_originals(&state) && rebuild(&state, &state.map->layers) &&
                     tw_finish_numbering(home, state.map, &shown) && finish_map(&state);
    tw_arena_free(&state.work);
    return succeeded;
}
