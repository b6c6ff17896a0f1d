#ifndef TW_EDIT_STATE_H
#define TW_EDIT_STATE_H

#include "model/schema.h"

/* A hash of a struct and all that it owns, which any edit to them changes. Every load takes some,
 * so it is quick: links count by their address, and it compares only with the same struct's. */
uint64_t tw_state_of(const tw_type *type, const void *item);

#endif
