/* The LDtk format: how its files are recognised, and which features it holds. */
#include "io/format.h"
#include "common/json_syntax.h"
#include "ldtk/read/read.h"
#include "ldtk/write/write.h"

/* Any one of these will do, as the text may be cut short and its keys reordered. Those of a level
 * file count too, so that it gets a helpful error. */
static const char own_keys[] = "__header__|appBuildId|dummyWorldIid|"
                               "defaultLevelBgColor|layerInstances|__neighbours";

static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user, (void)size;
    return tw_json_has_key(bytes, own_keys) ||
           (tw_json_has_key(bytes, "jsonVersion|levels") && tw_json_has_key(bytes, "defs|nextUid"));
}

static bool is_damaged(const char *bytes, size_t size)
{
    return tw_json_is_broken_with(bytes, size, own_keys);
}

static const char *const extensions[] = {"ldtk", NULL};
static const char *const families[] = {TW_LDTK, NULL};

static const tw_feature holds[] = {
    TW_FEATURE_SEVERAL_MAPS,     TW_FEATURE_WORLD_LAYOUTS,  TW_FEATURE_PARTIAL_CELLS,
    TW_FEATURE_FITTED_IMAGES,    TW_FEATURE_VALUE_LAYERS,   TW_FEATURE_LAYER_GRIDS,
    TW_FEATURE_PARALLAX_SCALING, TW_FEATURE_RULES,          TW_FEATURE_PLACED_TILES,
    TW_FEATURE_PARTIAL_TILES,    TW_FEATURE_TILE_TAGS,      TW_FEATURE_PIVOTS,
    TW_FEATURE_PICTURES,         TW_FEATURE_TYPES,          TW_FEATURE_DEFINITIONS,
    TW_FEATURE_FIELD_VALUES,     TW_FEATURE_FAR_REFERENCES, TW_FEATURE_IIDS,
    TW_FEATURE_TILESETS,         TW_FEATURE_OBJECTS,        TW_FEATURE_PROPERTIES,
    TW_FEATURE_LAYER_LOOKS,      TW_FEATURE_FLIPPED_TILES,  TW_FEATURE_NONE};

const tw_built_in_format tw_ldtk_format = {
    .format =
        {
            .name = "ldtk",
            .description =
                "LDtk project (reads up to " TW_LDTK_VERSION ", writes " TW_LDTK_VERSION ")",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = tw_ldtk_read,
            .write = TW_IF_SAVING(tw_ldtk_write),
        },
    .extras = families,
    /* The only control characters that fitting leaves are those that an LDtk file had. */
    .left_to_writer = (const tw_feature[]){TW_FEATURE_ANY_TEXT, TW_FEATURE_NONE},
    .is_damaged = is_damaged,
    .split_files = TW_IF_SAVING(&tw_ldtk_split_files),
};
