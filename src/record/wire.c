#include "record/wire.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"

enum {
    LONGEST_VARINT = 10,
    MORE = 0x80, /* In each byte of a varint but the last. */
    FORM_BITS = 2
};

uint64_t tw_load_little(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

void tw_store_little(uint8_t *bytes, size_t size, uint64_t number)
{
    for (size_t i = 0; i < size; i++, number >>= 8)
        bytes[i] = (uint8_t)number;
}

static size_t store_varint(uint8_t *bytes, uint64_t number)
{
    size_t size = 0;
    for (; number >= MORE; number >>= 7)
        bytes[size++] = (uint8_t)(number | MORE);
    bytes[size] = (uint8_t)number;
    return size + 1;
}

bool tw_wire_add_varint(tw_buffer *out, uint64_t number)
{
    uint8_t bytes[LONGEST_VARINT];
    return tw_buffer_add(out, bytes, store_varint(bytes, number));
}

static bool add_key(tw_buffer *out, uint32_t tag, tw_wire_form form)
{
    return tw_wire_add_varint(out, (uint64_t)tag << FORM_BITS | form);
}

bool tw_wire_add_number(tw_buffer *out, uint32_t tag, uint64_t number)
{
    return add_key(out, tag, TW_WIRE_NUMBER) && tw_wire_add_varint(out, number);
}

bool tw_wire_add_signed(tw_buffer *out, uint32_t tag, int64_t number)
{
    uint64_t doubled = (uint64_t)number << 1;
    return tw_wire_add_number(out, tag, number < 0 ? ~doubled : doubled);
}

bool tw_wire_add_double(tw_buffer *out, uint32_t tag, double number)
{
    /* Most positions and sizes are whole, and then take a byte or two. */
    if (fabs(number) <= INT32_MAX && number == trunc(number))
        return tw_wire_add_signed(out, tag, (int64_t)number);
    uint64_t bits = 0;
    uint8_t bytes[sizeof bits];
    memcpy(&bits, &number, sizeof bits);
    tw_store_little(bytes, sizeof bytes, bits);
    return add_key(out, tag, TW_WIRE_DOUBLE) && tw_buffer_add(out, bytes, sizeof bytes);
}

bool tw_wire_add_bytes(tw_buffer *out, uint32_t tag, const void *bytes, size_t size)
{
    return add_key(out, tag, TW_WIRE_BYTES) && tw_wire_add_varint(out, size) &&
           tw_buffer_add(out, bytes, size);
}

bool tw_wire_add_nothing(tw_buffer *out, uint32_t tag)
{
    return add_key(out, tag, TW_WIRE_NOTHING);
}

/* Leaves one byte for the length, which is enough for most. */
bool tw_wire_open(tw_buffer *out, uint32_t tag, size_t *start)
{
    TW_CHECK(add_key(out, tag, TW_WIRE_BYTES) && tw_buffer_extend(out, 1));
    *start = out->size;
    return true;
}

bool tw_wire_close(tw_buffer *out, size_t start)
{
    uint8_t length[LONGEST_VARINT];
    size_t size = out->size - start;
    size_t shift = store_varint(length, size) - 1;
    if (shift) {
        TW_CHECK(tw_buffer_extend(out, shift));
        memmove(out->bytes + start + shift, out->bytes + start, size);
    }
    memcpy(out->bytes + start - 1, length, shift + 1);
    return true;
}

bool tw_wire_take_varint(tw_job *job, tw_span *span, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; span->at < span->end; shift += 7) {
        uint64_t byte = *span->at++;
        if (shift == 63 && byte > 1)
            return tw_fail(job, TW_ERROR_INVALID, "a number has more than 64 bits");
        *number |= (byte & (MORE - 1)) << shift;
        if (byte < MORE)
            return true;
    }
    return tw_fail(job, TW_ERROR_INVALID, "a number is cut short");
}

bool tw_wire_take_field(tw_job *job, tw_span *span, tw_wire_field *field)
{
    uint64_t key = 0;
    TW_CHECK(tw_wire_take_varint(job, span, &key));
    *field = (tw_wire_field){
        key >> FORM_BITS, (tw_wire_form)(key & TW_WIRE_NOTHING), 0, {span->at, span->at}};
    if (field->form == TW_WIRE_NOTHING)
        return true;
    if (field->form == TW_WIRE_NUMBER)
        return tw_wire_take_varint(job, span, &field->number);

    uint64_t size = sizeof(double);
    TW_CHECK(field->form == TW_WIRE_DOUBLE || tw_wire_take_varint(job, span, &size));
    if (size > tw_span_size(*span))
        return tw_fail(job, TW_ERROR_INVALID, "a field is longer than the record that holds it");
    field->bytes = (tw_span){span->at, span->at + size};
    span->at += size;
    if (field->form == TW_WIRE_DOUBLE)
        field->number = tw_load_little(field->bytes.at, sizeof(double));
    return true;
}

int64_t tw_wire_signed(const tw_wire_field *field)
{
    int64_t half = (int64_t)(field->number >> 1);
    return field->number & 1 ? -half - 1 : half;
}

double tw_wire_double(const tw_wire_field *field)
{
    double number = 0;
    memcpy(&number, &field->number, sizeof number);
    return field->form == TW_WIRE_DOUBLE ? number : (double)tw_wire_signed(field);
}

bool tw_wire_is_text(tw_span span)
{
    return tw_utf8_span((const char *)span.at, tw_span_size(span)) == tw_span_size(span);
}
