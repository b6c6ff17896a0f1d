/* Levels, in the project or in files of their own. */
#include "base/root.h"
#include "image/size.h"
#include "io/levels.h"
#include "ldtk/read/read.h"
#include "model/origin.h"
#include "model/project.h"

/* All that grows with a project. */
const char *const tw_ldtk_bulk_keys[] = {
    "layerInstances", "fieldInstances", "rules", "toc", "__neighbours", NULL};

static bool read_background_image(tw_ldtk_reader *reader, const cJSON *level, const char *path)
{
    tw_map *map = reader->map;
    tw_layer *layer = tw_layer_new(reader->arena, map, TW_LAYER_IMAGE);
    TW_CHECK(layer && TW_PUSH(reader->arena, map->layers, layer));
    layer->name = "Background";
    layer->image_pivot = (tw_point){0.5, 0.5};
    int fill = TW_FILL_CROP;
    tw_ldtk_read_named(reader, tw_json_get(level, "bgPos"), tw_ldtk_background_fills, &fill);
    layer->image_fill = (tw_fill)fill;
    TW_CHECK(tw_ldtk_read_double(reader, tw_json_get(level, "bgPivotX"), &layer->image_pivot.x));
    TW_CHECK(tw_ldtk_read_double(reader, tw_json_get(level, "bgPivotY"), &layer->image_pivot.y));

    layer->image = TW_NEW(reader->arena, tw_image);
    TW_CHECK(layer->image);
    layer->image->path = path;
    TW_CHECK(tw_measure_image(reader->job, layer->image, reader->path));
    /* Without the image's size its place cannot be worked out again. */
    const cJSON *place = tw_json_get(level, "__bgPos");
    return layer->image->width > 0 || !place ||
           tw_ldtk_keep_spelling(reader, &layer->extras, "__bgPos",
                                 tw_ldtk_text(reader, place, NULL));
}

static bool read_background(tw_ldtk_reader *reader, const cJSON *level)
{
    tw_map *map = reader->map;
    const cJSON *color = tw_json_get(level, "bgColor");
    map->background = reader->level_color;
    tw_ldtk_read_color(reader, color, &map->background);
    if (color && tw_color_equal(map->background, reader->level_color))
        TW_CHECK(tw_ldtk_keep_spelling(reader, &map->extras, TW_LDTK_EXPLICIT, ""));

    const char *path = "";
    TW_CHECK(tw_ldtk_read_path(reader, tw_json_get(level, "bgRelPath"), &path));
    if (path[0])
        return read_background_image(reader, level, path);
    return tw_ldtk_keep(reader, &map->extras, level, "bgPos", "null") &&
           tw_ldtk_keep(reader, &map->extras, level, "bgPivotX", "0.5") &&
           tw_ldtk_keep(reader, &map->extras, level, "bgPivotY", "0.5");
}

static bool read_name_and_place(tw_ldtk_reader *reader, const cJSON *level)
{
    tw_map *map = reader->map;
    map->pixel_width = reader->level_width;
    map->pixel_height = reader->level_height;
    tw_ldtk_warn(reader, level, !tw_json_get(level, "pxWid") || !tw_json_get(level, "pxHei"),
                 "level without \"pxWid\" or \"pxHei\", given the default size as LDtk does");
    return tw_ldtk_read_keys(reader, level, tw_ldtk_level_keys, map, &map->extras) &&
           tw_ldtk_name_by_uid(reader, &map->name, "Level", map->uid) &&
           tw_ldtk_read_int(reader, tw_json_get(level, "worldX"), &map->world_x) &&
           tw_ldtk_read_int(reader, tw_json_get(level, "worldY"), &map->world_y);
}

static bool read_map(tw_ldtk_reader *reader, const cJSON *level)
{
    tw_map *map = reader->map;
    TW_CHECK(read_name_and_place(reader, level));
    TW_CHECK(map->uid != TW_NO_UID || tw_ldtk_expect_least(reader, level, "uid", map->uid, 0));
    TW_CHECK(tw_ldtk_expect_least(reader, level, "pxWid", map->pixel_width, 0));
    TW_CHECK(tw_ldtk_expect_least(reader, level, "pxHei", map->pixel_height, 0));
    map->cell_width = map->cell_height = reader->cell_size;
    map->width = tw_ldtk_cells_along(map->pixel_width, 0, reader->cell_size);
    map->height = tw_ldtk_cells_along(map->pixel_height, 0, reader->cell_size);
    return read_background(reader, level) &&
           tw_ldtk_read_fields(reader, level, &reader->project->map_fields, &map->properties) &&
           tw_ldtk_read_layers(reader, level);
}

