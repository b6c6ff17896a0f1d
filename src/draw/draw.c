/* The quads of a view, layer by layer. */
#include "draw/look.h"
#include "draw/pen.h"
#include "draw/scene.h"

static tw_look inherit(tw_look look, const tw_layer *layer)
{
    tw_color tint = layer->tint.is_set ? layer->tint : TW_WHITE;
    return (tw_look){{look.offset.x + layer->offset.x, look.offset.y + layer->offset.y},
                     {look.parallax.x * layer->parallax.x, look.parallax.y * layer->parallax.y},
                     look.red * tint.r / 255,
                     look.green * tint.g / 255,
                     look.blue * tint.b / 255,
                     look.alpha * layer->opacity * tint.a / 255};
}

static void visit_shown(const tw_layer_list *layers, tw_look inherited, tw_look_visitor *visit,
                        void *context)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        tw_look look = inherit(inherited, layer);
        if (layer->is_visible && layer->kind == TW_LAYER_GROUP)
            visit_shown(&layer->layers, look, visit, context);
        else if (layer->is_visible)
            visit(context, layer, &look);
    }
}

void tw_each_shown_layer(const tw_map *map, tw_look_visitor *visit, void *context)
{
    visit_shown(&map->layers, (tw_look){{0, 0}, {1, 1}, 1, 1, 1, 1}, visit, context);
}

/* Layers with a definition rest where the view is on the map's middle, or else shrink toward it. */
static tw_affine place_layer(const tw_map *map, const tw_layer *layer, const tw_look *look,
                             const tw_view *view)
{
    if (view->flags & TW_DRAW_NO_PARALLAX)
        return tw_scaled_at(look->offset, 1, 1);
    tw_point rest = map->parallax_origin;
    double scale = 1;
    if (layer->definition && layer->definition->scales_with_parallax)
        scale = fmax(look->parallax.x, 0.01);
    else if (layer->definition)
        rest = (tw_point){map->pixel_width / 2.0, map->pixel_height / 2.0};
    tw_point travel = {view->box.x + view->box.width / 2 - rest.x,
                       view->box.y + view->box.height / 2 - rest.y};
    return tw_scaled_at((tw_point){look->offset.x * scale + travel.x * (1 - look->parallax.x),
                                   look->offset.y * scale + travel.y * (1 - look->parallax.y)},
                        scale, scale);
}

static void draw_cell(void *pen, const tw_chunk *chunk, tw_cell cell, tw_box box)
{
    if (chunk->numbering)
        tw_draw_cell_tile(pen, tw_chunk_tile(chunk, cell), box, 1);
    else
        tw_draw_value(pen, cell, box);
}

typedef struct {
    tw_scene *scene;
    const tw_view *view;
    void (*draw)(void *user, const tw_quad *quad);
    void (*draw_shape)(const tw_pen *pen, const tw_object *object);
    void *user;
} frame;

static void draw_content(const frame *state, tw_scene_layer *prepared, tw_pen *pen)
{
    const tw_layer *layer = pen->layer;
    uint32_t flags = state->view->flags;
    tw_affine to_layer = tw_inverse(&pen->to_map);
    tw_box seen = tw_moved_bounds(&to_layer, pen->view);
    /* LDtk's pivot can move a tile by a further cell of its layer. */
    tw_box near = tw_box_grown(seen, state->scene->reach + layer->cell_width);

    if (tw_can_draw_rows(pen))
        tw_draw_rows(pen, state->scene->known_tiles, &prepared->cells, seen, near);
    else if (layer->kind == TW_LAYER_TILES || layer->is_fog ||
             (flags & TW_DRAW_VALUES && layer->placed.count == 0))
        tw_visit_cells_near(&prepared->cells, near, draw_cell, pen);
    uint32_t count = tw_index_search(&prepared->placed, near);
    tw_draw_placed_tiles(pen, prepared->placed.found, count);
    if (flags & TW_DRAW_ONLY_TILES)
        return;

    tw_draw_image_layer(pen);
    count = tw_index_search(&prepared->object_index, seen);
    for (uint32_t i = 0; i < count; i++) {
        const tw_object *object = prepared->objects[prepared->object_index.found[i]];
        if (object->is_visible && state->draw_shape)
            state->draw_shape(pen, object);
        if (object->is_visible)
            tw_draw_object(pen, object);
    }
}

static uint8_t to_byte(double share)
{
    return (uint8_t)(share * 255 + 0.5);
}

static void draw_layer(void *context, const tw_layer *layer, const tw_look *look)
{
    const frame *state = context;
    const tw_map *map = state->scene->map;
    tw_scene_layer *prepared = tw_table_get_number(&state->scene->layers_by_address, TW_KEY(layer));
    tw_pen pen = tw_plain_pen(map, layer, state->draw, state->user);
    tw_color tint = {to_byte(look->red), to_byte(look->green), to_byte(look->blue), 255, true};
    pen.color = tw_faded(tint, look->alpha);
    pen.to_map = place_layer(map, layer, look, state->view);
    pen.view = state->view->box;
    pen.milliseconds = state->view->milliseconds;
    pen.omits_stand_ins = !(state->view->flags & TW_DRAW_STAND_INS);
    if (prepared && pen.color.a)
        draw_content(state, prepared, &pen);
}

void tw_scene_draw_with_shapes(tw_scene *scene, const tw_view *view,
                               void (*draw)(void *user, const tw_quad *quad),
                               void (*draw_shape)(const tw_pen *pen, const tw_object *object),
                               void *user)
{
    tw_each_shown_layer(scene->map, draw_layer, &(frame){scene, view, draw, draw_shape, user});
}

void tw_scene_draw(tw_scene *scene, const tw_view *view,
                   void (*draw)(void *user, const tw_quad *quad), void *user)
{
    if (scene && view && draw)
        tw_scene_draw_with_shapes(scene, view, draw, NULL, user);
}
