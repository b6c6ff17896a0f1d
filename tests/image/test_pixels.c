/* The public way to decode an image. */
#include <errno.h>

#include "support.h"

/* Two pixels side by side: red, and green. */
static uint8_t bmp[62] = {'B',      'M',      62,        [10] = 54,  [14] = 40, [18] = 2,
                          [22] = 1, [26] = 1, [28] = 24, [56] = 255, [58] = 255};

static void keep_warning(void *warning, const tw_note *note)
{
    *(tw_warning *)warning = note->warning;
}

static void linked_and_embedded_images_get_their_color_key(void **state)
{
    write_bytes("art.bmp", bmp, sizeof bmp);
    tw_color green = {0, 255, 0, 255, true};
    const tw_image images[] = {{"art.bmp", .color_key = green},
                               {"", .color_key = green, .bytes = {bmp, sizeof bmp}}};
    for (int i = 0; i < 2; i++) {
        tw_pixels *pixels = tw_pixels_new(&images[i], NULL, NULL);
        assert_non_null(pixels);
        assert_false(pixels->is_stand_in);
        assert_int_equal(pixels->width, 2);
        assert_int_equal(pixels->height, 1);
        assert_memory_equal(pixels->rgba, ((uint8_t[]){255, 0, 0, 255, 0, 255, 0, 0}), 8);
        tw_pixels_free(pixels);
    }
}

static void assert_stand_in(tw_image image, tw_options options, int32_t width, tw_warning expected)
{
    tw_warning warning = TW_WARNING_NONE;
    options.user = &warning;
    options.on_note = keep_warning;
    tw_pixels *pixels = tw_pixels_new(&image, &options, NULL);
    assert_non_null(pixels);
    assert_true(pixels->is_stand_in);
    assert_int_equal(pixels->width, width);
    assert_memory_equal(pixels->rgba, ((uint8_t[]){255, 0, 255, 200}), 4);
    assert_int_equal(warning, expected);
    tw_pixels_free(pixels);
}

static int open_nothing(void *user, const char *path, void **file, uint64_t *size)
{
    *file = NULL;
    *size = 0;
    return ENOENT;
}

static int deny_access(void *user, const char *path, void **file, uint64_t *size)
{
    open_nothing(user, path, file, size);
    return EACCES;
}

static int read_nothing(void *user, void *file, void *buffer, size_t size)
{
    return EIO;
}

static void close_nothing(void *user, void *file)
{
    fail_msg("no file was opened");
}

static void what_cannot_be_decoded_is_a_stand_in(void **state)
{
    tw_options usual = TW_OPTIONS_INIT;
    write_bytes("cut.bmp", bmp, 56);
    write_bytes("art.bmp", bmp, sizeof bmp);
    assert_stand_in((tw_image){"cut.bmp", 2, 1}, usual, 2, TW_WARNING_UNREADABLE_IMAGE);
    assert_stand_in((tw_image){"gone.png", .is_missing = true}, usual, 16,
                    TW_WARNING_MISSING_IMAGE);
    assert_stand_in((tw_image){"", 32, 8}, usual, 32, TW_WARNING_UNREADABLE_IMAGE);

    /* With files of one's own, the disk is not looked at. */
    tw_files files = {.open = open_nothing, read_nothing, close_nothing};
    assert_stand_in((tw_image){"art.bmp", 2, 1}, (tw_options){.files = &files}, 2,
                    TW_WARNING_UNREADABLE_IMAGE);

    /* A load marks an image that it cannot open as missing too. */
    files.open = deny_access;
    assert_stand_in((tw_image){"art.bmp", 2, 1, .is_missing = true}, (tw_options){.files = &files},
                    2, TW_WARNING_UNREADABLE_IMAGE);
}

static void assert_refused(const tw_image *image, tw_options options, tw_error_code code,
                           const char *message)
{
    tw_error error;
    assert_null(tw_pixels_new(image, &options, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, message);
}

static void the_limits_hold(void **state)
{
    write_bytes("art.bmp", bmp, sizeof bmp);
    write_file("game/map.tmx", "");
    tw_options small = {.max_pixels = 1};
    assert_refused(&(tw_image){"art.bmp"}, small, TW_ERROR_LIMIT, "art.bmp: a picture of 2 x 1");
    assert_refused(&(tw_image){"gone.png", 3, 3}, small, TW_ERROR_LIMIT,
                   "gone.png: a picture of 3 x 3");
    assert_refused(&(tw_image){"art.bmp"}, (tw_options){.root = "game"}, TW_ERROR_LIMIT, "art.bmp");
    assert_refused(NULL, small, TW_ERROR_ARGUMENT, "no image");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(linked_and_embedded_images_get_their_color_key),
        TEST(what_cannot_be_decoded_is_a_stand_in),
        TEST(the_limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
