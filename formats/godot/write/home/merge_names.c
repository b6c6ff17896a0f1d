/* Before a merge, each node and each layer of a TileMap gets one name or number in all versions,
 * which nothing else has in any. */
#include "base/text.h"
#include "godot/files.h"
#include "godot/write/home/merge.h"

/* Between the name that a node is to get, which another still has, and its old one. Godot allows no
 * dot in a name. */
#define WAITING ". was "

/* Lists them by their paths, again after they got other ones. */
static void index_branch(tw_godot_version *version, const char *top)
{
    const tw_godot_draft *draft = version->draft;
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_section *section = draft->sections.items[i];
        const char *path = tw_equal(section->kind, "node") ? tw_godot_node_path(section) : NULL;
        draft->drafts->has_failed |=
            path && tw_godot_is_at_or_below(path, top) &&
            !tw_table_put(draft->drafts->arena, &version->nodes, path, section);
    }
}

static tw_godot_section *find_node(const tw_godot_version *version, const char *path)
{
    tw_godot_section *node = tw_table_get(&version->nodes, path);
    return node && !node->is_removed && tw_equal(tw_godot_node_path(node), path) ? node : NULL;
}

static void rename_node(tw_godot_version *version, const char *parent, const char *old,
                        const char *name)
{
    tw_godot_drafts *drafts = version->draft->drafts;
    tw_godot_rename_node(version->draft, tw_godot_child_path(drafts, parent, old), name);
    index_branch(version, tw_godot_child_path(drafts, parent, name));
}

static bool is_taken(const tw_godot_merge *merge, const char *parent, const char *name)
{
    const char *path = tw_godot_child_path(merge->drafts, parent, name);
    return !merge->drafts->has_failed &&
           (find_node(&merge->base, path) || find_node(&merge->ours, path) ||
            find_node(&merge->theirs, path));
}

static const char *next_free_name(const tw_godot_merge *merge, const char *parent, const char *name)
{
    const char *numbered = NULL;
    for (unsigned number = 2; !numbered || is_taken(merge, parent, numbered); number++)
        numbered = tw_godot_number_name(merge->drafts, name, number);
    return numbered;
}

/* Renamed nodes */

static bool have_same(const tw_godot_section *a, const tw_godot_section *b, const char *key)
{
    return tw_equal(tw_godot_attribute(a, key), tw_godot_attribute(b, key));
}

static bool have_same_line(const tw_godot_section *a, const tw_godot_section *b, const char *key)
{
    const char *first = tw_godot_line_text(a, key);
    const char *second = tw_godot_line_text(b, key);
    return tw_equal(first ? first : "", second ? second : "");
}

static const char *scene_of(const tw_godot_section *node)
{
    const tw_godot_line *line = tw_godot_find_line(&node->attributes, "instance");
    return line && line->value ? tw_godot_string(tw_godot_external(line->value), "path") : "";
}

static bool are_alike(const tw_godot_section *a, const tw_godot_section *b)
{
    return have_same(a, b, "type") && tw_equal(scene_of(a), scene_of(b)) &&
           have_same_line(a, b, "position");
}

/* Whether a node that one side lacks may be one that only that side has. */
static bool may_be_renamed(const tw_godot_section *old, const tw_godot_section *new)
{
    TW_CHECK(tw_equal(new->kind, "node") && have_same(old, new, "parent"));
    if (*tw_godot_attribute(old, "unique_id") && *tw_godot_attribute(new, "unique_id"))
        return have_same(old, new, "unique_id");
    if (tw_godot_line_text(old, "metadata/iid") && tw_godot_line_text(new, "metadata/iid"))
        return have_same_line(old, new, "metadata/iid");
    return are_alike(old, new) &&
           (have_same_line(old, new, "tile_map_data") ||
            (tw_godot_line_text(old, "tile_map_data") && tw_godot_line_text(new, "tile_map_data")));
}

/* The writer counts off the objects that have one name, and LDtk's entities. So when one of those
 * comes or goes, others pass their names on. */
static bool is_counted(const tw_godot_section *node)
{
    return tw_godot_line_text(node, "metadata/name") || tw_godot_line_text(node, "metadata/iid");
}

