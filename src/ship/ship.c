#include "ship/ship.h"

#include "base/path.h"
#include "base/root.h"
#include "fit/passes.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"
#include "ship/atlases.h"

bool tw_ask_for_file(tw_fit *fit, const tw_extra **extras, const char *name)
{
    bool links = tw_fit_holds(fit, TW_FEATURE_LINKED_TILESETS) &&
                 !tw_fit_holds(fit, TW_FEATURE_DEFINITIONS) && !fit->job->options.embed;
    return !links || tw_add_extra(fit->arena, extras, TW_EXTRA_SPELLING, TW_SHIP_FAMILY,
                                  TW_SHIP_FILE_NAME, name);
}

static bool rewrite(tw_fit *fit, const char **path, const tw_extra **extras)
{
    const char *former = *path;
    *path = "";
    return !*former || (tw_check_copied_link(fit->job, former) &&
                        tw_ask_for_file(fit, extras, tw_path_name(former)));
}

bool tw_rewrite_tileset(tw_fit *fit, tw_tileset *tileset)
{
    return rewrite(fit, &tileset->path, &tileset->extras);
}

bool tw_rewrite_template(tw_fit *fit, tw_template *template)
{
    return rewrite(fit, &template->path, &template->extras);
}

typedef struct {
    tw_arena *scratch;
    tw_table addresses;
} used_links;

static bool note_links_of_object(void *context, const tw_type *type, void *item)
{
    (void)type;
    used_links *used = context;
    const tw_object *object = item;
    const tw_object *base = object->from_template ? object->from_template->object : NULL;
    return tw_table_add_number(used->scratch, &used->addresses, TW_KEY(object->from_template)) &&
           tw_table_add_number(used->scratch, &used->addresses, TW_KEY(object->tile.tileset)) &&
           (!base ||
            tw_table_add_number(used->scratch, &used->addresses, TW_KEY(base->tile.tileset)));
}

/* Without definitions, a game reaches tilesets and templates only through its maps. */
static bool drop_what_no_map_links(tw_fit *fit)
{
    tw_project *project = fit->project;
    used_links used = {&fit->job->scratch};
    if (!project->maps.count) /* Then the tilesets are what is saved. */
        return true;
    TW_CHECK(
        tw_index_used_tilesets(used.scratch, project, &used.addresses) &&
        tw_each_owned(&tw_project_type, project, &tw_object_type, note_links_of_object, &used));
    TW_KEEP_IF(project->templates, i,
               tw_table_get_number(&used.addresses, TW_KEY(project->templates.items[i])));
    TW_KEEP_IF(project->tilesets, i,
               tw_table_get_number(&used.addresses, TW_KEY(project->tilesets.items[i])));
    return true;
}

static bool flatten(const tw_shipping *shipping)
{
    tw_fit *fit = shipping->fit;
    bool were_levels =
        shipping->source->layer_defs.count && !tw_fit_holds(fit, TW_FEATURE_DEFINITIONS);
    return tw_flatten_groups(fit) &&
           (!were_levels || tw_give_maps_the_same_layers(fit, shipping->example_layers));
}

static bool redraw_tiles(const tw_shipping *shipping)
{
    tw_fit *fit = shipping->fit;
    const tw_options *options = &fit->job->options;
    tw_atlases work = {fit, &fit->job->scratch, options->trim,
                       options->trim || (options->pack && !tw_needs_definitions(fit)),
                       (int32_t)options->extrude};
    return tw_find_sources(&work) && tw_place_tiles(&work) && tw_share_images(&work) &&
           tw_draw_atlases(&work) && tw_move_to_atlases(&work, shipping);
}

bool tw_ship_layers(const tw_shipping *shipping)
{
    tw_fit *fit = shipping->fit;
    const tw_options *options = &fit->job->options;
    TW_CHECK(tw_fit_holds(fit, TW_FEATURE_DEFINITIONS) || drop_what_no_map_links(fit));
    tw_warn(fit->job, TW_WARNING_UNUSED_OPTION, fit->outputs->path,
            (options->pack || options->extrude) && !tw_fit_holds(fit, TW_FEATURE_TILESETS),
            "this format names no art, so nothing is packed or extruded");
    return !options->flatten || flatten(shipping);
}

bool tw_ship_tiles(const tw_shipping *shipping)
{
    return !tw_redraws_tiles(shipping->fit) ||
           (redraw_tiles(shipping) && tw_write_shown_images(shipping->fit));
}

bool tw_ship(const tw_shipping *shipping)
{
    return tw_ship_layers(shipping) && tw_ship_tiles(shipping) &&
           (!shipping->fit->job->options.bundle || tw_bundle_links(shipping));
}
