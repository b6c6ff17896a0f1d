#include "godot/write/home/merge.h"

#include "base/text.h"

static bool do_theirs_win(tw_godot_merge *merge, tw_conflict conflict)
{
    return tw_godot_list_conflict(merge->drafts, &merge->call->conflicts, merge->call->on_conflict,
                                  conflict);
}

/* Taking text from theirs */

static tw_godot_section *take_section(tw_godot_merge *merge, const tw_godot_section *theirs);

static const char *take_link(tw_godot_merge *merge, const char *kind, const char *id)
{
    const tw_godot_section *theirs = tw_godot_find_resource(merge->theirs.draft, kind, id);
    const char *identity = theirs ? tw_godot_identity(&merge->theirs, theirs) : NULL;
    TW_CHECK(identity && !merge->drafts->has_failed);
    const tw_godot_section *ours = tw_table_get(&merge->ours.sections, identity);
    return tw_godot_link_to(ours ? ours : take_section(merge, theirs));
}

static const char *take_internal(void *merge, const char *id)
{
    return take_link(merge, "sub_resource", id);
}

static const char *take_external(void *merge, const char *id)
{
    return take_link(merge, "ext_resource", id);
}

/* With the ids and the line ends of ours. */
static const char *take_text(tw_godot_merge *merge, const char *text)
{
    text = tw_godot_rewrite_calls(merge->drafts, text, "SubResource", take_internal, merge);
    text = tw_godot_rewrite_calls(merge->drafts, text, "ExtResource", take_external, merge);
    tw_godot_text taken = tw_godot_text_make(merge->drafts->arena);
    while (*text) {
        int length = (int)strcspn(text, "\n");
        bool is_ended = text[length] == '\n';
        tw_godot_put(&taken, "%.*s%s", length - (is_ended && length && text[length - 1] == '\r'),
                     text, is_ended ? merge->ours.draft->line_end : "");
        text += length + is_ended;
    }
    return tw_godot_take_text(merge->drafts, &taken);
}

static tw_godot_section *take_section(tw_godot_merge *merge, const tw_godot_section *theirs)
{
    tw_godot_section *ours = tw_godot_copy_section(merge->ours.draft, theirs);
    tw_godot_set_identity(&merge->ours, ours, tw_godot_identity(&merge->theirs, theirs));
    if (tw_ends_with(theirs->kind, "_resource"))
        tw_godot_give_id(ours, tw_godot_attribute(theirs, "id"));
    const tw_godot_lines *lists[] = {&ours->attributes, &ours->lines};
    for (size_t list = 0; list < TW_COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++)
            lists[list]->items[i].text = take_text(merge, lists[list]->items[i].text);
    }
    return ours;
}

/* Sections that both sides have */

typedef struct {
    const tw_godot_section *base; /* NULL if both added it. */
    tw_godot_section *ours;
    const tw_godot_section *theirs;
    const char *identity;
} section_versions;

static const tw_godot_lines *lines_of(const tw_godot_section *section, bool is_heading)
{
    static const tw_godot_lines none = {0};
    return !section ? &none : is_heading ? &section->attributes : &section->lines;
}

bool tw_godot_is_bookkeeping(const char *key)
{
    static const char *const keys[] = {"id",     "load_steps", "uid", "unique_id", "parent_id_path",
                                       "format", NULL};
    return tw_index_of(keys, key) >= 0;
}

static const char *text_of(const tw_godot_line *line)
{
    return line ? line->text : "";
}

/* A new line follows the one that it follows in theirs, as the order of values matters. */
static uint32_t place_for(const section_versions *section, const tw_godot_line *theirs)
{
    while (theirs-- > section->theirs->lines.items) {
        const tw_godot_line *ours = tw_godot_find_line(&section->ours->lines, theirs->key);
        if (ours)
            return (uint32_t)(ours - section->ours->lines.items) + 1;
    }
    return 0;
}

