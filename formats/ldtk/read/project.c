/* The root of a project: its version, settings and worlds. */
#include <stdlib.h>

#include "ldtk/read/read.h"
#include "ldtk/read/stand_ins.h"

enum {
    LINEAR_GAP = 48 /* Between the levels of a row or a column. */
};

static long parse_version(const char *text)
{
    long version = 0;
    for (int part = 0; part < 3; part++) {
        char *end = NULL;
        long number = strtol(text, &end, 10);
        version = version * 1000 + TW_MAX(0, TW_MIN(number, 999));
        text = *end == '.' ? end + 1 : "";
    }
    return version;
}

static bool refuse(tw_ldtk_reader *reader, tw_error_code code, const char *cause)
{
    tw_fail(reader->job, code, "%s", cause);
    return tw_locate(reader->job, "%s", reader->path);
}

static bool is_level(const cJSON *root)
{
    return !tw_json_get(root, "defs") && tw_json_get(root, "layerInstances");
}

static bool read_version(tw_ldtk_reader *reader, const cJSON *root)
{
    if (is_level(root))
        return refuse(reader, TW_ERROR_UNSUPPORTED,
                      "this is one level of an LDtk project, without its tilesets and "
                      "definitions; give the .ldtk project file instead");
    const cJSON *node = tw_json_get(root, "jsonVersion");
    const char *text = cJSON_IsString(node) ? node->valuestring : "";
    /* The first releases counted with a plain number. */
    reader->version = parse_version(text);
    if (!cJSON_IsNumber(node) && (text[0] < '0' || text[0] > '9')) {
        reader->version = parse_version(TW_LDTK_VERSION);
        tw_ldtk_warn(
            reader, node ? node : root, 1,
            "\"jsonVersion\" gives no version, so the project is read as " TW_LDTK_VERSION);
    }
    if (reader->version > parse_version(TW_LDTK_VERSION))
        tw_warn(reader->job, TW_WARNING_NEWER_VERSION, reader->path, 1,
                "project from LDtk %s, read as " TW_LDTK_VERSION, text);
    return true;
}

/* There are several builds of the version that is written. */
static bool keep_build(tw_ldtk_reader *reader, const cJSON *root)
{
    const cJSON *build = tw_json_get(root, "appBuildId");
    if (reader->version != parse_version(TW_LDTK_VERSION) || !cJSON_IsNumber(build))
        return true;
    const char *text = tw_ldtk_text(reader, build, NULL);
    return text && (tw_equal(text, TW_LDTK_BUILD) ||
                    tw_ldtk_keep_spelling(reader, &reader->project->extras, "appBuildId", text));
}

static bool add_flag(tw_buffer *list, const char *quoted)
{
    return quoted && ((list->bytes && strstr(list->bytes, quoted)) ||
                      (tw_buffer_add(list, list->size ? "," : "[", 1) &&
                       tw_buffer_add(list, quoted, strlen(quoted))));
}

/* The flags as the editor would have them after opening the file. */
static bool list_flags(tw_ldtk_reader *reader, const cJSON *flags, bool has_worlds, tw_buffer *list)
{
    TW_CHECK(tw_ldtk_expect_array(reader, flags));
    if (cJSON_GetArraySize(flags) > 100)
        return tw_json_fail(reader->json, flags, "too many flags");
    const cJSON *flag = NULL;
    cJSON_ArrayForEach (flag, flags)
        if (!cJSON_IsString(flag) || !tw_equal(flag->valuestring, "DiscardPreCsvIntGrid"))
            TW_CHECK(add_flag(list, tw_ldtk_text(reader, flag, NULL)));
    if (reader->version < TW_LDTK_RELEASE(1, 5, 0))
        TW_CHECK(add_flag(list, "\"ExportOldTableOfContentData\""));
    if (reader->version < TW_LDTK_RELEASE(0, 10, 0))
        TW_CHECK(add_flag(list, "\"PrependIndexToLevelFileNames\""));
    TW_CHECK(!has_worlds || add_flag(list, "\"MultiWorlds\""));
    return (list->size || tw_buffer_add(list, "[", 1)) && tw_buffer_add(list, "]", 1);
}

