/* Worlds: maps that are listed, or found by the numbers in their names. */

#include "base/path.h"
#include "common/xml/read.h"
#include "io/levels.h"
#include "model/project.h"
#include "tiled/read/pattern.h"
#include "tiled/read/read.h"

enum {
    MOST_PATTERNS = 64 /* Each is tried on every name in the folder. */
};

/* A map of which only what the world says is known. */
static tw_map *add_unread_map(tw_tiled_file *file, const char *path, tw_rect box)
{
    tw_map *map = tw_project_add_map(file->load->reader->project);
    TW_CHECK(map && TW_PUSH(file->arena, ((tw_world *)file->root)->maps, map));
    map->path = tw_copy_string(file->arena, path);
    map->world_x = box.x;
    map->world_y = box.y;
    map->cell_width = map->cell_height = 1;
    map->width = map->pixel_width = TW_MAX(box.width, 0);
    map->height = map->pixel_height = TW_MAX(box.height, 0);
    return map->path ? map : NULL;
}

/* The world goes on listing a map that it does not hold. */
static bool keep_listing(const tw_tiled_file *file, const char *path, int32_t x, int32_t y)
{
    tw_world *world = file->root;
    return tw_add_extra(file->arena, &world->extras, TW_EXTRA_PATH, TW_TILED_SETTINGS,
                        tw_sprintf(&file->job->scratch, TW_TILED_MISSING_MAP "%d %d", x, y), path);
}

static bool keep_spelling(const tw_tiled_file *file, const char *key, const char *value)
{
    return tw_add_extra(file->arena, &((tw_world *)file->root)->extras, TW_EXTRA_SPELLING,
                        TW_TILED_SETTINGS, key, value);
}

static bool keep_match(const tw_tiled_file *file, const char *path, int32_t x, int32_t y)
{
    return keep_spelling(file, tw_sprintf(&file->job->scratch, TW_TILED_MATCHED_MAP "%d %d", x, y),
                         tw_path_name(path));
}

static bool add_map(tw_tiled_file *file, const char *path, int64_t x, int64_t y, int32_t width,
                    int32_t height, bool is_listed)
{
    if (x < INT32_MIN || x > INT32_MAX || y < INT32_MIN || y > INT32_MAX)
        return tw_tiled_invalid(file, "map \"%s\" lies too far out", path);
    /* A map that is both listed and matched is where it is met first. */
    const char *key = tw_path_absolute(&file->job->scratch, path);
    TW_CHECK(key);
    if (tw_table_get(&file->links, key)) {
        if (is_listed)
            TW_TILED_PASS_OVER(file, "map \"%s\" is listed again, and keeps only its first place",
                               path);
        return true;
    }
    /* In a folder each file is one map, which lies in the first world that names it. */
    tw_tiled_load *load = file->load;
    if (TW_CAN_SAVE && load->has_folder &&
        tw_table_get_number(&load->placed_maps, TW_KEY(tw_table_get(&load->maps, key))))
        return !is_listed || keep_listing(file, path, (int32_t)x, (int32_t)y);
    const char *name = tw_path_stem(file->arena, path);
    TW_CHECK(name && (is_listed || keep_match(file, path, (int32_t)x, (int32_t)y)));
    bool lacks_size = file->job->measures_maps && (width <= 0 || height <= 0);
    if (tw_may_skip_map(file->job, name, "", path) && !load->has_folder && !lacks_size) {
        tw_map *unread =
            add_unread_map(file, path, (tw_rect){(int32_t)x, (int32_t)y, width, height});
        TW_CHECK(unread);
        unread->name = name;
        return tw_table_put(&file->job->scratch, &file->links, key, unread);
    }
    tw_input input;
    TW_CHECK(tw_tiled_open_link(file->job, path, &input));
    if (!input.is_open) {
        tw_warn(file->job, TW_WARNING_MISSING_MAP, file->path, 1, "map \"%s\" is missing", path);
        return keep_listing(file, path, (int32_t)x, (int32_t)y);
    }
    tw_map *map = tw_tiled_load_map(load, &input);
    tw_input_close(&input);
    TW_CHECK(map && tw_table_add_number(&file->job->scratch, &load->placed_maps, TW_KEY(map)));
    map->world_x = (int32_t)x;
    map->world_y = (int32_t)y;
    return TW_PUSH(file->arena, ((tw_world *)file->root)->maps, map) &&
           tw_table_put(&file->job->scratch, &file->links, key, map);
}

/* All that a world says of a map is its box. Its link is its name, as two may share a stem. */
static bool add_box(tw_tiled_file *file, const char *path, tw_rect box)
{
    tw_map *map = add_unread_map(file, path, box);
    TW_CHECK(map);
    map->name = tw_path_link(file->arena, file->path, map->path);
    return map->name != NULL;
}

static bool start_listed_map(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_tiled_aside *aside = &frame->aside;
    if (!aside->link[0])
        return tw_tiled_invalid(file, "the map has no fileName");
    if (TW_IS_ALONE(file->job))
        return add_box(file, aside->link, aside->area);
    return add_map(file, aside->link, aside->area.x, aside->area.y, aside->area.width,
                   aside->area.height, true);
}

