/* Merging a struct field by field, as the schema describes it. */
#include "merge/merging.h"

static size_t size_of_field(const tw_attribute *field)
{
    if (tw_is_scalar(field))
        return tw_scalar_size(field);
    if (field->kind == TW_KIND_CHILD || field->kind == TW_KIND_LINK)
        return sizeof(void *);
    return field->kind == TW_KIND_STRUCT ? field->type->size : sizeof(tw_any_list);
}

static void take_theirs(tw_match *match, const tw_attribute *field)
{
    memcpy((char *)match->result + field->offset, tw_diff_field(match->items[TW_THEIRS], field),
           size_of_field(field));
    match->has_their_name |= tw_equal(field->name, "name");
}

static bool merge_value(tw_merging *merge, tw_match *match, const tw_attribute *field,
                        bool can_conflict)
{
    tw_merge_side side = TW_OURS;
    TW_CHECK(tw_choose_side(merge, match, field, tw_field_differs, &side) &&
             (side != TW_BASE || !can_conflict || tw_add_field_conflict(merge, match, field)));
    if ((side == TW_BASE ? tw_winner(merge) : side) == TW_THEIRS)
        take_theirs(match, field);
    return true;
}

/* For what is only storage, or follows from other fields. */
static bool merge_quietly(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    return merge_value(merge, match, field, false);
}

static bool merge_plainly(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    return merge_value(merge, match, field,
                       !tw_repeats_definition(match->type, match->result, field->name));
}

static bool keep_ours(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    (void)merge, (void)match, (void)field;
    return true;
}

/* A part that has a match of its own is merged in its turn. */
static bool merge_child(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    return tw_match_of(merge, tw_get_pointer(tw_diff_field(match->result, field))) ||
           merge_plainly(merge, match, field);
}

/* An automatic name changes whenever an earlier level comes or goes, and gives way to a chosen one.
 */
static bool merge_automatic_name(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    bool is_ours_automatic = tw_has_automatic_name(match->items[TW_OURS]);
    if (tw_has_automatic_name(match->items[TW_THEIRS]))
        return !is_ours_automatic || merge_quietly(merge, match, field);
    if (!is_ours_automatic)
        return merge_plainly(merge, match, field);
    take_theirs(match, field);
    return true;
}

/* A map or world that is a whole file is named after that, and so are git's temporary copies. */
static bool merge_name(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    const tw_project *ours = merge->projects[TW_OURS];
    bool is_file = match->type == &tw_map_type ? !ours->worlds.count && ours->maps.count == 1
                                               : ours->worlds.count == 1;
    if (is_file && !*tw_diff_string(match->type, match->result, "iid"))
        return true;
    if (field->kind == TW_KIND_PATH)
        return !*((tw_map *)match->items[TW_THEIRS])->path || merge_quietly(merge, match, field);
    if (match->type == &tw_map_type && match->items[TW_BASE] &&
        tw_has_automatic_name(match->items[TW_BASE]))
        return merge_automatic_name(merge, match, field);
    return merge_plainly(merge, match, field);
}

/* A rule's size is that of its pattern. */
static bool merge_pattern(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    const tw_rule *theirs = match->items[TW_THEIRS];
    tw_rule *rule = match->result;
    TW_CHECK(merge_plainly(merge, match, field));
    if (rule->pattern.items == theirs->pattern.items)
        rule->size = theirs->size;
    return true;
}

static bool merge_place_in_world(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    const tw_map *base = match->items[TW_BASE];
    return merge_value(merge, match, field,
                       !base || !tw_is_placed_by_layout(merge->projects[TW_BASE], base));
}

/* Each bit says that one field does not follow the template, and merges by itself. */
static bool merge_overrides(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    const tw_object *base = match->items[TW_BASE];
    uint32_t theirs = ((const tw_object *)match->items[TW_THEIRS])->overrides;
    uint32_t *ours = &((tw_object *)match->result)->overrides;
    uint32_t changed = theirs ^ (base ? base->overrides : 0);
    (void)merge, (void)field;
    *ours = (*ours & ~changed) | (theirs & changed);
    return true;
}

static bool has_item(tw_any_list list, const tw_attribute *field, const void *item)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (tw_scalars_equal(tw_diff_item(list, field, i), item, field->type->attributes))
            return true;
    }
    return false;
}

