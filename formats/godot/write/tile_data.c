/* A tile's properties: those that are Godot's own values, and the rest as custom data. */
#include "godot/write/tile_data.h"

#include "base/text.h"
#include "godot/files.h"
#include "godot/write/values.h"
#include "model/extras.h"
#include "model/properties.h"

/* The values of Variant.Type. */
enum {
    ANY,
    BOOL,
    INT,
    FLOAT,
    STRING,
    VECTOR,
    COLOR = 20,
    DICTIONARY = 27,
    ARRAY
};

enum {
    MOST_Z = 4096
};

static int32_t variant_type(const tw_property *value)
{
    static const int32_t types[] = {
        [TW_VALUE_STRING] = STRING, [TW_VALUE_INT] = INT,          [TW_VALUE_FLOAT] = FLOAT,
        [TW_VALUE_BOOL] = BOOL,     [TW_VALUE_COLOR] = COLOR,      [TW_VALUE_FILE] = STRING,
        [TW_VALUE_POINT] = VECTOR,  [TW_VALUE_CLASS] = DICTIONARY, [TW_VALUE_LIST] = ARRAY};
    return types[value->type];
}

/* With the defaults of the tile's class, and that class as the first. */
static bool list_properties(tw_godot_set_file *file, const tw_tile *entry, tw_property_list *all)
{
    tw_property_list own = {0};
    TW_CHECK(tw_merge_class_properties(file->scratch, &file->classes, entry->class_name,
                                       TW_USE_TILE, &entry->properties, &own));
    if (*entry->class_name) {
        tw_property kind = {"class", "", TW_VALUE_STRING, .as.string = entry->class_name};
        while (kind.name && tw_find_property(&own, kind.name))
            kind.name = tw_sprintf(file->scratch, "tile_%s", kind.name);
        tw_property *kept = tw_copy(file->scratch, &kind, 1, sizeof kind);
        TW_CHECK(kind.name && kept && TW_PUSH(file->scratch, *all, kept));
    }
    for (uint32_t i = 0; i < own.count; i++)
        TW_CHECK(TW_PUSH(file->scratch, *all, own.items[i]));
    return true;
}

/* Godot empties a layer of the type "any" as it loads it. So values of several types share the one
 * that holds them all. */
static int32_t common_type(int32_t known, int32_t added)
{
    if (known == ANY || known == added)
        return added;
    return (known == INT || known == FLOAT) && (added == INT || added == FLOAT) ? FLOAT : STRING;
}

bool tw_godot_choose_custom_types(tw_godot_set_file *file, const tw_godot_planned_tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->count; i++) {
        tw_property_list properties = {0};
        TW_CHECK(list_properties(file, tiles->items[i]->entry, &properties));
        for (uint32_t k = 0; k < properties.count; k++) {
            tw_godot_custom_layer *layer =
                tw_table_entry(file->scratch, &file->custom_layers_by_name,
                               properties.items[k]->name, sizeof *layer);
            TW_CHECK(layer);
            layer->type = common_type(layer->type, variant_type(properties.items[k]));
        }
    }
    return true;
}

static void put_as_text(tw_godot_text *text, const tw_property *value, const tw_arena *scratch)
{
    tw_godot_text spelled = {tw_buffer_make(scratch), .put_link = text->put_link, text->user};
    tw_godot_put_value(&spelled, value);
    tw_godot_put_string(text, spelled.has_failed ? NULL : spelled.buffer.bytes);
    tw_godot_text_free(&spelled);
}

static bool put_custom_data(tw_godot_tile_keys *keys, const tw_property *value)
{
    tw_godot_set_file *file = keys->file;
    tw_godot_custom_layer *layer = tw_table_get(&file->custom_layers_by_name, value->name);
    if (!layer->name) {
        layer->name = value->name;
        layer->number = file->custom_layers.count;
        TW_CHECK(TW_PUSH(file->scratch, file->custom_layers, layer));
    }
    if (value->is_null)
        return true;
    const tw_property *whole = tw_godot_with_defaults(file->set->job, &file->classes, value);
    TW_CHECK(whole);
    tw_godot_put_key(&file->sources, "%s/custom_data_%u", keys->key, layer->number);
    bool is_retyped = layer->type != variant_type(value);
    if (is_retyped && layer->type == STRING)
        put_as_text(&file->sources, whole, file->scratch);
    else
        tw_godot_put_value(&file->sources, whole);
    tw_godot_report_lost(keys->tile->member, TW_FEATURE_PROPERTIES,
                         is_retyped && keys->alternative->id == 0,
                         "the types of tile properties that have another type on other tiles");
    return true;
}