static bool read_flags(tw_ldtk_reader *reader, const cJSON *flags, bool has_worlds)
{
    tw_project *project = reader->project;
    tw_buffer list = tw_buffer_make(reader->arena);
    bool succeeded = list_flags(reader, flags, has_worlds, &list) &&
                     tw_ldtk_keep_text(reader, &project->extras, "flags", list.bytes,
                                       tw_ldtk_usual_flags(project));
    tw_buffer_free(&list);
    return succeeded;
}

static bool read_level_color(tw_ldtk_reader *reader, const cJSON *root)
{
    tw_color color = tw_ldtk_default_level_color(reader->project);
    tw_ldtk_read_color(reader, tw_json_get(root, "bgColor"), &color);
    tw_ldtk_read_color(reader, tw_json_get(root, "defaultLevelBgColor"), &color);
    reader->level_color = color;
    const char *text =
        tw_sprintf(&reader->job->scratch, "\"#%02X%02X%02X\"", color.r, color.g, color.b);
    return tw_ldtk_keep_text(reader, &reader->project->extras, "defaultLevelBgColor", text,
                             TW_LDTK_LEVEL_COLOR);
}

static bool read_settings(tw_ldtk_reader *reader, const cJSON *root)
{
    tw_project *project = reader->project;
    const char *old_mode =
        cJSON_IsTrue(tw_json_get(root, "exportPng")) ? "\"OneImagePerLayer\"" : "\"None\"";
    const char *mode = tw_ldtk_text(reader, tw_json_get(root, "imageExportMode"), old_mode);
    return tw_ldtk_read_keys(reader, root, tw_ldtk_project_keys, project, &project->extras) &&
           tw_ldtk_keep_text(reader, &project->extras, "imageExportMode", mode, "\"None\"") &&
           read_level_color(reader, root);
}

/* Maps take the commonest grid of the layers that have cells; of equals, the smallest. */
static bool choose_cell_size(tw_ldtk_reader *reader, const cJSON *root)
{
    tw_project *project = reader->project;
    tw_arena *scratch = &reader->job->scratch;
    reader->cell_size = TW_LDTK_GRID_SIZE;
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(root, "defaultGridSize"), &reader->cell_size));
    TW_CHECK(tw_ldtk_expect_least(reader, root, "defaultGridSize", reader->cell_size, 1));
    tw_table votes_by_size = {0};
    uint32_t most = 0;
    for (uint32_t i = 0; i < project->layer_defs.count; i++) {
        const tw_layer_def *definition = project->layer_defs.items[i];
        if (definition->kind == TW_LAYER_OBJECTS)
            continue;
        uint32_t size = (uint32_t)definition->cell_size;
        uint32_t *votes = tw_table_entry_number(scratch, &votes_by_size, size, sizeof *votes);
        TW_CHECK(votes);
        if (++*votes > most || (*votes == most && definition->cell_size < reader->cell_size)) {
            most = *votes;
            reader->cell_size = definition->cell_size;
        }
    }
    char room[TW_NUMBER_SIZE];
    return tw_ldtk_keep(reader, &project->extras, root, "defaultGridSize",
                        tw_ldtk_usual_grid_size(project, room));
}

static void line_up(tw_world *world)
{
    bool is_row = world->layout == TW_LAYOUT_ROW;
    int64_t next = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        tw_map *map = world->maps.items[i];
        int32_t position = (int32_t)TW_MIN(next, INT32_MAX);
        map->world_x = is_row ? position : 0;
        map->world_y = is_row ? 0 : position;
        next += (int64_t)(is_row ? map->pixel_width : map->pixel_height) + LINEAR_GAP;
    }
}

