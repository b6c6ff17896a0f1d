/* From tileweave's images to SDL's textures. An engine would ask its own asset cache. */
#include "draw.h"

#include <SDL_image.h>

struct cached_texture {
    const tw_image *image;
    SDL_Texture *texture;
    cached_texture *next;
};

static SDL_Texture *load_texture(SDL_Renderer *renderer, const tw_image *image)
{
    /* An embedded image has bytes in place of a path. */
    SDL_RWops *file = image->bytes.count
                          ? SDL_RWFromConstMem(image->bytes.items, (int)image->bytes.count)
                          : SDL_RWFromFile(image->path, "rb");
    SDL_Surface *loaded = file ? IMG_Load_RW(file, SDL_TRUE) : NULL;
    SDL_Surface *pixels =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    const tw_color *key = &image->color_key;
    if (pixels && key->is_set)
        SDL_SetColorKey(pixels, SDL_TRUE, SDL_MapRGB(pixels->format, key->r, key->g, key->b));
    SDL_Texture *texture = pixels ? SDL_CreateTextureFromSurface(renderer, pixels) : NULL;
    if (!texture)
        SDL_Log("The image \"%s\" is drawn as plain colour: %s", image->path, SDL_GetError());
    SDL_FreeSurface(pixels);
    SDL_FreeSurface(loaded);
    return texture;
}

SDL_Texture *texture_for(canvas *target, const tw_image *image)
{
    if (!image)
        return NULL;
    cached_texture *cached = target->textures;
    while (cached && cached->image != image)
        cached = cached->next;
    if (!cached && (cached = SDL_malloc(sizeof *cached)) != NULL) {
        *cached = (cached_texture){image, load_texture(target->renderer, image), target->textures};
        target->textures = cached;
    }
    return cached ? cached->texture : NULL;
}

void free_textures(canvas *target)
{
    while (target->textures) {
        cached_texture *cached = target->textures;
        target->textures = cached->next;
        SDL_DestroyTexture(cached->texture);
        SDL_free(cached);
    }
}
