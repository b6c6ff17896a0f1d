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

/* What the window shows of the map, now. */
tw_view view_of(const canvas *target);

/* For tw_scene_draw, with a canvas as `user`. */
void draw_quad(void *user, const tw_quad *quad);
void draw_with(const canvas *target, SDL_Texture *texture, const tw_quad *quad);

/* The caller owns it. NULL for no image, or after a failure. */
SDL_Texture *load_texture(SDL_Renderer *renderer, const tw_image *image);

/* The canvas owns it, and loads it on first use. */
SDL_Texture *texture_for(canvas *target, const tw_image *image);
void free_textures(canvas *target);

/* Call this when a project is freed. The textures of files stay, for other projects. */
void free_embedded_textures(canvas *target);

#endif
