/* The .tres file of a planned TileSet. Godot applies keys in the order of the file, so an atlas has
 * its grid before its tiles, and the TileSet its layers before its sources. */
#include "base/path.h"
#include "base/text.h"
#include "godot/fit/origins.h"
#include "godot/read/tiles.h"
#include "godot/write/tile_data.h"
#include "godot/write/values.h"
#include "model/extras.h"
#include "model/geometry.h"
#include "model/properties.h"

/* For the frame that an animation ends at. Godot's all loop, and its clock does within an hour. */
#define SECONDS_OF_LAST_FRAME 86400.0

static void put_pair(tw_godot_text *text, const char *key, int32_t x, int32_t y, int32_t usual)
{
    if (x == usual && y == usual)
        return;
    tw_godot_put_key(text, "%s", key);
    tw_godot_put_int_vector(text, x, y);
}

static void put_link(tw_godot_text *text, const tw_property *value)
{
    const tw_godot_set_file *file = text->user;
    if (value->type == TW_VALUE_FILE) {
        tw_godot_put_string(
            text, tw_godot_name_file(file->set->sets->project, file->set->path, value->as.string));
        return;
    }
    text->put_link = NULL;
    tw_godot_put_value(text, value);
    text->put_link = put_link;
}

/* Tiles */

static void put_animation(tw_godot_text *text, const tw_godot_planned_tile *tile)
{
    tw_rect at = tile->place;
    if (tile->frame_columns) {
        tw_godot_put_key(text, "%d:%d/animation_columns", at.x, at.y);
        tw_godot_put_int(text, tile->frame_columns);
    }
    if (tile->frame_gap_x || tile->frame_gap_y) {
        tw_godot_put_key(text, "%d:%d/animation_separation", at.x, at.y);
        tw_godot_put_int_vector(text, tile->frame_gap_x, tile->frame_gap_y);
    }
    const char *mode = tw_find_extra(tile->entry->extras, TW_GODOT_FAMILY, "animation_mode");
    if (mode && tw_equal(mode, "1")) {
        tw_godot_put_key(text, "%d:%d/animation_mode", at.x, at.y);
        tw_godot_put_int(text, 1);
    }
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        uint32_t milliseconds = tile->entry->frames.items[i].milliseconds;
        tw_godot_put_key(text, "%d:%d/animation_frame_%u/duration", at.x, at.y, i);
        tw_godot_put_float(text, milliseconds ? milliseconds / 1000.0 : SECONDS_OF_LAST_FRAME);
    }
}

/* An alternative inherits nothing, so each says all that its tile does. */
static bool put_alternative(tw_godot_set_file *file, const tw_godot_planned_tile *tile,
                            const tw_godot_alternative *alternative)
{
    static const char *const flips[] = {"flip_h", "flip_v", "transpose"};
    tw_godot_text *text = &file->sources;
    const char *key =
        tw_sprintf(file->scratch, "%d:%d/%u", tile->place.x, tile->place.y, alternative->id);
    TW_CHECK(key);
    tw_godot_put_key(text, "%s", key);
    tw_godot_put_int(text, alternative->id);
    for (size_t i = 0; i < TW_COUNT_OF(flips); i++) {
        if (alternative->flips >> i & 1) {
            tw_godot_put_key(text, "%s/%s", key, flips[i]);
            tw_godot_put_bool(text, true);
        }
    }
    tw_point origin = tw_godot_texture_origin(tile, alternative->flips);
    if (tw_nearest_pixel(origin.x) || tw_nearest_pixel(origin.y)) {
        tw_godot_put_key(text, "%s/texture_origin", key);
        tw_godot_put_int_vector(text, tw_nearest_pixel(origin.x), tw_nearest_pixel(origin.y));
    }
    tw_godot_put_tile_terrains(text, key, file->set, alternative);
    if (tile->entry->probability != 1) {
        tw_godot_put_key(text, "%s/probability", key);
        tw_godot_put_float(text, fmax(tile->entry->probability, 0));
    }
    return tile->entry == TW_DEFAULTS(tw_tile) ||
           tw_godot_put_tile_data(&(tw_godot_tile_keys){
               file, tile, alternative, key, tw_godot_tile_to_cell(tile, alternative->flips)});
}

static bool put_tile(tw_godot_set_file *file, const tw_godot_planned_tile *tile)
{
    put_animation(&file->sources, tile);
    for (uint32_t i = 0; i < tile->alternatives.count; i++)
        TW_CHECK(put_alternative(file, tile, &tile->alternatives.items[i]));
    tw_godot_report_settings(tile->member, tile->entry->extras);
    return true;
}

static int compare_places(const void *first, const void *second)
{
    tw_rect a = (*(const tw_godot_planned_tile *const *)first)->place;
    tw_rect b = (*(const tw_godot_planned_tile *const *)second)->place;
    return a.x != b.x ? a.x - b.x : a.y - b.y;
}

