#ifndef VIEWER_DRAW_H
#define VIEWER_DRAW_H

#include <SDL.h>
#include <tileweave/tileweave.h>

typedef struct cached_texture cached_texture;

typedef struct {
    SDL_Renderer *renderer;
    cached_texture *textures;
    tw_point corner; /* The place in the map that is at the window's top left. */
    double zoom;
} canvas;

void draw_map(canvas *target, tw_scene *scene);

/* Loads an image on first use. NULL for none, or for one that SDL_image cannot read. */
SDL_Texture *texture_for(canvas *target, const tw_image *image);
void free_textures(canvas *target);

#endif
