/* Formats, and the features by which each says what it can hold. */
#ifndef TILEWEAVE_FORMAT_H
#define TILEWEAVE_FORMAT_H

#include <tileweave/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What some formats hold and others do not. tw_feature_text describes each. */
typedef enum {
    TW_FEATURE_NONE,

    TW_FEATURE_SEVERAL_MAPS,
    TW_FEATURE_WORLD_LAYOUTS,
    TW_FEATURE_PROJECTIONS,
    TW_FEATURE_RENDER_ORDERS,
    TW_FEATURE_INFINITE_MAPS,
    TW_FEATURE_PARTIAL_CELLS,
    TW_FEATURE_OBLONG_CELLS,

    TW_FEATURE_FREE_LAYERS,
    TW_FEATURE_GROUPS,
    TW_FEATURE_IMAGE_LAYERS,
    TW_FEATURE_FITTED_IMAGES,
    TW_FEATURE_VALUE_LAYERS,
    TW_FEATURE_LAYER_GRIDS,
    TW_FEATURE_TINTS,
    TW_FEATURE_BLEND_MODES,
    TW_FEATURE_PARALLAX_SCALING,
    TW_FEATURE_RULES,

    TW_FEATURE_ROTATED_TILES,
    TW_FEATURE_PLACED_TILES,
    TW_FEATURE_MIXED_TILESETS,
    TW_FEATURE_UNKNOWN_TILES,

    TW_FEATURE_LINKED_TILESETS,
    TW_FEATURE_COLLECTIONS,
    TW_FEATURE_EMBEDDED_IMAGES,
    TW_FEATURE_COLOR_KEYS,
    TW_FEATURE_OBLONG_TILES,
    TW_FEATURE_PARTIAL_TILES,
    TW_FEATURE_TILE_OFFSETS,
    TW_FEATURE_ANIMATION,
    TW_FEATURE_COLLISION_SHAPES,
    TW_FEATURE_WANG_SETS,
    TW_FEATURE_TILE_TAGS,

    TW_FEATURE_FREE_OBJECTS,
    TW_FEATURE_SHAPES,
    TW_FEATURE_TEXT,
    TW_FEATURE_OBJECT_ROTATION,
    TW_FEATURE_OBJECT_VISIBILITY,
    TW_FEATURE_FRACTIONS,
    TW_FEATURE_TEMPLATES,
    TW_FEATURE_PIVOTS,
    TW_FEATURE_PICTURES,

    TW_FEATURE_TYPES,
    TW_FEATURE_DEFINITIONS,
    TW_FEATURE_PROPERTIES_ANYWHERE,
    TW_FEATURE_NESTED_VALUES,
    TW_FEATURE_MEMBER_TYPES,
    TW_FEATURE_FIELD_VALUES,
    TW_FEATURE_FAR_REFERENCES,
    TW_FEATURE_IIDS,
    TW_FEATURE_FREE_NAMES,
    TW_FEATURE_ANY_TEXT,
    TW_FEATURE_EDITOR_SETTINGS,

    TW_FEATURE_BRUSHES,
    TW_FEATURE_COMPOSED_TILES,
    TW_FEATURE_FOG,

    TW_FEATURE_TILESETS,
    TW_FEATURE_OBJECTS,
    TW_FEATURE_PROPERTIES,
    TW_FEATURE_LAYER_LOOKS,
    TW_FEATURE_FLIPPED_TILES
} tw_feature;

/* A short stable key such as "rotated-tiles", and a phrase for people. "" if out of range, so to
 * list the features count from 1 up to the first without a name. */
TW_API const char *tw_feature_name(tw_feature feature);
TW_API const char *tw_feature_text(tw_feature feature);

typedef struct tw_reader tw_reader;
typedef struct tw_writer tw_writer;

typedef struct tw_format {
    size_t size; /* Ignored. */
    const char *name;
    const char *description;
    const char *const *extensions; /* Without the dot, the usual one first; ends with NULL. */
    const tw_feature *holds;       /* What it can store; ends with TW_FEATURE_NONE. */

    void *user; /* Given to `probe`, and in the tw_context of the other two. */
    /* Whether a file is of this format. `bytes` may be only its start, and a 0 follows them.
     * Without a probe, the extension decides. */
    bool (*probe)(void *user, const char *bytes, size_t size);
    /* Only the library calls these. Either is NULL if the format cannot do that. */
    bool (*read)(tw_reader *reader);
    bool (*write)(tw_writer *writer);
} tw_format;

TW_API bool tw_format_holds(const tw_format *format, tw_feature feature);

/* What a tool that handles many files must know of a format, beyond what it holds. */
typedef struct tw_format_traits {
    /* Its files can be written only in or below a folder that has a file of this name, and can link
     * only to art within that folder. Or NULL. */
    const char *project_file;
    const char *tileset_extension; /* Of its files that hold tilesets and no map, or NULL. */
    /* Its files hold more than maps, and some hold no map. So a new file cannot stand for an old
     * one, and only loading a file, with its links, tells whether it has a map. */
    bool holds_more_than_maps;
    /* Maps that are saved together share files. So a save to a path that ends with a slash, with
     * this format as `to`, writes a file for each map there, even without an option for shipping.
     */
    bool fills_folders;
} tw_format_traits;

/* Never NULL. For NULL and for a format of your own, no trait is set. */
TW_API const tw_format_traits *tw_traits_of(const tw_format *format);

/* The formats of this build in turn, then NULL. */
TW_API const tw_format *tw_format_at(size_t index);

/* The format of this build with that name, in any case, or NULL. */
TW_API const tw_format *tw_find_format(const char *name);

/* The format that writes files with the extension of `path`, or NULL. */
TW_API const tw_format *tw_format_for_path(const char *path);

#ifdef __cplusplus
}
#endif

#endif
