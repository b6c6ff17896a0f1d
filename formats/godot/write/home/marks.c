/* Listing conflicts, and leaving them in a file for a person to settle. */
#include "merge/marks.h"
#include "base/text.h"
#include "godot/write/home/merge.h"

/* The first line, as far as it is of use in a message. */
static const char *shorten(tw_godot_drafts *drafts, const char *text)
{
    size_t length = TW_MIN(strcspn(text, "\r\n"), 60U);
    while (length && (text[length] & 0xC0) == 0x80)
        length--;
    return tw_godot_format_text(drafts, "%.*s%s", (int)length, text, text[length] ? "..." : "");
}

bool tw_godot_list_conflict(tw_godot_drafts *drafts, tw_conflict_list *conflicts,
                            tw_on_conflict on_conflict, tw_conflict conflict)
{
    conflict.base = shorten(drafts, conflict.base);
    conflict.ours = shorten(drafts, conflict.ours);
    conflict.theirs = shorten(drafts, conflict.theirs);
    TW_GODOT_PUSH(drafts, *conflicts, conflict);
    return on_conflict == TW_CONFLICT_THEIRS;
}

static bool has_node(const tw_godot_draft *draft, const char *path)
{
    return !draft->drafts->has_failed && tw_godot_end_of_branch(draft, path) > 0;
}

/* Godot drops comments when it saves. A marker draws nothing in the game, and the editor shows its
 * description in the tree. */
static void mark_scene(tw_godot_draft *draft, const char *list)
{
    tw_godot_drafts *drafts = draft->drafts;
    bool is_godot_3 = draft->file->is_godot_3;
    const char *name = TW_CONFLICT_CLASS;
    for (unsigned number = 2; has_node(draft, name); number++)
        name = tw_godot_number_name(drafts, TW_CONFLICT_CLASS, number);
    tw_godot_section *node = tw_godot_add_section(draft, "node");
    tw_godot_set_attribute(node, "name", tw_godot_quote(drafts, name));
    tw_godot_set_attribute(node, "type", is_godot_3 ? "\"Position2D\"" : "\"Marker2D\"");
    tw_godot_set_attribute(node, "parent", "\".\"");
    if (is_godot_3)
        tw_godot_set_line(node, "__meta__",
                          tw_godot_format_text(drafts, "{\"_editor_description_\": %s}", list));
    else
        tw_godot_set_line(node, "editor_description", list);
}

/* Godot 3's inspector shows no metadata, so there the mark goes before the resource's name. */
static void mark_resource(tw_godot_section *resource, const char *list)
{
    tw_godot_drafts *drafts = resource->draft->drafts;
    bool is_godot_3 = resource->draft->file->is_godot_3;
    const char *key = is_godot_3 ? "resource_name" : "metadata/" TW_CONFLICT_PROPERTY;
    const char *old = tw_godot_line_text(resource, key);
    bool has_old = old && *old == '"';
    tw_godot_set_line(resource, key,
                      tw_godot_format_text(drafts, "\"%s%.*s%s%s",
                                           is_godot_3 ? TW_CONFLICT_PROPERTY ": " : "",
                                           (int)strlen(list) - 2, list + 1, has_old ? "\\n" : "",
                                           has_old ? old + 1 : "\""));
}

void tw_godot_mark_conflicts(tw_godot_draft *draft, const tw_conflict_list *conflicts)
{
    tw_godot_drafts *drafts = draft->drafts;
    tw_godot_text text = tw_godot_text_make(drafts->arena);
    for (uint32_t i = 0; i < conflicts->count; i++) {
        const char *line = tw_describe_conflict(drafts->job, &conflicts->items[i]);
        text.has_failed |= !line;
        tw_godot_put(&text, "%s%s", i ? "\n" : "", line ? line : "");
    }
    const char *list = tw_godot_quote(drafts, tw_godot_take_text(drafts, &text));
    if (!conflicts->count || drafts->has_failed)
        return;
    if (has_node(draft, "."))
        mark_scene(draft, list);
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        if (tw_equal(draft->sections.items[i]->kind, "resource"))
            mark_resource(draft->sections.items[i], list);
    }
}
