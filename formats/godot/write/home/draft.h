/* A Godot file that is being edited, with every byte accounted for: what no call changes is written
 * back as it was.
 *
 * No call says whether memory ran out. It then does nothing or gives something empty, never NULL,
 * and `has_failed` tells. A text argument that is NULL counts as such a failure too. */
#ifndef TW_GODOT_DRAFT_H
#define TW_GODOT_DRAFT_H

#include "godot/text.h"
#include "godot/write/text.h"

typedef struct tw_godot_draft tw_godot_draft;

/* A value under a heading, or an attribute in one. */
typedef struct {
    const char *key;
    const char *lead;            /* From the end of the line before up to the value. */
    const char *text;            /* The value. NULL once it has been removed. */
    const char *trail;           /* Blanks and a comment, up to the end of its line. */
    const tw_godot_value *value; /* As it was read, or NULL for a new one. */
    const char *unquoted;        /* The text of an attribute, once it has been asked for. */
} tw_godot_line;

typedef TW_LIST(tw_godot_line) tw_godot_lines;

typedef struct {
    tw_godot_draft *draft;
    const char *kind; /* Such as "node". */
    const char *gap;  /* What comes before its bracket. */
    tw_godot_lines attributes;
    const char *close;
    tw_godot_lines lines;
    bool is_removed;
    const char *path; /* Of a node, once it has been asked for. */
} tw_godot_section;

typedef TW_LIST(tw_godot_section *) tw_godot_sections;

/* The files of one save or merge. */
typedef struct {
    tw_job *job;
    tw_arena *arena;
    bool has_failed;
    TW_LIST(tw_godot_draft *) all;
    tw_godot_section *spare; /* Stands in for one that could not be made. */
} tw_godot_drafts;

struct tw_godot_draft {
    tw_godot_drafts *drafts;
    const tw_godot_file *file;
    const char *line_end, *tail;
    tw_godot_sections sections;
    tw_table sections_by_start;
    tw_table once_used; /* The resources that something linked to when the file was read. */
    uint32_t resource_count;
    bool is_changed;
};

#define TW_GODOT_PUSH(drafts, list, item)                                                          \
    ((drafts)->has_failed |= !TW_PUSH((drafts)->arena, list, item))

/* draft.c */

bool tw_godot_begin_drafts(tw_godot_drafts *drafts, tw_job *job);

/* The same one each time. If it could not be made, this is an empty draft. */
tw_godot_draft *tw_godot_draft_of(tw_godot_drafts *drafts, const tw_godot_file *file);

/* That of a parsed section, or of a nested copy of one. */
tw_godot_section *tw_godot_section_of(tw_godot_drafts *drafts, const tw_godot_value *parsed);

/* NULL if memory ran out, now or earlier. */
const char *tw_godot_draft_text(tw_godot_draft *draft);

const char *tw_godot_line_text(const tw_godot_section *section, const char *key); /* Or NULL. */
tw_godot_line *tw_godot_find_line(const tw_godot_lines *lines, const char *key);

/* An attribute without its quotes, or "". */
const char *tw_godot_attribute(const tw_godot_section *section, const char *key);

/* A new line goes last, or at `index` among the section's. */
void tw_godot_set_line(tw_godot_section *section, const char *key, const char *text);
void tw_godot_set_line_at(tw_godot_section *section, uint32_t index, const char *key,
                          const char *text);
void tw_godot_remove_line(tw_godot_section *section, const char *key);
void tw_godot_rename_line(tw_godot_section *section, tw_godot_line *line, const char *key);
void tw_godot_set_attribute(tw_godot_section *section, const char *key, const char *text);
void tw_godot_remove_attribute(tw_godot_section *section, const char *key);

/* The index of the first line whose key starts so, and that after the last. Or the count. */
uint32_t tw_godot_first_line(const tw_godot_section *section, const char *start);
uint32_t tw_godot_after_lines(const tw_godot_section *section, const char *start);

/* It goes after the last of its kind, in Godot's order of kinds. */
tw_godot_section *tw_godot_add_section(tw_godot_draft *draft, const char *kind);
tw_godot_section *tw_godot_copy_section(tw_godot_draft *draft, const tw_godot_section *original);
void tw_godot_remove_section(tw_godot_section *section);
uint32_t tw_godot_section_index(const tw_godot_section *section);
void tw_godot_move_section(tw_godot_section *section, uint32_t before);

