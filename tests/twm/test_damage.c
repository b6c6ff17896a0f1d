/* Files that are cut short or changed anywhere. Run these under the sanitizers too. */
#include "support.h"

#include <string.h>

#include "sections.h"

static tw_project *try_loading(const twm_file *file, size_t size, tw_error *error)
{
    tw_options options = {.size = sizeof options, .from = "twm", .max_cells = 1 << 16};
    tw_project *project = tw_load_memory(file->bytes, size, "bad.twm", &options, error);
    if (!project && strncmp(error->message, "bad.twm: header: ", 17) != 0)
        assert_contains(error->message, "section at byte ");
    assert_int_not_equal(error->code, TW_ERROR_MEMORY);
    return project;
}

static const char *expect_error(const twm_file *file, size_t size)
{
    static tw_error error;
    assert_null(try_loading(file, size, &error));
    return error.message;
}

static void a_cut_is_called_one(void **state)
{
    twm_file file;
    read_twm(fixture("frozen/first/twm/everything_zlib.twm"), &file);
    const size_t sizes[] = {5, FILE_HEADER_SIZE, FILE_HEADER_SIZE + 1, file.size / 2,
                            file.size - 1};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        assert_contains(expect_error(&file, sizes[i]), ": the file is cut short");
    assert_contains(expect_error(&file, file.size + 1), ": more bytes follow it");
}

static void a_change_to_any_byte_is_an_error(void **state)
{
    twm_file file;
    read_twm(fixture("frozen/first/twm/everything_zlib.twm"), &file);
    for (size_t at = 0; at < file.size; at++) {
        file.bytes[at] ^= 1 << at % 8;
        assert_contains(expect_error(&file, file.size),
                        at < FILE_HEADER_SIZE ? "header: it " : "checksum");
        file.bytes[at] ^= 1 << at % 8;
    }
}

/* With its checksums mended, a changed file may be a sound one. Then it must be fit for use. */
static size_t count_errors_when_mended(const char *path, uint8_t change)
{
    twm_file sound;
    read_twm(path, &sound);
    size_t errors = 0;
    for (size_t index = 0; section_start(&sound, index) < sound.size; index++) {
        size_t start = section_start(&sound, index);
        size_t end = section_start(&sound, index + 1);
        for (size_t at = start; at < end; at++) {
            twm_file file = sound;
            file.bytes[at] ^= change;
            mend_section(&file, start, end);
            tw_error error;
            tw_project *project = try_loading(&file, file.size, &error);
            errors += !project;
            tw_saved *saved = project ? tw_save_memory(project, "again.twm", NULL, &error) : NULL;
            if (project && !saved)
                fail_msg("byte %zu: %s", at, error.message);
            tw_saved_free(saved);
            tw_project_free(project);
        }
    }
    return errors;
}

static void a_mended_change_is_an_error_or_a_sound_model(void **state)
{
    assert_true(count_errors_when_mended(fixture("frozen/first/twm/everything.twm"), 0x04) > 300);
    assert_true(count_errors_when_mended(fixture("frozen/first/twm/everything.twm"), 0x81) > 2000);
    assert_true(count_errors_when_mended(fixture("frozen/first/twm/everything_zlib.twm"), 0x10) >
                1000);
}

static void errors_name_the_section_and_the_cause(void **state)
{
    twm_file file;
    read_twm(fixture("frozen/first/twm/everything.twm"), &file);
    file.bytes[40] ^= 1;
    assert_string_equal(expect_error(&file, file.size),
                        "bad.twm: project section at byte 12: its checksum does not match");
    file.bytes[8] = 2;
    assert_string_equal(expect_error(&file, file.size),
                        "bad.twm: header: it is of version 2, and this tileweave reads version 1");
    file.bytes[4] = '\n';
    assert_contains(expect_error(&file, file.size), "as if its line endings were converted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_cut_is_called_one),
        TEST(a_change_to_any_byte_is_an_error),
        TEST(a_mended_change_is_an_error_or_a_sound_model),
        TEST(errors_name_the_section_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
