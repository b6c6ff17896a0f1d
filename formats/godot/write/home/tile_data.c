/* Edits of what a tileset says about its tiles, made in the TileSet where that lies. */
#include "base/text.h"
#include "diff/fingerprint.h"
#include "godot/write/home/home.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/schema.h"

void tw_godot_set_tile_line(const tw_godot_tile_edit *edit, const char *key, const char *text)
{
    tw_godot_drafts *drafts = edit->section->draft->drafts;
    const char *whole = tw_godot_format_text(drafts, "%s%s", edit->start, key);
    const char *own =
        tw_godot_format_text(drafts, "%.*s", (int)strlen(edit->start) - 1, edit->start);
    const tw_godot_line *first = tw_godot_find_line(&edit->section->lines, own);
    bool has_lines = tw_godot_first_line(edit->section, edit->start) < edit->section->lines.count;
    if (!text)
        tw_godot_remove_line(edit->section, whole);
    else
        tw_godot_set_line_at(edit->section,
                             first && !has_lines
                                 ? (uint32_t)(first - edit->section->lines.items) + 1
                                 : tw_godot_after_lines(edit->section, edit->start),
                             whole, text);
}

/* Layers are declared before the sources that use them. */
static void declare(const tw_godot_tile_edit *edit, const char *key, const char *text)
{
    tw_godot_set_line_at(edit->resource, tw_godot_first_line(edit->resource, "sources/"), key,
                         text);
}

void tw_godot_declare_layers(const tw_godot_tile_edit *edit, const char *kind, int32_t last,
                             const char *mask)
{
    tw_godot_drafts *drafts = edit->resource->draft->drafts;
    for (int32_t number = 0; number <= last; number++) {
        const char *start = tw_godot_format_text(drafts, "%s_layer_%d/", kind, number);
        if (tw_godot_first_line(edit->resource, start) == edit->resource->lines.count)
            declare(edit, tw_godot_format_text(drafts, "%s%s", start, mask), "1");
    }
}

tw_affine tw_godot_picture_to_cell(const tw_godot_tile *tile)
{
    tw_affine to_cell = tw_godot_flip_transform(tile->flips);
    to_cell.origin = tile->shift;
    to_cell.origin =
        tw_move(&to_cell, (tw_point){-tile->rect.width / 2.0, -tile->rect.height / 2.0});
    return to_cell;
}

/* Custom data */

/* Godot's number for the type of a value. */
static const char *variant_type(const tw_property *value)
{
    static const char *const numbers[] = {
        [TW_VALUE_STRING] = "4",    [TW_VALUE_INT] = "2",    [TW_VALUE_FLOAT] = "3",
        [TW_VALUE_BOOL] = "1",      [TW_VALUE_COLOR] = "20", [TW_VALUE_FILE] = "4",
        [TW_VALUE_REFERENCE] = "0", [TW_VALUE_POINT] = "5",  [TW_VALUE_PICTURE] = "8",
        [TW_VALUE_CLASS] = "27",    [TW_VALUE_LIST] = "28"};
    return numbers[value->type];
}

/* The number of the layer with that name, or else the first free one, with `*type` NULL. */
static unsigned find_data_layer(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                const char *name, const char **type)
{
    for (unsigned number = 0;; number++) {
        const char *start = tw_godot_format_text(home->drafts, "custom_data_layer_%u/", number);
        *type = NULL;
        if (home->drafts->has_failed ||
            tw_godot_first_line(edit->resource, start) == edit->resource->lines.count)
            return number;
        const char *own =
            tw_godot_line_text(edit->resource, tw_godot_format_text(home->drafts, "%sname", start));
        *type =
            tw_godot_line_text(edit->resource, tw_godot_format_text(home->drafts, "%stype", start));
        *type = *type ? *type : "0";
        if (own && tw_equal(own, tw_godot_quote(home->drafts, name)))
            return number;
    }
}

static const tw_godot_value *old_value(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                       const char *key)
{
    const tw_godot_line *line = tw_godot_find_line(
        &edit->section->lines, tw_godot_format_text(home->drafts, "%s%s", edit->start, key));
    return line ? line->value : NULL;
}

