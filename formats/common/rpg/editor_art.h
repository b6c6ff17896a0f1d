/* The art of an RPG Map Editor map, which names none. */
#ifndef TW_COMMON_RPG_EDITOR_ART_H
#define TW_COMMON_RPG_EDITOR_ART_H

#include "common/rpg/art.h"
#include "io/format.h"

/* How that editor draws and joins each role of block. */
extern const tw_rpg_style tw_rpg_editor_styles[TW_RPG_ROLES];

/* What the options' `tileset` and `tile_size` give: an AutoTileset asset, an atlas, a folder of
 * sheets, or stand-ins. Files that are loaded together share it. */
tw_rpg_art *tw_rpg_editor_art(tw_reader *reader);

#endif
