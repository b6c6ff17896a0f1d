/* A Wang set for each brush, so that a terrain brush continues its work. */
#ifndef TW_AUTOTILE_WANG_H
#define TW_AUTOTILE_WANG_H

#include "fit/autotile/carried.h"

/* Skips a brush if the tileset has a set of its name. Weights become probabilities. */
bool tw_add_wang_sets(tw_fit *fit, tw_tileset *tileset, tw_carried_brushes *carried);

/* The reverse, for what has not been edited since. */
bool tw_remove_wang_sets(tw_job *job, tw_arena *arena, tw_tileset *tileset,
                         const tw_carried_brushes *carried);

#endif
