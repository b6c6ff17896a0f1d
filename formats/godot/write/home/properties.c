/* Edited properties as values. A user's text is only ever written as a string, or as the numbers of
 * a vector that was one before. It never becomes a link, and so never a script. */
#include <ctype.h>

#include "base/path.h"
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/properties.h"

/* Comparing */

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A text that is the same for equal values in any of the editors. "" if there is none. */
static const char *describe(tw_godot_home *home, const tw_property *value)
{
    if (!value || value->is_null)
        return "";
    if (value->type == TW_VALUE_FLOAT)
        return tw_godot_format_text(home->drafts, "%.15g", value->as.number);
    if (!tw_has_members(value)) {
        const char *text = tw_godot_spell_property(home, home->draft, value, NULL);
        return text ? text
                    : tw_godot_format_text(home->drafts, "object %u",
                                           (unsigned)value->as.reference.id);
    }
    tw_string_list items = {0};
    for (uint32_t i = 0; i < value->as.members.count; i++) {
        const tw_property *member = value->as.members.items[i];
        TW_GODOT_PUSH(home->drafts, items,
                      tw_godot_format_text(home->drafts, "%s%s%s", member->name,
                                           *member->name ? ": " : "", describe(home, member)));
    }
    if (value->type == TW_VALUE_CLASS)
        TW_SORT(items, compare_texts);
    return tw_godot_spell_array(home->draft, &items);
}

/* When it saves, an old Tiled empties a list and a class that has no type, and any Tiled cuts a
 * number to 32 bits. */
static bool was_mangled(const tw_property *before, const tw_property *after)
{
    TW_CHECK(before && after);
    if (before->type == TW_VALUE_INT && before->as.integer != (int32_t)before->as.integer)
        return after->type == TW_VALUE_INT &&
               (after->as.integer == 0 || after->as.integer == (int32_t)before->as.integer);
    if (before->type == TW_VALUE_CLASS && after->type == TW_VALUE_CLASS) {
        for (uint32_t i = 0; i < before->as.members.count; i++) {
            const tw_property *member = before->as.members.items[i];
            if (was_mangled(member, tw_find_property(&after->as.members, member->name)))
                return true;
        }
        return after->as.members.count == 0;
    }
    return tw_has_members(before) && after->type == TW_VALUE_STRING &&
           !after->as.string[strspn(after->as.string, " \t\r\n")];
}

void tw_godot_edit_properties(tw_godot_home *home, tw_godot_property_states states,
                              tw_godot_property_setter *set, const void *owner)
{
    for (uint32_t i = 0; i < states.after->count + states.before->count; i++) {
        bool is_old = i >= states.after->count;
        const char *name =
            (is_old ? states.before->items[i - states.after->count] : states.after->items[i])->name;
        const tw_property *before = tw_find_property(states.before, name);
        const tw_property *after = tw_find_property(states.after, name);
        if (after && (is_old || (!before && after->is_default)))
            continue;
        const char *old = describe(home, before);
        const char *new = describe(home, after);
        if (tw_equal(old, new))
            continue;
        const char *what = tw_godot_format_text(home->drafts, "property \"%s\"", name);
        const char *where = tw_godot_format_text(home->drafts, "%s, %s", states.where, what);
        if (was_mangled(before, after))
            tw_warn(home->update->job, TW_WARNING_ODD_VALUE, where, 1,
                    "lists, dictionaries and large numbers that Tiled has emptied keep their "
                    "values in the scene");
        else if (tw_godot_is_due(home, states.where, what, old,
                                 describe(home, tw_find_property(states.in_scene, name)), new))
            set(home, owner, where, name, *new ? after : NULL);
    }
}

/* Spelling */

/* Such as Vector2(1, 2), if that is what the text is, and nothing more. */
static const char *spell_numbers(const tw_godot_draft *draft, const char *text,
                                 const tw_godot_value *old)
{
    const char *at = tw_after(text, old->text);
    TW_CHECK(at && *at == '(' && !old->items.count);
    tw_godot_text inner = tw_godot_text_make(draft->drafts->arena);
    uint32_t count = 0;
    for (at++; *(at += strspn(at, " ")) && *at != ')'; count++) {
        char *end = NULL;
        double number = strtod(at, &end);
        if (end == at || !isfinite(number))
            break;
        tw_godot_put(&inner, "%s%.15g", count ? ", " : "", number);
        at = end + strspn(end, " ");
        at += *at == ',';
    }
    const char *numbers = tw_godot_take_text(draft->drafts, &inner);
    TW_CHECK(tw_equal(at, ")") && (count == old->numbers.count || strstr(old->text, "Array")));
    return tw_godot_spell_call(draft, old->text, numbers);
}

