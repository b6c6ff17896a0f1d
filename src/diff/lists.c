/* Comparing lists: what was added, removed or moved, and then each pair. */
#include "diff/comparison.h"

static bool list_entries(tw_arena *arena, const void *owner, const tw_attribute *attribute,
                         tw_entry_list *entries)
{
    tw_any_list list = tw_get_list(owner, attribute);
    TW_CHECK(!list.count || TW_RESERVE(arena, *entries, list.count));
    for (uint32_t i = 0; i < list.count; i++)
        TW_CHECK(tw_diff_add_entry(arena, entries, tw_diff_item(list, attribute, i)));
    return true;
}

const tw_pairing *tw_diff_pair_field(tw_comparison *diff, const tw_subject *owner,
                                     const tw_attribute *attribute)
{
    static const tw_pairing empty;
    if (!tw_get_list(owner->first, attribute).count && !tw_get_list(owner->second, attribute).count)
        return &empty;
    tw_pairing *pairing =
        tw_table_get_number(&diff->pairings, TW_KEY(tw_diff_field(owner->first, attribute)));
    if (pairing)
        return pairing;
    pairing = tw_alloc(diff->arena, 1, sizeof *pairing);
    TW_CHECK(pairing && list_entries(diff->arena, owner->first, attribute, &pairing->first) &&
             list_entries(diff->arena, owner->second, attribute, &pairing->second));
    if (attribute->type == &tw_tileset_type) {
        TW_CHECK(tw_diff_merge_twins(diff->arena, &diff->first, &pairing->first) &&
                 tw_diff_merge_twins(diff->arena, &diff->second, &pairing->second));
    }
    TW_CHECK(tw_diff_pair(diff, owner, attribute->type, pairing));
    return pairing;
}

/* `lone` has only a first or only a second, which is `item`. */
static bool report_lone(tw_comparison *diff, tw_subject lone, const void *item)
{
    const char *what = tw_diff_words(diff->arena, lone.type->name);
    if (lone.type == &tw_property_type) {
        /* An unset field is what a format with definitions has for a property left out. */
        const tw_property *property = item;
        if (*property->name && property->is_null)
            return true;
        what = *property->name ? what : "item";
    }
    tw_difference difference = {tw_diff_where(diff->arena, lone.owner), what,
                                tw_diff_label(diff->arena, lone.type, lone.first),
                                tw_diff_label(diff->arena, lone.type, lone.second),
                                .kind = lone.first ? TW_ITEM_REMOVED : TW_ITEM_ADDED};
    return tw_diff_report_at(diff, &lone, difference);
}

/* A tile without an entry is one of which nothing is said. */
static bool compare_lone_tile(tw_comparison *diff, tw_subject lone, const tw_tile *tile)
{
    tw_tile plain = *TW_DEFAULTS(tw_tile);
    plain.id = tile->id;
    lone.first = lone.first ? lone.first : &plain;
    lone.second = lone.second ? lone.second : &plain;
    return tw_diff_struct(diff, &lone);
}

static bool compare_entry(tw_comparison *diff, tw_subject subject)
{
    if (subject.first && subject.second)
        return subject.attribute->kind == TW_KIND_LINKS || tw_diff_struct(diff, &subject);
    const void *item = subject.first ? subject.first : subject.second;
    TW_CHECK(item);
    return subject.type == &tw_tile_type ? compare_lone_tile(diff, subject, item)
                                         : report_lone(diff, subject, item);
}

bool tw_diff_entries(tw_comparison *diff, const tw_subject *owner, const tw_attribute *attribute,
                     const tw_pairing *pairing)
{
    for (uint32_t i = 0; i < pairing->first.count; i++) {
        const tw_entry *entry = &pairing->first.items[i];
        const void *other = tw_diff_partner(pairing, entry);
        TW_CHECK(compare_entry(
            diff, (tw_subject){owner, attribute->type, entry->item, other, attribute, i}));
    }
    for (uint32_t i = 0; i < pairing->second.count; i++) {
        const tw_entry *entry = &pairing->second.items[i];
        TW_CHECK(entry->partner != TW_UNPAIRED ||
                 compare_entry(
                     diff, (tw_subject){owner, attribute->type, NULL, entry->item, attribute, i}));
    }
    return true;
}

