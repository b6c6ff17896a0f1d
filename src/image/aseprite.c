#include "image/aseprite.h"

#include <string.h>

#include "base/codec.h"

enum {
    HEADER_SIZE = 128,
    OLD_PALETTE_CHUNK = 0x0004,
    LAYER_CHUNK = 0x2004,
    CEL_CHUNK = 0x2005,
    PALETTE_CHUNK = 0x2019,
    TILESET_CHUNK = 0x2023,

    LAYER_IS_VISIBLE = 1,
    LAYER_IS_BACKGROUND = 8,
    LAYER_IS_REFERENCE = 64,
    TILEMAP_LAYER = 2,

    RAW_CEL = 0,
    PACKED_CEL = 2,
    TILEMAP_CEL = 3
};

/* Reading past the end gives zeros and marks the whole file as damaged. */
typedef struct {
    const uint8_t *at;
    size_t left;
    bool *is_damaged;
} cursor;

typedef struct {
    bool is_shown, is_background, is_blended;
    uint32_t opacity;
    uint32_t tileset_id;
} sprite_layer;

typedef struct {
    const uint8_t *pixels; /* In the sprite's depth. */
    uint32_t width, height;
} pixel_block;

typedef struct {
    pixel_block first_tile; /* The others follow it. */
    uint32_t count;
} sprite_tileset;

typedef struct {
    tw_job *job;
    tw_bitmap *canvas;
    bool is_damaged, is_approximated;
    uint32_t pixel_size, transparent_index;
    bool has_layer_opacity, has_new_palette;
    uint8_t palette[256][4];
    TW_LIST(sprite_layer) layers;
    uint32_t hidden_level; /* Layers deeper than this are inside a hidden group. */
    tw_table tilesets;
} sprite;

typedef struct {
    const sprite_layer *layer;
    int64_t x, y;
    uint32_t opacity;
    bool flips_x, flips_y, swaps_axes;
} placement;

static cursor take_bytes(cursor *from, size_t size)
{
    cursor taken = {from->at, TW_MIN(size, from->left), from->is_damaged};
    *from->is_damaged |= size > from->left;
    from->at += taken.left;
    from->left -= taken.left;
    return taken;
}

static uint32_t take(cursor *from, size_t size)
{
    cursor taken = take_bytes(from, size);
    uint32_t number = 0;
    for (size_t i = taken.left; i-- > 0;)
        number = number << 8 | taken.at[i];
    return number;
}

static int32_t take_signed_word(cursor *from)
{
    return (int32_t)(take(from, 2) ^ 0x8000) - 0x8000;
}

static void skip_string(cursor *from)
{
    take_bytes(from, take(from, 2));
}

static void read_palette(sprite *state, cursor chunk)
{
    take_bytes(&chunk, 4);
    uint32_t first = take(&chunk, 4);
    uint32_t last = take(&chunk, 4);
    take_bytes(&chunk, 8);
    for (uint32_t i = first; i <= last && i < 256; i++) {
        bool has_name = take(&chunk, 2) & 1;
        for (int channel = 0; channel < 4; channel++)
            state->palette[i][channel] = (uint8_t)take(&chunk, 1);
        if (has_name)
            skip_string(&chunk);
    }
    state->has_new_palette = true;
}

static void read_old_palette(sprite *state, cursor chunk)
{
    uint32_t index = 0;
    for (uint32_t packets = take(&chunk, 2); packets && !state->has_new_palette; packets--) {
        index += take(&chunk, 1);
        uint32_t count = take(&chunk, 1);
        for (count = count ? count : 256; count && index < 256; count--, index++) {
            for (int channel = 0; channel < 3; channel++)
                state->palette[index][channel] = (uint8_t)take(&chunk, 1);
            state->palette[index][3] = 255;
        }
    }
}

static bool read_layer(sprite *state, cursor chunk)
{
    uint32_t flags = take(&chunk, 2);
    uint32_t kind = take(&chunk, 2);
    uint32_t level = take(&chunk, 2);
    take_bytes(&chunk, 4);
    sprite_layer layer = {.is_background = flags & LAYER_IS_BACKGROUND};
    layer.is_blended = take(&chunk, 2) != 0;
    layer.opacity = take(&chunk, 1);
    take_bytes(&chunk, 3);
    skip_string(&chunk);
    layer.tileset_id = kind == TILEMAP_LAYER ? take(&chunk, 4) : 0;
    layer.opacity = state->has_layer_opacity ? layer.opacity : 255;

    if (level <= state->hidden_level) {
        layer.is_shown = flags & LAYER_IS_VISIBLE && !(flags & LAYER_IS_REFERENCE);
        state->hidden_level = layer.is_shown ? UINT32_MAX : level;
    }
    return TW_PUSH(&state->job->scratch, state->layers, layer);
}

