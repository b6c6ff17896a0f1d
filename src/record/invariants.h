/* The rules of the model that the rest of the library relies on, and that a record could break. */
#ifndef TW_RECORD_INVARIANTS_H
#define TW_RECORD_INVARIANTS_H

#include "record/record.h"

bool tw_has_invariants(const tw_type *type);

/* Checks one struct, but not those that it owns. A rule is waived if the row that it is about is
 * omitted, or if `before`, which may be NULL, breaks it too. */
bool tw_check_invariants(const tw_record_options *options, const tw_type *type, const void *item,
                         const void *before);

#endif
