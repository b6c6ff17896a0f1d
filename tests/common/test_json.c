#include "support.h"

#include <string.h>

#include "common/json_read.h"
#include "common/json_skim.h"
#include "common/json_syntax.h"
#include "model/project.h"

static const char *const bulk_keys[] = {"data", NULL};

typedef const char *json_use(const tw_json *json);

/* What `use` makes of the text, or the error's message. */
static const char *outcome(const char *text, json_use *use)
{
    tw_arena *arena = tw_project_arena(new_project());
    write_json("a.json", text);
    tw_job job;
    tw_input input;
    tw_json json;
    tw_error error;
    assert_true(tw_job_begin(&job, NULL) && tw_input_open(&job, "a.json", 4, &input));
    const char *result = tw_json_parse(&input, arena, bulk_keys, &json) ? use(&json) : NULL;
    tw_json_free(&json);
    tw_input_close(&input);
    return tw_job_end(&job, result != NULL, &error) ? result : tw_copy_string(arena, error.message);
}

static const char *print(const tw_json *json)
{
    return tw_json_print(json, json->root, json->arena);
}

static void lifting_changes_nothing_that_is_read(void **state)
{
    assert_string_equal(
        outcome("\xEF\xBB\xBF{'a':[[],'data'], 'data' : [1,{'data':[2,']']}], 'b':{'data':[]},"
                "'c':[{'data':[0.30000000000000004]}],'d':'\\'data\\':[\\n'}",
                print),
        "{\"a\":[[],\"data\"],\"b\":{\"data\":[]},\"c\":[{\"data\":[0.30000000000000004]}],"
        "\"d\":\"\\\"data\\\":[\\n\",\"data\":[1,{\"data\":[2,\"]\"]}]}");
}

static void syntax_errors_name_their_line_column_and_cause(void **state)
{
    static const char *const cases[][3] = {
        {"{'data':[1,\n2,\n3],\n'a':?,'b':1}", "line 4, column 5: ", "expected a number, true"},
        {"{'data':[1,\n2\n3],'a':1}", "line 3, column 1: ", "a comma is missing"},
        {"{'a':1\r\n 'b':2}", "line 2, column 2: ", "a comma is missing"},
        {"{'data':[1,2,\n]}", "line 1, column 13: ", "trailing comma"},
        {"\xEF\xBB\xBF{'\xC3\xA9':1,}", "line 1, column 7: ", "trailing comma"},
        {"[1,,2]", "line 1, column 4: ", "a comma too many"},
        {"{'a':1, // one\n}", "line 1, column 9: ", "comments"},
        {"/* map */{}", "line 1, column 1: ", "comments"},
        {"{\xE2\x80\x9C"
         "a\xE2\x80\x9D:1}",
         "line 1, column 2: ", "curly quotes"},
        {"{a:1}", "line 1, column 2: ", "a key in double quotes"},
        {"{'a' 1}", "line 1, column 6: ", "a colon is missing"},
        {"{'a':}", "line 1, column 6: ", "a value is missing"},
        {"{'a':NaN}", "line 1, column 6: ", "no NaN"},
        {"{'a':-Infinity}", "line 1, column 6: ", "no NaN or Infinity"},
        {"{'a':True}", "line 1, column 6: ", "true, false"},
        {"{'a':.5}", "line 1, column 6: ", "not a number"},
        {"{'a':'C:\\maps'}", "line 1, column 9: ", "backslash"},
        {"{'a':'\\ud83d\\ude00\\ud83d!'}", "line 1, column 19: ", "surrogate"},
        {"{'a':'x,\n'b':1}", "line 1, column 9: ", "line break"},
        {"{'a':[1}}", "line 1, column 8: ", "does not match"},
        {"{'data':[1,\n2", "line 2, column 2: ", "cut short"},
        {"{'a':tr", "line 1, column 8: ", "cut short"},
        {"{'a':'\\u00", "line 1, column 11: ", "cut short"},
        {"{}\n{}", "line 2, column 1: ", "more text follows"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        assert_contains(outcome(cases[i][0], print), cases[i][1]);
        assert_contains(outcome(cases[i][0], print), cases[i][2]);
    }
    assert_contains(tw_json_find_fault("{'a':1}").cause, "single quotes");
    assert_contains(outcome("{\n<<<<<<< HEAD\n'a':1}", print),
                    "line 2: the file has merge-conflict");
}

static void text_that_would_be_misread_is_refused(void **state)
{
    assert_contains(outcome("{'a':'x\\u0000y'}", print), "cannot hold the character \\u0000");
    assert_string_equal(outcome("{'a':'x\\\\u0000'}", print), "{\"a\":\"x\\\\u0000\"}");
    assert_string_equal(outcome("{'data':[{'name':'caf\xE9'}]}", print),
                        "a.json: data[0].name: the text is not UTF-8; save the file as UTF-8");
}

static void probes_see_only_top_level_keys(void **state)
{
    assert_true(tw_json_has_key(" {\"a\":{\"x\":\"}\"},\"data\" :[1,", "objects|data"));
    assert_false(tw_json_has_key("{\"a\":{\"data\":1},\"b\":\"data\",\"dat\":1}", "objects|data"));
    assert_false(tw_json_has_key("[{\"data\":1}]", "objects|data"));
}

static void skimming_passes_over_brackets_in_strings(void **state)
{
    const char *text = "[{\"]\\\"]\\\\\":[]}],\"\xC3\xA9\"]";
    tw_json_extent extent = tw_json_skim(text, text + strlen(text));
    assert_string_equal(extent.end, ",\"\xC3\xA9\"]");
    assert_true(extent.is_ascii);
    assert_null(tw_json_skim(text, extent.end - 1).end);
    text = "[\"\xC3\xA9\"]";
    assert_false(tw_json_skim(text, text + strlen(text)).is_ascii);
}

static void skimming_by_blocks_equals_skimming_by_bytes(void **state)
{
    static const char letters[] = "[[{]}\"\"\\\xC3";
    uint32_t random = 1;
    size_t found_past_a_block = 0;
    for (unsigned round = 0; round < 4000; round++) {
        /* Odd rounds have neither of the last two letters, and rounds differ in density. */
        char text[300] = "[[";
        for (size_t i = 2; i < sizeof text; i++) {
            random = random * 1664525U + 1013904223U;
            size_t choice = (random >> 16) % (10 + round % 90);
            text[i] = (char)(choice < sizeof letters - (round % 2 ? 3 : 1) ? letters[choice] : ';');
        }
        tw_json_extent fast = tw_json_skim(text, text + sizeof text);
        tw_json_extent plain = tw_json_skim_portably(text, text + sizeof text);
        assert_ptr_equal(fast.end, plain.end);
        assert_int_equal(fast.is_ascii, plain.is_ascii);
        found_past_a_block += plain.end && plain.end - text > 64;
    }
    assert_in_range(found_past_a_block, 400, 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lifting_changes_nothing_that_is_read),
        TEST(syntax_errors_name_their_line_column_and_cause),
        TEST(text_that_would_be_misread_is_refused),
        TEST(probes_see_only_top_level_keys),
        TEST(skimming_passes_over_brackets_in_strings),
        TEST(skimming_by_blocks_equals_skimming_by_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
