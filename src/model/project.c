#include "model/project.h"

#include "base/text.h"
#include "model/extras.h"
#include "model/origin.h"

/* A project lives in its own arena, which it also holds. */
typedef struct {
    tw_project project;
    tw_arena arena;
    tw_string_list named_files;
    const char *found_types;
    tw_origin origin;
} project_storage;

tw_project *tw_project_make(const tw_allocator *allocator)
{
    tw_arena arena = tw_arena_make(allocator);
    project_storage *storage = tw_alloc(&arena, 1, sizeof *storage);
    TW_CHECK(storage);
    *storage = (project_storage){*TW_DEFAULTS(tw_project), arena};
    return &storage->project;
}

tw_arena *tw_project_arena(tw_project *project)
{
    return &((project_storage *)project)->arena;
}

tw_string_list *tw_project_named_files(const tw_project *project)
{
    project_storage *storage = tw_get_pointer(&project);
    return &storage->named_files;
}

const char **tw_project_found_types(const tw_project *project)
{
    project_storage *storage = tw_get_pointer(&project);
    return &storage->found_types;
}

tw_origin *tw_project_origin(const tw_project *project)
{
    project_storage *storage = tw_get_pointer(&project);
    return &storage->origin;
}

/* The mark is an extra, so that it is stored and carried with the project. */
#define PARTIAL_FAMILY "tileweave"
#define PARTIAL_KEY "partial"

bool tw_project_is_partial(const tw_project *project)
{
    return tw_find_extra(project->extras, PARTIAL_FAMILY, PARTIAL_KEY) != NULL;
}

bool tw_project_mark_partial(tw_project *project)
{
    return tw_project_is_partial(project) ||
           tw_add_extra(tw_project_arena(project), &project->extras, TW_EXTRA_SPELLING,
                        PARTIAL_FAMILY, PARTIAL_KEY, "");
}

void tw_project_free(tw_project *project)
{
    if (project)
        tw_arena_free(tw_project_arena(project));
}

tw_map *tw_project_add_map(tw_project *project)
{
    tw_arena *arena = tw_project_arena(project);
    tw_map *map = TW_NEW(arena, tw_map);
    TW_CHECK(map);
    map->numbering = TW_NEW(arena, tw_numbering);
    return map->numbering && TW_PUSH(arena, project->maps, map) ? map : NULL;
}

tw_tileset *tw_project_add_tileset(tw_project *project, const char *name, int32_t tile_width,
                                   int32_t tile_height)
{
    tw_arena *arena = tw_project_arena(project);
    tw_tileset *tileset = name ? TW_NEW(arena, tw_tileset) : NULL;
    TW_CHECK(tileset && TW_PUSH(arena, project->tilesets, tileset));
    tileset->name = tw_copy_string(arena, name);
    tileset->tile_width = tile_width;
    tileset->tile_height = tile_height;
    return tileset->name ? tileset : NULL;
}

tw_layer *tw_layer_new(tw_arena *arena, const tw_map *map, tw_layer_kind kind)
{
    tw_layer *layer = TW_NEW(arena, tw_layer);
    TW_CHECK(layer);
    layer->kind = kind;
    layer->cell_width = map->cell_width;
    layer->cell_height = map->cell_height;
    if (kind == TW_LAYER_TILES || kind == TW_LAYER_VALUES) {
        layer->width = map->width;
        layer->height = map->height;
    }
    return layer;
}

tw_layer *tw_layer_from_definition(tw_arena *arena, const tw_map *map, tw_layer_def *definition)
{
    tw_layer *layer = tw_layer_new(arena, map, definition->kind);
    TW_CHECK(layer);
    layer->definition = definition;
    layer->name = definition->name;
    layer->cell_width = layer->cell_height = definition->cell_size;
    layer->opacity = definition->opacity;
    layer->offset = definition->offset;
    layer->parallax = definition->parallax;
    layer->tile_pivot = definition->tile_pivot;
    layer->tileset = definition->tileset;
    return layer;
}

void tw_make_entity(tw_object *object, tw_class *definition)
{
    object->definition = definition;
    object->class_name = definition->name;
    object->shape = definition->is_ellipse ? TW_SHAPE_ELLIPSE : TW_SHAPE_RECTANGLE;
    object->width = definition->width;
    object->height = definition->height;
    object->pivot = definition->pivot;
}

void *tw_find_named(const void *items, uint32_t count, size_t name_offset, const char *name)
{
    for (uint32_t i = 0; name && i < count; i++) {
        char *item = tw_get_pointer((void *const *)items + i);
        if (tw_equal(tw_get_pointer(item + name_offset), name))
            return item;
    }
    return NULL;
}

tw_map *tw_find_map(const tw_project *project, const char *name)
{
    return project ? TW_FIND_NAMED(tw_map, project->maps, name) : NULL;
}

tw_tileset *tw_find_tileset(const tw_project *project, const char *name)
{
    return project ? TW_FIND_NAMED(tw_tileset, project->tilesets, name) : NULL;
}

tw_class *tw_find_class(const tw_project *project, const char *name)
{
    return project ? TW_FIND_NAMED(tw_class, project->classes, name) : NULL;
}

tw_enum *tw_find_enum(const tw_project *project, const char *name)
{
    return project ? TW_FIND_NAMED(tw_enum, project->enums, name) : NULL;
}

bool tw_index_worlds(tw_arena *arena, const tw_project *project, tw_table *worlds)
{
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        tw_world *world = project->worlds.items[i];
        for (uint32_t k = 0; k < world->maps.count; k++)
            TW_CHECK(tw_table_put_number(arena, worlds, TW_KEY(world->maps.items[k]), world));
    }
    return true;
}

bool tw_index_used_tilesets(tw_arena *arena, const tw_project *project, tw_table *used)
{
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        for (uint32_t k = 0; k < map->tilesets.count; k++)
            TW_CHECK(tw_table_add_number(arena, used, TW_KEY(map->tilesets.items[k])));
    }
    return true;
}

int32_t tw_take_uid(tw_project *project)
{
    int32_t uid = TW_MAX(project->next_uid, 0);
    project->next_uid = uid < INT32_MAX ? uid + 1 : uid;
    return uid;
}
