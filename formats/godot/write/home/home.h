/* Making an input's edits in the scene that it came from.
 *
 * Three models take part: the input `before` its edits, the input `after` them, and the `scene` as
 * it is now. An edit is a difference between the first two, so what the other editor cannot show is
 * none. It is made in the text that the scene's like of that thing was read from. If that has
 * changed in the scene as well, it is a conflict. */
#ifndef TW_GODOT_HOME_H
#define TW_GODOT_HOME_H

#include "godot/read/map.h"
#include "godot/write/home/draft.h"
#include "io/likeness.h"
#include "io/update.h"

/* What becomes of a node. */
typedef struct {
    tw_godot_section *section; /* Its own, or its override, in this scene. NULL if it has none. */
    const char *new_name;
    const tw_godot_node *copy; /* The latest that this save has made of it. */
    bool is_deleted;
    bool is_placed;
    tw_affine transform;   /* If it is placed: with those of its ancestors counted in. */
    uint32_t object_count; /* Those that stand for it, and have not been deleted. */
    int32_t layer_count;
    tw_int_list layer_order; /* A TileMap's layers by their old numbers, once that has changed. */
    tw_godot_section *metadata; /* In Godot 3, the entries of __meta__ once one has changed. */
} tw_godot_node_edit;

typedef struct {
    tw_update *update;
    tw_godot_drafts *drafts;
    tw_godot_reader *reader;
    tw_godot_draft *draft;
    const tw_godot_map *scene; /* NULL if the output is a tile set. */
    TW_LIST(tw_godot_tile_set *) sets;

    tw_flat_map before, after, in_scene;
    tw_table partners; /* Between before and after, for tilesets too. */
    tw_table likes;    /* Between before and the scene. */

    tw_table cell_origins;   /* By the address of an object that is a cell in the scene's model. */
    tw_table node_edits;     /* By the node's address. */
    tw_table drawn_layers;   /* By the address of a layer of the scene, or of a new one. */
    tw_table removed_layers; /* By the address of a tw_godot_layer. */
    tw_table cell_edits;     /* By the address of a tw_godot_layer. */
    tw_table known_parts;    /* The ledger that has it, by its checksum. */
    tw_table changed_sections; /* Those that Godot has made or changed, by their addresses. */
    TW_LIST(const tw_godot_layer *) painted_layers;
    TW_LIST(tw_tile_ref) unplaced_tiles;
    tw_table tiles_by_picture, found_tiles, atlases, subtile_lists;
    uint64_t spare[32]; /* Stands in for an entry that could not be made. */
} tw_godot_home;

/* The three states of a layer, an object or a tile. */
#define TW_GODOT_STATES(type)                                                                      \
    struct {                                                                                       \
        const char *where;                                                                         \
        const type *before, *after, *in_scene;                                                     \
    }

/* home.c */

void *tw_godot_entry(tw_godot_home *home, tw_table *table, uint64_t key, size_t size);
void tw_godot_remember(tw_godot_home *home, tw_table *table, uint64_t key, const void *value);

static inline void *tw_godot_lookup(const tw_table *table, const void *key)
{
    return key ? tw_table_get_number(table, TW_KEY(key)) : NULL;
}

/* Reports an edit that the scene cannot take. */
void tw_godot_lose(tw_godot_home *home, tw_feature feature, const char *where, const char *what);

/* Lists a conflict, and says whether the input wins it. */
bool tw_godot_overrules(tw_godot_home *home, const char *where, const char *what,
                        const char *in_scene, const char *after);

/* Whether to make an edit, given the three states of a value as text. */
bool tw_godot_is_due(tw_godot_home *home, const char *where, const char *what, const char *before,
                     const char *in_scene, const char *after);

/* Equal but for the six digits that Tiled and Godot keep of a number. */
bool tw_godot_is_close(double a, double b);
bool tw_godot_are_close(tw_point a, tw_point b);

/* The res:// path of a file, or NULL if it lies outside the Godot project. */
const char *tw_godot_link_in_project(tw_godot_home *home, const char *path);

/* The same for an image that an edit needs. One that was only made for the input is reported as
 * lost. Any other outside the project fails the save, so that the edit is still one afterwards. */
