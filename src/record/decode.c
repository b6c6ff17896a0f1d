/* Decoding a record, which may be damaged or forged. Its links are filled in, and the model's rules
 * checked, after all of it has been read. */
#include <inttypes.h>
#include <string.h>

#include "model/cells.h"
#include "model/properties.h"
#include "model/tileset.h"
#include "record/invariants.h"
#include "record/rows.h"
#include "record/runs.h"
#include "record/slot.h"

enum {
    ALWAYS_ALLOWED_MEMORY =
        16 << 20,              /* What records may always unpack to, however low the limit. */
    ALWAYS_ALLOWED_DEPTH = 16, /* Enough for any record without nested groups or values. */
    TRACKED_ROWS = 64
};

static bool read_value(tw_decoder *decoder, const tw_slot *to);
static bool read_rows(tw_decoder *decoder, const tw_type *type, tw_span record, void *item,
                      size_t nesting);

bool tw_decoder_take_memory(tw_decoder *decoder, uint64_t size)
{
    tw_job *job = decoder->options.job;
    job->bytes_unpacked += size;
    return job->bytes_unpacked <= ALWAYS_ALLOWED_MEMORY ||
           job->bytes_unpacked - ALWAYS_ALLOWED_MEMORY <= job->options.max_file_size / 2 ||
           tw_fail(job, TW_ERROR_LIMIT,
                   "it unpacks to more than half the limit of %" PRIu64 " bytes (max-file-size)",
                   job->options.max_file_size);
}

static void *allocate(tw_decoder *decoder, size_t count, size_t size)
{
    TW_CHECK(tw_decoder_take_memory(decoder, (uint64_t)count * size));
    return tw_alloc(decoder->arena, count, size);
}

static bool read_struct(tw_decoder *decoder, const tw_slot *to, void *item)
{
    size_t nesting = to->row->type == to->type ? to->nesting + 1 : 0;
    return tw_slot_expect(decoder, to, TW_WIRE_BYTES) &&
           read_rows(decoder, to->row->type, to->field.bytes, item, nesting);
}

/* A record holds only what differs, so the new child starts as a copy of the old one. */
static bool read_child(tw_decoder *decoder, const tw_slot *to, const void *base)
{
    const tw_type *type = to->row->type;
    tw_set_pointer(to->address, NULL);
    if (to->field.form == TW_WIRE_NOTHING)
        return true;
    void *child = allocate(decoder, 1, type->size);
    TW_CHECK(child);
    if (base)
        memcpy(child, base, type->size);
    else
        tw_record_reset(type, child);
    tw_set_pointer(to->address, child);
    return read_struct(decoder, to, child);
}

static bool read_link(tw_decoder *decoder, const tw_slot *to)
{
    const tw_record_options *options = &decoder->options;
    const tw_type *type = to->row->type;
    if (to->field.form == TW_WIRE_NUMBER) {
        tw_pending_link link = {type, to->address, to->field.number};
        return TW_PUSH(decoder->scratch, decoder->links, link);
    }
    if (to->field.form == TW_WIRE_NOTHING || type == &tw_numbering_type)
        return read_child(decoder, to, NULL);
    if (!options->find)
        return tw_slot_reject(decoder, to, "links to something that is not stored with it");
    const char *key = tw_slot_text(decoder, to, decoder->scratch);
    void *thing = NULL;
    TW_CHECK(key && (!*key || options->find(options->user, type, key, &thing)));
    tw_set_pointer(to->address, thing);
    return true;
}

static bool count_items(const tw_decoder *decoder, const tw_slot *to, size_t *count)
{
    tw_wire_field item;
    for (tw_span rest = to->field.bytes; rest.at < rest.end; ++*count) {
        TW_CHECK(tw_wire_take_field(decoder->options.job, &rest, &item));
        if (item.tag != TW_TAG_ITEM || item.form == TW_WIRE_NOTHING)
            return tw_slot_reject(decoder, to, "holds something that is not an item");
    }
    return true;
}

static bool read_items(tw_decoder *decoder, const tw_slot *to, tw_any_list *list)
{
    tw_attribute row = tw_item_row(to->row);
    tw_slot item = {to->type, &row, NULL, to->nesting};
    for (tw_span rest = to->field.bytes; rest.at < rest.end;) {
        item.address = (char *)list->items + list->count * tw_item_size(to->row);
        if (row.kind == TW_KIND_STRUCT)
            tw_record_reset(row.type, item.address);
        TW_CHECK(tw_wire_take_field(decoder->options.job, &rest, &item.field) &&
                 read_value(decoder, &item));
        bool is_gone = row.kind == TW_KIND_LINK && item.field.form == TW_WIRE_BYTES &&
                       !tw_get_pointer(item.address);
        list->count += !is_gone;
    }
    return true;
}

