/* Tags, defaults and type names are a stored format, and never change. */
#include "carry/brushes/records.h"

#include <string.h>

#include "base/text.h"
#include "model/row.h"
#include "model/validate.h"

static const tw_attribute uint_rows[] = {{"", TW_KIND_UINT}, TW_END_OF_ROWS};
static const tw_type uint_type = {"uint", sizeof(uint32_t), .attributes = uint_rows};

#define OWNER tw_brush_layer_record
static const tw_attribute layer_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, written_name, TW_KIND_STRING),
    ROW(4, continues, TW_KIND_BOOL),
    ROW(5, brush_ids, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(6, fingerprint, TW_KIND_INT64),
    ROW(7, class_name, TW_KIND_STRING),
    ROW(8, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(9, is_locked, TW_KIND_BOOL),
    ROW(10, written_look, TW_KIND_UINT),
    ROW(11, has_no_plain_tiles, TW_KIND_BOOL),
    ROW(12, shares_plain_layer, TW_KIND_BOOL),
    TW_END_OF_ROWS,
};
static const tw_type layer_type = {"brush layer", sizeof(OWNER), .attributes = layer_rows};
#undef OWNER

#define OWNER tw_brushes_record
static const tw_attribute brushes_rows[] = {
    ROW(1, set_id, TW_KIND_INT64),
    ROW(2, original, TW_KIND_CHILD, .type = &tw_tileset_type),
    ROW(3, columns, TW_KIND_INT),
    ROW(4, is_composed, TW_KIND_BOOL),
    ROW(5, pixels, TW_KIND_INT64),
    ROW(6, sheets, TW_KIND_CHILDREN, .type = &tw_tileset_type),
    ROW(7, brushes, TW_KIND_CHILDREN, .type = &tw_brush_type),
    ROW(8, has_rules, TW_KIND_BOOL),
    ROW(9, layers, TW_KIND_CHILDREN, .type = &layer_type),
    ROW(10, was_embedded, TW_KIND_BOOL),
    ROW(11, wang_sets, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(12, written_name, TW_KIND_STRING),
    TW_END_OF_ROWS,
};
const tw_type tw_brushes_record_type = {"tileweave:brushes", sizeof(OWNER),
                                        .attributes = brushes_rows};
#undef OWNER

#define OWNER tw_cell_brush
static const tw_attribute cell_rows[] = {
    ROW(1, x, TW_KIND_INT),
    ROW(2, y, TW_KIND_INT),
    ROW(3, brush_id, TW_KIND_UINT),
    ROW(4, written_tile, TW_KIND_UINT),
    TW_END_OF_ROWS,
};
static const tw_type cell_type = {"odd cell", sizeof(OWNER), .attributes = cell_rows};
#undef OWNER

#define OWNER tw_brush_cells_record
static const tw_attribute cells_rows[] = {
    ROW(1, set_id, TW_KIND_INT64),
    ROW(2, cells, TW_KIND_ARRAY, .type = &cell_type),
    TW_END_OF_ROWS,
};
const tw_type tw_brush_cells_record_type = {"tileweave:brush-cells", sizeof(OWNER),
                                            .attributes = cells_rows};
#undef OWNER

#define OWNER tw_fog_record
static const tw_attribute fog_rows[] = {
    ROW(1, columns, TW_KIND_INT),
    ROW(2, values, TW_KIND_ARRAY, .type = &uint_type),
    TW_END_OF_ROWS,
};
const tw_type tw_fog_record_type = {"tileweave:fog", sizeof(OWNER), .attributes = fog_rows};
#undef OWNER

#define OWNER tw_values_record
static const tw_attribute values_rows[] = {
    ROW(1, cell_width, TW_KIND_INT),
    ROW(2, cell_height, TW_KIND_INT),
    TW_END_OF_ROWS,
};
const tw_type tw_values_record_type = {"tileweave:values", sizeof(OWNER),
                                       .attributes = values_rows};
#undef OWNER

/* The only link that leads out of a record is to the tileset that carries it. */
static const char *key_of(void *tileset, const tw_type *type, const void *thing)
{
    (void)type;
    return thing == tileset ? "carrier" : "";
}

static bool find(void *tileset, const tw_type *type, const char *key, void **thing)
{
    *thing = type == &tw_tileset_type && tw_equal(key, "carrier") ? tileset : NULL;
    return true;
}

tw_carrier tw_brush_carrier(tw_job *job, tw_arena *arena, const tw_type *type, tw_tileset *tileset)
{
    bool has_file = tileset && tileset->image && *tileset->image->path;
    return (tw_carrier){
        {job, has_file ? tileset->image->path : NULL, tileset, .key_of = key_of, .find = find},
        arena,
        type->name,
    };
}

/* A property of another type is the user's own. */
static bool has_text(const tw_property_list *properties, const char *name)
{
    const tw_property *property = tw_find_property(properties, name);
    return property && property->type == TW_VALUE_STRING;
}

static bool add_wording(tw_carrier *carrier)
{
    carrier->warning_start =
        tw_sprintf(&carrier->options.job->scratch, "\"%s\" cannot be read (", carrier->name);
    carrier->warning_end = "), so its tiles load as plain ones";
    carrier->empty_cause = "it is empty";
    return carrier->warning_start;
}

static const char *take_custom_data(const tw_tileset *tileset, const char *name)
{
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        const char *text = tw_find_wrapped_text(tileset->tiles.items[i]->custom_data, name);
        if (text) {
            tileset->tiles.items[i]->custom_data = "";
            return text;
        }
    }
    return NULL;
}

bool tw_take_from_tileset(tw_job *job, tw_arena *arena, tw_tileset *tileset, const tw_type *type,
                          void *record, bool *is_read)
{
    bool is_property = has_text(&tileset->properties, type->name);
    const char *text = is_property ? NULL : take_custom_data(tileset, type->name);
    *is_read = false;
    if (!is_property && !text)
        return true;
    tw_carrier carrier = tw_brush_carrier(job, arena, type, tileset);
    const char *where = tw_sprintf(&job->scratch, "tileset \"%s\"", tileset->name);
    TW_CHECK(add_wording(&carrier));
    if (is_property)
        return tw_carrier_take(&carrier, type, &tileset->properties, where, record, is_read);
    tw_record_reset(type, record);
    text = tw_copy_text(&job->scratch, text, strcspn(text, "\""));
    return text && tw_carrier_read(&carrier, type, text, where, record, is_read);
}

bool tw_take_from_layer(tw_job *job, const tw_map *map, tw_layer *layer, const tw_type *type,
                        void *record, bool *is_read)
{
    tw_carrier carrier = tw_brush_carrier(job, &job->scratch, type, NULL);
    *is_read = false;
    return !has_text(&layer->properties, type->name) ||
           (add_wording(&carrier) &&
            tw_carrier_take(&carrier, type, &layer->properties, tw_place_name(job, map, layer),
                            record, is_read));
}