typedef struct {
    const char *regexp;
    int32_t step_x, step_y;
    int32_t offset_x, offset_y;
    int32_t map_width, map_height; /* 0 if not given. */
} placement;

static const tw_attribute placement_rows[] = {
    {"regexp", TW_KIND_STRING, offsetof(placement, regexp)},
    {"multiplierX", TW_KIND_INT, offsetof(placement, step_x)},
    {"multiplierY", TW_KIND_INT, offsetof(placement, step_y)},
    {"offsetX", TW_KIND_INT, offsetof(placement, offset_x)},
    {"offsetY", TW_KIND_INT, offsetof(placement, offset_y)},
    {"mapWidth", TW_KIND_INT, offsetof(placement, map_width)},
    {"mapHeight", TW_KIND_INT, offsetof(placement, map_height)},
    TW_END_OF_ROWS,
};
static const placement placement_defaults = {"", 1, 1};
static const tw_type placement_type = {"pattern", sizeof(placement),
                                       .defaults = &placement_defaults};

/* A .json that does not start as JSON does is more likely a damaged map than anything else. */
static bool starts_as_map(const tw_input *input)
{
    static const char keys[] = "compressionlevel|infinite|layers|orientation";
    const char *text = input->held.bytes;
    char first = text[strspn(text, " \t\r\n\xEF\xBB\xBF")];
    if (first == '{' || first == '[')
        return tw_json_has_key(text, keys);
    return strcasecmp(tw_path_extension(input->path), "json") == 0 ||
           tw_xml_has_root(text, input->held.size, "map");
}

/* A pattern may match any part of a name, so it also finds what engines keep beside a map, such as
 * Unity's .meta. A file with a map's extension counts even if it is damaged. */
static bool find_if_map(tw_job *job, const char *path, bool *is_map)
{
    *is_map = tw_tiled_has_map_extension(path);
    if (*is_map)
        return true;
    tw_input input;
    if (!tw_input_open(job, path, TW_INPUT_PIECE, &input)) {
        TW_CHECK(input.is_irregular || job->error.code == TW_ERROR_NOT_FOUND);
        tw_forgive(job);
        return true;
    }
    *is_map = starts_as_map(&input);
    if (!*is_map)
        tw_input_disregard(&input);
    tw_input_close(&input);
    return true;
}

/* As in Tiled, a map is by default as large as the step from one to the next. */
static int32_t size_or_step(int32_t size, int32_t step)
{
    if (size)
        return size;
    return step < 0 ? -TW_MAX(step, -INT32_MAX) : step;
}

static bool add_matches(tw_tiled_file *file, const placement *place)
{
    tw_arena *scratch = &file->job->scratch;
    const char *folder = tw_path_folder(scratch, file->path);
    tw_string_list names = {0};
    tw_tiled_match_list matches = {0};
    TW_CHECK(folder && tw_list_folder(file->job, folder, &names) &&
             tw_tiled_match_pattern(file->job, place->regexp, &names, &matches));
    int32_t width = size_or_step(place->map_width, place->step_x);
    int32_t height = size_or_step(place->map_height, place->step_y);
    for (uint32_t i = 0; i < matches.count; i++) {
        const tw_tiled_match *match = &matches.items[i];
        const char *path = tw_path_resolve(scratch, file->path, match->name);
        bool is_map = false;
        TW_CHECK(path && find_if_map(file->job, path, &is_map));
        TW_CHECK(!is_map || add_map(file, path, (int64_t)match->x * place->step_x + place->offset_x,
                                    (int64_t)match->y * place->step_y + place->offset_y, width,
                                    height, false));
    }
    return true;
}

static bool start_pattern(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const placement *place = frame->target;
    if (++file->pattern_count > MOST_PATTERNS)
        return tw_fail(file->job, TW_ERROR_LIMIT, "a world can have at most %d patterns",
                       MOST_PATTERNS);
    tw_arena *scratch = &file->job->scratch;
    const char *text =
        tw_sprintf(scratch, "%d %d %d %d %d %d %s", place->step_x, place->step_y, place->offset_x,
                   place->offset_y, place->map_width, place->map_height, place->regexp);
    /* Without the maps that it matches, a pattern is all that there is to compare. */
    if (TW_IS_ALONE(file->job))
        return tw_add_extra(file->arena, &((tw_world *)file->root)->extras, TW_EXTRA_TEXT,
                            TW_TILED_SETTINGS,
                            tw_sprintf(scratch, TW_TILED_PATTERN " %s", place->regexp), text);
    return keep_spelling(file, TW_TILED_PATTERN, text) && add_matches(file, place);
}

static bool finish_world(tw_tiled_file *file, tw_tiled_frame *frame)
{
    (void)frame;
    return tw_tiled_add_waiting_cells(file->load);
}

static const tw_tiled_node listed_map_node = {tw_tiled_world_map_rows, .start = start_listed_map};
static const tw_tiled_node pattern_node = {placement_rows, .type = &placement_type,
                                           .start = start_pattern};
static const tw_tiled_child world_children[] = {
    {"", "maps", .node = &listed_map_node, .is_list = true},
    {"", "patterns", .node = &pattern_node, .is_list = true},
    {""},
};
const tw_tiled_node tw_tiled_world_node = {tw_tiled_world_rows, world_children,
                                           TW_MAKES_OWNER(tw_world), .finish = finish_world};
