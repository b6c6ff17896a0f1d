/* Applies edits of Tiled's enums, classes and templates to the LDtk definitions that they stand
 * for. Removals, and edits that a definition cannot hold, are reported as lost. */
#include <math.h>

#include "base/path.h"
#include "base/text.h"
#include "model/identifier.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/validate.h"
#include "tiled/restore/fields.h"
#include "tiled/restore/lookups.h"
#include "tiled/restore/restore.h"

typedef struct {
    tw_tiled_restorer *restorer;
    tw_table former_defaults; /* Defaults as they were before an edit, by the field's address. */
    bool is_generated;        /* The file being read was written by the conversion. */
    size_t lost;              /* Edits lost in the current definition. */
} edit_reader;

/* Whether to apply an edit. One that is refused counts as lost. */
static bool accept_edit(edit_reader *state, bool is_possible)
{
    state->lost += !(is_possible && state->is_generated);
    return is_possible && state->is_generated;
}

static void report_losses(edit_reader *state, const char *kind, const char *name)
{
    tw_job *job = state->restorer->job;
    tw_report(job, TW_NOTE_LOST, TW_FEATURE_DEFINITIONS, tw_named_place(job, kind, name),
              state->lost, "edits to enums, classes and templates that have to be made in LDtk");
    state->lost = 0;
}

static bool find_if_identifier(const edit_reader *state, const char *name, bool *is_identifier)
{
    const char *clean = tw_identifier(state->restorer->scratch, name, "");
    TW_CHECK(clean);
    *is_identifier = *clean && tw_equal(clean, name);
    return true;
}

/* Enums */

static bool take_enum(edit_reader *state, tw_enum *type, const tw_enum *shown)
{
    tw_tiled_restorer *restorer = state->restorer;
    tw_table known = {0};
    for (uint32_t i = 0; i < type->values.count; i++)
        TW_CHECK(tw_table_add(restorer->scratch, &known, type->values.items[i]->name));
    uint32_t count = type->values.count;
    uint32_t in_order = 0;
    for (uint32_t i = 0; i < shown->values.count; i++) {
        tw_enum_value *value = shown->values.items[i];
        in_order += in_order < count && tw_equal(value->name, type->values.items[in_order]->name);
        if (tw_table_get(&known, value->name))
            continue;
        bool is_identifier = false;
        TW_CHECK(find_if_identifier(state, value->name, &is_identifier));
        /* LDtk takes the values of an external enum from its file. */
        if (accept_edit(state, !*type->path && is_identifier))
            TW_CHECK(TW_PUSH(restorer->arena, type->values, value) &&
                     tw_table_add(restorer->scratch, &known, value->name));
    }
    state->lost += in_order < count || shown->is_flags != type->is_flags ||
                   shown->is_numbered != type->is_numbered;
    return true;
}

/* Fields */

static bool is_empty(const tw_property *value)
{
    switch (value->type) {
    case TW_VALUE_INT:
        return value->as.integer == 0;
    case TW_VALUE_FLOAT:
        return value->as.number == 0;
    case TW_VALUE_BOOL:
        return !value->as.boolean;
    case TW_VALUE_CLASS:
    case TW_VALUE_LIST:
        return value->as.members.count == 0;
    default:
        return tw_tiled_shows_nothing(value);
    }
}

static bool is_set(const tw_property *value)
{
    return value && !value->is_null;
}

static bool shows_default(const tw_property *usual, const tw_property *shown)
{
    return is_set(usual) ? usual->type == shown->type && tw_tiled_looks_like(usual, shown, shown)
                         : is_empty(shown);
}

static bool set_default(const edit_reader *state, tw_field *field, const tw_property *shown)
{
    field->default_value = tw_property_new(state->restorer->arena, field->name, field->type);
    TW_CHECK(field->default_value);
    field->default_value->type_name = field->type_name;
    field->default_value->is_null = field->type > TW_VALUE_COLOR || tw_tiled_shows_nothing(shown);
    if (!field->default_value->is_null)
        field->default_value->as = shown->as;
    return true;
}

static bool check_default_picture(edit_reader *state, tw_field *field, tw_property *shown)
{
    static const tw_tiled_fields_record no_record;
    tw_tiled_field_source source = {state->restorer, field->name, &no_record};
    tw_property_list values = {&shown, 1};
    TW_CHECK(tw_tiled_restore_fields(&source, &(tw_field_list){&field, 1}, &values));
    state->lost += !values.items[0]->is_default;
    return true;
}

