#include "base/mishap.h"
#include "base/text.h"
#include "image/size.h"
#include "io/levels.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/far_references.h"
#include "model/level_choice.h"
#include "model/origin.h"
#include "model/walk.h"
#include "record/rows.h"
#include "record/runs.h"
#include "twm/section.h"
#include "twm/twm.h"

typedef struct {
    tw_job *job;
    tw_origin *origin;
    tw_twm_input file;
    tw_decoder decoder;
    tw_const_chunk_list chunks; /* Those of the last record, whose cells follow it. */
    bool has_index;
    tw_twm_place place; /* Of the only map that is wanted. */
    const tw_map *map;  /* The one being read, for errors. */
} twm_reader;

static bool reject(const twm_reader *state, const char *cause)
{
    return tw_fail(state->job, TW_ERROR_INVALID, "%s", cause);
}

static bool expect_kind(const twm_reader *state, tw_twm_kind kind)
{
    static const char *const causes[] = {
        [TW_TWM_PROJECT] = "the project's section should be here",
        [TW_TWM_MAP] = "the map's section should be here",
        [TW_TWM_CELLS] = "more of the map's cells should be here",
        [TW_TWM_END] = "the end of the file should be here",
    };
    return state->file.kind == kind || reject(state, causes[kind]);
}

static bool take_record(twm_reader *state, tw_twm_kind kind, tw_span *record)
{
    return expect_kind(state, kind) && tw_decoder_take_memory(&state->decoder, state->file.size) &&
           tw_twm_take_content(&state->file, record);
}

static bool next_cell_section(twm_reader *state, tw_span *content)
{
    TW_CHECK(tw_twm_next_section(&state->file) && expect_kind(state, TW_TWM_CELLS));
    if (state->file.size > TW_TWM_LARGEST_CELL_SECTION)
        return reject(state, "it is larger than a section of cells may be");
    return tw_twm_take_content(&state->file, content);
}

static bool read_cells(twm_reader *state)
{
    tw_span content = {0};
    for (uint32_t i = 0; i < state->chunks.count; i++) {
        const tw_chunk *chunk = state->chunks.items[i];
        size_t count = tw_area_size(chunk->area);
        for (size_t done = 0; done < count;) {
            TW_CHECK(content.at != content.end || next_cell_section(state, &content));
            TW_CHECK(tw_unpack_runs(state->job, &content, chunk->cells, count, &done));
        }
    }
    state->chunks.count = 0;
    return content.at == content.end || reject(state, "it has more cells than the map's chunks");
}

/* The writer has put the levels of the references' targets after the map's own extras. */
static void take_target_levels(const twm_reader *state, tw_map *map)
{
    const tw_extra **link = &map->extras;
    while (*link) {
        tw_extra *extra = tw_get_pointer(link);
        if (!tw_equal(extra->family, TW_TARGET_FAMILY)) {
            link = &extra->next;
            continue;
        }
        *link = extra->next;
        extra->next = state->origin->target_levels;
        state->origin->target_levels = extra;
    }
}

static bool read_map(twm_reader *state, tw_map *map)
{
    tw_span record = {0};
    const char *name = map->name;
    *map = *TW_DEFAULTS(tw_map); /* What the index has said of it does not count. */
    map->name = name;
    state->map = map;
    state->decoder.options.omits = tw_twm_map_omits;
    state->decoder.chunks = &state->chunks;
    TW_CHECK(take_record(state, TW_TWM_MAP, &record) &&
             tw_decode_record(&state->decoder, &tw_map_type, record, map));
    take_target_levels(state, map);
    return read_cells(state) && tw_twm_next_section(&state->file);
}

static bool skip_map(twm_reader *state)
{
    TW_CHECK(expect_kind(state, TW_TWM_MAP));
    do
        TW_CHECK(tw_twm_skip_content(&state->file) && tw_twm_next_section(&state->file));
    while (state->file.kind == TW_TWM_CELLS);
    return true;
}

static bool read_end(twm_reader *state)
{
    tw_span content = {0};
    state->map = NULL;
    TW_CHECK(state->file.kind != TW_TWM_OFFSETS ||
             (tw_twm_check_offsets(&state->file) && tw_twm_next_section(&state->file)));
    TW_CHECK(expect_kind(state, TW_TWM_END));
    if (state->file.size != 0)
        return reject(state, "it is not empty");
    return tw_twm_take_content(&state->file, &content) &&
           (tw_twm_is_at_end(&state->file) || reject(state, "more bytes follow it"));
}

static bool read_index(twm_reader *state, const tw_map_list *maps)
{
    tw_span rest = {0};
    state->decoder.options.omits = tw_twm_index_omits;
    TW_CHECK(take_record(state, TW_TWM_INDEX, &rest));
    for (uint32_t i = 0; i < maps->count; i++) {
        tw_wire_field entry;
        if (rest.at == rest.end)
            return reject(state, "it has fewer entries than there are maps");
        TW_CHECK(tw_wire_take_field(state->job, &rest, &entry));
        if (entry.tag != TW_TAG_ITEM || entry.form != TW_WIRE_BYTES)
            return reject(state, "it holds something that is not an entry");
        TW_CHECK(tw_decode_record(&state->decoder, &tw_map_type, entry.bytes, maps->items[i]));
    }
    return rest.at == rest.end || reject(state, "it has more entries than there are maps");
}

/* Leaves the file after the index, or else in the first map's section. */
static bool take_index(twm_reader *state, const tw_map_list *maps)
{
    TW_CHECK(tw_twm_next_section(&state->file));
    state->has_index = state->file.kind == TW_TWM_INDEX;
    if (!state->has_index)
        return true;
    return state->place.is_known ? tw_twm_skip_content(&state->file) : read_index(state, maps);
}