/* The keys that an entry of `worlds` shares with the root of a project with one world. */
static bool read_world_content(tw_ldtk_reader *reader, const cJSON *object, tw_world *world)
{
    int layout = reader->version < TW_LDTK_RELEASE(0, 6, 0) ? TW_LAYOUT_ROW : TW_LAYOUT_FREE;
    tw_ldtk_read_named(reader, tw_json_get(object, "worldLayout"), tw_ldtk_layouts, &layout);
    world->layout = (tw_layout)layout;
    reader->level_width = reader->level_height = TW_LDTK_LEVEL_SIZE;
    TW_CHECK(
        tw_ldtk_read_int(reader, tw_json_get(object, "defaultLevelWidth"), &reader->level_width));
    TW_CHECK(
        tw_ldtk_read_int(reader, tw_json_get(object, "defaultLevelHeight"), &reader->level_height));
    int32_t width = reader->level_width;
    int32_t height = reader->level_height;
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "worldGridWidth"), &width));
    TW_CHECK(tw_ldtk_read_int(reader, tw_json_get(object, "worldGridHeight"), &height));
    /* Every project has a grid, even if its layout does not use it and nobody ever set it. */
    if (layout == TW_LAYOUT_GRID || width != TW_LDTK_LEVEL_SIZE || height != TW_LDTK_LEVEL_SIZE) {
        world->grid_width = width;
        world->grid_height = height;
    }
    TW_CHECK(tw_ldtk_keep(reader, &world->extras, object, "defaultLevelWidth", "256"));
    TW_CHECK(tw_ldtk_keep(reader, &world->extras, object, "defaultLevelHeight", "256"));
    const cJSON *levels = tw_ldtk_require(reader, object, "levels", NULL);
    TW_CHECK(levels && tw_ldtk_each(reader, levels, tw_ldtk_read_level, world));
    if (tw_ldtk_is_linear(world))
        line_up(world);
    return true;
}

static tw_world *add_world(tw_ldtk_reader *reader)
{
    tw_world *world = TW_NEW(reader->arena, tw_world);
    TW_CHECK(world && TW_PUSH(reader->arena, reader->project->worlds, world));
    world->name = "World";
    return world;
}

static bool read_world(tw_ldtk_reader *reader, const cJSON *object, void *unused)
{
    (void)unused;
    tw_world *world = add_world(reader);
    return world && tw_ldtk_read_keys(reader, object, tw_ldtk_world_keys, world, &world->extras) &&
           read_world_content(reader, object, world);
}

static bool read_worlds(tw_ldtk_reader *reader, const cJSON *root)
{
    const cJSON *flags = tw_ldtk_get(root, "flags", "advancedOptionFlags");
    const cJSON *worlds = tw_json_get(root, "worlds");
    const cJSON *levels = tw_json_get(root, "levels");
    const cJSON *dummy = tw_json_get(root, "dummyWorldIid");
    const char *flags_text = tw_ldtk_text(reader, flags, "");
    TW_CHECK(flags_text);
    bool lists_worlds = worlds && (worlds->child || !cJSON_IsArray(worlds));
    bool lists_levels = levels && levels->child;
    bool has_worlds = lists_worlds && (!lists_levels || strstr(flags_text, "MultiWorlds"));
    tw_ldtk_pass_over(reader, has_worlds ? levels : worlds, lists_worlds && lists_levels,
                      "levels that the MultiWorlds flag leaves unused, ignored as LDtk does");
    if (has_worlds) {
        TW_CHECK(tw_ldtk_each(reader, worlds, read_world, NULL));
        TW_CHECK(!dummy || tw_ldtk_keep_spelling(reader, &reader->project->extras, "dummyWorldIid",
                                                 tw_ldtk_text(reader, dummy, NULL)));
    } else {
        tw_world *world = add_world(reader);
        TW_CHECK(world && tw_ldtk_read_string(reader, dummy, &world->iid));
        TW_CHECK(read_world_content(reader, root, world));
    }
    return read_flags(reader, flags, has_worlds);
}