/* The other name that a side has given the node, if just one of its nodes can be that. Or NULL. */
static const char *find_new_name(const tw_godot_merge *merge, const tw_godot_section *old,
                                 const tw_godot_version *side)
{
    const tw_godot_section *namesake = find_node(side, tw_godot_node_path(old));
    TW_CHECK(!namesake || !may_be_renamed(old, namesake));
    const tw_godot_section *found = NULL;
    for (uint32_t i = 0; i < side->draft->sections.count; i++) {
        const tw_godot_section *node = side->draft->sections.items[i];
        if (!may_be_renamed(old, node))
            continue;
        const tw_godot_section *former = find_node(&merge->base, tw_godot_node_path(node));
        if ((namesake || former) &&
            (!(is_counted(old) || is_counted(node)) || (former && may_be_renamed(former, node))))
            continue;
        TW_CHECK(!found);
        found = node;
    }
    return found ? tw_godot_attribute(found, "name") : NULL;
}

static void follow_rename(tw_godot_merge *merge, const tw_godot_section *old)
{
    tw_godot_version *versions[] = {&merge->base, &merge->ours, &merge->theirs};
    const char *parent = tw_godot_attribute(old, "parent");
    const char *names[] = {tw_godot_attribute(old, "name"), find_new_name(merge, old, &merge->ours),
                           find_new_name(merge, old, &merge->theirs)};
    const char *name = names[1] ? names[1] : names[2];
    if (!name)
        return;
    if (names[1] && names[2] && !tw_equal(names[1], names[2]) &&
        tw_godot_list_conflict(merge->drafts, &merge->call->conflicts, merge->call->on_conflict,
                               (tw_conflict){tw_godot_format_text(merge->drafts, "node \"%s\"",
                                                                  tw_godot_node_path(old)),
                                             "name", names[0], names[1], names[2], 1}))
        name = names[2];
    const char *path = tw_godot_child_path(merge->drafts, parent, name);
    bool is_free = true;
    for (size_t side = 0; side < TW_COUNT_OF(versions); side++)
        is_free &= (names[side] && tw_equal(names[side], name)) || !find_node(versions[side], path);
    name = is_free ? name : tw_godot_format_text(merge->drafts, "%s" WAITING "%s", name, names[0]);
    for (size_t side = 1; side < TW_COUNT_OF(versions); side++) {
        tw_godot_section *node =
            names[side]
                ? find_node(versions[side], tw_godot_child_path(merge->drafts, parent, names[side]))
                : NULL;
        merge->drafts->has_failed |=
            node && !is_counted(old) && !is_counted(node) &&
            !tw_table_put_number(merge->drafts->arena, &merge->renamed, TW_KEY(node), node);
    }
    for (size_t side = 0; side < TW_COUNT_OF(versions); side++)
        rename_node(versions[side], parent, names[side] ? names[side] : names[0], name);
}

void tw_godot_settle_names(tw_godot_merge *merge)
{
    const tw_godot_sections *all = &merge->ours.draft->sections;
    merge->base.nodes = merge->theirs.nodes = (tw_table){0};
    index_branch(&merge->ours, ".");
    for (uint32_t i = 0; i < all->count; i++) {
        const char *own = tw_godot_attribute(all->items[i], "name");
        const char *mark = strstr(own, WAITING);
        if (!mark || all->items[i]->is_removed)
            continue;
        const char *parent = tw_godot_attribute(all->items[i], "parent");
        const char *name = tw_godot_format_text(merge->drafts, "%.*s", (int)(mark - own), own);
        rename_node(&merge->ours, parent, own,
                    is_taken(merge, parent, name) ? next_free_name(merge, parent, name) : name);
    }
}

/* Godot numbers a new node after the last, so two people who each add a coin both get Coin5. */
static void part_namesakes(tw_godot_merge *merge)
{
    const tw_godot_sections *all = &merge->theirs.draft->sections;
    for (uint32_t i = 0; *merge->call->base && i < all->count; i++) {
        const tw_godot_section *node = all->items[i];
        const char *path = tw_equal(node->kind, "node") ? tw_godot_node_path(node) : ".";
        const tw_godot_section *rival =
            find_node(&merge->base, path) ? NULL : find_node(&merge->ours, path);
        if (!rival || !tw_godot_makes_node(node) || !tw_godot_makes_node(rival) ||
            are_alike(node, rival))
            continue;
        const char *parent = tw_godot_attribute(node, "parent");
        const char *name = tw_godot_attribute(node, "name");
        rename_node(&merge->theirs, parent, name, next_free_name(merge, parent, name));
    }
}

