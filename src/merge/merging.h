/* What the parts of tw_merge share. merge.c lists the steps in order.
 *
 * Each struct of the three projects is first matched with its counterparts. The diff then says what
 * a side has changed, and theirs' changes are made in ours. Functions return false only if the job
 * must stop. */
#ifndef TW_MERGE_MERGING_H
#define TW_MERGE_MERGING_H

#include "diff/comparison.h"
#include "model/project.h"

typedef enum {
    TW_BASE,
    TW_OURS,
    TW_THEIRS,
    TW_VERSIONS
} tw_merge_side;

static inline tw_merge_side tw_other_side(tw_merge_side side)
{
    return side == TW_OURS ? TW_THEIRS : TW_OURS;
}

/* One thing, such as a layer or a property, in the three versions. */
typedef struct tw_match tw_match;
typedef TW_LIST(tw_match *) tw_match_list;
struct tw_match {
    const tw_type *type;
    void *items[TW_VERSIONS];      /* NULL in a version that lacks it. */
    tw_match *owners[TW_VERSIONS]; /* They differ if a layer or an object was moved. */
    const tw_attribute *list;      /* The owner's field that holds it. */
    tw_match *map;                 /* The one that it is, or lies in. NULL outside maps. */

    void *result; /* Ours if there is one, else theirs. NULL if the merged project lacks it. */
    tw_match *owner;
    bool is_visited, is_decided;    /* Before and after `result` and `owner` are worked out. */
    bool outlives_deletion;         /* One side deleted it, but the other still needs it. */
    bool has_their_name;            /* So it is the one to rename if two have one name. */
    bool is_used_anew[TW_VERSIONS]; /* That side refers to it in a place where the base did not. */
    bool is_changed[TW_VERSIONS];   /* In a way that alters default values or what rules make. */

    const tw_subject *subjects[TW_VERSIONS]; /* By the version that a comparison leaves out. */
    struct tw_resize *resize;                /* Of a map that a side has resized. */
    struct tw_cell_edits *cell_edits;        /* Of a layer that both sides have. */
    tw_table *objects_by_id;                 /* Of a map, once the sides agree on ids. */
    tw_layer *their_layer; /* Of a layer: the hidden one that holds theirs, after a conflict. */
    tw_match_list dropped_tilesets; /* Of a map: those that a side no longer lists. */
};

typedef TW_LIST(tw_cell_position) tw_cell_list;

/* A conflict that is to be marked. */
typedef struct {
    tw_match *match;
    tw_conflict told;
    tw_cell_list cells;
    tw_map *their_map; /* A copy, if the two maps could not be laid over each other. */
} tw_mark;

typedef struct {
    tw_job *job;
    tw_arena *arena, *scratch; /* Ours' and the job's. */
    /* Base and theirs are copies that may be changed. Theirs lies in `arena`, so its parts can move
     * to ours as they are. */
    tw_project *projects[TW_VERSIONS];
    tw_comparison diff;

    tw_match_list matches;
    tw_table matches_by_item;
    tw_table objects_by_iid;
    tw_table mergers;        /* By type. */
    bool has_new_layer_defs; /* The list of layer definitions has changed. */
    bool has_group_circle;   /* Each side has put one group into another. */

    void (*visit)(void *user, const tw_conflict *conflict);
    void *user;
    TW_LIST(tw_mark) marks;
} tw_merging;

static inline tw_match *tw_match_of(const tw_merging *merge, const void *item)
{
    return item ? tw_table_get_number(&merge->matches_by_item, TW_KEY(item)) : NULL;
}

/* Where what is added to a version must lie. */
static inline tw_arena *tw_arena_of(const tw_merging *merge, tw_merge_side side)
{
    return side == TW_BASE ? merge->scratch : merge->arena;
}

/* What the result is, or would be if it were kept. */
static inline void *tw_latest(const tw_match *match)
{
    return match->items[match->items[TW_OURS] ? TW_OURS : TW_THEIRS];
}

static inline bool tw_is_on_both_sides(const tw_match *match)
{
    return match->items[TW_OURS] && match->items[TW_THEIRS];
}

/* match.c */

bool tw_match_projects(tw_merging *merge);

