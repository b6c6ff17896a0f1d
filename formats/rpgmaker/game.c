/* The files of a game's data folder, and its list of maps. */
#include <math.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "model/properties.h"
#include "rpgmaker/rpgmaker.h"

enum {
    USUAL_TILE_SIZE = 48,
    GAP = 2 /* Cells between the maps of the world. */
};

static const char *const bulk_keys[] = {"data", "flags", NULL};

typedef struct {
    int32_t id, order, parent_id;
    const char *name;
} map_info;

typedef TW_LIST(map_info) map_info_list;

/* Call close_file even if this fails. */
static bool open_file(tw_reader *reader, const char *name, tw_rpgmaker_file *file)
{
    tw_job *job = reader->job;
    *file = (tw_rpgmaker_file){.input.held = tw_buffer_make(&job->scratch)};
    const char *path = name ? tw_path_resolve(&job->scratch, reader->input->path, name) : NULL;
    TW_CHECK(path);
    if (tw_input_open(job, path, 0, &file->input))
        return tw_json_parse(&file->input, reader->arena, bulk_keys, &file->json);
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND);
    tw_forgive(job);
    return true;
}

static void close_file(tw_rpgmaker_file *file)
{
    tw_json_free(&file->json);
    tw_input_close(&file->input);
}

static bool read_tile_size(tw_rpgmaker_game *game)
{
    tw_rpgmaker_file system;
    bool succeeded =
        open_file(game->reader, "System.json", &system) &&
        tw_json_warn_of_repeats(&system.json, system.json.root, NULL) &&
        tw_json_uint(&system.json, tw_json_get(system.json.root, "tileSize"), &game->tile_size);
    close_file(&system);
    return succeeded;
}

static const char *file_stem(tw_arena *arena, int32_t id)
{
    return tw_sprintf(arena, "Map%03d", id);
}

static bool add_info(void *context, const tw_json *json, const cJSON *item)
{
    static const tw_attribute fields[] = {
        {"id", TW_KIND_INT, offsetof(map_info, id), .flags = TW_IS_REQUIRED},
        {"order", TW_KIND_INT, offsetof(map_info, order)},
        {"parentId", TW_KIND_INT, offsetof(map_info, parent_id)},
        {"name", TW_KIND_STRING, offsetof(map_info, name)},
        TW_END_OF_ROWS,
    };
    map_info_list *infos = context;
    map_info info = {.name = ""};
    return cJSON_IsNull(item) || (tw_json_read_attributes(json, item, fields, &info, NULL, NULL) &&
                                  TW_PUSH(&json->job->scratch, *infos, info));
}

