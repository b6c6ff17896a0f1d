/* Super Tilemap Editor's tilemaps, on their way to being the layers of a map. */
#ifndef TW_UNITY_TILEMAPS_H
#define TW_UNITY_TILEMAPS_H

#include "unity/scene.h"
#include "unity/tileset.h"

typedef struct {
    tw_rect area; /* From its bottom left cell, with y up. */
    tw_int_list words;
} tw_unity_chunk;

typedef struct {
    const tw_unity_object *object;
    const tw_unity_object *group; /* The component, or NULL. */
    const char *name, *group_name;
    tw_unity_tileset *tileset;

    TW_LIST(tw_unity_chunk) chunks;
    int32_t min_x, min_y, max_x, max_y; /* Inclusive, with y up. They hold every cell. */
    size_t cell_count;
    uint32_t highest_tile;

    /* In world units, with y up. */
    tw_point origin, cell_size;
    double depth;

    int64_t sorting_id;
    const char *sorting_name; /* NULL if the project's settings are not at hand. */
    int32_t sorting_rank, order;
    uint32_t index; /* In the scene. */

    bool is_visible;
    double tint[4];
    tw_point parallax;
    int32_t collider_type;
} tw_unity_tilemap;

typedef TW_LIST(tw_unity_tilemap *) tw_unity_tilemap_list;

/* The tilemaps of a scene with their chunks and tilesets, back to front. */
bool tw_unity_read_tilemaps(tw_reader *reader, tw_unity_scene *scene, tw_unity_tilemap_list *list);

/* Puts them back to front, and names their sorting layers. */
bool tw_unity_sort_tilemaps(tw_unity_scene *scene, tw_unity_tilemap_list list);

/* Adds a map with a layer for each. */
bool tw_unity_add_map(tw_reader *reader, tw_unity_tilemap_list list);

/* Gives a layer one chunk of `area`, in which the tilemap's bounds lie at `bounds`. */
bool tw_unity_fill_layer(tw_map *map, tw_layer *layer, const tw_unity_tilemap *tilemap,
                         tw_rect area, tw_rect bounds);

#endif
