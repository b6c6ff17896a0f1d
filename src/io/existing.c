/* The project that a save's output holds already. */
#include <tileweave/tileweave.h>

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "diff/fingerprint.h"
#include "io/folder.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/write.h"
#include "model/project.h"
#include "model/sources.h"

tw_options tw_plain_options(const tw_job *job)
{
    tw_options options = job->options;
    options.on_note = NULL;
    options.on_fitted = NULL;
    options.int_grid_layers = options.renamed_layers = options.dropped_layers = NULL;
    options.level = options.from = NULL;
    options.tilesets_from = NULL;
    options.encoding = 0;
    options.embed = options.resolve = options.no_carry = options.unresolved = false;
    options.strict = options.pack = options.terrains = options.dry_run = false;
    options.trim = options.bundle = options.flatten = false;
    options.extrude = 0;
    return options;
}

/* Any other failure only means that the file cannot show what it holds. */
bool tw_pass_on_stop(tw_job *job, const tw_error *error)
{
    if (error->code == TW_ERROR_CANCELLED)
        return tw_fail(job, TW_ERROR_CANCELLED, "cancelled");
    return error->code != TW_ERROR_MEMORY;
}

/* The output, and the other worlds that the input was made from along with it. */
static bool list_existing_files(const tw_replacement *save, tw_string_list *paths)
{
    tw_job *job = save->job;
    const char *output = save->outputs->path;
    const tw_ledger_list *inputs = &save->input_ledger.inputs;
    TW_CHECK(TW_PUSH(&job->scratch, *paths, output));
    if (!tw_equal(save->format->name, "world") || !tw_is_output_a_source(save))
        return true;
    for (uint32_t i = 0; i < inputs->entries.count; i++) {
        const char *name = inputs->entries.items[i]->link;
        if (!tw_format_has_extension(save->format, name) || tw_equal(name, tw_path_name(output)))
            continue;
        const char *path = tw_path_resolve(&job->scratch, output, name);
        tw_file_state state = {0};
        bool was_input = false;
        TW_CHECK(path && tw_ledger_has_input(&save->input_ledger, path, &was_input));
        /* If the output has moved, so have the worlds that lay beside it. */
        bool is_candidate = was_input || !save->was_input_made_from_output;
        TW_CHECK(!is_candidate || tw_examine_file(job, path, &state));
        TW_CHECK(!state.exists || TW_PUSH(&job->scratch, *paths, path));
        const char *where = tw_path_to_show(job, output);
        TW_CHECK(where);
        tw_warn(job, TW_WARNING_BROKEN_REFERENCE, where,
                !state.exists && save->was_input_made_from_output,
                "%s is not beside the output, so that world and its maps get new files", name);
    }
    return true;
}

bool tw_load_existing(tw_replacement *save)
{
    if (save->is_existing_tried)
        return true;
    save->is_existing_tried = true;
    tw_string_list paths = {0};
    TW_CHECK(list_existing_files(save, &paths));
    tw_options options = tw_plain_options(save->job);
    if (save->outputs->may_be_in_place)
        options.from = save->job->options.from;
    save->existing = tw_load_files(paths.items, paths.count, &options, &save->existing_error);
    return tw_pass_on_stop(save->job, &save->existing_error);
}

bool tw_diff_existing(const tw_replacement *save,
                      void (*visit)(void *user, const tw_difference *difference), void *user)
{
    tw_options options = tw_plain_options(save->job);
    return tw_diff(save->existing, tw_project_to_write(save), visit, user, &options, NULL);
}

static void count_difference(void *count, const tw_difference *difference)
{
    (void)difference;
    ++*(size_t *)count;
}

bool tw_count_differences(const tw_job *job, const tw_project *first, const tw_project *second,
                          size_t *count)
{
    tw_options options = tw_plain_options(job);
    return tw_diff(first, second, count_difference, count, &options, NULL);
}

const tw_source_file *tw_find_read_file(const tw_project *project, const char *path,
                                        const tw_file_state *state)
{
    TW_CHECK(project && state->is_readable);
    const tw_origin *origin = tw_project_origin(project);
    for (uint32_t i = 0; i < origin->files.count; i++) {
        const tw_source_file *file = &origin->files.items[i];
        if (file->checksum == state->checksum &&
            tw_equal(tw_path_name(file->path), tw_path_name(path)))
            return file;
    }
    return NULL;
}

const char *tw_existing_fingerprint(const tw_replacement *save, const char *holder)
{
    if (!save->existing || tw_first_load_loss(save->existing))
        return "";
    return tw_project_fingerprint(&save->job->scratch, save->existing, holder, NULL);
}

