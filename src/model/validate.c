#include "model/validate.h"

#include "base/speed.h"
#include "model/cells.h"
#include "model/properties.h"
#include "model/walk.h"

typedef struct {
    tw_job *job;
    tw_project *project;
    tw_map *map;
    const tw_layer *layer;
    const char *place; /* Of that layer, once a warning has needed it. */

    const tw_numbering *numbering; /* That of the last chunk, and its count of safe ids. */
    uint32_t safe_ids;

    /* Each is built when the first reference needs it. */
    tw_table ids, iids; /* Of the objects of the map, and of all maps. */
    bool has_ids, has_iids;
} validator;

const char *tw_named_place(tw_job *job, const char *kind, const char *name)
{
    const char *place = tw_sprintf(&job->scratch, "%s \"%s\"", kind, name);
    job->lacks_notes |= !place;
    return place ? place : "";
}

const char *tw_place_name(tw_job *job, const tw_map *map, const tw_layer *layer)
{
    if (!layer)
        return tw_named_place(job, "map", map->name);
    const char *place =
        tw_sprintf(&job->scratch, "map \"%s\", layer \"%s\"", map->name, layer->name);
    job->lacks_notes |= !place;
    return place ? place : "";
}

static const char *current_place(validator *state)
{
    if (!state->place)
        state->place = tw_place_name(state->job, state->map, state->layer);
    return state->place;
}

/* A tileset or image that is missing has had its warning, and its size is unknown. */
static bool is_of_unknown_size(const tw_tileset *tileset)
{
    return tileset->is_missing || (tileset->image && tileset->image->width == 0);
}

static bool is_known_tile(tw_tile_ref tile)
{
    if (!tile.tileset)
        return tile.id == 0;
    if (is_of_unknown_size(tile.tileset))
        return true;
    return tile.tileset->image ? tile.id < tile.tileset->tile_count
                               : tw_find_tile(tile.tileset, tile.id) != NULL;
}

static void warn_of_tile(validator *state, tw_tile_ref tile, size_t count)
{
    if (tile.tileset)
        tw_warn(state->job, TW_WARNING_UNKNOWN_TILE, current_place(state), count,
                "tiles that tileset \"%s\" does not have are kept, but draw nothing",
                tile.tileset->name);
    else
        tw_warn(state->job, TW_WARNING_UNKNOWN_TILE, current_place(state), count,
                "tile numbers that belong to no tileset are kept, but draw nothing");
}

/* How many tile ids from 0 on are sure to be known, which spares most cells a look-up. */
static uint32_t count_safe_ids(const tw_numbering *numbering)
{
    uint32_t safe = 0;
    for (uint32_t i = 0; i < numbering->ranges.count; i++) {
        const tw_range *range = &numbering->ranges.items[i];
        const tw_tileset *tileset = range->tileset;
        if (range->first > safe || !tileset || !tileset->image ||
            range->first_local_id >= tileset->tile_count)
            return TW_MIN(safe, range->first);
        safe = range->first + (tileset->tile_count - range->first_local_id);
    }
    return safe;
}

/* The sum wraps an empty cell's id to 0, so one comparison passes those too. */
static bool is_safe(tw_cell cell, uint32_t safe)
{
    return tw_cell_tile_id(cell + 1) <= safe;
}

/* Batches of a fixed size let the compiler test many cells at once. */
static size_t count_safe_cells(const tw_cell *cells, size_t count, uint32_t safe)
{
    const size_t batch = 64;
    size_t passed = 0;
    for (; passed + batch <= count; passed += batch) {
        uint32_t doubts = 0;
        for (size_t i = 0; i < batch; i++)
            doubts += !is_safe(cells[passed + i], safe);
        if (doubts)
            break;
    }
    return passed;
}

static void check_chunk(validator *state, const tw_chunk *chunk)
{
    if (chunk->numbering != state->numbering)
        state->safe_ids = count_safe_ids(chunk->numbering);
    state->numbering = chunk->numbering;
    uint32_t safe = state->safe_ids;
    size_t count = tw_area_size(chunk->area);
    for (size_t i = count_safe_cells(chunk->cells, count, safe); i < count; i++) {
        if (is_safe(chunk->cells[i], safe))
            continue;
        size_t start = i;
        while (i + 1 < count && chunk->cells[i + 1] == chunk->cells[start])
            i++;
        tw_tile_ref tile = tw_chunk_tile(chunk, chunk->cells[start]);
        if (!is_known_tile(tile))
            warn_of_tile(state, tile, i - start + 1);
    }
}

