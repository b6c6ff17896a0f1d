#include "io/ship_together.h"

#include "base/root.h"
#include "base/text.h"
#include "io/alone.h"
#include "io/custom.h"
#include "io/folder.h"
#include "io/linked_maps.h"
#include "io/shipping.h"
#include "io/write.h"
#include "model/project.h"
#include "model/scalars.h"
#include "model/sources.h"
#include "model/validate.h"

/* One of the projects. */
typedef struct {
    const char *const *files; /* Its `map_files`. */
    const char *source;       /* NULL for the save's own, as is `loaded`. */
    tw_project *loaded;
    const tw_format *format;
    tw_fit fit;
    tw_shipping shipping;
    /* What the outputs have while it is fitted or written. */
    const char *path, *companion_folder;
    bool has_placed_maps;
} member;

typedef struct {
    tw_replacement *save;
    TW_LIST(member *) members; /* The save's own project is the first. */
    tw_bundle bundle;
    tw_table unwritten_images;
    tw_shipped_inputs inputs;
} shipment;

bool tw_ships_further_projects(const tw_replacement *save)
{
    const tw_further_project *further = save->job->options.further_projects;
    return further && further->path && tw_stands_for_folder(save->outputs->path);
}

static member *add_member(shipment *work, const char *const *files)
{
    const tw_replacement *save = work->save;
    member *added = tw_alloc(&save->job->scratch, 1, sizeof *added);
    TW_CHECK(added && TW_PUSH(&save->job->scratch, work->members, added));
    *added = (member){.files = files,
                      .format = save->format,
                      .fit = {.job = save->job, .outputs = save->outputs},
                      .path = save->outputs->path,
                      .companion_folder = save->outputs->companion_folder,
                      .has_placed_maps = true};
    return added;
}

static void give_project(shipment *work, member *one, const tw_project *project, tw_project *copy)
{
    one->fit.project = copy;
    one->fit.arena = tw_project_arena(copy);
    one->fit.unwritten_images = tw_redraws_tiles(&one->fit) ? &work->unwritten_images : NULL;
    one->shipping = (tw_shipping){&one->fit, project, &work->bundle,
                                  .move_settings = tw_move_tiles_in_settings};
}

static bool is_lua(const member *one)
{
    return tw_equal(one->format->name, "lua");
}

static bool load_member(shipment *work, const tw_further_project *further)
{
    tw_job *job = work->save->job;
    tw_outputs *outputs = work->save->outputs;
    member *one = add_member(work, further->files);
    TW_CHECK(one);
    one->source = further->path;
    if (!one->files || !*one->files || (job->options.level && *job->options.level))
        return tw_fail(job, TW_ERROR_ARGUMENT,
                       "each of `further_projects` needs a file, and goes with no `level`");
    tw_error error;
    tw_options options = tw_inner_options(job, false);
    one->loaded = tw_load_file(one->source, &options, &error);
    TW_CHECK(one->loaded || tw_take_error(job, &error));
    tw_project *copy = tw_project_copy(one->loaded, job->options.allocator);
    TW_CHECK(copy);
    give_project(work, one, one->loaded, copy);
    return tw_check_group_depth(job, one->loaded) &&
           tw_add_named_files(job, tw_project_named_files(one->loaded)) &&
           tw_outputs_take_main_path(outputs, tw_read_sources(job, one->loaded)) &&
           tw_spare_used_files(outputs, one->loaded);
}

/* In Tiled's formats a project gets a world, or the file of its only map. */
static bool place_member(shipment *work, member *one)
{
    tw_job *job = work->save->job;
    if (!is_lua(one)) {
        if (one->loaded->maps.count == 1 && job->options.to)
            one->format = tw_find_format(job->options.to);
        one->path = tw_path_in_shipped_folder(work->save->outputs, *one->files, one->loaded->name,
                                              one->format->extensions[0]);
        one->companion_folder = NULL;
    }
    return one->path &&
           TW_PUSH(&job->scratch, work->inputs, ((tw_shipped_input){one->source, one->path}));
}

/* Passes and writers take the main file for their own, so the member's stands in for it. */
static void turn_to(const member *one)
{
    tw_outputs *outputs = one->fit.outputs;
    outputs->path = one->path;
    outputs->companion_folder = one->companion_folder;
    outputs->has_placed_maps = one->has_placed_maps;
    outputs->job->options.map_files = one->files;
}

static bool fit_member(shipment *work, member *one)
{
    TW_CHECK(!one->loaded || place_member(work, one));
    turn_to(one);
    bool succeeded = tw_fit_to_ship(one->format, &one->shipping) && tw_ship_layers(&one->shipping);
    one->has_placed_maps = one->fit.outputs->has_placed_maps;
    turn_to(work->members.items[0]);
    return succeeded || (one->loaded && tw_locate(one->fit.job, "%s", one->source));
}

