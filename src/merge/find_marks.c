#include "merge/marks.h"

#include "base/text.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/walk.h"

static bool has_marks(const tw_property_list *properties)
{
    for (uint32_t i = 0; i < properties->count; i++) {
        if (tw_starts_with(properties->items[i]->name, TW_CONFLICT_PROPERTY))
            return true;
    }
    return false;
}

/* A node of a Godot scene has no class but its type. */
static bool is_mark(const tw_project *project, const tw_object *object)
{
    return tw_equal(object->class_name, TW_CONFLICT_CLASS) ||
           (tw_equal(project->format, "godot") && tw_starts_with(object->name, TW_CONFLICT_CLASS));
}

static bool is_marked_tile_set(const tw_tileset *tileset)
{
    const char *name = tw_find_extra(tileset->extras, "godot", "resource_name");
    return tw_find_extra(tileset->extras, "godot", "metadata/" TW_CONFLICT_PROPERTY) ||
           (name && tw_starts_with(name, "\"" TW_CONFLICT_PROPERTY));
}

static bool has_marks_outside_maps(const tw_project *project)
{
    bool has_any = has_marks(&project->properties);
    for (uint32_t i = 0; i < project->worlds.count; i++)
        has_any |= has_marks(&project->worlds.items[i]->properties);
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        has_any |= has_marks(&project->tilesets.items[i]->properties) ||
                   is_marked_tile_set(project->tilesets.items[i]);
    for (uint32_t i = 0; i < project->templates.count; i++) {
        const tw_object *object = project->templates.items[i]->object;
        has_any |= object && has_marks(&object->properties);
    }
    return has_any;
}

/* Every level has the layer once it is defined, so an empty one marks nothing. */
static bool holds_theirs(const tw_layer *layer)
{
    if (!layer->definition)
        return tw_ends_with(layer->name, TW_THEIR_LAYER_SUFFIX);
    return tw_ends_with(layer->name, TW_THEIR_NAME_SUFFIX) &&
           (layer->kind == TW_LAYER_TILES ? tw_layer_has_tile_cells(layer)
                                          : !tw_layer_is_empty(layer));
}

bool tw_visit_conflict_marks(const tw_project *project,
                             bool (*visit)(void *user, const tw_map *map, const tw_layer *layer,
                                           const char *what),
                             void *user)
{
    for (tw_walk at = {0}; tw_next_project_object(project, &at);)
        TW_CHECK(!is_mark(project, at.object) ||
                 visit(user, at.map, at.layer, "a " TW_CONFLICT_CLASS " object"));
    for (tw_walk at = {0}; tw_next_project_layer(project, &at);)
        TW_CHECK(!holds_theirs(at.layer) ||
                 visit(user, at.map, at.layer, "a layer with the other side's version"));
    for (uint32_t i = 0; i <= project->maps.count; i++) {
        const tw_map *map = i < project->maps.count ? project->maps.items[i] : NULL;
        TW_CHECK(!tw_find_extra(map ? map->extras : project->extras, "ldtk", TW_CONFLICT_KEY) ||
                 visit(user, map, NULL, "a \"" TW_CONFLICT_KEY "\" list"));
    }
    return !has_marks_outside_maps(project) ||
           visit(user, NULL, NULL, "a " TW_CONFLICT_PROPERTY " property");
}
