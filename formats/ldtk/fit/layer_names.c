/* Finds which layers of different maps go by one name, and which of those names are common. */
#include <string.h>

#include "base/text.h"
#include "ldtk/fit/layer_plan.h"
#include "model/cells.h"

enum {
    COMMON_SHARE = 10 /* A name is common if one map in this many uses it. */
};

/* The maps that use a name, whatever the kind of their layer. */
typedef struct {
    const tw_map *last;
    uint32_t map_count;
    uint32_t repeats; /* The layers of that name in the last map. */
} name_use;

typedef struct {
    tw_ldtk_layer_plan *plan;
    tw_arena *scratch;
    tw_table existing; /* The planned definition of each that was there before. */
    tw_table uses, names, spellings;
    TW_LIST(tw_ldtk_layer_name *) all;
} name_finder;

/* In lower case and without spaces or underscores, except that two numbers stay apart. */
static const char *plain_name(tw_arena *arena, const char *name)
{
    char *plain = tw_alloc(arena, strlen(name) + 1, 1);
    TW_CHECK(plain);
    size_t length = 0;
    for (const char *c = name; *c; c++) {
        if (!strchr(" \t_", *c))
            plain[length++] = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        else if (length && tw_is_digit(plain[length - 1]) && tw_is_digit(c[1]))
            plain[length++] = ' ';
    }
    return plain;
}

static bool is_common(const tw_ldtk_layer_plan *plan, uint32_t map_count)
{
    return (uint64_t)map_count * COMMON_SHARE >= plan->fit->project->maps.count;
}

/* The second layer of a name in one map counts as having another name. */
static const char *key_of(name_finder *finder, const tw_map *map, const tw_layer *layer)
{
    tw_arena *scratch = finder->scratch;
    const char *plain = plain_name(scratch, layer->name);
    name_use *use = plain ? tw_table_entry(scratch, &finder->uses, plain, sizeof *use) : NULL;
    TW_CHECK(use);
    if (use->last != map) {
        bool was_common = is_common(finder->plan, use->map_count);
        *use = (name_use){map, use->map_count + 1};
        finder->plan->most_defs += !was_common && is_common(finder->plan, use->map_count);
    }
    return tw_sprintf(scratch, "%u %d %d %a %a %s", use->repeats++, (int)layer->kind,
                      layer->cell_width, layer->parallax.x, layer->parallax.y, plain);
}

static bool count_opacity(tw_arena *scratch, tw_ldtk_tally *tally, double opacity, double *winner)
{
    uint64_t bits;
    memcpy(&bits, &opacity, sizeof bits);
    TW_CHECK(tw_ldtk_tally_add(scratch, tally, bits));
    memcpy(winner, &tally->winner, sizeof *winner);
    return true;
}

/* Layers that draw nothing choose the opacity only if no other layer does. */
static bool count_layer(name_finder *finder, const tw_ldtk_planned_layer *planned)
{
    tw_arena *scratch = finder->scratch;
    tw_ldtk_layer_name *name = planned->name;
    const tw_layer *layer = planned->layer;
    const char **spelling =
        tw_table_entry(scratch, &finder->spellings, layer->name, sizeof *spelling);
    TW_CHECK(spelling && tw_ldtk_tally_add(scratch, &name->spellings, TW_KEY(spelling)));
    if (name->spellings.winner == TW_KEY(spelling))
        name->spelling = layer->name;
    name->map_count++;
    if (planned->is_drawn)
        return count_opacity(scratch, &name->drawn_opacities, layer->opacity, &name->opacity);
    return name->drawn_opacities.lead ||
           count_opacity(scratch, &name->opacities, layer->opacity, &name->opacity);
}

/* IntGrid values and the outlines of entities are the editor's marks, and no part of the picture.
 */
static bool draws_something(const tw_layer *layer)
{
    if (layer->kind != TW_LAYER_OBJECTS)
        return layer->kind == TW_LAYER_TILES && layer->is_visible && !tw_layer_is_empty(layer);
    for (uint32_t i = 0; layer->is_visible && i < layer->objects.count; i++) {
        const tw_object *entity = layer->objects.items[i];
        if (entity->picture || entity->definition->picture)
            return true;
    }
    return false;
}

/* `below` is the layer under it, or NULL. */
static bool name_layer(name_finder *finder, const tw_map *map, tw_ldtk_planned_layer *planned,
                       tw_ldtk_planned_layer *below)
{
    tw_layer *layer = planned->layer;
    layer->cell_width = tw_ldtk_square_side(layer->cell_width, layer->cell_height);
    layer->tile_pivot = (tw_point){0, 0};
    bool is_extra_part = !layer->id && layer->kind == TW_LAYER_TILES && below && below->name &&
                         below->layer->kind == TW_LAYER_TILES &&
                         below->layer->opacity == layer->opacity;
    const char *key = is_extra_part ? tw_sprintf(finder->scratch, "above %p", (void *)below->name)
                                    : key_of(finder, map, layer);
    tw_ldtk_layer_name *name =
        key ? tw_table_entry(finder->scratch, &finder->names, key, sizeof *name) : NULL;
    TW_CHECK(name && (name->first || TW_PUSH(finder->scratch, finder->all, name)));
    name->first = name->first ? name->first : layer;
    planned->name = name;
    planned->is_drawn = is_extra_part || !layer->id || draws_something(layer);
    if (is_extra_part) {
        planned->is_split = below->is_split = below->is_drawn = true;
        below->name->next_part = name;
        name->lowest_part = below->name->lowest_part ? below->name->lowest_part : below->name;
    }
    return count_layer(finder, planned);
}

