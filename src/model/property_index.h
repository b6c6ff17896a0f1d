/* Finding, adding and removing by name in lists of properties that may be long. */
#ifndef TW_MODEL_PROPERTY_INDEX_H
#define TW_MODEL_PROPERTY_INDEX_H

#include <tileweave/project.h>

#include "base/table.h"

/* Until it is ended, the lists that it has seen may only be added to at their ends. */
typedef struct {
    tw_arena arena;
    tw_table lists;
    TW_LIST(tw_property_list *) with_gaps;
} tw_property_index;

/* Sets `*slot` to the place of the first property of that name, or to NULL. */
bool tw_find_property_slot(tw_property_index *index, tw_property_list *list, const char *name,
                           tw_property ***slot);

/* This leaves a NULL in the list for now. */
bool tw_empty_property_slot(tw_property_index *index, tw_property_list *list, tw_property **slot);

/* Closes the gaps, and frees the arena. */
void tw_property_index_end(tw_property_index *index);

#endif
