#include "io/levels.h"

#include "base/text.h"
#include "fit/steps.h"

bool tw_may_skip_map(const tw_job *job, const char *name)
{
    const char *level = job->options.level;
    return level && *level && !tw_equal(level, name);
}

bool tw_keep_level(tw_job *job, tw_project *project)
{
    const char *level = job->options.level;
    if (!level || !*level)
        return true;
    return tw_fit_select_maps(&(tw_fit){.job = job, .project = project});
}
