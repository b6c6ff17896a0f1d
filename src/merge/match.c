/* Finding each struct's counterparts in the other two versions. */
#include "merge/merging.h"

/* What the three versions have in one list, in all layers of one map or in all rule groups of one
 * definition. */
typedef struct {
    tw_match *owner;
    const tw_attribute *list;
    tw_entry_list entries[TW_VERSIONS];
    tw_table holders; /* The map, layer or group that holds each entry, if they have several. */
} candidates;

static bool match_parts(tw_merging *merge, tw_match *match);

static bool join(tw_merging *merge, tw_match *match, tw_merge_side side, const void *item)
{
    match->items[side] = tw_get_pointer(&item);
    return !item ||
           tw_table_put_number(merge->scratch, &merge->matches_by_item, TW_KEY(item), match);
}

static tw_match *add_match(tw_merging *merge, tw_match *owner, const tw_attribute *list)
{
    tw_match *match = tw_alloc(merge->scratch, 1, sizeof *match);
    TW_CHECK(match && TW_PUSH(merge->scratch, merge->matches, match));
    *match = (tw_match){list->type, .owners = {owner, owner, owner}, .list = list};
    if (owner)
        match->map = list->type == &tw_map_type ? match : owner->map;
    return match;
}

tw_match *tw_definition_of(const tw_merging *merge, const tw_match *match)
{
    const void *item = tw_latest(match);
    if (item && match->type == &tw_layer_type)
        return tw_match_of(merge, ((const tw_layer *)item)->definition);
    if (item && match->type == &tw_object_type)
        return tw_match_of(merge, ((const tw_object *)item)->definition);
    if (item && match->type == &tw_property_type)
        return tw_match_of(merge, ((const tw_property *)item)->field);
    return NULL;
}

bool tw_is_linked_file(const tw_merging *merge, const tw_type *type, const void *item)
{
    const tw_project *ours = merge->projects[TW_OURS];
    bool is_the_file_itself = !ours->maps.count && !ours->worlds.count &&
                              (type == &tw_template_type || !ours->templates.count);
    return item && (type == &tw_tileset_type || type == &tw_template_type) &&
           *tw_diff_string(type, item, "path") && !is_the_file_itself;
}

/* Leaves out the entries of a side that have a match already. */
static bool list_unmatched(tw_merging *merge, const candidates *all, tw_merge_side side,
                           tw_entry_list *list)
{
    for (uint32_t i = 0; i < all->entries[side].count; i++) {
        const void *item = all->entries[side].items[i].item;
        TW_CHECK((side != TW_BASE && tw_match_of(merge, item)) ||
                 tw_diff_add_entry(merge->scratch, list, item));
    }
    return true;
}

static bool pair(tw_merging *merge, candidates *all, tw_merge_side first, tw_merge_side second,
                 tw_pairing *pairing)
{
    *pairing = (tw_pairing){0};
    TW_CHECK(list_unmatched(merge, all, first, &pairing->first) &&
             list_unmatched(merge, all, second, &pairing->second));
    tw_pairing_task task = {merge, all->owner, all->list->type, first, second, &all->holders};
    return tw_pair_versions(&task, pairing);
}

/* The partner of each entry of the base becomes that side's version of it. */
static bool join_partners(tw_merging *merge, const tw_pairing *pairing, tw_merge_side side)
{
    for (uint32_t i = 0; i < pairing->first.count; i++) {
        const tw_entry *entry = &pairing->first.items[i];
        TW_CHECK(
            join(merge, tw_match_of(merge, entry->item), side, tw_diff_partner(pairing, entry)));
    }
    return true;
}

static bool match_with_base(tw_merging *merge, candidates *all, tw_merge_side side)
{
    tw_pairing pairing;
    return pair(merge, all, TW_BASE, side, &pairing) && join_partners(merge, &pairing, side);
}

