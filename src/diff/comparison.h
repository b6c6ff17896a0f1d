/* What the parts of tw_diff share, with each other and with the merge.
 *
 * First, whatever a link or a reference can point to is paired with its counterpart. Then both
 * projects are walked by the schema. Fields whose meaning is not their plain value have a row in
 * fields.c. Functions return false only if memory runs out.
 */
#ifndef TW_DIFF_COMPARISON_H
#define TW_DIFF_COMPARISON_H

#include <tileweave/tileweave.h>

#include "base/job.h"
#include "base/text.h"
#include "diff/fingerprint.h"
#include "model/schema.h"

typedef struct {
    const tw_project *project;
    tw_table classes;        /* By name. */
    tw_table partners;       /* By address: the counterpart in the other project. */
    tw_table originals;      /* By address: the first of several tilesets that are all alike. */
    tw_table objects_by_iid; /* Only objects that have a partner. */
    tw_table objects_by_id;  /* The same, by tw_diff_object_key. */
} tw_side;

typedef struct {
    tw_arena *arena;
    void (*visit)(void *user, const tw_difference *difference);
    void *user;
    tw_side first, second;
    tw_table pairings;         /* Those made ahead, by the address of the first list. */
    tw_table comparers;        /* By type. */
    const tw_attribute *field; /* The one that is being compared. */

    /* A merge has paired all that links lead to: those with one value here are the same thing. */
    const tw_table *matches;
    bool ignores_made_tiles; /* Those that rules and brushes choose. */
} tw_comparison;

/* Two structs that are being compared. The chain of owners says where they are. */
typedef struct tw_subject {
    const struct tw_subject *owner;
    const tw_type *type;
    const void *first, *second;
    const tw_attribute *attribute; /* The owner's field that holds them. */
    uint32_t index;                /* In that field, if it is a list. */
} tw_subject;

static inline const void *tw_diff_field(const void *owner, const tw_attribute *attribute)
{
    return (const char *)owner + attribute->offset;
}

static inline const void *tw_diff_item(tw_any_list list, const tw_attribute *attribute,
                                       size_t index)
{
    if (attribute->kind == TW_KIND_ARRAY)
        return (const char *)list.items + index * attribute->type->size;
    return tw_get_pointer((const char *)list.items + index * sizeof(void *));
}

/* The nearest of `subject` and its owners that is of that type, or NULL. */
static inline const tw_subject *tw_diff_enclosing(const tw_subject *subject, const tw_type *type)
{
    while (subject && subject->type != type)
        subject = subject->owner;
    return subject;
}

/* describe.c. Text is NULL if memory runs out, and tw_diff_report then fails. */

bool tw_diff_report(tw_comparison *diff, const tw_subject *subject, const char *what,
                    const char *first, const char *second);
/* Adds the items of `subject`. A NULL for any text is a failed allocation. */
bool tw_diff_report_at(tw_comparison *diff, const tw_subject *subject, tw_difference difference);
bool tw_diff_report_strings(tw_comparison *diff, const tw_subject *subject, const char *what,
                            const char *first, const char *second);

const char *tw_diff_where(tw_arena *arena, const tw_subject *subject);
const char *tw_diff_words(tw_arena *arena, const char *identifier); /* "is_a_b" gives "a b". */
const char *tw_diff_label(tw_arena *arena, const tw_type *type,
                          const void *item); /* "" for NULL. */
const char *tw_diff_value_text(tw_arena *arena, const void *owner, const tw_attribute *attribute);
const char *tw_diff_tile_text(tw_arena *arena, tw_tile_ref tile);
const char *tw_diff_quote(tw_arena *arena, const char *text);

/* fingerprint.c */

/* The value of the struct's field of that name. "" or -1 if it has none. */
const char *tw_diff_string(const tw_type *type, const void *item, const char *field);
int64_t tw_diff_number(const tw_type *type, const void *item, const char *field);

/* pairing.c */

#define TW_UNPAIRED UINT32_MAX

typedef struct {
    const void *item;
    uint64_t key;     /* 0 for none. */
    uint32_t partner; /* Its place in the other list. */
} tw_entry;

