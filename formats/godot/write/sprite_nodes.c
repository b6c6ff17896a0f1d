/* Tile objects as sprites. */
#include "draw/pen.h"
#include "godot/write/scene.h"

/* An animation stops for good at a frame of duration 0, and Godot then needs one that it can show.
 */
enum {
    MILLISECONDS_OF_LAST_FRAME = 1000
};

static const tw_image *loadable_image(const tw_tileset *tileset, uint32_t id, tw_rect *rect)
{
    const tw_image *image = tw_tile_image(tileset, id, rect);
    TW_CHECK(image && *image->path && !image->is_missing && rect->width > 0 && rect->height > 0);
    return image;
}

static const tw_frame_list *frames_of(tw_tile_ref tile)
{
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    return entry && entry->frames.count ? &entry->frames : NULL;
}

const char *tw_godot_sprite_type(const tw_object *object)
{
    tw_rect rect;
    TW_CHECK(object->tile.tileset && object->width > 0 && object->height > 0);
    const tw_frame_list *frames = frames_of(object->tile);
    if (!frames)
        return loadable_image(object->tile.tileset, object->tile.id, &rect) ? "Sprite2D" : NULL;
    for (uint32_t i = 0; i < frames->count; i++)
        TW_CHECK(loadable_image(object->tile.tileset, frames->items[i].tile_id, &rect));
    return "AnimatedSprite2D";
}

static void keep_quad(void *kept, const tw_quad *quad)
{
    *(tw_quad *)kept = *quad;
}

/* From the pixels of the tile to the object's own. Drawing it tells, whatever its tileset says of
 * offsets and fills. */
static tw_affine place_tile(const tw_godot_scene *scene, const tw_object *object, uint32_t flags)
{
    tw_quad quad = {0};
    tw_object upright = *object;
    upright.x = upright.y = upright.rotation = 0;
    upright.tile.flags = flags;
    tw_layer layer = {.cell_width = 1, .cell_height = 1};
    tw_pen pen = tw_plain_pen(scene->map, &layer, keep_quad, &quad);
    tw_draw_object(&pen, &upright);
    tw_point start = tw_object_pixel(scene->map, (tw_point){0, 0});
    const tw_point *at = quad.corners;
    tw_point size = {fmax(quad.source.width, 1), fmax(quad.source.height, 1)};
    return (tw_affine){{(at[1].x - at[0].x) / size.x, (at[1].y - at[0].y) / size.x},
                       {(at[3].x - at[0].x) / size.y, (at[3].y - at[0].y) / size.y},
                       {at[0].x - start.x, at[0].y - start.y}};
}

/* The sprite lies at the object's position, and has the flips as values of its own. */
static tw_affine place_sprite(const tw_godot_scene *scene, const tw_object *object,
                              tw_point *offset)
{
    tw_affine placed = place_tile(scene, object, object->tile.flags & ~(TW_FLIP_H | TW_FLIP_V));
    tw_affine back = tw_inverse(&placed);
    *offset = tw_move_step(&back, placed.origin);
    placed.origin = (tw_point){0, 0};
    return placed;
}

static void put_rect(tw_godot_text *text, const char *key, tw_rect rect)
{
    tw_godot_put_key(text, "%s", key);
    tw_godot_put(text, "Rect2(%d, %d, %d, %d)", rect.x, rect.y, rect.width, rect.height);
}

static bool set_texture(tw_godot_scene *scene, tw_tile_ref tile)
{
    tw_rect rect;
    const tw_image *image = tw_tile_image(tile.tileset, tile.id, &rect);
    const char *id = tw_godot_use_file(scene, "Texture2D", image->path);
    tw_godot_set_link(scene, "texture", "ExtResource", id);
    if (rect.width != image->width || rect.height != image->height) {
        tw_godot_set(scene, "region_enabled", "true");
        put_rect(&scene->nodes, "region_rect", rect);
    }
    return id != NULL;
}

static const char *use_frame(tw_godot_scene *scene, const tw_tileset *tileset, uint32_t tile_id)
{
    tw_rect rect;
    const tw_image *image = tw_tile_image(tileset, tile_id, &rect);
    const char *atlas = tw_godot_use_file(scene, "Texture2D", image->path);
    const char *key = atlas ? tw_sprintf(scene->save->scratch, "%s %d %d %d %d", atlas, rect.x,
                                         rect.y, rect.width, rect.height)
                            : NULL;
    bool is_new = false;
    const char *id = key ? tw_godot_use_resource(scene, "AtlasTexture", key, &is_new) : NULL;
    if (is_new) {
        tw_godot_put_key(&scene->internals, "atlas");
        tw_godot_put(&scene->internals, "ExtResource(\"%s\")", atlas);
        put_rect(&scene->internals, "region", rect);
    }
    return id;
}