/* Each rule group that a level turns on, and each tag, is an edit of its own. */
static bool merge_set(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    tw_merge_side side = TW_OURS;
    TW_CHECK(tw_choose_side(merge, match, field, tw_field_differs, &side));
    if (side != TW_BASE)
        return merge_plainly(merge, match, field);
    tw_any_list lists[TW_VERSIONS] = {0};
    for (int i = 0; i < TW_VERSIONS; i++)
        lists[i] = match->items[i] ? tw_get_list(match->items[i], field) : lists[i];
    size_t size = field->type->size;
    char *items =
        tw_alloc(merge->arena, (size_t)lists[TW_OURS].count + lists[TW_THEIRS].count, size);
    tw_any_list merged = {items};
    TW_CHECK(items);
    for (side = TW_OURS; side <= TW_THEIRS; side++) {
        for (uint32_t i = 0; i < lists[side].count; i++) {
            const void *item = tw_diff_item(lists[side], field, i);
            bool is_removed = has_item(lists[TW_BASE], field, item) &&
                              !has_item(lists[tw_other_side(side)], field, item);
            if (!is_removed && !has_item(merged, field, item))
                memcpy(items + size * merged.count++, item, size);
        }
    }
    tw_set_list(match->result, field, merged);
    return true;
}

typedef struct {
    const tw_type *type;
    const char *field;
    tw_field_merger *merge;
} special_field;

static const special_field special_fields[] = {
    {&tw_project_type, "name", keep_ours},
    {&tw_project_type, "format", keep_ours},
    {&tw_project_type, "sources", keep_ours},
    {&tw_world_type, "name", merge_name},
    {&tw_world_type, "maps", tw_merge_world_maps},

    {&tw_map_type, "name", merge_name},
    {&tw_map_type, "path", merge_name},
    {&tw_map_type, "world_x", merge_place_in_world},
    {&tw_map_type, "world_y", merge_place_in_world},
    /* resize.c, links.c, cells.c and rules.c see to these. */
    {&tw_map_type, "width", merge_quietly},
    {&tw_map_type, "height", merge_quietly},
    {&tw_map_type, "pixel_width", merge_quietly},
    {&tw_map_type, "pixel_height", merge_quietly},
    {&tw_map_type, "tilesets", keep_ours},
    {&tw_map_type, "numbering", keep_ours},
    {&tw_layer_type, "width", merge_quietly},
    {&tw_layer_type, "height", merge_quietly},
    {&tw_layer_type, "cell_width", merge_quietly},
    {&tw_layer_type, "cell_height", merge_quietly},
    {&tw_layer_type, "chunks", keep_ours},
    {&tw_layer_type, "placed", keep_ours},

    {&tw_layer_type, "seed", merge_quietly}, /* Random, so either will do. */
    {&tw_layer_type, "optional_rules", merge_set},
    {&tw_object_type, "overrides", merge_overrides},
    {&tw_object_type, "from_template", merge_plainly},

    {&tw_tileset_type, "tiles_by_id", keep_ours},
    {&tw_tileset_type, "tags", merge_set},
    {&tw_tile_type, "tags", merge_set},
    {&tw_class_type, "tags", merge_set},
    {&tw_enum_type, "tags", merge_set},
    {&tw_wang_set_type, "colors", tw_merge_wang_colors},
    {&tw_wang_set_type, "tiles", tw_merge_wang_tiles},
    {&tw_rule_type, "size", keep_ours},
    {&tw_rule_type, "pattern", merge_pattern},
    {&tw_rule_type, "choices", merge_plainly},
    {&tw_brush_type, "shapes", merge_plainly},
};

static tw_field_merger *choose_merger(const tw_type *type, const tw_attribute *field)
{
    for (size_t i = 0; i < TW_COUNT_OF(special_fields); i++) {
        if (special_fields[i].type == type && tw_equal(special_fields[i].field, field->name))
            return special_fields[i].merge;
    }
    if (field->kind == TW_KIND_CHILDREN)
        return tw_merge_list;
    if (field->kind == TW_KIND_EXTRAS)
        return tw_merge_extras;
    if (field->kind == TW_KIND_CHILD)
        return merge_child;
    return field->flags & TW_IS_STORAGE ? merge_quietly : merge_plainly;
}

/* Properties */

/* A value that is left at its default follows the field, so it is no edit when that changes. */
static bool value_differs(tw_merging *merge, tw_match *match, const tw_attribute *field,
                          tw_merge_side first, tw_merge_side second, bool *differs)
{
    const tw_property *a = match->items[first];
    const tw_property *b = match->items[second];
    *differs = !a || !b || a->type != b->type || a->is_default != b->is_default ||
               (!a->field && !tw_equal(a->type_name, b->type_name));
    return *differs || a->is_default ||
           tw_field_differs(merge, match, field, first, second, differs);
}