static bool add_by_class_and_layer(const tw_merging *merge, const candidates *all,
                                   const tw_object *object, tw_entry_list *list)
{
    const tw_match *layer = tw_match_of(merge, tw_table_get_number(&all->holders, TW_KEY(object)));
    uint64_t key = tw_hash_terminated(TW_HASH_NUMBERS(TW_HASH_START, (int64_t)TW_KEY(layer)),
                                      object->class_name);
    return TW_PUSH(merge->scratch, *list, ((tw_entry){object, key, TW_UNPAIRED}));
}

/* An object without an id that a side has changed beyond recognition looks deleted and added. If
 * both sides did so, keeping both new objects would hide their disagreement. */
static bool match_rewritten_objects(tw_merging *merge, const candidates *all,
                                    const tw_pairing *added)
{
    tw_pairing by_side[TW_VERSIONS] = {0};
    for (uint32_t i = 0; i < all->entries[TW_BASE].count; i++) {
        const tw_object *object = all->entries[TW_BASE].items[i].item;
        if (!tw_latest(tw_match_of(merge, object)) && !*object->iid &&
            !tw_has_stored_id(all->owner->items[TW_BASE], &tw_object_type, object))
            TW_CHECK(add_by_class_and_layer(merge, all, object, &by_side[TW_OURS].first) &&
                     add_by_class_and_layer(merge, all, object, &by_side[TW_THEIRS].first));
    }
    for (tw_merge_side side = TW_OURS; by_side[TW_OURS].first.count && side <= TW_THEIRS; side++) {
        const tw_entry_list *entries = side == TW_OURS ? &added->first : &added->second;
        for (uint32_t i = 0; i < entries->count; i++)
            TW_CHECK(
                entries->items[i].partner != TW_UNPAIRED ||
                add_by_class_and_layer(merge, all, entries->items[i].item, &by_side[side].second));
        TW_CHECK(tw_diff_pair_by_key(merge->scratch, &by_side[side]) &&
                 join_partners(merge, &by_side[side], side));
    }
    return true;
}

static bool match_additions(tw_merging *merge, candidates *all)
{
    tw_pairing added;
    TW_CHECK(pair(merge, all, TW_OURS, TW_THEIRS, &added) &&
             (all->list->type != &tw_object_type || match_rewritten_objects(merge, all, &added)));
    for (tw_merge_side side = TW_OURS; side <= TW_THEIRS; side++) {
        const tw_entry_list *entries = side == TW_OURS ? &added.first : &added.second;
        for (uint32_t i = 0; i < entries->count; i++) {
            const tw_entry *entry = &entries->items[i];
            if (tw_match_of(merge, entry->item))
                continue;
            tw_match *match = add_match(merge, all->owner, all->list);
            TW_CHECK(match && join(merge, match, side, entry->item) &&
                     (side == TW_THEIRS ||
                      join(merge, match, TW_THEIRS, tw_diff_partner(&added, entry))));
        }
    }
    return true;
}

static bool match_candidates(tw_merging *merge, candidates *all)
{
    uint32_t first = merge->matches.count;
    for (uint32_t i = 0; i < all->entries[TW_BASE].count; i++) {
        tw_match *match = add_match(merge, all->owner, all->list);
        TW_CHECK(match && join(merge, match, TW_BASE, all->entries[TW_BASE].items[i].item));
    }
    TW_CHECK(match_with_base(merge, all, TW_OURS) && match_with_base(merge, all, TW_THEIRS) &&
             match_additions(merge, all));
    for (uint32_t i = first; all->holders.count && i < merge->matches.count; i++) {
        tw_match *match = merge->matches.items[i];
        for (int side = 0; side < TW_VERSIONS; side++)
            match->owners[side] =
                tw_match_of(merge, tw_table_get_number(&all->holders, TW_KEY(match->items[side])));
    }
    return true;
}

