/* The pixels of images, to make textures of. */
#ifndef TILEWEAVE_PIXELS_H
#define TILEWEAVE_PIXELS_H

#include <tileweave/options.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_pixels {
    int32_t width, height;
    uint8_t *rgba;    /* Four bytes a pixel, row by row with no gaps, not premultiplied. */
    bool is_stand_in; /* A magenta pattern of the image's size, as it could not be decoded. */
} tw_pixels;

/* Decodes a PNG, JPEG, WebP, BMP or Aseprite image, linked or embedded, and applies its colour key.
 * One that is missing, damaged or of another kind gives a stand-in, with a warning. A file is read
 * now, so give the `files` and `root` that the load had. The result may outlive the image.
 * Errors: IO, LIMIT and CANCELLED. */
TW_API tw_pixels *tw_pixels_new(const tw_image *image, const tw_options *options, tw_error *error);
TW_API void tw_pixels_free(tw_pixels *pixels);

/* Whether the tileset shows LDtk's built-in icons. Only the editor has their image, so views and
 * meshes leave them out. It is false once `options.images` has given them a file. */
TW_API bool tw_is_built_in_tileset(const tw_tileset *tileset);

#ifdef __cplusplus
}
#endif

#endif