static bool index_objects(tw_arena *arena, const tw_map *map, tw_table *objects)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const tw_layer *layer = map->layers.items[i];
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            tw_object *object = layer->objects.items[j];
            TW_CHECK(!object->iid[0] || tw_table_put(arena, objects, object->iid, object));
        }
    }
    return true;
}

/* Gives each reference to an entity of its own level that entity's id. They come level by level. */
static bool number_references(tw_ldtk_reader *reader)
{
    const tw_map *map = NULL;
    tw_table objects = {0};
    for (uint32_t i = 0; i < reader->references.count; i++) {
        tw_ldtk_reference reference = reader->references.items[i];
        if (reference.map != map) {
            map = reference.map;
            objects = (tw_table){0};
            TW_CHECK(index_objects(&reader->job->scratch, map, &objects));
        }
        const tw_object *target = tw_table_get(&objects, reference.value->as.reference.iid);
        reference.value->as.reference.id = target ? target->id : 0;
    }
    return true;
}

static bool read_root(tw_ldtk_reader *reader, const cJSON *root)
{
    TW_CHECK(tw_json_expect_object(reader->json, root) && read_version(reader, root));
    if (reader->project->layer_defs.count > 0 || reader->project->map_fields.count > 0)
        return refuse(reader, TW_ERROR_UNSUPPORTED,
                      "two LDtk projects cannot be merged, as each defines its own layers; "
                      "convert them one at a time");
    const cJSON *defs = tw_ldtk_require(reader, root, "defs", NULL);
    if (reader->job->lists_maps)
        return defs && read_worlds(reader, root);
    return defs && keep_build(reader, root) && read_settings(reader, root) &&
           tw_ldtk_read_defs(reader, defs) && choose_cell_size(reader, root) &&
           read_worlds(reader, root) && number_references(reader);
}

/* Warnings would be about the stand-ins, and not about the file. */
static bool read_lone_level(tw_ldtk_reader *reader)
{
    const tw_json *level = reader->json;
    tw_project *project = reader->project;
    reader->path = tw_ldtk_project_of_level(reader->arena, reader->path);
    const char *text =
        TW_CAN_SAVE && reader->path ? tw_ldtk_stand_in_project(level, reader->path) : NULL;
    TW_CHECK(text);
    tw_json json;
    bool succeeded = tw_json_parse_text(reader->job, level->path, text, &json);
    json.arena = reader->arena;
    json.path = reader->path;
    reader->json = &json;
    succeeded = succeeded && read_root(reader, json.root);
    reader->json = level;
    tw_json_free(&json);
    TW_CHECK(succeeded && tw_ldtk_keep_spelling(reader, &project->extras, TW_LDTK_LONE_LEVEL, "") &&
             tw_ldtk_read_level(reader, level->root, project->worlds.items[0]));
    TW_KEEP_IF(reader->job->notes, i, reader->job->notes.items[i]->warning != TW_WARNING_ODD_VALUE);
    tw_warn(reader->job, TW_WARNING_MISSING_MAP, level->path, 1, "the other levels are not read");
    return true;
}

bool tw_ldtk_read(tw_reader *given)
{
    const char *level = given->job->options.level;
    bool skips_levels = given->job->lists_maps || (level && *level);
    bool has_dropped_wanted = false;
    TW_CHECK(!skips_levels || tw_ldtk_hold_wanted_levels(given->input, &has_dropped_wanted));
    /* A load that does not find its level reads the file again, in full. */
    if (has_dropped_wanted)
        return true;
    tw_json json;
    tw_ldtk_reader reader = {
        .job = given->job,
        .project = given->project,
        .arena = given->arena,
        .path = given->input->path,
        .json = &json,
        .catalog = {.arena = &given->job->scratch},
    };
    bool succeeded =
        tw_json_parse(given->input, given->arena, tw_ldtk_bulk_keys, &json) &&
        (TW_IS_ALONE(reader.job) && is_level(json.root) ? read_lone_level(&reader)
                                                        : read_root(&reader, json.root));
    tw_json_free(&json);
    return succeeded;
}
