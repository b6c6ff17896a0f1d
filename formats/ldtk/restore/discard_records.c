/* Removes the records of levels and entities when the project's record is missing. They cannot be
 * read without it, and must not turn into properties. */

#include "base/text.h"
#include "ldtk/restore/restore.h"
#include "model/walk.h"

/* Adds the hidden fields to `carriers`. Ours is "tileweave_2" if the user has a "tileweave", so it
 * is recognised by its values. */
static bool find_carriers(tw_job *job, tw_table *carriers, const tw_property_list *values)
{
    for (uint32_t i = 0; i < values->count; i++) {
        tw_property *value = values->items[i];
        if (value->field && value->field->uid != TW_NO_UID && value->type == TW_VALUE_STRING &&
            tw_starts_with(value->name, TW_CARRIER_NAME) &&
            tw_starts_with(value->as.string, TW_RECORD_PREFIX))
            TW_CHECK(tw_table_add_number(&job->scratch, carriers, TW_KEY(value->field)));
    }
    return true;
}

static void drop_fields(const tw_table *carriers, tw_field_list *fields)
{
    TW_KEEP_IF(*fields, i, !tw_table_get_number(carriers, TW_KEY(fields->items[i])));
}

static void drop_values(const tw_table *carriers, tw_property_list *values)
{
    TW_KEEP_IF(*values, i, !tw_table_get_number(carriers, TW_KEY(values->items[i]->field)));
}

bool tw_ldtk_discard_records(tw_job *job, tw_project *project, const tw_tileset *carrier)
{
    const tw_map_list *maps = &project->maps;
    tw_table carriers = {0};
    if (carrier)
        carrier->tiles.items[0]->custom_data = "";
    for (uint32_t i = 0; i < maps->count; i++)
        TW_CHECK(find_carriers(job, &carriers, &maps->items[i]->properties));
    for (tw_walk at = {0}; project->classes.count && tw_next_project_object(project, &at);)
        TW_CHECK(!at.object->definition || find_carriers(job, &carriers, &at.object->properties));
    if (!carriers.count)
        return true;
    if (!carrier)
        tw_ldtk_warn_of_damage(job, project->name, "its tileset is gone, or is of another project");

    for (uint32_t i = 0; i < maps->count; i++)
        drop_values(&carriers, &maps->items[i]->properties);
    for (tw_walk at = {0}; tw_next_project_object(project, &at);)
        drop_values(&carriers, &at.object->properties);
    drop_fields(&carriers, &project->map_fields);
    for (uint32_t i = 0; i < project->classes.count; i++)
        drop_fields(&carriers, &project->classes.items[i]->fields);
    return true;
}
