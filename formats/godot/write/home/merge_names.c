/* Before a merge, each node and each layer of a TileMap gets one name or number in all versions,
 * which nothing else has in any. */
#include "base/text.h"
#include "godot/files.h"
#include "godot/write/home/merge.h"

/* Renamed nodes */

static void index_nodes(const tw_godot_draft *draft, tw_table *nodes)
{
    *nodes = (tw_table){0};
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_section *section = draft->sections.items[i];
        draft->drafts->has_failed |=
            tw_equal(section->kind, "node") &&
            !tw_table_put(draft->drafts->arena, nodes, tw_godot_node_path(section), section);
    }
}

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
    return are_alike(old, new) &&
           (have_same_line(old, new, "tile_map_data") ||
            (tw_godot_line_text(old, "tile_map_data") && tw_godot_line_text(new, "tile_map_data")));
}

/* The only such node, or NULL. */
static const tw_godot_section *find_renamed(const tw_godot_section *old, const tw_godot_draft *side,
                                            const tw_table *in_base)
{
    const tw_godot_section *found = NULL;
    for (uint32_t i = 0; i < side->sections.count; i++) {
        const tw_godot_section *node = side->sections.items[i];
        if (!may_be_renamed(old, node) || tw_table_get(in_base, tw_godot_node_path(node)))
            continue;
        TW_CHECK(!found);
        found = node;
    }
    return found;
}

static void follow_renames(tw_godot_merge *merge)
{
    tw_godot_draft *drafts[] = {merge->base.draft, merge->ours.draft, merge->theirs.draft};
    tw_table nodes[3];
    for (size_t side = 0; side < TW_COUNT_OF(drafts); side++)
        index_nodes(drafts[side], &nodes[side]);
    for (uint32_t i = 0; i < drafts[0]->sections.count; i++) {
        const tw_godot_section *old = drafts[0]->sections.items[i];
        const char *path = tw_equal(old->kind, "node") ? tw_godot_node_path(old) : ".";
        const char *names[3] = {tw_godot_attribute(old, "name"), NULL, NULL};
        for (size_t side = 1; side < TW_COUNT_OF(drafts); side++) {
            const tw_godot_section *renamed = tw_table_get(&nodes[side], path)
                                                  ? NULL
                                                  : find_renamed(old, drafts[side], &nodes[0]);
            names[side] = renamed ? tw_godot_attribute(renamed, "name") : NULL;
        }
        const char *name = names[1] ? names[1] : names[2];
        const char *parent = tw_godot_attribute(old, "parent");
        if (!name || !*parent ||
            (!(names[1] && names[2]) &&
             tw_table_get(&nodes[names[1] ? 2 : 1],
                          tw_godot_child_path(merge->drafts, parent, name))))
            continue;
        if (names[1] && names[2] && !tw_equal(names[1], names[2]) &&
            tw_godot_list_conflict(
                merge->drafts, &merge->call->conflicts, merge->call->on_conflict,
                (tw_conflict){tw_godot_format_text(merge->drafts, "node \"%s\"", path), "name",
                              names[0], names[1], names[2], 1}))
            name = names[2];
        for (size_t side = 0; side < TW_COUNT_OF(drafts); side++) {
            tw_godot_rename_node(
                drafts[side],
                names[side] ? tw_godot_child_path(merge->drafts, parent, names[side]) : path, name);
            index_nodes(drafts[side], &nodes[side]);
        }
    }
}

/* Nodes that both sides have added */

static void give_free_name(tw_godot_merge *merge, const tw_godot_section *theirs,
                           const tw_table *ours, const tw_table *others)
{
    const char *parent = tw_godot_attribute(theirs, "parent");
    const char *name = tw_godot_attribute(theirs, "name");
    for (unsigned number = 2; !merge->drafts->has_failed; number++) {
        const char *numbered = tw_godot_number_name(merge->drafts, name, number);
        const char *path = tw_godot_child_path(merge->drafts, parent, numbered);
        if (!tw_table_get(ours, path) && !tw_table_get(others, path)) {
            tw_godot_rename_node(theirs->draft, tw_godot_node_path(theirs), numbered);
            return;
        }
    }
}

/* Godot numbers a new node after the last, so two people who each add a coin both get Coin5. */
static void part_namesakes(tw_godot_merge *merge)
{
    tw_table base;
    tw_table ours;
    tw_table theirs;
    const tw_godot_sections *all = &merge->theirs.draft->sections;
    index_nodes(merge->base.draft, &base);
    index_nodes(merge->ours.draft, &ours);
    index_nodes(merge->theirs.draft, &theirs);
    for (uint32_t i = 0; *merge->call->base && i < all->count; i++) {
        const tw_godot_section *node = all->items[i];
        const char *path = tw_equal(node->kind, "node") ? tw_godot_node_path(node) : ".";
        const tw_godot_section *rival =
            tw_table_get(&base, path) ? NULL : tw_table_get(&ours, path);
        if (rival && tw_godot_makes_node(node) && tw_godot_makes_node(rival) &&
            !are_alike(node, rival)) {
            give_free_name(merge, node, &ours, &theirs);
            index_nodes(merge->theirs.draft, &theirs);
        }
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

static void follow_layers(tw_godot_merge *merge)
{
    tw_table ours;
    tw_table theirs;
    const tw_godot_sections *all = &merge->base.draft->sections;
    index_nodes(merge->ours.draft, &ours);
    index_nodes(merge->theirs.draft, &theirs);
    for (uint32_t i = 0; i < all->count; i++) {
        if (!tw_equal(tw_godot_attribute(all->items[i], "type"), "TileMap"))
            continue;
        const char *path = tw_godot_node_path(all->items[i]);
        align_layers(merge->drafts, (tw_godot_section *[]){all->items[i], tw_table_get(&ours, path),
                                                           tw_table_get(&theirs, path)});
    }
}

void tw_godot_align_names(tw_godot_merge *merge)
{
    follow_renames(merge);
    part_namesakes(merge);
    follow_layers(merge);
}
