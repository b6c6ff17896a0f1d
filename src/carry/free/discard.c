/* Without the project's note the others mean nothing, and must not turn into properties. */
#include "base/text.h"
#include "carry/free/home.h"
#include "model/walk.h"

static const tw_field *find_carrier(const tw_field_list *fields)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const tw_field *field = fields->items[i];
        if (field->uid != TW_NO_UID && field->type == TW_VALUE_STRING && !field->is_list &&
            tw_equal(field->name, TW_CARRIER_NAME))
            return field;
    }
    return NULL;
}

static void drop_field(tw_field_list *fields)
{
    const tw_field *carrier = find_carrier(fields);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fields->count; i++)
        if (fields->items[i] != carrier)
            fields->items[kept++] = fields->items[i];
    fields->count = kept;
}

static void drop_value(tw_property_list *values, const tw_field *carrier)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; carrier && i < values->count; i++)
        if (values->items[i]->field != carrier)
            values->items[kept++] = values->items[i];
    values->count = carrier ? kept : values->count;
}

static bool drop_entity_value(void *context, tw_layer *layer, tw_object *object)
{
    (void)context, (void)layer;
    if (object->definition)
        drop_value(&object->properties, find_carrier(&object->definition->fields));
    return true;
}

static bool has_level_note(const tw_project *project, const tw_field *carrier)
{
    for (uint32_t i = 0; carrier && i < project->maps.count; i++) {
        const tw_property *value =
            tw_find_property(&project->maps.items[i]->properties, TW_CARRIER_NAME);
        if (value && value->field == carrier &&
            strncmp(value->as.string, TW_RECORD_PREFIX, strlen(TW_RECORD_PREFIX)) == 0)
            return true;
    }
    return false;
}

bool tw_discard_notes(tw_job *job, tw_project *project, const tw_tileset *carrier)
{
    const tw_field *level_field = find_carrier(&project->map_fields);
    if (!carrier && !has_level_note(project, level_field))
        return true;
    if (!carrier)
        tw_warn_of_bad_note(job, project->name, "its tileset is gone, or is of another project");
    for (uint32_t i = 0; carrier && i < project->tilesets.count; i++)
        if (project->tilesets.items[i] == carrier)
            project->tilesets.items[i]->tiles.items[0]->custom_data = "";
    for (uint32_t i = 0; i < project->maps.count; i++) {
        drop_value(&project->maps.items[i]->properties, level_field);
        TW_CHECK(tw_each_object(&project->maps.items[i]->layers, drop_entity_value, NULL));
    }
    drop_field(&project->map_fields);
    for (uint32_t i = 0; i < project->classes.count; i++)
        drop_field(&project->classes.items[i]->fields);
    return true;
}
