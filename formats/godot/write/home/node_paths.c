/* The nodes of a draft, and the paths that name them. */
#include "base/text.h"
#include "godot/write/home/draft.h"
#include "model/schema.h"

static bool is_node(const tw_godot_section *section)
{
    return !section->is_removed && tw_equal(section->kind, "node");
}

const char *tw_godot_child_path(tw_godot_drafts *drafts, const char *parent, const char *name)
{
    return tw_equal(parent, ".") ? name : tw_godot_format_text(drafts, "%s/%s", parent, name);
}

const char *tw_godot_node_path(const tw_godot_section *node)
{
    const char *parent = tw_godot_attribute(node, "parent");
    tw_godot_section *own = tw_get_pointer(&node);
    if (!own->path)
        own->path = *parent ? tw_godot_child_path(node->draft->drafts, parent,
                                                  tw_godot_attribute(node, "name"))
                            : ".";
    return own->path;
}

bool tw_godot_makes_node(const tw_godot_section *node)
{
    return *tw_godot_attribute(node, "type") || *tw_godot_attribute(node, "instance") ||
           *tw_godot_attribute(node, "instance_placeholder");
}

size_t tw_godot_length_before_number(const char *name)
{
    size_t length = strlen(name);
    while (length && strchr("0123456789", name[length - 1]))
        length--;
    return length;
}

const char *tw_godot_number_name(tw_godot_drafts *drafts, const char *name, unsigned number)
{
    return tw_godot_format_text(drafts, "%.*s%u", (int)tw_godot_length_before_number(name), name,
                                number);
}

bool tw_godot_is_at_or_below(const char *path, const char *top)
{
    const char *rest = tw_after(path, top);
    return tw_equal(top, ".") || (rest && (!*rest || *rest == '/'));
}

static bool is_in_branch(const tw_godot_section *section, const char *path)
{
    return is_node(section) && tw_godot_is_at_or_below(tw_godot_node_path(section), path);
}

uint32_t tw_godot_end_of_branch(const tw_godot_draft *draft, const char *path)
{
    uint32_t end = draft->sections.count;
    while (end > 0 && !is_in_branch(draft->sections.items[end - 1], path))
        end--;
    return end;
}

void tw_godot_move_branch(tw_godot_draft *draft, const char *path, uint32_t before)
{
    tw_godot_sections branch = {0};
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        if (is_in_branch(draft->sections.items[i], path))
            TW_GODOT_PUSH(draft->drafts, branch, draft->sections.items[i]);
    }
    for (uint32_t i = 0; i < branch.count; i++) {
        tw_godot_move_section(branch.items[i], before);
        before = tw_godot_section_index(branch.items[i]) + 1;
    }
}

/* Renaming and removing */

typedef struct {
    tw_godot_draft *draft;
    const char *path;
    const char *name;  /* The new one, or NULL if the node goes. */
    const char *start; /* The node that the paths in hand start from. */
} path_change;

static const char *parent_path(tw_godot_drafts *drafts, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? tw_godot_format_text(drafts, "%.*s", (int)(slash - path), path) : ".";
}

/* What a path becomes, or NULL if it does not lead through the node. After a colon come the names
 * of values, and %Name finds a node from anywhere in its scene. */
static const char *changed_path(const path_change *change, const char *path)
{
    tw_godot_drafts *drafts = change->draft->drafts;
    const char *slash = strrchr(change->path, '/');
    const char *old_name = slash ? slash + 1 : change->path;
    const char *at = change->start;
    TW_CHECK(strstr(path, old_name));
    for (const char *part = path; *part && !strchr(":/", *part);) {
        bool is_unique = *part == '%';
        part += is_unique;
        int length = (int)strcspn(part, ":/");
        const char *name = tw_godot_format_text(drafts, "%.*s", length, part);
        if (tw_equal(name, "..")) {
            TW_CHECK(!tw_equal(at, "."));
            at = parent_path(drafts, at);
        } else if (!tw_equal(name, ".")) {
            at = tw_godot_child_path(drafts, at, name);
            if (is_unique ? tw_equal(name, old_name) : tw_equal(at, change->path))
                return !change->name ? ""
                                     : tw_godot_format_text(drafts, "%.*s%s%s", (int)(part - path),
                                                            path, change->name, part + length);
            TW_CHECK(!is_unique);
        }
        part += length + (part[length] == '/');
    }
    return NULL;
}

