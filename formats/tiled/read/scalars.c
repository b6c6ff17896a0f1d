/* Numbers, words and colours, read as leniently as Tiled reads them. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/system.h"
#include "tiled/gids.h"
#include "tiled/read/read.h"

/* Warnings */

/* An XML file may be one long line, so the object and its layer are named too. */
static const char *xml_place(const tw_tiled_file *file)
{
    char object[32] = "";
    const char *layer = "";
    for (const tw_tiled_frame *at = file->frame; at && !*layer; at = at->parent) {
        if (at->node->type == &tw_object_type && ((tw_object *)at->target)->id)
            snprintf(object, sizeof object, ", object %" PRIu32, ((tw_object *)at->target)->id);
        if (at->node->type == &tw_layer_type)
            layer = ((tw_layer *)at->target)->name;
    }
    const char *place =
        tw_sprintf(&file->job->scratch, "%s: line %d%s%s%s%s", file->path, file->frame->line,
                   *layer ? ", layer \"" : "", layer, *layer ? "\"" : "", object);
    file->job->lacks_notes |= !place;
    return place;
}

static const char *current_place(const tw_tiled_file *file)
{
    if (!file->frame)
        return file->path;
    return file->is_json ? tw_json_place(file->frame->json, file->frame->object) : xml_place(file);
}

void tw_tiled_warn(const tw_tiled_file *file, const char *format, ...)
{
    tw_warning_group group = {file->job, TW_WARNING_ODD_VALUE, format, "", 1};
    if (tw_warn_again(&group))
        return;
    char message[sizeof file->job->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tw_warn_first(&group, current_place(file), "%s", message);
}

/* A save may replace a file with odd values, as Tiled would, but not one with odd tiles or keys. */
static void warn_of_value(const tw_tiled_file *file, const tw_attribute *row, const char *text,
                          const char *outcome, const char *taken)
{
    tw_warning_group group = {file->job, TW_WARNING_ODD_VALUE, outcome, row->name, 1};
    if (row->flags & (TW_IS_TILE_NUMBER | TW_IS_KEY))
        group.passed_over_in = file->path;
    if (!tw_warn_again(&group))
        tw_warn_first(&group, current_place(file), "%s cannot be \"%.60s\", and %s%s", row->name,
                      text, outcome, taken);
}

static void describe_gid(uint32_t gid, char *room, size_t size)
{
    uint32_t flips = gid >> TW_TILED_ORIENTATION_SHIFT;
    if (gid & TW_NUMBER_BITS)
        snprintf(room, size, "tile number %" PRIu32 "%s%s%s", gid & TW_NUMBER_BITS,
                 flips & 4 ? ", flipped horizontally" : "", flips & 2 ? ", flipped vertically" : "",
                 flips & 1 ? ", flipped diagonally" : "");
    else
        snprintf(room, size, "no tile");
}

/* Says that the field's present value stands in for the text. */
static void warn_of_replacement(const tw_tiled_file *file, const void *owner,
                                const tw_attribute *row, const char *text)
{
    char room[3 * TW_NUMBER_SIZE];
    const char *taken = tw_scalar_text(owner, row, room);
    if (row->flags & TW_IS_TILE_NUMBER)
        describe_gid(*(const uint32_t *)(const void *)((const char *)owner + row->offset), room,
                     sizeof room);
    warn_of_value(file, row, text, "is read as ", *taken ? taken : "none");
}

/* Returns false. Ids, counts and sizes that are left out are worked out later, so they have no
 * value to name yet. */
static bool reject(const tw_tiled_file *file, const void *owner, const tw_attribute *row,
                   const char *text)
{
    if (row->flags & TW_IS_REQUIRED)
        return tw_tiled_invalid(file, "%s cannot be \"%.60s\"", row->name, text);
    file->frame->unread |= row->flags;
    if (row->flags & TW_IS_KEY)
        warn_of_value(file, row, text, "what is said of that tile is passed over", "");
    else if (tw_equal(row->name, "id") && file->kind == TW_TILED_MAP)
        warn_of_value(file, row, text, "is replaced with a new one", "");
    else if (row->kind >= TW_KIND_STRING ||
             (row->kind == TW_KIND_UINT && !(row->flags & TW_IS_TILE_NUMBER)))
        warn_of_value(file, row, text, "counts as left out", "");
    else
        warn_of_replacement(file, owner, row, text);
    return false;
}

/* Values */

/* In JSON, Tiled rounds a fraction, takes true and false for 1 and 0, and a negative gid for the
 * same 32 bits. In XML such a gid is no tile. */
static bool set_number(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                       const char *text)
{
    double number = tw_equal(text, "true");
    bool is_word = file->is_json && (number == 1 || tw_equal(text, "false"));
    TW_CHECK(is_word || tw_parse_double(text, &number));
    if (!is_word && tw_set_number(owner, row, row->kind == TW_KIND_BOOL ? number != 0 : number))
        return true;
    bool is_signed = row->flags & TW_IS_TILE_NUMBER && round(number) < 0;
    TW_CHECK(file->is_json || (is_signed && number == round(number)));
    number = round(number);
    if (is_signed && !file->is_json)
        number = 0;
    else if (is_signed && number >= INT32_MIN)
        number += 0x1p32;
    TW_CHECK(tw_set_number(owner, row, number));
    warn_of_replacement(file, owner, row, text);
    return true;
}

static bool convert(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                    const char *text)
{
    if (row->kind <= TW_KIND_DOUBLE)
        return set_number(file, owner, row, text);
    if (row->kind == TW_KIND_COLOR)
        return tw_tiled_parse_color(text, !(row->flags & TW_TILED_NO_HASH),
                                    (void *)((char *)owner + row->offset));
    return row->kind < TW_KIND_STRING && tw_set_named(owner, row, text);
}

bool tw_tiled_parse_bool(const char *text, bool *value)
{
    *value = !tw_equal(text, "0") && strcasecmp(text, "false") != 0;
    return !*value || tw_equal(text, "1") || strcasecmp(text, "true") == 0;
}

bool tw_tiled_set_scalar(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                         const char *text)
{
    if (row->kind != TW_KIND_BOOL || !file->is_json || !text[0])
        return convert(file, owner, row, text) || reject(file, owner, row, text);
    if (!tw_tiled_parse_bool(text, (void *)((char *)owner + row->offset)))
        warn_of_replacement(file, owner, row, text);
    return true;
}

bool tw_tiled_set_json(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                       const tw_json *json, const cJSON *value)
{
    bool is_optional = !(row->flags & TW_IS_REQUIRED);
    bool is_text = row->kind >= TW_KIND_STRING;
    if (!value || (value->type == cJSON_Number && tw_set_number(owner, row, value->valuedouble)) ||
        (is_text && cJSON_IsNull(value)))
        return true;
    if (cJSON_IsString(value) ? is_text : cJSON_IsBool(value) && row->kind == TW_KIND_BOOL)
        return tw_json_read_scalar(json, value, row, owner);
    if (cJSON_IsString(value))
        return tw_tiled_set_scalar(file, owner, row, value->valuestring) || is_optional;

    const char *text = tw_json_print(json, value, is_text ? file->arena : &file->job->scratch);
    TW_CHECK(text);
    if (row->kind != TW_KIND_STRING || !(cJSON_IsNumber(value) || cJSON_IsBool(value)))
        return convert(file, owner, row, text) || reject(file, owner, row, text) || is_optional;
    tw_set_pointer((char *)owner + row->offset, text);
    return true;
}
