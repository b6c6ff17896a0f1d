/* Layers that were changed, added or removed. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/walk.h"

typedef TW_GODOT_STATES(tw_layer) layer_states;

const tw_godot_drawn_layer *tw_godot_drawn_layer_of(const tw_godot_home *home,
                                                    const tw_layer *layer)
{
    const tw_godot_drawn_layer *drawn = tw_godot_lookup(&home->drawn_layers, layer);
    const tw_layer *like = tw_godot_lookup(&home->likes, layer);
    like = like ? like : tw_godot_lookup(&home->likes, tw_godot_lookup(&home->partners, layer));
    return drawn ? drawn : tw_godot_lookup(&home->drawn_layers, like);
}

/* Looks */

tw_color tw_godot_color_of_layer(const tw_layer *layer)
{
    tw_color color = layer->tint.is_set ? layer->tint : tw_godot_color(NULL);
    color.a = (uint8_t)lround(color.a * fmin(fmax(layer->opacity, 0), 1));
    return color;
}

static const char *describe_color(tw_godot_home *home, tw_color color)
{
    return tw_godot_format_text(home->drafts, "#%02x%02x%02x%02x", color.a, color.r, color.g,
                                color.b);
}

static const char *key_in(tw_godot_home *home, const tw_godot_value *layer, const char *key)
{
    return layer ? tw_godot_format_text(home->drafts, "%s/%s", layer->key, key) : key;
}

void tw_godot_edit_color(tw_godot_home *home, const char *where, tw_godot_value_owner owner,
                         tw_color before, tw_color in_scene, tw_color after)
{
    if (!tw_godot_is_due(home, where, "tint and opacity", describe_color(home, before),
                         describe_color(home, in_scene), describe_color(home, after)))
        return;
    const tw_godot_node *node = owner.node;
    bool is_for_itself = !owner.layer && tw_godot_is_tile_map(node) &&
                         (node->children.count || tw_godot_get(&node->values, "self_modulate"));
    const char *key = is_for_itself ? "self_modulate" : key_in(home, owner.layer, "modulate");
    const tw_godot_value *old = tw_godot_get(&node->values, key);
    uint8_t shown[] = {in_scene.r, in_scene.g, in_scene.b, in_scene.a};
    uint8_t wanted[] = {after.r, after.g, after.b, after.a};
    double channels[4];
    for (uint32_t i = 0; i < 4; i++) {
        double own = channels[i] = tw_godot_number_at(old, i, 1);
        double of_others = own > 0 ? shown[i] / 255.0 / fmin(own, 1) : 1;
        if (shown[i] != wanted[i] && of_others == 0)
            tw_godot_lose(home, TW_FEATURE_TINTS, where,
                          "colours that a parent node leaves no room for");
        else if (shown[i] != wanted[i])
            channels[i] = wanted[i] / 255.0 / (fabs(of_others - 1) < 0.02 ? 1 : of_others);
    }
    tw_godot_set_value(home, node, key, tw_godot_spell_numbers(home->draft, "Color", channels, 4),
                       tw_godot_spell_numbers(home->draft, "Color", (double[]){1, 1, 1, 1}, 4));
}

void tw_godot_set_visible(tw_godot_home *home, const char *where, const tw_godot_node *node,
                          bool is_visible)
{
    if (is_visible && node->parent && !node->parent->is_visible)
        tw_godot_lose(home, TW_FEATURE_OBJECT_VISIBILITY, where,
                      "showing what a hidden parent node hides");
    if (is_visible != tw_godot_flag(&node->values, "visible", true))
        tw_godot_set_value(home, node, "visible", is_visible ? "true" : "false", "true");
}

static void edit_visibility(tw_godot_home *home, const tw_godot_layer *source, layer_states layer)
{
    bool is_visible = layer.after->is_visible;
    if (is_visible == layer.before->is_visible || is_visible == layer.in_scene->is_visible)
        return;
    if (is_visible || !source->values)
        tw_godot_set_visible(home, layer.where, source->node, is_visible);
    if (is_visible || source->values)
        tw_godot_set_value(home, source->node, key_in(home, source->values, "enabled"),
                           is_visible ? "true" : "false", "true");
}

