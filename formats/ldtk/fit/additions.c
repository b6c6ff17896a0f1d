/* What was added in Tiled to a project that came from LDtk. New properties get fields, and the rest
 * is carried or lost. */
#include "ldtk/fit/additions.h"
#include "base/text.h"
#include "ldtk/fit/field_builder.h"
#include "ldtk/fit/names.h"
#include "ldtk/fit/passes.h"
#include "model/extras.h"
#include "model/identifier.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/validate.h"
#include "model/walk.h"

/* New properties */

typedef struct {
    tw_fit *fit;
    tw_table added;  /* The new fields, by their list, their type and the property's name. */
    tw_table names;  /* For each list of fields that grows, a table of its names. */
    bool is_filling; /* The first walk adds the fields, and the second fills in their values. */
} field_adder;

static tw_table *names_of(field_adder *state, const tw_field_list *fields)
{
    tw_arena *scratch = &state->fit->job->scratch;
    tw_table *names = tw_table_entry_number(scratch, &state->names, TW_KEY(fields), sizeof *names);
    if (!names || names->count)
        return names;
    for (uint32_t i = 0; i < fields->count; i++)
        TW_CHECK(tw_ldtk_reserve_name(state->fit, names, fields->items[i]->name));
    return names;
}

static bool give_field(field_adder *state, tw_field_list *fields, tw_property *property)
{
    tw_fit *fit = state->fit;
    const char *key = tw_sprintf(&fit->job->scratch, "%p %d %s", (void *)fields,
                                 (int)property->type, property->name);
    tw_table *names = names_of(state, fields);
    TW_CHECK(key && names);
    tw_field *field = tw_table_get(&state->added, key);
    if (!field) {
        field = TW_NEW(fit->arena, tw_field);
        TW_CHECK(field && TW_PUSH(fit->arena, *fields, field) &&
                 tw_table_put(&fit->job->scratch, &state->added, key, field));
        field->uid = tw_take_uid(fit->project);
        field->type = property->type;
        field->is_nullable = true;
        field->name = tw_identifier(fit->arena, property->name, "field");
        TW_CHECK(field->name && tw_ldtk_unique_name(fit, names, &field->name, "field"));
        tw_warn(fit->job, TW_WARNING_ODD_VALUE, "the fields",
                !tw_equal(field->name, property->name),
                "the new name \"%s\" becomes %s, as it must be an identifier of its own",
                property->name, field->name);
        field->default_value = tw_ldtk_null_value(fit->arena, field);
        TW_CHECK(field->default_value);
    }
    field->is_multiline |= property->type == TW_VALUE_STRING && strchr(property->as.string, '\n');
    property->field = field;
    property->name = field->name;
    property->type_name = "";
    return true;
}

/* Gives an entity or a level one value for each field, in the order of the fields. */
static bool fill_in_values(const field_adder *state, const tw_field_list *fields,
                           tw_property_list *properties)
{
    tw_fit *fit = state->fit;
    tw_table by_field = {0};
    for (uint32_t i = 0; i < properties->count; i++) {
        tw_property *property = properties->items[i];
        TW_CHECK(
            tw_table_put_number(&fit->job->scratch, &by_field, TW_KEY(property->field), property));
    }
    *properties = (tw_property_list){0};
    for (uint32_t i = 0; i < fields->count; i++) {
        tw_property *value = tw_table_get_number(&by_field, TW_KEY(fields->items[i]));
        value = value ? value : tw_ldtk_null_value(fit->arena, fields->items[i]);
        TW_CHECK(value && TW_PUSH(fit->arena, *properties, value));
    }
    return true;
}

static bool has_links(const tw_property *value)
{
    for (uint32_t i = 0; tw_has_members(value) && i < value->as.members.count; i++) {
        if (has_links(value->as.members.items[i]))
            return true;
    }
    return value->type == TW_VALUE_PICTURE ||
           (value->type == TW_VALUE_REFERENCE && value->as.reference.id);
}

