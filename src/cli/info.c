#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "task.h"

static const char *const projections[] = {
    [TW_ORTHOGONAL] = "orthogonal", [TW_ISOMETRIC] = "isometric", [TW_STAGGERED] = "staggered",
    [TW_HEXAGONAL] = "hexagonal",   [TW_OBLIQUE] = "oblique",
};

static const char *const layer_kinds[] = {
    [TW_LAYER_TILES] = "tiles", [TW_LAYER_VALUES] = "values", [TW_LAYER_OBJECTS] = "objects",
    [TW_LAYER_IMAGE] = "image", [TW_LAYER_GROUP] = "group",
};

static size_t count_cells(const tw_layer *layer)
{
    tw_cell nothing = layer->kind == TW_LAYER_VALUES ? 0 : TW_CELL_EMPTY;
    size_t count = 0;
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        const tw_chunk *chunk = layer->chunks.items[i];
        size_t size = (size_t)chunk->area.width * (size_t)chunk->area.height;
        for (size_t j = 0; j < size; j++)
            count += chunk->cells[j] != nothing;
    }
    return count;
}

static size_t count_values(const tw_layer *layer)
{
    return layer->kind == TW_LAYER_VALUES ? count_cells(layer) : 0;
}

static size_t count_tiles(const tw_layer *layer)
{
    return (layer->kind == TW_LAYER_TILES ? count_cells(layer) : 0) + layer->placed.count;
}

const char *tw_cli_layer_kind(const tw_layer *layer)
{
    return layer_kinds[layer->kind];
}

bool tw_cli_has_content(const tw_layer *layer)
{
    return count_cells(layer) || layer->placed.count || layer->objects.count || layer->image ||
           layer->layers.count;
}

typedef struct {
    size_t layers, tiles, objects;
} totals;

static void add_up(const tw_layer_list *layers, totals *sum)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        sum->layers++;
        sum->tiles += count_tiles(layer);
        sum->objects += layer->objects.count;
        add_up(&layer->layers, sum);
    }
}

static const char *image_name(const tw_image *image)
{
    if (!image)
        return "no image";
    return *image->path ? image->path : "an embedded image";
}

/* Text */

static void append_properties(char **line, const tw_property_list *properties)
{
    if (properties->count)
        tw_cli_append(line, ", %u propert%s", properties->count,
                      properties->count == 1 ? "y" : "ies");
}

static void print_and_free(char *line)
{
    tw_cli_print(stdout, "%s", line);
    free(line);
}

static void append_content(char **line, const tw_layer *layer)
{
    size_t tiles = count_tiles(layer);
    size_t values = count_values(layer);
    switch (layer->kind) {
    case TW_LAYER_TILES:
        tw_cli_append(line, "%zu tile%s", PLURAL(tiles));
        break;
    case TW_LAYER_VALUES:
        tw_cli_append(line, "%zu value%s", PLURAL(values));
        if (tiles)
            tw_cli_append(line, ", %zu tile%s", PLURAL(tiles));
        break;
    case TW_LAYER_OBJECTS:
        tw_cli_append(line, "%zu object%s", PLURAL(layer->objects.count));
        break;
    case TW_LAYER_IMAGE:
        tw_cli_append(line, "%s", image_name(layer->image));
        break;
    case TW_LAYER_GROUP:
        tw_cli_append(line, "a group of %u", layer->layers.count);
        break;
    }
}

/* Top first, as the editors list them. */
static void print_layers(const tw_map *map, const tw_layer_list *layers, int indent)
{
    for (uint32_t i = layers->count; i-- > 0;) {
        const tw_layer *layer = layers->items[i];
        char *line = tw_cli_format("%*slayer \"%s\": ", indent, "", layer->name);
        append_content(&line, layer);
        if (layer->cell_width != map->cell_width || layer->cell_height != map->cell_height)
            tw_cli_append(&line, ", cells of %dx%d px", layer->cell_width, layer->cell_height);
        append_properties(&line, &layer->properties);
        if (!layer->is_visible)
            tw_cli_append(&line, ", hidden");
        print_and_free(line);
        print_layers(map, &layer->layers, indent + 2);
    }
}

