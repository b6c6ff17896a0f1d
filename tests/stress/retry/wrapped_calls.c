/* The calls that are retried. The linker sends each call of NAME to __wrap_NAME, for every name
 * that is listed in meson.build. */
#include "retry.h"

#include "model/copy.h"
#include "model/project.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses) */
#define SPREAD(...) __VA_ARGS__
#define DECLARE(type, name, ...)                                                                   \
    type __real_##name(__VA_ARGS__, const tw_options *options, tw_error *error);                   \
    type __wrap_##name(__VA_ARGS__, const tw_options *options, tw_error *error)

#define RETRY(type, attempt)                                                                       \
    retried_call call;                                                                             \
    begin_call(&call, options, error, __builtin_frame_address(0));                                 \
    type result = 0;                                                                               \
    do                                                                                             \
        result = attempt;                                                                          \
    while (must_repeat(&call, result));                                                            \
    return result

#define WRAP(type, name, parameters, ...)                                                          \
    DECLARE(type, name, SPREAD parameters)                                                         \
    {                                                                                              \
        RETRY(type, __real_##name(__VA_ARGS__, call.options, call.error));                         \
    }

typedef void conflict_visitor(void *user, const tw_conflict *conflict);
typedef void difference_visitor(void *user, const tw_difference *difference);

/* clang-format off */
WRAP(tw_project *, tw_load_file, (const char *path), path)
WRAP(tw_project *, tw_load_files, (const char *const *paths, size_t count), paths, count)
WRAP(tw_project *, tw_load_memory, (const void *bytes, size_t size, const char *path),
     bytes, size, path)
WRAP(bool, tw_list_maps, (const char *path, void (*visit)(void *, const char *), void *user),
     path, visit, user)
WRAP(bool, tw_check_file, (const char *path), path)
WRAP(bool, tw_save_file, (const tw_project *project, const char *path), project, path)
WRAP(tw_saved *, tw_save_memory, (const tw_project *project, const char *path), project, path)
WRAP(bool, tw_save_tileset, (const tw_project *project, const char *path), project, path)
WRAP(bool, tw_merge_files,
     (const tw_merge_paths *paths, conflict_visitor *visit, void *user, bool *is_settled),
     paths, visit, user, is_settled)
WRAP(bool, tw_render_file,
     (const tw_project *project, const char *path, uint32_t flags, double scale),
     project, path, flags, scale)
WRAP(bool, tw_render_difference,
     (const tw_project *first, const tw_project *second, const char *path), first, second, path)
WRAP(bool, tw_render_usage,
     (const tw_usage *usage, const tw_tileset_usage *tileset, const char *path),
     usage, tileset, path)
WRAP(tw_usage *, tw_usage_new, (const char *const *paths, size_t count), paths, count)
WRAP(tw_project *, tw_generate, (const tw_generator *generator), generator)
WRAP(tw_project *, tw_make_terrains, (const tw_sheet *sheet, const char *kind), sheet, kind)
WRAP(tw_world_index *, tw_world_index_new, (const char *path), path)
WRAP(tw_solids *, tw_solids_new,
     (const tw_project *project, const tw_map *map, const tw_solid_filter *filter),
     project, map, filter)
WRAP(tw_scene *, tw_scene_new, (const tw_map *map), map)
WRAP(tw_minimap *, tw_minimap_new, (const tw_map *map), map)
WRAP(tw_brush *, tw_load_brushes, (tw_project *project, const char *path), project, path)
WRAP(bool, tw_resolve, (tw_project *project, tw_map *map, tw_layer *layer), project, map, layer)
WRAP(tw_map *, tw_add_map, (tw_project *project, const char *name, const tw_map_grid *grid),
     project, name, grid)
WRAP(tw_layer *, tw_add_layer,
     (tw_project *project, tw_map *map, tw_layer *group, tw_layer_kind kind, const char *name),
     project, map, group, kind, name)
WRAP(tw_tileset *, tw_add_tileset, (tw_project *project, const char *name, const tw_sheet *sheet),
     project, name, sheet)
/* clang-format on */

tw_project *__real_tw_project_new(const tw_options *options, tw_error *error);

tw_project *__wrap_tw_project_new(const tw_options *options, tw_error *error)
{
    RETRY(tw_project *, __real_tw_project_new(call.options, call.error));
}

/* These two call back as they go, so an attempt must not tell what an earlier one has. */
static _Thread_local struct {
    const retried_call *call;
    void (*on_tile)(void *user, const tw_retiled_tile *tile);
} retiling_in_hand;

static void visit_tile_once(void *user, const tw_retiled_tile *tile)
{
    if (!retiling_in_hand.call->is_retried || !is_repeated_visit())
        retiling_in_hand.on_tile(user, tile);
}

static const tw_retiling *visiting_once(const tw_retiling *given, tw_retiling *copy,
                                        const retried_call *call)
{
    if (!given || !given->on_tile)
        return given;
    retiling_in_hand.call = call;
    retiling_in_hand.on_tile = given->on_tile;
    *copy = *given;
    copy->on_tile = visit_tile_once;
    return copy;
}

DECLARE(bool, tw_retile, const tw_retiling *retiling)
{
    tw_retiling copy;
    RETRY(bool, __real_tw_retile(visiting_once(retiling, &copy, &call), call.options, call.error));
}

typedef struct {
    const retried_call *call;
    difference_visitor *visit;
    void *user;
} comparison;

static void visit_difference_once(void *user, const tw_difference *difference)
{
    const comparison *given = user;
    if (!given->call->is_retried || !is_repeated_visit())
        given->visit(given->user, difference);
}

DECLARE(bool, tw_diff, const tw_project *first, const tw_project *second, difference_visitor *visit,
        void *user)
{
    RETRY(bool, __real_tw_diff(first, second, visit ? visit_difference_once : NULL,
                               &(comparison){&call, visit, user}, call.options, call.error));
}

/* A failed merge spoils ours, so the attempts are made on copies, before the merge that counts. */
DECLARE(bool, tw_merge, tw_project *ours, const tw_project *base, const tw_project *theirs,
        conflict_visitor *visit, void *user)
{
    tw_options silent = options ? *options : (tw_options)TW_OPTIONS_INIT;
    silent.on_note = NULL;
    retried_call call = {0};
    if (ours)
        begin_call(&call, &silent, NULL, __builtin_frame_address(0));
    for (bool goes_on = call.is_retried; goes_on;) {
        spare_allocations(true);
        tw_project *copy = tw_project_make(call.options->allocator);
        *copy = *tw_copy_into(tw_project_arena(copy), ours, true);
        spare_allocations(false);
        bool succeeded = __real_tw_merge(copy, base, theirs, NULL, NULL, call.options, call.error);
        tw_project_free(copy);
        goes_on = must_repeat(&call, succeeded);
    }
    return __real_tw_merge(ours, base, theirs, visit, user, options, error);
}

/* An arena whose next block has no size gives each item a block of its own. */
tw_arena __real_tw_arena_make(const tw_allocator *allocator);

tw_arena __wrap_tw_arena_make(const tw_allocator *allocator)
{
    tw_arena arena = __real_tw_arena_make(allocator);
    if (is_failing_allocator(&arena.allocator))
        arena.next_block_size = 0;
    return arena;
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
