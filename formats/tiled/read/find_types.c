/* Finding the .tiled-project that a map lies in, which the map itself does not name. */
#include "tiled/read/find_types.h"

#include "base/cache.h"
#include "base/disk.h"
#include "base/path.h"
#include "base/project_folders.h"
#include "base/root.h"
#include "model/project.h"
#include "model/walk.h"
#include "tiled/read/read.h"

typedef struct {
    tw_job *job;
    const char *input;
    /* The nearest of each, or NULL. They count in this order. */
    const char *project, *object_types, *project_of_other_world;
} search;

void tw_tiled_warn_of_second_project(tw_job *job, const char *taken, const char *other)
{
    tw_warn(job, TW_WARNING_SKIPPED_FILE, other, 1,
            "classes and enums come from %s alone; --project names another", taken);
}

static bool is_object_types_file(const char *name)
{
    return strcasecmp(name, "objecttypes.xml") == 0 || strcasecmp(name, "objecttypes.json") == 0;
}

/* `way_up` leads from the input's folder to this one, as in "../../". */
static bool consider(search *so_far, const char *way_up, const char *name, const char **nearest)
{
    tw_job *job = so_far->job;
    const char *link = tw_sprintf(&job->scratch, "%s./%s", way_up, name);
    const char *path = link ? tw_path_resolve(&job->scratch, so_far->input, link) : NULL;
    bool is_in = false;
    /* It may be a symbolic link to somebody else's file. */
    TW_CHECK(path && tw_is_in_project_folders(job, path, &is_in));
    if (is_in && *nearest && nearest == &so_far->project)
        tw_tiled_warn_of_second_project(job, *nearest, path);
    else if (is_in && !(*nearest && nearest == &so_far->project_of_other_world))
        *nearest = path;
    return true;
}

/* A project that was written along with a converted world must not hide that of the maps around it.
 * The world's checksum list gives it away. */
static bool consider_project(search *so_far, const char *way_up, const char *name,
                             const tw_string_list *names)
{
    tw_arena *scratch = &so_far->job->scratch;
    const char *stem = tw_path_stem(scratch, name);
    const char *list = stem ? tw_sprintf(scratch, ".%s.world.tileweave", stem) : NULL;
    const char *world = list ? tw_sprintf(scratch, "/%s.world", stem) : NULL;
    const char *maps = world ? tw_sprintf(scratch, "/%s_files/", stem) : NULL;
    const char *input = maps ? tw_path_absolute(scratch, so_far->input) : NULL;
    TW_CHECK(input);
    bool is_converted = false;
    for (uint32_t i = 0; i < names->count; i++)
        is_converted |= tw_equal(names->items[i], list);
    bool is_of_other = is_converted && !strstr(input, world) && !strstr(input, maps);
    return consider(so_far, way_up, name,
                    is_of_other ? &so_far->project_of_other_world : &so_far->project);
}

static bool pass_over_folder(tw_job *job, const char *folder)
{
    bool is_unreadable = job->error.code == TW_ERROR_IO && job->options.files->list;
    TW_CHECK(tw_forgive_bad_file(job));
    tw_warn(job, TW_WARNING_SKIPPED_FILE, folder, is_unreadable,
            "a folder cannot be searched for a .tiled-project");
    return true;
}

static bool look_in_folder(search *so_far, const char *way_up, const char *folder)
{
    tw_string_list names;
    const tw_cache *cache = so_far->job->options.cache;
    if (!(cache ? cache->list_folder : tw_list_folder)(so_far->job, folder, &names))
        return pass_over_folder(so_far->job, folder);
    bool has_nearer_types = so_far->object_types;
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        /* A name that starts with a dot may be the metadata that macOS keeps beside a file. */
        if (*name != '.' && strcasecmp(tw_path_extension(name), "tiled-project") == 0)
            TW_CHECK(consider_project(so_far, way_up, name, &names));
        else if (!has_nearer_types && is_object_types_file(name))
            TW_CHECK(consider(so_far, way_up, name, &so_far->object_types));
    }
    return true;
}

/* Climbs as far as the input's project folder. A caller's own files have nothing above their start.
 */
