#include "draw/pen.h"

#include "base/check.h"
#include "image/bitmap.h"
#include "model/entity_style.h"
#include "model/geometry.h"

tw_pen tw_plain_pen(const tw_map *map, const tw_layer *layer,
                    void (*draw)(void *user, const tw_quad *quad), void *user)
{
    return (tw_pen){draw,
                    user,
                    tw_grid_of(map, layer),
                    layer,
                    tw_scaled_at((tw_point){0}, 1, 1),
                    tw_box_grown((tw_box){0}, 0x1p62),
                    TW_WHITE};
}

tw_color tw_faded(tw_color color, double opacity)
{
    color.a = (uint8_t)(color.a * TW_MIN(TW_MAX(opacity, 0), 1) + 0.5);
    return color;
}

/* What the quads of one tile or picture share. */
typedef struct {
    const tw_pen *pen;
    tw_affine to_map;
    tw_color color;
    const tw_object *object;
} stroke;

static stroke begin_stroke(const tw_pen *pen, const tw_affine *to_layer, double opacity)
{
    return (stroke){pen, tw_then(to_layer, &pen->to_map), tw_faded(pen->color, opacity)};
}

static void put_quad(const stroke *with, const tw_image *image, tw_box source, tw_box target)
{
    const tw_pen *pen = with->pen;
    if (pen->omits_stand_ins && image && !tw_has_content(image))
        return;
    tw_quad quad = {image,      source,      .color = with->color, pen->layer->blend,
                    pen->layer, with->object};
    tw_move_corners(&with->to_map, target, quad.corners);
    if (target.width > 0 && target.height > 0 &&
        tw_boxes_overlap(tw_corner_bounds(quad.corners), pen->view))
        pen->draw(pen->user, &quad);
}

uint32_t tw_frame_at(tw_tile_ref tile, uint64_t milliseconds)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    if (!entry || entry->frames.count == 0)
        return tile.id;
    uint64_t total = 0;
    bool loops = true;
    for (uint32_t i = 0; i < entry->frames.count; i++) {
        total += entry->frames.items[i].milliseconds;
        loops &= entry->frames.items[i].milliseconds > 0;
    }
    const tw_frame *frame = entry->frames.items;
    for (uint64_t left = loops ? milliseconds % total : milliseconds;
         frame->milliseconds > 0 && left >= frame->milliseconds; frame++)
        left -= frame->milliseconds;
    return frame->tile_id;
}

tw_point tw_tile_size(const tw_tileset *tileset, uint32_t id)
{
    tw_rect rect;
    if (tw_tile_image(tileset, id, &rect))
        return (tw_point){rect.width, rect.height};
    const tw_tile *entry = tw_find_tile(tileset, id);
    return entry && entry->parts.count ? (tw_point){tileset->tile_width, tileset->tile_height}
                                       : (tw_point){0};
}

static void put_tile(const stroke *with, const tw_tileset *tileset, uint32_t id)
{
    tw_rect rect;
    const tw_image *image = tw_tile_image(tileset, id, &rect);
    const tw_tile *entry = image ? NULL : tw_find_tile(tileset, id);
    if (image)
        put_quad(with, image, tw_box_of(rect), (tw_box){0, 0, rect.width, rect.height});
    for (uint32_t i = 0; entry && i < entry->parts.count; i++) {
        const tw_tile_part *part = &entry->parts.items[i];
        rect = part->picture.rect;
        if (part->picture.tileset->image)
            put_quad(with, part->picture.tileset->image, tw_box_of(rect),
                     (tw_box){part->x, part->y, rect.width, rect.height});
    }
}

/* Flips and turns about the middle of `box`. A quarter turn keeps its bottom left in place. */
static tw_affine orient_in(tw_box box, uint32_t flags, bool is_hexagonal)
{
    tw_point middle = {box.x + box.width / 2, box.y + box.height / 2};
    tw_affine turn = tw_scaled_at(middle, 1, 1);
    if (is_hexagonal && flags & (TW_ROTATE | TW_TURN_120)) {
        turn = tw_turned_at(middle, (flags & TW_ROTATE ? 60 : 0) + (flags & TW_TURN_120 ? 120 : 0));
    } else if (flags & TW_ROTATE) {
        double shift = (box.height - box.width) / 2;
        turn = (tw_affine){{0, 1}, {-1, 0}, {middle.x + shift, middle.y + shift}};
    }
    tw_affine flip =
        tw_scaled_at((tw_point){0}, flags & TW_FLIP_H ? -1 : 1, flags & TW_FLIP_V ? -1 : 1);
    return tw_then(&flip, &turn);
}

