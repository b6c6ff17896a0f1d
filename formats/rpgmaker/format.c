#include <string.h>

#include "common/json_syntax.h"
#include "io/format.h"
#include "rpgmaker/rpgmaker.h"

/* The lists of a game's data have null for every id that is not in use, and 0 never is. */
static bool is_list_with(const char *text, const char *key)
{
    text = tw_json_skip_space(tw_json_skip_mark(text));
    return *text == '[' && *tw_json_skip_space(text + 1) == 'n' &&
           tw_json_has_key(text + 1 + strspn(text + 1, "nul, \t\r\n"), key);
}

/* What a file of the game is, if people may take it for the one to open. */
static const char *describe_other_file(const char *text)
{
    if (strncmp(text, "RPGMV ", 6) == 0 || strncmp(text, "RPGMZ ", 6) == 0)
        return "this is an RPG Maker project file";
    if (tw_json_has_key(text, "gameTitle"))
        return "this holds the settings of an RPG Maker game";
    return is_list_with(text, "tilesetNames") ? "this is RPG Maker's list of tilesets" : NULL;
}

static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user, (void)size;
    return (tw_json_has_key(bytes, "tilesetId") &&
            tw_json_has_key(bytes, "data|events|autoplayBgm")) ||
           is_list_with(bytes, "parentId") || describe_other_file(bytes);
}

static bool is_damaged(const char *bytes, size_t size)
{
    return tw_json_is_broken_with(bytes, size, "autoplayBgm|tilesetId|parentId");
}

static bool read_rpgmaker(tw_reader *reader)
{
    TW_CHECK(tw_input_hold(reader->input, reader->input->size));
    const char *other = describe_other_file(reader->input->held.bytes);
    if (!other)
        return tw_rpgmaker_read(reader);
    return tw_fail(reader->job, TW_ERROR_FORMAT,
                   "%s, not a map; give data/MapInfos.json for all maps, or one such as "
                   "data/Map001.json",
                   other);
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
            .name = "rpgmaker",
            .description = "RPG Maker MV and MZ maps",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = read_rpgmaker,
        },
    .is_damaged = is_damaged,
};
