/* Which TileSets a project needs, which tilesets each has, and what its file is called. */
#include "base/path.h"
#include "base/text.h"
#include "draw/pen.h"
#include "godot/files.h"
#include "godot/fit/origins.h"
#include "godot/write/tile_plan.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/geometry.h"
#include "model/validate.h"
#include "model/walk.h"

enum {
    FLIPS_SHIFT = 12 /* In the alternative of a cell. */
};

/* What one layer shows */

typedef struct {
    tw_tileset *tileset;
    uint8_t flips;
} tileset_use;

typedef struct {
    tw_arena *scratch;
    const tw_map *map;
    TW_LIST(tileset_use *) uses;
    tw_table uses_by_tileset;
    TW_LIST(tw_tile_ref) turned;
    size_t blank;
} survey;

static bool note_tile(survey *found, tw_tile_ref tile)
{
    tw_point size = tw_tile_size(tile.tileset, tile.id);
    if (size.x <= 0 || size.y <= 0) {
        found->blank += tw_is_tile(tile);
        return true;
    }
    TW_CHECK(!tw_godot_lacks_turn(found->map, tile.flags) ||
             TW_PUSH(found->scratch, found->turned, tile));
    tileset_use *use = tw_table_entry_number(found->scratch, &found->uses_by_tileset,
                                             TW_KEY(tile.tileset), sizeof *use);
    TW_CHECK(use && (use->tileset || TW_PUSH(found->scratch, found->uses, use)));
    use->tileset = tile.tileset;
    use->flips |= (uint8_t)(1U << tw_godot_flips_for(found->map, tile.flags));
    return true;
}

static bool survey_layer(tw_job *job, const tw_layer *layer, survey *found)
{
    for (tw_cell_walk at = {layer}; tw_next_cell(&at);)
        TW_CHECK(note_tile(found, at.tile));
    for (uint32_t i = 0; i < layer->placed.count; i++)
        TW_CHECK(note_tile(found, layer->placed.items[i].tile));
    const char *place = tw_place_name(job, found->map, layer);
    tw_report(job, TW_NOTE_LOST, TW_FEATURE_UNKNOWN_TILES, place, found->blank,
              "cells whose tile is not in its tileset");
    return true;
}

static bool fills_cell(const tw_tileset *tileset, const tw_layer *layer)
{
    return tileset->image && tileset->tile_width == layer->cell_width &&
           tileset->tile_height == layer->cell_height;
}

/* Sets and their members */

static uint64_t hash_grid(const tw_godot_set_plan *set)
{
    tw_godot_tile_grid grid = set->grid;
    uint64_t hash = TW_HASH_NUMBERS(TW_HASH_START, grid.shape, grid.layout, grid.offset_axis,
                                    grid.width, grid.height, set->layer.cell_width,
                                    set->layer.cell_height, set->map.projection == TW_HEXAGONAL);
    return tw_hash_double(tw_hash_double(hash, set->layer.tile_pivot.x), set->layer.tile_pivot.y);
}

/* `layer` has only the size of its cells and its pivot. */
static tw_godot_set_plan *find_set(tw_godot_tile_sets *sets, const tw_map *map, tw_layer layer)
{
    tw_job *job = sets->writer->job;
    tw_godot_set_plan wanted = {sets,
                                job,
                                tw_godot_grid_for(map, &layer),
                                tw_table_get_number(&sets->groups_by_map, TW_KEY(map)),
                                *map,
                                layer};
    for (uint32_t i = 0; i < sets->sets.count; i++) {
        if (sets->sets.items[i]->group == wanted.group &&
            hash_grid(sets->sets.items[i]) == hash_grid(&wanted))
            return sets->sets.items[i];
    }
    tw_godot_set_plan *set = tw_copy(&job->scratch, &wanted, 1, sizeof wanted);
    return set && TW_PUSH(&job->scratch, sets->sets, set) ? set : NULL;
}

static tw_layer plain_layer(int32_t cell_width, int32_t cell_height)
{
    tw_layer layer = *TW_DEFAULTS(tw_layer);
    layer.cell_width = cell_width;
    layer.cell_height = cell_height;
    return layer;
}

/* A tileset without a file of its own belongs to the only map of the save, or else to the save. */
static const char *find_origin(const tw_writer *writer, const tw_tileset *tileset)
{
    const tw_project *project = writer->project;
    const char *output = writer->outputs->path;
    tw_arena *scratch = &writer->job->scratch;
    const char *path = tw_find_extra(tileset->extras, TW_GODOT_FAMILY, TW_GODOT_ORIGIN_KEY);
    if (path)
        return tw_path_link(scratch, output, path);
    const char *input =
        project->sources.count ? tw_path_link(scratch, output, project->sources.items[0]) : "";
    return input && (!*input || project->maps.count > 1)
               ? tw_sprintf(scratch, "%s %s", input, tw_path_name(output))
               : input;
}

