#include "godot/write/values.h"

#include <math.h>

#include "base/text.h"
#include "model/properties.h"

enum {
    CELLS_PER_MEMBER = 256 /* Towards the limit, as the defaults of classes can multiply. */
};

static tw_property *fill_in(tw_job *job, const tw_table *classes, const tw_property *value,
                            size_t depth)
{
    tw_property *whole = tw_copy(&job->scratch, value, 1, sizeof *value);
    if (!whole || !tw_has_members(value) || value->is_null)
        return whole;
    tw_property_list members = value->as.members;
    TW_CHECK(tw_check_depth(job, depth));
    if (value->type == TW_VALUE_CLASS) {
        members = (tw_property_list){0};
        TW_CHECK(tw_merge_class_properties(&job->scratch, classes, value->type_name,
                                           TW_USE_PROPERTY, &value->as.members, &members));
        uint32_t added = members.count - TW_MIN(members.count, value->as.members.count);
        TW_CHECK(tw_take_cells(job, added, CELLS_PER_MEMBER));
    }
    whole->as.members = (tw_property_list){0};
    for (uint32_t i = 0; i < members.count; i++) {
        tw_property *member = fill_in(job, classes, members.items[i], depth + 1);
        TW_CHECK(member && TW_PUSH(&job->scratch, whole->as.members, member));
    }
    return whole;
}

const tw_property *tw_godot_with_defaults(tw_job *job, const tw_table *classes,
                                          const tw_property *value)
{
    return tw_has_members(value) ? fill_in(job, classes, value, 1) : value;
}

bool tw_godot_parse_vector(const tw_property *property, tw_point *vector)
{
    TW_CHECK(property && property->type == TW_VALUE_STRING);
    const char *start = tw_after(property->as.string, "Vector2(");
    char *end = NULL;
    TW_CHECK(start);
    vector->x = strtod(start, &end);
    TW_CHECK(end != start && *end == ',');
    start = end + 1;
    vector->y = strtod(start, &end);
    return end != start && tw_equal(end + strspn(end, " "), ")") && isfinite(vector->x) &&
           isfinite(vector->y);
}