static tw_point moved_by(const tw_godot_home *home, const tw_layer *after)
{
    const tw_layer *before = tw_godot_lookup(&home->partners, after);
    tw_point from = before ? tw_shown_layer(&home->before, before)->offset : (tw_point){0};
    tw_point to = tw_shown_layer(&home->after, after)->offset;
    return (tw_point){to.x - from.x, to.y - from.y};
}

/* The layers of a TileMap have one place, so they move together or not at all. */
static void edit_offset(tw_godot_home *home, const tw_godot_layer *source, layer_states layer)
{
    tw_point to = layer.after->offset;
    tw_point from = layer.in_scene->offset;
    if (tw_godot_are_close(layer.before->offset, to) || tw_godot_are_close(from, to) ||
        (!tw_godot_are_close(layer.before->offset, from) &&
         !tw_godot_overrules(home, layer.where, "offset", "moved", "moved")))
        return;
    tw_point step = {to.x - layer.before->offset.x, to.y - layer.before->offset.y};
    for (uint32_t i = 0; i < home->after.layers.count; i++) {
        const tw_godot_drawn_layer *other =
            tw_godot_drawn_layer_of(home, home->after.layers.items[i]);
        if (other && other->source && other->source != source &&
            other->source->node == source->node && !other->is_split_off &&
            !tw_godot_are_close(moved_by(home, home->after.layers.items[i]), step)) {
            tw_godot_lose(home, TW_FEATURE_LAYER_LOOKS, layer.where,
                          "the offset of one layer of a TileMap; move all of them");
            return;
        }
    }
    tw_affine motion = tw_scaled_at((tw_point){to.x - from.x, to.y - from.y}, 1, 1);
    tw_godot_move_node(home, source->node, &motion);
}

static bool look_alike(const tw_layer *a, const tw_layer *b)
{
    return tw_equal(a->name, b->name) && a->is_visible == b->is_visible &&
           tw_godot_are_close(a->offset, b->offset) &&
           tw_color_equal(tw_godot_color_of_layer(a), tw_godot_color_of_layer(b));
}

static void edit_tile_map(tw_godot_home *home, const tw_godot_drawn_layer *drawn,
                          layer_states layer)
{
    const tw_godot_layer *source = drawn->source;
    tw_godot_value_owner owner = {source->node, NULL, source->values};
    tw_godot_property_states properties = {layer.where, &layer.before->properties,
                                           &layer.after->properties, &layer.in_scene->properties};
    tw_godot_edit_properties(home, properties, tw_godot_set_node_property, &owner);
    if (drawn->is_split_off) {
        tw_warn(home->update->job, TW_WARNING_MOVED_TILES, layer.where,
                !look_alike(layer.before, layer.after),
                "a layer that was split off for its tiles' z index or colour takes its name, place "
                "and looks from the one that it is part of");
        return;
    }
    if (!source->values)
        tw_godot_edit_name(home, layer.where, source->node, layer.before->name, layer.after->name);
    else if (tw_godot_is_due(home, layer.where, "name", layer.before->name, layer.in_scene->name,
                             layer.after->name))
        tw_godot_set_value(home, source->node, key_in(home, source->values, "name"),
                           tw_godot_quote(home->drafts, layer.after->name), "\"\"");
    edit_visibility(home, source, layer);
    tw_godot_edit_color(home, layer.where, owner, tw_godot_color_of_layer(layer.before),
                        tw_godot_color_of_layer(layer.in_scene),
                        tw_godot_color_of_layer(layer.after));
    if (layer.after->kind == TW_LAYER_TILES)
        edit_offset(home, source, layer);
}

/* Adding */

/* The nearest tile layer of the scene that has the map's grid, below the new one if there is any.
 */
static const tw_godot_drawn_layer *find_neighbour(const tw_godot_home *home, uint32_t index)
{
    const tw_layer_list *layers = &home->after.layers;
    const tw_godot_drawn_layer *found = NULL;
    for (uint32_t i = 0; i < layers->count + home->scene->layers.count && !(found && i > index);
         i++) {
        const tw_godot_drawn_layer *drawn = i < layers->count
                                                ? tw_godot_drawn_layer_of(home, layers->items[i])
                                                : home->scene->layers.items[i - layers->count];
        if (drawn && drawn->source && drawn->layer->kind == TW_LAYER_TILES &&
            !drawn->is_split_off && drawn->order != UINT32_MAX &&
            !tw_has_own_grid(home->scene->map, drawn->layer))
            found = drawn;
    }
    return found;
}

