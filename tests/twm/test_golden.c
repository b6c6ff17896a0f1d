/* Files that every release must open. Never write them again: add new ones beside them. */
#include "support.h"

#include "config.h"
#include "dump.h"

static void expect_everything(const char *name)
{
    const char *path = fixture(name);
    assert_string_equal(dump_project(load(path), path),
                        read_file(fixture("frozen/first/twm/everything.txt"), NULL));
    assert_int_equal(warned(TW_WARNING_NEWER_VERSION), 0);
}

static void every_type_reads_as_listed(void **state)
{
    expect_everything("frozen/first/twm/everything.twm");
    expect_everything("frozen/first/twm/everything_zlib.twm");
}

static void zstd_reads_or_is_refused_by_name(void **state)
{
    if (TW_HAS_ZSTD)
        expect_everything("frozen/first/twm/everything_zstd.twm");
    else
        assert_contains(
            load_error(fixture("frozen/first/twm/everything_zstd.twm"), NULL, TW_ERROR_UNSUPPORTED),
            "has no zstd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_type_reads_as_listed),
        TEST(zstd_reads_or_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
