/* The order of layers: that of the nodes in the tree, or of the numbers in a TileMap, and then that
 * of their z indices. */
#include "base/text.h"
#include "godot/write/home/home.h"

int32_t tw_godot_layer_of_key(const char *key, const char **rest)
{
    const char *digits = tw_after(key, "layer_");
    size_t length = digits ? strspn(digits, "0123456789") : 0;
    *rest = length ? digits + length : "";
    return length && length < 5 && **rest == '/' ? (int32_t)strtol(digits, NULL, 10) : -1;
}

tw_int_list *tw_godot_layer_order(tw_godot_home *home, const tw_godot_node *tile_map)
{
    tw_godot_node_edit *edit = tw_godot_edit_of(home, tile_map);
    bool is_read = edit->layer_count > 0;
    for (uint32_t i = 0; !is_read && i < tile_map->values.items.count; i++) {
        const char *rest = NULL;
        for (int32_t last = tw_godot_layer_of_key(tile_map->values.items.items[i]->key, &rest);
             edit->layer_count <= last; edit->layer_count++)
            TW_GODOT_PUSH(home->drafts, edit->layer_order, edit->layer_count);
    }
    return &edit->layer_order;
}

bool tw_godot_has_own_layers(const tw_godot_home *home, const tw_godot_node *tile_map)
{
    for (uint32_t i = 0; i < tile_map->values.items.count; i++) {
        const char *rest = NULL;
        const tw_godot_value *value = tile_map->values.items.items[i];
        TW_CHECK(value->file == home->draft->file || tw_godot_layer_of_key(value->key, &rest) < 0);
    }
    return true;
}

static uint32_t index_in(const tw_int_list *order, int32_t number)
{
    uint32_t index = 0;
    while (index < order->count && order->items[index] != number)
        index++;
    return index;
}

void tw_godot_reorder_layer_lines(tw_godot_section *node, const tw_int_list *order)
{
    for (uint32_t i = 0; i < node->lines.count; i++) {
        tw_godot_line *line = &node->lines.items[i];
        const char *rest = NULL;
        int32_t number = tw_godot_layer_of_key(line->key, &rest);
        uint32_t index = index_in(order, number);
        if (number >= 0 && index == order->count) {
            line->text = NULL;
            node->draft->is_changed = true;
        } else if (number >= 0 && index != (uint32_t)number) {
            tw_godot_rename_line(
                node, line,
                tw_godot_format_text(node->draft->drafts, "layer_%u%s", (unsigned)index, rest));
        }
    }
}

void tw_godot_renumber_layers(tw_godot_home *home, const tw_godot_node *node)
{
    const tw_godot_node_edit *edit = tw_godot_lookup(&home->node_edits, node);
    if (edit && edit->layer_count && edit->section)
        tw_godot_reorder_layer_lines(edit->section, &edit->layer_order);
    for (uint32_t i = 0; i < node->children.count; i++)
        tw_godot_renumber_layers(home, node->children.items[i]);
}

/* A layer of the input, by what stands for it in the scene. */
typedef struct {
    const tw_layer *layer;
    const tw_godot_layer *source;      /* NULL for objects. */
    const tw_godot_node *first, *last; /* Its node, or those of its first and last object. */
    int32_t z_index;
    int64_t rank; /* Its place before the edits, or -1 if it is new. */
    uint64_t run; /* The weight of the best row of layers in their old order that ends with it. */
    int64_t previous;
    bool stays;
} stacked_layer;

typedef TW_LIST(stacked_layer) layer_stack;

static layer_stack list_layers(tw_godot_home *home)
{
    layer_stack stack = {0};
    for (uint32_t i = 0; i < home->after.layers.count; i++) {
        const tw_layer *layer = home->after.layers.items[i];
        const tw_godot_drawn_layer *drawn = tw_godot_drawn_layer_of(home, layer);
        stacked_layer entry = {layer, drawn ? drawn->source : NULL, .rank = -1};
        for (uint32_t k = 0; k < home->before.layers.count; k++)
            entry.rank =
                drawn && drawn->order != UINT32_MAX &&
                        home->before.layers.items[k] == tw_godot_lookup(&home->partners, layer)
                    ? k
                    : entry.rank;
        entry.first = entry.last = entry.source ? entry.source->node : NULL;
        entry.z_index = drawn ? drawn->look.z_index : 0;
        for (uint32_t k = 0; !entry.source && k < layer->objects.count; k++) {
            const tw_godot_origin *origin =
                tw_godot_origin_of(home, tw_godot_lookup(&home->partners, layer->objects.items[k]));
            entry.last = origin && origin->node ? origin->node : entry.last;
            entry.first = entry.first ? entry.first : entry.last;
        }
        if (entry.first && (!drawn || !drawn->is_split_off) && (entry.source || entry.rank >= 0))
            TW_GODOT_PUSH(home->drafts, stack, entry);
    }
    return stack;
}

