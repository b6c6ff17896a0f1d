/* Numbers, colours and paths as text. */
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/digits.h"
#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include "model/project.h"

static void numbers_are_parsed_whole_or_not_at_all(void **state)
{
    int64_t integer = 0;
    double number = 0;
    assert_true(tw_parse_int(" -42 ", &integer));
    assert_int_equal(integer, -42);
    assert_true(tw_parse_double("1.23457e+06", &number));
    assert_number_equal(number, 1234570);
    assert_false(tw_parse_int("4.5", &integer));
    assert_false(tw_parse_int("", &integer));
    assert_false(tw_parse_int("99999999999999999999", &integer));
    assert_false(tw_parse_double("1,5", &number));
    assert_false(tw_parse_double("nan", &number));
}

static void numbers_are_printed_short_and_exact(void **state)
{
    const struct {
        double number;
        const char *text;
    } cases[] = {{0, "0"},
                 {-16, "-16"},
                 {0.1, "0.1"},
                 {0.1 + 0.2, "0.30000000000000004"},
                 {4294967295, "4294967295"},
                 {1e-5, "1e-05"}};
    char text[TW_NUMBER_SIZE];
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        tw_format_double(text, cases[i].number);
        assert_string_equal(text, cases[i].text);
    }
    tw_format_int(text, INT64_MIN);
    assert_string_equal(text, "-9223372036854775808");
}

static void short_decimals_round_as_the_c_library_does(void **state)
{
    char text[TW_NUMBER_SIZE];
    for (uint64_t i = 1, digits = 7; i < 20000;
         i++, digits = (digits * 48271 + i) % 99999999999999) {
        double number = 0;
        snprintf(text, sizeof text, "%.*f", (int)(i % 14),
                 (double)digits / -1e13 * (double)(i % 97));
        assert_true(tw_parse_double(text, &number));
        assert_number_equal(number, strtod(text, NULL));
    }
    assert_false(tw_parse_double("-.", &(double){0}));
    assert_false(tw_parse_double("1.2.3", &(double){0}));
}

static void a_list_is_scanned_up_to_the_first_number_that_is_too_large(void **state)
{
    const char text[] =
        "7,7,7,77,77, 77,12345678,12345679,4294967295,4294967296,1,1,1,1,1,1,1,1,1,1";
    const uint32_t expected[] = {7, 7, 7, 77, 77, 77, 12345678, 12345679, 4294967295};
    for (size_t most = 0; most < 12; most++) {
        uint32_t numbers[12];
        const char *at = text;
        size_t count = tw_scan_numbers(&at, text + strlen(text), numbers, most);
        assert_int_equal(count, TW_MIN(most, 9));
        assert_memory_equal(numbers, expected, count * sizeof *numbers);
    }
}

static void colours_put_alpha_first(void **state)
{
    const char *const cases[][2] = {
        {"#80FF0001", "#80ff0001"}, {"ff00ff", "#ff00ff"}, {"#1af", "#11aaff"}};
    tw_color color;
    char text[TW_NUMBER_SIZE];
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        assert_true(tw_parse_color(cases[i][0], &color));
        tw_format_color(text, color);
        assert_string_equal(text, cases[i][1]);
    }
    assert_true(tw_parse_color("#80FF0001", &color));
    assert_int_equal(color.a, 0x80);
    assert_int_equal(color.r, 0xFF);
    assert_false(tw_parse_color("#12345", &color));
}

