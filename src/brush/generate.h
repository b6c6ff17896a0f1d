#ifndef TW_BRUSH_GENERATE_H
#define TW_BRUSH_GENERATE_H

#include <tileweave/paint.h>

#include "base/job.h"

/* Adds the generated map. Living cells get the project's first brush, and the bottom layer its
 * brush named "ground"; built-in art stands in for either if there is none. */
bool tw_generate_map(tw_job *job, tw_project *project, const tw_generator *generator);

/* Adds the built-in brushes for a theme whose pointers are NULL, and sets those. */
bool tw_add_built_in_brushes(tw_job *job, tw_project *project, bool is_islands, tw_rect cell,
                             const tw_brush **top, const tw_brush **ground);

#endif