/* A link that another file holds can be repeated here only if it leads out of that file. */
static const char *repeat_value(tw_godot_home *home, const tw_godot_value *value)
{
    const tw_godot_value *resource =
        tw_equal(value->key, "tile_set") ? tw_godot_follow(home, value) : NULL;
    if (value->file == home->draft->file || !resource)
        return tw_godot_format_text(home->drafts, "%.*s", (int)(value->end - value->start),
                                    value->file->bytes + value->start);
    const char *link = resource == resource->file->resource
                           ? tw_godot_link_in_project(home, resource->file->path)
                           : NULL;
    return link ? tw_godot_link_to(tw_godot_use_external(home->draft, "TileSet", link)) : NULL;
}

/* A node beside the neighbour's, with its grid and its tile set but not its script. */
static const tw_godot_node *add_tile_map(tw_godot_home *home, const tw_godot_node *like,
                                         const char *name)
{
    static const char *const keys[] = {"texture_filter",
                                       "mode",
                                       "tile_set",
                                       "cell_size",
                                       "cell_half_offset",
                                       "cell_tile_origin",
                                       "compatibility_mode",
                                       "centered_textures",
                                       NULL};
    const tw_godot_value *tile_set = tw_godot_get(&like->values, "tile_set");
    TW_CHECK(tile_set && repeat_value(home, tile_set));
    const tw_godot_node *node =
        tw_godot_add_child(home, like->parent ? like->parent : like, name, like->type, NULL);
    TW_CHECK(node);
    for (size_t i = 0; keys[i]; i++) {
        const tw_godot_value *value = tw_godot_get(&like->values, keys[i]);
        if (value && (like->is_godot_3 || !tw_equal(keys[i], "mode")))
            tw_godot_set_value(home, node, keys[i], repeat_value(home, value), NULL);
    }
    return node;
}

/* Not so a layer of pieces, as is left when a part of a large tile is erased in LDtk. */
static bool has_usable_tiles(tw_godot_home *home, const tw_layer *layer)
{
    for (tw_cell_walk at = {layer}; tw_next_cell(&at);) {
        tw_rect rect;
        if (tw_godot_is_own_art(home, tw_godot_picture_of(home, at.tile, &rect)))
            return true;
    }
    return !tw_layer_has_tile_cells(layer);
}

static void add_layer(tw_godot_home *home, uint32_t index, const char *where)
{
    tw_godot_drafts *drafts = home->drafts;
    const tw_layer *added = home->after.layers.items[index];
    const tw_layer *shown = tw_shown_layer(&home->after, added);
    const tw_godot_drawn_layer *beside = find_neighbour(home, index);
    if (!has_usable_tiles(home, added)) {
        tw_godot_lose(home, TW_FEATURE_TILESETS, where,
                      "what is left of large or turned tiles that were erased in part");
        return;
    }
    struct {
        tw_godot_drawn_layer drawn;
        tw_godot_layer source;
        tw_godot_value values;
        tw_layer empty;
    } *new = tw_alloc(drafts->arena, 1, sizeof *new);
    drafts->has_failed |= !new;
    if (!new)
        return;
    const tw_godot_node *node = NULL;
    new->empty = *(const tw_layer *)TW_DEFAULTS(tw_layer);
    if (beside && beside->source->values &&
        tw_godot_are_close(beside->layer->offset, shown->offset)) {
        node = beside->source->node;
        tw_int_list *order = tw_godot_layer_order(home, node);
        int32_t number = tw_godot_edit_of(home, node)->layer_count++;
        TW_GODOT_PUSH(drafts, *order, number);
        new->values.key = tw_godot_format_text(drafts, "layer_%d", number);
        new->empty.offset = shown->offset;
    } else if (beside && (node = add_tile_map(home, beside->source->node, added->name)) != NULL) {
        tw_point from = beside->layer->offset;
        tw_godot_node_edit *edit = tw_godot_edit_of(home, node);
        edit->is_placed = true;
        edit->transform = beside->source->node->transform;
        edit->transform.origin.x += (shown->offset.x - from.x) / home->scene->to_map.right.x;
        edit->transform.origin.y += (shown->offset.y - from.y) / home->scene->to_map.down.y;
        new->empty.offset = shown->offset;
        new->empty.name = added->name;
    } else {
        tw_godot_lose(home, TW_FEATURE_FREE_LAYERS, where,
                      "new layers, where no layer has a tile set that they could share");
        return;
    }
    new->source = (tw_godot_layer){node, new->values.key ? &new->values : NULL, added->name,
                                   beside->source->set, beside->source->grid};
    new->drawn =
        (tw_godot_drawn_layer){&new->empty, {node->z_index}, UINT32_MAX, .source = &new->source};
    tw_godot_remember(home, &home->drawn_layers, TW_KEY(added), &new->drawn);
    edit_tile_map(home, &new->drawn, (layer_states){where, &new->empty, shown, &new->empty});
    tw_godot_edit_cells(home, where, &new->source, NULL, added);
}

