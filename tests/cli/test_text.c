/* What files say reaches the terminal only as text. */
#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "program.h"

#include "base/utf8.h"

/* Escape, a bell, a carriage return, C1's escape, and a reversal of the line. */
#define IN_JSON "\\u001b[2J\\u0007\\r\\u009b\\u202e"
#define PRINTED "\\u001b[2J\\u0007\\u000d\\u009b\\u202e"
#define FILE_NAME "in/\x1B[2J.tmj"

static void assert_only_text(const char *printed)
{
    for (uint32_t code = 0; *printed;) {
        size_t length = tw_utf8_decode(printed, TW_LONGEST_CHARACTER, &code);
        assert_int_not_equal(length, 0);
        assert_true(code == '\n' || (code >= ' ' && code < 0x7F) || code == 0xFFFD);
        printed += length;
    }
}

static void run_and_inspect(const char **arguments, bool is_json)
{
    run_program(arguments);
    assert_only_text(out);
    assert_only_text(err);
    assert_true(strstr(out, "\\u001b") || strstr(err, "\\u001b"));
    cJSON *json = is_json ? cJSON_Parse(out) : NULL;
    assert_true(json || !is_json);
    cJSON_Delete(json);
}

static void write_steering_map(void)
{
    write_json(FILE_NAME,
               "{'orientation':'orthogonal','width':1,'height':1,'tilewidth':8,'tileheight':8,"
               "'class':'" IN_JSON "','tilesets':[{'firstgid':1,'source':'" IN_JSON ".tsx'}],"
               "'properties':[{'name':'" IN_JSON "','type':'int','value':'" IN_JSON "'}],"
               "'layers':[{'id':1,'type':'group','name':'" IN_JSON "','layers':[]}]}");
}

static void no_command_prints_control_characters(void **state)
{
    if (TW_IS_WINDOWS) /* It has no such file names. */
        skip();
    static const char *const commands[][6] = {
        {"info", FILE_NAME},
        {"check", "in"},
        {"check", "\x1B\x9B\xC0\x9B gone.tmx", "in"},
        {"diff", FILE_NAME, "plain.tmx"},
        {"roundtrip", FILE_NAME, "--via", "tmx"},
        {"convert", FILE_NAME, "\x1B.ldtk"},
        {"convert", FILE_NAME, "a.tmx", "--strict"},
        {"convert", FILE_NAME, "a.tmx", "--level", "\x1B\x9B"},
        {"convert", "in", "--to", "tmx", "-o", "out"},
        {"render", FILE_NAME, "a.png"},
    };
    write_steering_map();
    write_map("plain.tmx", "");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *arguments[9] = {"tileweave"};
        size_t count = 1;
        for (; count <= 6 && commands[i][count - 1]; count++)
            arguments[count] = commands[i][count - 1];
        run_and_inspect(arguments, false);
        arguments[count] = "--json";
        run_and_inspect(arguments, true);
    }
    run_and_inspect((const char *[]){"tileweave", "\x1B\x9B", NULL}, false);
    run_and_inspect((const char *[]){"tileweave", "info", "--\x1B\x9B", NULL}, false);
}

static void names_are_spelled_out_and_exact_in_json(void **state)
{
    if (TW_IS_WINDOWS) /* It has no such file names. */
        skip();
    write_steering_map();
    assert_int_equal(RUN("info", FILE_NAME), 0);
    assert_contains(out, PRINTED);
    assert_int_equal(RUN("info", FILE_NAME, "--json"), 0);
    assert_contains(out, "{\"name\":\"" IN_JSON "\"");

    write_map("a.tmx", "<group name='\xE5\x9C\xB0 \xF0\x9F\x8E\xA8'/>");
    assert_int_equal(RUN("info", "a.tmx"), 0);
    assert_contains(out, "\xE5\x9C\xB0 \xF0\x9F\x8E\xA8");
}

static void a_file_name_need_not_be_utf_8(void **state)
{
    if (TW_IS_WINDOWS) /* It has no such file names. */
        skip();
    write_map("a.tmx", "<objectgroup name='a b'/>");
    if (rename("a.tmx", "caf\xE9.tmx") != 0)
        skip();
    assert_int_equal(RUN("convert", "caf\xE9.tmx", "caf\xE9.ldtk"), 0);
    assert_contains(out, "wrote: caf\xEF\xBF\xBD.ldtk");
    assert_int_equal(RUN("convert", "caf\xE9.ldtk", "caf\xE9.world"), 0);
    assert_string_equal(load("caf\xE9.world")->maps.items[0]->name, "caf_");
}

static void a_search_does_not_pass_over_a_damaged_map(void **state)
{
    write_file("in/Map001.json", "<<<<<<< HEAD\n{\"tilesetId\":1}\n=======\n{}\n>>>>>>> b\n");
    write_file("in/a.unity", "version https://git-lfs.github.com/spec/v1\n");
    write_file("in/package.json", "{}");
    assert_int_equal(RUN("check", "in"), 2);
    assert_contains(err, "in/Map001.json: line 1: the file has merge-conflict markers");
    if (tw_find_format("unity"))
        assert_contains(err, "in/a.unity: the file is only a Git LFS pointer");
    assert_lacks(err, "package.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_command_prints_control_characters),
        TEST(names_are_spelled_out_and_exact_in_json),
        TEST(a_file_name_need_not_be_utf_8),
        TEST(a_search_does_not_pass_over_a_damaged_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
