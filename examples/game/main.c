/* game [--script] WORLD lets you walk through a world, an LDtk project or any map.
 *
 * Arrows walk, Tab jumps to the next level, F12 saves screenshot.bmp, and Escape quits. */
#include "game.h"

#include <math.h>
#include <stdio.h>

enum {
    FRAME_MILLISECONDS = 16,
    FRAMES_BETWEEN_CHECKS = 30, /* For edited files. */
    CELLS_IN_VIEW = 15,         /* From top to bottom. */
    FRAMES_PER_CELL = 8
};

typedef struct {
    SDL_Window *window;
    canvas screen;
    world land;
    player hero;
    double cell_size;
    bool is_held[SDL_NUM_SCANCODES];
    uint64_t frame;
    bool is_over;
} game;

typedef struct {
    game *app;
    const level *home;
} level_drawing;

static tw_box aim_camera(game *app)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(app->screen.renderer, &width, &height);
    double zoom = fmax(round(height / (CELLS_IN_VIEW * app->cell_size)), 1);
    tw_box hero = app->hero.box;
    app->screen.zoom = zoom;
    app->screen.corner = (tw_point){hero.x + (hero.width - width / zoom) / 2,
                                    hero.y + (hero.height - height / zoom) / 2};
    return view_of(&app->screen).box;
}

static bool start_in(game *app, uint32_t number)
{
    /* A view that is near no other level. */
    const tw_box nowhere = {INFINITY, INFINITY, 0, 0};
    app->hero.here = number;
    if (!stream_levels(&app->land, number, nowhere, &app->screen))
        return false;
    app->cell_size = fmax(app->land.levels[number].map->cell_height, 1);
    spawn_player(&app->hero, &app->land, app->screen.renderer);
    return true;
}

/* An editor may be halfway through saving, so the old world stays unless the new one loads. */
static void reload(game *app)
{
    world fresh;
    bool is_open = open_world(&fresh, app->land.path, app->land.options.cache);
    uint32_t here = 0;
    for (uint32_t i = 0; i < fresh.level_count; i++) {
        if (SDL_strcmp(fresh.levels[i].entry->key, app->land.levels[app->hero.here].entry->key) ==
            0)
            here = i;
    }
    if (!is_open || !stream_levels(&fresh, here, aim_camera(app), &app->screen)) {
        close_world(&fresh);
        return;
    }
    close_world(&app->land);
    free_textures(&app->screen);
    app->land = fresh;
    app->hero.here = here;
}

static void draw_unless_hidden(void *user, const tw_quad *quad)
{
    const level_drawing *drawing = user;
    if (!quad->object || !is_hidden(&drawing->app->hero, drawing->home, quad->object))
        draw_quad(&drawing->app->screen, quad);
}

static void fill(const canvas *screen, tw_box box, tw_color color)
{
    tw_point end = {box.x + box.width, box.y + box.height};
    tw_quad quad = {.corners = {{box.x, box.y}, {end.x, box.y}, end, {box.x, end.y}}, color};
    draw_with(screen, NULL, &quad);
}

static void mark_item_without_art(void *user, const tw_object *object, tw_box bounds)
{
    const level_drawing *drawing = user;
    bool has_art = object->tile.tileset ||
                   (object->picture && !tw_is_built_in_tileset(object->picture->tileset));
    if (!has_art && is_item(object) && !is_hidden(&drawing->app->hero, drawing->home, object))
        fill(&drawing->app->screen, bounds, (tw_color){255, 220, 64, 160, true});
}

static void draw_level(game *app, const level *home, tw_box seen)
{
    app->screen.corner = (tw_point){seen.x - home->entry->area.x, seen.y - home->entry->area.y};
    tw_view view = view_of(&app->screen);
    level_drawing drawing = {app, home};
    tw_scene_draw(home->scene, &view, draw_unless_hidden, &drawing);
    tw_each_object(home->map, NULL, view.box, mark_item_without_art, &drawing);
}

static void draw(game *app)
{
    canvas *screen = &app->screen;
    const world *land = &app->land;
    tw_color back = land->levels[app->hero.here].map->background;
    SDL_SetRenderDrawColor(screen->renderer, back.r, back.g, back.b, 255);
    SDL_RenderClear(screen->renderer);
    tw_box seen = aim_camera(app);
    for (const level *home = land->levels; home < land->levels + land->level_count; home++) {
        if (home->scene)
            draw_level(app, home, seen);
    }
    tw_box feet = app->hero.box;
    screen->corner = (tw_point){seen.x - feet.x, seen.y - feet.y};
    if (app->hero.texture)
        draw_with(screen, app->hero.texture, &app->hero.sprite);
    else
        fill(screen, (tw_box){0, 0, feet.width, feet.height}, (tw_color){255, 64, 64, 255, true});
}

