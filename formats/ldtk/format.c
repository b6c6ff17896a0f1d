#include "ldtk/reader.h"
#include "ldtk/writer.h"

/* Any one key will do, as the text may be cut short and its keys reordered. Those of a level file
 * count too, so that it gets a helpful error. */
static bool probe(const char *bytes, size_t size)
{
    static const char *const keys[] = {"__header__",
                                       "jsonVersion",
                                       "appBuildId",
                                       "defs",
                                       "levels",
                                       "worlds",
                                       "nextUid",
                                       "defaultGridSize",
                                       "dummyWorldIid",
                                       "layerInstances",
                                       "__neighbours",
                                       "toc",
                                       NULL};
    (void)size;
    return tw_json_has_key(bytes, keys);
}

static const char *const extensions[] = {"ldtk", NULL};
static const char *const families[] = {TW_LDTK, NULL};

const tw_format tw_ldtk_format = {
    .name = "ldtk",
    .description = "LDtk project (reads 0.5 to " TW_LDTK_VERSION ", writes " TW_LDTK_VERSION ")",
    .extensions = extensions,
    .holds = TW_HOLDS(TW_FEATURE_SEVERAL_MAPS) | TW_HOLDS(TW_FEATURE_WORLD_LAYOUTS) |
             TW_HOLDS(TW_FEATURE_PARTIAL_CELLS) | TW_HOLDS(TW_FEATURE_FITTED_IMAGES) |
             TW_HOLDS(TW_FEATURE_VALUE_LAYERS) | TW_HOLDS(TW_FEATURE_LAYER_GRIDS) |
             TW_HOLDS(TW_FEATURE_PARALLAX_SCALING) | TW_HOLDS(TW_FEATURE_RULES) |
             TW_HOLDS(TW_FEATURE_PLACED_TILES) | TW_HOLDS(TW_FEATURE_PARTIAL_TILES) |
             TW_HOLDS(TW_FEATURE_TILE_TAGS) | TW_HOLDS(TW_FEATURE_PIVOTS) |
             TW_HOLDS(TW_FEATURE_PICTURES) | TW_HOLDS(TW_FEATURE_TYPES) |
             TW_HOLDS(TW_FEATURE_DEFINITIONS) | TW_HOLDS(TW_FEATURE_FIELD_VALUES) |
             TW_HOLDS(TW_FEATURE_FAR_REFERENCES) | TW_HOLDS(TW_FEATURE_IIDS) |
             TW_HOLDS(TW_FEATURE_TILESETS) | TW_HOLDS(TW_FEATURE_OBJECTS) |
             TW_HOLDS(TW_FEATURE_PROPERTIES) | TW_HOLDS(TW_FEATURE_LAYER_LOOKS) |
             TW_HOLDS(TW_FEATURE_FLIPPED_TILES),
    .extras = families,
    .probe = probe,
    .read = tw_ldtk_read,
    .write = tw_ldtk_write,
};