/* Removing */

static bool is_still_shown(const tw_godot_home *home, const tw_godot_layer *source)
{
    for (uint32_t i = 0; i < home->after.layers.count; i++) {
        const tw_godot_drawn_layer *drawn =
            tw_godot_drawn_layer_of(home, home->after.layers.items[i]);
        if (drawn && drawn->source == source)
            return true;
    }
    for (uint32_t i = 0; i < home->after.objects.count; i++) {
        const tw_godot_origin *origin = tw_godot_origin_of(
            home, tw_godot_lookup(&home->partners, home->after.objects.items[i]));
        if (origin && origin->layer == source)
            return true;
    }
    return false;
}

static size_t count_cells(const tw_layer *layer)
{
    size_t count = layer->objects.count;
    for (tw_cell_walk at = {layer}; tw_next_cell(&at);)
        count++;
    return count;
}

/* Whether the input had each of its cells, and did not only lack what Godot has painted since. */
static bool is_all_in_input(const tw_godot_home *home, const tw_godot_layer *source)
{
    for (uint32_t i = 0; i < home->scene->layers.count; i++) {
        const tw_godot_drawn_layer *drawn = home->scene->layers.items[i];
        TW_CHECK(drawn->source != source || tw_godot_lookup(&home->likes, drawn->layer) ||
                 !count_cells(drawn->layer));
    }
    return true;
}

/* Whether Godot has changed what would go with the layer. */
static bool has_changed(tw_godot_home *home, const tw_godot_layer *source)
{
    const tw_godot_node *node = source->node;
    TW_CHECK(!is_still_shown(home, source));
    if (source->values && tw_godot_layer_order(home, node)->count > 1)
        return tw_godot_has_layer_changed(home, node,
                                          tw_godot_index(source->values->key, "layer_"));
    return node->parent && tw_godot_has_branch_changed(home, node);
}

static void remove_layer(tw_godot_home *home, const tw_godot_drawn_layer *drawn,
                         const tw_layer *before, const char *where)
{
    const tw_godot_layer *source = drawn->source;
    const tw_godot_node *node = source->node;
    uint32_t conflicts = home->update->conflicts.count;
    bool is_painted = count_cells(drawn->layer) > count_cells(before);
    if ((is_painted || has_changed(home, source)) &&
        !tw_godot_overrules(home, where, "layer", is_painted ? "painted" : "edited", "deleted"))
        return;
    tw_godot_edit_cells(home, where, source, before, NULL);
    bool *is_removed =
        tw_godot_entry(home, &home->removed_layers, TW_KEY(source), sizeof *is_removed);
    if (*is_removed || is_still_shown(home, source) || !is_all_in_input(home, source) ||
        (home->update->conflicts.count > conflicts &&
         home->update->on_conflict != TW_CONFLICT_THEIRS))
        return;
    *is_removed = true;
    tw_int_list *order = source->values ? tw_godot_layer_order(home, node) : NULL;
    if (order && order->count > 1 && tw_godot_has_own_layers(home, node))
        TW_KEEP_IF(*order, i, order->items[i] != tw_godot_index(source->values->key, "layer_"));
    else if (node->parent && !node->children.count && tw_godot_is_own(home, node) &&
             (!order || order->count == 1))
        tw_godot_edit_of(home, node)->is_deleted = true;
    else
        tw_report(home->update->job, TW_NOTE_BAKED, TW_FEATURE_FREE_LAYERS, where, 1,
                  "removed layers, as empty ones where the node is the root, has children or is "
                  "from another scene");
}

