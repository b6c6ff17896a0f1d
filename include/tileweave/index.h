/* The levels of a world and where they lie, without their content: what a game needs to load only
 * those near the player.
 *
 *     tw_world_index *index = tw_world_index_new("keep.ldtk", NULL, &error);
 *     const tw_level *yard = tw_find_level(index, "Yard");
 *     for (uint32_t i = 0; i < yard->neighbours.count; i++) {
 *         options.level = yard->neighbours.items[i].level->key;
 *         tw_project *next = tw_load_file("keep.ldtk", &options, &error);
 *     }
 */
#ifndef TILEWEAVE_INDEX_H
#define TILEWEAVE_INDEX_H

#include <tileweave/options.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where a neighbour lies. North is up. */
typedef enum {
    TW_SIDE_NORTH,
    TW_SIDE_NORTH_EAST, /* The diagonal ones share only a corner. */
    TW_SIDE_EAST,
    TW_SIDE_SOUTH_EAST,
    TW_SIDE_SOUTH,
    TW_SIDE_SOUTH_WEST,
    TW_SIDE_WEST,
    TW_SIDE_NORTH_WEST,
    TW_SIDE_OVERLAP, /* They overlap, at the same depth. */
    TW_SIDE_BELOW,   /* They overlap, and its depth is one less. */
    TW_SIDE_ABOVE    /* They overlap, and its depth is one more. */
} tw_level_side;

typedef struct tw_level tw_level;

typedef struct {
    const tw_level *level;
    tw_level_side side;
} tw_neighbour;

typedef TW_LIST(tw_neighbour) tw_neighbour_list;

struct tw_level {
    const char *key; /* As options.level, it chooses this level and no other. */
    const char *name;
    const char *iid;
    const char *path;  /* The level's own file, if it has one. */
    const char *world; /* The name of the world that it is in, if any. */
    tw_rect area;      /* In that world. */
    int32_t depth;
    /* The levels of its world that touch or overlap it. In a row or a column, they are the one
     * before and the one after. */
    tw_neighbour_list neighbours;
};

typedef TW_LIST(tw_level *) tw_level_list;

typedef struct tw_world_index {
    tw_level_list levels; /* Of all the file's worlds, in the order of a project's maps. */
} tw_world_index;

/* Reads as little of the maps as the format allows; see docs/library.md. options->level is ignored.
 * Errors: as tw_load_file. */
TW_API tw_world_index *tw_world_index_new(const char *path, const tw_options *options,
                                          tw_error *error);
TW_API void tw_world_index_free(tw_world_index *index);

/* The level with that key, iid or path, else the first of that name, or NULL. */
TW_API const tw_level *tw_find_level(const tw_world_index *index, const char *text);

/* The first level whose area holds that point of the world `world` at `depth`, or NULL. With NULL
 * for `world`, any will do. */
TW_API const tw_level *tw_level_at(const tw_world_index *index, const char *world, tw_point point,
                                   int32_t depth);

/* The level that holds the target of a reference in `map`, even if that level is not loaded. It is
 * an iid or a name, for tw_find_level or options.level. "" if the file does not say. */
TW_API const char *tw_target_level(const tw_project *project, const tw_map *map,
                                   const tw_property *property);

/* A short stable key such as "north-east". "" if out of range. */
TW_API const char *tw_level_side_name(tw_level_side side);

#ifdef __cplusplus
}
#endif

#endif