static bool has_unique_name(const path_change *change)
{
    for (uint32_t i = 0; i < change->draft->sections.count; i++) {
        const tw_godot_section *section = change->draft->sections.items[i];
        if (tw_equal(section->kind, "node") &&
            tw_godot_line_text(section, "unique_name_in_owner") &&
            tw_equal(tw_godot_node_path(section), change->path))
            return true;
    }
    return false;
}

static const char *rewrite_path(void *user, const char *path)
{
    const path_change *change = user;
    tw_godot_drafts *drafts = change->draft->drafts;
    const char *changed =
        *path != '%' || has_unique_name(change) ? changed_path(change, path) : NULL;
    return changed ? tw_godot_format_text(drafts, "NodePath(%s)", tw_godot_quote(drafts, changed))
                   : NULL;
}

static void rewrite_values(path_change *change, tw_godot_section *section)
{
    for (uint32_t i = 0; i < section->lines.count; i++) {
        tw_godot_line *line = &section->lines.items[i];
        if (line->text)
            line->text = tw_godot_rewrite_calls(change->draft->drafts, line->text, "NodePath",
                                                rewrite_path, change);
    }
}

/* The tracks of animations start from the player's root_node, which is usually its parent. */
static const char *follow_animation(void *user, const char *id)
{
    path_change *change = user;
    tw_godot_section *resource = tw_godot_find_resource(change->draft, "sub_resource", id);
    TW_CHECK(resource);
    const char *type = tw_godot_attribute(resource, "type");
    if (tw_equal(type, "Animation"))
        rewrite_values(change, resource);
    const char *animations =
        tw_equal(type, "AnimationLibrary") ? tw_godot_line_text(resource, "_data") : NULL;
    if (animations) {
        /* So that a library which lists itself is not followed again. */
        resource->is_removed = true;
        tw_godot_rewrite_calls(change->draft->drafts, animations, "SubResource", follow_animation,
                               change);
        resource->is_removed = false;
    }
    return NULL;
}

static void rewrite_node(path_change *change, tw_godot_section *node)
{
    tw_godot_drafts *drafts = change->draft->drafts;
    change->start = tw_godot_node_path(node);
    rewrite_values(change, node);
    const char *root = tw_godot_line_text(node, "root_node");
    if (!change->name || !tw_equal(tw_godot_attribute(node, "type"), "AnimationPlayer") ||
        (root && !strstr(root, "\".\"")))
        return;
    change->start = root ? change->start : parent_path(drafts, change->start);
    for (uint32_t i = 0; i < node->lines.count; i++) {
        if (node->lines.items[i].text)
            tw_godot_rewrite_calls(drafts, node->lines.items[i].text, "SubResource",
                                   follow_animation, change);
    }
}

static void rewrite_heading(path_change *change, tw_godot_section *section)
{
    static const char *const keys[] = {"parent", "from", "to", "path"};
    tw_godot_drafts *drafts = change->draft->drafts;
    bool is_itself = is_node(section) && tw_equal(tw_godot_node_path(section), change->path);
    change->start = ".";
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        const char *path = changed_path(change, tw_godot_attribute(section, keys[i]));
        if (path && change->name)
            tw_godot_set_attribute(section, keys[i], tw_godot_quote(drafts, path));
        else if (path)
            tw_godot_remove_section(section);
    }
    if (is_itself && change->name)
        tw_godot_set_attribute(section, "name", tw_godot_quote(drafts, change->name));
    else if (is_itself)
        tw_godot_remove_section(section);
}

static void change_node(path_change change)
{
    const tw_godot_sections *all = &change.draft->sections;
    for (uint32_t i = 0; i < all->count; i++) {
        if (is_node(all->items[i]))
            rewrite_node(&change, all->items[i]);
    }
    for (uint32_t i = 0; i < all->count; i++) {
        if (!all->items[i]->is_removed && !strstr(all->items[i]->kind, "resource"))
            rewrite_heading(&change, all->items[i]);
    }
}

void tw_godot_rename_node(tw_godot_draft *draft, const char *path, const char *name)
{
    change_node((path_change){draft, path, name});
}

void tw_godot_remove_node(tw_godot_draft *draft, const char *path)
{
    change_node((path_change){draft, path});
}