static bool read_list(tw_decoder *decoder, const tw_slot *to)
{
    bool is_raw = tw_item_row(to->row).kind == TW_KIND_BYTE;
    size_t count = is_raw ? tw_span_size(to->field.bytes) : 0;
    TW_CHECK(tw_slot_expect(decoder, to, TW_WIRE_BYTES) &&
             (is_raw || count_items(decoder, to, &count)));
    if (count > UINT32_MAX)
        return tw_slot_reject(decoder, to, "is too long");
    /* Asking first for all the children refuses a long list before memory is spent on it. */
    uint64_t children =
        to->row->kind == TW_KIND_CHILDREN ? (uint64_t)count * to->row->type->size : 0;
    TW_CHECK(tw_decoder_take_memory(decoder, children));
    decoder->options.job->bytes_unpacked -= children;
    tw_any_list list = {allocate(decoder, count, tw_item_size(to->row)), 0, (uint32_t)count};
    TW_CHECK(list.items && (is_raw || read_items(decoder, to, &list)));
    if (is_raw) {
        memcpy(list.items, to->field.bytes.at, count);
        list.count = list.capacity;
    }
    memcpy(to->address, &list, sizeof list);
    return true;
}

static bool read_extras(tw_decoder *decoder, const tw_slot *to)
{
    tw_attribute row = *to->row;
    row.kind = TW_KIND_ARRAY;
    row.type = &tw_stored_extra_type;
    tw_any_list list = {0};
    TW_CHECK(read_list(decoder, &(tw_slot){to->type, &row, &list, 0, to->field}));
    tw_extra *extras = allocate(decoder, list.count, sizeof *extras);
    TW_CHECK(extras);
    for (uint32_t i = 0; i < list.count; i++) {
        const tw_stored_extra *stored = (tw_stored_extra *)list.items + i;
        extras[i] =
            (tw_extra){i + 1 < list.count ? &extras[i + 1] : NULL, stored->kind, stored->family,
                       stored->key, stored->kind == TW_EXTRA_PATH ? stored->path : stored->text};
    }
    tw_set_pointer(to->address, list.count ? extras : NULL);
    return true;
}

static bool read_value(tw_decoder *decoder, const tw_slot *to)
{
    switch (to->row->kind) {
    case TW_KIND_STRUCT:
        return read_struct(decoder, to, to->address);
    case TW_KIND_CHILD:
        return read_child(decoder, to, tw_get_pointer(to->address));
    case TW_KIND_LINK:
        return read_link(decoder, to);
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return read_list(decoder, to);
    case TW_KIND_EXTRAS:
        return read_extras(decoder, to);
    default:
        return tw_read_scalar(decoder, to);
    }
}

static bool read_id(tw_decoder *decoder, const tw_wire_field *field, tw_typed_item thing)
{
    if (field->form != TW_WIRE_NUMBER || !thing.type->is_linked || decoder->depth == 1 ||
        tw_table_get_number(&decoder->things, field->number))
        return tw_fail(decoder->options.job, TW_ERROR_INVALID,
                       "the id of this %s is misplaced or taken", thing.type->name);
    tw_typed_item *kept = tw_copy(decoder->scratch, &thing, 1, sizeof thing);
    return kept && tw_table_put_number(decoder->scratch, &decoder->things, field->number, kept);
}

/* Fields usually come in the order of the rows, so the search starts at the last one found. */
static const tw_attribute *find_row(const tw_type *type, const tw_attribute *last, uint64_t tag)
{
    for (const tw_attribute *row = last; tw_is_row(row); row++) {
        if (row->tag == tag)
            return row;
    }
    return last == type->attributes ? NULL : find_row(type, type->attributes, tag);
}

static void warn_of_unknown_field(const tw_decoder *decoder)
{
    const char *holder = decoder->options.holder;
    tw_warn(decoder->options.job, TW_WARNING_NEWER_VERSION, holder ? holder : "", 1,
            "fields from a newer version of tileweave are left out");
}

/* Reads every field but a value or cells, which depend on the others and are left in `late`. */
static bool read_fields(tw_decoder *decoder, tw_span record, void *item, tw_slot *late)
{
    const tw_type *type = late->type;
    tw_slot to = {type, type->attributes, NULL, late->nesting};
    uint64_t seen = 0;
    while (record.at < record.end) {
        TW_CHECK(tw_wire_take_field(decoder->options.job, &record, &to.field));
        if (to.field.tag == TW_TAG_ID) {
            TW_CHECK(read_id(decoder, &to.field, (tw_typed_item){type, item}));
            continue;
        }
        const tw_attribute *row = find_row(type, to.row, to.field.tag);
        if (!row)
            warn_of_unknown_field(decoder);
        if (!row || !tw_row_is_stored(&decoder->options, type, row))
            continue;
        to.row = row;
        to.address = (char *)item + row->offset;
        ptrdiff_t index = row - type->attributes;
        uint64_t bit = index < TRACKED_ROWS ? UINT64_C(1) << index : 0;
        if (seen & bit)
            return tw_slot_reject(decoder, &to, "occurs twice");
        seen |= bit;
        if (row->kind == TW_KIND_VALUE || row->kind == TW_KIND_CELLS)
            *late = to;
        else
            TW_CHECK(read_value(decoder, &to));
    }
    return true;
}

