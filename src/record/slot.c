#include "record/slot.h"

#include <float.h>
#include <math.h>

#include "base/names.h"
#include "base/path.h"

bool tw_slot_reject(const tw_decoder *decoder, const tw_slot *to, const char *cause)
{
    return tw_fail(decoder->options.job, TW_ERROR_INVALID, "%s.%s %s", to->type->name,
                   to->row->name, cause);
}

bool tw_slot_expect(const tw_decoder *decoder, const tw_slot *to, tw_wire_form form)
{
    return to->field.form == form || tw_slot_reject(decoder, to, "holds the wrong kind of value");
}

static uint64_t highest_unsigned(const tw_attribute *row)
{
    if (row->kind == TW_KIND_UINT || row->kind == TW_KIND_BYTE)
        return row->kind == TW_KIND_UINT ? UINT32_MAX : UINT8_MAX;
    return 1;
}

static bool read_whole_number(const tw_decoder *decoder, const tw_slot *to)
{
    tw_kind kind = to->row->kind;
    uint64_t number = to->field.number;
    TW_CHECK(tw_slot_expect(decoder, to, TW_WIRE_NUMBER));
    if (kind != TW_KIND_INT64 &&
        number > (kind == TW_KIND_INT ? UINT32_MAX : highest_unsigned(to->row)))
        return tw_slot_reject(decoder, to, "is out of range");
    if (kind == TW_KIND_INT64)
        *(int64_t *)to->address = tw_wire_signed(&to->field);
    else if (kind == TW_KIND_INT)
        *(int32_t *)to->address = (int32_t)tw_wire_signed(&to->field);
    else if (kind == TW_KIND_UINT)
        *(uint32_t *)to->address = (uint32_t)number;
    else if (kind == TW_KIND_BYTE)
        *(uint8_t *)to->address = (uint8_t)number;
    else
        *(bool *)to->address = number == 1;
    return true;
}

static bool read_enum(const tw_decoder *decoder, const tw_slot *to)
{
    TW_CHECK(tw_slot_expect(decoder, to, TW_WIRE_NUMBER));
    if (!tw_has_name_at(to->row->names, to->field.number))
        return tw_slot_reject(decoder, to, "has a value from a newer version of tileweave");
    *(uint32_t *)to->address = (uint32_t)to->field.number;
    return true;
}

static bool read_real(const tw_decoder *decoder, const tw_slot *to)
{
    TW_CHECK(to->field.form == TW_WIRE_NUMBER || tw_slot_expect(decoder, to, TW_WIRE_DOUBLE));
    double number = tw_wire_double(&to->field);
    bool is_float = to->row->kind == TW_KIND_FLOAT;
    if (!isfinite(number) || (is_float && fabs(number) > FLT_MAX))
        return tw_slot_reject(decoder, to, "is not a finite number");
    if (is_float)
        *(float *)to->address = (float)number;
    else
        *(double *)to->address = number;
    return true;
}

static bool read_color(const tw_decoder *decoder, const tw_slot *to)
{
    tw_color *color = to->address;
    const uint8_t *bytes = to->field.bytes.at;
    *color = (tw_color){0};
    if (to->field.form == TW_WIRE_NOTHING)
        return true;
    if (to->field.form != TW_WIRE_BYTES || tw_span_size(to->field.bytes) != 4)
        return tw_slot_reject(decoder, to, "is not a colour");
    *color = (tw_color){bytes[0], bytes[1], bytes[2], bytes[3], true};
    return true;
}

const char *tw_slot_text(const tw_decoder *decoder, const tw_slot *to, tw_arena *arena)
{
    tw_span bytes = to->field.bytes;
    TW_CHECK(tw_slot_expect(decoder, to, TW_WIRE_BYTES) &&
             (tw_wire_is_text(bytes) || tw_slot_reject(decoder, to, "is not UTF-8 text")));
    return tw_copy_text(arena, (const char *)bytes.at, tw_span_size(bytes));
}

static bool read_text(const tw_decoder *decoder, const tw_slot *to)
{
    const char *holder = to->row->kind == TW_KIND_PATH ? decoder->options.holder : NULL;
    const char *text = tw_slot_text(decoder, to, holder ? decoder->scratch : decoder->arena);
    if (text && holder)
        text = tw_path_resolve(decoder->arena, holder, text);
    tw_set_pointer(to->address, text);
    return text != NULL;
}

bool tw_read_scalar(const tw_decoder *decoder, const tw_slot *to)
{
    switch (to->row->kind) {
    case TW_KIND_FLOAT:
    case TW_KIND_DOUBLE:
        return read_real(decoder, to);
    case TW_KIND_COLOR:
        return read_color(decoder, to);
    case TW_KIND_STRING:
    case TW_KIND_PATH:
        return read_text(decoder, to);
    case TW_KIND_ENUM:
        return read_enum(decoder, to);
    default:
        return read_whole_number(decoder, to);
    }
}
