/* Objects that were changed or deleted. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/cells.h"
#include "model/properties.h"

const tw_godot_origin *tw_godot_origin_of(const tw_godot_home *home, const tw_object *before)
{
    const tw_godot_origin *cell = tw_godot_lookup(&home->cell_origins, before);
    return cell ? cell
                : tw_godot_lookup(&home->scene->origins, tw_godot_lookup(&home->likes, before));
}

const tw_godot_node *tw_godot_owner_of(const tw_godot_origin *origin)
{
    const tw_godot_node *node = origin->node;
    bool is_parents = origin->is_shape && tw_starts_with(node->type, "Collision") && node->parent &&
                      !node->parent->has_tile_map;
    return is_parents ? node->parent : node;
}

tw_property_list tw_godot_object_properties(tw_godot_home *home, const tw_object *object)
{
    tw_object without_tile = *object;
    tw_property_list properties = {0};
    without_tile.tile = (tw_tile_ref){0};
    home->drafts->has_failed |=
        !tw_merge_object_properties(home->drafts->arena, NULL, &without_tile, &properties);
    return properties;
}

static tw_color color_of(const tw_flat_map *flat, const tw_object *object)
{
    tw_color color = tw_godot_color_of_layer(tw_shown_layer(flat, object));
    color.a = (uint8_t)lround(color.a * fmin(fmax(object->opacity, 0), 1));
    return color;
}

static bool is_shown(const tw_flat_map *flat, const tw_object *object)
{
    return object->is_visible && tw_shown_layer(flat, object)->is_visible;
}

static bool has_other_tile(const tw_godot_home *home, const tw_object *before,
                           const tw_object *after)
{
    tw_tile_ref tile = tw_godot_tile_before(home, after->tile);
    return tile.tileset != before->tile.tileset || tile.id != before->tile.id;
}

/* Tiled before 1.12 drops an object's opacity when it saves, which cannot be told from an edit. */
static void edit_look(tw_godot_home *home, const tw_godot_origin *origin,
                      tw_godot_object_states object)
{
    const tw_godot_node *owner = tw_godot_owner_of(origin);
    bool is_visible = is_shown(&home->after, object.after);
    if (is_visible != is_shown(&home->before, object.before) &&
        is_visible != is_shown(&home->in_scene, object.in_scene))
        tw_godot_set_visible(home, object.where,
                             owner->is_visible && is_visible ? origin->node : owner, is_visible);
    tw_color before = color_of(&home->before, object.before);
    tw_color after = color_of(&home->after, object.after);
    if (object.after->opacity == 1 && object.before->opacity != 1 &&
        !tw_equal(home->update->after->format, "godot"))
        after.a = before.a;
    if (!tw_color_equal(before, after))
        tw_godot_edit_color(home, object.where, (tw_godot_value_owner){owner}, before, before,
                            after);
}

void tw_godot_edit_object(tw_godot_home *home, const tw_godot_origin *origin,
                          tw_godot_object_states object, bool is_copy)
{
    const tw_godot_node *owner = tw_godot_owner_of(origin);
    tw_property_list before = tw_godot_object_properties(home, object.before);
    tw_property_list after = tw_godot_object_properties(home, object.after);
    /* An object that only has the class or the tile of another has not lost that one's values. */
    if (is_copy && !tw_equal(object.before->name, object.after->name))
        TW_KEEP_IF(before, i, tw_find_property(&after, before.items[i]->name));
    tw_godot_edit_properties(
        home,
        (tw_godot_property_states){object.where, &before, &after,
                                   is_copy ? &before : &object.in_scene->properties},
        tw_godot_set_node_property,
        &(tw_godot_value_owner){owner, owner == origin->node ? NULL : origin->node});
    tw_godot_edit_geometry(home, origin, object, is_copy);
    edit_look(home, origin, object);
    if (is_copy)
        return;
    tw_godot_edit_name(home, object.where, owner, object.before->name, object.after->name);
    if (!tw_equal(object.before->class_name, object.after->class_name))
        tw_godot_edit_class(home, owner, object);
    if (has_other_tile(home, object.before, object.after))
        tw_godot_edit_picture(home, origin->node, object);
}

typedef struct {
    bool *is_found;
    const tw_godot_node *node; /* If set, its paths to nodes do not count: they follow those. */
} edit_finder;

