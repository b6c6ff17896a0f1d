/* Painted and erased cells, in the layer's own records. The others keep their bytes and order. */
#include "model/cells.h"
#include "base/text.h"
#include "diff/comparison.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

typedef struct {
    tw_godot_cell cell; /* Its source is -1 if it is erased. */
    bool is_written;
} change;

typedef struct {
    bool is_read;
    tw_table cells, changes; /* By place. */
    TW_LIST(change *) in_order;
} cell_edits;

static uint64_t place_key(tw_cell_position at)
{
    return (uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x;
}

static cell_edits *edits_of(tw_godot_home *home, const tw_godot_layer *layer)
{
    cell_edits *edits = tw_godot_entry(home, &home->cell_edits, TW_KEY(layer), sizeof *edits);
    if (edits->is_read)
        return edits;
    edits->is_read = true;
    TW_GODOT_PUSH(home->drafts, home->painted_layers, layer);
    for (uint32_t i = 0; i < layer->cells.count; i++)
        tw_godot_remember(home, &edits->cells, place_key(layer->cells.items[i].at),
                          &layer->cells.items[i]);
    return edits;
}

/* What is painted wins over what is erased, as when a tile moves between two parts of a layer. */
static void put(tw_godot_home *home, const tw_godot_layer *layer, tw_godot_cell cell)
{
    cell_edits *edits = edits_of(home, layer);
    bool is_new = !tw_table_get_number(&edits->changes, place_key(cell.at));
    change *entry = tw_godot_entry(home, &edits->changes, place_key(cell.at), sizeof *entry);
    if (is_new)
        TW_GODOT_PUSH(home->drafts, edits->in_order, entry);
    if (is_new || cell.key.source != -1)
        entry->cell = cell;
}

static void erase(tw_godot_home *home, const tw_godot_layer *layer, tw_cell_position at)
{
    put(home, layer, (tw_godot_cell){at, {-1}});
}

/* From the model to a record */

static uint32_t flags_of(const tw_godot_tile *tile, uint32_t flips)
{
    return tw_orientation_compose(tw_godot_orientation(tile ? tile->flips : 0),
                                  tw_godot_orientation(flips));
}

static tw_godot_cell make_cell(const tw_godot_layer *layer, tw_cell_position at,
                               const tw_godot_tile *tile, uint32_t flips)
{
    tw_godot_cell cell = {at, tile->key, flips};
    /* Godot 4 numbers the tiles of an old set from 0. */
    for (uint32_t i = 0; layer->set->is_godot_3 && !layer->node->is_godot_3 &&
                         !layer->has_old_cells && i < layer->set->old_ids.count;
         i++) {
        if (layer->set->old_ids.items[i] == tile->key.source)
            cell = (tw_godot_cell){at, {(int32_t)i, tile->key.x, tile->key.y, (int32_t)flips}};
    }
    return cell;
}

static uint32_t flips_for(const tw_godot_tile *tile, uint32_t flags)
{
    uint32_t flips = 0;
    while (flips < 7 && flags_of(tile, flips) != (flags & TW_ORIENTATION_BITS))
        flips++;
    return flips;
}

/* A tile that the set lacks has no picture to tell it by, so another cell that shows it does. */
static bool find_missing_in(tw_godot_home *home, const tw_godot_layer *layer,
                            const tw_layer *before, tw_tile_ref tile, tw_godot_tile_key *key)
{
    for (tw_cell_walk at = {before}; tw_next_cell(&at);) {
        const tw_godot_cell *known =
            at.tile.tileset == tile.tileset && at.tile.id == tile.id
                ? tw_table_get_number(&edits_of(home, layer)->cells,
                                      place_key((tw_cell_position){at.x, at.y}))
                : NULL;
        if (known && !tw_godot_cell_tile(layer, &(tw_godot_cell){known->at, known->key})) {
            *key = known->key;
            return true;
        }
    }
    return false;
}

static bool find_missing(tw_godot_home *home, const tw_godot_layer *layer, tw_tile_ref tile,
                         tw_godot_tile_key *key)
{
    for (uint32_t i = 0; i < home->before.layers.count; i++) {
        const tw_layer *before = home->before.layers.items[i];
        const tw_godot_drawn_layer *drawn = tw_godot_drawn_layer_of(home, before);
        if (drawn && drawn->source && drawn->source->set == layer->set &&
            find_missing_in(home, drawn->source, before, tile, key))
            return true;
    }
    return false;
}

static tw_godot_tile *tile_for(tw_godot_home *home, const tw_godot_layer *layer, tw_tile_ref after)
{
    tw_godot_tile *tile =
        tw_godot_match_tile(home, layer->set, tw_godot_tile_before(home, after), NULL);
    return tile ? tile : tw_godot_declare_tile(home, layer->set, &layer->grid, after);
}

/* Tile layers */

typedef struct {
    tw_godot_home *home;
    const char *where;
    const tw_godot_layer *layer;
} layer_edit;

/* Whether the scene has this tile of the input there. */
static bool shows(const layer_edit *edit, tw_cell_position at, tw_tile_ref shown)
{
    const tw_godot_cell *known =
        tw_table_get_number(&edits_of(edit->home, edit->layer)->cells, place_key(at));
    if (!known || !tw_is_tile(shown))
        return !known && !tw_is_tile(shown);
    tw_godot_cell cell = *known;
    const tw_godot_tile *tile = tw_godot_cell_tile(edit->layer, &cell);
    const tw_godot_tile *wanted = tw_godot_match_tile(edit->home, edit->layer->set, shown, NULL);
    uint32_t ignored = edit->layer->grid.projection == TW_HEXAGONAL ? TW_ROTATE : 0;
    return tile == wanted &&
           (tile || !shown.tileset || !tw_tile_image(shown.tileset, shown.id, NULL)) &&
           (flags_of(tile, cell.flips) & ~ignored) == (shown.flags & TW_ORIENTATION_BITS);
}

/* One layer of the scene may be several of the input, for the z indices of its tiles. The cell may
 * then have been in another, or may be a scene tile. */
static bool was_in_other_part(const layer_edit *edit, tw_cell_position at)
{
    tw_godot_home *home = edit->home;
    const tw_godot_cell *known =
        tw_table_get_number(&edits_of(home, edit->layer)->cells, place_key(at));
    const tw_godot_tile *tile =
        known ? tw_godot_cell_tile(edit->layer, &(tw_godot_cell){at, known->key}) : NULL;
    bool is_so = tile && tile->scene;
    bool is_erased = false;
    for (uint32_t i = 0; known && !is_so && i < home->before.layers.count; i++) {
        const tw_layer *other = home->before.layers.items[i];
        const tw_godot_drawn_layer *drawn = tw_godot_drawn_layer_of(home, other);
        const tw_layer *later = tw_godot_lookup(&home->partners, other);
        is_so = drawn && drawn->source == edit->layer &&
                shows(edit, at, tw_layer_tile(other, at.x, at.y));
        is_erased = is_so && (!later || !tw_is_tile(tw_layer_tile(later, at.x, at.y)));
    }
    tw_warn(home->update->job, TW_WARNING_MOVED_TILES, edit->where, is_so && !is_erased,
            "painted cells replace the tiles or scene tiles that the same layer of the scene had "
            "there");
    return is_so;
}

static void edit_cell(const layer_edit *edit, tw_cell_position at, tw_tile_ref before,
                      tw_tile_ref after)
{
    tw_godot_home *home = edit->home;
    const tw_godot_layer *layer = edit->layer;
    tw_tile_ref as_before = tw_godot_tile_before(home, after);
    if (tw_is_same_tile(before, as_before) || shows(edit, at, as_before))
        return;
    if (!shows(edit, at, before) && (tw_is_tile(before) || !was_in_other_part(edit, at))) {
        const char *text = tw_diff_tile_text(home->drafts->arena, after);
        home->drafts->has_failed |= !text;
        if (!text ||
            !tw_godot_overrules(
                home,
                tw_godot_format_text(home->drafts, "%s, cell (%d, %d)", edit->where, at.x, at.y),
                "tile", shows(edit, at, (tw_tile_ref){0}) ? "" : "another tile", text))
            return;
    }
    tw_godot_cell cell = {at, {-1}, flips_for(NULL, after.flags)};
    if (tw_is_tile(after) && layer->grid.projection == TW_HEXAGONAL &&
        after.flags & (TW_ROTATE | TW_TURN_120)) {
        tw_godot_lose(home, TW_FEATURE_ROTATED_TILES, edit->where, "the turns of hexagons");
        after.flags &= TW_FLIP_H | TW_FLIP_V;
    }
    if (tw_is_tile(after) && !(after.tileset && tw_tile_image(after.tileset, after.id, NULL))) {
        if (!find_missing(home, layer, as_before, &cell.key)) {
            tw_godot_lose(home, TW_FEATURE_UNKNOWN_TILES, edit->where,
                          "cells whose tile has no picture");
            return;
        }
    } else if (tw_is_tile(after)) {
        const tw_godot_tile *tile = tile_for(home, layer, after);
        if (!tile)
            return;
        cell = make_cell(layer, at, tile, flips_for(tile, after.flags));
    }
    put(home, layer, cell);
}

void tw_godot_edit_cells(tw_godot_home *home, const char *where, const tw_godot_layer *layer,
                         const tw_layer *before, const tw_layer *after)
{
    layer_edit edit = {home, where, layer};
    tw_table old = {0};
    TW_LIST(tw_cell_walk) cells = {0};
    for (tw_cell_walk at = {before}; before && tw_next_cell(&at);)
        TW_GODOT_PUSH(home->drafts, cells, at);
    for (uint32_t i = 0; i < cells.count; i++)
        tw_godot_remember(home, &old,
                          place_key((tw_cell_position){cells.items[i].x, cells.items[i].y}),
                          &cells.items[i]);
    for (tw_cell_walk at = {after}; after && !home->drafts->has_failed && tw_next_cell(&at);) {
        tw_cell_position place = {at.x, at.y};
        tw_cell_walk *was = tw_table_get_number(&old, place_key(place));
        edit_cell(&edit, place, was ? was->tile : (tw_tile_ref){0}, at.tile);
        if (was)
            was->layer = NULL;
    }
    for (uint32_t i = 0; !home->drafts->has_failed && i < cells.count; i++) {
        if (cells.items[i].layer)
            edit_cell(&edit, (tw_cell_position){cells.items[i].x, cells.items[i].y},
                      cells.items[i].tile, (tw_tile_ref){0});
    }
}

/* Objects that are cells */

static tw_cell_position nearest_cell(const tw_godot_grid *grid, tw_point pixel)
{
    tw_affine to_cells = tw_inverse(&grid->to_pixels);
    tw_point guess = tw_move(&to_cells, pixel);
    tw_cell_position best = {0};
    double least = INFINITY;
    for (int i = 0; i < 9; i++) {
        tw_cell_position at = {tw_nearest_pixel(guess.x) + i % 3 - 1,
                               tw_nearest_pixel(guess.y) + i / 3 - 1};
        tw_point center = tw_godot_cell_center(grid, at);
        double distance = hypot(center.x - pixel.x, center.y - pixel.y);
        best = distance < least ? at : best;
        least = fmin(distance, least);
    }
    return best;
}

/* The object's frame in the layer's own pixels, about the middle of its picture and with its flips.
 */
static tw_affine frame_in_layer(tw_godot_home *home, const tw_godot_layer *layer,
                                const tw_flat_map *flat, const tw_object *object)
{
    tw_affine to_map = tw_godot_node_to_map(home, layer->node);
    tw_affine back = tw_inverse(&to_map);
    tw_affine frame = tw_godot_frame_of(home, flat, object);
    tw_affine flipped = tw_scaled_at(object->width > 0 ? (tw_point){0.5, 0.5} : (tw_point){0},
                                     object->tile.flags & TW_FLIP_H ? -1 : 1,
                                     object->tile.flags & TW_FLIP_V ? -1 : 1);
    frame = tw_then(&flipped, &frame);
    return tw_then(&frame, &back);
}

/* The flips that come nearest to turning `from` into `to`. */
static uint32_t nearest_flips(const tw_affine *from, const tw_affine *to)
{
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t flips = 0; flips < 8; flips++) {
        tw_affine turn = tw_godot_flip_transform(flips);
        turn = tw_then(from, &turn);
        double agreement = turn.right.x * to->right.x + turn.right.y * to->right.y +
                           turn.down.x * to->down.x + turn.down.y * to->down.y;
        best = agreement > most ? flips : best;
        most = fmax(agreement, most);
    }
    return best;
}

