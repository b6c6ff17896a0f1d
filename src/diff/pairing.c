/* Finding each item's counterpart in the other project's list. A poor match makes a longer
 * report but never hides a difference, as every pair is then compared in full. */
#include "diff/comparison.h"

#include "base/path.h"

bool tw_diff_add_entry(tw_arena *arena, tw_entry_list *list, const void *item)
{
    return TW_PUSH(arena, *list, ((tw_entry){item, 0, TW_UNPAIRED}));
}

uint64_t tw_diff_key_with_text(uint64_t key, const char *text)
{
    return key && *text ? tw_hash_terminated(key, text) : 0;
}

uint64_t tw_diff_key_with_number(uint64_t key, int64_t number)
{
    return key && number >= 0 ? tw_hash(key, &number, sizeof number) : 0;
}

static void pair(tw_pairing *pairing, uint32_t first, uint32_t second)
{
    pairing->first.items[first].partner = second;
    pairing->second.items[second].partner = first;
}

static bool is_candidate(const tw_entry *entry)
{
    return entry->partner == TW_UNPAIRED && entry->key;
}

/* Entries of the second list that wait under one key. */
typedef struct waiting {
    struct waiting *next;
    uint32_t index;
} waiting;

bool tw_diff_pair_by_key(tw_arena *arena, tw_pairing *pairing)
{
    const tw_entry *first = pairing->first.items;
    const tw_entry *second = pairing->second.items;
    /* Most lists agree from start to end, and need no table. */
    uint32_t start = 0;
    for (; start < TW_MIN(pairing->first.count, pairing->second.count); start++) {
        if (!is_candidate(&first[start]) || !is_candidate(&second[start]) ||
            first[start].key != second[start].key)
            break;
        pair(pairing, start, start);
    }

    tw_table queues = {0};
    for (uint32_t i = pairing->second.count; i-- > start;) {
        if (!is_candidate(&second[i]))
            continue;
        waiting next = {tw_table_get_number(&queues, second[i].key), i};
        waiting *head = tw_copy(arena, &next, 1, sizeof next);
        TW_CHECK(head && tw_table_put_number(arena, &queues, second[i].key, head));
    }
    for (uint32_t i = start; i < pairing->first.count; i++) {
        waiting *head = is_candidate(&first[i]) ? tw_table_get_number(&queues, first[i].key) : NULL;
        if (!head || head->index == TW_UNPAIRED)
            continue;
        pair(pairing, i, head->index);
        *head = head->next ? *head->next : (waiting){NULL, TW_UNPAIRED};
    }
    return true;
}

static bool drop_repeated_keys(tw_arena *arena, tw_entry_list *list)
{
    tw_table holders = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        tw_entry *entry = &list->items[i];
        if (!is_candidate(entry))
            continue;
        tw_entry *holder = tw_table_get_number(&holders, entry->key);
        TW_CHECK(holder || tw_table_put_number(arena, &holders, entry->key, entry));
        if (holder)
            holder->key = entry->key = 0;
    }
    return true;
}

bool tw_diff_pair_by_unique_key(tw_arena *arena, tw_pairing *pairing)
{
    return drop_repeated_keys(arena, &pairing->first) &&
           drop_repeated_keys(arena, &pairing->second) && tw_diff_pair_by_key(arena, pairing);
}

/* What two items can have in common, as bits. */
enum {
    IID = 1,
    NUMBER = 2,
    NAME = 4,
    CONTENT = 8,
    CLASS = 16,
    IMAGE = 32,
    TILE = 64,
    ANYTHING = 128
};

typedef struct {
    tw_arena *arena;
    const tw_type *type;
    const tw_tileset *sheet, *other_sheet; /* That the items are tiles of. */
} keying;

/* A format with iids has no ids for layers and objects, so its reader counts them off. */
static int64_t number_of(const tw_type *type, const void *item)
{
    if (type == &tw_value_def_type)
        return ((const tw_value_def *)item)->value;
    int64_t uid = tw_diff_number(type, item, "uid");
    return uid >= 0 || *tw_diff_string(type, item, "iid") ? uid : tw_diff_number(type, item, "id");
}

static const char *image_path(const tw_tileset *tileset)
{
    return tw_path_name(tileset->image ? tileset->image->path : tileset->path);
}

/* Only what every format says the same way. */
static uint64_t add_object_content(uint64_t hash, const tw_object *object)
{
    tw_point corner = tw_diff_object_corner(object);
    const double box[] = {corner.x + 0.0, corner.y + 0.0, object->width, object->height};
    hash = tw_hash_terminated(tw_hash(hash, box, sizeof box), object->name);
    return tw_hash_terminated(hash, tw_object_class(object));
}

