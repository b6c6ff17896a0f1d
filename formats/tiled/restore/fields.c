/* Reads the value of each field from the properties that show it, whatever type Tiled now gives
 * them. */
#include "tiled/restore/fields.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "model/far_references.h"
#include "model/project.h"
#include "model/properties.h"

typedef struct {
    tw_property *property;
    int64_t index;
} shown_item;

/* The properties that show one field, and its recorded value. */
typedef struct {
    tw_field *field;
    const tw_property *own, *inherited, *recorded;
    TW_LIST(shown_item) items; /* The properties NAME[0], NAME[1]... */
} field_slot;

typedef struct {
    const tw_tiled_field_source *source;
    tw_arena *arena; /* The project's. */
    tw_arena work;
    tw_table slots_by_name, slots_by_uid, iids_by_text;
} field_reader;

/* Reads text such as "3,4", or the members of a class, where an absent one is 0. */
static bool read_numbers(const tw_property *shown, const char *text, double *numbers, size_t count)
{
    static const char names[][8] = {"x", "y", "width", "height"};
    char room[TW_NUMBER_SIZE];
    for (size_t i = 0; i < count; i++) {
        if (shown->type == TW_VALUE_CLASS) {
            const tw_property *member = tw_find_property(&shown->as.members, names[i]);
            TW_CHECK(!member ||
                     (tw_is_scalar(tw_value_attribute(member)) &&
                      tw_parse_double(tw_scalar_text(member, tw_value_attribute(member), room),
                                      &numbers[i])));
        } else {
            char *end = NULL;
            numbers[i] = strtod(text, &end);
            TW_CHECK(end != text);
            text = end + strspn(end, " ");
            TW_CHECK(*text++ == (i + 1 < count ? ',' : 0));
        }
        TW_CHECK(fabs(numbers[i]) <= INT32_MAX);
    }
    return true;
}

