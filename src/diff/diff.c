#include "diff/comparison.h"
#include "model/project.h"
#include "model/properties.h"

static bool index_object(tw_arena *arena, tw_side *side, const tw_map *map, const tw_object *object)
{
    void *address = tw_get_pointer(&object);
    return (!*object->iid || tw_table_put(arena, &side->objects_by_iid, object->iid, address)) &&
           tw_table_put_number(arena, &side->objects_by_id, tw_diff_object_key(map, object->id),
                               address);
}

static bool record_partners(tw_comparison *diff, const tw_subject *pair)
{
    TW_CHECK(tw_table_put_number(diff->arena, &diff->first.partners, TW_KEY(pair->first),
                                 tw_get_pointer(&pair->second)));
    TW_CHECK(tw_table_put_number(diff->arena, &diff->second.partners, TW_KEY(pair->second),
                                 tw_get_pointer(&pair->first)));
    if (pair->type != &tw_object_type)
        return true;
    const tw_subject *maps = tw_diff_enclosing(pair, &tw_map_type);
    return index_object(diff->arena, &diff->first, maps->first, pair->first) &&
           index_object(diff->arena, &diff->second, maps->second, pair->second);
}

/* Whether a field holds what links and references point to, or the owners of that. */
static bool holds_targets(const tw_attribute *attribute)
{
    const tw_type *type = attribute->type;
    return attribute->kind == TW_KIND_CHILDREN && !(attribute->flags & TW_IS_STORAGE) &&
           type != &tw_tile_type &&
           (type->is_linked || type == &tw_layer_type || type == &tw_object_type);
}

static bool pair_ahead(tw_comparison *diff, const tw_subject *owner)
{
    for (const tw_attribute *attribute = owner->type->attributes; tw_is_row(attribute);
         attribute++) {
        if (!holds_targets(attribute))
            continue;
        const tw_pairing *pairing = tw_diff_pair_field(diff, owner, attribute);
        TW_CHECK(pairing && tw_table_put_number(diff->arena, &diff->pairings,
                                                TW_KEY(tw_diff_field(owner->first, attribute)),
                                                tw_get_pointer(&pairing)));
        for (uint32_t i = 0; i < pairing->first.count; i++) {
            const tw_entry *entry = &pairing->first.items[i];
            tw_subject pair = {owner, attribute->type, entry->item,
                               tw_diff_partner(pairing, entry)};
            TW_CHECK(!pair.second || (record_partners(diff, &pair) && pair_ahead(diff, &pair)));
        }
    }
    return true;
}

/* A map is no other map for having been copied out of the folder of its .tiled-project. */
static bool has_left_its_types(const tw_project *moved, const tw_project *original)
{
    return *tw_project_found_types(original) && !moved->classes.count && !moved->enums.count &&
           !moved->properties.count;
}

static tw_project with_types_of(const tw_project *moved, const tw_project *original)
{
    tw_project both = *moved;
    both.classes = original->classes;
    both.enums = original->enums;
    both.properties = original->properties;
    return both;
}

bool tw_diff(const tw_project *first, const tw_project *second,
             void (*visit)(void *user, const tw_difference *difference), void *user,
             const tw_options *options, tw_error *error)
{
    tw_job job;
    if (!tw_job_begin(&job, options))
        return tw_job_end(&job, false, error);
    if (!first || !second || !visit) {
        tw_fail(&job, TW_ERROR_ARGUMENT, "tw_diff needs two projects and a function to call");
        return tw_job_end(&job, false, error);
    }
    tw_project completed;
    if (has_left_its_types(second, first)) {
        completed = with_types_of(second, first);
        second = &completed;
    } else if (has_left_its_types(first, second)) {
        completed = with_types_of(first, second);
        first = &completed;
    }
    tw_comparison diff = {&job.scratch, visit, user, {first}, {second}};
    tw_subject projects = {NULL, &tw_project_type, first, second};
    bool succeeded = tw_index_classes(diff.arena, first, &diff.first.classes) &&
                     tw_index_classes(diff.arena, second, &diff.second.classes) &&
                     pair_ahead(&diff, &projects) && tw_diff_struct(&diff, &projects);
    return tw_job_end(&job, succeeded, error);
}
