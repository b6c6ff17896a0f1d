#ifndef TW_IMAGE_SIZE_H
#define TW_IMAGE_SIZE_H

#include <tileweave/tileset.h>

#include "base/input.h"

typedef struct tw_image_size {
    uint32_t width, height;
} tw_image_size;

/* Reads as much of a file as tells its size, which is 0 if the file is no image. */
bool tw_read_image_size(tw_input *input, tw_image_size *size);

/* Sets `width` and `height` from the header of a PNG, JPEG, WebP, GIF, BMP or Aseprite image,
 * linked or embedded, and otherwise from the stated size. Warns if the image is missing or its
 * stated size is stale; `holder` is the file that names it. False only if the job must stop. */
bool tw_measure_image(tw_job *job, tw_image *image, const char *holder);

/* The same, and sets `*absence` to why the file has no content, such as "is empty", or to NULL. */
bool tw_examine_image(tw_job *job, tw_image *image, const char *holder, const char **absence);

/* Whether a file starts as an image whose size can be read. */
bool tw_is_image(const void *bytes, size_t size);

/* Whether an image has content, and is none of those that even simple decoders read: a PNG that is
 * not interlaced and has 8 bits or a palette, a baseline colour JPEG, a GIF or an Aseprite file. */
bool tw_find_if_unusual_image(tw_job *job, const tw_image *image, bool *is_unusual);

/* Gives an image that was missing the path where it has been found, and takes back the warning. */
bool tw_move_image(tw_job *job, tw_image *image, const char *path, const char *holder);

#endif