/* The middle of the cell in which the tile would fill the frame, with the flips that this takes. */
static tw_point center_for(const tw_godot_layer *layer, const tw_godot_tile *tile,
                           const tw_affine *frame, uint32_t *flips)
{
    tw_affine own = tw_godot_flip_transform(tile->flips);
    *flips = nearest_flips(&own, frame);
    tw_point shift = tw_godot_tile_center(&layer->grid, tile, *flips);
    return (tw_point){frame->origin.x - shift.x, frame->origin.y - shift.y};
}

const tw_godot_cell *tw_godot_cell_under(tw_godot_home *home, const tw_godot_layer *layer,
                                         const tw_object *before)
{
    const tw_godot_tile *tile = tw_godot_match_tile(home, layer->set, before->tile, NULL);
    TW_CHECK(tile);
    uint32_t flips = 0;
    tw_affine frame = frame_in_layer(home, layer, &home->before, before);
    tw_cell_position at = nearest_cell(&layer->grid, center_for(layer, tile, &frame, &flips));
    const tw_godot_cell *cell = tw_table_get_number(&edits_of(home, layer)->cells, place_key(at));
    return cell && tw_godot_cell_tile(layer, &(tw_godot_cell){at, cell->key}) == tile ? cell : NULL;
}

void tw_godot_edit_cell_object(tw_godot_home *home, const char *where, const tw_godot_layer *layer,
                               const tw_godot_origin *origin, const tw_object *before,
                               const tw_object *after)
{
    tw_godot_cell cell = origin ? origin->cell : (tw_godot_cell){0};
    const tw_godot_tile *tile = origin ? tw_godot_cell_tile(layer, &cell) : NULL;
    if (!after) {
        erase(home, layer, cell.at);
        return;
    }
    tw_affine frame = frame_in_layer(home, layer, &home->after, after);
    tw_point center;
    if (tile && tile->scene) {
        tw_affine old = frame_in_layer(home, layer, &home->before, before);
        center = tw_godot_cell_center(&layer->grid, cell.at);
        center = (tw_point){center.x + frame.origin.x - old.origin.x,
                            center.y + frame.origin.y - old.origin.y};
    } else {
        tile = tile_for(home, layer, after->tile);
        if (!tile)
            return;
        center = center_for(layer, tile, &frame, &cell.flips);
    }
    cell = make_cell(layer, nearest_cell(&layer->grid, center), tile, cell.flips);
    tw_point snapped = tw_godot_cell_center(&layer->grid, cell.at);
    tw_warn(home->update->job, TW_WARNING_MOVED_TILES, where,
            hypot(snapped.x - center.x, snapped.y - center.y) > 0.5,
            "objects that are cells of the scene go to the nearest cell, at their tile's own size");
    put(home, layer, cell);
}

