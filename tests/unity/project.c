#include "project.h"

#include <stdio.h>
#include <string.h>

#include "base/disk.h"

static void copy_entry(void *folder, const char *name)
{
    char path[256];
    char source[sizeof path + 8];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    snprintf(source, sizeof source, "unity/%s", path);
    size_t size = 0;
    const char *bytes = read_file(fixture(source), &size);
    write_bytes(path, bytes, size);
}

static void copy_folder(void *parent, const char *name)
{
    char path[256];
    char source[sizeof path + 8];
    snprintf(path, sizeof path, "%s%s%s", parent ? (const char *)parent : "", parent ? "/" : "",
             name);
    snprintf(source, sizeof source, "unity/%s", path);
    assert_int_equal(tw_disk_files.list(NULL, fixture(source), copy_entry, path), 0);
    assert_int_equal(tw_disk_files.list_folders(NULL, fixture(source), copy_folder, path), 0);
}

void copy_project(void)
{
    copy_folder(NULL, "Assets");
    copy_folder(NULL, "ProjectSettings");
}

void edit(const char *path, const char *old, const char *replacement)
{
    const char *text = read_file(path, NULL);
    assert_contains(text, old);
    const char *at = strstr(text, old);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    assert_int_equal(fclose(file), 0);
}

const tw_map *load_map(const char *path)
{
    const tw_project *project = load(path);
    assert_int_equal(project->maps.count, 1);
    return project->maps.items[0];
}

const tw_tile *tile_at(const tw_layer *layer, int32_t x, int32_t y)
{
    tw_tile_ref tile = tw_layer_tile(layer, x, y);
    return tw_find_tile(tile.tileset, tile.id);
}

const char *cell_text(const tw_layer *layer, int32_t x, int32_t y)
{
    static char text[64];
    tw_tile_ref tile = tw_layer_tile(layer, x, y);
    if (!tile.tileset)
        return ".";
    snprintf(text, sizeof text, "%u", tile.id);
    const tw_tile *entry = tile_at(layer, x, y);
    size_t length = 0;
    for (uint32_t i = 0; entry && i < entry->parts.count; i++) {
        tw_tile_part part = entry->parts.items[i];
        tw_rect from = part.picture.rect;
        assert_true(from.x % 8 == part.x && from.y % 8 == part.y);
        assert_true(part.x == (int32_t)(i % 2 * 4) && part.y == (int32_t)(i / 2 * 4));
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%d", i ? "," : "",
                                   from.y / 8 * 8 + from.x / 8);
    }
    return text;
}

const char *row_text(const tw_layer *layer, int32_t x, int32_t y, int32_t count)
{
    static char text[512];
    size_t length = 0;
    for (int32_t i = 0; i < count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", i ? " " : "",
                                   cell_text(layer, x + i, y));
    return text;
}
