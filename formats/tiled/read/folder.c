/* A folder: its .tiled-project, its worlds, and the maps that are in none of those. */
#include "io/folder.h"
#include "base/disk.h"
#include "base/root.h"
#include "base/text.h"
#include "base/utf8.h"
#include "common/json_scan.h"
#include "common/xml/read.h"
#include "tiled/read/read.h"

extern const tw_built_in_format tw_tmx_format, tw_tmj_format;

typedef struct {
    tw_tiled_load *load;
    tw_job *job;
    const char *start;    /* What the paths of all its files start with. */
    const char *prefix;   /* Keeps its files apart from those of other inputs. */
    tw_string_list paths; /* Each folder's own files come before those of its subfolders. */
} folder;

static bool list_files(folder *work, const char *start, size_t depth)
{
    tw_job *job = work->job;
    tw_string_list files = {0};
    tw_string_list folders = {0};
    const char *path = tw_path_folder(&job->scratch, start);
    TW_CHECK(path && tw_check_depth(job, depth) && tw_list_folder(job, path, &files) &&
             tw_list_subfolders(job, path, &folders));
    for (uint32_t i = 0; i < files.count; i++) {
        path = tw_sprintf(&job->scratch, "%s%s", start, files.items[i]);
        TW_CHECK(path && (*files.items[i] == '.' || TW_PUSH(&job->scratch, work->paths, path)));
    }
    for (uint32_t i = 0; i < folders.count; i++) {
        path = tw_sprintf(&job->scratch, "%s%s/", start, folders.items[i]);
        TW_CHECK(path && (*folders.items[i] == '.' || list_files(work, path, depth + 1)));
    }
    return true;
}

static bool has_extension(const char *path, const char *extension)
{
    return strcasecmp(tw_path_extension(path), extension) == 0;
}

static bool remember_file(const folder *work, const tw_extra **extras, const char *path)
{
    const char *link =
        tw_sprintf(&work->job->scratch, "%s%s", work->prefix, path + strlen(work->start));
    return link &&
           (!tw_is_utf8(link) || tw_set_file_in_folder(work->load->reader->arena, extras, link));
}

/* The first is nearest to the top. It then counts as if the options had named it. */
static bool read_tiled_project(const folder *work)
{
    tw_options *options = &work->job->options;
    bool is_named = options->tiled_project;
    for (uint32_t i = 0; !is_named && i < work->paths.count; i++) {
        const char *path = work->paths.items[i];
        if (!has_extension(path, "tiled-project"))
            continue;
        if (options->tiled_project) {
            tw_tiled_warn_of_second_project(work->job, options->tiled_project, path);
            continue;
        }
        TW_CHECK(tw_tiled_read_project(work->load, path) &&
                 remember_file(work, &work->load->reader->project->extras, path));
        options->tiled_project = path;
    }
    return tw_tiled_find_types(work->load);
}

static bool read_world(const folder *work, const char *path)
{
    tw_input input;
    TW_CHECK(tw_input_open(work->job, path, TW_INPUT_PIECE, &input));
    bool is_world = tw_tiled_may_be_world(&input);
    tw_world *world = is_world ? tw_tiled_load_world(work->load, &input) : NULL;
    if (!is_world)
        tw_input_disregard(&input);
    tw_input_close(&input);
    return !is_world || (world && remember_file(work, &world->extras, path)) ||
           tw_locate(work->job, "%s", path);
}

/* All kinds of programs write .json and .xml, and Tiled its tilesets too. A damaged map counts, so
 * that it is an error and no level goes missing unseen. */
static bool holds_map(const tw_input *input)
{
    const char *bytes = input->held.bytes;
    size_t size = input->held.size;
    if (has_extension(input->path, "xml"))
        return tw_xml_has_root(bytes, size, "map") && tw_tmx_format.format.probe(NULL, bytes, size);
    return (tw_json_has_key(bytes, "layers") && tw_tmj_format.format.probe(NULL, bytes, size)) ||
           tw_tmj_format.is_damaged(bytes, size);
}

static bool read_if_level(const folder *work, tw_input *input, bool is_map)
{
    bool is_rule_map = false;
    TW_CHECK(!is_map || tw_tiled_is_rule_map(input, &is_rule_map));
    tw_warn(
        work->job, TW_WARNING_SKIPPED_FILE, input->path, is_rule_map,
        "Automapping rule maps are not levels, and are passed over unless you name their files");
    if (!is_map || is_rule_map) {
        tw_input_disregard(input);
        return true;
    }
    tw_map *map = tw_tiled_load_map(work->load, input);
    return map && remember_file(work, &map->extras, input->path);
}

static bool read_map(const folder *work, const char *path)
{
    bool is_sure = tw_tiled_has_map_extension(path);
    if (!is_sure && !has_extension(path, "json") && !has_extension(path, "xml"))
        return true;
    tw_map *map = NULL;
    TW_CHECK(tw_tiled_find_loaded_map(work->load, path, &map));
    if (map)
        return remember_file(work, &map->extras, path);
    /* A tileset or a template that a map has linked to. */
    if (!is_sure && tw_table_get(&work->job->opened_by_path, path))
        return true;
    tw_input input;
    TW_CHECK(tw_input_open(work->job, path, SIZE_MAX, &input));
    bool succeeded = read_if_level(work, &input, is_sure || holds_map(&input));
    tw_input_close(&input);
    return succeeded || tw_locate(work->job, "%s", path);
}

bool tw_tiled_read_folder(tw_tiled_load *load, const char *main_path)
{
    tw_reader *reader = load->reader;
    tw_job *job = reader->job;
    const char *name = tw_path_stem(&job->scratch, main_path);
    folder work = {
        load, job,
        tw_copy_text(&job->scratch, main_path, (size_t)(tw_path_name(main_path) - main_path))};
    TW_CHECK(name && work.start);
    work.prefix = reader->has_several_inputs ? tw_sprintf(&job->scratch, "%s/", name) : "";
    load->has_folder = true;
    TW_CHECK(work.prefix && list_files(&work, work.start, 0) && read_tiled_project(&work));
    for (uint32_t i = 0; i < work.paths.count; i++)
        TW_CHECK(!has_extension(work.paths.items[i], "world") ||
                 read_world(&work, work.paths.items[i]));
    for (uint32_t i = 0; i < work.paths.count; i++)
        TW_CHECK(read_map(&work, work.paths.items[i]));
    return reader->project->maps.count ||
           tw_fail(job, TW_ERROR_NOT_FOUND, "there are no Tiled maps in this folder");
}
