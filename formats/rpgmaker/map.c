/* A MapNNN.json: six planes of numbers, its events and its settings. */
#include "base/path.h"
#include "carry/brushes/records.h"
#include "model/cells.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/validate.h"
#include "rpgmaker/rpgmaker.h"

enum {
    TILE_PLANES = 4,
    PLANES_UNDER_SHADOWS = 2,
    SHADOW_PLANE = 4,
    REGION_PLANE = 5,
    PLANES = 6
};

typedef struct {
    const tw_json *json;
    tw_map *map;
    const tw_rpgmaker_tileset *tileset;
    tw_arena *brief;
    size_t plane_size;
    int32_t *data;   /* All planes. Tile ids are turned into the art's numbers in place. */
    uint8_t *shapes; /* For the tile planes. */
    size_t count, surplus;

    /* For each tile plane, the numbers of its star tiles that need a higher layer, or NULL. */
    int32_t *raised[TILE_PLANES];
} planes;

static bool add_value(void *context, const tw_json *json, const cJSON *item)
{
    planes *self = context;
    int32_t value = 0;
    TW_CHECK(cJSON_IsNull(item) || tw_json_int(json, item, &value));
    if (self->count < PLANES * self->plane_size)
        self->data[self->count++] = value;
    else
        self->surplus += value != 0; /* Real files are padded with zeros. */
    return true;
}

static void warn(const planes *self, tw_warning warning, size_t count, const char *message)
{
    if (count)
        tw_warn(self->json->job, warning, self->json->path, count, "%s", message);
}

static bool read_data(planes *self, bool *stars)
{
    const tw_json *json = self->json;
    TW_CHECK(tw_json_each(json, tw_json_get(json->root, "data"), add_value, self));
    warn(self, TW_WARNING_ODD_VALUE, PLANES * self->plane_size - self->count,
         "\"data\" is too short for the map's size; the cells that it does not reach are empty");
    warn(self, TW_WARNING_ODD_VALUE, self->surplus,
         "numbers in \"data\" past its six planes are passed over");
    const char *where = tw_place_name(json->job, self->map, NULL);
    tw_rpgmaker_warn_of_counters(self->tileset, self->data, TILE_PLANES * self->plane_size, where);
    size_t unknown = 0;
    for (size_t i = 0; i < TILE_PLANES * self->plane_size; i++) {
        int32_t id = self->data[i];
        self->data[i] = tw_rpgmaker_number(id, &self->shapes[i]);
        stars[i] = tw_rpgmaker_has_star(self->tileset, id);
        unknown += self->data[i] < 0 && id != 0 && id != -1;
    }
    warn(self, TW_WARNING_ODD_VALUE, unknown, "tile ids that belong to no sheet are left out");
    return tw_rpg_art_prepare(self->tileset->art, self->data, TILE_PLANES * self->plane_size,
                              where);
}

static bool raise_tile(planes *self, size_t plane, size_t cell)
{
    if (!self->raised[plane]) {
        TW_CHECK(tw_take_cells(self->json->job, self->map->width, self->map->height) ||
                 tw_json_locate(self->json, self->json->root));
        self->raised[plane] = tw_alloc(self->brief, self->plane_size, sizeof *self->data);
        TW_CHECK(self->raised[plane]);
        for (size_t i = 0; i < self->plane_size; i++)
            self->raised[plane][i] = -1;
    }
    self->raised[plane][cell] = self->data[plane * self->plane_size + cell];
    self->data[plane * self->plane_size + cell] = -1;
    return true;
}

/* Star tiles stay in their planes, unless a plain tile, a shadow or an event would cover one. Then
 * all of that cell's are raised, which keeps their order. */
