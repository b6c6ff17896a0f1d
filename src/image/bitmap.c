#include "image/bitmap.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/input.h"
#include "base/root.h"
#include "image/aseprite.h"
#include "image/bmp.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/webp.h"

bool tw_check_pixels(tw_job *job, int64_t width, int64_t height)
{
    if (width < 0 || height < 0 || width > INT32_MAX || height > INT32_MAX ||
        (uint64_t)(width * height) > job->options.max_pixels)
        return tw_fail(job, TW_ERROR_LIMIT,
                       "a picture of %" PRId64 " x %" PRId64 " passes the limit of %" PRIu64
                       " pixels (max-pixels)",
                       width, height, job->options.max_pixels);
    /* libpng, and so most programs, go no further. */
    const int64_t longest_side = 1000000;
    return TW_MAX(width, height) <= longest_side ||
           tw_fail(job, TW_ERROR_LIMIT,
                   "a picture of %" PRId64 " x %" PRId64 " pixels has more than %" PRId64
                   " on a side",
                   width, height, longest_side);
}

/* Else a small file could name any number of images, each just under the limit. */
bool tw_take_pixels(tw_job *job, int64_t width, int64_t height)
{
    const uint64_t least_share = UINT64_C(1) << 24;
    TW_CHECK(tw_check_pixels(job, width, height));
    uint64_t share = TW_MAX(job->options.max_pixels, least_share);
    job->pixels_taken += (uint64_t)(width * height);
    return job->pixels_taken / 4 <= share ||
           tw_fail(job, TW_ERROR_LIMIT,
                   "the pictures together pass the limit of 4 x %" PRIu64 " pixels (max-pixels)",
                   share);
}

bool tw_bitmap_new(tw_job *job, int64_t width, int64_t height, tw_bitmap *bitmap)
{
    TW_CHECK(tw_take_pixels(job, width, height));
    *bitmap = (tw_bitmap){(int32_t)width, (int32_t)height,
                          tw_alloc(&job->scratch, (size_t)(width * height), 4)};
    return bitmap->pixels || tw_fail(job, TW_ERROR_MEMORY,
                                     "out of memory for a picture of %" PRId64 " x %" PRId64
                                     " pixels, which is within the limit (max-pixels)",
                                     width, height);
}

static size_t byte_count(const tw_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height * 4;
}

static void apply_color_key(const tw_bitmap *bitmap, tw_color key)
{
    for (size_t i = 0; key.is_set && i < byte_count(bitmap); i += 4) {
        uint8_t *pixel = bitmap->pixels + i;
        if (pixel[0] == key.r && pixel[1] == key.g && pixel[2] == key.b && pixel[3] == 255)
            pixel[3] = 0;
    }
}

void tw_blend_pixel(uint8_t *under, const uint8_t *over)
{
    uint32_t over_weight = over[3] * 255U;
    uint32_t under_weight = under[3] * (255U - over[3]);
    uint32_t total = over_weight + under_weight;
    if (over_weight == 0)
        return;
    for (int i = 0; i < 3; i++)
        under[i] = (uint8_t)((over[i] * over_weight + under[i] * under_weight + total / 2) / total);
    under[3] = (uint8_t)((total + 127) / 255);
}

uint64_t tw_hash_pixels(uint64_t hash, const tw_bitmap *bitmap)
{
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    /* Programs that shrink PNGs change the colour of pixels that do not show. */
    for (const uint8_t *pixel = bitmap->pixels; count--; pixel += 4)
        hash = pixel[3] ? tw_hash(hash, pixel, 4) : tw_hash(hash, "", 1);
    return hash;
}

/* `hash` is as for tw_decode_png. */
static bool run_decoder(tw_job *job, const char *path, const void *bytes, size_t size,
                        uint64_t *hash, tw_bitmap *bitmap)
{
    if (tw_is_png(bytes, size))
        return tw_decode_png(job, bytes, size, hash, bitmap);
    if (tw_is_jpeg(bytes, size))
        return tw_decode_jpeg(job, path, bytes, size, bitmap);
    if (tw_is_webp(bytes, size))
        return tw_decode_webp(job, bytes, size, bitmap);
    if (tw_is_bmp(bytes, size))
        return tw_decode_bmp(job, bytes, size, bitmap);
    return !tw_is_aseprite(bytes, size) || tw_decode_aseprite(job, path, bytes, size, bitmap);
}

