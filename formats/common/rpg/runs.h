/* RPG Map Editor's run lists: an entry below -1 says how often the next one repeats. */
#ifndef TW_COMMON_RPG_RUNS_H
#define TW_COMMON_RPG_RUNS_H

#include "base/job.h"

enum {
    TW_RPG_EMPTY = -1
};

/* Fills all `count` cells as the editor would, with a warning for each irregularity. */
void tw_rpg_unpack_runs(tw_job *job, const tw_int_list *runs, int32_t *cells, size_t count,
                        const char *where);

bool tw_rpg_pack_runs(tw_arena *arena, const int32_t *cells, size_t count, tw_int_list *runs);

/* Between a stored fog value and the model's. Storing drops the top left quarter's lowest bit. */
uint32_t tw_rpg_unpack_fog(int32_t stored);
int32_t tw_rpg_pack_fog(uint32_t value);

#endif
