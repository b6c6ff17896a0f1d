/* Comparing two structs field by field, as the schema describes them. */
#include "diff/comparison.h"

#include "base/path.h"

static bool skip(tw_comparison *diff, const tw_subject *subject, const tw_attribute *attribute)
{
    (void)diff, (void)subject, (void)attribute;
    return true;
}

typedef struct {
    const char *type;
    const char *field;
    tw_comparer *compare;
} special_field;

/* The fields whose meaning is not their plain value. One that is skipped is compared along with
 * the row above it. */
static const special_field special_fields[] = {
    {"project", "maps", tw_diff_unordered_list}, /* Their worlds put them in order. */
    {"project", "worlds", tw_diff_worlds},
    {"project", "tilesets", tw_diff_unordered_list},
    {"project", "brushes", tw_diff_unordered_list},
    {"project", "enums", tw_diff_unordered_list},
    {"project", "classes", tw_diff_unordered_list},
    {"world", "name", tw_diff_world_name},

    {"map", "name", tw_diff_map_name},
    {"map", "pixel_width", tw_diff_pixel_size},
    {"map", "pixel_height", tw_diff_pixel_size},
    {"map", "tilesets", tw_diff_map_tilesets},

    {"layer", "id", tw_diff_local_id},
    {"layer", "cell_width", tw_diff_layer_grid},
    {"layer", "cell_height", tw_diff_layer_grid},
    {"layer", "width", tw_diff_layer_size},
    {"layer", "height", tw_diff_layer_size},
    {"layer", "chunks", tw_diff_cells},
    {"layer", "placed", skip},
    {"layer", "tile_pivot", tw_diff_tile_pivot},
    {"layer", "tileset", tw_diff_field_needing_definition},
    {"layer", "seed", tw_diff_field_needing_definition},

    {"object", "id", tw_diff_local_id},
    {"object", "class_name", tw_diff_object_class},
    {"object", "x", tw_diff_object_position},
    {"object", "y", skip},
    {"object", "pivot", skip},
    {"object", "tile", tw_diff_object_look},
    {"object", "picture", skip},
    {"object", "from_template", tw_diff_object_template},
    {"object", "properties", tw_diff_object_properties},

    {"property", "as", tw_diff_property_value},
    {"property", "is_null", skip},

    {"tileset", "path", tw_diff_tileset_path},
    {"tileset", "tiles", tw_diff_unordered_list}, /* Paired by their place in the sheet. */
    {"tile", "id", skip},
    {"wang_set", "tiles", tw_diff_unordered_list},
    {"wang_tile", "tile_id", skip},
    {"wang_set", "icon_tile", tw_diff_tile_id},
    {"wang_color", "icon_tile", tw_diff_tile_id},
    {"frame", "tile_id", tw_diff_tile_id},
    {"rule_choice", "tile_ids", tw_diff_rule_tiles},
};

const void *tw_diff_original(const tw_side *side, const void *item)
{
    const void *original = tw_table_get_number(&side->originals, TW_KEY(item));
    return original ? original : item;
}

bool tw_diff_is_same_link(const tw_comparison *diff, const void *first, const void *second)
{
    if (!first || !second)
        return first == second;
    if (diff->matches)
        return tw_table_get_number(diff->matches, TW_KEY(first)) ==
               tw_table_get_number(diff->matches, TW_KEY(second));
    first = tw_diff_original(&diff->first, first);
    return tw_table_get_number(&diff->first.partners, TW_KEY(first)) ==
           tw_diff_original(&diff->second, second);
}

bool tw_diff_report_field(tw_comparison *diff, const tw_subject *subject,
                          const tw_attribute *attribute)
{
    return tw_diff_report(diff, subject, tw_diff_words(diff->arena, attribute->name),
                          tw_diff_value_text(diff->arena, subject->first, attribute),
                          tw_diff_value_text(diff->arena, subject->second, attribute));
}

bool tw_diff_paths(tw_comparison *diff, const tw_subject *subject, const char *what,
                   const char *first, const char *second)
{
    const char *first_file = tw_path_absolute(diff->arena, first);
    const char *second_file = tw_path_absolute(diff->arena, second);
    TW_CHECK(first_file && second_file);
    return tw_equal(first_file, second_file) || tw_diff_report(diff, subject, what, first, second);
}

static bool has_identity(const void *owner, const tw_attribute *attribute)
{
    const void *field = tw_diff_field(owner, attribute);
    if (attribute->kind == TW_KIND_STRING)
        return *(const char *)tw_get_pointer(field);
    return *(const int32_t *)field != TW_NO_UID;
}

static bool compare_scalars(tw_comparison *diff, const tw_subject *subject,
                            const tw_attribute *attribute)
{
    if (tw_scalars_equal(subject->first, subject->second, attribute))
        return true;
    if (attribute->flags & TW_IS_IDENTITY &&
        !(has_identity(subject->first, attribute) && has_identity(subject->second, attribute)))
        return true;
    if (attribute->kind != TW_KIND_STRING && attribute->kind != TW_KIND_PATH)
        return tw_diff_report_field(diff, subject, attribute);

    const char *what = tw_diff_words(diff->arena, attribute->name);
    const char *first = tw_get_pointer(tw_diff_field(subject->first, attribute));
    const char *second = tw_get_pointer(tw_diff_field(subject->second, attribute));
    return attribute->kind == TW_KIND_PATH
               ? tw_diff_paths(diff, subject, what, first, second)
               : tw_diff_report_strings(diff, subject, what, first, second);
}