/* Writing */

/* The reverse of tw_godot_renumber, which is linear but for rounding. */
static tw_cell_position own_numbers(const tw_godot_grid *grid, tw_cell_position at)
{
    tw_cell_position right = tw_godot_renumber(grid, 2, 0);
    tw_cell_position down = tw_godot_renumber(grid, 0, 2);
    tw_affine back =
        tw_inverse(&(tw_affine){{right.x / 2.0, right.y / 2.0}, {down.x / 2.0, down.y / 2.0}});
    tw_point guess = tw_move(&back, (tw_point){at.x, at.y});
    for (int i = 0; grid->layout && i < 25; i++) {
        tw_cell_position own = {tw_nearest_pixel(guess.x) + i % 5 - 2,
                                tw_nearest_pixel(guess.y) + i / 5 - 2};
        if (place_key(tw_godot_renumber(grid, own.x, own.y)) == place_key(at))
            return own;
    }
    return at;
}

typedef struct {
    tw_godot_home *home;
    const tw_godot_layer *layer;
    int32_t format; /* As a TileMap's: 0 and 1 are Godot 3's records, without and with subtiles. */
    tw_byte_list bytes;
} record_writer;

static void add_record(record_writer *writer, const tw_godot_cell *cell)
{
    tw_cell_position at = own_numbers(&writer->layer->grid, cell->at);
    tw_godot_tile_key key = cell->key;
    if (at.x != (int16_t)at.x || at.y != (int16_t)at.y) {
        tw_godot_lose(writer->home, TW_FEATURE_INFINITE_MAPS, writer->layer->name,
                      "cells beyond Godot's 32,767 from the origin");
        return;
    }
    int32_t new[] = {at.x,  at.y,  key.source,
                     key.x, key.y, key.alternative | (int32_t)cell->flips << 12};
    int32_t old[] = {at.x,  at.y, key.source, key.source >> 16 | (int32_t)cell->flips << 13,
                     key.x, key.y};
    for (int i = 0; i < (writer->format ? 12 : 8); i++)
        TW_GODOT_PUSH(writer->home->drafts, writer->bytes,
                      (uint8_t)((uint32_t)(writer->format == 2 ? new : old)[i / 2] >> (i % 2 * 8)));
}

