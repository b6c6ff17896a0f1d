#include <math.h>
#include <string.h>

#include "base/path.h"
#include "model/cells.h"
#include "model/properties.h"
#include "record/codec.h"
#include "record/invariants.h"
#include "record/rows.h"
#include "record/runs.h"

static bool add_value(tw_encoder *encoder, const tw_attribute *row, const void *owner,
                      const void *base);

static bool refuse(const tw_encoder *encoder, const tw_attribute *row, const char *cause)
{
    return tw_fail(encoder->options.job, TW_ERROR_INVALID, "\"%s\" cannot be stored: %s", row->name,
                   cause);
}

static bool add_text(tw_encoder *encoder, const tw_attribute *row, const char *text)
{
    if (row->kind == TW_KIND_PATH && encoder->options.holder)
        text = tw_path_link(encoder->scratch, encoder->options.holder, text);
    TW_CHECK(text);
    size_t length = strlen(text);
    if (!tw_wire_is_text(tw_span_of(text, length)))
        return refuse(encoder, row, "it is not UTF-8");
    return tw_wire_add_bytes(encoder->out, row->tag, text, length);
}

static bool add_real(tw_encoder *encoder, const tw_attribute *row, double number)
{
    return isfinite(number) ? tw_wire_add_double(encoder->out, row->tag, number)
                            : refuse(encoder, row, "it is not a finite number");
}

static bool add_color(tw_buffer *out, uint32_t tag, const tw_color *color)
{
    const uint8_t bytes[] = {color->r, color->g, color->b, color->a};
    return color->is_set ? tw_wire_add_bytes(out, tag, bytes, sizeof bytes)
                         : tw_wire_add_nothing(out, tag);
}

static bool add_scalar(tw_encoder *encoder, const tw_attribute *row, const void *address)
{
    tw_buffer *out = encoder->out;
    switch (row->kind) {
    case TW_KIND_BOOL:
    case TW_KIND_CHOICE:
        return tw_wire_add_number(out, row->tag, *(const bool *)address);
    case TW_KIND_BYTE:
        return tw_wire_add_number(out, row->tag, *(const uint8_t *)address);
    case TW_KIND_UINT:
    case TW_KIND_ENUM:
        return tw_wire_add_number(out, row->tag, *(const uint32_t *)address);
    case TW_KIND_INT:
        return tw_wire_add_signed(out, row->tag, *(const int32_t *)address);
    case TW_KIND_INT64:
        return tw_wire_add_signed(out, row->tag, *(const int64_t *)address);
    case TW_KIND_FLOAT:
        return add_real(encoder, row, *(const float *)address);
    case TW_KIND_DOUBLE:
        return add_real(encoder, row, *(const double *)address);
    case TW_KIND_COLOR:
        return add_color(out, row->tag, address);
    default:
        return add_text(encoder, row, tw_get_pointer(address));
    }
}

static const void *defaults_of(tw_encoder *encoder, const tw_type *type)
{
    if (type->defaults)
        return type->defaults;
    void *defaults = tw_table_get_number(&encoder->defaults, TW_KEY(type));
    if (defaults)
        return defaults;
    defaults =
        tw_table_entry_number(encoder->scratch, &encoder->defaults, TW_KEY(type), type->size);
    TW_CHECK(defaults);
    tw_record_reset(type, defaults);
    return defaults;
}

static bool add_if_different(tw_encoder *encoder, const tw_attribute *row, const void *owner,
                             const void *base)
{
    bool is_equal = false;
    TW_CHECK(tw_rows_equal(&encoder->options, row, owner, base, &is_equal));
    return is_equal || add_value(encoder, row, owner, base);
}

/* The value of a property is compared with the base's only if both have the same type. */
static bool add_property_value(tw_encoder *encoder, const tw_attribute *as,
                               const tw_property *property, const tw_property *base)
{
    tw_attribute row = *tw_value_attribute(property);
    row.tag = as->tag;
    tw_property empty = {0};
    tw_reset_value(&empty, property->type);
    return add_if_different(encoder, &row, property, base->type == property->type ? base : &empty);
}

static bool add_rows(tw_encoder *encoder, const tw_type *type, const void *item, const void *base)
{
    const tw_record_options *options = &encoder->options;
    base = base ? base : defaults_of(encoder, type);
    TW_CHECK(base && (!encoder->is_whole || tw_check_invariants(options, type, item, NULL)));
    if (type == &tw_chunk_type && encoder->chunks && !encoder->is_surveying)
        TW_CHECK(TW_PUSH(encoder->scratch, *encoder->chunks, item));
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        if (!tw_row_is_stored(options, type, row) || (encoder->is_surveying && tw_is_scalar(row)))
            continue;
        TW_CHECK(row->kind == TW_KIND_VALUE ? add_property_value(encoder, row, item, base)
                                            : add_if_different(encoder, row, item, base));
    }
    return true;
}

static const uint64_t *new_id(tw_encoder *encoder, tw_table *ids, const void *thing)
{
    encoder->last_id++;
    uint64_t *id = tw_copy(encoder->scratch, &encoder->last_id, 1, sizeof *id);
    return id && tw_table_put_number(encoder->scratch, ids, TW_KEY(thing), id) ? id : NULL;
}

static bool add_record(tw_encoder *encoder, const tw_attribute *row, const uint64_t *id,
                       const void *item, const void *base)
{
    size_t start = 0;
    return tw_wire_open(encoder->out, row->tag, &start) &&
           (!id || tw_wire_add_number(encoder->out, TW_TAG_ID, *id)) &&
           add_rows(encoder, row->type, item, base) && tw_wire_close(encoder->out, start);
}