/* False if the property is none of Godot's own values, or is of the wrong type for one. */
static bool put_own_value(tw_godot_tile_keys *keys, const tw_property *value)
{
    tw_godot_text *text = &keys->file->sources;
    bool is_int = value->type == TW_VALUE_INT;
    const char *rest = "";
    int32_t layer = tw_godot_layer_number(value->name, "physics_layer_", &rest);
    tw_point vector;
    bool is_vector =
        layer >= 0 && tw_equal(rest, "/linear_velocity") && tw_godot_parse_vector(value, &vector);
    bool is_velocity = is_vector || (layer >= 0 && tw_equal(rest, "/angular_velocity") &&
                                     (is_int || value->type == TW_VALUE_FLOAT));
    bool is_order = is_int && (tw_equal(value->name, "y_sort_origin") ||
                               (tw_equal(value->name, "z_index") && value->as.integer >= -MOST_Z &&
                                value->as.integer <= MOST_Z));
    TW_CHECK(!value->is_null && (is_velocity || is_order));
    if (is_velocity)
        keys->file->physics_layers = TW_MAX(keys->file->physics_layers, layer + 1);
    tw_godot_put_key(text, "%s/%s", keys->key, value->name);
    if (is_vector)
        tw_godot_put_vector(text, vector);
    else
        tw_godot_put_value(text, value);
    return true;
}

bool tw_godot_put_tile_data(tw_godot_tile_keys *keys)
{
    tw_property_list properties = {0};
    TW_CHECK(tw_godot_put_collision(keys) &&
             list_properties(keys->file, keys->tile->entry, &properties));
    for (uint32_t i = 0; i < properties.count; i++) {
        bool is_shape = false;
        TW_CHECK(tw_godot_put_outlines(keys, properties.items[i], &is_shape));
        TW_CHECK(is_shape || put_own_value(keys, properties.items[i]) ||
                 put_custom_data(keys, properties.items[i]));
    }
    return true;
}

/* The layers of the TileSet */

/* A kind of layer, and one of its settings that is a number. */
typedef struct {
    const char *start, *name;
    int64_t usual; /* -1 for one that is written only if it was read. */
} layer_setting;

static const layer_setting settings[] = {
    {"occlusion_layer_", "/light_mask", 1},
    {"physics_layer_", "/collision_layer", 1},
    {"physics_layer_", "/collision_mask", -1},
    {"navigation_layer_", "/layers", 1},
};

/* Whether the extra is that setting of some layer. */
static bool read_setting(const tw_extra *extra, const layer_setting *setting, int32_t *layer,
                         int64_t *value)
{
    const char *rest = "";
    *layer = tw_godot_layer_number(extra->key, setting->start, &rest);
    return *layer >= 0 && tw_equal(extra->family, TW_GODOT_FAMILY) &&
           tw_equal(rest, setting->name) && tw_parse_int(extra->value, value) && *value >= 0;
}

/* The first tileset that was read with the setting gives its value. */
static void put_setting(tw_godot_text *text, const tw_godot_set_plan *set,
                        const layer_setting *setting, int32_t count)
{
    int64_t values[TW_GODOT_MOST_LAYERS];
    for (int32_t i = 0; i < TW_GODOT_MOST_LAYERS; i++)
        values[i] = i < count ? setting->usual : -1;
    for (uint32_t i = set->members.count; i-- > 0;) {
        int32_t layer = 0;
        int64_t value = 0;
        for (const tw_extra *at = set->members.items[i]->tileset->extras; at; at = at->next) {
            if (read_setting(at, setting, &layer, &value))
                values[layer] = value;
        }
    }
    for (int32_t i = 0; i < TW_GODOT_MOST_LAYERS; i++) {
        if (values[i] < 0)
            continue;
        tw_godot_put_key(text, "%s%d%s", setting->start, i, setting->name);
        tw_godot_put_int(text, values[i]);
    }
}

void tw_godot_put_data_layers(tw_godot_text *text, const tw_godot_set_file *file)
{
    const int32_t counts[] = {file->occlusion_layers, file->physics_layers, file->physics_layers,
                              file->navigation_layers};
    for (size_t i = 0; i < TW_COUNT_OF(settings); i++)
        put_setting(text, file->set, &settings[i], counts[i]);
    for (uint32_t i = 0; i < file->custom_layers.count; i++) {
        tw_godot_put_key(text, "custom_data_layer_%u/name", i);
        tw_godot_put_string(text, file->custom_layers.items[i]->name);
        tw_godot_put_key(text, "custom_data_layer_%u/type", i);
        tw_godot_put_int(text, file->custom_layers.items[i]->type);
    }
}

static bool is_written_again(const tw_extra *extra)
{
    static const char *const keys[] = {"terrain", "animation_mode", "bitmask_mode",
                                       "metadata/terrain_sets", NULL};
    int32_t layer = 0;
    int64_t value = 0;
    for (size_t i = 0; i < TW_COUNT_OF(settings); i++) {
        if (read_setting(extra, &settings[i], &layer, &value))
            return true;
    }
    /* The reader has no properties for the other types, and gives their values as text. */
    if (tw_starts_with(extra->key, "custom_data_layer_"))
        return !tw_parse_int(extra->value, &value) || value <= STRING || value == COLOR ||
               value == DICTIONARY || value == ARRAY;
    return tw_index_of(keys, extra->key) >= 0;
}

void tw_godot_report_settings(const tw_godot_member *member, const tw_extra *extras)
{
    size_t count = 0;
    for (; extras; extras = extras->next)
        count += tw_extra_has_meaning(extras) && !is_written_again(extras);
    tw_godot_report_lost(member, TW_FEATURE_EDITOR_SETTINGS, count,
                         "settings of a Godot tile set that the model has no place for");
}
