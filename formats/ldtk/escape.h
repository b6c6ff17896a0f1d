/* LDtk's own level of escaping, which lies under JSON's. */
#ifndef TW_LDTK_ESCAPE_H
#define TW_LDTK_ESCAPE_H

#include "base/arena.h"

/* Escaping returns `text` itself if nothing changes; unescaping always copies. */
const char *tw_ldtk_escape(tw_arena *arena, const char *text);
const char *tw_ldtk_unescape(tw_arena *arena, const char *text);

/* Whether opening and saving a project in the editor would change this text. */
bool tw_ldtk_is_fragile(const char *text, bool is_multiline);

#endif
