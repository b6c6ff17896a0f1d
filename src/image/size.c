#include "image/size.h"

#include <string.h>

#include "base/cache.h"
#include "base/mishap.h"
#include "base/root.h"
#include "image/aseprite.h"
#include "image/bmp.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/substitute.h"
#include "image/webp.h"

enum {
    HEADER_SIZE = 32,
    JPEG_MARK = 0xFF
};

static uint32_t big_endian(const uint8_t *bytes, int count)
{
    return count ? big_endian(bytes, count - 1) << 8 | bytes[count - 1] : 0;
}

static uint32_t little_endian(const uint8_t *bytes, int count)
{
    return count ? little_endian(bytes + 1, count - 1) << 8 | bytes[0] : 0;
}

/* Where the first start-of-frame segment is, or 0. It may follow any others. Like libjpeg, this
 * passes over stray bytes between them. */
static size_t find_jpeg_frame(const uint8_t *bytes, size_t size)
{
    for (size_t at = 2; at + 9 <= size;) {
        uint8_t kind = bytes[at + 1];
        bool is_segment = bytes[at] == JPEG_MARK && kind >= 0xC0 && kind != JPEG_MARK;
        if (is_segment && kind <= 0xCF && kind != 0xC4 && kind != 0xC8 && kind != 0xCC)
            return at;
        at += is_segment ? 2 + big_endian(bytes + at + 2, 2) : 1;
    }
    return 0;
}

static tw_image_size jpeg_size(const uint8_t *bytes, size_t size)
{
    size_t at = find_jpeg_frame(bytes, size);
    return at ? (tw_image_size){big_endian(bytes + at + 7, 2), big_endian(bytes + at + 5, 2)}
              : (tw_image_size){0};
}

/* The first chunk is a lossless picture, a lossy one, or the header of a file with more chunks. */
static tw_image_size webp_size(const uint8_t *bytes, size_t size)
{
    const uint32_t low_14_bits = 0x3FFF;
    if (size >= 25 && memcmp(bytes + 12, "VP8L", 4) == 0) {
        uint32_t sides = little_endian(bytes + 21, 4);
        return (tw_image_size){(sides & low_14_bits) + 1, (sides >> 14 & low_14_bits) + 1};
    }
    if (size >= 30 && memcmp(bytes + 12, "VP8 ", 4) == 0)
        return (tw_image_size){little_endian(bytes + 26, 2) & low_14_bits,
                               little_endian(bytes + 28, 2) & low_14_bits};
    if (size >= 30 && memcmp(bytes + 12, "VP8X", 4) == 0)
        return (tw_image_size){little_endian(bytes + 24, 3) + 1, little_endian(bytes + 27, 3) + 1};
    return (tw_image_size){0};
}

static tw_image_size header_size(const uint8_t *bytes, size_t size)
{
    if (tw_is_jpeg(bytes, size))
        return jpeg_size(bytes, size);
    if (tw_is_webp(bytes, size))
        return webp_size(bytes, size);
    if (size < HEADER_SIZE)
        return (tw_image_size){0};
    if (tw_is_png(bytes, size) && memcmp(bytes + 12, "IHDR", 4) == 0)
        return (tw_image_size){big_endian(bytes + 16, 4), big_endian(bytes + 20, 4)};
    if (memcmp(bytes, "GIF8", 4) == 0)
        return (tw_image_size){little_endian(bytes + 6, 2), little_endian(bytes + 8, 2)};
    if (tw_is_aseprite(bytes, size))
        return (tw_image_size){little_endian(bytes + 8, 2), little_endian(bytes + 10, 2)};
    tw_image_size bmp = {0};
    return tw_is_bmp(bytes, size) && tw_measure_bmp(bytes, size, &bmp.width, &bmp.height)
               ? bmp
               : (tw_image_size){0};
}

bool tw_is_image(const void *bytes, size_t size)
{
    return header_size(bytes, size).width > 0;
}

static tw_warning_group absence_of(tw_job *job, const tw_image *image)
{
    return (tw_warning_group){job, TW_WARNING_MISSING_IMAGE, "image", image->path, 1};
}

static bool warn_if_missing(tw_job *job, tw_image *image, const char *holder, const char **cause)
{
    tw_error_code code = job->error.code;
    TW_CHECK(code == TW_ERROR_NOT_FOUND || code == TW_ERROR_IO);
    image->is_missing = true;
    *cause = code == TW_ERROR_IO ? "cannot be read" : NULL;
    tw_warning_group absence = absence_of(job, image);
    if (code == TW_ERROR_IO)
        tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, holder, 1, "image %s", job->error.message);
    else if (!tw_warn_again(&absence))
        tw_warn_first(&absence, holder, "image %s is missing", image->path);
    tw_forgive(job);
    return true;
}