static void set_property(tw_godot_home *home, const void *owner, const char *where,
                         const char *name, const tw_property *value)
{
    static const char *const built_in[] = {"z_index", "y_sort_origin", "modulate", NULL};
    const tw_godot_tile_edit *edit = owner;
    const char *type = NULL;
    unsigned number = find_data_layer(home, edit, name, &type);
    if (!type && tw_godot_set_outlines(home, edit, where, name, value))
        return;
    bool is_direct = !type && (old_value(home, edit, name) ||
                               (!edit->set->is_godot_3 && tw_index_of(built_in, name) >= 0));
    const char *key =
        is_direct ? name : tw_godot_format_text(home->drafts, "custom_data_%u", number);
    const tw_godot_value *old = old_value(home, edit, key);
    const char *text =
        value ? tw_godot_spell_property(home, edit->section->draft, value, old) : NULL;
    bool fits_type = !value || !type || (old && old->kind == TW_GODOT_CONSTRUCTOR) ||
                     tw_equal(type, "0") || tw_equal(type, variant_type(value)) ||
                     (tw_equal(type, "3") && value->type == TW_VALUE_INT);
    if (edit->set->is_godot_3 && !is_direct) {
        tw_godot_lose(home, TW_FEATURE_PROPERTIES_ANYWHERE, where,
                      "properties of tiles in Godot 3");
        return;
    }
    if ((value && !text) || !fits_type || tw_equal(key, "script")) {
        tw_godot_lose(home, TW_FEATURE_PROPERTIES, where,
                      "links, and custom data of another type than its layer's");
        return;
    }
    if (value && !type && !is_direct) {
        declare(edit, tw_godot_format_text(home->drafts, "custom_data_layer_%u/name", number),
                tw_godot_quote(home->drafts, name));
        declare(edit, tw_godot_format_text(home->drafts, "custom_data_layer_%u/type", number),
                variant_type(value));
    }
    tw_godot_set_tile_line(edit, key, text);
}

/* Collision */

static const tw_object_list *shapes_of(const tw_tile *tile)
{
    static const tw_object_list none = {0};
    return tile->collision ? &tile->collision->objects : &none;
}

static int32_t physics_layer_of(const tw_object *shape)
{
    return TW_MAX(tw_godot_index(shape->name, "physics_layer_"), 0);
}

static bool is_one_way(const tw_object *shape)
{
    return tw_as_bool(tw_find_property(&shape->properties, "one_way"), false);
}

static bool have_same_shapes(tw_godot_home *home, const tw_tile *a, const tw_tile *b)
{
    TW_CHECK(shapes_of(a)->count == shapes_of(b)->count);
    for (uint32_t i = 0; i < shapes_of(a)->count; i++) {
        const tw_object *first = shapes_of(a)->items[i];
        const tw_object *second = shapes_of(b)->items[i];
        TW_CHECK(tw_godot_have_same_geometry(home, NULL, first, NULL, second) &&
                 physics_layer_of(first) == physics_layer_of(second) &&
                 is_one_way(first) == is_one_way(second));
    }
    return true;
}

static void set_polygon(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *start,
                        const tw_object *shape)
{
    tw_affine to_cell = tw_godot_picture_to_cell(edit->tile);
    tw_point_list points = tw_godot_outline_of(home, NULL, shape, &to_cell);
    const char *key = tw_godot_format_text(home->drafts, "%spoints", start);
    const tw_godot_value *old = old_value(home, edit, key);
    bool is_same = old && old->numbers.count == 2 * points.count;
    for (uint32_t i = 0; is_same && i < points.count; i++)
        is_same = tw_godot_are_close(tw_godot_point_at(old, i), points.items[i]);
    if (!is_same)
        tw_godot_set_tile_line(edit, key, tw_godot_spell_points(edit->section->draft, &points));
    tw_godot_set_tile_line(edit, tw_godot_format_text(home->drafts, "%sone_way", start),
                           is_one_way(shape) ? "true" : NULL);
}

static void set_collision(tw_godot_home *home, const tw_godot_tile_edit *edit,
                          const tw_object_list *shapes)
{
    int32_t counts[TW_GODOT_MOST_TILE_LAYERS] = {0};
    for (uint32_t i = 0; i < shapes->count; i++) {
        const tw_object *shape = shapes->items[i];
        int32_t layer = TW_MIN(physics_layer_of(shape), TW_GODOT_MOST_TILE_LAYERS - 1);
        if (shape->shape != TW_SHAPE_POLYGON && !(shape->width > 0 && shape->height > 0)) {
            tw_godot_lose(home, TW_FEATURE_COLLISION_SHAPES, edit->where,
                          "collision shapes of tiles that are lines or points");
            continue;
        }
        tw_godot_declare_layers(edit, "physics", layer, "collision_layer");
        set_polygon(home, edit,
                    tw_godot_format_text(home->drafts, "physics_layer_%d/polygon_%d/", layer,
                                         counts[layer]++),
                    shape);
    }
    for (uint32_t i = 0; i < edit->section->lines.count; i++) {
        const char *key = edit->section->lines.items[i].key;
        const char *rest = tw_after(tw_after(key, edit->start), "physics_layer_");
        char *end = NULL;
        unsigned long layer = rest ? strtoul(rest, &end, 10) : TW_GODOT_MOST_TILE_LAYERS;
        const char *polygon = tw_after(end, "/polygon_");
        if (polygon && layer < TW_GODOT_MOST_TILE_LAYERS &&
            strtol(polygon, NULL, 10) >= counts[layer])
            tw_godot_remove_line(edit->section, key);
    }
}