static void note_edit(tw_godot_home *home, const void *finder, const char *where, const char *name,
                      const tw_property *value)
{
    (void)home, (void)where, (void)value;
    const edit_finder *own = finder;
    const tw_godot_value *old = own->node ? tw_godot_get(&own->node->values, name) : NULL;
    *own->is_found |= !old || !tw_equal(old->text, "NodePath");
}

static bool have_other_properties(tw_godot_home *home, const tw_object *first,
                                  const tw_object *second, const tw_godot_node *node)
{
    bool is_found = false;
    tw_property_list before = tw_godot_object_properties(home, first);
    tw_property_list after = tw_godot_object_properties(home, second);
    tw_godot_edit_properties(home, (tw_godot_property_states){"", &before, &after, &before},
                             note_edit, &(edit_finder){&is_found, node});
    return is_found;
}

static bool has_moved(tw_godot_home *home, const tw_object *before, const tw_object *after)
{
    return !tw_godot_have_same_geometry(home, &home->before, before, &home->after, after) ||
           before->tile.flags != after->tile.flags || has_other_tile(home, before, after);
}

static void edit_cell_object(tw_godot_home *home, const tw_godot_origin *origin,
                             tw_godot_object_states object)
{
    if (!tw_equal(object.before->name, object.after->name) ||
        object.before->is_visible != object.after->is_visible ||
        have_other_properties(home, object.before, object.after, NULL))
        tw_godot_lose(home, TW_FEATURE_OBJECTS, object.where,
                      "the names, properties and looks of objects that are cells of the scene");
    if (!has_moved(home, object.before, object.after))
        return;
    tw_godot_edit_cell_object(home, object.where, origin->layer, origin, object.before, NULL);
    tw_godot_edit_cell_object(home, object.where, origin->layer, origin, object.before,
                              object.after);
}

static void delete_object(tw_godot_home *home, const tw_godot_origin *origin,
                          tw_godot_object_states object)
{
    if (!origin->node) {
        tw_godot_edit_cell_object(home, object.where, origin->layer, origin, object.before, NULL);
        return;
    }
    const tw_godot_node *owner = tw_godot_owner_of(origin);
    /* An instance that the input added has gained values from its scene, which are no edits. */
    bool is_edited = tw_equal(object.before->class_name, object.in_scene->class_name) &&
                     (object.before->properties.count || !*owner->scene) &&
                     have_other_properties(home, object.before, object.in_scene, owner);
    is_edited |= object.before->shape == object.in_scene->shape &&
                 !tw_godot_have_same_geometry(home, &home->before, object.before, &home->in_scene,
                                              object.in_scene);
    const tw_godot_node *node =
        tw_godot_edit_of(home, owner)->object_count > 1 ? origin->node : owner;
    if ((is_edited || tw_godot_has_branch_changed(home, node)) &&
        !tw_godot_overrules(home, object.where, "object", "edited", "deleted"))
        return;
    tw_godot_edit_of(home, owner)->object_count--;
    if (!tw_godot_is_own(home, node))
        tw_godot_lose(home, TW_FEATURE_OBJECTS, object.where,
                      "the deletion of nodes from another scene, which only that scene can do");
    else
        tw_godot_edit_of(home, node)->is_deleted = true;
}

static const char *place_of(tw_godot_home *home, const tw_object *object)
{
    return tw_godot_format_text(home->drafts, "object %u \"%s\"", (unsigned)object->id,
                                object->name);
}

static void warn_if_deleted(tw_godot_home *home, const tw_godot_node *node, const char *where)
{
    while (node && !tw_godot_edit_of(home, node)->is_deleted)
        node = node->parent;
    tw_warn(home->update->job, TW_WARNING_BROKEN_REFERENCE, where, node != NULL,
            "objects are deleted along with their parent nodes");
}

static void edit_known_object(tw_godot_home *home, const tw_object *after)
{
    const tw_object *before = tw_godot_lookup(&home->partners, after);
    const tw_godot_origin *origin = tw_godot_origin_of(home, before);
    tw_godot_object_states object = {place_of(home, after), before, after,
                                     tw_godot_lookup(&home->likes, before)};
    if (origin && origin->node) {
        tw_godot_edit_object(home, origin, object, false);
        warn_if_deleted(home, origin->node, object.where);
    } else if (origin) {
        edit_cell_object(home, origin, object);
    } else if (((has_moved(home, before, after) || !tw_equal(before->name, after->name) ||
                 have_other_properties(home, before, after, NULL)) &&
                tw_godot_overrules(home, object.where, "object", "deleted", "edited"))) {
        tw_godot_add_new_object(home, object.where, after);
    }
}