static void merge_line(tw_godot_merge *merge, const section_versions *section, bool is_heading,
                       const char *key)
{
    const tw_godot_line *base = tw_godot_find_line(lines_of(section->base, is_heading), key);
    const tw_godot_line *ours = tw_godot_find_line(lines_of(section->ours, is_heading), key);
    const tw_godot_line *theirs = tw_godot_find_line(lines_of(section->theirs, is_heading), key);
    if (is_heading && tw_godot_is_bookkeeping(key))
        return;
    const char *old = tw_godot_meaning(&merge->base, text_of(base));
    const char *our = tw_godot_meaning(&merge->ours, text_of(ours));
    const char *their = tw_godot_meaning(&merge->theirs, text_of(theirs));
    if (tw_equal(their, old) || tw_equal(their, our))
        return;
    bool have_both = !tw_equal(our, old);
    const char *text =
        have_both ? tw_godot_merge_cells(merge, section->ours, base, ours, theirs) : NULL;
    if (!text && have_both &&
        !do_theirs_win(merge, (tw_conflict){section->identity, key, text_of(base), text_of(ours),
                                            text_of(theirs), 1}))
        return;
    if (!text && theirs)
        text = take_text(merge, theirs->text);
    if (!text)
        (is_heading ? tw_godot_remove_attribute : tw_godot_remove_line)(section->ours, key);
    else if (is_heading)
        tw_godot_set_attribute(section->ours, key, text);
    else
        tw_godot_set_line_at(section->ours, theirs ? place_for(section, theirs) : 0, key, text);
}

/* Most lines are where the one before leads, which keeps a large atlas from being searched for
 * each. */
static const tw_godot_line *find_next(const tw_godot_lines *lines, uint32_t *next, const char *key)
{
    const tw_godot_line *line = *next < lines->count && tw_equal(lines->items[*next].key, key)
                                    ? &lines->items[*next]
                                    : tw_godot_find_line(lines, key);
    *next = line ? (uint32_t)(line - lines->items) + 1 : *next;
    return line;
}

static void merge_section(tw_godot_merge *merge, const section_versions *section)
{
    for (int is_heading = 0; is_heading < 2; is_heading++) {
        const tw_godot_lines *theirs = lines_of(section->theirs, is_heading);
        const tw_godot_lines *base = lines_of(section->base, is_heading);
        for (uint32_t i = 0, next = 0; i < theirs->count; i++) {
            const tw_godot_line *line = &theirs->items[i];
            if (!tw_equal(text_of(find_next(base, &next, line->key)), line->text) ||
                strstr(line->text, "Resource"))
                merge_line(merge, section, is_heading, line->key);
        }
        for (uint32_t i = 0, next = 0; i < base->count; i++) {
            if (!find_next(theirs, &next, base->items[i].key))
                merge_line(merge, section, is_heading, base->items[i].key);
        }
    }
}

/* Sections that one side lacks */

/* Whether a side has set something in a section. Godot leaves out what is at its default, so a line
 * that is gone does not count. */
static bool has_edited(const tw_godot_merge *merge, const tw_godot_version *side,
                       const tw_godot_section *section)
{
    const char *identity = tw_godot_identity(side, section);
    const tw_godot_section *base = identity ? tw_table_get(&merge->base.sections, identity) : NULL;
    for (int is_heading = 0; base && is_heading < 2; is_heading++) {
        const tw_godot_lines *lines = lines_of(section, is_heading);
        for (uint32_t i = 0; i < lines->count; i++) {
            const tw_godot_line *line = &lines->items[i];
            const tw_godot_line *old = tw_godot_find_line(lines_of(base, is_heading), line->key);
            if (!line->text || (is_heading && (tw_godot_is_bookkeeping(line->key) ||
                                               tw_equal(line->key, "index"))))
                continue;
            if (!tw_equal(tw_godot_meaning(side, line->text),
                          tw_godot_meaning(&merge->base, text_of(old))))
                return true;
        }
    }
    return !base || tw_table_get_number(&merge->renamed, TW_KEY(section));
}

bool tw_godot_is_of_branch(const tw_godot_section *section, const char *path)
{
    if (tw_equal(section->kind, "node"))
        return tw_godot_is_at_or_below(tw_godot_node_path(section), path);
    return tw_equal(section->kind, "connection") &&
           (tw_godot_is_at_or_below(tw_godot_attribute(section, "from"), path) ||
            tw_godot_is_at_or_below(tw_godot_attribute(section, "to"), path));
}

/* The same for a node, those below it, their signals and the resources that they were first to use.
 */
static bool has_edited_branch(const tw_godot_merge *merge, const tw_godot_version *side,
                              const char *path)
{
    const char *start = tw_godot_format_text(merge->drafts, "node \"%s", path);
    for (uint32_t i = 0; i < side->draft->sections.count; i++) {
        const tw_godot_section *section = side->draft->sections.items[i];
        const char *rest = tw_after(tw_godot_identity(side, section), start);
        if (!section->is_removed &&
            ((rest && strchr("\"/", *rest)) || tw_godot_is_of_branch(section, path)) &&
            has_edited(merge, side, section))
            return true;
    }
    return false;
}