static bool read_rect(const tw_property *shown, const char *text, tw_rect *rect)
{
    double box[4] = {0};
    const char *colon = strrchr(text, ':');
    TW_CHECK(read_numbers(shown, colon ? colon + 1 : text, box, 4));
    *rect = (tw_rect){(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
    return true;
}

static bool point_at(const tw_table *objects, const char *number, bool is_near, tw_property *value)
{
    int64_t id = 0;
    TW_CHECK(objects && tw_parse_int(number, &id));
    const tw_object *target = tw_table_get_number(objects, (uint64_t)id);
    TW_CHECK(target && (is_near || *target->iid));
    value->as.reference = (tw_reference){is_near ? target->id : 0, target->iid};
    return true;
}

/* Reads an object's id, "MAP#ID", or an iid. It may write to `text`. */
static bool read_reference(const field_reader *reader, char *text, tw_property *value)
{
    const tw_tiled_field_source *source = reader->source;
    const tw_tiled_link_record *link = tw_table_get(&reader->iids_by_text, text);
    char *mark = strrchr(text, '#');
    int64_t id = 0;
    if (!link && mark) {
        *mark = 0;
        const tw_table *objects = tw_table_get(source->maps_by_name, text);
        return point_at(objects, mark + 1, objects == source->objects_by_id, value);
    }
    if (!link && tw_parse_int(text, &id))
        return point_at(source->objects_by_id, text, true, value);
    value->as.reference.iid = link ? link->iid : text;
    if (!link || !mark)
        return true;
    *mark = 0;
    return tw_remember_target_level(source->restorer->project, link->iid, text) ||
           tw_fail(source->restorer->job, TW_ERROR_MEMORY, "out of memory");
}

/* All pictures of a field come from one tileset. That may have been renamed, so an unknown name is
 * accepted, but the name of another tileset is not. */
static bool names_other_tileset(const tw_project *project, const tw_property *shown,
                                const char *text, const tw_tileset *own)
{
    const tw_property *member =
        shown->type == TW_VALUE_CLASS ? tw_find_property(&shown->as.members, "tileset") : NULL;
    const char *name = member && member->type == TW_VALUE_STRING ? member->as.string : text;
    size_t length = strcspn(name, ":");
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        const char *other = project->tilesets.items[i]->name;
        if (length && strlen(other) == length && strncmp(other, name, length) == 0)
            return !tw_equal(other, own->name);
    }
    return false;
}

static bool read_text(const field_reader *reader, const tw_property *shown, char *text,
                      tw_property *value)
{
    double numbers[2] = {0};
    TW_CHECK(shown->type < TW_VALUE_CLASS || value->type >= TW_VALUE_POINT);
    switch (value->type) {
    case TW_VALUE_INT:
        return tw_parse_int(text, &value->as.integer);
    case TW_VALUE_FLOAT:
        return tw_parse_double(text, &value->as.number);
    case TW_VALUE_BOOL:
        value->as.boolean = tw_equal(text, "true");
        return value->as.boolean || tw_equal(text, "false");
    case TW_VALUE_COLOR:
        return tw_parse_color(text, &value->as.color);
    case TW_VALUE_REFERENCE:
        return read_reference(reader, text, value);
    case TW_VALUE_POINT:
        TW_CHECK(read_numbers(shown, text, numbers, 2));
        value->as.point = (tw_point){numbers[0], numbers[1]};
        return true;
    case TW_VALUE_PICTURE:
        return value->as.picture->tileset &&
               !names_other_tileset(reader->source->restorer->project, shown, text,
                                    value->as.picture->tileset) &&
               read_rect(shown, text, &value->as.picture->rect);
    default:
        value->as.string = text;
        return true;
    }
}

static tw_property *null_value(tw_arena *arena, const tw_field *field)
{
    tw_property *value = tw_property_new(arena, "", field->type);
    TW_CHECK(value);
    value->is_null = true;
    return value;
}

static tw_property *default_value(tw_arena *arena, const tw_field *field)
{
    const tw_property *usual = field->default_value;
    tw_property *value = usual && usual->type == field->type
                             ? tw_duplicate(arena, &tw_property_type, usual)
                             : null_value(arena, field);
    TW_CHECK(value);
    value->extras = NULL;
    return value;
}

static tw_property *read_value(const field_reader *reader, const tw_field *field,
                               const tw_property *shown)
{
    const tw_tiled_field_source *source = reader->source;
    bool is_text = field->type == TW_VALUE_STRING && !*field->type_name;
    if (tw_tiled_shows_nothing(shown) && !is_text)
        return default_value(reader->arena, field);
    char room[TW_NUMBER_SIZE];
    const char *shown_text = tw_tiled_shown_text(shown, room);
    char *text = tw_copy_text(reader->arena, shown_text, strlen(shown_text));
    tw_property *value = tw_property_new(reader->arena, "", field->type);
    TW_CHECK(text && value);
    if (field->type == TW_VALUE_PICTURE) {
        value->as.picture =
            tw_copy(reader->arena, &(tw_picture){field->tileset}, 1, sizeof(tw_picture));
        TW_CHECK(value->as.picture);
    }
    if (read_text(reader, shown, text, value))
        return value;
    TW_CHECK(source->restorer->job->error.code == TW_OK);
    if (field->type == TW_VALUE_REFERENCE)
        tw_warn(source->restorer->job, TW_WARNING_BROKEN_REFERENCE, source->place, 1,
                "the field \"%s\" refers to an object that is gone, and is emptied", field->name);
    else
        tw_report(source->restorer->job, TW_NOTE_LOST, TW_FEATURE_FIELD_VALUES, source->place, 1,
                  "\"%.60s\", which is no value for the field \"%s\"; that takes its default",
                  shown_text, field->name);
    return default_value(reader->arena, field);
}

static tw_property *restore_value(const field_reader *reader, const tw_field *field,
                                  const tw_property *own, const tw_property *inherited,
                                  const tw_property *recorded)
{
    const tw_tiled_field_source *source = reader->source;
    tw_arena *arena = reader->arena;
    const tw_property *shown = own ? own : inherited;
    tw_property *value = shown ? read_value(reader, field, shown) : default_value(arena, field);
    TW_CHECK(value);
    value->is_default = tw_tiled_is_default_value(field, value);
    if (recorded && recorded->type == field->type && tw_tiled_looks_like(recorded, own, value))
        *value = *recorded;
    else if (own && tw_tiled_is_outside_enum(source->restorer->project, field, value))
        tw_report(source->restorer->job, TW_NOTE_LOST, TW_FEATURE_FIELD_VALUES, source->place, 1,
                  "the enum %s has no value \"%.60s\", so LDtk will empty the field \"%s\"",
                  field->type_name, value->as.string, field->name);
    value->extras = recorded ? recorded->extras : NULL;
    value->name = "";
    value->type_name = field->type_name;
    return value;
}

static int compare_items(const void *first, const void *second)
{
    const shown_item *a = first;
    const shown_item *b = second;
    return a->index != b->index ? (a->index > b->index) - (a->index < b->index)
                                : strcmp(a->property->name, b->property->name);
}

static tw_property *restore_list(field_reader *reader, field_slot *slot)
{
    tw_arena *arena = reader->arena;
    const tw_property *shown = slot->own || slot->items.count ? slot->own : slot->inherited;
    const tw_property *recorded =
        slot->recorded && slot->recorded->type == TW_VALUE_LIST ? slot->recorded : 0;
    tw_property *list = tw_property_new(arena, "", TW_VALUE_LIST);
    TW_CHECK(list);
    list->type_name = slot->field->type_name;
    list->extras = recorded ? recorded->extras : NULL;
    TW_SORT(slot->items, compare_items);
    uint32_t nested = shown && shown->type == TW_VALUE_LIST ? shown->as.members.count : 0;
    for (uint32_t i = 0; i < nested + slot->items.count; i++) {
        tw_property *item = restore_value(
            reader, slot->field,
            i < nested ? shown->as.members.items[i] : slot->items.items[i - nested].property, NULL,
            recorded && i < recorded->as.members.count ? recorded->as.members.items[i] : NULL);
        TW_CHECK(item && TW_PUSH(arena, list->as.members, item));
    }
    return list;
}

/* Gives a property to the field that it shows, or else adds it to `others`. */
static bool sort_property(field_reader *reader, tw_property *property, bool is_own,
                          tw_property_list *others)
{
    size_t stem_length = strcspn(property->name, "[");
    const char *stem = tw_copy_text(&reader->work, property->name, stem_length);
    TW_CHECK(stem);
    field_slot *slot = tw_table_get(&reader->slots_by_name, stem);
    const char *rest = property->name + stem_length;
    if (slot && !*rest && (!slot->field->is_list || property->type == TW_VALUE_LIST)) {
        *(is_own ? &slot->own : &slot->inherited) = property;
        return true;
    }
    char *end = NULL;
    shown_item item = {property, *rest ? strtoll(rest + 1, &end, 10) : 0};
    if (slot && slot->field->is_list && end && tw_equal(end, "]"))
        return TW_PUSH(&reader->work, slot->items, item);
    return TW_PUSH(reader->arena, *others, property);
}

static bool index_records(field_reader *reader)
{
    const tw_tiled_fields_record *record = reader->source->record;
    for (uint32_t i = 0; i < record->values.count; i++) {
        const tw_tiled_field_record *value = &record->values.items[i];
        field_slot *slot = tw_table_get_number(&reader->slots_by_uid, (uint32_t)value->uid);
        if (slot)
            slot->recorded = &value->value;
    }
    for (uint32_t i = 0; i < record->links.count; i++)
        TW_CHECK(tw_table_put(&reader->work, &reader->iids_by_text,
                              record->links.items[i].written_text, &record->links.items[i]));
    return true;
}

static bool sort_properties(field_reader *reader, const tw_property_list *own,
                            tw_property_list *others)
{
    const tw_property_list *inherited = reader->source->inherited;
    tw_table own_names = {0};
    for (uint32_t i = 0; i < own->count; i++)
        TW_CHECK(sort_property(reader, own->items[i], true, others) &&
                 tw_table_add(&reader->work, &own_names, own->items[i]->name));
    for (uint32_t i = 0; inherited && i < inherited->count; i++) {
        if (tw_table_get(&own_names, inherited->items[i]->name))
            continue;
        tw_property *copy = tw_duplicate(reader->arena, &tw_property_type, inherited->items[i]);
        TW_CHECK(copy && sort_property(reader, copy, false, others));
    }
    return true;
}

static bool restore_all(field_reader *reader, const tw_field_list *fields,
                        tw_property_list *properties)
{
    tw_arena *arena = reader->arena;
    field_slot *slots = tw_alloc(&reader->work, fields->count, sizeof *slots);
    TW_CHECK(slots);
    for (uint32_t i = 0; i < fields->count; i++) {
        tw_field *field = slots[i].field = fields->items[i];
        TW_CHECK(tw_table_put(&reader->work, &reader->slots_by_name, field->name, &slots[i]) &&
                 tw_table_put_number(&reader->work, &reader->slots_by_uid, (uint32_t)field->uid,
                                     &slots[i]));
    }
    tw_property_list others = {0};
    TW_CHECK(index_records(reader) && sort_properties(reader, properties, &others));
    *properties = (tw_property_list){0};
    for (field_slot *slot = slots; slot < slots + fields->count; slot++) {
        tw_property *property =
            slot->field->is_list
                ? restore_list(reader, slot)
                : restore_value(reader, slot->field, slot->own, slot->inherited, slot->recorded);
        TW_CHECK(property && TW_PUSH(arena, *properties, property));
        property->name = slot->field->name;
        property->field = slot->field;
    }
    for (uint32_t i = 0; i < others.count; i++)
        TW_CHECK(TW_PUSH(arena, *properties, others.items[i]));
    return true;
}

bool tw_tiled_restore_fields(const tw_tiled_field_source *source, const tw_field_list *fields,
                             tw_property_list *properties)
{
    tw_arena *arena = source->restorer->arena;
    field_reader reader = {source, arena, tw_arena_make(&arena->allocator)};
    bool succeeded = restore_all(&reader, fields, properties);
    tw_arena_free(&reader.work);
    return succeeded;
}
