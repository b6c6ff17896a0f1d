/* A tileset in Lua, with its tiles and Wang sets. */
#include "base/names.h"
#include "model/validate.h"
#include "tiled/write/lua.h"

static void put_tile_image(tw_tiled_out *out, const tw_tile *tile)
{
    tw_tile stated = *tile;
    if (tile->rect.width <= 0)
        stated.rect = (tw_rect){0, 0, tile->image->width, tile->image->height};
    tw_tiled_aside aside = tw_tiled_no_aside;
    aside.image = *tile->image;
    tw_tiled_values values = {tw_tiled_tile_rows, &stated, TW_DEFAULTS(tw_tile), &aside};
    TW_LUA_PUT(out, &values, "image");
    if (tw_tiled_is_part_of_image(tile))
        TW_LUA_PUT(out, &values, "x", "y");
    TW_LUA_PUT_IF_SET(out, &values, "width", "height");
}

static void put_tile(tw_tiled_out *out, const tw_tile *tile)
{
    tw_tiled_values values = {tw_tiled_tile_rows, tile, TW_DEFAULTS(tw_tile)};
    tw_lua_begin(&out->lua, NULL);
    TW_LUA_PUT(out, &values, "id");
    TW_LUA_PUT_IF_SET(out, &values, "type");
    if (tile->properties.count > 0)
        tw_lua_put_properties(out, &tile->properties);
    if (tile->image)
        put_tile_image(out, tile);
    TW_LUA_PUT_IF_SET(out, &values, "probability");
    if (tile->collision)
        tw_lua_put_layer(out, tile->collision, "objectGroup");
    if (tile->frames.count > 0)
        tw_tiled_put_animation(out, tile);
    tw_lua_end(&out->lua);
}

static int compare_wang_tiles(const void *first, const void *second)
{
    const tw_wang_tile *a = first;
    const tw_wang_tile *b = second;
    return (a->tile_id > b->tile_id) - (a->tile_id < b->tile_id);
}

static void put_wang_tile(tw_lua_out *lua, const tw_wang_tile *tile)
{
    tw_lua_begin(lua, NULL);
    tw_lua_begin(lua, "wangid");
    lua->is_one_line = true;
    for (size_t i = 0; i < TW_COUNT_OF(tile->colors); i++)
        tw_lua_put_number(lua, NULL, tile->colors[i]);
    tw_lua_end(lua);
    tw_lua_put_number(lua, "tileid", tile->tile_id);
    tw_lua_end(lua);
}

static void put_wang_set(tw_tiled_out *out, tw_wang_set *set)
{
    tw_lua_out *lua = &out->lua;
    tw_lua_begin(lua, NULL);
    TW_LUA_PUT(out, &((tw_tiled_values){tw_tiled_wang_set_rows, set}), "name", "class", "tile");
    char room[TW_NUMBER_SIZE];
    tw_lua_put_string(lua, "wangsettype", tw_name_at(tw_wang_kind_names, set->kind, room));
    tw_lua_put_properties(out, &set->properties);
    tw_lua_begin(lua, "colors");
    for (uint32_t i = 0; i < set->colors.count; i++) {
        const tw_wang_color *color = set->colors.items[i];
        tw_lua_begin(lua, NULL);
        TW_LUA_PUT(out, &((tw_tiled_values){tw_tiled_wang_color_rows, color}), "color", "name",
                   "class", "probability", "tile");
        tw_lua_put_properties(out, &color->properties);
        tw_lua_end(lua);
    }
    tw_lua_end(lua);
    TW_SORT(set->tiles, compare_wang_tiles);
    tw_lua_begin(lua, "wangtiles");
    for (uint32_t i = 0; i < set->tiles.count; i++)
        put_wang_tile(lua, &set->tiles.items[i]);
    tw_lua_end(lua);
    tw_lua_end(lua);
}