static bool refuse_project(const tw_json *project, const cJSON *stub, const tw_json *linked)
{
    const cJSON *link = tw_json_get(stub, "externalRelPath");
    return !tw_json_get(linked->root, "defs") || tw_json_get(linked->root, "layerInstances") ||
           tw_json_fail(project, link, "\"%s\" leads to a project, not to a level file",
                        cJSON_GetStringValue(link));
}

static bool read_level_file(tw_ldtk_reader *reader, const cJSON *stub, tw_input *input)
{
    const tw_json *project = reader->json;
    tw_json json;
    bool succeeded = tw_json_parse(input, reader->arena, tw_ldtk_bulk_keys, &json);
    reader->json = &json;
    succeeded = succeeded && tw_json_expect_object(&json, json.root) &&
                refuse_project(project, stub, &json) &&
                tw_ldtk_require(reader, json.root, "layerInstances", NULL) &&
                read_map(reader, json.root);
    reader->json = project;
    tw_json_free(&json);
    return succeeded;
}

/* The project's stub still has the level's place and fields, and the link is kept for saving. */
static bool read_stub(tw_ldtk_reader *reader, const cJSON *stub, const char *path)
{
    tw_forgive(reader->job);
    tw_warn(reader->job, TW_WARNING_MISSING_MAP, path, 1,
            "missing level file, so the level is empty");
    return read_map(reader, stub) &&
           tw_add_extra(reader->arena, &reader->map->extras, TW_EXTRA_PATH, TW_LDTK,
                        TW_LDTK_MISSING_FILE, path);
}

/* The file holds the level's name and ids, so two levels cannot share it. */
static bool take_level_file(tw_ldtk_reader *reader, const cJSON *level, const char *path)
{
    const char *key = tw_real_path(reader->job, path);
    TW_CHECK(key);
    if (tw_table_get(&reader->level_files, key))
        return tw_json_fail(reader->json, level,
                            "an earlier level has the same \"externalRelPath\"");
    return tw_table_put(&reader->job->scratch, &reader->level_files, key, reader->map);
}

/* `*path` stays "" for a level that lies in the project's file. */
static bool find_level_file(tw_ldtk_reader *reader, const cJSON *level, const char **path)
{
    if (tw_json_get(level, "layerInstances"))
        return true;
    return tw_ldtk_read_path(reader, tw_json_get(level, "externalRelPath"), path) &&
           (!**path ||
            tw_table_put_number(reader->arena, &tw_project_origin(reader->project)->level_files,
                                TW_KEY(reader->map), tw_get_pointer(path)));
}

static bool may_skip(const tw_job *job, const cJSON *level, const char *path)
{
    const char *name = cJSON_GetStringValue(tw_json_get(level, "identifier"));
    const char *iid = cJSON_GetStringValue(tw_json_get(level, "iid"));
    return name ? tw_may_skip_map(job, name, iid ? iid : "", path) : job->lists_maps;
}

bool tw_ldtk_read_level(tw_ldtk_reader *reader, const cJSON *level, void *world)
{
    reader->map = tw_project_add_map(reader->project);
    TW_CHECK(reader->map && TW_PUSH(reader->arena, ((tw_world *)world)->maps, reader->map));
    const char *path = "";
    TW_CHECK(find_level_file(reader, level, &path));
    if (may_skip(reader->job, level, path))
        return read_name_and_place(reader, level);
    if (tw_json_get(level, "layerInstances"))
        return read_map(reader, level);
    if (!path[0]) {
        tw_ldtk_warn(reader, level, 1,
                     "level with neither \"layerInstances\" nor \"externalRelPath\", read as empty "
                     "as LDtk does");
        return read_map(reader, level);
    }
    if (TW_IS_ALONE(reader->job))
        return read_stub(reader, level, path);
    tw_input input;
    if (!tw_input_open(reader->job, path, TW_INPUT_PIECE, &input))
        return reader->job->error.code == TW_ERROR_NOT_FOUND && read_stub(reader, level, path);
    bool succeeded = take_level_file(reader, level, path) && read_level_file(reader, level, &input);
    tw_input_close(&input);
    return succeeded;
}