/* Ids lie close together, so each entry has the bits of 64. That keeps the table in the processor's
 * cache. */
static bool index_ids(validator *state)
{
    for (tw_walk at = {0}; tw_next_object(state->map, &at);) {
        uint32_t id = at.object->id;
        uint64_t *bits =
            tw_table_entry_number(&state->job->scratch, &state->ids, id / 64, sizeof *bits);
        TW_CHECK(bits);
        *bits |= UINT64_C(1) << id % 64;
    }
    state->has_ids = true;
    return true;
}

static bool index_iids(validator *state)
{
    for (tw_walk at = {0}; tw_next_project_object(state->project, &at);)
        TW_CHECK(tw_table_add(&state->job->scratch, &state->iids, at.object->iid));
    state->has_iids = true;
    return true;
}

static bool find_target(validator *state, tw_reference reference, bool *is_found)
{
    if (!*reference.iid) {
        TW_CHECK(state->has_ids || index_ids(state));
        const uint64_t *bits = tw_table_get_number(&state->ids, reference.id / 64);
        *is_found = bits && *bits >> reference.id % 64 & 1;
        return true;
    }
    TW_CHECK(state->has_iids || index_iids(state));
    *is_found = tw_table_get(&state->iids, reference.iid) != NULL;
    return true;
}

static bool check_references(validator *state, const tw_property_list *properties)
{
    for (uint32_t i = 0; i < properties->count; i++) {
        const tw_property *property = properties->items[i];
        if (tw_has_members(property))
            TW_CHECK(check_references(state, &property->as.members));
        if (property->type != TW_VALUE_REFERENCE ||
            (property->as.reference.id == 0 && !*property->as.reference.iid))
            continue;
        bool is_found = false;
        TW_CHECK(find_target(state, property->as.reference, &is_found));
        /* With one level loaded, the others' objects cannot be seen. */
        if (!is_found && !(state->job->options.level && *property->as.reference.iid))
            tw_warn(state->job, TW_WARNING_BROKEN_REFERENCE, current_place(state), 1,
                    "a property refers to an object that is not there");
    }
    return true;
}

static bool check_layer(validator *state, tw_layer *layer)
{
    state->layer = layer;
    state->place = NULL;
    for (uint32_t i = 0; layer->kind == TW_LAYER_TILES && i < layer->chunks.count; i++)
        check_chunk(state, layer->chunks.items[i]);
    for (uint32_t i = 0; i < layer->placed.count; i++) {
        if (!is_known_tile(layer->placed.items[i].tile))
            warn_of_tile(state, layer->placed.items[i].tile, 1);
    }
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        /* A reader puts an object's properties right after it. */
        if (i + TW_PREFETCH_DISTANCE < layer->objects.count)
            tw_prefetch(&layer->objects.items[i + TW_PREFETCH_DISTANCE]->tile,
                        sizeof *object + 3 * sizeof(tw_property));
        if (!is_known_tile(object->tile))
            warn_of_tile(state, object->tile, 1);
        TW_CHECK(check_references(state, &object->properties));
    }
    return check_references(state, &layer->properties);
}

_Static_assert(TW_DEEPEST_GROUP >= TW_HIGHEST_MAX_DEPTH + 16,
               "a walk must reach every layer, with room for the few groups that fitting adds");

bool tw_check_group_depth(tw_job *job, const tw_project *project)
{
    for (tw_walk at = {0}; tw_next_project_layer(project, &at);) {
        if (at.depth > TW_HIGHEST_MAX_DEPTH)
            return tw_fail(job, TW_ERROR_LIMIT, "groups in map \"%s\" nest more than %d deep",
                           at.map->name, TW_HIGHEST_MAX_DEPTH);
    }
    return true;
}

bool tw_validate(tw_job *job, tw_project *project)
{
    TW_CHECK(tw_check_group_depth(job, project));
    validator state = {.job = job, .project = project};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        state = (validator){job, project, project->maps.items[i], .iids = state.iids,
                            .has_iids = state.has_iids};
        TW_CHECK(check_references(&state, &state.map->properties));
        for (tw_walk at = {0}; tw_next_layer(state.map, &at);)
            TW_CHECK(check_layer(&state, at.layer));
    }
    return true;
}
