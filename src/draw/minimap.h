#ifndef TW_DRAW_MINIMAP_H
#define TW_DRAW_MINIMAP_H

#include <tileweave/draw.h>

#include "base/job.h"

/* tw_minimap_new within a job. */
tw_minimap *tw_minimap_build(tw_job *job, const tw_map *map);

#endif
