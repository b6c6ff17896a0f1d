/* Tilesets, templates and project files by way of options.cache.
 *
 * The cache gets a file as it reads with no other file at hand: its images are not measured, and
 * its links to tilesets are only listed. Each load does those two things for itself, so its own
 * options, limits and warnings hold, and it sees the other files as they are now. A file that gives
 * a warning, has any other link, or needs the load's classes is left for every load to read. */
#include "base/path.h"
#include "base/root.h"
#include "io/cache.h"
#include "io/links.h"
#include "model/project.h"
#include "model/row.h"
#include "tiled/classes.h"
#include "tiled/read/read.h"

/* Only one of the first three is used. */
typedef struct {
    tw_tileset *tileset;
    tw_template *template;
    tw_project *types;
    bool has_class_index;
    tw_tiled_deferred deferred;
} content;

#define OWNER tw_tiled_tileset_link
static const tw_attribute link_rows[] = {ROW(1, path, TW_KIND_PATH), TW_END_OF_ROWS};
static const tw_type link_type = {"link", sizeof(OWNER), .attributes = link_rows};
#undef OWNER

#define OWNER content
static const tw_attribute content_rows[] = {
    ROW(1, tileset, TW_KIND_CHILD, .type = &tw_tileset_type),
    ROW(2, template, TW_KIND_CHILD, .type = &tw_template_type),
    ROW(3, types, TW_KIND_CHILD, .type = &tw_project_type),
    ROW(4, deferred.images, TW_KIND_LINKS, .type = &tw_image_type),
    ROW(5, deferred.tilesets, TW_KIND_ARRAY, .type = &link_type),
    ROW(6, deferred.climbing_links, TW_KIND_ARRAY, .type = &tw_string_item_type),
    TW_END_OF_ROWS,
};
static const tw_type content_type = {"content", sizeof(OWNER), .attributes = content_rows};
#undef OWNER

/* Reading a file for the cache */

/* `job` has no files, and all that is read lies in its scratch memory. */
static bool read_content(const tw_tiled_linked_file *link, const tw_input *input, tw_job *job,
                         content *read)
{
    tw_arena *arena = &job->scratch;
    tw_project *project = TW_NEW(arena, tw_project);
    void *root = project;
    if (link->kind == TW_TILED_TILESET)
        root = read->tileset = tw_copy(arena, link->root, 1, sizeof *read->tileset);
    else if (link->kind == TW_TILED_TEMPLATE)
        root = read->template = tw_copy(arena, link->root, 1, sizeof *read->template);
    else
        read->types = project;

    /* A parser changes the text that it is given. */
    tw_input copy;
    TW_CHECK(project && root && tw_input_stand_in(job, link->path, &copy));
    copy.size = copy.offset = input->size;
    tw_reader reader = {job, project, arena};
    tw_tiled_load load = {&reader, .deferred = &read->deferred};
    bool succeeded = tw_buffer_add(&copy.held, input->held.bytes, input->held.size) &&
                     tw_tiled_read_input(&load, &copy, link->kind, root);
    tw_input_close(&copy);
    read->has_class_index = load.classes.count > 0;
    bool stands_alone = !job->notes.count && !project->tilesets.count && !project->extras &&
                        (read->types || !read->deferred.needs_classes);
    return succeeded && (stands_alone || tw_fail(job, TW_ERROR_UNSUPPORTED, "it cannot be kept"));
}

static bool add_entry(const tw_tiled_linked_file *link, tw_cache_use *use, const tw_input *input)
{
    static const tw_files no_files = {0};
    const tw_options *own = &use->job->options;
    tw_job job;
    content read = {0};
    tw_flat flat = {0};
    bool succeeded = tw_job_begin(&job, &(tw_options){.allocator = own->allocator,
                                                      .files = &no_files,
                                                      .max_depth = own->max_depth}) &&
                     (read_content(link, input, &job, &read)
                          ? tw_flatten(&job.scratch, &content_type, &read, &flat)
                          : tw_forgive_bad_file(&job)) &&
                     !job.lacks_notes && tw_cache_keep(use, input, &flat);
    return tw_job_end(&job, succeeded, NULL);
}