/* A tile */

static const tw_tile *data_of(tw_tile_ref tile)
{
    const tw_tile *data = tile.tileset ? tw_find_tile(tile.tileset, tile.id) : NULL;
    return data ? data : TW_DEFAULTS(tw_tile);
}

static void edit_numbers(tw_godot_home *home, const tw_godot_tile_edit *edit, const tw_tile *before,
                         const tw_tile *after)
{
    const tw_tile *own = &edit->tile->data;
    const char *weights[3];
    const tw_tile *states[] = {before, own, after};
    for (size_t i = 0; i < TW_COUNT_OF(states); i++)
        weights[i] = tw_godot_format_text(home->drafts, "%.5g", states[i]->probability);
    if (tw_godot_is_due(home, edit->where, "probability", weights[0], weights[1], weights[2])) {
        if (edit->set->is_godot_3)
            tw_godot_set_old_probability(home, edit, after->probability);
        else
            tw_godot_set_tile_line(
                edit, "probability",
                after->probability == 1
                    ? NULL
                    : tw_godot_spell_float(edit->section->draft, after->probability));
    }
    if (!tw_godot_is_due(home, edit->where, "class", before->class_name, own->class_name,
                         after->class_name))
        return;
    tw_property data = {"class", "", TW_VALUE_STRING, .as.string = after->class_name};
    if (tw_table_get_number(&edit->set->single_ids, (uint64_t)edit->tile->key.source))
        tw_godot_set_tile_line(edit, "name", tw_godot_quote(home->drafts, after->class_name));
    else
        set_property(home, edit, edit->where, data.name, *after->class_name ? &data : NULL);
}

void tw_godot_edit_tile(tw_godot_home *home, tw_godot_tile_set *set, tw_godot_tile *tile,
                        tw_tile_ref before, tw_tile_ref after)
{
    tw_godot_tile_key key = tile->key;
    tw_godot_tile_edit edit = {tw_godot_format_text(home->drafts, "tileset \"%s\", tile %u",
                                                    after.tileset->name, (unsigned)after.id),
                               set, tile, tw_godot_section_of(home->drafts, set->values),
                               .after = after};
    edit.section = set->is_godot_3 ? edit.resource : tw_godot_atlas_section(home, set, key.source);
    edit.start = set->is_godot_3 ? tw_godot_format_text(home->drafts, "%d/", key.source)
                                 : tw_godot_format_text(home->drafts, "%d:%d/%d/", key.x, key.y,
                                                        key.alternative);
    const tw_tile *old = data_of(before);
    const tw_tile *new = data_of(after);
    tw_godot_edit_animation(home, &edit, before);
    tw_godot_edit_tile_terrains(home, &edit, before);
    edit_numbers(home, &edit, old, new);
    if (!have_same_shapes(home, old, new) && !have_same_shapes(home, &tile->data, new) &&
        (have_same_shapes(home, old, &tile->data) ||
         tw_godot_overrules(home, edit.where, "collision shapes", "edited", "edited")))
        (set->is_godot_3 ? tw_godot_set_old_collision : set_collision)(home, &edit, shapes_of(new));
    tw_godot_edit_properties(home,
                             (tw_godot_property_states){edit.where, &old->properties,
                                                        &new->properties, &tile->data.properties},
                             set_property, &edit);
}

/* Tilesets */

static uint64_t sum_up(tw_godot_home *home, tw_tile_ref tile)
{
    uint64_t hash = TW_HASH_START;
    tw_tile data = *data_of(tile);
    data.id = 0;
    data.image = NULL;
    data.rect = (tw_rect){0};
    data.extras = NULL;
    home->drafts->has_failed |=
        !tw_diff_fingerprint(home->drafts->arena, &tw_tile_type, &data, true, &hash);
    return tw_hash_text(hash, tw_godot_describe_terrains(home, tile));
}