static const char *spell_string(tw_godot_home *home, const tw_godot_draft *draft,
                                const char *string, const tw_godot_value *old)
{
    const char *quoted = tw_godot_quote(home->drafts, string);
    if (old && old->kind == TW_GODOT_STRING && strchr("&^@", old->file->bytes[old->start]))
        return tw_godot_format_text(home->drafts, "%c%s", old->file->bytes[old->start], quoted);
    if (!old || old->kind != TW_GODOT_CONSTRUCTOR)
        return old && old->kind == TW_GODOT_NULL && !*string ? "null" : quoted;
    if (tw_equal(old->text, "NodePath"))
        return tw_godot_format_text(home->drafts, "NodePath(%s)", quoted);
    const char *spelled = tw_godot_spelling(home->drafts->arena, old);
    const tw_godot_value *external = tw_godot_external(old);
    home->drafts->has_failed |= !spelled;
    /* An item of a list that has stayed as it was. */
    if (spelled && old->file == draft->file &&
        tw_equal(string, external ? tw_godot_string(external, "path") : spelled))
        return spelled;
    return strstr(old->text, "Resource") ? NULL : spell_numbers(draft, string, old);
}

/* What stands before the bracket of Array[int]([1]), or "". */
static const char *type_of_container(tw_godot_home *home, const tw_godot_value *old)
{
    const char *text = old->file->bytes + old->start;
    const char *end = isalpha((unsigned char)*text) ? strstr(text, "](") : NULL;
    return end ? tw_godot_format_text(home->drafts, "%.*s", (int)(end + 2 - text), text) : "";
}

/* A key that was no string is named by its spelling. */
static const char *spell_key(tw_godot_home *home, const char *name, const tw_godot_value *old)
{
    const char *end = old ? old->file->bytes + old->start : NULL;
    while (end && strchr(" \t\r\n:", end[-1]))
        end--;
    return end && end[-1] != '"' ? name : tw_godot_quote(home->drafts, name);
}

static const char *spell_members(tw_godot_home *home, const tw_godot_draft *draft,
                                 const tw_property *value, const tw_godot_value *old)
{
    bool is_list = value->type == TW_VALUE_LIST;
    TW_CHECK(!old || old->kind == TW_GODOT_NULL ||
             old->kind == (is_list ? TW_GODOT_ARRAY : TW_GODOT_DICTIONARY));
    const char *type = old && old->kind != TW_GODOT_NULL ? type_of_container(home, old) : "";
    TW_CHECK(!old || !strstr(type, "Resource") || old->file == draft->file);
    tw_string_list items = {0};
    for (uint32_t i = 0; i < value->as.members.count; i++) {
        const tw_property *member = value->as.members.items[i];
        const tw_godot_value *like = !is_list ? tw_godot_get(old, member->name)
                                     : old && old->items.count
                                         ? old->items.items[TW_MIN(i, old->items.count - 1)]
                                         : NULL;
        const char *text = tw_godot_spell_property(home, draft, member, like);
        TW_CHECK(text);
        if (!is_list)
            text = tw_godot_format_text(home->drafts, "%s: %s", spell_key(home, member->name, like),
                                        text);
        TW_GODOT_PUSH(home->drafts, items, text);
    }
    const char *array = tw_godot_spell_array(draft, &items);
    if (!is_list && *array)
        array = tw_godot_format_text(home->drafts, "{%.*s}", (int)strlen(array) - 2, array + 1);
    return tw_godot_format_text(home->drafts, "%s%s%s", type, array, *type ? ")" : "");
}

const char *tw_godot_spell_property(tw_godot_home *home, const tw_godot_draft *draft,
                                    const tw_property *value, const tw_godot_value *old)
{
    if (tw_has_members(value))
        return spell_members(home, draft, value, old);
    if (value->type == TW_VALUE_STRING)
        return spell_string(home, draft, value->as.string, old);
    if (value->type == TW_VALUE_FILE) {
        const char *link =
            *value->as.string ? tw_godot_link_in_project(home, value->as.string) : "";
        return spell_string(home, draft, link ? link : tw_path_name(value->as.string), old);
    }
    TW_CHECK(value->type != TW_VALUE_REFERENCE && !(old && strstr(old->text, "Resource")));
    if (value->type == TW_VALUE_COLOR) {
        tw_color color = value->as.color;
        return tw_godot_spell_numbers(
            draft, "Color",
            (double[]){color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0}, 4);
    }
    tw_godot_text text = tw_godot_text_make(home->drafts->arena);
    tw_godot_put_value(&text, value);
    return tw_godot_take_text(home->drafts, &text);
}