/* Nodes keep their parents, as scripts find them by those. */
static bool move_behind(tw_godot_home *home, const tw_godot_origin *own,
                        const tw_godot_origin *previous)
{
    TW_CHECK(own && own->node && previous && previous->node);
    const tw_godot_node *node = tw_godot_owner_of(own);
    const tw_godot_node *sibling = tw_godot_owner_of(previous);
    /* A child is drawn after its parent in any case. */
    while (sibling && sibling != node->parent && sibling->parent != node->parent)
        sibling = sibling->parent;
    if (sibling && (sibling == node || sibling == node->parent))
        return sibling != node || tw_godot_owner_of(previous) == node;
    TW_CHECK(sibling && tw_godot_is_own(home, node) && tw_godot_is_own(home, sibling) &&
             !*tw_godot_attribute(tw_godot_section_for(home, node), "index"));
    tw_godot_move_branch(home->draft, node->path,
                         tw_godot_end_of_branch(home->draft, sibling->path));
    return true;
}

static void edit_order(tw_godot_home *home)
{
    tw_table places = {0};
    tw_object **previous = NULL;
    tw_object **topmost = NULL;
    for (uint32_t i = 0; i < home->before.objects.count; i++)
        tw_godot_remember(home, &places, TW_KEY(home->before.objects.items[i]),
                          &home->before.objects.items[i]);
    for (uint32_t i = 0; i < home->after.objects.count; i++) {
        const tw_object *after = home->after.objects.items[i];
        tw_object **place = tw_godot_lookup(&places, tw_godot_lookup(&home->partners, after));
        const tw_layer *layer = tw_shown_layer(&home->after, after);
        if (i && layer != tw_shown_layer(&home->after, home->after.objects.items[i - 1]))
            topmost = NULL;
        if (!place)
            continue;
        if (layer->id != tw_shown_layer(&home->before, *place)->id && home->update->shares_ids) {
            tw_report(home->update->job, TW_NOTE_BAKED, TW_FEATURE_FREE_LAYERS, after->name, 1,
                      "objects on other layers, as nodes that stay where they are in the tree");
            continue;
        }
        if (!topmost || place > topmost)
            topmost = place;
        else if (!move_behind(home, tw_godot_origin_of(home, *place),
                              tw_godot_origin_of(home, *previous)))
            tw_godot_lose(home, TW_FEATURE_OBJECTS, place_of(home, after),
                          "the order of objects that have different parents, are cells, or are "
                          "from another scene");
        previous = place;
    }
}

void tw_godot_edit_objects(tw_godot_home *home)
{
    for (uint32_t i = 0; i < home->in_scene.objects.count; i++) {
        const tw_godot_origin *origin =
            tw_godot_lookup(&home->scene->origins, home->in_scene.objects.items[i]);
        if (origin->node)
            tw_godot_edit_of(home, tw_godot_owner_of(origin))->object_count++;
    }
    edit_order(home);
    /* Copies are made first, from nodes that are still as they were. */
    for (uint32_t i = 0; !home->drafts->has_failed && i < home->after.objects.count; i++) {
        const tw_object *after = home->after.objects.items[i];
        if (!tw_godot_lookup(&home->partners, after))
            tw_godot_add_new_object(home, place_of(home, after), after);
    }
    for (uint32_t i = 0; !home->drafts->has_failed && i < home->before.objects.count; i++) {
        const tw_object *before = home->before.objects.items[i];
        const tw_godot_origin *origin = tw_godot_origin_of(home, before);
        if (origin && !tw_godot_lookup(&home->partners, before))
            delete_object(home, origin,
                          (tw_godot_object_states){place_of(home, before), before, NULL,
                                                   tw_godot_lookup(&home->likes, before)});
    }
    for (uint32_t i = 0; !home->drafts->has_failed && i < home->after.objects.count; i++) {
        if (tw_godot_lookup(&home->partners, home->after.objects.items[i]))
            edit_known_object(home, home->after.objects.items[i]);
    }
}
