/* Wang sets as terrain sets.
 *
 * Godot paints a cell with a tile whose centre has the terrain, and a Wang tile has no centre. So
 * unless its centre is known, a tile gets an alternative for each of its colours, and a border can
 * be painted from either side. Godot tries no flips and allows one set for each alternative, so
 * those take further alternatives. */
#include "base/text.h"
#include "godot/read/tiles.h"
#include "godot/write/tile_plan.h"
#include "model/extras.h"
#include "model/wang_centers.h"

enum {
    ALTERNATIVE_IDS = 0x1000
};

typedef struct {
    tw_godot_member *member;
    const tw_wang_set *set;
    const tw_godot_terrain_set *terrains;
} painter;

/* The reader splits a terrain set among the tilesets of its tiles. Other sets with one name, such
 * as those of a summer and a winter sheet, must not be mixed. */
static bool is_same_set(const tw_wang_set *a, const tw_wang_set *b)
{
    TW_CHECK(tw_starts_with(a->name, "Terrain set ") && tw_equal(a->name, b->name) &&
             a->kind == b->kind && a->colors.count == b->colors.count);
    for (uint32_t i = 0; i < a->colors.count; i++)
        TW_CHECK(tw_equal(a->colors.items[i]->name, b->colors.items[i]->name));
    return true;
}

static const tw_godot_terrain_set *find_terrain_set(tw_godot_set_plan *plan, const tw_wang_set *set)
{
    for (uint32_t i = 0; i < plan->terrain_sets.count; i++) {
        if (is_same_set(plan->terrain_sets.items[i]->set, set))
            return plan->terrain_sets.items[i];
    }
    tw_arena *scratch = &plan->job->scratch;
    tw_godot_terrain_set *added =
        tw_copy(scratch, &(tw_godot_terrain_set){set, plan->terrain_sets.count}, 1, sizeof *added);
    return added && TW_PUSH(scratch, plan->terrain_sets, added) ? added : NULL;
}

static bool add_alternative(tw_godot_planned_tile *tile, tw_godot_alternative wanted)
{
    tw_godot_alternative *first = tw_godot_flipped_alternative(tile, wanted.flips);
    TW_CHECK(first);
    wanted.id = first->terrains ? TW_GODOT_FLIP_COUNT + tile->alternatives.count - 1 : first->id;
    if (!first->terrains)
        *first = wanted;
    else if (wanted.id < ALTERNATIVE_IDS)
        return TW_PUSH(&tile->member->set->job->scratch, tile->alternatives, wanted);
    else
        tw_godot_report_lost(tile->member, TW_FEATURE_WANG_SETS, 1,
                             "terrains of a tile beyond its 4,096 alternatives");
    return true;
}

static uint8_t known_center(const painter *work, const tw_tile *entry)
{
    int64_t center = 0;
    const char *kept = tw_find_extra(entry->extras, TW_GODOT_FAMILY, "terrain");
    if (kept && tw_parse_int(kept, &center) && center >= 0 && center < work->set->colors.count)
        return (uint8_t)(center + 1);
    return tw_wang_center(entry, work->set);
}

/* The colour that has the most places, or 0. */
static uint8_t main_color(tw_wang_id colors)
{
    uint8_t counts[UINT8_MAX + 1] = {0};
    uint8_t best = 0;
    for (unsigned place = 0; place < TW_WANG_PLACES; place++) {
        uint8_t color = tw_wang_color_at(colors, place);
        if (color && ++counts[color] > counts[best])
            best = color;
    }
    return best;
}

static bool add_wang_tile(const painter *work, tw_tile_ref shown, tw_wang_id colors)
{
    tw_godot_planned_tile *tile = tw_table_get_number(&work->member->tiles_by_id, shown.id);
    if (!tile)
        return true;
    tw_godot_alternative wanted = {0, tw_godot_flips_for(TW_DEFAULTS(tw_map), shown.flags),
                                   work->terrains, colors, known_center(work, tile->entry)};
    if (wanted.center)
        return add_alternative(tile, wanted);
    for (tw_wang_id left = colors; left; left &= ~tw_wang_places_of(left, wanted.center)) {
        wanted.center = main_color(left);
        TW_CHECK(add_alternative(tile, wanted));
    }
    return true;
}

