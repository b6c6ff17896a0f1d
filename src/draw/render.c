/* Pictures of whole maps and worlds. */
#include <string.h>

#include "base/root.h"
#include "draw/entity_shape.h"
#include "draw/minimap.h"
#include "draw/raster.h"
#include "draw/scene.h"
#include "image/png.h"
#include "model/level_choice.h"
#include "model/project.h"
#include "model/sources.h"
#include "model/walk.h"

enum {
    WORLD_GAP = 64, /* Between worlds, and between maps that are in none. */
    MARK_SIZE = 8   /* Differences are framed in squares of this many pixels. */
};

/* A map's place in the picture. */
typedef struct {
    const tw_map *map;
    tw_point position;
    tw_box frame; /* In the map. */
} panel;

typedef struct {
    tw_job *job;
    TW_LIST(panel) panels;
    tw_box bounds;
} layout;

/* Offsets widen the frame by whole pixels, for hidden layers too. */
static void add_offsets(const tw_layer_list *layers, tw_point inherited, tw_box *offsets)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        tw_point offset = {inherited.x + layer->offset.x, inherited.y + layer->offset.y};
        tw_box whole = {floor(offset.x), floor(offset.y), ceil(offset.x) - floor(offset.x),
                        ceil(offset.y) - floor(offset.y)};
        if (layer->kind != TW_LAYER_GROUP && !layer->definition)
            *offsets = tw_box_union(*offsets, whole);
        add_offsets(&layer->layers, offset, offsets);
    }
}

static tw_box frame_of(const tw_map *map)
{
    tw_box bounds = tw_map_bounds(map);
    tw_box offsets = {0};
    add_offsets(&map->layers, (tw_point){0}, &offsets);
    return (tw_box){trunc(bounds.x) + offsets.x, trunc(bounds.y) + offsets.y,
                    trunc(bounds.width) + offsets.width, trunc(bounds.height) + offsets.height};
}

static tw_box panel_box(const panel *place)
{
    return (tw_box){place->position.x + place->frame.x, place->position.y + place->frame.y,
                    place->frame.width, place->frame.height};
}

/* Adds maps that lie together, below those that are there. */
static bool add_group(layout *page, const tw_map *const *maps, uint32_t count, bool is_world)
{
    uint32_t first = page->panels.count;
    tw_box bounds = {0};
    for (uint32_t i = 0; i < count; i++) {
        panel place = {maps[i], {0}, frame_of(maps[i])};
        if (is_world)
            place.position = (tw_point){maps[i]->world_x, maps[i]->world_y};
        bounds = i ? tw_box_union(bounds, panel_box(&place)) : panel_box(&place);
        TW_CHECK(TW_PUSH(&page->job->scratch, page->panels, place));
    }
    double shift = first ? page->bounds.y + page->bounds.height + WORLD_GAP - bounds.y : 0;
    for (uint32_t i = first; i < page->panels.count; i++)
        page->panels.items[i].position.y += shift;
    bounds.y += shift;
    if (count)
        page->bounds = first ? tw_box_union(page->bounds, bounds) : bounds;
    return true;
}

static bool lay_out(layout *page, const tw_project *project)
{
    const char *level = page->job->options.level;
    if (level && *level) {
        const tw_map *map = tw_choose_level(page->job, project);
        return map && add_group(page, &map, 1, false);
    }
    tw_table placed = {0};
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_map_list *maps = &project->worlds.items[i]->maps;
        TW_CHECK(add_group(page, (const tw_map *const *)maps->items, maps->count, true));
        for (uint32_t j = 0; j < maps->count; j++)
            TW_CHECK(
                tw_table_put_number(&page->job->scratch, &placed, TW_KEY(maps->items[j]), page));
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        TW_CHECK(tw_table_get_number(&placed, TW_KEY(map)) || add_group(page, &map, 1, false));
    }
    return page->panels.count || tw_fail(page->job, TW_ERROR_ARGUMENT, "there is no map to draw");
}

static void fill_box(tw_canvas *canvas, tw_box box, tw_color color)
{
    tw_quad quad = {.color = color};
    tw_affine same = tw_scaled_at((tw_point){0}, 1, 1);
    tw_move_corners(&same, box, quad.corners);
    tw_raster_quad(canvas, &quad);
}

static bool draw_minimap(tw_canvas *canvas, const panel *place)
{
    tw_minimap *minimap = tw_minimap_build(canvas->job, place->map);
    TW_CHECK(minimap);
    tw_rect area = minimap->area;
    const uint8_t *pixel = minimap->pixels;
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++, pixel += 4) {
            if (pixel[3])
                fill_box(canvas, (tw_box){(double)area.x + x, (double)area.y + y, 1, 1},
                         (tw_color){pixel[0], pixel[1], pixel[2], pixel[3], true});
        }
    }
    tw_minimap_free(minimap);
    return true;
}

