/* The commands and flags that read or make pictures. */
#include "program.h"

/* A PNG's width and height are big-endian, at bytes 16 and 20. */
static void expect_png(const char *path, const char *size)
{
    assert_memory_equal(read_file(path, NULL) + 16, size, 8);
}

static void render_writes_a_png_of_the_asked_size(void **state)
{
    assert_int_equal(RUN("render", fixture("meadow.tmx"), "a.png", "--scale", "0.5"), 0);
    assert_string_equal(out, "wrote: a.png\n");
    expect_png("a.png", "\0\0\0\xA0\0\0\0\x60");
    assert_int_equal(
        RUN("render", fixture("ldtk/keep.ldtk"), "a.png", "--level", "Hall", "--minimap"), 0);
    expect_png("a.png", "\0\0\0\6\0\0\0\4");
    assert_int_equal(RUN("render", fixture("meadow.tmx"), "a.jpg"), 2);
    assert_contains(err, "must end in .png");
}

static void diff_draws_a_picture_and_still_exits_1(void **state)
{
    write_map("a.tmx", "");
    write_map("b.tmx", "<objectgroup><object width='4' height='4'/></objectgroup>");
    assert_int_equal(RUN("diff", "a.tmx", "b.tmx", "--picture", "changes.png"), 1);
    assert_true(file_exists("changes.png"));
    assert_int_equal(RUN("diff", "a.tmx", "b.tmx", "--picture", "c.tmx"), 2);
    assert_false(file_exists("c.tmx"));
}

static void an_image_can_stand_in_for_another(void **state)
{
    copy_file(fixture("art/meadow.png"), "new.png");
    write_map("a.tmx", "<imagelayer><image source='art/sea.jpg'/></imagelayer>");
    assert_int_equal(RUN("convert", "a.tmx", "b.tmx", "--image", "sea.jpg=new.png"), 0);
    assert_string_equal(err, "");
    assert_contains(read_file("b.tmx", NULL), "source=\"new.png\"");
    assert_int_equal(RUN("check", "a.tmx", "--image", "a.jpg=new.png"), 0);
    assert_contains(err, "a.jpg=new.png matches no image");
}

static void generate_follows_its_flags(void **state)
{
    assert_int_equal(RUN("generate", "a.twm", "--size", "9x7", "--seed", "0"), 0);
    assert_int_equal(load("a.twm")->maps.items[0]->height, 7);
    assert_int_equal(RUN("generate", "b.twm", "--size", "9x7", "--chance", "0", "--steps", "0"), 0);
    assert_int_equal(RUN("diff", "a.twm", "b.twm"), 1);
    assert_int_equal(RUN("generate", "a.twm", "--size", "9"), 2);
    assert_contains(err, "WIDTHxHEIGHT");
}

static void stand_in_art_is_a_file_for_an_older_tiled(void **state)
{
    assert_int_equal(RUN("convert", fixture("rpgxml/isle.xml"), "a.tmx"), 0);
    assert_int_equal(RUN("convert", fixture("rpgxml/isle.xml"), "a.ldtk"), 0);
    assert_lacks(read_file("a.tmx", NULL), "format=\"png\"");
    assert_int_equal(RUN("convert", fixture("rpgxml/isle.xml"), "b.tmx", "--tiled-version", "1.11"),
                     0);
    assert_contains(read_file("b.tmx", NULL), "format=\"png\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(render_writes_a_png_of_the_asked_size),
        TEST(diff_draws_a_picture_and_still_exits_1),
        TEST(an_image_can_stand_in_for_another),
        TEST(generate_follows_its_flags),
        TEST(stand_in_art_is_a_file_for_an_older_tiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
