/* Reading Tiled's files.
 *
 * One grammar of nodes describes both syntaxes. xml.c and json.c each walk a file, and for every
 * element open a frame, set its attributes, start it, visit its children and finish it. A node's
 * functions record only the cause of a failure; the walker adds the place.
 */
#ifndef TW_TILED_READ_H
#define TW_TILED_READ_H

#include "base/codec.h"
#include "base/text.h"
#include "common/json_read.h"
#include "io/format.h"
#include "tiled/attributes.h"

typedef struct tw_tiled_file tw_tiled_file;
typedef struct tw_tiled_frame tw_tiled_frame;
typedef struct tw_tiled_node tw_tiled_node;

typedef bool tw_tiled_step(tw_tiled_file *file, tw_tiled_frame *frame);
typedef bool tw_tiled_json_reader(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                                  const cJSON *value);

/* What an element may contain. A table of these ends with neither an element nor a key. */
typedef struct {
    char element[16]; /* "" if XML has none. */
    char key[18];     /* "" if JSON has none. Keys are read in the order of the table. */
    char wrapper[13]; /* In XML, an element around them. */
    bool is_list;     /* In JSON, an array of them. */
    const tw_tiled_node *node;
    tw_tiled_json_reader *read_json; /* For JSON that is not shaped like the node. */
} tw_tiled_child;

enum {
    TW_TILED_MAX_CHILDREN = 16
};

struct tw_tiled_node {
    const tw_attribute *attributes;
    const tw_tiled_child *children;
    const tw_type *type; /* What it makes; without one it adds to its parent's target. */
    uint32_t extras_at, properties_at; /* Offsets in the type, or 0. */
    uint32_t variant;                  /* Tells apart the nodes that share their steps. */

    tw_tiled_step *open;  /* Before the attributes. */
    tw_tiled_step *start; /* After them. */
    bool (*text)(tw_tiled_file *file, const char *text, size_t length);
    tw_tiled_step *finish;
};

#define TW_MAKES(name) .type = &name##_type, .extras_at = offsetof(name, extras)
#define TW_MAKES_OWNER(name) TW_MAKES(name), .properties_at = offsetof(name, properties)

/* An element that is being read. */
struct tw_tiled_frame {
    const tw_tiled_node *node;
    tw_tiled_frame *parent;
    void *target;
    tw_property_list *properties;
    const tw_extra **extras; /* Those of the target. */
    size_t depth;            /* Among layers, or among values. */
    uint32_t seen;           /* The flags of the rows that were met. */
    uint32_t unread;         /* Those of the rows whose value could not be read. */
    tw_tiled_aside aside;

    /* Where it is, for warnings: its line in XML, or its node in JSON. */
    int line;
    const tw_json *json;
    const cJSON *object;
};

typedef struct {
    const char *path;
    uint32_t first_gid;
} tw_tiled_tileset_link;

/* What a file that is read for a cache needs from other files, in its order; see cached.c. */
typedef struct {
    TW_LIST(tw_image *) images;
    TW_LIST(tw_tiled_tileset_link) tilesets;
    /* Each link that starts with "..", followed by its path, which symbolic links have a say in. */
    tw_string_list climbing_links;
    bool needs_classes;
} tw_tiled_deferred;

enum {
    TW_TILED_MAX_LINK_DEPTH = 16
};

/* What all the files of one load share. */
typedef struct {
    tw_reader *reader;
    tw_table tilesets, templates, maps, worlds; /* By absolute path. */
    tw_table placed_maps;                       /* Those that are in a world. */
    bool has_folder;
    tw_table classes;
    const char *searched_from;        /* The last input whose .tiled-project was looked for. */
    const tw_tiled_file *current;     /* The innermost of the files that are being read. */
    size_t depth;                     /* Of files that link to files. */
    TW_LIST(tw_tiled_file *) waiting; /* Maps of a world that have packed cells. */
    tw_tiled_deferred *deferred;      /* NULL unless the load is for a cache. */
    /* How many of each list, from its start, are known to name no class or enum. */
    uint32_t untyped_maps, untyped_tilesets, untyped_templates;
} tw_tiled_load;