/* Entities get new object ids on each load, so a carried reference would point to the wrong one. */
bool tw_ldtk_is_carried_addition(const tw_property *property)
{
    return !property->field && property->type > TW_VALUE_POINT && !has_links(property);
}

static bool has_carried_additions(const tw_property_list *properties)
{
    for (uint32_t i = 0; i < properties->count; i++) {
        if (tw_ldtk_is_carried_addition(properties->items[i]))
            return true;
    }
    return false;
}

static bool give_fields(const tw_site *site, tw_field_list *fields, tw_property_list *properties)
{
    field_adder *state = site->state;
    if (state->is_filling)
        return !tw_table_get_number(&state->names, TW_KEY(fields)) ||
               fill_in_values(state, fields, properties);
    uint32_t count = properties->count;
    properties->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tw_property *property = properties->items[i];
        if (!property->field && property->type > TW_VALUE_POINT) {
            bool is_carried = site->fit->trace && tw_ldtk_is_carried_addition(property);
            tw_report_in_map(
                site->fit, is_carried ? TW_NOTE_CARRIED : TW_NOTE_LOST, TW_FEATURE_NESTED_VALUES,
                site->map, site->layer, 1,
                property->type == TW_VALUE_PICTURE
                    ? "picture properties that were added to entities or levels"
                    : "class and list properties that were added to entities or levels");
            continue;
        }
        properties->items[properties->count++] = property;
        TW_CHECK(property->field || give_field(state, fields, property));
    }
    return true;
}

static bool give_all_fields(field_adder *state)
{
    tw_project *project = state->fit->project;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        tw_site site = {state->fit, map, .state = state};
        TW_CHECK(map->uid == TW_NO_UID ||
                 give_fields(&site, &project->map_fields, &map->properties));
    }
    for (tw_walk at = {0}; tw_next_project_object(project, &at);)
        TW_CHECK(!at.object->definition ||
                 give_fields(&(tw_site){state->fit, at.map, at.layer, state},
                             &at.object->definition->fields, &at.object->properties));
    return true;
}

/* Settings that LDtk has no place for */

static bool has_own_look(const tw_object *entity)
{
    return *entity->name || entity->rotation != 0 || entity->opacity != 1 || !entity->is_visible;
}

bool tw_ldtk_entity_has_additions(const tw_object *entity)
{
    return has_own_look(entity) || has_carried_additions(&entity->properties);
}

static bool is_plain_background(const tw_layer *layer)
{
    return tw_equal(layer->name, "Background") && layer->is_visible && layer->opacity == 1 &&
           layer->offset.x == 0 && layer->offset.y == 0 && layer->parallax.x == 1 &&
           layer->parallax.y == 1 && !(layer->image && layer->image->color_key.is_set);
}

static tw_point whole_offset(const tw_layer *layer)
{
    return (tw_point){tw_nearest_pixel(layer->offset.x), tw_nearest_pixel(layer->offset.y)};
}

static bool has_added_look(const tw_layer *layer)
{
    TW_CHECK(layer->definition || layer->image_fill != TW_FILL_NONE);
    tw_point whole = whole_offset(layer);
    return layer->properties.count || *layer->class_name || layer->tint.is_set ||
           layer->blend != TW_BLEND_NORMAL || whole.x != layer->offset.x ||
           whole.y != layer->offset.y || (!layer->definition && !is_plain_background(layer));
}

static bool has_editor_settings(const tw_layer *layer)
{
    return layer->definition && (layer->is_locked || layer->color.is_set || layer->is_sorted_by_y);
}

bool tw_ldtk_layer_has_additions(const tw_layer *layer)
{
    return has_added_look(layer) || has_editor_settings(layer);
}

static bool has_added_settings(const tw_map *level)
{
    return *level->class_name || level->render_order != TW_RIGHT_DOWN ||
           level->parallax_origin.x != 0 || level->parallax_origin.y != 0;
}

bool tw_ldtk_level_has_additions(const tw_map *level)
{
    return has_added_settings(level) || has_carried_additions(&level->properties);
}

