/* Identifiers: ASCII letters, digits and single underscores, with no digit first. */
#ifndef TW_DEFINE_NAMES_H
#define TW_DEFINE_NAMES_H

#include "fit/fit.h"

/* `name` as an identifier, or `fallback` if nothing of it is left. An identifier stays as it is. */
const char *tw_identifier(tw_arena *arena, const char *name, const char *fallback);

/* The identifier for something that is split off `name`, such as Ground_trees. */
const char *tw_join_names(tw_arena *arena, const char *name, const char *addition);

/* Makes `*name` an identifier that is not among `taken`, by adding _2, _3 and so on, and adds it
 * to them. A name that had to be respelled is reported. */
bool tw_claim_name(tw_fit *fit, tw_table *taken, const char **name, const char *fallback);

/* Adds a name that must stay as it is to `taken`. */
bool tw_reserve_name(tw_fit *fit, tw_table *taken, const char *name);

#endif
