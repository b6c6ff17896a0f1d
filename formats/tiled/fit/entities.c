/* Entities become plain objects, and their definitions classes and templates. */

#include "model/geometry.h"
#include "model/project.h"
#include "model/tileset.h"
#include "model/walk.h"
#include "tiled/fit/passes.h"

static bool add_default(tw_fit *fit, tw_object *object, tw_field *field)
{
    if (field->is_list || !field->default_value)
        return true;
    tw_property *value = tw_duplicate(fit->arena, &tw_property_type, field->default_value);
    TW_CHECK(value);
    value->name = field->name;
    value->field = field;
    return TW_PUSH(fit->arena, object->properties, value);
}

static bool add_template(tw_fit *fit, tw_class *entity)
{
    tw_template *added = TW_NEW(fit->arena, tw_template);
    tw_object *object = TW_NEW(fit->arena, tw_object);
    TW_CHECK(added && object && TW_PUSH(fit->arena, fit->project->templates, added));
    added->name = entity->name;
    added->object = object;
    tw_make_entity(object, entity);
    object->picture = entity->picture;
    for (uint32_t i = 0; i < entity->fields.count; i++)
        TW_CHECK(add_default(fit, object, entity->fields.items[i]));
    return true;
}

static bool add_map_class(tw_fit *fit)
{
    tw_project *project = fit->project;
    tw_class *level = tw_tiled_add_class(fit, "Level", TW_USE_MAP);
    TW_CHECK(level);
    level->fields = project->map_fields;
    project->map_fields = (tw_field_list){0};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        if (!*project->maps.items[i]->class_name)
            project->maps.items[i]->class_name = level->name;
    }
    return true;
}

bool tw_tiled_bake_templates(tw_fit *fit)
{
    const tw_project *project = fit->project;
    if (!tw_fit_holds(fit, TW_FEATURE_TYPES))
        return true;
    bool has_templates = tw_fit_holds(fit, TW_FEATURE_TEMPLATES);
    for (uint32_t i = 0; has_templates && i < project->classes.count; i++) {
        if (project->classes.items[i]->is_entity)
            TW_CHECK(add_template(fit, project->classes.items[i]));
    }
    return !project->map_fields.count || add_map_class(fit);
}

static bool bake_layer_pivots(tw_site *site)
{
    size_t count = 0;
    for (uint32_t i = 0; i < site->layer->objects.count; i++) {
        tw_object *object = site->layer->objects.items[i];
        tw_point old = {object->x, object->y};
        if (!tw_move_pivot(object, tw_implied_pivot(object, site->map->projection)))
            continue;
        count++;
        /* A tile is measured in pixels, and its position along the map's own axes. */
        if (site->map->projection == TW_ISOMETRIC && object->tile.tileset &&
            site->map->cell_width) {
            double across = (object->x - old.x) * site->map->cell_height / site->map->cell_width;
            double down = object->y - old.y;
            object->x = old.x + down + across;
            object->y = old.y + down - across;
        }
    }
    tw_report_at(site, TW_NOTE_BAKED, TW_FEATURE_PIVOTS, count,
                 "entity pivots, as the positions of corners");
    return true;
}

bool tw_tiled_bake_pivots(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->templates.count; i++) {
        tw_object *object = fit->project->templates.items[i]->object;
        if (object && object->definition)
            object->pivot = tw_implied_pivot(object, TW_ORTHOGONAL);
    }
    return tw_each_layer_site(fit, bake_layer_pivots, NULL);
}

/* An instance repeats its class, size, tile and shape, as many loaders and tmxrasterizer 1.8 do not
 * read templates. One that lacks its template's tile or shape gets no template. */
static void link_template(tw_object *object, tw_template *shared)
{
    const tw_object *model = shared->object;
    if (object->shape != model->shape || (model->tile.tileset && !object->tile.tileset) ||
        object->width <= 0 || object->height <= 0)
        return;
    object->from_template = shared;
    object->overrides = TW_OVERRIDE_CLASS | TW_OVERRIDE_SIZE;
    if (*object->name)
        object->overrides |= TW_OVERRIDE_NAME;
    if (object->rotation != 0)
        object->overrides |= TW_OVERRIDE_ROTATION;
    if (object->opacity != 1)
        object->overrides |= TW_OVERRIDE_OPACITY;
    if (!object->is_visible)
        object->overrides |= TW_OVERRIDE_VISIBLE;
    if (object->tile.tileset)
        object->overrides |= TW_OVERRIDE_TILE;
    if (object->shape != TW_SHAPE_RECTANGLE)
        object->overrides |= TW_OVERRIDE_SHAPE;
}

/* The tags of an entity's definition go on its template, or without one on each object. */
static bool drop_definition(tw_fit *fit, tw_object *object)
{
    const tw_string_list *tags = &object->definition->tags;
    object->definition = NULL;
    if (!tags->count || object->from_template || tw_find_property(&object->properties, "tags"))
        return true;
    return tw_tiled_append_string(fit, &object->properties, "tags",
                                  tw_tiled_join_tags(fit->arena, tags));
}

bool tw_tiled_bake_definitions(tw_fit *fit)
{
    tw_table templates = {0};
    for (uint32_t i = 0; i < fit->project->templates.count; i++) {
        tw_template *shared = fit->project->templates.items[i];
        tw_object *object = shared->object;
        if (!object || !object->definition)
            continue;
        TW_CHECK(tw_table_put_number(&fit->job->scratch, &templates, TW_KEY(object->definition),
                                     shared));
        tw_report_in_named(fit, TW_NOTE_BAKED, TW_FEATURE_DEFINITIONS, "entity", shared->name, 1,
                           "entity definitions, as classes and templates");
        TW_CHECK(drop_definition(fit, object));
    }
    for (tw_walk at = {0}; tw_next_project_object(fit->project, &at);) {
        if (!at.object->definition)
            continue;
        tw_template *shared = tw_table_get_number(&templates, TW_KEY(at.object->definition));
        if (shared)
            link_template(at.object, shared);
        TW_CHECK(drop_definition(fit, at.object));
    }
    for (tw_walk at = {0}; tw_next_project_layer(fit->project, &at);) {
        at.layer->definition = NULL;
        at.layer->tileset = NULL;
    }
    return true;
}

static void report_lost_type(tw_fit *fit, const char *kind, const char *name)
{
    tw_report_in_named(
        fit, TW_NOTE_DROPPED, TW_FEATURE_TYPES, kind, name, 1,
        tw_fit_holds(fit, TW_FEATURE_SEVERAL_MAPS)
            ? "definitions of enums and entities"
            : "definitions of enums and entities, which a lone map has no place for");
}

/* Drops the types that have a uid. The others came from a Tiled project, which still has them. */
bool tw_tiled_bake_types(tw_fit *fit)
{
    tw_enum_list *enums = &fit->project->enums;
    tw_class_list *classes = &fit->project->classes;
    for (uint32_t i = 0; i < enums->count; i++) {
        if (enums->items[i]->uid != TW_NO_UID)
            report_lost_type(fit, "enum", enums->items[i]->name);
    }
    for (uint32_t i = 0; i < classes->count; i++) {
        if (classes->items[i]->uid != TW_NO_UID && classes->items[i]->is_entity)
            report_lost_type(fit, "entity", classes->items[i]->name);
    }
    TW_KEEP_IF(*enums, i, enums->items[i]->uid == TW_NO_UID);
    TW_KEEP_IF(*classes, i, classes->items[i]->uid == TW_NO_UID);
    return true;
}
