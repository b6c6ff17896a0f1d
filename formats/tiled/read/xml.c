/* Walking the grammar over XML, as it streams by. */
#include "base/digits.h"
#include "base/mishap.h"
#include "base/speed.h"
#include "common/xml/read.h"
#include "common/xml/write.h"
#include "tiled/read/read.h"

/* Levels are kept for reuse, so that a map of many objects needs only a few. */
typedef struct level {
    tw_tiled_frame frame;
    const tw_tiled_child *wrapped; /* While inside the wrapper of these children. */
    struct level *outer, *inner;
} level;

/* What a name meant where it was last met. The parser gives a name at one address each time, so
 * no text need be compared. */
typedef struct {
    const char *name;
    const void *place;
    const void *meaning;
} known_name;

enum {
    KNOWN_NAMES = 128
};

typedef struct {
    tw_tiled_file *file;
    level root;
    level *current;
    size_t unknown_depth; /* Inside an unknown element, which is copied to `markup`. */
    tw_buffer markup;
    known_name known[KNOWN_NAMES];
} walker;

static const tw_tiled_child properties = {
    .element = "property", .node = &tw_tiled_property_node, .wrapper = "properties"};

static bool add_markup(walker *walk, const char *before, const char *name, const char *after)
{
    return tw_buffer_add(&walk->markup, before, strlen(before)) &&
           tw_buffer_add(&walk->markup, name, strlen(name)) &&
           tw_buffer_add(&walk->markup, after, strlen(after));
}

static bool add_escaped(walker *walk, const char *text, size_t length, bool is_in_attribute)
{
    for (size_t i = 0; i < length; i++) {
        const char *escape = tw_xml_escape(text[i], is_in_attribute);
        TW_CHECK(
            tw_buffer_add(&walk->markup, escape ? escape : text + i, escape ? strlen(escape) : 1));
    }
    return true;
}

static bool start_unknown(walker *walk, const tw_xml_element *element)
{
    if (walk->unknown_depth++ == 0)
        tw_buffer_cut(&walk->markup, 0);
    TW_CHECK(add_markup(walk, "<", element->name, ""));
    for (size_t i = 0; i < element->attribute_count; i++) {
        const tw_xml_attribute *attribute = &element->attributes[i];
        TW_CHECK(add_markup(walk, " ", attribute->name, "=\"") &&
                 add_escaped(walk, attribute->value, strlen(attribute->value), true) &&
                 tw_buffer_add(&walk->markup, "\"", 1));
    }
    return tw_buffer_add(&walk->markup, ">", 1);
}

static bool end_unknown(walker *walk, const char *name)
{
    TW_CHECK(add_markup(walk, "</", name, ">"));
    if (--walk->unknown_depth > 0)
        return true;
    const level *at = walk->current;
    /* Written back, it would leave its wrapper or break into the text. */
    bool has_place = !at->wrapped && !at->frame.node->text;
    const char *key = tw_sprintf(&walk->file->job->scratch, "<%s>", name);
    return key && tw_tiled_keep_unknown(walk->file, has_place ? &at->frame : NULL, key,
                                        walk->markup.bytes);
}

/* If the name is not known in that place, its meaning is NULL, for the caller to fill in. */
static known_name *recall(walker *walk, const char *name, const void *place)
{
    known_name *known = &walk->known[((uintptr_t)name + (uintptr_t)place / 8) % KNOWN_NAMES];
    if (known->name != name || known->place != place)
        *known = (known_name){name, place};
    return known;
}

static bool set_short_number(void *field, tw_kind kind, const tw_xml_attribute *attribute)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    uint32_t digits = 0;
    size_t decimals = 0;
    TW_CHECK(tw_parse_short_number(attribute->value, attribute->length, &digits, &decimals));
    if (kind == TW_KIND_DOUBLE)
        *(double *)field = digits / powers[decimals];
    else if ((kind == TW_KIND_INT || kind == TW_KIND_UINT) && decimals == 0)
        *(uint32_t *)field = digits;
    else
        return false;
    return true;
}

static const char *copy_value(tw_arena *arena, const tw_xml_attribute *attribute)
{
    const size_t word = 8;
    if (attribute->length >= word)
        return tw_copy_text(arena, attribute->value, attribute->length);
    char *copy = tw_alloc_uninitialised(arena, word, 1);
    return copy ? memcpy(copy, attribute->value, word) : NULL;
}

/* Does what tw_tiled_set_text would for a string or a short number, which nearly all attributes
 * are. If this is false, nothing has been done. */
static bool set_quickly(const tw_tiled_file *file, tw_tiled_frame *frame, const tw_attribute *row,
                        const tw_xml_attribute *attribute)
{
    TW_CHECK(TW_TAKES_SHORTCUTS && attribute->length > 0 && !(row->flags & TW_TILED_NOT_READ));
    bool is_aside = row->flags & TW_TILED_ASIDE;
    void *field = (char *)(is_aside ? &frame->aside : frame->target) + row->offset;
    if (row->kind == TW_KIND_STRING) {
        const char *text = is_aside ? attribute->value : copy_value(file->arena, attribute);
        TW_CHECK(text);
        *(const char **)field = text;
    } else {
        TW_CHECK(set_short_number(field, row->kind, attribute));
    }
    frame->seen |= row->flags;
    return true;
}