/* `*bytes` is NULL if the data is damaged. */
static bool unpack(sprite *state, cursor packed, int64_t width, int64_t height, size_t item_size,
                   const uint8_t **bytes)
{
    tw_bitmap room;
    *bytes = NULL;
    TW_CHECK(tw_check_pixels(state->job, width, height));
    state->is_damaged |= !tw_could_inflate(packed.left, (uint64_t)(width * height) * item_size);
    if (state->is_damaged)
        return true;
    TW_CHECK(tw_bitmap_new(state->job, width, height, &room));
    *bytes = room.pixels;
    if (tw_decompress(state->job, TW_COMPRESSION_ZLIB, packed.at, packed.left, room.pixels,
                      (size_t)(width * height) * item_size))
        return true;
    TW_CHECK(state->job->error.code == TW_ERROR_INVALID);
    tw_forgive(state->job);
    state->is_damaged = true;
    *bytes = NULL;
    return true;
}

static bool read_tileset(sprite *state, cursor chunk)
{
    tw_arena *scratch = &state->job->scratch;
    sprite_tileset *tileset = tw_alloc(scratch, 1, sizeof *tileset);
    TW_CHECK(tileset);
    uint32_t id = take(&chunk, 4);
    uint32_t flags = take(&chunk, 4);
    tileset->count = take(&chunk, 4);
    pixel_block *tile = &tileset->first_tile;
    tile->width = take(&chunk, 2);
    tile->height = take(&chunk, 2);
    take_bytes(&chunk, 16);
    skip_string(&chunk);
    take_bytes(&chunk, flags & 1 ? 8 : 0);
    if (!(flags & 2)) /* Its tiles are in another file. */
        return true;
    cursor packed = take_bytes(&chunk, take(&chunk, 4));
    return unpack(state, packed, tile->width, (int64_t)tile->height * tileset->count,
                  state->pixel_size, &tile->pixels) &&
           tw_table_put_number(scratch, &state->tilesets, id, tileset);
}

static void read_pixel(const sprite *state, const sprite_layer *layer, const uint8_t *source,
                       uint8_t *color)
{
    if (state->pixel_size == 4)
        memcpy(color, source, 4);
    else if (state->pixel_size == 2)
        memcpy(color, (uint8_t[]){source[0], source[0], source[0], source[1]}, 4);
    else if (*source != state->transparent_index || layer->is_background)
        memcpy(color, state->palette[*source], 4);
}

static void draw_block(const sprite *state, pixel_block block, const placement *place)
{
    const uint8_t *source = block.pixels;
    for (uint32_t row = 0; source && row < block.height; row++) {
        for (uint32_t column = 0; column < block.width; column++, source += state->pixel_size) {
            int64_t right = place->swaps_axes ? row : column;
            int64_t down = place->swaps_axes ? column : row;
            int64_t x = place->x + (place->flips_x ? block.width - 1 - right : right);
            int64_t y = place->y + (place->flips_y ? block.height - 1 - down : down);
            if (x < 0 || y < 0 || x >= state->canvas->width || y >= state->canvas->height)
                continue;
            uint8_t color[4] = {0};
            read_pixel(state, place->layer, source, color);
            color[3] = (uint8_t)((color[3] * place->opacity + 127) / 255);
            tw_blend_pixel(tw_pixel(state->canvas, (int32_t)x, (int32_t)y), color);
        }
    }
}