/* The layer definition, entity definition or field that it is an instance of, or NULL. */
tw_match *tw_definition_of(const tw_merging *merge, const tw_match *match);

/* Whether a tileset or template has a file of its own, which this merge does not write. */
bool tw_is_linked_file(const tw_merging *merge, const tw_type *type, const void *item);

/* sheets.c */

bool tw_agree_on_columns(tw_merging *merge, tw_match *match);

/* consequences.c */

bool tw_spread_consequences(tw_merging *merge);

/* pairing.c */

typedef struct {
    tw_merging *merge;
    const tw_match *owner; /* For layers and objects their map, for rules their definition. */
    const tw_type *type;
    tw_merge_side first, second;
    const tw_table *holders; /* The map, layer or group that holds each of those. */
} tw_pairing_task;

/* Pairs the entries that are the same thing. */
bool tw_pair_versions(const tw_pairing_task *task, tw_pairing *pairing);

/* Whether the id of a layer or object is one that its file stores. */
bool tw_has_stored_id(const tw_map *map, const tw_type *type, const void *item);

/* shift.c */

/* A shift is in pixels, as if the map were orthogonal. The first is false if that is no whole
 * number of the layer's cells. */
bool tw_shift_in_cells(const tw_layer *layer, tw_cell_position shift, tw_cell_position *cells);
tw_point tw_shift_of_objects(const tw_map *map, tw_cell_position shift);

/* How many of the cells and objects of `base` are in `moved` too, that many pixels further on. */
typedef struct {
    uint64_t kept, total;
} tw_likeness;

bool tw_measure_likeness(tw_merging *merge, const tw_map *map, const tw_layer *base,
                         const tw_layer *moved, tw_cell_position shift, tw_likeness *likeness);

/* How many pixels a side's resize moved the content of a map by, if just one answer fits. */
bool tw_find_shift(tw_merging *merge, const tw_match *map, tw_merge_side side,
                   tw_cell_position *shift, bool *is_found);

/* resize.c */

typedef struct tw_resize {
    tw_map winner;                       /* As it was, for its size. */
    tw_cell_position moves[TW_VERSIONS]; /* The shift that each version was given. */
} tw_resize;

/* Moves the content of the three versions so that it lines up. If that is impossible, `*only` is
 * the side whose layers are all that counts. Otherwise it is TW_BASE. */
bool tw_line_up_maps(tw_merging *merge, tw_match *map, tw_merge_side *only);

/* Whether a cell of the merged map lies within a version of the layer. */
bool tw_is_within_version(const tw_match *layer, tw_merge_side side, tw_cell_position cell);

/* Gives resized maps and their layers the merged size. */
bool tw_apply_sizes(tw_merging *merge);
bool tw_size_layer(tw_merging *merge, const tw_map *map, tw_layer *layer);

/* ids.c */

/* Gives each match one id, uid and iid in all versions, which no other match has. */
bool tw_agree_on_ids(tw_merging *merge);

/* uses.c */

bool tw_find_new_uses(tw_merging *merge);

/* Empties the cells and fields that hold a value whose deletion has won a conflict. */
bool tw_clear_deleted_values(tw_merging *merge);

/* deletions.c */

/* Sets the `result` and `owner` of each match. */
bool tw_decide_what_stays(tw_merging *merge);

/* edits.c */

const tw_subject *tw_subject_of(tw_merging *merge, tw_match *match, tw_merge_side first,
                                tw_merge_side second);

/* `*differs` is set if a version lacks the item, too. */
typedef bool tw_version_comparer(tw_merging *merge, tw_match *match, const tw_attribute *field,
                                 tw_merge_side first, tw_merge_side second, bool *differs);
tw_version_comparer tw_field_differs;

/* Whose value of the field counts. It is TW_BASE if the sides disagree. */
bool tw_choose_side(tw_merging *merge, tw_match *match, const tw_attribute *field,
                    tw_version_comparer *compare, tw_merge_side *side);

/* Whether a side has edited it or anything in it. What only follows from an edit to a definition or
 * from the rules is no edit. */
bool tw_is_edited(tw_merging *merge, tw_match *match, tw_merge_side side, bool *is_edited);

