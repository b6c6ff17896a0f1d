/* A project: maps, the worlds that arrange them, and the definitions that they share. */
#ifndef TILEWEAVE_PROJECT_H
#define TILEWEAVE_PROJECT_H

#include <tileweave/brush.h>
#include <tileweave/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What one number on a value layer means. */
typedef struct tw_value_def {
    uint32_t value;
    const char *name;
    tw_color color;
    tw_picture *picture;
    int32_t group_uid; /* 0 for none. */
    const tw_extra *extras;
} tw_value_def;

/* Auto-layer rules. Opaque: their result is in the layers' placed tiles. */
typedef struct tw_rule_group tw_rule_group;

typedef TW_LIST(tw_value_def *) tw_value_def_list;
typedef TW_LIST(tw_rule_group *) tw_rule_group_list;

/* A layer that every map of the project has. Layers repeat what is needed to draw them. */
struct tw_layer_def {
    const char *name;
    int32_t uid;
    tw_layer_kind kind;
    bool is_automatic; /* A tile layer that only rules draw on. */
    int32_t cell_size;
    double opacity;
    tw_point offset; /* Part of each layer's own `offset`. */
    tw_point parallax;
    bool scales_with_parallax;
    tw_point tile_pivot;
    tw_tileset *tileset;
    tw_value_def_list values;

    tw_rule_group_list rule_groups;
    tw_layer_def *rule_source;  /* The value layer that the rules read, if not this one. */
    tw_layer_def *rule_blocker; /* Rules skip the cells where that layer has a tile. */
    tw_field *biome_field;      /* The map field that turns rule groups on. */
    const tw_extra *extras;
};

typedef enum {
    TW_LAYOUT_FREE,
    TW_LAYOUT_GRID,
    TW_LAYOUT_ROW,
    TW_LAYOUT_COLUMN
} tw_layout;

typedef TW_LIST(tw_map *) tw_map_list;

/* Maps laid out together. Their world_x and world_y hold in every layout. */
typedef struct tw_world {
    const char *name;
    const char *iid;
    tw_layout layout;
    int32_t grid_width, grid_height; /* 0 for none. */
    tw_map_list maps;
    tw_property_list properties;
    const tw_extra *extras;
} tw_world;

typedef TW_LIST(tw_world *) tw_world_list;
typedef TW_LIST(tw_template *) tw_template_list;
typedef TW_LIST(tw_brush *) tw_brush_list;
typedef TW_LIST(tw_enum *) tw_enum_list;
typedef TW_LIST(tw_class *) tw_class_list;
typedef TW_LIST(tw_layer_def *) tw_layer_def_list;

struct tw_project {
    const char *name;
    const char *iid;
    const char *format; /* The name of the format that it was read from. */

    tw_map_list maps;     /* All of them, in or out of worlds. */
    tw_world_list worlds; /* None for a lone map. */
    tw_tileset_list tilesets;
    tw_template_list templates;
    tw_brush_list brushes;

    tw_enum_list enums;
    tw_class_list classes;
    tw_layer_def_list layer_defs; /* Bottom first. */
    tw_field_list map_fields;     /* The fields that every map has. */
    int32_t next_uid;

    tw_property_list properties;
    tw_string_list sources; /* The files that were read, then the links that were missing. */
    const tw_extra *extras;
};

/* The first of that name, or NULL. */
TW_API tw_map *tw_find_map(const tw_project *project, const char *name);
TW_API tw_tileset *tw_find_tileset(const tw_project *project, const char *name);
TW_API tw_class *tw_find_class(const tw_project *project, const char *name);
TW_API tw_enum *tw_find_enum(const tw_project *project, const char *name);

/* The object's class: its own or its template's, else its tile's. */
TW_API const char *tw_object_class(const tw_object *object);

/* The object's own property, else its template's, its tile's or its class's default, or NULL. */
TW_API const tw_property *tw_object_property(const tw_project *project, const tw_object *object,
                                             const char *name);

/* Frees all that it has. Free its scenes, meshes and minimaps first, and any project that borrows
 * its tilesets. */
TW_API void tw_project_free(tw_project *project);

#ifdef __cplusplus
}
#endif

#endif
