/* The passes of a table count on one another, so any list is first bent to one that they serve.
 * What that leaves over is then baked by passes that stand alone, or reported. */
#include "fit/own.h"

#include "fit/define/passes.h"
#include "model/walk.h"

static void set_lacking(tw_fit *fit, const tw_fit_pass *passes, bool is_lacking)
{
    for (; passes->run; passes++)
        fit->lacks[passes->feature] = is_lacking;
}

/* Whether the target's layers and objects all need definitions. */
static bool needs_defining(const tw_fit *fit)
{
    return tw_fit_holds(fit, TW_FEATURE_DEFINITIONS) &&
           !tw_fit_holds(fit, TW_FEATURE_FREE_LAYERS) &&
           !tw_fit_holds(fit, TW_FEATURE_FREE_OBJECTS);
}

static void choose_passes(tw_fit *fit, bool defines)
{
    bool *lacks = fit->lacks;
    set_lacking(fit, tw_strip_passes, false);
    set_lacking(fit, tw_define_passes, defines);
    if (defines) {
        set_lacking(fit, tw_autotile_passes, true);
        lacks[TW_FEATURE_TEMPLATES] = lacks[TW_FEATURE_LINKED_TILESETS] = true;
        lacks[TW_FEATURE_WANG_SETS] = true;
    }
    /* Brushes become rules only among definitions. The others mean nothing without them. */
    lacks[TW_FEATURE_RULES] |= !defines;
    lacks[TW_FEATURE_PICTURES] |= lacks[TW_FEATURE_DEFINITIONS];
    lacks[TW_FEATURE_PARALLAX_SCALING] |= lacks[TW_FEATURE_DEFINITIONS];
    lacks[TW_FEATURE_FAR_REFERENCES] |= lacks[TW_FEATURE_IIDS];
}

typedef struct {
    tw_arena *arena;
    tw_layer_list layers;
} layer_listing;

static bool list_layer(void *context, tw_layer *layer)
{
    layer_listing *listing = context;
    return TW_PUSH(listing->arena, listing->layers, layer);
}

/* Runs a pass that does not look into groups, and neither adds nor removes layers. */
static bool run_through_groups(tw_fit *fit, bool (*run)(tw_fit *fit))
{
    const tw_map_list *maps = &fit->project->maps;
    tw_layer_list *trees = tw_alloc(&fit->job->scratch, maps->count, sizeof *trees);
    TW_CHECK(trees);
    for (uint32_t i = 0; i < maps->count; i++) {
        layer_listing listing = {&fit->job->scratch};
        trees[i] = maps->items[i]->layers;
        TW_CHECK(tw_each_layer(&trees[i], list_layer, &listing));
        maps->items[i]->layers = listing.layers;
    }
    bool succeeded = run(fit);
    for (uint32_t i = 0; i < maps->count; i++)
        maps->items[i]->layers = trees[i];
    return succeeded;
}

/* These deal with what a writer could not just ignore. */
static bool run_lone_passes(tw_fit *fit)
{
    static const tw_fit_pass flat_passes[] = {
        {TW_FEATURE_EMBEDDED_IMAGES, tw_extract_images},
        {TW_FEATURE_PROJECTIONS, tw_square_projections},
        {TW_FEATURE_INFINITE_MAPS, tw_bound_maps},
        {0},
    };
    TW_CHECK(tw_fit_holds(fit, TW_FEATURE_GROUPS) || tw_flatten_groups(fit));
    for (const tw_fit_pass *pass = flat_passes; pass->run; pass++)
        TW_CHECK(tw_fit_holds(fit, pass->feature) || run_through_groups(fit, pass->run));
    return tw_fit_holds(fit, TW_FEATURE_MIXED_TILESETS) || tw_split_by_tileset(fit);
}

bool tw_fit_run_own(tw_fit *fit)
{
    /* Carried data comes home only through a writer and a reader that keep every detail. */
    fit->job->options.no_carry = true;
    bool defines = needs_defining(fit);
    tw_fit bent = *fit;
    choose_passes(&bent, defines);
    TW_CHECK(tw_fit_run(&bent) && (defines || run_lone_passes(fit)));

    /* Where there are no definitions, all is free as a matter of course. */
    if (!tw_fit_holds(fit, TW_FEATURE_DEFINITIONS))
        fit->lacks[TW_FEATURE_FREE_LAYERS] = fit->lacks[TW_FEATURE_FREE_OBJECTS] = false;
    return tw_report_unheld(fit);
}