static bool raise_covered_stars(planes *self, const bool *stars, size_t cell, bool has_event)
{
    bool has_shadow = self->data[SHADOW_PLANE * self->plane_size + cell] & 0xF;
    bool has_star = false;
    bool is_covered = false;
    for (size_t plane = 0, at = cell; plane < TILE_PLANES; plane++, at += self->plane_size) {
        if (self->data[at] < 0)
            continue;
        has_star |= stars[at];
        is_covered |=
            stars[at] ? has_event || (has_shadow && plane < PLANES_UNDER_SHADOWS) : has_star;
    }
    for (size_t plane = 0, at = cell; is_covered && plane < TILE_PLANES;
         plane++, at += self->plane_size)
        TW_CHECK(self->data[at] < 0 || !stars[at] || raise_tile(self, plane, cell));
    return true;
}

static bool read_planes(planes *self)
{
    self->data = tw_alloc(self->brief, self->plane_size, PLANES * sizeof *self->data);
    self->shapes = tw_alloc(self->brief, self->plane_size, TILE_PLANES);
    bool *stars = tw_alloc(self->brief, self->plane_size, TILE_PLANES * sizeof *stars);
    bool *events = tw_alloc(self->brief, self->plane_size, sizeof *events);
    TW_CHECK(self->data && self->shapes && stars && events && read_data(self, stars));
    tw_rpgmaker_mark_low_tile_events(self->json, self->map, events);
    for (size_t cell = 0; cell < self->plane_size; cell++)
        TW_CHECK(raise_covered_stars(self, stars, cell, events[cell]));
    return true;
}

static tw_layer *add_layer(const planes *self, tw_layer_kind kind, const char *name)
{
    tw_layer *layer = tw_layer_new(self->json->arena, self->map, kind);
    TW_CHECK(layer && TW_PUSH(self->json->arena, self->map->layers, layer));
    layer->id = self->map->next_layer_id++;
    layer->name = name;
    return layer;
}

static bool add_tile_layer(const planes *self, const char *name, const int32_t *numbers,
                           size_t plane)
{
    tw_layer *layer = add_layer(self, TW_LAYER_TILES, name);
    tw_rect all = {0, 0, self->map->width, self->map->height};
    return layer && tw_rpg_art_fill(self->tileset->art, self->map, layer, all, numbers,
                                    self->shapes + plane * self->plane_size);
}

static bool add_tiles(const planes *self, size_t plane)
{
    static const char *const names[TILE_PLANES] = {"Layer 1", "Layer 2", "Layer 3", "Layer 4"};
    return add_tile_layer(self, names[plane], self->data + plane * self->plane_size, plane);
}

static bool add_raised_tiles(const planes *self)
{
    static const char *const names[TILE_PLANES] = {"Layer 1 stars", "Layer 2 stars",
                                                   "Layer 3 stars", "Layer 4 stars"};
    for (size_t plane = 0; plane < TILE_PLANES; plane++)
        TW_CHECK(!self->raised[plane] ||
                 add_tile_layer(self, names[plane], self->raised[plane], plane));
    return true;
}

static bool add_values(const planes *self, size_t plane, const char *name)
{
    tw_arena *arena = self->json->arena;
    tw_layer *layer = add_layer(self, TW_LAYER_VALUES, name);
    uint32_t *values =
        tw_copy(arena, self->data + plane * self->plane_size, self->plane_size, sizeof *values);
    TW_CHECK(layer && values);
    layer->is_fog = plane == SHADOW_PLANE;
    layer->is_visible = layer->is_fog; /* The game does not show regions. */
    /* The low four bits are the quarters. Real files have stray high ones. */
    for (size_t i = 0; layer->is_fog && i < self->plane_size; i++)
        values[i] = tw_shadow_as_fog(values[i]);
    return tw_layer_add_values(arena, layer, (tw_rect){0, 0, layer->width, layer->height}, values);
}

/* A name with "!" moves with the map. Any other picture does so at half speed if it loops. */
static double parallax_factor(const tw_json *json, const char *name, const char *loop_key)
{
    if (*tw_path_name(name) == '!')
        return 1;
    return cJSON_IsTrue(tw_json_get(json->root, loop_key)) ? 0.5 : 0;
}

