/* What a save to a folder needs to know of the maps that are there. */
#include "base/root.h"
#include "base/text.h"
#include "io/folder.h"
#include "io/replacement.h"
#include "io/shipping.h"
#include "model/project.h"

bool tw_check_save_to_folder(tw_job *job, const tw_project *project, const char *path)
{
    if (*project->iid && !tw_ships_folders(job))
        return tw_fail(job, TW_ERROR_ARGUMENT,
                       "a folder takes back the maps that came from Tiled, and this project was "
                       "made in LDtk; name a .world to write");
    const char *folder = tw_path_folder(&job->scratch, path);
    return folder && tw_add_named_file(job, folder);
}

/* The world that has the same file, or else the only one that has the same name. */
static const tw_world *find_original_world(const tw_project *existing, const tw_world *world)
{
    const tw_world *namesake = NULL;
    size_t namesakes = 0;
    for (uint32_t i = 0; i < existing->worlds.count; i++) {
        const tw_world *original = existing->worlds.items[i];
        if (tw_equal(tw_file_in_folder(original->extras), tw_file_in_folder(world->extras)))
            return original;
        if (tw_equal(original->name, world->name) && ++namesakes)
            namesake = original;
    }
    return namesakes == 1 ? namesake : NULL;
}

static bool take_file(tw_project *copy, const tw_extra **extras, const tw_extra *of_original)
{
    const char *link = tw_file_in_folder(of_original);
    return !*link || tw_set_file_in_folder(tw_project_arena(copy), extras, link);
}

bool tw_offer_files_of_folder(const tw_replacement *save, tw_project *copy)
{
    const tw_project *existing = save->existing;
    if (!existing)
        return true;
    for (uint32_t i = 0; i < existing->maps.count; i++)
        TW_CHECK(tw_outputs_offer(save->outputs, existing->maps.items[i]->path));
    for (uint32_t i = 0; i < copy->worlds.count; i++) {
        const tw_world *original = find_original_world(existing, copy->worlds.items[i]);
        TW_CHECK(!original || take_file(copy, &copy->worlds.items[i]->extras, original->extras));
    }
    return take_file(copy, &copy->extras, existing->extras);
}

bool tw_warn_of_maps_left_in_folder(const tw_replacement *save)
{
    const tw_project *existing = save->existing;
    for (uint32_t i = 0; existing && i < existing->maps.count; i++) {
        const char *path = existing->maps.items[i]->path;
        bool is_taken = !tw_ledger_names_source(&save->input_ledger, path);
        TW_CHECK(is_taken || tw_outputs_is_taken(save->outputs, path, &is_taken));
        tw_warn(save->job, TW_WARNING_SKIPPED_FILE, path, !is_taken,
                "the file of a level that was removed or renamed stays; delete it, or the next "
                "conversion of the folder brings the level back");
    }
    return true;
}
