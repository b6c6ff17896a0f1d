/* Putting places and values into words. */
#include "diff/comparison.h"

#include "model/cells.h"

enum {
    LONGEST_QUOTE = 100, /* Bytes. */
    QUOTE_LEAD = 20      /* Shown before the place where two long strings part. */
};

static const char *join(tw_arena *arena, const char *start, const char *glue, const char *end)
{
    TW_CHECK(start && end);
    return tw_sprintf(arena, "%s%s%s", start, *start && *end ? glue : "", end);
}

static size_t character_start(const char *text, size_t at)
{
    while (at > 0 && ((unsigned char)text[at] & 0xC0) == 0x80)
        at--;
    return at;
}

static const char *quote_from(tw_arena *arena, const char *text, size_t start)
{
    const char *rest = text + start;
    size_t length = character_start(rest, strnlen(rest, LONGEST_QUOTE));
    return tw_sprintf(arena, "%s\"%.*s\"%s", start ? "..." : "", (int)length, rest,
                      rest[length] ? "..." : "");
}

const char *tw_diff_quote(tw_arena *arena, const char *text)
{
    return quote_from(arena, text, 0);
}

const char *tw_diff_words(tw_arena *arena, const char *identifier)
{
    char *words =
        tw_sprintf(arena, "%s", identifier + (strncmp(identifier, "is_", 3) == 0 ? 3 : 0));
    for (char *at = words; at && *at; at++) {
        if (*at == '_')
            *at = ' ';
    }
    return words;
}

const char *tw_diff_tile_text(tw_arena *arena, tw_tile_ref tile)
{
    if (!tw_is_tile(tile))
        return "";
    return tw_sprintf(arena, "%s #%u%s%s%s%s", tile.tileset ? tile.tileset->name : "unknown",
                      tile.id, tile.flags & TW_FLIP_H ? " flipped horizontally" : "",
                      tile.flags & TW_FLIP_V ? " flipped vertically" : "",
                      tile.flags & TW_ROTATE ? " rotated" : "",
                      tile.flags & TW_TURN_120 ? " turned 120 degrees" : "");
}

/* All fields in a row, such as (3, 4). */
static const char *tuple_text(tw_arena *arena, const tw_type *type, const void *item)
{
    const char *text = "";
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++)
        text = join(arena, text, ", ", tw_diff_value_text(arena, item, attribute));
    TW_CHECK(text);
    return tw_is_row(&type->attributes[1]) ? tw_sprintf(arena, "(%s)", text) : text;
}

static const char *object_label(tw_arena *arena, const tw_object *object)
{
    const char *name = *object->name ? tw_diff_quote(arena, object->name) : "";
    const char *class_name = tw_object_class(object);
    return join(arena, join(arena, tw_sprintf(arena, "%u", object->id), " ", name), " ",
                *class_name ? tw_sprintf(arena, "(%s)", class_name) : "");
}

/* What tells it from its siblings, or "". */
static const char *name_or_number(tw_arena *arena, const tw_type *type, const void *item)
{
    static const char *const numbers[] = {"id", "tile_id", "value", "uid"};
    if (type == &tw_object_type)
        return object_label(arena, item);
    if (tw_equal(type->name, "frame")) /* Several may show one tile. */
        return "";
    const char *name = tw_diff_string(type, item, "name");
    if (*name)
        return tw_diff_quote(arena, name);
    for (size_t i = 0; i < TW_COUNT_OF(numbers); i++) {
        int64_t number = tw_diff_number(type, item, numbers[i]);
        if (number >= 0)
            return tw_sprintf(arena, "%lld", (long long)number);
    }
    return "";
}

const char *tw_diff_label(tw_arena *arena, const tw_type *type, const void *item)
{
    if (!item)
        return "";
    if (type == &tw_tile_ref_type)
        return tw_diff_tile_text(arena, *(const tw_tile_ref *)item);
    if (type == &tw_image_type)
        return *((const tw_image *)item)->path ? ((const tw_image *)item)->path : "embedded";
    if (type == &tw_text_type)
        return tw_diff_quote(arena, ((const tw_text *)item)->text);
    if (tw_equal(type->name, "reference") && *((const tw_reference *)item)->iid)
        return ((const tw_reference *)item)->iid;
    if (type == &tw_property_type)
        return join(arena, name_or_number(arena, type, item), " = ",
                    tw_diff_value_text(arena, item, tw_value_attribute(item)));
    const char *name = name_or_number(arena, type, item);
    if (!name || *name)
        return name;
    return tw_find_attribute(type->attributes, "name") ? "\"\"" : tuple_text(arena, type, item);
}