static bool add_child(tw_encoder *encoder, const tw_attribute *row, const void *child,
                      const void *base)
{
    if (!child)
        return tw_wire_add_nothing(encoder->out, row->tag);
    /* Only a tileset's index links to tiles, and that is not stored. */
    bool has_id = row->type->is_linked && row->type != &tw_tile_type;
    if (has_id && encoder->is_surveying)
        TW_CHECK(new_id(encoder, &encoder->ids, child));
    const uint64_t *id = has_id ? tw_table_get_number(&encoder->ids, TW_KEY(child)) : NULL;
    return add_record(encoder, row, id, child, base);
}

/* Nothing owns a numbering, so it is stored at the first link to it. */
static bool add_numbering(tw_encoder *encoder, const tw_attribute *row, const void *numbering)
{
    const uint64_t *id = tw_table_get_number(&encoder->numberings, TW_KEY(numbering));
    if (id)
        return tw_wire_add_number(encoder->out, row->tag, *id);
    id = new_id(encoder, &encoder->numberings, numbering);
    return id && add_record(encoder, row, id, numbering, NULL);
}

static bool add_link(tw_encoder *encoder, const tw_attribute *row, const void *thing)
{
    const tw_record_options *options = &encoder->options;
    if (!thing || encoder->is_surveying)
        return tw_wire_add_nothing(encoder->out, row->tag);
    if (row->type == &tw_numbering_type)
        return add_numbering(encoder, row, thing);
    const uint64_t *id = tw_table_get_number(&encoder->ids, TW_KEY(thing));
    if (id)
        return tw_wire_add_number(encoder->out, row->tag, *id);
    if (!options->key_of)
        return refuse(encoder, row, "it links to something that is not stored with it");
    const char *key = options->key_of(options->user, row->type, thing);
    return key && add_text(encoder, row, key);
}

static bool add_list(tw_encoder *encoder, const tw_attribute *row, tw_any_list list)
{
    tw_attribute item = tw_item_row(row);
    if (encoder->is_surveying && tw_is_scalar(&item))
        return true;
    if (item.kind == TW_KIND_BYTE)
        return tw_wire_add_bytes(encoder->out, row->tag, list.items, list.count);
    size_t start = 0;
    TW_CHECK(tw_wire_open(encoder->out, row->tag, &start));
    for (size_t i = 0; i < list.count; i++)
        TW_CHECK(add_value(encoder, &item, (char *)list.items + i * tw_item_size(row), NULL));
    return tw_wire_close(encoder->out, start);
}

static bool add_extras(tw_encoder *encoder, uint32_t tag, const tw_extra *extra)
{
    const tw_attribute item = {.type = &tw_stored_extra_type, .tag = TW_TAG_ITEM};
    size_t start = 0;
    TW_CHECK(tw_wire_open(encoder->out, tag, &start));
    for (; extra; extra = extra->next) {
        bool is_path = extra->kind == TW_EXTRA_PATH;
        tw_stored_extra stored = {extra->kind, extra->family, extra->key,
                                  is_path ? "" : extra->value, is_path ? extra->value : ""};
        TW_CHECK(add_record(encoder, &item, NULL, &stored, NULL));
    }
    return tw_wire_close(encoder->out, start);
}

static bool add_cells(tw_buffer *out, uint32_t tag, const tw_chunk *chunk)
{
    size_t count = tw_area_size(chunk->area);
    size_t start = 0;
    TW_CHECK(tw_wire_open(out, tag, &start));
    for (size_t done = 0; done < count;)
        TW_CHECK(tw_pack_runs(out, chunk->cells, count, &done));
    return tw_wire_close(out, start);
}

/* `base` is NULL for the item of a list. */
static bool add_value(tw_encoder *encoder, const tw_attribute *row, const void *owner,
                      const void *base)
{
    const void *address = tw_row_address(owner, row);
    base = base ? tw_row_address(base, row) : NULL;
    switch (row->kind) {
    case TW_KIND_STRUCT:
        return add_record(encoder, row, NULL, address, base);
    case TW_KIND_CHILD:
        return add_child(encoder, row, tw_get_pointer(address), base ? tw_get_pointer(base) : NULL);
    case TW_KIND_LINK:
        return add_link(encoder, row, tw_get_pointer(address));
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
    case TW_KIND_LINKS:
        return add_list(encoder, row, tw_get_list(owner, row));
    case TW_KIND_CELLS:
        return encoder->chunks || encoder->is_surveying || add_cells(encoder->out, row->tag, owner);
    case TW_KIND_EXTRAS:
        return encoder->is_surveying || add_extras(encoder, row->tag, tw_get_pointer(address));
    default:
        return add_scalar(encoder, row, address);
    }
}

/* A survey is a dry run, so it meets exactly the structs that will be stored. */
bool tw_survey_record(tw_encoder *encoder, const tw_type *type, const void *item, const void *base)
{
    size_t size = encoder->out->size;
    encoder->is_surveying = true;
    bool succeeded = add_rows(encoder, type, item, base);
    encoder->is_surveying = false;
    tw_buffer_cut(encoder->out, size);
    return succeeded;
}

bool tw_encode_record(tw_encoder *encoder, const tw_type *type, const void *item, const void *base)
{
    encoder->numberings = (tw_table){0};
    return add_rows(encoder, type, item, base);
}