static void keep_branch(tw_godot_merge *merge, const tw_godot_version *side, const char *path)
{
    for (uint32_t i = 0; i < side->draft->sections.count; i++) {
        const tw_godot_section *kept = side->draft->sections.items[i];
        const char *own = tw_godot_is_of_branch(kept, path) ? tw_godot_identity(side, kept) : NULL;
        merge->drafts->has_failed |= own && !tw_table_add(merge->drafts->arena, &merge->kept, own);
    }
}

static void take_deletion(tw_godot_merge *merge, const char *identity)
{
    tw_godot_section *ours = tw_table_get(&merge->ours.sections, identity);
    if (!ours || ours->is_removed || tw_ends_with(ours->kind, "resource"))
        return;
    if (!tw_equal(ours->kind, "node")) {
        tw_godot_remove_section(ours);
        return;
    }
    const char *path = tw_godot_node_path(ours);
    const tw_godot_section *base = tw_table_get(&merge->base.sections, identity);
    /* The nodes below an override are not its own. */
    if (!tw_godot_makes_node(ours)) {
        merge_section(merge, &(section_versions){base, ours, NULL, identity});
        if (!has_edited(merge, &merge->ours, ours))
            tw_godot_remove_section(ours);
    } else if (!has_edited_branch(merge, &merge->ours, path) ||
               do_theirs_win(merge,
                             (tw_conflict){identity, "node", "there", "edited", "deleted", 1})) {
        tw_godot_remove_node(merge->ours.draft, path);
    } else {
        keep_branch(merge, &merge->ours, path);
    }
}

static tw_godot_section *our_node(const tw_godot_merge *merge, const char *path)
{
    tw_godot_section *node = tw_table_get(&merge->ours.sections,
                                          tw_godot_format_text(merge->drafts, "node \"%s\"", path));
    return node && !node->is_removed ? node : NULL;
}

/* The nearest node before it with the same parent that ours and `also_in` have, or "". */
static const char *sibling_before(const tw_godot_merge *merge, const tw_godot_section *node,
                                  const tw_godot_version *also_in)
{
    const char *parent = tw_godot_attribute(node, "parent");
    for (uint32_t i = tw_godot_section_index(node); i-- > 0;) {
        const tw_godot_section *other = node->draft->sections.items[i];
        if (!tw_equal(other->kind, "node") ||
            !tw_equal(tw_godot_attribute(other, "parent"), parent))
            continue;
        const char *path = tw_godot_node_path(other);
        if (our_node(merge, path) &&
            tw_table_get(&also_in->sections,
                         tw_godot_format_text(merge->drafts, "node \"%s\"", path)))
            return path;
    }
    return "";
}

/* Puts our node where theirs has it among its siblings. */
static void place_node(tw_godot_merge *merge, const tw_godot_section *theirs)
{
    tw_godot_draft *draft = merge->ours.draft;
    const char *sibling = sibling_before(merge, theirs, &merge->theirs);
    const tw_godot_section *parent = our_node(merge, tw_godot_attribute(theirs, "parent"));
    if (*sibling || parent)
        tw_godot_move_branch(draft, tw_godot_node_path(theirs),
                             *sibling ? tw_godot_end_of_branch(draft, sibling)
                                      : tw_godot_section_index(parent) + 1);
}

/* Whether ours has deleted a node that the section needs. */
static bool has_lost_node(const tw_godot_merge *merge, const tw_godot_section *theirs)
{
    static const char *const keys[] = {"parent", "from", "to"};
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        const char *path = tw_godot_attribute(theirs, keys[i]);
        const tw_godot_section *needed = tw_table_get(
            &merge->theirs.sections, tw_godot_format_text(merge->drafts, "node \"%s\"", path));
        if (needed && !our_node(merge, path) && tw_godot_makes_node(needed))
            return true;
    }
    return false;
}

