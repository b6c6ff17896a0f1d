#include <tileweave/format.h>

#include "common/json_scan.h"
#include "common/xml/read.h"
#include "tiled/read/read.h"
#include "tiled/write/write.h"

#define HOLDS(feature) TW_HOLDS(TW_FEATURE_##feature)
#define TILED_HOLDS                                                                                \
    (HOLDS(PROJECTIONS) | HOLDS(RENDER_ORDERS) | HOLDS(INFINITE_MAPS) | HOLDS(OBLONG_CELLS) |      \
     HOLDS(FREE_LAYERS) | HOLDS(GROUPS) | HOLDS(IMAGE_LAYERS) | HOLDS(TINTS) |                     \
     HOLDS(BLEND_MODES) | HOLDS(ROTATED_TILES) | HOLDS(MIXED_TILESETS) | HOLDS(UNKNOWN_TILES) |    \
     HOLDS(LINKED_TILESETS) | HOLDS(COLLECTIONS) | HOLDS(COLOR_KEYS) | HOLDS(OBLONG_TILES) |       \
     HOLDS(TILE_OFFSETS) | HOLDS(ANIMATION) | HOLDS(COLLISION_SHAPES) | HOLDS(WANG_SETS) |         \
     HOLDS(FREE_OBJECTS) | HOLDS(SHAPES) | HOLDS(TEXT) | HOLDS(OBJECT_ROTATION) |                  \
     HOLDS(OBJECT_VISIBILITY) | HOLDS(FRACTIONS) | HOLDS(TEMPLATES) | HOLDS(PROPERTIES_ANYWHERE) | \
     HOLDS(NESTED_VALUES) | HOLDS(FREE_NAMES) | HOLDS(TILESETS) | HOLDS(OBJECTS) |                 \
     HOLDS(PROPERTIES) | HOLDS(LAYER_LOOKS) | HOLDS(FLIPPED_TILES))
#define XML_HOLDS (TILED_HOLDS | HOLDS(EMBEDDED_IMAGES) | HOLDS(MEMBER_TYPES))

/* The probes also take Tiled's other files, so that the reader can say what they are. */

static bool probe_xml(const char *bytes, size_t size)
{
    static const char *const roots[] = {"map", "tileset", "template", "objecttypes", NULL};
    return tw_xml_has_root(bytes, size, roots);
}

static bool probe_json(const char *bytes, size_t size)
{
    static const char *const keys[] = {
        "layers",     "orientation", "tilesets", "tiledversion",  "nextobjectid", "tilewidth",
        "tileheight", "tilecount",   "object",   "propertyTypes", "folders",      NULL};
    (void)size;
    return tw_json_has_key(bytes, keys);
}

static bool probe_world(const char *bytes, size_t size)
{
    static const char *const keys[] = {"maps", "patterns", "onlyShowAdjacentMaps", NULL};
    (void)size;
    return tw_json_has_key(bytes, keys);
}

const tw_format tw_tmx_format = {
    .name = "tmx",
    .description = "Tiled map (XML)",
    .extensions = (const char *const[]){"tmx", NULL},
    .holds = XML_HOLDS,
    .extras = (const char *const[]){TW_TILED_SETTINGS, TW_TILED_XML, NULL},
    .probe = probe_xml,
    .read = tw_tiled_read_map,
    .write = tw_tiled_write_xml,
};

const tw_format tw_tmj_format = {
    .name = "tmj",
    .description = "Tiled map (JSON)",
    .extensions = (const char *const[]){"tmj", "json", NULL},
    /* The writer puts embedded images in files byte for byte, whatever their format. */
    .holds = TILED_HOLDS | HOLDS(ANY_TEXT) | HOLDS(EMBEDDED_IMAGES),
    .extras = (const char *const[]){TW_TILED_SETTINGS, TW_TILED_JSON, NULL},
    .probe = probe_json,
    .read = tw_tiled_read_map,
    .write = tw_tiled_write_json,
};

const tw_format tw_world_format = {
    .name = "world",
    .description = "Tiled world, with a TMX file for each map",
    .extensions = (const char *const[]){"world", NULL},
    .holds = XML_HOLDS | HOLDS(SEVERAL_MAPS) | HOLDS(TYPES),
    .extras = (const char *const[]){TW_TILED_SETTINGS, TW_TILED_XML, TW_TILED_WORLD, NULL},
    .probe = probe_world,
    .read = tw_tiled_read_world,
    .write = tw_tiled_write_world,
};