static bool look_upwards(search *so_far)
{
    tw_job *job = so_far->job;
    const char *folder = tw_path_folder(&job->scratch, so_far->input);
    const char *real = folder ? tw_real_path(job, folder) : NULL;
    const char *inside = real ? tw_sprintf(&job->scratch, "%s/_", real) : NULL;
    bool is_whole = false;
    const char *top = inside ? tw_project_folder_of(job, inside, &is_whole) : NULL;
    top = top ? tw_real_path(job, top) : NULL;
    TW_CHECK(top);
    for (const char *way_up = ""; tw_path_is_within(real, top);) {
        TW_CHECK(look_in_folder(so_far, way_up, folder));
        if (so_far->project || tw_equal(real, top) ||
            (!tw_is_disk(job->options.files) && tw_equal(folder, ".")))
            break;
        way_up = tw_sprintf(&job->scratch, "../%s", way_up);
        folder = way_up ? tw_path_resolve(&job->scratch, so_far->input, way_up) : NULL;
        real = tw_path_folder(&job->scratch, real);
        TW_CHECK(folder && real);
    }
    return true;
}

bool tw_tiled_find_types_file(tw_job *job, const char *file, const char **path)
{
    search found = {job, file};
    TW_CHECK(look_upwards(&found));
    *path = found.project ? found.project : found.object_types;
    *path = *path ? *path : found.project_of_other_world;
    return true;
}

/* Tiled opens a map without its project, so a project that cannot be read is only a warning. */
static bool read_found_types(tw_tiled_load *load, const char *path)
{
    tw_job *job = load->reader->job;
    tw_project *project = load->reader->project;
    tw_project before = *project;
    const char *kept = tw_copy_string(load->reader->arena, path);
    TW_CHECK(kept);
    if (tw_tiled_read_project(load, kept)) {
        *tw_project_found_types(project) = kept;
        return true;
    }
    tw_error cause = job->error;
    TW_CHECK(tw_forgive_bad_file(job));
    tw_warn(job, TW_WARNING_SKIPPED_FILE, path, 1, "classes have no defaults, because of %s",
            cause.message);
    project->classes = before.classes;
    project->enums = before.enums;
    project->properties = before.properties;
    load->classes = (tw_table){0};
    return true;
}

bool tw_tiled_find_types(tw_tiled_load *load)
{
    tw_job *job = load->reader->job;
    const tw_input *input = load->reader->input;
    if (!input || input->path == load->searched_from || job->options.tiled_project ||
        job->options.alone || job->lists_maps)
        return true;
    load->searched_from = input->path;
    const char *path = NULL;
    TW_CHECK(tw_tiled_find_types_file(job, input->path, &path));
    const char *taken = *tw_project_found_types(load->reader->project);
    if (!path || !taken)
        return !path || read_found_types(load, path);
    const char *real_path = tw_real_path(job, path);
    const char *real_taken = tw_real_path(job, taken);
    TW_CHECK(real_path && real_taken);
    if (!tw_equal(real_path, real_taken))
        tw_tiled_warn_of_second_project(job, taken, path);
    return true;
}

/* Stops the walk at the first class or enum that is named. */
static bool is_untyped(void *context, const tw_type *type, void *item)
{
    (void)context;
    if (type == &tw_property_type)
        return !*((tw_property *)item)->type_name;
    if (type == &tw_object_type)
        return !*((tw_object *)item)->class_name;
    if (type == &tw_tile_type)
        return !*((tw_tile *)item)->class_name;
    if (type == &tw_layer_type)
        return !*((tw_layer *)item)->class_name;
    if (type == &tw_tileset_type)
        return !*((tw_tileset *)item)->class_name;
    if (type == &tw_wang_set_type)
        return !*((tw_wang_set *)item)->class_name;
    if (type == &tw_wang_color_type)
        return !*((tw_wang_color *)item)->class_name;
    return type != &tw_map_type || !*((tw_map *)item)->class_name;
}

/* The first `*known` of the list have been walked for an earlier input. */
static bool are_untyped(const tw_type *type, const void *items, uint32_t count, uint32_t *known)
{
    for (; *known < count; ++*known) {
        void *item = tw_get_pointer((void *const *)items + *known);
        TW_CHECK(tw_each_owned(type, item, NULL, is_untyped, NULL));
    }
    return true;
}

bool tw_tiled_find_types_if_used(tw_tiled_load *load)
{
    const tw_project *project = load->reader->project;
    return (are_untyped(&tw_map_type, project->maps.items, project->maps.count,
                        &load->untyped_maps) &&
            are_untyped(&tw_tileset_type, project->tilesets.items, project->tilesets.count,
                        &load->untyped_tilesets) &&
            are_untyped(&tw_template_type, project->templates.items, project->templates.count,
                        &load->untyped_templates)) ||
           tw_tiled_find_types(load);
}