static bool read_all_maps(twm_reader *state, const tw_map_list *maps)
{
    TW_CHECK(!state->has_index || tw_twm_next_section(&state->file));
    for (uint32_t i = 0; i < maps->count; i++)
        TW_CHECK(read_map(state, maps->items[i]));
    return read_end(state);
}

static bool read_one_map(twm_reader *state, tw_map *map)
{
    tw_twm_place place = state->place;
    bool has_moved = false;
    state->map = map;
    TW_CHECK(!state->has_index ||
             (tw_twm_seek_map(&state->file, place.number, place.count, &has_moved) &&
              (has_moved || tw_twm_next_section(&state->file))));
    for (uint32_t i = 0; !has_moved && i < place.number; i++)
        TW_CHECK(skip_map(state));
    return read_map(state, map) && (place.count > 1 || read_end(state));
}

/* What is stored stays, since tile ids and pictures were worked out from it. */
static bool check_image(void *context, const tw_type *type, void *item)
{
    (void)type;
    twm_reader *state = context;
    const char *holder = state->file.input->path;
    tw_image *image = item;
    tw_image found = *image;
    found.stated_width = found.stated_height = 0;
    TW_CHECK(tw_measure_image(state->job, &found, holder));
    bool is_substitute = found.path != image->path;
    if (is_substitute) {
        image->path = found.path;
        image->is_missing = found.is_missing;
    }
    if (found.width == 0 || (found.width == image->width && found.height == image->height))
        return true;
    if (image->width > 0)
        tw_warn(state->job, TW_WARNING_STALE_IMAGE_SIZE, holder, 1,
                "image %s is %d x %d, but was %d x %d when this file was saved", image->path,
                found.width, found.height, image->width, image->height);
    if (is_substitute) {
        image->width = found.width;
        image->height = found.height;
    }
    return true;
}

static bool read_project(twm_reader *state, tw_project *loaded, bool wants_one)
{
    tw_span record = {0};
    TW_CHECK(tw_twm_take_header(&state->file) && tw_twm_next_section(&state->file) &&
             take_record(state, TW_TWM_PROJECT, &record));
    tw_buffer narrowed = tw_buffer_make(state->decoder.scratch);
    state->decoder.options.omits = tw_twm_project_omits;
    bool succeeded =
        !wants_one || tw_twm_narrow_project(state->job, record, &narrowed, &state->place);
    if (state->place.is_known)
        record = tw_span_of(narrowed.bytes, narrowed.size);
    succeeded = succeeded && tw_decode_record(&state->decoder, &tw_project_type, record, loaded);
    tw_buffer_free(&narrowed);
    return succeeded && (loaded->maps.count > 0 || reject(state, "it lists no map"));
}

/* `*map` stays NULL if only the maps' own sections can tell, as in a file that has no index. */
static bool choose_map(twm_reader *state, const tw_project *project, tw_map **map)
{
    if (state->place.is_known) {
        *map = project->maps.items[0];
        return true;
    }
    TW_CHECK(tw_look_for_level(state->job, project, map));
    if (!*map)
        return !state->has_index || tw_choose_level(state->job, project);
    state->place = (tw_twm_place){true, 0, project->maps.count};
    while (project->maps.items[state->place.number] != *map)
        state->place.number++;
    return true;
}

static bool read_file(twm_reader *state, tw_reader *reader)
{
    tw_project *project = reader->project;
    tw_job *job = state->job;
    bool is_merged = *project->format;
    bool wants_one = job->options.level && *job->options.level && !reader->has_several_inputs;
    tw_project added = *TW_DEFAULTS(tw_project);
    tw_project *loaded = is_merged ? &added : project;
    state->file.is_sparing = wants_one || job->lists_maps;
    TW_CHECK((read_project(state, loaded, wants_one) && take_index(state, &loaded->maps)) ||
             tw_twm_locate(&state->file, NULL));
    if (job->lists_maps && (state->has_index || !job->measures_maps))
        return true;

    tw_map *only = NULL;
    TW_CHECK(!wants_one || choose_map(state, project, &only));
    TW_CHECK(!only || tw_keep_map(job, project, only, state->place.count > 1));
    TW_CHECK(!is_merged || tw_twm_merge(&state->decoder, reader, loaded));
    TW_CHECK((only ? read_one_map(state, only) : read_all_maps(state, &loaded->maps)) ||
             tw_twm_locate(&state->file, state->map));
    if (job->lists_maps)
        return true;

    /* With its format set, a project keeps its name instead of taking the file's. */
    if (!is_merged && *project->name)
        project->format = "twm";
    return tw_each_owned(&tw_project_type, loaded, &tw_image_type, check_image, state);
}

bool tw_twm_read(tw_reader *reader)
{
    TW_CHECK(tw_expect_content(reader->input));
    tw_job *job = reader->job;
    tw_arena scratch = tw_arena_make(job->options.allocator);
    twm_reader state = {
        .job = job,
        .origin = tw_project_origin(reader->project),
        .file = {reader->input, 0, tw_buffer_make(&scratch), tw_buffer_make(&scratch),
                 tw_buffer_make(&scratch)},
        .decoder = {{job, reader->input->path}, reader->arena, &scratch},
    };
    state.origin->has_stored_numberings = true;
    bool succeeded = read_file(&state, reader);
    tw_buffer_free(&state.file.stored);
    tw_buffer_free(&state.file.unpacked);
    tw_buffer_free(&state.file.offsets);
    tw_arena_free(&scratch);
    return succeeded;
}
