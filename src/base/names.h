/* Lists of names in one string, such as "left|center|right". In an array of pointers, each name
 * would cost a game's loader a relocation. */
#ifndef TW_BASE_NAMES_H
#define TW_BASE_NAMES_H

#include "base/text.h"

static inline bool tw_ends_name(char c)
{
    return c == '|' || c == '\0';
}

/* The rest of the list after the name at `at`, or NULL if that is the last. */
const char *tw_next_name(const char *at);

/* The place of `name` in the list, or -1. */
int tw_name_index(const char *names, const char *name);
int tw_name_index_sized(const char *names, const char *name, size_t length);

bool tw_has_name_at(const char *names, uint64_t index);

/* Writes a name to `room` (TW_NUMBER_SIZE bytes), and returns that. Past the end of the list, it is
 * the first name. */
const char *tw_name_at(const char *names, uint64_t index, char *room);

#endif
