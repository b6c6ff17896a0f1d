/* Files of each kind, and the links between them. */

#include "base/cache.h"
#include "base/mishap.h"
#include "base/path.h"
#include "base/root.h"
#include "io/folder.h"
#include "model/project.h"
#include "tiled/read/read.h"

static const struct {
    char noun[24];
    const tw_tiled_node *node;
} kinds[] = {
    [TW_TILED_MAP] = {"map", &tw_tiled_map_node},
    [TW_TILED_TILESET] = {"tileset", &tw_tiled_tileset_node},
    [TW_TILED_TEMPLATE] = {"template", &tw_tiled_template_node},
    [TW_TILED_OBJECT_TYPES] = {"list of object types", &tw_tiled_object_types_node},
    [TW_TILED_WORLD_FILE] = {"world", &tw_tiled_world_node},
    [TW_TILED_PROJECT] = {"project", &tw_tiled_project_node},
};

/* A file that is loaded alone may be of any kind, and is the first of its kind in the project. */
static bool replace_map_with(tw_tiled_file *file, tw_tiled_kind kind)
{
    tw_project *project = file->load->reader->project;
    const tw_map *map = project->maps.items[--project->maps.count];
    file->kind = kind;
    file->root = project;
    if (kind == TW_TILED_TILESET) {
        tw_tileset *tileset = file->root = TW_NEW(file->arena, tw_tileset);
        TW_CHECK(tileset && TW_PUSH(file->arena, project->tilesets, tileset));
        tileset->path = map->path;
    } else if (kind == TW_TILED_TEMPLATE) {
        tw_template *template = file->root = TW_NEW(file->arena, tw_template);
        TW_CHECK(template && TW_PUSH(file->arena, project->templates, template));
        template->path = map->path;
        template->name = map->name;
    }
    return tw_add_extra(file->arena, &project->extras, TW_EXTRA_SPELLING, TW_TILED_SETTINGS,
                        TW_TILED_KIND_OF_FILE, kinds[kind].noun);
}

const tw_tiled_node *tw_tiled_root_node(tw_tiled_file *file, tw_tiled_kind found)
{
    if (TW_IS_ALONE(file->job) && !file->holder && file->kind == TW_TILED_MAP &&
        (found == TW_TILED_TILESET || found == TW_TILED_TEMPLATE || found == TW_TILED_PROJECT))
        TW_CHECK(replace_map_with(file, found));
    if (file->kind == TW_TILED_PROJECT && found == TW_TILED_OBJECT_TYPES)
        file->kind = found;
    if (found == file->kind)
        return kinds[found].node;
    const char *wanted = kinds[file->kind].noun;
    if (found == TW_TILED_UNKNOWN)
        tw_fail(file->job, TW_ERROR_FORMAT, "this is not a Tiled %s", wanted);
    else
        tw_fail(file->job, TW_ERROR_FORMAT, "this is a Tiled %s, not a %s", kinds[found].noun,
                wanted);
    return NULL;
}

const tw_extra **tw_tiled_root_extras(const tw_tiled_file *file)
{
    size_t offset = kinds[file->kind].node->extras_at;
    return offset ? (void *)((char *)file->root + offset) : NULL;
}

bool tw_tiled_has_map_extension(const char *path)
{
    const char *extension = tw_path_extension(path);
    return strcasecmp(extension, "tmx") == 0 || strcasecmp(extension, "tmj") == 0;
}

/* Any file of Tiled's may be in either syntax, whatever its name. The first bracket tells. */
static bool is_json(const tw_buffer *head)
{
    for (size_t i = 0; i < head->size; i++) {
        if (head->bytes[i] == '<' || head->bytes[i] == '{' || head->bytes[i] == '[')
            return head->bytes[i] != '<';
    }
    return false;
}

bool tw_tiled_read_input(tw_tiled_load *load, tw_input *input, tw_tiled_kind kind, void *root)
{
    tw_job *job = load->reader->job;
    if (load->depth == TW_TILED_MAX_LINK_DEPTH)
        return tw_fail(job, TW_ERROR_LIMIT, "links pass the limit of %d files in a row",
                       TW_TILED_MAX_LINK_DEPTH);
    tw_tiled_file file = {.load = load,
                          .holder = load->current,
                          .job = job,
                          .arena = load->reader->arena,
                          .path = input->path,
                          .kind = kind,
                          .is_json = is_json(&input->held),
                          .root = root,
                          .text = tw_buffer_make(&job->scratch)};
    load->depth++;
    load->current = &file;
    bool succeeded =
        file.is_json ? tw_tiled_walk_json(&file, input) : tw_tiled_walk_xml(&file, input);
    load->depth--;
    load->current = file.holder;
    tw_buffer_free(&file.text);
    return succeeded;
}

