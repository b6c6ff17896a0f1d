#include "model/scalars.h"

#include <math.h>

#include "base/names.h"
#include "model/walk.h"

static bool is_storable(const tw_attribute *row, const void *field)
{
    switch (row->kind) {
    case TW_KIND_FLOAT:
        return isfinite(*(const float *)field);
    case TW_KIND_DOUBLE:
        return isfinite(*(const double *)field);
    case TW_KIND_ENUM:
        return tw_has_name_at(row->names, *(const uint32_t *)field);
    default:
        return true;
    }
}

static bool check_struct(void *job, const tw_type *type, void *item);

static bool check_array(tw_job *job, const tw_attribute *row, const void *owner)
{
    tw_any_list list = tw_get_list(owner, row);
    /* Bytes, such as those of an embedded image, can be anything. */
    for (uint32_t i = 0; row->type->size > 1 && i < list.count; i++)
        TW_CHECK(check_struct(job, row->type, (char *)list.items + (size_t)i * row->type->size));
    return true;
}

static bool check_struct(void *job, const tw_type *type, void *item)
{
    for (const tw_attribute *next = type->attributes; tw_is_row(next); next++) {
        const tw_attribute *row = next->kind == TW_KIND_VALUE ? tw_value_attribute(item) : next;
        void *field = (char *)item + row->offset;
        if (row->kind == TW_KIND_STRUCT)
            TW_CHECK(check_struct(job, row->type, field));
        else if (row->kind == TW_KIND_ARRAY)
            TW_CHECK(check_array(job, row, item));
        else if (!is_storable(row, field))
            return tw_fail(job, TW_ERROR_INVALID, "%s: %s is %s", type->name, row->name,
                           row->kind == TW_KIND_ENUM ? "out of range" : "not a finite number");
    }
    return true;
}

bool tw_check_scalars(tw_job *job, tw_project *project)
{
    return tw_each_owned(&tw_project_type, project, NULL, check_struct, job);
}