const char *tw_existing_fingerprint_without_types(const tw_replacement *save)
{
    const tw_project *existing = save->existing;
    if (!existing || !*tw_project_found_types(existing) || tw_first_load_loss(existing))
        return "";
    const tw_string_list *paths = &tw_project_origin(existing)->inputs;
    tw_options options = tw_plain_options(save->job);
    options.tiled_project = "";
    tw_error error;
    tw_project *bare = tw_load_files(paths->items, paths->count, &options, &error);
    if (!bare)
        return tw_pass_on_stop(save->job, &error) ? "" : NULL;
    const char *text = tw_project_fingerprint(&save->job->scratch, bare, save->outputs->path, NULL);
    tw_project_free(bare);
    return text;
}

/* The maps' own files */

static size_t count_named(const tw_project *project, const char *name, uint32_t end)
{
    size_t count = 0;
    for (uint32_t i = 0; i < end; i++)
        count += tw_equal(project->maps.items[i]->name, name);
    return count;
}

/* Maps in different folders may share a name. Their place in the world then tells them apart, or
 * else their order, if none has come or gone. */
static const tw_map *find_original(const tw_project *existing, const tw_project *project,
                                   uint32_t index)
{
    const tw_map *map = project->maps.items[index];
    size_t earlier = count_named(project, map->name, index);
    bool are_all_there = count_named(project, map->name, project->maps.count) ==
                         count_named(existing, map->name, existing->maps.count);
    const tw_map *by_order = NULL;
    const tw_map *by_place = NULL;
    size_t in_place = 0;
    for (uint32_t i = 0; i < existing->maps.count; i++) {
        const tw_map *original = existing->maps.items[i];
        if (!tw_equal(original->name, map->name))
            continue;
        if (original->world_x == map->world_x && original->world_y == map->world_y && !in_place++)
            by_place = original;
        if (are_all_there && earlier-- == 0)
            by_order = original;
    }
    /* The maps of a folder that are in no world have no place, and no order of their own. */
    if (in_place > 1 && tw_stands_for_folder(existing->sources.items[0]))
        return NULL;
    return by_place ? by_place : by_order;
}

/* Not by paths in the input, which could name any file: only the original says where its maps are.
 */
bool tw_send_maps_to_their_files(const tw_replacement *save, tw_project *copy)
{
    const tw_project *existing = save->existing;
    if (!existing || !tw_equal(existing->format, save->format->name))
        return true;
    const tw_string_list *worlds = &tw_project_origin(existing)->inputs;
    for (uint32_t i = 1; i < worlds->count; i++)
        TW_CHECK(tw_outputs_offer(save->outputs, worlds->items[i]));
    for (uint32_t i = 0; i < copy->maps.count; i++) {
        const tw_map *original = find_original(existing, copy, i);
        if (!original || !*original->path || tw_equal(original->path, save->outputs->path))
            continue;
        copy->maps.items[i]->path = original->path;
        TW_CHECK(tw_outputs_offer(save->outputs, original->path));
    }
    return true;
}

/* Writing it anew, for the checksums alone */

static bool rewrite(tw_job *job, const tw_replacement *save, tw_ledger *ledger)
{
    const tw_project *existing = save->existing;
    tw_outputs outputs;
    TW_CHECK(tw_add_named_files(job, &save->job->named_files) &&
             tw_add_named_files(job, tw_project_named_files(existing)) &&
             tw_outputs_begin_in_memory(&outputs, job, save->outputs->path,
                                        tw_read_sources(job, existing)) &&
             tw_spare_used_files(&outputs, existing));
    tw_project *copy = tw_project_copy(existing, job->options.allocator);
    bool succeeded = copy && tw_fit_and_write(save->format, existing, copy,
                                              &tw_project_origin(existing)->carried, &outputs);
    tw_project_free(copy);
    for (uint32_t i = 0; succeeded && i < outputs.staged.count; i++) {
        const tw_staged_file *staged = outputs.staged.items[i];
        /* A picture is baked afresh, whatever has been painted on it. */
        if (!tw_equal(tw_path_extension(staged->path), "png"))
            succeeded = tw_ledger_set(ledger, staged->path, staged->checksum);
    }
    ledger->is_lossy = tw_job_has_losses(job) || tw_first_load_loss(existing) || outputs.is_one_way;
    return succeeded;
}

bool tw_rewrite_existing(const tw_replacement *save, tw_ledger *ledger)
{
    TW_CHECK(tw_ledger_begin(save->job, save->outputs->path, ledger));
    if (!save->existing || !tw_equal(save->existing->format, save->format->name))
        return true;
    tw_options options = tw_plain_options(save->job);
    options.dry_run = true;
    options.on_progress = NULL;
    tw_job job;
    tw_error error;
    bool succeeded = tw_job_begin(&job, &options) && rewrite(&job, save, ledger);
    tw_job_end(&job, succeeded, &error);
    return tw_pass_on_stop(save->job, &error);
}
