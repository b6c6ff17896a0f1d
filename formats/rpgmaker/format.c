#include <string.h>

#include "io/format.h"
#include "rpgmaker/rpgmaker.h"

/* MapInfos.json is a list that has null for every id without a map. */
static bool is_map_list(const char *text)
{
    static const char *const keys[] = {"parentId", NULL};
    text = tw_json_skip_space(text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    return *text == '[' && tw_json_has_key(text + 1 + strspn(text + 1, "nul, \t\r\n"), keys);
}

static bool probe(void *user, const char *bytes, size_t size)
{
    static const char *const keys[] = {"tilesetId", NULL};
    (void)user;
    (void)size;
    return tw_json_has_key(bytes, keys) || is_map_list(bytes);
}

static const char *const extensions[] = {"json", NULL};

static const tw_feature holds[] = {
    TW_FEATURE_SEVERAL_MAPS,   TW_FEATURE_VALUE_LAYERS, TW_FEATURE_IMAGE_LAYERS,
    TW_FEATURE_MIXED_TILESETS, TW_FEATURE_FREE_NAMES,   TW_FEATURE_BRUSHES,
    TW_FEATURE_COMPOSED_TILES, TW_FEATURE_TILESETS,     TW_FEATURE_OBJECTS,
    TW_FEATURE_PROPERTIES,     TW_FEATURE_NONE};

const tw_built_in_format tw_rpgmaker_format = {
    .format =
        {
            .size = sizeof(tw_format),
            .name = "rpgmaker",
            .description = "RPG Maker MV and MZ maps",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = tw_rpgmaker_read,
        },
};
