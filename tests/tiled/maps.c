#include "maps.h"

void copy_art(void)
{
    copy_file(fixture("art/meadow.png"), "art.png");
}

const tw_map *load_map(const char *path)
{
    return load(path)->maps.items[0];
}

tw_project *load_tmx(const char *text)
{
    write_file("in.tmx", text);
    return load("in.tmx");
}

tw_project *load_tmj(const char *text)
{
    write_json("in.tmj", text);
    return load("in.tmj");
}

const char *saved(const tw_project *project, const char *path)
{
    save(project, path);
    return read_file(path, NULL);
}

void assert_tile(tw_tile_ref tile, const char *tileset, uint32_t id, uint32_t flags)
{
    assert_string_equal(tile.tileset ? tile.tileset->name : "", tileset);
    assert_int_equal(tile.id, id);
    assert_int_equal(tile.flags, flags);
}