/* At a speed of 1, a frame's duration is in seconds. */
static void put_animation(tw_godot_text *text, const tw_frame_list *frames, const char **ids)
{
    bool loops = true;
    tw_godot_put_key(text, "animations");
    tw_godot_put(text, "[{\n\"frames\": [");
    for (uint32_t i = 0; loops && i < frames->count; i++) {
        uint32_t milliseconds = frames->items[i].milliseconds;
        loops = milliseconds > 0;
        tw_godot_put(text, "%s{\n\"duration\": ", i ? ", " : "");
        tw_godot_put_float(text, (loops ? milliseconds : MILLISECONDS_OF_LAST_FRAME) / 1000.0);
        tw_godot_put(text, ",\n\"texture\": SubResource(\"%s\")\n}", ids[i]);
    }
    tw_godot_put(text, "],\n\"loop\": %s,\n\"name\": &\"default\",\n\"speed\": 1.0\n}]",
                 loops ? "true" : "false");
}

static bool set_animation(tw_godot_scene *scene, tw_tile_ref tile, const tw_frame_list *frames)
{
    tw_arena *scratch = scene->save->scratch;
    const char *key = tw_sprintf(scratch, "%p", (const void *)frames);
    const char **ids = tw_alloc(scratch, frames->count, sizeof *ids);
    TW_CHECK(key && ids);
    for (uint32_t i = 0; i < frames->count; i++) {
        ids[i] = use_frame(scene, tile.tileset, frames->items[i].tile_id);
        TW_CHECK(ids[i]);
    }
    bool is_new = false;
    tw_godot_set_link(scene, "sprite_frames", "SubResource",
                      tw_godot_use_resource(scene, "SpriteFrames", key, &is_new));
    if (is_new)
        put_animation(&scene->internals, frames, ids);
    tw_godot_set(scene, "autoplay", "\"default\"");
    return true;
}

bool tw_godot_set_sprite(tw_godot_scene *scene, const tw_object *object, const tw_affine *frame)
{
    tw_point offset;
    tw_affine in_object = place_sprite(scene, object, &offset);
    tw_affine transform = tw_then(&in_object, frame);
    const tw_frame_list *frames = frames_of(object->tile);
    tw_godot_set_transform(scene, &transform);
    TW_CHECK(frames ? set_animation(scene, object->tile, frames)
                    : set_texture(scene, object->tile));
    tw_godot_set(scene, "centered", "false");
    tw_godot_set_vector(scene, "offset", offset, (tw_point){0, 0});
    if (object->tile.flags & TW_FLIP_H)
        tw_godot_set(scene, "flip_h", "true");
    if (object->tile.flags & TW_FLIP_V)
        tw_godot_set(scene, "flip_v", "true");
    return true;
}

bool tw_godot_put_tile_collision(tw_godot_scene *scene, const tw_godot_place *parent,
                                 const tw_object *object, bool is_sprite)
{
    const tw_tile *tile = tw_find_tile(object->tile.tileset, object->tile.id);
    if (!tile || !tile->collision || !tile->collision->objects.count)
        return true;
    tw_affine to_body = place_tile(scene, object, object->tile.flags);
    if (is_sprite) {
        tw_point offset;
        tw_affine sprite = place_sprite(scene, object, &offset);
        tw_affine back = tw_inverse(&sprite);
        to_body = tw_then(&to_body, &back);
        parent = tw_godot_put_child(scene, parent, "StaticBody2D");
        TW_CHECK(parent);
    }
    for (uint32_t i = 0; i < tile->collision->objects.count; i++) {
        const tw_object *shape = tile->collision->objects.items[i];
        tw_affine in_tile = tw_turned_at((tw_point){shape->x, shape->y}, shape->rotation);
        tw_affine frame = tw_then(&in_tile, &to_body);
        TW_CHECK(tw_godot_put_shape_node(scene, parent, NULL, shape, &frame));
    }
    return true;
}
