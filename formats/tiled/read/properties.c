/* Properties, with the members of classes and the items of lists. */
#include <math.h>

#include "model/properties.h"
#include "tiled/classes.h"
#include "tiled/read/read.h"

/* False if the type is left out, or is unknown. */
static bool set_named_type(const tw_tiled_file *file, tw_property *property, const char *name)
{
    TW_CHECK(name && name[0]);
    /* Tiled before 1.12 saves a list that it met under Qt's name for it. */
    int type = TW_INDEX_IN(tw_tiled_value_types, tw_equal(name, "QVariantList") ? "list" : name);
    if (type < 0) {
        TW_TILED_PASS_OVER(file, "unknown property type \"%s\" is passed over", name);
        return false;
    }
    tw_reset_value(property, (tw_value_type)type);
    return true;
}

static bool keep_as_text(const tw_tiled_file *file, tw_property *property, const char *text)
{
    tw_tiled_warn(file, "property \"%s\" is kept as text, since \"%.60s\" is no %s", property->name,
                  text, tw_tiled_value_types[property->type]);
    tw_reset_value(property, TW_VALUE_STRING);
    property->type_name = "";
    property->as.string = tw_copy_string(file->arena, text);
    return property->as.string != NULL;
}

/* False if the number does not suit the type. */
static bool set_number(tw_property *property, double number)
{
    if (property->type == TW_VALUE_FLOAT && isfinite(number))
        property->as.number = number;
    else if (property->type == TW_VALUE_INT && number == floor(number) && fabs(number) < 0x1p63)
        property->as.integer = (int64_t)number;
    else
        return false;
    return true;
}

static void set_bool(const tw_tiled_file *file, tw_property *property, const char *text)
{
    if (!tw_tiled_parse_bool(text, &property->as.boolean))
        tw_tiled_warn(file, "property \"%s\" cannot be \"%.60s\", and is read as true",
                      property->name, text);
}

static void set_object_id(const tw_tiled_file *file, tw_property *property, const char *text)
{
    double id = 0;
    if (!tw_parse_double(text, &id) ||
        !tw_set_number(&property->as.reference.id, &(tw_attribute){.kind = TW_KIND_UINT}, id))
        tw_tiled_warn(file, "property \"%s\" cannot be \"%.60s\", and is read as no object",
                      property->name, text);
}

/* False where Tiled 1.8 keeps the text instead. */
static bool parse_scalar(const tw_tiled_file *file, tw_property *property, const char *text)
{
    double number = 0;
    if (property->type == TW_VALUE_COLOR)
        return tw_tiled_parse_color(text, false, &property->as.color);
    if (property->type == TW_VALUE_BOOL)
        set_bool(file, property, text);
    else if (property->type == TW_VALUE_REFERENCE)
        set_object_id(file, property, text);
    else if (property->type != TW_VALUE_INT || !tw_parse_int(text, &property->as.integer))
        return tw_parse_double(text, &number) && set_number(property, number);
    return true;
}

static bool set_text(const tw_tiled_file *file, tw_property *property, const char *text)
{
    TW_CHECK(text);
    if (!text[0])
        return true;
    if (property->type == TW_VALUE_STRING)
        property->as.string = tw_copy_string(file->arena, text);
    else if (property->type == TW_VALUE_FILE)
        property->as.string = tw_tiled_resolve(file, text);
    else
        return parse_scalar(file, property, text) || keep_as_text(file, property, text);
    return property->as.string != NULL;
}

/* JSON values */

static const tw_tiled_node item_node;
static tw_tiled_json_reader read_value;

static tw_value_type type_by_shape(const cJSON *value)
{
    if (cJSON_IsNumber(value))
        return tw_tiled_number_type(value->valuedouble);
    if (cJSON_IsBool(value))
        return TW_VALUE_BOOL;
    if (cJSON_IsObject(value))
        return TW_VALUE_CLASS;
    return tw_json_is_array(value) ? TW_VALUE_LIST : TW_VALUE_STRING;
}

/* Opens a property or item for a value that comes without an object around it. */
static tw_property *open_bare(tw_tiled_file *file, tw_tiled_frame *frame, tw_tiled_frame *parent,
                              const cJSON *value)
{
    const tw_tiled_node *node = value->string ? &tw_tiled_property_node : &item_node;
    TW_CHECK(tw_tiled_open(file, frame, node, parent));
    tw_property *property = frame->target;
    property->name = value->string ? tw_copy_string(file->arena, value->string) : "";
    return property->name ? property : NULL;
}

static bool read_members(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                         const cJSON *object)
{
    tw_property *owner = frame->target;
    frame->properties = &owner->as.members;
    if (file->load->deferred && object->child)
        file->load->deferred->needs_classes = true;
    /* Only the class says of which types its members are. */
    TW_CHECK(tw_tiled_find_types(file->load));
    for (const cJSON *value = object->child; value; value = value->next) {
        tw_tiled_frame inner;
        tw_property *member = open_bare(file, &inner, frame, value);
        TW_CHECK(member);
        const tw_property *like =
            tw_tiled_member_default(&file->load->classes, owner->type_name, member->name);
        if (like) {
            tw_reset_value(member, like->type);
            member->type_name = like->type_name;
            inner.seen |= TW_MARK_VALUE;
        }
        TW_CHECK(read_value(file, &inner, json, value) && tw_tiled_finish(file, &inner));
    }
    return true;
}

