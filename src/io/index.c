/* The index of a world. Readers give a project whose maps have only their names and places. */
#include <tileweave/tileweave.h>

#include "base/input.h"
#include "base/path.h"
#include "base/text.h"
#include "carry/data_tileset.h"
#include "io/load.h"
#include "model/level_choice.h"
#include "model/project.h"
#include "query/neighbours.h"

typedef struct {
    tw_world_index index;
    tw_arena arena;
} index_storage;

typedef struct {
    tw_job *job;
    const tw_project *project;
    tw_arena *arena;
    tw_level_list *levels; /* One for each of the project's maps. */
    bool is_restored;      /* The maps have names from carried data. */
    tw_table by_map;
} indexer;

static bool add_level(indexer *work, const tw_map *map)
{
    tw_arena *arena = work->arena;
    tw_level *level = tw_alloc(arena, 1, sizeof *level);
    TW_CHECK(level && TW_PUSH(arena, *work->levels, level));
    *level = (tw_level){.name = tw_copy_string(arena, map->name),
                        .iid = tw_copy_string(arena, map->iid),
                        .path = tw_copy_string(arena, tw_file_of_level(work->project, map)),
                        .world = "",
                        .area = {map->world_x, map->world_y, map->pixel_width, map->pixel_height},
                        .depth = map->world_depth};
    return level->name && level->iid && level->path &&
           tw_table_put_number(&work->job->scratch, &work->by_map, TW_KEY(map), level);
}

typedef struct {
    uint32_t all, so_far;
} tally;

static tally *tally_of(indexer *work, tw_table *tallies, const char *text)
{
    return text ? tw_table_entry(&work->job->scratch, tallies, text, sizeof(tally)) : NULL;
}

static bool count_use(indexer *work, tw_table *tallies, const char *text)
{
    tally *uses = tally_of(work, tallies, text);
    return uses && ++uses->all;
}

/* Any other name of a world's map is found only by reading them all. */
static bool is_named_as_file(const tw_level *level)
{
    const char *file = tw_path_name(level->path);
    return tw_starts_with(file, level->name) &&
           file + strlen(level->name) + 1 == tw_path_extension(file);
}

/* Copied files can share even an iid, and then only the number tells them apart. */
static bool choose_keys(indexer *work)
{
    const tw_level_list *levels = work->levels;
    tw_table uses = {0};
    for (uint32_t i = 0; i < levels->count; i++) {
        const tw_level *level = levels->items[i];
        TW_CHECK(count_use(work, &uses, level->name) &&
                 count_use(work, &uses, *level->path ? level->path : level->iid));
    }
    for (uint32_t i = 0; i < levels->count; i++) {
        tw_level *level = levels->items[i];
        tally *names = tw_table_get(&uses, level->name);
        const tally *others = tw_table_get(&uses, *level->path ? level->path : level->iid);
        const char *key = level->name;
        names->so_far++;
        if (names->all > 1 || !*key || (work->is_restored && !is_named_as_file(level)))
            key = others->all > 1 ? tw_sprintf(work->arena, "%s#%u", key, names->so_far)
                                  : tw_other_level_key(work->job, work->project,
                                                       work->project->maps.items[i], names->so_far);
        level->key = key ? tw_copy_string(work->arena, key) : NULL;
        TW_CHECK(level->key);
    }
    return true;
}

static tw_level *level_of(const indexer *work, const tw_map *map)
{
    return tw_table_get_number(&work->by_map, TW_KEY(map));
}

static bool add_neighbour(indexer *work, const tw_map *map, const tw_map *other, tw_level_side side)
{
    tw_level *level = level_of(work, map);
    return TW_PUSH(work->arena, level->neighbours, ((tw_neighbour){level_of(work, other), side}));
}

/* Such levels have gaps between them. */
static bool link_in_line(indexer *work, const tw_world *world)
{
    bool is_row = world->layout == TW_LAYOUT_ROW;
    for (uint32_t i = 1; i < world->maps.count; i++) {
        const tw_map *before = world->maps.items[i - 1];
        const tw_map *after = world->maps.items[i];
        TW_CHECK(add_neighbour(work, before, after, is_row ? TW_SIDE_EAST : TW_SIDE_SOUTH) &&
                 add_neighbour(work, after, before, is_row ? TW_SIDE_WEST : TW_SIDE_NORTH));
    }
    return true;
}

static bool link_by_place(indexer *work, const tw_world *world)
{
    tw_table lists = {0};
    TW_CHECK(tw_find_neighbours(work->job, world, "", &lists));
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const tw_map *map = world->maps.items[i];
        const tw_near_map_list *found = tw_table_get_number(&lists, TW_KEY(map));
        for (uint32_t k = 0; k < found->count; k++)
            TW_CHECK(add_neighbour(work, map, found->items[k].map, found->items[k].side));
    }
    return true;
}

static bool add_world(indexer *work, const tw_world *world)
{
    const char *name = tw_copy_string(work->arena, world->name);
    TW_CHECK(name);
    for (uint32_t i = 0; i < world->maps.count; i++)
        level_of(work, world->maps.items[i])->world = name;
    if (!work->job->measures_maps)
        return true;
    bool is_in_line = world->layout == TW_LAYOUT_ROW || world->layout == TW_LAYOUT_COLUMN;
    return is_in_line ? link_in_line(work, world) : link_by_place(work, world);
}

