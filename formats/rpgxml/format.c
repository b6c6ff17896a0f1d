#include "io/format.h"
#include "base/mishap.h"
#include "common/xml/read.h"
#include "rpgxml/fit/strip.h"
#include "rpgxml/rpgxml.h"

static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user;
    return tw_xml_has_root(bytes, size, TW_RPGXML_ROOT);
}

static bool is_damaged(const char *bytes, size_t size)
{
    return tw_has_word(bytes, size, "<" TW_RPGXML_ROOT "|</" TW_RPGXML_ROOT);
}

static const char *const extensions[] = {"xml", NULL};

static const tw_feature holds[] = {
    TW_FEATURE_FREE_LAYERS, TW_FEATURE_MIXED_TILESETS, TW_FEATURE_FREE_NAMES,
    TW_FEATURE_BRUSHES,     TW_FEATURE_COMPOSED_TILES, TW_FEATURE_FOG,
    TW_FEATURE_NONE};

/* The editor has fields for a few classes and properties of layers, so only the writer can tell. */
static const tw_feature left_to_writer[] = {
    TW_FEATURE_PROPERTIES,    TW_FEATURE_PROPERTIES_ANYWHERE,
    TW_FEATURE_NESTED_VALUES, TW_FEATURE_MEMBER_TYPES,
    TW_FEATURE_FIELD_VALUES,  TW_FEATURE_UNKNOWN_TILES,
    TW_FEATURE_ANY_TEXT,      TW_FEATURE_NONE};

const tw_built_in_format tw_rpgxml_format = {
    .format =
        {
            .name = "rpgxml",
            .description = "RPG Map Editor XML",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = tw_rpgxml_read,
            .write = TW_IF_SAVING(tw_rpgxml_write),
        },
    .passes = TW_IF_SAVING(tw_rpgxml_passes),
    .left_to_writer = left_to_writer,
    .is_damaged = is_damaged,
};
