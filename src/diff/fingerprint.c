/* Hashes of what a struct means, for finding its like in a list. */
#include "diff/comparison.h"

#include "base/path.h"
#include "model/extras.h"

const char *tw_diff_string(const tw_type *type, const void *item, const char *field)
{
    const tw_attribute *attribute = tw_find_attribute(type->attributes, field);
    return attribute ? tw_get_pointer(tw_diff_field(item, attribute)) : "";
}

int64_t tw_diff_number(const tw_type *type, const void *item, const char *field)
{
    const tw_attribute *attribute = tw_find_attribute(type->attributes, field);
    if (!attribute)
        return -1;
    const void *value = tw_diff_field(item, attribute);
    return attribute->kind == TW_KIND_INT ? *(const int32_t *)value
                                          : (int64_t) * (const uint32_t *)value;
}

uint64_t tw_diff_hash_string(uint64_t hash, const char *text)
{
    return tw_hash(hash, text, strlen(text) + 1);
}

static bool add_scalar(tw_arena *arena, const void *item, const tw_attribute *attribute,
                       uint64_t *hash)
{
    char room[TW_NUMBER_SIZE];
    const char *text = tw_scalar_text(item, attribute, room);
    if (attribute->kind == TW_KIND_PATH && *text)
        text = tw_path_absolute(arena, text);
    TW_CHECK(text);
    *hash = tw_diff_hash_string(*hash, text);
    return true;
}

static bool add_list(tw_arena *arena, const void *item, const tw_attribute *attribute, bool is_deep,
                     uint64_t *hash)
{
    tw_any_list list = tw_get_list(item, attribute);
    *hash = tw_hash(*hash, &list.count, sizeof list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        TW_CHECK(tw_diff_fingerprint(arena, attribute->type, tw_diff_item(list, attribute, i),
                                     is_deep, hash));
    }
    return true;
}

static bool add_field(tw_arena *arena, const void *item, const tw_attribute *attribute,
                      bool is_deep, uint64_t *hash)
{
    const void *field = tw_diff_field(item, attribute);
    switch (attribute->kind) {
    case TW_KIND_STRUCT:
        return tw_diff_fingerprint(arena, attribute->type, field, is_deep, hash);
    case TW_KIND_CHILD:
        return !tw_get_pointer(field) ||
               tw_diff_fingerprint(arena, attribute->type, tw_get_pointer(field), is_deep, hash);
    case TW_KIND_LINK:
        if (tw_get_pointer(field))
            *hash = tw_diff_hash_string(
                *hash, tw_diff_string(attribute->type, tw_get_pointer(field), "name"));
        return true;
    case TW_KIND_ARRAY:
        return add_list(arena, item, attribute, is_deep, hash);
    case TW_KIND_CHILDREN:
        return !is_deep || add_list(arena, item, attribute, is_deep, hash);
    case TW_KIND_VALUE:
        return add_field(arena, item, tw_value_attribute(item), is_deep, hash);
    case TW_KIND_EXTRAS:
        for (const tw_extra *extra = tw_get_pointer(field); is_deep && extra; extra = extra->next) {
            if (tw_extra_has_meaning(extra))
                *hash = tw_diff_hash_string(tw_diff_hash_string(*hash, extra->key), extra->value);
        }
        return true;
    default:
        return !tw_is_scalar(attribute) || add_scalar(arena, item, attribute, hash);
    }
}

bool tw_diff_fingerprint(tw_arena *arena, const tw_type *type, const void *item, bool is_deep,
                         uint64_t *hash)
{
    for (const tw_attribute *attribute = type->attributes; attribute->name; attribute++) {
        if (attribute->flags & (TW_IS_STORAGE | TW_IS_IDENTITY))
            continue;
        if (type == &tw_layer_type && attribute->offset == offsetof(tw_layer, id))
            continue;
        TW_CHECK(add_field(arena, item, attribute, is_deep, hash));
    }
    return true;
}