/* The maps of a world that was made from LDtk have the data tileset beside them. */
static bool find_if_converted(tw_job *job, const tw_project *project, bool *is_converted)
{
    static const char *const names[] = {TW_TILED_DATA_TILESET ".tsx", TW_TILED_DATA_TILESET ".tsj"};
    if (!tw_equal(project->format, "world") || project->maps.count == 0)
        return true;
    for (size_t i = 0; !*is_converted && i < TW_COUNT_OF(names); i++) {
        const char *path = tw_path_resolve(&job->scratch, project->maps.items[0]->path, names[i]);
        tw_input input;
        TW_CHECK(path);
        *is_converted = tw_input_open(job, path, 0, &input);
        if (*is_converted)
            tw_input_close(&input);
        TW_CHECK(*is_converted || tw_forgive_bad_file(job));
    }
    return true;
}

/* Only carried data has the iids and depths of such a world, so that takes a whole load. */
static bool read_levels(tw_job *job, const char *path, tw_project **project, bool *is_restored)
{
    job->options.level = NULL;
    job->lists_maps = true;
    TW_CHECK(tw_read_files(job, *project, &path, 1) &&
             (!job->measures_maps || find_if_converted(job, *project, is_restored)));
    if (!*is_restored)
        return true;
    tw_project_free(*project);
    tw_job_start_over(job);
    job->lists_maps = false;
    *project = tw_project_make(job->options.allocator);
    return *project && tw_load(job, project, &path, 1, NULL);
}

static bool fill_index(tw_job *job, const char *path, tw_project **read, index_storage *storage)
{
    bool is_restored = false;
    TW_CHECK(read_levels(job, path, read, &is_restored));
    const tw_project *project = *read;
    indexer work = {job, project, &storage->arena, &storage->index.levels, is_restored};
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(add_level(&work, project->maps.items[i]));
    for (uint32_t i = 0; i < project->worlds.count; i++)
        TW_CHECK(add_world(&work, project->worlds.items[i]));
    return choose_keys(&work);
}

/* Without `has_places`, areas and neighbours may be left out. */
static tw_world_index *make_index(const char *path, bool has_places, const tw_options *options,
                                  tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL;
    tw_arena arena = tw_arena_make(job.options.allocator);
    index_storage *storage = project ? tw_alloc(&arena, 1, sizeof *storage) : NULL;
    if (storage)
        storage->arena = arena;
    job.measures_maps = has_places;
    bool succeeded = tw_job_end(&job, storage && fill_index(&job, path, &project, storage), error);
    tw_project_free(project);
    tw_world_index *index = storage ? &storage->index : NULL;
    if (succeeded)
        return index;
    tw_world_index_free(index);
    return NULL;
}

tw_world_index *tw_world_index_new(const char *path, const tw_options *options, tw_error *error)
{
    return make_index(path, true, options, error);
}

void tw_world_index_free(tw_world_index *index)
{
    if (index)
        tw_arena_free(&((index_storage *)index)->arena);
}

bool tw_list_maps(const char *path, void (*visit)(void *user, const char *name), void *user,
                  const tw_options *options, tw_error *error)
{
    if (!visit) {
        if (error)
            *error = (tw_error){TW_ERROR_ARGUMENT, "listing maps needs a function to call"};
        return false;
    }
    tw_world_index *index = make_index(path, false, options, error);
    TW_CHECK(index);
    for (uint32_t i = 0; i < index->levels.count; i++)
        visit(user, index->levels.items[i]->name);
    tw_world_index_free(index);
    return true;
}

const tw_level *tw_find_level(const tw_world_index *index, const char *text)
{
    const tw_level *named = NULL;
    for (uint32_t i = 0; index && text && *text && i < index->levels.count; i++) {
        const tw_level *level = index->levels.items[i];
        if (tw_equal(text, level->key) || tw_equal(text, level->iid) || tw_equal(text, level->path))
            return level;
        if (!named && tw_equal(text, level->name))
            named = level;
    }
    return named;
}

static bool holds(tw_rect area, tw_point point)
{
    return point.x >= area.x && point.x - area.x < area.width && point.y >= area.y &&
           point.y - area.y < area.height;
}

const tw_level *tw_level_at(const tw_world_index *index, const char *world, tw_point point,
                            int32_t depth)
{
    for (uint32_t i = 0; index && i < index->levels.count; i++) {
        const tw_level *level = index->levels.items[i];
        if (level->depth == depth && holds(level->area, point) &&
            (!world || tw_equal(world, level->world)))
            return level;
    }
    return NULL;
}

const char *tw_level_side_name(tw_level_side side)
{
    static const char *const names[] = {"north",   "north-east", "east", "south-east",
                                        "south",   "south-west", "west", "north-west",
                                        "overlap", "below",      "above"};
    return (size_t)side < TW_COUNT_OF(names) ? names[side] : "";
}
