/* Changing the nodes of the scene, by their own sections or by overrides. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "godot/write/scene.h"
#include "model/schema.h"

tw_godot_node_edit *tw_godot_edit_of(tw_godot_home *home, const tw_godot_node *node)
{
    return tw_godot_entry(home, &home->node_edits, TW_KEY(node), sizeof(tw_godot_node_edit));
}

static void give_sections(tw_godot_home *home, const tw_table *by_path, const tw_godot_node *node)
{
    tw_godot_section *section = tw_table_get(by_path, node->path);
    if (section)
        tw_godot_edit_of(home, node)->section = section;
    for (uint32_t i = 0; i < node->children.count; i++)
        give_sections(home, by_path, node->children.items[i]);
}

void tw_godot_find_sections(tw_godot_home *home)
{
    tw_table by_path = {0};
    for (uint32_t i = 0; i < home->draft->sections.count; i++) {
        tw_godot_section *section = home->draft->sections.items[i];
        home->drafts->has_failed |=
            tw_equal(section->kind, "node") &&
            !tw_table_put(home->drafts->arena, &by_path, tw_godot_node_path(section), section);
    }
    give_sections(home, &by_path, home->scene->root);
}

bool tw_godot_is_own(tw_godot_home *home, const tw_godot_node *node)
{
    const tw_godot_section *section = tw_godot_edit_of(home, node)->section;
    return section && tw_godot_makes_node(section);
}

/* Without this, Godot's editor drops the changes to an instance's nodes when it saves. */
static void make_editable(tw_godot_home *home, const tw_godot_node *node)
{
    for (const tw_godot_node *above = node->parent; above && above->parent; above = above->parent) {
        bool is_done = !*above->scene || node->nesting <= above->nesting;
        for (uint32_t i = 0; i < home->draft->sections.count; i++) {
            const tw_godot_section *section = home->draft->sections.items[i];
            is_done |= tw_equal(section->kind, "editable") &&
                       tw_equal(tw_godot_attribute(section, "path"), above->path);
        }
        if (!is_done)
            tw_godot_set_attribute(tw_godot_add_section(home->draft, "editable"), "path",
                                   tw_godot_quote(home->drafts, above->path));
    }
}

/* It follows the sections of the nearest branch that has any. */
static void put_last(tw_godot_home *home, tw_godot_section *section, const tw_godot_node *parent)
{
    uint32_t end = 0;
    section->is_removed = true;
    for (; parent && !end; parent = parent->parent)
        end = tw_godot_end_of_branch(home->draft, parent->path);
    section->is_removed = false;
    tw_godot_move_section(section, end);
}

tw_godot_section *tw_godot_section_for(tw_godot_home *home, const tw_godot_node *node)
{
    tw_godot_node_edit *edit = tw_godot_edit_of(home, node);
    if (edit->section || !node->parent)
        return edit->section ? edit->section : home->drafts->spare;
    tw_godot_section *section = edit->section = tw_godot_add_section(home->draft, "node");
    tw_godot_set_attribute(section, "name", tw_godot_quote(home->drafts, node->name));
    tw_godot_set_attribute(section, "parent", tw_godot_quote(home->drafts, node->parent->path));
    put_last(home, section, node->parent);
    make_editable(home, node);
    return section;
}

bool tw_godot_inherits(const tw_godot_home *home, const tw_godot_node *node, const char *key)
{
    for (uint32_t i = 0; i < node->values.items.count; i++) {
        const tw_godot_value *value = node->values.items.items[i];
        if (value->file != home->draft->file && tw_equal(value->key, key))
            return true;
    }
    return false;
}

void tw_godot_set_value(tw_godot_home *home, const tw_godot_node *node, const char *key,
                        const char *text, const char *usual)
{
    tw_godot_section *section = tw_godot_edit_of(home, node)->section;
    if (!text || (usual && tw_equal(text, usual) && !tw_godot_inherits(home, node, key))) {
        if (section)
            tw_godot_remove_line(section, key);
        return;
    }
    /* Godot has a class's values first, then the script and its values, and then metadata. */
    section = tw_godot_section_for(home, node);
    uint32_t index =
        TW_MIN(tw_godot_first_line(section, "metadata/"), tw_godot_first_line(section, "__meta__"));
    if (usual)
        index = TW_MIN(index, tw_godot_first_line(section, "script"));
    tw_godot_set_line_at(section, tw_starts_with(key, "metadata/") ? UINT32_MAX : index, key, text);
}

/* Names */

static const char *valid_name(tw_godot_home *home, const char *name)
{
    const char *valid = tw_godot_valid_name(home->drafts->arena, name);
    home->drafts->has_failed |= !valid;
    return valid ? valid : "";
}

static bool is_deleted(const tw_godot_home *home, const tw_godot_node *node)
{
    const tw_godot_node_edit *edit = tw_godot_lookup(&home->node_edits, node);
    return edit && edit->is_deleted;
}

