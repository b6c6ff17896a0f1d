/* RPG Map Editor's map asset. */
#ifndef TW_UNITY_RPG_MAP_H
#define TW_UNITY_RPG_MAP_H

#include "common/yaml/unity_file.h"
#include "io/format.h"

#define TW_UNITY_RPG_MAP "8f610edca08287b4fbbd8ebab1a2caa4"

bool tw_unity_read_rpg_map(tw_reader *reader, tw_unity_document *document);

#endif