static bool take_default(edit_reader *state, tw_field *field, tw_property *shown)
{
    tw_tiled_restorer *restorer = state->restorer;
    if (field->is_list || field->type > TW_VALUE_COLOR) {
        if (field->is_list || !is_set(field->default_value))
            state->lost += !is_empty(shown);
        else if (field->type == TW_VALUE_PICTURE)
            return check_default_picture(state, field, shown);
        return true;
    }
    tw_property *const *former = tw_table_get_number(&state->former_defaults, TW_KEY(field));
    bool is_same_type = shown->type == field->type &&
                        (!*shown->type_name || tw_equal(shown->type_name, field->type_name));
    if (is_same_type &&
        (shows_default(field->default_value, shown) || (former && shows_default(*former, shown))))
        return true;
    bool fits = is_same_type && (tw_tiled_shows_nothing(shown) ||
                                 !tw_tiled_is_outside_enum(restorer->project, field, shown));
    if (!accept_edit(state, fits && !former))
        return true;
    void *kept = tw_copy(restorer->scratch, &field->default_value, 1, sizeof field->default_value);
    return kept &&
           tw_table_put_number(restorer->scratch, &state->former_defaults, TW_KEY(field), kept) &&
           set_default(state, field, shown);
}

static bool add_field(edit_reader *state, tw_field_list *fields, const tw_property *shown)
{
    tw_tiled_restorer *restorer = state->restorer;
    const tw_enum *type = tw_find_enum(restorer->project, shown->type_name);
    bool has_known_type =
        !*shown->type_name || (type && type->uid != TW_NO_UID && shown->type == TW_VALUE_STRING);
    bool fits =
        shown->type <= TW_VALUE_COLOR || (shown->type <= TW_VALUE_REFERENCE && is_empty(shown));
    bool is_identifier = false;
    TW_CHECK(find_if_identifier(state, shown->name, &is_identifier));
    if (!accept_edit(state, fits && has_known_type && is_identifier))
        return true;
    tw_field *field = TW_NEW(restorer->arena, tw_field);
    TW_CHECK(field && TW_PUSH(restorer->arena, *fields, field));
    field->name = shown->name;
    field->uid = tw_take_uid(restorer->project);
    field->type = shown->type;
    field->type_name = shown->type_name;
    field->is_nullable = true;
    return set_default(state, field, shown);
}

/* A class was written with every field but arrays, and a template with those that have a default.
 */
static bool take_members(edit_reader *state, tw_field_list *fields, const tw_property_list *members,
                         bool is_template)
{
    tw_arena *scratch = state->restorer->scratch;
    tw_table by_name = {0};
    tw_table shown = {0};
    for (uint32_t i = 0; i < members->count; i++)
        TW_CHECK(tw_table_put(scratch, &shown, members->items[i]->name, members->items[i]));
    for (uint32_t i = 0; i < fields->count; i++) {
        tw_field *field = fields->items[i];
        /* A field that this load added has a newer uid, and was never written. */
        bool was_shown = field->uid < state->restorer->carried.project.next_uid &&
                         !field->is_list && (!is_template || is_set(field->default_value));
        state->lost += was_shown && !tw_table_get(&shown, field->name);
        TW_CHECK(tw_table_put(scratch, &by_name, field->name, field));
    }
    for (uint32_t i = 0; i < members->count; i++) {
        tw_property *member = members->items[i];
        tw_field *field = tw_table_get(&by_name, member->name);
        TW_CHECK(field ? take_default(state, field, member) : add_field(state, fields, member));
    }
    return true;
}

/* Templates */

/* Lists the template's properties that are field defaults. Those are all but the entity's tags, and
 * the record of an object that was saved as this template. */
static bool list_defaults(edit_reader *state, const tw_class *entity, const tw_object *model,
                          tw_property_list *defaults)
{
    tw_arena *scratch = state->restorer->scratch;
    const char *tags = tw_tiled_join_tags(scratch, &entity->tags);
    bool has_tags = !entity->tags.count;
    TW_CHECK(tags);
    for (uint32_t i = 0; i < model->properties.count; i++) {
        tw_property *property = model->properties.items[i];
        bool is_tags = entity->tags.count && tw_equal(property->name, "tags");
        has_tags |= is_tags;
        if (is_tags && !TW_FIND_NAMED(tw_field, entity->fields, "tags"))
            state->lost += property->type != TW_VALUE_STRING ||
                           !tw_tiled_texts_look_alike(property->as.string, tags);
        else if (!tw_equal(property->name, TW_TILED_DATA_PROPERTY) &&
                 !(is_tags && property->type == TW_VALUE_STRING &&
                   tw_equal(property->as.string, tags)))
            TW_CHECK(TW_PUSH(scratch, *defaults, property));
    }
    state->lost += !has_tags;
    return true;
}

static void take_length(edit_reader *state, int32_t *length, double shown)
{
    if (shown != *length && accept_edit(state, shown >= 1 && shown <= INT32_MAX))
        *length = (int32_t)round(shown);
}

