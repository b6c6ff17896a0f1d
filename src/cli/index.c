/* info --index: where each level lies, without loading any. */
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "task.h"

static void print_level(const tw_level *level, bool with_world)
{
    const tw_rect *area = &level->area;
    char *line = tw_cli_format("level \"%s\": %dx%d px at (%d, %d)", level->key, area->width,
                               area->height, area->x, area->y);
    if (level->depth)
        tw_cli_append(&line, ", depth %d", level->depth);
    if (with_world)
        tw_cli_append(&line, ", in world \"%s\"", level->world);
    if (strcmp(level->key, level->name) != 0)
        tw_cli_append(&line, ", named \"%s\"", level->name);
    if (*level->path)
        tw_cli_append(&line, ", file %s", level->path);
    if (*level->iid)
        tw_cli_append(&line, ", iid %s", level->iid);
    tw_cli_print(stdout, "%s", line);
    free(line);
    for (uint32_t i = 0; i < level->neighbours.count; i++) {
        tw_neighbour neighbour = level->neighbours.items[i];
        tw_cli_print(stdout, "  %s: \"%s\"", tw_level_side_name(neighbour.side),
                     neighbour.level->key);
    }
}

static void print_index(const char *path, const tw_level_list *levels)
{
    bool has_worlds = false;
    for (uint32_t i = 1; i < levels->count; i++)
        has_worlds |= strcmp(levels->items[i]->world, levels->items[0]->world) != 0;
    tw_cli_print(stdout, "%s: %zu level%s", path, PLURAL(levels->count));
    for (uint32_t i = 0; i < levels->count; i++)
        print_level(levels->items[i], has_worlds && *levels->items[i]->world);
}

static void add_level(cJSON *array, const tw_level *level)
{
    cJSON *json = tw_cli_add_object(array);
    cJSON_AddStringToObject(json, "key", level->key);
    cJSON_AddStringToObject(json, "name", level->name);
    cJSON_AddStringToObject(json, "iid", level->iid);
    cJSON_AddStringToObject(json, "path", level->path);
    cJSON_AddStringToObject(json, "world", level->world);
    cJSON_AddNumberToObject(json, "x", level->area.x);
    cJSON_AddNumberToObject(json, "y", level->area.y);
    cJSON_AddNumberToObject(json, "width", level->area.width);
    cJSON_AddNumberToObject(json, "height", level->area.height);
    cJSON_AddNumberToObject(json, "depth", level->depth);
    cJSON *neighbours = cJSON_AddArrayToObject(json, "neighbours");
    for (uint32_t i = 0; i < level->neighbours.count; i++) {
        cJSON *item = tw_cli_add_object(neighbours);
        cJSON_AddStringToObject(item, "key", level->neighbours.items[i].level->key);
        cJSON_AddStringToObject(item, "side", tw_level_side_name(level->neighbours.items[i].side));
    }
}

int tw_cli_report_index(const tw_cli_request *request)
{
    const char *path = request->paths.items[0];
    tw_cli_task task = {0};
    tw_options options = tw_cli_task_options(request, &task);
    char *input = tw_cli_input_for(path);
    tw_world_index *index = tw_world_index_new(input, &options, &task.error);
    free(input);
    tw_cli_print_problems(&task);
    int status = tw_cli_task_status(&task);
    if (request->wants_json) {
        cJSON *json = tw_cli_task_json(&task);
        cJSON *levels = index ? cJSON_AddArrayToObject(json, "levels") : NULL;
        for (uint32_t i = 0; index && i < index->levels.count; i++)
            add_level(levels, index->levels.items[i]);
        tw_cli_print_json(json);
    } else if (index) {
        print_index(path, &index->levels);
    }
    tw_world_index_free(index);
    tw_cli_free_task(&task);
    return status;
}
