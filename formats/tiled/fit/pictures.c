/* An entity's picture becomes a tile, which Tiled stretches over the object. If no tile of the
 * original tileset looks right that way, the picture is painted into a new image with the object's
 * proportions. All maps share one collection of those images. */
#include <math.h>

#include "model/cells.h"
#include "model/entity_style.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/tileset.h"
#include "model/validate.h"
#include "model/walk.h"
#include "tiled/fit/canvas.h"
#include "tiled/fit/passes.h"

enum {
    FIRST_MINOR_WITH_OBJECT_OPACITY = 12
};

typedef struct {
    tw_tileset *collection;
    tw_table tiles_by_plan;
} picture_tileset;

/* How to paint a picture so that it looks right when it is stretched over its object. */
typedef struct {
    tw_tiled_filling filling;
    int64_t width, height; /* Of the image to paint. */
    bool is_shrunk;
    double opacity;
} picture_plan;

static int64_t whole_pixels(double length)
{
    return llround(fmin(fmax(length, 1), INT32_MAX));
}

static picture_plan plan_picture(const tw_object *object)
{
    const tw_class *entity = object->definition;
    tw_rect rect = object->picture->rect;
    tw_point size = {rect.width, rect.height};
    tw_point box = {fmax(object->width, 1), fmax(object->height, 1)};
    picture_plan plan = {{NULL, rect, entity ? entity->fill : TW_FILL_STRETCH, object->pivot}};
    tw_tiled_filling *filling = &plan.filling;

    /* A tile cannot reach out of its object, and the object's size matters more to a game. */
    plan.is_shrunk = filling->fill == TW_FILL_NONE && (size.x > box.x || size.y > box.y);
    if (plan.is_shrunk)
        filling->fill = TW_FILL_CONTAIN;
    if (filling->fill == TW_FILL_REPEAT)
        filling->pivot = (tw_point){0, 0};
    for (uint32_t i = 0; entity && i < TW_MIN(entity->nine_slice.count, 4); i++)
        filling->borders[i] = entity->nine_slice.items[i];

    /* Paint at the picture's own scale, and leave the scaling to the object. */
    tw_point scale = {1, 1};
    if (filling->fill == TW_FILL_STRETCH || filling->fill == TW_FILL_CONTAIN ||
        filling->fill == TW_FILL_COVER)
        scale = tw_place_image(filling->fill, filling->pivot, size, box).scale;
    plan.width = whole_pixels(box.x / scale.x);
    plan.height = whole_pixels(box.y / scale.y);
    if (plan.width == rect.width && plan.height == rect.height)
        *filling = (tw_tiled_filling){.rect = rect, .fill = TW_FILL_STRETCH};
    return plan;
}

static void paint_picture(const tw_bitmap *canvas, const void *subject)
{
    const picture_plan *plan = subject;
    tw_tiled_paint_filling(canvas, &plan->filling);
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            uint8_t *alpha = tw_pixel(canvas, x, y) + 3;
            *alpha = (uint8_t)lround(*alpha * plan->opacity);
        }
    }
}

/* Carrying has moved LDtk's settings out of the definitions, so this asks the original. */
static double tile_opacity_of(const tw_fit *fit, const tw_class *entity)
{
    if (entity && fit->original)
        entity = tw_find_class(fit->original, entity->name);
    return entity ? fmax(0, fmin(tw_entity_style_of(entity).tile_opacity, 1)) : 1;
}

/* Restoring divides by the tile opacity, so one of 0 is always painted. */
static bool can_fade_object(const tw_fit *fit, double tile_opacity)
{
    return tile_opacity > 0 && tw_fit_holds(fit, TW_FEATURE_OBJECT_VISIBILITY) &&
           fit->job->options.tiled_minor >= FIRST_MINOR_WITH_OBJECT_OPACITY;
}

/* The index along one axis of the tile that starts at `start`, or -1. */
static int64_t tile_index(const tw_tileset *sheet, int32_t start, int32_t length)
{
    int64_t step = (int64_t)length + sheet->spacing;
    int64_t distance = (int64_t)start - sheet->margin;
    return step > 0 && distance >= 0 && distance % step == 0 ? distance / step : -1;
}

/* The tile of the sheet that is exactly the picture, if there is one. */
static tw_tile_ref matching_tile(const tw_picture *picture)
{
    tw_tileset *sheet = picture->tileset;
    int64_t column = tile_index(sheet, picture->rect.x, sheet->tile_width);
    int64_t row = tile_index(sheet, picture->rect.y, sheet->tile_height);
    if (picture->rect.width != sheet->tile_width || picture->rect.height != sheet->tile_height ||
        column < 0 || row < 0 || column >= sheet->columns ||
        row * sheet->columns + column >= sheet->tile_count)
        return (tw_tile_ref){0};
    return (tw_tile_ref){sheet, (uint32_t)(row * sheet->columns + column)};
}

static tw_tile *add_to_collection(tw_fit *fit, picture_tileset *pictures, const char *name,
                                  const picture_plan *plan)
{
    if (!pictures->collection) {
        pictures->collection =
            tw_tiled_add_tileset(fit, "Entity pictures", tw_take_uid(fit->project), 1, 1);
        TW_CHECK(pictures->collection &&
                 tw_tiled_record_tileset(fit, pictures->collection, TW_SHOWS_PICTURES, 0));
    }
    tw_tileset *collection = pictures->collection;
    tw_tile *tile = tw_tileset_entry(fit->arena, collection, collection->tile_count++);
    TW_CHECK(tile);
    tile->image = tw_tiled_paint_image(fit, name, plan->width, plan->height, paint_picture, plan);
    TW_CHECK(tile->image);
    collection->tile_width = TW_MAX(collection->tile_width, tile->image->width);
    collection->tile_height = TW_MAX(collection->tile_height, tile->image->height);
    return tile;
}

