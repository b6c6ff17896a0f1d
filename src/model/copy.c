/* Deep copies, by the schema. */

#include "model/copy.h"
#include "base/table.h"
#include "config.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/origin.h"
#include "model/project.h"

typedef struct {
    tw_arena *arena;
    tw_arena scratch;
    bool follows_links;  /* What a link points to is copied too. */
    bool shares_nothing; /* So are strings, extras and cells. */
    tw_table copies;     /* Of linked types, by the original's address. */
} copier;

/* Only a merge asks for it, and a game's loader has none. */
static bool shares_nothing(const copier *state)
{
    return TW_CAN_SAVE && state->shares_nothing;
}

static bool deepen(copier *state, const tw_type *type, void *item);

static void *copy_struct(copier *state, const tw_type *type, const void *original)
{
    void *copy = type->is_linked ? tw_table_get_number(&state->copies, TW_KEY(original)) : NULL;
    if (copy)
        return copy;
    copy = tw_copy(state->arena, original, 1, type->size);
    TW_CHECK(copy);
    if (type->is_linked)
        TW_CHECK(tw_table_put_number(&state->scratch, &state->copies, TW_KEY(original), copy));
    return deepen(state, type, copy) ? copy : NULL;
}

static bool replace_pointer(copier *state, const tw_attribute *attribute, void *address)
{
    const void *original = tw_get_pointer(address);
    bool is_link = attribute->kind == TW_KIND_LINK || attribute->kind == TW_KIND_LINKS;
    if (!original)
        return true;
    if (is_link && !state->follows_links) {
        /* A link within what is being copied, such as a tileset's index, moves along. */
        const void *copy = tw_table_get_number(&state->copies, TW_KEY(original));
        tw_set_pointer(address, copy ? copy : original);
        return true;
    }
    const void *copy = copy_struct(state, attribute->type, original);
    tw_set_pointer(address, copy);
    return copy != NULL;
}

static bool replace_list(copier *state, const tw_attribute *attribute, void *owner)
{
    tw_any_list list = tw_get_list(owner, attribute);
    bool is_array = attribute->kind == TW_KIND_ARRAY;
    size_t item_size = is_array ? attribute->type->size : sizeof(void *);
    bool is_shared = list.count == 0 || (item_size == 1 && !shares_nothing(state));
    list.capacity = is_shared ? 0 : list.count;
    if (!is_shared) {
        list.items = tw_copy(state->arena, list.items, list.count, item_size);
        TW_CHECK(list.items);
    }
    tw_set_list(owner, attribute, list);
    for (uint32_t i = 0; i < list.capacity; i++) {
        void *item = (char *)list.items + i * item_size;
        TW_CHECK(is_array ? deepen(state, attribute->type, item)
                          : replace_pointer(state, attribute, item));
    }
    return true;
}

static bool replace_string(const copier *state, void *address)
{
    const char *text = tw_get_pointer(address);
    text = *text ? tw_copy_string(state->arena, text) : "";
    tw_set_pointer(address, text);
    return text != NULL;
}

static bool replace_extras(const copier *state, const tw_extra **link)
{
    while (*link) {
        tw_extra *copy = tw_copy(state->arena, *link, 1, sizeof *copy);
        TW_CHECK(copy && replace_string(state, &copy->family) &&
                 replace_string(state, &copy->key) && replace_string(state, &copy->value));
        *link = copy;
        link = &copy->next;
    }
    return true;
}

static bool replace_cells(const copier *state, tw_chunk *chunk)
{
    chunk->cells = tw_copy(state->arena, chunk->cells, tw_area_size(chunk->area), sizeof(tw_cell));
    return chunk->cells != NULL;
}

static bool deepen_field(copier *state, const tw_attribute *attribute, void *owner)
{
    void *address = (char *)owner + attribute->offset;
    switch (attribute->kind) {
    case TW_KIND_STRUCT:
        return deepen(state, attribute->type, address);
    case TW_KIND_CHILD:
    case TW_KIND_LINK:
        return replace_pointer(state, attribute, address);
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return replace_list(state, attribute, owner);
    case TW_KIND_VALUE:
        return deepen_field(state, tw_value_attribute(owner), owner);
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        return !shares_nothing(state) || replace_string(state, address);
    case TW_KIND_EXTRAS:
        return !shares_nothing(state) || replace_extras(state, address);
    case TW_KIND_CELLS:
        return !shares_nothing(state) || replace_cells(state, owner);
    default:
        return true;
    }
}

/* Turns a shallow copy into a deep one. */
static bool deepen(copier *state, const tw_type *type, void *item)
{
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++)
        TW_CHECK((tw_is_scalar(attribute) && !shares_nothing(state)) ||
                 deepen_field(state, attribute, item));
    if (type == &tw_numbering_type && shares_nothing(state))
        ((tw_numbering *)item)->index = NULL;
    return true;
}

tw_project *tw_project_copy(const tw_project *project, const tw_allocator *allocator)
{
    tw_project *copy = tw_project_make(allocator);
    TW_CHECK(copy);
    *copy = *project;
    const tw_origin *origin = tw_project_origin(project);
    *tw_project_origin(copy) = (tw_origin){.first_missing = origin->first_missing,
                                           .missing_count = origin->missing_count,
                                           .target_levels = origin->target_levels};
    copier state = {tw_project_arena(copy), tw_arena_make(allocator), true};
    bool succeeded = deepen(&state, &tw_project_type, copy);
    tw_arena_free(&state.scratch);
    if (succeeded)
        return copy;
    tw_project_free(copy);
    return NULL;
}

void *tw_duplicate(tw_arena *arena, const tw_type *type, const void *original)
{
    copier state = {arena, tw_arena_make(&arena->allocator), false};
    void *copy = copy_struct(&state, type, original);
    tw_arena_free(&state.scratch);
    return copy;
}

tw_project *tw_copy_into(tw_arena *arena, const tw_project *project, bool is_independent)
{
    copier state = {arena, tw_arena_make(&arena->allocator), true, is_independent};
    tw_project *copy = copy_struct(&state, &tw_project_type, project);
    tw_arena_free(&state.scratch);
    return copy;
}
