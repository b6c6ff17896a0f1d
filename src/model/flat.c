#include "model/flat.h"

#include <string.h>

#include "base/buffer.h"
#include "base/table.h"
#include "model/extras.h"

enum {
    ALIGNMENT = 8
};

/* The bytes move as they grow, so places in them are offsets. */
typedef struct {
    tw_arena *scratch;
    tw_buffer bytes;
    TW_LIST(size_t) pointers;
    tw_table strings, structs; /* The offsets of those added, by their text and their address. */
} builder;

static bool add_bytes(builder *work, const void *bytes, size_t size, size_t alignment, size_t *at)
{
    static const char padding[ALIGNMENT];
    size_t excess = work->bytes.size % alignment;
    TW_CHECK(tw_buffer_add(&work->bytes, padding, excess ? alignment - excess : 0));
    *at = work->bytes.size;
    return tw_buffer_add(&work->bytes, bytes, size);
}

static bool point(builder *work, size_t at, size_t target)
{
    uintptr_t offset = target;
    memcpy(work->bytes.bytes + at, &offset, sizeof offset);
    return TW_PUSH(work->scratch, work->pointers, at);
}

/* Each of these is given the offset of a field that still points into the original. */

static bool add_string(builder *work, size_t at)
{
    const char *text = tw_get_pointer(work->bytes.bytes + at);
    if (!*text) {
        tw_set_pointer(work->bytes.bytes + at, "");
        return true;
    }
    size_t *target = tw_table_entry(work->scratch, &work->strings, text, sizeof *target);
    return target && (*target || add_bytes(work, text, strlen(text) + 1, 1, target)) &&
           point(work, at, *target);
}

static bool add_extras(builder *work, size_t at)
{
    for (const tw_extra *extra = tw_get_pointer(work->bytes.bytes + at); extra;
         extra = extra->next) {
        size_t target = 0;
        TW_CHECK(add_bytes(work, extra, sizeof *extra, ALIGNMENT, &target) &&
                 point(work, at, target) && add_string(work, target + offsetof(tw_extra, family)) &&
                 add_string(work, target + offsetof(tw_extra, key)) &&
                 add_string(work, target + offsetof(tw_extra, value)));
        at = target + offsetof(tw_extra, next);
    }
    return true;
}

static bool add_fields(builder *work, const tw_type *type, size_t at);

static bool add_struct(builder *work, const tw_type *type, size_t at)
{
    const void *item = tw_get_pointer(work->bytes.bytes + at);
    if (!item)
        return true;
    size_t *target =
        tw_table_entry_number(work->scratch, &work->structs, TW_KEY(item), sizeof *target);
    TW_CHECK(target);
    TW_CHECK(*target || (add_bytes(work, item, type->size, ALIGNMENT, target) &&
                         add_fields(work, type, *target)));
    return point(work, at, *target);
}

static bool add_list(builder *work, const tw_attribute *row, size_t owner)
{
    tw_any_list list = tw_get_list(work->bytes.bytes + owner, row);
    tw_set_list(work->bytes.bytes + owner, row, (tw_any_list){NULL, list.count, list.count});
    if (list.count == 0)
        return true;
    bool is_array = row->kind == TW_KIND_ARRAY;
    size_t item_size = is_array ? row->type->size : sizeof(void *);
    size_t items = 0;
    TW_CHECK(add_bytes(work, list.items, list.count * item_size, ALIGNMENT, &items) &&
             point(work, owner + row->offset, items));
    for (size_t at = items; at < items + list.count * item_size; at += item_size)
        TW_CHECK(is_array ? add_fields(work, row->type, at) : add_struct(work, row->type, at));
    return true;
}

static bool add_field(builder *work, const tw_attribute *row, size_t owner)
{
    switch (row->kind) {
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        return add_string(work, owner + row->offset);
    case TW_KIND_STRUCT:
        return add_fields(work, row->type, owner + row->offset);
    case TW_KIND_CHILD:
    case TW_KIND_LINK:
        return add_struct(work, row->type, owner + row->offset);
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return add_list(work, row, owner);
    case TW_KIND_VALUE:
        return add_field(work, tw_value_attribute((void *)(work->bytes.bytes + owner)), owner);
    case TW_KIND_EXTRAS:
        return add_extras(work, owner + row->offset);
    default:
        return true;
    }
}

static bool add_fields(builder *work, const tw_type *type, size_t at)
{
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++)
        TW_CHECK(add_field(work, row, at));
    return true;
}

bool tw_flatten(tw_arena *scratch, const tw_type *type, const void *item, tw_flat *flat)
{
    builder work = {scratch, tw_buffer_make(scratch)};
    bool is_built = tw_buffer_add(&work.bytes, item, type->size) && add_fields(&work, type, 0);
    *flat = (tw_flat){is_built ? tw_copy(scratch, work.bytes.bytes, work.bytes.size, 1) : NULL,
                      work.bytes.size, work.pointers.items, work.pointers.count};
    tw_buffer_free(&work.bytes);
    return flat->bytes != NULL;
}

void *tw_unflatten(tw_arena *arena, const tw_flat *flat)
{
    char *copy = tw_copy(arena, flat->bytes, flat->size, 1);
    for (size_t i = 0; copy && i < flat->pointer_count; i++) {
        char *field = copy + flat->pointers[i];
        uintptr_t offset = 0;
        memcpy(&offset, field, sizeof offset);
        char *target = copy + offset;
        memcpy(field, &target, sizeof target);
    }
    return copy;
}