/* The values of nodes */

void tw_godot_lose_property(tw_godot_home *home, const void *owner, const char *where,
                            const char *name, const tw_property *value)
{
    (void)owner, (void)name, (void)value;
    tw_godot_lose(home, TW_FEATURE_PROPERTIES_ANYWHERE, where,
                  "edits of properties that have no place in Godot");
}

static void lose_value(tw_godot_home *home, const char *where)
{
    tw_godot_lose(
        home, TW_FEATURE_PROPERTIES, where,
        "edits of links, such as to scripts, scenes and objects, and values of the wrong kind");
}

static void set_groups(tw_godot_home *home, const tw_godot_node *node, const char *where,
                       const tw_property *value)
{
    tw_string_list own = {0};
    uint32_t inherited = 0;
    const tw_godot_line *line =
        tw_godot_find_line(&tw_godot_section_for(home, node)->attributes, "groups");
    for (uint32_t i = 0; i < node->groups.items.count; i++)
        inherited += node->groups.items.items[i]->file != home->draft->file;
    for (uint32_t i = 0; value && i < value->as.members.count; i++) {
        const char *name = tw_as_string(value->as.members.items[i], "");
        bool is_inherited = false;
        for (uint32_t k = 0; k < node->groups.items.count; k++)
            is_inherited |= node->groups.items.items[k]->file != home->draft->file &&
                            tw_equal(node->groups.items.items[k]->text, name);
        inherited -= is_inherited && inherited;
        if (*name && !is_inherited)
            TW_GODOT_PUSH(home->drafts, own, tw_godot_quote(home->drafts, name));
    }
    if (inherited)
        tw_godot_lose(home, TW_FEATURE_PROPERTIES, where,
                      "the removal of values that another scene sets");
    if (own.count)
        tw_godot_set_attribute(tw_godot_section_for(home, node), "groups",
                               tw_godot_spell_array(home->draft, &own));
    else if (line)
        tw_godot_remove_attribute(tw_godot_section_for(home, node), "groups");
}

/* Godot 3 has all metadata in one dictionary, with a line for each. */
static void set_old_metadata(tw_godot_home *home, const tw_godot_node *node, const char *name,
                             const char *text)
{
    tw_godot_drafts *drafts = home->drafts;
    tw_godot_section **kept = &tw_godot_edit_of(home, node)->metadata;
    const tw_godot_value *old = tw_godot_get(&node->values, "__meta__");
    if (!*kept) {
        *kept = tw_copy(drafts->arena, &(tw_godot_section){home->draft}, 1, sizeof **kept);
        drafts->has_failed |= !*kept;
        for (uint32_t i = 0; *kept && i < tw_godot_count(old); i++)
            tw_godot_set_line(*kept, old->items.items[i]->key,
                              tw_godot_spelling(drafts->arena, old->items.items[i]));
    }
    if (!*kept)
        return;
    if (text)
        tw_godot_set_line(*kept, name, text);
    else
        tw_godot_remove_line(*kept, name);
    const char *all = "";
    for (uint32_t i = 0; i < (*kept)->lines.count; i++) {
        const tw_godot_line *line = &(*kept)->lines.items[i];
        if (line->text)
            all = tw_godot_format_text(drafts, "%s%s%s%s: %s", all, *all ? "," : "",
                                       home->draft->line_end, tw_godot_quote(drafts, line->key),
                                       line->text);
    }
    tw_godot_set_value(
        home, node, "__meta__",
        *all ? tw_godot_format_text(drafts, "{%s%s}", all, home->draft->line_end) : NULL, NULL);
}

/* Godot 4 takes only an identifier as the name of metadata. One that starts with an underscore is
 * the editor's own, and may name a script. Other alphabets are spelled in hex, to stay apart. */
static const char *metadata_key(tw_godot_home *home, const char *name)
{
    tw_godot_text key = tw_godot_text_make(home->drafts->arena);
    bool has_letter = (unsigned char)*name < 0x80 && isalpha((unsigned char)*name);
    tw_godot_put(&key, "metadata/%s", has_letter ? "" : "meta_");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        tw_godot_put(&key, *at >= 0x80 ? "%x" : "%c", *at >= 0x80 || isalnum(*at) ? *at : '_');
    return tw_godot_take_text(home->drafts, &key);
}

