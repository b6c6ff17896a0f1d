/* Pixels, for baking pictures. PNG, JPEG, WebP, BMP and Aseprite can be read. */
#ifndef TW_IMAGE_BITMAP_H
#define TW_IMAGE_BITMAP_H

#include <tileweave/tileset.h>

#include "base/stream.h"

typedef struct {
    int32_t width, height;
    uint8_t *pixels; /* RGBA, row by row, not premultiplied. */
} tw_bitmap;

/* What every decoder says of a file that ends too soon. */
#define TW_IMAGE_IS_CUT "the file is cut short"

static inline uint8_t *tw_pixel(const tw_bitmap *bitmap, int32_t x, int32_t y)
{
    return bitmap->pixels + ((size_t)y * (size_t)bitmap->width + (size_t)x) * 4;
}

/* Whether an image names a file or embeds one. LDtk's built-in icons do neither. */
static inline bool tw_has_content(const tw_image *image)
{
    return *image->path || image->bytes.count;
}

/* For messages. */
static inline const char *tw_image_name(const tw_image *image)
{
    return *image->path ? image->path : "an image without a file";
}

/* The pattern that is shown for an image that cannot be decoded. */
static inline const uint8_t *tw_stand_in_pixel(int32_t x, int32_t y)
{
    static const uint8_t colors[2][4] = {{255, 0, 255, 200}, {48, 0, 48, 200}};
    return colors[((uint32_t)x ^ (uint32_t)y) >> 2 & 1];
}

/* Fails past the pixel limit. */
bool tw_check_pixels(tw_job *job, int64_t width, int64_t height);

/* The same, for pixels that are kept or worked on, whose sum in a job has a limit too. */
bool tw_take_pixels(tw_job *job, int64_t width, int64_t height);

/* A transparent bitmap in the job's scratch memory. */
bool tw_bitmap_new(tw_job *job, int64_t width, int64_t height, tw_bitmap *bitmap);

/* Decodes an image into scratch memory and applies its colour key. If it is missing or cannot be
 * decoded, `pixels` is NULL and that is no failure; a decoder's reason becomes a warning. */
bool tw_bitmap_load(tw_job *job, const tw_image *image, tw_bitmap *bitmap);

/* Whether the job has failed to load an image because its file is not there. Its `is_missing` is
 * also set if the file could not be opened. */
bool tw_is_image_gone(const tw_job *job, const tw_image *image);

/* Goes on from `hash`. Carried data holds such hashes, so what is hashed never changes. */
uint64_t tw_hash_pixels(uint64_t hash, const tw_bitmap *bitmap);

/* The hash of an image's pixels without its colour key, or 0 where tw_bitmap_load gives none. They
 * do not count towards the job's sum, and a PNG's are not kept. */
bool tw_hash_image(tw_job *job, const tw_image *image, uint64_t *hash);

/* As tw_bitmap_load, decoded once in a job. NULL only on failure, which in a save or a render
 * includes a file outside the project folders. */
const tw_bitmap *tw_image_bitmap(tw_job *job, const tw_image *image);

/* The same for a file anywhere. None of its pixels may get into an output. */
const tw_bitmap *tw_inspect_image(tw_job *job, const tw_image *image);

/* Gives that the pixels of an image whose file is not yet in its place. They must outlast the job.
 */
bool tw_remember_bitmap(tw_job *job, const tw_image *image, const tw_bitmap *bitmap);

/* Lays one RGBA pixel over another. */
void tw_blend_pixel(uint8_t *under, const uint8_t *over);

#endif