const char *tw_godot_link_to_art(tw_godot_home *home, const char *where, const tw_image *image);
bool tw_godot_is_own_art(tw_godot_home *home, const tw_image *image);

/* The resource that a link names, or NULL. */
const tw_godot_value *tw_godot_follow(tw_godot_home *home, const tw_godot_value *link);

/* leftovers.c: reports the differences that no other step looks at. */
void tw_godot_report_leftovers(tw_godot_home *home);

/* likes.c: adds to `likes` what has another form in the scene than in the input. */
void tw_godot_pair_other_forms(tw_godot_home *home);

/* parts.c */

bool tw_godot_list_parts(tw_job *job, const tw_godot_file *file, tw_checksum_list *parts);

/* The first comes before any edit, and the second after all. */
void tw_godot_find_changed_sections(tw_godot_home *home);
void tw_godot_record_edited_parts(tw_godot_home *home);

/* Whether Godot has changed the node, those below it, their signals or their built-in resources. */
bool tw_godot_has_branch_changed(tw_godot_home *home, const tw_godot_node *node);
bool tw_godot_has_layer_changed(tw_godot_home *home, const tw_godot_node *tile_map, int32_t layer);

/* node_edits.c */

void tw_godot_find_sections(tw_godot_home *home);
tw_godot_node_edit *tw_godot_edit_of(tw_godot_home *home, const tw_godot_node *node);

/* Whether this scene makes the node, and not one that it inherits or instances. */
bool tw_godot_is_own(tw_godot_home *home, const tw_godot_node *node);

/* A node from another scene gets an override. The line goes if `text` is NULL, or if it is `usual`
 * and hides no other scene's value. `usual` may be NULL. */
void tw_godot_set_value(tw_godot_home *home, const tw_godot_node *node, const char *key,
                        const char *text, const char *usual);
tw_godot_section *tw_godot_section_for(tw_godot_home *home, const tw_godot_node *node);
bool tw_godot_inherits(const tw_godot_home *home, const tw_godot_node *node, const char *key);

/* A last child. Its name is made valid and free. With a `model` it is a copy of that node alone. */
tw_godot_node *tw_godot_add_child(tw_godot_home *home, const tw_godot_node *parent,
                                  const char *name, const char *type, const tw_godot_node *model);

/* The three names are the node's, or for a new one those that it was named after. */
void tw_godot_edit_name(tw_godot_home *home, const char *where, const tw_godot_node *node,
                        const char *before, const char *after);

/* `motion` is in the map's pixels. */
void tw_godot_move_node(tw_godot_home *home, const tw_godot_node *node, const tw_affine *motion);
tw_affine tw_godot_node_to_map(tw_godot_home *home, const tw_godot_node *node);

/* Writes the places of nodes, and then deletes and renames. */
void tw_godot_finish_nodes(tw_godot_home *home);

/* properties.c */

typedef struct {
    const char *where;
    const tw_property_list *before, *after, *in_scene;
} tw_godot_property_states;

/* `value` is NULL if the property was removed. */
typedef void tw_godot_property_setter(tw_godot_home *home, const void *owner, const char *where,
                                      const char *name, const tw_property *value);

void tw_godot_edit_properties(tw_godot_home *home, tw_godot_property_states states,
                              tw_godot_property_setter *set, const void *owner);

/* Such an owner is a tw_godot_value_owner. */
tw_godot_property_setter tw_godot_set_node_property;
tw_godot_property_setter tw_godot_lose_property;

typedef struct {
    const tw_godot_node *node;
    const tw_godot_node *shape;  /* Whose values are among the properties too, or NULL. */
    const tw_godot_value *layer; /* The same for a TileMap's layer_N. */
} tw_godot_value_owner;

/* The text of a value that replaces `old`, which may be NULL. It is of the same kind if it can be.
 * NULL if it cannot be written, as when `old` is a link. */
const char *tw_godot_spell_property(tw_godot_home *home, const tw_godot_draft *draft,
                                    const tw_property *value, const tw_godot_value *old);

/* tiles.c */

void tw_godot_index_tiles(tw_godot_home *home);

/* A tile of the input after its edits as it was before them, if it was there. */
tw_tile_ref tw_godot_tile_before(const tw_godot_home *home, tw_tile_ref tile);