static bool show_painted_tile(const tw_site *site, tw_object *object, const picture_plan *plan)
{
    tw_arena *scratch = &site->fit->job->scratch;
    picture_tileset *pictures = site->state;
    const tw_tiled_filling *how = &plan->filling;
    const char *name = tw_sprintf(scratch, "%s_%dx%d", object->class_name, (int32_t)plan->width,
                                  (int32_t)plan->height);
    TW_CHECK(name);
    /* The borders and opacity need no place in the key: they belong to the class, which is in the
     * name. */
    const char *key = tw_sprintf(scratch, "%p %d %d %d %d %d %a %a %s", (const void *)how->source,
                                 how->rect.x, how->rect.y, how->rect.width, how->rect.height,
                                 how->fill, how->pivot.x, how->pivot.y, name);
    TW_CHECK(key);
    tw_tile *tile = tw_table_get(&pictures->tiles_by_plan, key);
    if (!tile) {
        tile = add_to_collection(site->fit, pictures, name, plan);
        TW_CHECK(tile && tw_table_put(scratch, &pictures->tiles_by_plan, key, tile));
    }
    object->tile = (tw_tile_ref){pictures->collection, tile->id};
    tw_report_at(site, TW_NOTE_BAKED, TW_FEATURE_PICTURES, 1,
                 plan->opacity < 1
                     ? "translucent entity pictures, as images of their own"
                     : "entity pictures that are not one tile, as images of their own");
    return true;
}

static bool choose_tile(const tw_site *site, tw_object *object, double opacity)
{
    const tw_picture *picture = object->picture;
    const tw_image *image = picture->tileset ? picture->tileset->image : NULL;
    if (!image || !*image->path || picture->rect.width <= 0 || picture->rect.height <= 0) {
        tw_report_at(site, TW_NOTE_DROPPED, TW_FEATURE_PICTURES, 1,
                     "entity pictures that have no image file, such as built-in icons");
        if (image && !*image->path)
            tw_tiled_warn_of_no_image(site->fit, picture->tileset);
        return true;
    }
    picture_plan plan = plan_picture(object);
    plan.opacity = opacity;
    tw_report_at(site, TW_NOTE_DROPPED, TW_FEATURE_PICTURES, plan.is_shrunk,
                 "the size of pictures that reach out of their entity");
    object->tile = matching_tile(picture);
    if (object->tile.tileset && plan.filling.fill == TW_FILL_STRETCH && opacity == 1)
        return true;
    plan.filling.source = tw_image_bitmap(site->fit->job, image);
    TW_CHECK(plan.filling.source);
    if (plan.filling.source->pixels)
        return show_painted_tile(site, object, &plan);
    tw_tiled_warn_unreadable(site->fit, image,
                             tw_named_place(site->fit->job, "entity", object->class_name),
                             "to cut entity pictures from it");
    tw_report_at(site, TW_NOTE_DROPPED, TW_FEATURE_PICTURES, 1,
                 object->tile.tileset
                     ? "the fit and opacity of entity pictures whose image cannot be read"
                     : "entity pictures of several tiles whose image cannot be read");
    return true;
}

static bool bake_picture(const tw_site *site, tw_object *object)
{
    if (!object->picture)
        return true;
    double opacity = tile_opacity_of(site->fit, object->definition);
    bool fades_object = opacity < 1 && can_fade_object(site->fit, opacity);
    TW_CHECK(choose_tile(site, object, fades_object ? 1 : opacity));
    object->picture = NULL;
    if (!object->tile.tileset)
        return true;
    tw_report_fate(site->fit, TW_NOTE_LOST, TW_FEATURE_PICTURES,
                   tw_named_place(site->fit->job, "entity", object->class_name),
                   object->width == 0 || object->height == 0,
                   "sizes of 0, for which a tile object takes that of its tile");
    object->shape = TW_SHAPE_RECTANGLE;
    object->opacity *= fades_object ? opacity : 1;
    tw_report_at(site, TW_NOTE_BAKED, TW_FEATURE_PICTURES, fades_object,
                 "the opacity of entity pictures, as that of their objects");
    return true;
}

bool tw_tiled_bake_pictures(tw_fit *fit)
{
    picture_tileset pictures = {0};
    /* Templates first, so that their tiles keep their ids when the levels are edited. */
    for (uint32_t i = 0; i < fit->project->templates.count; i++) {
        tw_object *object = fit->project->templates.items[i]->object;
        TW_CHECK(!object || bake_picture(&(tw_site){fit, .state = &pictures}, object));
    }
    for (tw_walk at = {0}; tw_next_project_object(fit->project, &at);)
        TW_CHECK(bake_picture(&(tw_site){fit, at.map, at.layer, &pictures}, at.object));
    /* Maps number the collection's tiles only once it is complete. */
    for (tw_walk at = {0}; tw_next_project_object(fit->project, &at);) {
        uint32_t number = 0;
        TW_CHECK(!at.object->definition || !at.object->tile.tileset ||
                 tw_map_number(fit->arena, at.map, at.object->tile, &number));
    }
    return true;
}