static bool add_map(name_finder *finder, tw_map *map)
{
    tw_ldtk_planned_map planned = {map};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        tw_layer *layer = map->layers.items[i];
        uint32_t count = planned.layers.count;
        tw_ldtk_planned_layer added = {layer, .is_drawn = true};
        if (layer->definition) {
            added.def = tw_table_get_number(&finder->existing, TW_KEY(layer->definition));
            TW_CHECK(added.def);
        } else if (layer->kind != TW_LAYER_IMAGE) {
            TW_CHECK(
                name_layer(finder, map, &added, count ? &planned.layers.items[count - 1] : NULL));
            added.name->height_sum += (i + 0.5) / map->layers.count;
        } else {
            continue;
        }
        TW_CHECK(TW_PUSH(finder->scratch, planned.layers, added));
    }
    return TW_PUSH(finder->scratch, finder->plan->maps, planned);
}

static bool add_existing_def(name_finder *finder, tw_layer_def *def)
{
    tw_ldtk_layer_plan *plan = finder->plan;
    tw_ldtk_planned_def *planned =
        tw_table_entry_number(finder->scratch, &finder->existing, TW_KEY(def), sizeof *planned);
    TW_CHECK(planned && TW_PUSH(finder->scratch, plan->defs, planned));
    *planned = (tw_ldtk_planned_def){def, .position = plan->defs.count};
    return true;
}

static bool is_ordered(const tw_ldtk_layer_name *name)
{
    return name->is_common && !name->lowest_part;
}

static void settle_opacities(const tw_ldtk_planned_map *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        tw_ldtk_planned_layer *planned = &map->layers.items[i];
        const tw_ldtk_layer_name *name = planned->name;
        double own = planned->layer->opacity;
        if (name && name->lowest_part)
            planned->opacity = planned[-1].opacity;
        else if (name)
            planned->opacity = tw_ldtk_is_near_opacity(own, name->opacity) ? name->opacity : own;
    }
}

bool tw_ldtk_begin_layer_plan(tw_fit *fit, tw_ldtk_layer_plan *plan)
{
    const tw_project *project = fit->project;
    *plan = (tw_ldtk_layer_plan){fit};
    name_finder finder = {plan, &fit->job->scratch};
    for (uint32_t i = 0; i < project->layer_defs.count; i++)
        TW_CHECK(add_existing_def(&finder, project->layer_defs.items[i]));
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(add_map(&finder, project->maps.items[i]));

    for (uint32_t i = 0; i < finder.all.count; i++) {
        tw_ldtk_layer_name *name = finder.all.items[i];
        const tw_ldtk_layer_name *lowest = name->lowest_part ? name->lowest_part : name;
        name->opacity = lowest->opacity;
        /* Values mean something only in their own layer, so those never share a spare. */
        name->is_common =
            is_common(plan, lowest->map_count) || name->first->kind == TW_LAYER_VALUES;
        name->index = plan->common_names.count;
        TW_CHECK(!is_ordered(name) || TW_PUSH(finder.scratch, plan->common_names, name));
    }
    uint32_t busiest = 0;
    for (uint32_t i = 0; i < plan->maps.count; i++) {
        settle_opacities(&plan->maps.items[i]);
        busiest = TW_MAX(busiest, plan->maps.items[i].layers.count);
    }
    plan->most_defs += busiest + plan->defs.count;
    return true;
}

/* Ordering */

/* For each two common names, counts how often the first lies under the second, less how often it
 * lies over it. An order that can be seen outweighs any number that cannot. */
static void count_pairs(const tw_ldtk_planned_map *map, size_t name_count, int64_t *leads)
{
    const tw_ldtk_planned_layer *end = map->layers.items + map->layers.count;
    for (const tw_ldtk_planned_layer *low = map->layers.items; low < end; low++) {
        for (const tw_ldtk_planned_layer *high = low + 1; is_ordered(low->name) && high < end;
             high++) {
            if (!is_ordered(high->name))
                continue;
            int64_t weight = low->is_drawn && high->is_drawn ? 1 << 24 : 1;
            leads[low->name->index * name_count + high->name->index] += weight;
            leads[high->name->index * name_count + low->name->index] -= weight;
        }
    }
}

static double usual_height(const tw_ldtk_layer_name *name)
{
    return name->height_sum / name->map_count;
}

/* The name from `first` on that the fewest maps want above one of the others. */
static uint32_t find_lowest(const tw_ldtk_layer_plan *plan, uint32_t first, const int64_t *leads)
{
    tw_ldtk_layer_name *const *names = plan->common_names.items;
    size_t count = plan->common_names.count;
    uint32_t best = first;
    int64_t least = INT64_MAX;
    for (uint32_t i = first; i < count; i++) {
        int64_t against = 0;
        for (uint32_t j = first; j < count; j++)
            against += TW_MAX(0, leads[names[j]->index * count + names[i]->index]);
        if (against < least ||
            (against == least && usual_height(names[i]) < usual_height(names[best]))) {
            best = i;
            least = against;
        }
    }
    return best;
}

bool tw_ldtk_order_common_names(tw_ldtk_layer_plan *plan)
{
    tw_ldtk_layer_name **names = plan->common_names.items;
    size_t count = plan->common_names.count;
    int64_t *leads = tw_alloc(&plan->fit->job->scratch, count * count + 1, sizeof *leads);
    TW_CHECK(leads);
    for (uint32_t i = 0; i < plan->maps.count; i++)
        if (plan->maps.items[i].layers.count)
            count_pairs(&plan->maps.items[i], count, leads);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lowest = find_lowest(plan, i, leads);
        tw_ldtk_layer_name *name = names[lowest];
        memmove(names + i + 1, names + i, (lowest - i) * sizeof *names);
        names[i] = name;
    }
    return true;
}