static bool holds_jpeg(const tw_input *input)
{
    return tw_is_jpeg((const uint8_t *)input->held.bytes, input->held.size);
}

bool tw_read_image_size(tw_input *input, tw_image_size *size)
{
    TW_CHECK(tw_input_hold(input, HEADER_SIZE) &&
             (!holds_jpeg(input) || tw_input_hold(input, input->size)));
    *size = header_size((const uint8_t *)input->held.bytes, input->held.size);
    return true;
}

static bool read_size(tw_job *job, tw_image *image, const char *holder, tw_image_size *size,
                      const char **absence)
{
    const tw_cache *cache = job->options.cache;
    TW_CHECK(!cache || cache->measure_image(job, image->path, size));
    if (size->width > 0)
        return true;
    tw_input input;
    if (!tw_input_open(job, image->path, HEADER_SIZE, &input))
        return !input.is_irregular && warn_if_missing(job, image, holder, absence);
    bool succeeded = tw_read_image_size(&input, size);
    *absence = tw_explain_absent_content(&input);
    if (*absence)
        tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, holder, 1, "image %s %s", image->path, *absence);
    else if (succeeded && size->width == 0 && (holds_jpeg(&input) || input.size < HEADER_SIZE))
        tw_warn(job, TW_WARNING_CUT_FILE, holder, 1, "image %s is cut short", image->path);
    tw_input_close(&input);
    return succeeded;
}

bool tw_measure_image(tw_job *job, tw_image *image, const char *holder)
{
    const char *absence = NULL;
    return tw_examine_image(job, image, holder, &absence);
}

bool tw_examine_image(tw_job *job, tw_image *image, const char *holder, const char **absence)
{
    tw_image_size size = {0};
    *absence = NULL;
    TW_CHECK(tw_substitute_image(job, image, image->path));
    if (image->bytes.count)
        size = header_size(image->bytes.items, image->bytes.count);
    else if (*image->path && !tw_is_url(job, image->path))
        TW_CHECK(read_size(job, image, holder, &size, absence) ||
                 (TW_IS_ALONE(job) && tw_forgive_bad_file(job)));
    /* The image may be of another commit than the file. */
    if (TW_IS_ALONE(job) && image->stated_width > 0)
        size = (tw_image_size){0};

    bool is_known = size.width - 1 < INT32_MAX && size.height - 1 < INT32_MAX;
    image->width = is_known ? (int32_t)size.width : TW_MAX(image->stated_width, 0);
    image->height = is_known ? (int32_t)size.height : TW_MAX(image->stated_height, 0);
    if (image->stated_width > 0 && image->stated_height > 0 &&
        (image->width != image->stated_width || image->height != image->stated_height))
        tw_warn(job, TW_WARNING_STALE_IMAGE_SIZE, holder, 1,
                "image %s is %d x %d, but is listed as %d x %d", image->path, image->width,
                image->height, image->stated_width, image->stated_height);
    return true;
}

/* The frame must be baseline, with three components. */
static bool is_plain_jpeg(const uint8_t *bytes, size_t size)
{
    size_t at = find_jpeg_frame(bytes, size);
    return at && at + 9 < size && bytes[at + 1] == 0xC0 && bytes[at + 9] == 3;
}

static bool is_plain(const uint8_t *bytes, size_t size)
{
    const uint8_t has_palette = 3;
    if (tw_is_jpeg(bytes, size))
        return is_plain_jpeg(bytes, size);
    TW_CHECK(size >= HEADER_SIZE);
    if (memcmp(bytes, "\x89PNG", 4) != 0)
        return memcmp(bytes, "GIF8", 4) == 0 || tw_is_aseprite(bytes, size);
    uint8_t depth = bytes[24];
    uint8_t color_type = bytes[25];
    bool is_interlaced = bytes[28];
    return !is_interlaced && (depth == 8 || color_type == has_palette);
}

bool tw_find_if_unusual_image(tw_job *job, const tw_image *image, bool *is_unusual)
{
    *is_unusual = image->bytes.count && !is_plain(image->bytes.items, image->bytes.count);
    if (image->bytes.count)
        return true;
    tw_input input;
    if (!tw_input_open(job, image->path, HEADER_SIZE, &input)) {
        TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND || job->error.code == TW_ERROR_IO);
        tw_forgive(job);
        return true;
    }
    bool succeeded = !holds_jpeg(&input) || tw_input_hold(&input, input.size);
    *is_unusual = succeeded && !tw_explain_absent_content(&input) &&
                  !is_plain((const uint8_t *)input.held.bytes, input.held.size);
    tw_input_close(&input);
    return succeeded;
}

bool tw_move_image(tw_job *job, tw_image *image, const char *path, const char *holder)
{
    tw_warning_group absence = absence_of(job, image);
    tw_withdraw_warning(&absence);
    image->path = path;
    image->is_missing = false;
    return tw_measure_image(job, image, holder);
}
