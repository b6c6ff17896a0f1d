#ifndef TW_IMAGE_ASEPRITE_H
#define TW_IMAGE_ASEPRITE_H

#include "image/bitmap.h"

static inline bool tw_is_aseprite(const uint8_t *bytes, size_t size)
{
    return size >= 6 && bytes[4] == 0xE0 && bytes[5] == 0xA5;
}

/* Flattens the visible layers of the first frame. For a damaged file `pixels` is NULL, and that
 * is no failure. */
bool tw_decode_aseprite(tw_job *job, const char *path, const uint8_t *bytes, size_t size,
                        tw_bitmap *bitmap);

#endif