static bool make_current(const tw_tiled_linked_file *link, tw_cache_use *use)
{
    if (use->is_current)
        return use->entry->content.size == 0 || tw_cache_count_as_read(use);
    tw_input input;
    TW_CHECK(tw_cache_open(use, SIZE_MAX, &input));
    bool succeeded = tw_cache_confirm(use, &input) || add_entry(link, use, &input);
    tw_input_close(&input);
    return succeeded;
}

/* Taking a file from it */

static bool take_tileset(const tw_tiled_file *file, const content *copy)
{
    tw_tileset *tileset = file->root;
    *tileset = *copy->tileset;
    for (uint32_t i = 0; i < copy->deferred.images.count; i++)
        TW_CHECK(tw_tiled_measure_image(file, copy->deferred.images.items[i]));
    return !tileset->image || tw_tiled_measure_sheet(file, tileset, tileset->tile_count);
}

static bool take_template(tw_tiled_file *file, const content *copy)
{
    tw_template *template = file->root;
    template->extras = copy->template->extras;
    for (uint32_t i = 0; i < copy->deferred.tilesets.count; i++) {
        tw_tiled_tileset_link link = copy->deferred.tilesets.items[i];
        tw_tileset *tileset = tw_tiled_link_tileset(file, link.path);
        TW_CHECK(tileset && tw_tiled_list_tileset(file, tileset, link.first_gid));
    }
    return tw_tiled_complete_template(file, template, copy->template->object);
}

static bool take_types(const tw_tiled_file *file, const content *copy)
{
    tw_project *project = file->root;
    project->enums = copy->types->enums;
    project->classes = copy->types->classes;
    project->properties = copy->types->properties;
    return !copy->has_class_index ||
           tw_tiled_index_classes(&file->job->scratch, project, &file->load->classes);
}

static bool take(const tw_tiled_linked_file *link, const content *copy)
{
    tw_tiled_load *load = link->load;
    tw_job *job = load->reader->job;
    tw_tiled_file file = {load,       load->current,     job, load->reader->arena, link->path,
                          link->kind, .root = link->root};
    load->depth++;
    load->current = &file;
    bool succeeded = copy->types     ? take_types(&file, copy)
                     : copy->tileset ? take_tileset(&file, copy)
                                     : take_template(&file, copy);
    load->depth--;
    load->current = file.holder;
    /* Only the parser knows the line of the link that has failed; see tw_load. */
    if (!succeeded && !job->is_error_located && job->error.code != TW_OK)
        job->options.cache = NULL;
    return succeeded || tw_locate(job, "%s", link->path);
}

/* Sets the link's `is_read` if the file's own links still lead where they did. */
static bool check_paths(tw_tiled_linked_file *link, const tw_string_list *climbing)
{
    for (uint32_t i = 0; i < climbing->count; i += 2) {
        const char *path =
            tw_path_resolve(&link->load->reader->job->scratch, link->path, climbing->items[i]);
        if (!path || !tw_equal(path, climbing->items[i + 1]))
            return path != NULL;
    }
    link->is_read = true;
    return true;
}

bool tw_read_cached_link(tw_tiled_linked_file *link)
{
    tw_reader *reader = link->load->reader;
    tw_job *job = reader->job;
    const tw_project *project = reader->project;
    bool adds_to_types = link->root == project && (project->classes.count || project->enums.count ||
                                                   project->properties.count);
    if (adds_to_types || TW_IS_ALONE(job) || link->load->depth == TW_TILED_MAX_LINK_DEPTH ||
        tw_is_url(job, link->path))
        return true;
    tw_cache_use use = {job, TW_CACHED_TILED_FILE, link->path,
                        TW_HASH_NUMBERS(TW_HASH_START, link->kind, job->options.max_depth)};
    tw_cache_begin(&use);
    bool is_current = make_current(link, &use);
    bool has_content = is_current && use.entry->content.size > 0;
    const content *copy = has_content ? tw_unflatten(reader->arena, &use.entry->content) : NULL;
    tw_cache_end(&use);
    if (!has_content)
        return is_current || tw_forgive_bad_file(job);
    return copy && check_paths(link, &copy->deferred.climbing_links) &&
           (!link->is_read || take(link, copy));
}
