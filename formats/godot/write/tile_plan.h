/* A TileSet as it will be written. tile_set.c says which tilesets it has, atlases.c where their
 * tiles lie, terrains.c which alternatives paint, and tile_set_file.c writes it. All of it is in
 * the job's scratch memory. */
#ifndef TW_GODOT_WRITE_TILE_PLAN_H
#define TW_GODOT_WRITE_TILE_PLAN_H

#include "brush/wang.h"
#include "draw/affine.h"
#include "godot/write/text.h"
#include "godot/write/tile_set.h"

enum {
    /* The alternatives below this are a tile's flips, numbered as the flags of a cell are. */
    TW_GODOT_FLIP_COUNT = 8
};

typedef struct tw_godot_member tw_godot_member;
typedef struct tw_godot_atlas tw_godot_atlas;

typedef struct {
    const tw_wang_set *set; /* The first of those that it stands for. */
    uint32_t number;
} tw_godot_terrain_set;

typedef struct {
    uint32_t id, flips;
    const tw_godot_terrain_set *terrains; /* Or NULL. */
    tw_wang_id colors;
    uint8_t center;
} tw_godot_alternative;

typedef struct {
    const tw_godot_member *member;
    uint32_t id;
    const tw_tile *entry; /* Never NULL. */
    uint32_t turn; /* The flags of a hexagon that Godot cannot turn, and that is drawn so; or 0. */
    tw_godot_atlas *atlas;
    tw_rect place; /* In cells of the atlas: the tile, and any further frames of a rebuilt one. */
    uint32_t frame_count;
    int32_t frame_columns, frame_gap_x, frame_gap_y;
    int32_t padding_x, padding_y; /* Clear pixels that a rebuilt picture has right and below. */
    TW_LIST(tw_godot_alternative) alternatives; /* The first is the tile itself. */
    uint8_t own_flips;                          /* A bit for each that has an alternative. */
} tw_godot_planned_tile;

typedef TW_LIST(tw_godot_planned_tile *) tw_godot_planned_tiles;

struct tw_godot_atlas {
    const tw_godot_member *member;
    const tw_image *image; /* NULL for one that is rebuilt, until it is drawn. */
    tw_rect first;         /* The pixels of its cell (0, 0). */
    int32_t spacing;
    int32_t columns, rows; /* That its tiles take up. */
    uint16_t id;
    bool has_usual_id; /* It follows from its tileset's name, and in a collection its first tile. */
    tw_godot_planned_tiles tiles;
    tw_table taken;
    tw_godot_atlas *next; /* On the same image and grid, for tiles whose cells are taken here. */
};

/* A tileset of the model, as part of one TileSet. */
struct tw_godot_member {
    tw_godot_set_plan *set;
    tw_tileset *tileset;
    const char *origin; /* The file that it came from, as a link from the output. */
    uint32_t position;  /* Among the members, before they are sorted. */
    uint8_t used_flips; /* A bit for each that a cell has. */
    tw_godot_planned_tiles tiles;
    tw_table tiles_by_id;        /* By tw_godot_key_of. */
    TW_LIST(tw_tile_ref) turned; /* What cells show with a `turn`, in any order and repeatedly. */
};

static inline uint64_t tw_godot_key_of(uint32_t id, uint32_t turn)
{
    return (uint64_t)turn << 32 | id;
}

/* The values of a TileSet's keys of these names. */
typedef struct {
    int32_t shape, layout, offset_axis, width, height;
} tw_godot_tile_grid;

struct tw_godot_set_plan {
    const tw_godot_tile_sets *sets;
    tw_job *job;
    tw_godot_tile_grid grid;
    const void *group; /* Of the maps that share it. */
    tw_map map;        /* These two have nothing but the grid. */
    tw_layer layer;
    const char *path;
    TW_LIST(tw_godot_member *) members;
    tw_table members_by_tileset;
    TW_LIST(tw_godot_atlas *) atlases;
    tw_table atlas_ids;
    TW_LIST(tw_godot_terrain_set *) terrain_sets;
};

/* map_groups.c */

/* Maps often embed equal copies of a tileset. The first then stands for them all. */
bool tw_godot_find_copies(tw_godot_tile_sets *sets);
tw_tileset *tw_godot_first_copy(const tw_godot_tile_sets *sets, tw_tileset *tileset);

/* Fills in `groups_by_map`. Maps with the same value there share their TileSets. */
bool tw_godot_group_maps(tw_godot_tile_sets *sets);

/* layout.c */

tw_godot_tile_grid tw_godot_grid_for(const tw_map *map, const tw_layer *layer);

/* Godot's flips for a tile's flags. Of a hexagon's turns it has only that of 180 degrees. */
uint32_t tw_godot_flips_for(const tw_map *map, uint32_t flags);
bool tw_godot_lacks_turn(const tw_map *map, uint32_t flags);

/* The size at which a cell shows the tile, without padding and before any turn. */
tw_point tw_godot_shown_size(const tw_godot_planned_tile *tile);

/* From the tile's own pixels to those about the middle of its cell. */
tw_affine tw_godot_tile_to_cell(const tw_godot_planned_tile *tile, uint32_t flips);

/* Its texture_origin, before that is rounded. */
tw_point tw_godot_texture_origin(const tw_godot_planned_tile *tile, uint32_t flips);

/* Whether a cell's flags alone put the picture where it belongs, in every version of Godot. */
bool tw_godot_flips_in_place(const tw_godot_planned_tile *tile, uint32_t flips);

/* atlases.c */

/* Gives the member its tiles, and each of those a place. */
bool tw_godot_place_tiles(tw_godot_member *member);

/* Draws and writes the image of an atlas that has none. */
bool tw_godot_rebuild_atlas(tw_godot_atlas *atlas);

/* The alternative for those flips, which is added if there is none. */
tw_godot_alternative *tw_godot_flipped_alternative(tw_godot_planned_tile *tile, uint32_t flips);

/* A loss in the member's tileset. */
void tw_godot_report_lost(const tw_godot_member *member, tw_feature feature, size_t count,
                          const char *what);

/* terrains.c */

bool tw_godot_plan_terrains(tw_godot_member *member);
void tw_godot_put_terrain_sets(tw_godot_text *text, const tw_godot_set_plan *set);
void tw_godot_put_tile_terrains(tw_godot_text *text, const char *tile_key,
                                const tw_godot_set_plan *set,
                                const tw_godot_alternative *alternative);

/* tile_set_file.c */

bool tw_godot_write_tile_set(const tw_godot_set_plan *set);

#endif