static void take_addition(tw_godot_merge *merge, const tw_godot_section *theirs,
                          const char *identity)
{
    bool is_node = tw_equal(theirs->kind, "node");
    if (tw_ends_with(theirs->kind, "_resource") || has_lost_node(merge, theirs))
        return;
    if (tw_table_get(&merge->base.sections, identity) && !tw_table_get(&merge->kept, identity)) {
        const char *path = is_node ? tw_godot_node_path(theirs) : NULL;
        if (!path || !has_edited_branch(merge, &merge->theirs, path) ||
            !do_theirs_win(merge, (tw_conflict){identity, "node", "there", "deleted", "edited", 1}))
            return;
        keep_branch(merge, &merge->theirs, path);
    }
    take_section(merge, theirs);
    if (is_node)
        place_node(merge, theirs);
}

/* The whole */

static void merge_sections(tw_godot_merge *merge)
{
    const tw_godot_sections *theirs = &merge->theirs.draft->sections;
    const tw_godot_sections *base = &merge->base.draft->sections;
    for (uint32_t i = 0; i < base->count; i++) {
        const char *identity = tw_godot_identity(&merge->base, base->items[i]);
        if (identity && !tw_table_get(&merge->theirs.sections, identity) &&
            !tw_table_get(&merge->kept, identity))
            take_deletion(merge, identity);
    }
    for (uint32_t i = 0; !merge->drafts->has_failed && i < theirs->count; i++) {
        const char *identity = tw_godot_identity(&merge->theirs, theirs->items[i]);
        if (!identity)
            continue;
        section_versions section = {tw_table_get(&merge->base.sections, identity),
                                    tw_table_get(&merge->ours.sections, identity), theirs->items[i],
                                    identity};
        if (!section.ours) {
            take_addition(merge, section.theirs, identity);
            continue;
        }
        /* One that was taken for a link is theirs already. */
        if (section.ours->attributes.count && !section.ours->attributes.items[0].value)
            continue;
        merge_section(merge, &section);
        if (section.base && *tw_godot_attribute(section.theirs, "parent") &&
            !tw_equal(sibling_before(merge, section.theirs, &merge->base),
                      sibling_before(merge, section.base, &merge->theirs)))
            place_node(merge, section.theirs);
    }
}

/* Base64 needs the later of two formats. */
static void take_format(tw_godot_merge *merge)
{
    const tw_godot_sections *ours = &merge->ours.draft->sections;
    const tw_godot_sections *theirs = &merge->theirs.draft->sections;
    const char *format = theirs->count ? tw_godot_attribute(theirs->items[0], "format") : "";
    if (ours->count && strcmp(format, tw_godot_attribute(ours->items[0], "format")) > 0)
        tw_godot_set_attribute(ours->items[0], "format", format);
}

static bool read_version(tw_godot_merge *merge, const char *text, const char *name,
                         tw_godot_version *version)
{
    tw_job *job = merge->drafts->job;
    const char *path = tw_sprintf(&job->scratch, "%s (%s)", merge->call->path, name);
    const tw_godot_file *file = path ? tw_godot_parse_text(job, path, text, strlen(text)) : NULL;
    TW_CHECK(file);
    version->draft = tw_godot_draft_of(merge->drafts, file);
    return true;
}

bool tw_godot_merge_texts(tw_text_merge *call)
{
    tw_godot_drafts drafts;
    tw_godot_merge merge = {call, &drafts};
    TW_CHECK(
        tw_godot_begin_drafts(&drafts, call->job) &&
        read_version(&merge, *call->base ? call->base : "[gd_scene]\n", "the base", &merge.base) &&
        read_version(&merge, call->ours, "ours", &merge.ours) &&
        read_version(&merge, call->theirs, "theirs", &merge.theirs));
    if (tw_equal(call->ours, call->base)) {
        call->result = call->theirs;
        return !drafts.has_failed;
    }
    if (merge.ours.draft->file->is_godot_3 != merge.theirs.draft->file->is_godot_3)
        return !drafts.has_failed && tw_fail(call->job, TW_ERROR_UNSUPPORTED,
                                             "one side is of Godot 3 and the other of Godot 4");
    tw_godot_align_names(&merge);
    tw_godot_identify_sections(&merge);
    TW_CHECK(!drafts.has_failed);
    merge_sections(&merge);
    tw_godot_settle_names(&merge);
    if (merge.ours.draft->is_changed)
        take_format(&merge);
    if (call->on_conflict != TW_CONFLICT_OURS && call->on_conflict != TW_CONFLICT_THEIRS)
        tw_godot_mark_conflicts(merge.ours.draft, &call->conflicts);
    call->result = tw_godot_draft_text(merge.ours.draft);
    return call->result != NULL;
}