static bool read_item(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                      const cJSON *value)
{
    if (cJSON_IsString(tw_json_get(value, "type")) && tw_json_get(value, "value"))
        return tw_tiled_visit(file, frame, &item_node, json, value);
    tw_tiled_frame inner;
    return open_bare(file, &inner, frame, value) && read_value(file, &inner, json, value) &&
           tw_tiled_finish(file, &inner);
}

/* In JSON, TW_MARK_VALUE says that the type is known. */
static bool read_value(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                       const cJSON *value)
{
    tw_property *property = frame->target;
    if (!(frame->seen & TW_MARK_VALUE))
        tw_reset_value(property, type_by_shape(value));
    if (cJSON_IsNull(value))
        return true;
    if (cJSON_IsString(value))
        return set_text(file, property, value->valuestring);
    if (cJSON_IsObject(value) && property->type == TW_VALUE_CLASS)
        return read_members(file, frame, json, value);
    if (tw_json_is_array(value) && property->type == TW_VALUE_LIST)
        return tw_tiled_each(file, frame, json, value, read_item);
    if (property->type == TW_VALUE_INT && cJSON_IsNumber(value) &&
        fabs(value->valuedouble) >= 0x1p53)
        TW_TILED_PASS_OVER(file, "property \"%s\" may be rounded, as a number in JSON has 53 bits",
                           property->name);
    if (cJSON_IsBool(value))
        return set_number(property, cJSON_IsTrue(value)) ||
               set_text(file, property, cJSON_IsTrue(value) ? "true" : "false");
    if (cJSON_IsNumber(value) && set_number(property, value->valuedouble))
        return true;
    if (cJSON_IsNumber(value) && property->type == TW_VALUE_INT &&
        fabs(value->valuedouble) < 0x1p53) {
        tw_tiled_warn(file, "property \"%s\" cannot be \"%.15g\", and is read as %.0f",
                      property->name, value->valuedouble, round(value->valuedouble));
        return set_number(property, round(value->valuedouble));
    }
    return set_text(file, property, tw_json_print(json, value, &file->job->scratch));
}

static bool read_json_property(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                               const cJSON *value)
{
    return tw_tiled_visit(file, frame, &tw_tiled_property_node, json, value);
}

bool tw_tiled_read_json_properties(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                                   const cJSON *properties, const cJSON *types)
{
    if (!cJSON_IsObject(properties))
        return tw_tiled_each(file, frame, json, properties, read_json_property);
    tw_table type_names = {0};
    for (const cJSON *type = cJSON_IsObject(types) ? types->child : NULL; type; type = type->next) {
        if (cJSON_IsString(type))
            TW_CHECK(
                tw_table_put(&file->job->scratch, &type_names, type->string, type->valuestring));
    }
    for (const cJSON *value = properties->child; value; value = value->next) {
        tw_tiled_frame inner;
        tw_property *property = open_bare(file, &inner, frame, value);
        TW_CHECK(property);
        if (set_named_type(file, property, tw_table_get(&type_names, value->string)))
            inner.seen |= TW_MARK_VALUE;
        TW_CHECK(read_value(file, &inner, json, value) && tw_tiled_finish(file, &inner));
    }
    return true;
}

/* The elements */

static bool open_property(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_property *property = frame->target;
    tw_reset_value(property, TW_VALUE_STRING);
    return TW_PUSH(file->arena, *frame->parent->properties, property);
}

static bool open_item(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_property *list = frame->parent->target;
    tw_property *item = frame->target;
    tw_reset_value(item, TW_VALUE_STRING);
    if (list->type == TW_VALUE_LIST)
        return TW_PUSH(file->arena, list->as.members, item);
    TW_TILED_PASS_OVER(file, "property \"%s\" is not a list, so its items are passed over",
                       list->name);
    return true;
}

static bool start_property(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_property *property = frame->target;
    bool is_typed = set_named_type(file, property, frame->aside.type);
    if (file->is_json) {
        frame->seen |= is_typed ? TW_MARK_VALUE : 0;
        return true;
    }
    if (property->type == TW_VALUE_CLASS)
        frame->properties = &property->as.members;
    tw_buffer_cut(&file->text, 0);
    return set_text(file, property, frame->aside.text);
}

/* XML has a value with line breaks as the element's text. */
static bool finish_property(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_property *property = frame->target;
    const tw_buffer *text = &file->text;
    if (file->is_json || text->size == 0 || frame->seen & TW_MARK_VALUE ||
        property->type == TW_VALUE_CLASS || property->type == TW_VALUE_LIST)
        return true;
    return strspn(text->bytes, " \t\r\n") == text->size || set_text(file, property, text->bytes);
}

static const tw_tiled_child value_children[] = {
    {"item", "", .node = &item_node},
    {"", "value", .read_json = read_value},
    {""},
};
const tw_tiled_node tw_tiled_property_node = {
    tw_tiled_property_rows,   value_children,          TW_MAKES(tw_property),
    .open = open_property,    .start = start_property, .text = tw_tiled_gather_text,
    .finish = finish_property};
static const tw_tiled_node item_node = {tw_tiled_property_rows,   value_children,
                                        TW_MAKES(tw_property),    .open = open_item,
                                        .start = start_property,  .text = tw_tiled_gather_text,
                                        .finish = finish_property};