/* The name is taken from then on. Those of renamed nodes stay taken, so that renames can be made in
 * any order. With `is_rename`, that of a deleted node is free, as deletions are made before. */
static const char *take_name(tw_godot_home *home, const tw_godot_node *parent, const char *wanted,
                             const tw_godot_node *node, bool is_rename)
{
    tw_godot_node *owner = tw_get_pointer(&parent);
    const char *name = wanted = valid_name(home, wanted);
    bool is_left = is_rename && is_deleted(home, tw_table_get(&owner->children_by_name, name));
    for (unsigned number = 2;
         !is_left && !home->drafts->has_failed && tw_table_get(&owner->children_by_name, name);
         number++)
        name = tw_godot_number_name(home->drafts, wanted, number);
    home->drafts->has_failed |=
        !tw_table_put(home->drafts->arena, &owner->children_by_name, name, tw_get_pointer(&node));
    return name;
}

tw_godot_node *tw_godot_add_child(tw_godot_home *home, const tw_godot_node *parent,
                                  const char *name, const char *type, const tw_godot_node *model)
{
    tw_godot_drafts *drafts = home->drafts;
    tw_godot_node *node = tw_alloc(drafts->arena, 1, sizeof *node);
    drafts->has_failed |= !node;
    TW_CHECK(node);
    *node = *(model ? model : parent);
    node->parent = tw_get_pointer(&parent);
    node->children.count = node->children.capacity = 0;
    node->children_by_name = (tw_table){0};
    node->name = take_name(home, parent, name, node, false);
    node->path = tw_godot_child_path(drafts, parent->path, node->name);
    node->has_tile_map = false;
    if (!model) {
        node->type = type;
        node->scene = "";
        node->values = node->groups = (tw_godot_value){0};
        node->is_godot_3 = home->draft->file->is_godot_3;
    }
    TW_GODOT_PUSH(drafts, node->parent->children, node);
    tw_godot_section *section =
        model ? tw_godot_copy_section(home->draft, tw_godot_section_for(home, model))
              : tw_godot_add_section(home->draft, "node");
    tw_godot_edit_of(home, node)->section = section;
    tw_godot_set_attribute(section, "name", tw_godot_quote(drafts, node->name));
    if (!model && *type)
        tw_godot_set_attribute(section, "type", tw_godot_quote(drafts, type));
    tw_godot_set_attribute(section, "parent", tw_godot_quote(drafts, parent->path));
    tw_godot_remove_attribute(section, "unique_id");
    tw_godot_remove_attribute(section, "parent_id_path");
    tw_godot_remove_attribute(section, "index");
    tw_godot_remove_line(section, "unique_name_in_owner");
    put_last(home, section, parent);
    if (parent->nesting)
        make_editable(home, node);
    return node;
}

void tw_godot_edit_name(tw_godot_home *home, const char *where, const tw_godot_node *node,
                        const char *before, const char *after)
{
    if (tw_equal(before, after) || !*after)
        return;
    /* A node that came from the input may have been given a valid or a free name. */
    const char *valid = valid_name(home, before);
    size_t length = tw_godot_length_before_number(valid);
    bool is_as_before = !*before || (length == tw_godot_length_before_number(node->name) &&
                                     strncmp(valid, node->name, length) == 0);
    if (!tw_godot_is_due(home, where, "name", before, is_as_before ? before : node->name, after))
        return;
    if (!tw_godot_is_own(home, node))
        tw_godot_lose(home, TW_FEATURE_FREE_NAMES, where,
                      "new names of nodes from another scene, which only that scene can change");
    else if (!node->parent)
        tw_godot_set_attribute(tw_godot_section_for(home, node), "name",
                               tw_godot_quote(home->drafts, valid_name(home, after)));
    else if (!tw_equal(valid_name(home, after), node->name))
        tw_godot_edit_of(home, node)->new_name = take_name(home, node->parent, after, node, true);
}

/* Places */

tw_affine tw_godot_node_to_map(tw_godot_home *home, const tw_godot_node *node)
{
    const tw_godot_node_edit *edit = tw_godot_edit_of(home, node);
    return tw_then(edit->is_placed ? &edit->transform : &node->transform, &home->scene->to_map);
}

void tw_godot_move_node(tw_godot_home *home, const tw_godot_node *node, const tw_affine *motion)
{
    tw_affine to_scene = tw_inverse(&home->scene->to_map);
    tw_affine moved = tw_then(&node->transform, &home->scene->to_map);
    moved = tw_then(&moved, motion);
    tw_godot_node_edit *edit = tw_godot_edit_of(home, node);
    edit->transform = tw_then(&moved, &to_scene);
    edit->is_placed = true;
}