static tw_godot_member *member_for(const tw_godot_set_plan *set, tw_tileset *tileset)
{
    tileset = tw_godot_first_copy(set->sets, tileset);
    return tw_table_get_number(&set->members_by_tileset, TW_KEY(tileset));
}

static bool add_member(tw_godot_set_plan *set, tw_tileset *tileset, uint8_t flips)
{
    tw_arena *scratch = &set->job->scratch;
    tileset = tw_godot_first_copy(set->sets, tileset);
    if (tileset->tile_count == 0 && tileset->tiles.count == 0)
        return true;
    tw_godot_member *member =
        tw_table_entry_number(scratch, &set->members_by_tileset, TW_KEY(tileset), sizeof *member);
    TW_CHECK(member);
    if (!member->tileset) {
        *member = (tw_godot_member){set, tileset, find_origin(set->sets->writer, tileset),
                                    set->members.count};
        TW_CHECK(member->origin && TW_PUSH(scratch, set->members, member));
    }
    member->used_flips |= flips;
    return true;
}

static bool plan_layer(tw_godot_tile_sets *sets, const tw_map *map, const tw_layer *layer)
{
    tw_job *job = sets->writer->job;
    survey found = {&job->scratch, map};
    TW_CHECK(survey_layer(job, layer, &found));
    tw_layer plain = plain_layer(layer->cell_width, layer->cell_height);
    for (uint32_t i = 0; i < found.uses.count; i++) {
        if (!fills_cell(found.uses.items[i]->tileset, layer))
            plain.tile_pivot = layer->tile_pivot;
    }
    tw_godot_set_plan *set = find_set(sets, map, plain);
    TW_CHECK(set && tw_table_put_number(&job->scratch, &sets->sets_by_layer, TW_KEY(layer), set));
    for (uint32_t i = 0; i < found.uses.count; i++)
        TW_CHECK(add_member(set, found.uses.items[i]->tileset, found.uses.items[i]->flips));
    for (uint32_t i = 0; i < found.turned.count; i++) {
        tw_tile_ref tile = found.turned.items[i];
        tw_godot_member *member = member_for(set, tile.tileset);
        TW_CHECK(TW_PUSH(&job->scratch, member->turned, tile));
    }
    for (uint32_t i = 0; !tw_has_own_grid(map, layer) && i < map->tilesets.count; i++)
        TW_CHECK(add_member(set, map->tilesets.items[i], 0));
    return true;
}

/* A tileset that no tile layer lists goes where it can be painted, or else where its data is kept.
 */
static bool plan_leftover(tw_godot_tile_sets *sets, tw_tileset *tileset)
{
    const tw_map_list *maps = &sets->writer->project->maps;
    tw_godot_set_plan *home = NULL;
    for (uint32_t i = 0; i < sets->sets.count; i++) {
        tw_godot_set_plan *set = sets->sets.items[i];
        if (member_for(set, tileset))
            return true;
        home = !home && fills_cell(tileset, &set->layer) ? set : home;
    }
    if (!home && maps->count && !tileset->tiles.count && !tileset->wang_sets.count &&
        !tileset->properties.count)
        return true;
    if (!home && sets->sets.count)
        home = sets->sets.items[0];
    if (!home && maps->count) {
        const tw_map *map = maps->items[0];
        home = find_set(sets, map, plain_layer(map->cell_width, map->cell_height));
    } else if (!home) {
        tw_map map = *TW_DEFAULTS(tw_map);
        map.projection = tileset->is_grid_isometric ? TW_ISOMETRIC : TW_ORTHOGONAL;
        home = find_set(
            sets, &map,
            plain_layer(tileset->grid_width ? tileset->grid_width : tileset->tile_width,
                        tileset->grid_height ? tileset->grid_height : tileset->tile_height));
    }
    return home && add_member(home, tileset, 0);
}