static void links_are_resolved_against_their_holder(void **state)
{
    tw_arena *arena = tw_project_arena(new_project());
    const char *const cases[][3] = {
        {"maps/a.tmx", "../art/b.png", "art/b.png"},
        {"maps/a.tmx", "..\\art\\.\\b.png", "art/b.png"},
        {"a.tmx", "../../b.png", "../../b.png"},
        {"../x/a.tmx", "../../b.png", "../../b.png"},
        {"/a.tmx", "../b.png", "/b.png"},
        {"maps/a.tmx", "/art//b.png", "/art/b.png"},
        {"maps/a.tmx", "..", "."},
        {"maps/a.tmx", "..hidden/.b", "maps/..hidden/.b"},
        {"maps/a.tmx", "", ""},
        {"maps/a.tmx", ":/automap-tiles.tsx", ":/automap-tiles.tsx"},
        {"maps/a.tmx", "https://example.org/../b.png", "https://example.org/../b.png"},
        {"maps/a.tmx", "mailto:someone", "mailto:someone"},
        {"maps/a.tmx", "Act1: cave.png", "maps/Act1: cave.png"},
        {"v1:old/a.tmx", "b.png", "./v1:old/b.png"},
        {"maps/a.tmx", "s3://bucket/b.png", "s3://bucket/b.png"},
        {"maps/a.tmx", "git+ssh://host/b.png", "git+ssh://host/b.png"},
        {"maps/a.tmx", "\\\\server\\art\\b.png",
         TW_IS_WINDOWS ? "//server/art/b.png" : "\\\\server\\art\\b.png"},
        {"maps/a.tmx", "//server/art/b.png", "//server/art/b.png"},
        {"maps/a.tmx", "C:\\art\\b.png", TW_IS_WINDOWS ? "C:/art/b.png" : "C:\\art\\b.png"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++)
        assert_string_equal(tw_path_resolve(arena, cases[i][0], cases[i][1]), cases[i][2]);
}

static void paths_are_rebased_to_a_new_holder(void **state)
{
    tw_arena *arena = tw_project_arena(new_project());
    const char *const cases[][3] = {
        {"out/a.tmx", "art/b.png", "../art/b.png"},
        {"art/a.tmx", "art/b.png", "b.png"},
        {"./art2/a.tmx", "art/b.png", "../art/b.png"},
        {"a.tmx", "../b.png", "../b.png"},
        {"a.tmx", "//server/art/b.png", "//server/art/b.png"},
        {"out/a.tmx", "asset:hero", "asset:hero"},
        {"a.tmx", "./v1:old/b.png", "./v1:old/b.png"},
        {"v1:old/a.tmx", "v1:old/b.png", "b.png"},
        {"x/y/a.tmx", "x", ".."},
        {"x/a.tmx", "x", "."},
        {"x/a.tmx", ".", ".."},
        {"/x/y/a.tmx", "/x/z/b.png", "../z/b.png"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++)
        assert_string_equal(tw_path_link(arena, cases[i][0], cases[i][1]), cases[i][2]);
    assert_string_equal(tw_path_link(arena, "out/a.tmx", tw_path_absolute(arena, "art/b.png")),
                        "../art/b.png");
}

/* Every text of up to five of these letters, and each with more digits before it. */
static void short_numbers_read_as_strtod_reads_them(void **state)
{
    static const char letters[] = "079./:-\xB0\xCF";
    const size_t kinds = strlen(letters);
    for (size_t code = 1; code < 100000; code++) {
        char text[16] = "1234";
        size_t length = code % 7 % 2 * 4;
        for (size_t rest = code; rest; rest = (rest - 1) / kinds)
            text[length++] = letters[(rest - 1) % kinds];
        char *end = NULL;
        text[length] = 0;
        double expected = strtod(text, &end);
        bool is_plain = !*end && length <= 8 && *text != '-' && *text != '.';
        text[length + 1] = '5';
        uint32_t digits = 0;
        size_t decimals = 0;
        assert_int_equal(tw_parse_short_number(text, length, &digits, &decimals), is_plain);
        if (is_plain)
            assert_number_equal(digits / pow(10, (double)decimals), expected);
    }
}

static void a_list_in_one_string_gives_whole_names(void **state)
{
    static const char names[] = "top-left|top|right";
    assert_int_equal(tw_name_index(names, "top-left"), 0);
    assert_int_equal(tw_name_index(names, "top"), 1);
    assert_int_equal(tw_name_index(names, "right"), 2);
    static const char *const others[] = {"", "to", "left", "rights", "top|right", "|"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_int_equal(tw_name_index(names, others[i]), -1);

    char room[TW_NUMBER_SIZE];
    assert_string_equal(tw_name_at(names, 1, room), "top");
    assert_string_equal(tw_name_at(names, 2, room), "right");
    assert_string_equal(tw_name_at(names, 3, room), "top-left");
    assert_true(tw_has_name_at(names, 2));
    assert_false(tw_has_name_at(names, 3));
    assert_false(tw_has_name_at(names, UINT64_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_in_one_string_gives_whole_names),
        cmocka_unit_test(short_numbers_read_as_strtod_reads_them),
        TEST(numbers_are_parsed_whole_or_not_at_all),
        TEST(numbers_are_printed_short_and_exact),
        TEST(short_decimals_round_as_the_c_library_does),
        TEST(a_list_is_scanned_up_to_the_first_number_that_is_too_large),
        TEST(colours_put_alpha_first),
        TEST(links_are_resolved_against_their_holder),
        TEST(paths_are_rebased_to_a_new_holder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
