/* Wang sets, and the terrains and two-list Wang sets that came before Tiled 1.5. */
#include <inttypes.h>
#include <stdlib.h>

#include "tiled/read/read.h"

enum {
    WANG_SIDES = 8,
    TERRAIN_CORNERS = 4
};

/* Reads exactly `count` numbers between commas. An empty field is -1. */
static bool read_fields(const char *text, int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        /* Nearly all are one digit, and a tileset has thousands. */
        if (*text >= '0' && *text <= '9' && text[1] == (i + 1 < count ? ',' : 0)) {
            numbers[i] = *text - '0';
            text += 2;
            continue;
        }
        char *end = NULL;
        numbers[i] = strtoll(text, &end, 10);
        if (end == text)
            numbers[i] = -1;
        TW_CHECK(*end == (i + 1 < count ? ',' : 0));
        text = end + 1;
    }
    return true;
}

static bool read_json_fields(const tw_tiled_file *file, const tw_json *json, const cJSON *array,
                             int64_t *numbers, size_t count)
{
    if (!cJSON_IsArray(array) || (size_t)cJSON_GetArraySize(array) != count)
        return tw_json_fail(json, array, "expected an array of %zu numbers", count);
    tw_attribute row = tw_make_row(array->string, TW_KIND_INT);
    for (const cJSON *item = array->child; item; item = item->next) {
        int32_t number = count == TERRAIN_CORNERS ? -1 : 0; /* None. */
        TW_CHECK(tw_tiled_set_json(file, &number, &row, json, item));
        *numbers++ = number;
    }
    return true;
}

static bool add_color(const tw_tiled_file *file, tw_wang_set *set, tw_wang_color *color)
{
    if (set->colors.count == TW_TILED_MAX_WANG_COLORS)
        return tw_tiled_invalid(file, "Wang set \"%s\" has more than %d colours", set->name,
                                TW_TILED_MAX_WANG_COLORS);
    return TW_PUSH(file->arena, set->colors, color);
}

/* Terrains become one set of corners. */

static bool open_terrain(tw_tiled_file *file, tw_tiled_frame *frame)
{
    /* Terrains have no colours; these are the ones that Tiled shows them in. */
    static const uint32_t palette[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFF7700, 0x00E9FF,
                                       0xFF00D8, 0xFFFF00, 0xA000FF, 0x00FFA1, 0xFFA8A8,
                                       0xB4A8FF, 0x96FFA7, 0x8E7848, 0x5A5A5A, 0x0E7A46};
    if (!file->terrains) {
        tw_tileset *tileset = frame->parent->target;
        file->terrains = TW_NEW(file->arena, tw_wang_set);
        TW_CHECK(file->terrains && TW_PUSH(file->arena, tileset->wang_sets, file->terrains));
        file->terrains->name = "Terrains";
        file->terrains->kind = TW_WANG_CORNER;
    }
    tw_wang_color *color = frame->target;
    color->color = tw_color_from_rgb(palette[file->terrains->colors.count % TW_COUNT_OF(palette)]);
    color->icon_tile = 0;
    return add_color(file, file->terrains, color);
}

const tw_tiled_node tw_tiled_terrain_node = {tw_tiled_wang_color_rows,
                                             TW_MAKES_OWNER(tw_wang_color), .open = open_terrain};

static bool add_terrain_tile(const tw_tiled_file *file, const tw_tile *tile, const int64_t *corners)
{
    static const int sides[TERRAIN_CORNERS] = {7, 1, 5, 3};
    tw_wang_tile wang = {.tile_id = tile->id};
    bool has_terrain = false;
    for (size_t i = 0; i < TERRAIN_CORNERS; i++) {
        if (corners[i] == -1)
            continue;
        if (!file->terrains || corners[i] < 0 || corners[i] >= file->terrains->colors.count) {
            TW_TILED_PASS_OVER(file,
                               "a tile's terrain is not among the tileset's, and is passed over");
            return true;
        }
        wang.colors[sides[i]] = (uint8_t)(corners[i] + 1);
        has_terrain = true;
    }
    return !has_terrain || TW_PUSH(file->arena, file->terrains->tiles, wang);
}

static bool warn_of_terrain(const tw_tiled_file *file, const char *text)
{
    TW_CHECK(text);
    tw_tiled_warn(file, "terrain \"%.60s\" is not four corners, and is read as none", text);
    return true;
}

bool tw_tiled_read_terrain_text(tw_tiled_file *file, const tw_tiled_frame *tile)
{
    int64_t corners[TERRAIN_CORNERS];
    if (!tile->aside.text[0])
        return true;
    if (read_fields(tile->aside.text, corners, TERRAIN_CORNERS))
        return add_terrain_tile(file, tile->target, corners);
    return warn_of_terrain(file, tile->aside.text);
}

bool tw_tiled_read_terrain_json(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                                const cJSON *value)
{
    int64_t corners[TERRAIN_CORNERS] = {0};
    if (cJSON_GetArraySize(value) != TERRAIN_CORNERS)
        return warn_of_terrain(file, tw_json_print(json, value, &file->job->scratch));
    return read_json_fields(file, json, value, corners, TERRAIN_CORNERS) &&
           add_terrain_tile(file, frame->target, corners);
}

