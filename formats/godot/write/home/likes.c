/* Layers and objects of the input that their names and places do not find in the scene. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

static void pair(tw_godot_home *home, const void *before, const void *in_scene)
{
    tw_godot_remember(home, &home->likes, TW_KEY(before), in_scene);
    tw_godot_remember(home, &home->likes, TW_KEY(in_scene), before);
}

/* An earlier save may have given an object another form: a point became an instance with a picture,
 * a tile went to the nearest cell, or one of several namesakes followed its parent. */
static bool has_become(tw_godot_home *home, const tw_object *before, const tw_object *in_scene)
{
    const tw_godot_origin *origin = tw_godot_lookup(&home->scene->origins, in_scene);
    const tw_map *map = home->scene->map;
    bool has_class = tw_equal(before->class_name, in_scene->class_name);
    tw_affine frame = tw_godot_frame_of(home, &home->before, before);
    tw_affine other = origin->node ? tw_then(&origin->node->transform, &home->scene->to_map)
                                   : tw_godot_frame_of(home, &home->in_scene, in_scene);
    tw_point at =
        tw_move(&frame, origin->node && before->width > 0 ? before->pivot : (tw_point){0});
    if (!origin->node)
        return has_class && !before->tile.tileset == !in_scene->tile.tileset &&
               fabs(at.x - other.origin.x) <= map->cell_width / 2.0 &&
               fabs(at.y - other.origin.y) <= map->cell_height / 2.0;
    return (*origin->node->scene && tw_godot_are_close(at, other.origin)) ||
           (home->update->is_output_unedited && has_class &&
            tw_equal(before->name, in_scene->name));
}

static void pair_objects(tw_godot_home *home)
{
    tw_object_list left = {0};
    for (uint32_t i = 0; i < home->in_scene.objects.count; i++) {
        if (!tw_godot_lookup(&home->likes, home->in_scene.objects.items[i]))
            TW_GODOT_PUSH(home->drafts, left, home->in_scene.objects.items[i]);
    }
    for (uint32_t i = 0; i < home->before.objects.count; i++) {
        const tw_object *before = home->before.objects.items[i];
        for (uint32_t k = 0; k < left.count && !tw_godot_lookup(&home->likes, before); k++) {
            if (tw_godot_lookup(&home->likes, left.items[k]) ||
                !has_become(home, before, left.items[k]))
                continue;
            pair(home, before, left.items[k]);
        }
    }
}

/* Tiled has one grid, so a layer with another cell size is one of tile objects there. */
static void pair_layer_of_objects(tw_godot_home *home, const tw_godot_drawn_layer *drawn)
{
    for (uint32_t i = 0; i < home->before.layers.count; i++) {
        const tw_layer *before = home->before.layers.items[i];
        if (before->kind != TW_LAYER_OBJECTS || !tw_equal(before->name, drawn->layer->name) ||
            tw_godot_lookup(&home->likes, before))
            continue;
        pair(home, before, drawn->layer);
        for (uint32_t k = 0; k < before->objects.count; k++) {
            const tw_object *object = before->objects.items[k];
            const tw_godot_cell *cell = tw_godot_cell_under(home, drawn->source, object);
            if (cell)
                *(tw_godot_origin *)tw_godot_entry(home, &home->cell_origins, TW_KEY(object),
                                                   sizeof(tw_godot_origin)) =
                    (tw_godot_origin){.layer = drawn->source, .cell = *cell};
        }
        return;
    }
}

void tw_godot_pair_other_forms(tw_godot_home *home)
{
    for (uint32_t i = 0; i < home->scene->layers.count; i++) {
        const tw_godot_drawn_layer *drawn = home->scene->layers.items[i];
        if (drawn->source && drawn->layer->kind == TW_LAYER_TILES &&
            !tw_godot_lookup(&home->likes, drawn->layer))
            pair_layer_of_objects(home, drawn);
    }
    pair_objects(home);
}
