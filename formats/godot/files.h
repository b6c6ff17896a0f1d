/* The files of a Godot project, and the resources that link them. */
#ifndef TW_GODOT_FILES_H
#define TW_GODOT_FILES_H

#include <tileweave/project.h>

#include "godot/text.h"

#define TW_GODOT_FAMILY "godot"

/* It lasts for a whole load, so that scenes which are loaded together share their tilesets. */
typedef struct {
    tw_job *job;
    tw_project *project;
    tw_arena *arena, *scratch;
    tw_table files, images; /* By path. */
    tw_table uids;          /* The path of each, after the project file's. */
    tw_table paths;         /* Where each ext_resource leads, by the address of its heading. */
    tw_table tile_sets;     /* By the address of their resource. */
    tw_tileset_list tilesets;
    tw_table tileset_names;
    struct tw_godot_source *sprites;
    tw_table sprite_tiles;
    uint64_t spent;
    /* For a save that edits the scene: the last one that was read, with its objects' origins. */
    bool keeps_origins;
    struct tw_godot_map *scene;
} tw_godot_reader;

/* Instances and autotiles multiply what a small file holds. So the nodes, tiles and values of each
 * scene count against a limit, and this fails past it. */
bool tw_godot_spend(tw_godot_reader *reader, uint64_t count);

/* Text counts against that limit by its length. */
bool tw_godot_spend_text(tw_godot_reader *reader, size_t length);

/* Parses a file, and finds the project that it is in. */
const tw_godot_file *tw_godot_read_file(tw_godot_reader *reader, tw_input *input);

/* The heading of the ext_resource that an ExtResource(...) names, or NULL. */
const tw_godot_value *tw_godot_external(const tw_godot_value *link);

/* Loads the text file that an ExtResource(...) names. If there is none, `*file` is NULL and
 * `warning` is given. So it is for a binary file, unless that is a tile set, which fails. */
bool tw_godot_load_link(tw_godot_reader *reader, const tw_godot_value *link, tw_warning warning,
                        const tw_godot_file **file);

/* The same for the section of any resource, inside the file or not. `link` may be NULL. */
bool tw_godot_resource(tw_godot_reader *reader, const tw_godot_value *link, tw_warning warning,
                       const tw_godot_value **resource);

/* The class of such a section, or "". */
const char *tw_godot_resource_type(const tw_godot_value *resource);

typedef struct {
    const tw_image *image; /* NULL if the texture is no image file. */
    tw_rect rect;          /* The part of it that is the texture. */
} tw_godot_texture;

bool tw_godot_read_texture(tw_godot_reader *reader, const tw_godot_value *link,
                           tw_godot_texture *texture);

/* Adds the items of `owner` as properties, but for those in `skipped`, which ends with NULL. What
 * no property can hold, such as a resource inside the file, becomes an extra. */
bool tw_godot_add_properties(tw_godot_reader *reader, const tw_godot_value *owner,
                             const char *const *skipped, tw_property_list *properties,
                             const tw_extra **extras);

/* The same for one value, under another name. */
bool tw_godot_add_property(tw_godot_reader *reader, const char *name, const tw_godot_value *value,
                           tw_property_list *properties, const tw_extra **extras);

/* The same for a value that a property is known to hold. */
bool tw_godot_add_value(tw_godot_reader *reader, const char *name, const tw_godot_value *value,
                        tw_property_list *properties);

/* Keeps a value as it is spelled. A branch of tw_godot_nest gives an extra for each value in it. */
bool tw_godot_keep(tw_godot_reader *reader, const char *key, const tw_godot_value *value,
                   const tw_extra **extras);

#endif
