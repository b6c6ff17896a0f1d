/* Whichever allocation fails, the call says so and leaves nothing behind. */
#include <stdlib.h>

#include "maps.h"

typedef struct {
    size_t allowed, live;
} budget;

static void *allocate(void *user, size_t size)
{
    budget *memory = user;
    if (memory->allowed-- == 0)
        return NULL;
    memory->live++;
    return malloc(size);
}

static void release(void *user, void *bytes)
{
    ((budget *)user)->live -= bytes != NULL;
    free(bytes);
}

static void convert_with_each_failure(const char *path, const char *tileset, uint32_t tile_size)
{
    bool succeeded = false;
    size_t allowed = 0;
    for (; !succeeded; allowed++) {
        budget memory = {allowed};
        tw_allocator allocator = {&memory, allocate, release};
        tw_options options = {sizeof options, &allocator, .tileset = tileset,
                              .tile_size = tile_size};
        tw_error error;
        tw_project *project = tw_load_file(path, &options, &error);
        succeeded = project && tw_save_file(project, "new.xml", &options, &error);
        tw_project_free(project);
        assert_int_equal(memory.live, 0);
        assert_true(succeeded || error.code == TW_ERROR_MEMORY);
    }
    assert_true(allowed > 10);
}

static void survives_in_rpg_map_editor_files(void **state)
{
    convert_with_each_failure(fixture("rpgxml/isle.xml"), fixture("rpgxml/sheets"), 0);
    convert_with_each_failure(fixture("rpgxml/isle.xml"), NULL, 4);
}

static void survives_in_rpg_maker_files(void **state)
{
    convert_with_each_failure(fixture("rpgmaker/data/Map001.json"), NULL, 0);
    convert_with_each_failure(fixture("rpgmaker/data/Map001.json"), "nowhere", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(survives_in_rpg_map_editor_files),
        TEST(survives_in_rpg_maker_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