/* The set, and a layer's grid, that has other tiles of the tileset. */
static tw_godot_tile_set *find_set_of(tw_godot_home *home, tw_tileset *tileset, tw_godot_grid *grid)
{
    tw_godot_tile_set *set = NULL;
    for (uint32_t id = 0; !set && id < tileset->tile_count; id++)
        tw_godot_match_tile(home, NULL, tw_godot_tile_before(home, (tw_tile_ref){tileset, id}),
                            &set);
    TW_CHECK(set);
    *grid = tw_godot_grid_4(set->values);
    for (uint32_t i = 0; home->scene && i < home->scene->layers.count; i++) {
        const tw_godot_layer *layer = home->scene->layers.items[i]->source;
        *grid = layer && layer->set == set ? layer->grid : *grid;
    }
    return set;
}

static void edit_tile_if_changed(tw_godot_home *home, tw_tile_ref after, tw_table *seen)
{
    tw_tile_ref before = tw_godot_tile_before(home, after);
    tw_godot_tile_set *set = NULL;
    bool *is_seen = tw_godot_entry(home, seen, after.id, sizeof *is_seen);
    if (tw_is_same_tile(before, after))
        before = (tw_tile_ref){0};
    if (*is_seen)
        return;
    *is_seen = true;
    if (tw_godot_has_new_picture(home, before, after))
        tw_godot_lose(home, TW_FEATURE_COLLECTIONS, after.tileset->name, "a new image of a tile");
    if (sum_up(home, before) == sum_up(home, after))
        return;
    tw_godot_tile *tile = tw_godot_match_tile(home, NULL, before.tileset ? before : after, &set);
    tw_godot_grid grid;
    set = tile ? set : find_set_of(home, after.tileset, &grid);
    if (tile && set)
        tw_godot_edit_tile(home, set, tile, before, after);
    else if (set)
        tw_godot_declare_tile(home, set, &grid, after);
    else
        TW_GODOT_PUSH(home->drafts, home->unplaced_tiles, after);
}

static void edit_tileset(tw_godot_home *home, const tw_tileset *before, tw_tileset *after)
{
    tw_table seen = {0};
    tw_godot_grid grid;
    const tw_godot_tile_set *set = before->wang_sets.count ? find_set_of(home, after, &grid) : NULL;
    if (set)
        tw_godot_edit_terrain_names(home, set, before, after);
    for (size_t side = 0; side < 2; side++) {
        const tw_tileset *own = side ? before : after;
        for (uint32_t i = 0; i < own->tiles.count; i++)
            edit_tile_if_changed(home, (tw_tile_ref){after, own->tiles.items[i]->id}, &seen);
        for (uint32_t i = 0; i < own->wang_sets.count; i++) {
            const tw_wang_tile_list *tiles = &own->wang_sets.items[i]->tiles;
            for (uint32_t k = 0; k < tiles->count; k++)
                edit_tile_if_changed(home, (tw_tile_ref){after, tiles->items[k].tile_id}, &seen);
        }
    }
    tw_godot_edit_properties(home,
                             (tw_godot_property_states){
                                 tw_godot_format_text(home->drafts, "tileset \"%s\"", after->name),
                                 &before->properties, &after->properties, &before->properties},
                             tw_godot_lose_property, NULL);
}

void tw_godot_edit_tile_sets(tw_godot_home *home)
{
    const tw_tileset_list *after = &home->update->after->tilesets;
    for (uint32_t i = 0; i < after->count; i++) {
        const tw_tileset *before = tw_godot_lookup(&home->partners, after->items[i]);
        edit_tileset(home, before ? before : TW_DEFAULTS(tw_tileset), after->items[i]);
    }
}

/* A project of several scenes has the tilesets of all. */
static bool is_listed(const tw_map *map, const tw_tileset *tileset)
{
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        if (map->tilesets.items[i] == tileset)
            return true;
    }
    return false;
}

void tw_godot_edit_unplaced_tiles(tw_godot_home *home)
{
    for (uint32_t i = 0; i < home->unplaced_tiles.count; i++) {
        tw_tile_ref tile = home->unplaced_tiles.items[i];
        tw_godot_grid grid;
        if (tw_godot_match_tile(home, NULL, tw_godot_tile_before(home, tile), NULL) ||
            !tw_godot_is_own_art(home, tw_tile_image(tile.tileset, tile.id, NULL)))
            continue;
        tw_godot_tile_set *set = find_set_of(home, tile.tileset, &grid);
        if (set)
            tw_godot_declare_tile(home, set, &grid, tile);
        else if (!home->scene || is_listed(home->update->after->maps.items[0], tile.tileset))
            tw_godot_lose(
                home, TW_FEATURE_TILESETS,
                tw_godot_format_text(home->drafts, "tileset \"%s\"", tile.tileset->name),
                "edits of tiles that are in none of the scene's tile sets, and in no cell");
    }
}
