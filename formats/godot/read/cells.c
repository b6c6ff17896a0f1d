/* The cells of TileMap and TileMapLayer nodes. */
#include "base/codec.h"
#include "base/text.h"
#include "godot/read/map.h"

/* The values of a TileMap's `format`. */
enum {
    FORMAT_NO_SUBTILES,
    FORMAT_GODOT_3,
    FORMAT_GODOT_4
};

enum {
    VERSION_SIZE = 2,
    CELLS_PER_ITEM = 4, /* Towards the reader's limit. */
    ERASED_SOURCE = 0xFFFF
};

static bool decode_base64(tw_job *job, const char *text, tw_byte_list *bytes)
{
    size_t length = strlen(text);
    size_t size = 0;
    tw_base64 state = {0};
    TW_CHECK(TW_RESERVE(&job->scratch, *bytes, TW_BASE64_BOUND(length)) &&
             tw_base64_decode(job, &state, text, length, bytes->items, bytes->capacity, &size));
    bytes->count = (uint32_t)size;
    return true;
}

bool tw_godot_decode_array(tw_job *job, const tw_godot_value *data, tw_byte_list *bytes)
{
    static const char *const types[] = {"PackedByteArray", "PackedInt32Array", "PoolIntArray",
                                        "IntArray", NULL};
    int type = data->kind == TW_GODOT_CONSTRUCTOR ? tw_index_of(types, data->text) : -1;
    if (type == 0 && data->items.count == 1 && data->items.items[0]->kind == TW_GODOT_STRING)
        return decode_base64(job, data->items.items[0]->text, bytes);
    if (type < 0 || data->items.count)
        return tw_fail(job, TW_ERROR_INVALID, "%s is no packed array of numbers", data->key);
    size_t width = type == 0 ? 1 : 4;
    TW_CHECK(TW_RESERVE(&job->scratch, *bytes, data->numbers.count * width));
    for (uint32_t i = 0; i < data->numbers.count; i++) {
        double number = data->numbers.items[i];
        if (!(number >= INT32_MIN && number <= UINT32_MAX))
            return tw_fail(job, TW_ERROR_INVALID, "%s has a number of more than 32 bits",
                           data->key);
        for (size_t k = 0; k < width; k++)
            bytes->items[bytes->count++] = (uint8_t)((uint32_t)(int64_t)number >> 8 * k);
    }
    return true;
}

static int32_t word_at(const uint8_t *record, size_t index)
{
    return record[2 * index] | record[2 * index + 1] << 8;
}

static int32_t signed_word_at(const uint8_t *record, size_t index)
{
    return (word_at(record, index) ^ 0x8000) - 0x8000;
}

static tw_godot_cell decode_cell(const tw_godot_grid *grid, const uint8_t *record, int32_t format)
{
    tw_godot_cell cell = {
        tw_godot_renumber(grid, signed_word_at(record, 0), signed_word_at(record, 1))};
    int32_t source = word_at(record, 2);
    if (format == FORMAT_GODOT_4) {
        cell.key = (tw_godot_tile_key){source == ERASED_SOURCE ? -1 : source, word_at(record, 3),
                                       word_at(record, 4), word_at(record, 5) & 0xFFF};
        cell.flips = (uint32_t)word_at(record, 5) >> 12 & 7;
        return cell;
    }
    /* The id has 24 bits and a sign. */
    cell.key.source = ((source | (word_at(record, 3) & 0xFF) << 16) ^ 0x800000) - 0x800000;
    cell.flips = (uint32_t)word_at(record, 3) >> 13;
    if (format == FORMAT_GODOT_3) {
        cell.key.x = word_at(record, 4);
        cell.key.y = word_at(record, 5);
    }
    return cell;
}

static int compare_cells(const void *first, const void *second)
{
    const tw_godot_cell *a = first;
    const tw_godot_cell *b = second;
    if (a->at.y != b->at.y || a->at.x != b->at.x)
        return a->at.y != b->at.y ? a->at.y - b->at.y : a->at.x - b->at.x;
    return (a->order > b->order) - (a->order < b->order);
}

/* Of the records for one place, the last counts. */
static bool counts(const tw_godot_layer *layer, uint32_t index)
{
    const tw_godot_cell *cell = &layer->cells.items[index];
    return cell->key.source != -1 && (index + 1 == layer->cells.count ||
                                      cell[1].at.x != cell->at.x || cell[1].at.y != cell->at.y);
}