static int compare_members(const void *first, const void *second)
{
    const tw_godot_member *a = *(const tw_godot_member *const *)first;
    const tw_godot_member *b = *(const tw_godot_member *const *)second;
    int order = strcmp(a->tileset->name, b->tileset->name);
    order = order ? order : strcmp(a->origin, b->origin);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

/* The name of the file */

/* Whether the tile's id alone says where it lies, whatever image it is given. */
static bool has_usual_place(const tw_godot_planned_tile *tile)
{
    TW_CHECK(tile->atlas->has_usual_id && !tile->frame_count);
    return tile->member->tileset->image ||
           (tile->atlas->tiles.items[0] == tile && tile->place.x == 0 && tile->place.y == 0);
}

/* Edits that move no tile, such as those of collision shapes, leave the hash as it is. */
static uint64_t hash_places(uint64_t hash, const tw_godot_member *member)
{
    for (uint32_t i = 0; i < member->tiles.count; i++) {
        const tw_godot_planned_tile *tile = member->tiles.items[i];
        if (!has_usual_place(tile) || tile->own_flips != 1)
            hash = TW_HASH_NUMBERS(hash, tile->id, tile->turn, tile->atlas->id, tile->place.x,
                                   tile->place.y, tile->own_flips);
    }
    return hash;
}

/* Images that a save makes or bundles may lie in a folder of that save's own. */
static bool hash_image_folders(const tw_godot_set_plan *set, uint64_t *hash)
{
    tw_arena *scratch = &set->job->scratch;
    tw_table seen = {0};
    for (uint32_t i = 0; i < set->atlases.count; i++) {
        const tw_image *image = set->atlases.items[i]->image;
        if (!image || !*image->path)
            continue;
        const char *link = tw_path_link(scratch, set->sets->writer->outputs->path, image->path);
        const char *folder = link ? tw_path_folder(scratch, link) : NULL;
        TW_CHECK(folder);
        if (!tw_table_get(&seen, folder))
            *hash = tw_hash_terminated(*hash, folder);
        TW_CHECK(tw_table_add(scratch, &seen, folder));
    }
    return true;
}

static bool name_file(tw_godot_set_plan *set)
{
    const tw_writer *writer = set->sets->writer;
    if (!writer->project->maps.count) {
        set->path = writer->outputs->path;
        return true;
    }
    uint64_t hash = hash_grid(set);
    const tw_godot_member *largest = NULL;
    for (uint32_t i = 0; i < set->members.count; i++) {
        const tw_godot_member *member = set->members.items[i];
        hash = tw_hash_terminated(tw_hash_terminated(hash, member->tileset->name), member->origin);
        hash = hash_places(hash, member);
        largest = largest && largest->tiles.count >= member->tiles.count ? largest : member;
    }
    TW_CHECK(hash_image_folders(set, &hash));
    const char *name =
        tw_godot_shared_name(&set->job->scratch, largest ? largest->tileset->name : "empty", hash);
    TW_CHECK(name);
    set->path = tw_companion_path(writer->outputs, TW_GODOT_SHARED_FOLDER, name, "tres");
    return set->path != NULL;
}

static bool write_set(tw_godot_set_plan *set)
{
    TW_SORT(set->members, compare_members);
    for (uint32_t i = 0; i < set->members.count; i++)
        TW_CHECK(tw_godot_place_tiles(set->members.items[i]) &&
                 tw_godot_plan_terrains(set->members.items[i]));
    TW_CHECK(name_file(set));
    for (uint32_t i = 0; i < set->atlases.count; i++)
        TW_CHECK(set->atlases.items[i]->image || tw_godot_rebuild_atlas(set->atlases.items[i]));
    return tw_godot_write_tile_set(set);
}

bool tw_godot_write_tile_sets(tw_godot_tile_sets *sets)
{
    const tw_project *project = sets->writer->project;
    TW_CHECK(tw_godot_find_copies(sets) && tw_godot_group_maps(sets));
    for (tw_walk at = {0}; tw_next_project_layer(project, &at);)
        TW_CHECK(at.layer->kind != TW_LAYER_TILES || plan_layer(sets, at.map, at.layer));
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        TW_CHECK(plan_leftover(sets, project->tilesets.items[i]));
    if (!project->maps.count && !sets->sets.count)
        return tw_fail(sets->writer->job, TW_ERROR_ARGUMENT, "there is no tileset to save");
    for (uint32_t i = 0; i < sets->sets.count; i++)
        TW_CHECK(write_set(sets->sets.items[i]));
    return true;
}

const tw_godot_set_plan *tw_godot_tile_set_of(const tw_godot_tile_sets *sets, const tw_layer *layer)
{
    return tw_table_get_number(&sets->sets_by_layer, TW_KEY(layer));
}

const char *tw_godot_tile_set_path(const tw_godot_set_plan *set)
{
    return set->path;
}

bool tw_godot_find_cell(const tw_godot_set_plan *set, tw_tile_ref tile, tw_godot_cell_value *cell)
{
    const tw_godot_member *member = member_for(set, tile.tileset);
    TW_CHECK(member);
    const tw_godot_planned_tile *found =
        tw_godot_lacks_turn(&set->map, tile.flags)
            ? tw_table_get_number(&member->tiles_by_id, tw_godot_key_of(tile.id, tile.flags))
            : NULL;
    uint32_t flips = found ? 0 : tw_godot_flips_for(&set->map, tile.flags);
    found = found ? found : tw_table_get_number(&member->tiles_by_id, tile.id);
    TW_CHECK(found);
    *cell = (tw_godot_cell_value){
        found->atlas->id, (uint16_t)found->place.x, (uint16_t)found->place.y,
        (uint16_t)(found->own_flips >> flips & 1 ? flips : flips << FLIPS_SHIFT)};
    return true;
}