static void draw_tile_in(stroke with, tw_tile_ref tile, tw_box box)
{
    uint32_t id = tw_frame_at(tile, with.pen->milliseconds);
    tw_point size = tw_tile_size(tile.tileset, id);
    if (size.x <= 0 || size.y <= 0)
        return;
    tw_point scale = {box.width / size.x, box.height / size.y};
    if (tile.tileset->fill == TW_FILL_CONTAIN)
        scale.x = scale.y = fmin(scale.x, scale.y);
    box.x += tile.tileset->offset_x * scale.x;
    box.y += tile.tileset->offset_y * scale.y;

    tw_affine centered =
        tw_scaled_at((tw_point){-size.x * scale.x / 2, -size.y * scale.y / 2}, scale.x, scale.y);
    tw_affine oriented = orient_in(box, tile.flags, with.pen->grid.map->projection == TW_HEXAGONAL);
    tw_affine placed = tw_then(&centered, &oriented);
    with.to_map = tw_then(&placed, &with.to_map);
    put_tile(&with, tile.tileset, id);
}

void tw_draw_cell_tile(const tw_pen *pen, tw_tile_ref tile, tw_box cell, double opacity)
{
    if (!tile.tileset)
        return;
    if (pen->grid.map->projection == TW_ISOMETRIC)
        cell = tw_round_isometric_box(cell, tile.tileset);
    tw_point size = tile.tileset->is_scaled_to_cell
                        ? (tw_point){pen->layer->cell_width, pen->layer->cell_height}
                        : tw_tile_size(tile.tileset, tile.id);
    tw_point start = tw_tile_start(pen->layer, size, tile.flags);
    /* A staggered cell of an odd size has a smaller box, and its tile stands on that. */
    start.y -= pen->layer->tile_pivot.y * (pen->layer->cell_height - cell.height);
    draw_tile_in((stroke){pen, pen->to_map, tw_faded(pen->color, opacity)}, tile,
                 (tw_box){cell.x + start.x, cell.y + start.y, size.x, size.y});
}

void tw_draw_placed_tile(const tw_pen *pen, const tw_placed_tile *placed)
{
    tw_box cell = {placed->x, placed->y, pen->grid.cell.x, pen->grid.cell.y};
    tw_draw_cell_tile(pen, placed->tile, cell, placed->alpha);
}

static void draw_fog(const tw_pen *pen, uint32_t value, tw_box cell)
{
    uint32_t parts = value == (value & 0xFF) * 0x01010101U ? 1 : 2;
    tw_point size = {cell.width / parts, cell.height / parts};
    for (uint32_t i = 0; i < parts * parts; i++, value >>= 8) {
        tw_color black = {0, 0, 0, (uint8_t)value, true};
        tw_box part = {i & 1 ? cell.x + size.x : cell.x, i & 2 ? cell.y + size.y : cell.y, size.x,
                       size.y};
        if (black.a)
            put_quad(&(stroke){pen, pen->to_map, tw_faded(black, pen->color.a / 255.0)}, NULL,
                     (tw_box){0}, part);
    }
}

void tw_draw_value(const tw_pen *pen, uint32_t value, tw_box cell)
{
    const tw_layer_def *definition = pen->layer->definition;
    if (pen->layer->is_fog) {
        draw_fog(pen, value, cell);
        return;
    }
    for (uint32_t i = 0; definition && i < definition->values.count; i++) {
        const tw_value_def *meaning = definition->values.items[i];
        if (meaning->value == value)
            put_quad(&(stroke){pen, pen->to_map, tw_faded(meaning->color, pen->color.a / 255.0)},
                     NULL, (tw_box){0}, cell);
    }
}

/* Copies of `source` lie side by side from `start` on; the parts within `box` are drawn. */
static void put_repeated(const stroke *with, const tw_image *image, tw_box source, tw_point start,
                         tw_box box)
{
    if (source.width < 1 || source.height < 1)
        return;
    tw_affine from_map = tw_inverse(&with->to_map);
    tw_box seen = tw_moved_bounds(&from_map, with->pen->view);
    int32_t left = tw_floor((fmax(box.x, seen.x) - start.x) / source.width);
    int32_t top = tw_floor((fmax(box.y, seen.y) - start.y) / source.height);
    int32_t right =
        tw_floor((fmin(box.x + box.width, seen.x + seen.width) - start.x) / source.width);
    int32_t bottom =
        tw_floor((fmin(box.y + box.height, seen.y + seen.height) - start.y) / source.height);
    for (int64_t row = top; row <= bottom && left <= right; row++) {
        for (int64_t column = left; column <= right; column++) {
            tw_point at = {start.x + (double)column * source.width,
                           start.y + (double)row * source.height};
            tw_box part = {fmax(at.x, box.x), fmax(at.y, box.y)};
            part.width = fmin(at.x + source.width, box.x + box.width) - part.x;
            part.height = fmin(at.y + source.height, box.y + box.height) - part.y;
            tw_box from = {source.x + part.x - at.x, source.y + part.y - at.y, part.width,
                           part.height};
            put_quad(with, image, from, part);
        }
    }
}

/* The start and length of the first, middle or last slice. */
static tw_point slice(double start, double length, double before, double after, int number)
{
    if (number == 1)
        return (tw_point){start + before, length - before - after};
    return number == 0 ? (tw_point){start, before} : (tw_point){start + length - after, after};
}

