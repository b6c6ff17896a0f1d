/* Revealing fog. */
#include <tileweave/query.h>

#include "draw/grid.h"
#include "edit/edit.h"

typedef struct {
    tw_grid grid;
    tw_point center; /* In the layer. */
    double radius, fade;
    tw_rect changed;
} lamp;

static uint32_t opacity_at(const lamp *light, tw_point pixel)
{
    double beyond = hypot(pixel.x - light->center.x, pixel.y - light->center.y) - light->radius;
    if (beyond <= 0)
        return 0;
    return beyond < light->fade ? (uint32_t)(255 * beyond / light->fade + 0.5) : 255;
}

static uint32_t thinned(const lamp *light, uint32_t value, tw_box cell)
{
    uint32_t result = 0;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        tw_point middle = {cell.x + cell.width * (quarter & 1 ? 0.75 : 0.25),
                           cell.y + cell.height * (quarter & 2 ? 0.75 : 0.25)};
        uint32_t opacity = opacity_at(light, middle);
        result |= TW_MIN(opacity, value >> quarter * 8 & 0xFF) << quarter * 8;
    }
    return result;
}

static void reveal_chunk(lamp *light, tw_chunk *chunk, tw_box cells)
{
    tw_box lit = tw_box_overlap(tw_box_of(chunk->area), cells);
    for (int32_t y = tw_floor(lit.y); lit.width > 0 && y < lit.y + lit.height; y++) {
        for (int32_t x = tw_floor(lit.x); x < lit.x + lit.width; x++) {
            tw_cell *cell =
                &chunk->cells[((int64_t)y - chunk->area.y) * chunk->area.width + x - chunk->area.x];
            uint32_t value = *cell ? thinned(light, *cell, tw_cell_box(&light->grid, x, y)) : 0;
            if (value != *cell)
                light->changed = tw_rect_union(light->changed, (tw_rect){x, y, 1, 1});
            *cell = value;
        }
    }
}

tw_rect tw_reveal_fog(const tw_map *map, tw_layer *layer, tw_point pixel, double radius,
                      double fade)
{
    const double far = 0x1p50;
    if (!map || !layer || layer->kind != TW_LAYER_VALUES || !layer->is_fog)
        return (tw_rect){0};
    tw_point offset = tw_layer_offset(map, layer);
    lamp light = {tw_grid_of(map, layer),
                  {pixel.x - offset.x, pixel.y - offset.y},
                  fmin(fmax(radius, 0), far),
                  fmin(fmax(fade, 0), far)};
    tw_box reach =
        tw_box_grown((tw_box){light.center.x, light.center.y}, light.radius + light.fade);
    tw_affine to_cells = tw_inverse(&light.grid.to_pixels);
    tw_box cells = tw_box_grown(tw_moved_bounds(&to_cells, reach), 1);
    for (uint32_t i = 0; i < layer->chunks.count; i++)
        reveal_chunk(&light, layer->chunks.items[i], cells);
    return light.changed;
}