static bool report_swap(tw_comparison *diff, const tw_subject *owner, const tw_attribute *attribute,
                        const void *earlier, const void *later)
{
    tw_arena *arena = diff->arena;
    const char *list = tw_diff_words(arena, attribute->name);
    const char *a = tw_diff_label(arena, attribute->type, earlier);
    const char *b = tw_diff_label(arena, attribute->type, later);
    const char *word = attribute->type == &tw_layer_type ? "below" : "before";
    TW_CHECK(list && a && b);
    return tw_diff_report_at(
        diff, owner,
        (tw_difference){tw_diff_where(arena, owner), tw_sprintf(arena, "order of %s", list),
                        tw_sprintf(arena, "%s %s %s", a, word, b),
                        tw_sprintf(arena, "%s %s %s", b, word, a), .kind = TW_ITEMS_REORDERED});
}

/* One difference for the whole list, which names the first two that changed places. */
static bool compare_order(tw_comparison *diff, const tw_subject *owner,
                          const tw_attribute *attribute, const tw_pairing *pairing)
{
    const tw_entry *previous = NULL;
    for (uint32_t i = 0; i < pairing->first.count; i++) {
        const tw_entry *entry = &pairing->first.items[i];
        if (entry->partner == TW_UNPAIRED)
            continue;
        if (previous && previous->partner > entry->partner)
            return report_swap(diff, owner, attribute, previous->item, entry->item);
        previous = entry;
    }
    return true;
}

bool tw_diff_unordered_list(tw_comparison *diff, const tw_subject *subject,
                            const tw_attribute *attribute)
{
    const tw_pairing *pairing = tw_diff_pair_field(diff, subject, attribute);
    return pairing && tw_diff_entries(diff, subject, attribute, pairing);
}

bool tw_diff_list(tw_comparison *diff, const tw_subject *subject, const tw_attribute *attribute)
{
    const tw_pairing *pairing = tw_diff_pair_field(diff, subject, attribute);
    return pairing &&
           (attribute->type == &tw_property_type ||
            compare_order(diff, subject, attribute, pairing)) &&
           tw_diff_entries(diff, subject, attribute, pairing);
}

/* Each target once. One without a partner is left out, as its owner's list reports it. */
static bool list_links(tw_comparison *diff, const tw_side *side, const void *owner,
                       const tw_attribute *attribute, tw_entry_list *entries)
{
    tw_any_list list = tw_get_list(owner, attribute);
    tw_table seen = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        const void *target = tw_diff_original(side, tw_diff_item(list, attribute, i));
        void *partner = tw_table_get_number(&side->partners, TW_KEY(target));
        if (!partner || tw_table_get_number(&seen, TW_KEY(target)))
            continue;
        tw_entry entry = {target, TW_KEY(side == &diff->first ? target : partner), TW_UNPAIRED};
        TW_CHECK(tw_table_put_number(diff->arena, &seen, TW_KEY(target), partner) &&
                 TW_PUSH(diff->arena, *entries, entry));
    }
    return true;
}

static bool compare_links(tw_comparison *diff, const tw_subject *subject,
                          const tw_attribute *attribute, tw_pairing *pairing)
{
    return list_links(diff, &diff->first, subject->first, attribute, &pairing->first) &&
           list_links(diff, &diff->second, subject->second, attribute, &pairing->second) &&
           tw_diff_pair_by_key(diff->arena, pairing) &&
           tw_diff_entries(diff, subject, attribute, pairing);
}

bool tw_diff_unordered_links(tw_comparison *diff, const tw_subject *subject,
                             const tw_attribute *attribute)
{
    return compare_links(diff, subject, attribute, &(tw_pairing){0});
}

bool tw_diff_links(tw_comparison *diff, const tw_subject *subject, const tw_attribute *attribute)
{
    tw_pairing pairing = {0};
    return compare_links(diff, subject, attribute, &pairing) &&
           compare_order(diff, subject, attribute, &pairing);
}