static bool read_cells(tw_godot_reader *reader, tw_godot_layer *layer, const tw_godot_value *data,
                       int32_t format)
{
    tw_byte_list bytes = {0};
    TW_CHECK(tw_godot_decode_array(reader->job, data, &bytes));
    if (bytes.count == 0)
        return true;
    uint32_t start = tw_equal(data->key, "tile_map_data") ? VERSION_SIZE : 0;
    uint32_t size = format == FORMAT_NO_SUBTILES ? 8 : 12;
    if (bytes.count < start || (bytes.count - start) % size)
        return tw_fail(reader->job, TW_ERROR_INVALID,
                       "the %u bytes of %s are no whole number of cells", bytes.count, data->key);
    if ((start && word_at(bytes.items, 0) != 0) || format < 0 || format > FORMAT_GODOT_4)
        return tw_fail(reader->job, TW_ERROR_UNSUPPORTED,
                       "%s is in a format that is newer than those known", data->key);
    layer->format = format;
    layer->has_old_cells = format != FORMAT_GODOT_4;
    TW_CHECK(tw_take_cells(reader->job, bytes.count / size, 1) &&
             tw_godot_spend(reader, bytes.count / size / CELLS_PER_ITEM) &&
             TW_RESERVE(reader->scratch, layer->cells, bytes.count / size));
    for (uint32_t at = start; at < bytes.count; at += size) {
        tw_godot_cell cell = decode_cell(&layer->grid, bytes.items + at, format);
        cell.order = at;
        TW_CHECK(TW_PUSH(reader->scratch, layer->cells, cell));
    }
    TW_SORT(layer->cells, compare_cells);
    TW_KEEP_IF(layer->cells, i, counts(layer, i));
    return true;
}

/* A node's format counts only for data that comes after it. */
static int32_t format_before(const tw_godot_node *node, const tw_godot_value *data)
{
    tw_godot_value before = node->values;
    while (before.items.count && (before.items.items[before.items.count - 1]->file != data->file ||
                                  before.items.items[before.items.count - 1]->start != data->start))
        before.items.count--;
    return tw_godot_int(&before, "format", node->is_godot_3 ? FORMAT_NO_SUBTILES : FORMAT_GODOT_4);
}

static bool add_layer(tw_godot_reader *reader, tw_godot_layer model, const tw_godot_value *data,
                      tw_godot_layer_list *layers)
{
    tw_godot_layer *layer = tw_copy(reader->scratch, &model, 1, sizeof model);
    TW_CHECK(layer && layer->name &&
             tw_godot_spend(reader, 16 + (uint64_t)model.node->values.items.count) &&
             TW_PUSH(reader->scratch, *layers, layer));
    return !data || read_cells(reader, layer, data, format_before(layer->node, data)) ||
           tw_godot_locate(reader->job, data);
}

static int compare_layers(const void *first, const void *second)
{
    return tw_godot_index((*(tw_godot_value *const *)first)->key, "layer_") -
           tw_godot_index((*(tw_godot_value *const *)second)->key, "layer_");
}

bool tw_godot_read_layers(tw_godot_reader *reader, const tw_godot_node *node, const char *map_name,
                          tw_godot_layer_list *layers)
{
    const tw_godot_value *resource = NULL;
    TW_CHECK(tw_godot_resource(reader, tw_godot_get(&node->values, "tile_set"),
                               TW_WARNING_MISSING_TILESET, &resource));
    tw_godot_layer layer = {node, NULL, node->name,
                            tw_godot_read_tile_set(reader, resource, map_name, !node->is_godot_3)};
    TW_CHECK(layer.set);
    layer.grid =
        node->is_godot_3 ? tw_godot_grid_3(&node->values) : tw_godot_grid_4(layer.set->values);
    if (!node->is_godot_3 && layer.set->usual_size.x > 0)
        layer.grid = tw_godot_square_grid(layer.set->usual_size);
    const tw_godot_value *nested = tw_godot_nest(reader->job, &node->values);
    TW_CHECK(nested);
    tw_godot_value_list numbered = nested->items;
    TW_KEEP_IF(numbered, i, tw_godot_index(numbered.items[i]->key, "layer_") >= 0);
    if (numbered.count == 0) {
        const char *key = tw_equal(node->type, "TileMap") ? "tile_data" : "tile_map_data";
        return add_layer(reader, layer, tw_godot_get(&node->values, key), layers);
    }
    TW_SORT(numbered, compare_layers);
    for (uint32_t i = 0; i < numbered.count; i++) {
        layer.values = numbered.items[i];
        layer.name = tw_godot_string(layer.values, "name");
        if (!*layer.name)
            layer.name = numbered.count == 1
                             ? node->name
                             : tw_sprintf(reader->scratch, "%s %s", node->name, layer.values->key);
        TW_CHECK(add_layer(reader, layer, tw_godot_get(layer.values, "tile_data"), layers));
    }
    return true;
}

tw_godot_tile *tw_godot_cell_tile(const tw_godot_layer *layer, tw_godot_cell *cell)
{
    const tw_godot_tile_set *set = layer->set;
    tw_godot_tile_key key = cell->key;
    /* Godot 4 makes a source of each old tile, with an alternative for each way to flip it. */
    if (set->is_godot_3 && !layer->has_old_cells) {
        TW_CHECK((uint32_t)key.source < set->old_ids.count && key.alternative < 8);
        cell->flips ^= (uint32_t)key.alternative;
        key = (tw_godot_tile_key){set->old_ids.items[key.source], key.x, key.y};
    }
    if (tw_table_get_number(&set->single_ids, (uint64_t)key.source))
        key.x = key.y = 0;
    tw_godot_tile *tile = tw_godot_find_tile(set, key);
    return tile && (tile->image || tile->scene) ? tile : NULL;
}
