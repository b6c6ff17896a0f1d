/* The player, who starts as an object of the map, walks among walls and picks things up. */
#include "game.h"

#include <math.h>
#include <stdio.h>

enum {
    KEY_SIZE = 1024,
    MOST_PROPERTIES = 16
};

typedef struct {
    player *hero;
    const level *home;
    SDL_Renderer *renderer;
    const tw_object *start;
} visit;

static bool is_a(const tw_object *object, const char *class_name)
{
    return SDL_strcasecmp(tw_object_class(object), class_name) == 0;
}

static bool is_player(const tw_object *object)
{
    return is_a(object, "Player") || is_a(object, "Hero");
}

bool is_item(const tw_object *object)
{
    return is_a(object, "Item") || is_a(object, "Chest");
}

/* Its feet are narrower than its picture, so that it fits through a gap of one cell. */
static void stand_in(player *hero, const tw_map *map, tw_box bounds)
{
    double side = 0.75 * fmin(map->cell_width, map->cell_height);
    hero->box =
        (tw_box){bounds.x + (bounds.width - side) / 2, bounds.y + bounds.height - side, side, side};
}

static void find_start(void *user, const tw_object *object, tw_box bounds)
{
    visit *state = user;
    if (!state->start && is_player(object)) {
        state->start = object;
        stand_in(state->hero, state->home->map, bounds);
    }
}

/* The texture is the player's own, as the level will be freed. */
static void take_sprite(void *user, const tw_quad *quad)
{
    const visit *state = user;
    player *hero = state->hero;
    if (quad->object != state->start || !quad->image || hero->texture)
        return;
    hero->texture = load_texture(state->renderer, quad->image);
    hero->sprite = (tw_quad){.source = quad->source, .color = quad->color};
    for (int i = 0; i < 4; i++)
        hero->sprite.corners[i] =
            (tw_point){quad->corners[i].x - hero->box.x, quad->corners[i].y - hero->box.y};
}

/* Takes the first free cell from the middle of the map on. */
static void find_free_cell(player *hero, const level *home)
{
    const tw_map *map = home->map;
    int64_t count = (int64_t)map->width * map->height;
    int64_t middle = (int64_t)(map->height / 2) * map->width + map->width / 2;
    for (int64_t i = 0; i < count; i++) {
        int64_t cell = (middle + i) % count;
        tw_point at =
            tw_cell_center(map, NULL, (int32_t)(cell % map->width), (int32_t)(cell / map->width));
        stand_in(hero, map, (tw_box){at.x, at.y, 0, 0.375 * map->cell_height});
        if (!tw_sweep_box(home->project, map, &home->walls, hero->box, (tw_point){0, 0}, NULL))
            return;
    }
}

void spawn_player(player *hero, const world *land, SDL_Renderer *renderer)
{
    const level *home = &land->levels[hero->here];
    tw_view all = {.box = tw_map_bounds(home->map), .flags = TW_DRAW_NO_PARALLAX};
    visit state = {hero, home, renderer, NULL};
    tw_each_object(home->map, NULL, all.box, find_start, &state);
    if (state.start)
        tw_scene_draw(home->scene, &all, take_sprite, &state);
    else
        find_free_cell(hero, home);
    hero->box.x += home->entry->area.x;
    hero->box.y += home->entry->area.y;
}

/* An object's address changes with each load. Its iid does not, nor its id if it has no iid. */
static void write_key(char *key, const level *home, const tw_object *object)
{
    if (*object->iid)
        SDL_strlcpy(key, object->iid, KEY_SIZE);
    else
        SDL_snprintf(key, KEY_SIZE, "%u %s", object->id, home->entry->key);
}

bool is_hidden(const player *hero, const level *home, const tw_object *object)
{
    char key[KEY_SIZE];
    write_key(key, home, object);
    for (size_t i = 0; i < hero->taken_count; i++) {
        if (SDL_strcmp(hero->taken[i], key) == 0)
            return true;
    }
    return is_player(object);
}

static void pick_up(player *hero, const level *home, const tw_object *item)
{
    char key[KEY_SIZE];
    write_key(key, home, item);
    char **taken = SDL_realloc(hero->taken, (hero->taken_count + 1) * sizeof *taken);
    hero->taken = taken ? taken : hero->taken;
    if (!taken || !(taken[hero->taken_count] = SDL_strdup(key)))
        return;
    hero->taken_count++;
    hero->score += tw_as_int(tw_object_property(home->project, item, "points"), 1);

    const tw_property *found[MOST_PROPERTIES];
    size_t count = tw_object_properties(home->project, item, found, MOST_PROPERTIES);
    printf("took %s", tw_object_class(item));
    for (size_t i = 0; i < count && i < MOST_PROPERTIES; i++) {
        if (*tw_as_string(found[i], ""))
            printf(", %s: %s", found[i]->name, found[i]->as.string);
    }
    printf("\n");
}

static void touch(void *user, const tw_object *object, tw_box bounds)
{
    (void)bounds;
    const visit *state = user;
    state->hero->has_won |= is_a(object, "Exit");
    if (is_item(object) && !is_hidden(state->hero, state->home, object))
        pick_up(state->hero, state->home, object);
}

/* The world ends where its levels do. */
static void slide(player *hero, const world *land, tw_point step)
{
    tw_box box = tw_slide_box_among(land->solids, land->loaded_count, hero->box, step).box;
    const tw_level *here = land->levels[hero->here].entry;
    tw_point middle = {box.x + box.width / 2, box.y + box.height / 2};
    const tw_level *next = tw_level_at(land->index, here->world, middle, here->depth);
    for (uint32_t i = 0; i < land->level_count; i++) {
        if (land->levels[i].entry == next) {
            hero->box = box;
            hero->here = i;
        }
    }
}

void move_player(player *hero, const world *land, tw_point step)
{
    slide(hero, land, (tw_point){step.x, 0});
    slide(hero, land, (tw_point){0, step.y});
    for (const level *home = land->levels; home < land->levels + land->level_count; home++) {
        tw_box box = hero->box;
        box.x -= home->entry->area.x;
        box.y -= home->entry->area.y;
        if (home->map)
            tw_each_object(home->map, NULL, box, touch, &(visit){.hero = hero, .home = home});
    }
}

void free_player(player *hero)
{
    for (size_t i = 0; i < hero->taken_count; i++)
        SDL_free(hero->taken[i]);
    SDL_free(hero->taken);
    SDL_DestroyTexture(hero->texture);
}