/* Scripts are not read. But if another node of its kind has the value, this one can have it too. */
static const tw_godot_value *find_in_kin(const tw_godot_node *node, const tw_godot_node *other,
                                         const char *key)
{
    const tw_godot_value *scripts[] = {tw_godot_external(tw_godot_get(&node->values, "script")),
                                       tw_godot_external(tw_godot_get(&other->values, "script"))};
    const tw_godot_value *found = tw_godot_get(&other->values, key);
    if (found && tw_equal(node->scene, other->scene) &&
        (*node->scene || (tw_equal(node->type, other->type) && scripts[0] == scripts[1])))
        return found;
    found = NULL;
    for (uint32_t i = 0; !found && i < other->children.count; i++)
        found = find_in_kin(node, other->children.items[i], key);
    return found;
}

/* Where a property is, or is to be. */
typedef struct {
    const tw_godot_node *node;
    const char *key;
    const tw_godot_value *old;
    bool is_old_metadata;
} value_place;

static bool find_value(tw_godot_home *home, const tw_godot_node *node, const char *name,
                       value_place *place)
{
    TW_CHECK(node);
    const char *bare = tw_starts_with(name, "metadata/") ? name + strlen("metadata/") : name;
    /* The reader shows no value whose name starts so, so this property is not that value. */
    if (*bare == '_')
        name = bare = tw_after(metadata_key(home, bare), "metadata/");
    *place = (value_place){node, ""};
    TW_CHECK(bare);
    const char *keys[] = {name, tw_godot_format_text(home->drafts, "metadata/%s", bare),
                          metadata_key(home, bare)};
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        *place = (value_place){node, keys[i], tw_godot_get(&node->values, keys[i])};
        if (place->old)
            return true;
    }
    *place = (value_place){node, bare, tw_godot_get(tw_godot_get(&node->values, "__meta__"), bare),
                           true};
    return place->old != NULL;
}

static value_place place_value(tw_godot_home *home, const tw_godot_value_owner *owner,
                               const char *name)
{
    static const char *const of_any_node[] = {"z_index",       "z_as_relative",  "modulate",
                                              "self_modulate", "y_sort_enabled", NULL};
    const tw_godot_node *node = owner->node;
    value_place place = {node, name};
    if (tw_godot_get(owner->layer, name))
        return (value_place){node,
                             tw_godot_format_text(home->drafts, "%s/%s", owner->layer->key, name),
                             tw_godot_get(owner->layer, name)};
    if (find_value(home, node, name, &place) || find_value(home, owner->shape, name, &place))
        return place;
    const tw_godot_value *of_kin = *name == '_' || tw_starts_with(name, "metadata/")
                                       ? NULL
                                       : find_in_kin(node, home->scene->root, name);
    if ((of_kin && !strstr(of_kin->text, "Resource")) || tw_index_of(of_any_node, name) >= 0)
        return (value_place){node, name, of_kin};
    find_value(home, node, name, &place);
    place.is_old_metadata = home->draft->file->is_godot_3;
    place.key = place.is_old_metadata ? place.key : metadata_key(home, place.key);
    return place;
}

void tw_godot_set_node_property(tw_godot_home *home, const void *value_owner, const char *where,
                                const char *name, const tw_property *value)
{
    const tw_godot_value_owner *owner = value_owner;
    const tw_godot_node *node = owner->node;
    value_place place;
    bool is_fact = !find_value(home, node, name, &place);
    const char *fact = !is_fact                        ? ""
                       : tw_starts_with(name, "node/") ? name + strlen("node/")
                                                       : name;
    if (tw_equal(fact, "groups") && (!value || value->type == TW_VALUE_LIST)) {
        set_groups(home, node, where, value);
        return;
    }
    place = place_value(home, owner, name);
    const char *text = value ? tw_godot_spell_property(home, home->draft, value, place.old) : NULL;
    bool is_link = tw_equal(place.key, "script") || (tw_equal(fact, "scene") && *node->scene) ||
                   (tw_equal(fact, "scale") && !node->parent);
    if (is_link || (value && !text))
        lose_value(home, where);
    else if (!value && place.old && place.old->file != home->draft->file)
        tw_godot_lose(home, TW_FEATURE_PROPERTIES, where,
                      "the removal of values that another scene sets");
    else if (place.is_old_metadata)
        set_old_metadata(home, place.node, place.key, text);
    else
        tw_godot_set_value(home, place.node, place.key, text, NULL);
}