/* The editors open a map whose image is damaged, so that is only a warning. */
static bool decode(tw_job *job, const char *path, const void *bytes, size_t size, uint64_t *hash,
                   tw_bitmap *bitmap)
{
    if (run_decoder(job, path, bytes, size, hash, bitmap))
        return true;
    *bitmap = (tw_bitmap){0};
    TW_CHECK(job->error.code == TW_ERROR_INVALID || job->error.code == TW_ERROR_UNSUPPORTED);
    tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, path, 1, "%s is unreadable: %s", path,
            job->error.message);
    tw_forgive(job);
    return true;
}

static bool decode_file(tw_job *job, const char *path, uint64_t *hash, tw_bitmap *bitmap)
{
    tw_input input;
    if (!tw_input_open(job, path, SIZE_MAX, &input)) {
        TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND ||
                 (job->error.code == TW_ERROR_IO && !input.is_irregular));
        /* A load has warned of a missing one. */
        tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, path, job->error.code == TW_ERROR_IO,
                "image %s cannot be read", path);
        tw_forgive(job);
        return true;
    }
    bool succeeded = decode(job, path, input.held.bytes, input.held.size, hash, bitmap);
    tw_input_close(&input);
    return succeeded || tw_locate(job, "%s", path);
}

static bool decode_image(tw_job *job, const tw_image *image, uint64_t *hash, tw_bitmap *bitmap)
{
    *bitmap = (tw_bitmap){0};
    if (image->bytes.count)
        return decode(job, "an embedded image", image->bytes.items, image->bytes.count, hash,
                      bitmap);
    return !*image->path || tw_is_url(job, image->path) ||
           decode_file(job, image->path, hash, bitmap);
}

bool tw_bitmap_load(tw_job *job, const tw_image *image, tw_bitmap *bitmap)
{
    TW_CHECK(decode_image(job, image, NULL, bitmap));
    apply_color_key(bitmap, image->color_key);
    return true;
}

bool tw_is_image_gone(const tw_job *job, const tw_image *image)
{
    return image->is_missing && (!*image->path || tw_table_get(&job->missing_by_path, image->path));
}

bool tw_hash_image(tw_job *job, const tw_image *image, uint64_t *hash)
{
    uint64_t pixels_taken = job->pixels_taken;
    tw_bitmap bitmap;
    *hash = 0;
    bool succeeded = decode_image(job, image, hash, &bitmap);
    job->pixels_taken = pixels_taken;
    if (succeeded && bitmap.pixels)
        *hash = tw_hash_pixels(TW_HASH_START, &bitmap);
    return succeeded;
}

/* Tiles of a collection may each have their own tw_image for one file. */
static const char *name_in_cache(tw_job *job, const tw_image *image)
{
    tw_color key = image->color_key;
    return tw_sprintf(&job->scratch, "%d %d %d %d %p %s", key.is_set, key.r, key.g, key.b,
                      (void *)image->bytes.items, image->path);
}

typedef struct {
    tw_bitmap bitmap;
    bool may_be_copied;
} cached_bitmap;

bool tw_remember_bitmap(tw_job *job, const tw_image *image, const tw_bitmap *bitmap)
{
    const char *name = name_in_cache(job, image);
    cached_bitmap *kept = tw_copy(&job->scratch, &(cached_bitmap){*bitmap, true}, 1, sizeof *kept);
    return name && kept && tw_table_put(&job->scratch, &job->bitmaps, name, kept);
}

static cached_bitmap *load_once(tw_job *job, const tw_image *image)
{
    tw_arena *scratch = &job->scratch;
    const char *name = name_in_cache(job, image);
    TW_CHECK(name);
    cached_bitmap *cached = tw_table_get(&job->bitmaps, name);
    if (cached)
        return cached;
    cached = tw_alloc(scratch, 1, sizeof *cached);
    TW_CHECK(cached && tw_bitmap_load(job, image, &cached->bitmap));
    cached->may_be_copied = !cached->bitmap.pixels || image->bytes.count;
    return tw_table_put(scratch, &job->bitmaps, name, cached) ? cached : NULL;
}

const tw_bitmap *tw_inspect_image(tw_job *job, const tw_image *image)
{
    const cached_bitmap *cached = load_once(job, image);
    return cached ? &cached->bitmap : NULL;
}

const tw_bitmap *tw_image_bitmap(tw_job *job, const tw_image *image)
{
    cached_bitmap *cached = load_once(job, image);
    TW_CHECK(cached);
    if (job->makes_output && !cached->may_be_copied) {
        TW_CHECK(tw_check_copied_link(job, image->path));
        cached->may_be_copied = true;
    }
    return &cached->bitmap;
}
