#include "common/xml/read.h"
#include "rpgxml/rpgxml.h"

static bool probe(const char *bytes, size_t size)
{
    static const char *const roots[] = {TW_RPGXML_ROOT, NULL};
    return tw_xml_has_root(bytes, size, roots);
}

static const char *const extensions[] = {"xml", NULL};

const tw_format tw_rpgxml_format = {
    .name = "rpgxml",
    .description = "RPG Map Editor XML",
    .extensions = extensions,
    .holds = TW_HOLDS(TW_FEATURE_FREE_LAYERS) | TW_HOLDS(TW_FEATURE_MIXED_TILESETS) |
             TW_HOLDS(TW_FEATURE_FREE_NAMES) | TW_HOLDS(TW_FEATURE_BRUSHES) |
             TW_HOLDS(TW_FEATURE_COMPOSED_TILES) | TW_HOLDS(TW_FEATURE_FOG),
    .probe = probe,
    .read = tw_rpgxml_read,
    .write = tw_rpgxml_write,
};
