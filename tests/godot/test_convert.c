#include "support.h"

/* The picture of the tile that is two cells high. */
static const tw_image *tall_tile(const char *path, tw_rect *rect)
{
    tw_tile_ref tile = tw_layer_tile(layer_named(load(path)->maps.items[0], "Ground"), 2, 0);
    const tw_image *image = tw_tile_image(tile.tileset, tile.id, rect);
    assert_non_null(image);
    return image;
}

static void tiled_1_8_gets_parts_of_images_as_files(void **state)
{
    tw_rect rect;
    save(load(fixture("godot/four/levels/glade.tscn")), "old.tmx");
    const tw_image *image = tall_tile("old.tmx", &rect);
    assert_contains(image->path, "old_files/meadow_32_0.png");
    assert_int_equal(image->width, 16);
    assert_int_equal(image->height, 32);
    assert_int_equal(rect.x, 0);
}

static void tiled_1_9_gets_links_to_them(void **state)
{
    tw_rect rect;
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_minor = 9;
    save_with(load(fixture("godot/four/levels/glade.tscn")), "new.tmx", &options);
    assert_contains(tall_tile("new.tmx", &rect)->path, "four/meadow.png");
    assert_int_equal(rect.x, 32);
}

static void count_tiles_outside(void *count, const tw_note *note)
{
    if (note->kind == TW_NOTE_LOST && strstr(note->message, "beyond the level's edge"))
        *(size_t *)count += note->count;
}

static void tiles_outside_their_level_are_reported(void **state)
{
    write_file("project.godot", "");
    tw_project *project = load(fixture("ldtk/keep.ldtk"));
    size_t before = 0;
    size_t after = 0;
    tw_options options = TW_OPTIONS_INIT;
    options.bundle = true;
    options.root = "/";
    options.on_note = count_tiles_outside;
    options.user = &before;
    assert_true(tw_save_file(project, "before/keep.tscn", &options, NULL));
    layer_named(project->maps.items[0], "Walls")->placed.items[0].x = -320;
    options.user = &after;
    assert_true(tw_save_file(project, "after/keep.tscn", &options, NULL));
    assert_int_equal(after, before + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tiled_1_8_gets_parts_of_images_as_files),
        TEST(tiled_1_9_gets_links_to_them),
        TEST(tiles_outside_their_level_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