/* Whether a tile of a collection was given another image. Cutting it out is none. */
bool tw_godot_has_new_picture(tw_godot_home *home, tw_tile_ref before, tw_tile_ref after);

/* The tile of `set` that it stands for, or NULL. With a NULL `set`, any is looked in and that is
 * stored in `*found_in`, unless this is NULL too. */
tw_godot_tile *tw_godot_match_tile(tw_godot_home *home, const tw_godot_tile_set *set,
                                   tw_tile_ref tile, tw_godot_tile_set **found_in);

/* Its picture in the project's own art, also if the input has a copy that was cut out. */
const tw_image *tw_godot_picture_of(tw_godot_home *home, tw_tile_ref tile, tw_rect *rect);

/* new_tiles.c: adds a tile of the input after its edits to a set. NULL if it cannot, as reported.
 */
tw_godot_tile *tw_godot_declare_tile(tw_godot_home *home, tw_godot_tile_set *set,
                                     const tw_godot_grid *grid, tw_tile_ref tile);
void tw_godot_index_tile(tw_godot_home *home, tw_godot_tile_set *set, tw_godot_tile *tile);
tw_godot_section *tw_godot_atlas_section(tw_godot_home *home, const tw_godot_tile_set *set,
                                         int32_t source);
bool tw_godot_is_atlas_place_taken(const tw_godot_tile_set *set, int32_t source, tw_rect rect,
                                   const tw_godot_tile *ignored);

/* tile_data.c, and for Godot 3 tile_data_3.c */

enum {
    TW_GODOT_MOST_TILE_LAYERS = 32 /* Of physics, of navigation, or of occlusion. */
};

typedef struct {
    const char *where;
    tw_godot_tile_set *set;
    tw_godot_tile *tile;
    tw_godot_section *resource; /* The TileSet. */
    tw_godot_section *section;  /* Where the tile's lines are. */
    const char *start;          /* Of their keys. */
    tw_tile_ref after;
} tw_godot_tile_edit;

void tw_godot_edit_tile_sets(tw_godot_home *home);

/* The tiles of a new tileset wait until its cells have told which set it belongs in. */
void tw_godot_edit_unplaced_tiles(tw_godot_home *home);

/* `before` has no tileset for a tile that is new to the set. */
void tw_godot_edit_tile(tw_godot_home *home, tw_godot_tile_set *set, tw_godot_tile *tile,
                        tw_tile_ref before, tw_tile_ref after);

/* `key` follows the tile's start. A NULL text removes the line. */
void tw_godot_set_tile_line(const tw_godot_tile_edit *edit, const char *key, const char *text);

/* Those up to `last` of a kind such as "physics" that the set lacks, with the first bit of `mask`.
 */
void tw_godot_declare_layers(const tw_godot_tile_edit *edit, const char *kind, int32_t last,
                             const char *mask);

/* From the pixels of a tile's picture to those that Godot 4 has its shapes in. */
tw_affine tw_godot_picture_to_cell(const tw_godot_tile *tile);

/* `key` is "navigation" or "occluder". A NULL link removes it. */
void tw_godot_set_old_outline(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *key,
                              const char *link);
tw_affine tw_godot_picture_to_old_outline(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                          const char *key);
void tw_godot_set_old_probability(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                  double weight);
void tw_godot_set_old_collision(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                const tw_object_list *shapes);
void tw_godot_set_old_bitmask(tw_godot_home *home, const tw_godot_tile_edit *edit,
                              const uint8_t *colors);

/* tile_outlines.c: false if the property is no navigation polygon or occluder. */
bool tw_godot_set_outlines(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *where,
                           const char *name, const tw_property *value);

/* terrains.c */

/* A text that is the same for the same colours in the same Wang sets. "" if the tile has none. */
const char *tw_godot_describe_terrains(tw_godot_home *home, tw_tile_ref tile);

void tw_godot_edit_terrain_names(tw_godot_home *home, const tw_godot_tile_set *set,
                                 const tw_tileset *before, const tw_tileset *after);
void tw_godot_edit_tile_terrains(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                 tw_tile_ref before);

/* animations.c */
void tw_godot_edit_animation(tw_godot_home *home, const tw_godot_tile_edit *edit,
                             tw_tile_ref before);

/* cells.c */

