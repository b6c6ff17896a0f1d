#include "fit/steps.h"

static bool run_passes(tw_fit *fit, const tw_fit_pass *passes)
{
    for (; passes->run; passes++)
        TW_CHECK(tw_fit_holds(fit, passes->feature) || passes->run(fit));
    return true;
}

bool tw_fit_run(tw_fit *fit)
{
    static const tw_fit_pass unlink_passes[] = {
        {TW_FEATURE_TEMPLATES, tw_fit_detach_templates},
        {TW_FEATURE_LINKED_TILESETS, tw_fit_unlink_tilesets},
        {0},
    };
    if (fit->job->options.embed)
        fit->holds &= ~(TW_HOLDS(TW_FEATURE_TEMPLATES) | TW_HOLDS(TW_FEATURE_LINKED_TILESETS));
    return tw_fit_select_maps(fit) && run_passes(fit, unlink_passes) &&
           run_passes(fit, tw_autotile_passes) && run_passes(fit, tw_strip_passes) &&
           run_passes(fit, tw_bake_passes) && run_passes(fit, tw_define_passes) &&
           tw_fit_drop_foreign_extras(fit);
}
