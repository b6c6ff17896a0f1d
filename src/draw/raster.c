#include "draw/raster.h"

#include <string.h>

/* A pixel belongs to the quad that holds its middle. This nudge decides ties as Tiled does. */
#define PIXEL_MIDDLE (0.5 - 0x1p-20)

static const tw_bitmap *bitmap_of(tw_canvas *canvas, const tw_image *image)
{
    tw_job *job = canvas->job;
    tw_bitmap *known = tw_table_get_number(&canvas->bitmaps, TW_KEY(image));
    if (known)
        return known;
    const tw_bitmap *bitmap = tw_image_bitmap(job, image);
    known = bitmap ? tw_copy(&job->scratch, bitmap, 1, sizeof *bitmap) : NULL;
    TW_CHECK(known && tw_table_put_number(&job->scratch, &canvas->bitmaps, TW_KEY(image), known));
    tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, "", !known->pixels,
            "%s cannot be decoded and is drawn as a stand-in; give a PNG with --image OLD=NEW",
            tw_image_name(image));
    return known;
}

/* A tileset with a negative margin has tiles that start before its image. */
static int32_t texel_at(double position)
{
    return position < 0 ? -1 : (int32_t)TW_MIN(position, 2e9);
}

static void read_texel(const tw_bitmap *bitmap, int32_t x, int32_t y, uint8_t *color)
{
    if (!bitmap->pixels)
        memcpy(color, tw_stand_in_pixel(x, y), 4);
    else if (x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height)
        memcpy(color, tw_pixel(bitmap, x, y), 4);
    else
        color[3] = 0;
}

static double hard_light(double under, double over)
{
    return over <= 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

static double soft_light(double under, double over)
{
    double lit = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    return over <= 0.5 ? under - (1 - 2 * over) * under * (1 - under)
                       : under + (2 * over - 1) * (lit - under);
}

/* The separable blend modes of the W3C's compositing rules. */
static double mix(tw_blend blend, double under, double over)
{
    switch (blend) {
    case TW_BLEND_MULTIPLY:
        return under * over;
    case TW_BLEND_SCREEN:
        return under + over - under * over;
    case TW_BLEND_OVERLAY:
        return hard_light(over, under);
    case TW_BLEND_DARKEN:
        return fmin(under, over);
    case TW_BLEND_LIGHTEN:
        return fmax(under, over);
    case TW_BLEND_COLOR_DODGE:
        return under / fmax(1 - over, 1e-9);
    case TW_BLEND_COLOR_BURN:
        return 1 - (1 - under) / fmax(over, 1e-9);
    case TW_BLEND_HARD_LIGHT:
        return hard_light(under, over);
    case TW_BLEND_SOFT_LIGHT:
        return soft_light(under, over);
    case TW_BLEND_DIFFERENCE:
        return fabs(under - over);
    case TW_BLEND_EXCLUSION:
        return under + over - 2 * under * over;
    default:
        return over;
    }
}

/* Qt's Plus: colours times their alphas are added, and so are the alphas. The opacity then fades
 * from what was there to that sum, which is already cut at 1. */
static void add_pixel(uint8_t *under, const uint8_t *color, double opacity)
{
    double sums[4];
    for (int i = 0; i < 4; i++) {
        double before = (i < 3 ? under[i] : 255) * under[3] / 255.0;
        double added = (i < 3 ? color[i] : 255) * color[3] / 255.0;
        sums[i] = before + fmin(added, 255 - before) * opacity;
    }
    for (int i = 0; sums[3] > 0 && i < 4; i++)
        under[i] = (uint8_t)lround(i < 3 ? sums[i] * 255 / sums[3] : sums[i]);
}

static void put_pixel(uint8_t *under, uint8_t *color, const tw_quad *quad)
{
    const uint8_t factors[4] = {quad->color.r, quad->color.g, quad->color.b, quad->color.a};
    /* Tiled tints a translucent pixel as it would look over white. */
    bool is_tinted = (factors[0] & factors[1] & factors[2]) != 255;
    for (int i = 0; is_tinted && i < 3; i++)
        color[i] = (uint8_t)(255 - (255 - color[i]) * color[3] / 255);
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)((color[i] * factors[i] + 127) / 255);
    if (quad->blend == TW_BLEND_ADD) {
        add_pixel(under, color, factors[3] / 255.0);
        return;
    }
    color[3] = (uint8_t)((color[3] * factors[3] + 127) / 255);
    for (int i = 0; quad->blend != TW_BLEND_NORMAL && i < 3; i++) {
        double mixed = fmin(fmax(mix(quad->blend, under[i] / 255.0, color[i] / 255.0), 0), 1);
        color[i] = (uint8_t)lround(color[i] + (mixed * 255 - color[i]) * under[3] / 255);
    }
    if (color[3] == 255)
        memcpy(under, color, 4);
    else
        tw_blend_pixel(under, color);
}