static bool take_template(edit_reader *state, tw_class *entity, const tw_object *model)
{
    tw_property_list defaults = {0};
    take_length(state, &entity->width, model->width);
    take_length(state, &entity->height, model->height);
    bool has_own_opacity = model->opacity != 1 && !tw_tiled_has_tile_opacity(model, entity);
    state->lost += *model->name || model->rotation != 0 || has_own_opacity || !model->is_visible ||
                   model->tile.flags || !tw_equal(model->class_name, entity->name) ||
                   tw_tiled_is_other_tile(state->restorer, model->tile, entity->picture);
    return list_defaults(state, entity, model, &defaults) &&
           take_members(state, &entity->fields, &defaults, true);
}

static bool take_templates(edit_reader *state)
{
    tw_tiled_restorer *restorer = state->restorer;
    const tw_project *project = restorer->project;
    tw_table by_path = {0};
    for (uint32_t i = 0; i < project->templates.count; i++) {
        tw_template *shown = project->templates.items[i];
        const char *key = tw_path_absolute(restorer->scratch, shown->path);
        TW_CHECK(key && tw_table_put(restorer->scratch, &by_path, key, shown));
    }
    state->is_generated = true;
    for (uint32_t i = 0; by_path.count && i < project->classes.count; i++) {
        tw_class *entity = project->classes.items[i];
        const char *path = entity->is_entity ? tw_tiled_template_path(restorer, entity) : "";
        const char *key = path ? tw_path_absolute(restorer->scratch, path) : NULL;
        TW_CHECK(key);
        const tw_template *shown = *path ? tw_table_get(&by_path, key) : NULL;
        TW_CHECK(!shown || !shown->object || take_template(state, entity, shown->object));
        report_losses(state, "template", entity->name);
    }
    return true;
}

/* Classes */

static bool take_class_members(edit_reader *state, tw_field_list *fields, const tw_class *shown)
{
    tw_property_list members = {0};
    for (uint32_t i = 0; i < shown->fields.count; i++) {
        tw_property *member = shown->fields.items[i]->default_value;
        TW_CHECK(!member || TW_PUSH(state->restorer->scratch, members, member));
    }
    return take_members(state, fields, &members, false);
}

static bool take_class(edit_reader *state, tw_class *entity, const tw_class *shown)
{
    if (shown->color.is_set && entity->color.is_set &&
        tw_color_to_rgb(shown->color) != tw_color_to_rgb(entity->color) && accept_edit(state, true))
        entity->color = tw_color_from_rgb(tw_color_to_rgb(shown->color));
    return take_class_members(state, &entity->fields, shown);
}

static bool take_enums(edit_reader *state)
{
    tw_tiled_restorer *restorer = state->restorer;
    const tw_enum_list *shown = &restorer->shown_types.enums;
    tw_table by_name = {0};
    for (uint32_t i = 0; i < shown->count; i++)
        TW_CHECK(tw_table_put(restorer->scratch, &by_name, shown->items[i]->name, shown->items[i]));
    state->is_generated = restorer->are_types_generated;
    for (uint32_t i = 0; i < restorer->project->enums.count; i++) {
        tw_enum *type = restorer->project->enums.items[i];
        const tw_enum *edited = tw_table_get(&by_name, type->name);
        state->lost += !edited && state->is_generated;
        TW_CHECK(!edited || edited == type || take_enum(state, type, edited));
        report_losses(state, "enum", type->name);
    }
    return true;
}

static bool take_classes(edit_reader *state)
{
    tw_tiled_restorer *restorer = state->restorer;
    tw_table by_name = {0};
    TW_CHECK(tw_index_classes(restorer->scratch, &restorer->shown_types, &by_name));
    state->is_generated = restorer->are_types_generated;
    for (uint32_t i = 0; i < restorer->project->classes.count; i++) {
        tw_class *entity = restorer->project->classes.items[i];
        const tw_class *shown = tw_indexed_class(&by_name, entity->name, 0);
        state->lost += entity->is_entity && !shown && state->is_generated;
        TW_CHECK(!entity->is_entity || !shown || take_class(state, entity, shown));
        report_losses(state, "class", entity->name);
    }
    for (uint32_t i = 0; i < restorer->carried.generated_types.count; i++) {
        const tw_class *shown =
            tw_indexed_class(&by_name, restorer->carried.generated_types.items[i], TW_USE_MAP);
        if (shown) {
            TW_CHECK(take_class_members(state, &restorer->project->map_fields, shown));
            report_losses(state, "class", shown->name);
        }
    }
    return true;
}

bool tw_tiled_take_definition_edits(tw_tiled_restorer *restorer)
{
    edit_reader state = {restorer};
    /* Enums come first, as a default may be a new value. As in Tiled, a template wins over its
     * class. */
    return take_enums(&state) && take_templates(&state) && take_classes(&state);
}
