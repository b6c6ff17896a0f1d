/* A TileSet of either Godot, and the model's tilesets that are made from it.
 *
 * In Godot each tile has its own size and origin, where a tileset of the model has one offset. So a
 * source becomes a tileset for each offset that its tiles are drawn at: a sheet for the tiles that
 * lie on its grid, and a collection for the rest. */
#ifndef TW_GODOT_TILES_H
#define TW_GODOT_TILES_H

#include "godot/grid.h"

/* How Godot orients a tile: it is transposed first, and then mirrored. */
enum {
    TW_GODOT_FLIP_H = 1,
    TW_GODOT_FLIP_V = 2,
    TW_GODOT_TRANSPOSE = 4
};

typedef struct tw_godot_source {
    const char *name;
    const tw_image *image; /* NULL if it has no sheet. */
    int32_t tile_width, tile_height, margin, spacing;
    const tw_extra *extras;
    const tw_godot_value *metadata; /* It may have a class and properties. */
    tw_table owners;                /* The first tile at each place of the sheet. */
    tw_table tilesets;              /* By offset. */
    tw_table collections;
} tw_godot_source;

typedef struct {
    tw_rect rect;
    uint32_t milliseconds;
} tw_godot_frame;

/* What a cell holds. For Godot 3, `source` is the id of a tile and (x, y) is its subtile. */
typedef struct {
    int32_t source, x, y, alternative;
} tw_godot_tile_key;

typedef struct {
    tw_godot_source *source;
    const tw_image *image; /* NULL if there is nothing to draw. */
    tw_rect rect;
    TW_LIST(tw_godot_frame) frames;
    tw_point shift; /* Of its picture, before a cell's flips. */
    uint32_t flips; /* An alternative's own. */
    int32_t z_index;
    tw_color modulate;
    tw_tile data;                /* Copied to each tile of the model that it becomes. */
    const tw_wang_set *terrains; /* Likewise; it has no tiles. */
    uint8_t colors[8], center;
    tw_godot_node *scene; /* If it is a scene tile. */
    uint64_t cost;        /* What `data` counted against the limit, as each further copy does. */
    tw_table made;        /* Its tw_tile_ref at each offset. */
    tw_godot_tile_key key;
} tw_godot_tile;

typedef struct {
    const char *name;
    const tw_godot_value *values; /* Nested. NULL if the tile set is missing. */
    bool is_godot_3;
    bool is_in_godot_4;  /* A node of Godot 4 was the first to use it. */
    tw_point usual_size; /* Of Godot 3's tiles. Godot 4 takes it as the grid of such a set. */
    TW_LIST(tw_godot_tile *) tiles;
    tw_table tiles_by_key;
    tw_int_list old_ids; /* Of Godot 3's tiles, in file order. */
    tw_table single_ids; /* Those of them that have no subtiles. */
    tw_tileset *missing; /* Cells name tiles that are not there, and get numbers in this. */
    tw_table missing_by_key;
} tw_godot_tile_set;

/* A resource that is NULL gives a set without tiles. `name` is for one that has no file. */
tw_godot_tile_set *tw_godot_read_tile_set(tw_godot_reader *reader, const tw_godot_value *resource,
                                          const char *name, bool is_in_godot_4);
bool tw_godot_read_tile_set_3(tw_godot_reader *reader, tw_godot_tile_set *set);
bool tw_godot_read_tile_set_4(tw_godot_reader *reader, tw_godot_tile_set *set);

tw_godot_tile *tw_godot_add_tile(tw_godot_reader *reader, tw_godot_tile_set *set,
                                 tw_godot_source *source, tw_godot_tile_key key);
tw_godot_tile *tw_godot_find_tile(const tw_godot_tile_set *set, tw_godot_tile_key key);

/* The list for a tile's shapes, which is made if it has none yet. */
tw_object_list *tw_godot_tile_shapes(tw_godot_reader *reader, tw_godot_tile *tile);

/* Their names, in the order of a Wang tile's colours. NULL for a shape with six sides. */
const char *const *tw_godot_peering_bits(int32_t shape);

tw_wang_set *tw_godot_new_terrains(tw_godot_reader *reader, const char *name, tw_wang_kind kind);
bool tw_godot_add_terrain(tw_godot_reader *reader, tw_wang_set *terrains, const char *name,
                          tw_color color);

/* The same flips as a map of the plane, and as the flags of a cell. */
tw_affine tw_godot_flip_transform(uint32_t flips);
uint32_t tw_godot_orientation(uint32_t flips);

/* The middle of a tile's picture from the middle of a cell that has these flips. */
tw_point tw_godot_tile_center(const tw_godot_grid *grid, const tw_godot_tile *tile, uint32_t flips);

/* The model's tile that has this offset. Its flags are 0. */
bool tw_godot_make_tile(tw_godot_reader *reader, tw_godot_tile *tile, tw_point offset,
                        tw_tile_ref *made);

/* The model's tile that, in a cell of the grid, looks as the tile does with these flips. */
bool tw_godot_show_tile(tw_godot_reader *reader, const tw_godot_grid *grid, tw_godot_tile *tile,
                        uint32_t flips, tw_tile_ref *shown);

/* Makes every tile of the set, used or not. `map` may be NULL. */
bool tw_godot_show_tile_set(tw_godot_reader *reader, const tw_godot_grid *grid,
                            const tw_godot_tile_set *set, tw_map *map);

/* A tile that draws nothing, and stands for one that the set lacks. */
bool tw_godot_show_missing_tile(tw_godot_reader *reader, const tw_godot_grid *grid,
                                tw_godot_tile_set *set, tw_godot_tile_key key, tw_tile_ref *shown);

#endif