static bool match_parts_from(tw_merging *merge, uint32_t first)
{
    for (uint32_t i = first, end = merge->matches.count; i < end; i++)
        TW_CHECK(match_parts(merge, merge->matches.items[i]));
    return true;
}

/* A tile of a sheet is there whether or not it has an entry. */
static bool add_blank_tiles(tw_merging *merge, tw_match *match)
{
    const tw_tile *known = match->items[TW_BASE] ? match->items[TW_BASE] : tw_latest(match);
    for (tw_merge_side side = 0; known && side < TW_VERSIONS; side++) {
        const tw_tileset *sheet = match->owners[side]->items[side];
        if (match->items[side] || !sheet || !sheet->image)
            continue;
        tw_tile *blank = TW_NEW(merge->arena, tw_tile);
        TW_CHECK(blank && join(merge, match, side, blank));
        blank->id = known->id;
    }
    return true;
}

static bool match_list(tw_merging *merge, tw_match *owner, const tw_attribute *attribute)
{
    candidates all = {owner, attribute};
    uint32_t first = merge->matches.count;
    uint32_t count = 0;
    for (int side = 0; side < TW_VERSIONS; side++) {
        tw_any_list list =
            owner->items[side] ? tw_get_list(owner->items[side], attribute) : (tw_any_list){0};
        for (uint32_t i = 0; i < list.count; i++, count++)
            TW_CHECK(tw_diff_add_entry(merge->scratch, &all.entries[side],
                                       tw_diff_item(list, attribute, i)));
    }
    TW_CHECK(!count || match_candidates(merge, &all));
    for (uint32_t i = first; attribute->type == &tw_tile_type && i < merge->matches.count; i++)
        TW_CHECK(add_blank_tiles(merge, merge->matches.items[i]));
    return match_parts_from(merge, first);
}

static bool add_held(tw_merging *merge, candidates *all, tw_merge_side side, void *holder,
                     const void *item)
{
    return tw_diff_add_entry(merge->scratch, &all->entries[side], item) &&
           tw_table_put_number(merge->scratch, &all->holders, TW_KEY(item), holder);
}

static bool list_in_layers(tw_merging *merge, candidates *all, tw_merge_side side, void *holder,
                           const tw_layer_list *layers)
{
    bool wants_layers = all->list->type == &tw_layer_type;
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *layer = layers->items[i];
        TW_CHECK(!wants_layers || add_held(merge, all, side, holder, layer));
        for (uint32_t k = 0; !wants_layers && k < layer->objects.count; k++)
            TW_CHECK(add_held(merge, all, side, layer, layer->objects.items[k]));
        TW_CHECK(list_in_layers(merge, all, side, layer, &layer->layers));
    }
    return true;
}

/* Layers and objects are looked for throughout their map, as they may have been moved. */
static bool match_in_layers(tw_merging *merge, tw_match *map, const char *list, tw_merge_side only)
{
    candidates all = {map, tw_find_attribute(tw_layer_type.attributes, list)};
    for (tw_merge_side side = 0; side < TW_VERSIONS; side++) {
        tw_map *version = map->items[side];
        TW_CHECK(!version || (only != TW_BASE && side != only) ||
                 list_in_layers(merge, &all, side, version, &version->layers));
    }
    return match_candidates(merge, &all);
}

static bool match_layers(tw_merging *merge, tw_match *map)
{
    uint32_t first = merge->matches.count;
    tw_merge_side only = TW_BASE;
    TW_CHECK(match_in_layers(merge, map, "layers", TW_BASE) && tw_line_up_maps(merge, map, &only));
    for (uint32_t i = first; only != TW_BASE && i < merge->matches.count; i++) {
        tw_match *layer = merge->matches.items[i];
        layer->items[TW_BASE] = layer->items[tw_other_side(only)] = NULL;
    }
    return match_in_layers(merge, map, "objects", only) && match_parts_from(merge, first);
}

