/* The `images` option: using one image in place of another. */
#ifndef TW_IMAGE_SUBSTITUTE_H
#define TW_IMAGE_SUBSTITUTE_H

#include <tileweave/project.h>

#include "base/job.h"

/* Points `image` at its substitute, if the options give one for `name`. The path then lies in the
 * caller's options, until tw_finish_substitutions. */
bool tw_substitute_image(tw_job *job, tw_image *image, const char *name);

/* Ends a load: substitutes for tilesets that have no image file, makes the new paths the
 * project's own, and warns of substitutes that nothing used. */
bool tw_finish_substitutions(tw_job *job, tw_project *project);

#endif
