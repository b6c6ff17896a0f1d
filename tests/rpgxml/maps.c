#include "maps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/project.h"

/* Memory that lasts as long as the test. */
static tw_arena *test_arena(void)
{
    return tw_project_arena(new_project());
}

void write_map(int width, int height, const char *layers)
{
    tw_arena *arena = test_arena();
    const char *text = "";
    while (*layers) {
        char *rest = NULL;
        size_t plain = strcspn(layers, "[|");
        text = tw_sprintf(arena, "%s%.*s", text, (int)plain, layers);
        layers += plain;
        if (*layers == '|') {
            text = tw_sprintf(arena, "%s</TileLayer>\n", text);
        } else if (*layers == '[') {
            text = tw_sprintf(arena, "%s<TileLayer><Tiles>", text);
            for (layers++; *layers != ']'; layers = rest)
                text = tw_sprintf(arena, "%s<int>%lld</int>", text, strtoll(layers, &rest, 10));
            text = tw_sprintf(arena, "%s</Tiles>", text);
        }
        layers += *layers != 0;
    }
    write_file("map.xml", tw_sprintf(arena,
                                     "<AutoTileMap><TileMapWidth>%d</TileMapWidth><TileMapHeight>%d"
                                     "</TileMapHeight><TileData>\n%s</TileData></AutoTileMap>",
                                     width, height, text));
}

const char *runs_in(const char *path)
{
    tw_arena *arena = test_arena();
    const char *text = "";
    const char *space = "";
    for (const char *at = strchr(read_file(path, NULL), '<'); at; at = strchr(at + 1, '<')) {
        if (strncmp(at, "<int>", 5) == 0) {
            text = tw_sprintf(arena, "%s%s%ld", text, space, strtol(at + 5, NULL, 10));
            space = " ";
        } else if (strncmp(at, "<Tiles>", 7) == 0 || strncmp(at, "</Tiles>", 8) == 0) {
            text = tw_sprintf(arena, "%s%s", text, at[1] == '/' ? "]" : "[");
            space = "";
        }
    }
    return text;
}

const char *fields_in(const char *path, const char *name)
{
    tw_arena *arena = test_arena();
    const char *tag = tw_sprintf(arena, "<%s>", name);
    const char *text = "";
    for (const char *at = strstr(read_file(path, NULL), tag); at; at = strstr(at, tag)) {
        at += strlen(tag);
        text = tw_sprintf(arena, "%s%.*s|", text, (int)strcspn(at, "<"), at);
    }
    return text;
}

const char *tile_text(tw_tile_ref tile)
{
    tw_arena *arena = test_arena();
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    if (!entry || !entry->parts.count)
        return tile.tileset ? tw_sprintf(arena, "%s %u", tile.tileset->name, tile.id) : "";
    const char *text = entry->parts.items[0].picture.tileset->name;
    for (uint32_t i = 0; i < entry->parts.count; i++) {
        tw_rect piece = entry->parts.items[i].picture.rect;
        text = tw_sprintf(arena, "%s %d,%d", text, piece.x / piece.width, piece.y / piece.height);
    }
    return text;
}

const char *cell_text(const tw_layer *layer, int32_t x, int32_t y)
{
    return tile_text(tw_layer_tile(layer, x, y));
}

tw_project *load_with_art(const char *path, const char *tileset, uint32_t tile_size)
{
    tw_options options = TW_OPTIONS_INIT;
    options.tileset = tileset;
    options.tile_size = tile_size;
    return load_with(path, &options);
}

void write_picture(const char *path, uint16_t width, uint16_t height)
{
    uint8_t header[33] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    header[18] = (uint8_t)(width >> 8);
    header[19] = (uint8_t)width;
    header[22] = (uint8_t)(height >> 8);
    header[23] = (uint8_t)height;
    write_bytes(path, header, sizeof header);
}
