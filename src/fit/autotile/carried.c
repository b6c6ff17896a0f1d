/* Tags and type names are a stored format, and never change. */
#include "fit/autotile/carried.h"

#include "base/text.h"
#include "model/properties.h"
#include "model/row.h"
#include "model/tileset.h"
#include "model/validate.h"
#include "record/record.h"

static const tw_attribute uint_rows[] = {{"", TW_KIND_UINT}, {0}};
static const tw_type uint_type = {"uint", sizeof(uint32_t), NULL, uint_rows};

#define OWNER tw_carried_layer
static const tw_attribute layer_rows[] = {
    ROW(1, uid, TW_KIND_INT),
    ROW(2, name, TW_KIND_STRING),
    ROW(3, shown_name, TW_KIND_STRING),
    ROW(4, continues, TW_KIND_BOOL),
    ROW(5, brush_ids, TW_KIND_ARRAY, .type = &tw_int_item_type),
    ROW(6, fingerprint, TW_KIND_INT64),
    ROW(7, class_name, TW_KIND_STRING),
    ROW(8, properties, TW_KIND_CHILDREN, .type = &tw_property_type),
    ROW(9, is_locked, TW_KIND_BOOL),
    ROW(10, seen_look, TW_KIND_UINT),
    ROW(11, has_no_rest, TW_KIND_BOOL),
    {0},
};
static const tw_type layer_type = {"brush layer", sizeof(OWNER), NULL, layer_rows};
#undef OWNER

#define OWNER tw_carried_brushes
static const tw_attribute brushes_rows[] = {
    ROW(1, kit, TW_KIND_INT64),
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
    ROW(12, shown_name, TW_KIND_STRING),
    {0},
};
const tw_type tw_carried_brushes_type = {"tileweave:brushes", sizeof(OWNER), NULL, brushes_rows};
#undef OWNER

#define OWNER tw_odd_cell
static const tw_attribute cell_rows[] = {
    ROW(1, x, TW_KIND_INT),
    ROW(2, y, TW_KIND_INT),
    ROW(3, brush_id, TW_KIND_UINT),
    ROW(4, shown, TW_KIND_UINT),
    {0},
};
static const tw_type cell_type = {"odd cell", sizeof(OWNER), NULL, cell_rows};
#undef OWNER

#define OWNER tw_carried_cells
static const tw_attribute cells_rows[] = {
    ROW(1, kit, TW_KIND_INT64),
    ROW(2, cells, TW_KIND_ARRAY, .type = &cell_type),
    {0},
};
const tw_type tw_carried_cells_type = {"tileweave:brush-cells", sizeof(OWNER), NULL, cells_rows};
#undef OWNER

#define OWNER tw_carried_fog
static const tw_attribute fog_rows[] = {
    ROW(1, columns, TW_KIND_INT),
    ROW(2, values, TW_KIND_ARRAY, .type = &uint_type),
    {0},
};
const tw_type tw_carried_fog_type = {"tileweave:fog", sizeof(OWNER), NULL, fog_rows};
#undef OWNER

#define OWNER tw_carried_values
static const tw_attribute values_rows[] = {
    ROW(1, cell_width, TW_KIND_INT),
    ROW(2, cell_height, TW_KIND_INT),
    {0},
};
const tw_type tw_carried_values_type = {"tileweave:values", sizeof(OWNER), NULL, values_rows};
#undef OWNER

/* The one link that leads out of a record is to the tileset that it rides on. */
static const char *key_of(void *carrier, const tw_type *type, const void *thing)
{
    (void)type;
    return thing == carrier ? "carrier" : "";
}

static bool find(void *carrier, const tw_type *type, const char *key, void **thing)
{
    *thing = type == &tw_tileset_type && tw_equal(key, "carrier") ? carrier : NULL;
    return true;
}

static tw_record_options options_for(tw_job *job, tw_tileset *carrier)
{
    bool has_file = carrier && carrier->image && *carrier->image->path;
    return (tw_record_options){job, has_file ? carrier->image->path : NULL, carrier,
                               .key_of = key_of, .find = find};
}

bool tw_can_carry(const tw_fit *fit)
{
    return !fit->job->options.no_carry && (tw_fit_holds(fit, TW_FEATURE_PROPERTIES_ANYWHERE) ||
                                           tw_fit_holds(fit, TW_FEATURE_TILE_TAGS));
}

