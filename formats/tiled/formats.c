#include "base/mishap.h"
#include "common/json_scan.h"
#include "common/json_syntax.h"
#include "common/xml/read.h"
#include "io/folder.h"
#include "io/format.h"
#include "io/found_types.h"
#include "model/counted_ids.h"
#include "tiled/read/read.h"
#include "tiled/write/write.h"

#define LUA_HOLDS                                                                                  \
    TW_FEATURE_PROJECTIONS, TW_FEATURE_RENDER_ORDERS, TW_FEATURE_INFINITE_MAPS,                    \
        TW_FEATURE_OBLONG_CELLS, TW_FEATURE_FREE_LAYERS, TW_FEATURE_GROUPS,                        \
        TW_FEATURE_IMAGE_LAYERS, TW_FEATURE_TINTS, TW_FEATURE_BLEND_MODES,                         \
        TW_FEATURE_ROTATED_TILES, TW_FEATURE_MIXED_TILESETS, TW_FEATURE_UNKNOWN_TILES,             \
        TW_FEATURE_COLLECTIONS, TW_FEATURE_COLOR_KEYS, TW_FEATURE_OBLONG_TILES,                    \
        TW_FEATURE_TILE_OFFSETS, TW_FEATURE_ANIMATION, TW_FEATURE_COLLISION_SHAPES,                \
        TW_FEATURE_WANG_SETS, TW_FEATURE_FREE_OBJECTS, TW_FEATURE_SHAPES, TW_FEATURE_TEXT,         \
        TW_FEATURE_OBJECT_ROTATION, TW_FEATURE_OBJECT_VISIBILITY, TW_FEATURE_FRACTIONS,            \
        TW_FEATURE_PROPERTIES_ANYWHERE, TW_FEATURE_NESTED_VALUES, TW_FEATURE_FREE_NAMES,           \
        TW_FEATURE_TILESETS, TW_FEATURE_OBJECTS, TW_FEATURE_PROPERTIES, TW_FEATURE_LAYER_LOOKS,    \
        TW_FEATURE_FLIPPED_TILES
#define TILED_HOLDS LUA_HOLDS, TW_FEATURE_LINKED_TILESETS, TW_FEATURE_TEMPLATES

/* A TMX map holds all but the first two. */
static const tw_feature world_holds[] = {
    TW_FEATURE_SEVERAL_MAPS,    TW_FEATURE_TYPES,        TILED_HOLDS,
    TW_FEATURE_EMBEDDED_IMAGES, TW_FEATURE_MEMBER_TYPES, TW_FEATURE_NONE};

static const tw_feature left_to_xml_writer[] = {TW_FEATURE_ANY_TEXT, TW_FEATURE_NONE};

/* The probes also take Tiled's other files, so that the reader can say what they are. A word that
 * other programs use too, such as <map> or "layers", is not enough by itself. */

static bool probe_xml(void *user, const char *bytes, size_t size)
{
    (void)user;
    return tw_xml_has_root(bytes, size, "map|tileset|template|objecttypes") &&
           tw_has_word(bytes, size, "orientation=|tilewidth|tiledversion|<layer|<object");
}

/* A map that is cut short in its first tag shows only the first attribute that Tiled writes. */
static bool is_damaged_xml(const char *bytes, size_t size)
{
    const char *root = strstr(bytes, "<map version=");
    return (root && !strchr(root, '>')) ||
           (tw_has_word(bytes, size, "<map ") &&
            tw_has_word(bytes, size, "orientation=|tilewidth|tiledversion"));
}

static const char json_keys[] = "tilewidth|tileheight|tilecount|tiledversion|"
                                "nextobjectid|propertyTypes|compressionlevel";

static bool probe_json(void *user, const char *bytes, size_t size)
{
    (void)user, (void)size;
    if (tw_json_has_key(bytes, json_keys))
        return true;
    if (tw_json_has_key(bytes, "layers"))
        return tw_json_has_key(bytes, "orientation");
    return tw_json_has_key(bytes, "object|folders") &&
           !tw_json_has_key(bytes, "orientation|tilesets") && !tw_json_find_fault(bytes).at;
}

