/* Which levels of a world touch or overlap, by the rules of LDtk's `__neighbours`. */
#ifndef TW_QUERY_NEIGHBOURS_H
#define TW_QUERY_NEIGHBOURS_H

#include <tileweave/index.h>
#include <tileweave/project.h>

#include "base/job.h"

typedef struct {
    const tw_map *map;
    tw_level_side side;
    uint64_t order;
} tw_near_map;

typedef TW_LIST(tw_near_map) tw_near_map_list;

/* Adds a tw_near_map_list to `lists` under the address of each of the world's maps. A map that
 * overlaps very many gets an empty one, and a warning that ends with `remark`. */
bool tw_find_neighbours(tw_job *job, const tw_world *world, const char *remark, tw_table *lists);

#endif
