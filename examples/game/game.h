#ifndef GAME_H
#define GAME_H

#include "../viewer/draw.h"

/* world.c */

typedef struct {
    const tw_level *entry;
    tw_project *project; /* This and the rest are zero while the level is not loaded. */
    const tw_map *map;
    tw_scene *scene;
    tw_solid_filter walls;
    uint64_t stamp; /* Of the files that it was loaded from. */
} level;

typedef struct {
    const char *path;
    tw_options options; /* With the cache. */
    tw_world_index *index;
    level *levels;        /* One for each of the index. */
    tw_solid_map *solids; /* One for each that is loaded. */
    uint32_t level_count, loaded_count;
} world;

bool open_world(world *land, const char *path, tw_cache *cache);
void close_world(world *land);

/* Loads the levels near `view` that lie on one plane with the level `here`, and frees those far
 * away. False if one cannot be loaded. */
bool stream_levels(world *land, uint32_t here, tw_box view, canvas *screen);

/* Whether a file of a loaded level was edited since the last call. */
bool was_edited(world *land);

/* player.c */

typedef struct {
    tw_box box;     /* In the world. */
    uint32_t here;  /* The number of the level that it is in. */
    tw_quad sprite; /* Its corners count from the box. */
    SDL_Texture *texture;
    int64_t score;
    bool has_won;
    char **taken; /* The items that were picked up, which outlast their levels. */
    size_t taken_count;
} player;

void spawn_player(player *hero, const world *land, SDL_Renderer *renderer);
void move_player(player *hero, const world *land, tw_point step);
void free_player(player *hero);

bool is_item(const tw_object *object);

/* Whether the game draws this object itself, or not at all. */
bool is_hidden(const player *hero, const level *home, const tw_object *object);

/* script.c */

/* Reads a line such as "30 Right Down" from standard input, and presses those keys in place of the
 * last line's. Returns for how many frames: 0 at the end, and -1 for a bad line. */
long press_scripted_keys(void);

#endif
