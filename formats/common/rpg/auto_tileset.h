/* RPG Map Editor's AutoTileset, a Unity asset. Only builds with libyaml have this. */
#ifndef TW_COMMON_RPG_AUTO_TILESET_H
#define TW_COMMON_RPG_AUTO_TILESET_H

#include "common/rpg/art.h"
#include "io/format.h"

/* Its atlas, or else the sheets that the atlas was made of, with their collision types. */
tw_rpg_art *tw_rpg_auto_tileset_art(tw_reader *reader, const char *path);

#endif