static void print_map(const tw_map *map, bool with_layers)
{
    char *line = tw_cli_format("map \"%s\": %s, ", map->name, projections[map->projection]);
    if (map->is_infinite)
        tw_cli_append(&line, "infinite, ");
    else
        tw_cli_append(&line, "%dx%d ", map->width, map->height);
    tw_cli_append(&line, "cells of %dx%d px", map->cell_width, map->cell_height);
    if (!with_layers) {
        totals sum = {0};
        add_up(&map->layers, &sum);
        tw_cli_append(&line, ", %zu layer%s, %zu tile%s, %zu object%s", PLURAL(sum.layers),
                      PLURAL(sum.tiles), PLURAL(sum.objects));
    }
    append_properties(&line, &map->properties);
    print_and_free(line);
    if (with_layers)
        print_layers(map, &map->layers, 2);
}

static size_t count_tileset_tiles(const tw_tileset *tileset)
{
    return tileset->image ? tileset->tile_count : tileset->tiles.count;
}

static const char *fault_of(const tw_image *image)
{
    if (!image->is_missing)
        return "";
    return *image->path && tw_cli_exists(image->path) ? " (unreadable)" : " (missing)";
}

static void print_tileset(const tw_tileset *tileset)
{
    char *line = tw_cli_format("tileset \"%s\": ", tileset->name);
    size_t tiles = count_tileset_tiles(tileset);
    if (tileset->is_missing)
        tw_cli_append(&line, "missing");
    else if (tw_is_built_in_tileset(tileset))
        tw_cli_append(&line, "LDtk's built-in icons");
    else if (tileset->image)
        tw_cli_append(&line, "%zu tile%s of %dx%d px from %s%s", PLURAL(tiles), tileset->tile_width,
                      tileset->tile_height, image_name(tileset->image), fault_of(tileset->image));
    else
        tw_cli_append(&line, "a collection of %zu image%s", PLURAL(tiles));
    if (*tileset->path)
        tw_cli_append(&line, ", linked as %s", tileset->path);
    print_and_free(line);
}

/* Appends to a line whose length is known, so that a long one is not measured again. */
static void append_name(char **line, size_t *length, const char *title, const char *name)
{
    const char *before = *line ? ", " : title;
    size_t size = strlen(before) + strlen(name) + 1;
    *line = tw_cli_must(realloc(*line, *length + size));
    snprintf(*line + *length, size, "%s%s", before, name);
    *length += size - 1;
}

static void print_definitions(const tw_project *project)
{
    char *classes = NULL;
    size_t length = 0;
    for (uint32_t i = 0; i < project->classes.count; i++)
        append_name(&classes, &length, "classes: ", project->classes.items[i]->name);
    if (classes)
        print_and_free(classes);

    char *enums = NULL;
    length = 0;
    for (uint32_t i = 0; i < project->enums.count; i++)
        append_name(&enums, &length, "enums: ", project->enums.items[i]->name);
    if (enums)
        print_and_free(enums);
}

static void print_project(const char *path, const tw_project *project)
{
    tw_cli_print(stdout, "%s: format %s, %zu map%s, %zu tileset%s", path, project->format,
                 PLURAL(project->maps.count), PLURAL(project->tilesets.count));
    for (uint32_t i = 0; project->worlds.count > 1 && i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        tw_cli_print(stdout, "world \"%s\": %zu map%s", world->name, PLURAL(world->maps.count));
    }
    for (uint32_t i = 0; i < project->maps.count; i++)
        print_map(project->maps.items[i], project->maps.count == 1);
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        print_tileset(project->tilesets.items[i]);
    print_definitions(project);
}

/* JSON */

static cJSON *add_named(cJSON *array, const char *name)
{
    cJSON *json = tw_cli_add_object(array);
    cJSON_AddStringToObject(json, "name", name);
    return json;
}

static void add_layers(cJSON *owner, const tw_layer_list *layers)
{
    cJSON *array = cJSON_AddArrayToObject(owner, "layers");
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        cJSON *json = add_named(array, layer->name);
        cJSON_AddStringToObject(json, "kind", layer_kinds[layer->kind]);
        cJSON_AddBoolToObject(json, "visible", layer->is_visible);
        cJSON_AddNumberToObject(json, "tiles", (double)count_tiles(layer));
        cJSON_AddNumberToObject(json, "values", (double)count_values(layer));
        cJSON_AddNumberToObject(json, "objects", layer->objects.count);
        if (layer->image)
            cJSON_AddStringToObject(json, "image", layer->image->path);
        if (layer->kind == TW_LAYER_GROUP)
            add_layers(json, &layer->layers);
    }
}

