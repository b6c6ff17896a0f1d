/* Decoded images, for a game's textures. */
#include <string.h>
#include <tileweave/pixels.h>

#include "base/job.h"
#include "base/root.h"
#include "image/bitmap.h"
#include "model/extras.h"

enum {
    UNKNOWN_SIDE = 16 /* Of a stand-in for an image of no known size. */
};

/* The pixels follow it in the same block. */
typedef struct {
    tw_pixels pixels;
    tw_allocator allocator;
} pixels_storage;

static bool draw_stand_in(tw_job *job, const tw_image *image, tw_bitmap *bitmap)
{
    TW_CHECK(tw_bitmap_new(job, image->width > 0 ? image->width : UNKNOWN_SIDE,
                           image->height > 0 ? image->height : UNKNOWN_SIDE, bitmap) ||
             tw_locate(job, "%s", tw_image_name(image)));
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = 0; x < bitmap->width; x++)
            memcpy(tw_pixel(bitmap, x, y), tw_stand_in_pixel(x, y), 4);
    }
    bool is_gone = tw_is_image_gone(job, image);
    const char *fault = image->is_missing ? "cannot be read" : "cannot be decoded";
    tw_warn(job, is_gone ? TW_WARNING_MISSING_IMAGE : TW_WARNING_UNREADABLE_IMAGE, image->path, 1,
            "%s %s, so a stand-in takes its place", tw_image_name(image),
            is_gone ? "is missing" : fault);
    return true;
}

static tw_pixels *decode(tw_job *job, const tw_image *image)
{
    if (!image) {
        tw_fail(job, TW_ERROR_ARGUMENT, "no image was given");
        return NULL;
    }
    tw_bitmap bitmap;
    /* The caller has chosen this image, so its scheme is one that the caller's files take. */
    TW_CHECK(tw_is_on_web(image->path) || tw_add_named_file(job, image->path));
    TW_CHECK(tw_bitmap_load(job, image, &bitmap));
    bool is_stand_in = !bitmap.pixels;
    TW_CHECK(!is_stand_in || draw_stand_in(job, image, &bitmap));

    tw_allocator allocator = job->scratch.allocator;
    size_t size = (size_t)bitmap.width * (size_t)bitmap.height * 4;
    pixels_storage *storage = allocator.allocate(allocator.user, sizeof *storage + size);
    TW_CHECK(storage);
    uint8_t *rgba = memcpy(storage + 1, bitmap.pixels, size);
    *storage = (pixels_storage){{bitmap.width, bitmap.height, rgba, is_stand_in}, allocator};
    return &storage->pixels;
}

tw_pixels *tw_pixels_new(const tw_image *image, const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_pixels *pixels = tw_job_begin(&job, options) ? decode(&job, image) : NULL;
    if (tw_job_end(&job, pixels != NULL, error))
        return pixels;
    tw_pixels_free(pixels);
    return NULL;
}

void tw_pixels_free(tw_pixels *pixels)
{
    pixels_storage *storage = (pixels_storage *)pixels;
    if (storage)
        storage->allocator.release(storage->allocator.user, storage);
}

bool tw_is_built_in_tileset(const tw_tileset *tileset)
{
    return tileset && tileset->image && !tw_has_content(tileset->image) &&
           tw_find_extra(tileset->extras, "ldtk", "embedAtlas");
}
