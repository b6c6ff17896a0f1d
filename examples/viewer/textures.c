/* From tileweave's images to SDL's textures. An engine would ask its own asset cache. */
#include "draw.h"

/* Levels that are loaded apart have a tw_image each for one file, so a file goes by its path. */
struct cached_texture {
    cached_texture *next;
    SDL_Texture *texture;
    const tw_image *embedded;
    tw_color color_key;
    char path[];
};

static void show_warning(void *user, const tw_note *note)
{
    (void)user;
    SDL_Log("%s", note->message);
}

SDL_Texture *load_texture(SDL_Renderer *renderer, const tw_image *image)
{
    if (!image)
        return NULL;
    tw_error error;
    tw_pixels *pixels = tw_pixels_new(image, &(tw_options){.on_note = show_warning}, &error);
    if (!pixels) {
        SDL_Log("%s", error.message);
        return NULL;
    }
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels->width, pixels->height);
    if (!texture || SDL_UpdateTexture(texture, NULL, pixels->rgba, 4 * pixels->width) != 0)
        SDL_Log("%s: %s", image->path, SDL_GetError());
    tw_pixels_free(pixels);
    return texture;
}

static bool shows(const cached_texture *cached, const tw_image *image)
{
    if (image->bytes.count || cached->embedded)
        return cached->embedded == image;
    return SDL_strcmp(cached->path, image->path) == 0 &&
           SDL_memcmp(&cached->color_key, &image->color_key, sizeof(tw_color)) == 0;
}

SDL_Texture *texture_for(canvas *target, const tw_image *image)
{
    if (!image)
        return NULL;
    for (const cached_texture *cached = target->textures; cached; cached = cached->next) {
        if (shows(cached, image))
            return cached->texture;
    }
    size_t path_size = SDL_strlen(image->path) + 1;
    cached_texture *added = SDL_malloc(sizeof *added + path_size);
    if (!added)
        return NULL;
    *added = (cached_texture){target->textures, load_texture(target->renderer, image),
                              image->bytes.count ? image : NULL, image->color_key};
    SDL_memcpy(added->path, image->path, path_size);
    target->textures = added;
    return added->texture;
}

static void free_first(cached_texture **list)
{
    cached_texture *first = *list;
    *list = first->next;
    SDL_DestroyTexture(first->texture);
    SDL_free(first);
}

void free_textures(canvas *target)
{
    while (target->textures)
        free_first(&target->textures);
}

void free_embedded_textures(canvas *target)
{
    for (cached_texture **rest = &target->textures; *rest;) {
        if ((*rest)->embedded)
            free_first(rest);
        else
            rest = &(*rest)->next;
    }
}
