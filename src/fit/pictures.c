/* Reading and making the pictures that passes bake with. */
#include "fit/fit.h"
#include "model/schema.h"

const tw_bitmap *tw_fit_bitmap(tw_fit *fit, const tw_image *image)
{
    /* Tiles of a collection may each have their own tw_image for one file. */
    tw_arena *scratch = &fit->job->scratch;
    tw_color key = image->color_key;
    const char *name = tw_sprintf(scratch, "%d %d %d %d %p %s", key.is_set, key.r, key.g, key.b,
                                  (void *)image->bytes.items, image->path);
    TW_CHECK(name);
    tw_bitmap *bitmap = tw_table_get(&fit->bitmaps, name);
    if (bitmap)
        return bitmap;
    bitmap = tw_alloc(scratch, 1, sizeof *bitmap);
    TW_CHECK(bitmap && tw_bitmap_load(fit->job, image, bitmap));
    return tw_table_put(scratch, &fit->bitmaps, name, bitmap) ? bitmap : NULL;
}

tw_image *tw_fit_save_bitmap(tw_fit *fit, const char *name, const tw_bitmap *bitmap)
{
    tw_image *image = TW_NEW(fit->arena, tw_image);
    TW_CHECK(image);
    image->width = image->stated_width = bitmap->width;
    image->height = image->stated_height = bitmap->height;
    image->path = tw_companion_path(fit->outputs, NULL, name, "png");
    tw_stream *stream = image->path ? tw_output_open(fit->outputs, image->path) : NULL;
    return stream && tw_put_png(stream, bitmap) && tw_output_close(fit->outputs) ? image : NULL;
}