/* Whether it is only numbers, as a point is, and so reads best as one value. */
static bool is_tuple(const tw_type *type)
{
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++) {
        if (attribute->kind >= TW_KIND_STRING)
            return false;
    }
    return true;
}

static bool are_equal_tuples(const tw_type *type, const void *first, const void *second)
{
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++) {
        if (!tw_scalars_equal(first, second, attribute))
            return false;
    }
    return true;
}

static bool compare_parts(tw_comparison *diff, const tw_subject *subject,
                          const tw_attribute *attribute, const void *first, const void *second)
{
    if (!first || !second)
        return first == second || tw_diff_report_field(diff, subject, attribute);
    bool is_same;
    if (attribute->type == &tw_tile_ref_type)
        is_same =
            tw_diff_is_same_tile(diff, *(const tw_tile_ref *)first, *(const tw_tile_ref *)second);
    else if (is_tuple(attribute->type))
        is_same = are_equal_tuples(attribute->type, first, second);
    else
        return tw_diff_struct(diff,
                              &(tw_subject){subject, attribute->type, first, second, attribute});
    return is_same || tw_diff_report_field(diff, subject, attribute);
}

/* A list of numbers or strings is one value. */
static bool compare_plain_lists(tw_comparison *diff, const tw_subject *subject,
                                const tw_attribute *attribute)
{
    tw_any_list first = tw_get_list(subject->first, attribute);
    tw_any_list second = tw_get_list(subject->second, attribute);
    bool is_same = first.count == second.count;
    for (uint32_t i = 0; is_same && i < first.count; i++) {
        is_same = are_equal_tuples(attribute->type, tw_diff_item(first, attribute, i),
                                   tw_diff_item(second, attribute, i));
    }
    return is_same || tw_diff_report_field(diff, subject, attribute);
}

bool tw_diff_plain(tw_comparison *diff, const tw_subject *subject, const tw_attribute *attribute)
{
    const void *first = tw_diff_field(subject->first, attribute);
    const void *second = tw_diff_field(subject->second, attribute);
    switch (attribute->kind) {
    case TW_KIND_STRUCT:
        return compare_parts(diff, subject, attribute, first, second);
    case TW_KIND_CHILD:
        return compare_parts(diff, subject, attribute, tw_get_pointer(first),
                             tw_get_pointer(second));
    case TW_KIND_ARRAY:
        return *attribute->type->attributes->name ? tw_diff_list(diff, subject, attribute)
                                                  : compare_plain_lists(diff, subject, attribute);
    case TW_KIND_CHILDREN:
        return tw_diff_list(diff, subject, attribute);
    case TW_KIND_LINK:
        return tw_diff_is_same_link(diff, tw_get_pointer(first), tw_get_pointer(second)) ||
               tw_diff_report_field(diff, subject, attribute);
    case TW_KIND_LINKS:
        return tw_diff_links(diff, subject, attribute);
    case TW_KIND_EXTRAS:
        return tw_diff_extras(diff, subject, attribute);
    default:
        return compare_scalars(diff, subject, attribute);
    }
}

bool tw_diff_field_value(tw_comparison *diff, const tw_subject *subject,
                         const tw_attribute *attribute)
{
    diff->field = attribute;
    return attribute->kind == TW_KIND_VALUE ? tw_diff_property_value(diff, subject, attribute)
                                            : tw_diff_plain(diff, subject, attribute);
}

static tw_comparer *choose_comparer(const tw_type *type, const tw_attribute *attribute)
{
    for (size_t i = 0; i < TW_COUNT_OF(special_fields); i++) {
        const special_field *row = &special_fields[i];
        if (tw_equal(row->type, type->name) && tw_equal(row->field, attribute->name))
            return row->compare;
    }
    return attribute->flags & TW_IS_STORAGE ? skip : tw_diff_plain;
}

/* One for each attribute of the type, chosen once. */
static tw_comparer **comparers_for(tw_comparison *diff, const tw_type *type)
{
    tw_comparer **chosen = tw_table_get_number(&diff->comparers, TW_KEY(type));
    if (chosen)
        return chosen;
    TW_LIST(tw_comparer *) list = {0};
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++)
        TW_CHECK(TW_PUSH(diff->arena, list, choose_comparer(type, attribute)));
    TW_CHECK(tw_table_put_number(diff->arena, &diff->comparers, TW_KEY(type), list.items));
    return list.items;
}

bool tw_diff_struct(tw_comparison *diff, const tw_subject *subject)
{
    tw_comparer **compare = comparers_for(diff, subject->type);
    TW_CHECK(compare);
    const tw_attribute *owners_field = diff->field;
    for (size_t i = 0; tw_is_row(&subject->type->attributes[i]); i++) {
        diff->field = &subject->type->attributes[i];
        TW_CHECK(compare[i](diff, subject, diff->field));
    }
    diff->field = owners_field;
    return true;
}