/* All layers */

static bool have_other_cells(const tw_godot_home *home, const tw_layer *before,
                             const tw_layer *after)
{
    for (tw_cell_walk at = {after}; tw_next_cell(&at);) {
        if (!tw_is_same_tile(tw_layer_tile(before, at.x, at.y),
                             tw_godot_tile_before(home, at.tile)))
            return true;
    }
    return false;
}

static bool has_plain_look(const tw_layer *layer)
{
    return layer->blend == TW_BLEND_NORMAL && tw_is_same_point(layer->parallax, (tw_point){1, 1});
}

static void edit_layer(tw_godot_home *home, uint32_t index)
{
    const tw_layer *after = home->after.layers.items[index];
    const tw_layer *before = tw_godot_lookup(&home->partners, after);
    const tw_godot_drawn_layer *drawn = tw_godot_drawn_layer_of(home, after);
    layer_states layer = {tw_godot_format_text(home->drafts, "layer \"%s\"", after->name),
                          tw_shown_layer(&home->before, before),
                          tw_shown_layer(&home->after, after)};
    if (after->kind == TW_LAYER_TILES && after->placed.count != (before ? before->placed.count : 0))
        tw_godot_lose(home, TW_FEATURE_PLACED_TILES, layer.where,
                      "tiles that are stacked, or made by rules");
    if (!before && !has_plain_look(after))
        tw_godot_lose(home, TW_FEATURE_LAYER_LOOKS, layer.where,
                      "the parallax and blend modes of new layers");
    if (before && drawn && drawn->source) {
        layer.in_scene = drawn->layer;
        edit_tile_map(home, drawn, layer);
        tw_godot_edit_cells(home, layer.where, drawn->source, before, after);
    } else if (after->kind == TW_LAYER_OBJECTS) {
        const tw_property_list *old = before ? &before->properties : &(tw_property_list){0};
        tw_godot_edit_properties(
            home, (tw_godot_property_states){layer.where, old, &after->properties, old},
            tw_godot_lose_property, NULL);
        tw_report(home->update->job, TW_NOTE_BAKED, TW_FEATURE_FREE_LAYERS, layer.where,
                  !before || !tw_equal(before->name, after->name),
                  "new and renamed object layers, as their objects alone");
    } else if (after->kind != TW_LAYER_TILES) {
        if (!before)
            tw_godot_lose(home,
                          after->kind == TW_LAYER_IMAGE ? TW_FEATURE_IMAGE_LAYERS
                                                        : TW_FEATURE_VALUE_LAYERS,
                          layer.where, "new image and IntGrid layers");
    } else if (!before || (have_other_cells(home, before, after) &&
                           tw_godot_overrules(home, layer.where, "layer", "deleted", "painted"))) {
        add_layer(home, index, layer.where);
    }
}

/* A group is no node. Its offset and its looks count for the layers in it. */
static void report_new_groups(tw_godot_home *home)
{
    for (tw_walk at = {0}; tw_next_layer(home->after.map, &at);) {
        const tw_layer *group = at.layer;
        if (group->kind != TW_LAYER_GROUP || tw_find_layer(home->before.map, group->name))
            continue;
        tw_report(home->update->job, TW_NOTE_BAKED, TW_FEATURE_GROUPS, group->name, 1,
                  "new groups, as the layers in them");
        if (group->properties.count || !has_plain_look(group))
            tw_godot_lose(home, TW_FEATURE_GROUPS, group->name,
                          "the properties, parallax and blend modes of groups");
    }
}

void tw_godot_edit_layers(tw_godot_home *home)
{
    report_new_groups(home);
    for (uint32_t i = 0; !home->drafts->has_failed && i < home->after.layers.count; i++)
        edit_layer(home, i);
    for (uint32_t i = 0; !home->drafts->has_failed && i < home->before.layers.count; i++) {
        const tw_layer *before = home->before.layers.items[i];
        const tw_godot_drawn_layer *drawn = tw_godot_drawn_layer_of(home, before);
        if (drawn && drawn->source && !tw_godot_lookup(&home->partners, before))
            remove_layer(home, drawn, before,
                         tw_godot_format_text(home->drafts, "layer \"%s\"", before->name));
    }
}