static bool draw_tilemap(sprite *state, cursor chunk, pixel_block grid, const placement *origin)
{
    const sprite_tileset *tileset =
        tw_table_get_number(&state->tilesets, origin->layer->tileset_id);
    state->is_damaged |= !tileset || take(&chunk, 2) != 32;
    uint32_t masks[4]; /* Of the tile's id, and of its flips in x, in y and diagonally. */
    for (size_t i = 0; i < TW_COUNT_OF(masks); i++)
        masks[i] = take(&chunk, 4);
    take_bytes(&chunk, 10);
    TW_CHECK(unpack(state, chunk, grid.width, grid.height, 4, &grid.pixels));
    TW_CHECK(!tileset || state->is_damaged ||
             tw_take_pixels(state->job, (int64_t)grid.width * tileset->first_tile.width,
                            (int64_t)grid.height * tileset->first_tile.height));

    cursor entries = {grid.pixels, (size_t)grid.width * grid.height * 4, &state->is_damaged};
    for (uint32_t i = 0; tileset && entries.left && !state->is_damaged; i++) {
        uint32_t entry = take(&entries, 4);
        pixel_block tile = tileset->first_tile;
        if ((entry & masks[0]) >= tileset->count)
            continue;
        tile.pixels += (size_t)(entry & masks[0]) * tile.width * tile.height * state->pixel_size;
        placement place = *origin;
        place.x += (int64_t)(i % grid.width) * tile.width;
        place.y += (int64_t)(i / grid.width) * tile.height;
        place.flips_x = entry & masks[1];
        place.flips_y = entry & masks[2];
        place.swaps_axes = entry & masks[3];
        draw_block(state, tile, &place);
    }
    return true;
}

static bool draw_cel(sprite *state, cursor chunk)
{
    uint32_t layer_index = take(&chunk, 2);
    state->is_damaged |= layer_index >= state->layers.count;
    if (state->is_damaged || !state->layers.items[layer_index].is_shown)
        return true;
    placement place = {.layer = &state->layers.items[layer_index]};
    place.x = take_signed_word(&chunk);
    place.y = take_signed_word(&chunk);
    place.opacity = (take(&chunk, 1) * place.layer->opacity + 127) / 255;
    uint32_t kind = take(&chunk, 2);
    bool is_reordered = take(&chunk, 2) != 0;
    state->is_approximated |= is_reordered || place.layer->is_blended;
    take_bytes(&chunk, 5);

    pixel_block block = {NULL};
    block.width = take(&chunk, 2);
    block.height = take(&chunk, 2);
    if (kind == TILEMAP_CEL)
        return draw_tilemap(state, chunk, block, &place);
    if (kind == RAW_CEL)
        block.pixels =
            take_bytes(&chunk, (size_t)block.width * block.height * state->pixel_size).at;
    if (kind == PACKED_CEL)
        TW_CHECK(unpack(state, chunk, block.width, block.height, state->pixel_size, &block.pixels));
    if (!state->is_damaged)
        draw_block(state, block, &place);
    return true;
}

static bool read_chunk(sprite *state, cursor *frame)
{
    cursor chunk = take_bytes(frame, take(frame, 4) - 4U);
    switch (take(&chunk, 2)) {
    case OLD_PALETTE_CHUNK:
        read_old_palette(state, chunk);
        return true;
    case PALETTE_CHUNK:
        read_palette(state, chunk);
        return true;
    case LAYER_CHUNK:
        return read_layer(state, chunk);
    case TILESET_CHUNK:
        return read_tileset(state, chunk);
    case CEL_CHUNK:
        return draw_cel(state, chunk);
    default:
        return true;
    }
}

static bool read_header(sprite *state, cursor header)
{
    take_bytes(&header, 8);
    uint32_t width = take(&header, 2);
    uint32_t height = take(&header, 2);
    uint32_t depth = take(&header, 2);
    state->pixel_size = depth / 8;
    state->has_layer_opacity = take(&header, 4) & 1;
    take_bytes(&header, 10);
    state->transparent_index = take(&header, 1);
    state->is_damaged |= depth != 8 && depth != 16 && depth != 32;
    return state->is_damaged || tw_bitmap_new(state->job, width, height, state->canvas);
}

bool tw_decode_aseprite(tw_job *job, const char *path, const uint8_t *bytes, size_t size,
                        tw_bitmap *bitmap)
{
    sprite state = {.job = job, .canvas = bitmap, .hidden_level = UINT32_MAX};
    cursor file = {bytes, size, &state.is_damaged};
    TW_CHECK(read_header(&state, take_bytes(&file, HEADER_SIZE)));
    cursor frame = take_bytes(&file, take(&file, 4) - 4U);
    take_bytes(&frame, 12);
    while (frame.left && !state.is_damaged)
        TW_CHECK(read_chunk(&state, &frame));

    if (state.is_damaged)
        *bitmap = (tw_bitmap){0};
    else if (state.is_approximated)
        tw_warn(job, TW_WARNING_UNREADABLE_IMAGE, path, 1,
                "%s has blend modes or a z-index, and is flattened without them", path);
    return true;
}
