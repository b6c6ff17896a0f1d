#ifndef TW_EDIT_STATE_H
#define TW_EDIT_STATE_H

#include "model/schema.h"

/* A hash of a struct and all that it owns, which any edit to them changes. Links count by their
 * address, so compare it only with an earlier hash of the same struct. tw_record_fingerprint
 * would be many times slower. */
uint64_t tw_state_of(const tw_type *type, const void *item);

#endif
