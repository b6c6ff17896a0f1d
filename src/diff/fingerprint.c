/* Hashes of what a struct means, to find its like in a list or to tell that a project is
 * unchanged. */
#include "diff/fingerprint.h"

#include <inttypes.h>

#include "base/codec.h"
#include "base/hash.h"
#include "base/path.h"
#include "diff/comparison.h"
#include "model/cells.h"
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

typedef struct {
    tw_arena *arena;
    bool is_deep;
    /* For a whole project, the file that its paths are taken relative to. Cells, ids and comments
     * then count too. */
    const char *holder;
    tw_string_list *map_fingerprints; /* Gets those of a whole project's maps. */
} hasher;

static bool add_struct(const hasher *how, const tw_type *type, const void *item, uint64_t *hash);

static bool add_path(const hasher *how, const char *path, uint64_t *hash)
{
    if (*path)
        path = how->holder ? tw_path_link(how->arena, how->holder, path)
                           : tw_path_absolute(how->arena, path);
    TW_CHECK(path);
    *hash = tw_hash_terminated(*hash, path);
    return true;
}

static bool add_scalar(const hasher *how, const void *item, const tw_attribute *attribute,
                       uint64_t *hash)
{
    char room[TW_NUMBER_SIZE];
    const char *text = tw_scalar_text(item, attribute, room);
    if (attribute->kind == TW_KIND_PATH)
        return add_path(how, text, hash);
    *hash = tw_hash_terminated(*hash, text);
    return true;
}

/* A map is hashed by itself, so that one pass gives its fingerprint and the project's. */
static bool add_map(const hasher *how, const tw_map *map, uint64_t *hash)
{
    uint64_t own = TW_HASH_START;
    TW_CHECK(add_struct(how, &tw_map_type, map, &own));
    *hash = tw_hash(*hash, &own, sizeof own);
    const char *text =
        tw_sprintf(how->arena, "%08" PRIx32 "%08" PRIx32,
                   tw_fold_hash(tw_hash_terminated(TW_HASH_START, map->name)), tw_fold_hash(own));
    return text && TW_PUSH(how->arena, *how->map_fingerprints, text);
}

static bool add_list(const hasher *how, const void *item, const tw_attribute *attribute,
                     uint64_t *hash)
{
    tw_any_list list = tw_get_list(item, attribute);
    *hash = tw_hash(*hash, &list.count, sizeof list.count);
    bool are_maps = how->map_fingerprints && attribute->type == &tw_map_type;
    for (uint32_t i = 0; i < list.count; i++) {
        const void *owned = tw_diff_item(list, attribute, i);
        TW_CHECK(are_maps ? add_map(how, owned, hash)
                          : add_struct(how, attribute->type, owned, hash));
    }
    return true;
}

static void add_links(const hasher *how, const void *item, const tw_attribute *attribute,
                      uint64_t *hash)
{
    tw_any_list list = tw_get_list(item, attribute);
    for (uint32_t i = 0; how->holder && i < list.count; i++) {
        const void *linked = tw_diff_item(list, attribute, i);
        *hash = tw_hash_terminated(*hash,
                                   linked ? tw_diff_string(attribute->type, linked, "name") : "");
    }
}

/* Their order does not count, as carrying may change it. */
static bool add_extras(const hasher *how, const tw_extra *extra, uint64_t *hash)
{
    for (; how->is_deep && extra; extra = extra->next) {
        if (!tw_extra_has_meaning(extra) && !(how->holder && extra->kind == TW_EXTRA_COMMENT))
            continue;
        uint64_t own = tw_hash_terminated(TW_HASH_START, extra->key);
        if (extra->kind == TW_EXTRA_PATH)
            TW_CHECK(add_path(how, extra->value, &own));
        *hash += extra->kind == TW_EXTRA_PATH ? own : tw_hash_terminated(own, extra->value);
    }
    return true;
}

static bool add_cells(const hasher *how, const tw_chunk *chunk, uint64_t *hash)
{
    size_t size = tw_area_size(chunk->area) * sizeof *chunk->cells;
    uint32_t checksum = tw_crc32(0, chunk->cells, size);
    *hash = tw_hash(*hash, &checksum, sizeof checksum);
    return !chunk->numbering || add_struct(how, &tw_numbering_type, chunk->numbering, hash);
}

static bool add_field(const hasher *how, const void *item, const tw_attribute *attribute,
                      uint64_t *hash)
{
    const void *field = tw_diff_field(item, attribute);
    switch (attribute->kind) {
    case TW_KIND_STRUCT:
        return add_struct(how, attribute->type, field, hash);
    case TW_KIND_CHILD:
        return !tw_get_pointer(field) ||
               add_struct(how, attribute->type, tw_get_pointer(field), hash);
    case TW_KIND_LINK:
        if (tw_get_pointer(field))
            *hash = tw_hash_terminated(
                *hash, tw_diff_string(attribute->type, tw_get_pointer(field), "name"));
        return true;
    case TW_KIND_LINKS:
        add_links(how, item, attribute, hash);
        return true;
    case TW_KIND_ARRAY:
        return add_list(how, item, attribute, hash);
    case TW_KIND_CHILDREN:
        return !how->is_deep || add_list(how, item, attribute, hash);
    case TW_KIND_VALUE:
        return add_field(how, item, tw_value_attribute(item), hash);
    case TW_KIND_CELLS:
        return !how->holder || add_cells(how, item, hash);
    case TW_KIND_EXTRAS:
        return add_extras(how, tw_get_pointer(field), hash);
    default:
        return !tw_is_scalar(attribute) || add_scalar(how, item, attribute, hash);
    }
}

static bool is_id(const tw_type *type, const tw_attribute *attribute)
{
    return attribute->flags & TW_IS_IDENTITY ||
           (type == &tw_layer_type && attribute->offset == offsetof(tw_layer, id));
}

static bool add_struct(const hasher *how, const tw_type *type, const void *item, uint64_t *hash)
{
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++) {
        if (!(attribute->flags & TW_IS_STORAGE) && (how->holder || !is_id(type, attribute)))
            TW_CHECK(add_field(how, item, attribute, hash));
    }
    return true;
}

bool tw_diff_fingerprint(tw_arena *arena, const tw_type *type, const void *item, bool is_deep,
                         uint64_t *hash)
{
    return add_struct(&(hasher){arena, is_deep}, type, item, hash);
}

const char *tw_project_fingerprint(tw_arena *arena, const tw_project *project, const char *holder,
                                   tw_string_list *of_maps)
{
    uint64_t hash = TW_HASH_START;
    tw_string_list unwanted = {0};
    hasher how = {arena, true, holder, of_maps ? of_maps : &unwanted};
    TW_CHECK(add_struct(&how, &tw_project_type, project, &hash));
    return tw_sprintf(arena, "%016" PRIx64, hash);
}