/* Colours */

static bool open_color(tw_tiled_file *file, tw_tiled_frame *frame)
{
    /* What Tiled reads where they are left out, whatever its reference says. */
    tw_wang_color *color = frame->target;
    color->probability = 0;
    color->icon_tile = 0;
    return add_color(file, frame->parent->target, color);
}

static bool open_old_color(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tiled_old_colors *list =
        frame->node->variant == TW_WANG_EDGE ? &file->edge_colors : &file->corner_colors;
    const tw_wang_set *set = frame->parent->target;
    TW_CHECK(open_color(file, frame));
    list->colors[list->count++] = (uint8_t)set->colors.count;
    return true;
}

static const tw_tiled_node color_node = {tw_tiled_wang_color_rows, TW_MAKES_OWNER(tw_wang_color),
                                         .open = open_color};
static const tw_tiled_node edge_color_node = {tw_tiled_wang_color_rows,
                                              TW_MAKES_OWNER(tw_wang_color),
                                              .variant = TW_WANG_EDGE, .open = open_old_color};
static const tw_tiled_node corner_color_node = {tw_tiled_wang_color_rows,
                                                TW_MAKES_OWNER(tw_wang_color),
                                                .variant = TW_WANG_CORNER, .open = open_old_color};

/* Tiles */

/* The old form of a Wang id is a hex number, with the top edge in its lowest digit. */
static bool read_hex_wang_id(const char *text, int64_t *sides)
{
    char *end = NULL;
    unsigned long long digits = strtoull(text, &end, 16);
    for (size_t i = 0; i < WANG_SIDES; i++)
        sides[i] = (int64_t)(digits >> 4 * i & 0xF);
    return *end == 0 && digits <= UINT32_MAX;
}

static bool start_wang_tile(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_tiled_aside *aside = &frame->aside;
    if (aside->is_flipped_h || aside->is_flipped_v || aside->is_flipped_d)
        TW_TILED_PASS_OVER(file, "the flips of a Wang tile are passed over, as in Tiled since 1.5");
    bool is_read = strchr(aside->text, ',') ? read_fields(aside->text, file->wang_id, WANG_SIDES)
                                            : read_hex_wang_id(aside->text, file->wang_id);
    return is_read || tw_tiled_invalid(file, "wangid \"%s\" is not eight colours", aside->text);
}

static bool read_json_wang_id(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                              const cJSON *value)
{
    (void)frame;
    return read_json_fields(file, json, value, file->wang_id, WANG_SIDES);
}

static int64_t color_of_old_id(const tw_tiled_file *file, size_t side)
{
    const tw_tiled_old_colors *old = side % 2 ? &file->corner_colors : &file->edge_colors;
    int64_t color = file->wang_id[side];
    return color > 0 && color <= (int64_t)old->count ? old->colors[color - 1] : color;
}

static bool finish_wang_tile(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_wang_set *set = frame->target;
    tw_wang_tile tile = {.tile_id = frame->aside.tile_id};
    bool has_old_colors = file->corner_colors.count || file->edge_colors.count;
    for (size_t i = 0; i < WANG_SIDES; i++) {
        int64_t color = has_old_colors ? color_of_old_id(file, i) : file->wang_id[i];
        if ((uint64_t)color > set->colors.count)
            return tw_tiled_invalid(file, "Wang set \"%s\" has no colour %" PRId64, set->name,
                                    color);
        tile.colors[i] = (uint8_t)color;
    }
    return TW_PUSH(file->arena, set->tiles, tile);
}

static const tw_tiled_child wang_tile_children[] = {
    {"", "wangid", .read_json = read_json_wang_id},
    {""},
};
static const tw_tiled_node wang_tile_node = {tw_tiled_wang_tile_rows, wang_tile_children,
                                             .start = start_wang_tile, .finish = finish_wang_tile};

/* Sets */

static bool open_set(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_tileset *tileset = frame->parent->target;
    tw_wang_set *set = frame->target;
    set->icon_tile = 0;
    file->corner_colors.count = file->edge_colors.count = 0;
    return TW_PUSH(file->arena, tileset->wang_sets, set);
}

static bool finish_set(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_wang_set *set = frame->target;
    if ((file->corner_colors.count > 0) != (file->edge_colors.count > 0))
        set->kind = file->corner_colors.count > 0 ? TW_WANG_CORNER : TW_WANG_EDGE;
    return true;
}

static const tw_tiled_child set_children[] = {
    {"wangcolor", "colors", .node = &color_node, .is_list = true},
    {"wangedgecolor", "edgecolors", .node = &edge_color_node, .is_list = true},
    {"wangcornercolor", "cornercolors", .node = &corner_color_node, .is_list = true},
    {"wangtile", "wangtiles", .node = &wang_tile_node, .is_list = true},
    {""},
};
const tw_tiled_node tw_tiled_wang_set_node = {tw_tiled_wang_set_rows, set_children,
                                              TW_MAKES_OWNER(tw_wang_set), .open = open_set,
                                              .finish = finish_set};
