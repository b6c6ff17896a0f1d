/* Runs the fuzzers' seeds, and each input that once found a fault, through their targets. */
#include "support.h"

#include <string.h>

#include "base/path.h"
#include "config.h"
#include "seeds.h"

typedef struct {
    const memory_files *fixtures;
    uint32_t seeded_targets; /* A bit for each. */
} seed_tally;

static void replay_seed(void *user, const char *name, const tw_buffer *seed)
{
    seed_tally *tally = user;
    const fuzz_target *target = find_target(name);
    assert_non_null(target);
    verdict result = run_target(target, tally->fixtures, seed->bytes, seed->size);
    if (*result.finding || !result.is_loaded)
        fail_msg("%s: %s, in the seed that starts %.80s", name,
                 result.is_loaded ? result.finding : "it does not load", seed->bytes);
    if (strstr(seed->bytes, "onto=") == seed->bytes && !result.is_saved_onto)
        fail_msg("%s: the save fails, in the seed that starts %.120s", name, seed->bytes);
    tally->seeded_targets |= 1U << (target - fuzz_targets);
}

static void every_target_has_seeds_and_they_all_load(void **state)
{
#if !TW_HAS_LIBPNG || !TW_HAS_LIBYAML || !TW_HAS_PCRE2
    skip();
#endif
    tw_arena arena = tw_arena_make(NULL);
    memory_files fixtures = {&arena};
    add_folder(&fixtures, fixture("."));
    seed_tally tally = {&fixtures};
    each_seed(&fixtures, replay_seed, &tally);
    tw_arena_free(&arena);
    for (size_t i = 0; fuzz_targets[i].name; i++)
        assert_true(tally.seeded_targets >> i & 1);
}

/* Each is named TARGET-FAULT. */
static void what_fuzzing_found_stays_mended(void **state)
{
    tw_arena arena = tw_arena_make(NULL);
    memory_files fixtures = {&arena};
    memory_files found = {&arena};
    add_folder(&fixtures, fixture("."));
    add_folder(&found, fixture("fuzz/found"));
    assert_int_not_equal(found.files.count, 0);
    for (uint32_t i = 0; i < found.files.count; i++) {
        const memory_file *file = found.files.items[i];
        if (!file->bytes)
            continue;
        const char *name = tw_path_name(file->path);
        const fuzz_target *target = find_target(tw_copy_text(&arena, name, strcspn(name, "-")));
        assert_non_null(target);
        verdict result = run_target(target, &fixtures, file->bytes, file->size);
        if (*result.finding)
            fail_msg("%s: %s", name, result.finding);
    }
    tw_arena_free(&arena);
}

static void running_out_of_tile_numbers_is_explained(void **state)
{
    const char *input = read_file(fixture("fuzz/found/convert-no-numbers-left"), NULL);
    write_file("in.tmx", strstr(input, "<map"));
    assert_string_equal(save_error(load("in.tmx"), "out.ldtk", NULL, TW_ERROR_UNSUPPORTED),
                        "out.ldtk: map \"in\" has no tile numbers left, as its tilesets reach the "
                        "highest, 268435455");
}

/* The numbering of this file ends at 32, and its cells go up to tile 252. */
static void added_tilesets_do_not_take_over_unknown_tiles(void **state)
{
    size_t size = 0;
    const char *input = read_file(fixture("fuzz/found/twm-cells-past-last-range"), &size);
    const char *twm = find_part(input, input + size, "\x89TWM");
    write_bytes("in/map.twm", twm, size - (size_t)(twm - input));
    save(load("in/map.twm"), "out.tmx");
    assert_contains(read_file("out.tmx", NULL), "<tileset firstgid=\"254\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_target_has_seeds_and_they_all_load),
        TEST(what_fuzzing_found_stays_mended),
        TEST(running_out_of_tile_numbers_is_explained),
        TEST(added_tilesets_do_not_take_over_unknown_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