/* Without its picture a parallax is only the map's properties. */
static bool add_parallax(const planes *self)
{
    const tw_json *json = self->json;
    tw_arena *scratch = &json->job->scratch;
    const char *name = "";
    TW_CHECK(tw_json_string(json, tw_json_get(json->root, "parallaxName"), &name));
    if (!*name)
        return true;
    const char *link = tw_sprintf(scratch, "../img/parallaxes/%s.png", name);
    TW_CHECK(link);
    tw_image *image =
        tw_rpg_open_image(json->job, json->arena, tw_path_resolve(scratch, json->path, link));
    TW_CHECK(image);
    if (image->is_missing) {
        tw_warn(json->job, TW_WARNING_MISSING_IMAGE, json->path, 1,
                "the parallax picture %s is missing, and gets no layer", image->path);
        return true;
    }
    tw_layer *layer = add_layer(self, TW_LAYER_IMAGE, "Parallax");
    TW_CHECK(layer);
    layer->image = image;
    layer->repeats_x = layer->repeats_y = true;
    layer->parallax = (tw_point){parallax_factor(json, name, "parallaxLoopX"),
                                 parallax_factor(json, name, "parallaxLoopY")};
    return true;
}

static bool add_layers(tw_reader *reader, const planes *self)
{
    TW_CHECK(add_parallax(self));
    TW_CHECK(add_tiles(self, 0) && add_tiles(self, 1) &&
             add_values(self, SHADOW_PLANE, TW_SHADOW_LAYER) && add_tiles(self, 2) &&
             add_tiles(self, 3) && add_values(self, REGION_PLANE, "Regions"));
    tw_layer *events = add_layer(self, TW_LAYER_OBJECTS, "Events");
    return events &&
           tw_rpgmaker_read_events(reader, self->json, self->tileset->art, self->map, events) &&
           add_raised_tiles(self);
}

static bool read_size(const tw_json *json, tw_map *map)
{
    static const tw_attribute fields[] = {
        {"width", TW_KIND_INT, offsetof(tw_map, width), .flags = TW_IS_REQUIRED},
        {"height", TW_KIND_INT, offsetof(tw_map, height), .flags = TW_IS_REQUIRED},
        {"data", TW_KIND_CUSTOM, .flags = TW_IS_REQUIRED},
        {"tilesetId", TW_KIND_CUSTOM, .flags = TW_IS_REQUIRED},
        TW_END_OF_ROWS,
    };
    TW_CHECK(tw_json_read_attributes(json, json->root, fields, map, NULL, NULL) &&
             tw_json_warn_of_repeats(json, json->root, fields));
    if (map->width < 1 || map->height < 1)
        return tw_json_fail(json, json->root, "a map cannot be %d x %d", map->width, map->height);
    return tw_take_cells(json->job, map->width, (int64_t)map->height * PLANES) ||
           tw_json_locate(json, json->root);
}

tw_map *tw_rpgmaker_read_map(tw_rpgmaker_game *game, const tw_json *json, const char *name)
{
    static const char *const known[] = {"width", "height", "data", "events", NULL};
    tw_map *map = tw_project_add_map(game->reader->project);
    int32_t tileset_id = 0;
    TW_CHECK(map && read_size(json, map) &&
             tw_json_int(json, tw_json_get(json->root, "tilesetId"), &tileset_id));
    tw_rpgmaker_tileset *tileset = tw_rpgmaker_find_tileset(game, tileset_id);
    TW_CHECK(tileset);
    map->name = name;
    map->cell_width = map->cell_height = tileset->art->tile_size;
    tw_map_measure(map);

    tw_arena brief = tw_arena_make(&json->arena->allocator);
    planes self = {json, map, tileset, &brief, (size_t)map->width * (size_t)map->height};
    bool succeeded = read_planes(&self) && add_layers(game->reader, &self);
    tw_arena_free(&brief);
    TW_CHECK(succeeded && tw_rpgmaker_dress(tileset));
    return tw_rpgmaker_read_properties(json, json->root, known, &map->properties) ? map : NULL;
}
