/* Comparing with a base, to leave out what is the same. */
#include "base/text.h"
#include "model/cells.h"
#include "record/rows.h"

typedef struct {
    const tw_record_options *options;
    bool has_failed;
} comparer;

static bool rows_equal(comparer *state, const tw_attribute *row, const void *a, const void *b);

static bool structs_equal(comparer *state, const tw_type *type, const void *a, const void *b)
{
    if (a == b || !a || !b)
        return a == b;
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++)
        TW_CHECK(!tw_row_is_stored(state->options, type, row) || rows_equal(state, row, a, b));
    return true;
}

/* The base may lie in another project, where the same key leads to another address. */
static bool links_equal(comparer *state, const tw_type *type, const void *a, const void *b)
{
    const tw_record_options *options = state->options;
    if (type == &tw_numbering_type)
        return structs_equal(state, type, a, b);
    if (a == b || !a || !b || !options->key_of)
        return a == b;
    const char *first = options->key_of(options->user, type, a);
    first = first ? tw_copy_string(&options->job->scratch, first) : NULL;
    const char *second = first ? options->key_of(options->user, type, b) : NULL;
    state->has_failed |= !second;
    return second && *first && tw_equal(first, second);
}

static bool lists_equal(comparer *state, const tw_attribute *row, tw_any_list a, tw_any_list b)
{
    if (a.count != b.count || a.count == 0 || a.items == b.items)
        return a.count == b.count;
    tw_attribute item = tw_item_row(row);
    size_t size = tw_item_size(row);
    for (size_t i = 0; i < a.count; i++)
        TW_CHECK(rows_equal(state, &item, (char *)a.items + i * size, (char *)b.items + i * size));
    return true;
}

static bool extras_equal(const tw_extra *a, const tw_extra *b)
{
    for (; a && b && a != b; a = a->next, b = b->next)
        TW_CHECK(a->kind == b->kind && tw_equal(a->family, b->family) && tw_equal(a->key, b->key) &&
                 tw_equal(a->value, b->value));
    return a == b;
}

static bool cells_equal(const tw_chunk *a, const tw_chunk *b)
{
    size_t count = tw_area_size(a->area);
    return count == tw_area_size(b->area) &&
           (count == 0 || memcmp(a->cells, b->cells, count * sizeof(tw_cell)) == 0);
}

static bool values_equal(comparer *state, const tw_property *a, const tw_property *b)
{
    return a->type == b->type && rows_equal(state, tw_value_attribute(a), a, b);
}

static bool rows_equal(comparer *state, const tw_attribute *row, const void *a, const void *b)
{
    const void *first = tw_row_address(a, row);
    const void *second = tw_row_address(b, row);
    switch (row->kind) {
    case TW_KIND_STRUCT:
        return structs_equal(state, row->type, first, second);
    case TW_KIND_CHILD:
        return structs_equal(state, row->type, tw_get_pointer(first), tw_get_pointer(second));
    case TW_KIND_LINK:
        return links_equal(state, row->type, tw_get_pointer(first), tw_get_pointer(second));
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return lists_equal(state, row, tw_get_list(a, row), tw_get_list(b, row));
    case TW_KIND_VALUE:
        return values_equal(state, a, b);
    case TW_KIND_CELLS:
        return cells_equal(a, b);
    case TW_KIND_EXTRAS:
        return extras_equal(tw_get_pointer(first), tw_get_pointer(second));
    default:
        return tw_scalars_equal(a, b, row);
    }
}

bool tw_rows_equal(const tw_record_options *options, const tw_attribute *row, const void *owner,
                   const void *other, bool *is_equal)
{
    comparer state = {options};
    *is_equal = rows_equal(&state, row, owner, other);
    return !state.has_failed;
}