/* Tiled counts the tiles that a sheet describes beyond its image too. */
static uint32_t count_tiles(const tw_tileset *tileset)
{
    uint32_t count = tileset->image ? tileset->tile_count : 0;
    for (uint32_t i = 0; i < tileset->tiles.count; i++)
        count += !tileset->image || tileset->tiles.items[i]->id >= tileset->tile_count;
    return count;
}

/* A collection's tile size is that of its largest tile. Its grid keeps the size that was stated. */
static tw_tileset measured(const tw_tileset *tileset)
{
    tw_tileset sized = *tileset;
    for (uint32_t i = 0; !tileset->image && i < tileset->tiles.count; i++) {
        tw_rect rect = {0};
        tw_tile_image(tileset, tileset->tiles.items[i]->id, &rect);
        sized.tile_width = TW_MAX(sized.tile_width, rect.width);
        sized.tile_height = TW_MAX(sized.tile_height, rect.height);
    }
    return sized;
}

/* A tile with nothing to say is listed only to show an order other than that of the ids. */
static void put_tiles(tw_tiled_out *out, const tw_tile_list *tiles)
{
    bool is_reordered = false;
    for (uint32_t i = 1; i < tiles->count; i++)
        is_reordered |= tiles->items[i]->id < tiles->items[i - 1]->id;
    tw_lua_begin(&out->lua, "tiles");
    for (uint32_t i = 0; i < tiles->count; i++) {
        const tw_tile *tile = tiles->items[i];
        if (is_reordered || *tile->class_name || tile->properties.count || tile->image ||
            tile->collision || tile->frames.count || tile->probability != 1)
            put_tile(out, tile);
    }
    tw_lua_end(&out->lua);
}

static void put_attributes(tw_tiled_out *out, const tw_tileset *tileset,
                           const tw_tiled_values *values)
{
    TW_LUA_PUT(out, values, "name", "firstgid", "class", "tilewidth", "tileheight", "spacing",
               "margin", "columns");
    if (tileset->image)
        TW_LUA_PUT(out, values, "image", "imagewidth", "imageheight");
    TW_LUA_PUT_IF_SET(out, values, "transparentcolor", "backgroundcolor");
    TW_LUA_PUT(out, values, "objectalignment", "tilerendersize", "fillmode");
    tw_tiled_put_leaf(out, NULL, "tileoffset",
                      &(tw_tiled_values){tw_tiled_tile_offset_rows, tileset});
    tw_tiled_put_grid(out, tileset);
}

void tw_lua_put_tileset(tw_tiled_out *out, const tw_tileset *tileset, uint32_t first_gid)
{
    if (tileset->is_missing)
        tw_report(out->job, TW_NOTE_LOST, TW_FEATURE_LINKED_TILESETS,
                  tw_named_place(out->job, "tileset", tileset->name), !out->job->options.embed,
                  "tilesets that are missing, and so cannot be embedded");
    tw_tiled_aside aside = tw_tiled_no_aside;
    aside.gid = first_gid;
    aside.tile_count = count_tiles(tileset);
    if (tileset->image) {
        /* A game needs the size that the image has, whatever the tileset's file says. */
        aside.image = *tileset->image;
        aside.image.stated_width = aside.image.width;
        aside.image.stated_height = aside.image.height;
    }
    tw_tileset sized = measured(tileset);
    tw_tiled_values values = {tw_tiled_tileset_rows, &sized, TW_DEFAULTS(tw_tileset), &aside};
    tw_lua_begin(&out->lua, NULL);
    put_attributes(out, tileset, &values);
    tw_lua_put_properties(out, &tileset->properties);
    tw_lua_begin(&out->lua, "wangsets");
    for (uint32_t i = 0; i < tileset->wang_sets.count; i++)
        put_wang_set(out, tileset->wang_sets.items[i]);
    tw_lua_end(&out->lua);
    TW_LUA_PUT(out, &values, "tilecount");
    put_tiles(out, &tileset->tiles);
    tw_lua_end(&out->lua);
}