/* A strip that is thinner than one copy still takes a whole row of them. */
static int32_t copies_along(double length, double frame_length, int32_t copy_length)
{
    return TW_MAX(tw_floor(fmin(fabs(length), frame_length) / TW_MAX(copy_length, 1)), 1);
}

/* Drawn small, a huge map has few pixels but as many copies of a repeated image as ever. */
static bool take_copies(tw_job *job, tw_box frame, double width, double height, tw_rect source)
{
    return tw_take_cells(job, copies_along(width, frame.width, source.width),
                         copies_along(height, frame.height, source.height));
}

/* What an object's picture repeats: all of it, or the middle of its nine slices. */
static tw_rect repeated_part(const tw_object *object)
{
    tw_rect part = object->picture->rect;
    const tw_int_list *borders = &object->definition->nine_slice;
    if (object->definition->fill != TW_FILL_NINE_SLICE || borders->count != 4)
        return part;
    part.width = tw_floor((double)part.width - borders->items[1] - borders->items[3]);
    part.height = tw_floor((double)part.height - borders->items[0] - borders->items[2]);
    return part;
}

static bool take_layer_copies(tw_job *job, tw_box frame, const tw_layer *layer)
{
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const tw_object *object = layer->objects.items[i];
        tw_fill fill =
            object->picture && object->definition ? object->definition->fill : TW_FILL_NONE;
        if (fill == TW_FILL_REPEAT || fill == TW_FILL_NINE_SLICE)
            TW_CHECK(take_copies(job, frame, object->width, object->height, repeated_part(object)));
    }
    if (!layer->image || layer->image->width < 1 || layer->image->height < 1)
        return true;
    tw_rect source = {0, 0, layer->image->width, layer->image->height};
    bool fills = layer->image_fill == TW_FILL_REPEAT;
    return take_copies(job, frame, fills || layer->repeats_x ? frame.width : source.width,
                       fills || layer->repeats_y ? frame.height : source.height, source);
}

static bool draw_map(tw_canvas *canvas, const panel *place, uint32_t flags)
{
    bool is_bare = flags & TW_RENDER_ONLY_TILES;
    tw_view view = {place->frame, 0,
                    TW_DRAW_NO_PARALLAX | TW_DRAW_STAND_INS |
                        (is_bare ? TW_DRAW_ONLY_TILES : TW_DRAW_VALUES)};
    for (tw_walk at = {0}; !is_bare && tw_next_layer(place->map, &at);)
        TW_CHECK(take_layer_copies(canvas->job, place->frame, at.layer));
    tw_scene *scene = tw_scene_build(place->map, canvas->job->options.allocator);
    TW_CHECK(scene);
    if (!is_bare && place->map->background.is_set)
        fill_box(canvas, place->frame, place->map->background);
    tw_scene_draw_with_shapes(scene, &view, tw_raster_quad, tw_raster_entity_shape, canvas);
    tw_scene_free(scene);
    if (!is_bare)
        tw_outline_objects(canvas, place->map);
    return !canvas->has_failed;
}

static bool draw_page(const layout *page, uint32_t flags, double scale, tw_bitmap *bitmap)
{
    tw_canvas canvas = {page->job};
    tw_box bounds = page->bounds;
    TW_CHECK(tw_bitmap_new(page->job, TW_MAX(tw_floor(bounds.width * scale), 1),
                           TW_MAX(tw_floor(bounds.height * scale), 1), &canvas.bitmap));
    for (uint32_t i = 0; i < page->panels.count; i++) {
        const panel *place = &page->panels.items[i];
        tw_point origin = {(place->position.x - bounds.x) * scale,
                           (place->position.y - bounds.y) * scale};
        canvas.from_map = tw_scaled_at(origin, scale, scale);
        canvas.clip = tw_moved_bounds(&canvas.from_map, place->frame);
        TW_CHECK(flags & TW_RENDER_MINIMAP ? draw_minimap(&canvas, place)
                                           : draw_map(&canvas, place, flags));
    }
    *bitmap = canvas.bitmap;
    return true;
}

/* For a minimap the page is measured in cells. */
static void measure_in_cells(layout *page)
{
    for (uint32_t i = 0; i < page->panels.count; i++) {
        panel *place = &page->panels.items[i];
        place->position.x = floor(place->position.x / TW_MAX(place->map->cell_width, 1));
        place->position.y = floor(place->position.y / TW_MAX(place->map->cell_height, 1));
        place->frame = tw_box_of(tw_map_cells(place->map));
        page->bounds = i ? tw_box_union(page->bounds, panel_box(place)) : panel_box(place);
    }
}

