/* RPG Map Editor's XML export. What it shares with that editor's assets is in common/rpg. */
#ifndef TW_RPGXML_RPGXML_H
#define TW_RPGXML_RPGXML_H

#include "common/rpg/tree.h"

#define TW_RPGXML_ROOT "AutoTileMap"

bool tw_rpgxml_read(tw_reader *reader);
bool tw_rpgxml_write(tw_writer *writer);

/* The editor's data tree for a fitted map, in scratch memory. Reports what it cannot hold. */
bool tw_rpgxml_make_tree(tw_writer *writer, const tw_map *map, tw_rpg_tree *tree);

#endif