/* The pixels of the canvas that a box may touch. */
static tw_rect pixels_under(const tw_canvas *canvas, tw_box box)
{
    tw_box clip = canvas->clip;
    double right = fmin(fmin(box.x + box.width + 1, clip.x + clip.width), canvas->bitmap.width);
    double bottom = fmin(fmin(box.y + box.height + 1, clip.y + clip.height), canvas->bitmap.height);
    int32_t x = tw_floor(fmax(fmax(box.x, clip.x), 0));
    int32_t y = tw_floor(fmax(fmax(box.y, clip.y), 0));
    return (tw_rect){x, y, tw_floor(right - x), tw_floor(bottom - y)};
}

void tw_raster_quad(void *context, const tw_quad *quad)
{
    tw_canvas *canvas = context;
    const tw_bitmap *bitmap = quad->image ? bitmap_of(canvas, quad->image) : NULL;
    canvas->has_failed |= quad->image && !bitmap;

    const tw_point *corners = quad->corners;
    tw_affine from_unit = {{corners[1].x - corners[0].x, corners[1].y - corners[0].y},
                           {corners[3].x - corners[0].x, corners[3].y - corners[0].y},
                           corners[0]};
    from_unit = tw_then(&from_unit, &canvas->from_map);
    tw_affine to_unit = tw_inverse(&from_unit);
    tw_rect area = pixels_under(canvas, tw_moved_bounds(&from_unit, (tw_box){0, 0, 1, 1}));
    for (int32_t row = 0; row < area.height; row++) {
        for (int32_t column = 0; column < area.width; column++) {
            int32_t x = area.x + column;
            int32_t y = area.y + row;
            tw_point unit = tw_move(&to_unit, (tw_point){x + PIXEL_MIDDLE, y + PIXEL_MIDDLE});
            if (!(unit.x > 0 && unit.x < 1 && unit.y > 0 && unit.y < 1))
                continue;
            uint8_t color[4] = {255, 255, 255, 255};
            if (bitmap)
                read_texel(bitmap, texel_at(quad->source.x + unit.x * quad->source.width),
                           texel_at(quad->source.y + unit.y * quad->source.height), color);
            if (color[3])
                put_pixel(tw_pixel(&canvas->bitmap, x, y), color, quad);
        }
    }
}

void tw_raster_region(tw_canvas *canvas, const tw_affine *to_map, tw_box box, tw_point_test *test,
                      const void *context, tw_color color)
{
    tw_affine to_canvas = tw_then(to_map, &canvas->from_map);
    tw_affine from_canvas = tw_inverse(&to_canvas);
    tw_rect area = pixels_under(canvas, tw_moved_bounds(&to_canvas, box));
    for (int32_t row = 0; row < area.height; row++) {
        for (int32_t column = 0; column < area.width; column++) {
            int32_t x = area.x + column;
            int32_t y = area.y + row;
            if (test(context,
                     tw_move(&from_canvas, (tw_point){x + PIXEL_MIDDLE, y + PIXEL_MIDDLE})))
                tw_blend_pixel(tw_pixel(&canvas->bitmap, x, y),
                               (uint8_t[]){color.r, color.g, color.b, color.a});
        }
    }
}

/* Steps along the longer axis, over the canvas only, so that a far end costs nothing. */
void tw_raster_line(tw_canvas *canvas, tw_point from, tw_point to, tw_color color)
{
    from = tw_move(&canvas->from_map, from);
    to = tw_move(&canvas->from_map, to);
    tw_point span = {to.x - from.x, to.y - from.y};
    bool is_flat = fabs(span.x) > fabs(span.y);
    tw_rect area =
        pixels_under(canvas, tw_box_union((tw_box){from.x, from.y}, (tw_box){to.x, to.y}));
    for (int32_t i = 0; i < (is_flat ? area.width : area.height); i++) {
        double share = is_flat ? (area.x + i - from.x) / span.x : (area.y + i - from.y) / span.y;
        share = fmin(fmax(share, 0), 1);
        int64_t x = is_flat ? area.x + i : tw_floor(from.x + share * span.x);
        int64_t y = is_flat ? tw_floor(from.y + share * span.y) : area.y + i;
        if (x >= area.x && x - area.x < area.width && y >= area.y && y - area.y < area.height)
            tw_blend_pixel(tw_pixel(&canvas->bitmap, (int32_t)x, (int32_t)y),
                           (uint8_t[]){color.r, color.g, color.b, color.a});
    }
}
