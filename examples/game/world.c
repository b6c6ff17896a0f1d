/* Keeps the levels near the player loaded, and no others. */
#include "game.h"

#include <stdio.h>
#include <sys/stat.h>

/* In pixels beyond the view. They differ, so that pacing at a border loads nothing twice. */
enum {
    LOAD_WITHIN = 32,
    FREE_BEYOND = 96
};

bool open_world(world *land, const char *path, tw_cache *cache)
{
    tw_error error;
    *land = (world){.options = {.cache = cache}};
    land->index = tw_world_index_new(path, &land->options, &error);
    if (!land->index || land->index->levels.count == 0) {
        SDL_Log("%s", land->index ? "There is no level to play." : error.message);
        return false;
    }
    uint32_t count = land->index->levels.count;
    land->path = path;
    land->levels = SDL_calloc(count, sizeof *land->levels);
    land->solids = SDL_calloc(count, sizeof *land->solids);
    for (; land->levels && land->level_count < count; land->level_count++)
        land->levels[land->level_count].entry = land->index->levels.items[land->level_count];
    return land->levels && land->solids;
}

/* The sources include missing files, so this also changes when one arrives. */
static uint64_t stamp_of(const tw_project *project)
{
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < project->sources.count; i++) {
        struct stat file;
        if (stat(project->sources.items[i], &file) == 0)
            stamp = (stamp * 31 + (uint64_t)file.st_mtime) * 31 + (uint64_t)file.st_size;
    }
    return stamp;
}

static bool is_wall(void *user, const tw_collider *collider)
{
    (void)user;
    const char *name = tw_value_name(collider->layer, collider->value);
    return SDL_strcasecmp(name, "ladder") != 0 && SDL_strcasecmp(name, "water") != 0;
}

/* A map may have a layer for its walls. If that holds objects, the shapes of tiles count too. */
static tw_solid_filter walls_of(const tw_map *map)
{
    const tw_layer *layer = tw_find_layer(map, "Collisions");
    layer = layer ? layer : tw_find_layer(map, "Collision");
    if (layer && layer->kind == TW_LAYER_OBJECTS)
        return (tw_solid_filter){.object_layer = layer};
    if (layer && layer->kind == TW_LAYER_TILES)
        return (tw_solid_filter){.layer = layer, .kinds = TW_SOLID_TILES};
    return (tw_solid_filter){.layer = layer, .is_solid = is_wall};
}

static void free_level(level *slot)
{
    tw_scene_free(slot->scene);
    tw_project_free(slot->project);
    *slot = (level){.entry = slot->entry};
}

static bool load_level(const world *land, level *slot)
{
    tw_error error;
    tw_options options = land->options;
    options.level = slot->entry->key;
    slot->project = tw_load_file(land->path, &options, &error);
    slot->map = slot->project && slot->project->maps.count ? slot->project->maps.items[0] : NULL;
    slot->scene = slot->project ? tw_scene_new(slot->map, NULL, &error) : NULL;
    if (!slot->scene) {
        SDL_Log("%s", error.message);
        free_level(slot);
        return false;
    }
    slot->walls = walls_of(slot->map);
    slot->stamp = stamp_of(slot->project);
    printf("loaded %s\n", slot->entry->name);
    return true;
}

static bool is_near(const tw_level *entry, const tw_level *here, tw_box view, double margin)
{
    tw_rect area = entry->area;
    return entry == here ||
           (entry->depth == here->depth && SDL_strcmp(entry->world, here->world) == 0 &&
            area.x < view.x + view.width + margin && view.x - margin - area.width < area.x &&
            area.y < view.y + view.height + margin && view.y - margin - area.height < area.y);
}

bool stream_levels(world *land, uint32_t here, tw_box view, canvas *screen)
{
    land->loaded_count = 0;
    for (level *slot = land->levels; slot < land->levels + land->level_count; slot++) {
        double margin = slot->project ? FREE_BEYOND : LOAD_WITHIN;
        if (is_near(slot->entry, land->levels[here].entry, view, margin)) {
            if (!slot->project && !load_level(land, slot))
                return false;
            tw_point origin = {slot->entry->area.x, slot->entry->area.y};
            land->solids[land->loaded_count++] =
                (tw_solid_map){slot->project, slot->map, &slot->walls, origin};
        } else if (slot->project) {
            free_level(slot);
            free_embedded_textures(screen);
            printf("freed %s\n", slot->entry->name);
        }
    }
    return true;
}

bool was_edited(world *land)
{
    bool has_changed = false;
    for (level *slot = land->levels; slot < land->levels + land->level_count; slot++) {
        uint64_t stamp = slot->project ? stamp_of(slot->project) : 0;
        has_changed |= stamp != slot->stamp;
        slot->stamp = stamp;
    }
    return has_changed;
}

void close_world(world *land)
{
    for (uint32_t i = 0; i < land->level_count; i++)
        free_level(&land->levels[i]);
    SDL_free(land->levels);
    SDL_free(land->solids);
    tw_world_index_free(land->index);
}