static int compare_infos(const void *first, const void *second)
{
    const map_info *a = first;
    const map_info *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

/* In the order of the editor's tree. A name that is empty or taken gets the file's name too. */
static bool read_infos(const tw_json *json, map_info_list *infos)
{
    tw_arena *scratch = &json->job->scratch;
    TW_CHECK(tw_json_each(json, json->root, add_info, infos));
    if (infos->count)
        qsort(infos->items, infos->count, sizeof *infos->items, compare_infos);
    tw_table taken = {0};
    for (uint32_t i = 0; i < infos->count; i++) {
        map_info *info = &infos->items[i];
        if (!*info->name || tw_table_get(&taken, info->name)) {
            const char *stem = file_stem(scratch, info->id);
            TW_CHECK(stem);
            info->name =
                tw_sprintf(json->arena, "%s%s%s", info->name, *info->name ? " " : "", stem);
        }
        TW_CHECK(info->name && tw_table_put(scratch, &taken, info->name, info));
    }
    return true;
}

static bool add_number(tw_arena *arena, tw_map *map, const char *name, int32_t value)
{
    return !value || tw_add_property(arena, &map->properties, name,
                                     (tw_property){.type = TW_VALUE_INT, .as.integer = value});
}

typedef struct {
    tw_map *map;
    bool is_in_world;
} loaded_map;

/* A load of the whole data folder meets each map twice: by itself, and in MapInfos.json. */
static tw_map *read_listed_map(tw_rpgmaker_game *game, const tw_json *json, const map_info *info,
                               bool is_for_world)
{
    tw_arena *arena = json->arena;
    tw_arena *scratch = &json->job->scratch;
    const char *path = tw_path_absolute(scratch, json->path);
    const char *key = path ? tw_sprintf(scratch, "rpgmaker map %s", path) : NULL;
    loaded_map *known =
        key ? tw_table_entry(scratch, &game->reader->linked, key, sizeof *known) : NULL;
    TW_CHECK(known);
    bool is_new = !known->map || (is_for_world && known->is_in_world);
    known->is_in_world |= is_for_world;
    if (!is_new)
        return known->map;
    tw_map *map = known->map = tw_rpgmaker_read_map(game, json, info->name);
    TW_CHECK(map && add_number(arena, map, "mapId", info->id) &&
             add_number(arena, map, "parentId", info->parent_id));
    return tw_drop_repeated_properties(arena, &map->properties) ? map : NULL;
}

static bool read_lone_map(tw_rpgmaker_game *game, const tw_json *json)
{
    map_info own = {.name = tw_path_stem(json->arena, json->path)};
    TW_CHECK(own.name);
    int64_t id = 0;
    if (strncasecmp(own.name, "Map", 3) != 0 || !tw_parse_int(own.name + 3, &id) ||
        id > INT32_MAX || id < 1)
        return read_listed_map(game, json, &own, false) != NULL;

    own.id = (int32_t)id;
    tw_rpgmaker_file list;
    map_info_list infos = {0};
    bool succeeded = open_file(game->reader, "MapInfos.json", &list) &&
                     (!list.json.root || read_infos(&list.json, &infos));
    close_file(&list);
    for (uint32_t i = 0; i < infos.count; i++)
        own = infos.items[i].id == own.id ? infos.items[i] : own;
    return succeeded && read_listed_map(game, json, &own, false);
}

static bool add_to_world(tw_rpgmaker_game *game, const map_info *info, tw_world *world)
{
    tw_reader *reader = game->reader;
    const char *stem = file_stem(&reader->job->scratch, info->id);
    tw_rpgmaker_file file;
    bool succeeded =
        open_file(reader, stem ? tw_sprintf(&reader->job->scratch, "%s.json", stem) : NULL, &file);
    if (succeeded && file.json.root) {
        tw_map *map = read_listed_map(game, &file.json, info, true);
        succeeded = map && TW_PUSH(reader->arena, world->maps, map);
    } else if (succeeded) {
        tw_warn(reader->job, TW_WARNING_MISSING_MAP, file.input.path, 1,
                "maps that MapInfos.json lists are missing, and are left out");
    }
    close_file(&file);
    return succeeded;
}

/* RPG Maker gives maps no positions, so they are shelved in rows that make about a square. */
static void lay_out(const tw_world *world)
{
    double area = 0;
    for (uint32_t i = 0; i < world->maps.count; i++)
        area += (double)world->maps.items[i]->pixel_width * world->maps.items[i]->pixel_height;
    double x = 0;
    double y = 0;
    double next_y = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        tw_map *map = world->maps.items[i];
        if (x > sqrt(area)) {
            x = 0;
            y = next_y;
        }
        map->world_x = (int32_t)fmin(x, INT32_MAX);
        map->world_y = (int32_t)fmin(y, INT32_MAX);
        x += (double)map->pixel_width + GAP * map->cell_width;
        next_y = fmax(next_y, y + map->pixel_height + GAP * map->cell_height);
    }
}

static bool is_listed(const map_info_list *infos, const char *name)
{
    for (uint32_t i = 0; name && i < infos->count; i++) {
        if (tw_equal(infos->items[i].name, name))
            return true;
    }
    return false;
}

static bool read_all_maps(tw_rpgmaker_game *game, const tw_json *json)
{
    map_info_list infos = {0};
    tw_world *world = TW_NEW(json->arena, tw_world);
    TW_CHECK(world && read_infos(json, &infos));
    world->name = "World";
    /* With an unknown name all are read, so that the error on saving can list them. */
    const char *level = json->job->options.level;
    bool is_one_wanted = is_listed(&infos, level);
    for (uint32_t i = 0; i < infos.count; i++) {
        if (!is_one_wanted || tw_equal(infos.items[i].name, level))
            TW_CHECK(add_to_world(game, &infos.items[i], world));
    }
    if (!world->maps.count)
        return tw_fail(json->job, TW_ERROR_INVALID, "%s in the same folder",
                       is_one_wanted ? "the file of that map is not" : "none of its maps is");
    lay_out(world);
    return TW_PUSH(json->arena, game->reader->project->worlds, world);
}

bool tw_rpgmaker_read(tw_reader *reader)
{
    tw_rpgmaker_game game = {
        reader, USUAL_TILE_SIZE, {.input.held = tw_buffer_make(reader->arena)}};
    tw_json json;
    bool succeeded =
        tw_json_parse(reader->input, reader->arena, bulk_keys, &json) && read_tile_size(&game) &&
        open_file(reader, "Tilesets.json", &game.tilesets) &&
        (cJSON_IsArray(json.root) ? read_all_maps(&game, &json) : read_lone_map(&game, &json));
    close_file(&game.tilesets);
    tw_json_free(&json);
    return succeeded;
}