static void add_map(cJSON *array, const tw_map *map)
{
    cJSON *json = add_named(array, map->name);
    cJSON_AddStringToObject(json, "projection", projections[map->projection]);
    cJSON_AddBoolToObject(json, "infinite", map->is_infinite);
    cJSON_AddNumberToObject(json, "width", map->width);
    cJSON_AddNumberToObject(json, "height", map->height);
    cJSON_AddNumberToObject(json, "cell_width", map->cell_width);
    cJSON_AddNumberToObject(json, "cell_height", map->cell_height);
    add_layers(json, &map->layers);
}

static void add_tileset(cJSON *array, const tw_tileset *tileset)
{
    cJSON *json = add_named(array, tileset->name);
    cJSON_AddStringToObject(json, "path", tileset->path);
    cJSON_AddStringToObject(json, "image", tileset->image ? tileset->image->path : "");
    cJSON_AddNumberToObject(json, "tiles", (double)count_tileset_tiles(tileset));
    cJSON_AddNumberToObject(json, "tile_width", tileset->tile_width);
    cJSON_AddNumberToObject(json, "tile_height", tileset->tile_height);
}

static void add_project(cJSON *json, const tw_project *project)
{
    cJSON_AddStringToObject(json, "format", project->format);
    cJSON *array = cJSON_AddArrayToObject(json, "worlds");
    for (uint32_t i = 0; i < project->worlds.count; i++)
        add_named(array, project->worlds.items[i]->name);
    array = cJSON_AddArrayToObject(json, "maps");
    for (uint32_t i = 0; i < project->maps.count; i++)
        add_map(array, project->maps.items[i]);
    array = cJSON_AddArrayToObject(json, "tilesets");
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        add_tileset(array, project->tilesets.items[i]);
    array = cJSON_AddArrayToObject(json, "classes");
    for (uint32_t i = 0; i < project->classes.count; i++)
        add_named(array, project->classes.items[i]->name);
    array = cJSON_AddArrayToObject(json, "enums");
    for (uint32_t i = 0; i < project->enums.count; i++)
        add_named(array, project->enums.items[i]->name);
}

static bool check_arguments(const tw_cli_request *request)
{
    if (request->wants_index && (request->wants_usage || request->options.level))
        tw_cli_fail("--index lists all levels, and takes no --level or --usage");
    else if (request->wants_usage && request->options.level)
        tw_cli_fail("--usage counts all levels, and takes no --level");
    else if (!request->wants_usage && request->paths.count > 1)
        tw_cli_fail("\"%s\" is one argument too many; only --usage takes several",
                    request->paths.items[1]);
    else if (!request->wants_usage && request->picture)
        tw_cli_fail("--picture needs --usage");
    else
        return true;
    return false;
}

static int run(const tw_cli_request *request)
{
    const char *path = request->paths.items[0];
    if (!check_arguments(request))
        return tw_cli_print_usage(&tw_cli_info);
    if (request->wants_usage)
        return tw_cli_report_usage(request);
    if (request->wants_index)
        return tw_cli_report_index(request);
    tw_cli_task task = {0};
    tw_options options = tw_cli_task_options(request, &task);
    tw_project *project = tw_cli_load(path, &options, &task.error);

    tw_cli_print_problems(&task);
    int status = tw_cli_task_status(&task);
    if (request->wants_json) {
        cJSON *json = tw_cli_task_json(&task);
        if (project && status == STATUS_OK)
            add_project(json, project);
        tw_cli_print_json(json);
    } else if (project && status == STATUS_OK) {
        print_project(path, project);
    }
    tw_project_free(project);
    tw_cli_free_task(&task);
    return status;
}

const tw_cli_command tw_cli_info = {
    .name = "info",
    .summary = "Describe a map or project",
    .usage = "  tileweave info FILE\n"
             "  tileweave info --index FILE\n"
             "  tileweave info --usage FILE_OR_FOLDER...\n",
    .description = "Lists its maps, tilesets, classes and enums. For a lone map, or the one that\n"
                   "--level names, it lists the layers too, top first. --usage lists the tiles\n"
                   "that a game uses, and --picture then draws each sheet with their counts.\n"
                   "--index lists the places and neighbours of levels, without loading them.\n",
    .examples = "  tileweave info level.tmx\n"
                "  tileweave info game.ldtk --level Cave\n"
                "  tileweave info --usage maps --picture usage.png\n",
    .flag_sets = FLAGS_USAGE | FLAGS_FORCE | FLAGS_LOADING | FLAGS_LEVEL | FLAGS_LIMITS,
    .min_paths = 1,
    .max_paths = SIZE_MAX,
    .run = run,
};
