/* A caller may set numbers and enums directly, so a save looks at them first. */
#ifndef TW_MODEL_SCALARS_H
#define TW_MODEL_SCALARS_H

#include <tileweave/project.h>

#include "base/job.h"

/* Fails with TW_ERROR_INVALID at a number that is not finite, or an enum that is out of range. */
bool tw_check_scalars(tw_job *job, tw_project *project);

#endif
