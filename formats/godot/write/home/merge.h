/* The three-way merge of Godot's text: section by section, value by value, and cell by cell. It
 * needs no model, and so keeps both sides' scripts, signals and other nodes. */
#ifndef TW_GODOT_MERGE_H
#define TW_GODOT_MERGE_H

#include "godot/write/home/draft.h"
#include "godot/write/home/updates.h"

typedef struct {
    tw_godot_draft *draft;
    tw_table sections;   /* By identity: a text that is the same for a section in all versions. */
    tw_table nodes;      /* By the paths that they have or had. */
    tw_table identities; /* By a section's address. */
} tw_godot_version;

typedef struct {
    tw_text_merge *call;
    tw_godot_drafts *drafts;
    tw_godot_version base, ours, theirs;
    tw_table kept; /* The identities of what stays after a conflict, though one side deleted it. */
    tw_table renamed; /* The nodes that a person has given another name, by their addresses. */
} tw_godot_merge;

/* merge.c */

/* What Godot or tileweave writes in a heading for its own bookkeeping is nobody's edit. */
bool tw_godot_is_bookkeeping(const char *key);

/* Whether it is that node, one below it, or a signal from or to one of those. */
bool tw_godot_is_of_branch(const tw_godot_section *section, const char *path);

/* merge_names.c */

void tw_godot_align_names(tw_godot_merge *merge);

/* After the merge, gives nodes the names that others have left. */
void tw_godot_settle_names(tw_godot_merge *merge);

/* identities.c */

/* A value as a text that differs only if its meaning does. NULL gives "". */
const char *tw_godot_meaning(const tw_godot_version *version, const char *text);

/* Fills in the tables. */
void tw_godot_identify_sections(tw_godot_merge *merge);

const char *tw_godot_identity(const tw_godot_version *version, const tw_godot_section *section);
void tw_godot_set_identity(tw_godot_version *version, tw_godot_section *section,
                           const char *identity);

/* marks.c */

/* Lists a conflict, and says whether theirs wins it. */
bool tw_godot_list_conflict(tw_godot_drafts *drafts, tw_conflict_list *conflicts,
                            tw_on_conflict on_conflict, tw_conflict conflict);

/* Writes them into the file, where Godot shows and keeps them. */
void tw_godot_mark_conflicts(tw_godot_draft *draft, const tw_conflict_list *conflicts);

/* merge_cells.c */

/* The merged text of a line of cells, or NULL if it is none, or is damaged. `base` may be NULL. */
const char *tw_godot_merge_cells(tw_godot_merge *merge, const tw_godot_section *node,
                                 const tw_godot_line *base, const tw_godot_line *ours,
                                 const tw_godot_line *theirs);

#endif
