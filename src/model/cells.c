#include "model/cells.h"

#include <stdlib.h>

#include "base/table.h"
#include "model/numbering.h"
#include "model/walk.h"

/* A number without its orientation. Each different one in a chunk needs a tile id. */
#define TILE_BITS (TW_NUMBER_BITS | TW_TURN_120)
#define MOST_TILE_IDS TW_TILE_UNCHOSEN

static const uint32_t same_orientations[8] = {0U << 29, 1U << 29, 2U << 29, 3U << 29,
                                              4U << 29, 5U << 29, 6U << 29, 7U << 29};

typedef struct {
    tw_arena *arena;
    const tw_map *map;
    tw_layer *layer;
    const uint32_t *orientations;
} packer;

typedef TW_LIST(uint32_t) number_list;

static bool add_chunk(tw_arena *arena, tw_layer *layer, tw_chunk chunk)
{
    tw_chunk *added = tw_copy(arena, &chunk, 1, sizeof chunk);
    return added && TW_PUSH(arena, layer->chunks, added);
}

uint32_t *tw_chunk_numbers(tw_arena *arena, tw_map *map, const tw_chunk *chunk)
{
    size_t count = tw_area_size(chunk->area);
    uint32_t *numbers = tw_alloc_uninitialised(arena, count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++)
        TW_CHECK(tw_map_number(arena, map, tw_chunk_tile(chunk, chunk->cells[i]), &numbers[i]));
    return numbers;
}

bool tw_layer_add_values(tw_arena *arena, tw_layer *layer, tw_rect area, uint32_t *values)
{
    return add_chunk(arena, layer, (tw_chunk){area, values, NULL});
}