typedef enum {
    TW_TILED_MAP,
    TW_TILED_TILESET,
    TW_TILED_TEMPLATE,
    TW_TILED_OBJECT_TYPES,
    TW_TILED_WORLD_FILE,
    TW_TILED_PROJECT,
    TW_TILED_UNKNOWN
} tw_tiled_kind;

/* A linked file that is to be read into `root`. */
typedef struct tw_tiled_linked_file {
    tw_tiled_load *load;
    const char *path;
    tw_tiled_kind kind;
    void *root;
    bool is_read;
} tw_tiled_linked_file;

/* The cells of the rectangle that is being decoded. */
typedef struct {
    tw_layer *layer;
    tw_rect area;
    uint32_t *gids; /* NULL until the first arrives. */
    size_t count, filled;
    size_t bytes_filled;
    const void *packed; /* If `gids` is still to be unpacked. */
    size_t packed_size;
    tw_base64 base64;
    uint64_t number; /* The CSV field so far. */
    bool has_digits, is_after_number;
} tw_tiled_cells;

typedef struct {
    tw_tileset *tileset;
    uint32_t first_gid;
    uint32_t index;
} tw_tiled_listed_tileset;

enum {
    TW_TILED_MAX_WANG_COLORS = 254
};

typedef struct {
    uint8_t colors[TW_TILED_MAX_WANG_COLORS];
    size_t count;
} tw_tiled_old_colors;

typedef struct {
    const tw_attribute *rows, *row;
} tw_tiled_likely_row;

struct tw_tiled_file {
    tw_tiled_load *load;
    const tw_tiled_file *holder; /* The file whose link led here, if any. */
    tw_job *job;
    tw_arena *arena;
    const char *path;
    tw_tiled_kind kind;
    bool is_json;
    void *root;            /* The target of the root element. */
    tw_tiled_frame *frame; /* The innermost that a walker is in, if any. */

    tw_buffer text; /* Text or packed bytes of the current element. */
    tw_table links; /* Templates by their link as written, or a world's maps by path. */

    /* Gids get their meaning at the end, when all tilesets are known. */
    TW_LIST(tw_tiled_listed_tileset) tilesets;
    TW_LIST(tw_tiled_cells) rectangles;
    tw_tiled_cells cells;
    bool has_packed_cells;   /* Or empty ones that the file leaves out. */
    size_t pattern_count;    /* Of a world. */
    tw_tiled_aside spelling; /* What the cells show about how a map was written. */
    tw_object *template_object;
    /* These spare a map's end two passes over all its objects. */
    TW_LIST(tw_object *) unresolved; /* Those with a gid or a template. */
    bool has_odd_object_ids;         /* One has none, or one that the counter has not reached. */

    tw_table tile_property_types; /* Of the current tileset, in old JSON. */
    tw_table unsorted_tiles;      /* Of the current tileset. */
    tw_wang_set *terrains;        /* Of the current tileset. */
    tw_tiled_old_colors corner_colors, edge_colors;
    int64_t wang_id[8];

    tw_tiled_likely_row likely_rows[64]; /* In JSON. */
};

/* packed.c */

/* Fills the current rectangle from the compressed bytes in `text`, now or later. */
bool tw_tiled_take_packed(tw_tiled_file *file);

/* Gives the layers their rectangles at the end of a map, or else at the end of its world. */
bool tw_tiled_add_cells(const tw_tiled_file *file);
bool tw_tiled_add_waiting_cells(tw_tiled_load *load);

/* folder.c */

bool tw_tiled_read_folder(tw_tiled_load *load, const char *main_path);

/* rule_maps.c */

/* `input` holds all of a map's file. One that cannot be read is no rule map. */
bool tw_tiled_is_rule_map(const tw_input *input, bool *is_rule_map);

