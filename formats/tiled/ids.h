#ifndef TW_TILED_IDS_H
#define TW_TILED_IDS_H

#include <tileweave/map.h>

#include "base/job.h"

/* Gives ids to the layers and objects that have none, in the order that Tiled does, and raises the
 * map's counters past the ids in use. A counter that lagged is kept in `lagging`, or else 0. */
typedef struct {
    uint32_t layer, object;
    uint32_t first_given_layer, first_given_object; /* 0 if all had an id. */
} tw_tiled_counters;

/* `skips_objects` is for a caller who knows that each has an id under the counter. */
bool tw_tiled_assign_ids(tw_job *job, tw_map *map, bool skips_objects, tw_tiled_counters *lagging);

#endif