static int compare_numbers(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* The different tiles in use, sorted. It stops once there are too many for one numbering. */
static bool list_tiles_in_use(tw_arena *scratch, const uint32_t *numbers, size_t count,
                              number_list *used)
{
    tw_table seen = {0};
    for (size_t i = 0; i < count && used->count <= MOST_TILE_IDS; i++) {
        uint32_t tile = numbers[i] & TILE_BITS;
        if ((tile & TW_NUMBER_BITS) && !tw_table_get_number(&seen, tile))
            TW_CHECK(tw_table_add_number(scratch, &seen, tile) && TW_PUSH(scratch, *used, tile));
    }
    TW_SORT(*used, compare_numbers);
    return true;
}

/* A numbering in which each tile's id is its place in `used`. */
static tw_numbering *number_tiles_in_use(const packer *state, const number_list *used)
{
    tw_numbering *numbering = TW_NEW(state->arena, tw_numbering);
    TW_CHECK(numbering);
    tw_range *last = NULL;
    for (uint32_t id = 0; id < used->count; id++) {
        tw_tile_ref tile = tw_map_tile(state->map, used->items[id]);
        if (last && last->tileset == tile.tileset && last->flags == tile.flags &&
            last->first_local_id + last->count == tile.id) {
            last->count++;
            continue;
        }
        tw_range range = {id, 1, tile.tileset, tile.id, tile.flags};
        TW_CHECK(TW_PUSH(state->arena, numbering->ranges, range));
        last = &numbering->ranges.items[numbering->ranges.count - 1];
    }
    return numbering;
}

static bool pack_with_own_numbering(const packer *state, tw_rect area, uint32_t *numbers);

/* Halves are whole rows or parts of one row, so their cells stay where they are. */
static bool pack_in_halves(const packer *state, tw_rect area, uint32_t *numbers)
{
    tw_rect first = area;
    tw_rect second = area;
    if (area.height > 1) {
        first.height /= 2;
        second.y += first.height;
        second.height -= first.height;
    } else {
        first.width /= 2;
        second.x += first.width;
        second.width -= first.width;
    }
    return pack_with_own_numbering(state, first, numbers) &&
           pack_with_own_numbering(state, second, numbers + tw_area_size(first));
}

static bool pack_tiles_in_use(const packer *state, tw_rect area, uint32_t *numbers,
                              const number_list *used)
{
    for (size_t i = 0; i < tw_area_size(area); i++) {
        uint32_t tile = numbers[i] & TILE_BITS;
        const uint32_t *found =
            tile & TW_NUMBER_BITS && used->items
                ? bsearch(&tile, used->items, used->count, sizeof tile, compare_numbers)
                : NULL;
        numbers[i] = found ? (uint32_t)(found - used->items) | state->orientations[numbers[i] >> 29]
                           : TW_CELL_EMPTY;
    }
    tw_numbering *numbering = number_tiles_in_use(state, used);
    return numbering && add_chunk(state->arena, state->layer, (tw_chunk){area, numbers, numbering});
}

static bool pack_with_own_numbering(const packer *state, tw_rect area, uint32_t *numbers)
{
    tw_arena scratch = tw_arena_make(&state->arena->allocator);
    number_list used = {0};
    bool succeeded = list_tiles_in_use(&scratch, numbers, tw_area_size(area), &used);
    bool fits = used.count <= MOST_TILE_IDS;
    succeeded = succeeded && (!fits || pack_tiles_in_use(state, area, numbers, &used));
    tw_arena_free(&scratch);
    return succeeded && (fits || pack_in_halves(state, area, numbers));
}

/* The two loops over all cells go in batches of a fixed size, which compilers turn into vector
 * code. They are inlined once for that size, and once for the rest. */
enum {
    BATCH = 32
};

typedef struct {
    int32_t highest; /* Signed, as more processors can compare such vectors. */
    uint32_t all_bits;
} survey;

static inline survey survey_batch(const uint32_t *numbers, size_t count, survey found)
{
    uint32_t any_higher = 0;
    for (size_t i = 0; i < count; i++) {
        any_higher |= (int32_t)(numbers[i] & TW_NUMBER_BITS) > found.highest ? UINT32_MAX : 0;
        found.all_bits |= numbers[i];
    }
    for (size_t i = 0; any_higher && i < count; i++)
        found.highest = TW_MAX(found.highest, (int32_t)(numbers[i] & TW_NUMBER_BITS));
    return found;
}

/* Number 0 becomes all ones, whatever its flags: an empty cell. Few batches have a turned tile. */
static inline void turn_into_cells(uint32_t *numbers, size_t count, const uint32_t *orientations)
{
    uint32_t all_bits = 0;
    for (size_t i = 0; i < count; i++) {
        all_bits |= numbers[i];
        numbers[i]--;
    }
    for (size_t i = 0; all_bits & TW_ORIENTATION_BITS && i < count; i++) {
        uint32_t number = numbers[i] + 1;
        numbers[i] = ((number & TW_NUMBER_BITS) - 1) | orientations[number >> 29];
    }
}

bool tw_layer_add_numbers(tw_arena *arena, tw_map *map, tw_layer *layer, tw_rect area,
                          uint32_t *numbers, const uint32_t *orientations)
{
    if (layer->kind == TW_LAYER_VALUES)
        return tw_layer_add_values(arena, layer, area, numbers);
    packer state = {arena, map, layer, orientations ? orientations : same_orientations};
    size_t rest = tw_area_size(area) % BATCH;
    size_t batched = tw_area_size(area) / BATCH * BATCH;
    survey found = survey_batch(numbers + batched, rest, (survey){0});
    for (size_t i = 0; i < batched; i += BATCH)
        found = survey_batch(numbers + i, BATCH, found);
    if (found.highest > (int32_t)MOST_TILE_IDS || found.all_bits & TW_TURN_120)
        return pack_with_own_numbering(&state, area, numbers);

    for (size_t i = 0; i < batched; i += BATCH)
        turn_into_cells(numbers + i, BATCH, state.orientations);
    turn_into_cells(numbers + batched, rest, state.orientations);
    return tw_widen_numbering(arena, map->numbering, (uint32_t)found.highest) &&
           add_chunk(arena, layer, (tw_chunk){area, numbers, map->numbering});
}

/* Where chunks overlap, the later one counts. */
static const tw_cell *find_cell(const tw_layer *layer, int32_t x, int32_t y, const tw_chunk **chunk)
{
    for (uint32_t i = layer->chunks.count; i-- > 0;) {
        *chunk = layer->chunks.items[i];
        tw_rect area = (*chunk)->area;
        int64_t column = (int64_t)x - area.x;
        int64_t row = (int64_t)y - area.y;
        if (column >= 0 && column < area.width && row >= 0 && row < area.height)
            return &(*chunk)->cells[row * area.width + column];
    }
    return NULL;
}

tw_tile_ref tw_layer_tile(const tw_layer *layer, int32_t x, int32_t y)
{
    const tw_chunk *chunk = NULL;
    const tw_cell *cell = layer ? find_cell(layer, x, y, &chunk) : NULL;
    return cell ? tw_chunk_tile(chunk, *cell) : (tw_tile_ref){0};
}

uint32_t tw_layer_value(const tw_layer *layer, int32_t x, int32_t y)
{
    TW_CHECK(layer);
    const tw_chunk *chunk = NULL;
    const tw_cell *cell = layer->kind == TW_LAYER_VALUES ? find_cell(layer, x, y, &chunk) : NULL;
    return cell ? *cell : 0;
}

bool tw_layer_is_empty(const tw_layer *layer)
{
    for (uint32_t i = 0; layer->kind == TW_LAYER_VALUES && i < layer->chunks.count; i++) {
        const tw_chunk *chunk = layer->chunks.items[i];
        for (size_t j = 0; j < tw_area_size(chunk->area); j++)
            TW_CHECK(!chunk->cells[j]);
    }
    return (layer->kind == TW_LAYER_VALUES || !layer->chunks.count) && !layer->placed.count &&
           !layer->objects.count;
}

bool tw_next_cell(tw_cell_walk *at)
{
    for (; at->chunk < at->layer->chunks.count; at->chunk++, at->row = 0) {
        const tw_chunk *chunk = at->layer->chunks.items[at->chunk];
        for (; at->row < chunk->area.height; at->row++, at->column = 0) {
            while (at->column < chunk->area.width) {
                at->x = chunk->area.x + at->column;
                at->y = chunk->area.y + at->row;
                at->tile = tw_chunk_tile(
                    chunk, chunk->cells[(int64_t)at->row * chunk->area.width + at->column++]);
                if (tw_is_tile(at->tile))
                    return true;
            }
        }
    }
    return false;
}

bool tw_layer_has_tile_cells(const tw_layer *layer)
{
    return tw_next_cell(&(tw_cell_walk){layer});
}
