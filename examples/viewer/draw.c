/* Draws any map of any format. */
#include "draw.h"

#include <math.h>

void draw_with(const canvas *target, SDL_Texture *texture, const tw_quad *quad)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    int width = 1;
    int height = 1;
    if (texture) {
        SDL_QueryTexture(texture, NULL, NULL, &width, &height);
        SDL_SetTextureBlendMode(texture, quad->blend == TW_BLEND_ADD        ? SDL_BLENDMODE_ADD
                                         : quad->blend == TW_BLEND_MULTIPLY ? SDL_BLENDMODE_MUL
                                                                            : SDL_BLENDMODE_BLEND);
    }
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        double x = (quad->corners[i].x - target->corner.x) * target->zoom;
        double y = (quad->corners[i].y - target->corner.y) * target->zoom;
        double u = quad->source.x + (i == 1 || i == 2 ? quad->source.width : 0);
        double v = quad->source.y + (i >= 2 ? quad->source.height : 0);
        vertices[i] = (SDL_Vertex){
            .position = {(float)round(x), (float)round(y)},
            .color = {quad->color.r, quad->color.g, quad->color.b, quad->color.a},
            .tex_coord = {(float)(u / width), (float)(v / height)},
        };
    }
    SDL_SetRenderDrawBlendMode(target->renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(target->renderer, texture, vertices, 4, triangles, 6);
}

void draw_quad(void *user, const tw_quad *quad)
{
    draw_with(user, texture_for(user, quad->image), quad);
}

tw_view view_of(const canvas *target)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(target->renderer, &width, &height);
    return (tw_view){
        .box = {target->corner.x, target->corner.y, width / target->zoom, height / target->zoom},
        .milliseconds = SDL_GetTicks64(),
    };
}