/* As few as possible move, and tile layers rather than the many nodes of objects. */
static void choose_staying(layer_stack *stack)
{
    int64_t best = -1;
    for (uint32_t i = 0; i < stack->count; i++) {
        stacked_layer *own = &stack->items[i];
        own->previous = -1;
        for (uint32_t k = 0; own->rank >= 0 && k < i; k++) {
            if (stack->items[k].rank >= 0 && stack->items[k].rank < own->rank &&
                stack->items[k].run > own->run) {
                own->run = stack->items[k].run;
                own->previous = k;
            }
        }
        own->run += own->source ? 1 : stack->count;
        best = own->rank >= 0 && (best < 0 || own->run > stack->items[best].run) ? i : best;
    }
    for (; best >= 0; best = stack->items[best].previous)
        stack->items[best].stays = true;
}

static bool move_in_tile_map(tw_godot_home *home, const stacked_layer *own,
                             const stacked_layer *beside, bool goes_after)
{
    TW_CHECK(beside && beside->source && beside->source->values && beside->first == own->first);
    tw_int_list *order = tw_godot_layer_order(home, own->first);
    int32_t number = tw_godot_index(own->source->values->key, "layer_");
    uint32_t from = index_in(order, number);
    uint32_t to =
        index_in(order, tw_godot_index(beside->source->values->key, "layer_")) + goes_after;
    TW_CHECK(from < order->count && to <= order->count &&
             (from == to || from + 1 == to || tw_godot_has_own_layers(home, own->first)));
    for (; from > to; from--)
        order->items[from] = order->items[from - 1];
    for (; from + 1 < to; from++)
        order->items[from] = order->items[from + 1];
    order->items[from] = number;
    return true;
}

/* It stays under its parent, so that scripts still find it. */
static bool move_in_tree(tw_godot_home *home, const stacked_layer *own, const stacked_layer *beside,
                         bool goes_after)
{
    const tw_godot_node *node = own->first;
    const tw_godot_node *sibling = !beside ? NULL : goes_after ? beside->last : beside->first;
    TW_CHECK(sibling && node->parent && tw_godot_is_own(home, node));
    if (goes_after && sibling == node->parent && tw_godot_is_own(home, sibling)) {
        tw_godot_move_branch(home->draft, node->path,
                             tw_godot_section_index(tw_godot_section_for(home, sibling)) + 1);
        return true;
    }
    while (sibling && sibling->parent != node->parent)
        sibling = sibling->parent;
    TW_CHECK(sibling && sibling != node);
    tw_godot_section *section = tw_godot_section_for(home, node);
    if (tw_godot_is_own(home, sibling))
        tw_godot_move_branch(home->draft, node->path,
                             goes_after
                                 ? tw_godot_end_of_branch(home->draft, sibling->path)
                                 : tw_godot_section_index(tw_godot_section_for(home, sibling)));
    /* Among the nodes of another scene, only an index tells the place. */
    if (!tw_godot_is_own(home, sibling) || *tw_godot_attribute(section, "index")) {
        unsigned index = 0;
        for (uint32_t i = 0; node->parent->children.items[i] != sibling; i++)
            index += node->parent->children.items[i] != node;
        tw_godot_set_attribute(section, "index",
                               tw_godot_format_text(home->drafts, "\"%u\"", index + goes_after));
    }
    return true;
}

static void set_z_index(tw_godot_home *home, stacked_layer *own, int32_t z_index)
{
    const tw_godot_value *layer = own->source->values;
    const char *key =
        layer ? tw_godot_format_text(home->drafts, "%s/z_index", layer->key) : "z_index";
    int32_t old = tw_godot_int(&own->first->values, key, 0);
    if (z_index != own->z_index)
        tw_godot_set_value(home, own->first, key,
                           tw_godot_format_text(home->drafts, "%d", old + z_index - own->z_index),
                           "0");
    own->z_index = z_index;
}

static void place_layer(tw_godot_home *home, stacked_layer *own, const stacked_layer *below,
                        const stacked_layer *above)
{
    if (below && (below->z_index > own->z_index || own->rank < 0))
        set_z_index(home, own, below->z_index);
    else if (above && above->z_index < own->z_index)
        set_z_index(home, own, above->z_index);
    below = below && below->z_index == own->z_index ? below : NULL;
    above = above && above->z_index == own->z_index ? above : NULL;
    bool has_others = own->source->values && tw_godot_layer_order(home, own->first)->count > 1;
    bool (*move)(tw_godot_home *, const stacked_layer *, const stacked_layer *, bool) =
        has_others ? move_in_tile_map : move_in_tree;
    if ((below || above) && !move(home, own, below, true) && !move(home, own, above, false))
        tw_godot_lose(home, TW_FEATURE_FREE_LAYERS,
                      tw_godot_format_text(home->drafts, "layer \"%s\"", own->layer->name),
                      "the order of layers that have different parents, or are from another scene");
}

void tw_godot_order_layers(tw_godot_home *home)
{
    layer_stack stack = list_layers(home);
    choose_staying(&stack);
    for (uint32_t i = 0; !home->drafts->has_failed && i < stack.count; i++) {
        stacked_layer *own = &stack.items[i];
        uint32_t next = i + 1;
        while (next < stack.count && !stack.items[next].stays)
            next++;
        if (!own->stays && own->source)
            place_layer(home, own, i ? own - 1 : NULL,
                        next < stack.count ? &stack.items[next] : NULL);
        else if (!own->stays)
            tw_godot_lose(home, TW_FEATURE_FREE_LAYERS,
                          tw_godot_format_text(home->drafts, "layer \"%s\"", own->layer->name),
                          "the order of object layers among themselves");
    }
}