/* spelling.c: values as text, in the manner of the draft's own Godot. */

const char *tw_godot_format_text(tw_godot_drafts *drafts, const char *format, ...) TW_PRINTF(2, 3);
const char *tw_godot_take_text(tw_godot_drafts *drafts, tw_godot_text *text); /* Frees it. */
const char *tw_godot_quote(tw_godot_drafts *drafts, const char *string);
const char *tw_godot_unquote(tw_godot_drafts *drafts, const char *text, size_t length);
const char *tw_godot_spell_float(const tw_godot_draft *draft, double number);

/* `type` is Godot 4's name for it. */
const char *tw_godot_spell_call(const tw_godot_draft *draft, const char *type, const char *inner);
const char *tw_godot_spell_numbers(const tw_godot_draft *draft, const char *type,
                                   const double *numbers, size_t count);
const char *tw_godot_spell_vector(const tw_godot_draft *draft, tw_point point);
const char *tw_godot_spell_points(const tw_godot_draft *draft, const tw_point_list *points);
const char *tw_godot_spell_array(const tw_godot_draft *draft, const tw_string_list *items);

/* Cells, spelled as `old` is if that is not NULL. `are_bytes` is for a TileMapLayer. */
const char *tw_godot_spell_cells(const tw_godot_draft *draft, const tw_byte_list *bytes,
                                 bool are_bytes, const tw_godot_value *old);

/* Where the string or comment that starts here ends. Anything else is one byte long. */
const char *tw_godot_skip_token(const char *text);

/* Gives `rewrite` the argument of each `name`(...) in a value. It returns the text to stand for the
 * whole call, or NULL to leave that. */
typedef const char *tw_godot_rewriter(void *user, const char *argument);
const char *tw_godot_rewrite_calls(tw_godot_drafts *drafts, const char *text, const char *name,
                                   tw_godot_rewriter *rewrite, void *user);

/* resources.c */

tw_godot_section *tw_godot_find_resource(const tw_godot_draft *draft, const char *kind,
                                         const char *id);

/* Gives a new resource that id if it is free, and else another. */
void tw_godot_give_id(tw_godot_section *resource, const char *wanted);

/* The ExtResource(...) or SubResource(...) that names it. */
const char *tw_godot_link_to(const tw_godot_section *resource);

/* The one with that path, which is added if there is none. */
tw_godot_section *tw_godot_use_external(tw_godot_draft *draft, const char *type, const char *path);
tw_godot_section *tw_godot_add_internal(tw_godot_draft *draft, const char *type);

uint32_t tw_godot_count_links(const tw_godot_section *internal);

/* The first is called on a new draft. The second drops the resources that have lost their last use
 * since, and puts each of the others before its first. */
void tw_godot_note_resources(tw_godot_draft *draft);
void tw_godot_settle_resources(tw_godot_draft *draft);

/* node_paths.c. A path leads from the root, which is ".". */

const char *tw_godot_child_path(tw_godot_drafts *drafts, const char *parent, const char *name);
const char *tw_godot_node_path(const tw_godot_section *node);
bool tw_godot_makes_node(const tw_godot_section *node); /* Else it only overrides values. */

/* The name with `number` in place of the one that it ends in, as Godot numbers its copies. */
const char *tw_godot_number_name(tw_godot_drafts *drafts, const char *name, unsigned number);
size_t tw_godot_length_before_number(const char *name);

bool tw_godot_is_at_or_below(const char *path, const char *top);

/* The index after the sections of a node and of those below it, or 0 if there are none. */
uint32_t tw_godot_end_of_branch(const tw_godot_draft *draft, const char *path);

/* Moves the sections of a branch. */
void tw_godot_move_branch(tw_godot_draft *draft, const char *path, uint32_t before);

/* Both take along the nodes below it, its signals, and the paths that lead to it. */
void tw_godot_rename_node(tw_godot_draft *draft, const char *path, const char *name);
void tw_godot_remove_node(tw_godot_draft *draft, const char *path);

/* layer_order.c */

/* The N of layer_N/REST, or -1. `*rest` then starts at the slash. */
int32_t tw_godot_layer_of_key(const char *key, const char **rest);

/* `order` has a TileMap's layers by their old numbers. Those that it lacks are removed. */
void tw_godot_reorder_layer_lines(tw_godot_section *node, const tw_int_list *order);

#endif
