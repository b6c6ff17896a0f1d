#include "model/cells.h"
#include "model/extras.h"
#include "model/far_references.h"
#include "record/rows.h"
#include "record/runs.h"
#include "twm/section.h"
#include "twm/twm.h"

/* One more block always fits below the largest size that readers take. */
enum {
    FULL_CELL_SECTION = TW_TWM_LARGEST_CELL_SECTION / 8
};

typedef struct {
    tw_twm_output output;
    tw_encoder encoder;
    tw_buffer content;
    tw_const_chunk_list chunks; /* Those of the last record, whose cells follow it. */
} twm_writer;

static bool put_content(twm_writer *state, tw_twm_kind kind)
{
    TW_CHECK(tw_twm_put_section(&state->output, kind, &state->content));
    tw_buffer_cut(&state->content, 0);
    return true;
}

static bool put_cells(twm_writer *state)
{
    for (uint32_t i = 0; i < state->chunks.count; i++) {
        const tw_chunk *chunk = state->chunks.items[i];
        size_t count = tw_area_size(chunk->area);
        for (size_t done = 0; done < count;) {
            TW_CHECK(tw_pack_runs(&state->content, chunk->cells, count, &done));
            TW_CHECK(state->content.size < FULL_CELL_SECTION || put_content(state, TW_TWM_CELLS));
        }
    }
    state->chunks.count = 0;
    return state->content.size == 0 || put_content(state, TW_TWM_CELLS);
}

static bool put_index(twm_writer *state, const tw_map_list *maps)
{
    state->encoder.options.omits = tw_twm_index_omits;
    for (uint32_t i = 0; i < maps->count; i++) {
        size_t start = 0;
        TW_CHECK(tw_wire_open(&state->content, TW_TAG_ITEM, &start) &&
                 tw_encode_record(&state->encoder, &tw_map_type, maps->items[i], NULL) &&
                 tw_wire_close(&state->content, start));
    }
    return put_content(state, TW_TWM_INDEX);
}

/* So that a map that is loaded alone can say which levels its references lead to. */
static bool add_target_levels(tw_writer *writer)
{
    const tw_map_list *maps = &writer->project->maps;
    tw_table levels = {0};
    TW_CHECK(tw_index_target_levels(&writer->job->scratch, writer->project, &levels));
    for (uint32_t i = 0; i < maps->count; i++) {
        const tw_extra *added = NULL;
        TW_CHECK(tw_list_target_levels(writer->arena, &levels, maps->items[i], &added) &&
                 (!added || tw_join_extras(writer->arena, &maps->items[i]->extras, added)));
    }
    return true;
}

static bool put_sections(twm_writer *state, const tw_project *project)
{
    tw_encoder *encoder = &state->encoder;
    encoder->options.omits = tw_twm_project_omits;
    TW_CHECK(tw_survey_record(encoder, &tw_project_type, project, NULL) &&
             tw_encode_record(encoder, &tw_project_type, project, NULL) &&
             put_content(state, TW_TWM_PROJECT));
    bool has_several = project->maps.count > 1;
    TW_CHECK(!has_several || put_index(state, &project->maps));

    encoder->options.omits = tw_twm_map_omits;
    encoder->chunks = &state->chunks;
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        if (!tw_encode_record(encoder, &tw_map_type, map, NULL))
            return tw_locate(encoder->options.job, "%s: map \"%s\"", encoder->options.holder,
                             map->name);
        TW_CHECK(put_content(state, TW_TWM_MAP) && put_cells(state));
    }
    return (!has_several ||
            tw_twm_put_section(&state->output, TW_TWM_OFFSETS, &state->output.offsets)) &&
           put_content(state, TW_TWM_END);
}

bool tw_twm_write(tw_writer *writer)
{
    tw_job *job = writer->job;
    const char *path = writer->outputs->path;
    TW_CHECK(!job->options.unresolved || tw_twm_unresolve(writer));
    /* No link needs the files that the maps were read from, which tell of the author's disk. */
    for (uint32_t i = 0; i < writer->project->maps.count; i++)
        writer->project->maps.items[i]->path = "";
    TW_CHECK(add_target_levels(writer));
    tw_stream *stream = tw_output_open(writer->outputs, path);
    TW_CHECK(stream);

    twm_writer state = {
        .output = {stream, tw_buffer_make(&job->scratch), tw_buffer_make(&job->scratch)},
        .encoder = {{job, path}, &job->scratch, &state.content, .is_whole = true},
        .content = tw_buffer_make(&job->scratch),
    };
    tw_twm_put_header(&state.output);
    bool succeeded = put_sections(&state, writer->project);
    tw_buffer_free(&state.output.packed);
    tw_buffer_free(&state.output.offsets);
    tw_buffer_free(&state.content);
    return succeeded && tw_output_close(writer->outputs);
}