bool tw_tiled_open_link(tw_job *job, const char *path, tw_input *input)
{
    if (!tw_is_url(job, path)) {
        if (tw_input_open(job, path, TW_INPUT_PIECE, input))
            return true;
        TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND || TW_IS_ALONE(job));
        TW_CHECK(tw_forgive_bad_file(job));
    }
    input->is_open = false;
    return true;
}

bool tw_tiled_ask_cache(tw_tiled_linked_file *link)
{
    const tw_cache *cache = link->load->reader->job->options.cache;
    return !cache || cache->read_tiled_link(link);
}

/* Reads a tileset or template into `root`, or warns that it is missing. */
static bool read_link(const tw_tiled_file *file, const char *path, tw_tiled_kind kind, void *root,
                      bool *is_missing)
{
    tw_tiled_linked_file link = {file->load, path, kind, root};
    TW_CHECK(tw_tiled_ask_cache(&link));
    if (link.is_read)
        return true;
    tw_input input;
    TW_CHECK(tw_tiled_open_link(file->job, path, &input));
    *is_missing = !input.is_open;
    if (*is_missing) {
        tw_warn(file->job,
                kind == TW_TILED_TILESET ? TW_WARNING_MISSING_TILESET : TW_WARNING_MISSING_TEMPLATE,
                file->path, 1, "%s \"%s\" is missing", kinds[kind].noun, path);
        return true;
    }
    bool succeeded = tw_tiled_read_input(file->load, &input, kind, root);
    tw_input_close(&input);
    if (succeeded || !TW_IS_ALONE(file->job))
        return succeeded;
    /* It may be in the middle of a merge of its own. */
    *is_missing = true;
    return tw_forgive_bad_file(file->job);
}

/* Linked files are known before they are read, so a circle of links meets one that is open. */
static bool refuse_circle(const tw_tiled_file *file, const void *known)
{
    for (const tw_tiled_file *open = file; open; open = open->holder) {
        if (open->root == known)
            return tw_tiled_invalid(file, "its links go round in a circle, back to %s", open->path);
    }
    return true;
}

tw_tileset *tw_tiled_link_tileset(const tw_tiled_file *file, const char *path)
{
    tw_arena *scratch = &file->job->scratch;
    const char *key = tw_path_absolute(scratch, path);
    TW_CHECK(key);
    tw_tileset *tileset = tw_table_get(&file->load->tilesets, key);
    if (tileset)
        return refuse_circle(file, tileset) ? tileset : NULL;
    tileset = TW_NEW(file->arena, tw_tileset);
    TW_CHECK(tileset && tw_table_put(scratch, &file->load->tilesets, key, tileset) &&
             TW_PUSH(file->arena, file->load->reader->project->tilesets, tileset));
    tileset->path = path;
    if (tw_tiled_is_automap_tileset(path))
        return tw_tiled_read_automap_tileset(file, tileset) ? tileset : NULL;
    TW_CHECK(read_link(file, path, TW_TILED_TILESET, tileset, &tileset->is_missing));
    if (!tileset->is_missing)
        return tileset;
    *tileset = *TW_DEFAULTS(tw_tileset);
    tileset->path = path;
    tileset->is_missing = true;
    tileset->name = tw_path_stem(file->arena, path);
    return tileset->name ? tileset : NULL;
}

static tw_template *load_template(const tw_tiled_file *file, const char *path)
{
    tw_arena *scratch = &file->job->scratch;
    const char *key = tw_path_absolute(scratch, path);
    TW_CHECK(key);
    tw_template *template = tw_table_get(&file->load->templates, key);
    if (template)
        return refuse_circle(file, template) ? template : NULL;
    template = TW_NEW(file->arena, tw_template);
    TW_CHECK(template && tw_table_put(scratch, &file->load->templates, key, template) &&
             TW_PUSH(file->arena, file->load->reader->project->templates, template));
    template->path = path;
    template->name = tw_path_stem(file->arena, path);
    bool is_missing = false;
    TW_CHECK(template->name && read_link(file, path, TW_TILED_TEMPLATE, template, &is_missing));
    if (is_missing)
        template->object = NULL;
    return template;
}