/* Godot sorts an atlas by columns again for each tile that it loads, which is much faster if they
 * come in that order. */
static bool put_tiles(tw_godot_set_file *file, tw_godot_atlas *atlas)
{
    TW_SORT(atlas->tiles, compare_places);
    for (uint32_t i = 0; i < atlas->tiles.count; i++)
        TW_CHECK(put_tile(file, atlas->tiles.items[i]));
    return true;
}

/* Atlases */

typedef struct {
    tw_godot_text text;
    tw_table ids; /* By path. */
} externals;

/* Godot loads no file that links to a missing one. The stand-in keeps the tiles and the cells. */
static void put_placeholder(tw_godot_set_file *file, const tw_godot_atlas *atlas)
{
    tw_rect first = atlas->first;
    tw_point size = {first.x + atlas->columns * ((double)first.width + atlas->spacing),
                     first.y + atlas->rows * ((double)first.height + atlas->spacing)};
    const char *id = tw_sprintf(file->scratch, "PlaceholderTexture2D_%u", atlas->id);
    tw_godot_put(&file->sources, "SubResource(\"PlaceholderTexture2D_%u\")", atlas->id);
    tw_godot_put_internal(&file->shapes, "PlaceholderTexture2D", id);
    tw_godot_put_key(&file->shapes, "resource_name");
    tw_godot_put_string(&file->shapes, tw_path_name(atlas->image->path));
    tw_godot_put_key(&file->shapes, "size");
    tw_godot_put_vector(&file->shapes, size);
    tw_godot_report_lost(atlas->member, TW_FEATURE_TILESETS, 1,
                         "images that are missing or that Godot cannot load, for a placeholder");
}

static bool put_texture(tw_godot_set_file *file, externals *links, const tw_godot_atlas *atlas)
{
    const char *path = atlas->image->path;
    tw_godot_put_key(&file->sources, "texture");
    if (!tw_godot_can_load(atlas->image)) {
        put_placeholder(file, atlas);
        return true;
    }
    char *id = tw_table_get(&links->ids, path);
    if (!id) {
        const char *link = tw_godot_link(file->set->sets->project, path);
        id = tw_sprintf(file->scratch, "%u", atlas->id);
        TW_CHECK(link && id && tw_table_put(file->scratch, &links->ids, path, id));
        tw_godot_put_external(&links->text, "Texture2D", link, id);
    }
    tw_godot_put(&file->sources, "ExtResource(\"%s\")", id);
    return true;
}

/* Godot has no place for these, and a script can still read them as metadata. */
static bool describe(tw_godot_set_file *file, const char *class_name, uint32_t use,
                     const tw_property_list *own, tw_property_list *members)
{
    tw_property properties = {.type = TW_VALUE_CLASS, .type_name = ""};
    TW_CHECK(tw_merge_class_properties(file->scratch, &file->classes, class_name, use, own,
                                       &properties.as.members));
    return (!*class_name ||
            tw_add_property(file->scratch, members, "class",
                            (tw_property){.type = TW_VALUE_STRING, .as.string = class_name})) &&
           (!properties.as.members.count ||
            tw_add_property(file->scratch, members, "properties", properties));
}

static bool put_metadata(tw_godot_set_file *file, tw_godot_text *text,
                         const tw_property_list *values)
{
    for (uint32_t i = 0; i < values->count; i++) {
        const tw_property *whole =
            tw_godot_with_defaults(file->set->job, &file->classes, values->items[i]);
        TW_CHECK(whole);
        tw_godot_put_key(text, "metadata/%s", whole->name);
        tw_godot_put_value(text, whole);
    }
    return true;
}

static bool put_atlas(tw_godot_set_file *file, externals *links, tw_godot_atlas *atlas)
{
    tw_godot_text *text = &file->sources;
    const tw_tileset *tileset = atlas->member->tileset;
    tw_rect first = atlas->first;
    tw_godot_put_internal(text, "TileSetAtlasSource",
                          tw_sprintf(file->scratch, "TileSetAtlasSource_%u", atlas->id));
    tw_godot_put_key(text, "resource_name");
    tw_godot_put_string(text, tileset->name);
    /* Padding copies the whole image, of which a collection's atlas may use little. */
    if (!tw_godot_can_load(atlas->image) || (!tileset->image && (first.x || first.y))) {
        tw_godot_put_key(text, "use_texture_padding");
        tw_godot_put_bool(text, false);
    }
    TW_CHECK(put_texture(file, links, atlas));
    put_pair(text, "margins", first.x, first.y, 0);
    put_pair(text, "separation", atlas->spacing, atlas->spacing, 0);
    put_pair(text, "texture_region_size", first.width, first.height, -1);
    tw_property_list metadata = {0};
    return put_tiles(file, atlas) &&
           describe(file, tileset->class_name, TW_USE_TILESET, &tileset->properties, &metadata) &&
           put_metadata(file, text, &metadata);
}