static void save_screenshot(game *app)
{
    SDL_Rect all;
    SDL_RenderGetViewport(app->screen.renderer, &all);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, SDL_PIXELFORMAT_BGR24);
    draw(app);
    if (!shot ||
        SDL_RenderReadPixels(app->screen.renderer, NULL, SDL_PIXELFORMAT_BGR24, shot->pixels,
                             shot->pitch) != 0 ||
        SDL_SaveBMP(shot, "screenshot.bmp") != 0)
        SDL_Log("%s", SDL_GetError());
    SDL_FreeSurface(shot);
}

/* This and the next return false if a level cannot be loaded. */
static bool handle(game *app, const SDL_Event *event)
{
    app->is_over |= event->type == SDL_QUIT;
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP)
        return true;
    SDL_Scancode key = event->key.keysym.scancode;
    app->is_held[key] = event->type == SDL_KEYDOWN;
    app->is_over |= key == SDL_SCANCODE_ESCAPE;
    if (app->is_held[key] && key == SDL_SCANCODE_F12)
        save_screenshot(app);
    if (app->is_held[key] && key == SDL_SCANCODE_TAB)
        return start_in(app, (app->hero.here + 1) % app->land.level_count);
    return true;
}

static bool play_frame(game *app)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (!handle(app, &event))
            return false;
    }
    if (++app->frame % FRAMES_BETWEEN_CHECKS == 0 && was_edited(&app->land))
        reload(app);
    const bool *held = app->is_held;
    double speed = app->cell_size / FRAMES_PER_CELL;
    move_player(&app->hero, &app->land,
                (tw_point){speed * (held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]),
                           speed * (held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP])});
    app->is_over |= app->hero.has_won;
    return stream_levels(&app->land, app->hero.here, aim_camera(app), &app->screen);
}

static void describe(const game *app, char *text, size_t size)
{
    SDL_snprintf(text, size, "%s at %.0f, %.0f with %" SDL_PRIs64 " points",
                 app->land.levels[app->hero.here].entry->name, app->hero.box.x, app->hero.box.y,
                 app->hero.score);
}

static bool play(game *app)
{
    while (!app->is_over) {
        uint64_t end = SDL_GetTicks64() + FRAME_MILLISECONDS;
        if (!play_frame(app))
            return false;
        char title[256];
        describe(app, title, sizeof title);
        SDL_SetWindowTitle(app->window, title);
        draw(app);
        SDL_RenderPresent(app->screen.renderer);
        uint64_t now = SDL_GetTicks64();
        SDL_Delay(now < end ? (Uint32)(end - now) : 0);
    }
    return true;
}

/* As fast as it can, with a line of output for each line of the script. */
static bool play_script(game *app)
{
    long frames = 0;
    while (!app->is_over && (frames = press_scripted_keys()) > 0) {
        for (long i = 0; i < frames && !app->is_over; i++) {
            if (!play_frame(app))
                return false;
        }
        char place[256];
        describe(app, place, sizeof place);
        puts(place);
        fflush(stdout);
    }
    return frames >= 0;
}

static bool open_window(game *app)
{
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(960, 720, SDL_WINDOW_RESIZABLE, &app->window,
                                    &app->screen.renderer) == 0)
        return true;
    SDL_Log("%s", SDL_GetError());
    return false;
}

int main(int argc, char **argv)
{
    bool is_scripted = argc > 1 && SDL_strcmp(argv[1], "--script") == 0;
    if (argc != 2 + is_scripted) {
        fputs("usage: game [--script] WORLD\n", stderr);
        return 2;
    }
    game app = {0};
    tw_cache *cache = tw_cache_new(NULL, NULL);
    bool succeeded = open_world(&app.land, argv[argc - 1], cache) && open_window(&app) &&
                     start_in(&app, 0) && (is_scripted ? play_script(&app) : play(&app));
    if (app.hero.has_won)
        printf("You found the exit, with %" SDL_PRIs64 " points.\n", app.hero.score);
    free_player(&app.hero);
    free_textures(&app.screen);
    close_world(&app.land);
    tw_cache_free(cache);
    SDL_DestroyRenderer(app.screen.renderer);
    SDL_Quit();
    return succeeded ? 0 : 1;
}
