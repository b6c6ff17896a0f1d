#include "record/rows.h"

#include <string.h>

#include "model/row.h"

#define OWNER tw_stored_extra
static const char extra_kinds[] = "text|path|spelling|comment";
static const tw_stored_extra extra_defaults = {TW_EXTRA_TEXT, "", "", "", ""};
static const tw_attribute extra_attributes[] = {
    ROW(1, kind, TW_KIND_ENUM, .names = extra_kinds),
    ROW(2, family, TW_KIND_STRING),
    ROW(3, key, TW_KIND_STRING),
    ROW(4, text, TW_KIND_STRING),
    ROW(5, path, TW_KIND_PATH),
    TW_END_OF_ROWS,
};
const tw_type tw_stored_extra_type = {"extra", sizeof(OWNER), .defaults = &extra_defaults,
                                      .attributes = extra_attributes};
#undef OWNER

static bool is_filled_in_by_loading(const tw_type *type, const tw_attribute *row)
{
    if (type == &tw_project_type)
        return row->offset == offsetof(tw_project, format) ||
               row->offset == offsetof(tw_project, sources);
    return type == &tw_tileset_type && row->offset == offsetof(tw_tileset, tiles_by_id);
}

bool tw_row_is_stored(const tw_record_options *options, const tw_type *type,
                      const tw_attribute *row)
{
    if (row->kind == TW_KIND_CUSTOM || is_filled_in_by_loading(type, row))
        return false;
    return !options->omits || type == &tw_stored_extra_type ||
           !options->omits(options->user, type, row);
}

tw_attribute tw_item_row(const tw_attribute *list)
{
    tw_attribute item = {.type = list->type, .tag = TW_TAG_ITEM};
    memcpy(item.name, list->name, sizeof item.name);
    const tw_attribute *first = list->type->attributes;
    if (list->kind != TW_KIND_ARRAY) {
        item.kind = list->kind == TW_KIND_LINKS ? TW_KIND_LINK : TW_KIND_CHILD;
    } else if (tw_is_row(first) && !*first->name) {
        item.kind = first->kind;
        item.names = first->names;
    } else {
        item.kind = TW_KIND_STRUCT;
    }
    return item;
}

size_t tw_item_size(const tw_attribute *list)
{
    return list->kind == TW_KIND_ARRAY ? list->type->size : sizeof(void *);
}

void tw_record_reset(const tw_type *type, void *item)
{
    if (type->defaults) {
        memcpy(item, type->defaults, type->size);
        return;
    }
    memset(item, 0, type->size);
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        void *address = (char *)item + row->offset;
        if (row->kind == TW_KIND_STRING || row->kind == TW_KIND_PATH)
            tw_set_pointer(address, "");
        if (row->kind == TW_KIND_STRUCT)
            tw_record_reset(row->type, address);
    }
}