static void copy_records(record_writer *writer, const cell_edits *edits, const tw_byte_list *old,
                         uint32_t start)
{
    uint32_t size = writer->format ? 12 : 8;
    for (uint32_t at = start; at + size <= old->count; at += size) {
        const uint8_t *record = old->items + at;
        uint64_t place =
            place_key(tw_godot_renumber(&writer->layer->grid, (int16_t)(record[0] | record[1] << 8),
                                        (int16_t)(record[2] | record[3] << 8)));
        change *changed = tw_table_get_number(&edits->changes, place);
        for (uint32_t i = 0; !changed && i < size; i++)
            TW_GODOT_PUSH(writer->home->drafts, writer->bytes, record[i]);
        if (changed && !changed->is_written && changed->cell.key.source != -1)
            add_record(writer, &changed->cell);
        if (changed)
            changed->is_written = true;
    }
}

static void write_layer(tw_godot_home *home, const tw_godot_layer *layer, const cell_edits *edits)
{
    const tw_godot_node *node = layer->node;
    bool are_bytes = tw_equal(node->type, "TileMapLayer");
    const char *key =
        are_bytes ? "tile_map_data"
        : node->is_godot_3 || (!layer->values && tw_godot_get(&node->values, "tile_data"))
            ? "tile_data"
            : tw_godot_format_text(home->drafts, "%s/tile_data",
                                   layer->values ? layer->values->key : "layer_0");
    const tw_godot_value *data = tw_godot_get(&node->values, key);
    tw_byte_list old = {0};
    home->drafts->has_failed |= data && !tw_godot_decode_array(home->reader->job, data, &old);
    record_writer writer = {home, layer, old.count ? layer->format : node->is_godot_3 ? 1 : 2};
    /* The short records of Godot 3.0 cannot name a subtile. */
    for (uint32_t i = 0; !writer.format && i < edits->in_order.count; i++) {
        if (edits->in_order.items[i]->cell.key.x || edits->in_order.items[i]->cell.key.y)
            tw_godot_lose(home, TW_FEATURE_TILESETS, layer->name,
                          "subtiles in a layer that has Godot's oldest format");
    }
    for (int i = 0; are_bytes && i < 2; i++)
        TW_GODOT_PUSH(home->drafts, writer.bytes, 0);
    uint32_t start = writer.bytes.count;
    copy_records(&writer, edits, &old, start);
    for (uint32_t i = 0; i < edits->in_order.count; i++) {
        if (!edits->in_order.items[i]->is_written &&
            edits->in_order.items[i]->cell.key.source != -1)
            add_record(&writer, &edits->in_order.items[i]->cell);
    }
    if (home->drafts->has_failed)
        return;
    writer.bytes.count = writer.bytes.count == start ? 0 : writer.bytes.count;
    const char *none = are_bytes ? "PackedByteArray()" : "";
    tw_godot_set_value(home, node, key,
                       tw_godot_spell_cells(home->draft, &writer.bytes, are_bytes, data), none);
    /* A format counts only if it comes before the cells. */
    if (!are_bytes && !old.count) {
        tw_godot_section *section = tw_godot_section_for(home, node);
        tw_godot_set_line_at(
            section,
            TW_MIN(tw_godot_first_line(section, "layer_"), tw_godot_first_line(section, key)),
            "format", node->is_godot_3 ? "1" : "2");
    }
}

void tw_godot_write_cells(tw_godot_home *home)
{
    for (uint32_t i = 0; i < home->painted_layers.count; i++) {
        const tw_godot_layer *layer = home->painted_layers.items[i];
        const cell_edits *edits = edits_of(home, layer);
        if (edits->in_order.count)
            write_layer(home, layer, edits);
    }
}
