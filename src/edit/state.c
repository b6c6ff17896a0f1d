/* Every load takes these hashes, and with a cache little else remains of a tileset's cost. So they
 * go a word at a time. They are never stored. */
#include "edit/state.h"

#include <string.h>

#include "base/hash.h"

static inline uint64_t add_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/* `size` is at most 8. */
static inline uint64_t word_at(const void *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static inline const void *pointer_at(const void *address)
{
    const void *pointer = NULL;
    memcpy(&pointer, address, sizeof pointer);
    return pointer;
}

/* The last word overlaps the one before it. */
static uint64_t add_bytes(uint64_t hash, const char *bytes, size_t size)
{
    hash = add_word(hash, size);
    if (size < 4)
        return tw_hash(hash, bytes, size);
    if (size < 8)
        return add_word(add_word(hash, word_at(bytes, 4)), word_at(bytes + size - 4, 4));
    for (size_t at = 0; at + 8 < size; at += 8)
        hash = add_word(hash, word_at(bytes + at, 8));
    return add_word(hash, word_at(bytes + size - 8, 8));
}

/* Whether all the bytes of such a struct are those of numbers. */
static bool is_plain(const tw_type *type)
{
    size_t size = 0;
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++)
        size += row->kind < TW_KIND_STRING ? tw_scalar_size(row) : 0;
    return size == type->size;
}

static uint64_t add_struct(uint64_t hash, const tw_type *type, const void *item);

static uint64_t add_items(uint64_t hash, const tw_attribute *row, tw_any_list list)
{
    const char *items = list.items;
    size_t size = row->type->size;
    if (row->kind == TW_KIND_CHILDREN) {
        for (uint32_t i = 0; i < list.count; i++)
            hash = add_struct(hash, row->type, pointer_at(items + i * sizeof(void *)));
        return hash;
    }
    /* The bytes of an embedded image are constant. */
    if (is_plain(row->type))
        return size == 1 ? hash : add_bytes(hash, items, list.count * size);
    for (uint32_t i = 0; i < list.count; i++)
        hash = add_struct(hash, row->type, items + i * size);
    return hash;
}

static inline uint64_t add_field(uint64_t hash, const tw_attribute *row, const char *field)
{
    tw_any_list list;
    const char *text = NULL;
    switch (row->kind) {
    case TW_KIND_BOOL:
    case TW_KIND_BYTE:
    case TW_KIND_CHOICE:
        return add_word(hash, word_at(field, 1));
    case TW_KIND_INT:
    case TW_KIND_UINT:
    case TW_KIND_FLOAT:
    case TW_KIND_ENUM:
        return add_word(hash, word_at(field, 4));
    case TW_KIND_INT64:
    case TW_KIND_DOUBLE:
        return add_word(hash, word_at(field, 8));
    case TW_KIND_COLOR:
        return add_word(hash, word_at(field, sizeof(tw_color)));
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        text = pointer_at(field);
        return *text ? add_bytes(hash, text, strlen(text)) : add_word(hash, 0);
    case TW_KIND_STRUCT:
        return add_struct(hash, row->type, field);
    case TW_KIND_CHILD:
        return pointer_at(field) ? add_struct(hash, row->type, pointer_at(field))
                                 : add_word(hash, 0);
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
        memcpy(&list, field, sizeof list);
        hash = add_word(hash, list.count);
        return list.count ? add_items(hash, row, list) : hash;
    case TW_KIND_LINK:
        return add_word(hash, word_at(field, sizeof(void *)));
    default:
        return hash;
    }
}

static uint64_t add_struct(uint64_t hash, const tw_type *type, const void *item)
{
    hash = add_word(hash, item != NULL);
    for (const tw_attribute *row = type->attributes; item && tw_is_row(row); row++)
        hash = add_field(hash, row->kind == TW_KIND_VALUE ? tw_value_attribute(item) : row,
                         (const char *)item + row->offset);
    return hash;
}

uint64_t tw_state_of(const tw_type *type, const void *item)
{
    return add_struct(TW_HASH_START, type, item);
}