/* Packing */

static bool lend(tw_arena *arena, const tw_project *from, tw_project *to)
{
    for (uint32_t i = 0; i < from->maps.count; i++)
        TW_CHECK(TW_PUSH(arena, to->maps, from->maps.items[i]));
    for (uint32_t i = 0; i < from->tilesets.count; i++)
        TW_CHECK(TW_PUSH(arena, to->tilesets, from->tilesets.items[i]));
    for (uint32_t i = 0; i < from->templates.count; i++)
        TW_CHECK(TW_PUSH(arena, to->templates, from->templates.items[i]));
    return true;
}

static bool index_tilesets(tw_arena *arena, const tw_project *project, tw_table *addresses)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        TW_CHECK(tw_table_add_number(arena, addresses, TW_KEY(project->tilesets.items[i])));
    return true;
}

/* Each gets back those of its tilesets that no atlas has replaced. The atlases stay with the first
 * project, which is written first and so gives them their files. */
static bool return_tilesets(const shipment *work, tw_project *joint)
{
    tw_arena *scratch = &work->save->job->scratch;
    tw_table left = {0};
    tw_table returned = {0};
    TW_CHECK(index_tilesets(scratch, joint, &left));
    for (uint32_t i = 1; i < work->members.count; i++) {
        tw_project *own = work->members.items[i]->fit.project;
        TW_KEEP_IF(own->tilesets, k, tw_table_get_number(&left, TW_KEY(own->tilesets.items[k])));
        TW_CHECK(index_tilesets(scratch, own, &returned));
    }
    TW_KEEP_IF(joint->tilesets, k,
               !tw_table_get_number(&returned, TW_KEY(joint->tilesets.items[k])));
    return true;
}

static bool redraw_tiles_of_all(const shipment *work)
{
    const member *first = work->members.items[0];
    tw_project *joint = first->fit.project;
    uint32_t map_count = joint->maps.count;
    uint32_t template_count = joint->templates.count;
    for (uint32_t i = 1; i < work->members.count; i++)
        TW_CHECK(lend(first->fit.arena, work->members.items[i]->fit.project, joint));
    TW_CHECK(tw_ship_tiles(&first->shipping));
    joint->maps.count = map_count;
    joint->templates.count = template_count;
    return return_tilesets(work, joint);
}

/* Writing */

static bool write_member(const shipment *work, const member *one)
{
    const tw_fit *fit = &one->fit;
    tw_writer writer = {fit->job, fit->project, fit->arena, fit->outputs};
    uint32_t first = fit->outputs->staged.count;
    turn_to(one);
    bool succeeded =
        tw_check_scalars(fit->job, fit->project) && tw_run_writer(one->format, &writer);
    turn_to(work->members.items[0]);
    for (uint32_t i = first; i < fit->outputs->staged.count; i++)
        fit->outputs->staged.items[i]->is_main = false;
    return succeeded;
}

static bool ship_members(shipment *work, tw_project *copy)
{
    tw_replacement *save = work->save;
    const tw_options *options = &save->job->options;
    member *own = add_member(work, options->map_files);
    TW_CHECK(own);
    give_project(work, own, save->project, copy);
    for (const tw_further_project *further = options->further_projects; further->path; further++)
        TW_CHECK(load_member(work, further));
    for (uint32_t i = 0; i < work->members.count; i++)
        TW_CHECK(fit_member(work, work->members.items[i]));
    TW_CHECK(redraw_tiles_of_all(work));
    for (uint32_t i = 0; options->bundle && i < work->members.count; i++)
        TW_CHECK(tw_bundle_links(&work->members.items[i]->shipping));
    for (uint32_t i = 0; i < work->members.count; i++)
        TW_CHECK(write_member(work, work->members.items[i]));
    TW_CHECK(tw_write_linked_maps(save->outputs, &work->bundle));
    for (uint32_t i = work->members.count; options->on_fitted && i-- > 0;) {
        const tw_project *fitted = work->members.items[i]->fit.project;
        if (fitted->maps.count)
            options->on_fitted(options->user, fitted);
    }
    return (!options->strict || tw_check_losses(save->job)) &&
           (save->outputs->ignores_existing || tw_shipping_decide(save, &work->inputs));
}

bool tw_ship_together(tw_replacement *save, tw_project *copy)
{
    shipment work = {save};
    bool succeeded = ship_members(&work, copy);
    for (uint32_t i = 1; i < work.members.count; i++) {
        tw_project_free(work.members.items[i]->fit.project);
        tw_project_free(work.members.items[i]->loaded);
    }
    return succeeded;
}