static bool has_matched_members(const tw_merging *merge, const tw_match *match)
{
    for (int side = TW_OURS; side <= TW_THEIRS; side++) {
        const tw_property *value = match->items[side];
        if (value->type == TW_VALUE_CLASS && value->as.members.count &&
            tw_match_of(merge, value->as.members.items[0]))
            return true;
    }
    return false;
}

/* The type, the value and how that is spelled go together. */
static bool merge_property(tw_merging *merge, tw_match *match)
{
    const tw_attribute *rows = tw_property_type.attributes;
    const tw_attribute *value = tw_find_attribute(rows, "as");
    tw_property *ours = match->result;
    TW_CHECK(merge_plainly(merge, match, tw_find_attribute(rows, "name")));
    if (has_matched_members(merge, match))
        return merge_plainly(merge, match, tw_find_attribute(rows, "type_name")) &&
               tw_merge_list(merge, match, tw_value_attribute(ours));
    tw_merge_side side = TW_OURS;
    TW_CHECK(tw_choose_side(merge, match, value, value_differs, &side) &&
             (side != TW_BASE || tw_add_field_conflict(merge, match, value)));
    if ((side == TW_BASE ? tw_winner(merge) : side) == TW_THEIRS) {
        const char *name = ours->name;
        *ours = *(const tw_property *)match->items[TW_THEIRS];
        ours->name = name;
    }
    return true;
}

/* Linked files */

/* The file of a linked tileset or template is merged by itself, so only the link can change here.
 * `*is_done` is false if the result is embedded, and so has fields to merge. */
static bool merge_link(tw_merging *merge, tw_match *match, bool *is_done)
{
    const tw_attribute *path = tw_find_attribute(match->type->attributes, "path");
    tw_merge_side side = TW_OURS;
    TW_CHECK(tw_choose_side(merge, match, path, tw_field_differs, &side));
    bool is_at_odds = side == TW_BASE;
    side = is_at_odds ? tw_winner(merge) : side;
    *is_done = tw_is_linked_file(merge, match->type, match->items[side]);
    const void *loser = match->items[tw_other_side(side)];
    if (*is_done && !is_at_odds && !tw_is_linked_file(merge, match->type, loser))
        TW_CHECK(tw_is_edited(merge, match, tw_other_side(side), &is_at_odds));
    TW_CHECK(!is_at_odds || tw_add_field_conflict(merge, match, path));
    side = is_at_odds ? tw_winner(merge) : side;
    *is_done |= is_at_odds;
    if (*is_done && side == TW_THEIRS)
        memcpy(match->result, match->items[TW_THEIRS], match->type->size);
    return true;
}

static tw_field_merger **mergers_for(tw_merging *merge, const tw_type *type)
{
    tw_field_merger **chosen = tw_table_get_number(&merge->mergers, TW_KEY(type));
    if (chosen)
        return chosen;
    TW_LIST(tw_field_merger *) list = {0};
    for (const tw_attribute *field = type->attributes; tw_is_row(field); field++)
        TW_CHECK(TW_PUSH(merge->scratch, list, choose_merger(type, field)));
    TW_CHECK(tw_table_put_number(merge->scratch, &merge->mergers, TW_KEY(type), list.items));
    return list.items;
}

bool tw_merge_fields(tw_merging *merge, tw_match *match)
{
    bool is_on_both_sides = tw_is_on_both_sides(match);
    if (match->type == &tw_property_type)
        return !is_on_both_sides || merge_property(merge, match);
    bool is_done = tw_is_linked_file(merge, match->type, match->result);
    if (is_on_both_sides &&
        (is_done || tw_is_linked_file(merge, match->type, match->items[TW_THEIRS])))
        TW_CHECK(merge_link(merge, match, &is_done));
    tw_field_merger **mergers = mergers_for(merge, match->type);
    TW_CHECK(mergers);
    for (size_t i = 0; !is_done && tw_is_row(&match->type->attributes[i]); i++) {
        /* Even a new level can lose a part, such as the layer of a deleted definition. */
        if (is_on_both_sides || mergers[i] == tw_merge_list || mergers[i] == tw_merge_world_maps)
            TW_CHECK(mergers[i](merge, match, &match->type->attributes[i]));
    }
    return true;
}