static bool add_property(tw_fit *fit, tw_property_list *properties, const tw_type *type,
                         const char *text)
{
    tw_property *property = tw_property_new(fit->arena, type->name, TW_VALUE_STRING);
    TW_CHECK(text && property);
    property->as.string = text;
    return TW_PUSH(fit->arena, *properties, property);
}

bool tw_carry_on_tileset(tw_fit *fit, tw_tileset *tileset, const tw_type *type, const void *item)
{
    tw_record_options options = options_for(fit->job, tileset);
    const char *text = tw_record_to_text(&options, fit->arena, type, item, NULL);
    if (tw_fit_holds(fit, TW_FEATURE_PROPERTIES_ANYWHERE))
        return add_property(fit, &tileset->properties, type, text);
    tw_tile *tile = NULL;
    for (uint32_t id = 0; !tile || *tile->custom_data; id++) {
        tile = tw_tileset_entry(fit->arena, tileset, id);
        TW_CHECK(text && tile);
    }
    /* As JSON, which LDtk's own export to Tiled insists on. */
    tile->custom_data = tw_sprintf(fit->arena, "{\"%s\":\"%s\"}", type->name, text);
    return tile->custom_data;
}

bool tw_carry_in(tw_fit *fit, tw_property_list *properties, const tw_type *type, const void *item)
{
    tw_record_options options = options_for(fit->job, NULL);
    return add_property(fit, properties, type,
                        tw_record_to_text(&options, fit->arena, type, item, NULL));
}

/* NULL if there is none. */
static const char *take_property(tw_property_list *properties, const char *name)
{
    const char *text = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < properties->count; i++) {
        tw_property *property = properties->items[i];
        if (property->type == TW_VALUE_STRING && tw_equal(property->name, name))
            text = property->as.string;
        else
            properties->items[kept++] = property;
    }
    properties->count = kept;
    return text;
}

static bool take_custom_data(tw_job *job, const tw_tileset *tileset, const char *name,
                             const char **text)
{
    size_t length = strlen(name);
    for (uint32_t i = 0; !*text && i < tileset->tiles.count; i++) {
        const char *data = tileset->tiles.items[i]->custom_data;
        if (strncmp(data, "{\"", 2) != 0 || strncmp(data + 2, name, length) != 0 ||
            strncmp(data + 2 + length, "\":\"", 3) != 0)
            continue;
        data += length + 5;
        *text = tw_copy_text(&job->scratch, data, strcspn(data, "\""));
        TW_CHECK(*text);
        tileset->tiles.items[i]->custom_data = "";
    }
    return true;
}

static bool decode(const tw_record_options *options, tw_arena *arena, const char *where,
                   const tw_type *type, const char *text, void *item, bool *is_found)
{
    const char *damage = "it is empty";
    tw_record_reset(type, item);
    TW_CHECK(where && (!*text || tw_record_from_text(options, arena, type, text, item, &damage)));
    if (damage)
        tw_warn(options->job, TW_WARNING_DAMAGED_CARRIED_DATA, where, 1,
                "\"%s\" cannot be read (%s), so its tiles load as plain ones", type->name, damage);
    *is_found = !damage;
    return true;
}

bool tw_take_from_tileset(tw_job *job, tw_arena *arena, tw_tileset *tileset, const tw_type *type,
                          void *item, bool *is_found)
{
    const char *text = take_property(&tileset->properties, type->name);
    tw_record_options options = options_for(job, tileset);
    *is_found = false;
    TW_CHECK(take_custom_data(job, tileset, type->name, &text));
    return !text ||
           decode(&options, arena, tw_sprintf(&job->scratch, "tileset \"%s\"", tileset->name), type,
                  text, item, is_found);
}

bool tw_take_from_layer(tw_job *job, const tw_map *map, tw_layer *layer, const tw_type *type,
                        void *item, bool *is_found)
{
    const char *text = take_property(&layer->properties, type->name);
    tw_record_options options = options_for(job, NULL);
    *is_found = false;
    return !text || decode(&options, &job->scratch, tw_place_name(job, map, layer), type, text,
                           item, is_found);
}

uint64_t tw_hash_pixels(const tw_bitmap *bitmap)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    uint64_t hash = TW_HASH_START;
    /* Programs that shrink PNGs change the colour of pixels that do not show. */
    for (const uint8_t *pixel = bitmap->pixels; count--; pixel += 4)
        hash = pixel[3] ? tw_hash(hash, pixel, 4) : tw_hash(hash, "", 1);
    return hash;
}