static bool add_flipped_tiles(const painter *work, const tw_wang_index *index,
                              const tw_wang_group *group)
{
    for (uint32_t i = 0; i < group->choices.count; i++) {
        tw_tile_ref tile = group->choices.items[i].tile;
        if (tile.flags && tw_wang_id_of(index, (tw_tile_ref){tile.tileset, tile.id}) != group->id)
            TW_CHECK(add_wang_tile(work, tile, group->id));
    }
    return true;
}

static bool add_set(tw_godot_member *member, const tw_wang_set *set)
{
    painter work = {member, set, find_terrain_set(member->set, set)};
    tw_wang_index index;
    TW_CHECK(work.terrains &&
             tw_wang_index_make(&member->set->job->scratch, member->tileset, set, &index));
    for (uint32_t i = 0; i < member->tiles.count; i++) {
        const tw_godot_planned_tile *tile = member->tiles.items[i];
        tw_tile_ref shown = {member->tileset, tile->id};
        tw_wang_id colors = tw_wang_id_of(&index, shown);
        TW_CHECK(tile->turn || !(colors || tw_wang_center(tile->entry, set)) ||
                 add_wang_tile(&work, shown, colors));
    }
    for (uint32_t i = 0; i < index.groups.count; i++)
        TW_CHECK(add_flipped_tiles(&work, &index, index.groups.items[i]));
    for (uint32_t i = 0; i < set->colors.count; i++)
        tw_godot_report_lost(member, TW_FEATURE_WANG_SETS,
                             set->colors.items[i]->probability != set->colors.items[0]->probability,
                             "the probabilities of terrains, as Godot weighs only tiles");
    return true;
}

bool tw_godot_plan_terrains(tw_godot_member *member)
{
    const tw_wang_set_list *sets = &member->tileset->wang_sets;
    if (member->set->grid.shape > TW_GODOT_ISOMETRIC) {
        tw_godot_report_lost(member, TW_FEATURE_WANG_SETS, sets->count,
                             "Wang sets on hexagons, whose terrains have six sides in Godot");
        return true;
    }
    for (uint32_t i = 0; i < sets->count; i++)
        TW_CHECK(add_set(member, sets->items[i]));
    return true;
}

void tw_godot_put_terrain_sets(tw_godot_text *text, const tw_godot_set_plan *set)
{
    for (uint32_t i = 0; i < set->terrain_sets.count; i++) {
        const tw_wang_set *wang = set->terrain_sets.items[i]->set;
        tw_godot_put_key(text, "terrain_set_%u/mode", i);
        tw_godot_put_int(text, wang->kind); /* Godot numbers them as the model does. */
        for (uint32_t k = 0; k < wang->colors.count; k++) {
            const tw_wang_color *color = wang->colors.items[k];
            tw_color shown = color->color.is_set ? color->color : tw_distinct_color(k);
            shown.a = UINT8_MAX; /* Godot warns of any other. */
            tw_godot_put_key(text, "terrain_set_%u/terrain_%u/name", i, k);
            tw_godot_put_string(text, *color->name ? color->name : wang->name);
            tw_godot_put_key(text, "terrain_set_%u/terrain_%u/color", i, k);
            tw_godot_put_color(text, shown);
        }
    }
}

void tw_godot_put_tile_terrains(tw_godot_text *text, const char *tile_key,
                                const tw_godot_set_plan *set,
                                const tw_godot_alternative *alternative)
{
    if (!alternative->terrains)
        return;
    tw_godot_put_key(text, "%s/terrain_set", tile_key);
    tw_godot_put_int(text, alternative->terrains->number);
    tw_godot_put_key(text, "%s/terrain", tile_key);
    tw_godot_put_int(text, alternative->center - 1);
    const char *const *names = tw_godot_peering_bits(set->grid.shape);
    /* Godot's own order starts on the right. */
    for (unsigned i = 0; i < TW_WANG_PLACES; i++) {
        unsigned place = (i + (set->grid.shape == TW_GODOT_SQUARE ? 2 : 1)) % TW_WANG_PLACES;
        uint8_t color = tw_wang_color_at(alternative->colors, place);
        if (!color)
            continue;
        tw_godot_put_key(text, "%s/terrains_peering_bit/%s", tile_key, names[place]);
        tw_godot_put_int(text, color - 1);
    }
}