/* A number that has hardly changed keeps its digits, and a new one sheds the dust of rounding. */
static double tidy(double old, double new, double tolerance)
{
    if (fabs(new - old) <= tolerance + 1e-5 * fabs(old))
        return old;
    return fabs(new - round(new)) <= tolerance ? round(new) + 0.0 : round(new * 1e6) / 1e6;
}

static void set_vector(tw_godot_home *home, const tw_godot_node *node, const char *key,
                       tw_point usual, tw_point new, double tolerance)
{
    tw_point old = tw_godot_point(&node->values, key, usual);
    new = (tw_point){tidy(old.x, new.x, tolerance), tidy(old.y, new.y, tolerance)};
    if (new.x != old.x || new.y != old.y)
        tw_godot_set_value(home, node, key, tw_godot_spell_vector(home->draft, new),
                           tw_godot_spell_vector(home->draft, usual));
}

static void set_angle(tw_godot_home *home, const tw_godot_node *node, const char *key, double angle)
{
    if (fabs(remainder(angle - tw_godot_number(&node->values, key, 0), 2 * M_PI)) > 1e-4)
        tw_godot_set_value(
            home, node, key,
            tw_godot_spell_float(home->draft, tidy(0, remainder(angle, 2 * M_PI), 1e-5)), "0.0");
}

static void write_transform(tw_godot_home *home, const tw_godot_node *node, tw_affine own)
{
    const tw_godot_value *values = &node->values;
    if (tw_godot_get(values, "transform")) {
        double numbers[] = {own.right.x, own.right.y,  own.down.x,
                            own.down.y,  own.origin.x, own.origin.y};
        tw_godot_set_value(home, node, "transform",
                           tw_godot_spell_numbers(home->draft, "Transform2D", numbers, 6), NULL);
        return;
    }
    /* Of the two ways to mirror, this takes the one that turns the node least. */
    double turn = atan2(own.right.y, own.right.x);
    tw_point scale = {hypot(own.right.x, own.right.y), hypot(own.down.x, own.down.y)};
    bool is_mirrored = own.right.x * own.down.y < own.right.y * own.down.x;
    tw_point old = tw_godot_point(values, "scale", (tw_point){1, 1});
    bool flips_x = is_mirrored == (old.x * old.y < 0)
                       ? old.x < 0
                       : cos(turn - tw_godot_number(values, "rotation", 0)) < 0;
    turn += flips_x ? M_PI : 0;
    scale = (tw_point){flips_x ? -scale.x : scale.x, flips_x != is_mirrored ? -scale.y : scale.y};
    set_vector(home, node, "position", (tw_point){0}, own.origin, 2e-3);
    set_angle(home, node, "rotation", turn);
    set_vector(home, node, "scale", (tw_point){1, 1}, scale, 1e-4);
    if (!node->is_godot_3)
        set_angle(home, node, "skew", atan2(-own.down.x * scale.y, own.down.y * scale.y) - turn);
}

/* Nodes that were not placed themselves follow their parents. */
static void write_places(tw_godot_home *home, const tw_godot_node *node, const tw_affine *of_parent)
{
    const tw_godot_node_edit *edit = tw_godot_lookup(&home->node_edits, node);
    bool stands_alone = !node->parent || tw_equal(node->parent->type, "Node") ||
                        tw_equal(node->type, "CanvasLayer") ||
                        tw_equal(node->type, "ParallaxBackground") ||
                        tw_godot_flag(&node->values, "top_level", false);
    tw_affine outer = stands_alone ? tw_scaled_at((tw_point){0}, 1, 1) : *of_parent;
    tw_affine own = tw_godot_own_transform(&node->values);
    if (edit && edit->is_placed) {
        tw_affine back = tw_inverse(&outer);
        own = tw_then(&edit->transform, &back);
        write_transform(home, node, own);
    }
    own = tw_then(&own, &outer);
    for (uint32_t i = 0; i < node->children.count; i++)
        write_places(home, node->children.items[i], &own);
}

static void delete_nodes(tw_godot_home *home, const tw_godot_node *node)
{
    if (is_deleted(home, node))
        tw_godot_remove_node(home->draft, node->path);
    for (uint32_t i = 0; !is_deleted(home, node) && i < node->children.count; i++)
        delete_nodes(home, node->children.items[i]);
}

/* Children come first, as their paths have the old names of their ancestors. */
static void rename_nodes(tw_godot_home *home, const tw_godot_node *node)
{
    const tw_godot_node_edit *edit = tw_godot_lookup(&home->node_edits, node);
    if (is_deleted(home, node))
        return;
    for (uint32_t i = 0; i < node->children.count; i++)
        rename_nodes(home, node->children.items[i]);
    if (edit && edit->new_name)
        tw_godot_rename_node(home->draft, node->path, edit->new_name);
}

void tw_godot_finish_nodes(tw_godot_home *home)
{
    write_places(home, home->scene->root, &home->scene->root->transform);
    delete_nodes(home, home->scene->root);
    rename_nodes(home, home->scene->root);
}
