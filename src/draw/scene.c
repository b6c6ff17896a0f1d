/* Preparing a map for drawing. */
#include "draw/scene.h"

#include <stdlib.h>

#include "base/job.h"
#include "base/sort.h"
#include "draw/pen.h"
#include "model/walk.h"
#include "rules/apply.h"

/* Twice a tile's side covers it however it is anchored and turned. */
static double reach_of(const tw_tileset *tileset, const tw_map *map)
{
    double side = fmax(fmax(tileset->tile_width, tileset->tile_height), 1);
    for (uint32_t i = 0; !tileset->image && i < tileset->tiles.count; i++) {
        tw_point size = tw_tile_size(tileset, tileset->tiles.items[i]->id);
        side = fmax(side, fmax(size.x, size.y));
    }
    double offset = fmax(fabs((double)tileset->offset_x), fabs((double)tileset->offset_y));
    double cell = fmax(map->cell_width, map->cell_height);
    return 2 * fmax(side, cell) + offset * (tileset->is_scaled_to_cell ? cell : 1);
}

static bool index_placed_tiles(tw_scene_layer *state, const tw_layer *layer, tw_arena *scratch)
{
    tw_box *boxes = tw_alloc(scratch, layer->placed.count, sizeof *boxes);
    TW_CHECK(boxes);
    for (uint32_t i = 0; i < layer->placed.count; i++)
        boxes[i] = (tw_box){layer->placed.items[i].x, layer->placed.items[i].y, layer->cell_width,
                            layer->cell_height};
    return tw_index_build(&state->arena, boxes, layer->placed.count, &state->placed);
}

/* Top-down order follows the y on the screen. A plain sum keeps equal isometric depths equal. */
static double depth_of(const tw_map *map, const tw_object *object)
{
    if (map->projection == TW_ISOMETRIC)
        return object->x + object->y;
    return tw_object_pixel(map, (tw_point){object->x, object->y}).y;
}

/* A picture may be larger than its object, and a tile may be shifted out of it. */
static tw_box object_bounds(const tw_map *map, const tw_layer *layer, const tw_object *object)
{
    tw_affine frame = tw_object_frame(map, object);
    if (!object->tile.tileset) {
        tw_rect picture = object->picture ? object->picture->rect : (tw_rect){0, 0, 1, 1};
        double margin = fmax(picture.width, picture.height);
        return tw_moved_bounds(&frame, tw_box_grown(tw_object_box(object), margin));
    }
    tw_box bounds = tw_moved_bounds(&frame, tw_object_box(object));
    tw_box drawn = tw_tile_object_bounds(map, layer, object);
    return drawn.width > 0 ? tw_box_union(bounds, drawn) : bounds;
}

static bool index_objects(tw_scene_layer *state, const tw_map *map, const tw_layer *layer,
                          tw_arena *scratch)
{
    tw_ranked *keys = tw_alloc(scratch, layer->objects.count, sizeof *keys);
    TW_CHECK(keys);
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        tw_object *object = layer->objects.items[i];
        if (object->tile.tileset || object->picture || object->definition)
            keys[count++] = (tw_ranked){depth_of(map, object), i, object};
    }
    if (layer->is_sorted_by_y)
        qsort(keys, count, sizeof *keys, tw_compare_ranked);

    tw_box *boxes = tw_alloc(scratch, count, sizeof *boxes);
    state->objects = tw_alloc(&state->arena, count, sizeof *state->objects);
    TW_CHECK(boxes && state->objects);
    for (uint32_t i = 0; i < count; i++) {
        state->objects[i] = keys[i].item;
        boxes[i] = object_bounds(map, layer, state->objects[i]);
    }
    return tw_index_build(&state->arena, boxes, count, &state->object_index);
}