static bool read_property(tw_decoder *decoder, tw_span record, tw_property *property,
                          tw_slot *value)
{
    tw_value_type former_type = property->type;
    TW_CHECK(read_fields(decoder, record, property, value));
    if (property->type != former_type)
        tw_reset_value(property, property->type);
    if (!value->row)
        return true;
    value->row = tw_value_attribute(property);
    return read_value(decoder, value);
}

static bool read_chunk(tw_decoder *decoder, tw_span record, tw_chunk *chunk, tw_slot *cells)
{
    tw_job *job = decoder->options.job;
    size_t former_count = tw_area_size(chunk->area);
    TW_CHECK(read_fields(decoder, record, chunk, cells) &&
             tw_take_cells(job, chunk->area.width, chunk->area.height));
    size_t count = tw_area_size(chunk->area);
    if (!cells->row && chunk->cells && count == former_count)
        return true;
    chunk->cells = tw_alloc_uninitialised(decoder->arena, count, sizeof(tw_cell));
    TW_CHECK(chunk->cells);
    if (!cells->row && decoder->chunks)
        return TW_PUSH(decoder->scratch, *decoder->chunks, chunk);

    size_t done = 0;
    TW_CHECK(!cells->row || tw_slot_expect(decoder, cells, TW_WIRE_BYTES));
    while (cells->field.bytes.at != cells->field.bytes.end)
        TW_CHECK(tw_unpack_runs(job, &cells->field.bytes, chunk->cells, count, &done));
    return done == count ||
           tw_fail(job, TW_ERROR_INVALID, "a chunk has %zu of its %zu cells", done, count);
}

static bool read_rows(tw_decoder *decoder, const tw_type *type, tw_span record, void *item,
                      size_t nesting)
{
    /* Nested values can lie in nested groups, so the total depth may be twice the limit. */
    size_t overall =
        ++decoder->depth > ALWAYS_ALLOWED_DEPTH ? (decoder->depth - ALWAYS_ALLOWED_DEPTH) / 2 : 0;
    TW_CHECK(tw_check_depth(decoder->options.job, TW_MAX(nesting, overall)));
    tw_slot late = {.type = type, .nesting = nesting};
    if (type == &tw_property_type)
        TW_CHECK(read_property(decoder, record, item, &late));
    else if (type == &tw_chunk_type)
        TW_CHECK(read_chunk(decoder, record, item, &late));
    else
        TW_CHECK(read_fields(decoder, record, item, &late));
    decoder->depth--;
    TW_CHECK(type != &tw_tileset_type || tw_tileset_reindex(decoder->arena, item));
    return !tw_has_invariants(type) ||
           TW_PUSH(decoder->scratch, decoder->unchecked, ((tw_typed_item){type, item}));
}

bool tw_decoder_link(tw_decoder *decoder)
{
    for (uint32_t i = 0; i < decoder->links.count; i++) {
        const tw_pending_link *link = &decoder->links.items[i];
        const tw_typed_item *thing = tw_table_get_number(&decoder->things, link->id);
        if (!thing || thing->type != link->type)
            return tw_fail(decoder->options.job, TW_ERROR_INVALID,
                           "a link leads to %s %" PRIu64 ", which is not there", link->type->name,
                           link->id);
        const void *replacement = tw_table_get_number(&decoder->replacements, TW_KEY(thing->item));
        tw_set_pointer(link->address, replacement ? replacement : thing->item);
    }
    return true;
}

bool tw_decode_record(tw_decoder *decoder, const tw_type *type, tw_span record, void *item)
{
    decoder->links.count = decoder->unchecked.count = 0;
    TW_CHECK(read_rows(decoder, type, record, item, 0) && tw_decoder_link(decoder));
    for (uint32_t i = 0; i < decoder->unchecked.count; i++) {
        tw_typed_item part = decoder->unchecked.items[i];
        uintptr_t offset = (uintptr_t)part.item - (uintptr_t)item;
        const void *before =
            decoder->before && offset < type->size ? (const char *)decoder->before + offset : NULL;
        TW_CHECK(tw_check_invariants(&decoder->options, part.type, part.item, before));
    }
    return true;
}
