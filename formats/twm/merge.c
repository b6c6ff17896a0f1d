/* Adding a .twm to a project that has maps already. What both have alike is shared. */
#include "base/path.h"
#include "base/text.h"
#include "model/extras.h"
#include "twm/twm.h"

/* How the items of one of the project's lists are told apart. */
typedef struct {
    const char *list;
    const char *key;  /* The row that makes two the same thing, if there is one. */
    const char *noun; /* If set, two different things cannot share a key. */
} merging;

/* In the order that they link to each other. */
static const merging mergings[] = {
    {"enums", "name", "enum"},
    {"tilesets", "path"},
    {"classes", "name", "class"},
    {"templates", "path"},
    {"brushes", "id", "brush with the id"},
    {"properties", "name", "project property"},
    {"layer_defs"},
    {"map_fields"},
    {"worlds"},
    {"maps"},
};

typedef struct {
    const tw_decoder *decoder;
    const void *item;
} comparison;

/* Two things are alike only if their links lead to the very same places. */
static const char *destination_of(void *user, const tw_type *type, const void *thing)
{
    (void)type;
    const comparison *state = user;
    const void *twin = tw_table_get_number(&state->decoder->replacements, TW_KEY(thing));
    return thing == state->item ? "itself"
                                : tw_sprintf(state->decoder->scratch, "%p", twin ? twin : thing);
}

static bool take_fingerprint(const tw_decoder *decoder, const tw_type *type, const void *item,
                             uint64_t *fingerprint)
{
    tw_record_options options = {decoder->options.job, decoder->options.holder,
                                 &(comparison){decoder, item}, .key_of = destination_of};
    return tw_record_fingerprint(&options, type, item, fingerprint);
}

static bool share(tw_decoder *decoder, const tw_type *type, const void *added, void *twin)
{
    if (type == &tw_class_type) {
        const tw_field_list *fields = &((const tw_class *)added)->fields;
        const tw_field_list *twins = &((tw_class *)twin)->fields;
        for (uint32_t i = 0; i < fields->count && i < twins->count; i++)
            TW_CHECK(share(decoder, &tw_field_type, fields->items[i], twins->items[i]));
    }
    return tw_table_put_number(decoder->scratch, &decoder->replacements, TW_KEY(added), twin);
}

/* "" if the item has none. One that is not a file of its own goes by its name. */
static const char *key_of(tw_arena *scratch, const tw_type *type, const char *key, const void *item)
{
    char room[TW_NUMBER_SIZE];
    const tw_attribute *row = key ? tw_find_attribute(type->attributes, key) : NULL;
    if (!row)
        return "";
    const char *text = tw_scalar_text(item, row, room);
    if (row->kind != TW_KIND_PATH)
        return tw_copy_string(scratch, text);
    return *text ? tw_path_absolute(scratch, text) : key_of(scratch, type, "name", item);
}

/* The items that earlier files have put in one of the project's lists. It lasts from file to file.
 */
typedef struct {
    tw_table by_key;
    uint32_t count;
} known_items;

/* One of the project's lists, while it is added to. */
typedef struct {
    const merging *how;
    const tw_type *type;
    tw_any_list items;
    known_items *known;
    tw_table shared; /* Those that have a twin by now, as a map cannot list one twice. */
} merged_list;

static bool merge_item(tw_decoder *decoder, merged_list *list, const void *item)
{
    const char *key = key_of(decoder->scratch, list->type, list->how->key, item);
    TW_CHECK(key);
    void *twin = tw_table_get(&list->known->by_key, key);
    if (twin && !tw_table_get(&list->shared, key)) {
        uint64_t first = 0;
        uint64_t second = 0;
        TW_CHECK(take_fingerprint(decoder, list->type, twin, &first) &&
                 take_fingerprint(decoder, list->type, item, &second));
        if (first == second)
            return tw_table_put(decoder->scratch, &list->shared, key, twin) &&
                   share(decoder, list->type, item, twin);
    }
    if (twin && list->how->noun)
        return tw_fail(decoder->options.job, TW_ERROR_UNSUPPORTED,
                       "it cannot be merged, as an earlier file has a different %s \"%s\"",
                       list->how->noun, key);
    tw_set_pointer((void **)list->items.items + list->items.count++, item);
    return true;
}

static bool learn_keys(tw_reader *reader, merged_list *list)
{
    tw_arena *scratch = &reader->job->scratch;
    const char *name = tw_sprintf(scratch, ":twm %s", list->how->list); /* No file has this path. */
    TW_CHECK(name);
    known_items *known = list->known =
        tw_table_entry(scratch, &reader->linked, name, sizeof *known);
    TW_CHECK(known);
    for (; known->count < list->items.count; known->count++) {
        void *item = tw_get_pointer((void **)list->items.items + known->count);
        const char *key = key_of(scratch, list->type, list->how->key, item);
        TW_CHECK(key && (!*key || tw_table_put(scratch, &known->by_key, key, item)));
    }
    return true;
}

static bool merge_list(tw_decoder *decoder, const merging *how, tw_reader *reader,
                       const tw_project *added)
{
    tw_project *project = reader->project;
    const tw_attribute *row = tw_find_attribute(tw_project_type.attributes, how->list);
    tw_any_list more = tw_get_list(added, row);
    merged_list list = {how, row->type, tw_get_list(project, row)};
    size_t wanted = (size_t)list.items.count + more.count;
    /* Doubling, as there may be thousands of files. */
    wanted = wanted > list.items.capacity ? 2 * wanted : wanted;
    TW_CHECK(learn_keys(reader, &list) &&
             tw_list_reserve(decoder->arena, &list.items, wanted, sizeof(void *)));
    for (uint32_t i = 0; i < more.count; i++)
        TW_CHECK(merge_item(decoder, &list, tw_get_pointer((void **)more.items + i)));
    tw_set_list(project, row, list.items);
    return true;
}

static bool has_definitions(const tw_project *project)
{
    return project->layer_defs.count > 0 || project->map_fields.count > 0;
}

bool tw_twm_merge(tw_decoder *decoder, tw_reader *reader, const tw_project *added)
{
    tw_project *project = reader->project;
    if (has_definitions(project) && has_definitions(added))
        return tw_fail(decoder->options.job, TW_ERROR_UNSUPPORTED,
                       "it cannot be merged, as it defines its own layers and so does an earlier "
                       "file; convert them one at a time");
    for (size_t i = 0; i < TW_COUNT_OF(mergings); i++)
        TW_CHECK(merge_list(decoder, &mergings[i], reader, added));
    project->iid = *project->iid ? project->iid : added->iid;
    project->next_uid = TW_MAX(project->next_uid, added->next_uid);
    return tw_join_extras(decoder->arena, &project->extras, added->extras) &&
           tw_decoder_link(decoder);
}