static tw_scene_layer *state_for(tw_scene *scene, const tw_layer *layer)
{
    tw_scene_layer *state = tw_table_get_number(&scene->layers_by_address, TW_KEY(layer));
    if (state)
        return state;
    state = tw_alloc(&scene->arena, 1, sizeof *state);
    TW_CHECK(state && TW_PUSH(&scene->arena, scene->layers, state));
    return tw_table_put_number(&scene->arena, &scene->layers_by_address, TW_KEY(layer), state)
               ? state
               : NULL;
}

static bool prepare_layer(tw_scene *scene, const tw_layer *layer)
{
    tw_scene_layer *state = state_for(scene, layer);
    TW_CHECK(state);
    tw_arena_free(&state->arena);
    *state = (tw_scene_layer){tw_arena_make(&scene->allocator)};
    tw_arena scratch = tw_arena_make(&scene->allocator);
    bool succeeded = tw_cell_finder_build(&state->arena, scene->map, layer, &state->cells) &&
                     index_placed_tiles(state, layer, &scratch) &&
                     index_objects(state, scene->map, layer, &scratch);
    tw_arena_free(&scratch);
    return succeeded;
}

/* An edit also runs the rules of the layers that depend on the edited one. */
static bool prepare_edited(tw_scene *scene, const tw_layer *edited)
{
    const tw_map *map = scene->map;
    for (uint32_t i = 0; edited->definition && i < map->layers.count; i++) {
        const tw_layer *layer = map->layers.items[i];
        if (layer != edited && tw_rules_depend_on(map, layer, edited))
            TW_CHECK(prepare_layer(scene, layer));
    }
    return prepare_layer(scene, edited);
}

static void forget_layers(tw_scene *scene)
{
    for (uint32_t i = 0; i < scene->layers.count; i++)
        tw_arena_free(&scene->layers.items[i]->arena);
    tw_arena_free(&scene->arena);
    *scene = (tw_scene){scene->allocator, scene->map, scene->arena};
}

static bool update(tw_scene *scene, const tw_layer *layer)
{
    const tw_map *map = scene->map;
    if (!layer)
        forget_layers(scene);
    for (uint32_t i = 0; i < map->tilesets.count; i++)
        scene->reach = fmax(scene->reach, reach_of(map->tilesets.items[i], map));
    TW_CHECK(tw_reset_known_tiles(&scene->arena, map, &scene->known_tiles));
    for (tw_walk at = {0}; !layer && tw_next_layer(map, &at);)
        TW_CHECK(prepare_layer(scene, at.layer));
    return !layer || prepare_edited(scene, layer);
}

tw_scene *tw_scene_build(const tw_map *map, const tw_allocator *allocator)
{
    tw_arena arena = tw_arena_make(allocator);
    tw_scene *scene = arena.allocator.allocate(arena.allocator.user, sizeof *scene);
    TW_CHECK(scene);
    *scene = (tw_scene){arena.allocator, map, arena};
    if (update(scene, NULL))
        return scene;
    tw_scene_free(scene);
    return NULL;
}

tw_scene *tw_scene_new(const tw_map *map, const tw_options *options, tw_error *error)
{
    tw_job job;
    bool is_ready = tw_job_begin(&job, options) &&
                    (map || tw_fail(&job, TW_ERROR_ARGUMENT, "a scene needs a map"));
    tw_scene *scene = is_ready && map ? tw_scene_build(map, job.options.allocator) : NULL;
    tw_job_end(&job, scene != NULL, error);
    return scene;
}

bool tw_scene_update(tw_scene *scene, const tw_layer *layer, tw_error *error)
{
    tw_job job;
    bool is_ready = tw_job_begin(&job, NULL) &&
                    (scene || tw_fail(&job, TW_ERROR_ARGUMENT, "no scene was given"));
    return tw_job_end(&job, is_ready && scene && update(scene, layer), error);
}

void tw_scene_free(tw_scene *scene)
{
    if (!scene)
        return;
    forget_layers(scene);
    scene->allocator.release(scene->allocator.user, scene);
}