static bool enter(walker *walk, const tw_tiled_node *node, const tw_xml_element *element)
{
    tw_tiled_file *file = walk->file;
    level *outer = walk->current;
    if (outer && !outer->inner)
        outer->inner = tw_alloc(&file->job->scratch, 1, sizeof *outer);
    level *at = outer ? outer->inner : &walk->root;
    TW_CHECK(at);
    at->outer = outer;
    walk->current = at;

    tw_tiled_frame *frame = file->frame = &at->frame;
    frame->line = element->line;
    TW_CHECK(tw_tiled_open(file, frame, node, outer ? &outer->frame : NULL));
    for (size_t i = 0; i < element->attribute_count; i++) {
        const tw_xml_attribute *attribute = &element->attributes[i];
        known_name *known = recall(walk, attribute->name, node->attributes);
        if (!known->meaning)
            known->meaning = tw_tiled_find_row(file, frame, attribute->name);
        const tw_attribute *row = known->meaning;
        TW_CHECK(row ? set_quickly(file, frame, row, attribute) ||
                           tw_tiled_set_text(file, frame, row, attribute->value)
                     : tw_tiled_keep_unknown(file, frame, attribute->name, attribute->value));
    }
    return tw_tiled_start(file, frame);
}

static bool enter_root(walker *walk, const tw_xml_element *element)
{
    static const char roots[][12] = {[TW_TILED_MAP] = "map",
                                     [TW_TILED_TILESET] = "tileset",
                                     [TW_TILED_TEMPLATE] = "template",
                                     [TW_TILED_OBJECT_TYPES] = "objecttypes"};
    int kind = TW_INDEX_IN(roots, element->name);
    const tw_tiled_node *node =
        tw_tiled_root_node(walk->file, kind < 0 ? TW_TILED_UNKNOWN : (tw_tiled_kind)kind);
    return node && enter(walk, node, element);
}

static const tw_tiled_child *find_child(const level *at, const char *name)
{
    const tw_tiled_frame *frame = &at->frame;
    if (at->wrapped)
        return tw_equal(name, at->wrapped->element) ? at->wrapped : NULL;
    if (tw_equal(name, properties.wrapper))
        return &properties;
    for (const tw_tiled_child *child = frame->node->children;
         child && (*child->element || *child->key); child++) {
        if (*child->element && tw_equal(name, *child->wrapper ? child->wrapper : child->element))
            return child;
    }
    return NULL;
}

static bool on_start(void *context, const tw_xml_element *element)
{
    walker *walk = context;
    level *at = walk->current;
    if (!at)
        return enter_root(walk, element);
    if (walk->unknown_depth > 0)
        return start_unknown(walk, element);
    known_name *known =
        recall(walk, element->name, at->wrapped ? (const void *)at->wrapped : at->frame.node);
    if (!known->meaning)
        known->meaning = find_child(at, element->name);
    const tw_tiled_child *child = known->meaning;
    if (!child || (child == &properties && !at->frame.properties))
        return start_unknown(walk, element);
    if (at->wrapped || !*child->wrapper)
        return enter(walk, child->node, element);
    at->wrapped = child;
    for (size_t i = 0; i < element->attribute_count; i++)
        TW_CHECK(tw_tiled_keep_unknown(walk->file, NULL, element->attributes[i].name, ""));
    return true;
}

/* Tiled passes over it. But after a half-resolved merge, that keeps both sides of the conflict. */
static bool pass_stray_text(const tw_tiled_file *file, const char *text, size_t length)
{
    static const char indentation[] = "\n                ";
    if (TW_TAKES_SHORTCUTS && length < sizeof indentation && memcmp(text, indentation, length) == 0)
        return true;
    bool is_blank = true;
    for (size_t i = 0; i < length; i++) {
        if (tw_xml_is_space(text[i]))
            continue;
        is_blank = false;
        if (tw_is_conflict_marker(text + i, length - i))
            return tw_fail_on_conflict(file->job, text[i]);
    }
    if (!is_blank)
        TW_TILED_PASS_OVER(file, "text that stands between XML elements is passed over");
    return true;
}

static bool on_text(void *context, const char *text, size_t length)
{
    walker *walk = context;
    if (walk->unknown_depth > 0)
        return add_escaped(walk, text, length, false);
    const tw_tiled_node *node = walk->current->frame.node;
    return node->text ? node->text(walk->file, text, length)
                      : pass_stray_text(walk->file, text, length);
}

static bool on_end(void *context, const char *name)
{
    walker *walk = context;
    level *at = walk->current;
    if (walk->unknown_depth > 0)
        return end_unknown(walk, name);
    if (at->wrapped) {
        at->wrapped = NULL;
        return true;
    }
    walk->current = at->outer;
    TW_CHECK(tw_tiled_finish(walk->file, &at->frame));
    walk->file->frame = at->frame.parent;
    return true;
}

static bool keeps_comments(const tw_tiled_frame *frame)
{
    const tw_type *type = frame->node->type;
    return type == &tw_layer_type || type == &tw_object_type || type == &tw_tile_type;
}

/* Those of the innermost layer, object or tile, or else of the file. */
static const tw_extra **comment_holder(const walker *walk)
{
    const level *at = walk->current;
    while (at && !keeps_comments(&at->frame))
        at = at->outer;
    return at ? at->frame.extras : tw_tiled_root_extras(walk->file);
}

static bool on_comment(void *context, const char *text)
{
    walker *walk = context;
    if (walk->unknown_depth > 0)
        return add_markup(walk, "<!--", text, "-->");
    const tw_extra **extras = comment_holder(walk);
    return !extras ||
           tw_add_extra(walk->file->arena, extras, TW_EXTRA_COMMENT, TW_TILED_XML, "<!-- -->",
                        tw_sprintf(&walk->file->job->scratch, "<!--%s-->", text));
}

bool tw_tiled_walk_xml(tw_tiled_file *file, tw_input *input)
{
    static const tw_xml_handlers handlers = {on_start, on_text, on_end, on_comment};
    walker walk = {.file = file, .markup = tw_buffer_make(&file->job->scratch)};
    bool succeeded = tw_xml_parse(input, &handlers, &walk);
    tw_buffer_free(&walk.markup);
    return succeeded;
}
