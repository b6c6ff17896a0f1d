/* RPG Map Editor's AutoTileset, a Unity asset. Only builds with libyaml have this. */
#ifndef TW_COMMON_RPG_AUTO_TILESET_H
#define TW_COMMON_RPG_AUTO_TILESET_H

#include "common/rpg/art.h"
#include "io/format.h"

#define TW_RPG_AUTO_TILESET_SCRIPT "9a79c185463df8d4d9abb9200c3984df"

/* Its atlas, or else the sheets that the atlas was made of, with their collision types. */
tw_rpg_art *tw_rpg_auto_tileset_art(tw_reader *reader, const char *path);

#endif
