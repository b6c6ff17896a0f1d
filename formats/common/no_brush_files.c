/* Takes the place of formats/brush/ in the build that has no JSON parser. */
#include <tileweave/paint.h>

#include "base/job.h"
#include "io/brush_files.h"

bool tw_is_brush_file(const char *text)
{
    (void)text;
    return false;
}

static void refuse(const char *what, const tw_options *options, tw_error *error)
{
    tw_job job;
    if (tw_job_begin(&job, options))
        tw_fail(&job, TW_ERROR_UNSUPPORTED, "a build with only the twm format cannot %s", what);
    tw_job_end(&job, false, error);
}

tw_brush *tw_load_brushes(tw_project *project, const char *path, const tw_options *options,
                          tw_error *error)
{
    (void)project, (void)path;
    refuse("read brush files", options, error);
    return NULL;
}

tw_project *tw_generate(const tw_generator *generator, const tw_options *options, tw_error *error)
{
    (void)generator;
    refuse("generate maps", options, error);
    return NULL;
}