static bool render(tw_job *job, const tw_project *project, const char *path, uint32_t flags,
                   double scale)
{
    layout page = {job};
    tw_bitmap bitmap;
    if (!(scale > 0 && isfinite(scale)))
        return tw_fail(job, TW_ERROR_ARGUMENT, "the scale must be above 0");
    if (flags & ~(uint32_t)(TW_RENDER_ONLY_TILES | TW_RENDER_MINIMAP))
        return tw_fail(job, TW_ERROR_ARGUMENT, "there is no such flag for rendering");
    TW_CHECK(tw_add_named_files(job, tw_project_named_files(project)) &&
             tw_check_copied_sources(job, project, NULL) && lay_out(&page, project));
    if (flags & TW_RENDER_MINIMAP)
        measure_in_cells(&page);
    const tw_string_list *inputs = tw_read_sources(job, project);
    return inputs && draw_page(&page, flags, scale, &bitmap) &&
           tw_write_picture(job, inputs, path, &bitmap);
}

static bool check_arguments(tw_job *job, const tw_project *project, const char *path)
{
    if (project && path && *path)
        return true;
    tw_fail(job, TW_ERROR_ARGUMENT, "a picture needs a project and a file name");
    return false;
}

bool tw_render_file(const tw_project *project, const char *path, uint32_t flags, double scale,
                    const tw_options *options, tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options) && check_arguments(&job, project, path) &&
                     (render(&job, project, path, flags, scale) || tw_locate(&job, "%s", path));
    return tw_job_end(&job, succeeded, error);
}

/* A pixel of the result is set for each square in which the two pictures differ. */
static bool find_changes(tw_job *job, const tw_bitmap *pictures, tw_bitmap *squares)
{
    TW_CHECK(tw_bitmap_new(job, pictures->width / MARK_SIZE + 3, pictures->height / MARK_SIZE + 3,
                           squares));
    for (int32_t y = 0; y < pictures->height; y++) {
        for (int32_t x = 0; x < pictures->width; x++) {
            if (memcmp(tw_pixel(&pictures[0], x, y), tw_pixel(&pictures[1], x, y), 4) != 0)
                *tw_pixel(squares, x / MARK_SIZE + 1, y / MARK_SIZE + 1) = 1;
        }
    }
    return true;
}

/* `squares` has a margin of one all round, so pixels just outside the picture can be asked for. */
static bool is_changed(const tw_bitmap *squares, int32_t x, int32_t y)
{
    return *tw_pixel(squares, (x + MARK_SIZE) / MARK_SIZE, (y + MARK_SIZE) / MARK_SIZE);
}

static void mark_changes(const tw_bitmap *picture, const tw_bitmap *squares)
{
    static const uint8_t dim[4] = {24, 24, 32, 170};
    static const uint8_t red[4] = {255, 32, 64, 255};
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            if (!is_changed(squares, x, y))
                tw_blend_pixel(tw_pixel(picture, x, y), dim);
            else if (!is_changed(squares, x - 1, y) || !is_changed(squares, x + 1, y) ||
                     !is_changed(squares, x, y - 1) || !is_changed(squares, x, y + 1))
                tw_blend_pixel(tw_pixel(picture, x, y), red);
        }
    }
}

static bool render_difference(tw_job *job, const tw_project *first, const tw_project *second,
                              const char *path)
{
    layout pages[2] = {{job}, {job}};
    tw_bitmap pictures[2];
    tw_bitmap squares;
    TW_CHECK(tw_add_named_files(job, tw_project_named_files(first)) &&
             tw_add_named_files(job, tw_project_named_files(second)) &&
             tw_check_copied_sources(job, first, NULL) &&
             tw_check_copied_sources(job, second, NULL));
    TW_CHECK(lay_out(&pages[0], first) && lay_out(&pages[1], second));
    pages[0].bounds = pages[1].bounds = tw_box_union(pages[0].bounds, pages[1].bounds);
    TW_CHECK(draw_page(&pages[0], 0, 1, &pictures[0]) && draw_page(&pages[1], 0, 1, &pictures[1]));
    TW_CHECK(find_changes(job, pictures, &squares));
    mark_changes(&pictures[1], &squares);
    const tw_string_list *read[] = {tw_read_sources(job, first), tw_read_sources(job, second)};
    TW_CHECK(read[0] && read[1]);
    tw_string_list inputs = {read[0]->items, read[0]->count};
    for (uint32_t i = 0; i < read[1]->count; i++)
        TW_CHECK(TW_PUSH(&job->scratch, inputs, read[1]->items[i]));
    return tw_write_picture(job, &inputs, path, &pictures[1]);
}

bool tw_render_difference(const tw_project *first, const tw_project *second, const char *path,
                          const tw_options *options, tw_error *error)
{
    tw_job job;
    bool succeeded = tw_job_begin(&job, options) && check_arguments(&job, first, path) &&
                     check_arguments(&job, second, path) &&
                     (render_difference(&job, first, second, path) || tw_locate(&job, "%s", path));
    return tw_job_end(&job, succeeded, error);
}