/* files.c */

bool tw_tiled_read_map(tw_reader *reader);
bool tw_tiled_read_world(tw_reader *reader);

/* Opens a linked file. If it is not there, that is no failure and `input->is_open` is false. */
bool tw_tiled_open_link(tw_job *job, const char *path, tw_input *input);

/* Lets the job's cache read the file, if there is one and it can. */
bool tw_tiled_ask_cache(tw_tiled_linked_file *link);

/* Whether it has an extension that only Tiled's maps have. */
bool tw_tiled_has_map_extension(const char *path);

/* Reads a file of either syntax into `root`. */
bool tw_tiled_read_input(tw_tiled_load *load, tw_input *input, tw_tiled_kind kind, void *root);
/* A map or a world that the load has read already is not read again. */
tw_map *tw_tiled_load_map(tw_tiled_load *load, tw_input *input);
tw_world *tw_tiled_load_world(tw_tiled_load *load, tw_input *input);
bool tw_tiled_find_loaded_map(const tw_tiled_load *load, const char *path, tw_map **map);
bool tw_tiled_may_be_world(const tw_input *input);
tw_tileset *tw_tiled_link_tileset(const tw_tiled_file *file, const char *path);
tw_template *tw_tiled_link_template(tw_tiled_file *file, const char *link);

/* The node for the root of the file. Fails if the file is of another kind than was wanted. */
const tw_tiled_node *tw_tiled_root_node(tw_tiled_file *file, tw_tiled_kind found);

/* The extras of what the file describes, or NULL if that has none. */
const tw_extra **tw_tiled_root_extras(const tw_tiled_file *file);

/* frames.c */

bool tw_tiled_open(tw_tiled_file *file, tw_tiled_frame *frame, const tw_tiled_node *node,
                   tw_tiled_frame *parent);
bool tw_tiled_start(tw_tiled_file *file, tw_tiled_frame *frame);
bool tw_tiled_finish(tw_tiled_file *file, tw_tiled_frame *frame);

const tw_attribute *tw_tiled_find_row(const tw_tiled_file *file, const tw_tiled_frame *frame,
                                      const char *name);
void *tw_tiled_row_owner(tw_tiled_frame *frame, const tw_attribute *row);
bool tw_tiled_set_text(tw_tiled_file *file, tw_tiled_frame *frame, const tw_attribute *row,
                       const char *text);

/* The path or URL that a link in the file stands for. */
const char *tw_tiled_resolve(const tw_tiled_file *file, const char *link);

/* Keeps something unknown as an extra, or warns if the element has no place for it. */
bool tw_tiled_keep_unknown(const tw_tiled_file *file, const tw_tiled_frame *frame, const char *key,
                           const char *value);

/* A node's `text` that gathers it in file->text. */
bool tw_tiled_gather_text(tw_tiled_file *file, const char *text, size_t length);

/* Sets an object's or tile's class from `class`, which wins over `type`. */
bool tw_tiled_take_class(const tw_tiled_file *file, const tw_tiled_frame *frame,
                         const char **class_name);

bool tw_tiled_invalid(const tw_tiled_file *file, const char *format, ...) TW_PRINTF(2, 3);
#define TW_TILED_PASS_OVER(file, ...)                                                              \
    tw_pass_over((file)->job, (file)->path, (file)->path, 1, __VA_ARGS__)

/* scalars.c */

/* Warns at the current element. Later warnings of the same format only add to its count. */
void tw_tiled_warn(const tw_tiled_file *file, const char *format, ...) TW_PRINTF(2, 3);

/* Sets any scalar but a string or a path. Text that is no value of the row leaves the field alone,
 * and the result is false. That is a warning, or an error if the row is required. */
bool tw_tiled_set_scalar(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                         const char *text);

/* In a property or in JSON, any text but "0" and "false" is true. This is false for another word
 * than those two, "1" and "true". */
bool tw_tiled_parse_bool(const char *text, bool *value);