/* The same, but leaving out what is in `list`. */
bool tw_is_edited_outside(tw_merging *merge, tw_match *match, const tw_attribute *list,
                          tw_merge_side side, bool *is_edited);

/* `*has_placed_edit` is set if an edit would mean something else once the map is shifted. */
bool tw_are_layers_edited(tw_merging *merge, tw_match *map, tw_merge_side side, bool *are_edited,
                          bool *has_placed_edit);

/* Whether the field of a layer, entity or property only repeats what its definition says. */
bool tw_repeats_definition(const tw_type *type, const void *item, const char *field);

/* Whether the map lies in a row or column, so that its position follows from the others. */
bool tw_is_placed_by_layout(const tw_project *project, const tw_map *map);

/* Whether LDtk names the level after its place in the list. */
bool tw_has_automatic_name(const tw_map *map);

/* Whether nobody has put anything in a layer or property that a definition made. */
bool tw_is_blank_instance(const tw_type *type, const void *item);

/* conflicts.c */

/* The side that wins conflicts. */
tw_merge_side tw_winner(const tw_merging *merge);
bool tw_marks_conflicts(const tw_merging *merge);

const char *tw_place_of(tw_merging *merge, tw_match *match);

/* These tell the caller. `values` is by side. A NULL for any text is a failed allocation. */
bool tw_add_conflict(tw_merging *merge, tw_match *match, const char *what,
                     const char *const values[TW_VERSIONS]);
bool tw_add_mark(tw_merging *merge, tw_mark mark);
bool tw_add_field_conflict(tw_merging *merge, tw_match *match, const tw_attribute *field);

/* One side has deleted it, and the other has done `deed`. */
bool tw_add_deletion_conflict(tw_merging *merge, tw_match *match, const char *deed);

/* fields.c */

bool tw_merge_fields(tw_merging *merge, tw_match *match);

typedef bool tw_field_merger(tw_merging *merge, tw_match *match, const tw_attribute *field);

tw_field_merger tw_merge_extras;                           /* extras.c */
tw_field_merger tw_merge_list, tw_merge_world_maps;        /* lists.c */
tw_field_merger tw_merge_wang_colors, tw_merge_wang_tiles; /* wang_sets.c */

/* links.c */

/* Makes what came from theirs link to the merged project's structs. */
bool tw_relink(tw_merging *merge, const tw_type *type, void *item);
bool tw_merge_map_tilesets(tw_merging *merge, tw_match *map);

/* Brings back what was deleted but is linked to, and drops the tilesets that nothing needs. */
bool tw_settle_links(tw_merging *merge);

/* cells.c */

typedef struct tw_cell_edits {
    tw_cell_list to_take;         /* From theirs. */
    tw_cell_list to_choose_again; /* Brush cells next to edits of both sides. */
    tw_rect changed[TW_VERSIONS];
    bool takes_all;
} tw_cell_edits;

/* Before ours changes, and after its structure has. */
bool tw_compare_cells(tw_merging *merge, tw_match *layer);
bool tw_take_their_cells(tw_merging *merge, tw_match *layer);

bool tw_copy_cells(tw_merging *merge, tw_map *map, const tw_layer *from, tw_layer *to,
                   const tw_cell_list *cells);

/* rules.c */

/* Before ours changes, and after all else. */
bool tw_find_changed_rule_settings(tw_merging *merge);
bool tw_remake_rule_tiles(tw_merging *merge);

/* definitions.c */

/* While a merge lasts, the offset of a layer is without that of its definition. */
void tw_add_definition_offsets(const tw_project *project, int sign);

/* Gives levels and entities the layers and fields that the merged definitions ask for. */
bool tw_follow_definitions(tw_merging *merge);
bool tw_add_missing_layers(tw_merging *merge);
bool tw_follow_fields(tw_merging *merge, const tw_field_list *fields, tw_property_list *properties);

/* The map's layer of that definition, which is added on top if there is none. */
tw_layer *tw_defined_layer(tw_merging *merge, tw_map *map, tw_layer_def *definition);

/* marks.c */

/* The first puts what theirs had on hidden layers, and the second marks the places. */
bool tw_keep_theirs_aside(tw_merging *merge);
bool tw_leave_marks(tw_merging *merge);

#endif
