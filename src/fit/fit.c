#include "carry/free/stow.h"
#include "fit/steps.h"
#include "rules/apply.h"

static bool run_passes(tw_fit *fit, const tw_fit_pass *passes)
{
    for (; passes->run; passes++) {
        bool is_needed = passes->feature == TW_FEATURE_NONE || !tw_fit_holds(fit, passes->feature);
        TW_CHECK(!is_needed || passes->run(fit));
    }
    return true;
}

static bool run_rules_if_asked(tw_fit *fit)
{
    const tw_map_list *maps = &fit->project->maps;
    for (uint32_t i = 0; fit->job->options.resolve && i < maps->count; i++)
        TW_CHECK(tw_apply_map_rules(fit->job, fit->arena, maps->items[i], NULL, NULL));
    return true;
}

bool tw_fit_run(tw_fit *fit)
{
    static const tw_fit_pass unlink_passes[] = {
        {TW_FEATURE_NONE, tw_fit_detach_templates},
        {TW_FEATURE_LINKED_TILESETS, tw_fit_unlink_tilesets},
        {0},
    };
    if (fit->job->options.embed)
        fit->lacks[TW_FEATURE_TEMPLATES] = fit->lacks[TW_FEATURE_LINKED_TILESETS] = true;
    TW_CHECK(tw_fit_select_maps(fit));
    tw_fit_settle_misfits(fit);
    bool succeeded = run_rules_if_asked(fit) && run_passes(fit, tw_autotile_passes) &&
                     tw_begin_trail(fit) && run_passes(fit, unlink_passes) &&
                     run_passes(fit, tw_strip_passes) && run_passes(fit, tw_bake_passes) &&
                     run_passes(fit, tw_define_passes) && tw_stow_notes(fit) &&
                     tw_fit_drop_foreign_extras(fit);
    tw_end_trail(fit);
    return succeeded;
}