/* Sets any scalar from a node of any type, which may be NULL. False only on failure. */
bool tw_tiled_set_json(const tw_tiled_file *file, void *owner, const tw_attribute *row,
                       const tw_json *json, const cJSON *value);

/* xml.c and json.c */

bool tw_tiled_walk_xml(tw_tiled_file *file, tw_input *input);
bool tw_tiled_walk_json(tw_tiled_file *file, tw_input *input);
bool tw_tiled_visit(tw_tiled_file *file, tw_tiled_frame *parent, const tw_tiled_node *node,
                    const tw_json *json, const cJSON *object);

/* Calls `read` for each item of an array. */
bool tw_tiled_each(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                   const cJSON *array, tw_tiled_json_reader *read);

/* The grammar, with what its parts need of each other. */

extern const tw_tiled_node tw_tiled_map_node, tw_tiled_settings_node, tw_tiled_collision_node,
    tw_tiled_data_node, tw_tiled_chunk_node, tw_tiled_object_node, tw_tiled_template_node,
    tw_tiled_tileset_node, tw_tiled_image_node, tw_tiled_terrain_node, tw_tiled_wang_set_node,
    tw_tiled_property_node, tw_tiled_project_node, tw_tiled_object_types_node,
    tw_tiled_object_type_node, tw_tiled_world_node;

/* map.c: gives `map` the tilesets that the file listed, numbered by their first gids. */
bool tw_tiled_number_tilesets(tw_tiled_file *file, tw_map *map);

/* automap_tileset.c: the tileset that is built into Tiled. */
bool tw_tiled_is_automap_tileset(const char *path);
bool tw_tiled_read_automap_tileset(const tw_tiled_file *file, tw_tileset *tileset);

/* colors.c */
bool tw_tiled_parse_color(const char *text, bool needs_hash, tw_color *color);

/* cells.c */
bool tw_tiled_set_encoding(const tw_tiled_file *file, tw_layer *layer, const tw_tiled_aside *aside);
tw_tiled_json_reader tw_tiled_read_json_cells;

/* objects.c: turns the gid into a tile of `map`, and fills in what the template and tile give. */
void tw_tiled_resolve_object(const tw_map *map, tw_object *object);

/* Gives a template its object, once the file's tilesets are listed. */
bool tw_tiled_complete_template(tw_tiled_file *file, tw_template *template, tw_object *object);

/* tileset.c */

/* Sets `*image` from JSON's keys or XML's child element, if there is one, and measures it. */
bool tw_tiled_take_image(const tw_tiled_file *file, const tw_tiled_frame *frame, tw_image **image);
bool tw_tiled_measure_image(const tw_tiled_file *file, tw_image *image);

/* Counts the tiles of a sheet. If its image has no known size, there are `stated_count`. */
bool tw_tiled_measure_sheet(const tw_tiled_file *file, tw_tileset *tileset, uint32_t stated_count);

bool tw_tiled_list_tileset(tw_tiled_file *file, tw_tileset *tileset, uint32_t first_gid);

/* wang.c: a tile's old terrain, from its attribute or its key. */
bool tw_tiled_read_terrain_text(tw_tiled_file *file, const tw_tiled_frame *tile);
tw_tiled_json_reader tw_tiled_read_terrain_json;

/* properties.c: either shape of JSON properties. `types` belongs to the old one. */
bool tw_tiled_read_json_properties(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                                   const cJSON *properties, const cJSON *types);

/* types.c: reads a .tiled-project, or a list of object types. */
bool tw_tiled_read_project(tw_tiled_load *load, const char *path);

/* find_types.c */

/* Reads the types of the project that the current input lies in, unless the options name one. */
bool tw_tiled_find_types(tw_tiled_load *load);

/* The same if a class or an enum is named. Listing folders takes longer than a small map does. */
bool tw_tiled_find_types_if_used(tw_tiled_load *load);

void tw_tiled_warn_of_second_project(tw_job *job, const char *taken, const char *other);

#endif