static void put_nine_slices(const stroke *with, const tw_image *image, tw_box source, tw_box box,
                            const int32_t *borders)
{
    for (int i = 0; i < 9; i++) {
        tw_point from_x = slice(source.x, source.width, borders[3], borders[1], i % 3);
        tw_point from_y = slice(source.y, source.height, borders[0], borders[2], i / 3);
        tw_point to_x = slice(box.x, box.width, borders[3], borders[1], i % 3);
        tw_point to_y = slice(box.y, box.height, borders[0], borders[2], i / 3);
        put_repeated(with, image, (tw_box){from_x.x, from_y.x, from_x.y, from_y.y},
                     (tw_point){to_x.x, to_y.x}, (tw_box){to_x.x, to_y.x, to_x.y, to_y.y});
    }
}

static void put_fitted(const stroke *with, const tw_image *image, tw_box source, tw_box box,
                       tw_fill fill, tw_point pivot)
{
    tw_placement place = tw_place_image(fill, pivot, (tw_point){source.width, source.height},
                                        (tw_point){box.width, box.height});
    tw_box from = {source.x + place.crop_start.x, source.y + place.crop_start.y, place.crop_size.x,
                   place.crop_size.y};
    tw_box to = {box.x + place.top_left.x, box.y + place.top_left.y, from.width * place.scale.x,
                 from.height * place.scale.y};
    if (fill == TW_FILL_REPEAT)
        put_repeated(with, image, from, (tw_point){to.x, to.y}, box);
    else
        put_quad(with, image, from, to);
}

tw_affine tw_object_frame(const tw_map *map, const tw_object *object)
{
    return tw_turned_at(tw_object_pixel(map, (tw_point){object->x, object->y}), object->rotation);
}

tw_affine tw_shape_frame(const tw_map *map, const tw_object *object, tw_point offset)
{
    tw_affine projection = tw_object_plane(map);
    projection.origin = (tw_point){0};
    tw_affine frame = tw_object_frame(map, object);
    frame.origin = (tw_point){frame.origin.x + offset.x, frame.origin.y + offset.y};
    return object->shape == TW_SHAPE_TEXT ? frame : tw_then(&projection, &frame);
}

tw_box tw_object_box(const tw_object *object)
{
    return (tw_box){-object->pivot.x * object->width, -object->pivot.y * object->height,
                    object->width, object->height};
}

static void put_picture(const stroke *with, const tw_object *object)
{
    const tw_image *image = object->picture->tileset->image;
    const tw_class *type = object->definition;
    tw_fill fill = type ? type->fill : TW_FILL_STRETCH;
    tw_box source = tw_box_of(object->picture->rect);
    tw_box box = tw_object_box(object);
    if (fill == TW_FILL_NINE_SLICE && type->nine_slice.count == 4)
        put_nine_slices(with, image, source, box, type->nine_slice.items);
    else if (fill == TW_FILL_REPEAT)
        put_repeated(with, image, source, (tw_point){box.x, box.y}, box);
    else
        put_fitted(with, image, source, box, fill, object->pivot);
}

void tw_draw_object(const tw_pen *pen, const tw_object *object)
{
    tw_affine frame = tw_object_frame(pen->grid.map, object);
    double tile_opacity =
        object->definition ? tw_entity_style_of(object->definition).tile_opacity : 1;
    stroke with = begin_stroke(pen, &frame, object->opacity * tile_opacity);
    with.object = object;
    if (object->tile.tileset)
        draw_tile_in(with, object->tile, tw_object_box(object));
    else if (object->picture && object->picture->tileset->image)
        put_picture(&with, object);
}

void tw_draw_image_layer(const tw_pen *pen)
{
    const tw_layer *layer = pen->layer;
    const tw_map *map = pen->grid.map;
    if (!layer->image)
        return;
    stroke with = {pen, pen->to_map, pen->color};
    tw_box source = {0, 0, layer->image->width, layer->image->height};
    if (layer->image_fill != TW_FILL_NONE) {
        put_fitted(&with, layer->image, source, (tw_box){0, 0, map->pixel_width, map->pixel_height},
                   layer->image_fill, layer->image_pivot);
        return;
    }
    const double far = 0x1p40;
    tw_box box = {layer->repeats_x ? -far : 0, layer->repeats_y ? -far : 0,
                  layer->repeats_x ? 2 * far : source.width,
                  layer->repeats_y ? 2 * far : source.height};
    put_repeated(&with, layer->image, source, (tw_point){0}, box);
}

static void add_to_bounds(void *bounds_address, const tw_quad *quad)
{
    tw_box *bounds = bounds_address;
    tw_box added = tw_corner_bounds(quad->corners);
    *bounds = bounds->width > 0 ? tw_box_union(*bounds, added) : added;
}

tw_box tw_tile_object_bounds(const tw_map *map, const tw_layer *layer, const tw_object *object)
{
    tw_box bounds = {0};
    tw_pen pen = tw_plain_pen(map, layer, add_to_bounds, &bounds);
    if (object->tile.tileset)
        tw_draw_object(&pen, object);
    return bounds;
}