/* The TileSet */

static bool add_item(tw_godot_set_file *file, tw_property *list, tw_property_list members)
{
    return tw_add_property(file->scratch, &list->as.members, "",
                           (tw_property){.type = TW_VALUE_CLASS, .as.members = members});
}

static bool describe_terrain_set(tw_godot_set_file *file, const tw_wang_set *set, tw_property *all)
{
    tw_property_list members = {0};
    tw_property terrains = {.type = TW_VALUE_LIST};
    bool says_more = false;
    for (uint32_t i = 0; i < set->colors.count; i++) {
        const tw_wang_color *color = set->colors.items[i];
        tw_property_list said = {0};
        TW_CHECK(describe(file, color->class_name, TW_USE_WANG_COLOR, &color->properties, &said) &&
                 add_item(file, &terrains, said));
        says_more |= said.count > 0;
    }
    return tw_add_property(file->scratch, &members, "name",
                           (tw_property){.type = TW_VALUE_STRING, .as.string = set->name}) &&
           describe(file, set->class_name, TW_USE_WANG_SET, &set->properties, &members) &&
           (!says_more || tw_add_property(file->scratch, &members, "terrains", terrains)) &&
           add_item(file, all, members);
}

static bool put_resource(tw_godot_set_file *file, tw_godot_text *text)
{
    static const char *const keys[] = {"tile_shape", "tile_layout", "tile_offset_axis"};
    const tw_godot_set_plan *set = file->set;
    const int32_t values[] = {set->grid.shape, set->grid.layout, set->grid.offset_axis};
    tw_godot_begin_heading(text, "resource");
    tw_godot_end_heading(text);
    for (size_t i = 0; i < TW_COUNT_OF(keys); i++) {
        if (values[i]) {
            tw_godot_put_key(text, "%s", keys[i]);
            tw_godot_put_int(text, values[i]);
        }
    }
    put_pair(text, "tile_size", set->grid.width, set->grid.height, -1);
    tw_godot_put_data_layers(text, file);
    tw_godot_put_terrain_sets(text, set);
    for (uint32_t i = 0; i < set->atlases.count; i++) {
        tw_godot_put_key(text, "sources/%u", set->atlases.items[i]->id);
        tw_godot_put(text, "SubResource(\"TileSetAtlasSource_%u\")", set->atlases.items[i]->id);
    }
    tw_property all = {"terrain_sets", "", TW_VALUE_LIST};
    for (uint32_t i = 0; i < set->terrain_sets.count; i++)
        TW_CHECK(describe_terrain_set(file, set->terrain_sets.items[i]->set, &all));
    return put_metadata(file, text,
                        &(tw_property_list){(tw_property *[]){&all}, set->terrain_sets.count > 0});
}

bool tw_godot_write_tile_set(const tw_godot_set_plan *set)
{
    const tw_writer *writer = set->sets->writer;
    tw_arena *scratch = &set->job->scratch;
    tw_godot_set_file file = {set, scratch, .shapes = tw_godot_text_make(scratch)};
    file.sources = (tw_godot_text){tw_buffer_make(scratch), .put_link = put_link, &file};
    externals links = {file.sources};
    tw_godot_put(&links.text, "[gd_resource type=\"TileSet\" format=3]\n");
    bool succeeded = tw_index_classes(scratch, writer->project, &file.classes);
    for (uint32_t i = 0; succeeded && i < set->atlases.count; i++)
        succeeded = tw_godot_choose_custom_types(&file, &set->atlases.items[i]->tiles);
    for (uint32_t i = 0; succeeded && i < set->atlases.count; i++)
        succeeded = put_atlas(&file, &links, set->atlases.items[i]);
    for (uint32_t i = 0; i < set->members.count; i++)
        tw_godot_report_settings(set->members.items[i], set->members.items[i]->tileset->extras);
    succeeded = succeeded && put_resource(&file, &file.sources);
    tw_godot_text *parts[] = {&file.shapes, &file.sources};
    for (size_t i = 0; i < TW_COUNT_OF(parts); i++) {
        if (parts[i]->buffer.size)
            tw_godot_put_blank_line(&links.text);
        tw_godot_put_text(&links.text, parts[i]);
        tw_godot_text_free(parts[i]);
    }
    links.text.has_failed |= !succeeded;
    TW_CHECK(tw_godot_text_save(&links.text, writer->outputs, set->path));
    if (set->path != writer->outputs->path)
        tw_output_share(writer->outputs);
    return true;
}
