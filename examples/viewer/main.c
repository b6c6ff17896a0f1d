/* viewer [MAP [BRUSH_FILE]] shows a map, or with no arguments a generated cave.
 *
 * Arrows or the middle button pan, and the wheel zooms. The left button paints and the right one
 * erases. B takes the next brush, M the next map, and Escape quits. */
#include "draw.h"

#include <math.h>

typedef struct {
    SDL_Window *window;
    canvas canvas;
    tw_project *project;
    uint32_t map_index, brush_index;
    tw_map *map;
    tw_scene *scene;
} viewer;

static const tw_brush *current_brush(const viewer *app)
{
    uint32_t count = app->project->brushes.count;
    return count ? app->project->brushes.items[app->brush_index % count] : NULL;
}

static void update_title(const viewer *app)
{
    const tw_brush *brush = current_brush(app);
    char title[256];
    SDL_snprintf(title, sizeof title, "%s (brush: %s)", app->map->name,
                 brush ? brush->name : "none");
    SDL_SetWindowTitle(app->window, title);
}

static void fit_map_to_window(viewer *app)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(app->window, &width, &height);
    tw_box bounds = tw_map_bounds(app->map);
    double zoom = fmin(width / fmax(bounds.width, 1), height / fmax(bounds.height, 1));
    zoom = zoom > 1 ? floor(zoom) : zoom;
    app->canvas.zoom = zoom;
    app->canvas.corner = (tw_point){bounds.x + (bounds.width - width / zoom) / 2,
                                    bounds.y + (bounds.height - height / zoom) / 2};
}

static bool show_map(viewer *app, uint32_t index)
{
    tw_error error;
    app->map_index = index % app->project->maps.count;
    app->map = app->project->maps.items[app->map_index];
    tw_scene_free(app->scene);
    app->scene = tw_scene_new(app->map, NULL, &error);
    if (!app->scene)
        SDL_Log("%s", error.message);
    fit_map_to_window(app);
    update_title(app);
    return app->scene != NULL;
}

static tw_point map_pixel_at(const canvas *view, int x, int y)
{
    return (tw_point){view->corner.x + x / view->zoom, view->corner.y + y / view->zoom};
}

static void pan(canvas *view, int x, int y)
{
    view->corner = map_pixel_at(view, x, y);
}

static void zoom_at_pointer(canvas *view, int steps)
{
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    view->corner = map_pixel_at(view, x, y);
    view->zoom = fmin(fmax(view->zoom * pow(1.25, steps), 1.0 / 64), 64);
    pan(view, -x, -y);
}

static tw_layer *top_tile_layer(const tw_map *map)
{
    for (uint32_t i = map->layers.count; i-- > 0;) {
        if (map->layers.items[i]->kind == TW_LAYER_TILES && map->layers.items[i]->is_visible)
            return map->layers.items[i];
    }
    return NULL;
}

/* A NULL brush erases. */
static void paint(viewer *app, tw_point pixel, const tw_brush *brush)
{
    tw_layer *layer = top_tile_layer(app->map);
    if (!layer)
        return;
    tw_point in_layer = {pixel.x - layer->offset.x, pixel.y - layer->offset.y};
    tw_cell_position cell = tw_cell_at(app->map, layer, in_layer);
    tw_error error;
    if (brush ? tw_paint(app->project, app->map, layer, cell.x, cell.y, brush, NULL, NULL, &error)
              : tw_erase(app->project, app->map, layer, cell.x, cell.y, NULL, NULL, &error))
        tw_scene_update(app->scene, layer, NULL);
    else
        SDL_Log("%s", error.message);
}

static void use_buttons(viewer *app, Uint32 buttons, int x, int y)
{
    if (buttons & SDL_BUTTON_RMASK)
        paint(app, map_pixel_at(&app->canvas, x, y), NULL);
    else if (buttons & SDL_BUTTON_LMASK && current_brush(app))
        paint(app, map_pixel_at(&app->canvas, x, y), current_brush(app));
}

/* This and the next return whether to go on. */
static bool press_key(viewer *app, SDL_Keycode key)
{
    const int step = 32;
    pan(&app->canvas, step * ((key == SDLK_RIGHT) - (key == SDLK_LEFT)),
        step * ((key == SDLK_DOWN) - (key == SDLK_UP)));
    if (key == SDLK_b) {
        app->brush_index++;
        update_title(app);
    }
    return key == SDLK_m ? show_map(app, app->map_index + 1) : key != SDLK_ESCAPE;
}

static bool handle(viewer *app, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        return press_key(app, event->key.keysym.sym);
    case SDL_MOUSEWHEEL:
        zoom_at_pointer(&app->canvas, event->wheel.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        use_buttons(app, 1U << (event->button.button - 1), event->button.x, event->button.y);
        return true;
    case SDL_MOUSEMOTION:
        if (event->motion.state & SDL_BUTTON_MMASK)
            pan(&app->canvas, -event->motion.xrel, -event->motion.yrel);
        use_buttons(app, event->motion.state, event->motion.x, event->motion.y);
        return true;
    default:
        return event->type != SDL_QUIT;
    }
}

static void run(viewer *app)
{
    for (;;) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            if (!handle(app, &event))
                return;
        }
        tw_color back = app->map->background.is_set ? app->map->background : (tw_color){48, 48, 48};
        SDL_SetRenderDrawColor(app->canvas.renderer, back.r, back.g, back.b, 255);
        SDL_RenderClear(app->canvas.renderer);
        tw_view view = view_of(&app->canvas);
        tw_scene_draw(app->scene, &view, draw_quad, &app->canvas);
        SDL_RenderPresent(app->canvas.renderer);
        SDL_Delay(10);
    }
}

static bool load(viewer *app, const char *path, const char *brush_path)
{
    tw_error error;
    app->project = path ? tw_load_file(path, NULL, &error) : tw_generate(NULL, NULL, &error);
    if (!app->project || (brush_path && !tw_load_brushes(app->project, brush_path, NULL, &error)))
        SDL_Log("%s", error.message);
    else if (app->project->maps.count == 0)
        SDL_Log("%s: there is no map in it", path);
    else
        return true;
    return false;
}

static bool open_window(viewer *app)
{
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(1024, 768, SDL_WINDOW_RESIZABLE, &app->window,
                                    &app->canvas.renderer) == 0)
        return true;
    SDL_Log("%s", SDL_GetError());
    return false;
}

int main(int argc, char **argv)
{
    viewer app = {0};
    if (load(&app, argc > 1 ? argv[1] : NULL, argc > 2 ? argv[2] : NULL) && open_window(&app) &&
        show_map(&app, 0))
        run(&app);
    int status = app.scene ? 0 : 1;
    free_textures(&app.canvas);
    SDL_Quit();
    tw_scene_free(app.scene);
    tw_project_free(app.project);
    return status;
}