typedef TW_LIST(tw_entry) tw_entry_list;

typedef struct {
    tw_entry_list first, second;
} tw_pairing;

/* The counterpart of an entry of the first list, or NULL. */
static inline const void *tw_diff_partner(const tw_pairing *pairing, const tw_entry *entry)
{
    return entry->partner == TW_UNPAIRED ? NULL : pairing->second.items[entry->partner].item;
}

bool tw_diff_add_entry(tw_arena *arena, tw_entry_list *list, const void *item);

/* For building a key. They give 0 once the item lacks one of the things asked for. */
uint64_t tw_diff_key_with_text(uint64_t key, const char *text);
uint64_t tw_diff_key_with_number(uint64_t key, int64_t number);

/* Pairs the unpaired entries that have equal keys, in order. */
bool tw_diff_pair_by_key(tw_arena *arena, tw_pairing *pairing);

/* The same, but only where no other unpaired entry has the key. */
bool tw_diff_pair_by_unique_key(tw_arena *arena, tw_pairing *pairing);

/* Pairs entries of `type`, which belong to `owner`, by their ids, names or content. */
bool tw_diff_pair(tw_comparison *diff, const tw_subject *owner, const tw_type *type,
                  tw_pairing *pairing);

/* lists.c */

/* The items of a list field of `owner`, paired. */
const tw_pairing *tw_diff_pair_field(tw_comparison *diff, const tw_subject *owner,
                                     const tw_attribute *attribute);

/* Compares the pairs, and reports the rest as added or removed. */
bool tw_diff_entries(tw_comparison *diff, const tw_subject *owner, const tw_attribute *attribute,
                     const tw_pairing *pairing);

/* The rest compare one field of a subject. */
typedef bool tw_comparer(tw_comparison *diff, const tw_subject *subject,
                         const tw_attribute *attribute);

tw_comparer tw_diff_list, tw_diff_unordered_list, tw_diff_links, tw_diff_unordered_links;

/* fields.c */

bool tw_diff_struct(tw_comparison *diff, const tw_subject *subject);
bool tw_diff_is_same_link(const tw_comparison *diff, const void *first, const void *second);
bool tw_diff_paths(tw_comparison *diff, const tw_subject *subject, const char *what,
                   const char *first, const char *second);
tw_comparer tw_diff_plain;
tw_comparer tw_diff_field_value;  /* As tw_diff_plain, for a caller that compares a field alone. */
tw_comparer tw_diff_report_field; /* For one that is known to differ. */

/* What a link to `item` stands for. */
const void *tw_diff_original(const tw_side *side, const void *item);

/* tilesets.c */

/* Leaves one of each set of tilesets that are alike, as when every map embeds its own copy. */
bool tw_diff_merge_twins(tw_arena *arena, tw_side *side, tw_entry_list *tilesets);

/* A number for a tile that is the same in `tileset` and `other`, however they count columns. */
uint64_t tw_diff_tile_place(const tw_tileset *tileset, const tw_tileset *other, uint32_t id);
bool tw_diff_is_same_tile(const tw_comparison *diff, tw_tile_ref first, tw_tile_ref second);
tw_comparer tw_diff_tile_id, tw_diff_rule_tiles, tw_diff_tileset_path;

/* maps.c */
tw_comparer tw_diff_worlds, tw_diff_world_name, tw_diff_map_name, tw_diff_map_tilesets,
    tw_diff_pixel_size, tw_diff_layer_grid, tw_diff_layer_size, tw_diff_field_needing_definition,
    tw_diff_tile_pivot, tw_diff_local_id;

/* objects.c */

/* The top left of the object's box, after its rotation. */
tw_point tw_diff_object_corner(const tw_object *object);
uint64_t tw_diff_object_key(const tw_map *map, uint32_t id);
tw_comparer tw_diff_object_position, tw_diff_object_class, tw_diff_object_look,
    tw_diff_object_template, tw_diff_object_properties;

/* properties.c */
tw_comparer tw_diff_property_value, tw_diff_extras;

/* cell_report.c */
tw_comparer tw_diff_cells;

#endif
