/* Merging the records of a layer's cells, by their places. */
#include "base/text.h"
#include "godot/read/map.h"
#include "godot/write/home/merge.h"

enum {
    PLACE_SIZE = 4
};

typedef struct {
    uint32_t start, size; /* Of the first record, and of each. */
} record_layout;

typedef struct {
    tw_byte_list bytes;
    tw_table by_place; /* The record that counts. */
} records;

static uint64_t place_of(const uint8_t *record)
{
    return record[0] | (uint32_t)record[1] << 8 | (uint32_t)record[2] << 16 |
           (uint32_t)record[3] << 24;
}

static bool read_records(tw_godot_drafts *drafts, const tw_godot_line *line, record_layout layout,
                         records *read)
{
    if (!line)
        return true;
    if (!tw_godot_decode_array(drafts->job, line->value, &read->bytes)) {
        drafts->has_failed |= !tw_forgive_bad_file(drafts->job);
        return false;
    }
    TW_CHECK(!read->bytes.count || read->bytes.count % layout.size == layout.start);
    for (uint32_t at = layout.start; at < read->bytes.count; at += layout.size)
        drafts->has_failed |=
            !tw_table_put_number(drafts->arena, &read->by_place, place_of(read->bytes.items + at),
                                 read->bytes.items + at);
    return true;
}

typedef struct {
    tw_godot_merge *merge;
    const char *where;
    record_layout layout;
    records base, ours, theirs;
    tw_byte_list result;
} cell_merge;

static bool are_same(const cell_merge *cells, const uint8_t *a, const uint8_t *b)
{
    return a && b ? memcmp(a, b, cells->layout.size) == 0 : a == b;
}

static const char *describe(const cell_merge *cells, const uint8_t *record)
{
    const char *text = "";
    for (uint32_t at = PLACE_SIZE; record && at < cells->layout.size; at += 2)
        text = tw_godot_format_text(cells->merge->drafts, "%s%s%d", text, *text ? " " : "",
                                    record[at] | record[at + 1] << 8);
    return text;
}

static void merge_place(cell_merge *cells, uint64_t place)
{
    tw_godot_merge *merge = cells->merge;
    const uint8_t *base = tw_table_get_number(&cells->base.by_place, place);
    const uint8_t *ours = tw_table_get_number(&cells->ours.by_place, place);
    const uint8_t *theirs = tw_table_get_number(&cells->theirs.by_place, place);
    bool takes_theirs = are_same(cells, base, ours);
    if (!takes_theirs && !are_same(cells, base, theirs) && !are_same(cells, ours, theirs)) {
        const char *where = tw_godot_format_text(merge->drafts, "%s, cell (%d, %d)", cells->where,
                                                 (int)((place & 0xFFFF) ^ 0x8000) - 0x8000,
                                                 (int)((place >> 16) ^ 0x8000) - 0x8000);
        takes_theirs = tw_godot_list_conflict(
            merge->drafts, &merge->call->conflicts, merge->call->on_conflict,
            (tw_conflict){where, "tile", describe(cells, base), describe(cells, ours),
                          describe(cells, theirs), 1});
    }
    const uint8_t *record = takes_theirs ? theirs : ours;
    for (uint32_t i = 0; record && i < cells->layout.size; i++)
        TW_GODOT_PUSH(merge->drafts, cells->result, record[i]);
}

/* Godot 3.0 has shorter records, and says so by having no format, or 0. A node without a type may
 * have its format in another scene, and is taken to be newer. */
static bool has_short_records(const tw_godot_section *node)
{
    const char *format = tw_godot_line_text(node, "format");
    return node->draft->file->is_godot_3 &&
           (format ? tw_equal(format, "0") : *tw_godot_attribute(node, "type"));
}

const char *tw_godot_merge_cells(tw_godot_merge *merge, const tw_godot_section *node,
                                 const tw_godot_line *base, const tw_godot_line *ours,
                                 const tw_godot_line *theirs)
{
    const char *key = ours ? ours->key : theirs->key;
    bool are_bytes = tw_equal(key, "tile_map_data");
    TW_CHECK(are_bytes || tw_equal(key, "tile_data") || tw_ends_with(key, "/tile_data"));
    cell_merge cells = {merge,
                        tw_godot_identity(&merge->ours, node),
                        {are_bytes ? 2 : 0, has_short_records(node) ? 8 : 12}};
    const tw_godot_section *other =
        cells.where ? tw_table_get(&merge->theirs.sections, cells.where) : NULL;
    TW_CHECK(other && has_short_records(node) == has_short_records(other) &&
             read_records(merge->drafts, base, cells.layout, &cells.base) &&
             read_records(merge->drafts, ours, cells.layout, &cells.ours) &&
             read_records(merge->drafts, theirs, cells.layout, &cells.theirs));
    for (uint32_t i = 0; i < cells.layout.start; i++)
        TW_GODOT_PUSH(merge->drafts, cells.result, 0);
    const records *sides[] = {&cells.ours, &cells.theirs};
    for (size_t side = 0; side < TW_COUNT_OF(sides); side++) {
        const tw_byte_list *bytes = &sides[side]->bytes;
        for (uint32_t at = cells.layout.start; at < bytes->count; at += cells.layout.size) {
            uint64_t place = place_of(bytes->items + at);
            if (tw_table_get_number(&sides[side]->by_place, place) == bytes->items + at &&
                (side == 0 || !tw_table_get_number(&cells.ours.by_place, place)))
                merge_place(&cells, place);
        }
    }
    TW_CHECK(!merge->drafts->has_failed);
    return tw_godot_spell_cells(node->draft, &cells.result, are_bytes, ours ? ours->value : NULL);
}
