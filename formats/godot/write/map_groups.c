/* Which maps share a TileSet. Godot makes an object for each tile when it loads one, so a large
 * game gets several. It cannot share an atlas between them: a source belongs to one TileSet. */
#include "base/text.h"
#include "diff/fingerprint.h"
#include "godot/files.h"
#include "godot/write/tile_plan.h"
#include "model/schema.h"
#include "model/wang_centers.h"

enum {
    MOST_SHARED_TILES = 16384
};

/* Copies of one tileset */

/* What the writer reads besides the model's own fields. The file that a tileset came from is among
 * it, so two files never count as one. */
static uint64_t hash_extras(uint64_t hash, const tw_extra *extra)
{
    for (; extra; extra = extra->next) {
        if (tw_equal(extra->family, TW_GODOT_FAMILY) || tw_equal(extra->family, TW_WANG_CENTERS))
            hash = tw_hash_terminated(tw_hash_terminated(hash, extra->key), extra->value);
    }
    return hash;
}

bool tw_godot_find_copies(tw_godot_tile_sets *sets)
{
    tw_arena *scratch = &sets->writer->job->scratch;
    const tw_tileset_list *tilesets = &sets->writer->project->tilesets;
    tw_table by_content = {0};
    for (uint32_t i = 0; i < tilesets->count; i++) {
        tw_tileset *tileset = tilesets->items[i];
        uint64_t hash = TW_HASH_NUMBERS(TW_HASH_START, tileset->columns, tileset->tile_count);
        TW_CHECK(tw_diff_fingerprint(scratch, &tw_tileset_type, tileset, true, &hash));
        hash = hash_extras(hash, tileset->extras);
        for (uint32_t k = 0; k < tileset->tiles.count; k++)
            hash = hash_extras(TW_HASH_NUMBERS(hash, k), tileset->tiles.items[k]->extras);
        tw_tileset *first = tw_table_get_number(&by_content, hash);
        TW_CHECK(first ? tw_table_put_number(scratch, &sets->first_copies, TW_KEY(tileset), first)
                       : tw_table_put_number(scratch, &by_content, hash, tileset));
    }
    return true;
}

tw_tileset *tw_godot_first_copy(const tw_godot_tile_sets *sets, tw_tileset *tileset)
{
    tw_tileset *first = tw_table_get_number(&sets->first_copies, TW_KEY(tileset));
    return first ? first : tileset;
}

/* Groups */

typedef struct {
    tw_table tilesets;
    uint64_t tile_count;
} group;

typedef TW_LIST(group *) group_list;

typedef struct {
    const tw_map *map;
    uint64_t tile_count;
    uint32_t position;
} sized_map;

/* The tiles that the map would bring to the group. */
static uint64_t count_new_tiles(const tw_godot_tile_sets *sets, const group *known,
                                const tw_map *map)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        const tw_tileset *tileset = tw_godot_first_copy(sets, map->tilesets.items[i]);
        if (!tw_table_get_number(&known->tilesets, TW_KEY(tileset)))
            count += tileset->image ? tileset->tile_count : tileset->tiles.count;
    }
    return count;
}

static int compare_maps(const void *first, const void *second)
{
    const sized_map *a = first;
    const sized_map *b = second;
    if (a->tile_count != b->tile_count)
        return a->tile_count > b->tile_count ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* The group with room that the map adds least to, or else a new one. A map that is beyond the limit
 * by itself shares only with those that need the same. */
static group *choose_group(const tw_godot_tile_sets *sets, group_list *groups, sized_map map)
{
    tw_arena *arena = &sets->writer->job->scratch;
    uint64_t limit = TW_MAX(map.tile_count, (uint64_t)MOST_SHARED_TILES);
    group *best = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; least && i < groups->count; i++) {
        uint64_t added = count_new_tiles(sets, groups->items[i], map.map);
        if (added < least && groups->items[i]->tile_count + added <= limit) {
            best = groups->items[i];
            least = added;
        }
    }
    if (best)
        return best;
    best = tw_alloc(arena, 1, sizeof *best);
    return best && TW_PUSH(arena, *groups, best) ? best : NULL;
}

/* The maps with the most tiles go first, as the others often need only some of those. */
bool tw_godot_group_maps(tw_godot_tile_sets *sets)
{
    tw_arena *arena = &sets->writer->job->scratch;
    const tw_project *project = sets->writer->project;
    TW_LIST(sized_map) maps = {0};
    group_list groups = {0};
    const group empty = {0};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        TW_CHECK(TW_PUSH(arena, maps, ((sized_map){map, count_new_tiles(sets, &empty, map), i})));
    }
    TW_SORT(maps, compare_maps);
    for (uint32_t i = 0; i < maps.count; i++) {
        const tw_map *map = maps.items[i].map;
        group *chosen = choose_group(sets, &groups, maps.items[i]);
        TW_CHECK(chosen && tw_table_put_number(arena, &sets->groups_by_map, TW_KEY(map), chosen));
        chosen->tile_count += count_new_tiles(sets, chosen, map);
        for (uint32_t k = 0; k < map->tilesets.count; k++) {
            const tw_tileset *tileset = tw_godot_first_copy(sets, map->tilesets.items[k]);
            TW_CHECK(tw_table_add_number(arena, &chosen->tilesets, TW_KEY(tileset)));
        }
    }
    return true;
}
