#include <string.h>

#include "io/format.h"
#include "model/features.h"
#include "twm/section.h"
#include "twm/twm.h"

static bool is_map_name(const tw_attribute *row)
{
    return row->offset == offsetof(tw_map, name);
}

bool tw_twm_project_omits(void *user, const tw_type *type, const tw_attribute *row)
{
    (void)user;
    return type == &tw_map_type && !is_map_name(row);
}

bool tw_twm_map_omits(void *user, const tw_type *type, const tw_attribute *row)
{
    (void)user;
    return type == &tw_map_type && is_map_name(row);
}

bool tw_twm_index_omits(void *user, const tw_type *type, const tw_attribute *row)
{
    (void)user, (void)type;
    size_t at = row->offset;
    return at != offsetof(tw_map, iid) && at != offsetof(tw_map, pixel_width) &&
           at != offsetof(tw_map, pixel_height) && at != offsetof(tw_map, world_x) &&
           at != offsetof(tw_map, world_y) && at != offsetof(tw_map, world_depth);
}

/* The rest of the magic is left to the reader, which can say what became of it. */
static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user;
    return size >= TW_TWM_NAME_SIZE && memcmp(bytes, TW_TWM_MAGIC, TW_TWM_NAME_SIZE) == 0;
}

static const char *const extensions[] = {"twm", NULL};
static const char *const every_family[] = {"*", NULL};

static const tw_feature holds[] = {TW_FEATURE_SEVERAL_MAPS,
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
                                   TW_FEATURE_FLIPPED_TILES,
                                   TW_FEATURE_NONE};
_Static_assert(TW_COUNT_OF(holds) == TW_FEATURE_COUNT, "twm holds every feature");

const tw_built_in_format tw_twm_format = {
    .format =
        {
            .name = "twm",
            .description = "tileweave's own packed format",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = tw_twm_read,
            .write = TW_IF_SAVING(tw_twm_write),
        },
    .extras = every_family,
    .seeks = true,
};