static void report_addition(const tw_site *site, tw_feature feature, size_t count,
                            const char *message)
{
    tw_report_in_map(site->fit, site->fit->trace ? TW_NOTE_CARRIED : TW_NOTE_LOST, feature,
                     site->map, site->layer, count, message);
}

static bool report_layer(tw_site *site)
{
    tw_layer *layer = site->layer;
    size_t altered = 0;
    for (uint32_t i = 0; i < layer->objects.count; i++)
        altered += layer->objects.items[i]->definition && has_own_look(layer->objects.items[i]);
    report_addition(site, TW_FEATURE_FREE_OBJECTS, altered,
                    "the names, rotation, opacity and visibility of entities");
    report_addition(site, TW_FEATURE_FREE_LAYERS,
                    site->map->uid != TW_NO_UID && has_added_look(layer),
                    "the properties, classes and looks that were added to a level's layers");
    tw_warn_of_look(site->fit, TW_WARNING_STAND_IN_ART, site->map, layer,
                    layer->blend != TW_BLEND_NORMAL && layer->kind != TW_LAYER_GROUP,
                    "blend modes: the target draws every layer plainly over those below");
    if (!layer->definition)
        return true;
    report_addition(site, TW_FEATURE_EDITOR_SETTINGS, has_editor_settings(layer),
                    "the locks, colours and top-down order that were set on a level's layers");
    layer->offset = whole_offset(layer);
    return true;
}

static bool has_settings(const tw_tileset *tileset)
{
    return *tileset->class_name || tileset->offset_x || tileset->offset_y ||
           tileset->is_scaled_to_cell || tileset->fill != TW_FILL_STRETCH ||
           tileset->object_anchor != TW_ANCHOR_UNSPECIFIED || tileset->is_grid_isometric ||
           tileset->grid_width || tileset->grid_height || tileset->may_flip_h ||
           tileset->may_flip_v || tileset->may_rotate || tileset->prefers_unturned ||
           tileset->background.is_set || (tileset->image && tileset->image->color_key.is_set);
}

bool tw_ldtk_tile_has_additions(const tw_tile *tile)
{
    for (const tw_extra *extra = tile->extras; extra; extra = extra->next) {
        if (extra->kind != TW_EXTRA_SPELLING)
            return true;
    }
    return tile->frames.count || tile->collision || tile->properties.count || *tile->class_name ||
           tile->probability != 1;
}

size_t tw_ldtk_count_tileset_additions(const tw_tileset *tileset)
{
    size_t count =
        tileset->wang_sets.count + (size_t)tileset->properties.count + has_settings(tileset);
    for (uint32_t i = 0; i < tileset->tiles.count; i++)
        count += tw_ldtk_tile_has_additions(tileset->tiles.items[i]);
    return count;
}

static void report_tileset(tw_fit *fit, const tw_tileset *tileset)
{
    if (tileset->uid != TW_NO_UID)
        tw_report(fit->job, fit->trace ? TW_NOTE_CARRIED : TW_NOTE_LOST,
                  TW_FEATURE_PROPERTIES_ANYWHERE,
                  tw_named_place(fit->job, "tileset", tileset->name),
                  tw_ldtk_count_tileset_additions(tileset),
                  "animations, collision shapes, terrains, properties and drawing settings "
                  "that were added to an LDtk tileset");
}

bool tw_ldtk_add_fields_for_additions(tw_fit *fit)
{
    field_adder state = {fit};
    for (uint32_t i = 0; i < fit->project->maps.count; i++) {
        tw_map *map = fit->project->maps.items[i];
        report_addition(&(tw_site){state.fit, map}, TW_FEATURE_FREE_LAYERS,
                        map->uid != TW_NO_UID && has_added_settings(map),
                        "the classes, render orders and parallax origins of levels");
    }
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++)
        report_tileset(state.fit, fit->project->tilesets.items[i]);
    TW_CHECK(tw_each_layer_site(state.fit, report_layer, NULL) && give_all_fields(&state));
    state.is_filling = true;
    return !state.names.count || give_all_fields(&state);
}