tw_template *tw_tiled_link_template(tw_tiled_file *file, const char *link)
{
    tw_template *template = tw_table_get(&file->links, link);
    if (template)
        return template;
    const char *key = tw_copy_string(&file->job->scratch, link);
    const char *path = tw_path_resolve(file->arena, file->path, link);
    TW_CHECK(key && path);
    template = load_template(file, path);
    TW_CHECK(template && tw_table_put(&file->job->scratch, &file->links, key, template));
    return template;
}

bool tw_tiled_find_loaded_map(const tw_tiled_load *load, const char *path, tw_map **map)
{
    const char *key = tw_path_absolute(&load->reader->job->scratch, path);
    *map = key ? tw_table_get(&load->maps, key) : NULL;
    return key != NULL;
}

tw_map *tw_tiled_load_map(tw_tiled_load *load, tw_input *input)
{
    tw_arena *scratch = &load->reader->job->scratch;
    const char *key = tw_path_absolute(scratch, input->path);
    TW_CHECK(key);
    tw_map *map = tw_table_get(&load->maps, key);
    /* A map has one place, so another world gets a copy. */
    if (map && !(load->current && tw_table_get_number(&load->placed_maps, TW_KEY(map))))
        return map;
    map = tw_project_add_map(load->reader->project);
    TW_CHECK(map && tw_table_put(scratch, &load->maps, key, map));
    map->path = tw_copy_string(load->reader->arena, input->path);
    map->name = tw_path_stem(load->reader->arena, input->path);
    TW_CHECK(map->path && map->name && tw_tiled_read_input(load, input, TW_TILED_MAP, map));
    return map;
}

static tw_tiled_load *shared_load(tw_reader *reader)
{
    static const char key[] = ":tiled"; /* No file has this path. */
    tw_tiled_load *load = tw_table_get(&reader->linked, key);
    if (load)
        return load;
    load = tw_alloc(&reader->job->scratch, 1, sizeof *load);
    TW_CHECK(load && tw_table_put(&reader->job->scratch, &reader->linked, key, load));
    load->reader = reader;
    const char *project = reader->job->options.tiled_project;
    TW_CHECK(!project || !project[0] || tw_tiled_read_project(load, project));
    return load;
}

bool tw_tiled_read_map(tw_reader *reader)
{
    tw_tiled_load *load = shared_load(reader);
    return load && tw_tiled_load_map(load, reader->input) && tw_tiled_find_types_if_used(load);
}

/* Other programs, such as Gazebo, name their files .world too. Zeros are a sign of damage. */
bool tw_tiled_may_be_world(const tw_input *input)
{
    const tw_buffer *held = &input->held;
    return *tw_json_skip_space(tw_json_skip_mark(held->bytes)) == '{' ||
           strlen(held->bytes) < held->size || tw_explain_absent_content(input) ||
           tw_has_word(held->bytes, held->size, "fileName|regexp");
}

tw_world *tw_tiled_load_world(tw_tiled_load *load, tw_input *input)
{
    tw_reader *reader = load->reader;
    const char *key = tw_path_absolute(&reader->job->scratch, input->path);
    TW_CHECK(key);
    tw_world *world = tw_table_get(&load->worlds, key);
    if (world)
        return world;
    world = TW_NEW(reader->arena, tw_world);
    TW_CHECK(world && TW_PUSH(reader->arena, reader->project->worlds, world) &&
             tw_table_put(&reader->job->scratch, &load->worlds, key, world));
    world->name = tw_path_stem(reader->arena, input->path);
    TW_CHECK(world->name && tw_tiled_read_input(load, input, TW_TILED_WORLD_FILE, world));
    return world;
}

bool tw_tiled_read_world(tw_reader *reader)
{
    bool is_folder = tw_stands_for_folder(reader->input->path);
    if (!is_folder && !tw_tiled_may_be_world(reader->input))
        return tw_fail(reader->job, TW_ERROR_FORMAT, "this is not a Tiled world");
    tw_tiled_load *load = shared_load(reader);
    TW_CHECK(load);
    if (TW_CAN_SAVE && is_folder)
        return tw_tiled_read_folder(load, reader->input->path);
    return tw_tiled_find_types(load) && tw_tiled_load_world(load, reader->input);
}
