/* Shorthand for the rows of the key tables. */
#ifndef TW_LDTK_KEY_ROWS_H
#define TW_LDTK_KEY_ROWS_H

#include "ldtk/keys.h"

/* OWNER is the struct that the table at hand describes. */
/* clang-format off */
#define ROW(name, kind, bits, member, list) \
    name, {name, kind, offsetof(OWNER, member), .flags = (bits), .names = (list)}
/* clang-format on */
#define SCALAR(name, kind, member) ROW(name, TW_KIND_##kind, 0, member, NULL), TW_LDTK_SCALAR
#define WHOLE(name, member) ROW(name, TW_KIND_DOUBLE, 0, member, NULL), TW_LDTK_WHOLE
#define REQUIRED(name, kind, member)                                                               \
    ROW(name, TW_KIND_##kind, TW_IS_REQUIRED, member, NULL), TW_LDTK_SCALAR
#define NAMED(name, kind, member, names) ROW(name, TW_KIND_##kind, 0, member, names), TW_LDTK_SCALAR
#define MEMBER(name, role, member) ROW(name, TW_KIND_CUSTOM, 0, member, NULL), TW_LDTK_##role
#define SETTING(name, usual) name, .role = TW_LDTK_SETTING, usual
#define CACHE(name, usual) name, .role = TW_LDTK_CACHE, usual
#define CODED(name) name, .role = TW_LDTK_CODED
#define OBSOLETE(name) name, .role = TW_LDTK_OBSOLETE
#define END NULL, .role = TW_LDTK_OBSOLETE

#endif