static const char *list_text(tw_arena *arena, const void *owner, const tw_attribute *attribute)
{
    tw_any_list list = tw_get_list(owner, attribute);
    const char *text = "";
    uint32_t shown = 0;
    for (; text && shown < list.count && strlen(text) < LONGEST_QUOTE; shown++) {
        const void *item = tw_diff_item(list, attribute, shown);
        text = join(arena, text, ", ", tw_diff_label(arena, attribute->type, item));
    }
    TW_CHECK(text);
    if (shown < list.count)
        return tw_sprintf(arena, "[%s and %u more]", text, list.count - shown);
    return tw_sprintf(arena, "[%s]", text);
}

const char *tw_diff_value_text(tw_arena *arena, const void *owner, const tw_attribute *attribute)
{
    const void *field = tw_diff_field(owner, attribute);
    if (tw_is_scalar(attribute)) {
        char room[TW_NUMBER_SIZE];
        const char *text = tw_scalar_text(owner, attribute, room);
        if (attribute->kind == TW_KIND_STRING)
            return tw_diff_quote(arena, text);
        return *text ? tw_copy_string(arena, text) : "none";
    }
    switch (attribute->kind) {
    case TW_KIND_STRUCT:
        return tw_diff_label(arena, attribute->type, field);
    case TW_KIND_CHILD:
    case TW_KIND_LINK:
        return tw_diff_label(arena, attribute->type, tw_get_pointer(field));
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return list_text(arena, owner, attribute);
    default:
        return "";
    }
}

/* One step of a place, such as: layer "Ground". */
static const char *step_text(tw_arena *arena, const tw_subject *subject)
{
    tw_kind kind = subject->attribute->kind;
    if (kind == TW_KIND_STRUCT || kind == TW_KIND_CHILD)
        return tw_diff_words(arena, subject->attribute->name);
    const char *name = name_or_number(arena, subject->type, subject->first);
    TW_CHECK(name);
    if (subject->type == &tw_property_type && !*name)
        return tw_sprintf(arena, "item %u", subject->index + 1);
    if (!*name)
        name = tw_sprintf(arena, "%u", subject->index + 1);
    return join(arena, tw_diff_words(arena, subject->type->name), " ", name);
}

const char *tw_diff_where(tw_arena *arena, const tw_subject *subject)
{
    if (!subject->owner)
        return "";
    return join(arena, tw_diff_where(arena, subject->owner), ", ", step_text(arena, subject));
}

bool tw_diff_report_at(tw_comparison *diff, const tw_subject *subject, tw_difference difference)
{
    difference.count = TW_MAX(difference.count, 1);
    difference.type = subject->type->name;
    difference.first_item = subject->first;
    difference.second_item = subject->second;
    difference.field = diff->field->name;
    TW_CHECK(difference.where && difference.what && difference.first && difference.second);
    diff->visit(diff->user, &difference);
    return true;
}

bool tw_diff_report(tw_comparison *diff, const tw_subject *subject, const char *what,
                    const char *first, const char *second)
{
    const char *where = tw_diff_where(diff->arena, subject);
    return tw_diff_report_at(diff, subject, (tw_difference){where, what, first, second});
}

bool tw_diff_report_strings(tw_comparison *diff, const tw_subject *subject, const char *what,
                            const char *first, const char *second)
{
    size_t shared = 0;
    while (first[shared] && first[shared] == second[shared])
        shared++;
    size_t start =
        shared + QUOTE_LEAD > LONGEST_QUOTE ? character_start(first, shared - QUOTE_LEAD) : 0;
    return tw_diff_report(diff, subject, what, quote_from(diff->arena, first, start),
                          quote_from(diff->arena, second, start));
}