static bool set_key(const keying *keys, int traits, tw_entry *entry)
{
    const tw_type *type = keys->type;
    const void *item = entry->item;
    uint64_t key = TW_HASH_START;
    if (traits & IID)
        key = tw_diff_key_with_text(key, tw_diff_string(type, item, "iid"));
    if (traits & NUMBER)
        key = tw_diff_key_with_number(key, number_of(type, item));
    if (traits & NAME)
        key = tw_diff_key_with_text(key, tw_diff_string(type, item, "name"));
    if (traits & CLASS)
        key = tw_hash_terminated(key, tw_object_class(item));
    if (traits & IMAGE)
        key = tw_diff_key_with_text(key, image_path(item));
    if (traits & TILE) {
        int64_t id = tw_diff_number(type, item, type == &tw_tile_type ? "id" : "tile_id");
        uint64_t place = tw_diff_tile_place(keys->sheet, keys->other_sheet, (uint32_t)id);
        key = tw_hash(key, &place, sizeof place);
    }
    if (key && traits & CONTENT && type == &tw_object_type)
        key = add_object_content(key, item);
    else if (key && traits & CONTENT)
        TW_CHECK(
            tw_diff_fingerprint(keys->arena, type, item, !tw_is_row(&type->attributes[1]), &key));
    entry->key = key;
    return true;
}

static bool set_keys(const keying *keys, int traits, tw_entry_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        TW_CHECK(list->items[i].partner != TW_UNPAIRED || set_key(keys, traits, &list->items[i]));
    return true;
}

static bool has_iids(const tw_entry_list *objects)
{
    return *((const tw_object *)objects->items[0].item)->iid;
}

/* The traits to pair by, surest first, ending with 0. NULL if only the order tells. */
static const int *rounds_for(const tw_type *type, const tw_pairing *pairing)
{
    static const int usual[] = {IID, NAME | NUMBER, CONTENT, NAME, NUMBER, 0};
    static const int tilesets[] = {CONTENT, NAME | IMAGE, NAME, IMAGE, NUMBER, 0};
    static const int objects[] = {IID, NUMBER | CONTENT, CONTENT, NUMBER, NAME, 0};
    static const int objects_across_formats[] = {CONTENT, NAME, CLASS, 0};
    static const int names[] = {NAME, CONTENT, 0};
    static const int tiles[] = {TILE, 0};
    static const int lone[] = {ANYTHING, 0};

    if (type == &tw_map_type || type == &tw_world_type)
        return pairing->first.count == 1 && pairing->second.count == 1 ? lone : usual;
    if (type == &tw_tileset_type)
        return tilesets;
    if (type == &tw_object_type)
        return has_iids(&pairing->first) == has_iids(&pairing->second) ? objects
                                                                       : objects_across_formats;
    if (type == &tw_property_type)
        return *((const tw_property *)pairing->first.items[0].item)->name ? names : NULL;
    if (type == &tw_tile_type || tw_equal(type->name, "wang_tile"))
        return tiles;
    bool is_known =
        tw_find_attribute(type->attributes, "name") || tw_find_attribute(type->attributes, "uid");
    return is_known ? usual : NULL;
}

/* Lines up the end that is alike, and pairs the rest from the start. */
static bool pair_in_order(const keying *keys, tw_pairing *pairing)
{
    uint32_t first_left = pairing->first.count;
    uint32_t second_left = pairing->second.count;
    if (first_left != second_left) {
        TW_CHECK(set_keys(keys, CONTENT, &pairing->first));
        TW_CHECK(set_keys(keys, CONTENT, &pairing->second));
        while (first_left && second_left &&
               pairing->first.items[first_left - 1].key ==
                   pairing->second.items[second_left - 1].key)
            pair(pairing, --first_left, --second_left);
    }
    for (uint32_t i = 0; i < TW_MIN(first_left, second_left); i++)
        pair(pairing, i, i);
    return true;
}

bool tw_diff_pair(tw_comparison *diff, const tw_subject *owner, const tw_type *type,
                  tw_pairing *pairing)
{
    if (!pairing->first.count || !pairing->second.count)
        return true;
    const tw_subject *tilesets = tw_diff_enclosing(owner, &tw_tileset_type);
    keying first = {diff->arena, type, tilesets ? tilesets->first : NULL,
                    tilesets ? tilesets->second : NULL};
    keying second = {diff->arena, type, first.other_sheet, first.sheet};

    const int *traits = rounds_for(type, pairing);
    if (!traits)
        return pair_in_order(&first, pairing);
    for (; *traits; traits++) {
        TW_CHECK(set_keys(&first, *traits, &pairing->first) &&
                 set_keys(&second, *traits, &pairing->second) &&
                 tw_diff_pair_by_key(diff->arena, pairing));
    }
    return true;
}