/* The layers of a TileMap */

/* The quoted names of its layers, or none unless each has one of its own. */
static tw_string_list list_layers(const tw_godot_section *node)
{
    tw_string_list names = {0};
    for (uint32_t i = 0; node && i < node->lines.count; i++) {
        const tw_godot_line *line = &node->lines.items[i];
        const char *rest = NULL;
        int32_t number = line->text ? tw_godot_layer_of_key(line->key, &rest) : -1;
        if (number < 0 || (uint32_t)number < names.count)
            continue;
        if ((uint32_t)number > names.count || !tw_equal(rest, "/name"))
            return (tw_string_list){0};
        for (uint32_t k = 0; k < names.count; k++) {
            if (tw_equal(names.items[k], line->text))
                return (tw_string_list){0};
        }
        TW_GODOT_PUSH(node->draft->drafts, names, line->text);
    }
    return names;
}

static int32_t find_name(const tw_string_list *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++) {
        if (tw_equal(names->items[i], name))
            return (int32_t)i;
    }
    return -1;
}

/* A layer that a side has renamed goes by its old name here. Says whether any has another number.
 */
static bool compare_layers(const tw_string_list *base, tw_string_list *side)
{
    bool has_moved = false;
    for (uint32_t i = 0; i < side->count; i++) {
        int32_t old = find_name(base, side->items[i]);
        if (old < 0 && i < base->count && find_name(side, base->items[i]) < 0)
            side->items[i] = base->items[i];
        has_moved |= old >= 0 && (uint32_t)old != i;
    }
    return has_moved;
}

/* Layers that the leader has keep its order. Those that it lacks follow, as the merge may drop
 * them, and the numbers must then have no gap. */
static void align_layers(tw_godot_drafts *drafts, tw_godot_section *const nodes[3])
{
    tw_string_list names[] = {list_layers(nodes[0]), list_layers(nodes[1]), list_layers(nodes[2])};
    if (!names[0].count || !names[1].count || !names[2].count)
        return;
    bool have_ours_moved = compare_layers(&names[0], &names[1]);
    size_t leader = compare_layers(&names[0], &names[2]) && !have_ours_moved ? 2 : 1;
    const size_t sides[] = {leader, 3 - leader, 0};
    tw_string_list all = {0};
    for (int is_deleted = 0; is_deleted < 2; is_deleted++) {
        for (size_t side = 0; side < TW_COUNT_OF(sides); side++) {
            for (uint32_t i = 0; i < names[sides[side]].count; i++) {
                const char *name = names[sides[side]].items[i];
                bool stays = find_name(&names[0], name) < 0 ||
                             (find_name(&names[1], name) >= 0 && find_name(&names[2], name) >= 0);
                if ((is_deleted || stays) && find_name(&all, name) < 0)
                    TW_GODOT_PUSH(drafts, all, name);
            }
        }
    }
    for (size_t side = 0; !drafts->has_failed && side < TW_COUNT_OF(names); side++) {
        tw_int_list order = {0};
        for (uint32_t i = 0; i < all.count; i++)
            TW_GODOT_PUSH(drafts, order, find_name(&names[side], all.items[i]));
        tw_godot_reorder_layer_lines(nodes[side], &order);
    }
}

void tw_godot_align_names(tw_godot_merge *merge)
{
    const tw_godot_sections *all = &merge->base.draft->sections;
    index_branch(&merge->base, ".");
    index_branch(&merge->ours, ".");
    index_branch(&merge->theirs, ".");
    for (uint32_t i = 0; i < all->count; i++) {
        tw_godot_section *old = all->items[i];
        if (*tw_godot_attribute(old, "parent"))
            follow_rename(merge, old);
        if (tw_equal(tw_godot_attribute(old, "type"), "TileMap"))
            align_layers(merge->drafts, (tw_godot_section *[]){
                                            old, find_node(&merge->ours, tw_godot_node_path(old)),
                                            find_node(&merge->theirs, tw_godot_node_path(old))});
    }
    part_namesakes(merge);
}