/* A map that is cut short may show only its first keys, and exporters have orders of their own. */
static bool starts_like_map(const char *bytes, size_t size)
{
    if (tw_json_has_key(bytes, "tilesets|infinite|renderorder|nextlayerid|"
                               "editorsettings|backgroundcolor|hexsidelength"))
        return true;
    if (tw_json_has_key(bytes, "orientation") &&
        tw_has_word(bytes, size, "orthogonal|isometric|staggered|hexagonal"))
        return true;
    return tw_json_has_key(bytes, "type") &&
           tw_has_word(bytes, size, "\"type\":\"map\"|\"type\": \"map\"|\"type\" : \"map\"");
}

static bool is_damaged_json(const char *bytes, size_t size)
{
    const char *fault = tw_json_find_fault(bytes).at;
    TW_CHECK(fault);
    bool is_cut_short = !*fault;
    return tw_has_word(bytes, size, json_keys) || tw_json_has_key(bytes, "layers") ||
           (is_cut_short && starts_like_map(bytes, size));
}

static bool probe_world(void *user, const char *bytes, size_t size)
{
    (void)user;
    return tw_json_has_key(bytes, "maps|patterns|onlyShowAdjacentMaps") &&
           tw_has_word(bytes, size, "\"fileName\"|\"regexp\"|onlyShowAdjacentMaps");
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

const tw_built_in_format tw_tmx_format = {
    .format =
        {
            .name = "tmx",
            .description = "Tiled map (XML)",
            .extensions = (const char *const[]){"tmx", NULL},
            .holds = world_holds + 2,
            .probe = probe_xml,
            .read = tw_tiled_read_map,
            .write = TW_IF_SAVING(tw_tiled_write_xml),
        },
    .extras = TW_IF_SAVING(LIST(TW_TILED_SETTINGS, TW_TILED_XML, TW_COUNTED_IDS, TW_FOUND_TYPE)),
    .left_to_writer = left_to_xml_writer,
    .is_damaged = is_damaged_xml,
};

const tw_built_in_format tw_tmj_format = {
    .format =
        {
            .name = "tmj",
            .description = "Tiled map (JSON)",
            .extensions = (const char *const[]){"tmj", "json", NULL},
            .holds = (const tw_feature[]){TILED_HOLDS, TW_FEATURE_ANY_TEXT, TW_FEATURE_NONE},
            .probe = probe_json,
            .read = tw_tiled_read_map,
            .write = TW_IF_SAVING(tw_tiled_write_json),
        },
    .extras = TW_IF_SAVING(LIST(TW_TILED_SETTINGS, TW_TILED_JSON, TW_COUNTED_IDS, TW_FOUND_TYPE)),
    .left_to_writer =
        (const tw_feature[]){TW_FEATURE_EMBEDDED_IMAGES, TW_FEATURE_MEMBER_TYPES, TW_FEATURE_NONE},
    .is_damaged = is_damaged_json,
};

const tw_built_in_format tw_world_format = {
    .format =
        {
            .name = "world",
            .description = "Tiled world, with a TMX file for each map",
            .extensions = (const char *const[]){"world", NULL},
            .holds = world_holds,
            .probe = probe_world,
            .read = tw_tiled_read_world,
            .write = TW_IF_SAVING(tw_tiled_write_world),
        },
    .extras = TW_IF_SAVING(
        LIST(TW_TILED_SETTINGS, TW_TILED_XML, TW_TILED_WORLD, TW_FOLDER_FAMILY, TW_FOUND_TYPE)),
    .left_to_writer = left_to_xml_writer,
    .split_files = TW_IF_SAVING(&tw_tiled_split_files),
};

#if TW_CAN_SAVE
const tw_built_in_format tw_lua_format = {
    .format =
        {
            .name = "lua",
            .description = "Tiled's Lua export, for LÖVE",
            .extensions = (const char *const[]){"lua", NULL},
            .holds = (const tw_feature[]){LUA_HOLDS, TW_FEATURE_ANY_TEXT, TW_FEATURE_NONE},
            .write = tw_tiled_write_lua,
        },
    .extras = LIST(TW_TILED_SETTINGS),
    .left_to_writer =
        (const tw_feature[]){TW_FEATURE_EMBEDDED_IMAGES, TW_FEATURE_MEMBER_TYPES, TW_FEATURE_NONE},
};
#endif
