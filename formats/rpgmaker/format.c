#include <string.h>

#include "rpgmaker/rpgmaker.h"

/* MapInfos.json is a list that has null for every id without a map. */
static bool is_map_list(const char *text)
{
    static const char *const keys[] = {"parentId", NULL};
    text = tw_json_skip_space(text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    return *text == '[' && tw_json_has_key(text + 1 + strspn(text + 1, "nul, \t\r\n"), keys);
}

static bool probe(const char *bytes, size_t size)
{
    static const char *const keys[] = {"tilesetId", NULL};
    (void)size;
    return tw_json_has_key(bytes, keys) || is_map_list(bytes);
}

static const char *const extensions[] = {"json", NULL};

const tw_format tw_rpgmaker_format = {
    .name = "rpgmaker",
    .description = "RPG Maker MV and MZ maps",
    .extensions = extensions,
    .holds = TW_HOLDS(TW_FEATURE_SEVERAL_MAPS) | TW_HOLDS(TW_FEATURE_VALUE_LAYERS) |
             TW_HOLDS(TW_FEATURE_IMAGE_LAYERS) | TW_HOLDS(TW_FEATURE_MIXED_TILESETS) |
             TW_HOLDS(TW_FEATURE_FREE_NAMES) | TW_HOLDS(TW_FEATURE_BRUSHES) |
             TW_HOLDS(TW_FEATURE_COMPOSED_TILES) | TW_HOLDS(TW_FEATURE_TILESETS) |
             TW_HOLDS(TW_FEATURE_OBJECTS) | TW_HOLDS(TW_FEATURE_PROPERTIES),
    .probe = probe,
    .read = tw_rpgmaker_read,
};