/* Either layer may be NULL, for an empty one. */
void tw_godot_edit_cells(tw_godot_home *home, const char *where, const tw_godot_layer *layer,
                         const tw_layer *before, const tw_layer *after);

/* Paints the cell that an object stands for or, if `after` is NULL, erases it. `origin` is that of
 * `before`, which may be a scene tile that was copied. Both are NULL for a new tile object. */
void tw_godot_edit_cell_object(tw_godot_home *home, const char *where, const tw_godot_layer *layer,
                               const tw_godot_origin *origin, const tw_object *before,
                               const tw_object *after);

/* The cell that has the tile of an object at its place, or NULL. */
const tw_godot_cell *tw_godot_cell_under(tw_godot_home *home, const tw_godot_layer *layer,
                                         const tw_object *before);

void tw_godot_write_cells(tw_godot_home *home);

/* layers.c */

void tw_godot_edit_layers(tw_godot_home *home);

/* The scene's layer for one of the input's, before or after its edits. NULL if there is none. */
const tw_godot_drawn_layer *tw_godot_drawn_layer_of(const tw_godot_home *home,
                                                    const tw_layer *layer);

/* Sets the colour that a node or a layer_N multiplies by, so that it shows as `after`. */
void tw_godot_edit_color(tw_godot_home *home, const char *where, tw_godot_value_owner owner,
                         tw_color before, tw_color in_scene, tw_color after);
void tw_godot_set_visible(tw_godot_home *home, const char *where, const tw_godot_node *node,
                          bool is_visible);
tw_color tw_godot_color_of_layer(const tw_layer *layer);

/* layer_order.c */

void tw_godot_order_layers(tw_godot_home *home);
tw_int_list *tw_godot_layer_order(tw_godot_home *home, const tw_godot_node *tile_map);
bool tw_godot_has_own_layers(const tw_godot_home *home, const tw_godot_node *tile_map);

/* For each TileMap from `node` down. */
void tw_godot_renumber_layers(tw_godot_home *home, const tw_godot_node *node);

/* objects.c */

typedef TW_GODOT_STATES(tw_object) tw_godot_object_states;

void tw_godot_edit_objects(tw_godot_home *home);

/* The node that an object is named after. */
const tw_godot_node *tw_godot_owner_of(const tw_godot_origin *origin);
const tw_godot_origin *tw_godot_origin_of(const tw_godot_home *home, const tw_object *before);

/* Also makes a copy of a node, whose `before` is the object that it was copied from, into `after`.
 */
void tw_godot_edit_object(tw_godot_home *home, const tw_godot_origin *origin,
                          tw_godot_object_states object, bool is_copy);
tw_property_list tw_godot_object_properties(tw_godot_home *home, const tw_object *object);

/* new_objects.c */
void tw_godot_add_new_object(tw_godot_home *home, const char *where, const tw_object *object);

/* These make a node what a new object of that class, or with that tile, would get. */
void tw_godot_edit_class(tw_godot_home *home, const tw_godot_node *node,
                         tw_godot_object_states object);
void tw_godot_edit_picture(tw_godot_home *home, const tw_godot_node *node,
                           tw_godot_object_states object);

/* geometry.c */

/* From the square of one pixel to the object's box in the map's pixels. An object without a box
 * only moves and turns it. `flat` is the map that it is in, or NULL for a tile's shape. */
tw_affine tw_godot_frame_of(const tw_godot_home *home, const tw_flat_map *flat,
                            const tw_object *object);

/* The corners of any shape, moved on by `then`. */
tw_point_list tw_godot_outline_of(tw_godot_home *home, const tw_flat_map *flat,
                                  const tw_object *object, const tw_affine *then);
bool tw_godot_have_same_geometry(tw_godot_home *home, const tw_flat_map *flat,
                                 const tw_object *object, const tw_flat_map *other_flat,
                                 const tw_object *other);

void tw_godot_edit_geometry(tw_godot_home *home, const tw_godot_origin *origin,
                            tw_godot_object_states object, bool is_copy);

/* Adds a RectangleShape2D, a CircleShape2D or a CapsuleShape2D, and returns the link to it. */
const char *tw_godot_add_box_shape(tw_godot_draft *draft, tw_shape shape, tw_point size);

#endif