/* Rules are looked for in all groups of their definition, as they may have been moved. */
static bool match_rules(tw_merging *merge, tw_match *definition)
{
    candidates all = {definition, tw_find_attribute(tw_rule_group_type.attributes, "rules")};
    for (tw_merge_side side = 0; side < TW_VERSIONS; side++) {
        const tw_layer_def *version = definition->items[side];
        for (uint32_t i = 0; version && i < version->rule_groups.count; i++) {
            tw_rule_group *group = version->rule_groups.items[i];
            for (uint32_t k = 0; k < group->rules.count; k++)
                TW_CHECK(add_held(merge, &all, side, group, group->rules.items[k]));
        }
    }
    return match_candidates(merge, &all);
}

static bool match_child(tw_merging *merge, tw_match *owner, const tw_attribute *attribute)
{
    const void *children[TW_VERSIONS] = {0};
    for (int side = 0; side < TW_VERSIONS; side++) {
        if (owner->items[side])
            children[side] = tw_get_pointer(tw_diff_field(owner->items[side], attribute));
    }
    if (!children[TW_OURS] || !children[TW_THEIRS])
        return true;
    tw_match *match = add_match(merge, owner, attribute);
    for (tw_merge_side side = 0; side < TW_VERSIONS; side++)
        TW_CHECK(match && join(merge, match, side, children[side]));
    return match_parts(merge, match);
}

static bool match_field(tw_merging *merge, tw_match *owner, const tw_attribute *attribute)
{
    const tw_type *type = attribute->type;
    if (attribute->kind == TW_KIND_CHILD)
        return (type != &tw_object_type && type != &tw_image_type && type != &tw_text_type) ||
               match_child(merge, owner, attribute);
    if (attribute->kind != TW_KIND_CHILDREN)
        return true;
    if (type == &tw_layer_type)
        return owner->type != &tw_map_type || match_layers(merge, owner);
    if (type == &tw_rule_group_type)
        return match_list(merge, owner, attribute) && match_rules(merge, owner);
    /* Maps come last. The choices of a rule and the shapes of a brush are each one value. */
    return type == &tw_map_type || type == &tw_object_type || type == &tw_rule_type ||
           type == &tw_chunk_type || type == &tw_rule_choice_type || type == &tw_brush_shape_type ||
           match_list(merge, owner, attribute);
}

static bool are_all_classes(const tw_match *property)
{
    for (int side = 0; side < TW_VERSIONS; side++) {
        const tw_property *version = property->items[side];
        TW_CHECK(version ? version->type == TW_VALUE_CLASS : side == TW_BASE);
    }
    return true;
}

static bool match_parts(tw_merging *merge, tw_match *match)
{
    if (match->type == &tw_property_type)
        return !are_all_classes(match) ||
               match_list(merge, match, tw_value_attribute(match->items[TW_OURS]));
    TW_CHECK(match->type != &tw_tileset_type || tw_agree_on_columns(merge, match));
    bool is_linked = true;
    for (int side = TW_OURS; side <= TW_THEIRS; side++)
        is_linked &=
            !match->items[side] || tw_is_linked_file(merge, match->type, match->items[side]);
    for (const tw_attribute *row = match->type->attributes; !is_linked && tw_is_row(row); row++)
        TW_CHECK(match_field(merge, match, row));
    return true;
}

bool tw_match_projects(tw_merging *merge)
{
    static const tw_attribute root = {"", TW_KIND_CHILD, .type = &tw_project_type};
    tw_match *project = add_match(merge, NULL, &root);
    for (tw_merge_side side = 0; side < TW_VERSIONS; side++)
        TW_CHECK(project && join(merge, project, side, merge->projects[side]));
    /* What a map holds is recognised by the definitions and tilesets that it links to. */
    return match_parts(merge, project) &&
           match_list(merge, project, tw_find_attribute(tw_project_type.attributes, "maps"));
}
