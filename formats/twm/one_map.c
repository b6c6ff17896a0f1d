/* A project's record with only one of its maps. Decoding a thousand names to keep one would take
 * several times as long as the map itself. */
#include <string.h>

#include "record/rows.h"
#include "twm/twm.h"

enum {
    PROJECT_MAPS = 4,
    PROJECT_WORLDS = 5,
    MAP_NAME = 1,
    WORLD_MAPS = 6
};

typedef struct {
    tw_job *job;
    tw_buffer *out;
    tw_twm_place *place;
    uint32_t namesakes;
    tw_span map; /* Its field in the project's list. */
    uint64_t id;
} narrower;

static bool is_bytes(const tw_wire_field *field, uint64_t tag)
{
    return field->tag == tag && field->form == TW_WIRE_BYTES;
}

/* `whole` gets the field's bytes with its tag and length. */
static bool take_field(const narrower *work, tw_span *rest, tw_wire_field *field, tw_span *whole)
{
    whole->at = rest->at;
    TW_CHECK(tw_wire_take_field(work->job, rest, field));
    whole->end = rest->at;
    return true;
}

static bool add_span(const narrower *work, tw_span span)
{
    return tw_buffer_add(work->out, span.at, tw_span_size(span));
}

static bool find_map(narrower *work, tw_span list)
{
    const char *name = work->job->options.level;
    size_t length = strlen(name);
    for (; list.at < list.end; work->place->count++) {
        tw_wire_field item;
        tw_wire_field field;
        tw_span whole;
        uint64_t id = 0;
        bool is_named = false;
        TW_CHECK(take_field(work, &list, &item, &whole));
        while (item.bytes.at < item.bytes.end) {
            TW_CHECK(tw_wire_take_field(work->job, &item.bytes, &field));
            id = field.tag == TW_TAG_ID ? field.number : id;
            is_named |= is_bytes(&field, MAP_NAME) && tw_span_size(field.bytes) == length &&
                        memcmp(field.bytes.at, name, length) == 0;
        }
        if (!is_named)
            continue;
        work->namesakes++;
        work->place->number = work->place->count;
        work->map = whole;
        work->id = id;
    }
    return true;
}

static bool copy_links(const narrower *work, tw_span list)
{
    while (list.at < list.end) {
        tw_wire_field link;
        tw_span whole;
        TW_CHECK(take_field(work, &list, &link, &whole) &&
                 (link.number != work->id || add_span(work, whole)));
    }
    return true;
}

typedef bool copier(const narrower *work, tw_span content);

/* Copies the fields, and has `copy` give the content of those with `tag`. */
static bool copy_fields(const narrower *work, tw_span fields, uint32_t tag, copier *copy)
{
    while (fields.at < fields.end) {
        tw_wire_field field;
        tw_span whole;
        size_t start = 0;
        TW_CHECK(take_field(work, &fields, &field, &whole));
        TW_CHECK(is_bytes(&field, tag)
                     ? tw_wire_open(work->out, tag, &start) && copy(work, field.bytes) &&
                           tw_wire_close(work->out, start)
                     : add_span(work, whole));
    }
    return true;
}

static bool copy_world(const narrower *work, tw_span world)
{
    return copy_fields(work, world, WORLD_MAPS, copy_links);
}

static bool copy_worlds(const narrower *work, tw_span list)
{
    return copy_fields(work, list, TW_TAG_ITEM, copy_world);
}

bool tw_twm_narrow_project(tw_job *job, tw_span record, tw_buffer *out, tw_twm_place *place)
{
    narrower work = {job, out, place};
    *place = (tw_twm_place){0};
    while (record.at < record.end) {
        tw_wire_field field;
        tw_span whole;
        TW_CHECK(take_field(&work, &record, &field, &whole));
        if (is_bytes(&field, PROJECT_MAPS) && place->count == 0) {
            TW_CHECK(find_map(&work, field.bytes));
            if (work.namesakes != 1)
                return true;
            TW_CHECK(tw_wire_add_bytes(out, PROJECT_MAPS, work.map.at, tw_span_size(work.map)));
        } else if (is_bytes(&field, PROJECT_WORLDS) && place->count == 0) {
            return true; /* Only another writer puts them before the maps. */
        } else {
            TW_CHECK(copy_fields(&work, whole, PROJECT_WORLDS, copy_worlds));
        }
    }
    place->is_known = work.namesakes == 1;
    return true;
}
